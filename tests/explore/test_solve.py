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


def test_the_integers_between_a_failure_and_a_general_proof_are_decided():
    """The tail goes up and down with n, and is proved for all n only from about twice the threshold on."""
    found = symslt.solve("sum(binomial(n, k)/2^n for k in 0..floor(n/4)) <= 0.02", "n", "n >= 1", "n", timeout=4)
    failing = [n for n in range(1, 200) if 50 * sum(math.comb(n, k) for k in range(n // 4 + 1)) > 2**n]
    assert (found.verdict, found.value) == (Verdict.PROVED, failing[-1] + 1)


@pytest.mark.parametrize("integers", [(), ("n",)])
def test_a_gap_that_cannot_be_decided_gives_no_value(monkeypatch, integers):
    from symslt.explore.session import ExplorerSession
    from symslt.explore.threshold import threshold
    from symslt.formula import read_problem, to_text
    from symslt.proof.library import shipped
    from symslt.proof.report import Finding

    def only_far_out(_, problem, share=1):
        head, _, start = "".join(map(to_text, problem.given[-1:])).partition(" >= ")
        return Finding(Verdict.PROVED if head == "n" and symslt.to_sympy(start) > 120 else Verdict.TESTED)

    monkeypatch.setattr("symslt.proof.workers.start_step", lambda number: None)
    monkeypatch.setattr(ExplorerSession, "settle", only_far_out)
    found = threshold(ExplorerSession(shipped(), 10), read_problem("1/n <= 0.01", ["n > 0"], integers), "n")
    assert (found.verdict, found.direction, list(found.written)) == (Verdict.UNKNOWN, None, ["holds_for"])
    assert "the values between are undecided" in found.message


def test_an_integer_that_no_float_can_hold_is_exact():
    found = symslt.solve("3*n >= 10^20", "n", integers="n")
    assert (found.verdict, found.value) == (Verdict.PROVED, 10**20 // 3 + 1)


@pytest.mark.parametrize(
    ("claim", "given", "integers", "value"),
    [
        ("1/(n - 5) <= 1", (), (), 6),  # past a pole
        ("abs(n - 123456) >= 1/2", (), "n", 123457),
        ("n > 3", "n <= 1 or n >= 5", "n", 5),
        ("n > 3", "n <= 1 or n >= 5", (), None),
        ("(n - 3)^2 <= 1e-6", (), (), None),  # which holds somewhere, so it is not refuted
        ("(n - 10)*(20 - n) >= 0", "1 <= n <= 100", "n", None),
    ],
)
def test_a_value_is_an_allowed_one_with_a_failure_beside_it(claim, given, integers, value):
    found = symslt.solve(claim, "n", given, integers)
    assert (found.verdict, found.value) == (Verdict.UNKNOWN if value is None else Verdict.PROVED, value)


def test_a_hypothesis_that_the_threshold_adds_is_listed():
    found = symslt.solve("x*exp(x) <= e")
    assert (found.direction, found.given, found.written["holds_for"]) == ("up to", ("x > 0",), "0 < x <= 1")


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


def test_the_last_integers_of_a_gap_are_decided_one_by_one():
    tails = {n: sum(math.comb(n, k) for k in range(n // 4 + 1)) / 2**n for n in range(1, 200)}
    found = symslt.solve("sum(binomial(n, k)*(1/2)^n for k in 0..floor(n/4)) <= 0.01", "n", integers=["n"], timeout=2)
    assert (found.verdict, found.value) == (Verdict.PROVED, 1 + max(n for n in tails if tails[n] > 0.01))


def test_a_value_where_the_claim_has_no_meaning_is_not_said_to_fail():
    assert "is undefined at `n = 0`" in symslt.solve("log(n)/n <= 1/2", "n", integers=["n"]).message
