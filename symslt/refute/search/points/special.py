"""Points that floating point cannot reach: extreme scales, and good rational approximations."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice, product

import numpy as np
from flint import arb, ctx, fmpq

from symslt.formula import Node, read, tree
from symslt.formula.arithmetic import TWO, plus
from symslt.formula.roots import mentions, phases
from symslt.formula.tree import Arithmetic
from symslt.numeric.budget import Budget
from symslt.numeric.constants import convergents
from symslt.refute.confirm.balls import EXACT, PRECISIONS, enclose
from symslt.refute.confirm.errors import NoAnswer, Undefined
from symslt.refute.confirm.evaluate import Evaluator
from symslt.refute.confirm.values import TOP, Model
from symslt.refute.search.floats.simple_numbers import written_numbers
from symslt.refute.search.points.sampling import Point, PointSampler


def extremes(sampler: PointSampler, bases: Sequence[Point], rng: np.random.Generator) -> Iterator[Point]:
    """The base points with some names moved very far out, or very near to 0 or to an anchor."""
    written = [
        abs(len(str(x.numerator)) - len(str(x.denominator))) for x in written_numbers(sampler.problem.conjecture)
    ]
    decades = sorted({4, 9, 20, 45, 100, 200, *(min(k * d + 2, 450) for d in written if d > 3 for k in (1, 2, 3))})
    free = [(step, whole) for step, whole in zip(sampler.coordinates, sampler.whole, strict=True) if not step.forced]

    def moves(step_index: int, decade: int) -> list[fmpq | Node]:
        (step, whole), far = free[step_index], fmpq(10) ** decade
        if whole:
            return [far, -far, far + 1]
        nudge = Arithmetic("^", tree.number(10), tree.number(-decade))
        beside = [Arithmetic(sign, anchor, nudge) for anchor in step.anchors[:6] for sign in "+-"]
        return [far, 1 / far, -far, -1 / far, *(beside if decade <= 450 else [])]

    for step, whole in free:  # anchors may be out of the range of floats
        around = (Arithmetic(sign, x, TWO) for x in step.anchors for sign in "*/")
        yield from (bases[0] | {step.name: tree.call("ceil", x) if whole else x} for x in (*step.anchors, *around))
    for decade in (*decades, 1000, 5000):
        for k, (step, _) in enumerate(free):
            for base in bases[: 2 if free[1:] else 1]:
                yield from (base | {step.name: x} for x in moves(k, decade))
    for (step, whole), tower in product(free, ("exp(1e6)", "exp(-1e6)", "exp(1e100)", "exp(-1e100)")):
        if not whole:
            yield bases[0] | {step.name: read(tower)}
    for _ in range(150 if free[1:] else 0):
        point, common = dict(bases[int(rng.integers(len(bases)))]), int(rng.choice(decades))
        for k in rng.permutation(len(free))[: rng.integers(2, len(free) + 1)]:
            options = moves(k, common if rng.random() < 0.5 else int(rng.choice(decades)))
            point[free[k][0].name] = options[int(rng.random() ** 2 * len(options))]
        yield point


def resonances(sampler: PointSampler, base: Point, budget: Budget) -> Iterator[Point]:
    """Integers that bring a term close to a whole number, as in Pell's equation or the peaks of sin(n)."""
    problem = sampler.problem
    for k, step in enumerate(sampler.coordinates):
        if not sampler.whole[k]:
            continue
        terms = [(term, "") for node in (problem.claim, *problem.given) for term in phases(node)]
        for later, whole in zip(sampler.coordinates[k + 1 :], sampler.whole[k + 1 :], strict=True):
            terms += [(anchor, later.name) for anchor in later.anchors if whole]
        for term, follower in terms:
            if (slope := _slope(sampler, base, term, step.name, budget)) is None:
                continue
            nearest = {follower: tree.call("floor", plus(term, tree.number(Fraction(1, 2))))} if follower else {}
            for near in islice(convergents(slope), 90):
                yield from (base | {step.name: fmpq(near.q * times)} | nearest for times in (1, 2))


def _slope(sampler: PointSampler, base: Point, term: Node, name: str, budget: Budget) -> fmpq | None:
    """The term's growth for each step of the name, far out, unless that is a whole number."""
    far = fmpq(10) ** 150
    with ctx.workprec(PRECISIONS[-1]), suppress(NoAnswer, Undefined):
        fixed = {key: x for key, x in base.items() if isinstance(x, fmpq)} | {name: far}
        value = EXACT.number(Evaluator(sampler.problem.conjecture, Model(fixed), EXACT, budget).value(term, TOP))
        slope = enclose(value) / arb(far)
        if 1e-9 < abs(slope) < 1e9:
            return fmpq(EXACT.floor(value), far.p) if mentions(term, name) else None
    return None
