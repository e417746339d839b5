"""What other packages ask. A claim about numbers is tried at points, and any other on finite models."""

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
from symslt.refute.confirm import ruling
from symslt.refute.confirm.balls import EXACT, PRECISIONS, enclose
from symslt.refute.confirm.conjecture import Conjecture
from symslt.refute.confirm.errors import NoAnswer
from symslt.refute.confirm.ruling import Counterexample, Status
from symslt.refute.confirm.witness import read_model
from symslt.refute.search.models.stages import ModelSearch
from symslt.refute.search.points.sampling import ScalarProblem
from symslt.refute.search.points.stages import PointSearch
from symslt.refute.search.sorts import InferredSort, infer_sorts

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


def _scalars(conjecture: Conjecture, sorts: dict[str, InferredSort]) -> ScalarProblem | None:
    plain = not (conjecture.source or conjecture.vectors) and all(
        sort.kind in ("number", "point") for sort in sorts.values()
    )
    return ScalarProblem(conjecture, list(sorts)) if plain else None


def _scalar_part(conjecture: Conjecture, sorts: dict[str, InferredSort]) -> ScalarProblem | None:
    """A claim about numbers, under only those hypotheses that are about numbers."""
    others = (
        {name for name, sort in sorts.items() if sort.kind != "number"} | conjecture.vectors | conjecture.source.keys()
    )
    if not others.isdisjoint(conjecture.reach(conjecture.claim)):
        return None
    given = tuple(
        part for node in conjecture.given for part in split_conjuncts(node) if others.isdisjoint(conjecture.reach(part))
    )
    names = {name for node in (conjecture.claim, *given) for name in conjecture.reach(node)}
    part = Conjecture(replace(conjecture.problem, given=given, integers=()))
    return ScalarProblem(part, [name for name in sorts if name in names])


def find_counterexample(problem: Problem, thorough: bool, seconds: float) -> Counterexample | None:
    """A confirmed case in which the claim is false or undefined, or None. The quick search takes milliseconds."""
    budget = Budget.of(seconds, THOROUGH_WORK if thorough else QUICK_WORK)
    with _attempt():
        conjecture = Conjecture(opened(problem))
        if scalars := _scalars(conjecture, sorts := infer_sorts(conjecture)):
            return PointSearch(scalars, budget, thorough).run()
        hints = {}
        if scalars := _scalar_part(conjecture, sorts):
            if not (point := PointSearch(scalars, budget, thorough).run()):
                return None
            values = read_model(scalars.conjecture, point.witness, EXACT, budget).fixed
            hints = {name: float(enclose(x)) for name, x in values.items()}
        budget = budget if thorough or hints else Budget.of(seconds, QUICK_MODEL_WORK)
        return ModelSearch(conjecture, sorts, budget, hints).run(thorough)
    return None


def try_many(problem: Problem, seconds: float) -> Counterexample | Tested:
    """A confirmed counterexample among many cases spread over the hypotheses, or else how many of them held."""
    from symslt.refute.search import grid

    budget, scalars = Budget.of(seconds, GRID_WORK), None
    found: Counterexample | int = 0
    with _attempt():
        conjecture = Conjecture(opened(problem))
        scalars = _scalars(conjecture, sorts := infer_sorts(conjecture))
        found = (
            grid.try_points(scalars, budget) if scalars else grid.try_models(ModelSearch(conjecture, sorts, budget, {}))
        )
    return Tested(found, on_models=not scalars) if isinstance(found, int) else found


def confirm_witness(problem: Problem, witness: Mapping[str, Any], seconds: float) -> Counterexample | None:
    """The counterexample that a witness is, or None if the claim does not certainly fail there."""
    for reading in dict.fromkeys((problem, opened(problem))):
        with _attempt():
            if found := ruling.confirm(Conjecture(reading), witness, Budget.of(seconds, THOROUGH_WORK)):
                return found
    return None


def examine_witness(problem: Problem, witness: Mapping[str, Any], seconds: float) -> Counterexample | str:
    """Like `confirm_witness`, with more effort, for an author's witness; or else what is wrong with it."""
    with _attempt():
        conjecture = Conjecture(opened(problem), exhaustive=True)
        if isinstance(found := ruling.examine(conjecture, witness, Budget.of(seconds, PROPOSED_WORK)), Counterexample):
            return found
        if found.hypothesis:
            return f"does not satisfy `{to_text(found.hypothesis)}`"
        if found.status is Status.HOLDS:
            return "satisfies the claim"
        named = {key.partition("[")[0] for key in witness}
        if missing := [name for name in infer_sorts(conjecture) if name not in named and name not in conjecture.source]:
            return f"gives no value to `{missing[0]}`"
    return "cannot be evaluated"
