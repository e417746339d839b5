"""Recognising and building the terms that this package reasons about."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from symslt.formula.functions import FUNCTIONS
from symslt.kernel.build import add, div, integers, neg, sub
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, lam, map_args, num, op, substitute, var
from symslt.prover.clauses import parts
from symslt.prover.scalar.polynomials import coefficients, constant_value, gap, slope_in

COUNTS = tuple(function.name for function in FUNCTIONS.values() if function.discrete)
FOLDS = ("sum", "prod", "series")
_PROBE = var("@index")


class Fold(NamedTuple):
    """A sum or a product over `low..high`. A series has no `high`."""

    op: str
    low: Term
    high: Term | None
    f: Term

    @property
    def term(self) -> Term:
        if self.high is None:
            return op("series", canonical(self.low), self.f)
        return op(self.op, integers(canonical(self.low), canonical(self.high)), self.f)

    @property
    def ends(self) -> dict[str, Term]:
        """By the names that this package gives them when it states a law."""
        return {"m": self.low, "n": self.high} if self.high else {"m": self.low}

    def of(self, k: Term, body: Term) -> Fold:
        return self._replace(f=lam(k, body))


@lru_cache(maxsize=1024)
def fold(term: Term) -> Fold | None:
    """The term as a sum, a product or a series over a range. None if it is no such thing."""
    if term.op == "series":
        return Fold("series", term.args[0], None, term.args[1])
    ends = range_ends(term.args[0]) if term.op in FOLDS else None
    return ends and Fold(term.op, *ends, term.args[1])


def range_ends(members: Term) -> tuple[Term, Term] | None:
    """The ends of a set that is a range `m..n`, however it is spelt."""
    conditions = parts(members(_PROBE)) if members.sort.args[0] == REAL else []
    if [p.op for p in conditions] != ["integer", "le", "le"]:
        return None
    low, high = (threshold(p, _PROBE) for p in conditions[1:])
    if low and high and canonical(integers(low[0], high[0])) is canonical(members):
        return low[0], high[0]
    return None


def threshold(comparison: Term, x: Term) -> tuple[Term, bool] | None:
    """For a comparison that is linear in x: where its sides meet, and whether it holds to the right of that."""
    if comparison.op not in ("le", "lt") or x not in (difference := canonical(gap(comparison))).variables:
        return None
    slope = slope_in(difference, x)
    if not slope or slope.op != "num":
        return None
    return canonical(div(neg(coefficients(difference, x).get(0, num(0))), slope)), slope.data > 0


def shifted(term: Term, by: int) -> Term:
    return canonical(add(term, num(by)))


def offset(a: Term, b: Term) -> int | None:
    """a - b, if that is a whole number."""
    value = constant_value(sub(a, b))
    return int(value) if value is not None and value.denominator == 1 else None


def at_value(term: Term, x: Term, value: Term) -> Term:
    return substitute(term, {x: value})


@lru_cache(maxsize=1024)
def visible(term: Term) -> tuple[Term, ...]:
    """The subterms outside all binders, each after its own."""
    if term.op == "lam":
        return ()
    return (*dict.fromkeys(part for arg in term.args for part in visible(arg)), term)


def discrete_atoms(term: Term) -> list[Term]:
    """The factorials, binomial coefficients, sums, products and series outside all binders."""
    return [part for part in visible(term) if part.op in COUNTS or fold(part)]


def is_discrete(term: Term) -> bool:
    return bool(discrete_atoms(term))


def symbolic_powers(term: Term) -> Iterator[Term]:
    return (part for part in visible(term) if part.op == "pow" and constant_value(part.args[1]) is None)


def replaced(term: Term, values: Mapping[Term, Term]) -> Term:
    """With other values for some `visible` subterms."""
    done = dict(values)

    def visit(part: Term) -> Term:
        if part not in done:
            done[part] = part if part.op == "lam" else map_args(part, visit)
        return done[part]

    return visit(term)


def variables_of(terms: Iterable[Term]) -> list[Term]:
    return sorted({x for term in terms for x in term.variables}, key=lambda x: str(x.data))
