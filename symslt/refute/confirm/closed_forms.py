"""Closed forms of irrational numbers, rewritten by exact laws until equal numbers usually look alike.

A ball cannot show that sqrt(5)^2 - 5 is zero; this can. A form is a sum of rational multiples of products of rational
powers of atoms. Two invariants make the laws valid: an atom with a fractional exponent is positive, and one with a
negative exponent is not zero. Callers keep them by checking each operation's domain first.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import reduce
from typing import Any, NamedTuple

from flint import fmpq, fmpz

from symslt.refute.confirm.errors import NoAnswer

MAX_TERMS = 400
MAX_BITS = 40_000


class Atom(NamedTuple):
    """`kind` is pi; `integer`, of an integer above 1; `exp`, of a product; or `group` or a function, of a form."""

    kind: str
    of: Any = None


Product = frozenset[tuple[Atom, fmpq]]
Form = frozenset[tuple[Product, fmpq]]

_1, _HALF = fmpq(1), fmpq(1, 2)
_EMPTY: Product = frozenset()
ZERO: Form = frozenset()


def constant(value: fmpq | int) -> Form:
    return frozenset([(_EMPTY, fmpq(value))]) if value else ZERO


def _single(atom: Atom, exponent: fmpq = _1) -> Form:
    return frozenset([(frozenset([(atom, exponent)]), _1)])


ONE = constant(1)
PI = _single(Atom("pi"))


def rational(form: Form) -> fmpq | None:
    """The form's value, if it is a rational as it stands."""
    terms = dict(form)
    return terms.get(_EMPTY, fmpq(0)) if terms.keys() <= {_EMPTY} else None


def _collect(pairs: Iterable[tuple[Any, fmpq]]) -> frozenset[tuple[Any, fmpq]]:
    totals: dict[Any, fmpq] = {}
    for key, amount in pairs:
        totals[key] = totals.get(key, 0) + amount
    return frozenset(pair for pair in totals.items() if pair[1])


def add(*forms: Form) -> Form:
    return _collect(term for form in forms for term in form)


def scale(form: Form, factor: fmpq | int) -> Form:
    return _collect((product, c * factor) for product, c in form)


def multiply(a: Form, b: Form) -> Form:
    if len(a) * len(b) > MAX_TERMS:
        raise NoAnswer
    return add(*(_term(_collect([*p, *q]), c * d) for p, c in a for q, d in b))


def _term(product: Product, coefficient: fmpq) -> Form:
    """The product, with whole powers of integers and of groups multiplied out."""
    kept, expanded = [], []
    for atom, exponent in product:
        whole = int(exponent.floor())
        if atom.kind == "integer":
            coefficient *= _rational_power(fmpq(atom.of), whole)
        elif atom.kind == "group" and whole > 0:
            expanded.append(power(atom.of, fmpq(whole)))
        else:
            whole = 0
        kept.append((atom, exponent - whole))
    return reduce(multiply, expanded, frozenset([(_collect(kept), coefficient)]))


def _rational_power(base: fmpq, exponent: int) -> fmpq:
    if abs(base) != 1 and base.height_bits() * abs(exponent) > MAX_BITS:
        raise NoAnswer
    return base ** (exponent % 2 if abs(base) == 1 else exponent)


def _content(form: Form) -> fmpq:
    """The greatest common divisor of the coefficients, which is positive."""
    return reduce(fmpq.gcd, (c for _, c in form), fmpq(0))


def _factors(form: Form) -> list[tuple[Atom, fmpq]]:
    """A positive form as a product of powers of positive atoms."""
    content = _content(form)
    if content.height_bits() > 4000:
        raise NoAnswer
    (product, c), *others = form
    unsigned = [k for atom, k in product if k.q == 1 and not _is_positive(atom)]
    split = not others and c > 0 and [k.p % 2 for k in unsigned] in ([], [1])  # a lone odd power must be positive too
    found = list(product) if split else [(Atom("group", scale(form, 1 / content)), _1)]
    for part, sign in ((content.p, 1), (content.q, -1)):
        found += [(Atom("integer", p), fmpq(sign * k)) for p, k in fmpz(part).factor_smooth(16)]
    return found


def _is_positive(atom: Atom) -> bool:
    return atom.kind in ("integer", "pi", "exp") or (atom.kind == "log" and (rational(atom.of) or 0) > 1)


def power(form: Form, exponent: fmpq) -> Form:
    if not form:
        if exponent <= 0:
            raise NoAnswer
        return ZERO
    if exponent.q != 1:
        return _term(_collect((atom, k * exponent) for atom, k in _factors(form)), _1)
    (product, c), *others = form
    if not others:
        return _term(_collect((atom, k * exponent) for atom, k in product), _rational_power(c, int(exponent.p)))
    if abs(exponent) > 64:
        raise NoAnswer
    if exponent < 0:
        content = _content(form)
        return scale(
            _single(Atom("group", scale(form, 1 / content)), exponent), _rational_power(content, int(exponent.p))
        )
    return reduce(multiply, [form] * int(exponent.p), ONE)


