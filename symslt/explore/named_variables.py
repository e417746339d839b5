"""A formula about variables with named laws, as one about numbers alone."""

from __future__ import annotations

from dataclasses import replace

from symslt.formula import InputError, Node, Problem, tree
from symslt.formula.arithmetic import TWO
from symslt.formula.laws import LAWS
from symslt.formula.parts import declaration
from symslt.formula.tree import Arithmetic, Binder, Call, Connective, ForClause, Name
from symslt.formula.vocabulary import HAS_LAW

_EVENTS = tree.Compare | Connective | tree.Not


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
            case Call(Name("E" | "P" | "Var" as kind), (tree.Given(body, event),)) if isinstance(event, _EVENTS):
                return visit(_given_an_event(kind, body, event))
            case Call(Name("E" | "P" | "Var" as kind), (body,)) if not isinstance(body, tree.Given):
                body = visit(body)
                names = [name for name in tree.free_names(body) if name in laws]
                if names[1:] and not any(all(Name(name) in group for name in names) for group in groups):
                    raise InputError(f"their laws do not settle this; declare independent({', '.join(names)})")
                clauses = tuple(ForClause(name, law=laws[name]) for name in names)
                return Binder(kind, body, clauses) if clauses else node
        return node if laws.keys() & tree.bound_names(node) else tree.map_children(node, visit)

    counts = (law.arguments[0] for law in laws.values() if isinstance(law, Call) and law.function == Name("Binomial"))
    integers = tuple(dict.fromkeys([*problem.integers, *(n.name for n in counts if isinstance(n, Name))]))
    found = replace(problem, claim=visit(problem.claim), given=tuple(map(visit, given)), integers=integers)
    is_whole = all(laws.keys().isdisjoint(tree.free_names(node)) for node in (found.claim, *found.given))
    return found if laws and is_whole else problem


def _given_an_event(kind: str, body: Node, event: Node) -> Node:
    """A conditional mean, probability or variance, in terms of plain ones."""
    if kind == "Var":
        square, mean = (_given_an_event("E", x, event) for x in (Arithmetic("^", body, TWO), body))
        return Arithmetic("-", square, Arithmetic("^", mean, TWO))
    joint = Connective("and", body, event) if kind == "P" else Arithmetic("*", body, tree.call("indicator", event))
    return Arithmetic("/", tree.call(kind, joint), tree.call("P", event))
