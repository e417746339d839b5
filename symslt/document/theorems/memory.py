"""What the last check of a document looked for in vain, so that a save under `--watch` does not look for it again.

Certificates keep the proofs. This keeps the rest, and only as long as the process lives, since a failure may be due to
a busy machine. Each answer is kept under all that its search was given, so an edit that could change it is a miss.
"""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from symslt.document.theorems.compiling import WrittenTheorem
from symslt.formula import Node
from symslt.kernel.facts import Fact
from symslt.kernel.statement import Meaning, digest
from symslt.proof.frame import Frame
from symslt.proof.judge import Judge
from symslt.proof.library import Library, shipped
from symslt.proof.reasons import Citing
from symslt.proof.report import Finding, Result, Verdict

Answers = dict[bytes, Any]
Found = TypeVar("Found")

_earlier: Mapping[bytes, Any] = {}  # these two are set in a worker, for the theorem in hand
_used: Answers = {}
_digest = lru_cache(maxsize=4096)(digest)
_last: WeakKeyDictionary[Library, dict[object, tuple[bytes, Result, Answers]]] = WeakKeyDictionary()  # in the parent


class LastCheck:
    """Of one theorem: the `answers` to its searches, and its `result` if only its place has changed since."""

    def __init__(self, theorem: WrittenTheorem, document: Sequence[WrittenTheorem], timeout: float) -> None:
        self._name, self._content = (theorem.passage.place.file, theorem.id, timeout), _content(theorem, document)
        last = _last.get(shipped(), {}).get(self._name)
        self.result = last[1] if last and last[0] == self._content else None
        self.answers = last[2] if last else {}

    def replace(self, result: Result, answers: Answers) -> None:
        _last.setdefault(shipped(), {})[self._name] = self._content, result, answers


def _content(theorem: WrittenTheorem, document: Sequence[WrittenTheorem]) -> bytes:
    """A hash of all that the checker is given, other than places."""
    assert theorem.derivation
    script = theorem.derivation.script
    statement = [[formula.text for formula in part] for part in (script.given, script.definitions, script.claims)]
    lines = [
        (item.move, item.number, item.relation, item.names, item.by, len(item.body), [f.text for f in item.formulas])
        for item in script.items()
    ]
    notes = {k: (bool(note.relation), replace(note, relation=None, supposed=())) for k, note in theorem.notes.items()}
    cited = {*theorem.closing, *(reason.cited for item in script.items() for reason in item.by)}
    lemmas = [(one.id, one.derivation.digest) for one in document if one.id in cited and one.derivation]
    return key_of(theorem.derivation.digest, statement, lines, notes, theorem.closing, lemmas)


@contextmanager
def answering_from(earlier: Mapping[bytes, Any]) -> Iterator[Answers]:
    """Gives the answers that the block asks for, new or not."""
    global _earlier, _used
    _earlier, _used = earlier, {}
    try:
        yield _used
    finally:
        _earlier, _used = {}, {}


def key_of(*question: object) -> bytes:
    return hashlib.sha256(repr(question).encode(errors="backslashreplace")).digest()


def remembered(search: Callable[[], Found], *question: object) -> Found:
    """What the search finds, unless the same `question` was answered before. Its answer must be plain data."""
    key = key_of(*question)
    _used[key] = _earlier[key] if key in _earlier else search()
    answer: Found = _used[key]
    return answer


def situation(frame: Frame, citing: Citing | None) -> tuple[object, ...]:
    """All that the search for a line's proof may use."""
    known = [_digest(fact.statement) for fact in frame.known.facts_since()]
    return known, (citing.label, citing.content) if citing else citing is None


@dataclass(frozen=True)
class RememberingJudge(Judge):
    def line(
        self, frame: Frame, number: int, meaning: Meaning, written: Node | None, citing: Citing | None = None
    ) -> tuple[Finding, list[Fact]]:
        goals = list(map(_digest, meaning.parts))
        key = key_of("line", goals, situation(frame, citing), self.timeout, bool(self._failed))
        if key in _earlier:
            finding, facts = _earlier[key], list(map(frame.taken_on_trust, meaning.parts))
            self._failed.add(finding.verdict)
        else:
            finding, facts = super().line(frame, number, meaning, written, citing)
        if finding.verdict is not Verdict.PROVED:
            _used[key] = finding
        return finding, facts
