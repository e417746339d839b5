"""Euler's sum of the inverse squares, from a sum of cosecants that can be followed as its length doubles."""

from symslt.derivations.base.convergence import choose_beyond, series_split
from symslt.derivations.base.counting import sum_by_telescope, sum_reflect, sum_split
from symslt.derivations.base.sums import sum_empty_range, sum_last

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


@lemma("What holds of 1 and survives doubling holds of arbitrarily large integers")
def doubling(t: Theorem) -> None:
    t.given("R(1)", "all(R(n) => R(2*n) for n in 1..oo)")
    t.claim("any(n >= x and R(n) for n in 1..oo)")
    t.define("Q(j) = R(2^j)")
    with t.induct("j in 0..oo", "Q(j)"):
        t.have("2^j in Ints", "2^j >= 1", "2^(j + 1) == 2*2^j")
        t.have("R(2*2^j)")
    choose_beyond(t, "r", "x", "0")
    t.have("Q(r)")
    t.have("2^r in Ints", "2^r >= r")
    t.exhibit("any(n >= x and R(n) for n in 1..oo)", "n = 2^r")


@lemma("A sum, folded in the middle")
def sum_folded(t: Theorem) -> None:
    t.given("integer(n)", "n >= 0")
    t.claim("sum(f(k) for k in 1..2*n) == sum(f(k) + f(2*n + 1 - k) for k in 1..n)")
    t.have("sum(f(k) for k in 1..2*n) == sum(f(k) for k in 1..n) + sum(f(k) for k in n + 1..2*n)", by=sum_split(r="n"))
    backwards = sum_reflect(f="f", s="2*n + 1", m="1", n="n")
    t.have("sum(f(2*n + 1 - k) for k in 1..n) == sum(f(k) for k in n + 1..2*n)", by=backwards)


@lemma("A sum, by its odd and its even terms")
def sum_paired(t: Theorem) -> None:
    t.given("integer(n)", "n >= 0")
    t.claim("sum(f(k) for k in 1..2*n) == sum(f(2*k - 1) + f(2*k) for k in 1..n)")
    t.define("T(j) = sum(f(k) for k in 1..2*j - 2)")
    with t.fix("j in 1..n"):
        t.have("T(j + 1) == sum(f(k) for k in 1..2*j - 1) + f(2*j)", by=sum_last(f="f", m="1", n="2*j"))
        t.have("sum(f(k) for k in 1..2*j - 1) == T(j) + f(2*j - 1)", by=sum_last(f="f", m="1", n="2*j - 1"))
        t.have("f(2*j - 1) + f(2*j) == T(j + 1) - T(j)")
    t.have("T(1) == 0", by=sum_empty_range(f="f", m="1", n="0"))
    t.have("sum(f(2*k - 1) + f(2*k) for k in 1..n) == T(n + 1) - T(1)", by=sum_by_telescope(T="T", m="1", n="n"))


@lemma("The sine is positive between 0 and pi")
def sine_positive(t: Theorem) -> None:
    t.given("0 < x < pi")
    t.claim("sin(x) > 0")


@lemma("Halving an acute angle")
def half_angle(t: Theorem) -> None:
    t.given("0 < x < pi/4", "y == pi/2 - x", "z == 2*x")
    t.claim("sin(x) > 0", "sin(y) > 0", "sin(z) == 2*sin(x)*sin(y)", "sin(x)^2 + sin(y)^2 == 1")
    t.have("sin(x) > 0", "sin(y) > 0", by=sine_positive)


ANGLES = "x(n, k) = (2*k - 1)*pi/(4*n)"


@lemma("The odd multiples of pi/4n have positive sines")
def odd_sines(t: Theorem) -> None:
    t.given("1 <= k <= n")
    t.define(ANGLES)
    t.claim("sin(x(n, k)) > 0")
    t.have("0 < x(n, k) < pi")
    t.have("sin(x(n, k)) > 0", by=sine_positive)


