"""Fitting the forms of a cited family to a goal.

The instances that say most about the goal, and least about anything else, are proved first, until the goal follows.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice

from symslt.kernel import rules
from symslt.kernel.build import FALSE, ONE, TRUE, ZERO, eq, function, indicator, le, sub
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, op, subterms
from symslt.prover.clauses import Clause, schematic
from symslt.prover.congruence import is_size
from symslt.prover.context import Context, Stuck, attempt, must
from symslt.prover.derived import opposite
from symslt.prover.form_values import guesses
from symslt.prover.hints import Hint, Shortfall
from symslt.prover.matching import Match, unknowns
from symslt.prover.premises import applied
from symslt.prover.quantities import (
    QUANTITIES,
    bends,
    curves,
    event_of,
    quantities,
    signed_parts,
    subjects,
    with_value,
)

_MAX_GUESSES = 8  # complete ones, for one form
_MAX_TRIES = 8  # of instances whose premises are to be proved, for one goal
_MAX_INSTANCES = 4  # that are proved, for one goal
_TO_FINISH = 300  # the work spent on seeing whether the goal follows from those so far
_FIRST_TRY, _LAST_TRY = 800, 100  # the work that the premises of one instance may take; see `_allowance`
_FAIR_TRY = 250  # with less than this left, the search comes back later rather than dismiss an instance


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
    def brings(self) -> list[Term]:
        """Its quantities that the goal lacks."""
        return [term for term in self._subjects - self.hits if term.op in QUANTITIES]

    @property
    def misses(self) -> int:
        return len(self.brings)

    @cached_property
    def is_misshapen(self) -> bool:
        """Whether it has a power or an exponential of a quantity where the goal has none."""
        conclusion = self.match(self.clauses[0].conclusion)
        hits = {term for term in self.hits if not is_size(term)}  # a size is as good as a symbol
        return not curves(conclusion, hits) <= curves(self.aim.comparison, hits)

    @property
    def says_nothing(self) -> bool:
        """Whether its two sides are the same, as in a change of measure from a law to itself."""
        return canonical(self.match(self.clauses[0].conclusion)) is TRUE

    @property
    def is_exact(self) -> bool:
        return not self.misses and not _left_out(self.aim, self.hits)

    def outdoes(self, other: Candidate) -> bool:
        """Whether the other has nothing to add, once this one is proved."""
        if other.hits != self.hits:
            return other.hits < self.hits
        return other.misses > self.misses + 1 or (bool(self.misses) and set(other.brings) == set(self.brings))

    @property
    def is_near(self) -> bool:
        return not self.misses or not _left_out(self.aim, self.hits)

    @property
    def splits_the_smaller_side(self) -> bool:
        """Whether it trades a probability that is to be bounded for a sum, as a union bound does."""
        smaller = [part for part, larger in signed_parts(self.aim.comparison) if not larger and part.op in QUANTITIES]
        is_covered = all(event_of(part) and canonical(part) in self.hits for part in smaller)
        return bool(smaller) and is_covered and [term.op for term in self.brings] == ["sum"]


def fitted(context: Context, goal: Term, hint: Hint) -> list[Fact]:
    """Instances of the hint's family for a comparison or a term. If the goal follows from them, it is the last."""
    facts: list[Fact] = []
    proved: list[Candidate] = []
    tries = 0
    for candidate in _candidates(context, goal, hint):
        if tries == _MAX_TRIES or len(proved) == _MAX_INSTANCES:
            break
        if any(other.outdoes(candidate) for other in proved):
            continue
        tries += 1
        if found := _proved(context, hint, candidate):
            facts += found
            proved.append(candidate)
            is_covered = not _left_out(candidate.aim, set().union(*(one.hits for one in proved)))
            if goal.sort != REAL and is_covered and (fact := attempt(_finished, context.knowing(*facts), goal)):
                return [*facts, fact]
            hint.wasted += _FIRST_TRY if is_covered else 0  # another is seldom better
    return facts


def likeliest_instance(context: Context, goal: Term, hint: Hint) -> Candidate | None:
    """The first that would be tried, unless it is far from the goal. Nothing is proved of it."""
    best = next(_candidates(context, goal, hint), None)
    if best and (best.is_near or best.splits_the_smaller_side) and any(term.op in QUANTITIES for term in best.hits):
        return best
    return None


def _finished(context: Context, goal: Term) -> Fact:
    with context.session.rationed(goal, _TO_FINISH, _FAIR_TRY):
        return context.prove(goal)


def _left_out(aim: Aim, hits: set[Term]) -> list[Term]:
    """The quantities of the aim that are not among the hits, nor within one."""
    return [term for term in subjects(aim.comparison) - hits if term.op in QUANTITIES and not is_size(term)]


