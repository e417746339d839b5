import math

import pytest

import symslt
from symslt import InputError, Verdict, theorem

TAIL = "2*exp(-2*n*eps^2) <= delta"


@theorem("A second-moment tail")
def second_moment(t):
    t.given("random(X)", "-1 <= X <= 1", "E(X^2) <= v", "0 < eps <= top")
    t.claim("P(abs(X) >= eps) <= v/eps^2")
    t.chain("P(abs(X) >= eps)")
    t.step("= P(X^2 >= eps^2)")
    t.step("<= E(X^2)/eps^2", by="markov")
    t.step("<= v/eps^2")


@theorem("Too good")
def too_good(t):
    t.given("random(X)", "-1 <= X <= 1", "eps > 0")
    t.claim("P(abs(X) >= eps) <= 1/(4*eps)")


@pytest.mark.parametrize(
    ("claim", "unknown", "condition"),
    [
        (TAIL, "n", "n >= log(2/delta)/(2*eps^2)"),
        (TAIL, "eps", "eps >= sqrt(log(2/delta)/(2*n))"),
        ("sqrt(log(1/delta)/(2*n)) < eps", "n", "n > log(1/delta)/(2*eps^2)"),
        ("n*eps^2 <= 2", "n", "n <= 2/eps^2"),
    ],
)
def test_closed_forms_are_proved_both_ways(claim, unknown, condition):
    found = symslt.solve(claim, unknown)
    assert (found.verdict, found.is_necessary, found.value) == (Verdict.PROVED, True, None)
    assert found.written["condition"] == condition
    assert symslt.prove(claim, [*found.given, found.condition])


def test_the_test_set():
    found = symslt.solve("test_set_bound", "p", at={"eps": 0.01, "delta": 0.01})
    assert (found.verdict, found.value) == (Verdict.PROVED, 23026)
    assert found.written["condition"] == "p >= (b - a)^2*log(1/delta)/(2*eps^2)"
    assert "`a = 0`, `b = 1`" in found.message


def test_a_least_integer_with_no_closed_form():
    """This bound is below delta for the smallest n too, which must not be taken for the threshold."""
    found = symslt.solve("(n/V)^V*exp(-n*eps^2/8) <= delta", "n", "n >= 1", "n", ["V=10", "eps=0.1", "delta=0.05"])
    holds = [10 * math.log(n / 10) - n / 800 <= math.log(0.05) for n in (1, found.value - 1, found.value)]
    assert (found.verdict, found.condition, holds) == (Verdict.PROVED, None, [True, False, True])


def test_a_radius_above_one_says_nothing():
    small, large = (symslt.solve(TAIL, at={"n": n, "delta": "1/20"}) for n in (1, 1000))
    assert (small.says_nothing, large.says_nothing) == (True, False)
    assert float(large.value) == pytest.approx(math.sqrt(math.log(40) / 2000), rel=1e-14)


def test_a_users_theorem():
    found = symslt.solve(second_moment, at={"v": "1/(4*n)", "n": 25, "eps": 0.05})
    assert (found.verdict, found.value, found.says_nothing) == (Verdict.PROVED, 4, True)
    assert "also needs `eps <= top`" in found.message


def test_an_answer_is_no_stronger_than_its_theorem():
    found = symslt.solve(too_good, "eps")
    assert found.verdict is Verdict.UNKNOWN
    assert "too_good, whose verdict is refuted" in found.message


def test_always_and_never():
    assert symslt.solve("1/n <= 5", "n", "n >= 3", "n").value == 3
    never = symslt.solve("1 + 1/n <= 1/2", "n", "n >= 1", "n")
    assert (never.verdict, never.value, never.condition) == (Verdict.REFUTED, None, None)


@pytest.mark.parametrize(
    ("claim", "options", "message"),
    [
        ("hoefding", {}, "did you mean hoeffding"),
        (TAIL, {}, "say which symbol"),
        (TAIL, {"unknown": "m"}, "no symbol m"),
        (TAIL, {"unknown": "n", "at": ["epsilon=1"]}, "no symbol epsilon"),
        (TAIL, {"unknown": "n", "at": ["n=1"]}, "cannot both"),
        (TAIL, {"unknown": "n", "at": ["eps=1", "eps=2"]}, "two values"),
        (TAIL, {"unknown": "n", "at": ["eps=delta", "delta=eps"]}, "depends on itself"),
        (TAIL, {"unknown": "n", "at": ["eps=1/0"]}, "not a number"),
        (TAIL, {"unknown": "n", "at": ["eps=-1"], "given": "eps > 0"}, "break a hypothesis"),
        ("exp(-n)", {}, "an inequality"),
        ("hoeffding", {"unknown": "n"}, "depends on n through W"),
        ("sign_swap", {}, "does not claim a bound"),
    ],
)
def test_bad_input(claim, options, message):
    with pytest.raises(InputError, match=message):
        symslt.solve(claim, **options)
