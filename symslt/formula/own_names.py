"""A user may have a `Poisson` or a `gradient` of their own. How a statement uses the word shows whose it is.

In the tree such a name has a mark, so that nothing takes it for the built-in one. No formula shows the mark.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from symslt.formula import tree
from symslt.formula.products import is_arithmetic, numbers, numeric_parts
from symslt.formula.tree import Binder, Call, Compare, Name, Node
from symslt.formula.vocabulary import ARITIES, OWN, SPELLINGS, YIELDING

_OF_FUNCTIONS = {*SPELLINGS.values(), "has_derivative", "has_gradient", "with_density", "with_mass", "density_ratio"}
_NUMBERS = {*SPELLINGS.values(), "density_ratio"}


def words_in(node: Node) -> set[str]:
    """The words that it calls with their built-in meaning, and that could be a user's own."""
    return set(filter(None, map(_word, tree.walk(node))))


def own_words(formulas: Sequence[Node]) -> set[str]:
    """The words that some formulas use as no built-in one can be used."""
    nodes = [node for formula in formulas for node in tree.walk(formula)]
    heads = {id(node.function) for node in nodes if isinstance(node, Call)}
    names = [node for node in nodes if isinstance(node, Name)]
    found = {name.name.removesuffix(OWN) for name in names if name.name.endswith(OWN) or id(name) not in heads}
    found.update(name for node in nodes for name in tree.bound_names(node))
    if any(map(_word, nodes)):
        known = numbers(formulas)
        found.update(word for node in nodes for word in _misused(node, known))
    return found & YIELDING


def with_own(node: Node, words: Collection[str]) -> Node:
    """The formula with those words as the user's own, wherever they are called or stand for what is called."""
    if not words:
        return node
    node = tree.map_children(node, lambda child: with_own(child, words))
    match node:
        case Name(name) if SPELLINGS.get(name, name) in words:
            return replace(node, name=SPELLINGS.get(name, name) + OWN)
        case tree.ForClause(name) if name in words:
            return replace(node, variable=name + OWN)
        case tree.Lambda(parameters):
            return replace(node, parameters=tuple(name + OWN * (name in words) for name in parameters))
    return node


def told_apart(formulas: Sequence[Node]) -> list[Node]:
    """The formulas of one statement, with the user's own words marked. Those that they never call need no mark."""
    nodes = [node for formula in formulas for node in tree.walk(formula)]
    called = {_word(node) for node in nodes} | {
        node.name.removesuffix(OWN) for node in nodes if isinstance(node, Name) and node.name.endswith(OWN)
    }
    words = called & own_words(formulas) if called - {""} else set()
    return [with_own(formula, words) for formula in formulas]


def _word(node: Node) -> str:
    match node:
        case Call(Name(name)) if (word := SPELLINGS.get(name, name)) in YIELDING:
            return word if word not in SPELLINGS.values() or name in SPELLINGS else ""
    return ""


def _misused(node: Node, known: set[Node]) -> Iterator[str]:
    """The words that this node shows to be the user's."""
    if isinstance(node, Call) and (word := _word(node)):
        first, count = node.arguments[0], len(node.arguments)
        fits = isinstance(first, Binder) if word == "filtration" else count == ARITIES.get(word, count)
        if not fits or (word in _OF_FUNCTIONS and (first in known or is_arithmetic(first))):
            yield word
    yield from (word for word in map(_word, numeric_parts(node)) if word and word not in _NUMBERS)
    match node:
        case Binder("all", Compare((Call(_, arguments) as head, _), ("==",))) if _word(head) in SPELLINGS.values():
            if set(arguments) == set(map(Name, tree.bound_names(node))) and arguments[0] in numbers([node.body]):
                yield _word(head)
