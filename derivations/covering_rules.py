"""Computing covering numbers

A covering number is seldom found exactly. It is compared with the number of points that can be kept apart, and a class
that is built from simpler ones is covered by building its centres from theirs in the same way. Throughout, $F_z$ is the
set of the vectors $(f(z_1), \\dots, f(z_n))$ of a class $F$ on fixed points. Each class is bounded on these points,
which is what makes its covering numbers finite.
"""

from symslt.derivations.base.cardinality import largest_set
from symslt.derivations.base.convexity import power_tangent
from symslt.derivations.base.covers import cover_size, covering_nonnegative
from symslt.derivations.base.elementary import power_monotone
from symslt.derivations.base.recurrences import bounded_by_factors
from symslt.derivations.base.sets import in_image, throughout_image, throughout_pairs
from symslt.derivations.base.sums import sum_last
from symslt.derivations.covering_lemmas import bounded_cover, within
from symslt.derivations.covering_rules_lemmas import (
    clipped_power,
    clipped_product,
    combined_cover,
    lipschitz_cover,
    packing_grows,
    packing_size,
    zero_cover,
)
from symslt.derivations.definitions import covering_number, packing_number

from symslt.proof.derivation import axiom, theorem
from symslt.proof.theorem import Theorem

PRACTICE = 'Rossi 2008, "In practice"'
EXAMPLE = 'Rossi 2008, "Example"'


def _finitely_covered(t: Theorem, name: str, functions: str, radius: str, bound: str, point: str = "z[i]") -> None:
    """The vectors of a bounded class have a finite cover, which is a grid."""
    grid = bounded_cover(F=functions, c=f"lambda f, i: f({point})", n="n", r=radius, a=f"-{bound}", b=bound)
    t.have(f"any(covers(C, {radius}, {name}) for C)", by=grid)


@theorem("Packing and covering", source='Rossi 2008, "Pseudo dimension"')
def packing_covering(t: Theorem) -> None:
    """The packing number $M(r)$ is the largest number of vectors of the class that are more than $r$ apart. A ball of
    radius $\\varepsilon$ holds at most one vector of a $2\\varepsilon$-packing. And a largest $\\varepsilon$-packing is
    a cover, since a vector that it missed could be added to it."""
    t.given("integer(n)", "n >= 1", "eps > 0")
    t.use(covering_number)
    t.given("all(abs(f(z[i])) <= B for f in F for i in 1..n)")
    t.define("F_z = {(lambda i: f(z[i])) for f in F}")
    t.use(packing_number)
    t.claim("M(2*eps, F_z) <= N(eps, F_z) <= M(eps, F_z)")

    _finitely_covered(t, "F_z", "F", "eps", "B")
    t.have("M(2*eps, F_z) <= N(eps, F_z)", by=packing_size(n="n", A="F_z", r="eps", s="2*eps"))
    t.say("For the same reason the $\\varepsilon$-packings are of bounded size, so one of them is the largest.")
    _finitely_covered(t, "F_z", "F", "eps/2", "B")
    t.have("M(eps, F_z) <= N(eps/2, F_z)", by=packing_size(n="n", A="F_z", r="eps/2", s="eps"))
    largest = largest_set(Q="lambda T: packs(T, eps, F_z)")
    t.choose("packs(K, eps, F_z) and card(K) = M(eps, F_z)", by=largest)
    with t.fix("u in F_z"):
        with t.suppose("all(dist(u, v) > eps for v in K)"):
            larger = packing_grows(n="n", K="K", r="eps", A="F_z", a="u")
            t.have("packs(K + {u}, eps, F_z)", "card(K + {u}) = card(K) + 1", by=larger)
            t.have("card(K + {u}) <= M(eps, F_z)", by=axiom("sup_upper")(a="K + {u}"))
            t.have("False")
        t.have("any(dist(u, v) <= eps for v in K)")
    t.chain("N(eps, F_z)")
    t.step("<= card(K)", by=cover_size(near=within("eps"), A="F_z", K="K"))
    t.step("= M(eps, F_z)")


