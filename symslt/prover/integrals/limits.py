"""The limit of an elementary function of y, as y tends to infinity.

The function is expanded in terms y^p*log(y)^q*exp(g(y))*w(y), where w converges, and the limit of that expansion is
proved. Whoever uses it shows that the function equals its expansion.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from symslt.formula.functions import FUNCTIONS, TRIGONOMETRIC, WAVES
from symslt.kernel import calculus
from symslt.kernel.build import MINUS_ONE, ONE, TWO, ZERO, add, div, lt, mul, ne, neg, sub
from symslt.kernel.facts import Fact
from symslt.kernel.field import whole_exponent
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, lam, num, op, placeholder, replaced
from symslt.prover.context import Context, Stuck, attempt, must
from symslt.prover.derived import given
from symslt.prover.integrals.regions import for_all, on_numbers
from symslt.prover.laws import StatedLaw
from symslt.prover.lemmas import Tag

_MAX_TERMS = 60
_MAX_POWER = 12  # that is multiplied out


def tends(a: str, limit: str) -> str:
    """The formula which says that `a`, a term in y, tends to `limit`."""
    return f"all(any(all(abs({a} - ({limit})) <= eps for y if y >= M) for M) for eps if eps > 0)"


def _law(a: str, limit: str, *hypotheses: str) -> StatedLaw:
    return StatedLaw(Tag.INTEGRAL_LAW, tends(a, limit), *hypotheses)


def _equal(value: str) -> str:
    return f"all(a(y) == {value} for y if y > 1)"


_CONSTANT = _law("l", "l")
_SUM = _law("a(y) + b(y)", "l + m", tends("a(y)", "l"), tends("b(y)", "m"))
_PRODUCT = _law("a(y)*b(y)", "l*m", tends("a(y)", "l"), tends("b(y)", "m"))
_SMOOTH = _law("g(a(y))", "g(l)", tends("a(y)", "l"), "has_derivative(g, l, d)")
_BOUNDED = _law("a(y)*b(y)", "0", tends("a(y)", "0"), "all(abs(b(y)) <= 1 for y)")
_POWER = _law("a(y)", "0", _equal("y^p"))
_LOG_POWER = _law("a(y)", "0", _equal("log(y)^p"))
_POWER_WITH_LOG = _law("a(y)", "0", _equal("y^p*log(y)^q"))
_EXPONENTIAL = _law("a(y)", "0", tends("w(y)", "l"), _equal("y^p*exp(y^r*w(y))"))
_ARCTANGENT = _law("a(y)", "s*pi/2", tends("w(y)", "l"), _equal("atan(y^r*w(y))"))
_QUOTIENT = _law(
    "a(y)",
    "d",
    tends("u(y)", "0"),
    "has_derivative(g, l, d)",
    "all(u(y) != 0 and a(y)*u(y) == g(l + u(y)) - g(l) for y if y > 1)",
)


class Limit(NamedTuple):
    value: Term
    fact: Fact


class AsymptoticTerm(NamedTuple):
    """y^p*log(y)^q*exp(sum of g)*w, times some sines and cosines of what diverges."""

    w: Term = ONE
    p: Term = ZERO
    q: Term = ZERO
    g: tuple[AsymptoticTerm, ...] = ()
    waves: tuple[Term, ...] = ()

    @property
    def scale(self) -> AsymptoticTerm:
        return self._replace(w=ONE)

    def times(self, other: AsymptoticTerm) -> AsymptoticTerm:
        w, p, q = map(canonical, (mul(self.w, other.w), add(self.p, other.p), add(self.q, other.q)))
        w = w if w.op == "num" else other.w if self.w is ONE else self.w if other.w is ONE else mul(self.w, other.w)
        return AsymptoticTerm(w, p, q, _collected([*self.g, *other.g]), self.waves + other.waves)

    def power(self, r: Term) -> AsymptoticTerm:
        p, q = (canonical(mul(r, k)) for k in (self.p, self.q))
        return AsymptoticTerm(ONE if self.w is ONE else op("pow", self.w, r), p, q, _times(self.g, [AsymptoticTerm(r)]))


def _collected(terms: Sequence[AsymptoticTerm]) -> tuple[AsymptoticTerm, ...]:
    weights: dict[AsymptoticTerm, list[Term]] = {}
    for term in terms:
        weights.setdefault(term.scale, []).append(term.w)
    totals = (scale._replace(w=reduce(add, own)) for scale, own in weights.items())
    return tuple(term for term in totals if canonical(term.w) is not ZERO)


def _times(first: Sequence[AsymptoticTerm], second: Sequence[AsymptoticTerm]) -> tuple[AsymptoticTerm, ...]:
    if len(first) * len(second) > _MAX_TERMS:
        raise Stuck
    return _collected([a.times(b) for a in first for b in second])


class Asymptotics:
    """Expansions and limits in one variable. With `fine`, a smooth function is expanded to the first order."""

    def __init__(self, context: Context, fine: bool = False) -> None:
        self.y, self._context = context.fix(REAL)
        self._fine = fine
        self._known: dict[Term, Limit] = {}

    def limit(self, term: Term) -> Limit:
        """Of a term that is built, by smooth functions, from those that `converging` gave. Raises `Stuck`."""
        if term not in self._known:
            self._known[term] = self._by_its_parts(term)
        return self._known[term]

    def _by_its_parts(self, term: Term) -> Limit:
        y, context = self.y, self._context
        if y not in term.variables:
            return Limit(term, _CONSTANT(context, l=term))
        if term.op in ("add", "mul"):
            (first, a), (second, b) = ((self.limit(part), lam(y, part)) for part in term.args)
            law = _SUM if term.op == "add" else _PRODUCT
            fact = law(context, first.fact, second.fact, a=a, b=b, l=first.value, m=second.value)
            return Limit(op(term.op, first.value, second.value), fact)
        varying = [part for part in term.args if y in part.variables]
        if len(varying) != 1:
            raise Stuck
        inner, hole = self.limit(varying[0]), placeholder(REAL)
        g = lam(hole, replaced(term, varying[0], hole))
        slope = derivative_at(context, g, inner.value)
        values = {"a": lam(y, varying[0]), "l": inner.value, "g": g, "d": slope.statement.args[2]}
        return Limit(g(inner.value), _SMOOTH(context, inner.fact, slope, **values))

    def _by_law(self, law: StatedLaw, term: Term, value: Term, *facts: Fact, **values: Term) -> Term:
        self._known[term] = Limit(value, law(self._context, *facts, a=lam(self.y, term), **values))
        return term

    def converging(self, terms: Sequence[AsymptoticTerm]) -> Term:
        """Their sum, as a term whose limit is known. Raises `Stuck` if one of them seems to have none."""
        return reduce(add, map(self._converging, terms)) if terms else ZERO

    def _converging(self, term: AsymptoticTerm) -> Term:
        if term.scale == AsymptoticTerm():
            return term.w
        small = self._vanishing(term)
        for wave in term.waves:
            size = for_all(self._context, lam(self.y, op("le", op("abs", wave), ONE)))
            values = {"a": lam(self.y, small), "b": lam(self.y, wave)}
            fact = _BOUNDED(self._context, self.limit(small).fact, size, **values)
            self._known[small := mul(small, wave)] = Limit(ZERO, fact)
        return small if term.w is ONE else mul(term.w, small)

    def _vanishing(self, term: AsymptoticTerm) -> Term:
        y, p, q = self.y, term.p, term.q
        power, logarithm = op("pow", y, p), op("pow", op("log", y), q)
        if term.g and q is not ZERO:
            return mul(
                self._vanishing(AsymptoticTerm(p=MINUS_ONE, q=q)),
                self._vanishing(AsymptoticTerm(p=add(p, ONE), g=term.g)),
            )
        if term.g:
            r, w, limit = self._like_a_power(term.g)
            signs = self._negative(limit.value), self._negative(neg(r))
            whole = mul(power, op("exp", mul(op("pow", y, r), w)))
            return self._by_law(_EXPONENTIAL, whole, ZERO, limit.fact, *signs, w=lam(y, w), l=limit.value, p=p, r=r)
        if p is ZERO:
            return self._by_law(_LOG_POWER, logarithm, ZERO, self._negative(q), p=q)
        if q is ZERO:
            return self._by_law(_POWER, power, ZERO, self._negative(p), p=p)
        return self._by_law(_POWER_WITH_LOG, mul(power, logarithm), ZERO, self._negative(p), p=p, q=q)

    def _negative(self, term: Term) -> Fact:
        return on_numbers(self._context, lt(term, ZERO))

    def _like_a_power(self, terms: Sequence[AsymptoticTerm]) -> tuple[Term, Term, Limit]:
        leading = self._leading(terms)
        if leading.q is not ZERO or leading.g:
            raise Stuck
        return leading.p, leading.w, self.limit(leading.w)

    def _without_zeros(self, terms: Sequence[AsymptoticTerm]) -> list[AsymptoticTerm]:
        constants = (term for term in terms if term.w.op != "num" and self.y not in term.w.variables)
        zeros = [term for term in constants if attempt(on_numbers, self._context, op("eq", term.w, ZERO))]
        return [term for term in terms if term not in zeros]

    def _leading(self, terms: Sequence[AsymptoticTerm]) -> AsymptoticTerm:
        """Their sum as one term, on the scale of the largest."""
        terms = self._without_zeros(terms)
        for term in terms:
            if not term.waves and (w := attempt(self.converging, _times(terms, [term.scale.power(MINUS_ONE)]))):
                return term._replace(w=w)
        raise Stuck

    def expansion(self, term: Term) -> tuple[AsymptoticTerm, ...]:
        """Terms whose sum is `term`, wherever that is defined and y > 1. Raises `Stuck`."""
        self._context.budget.spend(0.1)
        if self.y not in term.variables:
            return _collected([AsymptoticTerm(term)])
        match term:
            case Term("var"):
                return (AsymptoticTerm(p=ONE),)
            case Term("add", (a, b)):
                return _collected([*self.expansion(a), *self.expansion(b)])
            case Term("mul", (a, b)):
                return _times(self.expansion(a), self.expansion(b))
            case Term("pow", (a, _)) if 1 <= (k := whole_exponent(term) or 0) <= _MAX_POWER:
                return reduce(_times, [self.expansion(a)] * k)
            case Term("pow", (a, r)) if self.y in r.variables:
                return self.expansion(op("exp", mul(r, op("log", a))))
            case Term("inv", (a,)):
                return (self._leading(self.expansion(a)).power(MINUS_ONE),)
            case Term("pow", (a, r)):
                return (self._leading(self.expansion(a)).power(r),)
            case Term("log", (a,)):
                return self._logarithm(self.expansion(a))
            case Term("exp", (a,)):
                return self._exponential(self.expansion(a))
            case Term(name, (a,)) if name in TRIGONOMETRIC:
                terms = self.expansion(a)
                if attempt(self.converging, terms):
                    return self._smooth(name, terms)
                return (AsymptoticTerm(waves=(term,)) if name in WAVES else AsymptoticTerm(self._arctangent(terms)),)
        raise Stuck

    def _logarithm(self, terms: Sequence[AsymptoticTerm]) -> tuple[AsymptoticTerm, ...]:
        leading = self._leading(terms := self._without_zeros(terms))
        if leading.q is not ZERO:
            raise Stuck
        rest = self._smooth("log", _times(terms, [leading.scale.power(MINUS_ONE)]))
        return _collected([AsymptoticTerm(leading.p, q=ONE), *leading.g, *rest])

    def _exponential(self, terms: Sequence[AsymptoticTerm]) -> tuple[AsymptoticTerm, ...]:
        powers = [t for t in terms if t.scale == AsymptoticTerm(q=ONE) and self.y not in t.w.variables]
        tame = [t for t in terms if attempt(self._converging, t)]
        rest = tuple(t for t in terms if t not in powers and t not in tame)
        scale = AsymptoticTerm(p=canonical(powers[0].w) if powers else ZERO, g=rest)
        return _times([scale], self._smooth("exp", tame)) if tame else (scale,)

    def _smooth(self, name: str, terms: Sequence[AsymptoticTerm]) -> tuple[AsymptoticTerm, ...]:
        """A function of a sum that converges."""
        whole, y = self.converging(terms), self.y
        small = [term for term in terms if term.scale != AsymptoticTerm()]
        point = self.converging([term for term in terms if term not in small])
        if not self._fine or len(small) != 1 or y in point.variables or y in small[0].w.variables:
            return () if name == "log" and canonical(whole) is ONE else (AsymptoticTerm(op(name, whole)),)
        u, g = self.converging(small), lam(y, op(name, y))
        slope, tiny = derivative_at(self._context, g, point), self.limit(u)
        quotient = div(sub(g(add(point, u)), g(point)), u)
        meaning = lam(y, op("and", ne(u, ZERO), op("eq", mul(quotient, u), sub(g(add(point, u)), g(point)))))
        facts = tiny.fact, slope, for_all(self._context, meaning, lambda z: lt(ONE, z))
        d = slope.statement.args[2]
        self._by_law(_QUOTIENT, quotient, d, *facts, u=lam(y, u), g=g, l=point, d=d)
        value = _EXACT.get((name, canonical(point)), g(point))
        return _collected([AsymptoticTerm(value), small[0].times(AsymptoticTerm(quotient))])

    def _arctangent(self, terms: Sequence[AsymptoticTerm]) -> Term:
        r, w, limit = self._like_a_power(terms)
        signs = ((s, attempt(self._negative, mul(neg(s), limit.value))) for s in (ONE, MINUS_ONE))
        s, sign = must(next((pair for pair in signs if pair[1]), None))
        facts = limit.fact, must(sign), self._negative(neg(r))
        whole, value = op("atan", mul(op("pow", self.y, r), w)), div(mul(s, op("pi")), TWO)
        return self._by_law(_ARCTANGENT, whole, value, *facts, w=lam(self.y, w), l=limit.value, s=s, r=r)


_EXACT = {(name, num(f.point[0])): num(f.point[1]) for name, f in FUNCTIONS.items() if f.point}


def derivative_at(context: Context, f: Term, point: Term) -> Fact:
    """That an elementary function has at a point the derivative that the kernel's table gives. Raises `Stuck`."""
    rule = calculus.differentiate(f, point)
    return given(rule, on_numbers(context, rule.statement.args[0]))
