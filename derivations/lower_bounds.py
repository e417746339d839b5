"""No free lunch

Consistency promises nothing at a given sample size, and no class of finite VC dimension suits every law. One idea is
behind all the results of this chapter: toss a coin for the label of each input. A learner can then only guess at the
inputs that it has not seen, and a small class cannot follow the coins. What holds for most tosses holds for some.
"""

from symslt.derivations.base.cardinality import distinct_members, sum_is_integer
from symslt.derivations.base.convergence import small_as_a_power
from symslt.derivations.base.dominated_convergence import limit_of_multiple
from symslt.derivations.base.limits import eventually_within, integer_above
from symslt.derivations.base.uniform_cells import (
    cell_mass,
    cell_mean,
    cell_range,
    fine_cells,
    spread_cells,
    uniform_interval,
    unit_cell,
)
from symslt.derivations.concentration import finite_union_bound, markov
from symslt.derivations.definitions import finite_vc_dimension, growth_function, shattering
from symslt.derivations.lower_bounds_lemmas import (
    blind_guess,
    coin_label,
    constant_risk,
    distinct_inputs,
    escaping_outcome,
    every_set_picked,
    few_misses,
    fitting_rule,
    folded_mass,
    folded_noise,
    folded_place,
    folded_side,
    growth_beaten,
    indistinguishable,
    many_members,
    noiseless_labels,
    outcome_outside,
    perfect_rule,
    unseen_mass,
    weighted_errors,
)
from symslt.derivations.vc_dimension import sauer_bounds

from symslt.proof.definitions import Definition, Setting, definition, setting
from symslt.proof.derivation import theorem
from symslt.proof.theorem import Theorem

NO_FREE_LUNCH = 'Rossi 2008, "No free lunch"'
STILL = 'Rossi 2008, "Still no free lunch!"'


@definition("A law of labelled inputs")
def labelled_law(d: Definition) -> None:
    """A law of the data is given by the input $X(u)$ and the label $Y(u)$ that it makes of a uniform number $u$. It
    sets the risk of a classifier, the least risk in a class, and the Bayes risk."""
    d.means("binary(g)", "all(g(y) in {-1, 1} for y)", words="{g} takes the values $\\pm 1$")
    d.means("L(g, X, Y)", "P(g(X(u)) != Y(u) for u ~ Uniform(0, 1))", notation="L_{#2, #3}(#1)")
    d.means("L_G(G, X, Y)", "inf(L(g, X, Y) for g in G)", notation="L_{#2, #3}(#1)")
    d.means("L_star(X, Y)", "inf(L(g, X, Y) for g if binary(g))", notation="L^*_{#1, #2}")


@setting("Any learner")
def any_learner(s: Setting) -> None:
    """The learner $A$ turns $n$ inputs and their labels into a classifier, whose mean risk is $R$."""
    s.use(labelled_law)
    s.given("sample(Z, Uniform(0, 1))")
    s.define("R(n, X, Y) = E(L(A(n, [X(Z[i]) for i in 1..n], [Y(Z[i]) for i in 1..n]), X, Y))")


@setting("Labels by tossing coins")
def tossed_labels(s: Setting) -> None:
    """The number $u$ falls in the cell $J(u)$. Each cell has one input, and one coin for its label."""
    s.use(any_learner, coin_label)
    s.given("all(J(u) in Ints for u in Reals)")
    s.define("X_J(u) = x[J(u)]", "Y_J(b) = (lambda u: coin_label(b, J(u)))")


