"""Samples, independence and conditional probability."""

from symslt.derivations.base.expectation import domination
from symslt.derivations.base.sums import subset_induction

from symslt.proof.derivation import axiom, lemma
from symslt.proof.theorem import Theorem

resample, fubini, independent, posterior = map(axiom, ["resample", "fubini", "independent", "posterior"])


@lemma("A term of a sequence that is given by a formula", "simplify")
def sequence_term(t: Theorem) -> None:
    t.given("integer(i)")
    t.claim("[f(j) for j in Ints][i] == f(i)")
    t.have("[f(j) for j in Ints][i] == f(i)", by="seq_at")


@lemma("A function of one sample point is integrable just as under its law")
def marginal_integrable(t: Theorem) -> None:
    t.given("sample(Z, D)", "integer(i)")
    t.claim("integrable(h(Z[i])) <=> integrable(h(z) for z ~ D)")
    t.have("integrable(h(Z[i])) <=> integrable(h(z) for z ~ D)", by=resample(h="lambda Z: h(Z[i])", i="i", mu="D"))


@lemma("Each sample point has the sample's law", "simplify")
def marginal(t: Theorem) -> None:
    t.given("sample(Z, D)", "integer(i)", "integrable(h(z) for z ~ D)")
    t.claim("E(h(Z[i])) == E(h(z) for z ~ D)")
    t.have("integrable(h(Z[i]))", by=marginal_integrable)
    t.have("E(h(Z[i])) == E(h(z) for z ~ D)", by=resample(h="lambda Z: h(Z[i])", i="i", mu="D"))


@lemma("An integrable function of a sample point", "condition")
def point_integrable(t: Theorem) -> None:
    t.given("sample(Z, D)", "integer(i)", "integrable(h(z) for z ~ D)")
    t.claim("integrable(h(Z[i]))")
    t.have("integrable(h(Z[i]))", by=marginal_integrable)


@lemma("A fair sign", "simplify")
def fair_coin(t: Theorem) -> None:
    t.claim("E(h(b) for b ~ coin) == (h(True) + h(False))/2")
    t.have("all(abs(h(b)) <= abs(h(True)) + abs(h(False)) for b)")
    t.have("E(h(b) for b ~ coin) == (h(True) + h(False))/2", by="coin")


@lemma("Functions of independent variables are independent", "condition")
def images_independent(t: Theorem) -> None:
    t.given("independent(X(i, w) for i in I for w ~ mu)")
    t.claim("independent(g(i, X(i, w)) for i in I for w ~ mu)")
    with t.fix(
        "i in I",
        "all(all(g(j, X(j, v)) == g(j, X(j, w)) for j in I if j != i) => h(v, x) == h(w, x) for v for w for x)",
        "all(integrable(h(w, g(i, X(i, v))) for v ~ mu) for w)",
        "integrable(E(abs(h(w, g(i, X(i, v)))) for v ~ mu) for w ~ mu)",
    ):
        t.have(
            "E(h(w, g(i, X(i, w))) for w ~ mu) == E(h(w, g(i, X(i, v))) for w ~ mu for v ~ mu)",
            by=independent(X="X", I="I"),
        )
    t.have("independent(g(i, X(i, w)) for i in I for w ~ mu)", by=independent)


@lemma("Sample points are independent")
def points_independent(t: Theorem) -> None:
    t.given("sample(Z, V, D)", "all(i in Ints for i in I)")
    t.claim("independent(Z[i] for i in I)")
    with t.fix(
        "i in I",
        "all(all(V[j] == Z[j] for j in I if j != i) => h(V, x) == h(Z, x) for V for Z for x)",
        "all(integrable(h(Z, V[i]) for V) for Z)",
        "integrable(E(abs(h(Z, V[i])) for V) for Z)",
    ):
        t.have("all(h(Z[i := z], x) == h(Z, x) for z for x)")
        t.have("integrable(h(Z, z) for z ~ D)", by=marginal_integrable(i="i"))
        t.have("integrable(h(Z, Z[i]))", by=resample(i="i"))
        t.have("E(h(Z, Z[i])) == E(h(Z, V[i]))", by=resample(h="lambda Z: h(Z, Z[i])", i="i", mu="D"))
    t.have("independent(Z[i] for i in I)", by=independent)


