"""Lemmas for `fast_rates`: random signs on a sum that pays for its own variance, and nets of classifiers."""

from symslt.derivations.base.bounds import sup_congruent
from symslt.derivations.base.exponentials import exp_of_sup
from symslt.derivations.base.logic import instance
from symslt.derivations.base.moments import jensen_exp
from symslt.derivations.base.random_signs import sign_moments
from symslt.derivations.base.resampling import points_exchanged
from symslt.derivations.base.sampling import independence
from symslt.derivations.base.sets import in_image
from symslt.derivations.base.sums import sum_congruent, term_below_sum
from symslt.derivations.definitions import growth_function, pseudo_shattering, shattering
from symslt.derivations.pseudo_dimension import packing_patterns
from symslt.derivations.pseudo_dimension_lemmas import net_from_packings, packing_entropy

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


@lemma("Exchanging a point with its ghost changes the sign of their difference")
def offset_signs(t: Theorem) -> None:
    t.given(
        "sample(Z, Z', D)",
        "n in 1..oo",
        "G != {}",
        "all(abs(f(g, z)) <= B for g in G for z)",
        "all(s[i] in {-1, 1} for i in 1..n)",
    )
    t.define("d(g, i) = f(g, Z'[i]) - f(g, Z[i])")
    t.define(
        "plain = sup(sum(d(g, i) - d(g, i)^2/2 for i in 1..n) for g in G)",
        "signed = sup(sum(s[i]*d(g, i) - d(g, i)^2/2 for i in 1..n) for g in G)",
    )
    t.claim("E(exp(plain)) = E(exp(signed))")
    t.define("S = {i for i in 1..n if s[i] = -1}", "q(x) = x - x^2/2")
    t.define("left = [Z'[j] if j in S else Z[j] for j in Ints]", "right = [Z[j] if j in S else Z'[j] for j in Ints]")
    t.define("top(z, w) = sup(sum(q(f(g, w[i]) - f(g, z[i])) for i in 1..n) for g in G)")
    t.have("finite(S)", "all(i in Ints for i in S)")
    with t.fix("Z", "Z'"):
        with t.fix("g in G"):
            t.have("sum(d(g, i) - d(g, i)^2/2 for i in 1..n) <= sum(1 for i in 1..n)")
        t.have("plain <= n", "abs(exp(plain)) <= exp(n)")
    with t.fix("Z", "Z'"):
        with t.fix("g in G"):
            with t.fix("i in 1..n"):
                t.have(
                    "s[i] in {-1, 1}",
                    "f(g, right[i]) - f(g, left[i]) = s[i]*d(g, i)",
                    "q(f(g, right[i]) - f(g, left[i])) = s[i]*d(g, i) - d(g, i)^2/2",
                )
            t.have(
                "sum(q(f(g, right[i]) - f(g, left[i])) for i in 1..n) = sum(s[i]*d(g, i) - d(g, i)^2/2 for i in 1..n)",
                by=sum_congruent,
            )
        t.have("top(left, right) = signed", by=sup_congruent)
    t.have(
        "E(exp(top(left, right))) = E(exp(plain))",
        by=points_exchanged(H="lambda z, w: exp(top(z, w))", S="S", c="exp(n)"),
    )
    t.have("E(exp(top(left, right))) = E(exp(signed))")


@lemma("A signed sum, less half its variance, has an exponential moment of at most 1")
def offset_moment(t: Theorem) -> None:
    t.given("signs(sigma)", "integer(n)")
    t.claim("E(exp(sum(sigma[i]*d[i] - d[i]^2/2 for i in 1..n))) <= 1")
    t.have("E(exp(sum(sigma[i]*d[i] for i in 1..n))) = prod(E(exp(sigma[i]*d[i])) for i in 1..n)", by=independence)
    t.have("prod(E(exp(sigma[i]*d[i])) for i in 1..n) <= prod(exp(d[i]^2/2) for i in 1..n)", by=sign_moments)
    t.chain("E(exp(sum(sigma[i]*d[i] - d[i]^2/2 for i in 1..n)))")
    t.step("= E(exp(sum(sigma[i]*d[i] for i in 1..n)))*exp(-sum(d[i]^2/2 for i in 1..n))")
    t.step("<= prod(exp(d[i]^2/2) for i in 1..n)*exp(-sum(d[i]^2/2 for i in 1..n))")
    t.step("= 1")


