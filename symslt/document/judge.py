"""The verdict on one step. It runs in a worker.

A step is first tried alone, then with what the text has said, and then with its sums and expectations opened.
Counterexamples cost milliseconds, so they choose what the prover is asked. Only the prover says `proved`.
"""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from symslt.document import assumptions, failures
from symslt.document.attempts import Attempts
from symslt.document.equations import Inexpressible, symbols
from symslt.document.problems import Framing, StepReading
from symslt.document.task import FAILED, HOLDS_IF, Judgement, Task
from symslt.formula import Problem, to_text, tree
from symslt.formula.latex.naming import named
from symslt.formula.latex.symbols import FUNCTION_OR_FACTOR
from symslt.formula.parts import law_of
from symslt.proof.report import Finding, Verdict

GRANTED = "granted that"
_UNDECIDED = "is not decided"
_OTHER_ARITHMETIC = "the text speaks of another arithmetic; if these are real numbers, say so with `symslt: given`"


def judge(seconds: float, task: Task) -> Judgement:
    outcomes = [
        _judge(StepReading.of(claim, task), time.monotonic() + seconds / len(task.readings)) for claim in task.readings
    ]
    verdicts = {outcome.finding.verdict for outcome in outcomes}
    if len(outcomes) == 1 or all(outcome.conditional for outcome in outcomes):
        return outcomes[0]
    if verdicts == {Verdict.PROVED}:
        cites = {name: digest for outcome in outcomes for name, digest in outcome.finding.cites.items()}
        granted = dict.fromkeys(filter(None, (outcome.finding.message for outcome in outcomes)))
        used = sorted({k for outcome in outcomes for k in outcome.used})
        return Judgement(
            Finding(Verdict.PROVED, "; ".join(["under each of its readings", *granted]), cites=cites), tuple(used)
        )
    if verdicts <= set(FAILED):
        finding = outcomes[0].finding
        verdict = finding.verdict if len(verdicts) == 1 else Verdict.SUSPECT
        message = f"{finding.message} (its other readings fail too)"
        return Judgement(replace(finding, verdict=verdict, message=message), outcomes[0].used)
    if task.question == FUNCTION_OR_FACTOR and all(_in_short(outcome) == _UNDECIDED for outcome in outcomes):
        return outcomes[0]  # the author is in no doubt, and nothing turns on it
    listed = [f"`{to_text(named([c])[0])}` {_in_short(o)}" for c, o in zip(task.readings, outcomes, strict=True)]
    return Judgement(Finding(Verdict.AMBIGUOUS, f"{task.question} " + "; ".join(listed)))


def _in_short(outcome: Judgement) -> str:
    finding = outcome.finding
    if outcome.conditional:
        return finding.message.partition(";")[0]
    return "holds" if finding.verdict is Verdict.PROVED else "fails" if finding.verdict in FAILED else _UNDECIDED


def _judge(reading: StepReading, deadline: float) -> Judgement:
    names = symbols(reading.claim)
    if reading.kinds.other_arithmetic and not (names and names <= reading.mentioned):
        return Judgement(Finding(Verdict.UNKNOWN, _OTHER_ARITHMETIC))
    attempts = Attempts(deadline)
    framings, partial = [], []
    for framing in _framings(reading):
        framings.append(framing)
        if not (framing.whole and reading.task.searched) and (outcome := _shown(framing, attempts)):
            if outcome.finding.verdict in (Verdict.PROVED, Verdict.VACUOUS):
                return outcome
            partial.append(outcome)
    if not framings:
        return Judgement(Finding(Verdict.UNKNOWN, "this is not a statement about real numbers"))
    if partial:
        return min(partial, key=_weakness)
    return failures.explained(framings, attempts)


def _weakness(outcome: Judgement) -> tuple[bool, bool, int]:
    return outcome.finding.verdict is not Verdict.TESTED, not outcome.conditional, len(outcome.finding.message)


def _framings(reading: StepReading) -> Iterator[Framing]:
    """From the one that knows least. With `by`, the cited result needs the whole claim, so that comes first."""
    scalar = [(False, False, False), (True, False, False), (True, True, False)]
    whole = [(True, False, True), (True, True, True)]
    seen = set()
    for facts, definitions, is_whole in [*whole, *scalar] if reading.task.by else [*scalar, *whole]:
        with suppress(Inexpressible):
            framing = Framing(reading, facts, definitions, is_whole)
            if (problem := framing.problem(framing.facts.values())) not in seen and _is_worth_trying(framing):
                seen.add(problem)
                yield framing


def _is_worth_trying(framing: Framing) -> bool:
    """Opening sums and expectations is slow, and is no use on a claim that relates unconnected things."""
    if not framing.whole or framing.reading.task.by or symbols(framing.claim) <= framing.reading.mentioned:
        return True
    if framing.has_chance and any(map(law_of, [*framing.firm, *framing.sure_facts])):
        return True
    return framing.is_related and not (framing.invented and not all(map(symbols, tree.children(framing.claim))))


