"""A walk through a document that turns each link into a task, with the context that is in force there."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from symslt.document import cues
from symslt.document.context import Context
from symslt.document.directives import Pending, Standing, obey
from symslt.document.equations import Equation, is_symbol, symbols
from symslt.document.links import Link, certain, links, statements_of
from symslt.document.parts import STATEMENT, Directive, Fault, Heading, Math, Part
from symslt.document.survey import usages
from symslt.document.task import Display, Known, Step, Task
from symslt.document.typeset import to_latex
from symslt.formula import AmbiguousFormula, FormulaError, InputError, Node, Place, to_text, tree
from symslt.formula.latex import spelling
from symslt.formula.latex.items import Items, has
from symslt.formula.latex.naming import named
from symslt.formula.latex.statements import Statement
from symslt.formula.latex.symbols import ASYMPTOTIC
from symslt.proof.report import Finding, Verdict

MAX_DISPLAYS = 5_000

_DEFINITION = Finding(Verdict.ASSUMED, "a definition")


def displays(parts: Sequence[Part]) -> list[Display]:
    shown = [part for part in parts if isinstance(part, Math) and part.displayed]
    if shown[MAX_DISPLAYS:]:
        last = shown[MAX_DISPLAYS]
        raise InputError(f"a document may have at most {MAX_DISPLAYS:,} displays", last.source.place(last.start))
    walk = _Walk(parts)
    for part in _trailers_first(parts):
        walk.displays += filter(None, [walk.visit(part)])
    return walk.displays


def _trailers_first(parts: Sequence[Part]) -> list[Part]:
    """The conditions in "$$...$$ for all $t > 0$" are moved before their display."""
    ordered: list[Part] = []
    for part in parts:
        follows_display = bool(ordered) and isinstance(last := ordered[-1], Math) and last.displayed
        trails = follows_display and isinstance(part, Math) and not part.displayed and cues.trails(part.lead_in)
        ordered.insert(len(ordered) - trails, part)
    return ordered


def _fault(place: Place, message: str) -> Display:
    return Display(place, [Step(place, finding=Finding(Verdict.ERROR, message))])


class _Walk:
    def __init__(self, parts: Sequence[Part]) -> None:
        self.displays: list[Display] = []
        self.scopes = [(-1, Standing())]  # the level of each open section, and the directives in force in it
        self.pending = Pending()
        self.aimed = False  # a directive stands just before
        self.context = Context()
        self.carried: Items = ()  # the last side of the last display
        self.said: list[Node] = []  # by the last formula
        self.statements: dict[Part, list[Statement]] = {}
        self.unread: dict[Part, str] = {}
        for math in (part for part in parts if isinstance(part, Math)):
            try:
                self.statements[math] = statements_of(math)
            except FormulaError as error:
                self.unread[math] = error.message
        self.usages = dict(usages(parts, self.statements))

    @property
    def standing(self) -> Standing:
        return self.scopes[-1][1]

    def visit(self, part: Part) -> Display | None:
        place = part.source.place(part.start)
        match part:
            case Heading(_, _, level):
                self._enter(level)
            case Fault(_, _, message):
                return _fault(place, message)
            case Directive():
                return self._obey(part, place)
            case Math() if part.displayed or (self.pending.check and self._relates(part)):
                return self._check(part, place)
            case Math() if self._relates(part) and part not in self.unread:
                return self._note(part, place)
        return None

    def _relates(self, math: Math) -> bool:
        return math in self.unread or any(statement.relates for statement in self.statements[math])

    def _enter(self, level: int) -> None:
        self.context.start_afresh()
        self.carried, self.said = (), []
        if level != STATEMENT:
            self.scopes, self.aimed = [scope for scope in self.scopes if scope[0] < level], False
            self.scopes.append((level, self.standing))

    def _obey(self, directive: Directive, place: Place) -> Display | None:
        level, standing = self.scopes[-1]
        try:
            standing, self.pending = obey(directive, standing, self.pending, self.usages[directive])
        except InputError as error:
            self.scopes[-1] = (level, replace(standing, incomplete=True))
            return _fault(place, str(error))
        self.scopes[-1], self.aimed = (level, standing), True
        return None

    def _check(self, math: Math, place: Place) -> Display | None:
        """A display, or an inline formula for which a directive asks."""
        pending, self.pending = self.pending, Pending()
        if math in self.unread:
            return None if pending.skip else _fault(place, f"not read: {self.unread[math]}")
        if pending.follows and self.displays and len(premise := self.displays[-1].steps) == 1 and premise[0].task:
            is_premise = list(premise[0].task.readings) == self.said  # such as an equation to be solved
            premise[0].task = replace(premise[0].task, qualified=premise[0].task.qualified or is_premise)
        steps, said, learnt = [], [], []
        for link in links(self.statements[math], self.usages[math], self.carried, self.said):
            step, claim = self._step(self._following(link) if pending.follows and link.first else link, math, pending)
            steps.append(step)
            self.carried = link.right
            said += [claim] if claim else []
            if claim and step.finding is _DEFINITION and not link.qualified:
                self.context.add(Known(claim, step.place, trusted=True, step=step))
            elif claim and not (link.qualified or link.concluded):
                for condition in (*link.conditions, *(known.node for known in step.known if known.in_case)):
                    claim = tree.Connective("=>", condition, claim)
                learnt.append(Known(claim, step.place, step=step))
        self.context.end_cases()
        for known in learnt:
            self.context.add(known)
        self.said, self.aimed = said, False
        return Display(place, steps, self.standing) if steps else None

    def _following(self, link: Link) -> Link:
        qualified = link.qualified or not self.said
        return replace(link, conditions=(*link.conditions, *self.said), concluded=True, qualified=qualified)

    def _note(self, math: Math, place: Place) -> Display | None:
        """An inline formula is context. Just after a directive it is tried too, unless it only bounds a symbol."""
        found, usage, is_supposed = self.statements[math], self.usages[math], cues.supposes(math.lead_in)
        tried = links(found, usage, (), ()) if self.aimed and not is_supposed else ()
        steps = [replace(self._step(link, math, Pending())[0], unasked=True) for link in tried]
        steps = [step for step in steps if step.task and not any(map(is_symbol, tree.children(step.task.readings[0])))]
        is_plain = not any(statement.arrow or statement.remarks or statement.conditions for statement in found)
        stated = [items for statement in found for items in (statement.items, *statement.asides) if is_plain]
        said = [node for items in stated for node in certain(items, usage) or ()]
        trusted = is_supposed or any(has(items, spelling.DEFINING) for items in stated)
        for node in said:
            self.context.add(Known(node, place, trusted, cues.opens_case(math.lead_in), steps[0] if steps else None))
        if not cues.trails(math.lead_in):
            self.said, self.aimed = said if said or not is_supposed else self.said, self.aimed and is_supposed
        return Display(place, steps, self.standing) if steps else None

    def _step(self, link: Link, math: Math, pending: Pending) -> tuple[Step, Node | None]:
        """The step, and its claim if that has one reading and can serve as a fact."""
        step = Step(
            math.source.place(link.sign.span[0]), to_latex([*link.left, link.sign, *link.right]), link.sign.head
        )
        claim = None
        if link.sign.head in spelling.OTHER_RELATIONS:
            step.finding = Finding(Verdict.UNKNOWN, f"the relation {link.sign.head} is not checked")
        else:
            try:
                claim = self._prepare(step, link, math, pending)
            except FormulaError as error:
                verdict = Verdict.AMBIGUOUS if isinstance(error, AmbiguousFormula) else Verdict.ERROR
                step.finding = Finding(verdict, f"not read: {error.message}")
        return (replace(step, task=None, finding=None) if pending.skip else step), claim

    def _prepare(self, step: Step, link: Link, math: Math, pending: Pending) -> Node | None:
        usage = self.usages[math]
        readings, question = link.readings(usage)
        step.readings, claim = tuple(to_text(named([reading])[0]) for reading in readings), readings[0]
        if tree.Name(ASYMPTOTIC) in tree.walk(claim):
            step.finding = Finding(Verdict.UNKNOWN, "orders of growth are not checked")
            return None
        is_asked = pending.check or bool(pending.by)
        if self._is_definition(claim, link, is_asked or not cues.defines(math.lead_in, math.displayed)):
            step.finding = _DEFINITION
        else:
            may_not_claim = link.first and not is_asked and cues.may_not_claim(math.lead_in)
            step.task = Task(
                readings,
                question,
                link.conditions,
                self.standing,
                usage.vectors,
                pending.by,
                link.concluded,
                qualified=link.qualified or self.standing.incomplete or may_not_claim,
                aimed_at=self.aimed,
                chained=link.chained,
            )
            twin = self.context.stated(claim)  # an overlay must not lean on its own later lines
            step.known = twin.known if twin else self.context.relevant(claim, link.conditions)
        return None if readings[1:] else claim

    def _is_definition(self, claim: Node, link: Link, uncued: bool) -> bool:
        equation = Equation.of(claim)
        if equation and symbols(equation.head) & symbols(*(let.head for let in self.standing.lets)):
            return False
        return link.sign.head in spelling.DEFINING or bool(equation and link.first and not (uncued or link.concluded))
