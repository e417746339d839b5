"""When one part of an outcome can be drawn afresh: the steps towards the independence of groups of variables.

What some variables tell of an outcome is a relation: `S(v, w)` says that they have the same values at v and at w. Two
such relations are `apart` if the variables of the second can be drawn afresh, in any bounded function of both.
"""

from symslt.derivations.base.bounds import sup_bounded
from symslt.derivations.base.expectation import dominated
from symslt.derivations.base.limits import integer_above
from symslt.derivations.base.sampling import fubini
from symslt.derivations.base.series import eventually_constant
from symslt.derivations.base.sums import subset_induction

from symslt.proof.derivation import axiom, lemma
from symslt.proof.theorem import Theorem

CAP = "cap(k, x) = min(max(x, 0), k)"
AGREE = "agree(Y, C) = (lambda v, w: all(Y(j, v) == Y(j, w) for j in C))"
SPLITS = "splits(K) = (E(K(w, w) for w ~ mu) == E(K(w, v) for w ~ mu for v ~ mu))"
BOUNDED = "bounded(K) = all(abs(K(w, v)) <= 1 for w for v)"
FOLLOWS = "follows(K, R, S) = all(K(w, v) == K(x, y) for w for v for x for y if R(w, x) and S(v, y))"
APART = "apart(R, S) = all(splits(K) for K if bounded(K) and follows(K, R, S))"
RELATIONS = (
    BOUNDED,
    FOLLOWS,
    SPLITS,
    APART,
    "both(R, S) = (lambda v, w: R(v, w) and S(v, w))",
    "equivalence(S) = (all(S(w, w) for w) and all(S(v, x) for v for w for x if S(v, w) and S(x, w)))",
    "same(Y) = (lambda v, w: Y(v) == Y(w))",
)


@lemma("The mean of the positive part, from the means of its caps")
def capped_means(t: Theorem) -> None:
    t.define(CAP)
    t.given("all(E(cap(k, f(z)) for z ~ mu) <= c for k in 1..oo)")
    t.claim("E(max(f(z), 0) for z ~ mu) <= c")
    with t.fix("z"):
        t.choose("m in 1..oo", "m >= f(z)", by=integer_above)
        t.have("tends(lambda k: cap(k, f(z)), max(f(z), 0))", by=eventually_constant(m="m"))
    rising = axiom("E_limit")(f="lambda k, z: cap(k, f(z))", g="lambda z: max(f(z), 0)", c="c")
    t.have("E(max(f(z), 0) for z ~ mu) <= c", by=rising)


@lemma("The means of the caps converge")
def capped_means_converge(t: Theorem) -> None:
    t.define(CAP, "a(k) = E(cap(k, f(z)) for z ~ mu)", "M = E(max(f(z), 0) for z ~ mu)")
    t.given("integrable(f(z) for z ~ mu)")
    t.claim("all(0 <= a(k) <= a(k + 1) and a(k) <= M for k in 1..oo)", "tends(a, M)")
    t.have("all(0 <= a(k) <= a(k + 1) and a(k) <= M for k in 1..oo)")
    with t.fix("eps > 0"):
        with t.suppose("all(a(k) <= M - eps for k in 1..oo)"):
            t.have("M <= M - eps", by=capped_means(f="f", c="M - eps"))
        t.choose("m in 1..oo", "a(m) > M - eps")
        with t.fix("k in m..oo"):
            t.have("a(m) <= a(k)", "a(k) <= M")
            t.have("abs(a(k) - M) < eps")
        t.exhibit("any(all(abs(a(k) - M) < eps for k in n..oo) for n in Ints)", "n = m")
    t.have("tends(a, M)", by=axiom("tends")(a="a", l="M"))