@lemma("A sum over twice as many angles, which come in complementary pairs")
def sum_of_halved_angles(t: Theorem) -> None:
    t.given(
        "integer(n)", "n >= 1", "all(h(a) + h(b) == c*h(2*a*b) + d for a for b if a > 0 and b > 0 and a^2 + b^2 == 1)"
    )
    t.define(ANGLES, "f(k) = h(sin(x(2*n, k)))", "g(k) = h(sin(x(n, k)))")
    t.claim("sum(f(k) for k in 1..2*n) == c*sum(g(k) for k in 1..n) + d*n")
    with t.fix("k in 1..n"):
        t.have("0 < x(2*n, k) < pi/4", "x(2*n, 2*n + 1 - k) == pi/2 - x(2*n, k)", "x(n, k) == 2*x(2*n, k)")
        t.define("a = sin(x(2*n, k))", "b = sin(x(2*n, 2*n + 1 - k))")
        angles = half_angle(x="x(2*n, k)", y="x(2*n, 2*n + 1 - k)", z="x(n, k)")
        t.have("a > 0", "b > 0", "sin(x(n, k)) == 2*a*b", "a^2 + b^2 == 1", by=angles)
        t.have("h(a) + h(b) == c*h(2*a*b) + d")
        t.have("f(k) + f(2*n + 1 - k) == c*g(k) + d")
    t.chain("sum(f(k) for k in 1..2*n)")
    t.step("= sum(f(k) + f(2*n + 1 - k) for k in 1..n)", by=sum_folded(f="f", n="n"))
    t.step("= sum(c*g(k) + d for k in 1..n)", by="sum_congruent")
    t.step("= c*sum(g(k) for k in 1..n) + d*n")


@lemma("The cosecant of an acute angle")
def cosecant_bounds(t: Theorem) -> None:
    t.given("0 < x < pi/2")
    t.claim("1/x^2 <= 1/sin(x)^2 <= 1/x^2 + 1")
    t.have("0 < sin(x)", by=sine_positive)
    t.have("sin(x) <= x", "0 <= cos(x)", "x*cos(x) <= sin(x)", "sin(x)^2 + cos(x)^2 == 1")


@lemma("A sum of terms that are each known to within 1")
def sum_between(t: Theorem) -> None:
    t.given("integer(n)", "n >= 0", "all(c*g(k) <= f(k) <= c*g(k) + 1 for k in 1..n)")
    t.claim("c*sum(g(k) for k in 1..n) <= sum(f(k) for k in 1..n) <= c*sum(g(k) for k in 1..n) + n")
    t.have("sum(c*g(k) for k in 1..n) <= sum(f(k) for k in 1..n) <= sum(c*g(k) + 1 for k in 1..n)")


@lemma("A quantity that is multiplied by 4 as n doubles")
def quadrupling(t: Theorem) -> None:
    t.given("D(1) == 2", "all(D(2*n) == 4*D(n) for n in 1..oo)")
    t.claim("any(n >= y and D(n) == 2*n^2 for n in 1..oo)")
    t.have("any(n >= y and D(n) == 2*n^2 for n in 1..oo)", by=doubling(R="lambda n: D(n) == 2*n^2", x="y"))


COSECANTS = "D(n) = sum(1/sin(x(n, k))^2 for k in 1..n)"


@lemma("Twice as many squared cosecants have four times the sum")
def cosecants_doubled(t: Theorem) -> None:
    t.given("integer(n)", "n >= 1")
    t.define(ANGLES, COSECANTS)
    t.claim("D(2*n) == 4*D(n)")
    t.have("all(sin(x(n, k)) != 0 for k in 1..n)", "all(sin(x(2*n, k)) != 0 for k in 1..2*n)", by=odd_sines)
    t.have("D(2*n) == 4*D(n)", by=sum_of_halved_angles(h="lambda a: 1/a^2", c="4", d="0", n="n"))


@lemma("The inverse squares of the odd numbers, against the squared cosecants")
def odd_inverse_squares(t: Theorem) -> None:
    t.given("integer(n)", "n >= 1")
    t.define(ANGLES, COSECANTS, "O = sum(1/(2*k - 1)^2 for k in 1..n)", "c = 16*n^2/pi^2")
    t.claim("c*O <= D(n) <= c*O + n")
    with t.fix("k in 1..n"):
        t.have("0 < x(n, k) < pi/2", "1/x(n, k)^2 == c/(2*k - 1)^2")
        t.have("sin(x(n, k)) > 0", by=odd_sines(n="n", k="k"))
        t.have("1/x(n, k)^2 <= 1/sin(x(n, k))^2 <= 1/x(n, k)^2 + 1", by=cosecant_bounds(x="x(n, k)"))
        t.have("sin(x(n, k)) > 0 and c*(1/(2*k - 1)^2) <= 1/sin(x(n, k))^2 <= c*(1/(2*k - 1)^2) + 1")
    between = sum_between(f="lambda k: 1/sin(x(n, k))^2", g="lambda k: 1/(2*k - 1)^2", c="c", n="n")
    t.have("c*O <= D(n) <= c*O + n", by=between)


