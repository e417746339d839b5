"""The search core behaves alike under the general, the scalar and the discrete prover."""

import numpy as np
import pytest

from symslt.formula import read
from symslt.kernel import rules
from symslt.kernel.build import TRUE
from symslt.kernel.statement import state
from symslt.numeric.budget import Budget, Exhausted
from symslt.proof.library import shipped
from symslt.prover import connectives, search
from symslt.prover.context import Stuck, attempt
from symslt.prover.discrete import search as discrete_search
from symslt.prover.discrete.context import DiscreteSession
from symslt.prover.scalar.context import ScalarSession
from symslt.prover.scalar.samples import Samples
from symslt.prover.scalar.search import ScalarSearch


@pytest.fixture(autouse=True)
def quiet_floats():
    """As under `prove_scalar` and `prove_discrete`."""
    with np.errstate(all="ignore"):
        yield


def term(text):
    return state((), (), [read(text)]).claims[0].term


@pytest.fixture(params=["general", "scalar", "discrete"])
def context(request):
    lemmas, budget, variables = shipped().lemmas(), Budget(1000), sorted(term("x < y").variables, key=hash)
    if request.param == "general":
        return search.start(lemmas, budget)
    if request.param == "scalar":
        return ScalarSearch(ScalarSession(lemmas, budget), [], Samples.of(variables, [], budget))
    return DiscreteSession(lemmas, budget, variables, discrete_search.prove, effort=100).context([])


@pytest.mark.parametrize("text", ["x <= x + 1 and y < y + 1", "x < y => x <= y", "x < y <=> not y <= x"])
def test_a_connective_is_introduced(context, text):
    fact = connectives.introduce(context, term(text), lambda inner, part: inner.prove(part))
    assert fact.statement is term(text)
    assert not fact.hypotheses


@pytest.mark.parametrize("text", ["not x + 1 <= x", "not (x < y and y < x)", "not (x < x or y < y)", "not not x <= x"])
def test_a_negation_moves_inside(context, text):
    assert connectives.denial(term(text), context.prove).statement is term(text)


def test_an_alternative_may_use_that_the_other_fails(context):
    goal = term("x < y or y <= x")
    assert attempt(connectives.one_alternative, goal, goal.args[0], context.prove) is None
    for denied in goal.args:
        assert connectives.other_alternative(goal, denied, context.prove).statement is goal


def test_a_false_part_is_stuck(context):
    with pytest.raises(Stuck):
        connectives.introduce(context, term("x <= x and x < y"), lambda inner, part: inner.prove(part))


def test_a_failed_search_is_repeated_only_with_more_effort(context):
    efforts = []

    def fail():
        efforts.append(effort)
        raise Stuck

    for effort in (1, 1, 0, 2):
        attempt(context.searched, "key", fail, effort)
    assert efforts == [1, 2]


def test_a_search_cannot_use_itself(context):
    def circle():
        return context.searched("key", circle)

    assert attempt(circle) is None


def test_a_search_that_ran_out_of_budget_may_be_tried_again(context):
    def run_out():
        raise Exhausted

    with pytest.raises(Exhausted):
        context.searched("key", run_out)
    assert context.searched("key", lambda: rules.ring(TRUE)).statement is TRUE
