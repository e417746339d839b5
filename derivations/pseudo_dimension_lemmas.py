"""Lemmas for `pseudo_dimension`: thresholds, the patterns that they give, and how they tell functions apart."""

from symslt.derivations.base.averages import sum_positive
from symslt.derivations.base.binomial_sums import binomial_sum_positive, first_binomial_sums, pascal_for_sums
from symslt.derivations.base.binomials import binomial_chernoff
from symslt.derivations.base.bounds import max_attained, upper_bound_has_sup
from symslt.derivations.base.cardinality import image_size, largest_set, no_members
from symslt.derivations.base.counting import binomial_outside, sum_split
from symslt.derivations.base.covers import cover_size, pairwise_insert
from symslt.derivations.base.double_sums import sum_by_indicator, sums_commute
from symslt.derivations.base.finite_values import outcome_beside_the_mean
from symslt.derivations.base.logic import equal_arguments, instance
from symslt.derivations.base.sets import finitely_many_choices, in_image, throughout_image
from symslt.derivations.base.sums import sum_congruent, sum_over_subset, term_below_sum
from symslt.derivations.base.uniform_cells import uniform_interval
from symslt.derivations.definitions import covering_number, pseudo_shattering
from symslt.derivations.vc_dimension import sauer_for_sets

from symslt.proof.derivation import axiom, lemma
from symslt.proof.theorem import Theorem


@lemma("On finitely many values, a threshold can be moved back through a non-decreasing function")
def threshold_before(t: Theorem) -> None:
    t.given("finite(S)", "all(v(a) <= v(b) => u(a) <= u(b) for a in S for b in S)", "any(u(a) >= s for a in S)")
    t.claim("any(all(v(a) >= r <=> u(a) >= s for a in S) for r)")
    t.define("above = {a for a in S if u(a) >= s}")
    t.have("any(a in above for a)")
    t.choose("b in above", "-v(b) == sup(-v(a) for a in above)", by=max_attained(S="above", f="lambda a: -v(a)"))
    with t.fix("a in S"):
        t.have("a in above => -v(a) <= sup(-v(y) for y in above)", "v(b) <= v(a) => u(b) <= u(a)")
        t.have("v(a) >= v(b) <=> u(a) >= s")
    t.exhibit("any(all(v(a) >= r <=> u(a) >= s for a in S) for r)", "r = v(b)")


@lemma("Tests that are shattered lie at distinct points, which are shattered too")
def shattered_tests(t: Theorem) -> None:
    t.define("points = {x[j] for j in T}")
    t.given("finite(T)", "all(any(all(f(x[j]) >= s[j] <=> j in W for j in T) for f in F) for W)")
    t.claim(
        "card(points) = card(T)", "any(all(any(all(f(y) >= r(y) <=> y in U for y in points) for f in F) for U) for r)"
    )
    with t.fix("i in T", "j in T", "x[i] = x[j]"):
        t.choose("g in F", "all(g(x[k]) >= s[k] <=> k in {i} for k in T)")
        t.choose("h in F", "all(h(x[k]) >= s[k] <=> k in {j} for k in T)")
        t.have("g(x[i]) >= s[i]", "h(x[j]) >= s[j]", "g(x[j]) >= s[j] => i = j", "h(x[i]) >= s[i] => i = j", "i = j")
    t.have("card(points) = card(T)", by=image_size(S="T", h="x"))
    t.define("level(y, c) = all(s[j] = c for j in T if x[j] = y)")
    with t.fix("y in points"):
        t.choose("i in T", "y = x[i]")
        t.exhibit("any(level(y, c) for c)", "c = s[i]")
    t.choose("all(level(y, q(y)) for y in points)", by=finitely_many_choices(S="points", R="level"))
    with t.fix("U"):
        t.choose(
            "g in F",
            "all(g(x[j]) >= s[j] <=> j in {k for k if x[k] in U} for j in T)",
            by=instance(
                Q="lambda W: any(all(f(x[j]) >= s[j] <=> j in W for j in T) for f in F)", a="{k for k if x[k] in U}"
            ),
        )
        with t.fix("y in points"):
            t.choose("i in T", "y = x[i]")
            t.have("level(y, q(y))", "s[i] = q(y)", "g(y) >= q(y) <=> y in U")
        t.exhibit("any(all(f(y) >= q(y) <=> y in U for y in points) for f in F)", "f = g")
    t.exhibit("any(all(any(all(f(y) >= r(y) <=> y in U for y in points) for f in F) for U) for r)", "r = q")


