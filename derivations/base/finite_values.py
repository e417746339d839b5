"""Means of variables that take two values or finitely many, and what a mean tells of the values."""

from symslt.derivations.base.sums import subset_induction

from symslt.proof.derivation import axiom, lemma
from symslt.proof.theorem import Theorem


@lemma("The mean over two values", "mean law")
def two_values_mean(t: Theorem) -> None:
    t.given("all(X(w) == a or X(w) == b for w)")
    t.claim("E(h(X(w)) for w ~ mu) == h(b) + (h(a) - h(b))*P(X(w) == a for w ~ mu)")
    t.have("(lambda w: h(X(w))) == (lambda w: h(b) + (h(a) - h(b))*indicator(X(w) == a))")


@lemma("The mean over two values", "mean law")
def two_values_interpolated(t: Theorem) -> None:
    t.given("all(X(w) == a or X(w) == b for w)", "a != b")
    t.claim("E(h(X(w)) for w ~ mu) == h(b) + (h(a) - h(b))*((E(X(w) for w ~ mu) - b)/(a - b))")
    t.have("(lambda w: h(X(w))) == (lambda w: h(b) + (h(a) - h(b))*((X(w) - b)/(a - b)))")


@lemma("The mean over finitely many values", "mean law")
def finite_values_mean(t: Theorem) -> None:
    t.given("finite(S)", "all(X(w) in S for w)")
    t.claim("E(h(X(w)) for w ~ mu) == sum(h(x)*P(X(w) == x for w ~ mu) for x in S)")
    t.have("(lambda w: h(X(w))) == (lambda w: sum(indicator(X(w) == x)*h(x) for x in S))")
    t.chain("E(h(X(w)) for w ~ mu)")
    t.step("= E(sum(indicator(X(w) == x)*h(x) for x in S) for w ~ mu)")
    t.step("= sum(E(indicator(X(w) == x)*h(x) for w ~ mu) for x in S)", by="E_sum")
    t.step("= sum(h(x)*P(X(w) == x for w ~ mu) for x in S)")


@lemma("The masses of finitely many values add up to 1", "simplify")
def masses_add_up(t: Theorem) -> None:
    t.given("finite(S)", "all(X(w) in S for w)")
    t.claim("sum(P(X(w) == x for w ~ mu) for x in S) == 1")
    t.have(
        "E(1 for w ~ mu) == sum(1*P(X(w) == x for w ~ mu) for x in S)", by=finite_values_mean(h="lambda x: 1", X="X")
    )


@lemma("Turning independent signs over leaves their law unchanged", "mean law")
def signs_turned(t: Theorem) -> None:
    t.given("independent(X(j, w) for j in I for w ~ mu)", "finite(I)", "all(abs(H(x)) <= c for x)")
    t.given("all(X(j, w) == 1 or X(j, w) == -1 for j in I for w)", "all(P(X(j, w) == 1 for w ~ mu) == 1/2 for j in I)")
    t.define("plain(w) = (lambda j: X(j, w) if j in I else 0)", "opposite(w) = (lambda j: -X(j, w) if j in I else 0)")
    t.claim("E(H(opposite(w)) for w ~ mu) == E(H(plain(w)) for w ~ mu)")
    t.define("turned(T, w) = (lambda j: (-X(j, w) if j in T else X(j, w)) if j in I else 0)")
    t.define("Q(T) = (E(H(turned(T, w)) for w ~ mu) == E(H(plain(w)) for w ~ mu))")
    t.have("all(turned({}, w) == plain(w) for w)")
    t.have("Q({})")
    with t.fix("a in I", "a not in T", "Q(T)"):
        t.define("put(w, y) = (lambda j: y if j == a else turned(T, w)(j))", "h(w, y) = H(put(w, y))")
        with t.fix("all(X(j, v) == X(j, w) for j in I if j != a)"):
            t.have("all(put(v, y) == put(w, y) for y)")
            t.have("all(h(v, y) == h(w, y) for y)")
        t.have("all(turned(T + {a}, w) == put(w, -X(a, w)) for w)", "all(turned(T, w) == put(w, X(a, w)) for w)")
        t.have("all(E(h(w, -X(a, v)) for v ~ mu) == E(h(w, X(a, v)) for v ~ mu) for w)")
        redrawn = axiom("independent")(X="X", I="I", mu="mu")
        t.chain("E(H(turned(T + {a}, w)) for w ~ mu)")
        t.step("= E(h(w, -X(a, w)) for w ~ mu)")
        t.step("= E(h(w, -X(a, v)) for w ~ mu for v ~ mu)", by=redrawn)
        t.step("= E(h(w, X(a, v)) for w ~ mu for v ~ mu)")
        t.step("= E(h(w, X(a, w)) for w ~ mu)", by=redrawn)
        t.step("= E(H(turned(T, w)) for w ~ mu)")
        t.have("Q(T + {a})")
    t.have("Q(I)", by=subset_induction(Q="Q", S="I"))
    t.have("all(turned(I, w) == opposite(w) for w)")
    t.have("E(H(opposite(w)) for w ~ mu) == E(H(turned(I, w)) for w ~ mu)")


@lemma("Some outcome is at most the mean, and some at least", "mean law")
def outcome_beside_the_mean(t: Theorem) -> None:
    t.given("integrable(f(z) for z ~ mu)")
    t.define("m = E(f(z) for z ~ mu)")
    t.claim("any(f(z) <= m for z)", "any(m <= f(z) for z)")
    with t.suppose("all(f(z) > m for z)"):
        t.have("E(f(z) - m for z ~ mu) > 0")
        t.have("False")
    with t.suppose("all(f(z) < m for z)"):
        t.have("E(m - f(z) for z ~ mu) > 0")
        t.have("False")


@lemma("The second moment, from the variance", "mean law")
def second_moment_by_variance(t: Theorem) -> None:
    t.define("m = E(f(z) for z ~ mu)")
    t.given("E((f(z) - m)^2 for z ~ mu) == v")
    t.claim("E(f(z)^2 for z ~ mu) == v + m^2")
