"""The words of a defined property, as in "X is $\\sigma$-sub-Gaussian", filled in with the arguments of a use."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from symslt.formula import Abbreviation, Node, read, tree
from symslt.formula.text import Level
from symslt.formula.typeset_boxes import Box
from symslt.notes.text import Span, Text, mathematics, prose
from symslt.proof.notions import DefinedName


@dataclass(frozen=True)
class Phrase:
    words: str
    parameters: tuple[str, ...]

    @staticmethod
    def of(symbol: DefinedName) -> Phrase:
        value = Abbreviation.of(read(symbol.equation)).value
        return Phrase(symbol.words, value.parameters if isinstance(value, tree.Lambda) else ())

    def filled(self, arguments: Sequence[Node], math: Callable[[Node, Level], Box]) -> Text:
        """`math` typesets an argument. One between dollar signs is part of a larger symbol, and may get brackets."""
        values = {f"{{{name}}}": value for name, value in zip(self.parameters, arguments, strict=False)}
        slot = re.compile(f"({'|'.join(map(re.escape, values)) or '(?!)'})")

        def spans(span: Span) -> Iterator[Span]:
            if isinstance(span, Box):
                yield mathematics(slot.sub(lambda found: f"{{{math(values[found[0]], Level.PRODUCT)}}}", str(span)))
            elif isinstance(span, str):
                yield from (
                    math(values[part], Level.SUM) if part in values else part for part in slot.split(span) if part
                )
            else:
                yield span

        return tuple(part for span in prose(self.words) for part in spans(span))
