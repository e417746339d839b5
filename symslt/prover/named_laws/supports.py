"""What holds under a law because it holds on the law's support."""

from __future__ import annotations

from collections.abc import Callable

from symslt.kernel.build import le
from symslt.kernel.facts import Fact
from symslt.kernel.terms import Term, lam
from symslt.prover.context import Context, throughout
from symslt.prover.named_laws import table
from symslt.prover.named_laws.lemma_lookup import Stated

_CERTAIN = "P(S(x) for x ~ nu) == 1"
_COMPARED = Stated("E(h(x) for x ~ nu) <= E(g(x) for x ~ nu)", _CERTAIN)
_IMPLIED = Stated("P(A(x) for x ~ nu) == 1", _CERTAIN)
Prove = Callable[[Context, Term], Fact]


def certain(context: Context, law: Term, f: Term, prove: Prove) -> Fact:
    """That an event, with the indicator `f`, has probability 1. Raises `Stuck`."""
    members, has_it_all = table.support(context, law)
    x, inside = context.member(members)
    event = f(x).args[0]
    holds = throughout(x, members, prove(inside, event))
    return _IMPLIED(context, has_it_all, holds, nu=law, S=members, A=lam(x, event))[-1]


def compared(context: Context, goal: Term, prove: Prove) -> Fact:
    """An inequality between two means under one law. Raises `Stuck`."""
    (law, h), (_, g) = (side.args for side in goal.args)
    members, has_it_all = table.support(context, law)
    x, inside = context.member(members)
    holds = throughout(x, members, prove(inside, le(h(x), g(x))))
    return _COMPARED(context, has_it_all, holds, nu=law, S=members, h=h, g=g)[-1]
