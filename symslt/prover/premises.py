"""The premises of a cited result: what they suggest for its unknowns, and proving them.

A suggestion is only a guess, since the premise is proved afterwards.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import count, islice, permutations

from symslt.kernel.build import HALF, ONE, TWO, ZERO, div, le, mul, neg
from symslt.kernel.calculus import derivative
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical, polynomial
from symslt.kernel.sorts import BOOL, REAL
from symslt.kernel.terms import Term, lam, op, placeholder, substitute, subterms
from symslt.prover.bounds import extreme
from symslt.prover.clauses import Clause, atoms, parts
from symslt.prover.conditions import known_like
from symslt.prover.context import Context, Stuck, attempt
from symslt.prover.hints import Hint
from symslt.prover.instances import discharged, facts_about
from symslt.prover.lemmas import CONDITIONS
from symslt.prover.matching import Match, is_unknown, matches, replace, unknowns
from symslt.prover.normal import normal_term
from symslt.prover.products import factors, product
from symslt.prover.quantities import QUANTITIES, as_written, event_of, quantities, signed_parts, with_value
from symslt.prover.remarks import by_result
from symslt.prover.tails import is_shifted, readings, shifted_forms
from symslt.prover.tidy import tidy

_BEFORE_A_PROBE = 50  # the work on a premise after which it is more likely false than true


def applied(context: Context, hint: Hint, clause: Clause, match: Match) -> Fact:
    """The conclusion of a clause at a match, with its premises proved. Raises `Stuck`, and notes why on the hint."""
    met = count()

    def premise(p: Term) -> Fact:
        progress = next(met)
        try:
            with context.unless_false(p, _BEFORE_A_PROBE):
                return context.prove(p, hint.support if _compares_means(p) else ())
        except Stuck as stuck:
            if hint.obstacle is None or progress > hint.progress:  # the guess that got furthest is the one meant
                hint.unmet, hint.progress = (p, context.hypotheses), progress
                hint.obstacle = p if p.op in CONDITIONS else stuck.goal
            raise

    fact = discharged(clause.at(match), len(clause.premises), premise)
    hint.applied = True
    hint.successes.append(match)
    return by_result(fact, hint.name, {name.lstrip("?"): value for name, value in match.values.items()})


def _compares_means(premise: Term) -> bool:
    return any(term.op == "le" and term.args[0].op == "E" for term in subterms([premise]))


def from_premises(context: Context, premises: Sequence[Term], match: Match) -> Iterator[Match]:
    """Values that make a premise true: it is known as it stands, or asks for a bound that the context can give."""
    for premise in filter(unknowns, premises):
        if premise.op == "all" or any(not is_unknown(atom) for atom in atoms(premise)):
            yield from islice(known_like(context, premise, match), 3)
        yield from _bounds_for(context, premise, match, frozenset())


def _bounds_for(context: Context, premise: Term, match: Match, varying: frozenset[Term]) -> Iterator[Match]:
    match premise:
        case Term("all", (f,)) if not any(sort.name.startswith("?") for sort in f.sorts):
            x, inside = context.fix(f.sort.args[0])
            yield from _bounds_for(inside, f(x), match, varying | {x})
        case Term("implies", (p, q)) if not unknowns(p):
            yield from _bounds_for(context.assuming(p), q, match, varying)
        case Term("and"):
            if part := next(filter(unknowns, parts(premise)), None):
                yield from _bounds_for(context, part, match, varying)
        case Term("le", (low, high)) if varying and low.sort == REAL and bool(unknowns(low)) != bool(unknowns(high)):
            pattern, term = (low, high) if unknowns(low) else (high, low)
            free = varying - pattern.variables  # a bound b(i) may depend on i
            if free and (end := attempt(extreme, context, term, free, pattern is high)):
                yield from islice(matches(pattern, end, match, varying), 2)


def suggested(context: Context, premise: Term, match: Match, goal: Term) -> Iterator[Match]:
    """Values that a premise suggests by its shape, for a result that is being fitted to the goal."""
    yield from _by_shape(context, premise, match, goal, ())
    is_general = sum(term.op == "all" for term in subterms([premise])) > 2
    if is_general or _is_near_zero(premise) or premise.op in ("independent", "posterior", "integer"):
        yield from islice(known_like(context, premise, match), 2)
    yield from _bounds_for(context, premise, match, frozenset())


def _is_near_zero(premise: Term) -> bool:
    """Whether it bounds a mean only for the small values of a parameter, as for a sub-exponential variable."""
    ranges = (term.args[0] for term in subterms([premise]) if term.op == "implies")
    return _compares_means(premise) and any(term.op == "abs" for term in subterms(ranges))


def _by_shape(context: Context, premise: Term, match: Match, goal: Term, bound: tuple[Term, ...]) -> Iterator[Match]:
    """`bound` are the variables of the quantifiers that have been opened, the innermost last."""

    def first(pattern: Term, terms: Iterator[Term] | Sequence[Term], most: int = 2) -> Iterator[Match]:
        found = (m for term in terms for m in islice(matches(pattern, term, match, frozenset(bound)), 1))
        return islice(found, most)

    match premise:
        case Term("all", (f,)) if not f.sort.args[0].name.startswith("?"):
            x, inside = context.fix(f.sort.args[0])
            yield from _by_shape(inside, f(x), match, goal, (*bound, x))
        case Term("independent", (Term("seq") as law, _, points)):  # a sample's own points
            sample, i = placeholder(law.sort.args[0]), placeholder(REAL)
            yield from first(points, [lam(i, lam(sample, op("at", sample, i)))])
        case Term("implies" | "eq", (p, q)) if bound and p.sort == BOOL and not unknowns(p):
            if lam(bound[-1], p) in map(event_of, quantities(goal)):
                found = readings(p, bound[-1])
                if q.op == "le" and q.args[1].op == "mul":  # a weighted variable is better without its shift
                    found = (one for one in found if one.op != "le" or not is_shifted(one.args[1], bound[-1]))
                yield from first(q, found, 3)
            else:
                yield from _by_shape(context.assuming(p), q, match, goal, bound)
        case Term("le", (_, Term("add", (height, Term("mul", (c, Term("add", (_, Term("mul", (_, m)))))))))) if (
            unknowns(premise) == [c]
        ):
            x = placeholder(REAL)
            if slope := attempt(_slope, with_value(height, m, x), x):
                yield from first(c, [tidy(substitute(slope, {x: m}))])
        case Term("eq", (Term("sum", (members, p)), one)) if one is ONE and not unknowns(members):
            yield from first(p, _weights(context, members, goal), 4)
        case Term("eq", (term, pattern)) if not unknowns(term):
            if is_unknown(pattern):
                yield from first(pattern, [simplified(context, term)])
            elif bound:
                yield from first(pattern, [*reversed(list(shifted_forms(term, bound[0]))), term])
        case Term("le", (Term("pow", (root, two)), Term("mul") as pattern)) if two is TWO and not unknowns(root):
            squares = [op("pow", x.args[0] if x.op == "abs" else x, TWO) for x in factors(root)]
            yield from islice(matches(pattern, product(squares), match, frozenset(bound)), 2)
        case Term("le", (Term("abs", (Term("add"),)) as change, pattern)) if len(bound) > 2 and not unknowns(change):
            yield from first(pattern, _known_changes(context, bound[0]))
        case Term("le", (Term("E") as mean, pattern)) if bound and unknowns(mean):
            yield from first(premise, _known_at(context, "E", bound))
        case Term("le", (Term("E") as mean, pattern)) if bound:
            yield from first(pattern, filter(None, [_end(context, mean, upper=True)]))
        case Term("le", (pattern, Term("E") as mean)) if bound and not unknowns(mean):
            yield from first(pattern, filter(None, [_end(context, mean, upper=False)]))
        case Term("le", (term, pattern)) if is_unknown(pattern) and not unknowns(term):
            yield from first(pattern, _estimates(context, term, frozenset(bound), upper=True), 4)
        case Term("le", (pattern, term)) if is_unknown(pattern) and not unknowns(term):
            yield from first(pattern, _estimates(context, term, frozenset(bound), upper=False), 4)


def _known_changes(context: Context, index: Term) -> Iterator[Term]:
    """What general facts, the latest first, give as a bound on a difference. It may depend on an index."""
    for clause in reversed(context.clauses):
        if clause.conclusion.op == "le" and clause.conclusion.args[0].op in ("abs", "add"):
            high = clause.conclusion.args[1]
            if len(variables := unknowns(high)) < 2 and all(x.sort == index.sort for x in variables):
                yield substitute(high, dict.fromkeys(variables, index))


def _known_at(context: Context, head: str, values: Sequence[Term]) -> Iterator[Term]:
    """The known general bounds on terms with some head, with the values put in for their variables in each order."""
    for clause in context.clauses:
        if clause.conclusion.op == "le" and clause.conclusion.args[0].op == head:
            variables = unknowns(clause.conclusion)
            for chosen in permutations(values, len(variables)):
                if [x.sort for x in variables] == [value.sort for value in chosen]:
                    yield substitute(clause.conclusion, dict(zip(variables, chosen, strict=True)))


def simplified(context: Context, term: Term) -> Term:
    """The normal form of a term, with what cancels cancelled."""
    normal = tidy(normal_term(context, term))
    expanded = as_written(tidy(canonical(normal)), normal)
    return min(normal, expanded, key=lambda form: len(list(subterms([form]))))


def _estimates(context: Context, term: Term, varying: frozenset[Term], upper: bool) -> Iterator[Term]:
    """The term itself, and what the context says that it is at most or, if not `upper`, at least."""
    if not term.args:
        return
    exact = simplified(context, term)
    yield exact
    for form in (term, exact):
        if (estimate := _with_ends(context, form, upper)) is not form:
            yield simplified(context, estimate)
    yield tidy(term)
    if varying and upper:
        for form in (tidy(term), exact):
            yield from _multiples_of_bounds(context, form, varying)
        yield from map(tidy, filter(None, [attempt(extreme, context, exact, varying, upper)]))


def _multiples_of_bounds(context: Context, term: Term, varying: frozenset[Term]) -> Iterator[Term]:
    """Upper bounds on a term that is a multiple of something whose value or size has a known bound."""
    inside = term.args[0] if term.op == "abs" else term
    random = [atom for atom in atoms(inside) if not atom.variables.isdisjoint(varying)]
    for fact in (fact for atom in random[:2] for fact in facts_about(context, atom)):
        if fact.statement.op in ("le", "lt"):
            low, high = fact.statement.args
            ratio = tidy(div(inside, low.args[0] if low.op == "abs" else low))
            if ratio.variables.isdisjoint(varying):
                is_positive = all(number > 0 for number in polynomial(ratio).values())
                yield tidy(mul(ratio if is_positive else neg(ratio), high))


def _with_ends(context: Context, term: Term, upper: bool) -> Term:
    """The term with a known bound in the place of each quantity that has one."""
    estimate = term
    for part, larger in signed_parts(le(term, ZERO)):
        if part.op in QUANTITIES and (end := _end(context, part, upper != larger)):
            estimate = with_value(estimate, part, end)
    return estimate


def _end(context: Context, quantity: Term, upper: bool) -> Term | None:
    """A known bound on a quantity or, for a sum, the sum of such bounds on its terms."""
    for fact in [*facts_about(context, quantity), *context.known.values()]:
        if fact.statement.op in ("le", "lt", "eq"):
            sides = fact.statement.args if upper else fact.statement.args[::-1]
            if sides[1] is not ZERO and canonical(sides[0]) is canonical(quantity):
                return sides[1]
            if sides[1] is not ZERO and canonical(sides[0]) is canonical(op("pow", quantity, HALF)):
                return op("pow", sides[1], TWO)
    if quantity.op != "sum":
        return None
    members, f = quantity.args
    i, inside = context.member(members)
    summand = _with_ends(inside, f(i), upper)
    return None if summand is f(i) else op("sum", members, lam(i, summand))


def _weights(context: Context, members: Term, goal: Term) -> Iterator[Term]:
    """Functions that add up to 1 over a set: one that is known to, the shares of a sum that divides, equal shares."""
    j = placeholder(members.sort.args[0])
    known = [side for p in reversed(context.written) if p.op == "eq" and ONE in p.args for side in p.args]
    divisors = [part.args[0] for part, _ in signed_parts(goal) if part.op == "inv"]
    for total in [*known, *divisors]:
        if total.op == "sum" and canonical(total.args[0]) is canonical(members):
            yield total.args[1] if total in known else lam(j, div(total.args[1](j), total))
    yield lam(j, op("inv", simplified(context, op("sum", members, lam(j, ONE)))))


def _slope(term: Term, x: Term) -> Term:
    """The derivative in x; at a kink, that from one side. Raises `KernelError` for a function that has none."""
    kinks = [t for t in subterms([term]) if t.op in ("abs", "max", "min", "if") and x in t.variables and t.sort == REAL]
    if not kinks:
        return derivative(term, x)
    match kink := kinks[0]:
        case Term("abs", (a,)):
            condition, branches = le(ZERO, a), (a, neg(a))
        case Term("if", (condition, a, b)):
            branches = (a, b)
        case _:
            branches = kink.args[0], kink.args[1]
            condition = le(*branches) if kink.op == "min" else le(*reversed(branches))
    return op("if", condition, *(_slope(replace(term, kink, branch), x) for branch in branches))
