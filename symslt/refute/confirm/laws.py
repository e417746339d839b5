"""The named laws: for which parameters each is defined, and the mean of a function under it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from flint import arb, fmpq

from symslt.formula import read
from symslt.formula.laws import LAWS
from symslt.formula.tree import Node
from symslt.refute.confirm.arithmetic import HALF, ONE, ZERO, Number
from symslt.refute.confirm.balls import Ball, Balls, enclose
from symslt.refute.confirm.ends import Approach
from symslt.refute.confirm.errors import Divergent, NoAnswer, Undefined
from symslt.refute.confirm.integrals import integrate
from symslt.refute.confirm.monomials import Monomial, expanded
from symslt.refute.confirm.operations import MAX_TERMS, BaseEvaluator
from symslt.refute.confirm.pieces import Piece, pieces
from symslt.refute.confirm.terms import Varying
from symslt.refute.confirm.values import Bindings, NamedLaw, Value

Function = Callable[[Number], Value]

# In these formulas the parameters are a and b. The chi-square density lacks its factor 1/Gamma(a/2).
DOMAINS = {
    "Bernoulli": read("0 <= a <= 1"),
    "Binomial": read("a in Ints and a >= 0 and 0 <= b <= 1"),
    "Poisson": read("a >= 0"),
    "Uniform": read("a < b"),
    **dict.fromkeys(["Exponential", "ChiSquared"], read("a > 0")),
    **dict.fromkeys(["Laplace", "Normal"], read("b > 0")),
}
WEIGHTS = {
    "Bernoulli": read("a^x*(1 - a)^(1 - x)"),
    "Binomial": read("binomial(a, x)*b^x*(1 - b)^(a - x)"),
    "Poisson": read("exp(-a)*a^x/factorial(x)"),
    "Uniform": read("1/(b - a)"),
    "Exponential": read("a*exp(-a*x)"),
    "Laplace": read("exp(-abs(x - a)/b)/(2*b)"),
    "Normal": read("exp(-(x - a)^2/(2*b))/sqrt(2*pi*b)"),
    "ChiSquared": read("(x/2)^(a/2 - 1)*exp(-x/2)/2"),
}


def _formula(evaluator: BaseEvaluator, node: Node, law: NamedLaw, x: Number = ZERO) -> Value:
    return evaluator.value(node, Bindings({"x": x, **dict(zip("ab", law.parameters, strict=False))}, {}))


def named(evaluator: BaseEvaluator, name: str, parameters: list[Value]) -> NamedLaw:
    """Raises `Undefined` if there is no such law. The one parameter of `with_density` is a function."""
    law = NamedLaw(name, tuple(parameters))
    if name in LAWS:
        if not _formula(evaluator, DOMAINS[name], law):
            raise Undefined("a parameter is out of its range")
        return law

    def density(x: Number) -> Number:
        if evaluator.numbers.sign(found := evaluator.apply(parameters[0], x)) < 0:
            raise Undefined("the density is negative somewhere")
        return found

    total, cuts = integrate(evaluator, density, None, None)
    for x in cuts:
        density(x)
    if not evaluator.same(total, ONE):
        raise Undefined("the density does not have the integral 1")
    return law


def weight(evaluator: BaseEvaluator, law: NamedLaw, x: Number) -> Number:
    """The mass or the density, at a point of the law's support."""
    if law.name not in LAWS:
        return evaluator.apply(law.parameters[0], x)
    found = _formula(evaluator, WEIGHTS[law.name], law, x)
    if law.name != "ChiSquared":
        return found
    n = evaluator.combine("-", evaluator.combine("*", HALF, law.parameters[0]), ONE)
    is_whole = evaluator.numbers.integer(n) is not None
    factorial = evaluator.numbers.call if is_whole else evaluator.numbers.inexact
    return evaluator.combine("/", found, factorial("factorial", n))


def support(law: NamedLaw) -> tuple[Number | None, Number | None]:
    """The ends of an open interval outside which a density is 0. None is an infinite one."""
    if law.name == "Uniform":
        return law.parameters[0], law.parameters[1]
    return ZERO if law.name in ("Exponential", "ChiSquared") else None, None


def atoms(evaluator: BaseEvaluator, law: NamedLaw) -> list[tuple[Value, Number]] | None:
    """The points that have mass, with their masses, if these are finitely many and make up the law."""
    if law.name == "Poisson" and not evaluator.numbers.sign(law.parameters[0]):
        return [(ZERO, ONE)]
    if law.name not in ("Bernoulli", "Binomial"):
        return None
    if (last := 1 if law.name == "Bernoulli" else evaluator.numbers.floor(law.parameters[0])) > MAX_TERMS:
        raise NoAnswer
    masses = ((k, weight(evaluator, law, k)) for k in map(fmpq, range(last + 1)))
    return [(k, p) for k, p in masses if evaluator.numbers.sign(p)]


