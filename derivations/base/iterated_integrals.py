"""The theorems of Fubini and Tonelli, for an integral with a mean and for two integrals."""

from symslt.derivations.base.integrals import as_a_mean, exists_as_a_mean, integral_dominated, weighted

from symslt.proof.derivation import axiom, lemma
from symslt.proof.theorem import Theorem

LAPLACE = "x ~ Laplace(0, 1)"


@lemma("Fubini's theorem, where every section has a mean")
def iterated_means(t: Theorem) -> None:
    t.given("all(E(h(x, z) for z ~ mu) == u(x) for x)", "all(E(h(x, z) for x ~ nu) == v(z) for z)")
    by_x, by_z = (
        "integrable(E(abs(h(x, z)) for z ~ mu) for x ~ nu)",
        "integrable(E(abs(h(x, z)) for x ~ nu) for z ~ mu)",
    )
    t.given(f"{by_x} or {by_z}")
    t.claim("E(u(x) for x ~ nu) == E(v(z) for z ~ mu)")
    t.have("almost(integrable(h(x, z) for z ~ mu) for x ~ nu)", "almost(integrable(h(x, z) for x ~ nu) for z ~ mu)")
    first, second = "h(x, z) for x ~ nu for z ~ mu", "h(x, z) for z ~ mu for x ~ nu"
    t.have(f"integrable({first}) <=> integrable({second})", by=axiom("fubini")(h="h", mu="nu", nu="mu"))
    t.have(by_x, by_z)
    t.have("integrable(E(h(x, z) for z ~ mu) for x ~ nu)", "integrable(E(h(x, z) for x ~ nu) for z ~ mu)")
    t.have(f"E({first}) == E({second})", by=axiom("fubini")(h="h", mu="nu", nu="mu"))
    t.have("(lambda x: E(h(x, z) for z ~ mu)) == u", "(lambda z: E(h(x, z) for x ~ nu)) == v")


_SECTIONS = ("all(E(h(x, z) for z ~ mu) == u(x) for x in S)", "all(integral(h(x, z) for x in S) == v(z) for z)")
_EXCHANGED = "integral(u(x) for x in S) == E(v(z) for z ~ mu)"


@lemma("Fubini's theorem, for an integral and a mean", "integral law")
def integral_of_mean(t: Theorem) -> None:
    by_x, by_z = "E(abs(h(x, z)) for z ~ mu)", "integral(abs(h(x, z)) for x in S)"
    t.given(*_SECTIONS, f"integrable({by_x} for x in S) or integrable({by_z} for z ~ mu)")
    t.claim(_EXCHANGED)
    t.define(f"H(x, z) = {weighted('h(x, z)')}", f"U(x) = {weighted('u(x)')}")
    t.have(f"all(abs(H(x, z)) == {weighted('abs(h(x, z))')} for x for z)")
    with t.fix("x"):
        with t.case("x in S"):
            t.have("E(h(x, z) for z ~ mu) == u(x)")
            t.have(f"E(H(x, z) for z ~ mu) == U(x) and E(abs(H(x, z)) for z ~ mu) == {weighted(by_x)}")
        with t.case("x not in S"):
            t.have(f"E(H(x, z) for z ~ mu) == U(x) and E(abs(H(x, z)) for z ~ mu) == {weighted(by_x)}")
    with t.fix("z"):
        t.have("integral(h(x, z) for x in S) == v(z)", "integrable(abs(h(x, z)) for x in S)")
        as_a_mean(t, "h(x, z)")
        as_a_mean(t, "abs(h(x, z))")
        t.have(f"(lambda x: abs(H(x, z))) == (lambda x: {weighted('abs(h(x, z))')})")
        t.have(f"E(H(x, z) for {LAPLACE}) == v(z) and E(abs(H(x, z)) for {LAPLACE}) == {by_z}")
    sizes = f"integrable(E(abs(H(x, z)) for z ~ mu) for {LAPLACE})"
    sizes += f" or integrable(E(abs(H(x, z)) for {LAPLACE}) for z ~ mu)"
    with t.case(f"integrable({by_x} for x in S)"):
        as_a_mean(t, by_x)
        t.have(f"(lambda x: E(abs(H(x, z)) for z ~ mu)) == (lambda x: {weighted(by_x)})")
        t.have(f"integrable(E(abs(H(x, z)) for z ~ mu) for {LAPLACE})", sizes)
    with t.case(f"integrable({by_z} for z ~ mu)"):
        t.have(f"(lambda z: E(abs(H(x, z)) for {LAPLACE})) == (lambda z: {by_z})")
        t.have(f"integrable(E(abs(H(x, z)) for {LAPLACE}) for z ~ mu)", sizes)
    exchange = iterated_means(h="H", u="U", v="v", mu="mu", nu="Laplace(0, 1)")
    t.have(f"E(U(x) for {LAPLACE}) == E(v(z) for z ~ mu)", by=exchange)
    exists_as_a_mean(t, "u(x)")


