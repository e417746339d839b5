"""Limits of a function as its argument y tends to infinity. They give an antiderivative its values at the ends."""

from symslt.derivations.base.derivatives import close_to_tangent, derivative_continuous

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


def beyond(a: str, value: str, eps: str, M: str) -> str:
    """That `a`, a term in y, is within `eps` of `value` from `M` on."""
    return f"all(abs({a} - ({value})) <= {eps} for y if y >= {M})"


def settles(a: str, value: str, eps: str) -> str:
    return f"any({beyond(a, value, eps, 'M')} for M)"


def limit(a: str, value: str) -> str:
    """That `a`, a term in y, tends to `value`."""
    return f"all({settles(a, value, 'eps')} for eps if eps > 0)"


def choose_far(t: Theorem, name: str, a: str, value: str, eps: str) -> None:
    t.choose(name, beyond(a, value, eps, name), by=limit_within(a=f"lambda y: {a}", l=value, c=eps))


@lemma("A function is near its limit in the end")
def limit_within(t: Theorem) -> None:
    t.given(limit("a(y)", "l"), "c > 0")
    t.claim(settles("a(y)", "l", "c"))


@lemma("A smooth function of a convergent one converges", "integral law")
def limit_of_smooth_function(t: Theorem) -> None:
    t.given(limit("a(y)", "l"), "has_derivative(g, l, d)")
    t.claim(limit("g(a(y))", "g(l)"))
    with t.fix("c > 0"):
        continuous = derivative_continuous(f="g", x="l", d="d", eps="c")
        t.choose("r > 0", "all(abs(g(z) - g(l)) < c for z if abs(z - l) <= r)", by=continuous)
        choose_far(t, "A", "a(y)", "l", "r")
        t.exhibit(settles("g(a(y))", "g(l)", "c"), "M = A")


@lemma("The limit of a constant function", "integral law")
def limit_of_constant_function(t: Theorem) -> None:
    t.claim(limit("l", "l"))
    with t.fix("c > 0"):
        t.exhibit(settles("l", "l", "c"), "M = 0")


@lemma("The limit of a sum of functions", "integral law")
def limit_of_function_sum(t: Theorem) -> None:
    t.given(limit("a(y)", "l"), limit("b(y)", "m"))
    t.claim(limit("a(y) + b(y)", "l + m"))
    with t.fix("c > 0"):
        choose_far(t, "A", "a(y)", "l", "c/2")
        choose_far(t, "B", "b(y)", "m", "c/2")
        t.exhibit(settles("a(y) + b(y)", "l + m", "c"), "M = max(A, B)")


@lemma("A function that is in the end at most a multiple of a vanishing one vanishes")
def limit_by_squeezing(t: Theorem) -> None:
    t.given(limit("b(y)", "0"), "k > 0", "all(abs(a(y)) <= k*abs(b(y)) for y if y >= K)")
    t.claim(limit("a(y)", "0"))
    with t.fix("c > 0"):
        choose_far(t, "B", "b(y)", "0", "c/k")
        with t.fix("z >= max(B, K)"):
            t.have("abs(b(z)) <= c/k", "abs(a(z)) <= k*abs(b(z))", "abs(a(z)) <= c")
        t.exhibit(settles("a(y)", "0", "c"), "M = max(B, K)")


@lemma("The limit of a product of functions", "integral law")
def limit_of_function_product(t: Theorem) -> None:
    t.given(limit("a(y)", "l"), limit("b(y)", "m"))
    t.claim(limit("a(y)*b(y)", "l*m"))
    with t.fix("c > 0"):
        t.choose("d == min(1, c/(abs(l) + abs(m) + 1))")
        t.have("0 < d <= 1", "d*(abs(l) + abs(m) + 1) <= c")
        choose_far(t, "A", "a(y)", "l", "d")
        choose_far(t, "B", "b(y)", "m", "d")
        with t.fix("z >= max(A, B)"):
            t.have("abs(a(z) - l) <= d", "abs(b(z) - m) <= d", "abs(b(z)) <= abs(m) + 1")
            t.have("abs((a(z) - l)*b(z)) <= d*(abs(m) + 1)", "abs(l*(b(z) - m)) <= abs(l)*d")
            t.have("abs(a(z)*b(z) - l*m) <= c")
        t.exhibit(settles("a(y)*b(y)", "l*m", "c"), "M = max(A, B)")


