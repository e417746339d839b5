"""What is known at one point of a proof, and what every search needs: a budget, a memory and a way to give up.

`BaseContext` is the part that the general, scalar and discrete provers share. `Context` is the general prover's.
"""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple, ParamSpec, Self, TypeVar, final

from symslt.kernel import rules
from symslt.kernel.build import TRUE, eq
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL, KernelError, Sort
from symslt.kernel.terms import Term, var
from symslt.numeric.budget import Budget, Exhausted
from symslt.prover.clauses import Clause, clauses, links
from symslt.prover.derived import (
    applied_to,
    at,
    both,
    congruence,
    conjuncts,
    given,
    negation_inside,
    transport,
)
from symslt.prover.hints import Hint
from symslt.prover.lemmas import Lemmas, Unavailable
from symslt.prover.matching import unknowns

MAX_DEPTH = 60  # of goals within goals
_GUESS_SHARE = 0.4
Value = TypeVar("Value")
Arguments = ParamSpec("Arguments")


class Stuck(Exception):
    """A tactic does not succeed. `goal` is the subgoal that it did not reach, if it names one."""

    def __init__(self, goal: Term | None = None) -> None:
        self.goal = goal


class _Disproof(Exception):
    """A goal has a counterexample. Unlike `Stuck`, this passes through all the tactics that are at work on it."""


def attempt(tactic: Callable[Arguments, Value], *args: Arguments.args, **kwargs: Arguments.kwargs) -> Value | None:
    """The tactic's result, or None if it is stuck, lacks a lemma, or made a guess that the kernel refuses."""
    try:
        return tactic(*args, **kwargs)
    except (Stuck, Unavailable, KernelError):
        return None


def must(value: Value | None) -> Value:
    """The value. Raises `Stuck` if it is None."""
    if value is None:
        raise Stuck
    return value


@dataclass
class BaseSession:
    """What all the contexts of one search share."""

    lemmas: Lemmas
    budget: Budget
    cuts: int = field(default=0, init=False)  # grows when a search gives up that more work might have finished
    reached: int = field(default=0, init=False)  # grows when a search succeeds that took more than the first look
    _nesting: Counter[object] = field(default_factory=Counter, init=False)

    @contextmanager
    def limited(self, work: float) -> Iterator[None]:
        """Let a block spend no more than `work`. Past that it raises `Exhausted`."""
        whole = self.budget
        self.budget = whole.share(work)
        try:
            yield
        finally:
            self.budget = whole

    @contextmanager
    def rationed(self, goal: Term, most: float = math.inf, least: float = 0) -> Iterator[None]:
        """Follow a guess on part of the budget, so that a bad one leaves some for the next. Raises `Stuck` past it."""
        work, cuts = min(most, max(least, self.budget.work * _GUESS_SHARE)), self.cuts
        try:
            with self.limited(work):
                yield
        except Exhausted:
            if self.budget.spent:
                raise
            self.cuts += 1
            raise Stuck(goal) from None
        finally:
            if work == most:  # it would get no more from a larger budget
                self.cuts = cuts

    @contextmanager
    def nested(self, move: object, limit: int, goal: Term | None = None) -> Iterator[None]:
        """Make a move, unless it is already being made `limit` times, one within the other."""
        if self._nesting[move] >= limit:
            raise Stuck(goal)
        self._nesting[move] += 1
        try:
            yield
        finally:
            self._nesting[move] -= 1

    def depth(self, move: object) -> int:
        """How many times the move is being made, one within the other."""
        return self._nesting[move]


class _Miss(NamedTuple):
    effort: float  # infinite while the search is going on
    obstacle: Term | None


