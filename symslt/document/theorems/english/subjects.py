"""The formulas that bring in symbols: `X_1, \\dots, X_n`, `\\delta \\in (0, 1)`, `f: K \\to [0, 1]`, `X \\sim D`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from symslt.document.theorems.english.lists import in_order
from symslt.document.theorems.trees import OO, applied, called, for_all
from symslt.formula import FormulaError, Node, tree
from symslt.formula.latex import binders, brackets, ellipsis, laws, logic, spelling, terms
from symslt.formula.latex.items import LETTER, WORD, Items, LatexItem, cover, has, outline, split
from symslt.formula.latex.readings import Reading, Scripted, is_atom
from symslt.formula.substitution import replaced
from symslt.formula.tree import Binder, Call, Compare, ForClause, Lambda, Name, Number
from symslt.formula.vocabulary import HAS_LAW

_HOLE = "□"
_SUBSET = (r"\subset", r"\subseteq")


@dataclass(frozen=True)
class Topic(Node):
    """A symbol, or with `clauses` the general term of a list. A pair has its second half as `partner`."""

    term: Node
    clauses: tuple[ForClause, ...] = ()
    partner: Node | None = None

    @property
    def listed(self) -> Node:
        """As it stands in a declaration."""
        term = tree.Jointly((self.term, self.partner)) if self.partner else self.term
        return Binder("()", term, self.clauses) if self.clauses else term


@dataclass(frozen=True)
class Mention(Node):
    subjects: tuple[Topic, ...]
    facts: tuple[Node, ...] = ()
    alias: Node | None = None  # the S of `S = (Z_1, \\dots, Z_n)`
    domain: Node | None = None  # of a function, as a predicate
    values: Node | None = None  # likewise, its codomain
    law: Node | None = None  # one without a name, from which the subjects are drawn
    is_iid: bool = False
    are_sets: bool = False
    is_chosen: bool = False  # as a minimiser or a subgradient


def predicate(items: Items, reading: Reading) -> Lambda:
    """A set or an interval, as the statement that something is in it. Raises `FormulaError`."""
    if not items:
        raise FormulaError("a set is missing")
    span = cover(items)
    statement = logic.relation([LatexItem(LETTER, span, _HOLE), LatexItem("in", span), *items], reading)
    return Lambda((_HOLE,), statement)


def function(items: Items, reading: Reading) -> Lambda:
    """`\\ell(\\cdot, z)` or `w \\mapsto \\ell(w, z)`. Raises `FormulaError` for anything else."""
    sides = split(items, [r"\mapsto"])[0]
    if len(sides) == 2 and [item.head for item in sides[0]] == [LETTER] and sides[1]:
        return Lambda((sides[0][0].text,), terms.expression(sides[1], reading))
    arguments, commas = split(items[-1].parts, [",", ";"]) if has(items[-1:], ["("]) else ([], [])
    holes = [piece[0] for piece in arguments if [item.head for item in piece] == ["*"]]
    if len(holes) != 1 or not commas:
        raise FormulaError("this is no function of one argument")
    parts = (replace(item, head=LETTER, text="u'", shape="") if item is holes[0] else item for item in items[-1].parts)
    return Lambda(("u'",), terms.expression([*items[:-1], replace(items[-1], parts=tuple(parts))], reading))


def mention(items: Items, reading: Reading) -> Mention | None:
    """None if the formula does more than name some symbols and give their range. Raises `FormulaError`."""
    items = laws.with_marked_signs([item for item in items if item.head not in ("&", r"\quad")])
    if has(items, [r"\dots"]) and has(items, _SUBSET) and not has(items, [","]):  # a filtration
        items = [replace(item, head=",") if item.head in _SUBSET else item for item in items]
    sides, signs = split(items, {*spelling.ANY_RELATION, ":"})
    heads = [sign.head for sign in signs]
    if not all(sides):
        return None
    if len(heads) == 1 and logic.is_symbol(sides[0]) and re.fullmatch(r"arg ?min [A-Za-z]", outline(sides[1])):
        point, objective = terms.expression(sides[0], reading), terms.expression(sides[1][-1:], reading)
        return Mention((Topic(point),), (tree.call("least", objective, point),), is_chosen=True)
    if len(heads) == 1 and logic.is_symbol(sides[0]) and re.match(r"arg ?(min|max)", outline(sides[1])):
        best = tree.conjuncts(logic.relation(items, reading))
        return Mention((Topic(terms.expression(sides[0], reading)),), tuple(best), is_chosen=True)
    if heads[:1] in (["=="], [":="]) and logic.is_symbol(sides[0]):
        return _with_alias(sides[0], items[len(sides[0]) + 1 :], reading)
    if any(outline(side) == r"\dots" for side in sides):
        return _ordered(sides, heads, reading)
    subjects = _subjects(sides[0], reading)
    if len(subjects) == 1 and heads == ["in"] and "partial" in outline(sides[1][:1]) and sides[1][1:]:
        value = terms.expression(sides[1][1:], reading)
        if not (isinstance(value, Call) and len(value.arguments) == 1):
            return None
        said = tree.call("subgradient", value.function, *value.arguments, subjects[0].term)
        return Mention(subjects, (said,), is_chosen=True)
    if subjects and not signs:
        return Mention(subjects)
    if subjects and heads == [":", r"\to"]:
        return _function(subjects, sides[1], sides[2], reading)
    if subjects and heads == [spelling.SIM]:
        return _drawn(subjects, signs[0], sides[1], reading)
    if subjects and len(heads) == 1 and heads[0] in _SUBSET:
        return _subsets(subjects, sides[1], reading)
    if subjects and heads == ["in"]:
        return _members(subjects, sides[1], reading)
    return _bounded(sides, signs, reading) if set(heads) <= spelling.ORDERS - {"=="} and heads else None


def _ordered(sides: Sequence[Items], signs: Sequence[str], reading: Reading) -> Mention | None:
    """`a_1 \\ge a_2 \\ge \\dots \\ge a_n > 0`."""
    dots = next(k for k, side in enumerate(sides) if outline(side) == r"\dots")
    if not dots or not set(signs) <= spelling.ORDERS - {"==", "!="} or len({sign[0] for sign in signs}) > 1:
        return None
    own = [k for k, side in enumerate(sides) if k == dots or side[:1] == sides[dots - 1][:1]]
    start, end = own[0], own[-1]
    listed = _with_dots(sides[start : end + 1], reading) if own == [*range(start, end + 1)] else ()
    if not listed or start > 1 or sides[end + 2 :] or len(set(signs[start:end])) > 1:
        return None
    first, last = (terms.expression(some[0], reading) if some else None for some in (sides[:start], sides[end + 1 :]))
    said = in_order(listed[0].term, listed[0].clauses[0], [signs[0], signs[start], signs[-1]], first, last)
    return Mention(listed, tuple(said))


def _with_alias(name: Items, rest: Items, reading: Reading) -> Mention | None:
    """`S = (Z_1, \\dots, Z_n)`, or the range `i = 1, \\dots, n`."""
    symbol = terms.expression(name, reading)
    if whole := brackets.integers(split(rest, [","])[0], reading, cover(rest)):
        return Mention((Topic(symbol),), (Compare((symbol, whole), ("in",)),))
    found = mention(rest, reading)
    is_list = found and len(found.subjects) == 1 and found.subjects[0].clauses and not found.alias
    return replace(found, alias=symbol) if found and is_list else None


def _subjects(items: Items, reading: Reading) -> tuple[Topic, ...]:
    """Nothing if the items are no list of symbols."""
    pieces = split(items, [","])[0]
    if not all(pieces):
        return ()
    dots = [k for k, piece in enumerate(pieces) if outline(piece) == r"\dots"]
    if dots[1:]:  # several lists, each of which ends on the piece after its dots
        ends = [0, *(k + 2 for k in dots[:-1]), len(pieces)]
        lists = [_with_dots(pieces[low:high], reading) if low + 1 < high else () for low, high in pairwise(ends)]
        return tuple(one for some in lists for one in some) if all(lists) else ()
    if dots:
        return _with_dots(pieces, reading)
    found = [_subject(piece, reading) for piece in pieces]
    return tuple(filter(None, found)) if all(found) else ()


def _subject(items: Items, reading: Reading) -> Topic | None:
    bracket, scripts = items[0], {item.head: item for item in items[1:]}
    if bracket.head not in ("(", r"\{"):
        term = terms.expression(items, reading) if has(items[:1], [LETTER, WORD]) else None
        return Topic(term) if term and _is_symbol(term) else None
    if not scripts.keys() <= {"_", "^"}:
        return None
    inside = _subjects(bracket.parts, reading)
    if len(inside) == 2 and not any(one.clauses or one.partner for one in inside) and bracket.head == "(":
        inside = (Topic(inside[0].term, partner=inside[1].term),)
    if len(inside) != 1:
        return None
    if not scripts:
        is_sequence = inside[0].clauses or inside[0].partner or isinstance(inside[0].term, Scripted)
        return inside[0] if is_sequence else None
    clauses = binders.clauses("sum", scripts, reading)
    return replace(inside[0], clauses=clauses) if clauses and not inside[0].clauses else None


def _is_symbol(term: Node) -> bool:
    if isinstance(term, Call):
        return is_atom(term) and called(term) not in ("E", "P", "Var") and all(map(_is_letter, term.arguments))
    return isinstance(term, Name | Scripted)


def _is_letter(term: Node) -> bool:
    return isinstance(term, Name)


def _with_dots(pieces: Sequence[Items], reading: Reading) -> tuple[Topic, ...]:
    """`X_1, \\dots, X_n`, `X_1, X_2, \\dots` or `(X_1, Y_1), \\dots, (X_n, Y_n)`."""
    shown = [piece for piece in pieces if outline(piece) != r"\dots"]
    if all(len(piece) == 1 and piece[0].head == "(" for piece in shown):
        pairs = [split(piece[0].parts, [","])[0] if piece in shown else [piece, piece] for piece in pieces]
        halves = [_with_dots(half, reading) for half in zip(*pairs, strict=True)] if {*map(len, pairs)} == {2} else []
        if halves and all(halves) and halves[0][0].clauses == halves[1][0].clauses:
            return (replace(halves[0][0], partner=halves[1][0].term),)
        return ()
    if outline(pieces[-1]) == r"\dots":
        first = terms.expression(pieces[0], reading)
        if not (isinstance(first, Scripted) and isinstance(start := first.indices[-1], Number)):
            return ()
        term = replace(first, indices=(*first.indices[:-1], Name("i")))
        return (Topic(term, (ForClause("i", tree.Range(start, OO)),)),)
    family = next(iter(ellipsis.listed(pieces, reading, cover(pieces[0])) or ()), None)
    if isinstance(family, Binder) and isinstance(family.body, Scripted):
        return (Topic(family.body, family.clauses),)
    return ()


def _function(subjects: tuple[Topic, ...], domain: Items, values: Items, reading: Reading) -> Mention:
    is_product = has(domain, ["*"]) or has(domain[1:], ["^"])
    anywhere = Lambda((_HOLE,), Name("True"))
    own = anywhere if is_product and not outline(domain).startswith("R_bb^") else predicate(domain, reading)
    return Mention(subjects, domain=own, values=predicate(values, reading))


def _drawn(subjects: tuple[Topic, ...], sign: LatexItem, right: Items, reading: Reading) -> Mention | None:
    if sign.shape not in ("", spelling.IID, spelling.INDEPENDENT):
        return None
    if named := laws.named(right, reading):
        facts = tuple(for_all(tree.call(HAS_LAW, one.term, named), one.clauses) for one in subjects)
        return Mention(subjects, facts, is_iid=bool(sign.shape))
    is_power = has(right[-1:], ["^"])
    letter = right[:-1] if is_power else right
    if not logic.is_symbol(letter):
        return None
    return Mention(subjects, law=terms.expression(letter, reading), is_iid=bool(sign.shape) or is_power)


def _subsets(subjects: tuple[Topic, ...], right: Items, reading: Reading) -> Mention:
    member = Name("u'")
    inside = applied(predicate(right, reading), member)
    facts = (for_all(inside, (*one.clauses, ForClause(member.name, one.term))) for one in subjects)
    return Mention(subjects, tuple(facts), are_sets=True)


def _members(subjects: tuple[Topic, ...], right: Items, reading: Reading) -> Mention | None:
    facts = []
    for one in subjects:
        halves = [one.term, one.partner] if one.partner else [one.term]
        sets = split(right, ["*"])[0] if one.partner else [right]
        if len(sets) != len(halves):
            return None
        for half, members in zip(halves, sets, strict=True):
            facts.append(for_all(applied(predicate(members, reading), half), one.clauses))
    return Mention(subjects, tuple(facts))


def _bounded(sides: Sequence[Items], signs: Sequence[LatexItem], reading: Reading) -> Mention | None:
    """`x, y > 0`, `0 < \\delta < 1` or `0 < p < q < 1`: the subjects are the inner symbols, or else the first."""
    lists = [_subjects(side, reading) for side in sides]
    places = [k for k in range(1, len(sides) - 1) if lists[k]] or [k for k in range(len(sides)) if lists[k]][:1]
    if len(sides) == 3 and lists[0] and lists[1] and not has(sides[2], [LETTER, WORD]):  # `m \\ge d \\ge 1`
        places.append(0)
    if not places or any(has(side, [","]) for k, side in enumerate(sides) if k != places[0]):
        return None
    if places[0] and len(sides) == 2 and has(sides[0], [LETTER, WORD]):  # `E(X) <= c` is about X
        return None
    span = cover(sides[places[0]])
    items = list(sides[0]) if places[0] else [LatexItem(LETTER, span, _HOLE)]
    for k, sign in enumerate(signs, 1):
        items += [sign, *([LatexItem(LETTER, span, _HOLE)] if k == places[0] else sides[k])]
    statement = logic.relation(items, reading)
    if any(one.partner for one in lists[places[0]]):
        return None
    facts = (for_all(replaced(statement, {Name(_HOLE): one.term}), one.clauses) for one in lists[places[0]])
    return Mention(tuple(one for k in places for one in lists[k]), tuple(facts))
