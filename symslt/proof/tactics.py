"""Where the checker calls on the tactics. A check that its certificate answers never imports this."""

from __future__ import annotations

import gc
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from symslt.kernel import rules, smt
from symslt.kernel.build import inhabited
from symslt.kernel.facts import Fact
from symslt.kernel.statement import Meaning
from symslt.kernel.terms import Term, restart_names
from symslt.numeric.budget import Budget, Exhausted
from symslt.proof.advice import advice, families_for
from symslt.proof.frame import Frame, Known, rests_on_unproved
from symslt.proof.library import Library
from symslt.proof.report import Failure
from symslt.prover import routine, search
from symslt.prover.clauses import atoms, parts
from symslt.prover.context import Context, attempt
from symslt.prover.hints import Hint
from symslt.prover.lemmas import Lemmas
from symslt.prover.readback import show
from symslt.prover.remarks import is_sealed
from symslt.prover.witnesses import is_existence

_SECOND_LOOK = 1500  # the work spent on proving a line again, without the reasons that do not fit it
_UNCITED = 1200  # on finding a standard result for a line that cites none
_MEMBERS = 400  # on showing that a set has a member, before anything is cited
_GLANCE = 100  # and on a condition that the cited result may well give
_WORTH_COLLECTING = 30_000  # new objects

# Each search makes a context of z3, which takes 16 MB. glibc would hand them back to the system every time, and to get
# them again is a third of an easy claim's time. Once it has freed a block as large as this, it keeps that much.
bytes(30 << 20)


def start_afresh() -> None:
    """Make a search independent of those before it, and free what they left."""
    restart_names()
    smt.oracle.cache_clear()
    young, *older = gc.get_count()
    if young > _WORTH_COLLECTING or any(older):
        gc.collect()
        gc.freeze()  # or each collection walks the caches that earlier searches filled, which can take a second


def empty_context(lemmas: Lemmas, budget: Budget) -> Context:
    start_afresh()
    return search.start(lemmas, budget)


def on_its_own(frame: Frame, meaning: Meaning, hints: Sequence[Hint], work: float) -> list[Fact] | None:
    """z3 is given more facts than it needs, so a line may not need the failed one that its proof mentions."""
    session = frame.context.session
    sound = [fact for fact in frame.context.known.values() if not rests_on_unproved(fact)]
    context = search.start(session.lemmas, session.budget.share(work))
    try:
        return establish(replace(frame, known=Known(lambda: context).extended(sound)), meaning, hints)
    except (Failure, Exhausted):
        return None


def without_reasons(frame: Frame, meaning: Meaning, work: float) -> list[Fact]:
    """What `establish` finds if nothing is cited, or else nothing. A reason may fit in a way that leads astray."""
    session = frame.context.session
    session.next_line(session.budget.share(work))
    with suppress(Failure, Exhausted):
        return establish(frame, meaning)
    return []


def by_a_family(frame: Frame, meaning: Meaning, library: Library, own_id: str) -> tuple[str, list[Fact]] | None:
    """For a line that cites nothing: the name of a standard result that gives it, and what `establish` then finds."""
    session = frame.context.session
    session.next_line(budget := session.budget.share(_UNCITED))
    with suppress(Exhausted):
        for hint in _fitting_families(frame, meaning.term, library, own_id):
            session.next_line(budget.share(routine.ONE_TRY))
            with suppress(Failure, Exhausted):
                facts = establish(frame, meaning, [hint])
                if any(not _results_used(fact).isdisjoint(hint.family) for fact in facts):
                    return hint.name, facts
            session.next_line(budget)
    return None


def _fitting_families(frame: Frame, line: Term, library: Library, own_id: str) -> Iterator[Hint]:
    """Those that fit the line exactly, and then those that come near it or the subgoal at which it has stuck."""
    families = families_for(library, own_id, line, frame.context.known)
    for exact in (True, False):
        yield from (hint for hint, _ in routine.fitting_families(frame.context, line, families, exact))


def mending_members(frame: Frame, meaning: Meaning, hints: Sequence[Hint], budget: Budget) -> str | None:
    """A sentence on the sets that would have to have members for the line to be proved, if that is all it lacks."""
    sets = [term for term in frame.scope.names.values() if term.op == "var" and term.data in frame.scope.sets]
    doubtful = [members for members in sets if inhabited(members) not in frame.known.hypotheses]
    if doubtful:
        frame.context.session.next_line(budget.share(routine.ONE_TRY))
        with suppress(Failure, Exhausted):
            facts = establish(frame.knowing(*(rules.assume(inhabited(one)) for one in doubtful)), meaning, hints)
            if used := [one for one in doubtful if any(inhabited(one) in fact.hypotheses for fact in facts)]:
                return "it is proved if " + " and ".join(f"`{one.data} != {{}}`" for one in used) + " is given"
    return None


