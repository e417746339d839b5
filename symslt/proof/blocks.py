"""Checking a block of a proof, line by line, and finding what it leaves behind."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import reduce

from symslt.formula import InputError, Node
from symslt.formula.tree import Connective
from symslt.kernel import rules
from symslt.kernel.build import TRUE, conjunction, disjunction, exists
from symslt.kernel.facts import Fact
from symslt.kernel.sorts import REAL, KernelError
from symslt.kernel.statement import Meaning
from symslt.kernel.terms import Term
from symslt.numeric.budget import Exhausted
from symslt.proof import shorthands, typical
from symslt.proof.chains import Chain
from symslt.proof.events import outcomes_held
from symslt.proof.frame import Established, Frame, Opening, Tuned
from symslt.proof.judge import Judge
from symslt.proof.reasons import Reasons
from symslt.proof.report import Failure, Finding, Line, Move, Verdict, weakest
from symslt.proof.script import Item
from symslt.prover.derived import both, choose, chosen, conjuncts, given


class Block:
    def __init__(self, frame: Frame, judge: Judge, reasons: Reasons) -> None:
        self.frame, self.judge, self.reasons = frame, judge, reasons
        self.last: Fact = rules.ring(TRUE)
        self._shown: list[Fact] = []  # by each line so far
        self._choices: list[tuple[Fact, Term]] = []  # an existence, and the name of its witness
        self._tuned: dict[str, Tuned] = {}
        self._items: Sequence[Item] = ()

    def check(self, items: Sequence[Item]) -> tuple[Line, ...]:
        """Raises `InputError` for a line that cannot be read."""
        moves: dict[Move, Callable[[Item], Line]] = {
            Move.SAY: Item.line,
            Move.DEFINE: self._define,
            Move.HAVE: self._have,
            Move.CHAIN: self._chain,
            Move.TUNE: self._tune,
            Move.CHOOSE: self._choose,
            Move.FIX: self._block,
            Move.SUPPOSE: self._block,
            Move.CASES: self._cases,
        }
        self._items = items
        lines = []
        for item in items:
            if item.move in (Move.INDUCT, Move.EXHIBIT):
                spelling = shorthands.spelt_out(item, self.frame)
                lines += [*(moves[one.move](one) for one in spelling.lines), self._conclude(spelling)]
            else:
                lines.append(moves[item.move](item))
        return tuple(lines)

    def closed(self, fact: Fact) -> Fact | str:
        """A fact of this block without the choices made in it; or why it cannot do without them."""
        for name, tuned in self._tuned.items():
            if tuned.admissible in fact.hypotheses or tuned.variable in fact.statement.variables:
                return f"this rests on the parameter {name}, which minimise has not settled"
        for existence, variable in reversed(self._choices):
            parts = list(conjuncts(fact))
            if variable in parts[-1].statement.variables:
                return f"{variable.data} was chosen within this block, so its last line may not mention it"
            fact = both(*(part for part in parts if variable not in part.statement.variables))
            if chosen(existence.statement, variable) in fact.hypotheses:
                fact = choose(existence, variable, fact)
        return fact

    @property
    def has_open_parameter(self) -> bool:
        return bool(self._tuned)

    def _nested(self, frame: Frame) -> Block:
        return Block(frame, self.judge, self.reasons)

    def _start_chain(self, item: Item) -> Chain:
        return Chain(item, self.frame, self.judge, self.reasons)

    def _learn(self, item: Item, fact: Fact, aside: Sequence[Fact] = ()) -> None:
        self.frame, self.last = self.frame.knowing(fact, aside=aside), fact
        self._shown += [*aside, fact]
        self.reasons.lines.setdefault(item.number, Established(fact))

    def _define(self, item: Item) -> Line:
        later = (other for other in self._items if other.number > item.number)
        ahead = (formula for other in later for formula in (*other.formulas, *other.written_within()))
        self.frame = self.frame.defining(item.formulas, ahead)
        return item.line()

    def _have(self, item: Item) -> Line:
        citing = self.reasons.citing(item, self.frame)
        findings: list[Finding] = []
        facts: list[Fact] = []
        for formula in item.formulas:
            frame = self.frame.knowing(*facts)
            finding, parts = self.judge.line(frame, item.number, frame.meaning(formula), formula.tree, citing)
            findings.append(finding)
            facts += parts
        self._learn(item, both(*facts))
        verdict = weakest(finding.verdict for finding in findings)
        weakest_findings = [finding for finding in findings if finding.verdict is verdict]
        # A reason stands if any of the formulas needs it.
        return item.line(finding=max(weakest_findings, key=lambda finding: len(finding.by or ()), default=None))

    def _conclude(self, spelling: shorthands.Spelling) -> Line:
        """The last line of a shorthand. Its law is known only there, as it would slow the search for later lines."""
        before, law, last = self.frame, spelling.law, spelling.last
        if spelling.needs_premise:
            with suppress(Failure, Exhausted):  # the line then fails, and says so
                law = given(law, *self.judge.facts(before, last.number, Meaning(law.statement.args[0])))
        self.frame = before.knowing(law)
        line = self._have(last)
        self.frame = before.knowing(self.last)
        return line

    def _chain(self, item: Item) -> Line:
        chain, lines = self._start_chain(item), []
        for step in item.body:
            if step.move is Move.STEP:
                lines.append(chain.step(step))
            elif step.names[0] in self._tuned:
                lines.append(chain.optimum(step, tuned := self._tuned[step.names[0]]))
                if chain.frame is tuned.before:
                    self.frame = tuned.before
                    self._tuned = {name: t for name, t in self._tuned.items() if name in self.frame.scope.names}
            else:
                raise InputError(f"{step.names[0]} was not introduced by tune in this block", step.place)
        self._learn(item, chain.conclusion(), chain.links())
        return item.line(body=tuple(lines))

    def _tune(self, item: Item) -> Line:
        opening = self.frame.introducing(item.formulas, sort=REAL)
        if len(opening.variables) != 1:
            raise InputError("tune introduces exactly one new name", item.place)
        ((name, variable),) = opening.variables.items()
        self._tuned[name] = Tuned(variable, opening.condition, self.frame)
        self.frame = opening.assumed()
        return item.line(names=(name,))

    def _choose(self, item: Item) -> Line:
        opening = self.frame.introducing(item.formulas)
        variables = list(opening.variables.values())
        if not variables or opening.frame.scope.sources != self.frame.scope.sources:
            raise InputError("choose introduces new names", item.place)
        wanted = conjunction(*(meaning.term for meaning in opening.meanings))
        existence = reduce(lambda p, variable: exists(variable, p), reversed(variables), wanted)
        citing = self.reasons.citing(item, self.frame)
        finding, (fact,) = self.judge.line(self.frame, item.number, Meaning(existence), None, citing)
        for variable in variables:
            self._choices.append((fact, variable))
            fact = rules.assume(chosen(fact.statement, variable))
        self.frame = opening.frame.knowing(fact)
        conditions = tuple(dict.fromkeys(p for meaning in opening.meanings for p in meaning.conditions))
        defined, facts = self.judge.line(self.frame, item.number, Meaning(wanted, conditions), None)
        self._learn(item, both(*facts))
        finding = finding if defined.verdict is Verdict.PROVED else defined
        return item.line(names=tuple(opening.variables), finding=finding)

    def _block(self, item: Item) -> Line:
        held = outcomes_held([item], self.frame)
        source = next((one for one in self.frame.scope.sources.values() if one.variable in held), None)
        sure = typical.sure_at(self.frame, source) if source else {}
        frame = typical.taking_for_granted(self.frame.holding(held), sure)
        line, fact, _, earlier = self._inner(item, frame.introducing(item.formulas, item.written_within()), sure)
        if source and not fact.hypotheses.isdisjoint(sure):
            fact = typical.almost_surely(self.judge, self.frame, item.number, source, fact, sure)
            self.reasons.lines[item.number] = Established(fact)
        earlier = [shown for shown in earlier if shown.hypotheses.isdisjoint(sure)]
        self._learn(item, self.frame.at_every_outcome(fact), list(map(self.frame.at_every_outcome, earlier)))
        return line

    def _inner(self, item: Item, opening: Opening, sure: Iterable[Term] = ()) -> tuple[Line, Fact, Fact, list[Fact]]:
        """The line, what holds after the block, the block's last fact, and what its earlier lines leave behind.

        The block may take the `sure` statements for granted.
        """
        if opening.variables and item.move is not Move.FIX:
            raise InputError(f"{next(iter(opening.variables))} has not been introduced; use fix", item.place)
        inner = self._nested(opening.assumed())
        line = item.line(names=tuple(opening.variables), body=inner.check(item.body))
        if isinstance(last := inner.closed(inner.last), str):
            line, last = replace(line, finding=Finding(Verdict.UNKNOWN, last)), rules.ring(TRUE)
        fact = rules.discharge(opening.condition, last)
        if fact.hypotheses.isdisjoint(sure):
            arbitrary = tuple(opening.variables.values())
            self.reasons.lines[item.number] = Established(self.frame.at_every_outcome(fact), arbitrary)
        in_force = (shown for shown in inner._shown[:-1] if shown.hypotheses <= inner.frame.known.hypotheses)
        closed = map(inner.closed, in_force)
        earlier = [rules.discharge(opening.condition, shown) for shown in closed if isinstance(shown, Fact)]
        try:
            for variable in reversed(opening.variables.values()):
                fact, *earlier = (rules.generalise(variable, one) for one in (fact, *earlier))
        except KernelError:
            raise InputError(f"{variable.data} is not arbitrary here: a hypothesis mentions it", item.place) from None
        return line, fact, last, earlier

    def _cases(self, item: Item) -> Line:
        frame = self.frame.holding(outcomes_held(item.body, self.frame))
        openings = [frame.introducing(case.formulas) for case in item.body]
        lines, facts, lasts, _ = zip(*map(self._inner, item.body, openings), strict=True)
        covered = disjunction(*(opening.condition for opening in openings))
        written = _joined("or", [_joined("and", [f.tree for f in case.formulas]) for case in item.body])
        finding, (exhaustive,) = self.judge.line(frame, item.number, Meaning(covered), written)
        if finding.verdict is not Verdict.PROVED:
            problem = "leave something out" if finding.counterexample else "are not shown to be exhaustive"
            finding = replace(finding, message=f"the cases {problem}: {finding.message}")
        # What every case ends in holds outright. If they end differently, each ending holds in its own case.
        endings = [dict.fromkeys(part.statement for part in conjuncts(last)) for last in lasts]
        common = [p for p in endings[0] if all(p in ending for ending in endings)]
        outright = [fact for p in common if (fact := rules.decide(p, [exhaustive, *facts]))]
        differently = any(len(ending) > len(outright) for ending in endings)
        ending = [exhaustive, *facts, *outright] if differently else outright
        self._learn(item, both(*map(self.frame.at_every_outcome, ending)))
        return item.line(finding=finding, body=lines)


def _joined(operator: str, nodes: Sequence[Node]) -> Node:
    return reduce(lambda left, right: Connective(operator, left, right), nodes)
