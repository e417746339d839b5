"""Which lines of a proof a handout prints. The checker needs more of them than a reader does.

A line that is not proved is always printed, with the blocks round it.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from symslt.formula import Abbreviation, Node, tree
from symslt.formula.tree import Binder, Call, Compare, Name, Number
from symslt.notes.shapes import (
    ASSERTIONS,
    Definitions,
    composed,
    core,
    formulas_in,
    is_evidently_signed,
    is_proved,
    lines_in,
    member_of,
    names_in,
    operator_of,
    parts,
    read,
    stated_by,
)
from symslt.proof.report import BASE_CASE, Line, Move, Result

_MEANS = ("E", "P", "Var", "Cov", "almost", "integrable")


def printed(result: Result, definitions: Definitions) -> list[Line]:
    """The lines to print. One that cited a block now `refers` to the line in which that block ends."""
    by_number = {line.number: line for line in lines_in(result.lines)}

    def resolved(line: Line) -> Line:
        refers = tuple(number for cited in line.refers for number in _stating(by_number[cited]))
        return replace(line, refers=refers, body=tuple(map(resolved, line.body)))

    lines = list(map(resolved, result.lines))
    return _Selection(result, lines, definitions).block(lines, None)


def has_means(lines: Sequence[Line], definitions: Definitions) -> bool:
    """Whether they have an expectation whose meaning depends on what has been conditioned on."""
    nodes = (part for node in formulas_in(lines) for part in tree.walk(definitions.unfolded(node)))
    return any(isinstance(node, Call) and operator_of(node) in _MEANS for node in nodes)


def samples_of(result: Result) -> set[str]:
    """The names of the samples and the sequences of signs."""
    found: set[str] = set()
    for node in map(read, result.given):
        match node:
            case Call(Name("sample"), (*samples, _)) | Call(Name("signs"), (*samples,)):
                found |= names_in(samples)
    return found


def _stating(line: Line) -> Iterator[int]:
    """The lines that state what this one established: itself or, for a block, its last."""
    if line.move in (*ASSERTIONS, Move.CHOOSE):
        yield line.number
    elif inner := [one for one in line.body if one.move not in (Move.SAY, Move.DEFINE)]:
        for last in inner if line.move is Move.CASES else inner[-1:]:
            yield from _stating(last)


class _Selection:
    def __init__(self, result: Result, lines: Sequence[Line], definitions: Definitions) -> None:
        self._definitions, self._samples = definitions, samples_of(result)
        self._cited = {number for line in lines_in(lines) for number in line.refers}
        self._claimed = {part for claim in result.claims for part in parts(read(claim))}

    def block(self, lines: Sequence[Line], within: Move | None) -> list[Line]:
        """`within` is the kind of block that the lines are the body of."""
        kept: list[Line] = []
        said: set[Node] = set()
        for k, line in enumerate(lines):
            if line.show is False and is_proved(line) and line.move is not Move.CHOOSE:
                continue
            if line.move is Move.HAVE:
                is_last, is_led_into = k == len(lines) - 1, k > 0 and lines[k - 1].move is Move.SAY
                has_argument = within is Move.CASE or any(one.move is not Move.DEFINE for one in kept)
                just_shown = _pointwise(kept[-1]) if kept and not is_last else set()
                kept += self._assertion(line, said, just_shown, is_led_into, bool(within and is_last and has_argument))
            elif line.move is Move.CHAIN:
                kept.append(replace(line, body=tuple(_steps(line))))
            elif line.body:
                kept += self._nested(line)
            else:
                kept.append(line)
            if line.move in (Move.HAVE, Move.CHOOSE):
                said.update(part for text in line.formulas for part in tree.conjuncts(read(text)))
        return _joined(self._without_idle_names(kept, lines), self._cited)

    def _assertion(
        self, line: Line, said: set[Node], just_shown: set[Node], is_led_into: bool, concludes: bool
    ) -> list[Line]:
        """Without its side conditions, and without what its block has `said`, or the one above it has `just_shown`."""
        nodes = list(map(read, line.formulas))
        is_repeated = all(part in said for node in nodes for part in tree.conjuncts(node))
        if line.text == BASE_CASE and is_repeated and is_proved(line):
            return [replace(line, formulas=())]
        if line.show or line.label or line.number in self._cited or line.text == BASE_CASE or not is_proved(line):
            return [line]

        def is_idle(part: Node) -> bool:
            is_generalised = operator_of(part) == "all" and core(part) in just_shown
            is_weaker = _strict(part) in said and part not in self._claimed
            return part in said or is_weaker or is_generalised or self._is_a_side_condition(part)

        formulas = tuple(text for text in line.formulas if not all(map(is_idle, tree.conjuncts(read(text)))))
        if not formulas:
            return [line] if is_led_into or line.text or (concludes and not is_repeated) else []
        return [replace(line, formulas=formulas)]

    def _is_a_side_condition(self, statement: Node) -> bool:
        """That a mean or a supremum exists, that a set has a member, or that a term has the sign that it shows."""
        if core(statement) in self._claimed:
            return False
        match core(statement):
            case Call(Name("integrable" | "finite")) | Binder("integrable" | "bounded_above"):
                return True
            case Compare((_, Name("Ints")), ("in",)) | Compare((_, tree.Listed(())), ("!=",)):
                return True
            case Compare((tree.Negate(Name() | Number()), Number(0)), ("<",)):
                return True
            case Compare((Number(0), Call(Name("exp")), Call(Name("exp"))), ("<", "<=")):
                return True  # bounded, so that it has a mean
            case Compare((Call(Name("abs"), (Call(Name("exp")),)), _), ("<=",)):
                return True
            case Compare((term, Number(0)), (">" | ">=" | "!=",)) | Compare((Number(0), term), ("<" | "<=",)):
                return is_evidently_signed(self._definitions.unfolded(term))
        return member_of(statement) is not None

    def _nested(self, line: Line) -> list[Line]:
        """A block, with one that is its whole body merged into it. It goes if nothing is left in it."""
        body = self.block(line.body, line.move)
        if line.move in (Move.CASES, Move.CASE) or not is_proved(line):
            return [replace(line, body=tuple(body))]
        if all(one.move in (Move.DEFINE, Move.CHOOSE) for one in body):
            return [line] if line.show else []
        has_choice = any(one.move is Move.CHOOSE for one in lines_in(body))
        if line.move is Move.FIX and not (line.show or has_choice or has_means(body, self._definitions)):
            # A statement on random variables is one on all their values in any case.
            names = tuple(name for name in line.names if name not in self._samples)
            formulas = tuple(text for text in line.formulas if text not in self._samples)
            if not formulas and line.formulas:
                return body
            if all(names_in([read(text)]).intersection(names) for text in formulas) and formulas:
                line = replace(line, names=names, formulas=formulas)
        inner = body[0]
        if not body[1:] and (inner.move is line.move or (line.move, inner.move) == (Move.FIX, Move.SUPPOSE)):
            return [
                replace(line, names=line.names + inner.names, formulas=line.formulas + inner.formulas, body=inner.body)
            ]
        return [replace(line, body=tuple(body))]

    def _without_idle_names(self, kept: Sequence[Line], written: Sequence[Line]) -> list[Line]:
        """Without the definitions and the choices that only served lines which are left out."""
        later: list[Line] = []
        for line in reversed(kept):
            if line.move is Move.DEFINE:
                names = {Abbreviation.of(read(text)).name for text in line.formulas}
                was_used = _mentions([one for one in written if one.number > line.number], names)
                if was_used and not _mentions(later, names):
                    continue
            elif line.move is Move.CHOOSE and not _mentions(later, set(line.names)):
                is_wanted = line.show or line.label or line.number in self._cited or not is_proved(line)
                if not is_wanted and (
                    line.show is False or all(_is_a_bound(text, line.names) for text in line.formulas)
                ):
                    continue
            later.insert(0, line)
        return later


def _strict(statement: Node) -> Node:
    """`a < b` for `a <= b`, and likewise `>` for `>=`. Any other statement stays as it is."""
    match statement:
        case Compare(operands, ("<=" | ">=" as relation,)):
            return Compare(operands, (relation[0],))
    return statement


def _pointwise(line: Line) -> set[Node]:
    """What the last line of a `fix` says."""
    last = line.body[-1] if line.move is Move.FIX else None
    return {part for node in (stated_by(last) if last else ()) for part in tree.conjuncts(node)}


def _mentions(lines: Sequence[Line], names: set[str]) -> bool:
    """Prose may spell a name in many ways, so any mathematics in it counts that has the name's first letter."""
    in_prose = "".join("".join(line.text.split("$")[1::2]) for line in lines_in(lines))
    return any(name[0] in in_prose for name in names) or not names.isdisjoint(names_in(formulas_in(lines)))


