"""Lemmas for `capacity`: classifiers from scores, the penalty, a slowly growing schedule, and two tails."""

from symslt.derivations.base.averages import mean_combination
from symslt.derivations.base.convexity import abs_power_convex
from symslt.derivations.base.elementary import power_monotone, power_power_nonnegative
from symslt.derivations.base.expectation import E_nonnegative, bounded_integrable
from symslt.derivations.base.limits import eventually_within, integer_above, slowly_growing
from symslt.derivations.uniform import means_stay_small
from symslt.derivations.uniform_lemmas import small_tail_mean

from symslt.proof.derivation import axiom, lemma
from symslt.proof.theorem import Theorem


@lemma("The signs of a family of scores are a class of classifiers")
def sign_class(t: Theorem) -> None:
    t.define("h(w, x) = 1 if s(w, x) >= 0 else -1", "G = {h(w) for w}")
    t.claim("any(g in G for g)", "all(g(x) in {-1, 1} for g in G for x)")
    t.claim("all(any(all(g(x) == 1 <=> s(w, x) >= 0 for x) for w) for g in G)")
    with t.fix("v"):
        t.have("h(v) in G", "any(g in G for g)")
    with t.fix("g in G"):
        t.choose("g == h(v)")
        t.have("all(g(x) == h(v, x) for x)", "all(g(x) == 1 <=> s(v, x) >= 0 for x)")
        t.have("all(g(x) in {-1, 1} for x)", "any(all(g(x) == 1 <=> s(w, x) >= 0 for x) for w)")


@lemma("A penalty of the order of the root of log(n)/n vanishes")
def penalty_vanishes(t: Theorem) -> None:
    t.given("c >= 0", "eps > 0")
    t.claim("any(all(sqrt(c*log(e*n)/n) <= eps for n in m..oo) for m in 1..oo)")
    t.have("tends(lambda n: 2*c*log(n)/n, 0)", by=slowly_growing(f="lambda n: 2*c", C="2*c", a="0"))
    t.choose("r in 1..oo", "all(abs(2*c*log(n)/n) <= eps^2 for n in r..oo)", by=eventually_within)
    with t.fix("n in r + 2..oo"):
        t.have("log(n) >= 1", "log(e*n) == 1 + log(n)", "abs(2*c*log(n)/n) <= eps^2")
        t.have("0 <= c*log(e*n)/n <= 2*c*log(n)/n", "c*log(e*n)/n <= eps^2", "sqrt(c*log(e*n)/n) <= eps")
    t.have("r + 2 in 1..oo", "all(sqrt(c*log(e*n)/n) <= eps for n in r + 2..oo)")


@lemma("A power below the first, rounded up, grows without bound but slowly")
def power_schedule(t: Theorem) -> None:
    t.given("0 < a < 1")
    t.define("k(n) = ceil(n^a)")
    t.claim("all(k(n) in 1..oo for n in 1..oo)", "tends(lambda n: (2*k(n) + 1)*log(n)/n, 0)")
    t.claim("all(any(all(k(n) >= j for n in m..oo) for m in 1..oo) for j in 1..oo)")
    with t.fix("n in 1..oo"):
        t.have("floor(-n^a) in Ints and floor(-n^a) <= -n^a < floor(-n^a) + 1", by=axiom("floor")(x="-n^a"))
        t.have("n^a >= 1", "k(n) in 1..oo", "k(n) >= n^a", "abs(2*k(n) + 1) <= 5*n^a")
    t.have("tends(lambda n: (2*k(n) + 1)*log(n)/n, 0)", by=slowly_growing(f="lambda n: 2*k(n) + 1", C="5", a="a"))
    with t.fix("j in 1..oo"):
        t.choose("r in 1..oo", "r >= j^(1/a)", by=integer_above)
        t.have("j^(1/a) > 0", "(j^(1/a))^a == j")
        with t.fix("n in r..oo"):
            t.have("(j^(1/a))^a <= n^a", by=power_monotone(x="j^(1/a)", y="n", k="a"))
            t.have("k(n) >= n^a", "k(n) >= j")
        t.exhibit("any(all(k(n) >= j for n in m..oo) for m in 1..oo)", "m = r")


@lemma("The penalty cancels the growth of its class")
def penalty_cancels(t: Theorem) -> None:
    t.given("V >= 0", "n >= 1", "eps > 0")
    t.define("r = sqrt(8*V*log(e*n)/n)")
    t.claim("n^V*exp(-n*(eps + r)^2/8) <= exp(-V)*exp(-n*eps^2/8)")
    t.chain("n^V*exp(-n*(eps + r)^2/8)")
    t.step("<= n^V*exp(-n*r^2/8)*exp(-n*eps^2/8)")
    t.step("= exp(-V)*exp(-n*eps^2/8)")


