"""The fundamental theorem of calculus on any interval, and when a smooth function has an integral there.

An end of an interval S is given by a direction s, which is 1 or -1, and a scale Y: a function that grows without
bound towards that end. So finite and infinite ends are treated alike.
"""

from symslt.derivations.base.derivatives import derivative_continuous
from symslt.derivations.base.function_limits import choose_far, limit
from symslt.derivations.base.integrability import truncated_means
from symslt.derivations.base.integrals import as_a_mean, exists_as_a_mean, integral_dominated, weighted

from symslt.proof.derivation import axiom, lemma
from symslt.proof.theorem import Theorem

INTERVAL = "all(z in S for x in S for y in S for z if x <= z and z <= y)"
PRIMITIVE = "all(has_derivative(F, x, f(x)) for x in S)"
SMOOTH = "all(has_derivative(f, x, d(x)) for x in S)"


def closed(f: str, a: str, b: str) -> str:
    return f"{f} for x in Reals if {a} <= x and x <= {b}"


def past(p: str, s: str, m: str) -> str:
    """That `p` holds of each x in S from `m` on, in the direction `s`."""
    return f"all({p} for x in S if {s}*x >= {s}*{m})"


def grows(Y: str, s: str) -> str:
    return f"all(any({past(f'{Y} >= M', s, 'm')} for m in S) for M)"


def reaches(F: str, s: str, value: str) -> str:
    """That `F`, a term in x, has the limit `value` at an end of S."""
    return f"all(any({past(f'abs({F} - {value}) <= eps', s, 'm')} for m in S) for eps if eps > 0)"


@lemma("Monotone convergence, for integrals")
def truncated_integrals(t: Theorem) -> None:
    t.given("all(w(x) >= 0 for x in S)", "all(integral(w(x) for x in S if u(x) <= k) <= c for k in 1..oo)")
    t.claim("integral(w(x) for x in S) <= c")
    t.define(f"W(x) = {weighted('w(x)')}")
    with t.fix("k in 1..oo"):
        t.define("T = {x for x in S if u(x) <= k}")
        t.have("integral(w(x) for x in T) <= c")
        as_a_mean(t, "w(x)", "T")
        t.have(f"(lambda x: {weighted('w(x)', 'T')}) == (lambda x: W(x)*indicator(u(x) <= k))")
        t.have("E(W(x)*indicator(u(x) <= k) for x ~ Laplace(0, 1)) <= c")
    t.have("all(W(x) >= 0 for x)")
    t.have("E(W(x) for x ~ Laplace(0, 1)) <= c", by=truncated_means(w="W", u="u", c="c"))
    exists_as_a_mean(t, "w(x)")


@lemma("A smooth function is bounded between two points")
def smooth_function_bounded(t: Theorem) -> None:
    t.given("a <= b", "all(has_derivative(f, x, d(x)) for x if a <= x and x <= b)")
    upto = "any(all(abs(f(x)) <= c for x if a <= x and x <= {}) for c)".format
    t.claim(upto("b"))
    t.define(f"T = {{y for y in Reals if a <= y and y <= b and {upto('y')}}}")
    t.exhibit(upto("a"), "c = abs(f(a))")
    t.have("a in T", "any(y in T for y)", "all(y <= b for y in T)")
    t.have("bounded_above(y for y in T)", by="upper_bound_has_sup")
    t.choose("s == sup(y for y in T)")
    t.have("a <= sup(y for y in T)", by=axiom("sup_upper")(a="a", t="lambda y: y", S="T"))
    t.have("sup(y for y in T) <= b", "a <= s <= b")
    continuous = derivative_continuous(f="f", x="s", d="d(s)", eps="1")
    t.choose("r > 0", "all(abs(f(y) - f(s)) < 1 for y if abs(y - s) <= r)", by=continuous)
    t.choose("u in T", "u > s - r")
    t.choose("k", "all(abs(f(x)) <= k for x if a <= x and x <= u)")
    t.exhibit(upto("min(b, s + r)"), "c = max(k, abs(f(s)) + 1)")
    t.have("min(b, s + r) in T")
    t.have("min(b, s + r) <= sup(y for y in T)", by=axiom("sup_upper")(a="min(b, s + r)", t="lambda y: y", S="T"))
    t.have("min(b, s + r) == b")
    t.choose("j", "all(abs(f(x)) <= j for x if a <= x and x <= min(b, s + r))")
    t.exhibit(upto("b"), "c = j")


@lemma("The integral of a constant", "integral law")
def integral_of_constant(t: Theorem) -> None:
    t.given("a <= b")
    t.claim(f"integral({closed('c', 'a', 'b')}) == c*(b - a)")
    theorem = axiom("newton_leibniz")(F="lambda x: c*x", f="lambda x: c", a="a", b="b", c="c")
    t.have(f"integral({closed('c', 'a', 'b')}) == c*b - c*a", by=theorem)


