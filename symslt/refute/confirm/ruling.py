"""What one model says about a problem."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from enum import Enum, auto
from functools import partial
from typing import Any, NamedTuple

from flint import ctx, fmpq

from symslt.formula import Node, to_text
from symslt.numeric.budget import Budget
from symslt.refute.confirm import hypotheses, probability
from symslt.refute.confirm.arithmetic import Numbers
from symslt.refute.confirm.balls import EXACT, PRECISIONS
from symslt.refute.confirm.conjecture import NAMED, Conjecture
from symslt.refute.confirm.describe import describe_failure, describe_model, describe_undefined
from symslt.refute.confirm.errors import Imprecise, NoAnswer, Undefined
from symslt.refute.confirm.evaluate import Evaluator
from symslt.refute.confirm.values import TOP, Bindings, Explicit, Model
from symslt.refute.confirm.witness import Witness, read_model


class Status(Enum):
    HOLDS = auto()
    FALSE = auto()
    UNDEFINED = auto()
    EXCLUDED = auto()  # by a hypothesis
    NO_ANSWER = auto()

    @property
    def fails(self) -> bool:
        return self in (Status.FALSE, Status.UNDEFINED)


class Ruling(NamedTuple):
    """What the claim does on one model."""

    status: Status
    model: Model | None = None
    explain: Callable[[], str] = str  # of a failure, in words
    hypothesis: Node | None = None  # the one that excludes the model


class Counterexample(NamedTuple):
    """A confirmed failure."""

    undefined: bool
    witness: Witness
    message: str


def rule(conjecture: Conjecture, model: Model, numbers: Numbers, budget: Budget, is_search: bool = False) -> Ruling:
    """The ruling at the current precision, or NoAnswer. For a search, a claim may hold where a hypothesis fails."""
    evaluator = Evaluator(conjecture, model, numbers, budget)
    late = conjecture.costly if is_search else []
    if excluded := _exclusion(evaluator, [node for node in conjecture.given if node not in late]):
        return excluded
    found = _on_the_claim(evaluator)
    return (found.status.fails and _exclusion(evaluator, late)) or found


def _exclusion(evaluator: Evaluator, given: list[Node]) -> Ruling | None:
    doubt = None
    for hypothesis in given:
        try:
            if not _is_satisfied(evaluator, hypothesis):
                return Ruling(Status.EXCLUDED, evaluator.model, hypothesis=hypothesis)
        except NoAnswer as error:
            doubt = error
    if doubt:
        raise doubt
    return None


def _is_satisfied(evaluator: Evaluator, hypothesis: Node) -> bool:
    """Many models of a search share a function and its constants, so a costly verdict on those is kept."""
    conjecture, fixed = evaluator.conjecture, evaluator.model.fixed
    if any(hypothesis is node for node in conjecture.costly) and not conjecture.sources(hypothesis):
        values = {name: fixed[name] for name in conjecture.reach(hypothesis) if name in fixed}
        if all(isinstance(x, fmpq | Explicit) for x in values.values()):
            key = id(hypothesis), type(evaluator.numbers), *values.items()
            if key not in conjecture.verdicts:
                conjecture.verdicts[key] = hypotheses.is_satisfied(evaluator, hypothesis)
            return conjecture.verdicts[key]
    return hypotheses.is_satisfied(evaluator, hypothesis)


def _on_the_claim(evaluator: Evaluator) -> Ruling:
    conjecture, model = evaluator.conjecture, evaluator.model

    def failure(scope: Bindings) -> Bindings | None:
        return None if evaluator.truth(conjecture.claim, scope) else scope

    try:
        if NAMED in (sources := conjecture.varying(conjecture.claim)):
            holds = probability.is_sure(evaluator, sources, TOP, partial(evaluator.truth, conjecture.claim))
            remark = f"`{to_text(conjecture.claim)}` fails with a positive probability"
            return Ruling(Status.HOLDS, model) if holds else Ruling(Status.FALSE, model, lambda: remark)
        failures = [at for at, _ in probability.cases(evaluator, sources, TOP, failure) if at]
    except Undefined as error:
        if any(value == [] for value in model.fixed.values() if isinstance(value, list)):
            raise NoAnswer from None  # whoever writes a supremum over a named set takes it to have members
        undefined = error
        return Ruling(Status.UNDEFINED, model, lambda: describe_undefined(evaluator, undefined))
    if failures:
        return Ruling(Status.FALSE, model, lambda: describe_failure(evaluator, failures[0]))
    return Ruling(Status.HOLDS, model)


def judge(conjecture: Conjecture, build: Callable[[], Model], budget: Budget, is_search: bool = False) -> Ruling:
    """The rigorous ruling. The model is built anew at each precision, since it may hold balls."""
    for precision in PRECISIONS:
        try:
            with ctx.workprec(precision):
                ruling = rule(conjecture, build(), EXACT, budget, is_search)
                return ruling._replace(explain=ctx.workprec(precision)(ruling.explain))
        except Imprecise:
            continue
        except (NoAnswer, RecursionError):
            break
    return Ruling(Status.NO_ANSWER)


def judge_witness(conjecture: Conjecture, witness: Mapping[str, Any], budget: Budget) -> Ruling:
    """The rigorous ruling on the model that a witness describes."""
    return judge(conjecture, lambda: read_model(conjecture, witness, EXACT, budget), budget)


def examine(conjecture: Conjecture, witness: Mapping[str, Any], budget: Budget) -> Counterexample | Ruling:
    """The only maker of a `Counterexample`: the witness is judged as it will be shown."""
    ruling = judge_witness(conjecture, witness, budget)
    if not ruling.status.fails:
        return ruling
    message = describe_model(witness, ruling.explain())
    return Counterexample(ruling.status is Status.UNDEFINED, dict(witness), message)


def confirm(conjecture: Conjecture, witness: Mapping[str, Any], budget: Budget) -> Counterexample | None:
    """The counterexample that a witness is, or None."""
    found = examine(conjecture, witness, budget)
    return found if isinstance(found, Counterexample) else None
