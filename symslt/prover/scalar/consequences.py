"""What else an inequality in normal form says, in a form that moves can use."""

from __future__ import annotations

from symslt.kernel import rules
from symslt.kernel.build import ZERO, le, mul, neg
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical, polynomial
from symslt.kernel.terms import num, op
from symslt.prover.context import attempt
from symslt.prover.laws import StatedLaw
from symslt.prover.lemmas import Tag
from symslt.prover.scalar.context import ScalarContext
from symslt.prover.scalar.polynomials import (
    atoms,
    coefficients,
    exponential_groups,
    gap,
    is_linear,
    is_sum_of_logarithms,
    monomial_term,
)
from symslt.prover.scalar.signs import as_sign, is_strict, signed
from symslt.prover.scalar.simplification import branches

_LOG_INCREASES = {"lt": StatedLaw(Tag.LOG_LAW, "log(x) < log(y)"), "le": StatedLaw(Tag.LOG_LAW, "log(x) <= log(y)")}
_EXP_INCREASES = {"lt": StatedLaw(Tag.EXP_LAW, "exp(x) < exp(y)"), "le": StatedLaw(Tag.EXP_LAW, "exp(x) <= exp(y)")}


def _whole(context: ScalarContext, fact: Fact) -> list[Fact]:
    """A bound on an integer is rounded, and the weaker one dropped."""
    core = fact.statement.args[1]
    if not is_linear(core) or not core.variables <= context.integers:
        return []
    parts = polynomial(core)
    step = abs(next(c for monomial, c in parts.items() if monomial)) if len(core.variables) == 1 else 1
    excess = parts.get((), 0) % step or (step if is_strict(fact) else 0)
    whole = [other for other in context.others if other.statement.op == "integer"]
    rounded = rules.decide(le(num(excess), core), [fact, *whole]) if excess else None
    if rounded:
        del context.inequalities[core]
    return [rounded] if rounded else []


def _unfolded(context: ScalarContext, fact: Fact) -> list[Fact]:
    """|x| <= c gives x <= c and -x <= c; likewise for a maximum, and for a lower bound on a minimum."""
    core = fact.statement.args[1]
    for atom in atoms(core):
        if atom.op in ("abs", "min", "max") and max(parts := coefficients(core, atom)) == 1:
            weight = parts[1] if atom.op == "min" else canonical(neg(parts[1]))
            if heavy := attempt(context.positive, weight, False):
                found = []
                for _, value in branches(atom):
                    margin = le(atom, value) if atom.op == "min" else le(value, atom)
                    if bound := rules.decide(margin):
                        weaker = op("add", core, mul(weight, gap(margin)))
                        found.append(signed(weaker, is_strict(fact), [fact, heavy, as_sign(bound)]))
                return found
    return []


def _logarithmic(context: ScalarContext, fact: Fact) -> list[Fact]:
    """A comparison of two products with exponentials is also kept as one of their logarithms."""
    parts = [mul(monomial_term(m), c) for m, c in exponential_groups(fact.statement.args[1]).items()]
    if len(parts) != 2:
        return []
    large, small = sorted(parts, key=context.samples.sign, reverse=True)
    context.positive(neg(small), True)
    comparison = op(fact.statement.op, neg(small), large)
    context.remember(rules.ring(comparison, fact))
    return [_LOG_INCREASES[fact.statement.op](context, x=neg(small), y=large)]


def _exponential(context: ScalarContext, fact: Fact) -> list[Fact]:
    """A bound on a sum of logarithms in one variable is also kept as one on their product."""
    core = fact.statement.args[1]
    if len(core.variables) > 1 or not is_sum_of_logarithms(core) or context.session.side_depth:
        return []
    return [_EXP_INCREASES[fact.statement.op](context, x=ZERO, y=core)]


CONSEQUENCES = (_whole, _unfolded, _logarithmic, _exponential)
