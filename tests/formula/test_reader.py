"""The plain-text reader and printer."""

import contextlib
import subprocess
import sys
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from symslt.formula import AmbiguousFormula, FormulaError, read, read_problem, to_text, tree
from symslt.formula.reader import read_text
from symslt.formula.size import MAX_DEPTH, MAX_DIGITS, MAX_LENGTH, MAX_WIDTH

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=300)
names = st.sampled_from(["x", "n", "Z'", "lambda", "mu_hat", "e", "e5", "index", "format", "order"])
numbers = st.sampled_from(["0", "2", "0.10", "1e-3"]).map(lambda text: tree.Number(Fraction(text), text))


def compound(parts):
    applied = names.map(tree.Name) | st.builds(tree.Index, names.map(tree.Name), parts)
    clauses = st.builds(tree.ForClause, names, st.none() | parts, st.none() | applied, st.none() | parts)
    relations = st.sampled_from(["<", "<=", ">", ">=", "==", "!=", "in", "not in"])
    return st.one_of(
        st.builds(tree.Negate, parts),
        st.builds(tree.Not, parts),
        st.builds(tree.Arithmetic, st.sampled_from("+-*/^"), parts, parts),
        st.builds(tree.Connective, st.sampled_from(["and", "or", "=>", "<=>"]), parts, parts),
        st.builds(tree.Compare, st.tuples(parts, parts), st.tuples(relations)),
        st.builds(tree.Compare, st.tuples(parts, parts, parts), st.tuples(relations, relations)),
        st.builds(tree.Conditional, parts, parts, parts),
        st.builds(tree.Call, applied, st.tuples(parts) | st.tuples(parts, parts)),
        st.builds(tree.call, st.just("P"), st.builds(tree.Given, parts, parts)),
        st.builds(tree.Update, applied, parts, parts),
        st.builds(tree.Range, parts, parts),
        st.builds(tree.Binder, st.sampled_from(["sum", "all", "E", "{}", "[]"]), parts, st.tuples(clauses)),
        st.builds(tree.Lambda, st.tuples(names), parts),
        st.builds(tree.Listed, st.lists(parts, max_size=2).map(tuple)),
    )


@seeded
@given(st.recursive(names.map(tree.Name) | numbers, compound, max_leaves=8))
def test_a_printed_tree_reads_back(node):
    assert read_text(to_text(node)) == node


def test_members_may_be_added_to_a_set_from_the_left():
    assert read("card({x} + S) <= card({x} + {y})") == read_text("card(S + {x}) <= card({x} + {y})")


PIECES = [
    *"xn120.,()[]{}|+-*/^!<=:~ ²ε\0٣",
    "..",
    ":=",
    "1e9",
    " for ",
    " in ",
    " if ",
    " else ",
    "lambda ",
    "sum",
    "P",
]


@seeded
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text(max_size=8))
def test_any_text_gives_a_tree_or_a_formula_error(text):
    with contextlib.suppress(FormulaError):
        node = read(text)
        assert read(to_text(node)) == node


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2n ε² ≤ ln(x)", "2*n*epsilon^2 <= log(x)"),
        ("-x**2", "-(x^2)"),
        ("2^3^2", "2^(3^2)"),
        ("a/b*c", "(a/b)*c"),
        ("2k!", "2*factorial(k)"),
        ("|x - 1| = E[X]", "abs(x - 1) == E(X)"),
        ("p(1-p) <= 1/4", "p*(1 - p) <= 1/4"),
        ("n(n+1)(2n+1)/6", "n*(n + 1)*(2*n + 1)/6"),
        ("n(n+1)^2", "n*(n + 1)^2"),
        ("(n(n+1))^2", "(n*(n + 1))^2"),
        ("n(n-1)!", "n*factorial(n - 1)"),
        ("factorial(n(n-1))", "factorial(n*(n - 1))"),
        ("1/(n(n+1))", "1/(n*(n + 1))"),
        ("log(n)(1 + x)^2", "log(n)*(1 + x)^2"),
        ("sum(i(i+1) + a[i](1-a[i]) for i in 1..n)", "sum(i*(i + 1) + a[i]*(1 - a[i]) for i in 1..n)"),
    ],
)
def test_what_people_type(typed, meant):
    assert read(typed) == read_text(meant)


@pytest.mark.parametrize(
    "text", ["f(x + 1) <= L(f) and f in F", "f == g and f(x) > 0", "f > 0 and sup(f(x) for f in F) > 0"]
)
def test_a_call_stays_a_call_unless_its_letter_is_a_number(text):
    assert read(text) == read_text(text)


def test_hypotheses_tell_a_product_from_a_call():
    assert read_problem("c(a + b) > 0", ["c > 0"]).claim == read("c*(a + b) > 0")
    assert read_problem("c(a + b)^2 > 0", integers=["c"]).claim == read("c*(a + b)^2 > 0")
    assert isinstance(read_problem("c(a + b)").claim, tree.Call)


@pytest.mark.parametrize("text", ["1/2n", "e^2x", "1/n(n+1)", "2^n(n+1)", "2^-n(n+1)", "1/n(n+1)^2"])
def test_two_readings_are_asked_about(text):
    with pytest.raises(AmbiguousFormula) as caught:
        read(text)
    assert text in str(caught.value)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x" * (MAX_LENGTH + 1), "characters"),
        ("-" * (MAX_DEPTH + 1) + "x", "nest"),
        ("(" * 5000 + "x" + ")" * 5000, "nest"),
        ("1" * (MAX_DIGITS + 1), "digits"),
        ("1e99999999", "digits"),
        ("max(" + "x, " * MAX_WIDTH + "x)", "entries"),
        ("0" + " < x" * MAX_WIDTH, "entries"),
        (r"\max(" + "x, " * MAX_WIDTH + "x)", "entries"),
        ("n!=n*(n - 1)!", "factorial"),
        ("φ == ϕ", "one symbol or two"),
        ("1e" + "9" * 5000, "digits"),
        ("log x", "brackets"),
        ("exp(1, 2)", "takes 1 argument"),
        ("__import__('os')", "unexpected"),
        ("", "ends too early"),
    ],
    ids=lambda value: value[:12],
)
def test_refusals_name_their_cause(text, cause):
    with pytest.raises(FormulaError, match=cause):
        read(text)


def test_a_word_is_a_function_only_if_a_hypothesis_knows_it():
    with pytest.raises(FormulaError, match="unknown function lgo; did you mean log"):
        read_problem("lgo(1 + x) <= x")
    assert read_problem("pen(1) > 0", ["pen(1) > 1"]).claim == read("pen(1) > 0")


def test_text_does_not_load_sympy():
    script = "import sys, symslt.formula as f; f.read_problem('x > 0'); sys.exit('sympy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
