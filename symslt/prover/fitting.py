"""Fitting the forms of a cited family to a goal.

The instances that say most about the goal, and least about anything else, are proved first, until the goal follows.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice

from symslt.kernel.build import FALSE, ONE, ZERO, eq, function, indicator, le, sub
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, op
from symslt.prover.clauses import Clause, schematic
from symslt.prover.context import Context, Stuck, attempt
from symslt.prover.derived import opposite
from symslt.prover.guesses import guesses
from symslt.prover.hints import Hint
from symslt.prover.matching import Match, unknowns
from symslt.prover.premises import applied
from symslt.prover.quantities import (
    QUANTITIES,
    curves,
    event_of,
    signed_parts,
    subjects,
    with_value,
)

_MAX_GUESSES = 8  # complete ones, for one form
_MAX_TRIES = 8  # of instances whose premises are to be proved, for one goal
_MAX_INSTANCES = 4  # that are proved, for one goal
_TO_FINISH = 900  # the work spent on seeing whether the goal follows from those so far
_ONE_TRY = 900  # the work that the premises of one instance may take


@dataclass(frozen=True)
class Aim:
    """A comparison that the goal amounts to, once the `equations` are proved."""

    comparison: Term
    equations: tuple[Term, ...] = ()


@dataclass(frozen=True)
class Candidate:
    """A form at some values. Its `clauses` share their premises, and the first is the one that was fitted."""

    name: str
    clauses: Sequence[Clause]
    match: Match
    aim: Aim

    @cached_property
    def _subjects(self) -> set[Term]:
        return subjects(self.match(self.clauses[0].conclusion))

    @cached_property
    def hits(self) -> set[Term]:
        """What it speaks of in the goal."""
        return self._subjects & subjects(self.aim.comparison)

    @cached_property
    def misses(self) -> int:
        """How many quantities it brings that the goal lacks."""
        return sum(term.op in QUANTITIES for term in self._subjects - self.hits)

    @cached_property
    def is_misshapen(self) -> bool:
        """Whether it has a power or an exponential of a quantity where the goal has none."""
        conclusion = self.match(self.clauses[0].conclusion)
        return not curves(conclusion, self.hits) <= curves(self.aim.comparison, self.hits)

    @property
    def is_exact(self) -> bool:
        return not self.misses and not _left_out(self.aim, self.hits)


def fitted(context: Context, goal: Term, hint: Hint) -> list[Fact]:
    """Instances of the hint's family for a comparison or a term. If the goal follows from them, it is the last."""
    facts: list[Fact] = []
    proved: list[Candidate] = []
    tries = 0
    for candidate in _candidates(context, goal, hint):
        if tries == _MAX_TRIES or len(proved) == _MAX_INSTANCES:
            break
        if any(
            candidate.hits < other.hits or (candidate.hits <= other.hits and candidate.misses > other.misses + 1)
            for other in proved
        ):
            continue
        tries += 1
        if found := _proved(context, hint, candidate, is_likeliest=tries == 1):
            facts += found
            proved.append(candidate)
            is_covered = not _left_out(candidate.aim, set().union(*(one.hits for one in proved)))
            if goal.sort != REAL and is_covered and (fact := attempt(_finished, context.knowing(*facts), goal)):
                return [*facts, fact]
    return facts


def _finished(context: Context, goal: Term) -> Fact:
    with context.session.rationed(goal, _TO_FINISH):
        return context.prove(goal)


def _left_out(aim: Aim, hits: set[Term]) -> list[Term]:
    """The quantities of the aim that are not among the hits, nor within one."""
    return [term for term in subjects(aim.comparison) - hits if term.op in QUANTITIES]


def _candidates(context: Context, goal: Term, hint: Hint) -> Iterator[Candidate]:
    """The exact ones as they are found, and then the others from best to worst."""
    others, seen = [], set()
    for aim in _aims(goal):
        for name, read in hint.family.items():
            clauses = _claims(read())
            for match in islice(guesses(context, clauses[0], aim.comparison), _MAX_GUESSES) if clauses else ():
                statement = canonical(match(clauses[0].fact.statement))
                if statement not in seen and all(canonical(match(p)) is not FALSE for p in clauses[0].premises):
                    seen.add(statement)
                    candidate = Candidate(name, clauses, match, aim)
                    if candidate.is_misshapen and not candidate.misses:
                        continue
                    if candidate.is_exact:
                        yield candidate
                    else:
                        others.append(candidate)
    yield from sorted(others, key=lambda candidate: (-len(candidate.hits), candidate.misses, candidate.is_misshapen))


def _proved(context: Context, hint: Hint, candidate: Candidate, is_likeliest: bool) -> list[Fact]:
    """All that a candidate claims, or nothing if a premise fails."""
    form = Hint(candidate.name, candidate.clauses)
    with suppress(Stuck), context.session.rationed(candidate.aim.comparison, _ONE_TRY):
        if first := attempt(applied, context, form, candidate.clauses[0], candidate.match):
            others = [applied(context, form, clause, candidate.match) for clause in candidate.clauses[1:]]
            facts = [first, *others, *map(context.prove, candidate.aim.equations)]
            hint.applied = True
            hint.instances += facts
            return facts
    is_near = not candidate.misses or not _left_out(candidate.aim, candidate.hits)
    if is_likeliest and is_near and not hint.shortfall:
        hint.shortfall = form.obstacle
    return []


def _aims(goal: Term) -> list[Aim]:
    if goal.sort == REAL:
        return [Aim(le(goal, ZERO)), Aim(le(ZERO, goal))]
    if goal.op == "eq" and goal.args[0].sort == REAL:
        return [Aim(le(*goal.args)), Aim(le(*reversed(goal.args)))]
    if goal.op not in ("le", "lt"):
        return []
    comparison = le(*goal.args)
    probabilities = [(part, larger) for part, larger in signed_parts(goal) if event_of(part)]
    if not all(larger for _, larger in probabilities):
        return [Aim(comparison)]
    return [Aim(comparison), *(_by_the_complement(comparison, success) for success, _ in probabilities)]


def _by_the_complement(comparison: Term, success: Term) -> Aim:
    """Results bound the probability of failure, where a goal may ask for that of success."""
    law, f = success.args
    failure = op("E", law, function(f.sort.args[0], lambda outcome: indicator(opposite(f(outcome).args[0]))))
    return Aim(with_value(comparison, success, sub(ONE, failure)), (eq(success, sub(ONE, failure)),))


@lru_cache(maxsize=256)
def _claims(result: Fact) -> list[Clause]:
    """The first comparison that a result claims, and then all else that follows from the same premises."""
    clauses = [clause for clause in schematic(result) if clause.conclusion.op != "all"]
    for first in clauses:
        if first.conclusion.op in ("le", "lt", "eq") and ZERO not in first.conclusion.args:
            known = set(unknowns(first.fact.statement))
            same = [c for c in clauses if c.premises == first.premises and known >= set(unknowns(c.fact.statement))]
            return list(dict.fromkeys([first, *same]))
    return []
