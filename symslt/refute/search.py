"""The ways in: each chooses between points, for a claim about numbers, and finite models."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from flint import ctx

from symslt.formula import Problem, to_text
from symslt.formula.parts import opened, split_conjuncts
from symslt.numeric.budget import Budget, Exhausted
from symslt.refute import judge
from symslt.refute.balls import EXACT, PRECISIONS, enclose
from symslt.refute.judge import Counterexample, Status
from symslt.refute.limits import NoAnswer
from symslt.refute.models.search import ModelSearch
from symslt.refute.points.plans import Scalars
from symslt.refute.points.search import PointSearch
from symslt.refute.setting import Setting
from symslt.refute.sorts import Sort, infer
from symslt.refute.witness import read_model

QUICK_WORK = 40
QUICK_MODEL_WORK = 12
THOROUGH_WORK = 900
GRID_WORK = 300
PROPOSED_WORK = 20_000


class Tested(NamedTuple):
    """How many cases satisfied the hypotheses and the claim."""

    cases: int
    on_models: bool


@contextmanager
def _attempt() -> Iterator[None]:
    with np.errstate(all="ignore"), ctx.workprec(PRECISIONS[0]), suppress(NoAnswer, Exhausted, RecursionError):
        yield


def _scalars(setting: Setting, sorts: dict[str, Sort]) -> Scalars | None:
    plain = not (setting.source or setting.vectors) and all(sort.kind in ("number", "point") for sort in sorts.values())
    return Scalars(setting, list(sorts)) if plain else None


def _scalar_part(setting: Setting, sorts: dict[str, Sort]) -> Scalars | None:
    """A claim about numbers, under only those hypotheses that are about numbers."""
    others = {name for name, sort in sorts.items() if sort.kind != "number"} | setting.vectors | setting.source.keys()
    if not others.isdisjoint(setting.reach(setting.claim)):
        return None
    given = tuple(
        part for node in setting.given for part in split_conjuncts(node) if others.isdisjoint(setting.reach(part))
    )
    names = {name for node in (setting.claim, *given) for name in setting.reach(node)}
    part = Setting(replace(setting.problem, given=given, integers=()))
    return Scalars(part, [name for name in sorts if name in names])


def find_counterexample(problem: Problem, thorough: bool, seconds: float) -> Counterexample | None:
    budget = Budget.of(seconds, THOROUGH_WORK if thorough else QUICK_WORK)
    with _attempt():
        setting = Setting(opened(problem))
        if scalars := _scalars(setting, sorts := infer(setting)):
            return PointSearch(scalars, budget, thorough).run()
        hints = {}
        if scalars := _scalar_part(setting, sorts):
            if not (point := PointSearch(scalars, budget, thorough).run()):
                return None
            values = read_model(scalars.setting, point.witness, EXACT, budget).fixed
            hints = {name: float(enclose(x)) for name, x in values.items()}
        budget = budget if thorough or hints else Budget.of(seconds, QUICK_MODEL_WORK)
        return ModelSearch(setting, sorts, budget, hints).run(thorough)
    return None


def try_many(problem: Problem, seconds: float) -> Counterexample | Tested:
    from symslt.refute import grid  # mpmath takes a while to load

    budget, scalars = Budget.of(seconds, GRID_WORK), None
    found: Counterexample | int = 0
    with _attempt():
        setting = Setting(opened(problem))
        scalars = _scalars(setting, sorts := infer(setting))
        found = (
            grid.try_points(scalars, budget) if scalars else grid.try_models(ModelSearch(setting, sorts, budget, {}))
        )
    return Tested(found, on_models=not scalars) if isinstance(found, int) else found


def confirm_witness(problem: Problem, witness: Mapping[str, Any], seconds: float) -> Counterexample | None:
    for reading in dict.fromkeys((problem, opened(problem))):
        with _attempt():
            if found := judge.confirm(Setting(reading), witness, Budget.of(seconds, THOROUGH_WORK)):
                return found
    return None


def examine_witness(problem: Problem, witness: Mapping[str, Any], seconds: float) -> Counterexample | str:
    """Like `confirm_witness`, with more effort, for an author's witness; or else what is wrong with it."""
    with _attempt():
        setting = Setting(opened(problem), exhaustive=True)
        if isinstance(found := judge.examine(setting, witness, Budget.of(seconds, PROPOSED_WORK)), Counterexample):
            return found
        if found.hypothesis:
            return f"does not satisfy `{to_text(found.hypothesis)}`"
        if found.status is Status.HOLDS:
            return "satisfies the claim"
        named = {key.partition("[")[0] for key in witness}
        if missing := [name for name in infer(setting) if name not in named and name not in setting.source]:
            return f"gives no value to `{missing[0]}`"
    return "cannot be evaluated"
