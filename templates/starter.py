"""Derivations of your own. Check them with `symslt check` and this file's name."""

from symslt import Theorem, theorem


@theorem("Sample size for a given confidence")
def sample_size(t: Theorem) -> None:
    """With this many observations, a two-sided Gaussian tail bound is at most $\\delta$."""
    t.given("eps > 0", "0 < delta < 1", "n >= log(2/delta)/(2*eps^2)")
    t.claim("2*exp(-2*n*eps^2) <= delta")

    t.chain("2*exp(-2*n*eps^2)")
    t.step("<= 2*exp(-log(2/delta))", why="the choice of n")
    t.step("= delta")


@theorem("A fourth-moment tail bound")
def fourth_moment_tail(t: Theorem) -> None:
    """Any result of `symslt list` can be cited by its id."""
    t.given("random(X)", "integrable(X^4)", "u > 0")
    t.claim("P(abs(X) >= u) <= E(X^4)/u^4")

    t.chain("P(abs(X) >= u)")
    t.step("= P(X^4 >= u^4)")
    t.step("<= E(X^4)/u^4", by="markov")
