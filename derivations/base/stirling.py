"""Stirling's formula with Robbins's error terms. Its constant comes from Wallis's product, and that from sines."""

from symslt.derivations.base.basel import ANGLES, doubling, odd_sines, sine_positive, sum_of_halved_angles, sum_paired
from symslt.derivations.base.binomials import peak
from symslt.derivations.base.counting import sum_below_telescope
from symslt.derivations.base.elementary import at_most_by_logs, log_product
from symslt.derivations.base.inequalities import cos_at_most_one, sin_below_angle

from symslt.proof.derivation import axiom, lemma
from symslt.proof.theorem import Theorem

SINC = "g(x) = log(sin(x)) - log(x)"
SINES = "A(n) = sum(log(sin(x(n, k))) for k in 1..n)", "B(n) = sum(log(sin(k*pi/(2*n))) for k in 1..n)"
WALLIS = "W(n) = sum(log(2*k) - log(2*k - 1) for k in 1..n)"
EXCESS = "d(n) = log(factorial(n)) - (n + 1/2)*log(n) + n"
DOUBLED = "A(2*n) == A(n) - n*log(2) and B(2*n) == A(n) + B(n)"
NEAR_WALLIS = "abs(2*(B(n) - A(n) - W(n)) - log(2/pi)) <= 6*pi/(4*n)"
BY_FACTORIALS = "W(n) == 2*d(n) - d(2*n) + log(2*n)/2 - log(2)"


def _falls(m: str, n: str) -> str:
    return f"1/(12*{m} + 1) - 1/(12*{n} + 1) <= d({m}) - d({n}) <= 1/(12*{m}) - 1/(12*{n})"


@lemma("The even multiples of pi/4n have positive sines")
def even_sines(t: Theorem) -> None:
    t.given("1 <= k <= n")
    t.claim("sin(k*pi/(2*n)) > 0")
    t.have("0 < k*pi/(2*n) < pi")
    t.have("sin(k*pi/(2*n)) > 0", by=sine_positive)


@lemma("The odd and the even terms, summed apart")
def sum_interleaved(t: Theorem) -> None:
    t.given("integer(n)", "n >= 0")
    t.claim("sum(f(k) for k in 1..2*n) == sum(f(2*k - 1) for k in 1..n) + sum(f(2*k) for k in 1..n)")
    t.have("sum(f(k) for k in 1..2*n) == sum(f(2*k - 1) + f(2*k) for k in 1..n)", by=sum_paired(f="f", n="n"))


@lemma("Products of twice as many sines")
def sines_doubled(t: Theorem) -> None:
    t.given("integer(n)", "n >= 1")
    t.define(ANGLES, *SINES)
    t.claim(DOUBLED)
    for n in ("n", "(2*n)"):
        t.have(f"all(sin(x({n}, k)) > 0 for k in 1..{n})", by=odd_sines(n=n))
        t.have(f"all(sin(k*pi/(2*{n})) > 0 for k in 1..{n})", by=even_sines(n=n))
    with t.fix("a > 0", "b > 0"):
        t.have("log(a) + log(b) == log(2*a*b) - log(2)")
    t.have("A(2*n) == A(n) - n*log(2)", by=sum_of_halved_angles(h="lambda a: log(a)", c="1", d="-log(2)", n="n"))
    t.have("B(2*n) == A(n) + B(n)", by=sum_interleaved(f="lambda k: log(sin(k*pi/(4*n)))", n="n"))


@lemma("The solution of the recurrence for the products of sines")
def sine_recurrence(t: Theorem) -> None:
    t.given("A(1) == -log(2)/2", "B(1) == 0", f"all({DOUBLED} for n in 1..oo)")
    t.claim("any(n >= y and B(n) - A(n) == log(2*n)/2 for n in 1..oo)")
    t.define("R(n) = (n > 0 and A(n) == (1/2 - n)*log(2) and B(n) == log(2*n)/2 + (1/2 - n)*log(2))")
    t.have("R(1)")
    with t.fix("n in 1..oo", "R(n)"):
        t.have("log(4*n) == log(2) + log(2*n)", by=log_product(x="2", k="1", y="2*n"))
        t.have(DOUBLED, "R(2*n)")
    t.choose("n in 1..oo", "n >= y", "R(n)", by=doubling(R="R", x="y"))
    t.have("n in 1..oo and n >= y and B(n) - A(n) == log(2*n)/2")


@lemma("An angle is below its tangent")
def angle_below_tangent(t: Theorem) -> None:
    t.given("0 < x < pi")
    t.claim("x*cos(x) <= sin(x)")