@lemma("The fundamental theorem of calculus, for a smooth integrand")
def integral_of_smooth_derivative(t: Theorem) -> None:
    t.given("a <= b", "all(has_derivative(F, x, f(x)) for x if a <= x and x <= b)")
    t.given("all(has_derivative(f, x, d(x)) for x if a <= x and x <= b)")
    t.claim(f"integral({closed('f(x)', 'a', 'b')}) == F(b) - F(a)")
    t.choose(
        "c", "all(abs(f(x)) <= c for x if a <= x and x <= b)", by=smooth_function_bounded(f="f", d="d", a="a", b="b")
    )
    theorem = axiom("newton_leibniz")(F="F", f="f", a="a", b="b", c="-c")
    t.have(f"integral({closed('f(x)', 'a', 'b')}) == F(b) - F(a)", by=theorem)


@lemma("The fundamental theorem of calculus, between two points", "integral law")
def integral_between_points(t: Theorem) -> None:
    t.given("a <= b", "all(has_derivative(F, x, f(x)) for x if a <= x and x <= b)")
    t.given("all(has_derivative(f, x, d(x)) for x if a <= x and x <= b)")
    t.claim("integral(f(x) for x in Reals if a < x and x < b) == F(b) - F(a)")
    theorem = integral_of_smooth_derivative(F="F", f="f", d="d", a="a", b="b")
    t.have(f"integral({closed('f(x)', 'a', 'b')}) == F(b) - F(a)", by=theorem)
    t.have(f"integral(f(x) for x in Reals if a < x and x < b) == integral({closed('f(x)', 'a', 'b')})")


def choose_past(t: Theorem, name: str, Y: str, s: str, level: str) -> None:
    t.choose(f"{name} in S", past(f"{Y}(x) >= {level}", s, name), by=scale_exceeds(Y=Y, s=s, K=level, S="S"))


def choose_near(t: Theorem, name: str, F: str, s: str, value: str, eps: str) -> None:
    near = past(f"abs({F}(x) - {value}) <= {eps}", s, name)
    t.choose(f"{name} in S", near, by=near_the_end(F=F, s=s, l=value, c=eps, S="S"))


@lemma("A scale exceeds any number near its end")
def scale_exceeds(t: Theorem) -> None:
    t.given(grows("Y(x)", "s"))
    t.claim(f"any({past('Y(x) >= K', 's', 'm')} for m in S)")


@lemma("A function is near its limit at an end")
def near_the_end(t: Theorem) -> None:
    t.given(reaches("F(x)", "s", "l"), "c > 0")
    t.claim(f"any({past('abs(F(x) - l) <= c', 's', 'm')} for m in S)")


@lemma("The scale of an infinite end", "integral law")
def scale_at_infinity(t: Theorem) -> None:
    t.given("s == 1 or s == -1", "all(x in S for x if s*x > c)")
    t.claim(grows("s*x", "s"))
    with t.fix("K"):
        t.choose("n == s*max(K, c + 1)")
        t.have("s*n == max(K, c + 1)", "n in S")
        t.exhibit(f"any({past('s*x >= K', 's', 'm')} for m in S)", "m = n")


@lemma("The scale of a finite end", "integral law")
def scale_at_a_point(t: Theorem) -> None:
    t.given("s == 1 or s == -1", "c > 0", "all(x in S for x if 0 < s*(b - x) and s*(b - x) < c)")
    t.given("all(s*(b - x) > 0 and Y(x)*s*(b - x) == 1 for x in S)")
    t.claim(grows("Y(x)", "s"))
    with t.fix("K"):
        t.choose("h == min(c/2, 1/(abs(K) + 1))")
        t.choose("n == b - s*h")
        t.have("0 < h < c", "h*K <= 1", "s*(b - n) == h", "n in S")
        with t.fix("z in S", "s*z >= s*n"):
            t.choose("g == s*(b - z)")
            t.have("0 < g <= h", "Y(z)*g == 1", "Y(z) >= K")
        t.exhibit(f"any({past('Y(x) >= K', 's', 'm')} for m in S)", "m = n")


@lemma("The limit at an end, by its scale", "integral law")
def limit_at_an_end(t: Theorem) -> None:
    t.given(grows("Y(x)", "s"), limit("b(y)", "l"), "all(F(x) == b(Y(x)) for x in S if Y(x) > 1)")
    t.claim(reaches("F(x)", "s", "l"))
    with t.fix("c > 0"):
        choose_far(t, "B", "b(y)", "l", "c")
        choose_past(t, "n", "Y", "s", "max(B, 2)")
        with t.fix("z in S", "s*z >= s*n"):
            t.have("Y(z) >= max(B, 2)", "F(z) == b(Y(z))", "abs(F(z) - l) <= c")
        t.exhibit(f"any({past('abs(F(x) - l) <= c', 's', 'm')} for m in S)", "m = n")


