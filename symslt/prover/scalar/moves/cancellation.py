"""Subtracting from the goal a multiple of something known to be at least 0, so that an atom cancels."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache, partial
from itertools import permutations
from typing import NamedTuple

from symslt.kernel import rules
from symslt.kernel.build import HALF, ONE, ZERO, add, div, mul, sub
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.terms import Term, map_args, num, op, substitute, var
from symslt.prover.context import attempt
from symslt.prover.derived import last_conjunct
from symslt.prover.lemmas import Tag, parts_of
from symslt.prover.remarks import because, sealed
from symslt.prover.scalar.plans import Goal, Plan, difficulty
from symslt.prover.scalar.polynomials import (
    NOT_EXPONENTIAL,
    atoms,
    coefficients,
    exponential_groups,
    gap,
    groups,
    holders,
    is_algebraic,
    is_transcendental,
    logarithm,
    monomial_term,
    product,
    total,
)
from symslt.prover.scalar.signs import as_sign, is_strict

MAX_LEMMA_PLANS = 6
SHARES = (Fraction(1, 2), Fraction(1, 4), Fraction(3, 4))
ARGUMENT = var("@argument")

Known = Callable[[float], Fact]  # proves, at the given level, that the subtracted term is at least 0


def subtraction(goal: Goal, term: Term, known: Known, multiplier: Term, extra: float = 0) -> Plan | None:
    """The plan to take `multiplier*term` from the goal, where `known` shows `term >= 0`. None if a sample objects."""
    context = goal.context
    rest = sub(goal.term, mul(multiplier, term))
    context.budget.spend(0.15)
    if context.samples.refute(multiplier) or context.samples.refute(rest):
        return None

    def run(level: float) -> Fact:
        facts = [context.strongest(rest, goal.strict, level), fact := known(level)]
        needed = goal.strict and not is_strict(facts[0])
        facts.append(context.positive(multiplier, needed, level))
        if needed and not is_strict(fact):
            facts.append(context.positive(term, True, level))
        return context.conclude(goal.term, goal.strict, add(rest, mul(multiplier, term)), *facts)

    cost = attempt(difficulty, context, rest, multiplier)
    return None if cost is None else Plan(cost + extra, run)


def by_hypotheses(goal: Goal) -> Iterator[Plan | None]:
    """Plans to cancel an atom of the goal against a hypothesis that has it too."""
    for fact in goal.hypotheses():
        term = fact.statement.args[1]
        for atom in (atom for atom in atoms(term) if atom.variables and atom in atoms(goal.term)):
            mine, theirs = coefficients(goal.term, atom), coefficients(term, atom)
            hidden = atom.op == "var" and len(holders(goal.term, atom) + holders(term, atom)) > 2
            if max(mine) == max(theirs) and not hidden and len(mine) <= 2:
                multiplier = div(mine[max(mine)], theirs[max(theirs)])
                yield subtraction(goal, term, partial(_quoted, fact), multiplier)


def _quoted(fact: Fact, level: float) -> Fact:
    return because(fact, "Use the hypothesis {}.", fact.statement)


class FunctionBound(NamedTuple):
    """A lemma on one function's value, with `ARGUMENT` for its variable."""

    variable: Term
    hypotheses: list[Term]
    term: Term  # which is at least 0
    weight: Term  # of the function's value in it


@lru_cache(maxsize=256)
def _bound(lemma: Fact, function: str) -> FunctionBound:
    (variable,) = lemma.statement.variables
    hypotheses, claim = parts_of(substitute(lemma.statement, {variable: ARGUMENT}))
    weight = coefficients(canonical(gap(claim)), op(function, ARGUMENT))[1]
    return FunctionBound(variable, hypotheses, gap(claim), weight)


