"""Random scalar claims that are barely true or barely false, to catch a wrong verdict.

    python benchmarks/campaign.py [COUNT] [FIRST_SEED]

The prover gets every claim, also those that the search for a counterexample would have kept from it. Each proof is
tried at the points where the claim is tightest, and each counterexample at its own point, by Python's `eval` on mpmath
numbers, which shares nothing with symslt. The exit status is 1 if a verdict is wrong.
"""

from __future__ import annotations

import random
import re
import sys
from collections import Counter
from fractions import Fraction
from typing import NamedTuple

import mpmath
from mpmath import mpf

from symslt.formula import read_problem
from symslt.kernel import rules
from symslt.kernel.statement import state_problem
from symslt.numeric.budget import Budget
from symslt.proof import evidence
from symslt.proof.library import shipped
from symslt.prover.scalar import prove_scalar

DIGITS, TIE = 120, mpf(10) ** -90
WORK = 80  # for each claim; a wrong proof is as likely to be short as long

Point = dict[str, Fraction]

# Each is true and tight at 0, where `c` is 1; most fail near 0 for any other `c`.
TIGHT = [
    "exp(u) >= 1 + c*u",
    "log(1 + u) <= c*u",
    "log(1 + u) >= c*u/(1 + u)",
    "cosh(u) <= exp(c*u**2/2)",
    "cos(u) >= 1 - c*u**2/2",
    "abs(sin(u)) <= c*abs(u)",
    "abs(atan(u)) <= c*abs(u)",
    "sqrt(1 + u) <= 1 + c*u/2",
    "(1 + u)*log(1 + u) - u >= c*u**2/(2 + 2*u/3)",
    "(1 + u)**(5/2) >= 1 + 5*c*u/2",
    "u*(exp(u) - 1) > (c - 1)*u",
    "floor(u) > c*u - 1",
]
# Each holds for positive u and v; some only there.
LAWS = [
    "log(u*v) == log(u) + c*log(v)",
    "log(u**2) == 2*c*log(u)",
    "sqrt(u**2) == c*u",
    "sqrt(u*v) == sqrt(u)*sqrt(c*v)",
    "(u**2)**(3/2) == c*u**3",
    "exp(u)**v == exp(c*u*v)",
    "u**v*u == u**(v + c)",
    "u/u == c",
    "u*v/v <= c*u",
    "exp(log(u)) == c*u",
    "2*sqrt(u*v) <= c*(u + v)",
    "u*log(u/v) >= c*(u - v)",
    "atan(u) + atan(1/u) == c*pi/2",
    "sin(u + v) == sin(u)*cos(v) + c*cos(u)*sin(v)",
    "u**0 + 0**v == c",
]
INNER = ["x", "x", "x", "-x", "x/2", "2*x", "x - 1", "x**2", "x*y", "x - y", "y", "x + y", "1/x", "exp(x) - 1"]
UNARY = ["exp", "log", "sqrt", "abs", "sin", "cos", "atan", "tanh", "floor"]
ENDS = [Fraction(k, 2) for k in (-6, -4, -2, -1, 0, 0, 1, 2, 2, 4, 6, 20)]


class Claim(NamedTuple):
    text: str
    given: list[str]
    points: list[Point]  # where to try it


def _real(function):
    def checked(*args):
        value = function(*args)
        if not isinstance(value, mpf) or not mpmath.isfinite(value) or abs(value) > 1e30:
            raise ArithmeticError if not isinstance(value, mpf) or not mpmath.isfinite(value) else OverflowError
        return value

    return checked


def _with_zeros(function):
    """Rounding leaves a trace at a zero such as pi/2, which would hide a pole there."""
    return lambda x: mpmath.chop(function(x), TIE * min(abs(x), 1))


NAMES = {name: _real(getattr(mpmath, name)) for name in (*UNARY, "cosh", "ceil", "log10") if name != "abs"}
NAMES |= {name: _with_zeros(NAMES[name]) for name in ("sin", "cos")}
NAMES |= {"abs": abs, "min": min, "max": max, "mpf": mpf, "__builtins__": {}}


def value(text: str, point: dict[str, object]) -> mpf:
    """Raises `ArithmeticError` where the formula is undefined, or `OverflowError` where it is too large to tell."""
    numbers = {x: mpf(v.numerator) / v.denominator if isinstance(v, Fraction) else v for x, v in point.items()}
    exact = re.sub(r"(?<![\w.])\d+(\.\d+)?(e-?\d+)?", r"mpf('\g<0>')", text.replace("^", "**"))
    try:
        return _real(eval)(exact, NAMES | {"pi": +mpmath.pi, "e": +mpmath.e} | numbers)
    except TypeError as error:  # complex numbers were compared
        raise ArithmeticError from error


def holds(text: str, point: dict[str, object]) -> bool | None:
    """False also where it is undefined. None where the two sides are too close, or too large, to tell."""
    left, relation, right = re.split(r" (<=|>=|==|<|>) ", text)
    try:
        difference = value(right, point) - value(left, point)
    except OverflowError:
        return None
    except ArithmeticError:
        return False
    if difference and abs(difference) < TIE:
        return None
    return "=" in relation if not difference else relation[0] == ("<" if difference > 0 else ">")


