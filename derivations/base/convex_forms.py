"""Jensen's inequality for a function that is only known to be convex, or concave, by its chords."""

from symslt.derivations.base.bounds import below_sup, upper_bound_has_sup
from symslt.derivations.base.sums import subset_induction

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


def _chords(relation: str) -> str:
    return f"all(f(s*u + (1 - s)*v) {relation} s*f(u) + (1 - s)*f(v) for u for v for s in Reals if 0 <= s <= 1)"


@lemma("A convex function has a supporting line at each point")
def supporting_line_anywhere(t: Theorem) -> None:
    t.given(_chords("<="), "m in Reals")
    t.claim("any(all(f(x) >= f(m) + c*(x - m) for x) for c)")
    t.define("left(x) = (f(m) - f(x))/(m - x)", "right(y) = (f(y) - f(m))/(y - m)")
    with t.fix("x < m", "m < y"):
        t.choose("s = (y - m)/(y - x)")
        t.have("0 <= s <= 1", "s*x + (1 - s)*y = m", "f(s*x + (1 - s)*y) <= s*f(x) + (1 - s)*f(y)")
        t.have("f(m) <= s*f(x) + (1 - s)*f(y)", "(y - x)*f(m) <= (y - m)*f(x) + (m - x)*f(y)", "left(x) <= right(y)")
    t.exhibit("any(x < m for x)", "x = m - 1")
    t.have("bounded_above(left(x) for x in Reals if x < m)", by=upper_bound_has_sup(c="right(m + 1)"))
    t.define("slope = sup(left(x) for x in Reals if x < m)")
    with t.fix("y"):
        with t.case("y < m"):
            t.have("left(y) <= slope", by=below_sup(a="y"))
            t.have("f(y) >= f(m) + slope*(y - m)")
        with t.case("y = m"):
            t.have("f(y) = f(m)", "f(y) >= f(m) + slope*(y - m)")
        with t.case("y > m"):
            t.have("slope <= right(y)", "f(y) >= f(m) + slope*(y - m)")
    t.exhibit("any(all(f(x) >= f(m) + c*(x - m) for x) for c)", "c = slope")


@lemma("Jensen's inequality")
def jensen_by_chords(t: Theorem) -> None:
    t.given("random(X)", _chords("<="), "integrable(X)", "E(X) = m", "integrable(f(X))")
    t.claim("f(m) <= E(f(X))")
    t.choose("all(f(x) >= f(m) + c*(x - m) for x)", by=supporting_line_anywhere(f="f", m="m"))
    t.have("E(f(m) + c*(X - m)) <= E(f(X))")


@lemma("Jensen's inequality")
def jensen_by_concave_chords(t: Theorem) -> None:
    t.given("random(X)", _chords(">="), "integrable(X)", "E(X) = m", "integrable(f(X))")
    t.claim("E(f(X)) <= f(m)")
    t.have("-f(m) <= E(-f(X))", by=jensen_by_chords(f="lambda x: -f(x)", X="X", m="m"))


def _weighted_average(t: Theorem, relation: str) -> None:
    t.given("all(p(k) >= 0 for k in S)", "sum(p(k) for k in S) = W", "W > 0")
    t.given("m = 1/W*sum(p(k)*x(k) for k in S)")
    t.claim(f"f(m) {relation} sum(p(k)*f(x(k)) for k in S)/W")


@lemma("Jensen's inequality")
def jensen_by_chords_weighted(t: Theorem) -> None:
    t.given("finite(S)", _chords("<="))
    _weighted_average(t, "<=")
    t.choose("all(f(y) >= f(m) + c*(y - m) for y)", by=supporting_line_anywhere(f="f", m="m"))
    t.have("sum(p(k)*x(k) for k in S) = W*m")
    t.chain("W*f(m)")
    t.step("= sum(p(k)*(f(m) + c*(x(k) - m)) for k in S)")
    t.step("<= sum(p(k)*f(x(k)) for k in S)", by="sum_monotone")