@lemma("sin(x)/x decreases")
def sinc_decreasing(t: Theorem) -> None:
    t.given("0 < x < y", "y < pi")
    t.claim("sin(y)/y <= sin(x)/x")
    t.have("sin(x) > 0", "sin(y - x) > 0", by=sine_positive)
    t.have("x*cos(x) <= sin(x)", by=angle_below_tangent(x="x"))
    t.have("sin(y - x) <= y - x", by=sin_below_angle(x="y - x"))
    t.have("cos(y - x) <= 1", by=cos_at_most_one(x="y - x"))
    t.have("sin(y) == sin(x)*cos(y - x) + cos(x)*sin(y - x)", by=axiom("sin_add")(x="x", y="y - x"))
    t.have("x*sin(x)*cos(y - x) <= x*sin(x)", "x*cos(x)*sin(y - x) <= sin(x)*(y - x)", "x*sin(y) <= y*sin(x)")


@lemma("The algebra behind the concavity of log(sin(x)/x)")
def concave_by_values(t: Theorem) -> None:
    t.given("0 < h < x", "a > 0", "b > 0", "s > 0", "a*b == s^2 - u^2", "s/x <= u/h")
    t.claim("log(a) + log(b) - log(x - h) - log(x + h) <= 2*log(s) - 2*log(x)")
    t.have("a*b*x^2 <= s^2*(x - h)*(x + h)")
    t.have("log(a*b*x^2) <= log(s^2*(x - h)*(x + h))", by="log_monotone")
    t.have(
        "log(a*b*x^2) == log(a) + log(b) + 2*log(x)", "log(s^2*(x - h)*(x + h)) == 2*log(s) + log(x - h) + log(x + h)"
    )


@lemma("The logarithm of sin(x)/x is concave")
def sinc_concave(t: Theorem) -> None:
    t.given("0 < h < x", "x + h < pi")
    t.define(SINC)
    t.claim("g(x - h) + g(x + h) <= 2*g(x)")
    t.have("sin(h) > 0", "sin(x) > 0", "sin(x - h) > 0", "sin(x + h) > 0", by=sine_positive)
    t.have("sin(x)/x <= sin(h)/h", by=sinc_decreasing(x="h", y="x"))
    t.have("sin(x - h)*sin(x + h) == sin(x)^2 - sin(h)^2")
    by_values = concave_by_values(a="sin(x - h)", b="sin(x + h)", s="sin(x)", u="sin(h)", x="x", h="h")
    t.have("g(x - h) + g(x + h) <= 2*g(x)", by=by_values)


@lemma("Every other difference of a concave sequence")
def alternate_differences(t: Theorem) -> None:
    t.given("integer(n)", "n >= 0", "all(G(j - 1) + G(j + 1) <= 2*G(j) for j in 2..2*n + 1)")
    t.define("S = sum(G(2*k) - G(2*k - 1) for k in 1..n)")
    t.claim("G(2*n + 1) - G(1) <= 2*S <= 2*G(2*n + 1) - G(2*n + 2) - 2*G(1) + G(2)")
    t.define("f(k) = G(2*k) - G(2*k - 1)", "U(k) = G(2*k - 1) - G(2*k)/2", "V(k) = G(2*k - 1)/2")
    with t.fix("k in 1..n"):
        t.have("G(2*k - 1) + G(2*k + 1) <= 2*G(2*k)", "G(2*k) + G(2*k + 2) <= 2*G(2*k + 1)")
        t.have("V(k + 1) - V(k) <= f(k) <= U(k + 1) - U(k)")
    t.have("S <= U(n + 1) - U(1)", by=sum_below_telescope(f="f", T="U", s="1", m="1", n="n"))
    t.have("-S <= V(1) - V(n + 1)", by=sum_below_telescope(f="f", T="V", s="-1", m="1", n="n"))


@lemma("The logarithm of sin(x)/x, near 0 and near a right angle")
def sinc_values(t: Theorem) -> None:
    t.given("0 < h <= 1")
    t.define(SINC)
    t.claim("-h <= g(h) <= 0", "log(2/pi) - 2*h <= g(pi/2 + h) <= log(2/pi)")
    t.have("sin(h) > 0", "sin(pi/2 + h) > 0", by=sine_positive)
    t.have("sin(h) <= h", "h - h^3/6 <= sin(h)", "1 - h^2/2 <= sin(pi/2 + h) <= 1")
    t.have(
        "log(sin(h)) <= log(h)",
        "log(h - h^3/6) <= log(sin(h))",
        "log(1 - h^2/2) <= log(sin(pi/2 + h))",
        by="log_monotone",
    )
    t.have("log(sin(pi/2 + h)) <= 0", "log(h) - h <= log(h - h^3/6)", "-h <= log(1 - h^2/2)")
    t.have("log(2/pi) - h <= -log(pi/2 + h) <= log(2/pi)")


