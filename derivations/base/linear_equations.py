"""Linear dependence and interpolation, by Gaussian elimination."""

from symslt.derivations.base.logic import equal_arguments, instance
from symslt.derivations.base.sums import subset_induction

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


def _define_relation(t: Theorem) -> None:
    """The weights c, not all 0 on T, cancel each of the first p functions."""
    t.define("cancels(c, phi, T, p) = all(sum(c(x)*phi(k, x) for x in T) == 0 for k in 1..p)")
    t.define("related(phi, T, p) = any(any(c(x) != 0 for x in T) and cancels(c, phi, T, p) for c)")


@lemma("Weights that cancel the reduced functions extend to the pivot")
def pivot_weight(t: Theorem) -> None:
    t.given("finite(T)", "a not in T", "u(a) != 0", "sum(c(x)*(v(x) - u(x)*v(a)/u(a)) for x in T) == 0")
    t.define("d(x) = -sum(c(y)*u(y) for y in T)/u(a) if x == a else c(x)")
    t.claim("sum(d(x)*v(x) for x in T + {a}) == 0")
    t.have("sum(d(x)*v(x) for x in T) == sum(c(x)*v(x) for x in T)")
    t.have("sum(c(x)*v(x) for x in T) == sum(c(x)*u(x) for x in T)*v(a)/u(a)")


@lemma("Eliminating an unknown by the last equation")
def elimination_step(t: Theorem) -> None:
    _define_relation(t)
    t.define("psi(k, x) = phi(k, x) - phi(p + 1, x)*phi(k, a)/phi(p + 1, a)")
    t.given("integer(p)", "p >= 0", "finite(T)", "a not in T", "phi(p + 1, a) != 0", "related(psi, T, p)")
    t.claim("related(phi, T + {a}, p + 1)")
    t.choose("any(c(x) != 0 for x in T)", "cancels(c, psi, T, p)")
    t.choose("b in T", "c(b) != 0")
    t.define("d(x) = -sum(c(y)*phi(p + 1, y) for y in T)/phi(p + 1, a) if x == a else c(x)")
    with t.fix("k in 1..p + 1"):
        with t.case("k <= p"):
            t.have("sum(c(x)*psi(k, x) for x in T) == 0")
        with t.case("k == p + 1"):
            t.have("all(psi(k, x) == 0 for x in T)", "sum(c(x)*psi(k, x) for x in T) == 0")
        extended = pivot_weight(T="T", a="a", c="c", u="phi(p + 1)", v="phi(k)")
        t.have("sum(d(x)*phi(k, x) for x in T + {a}) == 0", by=extended)
    t.have("d(b) != 0", "any(d(x) != 0 for x in T + {a})", "cancels(d, phi, T + {a}, p + 1)")


@lemma("An equation that says nothing can be added")
def idle_equation(t: Theorem) -> None:
    _define_relation(t)
    t.given("integer(p)", "p >= 0", "finite(T)", "all(phi(p + 1, x) == 0 for x in T)", "related(phi, T, p)")
    t.claim("related(phi, T, p + 1)")
    t.choose("any(c(x) != 0 for x in T)", "cancels(c, phi, T, p)")
    with t.fix("k in 1..p + 1"):
        with t.case("k <= p"):
            t.have("sum(c(x)*phi(k, x) for x in T) == 0")
        with t.case("k == p + 1"):
            t.have("all(phi(k, x) == phi(p + 1, x) == 0 for x in T)", "sum(c(x)*phi(k, x) for x in T) == 0")
    t.have("cancels(c, phi, T, p + 1)")


@lemma("Homogeneous equations in more unknowns than equations have a solution other than 0")
def linear_dependence(t: Theorem) -> None:
    _define_relation(t)
    t.given("integer(n)", "n >= 0", "finite(S)", "card(S) > n")
    t.claim("related(f, S, n)")
    t.define("like(T) = all(x in S for x in T)")
    t.define("Q(p) = all(finite(T) and like(T) and card(T) > p => related(phi, T, p) for T for phi)")
    with t.fix("finite(T)", "like(T)", "card(T) > 0", "phi"):
        with t.suppose("all(x not in T for x)"):
            t.have("T == {}", "card(T) == 0", "False")
        t.have("any(1 != 0 for x in T)", "cancels(lambda x: 1, phi, T, 0)")
        t.have("related(phi, T, 0)")
    with t.induct("p in 0..oo", "Q(p)"), t.fix("finite(T)", "like(T)", "card(T) > p + 1", "phi"):
        with t.case("all(phi(p + 1, x) == 0 for x in T)"):
            t.have("related(phi, T, p)")
            t.have("related(phi, T, p + 1)", by=idle_equation(phi="phi", T="T", p="p"))
        with t.case("any(phi(p + 1, x) != 0 for x in T)"):
            t.choose("a in T", "phi(p + 1, a) != 0")
            t.define("R = T - {a}", "psi(k, x) = phi(k, x) - phi(p + 1, x)*phi(k, a)/phi(p + 1, a)")
            t.have("T == R + {a}", "like(R)", "finite(R)", "card(R) > p")
            t.have("related(psi, R, p)")
            t.have("related(phi, R + {a}, p + 1)", by=elimination_step(phi="phi", T="R", a="a", p="p"))
            same_set = equal_arguments(Q="lambda U: related(phi, U, p + 1)", u="T", v="R + {a}")
            t.have("related(phi, T, p + 1)", by=same_set)
    t.have("Q(n)")


