"""The standard comparisons between divergences, with nothing cited."""

import pytest

from symslt.prover import divergences
from symslt.prover.context import Context, must


def mean(body, nu, mu):
    return f"E({body.replace('rho', f'density_ratio({nu}, {mu}, x)')} for x ~ {mu})"


def kl(nu, mu):
    return mean("(rho*log(rho) if rho > 0 else 0)", nu, mu)


def tv(nu, mu):
    return mean("max(1 - rho, 0)", nu, mu)


def at_most(divergence, bound):
    return f"absolutely_continuous(nu, mu); {divergence.replace('E(', 'integrable(', 1)}; {divergence} <= {bound}"


CLOSE = at_most(kl("nu", "mu"), "k")
CHI_SQUARE = at_most(mean("(rho - 1)^2", "nu", "mu"), "k")
MASSES = "finite(S); all(p(x) > 0 and q(x) > 0 for x in S); sum(p(x) for x in S) == 1; sum(q(x) for x in S) == 1"
DISTANCE = "sum(abs(p(x) - q(x)) for x in S)"
GAP = "E(g(x) for x ~ mu) - E(g(x) for x ~ nu)"
WEIGHTED_GAP = "sum(q(x)*g(x) for x in S) - sum(p(x)*g(x) for x in S)"
BOUNDED = "all(abs(g(x)) <= b for x)"
ON_SAMPLES = " - ".join(f"P([z[i] for i in 1..n] in A for z ~ seq({law}))" for law in ("nu", "mu"))
ERRORS = "P(T([z[i] for i in 1..n]) > 0 for z ~ seq(nu)) + P(T([z[i] for i in 1..n]) < 1 for z ~ seq(mu))"


def by_bounds(context, goal):
    (tactic,) = divergences.tactics(context, goal, ())
    return must(tactic())


@pytest.mark.parametrize(
    ("row", "constant", "too_small"),
    [
        (f"{tv('mu', 'nu')}^2 <= @*k | {CLOSE}", "1/2", "1/3"),
        (f"{tv('nu', 'mu')} + exp(-k)/2 <= @ | {CLOSE}", "1", "1/2"),
        (f"{kl('nu', 'mu')} <= @*k | {CHI_SQUARE}", "1", "1/3"),
        (f"{tv('nu', 'mu')} - {tv('tau', 'nu')} <= @*{tv('mu', 'tau')}", "1", "1/2"),
        (f"{tv('Normal(a, 4)', 'Normal(0, 4)')}^2 <= @*a^2", "1/16", "1/32"),
        (f"{GAP} <= @*b*sqrt(2*k) | {CLOSE}; {BOUNDED}", "1", "1/2"),
        (f"({ON_SAMPLES})^2 <= @*k/2 | {CLOSE}", "n", "1"),
        (f"{DISTANCE}^2 <= @*sum((p(x) - q(x))^2/q(x) for x in S) | {MASSES}", "1", "1/2"),
        (f"{WEIGHTED_GAP} <= @*{DISTANCE} | {MASSES}; all(0 <= g(x) <= 2 for x in S)", "1", "1/2"),
        (f"log(1 - {tv('nu', 'mu')}^2) >= -@*k | {CLOSE}", "1", "1/4"),
        (f"{ERRORS} >= exp(-@*k)/2 | {CLOSE}", "n", "1"),
        (f"P(x in A for x ~ nu)^2 <= (@ + k)*P(x in A for x ~ mu) | {CHI_SQUARE}", "1", "0"),
        (f"{tv('mu', 'nu')} <= @*sup(abs(P(x in A for x ~ nu) - P(x in A for x ~ mu)) for A)", "1", "1/2"),
        (f"2*E(g(x) for x ~ nu) <= @*k + log(E(exp(2*g(x)) for x ~ mu)) | {CLOSE}; {BOUNDED}", "1", "0"),
    ],
)
def test_bounds(decides, row, constant, too_small):
    decides(by_bounds, row.replace("@", constant))
    decides(by_bounds, "False:" + row.replace("@", too_small))


@pytest.mark.parametrize(
    "row",
    [
        f"{kl('Normal(0, 1)', 'Normal(0, s^2)')} == log(s) + 1/(2*s^2) - 1/2 | s > 0",
        "integral(exp(-x^2)*log(exp(-x^2)/sqrt(pi)) for x in Reals) == -sqrt(pi)*(1 + log(pi))/2",
        "[U[i] for i in 1..n] in A <=> [V[i] for i in 1..n] in A | all(U[i] == V[i] for i in 1..n)",
        f"False: {kl('Normal(0, 1)', 'Normal(0, s^2)')} == log(s)/2 + 1/(2*s^2) - 1/2 | s > 0",
        "False: integral(exp(-x^2)*log(exp(-x^2)/sqrt(pi)) for x in Reals) == -sqrt(pi)/2",
        "False: [U[i] for i in 1..n] in A <=> [V[i] for i in 1..n] in A | all(U[i] == V[i] for i in 2..n)",
    ],
)
def test_what_closed_forms_and_samples_need(decides, row):
    decides(Context.prove, row)


def test_a_divergence_is_finite_if_a_larger_one_is(decides):
    finite = kl("nu", "mu").replace("E(", "integrable(", 1)
    decides(Context.side, f"{finite} | {CHI_SQUARE}")
    decides(Context.side, f"False: {finite} | {tv('nu', 'mu')} <= 1/2")
