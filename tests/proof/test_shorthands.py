"""The moves `induct` and `exhibit`."""

import pytest

from symslt.formula import InputError, read
from symslt.formula.substitution import substituted
from symslt.notes.settings import Settings
from symslt.notes.write import render

PROVED = {
    "a recursive inequality": """
        t.given("all(a[k + 1] <= a[k] + 1 for k in 0..oo)", "a[0] = 0", "n in 0..oo")
        t.claim("a[n] <= n")
        with t.induct("k in 0..oo", "a[k] <= k"):
            pass
    """,
    "a finite range, which may be empty": """
        t.given("all(a[k + 1] <= a[k] for k in 1..n - 1)", "integer(n)")
        t.claim("all(a[k] <= a[1] for k in 1..n)")
        with t.induct("k in 1..n", "a[k] <= a[1]"):
            t.have("a[k + 1] <= a[k]")
    """,
    "a claim that is defined only by induction": """
        t.given("all(a[k + 1] = 2*a[k] for k in 0..oo)", "a[0] = 1")
        t.claim("all(1/a[k] <= 2 or a[k] < 0 for k in 0..oo)")
        with t.induct("k in 0..oo", "0 <= 1/a[k] <= 1"):
            t.have("a[k] >= 1", "a[k + 1] >= 1")
    """,
    "two claims, about random variables": """
        t.given("random(X)", "all(0 <= X[k] => 0 <= X[k + 1] <= X[k] for k in 0..oo)", "0 <= X[0] <= 1")
        t.claim("all(X[k] <= 1 for k in 0..oo)")
        with t.induct("k in 0..oo", "X[k] >= 0", "X[k] <= 1") as bounds:
            t.have("0 <= X[k + 1] <= X[k]")
        t.have("X[5] <= 1", by=bounds)
    """,
    "a witness": """
        t.given("y > 0")
        t.claim("any(exp(x) = y for x)")
        t.exhibit("any(exp(x) = y for x)", "x = log(y)")
    """,
    "witnesses with ranges and conditions": """
        t.claim("any(m^2 + x^2 = 25 for m in 1..9 for x in Reals if x > m)")
        t.exhibit("any(m^2 + x^2 = 25 for m in 1..9 for x in Reals if x > m)", "x = 4", "m = 3")
    """,
    "a function as a witness": """
        t.claim("any(all(f(x) > x for x) for f)")
        t.define("g(x) = x + 1")
        t.exhibit("any(all(f(x) > x for x) for f)", "f = g")
    """,
    "a witness that depends on the outcome": """
        t.given("random(X)")
        t.claim("P(any(c > X for c)) = 1")
        t.exhibit("any(c > X for c)", "c = X + 1")
    """,
}


@pytest.mark.parametrize("name", PROVED)
def test_it_is_proved_and_printed(proof, name):
    checked = proof(PROVED[name])
    assert checked.failures == []
    assert checked.result.verdict == "proved"
    pages = render(checked.results, ["article"], Settings(), {}).values()
    assert any(conclusion in page for page in pages for conclusion in ("Hence", "It follows that"))


@pytest.mark.parametrize(
    ("move", "verdict", "formula"),
    [
        ('with t.induct("k in 0..oo", "k >= 1"): pass', "refuted", "0 >= 1"),
        ('with t.induct("k in 0..oo", "k <= 3"): pass', "refuted", "k + 1 <= 3"),
        ('t.exhibit("any(x^2 = 4 for x if x < 0)", "x = 2")', "refuted", "2 < 0 and 2^2 == 4"),
        ('t.exhibit("any(x*0 = 0 for x)", "x = 1/0")', "undefined", "1/0*0 == 0"),
    ],
)
def test_the_part_that_is_false_is_shown(proof, move, verdict, formula):
    checked = proof(f't.claim("y = y")\n{move}')
    assert checked.first_failure(at=move).verdict == verdict
    assert checked.failures[0].formulas == (formula,)


@pytest.mark.parametrize(
    ("move", "message"),
    [
        ('with t.induct("k > 0", "k >= 0"): pass', "induct takes a new name"),
        ('with t.induct("y in 0..oo", "y >= 0"): pass', "induct takes a new name"),
        ('with t.induct("k in 0..oo", "k >= j"): pass', "induct introduces k alone"),
        ('t.exhibit("y > 0", "y = 1")', "exhibit takes"),
        ('t.exhibit("any(x > z for x for z)", "x = 1")', "exhibit takes"),
        ('t.exhibit("any(x > 0 for x)", "x = (y > 0)")', "of the kind"),
        ('t.exhibit("any(all(x > y for y) for x)", "x = y + 1")', "rename one"),
    ],
)
def test_a_misused_move_is_an_error_at_its_line(proof, move, message):
    assert message in proof(f't.claim("y <= y")\n{move}').first_failure(at=move).message


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("k + sum(k for k in 1..k)", "(j + 1) + sum(k for k in 1..j + 1)"),
        ("all(a[k] > i for i in 1..k if i != k)", "all(a[j + 1] > i for i in 1..j + 1 if i != j + 1)"),
        ("sum(j for j in 1..k)", "sum(j for j in 1..j + 1)"),
        ("lambda k: k", "lambda k: k"),
    ],
)
def test_only_a_free_name_is_replaced(formula, expected):
    assert substituted(read(formula), {"k": read("j + 1")}) == read(expected)


def test_no_binder_captures_a_value():
    with pytest.raises(InputError, match="j is also a bound variable"):
        substituted(read("sum(k*j for j in S)"), {"k": read("j + 1")})
