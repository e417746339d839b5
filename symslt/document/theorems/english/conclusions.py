"""The grammar of what a sentence claims: its formulas, and the quantifiers, conditions and probability round them."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from symslt.document.parts import Math
from symslt.document.theorems.english import owners
from symslt.document.theorems.english.cursor import SEPARATOR, WordCursor, trying
from symslt.document.theorems.english.descriptions import (
    described,
    descriptions_after,
    facts_in,
)
from symslt.document.theorems.english.facts import Facts, Trait, TraitMark
from symslt.document.theorems.english.formulas import WrittenFormula
from symslt.document.theorems.english.hypotheses import Quantifier, hypotheses, leading, quantifier, things
from symslt.document.theorems.english.subjects import Topic
from symslt.document.theorems.trees import (
    all_of,
    applied_in,
    head_of,
    index_letters,
    is_definition,
    symbols_of,
    values_of,
)
from symslt.formula import Abbreviation, Node, tree
from symslt.formula.latex.items import outline
from symslt.formula.tree import Compare, Connective, Name

_CONCLUDING = (
    r"(?:then|thus|hence|therefore|consequently|as a (?:consequence|result)|in particular|equivalently|in other words"
    r"|we (?:\w+ )?(?:have|get|obtain)(?: that)?|one has|it holds(?: that)?"
    r"|it is true that|it satisfies|we claim that|it follows that|there holds|it is the case that|always"
    r"|the following(?: \w+){0,2} (?:holds?|(?:is|are) true)"
    r"|moreover|furthermore|also|in addition|finally|simultaneously"
    r"|that is)(?: [,:])?|[,:]"
)
_IF = "if|when|whenever|provided|assuming|as long as|as soon as"
_PROBABILITY = (
    r"(?:except )?with probability(?: of)?"
    r"(?: (at least|no less than|greater than|larger than|more than|at most|no more than|less than))?"
)
_OVER_THE_DRAW = (
    r"(?:, )?over(?: the (?:random )?(?:draws?|choice|randomness|sample|data)(?: (?:of|in))?(?: (?:the|a|an))?|(?= \$))"
)
_OF_A_WITNESS = {"there", "is", "are", "exist", "exists", "a", "an", "some", "such", "that", "with", "and", "for", "in"}
_OF_A_WITNESS |= {
    "has",
    "which",
    "satisfying",
    "real",
    "integer",
    "positive",
    "nonnegative",
    "point",
    "index",
    "element",
}
_MOMENTS = {"variance": "Var", "expectation": "E", "expected value": "E"}
_COMPARING = {"at most": "<=", "bounded (?:from )?above by": "<=", "at least": ">=", "bounded (?:from )?below by": ">="}
_COMPARING |= {"no (?:larger|more|greater) than": "<=", "(?:less|smaller) than": "<", "(?:larger|greater) than": ">"}
_COMPARING |= {"equal to": "==", "bounded by": "<="}


@dataclass
class Saying:
    """One sentence. `premises` are those of an "if ..., then ...", which later sentences may share."""

    facts: Facts = field(default_factory=Facts)
    premises: Facts = field(default_factory=Facts)
    claims: list[Node] = field(default_factory=list)
    claimed: list[Math] = field(default_factory=list)  # the formulas in which the claims stand
    is_vague: bool = False  # some of its words may narrow the claims


def claiming(cursor: WordCursor, saying: Saying) -> bool:
    while cursor.take(_CONCLUDING):
        pass
    if cursor.take("if|whenever|provided(?: that)?|assuming(?: that)?|as long as"):
        premises = (
            hypotheses(cursor, is_condition=True) if " then " in cursor.text[cursor.at :] else things(cursor, True)
        )
        if premises is None:
            return False
        saying.premises += premises
    claim = conclusion(cursor, saying)
    saying.claims += tree.conjuncts(claim) if claim else []
    return claim is not None


def conclusion(cursor: WordCursor, saying: Saying) -> Node | None:
    """A claim with the quantifiers, conditions and probability before it, which reach to the end of the sentence."""
    while cursor.take(_CONCLUDING):
        pass
    if cursor.take(r"for (?:any|all|every|each) such(?: [a-z]+)? \$\d+(?: and \$\d+)?"):
        return conclusion(cursor, saying)
    if cursor.take("the probability that") and (event := trying(cursor, lambda: conclusion(cursor, saying))):
        return _compared(cursor, saying, tree.call("P", event))
    if level := trying(cursor, lambda: probability(cursor, saying)):
        while not level.is_a_lower_bound and cursor.take(_CONCLUDING):
            pass
        claim = conclusion(cursor, saying) if level.is_a_lower_bound else _statement(cursor, saying, None)
        return claim and level(claim)
    if found := trying(cursor, lambda: _condition(cursor)):
        cursor.take(r"satisf(?:y|ies)|has(?= \$\d)")
        claim = conclusion(cursor, saying)
        return claim and _claimed_under(found, claim, saying)
    if cursor.take("almost surely"):
        claim = conclusion(cursor, saying)
        return claim and tree.call("almost", claim)
    claim = trying(cursor, lambda: _qualified(cursor, saying))
    if not claim:
        words = owners.take(cursor)
        claim = conclusion(cursor, saying) if words else None
        if not claim or owners.may_make_random(words, claim):
            return None
        saying.is_vague |= owners.may_narrow(words)
        return claim
    start = cursor.at
    is_conditional = re.search(rf"\b(?:{_IF})\b", cursor.text[:start])
    if is_conditional and cursor.sees(f"(?:{SEPARATOR}|(?:[,;] )?(?:while|whereas)) (?:{_IF}|for)"):
        return claim  # a second case must not come under the first one's condition
    if (
        claim
        and cursor.take(f"{SEPARATOR}|while|whereas")
        and (more := trying(cursor, lambda: conclusion(cursor, saying)))
    ):
        return Connective("and", claim, more)
    cursor.at = start
    return claim


def _condition(cursor: WordCursor) -> Quantifier | None:
    if cursor.take("if|when|provided(?: that)?|as long as|as soon as"):
        facts = things(cursor, True)
        return Quantifier("all", [], facts) if facts else None
    if cursor.sees(r"after \$\d+ (?:rounds|steps|iterations)") and (words := cursor.take(r"after (\$\d+) \w+")):
        facts = facts_in(cursor.formula(words[1]))
        return Quantifier("all", [], facts) if facts and facts.formulas else None
    if cursor.take("(?:with|for) the (?:choice|tuning)(?: of)?|with|setting|taking|choosing|writing|letting|using"):
        facts = things(cursor, True)
        cursor.take("gives|yields")
        return Quantifier("all", [], facts) if facts and any(map(is_definition, facts.formulas)) else None
    start = cursor.at
    found = leading(cursor)
    if found and found.kind == "any":  # each word on what is claimed to exist has to be in its formulas
        return found if _OF_A_WITNESS.issuperset(re.findall("[a-z]+", cursor.text[start : cursor.at])) else None
    return found


def _claimed_under(found: Quantifier, claim: Node, saying: Saying) -> Node:
    """The marks of a quantifier hold throughout, and so does a definition that depends on none of its variables."""
    saying.facts += Facts([], found.facts.marks, found.facts.doubts)
    saying.facts.mark(Trait.GENERIC, found.variables)
    if found.variables and all(map(is_definition, found.facts.formulas[:1])) and found.facts.formulas:
        found = Quantifier("all", [], found.facts)  # "for eta = 1/L" ranges over nothing
    values = [Abbreviation.of(node).value for node in saying.facts.formulas if is_definition(node)]
    shared = set(found.variables) & set(symbols_of(*values))
    if shared and found.kind == "all":  # "for every c, the process M = ..." defines M for that c
        saying.facts += Facts(found.facts.formulas)
        return claim
    if shared:
        saying.facts.doubts.append("a definition depends on something that is only said to exist")
    return found.over(claim)


@dataclass(frozen=True)
class Chance:
    """ "With probability at least $1 - \\delta$". Called with an event, it gives the statement about that."""

    relation: str
    value: Node
    is_of_the_failure: bool = False

    def __call__(self, event: Node) -> Node:
        return Compare(
            (tree.call("P", tree.Not(event) if self.is_of_the_failure else event), self.value), (self.relation,)
        )

    @property
    def is_a_lower_bound(self) -> bool:
        """Only then does a smaller event claim more, so that the words after it may all be taken to be within it."""
        return self.is_of_the_failure or self.relation[0] == ">"


def probability(cursor: WordCursor, saying: Saying) -> Chance | None:
    words = cursor.take(_PROBABILITY)
    ahead = cursor.sees(r"\$\d+")
    level = cursor.take_term() or (ahead and cursor.formula(ahead[0]).bound)
    if not (words and level):
        return None
    cursor.at = ahead.end() if ahead else cursor.at
    if cursor.take(_OVER_THE_DRAW) and not cursor.sees("[,:]"):
        if (facts := trying(cursor, lambda: described(cursor))) is not None:
            saying.facts += facts
        elif not (descriptions_after(cursor) or cursor.is_done or cursor.sees(r"\$\d+")):
            return None
    saying.facts.doubts += filter(None, [level.doubt])
    saying.facts.marks += [
        TraitMark(Trait.CHANCE, Topic(Name(name))) for name in symbols_of(level.value) if "delta" in name
    ]
    relation = ">" if words[1] and "than" in words[1] and "no" not in words[1] else ">="
    is_small = words[1] in ("at most", "no more than", "less than")
    if words[0].startswith("except"):
        if words[1] and not is_small:
            return None
        return Chance("<" if words[1] == "less than" else "<=", level.value, is_of_the_failure=True)
    if is_small:
        relation = "<" if words[1] == "less than" else "<="
    elif not words[1] and not _is_nearly_one(level.value):
        relation = "=="
    return Chance(relation, level.value)


def _is_nearly_one(level: Node) -> bool:
    """Only of 1 and of `1 - delta` does "at least" go without saying."""
    while isinstance(level, tree.Arithmetic) and level.operator == "-":
        level = level.left
    return level == tree.number(1)


def _only_explains(facts: Facts, known: set[str]) -> bool:
    """Whether the words after a claim's "where" or "with" are about new symbols. Otherwise they may claim more."""
    if facts.named(Trait.CONSTANT) - known:  # "where C is a constant" may say that there is one
        return False
    defined = values_of(facts.formulas).keys()
    others = [node for node in facts.formulas if not is_definition(node)]
    return known.isdisjoint(defined) and all(
        set(symbols_of(node)) - {*known, *defined, *applied_in(others)} for node in others
    )


