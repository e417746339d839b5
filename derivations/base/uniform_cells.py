"""The uniform law on the unit interval, cut into cells: a way to write down a discrete law."""

from symslt.derivations.base.bounds import upper_bound_has_sup
from symslt.derivations.base.continuous_laws import uniform_law_at_a_point, uniform_law_tail
from symslt.derivations.base.distributions import event_within_two
from symslt.derivations.base.finite_values import finite_values_mean, masses_add_up
from symslt.derivations.base.limits import dyadic_level, eventually_within
from symslt.derivations.base.logic import equal_arguments
from symslt.derivations.base.sums import term_below_sum

from symslt.proof.definitions import Definition, definition
from symslt.proof.derivation import axiom, lemma
from symslt.proof.theorem import Theorem


@definition("Equal cells of the unit interval", notation=r"\operatorname{cell}_{#1}(#2)")
def unit_cell(d: Definition) -> None:
    """The interval $(0, 1]$ is cut into $m$ equal cells, which are numbered from the left."""
    d.means("unit_cell(m, u)", "ceil(m*u) if 0 < u <= 1 else 1")


@lemma("The probability of an interval is its length")
def uniform_interval(t: Theorem) -> None:
    t.given("0 <= a <= b <= 1")
    t.claim("P(a < u <= b for u ~ Uniform(0, 1)) = b - a")
    t.have("P(u > a for u ~ Uniform(0, 1)) = 1 - a", "P(u > b for u ~ Uniform(0, 1)) = 1 - b", by=uniform_law_tail)
    t.have("P(a < u <= b for u ~ Uniform(0, 1)) = E(indicator(u > a) - indicator(u > b) for u ~ Uniform(0, 1))")


@lemma("An event within a short interval is unlikely")
def uniform_short_event(t: Theorem) -> None:
    t.given("r > 0", "all(0 < u <= 1 and abs(u - v) < r for u if A(u) for v if A(v))")
    t.claim("P(A(u) for u ~ Uniform(0, 1)) <= 2*r")
    with t.case("any(A(u) for u)"):
        t.choose("A(v)")
        t.choose("a = max(0, v - r)", "b = min(1, v + r)")
        t.have("0 < v <= 1")
        with t.fix("A(u)"):
            t.have("0 < u <= 1 and abs(u - v) < r", "a < u <= b")
        t.have("P(a < u <= b for u ~ Uniform(0, 1)) = b - a", by=uniform_interval(a="a", b="b"))
        t.have(
            "P(A(u) for u ~ Uniform(0, 1)) <= P(a < u <= b for u ~ Uniform(0, 1))",
            "P(A(u) for u ~ Uniform(0, 1)) <= 2*r",
        )
    with t.case("not any(A(u) for u)"):
        t.have(
            "P(A(u) for u ~ Uniform(0, 1)) <= r",
            "P(A(u) for u ~ Uniform(0, 1)) <= 2*r",
        )


@lemma("The number of a cell")
def cell_range(t: Theorem) -> None:
    t.given("m in 1..oo")
    t.claim("unit_cell(m, u) in 1..m", "all(unit_cell(m, u) = k for k in 1..m if (k - 1)/m < u <= k/m)")
    t.have("floor(-(m*u)) in Ints and floor(-(m*u)) <= -(m*u) < floor(-(m*u)) + 1", by=axiom("floor")(x="-(m*u)"))
    t.have("0 < u <= 1 => 0 < m*u <= m", "unit_cell(m, u) in 1..m")
    with t.fix("k in 1..m", "(k - 1)/m < u <= k/m"):
        t.have("k - 1 < m*u <= k", "0 < u <= 1", "unit_cell(m, u) = k")


