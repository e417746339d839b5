"""That a mean under a named law exists: by its closed form, by what is known, or by a larger function that has one."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from math import ceil

from symslt.formula.functions import TRIGONOMETRIC, WAVES
from symslt.kernel import rules
from symslt.kernel.build import ONE, add, le
from symslt.kernel.facts import Fact
from symslt.kernel.terms import Term, lam, num, op
from symslt.prover.bounds import bound
from symslt.prover.conditions import from_the_context
from symslt.prover.context import Context, Stuck, attempt, throughout
from symslt.prover.derived import infer
from symslt.prover.named_laws import table
from symslt.prover.named_laws.lemma_lookup import Stated
from symslt.prover.named_laws.means import evaluated, is_explicit

_DOMINATED = Stated("integrable(h(x) for x ~ nu)", "P(S(x) for x ~ nu) == 1", "integrable(g(x) for x ~ nu)")
_TO_EXIST, _TO_COMPARE = 600, 100  # the work spent on one mean, and on a guess at a larger function
_PAIR = "abs(x) <= a => abs(y) <= b => "
_COMBINED = {
    "add": _PAIR + "abs(x + y) <= a + b",
    "mul": _PAIR + "abs(x*y) <= a*b",
    "min": _PAIR + "abs(min(x, y)) <= a + b",
    "max": _PAIR + "abs(max(x, y)) <= a + b",
    "if": _PAIR + "abs(x if p else y) <= a + b",
}


def integrable(context: Context, law: Term, h: Term) -> Fact:
    """Raises `Stuck`."""
    if known := attempt(from_the_context, context, op("integrable", law, h)):
        return known
    with context.session.rationed(h, _TO_EXIST, _TO_EXIST):
        return _by_its_form(context, law, h)


def _by_its_form(context: Context, law: Term, h: Term) -> Fact:
    if mean := attempt(evaluated, context, law, h):
        return mean.exists
    members, has_it_all = table.support(context, law)
    x, inside = context.member(members)
    if not is_explicit(h(x), x):
        raise Stuck(h)
    size = envelope(inside, h(x), frozenset([x]))
    g = lam(x, size.statement.args[1])
    facts = has_it_all, throughout(x, members, size), evaluated(context, law, g).exists
    return _DOMINATED(context, *facts, nu=law, S=members, h=h, g=g)[-1]


def envelope(context: Context, term: Term, varying: frozenset[Term]) -> Fact:
    """`abs(term) <= g`, where g is made of polynomials and exponentials in the `varying` names. Raises `Stuck`."""
    if constant := attempt(bound, context, term, varying):
        return constant
    match term:
        case Term("var"):
            return infer("abs(x) <= 1 + x^2", x=term)
        case Term(name, (*condition, x, y)) if name in _COMBINED:
            first, second = (envelope(context, arg, varying) for arg in (x, y))
            limits = {"a": first.statement.args[1], "b": second.statement.args[1]}
            return infer(_COMBINED[name], first, second, x=x, y=y, **limits, **dict(zip("p", condition, strict=False)))
        case Term("abs", (x,)):
            inner = envelope(context, x, varying)
            return infer("abs(x) <= a => abs(abs(x)) <= a", inner, x=x, a=inner.statement.args[1])
        case Term("pow", (x, Term("num") as k)) if k.data.denominator == 1 and 1 <= k.data <= 12:
            product = envelope(context, x if k is ONE else op("mul", x, op("pow", x, num(k.data - 1))), varying)
            return rules.ring(le(op("abs", term), product.statement.args[1]), product)
    for guess in _larger(term):
        with suppress(Stuck), context.session.rationed(term, _TO_COMPARE, _TO_COMPARE):
            below = context.prove(le(op("abs", term), guess))
            if guess.op == "exp" or guess is ONE:
                return below
            rest = envelope(context, guess, varying)
            law = "abs(x) <= y => abs(y) <= a => abs(x) <= a"
            return infer(law, below, rest, x=term, y=guess, a=rest.statement.args[1])
    raise Stuck(term)


def _larger(term: Term) -> Iterator[Term]:
    """Guesses at a bound on the size of a function's value, in terms of its argument."""
    match term:
        case Term("exp"):
            yield from (ONE, term)
        case Term(name) if name in ("inv", *WAVES):
            yield ONE
        case Term(name, (x,)) if name in TRIGONOMETRIC:
            yield op("abs", x)
        case Term("log" | "floor", (x,)):
            yield add(ONE, op("abs", x))
        case Term("pow", (x, Term("num") as k)) if k.data > 0:
            yield add(ONE, op("pow", op("abs", x), num(ceil(k.data))))
