"""Changing the variable of an integral."""

from symslt.proof.derivation import axiom, lemma
from symslt.proof.theorem import Theorem

_CHANGE = (
    "all(has_derivative(g, x, d(x)) for x in S)",
    "all(g(x) in T and h(g(x)) == x for x in S)",
    "all(h(y) in S and g(h(y)) == y for y in T)",
    "all(k(x) == f(g(x))*abs(d(x)) for x in S)",
)
_OLD, _NEW = "f(y) for y in T", "k(x) for x in S"


@lemma("Substitution", "integral law")
def integrals_by_substitution(t: Theorem) -> None:
    """g maps S onto T, and h is its inverse."""
    t.given(*_CHANGE, f"integrable({_OLD}) or integrable({_NEW})")
    t.claim(f"integral({_OLD}) == integral({_NEW})")
    with t.fix("z"):
        with t.suppose("z in T"):
            t.have("h(z) in S", "z == g(h(z))")
            t.exhibit("any(z == g(x) for x in S)", "x = h(z)")
        with t.suppose("any(z == g(x) for x in S)"):
            t.choose("u in S", "z == g(u)")
            t.have("z in T")
        t.have("z in {g(x) for x in S} <=> z in T")
    t.have("{g(x) for x in S} == T")
    with t.fix("u in S", "v in S", "g(u) == g(v)"):
        t.have("h(g(u)) == u", "h(g(v)) == v", "u == v")
    image, pulled = "f(y) for y in {g(x) for x in S}", "f(g(x))*abs(d(x)) for x in S"
    same = f"(integrable({image}) <=> integrable({pulled}))"
    same += f" and (integrable({image}) => integral({image}) == integral({pulled}))"
    t.have(same, by=axiom("integral_substitution")(f="f", g="g", d="d", S="S"))
    with t.case(f"integrable({_OLD})"):
        t.have(f"integrable({image})", f"integrable({pulled})", f"integrable({_NEW})")
        t.have(f"integrable({pulled})")
    with t.case(f"integrable({_NEW})"):
        t.have(f"integrable({pulled})")
    t.have(f"integrable({image})", f"integrable({_NEW})", f"integrable({_OLD})")
    t.have(f"integral({pulled}) == integral({_NEW})", f"integral({image}) == integral({_OLD})")


@lemma("Substitution, into an integral that exists")
def integral_substituted(t: Theorem) -> None:
    t.given(*_CHANGE, f"integrable({_OLD})")
    t.claim(f"integral({_NEW}) == integral({_OLD})")
    change = integrals_by_substitution(f="f", g="g", h="h", k="k", d="d", S="S", T="T")
    t.have(f"integral({_OLD}) == integral({_NEW})", by=change)


@lemma("An affine substitution")
def integral_affine(t: Theorem) -> None:
    t.given("r != 0", "integrable(f(y) for y in T)", "all(x in S <=> r*x + c in T for x)")
    t.given("all(k(x) == abs(r)*f(r*x + c) for x in S)")
    t.claim(f"integral({_NEW}) == integral({_OLD})")
    t.define("g(x) = r*x + c", "h(y) = (y - c)/r")
    t.have("all(g(x) in T and h(g(x)) == x for x in S)")
    with t.fix("y in T"):
        t.have("g(h(y)) == y", "h(y) in S <=> g(h(y)) in T", "h(y) in S and g(h(y)) == y")
    change = integral_substituted(f="f", g="g", h="h", k="k", d="lambda x: r", S="S", T="T")
    t.have(f"integral({_NEW}) == integral({_OLD})", by=change)


@lemma("An integral over the negative numbers, by its mirror image", "integral law")
def integral_mirrored(t: Theorem) -> None:
    t.given("integrable(f(-x) for x from 0 to oo)")
    t.claim("integral(f(x) for x from -oo to 0) == integral(f(-x) for x from 0 to oo)")
    sets = {"S": "{x for x in Reals if x < 0}", "T": "{x for x in Reals if 0 < x}"}
    mirror = integral_affine(f="lambda x: f(-x)", k="f", r="-1", c="0", **sets)
    t.have("integral(f(x) for x from -oo to 0) == integral(f(-x) for x from 0 to oo)", by=mirror)
