"""The lines of a checked proof as paragraphs and displays."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from symslt.formula import Node, read, tree
from symslt.formula.parts import declaration, root
from symslt.formula.typeset import RELATIONS
from symslt.formula.typeset_boxes import row
from symslt.kernel.scope import OUTCOME
from symslt.notes.context import NotesContext
from symslt.notes.model import Block, Display, Row
from symslt.notes.page import Page, is_short, stacked
from symslt.notes.reasons import ReasonWriter
from symslt.notes.statements import equation
from symslt.notes.text import Emphasis, Text, paragraphs
from symslt.proof.report import Line, Move, Result, Role, Verdict


class Proof:
    def __init__(self, result: Result, context: NotesContext, reasons: ReasonWriter) -> None:
        self._result, self._context, self._reasons = result, context, reasons
        self._wording, self._page = context.wording, Page()
        self._samples = {
            root(name)
            for kind, names in map(declaration, map(read, result.given))
            if kind in ("sample", "signs")
            for name in (names[:-1] if kind == "sample" else names)
        }

    def blocks(self) -> tuple[Block, ...]:
        self._block(self._result.lines, "")
        moves = [line.move for line in self._result.lines if line.move is not Move.CLAIM]
        if moves[-1:] == [Move.SUPPOSE] and self._result.verdict is Verdict.PROVED:  # it would end under a supposition
            self._page.write("The claim follows.")
        if not self._page.blocks and self._result.steps:
            argument = tuple(sentence for line in self._result.steps for sentence in self._argument(line))
            self._page.write("This is routine, and the checker proves it unaided.", argument=argument)
        return tuple(self._page.blocks)

    def _block(self, lines: Sequence[Line], case: str, previous: Line | None = None) -> None:
        """`case` numbers the case that these lines are in, and `previous` is the line that opened them."""
        lines = list(_definitions_joined(lines))
        for k, line in enumerate(lines):
            following = next((later for later in lines[k + 1 :] if later.move is not Move.CLAIM), None)
            self._line(line, _lead(line, previous, following), case)
            if following and line.move in (Move.FIX, Move.SUPPOSE):
                self._close(line, following)
            self._caveat(line)
            previous = line

    def _line(self, line: Line, lead: str, case: str) -> None:
        page, wording = self._page, self._wording
        nodes = [read(formula) for formula in line.formulas]
        match line.move:
            case Move.SAY:
                for k, paragraph in enumerate(paragraphs(line.text)):
                    if k:
                        page.pause()
                    page.write(*self._context.prose(paragraph))
            case Move.DEFINE:
                self._open("Write")
                page.formulas(self._context, list(map(equation, nodes)))
            case Move.HAVE:
                has_verb = any(isinstance(span, str) for span in wording.statement(nodes[0])[:2])
                self._lead_in("Note that" if has_verb and lead == "We have" else lead)
                self._assert(line, nodes)
            case Move.CHOOSE:
                ranged = nodes[1:] and list(map(_subject, nodes[:1])) == list(line.names)
                ranged = ranged and line.number not in self._reasons.numbers
                self._open("Choose")
                page.write(*(wording.statement(nodes.pop(0)) if ranged else wording.names(line.names)), " such that")
                self._assert(line, nodes)
            case Move.CHAIN:
                self._lead_in(lead)
                self._chain(line, nodes[0])
            case Move.TUNE:
                self._open("Let")
                page.write(*wording.conditions(nodes), ", to be chosen later.")
            case Move.FIX:
                self._fix(line, nodes)
                self._block(line.body, case, line)
            case Move.SUPPOSE:
                self._open("Suppose")
                page.write("that ", *wording.conditions(nodes), ".")
                self._block(line.body, case, line)
            case Move.CASES:
                self._cases(line, case)
            case Move.CLAIM if _verdict(line) is not Verdict.PROVED and self._result.role is not Role.ERRATUM:
                if nodes and (page.blocks or self._result.claims[1:]):
                    page.write("It remains to show that")
                    page.add(
                        Display(tuple(replace(one, verdict=_verdict(line)) for one in stacked(self._context, nodes)))
                    )

    def _open(self, verb: str) -> None:
        self._page.write(verb.lower() if self._page.in_mid_sentence else verb)

    def _lead_in(self, words: str) -> None:
        """Start a sentence, unless the author has."""
        if not self._page.in_mid_sentence:
            self._page.write(words)

    def _assert(self, line: Line, nodes: Sequence[Node]) -> None:
        reason, argument, number = (
            self._reasons.given(line),
            self._argument(line),
            self._reasons.numbers.get(line.number),
        )
        if is_short(self._context, nodes) and not number and _verdict(line) is Verdict.PROVED:
            facts = self._wording.conditions(nodes, that=False)
            self._page.write(*facts, *((" (", *reason, ")") if reason else ()), ".", argument=argument)
        else:
            *rows, last = (replace(one, verdict=_verdict(line)) for one in stacked(self._context, nodes))
            last = replace(last, reason=reason, is_justified=bool(reason), number=number, argument=argument)
            self._page.add(Display((*rows, last)))

    def _chain(self, chain: Line, first: Node) -> None:
        wording = replace(self._wording, display=True)
        rows, before = [], first
        for step in chain.body:
            given = self._reasons.given(step)
            reason = given or self._reasons.supplied(step, before)
            before = read(step.formulas[0]) if step.formulas else before
            math = wording.math(before) if step.formulas else row(r"\;?")  # the checker could not write this line
            relation = RELATIONS[step.relation or "=="]
            rows.append(Row(math, relation, "", reason, bool(given), None, _verdict(step), self._argument(step)))
        if rows:
            rows[-1] = replace(rows[-1], end=".", number=self._reasons.numbers.get(chain.number))
        self._page.add(Display(tuple(rows), wording.math(first)) if rows else Display(stacked(self._context, [first])))
        for step in chain.body:
            self._caveat(step)

    def _fix(self, line: Line, nodes: Sequence[Node]) -> None:
        page, wording = self._page, self._wording
        samples = [name for name in line.names if name in self._samples]
        others = [name for name in line.names if name not in samples]
        conditions = [node for node in nodes if not isinstance(node, tree.Name)]
        if samples:
            self._open("Condition")
            page.write("on ", *wording.names(samples), ", so that only the rest is random.")
        if others:
            self._open("Fix")
            if list(map(_subject, conditions)) == others:  # "Fix f in F" says it all
                page.write(*wording.conditions(conditions), ".")
            else:
                page.write(
                    *wording.names(others), " such that " if conditions else "", *wording.conditions(conditions), "."
                )
        elif conditions:
            page.write("Suppose that ", *wording.conditions(conditions), ".")

    def _close(self, block: Line, following: Line) -> None:
        """Tell the reader that what was fixed or supposed is no longer so."""
        if block.move is Move.SUPPOSE:
            conditions = self._wording.conditions([read(formula) for formula in block.formulas], that=False)
            self._page.write("This settles the case where ", *conditions, ".")
        elif block.names:
            such = "such " if any(not isinstance(read(formula), tree.Name) for formula in block.formulas) else ""
            names = ("outcome",) if block.names == (OUTCOME,) else self._wording.names(block.names)
            self._page.write(f"This holds for every {such}", *names, ".")
        if following.move not in (Move.HAVE, Move.CHAIN):
            self._page.pause()

    def _cases(self, cases: Line, outer: str) -> None:
        page = self._page
        for k, case in enumerate(cases.body, 1):
            page.pause()
            conditions = self._wording.conditions([read(formula) for formula in case.formulas], that=False)
            page.write(Emphasis(f"Case {outer}{k}:"), " ", *conditions, ".")
            self._block(case.body, f"{outer}{k}.", case)
            self._caveat(case)
        page.pause()
        if _verdict(cases) is Verdict.PROVED:
            whole = f"the whole of Case {outer[:-1]}" if outer else "every possibility"
            page.write(f"These cases cover {whole}.", argument=self._argument(cases))

    def _argument(self, line: Line) -> tuple[Text, ...]:
        return tuple(map(self._context.message, line.finding.explanation)) if line.finding else ()

    def _caveat(self, line: Line) -> None:
        if line.finding and line.finding.verdict is not Verdict.PROVED:
            for block in self._context.caveat(line.finding):
                self._page.add(block)


def _definitions_joined(lines: Sequence[Line]) -> Iterator[Line]:
    """A run of definitions makes one sentence."""
    for are_definitions, group in groupby(lines, lambda line: line.move is Move.DEFINE):
        run = list(group)
        yield from [replace(run[0], formulas=sum((line.formulas for line in run), ()))] if are_definitions else run


def _lead(line: Line, previous: Line | None, following: Line | None) -> str:
    """The words that lead into an assertion."""
    if previous is None or previous.move is Move.SAY:
        return "We have"
    if previous.move in (Move.DEFINE, Move.TUNE, Move.CHOOSE) or line in previous.body:
        return "Then"
    if any(previous.number in part.refers for part in line.walk()):
        return "Hence"
    if following is None:
        return "Finally," if line.by else "Hence"
    return ("Next,", "Moreover,", "Also,")[line.number % 3]


def _verdict(line: Line) -> Verdict:
    return line.finding.verdict if line.finding else Verdict.PROVED


def _subject(condition: Node) -> str:
    """The name that `x in S` or `x > 0` starts with."""
    match condition:
        case tree.Compare((tree.Name(name), _)):
            return name
    return ""