@lemma("A fresh draw in the positive part, from those in its caps")
def positive_part_splits(t: Theorem) -> None:
    t.define(CAP, "plus(w, v) = max(K(w, v), 0)", "once(k) = E(cap(k, K(w, w)) for w ~ mu)")
    t.define("section(k, w) = E(cap(k, K(w, v)) for v ~ mu)", "whole(w) = E(plus(w, v) for v ~ mu)")
    t.given("all(integrable(K(w, v) for v ~ mu) for w)", "integrable(E(abs(K(w, v)) for v ~ mu) for w ~ mu)")
    t.given("all(once(k) == E(section(k, w) for w ~ mu) for k in 1..oo)")
    t.claim("E(plus(w, w) for w ~ mu) == E(whole(w) for w ~ mu)")
    with t.fix("x"):
        t.have("0 <= whole(x) <= E(abs(K(x, v)) for v ~ mu)")
        t.have("abs(whole(x)) <= abs(E(abs(K(x, v)) for v ~ mu))")
    t.have("integrable(whole(w) for w ~ mu)", by=dominated(g="lambda w: E(abs(K(w, v)) for v ~ mu)"))
    with t.fix("x"):
        t.have(
            "all(0 <= section(k, x) <= section(k + 1, x) and section(k, x) <= whole(x) for k in 1..oo)",
            "tends(lambda k: section(k, x), whole(x))",
            by=capped_means_converge(f="K(x)", mu="mu"),
        )
    with t.fix("k in 1..oo"):
        t.have("E(section(k, w) for w ~ mu) <= E(whole(w) for w ~ mu)")
        t.have("once(k) <= E(whole(w) for w ~ mu)")
    t.define("top = E(plus(w, w) for w ~ mu)")
    t.have("top <= E(whole(w) for w ~ mu)", by=capped_means(f="lambda w: K(w, w)", c="E(whole(w) for w ~ mu)"))
    with t.fix("k in 1..oo"):
        t.have("once(k) <= top")
        t.have("E(section(k, w) for w ~ mu) <= top")
    t.have("E(whole(w) for w ~ mu) <= top", by=axiom("E_limit")(f="section", g="whole", c="top"))


@lemma("A fresh draw in a function, from one in a fraction of it")
def unscaled(t: Theorem) -> None:
    t.define(SPLITS)
    t.given("k > 0", "all(abs(K(w, v)) <= k for w for v)", "splits(lambda w, v: K(w, v)/k)")
    t.claim("splits(K)")
    t.have("E(K(w, w)/k for w ~ mu) == E(K(w, w) for w ~ mu)/k")
    t.have("E(K(w, v)/k for w ~ mu for v ~ mu) == E(K(w, v) for w ~ mu for v ~ mu)/k")


@lemma("A fresh draw in an integrable function, from those in its caps")
def caps_suffice(t: Theorem) -> None:
    t.define(CAP, SPLITS)
    t.given("all(integrable(K(w, v) for v ~ mu) for w)", "integrable(E(abs(K(w, v)) for v ~ mu) for w ~ mu)")
    t.given("all(splits(lambda w, v: cap(k, s*K(w, v))/k) for k in 1..oo for s in Reals)")
    t.claim("splits(K)")
    t.define("plus(w, v) = max(K(w, v), 0)", "minus(w, v) = max(-K(w, v), 0)")
    with t.fix("k in 1..oo"):
        t.have("splits(lambda w, v: cap(k, 1*K(w, v))/k)", "splits(lambda w, v: cap(k, -1*K(w, v))/k)")
        t.have("splits(lambda w, v: cap(k, K(w, v)))", by=unscaled(k="k", K="lambda w, v: cap(k, K(w, v))"))
        t.have("splits(lambda w, v: cap(k, -K(w, v)))", by=unscaled(k="k", K="lambda w, v: cap(k, -K(w, v))"))
    t.have("splits(plus)", by=positive_part_splits(K="K", mu="mu"))
    t.have("splits(minus)", by=positive_part_splits(K="lambda w, v: -K(w, v)", mu="mu"))
    t.have("K == (lambda w, v: plus(w, v) - minus(w, v))")
    t.have("(lambda w: K(w, w)) == (lambda w: plus(w, w) - minus(w, w))")
    t.have("(lambda w: E(K(w, v) for v ~ mu)) == (lambda w: E(plus(w, v) for v ~ mu) - E(minus(w, v) for v ~ mu))")
    t.have("splits(K)")


@lemma("A fresh draw in one function")
def apart_at(t: Theorem) -> None:
    t.define(*RELATIONS)
    t.given("apart(R, S)", "bounded(H)", "follows(H, R, S)")
    t.claim("splits(H)")


