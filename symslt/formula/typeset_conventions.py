"""A typesetter's small decisions: where a bracket, a dot or a thin space keeps a reader from going wrong."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from symslt.formula import tree
from symslt.formula.functions import FUNCTIONS
from symslt.formula.text import Level
from symslt.formula.tree import Arithmetic, Binder, Call, ForClause, Index, Name, Negate, Node, Number
from symslt.formula.typeset_boxes import Box, row

INFINITY = Name("oo")


def dotted(values: tree.Range) -> list[Node | None]:
    """The members of a range that one writes out, with None for the dots."""
    low = values.low
    if values.high != INFINITY:
        return [low, None, values.high]
    match low:
        case Number(value):
            second = tree.number(value + 1)
        case Arithmetic("+", start, Number(value)):
            second = Arithmetic("+", start, tree.number(value + 1))
        case _:
            second = Arithmetic("+", low, tree.number(1))
    return [low, second, None]


def reads_as_integers(clause: ForClause) -> bool:
    """Whether `low <= i <= high` would be understood of integers, as `0 <= x <= 1` would not."""
    if not isinstance(clause.domain, tree.Range) or clause.domain.high == INFINITY:
        return False
    return clause.variable in list("ijklmn") or (clause.variable == "t" and clause.domain.low == tree.number(1))


def symbol_box(latex: str) -> Box:
    """A user's notation may be compound, as `b - a` is; then it is bracketed like a sum."""
    return Box((latex,), Level.SUM if re.search(r"(?<![_^])[-+/]", _outside_braces(latex)) else Level.ATOM)


def _outside_braces(latex: str) -> str:
    while (shorter := re.sub(r"\{[^{}]*\}", ".", latex)) != latex:
        latex = shorter
    return latex


def has_script(latex: str, sign: str) -> bool:
    outside = _outside_braces(latex).rpartition(")")[2]
    return sign in outside or (sign == "^" and "'" in outside)


def below_infinity(box: Box) -> Box:
    return row(box, r" < \infty", level=Level.COMPARISON)


def is_quotient(node: Node) -> bool:
    return isinstance(node, Arithmetic) and node.operator == "/"


def follows_log_bare(node: Node) -> bool:
    """Whether it can follow `log` without brackets."""
    if isinstance(node, Call):
        return isinstance(node.function, Name) and node.function.name not in FUNCTIONS
    return isinstance(node, Name | Index) or (isinstance(node, Number) and node.value.denominator == 1)


def seems_two_factors(body: Node, clauses: Sequence[ForClause]) -> bool:
    """A sum of a[i] times a sum of b[j] would be read as a product of two sums."""
    if not (isinstance(body, Arithmetic) and body.operator == "*" and isinstance(body.right, Binder)):
        return False
    return not {clause.variable for clause in clauses}.intersection(tree.free_names(body.right))


def was_bracketed(node: Node) -> bool:
    """Whether the author bracketed it, as in `(a - b) + (b - c)`: then its span outlasts that of its last operand."""
    match node:
        case Negate(last) | Arithmetic(_, _, last):
            return bool(node.span and last.span and node.span[1] > last.span[1])
    return False


def without_sign(node: Node) -> Node | None:
    """A product that starts with a minus sign, without that sign."""
    match node:
        case Negate(operand) if not was_bracketed(node):
            return operand
        case Arithmetic("*" | "/", left) if not was_bracketed(node) and (unsigned := without_sign(left)) is not None:
            return replace(node, left=unsigned)
    return None


# TeX puts its own space before these.
_SPACED = (
    *(function.latex for function in FUNCTIONS.values() if function.latex),
    *(r"\sum", r"\prod", r"\sup", r"\inf", r"\lim", r"\operatorname", r"\int", r"\nabla"),
)


def between_factors(left: str, right: str) -> str:
    """What stands between two factors: a dot where digits would run together, and a thin space where letters would."""
    ends_in_digit = left[-1].isdigit()
    if re.match(r"[0-9.]", right) or left in ("0", "1", "-1") or (ends_in_digit and right.startswith(r"\frac")):
        return r" \cdot "
    opens = re.match(r"(\\[bB]igg?l)?\(", right) and not (ends_in_digit or left.endswith(")"))
    if opens and re.search(r"\\math(rm|tt)\{\w*\}$", left):  # a word before a bracket is taken for a function
        return r" \cdot "
    if right.startswith(_SPACED):
        return " "
    word = re.match(r"\\math(rm|tt|bb|bf)", right) or re.search(r"(!|\\math(rm|tt)\{\w*\}|\\sqrt\{.*\})$", left)
    return r"\," if opens or word else " "