@theorem("A learner can only guess at unseen labels", source=f"{NO_FREE_LUNCH}, for which it is added here")
def unseen_labels(t: Theorem) -> None:
    """Let the event $K$ be spread over light cells. A sample meets few of them, and for most tosses the learner errs
    on about half of the rest."""
    t.use(tossed_labels)
    t.given("sample(b, coin)", "n in 0..oo", "c > 0", "r > 0")
    t.given("all(P(K(u) and J(u) = j for u ~ Uniform(0, 1)) <= c^2 for j)")
    t.define("p = P(K(u) for u ~ Uniform(0, 1))")
    t.claim("P(R(n, X_J, Y_J(b)) < (p - n*c^2 - r)/2) <= c/r")

    t.define("seen(b) = [coin_label(b, J(Z[i])) for i in 1..n]", "rule(b) = A(n, [x[J(Z[i])] for i in 1..n], seen(b))")
    t.define(
        "guess(b, u) = 1 if rule(b)(x[J(u)]) = 1 else -1", "new(u) = (K(u) and all(J(Z[i]) != J(u) for i in 1..n))"
    )
    t.define("luck(b) = E(indicator(new(u))*coin_label(b, J(u))*guess(b, u) for u ~ Uniform(0, 1))")
    with t.fix("Z"):
        with t.fix("new(u)", "b", "v", "z"):
            t.have("all(J(Z[i]) in Ints and J(Z[i]) != J(u) for i in 1..n)")
            t.have("seen(b[J(u) := v]) = seen(b)", "guess(b[J(u) := v], z) = guess(b, z)")
        with t.fix("j"):
            t.have("P(new(u) and J(u) = j for u ~ Uniform(0, 1)) <= P(K(u) and J(u) = j for u ~ Uniform(0, 1)) <= c^2")
        t.have("E(abs(luck(b))) <= c", by=blind_guess(g="guess", K="new"))
    t.have("E(abs(luck(b)) for b for Z) = E(abs(luck(b)) for Z for b) <= c", by="fubini")
    with t.fix("b"):
        with t.fix("Z"):
            t.have("P(new(u) for u ~ Uniform(0, 1)) >= p - n*c^2", by=unseen_mass(s="lambda i: J(Z[i])", d="c^2"))
            t.chain("L(rule(b), X_J, Y_J(b))")
            t.step(
                ">= E((indicator(new(u)) - indicator(new(u))*coin_label(b, J(u))*guess(b, u))/2 for u ~ Uniform(0, 1))"
            )
            t.step("= (P(new(u) for u ~ Uniform(0, 1)) - luck(b))/2", why="linearity")
            t.step(">= (p - n*c^2 - abs(luck(b)))/2")
        t.have("R(n, X_J, Y_J(b)) >= (p - n*c^2 - E(abs(luck(b)) for Z))/2", why="averaging over the sample")
    t.chain("P(R(n, X_J, Y_J(b)) < (p - n*c^2 - r)/2)")
    t.step("<= P(E(abs(luck(b)) for Z) >= r)")
    t.step("<= E(abs(luck(b)) for b for Z)/r", by=markov)
    t.step("<= c/r")


@theorem("A large shattered set is hard to learn", source=STILL)
def shattered_lower_bound(t: Theorem) -> None:
    """Draw the input uniformly from the set. The class fits any labels, and the sample shows few of them."""
    t.use(any_learner, shattering.at(F="G"), coin_label, unit_cell)
    t.given("all(binary(g) for g in G)", "shattered(T)", "n in 0..oo", "eps > 0", "card(T) >= n/eps + 4/eps^2")
    t.claim(
        "any(all(X(u) in T for u in Reals) and binary(Y) and L_G(G, X, Y) = 0 and R(n, X, Y) >= 1/2 - eps for X for Y)"
    )

    t.choose("m = card(T)")
    t.have("card(T) in Ints", by=sum_is_integer(S="T", f="lambda y: 1"))
    t.have("n/m <= eps", "sqrt(1/m) <= eps/2")
    t.choose("all(x[i] in T and all(x[i] = x[j] => i = j for j in 1..m) for i in 1..m)", by=distinct_members(n="m"))
    t.have("all(unit_cell(m, u) in 1..m for u)", by=cell_range)
    t.define("X_0(u) = x[unit_cell(m, u)]", "Y_0(b) = (lambda u: coin_label(b, unit_cell(m, u)))")
    t.have("all(P(unit_cell(m, u) = k for u ~ Uniform(0, 1)) <= 1/m for k)", by=cell_mass)
    t.have(
        "P(R(n, X_0, Y_0(b)) < (1 - n*sqrt(1/m)^2 - eps)/2 for b ~ seq(coin)) <= sqrt(1/m)/eps",
        by=unseen_labels(J="lambda u: unit_cell(m, u)", K="lambda u: True", c="sqrt(1/m)", r="eps"),
    )
    t.choose("not R(n, X_0, Y_0(s)) < (1 - n*sqrt(1/m)^2 - eps)/2", by=outcome_outside(mu="seq(coin)"))
    t.choose("f in G", "all(f(x[k]) = coin_label(s, k) for k in 1..m)", by=fitting_rule(S="1..m", b="s"))
    t.define("Y_1(u) = coin_label(s, unit_cell(m, u))")
    t.have("L_G(G, X_0, Y_1) = 0", by=perfect_rule(X="X_0", Y="Y_1"))
    t.have("R(n, X_0, Y_1) >= 1/2 - eps")
    t.exhibit(
        "any(all(X(u) in T for u in Reals) and binary(Y) and L_G(G, X, Y) = 0 and R(n, X, Y) >= 1/2 - eps for X for Y)",
        "X = X_0",
        "Y = Y_1",
    )