@lemma("Sauer's lemma for threshold tests")
def threshold_patterns(t: Theorem) -> None:
    t.use(pseudo_shattering)
    t.given("m in 0..oo", "V in 0..oo", "all(card(T) <= V for T if shatters(F, T))")
    t.define("C = {{j for j in 1..m if f(x[j]) >= s[j]} for f in F}")
    t.claim("card(C) <= sum(binomial(m, i) for i in 0..V)")
    t.define("B(n, d) = sum(binomial(n, i) for i in 0..d)", "inside(T) = all(i in 1..m for i in T)")
    t.define("shown(T) = all(any(all(i in U <=> i in W for i in T) for U in C) for W)")
    t.have("all(B(n + 1, d) = B(n, d) + B(n, d - 1) for n in 0..oo for d in 0..oo)", by=pascal_for_sums)
    t.have("all(B(n, d) >= indicator(d >= 0) for n in 0..oo for d in Ints)", by=binomial_sum_positive)
    t.have("finite(C)")
    t.have("all(inside(U) for U in C)", by=throughout_image(Q="inside"))
    with t.fix("finite(T)", "inside(T)", "shown(T)"):
        with t.fix("W"):
            t.choose("U in C", "all(i in U <=> i in W for i in T)")
            t.choose("g in F", "U = {j for j in 1..m if g(x[j]) >= s[j]}")
            with t.fix("j in T"):
                t.have("j in 1..m", "j in U <=> j in W", "j in U <=> g(x[j]) >= s[j]", "g(x[j]) >= s[j] <=> j in W")
            t.exhibit("any(all(f(x[j]) >= s[j] <=> j in W for j in T) for f in F)", "f = g")
        t.define("points = {x[j] for j in T}")
        t.have("card(points) = card(T)", "shatters(F, points)", by=shattered_tests(T="T", x="x", s="s", F="F"))
        t.have("card(points) <= V", "card(T) <= V")
    t.have("card(C) <= B(m, V)", by=sauer_for_sets(A="C", m="m", V="V", B="B"))


@lemma("A random threshold falls between two values with a probability that is their distance")
def threshold_between(t: Theorem) -> None:
    t.given("B > 0", "a <= x <= a + B", "a <= y <= a + B")
    t.claim("P((x >= a + B*u <=> y >= a + B*u) for u ~ Uniform(0, 1)) = 1 - abs(x - y)/B")
    t.choose("p = (min(x, y) - a)/B", "q = (max(x, y) - a)/B")
    t.have("0 <= p <= q <= 1", "q - p = abs(x - y)/B", "min(x, y) = a + B*p", "max(x, y) = a + B*q")
    t.have("P(p < u <= q for u ~ Uniform(0, 1)) = q - p", by=uniform_interval(a="p", b="q"))
    with t.fix("u"):
        t.have("p < u <=> min(x, y) < a + B*u", "u <= q <=> a + B*u <= max(x, y)")
        t.have("indicator(x >= a + B*u <=> y >= a + B*u) = 1 - indicator(p < u <= q)")
    t.have(
        "P((x >= a + B*u <=> y >= a + B*u) for u ~ Uniform(0, 1)) = E(1 - indicator(p < u <= q) for u ~ Uniform(0, 1))"
    )


