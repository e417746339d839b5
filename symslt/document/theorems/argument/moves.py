"""What the sentences of a proof do."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum, auto

from symslt.document.theorems.argument.calculations import Calculation
from symslt.document.theorems.english.facts import Facts
from symslt.formula import Node, Place


class Purpose(Enum):
    FIX = auto()
    CHOOSE = auto()
    SUPPOSE = auto()
    NAME = auto()  # an equation, which defines its head if that is new


@dataclass(eq=False)
class Opener:
    """New symbols or a condition. `is_vague` says that more was said of them than was understood."""

    purpose: Purpose
    facts: Facts
    place: Place
    is_vague: bool = False
    is_general: bool = False  # it says "for all", which lasts for one formula of its sentence


@dataclass(eq=False)
class FullStop:
    """The end of a sentence."""


@dataclass(eq=False)
class Assertion:
    calculation: Calculation
    is_displayed: bool
    is_asserted: bool = True  # the words round it say that it is true
    is_goal: bool = False  # it is announced here and proved later
    ambient: list[str] = field(default_factory=list)  # what the sentences round it cite
    by: tuple[str, ...] = ()  # what a directive cites


@dataclass(eq=False)
class Aside:
    """What some words say of a term."""

    formulas: list[Node]
    place: Place


@dataclass(eq=False)
class InductionStart:
    """The start of the inductive step, which supposes the claim at `letter - lag`. The text may name neither letter."""

    variable: str
    letter: str
    lag: int
    place: Place
    claim: Node | None = None  # for all values of the variable, if it is not the theorem's


@dataclass(eq=False)
class Closer:
    """The end of the last `count` conditions, or of all. If it `is_guessed`, they may still be meant."""

    count: int | None = None
    is_guessed: bool = False


@dataclass(eq=False)
class Unclear:
    """Words that were not understood say something of these symbols or, if None, of any."""

    symbols: set[str] | None


ProofMove = Opener | Assertion | InductionStart | Aside | Closer | Unclear | FullStop
