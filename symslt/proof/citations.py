"""Clearing citations. A proof takes what it cites on trust; here each result becomes only as strong as that."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from symslt.proof.derivation import Derivation
from symslt.proof.report import Finding, Line, Result, Role, Verdict, weakest
from symslt.proof.status import FALSE, status
from symslt.proof.workspace import Workspace


class Backing(NamedTuple):
    """What some citations can bear."""

    verdict: Verdict
    assumes: tuple[str, ...]
    message: str


def used_by(workspace: Workspace, derivation: Derivation, result: Result) -> dict[str, Derivation]:
    """The results that the author named, and those that the proof's facts cite."""
    return workspace.named_by(derivation) | workspace.resolve(derivation, result.cites)


def clear(workspace: Workspace, own: Mapping[Derivation, Result]) -> dict[Derivation, Result]:
    """`own` has the verdict of each derivation's own lines, and includes all that they use."""
    results = dict(own)
    uses = {derivation: used_by(workspace, derivation, result) for derivation, result in own.items()}
    while True:
        try:
            order = list(TopologicalSorter({citer: used.values() for citer, used in uses.items()}).static_order())
            break
        except CycleError as error:
            circle = error.args[1][:0:-1]  # each cites the next, and the last the first
            for k, member in enumerate(circle):
                results[member] = _circular(results[member], [one.id for one in circle[k:] + circle[: k + 1]])
                uses[member] = {}
    for derivation in order:
        if results[derivation].verdict is not Verdict.ERROR:
            used = {name: results[one] for name, one in uses[derivation].items()}
            results[derivation] = _weakened(results[derivation], support(results[derivation].cites, used))
    return results


def support(cites: Mapping[str, str], used: Mapping[str, Result]) -> Backing:
    """`cites` are the digests of the statements taken on trust; `used` are cleared results."""
    faults = [(Verdict.PROVED, "")]
    assumes: list[str] = []
    for name, result in used.items():
        assumes += result.assumes
        if result.verdict is not Verdict.PROVED:
            assumes.append(name)
        if result.verdict not in (Verdict.PROVED, Verdict.ASSUMED):
            # What rests on a false result has lost its proof, but may be true.
            why = f"it uses {name}, whose verdict is {result.verdict}"
            faults.append((Verdict.UNKNOWN if status(result.verdict) == FALSE else result.verdict, why))
    for name, digest in cites.items():
        if name not in used or used[name].digest != digest:
            faults.append((Verdict.UNKNOWN, f"it cites a statement that is not the one checked as {name}"))
    verdict = weakest(verdict for verdict, _ in faults)
    return Backing(verdict, tuple(dict.fromkeys(assumes)), next(why for fault, why in faults if fault is verdict))


def _weakened(result: Result, borne: Backing) -> Result:
    result = replace(result, assumes=tuple(dict.fromkeys(result.assumes + borne.assumes)))
    if result.verdict is Verdict.VACUOUS and borne.verdict is not Verdict.PROVED:
        return replace(result, verdict=Verdict.UNKNOWN, message=borne.message)  # the contradiction may be the lemma's
    if weakest([result.verdict, borne.verdict]) is result.verdict:
        is_equal = result.verdict is borne.verdict is Verdict.UNKNOWN
        return replace(result, message=result.message or borne.message) if is_equal else result
    verdict = Verdict.UNKNOWN if result.role is Role.ERRATUM else borne.verdict  # only its own refutation passes it
    return replace(result, verdict=verdict, message=borne.message)


def _circular(result: Result, circle: list[str]) -> Result:
    """`circle` starts and ends with the result's id. The error goes to the lines that cite the second."""
    message = f"{result.id} cites itself" + (f": {' -> '.join(circle)}" if len(circle) > 2 else "")

    def marked(line: Line) -> Line:
        finding = Finding(Verdict.ERROR, message) if circle[1] in line.by else line.finding
        return replace(line, finding=finding, body=tuple(map(marked, line.body)))

    lines = tuple(map(marked, result.lines))
    return replace(result, verdict=Verdict.ERROR, lines=lines, message=message if lines == result.lines else "")