@lemma("Some index and some outcome do as well as the average")
def better_than_average(t: Theorem) -> None:
    t.given("n in 1..oo", "sum(E(h(i, u) for u ~ mu) for i in 1..n) <= n*c")
    t.claim("any(h(i, u) <= c for i in 1..n for u)")
    with t.suppose("all(E(h(i, u) for u ~ mu) > c for i in 1..n)"):
        t.have("sum(E(h(i, u) for u ~ mu) - c for i in 1..n) > 0", by=sum_positive)
        t.have("False")
    t.choose("j in 1..n", "E(h(j, u) for u ~ mu) <= c")
    t.choose("h(j, v) <= E(h(j, u) for u ~ mu)", by=outcome_beside_the_mean(f="h(j)"))
    t.exhibit("any(h(i, u) <= c for i in 1..n for u)", "i = j", "u = v")


@lemma("Some threshold test tells apart a fixed share of any pairs that are far apart")
def separating_test(t: Theorem) -> None:
    t.given("finite(K)", "n in 1..oo", "B > 0", "all(a <= f(z[i]) <= a + B for f in K for i in 1..n)")
    t.given("all(1/n*sum(abs(f(z[i]) - g(z[i])) for i in 1..n) >= eps for f in K for g in K if R(f, g))")
    t.define("left(y, c) = sum(indicator(R(f, g))*indicator(f(y) >= c <=> g(y) >= c) for f in K for g in K)")
    t.claim("any(left(y, c) <= (1 - eps/B)*sum(indicator(R(f, g)) for f in K for g in K) for y for c)")
    t.define(
        "same(f, g, i, u) = indicator(f(z[i]) >= a + B*u <=> g(z[i]) >= a + B*u)",
        "p(f, g, i) = E(same(f, g, i, u) for u ~ Uniform(0, 1))",
    )
    t.define("N = sum(indicator(R(f, g)) for f in K for g in K)")
    with t.fix("f in K", "g in K"):
        with t.fix("i in 1..n"):
            t.have(
                "p(f, g, i) = 1 - abs(f(z[i]) - g(z[i]))/B",
                by=threshold_between(x="f(z[i])", y="g(z[i])", a="a", B="B"),
            )
        t.have("sum(p(f, g, i) for i in 1..n) = sum(1 - abs(f(z[i]) - g(z[i]))/B for i in 1..n)", by=sum_congruent)
        t.have("R(f, g) => sum(abs(f(z[i]) - g(z[i])) for i in 1..n) >= n*eps")
        t.have("R(f, g) => sum(p(f, g, i) for i in 1..n) <= n*(1 - eps/B)")
        t.have("indicator(R(f, g))*sum(p(f, g, i) for i in 1..n) <= n*(1 - eps/B)*indicator(R(f, g))")
    t.chain("sum(E(left(z[i], a + B*u) for u ~ Uniform(0, 1)) for i in 1..n)")
    t.step("= sum(indicator(R(f, g))*p(f, g, i) for i in 1..n for f in K for g in K)")
    t.step("= sum(indicator(R(f, g))*p(f, g, i) for f in K for i in 1..n for g in K)", by=sums_commute)
    t.step("= sum(indicator(R(f, g))*p(f, g, i) for f in K for g in K for i in 1..n)", by=sums_commute)
    t.step("= sum(indicator(R(f, g))*sum(p(f, g, i) for i in 1..n) for f in K for g in K)")
    t.step("<= sum(n*(1 - eps/B)*indicator(R(f, g)) for f in K for g in K)")
    t.step("= n*((1 - eps/B)*N)")
    t.choose(
        "j in 1..n",
        "left(z[j], a + B*v) <= (1 - eps/B)*N",
        by=better_than_average(h="lambda i, u: left(z[i], a + B*u)", c="(1 - eps/B)*N", n="n", mu="Uniform(0, 1)"),
    )
    t.exhibit("any(left(y, c) <= (1 - eps/B)*N for y for c)", "y = z[j]", "c = a + B*v")


