"""Integrals, derivatives, laws and conditions as LaTeX."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from symslt.formula import tree
from symslt.formula.laws import LAWS
from symslt.formula.parts import derivatives
from symslt.formula.substitution import substituted
from symslt.formula.text import Level
from symslt.formula.tree import Binder, ForClause, Index, Lambda, Name, Node
from symslt.formula.typeset_boxes import Box, Break, Size, listed, row
from symslt.formula.typeset_conventions import below_infinity, dotted, has_script
from symslt.formula.vocabulary import DERIVATIVE, GRADIENT, HAS_LAW

_D = r"\mathrm{d}"
_OF_A_FUNCTION = {"with_density": "Density", "with_mass": "Mass"}


class Setter(Protocol):
    """What is needed of `typeset.Printer`, which sets the parts."""

    def box(self, node: Node, needs: Level = ..., followed: bool = ...) -> Box: ...
    def fence(self, inside: Box, left: str = ..., right: str = ...) -> Box: ...
    def script(self, node: Node) -> Box: ...
    def tall(self, box: Box, size: Size) -> Box: ...
    def under(self, clauses: Sequence[ForClause]) -> Box: ...


def integral(setter: Setter, node: Binder, followed: bool) -> Box:
    """An integral or, for `integrable`, the statement that the one of the absolute value is finite."""
    if node.kind == "integrable":
        return below_infinity(integral(setter, Binder("integral", tree.call("abs", node.body), node.clauses), False))
    signs = " ".join(rf"\int{_limits(setter, clause)}" for clause in node.clauses)
    ends = "".join(rf" \,{_D}{_variable(setter, clause.variable)}" for clause in reversed(node.clauses))
    body = setter.box(node.body, Level.PRODUCT).deeper(1)
    box = setter.tall(row(signs, " ", body, ends, level=Level.POWER), Size.FRACTION)
    return setter.fence(box) if followed else box


def _limits(setter: Setter, clause: ForClause) -> str:
    match clause:
        case ForClause(_, tree.Interval(low, high)):
            return f"_{{{setter.script(low)}}}^{{{setter.script(high)}}}"
        case ForClause(_, Node() as members, _, None):
            return f"_{{{setter.script(members)}}}"
    return f"_{{{setter.under([clause])}}}"


def _variable(setter: Setter, name: str) -> Box:
    return setter.box(Name(name), Level.ATOM)


def known(setter: Setter, node: Node) -> Box:
    """What stands after a conditioning bar."""
    match node:
        case tree.Jointly(members):
            return listed(known(setter, member) for member in members)
        case Binder("()", Index(Name(), Name(i)) as term, (ForClause(j, tree.Range() as span, None, None),)) if i == j:
            return listed(setter.box(replace(term, index=k)) if k else row(r"\dots") for k in dotted(span))
    return setter.box(node)


def named(setter: Setter, name: str, arguments: tuple[Node, ...], followed: bool) -> Box | None:
    """A call of one of the built-in names of these subjects; None for any other."""
    match name, arguments:
        case _, [variable, law] if name == HAS_LAW:
            sides = setter.box(variable, Level.RANGE), setter.box(law, Level.RANGE)
            return row(sides[0], Break(1), r" \sim ", sides[1], level=Level.COMPARISON)
        case "ChiSquared", [degrees]:
            return row(f"{LAWS[name].latex}_{{{setter.script(degrees)}}}", level=Level.POWER)
        case _ if name in LAWS:
            return row(LAWS[name].latex, setter.fence(listed(map(setter.box, arguments))))
        case "with_density" | "with_mass", [function]:
            return row(rf"\operatorname{{{_OF_A_FUNCTION[name]}}}", setter.fence(setter.box(function)))
        case "conditional_law", [law, variable, value]:
            given = row(r"\,\cdot \mid ", setter.box(variable, Level.RANGE), " = ", setter.box(value, Level.RANGE))
            return row(setter.box(law, Level.ATOM), setter.fence(given))
        case "absolutely_continuous", [first, second]:
            sides = setter.box(first, Level.RANGE), setter.box(second, Level.RANGE)
            return row(sides[0], r" \ll ", sides[1], level=Level.COMPARISON)
        case "density_ratio", [top, bottom, point]:
            halves = (f"{{{_D}{setter.box(law, Level.ATOM)}}}" for law in (top, bottom))
            ratio = setter.tall(row(r"\frac", *halves), Size.FRACTION)
            return row(ratio, setter.fence(setter.box(point)), level=Level.POWER)
        case "measurable", [value, condition]:
            generated = row(r" \in \sigma", setter.fence(known(setter, condition)))
            return row(setter.box(value, Level.RANGE), generated, level=Level.COMPARISON)
        case "has_derivative" | "has_gradient", _:
            f, x, slope = (setter.box(argument, Level.SUM) for argument in arguments)
            verb = rf" \text{{ {name.replace('_', ' ')} }} "
            return row(f, Break(1), verb, slope, Break(1), r" \text{ at } ", x, level=Level.COMPARISON)
        case _, [function, point] if name in (DERIVATIVE, GRADIENT):
            return _slope(setter, name, function, point, followed)
    return None


def _slope(setter: Setter, name: str, function: Node, point: Node, followed: bool) -> Box:
    """A named function takes primes or a nabla. A formula takes `d/dx`, and a bar if the point is not that `x`."""
    function, order = derivatives(function) if name == DERIVATIVE else (function, 0)
    if not isinstance(function, Lambda) or function.parameters[1:]:
        head = setter.box(function, Level.ATOM)
        if name == GRADIENT:
            return row(r"\nabla ", head, setter.fence(setter.box(point)), level=Level.POWER)
        head = setter.fence(head) if has_script(str(head), "^") else head
        return row(head, "'" * (order + 1), setter.fence(setter.box(point)))
    (letter,), body = function.parameters, function.body
    if isinstance(point, Name) and point.name not in tree.free_names(function):
        letter, body = point.name, substituted(body, {letter: point})
    x, power = _variable(setter, letter), f"^{{{order + 1}}}" if order else ""
    sign = rf"\nabla_{{{x}}}" if name == GRADIENT else rf"\frac{{{_D}{power}}}{{{_D}{x}{power}}}"
    box = row(sign, " ", setter.box(body, Level.POWER), level=Level.PRODUCT)
    if point != Name(letter):
        box = row(box, rf" \Big|_{{{x} = {setter.script(point)}}}", level=Level.PRODUCT)
    box = setter.tall(box, Size.LIMITS if name == GRADIENT else Size.FRACTION)
    return setter.fence(box) if followed else box