@lemma("The largest such sum over a class costs the number of its patterns")
def offset_patterns(t: Theorem) -> None:
    t.given("signs(sigma)", "n in 1..oo", "G != {}", "all(g(y) in {-1, 1} for g in G for y)")
    t.use(growth_function.at(F="G"))
    t.define("d(g, i) = k(i, g(x[i]), g(w[i]))", "total(g) = sum(sigma[i]*d(g, i) - d(g, i)^2/2 for i in 1..n)")
    t.given("all(abs(k(i, u, v)) <= B for i for u for v)")
    t.claim("E(exp(sup(total(g) for g in G))) <= S(2*n)")
    t.define("J(i) = x[i] if i <= n else w[i - n]", "C = patterns(J, 2*n)")
    t.define(
        "c(U, i) = k(i, 1 if i in U else -1, 1 if i + n in U else -1)",
        "T(U) = sum(sigma[i]*c(U, i) - c(U, i)^2/2 for i in 1..n)",
    )
    t.have("card(C) <= S(2*n)")
    with t.fix("sigma"):
        with t.fix("g in G"):
            t.define("U_g = {i for i in 1..2*n if g(J(i)) = 1}")
            t.have("U_g in C", by=in_image(a="g"))
            with t.fix("i in 1..n"):
                t.have("J(i) = x[i]", "J(i + n) = w[i]", "g(x[i]) in {-1, 1}", "g(w[i]) in {-1, 1}")
                t.have(
                    "(1 if i in U_g else -1) = g(x[i])", "(1 if i + n in U_g else -1) = g(w[i])", "c(U_g, i) = d(g, i)"
                )
            t.have("total(g) = T(U_g)", by=sum_congruent)
            t.have(
                "exp(T(U_g)) <= sum(exp(T(U)) for U in C)", by=term_below_sum(S="C", f="lambda U: exp(T(U))", a="U_g")
            )
            t.have("exp(1*total(g)) <= sum(exp(T(U)) for U in C)")
        t.have(
            "exp(sup(total(g) for g in G)) <= sum(exp(T(U)) for U in C)",
            by=exp_of_sup(s="1", c="sum(exp(T(U)) for U in C)"),
        )
    with t.fix("U in C"):
        t.have("E(exp(T(U))) <= 1", by=offset_moment(d="c(U)", n="n"))
    t.chain("E(exp(sup(total(g) for g in G)))")
    t.step("<= E(sum(exp(T(U)) for U in C))")
    t.step("= sum(E(exp(T(U))) for U in C)")
    t.step("<= sum(1 for U in C)")
    t.step("<= S(2*n)")


@lemma("Jensen's inequality brings a ghost sample into the exponential of a supremum")
def ghost_offset(t: Theorem) -> None:
    t.given("sample(Z', D)", "n in 1..oo", "g_0 in G", "all(abs(f(g, y)) <= B for g in G for y)")
    t.given("c < n*E(f(g_0, y) - f(g_0, y)^2 for y ~ D) - sum(f(g_0, z[i]) + f(g_0, z[i])^2 for i in 1..n)")
    t.define("d(g, i) = f(g, Z'[i]) - f(g, z[i])", "top = sup(sum(d(g, i) - d(g, i)^2/2 for i in 1..n) for g in G)")
    t.claim("exp(c) <= E(exp(top))")
    t.define("T = sum(d(g_0, i) - f(g_0, Z'[i])^2 - f(g_0, z[i])^2 for i in 1..n)")
    t.have("T <= sum(d(g_0, i) - d(g_0, i)^2/2 for i in 1..n) <= top")
    t.have("c < E(T) <= E(top)")
    t.have("exp(E(top)) <= E(exp(top))", by=jensen_exp)


@lemma("The price of the patterns on a double sample")
def double_growth(t: Theorem) -> None:
    t.given("n >= 2", "V >= 1", "0 < delta < 1", "s <= (2*n)^V + 1")
    t.claim("s*exp(-4*(V*log(n) + log(1/delta))) <= delta/2")
    t.choose("x = n^V")
    t.have("n^V >= n", "x >= 2", "2^V <= n^V", "(2*n)^V = 2^V*n^V", "(2*n)^V <= x^2", "s <= x^4/2", "delta^4 <= delta")
    t.have("exp(-4*(V*log(n) + log(1/delta))) = delta^4/(n^V)^4", "s*(delta^4/x^4) <= delta^4/2")


