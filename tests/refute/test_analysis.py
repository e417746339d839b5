"""Integrals, named laws, conditioning and derivatives: their values, and the counterexamples that rest on them."""

import mpmath
import pytest
from flint import ctx

from symslt.formula import Problem, read
from symslt.numeric.budget import Budget
from symslt.proof import evidence
from symslt.proof.claim_notions import read_defined
from symslt.refute import EXACT, TOP, Conjecture, Digits, Evaluator, Model, NoAnswer, Undefined, enclose

PATIENCE = 120
PAIR = "X ~ Normal(0, 1); Y ~ Normal(0, 1); independent(X, Y)"
SMOOTH = "L > 0; all(norm(gradient(f, u) - gradient(f, v)) <= L*norm(u - v) for u for v)"
CONVEX = "all(f(s*u + (1 - s)*v) <= s*f(u) + (1 - s)*f(v) for u for v for s in Reals if 0 <= s <= 1)"
DESCENT = "all(x[k + 1] == x[k] - gradient(f, x[k])/L for k in 0..oo)"
DIFFERENCES = (
    "n in 1..oo; random(D, F); filtration(F[k] for k in 0..n); all(measurable(D[k], F[k]) for k in 1..n);"
    " all(E(D[k] given F[k - 1]) == 0 and abs(D[k]) <= 1 for k in 1..n)"
)


def value(text, given=(), numbers=EXACT):
    conjecture = Conjecture(Problem(read(text), given))
    with ctx.workprec(128):
        return Evaluator(conjecture, Model({}), numbers, Budget.of(PATIENCE)).value(conjecture.claim, TOP)


VALUES = [
    ("integral(exp(-t^2/2) for t from -oo to oo)", "sqrt(2*pi)"),
    ("integral(t^3*exp(-t^2 + t) for t from 1 to oo)", "quad(lambda t: t**3*exp(-t*t + t), [1, inf])"),
    ("integral(x for x from 2 to 1)", "-1.5"),
    ("integral(abs(x^2 - 1) for x from -2 to 2)", "4"),
    ("integral(1/(1 + x^2) for x in Reals if x > 1)", "pi/4"),
    ("integral(sqrt(log(1/x)) for x from 0 to 1)", "sqrt(pi)/2"),
    ("integral(1/sqrt(1 - x^2) for x from -1 to 1)", "pi"),
    ("integral(t^(-2/3)*exp(-t) for t from 0 to oo)", "gamma(mpf(1)/3)"),
    ("integral(sin(x)/x for x from 0 to 1)", "si(1)"),
    ("integral(abs(sin(x)) + abs(cos(2*x)) for x from 0 to 2*pi)", "8"),
    ("integral(x*floor(3 - x^2) for x from 0 to 2)", "1"),
    ("integral((1 - exp(-x))/x^(3/2) for x from 0 to oo)", "2*sqrt(pi)"),
    ("integral(x*y for x from 0 to 1 for y from 0 to x)", "0.125"),
    ("E(log(1 + exp(x)) for x ~ Normal(0, 1))", "quad(lambda x: log(1 + exp(x))*npdf(x), [-40, 0, 40])"),
    ("E(sqrt(x) for x ~ ChiSquared(1))", "sqrt(2/pi)"),
    ("Var(x for x ~ Laplace(1, 3))", "18"),
    ("P(x > 1 for x ~ Exponential(2))", "exp(-2)"),
    ("E(1/(1 + k) for k ~ Poisson(2))", "(1 - exp(-2))/2"),
    ("E(max(k, 2)^2 for k ~ Poisson(1))", "2 + 7/e"),
    ("Var(k for k ~ Binomial(5, 1/sqrt(2)))", "5*(sqrt(0.5) - 0.5)"),
    ("E(x for x ~ with_density(lambda u: 2*u if 0 < u < 1 else 0))", "mpf(2)/3"),
    (f"E(max(X, Y)) | {PAIR}", "1/sqrt(pi)"),
    (f"P(X + Y > 1) | {PAIR}", "ncdf(-sqrt(0.5))"),
    ("P(X + Y >= 2) | X ~ Poisson(1); Y ~ Poisson(1)", "1 - 3*exp(-2)"),
    ("E(X given X > 1) | X ~ Exponential(1)", "2"),
    ("E(max(Z[i] for i in 1..3)) | sample(Z, Uniform(0, 1))", "0.75"),
    ("derivative(lambda x: x^x, 2)", "4*(1 + log(2))"),
    ("derivative(lambda x: x*abs(x), 0)", "0"),
    ("derivative(lambda x: integral(exp(-t^2) for t from 0 to x), 1)", "1/e"),
    ("derivative(lambda x: integral(exp(sin(t)) for t from 0 to x^2), -1)", "-2*exp(sin(1))"),
    ("derivative(lambda x: x*integral(1/(1 + t^2) for t from x to 0), 1)", "-pi/4 - 0.5"),
    ("derivative(lambda x: integral(1/(1 + t^2) for t from 0 to x), 0)", "1"),
    ("E(max(Z[i] for i in 1..3)) | all(Z[i] ~ Normal(0, 1) for i in 1..3)", "1.5/sqrt(pi)"),
    ("P(max(Z[i] for i in 1..4) >= 1) | all(Z[i] ~ Bernoulli(1/2) for i in 1..4)", "15/16"),
    ("E(max(Z[i] + Z[1] for i in 1..3)) | all(Z[i] ~ Uniform(0, 1) for i in 1..3)", "1.25"),
    ("derivative(lambda u: derivative(atan, u), 1)", "-0.5"),
]