@lemma("A few threshold tests leave few pairs of a packing together")
def separating_tests(t: Theorem) -> None:
    t.given("finite(K)", "n in 1..oo", "B > 0", "all(a <= f(z[i]) <= a + B for f in K for i in 1..n)", "m in 0..oo")
    t.given("all(1/n*sum(abs(f(z[i]) - g(z[i])) for i in 1..n) >= eps for f in K for g in K if f != g)")
    t.define("together(f, g, x, s, k) = (f != g and all(f(x[j]) >= s[j] <=> g(x[j]) >= s[j] for j in 1..k))")
    t.define("pairs(x, s, k) = sum(indicator(together(f, g, x, s, k)) for f in K for g in K)")
    t.claim("any(pairs(x, s, m) <= card(K)^2*exp(-m*eps/B) for x for s)")
    t.define("zero(j) = 0*j")
    t.have("pairs(z, zero, 0) <= sum(1 for f in K for g in K) = card(K)^2")
    t.exhibit("any(pairs(x, s, 0) <= card(K)^2*exp(-0*eps/B) for x for s)", "x = z", "s = zero")
    with t.induct("k in 0..oo", "any(pairs(x, s, k) <= card(K)^2*exp(-k*eps/B) for x for s)"):
        t.choose("pairs(w, r, k) <= card(K)^2*exp(-k*eps/B)")
        t.define(
            "left(y, c)"
            " = sum(indicator(together(f, g, w, r, k))*indicator(f(y) >= c <=> g(y) >= c) for f in K for g in K)"
        )
        t.choose(
            "left(v, d) <= (1 - eps/B)*pairs(w, r, k)",
            by=separating_test(R="lambda f, g: together(f, g, w, r, k)", K="K", z="z", n="n", a="a", B="B", eps="eps"),
        )
        t.define("w'(j) = v if j = k + 1 else w[j]", "r'(j) = d if j = k + 1 else r[j]")
        with t.fix("f in K", "g in K"):
            with t.suppose("together(f, g, w', r', k + 1)"):
                with t.fix("j in 1..k"):
                    t.have("f(w'(j)) >= r'(j) <=> g(w'(j)) >= r'(j)", "f(w[j]) >= r[j] <=> g(w[j]) >= r[j]")
                t.have(
                    "f(w'(k + 1)) >= r'(k + 1) <=> g(w'(k + 1)) >= r'(k + 1)",
                    "together(f, g, w, r, k) and (f(v) >= d <=> g(v) >= d)",
                )
            t.have(
                "indicator(together(f, g, w', r', k + 1))"
                " <= indicator(together(f, g, w, r, k))*indicator(f(v) >= d <=> g(v) >= d)"
            )
        t.have("pairs(w, r, k) >= 0", "1 - eps/B <= exp(-eps/B)")
        t.chain("pairs(w', r', k + 1)")
        t.step("<= left(v, d)")
        t.step("<= exp(-eps/B)*pairs(w, r, k)")
        t.step("<= exp(-eps/B)*(card(K)^2*exp(-k*eps/B))")
        t.step("= card(K)^2*exp(-(k + 1)*eps/B)")
        t.exhibit("any(pairs(x, s, k + 1) <= card(K)^2*exp(-(k + 1)*eps/B) for x for s)", "x = w'", "s = r'")


