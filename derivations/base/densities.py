"""Laws with a density: their means as integrals, and the density of a sum."""

from symslt.derivations.base.distributions import law_of_an_image
from symslt.derivations.base.integrals import integral_dominated, integral_of_masks
from symslt.derivations.base.iterated_integrals import integral_of_mean
from symslt.derivations.base.substitution import integral_affine

from symslt.proof.derivation import Derivation, axiom, lemma
from symslt.proof.theorem import Theorem

LINE = "x in Reals"


def either_exists(law: str, density: str, where: str) -> str:
    return f"integrable(h(x) for x ~ {law}) or integrable(h(x)*({density}) for {where})"


def state_by_density(t: Theorem, law: str, density: str, where: str) -> None:
    """A mean is an integral against the density, as soon as one of the two exists."""
    t.given(either_exists(law, density, where))
    t.claim(f"E(h(x) for x ~ {law}) == integral(h(x)*({density}) for {where})")


@lemma("A function that is a multiple of another, over its own set")
def integral_multiple(t: Theorem) -> None:
    t.given("integrable(g(x) for x in T)", "all((f(x) if x in S else 0) == (a*g(x) if x in T else 0) for x)")
    t.claim("integral(f(x) for x in S) == a*integral(g(x) for x in T)")
    t.have("integral(0 for x in S) == 0")
    masks = integral_of_masks(f="f", g="g", h="lambda x: 0", S="S", T="T", U="S", a="a")
    t.have("integral(f(x) for x in S) == a*integral(g(x) for x in T) + integral(0 for x in S)", by=masks)


@lemma("The mean under a law with a density", "distribution law")
def mean_by_the_density(t: Theorem) -> None:
    t.given("all(p(x) >= 0 for x)", "integral(p(x) for x in Reals) == 1")
    state_by_density(t, "with_density(p)", "p(x)", LINE)
    mean, integral = "h(x) for x ~ with_density(p)", "h(x)*p(x) for x in Reals"
    by_density = axiom("law_with_density")(p="p", h="h")
    t.have(f"integrable({mean}) <=> integrable({integral})", by=by_density)
    t.have(f"integrable({mean})", f"integrable({integral})")
    t.have(f"E({mean}) == integral({integral})", by=by_density)


@lemma("The mean under a law with a density on a set")
def mean_by_a_density_on_a_set(t: Theorem) -> None:
    t.given("all(p(x) == (d(x) if x in S else 0) for x)", "all(d(x) >= 0 for x in S)")
    t.given("integral(d(x) for x in S) == 1", "nu == with_density(p)")
    state_by_density(t, "nu", "d(x)", "x in S")
    whole, part = "h(x)*p(x) for x in Reals", "h(x)*d(x) for x in S"
    t.have("all(h(x)*p(x) == (h(x)*d(x) if x in S else 0) for x)")
    with t.suppose(f"integrable({part})"):
        t.have(f"integrable({whole})", by=integral_dominated(g="lambda x: h(x)*d(x)", T="S"))
    t.have(either_exists("with_density(p)", "p(x)", LINE))
    t.have(f"E(h(x) for x ~ with_density(p)) == integral({whole})", by=mean_by_the_density(p="p", h="h"))
    t.have(f"integrable({part})", by=integral_dominated(g="lambda x: h(x)*p(x)", T="Reals"))
    t.have(f"integral({whole}) == integral({part})")


def prove_by_density(t: Theorem, law: str, density: str, inside: str) -> None:
    """The proof of `state_by_density` for a named law, whose density is positive where `inside` holds of x."""
    p, members = f"lambda x: {density} if {inside} else 0", f"x in Reals if {inside}"
    t.have(f"integral({density} for {members}) == 1", f"all({density} >= 0 for {members})")
    t.have(f"integral({density} if {inside} else 0 for x in Reals) == integral({density} for {members})")
    t.have(f"{law} == with_density({p})", by=f"law_{law.partition('(')[0]}")
    on_a_set = mean_by_a_density_on_a_set(p=p, d=f"lambda x: {density}", S=f"{{x for {members}}}", nu=law, h="h")
    t.have(f"E(h(x) for x ~ {law}) == integral(h(x)*({density}) for {members})", by=on_a_set)


def by_substitution(t: Theorem, new: tuple[str, str], old: tuple[str, str], r: str, c: str) -> None:
    """That two integrals are equal, each an integrand in x with a condition on x. The old one exists, at `r*x + c`."""
    (k, inside), (f, within) = new, old
    sets = {"S": f"{{x for x in Reals if {inside}}}", "T": f"{{x for x in Reals if {within}}}"}
    change = integral_affine(k=f"lambda x: {k}", f=f"lambda x: {f}", r=r, c=c, **sets)
    t.have(f"integral({k} for x in Reals if {inside}) == integral({f} for x in Reals if {within})", by=change)


