"""The text before a theorem: what each sentence gives, and which of that bears on the theorem.

A clause that is not understood whole gives no hypothesis in words. Only what brings in a new symbol is taken from it,
and its other symbols become vague.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from symslt.document.theorems.english.cursor import LOGICAL, Lexicon, WordCursor, trying, without_asides
from symslt.document.theorems.english.descriptions import facts_in
from symslt.document.theorems.english.facts import Facts, Trait, TraitMark
from symslt.document.theorems.english.hypotheses import ASSUMING, hypotheses, things
from symslt.document.theorems.english.narrative import is_narrative
from symslt.document.theorems.english.notions import notion
from symslt.document.theorems.english.subjects import Topic
from symslt.document.theorems.passages import Utterance
from symslt.document.theorems.trees import TRUE, called, head_of, index_letters, is_definition, symbols_of, values_of
from symslt.formula import Node, tree
from symslt.formula.parts import indexed
from symslt.formula.tree import Binder, Call, Compare, Index, Name

_CLAUSE_BREAK = re.compile(rf" (?:;|, (?:and|but|where|so(?! that))|(?:and|[,:])(?= (?:{ASSUMING}) ))(?= )")
_ASSUMES = re.compile(rf"(^|, )(?:{ASSUMING}) |\b(?:need|assum)\w* [^,]* is that ")
_CONDITIONAL = re.compile(r"\b(if|when|whenever|unless|not|no|or|either|example|instance|case|would|might|could)\b")
_LIMITS = "if|when|unless|or|only|with probability|for some|in the case"
_LIMITS_A_WORD = (
    r"given|near|up to|except|outside|(?:on|in|for|at)(?! which)|as|under|within|away|almost|, [a-z]+ ,|[a-z]+ly"
)
_TURNS = re.compile(r"\b(general\w*|without|instead|now|other|case|impossible|contradict\w*|allow\w*)\b")
_WITHDRAWS = re.compile(
    r"\b(drop|remov|relax|dispens|no longer|not (need|requir|assume\b)|without .*(assum|hypothes|condition|independen)"
    r"|holds? .*(as well|too)\b|(either|any) sign|may (now |also )?be (any|arbitrary|negative|zero|dependent|unbound))"
)
_FOR_A_WHILE = re.compile(r"\b(first|contradiction|contrary|for (now|the moment|a moment)|temporarily)\b")
_QUALIFIES = re.compile(
    r"\b(conditional\w*|conditioned|(?<!a )(?<!^)given|once|until|local\w*|at least one|all but|extend\w*|elsewhere)\b"
)
_EACH = re.compile(r"(\b(each|every|all|any|round|time|step|iteration)|(^|[,\d] )(expert|arm|action)) $")
_PRONOUN = re.compile(r"(they|it|these|its|their|which)\b")
_PREPOSITION = re.compile(r"\b(of|between|on|in|to|at|by) $")
_SPELLS_OUT = re.compile(r"\b(thus|so that|that is|meaning|means|namely|such that)\b")
_DEFINES = re.compile(r"\b(given|defined) (by|as) $")
_RECALLS = re.compile(r"\b(recall|showed|shown|proved|saw|know|thus|so|hence|satisf\w+|means|that is)\b")


@dataclass
class Heard:
    """What one sentence gave."""

    utterance: Utterance
    facts: Facts = field(default_factory=Facts)
    recalled: list[Node] = field(default_factory=list)  # said to be true, and so to be proved or else assumed
    is_understood: bool = True
    guessed: list[Node] = field(default_factory=list)  # those of its formulas that the unread words may qualify
    unread: list[str] = field(default_factory=list)  # its words that are no part of those facts


def hear(utterance: Utterance, lexicon: Lexicon) -> Heard:
    """Clause by clause, the longest first, since what "and" or ";" adds cannot undo what came before."""
    heard, text = Heard(utterance, is_understood=bool(utterance.formulas)), without_asides(utterance.text)
    is_hedged, is_assumed = False, bool(_ASSUMES.search(text) or utterance.assumption)
    is_told = any(directive.text.startswith(("given", "let")) for _, directive in utterance.directives)
    while text and utterance.formulas:
        ends = [*(found.span() for found in _CLAUSE_BREAK.finditer(text)), (len(text), len(text))]
        clauses = [] if is_hedged else [(end, lexicon.cursor(utterance, text[: end[0]])) for end in reversed(ends)]
        end = next((end for end, cursor in clauses if trying(cursor, partial(_whole, heard, cursor, is_assumed))), None)
        heard.unread += ["$0"] if end else []
        if not end:
            end, heard.is_understood = ends[0], False
            _glean(heard, lexicon.cursor(utterance, text[: end[0]]), is_hedged or " , but " in text, is_assumed)
            is_hedged |= bool(_CONDITIONAL.search(text[: end[0]]))
            is_hedged &= not re.match(r" , so we (define|write|denote)\b", text[end[0] :])
        joint = text[slice(*end)]
        is_assumed &= not joint.endswith(("but", "so"))
        is_assumed |= joint.endswith("where") and not _RECALLS.search(text[: end[0]])
        text = text[end[1] :].strip()
    if is_narrative(heard.unread, utterance.text):
        heard.guessed = [node for node in heard.guessed if not _is_written(node)]
    elif _QUALIFIES.search(utterance.text):
        heard.guessed += heard.facts.formulas
    return Heard(utterance) if is_told and (heard.guessed or not heard.is_understood) else heard


def not_in_force(heard: Heard) -> Heard:
    """Of an assumption that the theorem does not refer to. It may be meant all the same, so its symbols are vague."""
    facts = Facts(marks=heard.facts.having(Trait.RANDOM, Trait.FUNCTION))
    facts.mark(Trait.VAGUE, {*symbols_of(*heard.facts.formulas), *heard.facts.named(Trait.INTRODUCED)})
    return replace(heard, facts=facts, recalled=[], is_understood=False)


def _whole(heard: Heard, cursor: WordCursor, is_assumed: bool) -> Heard | None:
    """Takes a clause that is understood whole: a notion, something assumed, or the description of a new symbol."""
    known = set(cursor.known)
    cursor.take_lead()
    if trying(cursor, lambda: notion(cursor)):
        return heard
    facts = hypotheses(cursor)
    if not (facts and cursor.is_done) or any(map(_is_particular, facts.formulas)):
        return None
    if not (is_assumed or _is_new(facts, known)):
        return None
    heard.facts += facts
    return heard


def _glean(heard: Heard, cursor: WordCursor, is_hedged: bool, is_assumed: bool) -> None:
    text = cursor.text
    if not is_hedged and _RECALLS.search(heard.utterance.text.partition("$")[0]) and _recall(heard, replace(cursor)):
        return
    heard.facts.marks += vague(heard.facts.named(Trait.INTRODUCED)) if _PRONOUN.match(text) else []
    while not cursor.is_done:
        start, before, has_article = cursor.at, text[: cursor.at], bool(cursor.sees("an?"))
        facts = trying(cursor, lambda: things(cursor, is_brief=True)) if cursor.sees(r"an?|\$\d+") else None
        taken = text[start : cursor.at] if facts else text[start:].partition(" ")[0]
        formulas = list(map(cursor.formula, re.findall(r"\$\d+", taken)))
        symbols = {name for formula in formulas for name in formula.symbols}
        is_limited = is_hedged or (_CONDITIONAL if has_article else LOGICAL).search(before) or cursor.sees(_LIMITS)
        is_limited = is_limited or (re.search("[a-z] ?$", taken) and cursor.sees(_LIMITS_A_WORD))
        is_limited = is_limited or re.match(r"\$\d+ ~", taken)  # as in "locally $L$-Lipschitz"
        is_an_object = not has_article and _PREPOSITION.search(before) and re.search("[a-z]", taken)
        if not facts or is_limited or is_an_object:  # in "the gradient of f is bounded", f is not bounded
            heard.facts.marks += vague(symbols)
            cursor.at = start
            cursor.take(r"\S+")
            heard.unread.append("?" if formulas[:1] and formulas[0].relates else text[start : cursor.at].strip())
            continue
        heard.unread.append("$0")
        facts.mark(Trait.GENERIC, symbols if _EACH.search(before) else ())
        heard.guessed += [] if _stands_alone(facts, before, taken, cursor) else facts.formulas
        first = facts.formulas[0] if facts.formulas else TRUE
        is_new = _is_new(facts, cursor.known) and not any(map(_is_particular, facts.formulas))
        if (is_new and is_definition(first)) or _is_rule(first) or (is_assumed and _SPELLS_OUT.search(before)):
            heard.facts += facts
        elif formulas[0].mention and (is_new or not facts.formulas):
            heard.facts += facts
            is_whole = has_article and not cursor.sees("[a-z]+")
            heard.facts.marks += [] if is_whole else vague({head_of(facts.subjects[0].term)} - cursor.known)
        elif _RECALLS.search(before):
            heard.recalled += facts.formulas
            heard.facts.marks += vague({name for node in facts.formulas for name in about(node)} - cursor.known)
        else:
            heard.facts.marks += vague(symbols)
            if (is_assumed or _DEFINES.search(before)) and not any(map(_is_particular, facts.formulas)):
                heard.facts.formulas += facts.formulas
                heard.unread.append("?")
                heard.guessed += facts.formulas
        cursor.known.update(facts.named(Trait.INTRODUCED) if facts.formulas else ())


def _stands_alone(facts: Facts, before: str, taken: str, cursor: WordCursor) -> bool:
    """Whether the unread words after a piece of a clause leave its meaning alone."""
    if before.endswith("let ") and (named := re.match(r"(\$\d+) (?:be|denote) the ", taken + cursor.text[cursor.at :])):
        said = facts_in(cursor.formula(named[1]))
        if said and said.formulas == facts.formulas:  # the rest says which things they are
            return True
    if any(map(_is_rule, facts.formulas)):
        return False
    if cursor.is_done:
        return True
    if not re.fullmatch(r"(an? [a-z ]+)?\$\d+ ?", taken):
        return False
    is_a_range = not any(map(is_definition, facts.formulas)) and not index_letters(*facts.formulas)
    return is_a_range or bool(cursor.sees("(?:for|be|denotes?) (?:the|its)|and|where"))


def _recall(heard: Heard, cursor: WordCursor) -> bool:
    """Whether the clause is understood whole, as something that is said to follow or to be known."""
    cursor.known = set(cursor.known)
    cursor.take("thus|so|hence|then|therefore")
    facts = hypotheses(cursor)
    if not (facts and cursor.is_done):
        return False
    heard.facts.formulas += filter(_is_rule, facts.formulas)
    heard.recalled += [node for node in facts.formulas if not _is_rule(node)]
    return True


def vague(names: Iterable[str]) -> list[TraitMark]:
    return [TraitMark(Trait.VAGUE, Topic(Name(name))) for name in sorted(names)]


def _is_written(node: Node) -> bool:
    """Whether it is a relation as the text wrote it, and not the meaning of some word."""
    return _is_written(node.body) if isinstance(node, Binder) else isinstance(node, Compare) or called(node) == "ranged"


def _is_new(facts: Facts, known: set[str]) -> bool:
    return bool(facts.subjects) and head_of(facts.subjects[0].term) not in known


def _is_particular(node: Node) -> bool:
    """`n = 1` or `q = p` before a theorem is more often an example than a definition."""
    match node:
        case Compare((Name(), value), ("==",)):
            return isinstance(value, Name) or not symbols_of(value)
    return False


def _is_rule(node: Node) -> bool:
    """`w[t + 1] = ...`, `w[1] = 0` or `w[1] in K`, which an algorithm's description may give in any words."""
    match node:
        case Binder("all", body):
            return _is_rule(body)
        case Compare(((Index() as term) | Call(Index() as term), _), ("==" | "in",)):
            return any(isinstance(index, tree.Number | tree.Arithmetic) for index in indexed(term)[1])
    return False


