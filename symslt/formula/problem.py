"""A claim with all that it is claimed under."""

from __future__ import annotations

from dataclasses import dataclass, replace

from symslt.formula.errors import FormulaError
from symslt.formula.tree import Call, Compare, Conditional, Connective, Index, Lambda, Name, Node, free_names
from symslt.formula.unfolding import Schema, unfolded


@dataclass(frozen=True)
class Abbreviation:
    """`S = ...` names a term; `L(g) = ...` and `m[i] = ...` name a `Lambda`."""

    name: str
    value: Node

    @staticmethod
    def of(equation: Node) -> Abbreviation:
        match _as_one_equation(equation):
            case Compare((Name(name), value), ("==",)):
                return Abbreviation(name, value)
            case Compare((Index(Name(name), Name(index)), value), ("==",)):
                return Abbreviation(name, Lambda((index,), value))
            case Compare((Index(Index() as row, Name(index)), value), ("==",)) if index not in free_names(row):
                return Abbreviation.of(Compare((row, Lambda((index,), value)), ("==",), span=equation.span))
            case Compare((Call(Name(name), arguments), value), ("==",)):
                parameters = tuple(argument.name for argument in arguments if isinstance(argument, Name))
                if len(set(parameters)) == len(arguments):
                    return Abbreviation(name, Lambda(parameters, value))
        raise FormulaError("a definition has the form 'name = term' or 'name(x, y) = term'", equation.span)


def _as_one_equation(node: Node) -> Node:
    """In a definition the first `=` binds loosest: `f(x) = a if c else b` defines f as the whole conditional."""
    match node:
        case Compare((head, *rest), ("==", *relations)) if relations:
            return Compare((head, Compare(tuple(rest), tuple(relations), span=node.span)), ("==",))
        case Conditional(first) | Connective(_, first):
            match _as_one_equation(first):
                case Compare((head, value), ("==",)):
                    changed = replace(node, then=value) if isinstance(node, Conditional) else replace(node, left=value)
                    return Compare((head, changed), ("==",))
    return node


@dataclass(frozen=True)
class Problem:
    """`claim`, for all values of the symbols that satisfy `given`, which holds the declarations too.

    A `Schema` among the definitions is unfolded at once, so that nothing takes it for a function that it is not.
    """

    claim: Node
    given: tuple[Node, ...] = ()
    integers: tuple[str, ...] = ()
    definitions: tuple[Abbreviation, ...] = ()

    def __post_init__(self) -> None:
        schemas = {one.name: one.value for one in self.definitions if isinstance(one.value, Schema)}
        if not schemas:
            return
        # An extremum keeps its name, by which a bound that holds it can be solved and a message can speak of it.
        named = {name: Lambda(one.parameters, one.body) for name, one in schemas.items() if one.is_extremum}
        schemas = {name: one for name, one in schemas.items() if name not in named}
        plain = [Abbreviation(d.name, named.get(d.name, d.value)) for d in self.definitions if d.name not in schemas]
        formulas = (self.claim, *self.given, *(one.value for one in plain))
        taken = {name for formula in formulas for name in free_names(formula)}
        vars(self).update(
            claim=unfolded(self.claim, schemas, taken),
            given=tuple(unfolded(hypothesis, schemas, taken) for hypothesis in self.given),
            definitions=tuple(Abbreviation(one.name, unfolded(one.value, schemas, taken)) for one in plain),
        )
