"""What the names of a formula stand for."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from symslt.formula import FormulaError
from symslt.formula.unfolding import Schema
from symslt.kernel.sorts import Sort
from symslt.kernel.terms import Term

OUTCOME = "outcome"  # the source that all of `random(...)` share


class Unsupported(FormulaError):
    """Part of the language that the kernel has no logic for."""


class Source(NamedTuple):
    """A source of randomness. Nothing is random but by mentioning its variable, which `E` and `P` bind."""

    variable: Term
    law: Term


@dataclass(frozen=True)
class Scope:
    names: Mapping[str, Term] = field(default_factory=dict)  # a defined name stands for its body, guards included
    sources: Mapping[str, Source] = field(default_factory=dict)  # outermost first; not those conditioned on
    sort_count: int = 0
    space: Sort | None = None  # all vectors lie in one space
    indexed: frozenset[str] = frozenset()  # the functions that are written `a[i]`, so that they print that way
    sets: tuple[str, ...] = ()  # the free names that are used as sets
    letters: Mapping[str, frozenset[str]] = field(default_factory=dict)  # the free names of each definition
    onto: Mapping[Term, Term] = field(default_factory=dict)  # for each confined law, its map; see `samples`
    schemas: Mapping[str, Schema] = field(default_factory=dict)  # the definitions that are read afresh at each use
