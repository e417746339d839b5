"""What stands beside a line of a proof: its reason and, if a later line cites it, its number."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from symslt.formula import Abbreviation, Node, read, tree
from symslt.formula.functions import FUNCTIONS
from symslt.formula.vocabulary import OPERATORS
from symslt.notes.context import NotesContext
from symslt.notes.text import CrossReference, Text, series
from symslt.proof.report import Line, Move, Result, Verdict

# How the checker's argument may open, and the same idea as a reason.
_DESCENTS = {"Take expectations": "taking expectations", "Sum in": "term by term", "Take suprema": "taking suprema"}
_METHODS = {
    "Taking logarithms": "taking logarithms",
    "Squaring": "squaring",
    "Completing the square": "completing the square",
    "Consider ": "by cases",
    "As a function of": "calculus",
    "Ball arithmetic": "numerically, with rigorous bounds",
}


class ReasonWriter:
    """`number` gives the chapter's next equation number."""

    def __init__(self, result: Result, context: NotesContext, number: Callable[[int], CrossReference]) -> None:
        self._context = context
        self._lines = {line.number: line for top in result.lines for line in top.walk()}
        cited = {shown for line in self._lines.values() for k in line.refers for shown in self._stating(k)}
        self.numbers = {k: number(k) for k in self._lines if k in cited}
        local = (formula for line in self._lines.values() if line.move is Move.DEFINE for formula in line.formulas)
        definitions = (Abbreviation.of(read(equation)) for equation in (*result.definitions, *local))
        self._definitions = {definition.name: definition.value for definition in definitions}

    def given(self, line: Line) -> Text:
        """The author's reason. Their own wording stands for the titles of what they cite, but not for its numbers."""
        context, cited = self._context, dict.fromkeys(line.by)
        if line.text:
            parts = [context.prose(line.text), *(context.mention(name) for name in cited if context.has(name))]
        else:
            parts = [context.named(name) for name in cited]
        if links := dict.fromkeys(self.numbers[shown] for k in line.refers for shown in self._stating(k)):
            parts.append(("by ", *series([(link,) for link in links])))
        return series(parts, "; ", "; ")

    def supplied(self, step: Line, before: Node) -> Text:
        """The reason for a step whose author gave none, where it is plain what that is."""
        wording = self._context.wording
        if not step.formulas:
            return ()
        if step.move is Move.OPTIMUM and not step.formulas[1:]:
            return ("taking the infimum over ", *wording.names(step.names))
        if step.move is Move.OPTIMUM:
            return (
                "at the optimum ",
                wording.math(tree.Compare((tree.Name(step.names[0]), read(step.formulas[1])), ("==",))),
            )
        if not step.finding or step.finding.verdict is not Verdict.PROVED:
            return ()
        after = read(step.formulas[0])
        if step.relation == "==":
            if names := self._unfolded(before, after):
                return ("definition of ", *wording.names(names))
            symbols = _names(before).difference(FUNCTIONS) == _names(after).difference(FUNCTIONS)
            return ("algebra",) if symbols and set(_opaque(before)) == set(_opaque(after)) else ()
        opening = "".join(step.finding.explanation[:1])
        # The argument may start with a side condition, so a descent counts only if both lines have such terms.
        methods = _METHODS | (_DESCENTS if _opaque(before) and _opaque(after) else {})
        return tuple(reason for start, reason in methods.items() if opening.startswith(start))

    def _unfolded(self, before: Node, after: Node) -> list[str]:
        """The defined names on one side only, if writing them out gives the two sides the same shape."""
        names = [name for name in self._definitions if name in _names(before) ^ _names(after)]
        values = {tree.Name(name): self._definitions[name] for name in names}

        def shape(node: Node) -> list[str]:
            inner = [values[node]] if node in values else tree.children(node)
            return [
                *filter(None, [operator_of(node).replace("prod", "sum")]),
                *(kind for part in inner for kind in shape(part)),
            ]

        is_plain = len(names) == 1 or not any(map(_opaque, values.values()))
        recursive = any(_names(value).intersection(names[k:]) for k, value in enumerate(values.values()))
        return names if is_plain and not recursive and shape(before) == shape(after) else []

    def _stating(self, number: int) -> Iterator[int]:
        """The lines that state what this one established: itself or, for a block, its last."""
        line = self._lines[number]
        if line.move in (Move.HAVE, Move.CHAIN, Move.CHOOSE):
            yield number
        elif inner := [one for one in line.body if one.move not in (Move.SAY, Move.DEFINE)]:
            for last in inner if line.move is Move.CASES else inner[-1:]:
                yield from self._stating(last.number)


def operator_of(node: Node) -> str:
    """The name of a sum, an expectation or the like, which algebra does not look into."""
    match node:
        case tree.Binder(kind):
            return kind
        case tree.Call(tree.Name(name)) if name in OPERATORS:
            return name
    return ""


def _opaque(formula: Node) -> list[Node]:
    return list(filter(operator_of, tree.walk(formula)))


def _names(formula: Node) -> set[str]:
    return set(tree.free_names(formula))
