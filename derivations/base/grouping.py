"""Functions of disjoint groups of independent variables are independent."""

from symslt.derivations.base.apartness import (
    AGREE,
    APART,
    BOUNDED,
    FOLLOWS,
    RELATIONS,
    SPLITS,
    apart_coarser,
    apart_from_all,
    apart_symmetric,
    apart_together,
    apart_unbounded,
    value_on_a_class,
)
from symslt.derivations.base.expectation import dominated
from symslt.derivations.base.sampling import independent
from symslt.derivations.base.vectors import cauchy_schwarz

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


@lemma("An independent variable is apart from the others")
def apart_from_the_others(t: Theorem) -> None:
    t.define(*RELATIONS, AGREE)
    t.given("independent(X(j, w) for j in I for w ~ mu)", "a in I")
    t.claim("apart(agree(X, I - {a}), same(X(a)))")
    with t.fix("bounded(H)", "follows(H, agree(X, I - {a}), same(X(a)))"):
        t.define("small(f) = all(abs(f(x)) <= 1 for x)", "like(y) = {q for q if X(a, q) == y}")
        t.have("all(small(H(w)) for w)")
        t.choose(
            "all(abs(V(f, C)) <= 1 for f for C if small(f))",
            "all(V(f, C) == f(y) for f for C for y in C if small(f) and all(f(x) == f(y) for x in C))",
            by=value_on_a_class,
        )
        t.define("h(w, y) = V(H(w), like(y))")
        t.have("all(abs(h(w, y)) <= 1 for w for y)")
        with t.fix("w", "v"):
            t.have("all(H(w, x) == H(w, v) for x in like(X(a, v)))")
            t.have("h(w, X(a, v)) == H(w, v)")
        with t.fix("all(X(j, v) == X(j, w) for j in I if j != a)"):
            t.have("H(v) == H(w)")
            t.have("all(h(v, y) == h(w, y) for y)")
        t.have("splits(lambda w, v: h(w, X(a, v)))", by=independent(X="X", I="I", mu="mu"))
        t.have("(lambda w: h(w, X(a, w))) == (lambda w: H(w, w))")
        t.have("(lambda w: E(h(w, X(a, v)) for v ~ mu)) == (lambda w: E(H(w, v) for v ~ mu))")
        t.have("splits(H)")


@lemma("Variables that are each apart from the others are independent")
def independent_if_apart(t: Theorem) -> None:
    t.define(*RELATIONS, AGREE)
    t.given("all(apart(agree(Y, K - {i}), same(Y(i))) for i in K)")
    t.claim("independent(Y(i, w) for i in K for w ~ mu)")
    with t.fix(
        "i in K",
        "all(all(Y(j, v) == Y(j, w) for j in K if j != i) => h(v, x) == h(w, x) for v for w for x)",
        "all(integrable(h(w, Y(i, v)) for v ~ mu) for w)",
        "integrable(E(abs(h(w, Y(i, v))) for v ~ mu) for w ~ mu)",
    ):
        t.define("H(w, v) = h(w, Y(i, v))")
        t.have("apart(agree(Y, K - {i}), same(Y(i)))")
        t.have("follows(H, agree(Y, K - {i}), same(Y(i)))")
        t.have("splits(H)", by=apart_unbounded(R="agree(Y, K - {i})", S="same(Y(i))", H="H"))
    t.have("independent(Y(i, w) for i in K for w ~ mu)", by=independent)


@lemma("A group of independent variables is apart from the others")
def group_apart(t: Theorem) -> None:
    t.define(*RELATIONS, AGREE)
    t.given("independent(X(j, w) for j in I for w ~ mu)", "finite(T)", "all(j in I for j in T)")
    t.claim("apart(agree(X, {j for j in I if j not in T}), agree(X, T))")
    t.define("outside(v, w) = all(X(j, v) == X(j, w) for j in I if j not in T)")
    with t.fix("a in T"):
        t.define("others(v, w) = all(X(j, v) == X(j, w) for j in I - {a})", "own(v, w) = (X(a, v) == X(a, w))")
        t.define("fewer(v, w) = (outside(v, w) and all(X(j, v) == X(j, w) for j in T - {a}))")
        t.have("all(fewer(v, w) for v for w if others(v, w))")
        t.have("apart(others, own)", by=apart_from_the_others(X="X", I="I", a="a"))
        t.have("apart(fewer, own)", by=apart_coarser(R="others", S="own", A="fewer", B="own"))
    t.have("apart(outside, agree(X, T))", by=apart_from_all(B="outside", X="X", T="T"))


