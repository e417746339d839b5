"""Claims about numbers."""

import pytest

from symslt.proof import evidence

PATIENCE = 120  # seconds: the limit on work ends each search long before


@pytest.mark.parametrize(
    ("text", "witness"),
    [
        ("n^2 <= 2^n | integer(n); n >= 0", {"n": "3"}),
        ("log(1 + x) >= x - x^2 | x >= -0.7", {"x": "-7/10"}),
        ("log(1 + exp(-95)) <= 0", {}),
        ("0.1*3 > 0.3", {}),
        ("x^2 + 1 > 6/(1 + 1e30*(x^2 - 3)^2) | x >= 0", {"x": "sqrt(3)"}),
        ("1 > 2*exp(-1e18*((x + y - 1)^2 + (x - 2*y)^2))", {"x": "2/3", "y": "1/3"}),
        ("sin(x) + sqrt(3)*cos(x) < 2 | 0 < x < 1", {"x": "pi/6"}),
        ("exp(x) + 3*exp(-x) > 2*sqrt(3)", {"x": "log(3)/2"}),
        ("log(x)/x < 1/e | x > 0", {"x": "e"}),
        ("x^5 != 7", {"x": "7^(1/5)"}),
        ("n^2 - 109*m^2 != 1 | integer(n, m); m >= 1; n >= 1", {"n": "158070671986249", "m": "15140424455100"}),
        ("tan(n) < n | integer(n); n >= 2", {"n": "260515"}),
        ("x <= 1 | x + y == 3; x - y == 1/3", {"x": "5/3", "y": "4/3"}),
        ("sum(1/k^2 for k in 1..oo) >= 1.644935", {}),
        ("g(2) <= S | let S = x + 1; let g(x) = x*S; x == 1", {"x": "1"}),
    ],
)
def test_the_simplest_counterexample(problem, text, witness):
    finding = evidence.counterexample(problem(text), thorough=True, seconds=PATIENCE)
    assert (finding.verdict, finding.counterexample) == ("refuted", witness)


@pytest.mark.parametrize(
    "text",
    [
        "log(1 - p + p*exp(h)) - p*h <= h^2/8.0001 | 0 <= p <= 1",
        "p*log(p/q) + (1 - p)*log((1 - p)/(1 - q)) >= 2.000001*(p - q)^2 | 0 < p < 1; 0 < q < 1",
        "sqrt(1 - x^2) >= 1e-17*x | 0 < x < 1",
        "x^(1/200) <= log(x) | x >= 3",
        "log(log(log(x))) <= 5 | x >= 100",
        "x <= 0 | 1e400 < x < 1e401",
        "1 > 2/(1 + 1e40*(cos(x) - x)^2)",
        "abs(sin(n)) > 1e-9 | integer(n); n >= 1",
        "x <= 1 | x^2 + y^2 == 4; x*y == 1",
        "log(N)/eta + eta*T/8 <= sqrt(T*log(N)/2) | N >= 2; T >= 1; eta == sqrt(2*log(N)/T)",
        "sum(1/k for k in 1..n) <= 30 | integer(n); n >= 1",
        "sum(1/k for k in 1..n) >= log(n) + 0.57721567 | integer(n); n >= 1",
        "sum(x^k/factorial(k) for k in 0..oo) <= 1 + x + x^2 | 0 <= x <= 2",
        "binomial(2*n, n) < 3^n | integer(n); n >= 1",
        "factorial(10^12) < 10^100",
        "all(x^2 >= c*x for x in Reals) | c > 0",
    ],
)
def test_false_claims_are_refuted(problem, text):
    finding = evidence.counterexample(problem(text), thorough=True, seconds=PATIENCE)
    assert finding.verdict == "refuted"
    assert evidence.confirm(problem(text), finding.counterexample, PATIENCE) == finding


@pytest.mark.parametrize(
    ("text", "witness"),
    [
        ("x/x == 1", {"x": "0"}),
        ("0*(1/(t - 4)) == 0", {"t": "4"}),
        ("1/(x^2 - x - 1)^2 > 0 | x > 0", {"x": "1/2 + sqrt(5)/2"}),
        ("log(abs(exp(x) - 3)) < 2 | 0 <= x <= 2", {"x": "log(3)"}),
        ("tan(x)^2 >= 0 | 40 < x < 43", {"x": "27*pi/2"}),
        ("1/(sin(x) - cos(x))^2 > 0 | 0 < x < 1", {"x": "pi/4"}),
        ("(x^3)^(1/3) == x", {"x": "-1"}),
        ("sum(1/(k - 100000)^2 for k in 1..n) >= 0 | integer(n)", {"n": "100000"}),
        ("sum(k for k in 1..n) >= 0 | n >= 0", {"n": "1/2"}),
        ("sum(x^k for k in 0..oo) >= 1/2 | -1 <= x < 1", {"x": "-1"}),
        ("sum(1/k^s for k in 1..oo) > 1 | s >= 1", {"s": "1"}),
        ("sum(1/(k*log(k)) for k in 2..oo) > 0", {}),
        ("sum(log(1 + 1/k) for k in 1..oo) > 0", {}),
    ],
)
def test_where_a_claim_is_undefined(problem, text, witness):
    finding = evidence.counterexample(problem(text), thorough=True, seconds=PATIENCE)
    assert (finding.verdict, finding.counterexample) == ("undefined", witness)


