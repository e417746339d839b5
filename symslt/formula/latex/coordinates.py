"""`\\|x\\|_1` and `\\|x\\|_\\infty` need coordinates, so beside them every vector is a sequence of d numbers."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from symslt.formula import tree
from symslt.formula.errors import FormulaError
from symslt.formula.parts import declaration, root
from symslt.formula.tree import Arithmetic, Call, Compare, Index, Name, Node
from symslt.formula.vocabulary import RANDOM, USUAL_FUNCTIONS

# By the subscript of a norm, the name that it has until its dimension is known.
NORMS = {"1": "‖1", r"\infty": "‖∞"}

# The library's definitions for those, and for what a Hilbert space has too.
DEFINITIONS = {"‖1": "norm1", "‖∞": "norm_inf", "norm": "norm2", "inner": "dot"}


def in_coordinates(formulas: Sequence[Node]) -> list[Node]:
    """A claim and its hypotheses, with the dimension in each norm and inner product. It is at least 1."""
    nodes = [node for formula in formulas for node in tree.walk(formula)]
    if not any(Name(name) in nodes for name in NORMS.values()):
        return list(formulas)
    dimension = _dimension(formulas, nodes)
    calls = [node for node in nodes if isinstance(node, Call) and root(node.function) in DEFINITIONS]
    if not all(root(part) for call in calls for one in call.arguments for part in _vectors(one)):
        raise FormulaError("beside this norm, a vector must be a combination of symbols, such as x - 2y")
    vectors = {
        part.name for call in calls for one in call.arguments for part in _vectors(one) if isinstance(part, Name)
    }
    has_coordinates = Compare((dimension, tree.Range(tree.number(1), Name("oo"))), ("in",))

    def rewritten(node: Node) -> Node:
        if _space(node) or (declaration(node)[0] == "vector" and vectors >= set(map(root, declaration(node)[1]))):
            return has_coordinates
        match node := tree.map_children(node, rewritten):
            case Call(Name(name), arguments) if name in DEFINITIONS:
                return replace(node, function=Name(DEFINITIONS[name]), arguments=(*arguments, dimension))
            case Name(name) if name not in vectors and (entry := re.fullmatch(r"(\w+?)_([0-9]+|[i-n]|)", name)):
                if entry[1] in vectors:
                    index = tree.number(int(entry[2])) if entry[2].isdigit() else Name(entry[2])
                    return Index(Name(entry[1]), index, span=node.span) if entry[2] else Name(entry[1])
        return node

    _refuse_other_norms(vectors, nodes)
    found = list(map(rewritten, formulas))
    is_said = any(has_coordinates in tree.conjuncts(formula) for formula in found[1:])
    return found if is_said else [*found, has_coordinates]


def _refuse_other_norms(vectors: set[str], nodes: Sequence[Node]) -> None:
    """A function, a random variable and a matrix have norms that are written in the same way."""
    in_space = {root(node.operands[0]) for node in nodes if isinstance(node, Compare) and _space(node)}
    random = {root(name) for kind, names in map(declaration, nodes) if kind in RANDOM for name in names}
    called = {root(node.function) for node in nodes if isinstance(node, Call)}
    for name in sorted(vectors - in_space):
        if name[0].isupper() or name in {*random, *called, *USUAL_FUNCTIONS, "h"}:
            raise FormulaError(rf"this norm is read only of a vector; if {name} is one, give {name} \in \mathbb{{R}}^d")


def _space(node: Node) -> Node | None:
    """The d of `x in Reals^d`."""
    match node:
        case Compare((_, Arithmetic("^", Name("Reals"), dimension)), ("in",)):
            return dimension
    return None


def _vectors(node: Node) -> list[Node]:
    """The terms of a linear combination, in whose products the number comes first."""
    match node:
        case Arithmetic("+" | "-", left, right):
            return [*_vectors(left), *_vectors(right)]
        case Arithmetic("*", _, inner) | Arithmetic("/", inner, _) | tree.Negate(inner):
            return _vectors(inner)
    return [node]


def _dimension(formulas: Sequence[Node], nodes: Sequence[Node]) -> Node:
    """That which a hypothesis gives, or else whichever of d and n the problem has."""
    found = set(filter(None, map(_space, nodes)))
    found |= {
        one.arguments[-1] for one in nodes if isinstance(one, Call) and root(one.function) in DEFINITIONS.values()
    }
    found = found or {Name(name) for formula in formulas for name in tree.free_names(formula) if name in ("d", "n")}
    if len(found) > 1:
        raise FormulaError(r"give all the vectors one dimension, as in x, y \in \mathbb{R}^d")
    return next(iter(found), Name("d"))