@lemma("A bounded multiple of a vanishing function vanishes", "integral law")
def limit_with_bounded_factor(t: Theorem) -> None:
    t.given(limit("a(y)", "0"), "all(abs(b(y)) <= 1 for y)")
    t.claim(limit("a(y)*b(y)", "0"))
    t.have("all(abs(a(y)*b(y)) <= abs(a(y)) for y)")
    t.have(limit("a(y)*b(y)", "0"), by=limit_by_squeezing(a="lambda y: a(y)*b(y)", b="a", k="1", K="0"))


@lemma("A negative power of the logarithm vanishes", "integral law")
def limit_of_log_power(t: Theorem) -> None:
    t.given("p < 0", "all(a(y) == log(y)^p for y if y > 1)")
    t.claim(limit("a(y)", "0"))
    with t.fix("c > 0"):
        with t.fix("z >= exp(c^(1/p))"):
            t.have("c^(1/p) > 0", "z > 1", "log(z) >= c^(1/p)", "log(z) > 0", "log(log(z)) >= log(c)/p")
            t.have("p*log(log(z)) <= log(c)", "0 < log(z)^p <= c", "abs(a(z)) <= c")
        t.exhibit(settles("a(y)", "0", "c"), "M = exp(c^(1/p))")


@lemma("A negative power vanishes", "integral law")
def limit_of_power(t: Theorem) -> None:
    t.given("p < 0", "all(a(y) == y^p for y if y > 1)")
    t.claim(limit("a(y)", "0"))
    with t.fix("c > 0"):
        with t.fix("z >= max(2, exp(log(c)/p))"):
            t.have("z >= exp(log(c)/p)", "z > 1", "log(z) >= log(c)/p", "p*log(z) <= log(c)")
            t.have("0 < z^p <= c", "abs(a(z)) <= c")
        t.exhibit(settles("a(y)", "0", "c"), "M = max(2, exp(log(c)/p))")


def vanishing_power(t: Theorem, p: str) -> str:
    """Show that y^p vanishes, and give it as a term that is defined everywhere."""
    power = f"exp(({p})*log(max(y, 1)))"
    t.have(f"all({power} == y^({p}) for y if y > 1)")
    t.have(limit(power, "0"), by=limit_of_power(a=f"lambda y: {power}", p=p))
    return power


@lemma("A negative power outweighs any power of the logarithm", "integral law")
def limit_of_power_with_log(t: Theorem) -> None:
    t.given("p < 0", "all(a(y) == y^p*log(y)^q for y if y > 1)")
    t.claim(limit("a(y)", "0"))
    t.choose("n == abs(q) + 1")
    t.choose("d == -p/(2*n)")
    t.have("n > 0", "d > 0", "q <= n", "n*d == -p/2")
    power = vanishing_power(t, "p/2")
    with t.fix("y >= 3"):
        t.have("log(y) >= 1", "log(log(y)) >= 0", "log(d*log(y)) <= d*log(y)")
        t.have("log(log(y)) <= d*log(y) - log(d)", "q*log(log(y)) <= n*log(log(y))")
        t.have("n*log(log(y)) <= n*d*log(y) - n*log(d)")
        t.have("p*log(y) + q*log(log(y)) <= -n*log(d) + p/2*log(y)")
        t.have("a(y) == y^p*log(y)^q", "y^p*log(y)^q == exp(p*log(y) + q*log(log(y)))", "a(y) > 0")
        t.have("exp(p*log(y) + q*log(log(y))) <= exp(-n*log(d) + p/2*log(y))", by="exp_monotone")
        t.have(f"exp(-n*log(d) + p/2*log(y)) == exp(-n*log(d))*abs({power})")
        t.have(f"abs(a(y)) <= exp(-n*log(d))*abs({power})")
    t.have(limit("a(y)", "0"), by=limit_by_squeezing(a="a", b=f"lambda y: {power}", k="exp(-n*log(d))", K="3"))