@lemma("A fresh draw in an integrable function")
def apart_unbounded(t: Theorem) -> None:
    t.define(CAP, *RELATIONS)
    t.given("apart(R, S)", "follows(H, R, S)")
    t.given("all(integrable(H(w, v) for v ~ mu) for w)", "integrable(E(abs(H(w, v)) for v ~ mu) for w ~ mu)")
    t.claim("splits(H)")
    with t.fix("k in 1..oo", "s in Reals"):
        t.define("G(w, v) = cap(k, s*H(w, v))/k")
        t.have("bounded(G)")
        with t.fix("R(w, x)", "S(v, y)"):
            t.have("H(w, v) == H(x, y)")
            t.have("G(w, v) == G(x, y)")
        t.have("splits(G)", by=apart_at(R="R", S="S", H="G"))
    t.have("splits(H)", by=caps_suffice(K="H"))


@lemma("What tells less is apart too")
def apart_coarser(t: Theorem) -> None:
    t.define(*RELATIONS)
    t.given("apart(R, S)", "all(A(v, w) for v for w if R(v, w))", "all(B(v, w) for v for w if S(v, w))")
    t.claim("apart(A, B)")
    with t.fix("bounded(H)", "follows(H, A, B)"):
        t.have("follows(H, R, S)")
        t.have("splits(H)", by=apart_at(R="R", S="S", H="H"))


@lemma("Being apart is symmetric")
def apart_symmetric(t: Theorem) -> None:
    t.define(*RELATIONS)
    t.given("apart(R, S)")
    t.claim("apart(S, R)")
    with t.fix("bounded(H)", "follows(H, S, R)"):
        t.define("G(w, v) = H(v, w)")
        t.have("bounded(G)", "follows(G, R, S)")
        t.have("splits(G)", by=apart_at(R="R", S="S", H="G"))
        t.have("E(H(v, w) for w ~ mu for v ~ mu) == E(H(w, v) for w ~ mu for v ~ mu)", by=fubini(h="G"))
        t.have("splits(H)")


@lemma("A function has a value on each set where it is constant")
def value_on_a_class(t: Theorem) -> None:
    t.define("small(f) = all(abs(f(x)) <= 1 for x)")
    t.define("limited(V) = all(abs(V(f, C)) <= 1 for f for C if small(f))")
    t.define("reads(V) = all(V(f, C) == f(y) for f for C for y in C if small(f) and all(f(x) == f(y) for x in C))")
    t.claim("any(limited(V) and reads(V) for V)")
    t.define("top(f, C) = (sup(f(x) for x in C) if any(x in C for x) and small(f) else 0)")
    with t.fix("small(f)", "C"):
        with t.suppose("any(x in C for x)"):
            t.have("abs(sup(f(x) for x in C)) <= 1", by=sup_bounded(c="1"))
        t.have("abs(top(f, C)) <= 1")
    with t.fix("small(f)", "y in C", "all(f(x) == f(y) for x in C)"):
        t.have("sup(f(x) for x in C) == f(y)", "any(x in C for x)")
        t.have("top(f, C) == f(y)")
    t.exhibit("any(limited(V) and reads(V) for V)", "V = top")


@lemma("What follows two relations can read each at an outcome of its own")
def read_separately(t: Theorem) -> None:
    t.define(*RELATIONS)
    t.given("bounded(H)", "follows(H, R, both(S, U))", "all(R(w, w) for w)", "equivalence(S)", "equivalence(U)")
    t.define(
        "separates(L) = (all(abs(L(w, v, u)) <= 1 for w for v for u) and all(L(w, v, v) == H(w, v) for w for v) and"
        " all(L(w, v, u) == L(x, y, z) for w for v for u for x for y for z if R(w, x) and S(v, y) and U(u, z)))"
    )
    t.claim("any(separates(L) for L)")
    t.define("small(f) = all(abs(f(x)) <= 1 for x)", "like(v, u) = {q for q if S(q, v) and U(q, u)}")
    t.have("all(small(H(w)) for w)", "all(v in like(v, v) for v)")
    t.choose(
        "all(abs(V(f, C)) <= 1 for f for C if small(f))",
        "all(V(f, C) == f(y) for f for C for y in C if small(f) and all(f(x) == f(y) for x in C))",
        by=value_on_a_class,
    )
    t.define("G(w, v, u) = V(H(w), like(v, u))")
    t.have("all(abs(G(w, v, u)) <= 1 for w for v for u)")
    with t.fix("R(w, w)", "S(v, v)"):
        t.have("all(H(w, x) == H(w, v) for x in like(v, v))")
        t.have("G(w, v, v) == H(w, v)")
    with t.fix("R(w, x)", "S(v, y)", "U(u, z)"):
        t.have("S(y, y)", "U(z, z)", "S(y, v)", "U(z, u)")
        with t.fix("q"):
            t.have("S(q, q)", "U(q, q)")
            t.have("H(w, q) == H(x, q)")
        t.have("H(w) == H(x)")
        t.have("like(v, u) == like(y, z)")
        t.have("G(w, v, u) == G(x, y, z)")
    t.exhibit("any(separates(L) for L)", "L = G")