@lemma("Jensen's inequality")
def jensen_by_concave_chords_weighted(t: Theorem) -> None:
    t.given("finite(S)", _chords(">="))
    _weighted_average(t, ">=")
    mirrored = jensen_by_chords_weighted(f="lambda y: -f(y)", p="p", x="x", m="m", W="W", S="S")
    t.have("-f(m) <= sum(p(k)*(-f(x(k))) for k in S)/W", by=mirrored)


def _on_a_convex_set(t: Theorem) -> None:
    """By induction, where one more point y, of weight r, stands for the points that have been merged so far."""
    pairs = "for u in K for v in K for s in Reals if 0 <= s <= 1"
    t.given("finite(S)", "all(x(k) in K for k in S)", "f(m) in Reals")
    t.given(f"all(f(s*u + (1 - s)*v) <= s*f(u) + (1 - s)*f(v) {pairs})", f"all(s*u + (1 - s)*v in K {pairs})")
    _weighted_average(t, "<=")
    t.define("weight(T) = sum(p(k) for k in T)", "total(T) = sum(p(k)*x(k) for k in T)")
    t.define("values(T) = sum(p(k)*f(x(k)) for k in T)")
    t.define("R(T, r, y) = (W*f(1/W*(r*y + total(T))) <= r*f(y) + values(T))")
    t.define("Q(T) = all(R(T, r, y) for y in K for r in Reals if r >= 0 and r + weight(T) = W)")
    with t.fix("y in K", "r = W"):
        t.have("1/W*(r*y + total({})) = y", "R({}, r, y)")
    t.have("Q({})")
    with t.fix("T", "a in S", "finite(T)", "a not in T", "Q(T)"):
        with t.fix("y in K", "r >= 0", "r + weight(T + {a}) = W"):
            t.choose("q = r + p(a)")
            t.choose("s = (r/q if q > 0 else 0)")
            t.define("z = s*y + (1 - s)*x(a)")
            t.have("p(a) >= 0", "q >= 0", "0 <= s <= 1", "q*s = r", "q*(1 - s) = p(a)", "q + weight(T) = W")
            t.have("x(a) in K", "z in K", "f(z) <= s*f(y) + (1 - s)*f(x(a))", "q*f(z) <= r*f(y) + p(a)*f(x(a))")
            t.have("1/W*(r*y + total(T + {a})) = 1/W*(q*z + total(T))")
            t.have("f(1/W*(r*y + total(T + {a}))) = f(1/W*(q*z + total(T)))")
            t.have("R(T, q, z)", "R(T + {a}, r, y)")
        t.have("Q(T + {a})")
    t.have("Q(S)", by=subset_induction(Q="Q", S="S"))
    with t.suppose("all(k not in S for k)"):
        t.have("sum(p(k) for k in S) <= sum(0 for k in S)", "False")
    t.choose("b in S")
    t.have("x(b) in K", "R(S, 0, x(b))", "1/W*(0*x(b) + total(S)) = m", "W*f(m) <= values(S)")


@lemma("Jensen's inequality")
def jensen_on_an_interval(t: Theorem) -> None:
    t.given("m in Reals")
    _on_a_convex_set(t)


@lemma("Jensen's inequality")
def jensen_on_a_convex_set(t: Theorem) -> None:
    t.given("vector(m, (x(k) for k in S))")
    _on_a_convex_set(t)


@lemma("Jensen's inequality")
def jensen_for_vectors(t: Theorem) -> None:
    t.given("vector(m, (x(k) for k in S))", "f(m) in Reals", "finite(S)", _chords("<="))
    _weighted_average(t, "<=")
    everywhere = jensen_on_a_convex_set(K="{v for v if f(v) in Reals}", f="f", p="p", x="x", m="m", W="W", S="S")
    t.have("f(m) <= sum(p(k)*f(x(k)) for k in S)/W", by=everywhere)