def mending_result(
    frame: Frame, meaning: Meaning, cited: Sequence[Hint], library: Library, own_id: str, budget: Budget
) -> str | None:
    """The id of a result that proves the line. It is only advice, since the author names the ideas of a proof."""
    for hint in advice(library, own_id, meaning.term, list(frame.context.known), cited):
        frame.context.session.next_line(budget.share(routine.ONE_TRY))
        with suppress(Failure, Exhausted):
            establish(frame, meaning, [hint])
            if hint.applied:
                return hint.name
    return None


def is_on_numbers(term: Term) -> bool:
    return all(atom.op not in ("lam", "app", "at") and all(map(is_on_numbers, atom.args)) for atom in atoms(term))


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
    if members := [p for p in meaning.conditions if p not in proved and is_existence(p)]:  # suprema need them first
        settle_conditions(partial(_at_a_glance, work=_MEMBERS), members)
        settle_conditions(Context.side)
    useful = [fact for condition, fact in proved.items() if not _is_circular(condition, meaning.term)]
    first = context if len(useful) == len(proved) else frame.context.knowing(*useful)
    claim = attempt(first.prove, meaning.term, hints)
    if len(proved) < len(meaning.conditions):  # the claim, or what is cited for it, may say that it is defined
        forms = [fact for hint in hints for fact in hint.instances if fact.hypotheses <= context.hypotheses]
        context = context.knowing(*filter(None, [claim]), *forms)
        # Those on plain numbers need nothing cited, and come again under each sum that they stand in.
        settle_conditions(_at_a_glance, filter(is_on_numbers, meaning.conditions) if hints else ())
        settle_conditions(lambda inner, condition: attempt(inner.side, condition) or inner.prove(condition, hints))
        claim = claim or attempt(context.prove, meaning.term, hints)
    if misfit := next((hint for hint in hints if not hint.applied), None):
        fitting = [hint for hint in hints if hint.applied]
        if not (claim := claim or attempt(_without_misfits, context, meaning.term, fitting)):
            raise Failure(inapplicable(misfit, frame), final=True)
        used = _results_used(claim)
        for hint in hints:
            hint.applied |= not used.isdisjoint([hint.name, *hint.family])
    for condition in meaning.conditions:
        if condition not in proved:
            raise Failure(f"cannot show that the line is defined, which needs `{show(condition, frame.scope)}`")
    if not claim:
        if unmet := unmet_hypothesis(frame, hints):
            raise Failure(unmet)
        message = "no proof was found"
        if len(hints) == 1:
            message = f"{hints[0].name} applies, but the line does not follow from it"
        elif hints:
            message = "each of the reasons applies, but the line does not follow from them"
        raise Failure(message + what_remains(frame, meaning))
    return [*(proved[condition] for condition in meaning.conditions), claim]


def _is_circular(condition: Term, claim: Term) -> bool:
    """Whether a condition assumes a general part of the claim. Trying to use it would start that part's proof anew."""
    if condition.op != "implies":
        return False
    return any(p.op == "all" and p in parts(claim) for p in parts(condition.args[0]))


def what_remains(frame: Frame, meaning: Meaning) -> str:
    """A clause on the subgoal at which the search for a line has stuck. It is empty if that is the line itself."""
    stuck = frame.context.session.what_remains(meaning.term)
    return f"; it remains to show that `{show(stuck[1], frame.scope)}`" if stuck else ""


def _at_a_glance(context: Context, goal: Term, work: float = _GLANCE) -> Fact:
    with context.session.rationed(goal, work):
        return context.prove(goal)


def _without_misfits(context: Context, goal: Term, fitting: Sequence[Hint]) -> Fact:
    """Some tactics are tried only where nothing is cited, so a line may hold without a reason and fail with it."""
    with context.session.rationed(goal, _SECOND_LOOK):
        return context.prove(goal, fitting)


def _results_used(fact: Fact) -> set[str]:
    """The results and axioms in the proof of a line, also those that tactics chose, but not those of earlier lines."""
    used, seen, pending = set(), set(), [fact]
    while pending:
        if id(fact := pending.pop()) not in seen and not is_sealed(fact):
            seen.add(id(fact))
            if fact.rule in ("axiom", "cite"):
                used.add(str(fact.arguments[0]))
            pending += fact.premises
    return used


def unmet_hypothesis(frame: Frame, hints: Sequence[Hint]) -> str | None:
    """What a reason still needs, if it has not applied, or has only in a form that says less than the line."""
    for hint in hints:
        fits_exactly = hint.shortfall and hint.shortfall.rank[0]
        if fits_exactly or (not hint.applied and (hint.obstacle or hint.shortfall)):
            return inapplicable(hint, frame)
    return None


def inapplicable(hint: Hint, frame: Frame) -> str:
    """Why a reason does not fit its line."""
    obstacle = hint.obstacle
    if hint.shortfall and not (obstacle and obstacle.op == "independent"):  # which no other form would do without
        obstacle = hint.shortfall.needed
    if obstacle:
        return f"{hint.name} needs `{show(obstacle, frame.scope)}`, which could not be shown"
    if captures := hint.values.captures:
        name = max(captures, key=captures.__getitem__).lstrip("?")
        return f"{hint.name} does not fit: its {name} would depend on the data, and must be fixed before they are drawn"
    return f"{hint.name} does not fit this line"
