"""The search for the best value of a parameter. What it proposes is text, which `Chain.optimum` then checks."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial

from symslt.kernel import rules
from symslt.kernel.build import HALF, TWO, add, eq, le, mul
from symslt.kernel.facts import Fact
from symslt.kernel.scope import Scope
from symslt.kernel.statement import Meaning
from symslt.kernel.terms import Term, num, op, substitute
from symslt.proof import computed_lines
from symslt.proof.frame import Frame, Tuned
from symslt.proof.report import Failure
from symslt.proof.tactics import establish
from symslt.prover.clauses import parts
from symslt.prover.context import Context, attempt
from symslt.prover.derived import given
from symslt.prover.parameters import below_infimum, stationary_points, tradeoff
from symslt.prover.readback import show
from symslt.prover.tidy import tidy


def proposals(bound: Term, is_upper: bool, tuned: Tuned, scope: Scope) -> Iterator[tuple[str, ...]]:
    """The best bound with the value that gives it; last, an infimum that no value need give."""
    closed = [p for p in parts(tuned.admissible) if p.op == "le" and tuned.variable in p.args]
    ends = [end for p in closed for end in p.args if tuned.variable not in end.variables]
    for value in stationary_points(bound, tuned.variable) + ends:
        yield _shortest(computed_lines.forms(substitute(bound, {tuned.variable: value})), scope), show(value, scope)
    if is_upper and (shape := tradeoff(bound, tuned.variable)):
        c, a, b = shape
        forms = [mul(TWO, op("pow", mul(a, b), HALF)), op("pow", mul(num(4), mul(a, b)), HALF)]
        yield (_shortest((tidy(add(c, form)) for form in forms), scope),)


def _shortest(forms: Iterable[Term], scope: Scope) -> str:
    return min((show(form, scope) for form in forms), key=len)


def at_value(fact: Fact, tuned: Tuned, value: Term, frame: Frame) -> list[Fact]:
    """What a chain has shown, at a value of the parameter that is admissible in the frame. Raises `Failure`."""
    if not (found := attempt(_at_value, fact, tuned, frame.context, value)):
        raise Failure("the lines above need more of the parameter than its range")
    return [found]


def _at_value(fact: Fact, tuned: Tuned, context: Context, value: Term) -> Fact:
    involved = sorted((fact.hypotheses | {tuned.admissible}) - tuned.before.known.hypotheses, key=hash)
    for hypothesis in involved:
        fact = rules.discharge(hypothesis, fact)
    fact = rules.instantiate(fact, {tuned.variable: value})
    for _ in involved:
        fact = given(fact, context.prove(fact.statement.args[0]))
    return fact


def at_infimum(fact: Fact, tuned: Tuned, best: Meaning) -> list[Fact]:
    """From `x <= c + a/s + b*s` for all s > 0, that x is at most its infimum `best`. Raises `Failure`."""
    (first, bound), at = fact.statement.args, partial(_at_value, fact, tuned)
    if not (least := attempt(below_infimum, tuned.before.context, first, bound, tuned.variable, at)):
        raise Failure("the bound cannot be shown to pass to its infimum")
    infimum = least.statement.args[1]
    *_, link = establish(tuned.before, Meaning(eq(infimum, best.term), best.conditions))
    if not (found := rules.decide(le(first, best.term), [least, link])):
        raise Failure("the bound cannot be shown to pass to its infimum")
    return [found]