def _is_a_bound(text: str, names: Sequence[str]) -> bool:
    """Whether it only makes one of the names a bound on something, or a member of a set."""
    match core(read(text)):
        case Compare((Call(Name("abs" | "norm")), Name(name)), ("<=",)) | Compare((Name(name), Name()), ("in",)):
            return name in names
    return False


def _steps(chain: Line) -> Iterator[Line]:
    """A hidden step is taken together with the next, which gains its relation and its reasons."""
    steps = list(chain.body)
    for k, (before, step) in enumerate(pairwise([chain, *chain.body])):
        if step.show is None and not step.label and _only_reorders_means(before.formulas, step.formulas):
            steps[k] = replace(step, show=False)
    hidden: list[Line] = []
    for step, following in zip(steps, [*steps[1:], None], strict=False):
        if (
            step.show is False
            and following
            and following.move is Move.STEP
            and is_proved(step)
            and is_proved(following)
        ):
            hidden.append(step)
            continue
        if hidden:
            run = [*hidden, step]
            step = replace(
                step,
                relation=composed([one.relation for one in run]),
                text="; ".join(one.text for one in run if one.text),
                by=tuple(name for one in run for name in one.by),
                refers=tuple(number for one in run for number in one.refers),
                finding=step.finding and replace(step.finding, explanation=()),
            )
        hidden = []
        yield step


