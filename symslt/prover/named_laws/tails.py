"""A bound on a probability: from the library's bounds on the two tails of its law, or from the first two moments."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial, reduce
from itertools import product
from typing import NamedTuple

from symslt.kernel import rules
from symslt.kernel.build import (
    FALSE,
    HALF,
    ONE,
    TWO,
    ZERO,
    add,
    disjunction,
    div,
    eq,
    implies,
    indicator,
    le,
    negation,
    sub,
)
from symslt.kernel.facts import Fact
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, lam, op, replaced, subterms
from symslt.prover.congruence import conclude
from symslt.prover.context import Context, Stuck, attempt, must
from symslt.prover.derived import last_conjunct, reflexive
from symslt.prover.named_laws import pieces, supports, table
from symslt.prover.named_laws.constant_folding import cancelled
from symslt.prover.named_laws.lemma_lookup import Stated
from symslt.prover.named_laws.means import evaluated
from symslt.prover.named_laws.spot_checks import fails_at_a_point, if_plausible
from symslt.prover.named_laws.transfer import under_its_law
from symslt.prover.normal import normal_term
from symslt.prover.quantities import signed_parts
from symslt.prover.tidy import tidy

_WITHIN = Stated("P(A(x) for x ~ nu) <= P(B(x) for x ~ nu) + P(C(x) for x ~ nu)")
_ABOVE, _BELOW = "indicator(x >= c)", "indicator(x <= c)"


class TailBound(NamedTuple):
    value: Term
    reasons: Sequence[Fact]  # from which the bound follows by linear arithmetic


Way = Callable[[Context, Term, Term, Term], Iterator[TailBound]]


def by_a_tail_bound(context: Context, goal: Term, probability: Term) -> Fact:
    """An inequality, from its form with a bound in the probability's place. Raises `Stuck`."""
    from_below = (probability, True) in signed_parts(goal)
    with context.session.nested(by_a_tail_bound, 2, goal):
        each = (partial(_bounds, context, probability, from_below, way) for way in (_by_the_tails, _by_the_moments))
        for bound in (bound for found in each for bound in context.remembered(found.args[1:], found)):
            restated = replaced(goal, probability, bound.value)
            if not fails_at_a_point(context, normal_term(context, restated)):
                with suppress(Stuck):
                    comparison = le(bound.value, probability) if from_below else le(probability, bound.value)
                    same = cancelled(context, bound.value)
                    plain = context.prove(replaced(goal, probability, same.statement.args[1]))
                    return conclude(context, goal, must(rules.decide(comparison, bound.reasons)), same, plain)
    raise Stuck(goal)


def _bounds(context: Context, probability: Term, from_below: bool, way: Way) -> list[TailBound]:
    is_named = probability.args[0].op in table.NAMED
    moved = reflexive(probability) if is_named else under_its_law(context, *probability.args).equation
    law, h = moved.statement.args[1].args
    x, _ = context.fix(REAL)
    event = negation(h(x).args[0]) if from_below else h(x).args[0]
    found = list(way(context, law, event, x))
    found.sort(
        key=lambda bound: sum(part.op == "log" or HALF in part.args[1:] for part in subterms([bound.value]))
    )  # the plain first
    if not from_below:
        return [TailBound(value, [moved, *reasons]) for value, reasons in found]
    complement = context.prove(eq(op("E", law, h), sub(ONE, op("E", law, lam(x, indicator(event))))))
    return [TailBound(sub(ONE, value), [moved, complement, *reasons]) for value, reasons in found]


def _by_the_tails(context: Context, law: Term, event: Term, x: Term) -> Iterator[TailBound]:
    """Upper bounds on an event that lies within one tail, or else within two."""
    _, inner = context.fix(REAL)
    points = pieces.breaks(event, x)
    above, below = ([(form, c) for c in points] for form in (_ABOVE, _BELOW))
    pairs = ([upper, lower] for upper, lower in product(above, below) if upper[1] is not lower[1])
    for tails in [*([tail] for tail in (*above, *below)), *pairs]:
        first, second = (*(le(c, x) if form == _ABOVE else le(x, c) for form, c in tails), FALSE)[:2]
        each = zip(*(table.bounds(context, law, form, c=c) for form, c in tails), strict=False)  # they come in pairs
        if (lemmas := list(each)) and (
            within := attempt(if_plausible, inner, implies(event, disjunction(first, second)))
        ):
            sets = {name: lam(x, p) for name, p in zip("ABC", (event, first, second), strict=True)}
            reasons = [_WITHIN(context, rules.generalise(x, within), nu=law, **sets)[-1]]
            reasons.append(last_conjunct(context.axiom("E_const", mu=law, c=ZERO)))
            for group in lemmas:
                with suppress(Stuck):
                    found = [last_conjunct(context.discharged(lemma)) for lemma in group]
                    yield TailBound(reduce(add, (fact.statement.args[1] for fact in found)), [*reasons, *found])


def _by_the_moments(context: Context, law: Term, event: Term, x: Term) -> Iterator[TailBound]:
    """Markov's and Chebyshev's bounds."""
    if not (mean := attempt(evaluated, context, law, lam(x, x))):
        return
    centre, chance = mean.equation.statement.args[1], op("E", law, lam(x, indicator(event)))
    for c in pieces.breaks(event, x):
        for larger in (div(x, c), div(op("pow", sub(x, centre), TWO), op("pow", tidy(sub(c, centre)), TWO))):
            with suppress(Stuck):
                value = evaluated(context, law, lam(x, larger)).equation
                below = supports.compared(context, le(chance, value.statement.args[0]), Context.side)
                yield TailBound(value.statement.args[1], [below, value])
