"""Lemmas for `kernels`: the multipliers of the hinge losses."""

from symslt.derivations.base.counting import sum_first
from symslt.derivations.base.recurrences import stepping_up_to
from symslt.derivations.base.separation import separating_weight
from symslt.derivations.base.sums import sum_congruent, sum_last

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


@lemma("At the minimum of a convex function plus a hinge, a line may stand in for the hinge")
def one_multiplier(t: Theorem) -> None:
    t.given("vector(o)", "C >= 0", "all(F(v, c) + C*max(0, l(v, c)) >= J for v for c)", "F(o, 0) in Reals")
    t.given(
        "all(F(s*v + (1 - s)*w, s*c + (1 - s)*b) <= s*F(v, c) + (1 - s)*F(w, b)"
        " for v for c for w for b for s if 0 <= s <= 1)"
    )
    t.given(
        "all(l(s*v + (1 - s)*w, s*c + (1 - s)*b) = s*l(v, c) + (1 - s)*l(w, b)"
        " for v for c for w for b for s if 0 <= s <= 1)"
    )
    t.claim("any(all(F(v, c) + a*l(v, c) >= J for v for c) for a if 0 <= a <= C)")
    t.define("R(p, q) = any(p = F(v, c) + C*l(v, c) - J and q = F(v, c) - J for v for c)")
    with t.fix("R(p, q)", "R(p', q')", "0 <= s <= 1"):
        t.choose("p = F(v, c) + C*l(v, c) - J", "q = F(v, c) - J")
        t.choose("p' = F(w, b) + C*l(w, b) - J", "q' = F(w, b) - J")
        t.define("u = s*v + (1 - s)*w", "d = s*c + (1 - s)*b")
        t.have("F(u, d) <= s*F(v, c) + (1 - s)*F(w, b)", "l(u, d) = s*l(v, c) + (1 - s)*l(w, b)")
        t.have("F(u, d) + C*max(0, l(u, d)) >= J", "F(u, d) + C*l(u, d) >= J or F(u, d) >= J")
        t.have("s*p + (1 - s)*p' >= F(u, d) + C*l(u, d) - J", "s*q + (1 - s)*q' >= F(u, d) - J")
        t.have("s*p + (1 - s)*p' >= 0 or s*q + (1 - s)*q' >= 0")
    t.choose("0 <= k <= 1", "all(k*p + (1 - k)*q >= 0 for p for q if R(p, q))", by=separating_weight(R="R"))
    with t.fix("v", "c"):
        t.have("R(F(v, c) + C*l(v, c) - J, F(v, c) - J)", "k*(F(v, c) + C*l(v, c) - J) + (1 - k)*(F(v, c) - J) >= 0")
        t.have("F(v, c) + k*C*l(v, c) >= J")
    t.exhibit("any(all(F(v, c) + a*l(v, c) >= J for v for c) for a if 0 <= a <= C)", "a = k*C")


@lemma("A sum of lines and hinges is convex")
def lines_and_hinges(t: Theorem) -> None:
    t.given("integer(k, n)", "0 <= k <= n", "C >= 0", "0 <= s <= 1", "all(z[i] = s*x[i] + (1 - s)*y[i] for i in 1..n)")
    t.define("lines(v) = sum(a[i]*v[i] for i in 1..k)", "hinges(v) = sum(max(0, v[i]) for i in k + 2..n)")
    t.claim("lines(z) + C*hinges(z) <= s*(lines(x) + C*hinges(x)) + (1 - s)*(lines(y) + C*hinges(y))")
    t.have("lines(z) = sum(a[i]*(s*x[i] + (1 - s)*y[i]) for i in 1..k) = s*lines(x) + (1 - s)*lines(y)")
    with t.fix("i in k + 2..n"):
        t.have("z[i] = s*x[i] + (1 - s)*y[i]", "max(0, z[i]) <= s*max(0, x[i]) + (1 - s)*max(0, y[i])")
    t.have(
        "hinges(z) <= sum(s*max(0, x[i]) + (1 - s)*max(0, y[i]) for i in k + 2..n)",
        "hinges(z) <= s*hinges(x) + (1 - s)*hinges(y)",
    )


