"""What other packages ask. A claim about numbers is tried at points, and any other on finite models."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from flint import ctx

from symslt.formula import Problem, to_text, tree
from symslt.formula.parts import opened, split_conjuncts
from symslt.formula.vocabulary import GRADIENT
from symslt.numeric.budget import Budget, Exhausted
from symslt.refute.confirm import ruling
from symslt.refute.confirm.balls import EXACT, PRECISIONS, enclose
from symslt.refute.confirm.conjecture import Conjecture
from symslt.refute.confirm.errors import NoAnswer
from symslt.refute.confirm.real_line import on_the_line
from symslt.refute.confirm.ruling import Counterexample, Status
from symslt.refute.confirm.witness import read_model
from symslt.refute.search.models.stages import ModelSearch
from symslt.refute.search.points.sampling import ScalarProblem
from symslt.refute.search.points.stages import PointSearch
from symslt.refute.search.sorts import InferredSort, infer_sorts
from symslt.refute.search.special_cases import SpecialCase, variants, with_intervals

QUICK_WORK = 40
QUICK_MODEL_WORK = 12
THOROUGH_WORK = 900
GRID_WORK = 300
PROPOSED_WORK = 20_000
_QUICK_CASES, _GRID_CASES = 2, 3
_SHARES = (0.6, 0.4, 0.25)  # of the work, for the first special cases of a problem and for each later one


class Tested(NamedTuple):
    """How many cases satisfied the hypotheses and the claim."""

    cases: int
    on_models: bool


@contextmanager
def _attempt() -> Iterator[None]:
    with np.errstate(all="ignore"), ctx.workprec(PRECISIONS[0]), suppress(NoAnswer, Exhausted, RecursionError):
        yield


def _scalars(conjecture: Conjecture, sorts: dict[str, InferredSort]) -> ScalarProblem | None:
    plain = (
        conjecture.has_only_named_laws
        and not conjecture.vectors
        and all(sort.kind in ("number", "point") for sort in sorts.values())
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


def _readings(problem: Problem) -> list[Conjecture]:
    """The problem, and its case of one dimension if it has a gradient or a condition on all vectors."""
    conjecture = Conjecture(problem)
    if any(name in conjecture.free(node) for node in conjecture.formulas for name in (GRADIENT, "has_gradient")):
        return [Conjecture(on_the_line(problem))]
    parts = (part for node in conjecture.given for part in tree.walk(node))
    if conjecture.vectors and any(isinstance(part, tree.Binder) and conjecture.computes(part) for part in parts):
        return [Conjecture(on_the_line(problem)), conjecture]
    return [conjecture]


def _cases(problem: Problem) -> list[tuple[Conjecture, SpecialCase]]:
    found: list[tuple[Conjecture, SpecialCase]] = []
    for conjecture in _readings(opened(problem)):
        with suppress(NoAnswer):
            sorts = infer_sorts(conjecture)
            found += ((conjecture, one) for one in (*with_intervals(conjecture, sorts), *variants(conjecture, sorts)))
    return found


def _lifted(
    conjecture: Conjecture, variant: SpecialCase, found: Counterexample, budget: Budget
) -> Counterexample | None:
    """The counterexample to the problem that one to a special case gives."""
    if variant.problem is conjecture.problem:
        return found
    budget = budget.extra(THOROUGH_WORK)
    confirmed = (ruling.confirm(conjecture, one, budget) for one in variant.witnesses(conjecture, found.witness))
    return next(filter(None, confirmed), None)


def _own(conjecture: Conjecture, variant: SpecialCase) -> Conjecture:
    return conjecture if variant.problem is conjecture.problem else Conjecture(variant.problem)


def find_counterexample(
    problem: Problem, thorough: bool, seconds: float, work: float = math.inf
) -> Counterexample | None:
    """A confirmed case in which the claim is false or undefined, or None. The quick search takes milliseconds.

    `work` is a limit on all the special cases of the problem together.
    """
    clock, undefined = Budget.of(seconds, work), None
    with _attempt():
        cases = _cases(problem)
        for k, (conjecture, variant) in enumerate(cases if thorough else cases[:_QUICK_CASES]):
            share = _SHARES[min(k, len(_SHARES) - 1)] if variant.formulas else 1
            budget = clock.share(min(THOROUGH_WORK, work / 1.5) * share if thorough else QUICK_WORK)
            with _attempt():
                found = _search(_own(conjecture, variant), thorough, budget)
                if found := found and _lifted(conjecture, variant, found, budget):
                    if not found.undefined:
                        return found
                    undefined = undefined or found
            if clock.spent:
                break
    return undefined


def _search(conjecture: Conjecture, thorough: bool, budget: Budget) -> Counterexample | None:
    if scalars := _scalars(conjecture, sorts := infer_sorts(conjecture)):
        return PointSearch(scalars, budget, thorough).run()
    hints = {}
    if scalars := _scalar_part(conjecture, sorts):
        if not (point := PointSearch(scalars, budget, thorough).run()):
            return None
        values = read_model(scalars.conjecture, point.witness, EXACT, budget).fixed
        hints = {name: float(enclose(x)) for name, x in values.items()}
    if not (thorough or hints or conjecture.is_analytic):
        budget = Budget(QUICK_MODEL_WORK, budget.deadline)
    return ModelSearch(conjecture, sorts, budget, hints).run(thorough)


def try_many(problem: Problem, seconds: float) -> Counterexample | Tested:
    """A confirmed counterexample among many cases spread over the hypotheses, or else how many of them held."""
    from symslt.refute.search import grid

    clock, held, on_models = Budget.of(seconds), 0, True
    with _attempt():
        # A sequence that is cut short satisfies less than was assumed.
        cases = [
            (one, case if not case.horizon else SpecialCase(one.problem, {}, None)) for one, case in _cases(problem)
        ]
        cases = list({case.problem: (one, case) for one, case in cases}.values())[:_GRID_CASES]
        for conjecture, variant in cases:
            with _attempt():
                own, budget = _own(conjecture, variant), Budget(GRID_WORK / min(len(cases), 2), clock.deadline)
                if scalars := _scalars(own, sorts := infer_sorts(own)):
                    found, on_models = grid.try_points(scalars, budget), bool(variant.formulas)
                else:
                    found = grid.try_models(ModelSearch(own, sorts, budget, {}))
                if isinstance(found, int):
                    held += found
                elif lifted := _lifted(conjecture, variant, found, budget):
                    return lifted
    return Tested(held, on_models)


def confirm_witness(problem: Problem, witness: Mapping[str, Any], seconds: float) -> Counterexample | None:
    """The counterexample that a witness is, or None if the claim does not certainly fail there."""
    for reading in dict.fromkeys((*(one.problem for one in _readings(opened(problem))), problem)):
        with _attempt():
            if found := ruling.confirm(Conjecture(reading), witness, Budget.of(seconds, THOROUGH_WORK)):
                return found
    return None


def reading_for(problem: Problem, witness: Mapping[str, Any], seconds: float) -> Problem:
    """The form of the problem in which a witness is one: with its leading `all` opened, and perhaps on the line."""
    readings = _readings(opened(problem))
    for reading in readings[:-1]:
        with _attempt():
            if ruling.confirm(reading, witness, Budget.of(seconds, THOROUGH_WORK)):
                return reading.problem
    return readings[-1].problem


def examine_witness(problem: Problem, witness: Mapping[str, Any], seconds: float) -> Counterexample | str:
    """Like `confirm_witness`, with more effort, for an author's witness; or else what is wrong with it."""
    with _attempt():
        conjecture = Conjecture(_readings(opened(problem))[-1].problem, exhaustive=True)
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
