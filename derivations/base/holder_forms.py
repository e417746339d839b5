"""The inequalities of Young and Hölder, and that of the arithmetic and geometric means."""

from symslt.derivations.base.bounds import within_every_margin
from symslt.derivations.base.expectation import domination
from symslt.derivations.base.inequalities import exp_convex
from symslt.derivations.base.vectors import cauchy_schwarz

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem

_CONJUGATE = ("p > 1", "q > 1", "1/p + 1/q = 1")


@lemma("The inequality of the means")
def means_of_two_numbers(t: Theorem) -> None:
    t.given("z^2 <= 4*x*y", "x >= 0", "y >= 0")
    t.claim("z <= x + y")


@lemma("The inequality of the means")
def means_of_two_with_weights(t: Theorem) -> None:
    t.given("x >= 0", "y >= 0", "a > 0", "b > 0", "a + b = 1")
    t.claim("x^a*y^b <= a*x + b*y")
    with t.case("x > 0", "y > 0"):
        t.chain("x^a*y^b")
        t.step("= exp(a*log(x) + (1 - a)*log(y))")
        t.step("<= a*exp(log(x)) + (1 - a)*exp(log(y))", by=exp_convex(s="a", x="log(x)", y="log(y)"))
        t.step("= a*x + b*y")
    for name, weight in ("xa", "yb"):
        with t.case(f"{name} = 0"):
            t.have(f"{name}^{weight} = 0", "x^a*y^b <= a*x + b*y")


@lemma("The inequality of the means")
def means_of_many_numbers(t: Theorem) -> None:
    t.given("finite(S)", "card(S) = n", "n >= 1", "all(x(k) >= 0 for k in S)")
    t.define("G = prod(x(k) for k in S)", "A = sum(x(k) for k in S)/n")
    t.claim("G^(1/n) <= A", "G <= A^n")
    t.have("G >= 0", "sum(x(k) for k in S) >= 0", "A >= 0")
    with t.fix("eps > 0"):
        t.choose("m = A + eps")
        t.define("r(k) = log(m) + x(k)/m - 1")
        t.have("m > 0")
        with t.fix("k in S"):
            t.have("x(k)/m <= exp(x(k)/m - 1)", "exp(r(k)) = m*exp(x(k)/m - 1)", "x(k) <= exp(r(k))")
        t.have("sum(r(k) for k in S) = n*log(m) + sum(x(k) for k in S)/m - n", "sum(x(k) for k in S)/m <= n")
        t.chain("G")
        t.step("<= prod(exp(r(k)) for k in S)")
        t.step("= exp(sum(r(k) for k in S))")
        t.step("<= exp(n*log(m))")
        t.step("= m^n")
        t.have("G^(1/n) <= (m^n)^(1/n)", by="power_monotone")
        t.have("(m^n)^(1/n) = m", "G^(1/n) <= A + eps")
    t.have("G^(1/n) <= A", by=within_every_margin)
    t.have("G^(1/n) >= 0", "(G^(1/n))^n = G")
    t.have("(G^(1/n))^n <= A^n", by="power_monotone")


@lemma("Young's inequality")
def young_for_numbers(t: Theorem) -> None:
    t.given("x >= 0", "y >= 0", *_CONJUGATE)
    t.claim("x*y <= x^p/p + y^q/q")
    t.have("x^p >= 0", "y^q >= 0", "(x^p)^(1/p) = x", "(y^q)^(1/q) = y")
    weighted = means_of_two_with_weights(x="x^p", y="y^q", a="1/p", b="1/q")
    t.have("(x^p)^(1/p)*(y^q)^(1/q) <= x^p/p + y^q/q", by=weighted)


