"""A tag is known, its lemma has the shape that it needs, and the lemma applies whatever its variables are called."""

import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

from symslt import lemma, theorem
from symslt.cli.app import app
from symslt.formula import InputError
from symslt.proof.check import check_derivation
from symslt.proof.library import Library, shipped
from symslt.prover.lemmas import SHAPES, Tag, check_shapes


def result(decorator, name, claim, given):
    def function(t):
        for hypothesis in given:
            t.given(hypothesis)
        t.claim(claim)

    function.__name__ = name
    return decorator(function)


def rule(tag, claim, *given):
    return result(lemma("A rule", tag), "rule", claim, given)


def checked_after(new, claim, *given):
    """The claim, in a library where `new` is the first to be tried, and is taken on trust."""
    goal = result(theorem("A goal"), "goal", claim, given)
    return check_derivation(goal, Library([new, *shipped(), goal]), timeout=20)


def test_a_misspelt_tag_is_answered_with_the_nearest():
    with pytest.raises(InputError, match="there is no tag 'monotonic'; did you mean 'monotone'"):
        lemma("A rule", "monotonic")


def test_any_other_is_answered_with_all():
    with pytest.raises(InputError) as raised:
        lemma("A rule", "useful")
    assert all(repr(tag.value) in str(raised.value) for tag in Tag)


def test_the_manual_and_the_shapes_have_every_tag():
    manual = (Path(__file__).parents[2] / "docs" / "architecture.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (`.*?) \|", manual.partition("## Adding a rule")[2].partition("\n## ")[0], re.M)
    assert sorted(re.findall("`(.*?)`", " ".join(rows))) == sorted(Tag) == sorted(SHAPES)


def test_the_shipped_lemmas_have_their_shapes():
    for derivation in shipped():
        if derivation.uses:
            check_shapes(derivation.uses, derivation.statement.term)


@pytest.mark.parametrize(
    "case",
    [
        ("condition", "x^2 >= 0"),
        ("simplify", "exp(x) > 0"),
        ("simplify", "x == log(exp(x))"),
        ("simplify", "exp(x) == exp(x - y)*exp(y)"),
        ("monotone", "x <= exp(x)"),
        ("monotone", "exp(x) == exp(y)", "x == y"),
        ("congruent", "exp(x) <= exp(y)", "x <= y"),
        ("sign", "finite({x})"),
        ("existence", "exp(x) > 0"),
        ("size bound", "sin(x) <= 1"),
        ("special value", "sin(x + pi) == -sin(x)"),
        ("special value", "sin(1) == cos(pi/2 - 1)"),
        ("exp bound", "log(x) <= x", "x > 0"),
        ("exp bound", "exp(2*x) >= 1 + 2*x"),
        ("exp bound", "x*exp(x) >= x"),
        ("exp bound", "exp(x) >= 1 + y", "y <= x"),
        ("exp bound", "exp(x)^2 + exp(x) >= 0"),
        ("known inequality", "x^2 + y^2 >= 2*x*y"),
        ("known inequality", "exp(x + y) >= 1 + x + y"),
        ("factorial bound", "factorial(n) >= k", "integer(n)", "n >= 0", "k <= 1"),
        ("binomial bound", "factorial(n) >= 1", "integer(n)", "n >= 0"),
        ("sum bound", "2*sum(k for k in 1..n) == n*(n + 1)", "integer(n)", "n >= 0"),
        ("binomial tail", "sum(k for k in 1..n) >= 0", "integer(n)"),
        ("binomial moment", "sum(binomial(n, k) for k in 0..n) <= 2^n", "integer(n)", "n >= 0"),
    ],
)
def test_a_lemma_of_the_wrong_shape_is_refused_and_reaches_no_tactic(case):
    wrong, tag = rule(*case), Tag(case[0])
    with pytest.raises(InputError, match=re.escape(f"tagged '{tag}' must be {SHAPES[tag].words}")):
        check_shapes(wrong.uses, wrong.statement.term)
    assert Library([wrong]).lemmas().tagged(tag) == []


