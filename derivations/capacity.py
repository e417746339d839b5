"""Capacity control

Structural risk minimisation chooses among a sequence of classes by adding to the empirical risk of each a penalty that
grows with its VC dimension $V_j$. The penalty is just large enough for the VC bounds of all the classes to add up.
"""

from symslt.derivations.base.series import comparison_test, geometric_series

from symslt.proof.derivation import erratum, theorem
from symslt.proof.theorem import Theorem


@theorem("The SRM penalty makes the bounds summable", source='Rossi 2008, "Proof"')
def srm_summability(t: Theorem) -> None:
    """The penalty cancels the growth $n^{V_j}$ of each class and leaves $e^{-V_j}$. The total is then summable over
    $n$ as well, which is what almost-sure convergence needs."""
    t.given("all(V[j] >= 1 for j in 1..oo)", "summable(exp(-V[j]) for j in 1..oo)", "eps > 0")
    t.define("Delta = sum(exp(-V[j]) for j in 1..oo)", "r(j, n) = sqrt(8*V[j]*log(e*n)/n)")
    t.define("b(j, n) = 8*(n^V[j] + 1)*exp(-n*(eps + r(j, n))^2/8)")
    t.claim("all(sum(b(j, n) for j in 1..oo) <= 16*Delta*exp(-n*eps^2/8) for n in 1..oo)")
    t.claim("summable(16*Delta*exp(-n*eps^2/8) for n in 1..oo)")

    with t.fix("n in 1..oo"):
        with t.fix("j in 1..oo"):
            t.chain("b(j, n)")
            t.step("<= 16*n^V[j]*exp(-n*(eps + r(j, n))^2/8)", why="as $n^{V_j} \\ge 1$")
            t.step("<= 16*n^V[j]*exp(-n*r(j, n)^2/8)*exp(-n*eps^2/8)", why="dropping the cross term")
            t.step("= 16*exp(-V[j])*exp(-n*eps^2/8)")
        t.chain("sum(b(j, n) for j in 1..oo)")
        t.step("<= sum(16*exp(-V[j])*exp(-n*eps^2/8) for j in 1..oo)", by=comparison_test)
        t.step("= 16*Delta*exp(-n*eps^2/8)")
    t.have("summable(exp(-n*eps^2/8) for n in 1..oo)", by=geometric_series)


@erratum("The penalty's factor", source='Rossi 2008, "Proof"', corrects="srm_summability")
def erratum_T8(t: Theorem) -> None:
    """A factor $n$ is missing from the exponent on the slide, or in its transcription. With it, the two sides are
    equal."""
    t.given("integer(n, V)", "n >= 1", "V >= 1")
    t.define("r = sqrt(8*V*log(e*n)/n)")
    t.claim("n^V*exp(-r^2/8) <= exp(-V)")
