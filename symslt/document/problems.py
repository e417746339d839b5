"""One reading of a step as a problem for the prover, with more or less of the document behind it."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace

from symslt.document import assumptions
from symslt.document.abstraction import Abstraction
from symslt.document.equations import Equation, Inexpressible, is_symbol, substituted, symbols, with_derivatives
from symslt.document.kinds import Kind, Kinds, key
from symslt.document.task import Task
from symslt.formula import Problem, to_text, tree
from symslt.formula.latex.naming import named
from symslt.formula.latex.readings import stem
from symslt.formula.parts import conditioned_on, declaration, law_of, root
from symslt.formula.tree import Binder, Call, Compare, Node
from symslt.formula.vocabulary import RANDOM


@dataclass(frozen=True)
class StepReading:
    """A step and its context, with all symbols named alike."""

    task: Task
    claim: Node
    conditions: tuple[Node, ...]
    given: tuple[Node, ...]
    lets: tuple[Equation, ...]
    facts: dict[int, Node]  # by their places in the task's `known`
    definitions: dict[int, Equation]

    @staticmethod
    def of(claim: Node, task: Task) -> StepReading:
        standing, equations = task.standing, [isinstance(one, Equation) for one in task.known]
        directed = [*standing.given, *(let.node for let in standing.lets)]
        known = [one.node if isinstance(one, Equation) else one for one in task.known]
        latex = [claim, *task.conditions, *known, *(node for node in directed if node in standing.in_latex)]
        names = dict(
            zip(latex, named(latex, [node for node in directed if node not in standing.in_latex]), strict=True)
        )

        def renamed(node: Node) -> Node:
            return names.get(node, node)

        return StepReading(
            task,
            names[claim],
            tuple(map(renamed, task.conditions)),
            tuple(map(renamed, standing.given)),
            tuple(Equation(*tree.children(renamed(let.node))) for let in standing.lets),
            {k: names[node] for k, node in enumerate(known) if not equations[k]},
            {k: Equation(*tree.children(names[node])) for k, node in enumerate(known) if equations[k]},
        )

    @property
    def mentioned(self) -> set[str]:
        """The symbols of which a directive speaks."""
        return symbols(*self.given, *(equation.node for equation in self.lets))

    @property
    def ties(self) -> list[Node]:
        """The equations that may make one letter vary with another. That of a function has letters of its own."""
        defined = [
            one.node for one in (*self.definitions.values(), *self.lets) if not isinstance(one.value, tree.Lambda)
        ]
        stated = (*self.conditions, *self.given, *self.facts.values())
        return [*defined, *(node for node in stated if isinstance(node, Compare) and "==" in node.relations)]

    @property
    def kinds(self) -> Kinds:
        """Those of the text, except where a directive says `vector(x)` or `x in Reals`."""
        declared: dict[str, Kind] = {}
        for node in self.given:
            kind, names = declaration(node)
            if kind == "vector":
                declared |= {key(root(name), not isinstance(name, tree.Name)): Kind.VECTOR for name in names}
            elif isinstance(node, Compare) and node.operands[1:] == (tree.Name("Reals"),) and root(node.operands[0]):
                declared[key(root(node.operands[0]))] = Kind.NUMBER
        return self.task.kinds.overruled(declared) if declared else self.task.kinds

    @property
    def declared_random(self) -> set[str]:
        return {root(name) for kind, names in map(declaration, self.given) if kind in RANDOM for name in names}


class Framing:
    """`firm` are the hypotheses that the author gave; `facts` come from the text, and `usual` from nowhere.

    Raises `Inexpressible`.
    """

    def __init__(
        self, reading: StepReading, facts: bool = False, definitions: bool = False, whole: bool = False
    ) -> None:
        self.reading, self.whole = reading, whole
        self._knows = (facts, definitions, whole)
        self._equations = with_derivatives([*list(reading.definitions.values()) * definitions, *reading.lets])
        self._used: set[Equation] = set()
        self.written = written = substituted(reading.claim, self._equations, self._used)
        tag = None if reading.declared_random else _common_tag(written)
        self.abstraction = Abstraction(reading.kinds, whole, reading.mentioned, tag, reading.ties)
        self.claim = self.abstraction.statement(written)
        conditions = self._converted(dict(enumerate(reading.conditions)))
        self.facts = self._converted(reading.facts if facts else {})
        given = self._converted(dict(enumerate(reading.given)))
        self._given = list(given.values())
        names = symbols(self.claim, *conditions.values(), *self.facts.values())
        self.firm = [*conditions.values(), *_connected(list(given.values()), names), *self.abstraction.facts]
        self.lost = symbols(*(node for k, node in reading.facts.items() if k not in self.facts))  # facts' symbols
        dropped = [node for k, node in enumerate(reading.given) if k not in given]
        self.is_complete = len(conditions) == len(reading.conditions) and not symbols(*dropped) & symbols(written)
        self.guessed: list[str] = []  # taken not to be random
        self.invented: set[str] = set()  # taken to be random, which claims more
        self.presumed: list[Node] = []  # that unmarked norms come from an inner product
        self.constant: set[str] = set()  # sizes and indices, which every reader takes not to be random
        if whole:
            self._settle_vectors(written)
            self._settle_randomness()
            says_what_converges = any(map(_is_summability, given.values()))
            for node in dict.fromkeys(assumptions.existence(self.claim)):
                self.firm += [] if says_what_converges and _is_summability(node) else [node]
        self.firm += [tree.call("integer", end) for end in assumptions.whole_ends(self.claim)]
        spoken_for = symbols(*(node for node in given.values() if not declaration(node)[0])) | reading.declared_random
        everything = Compare((self.claim, *conditions.values()), ("and",) * len(conditions))
        usual = assumptions.usual_ranges(everything, spoken_for)
        self.usual = [node for node in usual if node not in self.firm and node not in self.facts.values()]

    def convert(self, node: Node) -> Node:
        return self.abstraction.statement(substituted(node, self._equations, self._used))

    def _converted(self, nodes: dict[int, Node]) -> dict[int, Node]:
        converted = {}
        for k, node in nodes.items():
            with suppress(Inexpressible):
                converted[k] = self.convert(node)
        return converted

    def _settle_vectors(self, written: Node) -> None:
        declared = {root(name) for kind, names in map(declaration, self.firm) if kind == "vector" for name in names}
        if vectors := assumptions.vectors_in(self.claim) - declared:
            self.firm.append(assumptions.declaration_of("vector", vectors, self.claim))
            calls = {(part.function, len(part.arguments)) for part in tree.walk(written) if isinstance(part, Call)}
            if (tree.Name("norm"), 1) in calls and (
                (tree.Name("inner"), 2) not in calls or self.reading.kinds.any_norm
            ):
                self.presumed.append(self.firm[-1])

    def _settle_randomness(self) -> None:
        inside, sizes, outside = assumptions.inside_and_outside(self.claim)
        laws = list(filter(None, map(law_of, [*self.firm, *self.facts.values()])))
        sizes |= inside & symbols(*(law for _, law in laws))
        drawn = (_known_variables(self.claim) | {root(variable) for variable, _ in laws}) & inside
        sizes, outside = sizes - drawn, outside - drawn
        open_names = inside - (self.reading.mentioned if self.reading.declared_random else set())
        sets = {stem(part.domain) for part in tree.walk(self.claim) if isinstance(part, tree.ForClause) and part.domain}
        is_random = self.reading.kinds.is_random
        doubtful = {name for name in sizes if is_random(name) or (name.isupper() and name not in {*outside, *sets})}
        doubtful |= {name for name in sizes if name in self.abstraction.terms and name not in outside}
        doubtful |= {
            stem(part.arguments[0])
            for part in tree.walk(self.claim)
            if isinstance(part, Call) and assumptions.is_moment(part)
        }
        self.constant = (open_names & sizes) - doubtful
        self.invented = open_names - sizes - outside
        self.guessed = sorted(open_names - self.invented - self.constant)
        if self.invented:
            self.firm.insert(0, assumptions.declaration_of("random", self.invented, self.claim))

    @property
    def definitions_used(self) -> list[int]:
        return [k for k, equation in self.reading.definitions.items() if equation in self._used]

    @property
    def _hidden(self) -> list[Node]:
        """The terms that are unknowns in the claim."""
        names = symbols(self.claim)
        return [term for name, term in self.abstraction.terms.items() if name in names]

    @property
    def explicit_sums(self) -> list[Node]:
        """The finite sums and products, of known functions alone, that are unknowns and may be undefined."""
        sums = [term for term in self._hidden if isinstance(term, Binder) and term.kind in ("sum", "prod")]
        return [term for term in sums if assumptions.is_explicit(term) and assumptions.is_partial(term)]

    @property
    def unearned(self) -> list[Node]:
        """The series and the like to which a proof gives a value, though they may have none."""
        hidden = [part for term in self._hidden for part in tree.walk(term)]
        heads = [part.function for part in hidden if isinstance(part, Call)]
        parts = [part for part in hidden if part not in heads]
        assumed = [part for node in self.firm if node not in self._given for part in tree.walk(node)]
        parts += [replace(part, kind="sum") for part in assumed if isinstance(part, Binder) and part.kind == "summable"]
        doubtful = list(filter(assumptions.may_diverge, parts))
        equations = (*self.reading.definitions.values(), *self.reading.lets)
        explicit = symbols(
            *(
                one.head
                for one in equations
                if isinstance(one.value, tree.Lambda) and assumptions.is_explicit(one.value)
            )
        )
        doubtful += [
            part for part in tree.walk(self.written) if assumptions.is_limit(part) and symbols(part) & explicit
        ]
        if self.reading.kinds.heavy_tails:
            doubtful += [part for part in tree.walk(self.written) if assumptions.is_mean(part)]
        return list(dict.fromkeys(doubtful))

    @property
    def unclear(self) -> list[Node]:
        """The claim's symbols that are taken for real numbers, though the text calls them something else."""
        kinds, parts = self.reading.kinds, list(tree.walk(self.written))
        heads = [part.function for part in parts if isinstance(part, Call)]
        heads += [part.base for part in parts if isinstance(part, tree.Index)]
        return [
            part
            for part in dict.fromkeys(filter(is_symbol, parts))
            if _key(part) in kinds.unclear - kinds.table.keys()
            and part not in heads
            and root(part) not in self.reading.mentioned
        ]

    def wary(self) -> Framing:
        """The same, where the `unclear` symbols may be vectors or matrices. Raises `Inexpressible`."""
        task = self.reading.task
        kinds = task.kinds.overruled({_key(symbol): Kind.UNSURE for symbol in self.unclear})
        return Framing(replace(self.reading, task=replace(task, kinds=kinds)), *self._knows)

    @property
    def finiteness(self) -> list[Node]:
        """That the sizes and means are finite which have to be, of things that the text may have made infinite."""
        reading = self.reading
        settled = symbols(*(node for node in reading.given if declaration(node)[0] != "random"))
        conditions = []
        for term in assumptions.cancelling_terms(self.written):
            parts = [part for part in tree.walk(term) if is_symbol(part) and root(part) not in settled]
            if any(_key(part) in reading.kinds.unbounded for part in parts):
                conditions += assumptions.finiteness(term)
                match term:
                    case Call(tree.Name("abs"), (members,)) if reading.kinds.of(members) is Kind.SET:
                        conditions.append(tree.call("finite", members))
        return list(dict.fromkeys(conditions))

    @property
    def granted(self) -> list[str]:
        """In words, what a proof takes for granted and no directive states."""
        words = assumptions.granted(self.written, {name for name in self.constant if not name.endswith("_range")})
        calls = {(part.function, len(part.arguments)) for part in tree.walk(self.written) if isinstance(part, Call)}
        if self.whole and (tree.Name("norm"), 1) in calls and not self.presumed:
            words.append("the norm is that of the inner product")
        if any(map(assumptions.is_partial, self._hidden)):
            words.append("each term is defined")
        stated = {
            f"`{to_text(name)}` is an integer"
            for kind, names in map(declaration, self.reading.given)
            if kind == "integer"
            for name in names
        }
        return [self.abstraction.restored(phrase) for phrase in words if phrase not in stated]

    @property
    def has_other_kinds(self) -> bool:
        """Whether the text makes one of the claim's symbols something that a counterexample's numbers cannot be."""
        kinds = self.reading.kinds
        return any(kinds.of(part) >= Kind.COMPLEX for part in tree.walk(self.written) if is_symbol(part))

    @property
    def sure_facts(self) -> list[Node]:
        """The text's facts may hold only with high probability, so under an expectation only its laws are of use."""
        return [fact for fact in self.facts.values() if law_of(fact) or not self.has_chance]

    @property
    def has_chance(self) -> bool:
        return any(map(assumptions.is_moment, tree.walk(self.claim)))

    @property
    def is_related(self) -> bool:
        """Whether one side has all the symbols of the other. Otherwise the claim can only rest on something else."""
        sides = sorted(map(symbols, tree.children(self.claim)), key=len)
        return len(sides) < 2 or sides[0] <= sides[-1]

    def problem(self, extra: Iterable[Node] = (), claim: Node | None = None) -> Problem:
        return Problem(claim or self.claim, (*self.firm, *extra))


