"""Relative entropy adds up over the points of a sample. These are the bounds that a lower bound for n points uses."""

from symslt.derivations.base.divergences import donsker_varadhan_for_laws, finite_divergence, gibbs_for_laws
from symslt.derivations.base.moments import discriminant
from symslt.derivations.concentration import hoeffding_lemma

from symslt.proof.derivation import axiom, lemma
from symslt.proof.theorem import Theorem


def _of_the_first(n: str, h: str) -> str:
    """The function h of a sequence depends on its first n points alone."""
    return f"all(all(U[i] = V[i] for i in 1..{n}) => {h}(U) = {h}(V) for U for V)"


def _mean(body: str, law: str) -> str:
    return f"E({body} for U ~ seq({law}))"


@lemma("The Donsker-Varadhan inequality for one point of a sample")
def donsker_varadhan_for_a_point(t: Theorem) -> None:
    finite_divergence(t)
    t.given("integer(j)", "all(abs(h(U)) <= c for U)")
    t.define("g(U) = log(E(exp(h(U[j := x])) for x ~ mu))")
    t.claim("all(abs(g(U)) <= c for U)", f"{_mean('h(U)', 'nu')} <= KL(nu, mu) + {_mean('g(U)', 'nu')}")
    t.claim(f"{_mean('exp(g(U))', 'mu')} = {_mean('exp(h(U))', 'mu')}")
    with t.fix("U"):
        t.define("W = E(exp(h(U[j := x])) for x ~ mu)")
        t.have("exp(-c) <= W", "W <= exp(c)", "-c <= log(W)", "log(W) <= c")
        at_U = donsker_varadhan_for_laws(h="lambda x: h(U[j := x])")
        t.have("E(h(U[j := x]) for x ~ nu) <= KL(nu, mu) + g(U)", by=at_U)
        t.have("abs(g(U)) <= c and exp(g(U)) = W and E(h(U[j := x]) for x ~ nu) <= KL(nu, mu) + g(U)")
    t.have("all(abs(g(U)) <= c for U)", "integrable(g(U) for U ~ seq(nu))")
    t.chain(_mean("h(U)", "nu"))
    t.step("= E(h(U[j := x]) for U ~ seq(nu) for x ~ nu)", by=axiom("resample")(h="h", i="j", mu="nu"))
    t.step(f"<= {_mean('KL(nu, mu) + g(U)', 'nu')}")
    t.step(f"= KL(nu, mu) + {_mean('g(U)', 'nu')}")
    t.chain(_mean("exp(h(U))", "mu"))
    afresh = axiom("resample")(h="lambda U: exp(h(U))", i="j", mu="mu")
    t.step("= E(exp(h(U[j := x])) for U ~ seq(mu) for x ~ mu)", by=afresh)
    t.step(f"= {_mean('exp(g(U))', 'mu')}")


@lemma("The Donsker-Varadhan inequality for a sample")
def donsker_varadhan_for_samples(t: Theorem) -> None:
    finite_divergence(t)
    t.define(f"holds(m, f) = ({_mean('f(U)', 'nu')} <= m*KL(nu, mu) + log({_mean('exp(f(U))', 'mu')}))")
    t.define(f"fits(m, f) = (all(abs(f(U)) <= c for U) and {_of_the_first('m', 'f')})")
    t.given("n in 0..oo", "fits(n, h)")
    t.claim("holds(n, h)")
    with t.fix("f", "fits(0, f)"):
        t.choose("f(V) <= c")
        t.have("all(f(U) = f(V) for U)", f"{_mean('f(U)', 'nu')} = f(V)", f"{_mean('exp(f(U))', 'mu')} = exp(f(V))")
        t.have("holds(0, f)")
    with t.induct("m in 0..oo", "all(holds(m, f) for f if fits(m, f))"), t.fix("f", "fits(m + 1, f)"):
        t.define("g(U) = log(E(exp(f(U[m + 1 := x])) for x ~ mu))")
        last = donsker_varadhan_for_a_point(h="f", j="m + 1", c="c", nu="nu", mu="mu")
        t.have("all(abs(g(U)) <= c for U)", by=last)
        t.have(f"{_mean('f(U)', 'nu')} <= KL(nu, mu) + {_mean('g(U)', 'nu')}", by=last)
        t.have(f"{_mean('exp(g(U))', 'mu')} = {_mean('exp(f(U))', 'mu')}", by=last)
        agree = "all(U[i] = V[i] for i in 1..m)"
        t.have(f"all({agree} => f(U[m + 1 := x]) = f(V[m + 1 := x]) for U for V for x)", _of_the_first("m", "g"))
        t.have("fits(m, g)", "holds(m, g)", "holds(m + 1, f)")
    t.have("holds(n, h)")


