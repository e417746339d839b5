"""Handing a goal to z3, with each atom an unknown, and with the facts that tie the atoms down."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import permutations

import numpy as np

from symslt.formula.functions import WAVES
from symslt.kernel import rules
from symslt.kernel.build import FALSE, ZERO
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.smt import Theory, oracle
from symslt.kernel.terms import Term, subterms
from symslt.prover.context import attempt
from symslt.prover.laws import StatedLaw
from symslt.prover.lemmas import Tag
from symslt.prover.remarks import because
from symslt.prover.scalar import relations
from symslt.prover.scalar.context import ScalarContext
from symslt.prover.scalar.domains import enclosure
from symslt.prover.scalar.polynomials import (
    NOT_EXPONENTIAL,
    atoms,
    gap,
    in_order,
    is_exponential,
    is_linear,
    is_root,
    is_transcendental,
    logarithm,
    nested_atoms,
)
from symslt.prover.scalar.simplification import EXP_OF_ZERO, POWER_AS_EXP

QUICK = 30_000  # in z3's units of work
UNITS_PER_MILLISECOND = 3_000


_LOG_TANGENTS = (StatedLaw(Tag.LOG_LAW, "log(x) <= x - 1"), StatedLaw(Tag.LOG_LAW, "log(x) >= 1 - 1/x"))
_EXP_KEEPS_ORDER = StatedLaw(Tag.EXP_LAW, "x < y <=> exp(x) < exp(y)")
_LOG_KEEPS_ORDER = StatedLaw(Tag.LOG_LAW, "x < y <=> log(x) < log(y)")


def decide(context: ScalarContext, goal: Term, effort: int = QUICK, laws: bool = False) -> Fact | None:
    """The goal by z3, or None. The nearest hypotheses go first, since each further unknown can cost dearly."""
    if canonical(goal).op == "true":
        return rules.ring(goal)
    tiers = list(_tiers(context, goal))
    if not laws and _hopeless(context, goal, tiers[-1]):
        return None
    for facts in tiers:
        inside = in_order(atom for p in (goal, *(fact.statement for fact in facts)) for atom in nested_atoms(p))
        facts = [*facts, *_basic_facts(context, inside), *(_laws(context, inside) if laws else ())]
        if laws and len(inside) > 10:
            return None
        remote = not laws and any(is_transcendental(atom) and atom not in nested_atoms(goal) for atom in inside)
        for theory in _theories(goal, facts, last=facts[: len(tiers[-1])] == tiers[-1]):
            if fact := _charged(context, goal, facts, theory, effort // 4 if remote else effort):
                plain = goal.op in ("le", "lt") and len(goal.variables) < 2 and is_linear(gap(goal))
                return fact if plain or not goal.variables else because(fact, "By polynomial reasoning, {}.", goal)
    return None


def _charged(context: ScalarContext, goal: Term, facts: Sequence[Fact], theory: Theory, effort: int) -> Fact | None:
    before = oracle().work_done()
    fact = rules.decide(goal, facts, theory, effort)
    context.budget.spend(1 + 0.05 * len(facts) + (oracle().work_done() - before) / UNITS_PER_MILLISECOND)
    return fact


def _theories(goal: Term, facts: Sequence[Fact], last: bool) -> list[Theory]:
    if any(term.op == "integer" for term in subterms([goal])):
        return [Theory.LINEAR, Theory.MIXED]
    whole = any(fact.statement.op == "integer" and fact.statement.variables <= goal.variables for fact in facts)
    return [Theory.REAL, *([Theory.LINEAR] if whole and last else [])]


def _tiers(context: ScalarContext, goal: Term) -> Iterator[list[Fact]]:
    facts = [*context.inequalities.values(), *context.others]
    facts += [
        fact
        for x, fact in context.solved.items()
        if any(x in p.variables for p in (goal, *(f.statement for f in facts)))
    ]
    own, reached, count = set(nested_atoms(goal)), set(goal.variables), -1
    while len(reached) > count:
        count = len(reached)
        reached.update(*(f.statement.variables for f in facts if not reached.isdisjoint(f.statement.variables)))
    linked = [fact for fact in facts if goal is FALSE or fact.statement.variables <= reached]
    near = [f for f in linked if all(a in own or not a.variables for a in nested_atoms(f.statement))]
    simple = [f for f in linked if f in near or (f.statement.op in ("le", "lt") and is_linear(gap(f.statement)))]
    seen = []
    for tier in (near, simple, linked):
        if len(tier) not in seen and (tier or tier is linked or own):
            seen.append(len(tier))
            yield tier


def _hopeless(context: ScalarContext, goal: Term, facts: Sequence[Fact]) -> bool:
    """Whether the goal fails for other values, of the same sign, of the atoms that no hypothesis mentions."""
    mentioned = {atom for fact in facts for atom in nested_atoms(fact.statement)}
    if goal.op not in ("le", "lt"):
        return False
    points = context.samples.points
    loose = [a for a in atoms(gap(goal)) if is_transcendental(a) and a not in mentioned and a.op not in WAVES]
    factors = np.exp(np.random.default_rng(0).normal(0, 3, (len(loose), points.count)))
    return bool(loose) and bool(points.scaled(dict(zip(loose, factors, strict=True))).truth(goal).false.any())


def _basic_facts(context: ScalarContext, inside: Sequence[Term]) -> Iterator[Fact]:
    equations = attempt(relations.equations, context, [atom for atom in inside if atom.op not in WAVES]) or {}
    inside = in_order([*inside, *(atom for equation in equations.values() for atom in atoms(equation.value))])
    proofs = [*(equation.proof for equation in equations.values()), *relations.relations(context, inside).values()]
    yield from filter(None, map(attempt, proofs))
    for atom in inside:
        if is_root(atom) or is_exponential(atom):
            yield from filter(None, [attempt(context.positive, atom, True) or attempt(context.positive, atom, False)])
        elif atom.op in NOT_EXPONENTIAL and atom.variables and (known := context.sign(atom)):
            yield known[1]
        if atom.op in WAVES:
            yield context.axiom("unit_circle", x=atom.args[0])
        if not atom.variables and not is_root(atom):
            yield from attempt(enclosure, atom) or ()


def _laws(context: ScalarContext, inside: Sequence[Term]) -> Iterator[Fact]:
    """Tangents at 0 or 1, and the order between values of the same function."""
    exponents = [logarithm(atom) for atom in inside if is_exponential(atom) and atom.variables]
    logs = [atom.args[0] for atom in inside if atom.op == "log" and atom.variables]
    powers = [atom.args for atom in inside if atom.op == "pow" and is_exponential(atom)]
    facts = [attempt(context.axiom, "exp_tangent", x=x) for x in exponents]
    facts += [attempt(tangent, context, x=x) for x in logs for tangent in _LOG_TANGENTS]
    facts += [attempt(_EXP_KEEPS_ORDER, context, x=x, y=y) for x, y in permutations([ZERO, *exponents], 2)]
    facts += [attempt(_LOG_KEEPS_ORDER, context, x=x, y=y) for x, y in permutations(logs, 2)]
    facts += [attempt(POWER_AS_EXP, context, x=x, y=y) for x, y in powers]
    if exponents:
        facts.append(attempt(EXP_OF_ZERO, context))
    return filter(None, facts)
