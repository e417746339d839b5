"""Sums over a part of a set or over two sets, and products of equal factors."""

from symslt.derivations.base.sums import subset_induction, sum_selection, sum_single

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


@lemma("A sum over the members that have a property", "sum law")
def sum_by_indicator(t: Theorem) -> None:
    t.given("finite(S)")
    t.claim("sum(f(x) for x in S if c(x)) == sum(indicator(c(x))*f(x) for x in S)")
    t.chain("sum(f(x) for x in S if c(x))")
    t.step("= sum(f(x) if c(x) else 0 for x in S)", by=sum_selection)
    t.step("= sum(indicator(c(x))*f(x) for x in S)")


@lemma("A sum in which only one term counts", "sum law")
def sum_at_one_member(t: Theorem) -> None:
    t.given("finite(S)")
    t.claim("sum(indicator(a == x)*f(x) for x in S) == (f(a) if a in S else 0)")
    t.have("sum(indicator(a == x)*f(x) for x in S) == (f(a) if a in S else 0)", by=sum_single)


@lemma("Two sums can be exchanged", "sum law")
def sums_commute(t: Theorem) -> None:
    t.given("finite(R)", "finite(S)")
    t.define("Q(T) = (sum(f(x, y) for x in T for y in S) == sum(f(x, y) for y in S for x in T))")
    t.claim("Q(R)")
    t.have("Q(R)", by=subset_induction(Q="Q", S="R"))


@lemma("A product of equal factors is a power", "sum law")
def prod_constant(t: Theorem) -> None:
    t.given("finite(S)")
    t.define("Q(T) = (card(T) in 0..oo and prod(c for x in T) == c^card(T))")
    t.claim("Q(S)")
    with t.fix("finite(T)", "a in S", "a not in T", "Q(T)"):
        t.have("c^(card(T) + 1) == c*c^card(T)")
        t.have("Q(T + {a})")
    t.have("Q(S)", by=subset_induction(Q="Q", S="S"))


@lemma("A product of ratios telescopes", "sum law")
def prod_of_ratios(t: Theorem) -> None:
    t.given("integer(m, n)", "m - 1 <= n", "all(G(k) != 0 for k in m..n + 1)")
    t.define("up(j) = prod(G(k + 1)/G(k) for k in m..j)", "down(j) = prod(G(k)/G(k + 1) for k in m..j)")
    t.claim("up(n) == G(n + 1)/G(m)", "down(n) == G(m)/G(n + 1)")
    with t.induct("j in m - 1..n", "up(j) == G(j + 1)/G(m)", "down(j) == G(m)/G(j + 1)"):
        t.have("up(j + 1) == up(j)*(G(j + 2)/G(j + 1))", "down(j + 1) == down(j)*(G(j + 1)/G(j + 2))")


@lemma("A sum of the logarithms of ratios telescopes", "sum law")
def sum_of_log_ratios(t: Theorem) -> None:
    t.given("integer(m, n)", "m - 1 <= n", "all(G(k) > 0 for k in m..n + 1)")
    t.define("up = sum(log(G(k + 1)/G(k)) for k in m..n)", "down = sum(log(G(k)/G(k + 1)) for k in m..n)")
    t.claim("up == log(G(n + 1)/G(m))", "down == log(G(m)/G(n + 1))")
    t.have("up == sum(log(G(k + 1)) - log(G(k)) for k in m..n)", "up == log(G(n + 1)) - log(G(m))")
    t.have("down == sum(log(G(k)) - log(G(k + 1)) for k in m..n)", "down == log(G(m)) - log(G(n + 1))")


@lemma("A sum that is not 0 has a term", "sum law")
def sum_has_term(t: Theorem) -> None:
    t.given("finite(S)", "all(x not in S for x)")
    t.claim("sum(f(x) for x in S) == 0")
    t.have("S == {}")


@lemma("A product of indicators", "sum law")
def prod_of_indicators(t: Theorem) -> None:
    t.given("finite(S)")
    t.define("Q(T) = (prod(indicator(c(x)) for x in T) == indicator(all(c(x) for x in T)))")
    t.claim("Q(S)")
    t.have("Q(S)", by=subset_induction(Q="Q", S="S"))


@lemma("A maximum is below a level when each term is", "sum law")
def prod_below_a_level(t: Theorem) -> None:
    t.given("finite(S)", "any(x in S for x)")
    t.define("top = max(f(x) for x in S)")
    t.claim(
        "prod(indicator(f(x) <= c) for x in S) == indicator(top <= c)",
        "prod(indicator(f(x) < c) for x in S) == indicator(top < c)",
    )
    t.choose("a in S", "f(a) == top")
    t.have("all(f(x) <= top for x in S)")
    t.have("all(f(x) <= c for x in S) <=> top <= c", "all(f(x) < c for x in S) <=> top < c")
    t.have("prod(indicator(f(x) <= c) for x in S) == indicator(all(f(x) <= c for x in S))", by=prod_of_indicators)
    t.have("prod(indicator(f(x) < c) for x in S) == indicator(all(f(x) < c for x in S))", by=prod_of_indicators)


