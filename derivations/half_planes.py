"""An example: half-planes

A point $x$ of the plane has coordinates $X(x)$ and $Y(x)$, and $p(u, v)$ is the point with coordinates $u$ and $v$. The
class $\\mathcal{F}$ holds the closed half-planes, each as a function that is $1$ exactly on it. Here the growth
function can be worked out by hand, and one sees it fall below $2^n$.
"""

from symslt.derivations.base.bounds import below_sup
from symslt.derivations.base.cardinality import sum_is_integer
from symslt.derivations.base.linear_equations import define_span
from symslt.derivations.base.patterns import every_pattern
from symslt.derivations.definitions import growth_function, shattering
from symslt.derivations.half_planes_lemmas import all_but_two_patterns, two_missing_signs, two_patterns_missed
from symslt.derivations.vc_dimension import finite_class_vc, vc_dimension_by_growth

from symslt.proof.definitions import Definition, definition
from symslt.proof.derivation import theorem
from symslt.proof.theorem import Theorem

EXAMPLE = 'Rossi 2008, "Example"'
ONLY = "all(any((a != 0 or b != 0) and side(f, a, b, c) for a for b for c) for f in F)"
EVERY = "all(any(side(f, a, b, c) for f in F) for a for b for c if a != 0 or b != 0)"
COLLINEAR = "all(X(z[i]) = X_0 + s[i]*A and Y(z[i]) = Y_0 + s[i]*B for i in 1..3)"
DISTINCT = "A^2 + B^2 > 0 and s[1] != s[2] and s[2] != s[3] and s[1] != s[3]"
PICKS = "lambda f, i: f(z[i]) = 1"


@definition("Half-plane", words="{f} is the half-plane of $({a}, {b}, {c})$")
def half_plane(d: Definition) -> None:
    """A point $x$ has the coordinates $X(x)$ and $Y(x)$."""
    d.fix("X", "Y")
    d.means("side(f, a, b, c)", "all(f(x) = 1 <=> a*X(x) + b*Y(x) + c >= 0 for x)")


def _define_shown(t: Theorem, n: int) -> None:
    t.define(f"shown(U) = any(all(f(z[i]) = 1 <=> i in U for i in 1..{n}) for f in F)")


def _corners(*corners: tuple[int, int]) -> list[str]:
    return [f"X(z[{i}]) = {x} and Y(z[{i}]) = {y}" for i, (x, y) in enumerate(corners, 1)]


def _show(t: Theorem, *scores: str) -> None:
    """The half-plane with coefficients a, b and c, which has these scores at the points, picks U."""
    t.have("a != 0 or b != 0")
    t.choose("h in F", "side(h, a, b, c)")
    t.have(*(f"a*X(z[{i}]) + b*Y(z[{i}]) + c = {score}" for i, score in enumerate(scores, 1)))
    t.have(*(f"h(z[{i}]) = 1 <=> {i} in U" for i in range(1, len(scores) + 1)))
    t.have(f"all(h(z[i]) = 1 <=> i in U for i in 1..{len(scores)})", "shown(U)")


@theorem("The corners of a triangle", source=EXAMPLE)
def triangle_patterns(t: Theorem) -> None:
    """Half-planes pick every subset out of the corners of a triangle."""
    t.use(half_plane, growth_function)
    _define_shown(t, 3)
    t.given(EVERY, *_corners((0, 0), (1, 0), (0, 1)))
    t.claim("all(shown(U) for U)", "card(patterns(z, 3)) = 8")

    with t.fix("U"):
        t.define("u(i) = 1 if i in U else -1")
        t.choose("a = u(2) - u(1) + 1/2", "b = u(3) - u(1)", "c = u(1)")
        _show(t, "c", "a + c", "b + c")
    t.have("card(patterns(z, 3)) = 2^card(1..3)", by=every_pattern(I="1..3", F="F", c=PICKS))


