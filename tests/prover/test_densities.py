"""Change of measure, and the divergences between laws whose density is known."""

import pytest

from symslt.prover.context import Context

DENSITY = "all(r(x) > 0 for x); integrable(r(x) for x ~ mu); all(abs(h(x)) <= c for x)"
DENSITY += "; all(P(x in A for x ~ nu) == E(r(x)*indicator(x in A) for x ~ mu) for A)"


def mean(body, nu, mu):
    return f"E({body.replace('rho', f'density_ratio({nu}, {mu}, x)')} for x ~ {mu})"


def divergence(nu, mu):
    return mean("(rho*log(rho) if rho > 0 else 0)", nu, mu)


@pytest.mark.parametrize(
    "row",
    [
        f"E(h(x) for x ~ nu) == E(h(x)*r(x) for x ~ mu) | {DENSITY}",
        f"E(h(x)/r(x) for x ~ nu) == E(h(x) for x ~ mu) | {DENSITY}",
        f"absolutely_continuous(nu, mu) | {DENSITY}",
        f"{divergence('mu', 'mu')} == 0",
        f"{divergence('Normal(a, 1)', 'Normal(0, 1)')} == a^2/2",
        f"{mean('max(1 - rho, 0)', 'Bernoulli(p)', 'Bernoulli(1/2)')} == abs(p - 1/2) | 0 <= p <= 1",
        "integrable(log(exp(X)/Y)) | random(X, Y); Y > 0; integrable(X); integrable(log(Y))",
        "sum(P(X == x) for x in S) == 1 | random(X); finite(S); X in S",
        f"False: E(h(x) for x ~ mu) == E(h(x)*r(x) for x ~ nu) | {DENSITY}",
        f"False: {divergence('Normal(a, 1)', 'Normal(0, 1)')} == a^2",
        f"False: {mean('rho', 'nu', 'mu')} == 1",
        "False: absolutely_continuous(Bernoulli(1/2), Bernoulli(1))",
        "False: integrable(log(X*Y)) | random(X, Y); X > 0; Y > 0; integrable(log(Y))",
        "False: sum(P(X == x) for x in S) == 1 | random(X); finite(S)",
    ],
)
def test_densities(decides, row):
    decides(Context.prove, row)
