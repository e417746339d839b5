"""A mean under a named law, written out as the sum or the integral that a goal sets it against."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

from symslt.kernel.facts import Fact
from symslt.kernel.terms import Term, op
from symslt.prover.context import Context, Stuck, attempt
from symslt.prover.derived import transitive
from symslt.prover.hints import Hint
from symslt.prover.named_laws import means, table
from symslt.prover.named_laws.transfer import under_its_law
from symslt.prover.witnesses import with_the_value


def expansions(context: Context, mean: Term) -> Iterator[Fact]:
    """The equations that give a mean as a sum or an integral."""
    moved = None if mean.args[0].op in table.NAMED else attempt(under_its_law, context, *mean.args)
    law, h = moved.equation.statement.args[1].args if moved else mean.args
    for lemma in table.expansions(context, law, h):
        if found := attempt(means.written_out, context, lemma, op("integrable", law, h)):
            yield transitive(moved.equation, found[-1]) if moved else found[-1]


def written_out(context: Context, goal: Term, atoms: Sequence[Term], hints: Sequence[Hint]) -> Fact:
    """The goal, from its form with one of these means written out. Raises `Stuck`."""
    with context.session.nested(written_out, 2, goal):
        for equation in (equation for mean in atoms for equation in expansions(context, mean)):
            with suppress(Stuck):
                return with_the_value(context, equation, goal, lambda inner, p: inner.prove(p, hints))
    raise Stuck(goal)
