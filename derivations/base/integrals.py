"""Integrals on the real line: linearity, order, domination and null sets, from those of a mean."""

from symslt.derivations.base.expectation import dominated
from symslt.derivations.base.sums import subset_induction

from symslt.proof.derivation import axiom, lemma
from symslt.proof.theorem import Theorem

as_mean = axiom("integral_as_mean")


def on(f: str, members: str) -> str:
    """The function of x that is `f` on the set, and 0 off it."""
    return f"({f} if x in {members} else 0)"


def weighted(f: str, members: str = "S") -> str:
    """The variable whose mean under Laplace(0, 1) is the integral of `f` over the set."""
    return on(f"2*exp(abs(x))*({f})", members)


def as_a_mean(t: Theorem, f: str, members: str = "S") -> None:
    """Write an integral that exists as a mean."""
    claim = f"integral({f} for x in {members}) == E({weighted(f, members)} for x ~ Laplace(0, 1))"
    t.have(claim, by=as_mean(f=f"lambda x: {f}", S=members))


def exists_as_a_mean(t: Theorem, f: str, members: str = "S") -> None:
    """Conclude that an integral exists, once its mean does."""
    t.have(f"integrable({f} for x in {members})", by=as_mean(f=f"lambda x: {f}", S=members))
    as_a_mean(t, f, members)


@lemma("The integral of a function that vanishes", "integral law")
def integral_of_zero(t: Theorem) -> None:
    t.given("all(f(x) == 0 for x in S)")
    t.claim("integral(f(x) for x in S) == 0")
    t.have(f"(lambda x: {weighted('f(x)')}) == (lambda x: 0)")
    t.have("E(0 for x ~ Laplace(0, 1)) == 0", f"E({weighted('f(x)')} for x ~ Laplace(0, 1)) == 0")
    exists_as_a_mean(t, "f(x)")


@lemma("Domination, for integrals", "integral law")
def integral_dominated(t: Theorem) -> None:
    t.given("integrable(g(x) for x in T)", f"all(abs(f(x)) <= {on('abs(g(x))', 'T')} for x in S)")
    t.claim("integrable(f(x) for x in S)")
    as_a_mean(t, "g(x)", "T")
    with t.fix("x"):
        t.have("exp(abs(x)) > 0", f"x in S => abs(f(x)) <= {on('abs(g(x))', 'T')}")
        t.have(f"abs({weighted('f(x)')}) <= abs({weighted('g(x)', 'T')})")
    t.have(
        f"integrable({weighted('f(x)')} for x ~ Laplace(0, 1))", by=dominated(g=f"lambda x: {weighted('g(x)', 'T')}")
    )
    exists_as_a_mean(t, "f(x)")


@lemma("Integrals are linear, whatever their sets")
def integral_of_masks(t: Theorem) -> None:
    t.given("integrable(g(x) for x in T)", "integrable(h(x) for x in U)")
    t.given(f"all({on('f(x)', 'S')} == {on('a*g(x)', 'T')} + {on('h(x)', 'U')} for x)")
    t.claim("integral(f(x) for x in S) == a*integral(g(x) for x in T) + integral(h(x) for x in U)")
    as_a_mean(t, "g(x)", "T")
    as_a_mean(t, "h(x)", "U")
    f, g, h = weighted("f(x)"), weighted("g(x)", "T"), weighted("h(x)", "U")
    with t.fix("x"):
        t.have(f"{on('f(x)', 'S')} == {on('a*g(x)', 'T')} + {on('h(x)', 'U')}")
        t.have(f"{f} == a*{g} + {h}")
    t.have(f"(lambda x: {f}) == (lambda x: a*{g} + {h})")
    mean = "E({} for x ~ Laplace(0, 1))".format
    t.have(f"{mean(f'a*{g} + {h}')} == a*{mean(g)} + {mean(h)}", by="E_linear")
    t.have(f"{mean(f)} == a*{mean(g)} + {mean(h)}")
    exists_as_a_mean(t, "f(x)")