def as_an_integral(t: Theorem, by: Derivation, h: str, law: str, density: str, inside: str = "True", **at: str) -> None:
    """The line that `by`, a lemma made by `state_by_density`, gives for the integrand h."""
    line = f"E({h} for x ~ {law}) == integral(({h})*({density}) for x in Reals if {inside})"
    t.have(line, by=by(h=f"lambda x: {h}", **at))


def by_an_affine_map(t: Theorem, by: Derivation, before: tuple[str, str, str], after: tuple[str, str, str]) -> None:
    """The proof that `a*X + b` has the law `after`. Each law comes with its density and its support."""
    with t.fix("h", "c", "all(abs(h(y)) <= c for y)"):
        as_an_integral(t, by, "h(x)", *after)
        by_substitution(t, (f"h(a*x + b)*({before[1]})", before[2]), (f"h(x)*({after[1]})", after[2]), "a", "b")
        as_an_integral(t, by, "h(a*x + b)", *before)
        t.have(f"E(h(a*x + b) for x ~ {before[0]}) == E(h(x) for x ~ {after[0]})")
    t.have(f"a*X + b ~ {after[0]}", by=law_of_an_image(g="lambda x: a*x + b", X="X", mu=before[0]))


@lemma("The density of a sum")
def mean_by_convolution(t: Theorem) -> None:
    t.given("nu == with_density(q)", "rho == with_density(r)", "all(E(q(z - x) for x ~ mu) == C*r(z) for z)")
    t.given("all(abs(h(z)) <= c for z)")
    t.claim("E(h(x + y) for x ~ mu for y ~ nu) == C*E(h(z) for z ~ rho)")
    t.define("size(z) = abs(h(z))")
    with t.fix("u"):
        for g in ("h", "size"):
            by_density = mean_by_the_density(p="q", h=f"lambda y: {g}(u + y)")
            t.have(f"E({g}(u + y) for y ~ with_density(q)) == integral({g}(u + y)*q(y) for y in Reals)", by=by_density)
            by_substitution(t, (f"{g}(x)*q(x - u)", "True"), (f"{g}(u + x)*q(x)", "True"), "1", "-u")
        t.have("(lambda z: abs(h(z)*q(z - u))) == (lambda z: abs(h(z))*q(z - u))")
        t.have("integral(abs(h(z)*q(z - u)) for z in Reals) == E(abs(h(u + y)) for y ~ nu)")
        t.have("integral(h(z)*q(z - u) for z in Reals) == E(h(u + y) for y ~ nu)")
    t.have("all(E(h(z)*q(z - x) for x ~ mu) == C*h(z)*r(z) for z)")
    t.have("(lambda u: integral(abs(h(z)*q(z - u)) for z in Reals)) == (lambda u: E(abs(h(u + y)) for y ~ nu))")
    t.have("integrable(integral(abs(h(z)*q(z - u)) for z in Reals) for u ~ mu)")
    exchange = integral_of_mean(
        h="lambda z, x: h(z)*q(z - x)",
        u="lambda z: C*h(z)*r(z)",
        v="lambda x: E(h(x + y) for y ~ nu)",
        S="Reals",
        mu="mu",
    )
    t.have("integral(C*h(z)*r(z) for z in Reals) == E(h(x + y) for x ~ mu for y ~ nu)", by=exchange)
    t.have(
        "E(h(z) for z ~ with_density(r)) == integral(h(z)*r(z) for z in Reals)", by=mean_by_the_density(p="r", h="h")
    )
    t.have("integral(C*h(z)*r(z) for z in Reals) == C*integral(h(z)*r(z) for z in Reals)")


@lemma("The density of a sum need be known only up to a constant")
def convolution_up_to_a_constant(t: Theorem) -> None:
    t.given("mu == with_density(p)", "nu == with_density(q)", "rho == with_density(r)", "all(abs(h(z)) <= c for z)")
    t.given("all(integral(p(x)*q(z - x) for x in Reals) == C*r(z) for z)")
    t.claim("E(h(x + y) for x ~ mu for y ~ nu) == E(h(z) for z ~ rho)")
    with t.fix("z"):
        t.have("integral(p(x)*q(z - x) for x in Reals) == C*r(z)")
        by_density = mean_by_the_density(p="p", h="lambda x: q(z - x)")
        t.have("E(q(z - x) for x ~ with_density(p)) == integral(q(z - x)*p(x) for x in Reals)", by=by_density)
        t.have("E(q(z - x) for x ~ mu) == C*r(z)")
    laws = {name: name for name in ("mu", "nu", "rho", "q", "r", "C")}
    t.have("E(1 for x ~ mu for y ~ nu) == C*E(1 for z ~ rho)", by=mean_by_convolution(h="lambda z: 1", c="1", **laws))
    t.have("C == 1")
    t.have("E(h(x + y) for x ~ mu for y ~ nu) == C*E(h(z) for z ~ rho)", by=mean_by_convolution(h="h", c="c", **laws))