@lemma("A minimum is above a level when each term is", "sum law")
def prod_above_a_level(t: Theorem) -> None:
    t.given("finite(S)", "any(x in S for x)")
    t.define("least = min(f(x) for x in S)")
    t.claim(
        "prod(indicator(c <= f(x)) for x in S) == indicator(c <= least)",
        "prod(indicator(c < f(x)) for x in S) == indicator(c < least)",
    )
    t.choose("a in S", "f(a) == least")
    t.have("all(least <= f(x) for x in S)")
    t.have("all(c <= f(x) for x in S) <=> c <= least", "all(c < f(x) for x in S) <=> c < least")
    t.have("prod(indicator(c <= f(x)) for x in S) == indicator(all(c <= f(x) for x in S))", by=prod_of_indicators)
    t.have("prod(indicator(c < f(x)) for x in S) == indicator(all(c < f(x) for x in S))", by=prod_of_indicators)


@lemma("A product of the indicators of failures", "sum law")
def prod_of_failures(t: Theorem) -> None:
    t.given("finite(S)")
    t.define("none = all(not (x in S and c(x)) for x)")
    t.claim("prod(indicator(not c(x)) for x in S) == indicator(none)")
    t.have("none <=> all(not c(x) for x in S)")
    t.have("prod(indicator(not c(x)) for x in S) == indicator(all(not c(x) for x in S))", by=prod_of_indicators)


@lemma("The logarithm of a product", "simplify")
def log_of_a_product(t: Theorem) -> None:
    t.given("finite(S)", "all(f(x) > 0 for x in S)")
    t.claim("log(prod(f(x) for x in S)) == sum(log(f(x)) for x in S)")
    t.have("prod(f(x) for x in S) == exp(sum(log(f(x)) for x in S))", by="prod_by_logs")


@lemma("A product of factors that are not 0", "sign")
def prod_nonzero(t: Theorem) -> None:
    t.given("finite(S)", "all(f(x) != 0 for x in S)")
    t.define("Q(T) = (prod(f(x) for x in T) != 0)")
    t.claim("Q(S)")
    with t.fix("finite(T)", "a in S", "a not in T", "Q(T)"):
        t.have("prod(f(x) for x in T + {a}) == prod(f(x) for x in T)*f(a)", "f(a) != 0", "Q(T + {a})")
    t.have("Q(S)", by=subset_induction(Q="Q", S="S"))


@lemma("A symmetric double sum is its diagonal and twice the part on one side of it", "sum law")
def symmetric_double_sum(t: Theorem) -> None:
    t.given("integer(m, n)", "finite(m..n)", "all(f(j, k) == f(k, j) for j for k)")
    t.define("whole = sum(f(k, j) for k in m..n for j in m..n)", "diagonal = sum(f(k, k) for k in m..n)")
    t.define("below(k, j) = indicator(j < k)*f(k, j)", "above(k, j) = indicator(k < j)*f(k, j)")
    t.claim("2*sum(below(k, j) for k in m..n for j in m..n) == whole - diagonal")
    t.claim("2*sum(above(k, j) for k in m..n for j in m..n) == whole - diagonal")
    t.chain("sum(below(k, j) for k in m..n for j in m..n)")
    t.step("= sum(below(k, j) for j in m..n for k in m..n)", by=sums_commute)
    t.step("= sum(above(k, j) for k in m..n for j in m..n)")
    with t.fix("k in m..n"):
        t.chain("sum(f(k, j) for j in m..n)")
        t.step("= sum(below(k, j) + above(k, j) + indicator(k == j)*f(k, j) for j in m..n)")
        t.step("= sum(below(k, j) for j in m..n) + sum(above(k, j) for j in m..n) + f(k, k)")
    t.have("whole == sum(sum(below(k, j) for j in m..n) + sum(above(k, j) for j in m..n) + f(k, k) for k in m..n)")


@lemma("A sum over a part of a set", "sum law")
def sum_over_a_part(t: Theorem) -> None:
    t.given("finite(S)", "all(x in T <=> x in S and c(x) for x)")
    t.claim("sum(f(x) for x in T) == sum(indicator(c(x))*f(x) for x in S)")
    t.have("T == {x for x in S if c(x)}")
