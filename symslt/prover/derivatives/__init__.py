"""Derivatives and gradients. See `search.SUBJECTS` for what these three functions do."""

from __future__ import annotations

from collections.abc import Sequence

from symslt.kernel.facts import Fact
from symslt.kernel.terms import Term
from symslt.prover.agenda import Tactic
from symslt.prover.context import Context
from symslt.prover.hints import Hint


def side(context: Context, goal: Term) -> Fact | None:
    return None


def relations(context: Context, goal: Term) -> list[Fact]:
    return []


def tactics(context: Context, goal: Term, hints: Sequence[Hint]) -> list[Tactic]:
    return []
