"""The statement of a result, a setting or a definition: "Let ... Suppose that ... Then ..."."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from string import ascii_lowercase

from symslt.formula import Abbreviation, Node, read, tree
from symslt.formula.parts import indexed
from symslt.formula.typeset_boxes import row
from symslt.formula.vocabulary import HAS_LAW
from symslt.notes.context import NotesContext
from symslt.notes.model import Block, Display
from symslt.notes.page import Page, stacked
from symslt.notes.reasons import operator_of
from symslt.notes.sentences import sampled
from symslt.notes.text import Emphasis, Text, paragraphs, series
from symslt.proof.notions import Notion
from symslt.proof.report import Result, Role

_PREDICATES: tuple[str, ...] = ("all", "any", "almost", "bounded_above", "finite", "integrable", "summable", "tends")
_PREDICATES += ("measurable", "has_derivative", "has_gradient", "absolutely_continuous", HAS_LAW)


def statement(result: Result, context: NotesContext) -> tuple[Block, ...]:
    """A result with no claim is an import stated in words, by its docstring."""
    page = Page()
    if not result.claims:
        for paragraph in paragraphs(result.prose):
            page.write(*context.prose(paragraph))
            page.pause()
        return tuple(page.blocks)
    claims = [read(claim) for claim in result.claims]
    if result.role is Role.ERRATUM:
        page.write(Emphasis("Taken as printed:"))
    _premises(page, context, result.given, result.definitions, result.notions, claims)
    page.write("Then" if result.given or result.definitions else "We have")
    rows = stacked(context, claims)
    if len(rows) == len(claims) and 2 < len(rows) <= len(ascii_lowercase):
        labels = (rf"\text{{({letter})}}\quad " for letter in ascii_lowercase)
        rows = tuple(replace(one, math=row(label, one.math)) for one, label in zip(rows, labels, strict=False))
    page.add(Display(rows))
    return tuple(page.blocks)


def setting(notion: Notion, context: NotesContext) -> tuple[Block, ...]:
    page = Page()
    _premises(page, context, notion.given, notion.equations, notion.whole[:-1])
    return tuple(page.blocks)


def definition(notion: Notion, context: NotesContext) -> tuple[Block, ...]:
    """Its conditions; then each equation, and the words that stand for it."""
    page, wording = Page(), context.wording
    _premises(page, context, notion.given, (), notion.whole[:-1], list(map(read, notion.equations)))
    for is_worded, run in groupby(notion.symbols, lambda symbol: bool(symbol.words)):
        nodes = [read(symbol.equation) for symbol in run]
        if not is_worded:
            page.write("Define")
            page.formulas(context, list(map(equation, nodes)))
        if is_worded:
            for node in nodes:
                head, value = _head(node), _body(node)
                page.write("We say that ", *wording.statement(head), ", and write ", wording.math(head), ", if")
                page.formulas(context, tree.conjuncts(value))
    return tuple(page.blocks)


def _premises(
    page: Page,
    context: NotesContext,
    given: Sequence[str],
    equations: Sequence[str],
    notions: Sequence[Notion],
    claims: Sequence[Node] = (),
) -> None:
    """Hypotheses and names. What a definition or a setting has stated is only referred to."""
    wording, notions = context.wording, [notion for notion in notions if notion.as_stated in context.stated]
    settings = [notion for notion in notions if not notion.is_definition]
    assumed = [*dict.fromkeys(text for notion in settings for text in notion.given)]
    inherited = {one for notion in notions for one in notion.whole[:-1]}
    if outermost := [notion for notion in settings if notion not in inherited]:
        apart = ", with independent samples" if outermost[1:] and sampled([*map(read, assumed)])[1:] else ""
        page.write("Assume ", *series([context.recalled(notion) for notion in outermost]), f"{apart}.")
    own = [read(text) for text in given if text not in assumed]
    opening, hypotheses = wording.declarations(own, [*claims, *map(read, equations)], [*map(read, assumed)])
    if opening:
        page.write(*opening)
    # A property in words needs no introduction.
    recalled = [one for one in notions if one.is_definition and one not in inherited]
    recalled = [one for one in recalled if not all(symbol.words for symbol in one.symbols)]
    definitions = [read(text) for text in equations if not any(text in notion.equations for notion in notions)]
    symbols = {symbol.name for notion in recalled for one in notion.whole for symbol in one.symbols}
    defined = symbols | {Abbreviation.of(node).name for node in definitions}
    later = [node for node in hypotheses if defined.intersection(tree.free_names(node))]
    if earlier := [node for node in hypotheses if node not in later]:
        page.write("Suppose that ", *wording.conditions(earlier), ".")
    phrases: list[Text] = []
    for notion in recalled:
        heads = series([(wording.math(_head(read(text))),) for text in notion.equations])
        phrases.append((*heads, " as in " if phrases else " be as in ", *context.recalled(notion)))
    recollection = ("Let ", *series(phrases, ", and "), ".") if phrases else ()
    comes_first = any(symbols.intersection(tree.free_names(node)) for node in definitions)
    if recollection and comes_first:
        page.write(*recollection)
    if definitions:
        page.write("Write")
        page.formulas(context, list(map(equation, definitions)))
    if recollection and not comes_first:
        page.write(*recollection)
    if later:
        page.write("Suppose also that " if earlier else "Suppose that ", *wording.conditions(later), ".")


def _body(written: Node) -> Node:
    value = Abbreviation.of(written).value
    return value.body if isinstance(value, tree.Lambda) else value


def _head(written: Node) -> Node:
    return next(node for node in tree.walk(written) if isinstance(node, tree.Compare)).operands[0]


def equation(written: Node) -> Node:
    """A definition as a formula in which the first equals sign binds loosest, as it is meant to."""
    head, value = _head(written), Abbreviation.of(written).value
    match head, value:
        case tree.Call(), tree.Lambda(_, body):
            value = body
        case tree.Index(), _:
            for _index in indexed(head)[1]:
                assert isinstance(value, tree.Lambda)
                value = value.body
        case _, tree.Binder("[]", term, (tree.ForClause(i, tree.Name("Ints"), None, None),) as clauses):
            return tree.Binder("all", tree.Compare((tree.Index(head, tree.Name(i)), term), ("==",)), clauses)
    if isinstance(value, tree.Compare | tree.Connective | tree.Not) or operator_of(value) in _PREDICATES:
        return tree.Connective("<=>", head, value)
    return tree.Compare((head, value), ("==",))