def _expression(chance: random.Random, depth: int) -> str:
    if depth == 0:
        return chance.choice(["x", "x", "x", "y", "1", "2", "(1/3)"])
    a, b = _expression(chance, depth - 1), _expression(chance, chance.randrange(depth))
    forms = [f"{chance.choice(UNARY)}({a})"] * 5 + [f"({a} {sign} {b})" for sign in "++--**/"]
    return chance.choice([*forms, f"({a})**2", f"max({a}, {b})", f"abs({a})**({b})"])


def _least(text: str, points: list[Point], box: dict[str, list[Fraction]]) -> tuple[mpf, Point] | None:
    def height(point: Point) -> mpf:
        try:
            return value(text, point)
        except ArithmeticError:
            return mpmath.inf

    with mpmath.workdps(20):
        best = min(points, key=height)
        for k in range(3, 20):
            steps = [(x, side * (high - low) / 2**k) for x, (low, high) in box.items() for side in (-1, 1)]
            near = [best | {x: best[x] + step} for x, step in steps if box[x][0] <= best[x] + step <= box[x][1]]
            best = min([best, *near], key=height)
    return (height(best), best) if mpmath.isfinite(height(best)) else None


def generate(chance: random.Random) -> Claim:
    margin = Fraction(chance.choice([-1, 1]), 10 ** chance.choice([2, 4, 8, 12, 20, 30]))
    family = chance.choice([TIGHT, LAWS, None])
    if family:
        parts = {"c": 1 + margin * chance.randrange(2), "u": chance.choice(INNER), "v": chance.choice(INNER)}
        text = re.sub(r"\b[cuv]\b", lambda name: f"({parts[name[0]]})", chance.choice(family))
    else:
        text = _expression(chance, chance.choice([2, 2, 3]))
    box = {
        x: sorted(chance.sample(sorted(set(ENDS[3 * (family is LAWS) :])), 2))
        for x in "xy"
        if re.search(rf"\b{x}\b", text)
    }
    given = [f"{low} {chance.choice(['<', '<='])} {x}" for x, (low, _) in box.items()]
    given += [f"{x} <= {high}" for x, (_, high) in box.items() if not family or chance.random() < 0.7]
    offsets = [0, 0, *(Fraction(side, 2**k) for side in (-1, 1) for k in (10, 30, 50, 80, 110))]

    def coordinate(low: Fraction, high: Fraction) -> Fraction:
        inside = low + (high - low) * Fraction(chance.randrange(65), 64)
        return chance.choice([inside, chance.choice([low, high, Fraction(0), Fraction(1)]) + chance.choice(offsets)])

    points = [{x: coordinate(*ends) for x, ends in box.items()} for _ in range(60)]
    if not family:
        inside = [point for point in points[:30] if all(box[x][0] <= point[x] <= box[x][1] for x in box)]
        least, where = (inside and _least(text, inside, box)) or (mpf(0), points[0])
        least = least if 1e-300 < abs(least) < 1e300 else mpf(0)  # a tower of exponentials has no exact form to hand
        bound = Fraction(mpmath.nstr(least, 40)).limit_denominator(10**35) + margin * (chance.random() < 0.8)
        text, points = f"{text} {chance.choice(['>=', '>'])} {bound}", [where, *points]
    return Claim(text, given, points)


def outcome(claim: Claim) -> str:
    """`proved`, `failed` (refuted or undefined), `open`; or one that starts with `WRONG`."""
    problem = read_problem(claim.text, claim.given, ())
    statement = state_problem(problem)
    facts = [rules.assume(p) for p in statement.hypotheses]
    proof = prove_scalar(statement.conclusion, facts, shipped().lemmas(), Budget(WORK))
    failure = evidence.counterexample(problem, seconds=0.2)
    if proof and failure:
        return f"WRONG: proved, and {failure.message}"
    if failure:
        try:
            point = {x: value(str(text), {}) for x, text in failure.counterexample.items()}
        except OverflowError:
            return "failed at a point too large to check"
        allowed = all(holds(p, point) is not False for p in claim.given)
        return "failed" if allowed and holds(claim.text, point) is not True else f"WRONG: holds at {point}"
    for point in claim.points if proof else ():
        if all(holds(p, point) for p in claim.given) and holds(claim.text, point) is False:
            with mpmath.workdps(3 * DIGITS):  # a huge exponent can magnify the evaluator's own rounding past TIE
                if holds(claim.text, point) is False:
                    return f"WRONG: proved, but fails at {point}"
    return "proved" if proof else "open"


def trial(seed: int) -> tuple[Claim, str]:
    with mpmath.workdps(DIGITS):
        claim = generate(random.Random(seed))
        return claim, outcome(claim)


def main(count: int = 20_000, first: int = 0) -> int:
    tally: Counter[str] = Counter()
    for seed in range(first, first + count):
        claim, verdict = trial(seed)
        tally[verdict.partition(":")[0]] += 1
        if verdict.startswith("WRONG"):
            print(seed, claim.text, claim.given, verdict, flush=True)
        if tally.total() % 1000 == 0 or tally.total() == count:
            print(tally.total(), dict(tally), flush=True)
    return int("WRONG" in tally)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