def _left_side(update: Node) -> Node:
    """With its quantifiers."""
    if isinstance(update, Binder):
        return replace(update, body=_left_side(update.body))
    return next(tree.children(update))


def _ends_with(node: Node) -> set[str]:
    """The symbols on which it depends. An update lasts when the theorem says more of its function or its step size."""
    return set(symbols_of(sequence)) if (sequence := _updated(node)) else about(node)


def _updated(node: Node) -> Node | None:
    """The `w` of `w[t + 1] = ...`."""
    while isinstance(node, Binder):
        node = node.body
    if not (isinstance(node, Compare) and node.relations == ("==",) and isinstance(node.operands[0], Index)):
        return None
    base, indices = indexed(node.operands[0])
    return base if any(isinstance(index, tree.Arithmetic) for index in indices) else None


def bearing(heard: Sequence[Heard], needed: set[str], wanted: set[str], anew: set[str]) -> Iterator[Heard]:
    """What is said of the `needed` symbols, the definitions of the `wanted` ones, and all that these bring in.

    The theorem brings in some symbols `anew`, so that what was said of them before is over.
    """
    current = list(_in_force(heard, anew))
    formulas = [node for one in current for node in one.facts.formulas]
    values = values_of(formulas)
    needed = needed | (wanted & values.keys())
    links = [(about(node), _brought(node)) for node in formulas]
    for mark in (mark for one in current for mark in one.facts.having(Trait.DOMAIN, Trait.ALIAS)):
        if mark.trait is Trait.DOMAIN:
            links.append(({mark.name}, set(symbols_of(mark.other or TRUE))))
        else:
            links.append((set(symbols_of(mark.other or TRUE)), {mark.name}))
    while more := {name for names, brought in links if needed & names for name in brought} - needed:
        needed = needed | more
    for one in reversed(current):
        kept = [node for node in one.facts.formulas if needed & about(node)]
        marks = [mark for mark in one.facts.marks if (needed | wanted) & {mark.name, *symbols_of(mark.other or TRUE)}]
        recalled = [node for node in one.recalled if needed & set(symbols_of(node))]
        for node in (node for node in one.facts.formulas if node not in kept and not is_definition(node)):
            marks += vague(needed.intersection(symbols_of(*(values[name] for name in about(node) if name in values))))
        if kept or marks or recalled:
            facts = Facts(kept, marks, one.facts.doubts if kept else [])
            guessed = [node for node in kept if node in one.guessed]
            if one.utterance.is_aside and not needed & _defined_beside(one, current):
                guessed += [node for node in kept if not is_definition(node)]
            yield replace(one, facts=facts, recalled=recalled, guessed=guessed)