@lemma("Young's inequality")
def young_for_vectors(t: Theorem) -> None:
    t.given("vector(u, v)", "4*a*b >= 1", "a >= 0")
    t.claim("inner(u, v) <= a*norm(u)^2 + b*norm(v)^2", "abs(inner(u, v)) <= a*norm(u)^2 + b*norm(v)^2")
    t.have("abs(inner(u, v)) <= norm(u)*norm(v)", by=cauchy_schwarz)
    with t.fix("x", "y"):
        t.have("x*y <= a*x^2 + b*y^2")
    t.choose("x = norm(u)", "y = norm(v)")
    t.have("x*y <= a*x^2 + b*y^2")


@lemma("Young's inequality, with the two factors scaled against each other")
def young_scaled(t: Theorem) -> None:
    t.given("x >= 0", "y >= 0", *_CONJUGATE)
    t.claim("x*y <= exp(-r/q)/p*x^p + exp(r/p)/q*y^q")
    t.define("u = exp(-r/(p*q))", "v = exp(r/(p*q))")
    t.have("u*v = 1", "(u*x)^p = exp(-r/q)*x^p", "(v*y)^q = exp(r/p)*y^q")
    t.have("(u*x)*(v*y) <= (u*x)^p/p + (v*y)^q/q", by=young_for_numbers(x="u*x", y="v*y", p="p", q="q"))


@lemma("The best scale in Young's inequality")
def best_scale(t: Theorem) -> None:
    t.given("A >= 0", "B >= 0", *_CONJUGATE, "all(z <= exp(-r/q)/p*A + exp(r/p)/q*B for r)")
    t.claim("z <= A^(1/p)*B^(1/q)")
    t.have("A^(1/p) >= 0", "B^(1/q) >= 0")
    with t.case("A > 0", "B > 0"):
        t.define("r = log(A) - log(B)", "G = exp(log(A)/p + log(B)/q)")
        t.have("log(A) - r/q = log(A)/p + log(B)/q", "log(B) + r/p = log(A)/p + log(B)/q")
        t.have("exp(-r/q)*A = exp(log(A) - r/q)", "exp(r/p)*B = exp(log(B) + r/p)")
        t.have("exp(-r/q)*A = G", "exp(r/p)*B = G", "z <= exp(-r/q)/p*A + exp(r/p)/q*B", "z <= G/p + G/q")
        t.have("G = A^(1/p)*B^(1/q)", "z <= A^(1/p)*B^(1/q)")
    for zero, other, scale, weight in (("A", "B", "p", "exp(r/p)/q"), ("B", "A", "-q", "exp(-r/q)/p")):
        with t.case(f"{zero} = 0"):
            with t.fix("eps > 0"):
                t.define(f"r = {scale}*log(eps/({other} + 1))")
                t.have("z <= exp(-r/q)/p*A + exp(r/p)/q*B", f"{weight} <= eps/({other} + 1)")
                t.have(f"z <= {weight}*{other}", "z <= 0 + eps")
            t.have("z <= 0", by=within_every_margin(a="z", b="0"))
            t.have("z <= A^(1/p)*B^(1/q)")


@lemma("Hölder's inequality")
def holder_for_sums(t: Theorem) -> None:
    t.given("finite(S)", "all(abs(h(k)) <= f(k)*g(k) for k in S)", "all(f(k) >= 0 and g(k) >= 0 for k in S)")
    t.given(*_CONJUGATE)
    t.define("A = sum(f(k)^p for k in S)", "B = sum(g(k)^q for k in S)", "z = abs(sum(h(k) for k in S))")
    t.claim("z <= A^(1/p)*B^(1/q)")
    with t.fix("k in S"):
        t.have("f(k) >= 0", "g(k) >= 0", "f(k)^p >= 0", "g(k)^q >= 0")
        t.have("f(k)^p >= 0", "g(k)^q >= 0")
    t.have("A >= 0", "B >= 0")
    with t.fix("r"):
        t.define("bound(k) = exp(-r/q)/p*f(k)^p + exp(r/p)/q*g(k)^q")
        with t.fix("k in S"):
            t.have("f(k)*g(k) <= bound(k)", by=young_scaled(x="f(k)", y="g(k)", p="p", q="q", r="r"))
            t.have("abs(h(k)) <= bound(k)")
        t.chain("z")
        t.step("<= sum(abs(h(k)) for k in S)")
        t.step("<= sum(bound(k) for k in S)")
        t.step("= exp(-r/q)/p*A + exp(r/p)/q*B")
    t.have("z <= A^(1/p)*B^(1/q)", by=best_scale(z="z", A="A", B="B", p="p", q="q"))


