"""The value of a written formula on one model. Every counterexample rests on this."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial, reduce

from flint import ctx, fmpq

from symslt.formula import Node, tree
from symslt.formula.functions import FUNCTIONS
from symslt.formula.tree import Binder, Call, Clause, Name
from symslt.formula.vocabulary import CONSTANTS
from symslt.numeric.budget import Budget
from symslt.refute import chance, quantifiers, series
from symslt.refute.arithmetic import HALF, ONE, ZERO, Numbers
from symslt.refute.balls import Ball, enclose
from symslt.refute.limits import Imprecise, NoAnswer, Undefined
from symslt.refute.setting import INTEGRALS, OUTCOME, Setting
from symslt.refute.values import Functional, Law, Model, Row, Scope, Span, Table, Value, Vector, combine, coordinates

MAX_TERMS = 20_000
_WORK_OF_CLOSED_FORMS = 1.5
_SIGNS = {"<": (-1,), "<=": (-1, 0), ">": (1,), ">=": (0, 1)}
_CONSTANTS = {
    "True": True,
    "False": False,
    "Ints": Span(),
    "Reals": Span(integers=False),
    "coin": Law([(True, HALF), (False, HALF)]),
}


class Evaluator:
    """Raises `Undefined` where a term certainly has no value, and `NoAnswer` wherever it is in doubt."""

    def __init__(self, setting: Setting, model: Model, numbers: Numbers, budget: Budget) -> None:
        self.setting = setting
        self.model = model
        self.numbers = numbers
        self.budget = budget
        self._cost = 4 + ctx.prec // 100
        self.remembered: dict[object, Value] = {}

    def value(self, node: Node, scope: Scope) -> Value:
        self.budget.tick(self._cost)
        try:
            return self._value(node, scope)
        except Undefined as error:
            if error.node is None:
                error.node, error.scope = node, scope
            raise

    def truth(self, node: Node, scope: Scope) -> bool:
        if not isinstance(found := self.value(node, scope), bool):
            raise NoAnswer
        return found

    def _value(self, node: Node, scope: Scope) -> Value:
        match node:
            case Name(name):
                return self._name(name, scope)
            case tree.Arithmetic(operator, left, right):
                return self.combine(operator, self.value(left, scope), self.value(right, scope))
            case tree.Number(value):
                return fmpq(value.numerator, value.denominator)
            case Call():
                return self._call(node, scope)
            case tree.Index(base, index):
                return self.apply(self.value(base, scope), self._argument(index, scope))
            case tree.Negate(operand):
                return self.combine("-", ZERO, self.value(operand, scope))
            case tree.Compare((left, Call(Name("P"), (tree.Given(event, known),))), ("==",)):
                return chance.is_posterior(self, left, event, known, scope)
            case tree.Compare(operands, relations):
                sides = [self.value(operand, scope) for operand in operands]
                return all(map(self.related, sides, relations, sides[1:]))
            case Binder():
                return self._binder(node, scope)
            case tree.Not(operand):
                return not self.truth(operand, scope)
            case tree.Connective("<=>", left, right):
                return self.truth(left, scope) == self.truth(right, scope)
            case tree.Connective(operator, left, right):
                settled = self.truth(left, scope) == (operator == "or")
                return operator != "and" if settled else self.truth(right, scope)
            case tree.Conditional(then, condition, otherwise):
                return self.value(then if self.truth(condition, scope) else otherwise, scope)
            case tree.Range(low, high):
                ends = [self.value(end, scope) for end in ((low,) if high == Name("oo") else (low, high))]
                first, *last = (fmpq(self.numbers.whole(end, "an end of the range")) for end in ends)
                return Span(first, last[0] if last else None)
            case tree.Listed(members):
                return self.distinct(self.value(member, scope) for member in members)
            case tree.Lambda(parameters, body):
                return self._function(parameters, body, scope)
            case tree.Update(base, index, new):
                terms, i, x = (self.value(part, scope) for part in (base, index, new))
                return lambda j: x if self.same(i, j) else self.apply(terms, j)
        raise NoAnswer

    def _name(self, name: str, scope: Scope) -> Value:
        if name in scope.bound:
            if isinstance(found := scope.bound[name], Undefined):
                raise found
        elif name in CONSTANTS:
            if name in ("e", "pi"):
                return self.numbers.call("exp", ONE) if name == "e" else self.numbers.inexact("pi")
            found = _CONSTANTS.get(name)
        elif name in self.setting.definitions:
            found = self.value(self.setting.definitions[name], Scope({}, scope.draws))
        elif source := self.setting.source.get(name):
            found = scope.draws.get(source)
            found = found.get(name) if found is not None and source == OUTCOME else found
        else:
            found = self.model.fixed.get(name)
        if found is None:
            raise NoAnswer
        return found

    def _function(self, parameters: Sequence[str], body: Node, scope: Scope) -> Value:
        if not parameters:
            return self.value(body, scope)
        return lambda x: self._function(parameters[1:], body, scope.bind(parameters[0], x))

    def _argument(self, node: Node, scope: Scope) -> Value:
        """An undefined argument does no harm until it is used, since a definition stands for its body."""
        try:
            return self.value(node, scope)
        except Undefined as error:
            return error

    def apply(self, function: Value, argument: Value) -> Value:
        if isinstance(argument, Undefined) and isinstance(function, Table | Row | Functional):
            raise argument
        if isinstance(function, Table):
            if function.indexed and isinstance(argument, fmpq) and argument.q != 1:
                raise NoAnswer  # nobody means a sequence to have a term there
            return function.at(argument, self.numbers)
        if isinstance(function, Functional):
            return function.at(argument, self.apply)
        if isinstance(function, Row) and argument in function:
            return function[argument]
        if not callable(function):
            raise NoAnswer
        return function(argument)

    def _call(self, node: Call, scope: Scope) -> Value:
        name = node.function.name if isinstance(node.function, Name) else ""
        if name in INTEGRALS:
            return chance.integral(self, node, scope)
        if name == "indicator":
            return fmpq(int(self.truth(node.arguments[0], scope)))
        if name in FUNCTIONS:
            return self.numbers.call(name, *(self.value(argument, scope) for argument in node.arguments))
        if name not in ("integer", "card", "finite", "inner", "norm", "seq"):
            arguments = (self._argument(argument, scope) for argument in node.arguments)
            return reduce(self.apply, arguments, self.value(node.function, scope))
        values = [self.value(argument, scope) for argument in node.arguments]
        match name, values:
            case "integer", _:
                return all(self.numbers.integer(x) is not None for x in values)
            case "card", [members]:
                return fmpq(len(self.members(members)))
            case "finite", [Span() | list() as members]:
                return isinstance(members, list) or members.high is not None
            case "inner" | "norm", [u, *_]:
                product = self.fold("+", (self.combine("*", x, y) for x, y in coordinates(u, values[-1])))
                return product if name == "inner" else self.numbers.call("sqrt", product)
            case "seq", [Law(atoms, False)]:
                return Law(atoms, repeated=True)
        raise NoAnswer

    def combine(self, operator: str, a: Value, b: Value) -> Value:
        if isinstance(b, list) and operator in "+-":
            kept = [x for x in self.members(a) if not self.related(x, "in", b)]
            return kept + b if operator == "+" else kept
        self.budget.tick(2 + a.height_bits() // 600 if isinstance(a, fmpq) else 4)
        return combine(self.numbers.combine, operator, a, b)

    def fold(self, operator: str, terms: Iterable[Value]) -> Value:
        return reduce(partial(self.combine, operator), terms, ZERO if operator == "+" else ONE)

    def related(self, a: Value, relation: str, b: Value) -> bool:
        if relation in _SIGNS:
            return self._compare(a, b) in _SIGNS[relation]
        if relation in ("==", "!="):
            return self.same(a, b) == (relation == "==")
        if isinstance(b, Span):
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
            case Table(), Table():
                return a is b or all(self.same(self.apply(a, x), self.apply(b, x)) for x in [*a.entries, *b.entries])
            case Row(), Row() if a.keys() == b.keys():
                return all(self.same(a[key], b[key]) for key in a)
            case list(), list():
                return len(a) == len(b) and all(self.related(x, "in", b) for x in a)
        return not self._compare(a, b)

    def _compare(self, a: Value, b: Value) -> int:
        if isinstance(a, Ball) or isinstance(b, Ball):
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
            case Span(low, fmpq() as high) if high - low < MAX_TERMS:
                return [fmpq(k) for k in range(int(low), max(int(low), int(high) + 1))]
        raise NoAnswer

    def scopes(
        self, clauses: Sequence[Clause], scope: Scope, endless: Callable[[Span], list[Value]] | None = None
    ) -> Iterator[Scope]:
        """Each way of binding the clauses' variables. `endless` gives the points that stand for an infinite set."""
        if not clauses:
            yield scope
            return
        clause = clauses[0]
        if clause.law or (not clause.domain and clause.variable in self.setting.source):
            raise NoAnswer
        if not clause.domain and clause.variable == "outcome" and OUTCOME in self.setting.source.values():
            inners = (scope.draw(OUTCOME, row) for row, _ in self.model.outcomes.atoms)
        else:
            domain = self.value(clause.domain or Name("Reals"), scope)
            infinite = isinstance(domain, Span) and domain.high is None
            members = endless(domain) if endless and infinite else self.members(domain)
            inners = (scope.bind(clause.variable, member) for member in members)
        for inner in inners:
            if not clause.condition or self.truth(clause.condition, inner):
                yield from self.scopes(clauses[1:], inner, endless)

    def _binder(self, node: Binder, scope: Scope) -> Value:
        try:
            return self._on_few_points(node, scope)
        except NoAnswer as doubt:
            if isinstance(doubt, Imprecise) or not self.setting.exhaustive:
                raise
        from symslt.refute import exhaustive  # z3 takes a while to load

        return exhaustive.value(self, node, scope)

    def _on_few_points(self, node: Binder, scope: Scope) -> Value:
        kind, (first, *others) = node.kind, node.clauses
        if kind in INTEGRALS:
            return chance.integral(self, node, scope)
        if kind in ("all", "any"):
            return quantifiers.decide(self, node, scope)
        if kind in ("sum", "prod", "summable") and isinstance(first.domain, tree.Range):
            span = self.value(first.domain, scope)
            if span.high is None or span.high - span.low >= MAX_TERMS:
                return series.long_fold(self, node, span, scope)
        if kind == "[]" and not others and not first.condition and first.domain == Name("Ints"):
            return self._function([first.variable], node.body, scope)
        stand_ins = partial(quantifiers.generic_points, self) if kind in ("sup", "inf", "bounded_above") else None
        scopes = list(self.scopes(node.clauses, scope, stand_ins))
        terms = [self.value(node.body, inner) for inner in scopes]
        match kind:
            case "sum" | "prod":
                return self.fold("+" if kind == "sum" else "*", terms)
            case "max" | "min" | "sup" | "inf":
                if not terms:
                    raise Undefined("it runs over an empty set")
                return self.numbers.call("max" if kind in ("max", "sup") else "min", *terms)
            case "bounded_above":
                return all(self.numbers.number(term) is term for term in terms)
            case "{}":
                return self.distinct(terms)
            case "[]" if not others:
                return Row(zip((inner.bound[first.variable] for inner in scopes), terms, strict=True))
        raise NoAnswer
