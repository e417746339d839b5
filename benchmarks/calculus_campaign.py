"""Random claims about integrals, named laws and derivatives that are barely true, barely false or undefined.

    python benchmarks/calculus_campaign.py [COUNT] [FIRST_SEED]

Each bounds a quantity whose value mpmath finds from the densities below, which share nothing with symslt. The prover
and the search for a counterexample both get every claim. The exit status is 1 if a verdict is wrong.
"""

from __future__ import annotations

import random
import sys
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

import mpmath
from mpmath import exp, inf, mpf, sqrt

from symslt.formula import read_problem
from symslt.kernel.facts import Fact
from symslt.kernel.statement import state_problem
from symslt.numeric.budget import Budget
from symslt.proof import evidence
from symslt.proof.claim import prove_statement
from symslt.proof.library import shipped
from symslt.proof.worker import RECURSION_LIMIT

WORK = 1500
Real = Callable[[mpf], mpf]


class Quantity(NamedTuple):
    text: str
    value: mpf | None  # None if it is undefined
    given: tuple[str, ...] = ()


class Law(NamedTuple):
    text: str
    mean: Callable[[Real, mpf], mpf]  # of a function that is smooth but for one point
    rates: tuple[mpf, mpf] = (-inf, inf)  # exp(s*X) has a mean if s is strictly between these


def _halves(chance: random.Random, low: int, high: int) -> mpf:
    """These are exact in binary, and so print as they are."""
    return mpf(chance.randint(2 * low, 2 * high)) / 2


def _quad(f: Real, low: mpf, high: mpf, *breaks: mpf) -> mpf:
    if low > high:
        return -_quad(f, high, low, *breaks)
    return (
        mpmath.quad(f, [low, *sorted(x for x in {*breaks, mpf(0)} if low < x < high), high]) if low < high else mpf(0)
    )


def integral(chance: random.Random) -> Quantity:
    a, b = _halves(chance, -2, 2), _halves(chance, -2, 2)
    low, high = chance.choice([-inf, mpf(0), mpf(0), a]), chance.choice([inf, inf, mpf(1), b])
    c, n = _halves(chance, -2, 2), chance.randrange(4)
    left, right = sorted([low, high])
    is_finite = mpmath.isfinite(left) and mpmath.isfinite(right)
    decays = (left > -inf or c > 0) and (right < inf or c < 0)
    has_power = left >= 0 and (left > 0 or c > -1) and (right < inf or c < -1)
    text, f, exists = chance.choice(
        [
            (f"x^{n}*exp({c}*x)", lambda x: x**n * exp(c * x), decays),
            (f"x^{n}*exp({c}*x^2 + {a}*x)", lambda x: x**n * exp(c * x**2 + a * x), c and (c < 0 or is_finite)),
            (f"abs(x)^({c})", lambda x: abs(x) ** c, has_power if left >= 0 else None),
            (f"1/(x - {c})", lambda x: 1 / (x - c), is_finite and not left <= c <= right),
            (f"1/(x - {c})^2", lambda x: 1 / (x - c) ** 2, not left <= c <= right),
            (f"x^{n}/(1 + x^2)", lambda x: x**n / (1 + x**2), is_finite or n == 0),
            (f"abs(x - {c})", lambda x: abs(x - c), is_finite),
            (f"exp(-abs(x - {c}))", lambda x: exp(-abs(x - c)), True),
            (f"x^{n}*log(x)", lambda x: x**n * mpmath.log(x), is_finite and left >= 0),
            (f"x^{n}*sin(x)", lambda x: x**n * mpmath.sin(x), is_finite),
        ]
    )
    if left == right or not isinstance(exists, bool):  # a case that the rules above do not settle
        return integral(chance)
    ends = [str(end).replace("+inf", "oo").replace("inf", "oo") for end in (low, high)]
    return Quantity(f"integral({text} for x from {ends[0]} to {ends[1]})", _quad(f, low, high, c) if exists else None)


def _law(chance: random.Random) -> Law:
    m, v, p, n = (
        _halves(chance, -1, 2),
        _halves(chance, 0, 2) + 0.5,
        mpf(chance.randint(0, 4)) / 4,
        chance.randint(1, 6),
    )

    def by_density(density: Real, low: mpf, high: mpf) -> Callable[[Real, mpf], mpf]:
        return lambda h, kink: _quad(lambda x: h(x) * density(x), low, high, kink, m)

    def by_mass(mass: Callable[[int], mpf], last: int) -> Callable[[Real, mpf], mpf]:
        return lambda h, _: mpmath.fsum(h(mpf(k)) * mass(k) for k in range(last + 1))

    def chi_square(x: mpf) -> mpf:
        return (x / 2) ** (mpf(n) / 2 - 1) * exp(-x / 2) / (2 * mpmath.gamma(mpf(n) / 2))

    return chance.choice(
        [
            Law(f"Bernoulli({p})", by_mass(lambda k: p if k else 1 - p, 1)),
            Law(f"Binomial({n}, {p})", by_mass(lambda k: mpmath.binomial(n, k) * p**k * (1 - p) ** (n - k), n)),
            Law(f"Poisson({v})", by_mass(lambda k: exp(-v) * v**k / mpmath.factorial(k), 200)),
            Law(f"Uniform({m}, {m + v})", by_density(lambda _: 1 / v, m, m + v)),
            Law(f"Exponential({v})", by_density(lambda x: v * exp(-v * x), mpf(0), inf), (-inf, v)),
            Law(f"Laplace({m}, {v})", by_density(lambda x: exp(-abs(x - m) / v) / (2 * v), -inf, inf), (-1 / v, 1 / v)),
            Law(f"Normal({m}, {v})", by_density(lambda x: mpmath.npdf(x, m, sqrt(v)), -inf, inf)),
            Law(f"ChiSquared({n})", by_density(chi_square, mpf(0), inf), (-inf, mpf(0.5))),
        ]
    )


