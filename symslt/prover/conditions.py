"""The routine obligations: that a set is finite, an expectation or a supremum exists, a family is independent."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import islice, product

from symslt.kernel import ring, rules
from symslt.kernel.build import MINUS_ONE, ONE, TRUE, TWO, ZERO, add, eq, function, integers, le, lt, mul, neg
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, lam, op, substitute, subterms
from symslt.prover import groups, matching, random_vectors
from symslt.prover.bounds import bound, extreme
from symslt.prover.clauses import Clause, atoms, clauses, last_clauses
from symslt.prover.context import Context, Stuck, attempt, must, throughout
from symslt.prover.derived import congruence, extensional, symmetric, transport
from symslt.prover.independence import over_a_family
from symslt.prover.instances import Sight, completions, discharged, facts_about, triggered
from symslt.prover.laws import deduce
from symslt.prover.lemmas import Tag
from symslt.prover.linearity import LINEAR, combine, multiplied_out, splits
from symslt.prover.matching import Match, matches, unknowns
from symslt.prover.normal import normal, with_a_known_set
from symslt.prover.scalar_goals import by_analysis
from symslt.prover.sums import multiplied_into_a_sum

_MAX_USES = 6  # of one lemma within its own premises, which may ask for ever more
_FIRST_BOUND = 200  # the work spent on bounding the size of a supremum's terms, before one side alone is tried
_ANCHORS = ("independent", "posterior", "tends")  # a premise of this kind says what a clause is about


def establish(context: Context, goal: Term) -> Fact:
    tactics: list[Callable[[Context, Term], Fact]] = [from_the_context, _restated]
    if goal.op == "integrable":
        tactics += [_bounded, _by_linearity, _from_the_negative, _from_the_square, _with_a_bounded_factor]
        tactics += [_as_a_remainder, _from_exponential_moments, _at_a_maximum, _term_by_term, _by_independence]
        tactics += [
            _by_an_equation,
            _below_a_known_bound,
            _by_its_exponent,
            _by_its_logarithms,
            partial(random_vectors.integrable, recall=from_the_context),
        ]
    elif goal.op == "bounded_above":
        tactics += [_bounded_at_a_glance, _bounded_on_one_side, _bounded]
    elif goal.op == "independent":
        tactics += [_from_lemmas, groups.independent]
    elif goal.op == "posterior":
        tactics += [_by_congruence]
    elif goal.op == "summable":
        tactics += [_by_linearity, _by_comparison]
    with context.session.nested(goal, 1, goal):  # or a fact that mentions it would ask again in each deeper context
        for tactic in [*tactics, _from_lemmas, _normalised]:
            if fact := attempt(tactic, context, goal):
                return rules.ring(goal, fact)
    raise Stuck(goal)


def signed(context: Context, goal: Term) -> Fact:
    """The sign of a sum, a mean or a logarithm, from what is in it: what a root or a quotient of it needs."""
    match goal:
        case Term("le" | "lt", (zero, total)) | Term("not", (Term("eq", (total, zero)),)) if zero is ZERO:
            if total.op in ("sum", "E"):
                sign = deduce(context, LINEAR[total.op], op("le" if goal.op == "le" else "lt", ZERO, total))
                return context.knowing(sign).side(goal)
            if goal.op == "le" and (logarithms := [atom for atom in atoms(total) if atom.op == "log"]):
                with context.session.nested("signs of logarithms", 1, goal):
                    signs = [deduce(context, Tag.LOG_LAW, le(ZERO, atom)) for atom in logarithms]
                    return context.knowing(*signs).side(goal)
    raise Stuck(goal)


def anchored(context: Context, clause: Clause, match: Match) -> Iterator[Match]:
    """The ways in which a known independence or conditional probability is one of the clause's premises."""
    for premise in clause.premises:
        if premise.op in _ANCHORS and unknowns(match(premise)):
            yield from known_like(context, premise, match)
            for general in context.clauses:
                if general.conclusion.op == premise.op:
                    for at in triggered(replace(general, conclusion=TRUE), Sight(sorted(context.hypotheses, key=hash))):
                        yield from islice(matches(premise, at(general.conclusion), match), 2)


def known_like(context: Context, pattern: Term, match: Match) -> Iterator[Match]:
    """The ways in which a pattern is something known, the latest first."""
    for known in reversed(context.written):
        if known.op == pattern.op:
            yield from islice(matches(pattern, known, match), 2)


