"""One block of a proof, as the checker sees it at a given line."""

from __future__ import annotations

from collections.abc import Callable, Collection, Container, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from symslt.formula import Abbreviation, FormulaError, Node, Problem
from symslt.formula.tree import Index, Name, free_names, walk
from symslt.kernel import rules
from symslt.kernel.build import conjunction
from symslt.kernel.elaborate import Elaborator
from symslt.kernel.facts import Fact
from symslt.kernel.scope import Scope
from symslt.kernel.sorts import BOOL, Sort
from symslt.kernel.statement import Meaning, define
from symslt.kernel.survey import read_all
from symslt.kernel.terms import Term, op
from symslt.proof.derivation import locate
from symslt.proof.script import Written
from symslt.prover.derived import both, given

if TYPE_CHECKING:
    from symslt.prover.context import Context

UNPROVED = "an unproved line"


def rests_on_unproved(fact: Fact) -> bool:
    return any(citation.name == UNPROVED for citation in fact.citations)


class Known:
    """The facts at one point of a proof. The search's view of them is built only if a line needs a search."""

    def __init__(
        self,
        begin: Callable[[], Context],
        before: Known | None = None,
        facts: Sequence[Fact] = (),
        aside: Sequence[Fact] = (),
    ) -> None:
        """`begin` gives the context in which nothing is known. The search turns to the facts `aside` only in need."""
        self._begin, self._before, self._facts, self._aside = begin, before, facts, aside
        self._context: Context | None = None
        self.hypotheses: frozenset[Term] = before.hypotheses if before else frozenset()
        self.hypotheses = self.hypotheses.union(*(fact.hypotheses for fact in facts))

    def extended(self, facts: Sequence[Fact], aside: Sequence[Fact] = ()) -> Known:
        return Known(self._begin, self, facts, aside) if facts else self

    def facts_since(self, seen: Container[Fact] = ()) -> list[Fact]:
        """Those that are not among the `seen`, oldest first."""
        return [fact for known in self._history() for fact in (*known._facts, *known._aside) if fact not in seen]

    @property
    def context(self) -> Context:
        context = self._context
        for known in [] if context else self._history():
            if not known._context:
                known._context = (context or self._begin()).knowing(*known._facts, aside=known._aside)
            context = known._context
        assert context
        return context

    def _history(self) -> list[Known]:
        history = [self]
        while before := history[-1]._before:
            history.append(before)
        return history[::-1]