@theorem("The corners of a square", source=EXAMPLE)
def square_patterns(t: Theorem) -> None:
    """Half-planes pick every subset out of the corners of a square, but for the two diagonals. Label the corners
    $\\pm 1$ and add up the labelled corners to get the normal; the extra $1/2$ keeps it from vanishing."""
    t.use(half_plane, growth_function)
    _define_shown(t, 4)
    t.given(EVERY, *_corners((1, 1), (-1, 1), (-1, -1), (1, -1)))
    t.claim("card(patterns(z, 4)) >= 14")

    t.define("differ(U, W) = any(not (i in U <=> i in W) for i in 1..4)")
    with t.fix("differ(U, {1, 3})", "differ(U, {2, 4})"):
        t.define("u(i) = 1 if i in U else -1")
        t.have("abs(u(1) - u(2) + u(3) - u(4)) <= 2")
        t.choose(
            "a = u(1) - u(2) - u(3) + u(4) + 1/2", "b = u(1) + u(2) - u(3) - u(4)", "c = u(1) + u(2) + u(3) + u(4)"
        )
        _show(t, "a + b + c", "-a + b + c", "-a - b + c", "a - b + c")
    counted = all_but_two_patterns(I="1..4", F="F", c=PICKS, A="{1, 3}", B="{2, 4}")
    t.have("card(patterns(z, 4)) >= 2^card(1..4) - 2", by=counted)


@theorem("Any four points", source=EXAMPLE)
def four_point_patterns(t: Theorem) -> None:
    """This is Radon's argument. On four points the three functions $X$, $Y$ and $1$ obey a linear relation, whose
    weights add up to $0$ and so take both signs. No half-plane follows these signs, nor their opposites."""
    t.use(half_plane, growth_function)
    _define_shown(t, 4)
    t.given(ONLY)
    t.claim("card(patterns(z, 4)) <= 14")

    t.define("phi(k, i) = X(z[i]) if k = 1 else Y(z[i]) if k = 2 else 1")
    define_span(t, "3")
    t.define("missing(U) = all(not all(g(w, i) >= 0 <=> i in U for i in 1..4) for w)")
    with t.fix("shown(U)") as affine:
        t.choose("h in F", "all(h(z[i]) = 1 <=> i in U for i in 1..4)")
        t.choose("a != 0 or b != 0", "side(h, a, b, c)")
        t.define("v(k) = a if k = 1 else b if k = 2 else c")
        t.have("all(g(v, i) = a*X(z[i]) + b*Y(z[i]) + c for i in 1..4)")
        t.exhibit("any(all(g(w, i) >= 0 <=> i in U for i in 1..4) for w)", "w = v")
        t.have("not missing(U)")
    radon = two_missing_signs(T="1..4", p="3", phi="phi")
    t.choose("missing(A)", "any(missing(W) and any(i in A and i not in W for i in 1..4) for W)", by=radon)
    t.choose("missing(B)", "any(i in A and i not in B for i in 1..4)")
    t.have("shown(A) => not missing(A)", by=affine(U="A"))
    t.have("shown(B) => not missing(B)", by=affine(U="B"))
    t.have("not shown(A)", "not shown(B)")
    counted = two_patterns_missed(I="1..4", F="F", c=PICKS, A="A", B="B")
    t.have("card(patterns(z, 4)) <= 2^card(1..4) - 2", by=counted)