@theorem("No bound for an infinite dimension", source=f"{STILL}, with $1/2$ for $1/(2e)$")
def infinite_vc_lower(t: Theorem) -> None:
    """If a class shatters sets of every size, then at any sample size a learner can do almost as badly as a coin, on a
    law for which the class has a perfect rule."""
    t.use(any_learner, shattering.at(F="G"))
    t.given("all(binary(g) for g in G)", "all(any(card(T) >= m for T if shattered(T)) for m in 1..oo)")
    t.given("n in 1..oo", "eps > 0")
    t.claim("any(binary(Y) and L_G(G, X, Y) = 0 and R(n, X, Y) >= 1/2 - eps for X for Y)")

    t.choose("k in 1..oo", "k >= n/eps + 4/eps^2", by=integer_above)
    t.choose("shattered(S)", "card(S) >= k")
    t.choose(
        "all(X_0(u) in S for u in Reals)",
        "binary(Y_0)",
        "L_G(G, X_0, Y_0) = 0",
        "R(n, X_0, Y_0) >= 1/2 - eps",
        by=shattered_lower_bound(T="S"),
    )
    t.exhibit("any(binary(Y) and L_G(G, X, Y) = 0 and R(n, X, Y) >= 1/2 - eps for X for Y)", "X = X_0", "Y = Y_0")


@theorem("No free lunch", source=NO_FREE_LUNCH)
def no_free_lunch(t: Theorem) -> None:
    """The class of all classifiers shatters every finite part of an infinite set $I$ of inputs. So every learner fails
    on some law without noise."""
    t.use(any_learner)
    t.given("not finite(I)", "n in 1..oo", "eps > 0")
    t.claim(
        "any(all(X(u) in I for u in Reals) and binary(Y) and L_star(X, Y) = 0 and R(n, X, Y) >= 1/2 - eps for X for Y)"
    )

    t.choose("k in 1..oo", "k >= n/eps + 4/eps^2", by=integer_above)
    t.choose("finite(S)", "card(S) = k", "all(y in I for y in S)", by=many_members(S="I", n="k"))
    t.have("all(any(all(g(y) = 1 <=> y in W for y in S) for g if binary(g)) for W)", by=every_set_picked(T="S"))
    t.choose(
        "all(X_0(u) in S for u in Reals)",
        "binary(Y_0)",
        "L_star(X_0, Y_0) = 0",
        "R(n, X_0, Y_0) >= 1/2 - eps",
        by=shattered_lower_bound(T="S", G="{h for h if binary(h)}"),
    )
    t.exhibit(
        "any(all(X(u) in I for u in Reals) and binary(Y) and L_star(X, Y) = 0 and R(n, X, Y) >= 1/2 - eps for X for Y)",
        "X = X_0",
        "Y = Y_0",
    )


@setting("Infinitely many inputs")
def many_inputs(s: Setting) -> None:
    """The set $I$ of inputs is infinite: it holds a sequence of distinct points."""
    s.given("all(x[k] in I for k in 1..oo)", "all(x[i] = x[j] => i = j for i in 1..oo for j in 1..oo)")


