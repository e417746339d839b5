"""Between the mean of a function of a variable, and the mean under that variable's law."""

from __future__ import annotations

from collections.abc import Callable

from symslt.kernel import rules
from symslt.kernel.build import ONE, ZERO, eq
from symslt.kernel.facts import Fact
from symslt.kernel.terms import Term, op
from symslt.prover.conditions import from_the_context
from symslt.prover.context import Context, Stuck, attempt
from symslt.prover.derived import congruence, transitive, transport
from symslt.prover.named_laws import pairs
from symslt.prover.named_laws.lemma_lookup import Stated
from symslt.prover.named_laws.means import Mean, concluded, evaluated
from symslt.prover.named_laws.table import NAMED
from symslt.prover.named_laws.variables import knows_a_law, law_of, variable_in

_BY_THE_LAW = Stated("E(h(X)) == E(h(x) for x ~ nu)")
_UNDER_THE_LAW = Stated("integrable(h(x) for x ~ nu)", "X ~ nu", "integrable(h(X))")


def is_probability(f: Term) -> bool:
    return f.op == "lam" and f.args[0].op == "if" and f.args[0].args[1:] == (ONE, ZERO)


def under_its_law(context: Context, mu: Term, f: Term) -> Mean:
    """The mean of `h(X)` as that of h under the law of X. Raises `Stuck`."""
    if not knows_a_law(context, mu):
        raise Stuck(f)
    has_law, h = variable_in(context, mu, f)
    _, variable, law = has_law.statement.args
    values = {"mu": mu, "X": variable, "nu": law, "h": h}
    if not (exists := attempt(context.side, op("integrable", law, h))):
        known = from_the_context(context, op("integrable", mu, f))
        exists = context.noted(_UNDER_THE_LAW(context, has_law, known, **values)[-1])
    return concluded(context, _BY_THE_LAW(context, has_law, exists, **values)).spelt(mu, f)


def rewritten(context: Context, mean: Term) -> Fact | None:
    """A rule of the normal form: a mean is one under a law, and there it is its closed form. Raises `Stuck`."""
    law, f = mean.args
    if law.op in NAMED:
        return evaluated(context, law, f).equation
    if not knows_a_law(context, law):
        return None
    return attempt(pairs.by_the_gap, context, mean) or known_mean(context, law, f).equation


def closed_form(context: Context, mean: Term) -> Fact:
    """The mean of a function of one variable, worked out. Raises `Stuck`."""
    moved = under_its_law(context, *mean.args).equation
    if (value := moved.statement.args[1]).args[0].op not in NAMED:
        raise Stuck(mean)
    return transitive(moved, evaluated(context, *value.args).equation)


def known_mean(context: Context, mu: Term, f: Term) -> Mean:
    """By the law of one variable, or by those of two. Raises `Stuck`."""
    return attempt(under_its_law, context, mu, f) or pairs.in_turn(context, mu, f)


def with_this_law(context: Context, goal: Term, prove: Callable[[Term], Fact]) -> Fact:
    """A goal `X ~ Law(...)`, where `prove` shows that the parameters are those that X is found to have."""
    mu, f, wanted = goal.args
    fact = law_of(context, mu, f)
    law = fact.statement.args[2]
    if law.op != wanted.op or law.op not in NAMED:
        return rules.ring(goal, fact)
    same = {k: prove(eq(*pair)) for k, pair in enumerate(zip(law.args, wanted.args, strict=True))}
    return transport(congruence(fact.statement, {2: congruence(law, same)}), fact)
