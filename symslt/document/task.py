"""The steps of a document, what a worker is asked about each, and what it answers. Equal tasks are checked once."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from symslt.document.directives import Standing
from symslt.document.equations import Equation, is_symbol, subjects, symbols
from symslt.document.kinds import Kinds
from symslt.document.shapes import Lifetime
from symslt.formula import Node, Place
from symslt.formula.tree import Compare, Connective, Lambda
from symslt.proof.report import Finding, Verdict

FAILED = (Verdict.SUSPECT, Verdict.REFUTED, Verdict.UNDEFINED)
HOLDS_IF = "holds if"  # opens the message of a step that is proved under conditions that nobody stated


@dataclass(frozen=True)
class Task:
    readings: tuple[Node, ...]
    question: str  # on which the readings part
    conditions: tuple[Node, ...]  # that the display itself states
    standing: Standing
    kinds: Kinds
    by: tuple[str, ...]
    concluded: bool  # it is said to follow from its conditions
    qualified: bool  # it may claim less than was read, so a failure means nothing
    aimed_at: bool  # a directive stands just before it
    chained: bool  # its display has other steps
    described: bool  # the text says something of its symbols that was not understood, so it cannot be refuted
    known: tuple[Node | Equation, ...] = ()  # the facts and definitions of earlier displays and of the prose
    searched: bool = False  # within its theorem, so opening its sums and expectations again would find no proof


@dataclass(frozen=True)
class Judgement:
    finding: Finding
    used: tuple[int, ...] = ()  # places in the task's `known`
    conditional: bool = False  # it holds, under assumptions that the message names


@dataclass(frozen=True, eq=False)
class Said:
    """Something that the document has said."""

    node: Node
    place: Place
    sentence: int  # its number
    scope: Lifetime
    supposed: bool = False  # a definition or a hypothesis, and not a claim
    bears: bool = True  # a proof may rest on it; otherwise it is a remark
    names: bool = False  # if it is `f(x) = ...`, then that holds for every x
    narrows: bool = False  # it singles out a case
    step: Step | None = None  # None for what the prose says
    topic: str = ""  # what a claim was said of, such as "hinge loss"

    def as_remark(self) -> Said:
        return replace(self, bears=False) if self.bears else self

    def under(self, conditions: Sequence[Node]) -> Said:
        node = self.node
        for condition in conditions:
            node = Connective("=>", condition, node)
        return replace(self, node=node)

    @cached_property
    def is_particular(self) -> bool:
        """Whether it is like `n = 1` or `q = p`, which is more often an example than a definition."""
        if not (isinstance(self.node, Compare) and self.node.relations == ("==",)):
            return False
        left, right = self.node.operands
        return is_symbol(left) and (is_symbol(right) or not symbols(right))

    @property
    def is_bound(self) -> bool:
        return isinstance(self.node, Compare) and "in" not in self.node.relations

    @cached_property
    def equation(self) -> Equation | None:
        """The equation, if its value may be put in for its head."""
        equation = Equation.of(self.node)
        if not equation or (self.is_particular and not self.bears):
            return None
        return equation if self.names or not isinstance(equation.value, Lambda) else None

    @cached_property
    def symbols(self) -> set[str]:
        return symbols(self.equation.node if self.equation else self.node)

    @cached_property
    def sides(self) -> frozenset[Node]:
        return frozenset(filter(symbols, self.node.operands if isinstance(self.node, Compare) else ()))

    @cached_property
    def subjects(self) -> set[str]:
        return symbols(self.equation.head) if self.equation else subjects(self.node)


@dataclass(eq=False)
class Step:
    """It has a `task`, or a `finding` that needed none, or neither when it is skipped."""

    place: Place
    latex: str = ""
    relation: str = ""
    readings: tuple[str, ...] = ()
    task: Task | None = None  # without `known`, which depends on how the earlier steps fare
    finding: Finding | None = None
    known: tuple[Said, ...] = ()
    premises: tuple[Said, ...] = ()  # the formula before, if it is said to follow from that
    unasked: bool = False  # reported only if it is decided
    key: tuple[str, int] = ("", 0)  # its file, and the place of its sign there


@dataclass
class DisplayedMath:
    place: Place
    steps: list[Step]
    standing: Standing = field(default_factory=Standing)


def fault(place: Place, message: str) -> DisplayedMath:
    """What stands for something that could not be read."""
    return DisplayedMath(place, [Step(place, finding=Finding(Verdict.ERROR, message))])
