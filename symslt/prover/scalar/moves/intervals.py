"""Ball arithmetic where the goal has room to spare, and cuts that part such places from those where it has none."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import product as all_choices

import numpy as np

from symslt.kernel import rules
from symslt.kernel.build import le
from symslt.kernel.enclosure import Box, enclose
from symslt.kernel.facts import Fact
from symslt.kernel.terms import Term, num
from symslt.prover.context import Stuck, must
from symslt.prover.remarks import because
from symslt.prover.scalar.auxiliary import auxiliaries
from symslt.prover.scalar.critical_points import critical_points
from symslt.prover.scalar.domains import domain, rounded, simplest_between
from symslt.prover.scalar.floats import Points, approximately, to_float
from symslt.prover.scalar.moves.cases import split
from symslt.prover.scalar.plans import Goal, Plan, difficulty
from symslt.prover.scalar.polynomials import size
from symslt.prover.scalar.signs import signed

PRECISIONS = (64, 256, 2048, 16384)  # in bits
MAX_DIMENSION = 7


def constant(goal: Goal) -> Fact:
    """A goal without variables, by ball arithmetic at a growing precision."""
    for bits in PRECISIONS:
        goal.context.budget.spend(0.1 + bits * size(goal.term) / 1e5)
        if fact := enclose(goal.term, {}, bits=bits)[0]:
            return because(signed(goal.term, goal.strict, [fact]), "Ball arithmetic shows that {}.", fact.statement)
    raise Stuck


def bisection(goal: Goal) -> Iterator[Plan]:
    """The plan to bisect the box that the variables range over, if the goal seems to have room throughout."""
    if not 0 < len(goal.variables) <= MAX_DIMENSION:
        return
    box = {}
    for x in goal.variables:
        low, high = map(must, domain(goal.context, x))
        box[x] = rounded(low, up=False), rounded(high, up=True)
    corners = np.array(list(all_choices(*([to_float(end) for end in ends] for ends in box.values()))))
    values = Points(len(corners), dict(zip(box, corners.T, strict=True)))(goal.term)
    if (values.value > 0).all() and not goal.context.samples.refute(goal.term, strict=True):
        tried: set[int] = set()
        yield Plan(1.5 * len(box) - 1, partial(_bisected, goal, box, tried))


def _bisected(goal: Goal, box: Box, tried: set[int], level: float) -> Fact:
    context, cost = goal.context, 0.04 + 0.0012 * size(goal.term) * (1 + len(box) if len(box) > 1 else 8)
    effort = int(min(100 * 4 ** min(int(level), 3), context.budget.work / 2) / cost)
    if any(earlier >= effort for earlier in tried):
        raise Stuck
    fact, count = enclose(goal.term, box, effort, bits=96)
    tried.add(effort if count == effort else 10**9)
    context.session.cut_short |= count == effort
    context.budget.spend(count * cost)
    fact = must(fact)
    inside = fact.statement.args[0]
    fact = signed(goal.term, goal.strict, [rules.modus_ponens(fact, context.prove(inside))])
    return because(fact, "Where {}, bisection in ball arithmetic shows that {}.", inside, goal.statement)


def away_from_trouble(goal: Goal) -> Iterator[Plan | None]:
    """For one variable. Trouble is where the goal is tight or singular, or where the range has no end."""
    if len(goal.variables) != 1:
        return
    context, (x,) = goal.context, goal.variables
    ends = domain(context, x)
    low, high = (approximately(end) if end else side * np.inf for end, side in zip(ends, (-1, 1), strict=True))
    own = difficulty(context, goal.term)

    def troubled(point: Term | None) -> bool:
        return not point or not Points(1, {}).moved(x, Points(1, {})(point))(goal.term).positive[0]

    for mark in critical_points(goal, x):
        if not mark.variables and low < approximately(mark) < high and troubled(mark):
            yield split(goal, le(x, mark), own - 0.5)
            return
    column = context.samples.points(x).value
    cuts: dict[Fraction, None] = {}
    for end, order in zip(ends, (np.argsort(column), np.argsort(-column)), strict=True):
        if not troubled(end):
            continue
        for auxiliary in auxiliaries(goal, x):
            slope = context.samples.points(auxiliary.slope)
            signs = (slope.positive.astype(int) - slope.negative)[order]
            clear, along = signs[signs != 0], column[order][signs != 0]
            if len(turns := np.flatnonzero(clear != clear[:1])):
                turn, inner = along[turns[0]], along[turns[0] - 1]
                edge = approximately(end) if end else inner + 2 * np.sign(inner - turn) * max(abs(inner), 1)
                cuts[simplest_between(0.7 * inner + 0.3 * edge, 0.3 * inner + 0.7 * edge)] = None
                break
    if not cuts and all(map(troubled, ends)):
        cuts[simplest_between(*np.quantile(column, [0.3, 0.7]))] = None
    for cut in cuts:
        yield split(goal, le(x, num(cut)), own - 0.1)
