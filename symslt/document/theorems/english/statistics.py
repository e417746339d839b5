"""What the words on a list of data say: its mean, its median, and another list that differs from it in one place."""

from __future__ import annotations

from collections.abc import Callable

from symslt.document.theorems.trees import all_of, called, for_all
from symslt.formula import FormulaError, Node, tree
from symslt.formula.substitution import replaced
from symslt.formula.tree import Arithmetic, Binder, Compare, ForClause, Name, Range

_HALF = Arithmetic("/", tree.number(1), tree.number(2))


def written_out(node: Node) -> Node:
    """The formula for one of the vocabulary's calls on a list; any other stays. Raises `FormulaError`."""
    if isinstance(node, tree.Call) and called(node) in WORDS:
        return WORDS[called(node)](*node.arguments)
    return node


def mean_of(value: Node, data: Node) -> Node:
    if isinstance(data, Binder):
        raise FormulaError("say whether the mean of this list is its average or its expectation")
    return Compare((value, tree.call("E", data)), ("==",))


def variance_of(value: Node, variable: Node) -> Node:
    if isinstance(variable, Binder):
        raise FormulaError("say whether the variance of this list is that of its law")
    return Compare((value, tree.call("Var", variable)), ("==",))


def average(value: Node, data: Node) -> Node:
    term, clause, size = _general_term(data)
    return Compare((value, Arithmetic("/", Binder("sum", term, (clause,)), size)), ("==",))


def total(value: Node, data: Node) -> Node:
    term, clause, _ = _general_term(data)
    return Compare((value, Binder("sum", term, (clause,))), ("==",))


def common_mean(value: Node, data: Node) -> Node:
    term, clause, _ = _general_term(data)
    return for_all(Compare((tree.call("E", term), value), ("==",)), [clause])


def not_all_zero(*members: Node) -> Node:
    term, clause, _ = _general_term(members[0] if len(members) == 1 else tree.Jointly(members))
    return Binder("any", Compare((term, tree.number(0)), ("!=",)), (clause,))


def conjugate(*exponents: Node) -> Node:
    if len(exponents) != 2:
        raise FormulaError("two exponents are conjugate")
    first, second = (Arithmetic("/", tree.number(1), one) for one in exponents)
    return Compare((Arithmetic("+", first, second), tree.number(1)), ("==",))


def median(value: Node, data: Node) -> Node:
    """Half of a list, or of the law of a variable, lies on either side."""
    if not isinstance(data, Binder):
        shares: list[Node] = [tree.call("P", Compare((data, value), (sign,))) for sign in ("<=", ">=")]
        return all_of([Compare((share, _HALF), (">=",)) for share in shares])
    return sample_median(value, data)


def sample_median(value: Node, data: Node) -> Node:
    term, clause, size = _general_term(data)
    counts = (
        Binder("sum", tree.call("indicator", Compare((term, value), (sign,))), (clause,)) for sign in ("<=", ">=")
    )
    return all_of([Compare((count, Arithmetic("/", size, tree.number(2))), (">=",)) for count in counts])


def differ_only_at(place: Node, *lists: Node) -> Node:
    if len(lists) != 2:
        raise FormulaError("list the points of the two samples")
    (first, clause, _), (second, other, _) = map(_general_term, lists)
    index = Name(clause.variable if Name(clause.variable) != place else "l")
    terms = (replaced(first, {Name(clause.variable): index}), replaced(second, {Name(other.variable): index}))
    elsewhere = ForClause(index.name, clause.domain, None, Compare((index, place), ("!=",)))
    return all_of([Compare((place, clause.domain or place), ("in",)), for_all(Compare(terms, ("==",)), [elsewhere])])


def _general_term(data: Node) -> tuple[Node, ForClause, Node]:
    """With its index, and the length of the list."""
    match data:
        case Binder("()", term, (ForClause(_, Range(tree.Number(1), size)) as clause,)) if size != Name("oo"):
            return term, clause, size
    raise FormulaError("list the data, as in X_1, ..., X_n")


_MEANINGS = (mean_of, variance_of, average, total, common_mean, median, sample_median, differ_only_at, not_all_zero)
WORDS: dict[str, Callable[..., Node]] = {one.__name__: one for one in (*_MEANINGS, conjugate)}
