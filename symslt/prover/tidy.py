"""A term as a textbook would set it: like terms collected, factors cancelled, exponentials merged.

This only proposes. It cancels without asking whether it may, so whoever uses the result proves it equal.
"""

from __future__ import annotations

from fractions import Fraction
from functools import lru_cache, reduce
from itertools import count
from math import isqrt

from symslt.kernel.build import HALF, ONE, ZERO, add, mul, sub
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, lam, map_args, num, op, var

Factors = dict[Term, int]  # in order of first appearance, with exponents of either sign
Product = tuple[Fraction, Factors]  # never changed once made: results are cached


@lru_cache(maxsize=4096)
def tidy(term: Term) -> Term:
    if term.op == "lam":
        return lam(x := _argument(term), tidy(term(x)))
    return _from_sum(_sum(term)) if term.sort == REAL else map_args(term, tidy)


def _argument(f: Term) -> Term:
    """A variable that the function lacks. Unlike a placeholder it is the same each time, so that work can be reused."""
    return next(x for k in count() if (x := var(f"@tidy{k}", f.sort.args[0])) not in f.variables)


def _sum(term: Term) -> list[Product]:
    if term.op == "add":
        return _collected([product for arg in term.args for product in _sum(arg)])
    coefficient, factors = _product(term)
    match list(factors.items()):
        case [(Term("add") as inner, 1)] if abs(coefficient) == 1:
            return [(coefficient * c, others) for c, others in _sum(inner)]
    return _collected([(coefficient, factors)])


def _collected(products: list[Product]) -> list[Product]:
    total: dict[Term, Product] = {}
    for coefficient, factors in products:
        key = canonical(_from_product((Fraction(1), factors)))
        so_far, first = total.get(key, (0, factors))
        total[key] = (so_far + coefficient, first)
    return [product for product in total.values() if product[0]]


@lru_cache(maxsize=4096)
def _product(term: Term) -> Product:
    match term:
        case Term("num"):
            return term.data, {}
        case Term("mul", (a, b)):
            return _times(_product(a), _product(b))
        case Term("inv", (a,)) if canonical(a) is not ZERO and (divisor := _product(a))[0]:
            return _power(divisor, -1)
        case Term("pow", (a, Term("num") as k)) if k.data.denominator == 1 and 0 < abs(k.data) < 50:
            base = _product(a)
            return _power(base, int(k.data)) if canonical(a) is not ZERO and base[0] else (Fraction(0), {})
        case Term("add"):
            return _as_product(_sum(term))
    atom = map_args(term, tidy)
    simpler = _simpler(atom)
    return _product(simpler) if simpler else (Fraction(1), {atom: 1})


def _as_product(terms: list[Product]) -> Product:
    """A sum as a factor, with a divisor that all its terms share taken out."""
    if len(terms) < 2:
        return terms[0] if terms else (Fraction(0), {})
    shared = {f: k for f, k in terms[0][1].items() if k < 0 and all(factors.get(f) == k for _, factors in terms)}
    rest = [(c, {f: k for f, k in factors.items() if f not in shared}) for c, factors in terms]
    return Fraction(1), {_from_sum(rest): 1, **shared}


def _simpler(atom: Term) -> Term | None:
    match atom:
        case Term("exp", (Term("log", (x,)),)) | Term("log", (Term("exp", (x,)),)):
            return x
        case Term("abs" | "min" | "max" as name, args) if all(arg.op == "num" for arg in args):
            values = [arg.data for arg in args]
            return num(abs(values[0]) if name == "abs" else min(values) if name == "min" else max(values))
        case Term("pow", (Term("num") as x, k)) if k is HALF and x.data >= 0:
            root = Fraction(isqrt(x.data.numerator), isqrt(x.data.denominator))
            return num(root) if root**2 == x.data else None
        case Term("exp", (x,)) if x is ZERO:
            return ONE
        case Term("log", (x,)) if x is ONE:
            return ZERO
        case Term("prod", (members, f)) if (body := f(x := _argument(f))).op == "exp":
            return op("exp", op("sum", members, lam(x, body.args[0])))
        case Term("sum" | "E" | "series", (domain, f)):
            coefficient, factors = _product(f(x := _argument(f)))
            outside = (coefficient, {factor: k for factor, k in factors.items() if x not in factor.variables})
            inside = _from_product((Fraction(1), {f: k for f, k in factors.items() if x in f.variables}))
            if inside is ONE and atom.op != "series" and (size := ONE if atom.op == "E" else _size(domain)):
                return mul(size, _from_product(outside))
            if coefficient != 1 or outside[1]:
                return mul(_from_product(outside), op(atom.op, domain, lam(x, inside)))
    return None


def limits(members: Term) -> tuple[Term, Term] | None:
    """The ends of a set that is written `m..n`."""
    match members(x := _argument(members)):
        case Term("and", (Term("integer"), Term("and", (Term("le", (low, k)), Term("le", (j, high)))))) if k is j is x:
            return low, high
    return None


def _size(members: Term) -> Term | None:
    ends = limits(members)
    return ends and sub(ends[1], sub(ends[0], ONE))


def _times(first: Product, second: Product) -> Product:
    factors = dict(first[1])
    for factor, k in second[1].items():
        twin = next((f for f in factors if canonical(f) is canonical(factor) or f.op == factor.op == "exp"), None)
        if twin is None:
            factors[factor] = k
        elif twin.op == "exp":
            exponent = add(mul(num(factors.pop(twin)), twin.args[0]), mul(num(k), factor.args[0]))
            factors |= _product(op("exp", exponent))[1]
        else:
            factors[twin] += k
    return _without_roots(first[0] * second[0], factors)


def _power(product: Product, k: int) -> Product:
    coefficient, factors = product
    result: Product = (coefficient**k, {})
    for factor, j in factors.items():
        raised = _product(op("exp", mul(num(j * k), factor.args[0])))[1] if factor.op == "exp" else {factor: j * k}
        result = _times(result, (Fraction(1), raised))
    return result


def _without_roots(coefficient: Fraction, factors: Factors) -> Product:
    for factor, k in factors.items():
        if factor.op == "pow" and factor.args[1] is HALF and k and k % 2 == 0:
            rest = {other: j for other, j in factors.items() if other is not factor}
            return _times((coefficient, rest), _power(_product(factor.args[0]), k // 2))
    return coefficient, {factor: k for factor, k in factors.items() if k}


def _from_product(product: Product) -> Term:
    coefficient, factors = product
    powers = [(factor if abs(k) == 1 else op("pow", factor, num(abs(k))), k) for factor, k in factors.items()]
    terms = [power if k > 0 else op("inv", power) for power, k in powers]
    return reduce(mul, terms if coefficient == 1 and terms else [num(coefficient), *terms])


def _from_sum(products: list[Product]) -> Term:
    return reduce(add, map(_from_product, products)) if products else ZERO


def operands(name: str, term: Term) -> list[Term]:
    """The terms that the operation `name` joins, however they are bracketed."""
    return [part for arg in term.args for part in operands(name, arg)] if term.op == name else [term]
