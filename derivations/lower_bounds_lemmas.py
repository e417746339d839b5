"""Lemmas for `lower_bounds`: labels that are drawn by tossing coins, and the points that a sample misses."""

from symslt.derivations.base.basel import sum_folded
from symslt.derivations.base.bounds import below_sup
from symslt.derivations.base.cardinality import distinct_members, no_members
from symslt.derivations.base.distributions import event_within_two
from symslt.derivations.base.double_sums import sum_at_one_member
from symslt.derivations.base.event_forms import union_over_pairs
from symslt.derivations.base.expectation import E_sum, rising_union
from symslt.derivations.base.finite_values import outcome_beside_the_mean
from symslt.derivations.base.moments import mean_below_root_mean_square
from symslt.derivations.base.random_signs import one_coin
from symslt.derivations.base.resampling import bounded_fubini, coins_turned
from symslt.derivations.base.sums import subset_is_finite, sum_congruent
from symslt.derivations.base.uniform_cells import cell_mass, cell_mean, cell_range, unit_cell
from symslt.derivations.base.union_bounds import union_of_events
from symslt.derivations.concentration import hoeffding

from symslt.proof.definitions import Definition, definition
from symslt.proof.derivation import axiom, lemma
from symslt.proof.theorem import Theorem


@definition("Labels from coins")
def coin_label(d: Definition) -> None:
    """The $k$th coin of a sequence $b$ gives the $k$th point its label."""
    d.given("sequence(b)")
    d.means("coin_label(b, k)", "1 if b[k] else -1", notation="#1_{#2}")


@lemma("A coin is orthogonal to whatever does not depend on it")
def coin_orthogonal(t: Theorem) -> None:
    t.given("sample(b, coin)", "integer(k)", "abs(h(b)) <= 1", "all(h(b[k := v]) = h(b) for b for v)")
    t.claim("E(coin_label(b, k)*h(b)) = 0")
    t.define("f(b) = coin_label(b, k)*h(b)")
    t.have("h(b[k := True]) = h(b)", "h(b[k := False]) = h(b)", "f(b[k := True]) + f(b[k := False]) = 0")
    t.have("E(f(b)) = E((f(b[k := True]) + f(b[k := False]))/2)", by=one_coin(h="f", i="k", c="1"))
    t.have("E((f(b[k := True]) + f(b[k := False]))/2) = 0")


@lemma("A guess that has not seen the coins of a set of light cells hardly agrees with them")
def blind_guess(t: Theorem) -> None:
    t.given("sample(b, coin)", "all(J(z) in Ints for z)", "all(abs(g(b, z)) <= 1 for b for z)", "c > 0")
    t.given("all(g(b[J(u) := v], z) = g(b, z) for u if K(u) for b for v for z)")
    t.given("all(P(K(z) and J(z) = j for z ~ D) <= c^2 for j)")
    t.define("f(b, z) = indicator(K(z))*coin_label(b, J(z))*g(b, z)", "W(b) = E(f(b, z) for z ~ D)")
    t.claim("E(abs(W(b))) <= c")
    t.have("all(abs(f(b, z)) <= 1 for b for z)")
    with t.fix("z", "u"):
        t.have("J(z) in Ints", "J(u) in Ints", "abs(f(b, z)*f(b, u)) <= 1")
        with t.case("K(u)", "J(u) != J(z)"):
            t.define("h(b) = f(b, z)*g(b, u)")
            with t.fix("b", "v"):
                t.have("g(b[J(u) := v], z) = g(b, z)", "g(b[J(u) := v], u) = g(b, u)")
                t.have("coin_label(b[J(u) := v], J(z)) = coin_label(b, J(z))", "h(b[J(u) := v]) = h(b)")
            t.have("abs(h(b)) <= 1")
            t.have("E(coin_label(b, J(u))*h(b)) = 0", by=coin_orthogonal(h="h", k="J(u)"))
            t.have("f(b, z)*f(b, u) = coin_label(b, J(u))*h(b)", "E(f(b, z)*f(b, u)) = E(coin_label(b, J(u))*h(b))")
            t.have("E(f(b, z)*f(b, u)) <= indicator(K(u) and J(u) = J(z))")
        with t.case("not K(u) or J(u) = J(z)"):
            t.have(
                "f(b, z)*f(b, u) <= indicator(K(u) and J(u) = J(z))",
                "E(f(b, z)*f(b, u)) <= indicator(K(u) and J(u) = J(z))",
            )
    with t.fix("z"):
        t.chain("E(f(b, z)*W(b))")
        t.step("= E(f(b, z)*f(b, u) for b for u ~ D)")
        t.step("= E(f(b, z)*f(b, u) for u ~ D for b)", by=bounded_fubini(H="lambda b, u: f(b, z)*f(b, u)", c="1"))
        t.step("<= P(K(u) and J(u) = J(z) for u ~ D)")
        t.step("<= c^2")
    t.have("abs(W(b)) <= 1", "all(abs(f(b, z)*W(b)) <= 1 for z)")
    t.chain("E(W(b)^2)")
    t.step("= E(f(b, z)*W(b) for b for z ~ D)")
    t.step("= E(f(b, z)*W(b) for z ~ D for b)", by=bounded_fubini(H="lambda b, z: f(b, z)*W(b)", c="1"))
    t.step("<= c^2")
    t.have("E(abs(W(b))) <= sqrt(E(W(b)^2))", by=mean_below_root_mean_square)


