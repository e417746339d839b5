"""Lines of textbook proofs, under the name that each cites: the hypotheses, and last the line itself."""

import pytest

N = ["integer(n)", "n >= 1"]
DELTA = "0 < delta < 1"
POSITIVE = ["random(X)", "X >= 0", "integrable(X)"]
BOUNDED = ["random(X)", "0 <= X <= 1"]
SQUARES = ["random(X, Y)", "integrable(X^2)", "integrable(Y^2)"]
MOMENTS = ["random(X)", "all(integrable(exp(s*X)) for s)"]
SUBGAUSSIAN = ["random(X)", "sigma > 0", "all(E(exp(s*X)) <= exp(s^2*sigma^2/2) for s in Reals)", "t > 0"]
INDEPENDENT = [*N, "independent(X[i] for i in 1..n)"]
UNIT = [*INDEPENDENT, "all(0 <= X[i] <= 1 for i in 1..n)"]
MU = [*UNIT, "all(E(X[i]) = mu for i in 1..n)"]
SIGNS = [*N, "rademacher(r[i] for i in 1..n)"]
SAMPLE = [*N, "sample(Z, D)", "all(0 <= f(z) <= 1 for z)"]
WEIGHTS = ["finite(S)", "all(p(k) >= 0 for k in S)", "sum(p(k) for k in S) = 1"]
MASSES = ["finite(S)", *(f"all({m}(k) > 0 for k in S) and sum({m}(k) for k in S) = 1" for m in "pq")]
DIVERGENCE = "sum(p(k)*log(p(k)/q(k)) for k in S)"
EVENTS = [*N, "random(A[i] for i in 1..n)"]
SUM, MEAN = "sum(X[i] for i in 1..n)", "1/n*sum(X[i] for i in 1..n)"
RISK, EMPIRICAL = "E(f(z) for z ~ D)", "1/n*sum(f(Z[i]) for i in 1..n)"
CENTRED = [*INDEPENDENT, "b > 0", "v > 0", "all(E(X[i]) = 0 and abs(X[i]) <= b and Var(X[i]) <= v for i in 1..n)"]
CONJUGATE = ["p > 1", "q > 1", "1/p + 1/q = 1"]
CONVEX = "all(f(s*a + (1 - s)*b) <= s*f(a) + (1 - s)*f(b) for a for b for s in Reals if 0 <= s <= 1)"
CHORDS = "for a in K for b in K for s in Reals if 0 <= s <= 1"
PHI = "Phi([X[i] for i in 1..n])"
DIFFERENCES = "all(abs(Phi(x) - Phi(y)) <= c for i in 1..n for x for y if all(x[j] = y[j] for j in 1..n if j != i))"
REPLACED = [
    "all(Z[j] = Z'[j] for j in 1..n) => Phi(Z) = Phi(Z')",
    "all(abs(Phi(Z[i := z]) - Phi(Z)) <= 1/n for i in 1..n for z)",
]
CLASS = [*N, "sample(Z, D)", "all(0 <= f(z) <= 1 for f in F for z)"]
GAP, SIZE = f"sup({RISK} - {EMPIRICAL} for f in F)", f"sup(abs({EMPIRICAL} - {RISK}) for f in F)"

