"""Routine comparisons of means and probabilities: Jensen, Cauchy-Schwarz and independence."""

from symslt.derivations.base.expectation import domination
from symslt.derivations.base.sampling import independence
from symslt.derivations.base.series import eventually_constant
from symslt.derivations.base.sums import subset_induction, term_below_sum

from symslt.proof.derivation import axiom, lemma
from symslt.proof.theorem import Theorem


@lemma("A non-negative variable of mean 0 vanishes almost surely")
def vanishing_mean(t: Theorem) -> None:
    t.given("all(f(z) >= 0 for z)", "E(f(z) for z ~ mu) <= 0")
    t.claim("P(f(z) > 0 for z ~ mu) == 0")
    t.define("g(k, z) = min(k*f(z), 1)")
    with t.fix("z"):
        t.define("risen = tends(lambda k: g(k, z), indicator(f(z) > 0))")
        with t.case("f(z) > 0"):
            t.have("floor(1/f(z)) in Ints and 1/f(z) < floor(1/f(z)) + 1", by="floor")
            t.have("risen", by=eventually_constant(m="floor(1/f(z)) + 1"))
        with t.case("f(z) == 0"):
            t.have("risen", by=eventually_constant(m="1"))
    with t.fix("k in 1..oo"):
        t.have("integrable(g(k, z) for z ~ mu)", "E(g(k, z) for z ~ mu) <= k*E(f(z) for z ~ mu) <= 0")
    t.have("P(f(z) > 0 for z ~ mu) <= 0", by=axiom("E_limit")(f="g", c="0"))


@lemma("A positive variable has a positive mean", "sign", "mean law")
def E_positive(t: Theorem) -> None:
    t.given("all(f(z) > 0 for z)", "integrable(f(z) for z ~ mu)")
    t.claim("E(f(z) for z ~ mu) > 0")
    with t.suppose("E(f(z) for z ~ mu) <= 0"):
        t.have("P(f(z) > 0 for z ~ mu) == 0", by=vanishing_mean)
        t.have("P(f(z) > 0 for z ~ mu) == 1", "False")


@lemma("A set with a member has at least one", "sign")
def card_positive(t: Theorem) -> None:
    t.given("finite(S)", "any(x in S for x)")
    t.claim("card(S) >= 1")
    t.choose("a in S")
    t.have("1 <= card(S)", by=term_below_sum(a="a", f="lambda x: 1"))


@lemma("Jensen's inequality")
def jensen(t: Theorem) -> None:
    t.given("random(X)", "integrable(phi(X))", "phi(X) >= phi(E(X)) + c*(X - E(X))")
    t.claim("phi(E(X)) <= E(phi(X))")
    t.have("E(phi(E(X)) + c*(X - E(X))) <= E(phi(X))")


@lemma("Jensen's inequality", "routine")
def jensen_exp(t: Theorem) -> None:
    t.given("random(X)", "integrable(X)", "integrable(exp(X))")
    t.claim("exp(E(X)) <= E(exp(X))")
    t.have("exp(E(X)) <= E(exp(X))", by=jensen(phi="lambda x: exp(x)", X="X", c="exp(E(X))"))


@lemma("Jensen's inequality", "routine")
def jensen_log(t: Theorem) -> None:
    t.given("random(X)", "X > 0", "integrable(X)", "integrable(log(X))")
    t.claim("E(log(X)) <= log(E(X))")
    t.have("E(X) > 0")
    t.have("-log(E(X)) <= E(-log(X))", by=jensen(phi="lambda x: -log(x)", X="X", c="-1/E(X)"))


@lemma("Jensen's inequality", "routine")
def jensen_square(t: Theorem) -> None:
    t.given("random(X)", "integrable(X^2)")
    t.claim("E(X)^2 <= E(X^2)")
    t.have("E((X - E(X))^2) >= 0")


@lemma("Jensen's inequality", "routine")
def jensen_sqrt(t: Theorem) -> None:
    t.given("random(X)", "X >= 0", "integrable(X)")
    t.claim("E(sqrt(X)) <= sqrt(E(X))")
    t.have("integrable(sqrt(X)^2)", by=domination(Y="X"))
    t.have("E(sqrt(X))^2 <= E(sqrt(X)^2)", by=jensen_square)
    t.have("E(sqrt(X)^2) == E(X)", "E(X) >= 0")


@lemma("A quadratic form that is never negative has no positive discriminant")
def discriminant(t: Theorem) -> None:
    t.given("all(a - 2*b*x + c*x^2 >= 0 for x)", "c >= 0")
    t.claim("b^2 <= a*c", "a >= 0", "abs(b) <= sqrt(a)*sqrt(c)")
    t.have("a - 2*b*0 + c*0^2 >= 0")
    with t.case("c == 0", "b != 0"):
        t.choose("x == (a + 1)/(2*b)")
        t.have("a - 2*b*x + c*x^2 >= 0", "b^2 <= a*c")
    with t.case("c > 0"):
        t.choose("x == b/c")
        t.have("a - 2*b*x + c*x^2 >= 0", "b^2 <= a*c")
    with t.case("b == 0"):
        t.have("b^2 <= a*c")


@lemma("The Cauchy-Schwarz inequality", "routine")
def cauchy_schwarz_mean(t: Theorem) -> None:
    t.given("random(X, Y)", "integrable(X^2)", "integrable(Y^2)")
    t.claim("E(X*Y)^2 <= E(X^2)*E(Y^2)", "abs(E(X*Y)) <= sqrt(E(X^2)*E(Y^2))")
    t.have("E(X^2) >= 0", "E(Y^2) >= 0")
    with t.fix("x"):
        t.have("E((X - x*Y)^2) >= 0", "E(X^2) - 2*E(X*Y)*x + E(Y^2)*x^2 >= 0")
    t.have("E(X*Y)^2 <= E(X^2)*E(Y^2)", by=discriminant(a="E(X^2)", b="E(X*Y)", c="E(Y^2)"))


