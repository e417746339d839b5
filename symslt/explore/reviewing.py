"""Where a proof could be varied: its choices, the hypotheses that it does not need, and the steps with slack."""

from __future__ import annotations

import copy
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction

from symslt.explore.choices import value_of
from symslt.explore.revising import with_rate
from symslt.explore.session import ExplorerSession
from symslt.formula import Abbreviation, InputError, Node, Problem, to_text, tree
from symslt.formula.parts import declaration
from symslt.kernel.facts import Fact
from symslt.kernel.statement import Meaning
from symslt.numeric.budget import Budget, Exhausted
from symslt.proof import evidence, workers
from symslt.proof.blocks import Block
from symslt.proof.check import check_derivation, first_frame
from symslt.proof.derivation import Derivation
from symslt.proof.frame import Frame
from symslt.proof.judge import Judge
from symslt.proof.reasons import Citing, Reasons
from symslt.proof.report import Failure, Finding, Verdict
from symslt.proof.script import Written
from symslt.proof.tactics import establish

_FACTORS = tuple(map(Fraction, ("1/4", "1/2", "9/10")))
_RATES = tuple(map(Fraction, ("1/4", "1/2", "9/10", "4", "2", "11/10")))
_SECONDS_A_GUESS = 0.5


class _Breaks(Exception):
    """A line is not proved, so the rest need not be looked at."""


@dataclass(frozen=True)
class _Impatient(Judge):
    """Stops at the first failure, and notes each inequality that it passes."""

    seen: list[tuple[Frame, int, tree.Compare]] = field(default_factory=list)

    def line(
        self, frame: Frame, number: int, meaning: Meaning, written: Node | None, citing: Citing | None = None
    ) -> tuple[Finding, list[Fact]]:
        if isinstance(written, tree.Compare) and written.relations in (("<=",), ("<",)) and not citing:
            self.seen.append((frame, number, written))
        return super().line(frame, number, meaning, written, citing)

    def refute(self, frame: Frame, written: Node | None, failure: Failure) -> Finding:
        raise _Breaks


def choices(derivation: Derivation) -> dict[str, str]:
    """Each with its value, and the range that the proof allows."""
    script = derivation.script
    values = {name: value_of(script, name) for name in script.choices}
    return {
        name: (to_text(value) if value else "") + "".join(f"; {one.text}" for one in script.choices[name])
        for name, value in values.items()
    }


def unused(session: ExplorerSession, derivation: Derivation) -> Iterator[str]:
    """The hypotheses without each of which the same proof is still accepted."""
    for hypothesis in derivation.script.given:
        script = copy.deepcopy(derivation.script)
        script.given = [other for other in script.given if other.text != hypothesis.text]
        given = tuple(other.tree for other in script.given)
        definitions = tuple(Abbreviation.of(equation.tree) for equation in script.definitions)
        problems = (Problem(claim.tree, given, (), definitions) for claim in script.claims)
        if declaration(hypothesis.tree)[0] or any(map(session.counterexample, problems)):
            continue
        lighter, seconds = derivation.revised(script), session.seconds / 6
        if not _passes(session, lighter, _Impatient(seconds, on_step=workers.start_step)):
            continue
        if check_derivation(lighter, session.library, seconds, on_step=workers.start_step).verdict is Verdict.PROVED:
            yield hypothesis.text


def slack(session: ExplorerSession, derivation: Derivation) -> Iterator[tuple[int, str]]:
    """By its number, each step that cites nothing and is proved with a smaller factor or exponent; and that line."""
    judge = _Impatient(session.seconds / 2, on_step=workers.start_step)
    _passes(session, derivation, judge)
    for frame, number, step in judge.seen:
        left, right = step.operands
        scaled = (tree.Arithmetic("*", tree.number(factor), right) for factor in _FACTORS if tree.free_names(right))
        rated = (with_rate(right, rate) for rate in _RATES)
        for new in (line for line in (*rated, *scaled) if line != right):
            between = Written(to_text(tree.Compare((left, new, right), ("<=", "<="))), derivation.place)
            if _is_smaller(frame, new, right) and _holds(frame, between, number):
                yield number, to_text(new)
                break


def _passes(session: ExplorerSession, derivation: Derivation, judge: Judge) -> bool:
    with suppress(_Breaks, InputError):
        Block(first_frame(derivation, session.library, judge), judge, Reasons(session.library, derivation.id)).check(
            derivation.script.proof
        )
        return True
    return False


def _is_smaller(frame: Frame, new: Node, old: Node) -> bool:
    """Whether it is so somewhere, as half of a bound that is always 0 is not."""
    problem = frame.problem(tree.Compare((old, new), ("<=",)))
    failure = problem and evidence.counterexample(problem)
    return bool(failure and failure.verdict is Verdict.REFUTED)


def _holds(frame: Frame, claim: Written, number: int) -> bool:
    with suppress(Failure, Exhausted, InputError):
        workers.start_step(number)
        if (problem := frame.problem(claim.tree)) and not evidence.counterexample(problem):
            frame.context.session.next_line(Budget.of(_SECONDS_A_GUESS))
            return bool(establish(frame, frame.meaning(claim)))
    return False
