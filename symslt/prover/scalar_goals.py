"""Handing a goal to the scalar prover, with few facts at first: each one that it does not need slows it down."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import islice

from symslt.kernel import rules
from symslt.kernel.build import sub
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical, polynomial
from symslt.kernel.sorts import BOOL, REAL
from symslt.kernel.terms import Term
from symslt.prover.agenda import Tactic
from symslt.prover.context import Context
from symslt.prover.derived import conjuncts, given
from symslt.prover.scalar import prove_scalar
from symslt.prover.scalar.abstraction import is_scalar

_ROUNDS = 2  # of widening, before every fact is taken
_TOLERANCE = 2  # a quantity brings in a fact if it is at most so many times as common as the fact's rarest one
_MANY_CASES = 6  # with more facts than this that are alternatives or implications, it is first tried without them
_MAX_GUARDS = 12  # implications whose premises are tried, for one goal


def scalar_tactics(context: Context, goal: Term, facts: Sequence[Fact]) -> list[Tactic]:
    """One attempt for each choice of facts, from those on the goal's own quantities to all of them."""
    chosen = list(islice(choices(context, goal, facts), 1 if _has_a_free_part(goal, facts) else None))
    outright = [fact for fact in chosen[0] if fact.statement.op not in ("or", "implies")]
    if len(chosen[0]) - len(outright) > _MANY_CASES:
        chosen.insert(0, outright)
    return [partial(by_analysis, context, goal, some) for some in chosen]


def _has_a_free_part(goal: Term, facts: Sequence[Fact]) -> bool:
    """Whether the smaller side is a multiple of a sum or a mean that no fact bounds from above."""
    if goal.op not in ("le", "lt", "eq") or goal.args[0].sort != REAL:
        return False
    known = frozenset().union(*(_bounded_by(fact.statement) for fact in facts))
    free = (_quantities(goal.args[0]) ^ _quantities(goal.args[1])) - known
    for monomial, coefficient in polynomial(sub(*goal.args)).items():
        is_free = any(quantity.op in ("sum", "E", "sup") and quantity in free for quantity, _ in monomial)
        if is_free and (coefficient > 0 or goal.op == "eq"):
            return True
    return False


def _bounded_by(p: Term) -> frozenset[Term]:
    """The quantities that a fact may bound from above."""
    if p.op in ("le", "lt") and not is_scalar(p.args[1]):
        return _quantities(p.args[0])
    return frozenset() if p.op == "eq" and p.args[0].sort == BOOL else _quantities(p)


def by_analysis(context: Context, goal: Term, facts: Sequence[Fact]) -> Fact | None:
    fact = prove_scalar(goal, facts, context.lemmas, context.budget)
    if not fact:
        context.budget.spend(0)  # it may have run out of work, and not of ideas
    return fact


def choices(context: Context, goal: Term, facts: Sequence[Fact]) -> Iterator[list[Fact]]:
    """Ever more of the facts. A symbol that is everywhere, such as n, brings in only those that are about it."""
    parts = list({canonical(part.statement): part for fact in facts for part in conjuncts(fact)}.values())
    frequency = Counter(quantity for fact in parts for quantity in _quantities(_conclusion(fact.statement)))
    reached, sizes = set(_quantities(goal)), set()
    guards = _Guards(context, parts)
    for _ in range(_ROUNDS + 1):
        within = (guards.without(fact) for fact in parts if _quantities(_conclusion(fact.statement)) <= reached)
        chosen = [fact for fact in within if _quantities(fact.statement) <= reached]
        if len(chosen) not in sizes:
            sizes.add(len(chosen))
            yield chosen
        for quantities in [
            _quantities(_conclusion(fact.statement)) for fact in parts if _bears(fact, reached, frequency)
        ]:
            reached |= quantities
    if len(parts) not in sizes:
        yield parts


def _bears(fact: Fact, reached: set[Term], frequency: Counter[Term]) -> bool:
    quantities = _quantities(_conclusion(fact.statement))
    rarest = min((frequency[quantity] for quantity in quantities), default=0)
    return any(quantity.args or frequency[quantity] <= _TOLERANCE * rarest for quantity in quantities & reached)


class _Guards:
    """Meets the premises of a general fact's instance, where linear arithmetic on the plain facts does."""

    def __init__(self, context: Context, facts: Sequence[Fact]) -> None:
        self._context = context
        self._plain = [fact for fact in facts if fact.statement.op != "implies"]
        self._met: dict[Term, Fact | None] = {}

    def without(self, fact: Fact) -> Fact:
        while fact.statement.op == "implies" and (premise := self._shown(fact.statement.args[0])):
            fact = given(fact, premise)
        return fact

    def _shown(self, p: Term) -> Fact | None:
        if p not in self._met and len(self._met) < _MAX_GUARDS:
            self._context.budget.spend(1)
            near = [fact for fact in self._plain if not _quantities(fact.statement).isdisjoint(_quantities(p))]
            self._met[p] = rules.decide(p, near)
        return self._met.get(p)


def _conclusion(p: Term) -> Term:
    return _conclusion(p.args[1]) if p.op == "implies" else p


@lru_cache(maxsize=4096)
def _quantities(term: Term) -> frozenset[Term]:
    """What the scalar prover takes for variables."""
    if term.op == "var" or not (is_scalar(term) or term.op == "floor"):
        return frozenset([canonical(term)])
    return frozenset().union(*map(_quantities, term.args))