@lemma("A short list meets little of a set of light cells")
def unseen_mass(t: Theorem) -> None:
    t.given("n in 0..oo", "all(P(K(z) and J(z) = j for z ~ D) <= d for j)")
    t.claim("P(K(z) and all(s[i] != J(z) for i in 1..n) for z ~ D) >= P(K(z) for z ~ D) - n*d")
    t.define(
        "seen(z) = any(K(z) and J(z) = s[i] for i in 1..n)", "fresh(z) = (K(z) and all(s[i] != J(z) for i in 1..n))"
    )
    t.chain("P(seen(z) for z ~ D)")
    t.step("<= sum(P(K(z) and J(z) = s[i] for z ~ D) for i in 1..n)", by=union_of_events)
    t.step("<= sum(d for i in 1..n)")
    t.have("all(seen(z) or fresh(z) for z if K(z))")
    t.have(
        "P(K(z) for z ~ D) <= P(seen(z) for z ~ D) + P(fresh(z) for z ~ D)",
        by=event_within_two(A="K", B="seen", C="fresh"),
    )


@lemma("A small sample seldom falls twice into one light cell")
def few_ties(t: Theorem) -> None:
    t.given("sample(Z, D)", "n in 0..oo", "all(P(J(z) = k for z ~ D) <= d for k)", "d >= 0")
    t.claim("P(any(i != j and J(Z[i]) = J(Z[j]) for i in 1..n for j in 1..n)) <= n^2*d")
    with t.fix("i in 1..n", "j in 1..n"):
        with t.case("i != j"):
            t.chain("P(i != j and J(Z[i]) = J(Z[j]))")
            t.step("= P(J(Z[i]) = J(Z[j]))")
            t.step(
                "= P(J(z) = J(Z[j]) for Z for z ~ D)",
                by=axiom("resample")(i="i", h="lambda Z: indicator(J(Z[i]) = J(Z[j]))"),
            )
            t.step("<= d")
        with t.case("i = j"):
            t.have("P(i != j and J(Z[i]) = J(Z[j])) <= d")
    t.chain("P(any(i != j and J(Z[i]) = J(Z[j]) for i in 1..n for j in 1..n))")
    t.step("<= sum(P(i != j and J(Z[i]) = J(Z[j])) for i in 1..n for j in 1..n)", by=union_over_pairs)
    t.step("<= sum(d for i in 1..n for j in 1..n)")
    t.step("= n^2*d")