def _candidates(context: Context, goal: Term, hint: Hint) -> Iterator[Candidate]:
    """The exact ones as they are found, and then the others from best to worst."""
    others, seen = [], set()
    for aim in _aims(goal):
        for name, read in hint.family.items():
            clauses = _claims(read())
            if not clauses or not _suits(context, clauses[0], goal, hint):
                continue
            for match in islice(guesses(context, clauses[0], aim.comparison), _MAX_GUESSES):
                statement = canonical(match(clauses[0].fact.statement))
                if statement not in seen and all(canonical(match(p)) is not FALSE for p in clauses[0].premises):
                    seen.add(statement)
                    candidate = Candidate(name, clauses, match, aim)
                    if candidate.says_nothing or _is_far_fetched(context, candidate):
                        continue
                    if candidate.is_exact:
                        yield candidate
                    else:
                        others.append(candidate)
    yield from sorted(others, key=lambda candidate: (-len(candidate.hits), candidate.misses, candidate.is_misshapen))


def _suits(context: Context, form: Clause, goal: Term, hint: Hint) -> bool:
    """An equation needs an equation. A bound on exponential moments is not found unless one is known, or cited."""
    if goal.op == "eq" != form.conclusion.op:
        return False
    needs_moments = any(map(_bounds_exponential_moments, form.premises))
    return not needs_moments or bool(hint.support) or any(map(_bounds_exponential_moments, context.known))


@lru_cache(maxsize=4096)
def _bounds_exponential_moments(formula: Term) -> bool:
    comparisons = [term for term in subterms([formula]) if term.op in ("le", "lt", "eq")]
    return any(term.op == "E" and "exp" in bends(term) for term in subterms(comparisons))


def _is_far_fetched(context: Context, candidate: Candidate) -> bool:
    """Whether it has powers, exponentials or quotients that neither the goal nor anything known suggests."""
    if not candidate.misses:
        return candidate.is_misshapen
    known = set(subterms(context.known))
    if all(term in known for term in candidate.brings):
        return False
    familiar = set().union(*map(bends, [candidate.aim.comparison, *context.known]))
    return candidate.is_misshapen or not set().union(*map(bends, candidate.brings)) <= familiar


def _proved(context: Context, hint: Hint, candidate: Candidate) -> list[Fact]:
    """All that a candidate claims, or nothing if a premise fails."""
    form, work = Hint(candidate.name, candidate.clauses, support=hint.support), context.budget.work
    with suppress(Stuck), context.session.rationed(candidate.aim.comparison, _allowance(hint), _FAIR_TRY):
        if first := attempt(applied, context, form, candidate.clauses[0], candidate.match):
            others = [applied(context, form, clause, candidate.match) for clause in candidate.clauses[1:]]
            facts = [first, *others]
            for equation in map(context.prove, candidate.aim.equations):
                facts = [_about_success(fact, equation) for fact in facts]
            hint.applied = True
            hint.instances += facts
            if candidate.is_exact and hint.shortfall and hint.shortfall.form != next(iter(hint.family)):
                hint.shortfall = None  # what the plainest form lacks is still worth telling
            return facts
    hint.wasted += work - context.budget.work
    rank = (candidate.is_exact, form.progress / max(1, len(candidate.clauses[0].premises)))
    if candidate.is_near and form.obstacle and (not hint.shortfall or rank > hint.shortfall.rank):
        hint.shortfall = Shortfall(form.obstacle, rank, candidate.name)
    return []


def _about_success(fact: Fact, equation: Fact) -> Fact:
    """What a fact says of the probability of a failure, as the goal has it. `equation` is `success == 1 - failure`."""
    success, rest = equation.statement.args
    if not quantities(fact.statement):
        return fact
    restated = with_value(fact.statement, quantities(rest)[0], sub(ONE, success))
    return must(rules.decide(restated, [fact, equation]))


def _allowance(hint: Hint) -> float:
    """Each failure leaves less for the next try, so that a citation that does not fit is soon given up."""
    return max(_LAST_TRY, _FIRST_TRY - hint.wasted / 2)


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
    """The first comparison that a result claims, and then all else that follows from the same premises.

    A sign is mostly claimed so that the rest is defined. It counts only as the last claim.
    """
    clauses = [clause for clause in schematic(result) if clause.conclusion.op != "all"]
    for first in clauses:
        if first.conclusion.op in ("le", "lt", "eq") and (ZERO not in first.conclusion.args or first is clauses[-1]):
            known = set(unknowns(first.fact.statement))
            same = [c for c in clauses if c.premises == first.premises and known >= set(unknowns(c.fact.statement))]
            return list(dict.fromkeys([first, *same]))
    return []