@lemma("The best weight for a rule of small risk")
def small_risk_weight(t: Theorem) -> None:
    t.given("q > 0", "l >= 0", "0 <= k <= l + q", "lam = 1/(6 + sqrt(l/q)/2)", "x - k <= 3*lam*(x + k) + 22*q/lam")
    t.claim("x - l <= 46*sqrt(l*q) + 267*q")
    t.choose("r = sqrt(l/q)")
    t.have(
        "r >= 0",
        "l = q*r^2",
        "sqrt(l*q) = q*r",
        "lam*(6 + r/2) = 1",
        "0 < lam <= 1/6",
        "22*q/lam = 132*q + 11*q*r",
        "lam*r <= 2",
    )
    t.have("lam*l <= 2*q*r", "lam*q <= q/6", "lam*k <= lam*l + lam*q", "x >= k => lam*(x - k) <= (x - k)/6", "q*r >= 0")


@lemma("The best threshold under a noise condition")
def noise_threshold(t: Theorem) -> None:
    t.given("0 < q <= 1", "0 <= a < 1")
    t.define("s = q^((1 - a)/(2 - a))")
    t.claim("0 < s <= 1", "s*s^(a/(1 - a)) = q^(1/(2 - a))", "q/s = q^(1/(2 - a))")


@lemma("Two offset bounds combine")
def two_offsets(t: Theorem) -> None:
    t.given("n > 0", "0 < lam <= 1", "q >= 0")
    t.claim(
        "n*lam*(x + y) - lam^2*(n*d + N) <= 4*n*q and (2*N - 4*n*d)/9 <= 4*n*q and y >= 0 => x <= 3*lam*d + 22*q/lam"
    )
    with t.suppose("n*lam*(x + y) - lam^2*(n*d + N) <= 4*n*q", "(2*N - 4*n*d)/9 <= 4*n*q", "y >= 0"):
        t.have(
            "lam^2*N <= lam^2*(2*n*d + 18*n*q)", "lam^2*n*q <= n*q", "n*lam*y >= 0", "n*lam*x <= n*(3*lam^2*d + 22*q)"
        )
        t.have("lam*x <= 3*lam^2*d + 22*q", "x <= 3*lam*d + 22*q/lam")


@lemma("The pseudo-dimension of classifiers is at most their VC dimension")
def binary_thresholds(t: Theorem) -> None:
    t.use(shattering, pseudo_shattering)
    t.given("all(f(x) in {-1, 1} for f in F for x)", "shatters(F, T)")
    t.claim("shattered(T)")
    t.choose("shatters_at(F, T, s)")
    t.choose("high in F", "picks(high, s, T, T)")
    t.choose(
        "low in F",
        "picks(low, s, {x for x in T if False}, T)",
        by=instance(Q="lambda U: any(picks(f, s, U, T) for f in F)", a="{x for x in T if False}"),
    )
    with t.fix("U"):
        t.choose("g in F", "picks(g, s, U, T)")
        with t.fix("x in T"):
            t.have("high(x) >= s(x)", "low(x) < s(x)", "high(x) in {-1, 1}", "low(x) in {-1, 1}", "g(x) in {-1, 1}")
            t.have("g(x) >= s(x) <=> x in U", "g(x) = 1 <=> x in U")
        t.exhibit("any(all(f(x) = 1 <=> x in U for x in T) for f in F)", "f = g")


@lemma("Classifiers that shatter no point agree everywhere")
def no_point_shattered(t: Theorem) -> None:
    t.use(shattering)
    t.given("all(f(x) in {-1, 1} for f in F for x)", "all(card(T) <= 0 for T if shattered(T))", "g in F", "h in F")
    t.claim("g(y) = h(y)")
    t.have("g(y) in {-1, 1}", "h(y) in {-1, 1}")
    with t.suppose("g(y) != h(y)"):
        with t.fix("U"):
            with t.case("g(y) = 1 <=> y in U"):
                t.exhibit("any(all(f(x) = 1 <=> x in U for x in {y}) for f in F)", "f = g")
            with t.case("h(y) = 1 <=> y in U"):
                t.exhibit("any(all(f(x) = 1 <=> x in U for x in {y}) for f in F)", "f = h")
        t.have("shattered({y})", "card({y}) = 1", "card({y}) <= 0", "False")