@lemma("The cells are equally likely")
def cell_mass(t: Theorem) -> None:
    t.given("m in 1..oo")
    t.define("p(k) = P(unit_cell(m, u) = k for u ~ Uniform(0, 1))")
    t.claim("all(p(k) = 1/m for k in 1..m)", "all(p(k) <= 1/m for k)")
    t.have("all(unit_cell(m, u) in 1..m for u)", by=cell_range)
    with t.fix("k in 1..m"):
        t.have("all(unit_cell(m, u) = k for u if (k - 1)/m < u <= k/m)", by=cell_range)
        t.have(
            "P((k - 1)/m < u <= k/m for u ~ Uniform(0, 1)) = k/m - (k - 1)/m",
            by=uniform_interval(a="(k - 1)/m", b="k/m"),
        )
        t.have("p(k) >= P((k - 1)/m < u <= k/m for u ~ Uniform(0, 1))", "p(k) - 1/m >= 0")
    t.have("sum(p(k) for k in 1..m) = 1", by=masses_add_up(X="lambda u: unit_cell(m, u)", S="1..m"))
    t.have("sum(p(k) - 1/m for k in 1..m) = 0")
    with t.fix("j in 1..m"):
        t.have("p(j) - 1/m <= sum(p(k) - 1/m for k in 1..m)", by=term_below_sum(f="lambda k: p(k) - 1/m", a="j"))
        t.have("p(j) = 1/m")
    with t.fix("j not in 1..m"):
        t.have("all(unit_cell(m, u) != j for u)", "p(j) = 0")


@lemma("The mean of a function of the cell is its average")
def cell_mean(t: Theorem) -> None:
    t.given("m in 1..oo")
    t.claim("E(h(unit_cell(m, u)) for u ~ Uniform(0, 1)) = 1/m*sum(h(k) for k in 1..m)")
    t.define("p(k) = P(unit_cell(m, u) = k for u ~ Uniform(0, 1))")
    t.have("all(unit_cell(m, u) in 1..m for u)", by=cell_range)
    t.have("all(p(k) = 1/m for k in 1..m)", by=cell_mass)
    t.have(
        "E(h(unit_cell(m, u)) for u ~ Uniform(0, 1)) = sum(h(k)*p(k) for k in 1..m)",
        by=finite_values_mean(X="lambda u: unit_cell(m, u)", S="1..m", h="h"),
    )
    t.have("sum(h(k)*p(k) for k in 1..m) = sum(h(k)*(1/m) for k in 1..m)")


@lemma("One falling function exceeds any given heights, on intervals that shrink to 0")
def falling_majorant(t: Theorem) -> None:
    t.given("tends(lambda n: w[n], 0)")
    t.define("above(M) = all(M(u) >= N[n] for n in 1..oo for u if 0 < u <= w[n])")
    t.claim("any(above(M) and all(1 <= M(v) <= M(u) for u if u > 0 for v if v >= u) for M)")
    t.define("f(u, n) = (1 + abs(N[n]) if 0 < u <= w[n] else 1)", "top(u) = sup(f(u, n) for n in 1..oo)")
    with t.fix("u"):
        t.choose("r = (u/2 if u > 0 else 1)")
        t.choose("m in 1..oo", "all(abs(w[n]) <= r for n in m..oo)", by=eventually_within)
        with t.fix("n in 1..oo"):
            t.have("n <= m => abs(N[n]) <= sum(abs(N[k]) for k in 1..m)", "n >= m => abs(w[n]) <= r")
            t.have("sum(abs(N[k]) for k in 1..m) >= 0", "f(u, n) <= 1 + sum(abs(N[k]) for k in 1..m)")
        t.have("bounded_above(f(u, n) for n in 1..oo)", by=upper_bound_has_sup(c="1 + sum(abs(N[k]) for k in 1..m)"))
    t.have("all(f(u, n) <= top(u) for u for n in 1..oo)")
    with t.fix("n in 1..oo", "0 < u <= w[n]"):
        t.have("N[n] <= f(u, n) <= top(u)", "top(u) >= N[n]")
    with t.fix("u > 0", "v >= u"):
        t.have("1 <= f(v, 1) <= top(v)", "all(f(v, n) <= f(u, n) for n in 1..oo)", "1 <= top(v) <= top(u)")
    t.exhibit("any(above(M) and all(1 <= M(v) <= M(u) for u if u > 0 for v if v >= u) for M)", "M = top")


