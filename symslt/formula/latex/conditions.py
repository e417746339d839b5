"""What stands after the bar of a conditional probability, mean or variance."""

from __future__ import annotations

import re

from symslt.formula import tree
from symslt.formula.errors import FormulaError
from symslt.formula.latex import ellipsis, events, logic
from symslt.formula.latex.items import Items, cover, has, outline, split
from symslt.formula.latex.readings import Reading, is_atom
from symslt.formula.size import checked_size
from symslt.formula.tree import Arithmetic, Node


def conditional(kind: str, body: Node, bar: Items, reading: Reading) -> Node | None:
    """`bar` are the items from the bar on. None if they cannot be read, or in a document if they may be an event."""
    items = bar[1:]
    has_complement = bool(re.search(r"\^\{([cC]|\\complement)\}", outline(items)))  # which is no power
    if bar[0].head == r"\|" or (has_complement and reading.in_document):
        return None
    if outline(items[:1]) == "sigma" and [item.head for item in items[1:]] == ["("]:
        items = items[1].parts
    pieces = split(items, [","])[0]
    is_set = has_complement or (not reading.in_document and events.is_set(items, reading))
    if logic.is_statement(items) or has(items, [r"\cap", r"\cup"]) or is_set:
        return None if reading.in_document else _given_an_event(kind, body, logic.event(items, reading, cover(bar)))
    try:
        members = ellipsis.listed(pieces, reading, cover(bar))
    except FormulaError:
        if not reading.in_document:
            raise
        return None
    if not members:
        return None
    if kind == "P" and not (pieces[1:] or is_atom(members[0]) or reading.in_document or has(items, ["+", "-", "^"])):
        return _given_an_event(kind, body, members[0])
    return tree.call(kind, tree.Given(body, tree.Jointly(tuple(members)) if members[1:] else members[0]))


def _given_an_event(kind: str, body: Node, event: Node) -> Node:
    if kind != "P":
        return tree.call(kind, tree.Given(body, event))
    return checked_size(Arithmetic("/", tree.call("P", tree.Connective("and", event, body)), tree.call("P", event)))
