"""Each method for arbitrary sequences proves claims of its kind, and none proves their false neighbours."""

import pytest

from symslt.formula import read_problem
from symslt.kernel import rules
from symslt.kernel.statement import state_problem
from symslt.numeric.budget import Budget, Exhausted
from symslt.proof.library import shipped
from symslt.prover import search, sequences
from symslt.prover.context import attempt

FALLS = "all(a[k + 1] <= q*a[k] for k in 0..n - 1)"
SQUARE = "sum(sum(c[i, j] for j in 1..n) for i in 1..n)"
APART = "for i in 1..n for j in 1..n if i != j"

TRUE = {
    "a contraction": f"a[n] <= q^n*a[0] | q >= 0; {FALLS}",
    "monotonicity": "a[m] <= a[n] | m in 1..n; all(a[k] <= a[k + 1] for k in 1..oo)",
    "a product": "a[n] == a[0]*prod(c[k] for k in 1..n) | all(a[k] == c[k]*a[k - 1] for k in 1..n)",
    "a potential": "W[n] <= exp(-sum(l[t] for t in 1..n)) | W[0] == 1; all(W[t] <= W[t - 1]*exp(-l[t]) for t in 1..n)",
    "a second invariant": "a[n] <= 1 | 0 <= a[0] <= 1; all(a[k + 1] == a[k]^2 for k in 0..oo)",
    "a later start": "1/a[n] >= n | n >= 1; all(a[k] > 0 for k in 0..n); all(1/a[k] >= 1/a[k - 1] + 1 for k in 1..n)",
    "two earlier terms": "a[n] <= 2^n | a[0] == 1; a[1] == 1; all(a[k + 2] == a[k + 1] + a[k] for k in 0..oo)",
    "squaring": "z[n] <= 2^(-2^n) | 0 <= z[0] <= 1/2; all(0 <= z[k + 1] <= z[k]^2 for k in 0..oo)",
    "cases": "W[n] <= 2^(-sum(b[t] for t in 1..n)) | W[0] == 1; all(b[t] in {0, 1} for t in 1..n)"
    "; all(W[t] <= W[t - 1]/2 for t in 1..n if b[t] == 1); all(W[t] <= W[t - 1] for t in 1..n if b[t] == 0)",
    "the end in the summand": "a[n] <= sum(q^(n - k)*b[k] for k in 1..n) | q > 0; a[0] == 0"
    "; all(a[k] <= q*a[k - 1] + b[k] for k in 1..n)",
    "vectors": "inner(u, w[n]) == sum(inner(u, x[k]) for k in 1..n)"
    " | vector(u, (w[k] for k in 0..n), (x[k] for k in 1..n)); w[0] == 0; all(w[k] == w[k - 1] + x[k] for k in 1..n)",
    "summing the steps": "sum(g[k] for k in 1..n) <= V[0] | V[n] >= 0; all(V[k] <= V[k - 1] - g[k] for k in 1..n)",
    "telescoping under log": "sum(log(W[t]/W[t - 1]) for t in 1..n) == log(W[n]/W[0]) | all(W[t] > 0 for t in 0..n)",
    "telescoping with weights": "sum(t*((t - 1)*r[t - 1] - (t + 1)*r[t]) for t in 1..n) <= 0 | r[n] >= 0",
    "dyadic blocks": "sum(a[k] for k in 1..2^n - 1) == sum(sum(a[k] for k in 2^j..2^(j + 1) - 1) for j in 0..n - 1) |",
    "a triangle": "sum(sum(a[j] for j in 1..i) for i in 1..n) == sum((n - j + 1)*a[j] for j in 1..n) |",
    "an exchange": "sum(sum(f(x, y) for y in B) for x in A) == sum(sum(f(x, y) for x in A) for y in B)"
    " | finite(A); finite(B)",
    "the diagonal": f"{SQUARE} == n*v + n*(n - 1)*r | all(c[i, j] == r {APART}); all(c[i, i] == v for i in 1..n)",
    "distinct pairs": f"{SQUARE} == sum(c[i, i] for i in 1..n)"
    " + sum(sum(c[i, j] for j in 1..n if j != i) for i in 1..n) |",
}

FALSE = {
    "a negative factor": f"a[n] <= q^n*a[0] | {FALLS}",
    "one step too far": f"a[n + 1] <= q^(n + 1)*a[0] | q >= 0; {FALLS}",
    "the wrong direction": "a[n] <= a[m] | m in 1..n; all(a[k] <= a[k + 1] for k in 1..oo)",
    "no base": "a[n] <= 2^n | a[0] == 1; all(a[k + 2] == a[k + 1] + a[k] for k in 0..oo)",
    "a last term of any sign": "sum(g[k] for k in 1..n) <= V[0] | all(V[k] <= V[k - 1] - g[k] for k in 1..n)",
    "the diagonal is forgotten": f"{SQUARE} == 0 | all(c[i, j] == 0 {APART})",
}


def proof(row, budget):
    """Of `claim | hypothesis; hypothesis`, for a whole number n >= 0."""
    claim, given = row.split("|")
    statement = state_problem(read_problem(claim, ["n >= 0", *filter(str.strip, given.split(";"))], ["n"]))
    context = search.start(shipped().lemmas(), budget).knowing(*map(rules.assume, statement.hypotheses))
    try:
        fact = attempt(sequences.prove, context, statement.claims[0].term)
    except Exhausted:
        return None
    assert not fact or (fact.statement is statement.claims[0].term and fact.hypotheses <= set(statement.hypotheses))
    return fact


@pytest.mark.parametrize("kind", TRUE)
def test_a_true_claim_is_proved(kind):
    assert proof(TRUE[kind], Budget(4000))


@pytest.mark.parametrize("kind", FALSE)
def test_a_false_claim_is_not(kind):
    assert proof(FALSE[kind], Budget(1000)) is None


def test_a_claim_of_another_kind_costs_nothing():
    budget = Budget(100)
    assert proof("sum(a[k] for k in 1..n) <= n | all(a[k] <= 1 for k in 1..n)", budget) is None
    assert budget.work == 100
