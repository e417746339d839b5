"""`[F(x)]_a^b` and `F(x)\\big|_a^b`, which stand for F(b) - F(a)."""

from __future__ import annotations

from collections.abc import Sequence

from symslt.formula import tree
from symslt.formula.errors import FormulaError
from symslt.formula.latex import binders, ellipsis, logic, terms
from symslt.formula.latex.items import LETTER, Items, LatexItem, cover, has, outline
from symslt.formula.latex.readings import Reading, bare_names
from symslt.formula.size import checked_size
from symslt.formula.tree import Arithmetic, Binder, Node
from symslt.formula.vocabulary import CONSTANTS, USUAL_FUNCTIONS

_UNCLEAR = "it is not clear which variable takes the limits; write [F(x)]_{x = a}^{b}"


def after_bracket(cursor: terms.Cursor, bracket: LatexItem) -> Node | None:
    """The value of a square bracket that was just taken, if both limits follow it."""
    if bracket.head != "[" or bracket.text != "]" or {cursor.head(), cursor.head(1)} != {"_", "^"}:
        return None
    start, limits = cursor.at, cursor.scripts()
    if outline(limits["_"].parts) in tuple("ijk+-"):  # as in `[Ax]_i^2` and `[x]_+^2`
        cursor.at = start
        return None
    reading = cursor.reading
    may_be_clipped = logic.is_symbol(bracket.parts) and not has(bracket.parts, ["^"])  # to the range of the limits
    if (may_be_clipped or reading.in_document) and not (reading.usage.differentials or _named(limits["_"].parts)):
        return reading.opaque(cursor.since(start - 1), f"this, since {_UNCLEAR}")
    try:
        return _rise(cursor.read(bracket), [limits["_"], limits["^"]], reading)
    except FormulaError:
        if not reading.in_document:
            raise
        return reading.opaque(cursor.since(start - 1), "this value between limits")


def at_bar(signed: Sequence[tuple[str, Node]], bar: LatexItem, reading: Reading, first: int) -> list[tuple[str, Node]]:
    """The signed terms of a sum, with the bar applied to the last. It may also reach back as far as `first`."""
    integrals = (k + 1 for k, (_, term) in enumerate(signed[:-1]) if _has_integral(term))
    start = max([first, *integrals])
    if not (signed[start + 1 :] and reading.second("which terms does the bar evaluate?", [bar])):
        return [*signed[:-1], (signed[-1][0], _rise(signed[-1][1], bar.parts, reading))]
    (sign, term), *rest = signed[start:]
    whole = ellipsis.added([("+", tree.Negate(term) if sign == "-" else term), *rest], reading, [bar])
    return [*signed[:start], ("+", _rise(whole, bar.parts, reading))]


def _has_integral(term: Node) -> bool:
    return any(isinstance(part, Binder) and part.kind == "integral" for part in tree.walk(term))


def _named(limit: Items) -> str:
    """The x of `x = a`."""
    return limit[0].text if [item.head for item in limit[:2]] == [LETTER, "=="] else ""


def _rise(body: Node, limits: Items, reading: Reading) -> Node:
    """The body at the second limit, less the body at the first."""
    named = {_named(limit.parts) for limit in limits} - {""}
    bare = set(bare_names(body)) - CONSTANTS
    variables = named or (bare & reading.usage.differentials if reading.usage.differentials else bare)
    if len(variables) != 1 or not variables <= bare or not bare.isdisjoint(USUAL_FUNCTIONS):
        raise FormulaError(_UNCLEAR, cover(limits))
    ends = [terms.expression(one.parts[2 * bool(_named(one.parts)) :], reading, one.span) for one in limits]
    if any("oo" in tree.free_names(end) for end in ends):
        raise FormulaError("a term has no value at an infinite limit; write the number that it tends to", cover(limits))
    (variable,) = variables
    low, high = (binders.at_value(body, variable, end, cover(limits)) for end in ends)
    return checked_size(Arithmetic("-", high, low))
