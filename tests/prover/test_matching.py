"""The matcher finds the values that make a pattern a given term. In these patterns, a, b, g and T are unknowns."""

from itertools import islice

import pytest

from symslt.formula import read
from symslt.kernel.build import ONE, mul
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import BOOL, Sort
from symslt.kernel.statement import state
from symslt.kernel.terms import num, op, substitute, var
from symslt.prover.matching import Match, matches, quotient, replace, unknown, values_for


def sides(left, right):
    return state((), (), [read(f"({left}) == ({right})")]).claims[0].term.args


def problem(pattern, term):
    pattern, term = sides(pattern, term)
    sorts = {sort: Sort(sort.kind, name=f"?{sort.name}") for sort in pattern.sorts}
    return substitute(pattern, {x: unknown(x, sorts) for x in pattern.variables if x.data in "abgT"}, sorts), term


@pytest.mark.parametrize(
    ("pattern", "term"),
    [
        ("exp(a)", "exp(x + 1)"),
        ("exp(a) + log(b)", "log(y) + exp(x)"),
        ("max(a, exp(a))", "max(exp(x), x)"),
        ("exp(a)*log(a)", "exp(x + y)*log(y + x)"),
        ("exp(2*a + 1)", "exp(x)"),
        ("sum(g(i) for i in T)", "sum(x*i^2 for i in 1..n)"),
        ("sum(a*g(i) for i in 1..b)", "sum(x*exp(i) for i in 1..n + 1)"),
        ("sum(g(i)^2 for i in T)", "sum((i + x)^2 for i in S)"),
    ],
)
def test_the_best_match_gives_the_term(pattern, term):
    pattern, term = problem(pattern, term)
    assert canonical(next(matches(pattern, term))(pattern)) is canonical(term)


@pytest.mark.parametrize(
    ("pattern", "term"),
    [
        ("exp(a)", "log(x)"),
        ("exp(a) + log(a)", "exp(x) + log(y)"),
        ("exp(x) + log(a)", "exp(y) + log(y)"),
        ("sum(a for i in T)", "sum(i for i in 1..n)"),
        ("sum(g(i) for i in 0..a)", "sum(i for i in 1..n)"),
    ],
)
def test_there_is_no_match(pattern, term):
    assert list(matches(*problem(pattern, term))) == []


def test_a_match_keeps_the_values_that_it_starts_from():
    pattern, term = problem("exp(a) + exp(b)", "exp(x) + exp(y)")
    [match] = matches(pattern, term, Match({"?a": var("y")}))
    assert match.values == {"?a": var("y"), "?b": var("x")}


def test_a_value_has_the_sort_of_its_unknown():
    assert list(matches(var("?a"), var("p", BOOL))) == []


def test_only_a_loose_match_takes_a_strict_inequality_for_a_weak_one():
    pattern, term = op("le", var("?a"), ONE), op("lt", var("x"), ONE)
    assert list(matches(pattern, term)) == []
    assert next(matches(pattern, term, Match(loose=True))).values == {"?a": var("x")}


def test_the_variables_of_a_lemma_are_not_those_of_the_term():
    assert values_for(*sides("binomial(n, k)", "binomial(k, n)")) == {"n": var("k"), "k": var("n")}
    assert values_for(*sides("binomial(2*n, n)", "binomial(n, k)")) is None


def test_a_subterm_is_replaced_up_to_the_ring_laws():
    term, old = sides("exp(x + 1)", "1 + x")
    assert replace(term, old, var("z")) is op("exp", var("z"))


def test_a_quotient_cancels_a_monomial():
    assert canonical(quotient(*sides("6*x*y", "3*x"))) is canonical(mul(num(2), var("y")))


def test_a_guess_at_an_argument_that_settles_nothing_is_not_made_again(posed):
    _, goal = posed("phi(2*(s*g(x) + (1 - s)*h(x))) <= indicator(w^2 == 2*v^2)")
    pattern = substitute(goal.args[0], {x: unknown(x) for x in goal.args[0].variables})
    assert len(list(islice(matches(pattern, goal.args[1]), 100))) < 100
