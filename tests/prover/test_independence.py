"""Independence and the symmetries of samples need no helping line, and give none of their false neighbours."""

import pytest

from symslt.formula import read
from symslt.kernel import rules
from symslt.kernel.statement import state
from symslt.numeric.budget import Budget, Exhausted
from symslt.proof.library import shipped
from symslt.prover import search
from symslt.prover.context import attempt

SIZES = ["integer(n, m)", "n >= 2", "m >= 2"]
LONG = ["independent(X[l] for l in 1..n*m)"]
ARRAY = ["independent(X[a, b] for a in 1..n for b in 1..m)"]
TWO = ["independent((X[i] for i in 1..n), (Y[i] for i in 1..n))"]
SAMPLE = ["sample(Z, D)", "all(0 <= f(z) <= 1 for z)", "all(0 <= h(x, y) <= 1 for x for y)"]
CHANCE = ["sample(Z, D)", "p == P(A(z) for z ~ D)"]
MOMENTS = ["iid(X[l] for l in 1..2*n)", "all(E(X[l]) == mu and Var(X[l]) == v for l in 1..2*n)"]
VECTORS = ["vector(x[i] for i in 1..n)", "rademacher(s[i] for i in 1..n)"]
LOSS = ["sample(Z, W, D)", "i in 1..n", "all(0 <= ell(h, z) <= 1 for h for z)"]
GHOST = ["sample(Z, W, D)", "signs(s)", "all(0 <= g(z) <= 1 for g in G for z)", "g0 in G"]
DECLARED = [GHOST[0], "rademacher(s[i] for i in 1..n)", *GHOST[2:]]


def largest(term):
    return f"E(sup(sum({term} for i in 1..n) for g in G))"


# Each kind has its hypotheses, a claim with a gap, what makes the claim true there, and what makes it false.
KINDS = {
    "blocks": (LONG, "independent(sum(X[(j - 1)*{} + i] for i in 1..m) for j in 1..n)", "m", "(m - 1)"),
    "two groups": (["independent(X, Y, V)"], "independent(X + Y, {}^2)", "V", "Y"),
    "rows": (ARRAY, "independent(sum(X[{}, b] for b in 1..m) for a in 1..n)", "a", "1"),
    "columns": (ARRAY, "independent(sum(X[a, {}] for a in 1..n) for b in 1..m)", "b", "1"),
    "two families": (TWO, "independent(Y[i] - X[{}] for i in 1..n)", "i", "1"),
    "pairs of points": (SAMPLE, "independent(h(Z[i], Z[{} + i]) for i in 1..n)", "n", "1"),
    "a product": (SAMPLE, "E(h(Z[1], Z[2])*h(Z[{0}], Z[4])) == E(h(Z[1], Z[2]))*E(h(Z[{0}], Z[4]))", "3", "2"),
    "every point": (CHANCE, "P(all(A(Z[{}]) for i in 1..n)) == p^n", "i", "1"),
    "the variance of a block": (MOMENTS, "Var(sum(X[n + i] for i in 1..n)/n) == v/{}", "n", "n^2"),
    "the variance of a row": (
        [*ARRAY, "all(E(X[a, b]) == mu and Var(X[a, b]) == v for a in 1..n for b in 1..m)"],
        "Var(sum(X[1, b] for b in 1..m)) == {}*v",
        "m",
        "n",
    ),
    "signed vectors": (
        VECTORS,
        "E(norm(sum(s[{}]*x[i] for i in 1..n))^2) == sum(norm(x[i])^2 for i in 1..n)",
        "i",
        "1",
    ),
    "a replaced point": (LOSS, "E(ell(A(Z), Z[i])) == E(ell(A(Z[i := W[i]]), {}[i]))", "W", "Z"),
    "symmetrization": (GHOST, f"{largest('g(Z[i]) {0} g(W[i])')} == {largest('s[i]*(g(Z[i]) {0} g(W[i]))')}", "-", "+"),
    "signs turned over": (GHOST, f"{largest('-{0}*g(Z[i])')} == {largest('{0}*g(Z[i])')}", "s[i]", "(1 + s[i])"),
    "declared signs": (DECLARED, f"{largest('-{0}*g(Z[i])')} == {largest('{0}*g(Z[i])')}", "s[i]", "(1 + s[i])"),
    "the ghost is split off": (
        GHOST,
        f"{largest('s[i]*(g(Z[i]) - g(W[i]))')} <= {{}}*{largest('s[i]*g(Z[i])')}",
        "2",
        "1",
    ),
    "some point": (CHANCE, "P(any(A(Z[i]) for i in 1..n)) == 1 - {}^n", "(1 - p)", "p"),
    "distinct points": (SAMPLE, "E(h(Z[1], Z[{}])) == E(h(x, y) for x ~ D for y ~ D)", "n", "n - 1"),
    "a changed sum": (SAMPLE, "sum(f(Z[1 := y][j]) for j in 1..n) <= sum(f(Z[j]) for j in 1..n) + {}", "1", "1/2"),
    "some outcome": (SAMPLE, "any(h(c, c) <= E(h(Z[1], Z[1])){} for c)", "", " - 1"),
}


def proof(hypotheses, claim, work):
    statement = state([read(p) for p in (*SIZES, *hypotheses)], (), [read(claim)])
    context = search.start(shipped().lemmas(), Budget(work)).knowing(*map(rules.assume, statement.hypotheses))
    try:
        return attempt(context.prove, statement.claims[0].term)
    except Exhausted:
        return None


@pytest.mark.parametrize("kind", KINDS)
def test_a_true_claim_is_proved(kind):
    hypotheses, claim, right, _ = KINDS[kind]
    assert proof(hypotheses, claim.format(right), 4000)


@pytest.mark.parametrize("kind", KINDS)
def test_its_false_neighbour_is_not(kind):
    hypotheses, claim, _, wrong = KINDS[kind]
    assert proof(hypotheses, claim.format(wrong), 500) is None