@pytest.mark.parametrize(
    "text",
    [
        "(exp(x) - 1 - x)/x^2 >= 1/2 | x > 0",
        "7 + log(1 + 1e-30) > 7",
        "sin(x)^2 + cos(x)^2 == 1",
        "tanh(x) < 1",
        "x^401/x^400 < 1 | 0 < x < 1",
        "x == 0 or x/x == 1",
        "x > 0 | log(x) > -5",
        "g(1/x) == 1 | let g(y) = 1",
        "sum(k^4 for k in 1..n) >= 0 | integer(n)",
        "abs(n^2 - 2*m^2) >= 1 | integer(n, m); m >= 1",
        "sum(1/k^2 for k in 1..oo) == pi^2/6",
        "sum(1/k^1.001 for k in 1..oo) < 1001",
        "sum((-1)^k/k for k in 1..oo) < 0",
        "sum(1/(k*log(k)^2) for k in 2..oo) > 0",
        "c <= 0 | all(z^2 >= c for z in Reals)",
        "any(z > c for z in Reals)",
        "not bounded_above(z for z in Reals)",
        "9^9^9^9 > 1",
        "binomial(10^15, 10^14) > 1",
        "x^(10^9) >= 0",
    ],
)
def test_true_claims_are_left_alone(problem, text):
    assert evidence.counterexample(problem(text), thorough=True, seconds=PATIENCE) is None
    assert evidence.tested(problem(text), PATIENCE).verdict in ("tested", "unknown")


def test_a_claim_that_is_both_false_and_undefined_is_refuted(problem):
    assert evidence.counterexample(problem("1/x <= 1000 | x >= 0"), seconds=PATIENCE).verdict == "refuted"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("n^2 <= 2^n | integer(n); n >= 0", "`n = 3`: `9 <= 8` fails"),
        ("0 <= exp(x) <= 2 | x == 1", "`x = 1`: `2.718 <= 2` fails"),
        ("1/x^2 > 0", "`x = 0`: `1/x^2` is undefined, as the denominator is 0"),
        ("all(k^2 < 9 for k in 1..5)", "`9 < 9` fails at `k = 3`"),
        ("exp(1e-30) <= 1", "`1 <= 1` fails, as the left side is greater by `1e-30`"),
        ("sqrt(8) < 2*sqrt(2)", "`2.828 < 2.828` fails, as the sides are equal"),
    ],
)
def test_messages(problem, text, message):
    assert evidence.counterexample(problem(text), seconds=PATIENCE).message == message


@pytest.mark.parametrize(
    ("text", "verdict", "message"),
    [
        ("log(1 + x) <= x | x > -1", "tested", "points that satisfy the hypotheses"),
        ("n^2 <= 9 | integer(n); 1 <= n <= 3", "tested", "holds on 3 points"),
        ("sum(exp(-j) for j in 1..oo) == 1/(e - 1)", "tested", "holds on 1 point that"),
        ("log(1 + x) >= x | x > -1", "refuted", "fails"),
        ("x > 1 | x < 0; x > 0", "unknown", "found no point"),
    ],
)
def test_the_grid(problem, text, verdict, message):
    finding = evidence.tested(problem(text), PATIENCE)
    assert finding.verdict == verdict
    assert message in finding.message


def test_a_search_repeats_itself(problem):
    text = "sqrt(log(2/delta)/(2*n)) <= eps | integer(n); n*eps^2 >= log(1/delta); eps > 0; 0 < delta < 1"
    first, second = (evidence.counterexample(problem(text), thorough=True, seconds=PATIENCE) for _ in range(2))
    assert first and first == second


def test_no_time_gives_no_answer(problem):
    assert evidence.counterexample(problem("x > 0"), seconds=-1) is None
    assert evidence.tested(problem("x^2 >= 0"), seconds=-1).verdict == "unknown"
