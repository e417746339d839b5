"""Putting a comparison in another form, in which its two sides can be compared from within."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import reduce

from symslt.kernel import ring, rules
from symslt.kernel.build import HALF, ONE, TWO, ZERO, le, lt, mul
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.smt import Theory
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, map_args, op, subterms
from symslt.prover import sums
from symslt.prover.clauses import TRANSPARENT, atoms
from symslt.prover.congruence import conclude, nesting, sums_of_means, with_known_totals
from symslt.prover.context import Context, Stuck, attempt, must
from symslt.prover.derived import congruence, symmetric, transport
from symslt.prover.ground import Ground
from symslt.prover.hints import Hint
from symslt.prover.instances import facts_about, values_of
from symslt.prover.matching import replace
from symslt.prover.normal import normal, normal_term
from symslt.prover.tidy import tidy
from symslt.prover.witnesses import with_the_value


def with_sums_inside(context: Context, goal: Term, hints: Sequence[Hint]) -> Fact:
    """A sum of means, set against a mean that does not split, is best read as the mean of a sum."""
    for law in dict.fromkeys(atom.args[0] for atom in atoms(goal) if atom.op == "E"):
        for total, mean in sums_of_means(goal, law):
            with context.session.nested("sums inside", 1, goal):
                inner = context.prove(replace(goal, total, mean), hints)
            return conclude(context, goal, inner, sums.exchanged(context, mean))
    raise Stuck(goal)


def over_whole_sets(context: Context, goal: Term, hints: Sequence[Hint]) -> Fact:
    """Sums over parts of a set can be compared term by term, once each is a sum over all of it."""
    totals = (atom for atom in atoms(goal) if atom.op == "sum")
    equations = [equation for total in totals if (equation := attempt(sums.over_the_whole_set, context, total))]
    if not equations:
        raise Stuck(goal)

    def with_the_rest(inner: Context, restated: Term) -> Fact:
        if equations:
            return with_the_value(inner, equations.pop(), restated, with_the_rest)
        return inner.prove(restated, hints)

    return with_the_rest(context, goal)


def without_logarithms(context: Context, goal: Term, hints: Sequence[Hint]) -> Fact:
    """Sums and differences of logarithms compare as the products and quotients do, which can then be looked into."""
    logarithms = {canonical(atom): atom.args[0] for atom in atoms(goal) if atom.op == "log"}
    if len(logarithms) < 3 or not any(map(nesting, logarithms.values())):
        raise Stuck(goal)

    def factors(side: Term) -> Iterator[Term]:
        for monomial, coefficient in ring.polynomial(side).items():
            if abs(coefficient) != 1 or not (x := logarithms.get(ring.from_polynomial({monomial: Fraction(1)}))):
                raise Stuck(goal)
            yield x if coefficient > 0 else op("inv", x)

    products = (reduce(mul, list(factors(side)) or [ONE]) for side in goal.args)
    return conclude(context, goal, context.prove(op(goal.op, *products), hints))


def without_a_divisor(context: Context, goal: Term, hints: Sequence[Hint]) -> Fact:
    """A quotient of two means or sums, against a plain bound: multiply by the divisor, if that is positive."""
    for k, side in enumerate(goal.args if goal.op == "le" else ()):
        match side:
            case Term("mul", (top, Term("inv", (Term("E" | "sum") as bottom,)))) if nesting(top):
                if not nesting(other := goal.args[1 - k]) and (positive := attempt(context.side, lt(ZERO, bottom))):
                    sides = [top, mul(other, bottom)]
                    fact = context.prove_for(goal, le(*sides[:: -1 if k else 1]), hints)
                    return must(rules.decide(goal, [fact, positive], Theory.REAL))
    raise Stuck(goal)


def by_squares(context: Context, goal: Term, hints: Sequence[Hint]) -> Fact:
    """The root of a sum or a mean, against what is no root: compare their squares."""
    roots = [side for side in goal.args if side.op == "pow" and side.args[1] is HALF]
    if goal.op != "le" or len(roots) != 1 or not nesting(roots[0]):
        raise Stuck(goal)
    squares = (side.args[0] if side in roots else tidy(op("pow", side, TWO)) for side in goal.args)
    signs = [context.prove(le(ZERO, side.args[0] if side in roots else side)) for side in goal.args]
    return conclude(context, goal, context.prove_for(goal, le(*squares), hints), *signs)


def is_plainer_in_normal_form(context: Context, goal: Term) -> bool:
    """Whether that form reads a list at its own indices, or has sums of numbers in place of all those of vectors."""

    def obscure(formula: Term) -> bool:
        return any(term.op in ("default", "vector_sum") for term in subterms([formula]))

    return obscure(goal) and not obscure(normal_term(context, goal))


def in_normal_form(context: Context, goal: Term, hints: Sequence[Hint]) -> Fact:
    """Prove the goal as it stands once linearity has been used."""
    equation = must(normal(context, goal))
    form = equation.statement.args[1]
    return transport(symmetric(equation), rules.ring(form, context.prove(tidy(form), hints)))


def with_vectors_written_out(context: Context, goal: Term, related: Sequence[Fact]) -> Fact:
    """Put a known value, such as that of an update rule, in a vector's place, where norms can be expanded."""

    def written_out(term: Term) -> Fact | None:
        values = values_of(context, term) if term.sort.kind == "Vector" else []
        if not values and term.op in ("inner", "norm", "vector_add", "vector_mul"):
            equations = {k: equation for k, arg in enumerate(term.args) if (equation := written_out(arg))}
            return congruence(term, equations) if equations else None
        return max(values, key=lambda fact: len(list(subterms([fact.statement]))), default=None)

    formulas = [goal, *(fact.statement for fact in related)]
    about: list[Fact] = []
    known = [*context.written, *(clause.conclusion for clause in context.clauses)]
    if any(p.op == "eq" and p.args[0].sort.kind == "Vector" for p in known):
        formulas += [p for p in context.written if p.op in ("le", "lt")]
        about = [fact for atom in atoms(goal) if atom.op == "app" for fact in facts_about(context, atom)]
        formulas += [fact.statement for fact in about]
    visible = dict.fromkeys(atom for p in formulas for atom in atoms(p))
    if not (equations := list(filter(None, map(written_out, visible)))):
        raise Stuck(goal)
    return Ground(context.knowing(*about, *equations), goal, thorough=True).prove()


def with_known_sums(context: Context, goal: Term, hints: Sequence[Hint]) -> Fact:
    """Several quantities of the goal are known to be sums over one set, which can be compared term by term."""
    named = (atom for atom in atoms(goal) if atom.op in ("app", "var") and atom.sort == REAL)
    sums_known = [fact for atom in named for fact in values_of(context, atom)[:1] if fact.statement.args[1].op == "sum"]
    totals = [*(fact.statement.args[1] for fact in sums_known), *(atom for atom in atoms(goal) if atom.op == "sum")]
    if not sums_known or len(totals) < 2 or len({canonical(total.args[0]) for total in totals}) > 1:
        raise Stuck(goal)
    restated = goal
    for fact in sums_known:
        restated = _outside_functions(restated, *fact.statement.args)
    with context.session.nested(with_known_sums, 1, goal):
        found = attempt(with_known_totals, context, restated, hints) or context.prove(restated, hints)
    return conclude(context, goal, found, *sums_known)


def _outside_functions(term: Term, old: Term, new: Term) -> Term:
    if term is old:
        return new
    return map_args(term, lambda arg: _outside_functions(arg, old, new)) if term.op in TRANSPARENT else term
