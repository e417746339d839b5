"""The conclusion of a theorem: "Then, with probability at least 1 - delta, ..."."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from string import ascii_lowercase

from symslt.formula import Abbreviation, Node, tree
from symslt.formula.tree import Arithmetic, Binder, Call, Compare, Connective, Name, Number
from symslt.formula.typeset_boxes import row
from symslt.notes.context import NotesContext
from symslt.notes.hypotheses import has_caption
from symslt.notes.model import Display, Row
from symslt.notes.page import Page, fits_a_sentence, stacked
from symslt.notes.sentences import Wording, is_closed
from symslt.notes.shapes import core, member_of, names_in, operator_of, read
from symslt.notes.text import CrossReference, Text, series
from symslt.proof.notions import BUILT_IN
from symslt.proof.report import Result, Role


def conclude(page: Page, context: NotesContext, result: Result) -> None:
    claims = [read(claim) for claim in result.claims]
    numbers = _numbers(context, result)
    is_erratum = result.role is Role.ERRATUM  # its formula stays as the source has it
    split = [((), claim) if is_erratum else _split(claim, context.wording) for claim in claims]
    then = "Then" if result.given or result.definitions else ""
    free = () if is_erratum else context.wording.names(_unmentioned(result))
    every = (f"{then}, for all " if then else "For all ", *free, ",")
    if not any(proviso for proviso, _ in split):
        page.write(*(every if free else (then or "We have",)))
        page.add(Display(_rows(context, claims, numbers)))
        return
    may_depend = bool(free) and any(operator_of(claim) == "any" for claim in claims)  # what exists, on those names
    if may_depend:
        page.write(*every, " the following hold." if claims[1:] else "")
    elif claims[1:]:
        page.write(f"{then} the following hold." if then else "The following hold.")
    for k, (proviso, claim) in enumerate(split):
        first, *rest = proviso or ("we have",)
        first = str(first)
        is_inline = bool(claims[1:]) and k not in numbers and fits_a_sentence(context, [claim])
        if claims[1:]:
            page.pause()
            page.write(f"({ascii_lowercase[k % 26]})")
            if proviso or not is_inline:
                page.write(first.capitalize(), *rest)
        elif may_depend:
            page.write(first, *rest)
        else:
            page.write(f"{then}{_pause((first,))}{first}" if then and first != "if " else first.capitalize(), *rest)
        if is_inline:
            opening, *others = context.wording.statement(claim)
            if proviso[-1:] == (",",) and isinstance(core(claim), Compare) and not isinstance(opening, str):
                page.write("we have")
            page.write(opening.capitalize() if isinstance(opening, str) and not proviso else opening, *others, ".")
        else:
            page.add(Display(_rows(context, [claim], {0: numbers[k]} if k in numbers else {})))


def is_lettered(context: NotesContext, result: Result) -> bool:
    """Whether `conclude` calls the claims (a), (b) and so on, each with a letter of its own."""
    claims = [read(claim) for claim in result.claims]
    if not 1 < len(claims) <= len(ascii_lowercase):
        return False
    if result.role is not Role.ERRATUM and any(_split(claim, context.wording)[0] for claim in claims):
        return True
    return 2 < len(claims) == len(_rows(context, claims, _numbers(context, result)))


def confidence(claim: Node, wording: Wording) -> tuple[Text, Node]:
    """For `P(A) >= 1 - delta`, the words "with probability at least 1 - delta," and A. Else no words, and the claim."""
    match claim:
        case Compare((Call(Name("P"), (event,)), Arithmetic("-", Number(1), _) as level), (">=",)):
            if not isinstance(event, tree.Given) and Name("P") not in tree.walk(level):
                return ("with probability at least ", wording.math(level), ","), event
    return (), claim


def _numbers(context: NotesContext, result: Result) -> dict[int, CrossReference]:
    """The equation number of each caption, by the position of its last claim."""
    numbers = {}
    for caption in result.captions:
        members = [k for k, claim in enumerate(result.claims) if has_caption(read(claim), caption)]
        if members and caption.label in context.labels:
            numbers[members[-1]] = context.labels[caption.label]
    return numbers


def _rows(context: NotesContext, claims: Sequence[Node], numbers: dict[int, CrossReference]) -> tuple[Row, ...]:
    rows = stacked(context, claims, side_by_side=set(numbers) <= {len(claims) - 1})
    if len(rows) < len(claims):
        return (*rows[:-1], replace(rows[-1], number=numbers.get(len(claims) - 1)))
    if 2 < len(rows) <= len(ascii_lowercase):
        letters = (rf"\text{{({letter})}}\quad " for letter in ascii_lowercase)
        rows = tuple(replace(one, math=row(letter, one.math)) for one, letter in zip(rows, letters, strict=False))
    return tuple(replace(one, number=numbers.get(k)) for k, one in enumerate(rows))


def _split(claim: Node, wording: Wording) -> tuple[Text, Node]:
    """The words that lead into a claim's display, and the formula that is left for it."""
    match claim:
        case Binder("any", inner, clauses) if not member_of(claim):
            return (*wording.existence(clauses), " such that"), inner
        case Connective("=>", condition, inner):
            proviso, rest = _split(inner, wording)
            supposed = wording.conditions(tree.conjuncts(condition), that=False)
            if any(isinstance(part, Connective) and part.operator == "=>" for part in tree.walk(condition)):
                supposed = wording.enclosed(condition)
            return ("if ", *supposed, ", then", *((_pause(proviso), *proviso) if proviso else ())), rest
        case Binder("all", inner, clauses):
            proviso, rest = _split(inner, wording)
            if proviso or not is_closed(claim):
                return series([("for all ", *wording.ranges(clauses), ","), *filter(None, [proviso])], " "), rest
    return confidence(claim, wording)


def _pause(proviso: Text) -> str:
    """What stands between "then" and these words."""
    return " " if str(proviso[0]).startswith("there ") else ", "


def _unmentioned(result: Result) -> list[str]:
    """The numbers in the claims of which the hypotheses and the definitions say nothing."""
    claims = list(map(read, result.claims))
    definitions = [Abbreviation.of(read(text)) for text in result.definitions]
    known = names_in([*map(read, result.given), *(one.value for one in definitions)])
    known |= {*BUILT_IN, *(one.name for one in definitions)}
    operands = {
        part
        for claim in claims
        for node in tree.walk(claim)
        if isinstance(node, Arithmetic)
        for part in (node.left, node.right)
    }
    free = dict.fromkeys(name for claim in claims for name in tree.free_names(claim))
    return [name for name in free if name not in known and Name(name) in operands]
