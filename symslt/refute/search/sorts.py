"""What kind of thing each name is, inferred from its uses. This guides the search and is not trusted."""

from __future__ import annotations

from collections.abc import Mapping

from symslt.formula import Node, tree
from symslt.formula.functions import FUNCTIONS
from symslt.formula.laws import LAWS
from symslt.formula.tree import Binder, Call, Name
from symslt.formula.unfolding import as_function
from symslt.formula.vocabulary import DECLARATIONS, DERIVATIVE, GRADIENT, HAS_LAW, OPERATORS
from symslt.refute.confirm.conjecture import INTEGRALS, NAMED, Conjecture
from symslt.refute.confirm.errors import NoAnswer

_TRUTH_VALUED = {"all", "any", "summable", "bounded_above", "integrable", "almost", "finite", "tends", *DECLARATIONS}
_SLOPES = (DERIVATIVE, GRADIENT, "has_derivative", "has_gradient")
_OF_TRUTHS = {"all", "any", "P", "almost", "indicator"}


class InferredSort:
    """`kind` is number, truth, function, set or law; or point, for a thing of which nothing more is known."""

    def __init__(self, kind: str = "point", *parts: InferredSort, indexed: bool = False) -> None:
        self.kind, self.parts, self.indexed = kind, parts, indexed
        self._same: InferredSort | None = None

    @property
    def known(self) -> InferredSort:
        return self._same.known if self._same else self

    def unify(self, other: InferredSort) -> InferredSort:
        a, b = self.known, other.known
        if a.kind != "point":
            a, b = b, a
        if a is not b:
            if a.kind not in ("point", b.kind):
                raise NoAnswer
            a._same, b.indexed = b, a.indexed or b.indexed
            for x, y in zip(a.parts, b.parts, strict=False):
                x.unify(y)
        return b


def infer_sorts(conjecture: Conjecture) -> dict[str, InferredSort]:
    """The sort of each name that a model has to give a value, in order of first use."""
    inference = _Inference()
    for name, law in conjecture.samples.items():
        point = InferredSort() if law else InferredSort("number")
        inference.of(Name(name), {}).unify(InferredSort("function", InferredSort("number"), point, indexed=True))
        if law:
            inference.of(law, {}).unify(InferredSort("law", point))
    for name, value in conjecture.in_use.items():
        inference.of(Name(name), {}).unify(inference.of(value, {}))
    for node in (conjecture.claim, *conjecture.given):
        inference.of(node, {}).unify(InferredSort("truth"))
    named = (name for name, source in conjecture.source.items() if source == NAMED)
    defined = {*conjecture.definitions, *conjecture.samples, *named}
    return {name: sort.known for name, sort in inference.names.items() if name not in defined}


