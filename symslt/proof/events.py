"""Blocks that argue on an event, as in "suppose that the sample is good": their lines are about one outcome.

A condition with a random variable could also mean that it holds at every outcome. Only that reading says anything
about a mean, so it is the one taken where a line of the block is about means alone.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

from symslt.formula import InputError
from symslt.kernel.terms import Term, subterms
from symslt.proof.frame import Frame
from symslt.proof.report import Move
from symslt.proof.script import Item


def outcomes_held(blocks: Sequence[Item], frame: Frame) -> frozenset[Term]:
    """The outcomes that one block, or a run of cases, holds fixed. There are none if a condition is not random."""
    sources = {source.variable: source.law for source in frame.scope.sources.values()}
    if not sources or not any(block.formulas for block in blocks):
        return frozenset()
    anywhere = frame.holding(frozenset(sources))
    held: set[Term] = set()
    for block in blocks:
        opening = anywhere.introducing(block.formulas, block.written_within())
        random = opening.condition.variables & {source.variable for source in opening.frame.scope.sources.values()}
        if not random:
            return frozenset()
        held |= random
        for line in _lines(block.body, opening.frame) if len(blocks) == 1 else ():
            means = (term for term in subterms([line]) if term.op in ("E", "integrable", "independent"))
            if line.variables.isdisjoint(sources) and any(mean.args[0] in sources.values() for mean in means):
                return frozenset()
    return frozenset(held) - frame.held


def _lines(items: Sequence[Item], frame: Frame) -> Iterator[Term]:
    """The terms of all the lines that can be read without checking any."""
    for item in items:
        with suppress(InputError):  # reported when the line is checked
            if item.move is Move.DEFINE:
                frame = frame.defining(item.formulas)
            elif item.move in (Move.CHOOSE, Move.TUNE):
                frame = frame.introducing(item.formulas).frame
            elif item.move in (Move.FIX, Move.INDUCT):
                yield from _lines(item.body, frame.introducing(item.formulas, item.written_within()).frame)
            else:
                yield from (frame.meaning(formula, None).term for formula in item.formulas)
                yield from _lines(item.body, frame)