ENDS = (INTERVAL, grows("Y(x)", "1"), grows("Z(x)", "-1"), reaches("F(x)", "1", "B"), reaches("F(x)", "-1", "A"))
_WIDE = (
    "u <= v",
    "all(x in S for x if u <= x and x <= v)",
    "all(u <= x and x <= v for x in S if max(Y(x), Z(x)) <= k)",
    "abs(F(v) - F(u) - (B - A)) <= 2*c",
)


def choose_wide(t: Theorem, c: str) -> None:
    """Choose u and v so near the ends that the scales are above k, and F is within c of its limits."""
    wide = wide_interval(S="S", Y="Y", Z="Z", F="F", A="A", B="B", k="k", c=c)
    t.choose("u", "v", *(p.replace("2*c", f"2*{c}") for p in _WIDE), by=wide)


@lemma("A closed interval that reaches far towards both ends")
def wide_interval(t: Theorem) -> None:
    t.given(*ENDS, "c > 0")
    t.claim(f"any({' and '.join(_WIDE)} for u for v)")
    choose_past(t, "p", "Y", "1", "k + 1")
    choose_past(t, "q", "Z", "-1", "k + 1")
    choose_near(t, "i", "F", "1", "B", "c")
    choose_near(t, "j", "F", "-1", "A", "c")
    t.choose("b == max(p, q, i, j)")
    t.choose("a == min(p, q, i, j)")
    t.have("a in S", "b in S", "abs(F(b) - B) <= c", "abs(F(a) - A) <= c")
    t.have("all(x in S for x if a <= x and x <= b)", "all(a <= x and x <= b for x in S if max(Y(x), Z(x)) <= k)")
    t.exhibit(f"any({' and '.join(_WIDE)} for u for v)", "u = a", "v = b")


_ON_PIECES = (
    f"all(integral({closed('f(x)', 'a', 'b')}) == F(b) - F(a) for a for b"
    " if a <= b and all(x in S for x if a <= x and x <= b))"
)


@lemma("An integral is the limit of those over closed intervals")
def integral_by_exhaustion(t: Theorem) -> None:
    t.given(*ENDS, "integrable(f(x) for x in S)", _ON_PIECES)
    t.define("I = integral(f(x) for x in S)", "J = integral(abs(f(x)) for x in S)", "w(x) = max(Y(x), Z(x))")
    t.claim("I == B - A")
    with t.suppose("I != B - A"):
        t.choose("h == abs(I - (B - A))/4")
        t.have("h > 0", "integrable(abs(f(x)) for x in S)", "all(integrable(abs(f(x)) for x in S if w(x) <= k) for k)")
        with t.suppose("all(integral(abs(f(x)) for x in S if w(x) <= k) <= J - h for k in 1..oo)"):
            t.have("J <= J - h", by=truncated_integrals(w="lambda x: abs(f(x))", u="w", c="J - h", S="S"))
            t.have("False")
        t.choose("k in 1..oo", "integral(abs(f(x)) for x in S if w(x) <= k) > J - h")
        choose_wide(t, "h")
        t.define(f"K = integral({closed('f(x)', 'u', 'v')})", "L = integral(abs(f(x)) for x in S if w(x) <= k)")
        t.have("K == F(v) - F(u)", "I - K <= J - L", "K - I <= J - L")
        t.have("False")


@lemma("The fundamental theorem of calculus, for a non-negative integrand", "integral law")
def integral_of_rising_function(t: Theorem) -> None:
    t.given(*ENDS, PRIMITIVE, "all(f(x) >= 0 for x in S)")
    t.claim("integral(f(x) for x in S) == B - A")
    with t.fix("a <= b", "all(x in S for x if a <= x and x <= b)"):
        theorem = axiom("newton_leibniz")(F="F", f="f", a="a", b="b", c="0")
        t.have(f"integral({closed('f(x)', 'a', 'b')}) == F(b) - F(a)", by=theorem)
    with t.fix("k in 1..oo"):
        choose_wide(t, "1")
        t.have(f"integral({closed('f(x)', 'u', 'v')}) == F(v) - F(u)")
        t.have(f"integral(f(x) for x in S if max(Y(x), Z(x)) <= k) <= integral({closed('f(x)', 'u', 'v')})")
        t.have("integral(f(x) for x in S if max(Y(x), Z(x)) <= k) <= B - A + 2")
    bounded = truncated_integrals(w="f", u="lambda x: max(Y(x), Z(x))", c="B - A + 2", S="S")
    t.have("integral(f(x) for x in S) <= B - A + 2", by=bounded)
    t.have(
        "integral(f(x) for x in S) == B - A", by=integral_by_exhaustion(S="S", Y="Y", Z="Z", F="F", f="f", A="A", B="B")
    )


