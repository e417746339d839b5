"""Work is counted against a budget and against those that it is a share of."""

import pytest

from symslt.numeric.budget import Budget, Exhausted


def test_ticks_add_up_to_work():
    budget = Budget(1)
    for _ in range(90):
        budget.tick(10)
    with pytest.raises(Exhausted):
        for _ in range(30):
            budget.tick(10)


def test_a_spent_attempt_ends_only_its_block():
    budget = Budget(10)
    with budget.attempt(3) as share:
        share.spend(4)
        pytest.fail("the share is overdrawn")
    assert budget.work == 6


def test_attempts_too_small_to_be_spent_still_use_up_the_budget():
    budget = Budget(1)
    with pytest.raises(Exhausted):
        for _ in range(101):
            with budget.attempt(1) as share:
                share.tick(10)


def test_what_was_found_can_be_finished_after_the_deadline():
    budget = Budget.of(seconds=-1, work=10)
    assert budget.spent
    assert not budget.extra(1).spent
