"""Small operations on written formulas."""

from __future__ import annotations

import difflib
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from fractions import Fraction
from functools import partial, reduce

from flint import ctx

from symslt.formula import Abbreviation, Formula, InputError, Node, Problem, read, to_text, tree
from symslt.formula.functions import FUNCTIONS
from symslt.formula.parts import declaration
from symslt.formula.substitution import instantiated, unfolded
from symslt.formula.tree import Name
from symslt.formula.vocabulary import CONSTANTS, DECLARATIONS, OPERATORS
from symslt.numeric.budget import Budget, Exhausted
from symslt.numeric.enormous import enormous
from symslt.refute import EXACT, TOP, Conjecture, Evaluator, Model, NoAnswer, Undefined, enclose

PRECISION = 400  # bits: enough for a quotient whose two parts vanish to the fourth order at a distance of 1e-20
FALSE = tree.Compare((tree.number(1), tree.number(0)), ("<=",))
Values = Mapping[str, Formula | float] | Sequence[str]  # by name, or as equations such as "eps=0.01"


def listed(items: Sequence[Formula] | Formula) -> tuple[Formula, ...]:
    """One formula may stand for a list of one."""
    return tuple(items) if isinstance(items, Sequence) and not isinstance(items, str) else (items,)


def symbols(*nodes: Node) -> list[str]:
    """The free names that are not built in, in order of first use."""
    heads = {part.function for node in nodes for part in tree.walk(node) if isinstance(part, tree.Call)}
    built_in = {*CONSTANTS, *FUNCTIONS, *(name for name in (*OPERATORS, *DECLARATIONS) if Name(name) in heads)}
    return list(dict.fromkeys(name for node in nodes for name in tree.free_names(node) if name not in built_in))


def known_symbol(name: Formula, known: Sequence[str]) -> str:
    """Raises `InputError` unless it is one of `known`."""
    if (text := to_text(read(name))) not in known:
        hint = "".join(f"; did you mean {near}?" for near in difflib.get_close_matches(text, known, n=1))
        raise InputError(f"there is no symbol {text} here, where the symbols are: {', '.join(known) or 'none'}{hint}")
    return text


def refuse_enormous(*nodes: Node) -> None:
    """A search in floating point could only run out of time on these."""
    if why := enormous(*nodes):
        raise InputError(why)


def read_values(at: Values) -> dict[str, Node]:
    """A value may use the other symbols, and a function is given as in `S(n)=n^3`."""
    if isinstance(at, Mapping):
        at = [f"{name} = {x if isinstance(x, int | float) else to_text(read(x))}" for name, x in at.items()]
    values: dict[str, Node] = {}
    for definition in (Abbreviation.of(read(equation)) for equation in listed(at)):
        name, value = definition.name, definition.value
        refuse_enormous(value)
        if name in values:
            raise InputError(f"{name} is given two values")
        if name in tree.free_names(unfolded(value, values)):
            raise InputError(f"the value of {name} depends on itself")
        if not (symbols(value) or isinstance(value, tree.Lambda) or math.isfinite(approximate(value))):
            raise InputError(f"the value of {name}, {to_text(value)}, is not a number that a float can hold")
        values[name] = value
    return values


def fixed(problem: Problem, values: Mapping[str, Node]) -> Problem:
    """The problem at these values. An integer's value must be one."""
    given = [instantiated(node, values) for node in problem.given]
    given += [tree.call("integer", values[name]) for name in problem.integers if name in values]
    given = [node for node in given if symbols(node) or truth(node) is not True]
    integers = tuple(name for name in problem.integers if name not in values)
    return replace(problem, claim=instantiated(problem.claim, values), given=tuple(given), integers=integers)


def with_cases_decided(node: Node) -> Node:
    """With each conditional or indicator whose condition has no symbols replaced by its value."""
    match node:
        case tree.Conditional(then, test, otherwise) if not symbols(test) and (holds := truth(test)) is not None:
            return with_cases_decided(then if holds else otherwise)
        case tree.Call(Name("indicator"), (test,)) if not symbols(test) and (holds := truth(test)) is not None:
            return tree.number(int(holds))
    return tree.map_children(node, with_cases_decided)


def with_integers_listed(problem: Problem) -> Problem:
    """With `integer(n)` moved from the hypotheses to `integers`."""
    given, integers = [], list(problem.integers)
    for node in problem.given:
        kind, arguments = declaration(node)
        if kind == "integer" and all(isinstance(argument, Name) for argument in arguments):
            integers += map(to_text, arguments)
        else:
            given.append(node)
    return replace(problem, given=tuple(given), integers=tuple(dict.fromkeys(integers)))


def supposing(problem: Problem, hypotheses: Iterable[Node]) -> Problem:
    """The problem with further hypotheses."""
    return replace(problem, given=(*problem.given, *hypotheses))


def compare(left: Node, relation: str, right: Node) -> Node:
    return tree.Compare((left, right), (relation,))


def harder_sides(claim: Node, there: Node) -> Iterator[Node]:
    """For an inequality: that its small side is no smaller than it is there, and its large side no larger."""
    match claim, there:
        case tree.Compare((left, right), ("<" | "<=" | ">" | ">=" as relation,)), tree.Compare(
            (old_left, old_right), _
        ):
            weak = relation[0] + "="
            yield from (compare(a, weak, b) for a, b in ((old_left, left), (right, old_right)) if a != b)


def joined(connective: str, parts: Iterable[Node]) -> Node:
    """At least one formula, with "and" or "or" between them."""
    return reduce(partial(tree.Connective, connective), parts)


def _value(node: Node) -> object:
    with ctx.workprec(PRECISION):
        try:
            found = Evaluator(Conjecture(Problem(node)), Model({}), EXACT, Budget.of(5, 200)).value(node, TOP)
            return found if isinstance(found, bool) else float(enclose(EXACT.number(found)))
        except (NoAnswer, Undefined, Exhausted):
            return None


def approximate(node: Node) -> float:
    """The value of a formula without symbols; nan if it has none."""
    return found if isinstance(found := _value(node), float) else math.nan


def truth(node: Node) -> bool | None:
    """Whether a formula without symbols holds; None if that is not certain."""
    return found if isinstance(found := _value(node), bool) else None


def decimal(x: float, digits: int = 17, side: int = 0) -> Node:
    """To so many significant digits: the nearest, or strictly above `x` (side 1) or below it (side -1)."""
    context, exact = Context(digits, {1: ROUND_CEILING, -1: ROUND_FLOOR}.get(side)), Decimal(repr(x))
    rounded = context.plus(exact)
    if side and abs(rounded - exact) <= abs(exact) / 10 ** (digits + 2):
        rounded = context.next_toward(rounded, side * Decimal("Infinity"))
    size = abs(rounded.normalize())
    number = tree.Number(Fraction(size), format(size, "f" if -8 < size.adjusted() < 16 else "e").replace("+", ""))
    return tree.Negate(number) if rounded < 0 else number


def is_scalar(node: Node) -> bool:
    """Whether it applies only the built-in functions of numbers."""
    applied = (part for part in tree.walk(node) if isinstance(part, tree.Call | tree.Index))
    return all(isinstance(part, tree.Call) and to_text(part.function) in FUNCTIONS for part in applied)