@lemma("A point does not count in an integral")
def integral_at_a_point(t: Theorem) -> None:
    t.claim("integral(f(x) for x in Reals if a <= x and x <= a) == 0")
    t.define("A = {x for x in Reals if a <= x and x <= a}")
    with t.fix("x in A"):
        t.have("x == a", "f(x) == f(a)")
        t.have("has_derivative(lambda y: f(a)*y, x, f(x))", by="has_derivative")
    t.have(
        "integral(f(x) for x in A) == 0",
        by=axiom("newton_leibniz")(F="lambda y: f(a)*y", f="f", a="a", b="a", c="f(a)"),
    )


@lemma("A finite set does not count in an integral")
def integral_over_finite_set(t: Theorem) -> None:
    t.given("finite(N)")
    t.claim("integral(f(x) for x in N) == 0")
    t.define("Q(T) = (integrable(f(x) for x in T) and integral(f(x) for x in T) == 0)")
    t.have("Q({})", by=integral_of_zero(f="f", S="{}"))
    with t.fix("finite(T)", "all(x in N for x in T)", "a in N", "a not in T", "Q(T)"):
        t.define("A = {x for x in Reals if a <= x and x <= a}")
        t.have("integral(f(x) for x in A) == 0", by=integral_at_a_point)
        t.have("Q(T + {a})", by=integral_of_masks(f="f", g="f", h="f", a="1", S="T + {a}", T="T", U="A"))
    t.have("Q(N)", by=subset_induction(Q="Q", S="N"))


@lemma("Integrals are linear, whatever their sets and up to finitely many points", "integral law")
def integral_combination(t: Theorem) -> None:
    t.given("finite(N)", "integrable(g(x) for x in T)", "integrable(h(x) for x in U)")
    t.given(f"all({on('f(x)', 'S')} == {on('a*g(x)', 'T')} + {on('h(x)', 'U')} for x if x not in N)")
    t.claim("integral(f(x) for x in S) == a*integral(g(x) for x in T) + integral(h(x) for x in U)")
    t.define(f"u(x) = {on('a*g(x)', 'T')} + {on('h(x)', 'U')}", f"d(x) = {on('f(x)', 'S')} - u(x)")
    t.have(
        "integral(u(x) for x in Reals) == a*integral(g(x) for x in T) + integral(h(x) for x in U)",
        by=integral_of_masks(f="u", g="g", h="h", a="a", S="Reals", T="T", U="U"),
    )
    t.have("integral(d(x) for x in N) == 0", by=integral_over_finite_set(f="d", N="N"))
    t.have(
        "integral(f(x) for x in S) == integral(u(x) for x in Reals) + integral(d(x) for x in N)",
        by=integral_of_masks(f="f", g="u", h="d", a="1", S="S", T="Reals", U="N"),
    )


@lemma("The integral of a non-negative function is non-negative")
def integral_nonnegative(t: Theorem) -> None:
    t.given("integrable(f(x) for x in S)", "all(f(x) >= 0 for x in S)")
    t.claim("integral(f(x) for x in S) >= 0")
    as_a_mean(t, "f(x)")
    t.have(f"all({weighted('f(x)')} >= 0 for x)")
    t.have(f"E({weighted('f(x)')} for x ~ Laplace(0, 1)) >= 0", by="E_nonnegative")


@lemma("The sign of an integral does not depend on finitely many points", "integral law")
def integral_sign(t: Theorem) -> None:
    t.given("finite(N)", "integrable(f(x) for x in S)", f"all({on('f(x)', 'S')} >= 0 for x if x not in N)")
    t.claim("integral(f(x) for x in S) >= 0")
    t.define("T = {x for x in S if x not in N}")
    t.have("integral(0 for x in S) == 0", by=integral_of_zero(f="lambda x: 0", S="S"))
    t.have(
        "integral(f(x) for x in T) == integral(f(x) for x in S) + integral(0 for x in S)",
        by=integral_combination(f="f", g="f", h="lambda x: 0", a="1", S="T", T="S", U="S", N="N"),
    )
    t.have("integral(f(x) for x in T) >= 0", by=integral_nonnegative(f="f", S="T"))
