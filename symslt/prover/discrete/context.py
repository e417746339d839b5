"""Hypotheses, points that satisfy them, and the quick ways to prove something from them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import final

import numpy as np

from symslt.kernel import rules
from symslt.kernel.build import FALSE, TRUE, ZERO, le
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL, Sort
from symslt.kernel.terms import Term, lam, op, subterms, var
from symslt.prover.clauses import parts
from symslt.prover.context import BaseContext, BaseSession, Stuck, attempt, must
from symslt.prover.derived import both, conjuncts, cut, symmetric
from symslt.prover.discrete.floats import Table
from symslt.prover.discrete.terms import at_value, variables_of, visible
from symslt.prover.laws import StatedLaw
from symslt.prover.lemmas import Tag
from symslt.prover.scalar import prove_scalar
from symslt.prover.scalar.abstraction import is_scalar
from symslt.prover.scalar.polynomials import is_linear, size
from symslt.prover.scalar.samples import Samples

SIDE_EFFORT = 80  # of the scalar prover on a side condition
SMALL = np.arange(-2.0, 40.0)  # every integer symbol is sampled at each of these

_FACTORIAL_IS_POSITIVE = StatedLaw(Tag.INTEGER_LAW, "factorial(n) >= 1")
_BINOMIAL_IS_POSITIVE = StatedLaw(Tag.INTEGER_LAW, "binomial(n, k) > 0")
_BINOMIAL_IS_NONNEGATIVE = StatedLaw(Tag.INTEGER_LAW, "binomial(n, k) >= 0")
_POWER_IS_WHOLE = StatedLaw(Tag.INTEGER_LAW, "x^n in Ints")


@dataclass
class DiscreteSession(BaseSession):
    variables: Sequence[Term]
    search: Callable[[DiscreteContext, Term], Fact]  # handed in, since the search and the moves call each other
    effort: float = 0  # of the scalar prover on one goal
    wants_effort: bool = False  # whether it gave up on a goal for lack of that
    contexts: dict[tuple[Term, ...], DiscreteContext] = field(default_factory=dict)

    def context(self, hypotheses: Iterable[Term]) -> DiscreteContext:
        key = tuple(dict.fromkeys(part for p in hypotheses for part in parts(p) if canonical(part) is not TRUE))
        return self.contexts.setdefault(key, DiscreteContext(self, key))


@final
class DiscreteContext(BaseContext):
    """A fact that is proved here rests on the hypotheses alone, each of which is assumed as it stands."""

    session: DiscreteSession

    def __init__(self, session: DiscreteSession, hypotheses: tuple[Term, ...]) -> None:
        super().__init__(session)
        self.hypotheses = hypotheses

    @cached_property
    def facts(self) -> dict[Term, Fact]:
        return {canonical(p): rules.assume(p) for p in self.hypotheses}

    @cached_property
    def variables(self) -> list[Term]:
        return variables_of([*self.session.variables, *self.hypotheses])

    @cached_property
    def integers(self) -> list[Term]:
        return [x for x in self.variables if x.sort.kind == "Real" and op("integer", x) in self.facts]

    def new_variable(self, *wishes: str) -> Term:
        taken = {x.data for x in self.variables}
        names = (wish + "'" * primes for primes in range(len(taken) + 1) for wish in wishes)
        return var(next(name for name in names if name not in taken))

    @cached_property
    def index(self) -> Term:
        """A name for the index of a sum."""
        return self.new_variable("k", "j", "i")

    @cached_property
    def points(self) -> Table:
        """Values of the variables that satisfy the hypotheses, with each integer at all its small values."""
        plain = [p for p in self.hypotheses if all(is_scalar(t) or t.op == "floor" for t in subterms([p]))]
        drawn = Samples.of(self.variables, plain, self.budget).points
        table = Table(drawn.count, drawn.columns)
        tables = [table]
        if table.count:
            for x in self.integers:
                values = np.concatenate([SMALL, SMALL[:12], SMALL[:12]])
                tables.append(table.rows(np.arange(len(values)) * 7 % table.count, {x: values}))
        columns = {x: np.concatenate([part.columns[x] for part in tables]) for x in table.columns}
        table = Table(sum(part.count for part in tables), columns)
        good = np.full(table.count, True)
        for p in self.hypotheses:
            truth = table.truth(p, lenient=True)
            on_the_boundary = (
                (table.difference(p).value == 0) & (table.difference(p).error < 1e-9) if p.op == "le" else False
            )
            good &= truth.true | on_the_boundary if p in plain else ~truth.false
        return table.rows(np.flatnonzero(good))

    def falsifies(self, p: Term) -> bool:
        """Whether `p` is false at one of the sample points."""
        self.budget.spend(0.05 + 0.01 * size(p))
        return bool(self.points.truth(p).false.any())

    def assuming(self, *more: Term) -> DiscreteContext:
        return self.session.context([*self.hypotheses, *more])

    def fix(self, sort: Sort) -> tuple[Term, DiscreteContext]:
        if sort != REAL:
            raise Stuck
        return self.index, self

    def supposing(self, p: Term, argument: Callable[[DiscreteContext], Fact]) -> Fact:
        pieces = list(conjuncts(rules.assume(p))) if p.op == "and" else []
        return rules.discharge(p, cut(argument(self.assuming(p)), pieces))

    def substituting(self, equation: Fact, goal: Term) -> Fact:
        """The goal, proved with the right side of the equation put for the variable on its left."""
        x, value = equation.statement.args
        facts = [rules.rewrite(equation, lam(x, p), rules.assume(p)) for p in self.hypotheses if x in p.variables]
        others = [p for p in self.hypotheses if x not in p.variables]
        inner = self.session.context([*others, *(fact.statement for fact in facts)])
        fact = cut(inner.prove(at_value(goal, x, value)), [part for fact in facts for part in conjuncts(fact)])
        return rules.rewrite(symmetric(equation), lam(x, goal), fact)

    def prove(self, goal: Term) -> Fact:
        if fact := self.recall(goal):
            return fact
        fact = self.searched(goal, lambda: self.session.search(self, goal), self.session.effort)
        self.memory["proved", canonical(goal)] = fact
        return fact

    def recall(self, goal: Term) -> Fact | None:
        key = canonical(goal)
        if key is TRUE:
            return rules.ring(goal)
        fact = self.facts.get(key) or self.memory.get(("proved", key))
        return fact and rules.ring(goal, fact)

    def linear(self, p: Term, *more: Fact) -> Fact | None:
        """By linear arithmetic over the integers, with what is known of the atoms."""

        def decide() -> Fact | None:
            if (canonical(p) is FALSE and p is not FALSE) or self.falsifies(p):
                return None
            self.budget.spend(1 + len(more) / 10)
            return rules.decide(p, [*self.facts.values(), *self._about(p, *self.hypotheses), *more])

        return self.recall(p) or self.remembered(("linear", p, more), decide)

    def scalar(self, goal: Term, *more: Fact, effort: float | None = None) -> Fact | None:
        """The goal by the scalar prover, or None. `effort` is the work that it may do, by default the session's."""
        key = ("scalar", goal, *(fact.statement for fact in more))
        wanted = effort or self.session.effort
        fact: Fact | None
        fact, tried = self.memory.get(key, (None, 0))
        if not fact and tried < wanted and not self.falsifies(goal):
            share = self.budget.share(wanted)
            fact = prove_scalar(goal, [*self.facts.values(), *self._about(goal), *more], self.lemmas, share)
            self.budget.spend(0.5)
            self.session.wants_effort |= share.spent and not effort
            self.memory[key] = fact, wanted if share.spent else np.inf
        return fact

    def side(self, p: Term) -> Fact:
        if fact := self.recall(p):
            return fact
        if p.op == "and":
            return both(*map(self.side, p.args))
        if p.op in ("all", "finite", "summable", "tends"):
            return self.prove(p)
        comparisons = [t for t in visible(p) if t.op in ("le", "lt", "eq")]
        plain = all(is_linear(side) for t in comparisons for side in t.args)
        if fact := self.linear(p):
            return fact
        if plain and all(map(_is_plain, self.hypotheses)):
            raise Stuck
        return must(self.scalar(p, effort=SIDE_EFFORT))

    def shows(self, p: Term) -> Fact | None:
        """`p` as a side condition, or None."""
        return attempt(self.side, p)

    def _about(self, *formulas: Term) -> Iterator[Fact]:
        """The signs of factorials and binomial coefficients, and which atoms are integers."""
        for atom in dict.fromkeys(part for p in formulas for part in visible(p)):
            if atom.op in ("floor", "factorial", "binomial", "pow"):
                if ("about", atom) not in self.memory:
                    self.memory["about", atom] = []  # its own side conditions are proved without it
                    self.memory["about", atom] = attempt(self._about_atom, atom) or []
                yield from self.memory["about", atom]

    def _about_atom(self, atom: Term) -> list[Fact]:
        if atom.op == "floor":
            (x,) = atom.args
            sign = None if is_linear(x) else self.shows(le(ZERO, x))
            return [*conjuncts(self.axiom("floor", x=x)), *filter(None, [sign])]
        if atom.op == "factorial":
            return [_FACTORIAL_IS_POSITIVE(self, n=atom.args[0])]
        if atom.op == "binomial":
            n, k = atom.args
            inside = self.linear(op("and", le(ZERO, k), le(k, n)))
            return [(_BINOMIAL_IS_POSITIVE if inside else _BINOMIAL_IS_NONNEGATIVE)(self, n=n, k=k)]
        x, n = atom.args
        if n.op != "num" and atom.variables <= set(self.integers):
            return [_POWER_IS_WHOLE(self, x=x, n=n)]
        return []


def _is_plain(p: Term) -> bool:
    return all(is_linear(side) for t in visible(p) if t.op in ("le", "lt", "eq") for side in t.args)
