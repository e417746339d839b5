"""A divergence may be infinite for its reader, but a hypothesis that mentions it says that it is finite.

From `KL(nu, mu) >= 1` it would follow that `TV(nu, mu) < 1`, which is false of two laws that live on disjoint sets.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from symslt.formula import Abbreviation, FormulaError, Node, to_text, tree
from symslt.formula.parts import root, split_conjuncts
from symslt.formula.substitution import substituted
from symslt.formula.tree import Arithmetic, Binder, Call, Compare, ForClause, Name, Number, Range
from symslt.formula.unfolding import unfolded
from symslt.kernel.scope import Scope

_DIVERGENCES = frozenset({"KL", "chi_square", "KL_finite", "chi_square_finite", "kl"})
_ZERO, _ONE = tree.number(0), tree.number(1)
Part = tuple[tuple[ForClause, ...], Node]  # something that a hypothesis asserts, with the clauses of the `all` round it


def refuse_unsaid_finiteness(scope: Scope, given: Sequence[Node], definitions: Sequence[Abbreviation]) -> None:
    """Raises `FormulaError` if a hypothesis has a divergence that the hypotheses do not plainly make finite."""
    if not (names := _DIVERGENCES & scope.schemas.keys()):
        return

    def divergences(node: Node) -> list[Call]:
        return [part for part in tree.walk(node) if isinstance(part, Call) and root(part.function) in names]

    others = {name: schema for name, schema in scope.schemas.items() if name not in names}
    values: dict[str, Node] = {}

    def written_out(node: Node) -> Node:
        return unfolded(substituted(node, values), others, scope.names, guarded=False)

    for definition in definitions:
        if definition.name not in scope.schemas and divergences(value := written_out(definition.value)):
            values[definition.name] = value
    parts = {hypothesis: list(_parts(written_out(hypothesis))) for hypothesis in given}
    stated = [part for own in parts.values() for part in own]
    bounded = [(over, small) for over, p in stated for small, large in _sides(p) if not divergences(large)]
    for hypothesis, own in parts.items():
        for over, p in own:
            for call in divergences(p):
                is_bounded = any(clauses in ((), over) and _rises_with(side, call, stated) for clauses, side in bounded)
                if not is_bounded and not _has_full_support(call, stated):
                    problem = f"this would also say that {to_text(call)} is finite"
                    raise FormulaError(f"{problem}; if it is, give `{to_text(call)} in Reals` too", hypothesis.span)


def _parts(hypothesis: Node, over: tuple[ForClause, ...] = ()) -> Iterator[Part]:
    """What stands under `not`, `or` or `=>` is not asserted, so those are left whole."""
    for part in split_conjuncts(hypothesis):
        match part:
            case Binder("all", body, clauses):
                yield from _parts(body, (*over, *clauses))
            case Compare((large, small), (">" | ">=" as relation,)):
                yield over, Compare((small, large), (relation.replace(">", "<"),))
            case _:
                yield over, part


def _sides(part: Node) -> Iterator[tuple[Node, Node]]:
    """Each side that is bounded above, with what bounds it."""
    match part:
        case Compare((left, right), ("<" | "<=" | "in",)):
            yield left, right
        case Compare((left, right), ("==",)):
            yield from ((left, right), (right, left))


def _rises_with(term: Node, part: Node, stated: Sequence[Part]) -> bool:
    """Whether its shape shows that the term would be infinite if the part were."""
    match term:
        case Arithmetic("+", left, right):
            return _rises_with(left, part, stated) or _rises_with(right, part, stated)
        case Arithmetic("*" | "/", inner, factor) if _rises_with(inner, part, stated):
            return _is_positive(factor, stated)
        case Arithmetic("*", factor, inner):
            return _is_positive(factor, stated) and _rises_with(inner, part, stated)
        case Arithmetic("-", inner, _) | Call(Name("sqrt" | "log" | "exp"), (inner,)):
            return _rises_with(inner, part, stated)
    return term == part


def _is_positive(factor: Node, stated: Sequence[Part]) -> bool:
    match factor:
        case Number(value):
            return value > 0
        case Arithmetic("+" | "*" | "/", left, right):
            return _is_positive(left, stated) and _is_positive(right, stated)
    for over, part in stated:
        match part:
            case Compare((Number(low), term), (relation,)) if not over and term == factor:
                if relation == "<" or (relation == "<=" and low > 0):
                    return True
            case Compare((term, Range(Number(low), _)), ("in",)) if not over and term == factor and low > 0:
                return True
    return False


def _has_full_support(divergence: Call, stated: Sequence[Part]) -> bool:
    """Whether the second of two coins or mass functions is said to give each point a positive mass."""
    match divergence:
        case Call(Name("kl"), (_, q)):
            return ((), Compare((_ZERO, q), ("<",))) in stated and ((), Compare((q, _ONE), ("<",))) in stated
        case Call(_, (_, q, members)):
            points = [
                over[0] for over, _ in stated if len(over) == 1 and over[0] == ForClause(over[0].variable, members)
            ]
            return any(((x,), Compare((_ZERO, Call(q, (Name(x.variable),))), ("<",))) in stated for x in points)
    return False