@lemma("The Cauchy-Schwarz inequality", "routine")
def cauchy_schwarz_sum(t: Theorem) -> None:
    t.given("finite(S)")
    t.define("A = sum(f(k)^2 for k in S)", "B = sum(f(k)*g(k) for k in S)", "C = sum(g(k)^2 for k in S)")
    t.claim("B^2 <= A*C", "abs(B) <= sqrt(A)*sqrt(C)")
    t.have("A >= 0", "C >= 0")
    with t.fix("x"):
        t.have("sum((f(k) - x*g(k))^2 for k in S) >= 0", "A - 2*B*x + C*x^2 >= 0")
    t.have("B^2 <= A*C", by=discriminant(a="A", b="B", c="C"))


@lemma("The triangle inequality for sums", "routine")
def sum_abs(t: Theorem) -> None:
    t.given("finite(S)")
    t.claim("abs(sum(f(x) for x in S)) <= sum(abs(f(x)) for x in S)")


@lemma("The mean over a fair sign")
def sign_mean(t: Theorem) -> None:
    t.given("all(X(w) == 1 or X(w) == -1 for w)", "P(X(w) == 1 for w ~ mu) == 1/2")
    t.claim("E(h(X(w)) for w ~ mu) == (h(1) + h(-1))/2")
    t.have("(lambda w: h(X(w))) == (lambda w: h(-1) + (h(1) - h(-1))*indicator(X(w) == 1))")


@lemma("Independence", "routine")
def independent_events(t: Theorem) -> None:
    t.given("random(A)", "independent(A(i) for i in I)", "finite(I)")
    t.claim("P(all(A(i) for i in I)) == prod(P(A(i)) for i in I)")
    t.define("Q(T) = indicator(all(A(i) for i in T)) == prod(indicator(A(i)) for i in T)")
    with t.fix("outcome"):
        t.have("Q(I)", by=subset_induction(Q="Q", S="I"))
    t.chain("P(all(A(i) for i in I))")
    t.step("= E(prod(indicator(A(i)) for i in I))")
    t.step("= prod(P(A(i)) for i in I)", by=independence)


@lemma("Independence", "routine")
def independent_exponential(t: Theorem) -> None:
    t.given("independent(X[i] for i in I)", "finite(I)", "all(integrable(exp(s*X[i])) for i in I)")
    t.claim("E(exp(s*sum(X[i] for i in I))) == prod(E(exp(s*X[i])) for i in I)")
    t.have("E(prod(exp(s*X[i]) for i in I)) == prod(E(exp(s*X[i])) for i in I)", by=independence)


@lemma("The variance is at most the second moment, and not negative", "routine")
def variance_range(t: Theorem) -> None:
    t.given("random(X)", "integrable(X^2)")
    t.claim("0 <= Var(X) <= E(X^2)")


@lemma("Jensen's inequality", "routine")
def jensen_inverse(t: Theorem) -> None:
    t.given("random(X)", "X > 0", "integrable(X)", "integrable(1/X)")
    t.claim("1/E(X) <= E(1/X)")
    t.have("E(X) > 0")
    t.have("1/E(X) <= E(1/X)", by=jensen(phi="lambda x: 1/x", X="X", c="-1/E(X)^2"))


@lemma("The mean size is at most the root mean square", "routine")
def mean_below_root_mean_square(t: Theorem) -> None:
    t.given("random(X)", "integrable(X^2)")
    t.claim("E(abs(X)) <= sqrt(E(X^2))")
    t.have("E(abs(X))^2 <= E(abs(X)^2)", by=jensen_square)
    t.have("E(abs(X)^2) == E(X^2)", "E(X^2) >= 0")


@lemma("The Cauchy-Schwarz inequality", "routine")
def sum_below_root_of_squares(t: Theorem) -> None:
    t.given("finite(S)")
    t.claim("sum(f(k) for k in S)^2 <= card(S)*sum(f(k)^2 for k in S)")
    t.claim("sum(abs(f(k)) for k in S) <= sqrt(card(S)*sum(f(k)^2 for k in S))")
    t.have("sum(f(k) for k in S)^2 <= card(S)*sum(f(k)^2 for k in S)", by=cauchy_schwarz_sum(f="f", g="lambda k: 1"))
    sizes = cauchy_schwarz_sum(f="lambda k: abs(f(k))", g="lambda k: 1")
    t.have("sum(abs(f(k)) for k in S)^2 <= card(S)*sum(abs(f(k))^2 for k in S)", by=sizes)
    t.have("sum(abs(f(k))^2 for k in S) == sum(f(k)^2 for k in S)")


@lemma("A maximum of non-negative terms is at most their sum", "routine", "sum law")
def max_below_sum(t: Theorem) -> None:
    t.given("finite(S)", "any(k in S for k)", "all(f(k) >= 0 for k in S)")
    t.claim("sup(f(k) for k in S) <= sum(f(k) for k in S)")
    t.have("all(f(j) <= sum(f(k) for k in S) for j in S)", by=term_below_sum)


@lemma("The soft maximum", "routine")
def max_below_log_sum_exp(t: Theorem) -> None:
    t.given("finite(S)", "any(k in S for k)")
    t.claim("sup(f(k) for k in S) <= log(sum(exp(f(k)) for k in S))")
    t.choose("a in S", "f(a) == sup(f(k) for k in S)")
    t.have("exp(f(a)) <= sum(exp(f(k)) for k in S)", by=term_below_sum(f="lambda k: exp(f(k))"))
