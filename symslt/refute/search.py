"""The ways in: each chooses between points, for a claim about numbers, and finite models."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

import numpy as np

from symslt.formula import Problem
from symslt.refute import judge
from symslt.refute.judge import Counterexample
from symslt.refute.limits import Budget, NoAnswer, Spent
from symslt.refute.plans import Scalars
from symslt.refute.points import PointSearch
from symslt.refute.setting import Setting, opened
from symslt.refute.sorts import Sort, infer

QUICK_WORK = 20_000
THOROUGH_WORK = 900_000
GRID_WORK = 150_000


class Tested(NamedTuple):
    """How many cases satisfied the hypotheses and the claim."""

    count: int
    on_models: bool


@contextmanager
def _attempt() -> Iterator[None]:
    with np.errstate(all="ignore"), suppress(NoAnswer, Spent, RecursionError):
        yield


def _scalars(setting: Setting, sorts: dict[str, Sort]) -> Scalars | None:
    plain = not (setting.source or setting.vectors) and all(sort.kind in ("number", "point") for sort in sorts.values())
    return Scalars(setting, list(sorts)) if plain else None


def find(problem: Problem, thorough: bool, seconds: float) -> Counterexample | None:
    budget = Budget(THOROUGH_WORK if thorough else QUICK_WORK, seconds)
    with _attempt():
        setting = Setting(opened(problem))
        if scalars := _scalars(setting, infer(setting)):
            return PointSearch(scalars, budget, thorough).run()
    return None


def try_many(problem: Problem, seconds: float) -> Counterexample | Tested:
    from symslt.refute.grid import try_grid  # mpmath takes a while to load

    budget = Budget(GRID_WORK, seconds)
    with _attempt():
        setting = Setting(opened(problem))
        if scalars := _scalars(setting, infer(setting)):
            found = try_grid(scalars, budget)
            return Tested(found, on_models=False) if isinstance(found, int) else found
    return Tested(0, on_models=False)


def confirm(problem: Problem, witness: Mapping[str, Any], seconds: float) -> Counterexample | None:
    for reading in dict.fromkeys((problem, opened(problem))):
        with _attempt():
            if found := judge.confirm(Setting(reading), witness, Budget(THOROUGH_WORK, seconds)):
                return found
    return None
