"""What the document has said so far, and which of it bears on a step."""

from __future__ import annotations

from collections.abc import Sequence

from symslt.document.equations import Equation, symbols
from symslt.document.task import Known, Step
from symslt.formula import tree
from symslt.formula.latex.readings import is_opaque
from symslt.formula.tree import Lambda, Node

MAX_REMEMBERED = 60
MAX_FACTS = 8
MAX_DEFINITIONS = 8

_ANY_FUNCTION = {tree.Name(letter) for letter in "fgh"}


def _lasts(equation: Equation) -> bool:
    return (
        isinstance(equation.value, Lambda) and equation.head not in _ANY_FUNCTION and not is_opaque(equation.value.body)
    )


class Context:
    def __init__(self) -> None:
        self._known: list[Known] = []

    def start_afresh(self) -> None:
        """Letters are soon reused, so only the definitions of functions outlast a section or a theorem."""
        self.end_cases()
        self._known = [known for known in self._known if known.equation and _lasts(known.equation)]

    def end_cases(self) -> None:
        self._known = [known for known in self._known if not known.in_case]

    def add(self, known: Known) -> None:
        """A symbol's new definition or range replaces its last. A claim replaces neither, since it may be a slip."""
        replaces = known.subject is not None and (known.trusted or not known.step)
        if not self.stated(known.node):
            kept = [old for old in self._known if not (replaces and old.subject == known.subject)]
            self._known = [*kept[-MAX_REMEMBERED:], known]

    def stated(self, claim: Node) -> Step | None:
        """The earlier step that made the very same claim."""
        return next((known.step for known in self._known if known.node == claim), None)

    def relevant(self, claim: Node, conditions: Sequence[Node]) -> tuple[Known, ...]:
        """The definitions in use, and the facts that speak only of the claim's symbols or lead on from a side."""
        earlier = [known for known in self._known if known.node != claim]
        names, sides = symbols(claim, *conditions), set(tree.children(claim))
        definitions: list[Known] = []
        for known in earlier[::-1] * 2:  # "where" defines a symbol after its use
            is_new = known.equation and known not in definitions and len(definitions) < MAX_DEFINITIONS
            if is_new and known.equation and symbols(known.equation.head) <= names:
                definitions.append(known)
                names |= known.symbols
        facts = [known for known in earlier if known.symbols and not known.equation]
        names = names.union(*(known.symbols for known in facts if known.sides & sides))
        facts = [known for known in facts if known.symbols <= names][-MAX_FACTS:]
        return tuple(known for known in earlier if known in facts or known in definitions)
