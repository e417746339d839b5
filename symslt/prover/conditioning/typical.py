"""What holds almost surely of the conditional laws and means in a term. With that, the rest is pointwise."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice

from symslt.kernel import rules
from symslt.kernel.build import ONE, almost, conjunction, eq, le
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, lam, op, placeholder, substitute, subterms
from symslt.prover import groups, sums
from symslt.prover.clauses import Clause
from symslt.prover.conditional_terms import (
    asserted,
    conditional_means,
    event_at,
    has_conditioning,
    outcome_of,
    sure_under,
)
from symslt.prover.conditioning import independent, nesting
from symslt.prover.conditioning.known_factors import in_the_mean
from symslt.prover.conditioning.named_means import written_out
from symslt.prover.conditioning.surely import (
    Typical,
    for_all_members,
    for_each_instance,
    instances_about,
    known_surely,
    stated,
)
from symslt.prover.context import Context, Stuck, attempt, must
from symslt.prover.derived import both
from symslt.prover.instances import discharged
from symslt.prover.linearity import multiplied_out
from symslt.prover.matching import Match, matches, replace, unknowns
from symslt.prover.tidy import tidy

_GIVEN = "for v ~ conditional_law(mu, X, X(w))"
_FIXED = stated(f"almost(almost(X(v) == X(w) {_GIVEN}) for w ~ mu)")
_INTEGRABLE = stated(f"almost(integrable(f(v) {_GIVEN}) for w ~ mu)", "integrable(f(w) for w ~ mu)")
_SURE = stated(f"almost(almost(A(v) {_GIVEN}) for w ~ mu)", "almost(A(w) for w ~ mu)")
_ALL_AT_ONCE = stated(
    f"almost(all(integrable(exp(s*f(v)) {_GIVEN}) and E(exp(s*f(v)) {_GIVEN}) <= exp(s^2*c) for s) for w ~ mu)"
)
_MAX_MEANS = 12  # that are looked into for one term, with those that looking brings


def typical_for(context: Context, law: Term, f: Term) -> Typical:
    """A typical outcome, which knows what is almost sure and bears on `f`, a function of the outcome."""

    def gather() -> Typical:
        typical = Typical(context, law)
        term, known = f(typical.w), known_surely(context, law)
        telescoped = (
            [fact.statement for fact in sums.relations(typical.outside, term)] if has_conditioning(term) else []
        )
        instances = _about(typical.outside, law, conjunction(eq(term, term), *telescoped), typical.w, known)
        return typical.knowing(*known, *instances)

    return context.remembered(("typical", law, f), gather)


def _about(
    context: Context, law: Term, term: Term, w: Term, known: list[Fact], done: Iterable[Term] = ()
) -> list[Fact]:
    """The facts on the conditional laws and means of the term, but for those that are `done`."""
    facts = [_respelt(fact, term, w) for fact in instances_about(context, law, term, w)]
    facts += _for_all_parameters(context, law, term, w)
    events = [event_at(fact.statement, w) for fact in (*facts, *known)]
    laws = _laws(law, [term], w) if has_conditioning(term) else _laws(law, events, w)
    seen = set(done)
    for conditional in (one for one in laws if one not in seen):
        facts += _of_a_law(context, law, conditional.args[1])
    for asked in (t for t in subterms([term]) if t.op == "integrable" and not t.depth and t.args[0] in laws):
        if w not in asked.args[1].variables and (fact := attempt(context.side, op("integrable", law, asked.args[1]))):
            facts += filter(None, [attempt(inherited, context, asked.args[0].args[1], fact)])
    pending = [mean for mean in (*conditional_means([term]), *_means_in(events)) if mean.args[0] in laws]
    while pending and len(seen) < _MAX_MEANS + len(laws):
        if (mean := pending.pop(0)) not in seen:
            seen.add(mean)
            context.budget.spend(1)
            found = list(_of_a_mean(context, mean, [one.args[1] for one in laws]))
            pending += _means_in(event_at(fact.statement, w) for fact in found)
            facts += found
    for members, g in _folds(term, w):
        x, inside = context.member(members)
        for fact in _about(inside, law, g(x), w, [], [*seen, *laws]):
            facts += filter(None, [attempt(for_all_members, context, x, members, fact)])
    return facts


def _for_all_parameters(context: Context, law: Term, term: Term, w: Term) -> Iterator[Fact]:
    """A bound on conditional exponential moments, known for each parameter, holds for all at once."""
    for clause in context.clauses:
        match sure_under(clause.conclusion) is law and event_at(clause.conclusion, w):
            case Term("le", (Term("E", (Term("conditioned") as pattern, _)), Term("exp"))):
                for match in (one for own in _laws(law, [term], w) for one in islice(matches(pattern, own), 1)):
                    if fact := attempt(_subgaussian, context, clause, match, w):
                        yield _respelt(fact, term, w)


def _subgaussian(context: Context, clause: Clause, match: Match, w: Term) -> Fact:
    if len(holes := unknowns(match(clause.fact.statement))) != 1:
        raise Stuck(clause.conclusion)
    s, inside = context.fix(REAL)
    bound = discharged(clause.at(must(match.bound(holes[0], s))), len(clause.premises), inside.side)
    mean, top = event_at(bound.statement, w).args
    (law, known, _), v = mean.args[0].args, placeholder(w.sort)
    if mean.args[1](v).op != "exp":
        raise Stuck(mean)
    f, c = (tidy(substitute(power.args[0], {s: ONE})) for power in (mean.args[1](v), top))
    typical = Typical(inside, law).knowing(
        bound, inherited(inside, known, inside.side(op("integrable", law, mean.args[1])))
    )
    parts = (op("integrable", *mean.args), le(mean, top))
    both_parts = typical.surely(both(*(rules.assume(substitute(p, {w: typical.w})) for p in parts)))
    return _ALL_AT_ONCE(context, rules.generalise(s, both_parts), mu=law, X=known, f=lam(v, f), c=c)


def _means_in(events: Iterable[Term]) -> list[Term]:
    """That something is conditionally almost sure is also about a mean, but not one to look into."""
    return conditional_means(event for event in events if not sure_under(event))


def _laws(law: Term, terms: Iterable[Term], w: Term) -> list[Term]:
    return [t for t in subterms(filter(has_conditioning, terms)) if outcome_of(t) is w and t.args[0] is law]


def _respelt(fact: Fact, term: Term, w: Term) -> Fact:
    """An instance at `k + 1` has the law given `F[k + 1 - 1]`, which the term writes as `F[k]`."""
    law, event = fact.statement.args[0].args[0], event_at(fact.statement, w)
    for conditional in _laws(law, [term], w):
        event = replace(event, conditional, conditional)
    return rules.ring(almost(law, w, event), fact)


def _folds(term: Term, w: Term) -> Iterator[tuple[Term, Term]]:
    """The set and the function of each outermost sum, product or quantifier that has a conditional mean of w."""
    if term.depth or w not in term.variables or not has_conditioning(term):
        return
    if term.op in groups.FOLDS and w not in term.args[0].variables:
        yield term.args[0], term.args[1]
    elif term.op == "all" and term.args[0].op == "lam" and term.args[0].args[0].op == "implies":
        x = placeholder(term.args[0].sort.args[0])
        condition, claim = term.args[0](x).args
        yield from [(lam(x, condition), lam(x, claim))] if w not in condition.variables else []
    else:
        yield from (fold for arg in term.args for fold in _folds(arg, w))


def _of_a_law(context: Context, law: Term, known: Term) -> list[Fact]:
    """It holds its condition fixed, and inherits what is integrable and what is almost sure."""

    def is_inherited(p: Term) -> bool:
        return ((p.op == "integrable" and p.args[0] is law) or sure_under(p) is law) and not has_conditioning(p)

    def leaf(inside: Context, fact: Fact) -> list[Fact]:
        return [inherited(inside, known, fact)] if is_inherited(fact.statement) else []

    def collect() -> list[Fact]:
        offered = (fact for fact in context.known.values() if any(map(is_inherited, asserted(fact.statement))))
        facts = [one for fact in offered for one in for_each_instance(context, fact, leaf)]
        return [_FIXED(context, X=known, mu=law), *facts]

    return context.remembered(("conditional law", law, known), lambda: attempt(collect) or [])


def inherited(context: Context, known: Term, fact: Fact) -> Fact:
    """From a fact that something is integrable, or almost sure: that almost surely it is so given `known`."""
    if fact.statement.op == "integrable":
        return _INTEGRABLE(context, fact, mu=fact.statement.args[0], f=fact.statement.args[1], X=known)
    law = fact.statement.args[0].args[0]
    w = placeholder(law.sort.args[0])
    return _SURE(context, fact, mu=law, A=lam(w, event_at(fact.statement, w)), X=known)


def _of_a_mean(context: Context, mean: Term, others: list[Term]) -> Iterator[Fact]:
    """That its terms are integrable, and what independence and the tower rule say of each.

    `others` are the variables that the means beside it are given.
    """
    (law, known, _), f = mean.args[0].args, mean.args[1]
    w = outcome_of(mean.args[0])
    v = placeholder(f.sort.args[0])
    terms = [g for _, g in multiplied_out(f(v), v)[1] if w not in g.variables]
    for g in {canonical(g): g for g in (*terms, f) if w not in g.variables}.values():
        if (g is f or has_conditioning(g)) and (fact := attempt(context.side, op("integrable", law, g))):
            yield from filter(None, [attempt(inherited, context, known, fact)])
    if has_conditioning(f):
        yield from attempt(_of_inner_means, context, law, f, known) or ()
    yield from independent.of_the_condition(context, law, f, known, w)
    for g in terms:
        yield from attempt(_of_a_name, context, law, g, known) or ()
        yield from nesting.by_a_finer_condition(context, law, g, known, partial(inherited, context, known))
        yield from independent.of_a_part(context, law, g, known, others)


def _of_a_name(context: Context, law: Term, f: Term, known: Term) -> list[Fact]:
    """Where `f` has names of conditional means: it has the same mean given `known` once they are written out."""
    sure = must(written_out(context, law, f))
    typical = Typical(context, law)
    sides = [context.side(op("integrable", law, lam(typical.w, t))) for t in event_at(sure.statement, typical.w).args]
    facts = [inherited(context, known, fact) for fact in (sure, *sides)]
    same = rules.assume(event_at(facts[0].statement, typical.w))
    return [typical.surely(in_the_mean(typical.knowing(*facts).context, same)), *facts[1:]]


def _of_inner_means(context: Context, law: Term, f: Term, known: Term) -> list[Fact]:
    """What is almost sure of the conditional means within `f` is so given `known` too."""
    x, inside = context.fix(f.sort.args[0])
    with context.session.nested(_of_inner_means, 1):  # a known fact about those may have `f` in it again
        facts = _about(inside, law, f(x), x, [])
    return [one for fact in facts if (one := attempt(inherited, context, known, fact))]
