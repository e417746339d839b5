"""The lines of a checked proof as paragraphs and displays."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle
from string import ascii_lowercase

from symslt.formula import Node, tree
from symslt.formula.typeset import RELATIONS
from symslt.formula.typeset_boxes import row
from symslt.kernel.scope import OUTCOME
from symslt.notes.claims import confidence, is_lettered
from symslt.notes.context import NotesContext
from symslt.notes.counterexamples import caveat
from symslt.notes.counts import counted
from symslt.notes.model import Block, Display, Row
from symslt.notes.page import Page, fits_a_sentence, stacked
from symslt.notes.reasons import ReasonWriter
from symslt.notes.selection import has_means, samples_of
from symslt.notes.shapes import (
    ASSERTIONS,
    FALSE,
    Definitions,
    core,
    formulas_in,
    is_proved,
    lines_in,
    operator_of,
    parts,
    read,
    stated_by,
)
from symslt.notes.statements import define
from symslt.notes.text import Emphasis, Text, paragraphs, plain, series
from symslt.proof.report import BASE_CASE, BY_INDUCTION, Line, Move, Result, Role, Verdict

_BLOCKS = (Move.FIX, Move.SUPPOSE)
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_OVER_ALL = ("sum", "prod", "sup", "inf", "max", "min")  # these take up what was shown for each term
_PARAGRAPH = 420  # characters, after which a new one starts
_BRIEF = 40  # characters of a supposition that is repeated when it is dropped
_RESTATED = 130  # and of the claims that are repeated at the end of their proof


class Proof:
    def __init__(self, result: Result, context: NotesContext, definitions: Definitions, reasons: ReasonWriter) -> None:
        self._result, self._context, self._definitions, self._reasons = result, context, definitions, reasons
        self._wording, self._page = context.wording, Page()
        self._samples = samples_of(result)
        self._claims = [read(claim) for claim in result.claims]
        self._further = cycle(("Next,", "Moreover,", "Also,"))

    def blocks(self, lines: Sequence[Line]) -> tuple[Block, ...]:
        """`lines` are those that are to be printed."""
        steps = [line for line in lines if line.move is not Move.CLAIM]
        self._block(steps, "")
        claims = [line for line in lines if line.move is Move.CLAIM]
        argument = tuple(sentence for line in claims for sentence in self._reasons.argument(line, self._claims))
        for line in claims:
            self._unproved(line)
        if self._result.verdict is Verdict.PROVED and all(map(is_proved, lines)) and steps and self._page.blocks:
            self._conclude(steps, argument)
        elif not self._page.blocks and self._result.steps:
            self._page.write("This is a routine verification.", argument=argument)
        return tuple(self._page.blocks)

    def _block(self, lines: Sequence[Line], case: str, opener: Line | None = None) -> None:
        """`case` numbers the case that these lines are in, and `opener` is the line whose body they are."""
        for k, line in enumerate(lines):
            previous = lines[k - 1] if k else None
            if previous:
                self._close(previous, line)
                self._page.pause_after(_PARAGRAPH // 2 if line.move is Move.SAY else _PARAGRAPH)
            if line.text == BASE_CASE:
                self._announce_induction(lines[k + 1 :], is_first=previous is None)
            match line.move:
                case Move.HAVE | Move.CHAIN:
                    self._assertion(line, self._lead(line, previous, opener, is_last=k == len(lines) - 1))
                case Move.FIX if previous and previous.text == BASE_CASE:
                    self._inductive_step(line)
                    self._block(_without_echo(line.body), case, line)
                case Move.FIX | Move.SUPPOSE if _is_one_sentence(line):
                    self._assertion(line.body[0], self._proviso(line))
                case Move.FIX | Move.SUPPOSE:
                    self._enter(line, previous, opener)
                    self._block(line.body, case, line)
                case Move.CASES:
                    self._cases(line, case)
                case _:
                    self._introduce(line)
            if line.move not in ASSERTIONS:
                self._caveat(line)

    def _introduce(self, line: Line) -> None:
        """A remark, or new names."""
        page, wording, nodes = self._page, self._wording, list(map(read, line.formulas))
        match line.move:
            case Move.SAY:
                for k, paragraph in enumerate(paragraphs(line.text)):
                    if k:
                        page.pause()
                    page.write(*self._context.prose(paragraph))
            case Move.DEFINE:
                define(page, self._context, nodes, "Write")
            case Move.TUNE:
                page.open("Let ", *wording.conditions(nodes), ", to be chosen later.")
            case Move.CHOOSE:
                names, rest = wording.introduced(line.names, nodes)
                if line.number in self._reasons.numbers or not is_proved(line):
                    names, rest = wording.names(line.names), nodes
                if all(map(_is_an_equation, nodes, line.names)) and len(nodes) == len(line.names):
                    page.open("Put")
                    self._facts(line, nodes)
                elif rest:
                    page.open("Choose ", *names, " such that")
                    self._facts(line, rest)
                else:
                    page.open("Choose ", *names, *self._reasons.clause(line, nodes), ".")

    def _lead(self, line: Line, previous: Line | None, opener: Line | None, is_last: bool) -> Text:
        """The words that lead into an assertion. They say that it follows from the line above only where it must."""
        if line.text in (BASE_CASE, BY_INDUCTION):
            return ("In the base case," if line.text == BASE_CASE else "By induction,",)
        if previous is None or previous.move in (Move.DEFINE, Move.TUNE, Move.CHOOSE):
            return ("Then",) if previous or opener else ()
        if previous.move is Move.SAY:
            return ()
        if previous.move is Move.CASES:
            return ("In either case," if len(previous.body) == 2 else "In every case,",)
        claimed, before = set(self._claims_in(line)), set(self._claims_in(previous))
        is_another_claim = bool(
            self._claims[1:] and not opener and before and (before.isdisjoint(claimed) or len(before) > 1)
        )
        follows = (
            is_last
            and bool(opener or claimed or not any(one.by or one.text for one in line.walk()))
            and not is_another_claim
        )
        follows |= any(one.number in part.refers for one in previous.walk() for part in line.walk())
        if previous.move is Move.FIX and not is_another_claim:
            names = [name for name in previous.names if name not in (*self._samples, OUTCOME)]
            binders = (
                part for node in formulas_in([line]) for part in tree.walk(node) if operator_of(part) in _OVER_ALL
            )
            is_taken_up = any(name in names for binder in binders for name in tree.bound_names(binder))
            follows |= is_taken_up and not (line.by or line.text)
            if follows and names == list(previous.names) and not _is_one_sentence(previous) and _may_generalise(line):
                return ("Since ", *self._wording.names(names), " were arbitrary," if names[1:] else " was arbitrary,")
        if follows or _ends_in_contradiction(previous):
            return ("Therefore" if plain(self._page.last_lead) == "Hence" else "Hence",)
        if is_another_claim and claimed == before:  # the two claims differ only in their signs or their order
            return ("Similarly,",)
        return ("Finally," if is_last else next(self._further),)

    def _assertion(self, line: Line, lead: Text) -> None:
        page, nodes = self._page, list(map(read, line.formulas))
        if line.text == BASE_CASE and not nodes:
            page.open("The base case was shown above.")
            return
        if line.text == BASE_CASE:
            nodes = [_unguarded(node, self._result.given) for node in nodes]
        if line.text in (BASE_CASE, BY_INDUCTION):
            line = replace(line, text="")
        is_absurd = line.move is Move.HAVE and nodes[-1] == FALSE and is_proved(line)
        if is_absurd and not nodes[:-1]:
            page.open("This is a contradiction", *self._reasons.clause(line, nodes), ".")
            return
        in_words = line.move is Move.HAVE and len(self._wording.statement(nodes[0])) > 1
        starts_with_symbol = not isinstance(self._wording.statement(nodes[0])[0], str)
        if len(lead) > 1 and not isinstance(lead[-2], str) and lead[-1] == "," and starts_with_symbol:
            is_a_relation = isinstance(core(nodes[0]), tree.Compare)
            lead = (*lead, " we have") if self._is_inline(line, nodes) and is_a_relation else lead
        if page.in_mid_sentence and len(lead) > 1:
            page.open(*lead)
        elif not page.in_mid_sentence:
            page.write(*lead or ("Note that" if in_words else "We have",))
        page.last_lead = lead
        if line.move is Move.CHAIN:
            self._chain(line, nodes[0])
        else:
            self._facts(line, nodes[:-1] if is_absurd else nodes)
        if is_absurd:
            page.write("This is a contradiction.")
        self._caveat(line)

    def _is_inline(self, line: Line, nodes: Sequence[Node]) -> bool:
        is_plain = line.move is not Move.CHAIN and line.number not in self._reasons.numbers and is_proved(line)
        return is_plain and fits_a_sentence(self._context, nodes)

    def _facts(self, line: Line, nodes: Sequence[Node]) -> None:
        """End the sentence with them."""
        reasons = self._reasons
        argument, number = reasons.argument(line, nodes), reasons.numbers.get(line.number)
        if self._is_inline(line, nodes):
            facts = self._wording.conditions(nodes, that=False)
            self._page.write(*facts, *reasons.clause(line, nodes), ".", argument=argument)
            return
        reason = reasons.given(line, nodes)
        *rows, last = (replace(one, verdict=_verdict(line)) for one in stacked(self._context, nodes))
        last = replace(last, reason=reason, is_justified=bool(reason), number=number, argument=argument)
        self._page.add(Display((*rows, last)))

    def _chain(self, chain: Line, first: Node) -> None:
        wording, reasons = replace(self._wording, display=True), self._reasons
        lines = [first, *(read(text) for step in chain.body for text in step.formulas[:1])]
        if len({counted(line, wording.naturals or ()) for line in lines}) < len(set(lines)):
            wording = replace(wording, naturals=None)  # one of its steps is that count
        rows, before = [], first
        for step in chain.body:
            after = read(step.formulas[0]) if step.formulas else before
            link = tree.Compare((before, after), (step.relation or "==",))
            given = reasons.given(step, [link])
            rows.append(
                Row(
                    wording.math(after) if step.formulas else row(r"\;?"),  # the checker could not write this line
                    RELATIONS[link.relations[0]],
                    "." if step is chain.body[-1] else "",
                    given or reasons.supplied(step, before),
                    bool(given),
                    reasons.numbers.get(step.number),
                    _verdict(step),
                    reasons.argument(step, [link]),
                )
            )
            before = after
        self._page.add(Display(tuple(rows), wording.math(first)) if rows else Display(stacked(self._context, [first])))
        for step in chain.body:
            self._caveat(step)

    def _scope(self, block: Line) -> tuple[Text, list[str], list[Node]]:
        """The samples that a block conditions on, the other names that it fixes, and its conditions."""
        samples = [name for name in block.names if name in self._samples and has_means(block.body, self._definitions)]
        conditions = [
            node
            for node in map(read, block.formulas)
            if block.move is Move.SUPPOSE or not _is_one_of(node, block.names)
        ]
        return self._wording.names(samples), [name for name in block.names if name not in samples], conditions

    def _proviso(self, block: Line) -> Text:
        """A block of one assertion, as the start of a sentence."""
        samples, names, conditions = self._scope(block)
        words: Text = ("conditionally on ", *samples, ", ") if samples else ()
        if names:
            fixed, rest = self._wording.introduced(names, conditions, every=True)
            such = (" such that ", *self._wording.conditions(rest, that=False)) if rest else ()
            words += ("for all " if names[1:] else "for every ", *fixed, *such, ",")
        elif conditions:
            words += ("if ", *self._wording.conditions(conditions, that=False), ", then")
        else:
            words = (*words[:-1], ",")
        return (str(words[0]).capitalize(), *words[1:])

    def _enter(self, block: Line, previous: Line | None, opener: Line | None) -> None:
        page, (samples, names, conditions) = self._page, self._scope(block)
        is_next = previous is not None and previous.move not in (Move.SAY, Move.DEFINE, Move.TUNE, Move.CHOOSE)
        sentences: list[Text] = []
        if samples:
            sentences.append(("condition on ", *samples))
        if names:
            fixed, conditions = self._wording.introduced(names, conditions)
            such = (" such that ", *self._wording.conditions(conditions, that=False)) if conditions else ()
            sentences.append(("fix ", *fixed, *such))
        elif conditions:
            instead = " instead" if previous and _is_an_alternative(block, previous) else ""
            aim = ", for a contradiction," if _ends_in_contradiction(block) else instead
            sentences.append((f"suppose{aim} that ", *self._wording.conditions(conditions)))
        verb, *rest = series(sentences, ", and ")
        if is_next:
            page.pause()
        adverb = "Now" if is_next else "Also" if not previous and opener and opener.move is block.move else ""
        page.open(f"{adverb} {verb}" if adverb else str(verb).capitalize(), *rest, ".")

    def _announce_induction(self, following: Sequence[Line], is_first: bool) -> None:
        """`following` are the lines after the base case, of which the first is the step."""
        names = [name for step in following[:1] if step.move is Move.FIX for name in step.names]
        if not is_first and not self._page.in_mid_sentence:
            self._page.pause()
        self._page.open("We use induction", *((" on ", *self._wording.names(names[:1])) if names else ()), ".")

    def _inductive_step(self, block: Line) -> None:
        _, names, conditions = self._scope(block)
        fixed, hypothesis = self._wording.introduced(names, conditions)
        self._page.write("For the step, fix ", *fixed, " and suppose that")
        self._page.formulas(self._context, hypothesis)

    def _close(self, line: Line, following: Line) -> None:
        """Tell the reader that what was fixed or supposed is no longer so."""
        page = self._page
        if line.move not in _BLOCKS or _is_one_sentence(line):
            return
        nested = [block for block in _last_blocks(line) if not _is_one_sentence(block)]
        conditioned = [name for one in nested if has_means(one.body, self._definitions) for name in one.names]
        claims = self._claims_in(line) if is_proved(line) and self._claims[1:] else []
        claims = [k for k in claims if following.move not in ASSERTIONS or k not in self._claims_in(following)]
        if len(claims) == 1 and self._called(claims[0]) and self._is_within_claim(line, claims[0]):
            page.write(f"This proves {self._called(claims[0])}.")
        elif samples := [name for name in conditioned if name in self._samples]:
            page.write("This holds for every value of ", *self._wording.names(samples), ".")
            if following.move in ASSERTIONS:
                return
        elif line.move is Move.SUPPOSE and following.move is not Move.SUPPOSE and not _ends_in_contradiction(line):
            case = self._wording.conditions(self._scope(line)[2], that=False)
            page.write(
                *(
                    ("This settles the case ", *case, ".")
                    if len(case) == 1 and len(plain(case)) <= _BRIEF
                    else ("This settles that case.",)
                )
            )
        if not _ends_in_contradiction(line):
            page.pause()

    def _called(self, position: int) -> str:
        """A claim among several, by the letter that the statement gives it or else by its place, if that is early."""
        if is_lettered(self._context, self._result):
            return f"claim\N{NO-BREAK SPACE}({ascii_lowercase[position]})"
        return f"the {_ORDINALS[position]} claim" if position < len(_ORDINALS) else ""

    def _cases(self, cases: Line, outer: str) -> None:
        page = self._page
        if _say_the_same(cases) and not any(line.number in self._reasons.numbers for line in cases.walk()):
            one, other = (self._wording.math(read(case.formulas[0])) for case in cases.body)
            self._assertion(cases.body[0].body[0], ("Whether ", one, " or ", other, ","))
            return
        for k, case in enumerate(cases.body, 1):
            page.pause()
            conditions = self._wording.conditions(list(map(read, case.formulas)), that=False)
            page.write(Emphasis(f"Case {outer}{k}:"), " ", *conditions, ".")
            self._block(case.body, f"{outer}{k}.", case)
            self._caveat(case)
        page.pause()
        if _verdict(cases) is Verdict.PROVED and len(cases.body) != 2:  # of two cases, that is plain to see
            whole = f"the whole of Case {outer[:-1]}" if outer else "every possibility"
            page.write(f"These cases cover {whole}.", argument=self._reasons.argument(cases, []))

    def _claims_in(self, line: Line) -> list[int]:
        """The positions of the claims in which a line or a block ends."""
        gist = self._definitions.gist
        stated = {gist(part) for node in stated_by(_last_line(line)) for part in parts(node)}
        return [k for k, claim in enumerate(self._claims) if stated.issuperset(map(gist, parts(claim)))]

    def _is_within_claim(self, block: Line, position: int) -> bool:
        """Whether the block supposes nothing but what that claim does, so that it is more than one case of it."""
        own = set(tree.walk(self._claims[position]))
        supposed = (read(text) for one in _last_blocks(block) if one.move is Move.SUPPOSE for text in one.formulas)
        return all(part in own for node in supposed for part in tree.conjuncts(node))

    def _conclude(self, lines: Sequence[Line], argument: tuple[Text, ...]) -> None:
        """End in the claim, unless the last line is that."""
        page, gist = self._page, self._definitions.gist
        stated = {gist(part) for line in lines_in(lines) for node in stated_by(line) for part in parts(node)}
        missing = [claim for claim in self._claims if not stated.issuperset(map(gist, parts(claim)))]
        missing = [claim for claim in missing if operator_of(claim) != "integrable" or not self._claims[1:]]
        last = _last_line(lines[-1])
        claimed = {gist(part) for claim in self._claims for part in parts(claim)}
        ends_in_claim = any(gist(part) in claimed for node in stated_by(last) for part in parts(node))
        is_long = len(plain(map(self._wording.displayed, missing))) > _RESTATED
        is_long |= any(isinstance(claim, tree.Connective) and claim.operator == "=>" for claim in missing)
        is_long |= bool(missing[1:]) and any(operator_of(claim) == "any" for claim in missing)  # words in a display
        if last.move is Move.SAY and not page.in_mid_sentence:
            return  # the author has had the last word
        if missing and ends_in_claim:  # these rest on earlier lines, or on none
            page.open(
                "The other claims are now immediate." if missing[1:] else "The remaining claim is now immediate.",
                argument=argument,
            )
        elif missing and not is_long:
            closing = Line(Move.HAVE, last.place, number=-1)
            lead = self._lead(closing, lines[-1], None, is_last=True) if lines[-1].move is Move.CASES else ()
            if lines[-1].move in _BLOCKS:
                self._close(lines[-1], replace(closing, move=Move.SUPPOSE))
            level, event = confidence(missing[0], self._wording)
            if level and not (missing[1:] or lead or page.in_mid_sentence):
                lead, missing = ("It follows that, ", *level), [event]
            if not page.in_mid_sentence:
                page.write(*lead or ("It follows that",))
            page.formulas(self._context, missing, argument)
        elif missing or not ends_in_claim:
            either = "In either case" if last.move is Move.CASES and len(last.body) == 2 else ""
            claims = "claims follow" if self._claims[1:] else "claim follows"
            page.open(f"{either} the {claims}." if either else f"The {claims}.", argument=argument)

    def _unproved(self, claim: Line) -> None:
        nodes = list(map(read, claim.formulas))
        is_open = _verdict(claim) is not Verdict.PROVED and self._result.role is not Role.ERRATUM
        if is_open and nodes and (self._page.blocks or self._claims[1:]):
            self._page.write("It remains to show that")
            rows = stacked(self._context, nodes)
            self._page.add(Display(tuple(replace(one, verdict=_verdict(claim)) for one in rows)))
        position = self._claims.index(nodes[0]) if self._claims[1:] and nodes[:1] and nodes[0] in self._claims else None
        self._caveat(claim, (position is not None and self._called(position)) or "the claim")

    def _caveat(self, line: Line, called: str = "the line") -> None:
        if line.finding and line.finding.verdict is not Verdict.PROVED:
            for block in caveat(line.finding, self._context, self._result, called):
                self._page.add(block)


def _unguarded(base: Node, given: Sequence[str]) -> Node:
    """A base case without its proviso that the range is not empty, if a hypothesis says so."""
    match base:
        case tree.Connective("=>", tree.Compare((tree.Number(low), high), ("<=",)), claim):
            for hypothesis in map(read, given):
                match hypothesis:
                    case tree.Compare((name, tree.Range(tree.Number(least), _)), ("in",)) if name == high:
                        return claim if low <= least else base
    return base


def _without_echo(step: Sequence[Line]) -> Sequence[Line]:
    """The lines of an inductive step, less the last if the chain above it has just said that."""
    is_echo = len(step) > 1 and is_proved(step[-1]) and stated_by(step[-1]) == stated_by(step[-2]) != []
    return step[:-1] if is_echo and not step[-1].by else step


def _may_generalise(line: Line) -> bool:
    """Whether it can rest on a name's being arbitrary. A calculation or a series only uses each value in turn."""
    return line.move is Move.HAVE and not any(operator_of(node) == "summable" for node in formulas_in([line]))


