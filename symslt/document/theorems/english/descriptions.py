"""The grammar of one thing with its description: "independent variables $X_1, \\dots, X_n$ with mean $\\mu$"."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from symslt.document.theorems.english import slots
from symslt.document.theorems.english.cursor import LOGICAL, SEPARATOR, WordCursor
from symslt.document.theorems.english.facts import Facts, Trait, TraitMark
from symslt.document.theorems.english.formulas import Parsed, WrittenFormula
from symslt.document.theorems.english.subjects import Mention, Topic
from symslt.document.theorems.english.vocabulary import Description
from symslt.document.theorems.trees import (
    OO,
    called,
    for_all,
    head_of,
    index_letters,
    is_a_whole_space,
    is_definition,
    symbols_of,
)
from symslt.formula import Node, tree
from symslt.formula.latex.items import has
from symslt.formula.latex.tokens import spelt
from symslt.formula.tree import Compare, Name

_JOINERS = (
    r"be|is|are|being|an?|the|any|with|has|have|having|each|every|all|both|which|that|of|also|our|its|their|again"
    r"|(?<=are )then|(?<=is )then|(?<=are )assumed"
    r"|denotes?|forms?|consists? of|assumed to be|further|additional|another|new|some|two|three"
)
_EUCLIDEAN = r"\$\d+ (?:is|be|denotes?) the (?:usual |standard )?(?:euclidean (?:norm|inner product)|inner product)"
_VALUE = r"(?:known |optimal |minimum |minimal |average |total )*(?:value|loss|regret|error|risk|gap)(?= \$\d)"
_NAMED_CONDITION = (
    r"the (?:[a-z\\']+ ){0,4}(?:condition|assumption|inequality|bound|property|recursion|updates?|rule)(?: :)?(?= \$\d)"
)
THE_EVENT = r"(?:be |denotes? |for )?the (?:[a-z]+ )?event(?: that| where| on which)?(?= \$\d| for | there )"
_IN_AN_INTERVAL = re.compile(r"\\in\s*(\\left\s*)?[\[(][^{]*,")
_NAMING = r"(?:(?:be|is|are|denotes?|stands? for|for|to be|as|call(?:ed)?) )?"
_NOUN = re.compile(r"\b(?:the|its|their|our) ([a-z]+(?: [a-z]+){0,2}?)(?= (?:of|is|on|after|by|as|\$)| ?$)")


def described(cursor: WordCursor, is_brief: bool = False) -> Facts | None:
    """A formula with the words before and after it. If there is none, the cursor stays.

    The words after it end at the first comma or "and" if it `is_brief`, as the variable of a quantifier is.
    """
    start = cursor.at
    if cursor.take(_EUCLIDEAN):
        return Facts()
    cursor.take(_NAMED_CONDITION)
    before = _descriptions_before(cursor)
    if facts := _of_a_term(cursor, before, is_brief) or _on_a_set(cursor):
        return facts
    facts = _by_cases(cursor) or _formulas(cursor) or _named_definition(cursor, start) or _named_symbol(cursor, start)
    if facts is None:
        cursor.at = start
        return None
    if any(map(is_definition, facts.formulas[:1])):
        is_named = _skip_naming(cursor)
        _note_noun(cursor, cursor.text[start : cursor.at], facts)
        if is_named:
            return facts
    cursor.subjects = facts.subjects or cursor.subjects
    facts += cursor.said_of(facts.subjects, before)
    if before and not facts.subjects and any(one.phrase.formulas for one in before):
        facts.marks += [TraitMark(Trait.VAGUE, Topic(Name(name))) for name in symbols_of(*facts.formulas)[:1]]
    if (aside := cursor.sees(r", (\$\d+) ,(?= be| is| are)")) and (more := facts_in(cursor.formula(aside[1]))):
        cursor.at = aside.end()
        facts += Facts(more.formulas, [replace(mark, trait=Trait.MENTIONED) for mark in more.marks], more.doubts)
    if (facts.subjects or cursor.sees(SEPARATOR)) and not cursor.sees(THE_EVENT):
        facts += cursor.said_of(cursor.subjects, descriptions_after(cursor, is_brief))
    if len(facts.subjects) == 1 and not facts.formulas and (value := _value_after(cursor)):
        facts.formulas.append(Compare((facts.subjects[0].term, value.value), ("==",)))
        facts.doubts += filter(None, [value.doubt])
    if _loses_a_domain(facts):
        cursor.at = start
        return None
    return facts


def _loses_a_domain(facts: Facts) -> bool:
    """A set is kept under its function's name, so it cannot be for one that has none, such as `f'`."""
    domains = (mark.other for mark in facts.having(Trait.DOMAIN) if not mark.name)
    return not all(isinstance(domain, tree.Lambda) and is_a_whole_space(domain) for domain in domains)


def _on_a_set(cursor: WordCursor) -> Facts | None:
    """ "$f \\ge 0$ on $[0, 1]$"."""
    words = cursor.sees(r"(\$\d+) on (\$\d+)")
    bound, domain = (cursor.formula(words[1]).hypothesis, cursor.formula(words[2]).members) if words else (None, None)
    if not (words and bound and domain and isinstance(bound.value, Compare) and bound.value.relations[0][0] in "<>"):
        return None
    cursor.at = words.end()
    return Facts([tree.call("throughout", bound.value, domain.value)], doubts=[bound.doubt] * bool(bound.doubt))


def _descriptions_before(cursor: WordCursor) -> list[Description]:
    found: list[Description] = []
    while True:
        start = cursor.at
        while cursor.take(_JOINERS if not found else f"{_JOINERS}|{SEPARATOR}"):
            pass
        if cursor.sees(r"\$\d+") and re.search(
            r"(and|,|;|with|be|is|are|of|has|have) $", cursor.text[start : cursor.at]
        ):
            cursor.at = start if found or not cursor.text[start : cursor.at].startswith(("each", "all")) else cursor.at
        before = cursor.at
        description = cursor.take_description()
        if description and description.values and not _leads_to_a_formula(cursor, description):
            cursor.at, description = before, None
        if not description:
            return found
        found.append(description)


def _leads_to_a_formula(cursor: WordCursor, description: Description) -> bool:
    """Whether a phrase with a slot, as in "an $L$-smooth function $f$", stands before the thing that it describes."""
    is_count = "count" in description.values
    return not cursor.is_done and not cursor.sees(f"{SEPARATOR}|{_JOINERS}" + "|denote" * is_count)


def descriptions_after(cursor: WordCursor, is_brief: bool = False) -> list[Description]:
    """A run of phrases. Those that lead straight to another formula are left for it."""
    found: list[Description] = []
    last_break = None if cursor.sees("be|is|are|denotes?") else (cursor.at, 0)
    while True:
        start = cursor.at
        if not found and cursor.sees(", (?:is|are|has|have)"):  # the verb of some earlier subject
            break
        description = cursor.take_description()
        while not description and (joiner := cursor.take(_JOINERS if is_brief else f"{SEPARATOR}|{_JOINERS}")):
            if re.fullmatch(f"{SEPARATOR}|with|has|have", joiner[0].strip()):
                last_break = start, len(found)
            description = cursor.take_description()
        if not description:
            cursor.at = start
            break
        found.append(_with_its_range(cursor, description, found))
    if last_break and len(found) > last_break[1] and cursor.sees(r"\$\d+") and not _is_display(cursor):
        cursor.at, found = last_break[0], found[: last_break[1]]
    return found


def _with_its_range(cursor: WordCursor, description: Description, earlier: Sequence[Description]) -> Description:
    """In "$L$-smooth, $L > 0$, with a minimiser", the range is an aside, and L is not what has the minimiser."""
    aside = cursor.sees(r", (\$\d+)(?= , (?:with|and|be|is|has)\b)")
    facts = aside and facts_in(cursor.formula(aside[1]))
    if not (aside and facts and facts.formulas and facts.subjects):
        return description
    mentioned = {name for one in (*earlier, description) for name in one.besides.named(Trait.MENTIONED)}
    if not facts.named(Trait.INTRODUCED) <= mentioned:
        return description
    cursor.at = aside.end()
    facts += description.besides
    return replace(description, besides=facts)


def _of_a_term(cursor: WordCursor, before: Sequence[Description], is_brief: bool) -> Facts | None:
    """ "$\\ell(\\cdot, z)$ is convex", "$\\nabla f$ is $L$-Lipschitz" or "$XY$ is integrable"."""
    start, formula = cursor.at, cursor.take_formula()
    term = formula and not formula.mention and (formula.function or formula.differentiated or formula.term)
    words = descriptions_after(cursor, is_brief) if term and cursor.sees("is|be") else []
    if formula and term and words:
        said = cursor.said_of([Topic(term.value)], [*before, *words])
        if formula.differentiated and [called(node) for node in said.formulas[-1:]] == ["lipschitz"]:
            said.formulas[-1] = tree.call("smooth", *list(tree.children(said.formulas[-1]))[1:])
            is_understood = len(words) == 1 and not before
        else:
            is_understood = not formula.differentiated
        if is_understood and said.formulas and not _loses_a_domain(said):
            said.marks = [mark for mark in said.marks if mark.name]
            said.mark(Trait.VAGUE, symbols_of(term.value) if any(not one.phrase.is_exact for one in words) else ())
            said.doubts += filter(None, [term.doubt])
            return said
    cursor.at = start
    return None


def _is_display(cursor: WordCursor) -> bool:
    ahead = cursor.sees(r"\$\d+")
    return bool(ahead and cursor.formula(ahead[0]).math.displayed)


def _formulas(cursor: WordCursor) -> Facts | None:
    """One formula, or a list of bare symbols such as "$X$ and $Y$"."""
    start = cursor.at
    formula = cursor.take_formula()
    facts = formula and facts_in(formula)
    if not (formula and facts):
        cursor.at = start
        return None
    if _is_bare(formula) and (listed := _with_ranges(cursor, facts.subjects)):
        return Facts(marks=[TraitMark(Trait.INTRODUCED, listed)])
    while _is_bare(formula) and (more := cursor.sees(rf"(?:{SEPARATOR}) (\$\d+)")):
        following = cursor.formula(more[1])
        if not _is_bare(following) or _is_a_slot(cursor, more.start(1)):
            break
        cursor.at = more.end()
        facts += facts_in(following) or Facts()
    return facts


def _with_ranges(cursor: WordCursor, subjects: Sequence[Topic]) -> Topic | None:
    """The list of "$X_i$, $i = 1, \\dots, n$, are ..."."""
    aside = cursor.sees(r"((?:, \$\d+ )+),(?= be | are | is )")
    if not aside or len(subjects) != 1 or subjects[0].clauses:
        return None
    clauses = []
    for formula in map(cursor.formula, re.findall(r"\$\d+", aside[1])):
        match formula.mention and formula.mention.value.facts:
            case (Compare((Name(name), members), ("in",)),) if name in index_letters(subjects[0].term):
                clauses.append(tree.ForClause(name, members))
            case (Compare((low, Name(name), high), ("<=", "<=")),) if name in index_letters(subjects[0].term):
                clauses.append(tree.ForClause(name, tree.Range(low, high)))
            case (Compare((Name(name), tree.Number() as low), (">=",)),) if name in index_letters(subjects[0].term):
                clauses.append(tree.ForClause(name, tree.Range(low, OO)))
            case _:
                return None
    cursor.at = aside.end()
    return replace(subjects[0], clauses=tuple(clauses))


def _by_cases(cursor: WordCursor) -> Facts | None:
    """ "$s = a$ if $A$, $s = b$ if $B$, and $s = c$ otherwise"."""
    words = cursor.sees(r"(?:\$\d+ (?:if|when) \$\d+ (?:, )?(?:and )?)+\$\d+ (?:otherwise|else)")
    said = [cursor.formula(number).hypothesis for number in re.findall(r"\$\d+", words[0])] if words else []
    if not (words and all(said)):
        return None
    formulas = [one.value for one in said if one]
    equations = [node for node in formulas[::2] if is_definition(node)]
    if len(equations) < len(formulas[::2]) or len({node.operands[0] for node in equations}) > 1:
        return None
    head, value = equations[-1].operands
    for equation, condition in reversed(list(zip(equations, formulas[1::2], strict=False))):
        value = tree.Conditional(equation.operands[1], condition, value)
    cursor.at = words.end()
    doubts = [one.doubt for one in said if one and one.doubt]
    return Facts([Compare((head, value), ("==",))], [TraitMark(Trait.INTRODUCED, Topic(head))], doubts)


def _is_bare(formula: WrittenFormula) -> bool:
    return bool(formula.mention and slots.is_bare(formula.mention.value))


def _is_a_slot(cursor: WordCursor, at: int) -> bool:
    return replace(cursor, at=at).take_description() is not None


def facts_in(formula: WrittenFormula) -> Facts | None:
    """What a formula says where it is assumed."""
    if formula.mention:
        facts = _mentioned(formula.mention.value, formula.mention.doubt)
        if _IN_AN_INTERVAL.search(spelt(formula.math.tokens)):
            facts.mark(Trait.REAL, facts.named(Trait.INTRODUCED))
        if any(item.head == "(" and has(item.parts, [r"\dots"]) for item in formula.items):
            facts.mark(Trait.ENTRIES, facts.named(Trait.INTRODUCED))
        return facts
    if not (said := formula.hypothesis):
        return None
    formulas = [curried(part) for node in tree.conjuncts(said.value) for part in _with_definition_apart(node)]
    heads = [node.operands[0] for node in formulas[:1] if isinstance(node, Compare) and is_definition(node)]
    return Facts(
        formulas, [TraitMark(Trait.INTRODUCED, Topic(head)) for head in heads], [said.doubt] * bool(said.doubt)
    )


def _with_definition_apart(node: Node) -> list[Node]:
    """`\\Delta = a - b > 0` defines its symbol, and says more of it."""
    if isinstance(node, Compare) and len(node.relations) > 1 and node.relations[0] == "==":
        first = Compare(node.operands[:2], ("==",))
        if is_definition(first):
            return [first, Compare((node.operands[0], *node.operands[2:]), node.relations[1:])]
    return [node]


def curried(node: Node) -> Node:
    """`Phi[t](w) = ...` defines a sequence of functions."""
    match node:
        case Compare((tree.Call(tree.Index(Name(), Name()) as head, arguments), value), ("==",)) if head_of(
            head
        ) not in symbols_of(value):
            if all(isinstance(one, Name) for one in arguments):
                return Compare((head, tree.Lambda(tuple(map(head_of, arguments)), value)), ("==",))
    return node


def _mentioned(found: Mention, doubt: str) -> Facts:
    facts = Facts(list(found.facts), doubts=[doubt] * bool(doubt))
    for subject in found.subjects:
        facts.marks.append(TraitMark(Trait.INTRODUCED, subject))
        traits = {Trait.ALIAS: found.alias, Trait.DOMAIN: found.domain, Trait.DRAWN: found.law}
        facts.marks += [TraitMark(trait, subject, other) for trait, other in traits.items() if other]
        flags = {Trait.FUNCTION: found.domain, Trait.SET: found.are_sets, Trait.RANDOM: found.law or found.is_iid}
        flags[Trait.CHOSEN] = found.is_chosen
        facts.marks += [TraitMark(trait, subject) for trait, is_so in flags.items() if is_so]
        if found.values:
            facts.formulas.append(for_all(tree.call("values", subject.term, found.values), subject.clauses))
    if found.is_iid:
        facts.formulas.append(tree.call("iid", *(one.listed for one in found.subjects)))
    return facts


def _named_definition(cursor: WordCursor, start: int) -> Facts | None:
    """ "The empirical risk of $h$ is $L(h) = ...$": the equation says all, so the name may be in any words."""
    cursor.at = start
    words = cursor.take(r"(?:the|its|their|our|an?)(?: [a-z']+| \$\d+)+?(?= \$\d+)") or cursor.take(_VALUE)
    while words and not LOGICAL.search(cursor.text[start : cursor.at]):
        formula = cursor.take_formula()
        facts = formula and facts_in(formula)
        if facts and facts.formulas and is_definition(facts.formulas[0]):
            return facts if head_of(facts.subjects[0].term) not in cursor.known else None
        if not formula or formula.relates:
            return None
        words = cursor.take(r"[a-z']+(?: [a-z']+)*?(?= \$\d+)")
    return None


def _named_symbol(cursor: WordCursor, start: int) -> Facts | None:
    """ "The noise $\\xi$": a noun that is not known says more of the symbol than its formulas will."""
    cursor.at = start
    words = cursor.take(r"the(?: (?!of|with|for|from|and)[a-z]{3,}){1,3}(?= \$\d+ (?:is|are|has|have|satisf))")
    formula = cursor.take_formula() if words and not LOGICAL.search(words[0]) else None
    if not (formula and formula.mention and (facts := facts_in(formula))):
        return None
    facts.mark(Trait.VAGUE, facts.named(Trait.INTRODUCED))
    return facts


def _note_noun(cursor: WordCursor, words: str, facts: Facts) -> None:
    """So that a claim may speak of "the regret"."""
    if (noun := _NOUN.search(words)) and facts.subjects:
        term = facts.subjects[0].term
        cursor.nouns[noun[1]] = term if cursor.nouns.get(noun[1], term) == term else None  # one of two is no "the"


def _skip_naming(cursor: WordCursor) -> bool:
    """Passes the words of "let $L(h) = ...$ be the risk of $h$", which add nothing to the equation."""
    if cursor.sees("the|its|their|our") and not re.search(r"\bby \$\d+ $", cursor.text[: cursor.at]):
        return False  # only "denote by" needs no verb
    words = cursor.sees(rf"{_NAMING}(?:the|its|their|our)(?: (?!and |where |for |with |let )[a-z']+| \$\d+)+")
    if not words or LOGICAL.search(words[0]) or cursor.sees(r"for (?:all|each|every|any)"):
        return False
    if any(cursor.formula(number).relates for number in re.findall(r"\$\d+", words[0])):
        return False
    cursor.at = words.end()
    return True


def _value_after(cursor: WordCursor) -> Parsed | None:
    """The term of "let $S$ denote $a + b$" or "write $S$ for $a + b$"."""
    start = cursor.at
    if (
        cursor.take(r"be|denotes?|for|stands? for|to be")
        and (formula := cursor.take_formula())
        and formula.term
        and not formula.mention
    ):
        return formula.term
    cursor.at = start
    return None