@lemma("Some outcome escapes a sequence of rare events")
def escaping_outcome(t: Theorem) -> None:
    t.given("all(P(A(n, w) for w ~ mu) <= 1/(2*n*(n + 1)) for n in 1..oo)")
    t.claim("any(all(not A(n, w) for n in 1..oo) for w)")
    with t.fix("k in 1..oo"):
        t.chain("P(any(A(n, w) for n in 1..k) for w ~ mu)")
        t.step("<= sum(P(A(n, w) for w ~ mu) for n in 1..k)", by=union_of_events)
        t.step("<= sum(1/(2*n*(n + 1)) for n in 1..k)")
        t.step("<= 1/2")
    t.have("P(any(A(n, w) for n in 1..oo) for w ~ mu) <= 1/2", by=rising_union)
    t.choose(
        "indicator(any(A(n, v) for n in 1..oo)) <= P(any(A(n, w) for n in 1..oo) for w ~ mu)",
        by=outcome_beside_the_mean(f="lambda w: indicator(any(A(n, w) for n in 1..oo))"),
    )
    t.exhibit("any(all(not A(n, w) for n in 1..oo) for w)", "w = v")


@lemma("An infinite set has as many distinct members as one likes")
def many_members(t: Theorem) -> None:
    t.given("not finite(S)", "n in 0..oo")
    t.define("part(T, k) = (finite(T) and card(T) = k and all(x in S for x in T))")
    t.claim("any(part(T, n) for T)")
    t.define("none = {x for x in S if False}")
    t.have("finite(none)", "card(none) = 0", by=no_members(S="none"))
    t.exhibit("any(part(T, 0) for T)", "T = none")
    with t.induct("k in 0..oo", "any(part(T, k) for T)"):
        t.choose("part(R, k)")
        with t.suppose("all(x in R for x in S)"):
            t.have("finite(S)", by=subset_is_finite(S="R", T="S"))
        t.choose("a in S", "a not in R")
        t.exhibit("any(part(T, k + 1) for T)", "T = R + {a}")


@lemma("Labels on numbered points are those of a set")
def labelled_set(t: Theorem) -> None:
    t.given("all(x[i] = x[j] => i = j for i in S for j in S)")
    t.claim("any(all(x[k] in U <=> coin_label(b, k) = 1 for k in S) for U)")
    t.define("W = {y for y if any(y = x[i] and coin_label(b, i) = 1 for i in S)}")
    with t.fix("k in S"):
        with t.suppose("x[k] in W"):
            t.choose("j in S", "x[k] = x[j]", "coin_label(b, j) = 1")
            t.have("k = j", "coin_label(b, k) = 1")
        t.have("x[k] in W <=> coin_label(b, k) = 1")
    t.exhibit("any(all(x[k] in U <=> coin_label(b, k) = 1 for k in S) for U)", "U = W")


@lemma("The class of all classifiers picks out every set")
def every_set_picked(t: Theorem) -> None:
    t.define("H = {h for h if all(h(x) in {-1, 1} for x)}")
    t.claim("all(any(all(g(x) = 1 <=> x in U for x in T) for g in H) for U)")
    with t.fix("U"):
        t.define("f(x) = 1 if x in U else -1")
        t.exhibit("any(all(g(x) = 1 <=> x in U for x in T) for g in H)", "g = f")


@lemma("A class that shatters numbered points fits any labels on them")
def fitting_rule(t: Theorem) -> None:
    t.given("all(g(y) in {-1, 1} for g in G for y)", "all(x[i] = x[j] => i = j for i in S for j in S)")
    t.given("all(x[k] in T for k in S)", "all(any(all(g(y) = 1 <=> y in U for y in T) for g in G) for U)")
    t.claim("any(all(g(x[k]) = coin_label(b, k) for k in S) for g in G)")
    t.choose("all(x[k] in W <=> coin_label(b, k) = 1 for k in S)", by=labelled_set(x="x", S="S", b="b"))
    t.choose("f in G", "all(f(y) = 1 <=> y in W for y in T)")
    with t.fix("k in S"):
        t.have("x[k] in T", "f(x[k]) in {-1, 1}", "f(x[k]) = 1 <=> x[k] in W", "f(x[k]) = coin_label(b, k)")
    t.exhibit("any(all(g(x[k]) = coin_label(b, k) for k in S) for g in G)", "g = f")


