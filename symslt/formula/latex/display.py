"""All that a display says, as one tree: how far each condition reaches, and whether it binds its variable."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from symslt.formula import tree
from symslt.formula.errors import FormulaError
from symslt.formula.latex import binders, cases, extremes, laws, logic, words
from symslt.formula.latex.items import (
    LETTER,
    NOTE,
    NUMBER,
    ROW,
    TEXT,
    WORD,
    Items,
    LatexItem,
    cover,
    has,
    split,
    within,
)
from symslt.formula.latex.readings import Reading, Scripted, is_atom, variables
from symslt.formula.latex.spelling import ARROWS, OPERATIONS, RELATIONS, SIM, STATING
from symslt.formula.latex.statements import Cue, LatexStatement, SideCondition, is_range, statements
from symslt.formula.parts import law_of
from symslt.formula.tree import Call, Compare, Connective, Index, Name, Node

_UNCLEAR_ARROWS = "it is not clear what each arrow joins; add brackets"
_UNREAD = (
    "this may limit the claim, and cannot be read; "
    r"say it as a formula or a hypothesis, drop it if it is only a reason, or put \cdot before a factor"
)


@dataclass(frozen=True)
class DisplayedFormula:
    """`fixed` are the names that are free in the problem's other formulas, apart from declarations."""

    reading: Reading
    is_hypothesis: bool = False
    fixed: frozenset[str] = frozenset()
    almost: LatexItem | None = None  # an "a.s." that stood beside it

    def whole(self, items: Items) -> Node:
        """Nothing that could change its meaning is dropped."""
        items = extremes.with_signs_told(laws.with_marked_signs(items), self.reading)
        remarks = [item for item in items if item.head == TEXT and words.ALMOST_SURELY.fullmatch(item.text)]
        if len(remarks) == 1 and not has(items, {*ARROWS, r"\exists", "or", "not"}) and items[0].head != r"\forall":
            return replace(self, almost=remarks[0]).whole([item for item in items if item is not remarks[0]])
        _refuse([item for item in within(items) if item.head == NOTE] or list(words.strays(items)))
        if has(items[:1], [r"\forall"]) or has(items, [r"\exists", "or", "not"]):
            if has(items, [ROW]):
                raise FormulaError("put a formula with quantifiers or connectives on one row", cover(items))
            return logic.formula([item for item in items if item.head not in ("&", ".")], self.reading)
        parts = statements(items)
        if not parts:
            raise FormulaError("there is no formula here", cover(items) if items else (0, 0))
        if parts[0].arrow:
            raise FormulaError("nothing stands before the arrow", cover(items))
        _refuse([remark for part in parts for remark in part.remarks])
        parts = [_with_both_bounds(self._with_arrow(part) if k else part) for k, part in enumerate(parts)]
        for part in parts:
            _refuse_run_on(part.items)
        with self.reading.binding(*(c.items for part in parts for c in part.stated)):
            shared = self._shared(parts)
            is_chain = any(part.arrow for part in parts)
            values = [self._statement(part, shared, is_chain and part is not parts[-1]) for part in parts]
            value = self._joined(parts, values, items)
            return self._qualified(value, shared, is_local=False)

    def _with_arrow(self, part: LatexStatement) -> LatexStatement:
        question = "are both claimed, or does the second follow from the first?"
        follows = part.inferred and not (part.arrow or self.is_hypothesis) and self.reading.second(question, part.items)
        return replace(part, arrow="=>") if follows else part

    def _shared(self, parts: Sequence[LatexStatement]) -> list[SideCondition]:
        """The conditions at either end of the display that reach over all of it."""
        if not parts[1:]:
            return []
        is_chain, last = any(part.arrow for part in parts), parts[-1]
        leading = [c for c in parts[0].stated if c.leads]
        trailing = [c for c in last.stated if not c.leads]
        if any(c not in last.stated for part in parts[1:] for c in part.stated if c.leads):
            return []
        if any(not c.leads and c not in trailing for part in parts[:-1] for c in part.stated):
            return leading * is_chain  # each has conditions of its own
        earlier = {item.text for part in parts[:-1] for item in within(part.items)}
        question = "does this condition belong to the last statement, or to all?"
        shared = leading if not any(c.leads for c in last.stated) else []
        for condition in trailing:
            is_common = not earlier.isdisjoint(variables(condition.items))
            if (
                (is_chain and (is_common or condition.cue is not Cue.FOR_ALL))
                or (is_common and self._is_over_terms(condition))
                or ((is_common or (is_chain and last.arrow != "=>")) and self.reading.second(question, condition.items))
            ):
                shared.append(condition)
        return shared

    def _statement(self, part: LatexStatement, shared: Sequence[SideCondition], is_premise: bool) -> Node:
        reading = self.reading
        is_list = has(part.items, [","]) and has(part.items, STATING)
        value = (
            logic.conjoined(logic.conditions(part.items, reading)) if is_list else logic.formula(part.items, reading)
        )
        if self.almost:  # elsewhere it is open whether one null set serves for all values of a parameter
            _refuse([] if any(isinstance(node, tree.Given) for node in tree.walk(value)) else [self.almost])
            value = tree.call("almost", value)
        conditions = [c for c in part.stated if c not in shared]
        if is_premise:  # `x > 0, y > 0 \implies ...`
            others = [c for c in conditions if c.cue is Cue.NONE and not self._is_over_terms(c)]
            if others and part.arrow:
                raise FormulaError(_UNCLEAR_ARROWS, cover(others[0].items))
            value = logic.conjoined([value, *(node for c in others for node in logic.conditions(c.items, reading))])
            conditions = [c for c in conditions if c not in others]
        value = self._qualified(value, conditions, is_local=is_premise or part.arrow in ("<=>", "if"))
        if self.is_hypothesis:
            return value
        for ground in part.grounds:
            with suppress(FormulaError):  # a reason need not be readable
                known = logic.conditions(ground, reading)
                if known and reading.second("is this only a reason, or a condition?", ground, "grounds"):
                    value = Connective("=>", logic.conjoined(known), value)
        return value

    def _joined(self, parts: Sequence[LatexStatement], values: Sequence[Node], items: Items) -> Node:
        """Statements with no arrow between them are all claimed."""
        groups: list[list[Node]] = []
        for part, value in zip(parts, values, strict=True):
            if part.arrow or not groups:
                groups.append([])
            groups[-1].append(value)
        unclear = groups if has(items, [ROW]) else groups[1:-1]
        if groups[1:] and any(group[1:] for group in unclear):
            raise FormulaError(_UNCLEAR_ARROWS, cover(items))
        arrows = [part.arrow for part in parts if part.arrow]
        return logic.chained(list(map(logic.conjoined, groups)), arrows, self.reading, items)

    def _qualified(self, value: Node, conditions: Sequence[SideCondition], is_local: bool) -> Node:
        """`is_local` says that the value is one side of an arrow, where "for all" must bind even in a claim."""
        reading, body = self.reading, value
        premises: list[Node] = []
        binding: list[SideCondition] = []
        stated: list[Node] = []
        for condition in conditions:
            nodes = logic.conditions(condition.items, reading)
            if condition.cue is not Cue.NONE:
                stated += nodes
                cases.refuse_exclusive(stated, cover(condition.items))
            if self._is_second_claim(condition, body):
                value = logic.conjoined([value, *nodes])
            elif not any(variables(condition.items) <= variables(c.items) for c in binding) and self._binds(
                condition, body, is_local
            ):
                binding.append(condition)
            else:
                premises += [*nodes, *self._whole_numbers(condition)]
        value = Connective("=>", logic.conjoined(premises), value, span=value.span) if premises else value
        for condition in reversed(binding):
            self._refuse_half_bound(condition, body)
            value = binders.quantified("all", condition.items, value, reading)
        return value

    def _refuse_half_bound(self, condition: SideCondition, body: Node) -> None:
        """In `f(x) \\le f(y) \\text{ whenever } x \\le y`, the y ranges too."""
        sides = split(condition.items, RELATIONS)[0]
        if len(sides) == 2 and [item.head for item in sides[1]] == [LETTER] and not has(condition.items, ["in"]):
            other = sides[1][0].text
            if self.is_hypothesis and other in _arguments(body) - self.fixed - self.reading.bound:
                raise FormulaError(
                    rf"does {other} range too? Write \forall x, {other}: ... \implies ...", cover(sides[1])
                )

    def _whole_numbers(self, condition: SideCondition) -> Iterator[Node]:
        """That `n` is an integer, which "for all n >= 1" often means."""
        is_listed = has(condition.items, ["in", "=="]) or condition.cue not in (Cue.FOR, Cue.FOR_ALL)
        for name in sorted(variables(condition.items).intersection("kmn") - self.reading.usage.counters):
            if not is_listed and self.reading.second("are these whole numbers, or real?", condition.items):
                yield Compare((Name(name), Name("Ints")), ("in",))

    def _is_second_claim(self, condition: SideCondition, body: Node) -> bool:
        if has(condition.items, [SIM]) and condition.cue in (Cue.NONE, Cue.WHERE):
            return self.is_hypothesis
        if self.is_hypothesis and law_of(body) and condition.cue in (Cue.NONE, Cue.WHERE):  # the range of a parameter
            return not self._is_over_terms(condition)
        if self.is_hypothesis and condition.cue is Cue.NONE:
            if variables(condition.items).isdisjoint(tree.free_names(body)):  # `a > 0, b > 0`
                return True
            if self._is_over_terms(condition):
                return False
        may_be = condition.cue is Cue.NONE or (condition.cue is Cue.WHERE and self.is_hypothesis)
        return may_be and self.reading.second("is this a condition, or a second claim?", condition.items)

    def _is_over_terms(self, condition: SideCondition) -> bool:
        """Whether it gives the range of an index, such as `i = 1, \\dots, n`, that no other formula speaks of."""
        ranging = variables(condition.items)
        has_ends = has(condition.items, ["in", r"\dots"]) or len(split(condition.items, RELATIONS)[1]) == 2
        return has_ends and bool(ranging) and ranging <= self.reading.usage.counters - self.fixed

    def _binds(self, condition: SideCondition, body: Node, is_local: bool) -> bool:
        """A claim is about all values of its free symbols anyway, unless a hypothesis fixes them."""
        ranging = variables(condition.items)
        question = "does this hold for all such values, or only for the one that the other formulas speak of?"
        if not (self.is_hypothesis or is_local):
            is_unclear = condition.cue is Cue.FOR_ALL and not ranging.isdisjoint(self.fixed)
            return is_unclear and self.reading.second(question, condition.items)
        if condition.cue is Cue.FOR_ALL:
            return True
        if not binders.can_quantify(condition.items, self.reading) or ranging.isdisjoint(tree.free_names(body)):
            return False
        is_family = not ranging.isdisjoint(_arguments(body))
        if is_family and (condition.cue is Cue.FOR or self._is_over_terms(condition)):
            return True
        return (is_family or condition.cue is Cue.FOR) and not self.reading.second(question, condition.items)