@theorem("No rate if an infinite set is shattered", source=STILL)
def infinite_shattering_slow(t: Theorem) -> None:
    """One law now serves for every $n$. It spreads a mass of $4a_n$ over cells so light that few tosses let the learner
    off at size $n$, and so some toss never does."""
    t.use(any_learner, many_inputs, coin_label)
    t.given("all(binary(g) for g in G)", "all(any(all(g(y) = 1 <=> y in W for y in I) for g in G) for W)")
    t.given("all(0 < a[n] <= 1/16 for n in 1..oo)", "tends(lambda n: a[n], 0)")
    t.claim(
        "any(all(X(u) in I for u in Reals) and binary(Y) and L_G(G, X, Y) = 0"
        " and all(R(n, X, Y) >= a[n] for n in 1..oo) for X for Y)"
    )

    t.define("c(n) = a[n]/(2*n*(n + 1))")
    t.have("tends(lambda n: 4*a[n], 0)", by=limit_of_multiple(c="4", l="0"))
    t.choose(
        "all(J(u) in 1..oo for u)",
        "all(P(0 < u <= 4*a[n] and J(u) = j for u ~ Uniform(0, 1)) <= c(n)^2 for n in 1..oo for j)",
        by=fine_cells(w="lambda n: 4*a[n]", d="lambda n: c(n)^2"),
    )
    t.define("X_0(u) = x[J(u)]", "Y_0(b) = (lambda u: coin_label(b, J(u)))")
    with t.fix("n in 1..oo"):
        t.have("0 < a[n] <= 1/16", "n*c(n)^2 <= a[n]")
        t.have("P(0 < u <= 4*a[n] for u ~ Uniform(0, 1)) = 4*a[n]", by=uniform_interval(a="0", b="4*a[n]"))
        t.chain("P(R(n, X_0, Y_0(b)) < a[n] for b ~ seq(coin))")
        t.step(
            "<= P(R(n, X_0, Y_0(b)) < (P(0 < u <= 4*a[n] for u ~ Uniform(0, 1)) - n*c(n)^2 - a[n])/2 for b ~ seq(coin))"
        )
        t.step("<= c(n)/a[n]", by=unseen_labels(K="lambda u: 0 < u <= 4*a[n]", c="c(n)", r="a[n]"))
        t.step("= 1/(2*n*(n + 1))")
    t.choose("all(not R(n, X_0, Y_0(s)) < a[n] for n in 1..oo)", by=escaping_outcome(mu="seq(coin)"))
    t.choose("f in G", "all(f(x[k]) = coin_label(s, k) for k in 1..oo)", by=fitting_rule(S="1..oo", T="I", b="s"))
    t.define("Y_1(u) = coin_label(s, J(u))")
    t.have("L_G(G, X_0, Y_1) = 0", by=perfect_rule(X="X_0", Y="Y_1"))
    t.have("all(R(n, X_0, Y_1) >= a[n] for n in 1..oo)")
    t.exhibit(
        "any(all(X(u) in I for u in Reals) and binary(Y) and L_G(G, X, Y) = 0"
        " and all(R(n, X, Y) >= a[n] for n in 1..oo) for X for Y)",
        "X = X_0",
        "Y = Y_1",
    )


@theorem("Convergence can be arbitrarily slow", source=NO_FREE_LUNCH)
def slow_rates(t: Theorem) -> None:
    """Take the class of all classifiers. However good a learner is in the limit, no rate holds for every law."""
    t.use(any_learner, many_inputs)
    t.given("all(0 < a[n] <= 1/16 for n in 1..oo)", "tends(lambda n: a[n], 0)")
    t.claim(
        "any(all(X(u) in I for u in Reals) and binary(Y) and L_star(X, Y) = 0"
        " and all(R(n, X, Y) >= a[n] for n in 1..oo) for X for Y)"
    )

    t.have("all(any(all(g(y) = 1 <=> y in W for y in I) for g if binary(g)) for W)", by=every_set_picked(T="I"))
    t.have(
        "any(all(X(u) in I for u in Reals) and binary(Y) and L_star(X, Y) = 0"
        " and all(R(n, X, Y) >= a[n] for n in 1..oo) for X for Y)",
        by=infinite_shattering_slow(G="{h for h if binary(h)}"),
    )