def _occurrences(goal: Goal) -> Iterator[tuple[str, Term, Term]]:
    """Ways to see a multiple of a function's value in the goal: the function, its argument and the multiple."""
    parts = exponential_groups(goal.term)
    if len(parts) < 5:
        for mine, other in permutations(parts, 2):
            exponent = total(mul(num(sign * k), logarithm(a)) for sign, m in ((1, mine), (-1, other)) for a, k in m)
            yield "exp", canonical(exponent), mul(parts[mine], monomial_term(other))
    weights = {atom: coefficients(goal.term, atom) for atom in atoms(goal.term) if atom.op in NOT_EXPONENTIAL}
    for atom, powers in weights.items():
        if atom.variables and max(powers) == 1:
            yield atom.op, atom.args[0], powers[1]
            others = [other for other in weights if other is not atom and other.op == atom.op == "log"]
            if atom.op == "log" and atom.args[0].op == "var":  # tangents that leave a part of a linear term over
                linear = coefficients(powers.get(0, ZERO), atom.args[0]).get(1, ZERO)
                if linear is not ZERO and is_algebraic(linear):
                    for share in SHARES:
                        yield "log", product([num(-share), atom.args[0], div(linear, powers[1])]), powers[1]
            yield from (("log", div(atom.args[0], other.args[0]), powers[1]) for other in others[:5])


def by_lemmas(goal: Goal) -> Iterator[Plan]:
    """Replacing a function's value by a bound from the library, such as a tangent or a Taylor polynomial."""
    context, points = goal.context, goal.context.samples.points
    plans: list[Plan] = []
    for function, argument, multiple in _occurrences(goal):
        sign, at = context.samples.sign(multiple), points.moved(ARGUMENT, points(argument))
        for _, lemma in context.lemmas.tagged(Tag.bound_on(function)):
            variable, hypotheses, term, weight = _bound(lemma, function)
            if weight.data * sign <= 0 or any(at.truth(p).false.any() for p in hypotheses):
                continue
            context.budget.spend(0.1)
            multiplier = div(multiple, weight)
            if not at(sub(goal.term, mul(multiplier, term))).negative.any():
                known = partial(instance, goal, lemma, {variable: argument})
                if plan := subtraction(goal, substitute(term, {ARGUMENT: argument}), known, multiplier, extra=0.3):
                    plans.append(plan)
                    break  # the lemmas stand in order of complexity
        if len(plans) >= MAX_LEMMA_PLANS:
            break
    yield from plans


def instance(goal: Goal, lemma: Fact, values: dict[Term, Term], level: float) -> Fact:
    """The inequality that the lemma claims at `values`, as a sign."""
    goal.context.budget.spend(0.2)
    fact = last_conjunct(goal.context.discharged(rules.instantiate(lemma, values)))
    return as_sign(because(sealed(fact), "Use {}.", map_args(fact.statement, canonical)))


def by_parts(goal: Goal) -> Iterator[Plan | None]:
    """Dropping a group of terms, or setting a negative group against a positive one or against half of it."""
    context = goal.context
    parts = [canonical(mul(monomial_term(m), c)) for m, c in groups(goal.term, is_transcendental).items()]
    if not 2 < len(parts) < 8:
        return
    signs = {part: context.samples.sign(part) for part in parts}
    good, bad = ([part for part in parts if signs[part] == sign] for sign in (1, -1))
    candidates = [part for part in good if not is_algebraic(part)]
    candidates += [
        add(mul(share, p), q) for p in good for q in bad for share in ((HALF,) if len(good) == 1 else (ONE,))
    ]
    for term in candidates:
        plan = None if context.samples.refute(term) else subtraction(goal, term, partial(_part, goal, term), ONE)
        if plan and (cost := attempt(difficulty, context, term)) is not None:
            yield plan._replace(difficulty=max(plan.difficulty, cost) + 0.3 * min(plan.difficulty, cost))


def _part(goal: Goal, term: Term, level: float) -> Fact:
    fact = goal.context.positive(term, False, level)
    return because(fact, "Set aside {}, which is at least 0.", term)