def _qualified(cursor: WordCursor, saying: Saying, subject: Node | None = None) -> Node | None:
    """Statements with the conditions that follow them, each of which reaches back over all that came before."""
    claim = _statement(cursor, saying, subject)
    while claim and (more := cursor.sees(r"(?:and|,)(?= \$\d+)")):
        start, cursor.at = cursor.at, more.end()
        if not (following := trying(cursor, lambda: _statement(cursor, saying, None))):
            cursor.at = start
            break
        claim = Connective("and", claim, following)
    if claim is None:
        return None
    if cursor.take("implies(?: that)?"):
        return (consequence := conclusion(cursor, saying)) and Connective("=>", claim, consequence)
    first, chance = claim, None
    while True:
        start = cursor.at
        cursor.take("(?:holds?|,)(?: ,)?")
        if cursor.take("almost surely"):
            claim = tree.call("almost", claim)
        elif level := trying(cursor, lambda: probability(cursor, saying)):
            if not level.is_a_lower_bound and (chance or isinstance(first, Connective)):
                return None
            claim, chance = (claim, level) if level.is_a_lower_bound else (level(claim), None)
        elif found := trying(cursor, lambda: quantifier(cursor, is_trailing=True) or _trailing_condition(cursor)):
            if chance and not set(found.variables).isdisjoint(symbols_of(chance(Name("True")))):
                claim, chance = chance(claim), None
            is_outside = chance and not found.variables
            claim, chance = (chance(claim), None) if chance and is_outside else (claim, chance)
            claim = _claimed_under(found, claim, saying)
        elif (words := cursor.sees(r"with the convention(?: that)? (\$\d+)")) and _is_usual(cursor.formula(words[1])):
            cursor.at = words.end()
        elif cursor.take("where|here|with") and (facts := trying(cursor, lambda: things(cursor))):
            if not _only_explains(facts, cursor.known | set(index_letters(*facts.formulas))):
                return None
            saying.facts += facts
            saying.facts.mark(Trait.VAGUE, facts.named(Trait.INTRODUCED) - values_of(facts.formulas).keys())
        else:
            cursor.at = start
            cursor.take("holds?")
            break
    claim = chance(claim) if chance else claim
    if isinstance(first, Compare) and (more := cursor.sees(rf"(?:{SEPARATOR})(?: is)?(?= (?:{'|'.join(_COMPARING)}))")):
        cursor.at = more.end()
        other = _qualified(cursor, saying, first.operands[0])
        return other and Connective("and", claim, other)
    return claim