def backchain(context: Context, goal: Term, clauses: Iterable[Clause], prove: Callable[[Term], Fact]) -> Fact:
    """The goal as the conclusion of a clause, whose premises `prove` then meets."""
    for clause in clauses:
        if clause.conclusion.op != goal.op:
            continue

        def guess(match: Match, clause: Clause = clause) -> Iterator[Match]:
            for premise in filter(unknowns, map(match, clause.premises)):
                yield from known_like(context, premise, match)

        starts = [*anchored(context, clause, Match())] or [Match()]
        found = (match for start in starts for match in islice(matches(clause.conclusion, goal, start), 3))
        for match in islice(completions(clause.fact.statement, found, guess), 4):
            fits = canonical(match(clause.conclusion)) is canonical(goal)
            if fits and (fact := attempt(discharged, clause.at(match), len(clause.premises), prove)):
                return rules.ring(goal, fact)
    raise Stuck(goal)


def from_the_context(context: Context, goal: Term) -> Fact:
    if fact := context.recall(goal):
        return fact
    for clause in context.clauses:
        if clause.conclusion.op == goal.op:
            with suppress(Stuck), context.session.nested(clause, 1, goal):
                return backchain(context, goal, [clause], context.side)
    raise Stuck(goal)


def about_all_functions(context: Context, goal: Term) -> Fact:
    """A claim about all functions, as an instance of a known fact. Taken apart, it would be hard to match again."""
    if goal.op != "all" or goal.args[0].sort.args[0].kind != "Fun":
        raise Stuck(goal)
    general = (fact for fact in reversed(context.known.values()) if fact.statement.op == "all")
    alike = (c for fact in general for c in clauses(fact) if c.conclusion.op == "all" and c.premises)
    return backchain(context, goal, alike, context.side)


def _restated(context: Context, goal: Term) -> Fact:
    return _by_way_of(context, goal, context.restated(goal) or with_a_known_set(context, goal))


def _normalised(context: Context, goal: Term) -> Fact:
    return _by_way_of(context, goal, normal(context, goal))


def _by_way_of(context: Context, goal: Term, equation: Fact | None) -> Fact:
    if not equation:
        raise Stuck(goal)
    return transport(symmetric(equation), context.side(equation.statement.args[1]))


def _by_congruence(context: Context, goal: Term) -> Fact:
    """A known condition of the same kind, whose arguments are equal to the goal's."""
    for fact in context.known.values():
        known = fact.statement
        if known.op == goal.op and [arg.sort for arg in known.args] == [arg.sort for arg in goal.args]:
            with suppress(Stuck):
                pairs = enumerate(zip(known.args, goal.args, strict=True))
                return transport(congruence(known, {k: context.prove(eq(a, b)) for k, (a, b) in pairs}), fact)
    raise Stuck(goal)


def _from_lemmas(context: Context, goal: Term) -> Fact:
    axioms = [(name, context.lemmas[name]) for name in ("finite_empty", "finite_insert")]
    for clause in last_clauses([*axioms, *context.lemmas.tagged(Tag.CONDITION)[::-1]]):
        if clause.conclusion.op == goal.op:
            with suppress(Stuck), context.session.nested(clause, _MAX_USES, goal):
                return backchain(context, goal, [clause], context.side)
    raise Stuck(goal)


def _bounded(context: Context, goal: Term) -> Fact:
    domain, f = goal.args
    if goal.op == "bounded_above":
        x, inside = context.member(domain)
        size = bound(inside, f(x), frozenset([x]))
        return deduce(context, Tag.SUPREMUM_LAW, goal, throughout(x, domain, size))
    x, inside = context.fix(f.sort.args[0])
    size = bound(inside, f(x), frozenset([x]))
    return deduce(context, Tag.MEAN_LAW, goal, rules.generalise(x, size))


def _bounded_at_a_glance(context: Context, goal: Term) -> Fact:
    """A bound on the size is mostly found at once. Where there is none, it may take long to give up."""
    with context.session.rationed(goal, _FIRST_BOUND, _FIRST_BOUND):
        return _bounded(context, goal)


def _bounded_on_one_side(context: Context, goal: Term) -> Fact:
    members, f = goal.args
    x, inside = context.member(members)
    below = attempt(inside.side, le(f(x), ZERO)) or inside.side(le(f(x), extreme(inside, f(x), frozenset([x]), True)))
    return deduce(context, Tag.SUPREMUM_LAW, goal, throughout(x, members, below))


