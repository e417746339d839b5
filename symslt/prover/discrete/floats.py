"""Sums, products, series and factorials in floating point, at many points at once. Only a guide."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from symslt.kernel.sorts import BOOL
from symslt.kernel.terms import Term, var
from symslt.prover.discrete.terms import Fold, fold
from symslt.prover.scalar.abstraction import is_scalar
from symslt.prover.scalar.floats import ROUNDING, Floats, Points, Truth, Values

CELLS = 20_000  # terms that are evaluated for one sum; longer sums have no value
SERIES_TERMS = 160
_LOG_FACTORIALS = np.concatenate([[0.0], np.cumsum(np.log(np.arange(1, 4096)))])


class Table(Points):
    """Points that know the discrete operations, and give no value to anything else that is not scalar."""

    def rows(self, rows: NDArray[np.intp], columns: dict[Term, Floats] | None = None) -> Table:
        """Some of the points, with further or other columns."""
        return Table(len(rows), self.taken(rows).columns | (columns or {}))

    def truth(self, p: Term, lenient: bool = False) -> Truth:
        if p.op == "var" or not is_scalar(p):
            return Truth(np.full(self.count, False), np.full(self.count, False))
        return super().truth(p, lenient)

    def _evaluate(self, term: Term) -> Values:
        if term.op == "factorial":
            return _exponential(_log_factorial(self(term.args[0]).value))
        if term.op == "binomial":
            n, k = (self(arg).value for arg in term.args)
            inside = _exponential(_log_factorial(n), _log_factorial(k) + _log_factorial(n - k))
            return Values(*(np.where((k < 0) | (k > n), 0.0, part) for part in inside))
        if term.op == "floor":  # what is within rounding of an integer is taken to be one
            value, error = self(term.args[0])
            return Values(np.floor(value + error), np.where(error < 1e-9, 0, 1 + error))
        if found := fold(term):
            return self._folded(found, term)
        if term.op == "var" or term.sort == BOOL or not is_scalar(term):
            return Values(np.full(self.count, np.nan), np.full(self.count, np.nan))
        return super()._evaluate(term)

    def _folded(self, found: Fold, term: Term) -> Values:
        keys = np.stack([np.zeros(self.count), *(self(x).value for x in term.variables)], axis=1)
        _, first, back = np.unique(keys, axis=0, return_index=True, return_inverse=True)
        low = self(found.low).value[first]
        lengths = np.maximum(self(found.high).value[first] - low + 1, 0) if found.high else low * 0 + SERIES_TERMS
        order = np.argsort(lengths, kind="stable")
        kept = order[lengths[order] * np.arange(1, len(order) + 1) <= CELLS]
        value, error = np.full((2, len(first)), np.nan)
        if len(kept):
            steps = np.arange(max(1, int(lengths[kept].max())))
            k = var(f"@{len(self.columns)}")
            cells = self.rows(np.repeat(first[kept], len(steps)), {k: (low[kept, None] + steps).ravel()})
            terms, errors = (part.reshape(len(kept), -1) for part in cells(found.f(k)))
            inside = steps < lengths[kept, None]
            terms, errors = np.where(inside, terms, float(found.op == "prod")), np.where(inside, errors, 0)
            value[kept], error[kept] = _COMBINED[found.op](terms, errors + ROUNDING * np.abs(terms))
        return Values(value[back.ravel()], error[back.ravel()])


def _log_factorial(n: Floats) -> Floats:
    known = (n >= 0) & (n < len(_LOG_FACTORIALS))
    return np.where(known, _LOG_FACTORIALS[np.where(known, np.round(n), 0).astype(int)], np.nan)


def _exponential(above: Floats, below: Floats | float = 0.0) -> Values:
    value = np.where(above - below < 700, np.exp(above - below), np.nan)
    return Values(value, value * (1 + above) * 10 * ROUNDING)


def _sum(terms: Floats, errors: Floats) -> Values:
    return Values(terms.sum(axis=1), errors.sum(axis=1))


def _product(terms: Floats, errors: Floats) -> Values:
    value = terms.prod(axis=1)
    return Values(value, (np.abs(terms) + errors).prod(axis=1) - np.abs(value) + ROUNDING * np.abs(value))


def _series(terms: Floats, errors: Floats) -> Values:
    """The tail is taken to shrink as it did from the second quarter of the terms to their second half."""
    sizes, half = np.abs(terms), SERIES_TERMS // 2
    earlier, later = sizes[:, half // 2 : half].sum(axis=1), sizes[:, half:].sum(axis=1)
    ratio = np.where(later == 0, 0, later / earlier)
    value, error = _sum(terms, errors)
    return Values(value, error + np.where(ratio < 0.8, 10 * later * ratio, np.nan))


_COMBINED = {"sum": _sum, "prod": _product, "series": _series}
