"""Induction where the goal or a recurrence calls for it. The methods for comparisons are in `sequences`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, permutations

from symslt.kernel import rules
from symslt.kernel.build import ONE, ZERO, add, conjunction, implies, integers, le, lt
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, lam, op, placeholder, substitute, subterms
from symslt.prover import sums
from symslt.prover.agenda import Agenda
from symslt.prover.clauses import atoms
from symslt.prover.conditional_terms import has_conditioning
from symslt.prover.context import Context, Stuck, attempt, throughout
from symslt.prover.derived import at, both, given
from symslt.prover.discrete.rewriting import POWER_STEP
from symslt.prover.discrete.terms import at_value, offset, shifted, symbolic_powers, threshold, variables_of
from symslt.prover.hints import Hint
from symslt.prover.matching import matches, spine, unknown, unknowns
from symslt.prover.remarks import because
from symslt.prover.sequences.invariants import Induction
from symslt.prover.sequences.recurrences import Recurrence, recurrences
from symslt.prover.tidy import limits

_ONE_SIGN = 600  # the work spent on the sign of one sequence


def over_a_range(context: Context, goal: Term, hints: Sequence[Hint] = ()) -> Fact:
    """The goal `all(Q(k) for k in m..n)`, by induction on k. The range may be infinite. Raises `Stuck`."""
    k = placeholder(REAL)
    if goal.op != "all" or goal.args[0].sort.args[0] != REAL or (body := goal.args[0](k)).op != "implies":
        raise Stuck(goal)
    members, claim = lam(k, body.args[0]), lam(k, body.args[1])
    if not (ends := limits(members) or _half_line(members)):
        raise Stuck(goal)
    n, inside = context.member(members)
    tactics = [
        lambda: _as_written(inside, claim, ends[0], n, hints),
        lambda: Induction(inside, claim, ends[0], n).prove(),
    ]
    fact = rules.ring(goal, throughout(n, members, Agenda(context.session, goal, tactics).run()))
    return because(fact, "By induction, from {}.", ends[0])


def along_a_known_step(context: Context, goal: Term) -> Fact:
    """A comparison at the index n, where an earlier line compares one of its quantities at k + 1 and at k."""
    with context.session.nested(along_a_known_step, 1, goal):
        for n, start in islice(dict.fromkeys(_steps(context, goal)), 2):
            if context.shows(integers(start)(n)) and (
                fact := attempt(_as_written, context, lam(n, goal), start, n, ())
            ):
                return because(fact, "By induction on {}, from {}.", n, start)
    raise Stuck(goal)


def _steps(context: Context, goal: Term) -> Iterator[tuple[Term, Term]]:
    """Each index of the goal that such a line can move, with the first value that the line speaks of."""
    quantities = {canonical(atom) for atom in atoms(goal) if atom.args}
    indices = (
        [n for n in variables_of([goal]) if n.sort == REAL and context.recall(op("integer", n))] if quantities else []
    )
    for clause in reversed(context.clauses):
        if clause.conclusion.op in ("le", "lt", "eq") and len(holes := unknowns(clause.conclusion)) == 1:
            (k,) = holes
            bounds = (threshold(p, k) for p in clause.premises if k.sort == REAL)
            if low := next((bound[0] for bound in bounds if bound and bound[1]), None):
                stepped = {canonical(atom) for atom in atoms(clause.conclusion) if k in atom.variables}
                for n in indices:
                    for shift in (0, -1):
                        now, then = (
                            {canonical(at_value(q, n, shifted(k, d))) for q in quantities} for d in (shift, shift + 1)
                        )
                        if now & stepped - then and then & stepped - now:
                            yield from ((n, start) for start in _other_indices(quantities, n))
                            yield n, shifted(low, shift)


def _other_indices(quantities: set[Term], n: Term) -> Iterator[Term]:
    """Where the goal compares a(n) with a(k + 1), for another variable k, the induction can start from k + 1."""
    for later, earlier in permutations(sorted(quantities, key=hash), 2):
        if n in later.variables and n not in earlier.variables:
            for match in islice(matches(substitute(later, {n: unknown(n)}), earlier), 1):
                if (start := match(unknown(n))).variables:
                    yield start


def _half_line(members: Term) -> tuple[Term] | None:
    k = placeholder(REAL)
    match members(k):
        case Term("and", (Term("integer"), Term("le", (low, high)))) if high is k and k not in low.variables:
            return (low,)
    return None


def _as_written(context: Context, claim: Term, start: Term, end: Term, hints: Sequence[Hint]) -> Fact:
    """The claim at `end`. Its sums are left whole, so that an earlier line on one step applies as it stands."""
    indices = integers(start)
    k, inside = context.member(indices)
    holds = lam(k, implies(le(k, end), claim(k)))
    base = context.prove(holds(start), hints)

    now, then = claim(k), claim(add(k, ONE))
    stepping = inside.assuming(holds(k)).assuming(le(add(k, ONE), end))
    stepping = stepping.knowing(given(rules.assume(holds(k)), stepping.side(le(k, end))))
    stepping = stepping.knowing(*sums.relations(stepping, implies(now, then)))
    powers = [power for power in symbolic_powers(now) if offset(power.args[1], k) is not None]
    stepping = stepping.knowing(
        *filter(None, (attempt(POWER_STEP, stepping, x=p.args[0], n=p.args[1]) for p in powers))
    )
    with context.session.nested("sequences", 1, then):
        step = rules.discharge(holds(k), rules.discharge(le(add(k, ONE), end), stepping.prove(then, hints)))

    law = at(rules.axiom("induction"), m=start, Q=holds)
    always = given(law, both(context.side(op("integer", start)), base, throughout(k, indices, step)))
    return given(rules.specialise(always, end), context.side(indices(end)), rules.ring(le(end, end)))


def signs(context: Context, goal: Term) -> list[Fact]:
    """That the goal's sequences which are given by a recurrence, such as weights, keep their sign."""
    mentioned = [
        one for one in recurrences(context) if one.sequence.function in goal.variables and any(_sign_claims(one))
    ]
    if context.session.depth(signs):
        return []
    with context.session.nested(signs, 1):
        return [sign for one in mentioned[:2] if (sign := _sign(context, one))]


