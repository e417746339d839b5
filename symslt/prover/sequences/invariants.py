"""Induction along a sequence: a claim at the index n is shown for every index from a start up to n."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice

from symslt.kernel import rules
from symslt.kernel.build import ONE, ZERO, conjunction, implies, integers, le, lt
from symslt.kernel.facts import Fact
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, lam, op, var
from symslt.prover.context import Context, Stuck, attempt, must, throughout
from symslt.prover.derived import at, both, conjuncts, cut, given, symmetric, transport
from symslt.prover.discrete.terms import at_value, shifted, variables_of, visible
from symslt.prover.matching import spine
from symslt.prover.remarks import because
from symslt.prover.sequences.peeling import Peeler, finite_folds
from symslt.prover.sequences.recurrences import entries, neighbours, recurrences, values_making
from symslt.prover.sequences.steps import settle

MAX_STARTS = 4
MAX_ORDER = 3  # of a recurrence
BASE_WORK, STEP_WORK = 150, 800
_INDEX = var("@summed")


def prove(context: Context, goal: Term) -> Fact:
    """The goal by induction on one of its integers, with bounds on its sequences as further invariants if need be."""
    for n in variables_of([goal]):
        if n.sort != REAL or not (starts := list(dict.fromkeys(_starts(context, goal, n)))):
            continue
        if not attempt(context.side, op("integer", n)):
            continue
        read = {sequence for sequence, index in entries(goal) if n in index.variables}
        orders = [found.order for found in recurrences(context) if found.sequence in read]
        order = min(max(orders, default=1), MAX_ORDER)
        possible = (start for start in starts if attempt(context.side, integers(start)(n)))
        for start in islice(possible, MAX_STARTS):
            induction = Induction(context, lam(n, goal), start, n, order)
            if induction.has_base and (fact := attempt(induction.prove, _bounds(context, goal, n))):
                return because(fact, "By induction on {}, from {}.", n, start)
    raise Stuck(goal)


def _starts(context: Context, goal: Term, n: Term) -> Iterator[Term]:
    """Values of n at which the goal may be plain. There are none unless a step of n changes it in a known way."""
    found: list[Term] = []
    for recurrence in recurrences(context):
        indices = [index for sequence, index in entries(goal) if sequence == recurrence.sequence]
        for index in indices:
            for other in filter(None, [*indices, recurrence.first]):
                found += values_making(index, n, other)
    if found or _has_running_sum(goal, n):
        for this in finite_folds(goal):
            found += values_making(must(this.high), n, shifted(this.low, -1))
    yield from found
    yield from (shifted(start, 1) for start in found)  # the claim may divide by 0 at the very first


def _has_running_sum(goal: Term, n: Term) -> bool:
    """Whether a sum up to n telescopes, holds another sum, or stands beside a product or a sequence's term at n."""
    folds = [this for this in finite_folds(goal) if n in must(this.high).variables]
    parts = set(visible(goal))
    if not folds or any(part.op in ("E", "sup") for part in parts):
        return False
    if any(neighbours(this.f(_INDEX), _INDEX) or finite_folds(this.f(_INDEX)) for this in folds):
        return True
    return len({this.op for this in folds}) > 1 or any(n in index.variables for _, index in entries(goal))


def _bounds(context: Context, goal: Term, n: Term) -> list[Term]:
    """The usual invariants of the goal's recursive sequences, as functions of the index."""
    recursive = {found.sequence.function for found in recurrences(context)}
    terms = [t for t in visible(goal) if t.op == "app" and t.sort == REAL and n in t.variables]
    terms = [t for t in terms if spine(t)[0] in recursive]
    return [lam(n, p) for t in terms[:2] for p in (lt(ZERO, t), le(ZERO, t), le(t, ONE)) if p is not goal]


class Induction:
    """Of `claim`, a function of the index, from `start` up to `end`. A step may use the last `order` cases."""

    def __init__(self, context: Context, claim: Term, start: Term, end: Term, order: int = 1) -> None:
        self._context, self._claim, self._start, self._end, self._order = context, claim, start, end, order
        self._j, self._inner = context.member(integers(start))
        self._peeled = Peeler(claim(self._j), self._j)

    @property
    def has_base(self) -> bool:
        return attempt(self._base, self._claim) is not None

    def prove(self, helpers: Sequence[Term] = ()) -> Fact:
        """The claim at `end`. If it is no invariant alone, it is joined by those `helpers` that are. Raises `Stuck`."""
        if fact := attempt(self._together, [self._claim]):
            return fact
        claims = [self._claim, *(helper for helper in helpers if attempt(self._base, helper))]
        while len(claims) > 1:
            self._step(self._claim, claims)
            kept = [claim for claim in claims if attempt(self._step, claim, claims)]
            if kept == claims:
                return self._together(claims)
            claims = kept
        raise Stuck

    def _case(self, claim: Term, index: Term) -> Term:
        return implies(le(index, self._end), claim(index))

    def _cases(self, claims: Sequence[Term], first: Term) -> list[Term]:
        return [self._case(claim, shifted(first, d)) for claim in claims for d in range(self._order)]

    def _base(self, claim: Term) -> list[Fact]:
        indices = [shifted(self._start, d) for d in range(self._order)]
        return [self._proved(self._context, claim, index, BASE_WORK) for index in indices]

    def _step(self, claim: Term, claims: Sequence[Term]) -> Fact:
        """The claim's next case, which rests on the earlier cases of all the claims as hypotheses."""
        earlier = tuple(map(rules.assume, self._cases(claims, self._j)))
        return self._proved(self._inner, claim, shifted(self._j, self._order), STEP_WORK, earlier)

    def _proved(self, context: Context, claim: Term, index: Term, work: float, earlier: tuple[Fact, ...] = ()) -> Fact:
        def argument(inner: Context) -> Fact:
            known = [given(case, inner.side(case.statement.args[0])) for case in earlier]
            known = [transport(self._peeled(inner, fact.statement), fact) for fact in known]
            equation = self._peeled(inner, claim(index))
            return transport(symmetric(equation), settle(inner, equation.statement.args[1], known))

        def search() -> Fact:
            with context.session.rationed(claim(index), work):
                return context.supposing(le(index, self._end), argument)

        key = ("case", claim, index, self._end, *(case.statement for case in earlier))
        return must(context.remembered(key, lambda: attempt(search)))

    def _together(self, claims: Sequence[Term]) -> Fact:
        j, start = self._j, self._start
        steps = [self._step(claim, claims) for claim in claims]
        now = conjunction(*self._cases(claims, j))
        cases = list(conjuncts(rules.assume(now)))
        following = must(rules.decide(at_value(now, j, shifted(j, 1)), [*cases, *(cut(step, cases) for step in steps)]))
        base = rules.ring(at_value(now, j, start), both(*(case for claim in claims for case in self._base(claim))))
        onward = throughout(j, integers(start), rules.discharge(now, following))
        axiom = at(self._context.lemmas["induction"], Q=lam(j, now), m=start)
        everywhere = given(axiom, both(both(self._context.side(op("integer", start)), base), onward))
        last = next(
            conjuncts(given(rules.specialise(everywhere, self._end), self._context.side(integers(start)(self._end))))
        )
        return rules.ring(self._claim(self._end), given(last, self._context.side(last.statement.args[0])))
