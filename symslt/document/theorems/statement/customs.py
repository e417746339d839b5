"""What goes without saying: a list has a member, a chance is between 0 and 1, a step size is positive."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence

from symslt.document.theorems.english.facts import Facts, Trait
from symslt.document.theorems.trees import OO, REALS, TRUE, member_of, parts_of, ranged, symbols_of
from symslt.formula import Node, tree
from symslt.formula.parts import split_conjuncts
from symslt.formula.products import numbers
from symslt.formula.substitution import replaced
from symslt.formula.tree import Arithmetic, Call, Compare, Name, Number, Range

_DEVIATION = re.compile(r"(sigma|nu|tau|s)(_.*)?")
_ZERO, _ONE, _TWO = map(tree.number, range(3))


def customary(
    facts: Facts, given: Sequence[Node], formulas: Sequence[Node], trees: Sequence[Node], free: Collection[str]
) -> Iterator[Node]:
    """Hypotheses on the `free` symbols that `given` leaves without a range.

    `formulas` are all those of the statement, and `trees` those of its proof too, which show what is a number.
    """
    links = (link for node in given for link in split_conjuncts(node))
    starting = dict(filter(None, map(first_value, links))).keys() | facts.named(Trait.REAL)
    for part in parts_of(formulas):
        match part:
            case Range(low, Name(name)) if low == _ONE and name in free and name not in starting:
                yield member_of(Name(name), Range(_ONE, OO))
            case Range(low, Name(name)) if low == _ZERO and name in free and name not in starting:
                yield member_of(Name(name), Range(_ZERO, OO))
    formulas = [*formulas, *trees]
    scalars = numbers(formulas)
    for name in sorted(set(free) - ranged(given) - facts.named(Trait.REAL)):
        symbol = Name(name)
        if name in facts.named(Trait.CHANCE):
            yield Compare((_ZERO, symbol, _ONE), ("<", "<"))
        elif name in facts.named(Trait.POSITIVE_BY_CUSTOM) and symbol in scalars:
            yield Compare((symbol, _ZERO), (">",))
        elif _is_a_deviation(symbol, given, formulas):
            yield Compare((symbol, _ZERO), (">=",))
        elif name in facts.named(Trait.CONSTANT) and name[0].isupper() and symbol in scalars:
            yield member_of(symbol, REALS)  # or it might be taken for a random variable


def first_value(node: Node) -> tuple[str, Node] | None:
    """The `n` and the 1 of `n >= 1`, `n > 0` or `n in 1..oo`, taken to be about a whole number."""
    match node:
        case Compare((Name(name), Range(low)), ("in",)) | Compare((Name(name), Number() as low), (">=",)):
            return name, low
        case Compare((Number() as low, Name(name)), ("<=",)):
            return name, low
        case Compare((Name(name), Number(value)), (">",)) | Compare((Number(value), Name(name)), ("<",)) if (
            value.denominator == 1
        ):
            return name, tree.number(value + 1)
    return None


def _is_a_deviation(symbol: Name, given: Sequence[Node], formulas: Sequence[Node]) -> bool:
    """Whether its square is said to be a variance, and it also occurs unsquared."""
    square = Arithmetic("^", symbol, _TWO)
    variances = (part for part in parts_of(given) if isinstance(part, Compare) and square in part.operands[1:])
    is_said = any(isinstance(one.operands[0], Call) and one.operands[0].function == Name("Var") for one in variances)
    is_alone = symbol.name in symbols_of(*(replaced(node, {square: TRUE}) for node in formulas))
    return bool(_DEVIATION.fullmatch(symbol.name)) and is_said and is_alone
