"""`u \\cdot v` between two vectors, which is their inner product."""

from __future__ import annotations

import re
from collections.abc import Sequence

from symslt.formula import tree
from symslt.formula.latex import terms
from symslt.formula.latex.items import Items
from symslt.formula.latex.readings import Usage, stem
from symslt.formula.tree import Arithmetic, Call, Name, Node
from symslt.formula.vocabulary import GRADIENT

_MARKED = re.compile(r"(?!one_)[a-z]+(_\w+)?_(bf|vec)(?![a-z])")  # a bold capital is a matrix


def with_inner_product(factors: Sequence[terms.Factor], items: Items, usage: Usage) -> list[terms.Factor]:
    """The factors of a product among `items`. If just two are vectors, with a dot between, they are made one."""
    vectors = [k for k, factor in enumerate(factors) if factor.sign != "/" and _is_vector(factor.value, usage)]
    if len(vectors) != 2:
        return list(factors)
    first, second = vectors
    if not any(items[factor.start].shape == "cdot" for factor in factors[first + 1 : second + 1]):
        return list(factors)
    inner = factors[first]._replace(value=tree.call("inner", factors[first].value, factors[second].value))
    return [inner if k == first else factor for k, factor in enumerate(factors) if k != second]


def _is_vector(node: Node, usage: Usage) -> bool:
    match node:
        case Arithmetic("+" | "-" | "*", left, right):
            return _is_vector(left, usage) or _is_vector(right, usage)
        case Arithmetic("/", inner, _) | tree.Negate(inner):
            return _is_vector(inner, usage)
        case Call(function):
            return function == Name(GRADIENT)
    return stem(node) in usage.vectors or bool(_MARKED.match(stem(node)))
