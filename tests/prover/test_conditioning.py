"""Conditional means, and what holds almost surely. Each `False:` row is a true one with one thing changed."""

import pytest

from symslt.prover.context import Context

XY = "random(X, Y); integrable(X^2); integrable(Y^2)"
XYZ = "random(X, Y, Z); integrable(X)"
FILTRATION = "random(X, F); filtration(F[k] for k in 0..2); integrable(X)"
DIFFERENCES = (
    "random(D); all(abs(D[k]) <= 1 for k in 1..n); all(E(D[k] given (D[j] for j in 1..k - 1)) {} 0 for k in 1..n)"
)
TOTAL = "sum(D[k] for k in 1..n)"
WALK = (
    "random(W, F); filtration(F[k] for k in 0..n); all(integrable(W[k]) and measurable(W[k], F[k]) for k in 0..n);"
    " all(-2 <= W[k] - W[k - 1] <= 2 and E(W[k] given F[k - 1]) {} W[k - 1] for k in 1..n); m in 0..n"
)
NAMED = "random(X, U, V, F); filtration(F[k] for k in 0..2); integrable(X); E(X given F[1]) == U; V == E(X given F[2])"
TWO_STAGES = "random(U, V); 0 <= U <= 1; 0 <= V <= 1; E(exp(U)) <= 2"
SUBGAUSSIAN = "random(X, A, F); 0 <= A <= 1; all(E(exp(s*X) given F) <= exp(s^2/2) for s)"


@pytest.mark.parametrize(
    "row",
    [
        "measurable(exp(Y) + E(X given Y), Y) | random(X, Y); integrable(X)",
        "False: measurable(X + Y, Y) | random(X, Y); X >= 0",
        "measurable(sum(X[i] for i in 1..n), (X[j] for j in 1..n + 1)) | random(X)",
        "False: measurable(sum(X[i] for i in 1..n + 1), (X[j] for j in 1..n)) | random(X)",
        f"measurable(X^2, F[2]) | {FILTRATION}; measurable(X, F[1])",
        f"False: measurable(X^2, F[0]) | {FILTRATION}; measurable(X, F[1])",
        f"integrable(E(X given Y)^2) | {XY}",
        f"False: integrable(E(X given Y)^2) | {XYZ}",
        "integrable(exp(X)) | random(X); almost(abs(X) <= 1)",
        "False: integrable(exp(X)) | random(X); almost(X >= 1)",
        "integrable(indicator(A)/p) | random(p, A, X); p > 0; p == P(A given X)",
        "False: integrable(indicator(A)/p^2) | random(p, A, X); p > 0; p == P(A given X)",
        "integrable((X - Y)^4) | random(X, Y); abs(X - Y) <= 3",
        "False: integrable((X + Y)^4) | random(X, Y); abs(X - Y) <= 3",
        f"integrable(W[n]^2) | {WALK.format('==')}; W[0] == 1",
        f"False: integrable(W[n]^2) | {WALK.format('==')}",
        f"integrable(U + V) | {NAMED}",
        f"False: integrable(U*V) | {NAMED}",
        "integrable(X*Y) | independent(X, Y); integrable(X); integrable(Y)",
    ],
)
def test_side_conditions(decides, row):
    decides(Context.side, row)


