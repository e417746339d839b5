"""What an author may write after `by=`: a result, an axiom or an earlier line."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from symslt.formula import InputError, Place, to_text
from symslt.formula.errors import placed
from symslt.kernel.axioms import AXIOMS
from symslt.kernel.statement import digest
from symslt.proof.families import called, is_a_move
from symslt.proof.frame import Established, Frame
from symslt.proof.library import Library, families
from symslt.proof.report import UNCITED, UNNEEDED, Finding, Verdict
from symslt.proof.script import Item, Reason

if TYPE_CHECKING:
    from symslt.prover.hints import Hint


@dataclass
class Reasons:
    """All that the lines of one proof can cite. Each method raises `InputError` for a reason that is none of it."""

    library: Library
    own_id: str | None = None  # that of the result which the proof is for
    lines: dict[int, Established] = field(default_factory=dict)

    def citing(self, item: Item, frame: Frame) -> Citing:
        by = [_as_meant(reason) for reason in item.by if not self._only_explains(reason)]
        for reason in by:
            with placed(item.place):
                self._require(reason)
        return Citing(self, by, frame, item.place)

    def hint(self, reason: Reason, frame: Frame, place: Place) -> Hint:
        """The reason in the form that the search applies."""
        from symslt.proof import hints
        from symslt.prover.hints import Hint

        if self._only_explains(reason := _as_meant(reason)):
            return Hint(str(reason.cited), (), applied=True)
        with placed(place):
            self._require(reason)
            if isinstance(reason.cited, int):
                return hints.from_earlier_line(reason, self.lines[reason.cited], frame)
            return hints.from_result(self.library, reason, reason.cited, frame, self.own_id)

    def _only_explains(self, reason: Reason) -> bool:
        name = reason.cited
        return isinstance(name, str) and name not in AXIOMS and name not in self.library and is_a_move(name)

    def _require(self, reason: Reason) -> None:
        if isinstance(reason.cited, int):
            if reason.cited not in self.lines:
                raise InputError("only a line that is finished can be cited")
        elif reason.cited not in AXIOMS and not self.library[reason.cited].script.claims:
            raise InputError(f"{reason.cited} is stated in words, so a proof cannot use it")


@dataclass
class Citing:
    """The reasons of one line. Once they have all applied to one of its formulas, it `has_served`."""

    reasons: Reasons
    by: Sequence[Reason]
    frame: Frame
    place: Place
    has_served: bool = False
    _hints: list[Hint] | None = None

    def __bool__(self) -> bool:
        return bool(self.by)

    @property
    def label(self) -> str:
        """The reasons as text that does not change when lines are added above."""
        texts = []
        for reason in self.by:
            values = "".join(f" {name}={to_text(value)}" for name, value in reason.values)
            texts.append((reason.cited if isinstance(reason.cited, str) else "a line") + values)
        return (" also by " if self.has_served else " by ") + "; ".join(texts)

    @property
    def content(self) -> str:
        """A hash of what the reasons say. A line that the checker writes depends on more than their names."""
        library, lines = self.reasons.library, self.reasons.lines
        facts = (library.fact(one.cited) if isinstance(one.cited, str) else lines[one.cited].fact for one in self.by)
        return " ".join(digest(fact.statement)[:16] for fact in facts)

    def remarks(self) -> list[str]:
        """After a search that succeeded, a remark on each reason that it did not use."""
        return [_remark(reason) for reason, hint in zip(self.by, self.hints(), strict=True) if not hint.applied]

    def proved(self, words: Sequence[str]) -> Finding:
        """The finding for a proved formula, from the `remarks` and the explanation that were kept with its proof."""
        remarks = [word for word in words if word.startswith((UNNEEDED, UNCITED))]
        self.has_served |= not remarks
        library = self.reasons.library
        used = [reason.cited for reason in self.by if _remark(reason) not in remarks]
        used += [remark.removeprefix(UNCITED) for remark in remarks if remark.startswith(UNCITED)]
        by = tuple(library[one].id if isinstance(one, str) and one in library else one for one in used)
        return Finding(Verdict.PROVED, "; ".join(remarks), explanation=tuple(words[len(remarks) :]), by=by)

    def hints(self) -> list[Hint]:
        if self._hints is None:
            self._hints = [self.reasons.hint(reason, self.frame, self.place) for reason in self.by]
            for hint in self._hints:
                hint.applied |= self.has_served
        return self._hints


def _as_meant(reason: Reason) -> Reason:
    """A name that an axiom and a family share means the family, unless it comes with `axiom` or with values."""
    if isinstance(reason.cited, str) and reason.cited in AXIOMS and not (reason.values or reason.is_axiom):
        family = called(reason.cited, families())
        return replace(reason, cited=family.head.id) if family else reason
    return reason


def _remark(reason: Reason) -> str:
    name = reason.cited if isinstance(reason.cited, str) else "the earlier line"
    return f"{UNNEEDED}citing {name}, whose statement does not fit it"