@lemma("The slower of two exponential tails bounds both")
def slower_tail(t: Theorem) -> None:
    t.given("a >= 0", "x >= 0", "q <= p")
    t.claim("a*exp(-p) + b*(x + 1)*exp(-q) <= (a + b)*(x + 1)*exp(-q)")
    t.have("exp(-p) <= exp(-q)")


@lemma("Convexity of a power, with the weights that give Minkowski's inequality")
def weighted_power(t: Theorem) -> None:
    t.given("p >= 1", "a > 0", "b > 0", "abs(w) <= abs(u) + abs(v)")
    t.claim("abs(w)^p <= (a + b)^p*(a/(a + b)*abs(u)^p/a^p + b/(a + b)*abs(v)^p/b^p)")
    t.define("s = a/(a + b)", "x = abs(u)/a", "y = abs(v)/b")
    t.have("abs(s*x + (1 - s)*y)^p <= s*abs(x)^p + (1 - s)*abs(y)^p", by=abs_power_convex(s="s", x="x", y="y", p="p"))
    t.have("abs(w)/(a + b) <= abs(s*x + (1 - s)*y)")
    t.have("(abs(w)/(a + b))^p <= abs(s*x + (1 - s)*y)^p", by=power_monotone)
    with t.fix("c > 0", "z >= 0") as quotient:
        t.have("(z/c)^p = z^p/c^p")
    t.have("(abs(w)/(a + b))^p = abs(w)^p/(a + b)^p", by=quotient(z="abs(w)", c="a + b"))
    t.have("x^p = abs(u)^p/a^p", by=quotient(z="abs(u)", c="a"))
    t.have("y^p = abs(v)^p/b^p", by=quotient(z="abs(v)", c="b"))
    t.have("abs(x) = x", "abs(y) = y", "abs(x)^p = x^p", "abs(y)^p = y^p")
    t.have("abs(w)^p/(a + b)^p <= a/(a + b)*abs(u)^p/a^p + b/(a + b)*abs(v)^p/b^p")


@lemma("Minkowski's inequality for a mean of powers, as one between bounds")
def power_mean_triangle(t: Theorem) -> None:
    t.given("p >= 1", "a > 0", "b > 0", "all(abs(w(z)) <= abs(u(z)) + abs(v(z)) for z)")
    t.given("E(abs(u(z))^p for z ~ D) <= a^p", "E(abs(v(z))^p for z ~ D) <= b^p")
    t.claim("E(abs(w(z))^p for z ~ D) <= (a + b)^p")
    t.choose("k = (a + b)^p*a/(a + b)/a^p", "l = (a + b)^p*b/(a + b)/b^p")
    t.have("k > 0", "l > 0", "k*a^p + l*b^p = (a + b)^p")
    with t.fix("z"):
        t.have(
            "abs(w(z))^p <= (a + b)^p*(a/(a + b)*abs(u(z))^p/a^p + b/(a + b)*abs(v(z))^p/b^p)",
            by=weighted_power(w="w(z)", u="u(z)", v="v(z)", a="a", b="b", p="p"),
        )
        t.have("0 <= abs(w(z))^p <= k*abs(u(z))^p + l*abs(v(z))^p")
    t.have("integrable(abs(w(z))^p for z ~ D)", by=axiom("E_dominated")(g="lambda z: k*abs(u(z))^p + l*abs(v(z))^p"))
    t.chain("E(abs(w(z))^p for z ~ D)")
    t.step("<= E(k*abs(u(z))^p + l*abs(v(z))^p for z ~ D)")
    t.step("= k*E(abs(u(z))^p for z ~ D) + l*E(abs(v(z))^p for z ~ D)")
    t.step("<= k*a^p + l*b^p")


@lemma("Minkowski's inequality for an average of powers, as one between bounds")
def power_average_triangle(t: Theorem) -> None:
    t.given("p >= 1", "a > 0", "b > 0", "n in 1..oo", "all(abs(w[i]) <= abs(u[i]) + abs(v[i]) for i in 1..n)")
    t.define("M(x) = 1/n*sum(abs(x[i])^p for i in 1..n)")
    t.given("M(u) <= a^p", "M(v) <= b^p")
    t.claim("M(w) <= (a + b)^p")
    t.choose("k = (a + b)^p*a/(a + b)/a^p", "l = (a + b)^p*b/(a + b)/b^p")
    t.have("k > 0", "l > 0", "k*a^p + l*b^p = (a + b)^p")
    with t.fix("i in 1..n"):
        t.have(
            "abs(w[i])^p <= (a + b)^p*(a/(a + b)*abs(u[i])^p/a^p + b/(a + b)*abs(v[i])^p/b^p)",
            by=weighted_power(w="w[i]", u="u[i]", v="v[i]", a="a", b="b", p="p"),
        )
        t.have("abs(w[i])^p <= k*abs(u[i])^p + l*abs(v[i])^p")
    t.have("M(w) <= k*M(u) + l*M(v)", by=mean_combination)
    t.have("k*M(u) <= k*a^p", "l*M(v) <= l*b^p")