def _is_usual(convention: WrittenFormula) -> bool:
    return outline(convention.items) == "0^{0} == 1"


def _trailing_condition(cursor: WordCursor) -> Quantifier | None:
    if cursor.take("if|when|whenever|provided(?: that)?|as long as|as soon as"):
        start = cursor.at
        facts = things(cursor, is_brief=True)
        if cursor.sees(f"(?:, )?(?:{_IF}|otherwise)") or re.search("[,;] and|;", cursor.text[start : cursor.at]):
            return None  # in "A if p, and B if q" the B is no condition
        return Quantifier("all", [], facts) if facts else None
    return None


def _statement(cursor: WordCursor, saying: Saying, subject: Node | None) -> Node | None:
    """A formula, or a thing of which a bound or a property is claimed."""
    if subject:
        return _compared(cursor, saying, subject)
    start = cursor.at
    if (
        (facts := _defined_things(cursor))
        and cursor.take("(?:, )?satisf(?:y|ies)|obeys?|guarantees?|achieves?|is such that")
        and cursor.known.isdisjoint(values_of(facts.formulas))
        and (all(map(is_definition, facts.formulas)) or re.match(r"(\w+ ){0,2}\$", cursor.text[start:]))  # no adjective
        and (any(map(is_definition, facts.formulas)) or not facts.formulas or index_letters(*facts.formulas))
    ):
        saying.facts += facts
        return conclusion(cursor, saying)
    cursor.at = start
    if named := trying(cursor, lambda: _named_term(cursor)):
        return _compared(cursor, saying, named)
    naming = cursor.take(r"the(?: (?!of|and|norm|matri|fail|reverse|converse)[a-z]+){1,3}?(?= \$\d+)")
    if not (formula := cursor.take_formula()):
        return None
    saying.claimed.append(formula.math)
    is_new = (
        formula.claim
        and is_definition(formula.claim.value)
        and head_of(formula.claim.value.operands[0]) not in cursor.known
    )
    if (
        is_new
        and (aside := cursor.sees(r", (?:with|where) (\$\d+) ,"))
        and (more := facts_in(cursor.formula(aside[1])))
    ):
        saying.facts += more
        cursor.at = aside.end()
    is_said_of = cursor.sees("is|are|has|equals|exceeds") and "probability that" not in cursor.text[:start]
    if formula.claim and not (is_said_of or (naming and (is_new or "event" in naming[0]))):
        saying.facts.doubts += filter(None, [formula.claim.doubt])
        claim: Node = formula.claim.value
        return claim
    if naming and "event" in naming[0] and formula.claim and cursor.take("has probability"):
        saying.facts.doubts += filter(None, [formula.claim.doubt])
        return _compared(cursor, saying, tree.call("P", formula.claim.value))
    term = formula.term
    if formula.claim and is_new and is_definition(equation := formula.claim.value):
        saying.facts += Facts([equation], doubts=list(filter(None, [formula.claim.doubt])))
        return _predicated(cursor, saying, equation.operands[0])
    if not term:
        return None
    saying.facts.doubts += filter(None, [term.doubt])
    return _predicated(cursor, saying, term.value)


