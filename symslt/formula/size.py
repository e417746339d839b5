"""How large a formula may be. Within these limits, no reader or printer runs out of time or of stack."""

from __future__ import annotations

from itertools import islice

from symslt.formula import tree
from symslt.formula.errors import FormulaError
from symslt.formula.tree import Node

MAX_LENGTH = 20_000
MAX_DEPTH = 150
MAX_WIDTH = 200
MAX_DIGITS = 4_000
MAX_PARTS = 2 * MAX_LENGTH  # some notation, such as a cube root, is read with a part repeated

TOO_LONG = f"a formula may have at most {MAX_LENGTH:,} characters"
TOO_DEEP = f"a formula may nest at most {MAX_DEPTH} operations deep, and each term of a sum counts as one"
TOO_WIDE = f"a list of arguments, members, relations or clauses may have at most {MAX_WIDTH} entries"


def checked_size(node: Node) -> Node:
    """Raises `FormulaError` for a tree that is too large, too deep or too wide."""
    parts = list(islice(tree.walk(node), MAX_PARTS + 1))
    if len(parts) > MAX_PARTS:
        raise FormulaError(f"a formula may have at most {MAX_PARTS:,} parts when it is written out", node.span)
    if tree.depth(node) > MAX_DEPTH:
        raise FormulaError(TOO_DEEP, node.span)
    for part in parts:
        if any(isinstance(entries, tuple) and len(entries) > MAX_WIDTH for entries in vars(part).values()):
            raise FormulaError(TOO_WIDE, part.span)
    return node