@pytest.mark.parametrize(("text", "expected"), VALUES)
def test_a_value_is_enclosed_narrowly(problem, text, expected):
    posed = problem(text)
    ball = enclose(value(text.partition(" | ")[0], posed.given))
    with mpmath.workdps(20):
        reference = float(eval(expected, vars(mpmath).copy()))
    assert abs(float(ball.mid()) - reference) <= float(ball.rad()) + 1e-14 < 1e-7


def test_mpmath_gives_a_second_opinion_on_a_closed_form():
    text = "integral(t*exp(-t^2/2) for t from 1 to oo)"
    closed, estimated = (value(text, numbers=Digits(by_quadrature)) for by_quadrature in (False, True))
    assert 0 < abs(closed - estimated) < 1e-12


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("integral(1/x for x from 0 to 1)", "diverges"),
        ("integral(1/x for x from -1 to 1)", "diverges"),
        ("integral(x/(1 + x^2) for x from -oo to oo)", "diverges"),
        ("integral(1/(x*log(x)) for x from 2 to oo)", "diverges"),
        ("E(exp(x^2/2) for x ~ Normal(0, 1))", "diverges"),
        ("E(exp(k^2) for k ~ Poisson(1))", "diverges"),
        ("integral(sin(x)/x for x from -1 to 1)", "split the integral there"),
        ("integral(sqrt(x) for x from -1 to 1)", "its argument is negative"),
        ("E(x for x ~ Normal(0, 0))", "out of its range"),
        ("E(x for x ~ with_density(lambda u: exp(-abs(u))))", "the integral 1"),
        ("derivative(abs, 0)", "a corner or a jump"),
        ("derivative(lambda x: indicator(x == 0), 0)", "a corner or a jump"),
    ],
)
def test_what_has_no_value_says_why(text, reason):
    with pytest.raises(Undefined) as raised:
        value(text)
    assert reason in raised.value.reason


@pytest.mark.parametrize(
    "text",
    [
        "integral(sin(x)/x for x from 0 to oo)",  # it converges, but only conditionally
        "derivative(lambda x: sqrt(x)^4, 0)",  # nothing says what it is on the left
        "derivative(lambda x: x^2*sin(1/x) if x != 0 else 0, 0)",
    ],
)
def test_what_is_in_doubt_has_no_answer(text):
    with pytest.raises(NoAnswer):
        value(text)


