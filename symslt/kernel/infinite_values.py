"""A divergence may be infinite for its reader, but a hypothesis that mentions it says that it is finite.

From `KL(nu, mu) >= 1` it would follow that `TV(nu, mu) < 1`, which is false of two laws that live on disjoint sets.
"""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from itertools import pairwise

from symslt.formula import FormulaError, Node, to_text, tree
from symslt.formula.tree import Arithmetic, Call, Compare, Name

_OF_LAWS, _OF_MASSES = ("KL", "chi_square"), ("KL_finite", "chi_square_finite")


def refuse_unsaid_finiteness(defined: Container[str], given: Sequence[Node], others: Sequence[Node]) -> None:
    """Raises `FormulaError` if a hypothesis has a divergence that nothing bounds, and that the `others` do not have."""
    comparisons = [node for hypothesis in given for node in tree.walk(hypothesis) if isinstance(node, Compare)]
    for node in (node for hypothesis in given for node in tree.walk(hypothesis)):
        match node:
            case Call(Name(name), (Name(), Name(reference), *_)) if name in _OF_LAWS + _OF_MASSES and name in defined:
                is_bounded = any(_rises_with(side, node) for one in comparisons for side in _bounded_sides(one))
                has_full_support = name in _OF_MASSES and any(_says_positive(one, reference) for one in comparisons)
                if not (is_bounded or has_full_support or any(node in tree.walk(other) for other in others)):
                    problem = f"this would also say that {to_text(node)} is finite"
                    raise FormulaError(f"{problem}; if it is, give `{to_text(node)} in Reals` too", node.span)


def _bounded_sides(comparison: Compare) -> Iterator[Node]:
    for relation, (left, right) in zip(comparison.relations, pairwise(comparison.operands), strict=True):
        if relation in ("<", "<=", "==", "in"):
            yield left
        if relation in (">", ">=", "=="):
            yield right


def _rises_with(term: Node, part: Node) -> bool:
    match term:
        case Arithmetic("+" | "*", left, right):
            return _rises_with(left, part) or _rises_with(right, part)
        case Arithmetic("-" | "/", inner, _) | Call(Name("sqrt" | "log" | "exp"), (inner,)):
            return _rises_with(inner, part)
    return term == part


def _says_positive(comparison: Compare, function: str) -> bool:
    for relation, (left, right) in zip(comparison.relations, pairwise(comparison.operands), strict=True):
        larger = {"<": right, ">": left}.get(relation)
        if isinstance(larger, Call) and larger.function == Name(function):
            return True
    return False
