"""What is known at one point of the search: the hypotheses in normal form, sample points, and all found so far."""

from __future__ import annotations

import copy
import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Self, TypeVar

from symslt.kernel import rules
from symslt.kernel.build import ONE, ZERO, mul, ne, negation, sub
from symslt.kernel.facts import Fact
from symslt.kernel.field import evident
from symslt.kernel.ring import canonical
from symslt.kernel.terms import Term, num
from symslt.numeric.budget import Budget
from symslt.prover.derived import at, reflexive
from symslt.prover.lemmas import Lemmas
from symslt.prover.remarks import sealed
from symslt.prover.scalar import hypotheses, laws
from symslt.prover.scalar.floats import Points
from symslt.prover.scalar.normal import Normal
from symslt.prover.scalar.samples import Samples
from symslt.prover.scalar.shapes import above_zero, gap, is_root, oriented, unused
from symslt.prover.scalar.steps import (
    Equation,
    Stuck,
    anything,
    attempt,
    carried,
    clash,
    halves,
    is_strict,
    must,
    signed,
)

T = TypeVar("T")

SIDE_LEVELS = (2.0, 0.5, 0.0)  # how deep a side condition is searched, by how many others it lies within


@dataclass
class Progress:
    """Shared by all the contexts of one search."""

    nesting: int = 0  # of side conditions
    doubts: int = 0  # grows whenever a result might be better under more hypotheses
    cut_short: bool = False  # whether a deeper search would try more