def _defined_beside(heard: Heard, others: Sequence[Heard]) -> set[str]:
    """The symbols that its definition environment gives a meaning. They have none without that one's hypotheses."""
    block = heard.utterance.definition
    return {
        name for one in others if block and one.utterance.definition == block for name in values_of(one.facts.formulas)
    }


def _in_force(heard: Sequence[Heard], anew: set[str]) -> Iterator[Heard]:
    """The latest first. A supposition also ends where the text goes on to a more general case."""
    over, explained, has_turned, is_withdrawn = set(anew), set[str](), False, False
    updated: set[Node] = set()  # a later update of a sequence is that of another algorithm
    for one in reversed(heard):
        introduced = one.facts.named(Trait.INTRODUCED)
        ended = over & introduced if introduced else over
        text = one.utterance.text
        is_stale = re.match("suppose|assume", text) and (has_turned or _FOR_A_WHILE.search(text))
        kept = [node for node in one.facts.formulas if ended.isdisjoint(_ends_with(node)) and not is_stale]
        kept = [node for node in kept if is_definition(node) or not is_withdrawn]
        kept = [node for node in kept if not (_updated(node) and _left_side(node) in updated)]
        updated.update(map(_left_side, filter(_updated, one.facts.formulas)))
        marks = [mark for mark in one.facts.marks if mark.name not in over]
        marks = [mark for mark in marks if mark.trait is not Trait.VAGUE or mark.name not in explained]
        lost = [node for node in one.facts.formulas if node not in kept and not is_definition(node)]
        marks += vague({name for node in lost for name in about(node)} - (set() if one.utterance.is_near else over))
        yield replace(one, facts=Facts(kept, marks, one.facts.doubts))
        is_withdrawn |= not one.is_understood and bool(_WITHDRAWS.search(text))
        has_turned |= is_withdrawn or (not one.is_understood and bool(_TURNS.search(text)))
        explained |= introduced - one.facts.named(Trait.VAGUE) if one.is_understood else set()
        over |= set() if one.utterance.is_near else introduced


def about(node: Node) -> set[str]:
    """A definition is about its head, and `x in S` about x. Any other formula is about all its symbols."""
    if is_definition(node):
        return {head_of(node.operands[0])}
    match node:
        case Compare((Name(name), _), ("in",)):
            return {name}
    return _brought(node)


def _brought(node: Node) -> set[str]:
    return set(symbols_of(*values_of([node]).values() or [node])) - set(index_letters(node))
