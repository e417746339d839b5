"""Tactics share a goal's budget, so that a hopeless one does not starve the others."""

from math import inf

import pytest

from symslt.kernel import rules
from symslt.numeric.budget import Exhausted
from symslt.prover.agenda import Agenda
from symslt.prover.context import Stuck, attempt


class Tactic:
    """It proves `x == x` after so much work, or then gives up."""

    def __init__(self, context, goal, work, succeeds=True):
        self.context, self.goal, self.work, self.succeeds = context, goal, work, succeeds
        self.turns = 0

    def __call__(self):
        self.turns += 1
        done = 0
        while done < self.work:
            self.context.budget.spend(10)
            done += 10
        if not self.succeeds:
            raise Stuck(self.goal)
        return rules.ring(self.goal)


def test_a_quick_tactic_does_not_wait_for_a_hopeless_one(posed):
    context, goal = posed("x == x", 10_000)
    tactics = [Tactic(context, goal, work) for work in (inf, 50, 50)]
    assert Agenda(context.session, goal, tactics).run().statement is goal
    assert [tactic.turns for tactic in tactics] == [1, 1, 0]
    assert context.budget.work > 9000


def test_a_slow_tactic_gets_what_a_hopeless_one_leaves(posed):
    context, goal = posed("x == x", 10_000)
    tactics = [Tactic(context, goal, work) for work in (inf, 2000)]
    assert Agenda(context.session, goal, tactics).run().statement is goal


def test_a_tactic_that_gave_up_is_not_asked_again(posed):
    context, goal = posed("x == x", 10_000)
    tactic = Tactic(context, goal, 50, succeeds=False)
    agenda = Agenda(context.session, goal, [tactic])
    for _ in range(2):
        with pytest.raises(Stuck):
            agenda.run()
    assert tactic.turns == 1


def test_an_unfinished_agenda_goes_on_with_more_work(posed):
    context, goal = posed("x == x", 10_000)
    agenda = Agenda(context.session, goal, [Tactic(context, goal, 1000)])
    with pytest.raises((Stuck, Exhausted)), context.session.limited(500):
        agenda.run()
    assert agenda.run().statement is goal


def test_the_favourite_has_its_long_turn_before_the_others(posed):
    context, goal = posed("x == x", 10_000)
    tactics = [Tactic(context, goal, work) for work in (inf, 800)]
    assert Agenda(context.session, goal, tactics, favourite=tactics[1]).run().statement is goal
    assert [tactic.turns for tactic in tactics] == [1, 2]


@pytest.mark.parametrize(("is_false", "stop", "left"), [(True, Stuck, range(900, 1000)), (False, Exhausted, [-10])])
def test_work_on_a_goal_ends_once_a_probe_finds_it_false(posed, is_false, stop, left):
    context, goal = posed("x == x", 1000)
    context.session.probe = lambda *_: is_false
    with pytest.raises(stop), context.unless_false(goal, 50):
        attempt(Tactic(context, goal, inf))
    assert context.budget.work in left