@lemma("The transport bound for a function of a sample", "routine", "divergence bound")
def pinsker_for_sample_means(t: Theorem) -> None:
    finite_divergence(t)
    t.given("n in 0..oo", "all(a <= h(U) <= b for U)", _of_the_first("n", "h"))
    t.define(f"gap = {_mean('h(U)', 'nu')} - {_mean('h(U)', 'mu')}")
    t.claim("gap^2 <= (b - a)^2*n*KL(nu, mu)/2")
    t.have("KL(nu, mu) >= 0", by=gibbs_for_laws)
    t.choose(f"m = {_mean('h(U)', 'mu')}")
    with t.fix("s"):
        t.define(
            "f(U) = s*(h(U) - m)", f"W = {_mean('exp(s*(h(U) - m))', 'mu')}", "c = abs(s)*(abs(a) + abs(b) + abs(m))"
        )
        t.have("all(abs(f(U)) <= c for U)", _of_the_first("n", "f"))
        t.have(f"{_mean('f(U)', 'nu')} <= n*KL(nu, mu) + log(W)", by=donsker_varadhan_for_samples(h="f", c="c", n="n"))
        t.have("W <= exp(s^2*(b - a)^2/8)", by=hoeffding_lemma)
        t.have("log(W) <= s^2*(b - a)^2/8", "n*KL(nu, mu) - 2*(gap/2)*s + (b - a)^2/8*s^2 >= 0")
    t.have("(gap/2)^2 <= n*KL(nu, mu)*((b - a)^2/8)", by=discriminant(a="n*KL(nu, mu)", b="gap/2", c="(b - a)^2/8"))


@lemma("Pinsker's inequality for a sample", "routine", "divergence bound")
def pinsker_for_samples(t: Theorem) -> None:
    finite_divergence(t)
    t.given("n in 0..oo", "all(all(U[i] = V[i] for i in 1..n) => (A(U) <=> A(V)) for U for V)")
    t.define("gap = P(A(U) for U ~ seq(nu)) - P(A(U) for U ~ seq(mu))")
    t.claim("2*gap^2 <= n*KL(nu, mu)", "abs(gap) <= sqrt(n*KL(nu, mu)/2)")
    of_A = pinsker_for_sample_means(h="lambda U: indicator(A(U))", a="0", b="1", n="n")
    t.have("gap^2 <= (1 - 0)^2*n*KL(nu, mu)/2", by=of_A)


@lemma("Two small errors break the Donsker-Varadhan inequality")
def small_errors_above_divergence(t: Theorem) -> None:
    t.given("0 < d <= 1/2", "p >= 0", "q >= 0", "p + q < d")
    t.claim("log(1 + (1/d^2 - 1)*q) - log(2*d) < -2*log(d)*(1 - p)")
    t.have("-d*log(d) <= 3/8", "-2*log(d)*p <= 3/4*p/d")
    t.choose("y = (d^2 + (1 - d^2)*q)/(2*d)")
    t.have("y > 0", "1 + (1/d^2 - 1)*q = 2*y/d", "log(2*y/d) - log(2*d) = log(y) - 2*log(d)")
    t.have("log(y) <= y - 1", "y - 1 + 3/4*p/d < 0", "log(1 + (1/d^2 - 1)*q) = log(2*y/d)")


@lemma("The Bretagnolle-Huber inequality for a sample", "divergence bound")
def bretagnolle_huber_for_samples(t: Theorem) -> None:
    finite_divergence(t)
    t.given("n in 0..oo", "all(all(U[i] = V[i] for i in 1..n) => (A(U) <=> A(V)) for U for V)")
    t.given("all(A(U) or B(U) for U)")
    t.define("p = P(A(U) for U ~ seq(nu))", "r = P(B(U) for U ~ seq(mu))")
    t.claim("p + r >= exp(-n*KL(nu, mu))/2")
    t.define("q = P(not A(U) for U ~ seq(mu))")
    t.have("KL(nu, mu) >= 0", by=gibbs_for_laws)
    t.choose("d = exp(-n*KL(nu, mu))/2")
    t.have("n*KL(nu, mu) >= 0", "0 < d <= 1/2", "n*KL(nu, mu) = -log(2*d)")
    t.define("h(U) = -2*log(d)*indicator(not A(U))", f"W = {_mean('exp(h(U))', 'mu')}")
    t.have("all(abs(h(U)) <= abs(2*log(d)) for U)", _of_the_first("n", "h"))
    of_h = donsker_varadhan_for_samples(h="h", c="abs(2*log(d))", n="n")
    t.have(f"{_mean('h(U)', 'nu')} <= n*KL(nu, mu) + log(W)", by=of_h)
    t.have("exp(-2*log(d)) = 1/d^2", "all(exp(h(U)) = 1 + (1/d^2 - 1)*indicator(not A(U)) for U)")
    t.have(f"W = {_mean('1 + (1/d^2 - 1)*indicator(not A(U))', 'mu')}", "W = 1 + (1/d^2 - 1)*q")
    t.have(f"{_mean('h(U)', 'nu')} = -2*log(d)*(1 - p)", "p >= 0", "q >= 0")
    with t.suppose("p + q < d"):
        small = small_errors_above_divergence(p="p", q="q", d="d")
        t.have("log(1 + (1/d^2 - 1)*q) - log(2*d) < -2*log(d)*(1 - p)", by=small)
        t.have("False")
    t.have("p + q >= d", "q <= r")