@theorem("Three points on a line", source=EXAMPLE)
def collinear_patterns(t: Theorem) -> None:
    """Take three distinct points, at the places $s_i$ along a line of direction $(A, B)$. Half-planes cut the line in
    half-lines, which make every pattern but the two that part the middle point from both the others."""
    t.use(half_plane, growth_function)
    _define_shown(t, 3)
    t.given(ONLY, EVERY, COLLINEAR, DISTINCT)
    t.claim("card(patterns(z, 3)) = 6")

    t.define("differ(U, W) = any(not (i in U <=> i in W) for i in 1..3)")
    t.say("Let $j$, $k$ and $l$ number the points in their order along the line.")
    t.define("rank(i) = indicator(s[1] < s[i]) + indicator(s[2] < s[i]) + indicator(s[3] < s[i])")
    t.choose(*(f"{name} = (1 if rank(1) = {r} else 2 if rank(2) = {r} else 3)" for r, name in enumerate("jkl")))
    t.have("s[j] < s[k] < s[l]", "j in 1..3 and k in 1..3 and l in 1..3", "all(i = j or i = k or i = l for i in 1..3)")
    t.define("monotone(U) = ((k in U <=> j in U) or (k in U <=> l in U))")
    with t.fix("shown(U)") as cut:
        t.choose("h in F", "all(h(z[i]) = 1 <=> i in U for i in 1..3)")
        t.choose("a != 0 or b != 0", "side(h, a, b, c)")
        t.choose("m = a*A + b*B", "d = a*X_0 + b*Y_0 + c")
        with t.fix("i in 1..3"):
            t.have("a*X(z[i]) + b*Y(z[i]) + c = m*s[i] + d", "i in U <=> m*s[i] + d >= 0")
        t.have("monotone(U)")
    t.have("shown({k}) => monotone({k})", by=cut(U="{k}"))
    t.have("shown({j, l}) => monotone({j, l})", by=cut(U="{j, l}"))
    t.have("not shown({k})", "not shown({j, l})", "differ({k}, {j, l})")
    counted = two_patterns_missed(I="1..3", F="F", c=PICKS, A="{k}", B="{j, l}")
    t.have("card(patterns(z, 3)) <= 2^card(1..3) - 2", by=counted)
    with t.fix("differ(U, {k})", "differ(U, {j, l})"):
        t.say("The half-line starts at the place $r$, and goes in the direction $m$.")
        t.have("monotone(U)")
        t.choose(
            "m = (1 if l in U else -1)",
            "r = (s[j] if j in U and m = 1 else s[k] if k in U else s[l] if m = 1 else s[j] - indicator(j not in U))",
        )
        t.have(*(f"m*(s[{i}] - r) >= 0 <=> {i} in U" for i in "jkl"))
        t.have("m != 0", "all(m*(s[i] - r) >= 0 <=> i in U for i in 1..3)")
        t.choose("a = m*A", "b = m*B", "c = -m*(A*X_0 + B*Y_0 + r*(A^2 + B^2))")
        t.have("a != 0 or b != 0")
        t.choose("h in F", "side(h, a, b, c)")
        with t.fix("i in 1..3"):
            t.have("a*X(z[i]) + b*Y(z[i]) + c = (A^2 + B^2)*m*(s[i] - r)", "h(z[i]) = 1 <=> i in U")
        t.have("shown(U)")
    counted = all_but_two_patterns(I="1..3", F="F", c=PICKS, A="{k}", B="{j, l}")
    t.have("card(patterns(z, 3)) >= 2^card(1..3) - 2", by=counted)


@theorem("The growth function of half-planes", source=EXAMPLE)
def half_plane_growth(t: Theorem) -> None:
    """Half-planes shatter a triangle and no four points, so their VC dimension is $3$. The growth function takes the
    best points: three on a line show fewer patterns."""
    t.use(half_plane, growth_function, shattering)
    t.given("all(X(p(u, v)) = u and Y(p(u, v)) = v for u for v)", ONLY, EVERY)
    t.claim("S(3) = 8", "S(4) = 14")
    t.claim("all(card(T) <= 3 for T if shattered(T))", "any(shattered(T) and card(T) = 3 for T)")
    t.claim(f"{COLLINEAR} and {DISTINCT} => card(patterns(z, 3)) = 6")

    t.define("triangle(i) = p(indicator(i = 2), indicator(i = 3))")
    t.define("square(i) = p(1 if i in {1, 4} else -1, 1 if i <= 2 else -1)")
    t.have("card(patterns(triangle, 3)) = 8", by=triangle_patterns(z="triangle"))
    t.have("card(patterns(triangle, 3)) <= S(3)", by=below_sup(a="triangle", f="lambda y: card(patterns(y, 3))"))
    t.have("S(3) <= 2^3", by=finite_class_vc(n="3"))
    t.have("card(patterns(square, 4)) >= 14", by=square_patterns(z="square"))
    t.have("card(patterns(square, 4)) <= S(4)", by=below_sup(a="square", f="lambda y: card(patterns(y, 4))"))
    t.have("all(card(patterns(y, 4)) <= 14 for y)", by=four_point_patterns)
    t.have("S(4) <= 14")
    t.say("The dimension is the last $n$ with $S(n) = 2^n$.")
    with t.fix("shattered(T)"):
        t.have("card(T) >= 4 => S(4) = 2^4", by=vc_dimension_by_growth(n="4"))
        t.have("card(T) in Ints", by=sum_is_integer(S="T"))
        t.have("card(T) <= 3")
    t.have("any(shattered(T) and card(T) = 3 for T)", by=vc_dimension_by_growth(n="3"))
    with t.suppose(COLLINEAR, DISTINCT):
        t.have("card(patterns(z, 3)) = 6", by=collinear_patterns)
