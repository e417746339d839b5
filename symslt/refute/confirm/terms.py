"""Numbers that depend on a variable, such as that of an integral.

The evaluator treats them like any number, and so records a formula as a `Varying` with no cases in it: each sign
that it asks for is decided by the variable, for all the values that the variable then stands for.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from itertools import count
from typing import Any, NamedTuple

from symslt.refute.confirm.errors import NoAnswer

_RANKS = count()


class Varying:
    """An operation of `Numbers.inexact`, on numbers and terms. It is inside its domain, so a base is positive."""

    def __init__(self, operation: str, operands: tuple[Any, ...]) -> None:
        self.operation, self.operands = operation, operands
        self.variables: frozenset[Variable] = frozenset().union(
            *(x.variables for x in operands if isinstance(x, Varying))
        )

    @property
    def innermost(self) -> Variable:
        return max(self.variables, key=lambda variable: variable.rank)


class Variable(Varying):
    """It may be described in terms of the variables that were made before it."""

    def __init__(self) -> None:
        self.operation, self.operands, self.variables = "", (), frozenset([self])
        self.rank = next(_RANKS)

    def sign(self, term: Varying) -> int:
        """The one sign that a term has at all the values of this variable, which is its innermost."""
        raise NoAnswer

    def floor(self, term: Varying) -> int:
        """The same for its integer part."""
        raise NoAnswer


def varies(x: object, variable: Variable) -> bool:
    return isinstance(x, Varying) and variable in x.variables


def folded(term: Any, variable: Variable, value: Any, operate: Callable[..., Any]) -> Any:
    """The term with `value` for the variable. `operate` takes each operation above that, and its new operands."""
    done: dict[int, Any] = {id(variable): value}

    def visit(x: Any) -> Any:
        if not varies(x, variable):
            return x
        if id(x) not in done:
            done[id(x)] = operate(x.operation, *map(visit, x.operands))
        return done[id(x)]

    return visit(term)


class Primitive(NamedTuple):
    """The second operand of an `integral` whose first is a varying end: its integrand, and its value at a fixed end."""

    term: Varying
    up_to: Callable[[Any], Any]


class Program:
    """A term in one variable as a list of steps, to be run at many points in another arithmetic."""

    def __init__(
        self, term: Varying, constant: Callable[[Any], Any], operations: Mapping[str, Callable[..., Any]]
    ) -> None:
        if len(term.variables) > 1:
            raise NoAnswer
        self._slots: list[Any] = [None]
        self.steps: list[tuple[int, Callable[..., Any], list[int]]] = []

        def slot(value: Any) -> int:
            self._slots.append(value)
            return len(self._slots) - 1

        def step(operation: str, *operands: Any) -> int:
            if operation not in operations:
                raise NoAnswer
            places = [x if isinstance(x, int) else slot(constant(x)) for x in operands]
            self.steps.append((own := slot(None), operations[operation], places))
            return own

        self._result = folded(term, term.innermost, 0, step)

    def __call__(self, x: Any) -> Any:
        slots = self._slots
        slots[0] = x
        for own, operation, places in self.steps:
            slots[own] = operation(*[slots[k] for k in places])
        return slots[self._result]