@lemma("The fundamental theorem of calculus, on any interval", "integral law")
def integral_of_derivative(t: Theorem) -> None:
    t.given(*ENDS, PRIMITIVE, SMOOTH, "integrable(f(x) for x in S)")
    t.claim("integral(f(x) for x in S) == B - A")
    with t.fix("a <= b", "all(x in S for x if a <= x and x <= b)"):
        theorem = integral_of_smooth_derivative(F="F", f="f", d="d", a="a", b="b")
        t.have(f"integral({closed('f(x)', 'a', 'b')}) == F(b) - F(a)", by=theorem)
    t.have(
        "integral(f(x) for x in S) == B - A", by=integral_by_exhaustion(S="S", Y="Y", Z="Z", F="F", f="f", A="A", B="B")
    )


def at_the_end(s: str) -> str:
    """That f has an integral near an end of S."""
    return f"any(integrable(f(x) for x in S if {s}*x >= {s}*m) for m in S)"


@lemma("The comparison test at an end of an interval", "integral law")
def integrable_at_an_end(t: Theorem) -> None:
    t.given(grows("Y(x)", "s"), limit("b(y)", "l"), "integrable(g(x) for x in T)")
    t.given("all(x in T and f(x) == b(Y(x))*g(x) for x in S if Y(x) > 1)")
    t.claim(at_the_end("s"))
    choose_far(t, "B", "b(y)", "l", "1")
    choose_past(t, "n", "Y", "s", "max(B, 2)")
    t.choose("k == abs(l) + 1")
    t.have("integrable(k*g(x) for x in T)")
    with t.fix("z in S", "s*z >= s*n"):
        t.have("Y(z) >= max(B, 2)", "z in T", "f(z) == b(Y(z))*g(z)", "abs(b(Y(z))) <= k")
        t.have("abs(f(z)) <= (abs(k*g(z)) if z in T else 0)")
    t.have("integrable(f(x) for x in S if s*x >= s*n)", by=integral_dominated(g="lambda x: k*g(x)", T="T"))
    t.exhibit(at_the_end("s"), "m = n")


@lemma("A smooth function has an integral if it has one near each end", "integral law")
def integrable_between_ends(t: Theorem) -> None:
    t.given(INTERVAL, SMOOTH, at_the_end("1"), at_the_end("-1"))
    t.claim("integrable(f(x) for x in S)")
    t.choose("p in S", "integrable(f(x) for x in S if 1*x >= 1*p)")
    t.choose("q in S", "integrable(f(x) for x in S if -1*x >= -1*q)")
    t.choose("a == min(p, q)")
    t.have("a in S", "all(x in S for x if a <= x and x <= p)")
    t.choose(
        "c", "all(abs(f(x)) <= c for x if a <= x and x <= p)", by=smooth_function_bounded(f="f", d="d", a="a", b="p")
    )
    t.have(f"integral({closed('c', 'a', 'p')}) == c*(p - a)", by=integral_of_constant)
    parts = ["(abs(f(x)) if x in S and 1*x >= 1*p else 0)", "(abs(f(x)) if x in S and -1*x >= -1*q else 0)"]
    parts.append("(abs(c) if a <= x and x <= p else 0)")
    t.have(*(f"integrable({part} for x in Reals)" for part in parts))
    t.have(f"integrable({' + '.join(parts)} for x in Reals)")
    with t.fix("x in S"):
        t.have("a <= x and x <= p => abs(f(x)) <= c", f"abs(f(x)) <= abs({' + '.join(parts)})")
    t.have("integrable(f(x) for x in S)", by=integral_dominated(g=f"lambda x: {' + '.join(parts)}", T="Reals"))


@lemma("A smooth function has an integral over a bounded set", "integral law")
def smooth_function_integrable(t: Theorem) -> None:
    t.given("all(has_derivative(f, x, d(x)) for x if a <= x and x <= b)", "all(a <= x and x <= b for x in S)")
    t.claim("integrable(f(x) for x in S)")
    with t.case("a <= b"):
        bounded = smooth_function_bounded(f="f", d="d", a="a", b="b")
        t.choose("c", "all(abs(f(x)) <= c for x if a <= x and x <= b)", by=bounded)
        t.have(f"integral({closed('c', 'a', 'b')}) == c*(b - a)", by=integral_of_constant)
        larger = integral_dominated(g="lambda x: c", T="{x for x in Reals if a <= x and x <= b}")
        t.have("integrable(f(x) for x in S)", by=larger)
    with t.case("a > b"):
        t.have("integrable(f(x) for x in S)", by="integral_of_zero")
