"""Putting an atom's value, or a bound on it, in its place."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

import numpy as np

from symslt.kernel import rules
from symslt.kernel.build import ZERO, eq, le, mul, sub
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.terms import Term, num, op
from symslt.prover.clauses import parts
from symslt.prover.derived import at, cut, given, symmetric, transport
from symslt.prover.discrete.plans import Plan
from symslt.prover.discrete.rewriting import within
from symslt.prover.discrete.setting import Setting
from symslt.prover.discrete.shapes import replaced
from symslt.prover.remarks import because, sealed
from symslt.prover.scalar.shapes import gap, holders, slope_in
from symslt.prover.scalar.steps import attempt, law, must, parts_of

ABOVE, EXACT, BELOW = 1, 0, -1


class Estimate(NamedTuple):
    """Under `conditions`, `value` is on that `side` of an atom."""

    value: Term
    side: int
    proof: Callable[[], Fact]  # of `relation`, up to the ring laws
    conditions: tuple[Term, ...] = ()

    def relation(self, atom: Term) -> Term:
        return compared(atom, self.value, self.side)


def compared(term: Term, value: Term, side: int) -> Term:
    return le(term, value) if side == ABOVE else le(value, term) if side == BELOW else eq(term, value)


def side_wanted(setting: Setting, goal: Term, atom: Term) -> int:
    """Which bounds on the atom can help, going by how the goal's margin changes with it."""
    if goal.op not in ("le", "lt"):
        return EXACT
    points, u = setting.points, setting.new_variable("u")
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


def plan(setting: Setting, goal: Term, atom: Term, estimate: Estimate) -> Plan:
    remainder = replaced(goal, {atom: estimate.value})

    def run() -> Fact:
        fact = setting.prove(remainder)
        related = rules.ring(estimate.relation(atom), estimate.proof())
        if estimate.side == EXACT:
            return transport(symmetric(within(goal, related)), fact)
        return _weakened(setting, goal, atom, estimate, related, fact)

    return Plan(setting, remainder, run, tuple(part for p in estimate.conditions for part in parts(p)))


def _weakened(setting: Setting, goal: Term, atom: Term, estimate: Estimate, related: Fact, remainder: Fact) -> Fact:
    """The goal, since its margin with the bound in place of the atom is no greater."""
    u = setting.new_variable("u")
    margin, other = gap(goal), replaced(gap(goal), {atom: u})
    if slope := slope_in(canonical(other), u):
        weight, (a, b) = canonical(mul(num(-estimate.side), slope)), related.statement.args
        smaller = law(
            "a <= b => 0 <= c => 0 <= c*(b - a)", related, setting.prove(le(ZERO, weight)), a=a, b=b, c=weight
        )
    else:
        least, name = (atom, atom) if estimate.side == ABOVE else (estimate.value, u)
        signs = (attempt(setting.prove, op(relation, ZERO, least)) for relation in ("lt", "le"))
        sign = list(islice(filter(None, signs), 0 if _under_exp_alone(other, u) else 1))
        assumed = [compared(atom, u, estimate.side), *(op(fact.statement.op, ZERO, name) for fact in sign)]
        smaller = must(setting.scalar(le(ZERO, sub(margin, other)), *map(rules.assume, assumed)))
        smaller = cut(rules.instantiate(sealed(smaller), {u: estimate.value}), [related, *map(sealed, sign)])
    relation = "<" if goal.op == "lt" else "<="
    values = dict(zip("xyab", (*goal.args, *remainder.statement.args), strict=True))
    implied = law(f"0 <= (y - x) - (b - a) => a {relation} b => x {relation} y", smaller, **values)
    return given(law("p => q => q", related, p=related.statement, q=goal), given(implied, remainder))


def _under_exp_alone(term: Term, u: Term) -> bool:
    return all(atom.op == "exp" for atom in holders(canonical(term), u))


def from_lemmas(setting: Setting, tag: str, atom: Term, side: int, **values: Term) -> Iterator[Estimate]:
    """What the lemmas with this tag say of the atom, at the given values of their variables."""
    for name, lemma in setting.session.lemmas.tagged(tag):
        conditions, claim = parts_of(at(lemma, **values).statement)
        left, right = claim.args
        for mine, theirs, way in ((left, right, ABOVE), (right, left, BELOW)):
            way = EXACT if claim.op == "eq" else way
            if way in (side, EXACT) and canonical(mine) is canonical(atom):

                def proof(name: str = name, claim: Term = claim) -> Fact:
                    return because(setting.use(name, **values), f"By {name}, {{}}.", claim)

                yield Estimate(theirs, way, proof, tuple(conditions))


def from_hypotheses(setting: Setting, x: Term, side: int) -> Iterator[Estimate]:
    """The bounds on a variable that the hypotheses state."""
    for p in setting.hypotheses:
        if p.op in ("le", "lt", "eq") and x in p.args:
            value, way = p.args[p.args[0] is x], EXACT if p.op == "eq" else side
            if x not in value.variables and setting.linear(relation := compared(x, value, way)):
                yield Estimate(value, way, partial(setting.side, relation))