class BaseContext(ABC):
    """Some hypotheses, and a memory of what was tried under them. Each prover adds its own view of the hypotheses."""

    def __init__(self, session: BaseSession) -> None:
        self.session = session
        self.lemmas = session.lemmas
        self.memory: dict[object, Any] = {}
        self.misses: dict[Hashable, _Miss] = {}

    @property
    def budget(self) -> Budget:
        return self.session.budget

    @abstractmethod
    def assuming(self, p: Term) -> Self:
        """The context with one more hypothesis."""

    @abstractmethod
    def prove(self, goal: Term) -> Fact:
        """The full search. Raises `Stuck`."""

    @abstractmethod
    def side(self, goal: Term) -> Fact:
        """A quick search, for routine conditions. Raises `Stuck`."""

    def fix(self, sort: Sort) -> tuple[Term, Self]:
        """A new variable and its context. Raises `Stuck` in a prover that does not go under such a quantifier."""
        raise Stuck

    def supposing(self, p: Term, argument: Callable[[Self], Fact]) -> Fact:
        """That `p` implies what `argument` proves in the context that assumes it."""
        return rules.discharge(p, argument(self.assuming(p)))

    def remembered(self, key: object, compute: Callable[[], Value]) -> Value:
        """The result of `compute`, which is called once for each key, unless it was short of work."""
        if key in self.memory:
            value: Value = self.memory[key]
            return value
        cuts, value = self.session.cuts, compute()
        if self.session.cuts == cuts:
            self.memory[key] = value
        return value

    def searched(self, key: Hashable, search: Callable[[], Fact], effort: float = 0) -> Fact:
        """The result of `search`. Raises `Stuck` at once if it is under way, or has failed with as much effort."""
        misses = self.misses
        if key in misses and misses[key].effort >= effort:
            raise Stuck(misses[key].obstacle)
        self.budget.spend(0.2)
        misses[key] = _Miss(math.inf, None)
        try:
            return search()
        except Stuck as stuck:
            misses[key] = _Miss(effort, stuck.goal)
            raise
        finally:
            if misses[key].effort == math.inf:
                del misses[key]

    def discharged(self, fact: Fact, *facts: Fact) -> Fact:
        """What an implication concludes. Its premises are among `facts`, or are side conditions."""
        at_hand = {canonical(known.statement): known for known in facts}

        def premise(p: Term) -> Fact:
            if at_hand and canonical(p) in at_hand:
                return at_hand[canonical(p)]
            return both(*map(premise, p.args)) if p.op == "and" else self.side(p)

        while fact.statement.op == "implies":
            fact = given(fact, premise(fact.statement.args[0]))
        return fact

    def axiom(self, name: str, /, **values: Term) -> Fact:
        """An axiom of the kernel at `values`, which goes by the axiom's own names. Its premises are side conditions."""
        return self.discharged(at(self.lemmas[name], **values))


class DeadEnd(NamedTuple):
    """A context in which arithmetic did not give a side condition, and the terms that it had in reach."""

    context: Context
    reach: frozenset[Term]

    def stands_in(self, other: Context) -> bool:
        """Whether all that the other context adds is arithmetic on other terms."""
        added = other.known.keys() - self.context.known.keys()
        return all(_is_arithmetic(p) and self.reach.isdisjoint(links(p)) for p in added)


def _is_arithmetic(p: Term) -> bool:
    if p.op == "not":
        return _is_arithmetic(p.args[0])
    return p.op in ("le", "lt", "eq", "integer") and p.args[0].sort == REAL