@lemma("A falling exponential outweighs any power", "integral law")
def limit_of_exponential(t: Theorem) -> None:
    t.given(limit("w(y)", "l"), "l < 0", "r > 0", "all(a(y) == y^p*exp(y^r*w(y)) for y if y > 1)")
    t.claim(limit("a(y)", "0"))
    t.choose("n == (abs(p) + 1)/r")
    t.choose("d == -l/(2*n)")
    t.have("n > 0", "d > 0", "n*r >= p + 1", "n*d == -l/2")
    power = vanishing_power(t, "-1")
    choose_far(t, "A", "w(y)", "l", "-l/2")
    with t.fix("y >= max(A, 2)"):
        t.have("y > 1", "log(y) > 0", "y^r > 0", "w(y) <= -n*d", "log(d*y^r) <= d*y^r")
        t.have("r*log(y) <= d*y^r - log(d)", "n*r*log(y) <= n*d*y^r - n*log(d)")
        t.have("(p + 1)*log(y) <= n*r*log(y)", "y^r*w(y) <= -n*d*y^r")
        t.have("p*log(y) + y^r*w(y) <= -n*log(d) - log(y)")
        t.have("a(y) == y^p*exp(y^r*w(y))", "y^p*exp(y^r*w(y)) == exp(p*log(y) + y^r*w(y))", "a(y) > 0")
        t.have("exp(p*log(y) + y^r*w(y)) <= exp(-n*log(d) - log(y))", by="exp_monotone")
        t.have(f"exp(-n*log(d) - log(y)) == exp(-n*log(d))*abs({power})")
        t.have(f"abs(a(y)) <= exp(-n*log(d))*abs({power})")
    squeezed = limit_by_squeezing(a="a", b=f"lambda y: {power}", k="exp(-n*log(d))", K="max(A, 2)")
    t.have(limit("a(y)", "0"), by=squeezed)


@lemma("The arctangent of a growing function", "integral law")
def limit_of_arctangent(t: Theorem) -> None:
    t.given(limit("w(y)", "l"), "s == 1 or s == -1", "s*l > 0", "r > 0")
    t.given("all(a(y) == atan(y^r*w(y)) for y if y > 1)")
    t.claim(limit("a(y)", "s*pi/2"))
    t.choose("k == s*l/2")
    power = vanishing_power(t, "-r")
    choose_far(t, "A", "w(y)", "l", "k")
    with t.fix("u != 0"):
        with t.case("u > 0"):
            t.have("abs(atan(u) - (pi/2 if u > 0 else -pi/2)) <= 1/abs(u)")
        with t.case("u < 0"):
            t.have("abs(atan(u) - (pi/2 if u > 0 else -pi/2)) <= 1/abs(u)")
    with t.fix("y >= max(A, 2)"):
        t.choose("u == y^r*w(y)")
        t.have("y > 1", "y^r > 0", "abs(w(y) - l) <= k", "s*w(y) >= k", "s*u >= k*y^r", "s*u > 0", "abs(u) == s*u")
        t.have("a(y) == atan(u)", "u != 0", "s*pi/2 == (pi/2 if u > 0 else -pi/2)", "abs(a(y) - s*pi/2) <= 1/abs(u)")
        t.have("1/abs(u) <= 1/(k*y^r)", f"1/(k*y^r) == 1/k*abs({power})")
        t.have(f"abs(a(y) - s*pi/2) <= 1/k*abs({power})")
    squeezed = limit_by_squeezing(a="lambda y: a(y) - s*pi/2", b=f"lambda y: {power}", k="1/k", K="max(A, 2)")
    t.have(limit("a(y) - s*pi/2", "0"), by=squeezed)


@lemma("The limit of a difference quotient", "integral law")
def limit_of_difference_quotient(t: Theorem) -> None:
    t.given(limit("u(y)", "0"), "has_derivative(g, l, d)")
    t.given("all(u(y) != 0 and a(y)*u(y) == g(l + u(y)) - g(l) for y if y > 1)")
    t.claim(limit("a(y)", "d"))
    with t.fix("c > 0"):
        tangent = "all(abs(g(l + h) - g(l) - d*h) <= c*abs(h) for h if abs(h) <= r)"
        t.choose("r > 0", tangent, by=close_to_tangent(f="g", x="l", d="d", eps="c"))
        choose_far(t, "A", "u(y)", "0", "r")
        with t.fix("z >= max(A, 2)"):
            t.have("abs(u(z)) <= r", "u(z) != 0", "a(z)*u(z) == g(l + u(z)) - g(l)")
            t.have("abs(g(l + u(z)) - g(l) - d*u(z)) <= c*abs(u(z))", "abs(a(z)*u(z) - d*u(z)) <= c*abs(u(z))")
            t.have("abs(a(z) - d) <= c")
        t.exhibit(settles("a(y)", "d", "c"), "M = max(A, 2)")