def test_a_mean_does_not_exist_just_because_it_cancels(problem):
    posed = problem("integrable(X*exp(Y^2)) | X ~ Normal(0, 1); Y ~ Normal(0, 1)")
    assert evidence.confirm(Problem(read("1 <= 0"), (*posed.given, posed.claim)), {}) is None


@pytest.mark.parametrize(
    ("text", "false", "true"),
    [
        ("integral(exp(-t^2/2) for t from 0 to oo) <= {}", "1.2533", "1.2534"),
        ("integral(exp(-t^2) for t in Reals) {} sqrt(pi)", "<", "<="),
        ("integral(t*exp(-t/b) for t from 0 to oo) == b^{} | b > 0", "1", "2"),
        ("P(Z > t) <= exp(-t^2/{}) | Z ~ Normal(0, 1); t > 0", "1", "2"),
        ("E(exp(s*X)) == exp(m*(exp(s) - {})) | X ~ Poisson(m); X in 0..oo", "s", "1"),
        (f"X + Y ~ Normal(0, {{}}) | {PAIR}", "1", "2"),
        ("Var(X + Y) == 2 | X ~ Normal(0, 1); Y ~ Normal(0, 1); {}(X, Y)", "random", "independent"),
        (
            "Var(sum(X[i] for i in 1..n)) == n^{}/12 | n in 1..3; iid(X[i] for i in 1..n); X[1] ~ Uniform(0, 1)",
            "2",
            "1",
        ),
        ("E(Y^2 given X) {} E(Y given X)^2 | random(X, Y)", "<=", ">="),
        ("P(A given B)*P({}) == P(A and B) | random(A, B); P(B) > 0", "A", "B"),
        ("E(Y given X) == {} | random(X, Y); measurable(Y, X)", "E(Y)", "Y"),
        (f"E(sum(D[k] for k in 1..n)^2) <= {{}} | {DIFFERENCES}", "1", "n"),
        ("E(X^2) <= v/{} | random(X); all(E(exp(s*X)) <= exp(s^2*v/2) for s in Reals)", "2", "1"),
        ("E(X) == integral(P(X > t) for t from 0 to oo) | random(X); X >= {}", "-1", "0"),
        ("derivative(lambda x: x*log(x), y) == log(y) + {} | y > 0", "y", "1"),
        (f"f(x - h*gradient(f, x)) <= f(x) | {SMOOTH}; 0 < h <= {{}}/L", "3", "2"),
        (f"f((a + b)/2) {{}} (f(a) + f(b))/2 | {CONVEX}", ">=", "<="),
        (f"f(x[1]) <= f(x[0]) - norm(gradient(f, x[0]))^2/({{}}*L) | {SMOOTH}; {DESCENT}", "1", "2"),
        (
            "inner(x - p, z - p) {} 0 | p in K; z in K; all(norm(x - p) <= norm(x - v) for v in K);"
            " all(s*u + (1 - s)*v in K for u in K for v in K for s in Reals if 0 <= s <= 1)",
            ">=",
            "<=",
        ),
    ],
)
def test_a_false_claim_is_refuted_and_its_true_neighbour_is_not(problem, text, false, true):
    wrong, right = problem(text.format(false)), problem(text.format(true))
    found = evidence.first_look(wrong, PATIENCE) or evidence.counterexample(wrong, True, PATIENCE)
    assert found.verdict == "refuted"
    assert evidence.confirm(wrong, found.counterexample, PATIENCE)
    assert evidence.confirm(right, found.counterexample, PATIENCE) is None
    assert evidence.counterexample(right, seconds=PATIENCE) is None


@pytest.mark.parametrize("claim", ["derivative(Phi, x) == exp(-x^2/2)/sqrt(2*pi)", "lipschitz(erf, 2)"])
def test_a_function_of_the_library_is_not_taken_for_an_arbitrary_one(claim):
    assert evidence.counterexample(read_defined(claim, [], []).unfolded, seconds=PATIENCE) is None