@theorem("Covering a sum of classes", source=PRACTICE)
def covering_sum(t: Theorem) -> None:
    """The class $S_m$ holds the sums of one function from each of the first $m$ classes. The sums of two sets of
    centres cover the sums of two classes, with the sum of the radii. The proof adds one class at a time, and the radius
    grows in equal steps from $0$ to $\\varepsilon$."""
    t.given("integer(n)", "n >= 1", "eps > 0")
    t.use(covering_number)
    t.given("integer(k)", "k >= 1", "all(abs(f(z[i])) <= B for j in 1..k for f in F[j] for i in 1..n)")
    t.define("G(m) = {g for g if all(g[j] in F[j] for j in 1..m)}", "s(m, g, x) = sum(g[j](x) for j in 1..m)")
    t.define("S(m) = {s(m, g) for g in G(m)}")
    t.define("S_z(m) = {(lambda i: f(z[i])) for f in S(m)}", "F_z(j) = {(lambda i: f(z[i])) for f in F[j]}")
    t.claim("N(eps, S_z(k)) <= prod(N(eps/k, F_z(j)) for j in 1..k)")

    t.define("r = eps/k", "rho(m) = eps - (k - m)*r", "covered(m) = any(covers(C, rho(m), S_z(m)) for C)")
    t.have("r > 0", "rho(0) = 0")
    t.have("all(all(f(x) = 0 for x) for f in S(0))", by=throughout_image(S="G(0)", h="s(0)"))
    t.have("all(all(u[i] = 0 for i) for u in S_z(0))", by=throughout_image(S="S(0)"))
    t.have("covered(0)", "N(rho(0), S_z(0)) <= 1", by=zero_cover(n="n", r="rho(0)", A="S_z(0)"))
    with t.fix("m in 1..k", "covered(m - 1)"):
        t.say("Each vector of the longer sums is one of the shorter sums plus one of the new class, and errors add.")
        t.define(
            "splits(w, x, y) = all(abs(w[i] - (a + b)) <= 1*abs(x[i] - a) + 1*abs(y[i] - b) for i in 1..n for a for b)"
        )
        t.define("summed(w) = any(splits(w, x, y) for x in S_z(m - 1) for y in F_z(m))")
        with t.fix("g in G(m)"):
            t.define("w(i) = s(m, g, z[i])", "u(i) = s(m - 1, g, z[i])", "v(i) = g[m](z[i])")
            t.have("g in G(m - 1)", "g[m] in F[m]")
            t.have("s(m - 1, g) in S(m - 1)", by=in_image(S="G(m - 1)", h="s(m - 1)", a="g"))
            t.have("u in S_z(m - 1)", by=in_image(S="S(m - 1)", a="s(m - 1, g)"))
            t.have("v in F_z(m)", by=in_image(S="F[m]", a="g[m]"))
            t.have("all(w[i] = u[i] + v[i] for i)", by=sum_last(m="1", n="m"))
            t.exhibit("any(splits(w, x, y) for x in S_z(m - 1) for y in F_z(m))", "x = u", "y = v")
        t.have(
            "all(summed(lambda i: f(z[i])) for f in S(m))",
            by=throughout_image(S="G(m)", h="s(m)", Q="lambda f: summed(lambda i: f(z[i]))"),
        )
        t.have("all(summed(w) for w in S_z(m))", by=throughout_image(S="S(m)", Q="summed"))
        _finitely_covered(t, "F_z(m)", "F[m]", "r", "B")
        sets = {"A": "S_z(m)", "A1": "S_z(m - 1)", "A2": "F_z(m)", "r": "rho(m)", "r1": "rho(m - 1)", "r2": "r"}
        added = combined_cover(n="n", m="lambda a, b: a + b", p="1", q="1", **sets)
        t.have("covered(m)", "N(rho(m), S_z(m)) <= N(rho(m - 1), S_z(m - 1))*N(r, F_z(m))", by=added)
    with t.fix("j in 1..k"):
        _finitely_covered(t, "F_z(j)", "F[j]", "r", "B")
        t.have(
            "any(covers(C, r, F_z(j)) for C) and N(r, F_z(j)) >= 0",
            by=covering_nonnegative(near=within("r"), A="F_z(j)"),
        )
    induction = bounded_by_factors(k="k", exists="covered", a="lambda m: N(rho(m), S_z(m))", c="lambda j: N(r, F_z(j))")
    t.have("covered(k)", "N(rho(k), S_z(k)) <= prod(N(r, F_z(j)) for j in 1..k)", by=induction, why="induction")