class Context(ABC):
    """A `level` says how deep a proof is searched for. Without one, the goal is a side condition."""

    def __init__(self, facts: Sequence[Fact], samples: Samples, lemmas: Lemmas, budget: Budget) -> None:
        self.samples, self.lemmas, self.budget = samples, lemmas, budget
        self.progress = Progress()
        self.given: list[Fact] = []  # the hypotheses as they came
        self.inequalities: dict[Term, Fact] = {}  # in normal form, by the polynomial that is at least 0
        self.others: list[Fact] = []  # the hypotheses that are no inequalities
        self.unsettled: list[Fact] = []  # those that more hypotheses may simplify
        self.solved: dict[Term, Fact] = {}  # the variables that an equation eliminates
        self.integers: set[Term] = set()
        self.retired: frozenset[Term] = frozenset()  # the variables that only bound the one that took their place
        self.substitutes: dict[Term, Term] = {}  # the variables that a change brought in, with those that they replace
        self.absurdity: Fact | None = None
        self.known: dict[Term, Fact] = {}  # by the statement
        self._lasting: dict[Hashable, Any] = {}
        self._begin(facts)
        hypotheses.bound_integers(self)

    def _begin(self, facts: Sequence[Fact]) -> None:
        self.boundaries: dict[Term, None] = {}  # polynomials whose zeros stood in the way of a step
        self.children: dict[Hashable, Any] = {}
        self.changed()
        self.given += facts
        again, self.unsettled = self.unsettled, []
        hypotheses.learn_all(self, facts)
        hypotheses.learn_all(self, again, replacing=True)
        if not self.samples and not self.absurdity and hypotheses.squeeze(self):
            self.samples = self.samples.where([fact.statement for fact in self.solved.values()])

    def changed(self, equation: bool = False) -> None:
        """Forget what a new hypothesis may improve on."""
        self._passing: dict[Hashable, Any] = {}
        self.failed: dict[Hashable, float] = {}
        if equation:
            self._lasting = {}

    def assuming(self, p: Term, start: Points | None = None, substitute: tuple[Term, Term] | None = None) -> Self:
        """The context with one more hypothesis. `start` gives values to its new variables.

        A `substitute` is a new variable and the old one that the hypothesis expresses in terms of it.
        """
        if p not in self.children:
            child = copy.copy(self)
            for name, value in vars(self).items():
                if isinstance(value, dict | list | set):
                    setattr(child, name, value.copy())
            child.samples = self.samples.where([p], start)
            child.substitutes |= dict([substitute] if substitute else [])
            child._begin([rules.assume(p)])
            self.children[p] = child
        found: Self = self.children[p]
        return found

    def supposing(self, p: Term, goal: Term, argument: Callable[[Self], Fact], level: float | None = None) -> Fact:
        """`p => goal`, by an argument in the context of p, unless p is impossible."""
        if attempt(self.prove, p, 0.0):
            fact = argument(self)
        elif denial := attempt(self.prove, negation(p), None if p.op == "eq" else level):
            fact = anything(goal, clash(rules.assume(p), denial))
        else:
            child = self.assuming(p)
            fact = anything(goal, child.absurdity) if child.absurdity else argument(child)
        return rules.discharge(p, fact)

    def new_variable(self, like: Term, prefix: str = "") -> Term:
        return unused(prefix + like.data.partition("#")[0], self.samples.points.columns)

    def doubt(self) -> None:
        self.progress.doubts += 1

    def remembered(self, key: Hashable, compute: Callable[[], T]) -> T:
        """A result that was found without any doubt is kept under more hypotheses too."""
        if key not in self._lasting and key not in self._passing:
            before = self.progress.doubts
            found = compute()
            (self._lasting if self.progress.doubts == before else self._passing)[key] = found
            return found
        if key not in self._lasting:
            self.doubt()
        value: T = self._lasting[key] if key in self._lasting else self._passing[key]
        return value

    def step(self, leaf: Term) -> Equation | None:
        if fact := self.solved.get(leaf):
            return Equation.stated(fact)
        return self.remembered(("step", leaf), lambda: laws.step(self, leaf)) if leaf.args else None

    def normal(self, term: Term) -> Normal:
        def compute() -> Normal | None:
            if (found := attempt(Normal, self, term)) is None:
                self.doubt()
            return found

        return must(self.remembered(("normal", term), compute))

    def equal(self, a: Term, b: Term) -> Fact:
        """a == b, if they have the same normal form."""
        if a is b:
            return reflexive(a)
        difference = self.normal(sub(a, b))
        if not difference.is_zero:
            raise Stuck
        return difference.equals(a, b)

    def conclude(self, term: Term, strict: bool, witness: Term, *facts: Fact) -> Fact:
        """The term's sign, from its being equal to `witness`, whose shape shows that sign given `facts`."""
        shown = signed(witness, strict, facts)
        return carried(self.equal(term, witness), shown)

    def use(self, name: str, /, **values: Term) -> Fact:
        """The last claim of a lemma or an axiom at the given values; its hypotheses are side conditions."""
        fact = at(self.lemmas[name], **values)
        self.budget.spend(0.2)
        while fact.statement.op == "implies":
            fact = rules.modus_ponens(fact, self.prove(fact.statement.args[0]))
        while fact.statement.op == "and":
            fact = halves(fact)[1]
        return fact

    def remember(self, fact: Fact) -> Fact:
        self.known.setdefault(fact.statement, fact)
        return fact

    def recall(self, term: Term, strict: bool) -> Fact | None:
        """A sign that is known already."""
        if (fact := self.known.get(above_zero(term, strict))) or strict:
            return fact
        stronger = self.known.get(above_zero(term, True))
        return stronger and signed(term, False, [stronger])

    def sign(self, term: Term) -> tuple[int, Fact] | None:
        """1 or -1, and that the term times it is positive or, failing that, at least 0."""

        def compute() -> tuple[int, Fact] | None:
            for sign in (sign for sign in (1, -1) if not self.samples.refute(mul(num(sign), term))):
                for strict in (True, False):
                    if fact := attempt(self.positive, oriented(term, sign), strict):
                        self.progress.doubts += not strict
                        return sign, fact
            self.doubt()
            return None

        return self.remembered(("sign", term), compute)

    def strictly(self, term: Term) -> Fact:
        """That the term is positive. If it is only at least 0, where it vanishes is noted as a case to split off."""
        fact = attempt(self.positive, term, True)
        if not fact and not self.samples.refute(term):
            for factor, k in self.normal(term).factors:
                if k > 0 and not attempt(self.nonzero, factor):
                    break
        return must(fact)

    def nonzero(self, factor: Term, level: float | None = None) -> Fact:
        goal = ne(factor, ZERO)
        if fact := self.known.get(goal):
            return fact
        if (known := self.sign(factor)) and is_strict(known[1]):
            return self.remember(rules.ring(goal, must(evident(ne(gap(known[1].statement), ZERO), [known[1]]))))
        if fact := attempt(self.prove, goal, level):
            return fact
        while factor.op in ("log", "abs") or is_root(factor):
            factor = canonical(sub(factor.args[0], ONE)) if factor.op == "log" else factor.args[0]
        self.boundaries[factor] = None
        raise Stuck

    def prove(self, p: Term, level: float | None = None) -> Fact:
        """Raises `Stuck`."""
        if fact := self.known.get(p):
            return fact
        if self.absurdity:
            return anything(p, self.absurdity)
        if self.samples.falsify(p):
            raise Stuck
        with self._searching(p, level) as depth:
            fact = self._formula(p, depth)
        return self.remember(fact if level is not None else sealed(fact))

    def positive(self, term: Term, strict: bool, level: float | None = None) -> Fact:
        """`0 < term` or `0 <= term`. Raises `Stuck`."""
        return self.recall(term, strict) or self.prove(above_zero(term, strict), level)

    def strongest(self, term: Term, strict: bool, level: float) -> Fact:
        """That the term is positive, if that is wanted and can be had, and otherwise that it is at least 0."""
        found = attempt(self.positive, term, True, level) if strict else None
        return found or self.positive(term, False, level)

    @contextmanager
    def aside(self) -> Iterator[None]:
        """Side conditions get less of a search within this."""
        self.progress.nesting += 1
        try:
            yield
        finally:
            self.progress.nesting -= 1

    @contextmanager
    def _searching(self, goal: Hashable, level: float | None) -> Iterator[float]:
        """Refuses a goal that has failed at this depth, or that is part of its own proof."""
        progress = self.progress
        nesting, cut_short = progress.nesting, progress.cut_short
        depth = SIDE_LEVELS[min(nesting, len(SIDE_LEVELS) - 1)] if level is None else level
        failed = self.failed
        if failed.get(goal, -1) >= depth:
            progress.cut_short |= level is not None and failed[goal] < math.inf
            raise Stuck
        failed[goal] = math.inf
        progress.nesting += level is None
        self.budget.spend(0.2)
        try:
            yield depth
        finally:
            failed[goal], progress.nesting = depth, nesting
            progress.cut_short = cut_short if level is None else progress.cut_short

    @abstractmethod
    def _formula(self, p: Term, level: float) -> Fact:
        """The search itself."""