LINES = {
    "markov": [
        [*POSITIVE, "t > 0", "P(X > t) <= E(X)/t"],
        [*POSITIVE, "E(X) > 0", "k > 0", "P(X >= k*E(X)) <= 1/k"],
        [*POSITIVE, "E(X) <= m", "m > 0", DELTA, "P(X < m/delta) >= 1 - delta"],
        [*BOUNDED, "0 < a < 1", "P(X <= a) <= (1 - E(X))/(1 - a)"],
        [*BOUNDED, "0 < a < 1", "P(X > a) >= (E(X) - a)/(1 - a)"],
        ["random(X)", "integrable(X^4)", "t > 0", "P(abs(X) >= t) <= E(X^4)/t^4"],
        ["random(X)", "p > 0", "integrable(abs(X)^p)", "t > 0", "P(abs(X) > t) <= t^(-p)*E(abs(X)^p)"],
        [*MOMENTS, "u > 0", "P(X - m >= t) <= E(exp(u*(X - m)))*exp(-u*t)"],
        [*MOMENTS, "u > 0", "P(X <= t) <= exp(u*t)*E(exp(-u*X))"],
        [*MOMENTS, "P(exp(u*X) >= exp(u*t)) <= E(exp(u*X))/exp(u*t)"],
        [*SQUARES, "t > 0", "u >= 0", "P((X + u)^2 >= (t + u)^2) <= E((X + u)^2)/(t + u)^2"],
        [*POSITIVE, DELTA, "P(X >= exp(a)/delta) <= E(X)*delta/exp(a)"],
        [*POSITIVE, "t > 0", "t*P(X >= t) <= E(X)"],
    ],
    "chernoff": [
        [*MOMENTS, "u > 0", "P(X > E(X) + t) <= exp(-u*t)*E(exp(u*(X - E(X))))"],
        [*SUBGAUSSIAN, "u > 0", "P(X >= t) <= exp(u^2*sigma^2/2 - u*t)"],
        [*SUBGAUSSIAN, "P(X >= t) <= exp(-t^2/(2*sigma^2))"],
        [*SUBGAUSSIAN, "P(X < -t) <= exp(-t^2/(2*sigma^2))"],
        [*SUBGAUSSIAN, "P(abs(X) > t) <= 2*exp(-t^2/(2*sigma^2))"],
        [*SUBGAUSSIAN, DELTA, "P(X <= sigma*sqrt(2*log(1/delta))) >= 1 - delta"],
        [*UNIT, "s > 0", f"P({MEAN} >= t) <= exp(-s*n*t)*E(exp(s*{SUM}))"],
    ],
    "Chernoff bound": [
        [*MU, "mu > 0", "0 < d <= 1", f"P({SUM} >= (1 + d)*n*mu) <= exp(-d^2*n*mu/3)"],
        [*MU, "mu > 0", "0 < d < 1", f"P({MEAN} <= (1 - d)*mu) <= exp(-d^2*n*mu/2)"],
        [*MU, "mu > 0", f"P({MEAN} < mu/2) <= exp(-n*mu/8)"],
        [*MU, "t > 0", f"P(abs({MEAN} - mu) >= t) <= 2*exp(-2*n*t^2)"],
        [
            "random(X)",
            "v > 0",
            "t > 0",
            "all(E(exp(s*(X - E(X)))) <= exp(s^2*v/2) for s)",
            "P(X <= E(X) - t) <= exp(-t^2/(2*v))",
        ],
        [
            *INDEPENDENT,
            "v > 0",
            "t > 0",
            "all(E(exp(s*X[i])) <= exp(s^2*v/2) for s for i in 1..n)",
            f"P({MEAN} >= t) <= exp(-n*t^2/(2*v))",
        ],
    ],
    "chebyshev": [
        ["random(X)", "E(X) = mu", "Var(X) = sigma^2", "sigma > 0", "k > 0", "P(abs(X - mu) > k*sigma) <= 1/k^2"],
        [*SQUARES, "t > 0", "P(abs(E(X) - X) < t) >= 1 - Var(X)/t^2"],
        [*SQUARES, "t > 0", "P(X <= E(X) - t) <= Var(X)/t^2"],
        [*SQUARES, "E(X) > 0", "P(X = 0) <= Var(X)/E(X)^2"],
        [*SQUARES, "E(X) > 0", "P(X <= E(X)/2) <= 4*Var(X)/E(X)^2"],
        [*MU, "t > 0", f"P(abs({MEAN} - mu) >= t) <= Var({MEAN})/t^2"],
        [*MU, "t > 0", f"P(abs({MEAN} - mu) >= t) <= Var({SUM})/(n*t)^2"],
        [*MU, "t > 0", "all(Var(X[i]) = v for i in 1..n)", f"P(abs({MEAN} - mu) >= t) <= v/(n*t^2)"],
        ["random(X)", "Var(X) <= v", "v > 0", DELTA, "P(abs(X - E(X)) <= sqrt(v/delta)) >= 1 - delta"],
    ],
    "cantelli": [
        ["random(X)", "E(X) = mu", "Var(X) = v", "t > 0", "P(X <= mu - t) <= v/(v + t^2)"],
    ],
    "hoeffding": [
        [*MU, "t > 0", f"P({MEAN} - mu > t) <= exp(-2*n*t^2)"],
        [*MU, "t >= 0", f"P({MEAN} <= mu - t) <= exp(-2*n*t^2)"],
        [*MU, "t > 0", f"P({SUM} >= n*(mu + t)) <= exp(-2*n*t^2)"],
        [*UNIT, "all(mu = E(X[i]) for i in 1..n)", "t > 0", f"P(abs(mu - {SUM}/n) >= t) <= 2*exp(-2*n*t^2)"],
        [*MU, DELTA, f"P(abs({MEAN} - mu) <= sqrt(log(2/delta)/(2*n))) >= 1 - delta"],
        [*MU, DELTA, f"P(mu <= {MEAN} + sqrt(log(1/delta)/(2*n))) >= 1 - delta"],
        [*MU, "t > 0", f"P({MEAN} - mu > t) + P({MEAN} - mu < -t) <= 2*exp(-2*n*t^2)"],
        [*MU, "t > 0", f"P(mu - t < {MEAN} < mu + t) >= 1 - 2*exp(-2*n*t^2)"],
        [*UNIT, "t > 0", "P(1/n*sum(X[i] - E(X[i]) for i in 1..n) >= t) <= exp(-2*n*t^2)"],
        [*UNIT, "t > 0", f"P(abs({SUM} - E({SUM})) > t) <= 2*exp(-2*t^2/n)"],
        [*UNIT, "all(E(X[i]) <= 1/4 for i in 1..n)", f"P({SUM} >= n/2) <= exp(-n/8)"],
        [*UNIT, "g > 0", "all(E(X[i]) >= 1/2 + g for i in 1..n)", f"P({SUM} <= n/2) <= exp(-2*n*g^2)"],
        [
            *INDEPENDENT,
            "B > 0",
            "t > 0",
            "all(abs(X[i]) <= B and E(X[i]) = 0 for i in 1..n)",
            f"P({MEAN} >= t) <= exp(-n*t^2/(2*B^2))",
        ],
        [
            *INDEPENDENT,
            "a < b",
            "t > 0",
            "all(a <= X[i] <= b and E(X[i]) = mu for i in 1..n)",
            f"P(abs({MEAN} - mu) >= t) <= 2*exp(-2*n*t^2/(b - a)^2)",
        ],
        [
            *INDEPENDENT,
            "t > 0",
            "all(a[i] <= X[i] <= b[i] for i in 1..n)",
            "sum((b[i] - a[i])^2 for i in 1..n) > 0",
            f"P({MEAN} - E({MEAN}) >= t) <= exp(-2*n^2*t^2/sum((b[i] - a[i])^2 for i in 1..n))",
        ],
        [*SIGNS, "t > 0", "P(sum(r[i] for i in 1..n) >= t) <= exp(-t^2/(2*n))"],
        [
            *SIGNS,
            "t > 0",
            "sum(a[i]^2 for i in 1..n) > 0",
            "P(abs(sum(a[i]*r[i] for i in 1..n)) >= t) <= 2*exp(-t^2/(2*sum(a[i]^2 for i in 1..n)))",
        ],
        [
            *N,
            "signs(r)",
            "t > 0",
            "sum(a[i]^2 for i in 1..n) <= 1",
            "P(sum(a[i]*r[i] for i in 1..n) >= t) <= exp(-t^2/2)",
        ],
        [*SAMPLE, "t > 0", f"P({RISK} > {EMPIRICAL} + t) <= exp(-2*n*t^2)"],
        [*SAMPLE, DELTA, f"P(abs({RISK} - {EMPIRICAL}) > sqrt(log(2/delta)/(2*n))) <= delta"],
        [
            *N,
            "sample(Z, D)",
            "finite(H)",
            "t > 0",
            "sum(P(abs(1/n*sum(indicator(h(X(Z[i])) != Y(Z[i])) for i in 1..n) - P(h(X(z)) != Y(z) for z ~ D)) > t)"
            " for h in H) <= 2*card(H)*exp(-2*n*t^2)",
        ],
        [
            *N,
            "independent(X[i] for i in 0..n - 1)",
            "all(X[i] in {0, 1} and E(X[i]) = p for i in 0..n - 1)",
            "t > 0",
            "P(sum(X[i] for i in 0..n - 1) <= (p - t)*n) <= exp(-2*t^2*n)",
        ],
    ],
    "hoeffding_lemma": [
        [*BOUNDED, "E(exp(s*(X - E(X)))) <= exp(s^2/8)"],
        [*BOUNDED, "E(exp(-s*X)) <= exp(-s*E(X) + s^2/8)"],
        [*BOUNDED, "E(X) = mu", "E(exp(s*(mu - X)/2)) <= exp(s^2/32)"],
        ["random(X)", "a <= X <= b", "log(E(exp(s*X))) <= s*E(X) + s^2*(b - a)^2/8"],
        ["random(X)", "abs(X) <= c", "E(X) = 0", "E(exp(X*s)) <= exp(c^2*s^2/2)"],
        [*SIGNS, "prod(E(exp(s*a[i]*r[i])) for i in 1..n) <= prod(exp(s^2*a[i]^2/2) for i in 1..n)"],
        [*SAMPLE, f"E(exp(s*({RISK} - {EMPIRICAL}))) <= exp(s^2/(8*n))"],
        [
            *WEIGHTS,
            "all(0 <= l(k) <= 1 for k in S)",
            "log(sum(p(k)*exp(-eta*l(k)) for k in S)) <= -eta*sum(p(k)*l(k) for k in S) + eta^2/8",
        ],
    ],
    "union_bound": [
        ["random(A, B)", "P(A or B) <= P(A) + P(B)"],
        ["random(A, B)", "P(A) >= 1 - a", "P(B) >= 1 - b", "P(A and B) >= 1 - a - b"],
        ["random(X, Y)", "P(X + Y > t) <= P(X > t/2) + P(Y > t/2)"],
        ["random(X)", "P(abs(X) >= t) <= P(X >= t) + P(-X >= t)"],
        [*EVENTS, "P(any(A[i] for i in 1..n)) <= sum(P(A[i]) for i in 1..n)"],
        [*EVENTS, "all(P(A[i]) >= 1 - delta/n for i in 1..n)", "P(all(A[i] for i in 1..n)) >= 1 - delta"],
        [
            *N,
            "random(X[i] for i in 1..n)",
            "P(max(abs(X[i]) for i in 1..n) > t) <= sum(P(abs(X[i]) > t) for i in 1..n)",
        ],
        [
            *N,
            "random(X[i] for i in 1..n)",
            "all(P(X[i] > t) <= q for i in 1..n)",
            "P(max(X[i] for i in 1..n) > t) <= n*q",
        ],
        [*N, "random(X[i] for i in 1..n)", "P(min(X[i] for i in 1..n) <= t) <= sum(P(X[i] <= t) for i in 1..n)"],
        [*N, "random(X[i] for i in 1..n)", f"P({SUM} > n*t) <= sum(P(X[i] > t) for i in 1..n)"],
        ["random(X)", "finite(H)", "P(all(X(h) <= t for h in H)) >= 1 - sum(P(X(h) > t) for h in H)"],
        [
            "random(A[i] for i in 0..oo)",
            "summable(P(A[i]) for i in 0..oo)",
            "P(any(A[i] for i in 0..oo)) <= sum(P(A[i]) for i in 0..oo)",
        ],
        [
            "random(A)",
            "finite(I)",
            "finite(J)",
            "P(any(A(i, j) for i in I for j in J)) <= sum(P(A(i, j)) for i in I for j in J)",
        ],
    ],
    "independence": [
        ["independent(X, Y)", "integrable(X)", "integrable(Y)", "E(X*Y) = E(X)*E(Y)"],
        [*UNIT, f"E(exp(s*{SUM})) = prod(E(exp(s*X[i])) for i in 1..n)"],
        [*MU, f"E(exp(s*({MEAN} - mu))) = prod(E(exp(s*(X[i] - mu)/n)) for i in 1..n)"],
        [*UNIT, f"Var({SUM}) = sum(Var(X[i]) for i in 1..n)"],
        [*UNIT, f"Var({MEAN}) = 1/n^2*sum(Var(X[i]) for i in 1..n)"],
        [*INDEPENDENT, "P(max(X[i] for i in 1..n) <= t) = prod(P(X[i] <= t) for i in 1..n)"],
        [*N, "sample(Z, D)", "P(all(f(Z[i]) = g(Z[i]) for i in 1..n)) = (1 - P(f(z) != g(z) for z ~ D))^n"],
        [*SIGNS, "E(exp(s*sum(r[i]*a[i] for i in 1..n))) = prod(E(exp(s*r[i]*a[i])) for i in 1..n)"],
        [*UNIT, "all(E(X[i]) = 0 for i in 1..n)", f"E(({SUM})^2) = sum(E(X[i]^2) for i in 1..n)"],
    ],
    "jensen": [
        [*MOMENTS, "exp(s*E(X)) <= E(exp(s*X))"],
        [*MOMENTS, "s > 0", "E(X) <= log(E(exp(s*X)))/s"],
        [*MOMENTS, "E(X) = 0", "E(exp(s*X)) >= 1"],
        [*SQUARES, "E(abs(X))^2 <= E(X^2)"],
        [*SQUARES, "B > 0", "B*E(abs(X - Y)) <= B*sqrt(E((X - Y)^2))"],
        [*SQUARES, "abs(E(X) - E(Y)) <= E(abs(X - Y))"],
        [*BOUNDED, "E(X)^4 <= E(X^4)"],
        [*BOUNDED, "E(X^(1/3)) <= E(X)^(1/3)"],
        [*BOUNDED, "E(X*(1 - X)) <= E(X)*(1 - E(X))"],
        [*BOUNDED, "E(1/(1 + X)) >= 1/(1 + E(X))"],
        [*SQUARES, "max(0, 1 - E(X)) <= E(max(0, 1 - X))"],
        [*SQUARES, "max(E(X), E(Y)) <= E(max(X, Y))"],
        [*POSITIVE, "c > 0", "E(sqrt(c*X)) <= sqrt(c*E(X))"],
        [*UNIT, "max(E(X[i]) for i in 1..n) <= E(max(X[i] for i in 1..n))"],
        [*UNIT, "exp(s*E(max(X[i] for i in 1..n))) <= E(exp(max(X[i] for i in 1..n)*s))"],
        [
            *N,
            "vector(x[i] for i in 1..n)",
            "signs(r)",
            "E(norm(sum(r[i]*x[i] for i in 1..n))) <= E(norm(sum(r[i]*x[i] for i in 1..n))^2)^(1/2)",
        ],
        [*WEIGHTS, "exp(-eta*sum(p(k)*l(k) for k in S)) <= sum(p(k)*exp(-eta*l(k)) for k in S)"],
        [*WEIGHTS, "all(x(k) > 0 for k in S)", "sum(log(x(k))*p(k) for k in S) <= log(sum(x(k)*p(k) for k in S))"],
        [
            *WEIGHTS,
            "all(p(k) > 0 and q(k) > 0 for k in S)",
            "sum(p(k)*log(q(k)/p(k)) for k in S) <= log(sum(q(k) for k in S))",
        ],
        [*WEIGHTS, "all(x(k) >= 0 for k in S)", "sum(p(k)*sqrt(x(k)) for k in S) <= sqrt(sum(p(k)*x(k) for k in S))"],
        [*WEIGHTS, "(sum(p(k)*x(k) for k in S) - y)^2 <= sum(p(k)*(x(k) - y)^2 for k in S)"],
        [*N, "exp(1/n*sum(x[i] for i in 1..n)) <= 1/n*sum(exp(x[i]) for i in 1..n)"],
        [*N, "(1/n*sum(x[i] for i in 1..n))^2 <= 1/n*sum(x[i]^2 for i in 1..n)"],
        [*N, "all(x[i] > 0 for i in 1..n)", "sum(log(x[i]) for i in 1..n) <= n*log(sum(x[i] for i in 1..n)/n)"],
        [*N, "all(x[i] >= 0 for i in 1..n)", "1/n*sum(sqrt(x[i]) for i in 1..n) <= sqrt(1/n*sum(x[i] for i in 1..n))"],
        [
            *N,
            "all(w[i] > 0 for i in 1..n)",
            "exp(sum(w[i]*x[i] for i in 1..n)/sum(w[i] for i in 1..n))"
            " <= sum(w[i]*exp(x[i]) for i in 1..n)/sum(w[i] for i in 1..n)",
        ],
    ],
    "convexity": [
        ["random(X)", "integrable(X)", "integrable(f(X))", CONVEX, "f(E(X)) <= E(f(X))"],
        [*WEIGHTS, CONVEX, "f(sum(p(k)*x(k) for k in S)) <= sum(p(k)*f(x(k)) for k in S)"],
        [
            *N,
            "vector(w[i] for i in 1..n)",
            "f(w[1]) >= 0",
            CONVEX,
            "f(1/n*sum(w[i] for i in 1..n)) <= 1/n*sum(f(w[i]) for i in 1..n)",
        ],
        [
            *N,
            "vector(w[i] for i in 1..n)",
            "all(w[i] in K for i in 1..n)",
            f"all(s*a + (1 - s)*b in K {CHORDS})",
            f"all(L(s*a + (1 - s)*b) <= s*L(a) + (1 - s)*L(b) {CHORDS})",
            "L(sum(w[i] for i in 1..n)/n) <= sum(L(w[i]) for i in 1..n)/n",
        ],
    ],
    "cauchy_schwarz": [
        [*SQUARES, "E(X*Y) <= sqrt(E(X^2))*sqrt(E(Y^2))"],
        [*SQUARES, "E(abs(X*Y)) <= sqrt(E(Y^2)*E(X^2))"],
        [*SQUARES, "E(X*indicator(X > 0))^2 <= E(X^2)*P(X > 0)"],
        [*SQUARES, "c*E(X) + E(X*indicator(X > c*E(X))) <= c*E(X) + sqrt(E(X^2)*P(X > c*E(X)))"],
        [*SQUARES, "Cov(X, Y)^2 <= Var(X)*Var(Y)"],
        [*SQUARES, "E(X^2) <= a^2", "E(Y^2) <= b^2", "a >= 0", "b >= 0", "E(X*Y) <= a*b"],
        [*MOMENTS, "E(exp(a*X + b*X)) <= sqrt(E(exp(2*a*X))*E(exp(2*b*X)))"],
        [*N, "sum(a[i]*b[i] for i in 1..n) <= sqrt(sum(a[i]^2 for i in 1..n))*sqrt(sum(b[i]^2 for i in 1..n))"],
        [*N, "sum(abs(a[i]) for i in 1..n) <= sqrt(n)*sqrt(sum(a[i]^2 for i in 1..n))"],
        [*N, "all(a[i] >= 0 for i in 1..n)", "sum(sqrt(a[i]) for i in 1..n) <= sqrt(n*sum(a[i] for i in 1..n))"],
        [
            *N,
            "all(w[i] > 0 for i in 1..n)",
            "sum(a[i] for i in 1..n)^2 <= sum(a[i]^2/w[i] for i in 1..n)*sum(w[i] for i in 1..n)",
        ],
        [
            *WEIGHTS,
            "all(p(k) > 0 for k in S)",
            "sum(abs(q(k) - p(k)) for k in S) <= sqrt(sum((q(k) - p(k))^2/p(k) for k in S))",
        ],
        ["vector(u, v)", "-inner(u, v) <= norm(v)*norm(u)"],
        ["vector(w, x)", "norm(w) <= B", "norm(x) <= R", "abs(inner(w, x)) <= B*R"],
        ["vector(w, v, x)", "abs(inner(w, x) - inner(v, x)) <= norm(w - v)*norm(x)"],
        ["vector(v)", "B > 0", "sup(inner(w, v) for w if norm(w) <= B) = B*norm(v)"],
        [
            *SIGNS,
            "vector(x[i] for i in 1..n)",
            "B > 0",
            "E(sup(1/n*sum(r[i]*inner(w, x[i]) for i in 1..n) for w if norm(w) <= B))"
            " = B/n*E(norm(sum(r[i]*x[i] for i in 1..n)))",
        ],
    ],
    "Hölder's inequality": [
        [
            *N,
            *CONJUGATE,
            "sum(abs(a[i]*b[i]) for i in 1..n)"
            " <= sum(abs(a[i])^p for i in 1..n)^(1/p)*sum(abs(b[i])^q for i in 1..n)^(1/q)",
        ],
        [
            *N,
            *CONJUGATE,
            "sum(a[i]*b[i] for i in 1..n) <= sum(abs(b[i])^q for i in 1..n)^(1/q)*sum(abs(a[i])^p for i in 1..n)^(1/p)",
        ],
        [
            "random(X, Y)",
            *CONJUGATE,
            "integrable(abs(X)^p)",
            "integrable(abs(Y)^q)",
            "E(X*Y) <= E(abs(X)^p)^(1/p)*E(abs(Y)^q)^(1/q)",
        ],
        [*N, "sum(w[i]*x[i] for i in 1..n) <= sum(abs(w[i]) for i in 1..n)*max(abs(x[i]) for i in 1..n)"],
        [
            *N,
            "all(abs(x[i]) <= C for i in 1..n)",
            "abs(sum(w[i]*x[i] for i in 1..n)) <= C*sum(abs(w[i]) for i in 1..n)",
        ],
    ],
    "AM-GM": [
        ["a >= 0", "b >= 0", "sqrt(a*b) <= (a + b)/2"],
        ["a > 0", "b > 0", "s > 0", "a/s + b*s >= 2*sqrt(a*b)"],
        ["a >= 0", "b >= 0", "0 < s < 1", "a^s*b^(1 - s) <= s*a + (1 - s)*b"],
        [*N, "all(x[i] >= 0 for i in 1..n)", "prod(x[i] for i in 1..n) <= (1/n*sum(x[i] for i in 1..n))^n"],
        [*N, "all(x[i] > 0 for i in 1..n)", "prod(x[i] for i in 1..n)^(1/n) <= sum(x[i] for i in 1..n)/n"],
    ],
    "young": [
        ["eta > 0", "a*b <= a^2/(2*eta) + eta*b^2/2"],
        ["a >= 0", "b >= 0", *CONJUGATE, "a*b <= a^p/p + b^q/q"],
        ["vector(g, w)", "eta > 0", "inner(g, w) <= eta/2*norm(g)^2 + norm(w)^2/(2*eta)"],
        ["vector(u, v)", "-2*inner(u, v) <= norm(u)^2 + norm(v)^2"],
    ],
    "bernstein": [
        [*CENTRED, "t > 0", f"P({MEAN} >= t) <= exp(-n*t^2/(2*v + 2*b*t/3))"],
        [*CENTRED, "t > 0", f"P(abs({SUM}) > t) <= 2*exp(-t^2/(2*(n*v + b*t/3)))"],
        [
            *MU,
            "t > 0",
            "v > 0",
            "all(Var(X[i]) <= v and abs(X[i] - mu) <= 1 for i in 1..n)",
            f"P(mu - {MEAN} >= t) <= exp(-n*t^2/(2*v + 2*t/3))",
        ],
    ],
    "maximal_inequality": [
        [
            *N,
            "random(X[i] for i in 1..n)",
            "sigma > 0",
            "all(E(exp(s*X[i])) <= exp(s^2*sigma^2/2) for i in 1..n for s)",
            "E(max(X[i] for i in 1..n)) <= sigma*sqrt(2*log(n))",
        ],
        [
            *N,
            "random(X[i] for i in 1..n)",
            "all(E(exp(s*X[i])) <= exp(s^2/2) for s for i in 1..n)",
            "E(max(abs(X[i]) for i in 1..n)) <= sqrt(2*log(2*n))",
        ],
        [*UNIT, "all(E(X[i]) = 1/2 for i in 1..n)", "E(max(X[i] - 1/2 for i in 1..n)) <= sqrt(log(n)/2)"],
        [*CLASS, "finite(F)", f"E({SIZE}) <= sqrt(log(2*card(F))/(2*n))"],
    ],
    "massart": [
        [
            *SIGNS,
            "finite(A)",
            "R >= 0",
            "all(sqrt(sum(a[i]^2 for i in 1..n)) <= R for a in A)",
            "E(max(sum(r[i]*a[i] for i in 1..n) for a in A)) <= R*sqrt(2*log(card(A)))",
        ],
        [
            *N,
            "signs(r)",
            "finite(F)",
            "all(abs(f(x[i])) <= 1 for f in F for i in 1..n)",
            "E(sup(1/n*sum(f(x[i])*r[i] for i in 1..n) for f in F)) <= sqrt(2*log(card(F))/n)",
        ],
    ],
    "mcdiarmid": [
        [*INDEPENDENT, "t > 0", "c > 0", DIFFERENCES, f"P({PHI} - E({PHI}) >= t) <= exp(-2*t^2/(n*c^2))"],
        [*INDEPENDENT, "t > 0", "c > 0", DIFFERENCES, f"P(abs({PHI} - E({PHI})) > t) <= 2*exp(-2*t^2/(n*c^2))"],
        [*INDEPENDENT, DELTA, "c > 0", DIFFERENCES, f"P({PHI} >= E({PHI}) - c*sqrt(n*log(1/delta)/2)) >= 1 - delta"],
        [*N, "sample(Z, Z', D)", "t > 0", *REPLACED, "P(Phi(Z) > E(Phi(Z)) + t) <= exp(-2*n*t^2)"],
        [
            *N,
            "sample(Z, Z', D)",
            DELTA,
            *REPLACED,
            "P(abs(Phi(Z) - E(Phi(Z))) <= sqrt(log(2/delta)/(2*n))) >= 1 - delta",
        ],
        [*CLASS, "t > 0", f"P({GAP} - E({GAP}) > t) <= exp(-2*n*t^2)"],
        [*CLASS, DELTA, f"P({SIZE} <= E({SIZE}) + sqrt(log(1/delta)/(2*n))) >= 1 - delta"],
        [*CLASS, "t > 0", f"P({SIZE} <= E({SIZE}) - t) <= exp(-2*n*t^2)"],
    ],
    "Gibbs' inequality": [[*MASSES, f"{DIVERGENCE} >= 0"]],
    "Pinsker": [[*MASSES, f"1/2*sum(abs(p(k) - q(k)) for k in S) <= sqrt({DIVERGENCE}/2)"]],
    "Donsker-Varadhan": [
        [*MASSES, f"s*sum(p(k)*g(k) for k in S) <= {DIVERGENCE} + log(sum(q(k)*exp(s*g(k)) for k in S))"]
    ],
    "triangle inequality": [
        ["vector(w, v, g)", "0 <= s <= 1", "norm((1 - s)*w - s*v + 2*g) <= (1 - s)*norm(w) + s*norm(v) + 2*norm(g)"],
        ["abs(a - c) <= abs(a - b) + abs(c - b)"],
        ["vector(u, v, w)", "norm(u - w) <= norm(u - v) + norm(w - v)"],
        ["vector(u, v)", "norm(u) - norm(v) <= norm(u - v)"],
        ["vector(u, v, w, z)", "norm(u - z) <= norm(u - v) + norm(v - w) + norm(w - z)"],
        ["vector(w, g)", "eta > 0", "norm(w - eta*g) <= norm(w) + eta*norm(g)"],
        [*N, "vector(x[i] for i in 1..n)", "norm(1/n*sum(x[i] for i in 1..n)) <= 1/n*sum(norm(x[i]) for i in 1..n)"],
        [*N, "abs(sum(a[i] for i in 1..n) - sum(b[i] for i in 1..n)) <= sum(abs(a[i] - b[i]) for i in 1..n)"],
        [*SQUARES, "sqrt(E((X - Y)^2)) <= sqrt(E(X^2)) + sqrt(E(Y^2))"],
    ],
}

CASES = {f"{name} {k}": (name, row) for name, rows in LINES.items() for k, row in enumerate(rows)}


@pytest.mark.parametrize("case", CASES)
def test_a_line_is_proved_with_its_citation(written, searched, case):
    name, (*given, line) = CASES[case]
    result = searched(written(f"t.given(*{given!r})\nt.claim({line!r})\nt.have({line!r}, by={name!r})"))
    assert result.verdict == "proved", [step.finding.message for step in result.steps]