@theorem("Covering a product of classes", source=PRACTICE)
def covering_product(t: Theorem) -> None:
    """The products of the centres cover the products $H$ of two bounded classes, once each centre is clipped to the
    range of its class. An error in one factor is multiplied by at most the bound on the other."""
    t.given("integer(n)", "n >= 1", "eps > 0")
    t.use(covering_number)
    t.given("B_1 > 0", "B_2 > 0", "all(abs(f(x)) <= B_1 for f in F for x)", "all(abs(g(x)) <= B_2 for g in G for x)")
    t.define("H = {(lambda x: f(x)*g(x)) for f in F for g in G}")
    t.define(
        "F_z = {(lambda i: f(z[i])) for f in F}",
        "G_z = {(lambda i: f(z[i])) for f in G}",
        "H_z = {(lambda i: f(z[i])) for f in H}",
    )
    t.claim("N(eps, H_z) <= N(eps/(2*B_2), F_z)*N(eps/(2*B_1), G_z)")

    t.define("r_1 = eps/(2*B_2)", "r_2 = eps/(2*B_1)", "m(a, b) = min(max(a, -B_1), B_1)*min(max(b, -B_2), B_2)")
    t.have("r_1 > 0", "r_2 > 0", "B_2*r_1 + B_1*r_2 = eps")
    t.define(
        "splits(w, x, y) = all(abs(w[i] - m(a, b)) <= B_2*abs(x[i] - a) + B_1*abs(y[i] - b) for i in 1..n for a for b)"
    )
    t.define("factored(w) = any(splits(w, x, y) for x in F_z for y in G_z)")
    t.say("It is enough that each vector of the products splits in this way.")
    with t.fix("f in F", "g in G"):
        t.define("u(i) = f(z[i])", "v(i) = g(z[i])", "w(i) = u[i]*v[i]")
        t.have("u in F_z", "v in G_z")
        t.have("splits(w, u, v)", by=clipped_product(a="B_1", b="B_2"))
        t.exhibit("any(splits(w, x, y) for x in F_z for y in G_z)", "x = u", "y = v")
    products = throughout_pairs(R="F", S="G", h="lambda f, g, x: f(x)*g(x)", Q="lambda h: factored(lambda i: h(z[i]))")
    t.have("all(factored(lambda i: h(z[i])) for h in H)", by=products)
    t.have("all(factored(w) for w in H_z)", by=throughout_image(S="H", Q="factored"))
    _finitely_covered(t, "F_z", "F", "r_1", "B_1")
    _finitely_covered(t, "G_z", "G", "r_2", "B_2")
    combined = combined_cover(n="n", m="m", p="B_2", q="B_1", A="H_z", A1="F_z", A2="G_z", r="eps", r1="r_1", r2="r_2")
    t.have("N(eps, H_z) <= N(r_1, F_z)*N(r_2, G_z)", by=combined)


@theorem("A power is locally Lipschitz", source=EXAMPLE)
def power_lipschitz(t: Theorem) -> None:
    """A convex power lies above its tangents, so between two points it rises no faster than at the larger one."""
    t.given("p >= 1")
    t.claim("abs(abs(a)^p - abs(b)^p) <= p*abs(a - b)*max(abs(a), abs(b))^(p - 1)")

    t.define("x = max(abs(a), abs(b))", "y = min(abs(a), abs(b))")
    t.have("abs(a) <= abs(b) => abs(a)^p <= abs(b)^p", "abs(b) <= abs(a) => abs(b)^p <= abs(a)^p")
    t.chain("abs(abs(a)^p - abs(b)^p)")
    t.step("= x^p - y^p", why="the power is increasing")
    t.step("<= p*(x - y)*x^(p - 1)", by=power_tangent(x="x", y="y", p="p"))
    t.step("<= p*abs(a - b)*x^(p - 1)", why="the triangle inequality")