@lemma("A rule that never errs makes the least risk 0")
def perfect_rule(t: Theorem) -> None:
    t.given("f in G", "all(f(X(z)) = Y(z) for z)")
    t.define("L(g) = P(g(X(z)) != Y(z) for z ~ D)")
    t.claim("inf(L(g) for g in G) = 0")
    t.have("L(f) = 0", "all(L(g) >= 0 for g in G)", "inf(L(g) for g in G) <= L(f)")


@lemma("Errors on cells of a known weight add up")
def weighted_errors(t: Theorem) -> None:
    t.given("integer(m)", "all(P(J(z) = j for z ~ D) >= w for j in 1..m)")
    t.claim("P(A(J(z)) for z ~ D) >= w*sum(indicator(A(j)) for j in 1..m)")
    with t.fix("z"):
        t.have(
            "sum(indicator(J(z) = j)*indicator(A(j)) for j in 1..m) = (indicator(A(J(z))) if J(z) in 1..m else 0)",
            by=sum_at_one_member(a="J(z)", f="lambda j: indicator(A(j))", S="1..m"),
        )
        t.have("sum(indicator(J(z) = j)*indicator(A(j)) for j in 1..m) <= indicator(A(J(z)))")
    t.chain("P(A(J(z)) for z ~ D)")
    t.step(">= E(sum(indicator(J(z) = j)*indicator(A(j)) for j in 1..m) for z ~ D)")
    t.step("= sum(E(indicator(J(z) = j)*indicator(A(j)) for z ~ D) for j in 1..m)", by=E_sum)
    t.step("= sum(P(J(z) = j for z ~ D)*indicator(A(j)) for j in 1..m)")
    t.step(">= sum(w*indicator(A(j)) for j in 1..m)")
    t.step("= w*sum(indicator(A(j)) for j in 1..m)")


@lemma("An exponential beats a polynomial, from an explicit point on")
def growth_beaten(t: Theorem) -> None:
    t.given("V >= 0", "0 < eps", "0 < delta <= 1", "m >= 1", "m >= ((V + 1/delta)/eps^2)^2")
    t.claim("(m^V + 1)*exp(-2*m*eps^2) <= delta")
    t.choose("r = sqrt(m)")
    t.have("r >= 1", "r^2 = m", "r >= (V + 1/delta)/eps^2", "r*eps^2 >= V + 1/delta", "m*eps^2 >= r*(V + 1/delta)")
    t.have("log(m) <= 2*r", "V*log(m) <= 2*r*V", "log(2/delta) <= 2/delta", "1/delta <= r/delta")
    t.have("V*log(m) + log(2/delta) <= 2*m*eps^2", "m^V >= 1")
    t.chain("(m^V + 1)*exp(-2*m*eps^2)")
    t.step("<= 2*m^V*exp(-2*m*eps^2)")
    t.step("<= 2*m^V*exp(-V*log(m) - log(2/delta))")
    t.step("= delta")


@lemma("An event that is not certain fails at some outcome")
def outcome_outside(t: Theorem) -> None:
    t.given("P(A(w) for w ~ mu) < 1")
    t.claim("any(not A(w) for w)")
    t.choose("indicator(A(v)) <= P(A(w) for w ~ mu)", by=outcome_beside_the_mean(f="lambda w: indicator(A(w))"))
    t.exhibit("any(not A(w) for w)", "w = v")


