"""A formula of the document as links: two sides, the relation between them, and what the claim is subject to."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from symslt.document.equations import subjects
from symslt.document.expansion import RUNAWAY
from symslt.document.parts import Math
from symslt.formula import FormulaError, tree
from symslt.formula.latex import logic, spelling
from symslt.formula.latex.ellipsis import DOTS
from symslt.formula.latex.items import LETTER, TEXT, UNCLOSED, Items, LatexItem, has, split, within
from symslt.formula.latex.layout import lay_out
from symslt.formula.latex.readings import Reading, Usage, every_reading
from symslt.formula.latex.statements import LatexStatement
from symslt.formula.size import MAX_LENGTH, checked_size
from symslt.formula.tree import Node


@dataclass(frozen=True)
class Link:
    left: Items
    sign: LatexItem
    right: Items
    conditions: tuple[Node, ...] = ()  # beside it, or before an arrow that leads to it
    concluded: bool = False  # an arrow leads to it
    qualified: bool = False  # something that was not read may limit it
    first: bool = False  # of its chain
    chained: bool = False  # its display has other links
    bound: frozenset[str] = frozenset()  # the symbols that a condition beside it introduces
    continues: bool = False  # its premise or its left side comes from the formula before

    def readings(self, usage: Usage) -> tuple[tuple[Node, ...], str]:
        """Each reading, and the question on which they part. Raises `FormulaError`."""
        if not (self.left and self.right):
            raise FormulaError(f"one side of this {self.sign.head} is missing")
        left, right = (self.right, self.left) if self.sign.head == "=:" else (self.left, self.right)
        items = [*left, self.sign, *right]
        found, doubt = every_reading(partial(logic.relation, items), usage, in_document=True)
        for node in map(checked_size, found):
            if isinstance(node, tree.Compare) and DOTS in node.operands:
                raise FormulaError("a side is left out")
        return tuple(found), doubt.question if doubt else ""


def laid_out(math: Math) -> Items:
    """Raises `FormulaError`."""
    if len(math.tokens) > MAX_LENGTH:
        raise FormulaError(f"a formula may have at most {MAX_LENGTH:,} tokens")
    if runaway := next((token for token in math.tokens if token.text.endswith(RUNAWAY)), None):
        raise FormulaError(f"the macro {runaway.text}")
    return lay_out(math.tokens)


def certain(items: Items, usage: Usage) -> list[Node] | None:
    """The conditions that the items state, if they can be read in just one way."""
    with suppress(FormulaError):
        found, doubt = every_reading(lambda reading: tuple(logic.conditions(items, reading)), usage, in_document=True)
        if not doubt:
            return list(map(checked_size, found[0]))
    return None


def links(found: Sequence[LatexStatement], usage: Usage, carried: Items, premise: Sequence[Node]) -> Iterator[Link]:
    """`carried` is the last side of the display before, and `premise` all that it said, for a leading sign or arrow."""
    shared = [items for statement in found for items in (*statement.conditions, *statement.asides)]
    bound = frozenset(name for items in shared for name in _introduced(items, usage))
    bound = bound.union(*(_quantified(statement.remarks) for statement in found))
    for k, statement in enumerate(found):
        following = found[k + 1] if found[k + 1 :] else LatexStatement()
        own = [*statement.conditions, *statement.asides]
        stated = [certain(items, usage) for items in own]
        if statement.arrow in ("=>", "<=>"):
            stated.append(_all_said(found[k - 1], usage) if k else list(premise) if premise else None)
        if following.arrow == "if":
            stated.append(_all_said(following, usage))
        sides, signs = split(statement.items, spelling.ANY_RELATION)
        is_premise = statement.arrow == "if" or (following.arrow in ("=>", "<=>") and not statement.arrow)
        if is_premise and len(signs) == 1:
            continue
        garbled = has(statement.items, [r"\exists", r"\nexists", "or", "not", ":", UNCLOSED, TEXT, ")", "]", r"\}"])
        qualified = garbled or is_premise or bool(statement.remarks) or None in stated or len(shared) > len(own)
        conditions = tuple(node for nodes in stated for node in nodes or ())
        concluded = statement.arrow in ("=>", "<=>") or following.arrow == "if"
        is_carried = k == 0 and not sides[0]
        sides[0] = carried if is_carried else sides[0]
        chained = bool(signs[1:] or found[1:])
        for j, sign in enumerate(signs):
            continues = (is_carried and j == 0) or (k == 0 and concluded and following.arrow != "if")
            yield Link(
                sides[j], sign, sides[j + 1], conditions, concluded, qualified, j == 0, chained, bound, continues
            )
        if statement.arrow == "<=>" and k and (converse := _all_said(statement, usage)):
            yield from _converse(found[k - 1], converse, qualified)


def lone_symbols(items: Items, usage: Usage) -> set[str]:
    """The symbols in a list such as `x, y_1`, or the function in `f(x)` or `f: A \\to B`."""
    names: set[str] = set()
    for piece in split(split(items, [":"])[0][0], [","])[0]:
        piece = piece[:-1] if has(piece[-1:], ["("]) else piece
        if logic.is_symbol(piece):
            with suppress(FormulaError):
                names |= subjects(logic.formula(piece, Reading(usage, in_document=True))) or {piece[0].text}
    return names


def _introduced(condition: Items, usage: Usage) -> set[str]:
    nodes = certain(condition, usage)
    if nodes is None:
        return {item.text for item in condition if item.head == LETTER}
    return lone_symbols(condition, usage).union(*map(subjects, nodes))


def _quantified(remarks: Items) -> set[str]:
    """The letters that words such as "for every even k", which were not understood, may introduce."""
    items = list(within(remarks))
    words = " ".join(item.text or item.head for item in items)
    if not re.search(r"\b(for|forall|all|any|every|each|arbitrary|if|when|whenever)\b", words, re.I):
        return set()
    return {item.text for item in items if item.head == LETTER}


def _converse(before: LatexStatement, conditions: list[Node], qualified: bool) -> Iterator[Link]:
    """An equivalence claims the way back too."""
    sides, signs = split(before.items, spelling.ANY_RELATION)
    if len(signs) == 1:
        yield Link(sides[0], signs[0], sides[1], tuple(conditions), concluded=True, qualified=qualified)


def _all_said(statement: LatexStatement, usage: Usage) -> list[Node] | None:
    parts = [certain(items, usage) for items in (statement.items, *statement.conditions, *statement.asides)]
    return None if None in parts or not parts[0] else [node for nodes in parts for node in nodes or ()]
