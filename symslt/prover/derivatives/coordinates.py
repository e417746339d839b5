"""Passing from one norm of a list of coordinates to another."""

from __future__ import annotations

from functools import lru_cache, partial

from symslt.kernel.build import TWO, le, mul
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.terms import Term, lam, op, placeholder
from symslt.prover.agenda import Tactic
from symslt.prover.context import Context, attempt
from symslt.prover.ground import Ground, scalar_parts
from symslt.prover.laws import conclusions
from symslt.prover.lemmas import Tag


def tactics(context: Context, goal: Term) -> list[Tactic]:
    """Where the goal has one norm of a list, and it or the context has another."""
    if not (own := _norms(goal)):
        return []
    seen = [*own, *(norm for p in context.written for norm in _norms(p))]
    found: list[Tactic] = []
    for members, x in dict.fromkeys((members, x) for kind, members, x in own if kind != "sum"):
        kinds = {kind for kind, *others in seen if list(map(canonical, others)) == [canonical(members), canonical(x)]}
        if len(kinds) > 1:
            found.append(partial(_compared, context, goal, members, x, "largest" in kinds))
    return found


@lru_cache(maxsize=4096)
def _norms(formula: Term) -> list[tuple[str, Term, Term]]:
    """Each with its kind, the set of the indices and the list. The plain sum counts too."""
    found = []
    for fold in (part for part in scalar_parts(formula) if part.op in ("sum", "sup")):
        members, f = fold.args
        term = f(i := placeholder(f.sort.args[0]))
        if term.op == "abs":
            found.append(("total" if fold.op == "sum" else "largest", members, lam(i, term.args[0])))
        elif fold.op == "sum" and term.op == "pow" and term.args[1] is TWO:
            found.append(("squares", members, lam(i, term.args[0])))
        elif fold.op == "sum":
            found.append(("sum", members, f))
    return found


def _compared(context: Context, goal: Term, members: Term, x: Term, with_the_largest: bool) -> Fact:
    i = placeholder(x.sort.args[0])
    total, largest = (op(name, members, lam(i, op("abs", x(i)))) for name in ("sum", "sup"))
    squares = op("sum", members, lam(i, op("pow", x(i), TWO)))
    facts = conclusions(context, Tag.DERIVATIVE_LAW, le(squares, op("pow", total, TWO)), at=[x])
    if with_the_largest:
        facts += conclusions(context, Tag.DERIVATIVE_LAW, le(squares, mul(largest, total)), at=[x])
    ground = Ground(context.knowing(*facts), goal, thorough=True)
    return attempt(ground.linear) or ground.nonlinear()