def _shown(framing: Framing, attempts: Attempts) -> Judgement | None:
    """The outcome, unless the step fails even with all that the text says and the usual ranges."""
    facts = framing.sure_facts
    extra = attempts.consistent(framing, facts)
    if attempts.failure(framing.problem(extra)):
        return None
    if any(_is_undefined(term, framing, extra, attempts) for term in framing.explicit_sums):
        return None
    if framing.definitions_used and facts and facts[0] not in extra:
        return None  # the text may contradict the definitions
    needed, finding = attempts.with_fewest(framing, extra)
    used = [*(k for k, fact in framing.facts.items() if fact in needed), *framing.definitions_used]
    if finding.verdict is Verdict.VACUOUS and not (needed or used or framing.reading.conditions or framing.whole):
        return Judgement(finding)  # the directives contradict each other
    unsaid = [*framing.presumed, *(node for node in needed if node not in facts)]
    if finding.verdict not in (Verdict.PROVED, Verdict.TESTED) or (unsaid and not (used or framing.is_related)):
        attempts.last = attempts.last or finding
        return None
    unsaid += [*_inhabited(framing, needed, attempts), *framing.finiteness]
    if framing.unclear and _needs_real_numbers(framing, needed, attempts):
        unsaid += [assumptions.being_real(symbol, framing.written) for symbol in framing.unclear]
    restored = framing.abstraction.restored
    if not (unsaid or framing.guessed or framing.unearned):
        granted = [f"{GRANTED} {' and '.join(words)}"] if (words := framing.granted) else []
        message = "; ".join(filter(None, [restored(finding.message), *granted]))
        finding = replace(finding, message=message, explanation=tuple(map(restored, finding.explanation)))
        return Judgement(finding, tuple(used))
    is_proved = finding.verdict is Verdict.PROVED
    message = restored(_conditions(framing, unsaid, HOLDS_IF if is_proved else "passes the tests if"))
    return Judgement(Finding(Verdict.UNKNOWN, message), tuple(used), conditional=is_proved)


def _needs_real_numbers(framing: Framing, needed: Sequence[tree.Node], attempts: Attempts) -> bool:
    """Whether the proof is lost if the symbols that the text describes in unknown words are not real numbers."""
    try:
        wary = framing.wary()
    except Inexpressible:
        return True
    extra = [fact for k, fact in wary.facts.items() if framing.facts.get(k) in needed]
    extra += [node for node in needed if node in wary.usual]
    problem = wary.problem(extra)
    if problem.claim == framing.claim and {*problem.given} == {*framing.problem(needed).given}:
        return False
    return bool(attempts.failure(problem)) or attempts.settle(wary, extra).verdict is not Verdict.PROVED


def _is_undefined(term: tree.Node, framing: Framing, extra: Sequence[tree.Node], attempts: Attempts) -> bool:
    """Whether a sum that was made an unknown has a term such as 1/0, even in the usual ranges."""
    claim = tree.Compare((term, term), ("==",))
    usual = assumptions.usual_ranges(claim, symbols(*framing.firm, *extra))
    return bool(attempts.failure(framing.problem([*extra, *usual], claim)))


def _inhabited(framing: Framing, extra: Sequence[tree.Node], attempts: Attempts) -> Iterator[tree.Node]:
    """The kernel takes a named set to have a member. This says so of each set without which the claim fails."""
    binders = [part for part in tree.walk(framing.claim) if isinstance(part, tree.Binder)]
    with_extrema = [binder.clauses[0].domain for binder in binders if binder.kind not in ("sum", "prod")]
    for members in assumptions.summed_sets(framing.claim):
        if not members.name.endswith("_range") and members not in with_extrema:
            given = tuple(assumptions.emptied(node, members) for node in framing.problem(extra).given)
            found = attempts.failure(Problem(assumptions.emptied(framing.claim, members), given))
            if found and found.verdict is Verdict.REFUTED:
                yield tree.Compare((tree.call("card", members), tree.number(1)), (">=",))


def _conditions(framing: Framing, unsaid: Sequence[tree.Node], verb: str) -> str:
    texts = [to_text(node) for node in assumptions.tidied(unsaid)]
    words = [f"`{text}`" for text in texts] + [f"`{name}` is not random" for name in framing.guessed]
    words += [f"`{to_text(term)}` has a finite value" for term in framing.unearned]
    series = [term for term in framing.unearned if isinstance(term, tree.Binder) and term.kind == "sum"]
    texts += [to_text(replace(term, kind="summable")) for term in series]
    if framing.guessed:
        declared = [to_text(framing.firm[0])] if framing.invented else []
        texts = [*declared, *texts, *(f"{name} in Reals" for name in framing.guessed if name not in symbols(*unsaid))]
    directive = framing.abstraction.restored("; ".join(texts))
    can_say = "⟨" not in directive and series == framing.unearned
    return f"{verb} {' and '.join(words)}" + f"; to say so, add `symslt: given {directive}`" * can_say
