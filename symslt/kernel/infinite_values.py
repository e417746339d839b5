"""A divergence may be infinite for its reader, but a hypothesis that mentions it says that it is finite.

From `KL(nu, mu) >= 1` it would follow that `TV(nu, mu) < 1`, which is false of two laws that live on disjoint sets.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence, Set
from dataclasses import replace

from symslt.formula import Abbreviation, FormulaError, Node, substitution, to_text, tree
from symslt.formula.parts import split_conjuncts
from symslt.formula.tree import Arithmetic, Binder, Call, Compare, ForClause, Lambda, Name, Number, Range
from symslt.formula.unfolding import unfolded
from symslt.kernel.scope import Scope

_COINS, _MASSES = "kl", ("KL_finite", "chi_square_finite")
_DIVERGENCES = frozenset({"KL", "chi_square", _COINS, *_MASSES})
_ZERO, _ONE = tree.number(0), tree.number(1)
Clauses = tuple[ForClause, ...]
Part = tuple[Clauses, Node]  # a part of a hypothesis, with the clauses that bind names round it, outermost first


def refuse_unsaid_finiteness(scope: Scope, given: Sequence[Node], definitions: Sequence[Abbreviation]) -> None:
    """Raises `FormulaError` if a hypothesis has a divergence that the hypotheses do not plainly make finite."""
    kinds = {name: schema.stated_as for name, schema in scope.schemas.items() if schema.stated_as in _DIVERGENCES}
    if not (names := kinds.keys()):
        return
    others = {name: schema for name, schema in scope.schemas.items() if name not in names}
    values: dict[bool, dict[str, Node]] = {False: {}, True: {}}

    def written_out(node: Node, guarded: bool) -> Node:
        """Without the names that hide a divergence. If `guarded`, it has the conditions of their definitions too."""
        applied = substitution.unfolded(unfolded(node, others, scope.names, guarded), values[guarded])
        return substitution.substituted(applied, values[guarded])

    for definition in (one for one in definitions if one.name not in scope.schemas):
        for guarded in values:
            if _mentions(value := written_out(definition.value, guarded), names):
                values[guarded][definition.name] = value
    stated = [part for hypothesis in given for part in _asserted(written_out(hypothesis, False))]
    for hypothesis in given:
        for over, use in _uses(written_out(hypothesis, True), names):
            known = [p for clauses, p in stated if _holds_under(over, clauses, p)]
            if not _is_bounded(use, known, names) and not _has_full_support(use, kinds, over, stated):
                raise FormulaError(_complaint(use, over), hypothesis.span)


def _complaint(use: Node, over: Clauses) -> str:
    bound = ", ".join(dict.fromkeys(one.variable for one in over if one.variable in tree.free_names(use)))
    problem = f"this would also say that {to_text(use)} is finite" + (f" for each {bound}" if bound else "")
    return f"{problem}; if it is, give `{to_text(use)} in Reals` too" + (", within `all`" if bound else "")


def _mentions(node: Node, names: Set[str]) -> bool:
    return not names.isdisjoint(tree.free_names(node))


def _uses(node: Node, names: Set[str], over: Clauses = ()) -> Iterator[Part]:
    """Each call of one of the names, and each mention that is no call, also in the range or condition of a binder."""
    inner: list[Part]
    match node:
        case Name(name) | Call(Name(name)) if name in names:
            yield over, node
            inner = [(over, argument) for argument in tree.children(node)][1:]
        case Lambda(parameters, body):
            inner = [((*over, *map(ForClause, parameters)), body)]
        case Binder(_, body, clauses):
            inner = [((*over, *clauses), body)]
            for k, clause in enumerate(clauses):
                inner += [((*over, *clauses[:k]), part) for part in (clause.domain, clause.law) if part]
                if clause.condition:
                    inner.append(((*over, *clauses[:k], replace(clause, condition=None)), clause.condition))
        case _:
            inner = [(over, child) for child in tree.children(node)]
    for clauses, part in inner:
        yield from _uses(part, names, clauses)


def _asserted(hypothesis: Node, over: Clauses = ()) -> Iterator[Part]:
    """What stands under `not`, `or` or `=>` is not asserted, so those are left whole."""
    for part in split_conjuncts(hypothesis):
        match part:
            case Binder("all", body, clauses):
                yield from _asserted(body, (*over, *clauses))
            case Compare((large, small), (">" | ">=" as relation,)):
                yield over, Compare((small, large), (relation.replace(">", "<"),))
            case _:
                yield over, part


def _holds_under(over: Clauses, clauses: Clauses, p: Node) -> bool:
    """Whether what is asserted under `clauses` holds, of the same names, under `over`."""
    rebound = {clause.variable for clause in over[len(clauses) :]}
    return over[: len(clauses)] == clauses and not _mentions(p, rebound)


def _is_bounded(use: Node, known: Sequence[Node], names: Set[str]) -> bool:
    """Whether it is part of a side that would be infinite with it, and that has a bound with no divergence."""
    sides = (small for p in known for small, large in _sides(p) if not _mentions(large, names))
    return any(((), use) in _uses(side, names) and _rises(side, known, names) for side in sides)


def _sides(part: Node) -> Iterator[tuple[Node, Node]]:
    """Each side that is bounded above, with what bounds it."""
    match part:
        case Compare((left, right), ("<" | "<=",)) | Compare((left, Name("Reals") as right), ("in",)):
            yield left, right
        case Compare((left, right), ("==",)):
            yield from ((left, right), (right, left))


def _rises(term: Node, known: Sequence[Node], names: Set[str]) -> bool:
    """Whether its shape shows that the term would be infinite if any of its divergences were."""
    match term:
        case Call(Name(name), arguments) if name in names:
            return not any(_mentions(argument, names) for argument in arguments)
        case Arithmetic("+", left, right):
            return _rises(left, known, names) and _rises(right, known, names)
        case Arithmetic("-", inner, other) if not _mentions(other, names):
            return _rises(inner, known, names)
        case Arithmetic("*" | "/", inner, factor) if not _mentions(factor, names):
            return not _mentions(inner, names) or (_is_positive(factor, known) and _rises(inner, known, names))
        case Arithmetic("*", factor, inner) if not _mentions(factor, names):
            return _is_positive(factor, known) and _rises(inner, known, names)
        case Call(Name("sqrt" | "log" | "exp"), (inner,)):
            return _rises(inner, known, names)
    return not _mentions(term, names)


def _is_positive(factor: Node, known: Sequence[Node]) -> bool:
    match factor:
        case Number(value):
            return value > 0
        case Arithmetic("+" | "*" | "/", left, right):
            return _is_positive(left, known) and _is_positive(right, known)
    for part in known:
        match part:
            case Compare((Number(low), term), ("<" | "<=" as relation,)) if term == factor:
                if relation == "<" or low > 0:
                    return True
            case Compare((term, Range(Number(low), _)), ("in",)) if term == factor and low > 0:
                return True
    return False


def _has_full_support(use: Node, kinds: dict[str, str], over: Clauses, stated: Sequence[Part]) -> bool:
    """Whether the second of two coins or mass functions is said to give each point a positive mass."""
    match use:
        case Call(Name(name), (_, q)) if kinds[name] == _COINS:
            known = [p for clauses, p in stated if _holds_under(over, clauses, p)]
            return Compare((_ZERO, q), ("<",)) in known and Compare((q, _ONE), ("<",)) in known
        case Call(Name(name), (_, q, members)) if kinds[name] in _MASSES:
            for clauses, p in (part for part in stated if part[0]):
                x = clauses[-1].variable
                wanted = Binder("all", Compare((_ZERO, Call(q, (Name(x),))), ("<",)), (ForClause(x, members),))
                is_stated = Binder("all", p, clauses[-1:]) == wanted and x not in tree.free_names(q)
                if is_stated and _holds_under(over, clauses[:-1], wanted):
                    return True
    return False