@theorem("Covering the losses of a regression", source=EXAMPLE)
def lp_loss_covering(t: Theorem) -> None:
    """An observation $z$ has an input $X(z)$ and a target $Y(z)$. Where scores and targets are bounded, the cost
    $|g(x) - y|^p$ is a Lipschitz function of the score. So the losses of the clipped centres of a cover of the scores,
    on the inputs alone, cover the losses."""
    t.given("integer(n)", "n >= 1", "eps > 0")
    t.use(covering_number)
    t.given("p >= 1", "beta > 0", "all(abs(g(x)) <= beta for g in G for x)", "all(abs(Y(o)) <= beta for o)")
    t.define("F = {(lambda o: abs(g(X(o)) - Y(o))^p) for g in G}", "eps' = eps/(p*(2*beta)^(p - 1))")
    t.define("F_z = {(lambda i: f(z[i])) for f in F}", "G_x = {(lambda i: f(X(z[i]))) for f in G}")
    t.claim("all(0 <= f(o) <= (2*beta)^p for f in F for o)", "N(eps, F_z) <= N(eps', G_x)")

    t.define("k = p*(2*beta)^(p - 1)", "clip(s) = min(max(s, -beta), beta)", "m(i, s) = abs(clip(s) - Y(z[i]))^p")
    t.have("k > 0", "eps' > 0", "k*eps' = eps")
    t.define("follows(w, x) = all(abs(w[i] - m(i, s)) <= k*abs(x[i] - s) for i in 1..n for s)")
    t.define("tracked(w) = any(follows(w, x) for x in G_x)")
    t.say("It is enough that each vector of losses follows a vector of scores in this way.")
    with t.fix("g in G"):
        t.define("u(i) = g(X(z[i]))", "w(i) = abs(u[i] - Y(z[i]))^p")
        with t.fix("i in 1..n", "s"):
            t.define("a = u[i] - Y(z[i])", "b = clip(s) - Y(z[i])")
            t.chain("abs(w[i] - m(i, s))")
            t.step("<= p*abs(a - b)*max(abs(a), abs(b))^(p - 1)", by=power_lipschitz(a="a", b="b", p="p"))
            t.step("<= k*abs(u[i] - s)", by=clipped_power(x="u[i]", y="Y(z[i])", s="s", b="beta", p="p"))
        t.exhibit("any(follows(w, x) for x in G_x)", "x = u")
    t.have(
        "all(tracked(lambda i: f(z[i])) for f in F)",
        by=throughout_image(S="G", Q="lambda f: tracked(lambda i: f(z[i]))"),
    )
    t.have("all(tracked(w) for w in F_z)", by=throughout_image(S="F", Q="tracked"))
    _finitely_covered(t, "G_x", "G", "eps'", "beta", "X(z[i])")
    carried = lipschitz_cover(n="n", m="m", k="k", r="eps'", A="G_x", **{"r'": "eps", "A'": "F_z"})
    t.have("N(eps, F_z) <= N(eps', G_x)", by=carried)
    t.say("It remains to bound the losses.")
    with t.fix("g in G", "o"):
        t.have("abs(g(X(o)) - Y(o)) <= 2*beta", "abs(g(X(o)) - Y(o))^p >= 0")
        t.have("0 <= abs(g(X(o)) - Y(o))^p <= (2*beta)^p", by=power_monotone)
    ranged = throughout_image(
        S="G", h="lambda g, o: abs(g(X(o)) - Y(o))^p", Q="lambda f: all(0 <= f(o) <= (2*beta)^p for o)"
    )
    t.have("all(all(0 <= f(o) <= (2*beta)^p for o) for f in F)", by=ranged)
