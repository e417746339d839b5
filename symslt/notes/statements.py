"""The statement of a result, a setting or a definition: "Let ... Suppose that ... Then ..."."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from symslt.formula import Abbreviation, Node, tree
from symslt.formula.parts import declaration, indexed
from symslt.formula.vocabulary import HAS_LAW
from symslt.notes.claims import conclude
from symslt.notes.context import NotesContext
from symslt.notes.hypotheses import has_caption, suppose
from symslt.notes.model import Block
from symslt.notes.page import Page
from symslt.notes.sentences import sampled
from symslt.notes.shapes import formulas_in, names_in, operator_of, read
from symslt.notes.spare_symbols import AND_WRITE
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
    if result.role is Role.ERRATUM:
        page.write(Emphasis("The claim." if result.printed else "As printed."))
    claims = list(map(read, result.claims))
    _premises(page, context, result, result.definitions, result.notions, claims, formulas_in(result.lines))
    conclude(page, context, result)
    return tuple(page.blocks)


def setting(notion: Notion, context: NotesContext) -> tuple[Block, ...]:
    page = Page()
    _premises(page, context, notion, notion.equations, notion.whole[:-1])
    return tuple(page.blocks)


def definition(notion: Notion, context: NotesContext) -> tuple[Block, ...]:
    """Its conditions; then each equation, and the words that stand for it."""
    page, wording = Page(), context.wording
    _premises(page, context, notion, (), notion.whole[:-1], list(map(read, notion.equations)))
    for is_worded, run in groupby(notion.symbols, lambda symbol: bool(symbol.words)):
        nodes = [read(symbol.equation) for symbol in run]
        if not is_worded:
            define(page, context, nodes, "Define")
        if is_worded:
            for node in nodes:
                head, value = _head(node), _body(node)
                symbol = () if isinstance(head, tree.Name) else (AND_WRITE, wording.math(head), ",")
                if notion.symbols[2:]:
                    page.pause()
                page.write("We say that ", *wording.statement(head), *symbol, " if")
                page.formulas(context, tree.conjuncts(value))
    return tuple(page.blocks)


def define(page: Page, context: NotesContext, written: Sequence[Node], verb: str) -> None:
    """Sentences that define some names. A property with logic in it is put into words."""
    for is_logical, run in groupby(map(equation, written), _is_logical):
        if not is_logical:
            page.open(verb)
            page.formulas(context, list(run))
            continue
        properties = list(run)
        for node in properties:
            head, body = tree.children(node)
            if properties[2:]:  # so many would make a wall of text
                page.pause()
            if r"\text{" in str(context.wording.math(head)):  # its notation is a sentence
                page.open("Say that ", context.wording.math(head), " if")
            elif isinstance(head, tree.Name):
                page.open("Say that ", context.wording.math(head), " holds if")
            else:
                page.open("Let ", context.wording.math(head), " mean that")
            page.formulas(context, [body])


def properties_in(equations: Iterable[str]) -> list[str]:
    """The names that these define as true or false."""
    return [Abbreviation.of(read(text)).name for text in equations if _is_logical(equation(read(text)))]


def _is_logical(definition: Node) -> bool:
    return isinstance(definition, tree.Connective) and definition.operator == "<=>"


def _premises(
    page: Page,
    context: NotesContext,
    stated: Result | Notion,
    equations: Sequence[str],
    notions: Sequence[Notion],
    claims: Sequence[Node] = (),
    proof: Sequence[Node] = (),
) -> None:
    """Hypotheses and names. What a definition or a setting has stated is only referred to."""
    wording, notions = context.wording, [notion for notion in notions if notion.as_stated in context.stated]
    settings = [notion for notion in notions if not notion.is_definition]
    assumed = [*dict.fromkeys(text for notion in settings for text in notion.given)]
    inherited = {one for notion in notions for one in notion.whole[:-1]}
    if outermost := [notion for notion in settings if notion not in inherited]:
        apart = ", with independent samples" if outermost[1:] and sampled([*map(read, assumed)])[1:] else ""
        page.write("Assume ", *series([context.recalled(notion) for notion in outermost]), f"{apart}.")
    own = [read(text) for text in stated.given if text not in assumed]
    captioned = [
        node for node in own if not declaration(node)[0] and any(has_caption(node, one) for one in stated.captions)
    ]
    formulas = [*captioned, *claims, *map(read, equations)]
    opening, hypotheses = wording.declarations(
        [node for node in own if node not in captioned], formulas, [*map(read, assumed)]
    )
    hypotheses += captioned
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
        suppose(page, context, earlier, stated.captions, also=False)
    phrases: list[Text] = []
    used = names_in([*own, *definitions, *claims])
    for notion in recalled:
        # Only the names that the statement uses or, failing that, its proof.
        wanted = used if not used.isdisjoint(symbol.name for symbol in notion.symbols) else names_in(proof)
        terms = [one for one in notion.symbols if not one.words and not re.search(r"\\text\{|<", one.notation)]
        shown = [symbol for symbol in terms if symbol.name in wanted] or terms or notion.symbols
        heads = series([(wording.math(_head(read(symbol.equation))),) for symbol in shown])
        if not any(symbol.name in wanted for symbol in terms) and len(terms) < len(notion.symbols):
            heads = ("the terms",)
        phrases.append((*heads, " as in " if phrases else " be as in ", *context.recalled(notion)))
    recollection = ("Let ", *series(phrases, ", and "), ".") if phrases else ()
    comes_first = any(symbols.intersection(tree.free_names(node)) for node in definitions)
    if recollection and comes_first:
        page.write(*recollection)
    if definitions:
        define(page, context, definitions, "Write")
    if recollection and not comes_first:
        page.write(*recollection)
    if later:
        suppose(page, context, later, stated.captions, also=bool(earlier))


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
