"""The grammar of what a sentence assumes, and of how far each of its quantifiers reaches.

A recursive descent. A rule that does not fit leaves the cursor where it was, and gives None.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from symslt.document.theorems.english.cursor import SEPARATOR, WordCursor, trying
from symslt.document.theorems.english.descriptions import THE_EVENT, described, descriptions_after
from symslt.document.theorems.english.facts import Facts, Trait, TraitMark
from symslt.document.theorems.english.subjects import Topic
from symslt.document.theorems.trees import (
    all_of,
    for_all,
    head_of,
    index_letters,
    is_definition,
    parts_of,
    symbols_of,
    values_of,
)
from symslt.formula import Node, tree
from symslt.formula.tree import Binder, Call, Compare, Connective, ForClause, Name

ASSUMING = (
    r"(?:(?:we|let us|let's) )?(?:(?:will|shall|also|now|further|first|always) )*"
    r"(?:let|suppose|assume|fix|consider|define|write|put|set|take|denote(?: by)?|choose|pick|introduce|draw|run"
    r"|start(?:ing)? (?:from|with|at)|play|iterate|update|are given|are handed|observe(?! that)|given(?! by))"
    r"(?: (?:also|further|furthermore|moreover|in addition|now|throughout|additionally))?"
    r"(?: that)?(?: we (?:have|are given))?(?: :)?"
)
_LINK = (
    r"ha(?:s|ve)(?= [a-z])"
    r"|(?:, )?(?:with|where|such that|so that|(?:and )?satisf(?:y|ying|ies)|meaning(?: that)?|"
    r"for which|(?:that|which) satisf(?:y|ies))"
    r"|(?:, )?(?:start(?:ed|ing)|initiali[sz]ed) (?:from|at|with)|(?:, )?that is(?: ,)?|:"
)
_FOR_ALL = (
    r"(?:simultaneously |uniformly )?(?:for|at|in|over) (?:all|every|each|any)(?: (?:fixed|choice of))?"
    r"|whenever|for(?! some)|(?:in|at)(?= round| time| step)"
)
_RUNNING = r"(?:we )?(?:run|apply|use)(?: (?:the|online|stochastic|projected|gradient|descent|algorithm|method))+ with"
_SUPPOSING = re.compile(r"\b(suppos|assum|if\b|satisf|such that)")


@dataclass
class Quantifier:
    """ "For all", "there is" or "if", with what it says of its variables."""

    kind: str  # `all` or `any`; an "if" has no variables
    variables: Sequence[str]
    facts: Facts
    is_explicit: bool = True  # it says "all", "every" or the like

    def over(self, body: Node) -> Node:
        condition = all_of(self.facts.formulas)
        if not self.variables:
            return Connective("=>", condition, body) if self.facts.formulas else body
        clauses = [ForClause(name) for name in self.variables]
        clauses[-1] = ForClause(self.variables[-1], condition=condition if self.facts.formulas else None)
        return for_all(body, clauses) if self.kind == "all" else Binder("any", body, tuple(clauses))


def hypotheses(cursor: WordCursor, is_condition: bool = False) -> Facts | None:
    """Clauses with "and" or a comma between them. In a condition, a bare comma before a statement ends them."""
    facts = None
    while True:
        start = cursor.at
        joint = cursor.take(f"{SEPARATOR}") if facts is not None else None
        if facts is not None and (cursor.sees("given") or not (joint or cursor.sees(ASSUMING))):
            cursor.at = start  # "independent given Z" brings in no Z
            return facts
        if (clause := trying(cursor, lambda: _clause(cursor, is_condition))) is None:
            cursor.at = start
            return facts
        facts = facts or Facts()
        facts += clause


def _clause(cursor: WordCursor, is_condition: bool) -> Facts | None:
    """Some things with their descriptions, under the quantifiers before and after them."""
    known_to_be_random = set(cursor.antecedents.others) if cursor.sees("given") else set()
    cursor.take(f"{_RUNNING}|{ASSUMING}|that")
    before: list[Quantifier] = []
    while found := trying(cursor, lambda: leading(cursor)):
        before.append(found)
        cursor.take("[,:]")
    cursor.take(ASSUMING + "|we have(?: that)?")
    facts = things(cursor, is_condition) or trying(cursor, lambda: _of_them(cursor))
    if facts is None and [found.kind for found in before] == ["any"]:
        facts = Facts()
    if facts is None:
        return None
    for subject in facts.subjects[:1]:
        if subject.term in known_to_be_random:
            facts.doubts.append(f'does "given {head_of(subject.term)}" condition on it?')
    if _SUPPOSING.search(cursor.text[: cursor.at]):
        facts.mark(Trait.CONSTRAINED, values_of(facts.formulas))
    for found in reversed(before):
        if found.kind == "any" and not any(other.kind == "all" for other in before[: before.index(found)]):
            facts += found.facts  # something that exists may as well have its name
            facts.mark(Trait.WITNESS, found.variables)
        else:
            facts = under(found, facts, is_before=True)
    values = values_of(facts.formulas)  # the parameters of a definition are not brought in by it
    others = (node for node in facts.formulas if not is_definition(node))
    cursor.known.update(symbols_of(*others, *values.values()), values, facts.named(Trait.INTRODUCED))
    return facts


def _of_them(cursor: WordCursor) -> Facts | None:
    """ "They are centred", of the one list that has been spoken of."""
    if not ("THEY" in cursor.antecedents.meant() and (cursor.take("they") or cursor.sees("their"))):
        return None
    words = descriptions_after(cursor)
    return cursor.said_of(list(cursor.antecedents.lists.values()), words) if words else None


def leading(cursor: WordCursor) -> Quantifier | None:
    if cursor.take(r"there (?:is|are|exists?)"):
        facts = things(cursor, True, links=r"(?:, )?with")
        cursor.take("(?:, )?(?:such that|for which|satisfying)")
        return Quantifier("any", _variables(cursor, facts), facts) if facts else None
    if cursor.take(r"for some|some(?= (?:[a-z]+ )*\$\d+ (?:has|satisfies))"):
        facts = described(cursor, is_brief=True)
        return Quantifier("any", _variables(cursor, facts), facts) if facts else None
    if cursor.sees(r"(?:every|each|any|all)(?: [a-z~]+)* \$\d+(?: [a-z]+| \$\d+)*? satisf(?:y|ies)"):
        found = quantifier(cursor, opening="every|each|any|all")
        is_of_a_list = found and any(index_letters(one.term) for one in found.facts.subjects)
        return None if is_of_a_list else found  # "each $X_i$" ranges over i
    return quantifier(cursor)


def things(cursor: WordCursor, is_condition: bool = False, links: str = _LINK, is_brief: bool = False) -> Facts | None:
    """A list of things with their descriptions. A quantifier after one reaches back over all that use its variable."""
    first = cursor.at
    if (facts := _thing(cursor, is_brief)) is None:
        return None
    while True:
        start, subjects = cursor.at, cursor.subjects
        if cursor.take(r"(?:, )?(?:holds )?(?:almost surely|with probability (?:one|1))") and facts.formulas:
            facts.formulas[-1] = tree.call("almost", facts.formulas[-1])
            continue
        if cursor.take("(?:always|surely) holds?|holds? (?:always|surely)"):
            continue
        cursor.take("holds?|,")
        if not is_condition or cursor.text[start : cursor.at] != ", ":
            if cue := cursor.take("for (?:(some|certain)|an?|the)"):  # it names one thing, and says nothing of others
                if more := trying(cursor, lambda: things(cursor, True, is_brief=True)):
                    is_parameter = not cue[1] and any(map(is_definition, facts.formulas))
                    facts += more
                    facts.mark(Trait.GENERIC if is_parameter else Trait.WITNESS, more.named(Trait.INTRODUCED))
                    cursor.subjects = subjects
                    continue
                cursor.at = start
                return facts
            found = trying(cursor, lambda: quantifier(cursor, is_trailing=True))
            if found and (cursor.is_done or cursor.sees(f"{SEPARATOR}|{_LINK}|then|almost|for|holds?|we|[.)]")):
                facts = under(found, facts) if _ranges_over(found, facts) else _naming(found, facts)
                continue
        cursor.at = start
        if (
            not is_brief
            and cursor.sees(SEPARATOR)
            and (words := descriptions_after(cursor))
            and not cursor.sees(r"\$\d+")
        ):
            facts += cursor.said_of(cursor.subjects, words)
            continue
        cursor.at = start
        joint = cursor.take(f"{links}|{SEPARATOR}") or cursor.sees(r"\$\d+")
        if (more := _thing(cursor, is_brief) if joint else None) is None or (
            is_condition and _is_the_claim(cursor, start, more)
        ):
            cursor.at = start
            return facts
        # The a of "$a$, $b > 0$" and the Z of "independent of $Y$ and $Z$" may share what is said beside them.
        for some, text in (facts, cursor.text[first:start]), (more, cursor.text[start : cursor.at]):
            if not some.formulas and re.fullmatch(rf"((?:{SEPARATOR}) )?\$\d+ ?", text):
                facts.mark(Trait.VAGUE, some.named(Trait.INTRODUCED))
        facts += more


def _thing(cursor: WordCursor, is_brief: bool) -> Facts | None:
    """As `described`, or a name for an event: "$A$ be the event that $X_i > 0$ for all $i$"."""
    start, facts = cursor.at, described(cursor, is_brief)
    if not (facts and len(facts.subjects) == 1 and not facts.formulas and cursor.take(THE_EVENT)):
        return facts
    event = _event(cursor)
    if not event or cursor.sees("for|or|if"):
        cursor.at = start
        return None
    facts += Facts([Compare((facts.subjects[0].term, all_of(event.formulas)), ("==",))], doubts=event.doubts)
    return facts


def _event(cursor: WordCursor) -> Facts | None:
    """Formulas with "and" between them. A quantifier after one reaches back over those that use its variable."""
    event, outer = Facts(), trying(cursor, lambda: leading(cursor))
    cursor.take(",")
    while formula := cursor.take_formula():
        if not (said := formula.claim or formula.term):
            return None
        event += Facts([said.value], doubts=[said.doubt] * bool(said.doubt))
        cursor.take("holds")
        if found := trying(cursor, lambda: quantifier(cursor, is_trailing=True) or leading(cursor)):
            within = [node for node in event.formulas if not set(found.variables).isdisjoint(symbols_of(node))]
            event.formulas = [*(node for node in event.formulas if node not in within), found.over(all_of(within))]
        following = cursor.sees(r"and (\$\d+)")
        said = following and cursor.formula(following[1]).claim
        is_a_definition = said and values_of([said.value]).keys() - cursor.known
        if is_a_definition or not cursor.take(r"and(?= \$\d+(?!\d| be| the| denote))"):
            return Facts([outer.over(all_of(event.formulas))], doubts=event.doubts) if outer else event
    return None


def _ranges_over(found: Quantifier, facts: Facts) -> bool:
    """A plain "for" may only name a constant, as in "$|X| \\le b$ for $b > 0$". That reading assumes less."""
    if found.is_explicit or set(found.variables) & set(
        index_letters(*facts.formulas, *(s.term for s in facts.subjects))
    ):
        return True
    if found.facts.having(Trait.CONSTANT) or any(one.clauses for one in found.facts.subjects):
        return False
    calls = [part for part in parts_of(facts.formulas) if isinstance(part, Call) and head_of(part.function)]
    sides = [part.operands for part in parts_of(facts.formulas) if isinstance(part, Compare)]
    return all(
        any(name in symbols_of(*call.arguments) for call in calls)
        or any(sum(name in symbols_of(side) for side in some) > 1 for some in sides)
        for name in found.variables
    )


def _naming(found: Quantifier, facts: Facts) -> Facts:
    facts += found.facts
    is_named = found.facts.having(Trait.CONSTANT)
    facts.marks += [] if is_named else [TraitMark(Trait.VAGUE, one) for one in found.facts.subjects]
    return facts


def _is_the_claim(cursor: WordCursor, start: int, more: Facts) -> bool:
    """In "for $t > 0$, $A$" the comma ends the condition, unless more of a list follows."""
    joint = cursor.text[start : cursor.at]
    is_last = cursor.is_done or not cursor.sees(f"{SEPARATOR}|then|we|with|such|the|it|one")
    is_range = bool(more.subjects) and not any(map(is_definition, more.formulas))
    if re.match(r"\$|: ", joint):
        return True
    return joint.startswith(", ") and not joint.startswith((", and", ", with ", ", such")) and (is_last or not is_range)


def quantifier(cursor: WordCursor, is_trailing: bool = False, opening: str = _FOR_ALL) -> Quantifier | None:
    """ "For all $x$ and $y$ such that ...", or a plain "for $t = 1, \\dots, T$"."""
    if (is_trailing and cursor.sees("for (?:some|an?|the|certain)")) or not (words := cursor.take(opening)):
        return None
    earlier = cursor.subjects
    facts = described(cursor, is_brief=True)
    if facts is None:
        return None
    variables = _variables(cursor, facts)
    while True:
        start = cursor.at
        is_listed = cursor.take(rf"(?:{SEPARATOR})(?: for)?(?: (?:all|every|each|any))?")
        more = (
            described(cursor, True)
            if is_listed or cursor.take(r"(?:, )?(?:with|such that|satisfying|for which)")
            else None
        )
        is_new = more and is_listed and more.subjects and not any(map(is_definition, more.formulas))
        is_bound = more and not set(variables).isdisjoint(symbols_of(*more.formulas))
        if not more or (is_listed and not _goes_on(cursor, start, more, bool(is_new), bool(is_bound), is_trailing)):
            cursor.at = start
            break
        variables += _variables(cursor, more) if is_new else []
        facts += more
    cursor.subjects = earlier
    return Quantifier("all", list(dict.fromkeys(variables)), facts, words[0] != "for ") if variables else None


def _goes_on(cursor: WordCursor, start: int, more: Facts, is_new: bool, is_bound: bool, is_trailing: bool) -> bool:
    """Whether the thing after "and" or a comma is still part of a quantifier."""
    joint = cursor.text[start : cursor.at]
    if re.search(r"\b(be|is|are)\b", joint) or (cursor.is_done and not is_trailing):
        return False
    if re.match(r"(, )?(and )?(for )?(all|every|each|any) ", joint):
        return is_new and not (cursor.sees("satisf(y|ies)|has|have") and not is_trailing)
    if is_trailing:  # in "A for all x, and y > 0" the y is no variable
        return is_new and not joint.startswith(", and") and cursor.known.isdisjoint(more.named(Trait.INTRODUCED))
    if joint.startswith("and "):
        return is_new or is_bound
    return is_new and bool(cursor.sees(f"{SEPARATOR}|we|with|the|it|one"))


def _variables(cursor: WordCursor, facts: Facts) -> list[str]:
    """What a quantifier binds: its subjects; in `s \\le t` also a neighbouring letter; else what is new in it."""
    names = [head_of(half) for one in facts.subjects for half in (one.term, one.partner) if half]
    for node in facts.formulas[:1]:
        if not names:
            names = [name for name in symbols_of(node) if name not in cursor.known and name.islower()]
        elif isinstance(node, Compare):
            others = [side.name for side in node.operands if isinstance(side, Name) and side.name not in cursor.known]
            names += [name for name in others if _is_next_to(name, names[0])]
    for node in facts.formulas[:1] if not facts.subjects else ():
        if isinstance(node, Compare) and node.relations == ("!=",) and all(isinstance(s, Name) for s in node.operands):
            names = names or symbols_of(node)
    return list(dict.fromkeys(names))


def _is_next_to(name: str, other: str) -> bool:
    is_pair = len(name) == len(other) == 1 and abs(ord(name) - ord(other)) == 1 and {name, other} != {"m", "n"}
    return is_pair or name == other + "'"


def under(found: Quantifier, facts: Facts, is_before: bool = False) -> Facts:
    """The hypotheses, with the quantifier round each that uses its variables. A definition has them as parameters."""
    variables, own = set(found.variables), facts.named(Trait.INTRODUCED) & set(found.variables)
    result = Facts([], [*facts.marks, *found.facts.having(Trait.REAL)], [*facts.doubts, *found.facts.doubts])
    if found.kind == "any":
        return replace(result, formulas=[found.over(all_of(facts.formulas))])
    stays = False
    for node in facts.formulas:
        used = variables.intersection(symbols_of(node))
        if used and (witnesses := facts.named(Trait.WITNESS).intersection(symbols_of(node))):
            result.doubts.append(f"does {min(witnesses)} depend on {min(used)}?")
        if is_definition(node) and used <= set(symbols_of(node.operands[0])):
            result.formulas.append(node)
            stays |= not variables & set(index_letters(node))
            if used:
                _keep_quantifier(found, node, result)
        elif is_definition(node) and is_before and not variables & set(index_letters(node)):
            result.formulas.append(node)
            stays = True
        elif used and not (own and not is_before and _is_about(node, own)):
            result.formulas.append(found.over(node))
        else:
            result.formulas.append(node)
    for mark in facts.having(Trait.INTRODUCED):
        if variables.intersection(index_letters(mark.subject.term)):
            result.formulas.append(found.over(tree.call("ranged", mark.subject.term)))
    if stays and (is_before or not found.is_explicit):  # "for a margin rho > 0, the ramp loss is ..." brings in rho
        result += found.facts
        result.mark(Trait.GENERIC, variables)
    return result


def _keep_quantifier(found: Quantifier, equation: Compare, facts: Facts) -> None:
    """Marks the equation with all that was said, in case it turns out to be no definition."""
    inner = [one for one in facts.having(Trait.UNIVERSAL) if one.other and equation in tree.children(one.other)]
    whole = found.over(next((one.other for one in inner if one.other), equation))
    facts.marks = [one for one in facts.marks if one not in inner]
    facts.marks.append(TraitMark(Trait.UNIVERSAL, Topic(equation.operands[0]), whole))
    if index_letters(equation):
        facts.formulas.append(found.over(tree.call("ranged", equation.operands[0])))


def _is_about(node: Node, names: set[str]) -> bool:
    return isinstance(node, Compare) and any(Name(name) in node.operands for name in names)