@lemma("Functions of sample points are independent", "condition")
def sample_independent(t: Theorem) -> None:
    t.given("sample(Z, D)", "all(i in Ints for i in I)")
    t.claim("independent(g(i, Z[i]) for i in I)")
    t.have("independent(Z[i] for i in I)", by=points_independent)


@lemma("A function of one independent variable comes out of an expectation", "mean law")
def independent_factor(t: Theorem) -> None:
    t.given("independent(X(j, w) for j in I for w ~ mu)", "i in I")
    t.given("all(all(X(j, v) == X(j, w) for j in I if j != i) => G(v) == G(w) for v for w)")
    t.given("integrable(G(w) for w ~ mu)", "integrable(g(X(i, w)) for w ~ mu)")
    t.claim("E(G(w)*g(X(i, w)) for w ~ mu) == E(G(w) for w ~ mu)*E(g(X(i, w)) for w ~ mu)")
    t.define("size = E(abs(g(X(i, v))) for v ~ mu)")
    t.have("(lambda w: E(abs(G(w)*g(X(i, v))) for v ~ mu)) == (lambda w: abs(G(w))*size)")
    t.have(
        "E(G(w)*g(X(i, w)) for w ~ mu) == E(G(w)*g(X(i, v)) for w ~ mu for v ~ mu)",
        by=independent(X="X", I="I"),
    )


@lemma("Independence", "routine", "mean law")
def independence(t: Theorem) -> None:
    t.given("independent(X[i] for i in I)", "finite(I)", "all(integrable(X[i]) for i in I)")
    t.define("product(T) = prod(X[i] for i in T)")
    t.claim("E(product(I)) == prod(E(X[i]) for i in I)")
    t.define("Q(T) = (integrable(product(T)) and E(product(T)) == prod(E(X[i]) for i in T))")
    with t.fix("finite(T)", "all(i in I for i in T)", "a in I", "a not in T", "Q(T)"):
        t.have("E(product(T)*X[a]) == E(product(T))*E(X[a])", by=independent_factor(i="a", g="lambda x: x"))
        t.have("Q(T + {a})")
    t.have("Q(I)", by=subset_induction(Q="Q", S="I"))


@lemma("Variances of independent variables add", "routine")
def variance_of_sum(t: Theorem) -> None:
    t.given("independent(X[i] for i in I)", "finite(I)", "all(integrable(X[i]^2) for i in I)")
    t.define("total(T) = sum(X[i] for i in T)")
    t.claim("integrable(total(I)^2)", "Var(total(I)) == sum(Var(X[i]) for i in I)")
    t.define("Q(T) = (integrable(total(T)^2) and Var(total(T)) == sum(Var(X[i]) for i in T))")
    with t.fix("finite(T)", "all(i in I for i in T)", "a in I", "a not in T", "Q(T)"):
        t.have("E(total(T)*X[a]) == E(total(T))*E(X[a])", by=independent_factor(i="a", g="lambda x: x"))
        t.have("Q(T + {a})")
    t.have("Q(I)", by=subset_induction(Q="Q", S="I"))


@lemma("Redrawing a point of each of two samples")
def resample_both(t: Theorem) -> None:
    t.given("sample(Z, W, D)", "integer(i)", "abs(H(Z, W)) <= c")
    t.claim("E(H(Z, W)) == E(H(Z[i := u], W[i := v]) for Z for W for u ~ D for v ~ D)")
    t.chain("E(H(Z, W))")
    t.step("= E(H(Z[i := u], W) for Z for u ~ D for W)", by=resample(i="i"))
    t.step("= E(H(Z[i := u], W) for Z for W for u ~ D)", by=fubini)
    t.step("= E(H(Z[i := u], W[i := v]) for Z for W for v ~ D for u ~ D)", by=resample(i="i"))
    t.step("= E(H(Z[i := u], W[i := v]) for Z for W for u ~ D for v ~ D)", by=fubini)


@lemma("Exchanging a point between two samples")
def exchange_point(t: Theorem) -> None:
    t.given("sample(Z, W, D)", "integer(i)", "abs(H(Z, W)) <= c")
    t.claim("E(H(Z[i := W[i]], W[i := Z[i]])) == E(H(Z, W))")
    t.chain("E(H(Z[i := W[i]], W[i := Z[i]]))")
    t.step("= E(H(Z[i := v], W[i := u]) for Z for W for u ~ D for v ~ D)", by=resample_both(i="i", c="c"))
    t.step("= E(H(Z[i := u], W[i := v]) for Z for W for u ~ D for v ~ D)", by=fubini)
    t.step("= E(H(Z, W))", by=resample_both(i="i", c="c"))


