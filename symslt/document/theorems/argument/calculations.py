"""A formula of a proof as the calculations that it holds, each link with the reasons that stand beside it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from symslt.document.theorems.english.formulas import Parsed, WrittenFormula
from symslt.document.typeset import to_latex
from symslt.formula import FormulaError, Node, Place, tree
from symslt.formula.latex import logic, spelling, terms
from symslt.formula.latex.items import Items, LatexItem, has, split, within
from symslt.formula.latex.readings import Reading
from symslt.formula.latex.statements import LatexStatement
from symslt.formula.latex.tokens import spelt

CHAINING = ("==", "<", "<=", ">", ">=")

_NOTE = re.compile(r"\\(?:overset|stackrel|underset|tag\*?|text)\{[^{}]*?\(?\b([a-z]{1,4}|[0-9])\b\)?[^{}a-z]*\}")
_POINTER = re.compile(r"\\(label|eqref|ref|cref|Cref)\{([^{}]*)\}")
_FOR_ALL = re.compile(r"\\forall|for (all|every|any|each)")
_LIMITING = re.compile(r"\b(if|when|for|w\.p|w\.h\.p|probability|up to|on the event|a\.s)\b")


@dataclass(eq=False)
class Relation:
    """One relation sign with its two sides."""

    key: tuple[str, int]  # the file, and the place of the sign in it
    place: Place
    latex: str
    sign: str
    statement: Node | None  # None if it was not read
    doubt: str = ""
    words: str = ""  # the source of its row, or of what the text says of it
    tags: set[str] = field(default_factory=set)  # its labels, and the letter of a legend such as "(a)"
    references: list[str] = field(default_factory=list)
    is_limited: bool = False  # words beside it, which were not understood, may say when it holds


@dataclass
class Calculation:
    relations: list[Relation]
    conditions: list[Node]  # beside it, as in `\\quad \\forall t > 0`
    is_general: bool = False  # those say "for all"


def calculations(formula: WrittenFormula, carried: Items) -> Iterator[Calculation]:
    """`carried` is the last side of the display before, for one that opens with a sign."""
    for k, statement in enumerate(formula.statements):
        sides, signs = split(statement.items, spelling.ANY_RELATION)
        if has(statement.items[:1], [r"\forall", r"\exists"]) or has(statement.items, ["or"]):
            whole = formula.glossary.parsed(partial(logic.formula, statement.items))
            relations = [_relation(formula, statement, sign, statement.items, whole) for sign in signs[-1:]]
        else:
            sides[0] = sides[0] or (carried if k == 0 else ())
            relations = [_link(formula, statement, *one) for one in zip(sides, signs, sides[1:], strict=False)]
        stated = [formula.glossary.parsed(partial(_conditions, one.items)) for one in statement.stated]
        for relation in relations:
            relation.is_limited |= not all(stated) or statement.arrow in ("<=>", "if")
        conditions = [part for one in stated if one for part in tree.conjuncts(one.value) if part != tree.Name("True")]
        if relations:
            yield Calculation(relations, conditions, bool(_FOR_ALL.search(spelt(formula.math.tokens))))


def last_side(formula: WrittenFormula) -> Items:
    return split(formula.statements[-1].items, spelling.ANY_RELATION)[0][-1] if formula.statements else ()


def _conditions(items: Items, reading: Reading) -> Node:
    return logic.conjoined(logic.conditions(items, reading) or [tree.Name("True")])


def _link(formula: WrittenFormula, statement: LatexStatement, left: Items, sign: LatexItem, right: Items) -> Relation:
    def parse(reading: Reading) -> Node:
        if not (left and right):
            raise FormulaError("a side is missing")
        if sign.head in CHAINING:  # with no reading of `E(X) < oo` as integrable, since the sides must stay
            return tree.Compare((terms.expression(left, reading), terms.expression(right, reading)), (sign.head,))
        first, second = (right, left) if sign.head == "=:" else (left, right)
        return logic.relation([*first, sign, *second], reading)

    return _relation(formula, statement, sign, [*left, sign, *right], formula.glossary.parsed(parse))


def _relation(
    formula: WrittenFormula, statement: LatexStatement, sign: LatexItem, items: Items, parsed: Parsed | None
) -> Relation:
    source, start = formula.math.source, sign.span[0]
    row = _row(formula, start)
    relation = Relation(
        (str(source.path), start), source.place(start), to_latex(items), sign.head, parsed.value if parsed else None
    )
    relation.doubt, relation.words = parsed.doubt if parsed else "", re.sub(r"\\[\"'`]", "", row)
    relation.tags = {found[1] for found in _NOTE.finditer(row)}
    relation.tags |= {label for command, label in _POINTER.findall(row) if command == "label"}
    relation.references = [label for command, label in _POINTER.findall(row) if command != "label"]
    relation.is_limited = any(_LIMITING.search(item.text) for item in within(statement.remarks))
    return relation


def _row(formula: WrittenFormula, offset: int) -> str:
    """The source of the row that has this place."""
    tokens = formula.math.tokens
    breaks = [k for k, token in enumerate(tokens) if token.text == "\\\\"]
    start = max((k for k in breaks if tokens[k].start < offset), default=0)
    end = min((k for k in breaks if tokens[k].start > offset), default=len(tokens))
    return spelt(tokens[start:end]) if formula.math.displayed else ""
