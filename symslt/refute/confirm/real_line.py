"""The real line is one of the spaces that a statement about vectors speaks of, and on it a gradient is a derivative."""

from __future__ import annotations

from dataclasses import replace

from symslt.formula import Node, Problem, tree
from symslt.formula.tree import Call, Name
from symslt.formula.vocabulary import DERIVATIVE, GRADIENT

_RENAMED = {"norm": "abs", GRADIENT: DERIVATIVE, "has_gradient": "has_derivative"}


def on_the_line(problem: Problem) -> Problem:
    """The problem with numbers for all its vectors. A counterexample to it is one to the problem."""

    def visit(node: Node) -> Node:
        match node := tree.map_children(node, visit):
            case Call(Name("inner"), (u, v)):
                return tree.Arithmetic("*", u, v)
            case Call(Name("vector")):
                return Name("True")
            case Call(Name(name), arguments) if name in _RENAMED:
                return tree.call(_RENAMED[name], *arguments)
            case tree.Arithmetic("^", Call(Name("abs"), (x,)), tree.Number(2) as two):  # this has no cases
                return tree.Arithmetic("^", x, two)
        return node

    definitions = tuple(replace(one, value=visit(one.value)) for one in problem.definitions)
    return Problem(visit(problem.claim), tuple(map(visit, problem.given)), problem.integers, definitions)