def _is_an_alternative(block: Line, previous: Line) -> bool:
    """Whether both are suppositions, and the later keeps nothing of the earlier."""
    if not previous.move is block.move is Move.SUPPOSE:
        return False
    old, new = ({part for text in one.formulas for part in tree.conjuncts(read(text))} for one in (previous, block))
    return old.isdisjoint(new)


def _say_the_same(cases: Line) -> bool:
    """Whether they are two proved cases, each with one relation for its condition, and the same one line."""
    if len(cases.body) != 2 or not is_proved(cases):
        return False
    for case in cases.body:
        is_a_relation = len(case.formulas) == 1 and isinstance(read(case.formulas[0]), tree.Compare)
        if not is_a_relation or [line.move for line in case.body] != [Move.HAVE] or FALSE in stated_by(case.body[0]):
            return False
    return len({(line.formulas, line.by, line.refers, line.text) for case in cases.body for line in case.body}) == 1


def _is_one_sentence(block: Line) -> bool:
    return len(block.body) == 1 and block.body[0].move in ASSERTIONS and not _ends_in_contradiction(block)


def _last_blocks(line: Line) -> Iterator[Line]:
    """The line if it is a block, the block that this ends in, and so on."""
    while line.move in _BLOCKS and line.body:
        yield line
        line = line.body[-1]


def _last_line(line: Line) -> Line:
    return [line, *(block.body[-1] for block in _last_blocks(line))][-1]


def _ends_in_contradiction(block: Line) -> bool:
    return block.move in _BLOCKS and any(stated_by(last)[-1:] == [FALSE] for last in block.body[-1:])


def _is_an_equation(node: Node, name: str) -> bool:
    match node:
        case tree.Compare((tree.Name(left), right), ("==",)):
            return left == name and name not in tree.free_names(right)
    return False


def _is_one_of(node: Node, names: Sequence[str]) -> bool:
    return isinstance(node, tree.Name) and node.name in names


def _verdict(line: Line) -> Verdict:
    return line.finding.verdict if line.finding else Verdict.PROVED