@lemma("A power of a sum is at least the sum of the powers")
def powers_add_up(t: Theorem) -> None:
    t.given("p >= 1", "a > 0", "b > 0", "x <= a^p + b^p")
    t.claim("x <= (a + b)^p")
    t.have("a^(p - 1) <= (a + b)^(p - 1)", "b^(p - 1) <= (a + b)^(p - 1)", by=power_monotone)
    t.have("a*a^(p - 1) + b*b^(p - 1) <= (a + b)*(a + b)^(p - 1)", "a^p + b^p <= (a + b)^p")


@lemma("A bounded rule has a finite risk if the target has a moment")
def power_risk_finite(t: Theorem) -> None:
    t.given("p >= 1", "all(abs(g(z)) <= B for z)", "integrable(abs(y(z))^p for z ~ D)")
    t.claim("E(abs(g(z) - y(z))^p for z ~ D) >= 0")
    t.choose("a = abs(B) + 1", "b = E(abs(y(z))^p for z ~ D) + 1")
    t.have("E(abs(y(z))^p for z ~ D) >= 0", by=E_nonnegative)
    t.have("a >= 1", "b >= 1", "b <= b^p", "all(abs(g(z)) <= a for z)")
    t.have("all(abs(g(z))^p <= a^p for z)", by=power_monotone)
    t.have("integrable(abs(g(z))^p for z ~ D)", by=bounded_integrable(c="a^p"))
    t.have(
        "E(abs(g(z) - y(z))^p for z ~ D) <= (a + b)^p",
        by=power_mean_triangle(w="lambda z: g(z) - y(z)", u="g", v="y", a="a", b="b", p="p"),
    )


@lemma("Roots that are in order and close")
def close_roots(t: Theorem) -> None:
    t.given("p >= 1", "c > 0", "0 <= l <= x <= (l^(1/p) + c)^p")
    t.claim("abs(x^(1/p) - l^(1/p)) <= c")
    t.have("l^(1/p) <= x^(1/p)", "x^(1/p) <= ((l^(1/p) + c)^p)^(1/p)", by=power_monotone)
    t.have("((l^(1/p) + c)^p)^(1/p) = l^(1/p) + c", by=power_power_nonnegative)


@lemma("A number is below the power of anything above its root")
def above_the_root(t: Theorem) -> None:
    t.given("p >= 1", "l >= 0", "c > 0")
    t.claim("l < (l^(1/p) + c)^p")
    t.have("(l^(1/p))^p = l", by=power_power_nonnegative)
    t.choose("r = l^(1/p)")
    t.have("r >= 0", "r^p < (r + c)^p")


@lemma("A target with a moment is close to a bounded one, in the mean and on large samples")
def clipped_target(t: Theorem) -> None:
    t.given("sample(Z, D)", "p >= 1", "d > 0", "integrable(abs(Y(z))^p for z ~ D)")
    t.define("rest(k, z) = abs(Y(z) - (Y(z) if abs(Y(z)) <= k else 0))^p")
    t.define("small(k) = any(all(1/n*sum(rest(k, Z[i]) for i in 1..n) <= d for n in m..oo) for m in 1..oo)")
    t.claim("all(integrable(rest(k, z) for z ~ D) for k)")
    t.claim("any(E(rest(k, z) for z ~ D) <= d and almost(small(k)) for k in 1..oo)")
    with t.fix("k"):
        t.have("all(rest(k, z) = abs(Y(z))^p*indicator(abs(Y(z)) > k) for z)")
        t.have("integrable(rest(k, z) for z ~ D)", by=axiom("E_dominated")(g="lambda z: abs(Y(z))^p"))
    t.choose("l in 1..oo", "E(abs(Y(z))^p*indicator(abs(Y(z)) > l) for z ~ D) <= d/4", by=small_tail_mean(eps="d/4"))
    t.have("all(rest(l, z) = abs(Y(z))^p*indicator(abs(Y(z)) > l) for z)")
    t.have("E(rest(l, z) for z ~ D) = E(abs(Y(z))^p*indicator(abs(Y(z)) > l) for z ~ D) <= d/4")
    t.have("almost(small(l))", by=means_stay_small(f="rest(l)", a="d/4"))
    t.exhibit("any(E(rest(k, z) for z ~ D) <= d and almost(small(k)) for k in 1..oo)", "k = l")
