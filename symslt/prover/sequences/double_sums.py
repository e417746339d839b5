"""Double sums over finite sets: exchanging their order, and setting their diagonal apart."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from symslt.kernel import rules
from symslt.kernel.build import conjunction, eq, le, lt, ne
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.terms import Term, lam, op, placeholder
from symslt.prover.clauses import atoms
from symslt.prover.context import Context, Stuck, attempt, throughout
from symslt.prover.discrete.rewriting import restating
from symslt.prover.discrete.terms import replaced, visible
from symslt.prover.instances import facts_about
from symslt.prover.laws import StatedLaw, deduce
from symslt.prover.lemmas import Tag
from symslt.prover.normal import normal
from symslt.prover.tidy import limits

WORK = 800  # on the goal, once its double sums are related

_ALL_PAIRS = "sum(sum(f(x, y) for y in S) for x in S)"
_BY_DIAGONAL = "sum(sum(g(x, y) for y in S) for x in S) + sum(f(x, x) - g(x, x) for x in S)"
_EXCHANGE = StatedLaw(Tag.SUM_LAW, "sum(sum(f(x, y) for y in T) for x in S) == sum(sum(f(x, y) for x in S) for y in T)")
_DISTINCT_PAIRS = StatedLaw(
    Tag.SUM_LAW, f"sum(sum(f(x, y) for y in S if y != x) for x in S) == {_ALL_PAIRS} - sum(f(x, x) for x in S)"
)
_OFF_THE_DIAGONAL = StatedLaw(Tag.SUM_LAW, f"{_ALL_PAIRS} <= {_BY_DIAGONAL}")
_PART = StatedLaw(
    Tag.SUM_LAW, "sum(f(x) for x in T) == sum(indicator(c(x))*f(x) for x in S)", "all(x in T <=> x in S and c(x) for x)"
)
_TRIANGLES = {
    below: StatedLaw(
        Tag.SUM_LAW,
        f"2*sum(indicator({side})*f(x, y) for x in m..n for y in m..n)"
        " == sum(f(x, y) for x in m..n for y in m..n) - sum(f(x, x) for x in m..n)",
    )
    for below, side in ((True, "y < x"), (False, "x < y"))
}


def prove(context: Context, goal: Term) -> Fact:
    """The goal, from what can be said of its double sums. Raises `Stuck`."""
    found = [_DoubleSum(context, part) for part in visible(goal) if part.op == "sum" and part.args[1].op == "lam"]
    doubles = [double for double in found if double.inner]
    facts = [fact for double in doubles for fact in attempt(list, double.diagonals()) or ()]
    facts += filter(None, (attempt(one.exchanged, other) for one, other in combinations(doubles, 2)))
    if not facts:
        raise Stuck(goal)
    with context.session.rationed(goal, WORK):
        return context.knowing(*facts).prove(goal)


def triangles(context: Context, goal: Term) -> list[Fact]:
    """What relates each of the goal's sums over the pairs `j < k` to the sum over all pairs."""
    totals = (part for part in atoms(goal) if part.op == "sum" and part.args[1].op == "lam")
    doubles = [_DoubleSum(context, total) for total in totals if total.args[1].args[0].op == "sum"]
    return [fact for double in doubles for fact in attempt(list, double.as_a_triangle()) or ()]