@lemma("Tonelli's theorem, for an integral and a mean", "integral law")
def integral_of_nonnegative_mean(t: Theorem) -> None:
    t.given(
        *_SECTIONS, "all(h(x, z) >= 0 for x in S for z)", "integrable(u(x) for x in S) or integrable(v(z) for z ~ mu)"
    )
    t.claim(_EXCHANGED)
    by_x, by_z = "E(abs(h(x, z)) for z ~ mu)", "integral(abs(h(x, z)) for x in S)"
    with t.fix("x in S"):
        t.have("E(h(x, z) for z ~ mu) == u(x)", "(lambda z: abs(h(x, z))) == (lambda z: h(x, z))", f"{by_x} == u(x)")
    with t.fix("z"):
        t.have("integral(h(x, z) for x in S) == v(z)", f"{by_z} == integral(h(x, z) for x in S)", f"{by_z} == v(z)")
    sizes = f"integrable({by_x} for x in S) or integrable({by_z} for z ~ mu)"
    with t.case("integrable(u(x) for x in S)"):
        t.have(f"integrable({by_x} for x in S)", by=integral_dominated(g="u", T="S"))
        t.have(sizes)
    with t.case("integrable(v(z) for z ~ mu)"):
        t.have(f"(lambda z: {by_z}) == v", f"integrable({by_z} for z ~ mu)", sizes)
    t.have(_EXCHANGED, by=integral_of_mean(h="h", u="u", v="v", mu="mu", S="S"))


_ROWS = ("all(integral(h(x, y) for y in T) == u(x) for x in S)", "all(integral(h(x, y) for x in S) == v(y) for y in T)")
_TURNED = "integral(u(x) for x in S) == integral(v(y) for y in T)"


@lemma("Fubini's theorem, for two integrals", "integral law")
def iterated_integrals(t: Theorem) -> None:
    size = "integral(abs(h(x, y)) for y in T)"
    t.given(*_ROWS, f"integrable({size} for x in S)")
    t.claim(_TURNED)
    t.define("H(x, z) = (2*exp(abs(z))*h(x, z) if z in T else 0)", "V(z) = (2*exp(abs(z))*v(z) if z in T else 0)")
    with t.fix("w in S"):
        t.have("integral(h(w, y) for y in T) == u(w)", "integrable(abs(h(w, y)) for y in T)")
        as_a_mean(t, "h(w, x)", "T")
        as_a_mean(t, "abs(h(w, x))", "T")
        t.have(f"(lambda x: abs(H(w, x))) == (lambda x: {weighted('abs(h(w, x))', 'T')})")
        means = "E(H(w, z) for z ~ Laplace(0, 1)) == u(w)"
        t.have(f"{means} and E(abs(H(w, z)) for z ~ Laplace(0, 1)) == integral(abs(h(w, y)) for y in T)")
    with t.fix("z"):
        with t.case("z in T"):
            t.have("integral(h(x, z) for x in S) == v(z)", "integrable(2*exp(abs(z))*h(x, z) for x in S)")
            t.have("(lambda x: H(x, z)) == (lambda x: 2*exp(abs(z))*h(x, z))")
            t.have("integral(H(x, z) for x in S) == 2*exp(abs(z))*integral(h(x, z) for x in S)")
            t.have("integral(H(x, z) for x in S) == V(z)")
        with t.case("z not in T"):
            t.have("integral(H(x, z) for x in S) == 0", by="integral_of_zero")
            t.have("integral(H(x, z) for x in S) == V(z)")
    larger = integral_dominated(g=f"lambda x: {size}", T="S")
    t.have("integrable(E(abs(H(x, z)) for z ~ Laplace(0, 1)) for x in S)", by=larger)
    exchange = integral_of_mean(h="H", u="u", v="V", mu="Laplace(0, 1)", S="S")
    t.have("integral(u(x) for x in S) == E(V(z) for z ~ Laplace(0, 1))", by=exchange)
    exists_as_a_mean(t, "v(x)", "T")


@lemma("Tonelli's theorem, for two integrals", "integral law")
def iterated_nonnegative_integrals(t: Theorem) -> None:
    t.given(*_ROWS, "all(h(x, y) >= 0 for x in S for y in T)", "integrable(u(x) for x in S)")
    t.claim(_TURNED)
    size = "integral(abs(h(x, y)) for y in T)"
    with t.fix("x in S"):
        t.have("integral(h(x, y) for y in T) == u(x)", f"{size} == integral(h(x, y) for y in T)", f"{size} == u(x)")
    t.have(f"integrable({size} for x in S)", by=integral_dominated(g="u", T="S"))
    t.have(_TURNED, by=iterated_integrals(h="h", u="u", v="v", S="S", T="T"))
