"""The lines of a checked proof as paragraphs and displays."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from symslt.formula import Definition, Node, read, tree
from symslt.formula.typeset import RELATIONS
from symslt.formula.typeset_boxes import row
from symslt.notes.context import Context
from symslt.notes.model import Block, Display, Row
from symslt.notes.page import Page, is_short, stacked
from symslt.notes.text import Emphasis, Link, Text, paragraphs, series
from symslt.proof.report import Line, Move, Result, Verdict
from symslt.refute.setting import declaration, root

_ASSERTING = (Move.HAVE, Move.CHAIN, Move.CHOOSE)


class Proof:
    """`number` gives the next equation number of the chapter, for a line that a later one cites."""

    def __init__(self, result: Result, context: Context, number: Callable[[int], Link]) -> None:
        self._result, self._context, self._page = result, context, Page()
        self._lines = {line.number: line for top in result.lines for line in top.walk()}
        cited = {shown.number for line in self._lines.values() for k in line.refers for shown in self._shown(k)}
        self._numbers = {k: number(k) for k in self._lines if k in cited}
        equations = [
            *result.definitions,
            *(f for x in self._lines.values() if x.move is Move.DEFINE for f in x.formulas),
        ]
        self._defined = [Definition.of(read(equation)).name for equation in equations]
        self._samples = {
            root(name)
            for kind, names in map(declaration, map(read, result.given))
            if kind in ("sample", "signs")
            for name in (names[:-1] if kind == "sample" else names)
        }

    def blocks(self) -> tuple[Block, ...]:
        self._block(self._result.lines, "")
        if not self._page.blocks and self._result.steps:
            argument = tuple(sentence for line in self._result.steps for sentence in self._argument(line))
            self._page.write("The checker finds this by itself.", argument=argument)
        return tuple(self._page.blocks)

    def _shown(self, number: int) -> Iterator[Line]:
        """The lines that state what the line of this number established."""
        line = self._lines[number]
        if line.move in _ASSERTING:
            yield line
        elif inner := [one for one in line.body if one.move not in (Move.SAY, Move.DEFINE)]:
            for last in inner if line.move is Move.CASES else inner[-1:]:
                yield from self._shown(last.number)

    def _block(self, lines: Sequence[Line], case: str, previous: Line | None = None) -> None:
        for k, line in enumerate(lines):
            is_last = all(later.move is Move.CLAIM for later in lines[k + 1 :])
            self._line(line, _lead(line, previous, is_last), case, is_last)
            if line.move is not Move.CHAIN:
                self._caveat(line)
            previous = line

    def _line(self, line: Line, lead: str, case: str, is_last: bool) -> None:
        page, wording = self._page, self._context.wording
        nodes = [read(formula) for formula in line.formulas]
        match line.move:
            case Move.SAY:
                for k, paragraph in enumerate(paragraphs(line.text)):
                    if k:
                        page.pause()
                    page.write(*self._context.prose(paragraph))
            case Move.DEFINE:
                self._open("Write")
                page.formulas(self._context, nodes)
            case Move.HAVE:
                has_verb = any(isinstance(span, str) for span in wording.statement(nodes[0])[:2]) and lead == "We have"
                self._open("Note that" if has_verb else lead)
                self._assert(line, nodes)
            case Move.CHOOSE:
                self._open("Choose", "choose")
                page.write(*self._names(line.names), " such that")
                self._assert(line, nodes)
            case Move.CHAIN:
                self._open(lead)
                self._chain(line, nodes[0])
            case Move.TUNE:
                self._open("Let", "let")
                page.write(*wording.conditions(nodes), ", to be chosen later.")
            case Move.FIX:
                self._fix(line, nodes)
                self._block(line.body, case, line)
                if not is_last:
                    page.pause()
            case Move.SUPPOSE:
                self._open("Suppose", "suppose")
                page.write("that ", *wording.conditions(nodes), ".")
                self._block(line.body, case, line)
                if not is_last:
                    page.write("This settles the case where ", *wording.conditions(nodes, that=False), ".")
                    page.pause()
            case Move.CASES:
                self._cases(line, case)
            case Move.CLAIM if line.finding and line.finding.verdict is not Verdict.PROVED and nodes:
                page.write("It remains to show that")
                page.add(Display((replace(stacked(self._context, nodes)[0], verdict=line.finding.verdict),)))

    def _open(self, words: str, in_mid_sentence: str = "") -> None:
        """Start a sentence, unless the author has."""
        if words := in_mid_sentence if self._page.in_mid_sentence else words:
            self._page.write(words)

    def _assert(self, line: Line, nodes: Sequence[Node]) -> None:
        reason, argument = self._reason(line), self._argument(line)
        if is_short(self._context, nodes) and line.number not in self._numbers and _verdict(line) is Verdict.PROVED:
            facts = series([self._context.wording.statement(node) for node in nodes])
            self._page.write(*facts, *((" (", *reason, ")") if reason else ()), ".", argument=argument)
            return
        *rows, last = stacked(self._context, nodes)
        rows = [replace(one, verdict=_verdict(line)) for one in rows]
        last = replace(last, reason=reason, is_justified=bool(reason), verdict=_verdict(line), argument=argument)
        self._page.add(Display((*rows, replace(last, number=self._numbers.get(line.number)))))

    def _chain(self, chain: Line, first: Node) -> None:
        wording = replace(self._context.wording, display=True)
        rows, before = [], first
        for step in chain.body:
            node = read(step.formulas[0]) if step.formulas else None
            given = self._reason(step)
            reason = given or (
                self._optimum(step) if step.move is Move.OPTIMUM else self._unfolded(before, step.relation, node)
            )
            math = wording.math(node) if node else row(r"\;?")
            relation = RELATIONS[step.relation or "=="]
            rows.append(Row(math, relation, "", reason, bool(given), None, _verdict(step), self._argument(step)))
            before = node or before
        if rows:
            rows[-1] = replace(rows[-1], end=".", number=self._numbers.get(chain.number))
        self._page.add(Display(tuple(rows), wording.math(first)) if rows else Display(stacked(self._context, [first])))
        for step in chain.body:
            self._caveat(step)

    def _fix(self, line: Line, nodes: Sequence[Node]) -> None:
        page, wording = self._page, self._context.wording
        samples = [name for name in line.names if name in self._samples]
        others = [name for name in line.names if name not in samples]
        conditions = [node for node in nodes if not isinstance(node, tree.Name)]
        if samples:
            self._open("Condition", "condition")
            page.write("on ", *self._names(samples), ", and fix" if others else "")
        else:
            self._open("Fix", "fix")
        subjects = [_subject(node) for node in conditions]
        if others and subjects == others:  # "Fix f in F" says it all
            page.write(*wording.conditions(conditions), ".")
        elif conditions:
            joint = (*self._names(others), " such that ") if others else ("and suppose that ",)
            page.write(*joint, *wording.conditions(conditions), ".")
        else:
            page.write(*self._names(others), ".")

    def _cases(self, cases: Line, outer: str) -> None:
        page, wording = self._page, self._context.wording
        for k, case in enumerate(cases.body, 1):
            page.pause()
            conditions = wording.conditions([read(formula) for formula in case.formulas], that=False)
            page.write(Emphasis(f"Case {outer}{k}:"), " ", *conditions, ".")
            self._block(case.body, f"{outer}{k}.", case)
            self._caveat(case)
        page.pause()
        if _verdict(cases) is Verdict.PROVED:
            which = f"The cases of Case {outer[:-1]} cover it." if outer else "These cases cover every possibility."
            page.write(which, argument=self._argument(cases))

    def _names(self, names: Sequence[str]) -> Text:
        return series([(self._context.wording.math(tree.Name(name)),) for name in names])

    def _reason(self, line: Line) -> Text:
        """The author's wording stands for the titles of what is cited, but not for its numbers."""
        context = self._context
        numbered = [name for name in line.by if name in context.targets and context.targets[name].link]
        if line.text:
            parts = [context.prose(line.text), *map(context.mention, numbered)]
        else:
            parts = [context.named(name) for name in dict.fromkeys(line.by)]
        links = dict.fromkeys(self._numbers[shown.number] for k in line.refers for shown in self._shown(k))
        if links:
            parts.append(("by ", *series([(link,) for link in links])))
        return series(parts, "; ", "; ")

    def _optimum(self, step: Line) -> Text:
        if len(step.formulas) < 2:
            return ("the best ", *self._names(step.names))
        value = tree.Compare((tree.Name(step.names[0]), read(step.formulas[1])), ("==",))
        return ("at the optimum ", self._context.wording.math(value))

    def _unfolded(self, before: Node, relation: str, after: Node | None) -> Text:
        """The reason for a step that cites nothing."""
        changed = set(tree.free_names(before)) ^ set(tree.free_names(after or before))
        if relation == "==" and (names := [name for name in dict.fromkeys(self._defined) if name in changed]):
            return ("definition of ", *self._names(names))
        return ()

    def _argument(self, line: Line) -> tuple[Text, ...]:
        return tuple(map(self._context.message, line.finding.explanation)) if line.finding else ()

    def _caveat(self, line: Line) -> None:
        if line.finding and line.finding.verdict is not Verdict.PROVED:
            for block in self._context.caveat(line.finding):
                self._page.add(block)


def _lead(line: Line, previous: Line | None, is_last: bool) -> str:
    """The words that lead into an assertion."""
    if previous is None or previous.move is Move.SAY:
        return "We have"
    if previous.move in (Move.DEFINE, Move.TUNE, Move.CHOOSE) or line in previous.body:
        return "Then"
    return "Hence" if is_last or any(previous.number in part.refers for part in line.walk()) else "Next,"


def _verdict(line: Line) -> Verdict:
    return line.finding.verdict if line.finding else Verdict.PROVED


def _subject(condition: Node) -> str:
    """The name that `x in S` or `0 < x < 1` is about."""
    if not isinstance(condition, tree.Compare):
        return ""
    subject = condition.operands[len(condition.operands) > 2]
    return subject.name if isinstance(subject, tree.Name) else ""
