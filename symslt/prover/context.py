"""What is known at one point of a proof."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar

from symslt.kernel import rules
from symslt.kernel.build import TRUE, eq
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import KernelError, Sort
from symslt.kernel.terms import Term, var
from symslt.numeric.budget import Budget, Exhausted
from symslt.prover.clauses import Clause, clauses
from symslt.prover.derived import applied_to, at, both, congruence, conjuncts, given, tautology
from symslt.prover.hints import Hint
from symslt.prover.lemmas import Lemmas, Unavailable
from symslt.prover.matching import unknowns

MAX_DEPTH = 60  # of goals within goals
_GUESS_SHARE = 0.4
Value = TypeVar("Value")


class Stuck(Exception):
    """A tactic does not reach `goal`."""

    def __init__(self, goal: Term) -> None:
        self.goal = goal


def attempt(tactic: Callable[..., Value], *arguments: Any) -> Value | None:
    """A tactic fails if it is stuck, lacks a lemma, or made a guess that the kernel refuses."""
    try:
        return tactic(*arguments)
    except (Stuck, Unavailable, KernelError):
        return None


@dataclass
class Session:
    """What all the contexts of one proof share. The searches are handed in, since they and the tactics recurse."""

    lemmas: Lemmas
    budget: Budget
    full_search: Callable[[Context, Term, Sequence[Hint]], Fact]
    side_search: Callable[[Context, Term], Fact]
    proved: dict[Term, list[Fact]] = field(default_factory=dict)  # each serves wherever its hypotheses are in force
    normal_forms: dict[Fact, Fact | None] = field(default_factory=dict)
    _nesting: Counter[object] = field(default_factory=Counter)

    def next_line(self, budget: Budget) -> None:
        self.budget = budget
        self.normal_forms.clear()  # what has been proved since may take them further

    @contextmanager
    def rationed(self, goal: Term, most: float = math.inf) -> Iterator[None]:
        """Follow a guess on part of the budget, so that a bad one leaves some for the next."""
        whole = self.budget
        self.budget = whole.share(min(most, whole.work * _GUESS_SHARE))
        try:
            yield
        except Exhausted:
            if whole.spent:
                raise
            raise Stuck(goal) from None
        finally:
            self.budget = whole

    @contextmanager
    def nested(self, move: object, limit: int, goal: Term) -> Iterator[None]:
        """Make a move, unless it is already being made `limit` times, one within the other."""
        if self._nesting[move] >= limit:
            raise Stuck(goal)
        self._nesting[move] += 1
        try:
            yield
        finally:
            self._nesting[move] -= 1


class Context:
    """Immutable, but for its memory of what was tried in it."""

    def __init__(self, session: Session, parent: Context | None = None, facts: Sequence[Fact] = ()) -> None:
        self.session = session
        self.lemmas = session.lemmas
        self.level: int = parent.level if parent else 0  # how many variables the tactics have fixed
        self.known: dict[Term, Fact] = dict(parent.known) if parent else {}  # by canonical statement
        self.written: dict[Term, None] = dict(parent.written) if parent else {}  # every form that they came in
        self.clauses: list[Clause] = list(parent.clauses) if parent else []
        self.equations: list[Fact] = list(parent.equations) if parent else []  # between sets or functions
        self.hypotheses: frozenset[Term] = parent.hypotheses if parent else frozenset()
        self.memory: dict[object, Any] = {}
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
            useful = (c for c in clauses(fact) if c.conclusion.op != "all" and not c.is_idle(self.known))
            self.clauses += [c for c in useful if unknowns(c.fact.statement) or c.conclusion.op not in ("le", "lt")]

    def knowing(self, *facts: Fact) -> Context:
        return Context(self.session, self, facts) if facts else self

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

    def remembered(self, key: object, compute: Callable[[], Value]) -> Value:
        if key not in self.memory:
            self.memory[key] = compute()
        value: Value = self.memory[key]
        return value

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

    def side(self, goal: Term) -> Fact:
        """A quick search, for routine conditions. Raises `Stuck`."""
        return self._search(goal, "side", lambda: self.session.side_search(self, goal))

    def _search(self, goal: Term, kind: object, search: Callable[[], Fact]) -> Fact:
        if fact := self.recall(goal):
            return fact
        key = (kind, goal)
        if key in self.memory:
            raise Stuck(self.memory[key])
        self.session.budget.spend(0.2)
        self.memory[key] = goal  # a goal that comes up again within its own search fails there
        try:
            with self.session.nested("search", MAX_DEPTH, goal):
                fact = search()
        except Stuck as stuck:
            self.memory[key] = stuck.goal
            raise
        except BaseException:
            del self.memory[key]
            raise
        self.session.proved.setdefault(canonical(goal), []).append(fact)
        return fact

    def use(self, name: str, /, *facts: Fact, **values: Term) -> Fact:
        """A lemma's conclusions at `values`. Its premises are among `facts`, or are side conditions."""
        at_hand = {canonical(fact.statement): fact for fact in facts}

        def premise(p: Term) -> Fact:
            return at_hand.get(canonical(p)) or (both(*map(premise, p.args)) if p.op == "and" else self.side(p))

        fact = at(self.lemmas[name], **values)
        while fact.statement.op == "implies":
            fact = given(fact, premise(fact.statement.args[0]))
        return fact

    def claim(self, name: str, /, *facts: Fact, **values: Term) -> Fact:
        """The last of a lemma's conclusions; see `use`."""
        *_, last = conjuncts(self.use(name, *facts, **values))
        return last


def throughout(x: Term, members: Term, fact: Fact) -> Fact:
    """From a fact about the arbitrary member `x`, the fact about all members."""
    return rules.generalise(x, rules.discharge(members(x), fact))


def _pieces(fact: Fact) -> Iterator[Fact]:
    for part in conjuncts(fact):
        match part.statement:
            case Term("not", (Term("or", (p, q)),)):
                yield from _pieces(given(at(tautology("not (p or q) => not p and not q"), p=p, q=q), part))
            case Term("not", (Term("not", (p,)),)):
                yield from _pieces(rules.ring(p, part))
            case _:
                yield part
