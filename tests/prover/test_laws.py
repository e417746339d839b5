"""A tactic finds a law by what it says."""

import pytest

from symslt.formula import read
from symslt.kernel import rules
from symslt.kernel.statement import state
from symslt.numeric.budget import Budget
from symslt.proof.library import shipped
from symslt.prover import search
from symslt.prover.context import Stuck
from symslt.prover.laws import conclusions, deduce, rewrite
from symslt.prover.lemmas import Tag


def posed(claim, *given):
    """A context that knows the hypotheses, those as facts, and the claim."""
    statement = state([read(text) for text in given], (), [read(claim)], conventions=False)
    facts = [rules.assume(p) for p in statement.hypotheses]
    return search.start(shipped().lemmas(), Budget.of(5)).knowing(*facts), facts, statement.claims[0].term


@pytest.mark.parametrize(
    ("subject", "claim", "given"),
    [
        (Tag.LOG_LAW, "log(u + 1) <= log(v)", ["u > 0", "v >= u + 1"]),
        (Tag.EXP_LAW, "exp(2*u) < exp(v)", ["2*u < v"]),
        (Tag.SUM_LAW, "sum(a[i]^2 for i in 1..n) == sum(a[i]^2 for i in 1..n - 1) + a[n]^2", ["n in 1..oo"]),
        (Tag.SUM_LAW, "abs(g(u)) <= sum(abs(g(x)) for x in T)", ["finite(T)", "u in T"]),
    ],
)
def test_a_claim_finds_its_law(subject, claim, given):
    context, _, wanted = posed(claim, *given)
    assert deduce(context, subject, wanted).statement is wanted


def test_a_law_whose_hypothesis_fails_is_not_applied():
    context, _, wanted = posed("log(u) <= log(v)", "u > 0", "v > 0")
    with pytest.raises(Stuck):
        deduce(context, Tag.LOG_LAW, wanted)


def test_a_fact_settles_a_variable_that_the_claim_does_not_hold():
    context, facts, wanted = posed("integrable(g(z) for z ~ D)", "all(abs(g(z)) <= 7 for z)")
    assert deduce(context, Tag.MEAN_LAW, wanted, *facts).statement is wanted


def test_the_other_conclusions_come_too():
    context, _, wanted = posed("sum(a[k] for k in 3..2) == 0")
    assert "prod" in {fact.statement.args[0].op for fact in conclusions(context, Tag.SUM_LAW, wanted)}


def test_a_term_is_rewritten_from_left_to_right():
    context, _, equation = posed("log(exp(u + v)) == u + v")
    assert rewrite(context, Tag.LOG_LAW, equation.args[0]).statement is equation
