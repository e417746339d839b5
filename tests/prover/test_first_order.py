"""What follows, with no citation, from convexity, smoothness, minimality and projection."""

import pytest

from symslt.prover.context import Context

WEIGHTS = "for s in Reals if 0 <= s <= 1"
CONVEX = f"all(f(s*u + (1 - s)*v) <= s*f(u) + (1 - s)*f(v) for u for v {WEIGHTS})"
STRONG = f"all(s*f(u) + (1 - s)*f(v) - m/2*s*(1 - s)*norm(u - v)^2 >= f(s*u + (1 - s)*v) for u for v {WEIGHTS})"
SMOOTH = "L > 0; all(norm(gradient(f, u) - gradient(f, v)) <= L*norm(u - v) for u for v)"
EACH_SMOOTH = "all(norm(gradient(f(k), u) - gradient(f(k), v)) <= L(k)*norm(u - v) for k in 1..n for u for v)"
CONVEX_SET = f"all(s*u + (1 - s)*v in K for u in K for v in K {WEIGHTS})"
LEAST, LEAST_ON_K = "all(f(z) <= f(v) for v)", "z in K; y in K; all(f(z) <= f(v) for v in K)"
PROJECTION = "all(p(v) in K for v); all(norm(v - p(v)) <= norm(v - u) for v for u in K)"
G = "gradient(f, x)"


@pytest.mark.parametrize(
    "row",
    [
        f"f(x - {G}/L) <= f(x) - norm({G})^2/(2*L) | {SMOOTH}",
        f"f(y) <= f(x) | {SMOOTH}; y == x - eta*{G}; 0 < eta <= 2/L",
        f"f(n, y) <= f(n, x) + inner(gradient(f(n), x), y - x) + L(n)/2*norm(y - x)^2 | {EACH_SMOOTH}",
        f"f(y) >= f(x) + inner(g, y - x) | has_gradient(f, x, g); {CONVEX}",
        f"inner({G} - gradient(f, y), x - y) >= norm({G} - gradient(f, y))^2/L | {SMOOTH}; {CONVEX}",
        f"f(x) - f(z) >= m/2*norm(x - z)^2 | {STRONG}; {LEAST}",
        f"norm({G})^2 <= 2*L*f(x) | {SMOOTH}; all(f(v) >= 0 for v)",
        f"gradient(f, z) == 0 | {SMOOTH}; {LEAST}",
        f"inner(gradient(f, z), y - z) >= 0 | {SMOOTH}; {CONVEX_SET}; {LEAST_ON_K}",
        f"norm(p(x) - p(y)) <= norm(x - y) | {CONVEX_SET}; {PROJECTION}",
        f"inner(x - w, y - w) <= 0 | {CONVEX_SET}; {PROJECTION}; y in K; w == p(x)",
        f"d == 0 | has_derivative(f, z, d); {LEAST}",
        "d >= 0 | has_derivative(f, 0, d); all(f(0) <= f(v) for v if v >= 0)",
        "z == -g | vector(z); all(inner(g, z) + norm(z)^2/2 <= inner(g, v) + norm(v)^2/2 for v)",
        f"f((x + y)/2) <= (f(x) + f(y))/2 - m/8*norm(x - y)^2 | {STRONG}",
        "f(x) - f(y) <= K*norm(x - y) | all(norm(gradient(f, v)) <= K for v)",
        "False: d == 0 | has_derivative(f, 0, d); all(f(0) <= f(v) for v if v >= 0)",
        f"False: f(2*x - y) <= 2*f(x) - f(y) | {CONVEX}",
        f"False: f(x) - f(y) <= K*norm(x - y) | norm({G}) <= K",
        f"False: f(x - {G}/L) <= f(x) - norm({G})^2/L | {SMOOTH}",
        f"False: f(y) <= f(x) | {SMOOTH}; y == x - eta*{G}; 0 < eta <= 3/L",
        f"False: f(y) >= f(x) + inner({G}, y - x) | {SMOOTH}",
        f"False: gradient(f, z) == 0 | {SMOOTH}; {CONVEX_SET}; {LEAST_ON_K}",
        f"False: inner(gradient(f, z), y - z) >= 0 | {SMOOTH}; {LEAST_ON_K}",
        f"False: norm(p(x) - p(y)) <= norm(x - y) | {PROJECTION}",
    ],
)
def test_a_first_order_inequality_needs_no_citation(decides, row):
    decides(Context.prove, row)
