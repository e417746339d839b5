import pytest
import sympy

import symslt
from symslt import InputError, Verdict, to_sympy

SHARP = {
    "at a corner": ("exp(x) <= 1 + x + c*x^2", ["x <= 1"], [], "smallest", "e - 2"),
    "at an irrational point": ("log(x) <= c*sqrt(x)", ["x > 0"], [], "smallest", "2/e"),
    "in a limit of two symbols": ("log(1 - p + p*exp(u)) - p*u <= c*u^2", ["0 <= p <= 1"], [], "smallest", "1/8"),
    "in a slow limit": ("(1 + x)*log(1 + x) - x <= c*x*log(1 + x)", ["x >= 0"], [], "smallest", "1"),
    "in a slow limit at 0": ("log(2/delta) >= c*log(1/delta)", ["0 < delta < 1"], [], "largest", "1"),
    "in a limit of integers": ("(1 + 1/n)^n <= c", ["n >= 1"], ["n"], "smallest", "e"),
    "at an integer": ("log(n) <= c*n", ["n >= 1", "integer(n)"], [], "smallest", "log(3)/3"),
    "at a jump": ("c*log(1 + exp(-t)) >= indicator(t <= 0)", [], [], "smallest", "1/log(2)"),
    "on an equation": ("a*b <= c", ["a + b == 3"], [], "smallest", "9/4"),
    "in a hypothesis": ("1 - 1/(n*eps^2) >= 1/2", ["n >= 1", "eps > 0", "n*eps^2 >= c"], ["n"], "smallest", "2"),
    "negative": ("x*log(x) >= c", ["x > 0"], [], "largest", "-1/e"),
    "zero": ("x^2 >= c", [], [], "largest", "0"),
    "nearly a half": ("x <= c", ["x <= 0.49999999999999"], [], "smallest", "0.49999999999999"),
    "a variance": ("Var(X) <= c*(b - a)^2", ["random(X)", "a <= X <= b"], [], "smallest", "1/4"),
    "of vectors": ("norm(u + v)^2 <= c*(norm(u)^2 + norm(v)^2)", ["vector(u, v)"], [], "smallest", "2"),
}


@pytest.mark.parametrize("kind", SHARP)
def test_the_sharp_constant_is_named_and_enclosed(kind):
    claim, given, integers, direction, value = SHARP[kind]
    found = symslt.best(claim, "c", given, integers)
    assert (found.verdict, found.direction, found.exact) == (Verdict.PROVED, direction, to_sympy(value))
    assert 0 < sympy.N(found.upper - found.lower, 30) < 1e-8
    refuted = found.lower if direction == "smallest" else found.upper
    assert found.fails_for.subs("c", refuted) and not found.fails_for.subs("c", found.exact)


@pytest.mark.parametrize(
    ("claim", "given", "sentence"),
    [
        ("(c - 7)*(c - 1.31)*(c - 1.32) >= 0", [], "The smallest `c` is `131/100`."),
        ("(c - 7)*(c - 1.31)*(c - 1.32)*(1 + x^2) >= 0", [], "The smallest `c` is `131/100`."),
        ("(c + 3)*(c + 2)*(c - 1) >= 0", [], "The smallest `c` is `-3`."),
        ("(c - 3)*(c - 50)*(c - 51) <= 0", [], "The largest `c` is `51`."),
        ("(c - 3)^2 <= 1e-6", [], "The smallest `c` is `2999/1000`."),
        ("x^2 <= c^2", ["-1 <= x <= 1"], "The smallest positive `c` is `1`."),
        ("x/c <= 1", ["0 <= x <= 3"], "The smallest positive `c` is `3`."),
        ("1 - 1/x <= c", ["x >= 1"], "The smallest `c` is `1`, to within `2e-10`: it holds there, and fails for every"),
    ],
)
def test_best_is_said_only_as_far_as_better_values_are_proved_to_fail(claim, given, sentence):
    found = symslt.best(claim, "c", given)
    assert found.verdict is Verdict.PROVED
    assert found.message.startswith(sentence)


@pytest.mark.parametrize("claim", ["(c - 1)*(c - 7) >= 0", "sin(c) >= 0.999"])
def test_an_edge_with_better_values_beyond_it_is_not_the_best(claim):
    found = symslt.best(claim, "c")
    assert (found.verdict, found.exact, found.fails_for) == (Verdict.UNKNOWN, None, None)
    assert "no best value was found" in found.message


