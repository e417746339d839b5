"""Special cases of a problem that are easier to search: with formulas for its functions, and its sequences cut short.

What is found in one is only a proposal, which is judged on the problem itself.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations, islice, product
from typing import NamedTuple

from symslt.formula import Abbreviation, Node, Problem, read, to_text, tree
from symslt.formula.arithmetic import minus, times
from symslt.formula.parts import declaration
from symslt.formula.substitution import replaced
from symslt.formula.tree import Binder, Call, Lambda, Name
from symslt.formula.vocabulary import DERIVATIVE
from symslt.refute.confirm.conjecture import NAMED, OUTCOME, Conjecture
from symslt.refute.confirm.interpolation import flattened, real_variables
from symslt.refute.confirm.witness import Witness
from symslt.refute.search.sorts import InferredSort

_HORIZON = (
    3  # the last index of a sequence that is cut short; one less if it is random, as each term doubles the outcomes
)
_MAX_VARIANTS = 10
_MULTIPLE = "_multiple"  # after the name of a function, that of its factor

# Functions of x, each with its derivative. The search chooses a multiple of one.
_SHAPES = [
    (read(function), read(slope))
    for function, slope in [
        ("x^2/2", "x"),
        ("x", "1"),
        # This is smooth and has a minimum, but is not convex.
        ("x^2/2 if x < 1 else 1 - (x - 2)^2/2 if x < 2 else 1", "x if x < 1 else 2 - x if x < 2 else 0"),
        ("1", "0"),
        ("abs(x)", "1 if x > 0 else -1"),
        ("exp(-x)", "-exp(-x)"),
        ("x^2/2 + x + 1", "x + 1"),
        ("max(0, 1 - x)", "-1 if x < 1 else 0"),
        ("x^3", "3*x^2"),
        ("exp(-x^2)", "-2*x*exp(-x^2)"),
    ]
]
_SETS = [read("0 <= x <= 1"), read("x >= 0")]  # the members of some convex sets


class SpecialCase(NamedTuple):
    problem: Problem
    formulas: Mapping[str, Node]  # of its functions and sets
    horizon: int | None  # where its sequences are cut short

    def witnesses(self, conjecture: Conjecture, found: Witness) -> Iterator[Witness]:
        """Proposals for the problem itself. A sequence that was cut short keeps its last term, or goes on with 0."""
        multiples: dict[Node, Node] = {Name(key): read(raw) for key, raw in found.items() if key.endswith(_MULTIPLE)}
        witness = {name: to_text(_filled(formula, multiples)) for name, formula in self.formulas.items()}
        later = {
            f"{name}[{one.start + k}]" for name, one in conjecture.recurrences.items() for k in range(1, 2 * _HORIZON)
        }
        whole = witness | {key: raw for key, raw in found.items() if not key.endswith(_MULTIPLE) and key not in later}
        names = [name for name, source in conjecture.source.items() if source == OUTCOME and self.horizon]
        for ended in (some for count in range(3) for some in combinations(names, count)):
            yield whole | {f"{name}[{(self.horizon or 0) + 1}]": "0" for name in ended}


def _filled(node: Node, multiples: Mapping[Node, Node]) -> Node:
    match node:
        case Lambda(_, body):
            return replace(node, body=_filled(body, multiples))
        case tree.Arithmetic("*", Name() as multiple, shape):
            return times(multiples.get(multiple, tree.number(1)), shape)
    return node


def _on_the_reals(conjecture: Conjecture) -> list[str]:
    """The names in a derivative, an integral or a condition on all reals, for which a table may not do."""
    found = []
    for part in (part for node in conjecture.formulas for part in tree.walk(node)):
        match part:
            case Call(Name(name), (f, *_)) if name in (DERIVATIVE, "has_derivative"):
                found += conjecture.reach(f)
            case Binder("integral") | Binder("E" | "P" | "Var") | Call(Name("E" | "P" | "Var")):
                if conjecture.is_integral(part) or NAMED in conjecture.sources(part):
                    found += conjecture.reach(part)
            case Binder("all" | "any") if conjecture.computes(part):
                found += conjecture.reach(part)
    return found


def _arguments(sort: InferredSort) -> list[bool] | None:
    """For a function to the numbers, whether each argument is an index."""
    if sort.known.kind != "function":
        return [] if sort.known.kind in ("number", "point") else None
    argument, result = sort.known.parts
    rest = _arguments(result) if argument.known.kind in ("number", "point") else None
    return None if rest is None else [sort.known.indexed, *rest]


def _formula(name: str, shape: Node, indices: list[bool]) -> Lambda:
    """A function of two numbers depends on their difference."""
    letters = iter("xyzuvw")
    parameters = tuple(f"i{k}" if is_index else next(letters, f"x{k}") for k, is_index in enumerate(indices))
    argument = minus(Name("x"), Name("y")) if "y" in parameters else Name("x")
    return Lambda(parameters, tree.Arithmetic("*", Name(name + _MULTIPLE), replaced(shape, {Name("x"): argument})))


def _within(node: Node, sets: Sequence[str], test: Node) -> Node:
    """The formula with each of the sets as the numbers that pass the test."""

    def passes(x: Node) -> Node:
        return replaced(test, {Name("x"): x})

    match node := tree.map_children(node, lambda child: _within(child, sets, test)):
        case tree.ForClause(variable, Name(name), None, condition) if name in sets:
            own = passes(Name(variable))
            return tree.ForClause(
                variable, Name("Reals"), None, tree.Connective("and", own, condition) if condition else own
            )
        case tree.Compare((x, Name(name)), ("in" | "not in" as relation,)) if name in sets:
            return passes(x) if relation == "in" else tree.Not(passes(x))
    return node


def with_intervals(conjecture: Conjecture, sorts: Mapping[str, InferredSort]) -> list[SpecialCase]:
    """The cases in which the sets that a condition on all reals speaks of, such as a convex one, are an interval."""
    reached = {name for node in conjecture.costly for name in conjecture.reach(node)}
    sets = [
        name
        for name, sort in sorts.items()
        if name in reached and sort.kind == "set" and sort.parts[0].known.kind == "number"
    ]
    problem, found = conjecture.problem, []
    for test in _SETS if sets else ():
        change = partial(_within, sets=sets, test=test)
        definitions = tuple(replace(one, value=change(one.value)) for one in problem.definitions)
        inner = Conjecture(
            Problem(change(problem.claim), tuple(map(change, problem.given)), problem.integers, definitions)
        )
        formulas = dict.fromkeys(sets, Binder("{}", Name("x"), (tree.ForClause("x", Name("Reals"), None, test),)))
        found += [one._replace(formulas={**formulas, **one.formulas}) for one in variants(inner, sorts)[:2]]
    return found


def _slopes(conjecture: Conjecture) -> dict[str, str]:
    """Each g of `has_derivative(f, x, g(x))`, with its f."""
    found = {}
    for part in (part for node in conjecture.given for part in tree.walk(node)):
        match part:
            case Call(Name("has_derivative"), (Name(f), x, Call(Name(g), (y,)))) if x == y and f != g:
                found[g] = f
    return found


def _cut_short(horizon: int, node: Node) -> Node:
    """A hypothesis with its endless ranges ended, and a name that ranges over one kept away from the end."""
    match node:
        case tree.Compare((Name(), tree.Range(low, Name("oo"))), ("in",)):
            return replace(node, operands=(node.operands[0], tree.Range(low, tree.number(_HORIZON - 1))))
        case Binder("all" | "()") | tree.Connective("and") | tree.ForClause():
            return tree.map_children(node, partial(_cut_short, horizon))
        case tree.Range(low, Name("oo")):
            return tree.Range(low, tree.number(horizon))
    return tree.map_children(node, partial(_cut_short, horizon)) if declaration(node)[0] else node


def _goes_on(node: Node) -> bool:
    """Whether it is a filtration, or a condition on neighbouring terms, with no end."""
    parts = list(tree.walk(node))
    is_endless = any(isinstance(p, tree.ForClause) and getattr(p.domain, "high", None) == Name("oo") for p in parts)
    is_shifted = any(isinstance(p, tree.Index) and isinstance(p.index, tree.Arithmetic) for p in parts)
    return is_endless and (is_shifted or Name("filtration") in parts)


def variants(conjecture: Conjecture, sorts: Mapping[str, InferredSort]) -> list[SpecialCase]:
    """In the order in which to try them. The problem itself is one, unless it has no finite model to offer."""
    problem, horizon = conjecture.problem, None
    if any(map(_goes_on, conjecture.given)):
        horizon = _HORIZON - bool(conjecture.source)
        problem = replace(problem, given=tuple(_cut_short(horizon, node) for node in problem.given))
    slopes, wanted = _slopes(conjecture), _on_the_reals(conjecture)
    kinds = {name: _arguments(sort) for name, sort in sorts.items() if name in wanted or name in slopes}
    arguments = {name: kind for name, kind in kinds.items() if kind and not all(kind) and name not in conjecture.source}
    slopes = {g: f for g, f in slopes.items() if {f, g} <= arguments.keys() and f not in slopes}
    names = [name for name in arguments if name not in slopes][:3]
    found = []
    choices = sorted(product(range(len(_SHAPES)), repeat=len(names)), key=lambda ks: (max(ks, default=0), sum(ks)))
    for choice in islice(choices, _MAX_VARIANTS if names else 0):
        shapes = {name: _SHAPES[k] for name, k in zip(names, choice, strict=True)}
        formulas = {name: _formula(name, shape, arguments[name]) for name, (shape, _) in shapes.items()}
        formulas |= {g: _formula(f, shapes[f][1], arguments[g]) for g, f in slopes.items() if f in shapes}
        definitions = (*(Abbreviation(name, value) for name, value in formulas.items()), *problem.definitions)
        found.append(SpecialCase(replace(problem, definitions=definitions), formulas, horizon))
    is_smooth = names and any(
        name in conjecture.free(node) for node in conjecture.formulas for name in (DERIVATIVE, "has_derivative")
    )
    plain = [] if is_smooth else [SpecialCase(problem, {}, horizon)]
    is_shaped = any(
        len(real_variables(flattened(part))) > 1
        for node in conjecture.costly
        for part in tree.walk(node)
        if isinstance(part, Binder)
    )
    return [*found, *plain] if is_shaped else [*plain, *found]