def _by_linearity(context: Context, goal: Term) -> Fact:
    domain, f = goal.args
    for split in splits(context, f):
        if combined := attempt(combine, context, "E" if goal.op == "integrable" else "series", domain, *split):
            return next(fact for fact in combined[0] if canonical(fact.statement) is canonical(goal))
    raise Stuck(goal)


def _from_the_negative(context: Context, goal: Term) -> Fact:
    """An infimum is minus a supremum, so what is known of the one may be needed of the other."""
    law, f = goal.args
    negative = function(f.sort.args[0], lambda x: neg(f(x)))
    if not context.recall(op("integrable", law, negative)):
        raise Stuck(goal)
    defined, _ = combine(context, "E", law, ZERO, [(MINUS_ONE, negative)])
    return defined[-1]


def _from_the_square(context: Context, goal: Term) -> Fact:
    law, f = goal.args
    x, _ = context.fix(f.sort.args[0])
    square = from_the_context(context, op("integrable", law, lam(x, op("pow", f(x), TWO))))
    return deduce(context, Tag.MEAN_LAW, goal, square)


def _as_a_remainder(context: Context, goal: Term) -> Fact:
    """A term of an integrable sum whose other terms are integrable, as X^2 is of the (X - E(X))^2 in a variance."""
    law, f = goal.args
    x, _ = context.fix(f.sort.args[0])
    for known in _integrable_near(context, f):
        if known.args[0] is law:
            constant, terms = multiplied_out(known.args[1](x), x)
            others = [(neg(c), g) for c, g in terms if (c, canonical(g)) != (ONE, canonical(f))]
            if len(others) < len(terms):
                with suppress(Stuck), context.session.nested("remainder", 1, goal):
                    return combine(context, "E", law, neg(constant), [(ONE, known.args[1]), *others])[0][-1]
    raise Stuck(goal)


def _integrable_near(context: Context, f: Term) -> Iterator[Term]:
    """What is known to be integrable: outright, or by a general fact at a variable of `f`."""
    yield from (known for known in context.written if known.op == "integrable")
    for clause in context.clauses:
        if clause.conclusion.op == "integrable" and len(holes := unknowns(clause.conclusion)) in (1, 2):
            indices = dict.fromkeys(t.args[1] for t in subterms([f]) if t.op == "app" and not t.args[1].depth)
            for values in product(indices, repeat=len(holes)):
                if [value.sort for value in values] == [hole.sort for hole in holes]:
                    yield substitute(clause.conclusion, dict(zip(holes, values, strict=True)))


def _term_by_term(context: Context, goal: Term) -> Fact:
    """A multiple of a sum is the sum of the multiples."""
    spread = multiplied_into_a_sum(context, goal.args[1])
    if canonical(spread.statement) is TRUE:
        raise Stuck(goal)
    return _by_way_of(context, goal, congruence(goal, {1: spread}))


def _by_independence(context: Context, goal: Term) -> Fact:
    law, f = goal.args
    x, _ = context.fix(f.sort.args[0])
    if f(x).op == "mul" and all(x in factor.variables for factor in f(x).args):
        return groups.split(context, law, lam(x, f(x).args[0]), lam(x, f(x).args[1]), groups.PRODUCT_EXISTS)
    return over_a_family(context, op("E", law, f))[0]


def _from_exponential_moments(context: Context, goal: Term) -> Fact:
    law, f = goal.args
    x, _ = context.fix(f.sort.args[0])
    exponentials = (lam(x, op("exp", mul(s, f(x)))) for s in (ONE, MINUS_ONE))
    moments = (from_the_context(context, op("integrable", law, g)) for g in exponentials)
    return deduce(context, Tag.MEAN_LAW, goal, *moments)


def _by_its_exponent(context: Context, goal: Term) -> Fact:
    """An exponential is `exp(s*X + c)`, and is integrable if `exp(s*X)` is known to be."""
    law, f = goal.args
    x, _ = context.fix(f.sort.args[0])
    if f(x).op != "exp" or len((split := multiplied_out(f(x).args[0], x))[1]) != 1:
        raise Stuck(goal)
    c, ((s, g),) = split
    exponent = lam(x, mul(s, g(x)))
    known = from_the_context(context, op("integrable", law, lam(x, op("exp", exponent(x)))))
    return known if c is ZERO else deduce(context, Tag.MEAN_LAW, goal, known, at=[exponent, c])


