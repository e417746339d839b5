"""Finite sets, sums and products."""

from symslt.proof.derivation import axiom, lemma
from symslt.proof.theorem import Theorem


@lemma("A singleton is finite", "condition")
def singleton_is_finite(t: Theorem) -> None:
    t.claim("finite({a})")
    t.have("{a} == {} + {a}")


@lemma("Induction on the subsets of a finite set")
def subset_induction(t: Theorem) -> None:
    t.given("finite(S)", "Q({})")
    t.given("all(finite(T) and all(x in S for x in T) and a not in T and Q(T) => Q(T + {a}) for T for a in S)")
    t.claim("Q(S)")
    t.define("R(T) = (all(x in S for x in T) => Q(T))")
    with t.fix("finite(T)", "a not in T", "R(T)", "all(x in S for x in T + {a})"):
        t.have("a in S", "all(x in S for x in T)", "Q(T + {a})")
    t.have("R(S)", by=axiom("finite_induction")(Q="R", S="S"))


@lemma("The members of a finite set that have a property are finitely many", "condition")
def selection_is_finite(t: Theorem) -> None:
    t.given("finite(S)")
    t.define("kept(T) = {x for x in T if c(x)}")
    t.claim("finite(kept(S))")
    t.have("kept({}) == {}", "finite(kept({}))")
    with t.fix("finite(kept(T))", "a in S"):
        with t.case("c(a)"):
            t.have("kept(T + {a}) == kept(T) + {a}")
            t.have("finite(kept(T + {a}))")
        with t.case("not c(a)"):
            t.have("kept(T + {a}) == kept(T)")
            t.have("finite(kept(T + {a}))")
    t.have("finite(kept(S))", by=subset_induction(Q="lambda T: finite(kept(T))", S="S"))


@lemma("A subset of a finite set is finite")
def subset_is_finite(t: Theorem) -> None:
    t.given("finite(S)", "all(x in S for x in T)")
    t.claim("finite(T)")
    t.have("finite({x for x in S if x in T})", "{x for x in S if x in T} == T")


@lemma("A range of integers is finite", "condition", "integer law")
def range_is_finite(t: Theorem) -> None:
    t.given("integer(m, n)")
    t.claim("finite(m..n)")
    t.have("m..m - 1 == {}", "finite(m..m - 1)")
    with t.induct("k in m - 1..oo", "finite(m..k)"):
        t.have("m..k + 1 == (m..k) + {k + 1}")
    t.have("finite(m..n)", by=subset_is_finite(S="m..max(n, m - 1)"))


@lemma("An empty sum is 0", "simplify")
def sum_empty(t: Theorem) -> None:
    t.claim("sum(f(x) for x in {}) == 0")
    t.have("sum(f(x) for x in {}) == 0", by=axiom("sum")(t="f"))


@lemma("One more term of a sum", "simplify")
def sum_insert(t: Theorem) -> None:
    t.given("finite(S)", "a not in S")
    t.claim("sum(f(x) for x in S + {a}) == sum(f(x) for x in S) + f(a)")
    t.have("sum(f(x) for x in S + {a}) == sum(f(x) for x in S) + f(a)", by="sum")


@lemma("A sum of one term", "simplify")
def sum_of_one_term(t: Theorem) -> None:
    t.claim("sum(f(x) for x in {a}) == f(a)")
    t.have("{x for x if x == a} == {x for x if False or x == a}")
    t.have("sum(f(x) for x in {a}) == sum(f(x) for x in {}) + f(a)", by=sum_insert(S="{}", a="a", f="f"))


@lemma("An empty product is 1", "simplify")
def prod_empty(t: Theorem) -> None:
    t.claim("prod(f(x) for x in {}) == 1")
    t.have("prod(f(x) for x in {}) == 1", by=axiom("prod")(t="f"))


@lemma("One more factor of a product", "simplify")
def prod_insert(t: Theorem) -> None:
    t.given("finite(S)", "a not in S")
    t.claim("prod(f(x) for x in S + {a}) == prod(f(x) for x in S)*f(a)")
    t.have("prod(f(x) for x in S + {a}) == prod(f(x) for x in S)*f(a)", by="prod")


def _by_induction(t: Theorem, claim: str) -> None:
    """Claim something of the finite set S that holds by adding its members one at a time."""
    t.given("finite(S)")
    t.claim(claim)
    t.have(claim, by=subset_induction(S="S"))


@lemma("Sums of equal terms are equal", "congruent", "sum law")
def sum_congruent(t: Theorem) -> None:
    t.given("all(f(x) == g(x) for x in S)")
    _by_induction(t, "sum(f(x) for x in S) == sum(g(x) for x in S)")


@lemma("Products of equal factors are equal", "congruent", "sum law")
def prod_congruent(t: Theorem) -> None:
    t.given("all(f(x) == g(x) for x in S)")
    _by_induction(t, "prod(f(x) for x in S) == prod(g(x) for x in S)")


@lemma("The sum of a constant", "sum law")
def sum_constant(t: Theorem) -> None:
    _by_induction(t, "sum(c for x in S) == c*card(S)")


@lemma("Sums are linear", "sum law")
def sum_linear(t: Theorem) -> None:
    _by_induction(t, "sum(a*f(x) + g(x) for x in S) == a*sum(f(x) for x in S) + sum(g(x) for x in S)")