@dataclass(frozen=True)
class Frame:
    scope: Scope
    known: Known
    # The same hypotheses and names as written, for the search for counterexamples, which shares no code with the
    # kernel. They are None once a sample is conditioned on, which a `Problem` cannot say.
    hypotheses: tuple[Node, ...] | None
    definitions: tuple[Abbreviation, ...]
    held: frozenset[Term] = frozenset()  # the outcomes that a block on an event has fixed; see `events.py`

    def problem(self, claim: Node) -> Problem | None:
        return None if self.hypotheses is None else Problem(claim, self.hypotheses, (), self.definitions)

    def knowing(self, *facts: Fact, aside: Sequence[Fact] = ()) -> Frame:
        return replace(self, known=self.known.extended(facts, aside))

    def forgetting(self, names: Collection[str]) -> Frame:
        """Without these names, so that they can be given a new meaning. What is known has their terms, and stays."""
        if self.scope.names.keys().isdisjoint(names):
            return self
        scope = replace(self.scope, names={name: term for name, term in self.scope.names.items() if name not in names})
        is_spoken_of = any(name in names for node in self.hypotheses or () for name in free_names(node))
        definitions = tuple(one for one in self.definitions if one.name not in names)
        return replace(self, scope=scope, definitions=definitions, hypotheses=None if is_spoken_of else self.hypotheses)

    def holding(self, outcomes: frozenset[Term]) -> Frame:
        return replace(self, held=self.held | outcomes)

    @property
    def context(self) -> Context:
        return self.known.context

    def at_every_outcome(self, fact: Fact) -> Fact:
        """A fact about an arbitrary outcome, for all of them. Those that are held stay as they are."""
        for source in reversed([*self.scope.sources.values()]):
            if source.variable in fact.statement.variables - self.held:
                fact = rules.generalise(source.variable, fact)
        return fact

    def meaning(self, formula: Written, sort: Sort | None = BOOL) -> Meaning:
        """A condition holds at every outcome. A line of a chain is left as a function of the outcome."""
        try:
            term, reader = read_all(lambda reader: reader.term(formula.tree, sort), self.scope)
        except FormulaError as error:
            raise locate(error, [formula], formula.place) from None
        return Meaning.of(reader.surely(term, self.held) if sort == BOOL else term)

    def defining(self, equations: Sequence[Written], ahead: Iterable[Written] = ()) -> Frame:
        """Where an equation does not say what kind of thing a parameter is, the formulas `ahead` do."""
        reader = Elaborator(self.scope)
        try:
            definitions = [Abbreviation.of(equation.tree) for equation in equations]
            for definition in definitions:
                define(reader, definition)
        except FormulaError as error:
            raise locate(error, list(equations), equations[0].place) from None
        names, reader.introduce = dict(reader.names), True
        settled = frozenset().union(*(term.sorts for term in self.scope.names.values()))
        for formula in ahead:
            if all(reader.resolve(names[definition.name]).sorts <= settled for definition in definitions):
                break
            with suppress(FormulaError):  # reported when its own line is read
                reader.term(formula.tree)
            reader.names = dict(names)
        return replace(self, scope=reader.scope(), definitions=(*self.definitions, *definitions)).indexing(equations)

    def indexing(self, equations: Iterable[Written]) -> Frame:
        """The frame in which what the equations write as `B[i]` is printed that way."""
        entries = (node for equation in equations for node in walk(equation.tree) if isinstance(node, Index))
        names = {entry.base.name for entry in entries if isinstance(entry.base, Name)}
        return replace(self, scope=replace(self.scope, indexed=self.scope.indexed | names))

    def introducing(
        self, formulas: Sequence[Written], ahead: Iterable[Written] = (), sort: Sort | None = None
    ) -> Opening:
        """Read conditions that may bring new names. A bare name is only introduced or, if a sample, conditioned on.

        Where the conditions do not say what kind of thing a name is, `sort` or the formulas `ahead` do.
        """
        propositions = {Name(name) for name, term in self.scope.names.items() if term.sort == BOOL}
        conditions = [f for f in formulas if not isinstance(f.tree, Name) or f.tree in propositions]
        bare = [formula.tree.name for formula in formulas if isinstance(formula.tree, Name)]
        fixed = [name for name in bare if name in self.scope.sources]
        sources = {name: source for name, source in self.scope.sources.items() if name not in fixed}
        reader = Elaborator(replace(self.scope, sources=sources), introduce=True)
        try:
            for formula in formulas:
                if isinstance(formula.tree, Name) and formula.tree.name not in fixed and formula not in conditions:
                    if formula.tree.name in self.scope.names:
                        raise FormulaError(f"{formula.tree.name} already has a meaning", formula.tree.span)
                    reader.term(formula.tree, sort)
            terms = [reader.term(formula.tree, BOOL) for formula in conditions]
        except FormulaError as error:
            raise locate(error, list(formulas), formulas[0].place) from None
        names = dict(reader.names)
        if any(term.sorts for name, term in reader.scope().names.items() if name not in self.scope.names):
            for formula in ahead:
                with suppress(FormulaError):  # reported when its own line is read
                    reader.term(formula.tree)
            reader.names = names
        scope = reader.scope()
        variables = {name: self.scope.sources[name].variable for name in fixed}
        variables |= {name: term for name, term in scope.names.items() if name not in self.scope.names}
        meanings = [Meaning.of(reader.resolve(reader.surely(p, self.held))) for p in terms]
        written = None if fixed or self.hypotheses is None else (*self.hypotheses, *(c.tree for c in conditions))
        return Opening(replace(self, scope=scope, hypotheses=written), variables, meanings)

    def taken_on_trust(self, goal: Term) -> Fact:
        """A line that failed, so that the later ones can still be checked. Its mark is never cleared."""
        in_force = both(*map(rules.assume, sorted(self.known.hypotheses, key=hash)))
        return given(rules.cite(UNPROVED, op("implies", in_force.statement, goal)), in_force)


@dataclass(frozen=True)
class Opening:
    """New names and conditions. `frame` has the names, but does not yet know the conditions."""

    frame: Frame
    variables: dict[str, Term]
    meanings: Sequence[Meaning]

    @cached_property
    def condition(self) -> Term:
        """That the conditions are defined and hold."""
        return conjunction(*dict.fromkeys(part for meaning in self.meanings for part in meaning.parts))

    def assumed(self) -> Frame:
        return self.frame.knowing(rules.assume(self.condition))


@dataclass(frozen=True)
class Tuned:
    """A parameter that waits for its best value, and the block as it was without it."""

    variable: Term
    admissible: Term
    before: Frame


@dataclass(frozen=True)
class Established:
    """What a line gave. The `arbitrary` variables of a block are still free in it, so they can be set by name."""

    fact: Fact
    arbitrary: tuple[Term, ...] = ()