def _with_both_bounds(part: LatexStatement) -> LatexStatement:
    """In `0 < x, y < 1` the second half is no aside."""
    if not (part.stated and part.stated[0].cue is Cue.NONE and logic.opens_range(part.items, part.asides)):
        return part
    items = [*part.items, LatexItem(",", part.items[-1].span), *part.stated[0].items]
    return replace(part, items=items, stated=part.stated[1:])


def _refuse_run_on(items: Items) -> None:
    """In `x^2 \\ge x \\ \\ x \\ge 1` the two x's are no product."""
    sides, signs = split(items, RELATIONS)
    for side, sign, following in zip(sides[1:], signs[1:], sides[2:], strict=False):
        gaps = [k for k, item in enumerate(side) if k and item.spaced > 1 and item.head not in OPERATIONS]
        if gaps and has(side[: gaps[-1]], [LETTER, NUMBER]) and side[gaps[-1] - 1].head not in OPERATIONS:
            tail = [*side[gaps[-1] :], sign, *following]
            if is_range(tail) and not has(side, [WORD]):
                raise FormulaError(r"write \text{ for } before a condition, or \cdot before a factor", cover(tail))


def _refuse(unread: Items) -> None:
    if unread:
        raise FormulaError(_UNREAD, cover(unread))


def _arguments(body: Node) -> set[str]:
    """The names in the indices of sequences, and in the arguments of arbitrary functions."""
    found: set[str] = set()
    for node in tree.walk(body):
        if isinstance(node, Scripted | Index) or (isinstance(node, Call) and is_atom(node)):
            found |= {part.name for part in tree.walk(node) if isinstance(part, Name)}
    return found