@theorem("The Bayes risk is hard to estimate", source='Rossi 2008, "Estimation difficulties"')
def bayes_risk_estimation(t: Theorem) -> None:
    """Labels that were tossed once for each input have the Bayes risk $0$, and labels that are tossed afresh have
    $1/2$. Until an input comes twice, no estimator $T$ can tell them apart. Its error is counted up to $1$ only, so
    that it has a mean."""
    t.use(labelled_law, coin_label, folded_place, folded_side)
    t.given("sample(Z, Uniform(0, 1))", "not finite(I)", "n in 1..oo", "eps > 0")
    t.define("error(X, Y) = E(min(1, abs(T([X(Z[i]) for i in 1..n], [Y(Z[i]) for i in 1..n]) - L_star(X, Y))))")
    t.claim("any(all(X(u) in I for u in Reals) and binary(Y) and error(X, Y) >= 1/4 - eps for X for Y)")

    t.choose("m in 1..oo", "m >= n^2/eps", by=integer_above)
    t.choose("all(x[i] in I and all(x[i] = x[j] => i = j for j in 1..m) for i in 1..m)", by=distinct_inputs(n="m"))
    t.have(
        "all(folded_place(m, u) in 1..m for u)",
        "all(P(folded_place(m, u) = k for u ~ Uniform(0, 1)) <= 1/m for k)",
        by=folded_mass,
    )
    t.define("X_0(u) = x[folded_place(m, u)]")
    t.define(
        "once(b) = [coin_label(b, folded_place(m, Z[i])) for i in 1..n]",
        "afresh(b) = [folded_side(m, Z[i])*coin_label(b, folded_place(m, Z[i])) for i in 1..n]",
    )
    t.define("guess(v) = T([X_0(Z[i]) for i in 1..n], v)")
    t.choose(
        "E(min(1, abs(guess(once(s))))) + E(min(1, abs(guess(afresh(s)) - 1/2))) >= (1 - n^2*(1/m))/2",
        by=indistinguishable(J="lambda u: folded_place(m, u)", S="lambda u: folded_side(m, u)", d="1/m"),
    )
    t.define(
        "Y_0(u) = coin_label(s, folded_place(m, u))", "Y_1(u) = folded_side(m, u)*coin_label(s, folded_place(m, u))"
    )
    t.have("L_star(X_0, Y_0) = 0", by=noiseless_labels(J="lambda u: folded_place(m, u)", S="1..m", b="s"))
    with t.fix("binary(g)"):
        t.have("L(g, X_0, Y_1) = 1/2", by=folded_noise(g="lambda k: g(x[k])", h="lambda k: coin_label(s, k)"))
    t.have("L_star(X_0, Y_1) = 1/2", by=constant_risk(X="X_0", Y="Y_1", c="1/2"))
    t.have(
        "error(X_0, Y_0) = E(min(1, abs(guess(once(s)))))", "error(X_0, Y_1) = E(min(1, abs(guess(afresh(s)) - 1/2)))"
    )
    t.have("n^2*(1/m) <= eps")
    with t.case("error(X_0, Y_0) >= 1/4 - eps"):
        t.exhibit(
            "any(all(X(u) in I for u in Reals) and binary(Y) and error(X, Y) >= 1/4 - eps for X for Y)",
            "X = X_0",
            "Y = Y_0",
        )
    with t.case("error(X_0, Y_1) >= 1/4 - eps"):
        t.exhibit(
            "any(all(X(u) in I for u in Reals) and binary(Y) and error(X, Y) >= 1/4 - eps for X for Y)",
            "X = X_0",
            "Y = Y_1",
        )