@pytest.mark.parametrize(
    "row",
    [
        "E(X) <= 1 | random(X); almost(0 <= X <= 1)",
        "False: X <= 1 | random(X); almost(0 <= X <= 1)",
        "almost(all(X[k] >= 0 for k in 1..oo)) | random(X); all(almost(X[k] >= 0) for k in 1..oo)",
        "False: almost(all(X != s for s in Reals)) | random(X); all(almost(X != s) for s in Reals)",
        f"E(E(X given Y)) == E(X) | {XY}",
        f"False: E(E(X given Y)^2) == E(X^2) | {XY}",
        f"E(X*Y given Y) == Y*E(X given Y) | {XY}",
        f"False: E(X*Y given Y) == X*E(Y given Y) | {XY}",
        f"E(X given Y)^2 <= E(X^2 given Y) | {XY}",
        f"False: E(X given Y)^2 >= E(X^2 given Y) | {XY}",
        f"Var(Y) == E(Var(Y given X)) + Var(E(Y given X)) | {XY}",
        f"E(X*Y) == E(Y^2) | {XY}; E(X given Y) == Y",
        f"E(E(X given F[2]) given F[1]) == E(X given F[1]) | {FILTRATION}",
        f"False: E(E(X given F[2]) given F[1]) == E(X given F[2]) | {FILTRATION}",
        f"False: E(E(X given Z) given Y) == E(X given Y) | {XYZ}",
        "E(X + Y given Y) == E(X) + Y | independent(X, Y); integrable(X); integrable(Y)",
        f"False: E(X + Y given Y) == E(X) + Y | {XY}",
        "E(X given Y, Z) == E(X given Y) | independent(X, Y, Z); integrable(X)",
        f"False: E(X given Y, Z) == E(X given Y) | {XYZ}; independent(X, Z)",
        "E(exp(s*X) given Y) <= exp(s^2/2) | random(X, Y); abs(X) <= 1; E(X given Y) == 0",
        "False: E(exp(s*X) given Y) <= exp(s^2/2) | random(X, Y); abs(X) <= 1; E(X) == 0",
        f"E(exp(A*X) given F) <= exp(A^2/2) | {SUBGAUSSIAN}; measurable(A, F)",
        f"False: E(exp(A*X) given F) <= exp(A^2/2) | {SUBGAUSSIAN}",
        f"E({TOTAL}^2) == sum(E(D[k]^2) for k in 1..n) | {DIFFERENCES.format('==')}",
        f"False: E({TOTAL}^2) == sum(E(D[k]^2) for k in 1..n) | {DIFFERENCES.format('<=')}",
        f"E(exp(s*{TOTAL})) <= exp(s^2*n/2) | s >= 0; {DIFFERENCES.format('<=')}",
        f"False: E(exp(s*{TOTAL})) <= exp(s^2*n/2) | s <= 0; {DIFFERENCES.format('<=')}",
        f"E((W[n] - W[m])^2) <= 4*(n - m) | {WALK.format('==')}",
        f"False: E((W[n] - W[m])^2) <= 4*(n - m) | {WALK.format('>=')}",
        f"E((W[i] - W[i - 1])*(W[j] - W[j - 1])) == 0 | {WALK.format('==')}; i in 1..n; j in 1..n; i != j",
        f"False: E((W[i] - W[i - 1])*(W[j] - W[j - 1])) == 0 | {WALK.format('==')}; i in 1..n; j in 1..n",
        f"E((X - Y)^2) == E(E(X given Y)^2) | {XY}; X == Y + E(X given Y)",
        f"False: E((X + Y)^2) == E(E(X given Y)^2) | {XY}; X == Y + E(X given Y)",
        f"Var(E(X given F[0])) <= Var(E(X given F[2])) | {FILTRATION}; integrable(X^2)",
        f"False: Var(E(X given F[2])) <= Var(E(X given F[0])) | {FILTRATION}; integrable(X^2)",
        f"E(V given F[1]) == U | {NAMED}",
        f"False: E(U given F[2]) == V | {NAMED}",
        f"E(exp(U + V)) <= 3 | {TWO_STAGES}; E(exp(V) given U) <= 3/2",
        f"False: E(exp(U + V)) <= 3 | {TWO_STAGES}; E(exp(V)) <= 3/2",
        "P(not A given X) == 1 - p | random(p, A, X); p == P(A given X)",
        "False: p == P(A given X) | random(p, A, X); E(indicator(A) given X) == p; 0 <= p <= 1",
        "P(A) == P(A given B)*P(B) + P(A given not B)*P(not B) | random(A, B); 0 < P(B) < 1",
        "False: P(A) == P(A given B) + P(A given not B) | random(A, B); 0 < P(B) < 1",
        "P(A) == sum(P(A given Y == i)*P(Y == i) for i in 1..n) | random(A, Y); Y in 1..n;"
        " all(P(Y == i) > 0 for i in 1..n)",
        "sum(a[k] for k in 1..n)^2 == sum(a[k]^2 for k in 1..n) + 2*sum(a[j]*a[k] for k in 1..n for j in 1..k - 1)",
    ],
)
def test_claims(decides, row):
    decides(Context.prove, row)