@lemma("Every other difference of a concave sequence with known ends")
def half_of_the_fall(t: Theorem) -> None:
    t.given("integer(n)", "n >= 0", "all(G(j - 1) + G(j + 1) <= 2*G(j) for j in 2..2*n + 1)")
    t.given("-h <= G(1) <= 0", "G(2) <= 0", "c - 2*h <= G(2*n + 1) <= c", "c - 4*h <= G(2*n + 2)")
    t.given("all(G(2*k) - G(2*k - 1) == b(k) - a(k) - w(k) for k in 1..n)")
    t.claim("abs(2*(sum(b(k) for k in 1..n) - sum(a(k) for k in 1..n) - sum(w(k) for k in 1..n)) - c) <= 6*h")
    t.define("S = sum(G(2*k) - G(2*k - 1) for k in 1..n)")
    ends = "G(2*n + 1) - G(1) <= 2*S <= 2*G(2*n + 1) - G(2*n + 2) - 2*G(1) + G(2)"
    t.have(ends, by=alternate_differences(G="G", n="n"))
    t.have("S == sum(b(k) - a(k) - w(k) for k in 1..n)", by="sum_congruent")


@lemma("Wallis's product, against the products of sines")
def wallis_by_sines(t: Theorem) -> None:
    t.given("integer(n)", "n >= 2")
    t.define(ANGLES, *SINES, WALLIS)
    t.claim(NEAR_WALLIS)
    t.define(SINC, "h = pi/(4*n)", "G(j) = g(j*h)")
    t.define("a(k) = log(sin(x(n, k)))", "b(k) = log(sin(k*pi/(2*n)))", "w(k) = log(2*k) - log(2*k - 1)")
    t.have("0 < h <= 1/2", "(2*n + 1)*h == pi/2 + h", "(2*n + 2)*h == pi/2 + 2*h")
    t.have("all(sin(x(n, k)) > 0 for k in 1..n)", by=odd_sines(n="n"))
    t.have("all(sin(k*pi/(2*n)) > 0 for k in 1..n)", by=even_sines(n="n"))
    with t.fix("k in 1..n"):
        t.have("sin(x(n, k)) > 0", "sin(k*pi/(2*n)) > 0", "log(2*k*h) - log((2*k - 1)*h) == w(k)")
        t.have("G(2*k) - G(2*k - 1) == b(k) - a(k) - w(k)")
    with t.fix("j in 2..2*n + 1"):
        t.have("0 < h < j*h", "j*h + h < pi")
        t.have("G(j - 1) + G(j + 1) <= 2*G(j)", by=sinc_concave(x="j*h", h="h"))
    for j in "12":
        near = f"-{j}*h <= G({j}) <= 0", f"log(2/pi) - 2*{j}*h <= g(pi/2 + {j}*h) <= log(2/pi)"
        t.have(*near, by=sinc_values(h=f"{j}*h"))
    t.have(NEAR_WALLIS, by=half_of_the_fall(G="G", a="a", b="b", w="w", c="log(2/pi)", h="h", n="n"))


@lemma("One step of the error in Stirling's formula")
def stirling_step(t: Theorem) -> None:
    t.given("integer(n)", "n >= 1")
    t.define(EXCESS)
    t.claim(_falls("n", "(n + 1)"))
    t.define("L = log(n + 1) - log(n)")
    t.have("L <= (1 + 1/(12*n) - 1/(12*n + 12))/(n + 1/2)", "L >= (1 + 1/(12*n + 1) - 1/(12*n + 13))/(n + 1/2)")
    t.have("d(n) - d(n + 1) == (n + 1/2)*L - 1")


@lemma("A sequence that falls at each step")
def falling(t: Theorem) -> None:
    t.given("integer(m, n)", "m <= n", "all(f(j + 1) <= f(j) for j in m..oo)")
    t.claim("f(n) <= f(m)")
    t.have("all(f(j) <= f(m) for j in m..n)", by=peak(f="f", m="m", r="m", n="n"))


@lemma("How the error in Stirling's formula falls")
def stirling_descent(t: Theorem) -> None:
    t.given("integer(m, n)", "1 <= m <= n")
    t.define(EXCESS)
    t.claim(_falls("m", "n"))
    for f in ("f(j) = d(j) - 1/(12*j + 1)", "g(j) = 1/(12*j) - d(j)"):
        t.define(f)
        with t.fix("j in m..oo"):
            t.have(f"{f[0]}(j + 1) <= {f[0]}(j)", by=stirling_step(n="j"))
        t.have(f"{f[0]}(n) <= {f[0]}(m)", by=falling(f=f[0], m="m", n="n"))


