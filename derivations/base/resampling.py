"""Replacing one point of a sample: in a sum, and under an expectation."""

from symslt.derivations.base.sampling import exchange, fubini, resample
from symslt.derivations.base.sums import subset_induction, sum_single

from symslt.proof.derivation import axiom, lemma
from symslt.proof.theorem import Theorem


@lemma("Sums that differ in one term", "sum law")
def sums_differing_once(t: Theorem) -> None:
    t.given("finite(S)", "a in S", "all(f(x) == g(x) for x in S if x != a)")
    t.claim("sum(f(x) for x in S) == sum(g(x) for x in S) + f(a) - g(a)")
    t.chain("sum(f(x) for x in S) - sum(g(x) for x in S)")
    t.step("= sum(indicator(a == x)*(f(x) - g(x)) for x in S)")
    t.step("= f(a) - g(a)", by=sum_single(a="a", S="S", f="lambda x: f(x) - g(x)"))


@lemma("A sum over a sample in which one point is replaced")
def sum_replaced(t: Theorem) -> None:
    t.given("sequence(Z)", "integer(n)", "i in 1..n")
    t.claim("sum(f(Z[i := z][j]) for j in 1..n) == sum(f(Z[j]) for j in 1..n) + f(z) - f(Z[i])")
    t.have(
        "sum(f(Z[i := z][j]) for j in 1..n) == sum(f(Z[j]) for j in 1..n) + f(Z[i := z][i]) - f(Z[i])",
        by=sums_differing_once(S="1..n", a="i", f="lambda j: f(Z[i := z][j])", g="lambda j: f(Z[j])"),
    )


@lemma("A sample point is a fresh point put in its place")
def point_as_test(t: Theorem) -> None:
    t.given("sample(Z, D)", "integer(i)")
    t.given("integrable(h(Z[i := z], z) for z ~ D)", "integrable(E(abs(h(Z[i := z], z)) for z ~ D))")
    t.claim("E(h(Z, Z[i])) == E(h(Z[i := z], z) for Z for z ~ D)")
    redrawn = axiom("resample")(i="i", h="lambda Z: h(Z, Z[i])", mu="D")
    t.have("integrable(h(Z, Z[i]))", "E(h(Z, Z[i])) == E(h(Z[i := z], z) for Z for z ~ D)", by=redrawn)


@lemma("One independent variable can be averaged out first, or last")
def redraw(t: Theorem) -> None:
    t.given("independent(X[j] for j in I)", "i in I", "all(abs(H(x)) <= B for x)")
    t.given("all(H(x) == H(y) for x for y if all(x[j] == y[j] for j in I))")
    t.define("changed(x, z) = H(lambda j: z if j == i else x[j])")
    t.define("over_one(x) = E(changed(x, X[i]))", "over_rest(z) = E(changed(X, z))")
    t.claim("E(H(X)) == E(over_one(X))", "E(H(X)) == E(over_rest(X[i]))")
    with t.fix("x", "y", "z", "all(x[j] == y[j] for j in I if j != i)"):
        t.have("all((z if j == i else x[j]) == (z if j == i else y[j]) for j in I)")
        t.have("changed(x, z) == changed(y, z)")
    t.have("(lambda j: X[i] if j == i else X[j]) == X", "changed(X, X[i]) == H(X)")
    t.have("E(changed(X, X[i])) == E(over_one(X))", by=axiom("independent")(I="I"))
    t.have("E(over_one(X)) == E(over_rest(X[i]))", by="fubini")


@lemma("Two means of a bounded function can be exchanged", "mean law")
def bounded_fubini(t: Theorem) -> None:
    t.given("all(abs(H(x, y)) <= c for x for y)")
    t.claim("E(H(x, y) for x ~ mu for y ~ nu) == E(H(x, y) for y ~ nu for x ~ mu)")
    t.have("E(H(x, y) for x ~ mu for y ~ nu) == E(H(x, y) for y ~ nu for x ~ mu)", by=fubini(h="H"))


@lemma("A sample point and a fresh point can change places", "mean law")
def point_exchanged(t: Theorem) -> None:
    t.given("sample(Z, D)", "integer(i)", "all(abs(H(Z, x, y)) <= c for Z for x for y)")
    t.claim("E(H(Z[i := z], z, Z[i]) for Z for z ~ D) == E(H(Z, Z[i], z) for Z for z ~ D)")
    t.have("all(Z[i := u][i := z] == Z[i := z] for u for z)")
    t.chain("E(H(Z[i := z], z, Z[i]) for Z for z ~ D)")
    first = resample(i="i", mu="D", h="lambda Z: E(H(Z[i := z], z, Z[i]) for z ~ D)")
    t.step("= E(H(Z[i := z], z, u) for Z for u ~ D for z ~ D)", by=first)
    t.step("= E(H(Z[i := z], z, u) for Z for z ~ D for u ~ D)", by=fubini)
    t.step("= E(H(Z, Z[i], z) for Z for z ~ D)", by=resample(i="i", mu="D", h="lambda Z: E(H(Z, Z[i], z) for z ~ D)"))


@lemma("A function of two samples, some of whose points have changed places", "mean law")
def points_exchanged(t: Theorem) -> None:
    t.given("sample(Z, W, D)", "finite(S)", "all(i in Ints for i in S)", "abs(H(Z, W)) <= c")
    t.define("left = [W[j] if j in S else Z[j] for j in Ints]", "right = [Z[j] if j in S else W[j] for j in Ints]")
    t.claim("E(H(left, right)) == E(H(Z, W))")
    t.have("E(H(left, right)) == E(H(Z, W))", by=exchange(S="S", H="H", c="c"))


@lemma("Turning coins over leaves their law unchanged", "mean law")
def coins_turned(t: Theorem) -> None:
    t.given("sample(b, coin)", "finite(S)", "all(i in Ints for i in S)", "abs(H(b)) <= c")
    t.define("turned(T, s) = [not s[j] if j in T else s[j] for j in Ints]", "Q(T) = (E(H(turned(T, b))) == E(H(b)))")
    t.claim("Q(S)")
    with t.fix("a in S", "a not in T", "Q(T)"):
        t.define("old(s) = H(turned(T, s))", "new(s) = H(turned(T + {a}, s))")
        t.have("turned(T + {a}, b[a := True]) == turned(T, b[a := False])")
        t.have("turned(T + {a}, b[a := False]) == turned(T, b[a := True])")
        t.have("new(b[a := True]) + new(b[a := False]) == old(b[a := True]) + old(b[a := False])")
        t.chain("E(new(b))")
        t.step("= E(new(b[a := u]) for b for u ~ coin)", by=resample(i="a", h="new"))
        t.step("= E(old(b[a := u]) for b for u ~ coin)")
        t.step("= E(old(b))", by=resample(i="a", h="old"))
        t.have("Q(T + {a})")
    t.have("Q(S)", by=subset_induction(Q="Q", S="S"))


@lemma("A point that is used once is a fresh point", "mean law")
def point_is_fresh(t: Theorem) -> None:
    t.given("sample(Z, D)", "integer(i)", "all(abs(H(Z, x)) <= c for Z for x)")
    t.given("all(H(Z[i := x], x) == H(Z, x) for Z for x)")
    t.claim("E(H(Z, Z[i])) == E(H(Z, z) for Z for z ~ D)")
    t.chain("E(H(Z, Z[i]))")
    t.step("= E(H(Z[i := z], z) for Z for z ~ D)", by=point_as_test(h="H", i="i"))
    t.step("= E(H(Z, z) for Z for z ~ D)")
