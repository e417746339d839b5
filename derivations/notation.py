"""Definitions that several chapters share. A class is a set of functions, and a function picks a point when it is 1."""

from symslt.proof.theorem import Theorem


def define_growth(t: Theorem, functions: str = "F") -> None:
    """The patterns of a class on the points z[1], ..., z[n], each as a set of indices; and the growth function."""
    t.define(f"patterns(z, n) = {{{{i for i in 1..n if f(z[i]) = 1}} for f in {functions}}}")
    t.define("S(n) = sup(card(patterns(z, n)) for z)")


def shattering(functions: str) -> str:
    """That the class picks each subset out of the finite set T."""
    return f"(finite(T) and all(any(all(f(x) = 1 <=> x in U for x in T) for f in {functions}) for U))"


def given_dimension(t: Theorem, functions: str = "F") -> None:
    """The VC dimension of the class is at most the integer V."""
    t.define(f"shattered(T) = {shattering(functions)}")
    t.given("integer(V)", "V >= 0", "all(card(T) <= V for T if shattered(T))")


def define_errors(t: Theorem) -> None:
    """An observation z has an input X(z) and a label Y(z). The risks of a classifier are its rates of error."""
    t.given("all(Y(z) in {-1, 1} for z)")
    t.define("L(g) = P(g(X(z)) != Y(z) for z ~ D)")
    t.define("L_hat(n, g) = 1/n*sum(indicator(g(X(Z[i])) != Y(Z[i])) for i in 1..n)")


def values(functions: str = "F", point: str = "z[i]") -> str:
    """The set of the vectors that a class takes on some points. A vector is a function of its index i."""
    return f"{{(lambda i: f({point})) for f in {functions}}}"


def define_covering(t: Theorem) -> None:
    """N(r, A) is the least number of closed balls of radius r that cover a set A of vectors with n entries, for the
    mean absolute difference. The centres are any vectors. It is defined where A has a finite cover."""
    t.define("dist(u, v) = 1/n*sum(abs(u[i] - v[i]) for i in 1..n)")
    t.define("covers(C, r, A) = (finite(C) and all(any(dist(u, v) <= r for v in C) for u in A))")
    t.define("N(r, A) = inf(card(C) for C if covers(C, r, A))")


def define_packing(t: Theorem) -> None:
    """M(r, A) is the largest number of members of A that are more than r apart. It comes after `define_covering`."""
    t.define("apart(T, r) = all(u != w => dist(u, w) > r for u in T for w in T)")
    t.define("packs(T, r, A) = (finite(T) and all(u in A for u in T) and apart(T, r))")
    t.define("M(r, A) = sup(card(T) for T if packs(T, r, A))")


def define_sup_covering(t: Theorem, mark: str = "") -> None:
    """N_inf(r, F) is the same for a class of functions and the supremum norm. A definition serves functions of one
    kind of argument, so a result about two kinds makes a second one, with a `mark` such as a prime."""
    near = "all(abs(f(z) - h(z)) <= r for z)"
    t.define(f"covers_inf{mark}(C, r, F) = (finite(C) and all(any({near} for h in C) for f in F))")
    t.define(f"N_inf{mark}(r, F) = inf(card(C) for C if covers_inf{mark}(C, r, F))")


def define_convex(t: Theorem) -> None:
    """That each chord of a function on the line lies above it."""
    points = "for x in Reals for y in Reals for s in Reals if 0 <= s <= 1"
    t.define(f"convex(f) = all(f(s*x + (1 - s)*y) <= s*f(x) + (1 - s)*f(y) {points})")


def define_slope(t: Theorem) -> None:
    """That a function is differentiable at 0, with the derivative d."""
    near = "all(abs(f(x) - f(0) - d*x) <= eps*abs(x) for x in Reals if abs(x) <= r)"
    t.define(f"slope(f, d) = all(any({near} for r if r > 0) for eps if eps > 0)")