def coins(**columns):
    """Equally likely outcomes, with a column of values for each variable. `F0` stands for `F[0]`."""
    names = [f"{name[0]}[{name[1:]}]" if name[1:] else name for name in columns]
    rows = list(zip(*columns.values(), strict=True))
    return {"outcomes": [{"p": f"1/{len(rows)}", **dict(zip(names, row, strict=True))} for row in rows]}


@pytest.mark.parametrize(
    ("hypotheses", "satisfying", "breaking"),
    [
        ("X ~ Normal(0, v)", {"v": 1}, {"v": 0}),
        ("sample(Z, Exponential(r))", {"r": 1}, {"r": -1}),
        ("X ~ Normal(0, 1); X ~ Normal(m, 1)", {"m": 0}, {"m": 1}),
        ("X ~ Uniform(a, 1); X >= 0", {"a": 0}, {"a": "-1/1000"}),
        (PAIR, {}, {"coupling": "equal"}),
        ("X ~ Normal(0, 1); Y ~ Normal(m, 1); iid(X, Y)", {"m": 0}, {"m": 1}),
        ("random(X); X^2 ~ Bernoulli(1/2)", coins(X=[0, -1]), coins(X=[0, 1, -1])),
        ("random(X, Y); measurable(Y, X)", coins(X=[0, 1], Y=[5, 5]), coins(X=[5, 5], Y=[0, 1])),
        ("filtration(F[k] for k in 0..1)", coins(F0=[0, 0], F1=[0, 1]), coins(F0=[1, 1, -1, -1], F1=[1, -1, 1, -1])),
        ("filtration(F[k] for k in 0..oo)", coins(F0=[0, 0], F5=[0, 1]), coins(F0=[0, 1], F5=[0, 0])),
        ("random(A, B); P(A given B) == 1", coins(A=[True, False], B=[True, False]), coins(A=[True], B=[False])),
        ("random(X, Y); E(Y given X) == 0", coins(X=[0, 0], Y=[1, -1]), coins(X=[0, 1], Y=[1, -1])),
        ("random(X); all(E(exp(s*X)) <= exp(s^2/2) for s)", coins(X=[1, -1]), coins(X=["1.001", "-1.001"])),
        ("has_gradient(f, x, g)", {"f": "lambda x: x^2", "x": 1, "g": 2}, {"f": "lambda x: abs(x)", "x": 0, "g": 0}),
        (SMOOTH, {"f": "lambda x: x^2", "L": 2}, {"f": "lambda x: x^2", "L": "1.999"}),
        (CONVEX, {"f": "lambda x: abs(x)"}, {"f": "lambda x: min(x^2, 10^6)"}),
        (DESCENT, {"f": "lambda x: x^2", "L": 4, "x[0]": 2}, {"f": "lambda x: x^2", "L": 4, "x[0]": 2, "x[1]": 0}),
        ("all(x[k + 1] == x[k]/(k - c) for k in 0..oo)", {"c": -1, "x[0]": 1}, {"c": 50, "x[0]": 1}),
        ("all(a[k + 1] <= a[k] for k in 0..oo)", {"a[0]": 1, "a[7]": 0}, {"a[0]": 1, "a[7]": 2}),
        ("all(x >= c for x in K)", *({"K": "{x for x in Reals if x > 0}", "c": c} for c in (0, "1e-9"))),
    ],
)
def test_no_hypothesis_is_taken_on_trust(problem, hypotheses, satisfying, breaking):
    absurd = problem(f"1 <= 0 | {hypotheses}")
    assert evidence.confirm(absurd, satisfying, PATIENCE)
    assert evidence.confirm(absurd, breaking, PATIENCE) is None


@pytest.mark.parametrize(
    "hypotheses",
    [
        "X ~ with_mass(lambda k: 2^(-k - 1))",
        "all(X[i] ~ Normal(0, 1) for i in 1..oo)",
        "X ~ Normal(0, 1); X ~ Poisson(1)",
    ],
)
def test_a_hypothesis_with_no_model_here_leaves_no_counterexample(problem, hypotheses):
    assert evidence.counterexample(problem(f"1 <= 0 | {hypotheses}"), seconds=PATIENCE) is None
