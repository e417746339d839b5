"""A comparison with its means, integrals, divergences and derivatives worked out. This only proposes."""

from __future__ import annotations

from contextlib import suppress

from symslt.formula import InputError, Problem, tree
from symslt.kernel.statement import state_problem
from symslt.numeric.budget import Budget
from symslt.proof.check import opening
from symslt.proof.library import Library
from symslt.proof.tactics import start_afresh
from symslt.prover.context import Stuck
from symslt.prover.normal import normal_term
from symslt.prover.readback import readback
from symslt.prover.tidy import tidy


def worked_out(problem: Problem, library: Library, seconds: float) -> tree.Compare | None:
    """The claim in the prover's normal form under the hypotheses, if that is still one comparison."""
    with suppress(InputError, Stuck):
        start_afresh()
        statement = state_problem(problem)
        context = opening(statement, library, Budget.of(seconds)).context
        claim = readback(tidy(normal_term(context, statement.claims[0].term)), statement.scope)
        return claim if isinstance(claim, tree.Compare) and len(claim.relations) == 1 else None
    return None
