"""Definitions that are read afresh at each use, which means the body with the arguments written into it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce

from symslt.formula import tree
from symslt.formula.errors import FormulaError
from symslt.formula.functions import FUNCTIONS
from symslt.formula.tree import (
    Arithmetic,
    Binder,
    Call,
    Compare,
    Conditional,
    Connective,
    ForClause,
    Lambda,
    Name,
    Node,
)
from symslt.formula.vocabulary import DECLARATIONS, HAS_LAW, OPERATORS

_MEANS = tuple(map(Name, ("E", "P", "Var", "Cov", "integrable", "almost", "independent", "measurable", HAS_LAW)))


@dataclass(frozen=True)
class Schema(Lambda):
    """Unlike a function, it takes arguments of any sort that fits, and a mean in it integrates its `random` ones."""

    conditions: tuple[Node, ...] = ()  # where it is defined
    random: tuple[str, ...] = ()
    samples: tuple[str, ...] = ()  # those of the random names that a bare `for` clause may run over
    stated_as: str = ""  # the name that its author gave it, which a use in other letters does not change
    sequences: tuple[str, ...] = ()  # the names that it declares to be sequences of points

    @property
    def letters(self) -> set[str]:
        """The free names of its body and its conditions, other than its parameters."""
        return {name for part in (self.body, *self.conditions) for name in tree.free_names(part)} - {*self.parameters}

    @property
    def is_extremum(self) -> bool:
        """Whether it is a supremum or an infimum that means the same as an ordinary function."""
        is_function = bool(self.parameters) and not (self.random or self.conditions or self.integrated)
        return is_function and isinstance(self.body, Binder) and self.body.kind in ("sup", "inf")

    @property
    def integrated(self) -> set[str]:
        """The names that stand within a mean which names no law."""
        means = (node for node in tree.walk(self) if self._takes_outcomes(node))
        return {name for node in means for name in tree.free_names(node)}

    @property
    def redrawn(self) -> set[str]:
        """The samples that a bare `for` clause runs over."""
        return {node.variable for node in tree.walk(self) if isinstance(node, ForClause) and self.redraws(node)}

    def redraws(self, clause: ForClause) -> bool:
        return clause.variable in self.samples and not (clause.domain or clause.law)

    def _takes_outcomes(self, node: Node) -> bool:
        if isinstance(node, Binder):
            return any(map(self.redraws, node.clauses))
        return isinstance(node, tree.Given) or (isinstance(node, Call) and node.function in _MEANS)


def instance(name: str, arguments: Sequence[Node], schemas: Mapping[str, Schema], taken: Iterable[str]) -> list[Node]:
    """The body at these arguments, and then the conditions. It binds none of their names, and none that is `taken`."""
    schema = schemas[name]
    if len(arguments) != len(schema.parameters):
        raise FormulaError(f"{name} is defined as {name}({', '.join(schema.parameters)})")
    values = {p: as_function(value, schemas) for p, value in zip(schema.parameters, arguments, strict=True)}
    used = {*taken, *schema.letters, *(free for value in arguments for free in tree.free_names(value))}
    used |= {letter for free in used for part in free.split("_")[1:] for letter in (part.rstrip("'"), *part)}
    return [_filled(part, values, frozenset(used), schema) for part in (schema.body, *schema.conditions)]


def as_function(node: Node, schemas: Mapping[str, Schema]) -> Node:
    """A schema or a built-in function that is named without arguments, as the function that it stands for."""
    if isinstance(node, Name) and node.name in schemas and (parameters := schemas[node.name].parameters):
        names = tuple(f"{node.name}{k}'" for k in range(len(parameters)))
        return Lambda(names, Call(node, tuple(map(Name, names))), span=node.span)
    if isinstance(node, Name) and node.name in FUNCTIONS and FUNCTIONS[node.name].arity == 1:
        return Lambda(("x",), tree.call(node.name, Name("x")), span=node.span)
    return node


def unfolded(node: Node, schemas: Mapping[str, Schema], taken: Iterable[str], guarded: bool = True) -> Node:
    """The formula without the schemas. If `guarded`, it divides by zero wherever one is used outside its conditions."""
    reserved = {*taken, *schemas, *(name for schema in schemas.values() for name in schema.letters)}

    def visit(node: Node) -> Node:
        match node:
            case Name(name) if name in schemas:
                return visit(as_function(node, schemas) if schemas[name].parameters else Call(node, ()))
            case Call(Name(name), arguments) if name in schemas and (schemas[name].parameters or not arguments):
                body, *conditions = map(visit, instance(name, arguments, schemas, reserved))
                if conditions and guarded:
                    holds = reduce(lambda p, q: Connective("and", p, q), conditions)
                    one = Arithmetic("/", tree.number(1), tree.call("indicator", holds))
                    body = Conditional(body, Compare((one, tree.number(0)), (">",)), body)
                return replace(body, span=node.span)
        if shadowed := schemas.keys() & tree.bound_names(node):
            raise FormulaError(f"{min(shadowed)} already has a meaning", node.span)
        return tree.map_children(node, visit)

    return visit(node) if schemas else node


def _filled(node: Node, values: Mapping[str, Node], used: frozenset[str], schema: Schema) -> Node:
    """The result has no place in any text, but for the values."""

    def bind(name: str) -> str:
        nonlocal values, used
        new = next(candidate for candidate in _primed(name) if candidate not in used)
        values, used = {**values, name: Name(new)}, used | {new}
        return new

    def filled(part: Node) -> Node:
        return _filled(part, values, used, schema)

    match node:
        case Name(name):
            return values.get(name) or Name(name)
        case Call(Name(name), _) if isinstance(head := values.get(name), Name) and _is_built_in(head.name):
            raise FormulaError(f"{head.name}(...) has a meaning of its own; give your function another name", head.span)
        case tree.Index(Name(name), index) if isinstance(values.get(name), Arithmetic | tree.Negate):
            return _coordinate(values[name], filled(index))
        case Lambda(parameters, body):
            return Lambda(tuple(map(bind, parameters)), filled(body))
        case Binder(kind, body, clauses):
            renamed = []
            for clause in clauses:
                domain, law = (part and filled(part) for part in (clause.domain, clause.law))
                if not schema.redraws(clause):
                    variable = bind(clause.variable)
                elif isinstance(sample := filled(Name(clause.variable)), Name):
                    variable = sample.name
                else:
                    raise FormulaError(f"the {clause.variable} of this definition must be a sample's name", sample.span)
                renamed.append(ForClause(variable, domain, law, clause.condition and filled(clause.condition)))
            return Binder(kind, filled(body), tuple(renamed))
    return replace(tree.map_children(node, filled), span=None)


def _coordinate(point: Node, index: Node) -> Node:
    """One coordinate of a combination of sequences, such as `x - c*y`. In a product, the number comes first."""
    match point:
        case Arithmetic("+" | "-" as sign, left, right):
            return Arithmetic(sign, _coordinate(left, index), _coordinate(right, index), span=point.span)
        case Arithmetic("*", factor, right):
            return Arithmetic("*", factor, _coordinate(right, index), span=point.span)
        case Arithmetic("/", left, divisor):
            return Arithmetic("/", _coordinate(left, index), divisor, span=point.span)
        case tree.Negate(operand):
            return tree.Negate(_coordinate(operand, index), span=point.span)
    return tree.Index(point, index, span=point.span)


def _primed(name: str) -> Iterator[str]:
    while True:
        yield name
        name += "'"


def _is_built_in(name: str) -> bool:
    return name in FUNCTIONS or name in OPERATORS or name in DECLARATIONS
