"""Trying a subgoal on small models before much work is spent on it: most subgoals that resist are false."""

from __future__ import annotations

from contextlib import suppress

from symslt.formula import FormulaError
from symslt.kernel.build import conjunction, implies
from symslt.kernel.sorts import KernelError
from symslt.kernel.terms import Term, lam, op
from symslt.proof import evidence
from symslt.proof.frame import Frame
from symslt.proof.report import Verdict
from symslt.prover.context import Context
from symslt.prover.readback import readback

_SECONDS = 0.5  # a backstop; the quick search for counterexamples counts its work


def is_false(frame: Frame, context: Context, goal: Term) -> bool:
    """Whether a subgoal of a line in `frame` has a counterexample, under what the tactics have assumed on the way."""
    if frame.hypotheses is None:
        return False
    assumed = sorted(context.hypotheses - frame.context.hypotheses, key=hash)
    claim = implies(conjunction(*assumed), goal) if assumed else goal
    named = frozenset().union(*(term.variables for term in frame.scope.names.values()))
    for x in sorted((x for x in claim.variables - named if "#" in x.data), key=lambda x: str(x.data), reverse=True):
        claim = op("all", lam(x, claim))
    with suppress(FormulaError, KernelError):
        problem = frame.problem(readback(claim, frame.scope))
        found = problem and evidence.counterexample(problem, seconds=_SECONDS)
        return bool(found and found.verdict is Verdict.REFUTED)
    return False
