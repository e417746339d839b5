"""The verdict on one line: a proof that was kept or is found, or else a counterexample, evidence or an explanation.

The tactics and the search for counterexamples are imported where they are first needed, which in a replay is nowhere.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING

from symslt.formula import Node, to_text
from symslt.kernel.facts import Fact
from symslt.kernel.statement import Meaning
from symslt.kernel.terms import Term
from symslt.numeric.budget import Budget, Exhausted, Stalled
from symslt.proof.certificates import Keeper, Kept
from symslt.proof.frame import Frame, rests_on_unproved
from symslt.proof.library import Library
from symslt.proof.reasons import Citing
from symslt.proof.report import SEARCHING, UNCITED, Failure, Finding, Verdict
from symslt.prover.remarks import sealed

if TYPE_CHECKING:
    from symslt.prover.hints import Hint

OUT_OF_TIME = "no proof was found in the time allowed; --timeout gives more"
STALLED = "no proof was found before the search stalled; --timeout lets it go on for longer"
_REPLAY = 10_000_000  # added to the number of a line, for the step in which it is replayed
_FIRST_WORD = 1000  # the work after which a search pauses, for a counterexample or a word to the author
_SECOND_LOOK = 150  # beyond twice the work of the first, on proving a line without those that failed
# The work that a search may spend without proving a subgoal: before a line of the proof has failed, and after.
_PATIENCE, _SHORT_PATIENCE = 4500, 2000
_REFUTING, _ADVICE = 450, 500  # for a line that is not proved: on finding a counterexample, and what would mend it
_USUAL_TIMEOUT = 11  # these four grow in proportion with a time-out that is longer than this


class Disproved(Exception):
    """Ends a search, since its goal has a counterexample."""

    def __init__(self, finding: Finding) -> None:
        self.finding = finding


@dataclass(frozen=True)
class Judge:
    timeout: float
    grid: bool = False
    on_step: Callable[[int], None] | None = None
    refuting: bool = True  # whether to look for counterexamples to the lines that fail
    advising: tuple[Library, str] | None = None  # where to look for a result to cite, and the id of the one in hand
    keeper: Keeper = field(default_factory=Keeper)
    on_failure: Callable[[int, Finding], None] | None = None  # hears at once of a line that fails, or is slow to pass
    expects_failure: bool = False  # as for an erratum, whose counterexample is then looked for with more work
    patient: bool = True  # if not, every line is given up as soon as those after a failure are
    _failed: set[Verdict] = field(default_factory=set)

    def announce(self, number: int) -> None:
        """Give a line its own time. Raises `Exhausted` if it has already run out of that."""
        if self.on_step:
            self.on_step(number)

    def start(self, frame: Frame, number: int) -> None:
        """Give the search for a line its own time and budget."""
        from symslt.proof.probing import is_false

        self.keeper.has_searched = True
        frame.context.session.probe = partial(is_false, frame)
        frame.context.session.next_line(Budget.of(self.timeout))
        self.announce(number)

    def line(
        self, frame: Frame, number: int, meaning: Meaning, written: Node | None, citing: Citing | None = None
    ) -> tuple[Finding, list[Fact]]:
        """The finding, and a fact for each part of the meaning: proved or, failing that, taken on trust."""
        label = _label(written, citing)
        try:
            kept = self._recalled(frame, number, meaning, label) or self._found(frame, number, meaning, written, citing)
        except Disproved as disproved:
            finding = disproved.finding
        except (Failure, Exhausted, Stalled, RecursionError) as stop:
            finding = self.refute(frame, written, _failure(stop, frame, meaning, citing))
        else:
            finding = Finding(Verdict.PROVED, explanation=kept.words) if citing is None else citing.proved(kept.words)
            if any(map(rests_on_unproved, kept.facts)):
                return replace(self._dependent(frame, written), by=finding.by), kept.facts
            self.keeper.keep(label, meaning.parts, kept)
            return self._second_opinion(frame, meaning.term, written, finding), list(map(sealed, kept.facts))
        if finding.verdict in (Verdict.TESTED, Verdict.UNKNOWN) and (
            advice := self._mend(frame, number, meaning, citing)
        ):
            finding = replace(finding, message=f"{finding.message}; {advice}")
        self._failed.add(finding.verdict)
        if self.on_failure:
            self.on_failure(number, finding)
        return finding, list(map(frame.taken_on_trust, meaning.parts))

    def has_kept(self, frame: Frame, number: int, meaning: Meaning, written: Node, citing: Citing) -> bool:
        """Whether `line` would need no search."""
        return self._recalled(frame, number, meaning, _label(written, citing)) is not None

    def facts(
        self, frame: Frame, number: int, meaning: Meaning, search: Callable[[], list[Fact]] | None = None
    ) -> list[Fact]:
        """A fact for each part of a meaning that is no line of its own. Raises `Failure`, or `Exhausted`.

        `search` finds them, if they were not kept; by default the usual search does.
        """
        if not (kept := self._recalled(frame, number, meaning, "")):
            from symslt.proof.tactics import establish

            self.start(frame, number)
            kept = Kept(search() if search else establish(frame, meaning), ())
        if not any(map(rests_on_unproved, kept.facts)):
            self.keeper.keep("", meaning.parts, kept)
        return kept.facts

    def _recalled(self, frame: Frame, number: int, meaning: Meaning, label: str) -> Kept | None:
        """A replay has its own time, so that a certificate which uses it up still leaves the search its turn."""
        self.keeper.learn(frame.known.facts_since(self.keeper.known))
        if self.keeper.has_entry(label, meaning.parts):
            with suppress(Exhausted):
                self.announce(_REPLAY + number)
                return self.keeper.recall(label, meaning.parts, frame.known.hypotheses)
        return None

    def _found(self, frame: Frame, number: int, meaning: Meaning, written: Node | None, citing: Citing | None) -> Kept:
        from symslt.proof.tactics import by_a_family, establish, on_its_own, without_reasons
        from symslt.prover.explain import explanation

        self.start(frame, number)
        budget = frame.context.session.budget
        whole = budget.work
        budget.patience = patience = self._scaled(_PATIENCE if self.patient and not self._failed else _SHORT_PATIENCE)
        hints = citing.hints() if citing else []
        budget.pause_after(_FIRST_WORD, partial(self._pause, frame, number, meaning, written, hints))
        try:
            facts = establish(frame, meaning, hints)
        except (Failure, Exhausted, Stalled):
            if citing is None or not self.advising:
                raise
            before_the_pause = _FIRST_WORD - (whole - budget.work)
            if before_the_pause >= 0 and self._first_look(frame, written):
                raise  # a slip does not wait for the searches below
            self.start(frame, number)
            if before_the_pause >= 0:
                frame.context.session.budget.pause_after(before_the_pause, partial(self._tell, frame, number, meaning))
            if hints and (facts := without_reasons(frame, meaning, patience / 3)):
                return Kept(facts, (*citing.remarks(), *explanation(facts[-1], frame.scope)))
            if hints or not (found := by_a_family(frame, meaning, *self.advising)):
                frame.context.session.next_line(budget)
                raise
            name, facts = found
            return Kept(facts, (UNCITED + name, *explanation(facts[-1], frame.scope)))
        finally:
            budget.patience = math.inf
        if any(map(rests_on_unproved, facts)):
            facts = on_its_own(frame, meaning, hints, 2 * (whole - budget.work) + _SECOND_LOOK) or facts
        return Kept(facts, (*(citing.remarks() if citing else ()), *explanation(facts[-1], frame.scope)))

    def _scaled(self, work: float) -> float:
        return work * max(1, self.timeout / _USUAL_TIMEOUT)

    def _pause(self, frame: Frame, number: int, meaning: Meaning, written: Node | None, hints: list[Hint]) -> None:
        """Most lines are proved by now, so this one may well be false. Raises `Disproved`."""
        from symslt.proof.tactics import unmet_hypothesis

        if finding := self._first_look(frame, written):
            reasons = filter(None, [unmet_hypothesis(frame, hints), finding.message])
            raise Disproved(replace(finding, message="; ".join(reasons)))
        self._tell(frame, number, meaning)

    def _first_look(self, frame: Frame, written: Node | None) -> Finding | None:
        from symslt.proof import evidence

        problem = frame.problem(written) if written and self.refuting else None
        return evidence.first_look(problem, self.timeout / 10) if problem else None

    def _tell(self, frame: Frame, number: int, meaning: Meaning) -> None:
        """Let the author know that a line is slow, and where."""
        from symslt.proof.tactics import what_remains

        if self.on_failure:
            self.on_failure(number, Finding(Verdict.UNKNOWN, SEARCHING + what_remains(frame, meaning)))

    def _mend(self, frame: Frame, number: int, meaning: Meaning, citing: Citing | None) -> str | None:
        from symslt.proof.tactics import mending_members, mending_result

        if self.advising:
            with suppress(Exhausted, RecursionError):
                self.start(frame, number)
                hints = citing.hints() if citing else []
                budget = Budget.of(self.timeout / 2, self._scaled(_ADVICE))
                if advice := mending_members(frame, meaning, hints, budget.share(budget.work / 2)):
                    return advice
                if name := mending_result(frame, meaning, hints, *self.advising, budget):
                    return f'the line is proved with `by="{name}"`'
        return None

    def _dependent(self, frame: Frame, written: Node | None) -> Finding:
        """A line that follows from one that failed is no better than that, and may be false."""
        failure = Failure("it follows only from a line that is not proved", final=True)
        if self._failed == {Verdict.TESTED}:  # a counterexample to this line would be one to those
            return Finding(Verdict.TESTED, failure.message)
        return self.refute(frame, written, failure)

    def refute(self, frame: Frame, written: Node | None, failure: Failure) -> Finding:
        from symslt.numeric.enormous import enormous
        from symslt.proof import evidence

        problem, seconds = frame.problem(written) if written and self.refuting else None, self.timeout / 3
        work = math.inf if self.expects_failure else self._scaled(_REFUTING)
        finding = problem and evidence.counterexample(problem, thorough=True, seconds=seconds, work=work)
        if problem and not finding and not failure.final:
            finding = evidence.tested(problem, seconds)
        if not finding or finding.verdict is Verdict.UNKNOWN:
            return Finding(
                Verdict.UNKNOWN, "; ".join(filter(None, [failure.message, enormous(written) if written else None]))
            )
        explained = failure.final or finding.verdict is Verdict.TESTED
        return replace(finding, message=f"{failure.message}; {finding.message}") if explained else finding

    def _second_opinion(self, frame: Frame, term: Term, written: Node | None, proved: Finding) -> Finding:
        if not (self.grid and written and (problem := frame.problem(written))):
            return proved
        from symslt.proof import evidence
        from symslt.proof.tactics import is_on_numbers

        if not is_on_numbers(term):
            return proved
        opinion = evidence.tested(problem, self.timeout / 3)
        if opinion.verdict in (Verdict.REFUTED, Verdict.UNDEFINED):
            return replace(opinion, message=f"the grid contradicts the kernel, so one has a fault: {opinion.message}")
        return replace(proved, message="; ".join(filter(None, [proved.message, opinion.message])))


def _failure(stop: Exception, frame: Frame, meaning: Meaning, citing: Citing | None) -> Failure:
    """Why a search ended, for the author."""
    from symslt.proof.tactics import unmet_hypothesis, what_remains

    if isinstance(stop, RecursionError):
        return Failure("no proof was found")
    if isinstance(stop, Failure) and (stop.final or not frame.context.session.budget.spent):
        return stop
    cause = STALLED if isinstance(stop, Stalled) else (isinstance(stop, Exhausted) and str(stop)) or OUT_OF_TIME
    if citing and (unmet := unmet_hypothesis(frame, citing.hints())):
        return Failure(f"{cause}; {unmet}")
    return Failure(cause + what_remains(frame, meaning))


def _label(written: Node | None, citing: Citing | None) -> str:
    return (to_text(written) if written else "") + (citing.label if citing else "")