def mean(evaluator: BaseEvaluator, law: NamedLaw, h: Function, is_chance: bool = False) -> Number:
    """The mean of h, which may be undefined where the law has no mass. With `is_chance`, h is between 0 and 1."""
    if (points := atoms(evaluator, law)) is not None:
        return evaluator.fold("+", (evaluator.combine("*", p, h(x)) for x, p in points))
    if law.name == "Poisson":
        return _Poisson(evaluator, law, h).mean(is_chance)

    def weighted(x: Number) -> Number:
        density = weight(evaluator, law, x)
        if law.name not in LAWS and not evaluator.numbers.sign(density):
            return ZERO
        return evaluator.combine("*", h(x), density)

    return integrate(evaluator, weighted, *support(law))[0]


class _Poisson:
    """The first terms are added up. From there on the function has one formula, which is summed or bounded."""

    def __init__(self, evaluator: BaseEvaluator, law: NamedLaw, h: Function) -> None:
        self.evaluator, self.law, self.h = evaluator, law, h
        self.numbers, self.combine, self.rate = evaluator.numbers, evaluator.combine, law.parameters[0]

    def mean(self, is_chance: bool) -> Number:
        try:
            *_, (piece, term) = pieces(self.numbers, self.evaluator.budget, ZERO, None, self.h)
            count = self.numbers.floor(piece.low) + 1
            monomials = expanded(self.numbers, self.numbers.number(term), piece)
        except Undefined:  # between two integers, that does no harm
            raise NoAnswer from None
        except NoAnswer:
            if not is_chance:
                raise
            count = self._enough()
            return self._with_rest(count, arb(0).union(enclose(self.combine("-", ONE, self._head(count, _one)))))
        if monomials is None or any(one.degree is None or self.numbers.sign(one.square) for one in monomials):
            return self._bounded(piece, term, max(count, self._enough()))
        rest = (self.combine("*", one.coefficient, self._rest(one, count)) for one in monomials)
        return self.evaluator.fold("+", [self._head(count, self.h), *rest])

    def _head(self, count: int, f: Function) -> Number:
        if count > MAX_TERMS:
            raise NoAnswer
        terms = (self.combine("*", weight(self.evaluator, self.law, k), f(k)) for k in map(fmpq, range(count)))
        return self.evaluator.fold("+", terms)

    def _enough(self) -> int:
        return 4 * self.numbers.floor(self.rate) + 24

    def _with_rest(self, count: int, rest: arb) -> Number:
        if not isinstance(self.numbers, Balls):
            raise NoAnswer
        return self.combine("+", self._head(count, self.h), Ball(rest))

    def _rest(self, one: Monomial, count: int) -> Number:
        """The mean of k^degree*exp(linear*k) over the k from `count` on, by Touchard's polynomials."""
        combine, exp, degree = self.combine, partial(self.numbers.call, "exp"), one.degree or 0
        tilted, moments = combine("*", self.rate, exp(one.linear)), [ONE]
        for n in range(degree):
            terms = (combine("*", self.numbers.call("binomial", fmpq(n), fmpq(j)), m) for j, m in enumerate(moments))
            moments.append(combine("*", tilted, self.evaluator.fold("+", terms)))
        whole = combine("*", moments[-1], exp(combine("-", tilted, self.rate)))
        return combine(
            "-", whole, self._head(count, lambda k: combine("*", k**degree, exp(combine("*", one.linear, k))))
        )

    def _bounded(self, piece: Piece, term: Varying, count: int) -> Number:
        """The rest is below a geometric series."""
        if term.variables != {piece}:
            raise NoAnswer
        size, k = Approach(ZERO, ONE, True, fmpq(count)).size(term), arb(count)
        if self.numbers.sign(size.square) > 0:
            raise NoAnswer if size.factor.contains(0) else Divergent
        linear, power, logs = map(enclose, size[2:])
        ratio = enclose(self.rate) / (k + 1) * (linear + (power.max(0) + logs.max(0)) / k).exp()
        if not ratio < 1:
            raise NoAnswer
        first = (linear * k).exp() * k**power * k.log() ** logs * enclose(weight(self.evaluator, self.law, fmpq(count)))
        return self._with_rest(count, size.factor * arb(0).union(first / (1 - ratio)))


def _one(_: Number) -> Number:
    return ONE
