"""The proofs that a search found for the lines of one derivation, kept so that the next check can replay them.

A certificate is only a hint. It is asked for a line's goals, and what it gives counts only if the kernel derives those
very goals from what is known at that line.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import msgspec
from msgspec import Struct

from symslt.formula import InputError
from symslt.kernel.facts import Fact
from symslt.kernel.replay import Record, Replay
from symslt.kernel.sorts import KernelError
from symslt.kernel.terms import Term
from symslt.proof.frame import rests_on_unproved


class LineProof(Struct, array_like=True):
    """The steps that give some goals. With no steps, its words are what the checker once wrote after that term."""

    label: str  # the line and what it cites, so that a proof serves only the reasons that it was found for
    goals: list[int]
    steps: list[int]
    words: list[str]


class Certificate(Struct):
    id: str
    statement: int | None  # set if all its lines passed, and showed no contradiction among these hypotheses
    entries: list[LineProof]
    record: Record


class Kept(NamedTuple):
    facts: list[Fact]
    words: tuple[str, ...]


_Key = tuple[str, tuple[Term, ...]]


def _nothing(name: str) -> Fact:
    raise KernelError(f"{name} may not be cited")


class _Premises:
    """The facts from which a replay may start. Within the `Keeper`, they would make a cycle that holds each record."""

    def __init__(self) -> None:
        self.by_statement: defaultdict[Term, list[Fact]] = defaultdict(list)
        self.in_force: frozenset[Term] = frozenset()

    def stating(self, statement: Term) -> Fact:
        """The latest that holds here or, failing that, the latest of all: a proof may discharge its hypotheses."""
        facts = self.by_statement.get(statement)
        if not facts:
            raise KernelError(f"{statement} is not known")
        return next((fact for fact in reversed(facts) if fact.hypotheses <= self.in_force), facts[-1])


class Keeper:
    """Answers for one check from the `stored` certificates, and keeps what that check proves.

    `cited` gives the statement of a result that the proof may use, and raises `KernelError` for any other.
    """

    def __init__(self, stored: Iterable[bytes] = (), cited: Callable[[str], Fact] = _nothing) -> None:
        self.has_searched = False
        self.replayed: set[Replay] = set()  # those that have given a line
        self._stored: defaultdict[_Key, list[tuple[Replay, LineProof]]] = defaultdict(list)
        self._certificates: dict[Replay, tuple[bytes, Term | None]] = {}  # each as stored, with its statement
        self._kept: dict[tuple[_Key, tuple[Fact, ...]], tuple[Kept, int]] = {}  # with how many facts were known then
        self.known: dict[Fact, int] = {}  # numbered as they came
        self._premises = _Premises()
        for content in stored:
            with suppress(msgspec.DecodeError, UnicodeError, KernelError, RecursionError):
                self._read(content, cited)

    def has_passed(self, statement: Term) -> bool:
        """Whether a certificate is for this very statement, so that its hypotheses need no second look."""
        return any(statement is passed for _, passed in self._certificates.values())

    def has_entry(self, label: str, goals: Sequence[Term]) -> bool:
        return (label, tuple(goals)) in self._stored

    def recall(self, label: str, goals: Sequence[Term], in_force: frozenset[Term]) -> Kept | None:
        """A fact for each goal under the hypotheses in force, and the words that were kept with them."""
        self._premises.in_force = in_force
        for replay, entry in self._stored.get((label, tuple(goals)), ()):
            with suppress(KernelError, InputError, RecursionError):
                facts = list(map(replay.fact, entry.steps))
                is_right = [fact.statement for fact in facts] == list(goals)
                if is_right and all(fact.hypotheses <= in_force for fact in facts):
                    self.replayed.add(replay)
                    return Kept(facts, tuple(entry.words))
        return None

    def proposal(self, label: str, term: Term) -> tuple[str, ...]:
        """The text that the checker once wrote after a term. It has to be checked like an author's."""
        return next((tuple(entry.words) for _, entry in self._stored.get((label, (term,)), ()) if not entry.steps), ())

    def keep(self, label: str, goals: Sequence[Term], kept: Kept) -> None:
        self._kept.setdefault(((label, tuple(goals)), tuple(kept.facts)), (kept, len(self.known)))

    def learn(self, facts: Iterable[Fact]) -> None:
        """Note facts that the checker itself derives, and from which a proof may therefore start."""
        for fact in facts:
            self.known.setdefault(fact, len(self.known))
            if not rests_on_unproved(fact):
                self._premises.by_statement[fact.statement].append(fact)

    @property
    def facts(self) -> list[Fact]:
        """All that were proved, in any block."""
        return [fact for kept, _ in self._kept.values() for fact in kept.facts]

    def current(self, statement: Term) -> bytes | None:
        """The stored certificate that had all that this check needed and nothing else, if one did."""
        needed = {key for key, _ in self._kept}
        for replay, (content, passed) in () if self.has_searched else self._certificates.items():
            held = {key for key, entries in self._stored.items() if any(one is replay for one, _ in entries)}
            if passed is statement and held == needed and self.replayed <= {replay}:
                return content
        return None

    def certificate(self, name: str, passed: Term | None) -> bytes:
        """One line of JSON with all that was kept. `passed` is the statement, if the derivation passed."""
        from symslt.proof.transcript import Transcript

        transcript = Transcript({fact for replay in self._certificates for fact in replay.facts.values()})
        statement, entries = transcript.term(passed) if passed else None, []
        for ((label, goals), _), (kept, count) in self._kept.items():
            steps = [transcript.fact(fact, partial(self._was_known, count)) for fact in kept.facts]
            entries.append(LineProof(label, list(map(transcript.term, goals)), steps, list(kept.words)))
        return msgspec.json.encode(Certificate(name, statement, entries, transcript.record))

    def _was_known(self, count: int, fact: Fact) -> bool:
        return self.known.get(fact, count) < count

    def _read(self, content: bytes, cited: Callable[[str], Fact]) -> None:
        certificate = msgspec.json.decode(content, type=Certificate)
        replay = Replay(certificate.record, cited, self._premises.stating)
        passed = None if certificate.statement is None else replay.term(certificate.statement)
        self._certificates[replay] = content, passed
        for entry in certificate.entries:
            self._stored[entry.label, tuple(map(replay.term, entry.goals))].append((replay, entry))
