"""What stands beside a line of a proof: its reason and, if a later line cites it, its number."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from symslt.formula import Definition, Node, read, tree
from symslt.formula.vocabulary import OPERATORS
from symslt.notes.context import Context
from symslt.notes.text import Link, Text, series
from symslt.proof.report import Line, Move, Result, Verdict

# How the checker's argument may open, and the same idea as a reason.
_METHODS = {
    "Take expectations": "taking expectations",
    "Sum in": "term by term",
    "Take suprema": "taking suprema",
    "Taking logarithms": "taking logarithms",
    "Squaring": "squaring",
    "Completing the square": "completing the square",
    "Consider ": "by cases",
    "As a function of": "calculus",
    "Ball arithmetic": "numerically, with rigorous bounds",
}


class Reasons:
    """`number` gives the chapter's next equation number."""

    def __init__(self, result: Result, context: Context, number: Callable[[int], Link]) -> None:
        self._context = context
        self._lines = {line.number: line for top in result.lines for line in top.walk()}
        cited = {shown for line in self._lines.values() for k in line.refers for shown in self._stating(k)}
        self.numbers = {k: number(k) for k in self._lines if k in cited}
        local = (formula for line in self._lines.values() if line.move is Move.DEFINE for formula in line.formulas)
        self._defined = dict.fromkeys(Definition.of(read(equation)).name for equation in (*result.definitions, *local))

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
        """The reason for a step whose author gave none."""
        wording = self._context.wording
        if not step.formulas:
            return ()
        if step.move is Move.OPTIMUM:
            return (
                "at the optimum ",
                wording.math(tree.Compare((tree.Name(step.names[0]), read(step.formulas[1])), ("==",))),
            )
        after = read(step.formulas[0])
        changed = set(tree.free_names(before)) ^ set(tree.free_names(after))
        if step.relation == "==" and (names := [name for name in self._defined if name in changed]):
            return ("definition of ", *wording.names(names))
        opening = "".join(step.finding.explanation[:1]) if step.finding else ""
        for start, reason in _METHODS.items():
            # The argument may start with a side condition, so the two lines must have such terms themselves.
            if opening.startswith(start) and (
                not start.startswith(("Take ", "Sum ")) or (_opaque(before) and _opaque(after))
            ):
                return (reason,)
        is_algebra = step.relation == "==" and _opaque(before) == _opaque(after)
        return ("algebra",) if is_algebra and step.finding and step.finding.verdict is Verdict.PROVED else ()

    def _stating(self, number: int) -> Iterator[int]:
        """The lines that state what this one established: itself or, for a block, its last."""
        line = self._lines[number]
        if line.move in (Move.HAVE, Move.CHAIN, Move.CHOOSE):
            yield number
        elif inner := [one for one in line.body if one.move not in (Move.SAY, Move.DEFINE)]:
            for last in inner if line.move is Move.CASES else inner[-1:]:
                yield from self._stating(last.number)


def _opaque(formula: Node) -> set[Node]:
    """Its sums, expectations and the like, which algebra does not look into."""
    return {
        node
        for node in tree.walk(formula)
        if isinstance(node, tree.Binder)
        or (isinstance(node, tree.Call) and getattr(node.function, "name", "") in OPERATORS)
    }
