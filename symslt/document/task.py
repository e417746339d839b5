"""The steps of a document, what a worker is asked about each, and what it answers. Equal tasks are checked once."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

from symslt.document.directives import Standing
from symslt.document.equations import Equation, is_symbol, symbols
from symslt.formula import Node, Place
from symslt.formula.tree import Compare
from symslt.proof.report import Finding, Verdict

FAILED = (Verdict.SUSPECT, Verdict.REFUTED, Verdict.UNDEFINED)
HOLDS_IF = "holds if"  # opens the message of a step that is proved under conditions that nobody stated


@dataclass(frozen=True)
class Task:
    readings: tuple[Node, ...]
    question: str  # on which the readings part
    conditions: tuple[Node, ...]  # that the display itself states
    standing: Standing
    vectors: frozenset[str]
    by: tuple[str, ...]
    concluded: bool  # it is said to follow from its conditions
    qualified: bool  # it may claim less than was read, so a failure means nothing
    aimed_at: bool  # a directive stands just before it
    chained: bool  # its display has other steps
    known: tuple[Node, ...] = ()  # the facts and definitions of earlier displays and of the prose


@dataclass(frozen=True)
class Outcome:
    finding: Finding
    used: tuple[int, ...] = ()  # places in the task's `known`
    conditional: bool = False  # it holds, under assumptions that the message names


@dataclass(frozen=True)
class Known:
    """Something that the document has said."""

    node: Node
    place: Place
    trusted: bool = False  # a definition or a hypothesis, and not a claim
    in_case: bool = False  # after "if" or "when", so it lasts for one display
    step: Step | None = None  # None for what the prose says

    @cached_property
    def equation(self) -> Equation | None:
        return Equation.of(self.node)

    @cached_property
    def symbols(self) -> set[str]:
        return symbols(self.equation.node if self.equation else self.node)

    @cached_property
    def sides(self) -> frozenset[Node]:
        return frozenset(filter(symbols, self.node.operands if isinstance(self.node, Compare) else ()))

    @cached_property
    def subject(self) -> Node | None:
        """The symbol that it defines, or that it confines to a range."""
        if self.equation:
            return self.equation.head
        return next(filter(is_symbol, self.sides), None) if len(self.symbols) == 1 else None


@dataclass(eq=False)
class Step:
    """It has a `task`, or a `finding` that needed none, or neither when it is skipped."""

    place: Place
    latex: str = ""
    relation: str = ""
    readings: tuple[str, ...] = ()
    task: Task | None = None  # without `known`, which depends on how the earlier steps fare
    finding: Finding | None = None
    known: tuple[Known, ...] = ()
    unasked: bool = False  # reported only if it is decided


@dataclass
class Display:
    place: Place
    steps: list[Step]
    standing: Standing = field(default_factory=Standing)
