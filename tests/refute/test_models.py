"""Claims about random variables, classes, sequences and vectors."""

import pytest

from symslt.proof import evidence

PATIENCE = 120  # seconds: the limit on work ends each search long before
HOEFFDING = (
    "all(a[i] <= X[i] <= b[i] for i in 1..n); eps > 0; W > 0;"
    " let S = sum(X[i] for i in 1..n); let W = sum((b[i] - a[i])^2 for i in 1..n)"
)
CLASS = "integer(n); n >= 1; all(0 <= f(z) <= 1 for f in F for z in Reals)"
SAMPLE = f"sample(Z, Z', D); signs(sigma); {CLASS}; let Pn(f, S) = sum(f(S[i]) for i in 1..n)/n"
GAP = "E(sup(E(f(z) for z ~ D) - Pn(f, Z) for f in F))"
COMPLEXITY = "E(sup(sum(sigma[i]*f(Z[i]) for i in 1..n)/n for f in F))"
LIPSCHITZ = "all(abs(phi(z) - phi(w)) <= L*abs(z - w) for z in Reals for w in Reals)"

# Each is a false claim and its nearest true one.
PAIRS = [
    ("P(X >= t) <= {}*E(X)/t | random(X); X >= 0; t > 0", "0.999", "1"),
    ("E(exp(s*X)) <= exp(s^2*(b - a)^2/{}) | random(X); E(X) == 0; a <= X <= b", "8.01", "8"),
    ("(b*exp(s*a) - a*exp(s*b))/(b - a) <= exp(s^2*(b - a)^2/{}) | random(X); E(X) == 0; a <= X <= b; a < b", "9", "8"),
    ("P(S - E(S) >= eps) <= exp(-2*eps^2/W) | {}(X[i] for i in 1..n); " + HOEFFDING, "random", "independent"),
    ("P(X >= 2) <= {} | random(X); E(X) == 0; Var(X) == 1", "0.19", "0.2"),
    ("E(X*Y*Z) == E(X)*E(Y)*E(Z) | independent(X, Y); independent(Y, Z); independent(X, {})", "Z", "Y, Z"),
    ("E(X^2*Y^2) == E(X^2)*E(Y^2) | {}(X, Y); Cov(X, Y) == 0", "random", "independent"),
    (
        "P(sum(X[i] for i in 1..k) >= k/2) <= exp(-k/8) | {}(X[i] for i in 1..k);"
        " all(0 <= X[i] <= 1 and E(X[i]) <= 1/4 for i in 1..k)",
        "random",
        "iid",
    ),
    (
        "L(h) - inf(L(g) for g in G) <= {}*sup(abs(L(g) - M(g)) for g in G) | h in G; all(M(h) <= M(g) for g in G)",
        "1.99",
        "2",
    ),
    (f"{GAP} <= {{}}*{COMPLEXITY} | {SAMPLE}", "1", "2"),
    ("Var(phi(X)) <= {}*Var(X) | random(X); " + LIPSCHITZ, "L", "L^2"),
    ("norm(v)^2 <= norm(w)^2 - 2*inner(g, w) + {}*norm(g)^2 | vector(v, w, g); v == w - g", "0.9", "1"),
    (
        "inner(u, v) >= {} | vector(u, v, w); norm(u) == 1; norm(v) == 1; norm(w) == 1;"
        " inner(u, w) > 1/2; inner(v, w) > 1/2",
        "0",
        "-1/2",
    ),
    ("P(Y == 1) == E(p(X)^{}) | random(X, Y); Y in {{-1, 1}}; p(X) == P(Y == 1 given X)", "2", "1"),
    ("inner(a*u, w) <= {}*norm(u)*norm(w) | a == 1", "0.9", "1"),
    ("E(g(X)) <= sup(E(f(X)) for f in {}) | random(X); g in G; all(f in G for f in F)", "F", "G"),
    ("P(A or B) {} P(A) + P(B) | random(A, B)", "==", "<="),
    (
        "{}*Var(Phi(Z)) <= n | sample(Z, D); n in 1..3; all(abs(Phi(Z) - Phi(Z[i := z])) <= 1 for i in 1..n for z)",
        "5",
        "0",
    ),
    (
        "sum(a[k]^2 for k in 1..oo) <= sum(a[k] for k in 1..oo)^{}"
        " | summable(a[k] for k in 1..oo); all(a[k] >= 0 for k in 1..oo)",
        "1",
        "2",
    ),
]


@pytest.mark.parametrize(("text", "wrong", "right"), PAIRS)
def test_a_slip_is_refuted_and_its_correction_is_not(problem, text, wrong, right):
    false, true = problem(text.format(wrong)), problem(text.format(right))
    finding = evidence.counterexample(false, thorough=True, seconds=PATIENCE)
    assert finding.verdict == "refuted"
    assert evidence.confirm(false, finding.counterexample, PATIENCE) == finding
    assert evidence.confirm(true, finding.counterexample, PATIENCE) is None
    assert evidence.tested(true, PATIENCE).verdict == "tested"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("P(X >= t) <= E(X)/t | random(X); abs(X) <= 1; t > 0", "`t = 1`, `X = -1` surely: `0 <= -1` fails"),
        (
            "E(X^2) <= E(X)^2 | random(X)",
            "the law below: `1/2 <= 1/4` fails\n  probability  X\n          1/2  0\n          1/2  1",
        ),
        ("max(a[i] for i in 1..n) >= min(a[i] for i in 1..n) | integer(n); n >= 0", "it runs over an empty set"),
        (
            "sum(a[i]^2 for i in 1..n) >= 0 | n >= 1",
            "an end of the range is not an integer; `integer(...)` declares one",
        ),
    ],
)
def test_messages(problem, text, message):
    assert evidence.counterexample(problem(text), thorough=True, seconds=PATIENCE).message.endswith(message)


@pytest.mark.parametrize(
    "text",
    [
        "phi(x) >= 0 | all(phi(z) >= z^2 for z in Reals)",
        "phi(0) > 5 | all(phi(z) >= abs(z) for z in Reals); all(phi(z) <= 3 for z in Reals)",
        "phi(0) == phi(1) | all(abs(phi(z) - phi(w)) <= abs(z - w) for z for w); all(phi(z) in {0, 1} for z)",
        "phi(0) == phi(1) | all(abs(phi(z) - phi(w)) <= (z - w)^2 for z for w)",
        "L >= 0 | " + LIPSCHITZ,
        "a[1] > 9 | all(a[k + 1] <= a[k] - 1 and a[k] >= 0 for k in 1..oo)",
        "c <= 0 | all(c <= 1/k for k in 1..oo); random(X)",
        "a <= 0 | random(X); E(X) == 0; a <= X",
        "c <= 0 | sample(Z, D); Z[1]^2 >= c",
        "Var(X[1]) == 0 | iid(X[i] for i in 1..oo); all(X[i] <= X[i + 1] for i in 1..oo)",
    ],
)
def test_a_model_has_to_extend_to_every_hypothesis(problem, text):
    """These are true, though each fails on a finite table that satisfies its hypotheses at the points listed."""
    assert evidence.counterexample(problem(text), thorough=True, seconds=PATIENCE) is None
