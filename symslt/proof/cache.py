"""The verdicts of derivations' own lines, kept on disk by content.

Only passes go to disk, since a failure may be due to a busy machine. Failures last as long as the process, so that
`--watch` does not wait for them at every save. An entry that is stale, damaged or out of reach is a miss, and
citations are cleared afresh in every run.
"""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, fields, is_dataclass, replace
from functools import cache, cached_property
from pathlib import Path

import msgspec
import platformdirs

from symslt.formula import InputError, Place
from symslt.proof.citations import used_by
from symslt.proof.derivation import Derivation
from symslt.proof.files import write_file
from symslt.proof.report import Line, Result, Role, Verdict
from symslt.proof.script import Written
from symslt.proof.status import BAD_INPUT, passes, status
from symslt.proof.workspace import Workspace

CHECKER = ("formula", "kernel", "numeric", "refute", "prover", "proof")


@dataclass
class CacheEntry:
    result: Result
    statements: dict[str, str]  # the fingerprint of the statement of each result that it used


_failures: dict[tuple[Path, str], CacheEntry] = {}


def cache_folder() -> Path:
    return Path(os.environ.get("SYMSLT_CACHE") or platformdirs.user_cache_dir("symslt"))


class Cache:
    def __init__(self, workspace: Workspace, timeout: float, grid: bool) -> None:
        self._folder = cache_folder()
        self._workspace, self._timeout, self._grid = workspace, timeout, grid
        self._statement = cache(_statement_fingerprint)

    def get(self, derivation: Derivation) -> Result | None:
        with suppress(InputError):
            file = self._file(derivation, self._grid)
            for entry in self._candidates(file):
                if entry == self._entry(derivation, entry.result):
                    return replace(_moved(entry.result, derivation.place), notions=derivation.script.notions)
        return None

    def put(self, derivation: Derivation, result: Result) -> None:
        with suppress(InputError):
            if passes(result):
                _write(self._file(derivation, self._grid), self._entry(derivation, result))
                if self._grid:  # it has done all that a plain check does
                    plain = replace(result, lines=tuple(map(_without_grid, result.lines)))
                    _write(self._file(derivation, grid=False), self._entry(derivation, plain))
            elif result.lines and status(result) != BAD_INPUT:
                _failures[self._file(derivation, self._grid), self._means] = self._entry(derivation, result)

    def _candidates(self, file: Path) -> Iterator[CacheEntry]:
        with suppress(OSError, msgspec.DecodeError):
            seal, _, content = file.read_bytes().partition(b"\n")
            if seal == _seal(file, content):
                yield msgspec.json.decode(content, type=CacheEntry)
        if _failures and (file, self._means) in _failures:
            yield _failures[file, self._means]

    @cached_property
    def _means(self) -> str:
        """A failure may turn into a pass with more time, or with any new lemma."""
        lemmas = [(one.id, one.uses, self._statement(one)) for one in self._workspace if one.role is Role.LEMMA]
        return _fingerprint([self._timeout, lemmas], Place("", 0))

    def _entry(self, derivation: Derivation, result: Result) -> CacheEntry:
        used = used_by(self._workspace, derivation, result)
        return CacheEntry(result, {name: self._statement(one) for name, one in used.items()})

    def _file(self, derivation: Derivation, grid: bool) -> Path:
        details = [getattr(derivation, slot.name) for slot in fields(derivation) if slot.name != "function"]
        content = [derivation.id, derivation.chapter, derivation.prose, details, derivation.script, grid]
        return self._folder / f"{_fingerprint(content, derivation.place)}.jsonl"


def _write(file: Path, entry: CacheEntry) -> None:
    with suppress(InputError, UnicodeEncodeError):  # a read-only or full cache is no error, nor a path in Latin-1
        content = msgspec.json.encode(entry)
        write_file(file, _seal(file, content) + b"\n" + content)


def _statement_fingerprint(derivation: Derivation) -> str:
    script = derivation.script
    texts = [[formula.text for formula in part] for part in (script.given, script.definitions, script.claims)]
    return _fingerprint([derivation.role, texts, script.used], derivation.place)


def _fingerprint(content: object, origin: Place) -> str:
    """Places count from `origin`, so that an edit further up a file does not spoil the entries below it."""

    def plain(value: object) -> object:
        if isinstance(value, Place):
            return value.line - origin.line if value.file == origin.file else str(value)
        if isinstance(value, Written):
            return [value.text, value.place]
        return [type(value).__name__, vars(value)] if is_dataclass(value) else repr(value)

    return hashlib.sha256(json.dumps(content, default=plain).encode()).hexdigest()


def _moved(result: Result, origin: Place) -> Result:
    if result.place == origin:
        return result

    def moved(line: Line) -> Line:
        place = line.place
        if place.file == result.place.file:
            place = Place(origin.file, place.line - result.place.line + origin.line)
        return replace(line, place=place, body=tuple(map(moved, line.body)))

    return replace(result, place=origin, lines=tuple(map(moved, result.lines)))


def _without_grid(line: Line) -> Line:
    """The grid leaves its opinion as the message of a proved step, which otherwise has none."""
    finding = line.finding
    if finding and finding.verdict is Verdict.PROVED:
        finding = replace(finding, message="")
    return replace(line, finding=finding, body=tuple(map(_without_grid, line.body)))


def _seal(file: Path, content: bytes) -> bytes:
    """Ties the content to its key and to the checker that made it. A newer checker overwrites the entry."""
    return json.dumps(hashlib.sha256(_CHECKER_DIGEST + file.name.encode() + content).hexdigest()).encode()


def _checker_digest() -> bytes:
    package = Path(__file__).parent.parent
    sources = sorted(
        file for part in CHECKER for file in (package / part).rglob("*") if file.suffix in (".py", ".lark")
    )
    return hashlib.sha256(b"".join(hashlib.sha256(file.read_bytes()).digest() for file in sources)).digest()


_CHECKER_DIGEST = _checker_digest()  # at import, so that it is that of the code in memory
