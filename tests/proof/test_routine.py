"""Probabilistic claims that take one or two standard moves are proved unaided, and their false twins are not."""

import pytest

import symslt
from symslt.formula import read_problem
from symslt.kernel.statement import state_problem
from symslt.numeric.budget import Budget
from symslt.proof.advice import families_for
from symslt.proof.claim import prove_statement
from symslt.proof.library import shipped

BOUNDED = ["random(X, Y)", "abs(X) <= B", "abs(Y) <= B"]
INDEPENDENT = ["independent(X, Y)", "abs(X) <= B", "abs(Y) <= B"]
SAMPLE = ["n >= 1", "iid(X[i] for i in 1..n)", "all(0 <= X[i] <= 1 for i in 1..n)", "eps > 0"]
SIGNS = ["n >= 1", "rademacher(s[i] for i in 1..n)"]
CLASS = ["all(0 <= L(g) <= 1 and 0 <= M(g) <= 1 for g in G)"]

TRUE = [
    ("P(X >= t) <= E(X)/t", ["random(X)", "0 <= X <= B", "t > 0"]),
    ("P(X <= a and Y <= b) >= 1 - d", ["random(X, Y)", "P(X > a) <= d/2", "P(Y > b) <= d/2"]),
    ("P(min(X, Y) > t) <= P(X > t)", ["random(X, Y)"]),
    ("exp(s*E(X)) <= E(exp(s*X))", BOUNDED),
    ("max(E(X), E(Y)) <= E(max(X, Y))", BOUNDED),
    ("Var(X + Y) <= 2*Var(X) + 2*Var(Y)", BOUNDED),
    ("E(exp(X + Y)) == E(exp(X))*E(exp(Y))", INDEPENDENT),
    ("P(X > a and Y > b) == P(X > a)*P(Y > b)", INDEPENDENT),
    ("P(min(X, Y) > a) == P(X > a)*P(Y > a)", INDEPENDENT),
    ("P(max(X, Y) <= a) == P(X <= a)*P(Y <= a)", INDEPENDENT),
    ("E(X) <= eps + d", ["random(X)", "0 <= X <= 1", "eps >= 0", "P(X > eps) <= d"]),
    ("E(X)*E(1/X) >= 1", ["random(X)", "0 < a <= X <= b"]),
    ("P(abs(X) >= t) <= v/t^2", ["random(X)", "E(X^2) <= v", "t > 0"]),
    ("E(norm(V)) <= sqrt(v)", ["random(V)", "vector(V)", "E(norm(V)^2) <= v"]),
    ("E(sup(s[1]*L(g) for g in G)) >= 0", [*SIGNS, *CLASS]),
    ("max(a[i] for i in 1..n) <= log(sum(exp(a[i]) for i in 1..n))", ["n >= 1"]),
    ("log(E(X*Y)) - log(E(X)) <= log(2)", ["random(X, Y)", "1 <= X <= 2", "1 <= Y <= 2"]),
    ("E(sum(X[i] for i in 1..n)/n) == E(X[1])", SAMPLE),
    ("P(sum(X[i] for i in 1..n)/n - E(X[1]) >= eps) <= exp(-2*n*eps^2)", SAMPLE),
    ("E(sum(s[i]*a[i] for i in 1..n)^2) == sum(a[i]^2 for i in 1..n)", SIGNS),
    ("abs(sup(L(g) for g in G) - sup(M(g) for g in G)) <= sup(abs(L(g) - M(g)) for g in G)", CLASS),
    ("P(max(X[i] for i in 1..n) >= eps) <= n*m/eps", [*SAMPLE, "all(E(X[i]) <= m for i in 1..n)"]),
    ("E(max(X[i] for i in 1..n)) <= log(sum(E(exp(eps*X[i])) for i in 1..n))/eps", SAMPLE),
    ("norm(u - w) <= norm(u - v) + norm(v - w)", ["vector(u, v, w)"]),
]

FALSE = [
    ("P(min(X, Y) <= a) == P(X <= a)*P(Y <= a)", INDEPENDENT),
    ("P(X >= t) <= E(X)/t", ["random(X)", "abs(X) <= 1", "t > 0"]),
    ("E(exp(X + Y)) == E(exp(X))*E(exp(Y))", BOUNDED),
    ("P(sum(X[i] for i in 1..n)/n - E(X[1]) >= eps) <= exp(-3*n*eps^2)", SAMPLE),
    ("sup(L(g) + M(g) for g in G) >= sup(L(g) for g in G) + sup(M(g) for g in G)", CLASS),
]


def answers(claims):
    rows = [symslt.Claim(claim, given, ["n"] * ("n >= 1" in given)) for claim, given in claims]
    return {row.claim: answer.verdict for row, answer in zip(rows, symslt.prove_all(rows, timeout=20), strict=True)}


@pytest.mark.parametrize(("claims", "verdict"), [(TRUE, "proved"), (FALSE, "refuted")])
def test_routine_claims_are_decided(claims, verdict):
    assert answers(claims) == {claim: verdict for claim, _ in claims}


def test_what_was_used_is_named():
    answer = symslt.prove("E(exp(s*Y)) <= exp(s^2*c^2/2)", given=["random(Y)", "abs(Y) <= c", "E(Y) = 0"])
    assert "hoeffding_lemma" in " ".join(answer.explanation)


def test_a_hint_that_does_not_apply_names_what_is_missing():
    given = ["random(Y)", "c > 0", "abs(Y) <= 1", "E(min(Y, 0)^2) = 0"]
    statement = state_problem(read_problem("P(Y >= c) <= E(Y)/c", given))
    assert "markov needs `Y >= 0`" in prove_statement(statement, shipped(), Budget(1000), ["markov"])


@pytest.mark.parametrize(
    ("claim", "given", "offered", "left_out"),
    [
        ("E(sqrt(X)) <= 1", ["random(X)"], "jensen_sqrt", {"change_of_measure", "jensen_log_weighted"}),
        ("sum(log(x(k)) for k in 1..n) <= 1", [], "jensen_log_weighted", {"jensen_sqrt"}),
        ("E(f(x) for x ~ mu) <= E(f(x) for x ~ nu)", [], "change_of_measure", {"jensen_log_weighted"}),
    ],
)
def test_a_form_is_not_read_where_its_hypotheses_have_nothing_to_speak_of(claim, given, offered, left_out):
    statement = state_problem(read_problem(claim, given))
    hints = families_for(shipped(), None, statement.claims[0].term, statement.hypotheses)
    forms = {name for hint in hints for name in hint.family}
    assert offered in forms
    assert forms.isdisjoint(left_out)
