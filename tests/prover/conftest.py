"""Calling one tactic in this process. A row is `claim | hypothesis; hypothesis`, and its n is a whole number >= 1."""

import re

import pytest

from symslt.formula import read
from symslt.kernel import ring, rules
from symslt.kernel.statement import state
from symslt.numeric.budget import Budget, Exhausted
from symslt.proof.library import shipped
from symslt.prover import search
from symslt.prover.context import Stuck, attempt, must

ENOUGH = 4000  # the work for a true row
LITTLE = 250  # and for a false one, which may use all that it gets


def _posed(row, work=ENOUGH):
    claim, _, given = row.partition("|")
    hypotheses = ["integer(n)", "n >= 1"] if re.search(r"\bn\b", row) else []
    hypotheses += filter(str.strip, given.split(";"))
    statement = state([read(text.strip()) for text in hypotheses], (), [read(claim.strip())])
    context = search.start(shipped().lemmas(), Budget(work)).knowing(*map(rules.assume, statement.hypotheses))
    return context, statement.claims[0].term


@pytest.fixture
def posed():
    """A row's context, and its goal."""
    return _posed


@pytest.fixture
def decides():
    """Check that `tactic(context, goal, *more)` proves a row, or does not if the row starts with `False:`."""

    def check(tactic, row, *more):
        is_true = not row.startswith("False:")
        context, goal = _posed(row.removeprefix("False:"), ENOUGH if is_true else LITTLE)
        try:
            fact = attempt(tactic, context, goal, *more)
        except Exhausted:
            fact = None
        assert (fact is not None) == is_true
        if fact:
            assert fact.statement is goal
            assert fact.hypotheses <= context.hypotheses

    return check


@pytest.fixture
def rewrites(decides):
    """Like `decides`, for a rule that takes the left side of the row's equation and must give its right side."""

    def check(rule, row):
        def tactic(context, goal):
            equation = must(rule(context, goal.args[0]))
            if ring.canonical(equation.statement.args[1]) is not ring.canonical(goal.args[1]):
                raise Stuck(goal)
            return rules.ring(goal, equation)

        decides(tactic, row)

    return check
