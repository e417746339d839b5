"""Putting an atom's value, or a bound on it, in its place."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice, permutations
from typing import NamedTuple

import numpy as np

from symslt.kernel import rules
from symslt.kernel.build import ONE, ZERO, eq, le, mul, sub
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.terms import Term, lam, map_args, num, op, var
from symslt.prover.clauses import parts
from symslt.prover.context import attempt, must
from symslt.prover.derived import at, cut, given, infer, last_conjunct, symmetric, transport
from symslt.prover.discrete.context import DiscreteContext
from symslt.prover.discrete.reductions import Reduction
from symslt.prover.discrete.rewriting import within
from symslt.prover.discrete.terms import fold, replaced
from symslt.prover.lemmas import Tag, parts_of
from symslt.prover.matching import values_for
from symslt.prover.remarks import by_result, sealed
from symslt.prover.scalar.polynomials import gap, holders, slope_in

ABOVE, EXACT, BELOW = 1, 0, -1
_MAX_FACTORS = 5  # of a summand whose factors are matched in any order


class Estimate(NamedTuple):
    """Under `conditions`, `value` is on that `side` of an atom."""

    value: Term
    side: int
    proof: Callable[[], Fact]  # of `relation`, up to the ring laws
    conditions: tuple[Term, ...] = ()

    def relation(self, atom: Term) -> Term:
        return compared(atom, self.value, self.side)


def compared(term: Term, value: Term, side: int) -> Term:
    """The formula which says that `value` is on that side of `term`."""
    return le(term, value) if side == ABOVE else le(value, term) if side == BELOW else eq(term, value)


def side_wanted(context: DiscreteContext, goal: Term, atom: Term) -> int:
    """Which bounds on the atom can help, going by how the goal's margin changes with it."""
    if goal.op not in ("le", "lt"):
        return EXACT
    points, u = context.points, context.new_variable("u")
    margin, rows = replaced(gap(goal), {atom: u}), np.arange(points.count)
    if slope := slope_in(canonical(margin), u):
        change = points(slope)
        falls, rises = change.negative.any(), change.positive.any()
    else:
        values = np.nan_to_num(points(atom).value, nan=1.0)
        here, there = (points.rows(rows, {u: at})(margin) for at in (values, values + 0.01 * np.abs(values)))
        error = here.error + there.error
        falls, rises = np.any(there.value < here.value - error), np.any(there.value > here.value + error)
    return int(falls) - int(rises)


def plan(context: DiscreteContext, goal: Term, atom: Term, estimate: Estimate) -> Reduction:
    """The reduction that puts the estimate's value in the atom's place."""
    remainder = replaced(goal, {atom: estimate.value})

    def run() -> Fact:
        fact = context.prove(remainder)
        related = rules.ring(estimate.relation(atom), estimate.proof())
        if estimate.side == EXACT:
            return transport(symmetric(within(goal, related)), fact)
        return _weakened(context, goal, atom, estimate, related, fact)

    return Reduction(context, remainder, run, tuple(part for p in estimate.conditions for part in parts(p)))


def _weakened(
    context: DiscreteContext, goal: Term, atom: Term, estimate: Estimate, related: Fact, remainder: Fact
) -> Fact:
    """The goal, since its margin with the bound in place of the atom is no greater."""
    u = context.new_variable("u")
    margin, other = gap(goal), replaced(gap(goal), {atom: u})
    if slope := slope_in(canonical(other), u):
        weight, (a, b) = canonical(mul(num(-estimate.side), slope)), related.statement.args
        smaller = infer(
            "a <= b => 0 <= c => 0 <= c*(b - a)", related, context.prove(le(ZERO, weight)), a=a, b=b, c=weight
        )
    else:
        least, name = (atom, atom) if estimate.side == ABOVE else (estimate.value, u)
        signs = (attempt(context.prove, op(relation, ZERO, least)) for relation in ("lt", "le"))
        sign = list(islice(filter(None, signs), 0 if _under_exp_alone(other, u) else 1))
        assumed = [compared(atom, u, estimate.side), *(op(fact.statement.op, ZERO, name) for fact in sign)]
        smaller = must(context.scalar(le(ZERO, sub(margin, other)), *map(rules.assume, assumed)))
        smaller = cut(rules.instantiate(sealed(smaller), {u: estimate.value}), [related, *map(sealed, sign)])
    relation = "<" if goal.op == "lt" else "<="
    values = dict(zip("xyab", (*goal.args, *remainder.statement.args), strict=True))
    implied = infer(f"0 <= (y - x) - (b - a) => a {relation} b => x {relation} y", smaller, **values)
    return given(infer("p => q => q", related, p=related.statement, q=goal), given(implied, remainder))