@lemma("Classifiers whose errors are far apart are few")
def few_distant_rules(t: Theorem) -> None:
    t.use(shattering)
    t.given(
        "n in 1..oo", "V in 1..oo", "all(f(u) in {-1, 1} for f in F for u)", "all(card(T) <= V for T if shattered(T))"
    )
    t.define("v(f, i) = indicator(f(x[i]) != y[i])", "rho(f, g) = sqrt(1/n*sum((v(f, i) - v(g, i))^2 for i in 1..n))")
    t.given("0 < r <= 1", "finite(K)", "all(f in F for f in K)", "all(rho(f, g) > r for f in K for g in K if f != g)")
    t.claim("card(K) <= exp(5*V/r)")
    t.define(
        "picks_all(T) = (finite(T) and any(all(any(all(f(u) >= s(u) <=> u in U for u in T) for f in F) for U) for s))"
    )
    with t.fix("picks_all(T)"):
        t.have("shattered(T)", by=binary_thresholds(F="F", T="T"))
        t.have("card(T) <= V")
    with t.fix("f in K", "g in K", "f != g"):
        with t.fix("i in 1..n"):
            t.have(
                "f in F",
                "g in F",
                "f(x[i]) in {-1, 1}",
                "g(x[i]) in {-1, 1}",
                "2*(v(f, i) - v(g, i))^2 <= abs(f(x[i]) - g(x[i]))",
            )
        t.have("sum(2*(v(f, i) - v(g, i))^2 for i in 1..n) <= sum(abs(f(x[i]) - g(x[i])) for i in 1..n)")
        t.have(
            "rho(f, g) > r",
            "1/n*sum((v(f, i) - v(g, i))^2 for i in 1..n) >= r^2",
            "1/n*sum(abs(f(x[i]) - g(x[i])) for i in 1..n) >= 2*r^2",
        )
    with t.suppose("card(K) >= 1"):
        t.choose(
            "m in 0..oo",
            "m <= 2/(2*r^2)*log(2*card(K)) + 1",
            "card(K)/2 <= sum(binomial(m, i) for i in 0..V)",
            by=packing_patterns(K="K", F="F", z="x", n="n", a="-1", B="2", eps="2*r^2", V="V"),
        )
        t.have("card(K) <= exp(5*V/r)", by=packing_entropy(M="card(K)", x="r", m="m", V="V"))
    t.have("exp(5*V/r) >= 1")


@lemma("The errors of a class of finite VC dimension have small nets")
def error_nets(t: Theorem) -> None:
    t.use(shattering)
    t.given(
        "n in 1..oo", "V in 1..oo", "all(f(u) in {-1, 1} for f in F for u)", "all(card(T) <= V for T if shattered(T))"
    )
    t.define("v(f, i) = indicator(f(x[i]) != y[i])", "rho(f, g) = sqrt(1/n*sum((v(f, i) - v(g, i))^2 for i in 1..n))")
    t.define(
        "net(C) = (finite(C) and C != {} and all(g in F for g in C) and all(any(rho(f, g) <= r for g in C) for f in F))"
    )
    t.given("F != {}", "r > 0")
    t.claim("any(net(C) and card(C) <= exp(5*V/min(r, 1)) for C)")
    t.choose("q = min(r, 1)")
    t.have("0 < q <= 1", "all(rho(f, f) = 0 for f in F)", "all(rho(f, g) = rho(g, f) for f in F for g in F)")
    with t.fix("finite(K)", "all(f in F for f in K)", "all(rho(f, g) > q for f in K for g in K if f != g)"):
        t.have("card(K) <= exp(5*V/q)", by=few_distant_rules(K="K", F="F", x="x", y="y", r="q", n="n", V="V"))
    t.choose(
        "finite(N)",
        "all(g in F for g in N)",
        "all(any(not rho(f, g) > q for g in N) for f in F)",
        "card(N) <= exp(5*V/q)",
        by=net_from_packings(far="lambda f, g: rho(f, g) > q", F="F", M="exp(5*V/q)"),
    )
    with t.fix("f in F"):
        t.choose("h in N", "not rho(f, h) > q")
        t.exhibit("any(rho(f, g) <= r for g in N)", "g = h")
    t.choose("f_0 in F")
    t.choose("g_0 in N", "rho(f_0, g_0) <= r")
    t.have("N != {}", "net(N)", "card(N) <= exp(5*V/min(r, 1))")
    t.exhibit("any(net(C) and card(C) <= exp(5*V/min(r, 1)) for C)", "C = N")


@lemma("The entropy integral of those nets")
def error_entropy(t: Theorem) -> None:
    t.given("V >= 1")
    t.define("H(r) = exp(5*V/min(r, 1))")
    t.claim("integral(sqrt(log(H(x))) for x from 0 to 1) <= 9/2*sqrt(V)")
    t.claim("all(H(r) >= 1 for r if r > 0)", "all(H(y) <= H(x) for x for y if 0 < x <= y)")
    t.have("all(sqrt(log(H(x))) = sqrt(5*V)/sqrt(x) for x if 0 < x <= 1)")
    t.chain("integral(sqrt(log(H(x))) for x from 0 to 1)")
    t.step("= integral(sqrt(5*V)/sqrt(x) for x from 0 to 1)")
    t.step("= 2*sqrt(5*V)")
    t.step("<= 9/2*sqrt(V)")
