"""Hypotheses, set so that they can be taken in: the slight ones together, and many long ones as a list."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from symslt.formula import Node, tree
from symslt.formula.tree import Binder, Call, Compare, Connective, Name
from symslt.notes.context import NotesContext
from symslt.notes.model import Block, Display, Listing
from symslt.notes.page import Page, stacked
from symslt.notes.sentences import is_closed
from symslt.notes.shapes import read
from symslt.notes.text import Text, plain, series
from symslt.proof.notions import Caption
from symslt.proof.report import Result

_NUMERALS = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")
_SLIGHT = 28  # characters of a hypothesis that needs no clause of its own
_JOINED = 40  # and of those that share one "for all"
_RUNNING = 110  # and of the clauses that stay in one sentence


def suppose(page: Page, context: NotesContext, nodes: Sequence[Node], captions: Sequence[Caption], also: bool) -> None:
    """Those that have a caption are displayed. `also` says that others have come before."""
    groups = [(caption, [node for node in nodes if has_caption(node, caption)]) for caption in captions]
    plain_nodes = [node for node in nodes if not any(node in group for _, group in groups)]
    wording = context.wording
    conjuncts = _merged([part for node in plain_nodes for part in tree.conjuncts(node)], context)
    slight = [node for node in conjuncts if _is_slight(node, context)]
    others = sorted((node for node in conjuncts if node not in slight), key=lambda node: not is_closed(node))
    clauses = list(map(wording.statement, others))
    is_a_list = len(clauses) > 2 or (len(clauses) == 2 and sum(len(plain(one)) for one in clauses) > _RUNNING)
    is_a_list |= len(clauses) == 2 and (not is_closed(others[0]) or _have_one_range(*others))
    sentence: list[Text] = [series(list(map(wording.statement, slight)))] if slight else []
    sentence += [] if is_a_list else clauses

    def opening() -> str:
        nonlocal also
        words, also = "Suppose also that" if also else "Suppose that", True
        return words

    if sentence:
        page.write(opening(), " ", *series(sentence, ", and that ", ", that "), ".")
    if is_a_list:
        page.write(opening())
        page.add(Listing((*((*clause, ";") for clause in clauses[:-1]), (*clauses[-1], "."))))
    for caption, group in groups:
        if group:
            page.write(opening())
            *rows, last = stacked(context, group)
            number = context.labels.get(caption.label)
            page.add(Display((*rows, replace(last, reason=context.prose(caption.name), number=number))))


def numerals(result: Result, statement: Sequence[Block], context: NotesContext) -> dict[Node, str]:
    """The numeral of each hypothesis that is a whole entry of the statement's list. Two lists would share numerals."""
    listings = [block for block in statement if isinstance(block, Listing)]
    if len(listings) != 1:
        return {}
    listed = {entry[:-1]: numeral for entry, numeral in zip(listings[0].entries, _NUMERALS, strict=False)}
    worded = {node: context.wording.statement(node) for node in map(read, result.given)}
    return {node: listed[words] for node, words in worded.items() if words in listed}


def has_caption(node: Node, caption: Caption) -> bool:
    """The checker may have added "almost surely" to what the author wrote."""
    return any(node in (read(text), tree.call("almost", read(text))) for text in caption.formulas)


def _is_slight(node: Node, context: NotesContext) -> bool:
    words = context.wording.statement(node)
    match node:
        case Compare() | Call(Name("finite" | "integrable")):
            return len(plain(words)) <= _SLIGHT
    return len(words) == 1 and len(plain(words)) <= _SLIGHT and is_closed(node)


def _merged(nodes: Sequence[Node], context: NotesContext) -> list[Node]:
    """Short hypotheses with the same "for all" share it."""
    merged: list[Node] = []
    for node in nodes:
        for k, earlier in enumerate(merged):
            if _is_plainly_universal(node) and _is_plainly_universal(earlier):
                assert isinstance(node, Binder) and isinstance(earlier, Binder)
                both = Connective("and", earlier.body, node.body)
                is_short = len(plain(context.wording.statement(both))) <= _JOINED and len(tree.conjuncts(both)) <= 3
                if node.clauses == earlier.clauses and is_short:
                    merged[k] = replace(earlier, body=both)
                    break
        else:
            merged.append(node)
    return merged


def _have_one_range(first: Node, second: Node) -> bool:
    """Whether a sentence with both would have a run of relations, and the same "for all" twice."""
    if not (_is_plainly_universal(first) and _is_plainly_universal(second)):
        return False
    assert isinstance(first, Binder) and isinstance(second, Binder)
    return first.clauses == second.clauses and isinstance(first.body, Connective)


def _is_plainly_universal(node: Node) -> bool:
    if not isinstance(node, Binder) or node.kind != "all":
        return False
    return all(isinstance(part, Compare) for part in tree.conjuncts(node.body))
