"""Which primes of a passage are derivatives. Any other is part of a name."""

from __future__ import annotations

import re
from collections.abc import Sequence

from symslt.document.theorems.english.subjects import Mention
from symslt.document.theorems.trees import called, head_of, parts_of
from symslt.formula import Node, tree
from symslt.formula.primes import derivative
from symslt.formula.tree import Call, Name

_OF_CALCULUS = re.compile(r"\b(derivative|differentia|taylor|mean value|by parts|tangent|first order|second order)")
_OF_SHAPE = re.compile(r"\b(convex|concave|smooth|(non)?(in|de)creas|monoton|minimi|maximi|minimum|maximum|slope)")
_FUNCTIONS = {*"fgFGh", "phi", "psi", "ell", "Phi", "Psi", "Lambda"}  # where `q'(x)` is more often another density


def derived(nodes: Sequence[Node], words: str) -> set[str]:
    """The names such as `f'` that stand for derivatives, in a text on the calculus of functions."""
    parts = list(parts_of(nodes))
    applied = [called(part) for part in parts if isinstance(part, Call) and len(part.arguments) == 1]
    bound = {name for part in parts for name in tree.bound_names(part)}
    declared = {one.term for part in parts if isinstance(part, Mention) for one in part.subjects}
    functions = {name.rstrip("'") for name in applied}
    functions |= {
        head_of(one.term) for part in parts if isinstance(part, Mention) and part.domain for one in part.subjects
    }
    functions |= {name for name in _FUNCTIONS if Name(name) in declared and "differentiable" in words}
    found = set()
    for name in {part.name for part in parts if isinstance(part, Name) and part.name.endswith("'")}:
        function = name.rstrip("'")
        is_bare = applied.count(name) != parts.count(Name(name)) or Name(name) in declared
        is_a_name = function in bound or (is_bare and not re.search(r"\bdifferentiable", words))
        is_studied = _OF_CALCULUS.search(words) or (_OF_SHAPE.search(words) and function in _FUNCTIONS)
        if is_studied and not is_a_name and function in functions and Name(function) in parts:
            found.add(name)
    return found


def as_derivative(name: str) -> tree.Lambda:
    function = name.rstrip("'")
    return tree.Lambda(("u'",), derivative(Name(function), Name("u'"), len(name) - len(function)))
