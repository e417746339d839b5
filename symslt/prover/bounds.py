"""Bounds on a term that hold whatever some of its variables are. They make expectations and suprema finite."""

from __future__ import annotations

from collections.abc import Collection
from fractions import Fraction
from functools import reduce
from itertools import islice

from symslt.kernel import ring, rules
from symslt.kernel.build import MINUS_ONE, ONE, ZERO, add, integers, le, mul, sub
from symslt.kernel.facts import Fact
from symslt.kernel.smt import Theory
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, lam, op, placeholder, replaced, subterms
from symslt.prover.clauses import Clause, atoms, last_clauses
from symslt.prover.context import MAX_DEPTH, Context, Stuck, attempt
from symslt.prover.derived import at, given, tautology
from symslt.prover.extremes import MAX_HOPS, Extremes
from symslt.prover.instances import discharged, facts_about
from symslt.prover.laws import deduce
from symslt.prover.lemmas import Tag
from symslt.prover.matching import Match, matches, quotient, respelt, spine, unknowns

_PAIR = "abs(x) <= a => abs(y) <= b => "
_LAWS = {
    "add": _PAIR + "abs(x + y) <= a + b",
    "mul": _PAIR + "abs(x*y) <= a*b",
    "min": _PAIR + "abs(min(x, y)) <= a + b",
    "max": _PAIR + "abs(max(x, y)) <= a + b",
    "if": _PAIR + "abs(x if p else y) <= a + b",
}


def bound(context: Context, term: Term, varying: frozenset[Term]) -> Fact:
    """`abs(term) <= c`, for some c that mentions none of `varying`. Raises `Stuck`."""
    size = op("abs", term)
    if term.variables.isdisjoint(varying):
        return rules.ring(le(size, size))
    key = ("bound", term, varying)
    if key not in context.memory:
        context.session.budget.spend(0.1)
        context.memory[key] = None  # a term cannot be bounded by way of itself
        try:
            ways = (attempt(way, context, term, varying) for way in (_from_parts, _from_facts, _over_a_range))
            found = next(filter(None, ways), None)
        finally:
            del context.memory[key]
        context.memory[key] = found
    fact: Fact | None = context.memory[key]
    if not fact:
        raise Stuck(term)
    return fact


def limit(fact: Fact) -> Term:
    return fact.statement.args[1]


def _from_parts(context: Context, term: Term, varying: frozenset[Term]) -> Fact:
    match term:
        case Term(name, (*condition, x, y)) if name in _LAWS:
            first, second = bound(context, x, varying), bound(context, y, varying)
            law = at(
                tautology(_LAWS[name]),
                x=x,
                y=y,
                a=limit(first),
                b=limit(second),
                **dict(zip("p", condition, strict=False)),
            )
            return given(law, first, second)
        case Term("abs", (x,)):
            inner = bound(context, x, varying)
            return given(at(tautology("abs(x) <= a => abs(abs(x)) <= a"), x=x, a=limit(inner)), inner)
        case Term("pow", (x, Term("num") as k)) if k.data.denominator == 1 and 1 <= k.data <= 16:
            product = bound(context, reduce(mul, [x] * int(k.data)), varying)
            return rules.ring(le(op("abs", term), limit(product)), product)
        case Term("inv", (x,)):
            term = op("pow", x, MINUS_ONE)  # as a lemma writes it
    for clause in last_clauses(context.lemmas.tagged(Tag.SIZE_BOUND)):
        left = clause.conclusion.args[0]
        subject = left.args[0] if left.op == "abs" else left
        if subject.op == term.op:
            for match in islice(matches(subject, term), 1):
                # A lemma may ask for a bound on a larger term, and so on without end.
                with context.session.nested(Tag.SIZE_BOUND, MAX_DEPTH, term):
                    if fact := attempt(_by_lemma, context, clause, match, varying):
                        return fact
    raise Stuck(term)


def _by_lemma(context: Context, clause: Clause, match: Match, varying: frozenset[Term]) -> Fact:
    """`match` has the parts of the term. The other unknowns are bounds on those parts, which the premises ask for."""
    left, right = map(match, clause.conclusion.args)
    if left.op == "abs" and not right.variables.isdisjoint(varying):
        raise Stuck(left)
    found: dict[Term, Fact] = {}
    for premise in clause.premises:
        if unknowns(premise := match(premise)):
            match, fact = _settled(context, premise, match, varying)
            if fact:
                found[ring.canonical(fact.statement)] = fact
    if unknowns(match(clause.fact.statement)):
        raise Stuck(left)
    fact = discharged(clause.at(match), len(clause.premises), lambda p: found.get(ring.canonical(p)) or context.side(p))
    return fact if left.op == "abs" else _by_way_of(context, fact, varying)


def _settled(context: Context, premise: Term, match: Match, varying: frozenset[Term]) -> tuple[Match, Fact | None]:
    """The match with the bound that a premise asks for, and the premise's proof if that came with the bound."""
    match premise:
        case Term("all", (f,)):
            x, inside = context.fix(f.sort.args[0])
            match, fact = _settled(inside, f(x), match, varying | {x})
            return match, fact and rules.generalise(x, fact)
        case Term("implies", (p, q)) if not unknowns(p):
            match, fact = _settled(context.assuming(p), q, match, varying)
            return match, fact and rules.discharge(p, fact)
        case Term("le", (Term("abs", (part,)), wanted)) if not unknowns(part):
            size = bound(context, part, varying - wanted.variables)  # a bound c(x) may depend on x
            return next(matches(wanted, limit(size), match), match), size
        case Term("le", (wanted, part)) if not unknowns(part):
            return next(matches(wanted, extreme(context, part, varying, upper=False), match), match), None
        case Term("le", (part, wanted)) if not unknowns(part):
            return next(matches(wanted, extreme(context, part, varying, upper=True), match), match), None
    return match, None