def _named_term(cursor: WordCursor) -> Node | None:
    """ "The variance of $X$", or "the regret" after the text has said what that is."""
    words = cursor.take(r"the ([a-z]+(?: [a-z]+){0,2}?)(?: of (\$\d+))?(?= is | equals )")
    if not words:
        return None
    subject = cursor.formula(words[2]).term if words[2] else None
    if words[1] in _MOMENTS and subject and not subject.doubt:
        return tree.call(_MOMENTS[words[1]], subject.value)
    term = cursor.nouns.get(words[1])
    if isinstance(term, tree.Call):
        return tree.Call(term.function, (subject.value,)) if subject and len(term.arguments) == 1 else None
    return None if words[2] else term


def _defined_things(cursor: WordCursor) -> Facts | None:
    """What is said to satisfy a claim: "the averages $A = ...$ and $B = ...$", or iterates with their start."""
    facts = described(cursor)
    while facts and facts.formulas and isinstance(facts.formulas[0], Compare):
        start = cursor.at
        joint = cursor.take(r"(?:, )?(?:(start(?:ed|ing) (?:from|at))|and|with)")
        more = joint and described(cursor, is_brief=True)
        if not (joint and more and (joint[1] or all(map(is_definition, more.formulas or [Name("")])))):
            cursor.at = start
            break
        facts += more
    return facts


def _predicated(cursor: WordCursor, saying: Saying, term: Node) -> Node | None:
    if compared := trying(cursor, lambda: _compared(cursor, saying, term)):
        return compared
    words = descriptions_after(cursor) if cursor.sees("is|are|has|minimi[sz]es|maximi[sz]es") else []
    if not words or not all(one.phrase.is_exact for one in words):
        return None
    facts = cursor.said_of([Topic(term)], words)
    saying.facts.doubts += facts.doubts
    return all_of(facts.formulas)


def _compared(cursor: WordCursor, saying: Saying, term: Node) -> Node | None:
    relation = "==" if cursor.take("equals") else ">" if cursor.take("exceeds") else None
    cursor.take("is")
    relation = relation or next((sign for words, sign in _COMPARING.items() if cursor.take(words)), None)
    if not (relation and (bound := cursor.take_term())):
        return None
    saying.facts.doubts += filter(None, [bound.doubt])
    return Compare((term, bound.value), (relation,))
