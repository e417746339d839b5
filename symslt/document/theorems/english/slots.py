"""The kinds of slot in a phrase of the vocabulary, and what a formula is worth in each."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial

from symslt.document.theorems.english.formulas import Parsed, WrittenFormula
from symslt.document.theorems.english.subjects import Mention, Topic, predicate
from symslt.document.theorems.trees import REALS, all_of, head_of, symbols_of
from symslt.formula import Node, tree
from symslt.formula.latex import terms
from symslt.formula.latex.items import has, outline, split
from symslt.formula.tree import Compare, Lambda, Listed, Name

_COUNTS = set("kmndKMNT")
_SPELT_SIGNS = (r"\{ \pm 1 \}", r"\{ - 1 , 1 \}", r"\{ 1 , - 1 \}")
_SIGNS = {tree.number(-1), tree.number(1)}


def filled(slot: str, formula: WrittenFormula) -> tuple[Parsed, list[Node]] | None:
    """The slot's value and what else the formula says, as `\\sigma^2 > 0` does. None if it does not fit."""
    if slot in _PLAIN:
        found = _PLAIN[slot](formula)
        return (found, []) if found else None
    if slot == "Y":  # some other symbol, or a list
        found = formula.mention
        if found and len(found.value.subjects) == 1:
            return Parsed(found.value.subjects[0]), list(found.value.facts)
        return None
    return _term(formula)


def _term(formula: WrittenFormula) -> tuple[Parsed, list[Node]] | None:
    if formula.term:
        return formula.term, []
    if (found := formula.mention) and len(found.value.subjects) == 1 and not found.value.subjects[0].partner:
        return Parsed(found.value.subjects[0].term), list(found.value.facts)
    said = formula.hypothesis
    if not (said and isinstance(said.value, Compare)):
        return None
    values = [side for side in said.value.operands if symbols_of(side)]
    return (Parsed(values[0], said.doubt), [said.value]) if values else None


def _set(formula: WrittenFormula) -> Parsed | None:
    is_variable = len(formula.items) == 1 and formula.items[0].text.islower()
    return None if formula.law or is_variable else formula.members


def _count(formula: WrittenFormula) -> Parsed | None:
    found = formula.term
    if not found or formula.law or any(isinstance(part, tree.Call) for part in tree.walk(found.value)):
        return None
    names = symbols_of(found.value)
    return found if names and _COUNTS.issuperset(names) else None


def _source(formula: WrittenFormula) -> Parsed | None:
    """A law that has no name, such as `D`."""
    found = formula.term
    return found if found and isinstance(found.value, Name) else None


def _map(formula: WrittenFormula) -> Parsed | None:
    """The `B` of `A \\to B`."""
    sides = split(formula.items, [r"\to"])[0]
    is_map = len(sides) == 2 and not has(sides[0], [":"])
    return formula.glossary.parsed(partial(predicate, sides[1])) if is_map else None


def _signs(formula: WrittenFormula) -> Parsed | None:
    match formula.members:
        case Parsed(Lambda(_, Compare((_, Listed(members)), ("in",)))) if set(members) == _SIGNS:
            return formula.members
    return Parsed(REALS) if [item.head for item in formula.items] == [r"\pm", "number"] else None


def _cube(formula: WrittenFormula) -> Parsed | None:
    """The m of `\\{-1, 1\\}^m`."""
    signs = outline(formula.items[:1]).replace("+ ", "")
    if len(formula.items) == 2 and signs in _SPELT_SIGNS and formula.items[1].head == "^":
        return formula.glossary.parsed(partial(terms.expression, formula.items[1].parts))
    return None


def _dimension(formula: WrittenFormula) -> Parsed | None:
    """The d of `\\mathbb{R}^d`."""
    match formula.members:
        case Parsed(Lambda(_, Compare((_, tree.Arithmetic("^", Name("Reals"), size)), ("in",)))):
            return Parsed(size)
    return None


def _finite_set(formula: WrittenFormula) -> Parsed | None:
    """The n of `[n]` or `\\{1, \\dots, n\\}`."""
    match formula.members:
        case Parsed(Lambda(_, Compare((_, tree.Range(tree.Number(1), size)), ("in",)))):
            return Parsed(size)
    return None


def _range(formula: WrittenFormula) -> Parsed | None:
    """`x \\in K` or `\\eta > 0`, as a function of that letter."""
    match formula.mention:
        case Parsed(Mention((Topic(Name(name)),), facts), doubt) if facts:
            return Parsed(Lambda((name,), all_of(facts)), doubt)
    return None


def _spelt_as(spellings: set[str], formula: WrittenFormula) -> Parsed | None:
    return Parsed(REALS) if outline(formula.items) in spellings else None


def _interval(formula: WrittenFormula) -> Parsed | None:
    """The uniform law on it."""
    match formula.members:
        case Parsed(Lambda(_, Compare((low, _, high)))):
            return Parsed(tree.call("Uniform", low, high))
    return None


def _filtration(formula: WrittenFormula) -> Parsed | None:
    """A list whose letter is in script, as sigma-algebras are."""
    subjects = formula.mention.value.subjects if formula.mention else ()
    scripts = [subject for subject in subjects if re.search("_(cal|scr)", head_of(subject.term))]
    return Parsed(scripts[0].listed) if len(scripts) == len(subjects) == 1 else None


def _root(formula: WrittenFormula) -> Parsed | None:
    """The sigma of `\\sigma^2`."""
    match formula.term:
        case Parsed(tree.Arithmetic("^", base, tree.Number(value)), doubt) if value == 2:
            return Parsed(base, doubt)
        case Parsed(term, doubt):
            return Parsed(tree.call("sqrt", term), doubt)
    return None


def is_bare(found: Mention) -> bool:
    return not (found.facts or found.domain or found.law)


_PLAIN: dict[str, Callable[[WrittenFormula], Parsed | None]] = {
    "S": _set,
    "law": lambda formula: formula.law,
    "count": _count,
    "source": _source,
    "map": _map,
    "two": _signs,
    "cube": _cube,
    "space": _dimension,
    "size": _finite_set,
    "range": _range,
    "squared": lambda formula: _root(formula) if outline(formula.items[1:]) == "^{2}" else None,
    "half": partial(_spelt_as, {"1 / 2", r"\frac{{1} {2}}", "0.5"}),
    "zero": partial(_spelt_as, {"0"}),
    "one": partial(_spelt_as, {"1"}),
    "sigma": partial(_spelt_as, {"sigma"}),
    "interval": _interval,
    "pair": lambda formula: formula.pair,
    "square": _root,
    "field": _filtration,
}
