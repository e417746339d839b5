"""Equations that name something, `\\epsilon = ...` or `r(j, n) = ...`, and putting their values in."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from symslt.formula import tree
from symslt.formula.functions import FUNCTIONS
from symslt.formula.latex.naming import flat_name
from symslt.formula.latex.readings import Scripted, is_opaque, stem
from symslt.formula.parts import law_of
from symslt.formula.primes import derivative
from symslt.formula.substitution import Unfolder
from symslt.formula.tree import Call, Compare, Index, Lambda, Name, Node
from symslt.formula.vocabulary import CONSTANTS, DECLARATIONS, OPERATORS, YIELDING

MAX_NODES = 2_000  # that definitions may add to one formula

BUILT_IN = frozenset({*CONSTANTS, *FUNCTIONS, *OPERATORS, *DECLARATIONS, "transpose", "asymptotic"})
_ALSO_SYMBOLS = {"P", "E", *YIELDING}


class Inexpressible(Exception):
    """A statement that is not about numbers, or that grows too large."""


def symbols(*nodes: Node) -> set[str]:
    """The free names, and the scripted symbols by the names that they would have."""
    found = {name for node in nodes for name in tree.free_names(node)} - (BUILT_IN - _ALSO_SYMBOLS)
    parts = [part for node in nodes for part in tree.walk(node)]
    operators = {part.function.name for part in parts if isinstance(part, Call) and isinstance(part.function, Name)}
    scripted = {flat_name(part) or stem(part) for part in parts if isinstance(part, Scripted)}
    return (found - (operators & BUILT_IN)) | scripted


def is_symbol(node: Node) -> bool:
    return isinstance(node, Name | Scripted | Index) and stem(node) not in CONSTANTS and not is_opaque(node)


def subjects(condition: Node) -> set[str]:
    """The symbol that a condition is about: `i` in `1 <= i <= n`, and `x` in `x < y` or `integer(x)`."""
    if isinstance(condition, Compare):
        sides = condition.operands[1:-1] or condition.operands
        if subject := next(filter(is_symbol, sides), None):
            return symbols(subject) - symbols(*tree.children(subject))
    if stated := law_of(condition):
        return symbols(stated[0])
    names = symbols(condition)
    return names if len(names) == 1 else set()


@dataclass(frozen=True)
class Equation:
    head: Node
    value: Node  # a `Lambda` for a function

    @staticmethod
    def of(node: Node) -> Equation | None:
        """None unless the left side is a symbol, or a function of distinct variables, that the right side lacks."""
        if not (isinstance(node, Compare) and node.relations == ("==",)):
            return None
        head, value = node.operands
        if isinstance(head, Call) and stem(head.function) not in BUILT_IN - YIELDING:
            parameters = tuple(dict.fromkeys(part.name for part in head.arguments if isinstance(part, Name)))
            if len(parameters) < len(head.arguments) or not {*parameters} <= {*tree.free_names(value)} - CONSTANTS:
                return None
            head, value = head.function, Lambda(parameters, value)
        return Equation(head, value) if is_symbol(head) and head not in tree.walk(value) else None

    @property
    def node(self) -> Node:
        return Compare((self.head, self.value), ("==",))


def with_derivatives(equations: Sequence[Equation]) -> tuple[Equation, ...]:
    """Where they give a function f of one variable and nothing else says what f' or f'' is, that is its derivative."""
    heads, derived = {equation.head for equation in equations}, []
    for equation in equations:
        match equation:
            case Equation(Name(f) as head, Lambda((x,))) if not f.endswith("'") and Name(f + "'") not in heads:
                function = Lambda((x,), Call(head, (Name(x),)))
                derived += [Equation(Name(f + "'" * k), Lambda((x,), derivative(function, Name(x), k))) for k in (1, 2)]
    return (*(equation for equation in derived if equation.head not in heads), *equations)


class _PaperUnfolder(Unfolder):
    """For notation as a paper has it, before its symbols are known."""

    def bound_by(self, node: Node) -> set[str]:
        if isinstance(node, Call) and stem(node.function) in ("E", "P", "Var"):  # a subscript binds, as in E_{x ~ D}
            return symbols(*node.arguments[1:])
        return super().bound_by(node)

    def use_of(self, symbol: Node, value: Node, node: Node) -> tuple[Node, ...] | None:
        if isinstance(value, Lambda) and not isinstance(node, Call):  # beside f(x), f_i and f may be other things
            return None
        return super().use_of(symbol, value, node)


def substituted(node: Node, equations: Sequence[Equation], used: set[Equation]) -> Node:
    """The formula with the equations unfolded; those that were needed are added to `used`. Raises `Inexpressible`."""
    unfolder = _PaperUnfolder([(equation.head, equation.value) for equation in equations], MAX_NODES)
    found = unfolder.unfold(node)
    if unfolder.room < 0:
        raise Inexpressible
    used.update(equations[k] for k in unfolder.used)
    return found
