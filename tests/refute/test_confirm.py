"""Witnesses that an author or a solver supplies, and the exact arithmetic that judges them."""

import pytest

from symslt.proof import evidence

PATIENCE = 120
FAIR = [{"p": "1/4", "X": x, "Y": y} for x in "01" for y in "01"]
EQUAL = [{"p": "1/2", "X": x, "Y": x} for x in "01"]


@pytest.mark.parametrize(
    ("text", "witness", "verdict"),
    [
        ("x < 1", {"x": "1"}, "refuted"),
        ("x < 1", {"x": 1}, "refuted"),
        ("x < 1", {"x": "0.999"}, None),
        ("x < 1 | x != 1", {"x": "1"}, None),
        ("x < 0 | 1/(x - 1) > 0", {"x": "1"}, None),
        ("n < 0 | integer(n)", {"n": "1/2"}, None),
        ("1/(x^2 - 2) > 0", {"x": "sqrt(2)"}, "undefined"),
        ("x^2 < 2 | x^2 != 2", {"x": "sqrt(2)"}, None),
        ("1 < 0 | x == sin(1)^2 + cos(1)^2 + 1e-900", {"x": "1"}, None),
        ("x > 0", {}, None),
        ("x > 0", {"x": "1 +"}, None),
        ("x > 0", {"x": "log(0)"}, None),
        ("x > 0", {"x": ["-1"]}, None),
        ("x > 0", {"x": "-9^9^9^9"}, None),
        ("S > 0 | let S = 1", {"S": "0"}, None),
        ("Cov(X, Y) == 0 | random(X, Y)", {"outcomes": EQUAL}, "refuted"),
        ("Cov(X, Y) == 0 | independent(X, Y)", {"outcomes": EQUAL}, None),
        ("E(X) == 0 | iid(X, Y)", {"outcomes": FAIR}, "refuted"),
        ("E(X) == 0 | rademacher(X, Y)", {"outcomes": FAIR}, None),
        ("E(X) == E(Y) | iid(X, Y)", {"outcomes": [{"p": "1", "X": "0", "Y": "1"}]}, None),
        ("E(X) == 0 | random(X)", {"outcomes": FAIR[1:]}, None),
        ("Var(X) >= 0 | random(X)", {"outcomes": [{"p": "2", "X": "0"}, {"p": "-1", "X": "1"}]}, None),
        ("Var(Y) == 0 | random(X)", {"Y": "0", "outcomes": EQUAL}, None),
        ("X <= 0 | random(X)", {"outcomes": EQUAL}, "refuted"),
        ("E(X) <= 0 | random(X); X <= 0", {"outcomes": EQUAL}, None),
        ("L(h) <= 0 | h in G", {"G": ["g1", "g2"], "h": "g2", "L": {"g1": "0", "g2": "1"}}, "refuted"),
        ("card(F) == 1", {"F": [{"0": "1"}, {"0": "1"}]}, None),
        ("card(G) >= 1", {"G": []}, "refuted"),
        ("sup(x for x in G) >= 1", {"G": []}, None),
        ("norm(u) <= 1 | vector(u)", {"u": ["1", "1"]}, "refuted"),
        ("f(0) <= 0 | all(f(z) <= 0 for z in Reals)", {"f": {"1": "1"}}, None),
    ],
)
def test_a_witness(problem, text, witness, verdict):
    finding = evidence.confirm(problem(text), witness, PATIENCE)
    assert (finding and finding.verdict) == verdict


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ("sqrt(2)*sqrt(6)", "2*sqrt(3)"),
        ("1/(sqrt(5) - 2)", "sqrt(5) + 2"),
        ("exp(2*log(3) - log(2))", "9/2"),
        ("(1/e)^(1/e)", "exp(-1/e)"),
        ("sqrt(log(40)/8)^2", "(3*log(2) + log(5))/8"),
        ("((-log(2))^2)^(1/2)", "log(2)"),
        ("sqrt(1/(2 + sqrt(3)))*sqrt(2 + sqrt(3))", "1"),
        ("2^sqrt(2)*2^(1 - sqrt(2))", "2"),
        ("cosh(1)^2 - sinh(1)^2", "1"),
        ("tan(7*pi/6)", "1/sqrt(3)"),
        ("cos(1 + pi)", "-cos(1)"),
        ("log2(1024)", "10"),
        ("floor(sqrt(2)^2)", "2"),
        ("0^0 + (-2)^3 + binomial(3, 5) + binomial(3, -1)", "-7"),
    ],
)
def test_equal_numbers_are_shown_to_be_equal_and_others_are_not(problem, left, right):
    assert evidence.confirm(problem(f"{left} != {right}"), {}, PATIENCE).verdict == "refuted"
    assert evidence.confirm(problem(f"{left} == {right}"), {}, PATIENCE) is None
    assert evidence.confirm(problem(f"{left} != {right} + 1e-800"), {}, PATIENCE) is None


