"""The statement of a result: "Let ... Suppose that ... Then ..."."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from string import ascii_lowercase

from symslt.formula import Definition, Node, read, tree
from symslt.formula.parts import indexed
from symslt.formula.typeset_boxes import row
from symslt.notes.context import Context
from symslt.notes.model import Block, Display
from symslt.notes.page import Page, stacked
from symslt.notes.reasons import operator_of
from symslt.notes.text import Emphasis, paragraphs, series
from symslt.proof.report import Result, Role

_PREDICATES = ("all", "any", "almost", "bounded_above", "finite", "integrable", "summable", "tends")
_WORTH_RECALLING = 4  # definitions; fewer are quicker to read again than to look up


def statement(result: Result, context: Context, before: Sequence[Result] = ()) -> tuple[Block, ...]:
    """A result with no claim is an import stated in words, by its docstring. `before` are those of its chapter."""
    page, wording = Page(), context.wording
    if not result.claims:
        for paragraph in paragraphs(result.prose):
            page.write(*context.prose(paragraph))
            page.pause()
        return tuple(page.blocks)
    definitions = [read(written) for written in result.definitions]
    defined = {Definition.of(written).name for written in definitions}
    claims = [read(claim) for claim in result.claims]
    opening, hypotheses = wording.declarations([read(hypothesis) for hypothesis in result.given], claims)
    later = [node for node in hypotheses if defined.intersection(tree.free_names(node))]
    if result.role is Role.ERRATUM:
        page.write(Emphasis("Taken as printed:"))
    page.write(*opening)
    if earlier := [node for node in hypotheses if node not in later]:
        page.write("Suppose that ", *wording.conditions(earlier), ".")
    source, kept = max(((one.id, _shared(result, one)) for one in before), key=lambda x: len(x[1]), default=("", []))
    if len(kept) >= _WORTH_RECALLING:
        heads = series([(wording.math(_head(node)),) for node in kept])
        page.write("Let ", *heads, " be as in ", *context.mention(source), ".")
        definitions = [node for node in definitions if node not in kept]
    if definitions:
        page.write("Write")
        page.formulas(context, list(map(equation, definitions)))
    if later:
        page.write("Suppose also that " if earlier else "Suppose that ", *wording.conditions(later), ".")
    page.write("Then" if result.given or defined else "We have")
    rows = stacked(context, claims)
    if len(rows) == len(claims) and 2 < len(rows) <= len(ascii_lowercase):
        labels = (rf"\text{{({letter})}}\quad " for letter in ascii_lowercase)
        rows = tuple(replace(one, math=row(label, one.math)) for one, label in zip(rows, labels, strict=False))
    page.add(Display(rows))
    return tuple(page.blocks)


def _shared(result: Result, other: Result) -> list[Node]:
    """The definitions that the two have in common, with all that these rest on."""
    differing = set(map(read, result.definitions)) ^ set(map(read, other.definitions))
    changed, shared = {Definition.of(node).name for node in differing}, []
    for node in map(read, result.definitions):
        if changed.isdisjoint(tree.free_names(node)):
            shared.append(node)
        else:
            changed.add(Definition.of(node).name)
    return shared


def _head(written: Node) -> Node:
    return next(node for node in tree.walk(written) if isinstance(node, tree.Compare)).operands[0]


def equation(written: Node) -> Node:
    """A definition as a formula in which the first equals sign binds loosest, as it is meant to."""
    head, value = _head(written), Definition.of(written).value
    match head, value:
        case tree.Call(), tree.Lambda(_, body):
            value = body
        case tree.Index(), _:
            for _index in indexed(head)[1]:
                assert isinstance(value, tree.Lambda)
                value = value.body
        case _, tree.Binder("[]", term, (tree.Clause(i, tree.Name("Ints"), None, None),) as clauses):
            return tree.Binder("all", tree.Compare((tree.Index(head, tree.Name(i)), term), ("==",)), clauses)
    if isinstance(value, tree.Compare | tree.Connective | tree.Not) or operator_of(value) in _PREDICATES:
        return tree.Connective("<=>", head, value)
    return tree.Compare((head, value), ("==",))