@lemma("What can be drawn afresh in turn can be at once")
def apart_together(t: Theorem) -> None:
    t.define(*RELATIONS)
    t.given("apart(both(R, S), U)", "apart(R, S)", "all(R(w, w) for w)", "equivalence(S)", "equivalence(U)")
    t.claim("apart(R, both(S, U))")
    with t.fix("bounded(H)", "follows(H, R, both(S, U))"):
        t.choose(
            "all(abs(L(w, v, u)) <= 1 for w for v for u)",
            "all(L(w, v, v) == H(w, v) for w for v)",
            "all(L(w, v, u) == L(x, y, z) for w for v for u for x for y for z if R(w, x) and S(v, y) and U(u, z))",
            by=read_separately(H="H", R="R", S="S", U="U"),
        )
        t.define("first(w, u) = L(w, w, u)", "second(w, v) = E(L(w, v, u) for u ~ mu)")
        t.have("bounded(first)", "follows(first, both(R, S), U)", "bounded(second)")
        t.have("splits(first)", by=apart_at(R="both(R, S)", S="U", H="first"))
        with t.fix("R(w, x)", "S(v, y)"):
            with t.fix("q"):
                t.have("U(q, q)")
                t.have("L(w, v, q) == L(x, y, q)")
            t.have("L(w, v) == L(x, y)", by=axiom("ext")(f="L(w, v)", g="L(x, y)"))
            t.have("second(w, v) == second(x, y)")
        t.have("follows(second, R, S)")
        t.have("splits(second)", by=apart_at(R="R", S="S", H="second"))
        with t.fix("R(x, x)"):
            t.have("bounded(L(x))", "follows(L(x), both(R, S), U)")
            t.have("splits(L(x))", by=apart_at(R="both(R, S)", S="U", H="L(x)"))
            t.have("(lambda v: L(x, v, v)) == H(x)")
            t.have("E(second(x, v) for v ~ mu) == E(H(x, v) for v ~ mu)")
        t.have("(lambda w: E(second(w, v) for v ~ mu)) == (lambda w: E(H(w, v) for v ~ mu))")
        t.have("(lambda w: H(w, w)) == (lambda w: first(w, w))")
        t.have("splits(H)")


@lemma("Finitely many that can be drawn afresh in turn can be at once")
def apart_from_all(t: Theorem) -> None:
    t.define(*RELATIONS, AGREE)
    t.given("finite(T)", "all(apart(both(B, agree(X, T - {a})), same(X(a))) for a in T)", "all(B(w, w) for w)")
    t.claim("apart(B, agree(X, T))")
    t.define("Q(C) = apart(B, agree(X, C))")
    with t.fix("bounded(H)", "follows(H, B, agree(X, {}))"):
        t.have("all(H(w) == (lambda v: H(w, w)) for w)")
        t.have("(lambda w: E(H(w, v) for v ~ mu)) == (lambda w: H(w, w))")
        t.have("splits(H)")
    t.have("Q({})")
    with t.fix("finite(C)", "all(i in T for i in C)", "a in T", "a not in C", "Q(C)"):
        t.define("rest(v, w) = (B(v, w) and all(X(j, v) == X(j, w) for j in T - {a}))")
        t.define("old(v, w) = all(X(j, v) == X(j, w) for j in C)", "new(v, w) = (X(a, v) == X(a, w))")
        t.have("apart(rest, new)")
        t.have("apart(both(B, old), new)", by=apart_coarser(R="rest", S="new", A="both(B, old)", B="new"))
        t.have("apart(B, both(old, new))", by=apart_together(R="B", S="old", U="new"))
        t.have("Q(C + {a})", by=apart_coarser(R="B", S="both(old, new)", A="B", B="agree(X, C + {a})"))
    t.have("Q(T)", by=subset_induction(Q="Q", S="T"))