@lemma("A group of independent variables can be drawn afresh")
def group_redrawn(t: Theorem) -> None:
    t.define(SPLITS)
    t.given("independent(X(j, w) for j in I for w ~ mu)", "finite(T)", "all(j in I for j in T)")
    t.given("all(A(v) == A(w) for v for w if all(X(j, v) == X(j, w) for j in I if j not in T))")
    t.given("all(B(v) == B(w) for v for w if all(X(j, v) == X(j, w) for j in T))")
    t.given("all(integrable(h(A(w), B(v)) for v ~ mu) for w)")
    t.given("integrable(E(abs(h(A(w), B(v))) for v ~ mu) for w ~ mu)")
    t.claim("splits(lambda w, v: h(A(w), B(v)))")
    t.define(BOUNDED, FOLLOWS, APART, "H(w, v) = h(A(w), B(v))")
    t.define(
        "R(v, w) = all(X(j, v) == X(j, w) for j in I if j not in T)", "S(v, w) = all(X(j, v) == X(j, w) for j in T)"
    )
    with t.fix("R(w, x)", "S(v, y)"):
        t.have("A(w) == A(x)", "B(v) == B(y)")
        t.have("H(w, v) == H(x, y)")
    t.have("follows(H, R, S)")
    t.have("apart(R, S)", by=group_apart(X="X", I="I", T="T"))
    t.have("splits(H)", by=apart_unbounded(R="R", S="S", H="H"))


@lemma("The mean of a product of functions of disjoint groups", "mean law")
def group_factor(t: Theorem) -> None:
    t.given("independent(X(j, w) for j in I for w ~ mu)", "finite(T)", "all(j in I for j in T)")
    t.given("all(A(v) == A(w) for v for w if all(X(j, v) == X(j, w) for j in I if j not in T))")
    t.given("all(B(v) == B(w) for v for w if all(X(j, v) == X(j, w) for j in T))")
    t.given("integrable(A(w) for w ~ mu)", "integrable(B(w) for w ~ mu)")
    t.claim("E(A(w)*B(w) for w ~ mu) == E(A(w) for w ~ mu)*E(B(w) for w ~ mu)")
    t.define("size = E(abs(B(v)) for v ~ mu)")
    t.have("(lambda w: E(abs(A(w)*B(v)) for v ~ mu)) == (lambda w: abs(A(w))*size)")
    redrawn = group_redrawn(X="X", I="I", T="T", A="A", B="B", h="lambda x, y: x*y")
    t.have("E(A(w)*B(w) for w ~ mu) == E(A(w)*B(v) for w ~ mu for v ~ mu)", by=redrawn)


@lemma("The mean of an inner product of functions of disjoint groups", "mean law")
def group_inner(t: Theorem) -> None:
    t.given("independent(X(j, w) for j in I for w ~ mu)", "finite(T)", "all(j in I for j in T)")
    t.given("all(A(v) == A(w) for v for w if all(X(j, v) == X(j, w) for j in I if j not in T))")
    t.given("all(B(v) == B(w) for v for w if all(X(j, v) == X(j, w) for j in T))")
    t.given("integrable(norm(A(w)) for w ~ mu)", "integrable(norm(B(w)) for w ~ mu)")
    t.claim("E(inner(A(w), B(w)) for w ~ mu) == E(inner(A(w), B(v)) for w ~ mu for v ~ mu)")
    t.define("size = E(norm(B(v)) for v ~ mu)", "part(w) = E(abs(inner(A(w), B(v))) for v ~ mu)")
    with t.fix("x"):
        t.have("all(abs(inner(A(x), B(v))) <= norm(A(x))*norm(B(v)) for v)", by=cauchy_schwarz)
        t.have("integrable(inner(A(x), B(v)) for v ~ mu)", by=dominated(g="lambda v: norm(A(x))*norm(B(v))"))
        t.have("0 <= part(x) <= norm(A(x))*size")
        t.have("integrable(inner(A(x), B(v)) for v ~ mu)", "abs(part(x)) <= abs(norm(A(x))*size)")
    t.have("integrable(part(w) for w ~ mu)", by=dominated(g="lambda w: norm(A(w))*size"))
    redrawn = group_redrawn(X="X", I="I", T="T", A="A", B="B", h="lambda x, y: inner(x, y)")
    t.have("E(inner(A(w), B(w)) for w ~ mu) == E(inner(A(w), B(v)) for w ~ mu for v ~ mu)", by=redrawn)