def test_a_constant_past_the_reach_of_the_search_is_not_denied():
    found = symslt.best("x <= c", "c", "x <= 1e40")
    assert (found.verdict, found.written) == (Verdict.UNKNOWN, {"fails_for": "c <= 1000000000000000"})


def test_huge_integers_are_not_taken_for_neighbours():
    found = symslt.best("c*log(c) >= 1e20", "c", "c >= 1", "c")
    assert found.exact is None or found.exact - found.lower == 1


def test_the_ends_are_what_prove_says():
    found = symslt.best("exp(x) <= 1 + x + x^2", "c", "x <= c")
    assert found.exact is None
    assert found.lower < 1.79328213290076 < found.upper < found.lower * (1 + 1e-6)
    assert symslt.prove("exp(x) <= 1 + x + x^2", f"x <= {found.lower}")
    x = to_sympy(found.counterexample["x"])
    assert x <= found.upper
    assert (sympy.exp(x) - 1 - x - x**2).evalf(50) > 0


def test_an_integer_constant():
    found = symslt.best("2^n >= n^3", "c", "n >= c", ["n", "c"])
    assert (found.lower, found.exact, found.counterexample) == (9, 10, {"n": "9"})


def test_a_strict_claim_does_not_attain_its_constant():
    found = symslt.best("log(x) < c*x", "c", "x > 0")
    assert found.exact == 1 / sympy.E
    assert "holds for `c > 1/e`, and fails at that value itself" in found.message


def test_a_range_has_two_ends():
    ends = [symslt.best("x^2 + 1 >= (c - 5)*x", "c", direction=end).exact for end in ("smallest", "largest")]
    assert ends == [3, 7]


@pytest.mark.parametrize("claim", ["x^2 <= c*x", "log(log(x)) <= c", "1 <= c*(x - 3)"])
def test_no_finite_constant(claim):
    found = symslt.best(claim, "c", "x >= 3")
    assert (found.verdict, found.lower, found.upper, found.exact) == (Verdict.REFUTED, None, None, None)
    assert "no finite constant" in found.message


def test_nothing_to_find():
    assert "every `c`" in symslt.best("x^2 + c^2 >= 0", "c").message
    assert symslt.best("x <= c", "c", ["x < 0", "x > 1"]).verdict is Verdict.VACUOUS


def test_without_a_proof_there_is_no_exact_value(monkeypatch):
    from symslt.explore.best import sharpest
    from symslt.explore.session import ExplorerSession
    from symslt.formula import read_problem
    from symslt.proof.library import shipped
    from symslt.proof.report import Finding

    monkeypatch.setattr("symslt.proof.workers.start_step", lambda number: None)
    monkeypatch.setattr(ExplorerSession, "settle", lambda *_: Finding(Verdict.TESTED, "no proof"))
    found = sharpest(ExplorerSession(shipped(), 10), read_problem("x*(1 - x) <= c"), "c")
    assert (found.verdict, found.upper, found.exact) == (Verdict.UNKNOWN, None, None)
    assert "not ruled out" in found.message
    assert found.written == {"lower": "0.2499999999", "conjecture": "1/4"}


def test_sympy_in_and_html_out():
    x, c = sympy.Symbol("x", positive=True), sympy.Symbol("c")
    found = symslt.best(x + 4 / x >= c, c)
    assert found.exact == 4
    assert "<math" in found._repr_html_()


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        (("x <= c", "d"), {}, "no symbol d"),
        (("x <= c +", "c"), {}, "column"),
        (("x <= c", "c"), {"direction": "up"}, "smallest or largest"),
        (("x <= c", "c"), {"by": "markof"}, "did you mean markov"),
        (("sum(c for c in 1..3) <= c", "c"), {}, "bound variable"),
        (("x + c", "c"), {}, ""),
    ],
)
def test_bad_input(arguments, options, message):
    with pytest.raises(InputError, match=message or None):
        symslt.best(*arguments, **options)


def test_a_finding_on_the_values_past_an_edge_is_not_given_for_the_edge():
    found = symslt.best("x >= 5", "c", "c <= x <= 1")
    assert found.verdict is Verdict.UNKNOWN
    assert "`c = 1` it is vacuous" not in found.message
