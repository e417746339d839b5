"""The search for a proof of one goal: take its logic apart, then try each tactic in turn."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from typing import Protocol

from symslt.kernel.build import FALSE, ONE, ZERO, implies, le, neg
from symslt.kernel.facts import Fact
from symslt.kernel.sorts import BOOL, REAL
from symslt.kernel.terms import Term
from symslt.numeric.budget import Budget
from symslt.prover import (
    cases,
    citing,
    conditioning,
    congruence,
    connectives,
    densities,
    derivatives,
    distributions,
    divergences,
    equivalent_forms,
    independence,
    induction,
    integrals,
    named_laws,
    parameters,
    partwise,
    random_vectors,
    sequences,
    sums,
    symmetries,
    tangents,
    termwise,
    transitivity,
    witnesses,
)
from symslt.prover.agenda import Agenda, Tactic
from symslt.prover.clauses import atoms, last_clauses
from symslt.prover.conditions import about_all_functions, backchain, establish, from_the_context, signed
from symslt.prover.context import Context, Session, Stuck, attempt
from symslt.prover.derived import at, given, infer, tautology
from symslt.prover.discrete import prove_discrete
from symslt.prover.ground import Ground, scalar_parts
from symslt.prover.hints import Hint
from symslt.prover.indices import is_ruled_out
from symslt.prover.instances import facts_about
from symslt.prover.lemmas import CONDITIONS, Lemmas, Tag
from symslt.prover.linearity import LINEAR
from symslt.prover.normal import normal_term

_ALIGNED = 400  # the work spent on comparing like sums or means term by term, before anything but arithmetic


class Subject(Protocol):
    """The tactics of one branch of mathematics. All three give nothing, at once, where it does not come up."""

    def side(self, context: Context, goal: Term) -> Fact | None:
        """A quick proof of a side condition."""

    def relations(self, context: Context, goal: Term) -> list[Fact]:
        """The facts worth knowing for a goal."""

    def tactics(self, context: Context, goal: Term, hints: Sequence[Hint]) -> list[Tactic]:
        """What to try before the general tactics."""


SUBJECTS: tuple[Subject, ...] = (derivatives, integrals, densities, divergences, named_laws, conditioning)
_REWRITING: dict[str, Sequence[Callable[[Context, Term], Fact | None]]] = {
    **derivatives.REWRITING,
    **integrals.REWRITING,
    "integral": [densities.logarithm_expanded, *integrals.REWRITING["integral"]],
    "E": [densities.rewritten, *named_laws.REWRITING["E"]],
}
Prover = Callable[[Context, Term], Fact]


def start(lemmas: Lemmas, budget: Budget) -> Context:
    """A context in which nothing is known."""
    return Context(Session(lemmas, budget, _full, _side, _REWRITING))


def _side(context: Context, goal: Term) -> Fact:
    if fact := _introduce(context, goal, Context.side):
        return fact
    for subject in SUBJECTS:
        if fact := attempt(subject.side, context, goal):
            return fact
    if goal.op in CONDITIONS:
        return establish(context, goal)
    if witnesses.is_existence(goal):
        return witnesses.exhibit(context, goal, Context.side)
    if is_ruled_out(context, goal) or any(miss.stands_in(context) for miss in context.session.dead_ends.get(goal, ())):
        raise Stuck(goal)
    ground, cuts = Ground(context, goal, thorough=False), context.session.cuts
    if fact := attempt(ground.linear) or attempt(signed, context, goal) or attempt(ground.nonlinear):
        return fact
    if context.session.cuts == cuts:
        context.session.dead_ends.setdefault(goal, []).append(ground.dead_end())
    raise Stuck(goal)


def _full(context: Context, goal: Term, hints: Sequence[Hint]) -> Fact:
    def prove(inner: Context, subgoal: Term) -> Fact:
        return inner.prove_for(goal, subgoal, hints)

    cited = citing.in_place if goal.op == "eq" else citing.outright
    if fact := attempt(cited, context, goal, hints) or _by_cited_induction(context, goal, hints):
        return fact
    if fact := attempt(about_all_functions, context, goal) or _introduce(context, goal, prove):
        return fact
    return _finished(context.remembered(("agenda", goal, *hints), lambda: _opening(context, goal, hints)))


def _finished(found: Fact | Agenda) -> Fact:
    return found if isinstance(found, Fact) else found.run()


def _opening(context: Context, goal: Term, hints: Sequence[Hint]) -> Fact | Agenda:
    """The goal, if it follows at once from what is known and cited. Otherwise the tactics to go on with."""
    instances = context.remembered(("instances", goal, *hints), lambda: citing.instances(context, goal, hints))
    related = context.remembered(
        ("related", goal),
        lambda: [
            *sums.relations(context, goal),
            *sequences.triangles(context, goal),
            *random_vectors.relations(context, goal),
        ],
    )
    facts = [*instances, *related, *induction.signs(context, goal)]
    facts += context.remembered(
        ("subjects", goal), lambda: [fact for subject in SUBJECTS for fact in subject.relations(context, goal)]
    )
    context = context.remembered(("knowing", *facts), partial(context.knowing, *facts))
    if fact := attempt(context.side, goal) if goal.op in CONDITIONS else attempt(from_the_context, context, goal):
        return fact
    if conditioning.is_its_own(goal):
        return Agenda(context.session, goal, conditioning.tactics(context, goal, hints))
    if witnesses.is_existence(goal):
        lemmas = last_clauses(context.lemmas.tagged(Tag.EXISTENCE))
        if fact := attempt(backchain, context, goal, lemmas, context.side):
            return fact
        if fact := attempt(witnesses.from_a_like_one, context, goal, instances, Context.prove):
            return fact
        if fact := attempt(distributions.at_some_outcome, context, goal):
            return fact
        if fact := attempt(witnesses.exhibit, context, goal, lambda inner, p: inner.prove(p, hints)):
            return fact
    ground = context.remembered(("ground", goal), lambda: Ground(context, goal, thorough=True))
    linear = ground.from_everything if goal is FALSE else ground.linear  # nothing is related to False
    if fact := attempt(linear):
        return fact
    general = partial(_in_general, context, goal, hints, instances, related, ground)
    tactics = [tactic for subject in SUBJECTS for tactic in subject.tactics(context, goal, hints)]
    if not tactics:
        return general()
    tactics.append(lambda: _finished(context.remembered(("in general", goal, *hints), general)))
    return Agenda(context.session, goal, tactics, partial(context.is_false, goal))


def _in_general(
    context: Context,
    goal: Term,
    hints: Sequence[Hint],
    instances: Sequence[Fact],
    related: Sequence[Fact],
    ground: Ground,
) -> Fact | Agenda:
    """As `_opening`, with the tactics that belong to no one subject."""
    if not instances and equivalent_forms.is_plainer_in_normal_form(context, goal):
        fact = attempt(equivalent_forms.with_vectors_written_out, context, goal, related)
        return fact or equivalent_forms.in_normal_form(context, goal, hints)
    if not instances and congruence.is_aligned(goal):
        with suppress(Stuck), context.session.rationed(goal, _ALIGNED):
            return congruence.pointwise(context, goal, hints)
    if fact := attempt(signed, context, goal) or attempt(ground.nonlinear):
        return fact
    if cases.is_far_off(context, goal):  # this loses nothing, and each case may be a long search
        return cases.on_what_was_supposed(context, goal, hints)
    if not instances and any(atom.op == "sup" for atom in atoms(goal)):  # nor does this
        with suppress(Stuck), context.session.rationed(goal):
            return _both_ways(context, goal, hints)
    scalar = ground.analytic()
    has_binders = any(atom.op in (*LINEAR, "prod", "sup") for atom in scalar_parts(goal))
    early = scalar[:2] if has_binders else scalar
    if all(atom.sort == BOOL for atom in atoms(goal)) and goal is not FALSE:  # numbers could only be contradictory
        early = []
    tactics: list[Tactic] = [
        partial(equivalent_forms.with_vectors_written_out, context, goal, related),
        partial(witnesses.from_an_image, context, goal, hints),
        partial(witnesses.at_the_maximum, context, goal, hints),
        partial(cases.on_a_conditional, context, goal, hints),
        partial(cases.on_two_values, context, goal, hints),
        partial(congruence.within_a_function, context, goal, hints),
        partial(induction.along_a_known_step, context, goal),
        *early,
        partial(_discrete, context, goal, hints),
        partial(_from_a_general_fact, context, goal),
    ]
    pointwise = partial(congruence.pointwise, context, goal, hints)
    if goal.op in ("le", "lt", "eq"):
        tactics += _for_a_comparison(context, goal, hints, instances, pointwise)
    tactics += scalar[len(early) :]
    if scalar:  # what is known may hide such a value
        tactics.append(partial(cases.on_two_values, context, goal, hints, anywhere=True))
    tactics.append(partial(_from_lines_set_aside, context, goal))
    tactics.append(lambda: Ground(context, goal, thorough=True).from_everything())
    favourite = pointwise if not instances and congruence.bounds_a_supremum(goal) else None
    return Agenda(context.session, goal, tactics, partial(context.is_false, goal), favourite)


def _for_a_comparison(
    context: Context, goal: Term, hints: Sequence[Hint], instances: Sequence[Fact], pointwise: Tactic
) -> list[Tactic]:
    """The tactics for an inequality or an equation, the likeliest first."""

    def each(*tactics: Callable[[Context, Term, Sequence[Hint]], Fact]) -> list[Tactic]:
        return [partial(tactic, context, goal, hints) for tactic in tactics]

    cited: list[Tactic] = [partial(congruence.through, context, goal, hints[1:], fact) for fact in instances]
    cited += [partial(congruence.atom_by_atom, context, goal, (), [fact]) for fact in instances]
    if len(instances) > 1:
        cited.append(partial(congruence.atom_by_atom, context, goal, (), instances))
    if goal.args[0].sort != REAL:
        return [*cited, *each(congruence.alike)]
    is_flatter = congruence.nesting(normal_term(context, goal)) < congruence.nesting(goal)
    return [
        *(each(equivalent_forms.in_normal_form) if is_flatter else []),
        *each(_both_ways, _by_symmetry, _by_independence, equivalent_forms.over_whole_sets),
        partial(parameters.with_a_value, context, goal),
        *cited,
        *each(partwise.part_by_part, congruence.alike, equivalent_forms.without_logarithms),
        *each(equivalent_forms.by_squares, equivalent_forms.without_a_divisor),
        *each(tangents.by_a_tangent, tangents.factor_by_factor),
        *each(cases.on_what_was_supposed),
        pointwise,
        partial(congruence.atom_by_atom, context, goal, hints, ()),
        partial(termwise.from_known_lines, context, goal),
        partial(termwise.from_plainer_means, context, goal),
        partial(termwise.at_any_member, context, goal),
        *each(transitivity.through_known_bounds, transitivity.by_known_bounds),
        partial(sequences.prove, context, goal),
        partial(_beside_known_facts, context, goal, instances),
        *each(equivalent_forms.with_sums_inside, equivalent_forms.in_normal_form),
        partial(termwise.from_extremes, context, goal),
        *each(congruence.with_known_totals, equivalent_forms.with_known_sums),
    ]


def _by_cited_induction(context: Context, goal: Term, hints: Sequence[Hint]) -> Fact | None:
    others = [hint for hint in hints if hint.name != "induction"]
    if len(others) == len(hints):
        return None
    with suppress(Stuck), context.session.nested(induction.over_a_range, 1):
        return induction.over_a_range(context, goal, others)
    return None


def _introduce(context: Context, goal: Term, prove: Prover) -> Fact | None:
    """The goal, if it is built by a connective that loses nothing when taken apart. Raises `Stuck`."""
    match goal:
        case Term("le", (Term("if", (p, *values)), Term("if", (q, *others)))) if values == others == [ONE, ZERO]:
            return infer("(p => q) => indicator(p) <= indicator(q)", prove(context, implies(p, q)), p=p, q=q)
        case Term("or", (p, q)) if "all" in (q.op, *(arg.op for arg in q.args)):
            first = attempt(connectives.one_alternative, goal, p, context.side)
            return first or connectives.other_alternative(goal, p, lambda part: prove(context, part))
        case Term("eq", (p, _)) if p.sort == BOOL and (fact := attempt(partwise.of_equal_lists, context, goal, prove)):
            return fact
    return witnesses.unpacked(context, goal, prove) or connectives.introduce(context, goal, prove)


def _discrete(context: Context, goal: Term, hints: Sequence[Hint]) -> Fact | None:
    if hints:
        return None
    fact = prove_discrete(goal, list(context.known.values()), context.lemmas, context.budget)
    if not fact:
        context.budget.spend(0)
    return fact


def _from_a_general_fact(context: Context, goal: Term) -> Fact:
    """A known fact whose premises are themselves general, and so may need the full search."""
    for clause in context.clauses:
        if clause.conclusion.op == goal.op and any(premise.op == "all" for premise in clause.premises):
            with suppress(Stuck), context.session.nested(clause, 1, goal):
                return backchain(context, goal, [clause], context.prove)
    raise Stuck(goal)


def _from_lines_set_aside(context: Context, goal: Term) -> Fact:
    """By arithmetic on the middle of a chain, or on the earlier lines of a block."""
    symbols = {symbol for atom in atoms(goal) if atom.args for symbol in atom.variables} or goal.variables
    near = [fact for fact in context.aside if not symbols.isdisjoint(fact.statement.variables)]
    if not near:
        raise Stuck(goal)
    return congruence.conclude(context, goal, *near)


def _beside_known_facts(context: Context, goal: Term, instances: Sequence[Fact]) -> Fact:
    """Compare the goal's atoms with the others that a known fact about one of them has."""
    about = (fact for atom in atoms(goal) if atom.op in (*LINEAR, "sup") for fact in facts_about(context, atom))
    for known in islice(about, 4):
        if known not in instances and (fact := attempt(congruence.atom_by_atom, context, goal, (), [known])):
            return fact
    raise Stuck(goal)


