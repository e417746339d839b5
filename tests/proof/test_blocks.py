"""What a block or a chain leaves for later lines, and how a block on a random condition is read."""

import pytest

BOUNDED = 't.given("random(X, Y)", "-1 <= X <= 1", "-1 <= Y <= 1")\n'


@pytest.fixture
def verdicts(written, searched):
    """Those of each step, the claims last, as a word of P for proved and ? for anything else."""

    def check(*parts, timeout=10):
        result = searched(written("".join(part.replace("\n        ", "\n") for part in parts)), timeout)
        assert result.verdict in ("proved", "unknown"), result.steps
        return "".join("P" if step.finding.verdict == "proved" else "?" for step in result.steps)

    return check


def test_a_supposed_event_is_about_one_outcome(verdicts):
    proof = """
        with t.suppose("X > 1/2"):
            t.have("X^2 > 1/4")
    """
    assert verdicts(BOUNDED, 't.claim("X > 1/2 => X^2 > 1/4")', proof) == "PP"
    assert verdicts(BOUNDED, 't.claim("P(X > 1/2) <= P(X^2 > 1/4)")', proof) == "PP"
    assert verdicts(BOUNDED, 't.claim("X^2 > 1/4")', proof, timeout=0.3) == "P?"


def test_a_line_on_means_alone_makes_the_condition_hold_at_every_outcome(verdicts):
    proof = """
        with t.suppose("X >= 0"):
            t.have("E(X) >= 0")
    """
    assert verdicts(BOUNDED, 't.claim("all(X >= 0 for outcome) => E(X) >= 0")', proof) == "PP"
    assert verdicts(BOUNDED, 't.claim("P(X >= 0) <= P(E(X) + 0*X >= 0)")', proof, timeout=0.3) == "P?"


def test_an_event_says_nothing_of_a_mean(verdicts):
    proof = """
        with t.suppose("X >= 0"):
            t.have("X + E(X) >= 0")
    """
    assert verdicts(BOUNDED, 't.claim("X <= 1")', proof, timeout=0.3)[0] == "?"


CASES = """
        with t.case("X >= Y"):
            t.have("max(X, Y) == (X + Y + abs(X - Y))/2")
        with t.case("{}"):
            t.have("max(X, Y) == (X + Y + abs(X - Y))/2")
"""


def test_cases_on_an_event_hold_at_every_outcome(verdicts):
    claim = 't.claim("E(max(X, Y)) == E(X + Y + abs(X - Y))/2")'
    assert verdicts(BOUNDED, claim, CASES.format("X < Y")) == "PPPP"


def test_cases_on_an_event_must_be_exhaustive(verdicts):
    assert verdicts(BOUNDED, 't.claim("X <= 1")', CASES.format("X < Y - 1/2"), timeout=0.3)[0] == "?"


def test_cases_on_an_event_give_no_cases_on_a_mean(verdicts):
    proof = """
        with t.case("X >= 0"):
            t.have("E(abs(X)) == abs(E(X))")
        with t.case("X < 0"):
            t.have("E(abs(X)) == abs(E(X))")
    """
    assert verdicts(BOUNDED, 't.claim("E(abs(X)) == abs(E(X))")', proof, timeout=0.3)[1:] == "???"


# A claim is given no citation, so only a line of the proof can give it Hoeffding's lemma.
CENTRED = 't.given("random(X)", "-1 <= X <= 1", "E(X) == 0")\n'


def test_the_middle_of_a_chain_serves_a_later_line(verdicts):
    chain = """
        t.chain("E(exp(s*X))")
        t.step("<= exp(s^2/2)", by="hoeffding_lemma")
        t.step("<= exp(s^2) + 1")
    """
    claim = 't.claim("E(exp(s*X)) <= exp(s^2/2)")'
    assert verdicts(CENTRED, claim, chain) == "PPP"
    assert verdicts(CENTRED, claim, timeout=0.3) == "?"


def test_an_earlier_line_of_a_block_serves_a_later_one(verdicts):
    block = """
        with t.fix("s > 0"):
            t.have("E(exp(s*X)) <= exp(s^2/2)", by="hoeffding_lemma")
            t.have("s + 1 > 1")
    """
    claim = 't.claim("E(exp(X/2)) <= exp(1/8)")'
    assert verdicts(CENTRED, claim, block) == "PPP"
    assert verdicts(CENTRED, claim, timeout=0.3) == "?"


def test_an_earlier_line_does_not_shed_its_condition(verdicts):
    block = """
        with t.suppose("x > 1"):
            t.have("x^2 > 1")
            t.have("x > 0")
    """
    assert verdicts('t.claim("x^2 > 1")', block, timeout=0.3) == "PP?"


def test_an_earlier_line_on_a_chosen_name_is_forgotten(verdicts):
    block = """
        with t.suppose("any(f(x) > 1 for x)"):
            t.choose("f(a) > 1")
            t.have("f(a) > 0")
            t.have("any(f(x) > 0 for x)")
    """
    assert verdicts('t.claim("any(f(x) > 1 for x) => all(f(x) > 0 for x)")', block, timeout=0.3) == "PPP?"