@lemma("Countably many cells can get finer towards 0 as fast as one likes")
def fine_cells(t: Theorem) -> None:
    t.given("tends(lambda n: w[n], 0)", "all(w[n] <= 1 and d[n] > 0 for n in 1..oo)")
    t.define("fine(J) = all(P(0 < u <= w[n] and J(u) = j for u ~ Uniform(0, 1)) <= d[n] for n in 1..oo for j)")
    t.claim("any(all(J(u) in 1..oo for u) and fine(J) for J)")
    t.choose(
        "all(M(u) >= (2/d[n] if d[n] > 0 else 0) for n in 1..oo for u if 0 < u <= w[n])",
        "all(1 <= M(v) <= M(u) for u if u > 0 for v if v >= u)",
        by=falling_majorant(w="w", N="lambda n: 2/d[n] if d[n] > 0 else 0"),
    )
    t.define("K(u) = (floor(M(u)/u) if 0 < u <= 1 else 1)")
    with t.fix("0 < u <= 1"):
        t.have("floor(M(u)/u) in Ints and floor(M(u)/u) <= M(u)/u < floor(M(u)/u) + 1", by=axiom("floor")(x="M(u)/u"))
        t.have("1 <= M(u)", "M(u)/u >= 1", "K(u) in 1..oo and K(u) <= M(u)/u < K(u) + 1")
    t.have("all(K(u) in 1..oo for u)")
    with t.fix("n in 1..oo", "j"):
        t.have("w[n] <= 1", "d[n] > 0")
        with t.fix("0 < u <= w[n]", "u <= v <= w[n]", "K(u) = K(v)") as ordered:
            t.have("K(u) <= M(u)/u < K(u) + 1", "K(v) <= M(v)/v < K(v) + 1", "1 <= M(v) <= M(u)", "M(v) >= 2/d[n]")
            t.have(
                "M(v)/u <= M(u)/u",
                "M(v)*(v - u) <= M(v)/u - M(v)/v",
                "M(v)*(v - u) < 1",
                "2/d[n]*(v - u) < 1",
                "v - u < d[n]/2",
            )
        with t.fix("0 < u <= w[n]", "K(u) = j", "0 < v <= w[n]", "K(v) = j"):
            t.have("u <= v => v - u < d[n]/2", by=ordered(u="u", v="v"))
            t.have("v <= u => u - v < d[n]/2", by=ordered(u="v", v="u"))
            t.have("0 < u <= 1 and abs(u - v) < d[n]/2")
        t.have(
            "P(0 < u <= w[n] and K(u) = j for u ~ Uniform(0, 1)) <= d[n]",
            by=uniform_short_event(A="lambda u: 0 < u <= w[n] and K(u) = j", r="d[n]/2"),
        )
    t.exhibit("any(all(J(u) in 1..oo for u) and fine(J) for J)", "J = K")


@lemma("An event that holds throughout an open interval is at least as likely as its length")
def uniform_long_event(t: Theorem) -> None:
    t.given("0 <= p <= q <= 1", "all(A(u) for u if p < u < q)")
    t.claim("P(A(u) for u ~ Uniform(0, 1)) >= q - p")
    t.have("P(p < u <= q for u ~ Uniform(0, 1)) = q - p", by=uniform_interval(a="p", b="q"))
    t.have("P(u = q for u ~ Uniform(0, 1)) = 0", by=uniform_law_at_a_point)
    t.have(
        "P(p < u <= q for u ~ Uniform(0, 1)) <= P(A(u) for u ~ Uniform(0, 1)) + P(u = q for u ~ Uniform(0, 1))",
        by=event_within_two(A="lambda u: p < u <= q", B="A", C="lambda u: u = q"),
    )


