"""Sharing a budget among the tactics that may prove one goal, so that a hopeless one does not starve the others."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from symslt.kernel.facts import Fact
from symslt.kernel.terms import Term
from symslt.numeric.budget import Exhausted
from symslt.prover.context import BaseSession, Stuck, attempt

Tactic = Callable[[], Fact | None]

GLANCE = 120  # the work that each tactic gets in the first round. Most succeed or give up within it
_WORTH_A_PROBE = 200  # with more work than this at stake, a goal that resists is first tried on small models
_SECOND_LOOK, _EVEN_SHARE = 500, 0.7  # in the second round: the most for each, and the share of all together
_HEAD_START = 900  # the most that the favourite gets before the second round
_SHARE = 0.7  # of what is left, for each tactic but the last in the third round


class Agenda:
    """The tactics that have not yet given up on a goal. If the goal is met again with more work, they go on.

    The `favourite` is one of them that loses nothing, and so is worth a longer turn before the others have theirs.
    """

    def __init__(
        self,
        session: BaseSession,
        goal: Term,
        tactics: Iterable[Tactic],
        is_false: Callable[[], bool] | None = None,
        favourite: Tactic | None = None,
    ) -> None:
        self._session, self._goal, self._is_false, self._favourite = session, goal, is_false, favourite
        self._work_given = dict.fromkeys(tactics, 0.0)
        self._advancing: set[Tactic] = set()  # those that reached a subgoal in their last turn

    def run(self) -> Fact:
        """The first proof that a tactic finds. Raises `Stuck`, or `Exhausted`."""
        fact = self._in_rounds()
        self._session.reached += 1
        return fact

    def _in_rounds(self) -> Fact:
        for tactic in list(self._work_given):
            if fact := self._turn(tactic, min(GLANCE, self._session.budget.work)):
                return fact
        if self._work_given and self._is_false and self._session.budget.work > _WORTH_A_PROBE and self._is_false():
            self._work_given.clear()
        for tactic in [tactic for tactic in self._work_given if tactic is self._favourite]:
            if fact := self._turn(tactic, min(_HEAD_START, _SHARE * self._session.budget.work)):
                return fact
        even = min(_SECOND_LOOK, _EVEN_SHARE * self._session.budget.work / max(1, len(self._work_given)))
        for tactic in list(self._work_given) if len(self._work_given) > 1 else ():
            if fact := self._turn(tactic, even):
                return fact
        unfinished = sorted(self._work_given, key=lambda tactic: tactic not in self._advancing)
        for tactic in unfinished:
            share = 1 if tactic is unfinished[-1] else _SHARE
            if fact := self._turn(tactic, share * self._session.budget.work):
                return fact
        self._session.cuts += bool(self._work_given)
        raise Stuck(self._goal)

    def _turn(self, tactic: Tactic, work: float) -> Fact | None:
        session = self._session
        if work < 1.5 * self._work_given[tactic]:
            return None
        cuts, reached = session.cuts, session.reached
        try:
            with session.limited(work):
                if fact := attempt(tactic):
                    return fact
        except Exhausted:
            if session.budget.spent:
                raise
            session.cuts += 1
        if session.reached > reached:
            self._advancing.add(tactic)
        else:
            self._advancing.discard(tactic)
        if session.cuts == cuts:
            del self._work_given[tactic]
        else:
            self._work_given[tactic] = work
        session.cuts = cuts  # a later turn may still finish the tactic
        return None