@pytest.mark.parametrize(
    ("series", "value"),
    [
        ("sum(1/k^2 for k in 1..oo)", "pi^2/6"),
        ("sum(1/(k*(k + 1)) for k in 1..oo)", "1"),
        ("sum(k/((k + 2)*(k + 4)*(k + 8)) for k in 1..oo)", "4/35"),
        ("sum(k*0.9^k for k in 0..oo)", "90"),
        ("sum((-3)^k/factorial(k + 1) for k in 0..oo)", "(1 - exp(-3))/3"),
        ("sum((-1)^k/k^2 for k in 1..oo)", "-pi^2/12"),
        ("sum(log(k)/k^2 for k in 1..oo)", "0.93754825431584"),
        ("sum(log(1 - 1/k^2) for k in 2..oo)", "-log(2)"),
        ("sum(atan(1/(k^2 + k + 1)) for k in 1..oo)", "pi/4"),
        ("sum(exp(-k^2) for k in 1..oo)", "0.38631860241333"),
        ("sum(cos(k)/k^2 for k in 1..oo)", "pi^2/6 - pi/2 + 1/4"),
        ("sum(1/k for k in 1..10^9)", "21.30048150234794"),
        ("sum(sqrt(k) for k in 1..30000)/1000", "3464.18801003247"),
        ("sum(k^2 for k in 1..10^6)/10^18", "0.3333338333335"),
    ],
)
def test_a_series_is_enclosed(problem, series, value):
    assert evidence.confirm(problem(f"abs({series} - ({value})) < 1e-10"), {}, PATIENCE) is None
    assert evidence.confirm(problem(f"abs({series} - ({value})) > 0.01"), {}, PATIENCE).verdict == "refuted"


STEPS = {"F": [{"0": "0"}, {"0": "0", "1": "1"}, {"0": "1"}]}
LEAST = "all(max(0, 1 - w) + w^2 <= max(0, 1 - v) + v^2 for v in Reals)"


@pytest.mark.parametrize(
    ("formula", "witness", "truth"),
    [
        (LEAST, {"w": "1/2"}, True),
        (LEAST, {"w": "1/2 + 1e-30"}, False),
        ("any(x^2 == 2 for x in Reals)", {}, True),
        ("any(x^2 == 2 for x in Reals if abs(x) < 1)", {}, False),
        ("all(x*y != 1 for x in Reals for y in Reals if y > 1000)", {}, False),
        ("all(x + 1/x >= 2 for x in Reals if x > 0)", {}, True),
        ("all(x + 1/x > 2 for x in Reals if x > 0)", {}, False),
        ("any(f(x) > x + 1 for f in F for x in Reals if x >= 0)", STEPS, False),
        ("any(f(x) > x + 0.9 for f in F for x in Reals if x >= 0)", STEPS, True),
        ("sup(card({{i for i in 1..3 if f(z[i]) == 1} for f in F}) for z) == 3", STEPS, True),
        ("inf(f(z[1]) - f(z[5]) for z) == -1", {"f": {"0": "0", "1": "1"}}, True),
        ("all(any(y > x for y in Reals) for x in Reals)", {}, True),
        ("any(all(y <= x for y in Reals) for x in Reals)", {}, False),
        ("all(1/x != 0 for x in Reals)", {}, None),
        ("any(2*k == 1 for k in Ints)", {}, None),
        ("any(2*floor(x) == 1 for x in Reals)", {}, None),
        ("any(exp(x) < 0 for x in Reals)", {}, False),
        ("all(exp(x) >= 1 + x for x in Reals)", {}, None),
        ("any(x < c for x in Reals)", {"c": "sqrt(2)"}, True),
        ("any(u + u != u for u) and norm(w) >= 0", {"w": ["1"]}, None),
        ("sup(z[1] for z) < 5", {}, None),
    ],
)
def test_a_proposed_witness_is_judged_over_all_reals_and_sequences(problem, formula, witness, truth):
    finding = evidence.examine(problem(f"not ({formula})"), [witness], PATIENCE)
    assert (finding.verdict == "refuted") == (truth is True)
    assert (finding.message == "the witness satisfies the claim") == (truth is False)


@pytest.mark.parametrize(
    ("witness", "fault"),
    [
        ({"x": "-1", "y": "0"}, "does not satisfy `x > 0`"),
        ({"x": "1", "y": "2"}, "satisfies the claim"),
        ({"x": "1", "Y": "0"}, "gives no value to `y`"),
        ({"x": "1", "y": "1 +"}, "cannot be evaluated"),
    ],
)
def test_a_wrong_witness_is_told_why(problem, witness, fault):
    finding = evidence.examine(problem("x < y | x > 0"), [witness], PATIENCE)
    assert (finding.verdict, finding.message) == ("unknown", f"the witness {fault}")
