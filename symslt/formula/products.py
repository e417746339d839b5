"""`n(n + 1)` is a product where `n` is used as a number, and a call otherwise."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import reduce

from symslt.formula import tree
from symslt.formula.errors import AmbiguousFormula, FormulaError
from symslt.formula.functions import FUNCTIONS
from symslt.formula.problem import Abbreviation, Problem
from symslt.formula.tree import Arithmetic, Binder, Call, Compare, Index, Lambda, Name, Negate, Node
from symslt.formula.vocabulary import USUAL_FUNCTIONS

_OF_NUMBERS = {*FUNCTIONS, "integer", "E", "Var", "Cov"} - {"indicator"}


def with_products(problem: Problem) -> Problem:
    """The problem with each call of a number read as a product, judging by all its formulas."""
    formulas = [problem.claim, *problem.given, *(definition.value for definition in problem.definitions)]
    functions = {Name(d.name) for d in problem.definitions if isinstance(d.value, Lambda)}
    known = (numbers(formulas) | set(map(Name, problem.integers))) - functions
    return Problem(
        multiply(problem.claim, known),
        tuple(multiply(hypothesis, known) for hypothesis in problem.given),
        problem.integers,
        tuple(Abbreviation(d.name, multiply(d.value, known)) for d in problem.definitions),
    )


def numbers(formulas: Iterable[Node]) -> set[Node]:
    """The free names, and the terms of sequences, that stand where only a number can."""
    found: set[Node] = set()
    for node in formulas:
        found |= _unbound(_inner_numbers(node), node)
    return found


def _inner_numbers(node: Node) -> set[Node]:
    return {part for part in numeric_parts(node) if isinstance(part, Name | Index)} | numbers(tree.children(node))


def _unbound(symbols: set[Node], node: Node) -> set[Node]:
    bound = set(tree.bound_names(node))
    return {symbol for symbol in symbols if bound.isdisjoint(tree.free_names(symbol))} if bound else symbols


def numeric_parts(node: Node) -> Iterator[Node]:
    """The children that a node uses as numbers."""
    match node:
        case Arithmetic(_, _, tree.Listed()):
            pass
        case Arithmetic() | Negate() | tree.Range():
            yield from tree.children(node)
        case Call(Name(name), arguments) if name in _OF_NUMBERS:
            yield from (one.event if isinstance(one, tree.Given) else one for one in arguments)
        case Binder("sum" | "prod" | "max" | "min" | "sup" | "inf", body):
            yield body
        case tree.ForClause(variable, tree.Range()):
            yield Name(variable)
        case Compare(operands, relations):
            for left, relation, right in zip(operands, relations, operands[1:], strict=False):
                equated = relation in ("==", "!=") and any(map(is_arithmetic, (left, right)))
                if equated or relation[0] in "<>":
                    yield from (left, right)


def is_arithmetic(node: Node) -> bool:
    return isinstance(node, tree.Number) or (not isinstance(node, Compare) and any(numeric_parts(node)))


def multiply(node: Node, known: set[Node]) -> Node:
    """A plain-text formula, with the calls of the `known` numbers made products."""
    if tree.bound_names(node):
        inner = _inner_numbers(node)
        known = _unbound(known, node) | (inner - _unbound(inner, node))
    if isinstance(node, Arithmetic) and node.operator in "/^":
        right = node.right
        while isinstance(right, Negate) and not is_bracketed(right):
            right = right.operand
        if not is_bracketed(right) and _factors(right, known):
            part = "denominator" if node.operator == "/" else "exponent"
            raise AmbiguousFormula(f"is the last factor part of the {part}? Add brackets or a *", node.span)
    if factors := _factors(node, known):
        factors = [multiply(factor, known) for factor in factors]
        return reduce(lambda left, right: Arithmetic("*", left, right, span=node.span), factors)
    return tree.map_children(node, lambda child: multiply(child, known))


def refuse_function_as_factor(function: Node, name: str, argument: Node, span: tree.Span | None) -> None:
    """For a number before a bracket. `f >= 0` may be said of a function, and nobody writes a product as `L(x)`."""
    if function in tree.walk(argument):  # `phi(1 - phi)`
        return
    if name in USUAL_FUNCTIONS or isinstance(argument, Name | Index):
        remedy = f"write a sign for a product, or give {name} its argument everywhere, as in all({name}(x) >= 0 for x)"
        raise FormulaError(f"{name} looks like a function here, and stands as a number elsewhere; {remedy}", span)


def _factors(node: Node, known: set[Node]) -> list[Node]:
    """The factors of `n(n + 1)(n + 2)^2`, whose power belongs to the last bracket; none for anything else."""
    match node:
        case Call(Name("factorial", span=None), (base,)) if not is_bracketed(base):
            factors = _factors(base, known)
            return factors and [*factors[:-1], replace(node, arguments=(factors[-1],))]
        case Arithmetic("^", base) if not is_bracketed(base):
            factors = _factors(base, known)
            return factors and [*factors[:-1], replace(node, left=factors[-1])]
        case Call(function, (argument,)) if not isinstance(argument, tree.Given):
            if earlier := _factors(function, known):
                return [*earlier, argument]
            if function in known or (isinstance(function, Call) and is_arithmetic(function)):
                return [function, argument]
    return []


def is_bracketed(node: Node) -> bool:
    """The tree keeps no brackets, but a node's span covers them. A node that was not typed counts as bracketed."""
    first = next((child.span for child in tree.children(node) if child.span), None)
    if not (node.span and first):
        return True
    return node.span[1] > first[1] if isinstance(node, Negate) else node.span[0] < first[0]
