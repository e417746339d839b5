"""Lines about a typical outcome: one at which all that is known to be almost sure is true.

What is shown there holds almost surely, and not at every outcome.
"""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress

from symslt.kernel import rules
from symslt.kernel.build import almost
from symslt.kernel.facts import Fact
from symslt.kernel.scope import Source
from symslt.kernel.statement import Meaning
from symslt.kernel.terms import Term
from symslt.numeric.budget import Exhausted
from symslt.proof.frame import Frame, rests_on_unproved
from symslt.proof.judge import Judge
from symslt.proof.report import Failure
from symslt.prover.conditional_terms import event_at, sure_under
from symslt.prover.derived import both, conjuncts, infer

Sure = Mapping[Term, Fact]  # almost sure facts, by what each says of the typical outcome


def sure_at(frame: Frame, source: Source) -> Sure:
    """Those that the frame knows outright."""
    facts = (part for fact in frame.known.facts_since() for part in conjuncts(fact))
    return {event_at(f.statement, source.variable): f for f in facts if sure_under(f.statement) is source.law}


def taking_for_granted(frame: Frame, sure: Sure) -> Frame:
    """The search turns to these only in need, so that a line which holds at every outcome is still shown to."""
    assumed = [rules.assume(p) for p in sure]
    in_force = [infer("p => True", fact, p=fact.statement) for fact in assumed]
    return frame.knowing(both(*in_force), aside=assumed) if sure else frame


def almost_surely(judge: Judge, frame: Frame, number: int, source: Source, fact: Fact, sure: Sure) -> Fact:
    """From a fact about the typical outcome, that it is almost sure. It is taken on trust if that cannot be shown."""
    goal = almost(source.law, source.variable, fact.statement)
    used = [p for p in sure if p in fact.hypotheses]
    for p in reversed(used):
        fact = rules.discharge(p, fact)
    facts = [rules.generalise(source.variable, fact), *(sure[p] for p in used)]

    def search() -> list[Fact]:
        from symslt.prover.conditioning.surely import consequence
        from symslt.prover.context import attempt

        if not (found := attempt(consequence, frame.context, source.law, *facts)):
            raise Failure("the lemmas on what is almost sure come later")
        return [found]

    with suppress(Failure, Exhausted):
        if not any(map(rests_on_unproved, facts)):
            return judge.facts(frame.knowing(*facts), number, Meaning(goal), search)[0]
    return frame.taken_on_trust(goal)
