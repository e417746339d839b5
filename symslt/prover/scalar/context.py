"""What is known at one point of the search: the hypotheses in normal form, sample points, and all found so far."""

from __future__ import annotations

import copy
import math
from abc import abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, Self, TypeVar

from symslt.kernel import rules
from symslt.kernel.build import ONE, ZERO, mul, ne, negation, sub
from symslt.kernel.facts import Fact
from symslt.kernel.field import evident
from symslt.kernel.ring import canonical
from symslt.kernel.terms import Term, num
from symslt.prover.context import BaseContext, BaseSession, Stuck, attempt, must
from symslt.prover.derived import congruence, contradiction, ex_falso, reflexive
from symslt.prover.remarks import sealed
from symslt.prover.scalar.floats import Points
from symslt.prover.scalar.normal_form import NormalForm
from symslt.prover.scalar.polynomials import above_zero, gap, is_root, oriented, unused
from symslt.prover.scalar.samples import Samples
from symslt.prover.scalar.signs import carried, is_strict, signed

T = TypeVar("T")

SIDE_LEVELS = (2.0, 0.5, 0.0)  # how deep a side condition is searched, by how many others it lies within


@dataclass
class ScalarSession(BaseSession):
    side_depth: int = 0  # how many side conditions are being proved, one within the other
    doubts: int = 0  # grows whenever a result might be better under more hypotheses
    cut_short: bool = False  # whether a deeper search would try more


class ScalarContext(BaseContext):
    """A `level` says how deep a proof is searched for. Without one, the goal is a side condition.

    The abstract methods need the rest of the package, which in turn needs a context. `search.py` supplies them.
    """

    session: ScalarSession

    def __init__(self, session: ScalarSession, facts: Sequence[Fact], samples: Samples) -> None:
        super().__init__(session)
        self.samples = samples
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

    @abstractmethod
    def _learn(self, facts: Sequence[Fact]) -> None:
        """Take in new hypotheses."""

    @abstractmethod
    def _normalise(self, term: Term) -> NormalForm:
        """Raises `Stuck` if a divisor may be 0."""

    @abstractmethod
    def _search(self, p: Term, level: float) -> Fact:
        """Raises `Stuck`."""

    def _begin(self, facts: Sequence[Fact]) -> None:
        self.boundaries: dict[Term, None] = {}  # polynomials whose zeros stood in the way of a step
        self.memory = {}
        self.changed()
        self._learn(facts)

    def changed(self, equation: bool = False) -> None:
        """Forget what a new hypothesis may improve on."""
        self._passing: dict[Hashable, Any] = {}
        self.misses = {}
        if equation:
            self._lasting = {}

    def assuming(self, p: Term, start: Points | None = None, substitute: tuple[Term, Term] | None = None) -> Self:
        """The context with one more hypothesis. `start` gives values to its new variables.

        A `substitute` is a new variable and the old one that the hypothesis expresses in terms of it.
        """
        if ("assuming", p) not in self.memory:
            child = copy.copy(self)
            for name, value in vars(self).items():
                if isinstance(value, dict | list | set):
                    setattr(child, name, value.copy())
            child.samples = self.samples.where([p], start)
            if substitute:
                child.substitutes[substitute[0]] = substitute[1]
            child._begin([rules.assume(p)])
            self.memory["assuming", p] = child
        found: Self = self.memory["assuming", p]
        return found

    def implication(self, p: Term, goal: Term, argument: Callable[[Self], Fact], level: float | None = None) -> Fact:
        """`p => goal`, by an argument in the context of p, unless p is impossible."""
        if attempt(self.prove, p, 0.0):
            fact = argument(self)
        elif denial := attempt(self.prove, negation(p), None if p.op == "eq" else level):
            fact = ex_falso(goal, contradiction(rules.assume(p), denial))
        else:
            child = self.assuming(p)
            fact = ex_falso(goal, child.absurdity) if child.absurdity else argument(child)
        return rules.discharge(p, fact)

    def new_variable(self, like: Term, prefix: str = "", besides: Iterable[Term] = ()) -> Term:
        """A variable that is named after `like`, and is neither in use nor among `besides`."""
        return unused(prefix + like.data.partition("#")[0], [*self.samples.points.columns, *besides])

    def doubt(self) -> None:
        self.session.doubts += 1

    def inherited(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Like `remembered`, but a result that was found without any doubt is kept under more hypotheses too."""
        if key not in self._lasting and key not in self._passing:
            before = self.session.doubts
            found = compute()
            (self._lasting if self.session.doubts == before else self._passing)[key] = found
            return found
        if key not in self._lasting:
            self.doubt()
        value: T = self._lasting[key] if key in self._lasting else self._passing[key]
        return value

    def normal(self, term: Term) -> NormalForm:
        """Raises `Stuck` if a divisor may be 0."""

        def compute() -> NormalForm | None:
            if (found := attempt(self._normalise, term)) is None:
                self.doubt()
            return found

        return must(self.inherited(("normal", term), compute))

    def equal(self, a: Term, b: Term) -> Fact:
        """a == b, if they have the same normal form."""
        if a is b:
            return reflexive(a)
        difference = self.normal(sub(a, b))
        if not difference.is_zero:
            raise Stuck
        return difference.equals(a, b)

    def congruent(self, atom: Term, *args: Term) -> Fact:
        """That the atom equals its function at other arguments, which have the same normal forms as its own."""
        pairs = enumerate(zip(atom.args, args, strict=True))
        return congruence(atom, {k: self.equal(old, new) for k, (old, new) in pairs if old is not new})

    def conclude(self, term: Term, strict: bool, witness: Term, *facts: Fact) -> Fact:
        """The term's sign, from its being equal to `witness`, whose shape shows that sign given `facts`."""
        shown = signed(witness, strict, facts)
        return carried(self.equal(term, witness), shown)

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
                        if not strict:
                            self.doubt()
                        return sign, fact
            self.doubt()
            return None

        return self.inherited(("sign", term), compute)

    def strictly(self, term: Term) -> Fact:
        """That the term is positive. If it is only at least 0, where it vanishes is noted as a case to split off."""
        fact = attempt(self.positive, term, True)
        if not fact and not self.samples.refute(term):
            for factor, k in self.normal(term).factors:
                if k > 0 and not attempt(self.nonzero, factor):
                    break
        return must(fact)

    def nonzero(self, factor: Term, level: float | None = None) -> Fact:
        """`factor != 0`. If that fails, where the factor vanishes is noted as a case to split off."""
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
            return ex_falso(p, self.absurdity)
        if self.samples.falsify(p):
            raise Stuck
        session = self.session
        side_depth, cut_short = session.side_depth, session.cut_short
        if level is not None:
            if p in self.misses and level <= self.misses[p].effort < math.inf:
                session.cut_short = True
            return self.remember(self.searched(p, partial(self._search, p, level), level))
        depth = SIDE_LEVELS[min(side_depth, len(SIDE_LEVELS) - 1)]
        session.side_depth += 1
        try:
            return self.remember(sealed(self.searched(p, partial(self._search, p, depth), depth)))
        finally:
            session.side_depth, session.cut_short = side_depth, cut_short

    def side(self, goal: Term) -> Fact:
        return self.prove(goal)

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
        self.session.side_depth += 1
        try:
            yield
        finally:
            self.session.side_depth -= 1
