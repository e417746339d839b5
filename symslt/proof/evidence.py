"""Counterexamples and numerical evidence, as findings. Nothing here ever says `proved`.

The search has only the written formula to go by, so what the kernel infers of it is first written out.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace

from symslt.formula import AmbiguousFormula, FormulaError, Node, Problem, tree
from symslt.kernel.misreadings import doubt_about_arguments
from symslt.kernel.outcomes import has_logic, says_less, says_more
from symslt.kernel.statement import read_line
from symslt.numeric.enormous import enormous
from symslt.proof.report import Finding, Verdict
from symslt.refute import Conjecture, Counterexample, confirm_witness, examine_witness, find_counterexample, try_many

SECONDS = 2.0  # a backstop: searches are seeded and limited by work, so that each run gives the same verdict
_WORK_OF_A_FIRST_LOOK = 300
_TRUTHS = tree.Listed((tree.Name("True"), tree.Name("False")))
_UNREADABLE = tree.Name("oo")  # it has no value, so that nothing is found where the kernel cannot say what is meant


def counterexample(
    problem: Problem, thorough: bool = False, seconds: float = SECONDS, work: float = math.inf
) -> Finding | None:
    """A confirmed `refuted` or `undefined`. The quick search takes milliseconds; the thorough one includes it."""
    found = find_counterexample(explicit(problem), thorough, seconds, work)
    return found and _finding(found, problem)


def first_look(problem: Problem, seconds: float = SECONDS) -> Finding | None:
    """The quick search; and a longer one where that is too short to try much, as it is for integrals or martingales."""
    written, conjecture = explicit(problem), Conjecture(problem)
    found = find_counterexample(written, False, seconds)
    if not found and (conjecture.is_analytic or conjecture.has_conditioning or conjecture.costly):
        found = find_counterexample(written, True, seconds, _WORK_OF_A_FIRST_LOOK)
    return found and _finding(found, problem)


def tested(problem: Problem, seconds: float = SECONDS) -> Finding:
    """The verdict of the high-precision grid, or of finite models."""
    found = try_many(explicit(problem), seconds)
    if isinstance(found, Counterexample):
        return _finding(found, problem)
    case = "finite model" if found.on_models else "point"
    if not found.cases and (why := enormous(problem.claim, *problem.given)):
        return Finding(Verdict.UNKNOWN, why)
    if not found.cases:
        return Finding(Verdict.UNKNOWN, f"found no {case} that satisfies the hypotheses and can be evaluated")
    cases = f"{found.cases:,} {case}s that satisfy" if found.cases > 1 else f"1 {case} that satisfies"
    return Finding(Verdict.TESTED, f"holds on {cases} the hypotheses")


def confirm(problem: Problem, witness: Mapping[str, object], seconds: float = SECONDS) -> Finding | None:
    """The failure that a witness certainly shows, if any. It has the form of a claim file's `witness`."""
    found = confirm_witness(explicit(problem), witness, seconds)
    return found and _finding(found, problem)


def examine(problem: Problem, witnesses: Iterable[Mapping[str, object]], seconds: float = SECONDS) -> Finding:
    """The failure that one of an author's witnesses shows, or else why none does. Nothing is searched for."""
    faults = []
    for witness in witnesses:
        if isinstance(found := examine_witness(explicit(problem), witness, seconds), Counterexample):
            return _finding(found)  # its author has said which values are meant
        faults.append(found)
    return Finding(Verdict.UNKNOWN, "the witness " + "; the next ".join(faults))


def explicit(problem: Problem) -> Problem:
    """The problem with `for b in {True, False}` wherever a bare `for b` means that, and not all numbers."""
    problem = _in_use(problem) if problem.definitions else problem
    formulas = [problem.claim, *problem.given, *(definition.value for definition in problem.definitions)]
    clauses = (node for formula in formulas for node in tree.walk(formula) if isinstance(node, tree.ForClause))
    if all(clause.domain or clause.law for clause in clauses):
        return problem
    try:
        _, over_truths = read_line(problem)
    except FormulaError:
        return replace(problem, claim=_UNREADABLE)

    def written_out(node: Node) -> Node:
        is_over_truths = isinstance(node, tree.ForClause) and any(node is clause for clause in over_truths)
        node = tree.map_children(node, written_out)
        return replace(node, domain=_TRUTHS) if is_over_truths and isinstance(node, tree.ForClause) else node

    definitions = tuple(replace(one, value=written_out(one.value)) for one in problem.definitions)
    return Problem(written_out(problem.claim), tuple(map(written_out, problem.given)), problem.integers, definitions)


def _finding(found: Counterexample, problem: Problem | None = None) -> Finding:
    if problem and (doubt := _doubt(problem)):
        return Finding(Verdict.AMBIGUOUS, f"{doubt.message}.\nRead as it stands, it fails: {found.message}")
    return Finding(Verdict.UNDEFINED if found.undefined else Verdict.REFUTED, found.message, found.witness)


def _doubt(problem: Problem) -> AmbiguousFormula | None:
    """Why a counterexample may not be one to the statement that was meant."""
    conjecture = Conjecture(problem)
    if doubt := doubt_about_arguments(problem, conjecture.samples):
        return doubt
    if not (any(map(has_logic, (problem.claim, *problem.given))) and conjecture.source):
        return None
    with suppress(FormulaError):
        scope, _ = read_line(_in_use(problem))
        doubts = [says_more(scope, problem.claim), *(says_less(scope, node) for node in problem.given)]
        return next(filter(None, doubts), None)
    return None


def _in_use(problem: Problem) -> Problem:
    """The problem without the definitions that it does not use."""
    used = Conjecture(problem).in_use
    return replace(problem, definitions=tuple(one for one in problem.definitions if one.name in used))
