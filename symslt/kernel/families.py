"""What it means that random variables, or families of them, are independent, of one law, or fair signs."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations_with_replacement
from typing import NamedTuple

from symslt.kernel.binders import Binders, Bound, fold, only
from symslt.kernel.build import (
    HALF,
    MINUS_ONE,
    ONE,
    conjunction,
    disjunction,
    eq,
    function,
    implies,
    indicator,
    integers,
)
from symslt.kernel.scope import Source
from symslt.kernel.sorts import REAL, fun
from symslt.kernel.terms import Term, num, placeholder, substitute


class IndexedValue(NamedTuple):
    """One argument of a declaration: a single variable, or a family with its indices."""

    indices: Sequence[Bound]
    value: Term


class Families(Binders):
    def distributed(self, kind: str, blocks: Sequence[IndexedValue], sources: Sequence[Source]) -> list[Term]:
        """What `independent`, `iid` or `rademacher` says of its arguments."""
        found = [p for block in blocks for p in self._within(block, sources)]
        if blocks[1:]:
            found.append(self._between(blocks, sources))
        w, law = source = only(sources)
        for indices, value in blocks if kind == "rademacher" else ():
            self.require(value.sort, REAL)
            value = self.resolve(value)
            sign = self.forall(w, disjunction(eq(value, ONE), eq(value, MINUS_ONE)))
            fair = eq(self.op("E", law, self.lam(w, indicator(eq(value, ONE)))), HALF)
            found += [fold(indices, p, self.every) for p in (sign, fair)]
        for first, second in combinations_with_replacement(blocks, 2) if kind == "iid" else ():
            found.append(self._same_law(first, self._renamed(second), source))
        return found

    def _within(self, block: IndexedValue, sources: Sequence[Source]) -> list[Term]:
        """With several indices, the rows are independent of each other, and so are the entries of each row."""
        if not block.indices:
            return []
        first, *others = block.indices
        row = self.family(others, self.resolve(block.value)) if others else block.value
        entries = self._within(IndexedValue(others, block.value), sources)
        return [self.independent(first, sources, row), *(self.every(first, p) for p in entries)]

    def _between(self, blocks: Sequence[IndexedValue], sources: Sequence[Source]) -> Term:
        """The blocks are independent of each other, as the members 1, 2, ... of one family."""
        values = [self.family(*block) if block.indices else block.value for block in blocks]
        if any(block.indices for block in blocks):
            values = [v if block.indices else self._constant(v) for block, v in zip(blocks, values, strict=True)]
        if not self.are_alike(values):  # each is then told by a test of its value, and the tests have one sort
            guesses = [placeholder(value.sort) for value in values]
            values = [self.op("eq", guess, value) for guess, value in zip(guesses, values, strict=True)]
            for guess in reversed(guesses):
                values = [self.lam(guess, test) for test in values]
        j, chosen = placeholder(REAL), values[-1]
        for k in range(len(values) - 1, 0, -1):
            chosen = self.op("if", eq(j, num(k)), values[k - 1], chosen)
        return self.independent(Bound(j, integers(ONE, num(len(values)))(j)), sources, chosen)

    def _constant(self, value: Term) -> Term:
        return function(REAL, lambda _: value)

    def _renamed(self, block: IndexedValue) -> IndexedValue:
        """The block with indices of its own."""
        new = {self.resolve(bound.variable): placeholder(self.sort(bound.variable.sort)) for bound in block.indices}
        indices = [
            Bound(new[self.resolve(bound.variable)], substitute(self.resolve(bound.condition), new))
            for bound in block.indices
        ]
        return IndexedValue(indices, substitute(self.resolve(block.value), new))

    def _same_law(self, first: IndexedValue, second: IndexedValue, source: Source) -> Term:
        h = placeholder(fun(first.value.sort, REAL))
        f, g = (self.lam(source.variable, self.apply(h, block.value)) for block in (first, second))
        (finite_f, finite_g), means = ([self.op(name, source.law, x) for x in (f, g)] for name in ("integrable", "E"))
        same = self.forall(h, conjunction(eq(finite_f, finite_g), implies(finite_f, eq(*means))))
        return fold([*first.indices, *second.indices], same, self.every)
