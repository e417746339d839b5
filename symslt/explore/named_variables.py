"""A formula about variables with named laws, as one about numbers alone."""

from __future__ import annotations

from dataclasses import replace

from symslt.formula import InputError, Node, Problem, tree
from symslt.formula.laws import LAWS
from symslt.formula.parts import declaration
from symslt.formula.tree import Binder, Call, ForClause, Name
from symslt.formula.vocabulary import HAS_LAW


def with_laws_inside(problem: Problem) -> Problem:
    """With `P(Z > t for Z ~ Normal(0, 1))` for `P(Z > t)`, and without the hypothesis that gave Z its law.

    Raises `InputError` for a mean of several such variables that are not declared independent.
    """
    laws: dict[str, Node] = {}
    groups, given = [], []
    for node in problem.given:
        match node:
            case Call(Name(head), (Name(name), Call(Name(law)))) if (
                head == HAS_LAW and law in LAWS and name not in laws
            ):
                laws[name] = node.arguments[1]
            case _:
                given.append(node)
    for kind, arguments in map(declaration, tuple(given)):
        if kind in ("independent", "random") and all(isinstance(x, Name) and x.name in laws for x in arguments):
            given.remove(tree.call(kind, *arguments))
            groups += [arguments] if kind == "independent" else []

    def visit(node: Node) -> Node:
        match node:
            case Call(Name("E" | "P" | "Var" as kind), (body,)) if not isinstance(body, tree.Given):
                body = visit(body)
                names = [name for name in tree.free_names(body) if name in laws]
                if names[1:] and not any(all(Name(name) in group for name in names) for group in groups):
                    raise InputError(f"their laws do not settle this; declare independent({', '.join(names)})")
                clauses = tuple(ForClause(name, law=laws[name]) for name in names)
                return Binder(kind, body, clauses) if clauses else node
        return node if laws.keys() & tree.bound_names(node) else tree.map_children(node, visit)

    found = replace(problem, claim=visit(problem.claim), given=tuple(map(visit, given)))
    is_whole = all(laws.keys().isdisjoint(tree.free_names(node)) for node in (found.claim, *found.given))
    return found if is_whole else problem
