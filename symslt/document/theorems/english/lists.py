"""A list that is written with dots between signs of order: `a_1 \\ge a_2 \\ge \\dots \\ge a_n > 0`."""

from __future__ import annotations

from collections.abc import Sequence

from symslt.document.theorems.trees import OO, for_all
from symslt.formula import Node, tree
from symslt.formula.substitution import replaced
from symslt.formula.tree import Arithmetic, Compare, ForClause, Name, Range


def in_order(term: Node, clause: ForClause, signs: Sequence[str], first: Node | None, last: Node | None) -> list[Node]:
    """That each term stands in that order to the next, and to the bounds at the two ends if there are any."""
    assert isinstance(clause.domain, Range)
    index, one = Name(clause.variable), tree.number(1)
    high = OO if clause.domain.high == OO else Arithmetic("-", clause.domain.high, one)
    following = replaced(term, {index: Arithmetic("+", index, one)})
    said = [for_all(Compare((term, following), (signs[1],)), [ForClause(index.name, Range(clause.domain.low, high))])]
    said += [for_all(Compare((first, term), (signs[0],)), [clause])] if first else []
    said += [for_all(Compare((term, last), (signs[-1],)), [clause])] if last else []
    return said