@lemma("A map with few collisions has a large image")
def few_collisions(t: Theorem) -> None:
    t.given(
        "finite(K)",
        "finite(C)",
        "all(h(f) in C for f in K)",
        "all(R(f, g) for f in K for g in K if f != g and h(f) = h(g))",
    )
    t.claim("card(K) <= card(C) + sum(indicator(R(f, g)) for f in K for g in K)")
    t.define("alone(f) = all(not R(f, g) for g in K)", "S = {f for f in K if alone(f)}")
    with t.fix("f in K"):
        with t.case("alone(f)"):
            t.have("1 <= indicator(alone(f)) + sum(indicator(R(f, g)) for g in K)")
        with t.case("not alone(f)"):
            t.choose("w in K", "R(f, w)")
            t.have("indicator(R(f, w)) <= sum(indicator(R(f, g)) for g in K)", by=term_below_sum(a="w"))
            t.have("1 <= indicator(alone(f)) + sum(indicator(R(f, g)) for g in K)")
    t.have("card(K) <= sum(indicator(alone(f)) + sum(indicator(R(f, g)) for g in K) for f in K)")
    t.have("card(S) = sum(indicator(alone(f))*1 for f in K)", by=sum_by_indicator(S="K", c="alone", f="lambda f: 1"))
    with t.fix("f in S", "g in S", "h(f) = h(g)"):
        t.have("f in K", "g in K", "not R(f, g)", "f != g => R(f, g)", "f = g")
    t.have("card({h(f) for f in S}) = card(S)", by=image_size(S="S", h="h"))
    t.have("all(y in C for y in {h(f) for f in S})", by=throughout_image(Q="C"))
    t.have("card({h(f) for f in S}) <= card(C)", by=sum_over_subset)


@lemma("A sum of binomial coefficients, by its generating function")
def binomial_sum_exponential(t: Theorem) -> None:
    t.given("integer(m, V)", "m >= 0", "V >= 0", "0 < u <= 1")
    t.claim("sum(binomial(m, i) for i in 0..V) <= exp(m*u)/u^V")
    t.choose("d = min(m, V)")
    t.have(
        "d in 0..m",
        "sum(binomial(m, i) for i in 0..V) = sum(binomial(m, i) for i in 0..d) + sum(binomial(m, i) for i in d + 1..V)",
        by=sum_split(m="0", r="d", n="V"),
    )
    t.have("all(binomial(m, i) = 0 for i in d + 1..V)", by=binomial_outside)
    t.have("sum(binomial(m, i) for i in d + 1..V) = 0", "u^V <= u^d")
    t.chain("sum(binomial(m, i) for i in 0..V)")
    t.step("= sum(binomial(m, i)*1^i*1^(m - i) for i in 0..d)")
    t.step("<= (u + 1)^m/u^d", by=binomial_chernoff(n="m", d="d", x="1", y="1", u="u"))
    t.step("<= exp(m*u)/u^d")
    t.step("<= exp(m*u)/u^V")


@lemma("Enough tests to leave half of a packing alone")
def enough_tests(t: Theorem) -> None:
    t.given("M >= 1", "r > 0")
    t.claim("any(m <= r*log(2*M) + 1 and M^2*exp(-m/r) <= M/2 for m in 0..oo)")
    t.have(
        "floor(r*log(2*M)) in Ints and floor(r*log(2*M)) <= r*log(2*M) < floor(r*log(2*M)) + 1",
        by=axiom("floor")(x="r*log(2*M)"),
    )
    t.choose("k = floor(r*log(2*M)) + 1")
    t.have("r*log(2*M) > 0", "k in 0..oo", "k/r >= log(2*M)", "exp(-k/r) <= exp(-log(2*M))", "M^2*exp(-k/r) <= M/2")
    t.exhibit("any(m <= r*log(2*M) + 1 and M^2*exp(-m/r) <= M/2 for m in 0..oo)", "m = k")


