"""A citation, in the form that the search applies."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from symslt.kernel.facts import Fact
from symslt.kernel.terms import Term
from symslt.prover.clauses import Clause
from symslt.prover.matching import Match


class Shortfall(NamedTuple):
    """What an instance lacked. Its `rank` is whether it fitted exactly, and what part of its premises was proved."""

    needed: Term
    rank: tuple[bool, float]
    form: str


@dataclass(eq=False)
class Hint:
    """A cited result, and what became of it."""

    name: str
    clauses: Sequence[Clause]
    values: Match = field(default_factory=Match)  # those that the author gave
    namesakes: Mapping[str, Term] = field(default_factory=dict)  # what an unknown means if nothing else settles it
    family: Mapping[str, Callable[[], Fact]] = field(default_factory=dict)  # its forms by id, read when called
    support: Sequence[Hint] = ()  # what is cited for the premises of those forms
    applied: bool = False
    successes: list[Match] = field(default_factory=list)  # the values at which one of its clauses applied
    unmet: tuple[Term, frozenset[Term]] | None = None  # a premise that could not be proved, and under what
    obstacle: Term | None = None  # the part of it at which the search stopped
    progress: int = 0  # how many premises were proved before it
    instances: list[Fact] = field(default_factory=list)  # those of its family's forms that were proved
    wasted: float = 0  # the work spent on those that were not
    shortfall: Shortfall | None = None  # of the likeliest of those
