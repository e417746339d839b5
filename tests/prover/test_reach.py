"""Kinds of step that the whole search takes unaided, each beside a false neighbour."""

import pytest

from symslt.prover.context import Context

WEIGHTS = "all(p[i] >= 0 for i in 1..n); sum(p[i] for i in 1..n) == 1"
SIGNS = "all(h(u) in {-1, 1} for h in H for u)"
HALF = "sum(indicator(x[i] >= y) for i in 1..n) >= n/2; sum(indicator(x[i] <= y) for i in 1..n) >= n/2"
FAR = "sum(indicator(abs(x[i]) > c) for i in 1..n)"
STEP = "0 < q < 1; all(F(x[k + 1]) - c <= q*(F(x[k]) - c) for k in 0..oo)"
TERMS = "random(X); integrable(X); A != {}; all(integrable(f(a, X)) for a in A)"
CLASS = "random(X); F != {}; all(0 <= f(x) <= 1 for f in F for x)"
KINDS = {
    "part by part": [
        "p*(1 - a) + q*(1 + a) <= p*exp(-a) + q*exp(a) | p > 0; q > 0",
        "False: p*(1 - a) + q*(1 + a) <= p*exp(-a) + q*exp(a) | p > 0",
    ],
    "a root": [
        "sqrt(sum(x[i]^2 for i in 1..n)) <= c*sqrt(n) | all(abs(x[i]) <= c for i in 1..n)",
        "False: sqrt(sum(x[i]^2 for i in 1..n)) <= c | all(abs(x[i]) <= c for i in 1..n)",
    ],
    "a sign in an exponent": [
        "exp(a*y) == exp(a)*(1 + y)/2 + exp(-a)*(1 - y)/2 | y in {-1, 1}",
        "False: exp(a*y) == exp(a)*(1 + y)/2 + exp(-a)*(1 - y)/2 | y in {-1, 0}",
    ],
    "far off on either side": [
        f"abs(y) > c => {FAR} >= n/2 | {HALF}",
        f"False: abs(y) > c => {FAR} >= 2*n/3 | {HALF}",
    ],
    "a weighted average": [
        f"sum(p[i]*x[i] for i in 1..n)^2 <= 1 | {WEIGHTS}; all(0 <= x[i] <= 1 for i in 1..n)",
        f"False: sum(p[i]*x[i] for i in 1..n)^2 <= 1 | {WEIGHTS}; all(x[i] <= 1 for i in 1..n)",
    ],
    "a known factor": [
        "sum(q[i]*r[i] for i in 1..n) == 0 | all(p[i]*c == q[i] for i in 1..n); sum(p[i]*r[i] for i in 1..n) == 0",
        "False: sum(q[i]*r[i] for i in 1..n) == 0 | all(p[i] <= q[i] for i in 1..n); sum(p[i]*r[i] for i in 1..n) == 0",
    ],
    "a plainer mean": [
        f"E(inf(f(X) for f in F)) <= inf(E(f(X)) for f in F) | {CLASS}",
        f"False: inf(E(f(X)) for f in F) <= E(inf(f(X) for f in F)) | {CLASS}",
        f"E(sup(f(X) for f in F)) <= sum(E(f(X)) for f in F) | {CLASS}; finite(F)",
        "E(X^2) - E(X)^2 <= 1/4 | random(X); 0 <= X <= 1",
        "False: E(X^2) - E(X)^2 <= 1/5 | random(X); 0 <= X <= 1",
    ],
    "a step on a quantity": [
        f"F(x[n]) - c <= q^n*(F(x[0]) - c) | {STEP}",
        f"False: F(x[n]) - c <= q^(n + 1)*(F(x[0]) - c) | {STEP}",
    ],
    "a whole number": [
        "m[j] > 0 => m[j] >= 1 | all(m[i] in Ints for i)",
        "False: m[j] > 0 => m[j] >= 1 | all(m[i] >= 0 for i)",
    ],
    "the logarithm of a product": [
        "log(prod(x[i] for i in 1..n)) == sum(log(x[i]) for i in 1..n) | all(x[i] > 0 for i in 1..n)",
        "False: log(prod(x[i] for i in 1..n)) == sum(log(x[i]) for i in 2..n) | all(x[i] > 0 for i in 1..n)",
    ],
    "images": [
        "card({s*x[i] for i in 1..n for s in {-1, 1}}) <= 2*n",
        "False: card({s*x[i] for i in 1..n for s in {-1, 1}}) <= n",
        f"finite({{[h(x[i]) for i in 1..n] for h in H}}) | {SIGNS}",
        "False: finite({[h(x[i]) for i in 1..n] for h in H}) | all(abs(h(u)) <= 1 for h in H for u)",
    ],
    "means that exist": [
        "integrable(log(1 + X)) | random(X); 0 <= X <= 1",
        "False: integrable(log(X)) | random(X); 0 < X <= 1",
        "integrable(X^p) | random(X); 0 <= X <= 1; p >= 1",
        "False: integrable(X^p) | random(X); 0 < X <= 1; p < 0",
        "integrable(h(A)) | random(A); A in 1..n",
        "False: integrable(h(A)) | random(A); A in 1..oo",
        f"integrable(sup(f(a, X) for a in A)) | {TERMS}; all(f(a, X) <= X for a in A)",
        f"False: integrable(sup(f(a, X) for a in A)) | {TERMS}",
    ],
    "either way round": [
        "norm(v)^2 == norm(w)^2 + 2*inner(w, g) + norm(g)^2 | vector(v, w, g); w + g == v",
        "False: norm(v)^2 == norm(w)^2 + norm(g)^2 | vector(v, w, g); w + g == v",
        "L(r*w + (1 - r)*u) <= r | vector(u, w); all(L((1 - s)*u + s*w) <= s for s)",
        "False: L(r*u + (1 - r)*w) <= r | vector(u, w); all(L((1 - s)*u + s*w) <= s for s)",
        "any(g in G for g) | {} != G",
        "p(X) == P(Y == 1 given X) | random(X, Y); P(Y == 1 given X) == p(X)",
    ],
}


@pytest.mark.parametrize("row", [row for rows in KINDS.values() for row in rows])
def test_a_step_needs_no_reason(decides, row):
    decides(Context.prove, row)