@lemma("A number that is below a power of its own logarithm is small")
def packing_arithmetic(t: Theorem) -> None:
    t.given(
        "M >= 1",
        "r >= 2",
        "V in 1..oo",
        "m in 0..oo",
        "m <= r*log(2*M) + 1",
        "M/2 <= sum(binomial(m, i) for i in 0..V)",
    )
    t.define("u = 2*e*r")
    t.claim("M <= 2*(u*log(u))^V")
    t.choose("l = log(u)")
    t.have("l >= 2", "l = log(r) + log(2) + 1")
    with t.case("V = 1"):
        t.have("sum(binomial(m, i) for i in 0..1) = m + 1", by=first_binomial_sums(n="m"))
        t.have(
            "sum(binomial(m, i) for i in 0..V) = sum(binomial(m, i) for i in 0..1)",
            by=equal_arguments(Q="lambda d: sum(binomial(m, i) for i in 0..d)", u="V", v="1"),
        )
        t.have(
            "r*log(2*M) <= M/4 + r*log(8*r) - r",
            "log(8*r) <= l + 1",
            "r*log(8*r) <= r*(l + 1)",
            "M <= 4*r*l + 8",
            "r*l >= 4",
        )
        t.have("M <= 2*u*l", "(u*log(u))^V = u*l", "M <= 2*(u*log(u))^V")
    with t.case("V >= 2"):
        t.choose("s = 1/(2*r*l)", "x = log(M/2)", "y = l + log(l)")
        t.have("0 < s <= 1", "log(s) = 1 - y", "y <= 2*l - 1")
        t.have("sum(binomial(m, i) for i in 0..V) <= exp(m*s)/s^V", by=binomial_sum_exponential(u="s", m="m", V="V"))
        t.have("M/2 <= exp(m*s)/s^V", "x <= m*s - V*log(s)", "x <= m*s + V*(y - 1)")
        t.have("log(2*M) <= x + 3/2", "m <= r*(x + 2)", "m*s <= (x + 2)/(2*l)", "2*l*x <= x + 2 + 2*l*V*(y - 1)")
        t.have("V*y <= V*(2*l - 1)", "(2*l - 1)*x <= (2*l - 1)*V*y", "x <= V*y", "log(u*log(u)) = y")
        t.have("log(M/2) <= V*log(u*log(u))", "M <= 2*(u*log(u))^V")


@lemma("A cruder form of the same bound, which holds at every radius")
def packing_entropy(t: Theorem) -> None:
    t.given(
        "M >= 1",
        "0 < x <= 1",
        "V in 1..oo",
        "m in 0..oo",
        "m <= 1/x^2*log(2*M) + 1",
        "M/2 <= sum(binomial(m, i) for i in 0..V)",
    )
    t.claim("M <= exp(5*V/x)")
    t.have(
        "sum(binomial(m, i) for i in 0..V) <= exp(m*(x^2/2))/(x^2/2)^V",
        by=binomial_sum_exponential(u="x^2/2", m="m", V="V"),
    )
    t.have("M/2 <= exp(m*(x^2/2))/(x^2/2)^V", "log(M/2) <= m*x^2/2 - V*log(x^2/2)", "m*x^2 <= log(2*M) + 1")
    t.have("-log(x^2/2) <= 2/x - 13/10", "-V*log(x^2/2) <= V*(2/x - 13/10)", "V/x >= V", "log(M) <= 5*V/x")


