"""The statement of a result: "Let ... Suppose that ... Then ..."."""

from __future__ import annotations

from symslt.formula import Definition, read, tree
from symslt.notes.context import Context
from symslt.notes.model import Block
from symslt.notes.page import Page
from symslt.notes.text import paragraphs
from symslt.proof.report import Result


def statement(result: Result, context: Context) -> tuple[Block, ...]:
    """A result with no claim is an import stated in words, by its docstring."""
    page, wording = Page(), context.wording
    if not result.claims:
        for paragraph in paragraphs(result.prose):
            page.write(*context.prose(paragraph))
            page.pause()
        return tuple(page.blocks)
    definitions = [read(equation) for equation in result.definitions]
    defined = {Definition.of(equation).name for equation in definitions}
    claims = [read(claim) for claim in result.claims]
    opening, hypotheses = wording.declarations([read(hypothesis) for hypothesis in result.given], claims)
    later = [node for node in hypotheses if defined.intersection(tree.free_names(node))]
    page.write(*opening)
    if earlier := [node for node in hypotheses if node not in later]:
        page.write("Suppose that ", *wording.conditions(earlier), ".")
    if definitions:
        page.write("Write")
        page.formulas(context, definitions)
    if later:
        page.write("Suppose also that " if earlier else "Suppose that ", *wording.conditions(later), ".")
    page.write("Then" if page.blocks else "We have")
    page.formulas(context, claims, inline=False)
    return tuple(page.blocks)
