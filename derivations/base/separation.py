"""Two uses of the least upper bound: a multiplier for two convex functions, and the compactness of an interval."""

from symslt.derivations.base.bounds import below_sup, upper_bound_has_sup

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


@lemma("If no mixture of pairs is negative in both places, then one weighted mean of the two places is never negative")
def separating_weight(t: Theorem) -> None:
    t.define("blend(s, p, u) = s*p + (1 - s)*u")
    t.given(
        "all(blend(s, p, u) >= 0 or blend(s, q, v) >= 0"
        " for p for q if R(p, q) for u for v if R(u, v) for s if 0 <= s <= 1)"
    )
    t.claim("any(all(blend(c, p, q) >= 0 for p for q if R(p, q)) for c if 0 <= c <= 1)")
    t.define("needed(x) = (x = 0 or any(R(p, q) and q < 0 <= p and x*(p - q) = -q for p for q))")
    t.define("w = sup(x for x if needed(x))")
    with t.fix("R(p, q)"):
        t.have("blend(1, p, p) >= 0 or blend(1, q, q) >= 0", "p >= 0 or q >= 0")
    with t.fix("needed(x)"):
        with t.case("x = 0"):
            t.have("x <= 1")
        with t.case("x != 0"):
            t.choose("R(p, q)", "q < 0 <= p", "x*(p - q) = -q")
            t.have("x <= 1")
    t.have("bounded_above(x for x if needed(x))", by=upper_bound_has_sup(c="1"))
    t.exhibit("any(needed(x) for x)", "x = 0")
    t.have("0 <= w", by=below_sup(a="0", f="lambda x: x", S="needed"))
    t.have("w <= 1")
    with t.fix("R(u, v)"):
        t.have("u >= 0 or v >= 0")
        with t.case("v < 0"):
            t.have("u >= 0", "-v/(u - v)*(u - v) = -v", "needed(-v/(u - v))", "-v/(u - v) <= w", "blend(w, u, v) >= 0")
        with t.case("u < 0"):
            with t.fix("needed(x)"):
                with t.case("x = 0"):
                    t.have("x <= v/(v - u)")
                with t.case("x != 0"):
                    t.choose("R(p, q)", "q < 0 <= p", "x*(p - q) = -q")
                    t.choose("s = (v - u)/(p - q + v - u)")
                    t.have("0 <= s <= 1", "blend(s, p, u) >= 0 or blend(s, q, v) >= 0")
                    t.have("blend(s, p, u) = blend(s, q, v) = (p*v - q*u)/(p - q + v - u)", "p*v >= q*u")
                    t.have("x <= v/(v - u)")
            t.have("w <= v/(v - u)", "blend(w, u, v) >= 0")
        with t.case("u >= 0", "v >= 0"):
            t.have("blend(w, u, v) >= 0")
    t.exhibit("any(all(blend(c, p, q) >= 0 for p for q if R(p, q)) for c if 0 <= c <= 1)", "c = w")


@lemma("A function that stays away from 0 near each point of a closed interval does so on all of it")
def uniformly_positive(t: Theorem) -> None:
    t.define("above(r, u, v) = all(f(y) >= r for y if a <= y <= b and u <= y <= v)")
    t.given("a <= b", "all(any(above(r, x - r, x + r) for r if r > 0) for x if a <= x <= b)")
    t.claim("any(all(f(y) >= r for y if a <= y <= b) for r if r > 0)")
    t.define("good(x) = (a <= x <= b and any(above(r, a, x) for r if r > 0))", "M = sup(x for x if good(x))")
    t.choose("c > 0", "above(c, a - c, a + c)")
    t.have("above(c, a, a)", "good(a)", "any(good(x) for x)", "bounded_above(x for x if good(x))", "a <= M <= b")
    t.choose("d > 0", "above(d, M - d, M + d)")
    t.choose("good(z)", "z > M - d")
    t.choose("h > 0", "above(h, a, z)")
    t.have("above(min(d, h), a, min(b, M + d))")
    t.exhibit("any(above(r, a, min(b, M + d)) for r if r > 0)", "r = min(d, h)")
    t.have("good(min(b, M + d))", "min(b, M + d) <= M", "b <= M + d")
    t.exhibit("any(all(f(y) >= r for y if a <= y <= b) for r if r > 0)", "r = min(d, h)")
