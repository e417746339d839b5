"""What the named laws are, and for which parameters each is defined."""

from __future__ import annotations

from collections.abc import Callable

from symslt.kernel.build import ONE, ZERO, conjunction, eq, forall, implies, integers, le, lt
from symslt.kernel.definedness import guard
from symslt.kernel.integrals import LINE
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, op, placeholder

_CHI = "{0}^(k/2 - 1)*exp(-{0}/2)"

# Each is an equation that defines the constant on its left. That the density has total 1 is left to be proved.
DEFINITIONS = {
    "Bernoulli": "Bernoulli(p) == with_mass(lambda k: p if k == 1 else 1 - p if k == 0 else 0)",
    "Binomial": "Binomial(n, p) == with_mass(lambda k: binomial(n, k)*p^k*(1 - p)^(n - k) if k <= n else 0)",
    "Poisson": "Poisson(m) == with_mass(lambda k: exp(-m)*m^k/factorial(k))",
    "Uniform": "Uniform(a, b) == with_density(lambda x: 1/(b - a) if a < x < b else 0)",
    "Exponential": "Exponential(r) == with_density(lambda x: r*exp(-r*x) if x > 0 else 0)",
    "Laplace": "Laplace(m, b) == with_density(lambda x: exp(-abs(x - m)/b)/(2*b))",
    "Normal": "Normal(m, v) == with_density(lambda x: exp(-(x - m)^2/(2*v))/sqrt(2*pi*v))",
    "ChiSquared": "ChiSquared(k) == with_density(lambda x:"
    f" {_CHI.format('x')}/integral({_CHI.format('t')} for t from 0 to oo) if x > 0 else 0)",
}


def _is_probability(p: Term) -> list[Term]:
    return [le(ZERO, p), le(p, ONE)]


_DOMAINS: dict[str, Callable[..., list[Term]]] = {
    "Bernoulli": _is_probability,
    "Binomial": lambda n, p: [op("integer", n), le(ZERO, n), *_is_probability(p)],
    "Poisson": lambda mean: [le(ZERO, mean)],
    "Uniform": lambda a, b: [lt(a, b)],
    "Exponential": lambda rate: [lt(ZERO, rate)],
    "Laplace": lambda _, scale: [lt(ZERO, scale)],
    "Normal": lambda _, variance: [lt(ZERO, variance)],
    "ChiSquared": lambda k: [lt(ZERO, k)],
}


def named(name: str, *parameters: Term) -> Term:
    law = op(name, *parameters)
    for condition in _DOMAINS[name](*parameters):
        law = guard(condition, law)
    return law


def with_density(f: Term) -> Term:
    x = placeholder(REAL)
    total = conjunction(op("has_integral", LINE, f), eq(op("integral", LINE, f), ONE))
    return guard(total, guard(forall(x, le(ZERO, f(x))), op("with_density", f)))


def with_mass(p: Term) -> Term:
    """The law on 0..oo, where alone `p` has to be defined."""
    k = placeholder(REAL)
    total = conjunction(op("summable", ZERO, p), eq(op("series", ZERO, p), ONE))
    return guard(total, guard(forall(k, implies(integers(ZERO)(k), le(ZERO, p(k)))), op("with_mass", p)))
