"""Laws on 0, 1, 2, ...: the series that their means are, and the mean when only finitely many masses are positive."""

from symslt.derivations.base.convergence import limit_of_shift
from symslt.derivations.base.counting import sum_split
from symslt.derivations.base.distributions import mean_on_the_support
from symslt.derivations.base.series import eventually_constant, partial_sums_tend, series_value
from symslt.derivations.base.sums import sum_empty_range, sum_last

from symslt.proof.derivation import axiom, lemma
from symslt.proof.theorem import Theorem

with_mass = axiom("law_with_mass")


@lemma("A series whose terms end")
def series_of_finitely_many(t: Theorem) -> None:
    t.given("n in 0..oo", "all(f(k) == 0 for k in n + 1..oo)", "all(f(k) == g(k) for k in 0..n)")
    t.claim("sum(f(k) for k in 0..oo) == sum(g(k) for k in 0..n)")
    with t.fix("j in n..oo"):
        t.have("sum(f(k) for k in n + 1..j) == sum(0 for k in n + 1..j)")
        t.have("sum(f(k) for k in 0..j) == sum(f(k) for k in 0..n)", by=sum_split(m="0", r="n", n="j"))
    t.have("tends(lambda j: sum(f(k) for k in 0..j), sum(f(k) for k in 0..n))", by=eventually_constant(m="n"))
    t.have("sum(f(k) for k in 0..oo) == sum(f(k) for k in 0..n)", by=series_value)


@lemma("A series, moved by one term")
def series_moved_by_one(t: Theorem) -> None:
    t.given("summable(g(k) for k in 0..oo)", "all(f(k + 1) == c*g(k) for k in 0..oo)", "f(0) == 0")
    t.define("G = sum(c*g(k) for k in 0..oo)", "u(n) = sum(f(k) for k in 0..n)", "v(n) = sum(c*g(k) for k in 0..n)")
    t.claim("sum(f(k) for k in 0..oo) == c*sum(g(k) for k in 0..oo)")
    t.have("tends(v, G)", by=partial_sums_tend)
    with t.induct("n in 0..oo", "u(n) == v(n - 1)"):
        t.have("f(n + 1) == c*g(n)", "u(n + 1) == u(n) + f(n + 1)", "v(n) == v(n - 1) + c*g(n)")
    t.have("tends(u, G + 0)", by=limit_of_shift(a="v", b="u", l="G", c="0", s="-1", m="0"))
    t.have("sum(f(k) for k in 0..oo) == G", by=series_value)


@lemma("A sum of two terms")
def sum_of_two_terms(t: Theorem) -> None:
    t.claim("sum(f(k) for k in 0..1) == f(1) + f(0)")
    t.have("sum(f(k) for k in 0..-1) == 0", by=sum_empty_range)
    t.have("sum(f(k) for k in 0..0) == sum(f(k) for k in 0..-1) + f(0)", by=sum_last(f="f", m="0", n="0"))
    t.have("sum(f(k) for k in 0..1) == sum(f(k) for k in 0..0) + f(1)", by=sum_last(f="f", m="0", n="1"))


@lemma("The mean under a law with finitely many masses")
def mean_by_finitely_many_masses(t: Theorem) -> None:
    t.given("n in 0..oo", "all(p(k) == 0 for k in n + 1..oo)", "all(p(k) == q(k) and q(k) >= 0 for k in 0..n)")
    t.given("sum(q(k) for k in 0..n) == 1")
    t.claim("E(h(x) for x ~ with_mass(p)) == sum(h(k)*q(k) for k in 0..n)")
    t.have("all(p(k) >= 0 for k in 0..oo)")
    for factor in ("1", "abs(h(k))", "h(k)"):
        ends = series_of_finitely_many(f=f"lambda k: {factor}*p(k)", g=f"lambda k: {factor}*q(k)", n="n")
        t.have(f"sum({factor}*p(k) for k in 0..oo) == sum({factor}*q(k) for k in 0..n)", by=ends)
    t.have("integrable(h(x) for x ~ with_mass(p))", by=with_mass(p="p", h="h"))
    t.have("E(h(x) for x ~ with_mass(p)) == sum(h(k)*p(k) for k in 0..oo)", by=with_mass(p="p", h="h"))


def total_reciprocal(t: Theorem, law: str) -> None:
    """Put a function g that is defined everywhere in the place of `1/x`."""
    t.define("g(x) = 1/x if x > 0 else 0")
    t.have("all(x*g(x) == indicator(x > 0) for x)")
    t.have(f"P(x >= 0 for x ~ {law}) == 1", f"integrable(1/(x + 1) for x ~ {law})")
    t.have(f"E(g(x + 1) for x ~ {law}) == E(1/(x + 1) for x ~ {law})", by=mean_on_the_support(S="lambda x: x >= 0"))