def _sign(context: Context, recurrence: Recurrence) -> Fact | None:
    for claim in _sign_claims(recurrence):
        if canonical(claim) in context.known:
            break
        if fact := context.recall(claim):
            return fact
        if claim not in context.session.signless:
            cuts = context.session.cuts
            with suppress(Stuck), context.session.rationed(claim, _ONE_SIGN):
                return context.noted(over_a_range(context, claim))
            if context.session.cuts == cuts:
                context.session.signless.add(claim)
    return None


def _sign_claims(recurrence: Recurrence) -> Iterator[Term]:
    """That every term which the recurrence reaches is positive, and then that it is not negative."""
    clause, k, first = recurrence.clause, recurrence.k, recurrence.first
    if clause.conclusion.op != "eq" or not first or recurrence.order != 1 or has_conditioning(clause.conclusion):
        return
    later = (side for side in clause.conclusion.args if side.op == "app" and side.sort == REAL)
    if not (entry := next((side for side in later if spine(side)[0] is recurrence.sequence.function), None)):
        return
    index, j = spine(entry)[1][recurrence.sequence.position], placeholder(REAL)
    term = next(part for part in subterms([entry]) if part.op == "app" and part.args[1] is index)
    entry = _with_index(entry, term, j)
    last = recurrence.high and shifted(recurrence.high, recurrence.shifts[-1])
    for sign in (lt(ZERO, entry), le(ZERO, entry)):
        for other in unknowns(sign):
            x = placeholder(other.sort)
            guard = conjunction(*(p for p in clause.premises if other in p.variables and k not in p.variables))
            sign = op("all", lam(x, substitute(implies(guard, sign), {other: x})))
        if not unknowns(claim := op("all", lam(j, implies(integers(first, last)(j), sign)))):
            yield claim


def _with_index(entry: Term, indexed: Term, j: Term) -> Term:
    if entry is indexed:
        return entry.args[0](j)
    return _with_index(entry.args[0], indexed, j)(entry.args[1])
