"""Definitions are put in without changing what any name refers to."""

import pytest

from symslt.formula import Abbreviation, InputError, read
from symslt.formula.substitution import instantiated, unfolded


def definitions(*equations):
    return {one.name: one.value for one in (Abbreviation.of(read(equation)) for equation in equations)}


@pytest.mark.parametrize(
    ("formula", "equations", "expected"),
    [
        ("a + b", ["a = b^2", "b = 3"], "3^2 + 3"),
        ("f(g(f(x)))", ["f(t) = t + 1", "g(t) = 2*t"], "2*(x + 1) + 1"),
        ("f(y, x)", ["f(x, y) = x - y"], "y - x"),
        ("m[2]", ["m[i] = i^2"], "2^2"),
        ("x", ["x = x + 1"], "x + 1"),
        ("i + sum(i for i in 1..n)", ["i = 2"], "2 + sum(i for i in 1..n)"),
        ("a + sum(a for i in 1..n)", ["a = i"], "i + sum(a for i in 1..n)"),
    ],
)
def test_unfolding(formula, equations, expected):
    assert unfolded(read(formula), definitions(*equations)) == read(expected)


def test_an_argument_is_not_captured_by_a_binder_of_the_function():
    values = definitions("f(x) = sum(x for i in 1..n)")
    found = unfolded(read("f(i)"), values)
    assert (found.function, found.arguments) == (values["f"], (read("i"),))


def test_a_value_that_would_be_captured_is_refused():
    with pytest.raises(InputError, match="i is also a bound variable"):
        instantiated(read("sum(a for i in 1..n)"), definitions("a = i"))


def test_definitions_that_double_forty_times_are_refused_at_once():
    with pytest.raises(InputError, match="too long"):
        instantiated(read("a0"), definitions(*(f"a{k} = a{k + 1} + a{k + 1}" for k in range(40))))
