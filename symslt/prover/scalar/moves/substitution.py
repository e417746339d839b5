"""Changes of variable: to use a symmetry of the goal, or to bring an infinite end to 0."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import combinations
from typing import NamedTuple

import numpy as np

from symslt.kernel import rules
from symslt.kernel.build import TRUE, ZERO, add, conjunction, div, eq, le, lt, mul, sub
from symslt.kernel.calculus import derivative
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.terms import Term, num
from symslt.prover.context import attempt
from symslt.prover.remarks import because
from symslt.prover.scalar.auxiliary import auxiliaries
from symslt.prover.scalar.context import ScalarContext
from symslt.prover.scalar.domains import domain
from symslt.prover.scalar.floats import Floats
from symslt.prover.scalar.moves.cases import split
from symslt.prover.scalar.plans import Goal, Plan, difficulty
from symslt.prover.scalar.polynomials import (
    atoms,
    coefficients,
    is_algebraic,
    is_root,
    is_transcendental,
    nested_atoms,
    oriented,
    power,
    slope_in,
)

MAX_VARIABLES = 6


class ChangeOfVariable(NamedTuple):
    old: Term
    value: Term  # of the old variable, in terms of the new
    new: Term
    meaning: Term  # of the new variable, in terms of the old
    condition: Term = TRUE  # on the new variable


def _changed(
    goal: Goal, changes: Sequence[ChangeOfVariable], level: float, context: ScalarContext | None = None
) -> Fact:
    context = context or goal.context
    if not changes:
        return context.prove(goal.statement, level)
    (old, value, new, meaning, condition), points = changes[0], context.samples.points
    p = conjunction(condition, eq(old, value))
    inner = context.assuming(p, points.moved(new, points(meaning).value), substitute=(new, old))
    implication = rules.instantiate(rules.discharge(p, _changed(goal, changes[1:], level, inner)), {new: meaning})
    fact = rules.modus_ponens(implication, context.prove(implication.statement.args[0]))
    return because(fact, "Substitute {}.", eq(old, value))


def _null_vector(columns: Sequence[Floats]) -> list[Fraction] | None:
    """Small rational weights, all but the last of them non-zero, under which the columns cancel."""
    matrix = np.array(columns).T
    matrix = matrix / np.abs(matrix).max(axis=1, keepdims=True)
    matrix = matrix[np.isfinite(matrix).all(axis=1)]
    if len(matrix) < 20:
        return None
    _, strengths, directions = np.linalg.svd(matrix, full_matrices=False)
    least = np.abs(directions[-1][:-1]).min()
    if strengths[-1] > 1e-5 or least < 1e-2:
        return None
    return [Fraction(weight / least).limit_denominator(6) for weight in directions[-1]]


def symmetries(goal: Goal) -> Iterator[Plan]:
    """If scaling or shifting some variables together only scales the goal, one of them can be done without."""
    context, points, variables = goal.context, goal.context.samples.points, goal.variables
    if not 1 < len(variables) <= MAX_VARIABLES or (is_algebraic(goal.term) and len(variables) < 4):
        return
    context.budget.spend(0.5 * len(variables))
    values = {x: points(derivative(goal.term, x)) for x in variables}
    clear = np.all([part.error < 1e-8 * np.abs(part.value) for part in (points(goal.term), *values.values())], axis=0)
    cost = difficulty(context, goal.term) - 1.5
    entangled = {x for atom in atoms(goal.term) if not is_algebraic(atom) for x in atom.variables}
    for moving in dict.fromkeys([*combinations(variables, 2), *combinations(variables, 3), tuple(variables)]):
        if len(entangled.intersection(moving)) < (2 if len(moving) < len(variables) else 1):
            continue
        for scaling in (True, False):
            columns = [values[x].value * (points(x).value if scaling else 1) for x in moving]
            if weights := _null_vector([column[clear] for column in (*columns, points(goal.term).value)]):
                shares = dict(zip(moving, weights, strict=False))
                for pivot in sorted(moving, key=lambda x: (abs(shares[x]), not context.samples.sign(x))):
                    ratios = {x: shares[x] / shares[pivot] for x in moving if x is not pivot}
                    if changes := attempt(_along, context, pivot, ratios, scaling):
                        yield Plan(cost, partial(_changed, goal, changes))
                        return
                if plan := split(goal, eq(min(moving, key=lambda x: abs(shares[x])), ZERO), cost):
                    yield plan
                    return


def _along(context: ScalarContext, pivot: Term, ratios: dict[Term, Fraction], scaling: bool) -> list[ChangeOfVariable]:
    if scaling:
        context.nonzero(pivot) if all(ratio.denominator == 1 for ratio in ratios.values()) else context.strictly(pivot)
    changes: list[ChangeOfVariable] = []
    for x, ratio in ratios.items():
        t = context.new_variable(x, "t_", (change.new for change in changes))
        part = power(pivot, ratio) if scaling else mul(num(ratio), pivot)
        value, meaning = (mul(t, part), div(x, part)) if scaling else (add(t, part), sub(x, part))
        changes.append(ChangeOfVariable(x, value, t, meaning))
    return changes


def infinite_ends(goal: Goal) -> Iterator[Plan]:
    """Where the goal is tight only in the limit, the limit becomes a point."""
    context, own = goal.context, difficulty(goal.context, goal.term)
    if len(goal.variables) > 3 or is_algebraic(goal.term):
        return
    for x in goal.variables:
        sign = context.samples.sign(x)
        if not sign or x in context.substitutes or domain(context, x)[sign > 0]:
            continue
        inside = [atom.op for atom in nested_atoms(goal.term) if x in atom.variables and is_transcendental(atom)]
        if not inside or "exp" in inside:
            continue
        far = context.samples.points.moved(x, sign * np.abs(context.samples.points(x).value).clip(30, 100))
        if any(not far(mul(num(sign), auxiliary.slope)).positive.any() for auxiliary in auxiliaries(goal, x)):
            context.strictly(oriented(x, sign))
            t = goal.context.new_variable(x, "t_")
            change = ChangeOfVariable(x, div(num(sign), t), t, div(num(sign), x), lt(ZERO, t))
            yield Plan(own - 1 + len(goal.variables) / 2, partial(_changed, goal, [change]))


def radicals(goal: Goal) -> Iterator[Plan]:
    """A root of something linear in a variable takes that variable's place."""
    roots = [atom for atom in nested_atoms(goal.term) if is_root(atom) and atom.variables]
    changes: dict[Term, ChangeOfVariable] = {}
    for root in roots:
        base, order = root.args[0], root.args[1].data.denominator
        for x in sorted(base.variables, key=hash):
            alone = all(other is root or x not in other.variables for other in roots)
            if alone and (slope := slope_in(base, x)) and slope.op == "num" and x not in goal.context.substitutes:
                t = goal.context.new_variable(x, "t_", (change.new for change in changes.values()))
                value = canonical(div(sub(power(t, order), coefficients(base, x).get(0, ZERO)), slope))
                changes.setdefault(root, ChangeOfVariable(x, value, t, root, le(ZERO, t)))
    if changes:
        cost = difficulty(goal.context, goal.term) + (-0.5 if is_algebraic(goal.term) else 0.7)
        yield Plan(cost, partial(_changed, goal, list(changes.values())))
