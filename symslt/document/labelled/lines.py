"""The proof of a written theorem as an author of derivations would give it.

The script of a document holds guesses: formulas that the prose only mentions, and reasons that were meant for another
line. What the checker made of them decides what stays.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from symslt.document.theorems.argument.notes import FIRST_CLAIM, LineNote
from symslt.document.theorems.argument.scopes import UNEXPLAINED
from symslt.document.theorems.outcomes import FALSE
from symslt.document.theorems.trees import fresh
from symslt.formula import Abbreviation, Place, read, tree
from symslt.proof.notions import names_in, with_names
from symslt.proof.report import UNCITED, UNNEEDED, Finding, Line, Move, Result, Verdict
from symslt.proof.script import Item, Reason, Script, Written

_BLOCKS = (Move.FIX, Move.SUPPOSE)
_DEPENDENT = "it follows only from a line that is not proved"


def proof_lines(script: Script, notes: Mapping[int, LineNote], raw: Result, stated: Iterable[str]) -> list[Line]:
    """The lines that were proved, displayed, needed or false, and then the claims. `stated` are the statement's names.

    `raw` is what `check_written` found. A line that the text only recalls is `assumed`. An induction is one line, with
    those that it stands for as its body.
    """
    pruner = _Pruner(notes, raw)
    lines = pruner.kept(script.proof)
    taken = {*stated, *(name for line in lines for name in _names_within(line))}
    claims = [
        pruner.line(Item(Move.CLAIM, claim.place, number, (claim,)))
        for number, claim in enumerate(script.claims, FIRST_CLAIM)
    ]
    return [*_with_distinct_names(lines, set(stated), {}, taken), *claims]


def as_reported(lines: Sequence[Line]) -> tuple[Line, ...]:
    """As the lines of a checked derivation."""
    spelt_out = (one for line in lines for one in (line.body if line.move is Move.INDUCT else [line]))
    return tuple(replace(line, body=as_reported(line.body)) for line in spelt_out)


def as_items(lines: Sequence[Line]) -> list[Item]:
    """As the proof of a script. There a claim cites nothing, so one that needs a reason is a line too."""
    items: list[Item] = []
    for line in lines:
        formulas = tuple(Written(text, line.place, line.move is Move.DEFINE) for text in line.formulas)
        item = Item(line.move, line.place, line.number, formulas, line.relation, by=tuple(_reasons(line)))
        if line.move is Move.CLAIM:
            items += [replace(item, move=Move.HAVE, number=line.number - FIRST_CLAIM // 2)] if line.by else []
        elif line.move is Move.INDUCT:
            step = items.pop().body[0].body if items and _is_the_step_of(item, items[-1]) else []
            items.append(replace(item, body=step))
        else:
            items.append(replace(item, body=as_items(line.body)))
    return items


def _is_the_step_of(induction: Item, block: Item) -> bool:
    """Whether the block before an induction fixes its variable and supposes its claim, as the induction itself does."""
    if block.move is not Move.FIX or [inner.move for inner in block.body] != [Move.SUPPOSE]:
        return False
    return [one.text for one in (*block.formulas, *block.body[0].formulas)] == [one.text for one in induction.formulas]


def _reasons(line: Line) -> Iterator[Reason]:
    arguments = dict(line.arguments)
    for name in line.by:
        values = list(tree.children(read(f"f({arguments[name]})")))[1:] if name in arguments else []
        yield Reason(name, tuple((one.name, one.value) for one in map(Abbreviation.of, values)))


class _Pruner:
    def __init__(self, notes: Mapping[int, LineNote], raw: Result) -> None:
        self._notes = notes
        self._found = {line.number: line for line in raw.lines if line.finding}
        self._checked = {line.number: line for top in raw.lines for one in top.body for line in one.walk()}
        self._leaned_on = {int(number) for line in raw.lines for number in line.assumes}
        self._recalled = {number for number, note in notes.items() if note.is_recalled}

    def kept(self, items: Sequence[Item]) -> list[Line]:
        """From the last to the first, since a name is brought in only if a later line has it."""
        lines: list[Line] = []
        for item in reversed(items):
            is_used = any(not _names_within(line).isdisjoint(item.names) for line in lines)
            if item.move is UNEXPLAINED and is_used:
                lines = [replace(item.line(body=tuple(lines)), move=Move.FIX)]
            elif item.move in (Move.DEFINE, Move.CHOOSE) and is_used:
                lines.insert(0, self.line(item))
            elif item.move not in (UNEXPLAINED, Move.DEFINE):
                lines[:0] = self._standing_for(item)
        return lines

    def line(self, item: Item) -> Line:
        found = self._found.get(item.number)
        return item.line(finding=self._finding(item.number), arguments=found.arguments if found else ())

    def _standing_for(self, item: Item) -> list[Line]:
        if item.move in _BLOCKS:
            body = self.kept(item.body)
            is_idle = item.move is Move.SUPPOSE and item.number not in self._checked  # it could not be read
            return body if is_idle or not body else [item.line(body=tuple(body))]
        if item.move is Move.CHAIN and item.number in self._checked:
            return [item.line(body=tuple(map(self.line, item.body)))]
        if item.move is Move.CHAIN:  # it was checked link by link
            return [self.line(link) for link in _links(item)]
        if item.move is Move.INDUCT:
            parts = [self._checked[item.number + k] for k in (1, 2, 0) if item.number + k in self._checked]
            return [item.line(body=tuple(self._part_of_induction(part, item.place) for part in parts))]
        return [self.line(item)] if self._matters(item.number) else []

    def _part_of_induction(self, line: Line, place: Place) -> Line:
        body = tuple(self._part_of_induction(inner, place) for inner in line.body)
        return replace(line, place=place, finding=self._finding(line.number), body=body)

    def _matters(self, number: int) -> bool:
        if number in self._leaned_on or not self._notes[number].is_optional:
            return True
        finding = self._finding(number)
        return bool(finding and finding.verdict in (Verdict.PROVED, *FALSE))

    def _finding(self, number: int) -> Finding | None:
        found = self._found.get(number)
        if not (found and found.finding):
            return None
        finding = found.finding
        if finding.verdict is not Verdict.PROVED:
            return Finding(Verdict.ASSUMED, by=()) if number in self._recalled else finding
        if not self._recalled.issuperset(map(int, found.assumes)):
            return Finding(Verdict.UNKNOWN, _DEPENDENT, by=finding.by)
        remarks = [part for part in finding.message.split("; ") if not part.startswith((UNNEEDED, UNCITED))]
        return replace(finding, message="; ".join(remarks), cites={})


def _links(chain: Item) -> Iterator[Item]:
    sides = [chain.formulas[0], *(step.formulas[0] for step in chain.body)]
    for step, (left, right) in zip(chain.body, itertools.pairwise(sides), strict=True):
        link = Written(f"{left.text} {step.relation} {right.text}", step.place)
        yield replace(step, move=Move.HAVE, formulas=(link,), relation="")


def _names_within(line: Line) -> set[str]:
    return names_in(text for inner in line.walk() for text in inner.formulas)


def _with_distinct_names(
    lines: Sequence[Line], in_scope: set[str], new_names: Mapping[str, str], taken: set[str]
) -> Iterator[Line]:
    """Prose may give a letter a second meaning, and a derivation may not. The letter then gets an index."""
    for line in lines:
        names = dict(new_names)
        for name in in_scope.intersection(line.names):
            names[name] = fresh([name.rstrip("'")], taken | {name.rstrip("'")})
            taken.add(names[name])
        within = in_scope.union(line.names)
        yield replace(
            line,
            formulas=tuple(with_names(text, names) for text in line.formulas),
            names=tuple(names.get(name, name) for name in line.names),
            body=tuple(_with_distinct_names(line.body, in_scope if line.move is Move.INDUCT else within, names, taken)),
        )
        if line.move in (Move.DEFINE, Move.CHOOSE):
            in_scope, new_names = within, names