@theorem("A small class cannot follow the coins", source=f"{STILL}, for which it is added here")
def random_labels(t: Theorem) -> None:
    """Each pattern errs on about half of the labels, by Hoeffding's inequality, and by Sauer's lemma the patterns are
    few."""
    t.use(finite_vc_dimension.at(F="G"), growth_function.at(F="G"), coin_label)
    t.given("sample(b, coin)", "G != {}", "all(g(y) in {-1, 1} for g in G for y)")
    t.given("eps > 0", "0 < delta <= 1", "m in 1..oo", "m >= ((V + 1/delta)/eps^2)^2")
    t.define("errors(g) = sum(indicator(g(x[i]) != coin_label(b, i)) for i in 1..m)")
    t.claim("P(any(errors(g) <= m*(1/2 - eps) for g in G)) <= delta")

    t.define("misses(W) = sum(indicator((1 if i in W else -1) != coin_label(b, i)) for i in 1..m)")
    with t.fix("b", "any(errors(g) <= m*(1/2 - eps) for g in G)"):
        t.choose("f in G", "errors(f) <= m*(1/2 - eps)")
        t.define("W_f = {i for i in 1..m if f(x[i]) = 1}")
        t.have(
            "W_f in patterns(x, m)",
            "misses(W_f) = errors(f)",
            "any(misses(W) <= m*(1/2 - eps) for W in patterns(x, m))",
        )
    t.have("S(m) <= m^V + 1", by=sauer_bounds(F="G", n="m"))
    t.have("card(patterns(x, m)) <= S(m)")
    t.chain("P(any(errors(g) <= m*(1/2 - eps) for g in G))")
    t.step("<= P(any(misses(W) <= m*(1/2 - eps) for W in patterns(x, m)))")
    t.step("<= sum(P(misses(W) <= m*(1/2 - eps)) for W in patterns(x, m))", by=finite_union_bound)
    t.step("<= sum(exp(-2*m*eps^2) for W in patterns(x, m))", by=few_misses)
    t.step("<= (m^V + 1)*exp(-2*m*eps^2)")
    t.step("<= delta", by=growth_beaten)


@theorem("A finite dimension has a bias", source=STILL)
def finite_vc_bias(t: Theorem) -> None:
    """On any infinite set of inputs, such as $\\mathbb{R}^d$, the best rule of such a class can be almost as bad as a
    coin, although the labels have no noise."""
    t.use(labelled_law, finite_vc_dimension.at(F="G"), coin_label, unit_cell)
    t.given("not finite(I)", "G != {}", "all(binary(g) for g in G)", "eps > 0")
    t.claim("any(all(X(u) in I for u in Reals) and binary(Y) and L_G(G, X, Y) - L_star(X, Y) > 1/2 - eps for X for Y)")

    t.choose("m in 1..oo", "m >= ((V + 2)/(eps/2)^2)^2", by=integer_above)
    t.choose("all(x[i] in I and all(x[i] = x[j] => i = j for j in 1..m) for i in 1..m)", by=distinct_inputs(n="m"))
    t.define("errors(g, b) = sum(indicator(g(x[i]) != coin_label(b, i)) for i in 1..m)")
    t.have(
        "P(any(errors(g, b) <= m*(1/2 - eps/2) for g in G) for b ~ seq(coin)) <= 1/2",
        by=random_labels(eps="eps/2", delta="1/2"),
    )
    t.choose("not any(errors(g, s) <= m*(1/2 - eps/2) for g in G)", by=outcome_outside(mu="seq(coin)"))
    t.define("X_0(u) = x[unit_cell(m, u)]", "Y_0(u) = coin_label(s, unit_cell(m, u))")
    t.have("all(unit_cell(m, u) in 1..m for u)", by=cell_range)
    with t.fix("g in G"):
        t.have("L(g, X_0, Y_0) = 1/m*errors(g, s)", by=cell_mean(h="lambda k: indicator(g(x[k]) != coin_label(s, k))"))
        t.have("errors(g, s) > m*(1/2 - eps/2)", "L(g, X_0, Y_0) >= 1/2 - eps/2")
    t.have("L_star(X_0, Y_0) = 0", by=noiseless_labels(J="lambda u: unit_cell(m, u)", S="1..m", b="s"))
    t.have("L_G(G, X_0, Y_0) >= 1/2 - eps/2")
    t.exhibit(
        "any(all(X(u) in I for u in Reals) and binary(Y) and L_G(G, X, Y) - L_star(X, Y) > 1/2 - eps for X for Y)",
        "X = X_0",
        "Y = Y_0",
    )