@lemma("The interval from a number to its double can hold equal cells")
def cells_of_a_level(t: Theorem) -> None:
    t.given("0 < a <= 1/2", "m in 1..oo", "j in 1..m", "all(J(u) = unit_cell(m, 2 - u/a) for u if a <= u < 2*a)")
    t.claim("P(J(u) = j for u ~ Uniform(0, 1)) >= a/m")
    t.choose("p = a*(2 - j/m)", "q = a*(2 - (j - 1)/m)")
    t.have("a <= p <= q <= 2*a", "q - p = a/m")
    with t.fix("p < u < q"):
        t.have("(j - 1)/m < 2 - u/a <= j/m")
        t.have("unit_cell(m, 2 - u/a) = j", by=cell_range(m="m", u="2 - u/a"))
        t.have("J(u) = j")
    t.have("P(J(u) = j for u ~ Uniform(0, 1)) >= q - p", by=uniform_long_event(A="lambda u: J(u) = j", p="p", q="q"))


@lemma("Countably many cells can hold a uniform law on many points, with any weight that tends to 0")
def spread_cells(t: Theorem) -> None:
    t.given("tends(lambda n: w[n], 0)")
    t.define(
        "spread(J, n)"
        " = any(m >= N[n] and all(P(J(u) = j for u ~ Uniform(0, 1)) >= w[n]/(4*m) for j in 1..m) for m in 1..oo)"
    )
    t.claim("any(all(J(u) in 1..oo for u) and all(spread(J, n) for n in 1..oo if 0 < w[n] <= 1) for J)")
    t.choose(
        "all(M(u) >= N[n] for n in 1..oo for u if 0 < u <= w[n])",
        "all(1 <= M(v) <= M(u) for u if u > 0 for v if v >= u)",
        by=falling_majorant(w="w", N="N"),
    )
    t.define(
        "low(u) = 2^floor(log(u)/log(2))", "size(a) = floor(M(a)) + 1", "piece(a, u) = unit_cell(size(a), 2 - u/a)"
    )
    t.choose("K = (lambda u: piece(low(u), u) if u > 0 else 1)")
    with t.fix("a > 0"):
        t.have("floor(M(a)) in Ints and floor(M(a)) <= M(a) < floor(M(a)) + 1", by=axiom("floor")(x="M(a)"))
        t.have("1 <= M(a)", "size(a) in 1..oo and size(a) >= M(a)")
    with t.fix("u > 0"):
        t.have("low(u) > 0", "size(low(u)) in 1..oo")
        t.have("piece(low(u), u) in 1..size(low(u))", by=cell_range(m="size(low(u))", u="2 - u/low(u)"))
        t.have("K(u) in 1..oo")
    t.have("all(K(u) in 1..oo for u)")
    with t.fix("n in 1..oo", "0 < w[n] <= 1"):
        t.choose("l in Ints", "2^l <= w[n]/2 < 2*2^l", by=dyadic_level(u="w[n]/2"))
        t.have("M(2^l) >= N[n]", "size(2^l) in 1..oo and size(2^l) >= N[n]")
        with t.fix("2^l <= u < 2*2^l"):
            t.have("u > 0")
            t.have("floor(log(u)/log(2)) = l", by=dyadic_level(u="u"))
            t.have(
                "piece(low(u), u) = piece(2^l, u)",
                by=equal_arguments(Q="lambda k: piece(2^k, u)", u="floor(log(u)/log(2))", v="l"),
            )
            t.have("K(u) = piece(2^l, u)")
        with t.fix("j in 1..size(2^l)"):
            t.chain("P(K(u) = j for u ~ Uniform(0, 1))")
            t.step(">= 2^l/size(2^l)", by=cells_of_a_level(a="2^l", m="size(2^l)", J="K", j="j"))
            t.step(">= w[n]/(4*size(2^l))")
        t.exhibit(
            "any(m >= N[n] and all(P(K(u) = j for u ~ Uniform(0, 1)) >= w[n]/(4*m) for j in 1..m) for m in 1..oo)",
            "m = size(2^l)",
        )
    t.exhibit("any(all(J(u) in 1..oo for u) and all(spread(J, n) for n in 1..oo if 0 < w[n] <= 1) for J)", "J = K")