def test_a_lemma_that_cannot_be_read_spoils_no_other_proof():
    assert checked_after(rule("exp bound", "exp(x) >= (1"), "exp(t) + exp(-t) >= 2").verdict == "proved"


@pytest.mark.parametrize(
    ("new", "goal"),
    [
        (("exp bound", "exp(y) >= 1 + y"), ("exp(a*b) + exp(c) >= 2 + a*b + c",)),
        (("exp bound", "exp(name) >= 1 + name"), ("exp(a*b) + exp(c) >= 2 + a*b + c",)),
        (("log bound", "log(u) <= u - 1", "u > 0"), ("log(a) + log(b) <= a + b - 2", "a > 0", "b > 0")),
        (
            ("factorial bound", "factorial(m) < (m + 1)^m", "integer(m)", "m >= 1"),
            ("factorial(n) <= (n + 1)^n", "integer(n)", "n >= 1"),
        ),
        (
            ("binomial bound", "binomial(2*j, j) <= 4^j/sqrt(3*j + 1)", "integer(j)", "j >= 0"),
            ("binomial(2*n, n) <= 4^n/sqrt(3*n + 1)", "integer(n)", "n >= 1"),
        ),
        (
            (
                "binomial tail",
                "sum(b^(m - j)*(a^j*binomial(m, j)) for j in 0..r) <= (a + b)^m",
                *("integer(m, r)", "0 <= r <= m", "a > 0", "b > 0"),
            ),
            (
                "sum(binomial(n, k)*p^k*(1 - p)^(n - k) for k in 0..d) <= 1",
                *("integer(n, d)", "0 <= d <= n", "0 < p < 1"),
            ),
        ),
        (
            ("sum bound", "sum(binomial(m, j)^2 for j in 0..m) == binomial(2*m, m)", "integer(m)", "m >= 0"),
            ("sum(binomial(n, k)^2 for k in 0..n) == binomial(2*n, n)", "integer(n)", "n >= 0"),
        ),
        (("special value", "cos(pi/5) == (1 + sqrt(5))/4"), ("4*cos(pi/5) == 1 + sqrt(5)",)),
        (("size bound", "abs(atan(w)) <= 2"), ("integrable(atan(X))", "random(X)")),
        (
            ("size bound", "abs(atan(w)) <= r", "abs(w) <= r"),
            ("integrable(atan(X))", "random(X)", "abs(X) <= 1"),
        ),
    ],
)
def test_a_rule_applies_in_variables_of_its_own(new, goal):
    checked = checked_after(rule(*new), *goal)
    assert checked.verdict == "proved"
    assert "rule" in checked.cites


def test_a_size_bound_that_asks_for_ever_more_is_given_up():
    endless = rule("size bound", "abs(exp(w)) <= r", "abs(exp(w + 1)) <= r")
    assert checked_after(endless, "integrable(exp(X))", "random(X)", "abs(X) <= 1").verdict == "proved"


def test_an_unknown_tag_in_a_file_is_an_error_at_its_line(tmp_path):
    file = tmp_path / "mine.py"
    file.write_text('from symslt import lemma\n\n@lemma("A rule", "monotonic")\ndef f(t):\n    t.claim("1 < 2")\n')
    run = CliRunner().invoke(app, ["check", "--jobs", "1", str(file)])
    assert "mine.py:3: error: there is no tag 'monotonic'" in run.output
    assert run.exit_code == 2


def test_the_check_of_a_lemma_says_what_shape_its_tag_needs():
    wrong = rule("existence", "x^2 >= 0")
    checked = check_derivation(wrong, Library([wrong]))
    [line] = checked.lines
    assert (checked.verdict, line.place) == ("error", wrong.place)
    assert SHAPES[Tag.EXISTENCE].words in line.finding.message