@setting("Countably many classes of finite VC dimension")
def countably_many_classes(s: Setting) -> None:
    s.use(labelled_law, many_inputs)
    s.define("shattered(k, T) = (finite(T) and all(any(all(f(y) = 1 <=> y in W for y in T) for f in G[k]) for W))")
    s.given("all(any(g in G[k] for g) and all(binary(g) for g in G[k]) for k in 1..oo)")
    s.given("all(V[k] in 0..oo and all(card(T) <= V[k] for T if shattered(k, T)) for k in 1..oo)")


@theorem("One rule escapes all the classes", source=f"{STILL}, for which it is added here")
def escaping_rule(t: Theorem) -> None:
    """For each $k$, the law spreads a mass of $4a_k$ evenly over so many inputs that the $k$th class seldom gets three
    quarters of their labels right. Some toss defeats every class, and the rule $f$ follows that toss."""
    t.use(countably_many_classes, coin_label)
    t.given("tends(lambda k: a[k], 0)")
    t.define("escapes(f, X) = all(L(g, X, lambda u: f(X(u))) > a[k] for k in 1..oo if 0 < a[k] <= 1/16 for g in G[k])")
    t.claim("any(binary(f) and all(X(u) in I for u in Reals) and escapes(f, X) for f for X)")

    t.define(
        "N(k) = ((V[k] + 2*k*(k + 1))*16)^2",
        "errors(g, b, m) = sum(indicator(g(x[i]) != coin_label(b, i)) for i in 1..m)",
    )
    t.have("tends(lambda k: 16*a[k], 0)", by=limit_of_multiple(c="16", l="0"))
    t.define("spread(J, k, m) = (m >= N(k) and all(P(J(u) = j for u ~ Uniform(0, 1)) >= 16*a[k]/(4*m) for j in 1..m))")
    t.choose(
        "all(J(u) in 1..oo for u)",
        "all(any(spread(J, k, m) for m in 1..oo) for k in 1..oo if 0 < 16*a[k] <= 1)",
        by=spread_cells(w="lambda k: 16*a[k]"),
    )
    t.define(
        "X_0(u) = x[J(u)]",
        "risk(g, b) = P(g(x[J(u)]) != coin_label(b, J(u)) for u ~ Uniform(0, 1))",
    )
    t.define("caught(k, b) = (0 < a[k] <= 1/16 and any(risk(g, b) <= a[k] for g in G[k]))")
    with t.fix("k in 1..oo"):
        with t.case("0 < a[k] <= 1/16"):
            t.choose("m in 1..oo", "spread(J, k, m)")
            with t.fix("b", "caught(k, b)"):
                t.choose("h in G[k]", "risk(h, b) <= a[k]")
                t.have(
                    "risk(h, b) >= 16*a[k]/(4*m)*errors(h, b, m)",
                    by=weighted_errors(A="lambda j: h(x[j]) != coin_label(b, j)", w="16*a[k]/(4*m)"),
                )
                t.have("errors(h, b, m) <= m*(1/2 - 1/4)", "any(errors(g, b, m) <= m*(1/2 - 1/4) for g in G[k])")
            t.have("all(binary(g) for g in G[k])", "all(card(T) <= V[k] for T if shattered(k, T))")
            t.chain("P(caught(k, b) for b ~ seq(coin))")
            t.step("<= P(any(errors(g, b, m) <= m*(1/2 - 1/4) for g in G[k]) for b ~ seq(coin))")
            t.step("<= 1/(2*k*(k + 1))", by=random_labels(G="G[k]", V="V[k]", eps="1/4", delta="1/(2*k*(k + 1))"))
        with t.case("not 0 < a[k] <= 1/16"):
            t.have("P(caught(k, b) for b ~ seq(coin)) = 0", "P(caught(k, b) for b ~ seq(coin)) <= 1/(2*k*(k + 1))")
    t.choose("all(not caught(k, s) for k in 1..oo)", by=escaping_outcome(A="caught", mu="seq(coin)"))
    t.have("all(any(all(g(y) = 1 <=> y in W for y in I) for g if binary(g)) for W)", by=every_set_picked(T="I"))
    t.choose(
        "binary(f_0)",
        "all(f_0(x[k]) = coin_label(s, k) for k in 1..oo)",
        by=fitting_rule(G="{h for h if binary(h)}", S="1..oo", T="I", b="s"),
    )
    t.have("all(f_0(X_0(u)) = coin_label(s, J(u)) for u)")
    with t.fix("k in 1..oo", "0 < a[k] <= 1/16", "g in G[k]"):
        t.have("not caught(k, s)", "L(g, X_0, lambda u: f_0(X_0(u))) = risk(g, s) > a[k]")
    t.exhibit("any(binary(f) and all(X(u) in I for u in Reals) and escapes(f, X) for f for X)", "f = f_0", "X = X_0")


