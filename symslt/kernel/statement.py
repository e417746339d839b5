"""A theorem's statement: defined(H), H |- defined(C) and C."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property

from symslt.formula import Abbreviation, FormulaError, Node, Problem, tree
from symslt.formula.unfolding import Schema, unfolded
from symslt.kernel import declarations, misreadings, outcomes, samples, tacit
from symslt.kernel.build import TRUE, conjunction
from symslt.kernel.definedness import conditions, erase
from symslt.kernel.elaborate import Elaborator
from symslt.kernel.infinite_values import refuse_unsaid_finiteness
from symslt.kernel.scope import Scope
from symslt.kernel.sorts import BOOL
from symslt.kernel.survey import read_all
from symslt.kernel.terms import Term, op


@dataclass(frozen=True)
class Meaning:
    """A formula's term, and what must hold for the formula to be defined."""

    term: Term
    conditions: tuple[Term, ...] = ()

    @staticmethod
    def of(guarded: Term) -> Meaning:
        return Meaning(erase(guarded), conditions(guarded))

    @property
    def parts(self) -> tuple[Term, ...]:
        return (*self.conditions, self.term)


@dataclass(frozen=True)
class Statement:
    scope: Scope
    hypotheses: tuple[Term, ...]  # a hypothesis that is undefined at a point excludes it, so these include conditions
    claims: tuple[Meaning, ...]
    written: tuple[Node, ...]
    given: tuple[Node, ...]  # the same hypotheses, where `almost` marks those that are about the set where a law lives
    tacit: tuple[Node, ...] = ()  # those that were added, and must be shown wherever the statement is

    def problem(self, written: Problem) -> Problem:
        """The problem that this states, with its hypotheses as they were understood."""
        return replace(written, given=(*self.given[len(written.integers) :], *self.tacit))

    @property
    def inferred(self) -> list[Node]:
        """What a reader of the written hypotheses may not see in them."""
        return [*(new for new, old in zip(self.given, self.written, strict=True) if new is not old), *self.tacit]

    @cached_property
    def conclusion(self) -> Term:
        return conjunction(*dict.fromkeys(part for claim in self.claims for part in claim.parts))

    @cached_property
    def term(self) -> Term:
        term = self.conclusion
        for hypothesis in reversed(self.hypotheses):
            term = op("implies", hypothesis, term)
        return term


def digest(term: Term) -> str:
    """A hash of the term's content, the same in every process."""
    done: dict[Term, bytes] = {}

    def visit(t: Term) -> bytes:
        if t not in done:
            done[t] = hashlib.sha256(repr((t.op, t.sort, t.data, *map(visit, t.args))).encode()).digest()
        return done[t]

    return visit(term).hex()


def define(reader: Elaborator, definition: Abbreviation) -> None:
    """Make a name an abbreviation: of a term, or of a schema. No name is defined twice, or in terms of itself."""
    name, value = definition.name, definition.value
    term = None if isinstance(value, Schema) else reader.term(value)
    letters = value.letters if isinstance(value, Schema) else tree.free_names(value)
    if reader.knows(name) or (isinstance(value, Schema) and name in set(letters).union(*reader.letters.values())):
        raise FormulaError(f"{name} already has a meaning", value.span)
    if term:
        reader.names[name] = term
    if isinstance(value, Schema):
        reader.schemas[name] = value
    elif isinstance(value, tree.Lambda):
        reader.parameters[name] = value.parameters
    reader.letters[name] = frozenset(letters).union(*(reader.letters.get(letter, ()) for letter in letters))
    for other, known in reader.letters.items():  # a schema is read later, and may mention a name that is defined later
        if name in known and other in reader.schemas:
            reader.letters[other] |= reader.letters[name]


def state(
    given: Sequence[Node], definitions: Sequence[Abbreviation], claims: Sequence[Node], conventions: bool = True
) -> Statement:
    """Raises `FormulaError` if the formulas have no meaning, or one that their reader may not see in them.

    With `conventions`, what a reader takes for granted becomes a `tacit` hypothesis.
    """
    statement, reader = _read(given, definitions, claims)
    constrained = samples.constrained(statement.scope, statement.hypotheses, reader.quantified)
    if samples.needs_confining(statement.scope, statement.hypotheses, constrained.values()):
        statement, _ = _read(given, definitions, claims, confined=constrained)
    defined = [definition.value for definition in definitions if not isinstance(definition.value, Schema)]
    added = dict(tacit.unseen_integers(statement.hypotheses, [*given, *defined]))
    refuse_unsaid_finiteness(statement.scope, given, definitions)
    given, defined, claims = (_written_out(statement.scope, part) for part in (given, defined, claims))
    _refuse_misreadings(statement, given, defined, claims)
    if conventions:
        needed = [condition for claim in statement.claims for condition in claim.conditions]
        added |= tacit.inhabited_sets(
            [statement.scope.names[name] for name in statement.scope.sets], statement.hypotheses, needed
        )
        added |= tacit.supports(statement.scope, given)
        added |= tacit.ends_of_ranges(statement.scope, statement.hypotheses, needed, [*claims, *defined])
    hypotheses = tuple(dict.fromkeys([*statement.hypotheses, *added.values()]))
    return replace(statement, hypotheses=hypotheses, tacit=tuple(added))