@lemma("Inequalities can be summed", "sum law")
def sum_monotone(t: Theorem) -> None:
    t.given("all(f(x) <= g(x) for x in S)")
    _by_induction(t, "sum(f(x) for x in S) <= sum(g(x) for x in S)")


@lemma("A sum of non-negative terms is non-negative", "sign", "sum law")
def sum_nonnegative(t: Theorem) -> None:
    t.given("finite(S)", "all(f(x) >= 0 for x in S)")
    t.claim("sum(f(x) for x in S) >= 0")


@lemma("The triangle inequality for sums", "size bound")
def sum_bounded(t: Theorem) -> None:
    t.given("all(abs(f(x)) <= c(x) for x in S)")
    _by_induction(t, "abs(sum(f(x) for x in S)) <= sum(c(x) for x in S)")


@lemma("A product of non-negative factors is non-negative", "sign")
def prod_nonnegative(t: Theorem) -> None:
    t.given("all(f(x) >= 0 for x in S)")
    _by_induction(t, "prod(f(x) for x in S) >= 0")


@lemma("A product of positive factors is positive", "sign")
def prod_positive(t: Theorem) -> None:
    t.given("all(f(x) > 0 for x in S)")
    _by_induction(t, "prod(f(x) for x in S) > 0")


@lemma("Bounds on the factors bound the product", "size bound")
def prod_bounded(t: Theorem) -> None:
    t.given("all(abs(f(x)) <= c(x) for x in S)")
    _by_induction(t, "abs(prod(f(x) for x in S)) <= prod(c(x) for x in S)")


@lemma("Inequalities between non-negative factors can be multiplied", "monotone")
def prod_monotone(t: Theorem) -> None:
    t.given("finite(S)", "all(f(x) <= g(x) for x in S)", "all(f(x) >= 0 for x in S)")
    t.claim("prod(f(x) for x in S) <= prod(g(x) for x in S)")
    t.have("abs(prod(f(x) for x in S)) <= prod(g(x) for x in S)", by=prod_bounded)


@lemma("A product of exponentials", "simplify")
def prod_exp(t: Theorem) -> None:
    _by_induction(t, "prod(exp(f(x)) for x in S) == exp(sum(f(x) for x in S))")


@lemma("A sum over a subset, as a sum over the whole set")
def sum_selection(t: Theorem) -> None:
    t.given("finite(S)")
    t.define("kept(T) = {x for x in T if c(x)}")
    t.define("Q(T) = (sum(f(x) for x in kept(T)) == sum(f(x) if c(x) else 0 for x in T))")
    t.claim("Q(S)")
    t.have("kept({}) == {}", "Q({})")
    with t.fix("finite(T)", "a not in T", "Q(T)"):
        with t.case("c(a)"):
            t.have("kept(T + {a}) == kept(T) + {a}")
            t.have("Q(T + {a})")
        with t.case("not c(a)"):
            t.have("kept(T + {a}) == kept(T)")
            t.have("Q(T + {a})")
    t.have("Q(S)", by=subset_induction(Q="Q", S="S"))


@lemma("A sum of non-negative terms grows with its set")
def sum_over_subset(t: Theorem) -> None:
    t.given("finite(S)", "all(x in S for x in T)", "all(f(x) >= 0 for x in S)")
    t.claim("sum(f(x) for x in T) <= sum(f(x) for x in S)")
    t.have("finite(T)", by=subset_is_finite(S="S"))
    t.have("{x for x in S if x in T} == T")
    t.chain("sum(f(x) for x in T)")
    t.step("= sum(f(x) for x in S if x in T)")
    t.step("= sum(f(x) if x in T else 0 for x in S)", by=sum_selection)
    t.step("<= sum(f(x) for x in S)")


@lemma("A sum of non-negative terms is at least each of them", "sum law")
def term_below_sum(t: Theorem) -> None:
    t.given("finite(S)", "a in S", "all(f(x) >= 0 for x in S)")
    t.claim("f(a) <= sum(f(x) for x in S)")
    t.have("sum(f(x) for x in {} + {a}) <= sum(f(x) for x in S)", by=sum_over_subset)


@lemma("A sum in which only one term counts")
def sum_single(t: Theorem) -> None:
    _by_induction(t, "sum(indicator(a == x)*f(x) for x in S) == (f(a) if a in S else 0)")


@lemma("A sum over a range that ends before it starts", "sum law")
def sum_empty_range(t: Theorem) -> None:
    t.given("integer(m, n)", "n < m")
    t.claim("sum(f(k) for k in m..n) == 0", "prod(f(k) for k in m..n) == 1")
    t.have("m..n == {}")


@lemma("The last term of a sum or a product", "sum law")
def sum_last(t: Theorem) -> None:
    t.given("integer(m, n)", "m <= n")
    t.claim("sum(f(k) for k in m..n) == sum(f(k) for k in m..n - 1) + f(n)")
    t.claim("prod(f(k) for k in m..n) == prod(f(k) for k in m..n - 1)*f(n)")
    t.have("m..n == (m..n - 1) + {n}")


@lemma("The size of a range", "simplify")
def card_range(t: Theorem) -> None:
    t.given("integer(m, n)", "n >= m - 1")
    t.claim("card(m..n) == n - m + 1")
    t.have("card(m..m - 1) == 0", by=sum_empty_range)
    with t.induct("k in m - 1..oo", "card(m..k) == k - m + 1"):
        t.have("card(m..k + 1) == card(m..k) + 1", by=sum_last)