def _by_its_logarithms(context: Context, goal: Term) -> Fact:
    """The logarithm of a product or a quotient is integrable if those of its factors are."""
    f = goal.args[1]
    x, inside = context.fix(f.sort.args[0])
    if f(x).op != "log" or f(x).args[0].op not in ("mul", "inv"):
        raise Stuck(goal)
    expanded = _logarithm(f(x).args[0])
    signs = [inside.side(lt(ZERO, atom.args[0])) for atom in atoms(expanded) if atom.op == "log"]
    equation = must(by_analysis(inside, eq(f(x), expanded), signs))
    return _by_way_of(context, goal, congruence(goal, {1: extensional(x, equation)}))


def _logarithm(term: Term) -> Term:
    match term:
        case Term("mul", (a, b)):
            return add(_logarithm(a), _logarithm(b))
        case Term("inv", (a,)):
            return neg(_logarithm(a))
        case Term("exp", (a,)):
            return a
    return op("log", term)


def _by_comparison(context: Context, goal: Term) -> Fact:
    """The terms are not negative, and are known to be at most those of a convergent series."""
    start, f = goal.args
    k, inside = context.member(indices := integers(start))
    for fact in facts_about(inside, f(k))[:4]:
        if fact.statement.op == "le" and canonical(fact.statement.args[0]) is canonical(f(k)):
            with suppress(Stuck), context.session.nested(_by_comparison, 1, goal):
                larger = context.side(op("summable", start, lam(k, fact.statement.args[1])))
                return deduce(context, Tag.SERIES_LAW, goal, larger, throughout(k, indices, fact))
    raise Stuck(goal)


def _at_a_maximum(context: Context, goal: Term) -> Fact:
    """A maximum over a finite set is one of its terms."""
    h = goal.args[1]
    z, _ = context.fix(h.sort.args[0])
    maxima = (t for t in subterms([h(z)]) if t.op == "sup" and not t.depth and z in t.variables - t.args[0].variables)
    if not (top := next(maxima, None)):
        raise Stuck(goal)
    members, f = top.args
    g = function(REAL, lambda y: lam(z, matching.replace(h(z), top, y)))
    terms = function(members.sort.args[0], lambda x: lam(z, f(x)))
    return deduce(context, Tag.MEAN_LAW, goal, at=[members, terms, g])


def _by_an_equation(context: Context, goal: Term) -> Fact:
    """The variable is known to equal another, which is integrable."""
    f = goal.args[1]
    x, inside = context.fix(f.sort.args[0])
    for fact in facts_about(inside, f(x)):
        if fact.statement.op == "eq" and f(x) in fact.statement.args:
            with suppress(Stuck), context.session.nested(_by_an_equation, 1, goal):
                equation = fact if fact.statement.args[0] is f(x) else symmetric(fact)
                return _by_way_of(context, goal, congruence(goal, {1: extensional(x, equation)}))
    raise Stuck(goal)


def _below_a_known_bound(context: Context, goal: Term) -> Fact:
    """A supremum, all of whose terms are known to be at most one integrable variable."""
    h = goal.args[1]
    z, inner = context.fix(h.sort.args[0])
    if h(z).op != "sup" or z in h(z).args[0].variables:
        raise Stuck(goal)
    members, f = h(z).args
    x, inside = inner.member(members)
    g = lam(z, extreme(inside, f(x), frozenset([x]), upper=True))
    below = rules.generalise(z, throughout(x, members, inside.side(le(f(x), g(z)))))
    return deduce(context, Tag.MEAN_LAW, goal, below, at=[members, lam(x, lam(z, f(x)))])


def _with_a_bounded_factor(context: Context, goal: Term) -> Fact:
    f = goal.args[1]
    x, inside = context.fix(f.sort.args[0])
    if len(polynomial := ring.polynomial(f(x))) == 1 and len(monomial := next(iter(polynomial))) > 1:
        for factor in monomial:
            g = ring.from_polynomial({(factor,): polynomial[monomial]})
            if size := attempt(bound, inside, g, frozenset([x])):
                rest = ring.from_polynomial({tuple(other for other in monomial if other != factor): Fraction(1)})
                return deduce(context, Tag.MEAN_LAW, goal, rules.generalise(x, size), at=[lam(x, g), lam(x, rest)])
    raise Stuck(goal)
