"""The size of a range as a reader writes it: `n` for `card(1..n)`, where the hypotheses make the two equal."""

from __future__ import annotations

from collections.abc import Collection

from symslt.formula import Abbreviation, Node, tree
from symslt.formula.tree import Call, Compare, Name, Number, Range
from symslt.notes.shapes import formulas_in, lines_in, read
from symslt.proof.report import Move, Result


def naturals_of(result: Result) -> frozenset[str]:
    """The names that its hypotheses make integers of at least 0, and that its claims and proof never bind anew."""
    integers: set[Node] = set()
    signed: set[Node] = set()
    for node in (part for text in result.given for part in tree.conjuncts(read(text))):
        match node:
            case Call(Name("integer"), names):
                integers.update(names)
            case Compare((name, Number(low)), (">=" | ">",)) | Compare((Number(low), name), ("<=" | "<",)) if low >= 0:
                signed.add(name)
            case Compare((name, Range(Number(low), _)), ("in",)) if low >= 0:
                integers.add(name)
                signed.add(name)
    local = [line for line in lines_in(result.lines) if line.move is Move.DEFINE]
    values = (Abbreviation.of(node).value for node in formulas_in(local))
    formulas = [*map(read, result.claims), *values, *formulas_in(result.lines)]
    bound = {name for formula in formulas for node in tree.walk(formula) for name in tree.bound_names(node)}
    bound |= {name for line in lines_in(result.lines) for name in line.names}
    return frozenset(name.name for name in integers & signed if isinstance(name, Name)) - bound


def counted(node: Node, naturals: Collection[str]) -> Node:
    """With those sizes worked out, except in a relation that would then say nothing, as `n == n` does."""
    match node:
        case Call(Name("card"), (Range(Number(1), Name(name) as high),)) if name in naturals:
            return high
        case Call(Name("card"), (Range(Number(1), Number(value) as high),)) if value >= 0 and value.denominator == 1:
            return high
    shorter = tree.map_children(node, lambda child: counted(child, naturals))
    if isinstance(shorter, Compare) and len(set(shorter.operands)) < len(shorter.operands):
        return node
    return shorter