@lemma("One more hinge becomes a line")
def next_multiplier(t: Theorem) -> None:
    t.define("lines(a, m, v, c) = norm(v)^2/2 + sum(a[i]*l(i, v, c) for i in 1..m)")
    t.define("hinges(m, v, c) = sum(max(0, l(i, v, c)) for i in m + 1..n)")
    t.define(
        "works(a, m)"
        " = (all(0 <= a[i] <= C for i in 1..m) and all(lines(a, m, v, c) + C*hinges(m, v, c) >= J for v for c))"
    )
    t.given("integer(k, n)", "0 <= k < n", "C >= 0", "works(p, k)")
    t.given(
        "all(l(i, s*v + (1 - s)*w, s*c + (1 - s)*b) = s*l(i, v, c) + (1 - s)*l(i, w, b) for i in 1..n"
        " for v if norm(v) >= 0 for c for w if norm(w) >= 0 for b for s)"
    )
    t.claim("any(works(a, k + 1) for a)")
    t.define("F(v, c) = lines(p, k, v, c) + C*hinges(k + 1, v, c)")
    with t.fix("norm(v) >= 0", "c"):
        t.have("hinges(k, v, c) = max(0, l(k + 1, v, c)) + hinges(k + 1, v, c)", by=sum_first)
        t.have("lines(p, k, v, c) + C*hinges(k, v, c) >= J", "F(v, c) + C*max(0, l(k + 1, v, c)) >= J")
    with t.fix("norm(v) >= 0", "c", "norm(w) >= 0", "b", "0 <= s <= 1"):
        t.define("u = s*v + (1 - s)*w", "d = s*c + (1 - s)*b")
        t.have("s*norm(v)^2 + (1 - s)*norm(w)^2 - norm(u)^2 = s*(1 - s)*norm(v - w)^2", "s*(1 - s)*norm(v - w)^2 >= 0")
        t.have(
            "F(u, d) - norm(u)^2/2 <= s*(F(v, c) - norm(v)^2/2) + (1 - s)*(F(w, b) - norm(w)^2/2)",
            by=lines_and_hinges(
                a="p",
                z="lambda i: l(i, u, d)",
                x="lambda i: l(i, v, c)",
                y="lambda i: l(i, w, b)",
                s="s",
                k="k",
                n="n",
                C="C",
            ),
        )
        t.have("F(u, d) <= s*F(v, c) + (1 - s)*F(w, b)")
    t.choose(
        "0 <= r <= C",
        "all(F(v, c) + r*l(k + 1, v, c) >= J for v for c)",
        by=one_multiplier(F="F", l="l(k + 1)", C="C", J="J"),
    )
    t.define("q(i) = r if i = k + 1 else p[i]")
    with t.fix("norm(v) >= 0", "c"):
        t.have("sum(q(i)*l(i, v, c) for i in 1..k) = sum(p[i]*l(i, v, c) for i in 1..k)", by=sum_congruent)
        t.have(
            "sum(q(i)*l(i, v, c) for i in 1..k + 1) = sum(q(i)*l(i, v, c) for i in 1..k) + q(k + 1)*l(k + 1, v, c)",
            by=sum_last,
        )
        t.have("F(v, c) + r*l(k + 1, v, c) >= J", "lines(q, k + 1, v, c) + C*hinges(k + 1, v, c) >= J")
    t.exhibit("any(works(a, k + 1) for a)", "a = q")


@lemma("Lines may stand in for all the hinges, one after another")
def hinge_multipliers(t: Theorem) -> None:
    t.given("n in 0..oo", "C >= 0")
    t.given("all(norm(v)^2/2 + C*sum(max(0, l(i, v, c)) for i in 1..n) >= J for v for c)")
    t.given(
        "all(l(i, s*v + (1 - s)*w, s*c + (1 - s)*b) = s*l(i, v, c) + (1 - s)*l(i, w, b)"
        " for i in 1..n for v for c for w for b for s)"
    )
    t.claim(
        "any(all(0 <= a[i] <= C for i in 1..n)"
        " and all(norm(v)^2/2 + sum(a[i]*l(i, v, c) for i in 1..n) >= J for v for c) for a)"
    )
    t.define("lines(a, m, v, c) = norm(v)^2/2 + sum(a[i]*l(i, v, c) for i in 1..m)")
    t.define("hinges(m, v, c) = sum(max(0, l(i, v, c)) for i in m + 1..n)", "zero(i) = 0*i")
    t.define(
        "works(a, m)"
        " = (all(0 <= a[i] <= C for i in 1..m) and all(lines(a, m, v, c) + C*hinges(m, v, c) >= J for v for c))"
    )
    t.exhibit("any(works(a, 0) for a)", "a = zero")
    with t.fix("k in 0..n - 1", "any(works(a, k) for a)"):
        t.choose("works(p, k)")
        t.have("any(works(a, k + 1) for a)", by=next_multiplier(p="p", k="k", l="l", n="n", C="C", J="J"))
    t.choose("works(p, n)", by=stepping_up_to(Q="lambda k: any(works(a, k) for a)", n="n"))
    with t.fix("v", "c"):
        t.have("hinges(n, v, c) = 0", "lines(p, n, v, c) + C*hinges(n, v, c) >= J", "lines(p, n, v, c) >= J")
    t.exhibit("any(all(0 <= a[i] <= C for i in 1..n) and all(lines(a, n, v, c) >= J for v for c) for a)", "a = p")
