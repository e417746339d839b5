"""What the names of a formula stand for while it is read: variables, bound names and sources of randomness."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from contextlib import contextmanager

from symslt.formula import FormulaError, tree
from symslt.formula.tree import Binder, ForClause, Name, Node
from symslt.kernel import build, functions
from symslt.kernel.binders import Bound
from symslt.kernel.build import TRUE, ZERO, conjunction
from symslt.kernel.clauses import has_subscript
from symslt.kernel.conditioning import Conditioning
from symslt.kernel.definedness import guard, surely
from symslt.kernel.families import IndexedValue
from symslt.kernel.scope import Scope, Source
from symslt.kernel.sorts import BOOL, REAL, Sort, fun, over_points
from symslt.kernel.terms import Term, default, op, placeholder, subterms, var

CONSTANTS = {
    "e": functions.E,
    "pi": op("pi"),
    "True": TRUE,
    "False": build.FALSE,
    "Ints": build.INTEGERS,
    "Reals": build.function(REAL, lambda _: TRUE),
    "coin": op("coin"),
}
_READ_BY_NAME = ("oo", "Ints", "Reals")  # binders look for these in the tree, so nothing may shadow them
MEANS = ("E", "vector_mean")


class Names(Conditioning):
    """The names of a scope. With `introduce`, a new name becomes a variable; without, it is an error.

    In a statement (`stating`) a mean must have something to integrate. A proof may well come to the mean of a constant.
    """

    def __init__(self, scope: Scope, introduce: bool = False, stating: bool = False) -> None:
        super().__init__(scope.sort_count)
        self.names = dict(scope.names)
        self.sources = dict(scope.sources)
        self.indexed = set(scope.indexed)
        self.letters = dict(scope.letters)
        self.onto = dict(scope.onto)
        self.schemas = dict(scope.schemas)
        self._space = scope.space
        self.introduce = introduce
        self.stating = stating
        self.parameters: dict[str, tuple[str, ...]] = {}  # of the functions that were defined in this reading
        self.quantified: set[str] = set()  # the sources that stand in a `for` clause of `all` or `any`
        self.unranged: list[tuple[ForClause, Term]] = []  # each bare `for x`, with its variable
        self.sets = dict.fromkeys(scope.sets)
        self.proposed: dict[str, list[Sort]] = {}  # the sorts of new variables, in order; see `survey`
        self._within_means = 0  # how many enclose the node that is being read
        self._bound: list[tuple[str, Term]] = []
        self._perhaps_random: dict[Term, str] = {}  # bound variables that a reader could take for random ones

    def scope(self) -> Scope:
        names = {name: self.resolve(term) for name, term in self.names.items()}
        sources = {name: Source(*map(self.resolve, source)) for name, source in self.sources.items()}
        onto = {self.resolve(law): self.resolve(function) for law, function in self.onto.items()}
        space = self._space and self.sort(self._space)
        indexed, sets = frozenset(self.indexed), tuple(self.sets)
        return Scope(names, sources, self.count, space, indexed, sets, dict(self.letters), onto, dict(self.schemas))

    def knows(self, name: str) -> bool:
        return name in self.names or name in self.schemas or name in CONSTANTS

    def drawn(self, law: Term, point: Term) -> Term:
        """A point of a law as formulas see it, which for a confined law is in the set where that lives."""
        for confined, onto in self.onto.items():
            if self.resolve(confined) is self.resolve(law):
                return self.apply(onto, point)
        return point

    def space(self) -> Sort:
        self._space = self._space or self.unknown("Vector")
        return self.sort(self._space)

    def sort_of_new(self, name: str, kind: str = "Any") -> Sort:
        """The sort of a variable that is being introduced or bound."""
        return self._fitting(self.proposed[name].pop(0)) if self.proposed.get(name) else self.unknown(kind)

    def _fitting(self, shape: Sort) -> Sort:
        if shape.name or shape.kind not in ("Any", "Point", "Vector"):
            return Sort(shape.kind, tuple(map(self._fitting, shape.args)), shape.name)
        return self.space() if shape.kind == "Vector" else self.unknown(shape.kind)

    def vector(self, value: Term) -> None:
        """Declare a vector; or, if it is a family or a function, its values."""
        sort = self.sort(value.sort)
        while sort.kind == "Fun":
            sort = sort.args[1]
        self.require(sort, self.space())

    def term(self, node: Node, sort: Sort | None = None, is_argument: bool = False) -> Term:
        try:
            term = self._term(node, sort)
            if sort:
                term = self._zero_vector() if term is ZERO and self.sort(sort).kind == "Vector" else term
                term = self._argument(term, sort, self._is_sample(node)) if is_argument else term
                self.require(term.sort, sort)
            return self.resolve(term)
        except FormulaError as error:
            error.span = error.span or node.span
            raise

    def _term(self, node: Node, sort: Sort | None) -> Term:
        """The meaning of one node, which `Elaborator` gives."""
        raise NotImplementedError

    def surely(self, p: Term, held: Container[Term] = ()) -> Term:
        """A formula with a random variable outside `E` and `P` holds at every outcome that is not `held` fixed."""
        for source in reversed(self.random_in(p)):
            if source.variable not in held:
                p = surely(self.resolve(source.law), self.resolve(source.variable), self.resolve(p))
        return p

    def random_in(self, *terms: Term) -> list[Source]:
        used = frozenset().union(*(self.resolve(term).variables for term in terms))
        return [source for source in self.sources.values() if self.resolve(source.variable) in used]

    def _is_sample(self, node: Node) -> bool:
        """Whether it is a confined sample, or one with a point replaced. These hide nothing between the integers."""
        return isinstance(node, tree.Update) or (isinstance(node, Name) and self._is_confined_sample(node.name))

    def _is_confined_sample(self, name: str) -> bool:
        is_free = name in self.names and name not in self.letters and name not in dict(self._bound)
        return is_free and self.names[name].op == "tabulate"

    def _argument(self, value: Term, wanted: Sort, is_sample: bool = False) -> Term:
        """A sequence that is passed where a function is wanted is the function of its index. It is never a set."""
        wanted = self.sort(wanted)
        if self.sort(value.sort).kind != "Seq" or wanted.kind != "Fun" or wanted.args[1] == BOOL:
            return value
        if value.op == "guard":
            return guard(value.args[0], self._argument(value.args[1], wanted, is_sample))
        if value.op == "tabulate" and is_sample:
            return value.args[0]
        return self.lam(i := placeholder(REAL), self.op("at", value, i))

    def _matched(self, a: Term, b: Term) -> tuple[Term, Term]:
        """Beside a vector, 0 is the zero vector."""
        first, second = (self._zero_vector() if x is ZERO and self.is_vector(y) else x for x, y in ((a, b), (b, a)))
        return first, second

    def _zero_vector(self) -> Term:
        return op("vector_mul", ZERO, default(self.space()))

    def _real(self, term: Term, node: Node) -> Term:
        try:
            self.require(term.sort, REAL)
        except FormulaError as error:
            error.span = node.span
            raise
        return self.resolve(term)

    def _name(self, name: str) -> Term:
        for bound, variable in reversed(self._bound):
            if bound == name:
                return variable
        if name in CONSTANTS:
            return CONSTANTS[name]
        if name == "oo":
            raise FormulaError("oo is not a number; it can only end a range or an integral")
        if name in functions.FUNCTIONS:
            raise FormulaError(f"{name} needs an argument, in brackets")
        if name not in self.names:
            if not self.introduce:
                raise FormulaError(f"{name} has not been introduced")
            self.names[name] = var(name, self.sort_of_new(name))
        self._refuse_capture(name)
        return self.names[name]

    def _refuse_capture(self, name: str) -> None:
        for bound, _ in self._bound:
            if name not in self.letters and has_subscript(name, bound):
                raise FormulaError(
                    f"{name} is one name, which does not vary with {bound}; write an index in [brackets]"
                )
            if bound in self.letters.get(name, ()):
                remedy = f"make {bound} a parameter of {name}, or bind another letter"
                raise FormulaError(f"{name} is defined with {bound}, which is not the {bound} bound here; {remedy}")

    def member(self, x: Term, members: Node) -> Term:
        if isinstance(members, Name) and members.name not in (*CONSTANTS, *self.schemas, *dict(self._bound)):
            self.sets[members.name] = None
        inside = self.term(members, fun(self.unknown() if x is ZERO else x.sort, BOOL))
        return self.apply(inside, self._matched(x, default(inside.sort.args[0]))[0])

    @contextmanager
    def clauses(self, clauses: Sequence[ForClause], shadow: bool = False) -> Iterator[list[Bound]]:
        """Bring the clauses' variables into scope. A bare `for Z`, of a source, binds Z in defined names too."""
        outer, bounds = len(self._bound), []
        for clause in clauses:
            name, law = clause.variable, None
            if not (shadow or clause.domain or clause.law) and name in self.sources and name not in dict(self._bound):
                variable, law = self.sources[name]
                inside = TRUE
            else:
                variable = placeholder(self.sort_of_new(name, "Point" if clause.law else "Any"))
                inside = self.member(variable, clause.domain) if clause.domain else TRUE
                law = self.term(clause.law, over_points("Law", variable.sort)) if clause.law else None
                if name in _READ_BY_NAME or name in self.schemas:
                    raise FormulaError(f"{name} already has a meaning", clause.span)
                if shadow or law or self.random_in(inside):
                    self._perhaps_random[variable] = name
                if not (shadow or clause.domain or law):
                    self.unranged.append((clause, variable))
                self._bound.append((name, self.drawn(law, variable) if law else variable))
            condition = self.term(clause.condition, BOOL) if clause.condition else TRUE
            bounds.append(Bound(variable, conjunction(inside, condition), law))
        try:
            yield bounds
        finally:
            del self._bound[outer:]

    def block(self, node: Node, sort: Sort | None = None) -> IndexedValue:
        """An argument of a declaration."""
        if not (isinstance(node, Binder) and node.kind == "()"):
            return IndexedValue((), self.term(node, sort))
        with self.clauses(node.clauses) as indices:
            if any(index.law for index in indices):
                raise FormulaError("the indices of a family run over sets", node.span)
            return IndexedValue(indices, self.term(node.body, sort))

    def _all_randomness(self, *terms: Term) -> list[Source]:
        if not self.sources:
            raise FormulaError("nothing here is random; declare it, as in random(X)")
        if sources := self.random_in(*terms):
            return sources
        used = frozenset().union(*(self.resolve(term).variables for term in terms))
        for variable, name in self._perhaps_random.items():
            if self.resolve(variable) in used:
                raise FormulaError(f"{name} stands for one fixed value here, so this would integrate over nothing")
        if self.stating and used and not any(part.op in MEANS for part in subterms(terms)):
            free = sorted(name for name, term in self.names.items() if self.resolve(term) in used)
            remedy = f"add `random({free[0] if free else 'X'})`, or leave out the mean of a constant"
            raise FormulaError(f"nothing in this is declared random, so it would be taken for a constant; {remedy}")
        return [next(iter(self.sources.values()))]