@lemma("A fixed pattern seldom misses much less than half of the coins")
def few_misses(t: Theorem) -> None:
    t.given("sample(b, coin)", "m in 1..oo", "eps > 0")
    t.define("miss(i) = indicator((1 if i in W else -1) != coin_label(b, i))", "T = sum(miss(i) for i in 1..m)")
    t.claim("P(T <= m*(1/2 - eps)) <= exp(-2*m*eps^2)")
    with t.fix("i in 1..m"):
        t.have("E(miss(i)) = E(indicator((1 if i in W else -1) != (1 if c else -1)) for c ~ coin) = 1/2")
    t.have("E(T) = sum(E(miss(i)) for i in 1..m) = sum(1/2 for i in 1..m) = m/2", "sum((1 - 0)^2 for i in 1..m) = m")
    t.chain("P(T <= m*(1/2 - eps))")
    t.step("= P(E(T) - T >= m*eps)")
    t.step(
        "<= exp(-2*(m*eps)^2/sum((1 - 0)^2 for i in 1..m))", by=hoeffding(X="miss", a="lambda i: 0", b="lambda i: 1")
    )
    t.step("= exp(-2*m*eps^2)")


@definition("A place among folded cells", notation=r"\operatorname{place}_{#1}(#2)")
def folded_place(d: Definition) -> None:
    """Fold $2m$ equal cells in the middle. A uniform number then falls on one of $m$ places."""
    d.use(unit_cell)
    d.means("folded_place(m, u)", "min(unit_cell(2*m, u), 2*m + 1 - unit_cell(2*m, u))")


@definition("A side of the fold", notation=r"\operatorname{side}_{#1}(#2)")
def folded_side(d: Definition) -> None:
    """The side of the fold is a fair sign, and is independent of the place."""
    d.use(unit_cell)
    d.means("folded_side(m, u)", "1 if unit_cell(2*m, u) <= m else -1")


@lemma("Each place is as likely with one sign as with the other")
def folded_mean(t: Theorem) -> None:
    t.given("m in 1..oo")
    t.claim(
        "E(h(folded_place(m, u), folded_side(m, u)) for u ~ Uniform(0, 1))"
        " = 1/(2*m)*sum(h(k, 1) + h(k, -1) for k in 1..m)"
    )
    t.define("f(k) = h(min(k, 2*m + 1 - k), 1 if k <= m else -1)")
    t.have(
        "E(f(unit_cell(2*m, u)) for u ~ Uniform(0, 1)) = 1/(2*m)*sum(f(k) for k in 1..2*m)",
        by=cell_mean(h="f", m="2*m"),
    )
    t.have("sum(f(k) for k in 1..2*m) = sum(f(k) + f(2*m + 1 - k) for k in 1..m)", by=sum_folded(f="f", n="m"))
    with t.fix("k in 1..m"):
        t.have("f(k) = h(k, 1)", "f(2*m + 1 - k) = h(k, -1)", "f(k) + f(2*m + 1 - k) = h(k, 1) + h(k, -1)")
    t.have("sum(f(k) + f(2*m + 1 - k) for k in 1..m) = sum(h(k, 1) + h(k, -1) for k in 1..m)", by=sum_congruent)


@lemma("The places are light")
def folded_mass(t: Theorem) -> None:
    t.given("m in 1..oo")
    t.claim(
        "all(folded_place(m, u) in 1..m for u)", "all(P(folded_place(m, u) = k for u ~ Uniform(0, 1)) <= 1/m for k)"
    )
    with t.fix("u"):
        t.have("unit_cell(2*m, u) in 1..2*m", by=cell_range(m="2*m"))
        t.have("folded_place(m, u) in 1..m")
    t.define("p(k) = P(unit_cell(2*m, u) = k for u ~ Uniform(0, 1))")
    t.have("all(p(k) <= 1/(2*m) for k)", by=cell_mass(m="2*m"))
    with t.fix("k"):
        t.have("P(folded_place(m, u) = k for u ~ Uniform(0, 1)) <= p(k) + p(2*m + 1 - k)", by=event_within_two)
        t.have("p(k) <= 1/(2*m)", "p(2*m + 1 - k) <= 1/(2*m)", "P(folded_place(m, u) = k for u ~ Uniform(0, 1)) <= 1/m")


