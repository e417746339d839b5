"""In a lone claim, `f'(x)` is a derivative or the value of another function. The rest of the claim says which."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import replace

from symslt.formula import tree
from symslt.formula.errors import FormulaError
from symslt.formula.problem import Problem
from symslt.formula.tree import Binder, Call, Compare, ForClause, Lambda, Name, Node
from symslt.formula.vocabulary import DERIVATIVE, GRADIENT, USUAL_FUNCTIONS

MAX_ORDER = 9
QUESTION = "is the prime a derivative, or part of a name? Write derivative(f, x) or \\frac{d}{dx}, or rename it"

_OF_CALCULUS = {DERIVATIVE, GRADIENT, "convex", "concave", "strongly_convex", "smooth", "differentiable"}


def derivative(function: Node, point: Node, order: int = 1) -> Node:
    """The derivative of that order, as nested first ones."""
    taken = tree.free_names(function)
    x = next(name for name in ("t", "s", *(f"t{k}" for k in range(len(taken) + 1))) if name not in taken)
    for _ in range(order - 1):
        function = Lambda((x,), tree.call(DERIVATIVE, function, Name(x)))
    return tree.call(DERIVATIVE, function, point)


def with_evident_derivatives(problem: Problem) -> Problem:
    """A prime is a derivative if a hypothesis defines f and none has f', or if the problem is about calculus.

    Raises `FormulaError` if f is given by a formula at one point only.
    """
    if not (primed := _primed(problem)):
        return problem
    nodes = [node for formula in problem.given for node in tree.walk(formula)]
    mentioned = {name for formula in problem.given for name in tree.free_names(formula)}
    equated = {_head(node.operands[0]) for node in nodes if isinstance(node, Compare) and node.relations == ("==",)}
    everywhere = set(map(_defined_for_all, nodes))
    nodes += tree.walk(problem.claim)
    has_integral = any(isinstance(node, ForClause) and isinstance(node.domain, tree.Interval) for node in nodes)
    studied = {node.arguments[0] for node in nodes if isinstance(node, Call) and _head(node) in _OF_CALCULUS}
    chosen = set()
    for name in primed:
        f = name.rstrip("'")
        is_studied = Name(f) in studied or (has_integral and f in {*USUAL_FUNCTIONS, *"FGuv"})
        if (is_studied and not _is_given_as_derivative(name, nodes)) or (f in everywhere and name not in mentioned):
            chosen.add(name)
        elif f in equated and name not in mentioned:
            raise FormulaError(f"{name} needs {f} near its point; define {f} as in all({f}(x) == ... for x)")
    return _with_derivatives(problem, chosen)


def with_possible_derivatives(problem: Problem) -> Problem | None:
    """The other reading of a problem with a function called `f'` beside `f`, if it has one."""
    nodes = [node for formula in (problem.claim, *problem.given) for node in tree.walk(formula)]
    names = {name for name in _primed(problem) if name.rstrip("'") in USUAL_FUNCTIONS}
    names = {name for name in names if not _is_given_as_derivative(name, nodes)}
    return _with_derivatives(problem, names) if names else None


def _head(node: Node) -> str:
    return node.function.name if isinstance(node, Call) and isinstance(node.function, Name) else ""


def _defined_for_all(node: Node) -> str:
    match node:
        case Binder("all", Compare((head, _), ("==",))):
            return _head(head)
    return ""


def _is_given_as_derivative(name: str, nodes: Collection[Node]) -> bool:
    """As by `has_derivative(f, x, f'(x))`, which leaves it a name."""
    slopes = (node.arguments[-1] for node in nodes if isinstance(node, Call) and _head(node) == "has_derivative")
    return name in map(_head, slopes)


def _primed(problem: Problem) -> set[str]:
    """The free names such as `f'` that only ever have one argument, where `f` is a function too."""
    formulas = (problem.claim, *problem.given)
    free = {name for formula in formulas for name in tree.free_names(formula)}
    primed = {name for name in free if name.endswith("'")}
    nodes = [node for formula in formulas for node in tree.walk(formula)] if primed else []
    bound = {name for node in nodes for name in tree.bound_names(node)}
    heads = [_head(node) for node in nodes if isinstance(node, Call) and len(node.arguments) == 1]
    functions = {*heads, *(name for name in free if name in USUAL_FUNCTIONS)}
    functions |= {f for f in USUAL_FUNCTIONS if {f"{f}'", f"{f}''"} <= primed}
    return {
        name
        for name in primed - bound
        if heads.count(name) == nodes.count(Name(name)) and name.rstrip("'") in functions - bound
    }


def _formulas(problem: Problem) -> Iterator[tuple[str, Lambda]]:
    """Each function that a hypothesis gives by one formula on the whole line, with that formula."""
    for part in (part for formula in problem.given for part in tree.conjuncts(formula)):
        match part:
            case Binder("all", Compare((Call(Name(f), (Name(x),)), body), ("==",)), (clause,)):
                is_closed = not any(name == f or name.endswith("'") for name in tree.free_names(body))
                if is_closed and clause in (ForClause(x), ForClause(x, Name("Reals"))):
                    yield f, Lambda((x,), body)


def _with_derivatives(problem: Problem, names: Collection[str]) -> Problem:
    formulas = dict(_formulas(problem))

    def rewritten(node: Node, bound: frozenset[str] = frozenset()) -> Node:
        inner = bound.union(tree.bound_names(node))
        node = tree.map_children(node, lambda child: rewritten(child, inner))
        if not (isinstance(node, Call) and (name := _head(node)) in names):
            return node
        f = name.rstrip("'")
        is_explicit = f in formulas and bound.isdisjoint(tree.free_names(formulas[f]))
        slope = derivative(formulas[f] if is_explicit else Name(f), node.arguments[0], len(name) - len(f))
        return replace(slope, span=node.span)

    return replace(problem, claim=rewritten(problem.claim), given=tuple(map(rewritten, problem.given)))
