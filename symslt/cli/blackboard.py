"""A statement and its proof as plain text, for `symslt show` and `search`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from symslt.proof.report import Line, Move, Result, Verdict

if TYPE_CHECKING:
    from symslt.api import Axiom
    from symslt.proof.notions import Notion


def axiom(axiom: Axiom) -> str:
    notes = [*["definition"] * axiom.is_definition, *axiom.declares]
    return f"{axiom.id}{_bracketed(notes)}: {axiom.statement}"


def notion(notion: Notion) -> Iterator[str]:
    """The statement of a definition or a setting."""
    for word, names in ("use", [used.id for used in notion.uses]), ("fix", notion.fixed):
        if names:
            yield f"{word:7}{', '.join(names)}"
    yield from statement(notion.given, notion.equations, ())


def result(result: Result, explain: bool = False) -> Iterator[str]:
    """With `explain`, the checker's argument stands under each line."""
    yield ": ".join(filter(None, [result.id, result.title])) + _bracketed([result.source])
    if result.prose:
        yield result.prose
    yield ""
    if result.notions:
        yield f"{'uses':7}{', '.join(notion.id for notion in result.notions)}"
    yield from statement(result.given, result.definitions, result.claims)
    for notion in (notion for notion in result.notions if notion.is_definition and notion.given):
        yield f"{'where':7}{notion.id} is defined for {', '.join(notion.given)}"
    if result.corrects:
        yield f"corrected by {result.corrects}"
    if result.lines:
        yield ""
    numbers = {line.number: line.place.line for top in result.lines for line in top.walk()}
    for line in result.lines:
        yield from _lines(line, 0, numbers, explain)


def statement(given: Sequence[str], definitions: Sequence[str], claims: Sequence[str]) -> Iterator[str]:
    for word, formulas in ("given", given), ("define", definitions), ("claim", claims):
        yield from (f"{word:7}{formula}" for formula in formulas)


def _lines(line: Line, depth: int, numbers: dict[int, int], explain: bool) -> Iterator[str]:
    """Each starts with its line in the source file, by which later ones refer to it."""
    reasons = []
    names: dict[str | int, str] = {name: name for name in line.by}
    names.update((number, f"line {numbers[number]}") for number in line.refers if number in numbers)
    for cited, name in names.items():
        reasons += [f"{name}({values})" for one, values in line.arguments if one == cited] or [name]
    verdict = line.finding.verdict if line.finding and line.finding.verdict is not Verdict.PROVED else ""
    notes = [] if line.move is Move.SAY else [f"by {', '.join(reasons)}" if reasons else "", line.text, verdict]
    yield f"{line.place.line:5}  {'  ' * depth}{_text(line)}{_bracketed(notes)}"
    if explain and line.finding:
        yield from (f"{'':5}  {'  ' * depth}    {sentence.replace('`', '')}" for sentence in line.finding.outline)
    for inner in line.body:
        yield from _lines(inner, depth + 1, numbers, explain)


def _text(line: Line) -> str:
    relation = "=" if line.relation == "==" else line.relation
    match line.move, line.formulas:
        case Move.SAY, _:
            return " ".join(line.text.split())
        case Move.OPTIMUM, [value, best]:
            return f"{relation} {value} at the best {line.names[0]} = {best}"
        case Move.OPTIMUM, [value]:
            return f"{relation} {value} in the infimum over {line.names[0]}"
        case Move.STEP | Move.CHAIN, formulas:
            return " ".join([relation, *formulas]).strip()
    return f"{line.move} {'; '.join(line.formulas or line.names)}".strip()


def _bracketed(notes: list[str]) -> str:
    return f"  [{'; '.join(filter(None, notes))}]" if any(notes) else ""
