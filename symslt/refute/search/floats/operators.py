"""Laws, what is said of them, and derivatives, on a batch of candidates."""

from __future__ import annotations

from functools import partial, reduce

import numpy as np

from symslt.formula import Node, tree
from symslt.formula.laws import LAWS
from symslt.formula.unfolding import as_function
from symslt.formula.vocabulary import DERIVATIVE, HAS_LAW, RANDOM
from symslt.refute.confirm.conjecture import NAMED
from symslt.refute.confirm.values import (
    Bindings,
    FiniteLaw,
    NamedLaw,
    Value,
)
from symslt.refute.search.floats import arrays, calculus, conditionals, expectations
from symslt.refute.search.floats.arrays import ONE, Array, both
from symslt.refute.search.floats.evaluator import BatchEvaluator
from symslt.refute.search.floats.structures import Beyond, numeric

NAMES = {*LAWS, *RANDOM, HAS_LAW, DERIVATIVE, "has_derivative", "measurable", "with_density"}
NAMES |= {"density_ratio", "absolutely_continuous", "conditional_law"}


def value(batch: BatchEvaluator, name: str, arguments: tuple[Node, ...], scope: Bindings) -> Value:
    """That of a call of one of the `NAMES`."""
    if name in RANDOM:  # the sample space is built for it
        return ONE
    if name in ("conditional_law", "with_density"):
        raise Beyond
    if name == "measurable":
        return conditionals.measurable(batch, arguments[0], arguments[1], scope)
    if name == HAS_LAW:
        return _has_law(batch, arguments[0], arguments[1], scope)
    first, *rest = values = [batch.value(as_function(argument, {}), scope) for argument in arguments]
    if name in LAWS:
        return calculus.named(batch, name, values)
    if name == "density_ratio":
        return calculus.density_ratio(batch, *values)
    if name == "absolutely_continuous":
        gaps = (
            (np.where((p > 0) & (calculus.weight(batch, rest[0], x) == 0), -ONE, ONE) for x, p in first.atoms)
            if isinstance(first, FiniteLaw)
            else ()
        )
        return reduce(both, gaps, ONE)
    slope = calculus.derivative(batch, first, numeric(rest[0]))
    return batch.related(slope, "==", rest[1]) if rest[1:] else slope


def _has_law(batch: BatchEvaluator, term: Node, law: Node, scope: Bindings) -> Array:
    """Of a hypothesis that gives a variable its law, only the parameters can be wrong."""
    if any(node == tree.call(HAS_LAW, term, law) for node in batch.conjecture.given):
        match batch.value(law, scope):
            case NamedLaw(_, (x, *_)) | FiniteLaw([(_, x), *_]) if NAMED in batch.conjecture.sources(term):
                return np.where(np.isnan(x), -ONE, ONE)
    if not isinstance(found := batch.value(law, scope), FiniteLaw) or found.repeated:
        raise Beyond

    def is_at(x: Value, at: Bindings) -> Array:
        return arrays.CALLS["indicator"](batch.related(batch.value(term, at), "==", x))

    mean = partial(expectations.over, batch, batch.conjecture.sources(term), scope, gather=expectations.mean)
    masses = ((mean(partial(is_at, x)), calculus.weight(batch, found, x)) for x, _ in found.atoms)
    return reduce(both, (batch.related(p, "==", q) for p, q in masses))
