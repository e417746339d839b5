"""The checker's argument for a line, as the sentences that the site folds under it."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence

from symslt.formula import InputError, Node, to_text, tree
from symslt.formula.substitution import substituted
from symslt.formula.tree import Binder, Call, Index, Name
from symslt.notes.context import NotesContext
from symslt.notes.shapes import names_in, read
from symslt.notes.text import Span, Text
from symslt.proof.notions import BUILT_IN

_APPLICATION = re.compile(r"By (?P<name>\w+|the line cited)(?P<values>, with `.*? for `\w+`)?(, `(?P<claim>[^`]*)`)?\.")
_ON_EVENTS = ("The event", "If `", "Unless `")
# How a sentence on one term opens, and the kinds of binder that may have bound the term's letter.
_BINDERS = {"Term by term": ("sum", "prod"), "Take suprema": ("sup", "inf", "max", "min"), "Take expect": ("E", "P")}
_A_PART = 0.75  # of the length of a line; an instance that is longer only repeats it


def in_words(
    sentences: Sequence[str], line: Sequence[Node], known: Collection[str], cited: Text, context: NotesContext
) -> tuple[Text, ...]:
    """For a line with these formulas. `known` are the names that a reader has met, and `cited` the lines it cites."""
    found = []
    for sentence in sentences:
        try:
            found.append(_sentence(_relettered(sentence, line, known), line, cited, context))
        except InputError:
            continue
    return tuple(dict.fromkeys(filter(None, found)))


def _sentence(sentence: str, line: Sequence[Node], cited: Text, context: NotesContext) -> Text:
    if sentence.startswith(_ON_EVENTS):
        return _on_events(sentence, context)
    if sentence.startswith("By induction, from"):  # on a sum that the line does not show
        return ()
    if not (found := _APPLICATION.fullmatch(sentence)):
        return context.message(sentence)
    name, claim = found["name"], found["claim"] or ""
    source = cited if name == "the line cited" else context.named(name, brackets=True) if context.has(name) else ()
    is_news = claim and len(claim) < _A_PART * max((len(to_text(node)) for node in line), default=0)
    is_news = is_news and not any(word in claim for word in ("tends(", "integrable(", " if "))
    instance = context.message(f"`{claim}`") if is_news else ()
    if source and found["values"]:  # the letters of a result mean something only if the reader can look it up
        return (
            "Apply ",
            *source,
            *context.message(found["values"]),
            *((", to get ", *instance) if instance else ()),
            ".",
        )
    if source and instance:
        return ("By ", *source, ", ", *instance, ".")
    return ("The point is that ", *instance, ".") if instance else ()


def _on_events(sentence: str, context: NotesContext) -> Text:
    """An event is set in symbols, since its words would run into those of the sentence."""
    spans: list[Span] = []
    for k, piece in enumerate(sentence.split("`")):
        if k % 2 and sentence.startswith("The event"):
            spans.append(context.wording.math(tree.Listed((read(piece),))))
        else:
            spans.append(context.wording.math(read(piece)) if k % 2 else piece)
    return tuple(spans)


def _relettered(sentence: str, line: Sequence[Node], known: Collection[str]) -> str:
    """With the line's own letter for the term that the checker fixed. Raises `InputError` if it cannot be told."""
    pieces = sentence.split("`")
    kinds = next((kinds for start, kinds in _BINDERS.items() if sentence.startswith(start)), None)
    if kinds is None and not sentence.startswith(_ON_EVENTS) and not _APPLICATION.fullmatch(sentence):
        return sentence
    # After "for" stands a letter of the result that is applied.
    own = [k for k in range(1, len(pieces), 2) if pieces[k - 1] != " for "]
    nodes = {k: read(pieces[k]) for k in own}
    strays = names_in(nodes.values()) - BUILT_IN - set(known)
    binders = [part for node in line for part in tree.walk(node) if isinstance(part, Binder)]
    if strays <= {name for one in binders for name in tree.bound_names(one)}:
        return sentence
    bound = {name for node in nodes.values() for part in tree.walk(node) for name in tree.bound_names(part)}
    letters = {
        name for one in binders if not kinds or one.kind in (*kinds, "all") for name in tree.bound_names(one)
    } - bound
    if len(strays) > 1 or len(letters) != 1:
        raise InputError("the sentence has a letter that the reader has not met")
    letter = Name(letters.pop())
    is_indexed = any(isinstance(part, Index) and part.base == letter for node in line for part in tree.walk(node))

    def indexed(node: Node) -> Node:
        match node := tree.map_children(node, indexed):
            case Call(function, (index,)) if is_indexed and function == letter:
                return Index(letter, index)
        return node

    for k, node in nodes.items():
        pieces[k] = to_text(indexed(substituted(node, dict.fromkeys(strays, letter))))
    return "`".join(pieces)
