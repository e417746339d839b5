"""What `vary` found."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from symslt.explore.session import Outcome
from symslt.proof.files import write_output
from symslt.proof.report import Result
from symslt.proof.script import Script


class ChangedLine(NamedTuple):
    id: str
    line: int
    old: str
    new: str


@dataclass(frozen=True, kw_only=True)
class Variant(Outcome):
    """`results` are the checked variants: those of the results on the way, and last that of the one asked for."""

    original: Script | None = field(default=None, repr=False)
    scripts: Mapping[str, Script] = field(default_factory=dict, repr=False)
    results: tuple[Result, ...] = field(default=(), repr=False)
    changes: tuple[ChangedLine, ...] = field(default=(), repr=False)
    source: str = field(default="", repr=False)  # the variants as a file of derivations
    # With no change, what could be changed:
    choices: Mapping[str, str] = field(default_factory=dict)
    unused: tuple[str, ...] = ()
    slack: Mapping[int, str] = field(default_factory=dict)  # by line, a tighter bound that is proved

    @property
    def optimum(self) -> Any:
        return self._expression("optimum")

    @property
    def statements(self) -> list[tuple[str, str, str]]:
        """The hypotheses and definitions that differ, and the claims: each as its kind, the old and the new."""
        if not (self.original and self.scripts):
            return []
        old, new, rows = self.original, list(self.scripts.values())[-1], []
        for word, part in (("given", "given"), ("define", "definitions"), ("claim", "claims")):
            before, after = ([formula.text for formula in getattr(script, part)] for script in (old, new))
            same = set() if word == "claim" else {*before} & {*after}
            differing = ([text for text in side if text not in same] for side in (before, after))
            rows += [(word, a, b) for a, b in zip_longest(*differing, fillvalue="")]
        return rows

    @property
    def is_original(self) -> bool:
        """Whether it has the very hypotheses, definitions and claims of the original."""
        if not (self.original and self.scripts):
            return False
        old, new = (
            [{formula.tree for formula in part} for part in (script.given, script.definitions, script.claims)]
            for script in (self.original, list(self.scripts.values())[-1])
        )
        return old == new

    def save(self, file: str | os.PathLike[str], force: bool = False) -> Path:
        """Write `source`. Raises `InputError`, as for someone else's file without `force`."""
        return write_output(file, self.source.encode(), force)

    @property
    def given(self) -> tuple[str, ...]:
        return self.results[-1].given if self.results else ()

    @property
    def claims(self) -> tuple[str, ...]:
        return self.results[-1].claims if self.results else ()
