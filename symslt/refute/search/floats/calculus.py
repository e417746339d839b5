"""Integrals, means under the named laws and derivatives on a batch of candidates, to about seven digits."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

import numpy as np

from symslt.formula import Node, tree
from symslt.formula.laws import LAWS
from symslt.formula.roots import critical_terms, roots
from symslt.formula.substitution import unfolded
from symslt.formula.tree import Binder, Name
from symslt.refute.confirm import laws
from symslt.refute.confirm.conjecture import Conjecture
from symslt.refute.confirm.errors import NoAnswer
from symslt.refute.confirm.integrals import limits
from symslt.refute.confirm.values import Bindings, FiniteLaw, FunctionTable, NamedLaw, Value
from symslt.refute.search.floats import arrays
from symslt.refute.search.floats.arrays import ONE, ZERO, Array, only_if
from symslt.refute.search.floats.evaluator import BatchEvaluator
from symslt.refute.search.floats.structures import Beyond, apply, numeric

BLUR = 3e-7  # sides that agree this closely count as equal
_MAX_ELEMENTS = 250_000
_MAX_KINKS = 4
_STEP = 0.09
_TIMES = _STEP * np.arange(-37, 38)  # of the double exponential rules
_SWING = np.pi / 2 * np.sinh(_TIMES)
_SPEED = _STEP * np.pi / 2 * np.cosh(_TIMES)
_OFFSETS = np.array([-3.0, -2, -1, 1, 2, 3])
_DIFFERENCES = np.array([-1, 9, -45, 45, -9, 1]) / 60
_LOG_GAMMA = np.vectorize(lambda x: math.lgamma(x) if 0 < x < 1e300 else math.nan, otypes=[float])
Function = Callable[[Array], Array]


def _along(batch: BatchEvaluator, axes: list[int], length: int) -> tuple[int, ...]:
    """The shape of a new axis."""
    if length * batch.axes.cases * batch.size > _MAX_ELEMENTS:
        raise Beyond
    batch.blur = BLUR
    return tuple(batch.axes.add(axes, length).shape)


def derivative(batch: BatchEvaluator, function: Value, x: Array) -> Array:
    """By central differences."""
    step = 2e-3 * np.where(x == 0, 1, abs(x))
    with batch.axes.lent() as axes:
        shape = _along(batch, axes, len(_OFFSETS))
        terms = numeric(apply(function, x + step * _OFFSETS.reshape(shape))) * _DIFFERENCES.reshape(shape)
        total = terms.sum(axes[0], keepdims=True)
        return total * (abs(total) > 1e-12 * abs(terms).max(axes[0], keepdims=True)) / step


@lru_cache(maxsize=64)
def _kinks(conjecture: Conjecture, body: Node, variable: str) -> list[Node]:
    terms = critical_terms(unfolded(body, conjecture.definitions))
    return list(dict.fromkeys(root for term in terms for root in roots(term, variable)))


def cuts(batch: BatchEvaluator, body: Node, variable: str, scope: Bindings) -> list[Array]:
    """Where an integrand may jump or peak. Raises `Beyond` if that depends on a table, or on a draw inside it."""
    if any(isinstance(batch.models.values.get(name), FunctionTable) for name in batch.conjecture.reach(body)):
        raise Beyond
    try:
        return [batch.number(root, scope) for root in _kinks(batch.conjecture, body, variable)[:_MAX_KINKS]]
    except NoAnswer:
        raise Beyond from None


def integrate(
    batch: BatchEvaluator,
    f: Function,
    low: Array | None,
    high: Array | None,
    inside: Sequence[Array],
    scale: Array = ONE,
) -> Array:
    """From `low` up to `high`, of which None is infinite, in parts between the points `inside`. NaN if it diverges."""
    ends = [end for end in (low, high) if end is not None]
    usual = ends[0] if ends else ZERO
    inside = [np.clip(np.where(np.isfinite(x), x, usual), low, high) if ends else np.nan_to_num(x) for x in inside]
    ordered = np.sort(np.broadcast_arrays(*ends, *inside, *([] if ends or inside else [ZERO])), axis=0)
    points = [x for k, x in enumerate(ordered) if not (k and np.all(x == ordered[k - 1]))]
    lost, total, error, size = batch.lost.copy(), ZERO, ZERO, ZERO
    for a, b in pairwise([*([None] if low is None else []), *points, *([None] if high is None else [])]):
        with batch.axes.lent() as axes:
            shape = _along(batch, axes, len(_TIMES))
            times, swing, speed = (part.reshape(shape) for part in (_TIMES, _SWING, _SPEED))
            if a is None or b is None:
                stride = scale * np.exp(swing)
                x, weight, is_far = b - stride if a is None else a + stride, stride * speed, abs(times) > 1.3
            else:
                x, weight = a + (b - a) / (1 + np.exp(-2 * swing)), (b - a) * speed / (2 * np.cosh(swing) ** 2)
                is_far = (abs(times) > 2.6) | (a == b)
            terms = numeric(f(x)) * weight
            terms = np.where(is_far & ~np.isfinite(terms), 0, terms)  # a factor overflows, or a point rounds to a pole
            signs = np.resize([1, -1], len(_TIMES)).reshape(shape)
            total, error, size = (
                old + new.sum(axes[0], keepdims=True)
                for old, new in ((total, terms), (error, terms * signs), (size, abs(terms)))
            )
            batch.charged(terms)
    batch.lost = lost
    return only_if(abs(error) <= 0.02 * size, total * (abs(total) > BLUR * size))


def integral(batch: BatchEvaluator, node: Binder, scope: Bindings) -> Array:
    """The value of `integral`, or the margin of `integrable` with limits."""
    clause, *inner = node.clauses
    body = replace(node, clauses=tuple(inner)) if inner else node.body
    body = tree.Conditional(body, clause.condition, tree.number(0)) if clause.condition else body
    low, high, sign = None, None, ONE
    if isinstance(clause.domain, tree.Interval):
        low, high = (batch.number(end, scope) if end else None for end in limits(clause.domain))
    elif clause.domain != Name("Reals"):
        raise Beyond
    if low is not None and high is not None:
        low, high, sign = np.minimum(low, high), np.maximum(low, high), np.sign(high - low)
    inside = cuts(batch, body, clause.variable, scope)
    found = sign * integrate(batch, lambda x: batch.number(body, scope.bind(clause.variable, x)), low, high, inside)
    return found if node.kind == "integral" else np.where(np.isnan(found), -ONE, ONE)


def _formula(batch: BatchEvaluator, node: Node, law: NamedLaw, x: Array = ZERO) -> Array:
    return batch.number(node, Bindings({"x": x, **dict(zip("ab", law.parameters, strict=False))}, {}))


def named(batch: BatchEvaluator, name: str, parameters: Sequence[Value]) -> NamedLaw | FiniteLaw:
    """Where there is no such law, its parameters are NaN."""
    is_legal = _formula(batch, laws.DOMAINS[name], NamedLaw(name, tuple(parameters))) > 0
    first, *_ = legal = tuple(only_if(is_legal, numeric(x)) for x in parameters)
    return FiniteLaw([(ZERO, 1 - first), (ONE, first)]) if name == "Bernoulli" else NamedLaw(name, legal)


def weight(batch: BatchEvaluator, law: Value, x: Array) -> Array:
    """The mass or the density, at any point."""
    if isinstance(law, FiniteLaw):
        return sum((p * (numeric(y) == x) for y, p in law.atoms), ZERO)
    a, b = law.parameters[0], law.parameters[-1]
    if law.name == "Poisson":
        return np.exp(np.where(x == 0, 0, x * np.log(a)) - a - arrays.log_factorial(x))
    if law.name == "Binomial":
        ways = arrays.log_factorial(a) - arrays.log_factorial(x) - arrays.log_factorial(a - x)
        rates = np.where(x == 0, 0, x * np.log(b)) + np.where(x == a, 0, (a - x) * np.log1p(-b))
        return np.where(x > a, 0, np.exp(ways + rates))
    found = _formula(batch, laws.WEIGHTS[law.name], law, x)
    found = found / np.exp(_LOG_GAMMA(a / 2)) if law.name == "ChiSquared" else found
    low, high = _support(law)
    return np.where(((low is not None) and x < low) | ((high is not None) and x > high), 0, found)


def _support(law: NamedLaw) -> list[Array | None]:
    return [end if end is None or isinstance(end, float | np.ndarray) else ZERO for end in laws.support(law)]


def mean(batch: BatchEvaluator, law: NamedLaw, h: Function, inside: Callable[[], list[Array]]) -> Array:
    """The mean of h, which may jump at the points that `inside` gives."""
    a, b = law.parameters[0], law.parameters[-1]
    if not LAWS[law.name].discrete:
        centres = [a] if law.name in ("Normal", "Laplace", "ChiSquared") else []
        scale = {"Normal": np.sqrt(b), "Exponential": 1 / a, "ChiSquared": np.sqrt(2 * a)}.get(law.name, b)
        low, high = _support(law)
        return integrate(batch, lambda x: h(x) * weight(batch, law, x), low, high, [*centres, *inside()], scale)
    last = a if law.name == "Binomial" else a + 12 * np.sqrt(a) + 40
    room = max(64, _MAX_ELEMENTS // (8 * batch.size * batch.axes.cases))
    with batch.axes.lent() as axes:
        length = int(np.max(last, where=last < room, initial=0)) + 1
        k = np.arange(length, dtype=float).reshape(_along(batch, axes, length))
        masses = weight(batch, law, k)
        terms = np.where(masses == 0, 0, h(k) * masses)
        total, rest = terms.sum(axes[0], keepdims=True), abs(terms.take([-1], axes[0]))
    is_whole = (last < room) & ((law.name == "Binomial") | (rest <= BLUR * abs(total)))
    batch.lose(np.asarray(~is_whole & np.isfinite(last)))
    return only_if(is_whole, total)


def density_ratio(batch: BatchEvaluator, nu: Value, mu: Value, x: Value) -> Array:
    """That of two laws of one kind."""
    if not all(isinstance(law, FiniteLaw | NamedLaw) and not law.repeated for law in (nu, mu)):
        raise Beyond
    below = weight(batch, mu, numeric(x))
    return np.where(below == 0, 0, weight(batch, nu, x) / below)
