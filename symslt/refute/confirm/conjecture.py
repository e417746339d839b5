"""What a problem declares: its integers, its vectors, its sources of randomness and its definitions."""

from __future__ import annotations

from collections.abc import Container, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from symslt.formula import Node, Problem, tree
from symslt.formula.functions import FUNCTIONS
from symslt.formula.laws import LAWS
from symslt.formula.parts import declaration, posterior, root, split_conjuncts
from symslt.formula.substitution import unfolded
from symslt.formula.tree import Binder, Call, Compare, Index, Name
from symslt.formula.vocabulary import DERIVATIVE, GRADIENT, HAS_LAW, OPERATORS, RANDOM
from symslt.refute.confirm.interpolation import flattened, interpolated, needs_slopes, real_variables
from symslt.refute.confirm.patterns import asserted, is_over_sets, named_variable, supports

OUTCOME = "the outcome"  # the source of all that `random` and its kin declare; each sample is a source of its own
NAMED = "the named laws"  # the source of the variables that a hypothesis such as `X ~ Normal(0, 1)` declares
INTEGRALS = ("E", "P", "Var", "Cov", "integrable", "almost")
_OF_ALL_OUTCOMES = ("measurable", HAS_LAW, *RANDOM)


class RecursiveDefinition(NamedTuple):
    """`hypothesis` says that the term at `variable + lead` is `step`, for all the terms after that at `start`."""

    hypothesis: Node
    variable: str
    lead: int
    start: int
    step: Node


def is_version(conjecture: Conjecture, node: Compare) -> bool:
    """Whether it is `p == P(A given X)` for a random p, which speaks of all outcomes at once wherever it stands."""
    found = posterior(node)
    return bool(found and not conjecture.is_event(found[2]) and conjecture.varying(found[0]))


def _surely(hypothesis: Node) -> Node:
    """On a finite model, what holds almost surely holds at each outcome."""
    match hypothesis:
        case Call(Name("almost"), (event,)):
            return event
    return hypothesis


def _with_sets(node: Node, sets: Mapping[str, str]) -> Mapping[str, str]:
    own = (
        {clause.variable: root(clause.domain or clause) for clause in node.clauses} if isinstance(node, Binder) else {}
    )
    return {**sets, **dict.fromkeys(tree.bound_names(node), ""), **own}