class _DoubleSum:
    """A sum over `members`. If its summand at `x` is a sum too, that is `inner`."""

    def __init__(self, context: Context, term: Term) -> None:
        self.context, self.term, self.members = context, term, term.args[0]
        self.x, self._fixed = context.fix(self.members.sort.args[0])
        summand = term.args[1](self.x)
        self.inner = summand.args if summand.op == "sum" else ()

    @property
    def _f(self) -> Term:
        return lam(self.x, self.inner[1])

    def exchanged(self, other: _DoubleSum) -> Fact | None:
        """That this sum may be taken in the order of the other, if that runs over the same two sets."""
        ours, theirs = (self.members, self.inner[0]), (other.inner[0], other.members)
        if list(map(canonical, ours)) != list(map(canonical, theirs)):
            return None
        return _EXCHANGE(self.context, f=self._f, S=self.members, T=self.inner[0])

    def diagonals(self) -> Iterator[Fact]:
        """For a sum over distinct pairs, or one over all pairs whose terms are simpler off the diagonal."""
        x, members, (columns, row) = self.x, self.members, self.inner
        if columns.sort != members.sort:
            return
        y, inside = self._fixed.assuming(members(x)).member(members)
        if canonical(columns(y)) is canonical(conjunction(members(y), ne(y, x))):
            yield restating(_DISTINCT_PAIRS(self.context, f=self._f, S=members), self.term)
        elif canonical(columns) is canonical(members):
            comparisons = _comparisons(inside.assuming(ne(y, x)), row(y), ne(y, x))
            if comparisons:
                yield from self._on_the_diagonal()
            for small, large in comparisons:
                f, g = (lam(x, lam(y, side)) for side in (small, large))
                termwise = rules.discharge(ne(y, x), inside.assuming(ne(y, x)).prove(le(small, large)))
                everywhere = throughout(x, members, throughout(y, members, termwise))
                yield _OFF_THE_DIAGONAL(self.context, everywhere, f=f, g=g, S=members)

    def as_a_triangle(self) -> Iterator[Fact]:
        """A sum of symmetric terms over the pairs on one side of the diagonal, as half of the sum over the others."""
        x, members, (columns, row), ends = self.x, self.members, self.inner, limits(self.members)
        y = placeholder(columns.sort.args[0])
        if (
            not ends
            or y.sort != x.sort
            or x not in columns.variables
            or canonical(self._f(x, y)) is not canonical(self._f(y, x))
        ):
            return
        inside = self._fixed.assuming(members(x))
        for below, law in _TRIANGLES.items():
            side = lam(y, lt(y, x) if below else lt(x, y))
            if part := attempt(_PART, inside, f=row, T=columns, S=members, c=side):
                square = op("sum", members, lam(x, part.statement.args[1]))
                yield deduce(self.context, Tag.SUM_LAW, eq(self.term, square), throughout(x, members, part))
                yield law(self.context, f=self._f, m=ends[0], n=ends[1])

    def _on_the_diagonal(self) -> Iterator[Fact]:
        """The sum of the terms with equal indices, by what is known of each."""
        x, members, term = self.x, self.members, self.inner[1](self.x)
        for fact in facts_about(self._fixed.assuming(members(x)), term):
            if fact.statement.op in ("eq", "le") and term in fact.statement.args:
                sums = (op("sum", members, lam(x, side)) for side in fact.statement.args)
                yield self.context.prove(op(fact.statement.op, *sums))


def _comparisons(context: Context, term: Term, distinct: Term) -> list[tuple[Term, Term]]:
    """Pairs of a smaller and a larger term, one of which is `term`, that hold because the indices are `distinct`."""
    equation = normal(context, term)
    value = equation.statement.args[1] if equation and distinct in equation.hypotheses else term
    for part in visible(value):
        if part.op == "if" and canonical(distinct) in (canonical(part.args[0]), canonical(op("not", part.args[0]))):
            value = replaced(value, {part: part.args[1 if part.args[0].op == "not" else 2]})
    for atom in atoms(value):
        for fact in facts_about(context, atom):
            p = fact.statement
            if distinct in fact.hypotheses and p.op in ("eq", "le", "lt") and atom in p.args:
                if p.op != "eq" and atom is value:
                    return [(term, p.args[1])] if p.args[0] is atom else [(p.args[0], term)]
                if p.op == "eq":
                    value = replaced(value, {atom: p.args[p.args[0] is atom]})
    return [] if value is term else [(term, value), (value, term)]
