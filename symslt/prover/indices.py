"""Conditions on indices, such as `k + 1 in 1..n`, which guard most general facts, settled quickly and once."""

from __future__ import annotations

from functools import lru_cache

from symslt.kernel import rules
from symslt.kernel.build import negation
from symslt.kernel.facts import Fact
from symslt.kernel.ring import polynomial
from symslt.kernel.terms import Term, op
from symslt.prover.context import Context


def is_on_indices(context: Context, p: Term) -> bool:
    """Whether `p` says that something linear in plain names is an integer, or compares such integers."""
    if not _is_linear(p):
        return False
    return p.op == "integer" or all(op("integer", x) in context.known for x in p.variables)


def is_ruled_out(context: Context, p: Term) -> bool:
    """Whether `p` is a condition on indices that contradicts what is known of them, as `n < 1` mostly does."""
    return is_on_indices(context, p) and bool(by_arithmetic(context, negation(p))) and not by_arithmetic(context, p)


def by_arithmetic(context: Context, p: Term) -> Fact | None:
    """`p`, from what is known of plain names."""

    def decide() -> Fact | None:
        context.budget.spend(0.5)
        plain = context.remembered(
            "plain facts", lambda: [f for f in context.known.values() if _is_linear(f.statement)]
        )
        fact = rules.decide(p, plain)
        return fact and context.noted(fact)

    return context.remembered(("by arithmetic", p), decide)


@lru_cache(maxsize=4096)
def _is_linear(p: Term) -> bool:
    if p.op == "not":
        return _is_linear(p.args[0])
    if p.op not in ("integer", "le", "lt", "eq") or p.args[0].sort.kind != "Real":
        return False
    monomials = (monomial for side in p.args for monomial in polynomial(side))
    return all(len(monomial) <= 1 and all(x.op == "var" and k == 1 for x, k in monomial) for monomial in monomials)