def define_span(t: Theorem, size: str = "p") -> None:
    t.define(f"g(w, x) = sum(w[k]*phi(k, x) for k in 1..{size})")


@lemma("Weights that cancel some functions cancel their span")
def span_cancelled(t: Theorem) -> None:
    t.given("finite(T)", "finite(K)", "all(sum(c(x)*phi(k, x) for x in T) == 0 for k in K)")
    t.define("Q(J) = (sum(c(x)*sum(w(k)*phi(k, x) for k in J) for x in T) == 0)")
    t.claim("Q(K)")
    with t.fix("finite(J)", "a in K", "a not in J", "Q(J)"):
        t.have("sum(c(x)*phi(a, x) for x in T) == 0", "Q(J + {a})")
    t.have("Q(K)", by=subset_induction(Q="Q", S="K"))


def _define_fitting(t: Theorem) -> None:
    """The first m functions can take any values on T."""
    define_span(t)
    t.given("integer(p)", "p >= 0", "all(any(g(w, x) != 0 for x) for w if any(w[k] != 0 for k in 1..p))")
    t.define("fits(w, v, T, m) = (all(w[k] == 0 for k in Ints if k > m) and all(g(w, x) == v(x) for x in T))")
    t.define("free(T, m) = (finite(T) and card(T) == m and all(any(fits(w, v, T, m) for w) for v))")


@lemma("One more independent function fits one more point")
def one_more_point(t: Theorem) -> None:
    _define_fitting(t)
    t.given("integer(m)", "0 <= m < p", "free(T, m)")
    t.claim("any(free(R, m + 1) for R)")
    t.define("unit(k) = indicator(k == m + 1)")
    t.choose("fits(w0, g(unit), T, m)", by=instance(Q="lambda v: any(fits(w, v, T, m) for w)", a="g(unit)"))
    t.define("u(k) = unit(k) - w0[k]")
    t.have("w0[m + 1] == 0", "u(m + 1) != 0", "any(u(k) != 0 for k in 1..p)")
    t.choose("g(u, a) != 0", by=instance(Q="lambda w: any(w[k] != 0 for k in 1..p) => any(g(w, x) != 0 for x)", a="u"))
    with t.fix("x in T"):
        t.have("g(w0, x) == g(unit, x)", "g(u, x) == 0")
    t.have("a not in T")
    with t.fix("v"):
        t.choose("fits(w1, v, T, m)", by=instance(Q="lambda y: any(fits(w, y, T, m) for w)", a="v"))
        t.choose("s == (v(a) - g(w1, a))/g(u, a)")
        t.have("s*g(u, a) == v(a) - g(w1, a)")
        t.define("w2(k) = w1[k] + s*u(k)")
        with t.fix("x in T + {a}"):
            t.have("g(w2, x) == g(w1, x) + s*g(u, x)")
            with t.case("x in T"):
                t.have("g(u, x) == 0", "g(w1, x) == v(x)", "g(w2, x) == v(x)")
            with t.case("x == a"):
                t.have("g(w2, a) == g(w1, a) + s*g(u, a)", "g(w2, a) == v(a)")
                t.have("g(w2, x) == g(w2, a)", by=equal_arguments(Q="g(w2)", u="x", v="a"))
                t.have("g(w2, x) == v(x)")
        t.exhibit("any(fits(w, v, T + {a}, m + 1) for w)", "w = w2")
    t.exhibit("any(free(R, m + 1) for R)", "R = T + {a}")


@lemma("Independent functions take any values on as many points")
def interpolation(t: Theorem) -> None:
    _define_fitting(t)
    t.define("fitted(T) = (finite(T) and card(T) == p and all(any(all(g(w, x) == v(x) for x in T) for w) for v))")
    t.claim("any(fitted(T) for T)")
    t.have("all(fits(lambda k: 0, v, {}, 0) for v)", "free({}, 0)")
    with t.induct("m in 0..p", "any(free(T, m) for T)"):
        t.choose("free(R, m)")
        t.have("any(free(T, m + 1) for T)", by=one_more_point(T="R", m="m", p="p", phi="phi"))
    t.choose("free(S, p)")
    with t.fix("v"):
        t.choose("fits(u, v, S, p)")
        t.exhibit("any(all(g(w, x) == v(x) for x in S) for w)", "w = u")
    t.exhibit("any(fitted(T) for T)", "T = S")
