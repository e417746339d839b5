"""What stands beside a line of a proof: its reason, its number, and the checker's argument."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from symslt.formula import InputError, Node, tree
from symslt.formula.functions import FUNCTIONS
from symslt.formula.typeset_boxes import Box
from symslt.notes.arguments import in_words
from symslt.notes.context import NotesContext
from symslt.notes.shapes import Definitions, is_instance, lines_in, names_in, operator_of, parts, read, stated_by
from symslt.notes.text import CrossReference, Text, plain, prose, series
from symslt.proof.report import Line, Move, Result, Verdict

# How the checker's argument may open, and the same idea as a reason.
_METHODS = {
    r"Taking logarithms": "taking logarithms",
    r"Squaring": "squaring",
    r"Completing the square": "completing the square",
    r"By induction on": "by induction",
    r"Ball arithmetic": "numerically",
}
# These need probabilities on both sides of the step, since an argument may open with a mere side condition.
_ON_EVENTS = {
    r"The event `.*` implies": "inclusion of events",
    r"The events .* are the same": "the same event",
    r"The events .* are complementary|Unless `": "passing to the complement",
    r"If `.*`, then `.*` or `": "a union bound",
}
# These are the reason only if the reader has seen the relation that they start from. Otherwise that is the real step.
_DESCENTS = {"Take expectations in": "taking expectations", "Take suprema in": "taking suprema"}
_DUALS = {"a supremum is an upper bound": "an infimum is a lower bound", "taking suprema": "taking infima"}
_LOG_BELOW_TANGENT = re.compile(r"Use `log\((.+) \+ 1\) <= \1`\.")
_CLAUSE = re.compile(r"(by|as|since|because|using|for) ")


class ReasonWriter:
    """`lines` are those that are printed, and `numbers` has the equation number of each that is referred to.

    `numerals` has the numeral of each hypothesis in the statement's list.
    """

    def __init__(
        self,
        result: Result,
        lines: Sequence[Line],
        context: NotesContext,
        definitions: Definitions,
        numbers: Mapping[int, CrossReference],
        numerals: Mapping[Node, str],
    ) -> None:
        self._numerals = numerals
        self._context, self._definitions, self.numbers = context, definitions, numbers
        self._stated = names_in(map(read, (*result.given, *result.definitions, *result.claims))) | set(
            definitions.values
        )
        self._in_scope = dict(_scopes(lines, frozenset()))
        self._shown = [(0, read(text)) for text in result.given]  # each statement, with the number of its line
        for line in lines_in(lines):
            is_supposed = line.move in (Move.CHOOSE, Move.FIX, Move.SUPPOSE, Move.CASE)
            self._shown += [
                (line.number, node) for node in (map(read, line.formulas) if is_supposed else stated_by(line))
            ]

    def given(self, line: Line, nodes: Sequence[Node]) -> Text:
        """The author's reason for a line about `nodes`. Their words stand for titles, but not for numbers."""
        context, cited = self._context, dict.fromkeys(line.by)
        if line.text:
            reasons = [context.prose(line.text), *(context.mention(name) for name in cited if context.has(name))]
        else:
            reasons = [self._facing(context.named(name), nodes) for name in cited]
        if links := self._links(line):
            reasons.append(("by ", *links))
        return series([*dict.fromkeys(filter(None, reasons))], "; ", "; ")

    def clause(self, line: Line, nodes: Sequence[Node]) -> Text:
        """The same reason, to follow a formula in a sentence."""
        context, reason = self._context, self.given(line, nodes)
        if (
            not (reason or line.by or nodes[1:])
            and line.finding
            and "".join(line.finding.outline).startswith("By induction on")
        ):
            return (", by induction",)
        if reason and not line.text and all(map(context.has, line.by)):
            sources = [context.named(name, brackets=True) for name in dict.fromkeys(line.by)]
            return (", by ", *series([*sources, *filter(None, [self._links(line)])]))
        if _CLAUSE.match(plain(reason)) and "; " not in reason:
            return (", ", *reason)
        if reason and isinstance(reason[0], Box):  # in brackets it would seem a factor of the formula before it
            return (", using ", *reason)
        return (" (", *reason, ")") if reason else ()

    def supplied(self, step: Line, before: Node) -> Text:
        """The reason for a step whose author gave none, where it is plain what that is."""
        wording = self._context.wording
        if not step.formulas:
            return ()
        if step.move is Move.OPTIMUM and not step.formulas[1:]:
            return ("taking the infimum over ", *wording.names(step.names))
        if step.move is Move.OPTIMUM:
            best = tree.Compare((tree.Name(step.names[0]), read(step.formulas[1])), ("==",))
            return ("at the optimum ", wording.math(best))
        if not step.finding or step.finding.verdict is not Verdict.PROVED or step.by or step.refers:
            return ()
        after = read(step.formulas[0])
        if step.relation == "==" and (names := self._unfolded(before, after)):
            return ("definition of ", *wording.names(names))
        reason = self._method(step.finding.explanation, step.number, before, after)
        return self._facing(prose(reason), [before, after]) if reason else ()

    def argument(self, line: Line, nodes: Sequence[Node]) -> tuple[Text, ...]:
        """The checker's sentences on a line that says `nodes`."""
        known = self._stated | names_in(nodes) | self._in_scope.get(line.number, frozenset())
        return in_words(line.finding.outline if line.finding else (), nodes, known, self._links(line), self._context)

    def _links(self, line: Line) -> Text:
        links = dict.fromkeys(self.numbers[number] for number in line.refers if number in self.numbers)
        return series([(link,) for link in links])

    def _facing(self, reason: Text, nodes: Sequence[Node]) -> Text:
        """The checker treats an infimum as a supremum with its sign changed, and the reader does not."""
        if dual := _DUALS.get(plain(reason)):
            extremes = {operator_of(part) for node in nodes for part in tree.walk(node)} & {"sup", "inf"}
            extremes = extremes or self._definitions.operators(nodes) & {"sup", "inf"}
            if "inf" in extremes:
                return () if "sup" in extremes else (dual,)
        return reason

    def _method(self, explanation: Sequence[str], number: int, before: Node, after: Node) -> str:
        if not explanation:
            return ""
        opening, shared = explanation[0], self._definitions.operators([before]) & self._definitions.operators([after])
        if "P" in shared and all(one.startswith("Term by term") for one in explanation[1:]):
            for pattern, reason in _ON_EVENTS.items():
                if re.match(pattern, opening):
                    return reason
        if opening.startswith("Term by term") and "sum" in shared:
            return self._hypothesis_behind(explanation) or "term by term"
        for start, reason in _DESCENTS.items():
            if opening.startswith(start) and _opaque(before) and _opaque(after):
                seen = (part for k, node in self._shown if k < number for part in parts(node))
                gists = self._gists(opening.split("`")[1])
                return reason if any(self._definitions.gist(part) in gists for part in seen) else ""
        if opening.startswith("Taking logarithms") and _LOG_BELOW_TANGENT.fullmatch(" ".join(explanation[1:])):
            return r"as $\log(1 + x) \le x$"
        return next((reason for start, reason in _METHODS.items() if opening.startswith(start)), "")

    def _hypothesis_behind(self, explanation: Sequence[str]) -> str:
        """The reason "hypothesis (ii), term by term", if the whole argument is that listed hypothesis for each term."""
        if found := re.fullmatch(r"Term by term, `([^`]*)`\.", " ".join(explanation)):
            with suppress(InputError):
                for hypothesis, numeral in self._numerals.items():
                    if is_instance(read(found[1]), hypothesis):
                        return f"hypothesis ({numeral}), term by term"
        return ""

    def _gists(self, quoted: str) -> list[object]:
        with suppress(InputError):
            return [self._definitions.gist(part) for part in parts(read(quoted))]
        return [quoted]

    def _unfolded(self, before: Node, after: Node) -> list[str]:
        """The defined names on one side only, if writing them out gives the two sides the same shape."""
        definitions = self._definitions.values
        names = [name for name in definitions if name in _names(before) ^ _names(after)]
        values = {tree.Name(name): definitions[name] for name in names}

        def shape(node: Node) -> Iterator[str]:
            if operator := operator_of(node):
                yield operator.replace("prod", "sum")
            for part in [values[node]] if node in values else tree.children(node):
                yield from shape(part)

        is_plain = len(names) == 1 or not any(map(_opaque, values.values()))
        recursive = any(_names(value).intersection(names[k:]) for k, value in enumerate(values.values()))
        if not is_plain or recursive or list(shape(before)) != list(shape(after)):
            return []
        symbols = [_names(self._definitions.unfolded(side)).difference(FUNCTIONS) for side in (before, after)]
        return names if symbols[0] == symbols[1] else []


def numbered(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """For each display that needs a number, in order, the lines that it stands for. A chain shares its last step's."""
    cited = {number for line in lines_in(lines) for number in line.refers}
    for line in lines_in(lines):
        groups = [[line]] if line.move in (Move.HAVE, Move.CHOOSE) else []
        if line.move is Move.CHAIN and line.body:
            groups = [*([step] for step in line.body[:-1]), [line.body[-1], line]]
        yield from (group for group in groups if any(one.label or one.number in cited for one in group))


def _scopes(lines: Sequence[Line], names: frozenset[str]) -> Iterator[tuple[int, frozenset[str]]]:
    """The number of each line, with the names that have been fixed or chosen there."""
    for line in lines:
        inside = names.union(line.names)
        yield from ((line.number, inside), *_scopes(line.body, inside))
        names = names if line.body else inside


def _opaque(formula: Node) -> list[Node]:
    return list(filter(operator_of, tree.walk(formula)))


def _names(formula: Node) -> set[str]:
    return set(tree.free_names(formula))
