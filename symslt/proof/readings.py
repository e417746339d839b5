"""The verdict on a claim that can be read in several ways."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from symslt.formula import AmbiguousFormula, Formula, InputError, Problem, primes, to_text, tree
from symslt.formula.inputs import differences, names_in_latex
from symslt.formula.laws import LAWS
from symslt.proof import evidence
from symslt.proof.report import Finding, Verdict

_OUTCOMES = {Verdict.PROVED: "holds", Verdict.REFUTED: "is false", Verdict.TESTED: "passes the tests"}
_OUTCOMES |= {Verdict.UNDEFINED: "can be undefined", Verdict.VACUOUS: "is vacuous"}
_NORMS = {"norm1", "norm_inf"}


def conventions(formulas: Sequence[Formula], problem: Problem) -> list[str]:
    """A sentence for each thing that some LaTeX leaves to convention: the parameter of a law, or a dimension."""
    names = {name for formula in formulas for name in names_in_latex(formula)}
    sentences = [f"Here {law.convention}." for name, law in LAWS.items() if name in names and law.convention]
    calls = (node for formula in (problem.claim, *problem.given) for node in tree.walk(formula))
    norms = [one for one in calls if isinstance(one, tree.Call) and to_text(one.function) in names & _NORMS]
    return [*sentences, *(f"The vectors have `{to_text(norm.arguments[-1])}` coordinates." for norm in norms[:1])]


def settle_readings(
    problems: Sequence[Problem], doubt: AmbiguousFormula | None, settle: Callable[[Problem], Finding]
) -> Finding:
    """`ambiguous`, with the outcome of each reading, unless all are proved or one point refutes them all."""
    findings = [settle(problem) for problem in problems]
    if doubt is None:
        # What holds for any function f' holds for a derivative too, but a counterexample need not.
        other = primes.with_possible_derivatives(problems[0]) if findings[0].verdict is Verdict.REFUTED else None
        if not other:
            return findings[0]
        try:
            problems, findings = [*problems, other], [*findings, settle(other)]
        except InputError:  # f is no function of a number
            return findings[0]
        if findings[1].verdict is Verdict.REFUTED:
            return findings[0]
        doubt = AmbiguousFormula(primes.QUESTION)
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