def _under_exp_alone(term: Term, u: Term) -> bool:
    return all(atom.op == "exp" for atom in holders(canonical(term), u))


def from_lemmas(
    context: DiscreteContext, tag: Tag, atom: Term, side: int, parameter: Term | None = None
) -> Iterator[Estimate]:
    """What the lemmas with this tag say of the atom. `parameter` is for a variable that matching leaves open."""
    for name, lemma in context.lemmas.tagged(tag):
        claim = parts_of(lemma.statement)[1]
        for position, way in enumerate((EXACT, EXACT) if claim.op == "eq" else (ABOVE, BELOW)):
            if way not in (side, EXACT) or (values := _values(claim.args[position], atom)) is None:
                continue
            left_open = [x.data for x in lemma.statement.variables if x.data not in values]
            if parameter and len(left_open) == 1:
                values[left_open.pop()] = parameter
            if not left_open:
                instance = at(lemma, **values)
                conditions, comparison = parts_of(instance.statement)
                proof = partial(_quoted, context, name, instance)
                yield Estimate(comparison.args[1 - position], way, proof, tuple(conditions))


def _values(subject: Term, atom: Term) -> dict[str, Term] | None:
    """The values of its variables at which one side of a lemma is the atom."""
    if subject.op != atom.op:
        return None
    for spelling in _spellings(subject, atom):
        if (values := values_for(subject, spelling)) is not None:
            return values
    return None


def _spellings(subject: Term, atom: Term) -> Iterator[Term]:
    """The atom; and if it is a sum of products, the same with their factors placed like those in `subject`."""
    yield atom
    if fold(atom) and fold(subject):
        k = var("@summed")
        wanted = subject.args[1](k)
        heads, found = [factor.op for factor in _factors(wanted)], _factors(atom.args[1](k))
        if len(heads) == len(found) <= _MAX_FACTORS:
            for order in permutations(found):
                if [factor.op for factor in order] == heads:
                    yield op(atom.op, atom.args[0], lam(k, _grouped_like(wanted, iter(order))))


def _factors(term: Term) -> list[Term]:
    return [factor for arg in term.args for factor in _factors(arg)] if term.op == "mul" else [term]


def _grouped_like(model: Term, factors: Iterator[Term]) -> Term:
    return map_args(model, lambda arg: _grouped_like(arg, factors)) if model.op == "mul" else next(factors)


def _quoted(context: DiscreteContext, name: str, instance: Fact) -> Fact:
    fact = last_conjunct(context.discharged(instance))
    claim = fact.statement
    if claim.op == "lt":  # an estimate is never strict
        fact = infer("a < b => a <= b", fact, a=claim.args[0], b=claim.args[1])
    return by_result(fact, name, {})


def from_hypotheses(context: DiscreteContext, x: Term, side: int) -> Iterator[Estimate]:
    """The bounds on a variable that the hypotheses state."""
    for p in context.hypotheses:
        if p.op in ("le", "lt", "eq") and x in p.args:
            value, way = p.args[p.args[0] is x], EXACT if p.op == "eq" else side
            if x not in value.variables and context.linear(relation := compared(x, value, way)):
                yield Estimate(value, way, partial(context.side, relation))


def of_floor(context: DiscreteContext, atom: Term, side: int) -> Estimate:
    """floor(x) lies between x - 1 and x."""
    value = atom.args[0] if side == ABOVE else sub(atom.args[0], ONE)
    return Estimate(value, side, partial(context.side, compared(atom, value, side)))
