"""What `--json` prints. Fields may be added; those that docs/commands.md lists stay."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from symslt.formula import InputError
from symslt.proof.report import Line, Result
from symslt.proof.status import passes

if TYPE_CHECKING:
    from symslt.proof.derivation import Derivation
    from symslt.proof.notions import Notion
    from symslt.proof.proving import Answer

Record = dict[str, object]


def answer(answer: Answer) -> Record:
    return vars(answer) | {"cites": sorted(answer.cites)}


def statement(derivation: Derivation) -> dict[str, list[str]]:
    parts = ("given", "definitions", "claims")
    written = {part: [formula.text for formula in getattr(derivation.script, part)] for part in parts}
    with suppress(InputError):  # reported when it is checked
        written |= {"given": list(derivation.hypotheses), "claims": list(derivation.claims)}
    return written


def notion(one: Notion) -> Record:
    parts = {"given": one.given, "definitions": one.equations, "claims": (), "fixed": sorted(one.shares)}
    return heading(one) | parts | {"uses": [used.id for used in one.uses]}


def heading(one: Derivation | Result | Notion) -> Record:
    return {"id": one.id, "role": one.role, "title": one.title, "source": one.source, "chapter": one.chapter} | vars(
        one.place
    )


def result(result: Result) -> Record:
    return heading(result) | {
        "given": result.given,
        "definitions": result.definitions,
        "uses": [notion.id for notion in result.notions],
        "claim": _conjunction(result.claims),
        "verdict": result.verdict,
        "passes": passes(result),
        "message": result.message,
        "assumes": result.assumes,
        "cites": sorted(result.cites),
        "corrects": result.corrects,
        "steps": [_step(line) for line in result.steps],
    }


def theorem(result: Result) -> Record:
    """One of a document. Its `lines` are the sentences that were not understood, and its false inline formulas."""
    return vars(result.place) | {
        "id": result.id,
        "title": result.title,
        "verdict": result.verdict,
        "message": result.message,
        "assumes": result.assumes,
        "given": result.given,
        "definitions": result.definitions,
        "claim": _conjunction(result.claims),
        "lines": [_step(line) for line in result.steps],
    }


def _step(line: Line) -> Record:
    assert line.finding
    finding = line.finding
    return vars(line.place) | {
        "verdict": finding.verdict,
        "message": finding.message,
        "counterexample": finding.counterexample,
        "explanation": finding.explanation,
        **{name: getattr(line, name) for name in ("move", "relation", "formulas", "by", "computed", "assumes")},
    }


def _conjunction(formulas: tuple[str, ...]) -> str:
    return formulas[0] if len(formulas) == 1 else " and ".join(f"({formula})" for formula in formulas)
