"""What holds almost surely: how such statements combine, and that a mean does not see the exceptions."""

from symslt.derivations.base.expectation import dominated, rising_union
from symslt.derivations.base.integrability import truncated_means
from symslt.derivations.base.moments import vanishing_mean
from symslt.derivations.base.sums import subset_induction

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem

LAW = "conditional law"


@lemma("What holds at every outcome is almost sure", LAW)
def sure_from_every_outcome(t: Theorem) -> None:
    t.given("all(A(w) for w)")
    t.claim("almost(A(w) for w ~ mu)")
    t.have("(lambda w: indicator(A(w))) == (lambda w: 1)")


@lemma("Modus ponens, almost surely", LAW)
def sure_consequence(t: Theorem) -> None:
    t.given("almost(A(w) for w ~ mu)", "almost((A(w) => B(w)) for w ~ mu)")
    t.claim("almost(B(w) for w ~ mu)")
    t.have("P(A(w) for w ~ mu) + P((A(w) => B(w)) for w ~ mu) - 1 <= P(B(w) for w ~ mu)")


@lemma("Finitely many almost sure statements hold together", LAW)
def sure_for_finitely_many(t: Theorem) -> None:
    t.given("finite(S)", "all(almost(A(x, w) for w ~ mu) for x in S)")
    t.define("Q(T) = almost(all(A(x, w) for x in T) for w ~ mu)")
    t.claim("Q(S)")
    t.have("Q({})")
    with t.fix("finite(T)", "a in S", "Q(T)"):
        t.have("almost(A(a, w) for w ~ mu)")
        t.define("old(w) = all(A(x, w) for x in T)", "new(w) = all(A(x, w) for x in T + {a})")
        t.have("all(new(w) for w if A(a, w) and old(w))")
        t.have("P(A(a, w) for w ~ mu) + P(old(w) for w ~ mu) - 1 <= P(new(w) for w ~ mu)")
        t.have("Q(T + {a})")
    t.have("Q(S)", by=subset_induction(Q="Q", S="S"))


@lemma("Countably many almost sure statements hold together", LAW)
def sure_for_countably_many(t: Theorem) -> None:
    t.given("all(k in Ints for k in S)", "all(almost(A(k, w) for w ~ mu) for k in S)")
    t.claim("almost(all(A(k, w) for k in S) for w ~ mu)")
    t.define("good(k, w) = (k in S => A(k, w))", "bad(i, w) = (not (good(i - 1, w) and good(-i, w)))")
    with t.fix("k"):
        with t.case("k in S"):
            t.have("almost(A(k, w) for w ~ mu)", "almost(good(k, w) for w ~ mu)")
        with t.case("k not in S"):
            t.have("almost(good(k, w) for w ~ mu)")
    with t.fix("i"):
        t.have("almost(good(i - 1, w) for w ~ mu)", "almost(good(-i, w) for w ~ mu)")
        t.have("almost(not bad(i, w) for w ~ mu)")
    with t.fix("k in 1..oo"):
        t.have("almost(all(not bad(i, w) for i in 1..k) for w ~ mu)", by=sure_for_finitely_many(S="1..k"))
        t.have("P(any(bad(i, w) for i in 1..k) for w ~ mu) <= 1 - P(all(not bad(i, w) for i in 1..k) for w ~ mu)")
        t.have("P(any(bad(i, w) for i in 1..k) for w ~ mu) <= 0")
    t.define("ever(w) = any(bad(i, w) for i in 1..oo)")
    t.have("P(ever(w) for w ~ mu) <= 0", by=rising_union(A="bad", c="0"))
    with t.fix("w", "not ever(w)", "k in S"):
        with t.case("k >= 0"):
            t.have("not bad(k + 1, w)", "A(k, w)")
        with t.case("k < 0"):
            t.have("not bad(-k, w)", "A(k, w)")
    t.have("1 - P(ever(w) for w ~ mu) <= P(all(A(k, w) for k in S) for w ~ mu)")