@lemma("No rule that sees only the place can predict the side")
def folded_noise(t: Theorem) -> None:
    t.given("m in 1..oo", "all(g(k) in {-1, 1} and h(k) in {-1, 1} for k)")
    t.claim("P(g(folded_place(m, u)) != folded_side(m, u)*h(folded_place(m, u)) for u ~ Uniform(0, 1)) = 1/2")
    t.define("f(k, s) = indicator(g(k) != s*h(k))")
    t.have("all(f(k, 1) + f(k, -1) = 1 for k in 1..m)")
    t.chain("E(f(folded_place(m, u), folded_side(m, u)) for u ~ Uniform(0, 1))")
    t.step("= 1/(2*m)*sum(f(k, 1) + f(k, -1) for k in 1..m)", by=folded_mean(h="f", m="m"))
    t.step("= 1/(2*m)*sum(1 for k in 1..m)")
    t.step("= 1/2")


@lemma("Distinct coins stay fair when some of them are turned over")
def turned_labels(t: Theorem) -> None:
    t.given("sample(b, coin)", "integer(n)", "all(k[i] in Ints and s[i] in {-1, 1} for i in 1..n)")
    t.given("all(k[i] = k[j] => i = j for i in 1..n for j in 1..n)", "all(abs(h(v)) <= 1 for v)")
    t.claim("E(h([s[i]*coin_label(b, k[i]) for i in 1..n])) = E(h([coin_label(b, k[i]) for i in 1..n]))")
    t.define("S = {k[i] for i in 1..n if s[i] = -1}", "H(b) = h([coin_label(b, k[i]) for i in 1..n])")
    t.define("turned = [not b[j] if j in S else b[j] for j in Ints]")
    t.have("finite(S)", "all(j in Ints for j in S)")
    with t.fix("i in 1..n"):
        with t.suppose("k[i] in S"):
            t.choose("j in 1..n", "s[j] = -1", "k[i] = k[j]")
            t.have("i = j", "s[i] = -1")
        t.have(
            "k[i] in S <=> s[i] = -1",
            "k[i] in Ints",
            "s[i] in {-1, 1}",
            "coin_label(turned, k[i]) = s[i]*coin_label(b, k[i])",
        )
    t.have("[coin_label(turned, k[i]) for i in 1..n] = [s[i]*coin_label(b, k[i]) for i in 1..n]")
    t.have("E(H(turned)) = E(H(b))", by=coins_turned(H="H", S="S", c="1"))
    t.have("E(h([s[i]*coin_label(b, k[i]) for i in 1..n])) = E(H(turned))")