@dataclass
class Session(BaseSession):
    """The general prover's session. The searches are handed in, since they and the tactics recurse."""

    full_search: Callable[[Context, Term, Sequence[Hint]], Fact]
    side_search: Callable[[Context, Term], Fact]
    # By operation, the rules of the normal form that a subject adds. They may use that form themselves.
    rewriting: Mapping[str, Sequence[Callable[[Context, Term], Fact | None]]]
    proved: dict[Term, list[Fact]] = field(default_factory=dict)  # each serves wherever its hypotheses are in force
    evaluated: dict[Term, list[tuple[Fact, Fact]]] = field(default_factory=dict)  # that a mean exists, and its value
    signless: set[Term] = field(default_factory=set)  # claims on a sequence's sign that induction did not give
    dead_ends: dict[Term, list[DeadEnd]] = field(default_factory=dict)  # by side condition
    normal_forms: dict[Fact, Fact | None] = field(default_factory=dict)
    values: dict[Term, list[Fact]] = field(default_factory=dict)  # of integrals, which are costly to work out again
    # For a goal, the first subgoal that was not reached, with its context.
    remaining: dict[Term, tuple[Context, Term]] = field(default_factory=dict)
    probe: Callable[[Context, Term], bool] | None = None  # whether a goal has a counterexample

    def what_remains(self, goal: Term) -> tuple[Context, Term] | None:
        """After a search has failed: the innermost subgoal on the likeliest way to the goal, with its context."""
        last, passed = None, {goal}
        while goal in self.remaining:
            context, goal = self.remaining[goal]
            if goal in passed or context.is_false(goal):
                break
            last = context, goal
            passed.add(goal)
        return last

    def next_line(self, budget: Budget) -> None:
        self.budget = budget
        self.normal_forms.clear()  # what has been proved since may take them further
        self.dead_ends.clear()