@lemma("Exchanging points between two samples leaves their joint law unchanged")
def exchange(t: Theorem) -> None:
    t.given("sample(Z, W, D)", "finite(S)", "all(i in Ints for i in S)", "abs(H(Z, W)) <= c")
    t.define(
        "left(T) = [W[j] if j in T else Z[j] for j in Ints]", "right(T) = [Z[j] if j in T else W[j] for j in Ints]"
    )
    t.define("Q(T) = (E(H(left(T), right(T))) == E(H(Z, W)))")
    t.claim("Q(S)")
    with t.fix("a in S", "a not in T", "Q(T)"):
        t.have("E(H(left(T + {a}), right(T + {a}))) == E(H(left(T), right(T)))", by=exchange_point(i="a", c="c"))
        t.have("Q(T + {a})")
    t.have("Q(S)", by=subset_induction(Q="Q", S="S"))


@lemma("A conditional probability lies between 0 and 1")
def posterior_range(t: Theorem) -> None:
    t.given("random(p, A, X)", "p == P(A given X)")
    t.claim("0 <= p <= 1")
    t.have("0 <= p <= 1", by=posterior)


@lemma("Conditioning")
def conditioning(t: Theorem) -> None:
    t.given("random(p, A, X)", "p == P(A given X)", "integrable(h(X)*indicator(A)) or integrable(h(X)*p)")
    t.claim("E(h(X)*indicator(A)) == E(h(X)*p)")
    with t.suppose("integrable(h(X)*p)"):
        t.have("integrable(h(X)*indicator(A))", by=posterior)
    t.have("integrable(h(X)*indicator(A))")
    t.have("E(h(X)*indicator(A)) == E(h(X)*p)", by=posterior)


@lemma("The conditional probability of the complement")
def posterior_complement(t: Theorem) -> None:
    t.given("random(p, A, X)", "p == P(A given X)")
    t.claim("1 - p == P(not A given X)")
    t.have("0 <= p <= 1", by=posterior_range)
    t.choose("all(p == q(X) for outcome)", by=posterior(p="p", A="A", X="X"))
    t.have("1 - p == 1 - q(X)", "any(all(1 - p == r(X) for outcome) for r)")
    t.have("1 - p == P(not A given X)", by=[posterior(p="p", A="A", X="X"), posterior])


@lemma("Conditioning")
def conditioning_on_a_sign(t: Theorem) -> None:
    t.given("random(X, Y, p)", "Y in {-1, 1}", "p == P(Y == 1 given X)", "all(h(x, y) >= 0 for x for y)")
    t.define("up = h(X, 1)*indicator(Y == 1)", "down = h(X, -1)*indicator(Y != 1)")
    t.define("mixed = p*h(X, 1) + (1 - p)*h(X, -1)")
    t.given("integrable(h(X, Y)) or integrable(mixed)")
    t.claim("E(h(X, Y)) == E(mixed)")
    t.have("0 <= p <= 1", by=posterior_range)
    t.have("1 - p == P(Y != 1 given X)", by=posterior_complement)
    t.have("h(X, Y) == up + down", "up >= 0", "down >= 0", "p*h(X, 1) >= 0", "(1 - p)*h(X, -1) >= 0")
    with t.case("integrable(h(X, Y))"):
        t.have("integrable(up)", "integrable(down)", by=domination(Y="h(X, Y)"))
        t.have("E(up) == E(p*h(X, 1))", "E(down) == E((1 - p)*h(X, -1))", by=conditioning)
        t.have("E(h(X, Y)) == E(up) + E(down)", "E(h(X, Y)) == E(mixed)")
    with t.case("integrable(mixed)"):
        t.have("integrable(p*h(X, 1))", "integrable((1 - p)*h(X, -1))", by=domination(Y="mixed"))
        t.have("E(up) == E(p*h(X, 1))", "E(down) == E((1 - p)*h(X, -1))", by=conditioning)
        t.have("integrable(h(X, Y))", by=domination(Y="up + down"))
        t.have("E(h(X, Y)) == E(up) + E(down)", "E(h(X, Y)) == E(mixed)")
