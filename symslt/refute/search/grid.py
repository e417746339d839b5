"""The second opinion: a claim in mpmath, at points or on finite models spread over what the hypotheses allow."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

import numpy as np

from symslt.numeric.budget import Budget, Exhausted
from symslt.refute.confirm.arithmetic import Numbers
from symslt.refute.confirm.balls import Ball, Balls
from symslt.refute.confirm.conjecture import Conjecture
from symslt.refute.confirm.errors import NoAnswer
from symslt.refute.confirm.ruling import Counterexample, Status, rule
from symslt.refute.confirm.values import Model
from symslt.refute.confirm.witness import read_model, write_model
from symslt.refute.search.digits import Digits
from symslt.refute.search.models.stages import ModelSearch, confirm_model, exact_model
from symslt.refute.search.points.sampling import Point, ScalarProblem
from symslt.refute.search.points.trials import Trials, model_at

_POINTS = 300
_MODELS_EACH = 4
_WORK_EACH = 20
_TERMS = 8000


class _Blurred(Balls):
    """For series, which mpmath cannot be trusted to sum: narrow balls that overlap count as equal."""

    def inexact_sign(self, x: Ball) -> int:
        return 0 if x.enclosure.contains(0) and x.enclosure.rad() < 1e-3 else super().inexact_sign(x)


def _grid(problem: ScalarProblem, budget: Budget) -> Iterator[Point]:
    if not problem.names:
        yield {}
        return
    rng, seen = np.random.default_rng(1), set()
    for order, spread in zip(problem.orders(rng), (0.8, 2, 1, 6, 1, 3), strict=False):
        sampler = problem.sampler(order)
        with suppress(NoAnswer):
            points = sampler.sample(
                _POINTS // (10 if problem.conjecture.is_analytic else 2), spread, rng, budget, _TERMS
            )
            for column in points[:, sampler.shortfall(sampler.batch(points, budget, _TERMS)) == 0].T:
                if (key := frozenset(zip(order, column, strict=False))) not in seen:
                    seen.add(key)
                    yield sampler.exact(column)


def _status(conjecture: Conjecture, build: Callable[[Numbers, Budget], Model], budget: Budget, work: float) -> Status:
    for numbers in (Digits(by_quadrature=True), _Blurred()):
        with budget.attempt(work) as share, suppress(NoAnswer, RecursionError):
            return rule(conjecture, build(numbers, share), numbers, share).status
    return Status.NO_ANSWER


def try_points(problem: ScalarProblem, budget: Budget) -> Counterexample | int:
    """A counterexample, or the number of different points at which the hypotheses and the claim held."""
    trials, held = Trials(problem.conjecture, budget, 20 * _WORK_EACH), 0
    each = (
        _WORK_EACH * (6 if problem.conjecture.is_analytic or problem.conjecture.costly else 1)
        if problem.names
        else budget.work
    )
    with suppress(Exhausted):
        for point in _grid(problem, budget):
            status = _status(problem.conjecture, partial(model_at, problem.conjecture, point), budget, each)
            held += status is Status.HOLDS
            if status.fails:
                trials.run([point])
            if trials.found or held == _POINTS:
                break
    return trials.found or held


def try_models(search: ModelSearch) -> Counterexample | int:
    """The same for finite models: of each shape, the one that comes nearest to failing and a few others."""
    conjecture, budget, held = search.conjecture, search.budget, set()
    with suppress(Exhausted):
        for population, columns in search.samples(100, 16):
            scores = population.score(columns)
            allowed = np.flatnonzero(scores > -2)
            for k in dict.fromkeys(
                [scores.argmax(), *search.rng.choice(allowed, _MODELS_EACH)] if allowed.size else []
            ):
                build = partial(exact_model, population, columns[:, k], budget)
                with suppress(NoAnswer):
                    witness = write_model(build())
                    status = _status(conjecture, partial(read_model, conjecture, witness), budget, 5 * _WORK_EACH)
                    if status is Status.HOLDS:
                        held.add(str(witness))
                    if status.fails and (found := confirm_model(conjecture, build, budget.extra(50 * _WORK_EACH))):
                        return found
    return len(held)