def _by_way_of(context: Context, comparison: Fact, varying: frozenset[Term]) -> Fact:
    """A bound on a norm, from the fact that it is at most something else."""
    norm, larger = comparison.statement.args
    size = bound(context, larger, varying)
    return context.knowing(comparison, size).side(le(op("abs", norm), limit(size)))


def _from_facts(context: Context, term: Term, varying: frozenset[Term]) -> Fact:
    """Whatever the term is compared with, added up, bounds it if anything does."""
    if term.op in ("min", "max"):
        return _between_its_ends(context, term, varying)
    if term.op == "add" and len(parts := _moving(term, varying)) > 1:  # as the step of a walk, it may be small whole
        whole = [fact for fact in facts_about(context, parts[0]) if {*_moving(fact.statement, varying)} == {*parts}]
        return _by_comparisons(context, term, varying, whole, parts)
    if atoms(term) != (term,):
        raise Stuck(term)
    facts = facts_about(context, term)
    direct = [
        fact for fact in facts if all(a is term or a.variables.isdisjoint(varying) for a in atoms(fact.statement))
    ]
    if (
        direct
        and len(direct) < len(facts)
        and (size := attempt(_by_comparisons, context, term, varying, direct, [term]))
    ):
        return size
    beside = {atom: None for fact in facts for atom in _moving(fact.statement, varying)}
    facts = list(dict.fromkeys(fact for atom in (term, *list(beside)[:4]) for fact in facts_about(context, atom)))
    return _by_comparisons(context, term, varying, facts, beside)


def _moving(term: Term, varying: frozenset[Term]) -> list[Term]:
    """The atoms of a term that mention one of `varying`."""
    return [atom for atom in atoms(term) if not atom.variables.isdisjoint(varying)]


def _by_comparisons(
    context: Context, term: Term, varying: frozenset[Term], facts: list[Fact], near: Collection[Term]
) -> Fact:
    """From those comparisons among `facts` that have an atom in `near`."""
    context.budget.spend(0.1 * len(facts))
    if term.op == "norm":
        facts = [*facts, deduce(context, Tag.VECTOR_LAW, le(ZERO, term))]
    comparisons = [t for t in subterms(fact.statement for fact in facts) if t.op in ("le", "lt", "eq") and not t.depth]
    sides = {
        side: None
        for t in comparisons
        if any(atom in near for atom in atoms(t))
        for side in t.args
        if side.sort == REAL
    }
    with context.session.nested("comparison", MAX_HOPS, term):
        own = set(_moving(term, varying))
        beyond = (side for side in sides if own.isdisjoint(atoms(side)))
        others = [fact for side in beyond if (fact := attempt(bound, context, side, varying))]
    goal = le(op("abs", term), reduce(add, map(limit, others), ONE))
    for theory in (Theory.LINEAR, Theory.REAL) if others else ():
        context.session.budget.spend(1)
        if fact := rules.decide(goal, [*facts, *others], theory, 20_000):
            return fact
    raise Stuck(term)


def _over_a_range(context: Context, term: Term, varying: frozenset[Term]) -> Fact:
    """A sequence at an index that stays in a finite range, such as the mean of the arm that is pulled."""
    indices = [index for index in spine(term)[1] if not index.variables.isdisjoint(varying)]
    if len(indices) != 1 or indices[0].sort != REAL or not context.shows(op("integer", index := indices[0])):
        raise Stuck(term)
    k = placeholder(REAL)
    sizes = lam(k, op("abs", replaced(term, index, k)))
    if not sizes.variables.isdisjoint(varying):
        raise Stuck(term)
    ends = (Extremes(context, varying).of(index, upper) for upper in (False, True))
    return deduce(context, Tag.SUM_LAW, le(sizes(index), op("sum", integers(*ends), sizes)), at=[index])


def _between_its_ends(context: Context, term: Term, varying: frozenset[Term]) -> Fact:
    """A clipped term, such as min(1, max(0, x)), is bounded whatever is clipped."""
    ends = [
        op("abs", t) for t in subterms([term]) if t.sort == REAL and not t.depth and t.variables.isdisjoint(varying)
    ]
    context.session.budget.spend(1)
    if not (fact := rules.decide(le(op("abs", term), reduce(add, ends, ZERO)))):
        raise Stuck(term)
    return fact


def extreme(context: Context, term: Term, varying: frozenset[Term], upper: bool) -> Term:
    """A guess at some upper or lower bound on a term, which is close if the context allows. Raises `Stuck`."""
    return Extremes(context, varying, lambda part: limit(bound(context, part, varying))).of(term, upper)


def isolated(comparison: Term, atom: Term) -> tuple[bool, Term] | None:
    """For `l <= r` that is linear in `atom`: whether it seems to bound the atom from above, and by what."""
    low, high = comparison.args
    rest: ring.Polynomial = {}
    slope: ring.Polynomial = {}
    key = ring.canonical(atom)
    for monomial, coefficient in ring.polynomial(sub(high, low)).items():
        if (key, 1) in monomial:
            slope[tuple(factor for factor in monomial if factor[0] is not key)] = coefficient
        else:
            rest[monomial] = coefficient
    if len(slope) != 1 or key in subterms(a for monomial in (*rest, *slope) for a, _ in monomial):
        return None
    level = quotient(ring.from_polynomial(ring.scale(rest, Fraction(-1))), ring.from_polynomial(slope))
    return next(iter(slope.values())) < 0, respelt(level, sub(high, low))
