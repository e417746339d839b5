"""The verdict on a claim that can be read in several ways."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from symslt.formula import AmbiguousFormula, Problem
from symslt.formula.inputs import differences
from symslt.proof import evidence
from symslt.proof.report import Finding, Verdict

_OUTCOMES = {Verdict.PROVED: "holds", Verdict.REFUTED: "is false", Verdict.TESTED: "passes the tests"}
_OUTCOMES |= {Verdict.UNDEFINED: "can be undefined", Verdict.VACUOUS: "is vacuous"}


def settle_readings(
    problems: Sequence[Problem], doubt: AmbiguousFormula | None, settle: Callable[[Problem], Finding]
) -> Finding:
    """`ambiguous`, with the outcome of each reading, unless all are proved or one point refutes them all."""
    findings = [settle(problem) for problem in problems]
    if doubt is None:
        return findings[0]
    if all(finding.verdict is Verdict.PROVED for finding in findings):
        cites = {name: digest for finding in findings for name, digest in finding.cites.items()}
        return replace(findings[0], message="it has several readings, and holds under each", cites=cites)
    if all(finding.verdict is Verdict.REFUTED for finding in findings):
        for finding in findings:
            confirmed = [evidence.confirm(problem, finding.counterexample or {}) for problem in problems]
            if all(other and other.verdict is Verdict.REFUTED for other in confirmed):
                return finding
    outcomes = (_OUTCOMES.get(finding.verdict, "is not decided") for finding in findings)
    listed = "".join(f"\n`{text}` {outcome}" for text, outcome in zip(differences(problems), outcomes, strict=True))
    return Finding(Verdict.AMBIGUOUS, doubt.question + listed)
