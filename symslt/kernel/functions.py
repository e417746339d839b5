"""What the scalar functions mean, and where each is defined."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial, reduce

from symslt.kernel import build
from symslt.kernel.build import HALF, ONE, TWO, ZERO, add, conjunction, disjunction, eq, le, lt, ne, neg, sub
from symslt.kernel.definedness import guard
from symslt.kernel.terms import Term, op

E = op("exp", ONE)


def divide(a: Term, b: Term) -> Term:
    quotient = build.div(a, b)
    return quotient if quotient.op == "num" else guard(ne(b, ZERO), quotient)


def power(x: Term, y: Term) -> Term:
    if x is E:
        return op("exp", y)
    if y.op != "num":
        domain = disjunction(
            lt(ZERO, x), conjunction(eq(x, ZERO), le(ZERO, y)), conjunction(lt(x, ZERO), op("integer", y))
        )
    elif y.data.denominator == 1:
        domain = build.TRUE if y.data >= 0 else ne(x, ZERO)
    else:
        domain = le(ZERO, x) if y.data > 0 else lt(ZERO, x)
    return guard(domain, op("pow", x, y))


def _log(x: Term) -> Term:
    return guard(lt(ZERO, x), op("log", x))


def _natural(n: Term) -> Term:
    return conjunction(op("integer", n), le(ZERO, n))


def _twice_sinh(x: Term) -> Term:
    return sub(op("exp", x), op("exp", neg(x)))


def _twice_cosh(x: Term) -> Term:
    return add(op("exp", x), op("exp", neg(x)))


OPERATORS: dict[str, Callable[[Term, Term], Term]] = {"+": add, "-": sub, "*": build.mul, "/": divide, "^": power}

# Each function of `formula/functions.py` but `indicator`, whose argument is a statement.
FUNCTIONS: dict[str, Callable[..., Term]] = {
    **{name: partial(op, name) for name in ("exp", "abs", "floor", "sin", "cos", "atan")},
    "log": _log,
    "log2": lambda x: build.div(_log(x), op("log", TWO)),
    "sqrt": lambda x: power(x, HALF),
    "ceil": lambda x: neg(op("floor", neg(x))),
    "tan": lambda x: divide(op("sin", x), op("cos", x)),
    "sinh": lambda x: build.div(_twice_sinh(x), TWO),
    "cosh": lambda x: build.div(_twice_cosh(x), TWO),
    "tanh": lambda x: build.div(_twice_sinh(x), _twice_cosh(x)),
    "min": lambda *args: reduce(partial(op, "min"), args),
    "max": lambda *args: reduce(partial(op, "max"), args),
    "factorial": lambda n: guard(_natural(n), op("factorial", n)),
    "binomial": lambda n, k: guard(conjunction(_natural(n), op("integer", k)), op("binomial", n, k)),
}
