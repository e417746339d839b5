"""Comparing a function's values at two points through the sign of its derivative between them."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from symslt.kernel import rules
from symslt.kernel.build import ZERO, add, conjunction, lt, mul, neg, sub
from symslt.kernel.calculus import mean_value
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.terms import Term, lam, substitute
from symslt.prover.context import attempt
from symslt.prover.derived import choose, chosen, cut, halves
from symslt.prover.scalar import hypotheses
from symslt.prover.scalar.context import ScalarContext
from symslt.prover.scalar.floats import Floats, Points
from symslt.prover.scalar.polynomials import slope_in
from symslt.prover.scalar.signs import carried, is_strict, signed

Rising = Callable[
    [ScalarContext, Term, Term], Fact
]  # shows the sign of a slope, given the point between and the slope there


def values_between(points: Points, low: Term, high: Term) -> Floats:
    """Spread over the interval, and crowded towards each of its ends."""
    random = np.random.default_rng(1)
    kind, near = random.random(points.count), 10 ** random.uniform(-4, 0, points.count)
    part = np.where(kind < 0.3, near, np.where(kind > 0.7, 1 - near, random.random(points.count)))
    start = points(low).value
    return start + part * (points(high).value - start)


def _between(context: ScalarContext, x: Term, low: Term, high: Term) -> tuple[Term, ScalarContext]:
    """A new variable between the two, and its context, where it inherits the bounds on the far side of x."""
    t, points = context.new_variable(x), context.samples.points
    inner = context.assuming(conjunction(lt(low, t), lt(t, high)), points.moved(t, values_between(points, low, high)))
    if x not in (low, high):
        return t, inner
    for term, fact in list(context.inequalities.items()):
        if term.variables.isdisjoint(context.retired - {x}) and (slope := slope_in(term, x)):
            weight, distance = (canonical(neg(slope)), sub(x, t)) if x is high else (slope, sub(t, x))
            if heavy := attempt(context.positive, weight, True):
                looser = signed(add(term, mul(weight, distance)), True, [fact, heavy, inner.positive(distance, True)])
                hypotheses.learn(inner, looser)
    inner.retired |= {x}
    return t, inner


def rise(context: ScalarContext, f: Term, x: Term, low: Term, high: Term, rising: Rising) -> Fact:
    """That f at `high` less f at `low` is at least 0, or positive, as its slope is between them."""
    ordered = context.prove(lt(low, high))
    theorem = rules.modus_ponens(mean_value(lam(x, f), low, high), ordered)
    theorem = rules.modus_ponens(theorem, context.prove(theorem.statement.args[0]))
    t, inner = context.remembered(("between", x, low, high), lambda: _between(context, x, low, high))
    between, smooth = theorem.statement.args[0].args[0](t).args
    theorem = rules.modus_ponens(theorem, rules.generalise(t, rules.discharge(between, inner.prove(smooth))))
    inside, equation = halves(rules.assume(chosen(theorem.statement, t)))
    increase = equation.statement.args[1]
    slope = rising(inner, t, increase.args[0])
    width = rules.ring(lt(ZERO, increase.args[1]), ordered)
    context.budget.spend(1)
    return choose(theorem, t, cut(carried(equation, signed(increase, is_strict(slope), [slope, width])), [inside]))


def value_at(f: Term, x: Term, point: Term) -> Term:
    return substitute(f, {x: point})