def _written_out(scope: Scope, formulas: Sequence[Node]) -> list[Node]:
    """A schema must not hide a formula that would be refused where it is written out."""
    return [unfolded(formula, scope.schemas, scope.names, guarded=False) for formula in formulas]


def state_problem(problem: Problem, shared: Sequence[Abbreviation] = ()) -> Statement:
    """`shared` are definitions that the problem uses, and that come before its own."""
    return state(_hypotheses(problem), [*shared, *problem.definitions], [problem.claim])


def read_line(problem: Problem) -> tuple[Scope, list[tree.ForClause]]:
    """What the names of a problem stand for, and each bare `for b` in it that ranges over True and False.

    The problem may be a line of a proof, of which less is asked than of a statement. Raises `FormulaError`.
    """
    statement, reader = _read(_hypotheses(problem), problem.definitions, [problem.claim], stating=False)
    return statement.scope, [clause for clause, variable in reader.unranged if reader.sort(variable.sort) == BOOL]


def _hypotheses(problem: Problem) -> list[Node]:
    return [*(tree.call("integer", tree.Name(name)) for name in problem.integers), *problem.given]


def _read(
    given: Sequence[Node],
    definitions: Sequence[Abbreviation],
    claims: Sequence[Node],
    confined: Iterable[str] = (),
    stating: bool = True,
) -> tuple[Statement, Elaborator]:
    defined = [one.value for one in definitions if not isinstance(one.value, Schema)]
    vectors = declarations.samples_of_vectors([*given, *defined, *claims])
    confined = {*confined, *vectors}

    def formulas(reader: Elaborator) -> tuple[list[list[Term]], list[Term]]:
        _introduce(reader, given, definitions, confined, vectors)
        return [_asserted(reader, node) for node in given], [reader.term(node, BOOL) for node in claims]

    (asserted, claimed), reader = read_all(formulas, Scope(), introduce=True, stating=stating)
    assumed: list[Term] = []
    written: list[Node] = []
    places: dict[int, Node] = {}  # of those among the assumed that are no declaration
    for node, terms in zip(given, asserted, strict=True):
        assumed += terms
        if not declarations.declared(node):
            places[len(assumed) - 1] = node
            misreadings.refuse_disguised_definition(reader, node, p := reader.resolve(terms[0]))
            if stating:
                misreadings.refuse_observation(reader, node, p)
            p, random = erase(p), {reader.resolve(source.variable) for source in reader.random_in(p)}
            if random and all(z.data in confined and samples.is_about_each_point(p, z, random) for z in random):
                node = tree.call("almost", node)
        written.append(node)
    reader.name_sorts([*reader.names.values(), *(source.law for source in reader.sources.values()), *assumed, *claimed])
    hypotheses, conclusions = ([Meaning.of(reader.resolve(reader.surely(p))) for p in ps] for ps in (assumed, claimed))
    for k, node in places.items() if stating else ():
        misreadings.refuse_fractional_end(node, hypotheses[k].conditions, [one.term for one in hypotheses])
    parts = [part for hypothesis in hypotheses for part in hypothesis.parts]
    if confined:
        parts += [p for p in map(samples.at_any_point, parts) if p is not TRUE]
    return Statement(
        replace(reader.scope(), sort_count=0),
        tuple(dict.fromkeys(parts)),
        tuple(conclusions),
        tuple(given),
        tuple(written),
    ), reader


def _introduce(
    reader: Elaborator,
    given: Sequence[Node],
    definitions: Sequence[Abbreviation],
    confined: Set[str],
    vectors: Set[str],
) -> None:
    """Give the declared and the defined names their meanings."""
    schemas = [definition for definition in definitions if isinstance(definition.value, Schema)]
    others = [definition for definition in definitions if not isinstance(definition.value, Schema)]
    for definition in schemas:  # first, since a declaration may use one
        define(reader, definition)
    for node in given:
        declarations.introduce(reader, node, [definition.name for definition in others], confined, vectors)
    for node in given:
        declarations.introduce_vectors(reader, node)
    for definition in others:
        define(reader, definition)


def _asserted(reader: Elaborator, hypothesis: Node) -> list[Term]:
    declared = declarations.declared(hypothesis)
    return reader.assertions(*declared) if declared else [reader.term(hypothesis, BOOL)]


def _refuse_misreadings(
    statement: Statement, given: Sequence[Node], defined: Sequence[Node], claims: Sequence[Node]
) -> None:
    scope = statement.scope
    misreadings.refuse_loose_index(scope, given, defined, claims)
    for formula in (*given, *defined, *claims):
        misreadings.refuse_unclear_condition(scope, formula)
    for hypothesis in given:
        misreadings.refuse_atom_everywhere(hypothesis)
    claimed = [claim.term for claim in statement.claims]
    misreadings.refuse_undeclared(scope, [*claims, *defined, *given], statement.hypotheses, claimed)
    doubts = [outcomes.says_more(scope, node, in_hypothesis=True) for node in given]
    for doubt in filter(None, [*doubts, *(outcomes.says_less(scope, node) for node in claims)]):
        raise doubt
