"""Guessing the values at which a form of a cited family bears on a goal.

The form's quantities are matched with those on the same side of the goal. Its premises, the goal's coefficients and
the goal's exponents then suggest the other values.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import reduce
from itertools import islice

from symslt.kernel import ring
from symslt.kernel.build import HALF, TWO, ZERO, add, div, le, mul, neg
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, lam, op, placeholder
from symslt.prover.bounds import isolated
from symslt.prover.clauses import Clause
from symslt.prover.context import Context
from symslt.prover.instances import completions
from symslt.prover.matching import Match, is_unknown, matches, spine, unknowns
from symslt.prover.premises import suggested
from symslt.prover.quantities import (
    QUANTITIES,
    as_written,
    coefficients,
    quantities,
    signed_parts,
    subject,
    subjects,
    with_value,
)
from symslt.prover.tidy import tidy


def guesses(context: Context, clause: Clause, goal: Term) -> Iterator[Match]:
    """Values for all the unknowns of a clause, at which its conclusion bears on the goal."""
    wanted = subjects(goal)
    is_on_numbers = all(term.op == "var" for term in subjects(clause.conclusion))

    def guess(match: Match) -> Iterator[Match]:
        context.session.budget.spend(0.2)
        conclusion = match(clause.conclusion)
        if is_on_numbers:
            yield from islice(matches(conclusion, goal, match), 2)
        yield from _from_the_sides(conclusion, goal, match)
        if wanted.isdisjoint(subjects(conclusion)):
            return
        yield from _from_a_root(conclusion, goal, match)
        for premise in filter(unknowns, map(match, clause.premises)):
            if found := list(suggested(context, premise, match, goal)):
                yield from found
                break
        yield from _from_coefficients(conclusion, goal, match)
        if not any(map(unknowns, quantities(conclusion))) or len(unknowns(conclusion)) == 1:
            yield from _from_the_exponents(conclusion, goal, match)

    return completions(clause.fact.statement, [Match(algebraic=True)], guess)


def _from_the_sides(conclusion: Term, goal: Term, match: Match) -> Iterator[Match]:
    """Match a part of the conclusion with one of its kind that is on the same side of the goal, and still free."""
    own = signed_parts(conclusion)
    for part, _ in own:
        if part.op == "app" and is_unknown(part.args[0]) and part.args[1].op in QUANTITIES:
            yield from _functions_of_a_quantity(part, goal, match)
            return
        if part.op == "app" and all(map(is_unknown, part.args)):
            yield from _named_functions(part, goal, match)
            return
    taken = {subject(part) for part, _ in own if not unknowns(part)}
    patterns = [(part, larger) for part, larger in own if unknowns(part) and _is_telling(part)]
    weighted = [part.args[1] for part, _ in own if part.op == "mul" and is_unknown(part.args[0])]  # of either sign
    for pattern, side in patterns:
        for term, larger in signed_parts(goal):
            is_on_its_side = side == larger or conclusion.op == "eq" or pattern in weighted or term.op == "inner"
            if term.op == pattern.op and is_on_its_side and (subject(term) not in taken or term in _twice(goal)):
                yield from islice(matches(pattern, term, match), 4)


def _twice(goal: Term) -> list[Term]:
    """The parts that count for both sides."""
    return [part for part, larger in signed_parts(goal) if (part, not larger) in signed_parts(goal)]


def _is_telling(part: Term) -> bool:
    """Whether a part of a conclusion is worth looking for by itself."""
    if part.op == "pow":
        return bool(unknowns(part.args[1]))
    return part.op in QUANTITIES or (part.op == "abs" and not quantities(part))


def _functions_of_a_quantity(pattern: Term, goal: Term, match: Match) -> Iterator[Match]:
    """For `phi(E(X))`: take a mean in which the goal is not linear, and for phi all that the goal does to it."""
    phi, inside = pattern.args
    groups = coefficients(goal)
    for quantity in quantities(goal):
        own = canonical(quantity)
        keys = [key for key in groups if any(own in quantities(atom) for atom, _ in key)]
        if any(own in quantities(atom) and (atom, k) != (own, 1) for key in keys for atom, k in key):
            part = groups.get((), ZERO)
            for key in keys:
                part = add(part, mul(groups[key], _monomial(key)))
            y = placeholder(REAL)
            if start := match.bound(phi, lam(y, tidy(as_written(with_value(part, own, y), goal)))):
                yield from islice(matches(inside, quantity, start), 1)


def _named_functions(pattern: Term, goal: Term, match: Match) -> Iterator[Match]:
    """For `f(m)`: take a value of a named function, as a function of one of its arguments."""
    f, m = pattern.args
    for term, _ in signed_parts(goal):
        head, arguments = spine(term)
        for k in reversed(range(len(arguments))):
            y = placeholder(arguments[k].sort)
            if start := match.bound(m, arguments[k]):
                others = reduce(Term.__call__, [*arguments[:k], y, *arguments[k + 1 :]], head)
                yield from filter(None, [start.bound(f, lam(y, others))])


def _from_coefficients(conclusion: Term, goal: Term, match: Match) -> Iterator[Match]:
    """Values that give a quantity the weight that it has in the goal, up to a factor that all the weights share."""
    if any(map(unknowns, quantities(conclusion))):
        return
    own, wanted = coefficients(conclusion), coefficients(goal)
    scale = next((div(own[key], wanted[key]) for key in own if key and key in wanted and not unknowns(own[key])), None)
    if scale and all(number < 0 for number in ring.polynomial(scale).values()):
        scale = neg(scale)  # the goal has the negative of what the form bounds in size
    for key in own:
        if key and scale and unknowns(own[key]):
            # The weight may hold other quantities, as a divisor does.
            terms = [mul(c, _monomial(set(other) - set(key))) for other, c in wanted.items() if set(key) <= set(other)]
            if terms:
                weight = tidy(as_written(mul(scale, reduce(add, terms)), goal))
                yield from islice(matches(own[key], weight, match), 1)


def _monomial(factors: Iterable[tuple[Term, int]]) -> Term:
    return ring.from_polynomial({tuple(sorted(factors, key=lambda factor: factor[0].key)): Fraction(1)})


def _from_a_root(conclusion: Term, goal: Term, match: Match) -> Iterator[Match]:
    """For a bound that is a root: the values at which it is the goal's own bound on that quantity."""
    match conclusion:
        case Term("le", (quantity, Term("pow", (radicand, k)))) if k is HALF and not unknowns(quantity):
            if unknowns(radicand) and not quantities(radicand) and (found := isolated(goal, quantity)):
                square = tidy(op("pow", tidy(found[1]), TWO))
                yield from islice(matches(radicand, square, match), 1)


def _from_the_exponents(conclusion: Term, goal: Term, match: Match) -> Iterator[Match]:
    """For a free parameter in an exponent: what gives an exponential of the goal, or else a symbol of that."""
    for pattern, _ in signed_parts(conclusion):
        if pattern.op == "exp" and len(open_names := unknowns(pattern)) == 1:
            for term, larger in signed_parts(goal):
                if term.op == "exp" and larger:
                    symbols = [
                        x for x, _ in signed_parts(le(term, ZERO)) if x.op == "var" and x not in pattern.variables
                    ]
                    if any(map(unknowns, quantities(conclusion))):
                        yield from filter(None, (match.bound(open_names[0], x) for x in symbols[:3]))
                    else:
                        yield from islice(matches(pattern, term, match), 1)