class Conjecture:
    """A problem, with what it declares of each name. Its methods say on which names and sources a formula depends."""

    def __init__(self, problem: Problem, exhaustive: bool = False) -> None:
        self.problem = problem
        self.exhaustive = exhaustive  # whether the module of that name may be asked
        self.claim = problem.claim
        self.definitions = {definition.name: definition.value for definition in problem.definitions}
        self.given = (*(tree.call("integer", Name(name)) for name in problem.integers), *map(_surely, problem.given))
        self.almost_sure = [_surely(node) for node in problem.given if _surely(node) is not node]
        self.integers: set[str] = set()
        self.vectors: set[str] = set()
        self.source: dict[str, str] = {}  # of each random name
        self.samples: dict[str, Node | None] = {}  # the law of each sample; signs have none
        self._free: dict[int, tuple[Node, list[str]]] = {}
        self._varying: dict[int, tuple[Node, list[str]]] = {}
        self.verdicts: dict[object, bool] = {}  # on the `costly` hypotheses, by the values of their names
        self._computing: dict[int, tuple[Node, bool]] = {}
        for node in self.given:
            self._declare(node)
            self._declare_random(node)
        implied = [support for node in self.given for support in supports(node) if self.sources(support) == [NAMED]]
        self.given = tuple(node for node in self.given if node not in implied)  # those draws never leave the support
        used = {name for node in (self.claim, *self.given) for name in self.reach(node)} if self.definitions else ()
        self.in_use = {name: value for name, value in self.definitions.items() if name in used}
        self.formulas = (self.claim, *self.given, *self.in_use.values())
        for node in self.formulas:
            self._find_vectors(node, {})

    def _declare(self, node: Node) -> None:
        kind, arguments = declaration(node)
        names = [name for name in map(root, arguments) if name and name not in self.definitions]
        if kind == "integer":
            self.integers.update(names)
        elif kind == "vector":
            for argument in arguments:
                self._mark_vector(argument, {})
        elif kind in ("sample", "signs"):
            for name in map(root, arguments[:-1] if kind == "sample" else arguments):
                self.source[name] = name
                self.samples[name] = arguments[-1] if kind == "sample" else None
        for part in split_conjuncts(node):
            match part:
                case Compare((Name(name), members), ("in",)) if isinstance(members, tree.Range) or members == Name(
                    "Ints"
                ):
                    self.integers.add(name)

    def _declare_random(self, hypothesis: Node) -> None:
        for node, bound in asserted(hypothesis):
            kind, arguments = declaration(node)
            if isinstance(node, Call) and node.function == Name(HAS_LAW):
                kind, arguments = "random", node.arguments[:1]
            names = [name for name in map(root, arguments) if name and name not in (*self.definitions, *bound)]
            if named_variable(node):
                self.source |= {name: NAMED for name in names if name not in self.samples}
            elif kind in RANDOM:
                self.source = dict.fromkeys(names, OUTCOME) | self.source

    def is_event(self, node: Node) -> bool:
        """Whether its shape or its other uses show that it is a condition, or a list of them."""
        match node:
            case tree.Jointly(members):
                return any(map(self.is_event, members))
            case Name(name) | Index(Name(name)) | Call(Name(name)) if name in self.definitions:
                return self.is_event(self.definitions[name])
            case Name(name) | Index(Name(name)):
                return name in self._events
            case tree.Lambda(_, body):
                return self.is_event(body)
        is_quantified = isinstance(node, Binder) and node.kind in ("all", "any")
        return is_quantified or isinstance(node, Compare | tree.Not | tree.Connective)

    @cached_property
    def _events(self) -> set[str]:
        found: set[str] = set()
        for part in self._parts:
            match part:
                case Call(Name("P"), (tree.Given(event),)) | Call(Name("P" | "indicator" | "almost"), (event,)):
                    found.add(root(event))
                case tree.Not() | tree.Connective():
                    found.update(map(root, tree.children(part)))
        return found

    @cached_property
    def _parts(self) -> list[Node]:
        return [part for node in self.formulas for part in tree.walk(node)]

    @staticmethod
    def is_integral(node: Node) -> bool:
        """Whether it is an integral on the line, or a mean that names a named law."""
        if not isinstance(node, Binder):
            return False
        is_named = any(isinstance(c.law, Call) and root(c.law.function) in LAWS for c in node.clauses)
        return is_named or node.kind == "integral" or (node.kind == "integrable" and bool(node.clauses[-1].domain))

    @cached_property
    def is_analytic(self) -> bool:
        """Whether it has an integral, a named law or a derivative, which take longer to evaluate."""
        names = (*LAWS, "with_density", DERIVATIVE, GRADIENT, "has_derivative", "has_gradient")
        return any(
            self.is_integral(part) or (isinstance(part, Call) and root(part.function) in names) for part in self._parts
        )

    @property
    def has_only_named_laws(self) -> bool:
        """Whether a model needs no outcomes and no samples, as each random variable has its law already."""
        return set(self.source.values()) <= {NAMED}

    @cached_property
    def has_conditioning(self) -> bool:
        return any(isinstance(part, tree.Given) for part in self._parts)

    def computes(self, node: Binder) -> bool:
        """Whether it runs over the reals, and is more than a condition on tables that their points settle."""
        if id(node) not in self._computing:
            reals = [] if is_over_sets(node) else real_variables(node)
            parts = list(tree.walk(unfolded(node, self.definitions))) if reals else []
            handed = sum(
                isinstance(x, Name) and x.name in reals
                for part in parts
                if isinstance(part, Call | Index) and self._is_table(next(tree.children(part)))
                for x in tree.children(part)
            )
            is_used = handed < sum(isinstance(part, Name) and part.name in reals for part in parts)
            heads = interpolated(flattened(node)) if self.has_slopes else None
            self._computing[id(node)] = node, is_used and not (heads and all(map(self._is_table, heads)))
        return self._computing[id(node)][1]

    @cached_property
    def costly(self) -> list[Node]:
        """The hypotheses that have to be worked out on all the reals."""
        return [
            node
            for node in self.given
            if any(
                isinstance(part, Binder) and part.kind in ("all", "any") and self.computes(part)
                for part in tree.walk(node)
            )
        ]

    def _is_table(self, node: Node) -> bool:
        return not (root(node) in self.definitions or root(node) in FUNCTIONS or root(node) in OPERATORS)

    def gives_a_law(self, hypothesis: Node) -> bool:
        return any(named_variable(node) for node, _ in asserted(hypothesis))

    @cached_property
    def recurrences(self) -> dict[str, RecursiveDefinition]:
        """The sequences of numbers of which a hypothesis gives each term from some index on by the one before."""
        found = {}
        for node in self.given:
            match node:
                case Binder(
                    "all",
                    Compare((Index(Name(name), index), step), ("==",)),
                    (tree.ForClause(k, tree.Range(tree.Number(low), Name("oo")), None, None),),
                ) if low.denominator == 1 and name not in (k, *self.definitions, *self.vectors):
                    leads = {Name(k): 0, tree.Arithmetic("+", Name(k), tree.number(1)): 1}
                    if index in leads and not self.sources(node) and name in self.reach(step):
                        found[name] = RecursiveDefinition(node, k, leads[index], int(low) + leads[index] - 1, step)
        return found

    def _find_vectors(self, node: Node, sets: Mapping[str, str]) -> None:
        """Names are vectors also by their use in `inner` and `norm`. `sets` has the set of each bound variable."""
        if isinstance(node, Call) and node.function in (Name("inner"), Name("norm")):
            for argument in node.arguments:
                self._mark_vector(argument, sets)
        for child in tree.children(node):
            self._find_vectors(child, _with_sets(node, sets))

    def _mark_vector(self, node: Node, sets: Mapping[str, str]) -> None:
        parts: list[Node] = []
        match node:
            case Name(name) if name in self.definitions and name not in sets:
                parts = [] if name in self.vectors else [self.definitions[name]]
                self.vectors.add(name)
            case Name(name):
                self.vectors.update(filter(None, [sets.get(name, name)]))
            case tree.Arithmetic("*", a, b):
                parts = [b] if self.vectors.isdisjoint(sets.get(name, name) for name in self.reach(a)) else []
            case tree.Arithmetic("+" | "-", a, b) | tree.Conditional(a, _, b):
                parts = [a, b]
            case Call(Name("E"), (a,)) | Call(a) | Index(a) | tree.Negate(a) | tree.Arithmetic("/", a):
                parts = [a]
            case Binder(_, a) | tree.Lambda(_, a):
                parts = [a]
        for part in parts:
            self._mark_vector(part, _with_sets(node, sets))

    @cached_property
    def has_slopes(self) -> bool:
        """Whether tables are joined up by straight lines, as a Lipschitz condition needs, and not by steps."""
        return any(map(needs_slopes, self._parts))

    @cached_property
    def laws(self) -> set[str]:
        used = [law for law in self.samples.values() if law]
        for part in self._parts:
            match part:
                case tree.ForClause(_, _, law) if law:
                    used.append(law)
                case Call(Name("density_ratio" | "absolutely_continuous"), (nu, mu, *_)):
                    used += [nu, mu]
                case Call(Name("conditional_law"), (law, *_)):
                    used.append(law)
                case Call(Name(head), (_, law)) if head == HAS_LAW:
                    used.append(law)
        return {
            root(law.arguments[0] if isinstance(law, Call) and law.function == Name("seq") else law) for law in used
        }

    def free(self, node: Node) -> list[str]:
        if id(node) not in self._free:
            self._free[id(node)] = node, tree.free_names(node)  # holding the node keeps its id from being reused
        return self._free[id(node)][1]

    def reach(self, node: Node, bound: Container[str] = ()) -> list[str]:
        """The names on which a formula depends, through definitions too."""
        found = [name for name in self.free(node) if name not in bound]
        for name in found:
            if name in self.definitions:
                found += [inner for inner in self.free(self.definitions[name]) if inner not in found]
        return found

    def sources(self, node: Node, bound: Container[str] = ()) -> list[str]:
        if not self.source:
            return []
        return list(dict.fromkeys(self.source[name] for name in self.reach(node, bound) if name in self.source))

    def varying(self, node: Node) -> list[str]:
        """The sources that a formula may use outside `E`, `P` and the like, so that it has a value at each outcome."""
        if self.source and id(node) not in self._varying:
            self._varying[id(node)] = node, list(dict.fromkeys(self._outside(node)))
        return self._varying[id(node)][1] if self.source else []

    def _outside(self, node: Node) -> Iterator[str]:
        match node:
            case Call(_, (tree.Given(_, known),)):
                yield from () if self.is_event(known) else self.sources(known)
            case Call(Name(kind), _) if kind in INTEGRALS or kind in _OF_ALL_OUTCOMES:
                pass
            case Name(name) if name in self.definitions:
                yield from self.varying(self.definitions[name])
            case Name(name) if name in self.source:
                yield self.source[name]
            case _:
                for child in tree.children(node):
                    yield from self._outside(child)
