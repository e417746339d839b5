"""Proving what is almost sure at a typical outcome, and comparing means by what is almost sure of their terms."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice, permutations

from symslt.kernel.build import ONE, ZERO, almost, le, sub
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.terms import Term, lam, op, placeholder, subterms
from symslt.prover.clauses import atoms
from symslt.prover.conditional_terms import event_at, has_conditioning, mean_given, outcome_of
from symslt.prover.conditioning.known_factors import ORDERED, evaluated, held_fixed, in_the_mean, within
from symslt.prover.conditioning.measurability import is_known
from symslt.prover.conditioning.nesting import told_about
from symslt.prover.conditioning.surely import Typical
from symslt.prover.conditioning.towers import tower
from symslt.prover.conditioning.typical import typical_for
from symslt.prover.congruence import balanced, conclude, gathered, sums_of_means
from symslt.prover.context import Context, Stuck, attempt
from symslt.prover.derived import symmetric, transport
from symslt.prover.hints import Hint
from symslt.prover.linearity import combine, of_constant
from symslt.prover.matching import replace
from symslt.prover.normal import normal_term
from symslt.prover.quantities import event_of, signed_parts
from symslt.prover.remarks import AVERAGING, because

_MAX_EVENTS = 3  # of known probability, that are tried beside that of the goal


def at_a_typical_outcome(context: Context, goal: Term) -> tuple[Typical, Term]:
    """For an almost sure goal: the outcome, and what is to be shown there."""
    law = goal.args[0].args[0]
    w = placeholder(law.sort.args[0])
    typical = typical_for(context, law, lam(w, event_at(goal, w)))
    return typical, event_at(goal, typical.w)


def surely(context: Context, goal: Term, hints: Sequence[Hint]) -> Fact:
    typical, claim = at_a_typical_outcome(context, goal)
    return typical.surely(typical.context.prove_for(goal, claim, hints))


def with_known_parts_inside(context: Context, goal: Term, hints: Sequence[Hint]) -> Fact:
    """Under a conditional law, what is known is read at the outcome that the rest of the goal is about."""
    typical, claim = at_a_typical_outcome(context, goal)
    typical.knowing(held_fixed(context, typical.law))
    moved = within(typical).reversed().moved(typical.context, claim)
    if moved.statement.args[1] is claim:
        raise Stuck(goal)
    return typical.surely(transport(symmetric(moved), typical.context.prove(moved.statement.args[1], hints)))


def once_evaluated(context: Context, goal: Term, hints: Sequence[Hint]) -> Fact:
    """At a typical outcome, with each conditional mean in its simplest form."""
    equation = evaluated(context, goal, factor=True)
    if canonical(plainer := equation.statement.args[1]) is canonical(goal):
        raise Stuck(goal)
    with context.session.nested(once_evaluated, 1, goal):
        return transport(symmetric(equation), context.prove(plainer, hints))


def terms_to_compare(
    context: Context, goal: Term, law: Term, known: Term | None
) -> tuple[Term, list[tuple[Term, Term]]]:
    """A comparison of means as a constant and multiples of functions: the integrands, or their means given `known`."""
    rest, parts = gathered(goal, "E", law)
    terms = [(c, mean.args[1]) for c, mean in parts]
    if known:
        given = [(c, f if is_known(context, law, f, known) else mean_given(law, f, known)) for c, f in terms]
        terms = given if given != terms else []
    if not terms or any(sums_of_means(rest, law)):
        raise Stuck(goal)
    if outcome_of(law) and law in subterms([rest, *(part for term in terms for part in term)]):
        raise Stuck(goal)
    return rest, terms


def conditioned_claim(context: Context, goal: Term, law: Term, known: Term | None) -> Term:
    """That those terms almost surely compare as the means are to."""
    rest, terms = terms_to_compare(context, goal, law, known)
    w = placeholder(law.sort.args[0])
    return almost(law, w, balanced(goal.op, rest, [(c, f(w)) for c, f in terms]))


def under_the_mean(context: Context, goal: Term, hints: Sequence[Hint], law: Term, known: Term | None = None) -> Fact:
    """Gather both sides under one mean, and compare them there, almost surely. With `known`, condition on it first."""
    rest, terms = terms_to_compare(context, goal, law, known)
    facts = of_constant(context, "E", law, ZERO)
    for (_, mean), (_, f) in zip(gathered(goal, "E", law)[1], terms, strict=True):
        if known and f is not mean.args[1]:
            facts += [context.side(op("integrable", *mean.args)), *tower(context, law, mean.args[1], known)]
    inner = context.remembered(("knowing", *(f.statement for f in facts)), lambda: context.knowing(*facts))
    defined, equation = combine(inner, "E", law, rest, terms)
    claim = conditioned_claim(context, goal, law, known)
    sure = inner.prove_for(goal, claim, hints) if has_conditioning(claim) else surely(inner, claim, hints)
    typical = Typical(context, law).knowing(sure)
    whole = equation.statement.args[0].args[1](typical.w)
    signed = typical.surely(conclude(typical.context, op(goal.op, ZERO, whole)))
    fact = conclude(context, goal, in_the_mean(inner, signed, *defined), equation, *facts)
    return because(fact, AVERAGING, sure.statement)


def through_a_known_bound(context: Context, goal: Term, hints: Sequence[Hint], law: Term) -> Fact:
    """Bound the mean of `Y*g` by that of `Y*b`, where a known fact bounds `E(g given X)` by b, and X tells Y."""
    with context.session.nested(through_a_known_bound, 1, goal):
        for mean, larger in signed_parts(goal):
            if mean.op == "E" and mean.args[0] is law:
                for known, told in told_about(context, law, mean.args[1]):
                    if step := attempt(_bounded_given, context, mean, known, told, larger):
                        rest = replace(goal, mean, normal_term(context, step.statement.args[not larger]))
                        return conclude(context, goal, step, context.prove(rest, hints))
    raise Stuck(goal)


def _bounded_given(context: Context, mean: Term, known: Term, told: Fact, from_below: bool) -> Fact:
    """A plain mean, compared with that of its conditional mean in which the bound that is `told` has been put."""
    law, f = mean.args
    typical = typical_for(context, law, inner := mean_given(law, f, known))
    comparison = event_at(told.statement, typical.w)
    if comparison.op not in ORDERED:
        raise Stuck(mean)
    old, new = comparison.args[::-1] if from_below else comparison.args
    if comparison.op == "eq" and has_conditioning(new):
        old, new = new, old
    if not has_conditioning(old):
        raise Stuck(mean)
    value = evaluated(typical.context, inner(typical.w), factor=True).statement.args[1]
    if has_conditioning(bound := replace(value, old, new)):
        raise Stuck(mean)
    other = op("E", law, lam(typical.w, bound))
    return under_the_mean(context, le(other, mean) if from_below else le(mean, other), (), law, known)


def beside_a_known_event(context: Context, goal: Term) -> Fact:
    """A probability, from that of an event which almost surely implies it or follows from it, or of its complement."""
    chances = [atom for atom in atoms(goal) if event_of(atom)]
    told = (atom for p in reversed(context.written) if p.op in ("le", "lt") for atom in atoms(p) if event_of(atom))
    for known in islice((one for one in dict.fromkeys(told) if chances and one not in chances), _MAX_EVENTS):
        law, other = known.args[0], sub(ONE, known)
        for claim in (le(*pair) for one in (known, other) for pair in permutations((chances[0], one))):
            if context.shows(conditioned_claim(context, claim, law, None)):
                return conclude(context, goal, under_the_mean(context, claim, (), law))
    raise Stuck(goal)


def granted(context: Context, goal: Term) -> list[Fact]:
    """What a block on an event takes for granted of its outcome, where that is about a part of the goal."""
    parts = {atom for atom in atoms(goal) if atom.args}
    return [fact for fact in context.aside if fact.rule == "assume" and not parts.isdisjoint(atoms(fact.statement))]


def surely_at_once(context: Context, goal: Term) -> Fact:
    """As `surely`, by the quick search."""
    typical, claim = at_a_typical_outcome(context, goal)
    return typical.surely(typical.context.side(claim))
