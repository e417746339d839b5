"""The verdict on one line: a proof if there is one, and otherwise a counterexample, evidence or an explanation."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from symslt.formula import Node
from symslt.kernel.facts import Fact
from symslt.kernel.statement import Meaning
from symslt.kernel.terms import Term
from symslt.proof import evidence
from symslt.proof.advice import Adviser
from symslt.proof.frame import Frame, rests_on_unproved
from symslt.proof.report import Finding, Verdict
from symslt.prover import routine
from symslt.prover.budget import Budget, Exhausted
from symslt.prover.citing import Hint
from symslt.prover.clauses import atoms
from symslt.prover.context import Context, attempt
from symslt.prover.explain import explanation, sealed
from symslt.prover.readback import show
from symslt.refute.enormous import enormous

OUT_OF_TIME = "no proof was found in the time allowed; --timeout gives more"
_SECOND_LOOK = 1500  # the work spent on proving a line again, without the lines that failed
_GLANCE = 100  # and on a condition that the cited result may well give


class Failure(Exception):
    """Why a line is not proved. If it is `final`, evidence that the line is true would not mend it."""

    def __init__(self, message: str, final: bool = False) -> None:
        self.message = message
        self.final = final


@dataclass(frozen=True)
class Judge:
    timeout: float
    grid: bool = False
    on_step: Callable[[int], None] | None = None
    refuting: bool = True  # whether to look for counterexamples to the lines that fail
    adviser: Adviser | None = None
    _failed: set[Verdict] = field(default_factory=set)

    def start(self, frame: Frame, number: int) -> None:
        """Give a line its own budget."""
        frame.context.session.next_line(Budget.of(self.timeout))
        if self.on_step:
            self.on_step(number)

    def line(
        self, frame: Frame, number: int, meaning: Meaning, written: Node | None, hints: Sequence[Hint] = ()
    ) -> tuple[Finding, list[Fact]]:
        """The finding, and a fact for each part of the meaning: proved or, failing that, taken on trust."""
        try:
            self.start(frame, number)
            facts = establish(frame, meaning, hints)
        except Failure as failure:
            is_cut_short = frame.context.session.budget.spent and not failure.final
            finding = self.refute(frame, written, Failure(OUT_OF_TIME) if is_cut_short else failure)
        except Exhausted as stop:
            finding = self.refute(frame, written, Failure(str(stop) or OUT_OF_TIME))
        else:
            if any(map(rests_on_unproved, facts)):
                facts = _on_its_own(frame, meaning, hints) or facts
            if any(map(rests_on_unproved, facts)):
                return self._dependent(frame, written), facts
            finding = Finding(Verdict.PROVED, explanation=explanation(facts[-1], frame.scope))
            return self._second_opinion(frame, meaning.term, written, finding), list(map(sealed, facts))
        if finding.verdict in (Verdict.TESTED, Verdict.UNKNOWN) and (name := self._mend(frame, number, meaning, hints)):
            finding = replace(finding, message=f'{finding.message}; the line is proved with `by="{name}"`')
        self._failed.add(finding.verdict)
        return finding, list(map(frame.taken_on_trust, meaning.parts))

    def _mend(self, frame: Frame, number: int, meaning: Meaning, hints: Sequence[Hint]) -> str | None:
        """A result that proves the line. It is only advice, since the author names the ideas of a proof."""
        if not self.adviser:
            return None
        with suppress(Exhausted):
            self.start(frame, number)
            candidates = self.adviser.candidates(meaning.term, list(frame.context.known), hints)
            whole = Budget.of(self.timeout / 2)
            for hint in candidates:
                frame.context.session.next_line(whole.share(routine.ONE_TRY))
                with suppress(Failure, Exhausted):
                    establish(frame, meaning, [hint])
                    return hint.name
        return None

    def _dependent(self, frame: Frame, written: Node | None) -> Finding:
        """A line that follows from one that failed is no better than that, and may be false."""
        finding = self.refute(frame, written, Failure("it follows only from a line that is not proved", final=True))
        only_tested = self._failed == {Verdict.TESTED} and finding.verdict is Verdict.UNKNOWN
        return replace(finding, verdict=Verdict.TESTED) if only_tested else finding

    def refute(self, frame: Frame, written: Node | None, failure: Failure) -> Finding:
        problem, seconds = frame.problem(written) if written and self.refuting else None, self.timeout / 3
        finding = problem and evidence.counterexample(problem, thorough=True, seconds=seconds)
        if problem and not finding and not failure.final:
            finding = evidence.tested(problem, seconds)
        if not finding or finding.verdict is Verdict.UNKNOWN:
            return Finding(
                Verdict.UNKNOWN, "; ".join(filter(None, [failure.message, enormous(written) if written else None]))
            )
        explained = failure.final or finding.verdict is Verdict.TESTED
        return replace(finding, message=f"{failure.message}; {finding.message}") if explained else finding

    def _second_opinion(self, frame: Frame, term: Term, written: Node | None, proved: Finding) -> Finding:
        if not (self.grid and written and (problem := frame.problem(written)) and _is_scalar(term)):
            return proved
        opinion = evidence.tested(problem, self.timeout / 3)
        if opinion.verdict in (Verdict.REFUTED, Verdict.UNDEFINED):
            return replace(opinion, message=f"the grid contradicts the kernel, so one has a fault: {opinion.message}")
        return replace(proved, message=opinion.message)


def _on_its_own(frame: Frame, meaning: Meaning, hints: Sequence[Hint]) -> list[Fact] | None:
    """z3 is given more facts than it needs, so a line may not need the failed one that its proof mentions."""
    session = frame.context.session
    session.next_line(session.budget.share(_SECOND_LOOK))
    try:
        return establish(frame.without_unproved(), meaning, hints)
    except (Failure, Exhausted):
        return None


def _is_scalar(term: Term) -> bool:
    return all(atom.op not in ("lam", "app", "at") and all(map(_is_scalar, atom.args)) for atom in atoms(term))


def establish(frame: Frame, meaning: Meaning, hints: Sequence[Hint] = ()) -> list[Fact]:
    """A fact for each part of the meaning. Raises `Failure`, or `Exhausted`."""
    context = frame.context
    proved: dict[Term, Fact] = {}

    def settle_conditions(
        prove: Callable[[Context, Term], Fact], conditions: Iterable[Term] = meaning.conditions
    ) -> None:
        nonlocal context
        for condition in conditions:
            if condition not in proved and (fact := attempt(prove, context, condition)):
                proved[condition], context = fact, context.knowing(fact)

    settle_conditions(Context.side)
    claim = attempt(context.prove, meaning.term, hints)
    if len(proved) < len(meaning.conditions):  # the claim, or what is cited for it, may say that it is defined
        context = context.knowing(*filter(None, [claim]))
        # Those on plain numbers need nothing cited, and come again under each sum that they stand in.
        settle_conditions(_at_a_glance, filter(_is_scalar, meaning.conditions) if hints else ())
        settle_conditions(lambda inner, condition: attempt(inner.side, condition) or inner.prove(condition, hints))
        claim = claim or attempt(context.prove, meaning.term, hints)
    for hint in hints:
        if not hint.applied and not (claim and _rests_on(claim, hint.name)):
            raise Failure(_inapplicable(hint, frame), final=True)
    for condition in meaning.conditions:
        if condition not in proved:
            raise Failure(f"cannot show that the line is defined, which needs `{show(condition, frame.scope)}`")
    if not claim:
        cited = " and ".join(hint.name for hint in hints)
        raise Failure(f"{cited} applies, but the line does not follow from it" if hints else "no proof was found")
    return [*(proved[condition] for condition in meaning.conditions), claim]


def _at_a_glance(context: Context, goal: Term) -> Fact:
    with context.session.rationed(goal, _GLANCE):
        return context.prove(goal)


def _rests_on(fact: Fact, name: str) -> bool:
    """Whether the tactics used a lemma or an axiom of their own accord."""
    seen, pending = set(), [fact]
    while pending:
        if id(fact := pending.pop()) not in seen:
            seen.add(id(fact))
            if (fact.rule == "axiom" and fact.note == name) or any(cited.name == name for cited in fact.citations):
                return True
            pending += fact.premises
    return False


def _inapplicable(hint: Hint, frame: Frame) -> str:
    if hint.obstacle is not None:
        return f"{hint.name} needs `{show(hint.obstacle, frame.scope)}`, which could not be shown"
    if captures := hint.values.captures:
        name = max(captures, key=captures.__getitem__).lstrip("?")
        return f"{hint.name} does not fit: its {name} would depend on the data, and must be fixed before they are drawn"
    return f"{hint.name} does not fit this line"