class _Inference:
    def __init__(self) -> None:
        self.names: dict[str, InferredSort] = {}

    def of(self, node: Node, bound: Mapping[str, InferredSort]) -> InferredSort:
        match node:
            case Name(name):
                return bound.get(name) or _constant(name) or self.names.setdefault(name, InferredSort())
            case tree.Number():
                return InferredSort("number")
            case tree.Arithmetic("+" | "-", members, tree.Listed() as listed):
                return self.of(members, bound).unify(self.of(listed, bound))
            case tree.Arithmetic(_, left, right):
                return self.all_of("number", bound, left, right)
            case tree.Negate(operand):
                return self.all_of("number", bound, operand)
            case tree.Not() | tree.Connective():
                return self.all_of("truth", bound, *tree.children(node))
            case tree.Compare(operands, relations):
                sides = [self.of(operand, bound) for operand in operands]
                for a, relation, b in zip(sides, relations, sides[1:], strict=False):
                    if "in" in relation:
                        b.unify(InferredSort("set", a))
                    elif relation in ("==", "!="):
                        b.unify(a)
                    else:
                        b.unify(a.unify(InferredSort("number")))
                return InferredSort("truth")
            case tree.Conditional(then, condition, otherwise):
                self.all_of("truth", bound, condition)
                return self.of(then, bound).unify(self.of(otherwise, bound))
            case Call(Name(kind), (tree.Given(event, known),)):
                self.of(known, bound)
                return self.builtin(kind, [self.of(event, bound)])
            case Call(Name(name), (f, *points)) if name in _SLOPES:
                number = self.all_of("number", bound, *points)
                self.of(as_function(f, {}), bound).unify(InferredSort("function", number, number))
                return InferredSort("truth" if points[1:] else "number")
            case Call(Name(name), arguments) if name in FUNCTIONS or name in OPERATORS or name in DECLARATIONS:
                return self.builtin(name, [self.of(argument, bound) for argument in arguments])
            case Call(function, arguments):
                found = self.of(function, bound)
                for argument in arguments:
                    found = found.unify(InferredSort("function", self.of(argument, bound), InferredSort())).parts[1]
                return found
            case tree.Index(base, index) | tree.Update(base, index):
                term = self.of(node.value, bound) if isinstance(node, tree.Update) else InferredSort()
                terms = self.of(base, bound).unify(InferredSort("function", self.of(index, bound), term, indexed=True))
                return terms if isinstance(node, tree.Update) else term
            case tree.Range(low, high):
                return InferredSort("set", self.all_of("number", bound, low, high))
            case tree.Listed(members):
                member = InferredSort()
                for listed_member in members:
                    member.unify(self.of(listed_member, bound))
                return InferredSort("set", member)
            case tree.Lambda(parameters, body):
                inner = {name: InferredSort() for name in parameters}
                return _curried(list(inner.values()), self.of(body, {**bound, **inner}))
            case tree.Interval(low, high):
                return InferredSort("set", self.all_of("number", bound, low, high))
            case tree.Jointly(members):
                for member_node in members:
                    self.of(member_node, bound)
                return InferredSort()
            case Binder():
                return self.binder(node, bound)
        raise NoAnswer

    def all_of(self, kind: str, bound: Mapping[str, InferredSort], *nodes: Node) -> InferredSort:
        for node in nodes:
            self.of(node, bound).unify(InferredSort(kind))
        return InferredSort(kind)

    def builtin(self, name: str, arguments: list[InferredSort]) -> InferredSort:
        if name == "seq":
            arguments[0].unify(InferredSort("law", point := InferredSort()))
            return InferredSort("law", InferredSort("function", InferredSort("number"), point, indexed=True))
        if name in (HAS_LAW, "density_ratio", "absolutely_continuous"):
            point = InferredSort() if name == "absolutely_continuous" else arguments.pop(0 if name == HAS_LAW else -1)
            for sort in arguments:
                sort.unify(InferredSort("law", point))
            return InferredSort("number" if name == "density_ratio" else "truth")
        if name in ("with_density", "with_mass"):
            arguments[0].unify(InferredSort("function", InferredSort("number"), InferredSort("number")))
            return InferredSort("law", InferredSort("number"))
        if name == "conditional_law":
            arguments[1].unify(InferredSort("function", point := InferredSort(), arguments[2]))
            return arguments[0].unify(InferredSort("law", point))
        if name == "measurable":
            return InferredSort("truth")
        for sort in arguments:
            if name in ("card", "finite"):
                sort.unify(InferredSort("set", InferredSort()))
            elif name == "integer" or name not in DECLARATIONS:
                sort.unify(InferredSort("truth" if name in _OF_TRUTHS else "number"))
            elif name in ("rademacher", "vector"):
                sort.unify(InferredSort("number"))
            elif name == "iid":
                sort.unify(arguments[0])
        if name in LAWS:
            return InferredSort("law", InferredSort("number"))
        return InferredSort("truth" if name in _TRUTH_VALUED else "number")

    def binder(self, node: Binder, outer: Mapping[str, InferredSort]) -> InferredSort:
        bound, variables = dict(outer), []
        for clause in node.clauses:
            variables.append(variable := InferredSort())
            if over := clause.domain or clause.law:
                self.of(over, bound).unify(InferredSort("set" if clause.domain else "law", variable))
            if node.kind == "integral":
                variable.unify(InferredSort("number"))
            if over or node.kind not in INTEGRALS:
                bound[clause.variable] = variable
            if clause.condition:
                self.all_of("truth", bound, clause.condition)
        body = self.of(node.body, bound)
        if node.kind.isidentifier():
            return self.builtin(node.kind, [body])
        if node.kind == "[]" and isinstance(node.clauses[0].domain, tree.Range):
            return InferredSort("function", variables[0], _curried(variables[1:], body), indexed=True)
        return {"()": body, "{}": InferredSort("set", body), "[]": _curried(variables, body)}[node.kind]


def _curried(parameters: list[InferredSort], value: InferredSort) -> InferredSort:
    return InferredSort("function", parameters[0], _curried(parameters[1:], value)) if parameters else value


def _constant(name: str) -> InferredSort | None:
    match name:
        case "e" | "pi" | "oo":
            return InferredSort("number")
        case "True" | "False":
            return InferredSort("truth")
        case "Ints" | "Reals":  # a real that is only handed to functions may as well be a point
            return InferredSort("set", InferredSort("number" if name == "Ints" else "point"))
        case "coin":
            return InferredSort("law", InferredSort("truth"))
    return None