def _only_reorders_means(before: Sequence[str], after: Sequence[str]) -> bool:
    """Whether two lines differ only in the order of the subscripts of an expectation, which a reader does not see."""

    def in_order(node: Node) -> Node:
        node = tree.map_children(node, in_order)
        if isinstance(node, Binder) and node.kind in ("E", "P") and not any(clause.law for clause in node.clauses):
            return replace(node, clauses=tuple(sorted(node.clauses, key=lambda clause: clause.variable)))
        return node

    return len(before) == len(after) == 1 and in_order(read(before[0])) == in_order(read(after[0]))


def _joined(lines: Sequence[Line], cited: set[int]) -> list[Line]:
    """A run of definitions makes one sentence, and so does a run of facts that have the same reason."""
    joined: list[Line] = []
    for line in lines:
        last = joined[-1] if joined and joined[-1].move is line.move else None
        if last and (line.move is Move.DEFINE or (line.move is Move.HAVE and _are_alike(last, line, cited))):
            finding = (
                last.finding
                and line.finding
                and replace(last.finding, explanation=last.finding.outline + line.finding.outline)
            )
            joined[-1] = replace(last, formulas=last.formulas + line.formulas, finding=finding)
        else:
            joined.append(line)
    return joined


def _are_alike(first: Line, second: Line, cited: set[int]) -> bool:
    reasons = [(line.by, line.refers, line.text) for line in (first, second)]
    are_plain = all(is_proved(line) and not line.label and line.number not in cited for line in (first, second))
    return are_plain and any(reasons[0]) and reasons[0] == reasons[1]
