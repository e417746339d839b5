import pytest

from symslt.formula import read_problem
from symslt.kernel import rules
from symslt.kernel.statement import state_problem
from symslt.numeric.budget import Budget
from symslt.proof.claim import settle
from symslt.proof.library import shipped
from symslt.prover.scalar import prove_scalar


def problem(row):
    """`claim | hypothesis; hypothesis | integer, integer`."""
    claim, given, integers = (*row.split("|"), "", "")[:3]
    return read_problem(claim, list(filter(str.strip, given.split(";"))), integers.replace(",", " ").split())


@pytest.fixture
def stated():
    return lambda row: state_problem(problem(row))


@pytest.fixture
def proof(stated):
    """By the prover alone, with a limit on work and none on time."""

    def run(row, budget=None, lemmas=None):
        statement = stated(row)
        facts = [rules.assume(p) for p in statement.hypotheses]
        fact = prove_scalar(statement.conclusion, facts, lemmas or shipped().lemmas(), budget or Budget(2800))
        assert fact is None or (fact.statement is statement.conclusion and fact.hypotheses <= {*statement.hypotheses})
        return fact

    return run


@pytest.fixture
def verdict():
    return lambda row, timeout=60, by=(): settle(problem(row), shipped(), timeout, by)