@theorem("Approximation can be slow", source=STILL)
def slow_approximation(t: Theorem) -> None:
    """No sequence of such classes approaches the Bayes risk at a rate that holds for every law."""
    t.use(countably_many_classes)
    t.given("all(a[k] > 0 for k in 1..oo)", "tends(lambda k: a[k], 0)")
    t.define("slow(X, Y, m) = all(L_G(G[k], X, Y) - L_star(X, Y) > a[k] for k in m..oo)")
    t.claim("any(all(X(u) in I for u in Reals) and binary(Y) and slow(X, Y, m) for X for Y for m in 1..oo)")

    t.have("tends(lambda k: 2*a[k], 0)", by=limit_of_multiple(c="2", l="0"))
    t.choose(
        "binary(f)",
        "all(X_0(u) in I for u in Reals)",
        "all(L(g, X_0, lambda u: f(X_0(u))) > 2*a[k] for k in 1..oo if 0 < 2*a[k] <= 1/16 for g in G[k])",
        by=escaping_rule(a="lambda k: 2*a[k]"),
    )
    t.define("Y_0(u) = f(X_0(u))")
    t.have("L_star(X_0, Y_0) = 0", by=perfect_rule(G="{h for h if binary(h)}", X="X_0", Y="Y_0"))
    t.choose("l in 1..oo", "all(abs(a[k]) <= 1/32 for k in l..oo)", by=eventually_within)
    with t.fix("k in l..oo"):
        t.have("0 < 2*a[k] <= 1/16", "all(L(g, X_0, Y_0) > 2*a[k] for g in G[k])")
        t.have("L_G(G[k], X_0, Y_0) >= 2*a[k]", "L_G(G[k], X_0, Y_0) - L_star(X_0, Y_0) > a[k]")
    t.exhibit(
        "any(all(X(u) in I for u in Reals) and binary(Y) and slow(X, Y, m) for X for Y for m in 1..oo)",
        "X = X_0",
        "Y = Y_0",
        "m = l",
    )


@theorem("No sequence of classes holds every rule", source=STILL)
def no_countable_vc_cover(t: Theorem) -> None:
    """The rule that escapes has no error on its own law, and every member of every class has some."""
    t.use(countably_many_classes)
    t.claim("any(binary(f) and all(any(g(y) != f(y) for y in I) for k in 1..oo for g in G[k]) for f)")

    t.define("a(k) = 1/(16*max(k, 1))")
    t.have("tends(a, 0)", by=small_as_a_power(p="1", c="1", M="1"))
    t.choose(
        "binary(h) and all(X(u) in I for u in Reals)"
        " and all(L(g, X, lambda u: h(X(u))) > a(k) for k in 1..oo if 0 < a(k) <= 1/16 for g in G[k])",
        by=escaping_rule,
    )
    with t.fix("k in 1..oo", "g in G[k]"):
        t.have("0 < a(k) <= 1/16", "L(g, X, lambda u: h(X(u))) > a(k)")
        with t.suppose("all(g(y) = h(y) for y in I)"):
            t.have("all(g(X(u)) = h(X(u)) for u)", "L(g, X, lambda u: h(X(u))) = 0", "False")
        t.have("any(g(y) != h(y) for y in I)")
    t.exhibit("any(binary(f) and all(any(g(y) != f(y) for y in I) for k in 1..oo for g in G[k]) for f)", "f = h")