def _key(symbol: Node) -> str:
    return key(root(symbol), isinstance(symbol, tree.Index))


def _is_summability(node: Node) -> bool:
    return any(isinstance(part, Binder) and part.kind == "summable" for part in tree.walk(node))


def _common_tag(claim: Node) -> Node | None:
    """The subscript or condition that all the claim's `E`s and `P`s share. They then obey the usual rules."""
    if _known_variables(claim) & assumptions.inside_and_outside(claim)[2]:  # as in E(X*Y given X) == X*E(Y given X)
        return None
    moments = [part.arguments for part in tree.walk(claim) if isinstance(part, Call) and assumptions.is_moment(part)]
    tags = {(body.known,) if isinstance(body, tree.Given) else tuple(marks) for body, *marks in moments}
    return next(iter(tags.pop()), None) if len(tags) == 1 else None


def _known_variables(claim: Node) -> set[str]:
    conditions = (part.known for part in tree.walk(claim) if isinstance(part, tree.Given))
    return {root(member) for known in conditions for member in conditioned_on(known)}


def _connected(hypotheses: list[Node], names: set[str]) -> list[Node]:
    """Those that share a symbol with the claim, or with one another and so with it."""
    names, chosen = set(names), set()
    while more := {node for node in hypotheses if node not in chosen and (not symbols(node) or symbols(node) & names)}:
        chosen |= more
        names |= symbols(*more)
    return [node for node in hypotheses if node in chosen]