@lemma("Hölder's inequality")
def holder_for_means(t: Theorem) -> None:
    t.given("random(X, Y, Z)", "abs(Z) <= X*Y", "X >= 0", "Y >= 0", *_CONJUGATE, "integrable(X^p)", "integrable(Y^q)")
    t.define("A = E(X^p)", "B = E(Y^q)")
    t.claim("abs(E(Z)) <= A^(1/p)*B^(1/q)")
    t.have("X^p >= 0", "Y^q >= 0", "A >= 0", "B >= 0")
    t.have("X*Y <= X^p/p + Y^q/q", by=young_for_numbers)
    t.have("integrable(Z)", by=domination(Y="X^p/p + Y^q/q"))
    with t.fix("r"):
        t.define("bound = exp(-r/q)/p*X^p + exp(r/p)/q*Y^q")
        with t.fix("outcome"):
            t.have("X*Y <= bound", by=young_scaled(x="X", y="Y", p="p", q="q", r="r"))
        t.chain("abs(E(Z))")
        t.step("<= E(abs(Z))")
        t.step("<= E(bound)")
        t.step("= exp(-r/q)/p*A + exp(r/p)/q*B")
    t.have("abs(E(Z)) <= A^(1/p)*B^(1/q)", by=best_scale(z="abs(E(Z))", A="A", B="B", p="p", q="q"))


@lemma("Hölder's inequality")
def holder_with_a_maximum(t: Theorem) -> None:
    """The exponents are 1 and infinity."""
    t.given("finite(S)", "any(k in S for k)", "all(abs(h(k)) <= f(k)*g(k) for k in S)", "all(g(k) >= 0 for k in S)")
    t.define("M = sup(f(k) for k in S)")
    t.claim("abs(sum(h(k) for k in S)) <= M*sum(g(k) for k in S)")
    with t.fix("k in S"):
        t.have("f(k) <= M", "abs(h(k)) <= M*g(k)")
    t.chain("abs(sum(h(k) for k in S))")
    t.step("<= sum(abs(h(k)) for k in S)")
    t.step("<= M*sum(g(k) for k in S)")


@lemma("Hölder's inequality")
def holder_with_a_bound(t: Theorem) -> None:
    t.given("finite(S)", "all(abs(f(k)) <= c for k in S)")
    t.claim("abs(sum(f(k)*g(k) for k in S)) <= c*sum(abs(g(k)) for k in S)")
    t.have("all(abs(f(k)*g(k)) <= c*abs(g(k)) for k in S)")
    t.chain("abs(sum(f(k)*g(k) for k in S))")
    t.step("<= sum(abs(f(k)*g(k)) for k in S)")
    t.step("<= c*sum(abs(g(k)) for k in S)")


@lemma("Hölder's inequality")
def holder_on_a_ball(t: Theorem) -> None:
    """The weights lie in a ball of the 1-norm."""
    t.given("finite(S)", "any(k in S for k)", "sum(abs(u(k)) for k in S) <= B")
    t.define("M = sup(abs(f(k)) for k in S)", "total = sum(u(k)*f(k) for k in S)")
    t.claim("abs(total) <= B*M")
    values = {"h": "lambda k: u(k)*f(k)", "f": "lambda k: abs(f(k))", "g": "lambda k: abs(u(k))"}
    t.have("abs(total) <= M*sum(abs(u(k)) for k in S)", by=holder_with_a_maximum(S="S", **values))
    t.choose("a in S")
    t.have("abs(f(a)) <= M", "M >= 0")
