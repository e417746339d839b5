"""Passing from one norm of a list of coordinates to another, and bounding an inner product by two norms."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import permutations

from symslt.kernel.build import TWO, le, mul
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical, polynomial
from symslt.kernel.terms import Term, lam, op, placeholder
from symslt.prover.agenda import Tactic
from symslt.prover.congruence import conclude
from symslt.prover.context import Context, must
from symslt.prover.ground import Ground, scalar_parts
from symslt.prover.laws import StatedLaw, conclusions
from symslt.prover.lemmas import Tag
from symslt.prover.normal import normal


def _product_bound(bound: str) -> StatedLaw:
    return StatedLaw(Tag.DERIVATIVE_LAW, f"abs(sum(x(i)*y(i) for i in S)) <= {bound}")


_PRODUCT_BOUNDS = {
    ("squares", "squares"): _product_bound("sqrt(sum(x(i)^2 for i in S))*sqrt(sum(y(i)^2 for i in S))"),
    ("largest", "total"): _product_bound("sup(abs(x(i)) for i in S)*sum(abs(y(i)) for i in S)"),
}


def tactics(context: Context, goal: Term) -> list[Tactic]:
    """Where the goal has a norm of a list or a plain sum, and it or the context has other norms."""
    if not (own := _norms(goal)):
        return []
    seen = [*own, *(norm for p in context.written for norm in _norms(p))]
    found: list[Tactic] = []
    for members, x in dict.fromkeys((members, x) for kind, members, x in own if kind != "sum"):
        kinds = {kind for kind, *others in seen if list(map(canonical, others)) == [canonical(members), canonical(x)]}
        if len(kinds) > 1:
            found.append(partial(_compared, context, goal, members, x, "largest" in kinds))
    sums = [(members, f) for kind, members, f in own if kind == "sum"]
    for (kind, members, x), (other, same, y) in permutations(dict.fromkeys(seen), 2):
        law = _PRODUCT_BOUNDS.get((kind, other))
        summands = [f for indices, f in sums if canonical(indices) is canonical(members) is canonical(same)]
        if law and summands and _is_spread_over(x, y, summands):
            found.append(partial(_by_two_norms, context, goal, law, members, x, y))
    return found


def _is_spread_over(x: Term, y: Term, summands: Sequence[Term]) -> bool:
    """Whether x*y, multiplied out, has its terms in several summands. Within one, a cited inequality fits as it is."""
    i = placeholder(x.sort.args[0])
    terms, parts = set(polynomial(mul(x(i), y(i)))), [set(polynomial(f(i))) for f in summands]
    return terms <= set().union(*parts) and not any(terms <= part for part in parts)


def _by_two_norms(context: Context, goal: Term, law: StatedLaw, members: Term, x: Term, y: Term) -> Fact:
    bound = law(context, S=members, x=x, y=y)
    product = bound.statement.args[0].args[0]
    return conclude(context, goal, bound, must(normal(context, product)))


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
    return Ground(context.knowing(*facts), goal, thorough=True).prove()