@final
class Context(BaseContext):
    """The general prover's context. It is immutable, but for its memory of what was tried in it."""

    session: Session

    def __init__(self, session: Session, parent: Context | None = None, facts: Sequence[Fact] = ()) -> None:
        super().__init__(session)
        self.level: int = parent.level if parent else 0  # how many variables the tactics have fixed
        self.known: dict[Term, Fact] = dict(parent.known) if parent else {}  # by canonical statement
        self.written: dict[Term, None] = dict(parent.written) if parent else {}  # every form that they came in
        self.clauses: list[Clause] = list(parent.clauses) if parent else []
        self.equations: list[Fact] = list(parent.equations) if parent else []  # between sets or functions
        self.aside: tuple[Fact, ...] = parent.aside if parent else ()  # true, but seldom needed
        self.hypotheses: frozenset[Term] = parent.hypotheses if parent else frozenset()
        for fact in facts:
            self.hypotheses |= fact.hypotheses
            for part in _pieces(fact):
                self._learn(part)

    def _learn(self, fact: Fact) -> None:
        key = canonical(fact.statement)
        self.written[fact.statement] = None
        if key in self.known or key is TRUE:
            return
        self.known[key] = fact
        if fact.statement.op == "eq" and fact.statement.args[0].sort.kind == "Fun":
            self.equations.append(fact)
            if any(side.op != "lam" for side in fact.statement.args):  # a named set or function, value by value
                x = var("?#argument", fact.statement.args[0].sort.args[0])
                self.clauses += [c for c in clauses(applied_to(fact, x)) if c.conclusion.op != "all"]
        elif fact.statement.op in ("all", "implies"):
            for clause in [c for c in clauses(fact) if c.conclusion.op != "all" and not c.is_idle(self.known)]:
                if unknowns(clause.fact.statement) or clause.conclusion.op not in ("le", "lt"):
                    self.clauses.append(clause)
                elif not clause.premises:  # as the `0 < a` of `0 < a <= X`, which is stated of every outcome
                    self._learn(clause.fact)

    def knowing(self, *facts: Fact, aside: Sequence[Fact] = ()) -> Context:
        if not facts and not aside:
            return self
        context = Context(self.session, self, facts)
        context.aside += tuple(aside)
        return context

    def assuming(self, p: Term) -> Context:
        return self if p is TRUE else self.remembered(("assuming", p), lambda: self.knowing(rules.assume(p)))

    def fix(self, sort: Sort) -> tuple[Term, Context]:
        """An arbitrary new value. Its name depends only on the depth, so that equal subgoals are recognised."""

        def deeper() -> Context:
            inner = Context(self.session, self)
            inner.level += 1
            return inner

        return var(f"x#{self.level}", sort), self.remembered("fix", deeper)

    def member(self, members: Term) -> tuple[Term, Context]:
        """An arbitrary member of a set."""
        x, inner = self.fix(members.sort.args[0])
        return x, inner.assuming(members(x))

    def shows(self, goal: Term) -> bool:
        """Whether the quick search proves the goal."""
        return attempt(self.side, goal) is not None

    def is_false(self, goal: Term) -> bool:
        """Whether the goal fails in a small model. It takes about as long as a glance at the goal does."""
        probe = self.session.probe
        return bool(probe and self.remembered(("is false", goal), lambda: probe(self, goal)))

    @contextmanager
    def unless_false(self, goal: Term, work: float) -> Iterator[None]:
        """Try the goal on small models, once a block has spent `work` on it. Raises `Stuck` if it fails there."""
        disproof = _Disproof()

        def probe() -> None:
            if self.is_false(goal):
                raise disproof

        try:
            with self.session.limited(math.inf):
                self.budget.pause_after(work, probe)
                yield
        except _Disproof as raised:
            if raised is not disproof:
                raise
            raise Stuck(goal) from None

    def recall(self, goal: Term) -> Fact | None:
        """The goal, if it is at hand with no search."""
        key = canonical(goal)
        if key is TRUE:
            return rules.ring(goal)
        earlier = (fact for fact in self.session.proved.get(key, ()) if fact.hypotheses <= self.hypotheses)
        fact = self.known.get(key) or next(earlier, None)
        return fact and rules.ring(goal, fact)

    def restated(self, term: Term) -> Fact | None:
        """`term` equals itself with one set or function in it replaced, by a known equation read from left to right."""
        for fact in self.equations:
            old, new = fact.statement.args
            for position, arg in enumerate(term.args):
                if arg.sort == old.sort and canonical(arg) is canonical(old):
                    return congruence(term, {position: rules.ring(eq(arg, new), fact)})
        return None

    def prove(self, goal: Term, hints: Sequence[Hint] = ()) -> Fact:
        """The full search. Raises `Stuck`."""
        return self._search(goal, tuple(hints), lambda: self.session.full_search(self, goal, hints))

    def prove_for(self, goal: Term, subgoal: Term, hints: Sequence[Hint] = ()) -> Fact:
        """Like `prove`, for a subgoal that a reader would see as a way to `goal`. It is named if the line fails."""
        remaining = self.session.remaining
        remaining.setdefault(goal, (self, subgoal))
        fact = self.prove(subgoal, hints)
        if remaining.get(goal) == (self, subgoal):
            del remaining[goal]
        return fact

    def side(self, goal: Term) -> Fact:
        """A quick search, for routine conditions. Raises `Stuck`."""
        return self._search(goal, "side", lambda: self.session.side_search(self, goal))

    def _search(self, goal: Term, kind: object, search: Callable[[], Fact]) -> Fact:
        if fact := self.recall(goal):
            return fact

        def within_depth() -> Fact:
            with self.session.nested("search", MAX_DEPTH, goal):
                return search()

        cuts = self.session.cuts
        try:
            fact = self.searched((kind, goal), within_depth)
        except Stuck as stuck:
            if self.session.cuts > cuts:
                del self.misses[kind, goal]
            raise Stuck(stuck.goal or goal) from None
        if kind != "side":
            self.budget.note_progress()
        return self.noted(fact)

    def noted(self, fact: Fact) -> Fact:
        """The fact, which `recall` will find wherever its hypotheses are in force."""
        self.session.proved.setdefault(canonical(fact.statement), []).append(fact)
        return fact


def throughout(x: Term, members: Term, fact: Fact) -> Fact:
    """From a fact about the arbitrary member `x`, the fact about all members."""
    return rules.generalise(x, rules.discharge(members(x), fact))


def _pieces(fact: Fact) -> Iterator[Fact]:
    for part in conjuncts(fact):
        if part.statement.op == "not" and part.statement.args[0].op in ("or", "not"):
            yield from _pieces(transport(must(negation_inside(part.statement)), part))
        else:
            yield part