@lemma("If packings are small, then a largest one is a small net")
def net_from_packings(t: Theorem) -> None:
    t.define("packed(K) = (finite(K) and all(f in F for f in K) and all(far(f, g) for f in K for g in K if f != g))")
    t.given(
        "all(not far(f, f) for f in F)",
        "all(far(f, g) => far(g, f) for f in F for g in F)",
        "all(card(K) <= M for K if packed(K))",
    )
    t.claim(
        "any(finite(C) and all(g in F for g in C)"
        " and all(any(not far(f, g) for g in C) for f in F) and card(C) <= M for C)"
    )
    t.define("none = {f for f in F if False}")
    t.have("finite(none)", by=no_members(S="none"))
    t.exhibit("any(packed(K) for K)", "K = none")
    t.have("bounded_above(card(K) for K if packed(K))", by=upper_bound_has_sup(c="M"))
    t.choose("packed(N) and card(N) = sup(card(K) for K if packed(K))", by=largest_set(Q="packed"))
    with t.fix("h in F"):
        with t.suppose("all(far(h, g) for g in N)"):
            t.have("not far(h, h)", "h not in N")
            with t.fix("g in N"):
                t.have("g in F", "far(h, g)", "far(g, h)")
            t.have(
                "all(f != g => far(f, g) for f in N + {h} for g in N + {h})", by=pairwise_insert(R="far", K="N", a="h")
            )
            t.have("finite(N + {h})", "all(f in F for f in N + {h})")
            t.have("packed(N + {h})", "card(N + {h}) = card(N) + 1")
            t.have("card(N + {h}) <= sup(card(K) for K if packed(K))", by=axiom("sup_upper")(a="N + {h}"))
            t.have("False")
        t.have("any(not far(h, g) for g in N)")
    t.exhibit(
        "any(finite(C) and all(g in F for g in C)"
        " and all(any(not far(f, g) for g in C) for f in F) and card(C) <= M for C)",
        "C = N",
    )


@lemma("The middle of an interval is within half its length of every point")
def one_centre(t: Theorem) -> None:
    t.use(covering_number)
    t.given("n in 1..oo", "eps >= B/2", "all(a <= f(x) <= a + B for f in F for x)")
    t.define("F_z = {(lambda i: f(z[i])) for f in F}")
    t.claim("N(eps, F_z) <= 1")
    t.define("middle(i) = a + B/2 + 0*i")
    with t.fix("f in F"):
        t.have(
            "sum(abs(f(z[i]) - middle(i)) for i in 1..n) <= sum(eps for i in 1..n)",
            "dist(lambda i: f(z[i]), middle) <= eps",
        )
    t.have("all(dist(u, middle) <= eps for u in F_z)", by=throughout_image(Q="lambda u: dist(u, middle) <= eps"))
    t.have("covers({middle}, eps, F_z)", "card({middle}) = 1")
    t.have("N(eps, F_z) <= card({middle})", by=cover_size(near="lambda u, v: dist(u, v) <= eps", A="F_z", K="{middle}"))


@lemma("A bound on the packings of a class bounds its covering number")
def cover_from_packings(t: Theorem) -> None:
    t.use(covering_number)
    t.define(
        "values(f) = (lambda i: f(z[i]))",
        "far(f, g) = (dist(values(f), values(g)) > eps)",
        "F_z = {values(f) for f in F}",
    )
    t.given("n in 1..oo", "eps > 0")
    t.given(
        "all(card(K) <= M for K if finite(K) and all(f in F for f in K)"
        " and all(far(f, g) for f in K for g in K if f != g))"
    )
    t.claim("N(eps, F_z) <= M")
    t.have("all(not far(f, f) for f in F)", "all(far(f, g) => far(g, f) for f in F for g in F)")
    t.choose(
        "finite(C)",
        "all(g in F for g in C)",
        "all(any(not far(f, g) for g in C) for f in F)",
        "card(C) <= M",
        by=net_from_packings(far="far", F="F", M="M"),
    )
    t.define("C_z = {values(g) for g in C}")
    with t.fix("f in F"):
        t.choose("g in C", "not far(f, g)")
        t.have("values(g) in C_z", by=in_image(a="g"))
        t.exhibit("any(dist(values(f), v) <= eps for v in C_z)", "v = values(g)")
    t.have(
        "all(any(dist(u, v) <= eps for v in C_z) for u in F_z)",
        by=throughout_image(Q="lambda u: any(dist(u, v) <= eps for v in C_z)"),
    )
    t.have("card(C_z) <= card(C)", by=image_size(S="C"))
    t.have("N(eps, F_z) <= card(C_z)", by=cover_size(near="lambda u, v: dist(u, v) <= eps", A="F_z", K="C_z"))
