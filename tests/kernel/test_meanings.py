"""Formulas that could be given a meaning that their author did not intend, and the axioms that no model can test."""

import sys

import pytest

from symslt.formula import Abbreviation, FormulaError, read
from symslt.kernel.facts import Fact
from symslt.kernel.statement import state
from symslt.numeric.budget import Budget
from symslt.proof.claim import prove_statement
from symslt.proof.library import shipped
from symslt.proof.worker import RECURSION_LIMIT


@pytest.fixture(autouse=True)
def as_deep_as_in_a_worker():
    usual = sys.getrecursionlimit()
    sys.setrecursionlimit(RECURSION_LIMIT)
    yield
    sys.setrecursionlimit(usual)


def statement(claim, *given, define=()):
    return state(list(map(read, given)), [Abbreviation.of(read(text)) for text in define], [read(claim)])


def is_proved(claim, *given, by=()):
    stated = statement(claim, *given)
    fact = prove_statement(stated, shipped(), Budget.of(1), by)
    return isinstance(fact, Fact) and fact.statement is stated.conclusion


@pytest.mark.parametrize("claim", ["E(X*sigma[1]) == 0", "Cov(X*sigma[1], 1) == 0"])
def test_a_mean_over_two_sources_must_exist_jointly(claim):
    """Each inner mean is 0, but for a Cauchy X the product has no mean."""
    assert not is_proved(claim, "random(X)", "signs(sigma)")
    assert is_proved(claim, "random(X)", "signs(sigma)", "-1 <= X <= 1")


def test_a_mean_over_three_sources_must_exist_jointly_over_each_tail_of_them():
    joint, iterated = (
        statement(f"E(f(X, Z[1])*sigma[1]{clauses}) == 0", "random(X)", "sample(Z, D)", "signs(sigma)").claims[0]
        for clauses in ("", " for outcome for Z for sigma")
    )
    assert len(joint.conditions) == len(iterated.conditions) + 2


@pytest.mark.parametrize(
    ("claim", "given", "define", "message"),
    [
        ("V(X) == 0", ["random(X)"], ["V(Y) = E((Y - E(Y))^2)"], "Y stands for one fixed value"),
        ("E((z - E(z))^2 for z ~ D) == 0", ["sample(Z, D)"], [], "z stands for one fixed value"),
        ("all(P(W > 0) in {0, 1} for W in {X, Y})", ["random(X, Y)"], [], "W stands for one fixed value"),
        ("E(X*Z[1]) == 0", ["random(X)", "sample(Z, D(X))", "E(Z[1]) == 0"], [], "law cannot be random"),
        ("P(X == 1) == 1/2", ["random(X)", "signs(sigma)", "rademacher(sigma[1]*X)"], [], "one source"),
        ("Var(X + Y) == 0", ["random(X, Y)", "S == X + Y"], [], "does not vary"),
        ("Var(X[1]) == 0", ["random(X)", "all(S[i] == X[i] and S[i] > 0 for i in 1..2)"], [], "does not vary"),
        ("Var(X) == 0", ["random(X)", "sample(Z, D)", "X == Z[1]"], [], "does not vary"),
        ("all(sum(1/2^k for k in 0..oo) == 2 for oo in 1..3)", [], [], "oo already has a meaning"),
    ],
)
def test_a_misleading_formula_is_refused(claim, given, define, message):
    with pytest.raises(FormulaError, match=message):
        statement(claim, *given, define=define)


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        ("sum(E(c[i] + X) for i in 1..3) == sum(c[i] + E(X) for i in 1..3)", ["random(X)", "integrable(X)"]),
        ("E(S) == E(X)", ["random(S, X)", "S == X", "0 <= X <= 1"]),
        ("E(X) == c", ["random(X)", "X == c"]),
        ("Z[1] == W[1] => A(Z) == A(W)", ["sample(Z, W, D)", "Z[1] == W[1] => A(Z) == A(W)"]),
        ("m*n in Ints", ["integer(m, n)"]),
    ],
)
def test_its_plain_neighbours_are_proved(claim, given):
    assert is_proved(claim, *given)


RISING = "all(0 <= f(k, z) <= f(k + 1, z) for k in 1..oo for z)"
TO_G = "all(tends(lambda k: f(k, z), g(z)) for z)"
MEANS = "all(integrable(f(k, z) for z ~ mu) and E(f(k, z) for z ~ mu) <= c for k in 1..oo)"
GROWS = "all(finite(T) and a not in T and Q(T) => Q(T + {a}) for T for a)"
PARTIAL_SUMS = "lambda n: sum(t(k) for k in 1..n)"