@lemma("Wallis's product, by factorials")
def wallis_by_factorials(t: Theorem) -> None:
    t.given("integer(n)", "n >= 1")
    t.define(WALLIS, EXCESS)
    t.claim(BY_FACTORIALS)


@lemma("Two facts about pi")
def around_pi(t: Theorem) -> None:
    t.claim("log(2/pi) == 2*log(2) - log(2*pi) and pi <= 4")


_THROUGHOUT = [f"all({p} for n in {start}..oo)" for p, start in ((DOUBLED, 1), (NEAR_WALLIS, 2), (BY_FACTORIALS, 1))]
_ENCLOSED = "1/(12*m + 1) <= d(m) - log(2*pi)/2 <= 1/(12*m)"


@lemma("The arithmetic behind the constant in Stirling's formula")
def squeezed_to_stirling(t: Theorem) -> None:
    t.given("integer(m)", "m >= 1", "A(1) == -log(2)/2", "B(1) == 0")
    t.given(*_THROUGHOUT)
    t.given(f"all({_falls('i', 'n')} for i in 1..oo for n in i..oo)")
    t.claim(_ENCLOSED)
    t.define("c = log(2*pi)/2", "eps = max(1/(12*m + 1) - (d(m) - c), d(m) - c - 1/(12*m))")
    t.have("log(2/pi) == 2*log(2) - log(2*pi)", "pi <= 4", by=around_pi)
    with t.suppose("eps > 0"):
        large = sine_recurrence(A="A", B="B", y="max(m, 2, 5/eps)")
        t.choose("n in 1..oo", "n >= max(m, 2, 5/eps)", "B(n) - A(n) == log(2*n)/2", by=large)
        t.have("5/n <= eps", "0 < 1/(24*n + 1) <= 1/(12*n + 1) <= 1/(12*n)", "6*pi/(4*n) <= 6/n")
        t.have(NEAR_WALLIS, BY_FACTORIALS, _falls("m", "n"), _falls("n", "2*n"))
        t.have("False")


@lemma("The products of sines double, for every n")
def sines_always_double(t: Theorem) -> None:
    t.define(ANGLES, *SINES)
    t.claim(_THROUGHOUT[0])
    with t.fix("n in 1..oo"):
        t.have(DOUBLED, by=sines_doubled(n="n"))


@lemma("Wallis's product is near the products of sines, for every n")
def wallis_always_near(t: Theorem) -> None:
    t.define(ANGLES, *SINES, WALLIS)
    t.claim(_THROUGHOUT[1])
    with t.fix("n in 2..oo"):
        t.have(NEAR_WALLIS, by=wallis_by_sines(n="n"))


@lemma("The constant in Stirling's formula")
def stirling_constant(t: Theorem) -> None:
    t.given("integer(m)", "m >= 1")
    t.define(EXCESS)
    t.claim(_ENCLOSED)
    t.define(ANGLES, *SINES, WALLIS)
    t.have("A(1) == -log(2)/2", "B(1) == 0")
    t.have(f"all({_falls('i', 'n')} for i in 1..oo for n in i..oo)", by=stirling_descent)
    t.have(_THROUGHOUT[2], by=wallis_by_factorials)
    t.have(_THROUGHOUT[1], by=wallis_always_near)
    t.have(_THROUGHOUT[0], by=sines_always_double)
    t.have(_ENCLOSED, by=squeezed_to_stirling(A="A", B="B", W="W", d="d", m="m"))


def _stirling(t: Theorem, relation: str, error: str) -> None:
    t.given("integer(n)", "n >= 1")
    t.define(f"F = sqrt(2*pi*n)*(n/e)^n*exp({error})")
    t.claim(f"factorial(n) {relation} F")
    t.have("factorial(n) > 0", "F > 0", f"log(F) == log(2*pi)/2 + (n + 1/2)*log(n) - n + {error}")
    t.have("0 < 1/(12*n + 1)")
    t.have(f"log(factorial(n)) {relation} log(F)", by=stirling_constant(m="n"))
    small, large = ("factorial(n)", "F") if relation == "<=" else ("F", "factorial(n)")
    t.have(f"{small} <= {large}", by=at_most_by_logs(x=small, y=large))


@lemma("Stirling's lower bound", "factorial bound")
def stirling_lower(t: Theorem) -> None:
    _stirling(t, ">=", "0")


@lemma("Robbins's lower bound", "factorial bound")
def robbins_lower(t: Theorem) -> None:
    _stirling(t, ">=", "1/(12*n + 1)")


@lemma("Robbins's upper bound", "factorial bound")
def robbins_upper(t: Theorem) -> None:
    _stirling(t, "<=", "1/(12*n)")
