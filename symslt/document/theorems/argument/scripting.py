"""The moves of a proof as the lines of a `Script`, with a note on each."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from symslt.document.theorems.argument.calculations import CHAINING, Relation
from symslt.document.theorems.argument.citations import cited
from symslt.document.theorems.argument.induction import InductiveStep, inductive_step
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
from symslt.document.theorems.argument.notes import HINT, NEEDED, LineNote
from symslt.document.theorems.argument.scopes import Local, Scopes
from symslt.document.theorems.english.facts import Facts, Trait
from symslt.document.theorems.statement.randomness import outside_moments
from symslt.document.theorems.statement.understanding import Understanding
from symslt.document.theorems.trees import (
    MOMENTS,
    TRUE,
    called,
    fresh,
    head_of,
    index_letters,
    is_definition,
    member_of,
    range_ends,
    ranged,
    renamed,
    symbols_of,
    values_of,
)
from symslt.formula import FormulaError, Node, Place, to_text, tree
from symslt.formula.tree import Compare, Name
from symslt.proof.report import Move

_MAY_BE_RANDOM = re.compile(r"[A-Z].*|.*_(hat|bar|tilde)(_.*|'*)|(xi|epsilon|sigma)'*")


class Scripter:
    """`results` are the ids of the document's own results, by label. `library` has the shipped definitions."""

    def __init__(self, understood: Understanding, results: Mapping[str, str], library: set[str]) -> None:
        self._understood, self._results = understood, results
        self.scopes = Scopes(understood, library, vague=set(understood.vague))
        self.defining: list[Relation] = []  # the links that only give a name
        self.unread: list[Relation] = []
        self._all_vague = False
        self._general: dict[str, str] = {}  # new names for letters of the statement that a "for all" has taken
        self._random: set[str] = set()  # that may be random, and that the derivation does not declare so
        if understood.facts.having(Trait.RANDOM, Trait.OBSERVED):
            self._random = understood.facts.named(Trait.LOST) - understood.random
        self._induction: tuple[InductiveStep, Place] | None = None

    def write(self, moves: Sequence[ProofMove], recalled: Sequence[tuple[Node, Place]]) -> None:
        """What the setting recalls comes first, and what the proof announces as its goal comes last."""
        scopes, goals = self.scopes, []
        for node, place in recalled:
            self._hint(node, place, replace(NEEDED, is_recalled=True))
        for move in moves:
            match move:
                case Opener():
                    self._introduce(move)
                case Assertion(is_goal=True):
                    goals += [(move, dict(scopes.bound), list(scopes.conditions))] if move.is_displayed else []
                case Assertion():
                    if self._is_past_the_induction(move):
                        self._end_induction()
                    self._assert(move)
                    self._general = {}
                case InductionStart():
                    self._begin_induction(move)
                case Aside(formulas, place):
                    for node in formulas:
                        self._hint(node, place)
                case Closer(count, is_guessed):
                    ended = [one for one in scopes.conditions[-(count or 0) :] if not one.about]
                    scopes.vague.update(name for one in ended for name in one.uses if is_guessed or ended[1:])
                    scopes.conditions = [one for one in scopes.conditions if one not in ended]
                case FullStop():
                    self._general = {}
                case Unclear(symbols):
                    scopes.vague.update(symbols or ())
                    self._all_vague |= symbols is None
        self._end_induction()
        for move, scopes.bound, scopes.conditions in goals:
            self._assert(move)

    def _translated(self, node: Node, also: Iterable[str] = ()) -> Node:
        """Raises `FormulaError`."""
        names = {step.letter: step.name for step, _ in filter(None, [self._induction])} | self._general
        return renamed(self._understood.translated(node, {*self.scopes.known, *names, *also}), names)

    def _begin_induction(self, move: InductionStart) -> None:
        step = inductive_step(move, self._understood)
        self._all_vague |= not step
        if step:
            self.scopes.bind(Local(Move.FIX, (step.name,), [step.condition], move.place))
            self.scopes.vague.discard(step.letter)
            self.scopes.conditions = [Local(Move.SUPPOSE, (), [step.claim_at(0)], move.place, frozenset([step.name]))]
            self._induction = step, move.place

    def _is_past_the_induction(self, assertion: Assertion) -> bool:
        if not (self._induction and self._induction[0].is_own and assertion.is_displayed):
            return False
        statements = filter(None, (relation.statement for relation in assertion.calculation.relations))
        return self._induction[0].letter not in symbols_of(*statements)

    def _end_induction(self) -> None:
        if not self._induction:
            return
        step, place = self._induction
        self.scopes.conditions = self.scopes.conditions[:1]
        self._line(step.claim_at(1), place, HINT)
        formulas = [member_of(Name(step.name), step.whole), step.claim]
        self.scopes.add(self.scopes.leave_all(), Move.INDUCT, place, formulas, NEEDED).names = (step.name,)
        if step.is_own:
            self._induction, self.scopes.conditions = None, []
            self.scopes.bound.pop(step.name, None)

    def _hint(self, node: Node, place: Place, note: LineNote = HINT) -> None:
        """Something that words say, such as "the differences are independent". It holds at every index."""
        with suppress(FormulaError):
            statement = self._translated(self._understood.ranges.closed(node, self.scopes.known))
            is_known = self.scopes.known.issuperset(symbols_of(statement))
            if statement != TRUE and is_known and not self._may_hide_chance(statement):
                self._line(statement, place, note)

    def _introduce(self, opener: Opener) -> None:
        facts, stated = opener.facts, self._understood.names
        brought = facts.named(Trait.INTRODUCED)
        if self._induction and brought == {self._induction[0].letter}:
            return
        if opener.is_general and (letters := self._taken_over(facts)):
            self._general |= {name: fresh([name + "'"], self.scopes.known) for name in letters}
            conditions = [part for node in facts.formulas for part in tree.conjuncts(renamed(node, self._general))]
            taken = tuple(self._general[name] for name in letters)
            self.scopes.bind(Local(Move.FIX, taken, conditions, opener.place, is_vague=True))
            return
        equations = [] if opener.purpose is Purpose.SUPPOSE else list(filter(is_definition, facts.formulas))
        for equation in equations:
            self._define(equation, opener.place)
        brought -= values_of(equations).keys()
        random = facts.named(Trait.RANDOM) & brought
        self._random |= random - stated
        said = [node for node in facts.formulas if node not in equations and random.isdisjoint(symbols_of(node))]
        names = sorted(brought - stated - random)
        if opener.purpose in (Purpose.SUPPOSE, Purpose.NAME):
            names = [name for name in names if name not in self.scopes.bound]
        if opener.purpose is Purpose.NAME and not names:  # "..., which is positive"
            for node in said:
                self._hint(node, opener.place)
            return
        try:
            conditions = [
                part for node in said for part in tree.conjuncts(self._translated(node, names)) if part != TRUE
            ]
        except FormulaError:
            self.scopes.vague.update(symbols_of(*facts.formulas))
            return
        names += [name for name in symbols_of(*conditions) if name not in {*self.scopes.known, *names}]
        if names and opener.purpose is not Purpose.SUPPOSE:
            move = Move.CHOOSE if _is_a_choice(opener.purpose, conditions) else Move.FIX
            self.scopes.bind(Local(move, tuple(names), conditions, opener.place, is_vague=opener.is_vague))
        else:
            self._suppose(opener, [node for node in conditions if node not in self._understood.given], names)

    def _taken_over(self, facts: Facts) -> list[str]:
        """The letters to which "for all" gives another range than the statement does, where that is all it says."""
        given, names = self._understood.given, sorted(ranged(facts.formulas))
        in_use = {*symbols_of(*self.scopes.values.values()), *self.scopes.values, *self._understood.random}
        bounds = [node for node in given if set(names).intersection(symbols_of(node))]
        is_plain = all(ranged([node]).intersection(names) and len(symbols_of(node)) == 1 for node in facts.formulas)
        if not is_plain or in_use.intersection(names) or not set(names) <= ranged(bounds):
            return []
        is_the_same = all(node in facts.formulas for node in bounds)
        is_an_index = set(names).intersection(index_letters(*self._understood.claims)) or range_ends(given) & set(names)
        return [] if is_the_same or is_an_index or not all(ranged([node]) & set(names) for node in bounds) else names

    def _suppose(self, opener: Opener, conditions: list[Node], new: Sequence[str]) -> None:
        """ "For t > 0", of the statement's own t, holds only in the lines with t."""
        is_supposed = opener.purpose is Purpose.SUPPOSE
        about = frozenset(new or (() if is_supposed else symbols_of(*conditions)[:1]))
        if conditions or is_supposed:
            local = Local(Move.SUPPOSE, (), conditions, opener.place, about, opener.is_vague)
            others = [one for one in self.scopes.conditions if one.about or set(one.uses) != set(local.uses)]
            self.scopes.conditions = [*others, local]  # one on the same symbols was another case
        if opener.is_vague:
            self.scopes.vague |= opener.facts.named(Trait.INTRODUCED) - {*self.scopes.bound, *self.scopes.values}

    def _define(self, equation: Compare, place: Place) -> bool:
        """Whether it was taken for a definition. One of a name of the statement may only repeat what that says."""
        name = head_of(equation.operands[0])
        try:
            node = self._translated(equation)
        except FormulaError:
            node = TRUE
        value = values_of([node]).get(name)
        if value and name not in {*self._understood.names, *symbols_of(value)}:
            self._random |= {name} if self._random & set(symbols_of(value)) else set()
            self.scopes.bind(Local(Move.DEFINE, (name,), [node], place))
            return True
        if value and symbols_of(value):
            self._line(node, place, HINT)
        self.scopes.vague |= set() if name in self.scopes.values or node in self._understood.given else {name}
        return False

    def _assert(self, assertion: Assertion) -> None:
        relations, scopes = list(assertion.calculation.relations), self.scopes
        first = relations[0].statement if relations else None
        if (
            first
            and is_definition(first)
            and self._is_naming(first, assertion)
            and self._define(first, relations[0].place)
        ):
            self.defining.append(relations.pop(0))
        if not relations or (not assertion.is_displayed and self._describes_a_choice(relations)):
            return
        bound, conditions = dict(scopes.bound), list(scopes.conditions)
        beside = Facts(assertion.calculation.conditions)
        self._introduce(Opener(Purpose.FIX, beside, relations[0].place, is_general=assertion.calculation.is_general))
        run: list[tuple[Relation, Node]] = []
        for relation in relations:
            statement = self._statement(relation, assertion)
            if not (statement and _continues(run, relation, statement)):
                self._calculate(run, assertion)
                run = []
            run += [(relation, statement)] if statement else []
        self._calculate(run, assertion)
        scopes.bound, scopes.conditions = scopes.bound | bound, conditions

    def _is_naming(self, equation: Compare, assertion: Assertion) -> bool:
        """An equation names a new symbol, and gives a value to one that was arbitrary."""
        head = equation.operands[0]
        local = self.scopes.bound.get(head_of(head))
        if not local:
            return head_of(head) not in self.scopes.known | self.scopes.vague | self._random
        if local.move is Move.DEFINE:
            return isinstance(head, Name) and not (assertion.is_displayed or assertion.is_asserted)
        is_a_chain = assertion.is_displayed and len(assertion.calculation.relations) > 1
        return isinstance(head, Name) and local.move is Move.FIX and not is_a_chain

    def _describes_a_choice(self, relations: Sequence[Relation]) -> bool:
        """After "let g be the best one", the first formulas on g say what was not understood of the words."""
        statements = [one.statement for one in relations if one.statement]
        for name in symbols_of(*statements):
            local = self.scopes.bound.get(name)
            if local and local.is_vague and not (local.formulas or local.is_used):
                with suppress(FormulaError):
                    local.formulas, local.move = list(map(self._translated, statements)), Move.CHOOSE
                    return True
        return False

    def _statement(self, relation: Relation, assertion: Assertion) -> Node | None:
        with suppress(FormulaError):
            if relation.statement and not self._may_hide_chance(statement := self._translated(relation.statement)):
                return statement
        self.unread += [relation] if assertion.is_displayed else []
        return None

    def _may_hide_chance(self, statement: Node) -> bool:
        """Whether it has a symbol that would be taken for a constant, and that its reader may take to be random."""
        scopes, symbols = self.scopes, self.scopes.symbols([statement])
        integrands = (
            child for part in tree.walk(statement) if called(part) in MOMENTS for child in tree.children(part)
        )
        for name in {name for one in integrands for name in outside_moments(one, scopes.values)}.intersection(symbols):
            if name in scopes.bound and scopes.bound[name].is_vague and "star" not in name:
                return True
            if name not in scopes.known and (_MAY_BE_RANDOM.fullmatch(name) or name in scopes.vague):
                return True
        supposed = (node for one in scopes.conditions if not one.about for node in one.formulas)
        random = self._understood.facts.named(Trait.RANDOM)
        is_on_an_event = any(random & outside_moments(node, scopes.values) for node in supposed)
        if is_on_an_event and any(called(part) in MOMENTS for part in tree.walk(statement)):  # it is not sure
            return True
        return not self._random.isdisjoint(symbols)

    def _calculate(self, run: Sequence[tuple[Relation, Node]], assertion: Assertion) -> None:
        """Links that go one way are a chain. Those of an inline formula stand or fall each by itself."""
        statements = [statement for _, statement in run]
        if not (assertion.is_displayed and run[1:]):
            for relation, statement in run:
                self._line(statement, relation.place, _note(relation, assertion), self._by(relation, assertion))
            return
        into, around = self.scopes.enter(statements, run[0][0].place)
        chain = self.scopes.add(into, Move.CHAIN, run[0][0].place, [next(tree.children(statements[0]))])
        for relation, statement in run:
            note, (_, right) = self._completed(_note(relation, assertion), statement, around), tree.children(statement)
            step = self.scopes.add(chain.body, Move.STEP, relation.place, [right], note, self._by(relation, assertion))
            step.relation = relation.sign

    def _by(self, relation: Relation, assertion: Assertion) -> Sequence[str]:
        return assertion.by or cited(relation.words, relation.references, self._results) or assertion.ambient

    def _line(self, statement: Node, place: Place, note: LineNote, by: Sequence[str] = ()) -> None:
        scopes = self.scopes
        unknown = set(symbols_of(statement)) - scopes.known - scopes.vague - set(index_letters(statement))
        if note.is_optional and not all(map(scopes.usual, unknown)):  # a general inequality, such as `1 + x <= e^x`
            return
        into, around = scopes.enter([statement], place)
        scopes.add(into, Move.HAVE, place, [statement], self._completed(note, statement, around), by)

    def _completed(self, note: LineNote, statement: Node, around: Sequence[Local]) -> LineNote:
        symbols = frozenset(self.scopes.symbols([statement]))
        is_vague = self._all_vague or bool(symbols & self.scopes.vague) or any(one.is_vague for one in around)
        conditions = tuple(to_text(node) for one in around if one.is_block for node in one.formulas)
        supposed = tuple(one.place for one in around if one.move is Move.SUPPOSE and one.formulas)
        note = replace(note, conditions=conditions, supposed=supposed, symbols=symbols)
        return replace(note, is_vague=note.is_vague or is_vague)


def _note(relation: Relation, assertion: Assertion) -> LineNote:
    is_vague = relation.is_limited or bool(relation.doubt) or not assertion.is_asserted
    return LineNote(relation, not assertion.is_displayed, assertion.is_asserted, is_vague=is_vague)


def _continues(run: Sequence[tuple[Relation, Node]], relation: Relation, statement: Node) -> bool:
    links = [*run, (relation, statement)]
    are_links = all(
        one.sign in CHAINING and isinstance(node, Compare) and len(node.operands) == 2 for one, node in links
    )
    return are_links and not {"<", ">"} <= {one.sign[0] for one, _ in links}


def _is_a_choice(purpose: Purpose, conditions: Sequence[Node]) -> bool:
    """ "Pick" chooses unless it gives only a range, and so does "let" if it says that something is best."""
    relations = [node.relations if isinstance(node, Compare) else () for node in conditions]
    if all(len(symbols_of(node)) == 1 or signs == ("in",) for node, signs in zip(conditions, relations, strict=True)):
        return False
    is_best = ("==",) in relations or any(called(node) == "all" for node in conditions)
    return purpose is Purpose.CHOOSE or (purpose is Purpose.FIX and is_best)
