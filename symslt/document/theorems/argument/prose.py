"""The prose of a proof as a list of moves. It is read boldly: a wrong guess only keeps the kernel from the theorem."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from symslt.document.parts import Directive
from symslt.document.theorems.argument import cues
from symslt.document.theorems.argument.calculations import CHAINING, Relation, calculations, last_side
from symslt.document.theorems.argument.citations import cited, explain
from symslt.document.theorems.argument.moves import (
    Aside,
    Assertion,
    Closer,
    FullStop,
    InductionStart,
    Opener,
    ProofMove,
    Purpose,
    Unclear,
)
from symslt.document.theorems.english.conclusions import Chance, Saying, conclusion, probability
from symslt.document.theorems.english.cursor import WordCursor, trying
from symslt.document.theorems.english.descriptions import descriptions_after
from symslt.document.theorems.english.facts import Facts, Trait
from symslt.document.theorems.english.formulas import WrittenFormula
from symslt.document.theorems.english.hypotheses import ASSUMING, quantifier, things
from symslt.document.theorems.english.subjects import Topic
from symslt.document.theorems.trees import all_of, called, is_definition, symbols_of
from symslt.formula import Node, tree
from symslt.formula.latex.items import Items
from symslt.formula.tree import Compare


@dataclass
class _Sentence:
    """How far one has been read."""

    cursor: WordCursor
    is_legend: bool  # it gives the reasons for the links of the last display
    after_display: int = 0  # where its last display ends, if it has had one
    last: Sequence[Assertion] = ()  # what its last formula said
    last_end: int = 0
    level: Chance | None = None  # the probability with which its next formula holds

    @property
    def trails(self) -> bool:
        """Whether the words at the cursor come straight after a formula, and so qualify it."""
        return bool(self.last and re.fullmatch(r"[,( ]*(holds )?", self.cursor.text[self.last_end : self.cursor.at]))


class ProofReader:
    """`results` are the ids of the document's results, by label. `ambient` are those cited since the last display."""

    def __init__(self, results: Mapping[str, str]) -> None:
        self._results = results
        self.moves: list[ProofMove] = []
        self.ambient: list[str] = []
        self._display: list[Assertion] = []  # the last one
        self._carried: Items = ()
        self._ifs: list[int] = []  # where among the moves each "if" stands that is still in force
        self._in_a_case = False
        self._is_unsaid = False  # the lines from here on rest on a reduction that no formula states
        self._condition: Node | None = None  # the last one, for "otherwise"
        self._event: tuple[Node, bool] | None = None  # the last whose probability was bounded, and whether from below
        self._to_induce: Node | None = None  # what an induction is to show, if that is not the theorem's claim
        self._inducts_on: str | None = None  # once the text has spoken of induction; it may name no letter

    def read(self, cursor: WordCursor, given: Sequence[Node] = ()) -> None:
        """One sentence. `given` is what the directives before it give and define."""
        utterance, text = cursor.utterance, cursor.text
        for node in given:
            self.moves.append(
                Opener(Purpose.NAME if is_definition(node) else Purpose.FIX, Facts([node]), utterance.place)
            )
        self._end_conditions(text)
        has_display = any(math.displayed for math in utterance.formulas)
        rest = text if has_display else explain(self._relations, utterance, text)
        if not has_display:
            self._cite_after_the_display(rest, cursor)
            self.ambient += self._cited(rest, cursor)
        sentence = _Sentence(cursor, is_legend=rest != text)
        self._induction(cursor)
        if cues.NO_LOSS.search(text) and not has_display and not re.search(r"(suppose|assume)( that)? \$", text):
            self._is_unsaid = True
        while not cursor.is_done:
            start = cursor.at
            if not (self._chance(sentence) or self._opening(sentence) or self._formula(sentence)):
                cursor.at = start
                cursor.take(r"\S+")
        self.moves.append(FullStop())
        if cues.ENDS.search(text.rpartition("$")[2]):
            self.moves.append(Closer(is_guessed=True))
            self._ifs = []
        if has_display:
            self._cite_after_the_display(explain(self._relations, utterance, text[sentence.after_display :]), cursor)

    @property
    def _relations(self) -> list[Relation]:
        return [relation for assertion in self._display for relation in assertion.calculation.relations]

    def _cited(self, words: str, cursor: WordCursor) -> list[str]:
        labels = [cursor.utterance.references[int(number)] for number in re.findall(r"@(\d+)", words)]
        return cited(words, labels, self._results)

    def _cite_after_the_display(self, words: str, cursor: WordCursor) -> None:
        for assertion in self._display:
            assertion.ambient += self._cited(words, cursor)

    def _end_conditions(self, text: str) -> None:
        """A case lasts until the text turns, and an "if" while its sentences go on from one another."""
        opening = text.partition("$")[0]
        has_concluded = self._ifs and any(isinstance(move, Assertion) for move in self.moves[self._ifs[-1] :])
        if cues.TURNS.search(opening) or (self._condition and text.startswith("if ") and not self._in_a_case):
            may_be_nested = text.startswith("if ") and not self._ifs
            self.moves.append(Closer(is_guessed=may_be_nested or not cues.SURELY_TURNS.search(opening)))
            self._ifs, self._in_a_case = [], opening.startswith("case")
        elif has_concluded and not cues.GOES_ON.match(text):
            self.moves.append(Closer(len(self._ifs), is_guessed=True))
            self._ifs = []

    def _induction(self, cursor: WordCursor) -> None:
        """Passes over the words that suppose the claim, as "assume that it holds for $n - 1$" does."""
        if self._inducts_on is None and (words := cues.INDUCTION.search(cursor.text)):
            self._inducts_on = min(cursor.formula(words[1]).symbols, default="") if words[1] else ""
            announced = cues.BY_INDUCTION_THAT.search(cursor.text)
            if announced and not any(math.displayed for math in cursor.utterance.formulas):
                cursor.at = announced.end()
                self._to_induce = trying(cursor, lambda: conclusion(cursor, Saying()))
        words = cues.INDUCTIVE_HYPOTHESIS.search(cursor.text)
        if self._inducts_on is None or not (words or cues.INDUCTIVE_STEP.search(cursor.text)):
            return
        formula = cursor.formula(words[1]) if words and words[1] else None
        said = formula and (formula.term or formula.hypothesis)
        term = said.value if said else tree.number(0)
        term = term.operands[-1 if term.relations == ("==",) else 0] if isinstance(term, Compare) else term
        lag = int(isinstance(term, tree.Arithmetic) and term.operator == "-")
        if not any(isinstance(move, InductionStart) for move in self.moves):
            is_late = self._display and not re.search(r"\bstep\b|\$", cursor.text) and not words
            move = InductionStart(self._inducts_on, "".join(symbols_of(term)[:1]), lag, cursor.utterance.place)
            move.claim = self._to_induce
            self.moves.insert(self.moves.index(self._display[0]) if is_late else len(self.moves), move)
        cursor.at = words.end() + 1 if words else cursor.at

    def _chance(self, sentence: _Sentence) -> bool:
        """ "With probability at least ...", "on this event" and "outside this event"."""
        cursor, trails = sentence.cursor, sentence.trails
        if level := trying(cursor, lambda: probability(cursor, Saying())):
            sentence.level = level
            if trails:
                self._with_probability(sentence)
            return True
        is_off = cursor.take(cues.OFF_THE_EVENT)
        if not (is_off or cursor.take(cues.ON_THE_EVENT)):
            return False
        if self._event and not any(isinstance(m, Opener) and m.facts.formulas == [self._event[0]] for m in self.moves):
            event, is_likely = self._event
            self._add(Purpose.SUPPOSE, Facts([tree.Not(event) if is_off or not is_likely else event]), sentence, False)
        self.moves += [] if self._event else [Unclear(None)]
        return True

    def _opening(self, sentence: _Sentence) -> bool:
        """Words that bring in a symbol or a condition."""
        cursor, trails, start = sentence.cursor, sentence.trails, sentence.cursor.at
        if cursor.sees(f"{cues.CONDITION}|otherwise") and not (
            trails or cues.CLAUSE_START.search(cursor.text[: cursor.at])
        ):
            return False
        if self._condition and not trails and cursor.take("otherwise|if not"):
            self._add(Purpose.SUPPOSE, Facts([tree.Not(self._condition)]), sentence, False)
        elif not trails and cursor.take("otherwise|if not"):
            self._is_unsaid = True
        elif found := trying(cursor, lambda: quantifier(cursor, trails) or quantifier(cursor, opening="given|fix")):
            opener = self._add(Purpose.FIX, found.facts, sentence, trails)
            opener.is_general = bool(re.match("for (all|every|any|each) ", cursor.text[start:]))
        elif cue := cursor.take(cues.EASY_CASE):  # what follows is about the others
            self.moves.append(Unclear(cursor.formula(cue[1]).symbols))
        elif cue := cursor.take(f"({cues.CONDITION})|{cues.SUPPOSING}"):
            self._supposition(sentence, trails, is_if=bool(cue[1]))
        elif cue := cursor.take(f"({cues.CHOOSING})|{ASSUMING}|where"):
            facts = trying(cursor, lambda: things(cursor, is_condition=True))
            if facts and (facts.subjects or cue[1]):
                self._add(Purpose.CHOOSE if cue[1] else Purpose.FIX, facts, sentence, trails)
            elif not facts and cues.BRINGS_IN.search(cue[0]):
                self.moves.append(Unclear(_symbols_of_the_clause(cursor)))
            else:
                self.moves += [Unclear(None)] if re.search("suppose|assume", cue[0]) else []
                return False
        else:
            return False
        return True

    def _supposition(self, sentence: _Sentence, trails: bool, is_if: bool) -> None:
        cursor = sentence.cursor
        facts = trying(cursor, lambda: things(cursor, is_condition=True))
        if facts is None:
            self.moves += [] if is_if and cursor.sees("we|you|one") else [Unclear(None)]
            return
        self._add(Purpose.SUPPOSE, facts, sentence, trails)
        self._condition = all_of(facts.formulas)
        if is_if and trails:
            self.moves.append(Closer(1))
        elif is_if:
            self._ifs.append(len(self.moves))

    def _add(self, purpose: Purpose, facts: Facts, sentence: _Sentence, trails: bool) -> Opener:
        cursor = sentence.cursor
        purpose = Purpose.NAME if purpose is Purpose.FIX and any(map(is_definition, facts.formulas[:1])) else purpose
        is_vague = not (cursor.is_done or cursor.sees(cues.AFTER_AN_OPENER)) or bool(facts.having(Trait.VAGUE))
        position = self.moves.index(sentence.last[0]) if trails else len(self.moves)
        self.moves.insert(position, opener := Opener(purpose, facts, cursor.utterance.place, is_vague))
        sentence.last_end = cursor.at if trails else sentence.last_end
        return opener

    def _formula(self, sentence: _Sentence) -> bool:
        cursor, start = sentence.cursor, sentence.cursor.at
        before = re.sub(r".*\$\d+ ", "", cursor.text[:start]).strip()
        if not (formula := cursor.take_formula()):
            return False
        if not formula.relates:
            self._remark(formula, cursor)
            return True
        directives = [
            one for k, one in cursor.utterance.directives if formula.math in cursor.utterance.formulas[k : k + 1]
        ]
        is_displayed = formula.math.displayed or any(one.text in ("check", "follows") for one in directives)
        is_asserted = not cues.NOT_ASSERTED.search(before) and bool(is_displayed or cues.ASSERTED.search(before))
        is_asserted &= not self._is_unsaid
        found = [
            Assertion(one, is_displayed, is_asserted, bool(cues.GOAL.search(before)), by=_cited_by(directives))
            for one in calculations(formula, self._carried if formula.math.displayed else ())
        ]
        is_a_reason = sentence.is_legend or (sentence.after_display and not cues.CONSEQUENCE.search(before))
        position = (
            self.moves.index(self._display[0])
            if self._display and is_a_reason and not is_displayed
            else len(self.moves)
        )
        self.moves[position:position] = found  # a reason that is given afterwards comes before its display
        if is_displayed:
            self._begin_display(found, formula, sentence, start)
        sentence.last, sentence.last_end = found, cursor.at
        if sentence.level and found:
            self._with_probability(sentence)
        for assertion in found:
            self._note_event(assertion.calculation.relations)
        return True

    def _remark(self, formula: WrittenFormula, cursor: WordCursor) -> None:
        subjects = [Topic(formula.term.value)] if formula.term else []
        subjects = formula.mention.value.subjects if formula.mention else subjects
        if subjects and cursor.take("(?:is|are|has|have)(?: also| again| still)?"):
            exact = [one for one in descriptions_after(cursor) if one.phrase.is_exact]
            self.moves.append(Aside(cursor.said_of(subjects, exact).formulas, formula.place))

    def _begin_display(self, found: list[Assertion], formula: WrittenFormula, sentence: _Sentence, start: int) -> None:
        cursor = sentence.cursor
        words = cursor.text[sentence.after_display : start]
        words = explain(self._relations, cursor.utterance, words) if sentence.after_display else words
        for assertion in found:
            assertion.ambient += [*self._cited(words, cursor), *self.ambient]
        self._display, self._carried, self.ambient, sentence.after_display = found, last_side(formula), [], cursor.at

    def _with_probability(self, sentence: _Sentence) -> None:
        """The first inequality holds with that probability, and what follows is said of the outcomes where it does."""
        level, sentence.level, assertion = sentence.level, None, sentence.last[0]
        relations = assertion.calculation.relations
        k = next((k for k, one in enumerate(relations) if one.sign != "=="), 0)
        link, event = relations[k], relations[k].statement
        if not (level and level.is_a_lower_bound and event and link.sign in CHAINING):
            self.moves.append(Unclear(None))
            return
        link.statement, link.sign = level(event), "with probability"
        later = replace(assertion, calculation=replace(assertion.calculation, relations=relations[k + 1 :]))
        assertion.calculation.relations = relations[: k + 1]
        position = self.moves.index(assertion)
        supposed = Opener(Purpose.SUPPOSE, Facts([event]), link.place, is_vague=True)
        self.moves[position : position + 1] = [Closer(), assertion, supposed, later]
        self._event = event, True

    def _note_event(self, relations: Sequence[Relation]) -> None:
        first = relations[0].statement if relations and relations[0].sign in CHAINING else None
        if isinstance(first, Compare) and isinstance(chance := first.operands[0], tree.Call) and called(chance) == "P":
            self._event = chance.arguments[0], any(one.sign[0] == ">" for one in relations)


def _symbols_of_the_clause(cursor: WordCursor) -> set[str]:
    formulas = map(cursor.formula, re.findall(r"\$\d+", re.split("[,:;]", cursor.text[cursor.at :])[0]))
    return {name for formula in formulas if not formula.math.displayed for name in formula.symbols}


def _cited_by(directives: Sequence[Directive]) -> tuple[str, ...]:
    return tuple(name for one in directives if one.text.startswith("by ") for name in re.findall(r"\w+", one.text)[1:])
