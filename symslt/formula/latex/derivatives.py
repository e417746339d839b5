"""`\\frac{d}{dx}` and `\\nabla`. A prime is part of a name here; see `symslt.formula.primes`."""

from __future__ import annotations

from collections.abc import Sequence

from symslt.formula import tree
from symslt.formula.errors import FormulaError
from symslt.formula.functions import FUNCTIONS
from symslt.formula.latex import brackets, symbols, terms
from symslt.formula.latex.grouping import AT
from symslt.formula.latex.items import LETTER, NUMBER, WORD, Items, LatexItem, has, outline
from symslt.formula.latex.readings import bare_names, stem
from symslt.formula.latex.spelling import CLOSERS, WORDS
from symslt.formula.primes import MAX_ORDER, derivative
from symslt.formula.tree import Call, Lambda, Name, Node
from symslt.formula.vocabulary import CONSTANTS, GRADIENT, MATRICES, USUAL_FUNCTIONS

_END = "where does the derivative's argument end?"


def is_derivative(item: LatexItem) -> bool:
    """In `\\frac{d}{dx}` the two d's must not cancel."""
    if item.head != r"\frac":
        return False
    top, bottom = ([part.text or part.head for part in half.parts] for half in item.parts)
    is_letter = len(bottom) > 1 and item.parts[1].parts[1].head == LETTER
    return top[:1] == bottom[:1] and (top[:1] == ["partial"] or (top[:1] == ["d"] and is_letter))


def slope(cursor: terms.Cursor) -> Node | str:
    """The derivative or gradient at the cursor. If it cannot be read, the cursor stays, and this says what it is."""
    start = cursor.at
    try:
        found = _gradient(cursor) if cursor.head() == WORD else _derivative(cursor)
    except FormulaError:
        if not cursor.reading.in_document:
            raise
        found = "this derivative"
    cursor.at = start if isinstance(found, str) else cursor.at
    return found


def _derivative(cursor: terms.Cursor) -> Node | str:
    top, bottom = (half.parts[1:] for half in cursor.take().parts)
    power = top[:1] if has(top[:1], ["^"]) else ()
    order = outline(power[0].parts) if power else "1"
    if not (has(bottom[:1], [LETTER]) and bottom[1:] == power and order in map(str, range(1, MAX_ORDER + 1))):
        return r"this derivative; write \frac{d}{dx} or \frac{d^2}{dx^2}, with a plain letter"
    x, above = bottom[0].text, top[len(power) :]
    if [item.head for item in above] == [LETTER] and cursor.head() == "(" and not cursor.reading.in_document:
        return derivative(Name(above[0].text), cursor.read(cursor.take()), int(order))  # `\frac{df}{dx}(a)`
    with cursor.reading.binding(bottom[:1]):
        body = terms.expression(above, cursor.reading) if above else _operand(cursor, x)
    if body is None or (hidden := _hidden_argument(body, x)):
        return f"this derivative; write its argument in full, as in {hidden if body else 'f'}({x})"
    point = _point(cursor, x)
    # A document's definition of f is put in only where f has its argument.
    if (
        isinstance(body, Call)
        and body.arguments == (Name(x),)
        and _is_own(body.function, x)
        and not cursor.reading.in_document
    ):
        return derivative(body.function, point, int(order))
    return derivative(Lambda((x,), body), point, int(order))


def _is_own(function: Node, x: str) -> bool:
    return bool(stem(function)) and stem(function) not in (*FUNCTIONS, *WORDS, "E", "P", "Var", "norm", "card", x)


def _hidden_argument(body: Node, x: str) -> str:
    """In `\\frac{dy}{dx}` and `\\frac{d}{dx}(x f)`, the y and the f are no constants."""
    bare = [name for name in bare_names(body) if name not in CONSTANTS]
    if x not in tree.free_names(body):
        return next(iter([*bare, *filter(None, map(stem, tree.walk(body)))]), "").rstrip("_")
    return next((name for name in bare if name in USUAL_FUNCTIONS and name != x), "")


def _operand(cursor: terms.Cursor, x: str) -> Node | None:
    """The product that follows. Whether it goes on after a bracket or a sign of multiplication is asked."""
    if not (cursor.at_operand() or cursor.head() == "-"):
        return None
    start, factors = cursor.at, cursor.factors()
    for k, factor in enumerate(factors[1:], 1):
        if x in tree.free_names(terms.multiplied(factors[:k])) and _may_end(cursor.items, factors, k):
            rest = terms.multiplied(factors[k:])
            matters = x in tree.free_names(rest) and cursor.head() != AT
            if matters and cursor.reading.second(_END, cursor.since(start)):
                cursor.at = factor.start
                return terms.multiplied(factors[:k])
            break
    return terms.multiplied(factors)


def _may_end(items: Items, factors: Sequence[terms.Factor], k: int) -> bool:
    last, following = items[factors[k].start - 1], items[factors[k].start]
    return factors[k].sign == "*" or bool(following.spaced) or last.head in CLOSERS or is_derivative(following)


def _point(cursor: terms.Cursor, x: str) -> Node:
    """`x` itself, or the `a` of `\\big|_{x = a}`."""
    if cursor.head() != AT:
        return Name(x)
    bar = cursor.take()
    if bar.parts[0].text != x:
        raise FormulaError(f"this must give the value of {x}", bar.span)
    return terms.expression(bar.parts[2:], cursor.reading, bar.span)


def _gradient(cursor: terms.Cursor) -> Node | str:
    cursor.take()
    scripts = cursor.scripts()
    if "^" in scripts:
        return f"a Hessian; {MATRICES}" if has(scripts["^"].parts, [NUMBER]) else "this gradient"
    if "_" in scripts:
        below = scripts["_"].parts
        if [item.head for item in below] != [LETTER]:
            return "this gradient; give its variable a plain letter"
        with cursor.reading.binding(below):
            body = _operand(cursor, x := below[0].text)
        if body is not None and x in tree.free_names(body) and not _hidden_argument(body, x):
            is_named = isinstance(body, Call) and body.arguments == (Name(x),) and _is_own(body.function, x)
            function = body.function if is_named and isinstance(body, Call) else Lambda((x,), body)
            return tree.call(GRADIENT, function, _point(cursor, x))
    elif cursor.head() == LETTER or (cursor.head() == WORD and cursor.item.text not in WORDS):
        name = symbols.function_name(cursor)
        if name and cursor.head() == "(" and len(points := brackets.arguments(cursor.take(), cursor.reading)) == 1:
            return Call(Name(GRADIENT), (name, *points))
    return r"this gradient; write \nabla f(x), or name the variable, as in \nabla_w \ell(w, z)"