def mean(chance: random.Random) -> Quantity:
    law, c, n = _law(chance), _halves(chance, -1, 2), chance.randint(1, 4)
    centre = law.mean(lambda x: x, c)
    text, h = chance.choice(
        [
            (f"E((X - {c})^{n})", lambda x: (x - c) ** n),
            (f"Var({c}*X + 1)", lambda x: (c * (x - centre)) ** 2),
            (f"E(exp({c}*X))", lambda x: exp(c * x)),
            (f"E(abs(X - {c}))", lambda x: abs(x - c)),
            (f"P(X > {c})", lambda x: mpf(x > c)),
            (f"P(X >= {c})", lambda x: mpf(x >= c)),
            (f"P(X == {c})", lambda x: mpf(x == c)),
        ]
    )
    exists = "exp" not in text or law.rates[0] < c < law.rates[1]
    return Quantity(text, law.mean(h, c) if exists else None, (f"X ~ {law.text}",))


def derivative(chance: random.Random) -> Quantity:
    a, c = _halves(chance, -2, 2), _halves(chance, -2, 2)
    text, f, exists = chance.choice(
        [
            (f"exp({c}*x^2)*sin(x)", lambda x: exp(c * x**2) * mpmath.sin(x), True),
            (f"x*log(x - {c})", lambda x: x * mpmath.log(x - c), a > c),
            (f"sqrt(x - {c})", lambda x: sqrt(x - c), a > c),
            (f"abs(x - {c})", lambda x: abs(x - c), a != c),
            (f"max(x, {c})", lambda x: max(x, c), a != c),
            (f"atan(x)/(x - {c})", lambda x: mpmath.atan(x) / (x - c), a != c),
            ("x^x", lambda x: x**x, a > 0),
        ]
    )
    return Quantity(f"derivative(lambda x: {text}, {a})", mpmath.diff(f, a) if exists else None)


def outcome(claim: str, given: tuple[str, ...], is_true: bool | None) -> str:
    """`proved`, `refuted`, `undefined` or `open`; or one that starts with `WRONG`. `is_true` is None if undefined."""
    problem = read_problem(claim, given, ())
    verdicts = []
    if isinstance(prove_statement(state_problem(problem), shipped(), Budget(WORK)), Fact):
        verdicts.append("proved")
    if failure := evidence.counterexample(problem, thorough=True, seconds=1):
        verdicts.append(failure.verdict.value)
    right = "undefined" if is_true is None else "proved" if is_true else "refuted"
    if any(verdict != right for verdict in verdicts):
        return f"WRONG: {' and '.join(verdicts)}, where {right} is right"
    return right if verdicts else "open"


def trial(seed: int) -> tuple[str, str]:
    """A claim with its hypotheses, and the outcome."""
    chance = random.Random(seed)
    with mpmath.workdps(30):
        quantity = chance.choice([integral, integral, mean, mean, derivative])(chance)
        near = Fraction(mpmath.nstr(quantity.value or mpf(0), 12)).limit_denominator(10**9)
    above, relation = chance.choice([True, False]), chance.choice(["<=", ">="])
    margin = max(abs(near), 1) / 10 ** chance.choice([1, 3, 6])
    claim = f"{quantity.text} {relation} {near + margin if above else near - margin}"
    is_true = None if quantity.value is None else above == (relation == "<=")
    return " given ".join([claim, *quantity.given]), outcome(claim, quantity.given, is_true)


def main(count: int = 2000, first: int = 0) -> int:
    sys.setrecursionlimit(RECURSION_LIMIT)
    tally: Counter[str] = Counter()
    for seed in range(first, first + count):
        claim, verdict = trial(seed)
        tally[verdict.partition(":")[0]] += 1
        if verdict.startswith("WRONG"):
            print(seed, claim, verdict, flush=True)
        if tally.total() % 100 == 0 or tally.total() == count:
            print(tally.total(), dict(tally), flush=True)
    return int("WRONG" in tally)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
