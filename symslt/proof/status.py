"""From verdicts to a process's exit status."""

from __future__ import annotations

from collections.abc import Iterable

from symslt.proof.report import Result, Role, Verdict

PASSED, FALSE, BAD_INPUT, UNDECIDED = range(4)

_STATUS = {
    **dict.fromkeys([Verdict.PROVED, Verdict.ASSUMED], PASSED),
    **dict.fromkeys([Verdict.REFUTED, Verdict.UNDEFINED, Verdict.VACUOUS], FALSE),
    **dict.fromkeys([Verdict.AMBIGUOUS, Verdict.ERROR], BAD_INPUT),
    **dict.fromkeys([Verdict.TESTED, Verdict.SUSPECT, Verdict.UNKNOWN], UNDECIDED),
}
_ERRATUM_STATUS = _STATUS | {Verdict.REFUTED: PASSED, Verdict.PROVED: FALSE}


def status(outcome: Result | Verdict) -> int:
    if isinstance(outcome, Verdict):
        return _STATUS[outcome]
    return (_ERRATUM_STATUS if outcome.role is Role.ERRATUM else _STATUS)[outcome.verdict]


def passes(outcome: Result | Verdict) -> bool:
    return status(outcome) == PASSED


def exit_status(outcomes: Iterable[Result | Verdict]) -> int:
    """With mixed verdicts, 1 comes before 2 before 3."""
    return min(filter(None, map(status, outcomes)), default=PASSED)
