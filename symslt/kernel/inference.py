"""Sort inference. It only proposes sorts: the term constructors check them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from symslt.formula import FormulaError
from symslt.kernel import terms
from symslt.kernel.sorts import BOOL, SIGNATURE, Sort, fun, sort_variables, substitute_sort
from symslt.kernel.terms import Term

_WORDS = {"Bool": "a condition", "Real": "a number", "Seq": "a sample", "Law": "a law", "Fun": "a function"}
_WORDS |= {"Vector": "a vector"}


def _describe(sort: Sort) -> str:
    return "a set" if sort.kind == "Fun" and sort.args[1] == BOOL else _WORDS.get(sort.kind, "a point")


def _is_finite(sort: Sort) -> bool:
    return sort == BOOL or (sort.kind == "Fun" and all(map(_is_finite, sort.args)))


class Clash(FormulaError):
    """A term is not of the sort that its place needs."""


class Inference:
    """Builds terms whose sorts are still being found. The sort variables that it makes are its unknowns."""

    def __init__(self, first: int = 0) -> None:
        self.count = first  # sort variables are numbered; the earlier ones are settled
        self._unknowns: set[Sort] = set()
        self._solved: dict[Sort, Sort] = {}
        self._guessed: list[Sort] = []  # those that were taken not to be conditions

    def unknown(self, kind: str = "Any") -> Sort:
        self.count += 1
        self._unknowns.add(sort := Sort(kind, name=f"A{self.count}"))
        return sort

    def sort(self, sort: Sort) -> Sort:
        """With all that is solved put in. A solution may mention unknowns that were solved after it."""
        if sort.name:
            return self.sort(self._solved[sort]) if sort in self._solved else sort
        if not sort.args or self._solved.keys().isdisjoint(sort_variables(sort)):
            return sort
        return Sort(sort.kind, tuple(map(self.sort, sort.args)))

    def name_sorts(self, terms: Sequence[Term]) -> None:
        """Settle all that is still unknown as S1, S2 and so on, by its first place in the terms.

        A certificate names sorts, so their names should not depend on how many unknowns were made on the way.
        """
        by_age = sorted(frozenset().union(*(term.sorts for term in terms)), key=lambda sort: int(sort.name[1:]))
        pending, count = [*(term.sort for term in terms), *by_age][::-1], 0
        while pending:
            if (sort := self.sort(pending.pop())) in self._unknowns:
                count += 1
                self._solved[sort] = Sort(sort.kind, name=f"S{count}")
            pending += reversed(sort.args)

    def is_unknown(self, sort: Sort) -> bool:
        return self.sort(sort) in self._unknowns

    def are_alike(self, terms: Sequence[Term]) -> bool:
        """Whether they can have one sort, which they then do.

        That is a guess, so it may never make a name a condition: of three conditions, two are always equal.
        """
        solved, guessed = dict(self._solved), list(self._guessed)
        if len({self.sort(term.sort) for term in terms}) > 1:
            for term in terms:
                self.guess_no_condition(term.sort)
        if all(self._unify(term.sort, terms[-1].sort) for term in terms[::-1]) and not self._has_guessed_wrong():
            return True
        self._solved, self._guessed = solved, guessed
        return False

    def guess_no_condition(self, sort: Sort) -> None:
        """Go on as if this were not the sort of a condition. It is a `Clash` if that turns out otherwise."""
        self._guessed += sort_variables(self.sort(sort))

    def _has_guessed_wrong(self) -> bool:
        return any(_is_finite(self.sort(sort)) for sort in self._guessed)

    def is_vector(self, term: Term) -> bool:
        return self.sort(term.sort).kind == "Vector"

    def resolve(self, term: Term) -> Term:
        if self._solved.keys().isdisjoint(term.sorts):
            return term
        return terms.substitute(term, {}, {sort: self.sort(sort) for sort in term.sorts if sort in self._solved})

    def require(self, found: Sort, expected: Sort) -> None:
        if not self._unify(found, expected):
            have, want = _describe(self.sort(found)), _describe(self.sort(expected))
            problem = f"this is {have}, where {want} is needed"
            raise Clash(problem if have != want else f"this is {have}, but not of the kind needed here")
        if self._guessed and self._has_guessed_wrong():
            raise Clash("this is a condition, where it was first taken for a variable")

    def op(self, name: str, *args: Term) -> Term:
        own = {variable: self.unknown(variable.kind) for variable in _variables(SIGNATURE[name])}
        for arg, expected in zip(args, SIGNATURE[name], strict=False):
            self.require(arg.sort, substitute_sort(expected, own))
        return terms.op(name, *map(self.resolve, args))

    def apply(self, function: Term, argument: Term) -> Term:
        self.require(function.sort, fun(domain := self.unknown(), self.unknown()))
        self.require(argument.sort, domain)
        return self.resolve(function)(self.resolve(argument))

    def lam(self, variable: Term, body: Term) -> Term:
        return terms.lam(self.resolve(variable), self.resolve(body))

    def _unify(self, a: Sort, b: Sort) -> bool:
        a, b = self.sort(a), self.sort(b)
        if a == b:
            return True
        for unknown, value in ((a, b), (b, a)):
            if unknown in self._unknowns and unknown.admits(value) and unknown not in sort_variables(value):
                self._solved[unknown] = value
                return True
        return not a.name and a.kind == b.kind and all(map(self._unify, a.args, b.args))


@cache
def _variables(sorts: tuple[Sort, ...]) -> list[Sort]:
    return sorted(frozenset().union(*map(sort_variables, sorts)))