def log(form: Form) -> Form:
    def of_atom(atom: Atom) -> Form:
        if atom.kind == "exp":
            return frozenset([(atom.of, _1)])
        if atom.kind == "integer":
            return _single(Atom("log", constant(atom.of)))
        return _single(Atom("log", atom.of if atom.kind == "group" else _single(atom)))

    return add(*(scale(of_atom(atom), k) for atom, k in _factors(form)))


def exp(form: Form) -> Form:
    def of_term(product: Product, c: fmpq) -> Form:
        match list(product):
            case [(Atom("log", inside), k)] if k == 1:
                return power(inside, c)
        return _single(Atom("exp", product), c)

    return reduce(multiply, (of_term(*term) for term in form), ONE)


# The squares of the sines of these multiples of pi.
_SINES = {fmpq(0): fmpq(0), fmpq(1, 6): fmpq(1, 4), fmpq(1, 4): _HALF, fmpq(1, 3): fmpq(3, 4), _HALF: _1}


def sin(form: Form) -> Form:
    ((pi, _),) = PI
    turns = dict(form).get(pi, fmpq(0))
    rest = add(form, scale(PI, -turns))
    sign, turns = (-1 if turns.floor() % 2 else 1), turns - turns.floor()
    if not rest and (turns := min(turns, 1 - turns)) in _SINES:
        return scale(power(constant(_SINES[turns]), _HALF), sign)
    return scale(_single(Atom("sin", add(rest, scale(PI, turns)))), sign)


def atan(form: Form) -> Form:
    value = rational(form)
    return scale(PI, value / 4) if value is not None and value in (-1, 0, 1) else _single(Atom("atan", form))


def erfc(form: Form) -> Form:
    """Of two opposite arguments only one is kept, since their values add up to 2."""
    if not form:
        return ONE
    opposite = scale(form, -1)
    if to_text(opposite) > to_text(form):
        return add(constant(2), scale(_single(Atom("erfc", opposite)), -1))
    return _single(Atom("erfc", form))


def is_zero(form: Form) -> bool:
    """True only of zero, and false whenever these laws cannot tell."""
    for _ in range(8):
        below = [(atom, k) for product, _ in form for atom, k in product if atom.kind == "group" and k < 0]
        if not below:
            break
        denominator = {atom: -fmpq(k.floor()) for atom, k in sorted(below, key=lambda pair: -pair[1])}
        form = multiply(form, frozenset([(frozenset(denominator.items()), _1)]))
    return not form


def to_text(form: Form) -> str:
    """The form as a formula that `read` accepts."""
    terms = sorted(
        (_term_text(*term) for term in _with_one_log(form)), key=lambda text: (text.startswith("-"), len(text), text)
    )
    return " + ".join(terms).replace("+ -", "- ") or "0"


def _with_one_log(form: Form) -> Form:
    """log(20) reads better than 2*log(2) + log(5)."""
    logs = frozenset(
        (product, c)
        for product, c in form
        if [atom.kind == "log" and k == 1 for atom, k in product] == [True] and rational(min(product)[0].of) is not None
    )
    unit = _content(logs)
    if len(logs) < 2 or any(abs(c) > 100 * unit for _, c in logs):
        return form
    return add(form - logs, scale(_single(Atom("log", exp(scale(logs, 1 / unit)))), unit))


def _term_text(product: Product, c: fmpq) -> str:
    roots = frozenset((atom, 2 * k) for atom, k in product if k.q == 2 and atom.kind != "exp")
    exponent = frozenset((atom.of, k) for atom, k in product if atom.kind == "exp")
    plain = [(atom, k) for atom, k in product if k.q != 2 and atom.kind != "exp"]
    above = sorted(_power_text(atom, k) for atom, k in plain if k > 0)
    below = sorted(_power_text(atom, -k) for atom, k in plain if k < 0)
    if roots:
        above.append(f"sqrt({to_text(_term(roots, _1))})")
    if exponent:
        above.append("e" if exponent == ONE else f"exp({to_text(exponent)})")
    if abs(c.p) != 1 or not above:
        above.insert(0, str(abs(c.p)))
    if c.q != 1:
        below.insert(0, str(c.q))
    sign = "-" if c < 0 else ""
    return sign + "/".join(["*".join(above), *below])


def _power_text(atom: Atom, exponent: fmpq) -> str:
    if atom.kind in ("pi", "integer"):
        base = str(atom.of or "pi")
    else:
        base = f"{atom.kind.removeprefix('group')}({to_text(atom.of)})"
    if exponent == 1:
        return base
    return f"{base}^{exponent}" if exponent.q == 1 else f"{base}^({exponent})"
