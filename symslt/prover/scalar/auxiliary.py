"""Auxiliary functions to differentiate: the goal divided through, so that a logarithm or a term stands alone."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from symslt.kernel.build import div, mul
from symslt.kernel.calculus import derivative
from symslt.kernel.terms import Term, num, op
from symslt.prover.context import attempt
from symslt.prover.scalar.context import ScalarContext
from symslt.prover.scalar.plans import Goal
from symslt.prover.scalar.polynomials import (
    coefficients,
    groups,
    is_exponential,
    is_root,
    is_transcendental,
    monomial_term,
    oriented,
    power,
    product,
    total,
)

MAX_AUXILIARIES = 6


class Auxiliary(NamedTuple):
    """The goal's term is `function` times `divisor`, which is positive."""

    x: Term
    function: Term
    divisor: Term
    slope: Term


def auxiliaries(goal: Goal, x: Term) -> list[Auxiliary]:
    """The forms of the goal to differentiate in `x`, starting with the goal as it stands."""
    return goal.context.inherited(("auxiliaries", goal.term, x), lambda: list(_auxiliaries(goal, x)))


def _auxiliaries(goal: Goal, x: Term) -> Iterator[Auxiliary]:
    context = goal.context
    context.doubt()
    parts = groups(goal.term, lambda atom: x in atom.variables and is_transcendental(atom))
    weights = {
        monomial: {
            **{f: k for f, k in context.normal(c).factors if x in f.variables},
            **{atom: k for atom, k in monomial if is_exponential(atom)},
        }
        for monomial, c in parts.items()
    }
    logs = [weight for monomial, weight in weights.items() if any(not is_exponential(atom) for atom, _ in monomial)]
    common = {f: least for f in (logs[0] if logs else ()) if (least := min(weight.get(f, 0) for weight in logs))}
    exponential = any(is_exponential(atom) for monomial in parts for atom, _ in monomial)
    candidates = [{}, common, *logs, *(weights.values() if exponential else ())]
    candidates += [{f: k for f, k in weight.items() if is_exponential(f)} for weight in weights.values()]
    if len(parts) > 1 and () in weights and not exponential:
        candidates.append(weights[()])
    if exponential and len(powers := coefficients(goal.term, x)) == 2:
        candidates.insert(1, {f: k for f, k in context.normal(powers[max(powers)]).factors if x in f.variables})
    for factors in list({tuple(weight.items()): weight for weight in candidates}.values())[:MAX_AUXILIARIES]:
        if auxiliary := attempt(_divided, goal, x, parts, factors):
            yield auxiliary


def _divided(
    goal: Goal, x: Term, parts: dict[tuple[tuple[Term, int], ...], Term], factors: dict[Term, int]
) -> Auxiliary | None:
    context = goal.context
    signs = {factor: context.samples.sign(factor) for factor in factors}
    divisor = product(power(oriented(f, signs[f] or 1), k) for f, k in factors.items() if signs[f] or k % 2 == 0)
    if any(not signs[f] and k % 2 for f, k in factors.items()):
        return None
    context.strictly(divisor)
    function = total(_summand(context, x, monomial, div(c, divisor)) for monomial, c in parts.items())
    return Auxiliary(x, function, divisor, derivative(function, x))


def _summand(context: ScalarContext, x: Term, monomial: tuple[tuple[Term, int], ...], weight: Term) -> Term:
    """In lowest terms, and with u^c*log(u) kept together, in which form the kernel knows it to be continuous at 0."""
    normal = context.normal(mul(weight, monomial_term(monomial)))
    factors, pieces = dict(normal.factors), [num(normal.coefficient)]
    for log in [factor for factor, k in factors.items() if factor.op == "log" and k == 1 and x in factor.variables]:
        u = log.args[0]
        for factor, k in list(factors.items()):
            sign = 1 if factor is u else -1 if factor is oriented(u, -1) else 0
            root = is_root(factor) and factor.args[0] is u
            if k > 0 and (sign or root) and log in factors:
                c = k * (factor.args[1].data if root else Fraction(1))
                pieces += [num((sign or 1) ** k), mul(op("pow", u, num(c)), log)]
                del factors[factor], factors[log]
    return product([*pieces, *(power(factor, k) for factor, k in factors.items())])