@lemma("The arithmetic behind the sum of the inverse squares")
def squeezed_to_basel(t: Theorem) -> None:
    t.given("D(1) == 2", "all(D(2*n) == 4*D(n) for n in 1..oo)")
    t.given("all(16*n^2/pi^2*O(n) <= D(n) <= 16*n^2/pi^2*O(n) + n for n in 1..oo)")
    t.given("all(abs(3*F/4 - O(n)) <= 1/n for n in 1..oo)")
    t.claim("F == pi^2/6")
    t.have("pi^2 <= 16")
    with t.suppose("F != pi^2/6"):
        t.define("y = 4/abs(F - pi^2/6)")
        t.choose("n in 1..oo", "n >= y", "D(n) == 2*n^2", by=quadrupling(D="D", y="y"))
        t.have("16*n^2/pi^2*O(n) <= 2*n^2 <= 16*n^2/pi^2*O(n) + n", "abs(3*F/4 - O(n)) <= 1/n")
        t.have("O(n) <= pi^2/8", "pi^2/8 <= O(n) + pi^2/(16*n)", "pi^2/(16*n) <= 1/n", "4/n <= abs(F - pi^2/6)")
        t.have("False")


@lemma("The odd terms carry three quarters of the inverse squares")
def odd_share(t: Theorem) -> None:
    t.given("integer(n)", "n >= 1")
    t.define("F = sum(1/k^2 for k in 1..oo)", "O = sum(1/(2*k - 1)^2 for k in 1..n)")
    t.claim("abs(3*F/4 - O) <= 1/n")
    t.have("summable(1/k^2 for k in 1..oo)", "sum(1/k^2 for k in 1..2*n) == O + sum(1/k^2 for k in 1..n)/4")
    for end in ("n", "2*n"):
        tail = f"sum(1/k^2 for k in {end} + 1..oo)"
        t.have(f"0 <= {tail} <= 1/({end})")
        t.have(f"F == sum(1/k^2 for k in 1..{end}) + {tail}", by=series_split(f="lambda k: 1/k^2", r=end, m="1"))


@lemma("The sum of the inverse squares", "sum bound")
def inverse_squares(t: Theorem) -> None:
    t.define("F = sum(1/k^2 for k in 1..oo)")
    t.claim("F == pi^2/6")
    t.define(ANGLES, COSECANTS, "O(n) = sum(1/(2*k - 1)^2 for k in 1..n)")
    t.have("summable(1/k^2 for k in 1..oo)", "D(1) == 2")
    with t.fix("n in 1..oo"):
        t.have("D(2*n) == 4*D(n)", by=cosecants_doubled(n="n"))
    t.have("all(16*n^2/pi^2*O(n) <= D(n) <= 16*n^2/pi^2*O(n) + n for n in 1..oo)", by=odd_inverse_squares)
    t.have("all(abs(3*F/4 - O(n)) <= 1/n for n in 1..oo)", by=odd_share)
    t.have("F == pi^2/6", by=squeezed_to_basel(F="F", D="D", O="O"))


@lemma("A partial sum of the inverse squares", "sum bound")
def partial_inverse_squares(t: Theorem) -> None:
    t.given("integer(n)", "n >= 1")
    t.claim("sum(1/k^2 for k in 1..n) <= pi^2/6 - 1/(n + 1)")
    t.have("sum(1/k^2 for k in 1..oo) == pi^2/6", "sum(1/k^2 for k in n + 1..oo) >= 1/(n + 1)")
    t.have("sum(1/k^2 for k in 1..n) <= pi^2/6 - 1/(n + 1)", by=series_split(f="lambda k: 1/k^2", r="n", m="1"))
