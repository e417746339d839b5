"""Where a term may be zero, as formulas. These are proposals: nothing here is trusted."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, reduce
from itertools import islice, zip_longest

from symslt.formula import Node, tree
from symslt.formula.arithmetic import ONE, TWO, ZERO, minus, over, plus, times
from symslt.formula.functions import FUNCTIONS, Function
from symslt.formula.reader import read_text
from symslt.formula.substitution import unfolded
from symslt.formula.tree import Arithmetic, Binder, Call, Name, Negate, call, number

_OPERATIONS = {"+": plus, "-": minus, "*": times, "/": over}
_MAX_ROOTS = 6
_MAX_NODES = 200


def mentions(node: Node, name: str) -> bool:
    return any(isinstance(part, Name) and part.name == name for part in tree.walk(node))


def is_small(node: Node) -> bool:
    """Subterms are shared, so a formula that was cheap to make can be too long to evaluate."""
    return next(islice(tree.walk(node), _MAX_NODES, None), None) is None


def critical_terms(node: Node, poles_only: bool = False) -> Iterator[Node]:
    """Terms at whose zeros a formula has a pole or an edge; and also a kink, a jump, or the top of a spike."""
    match node:
        case Arithmetic("/", _, x):
            yield x
        case Arithmetic("^", x, y) if not (poles_only and isinstance(y, tree.Number)):
            yield x
        case Call(Name(name), (x, *_)) if name in FUNCTIONS and FUNCTIONS[name].edge:
            yield _at(FUNCTIONS[name].edge, x)
        case Call(Name("abs"), (x,)) if not poles_only:
            yield x
        case Call(Name("min" | "max"), sides) | tree.Compare(sides) if not poles_only:
            yield from map(minus, sides, sides[1:])
        case Binder(_, body, (tree.ForClause(variable, tree.Range(low, high)),)):
            for term in critical_terms(body, poles_only):
                ends = (low, plus(low, ONE), high) if mentions(term, variable) else (low,)
                yield from (unfolded(term, {variable: end}) for end in ends if not mentions(end, variable))
            return
    for child in tree.children(node):
        yield from critical_terms(child, poles_only)


def phases(node: Node) -> Iterator[Node]:
    """Terms at whose integer values a part of the formula jumps, or passes a zero, a peak or a pole that recurs."""
    for part in tree.walk(node):
        match part:
            case Call(Name(name), (x,)) if name in FUNCTIONS and FUNCTIONS[name].phase:
                yield _at(FUNCTIONS[name].phase, x)


def roots(term: Node, name: str) -> list[Node]:
    """Values of `name` at which `term` may be zero."""
    found = _solve(term, ZERO, name)[:_MAX_ROOTS] if is_small(term) and mentions(term, name) else []
    return list(dict.fromkeys(filter(is_small, found)))


def _solve(term: Node, target: Node, name: str) -> list[Node]:
    """Undo the operations round the name's only place, or else solve a quadratic."""
    if isinstance(term, Name):
        return [target]
    inverse = _inverse(term, target, name)
    if inverse is not None:
        return [root for inside, value in inverse for root in _solve(inside, value, name)]
    if (core := _core(term, name)) == term:
        return []
    top, _ = _fraction(minus(term, target), core, name) or ([], [])
    values = []
    while top[1:] and top[0] == ZERO:
        top, values = top[1:], [ZERO]
    match top:
        case [b, a]:
            values.append(over(minus(ZERO, b), a))
        case [c, b, a] | [c, tree.Number(0), b, tree.Number(0), a]:
            width = call("sqrt", minus(times(b, b), times(number(4), times(a, c))))
            found = [over(sign(minus(ZERO, b), width), times(TWO, a)) for sign in (plus, minus)]
            values += (
                found if len(top) == 3 else [root for y in found for root in (call("sqrt", y), Negate(call("sqrt", y)))]
            )
    return [root for value in values for root in _solve(core, value, name)]


def _inverse(term: Node, y: Node, name: str) -> list[tuple[Node, Node]] | None:
    match term:
        case Negate(x):
            return [(x, minus(ZERO, y))]
        case Arithmetic(sign, a, b) if not mentions(b, name):
            if sign != "^":
                return [(a, {"+": minus, "-": plus, "*": over, "/": times}[sign](y, b))]
            if y == ZERO:
                return [(a, y)]
            root = Arithmetic("^", call("abs", y), over(ONE, b))
            return [(a, root), (a, Negate(root))]
        case Arithmetic(sign, a, b) if not mentions(a, name):
            if sign == "^":
                return [(b, over(call("log", y), call("log", a)))]
            return [(b, {"+": minus(y, a), "-": minus(a, y), "*": over(y, a), "/": over(a, y)}[sign])]
        case Arithmetic("*" | "/" as sign, a, b) if y == ZERO:
            return [(a, y), (b, y)] if sign == "*" else [(a, y)]
        case Call(Name("min" | "max"), arguments):
            return [(x, y) for x in arguments if mentions(x, name)]
        case Call(Name(function), (x,)):
            return [(x, value) for value in _preimages(FUNCTIONS[function], y)] if function in FUNCTIONS else []
    return None


def _preimages(function: Function, y: Node) -> list[Node]:
    if function.point and y == ZERO == number(function.point[1]) and len(function.preimages) == 1:
        return [number(function.point[0])]
    return [_at(formula, y) for formula in function.preimages]


_read = cache(read_text)


def _at(formula: str, value: Node) -> Node:
    """A formula from a function's record, with a value for its letter. Terms 0 and factors 1 are left out."""

    def filled(node: Node) -> Node:
        match node:
            case Name("x" | "y"):
                return value
            case Arithmetic(sign, a, b) if sign in _OPERATIONS:
                return _OPERATIONS[sign](filled(a), filled(b))
        return tree.map_children(node, filled)

    return filled(_read(formula))


def _core(term: Node, name: str) -> Node:
    """The one call, such as `exp(x)`, through which alone the term may depend on the name; or else the name."""
    calls = {part for part in tree.walk(term) if isinstance(part, Call) and mentions(part, name)}
    return calls.pop() if len(calls) == 1 else Name(name)


Polynomial = list[Node]  # its coefficients, the constant first


def _product(p: Polynomial, q: Polynomial) -> Polynomial:
    return [
        reduce(plus, (times(a, q[k - j]) for j, a in enumerate(p) if 0 <= k - j < len(q)))
        for k in range(len(p) + len(q) - 1)
    ]


def _fraction(term: Node, unknown: Node, name: str) -> tuple[Polynomial, Polynomial] | None:
    """The term as a quotient of polynomials of low degree in `unknown`."""
    if term == unknown:
        return [ZERO, ONE], [ONE]
    if not mentions(term, name):
        return [term], [ONE]
    match term:
        case Negate(x):
            return _fraction(Arithmetic("-", ZERO, x), unknown, name)
        case Arithmetic("^", x, tree.Number(n)) if n in (2, 3):
            return _fraction(reduce(times, [x] * int(n)), unknown, name)
        case Arithmetic("+" | "-" | "*" | "/" as sign, a, b):
            if not ((left := _fraction(a, unknown, name)) and (right := _fraction(b, unknown, name))):
                return None
            (p, q), (r, s) = left, right[::-1] if sign == "/" else right
            if sign in "*/":
                top = _product(p, r)
            else:
                pairs = zip_longest(_product(p, s), _product(r, q), fillvalue=ZERO)
                top = [(plus if sign == "+" else minus)(x, y) for x, y in pairs]
            return (top, _product(q, s)) if len(top) <= 5 and len(q) + len(s) <= 5 else None
    return None
