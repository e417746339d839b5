"""A walk through a document that turns each link into a task, with the context that is in force there."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from symslt.document import cues
from symslt.document.context import ProseContext
from symslt.document.directives import Pending, Standing, obey
from symslt.document.equations import Equation, is_symbol, symbols
from symslt.document.links import Link, links
from symslt.document.narrative import Narrated
from symslt.document.parts import BlockKind, Directive, Edge, Fault, Heading, Math, Part
from symslt.document.sentences import Sentence
from symslt.document.shapes import Lifetime, ProseRole
from symslt.document.survey import Survey
from symslt.document.task import DisplayedMath, Said, Step, Task, fault
from symslt.document.typeset import to_latex
from symslt.formula import AmbiguousFormula, FormulaError, InputError, Node, Place, to_text, tree
from symslt.formula.latex import spelling
from symslt.formula.latex.items import Items, has
from symslt.formula.latex.naming import named
from symslt.formula.latex.symbols import ASYMPTOTIC
from symslt.proof.report import Finding, Verdict

MAX_DISPLAYS = 5_000
MAX_FORMULAS = 50_000

_DEFINITION = Finding(Verdict.ASSUMED, "a definition")


def too_large(parts: Sequence[Part]) -> DisplayedMath | None:
    """What stands for a document that is past a limit."""
    formulas = [part for part in parts if isinstance(part, Math)]
    shown = [math for math in formulas if math.displayed]
    for found, most, what in (shown, MAX_DISPLAYS, "displays"), (formulas, MAX_FORMULAS, "formulas"):
        if found[most:]:
            return fault(found[most].source.place(found[most].start), f"a document may have at most {most:,} {what}")
    return None


def displays(units: Sequence[Sentence | Heading | Edge], survey: Survey) -> list[DisplayedMath]:
    units = [
        one for one in units if not isinstance(one, Sentence) or one.parts or any(map(str.isalpha, one.written[0]))
    ]
    walk = _Walk(survey)
    told = [Narrated(unit, survey) if isinstance(unit, Sentence) else unit for unit in units]
    for unit, following in zip(told, [*told[1:], None], strict=False):
        if isinstance(unit, Narrated):
            walk.read(unit, following if isinstance(following, Narrated) else None)
        elif isinstance(unit, Heading):
            walk.enter(unit.level)
        else:
            walk.cross(unit)
    return walk.displays


@dataclass(frozen=True)
class _Setting:
    """What the words round a formula make of its steps."""

    math: Math
    role: ProseRole | None = None
    asserted: bool = True  # it is said to be true
    may_not_claim: bool = False
    limited: bool = False  # by a condition that was not understood
    restricted: bool = False  # by one that comes after it, and so governs all its links
    names: bool = False
    topic: str = ""
    adjoins: bool = True  # the formula before


class _Walk:
    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self.displays: list[DisplayedMath] = []
        self.scopes = [(-1, Standing())]  # the level of each open section, and the directives in force in it
        self.pending = Pending()
        self.aimed = False  # a directive stands just before
        self.context = ProseContext()
        self.carried: Items = ()  # the last side of the last display
        self.said: list[Said] = []  # by the last formula

    @property
    def standing(self) -> Standing:
        return self.scopes[-1][1]

    def enter(self, level: int) -> None:
        self.context.next_section()
        self.carried, self.said, self.aimed = (), [], False
        self.scopes = [scope for scope in self.scopes if scope[0] < level]
        self.scopes.append((level, self.standing))

    def cross(self, edge: Edge) -> None:
        (self.context.open if edge.opens else self.context.close)(edge.block)
        if edge.block is BlockKind.STATEMENT and edge.opens:
            self.carried, self.said = (), []

    def read(self, told: Narrated, following: Narrated | None) -> None:
        sentence, context = told.sentence, self.context
        goes_on = (sentence.goes_on or cues.goes_on(sentence)) and not (sentence.display and told.is_limited)
        is_new_part = cues.is_later_part(sentence) and not context.follows_item  # all before it was the first
        context.next_sentence(goes_on, cues.turns(sentence) or is_new_part)
        if told.moves:
            context.leave_ranges()
        context.limited |= (told.supposes and not any(told.roles)) or cues.opens_a_case(sentence)
        context.indirect |= cues.argues_indirectly(sentence)
        places = {math: k for k, math in enumerate(sentence.formulas)}
        for part in sentence.parts:
            place = part.source.place(part.start)
            if isinstance(part, Fault):
                self.displays.append(fault(place, part.message))
            elif isinstance(part, Directive):
                self._obey(part, place)
            elif part.displayed:
                if following and following.sentence.goes_on:
                    following.tell_ahead(context)
                self._check(told, _round_display(told, following), place)
            elif (role := told.roles[places[part]]) and role.trails:
                continue
            elif self.pending.check and self.survey.relates(part):
                self._check(told, _Setting(part, asserted=not told.in_passing, limited=told.is_limited), place)
            else:
                self._note(told, places[part], place)
        context.indirect &= cues.argues_indirectly(sentence) or not cues.finds_absurd(sentence)

    def _obey(self, directive: Directive, place: Place) -> None:
        level, standing = self.scopes[-1]
        try:
            standing, self.pending = obey(directive, standing, self.pending, self.survey.usage(directive))
        except InputError as error:
            self.scopes[-1] = (level, replace(standing, incomplete=True))
            self.displays.append(fault(place, str(error)))
        else:
            self.scopes[-1], self.aimed = (level, standing), True

    def _check(self, told: Narrated, at: _Setting, place: Place) -> None:
        """A display, or an inline formula for which a directive asks."""
        math, context = at.math, self.context
        pending, self.pending = self.pending, Pending()
        if math in self.survey.unread:
            self.displays += [] if pending.skip else [fault(place, f"not read: {self.survey.unread[math]}")]
            self.carried, self.said = (), []
            return
        premise = [known.node for known in self.said]
        if pending.follows and len(self.said) == 1 and (before := self.said[0].step) and before.task:
            before.task = replace(before.task, qualified=True)  # it may be an equation to be solved
        context.limited |= at.limited or at.restricted
        steps, said, learnt = [], [], []
        for link in links(self.survey.statements[math], self.survey.usage(math), self.carried, premise):
            if pending.follows and link.first:
                conditions, qualified = (*link.conditions, *premise), link.qualified or not premise
                link = replace(link, conditions=conditions, concluded=True, qualified=qualified, continues=True)
            step, claim = self._step(link, at, pending)
            step.premises = tuple(self.said) if link.continues and link.concluded else ()
            steps.append(step)
            self.carried = link.right
            if claim:
                said.append(known := self._known(claim, link, step, told, at))
                if known.supposed and not link.qualified:
                    context.suppose(known)
                elif not (link.qualified or link.concluded):
                    learnt.append(known.under(link.conditions))
        for known in learnt:
            context.mention(known, is_inferred=known.bears)
        context.in_hypotheses &= not learnt
        if has(self.survey.items[math], [spelling.SIM]):
            context.forget_laws({item.text for item in self.survey.items[math]})
        self.said, self.aimed = said, False
        self.displays += [DisplayedMath(place, steps, self.standing)] if steps else []

    def _known(self, claim: Node, link: Link, step: Step, told: Narrated, at: _Setting) -> Said:
        """A definition, a hypothesis, a claim that later steps may use, or a remark."""
        role = at.role if link.first or step.finding is not _DEFINITION else None
        if step.finding is _DEFINITION and not role and not (told.in_passing or told.has_condition):
            role = ProseRole(Lifetime.BLOCK, names=True)
        is_whole = not (at.restricted or (link.conditions and not link.bound.isdisjoint(symbols(*link.conditions))))
        if role and is_whole and (link.first or step.finding is _DEFINITION or not role.names):
            return told.known(claim, at.math, role, self.context, step)
        scope = Lifetime.ARGUMENT if self.context.limited or self.context.indirect else Lifetime.BLOCK
        known = Said(claim, step.place, self.context.sentence, scope, names=at.names, step=step, topic=at.topic)
        is_claimed = (at.asserted or bool(role)) and not known.is_particular
        return known if is_claimed else known.as_remark()

    def _note(self, told: Narrated, k: int, place: Place) -> None:
        """An inline formula is context. Just after a directive it is tried too, unless it only bounds a symbol."""
        math, role = told.sentence.formulas[k], told.roles[k]
        is_read = self.survey.relates(math) and math not in self.survey.unread
        is_tried = is_read and self.aimed and not (role or told.in_passing or told.has_condition)
        tried = links(self.survey.statements[math], self.survey.usage(math), (), ()) if is_tried else ()
        at = _Setting(math, limited=is_tried and told.is_limited)
        steps = [replace(self._step(link, at, Pending())[0], unasked=True) for link in tried]
        steps = [step for step in steps if step.task and not any(map(is_symbol, tree.children(step.task.readings[0])))]
        said = told.tell(k, self.context, steps[0] if len(steps) == 1 else None)
        if is_read:
            self.said, self.aimed = said if said or not role else self.said, self.aimed and bool(role)
        self.displays += [DisplayedMath(place, steps, self.standing)] if steps else []

    def _step(self, link: Link, at: _Setting, pending: Pending) -> tuple[Step, Node | None]:
        """The step, and its claim if that has one reading and can serve as a fact."""
        step = Step(
            at.math.source.place(link.sign.span[0]), to_latex([*link.left, link.sign, *link.right]), link.sign.head
        )
        step.key, claim = (str(at.math.source.path), link.sign.span[0]), None
        if link.sign.head in spelling.OTHER_RELATIONS:
            step.finding = Finding(Verdict.UNKNOWN, f"the relation {link.sign.head} is not checked")
        else:
            try:
                claim = self._prepare(step, link, at, pending)
            except FormulaError as error:
                verdict = Verdict.AMBIGUOUS if isinstance(error, AmbiguousFormula) else Verdict.ERROR
                step.finding = Finding(verdict, f"not read: {error.message}")
        return (replace(step, task=None, finding=None) if pending.skip else step), claim

    def _prepare(self, step: Step, link: Link, at: _Setting, pending: Pending) -> Node | None:
        readings, question = link.readings(self.survey.usage(at.math))
        step.readings, claim = tuple(to_text(named([reading])[0]) for reading in readings), readings[0]
        if tree.Name(ASYMPTOTIC) in tree.walk(claim):
            step.finding = Finding(Verdict.UNKNOWN, "orders of growth are not checked")
            return None
        is_asked = pending.check or bool(pending.by)
        if self._is_definition(claim, link, None if is_asked else at.role):
            step.finding = _DEFINITION
            return None if readings[1:] else claim
        may_not_claim = (link.first and at.may_not_claim) or at.restricted or (link.continues and not at.adjoins)
        may_not_claim |= link.sign.head != "==" and _compares_with(claim, self.context.extremal)
        may_not_claim |= self.context.indirect or not self.context.peculiar.isdisjoint(symbols(claim))
        may_not_claim |= link.sign.head != "==" and _applies_elsewhere(claim, self.context.bounded)
        known_here = self.context.relevant(claim, link.conditions, link.bound)
        may_not_claim |= {"epsilon", "varepsilon"} <= symbols(
            claim, *self.standing.given, *(k.node for k in known_here)
        )
        lets = tuple(let for let in self.standing.lets if link.bound.isdisjoint(symbols(let.head)))
        is_limited = at.limited or (self.context.limited and not self.aimed)
        step.task = Task(
            readings,
            question,
            link.conditions,
            replace(self.standing, lets=lets),
            self.survey.kinds(at.math),
            pending.by,
            link.concluded,
            qualified=link.qualified or self.standing.incomplete or (may_not_claim and not is_asked),
            aimed_at=self.aimed,
            chained=link.chained,
            described=is_limited or not self.context.described.isdisjoint(symbols(claim)),
        )
        step.known = tuple(
            known.as_remark() if at.topic and known.topic not in ("", at.topic) else known for known in known_here
        )
        return None if readings[1:] else claim

    def _is_definition(self, claim: Node, link: Link, role: ProseRole | None) -> bool:
        equation = Equation.of(claim)
        if equation and symbols(equation.head) & symbols(*(let.head for let in self.standing.lets)):
            return False
        is_named = role and not role.narrows and equation and link.first and not link.concluded
        return link.sign.head in spelling.DEFINING or bool(is_named)


def _compares_with(claim: Node, extremal: set[str]) -> bool:
    """Whether it has both an unspecified function and one of the minimisers or minima."""
    calls = [part for part in tree.walk(claim) if isinstance(part, tree.Call) and symbols(part.function) - {"P", "E"}]
    return bool(calls and symbols(claim) & extremal)


def _applies_elsewhere(claim: Node, bounded: set[Node]) -> bool:
    """Whether it has `f(y)`, where the bound for all x is known only as one on `f(x)`."""
    functions = {term.function for term in bounded if isinstance(term, tree.Call)}
    calls = [part for part in tree.walk(claim) if isinstance(part, tree.Call)]
    return any(call.function in functions and call not in bounded for call in calls)


def _round_display(told: Narrated, following: Narrated | None) -> _Setting:
    sentence, role = told.sentence, told.roles[-1]
    math = sentence.formulas[-1]
    has_footnote = any(token.text == r"\footnote" for token in math.tokens)
    trailer = following.sentence if following and following.sentence.goes_on and not following.trailers else None
    is_restricted = has_footnote or bool(trailer and cues.restricts(trailer))
    is_denied = bool(following and cues.denies(following.sentence))
    is_withdrawn = bool(trailer and is_restricted and (cues.in_passing(trailer) or cues.hedges(trailer)))
    return _Setting(
        math,
        role,
        asserted=cues.asserts(sentence) and not (is_denied or is_withdrawn),
        may_not_claim=bool(role) or cues.may_not_claim(sentence),
        limited=told.is_limited and not role,
        restricted=is_restricted or is_denied,
        names=cues.names(sentence) or bool(role and role.names),
        topic=cues.topic(sentence),
        adjoins=sentence.goes_on or cues.goes_on(sentence),
    )
