"""A lemma for `pseudo_dimension`: thresholds before and after a non-decreasing function."""

from symslt.derivations.base.bounds import max_attained

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem


@lemma("On finitely many values, a threshold can be moved back through a non-decreasing function")
def threshold_before(t: Theorem) -> None:
    t.given("finite(S)", "all(v(a) <= v(b) => u(a) <= u(b) for a in S for b in S)", "any(u(a) >= s for a in S)")
    t.claim("any(all(v(a) >= r <=> u(a) >= s for a in S) for r)")
    t.define("above = {a for a in S if u(a) >= s}")
    t.have("any(a in above for a)")
    t.choose("b in above", "-v(b) == sup(-v(a) for a in above)", by=max_attained(S="above", f="lambda a: -v(a)"))
    with t.fix("a in S"):
        t.have("a in above => -v(a) <= sup(-v(y) for y in above)", "v(b) <= v(a) => u(b) <= u(a)")
        t.have("v(a) >= v(b) <=> u(a) >= s")
    t.exhibit("any(all(v(a) >= r <=> u(a) >= s for a in S) for r)", "r = v(b)")
