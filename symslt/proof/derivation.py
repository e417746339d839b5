"""A named result: the author's function, and what the decorator said about it."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from symslt.formula import Abbreviation, Formula, FormulaError, InputError, Node, Place, refuse_unclear, to_text, tree
from symslt.formula.unfolding import Schema
from symslt.kernel.statement import Statement, digest, state
from symslt.proof.almost_surely import spelt_out
from symslt.proof.authors import faults_of
from symslt.proof.definitions import Shared, include_mentioned
from symslt.proof.display import Displayed
from symslt.proof.notions import refuse_capture
from symslt.proof.report import Role
from symslt.proof.script import Reason, Script, Written
from symslt.proof.theorem import Theorem
from symslt.prover.lemmas import Tag

Body = Callable[[Theorem], None]
OBSERVERS: list[Callable[[Derivation], None]] = []  # each is told of every result as it is declared
_EVERYDAY = 320  # characters of a statement; a longer one has a setting of its own, and takes long to read


@dataclass(frozen=True, eq=False)
class Derivation(Displayed):
    """Calling one, as in `by=chernoff(s="2*u")`, cites it with some of its variables fixed."""

    function: Body = field(repr=False)
    role: Role
    title: str = ""
    source: str = ""
    corrects: str = ""
    uses: tuple[str, ...] = ()  # for a lemma, the tactics that apply it unasked

    def __call__(self, *settings: Shared, **values: Formula) -> Reason:
        """The names that the `settings` fix stand for the same things here as there."""
        if not all(isinstance(one, Shared) for one in settings):
            raise InputError(f'give values by name, as in {self.id}(t="2*u")')
        same = {name: name for one in settings for name in one.notion.fixed}
        return Reason(self.id)(**(same | values))

    @cached_property
    def id(self) -> str:
        return self.function.__name__

    @cached_property
    def chapter(self) -> str:
        return self.function.__module__.rpartition(".")[2]

    @cached_property
    def prose(self) -> str:
        return inspect.getdoc(self.function) or ""

    @cached_property
    def place(self) -> Place:
        return Place(self.function.__code__.co_filename, self.function.__code__.co_firstlineno)

    @cached_property
    def script(self) -> Script:
        """Raises `InputError`, also for an exception in the author's own code."""
        recorder = Theorem()
        with faults_of(self.place):
            self.function(recorder)
            include_mentioned(recorder.script, self.function)
        if not recorder.script.claims and self.role is not Role.IMPORT:
            raise InputError(f"{self.id} has no claim", self.place)
        if recorder.script.witnesses and self.role is not Role.ERRATUM:
            raise InputError(f"{self.id} has a witness, but is not an erratum", self.place)
        return recorder.script

    @cached_property
    def statement(self) -> Statement:
        """Raises `InputError`. A lemma has no hypothesis but those written."""
        script = self.script
        try:
            definitions = [Abbreviation.of(equation.tree) for equation in script.definitions]
            given, claims = _trees(script.given), _trees(script.claims)
            pairs = zip(_trees(script.definitions), definitions, strict=True)
            shown = [tree.Name(one.name) if isinstance(one.value, Schema) else node for node, one in pairs]
            refuse_unclear([*given, *shown, *claims], [one.name for one in definitions])
            statement = state(given, definitions, claims, conventions=self.role is not Role.LEMMA)
            refuse_capture(script.used, statement.scope.sources)
            return statement
        except FormulaError as error:
            raise locate(error, [*script.given, *script.definitions, *script.claims], self.place) from None

    @cached_property
    def hypotheses(self) -> tuple[str, ...]:
        """As they were understood, and then those that reading the statement added. Raises `InputError`."""
        return (*self._understood(self.script.given, self.statement.given), *map(to_text, self.statement.tacit))

    @cached_property
    def claims(self) -> tuple[str, ...]:
        """As they were understood. Raises `InputError`."""
        return self._understood(self.script.claims, _trees(self.script.claims))

    def _understood(self, formulas: Sequence[Written], nodes: Sequence[Node]) -> tuple[str, ...]:
        """The author's own text, with `almost` wherever reading the statement implied it."""
        texts = []
        for formula, node in zip(formulas, spelt_out(self.statement, nodes), strict=True):
            if node is formula.tree:
                texts.append(formula.text)
            else:
                texts.append(f"almost({formula.text})" if node == tree.call("almost", formula.tree) else to_text(node))
        return tuple(texts)

    @cached_property
    def digest(self) -> str:
        return digest(self.statement.term)

    @cached_property
    def is_everyday(self) -> bool:
        """Whether it is worth trying where nobody has cited it. Raises `InputError`."""
        if self.role is not Role.THEOREM:
            return "routine" in self.uses
        script = self.script
        return sum(len(formula.text) for formula in (*script.given, *script.definitions, *script.claims)) <= _EVERYDAY

    def revised(self, script: Script) -> Derivation:
        """The same result, with another statement or proof."""
        copy = replace(self)
        vars(copy)["script"] = script  # where `cached_property` looks
        return copy


def _trees(formulas: list[Written]) -> list[Node]:
    return [formula.tree for formula in formulas]


def locate(error: FormulaError, formulas: list[Written], otherwise: Place) -> FormulaError:
    """The error, with the text and the place of the formula that holds the node it points at."""
    if error.place:  # a formula that could not be read at all
        return error
    error.place = otherwise
    for formula in formulas:
        if error.span and any(node.span is error.span for node in tree.walk(formula.tree)):
            error.place, error.text = formula.place, formula.text
            break
    return error


def _decorator(role: Role, **details: Any) -> Callable[[Body], Derivation]:
    if not isinstance(details.get("title", ""), str):
        raise TypeError('the decorator takes a title, as in @theorem("Markov\'s inequality")')

    def declare(function: Body) -> Derivation:
        derivation = Derivation(function, role, **details)
        for observe in OBSERVERS:
            observe(derivation)
        return derivation

    return declare


def theorem(title: str, source: str = "") -> Callable[[Body], Derivation]:
    """Declare a result. Its id is the function's name, and its docstring introduces it in the notes."""
    return _decorator(Role.THEOREM, title=title, source=source)


def lemma(title: str, *uses: str) -> Callable[[Body], Derivation]:
    """Declare a routine fact of the base library. `uses` are its tags: each lets a tactic apply it unasked."""
    return _decorator(Role.LEMMA, title=title, uses=tuple(map(Tag.named, uses)))


def imported(title: str, source: str) -> Callable[[Body], Derivation]:
    """Declare a result that is cited from the literature and not proved. Whatever uses it says so."""
    return _decorator(Role.IMPORT, title=title, source=source)


def erratum(title: str, source: str, corrects: str) -> Callable[[Body], Derivation]:
    """Declare a claim as it was misprinted, for the checker to refute. `corrects` is the id of the right result."""
    return _decorator(Role.ERRATUM, title=title, source=source, corrects=corrects)


def axiom(name: str) -> Reason:
    """An axiom, to be cited like a theorem: `by=axiom("induction")(Q="Q")`."""
    return Reason(name, is_axiom=True)
