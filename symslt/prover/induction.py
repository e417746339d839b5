"""Induction along a recurrence: a goal about the n-th term is shown for the first, and passed on to each next."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, permutations
from typing import NamedTuple

from symslt.kernel import rules
from symslt.kernel.build import ONE, add, implies, integers, le, sub
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, lam, op, substitute, subterms
from symslt.prover import sums
from symslt.prover.clauses import Clause
from symslt.prover.context import Context, Stuck, throughout
from symslt.prover.derived import at, both, given
from symslt.prover.hints import Hint
from symslt.prover.matching import spine, unknowns
from symslt.prover.remarks import because
from symslt.prover.tidy import tidy

_MAX_TRIES = 4


class Recurrence(NamedTuple):
    """A known relation between the terms of a sequence at an index and at the next."""

    sequence: Term  # a variable
    position: int  # of the index among its arguments
    first: Term  # the least index that the relation speaks of


def by_induction(context: Context, goal: Term, hints: Sequence[Hint]) -> Fact:
    """The goal, by induction on a variable in the index of a sequence that has a recurrence. Raises `Stuck`."""
    with context.session.nested(by_induction, 1, goal):
        for n, start in islice(dict.fromkeys(_ranges(context, goal)), _MAX_TRIES):
            with suppress(Stuck), context.session.rationed(goal):
                return _from(context, goal, n, start, hints)
    raise Stuck(goal)


def _from(context: Context, goal: Term, n: Term, start: Term, hints: Sequence[Hint]) -> Fact:
    """The hypotheses keep their `n`, so what is shown is the goal at each k from `start` up to `n`."""
    indices = integers(start)
    reached = context.side(indices(n))
    k, inside = context.member(indices)
    holds = lam(k, implies(le(k, n), substitute(goal, {n: k})))
    base = context.prove(holds(start), hints)

    now, then = substitute(goal, {n: k}), substitute(goal, {n: add(k, ONE)})
    stepping = inside.assuming(holds(k)).assuming(le(add(k, ONE), n))
    stepping = stepping.knowing(given(rules.assume(holds(k)), stepping.side(le(k, n))))
    stepping = stepping.knowing(*sums.relations(stepping, implies(now, then)))
    step = rules.discharge(holds(k), rules.discharge(le(add(k, ONE), n), stepping.prove(then, hints)))

    law = at(rules.axiom("induction"), m=start, Q=holds)
    always = given(law, both(context.side(op("integer", start)), base, throughout(k, indices, step)))
    fact = given(rules.specialise(always, n), reached, rules.ring(le(n, n)))
    return because(fact, "By induction on {}, from {}.", n, start)


def _ranges(context: Context, goal: Term) -> Iterator[tuple[Term, Term]]:
    """A variable to induct on, and its first value: where the sequence starts, or at another index in the goal."""
    for recurrence in recurrences(context):
        indices = list(dict.fromkeys(index for index in _indices(goal, recurrence) if not index.depth))
        for index in indices:
            for n in sorted(index.variables, key=hash):
                if n.sort == REAL and n not in canonical(shift := sub(index, n)).variables:
                    starts = [other for other in indices if n not in other.variables] + [recurrence.first]
                    yield from ((n, tidy(sub(start, shift))) for start in starts if n not in start.variables)


def _indices(term: Term, recurrence: Recurrence) -> Iterator[Term]:
    for part in subterms([term]):
        head, arguments = _as_term_of_a_sequence(part)
        if head is recurrence.sequence and len(arguments) == recurrence.position + 1:
            yield arguments[-1]


def _as_term_of_a_sequence(term: Term) -> tuple[Term, list[Term]]:
    return (term.args[0], [term.args[1]]) if term.op == "at" else spine(term)


def recurrences(context: Context) -> list[Recurrence]:
    """Those that the context's general facts state, the latest first."""
    return list(dict.fromkeys(one for clause in reversed(context.clauses) for one in _stated_by(clause)))


def _stated_by(clause: Clause) -> Iterator[Recurrence]:
    for k in unknowns(clause.conclusion):
        lows = [p.args[0] for p in clause.premises if p.op == "le" and p.args[1] is k and not unknowns(p.args[0])]
        if not lows or op("integer", k) not in clause.premises:
            continue
        found: dict[tuple[Term, int], list[Term]] = {}
        for head, arguments in map(_as_term_of_a_sequence, subterms([clause.conclusion])):
            if arguments and head.op == "var" and arguments[-1].variables == {k} and not arguments[-1].depth:
                found.setdefault((head, len(arguments) - 1), []).append(arguments[-1])
        for (head, position), indices in found.items():
            for earlier, later in permutations(indices, 2):
                if canonical(sub(later, earlier)) is ONE:
                    yield Recurrence(head, position, tidy(substitute(earlier, {k: lows[0]})))
