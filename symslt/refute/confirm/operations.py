"""The operations on a model's values, which the evaluator shares with its parts for probability, series and so on."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial, reduce

from flint import ctx, fmpq

from symslt.formula import Node
from symslt.formula.tree import ForClause, Name
from symslt.numeric.budget import Budget
from symslt.refute.confirm.arithmetic import ONE, RING, ZERO, Numbers
from symslt.refute.confirm.balls import Ball, enclose
from symslt.refute.confirm.conjecture import NAMED, OUTCOME, Conjecture
from symslt.refute.confirm.errors import NoAnswer, Undefined
from symslt.refute.confirm.terms import Varying
from symslt.refute.confirm.values import (
    Bindings,
    Described,
    Far,
    Functional,
    FunctionTable,
    IndexedFamily,
    Model,
    Span,
    Value,
    Vector,
    combine,
    coordinates,
)

MAX_TERMS = 20_000
_WORK_OF_CLOSED_FORMS = 1.5
_SIGNS = {"<": (-1,), "<=": (-1, 0), ">": (1,), ">=": (0, 1)}


class BaseEvaluator(ABC):
    """All of an evaluator but the meaning of each kind of node, which `evaluate` gives."""

    def __init__(self, conjecture: Conjecture, model: Model, numbers: Numbers, budget: Budget) -> None:
        self.conjecture = conjecture
        self.model = model
        self.numbers = numbers
        self.budget = budget
        self._cost = 4 + ctx.prec // 100
        self.remembered: dict[object, Value] = {}
        self.latest: tuple[str, Value, Value] | None = (
            None  # a recurrence's sequence, an index, and a term to put there
        )

    def value(self, node: Node, scope: Bindings) -> Value:
        self.budget.tick(self._cost)
        try:
            return self._value(node, scope)
        except Undefined as error:
            if error.node is None:
                error.node, error.scope = node, scope
            raise

    def truth(self, node: Node, scope: Bindings) -> bool:
        if not isinstance(found := self.value(node, scope), bool):
            raise NoAnswer
        return found

    @abstractmethod
    def _value(self, node: Node, scope: Bindings) -> Value: ...

    def apply(self, function: Value, argument: Value) -> Value:
        if isinstance(argument, Undefined) and isinstance(function, FunctionTable | IndexedFamily | Functional):
            raise argument
        if isinstance(function, FunctionTable):
            if function.indexed and isinstance(argument, fmpq) and argument.q != 1:
                raise NoAnswer  # nobody means a sequence to have a term there
            return function.at(argument, self.numbers)
        if isinstance(function, Functional):
            return function.at(argument, self.apply)
        if isinstance(function, IndexedFamily) and argument in function:
            return function[argument]
        if not callable(function):
            raise NoAnswer
        return function(argument)

    def combine(self, operator: str, a: Value, b: Value) -> Value:
        if isinstance(b, list) and operator in "+-":
            kept = [x for x in self.members(a) if not self.related(x, "in", b)]
            return kept + b if operator == "+" else kept
        if isinstance(a, Far) and operator in "+-" and isinstance(b, fmpq) and b.q == 1 and abs(b) <= a.room:
            return Far(RING[operator](a.point, b), a.room - abs(b))
        self.budget.tick(2 + a.height_bits() // 600 if isinstance(a, fmpq) else 4)
        return combine(self.numbers.combine, operator, a, b)

    def fold(self, operator: str, terms: Iterable[Value]) -> Value:
        return reduce(partial(self.combine, operator), terms, ZERO if operator == "+" else ONE)

    def related(self, a: Value, relation: str, b: Value) -> bool:
        if relation in _SIGNS:
            return self._compare(a, b) in _SIGNS[relation]
        if relation in ("==", "!="):
            return self.same(a, b) == (relation == "==")
        if isinstance(b, Described):
            inside = b.has(a)
        elif isinstance(b, Span):
            inside = not b.integers or self.numbers.integer(a) is not None
            inside = inside and all(
                x is None or y is None or self.related(x, "<=", y) for x, y in ((b.low, a), (a, b.high))
            )
        else:
            inside = any(self.same(a, x) for x in self.members(b))
        return inside == (relation == "in")

    def same(self, a: Value, b: Value) -> bool:
        match a, b:
            case (bool(), bool()) | (str(), str()):
                return bool(a == b)
            case (Vector(), _) | (_, Vector()):
                return all(self.same(x, y) for x, y in coordinates(a, b))
            case FunctionTable(), FunctionTable():
                return a is b or all(self.same(self.apply(a, x), self.apply(b, x)) for x in [*a.entries, *b.entries])
            case IndexedFamily(), IndexedFamily() if a.keys() == b.keys():
                return all(self.same(a[key], b[key]) for key in a)
            case list(), list():
                return len(a) == len(b) and all(self.related(x, "in", b) for x in a)
        return not self._compare(a, b)

    def _compare(self, a: Value, b: Value) -> int:
        if (isinstance(a, Ball) or isinstance(b, Ball)) and not (isinstance(a, Varying) or isinstance(b, Varying)):
            a, b = self.numbers.number(a), self.numbers.number(b)
            if enclose(a).overlaps(enclose(b)):
                self.budget.spend(_WORK_OF_CLOSED_FORMS)
        return self.numbers.compare(a, b)

    def distinct(self, values: Iterable[Value]) -> list[Value]:
        kept: list[Value] = []
        for x in values:
            self.budget.tick(len(kept))
            if not self.related(x, "in", kept):
                kept.append(x)
        return kept

    def members(self, collection: Value) -> list[Value]:
        match collection:
            case list():
                return collection
            case Span(low, fmpq() as high, True) if high - low < MAX_TERMS:
                return [fmpq(k) for k in range(int(low), max(int(low), int(high) + 1))]
        raise NoAnswer

    def is_over_reals(self, clause: ForClause, scope: Bindings) -> bool:
        """Where there are vectors, a variable with no domain may be one."""
        is_special = self.conjecture.vectors or clause.variable in (*self.conjecture.source, "outcome")
        if clause.law or (not clause.domain and is_special):
            return False
        domain = self.value(clause.domain or Name("Reals"), scope)
        return isinstance(domain, Described) or (isinstance(domain, Span) and not domain.integers)

    def scopes(
        self, clauses: Sequence[ForClause], scope: Bindings, endless: Callable[[Span], list[Value]] | None = None
    ) -> Iterator[Bindings]:
        """Each way of binding the clauses' variables. `endless` gives the points that stand for an infinite set."""
        if not clauses:
            yield scope
            return
        clause = clauses[0]
        if clause.law or (not clause.domain and clause.variable in self.conjecture.source):
            raise NoAnswer
        if not clause.domain and clause.variable == "outcome" and NAMED in self.conjecture.source.values():
            raise NoAnswer
        if not clause.domain and clause.variable == "outcome" and OUTCOME in self.conjecture.source.values():
            inners = (scope.draw(OUTCOME, row) for row, _ in self.model.outcomes.atoms)
        else:
            domain = self.value(clause.domain or Name("Reals"), scope)
            infinite = isinstance(domain, Span) and domain.high is None
            if endless and isinstance(domain, Described):
                points = endless(Span(integers=False))
                if any(isinstance(x, fmpq) for x in points):
                    raise NoAnswer  # a table's points do not stand for this set
                members = list(filter(domain.has, points))
            else:
                members = endless(domain) if endless and infinite else self.members(domain)
            inners = (scope.bind(clause.variable, member) for member in members)
        for inner in inners:
            if not clause.condition or self.truth(clause.condition, inner):
                yield from self.scopes(clauses[1:], inner, endless)