@lemma("Functions of disjoint groups of independent variables are independent", "mean law")
def groups_independent(t: Theorem) -> None:
    t.given("independent(X(j, w) for j in I for w ~ mu)", "all(finite(G(i)) for i in K)")
    t.given("all(j in I for i in K for j in G(i))", "all(i == k for i in K for k in K for j in G(i) if j in G(k))")
    t.given("all(Y(i, v) == Y(i, w) for i in K for v for w if all(X(j, v) == X(j, w) for j in G(i)))")
    t.claim("independent(Y(i, w) for i in K for w ~ mu)")
    t.define(*RELATIONS)
    with t.fix("i in K"):
        t.define("outside(v, w) = all(X(j, v) == X(j, w) for j in I if j not in G(i))")
        t.define("inside(v, w) = all(X(j, v) == X(j, w) for j in G(i))")
        t.define("others(v, w) = all(Y(k, v) == Y(k, w) for k in K - {i})", "own(v, w) = (Y(i, v) == Y(i, w))")
        with t.fix("outside(v, w)", "k in K - {i}"):
            t.have("all(X(j, v) == X(j, w) for j in G(k))")
            t.have("Y(k, v) == Y(k, w)")
        t.have("all(others(v, w) for v for w if outside(v, w))", "all(own(v, w) for v for w if inside(v, w))")
        t.have("apart(outside, inside)", by=group_apart(X="X", I="I", T="G(i)"))
        t.have("apart(others, own)", by=apart_coarser(R="outside", S="inside", A="others", B="own"))
    t.have("independent(Y(i, w) for i in K for w ~ mu)", by=independent_if_apart(Y="Y", K="K"))


@lemma("An entry is apart from the other rows and the rest of its own")
def apart_in_an_array(t: Theorem) -> None:
    t.define(*RELATIONS)
    t.given("apart(R, W)", "apart(S, U)", "all(S(v, w) and U(v, w) for v for w if W(v, w))")
    t.given("equivalence(R)", "equivalence(S)", "all(U(w, w) for w)")
    t.claim("apart(both(S, R), U)")
    t.have("apart(W, R)", by=apart_symmetric(R="R", S="W"))
    t.have("apart(both(U, S), R)", by=apart_coarser(R="W", S="R", A="both(U, S)", B="R"))
    t.have("apart(U, S)", by=apart_symmetric(R="S", S="U"))
    t.have("apart(U, both(S, R))", by=apart_together(R="U", S="S", U="R"))
    t.have("apart(both(S, R), U)", by=apart_symmetric(R="U", S="both(S, R)"))


@lemma("Functions of the columns of independent rows of independent variables are independent", "mean law")
def columns_independent(t: Theorem) -> None:
    t.given("independent(Row(a, w) for a in I for w ~ mu)", "finite(T)", "all(a in I for a in T)")
    t.given("all(independent(X(a, i, w) for i in K for w ~ mu) for a in T)")
    t.given("all(X(a, i, v) == X(a, i, w) for a in T for i in K for v for w if Row(a, v) == Row(a, w))")
    t.given("all(Y(i, v) == Y(i, w) for i in K for v for w if all(X(a, i, v) == X(a, i, w) for a in T))")
    t.claim("independent(Y(i, w) for i in K for w ~ mu)")
    t.define(*RELATIONS)
    with t.fix("i in K"):
        t.define("outside(v, w) = all(X(b, k, v) == X(b, k, w) for k in K - {i} for b in T)")
        t.define("column(b, w) = X(b, i, w)")
        with t.fix("a in T"):
            t.define(
                "rows(v, w) = all(Row(b, v) == Row(b, w) for b in I - {a})", "row(v, w) = (Row(a, v) == Row(a, w))"
            )
            t.define("rest(v, w) = all(X(a, k, v) == X(a, k, w) for k in K - {i})")
            t.define("entry(v, w) = (X(a, i, v) == X(a, i, w))")
            t.have("apart(rows, row)", by=apart_from_the_others(X="Row", I="I", a="a"))
            t.have("apart(rest, entry)", by=apart_from_the_others(X="X(a)", I="K", a="i"))
            t.have("apart(both(rest, rows), entry)", by=apart_in_an_array(R="rows", W="row", S="rest", U="entry"))
            t.define("others(v, w) = (outside(v, w) and all(column(b, v) == column(b, w) for b in T - {a}))")
            t.have("all(others(v, w) for v for w if rest(v, w) and rows(v, w))")
            t.have("apart(others, entry)", by=apart_coarser(R="both(rest, rows)", S="entry", A="others", B="entry"))
        t.define("inside(v, w) = all(column(b, v) == column(b, w) for b in T)")
        t.have("apart(outside, inside)", by=apart_from_all(B="outside", X="column", T="T"))
        with t.fix("outside(v, w)", "k in K - {i}"):
            t.have("all(X(b, k, v) == X(b, k, w) for b in T)")
            t.have("Y(k, v) == Y(k, w)")
        t.define("remaining(v, w) = all(Y(k, v) == Y(k, w) for k in K - {i})", "own(v, w) = (Y(i, v) == Y(i, w))")
        t.have("apart(remaining, own)", by=apart_coarser(R="outside", S="inside", A="remaining", B="own"))
    t.have("independent(Y(i, w) for i in K for w ~ mu)", by=independent_if_apart(Y="Y", K="K"))