@lemma("Until a cell comes twice, labels with noise look like labels without")
def indistinguishable(t: Theorem) -> None:
    t.given("sample(Z, D)", "n in 0..oo", "d >= 0", "all(J(z) in Ints and S(z) in {-1, 1} for z)")
    t.given("all(P(J(z) = k for z ~ D) <= d for k)")
    t.define("guess(v) = T([x[J(Z[i])] for i in 1..n], v)", "once(b) = [coin_label(b, J(Z[i])) for i in 1..n]")
    t.define("afresh(b) = [S(Z[i])*coin_label(b, J(Z[i])) for i in 1..n]", "off(v, l) = min(1, abs(guess(v) - l))")
    t.claim("any(E(off(once(b), 0)) + E(off(afresh(b), 1/2)) >= (1 - n^2*d)/2 for b)")
    t.define(
        "tie = any(i != j and J(Z[i]) = J(Z[j]) for i in 1..n for j in 1..n)",
        "both(b) = off(once(b), 0) + off(afresh(b), 1/2)",
    )
    t.have("P(tie) <= n^2*d", by=few_ties(J="J", n="n", d="d"))
    with t.fix("Z"):
        with t.case("tie"):
            t.have("E(both(b) for b ~ seq(coin)) >= (1 - indicator(tie))/2")
        with t.case("not tie"):
            t.have(
                "E(off(afresh(b), 1/2) for b ~ seq(coin)) = E(off(once(b), 1/2) for b ~ seq(coin))",
                by=turned_labels(k="lambda i: J(Z[i])", s="lambda i: S(Z[i])", h="lambda v: off(v, 1/2)", n="n"),
            )
            t.have("E(off(once(b), 0) + off(once(b), 1/2) for b ~ seq(coin)) >= 1/2")
            t.have("E(both(b) for b ~ seq(coin)) >= (1 - indicator(tie))/2")
    t.chain("E(both(b) for b ~ seq(coin) for Z)")
    t.step("= E(both(b) for Z for b ~ seq(coin))", by="fubini")
    t.step(">= E((1 - indicator(tie))/2)")
    t.step(">= (1 - n^2*d)/2")
    t.choose("E(both(b) for b ~ seq(coin) for Z) <= E(both(s))", by=outcome_beside_the_mean(f="lambda b: E(both(b))"))
    t.exhibit("any(E(off(once(b), 0)) + E(off(afresh(b), 1/2)) >= (1 - n^2*d)/2 for b)", "b = s")


@lemma("An infinite set has a list of distinct members of any length")
def distinct_inputs(t: Theorem) -> None:
    t.given("not finite(I)", "n in 0..oo")
    t.claim("any(all(x[i] in I and all(x[i] = x[j] => i = j for j in 1..n) for i in 1..n) for x)")
    t.choose("finite(S)", "card(S) = n", "all(y in I for y in S)", by=many_members(S="I", n="n"))
    t.choose(
        "all(z[i] in S and all(z[i] = z[j] => i = j for j in 1..n) for i in 1..n)", by=distinct_members(T="S", n="n")
    )
    t.exhibit("any(all(x[i] in I and all(x[i] = x[j] => i = j for j in 1..n) for i in 1..n) for x)", "x = z")


@lemma("If each input has one label, the Bayes risk is 0")
def noiseless_labels(t: Theorem) -> None:
    t.use(coin_label)
    t.given("all(x[i] = x[j] => i = j for i in S for j in S)", "all(J(z) in S for z)")
    t.define("L(g) = P(g(x[J(z)]) != coin_label(b, J(z)) for z ~ D)")
    t.claim("inf(L(g) for g if all(g(y) in {-1, 1} for y)) = 0")
    t.choose("all(x[k] in W <=> coin_label(b, k) = 1 for k in S)", by=labelled_set(x="x", S="S", b="b"))
    t.define("f(y) = 1 if y in W else -1")
    t.have("all(f(x[J(z)]) = coin_label(b, J(z)) for z)")
    t.have(
        "inf(L(g) for g if all(g(y) in {-1, 1} for y)) = 0",
        by=perfect_rule(
            f="f", G="{g for g if all(g(y) in {-1, 1} for y)}", X="lambda z: x[J(z)]", Y="lambda z: coin_label(b, J(z))"
        ),
    )


@lemma("If all classifiers have one risk, that is the Bayes risk")
def constant_risk(t: Theorem) -> None:
    t.define("L(g) = P(g(X(z)) != Y(z) for z ~ D)")
    t.given("all(L(g) = c for g if all(g(y) in {-1, 1} for y))")
    t.claim("inf(L(g) for g if all(g(y) in {-1, 1} for y)) = c")
    t.define("f(y) = 1 if any(y = X(z) for z) else -1")
    t.have("all(f(y) in {-1, 1} for y)", "L(f) = c")
    t.have("inf(L(g) for g if all(g(y) in {-1, 1} for y)) <= L(f)", by=below_sup(a="f"))