@lemma("A variable that is almost surely 0 has mean 0")
def mean_of_a_null_variable(t: Theorem) -> None:
    t.given("almost(f(w) == 0 for w ~ mu)")
    t.claim("E(f(w) for w ~ mu) == 0")
    with t.fix("k in 1..oo"):
        t.have("all(0 <= abs(f(w))*indicator(abs(f(w)) <= k) <= k*(1 - indicator(f(w) == 0)) for w)")
        t.have("integrable(abs(f(w))*indicator(abs(f(w)) <= k) for w ~ mu)", by=dominated(g="lambda w: k"))
        t.chain("E(abs(f(w))*indicator(abs(f(w)) <= k) for w ~ mu)")
        t.step("<= E(k*(1 - indicator(f(w) == 0)) for w ~ mu)")
        t.step("= 0")
    t.have("E(abs(f(w)) for w ~ mu) <= 0", by=truncated_means(w="lambda w: abs(f(w))", u="lambda w: abs(f(w))", c="0"))
    t.have("integrable(f(w) for w ~ mu)", by=dominated(g="lambda w: abs(f(w))"))
    t.have("abs(E(f(w) for w ~ mu)) <= E(abs(f(w)) for w ~ mu)", by="E_abs")


@lemma("Domination, almost surely", LAW)
def surely_dominated(t: Theorem) -> None:
    t.given("integrable(g(w) for w ~ mu)", "almost(abs(f(w)) <= g(w) for w ~ mu)")
    t.claim("integrable(f(w) for w ~ mu)")
    t.define("excess(w) = max(abs(f(w)) - g(w), 0)")
    t.have("almost(excess(w) == 0 for w ~ mu)")
    t.have("E(excess(w) for w ~ mu) == 0", by=mean_of_a_null_variable)
    t.have("integrable(f(w) for w ~ mu)", by=dominated(g="lambda w: g(w) + excess(w)"))


@lemma("Means keep an order that holds almost surely", LAW)
def surely_ordered(t: Theorem) -> None:
    t.given("integrable(f(w) for w ~ mu)", "integrable(g(w) for w ~ mu)", "almost(f(w) <= g(w) for w ~ mu)")
    t.claim("E(f(w) for w ~ mu) <= E(g(w) for w ~ mu)")
    t.define("excess(w) = max(f(w) - g(w), 0)")
    t.have("almost(excess(w) == 0 for w ~ mu)")
    t.have("E(excess(w) for w ~ mu) == 0", by=mean_of_a_null_variable)
    t.have("E(f(w) for w ~ mu) <= E(g(w) for w ~ mu) + E(excess(w) for w ~ mu)")


@lemma("Variables that are almost surely equal have the same mean", LAW)
def surely_equal(t: Theorem) -> None:
    t.given("integrable(f(w) for w ~ mu)", "almost(f(w) == g(w) for w ~ mu)")
    t.claim("E(f(w) for w ~ mu) == E(g(w) for w ~ mu)")
    t.have("almost(abs(g(w)) <= abs(f(w)) for w ~ mu)")
    t.have("integrable(g(w) for w ~ mu)", by=surely_dominated(g="lambda w: abs(f(w))"))
    t.have("almost(f(w) <= g(w) for w ~ mu)", "almost(g(w) <= f(w) for w ~ mu)")
    t.have("E(f(w) for w ~ mu) <= E(g(w) for w ~ mu)", "E(g(w) for w ~ mu) <= E(f(w) for w ~ mu)", by=surely_ordered)


@lemma("Ordered variables with the same mean are almost surely equal", LAW)
def surely_equal_by_means(t: Theorem) -> None:
    t.given("almost(f(w) <= g(w) for w ~ mu)", "E(g(w) for w ~ mu) <= E(f(w) for w ~ mu)")
    t.claim("almost(f(w) == g(w) for w ~ mu)")
    t.define("gap(w) = abs(g(w) - f(w))")
    t.have("almost(g(w) - f(w) == gap(w) for w ~ mu)")
    t.have("E(g(w) - f(w) for w ~ mu) == E(gap(w) for w ~ mu)", by=surely_equal)
    t.have("P(gap(w) > 0 for w ~ mu) == 0", by=vanishing_mean)
    t.have("1 - P(gap(w) > 0 for w ~ mu) <= P(f(w) == g(w) for w ~ mu)")


@lemma("Means keep a strict order that holds almost surely", LAW)
def surely_ordered_strictly(t: Theorem) -> None:
    t.given("integrable(f(w) for w ~ mu)", "integrable(g(w) for w ~ mu)", "almost(f(w) < g(w) for w ~ mu)")
    t.claim("E(f(w) for w ~ mu) < E(g(w) for w ~ mu)")
    with t.suppose("E(g(w) for w ~ mu) <= E(f(w) for w ~ mu)"):
        t.have("almost(f(w) <= g(w) for w ~ mu)")
        t.have("almost(f(w) == g(w) for w ~ mu)", by=surely_equal_by_means)
        t.have("almost(False for w ~ mu)", "False")
