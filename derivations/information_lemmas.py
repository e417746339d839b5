"""Lemmas for `information`: the square-exponential moment behind PAC-Bayes, and the terms of a union bound."""

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


@lemma("The mean of a variable whose tail falls like a power")
def mean_from_a_power_tail(t: Theorem) -> None:
    t.given("random(W)", "W >= 1", "m > 0", "all(P(W > u) <= u^(-(1 + 1/m)) for u if u > 1)")
    t.claim("E(W) <= 1 + m")
    with t.fix("u > 0"):
        t.have("P(W > 1 + u) <= (1 + u)^(-(1 + 1/m))", "P(W - 1 > u) <= (1 + u)^(-(1 + 1/m))")
    t.have("integral((1 + u)^(-(1 + 1/m)) for u from 0 to oo) == m")
    t.have("E(W - 1) <= m")


@lemma("A variable with a Gaussian upper tail has a square-exponential moment")
def square_exponential_moment(t: Theorem) -> None:
    t.given("random(X)", "n > 1", "all(P(X >= r) <= exp(-2*n*r^2) for r if r > 0)")
    t.claim("E(exp(2*(n - 1)*max(X, 0)^2)) <= n")
    t.define("W = exp(2*(n - 1)*max(X, 0)^2)")
    with t.fix("u > 1"):
        t.choose("r == sqrt(log(u)/(2*(n - 1)))")
        t.have("r > 0", "2*(n - 1)*r^2 == log(u)", "P(X >= r) <= exp(-2*n*r^2)")
        with t.suppose("W > u"):
            t.have("2*(n - 1)*max(X, 0)^2 > log(u)", "max(X, 0)^2 > r^2", "X >= r")
        t.chain("P(W > u)")
        t.step("<= P(X >= r)")
        t.step("<= exp(-2*n*r^2)")
        t.step("= u^(-(1 + 1/(n - 1)))")
    t.have("E(W) <= 1 + (n - 1)", by=mean_from_a_power_tail(W="W", m="n - 1"))