# An axiom, a claim, its other hypotheses, a hypothesis under which it is true, and one under which it is false.
USES = [
    (
        "bounded_above",
        "bounded_above(t(x) for x in S)",
        [],
        "any(all(t(x) <= c for x in S) for c)",
        "all(any(t(x) <= c for c) for x in S)",
    ),
    (
        "tends",
        "tends(a, l)",
        [],
        "all(any(all(abs(a(k) - l) < eps for k in m..oo) for m in Ints) for eps if eps > 0)",
        "all(any(any(abs(a(k) - l) < eps for k in m..oo) for m in Ints) for eps if eps > 0)",
    ),
    (
        "newton_leibniz",
        "integrable(f(x) for x in Reals if a <= x and x <= b)",
        ["a <= b"],
        "all(has_derivative(F, x, f(x)) and f(x) >= c for x in Reals if a <= x and x <= b)",
        "all(has_derivative(F, x, f(x)) and f(x) >= c for x in Reals if a < x and x <= b)",
    ),
    (
        "integral_substitution",
        "integral(f(y) for y in {g(x) for x in S}) == integral(f(g(x))*abs(d(x)) for x in S)",
        ["all(has_derivative(g, x, d(x)) for x in S)", "integrable(f(y) for y in {g(x) for x in S})"],
        "all(g(x) == g(y) => x == y for x in S for y in S)",
        "all(g(x) == g(y) => abs(x) == abs(y) for x in S for y in S)",
    ),
    (
        "law_with_density",
        "E(h(x) for x ~ with_density(p)) == integral(h(x)*p(x) for x in Reals)",
        ["all(p(x) >= 0 for x)", "integrable(h(x)*p(x) for x in Reals)"],
        "integral(p(x) for x in Reals) == 1",
        "integral(p(x) for x in Reals) <= 1",
    ),
    (
        "law_with_mass",
        "E(h(x) for x ~ with_mass(p)) == sum(h(k)*p(k) for k in 0..oo)",
        ["all(p(k) >= 0 for k in 0..oo)", "sum(p(k) for k in 0..oo) == 1", "summable(h(k)*p(k) for k in 0..oo)"],
        "summable(abs(h(k))*p(k) for k in 0..oo)",
        "summable(p(k) for k in 0..oo)",
    ),
    ("limit", "lim(a) == l", [], "tends(a, l)", "tends(lambda k: a(2*k), l)"),
    ("summable", "summable(t(k) for k in 1..oo)", [], f"any(tends({PARTIAL_SUMS}, l) for l)", "tends(t, 0)"),
    (
        "series",
        "sum(t(k) for k in 1..oo) == l",
        ["summable(t(k) for k in 1..oo)"],
        f"lim({PARTIAL_SUMS}) == l",
        "lim(lambda n: sum(t(k) for k in 0..n)) == l",
    ),
    ("finite_induction", "Q(S)", ["Q({})", GROWS], "finite(S)", "0 in S"),
    ("finite_induction", "Q(S)", ["finite(S)", GROWS], "Q({})", "Q({0})"),
    ("induction", "all(Q(k) for k in 1..oo)", ["all(Q(k) => Q(k + 1) for k in 1..oo)"], "Q(1)", "Q(0)"),
    (
        "induction",
        "all(Q(k) for k in 1..oo)",
        ["Q(1)"],
        "all(Q(k) => Q(k + 1) for k in 1..oo)",
        "all(Q(k) => Q(k + 1) for k in 2..oo)",
    ),
    ("E_limit", "E(g(z) for z ~ mu) <= c", [TO_G, MEANS], RISING, RISING.replace("0 <= f(k, z) <=", "f(k, z) <= 1 +")),
    ("E_limit", "E(g(z) for z ~ mu) <= c", [TO_G, RISING], MEANS, MEANS.replace("1..oo", "1..1")),
    (
        "choose_ae",
        "any(almost(R(X, g(X))) for g)",
        ["random(X)", "point(X)"],
        "all(any(R(x, y) for y in Reals) for x)",
        "any(any(R(x, y) for y in Reals) for x)",
    ),
    (
        "posterior",
        "all(0 <= p <= 1 for outcome) and any(all(p == q(X) for outcome) for q)",
        ["random(p, A, X, Y)"],
        "p == P(A given X)",
        "p == P(A given Y)",
    ),
    (
        "independent",
        "E(X[1]*X[2]) == E(X[1])*E(X[2])",
        ["random(X)", "all(0 <= X[i] <= 1 for i in 1..3)"],
        "independent(X[i] for i in 1..2)",
        "independent(X[i] for i in 2..3)",
    ),
]


@pytest.mark.parametrize(("axiom", "claim", "given", "enough", "too_little"), USES, ids=[use[0] for use in USES])
def test_an_axiom_beyond_models_gives_no_more_than_it_should(axiom, claim, given, enough, too_little):
    assert is_proved(claim, *given, enough, by=[axiom])
    assert not is_proved(claim, *given, too_little, by=[axiom])
