"""The second opinion on a claim about numbers: mpmath, at points spread over what the hypotheses allow."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

import numpy as np

from symslt.refute.balls import EXACT
from symslt.refute.digits import Digits
from symslt.refute.judge import Counterexample, Status, judge, rule
from symslt.refute.limits import Budget, NoAnswer, Spent
from symslt.refute.plans import Point, Scalars
from symslt.refute.trial import Trials, model_at

_POINTS = 300
_WORK_EACH = 6000


def _grid(problem: Scalars, budget: Budget) -> Iterator[Point]:
    if not problem.names:
        yield {}
        return
    rng = np.random.default_rng(1)
    for order, spread in zip(problem.orders(rng), (0.8, 2, 1, 6, 1, 3), strict=False):
        plan = problem.plan(order)
        with suppress(NoAnswer):
            points = plan.sample(_POINTS // 2, spread, rng, budget, 8000)
            yield from map(plan.exact, points[:, plan.shortfall(plan.batch(points, budget, 8000)) == 0].T)


def try_grid(problem: Scalars, budget: Budget) -> Counterexample | int:
    """A counterexample, or the number of different points at which the hypotheses and the claim held."""
    setting, digits = problem.setting, Digits()
    trials = Trials(setting, budget, 20 * _WORK_EACH)
    held: set[frozenset[object]] = set()
    with suppress(Spent):
        for point in islice(_grid(problem, budget), 3 * _POINTS):
            status = Status.NO_ANSWER
            with budget.share(_WORK_EACH) as share:
                try:
                    model = model_at(setting, point, digits, share)
                    if (key := frozenset(model.fixed.items())) in held:
                        continue
                    status = rule(setting, model, digits, share).status
                except (NoAnswer, RecursionError):  # a series, say, which only the rigorous evaluator can sum
                    key = frozenset(point.items())
                    status = judge(setting, partial(model_at, setting, point, EXACT, share), share).status
                held.update([key] * (status is Status.HOLDS))
            if status.fails:
                trials.run([point])
            if trials.found or len(held) == _POINTS:
                break
    return trials.found or len(held)