def _both_ways(context: Context, goal: Term, hints: Sequence[Hint]) -> Fact:
    match goal:
        case Term("eq", (a, b)) if a.sort == REAL and any(t.op == "sup" for t in atoms(goal)):
            ways = [context.prove(le(x, y), hints) for x, y in ((a, b), (b, a))]
            return given(at(tautology("a <= b => b <= a => a == b"), a=a, b=b), *ways)
        case Term("le", (Term("max", (a, b)), c)) if any(t.op in (*LINEAR, "sup") for t in atoms(goal)):
            ways = [context.prove(le(x, c), hints) for x in (a, b)]
            return given(at(tautology("a <= c => b <= c => max(a, b) <= c"), a=a, b=b, c=c), *ways)
        case Term("le", (c, Term("min", (a, b)))) if any(t.op in (*LINEAR, "sup") for t in atoms(goal)):
            ways = [context.prove(le(c, x), hints) for x in (a, b)]
            return given(at(tautology("c <= a => c <= b => c <= min(a, b)"), a=a, b=b, c=c), *ways)
        case Term("le", (Term("abs", (a,)), b)) if any(t.op in (*LINEAR, "sup") for t in atoms(a)):
            ways = [context.prove(le(x, b), hints) for x in (a, neg(a))]
            return given(at(tautology("a <= b => -a <= b => abs(a) <= b"), a=a, b=b), *ways)
    raise Stuck(goal)


def _by_independence(context: Context, goal: Term, hints: Sequence[Hint]) -> Fact:
    """Put a product of means in place of the mean of a product."""
    for mean in (atom for atom in atoms(goal) if atom.op == "E"):
        if found := attempt(independence.over_a_family, context, mean):
            with suppress(Stuck), context.session.rationed(goal):
                return witnesses.with_the_value(context, found[-1], goal, lambda inner, p: inner.prove(p, hints))
    raise Stuck(goal)


def _by_symmetry(context: Context, goal: Term, hints: Sequence[Hint]) -> Fact:
    """Rewrite a mean, since points and signs can be exchanged, or a sum in which one point is replaced."""
    with context.session.nested(_by_symmetry, 1, goal):
        for equation in chain(symmetries.equal_means(context, goal), symmetries.differing_once(context, goal)):
            with suppress(Stuck), context.session.rationed(goal):
                return witnesses.with_the_value(context, equation, goal, lambda inner, p: inner.prove(p, hints))
    raise Stuck(goal)
