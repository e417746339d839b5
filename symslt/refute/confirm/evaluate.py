"""The value of a written formula on one model. Every counterexample rests on this."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial, reduce

from flint import fmpq

from symslt.formula import Node, tree
from symslt.formula.functions import FUNCTIONS
from symslt.formula.laws import LAWS
from symslt.formula.parts import is_never_negative
from symslt.formula.tree import Binder, Call, Name
from symslt.formula.unfolding import as_function
from symslt.formula.vocabulary import CONSTANTS, DERIVATIVE, HAS_LAW, OPERATORS, RANDOM
from symslt.refute.confirm import (
    comparisons,
    conditioning,
    hypotheses,
    integrals,
    laws,
    maxima,
    probability,
    quantifiers,
    reals,
    series,
)
from symslt.refute.confirm.arithmetic import HALF, ONE, ZERO
from symslt.refute.confirm.conjecture import INTEGRALS, NAMED, OUTCOME, is_version
from symslt.refute.confirm.derivatives import derivative
from symslt.refute.confirm.errors import Divergent, Imprecise, NoAnswer, Undefined
from symslt.refute.confirm.interpolation import flattened
from symslt.refute.confirm.operations import MAX_TERMS, BaseEvaluator
from symslt.refute.confirm.patterns import is_over_sets
from symslt.refute.confirm.values import (
    TOP,
    Bindings,
    Described,
    Explicit,
    FiniteLaw,
    FunctionTable,
    IndexedFamily,
    NamedLaw,
    Span,
    Value,
    coordinates,
)

_MAX_NESTED_PIECES = 2  # for more variables z3 is quicker
_CONSTANTS = {
    "True": True,
    "False": False,
    "Ints": Span(),
    "Reals": Span(integers=False),
    "coin": FiniteLaw([(True, HALF), (False, HALF)]),
}


class Evaluator(BaseEvaluator):
    """Raises `Undefined` where a term certainly has no value, and `NoAnswer` wherever it is in doubt."""

    def _value(self, node: Node, scope: Bindings) -> Value:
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
            case tree.Compare((left, right)) if is_version(self.conjecture, node):
                sources = self.conjecture.sources(node, scope.bound)
                return probability.is_sure(self, sources, scope, lambda at: self.same(*self._values(at, left, right)))
            case tree.Compare((mean, Name("oo")), ("<",)) if is_never_negative(mean):
                return self._is_finite(mean, scope)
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

    def _values(self, scope: Bindings, *nodes: Node) -> list[Value]:
        return [self.value(node, scope) for node in nodes]

    def _is_finite(self, mean: Node, scope: Bindings) -> bool:
        """It is undefined, and not false, where the integrand is."""
        try:
            self.value(mean, scope)
        except Divergent as error:
            if error.node is not mean:
                raise NoAnswer from None
            return False
        return True

    def _name(self, name: str, scope: Bindings) -> Value:
        if name in scope.bound:
            if isinstance(found := scope.bound[name], Undefined):
                raise found
        elif name in CONSTANTS:
            if name in ("e", "pi"):
                return self.numbers.call("exp", ONE) if name == "e" else self.numbers.inexact("pi")
            found = _CONSTANTS.get(name)
        elif name in self.conjecture.definitions:
            found = self.value(self.conjecture.definitions[name], Bindings({}, scope.draws))
        elif source := self.conjecture.source.get(name):
            found = scope.draws.get(source)
            if found is not None and source in (OUTCOME, NAMED):
                found = found.get(name) if source == OUTCOME else found.at((name,))
        elif name in self.conjecture.recurrences:
            found = partial(reals.term, self, name)
        else:
            found = self.model.fixed.get(name)
            found = self.value(found.formula, TOP) if isinstance(found, Explicit) else found
        if found is None:
            raise NoAnswer
        return found

    def _function(self, parameters: Sequence[str], body: Node, scope: Bindings) -> Value:
        if not parameters:
            return self.value(body, scope)
        return lambda x: self._function(parameters[1:], body, scope.bind(parameters[0], x))

    def _argument(self, node: Node, scope: Bindings) -> Value:
        """An undefined argument does no harm until it is used, since a definition stands for its body."""
        try:
            return self.value(node, scope)
        except Undefined as error:
            return error

    def _call(self, node: Call, scope: Bindings) -> Value:
        name = node.function.name if isinstance(node.function, Name) else ""
        if name in INTEGRALS:
            if NAMED in self.conjecture.source.values() and (found := maxima.value(self, node, scope)) is not None:
                return found
            is_conditional = isinstance(node.arguments[0], tree.Given)
            return conditioning.mean(self, node, scope) if is_conditional else probability.integral(self, node, scope)
        if name == "indicator":
            return fmpq(int(self.truth(node.arguments[0], scope)))
        if name in FUNCTIONS:
            return self.numbers.call(name, *(self.value(argument, scope) for argument in node.arguments))
        if name in (HAS_LAW, "measurable", *RANDOM):
            return self._about_all_outcomes(name, node, scope)
        if name in (DERIVATIVE, "has_derivative"):
            return self._slope(*node.arguments, scope=scope)
        if name not in OPERATORS and name != "integer":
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
            case "seq", [FiniteLaw() | NamedLaw() as law] if not law.repeated:
                return law._replace(repeated=True)
            case "density_ratio", [nu, mu, x]:
                return comparisons.density_ratio(self, nu, mu, x)
            case "conditional_law", [law, known, x]:
                return comparisons.conditional_law(self, law, known, x)
            case "absolutely_continuous", [nu, mu]:
                return comparisons.is_absolutely_continuous(self, nu, mu)
            case _ if name in LAWS or name == "with_density":
                return laws.named(self, name, values)
        raise NoAnswer

    def _about_all_outcomes(self, name: str, node: Call, scope: Bindings) -> bool:
        if name == "filtration":
            return conditioning.is_filtration(self, node.arguments, scope)
        if name in RANDOM:
            return hypotheses.is_distributed(self, node, scope)
        judge = conditioning.is_measurable if name == "measurable" else comparisons.has_law
        return judge(self, node.arguments[0], node.arguments[1], scope)

    def _slope(self, f: Node, point: Node, claimed: Node | None = None, *, scope: Bindings) -> Value:
        """A derivative, or whether it is the one that is claimed."""
        function, x = self._values(scope, as_function(f, {}), point)
        found = derivative(self.numbers, partial(self.apply, function), self.numbers.number(x))
        if claimed:
            slope = self.value(claimed, scope)
            return found is not None and self.same(found, slope)
        if found is None:
            raise Undefined("the function has a corner or a jump there")
        return found

    def _binder(self, node: Binder, scope: Bindings) -> Value:
        try:
            return self._on_few_points(node, scope)
        except NoAnswer as doubt:
            if isinstance(doubt, Imprecise) or not (self.conjecture.exhaustive or node.kind in ("all", "any")):
                raise
        node = flattened(node)
        count = sum(map(self._may_be_real, node.clauses)) if node.kind in ("all", "any") else 0
        if 0 < count <= _MAX_NESTED_PIECES:
            try:
                return reals.decide(self, node, scope)
            except NoAnswer as doubt:
                if isinstance(doubt, Imprecise) or not (self.conjecture.exhaustive or count > 1):
                    raise
        values = (self.model.fixed.get(name) for name in self.conjecture.reach(node))
        has_steps = any(isinstance(x, FunctionTable) and not x.indexed for x in values)  # these make too many cases
        if not (self.conjecture.exhaustive or (count and not has_steps)):
            raise NoAnswer
        from symslt.refute.confirm import exhaustive

        return exhaustive.value(self, node, scope)

    def _may_be_real(self, clause: tree.ForClause) -> bool:
        domain = clause.domain or Name("Reals")
        return isinstance(domain, Name) and (
            domain.name == "Reals" or isinstance(self.model.fixed.get(domain.name), Explicit)
        )

    def _on_few_points(self, node: Binder, scope: Bindings) -> Value:
        kind, (first, *others) = node.kind, node.clauses
        if kind == "integral" or (kind == "integrable" and node.clauses[-1].domain):
            return integrals.value(self, node, scope)
        if kind in INTEGRALS:
            return probability.integral(self, node, scope)
        if is_over_sets(node) and first.variable not in self.conjecture.source:
            return probability.for_all_sets(self, node, scope)
        if kind in ("all", "any"):
            return quantifiers.decide(self, node, scope)
        if kind in ("sum", "prod", "summable") and isinstance(first.domain, tree.Range):
            span = self.value(first.domain, scope)
            if span.high is None or span.high - span.low >= MAX_TERMS:
                return series.long_fold(self, node, span, scope)
        if kind == "{}" and not others and (node.body, first.domain) == (Name(first.variable), Name("Reals")):
            return Described(
                lambda x: self.truth(
                    first.condition or Name("True"), scope.bind(first.variable, self.numbers.number(x))
                )
            )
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
                return IndexedFamily(zip((inner.bound[first.variable] for inner in scopes), terms, strict=True))
        raise NoAnswer
