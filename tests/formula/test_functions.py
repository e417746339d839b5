"""Each built-in function has one value: in the kernel, in the evaluator, and in each library that its record names."""

import math

import mpmath
import numpy as np
import pytest

from symslt.formula import Problem, read, to_sympy
from symslt.formula.functions import FUNCTIONS, TRANSCENDENTAL
from symslt.formula.substitution import substituted
from symslt.formula.typeset import to_latex
from symslt.kernel import functions as kernel
from symslt.kernel.calculus import derivative
from symslt.kernel.definedness import erase
from symslt.kernel.enclosure import ball
from symslt.kernel.terms import num, op, var
from symslt.numeric.budget import Budget
from symslt.prover.discrete.floats import Table
from symslt.prover.lemmas import SHAPES, Tag
from symslt.refute import EXACT, TOP, Conjecture, Digits, Evaluator, Model, enclose
from symslt.refute.search.floats.arrays import CALLS

OF_NUMBERS = [function for function in FUNCTIONS.values() if function.name != "indicator"]
each_function = pytest.mark.parametrize("function", OF_NUMBERS, ids=lambda function: function.name)


def example(function):
    """A call inside the function's domain."""
    arguments = ["5", "2"] if function.discrete else ["1.25", "0.5"]
    return read(f"{function.name}({', '.join(arguments[: function.arity])})")


def evaluated(node, numbers=EXACT):
    value = Evaluator(Conjecture(Problem(node)), Model({}), numbers, Budget(math.inf)).value(node, TOP)
    return float(enclose(value) if numbers is EXACT else value)


@each_function
def test_the_kernel_and_the_evaluator_give_a_function_one_meaning(function):
    call = example(function)
    term = erase(kernel.FUNCTIONS[function.name](*(num(argument.value) for argument in call.arguments)))
    assert Table(1, {})(term).value[0] == pytest.approx(evaluated(call))
    assert (term.op == function.name) == function.primitive


@each_function
def test_the_libraries_agree_with_the_evaluator(function):
    call = example(function)
    arguments = [np.float64(argument.value) for argument in call.arguments]
    values = [evaluated(call, Digits()), float(to_sympy(call)), CALLS[function.name](*arguments)]
    for library, name in ((np, function.numpy), (mpmath, function.mpmath)):
        if name:
            values.append(float(getattr(library, name)(*arguments)))
    assert values == pytest.approx([evaluated(call)] * len(values))


@each_function
def test_a_function_is_read_back_from_its_latex_and_its_other_spellings(function):
    call = example(function)
    assert read(f"${to_latex(call)}$") == call
    for spelling in function.spellings:
        assert read(f"{spelling}(x)") == read(f"{function.name}(x)")


@pytest.mark.parametrize("name", TRANSCENDENTAL)
def test_the_kernel_encloses_and_differentiates_a_smooth_constant(name):
    x, at = var("x"), read("1.25").value
    slope = derivative(op(name, x), x)
    point = {x: ball(num(at), {})}
    assert float(ball(op(name, x), point)) == pytest.approx(evaluated(example(FUNCTIONS[name])))
    assert float(ball(slope, point)) == pytest.approx(mpmath.diff(getattr(mpmath, FUNCTIONS[name].mpmath), 1.25))


def value_at(text, x):
    """Of a record's formula in its one letter."""
    return evaluated(substituted(read(text), dict.fromkeys("xy", read(f"({x})"))), Digits())


@each_function
def test_what_a_record_tells_the_searches_is_true(function):
    name, y = function.name, 2 if function.name in ("cosh", "floor", "ceil") else 0.5
    for preimage in function.preimages:
        assert value_at(f"{name}({preimage})", y) == pytest.approx(y)
    if function.point:
        assert value_at(f"{name}(x)", function.point[0]) == function.point[1]
    if function.below_tangent:
        a, b = function.point
        assert value_at(f"{name}(x)", a + 0.001) == pytest.approx(b + 0.001, abs=1e-6)
        assert all(value_at(f"{name}(x)", a + step) <= b + step for step in (0.1, 1, 10))
    if function.wave:
        assert max(abs(value_at(f"{name}(x)", k / 4)) for k in range(13)) == pytest.approx(1, abs=0.01)
    if function.slow:
        assert value_at(f"{name}(x)", 10**6) <= 1000
    if function.fast:
        assert value_at(f"{name}(2*x, x)" if function.arity == 2 else f"{name}(x)", 100) > 1e40


@pytest.mark.parametrize("name", TRANSCENDENTAL)
def test_a_smooth_constant_has_a_tag_for_its_bounds(name):
    assert Tag.bound_on(name) in SHAPES
