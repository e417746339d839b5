"""Sums of martingale differences: finding one in a goal, and what is known of its square and its tails."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from symslt.kernel import rules
from symslt.kernel.build import HALF, ONE, TWO, ZERO, almost, div, eq, integers, le, mul, sub
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, lam, op, placeholder, subterms
from symslt.prover.bounds import extreme
from symslt.prover.clauses import atoms
from symslt.prover.conditional_terms import has_conditioning, mean_given
from symslt.prover.conditioning import light_tails
from symslt.prover.conditioning.known_factors import in_the_mean
from symslt.prover.conditioning.measurability import by_the_terms, determined, is_known
from symslt.prover.conditioning.surely import Typical, stated
from symslt.prover.conditioning.towers import conditions_for
from symslt.prover.conditioning.typical import typical_for
from symslt.prover.congruence import conclude
from symslt.prover.context import Context, Stuck, attempt, must, throughout
from symslt.prover.derived import congruence, given
from symslt.prover.hints import Hint
from symslt.prover.instances import values_of
from symslt.prover.laws import StatedLaw, deduce
from symslt.prover.lemmas import Tag
from symslt.prover.linearity import of_constant
from symslt.prover.matching import quotient
from symslt.prover.normal import normal
from symslt.prover.premises import simplified
from symslt.prover.quantities import event_of
from symslt.prover.tidy import limits, tidy
from symslt.prover.witnesses import with_the_value

_DIFFERENCES = (
    "almost(S(w) == sum(D(k, w) for k in m..n) for w ~ mu)",
    "all(D(j, v) == D(j, w) for k in m..n for j in m..k - 1 for v for w if G(k, v) == G(k, w))",
)
_DRIFT = "E(D(k, v) for v ~ conditional_law(mu, G(k), G(k, w)))"
_FAIR = *_DIFFERENCES, f"all(almost({_DRIFT} == 0 for w ~ mu) for k in m..n)"
_SQUARE = "S(w)^2 for w ~ mu"
_ORTHOGONAL = (
    stated(f"integrable({_SQUARE})", *_FAIR),
    stated(f"E({_SQUARE}) == sum(E(D(k, w)^2 for w ~ mu) for k in m..n)", *_FAIR),
)
_BOUNDED = (
    *_DIFFERENCES,
    "all(almost(a(k) <= D(k, w) <= b(k) for w ~ mu) for k in m..n)",
    f"all(almost(s*{_DRIFT} <= 0 for w ~ mu) for k in m..n)",
)
_AZUMA = (
    stated("integrable(exp(s*S(w)) for w ~ mu)", *_BOUNDED),
    stated("E(exp(s*S(w)) for w ~ mu) <= exp(s^2*sum((b(k) - a(k))^2 for k in m..n)/8)", *_BOUNDED),
)
_DRIFT_WORK = 800  # on showing that a term has conditional mean 0


@dataclass(frozen=True)
class Differences:
    """`total` is the sum over `members` of the `terms`. The `drift` of the k-th, given `past(k)`, is 0 or at most 0."""

    law: Term
    total: Term
    members: Term
    terms: Term
    past: Term
    facts: tuple[Fact, ...]  # that it is that sum, and that the earlier terms are known given the past
    drift: Fact
    is_fair: bool

    def concluded(self, context: Context, laws: Sequence[StatedLaw], *facts: Fact, **more: Term) -> list[Fact]:
        m, n = must(limits(self.members))
        values = {"mu": self.law, "S": self.total, "D": self.terms, "G": self.past, "m": m, "n": n}
        return [law(context, *self.facts, self.drift, *facts, **values, **more) for law in laws]


def _in(context: Context, mean: Term) -> list[Differences]:
    """Those whose sum is in the integrand of a plain mean: as a sum, or as the value of a sequence."""

    def collect() -> Iterator[Differences]:
        law, f = mean.args
        w = placeholder(law.sort.args[0])
        parts = [t for t in subterms([f(w)]) if not t.depth and w in t.variables and t.sort == REAL]
        for part in [t for t in parts if t.op == "sum"][:1] or [t for t in parts if t.op == "app"][:2]:
            yield from filter(None, [attempt(_differences, context, law, lam(w, part), f)])

    return context.remembered(("differences", mean), lambda: list(collect()))


def _differences(context: Context, law: Term, f: Term, integrand: Term) -> Differences:
    outcome = Typical(context, law)
    w, total = outcome.w, f(outcome.w)
    steps = total
    if total.op != "sum":
        beside = [t for t in subterms([integrand(w)]) if t.op == "app" and not t.depth]
        start, steps = light_tails.increments(context, total, w, beside)
        values = [fact.statement.args[1] for fact in values_of(outcome.context, start)]
        total = tidy(sub(total, next((value for value in values if w not in value.variables), start)))
    members = steps.args[0]
    if not (ends := limits(members)) or w in members.variables or canonical(sub(*ends)) in (ZERO, ONE):
        raise Stuck(f)
    k, inside = outcome.outside.member(members)
    term = lam(w, steps.args[1](k))
    for past in conditions_for(inside, law, [term], term(w)):
        if is_known(inside, law, term, past):  # that is the present
            continue
        with suppress(Stuck):
            j, earlier = inside.member(before := integers(ends[0], sub(k, ONE)))
            known = throughout(
                k, members, throughout(j, before, determined(earlier, law, lam(w, steps.args[1](j)), past))
            )
            drift = mean_given(law, term, past)(w)
            fair = attempt(_briefly, inside, almost(law, w, eq(drift, ZERO)))
            sign = throughout(k, members, fair or _briefly(inside, almost(law, w, le(drift, ZERO))))
            same = outcome.surely(by_the_terms(outcome.context, eq(total, steps)))
            return Differences(law, lam(w, total), members, lam(k, term), lam(k, past), (same, known), sign, bool(fair))
    raise Stuck(f)


def _briefly(context: Context, goal: Term) -> Fact:
    with context.session.rationed(goal, _DRIFT_WORK, _DRIFT_WORK / 2):
        return context.prove(goal)


def _is_exponential(mean: Term) -> bool:
    return any(part.op == "exp" for part in subterms([mean.args[1]]))


def _base(mean: Term) -> Term | None:
    """For the mean of a square: what is squared, as a function of the outcome."""
    square = mean.args[1](w := placeholder(mean.args[1].sort.args[0]))
    return lam(w, square.args[0]) if square.op == "pow" and square.args[1] is TWO else None


def by_orthogonality(context: Context, goal: Term, hints: Sequence[Hint]) -> Fact:
    """Put the sum of the mean squares in place of the mean square of such a sum, or of a multiple of one."""
    for mean in (atom for atom in atoms(goal) if atom.op == "E" and _base(atom)):
        for fact in (fact for fact in orthogonality(context, [mean]) if fact.statement.op == "eq"):
            own, value = fact.statement.args
            w = placeholder(mean.args[1].sort.args[0])
            scale = tidy(quotient(must(_base(mean))(w), must(_base(own))(w)))
            if mean is own or w not in scale.variables:
                same = fact if mean is own else conclude(context, eq(mean, mul(op("pow", scale, TWO), value)), fact)
                return with_the_value(context, same, goal, lambda inner, p: inner.prove(p, hints))
    raise Stuck(goal)


def orthogonality(context: Context, means: Sequence[Term]) -> list[Fact]:
    """That the mean square of such a sum is the sum of the mean squares."""
    facts: list[Fact] = []
    with suppress(Stuck), context.session.nested(Differences, 1):
        for mean in filter(_base, means):
            for found in (one for one in _in(context, mean) if one.is_fair):
                facts += attempt(found.concluded, context, _ORTHOGONAL) or ()
    return facts


def by_bounded_steps(context: Context, goal: Term, means: Sequence[Term]) -> Fact:
    """The goal, since the mean square of such a sum is at most the sum of the squared bounds on its terms."""
    with context.session.nested(Differences, 1, goal):
        for found in (one for mean in filter(_base, means) for one in _in(context, mean) if one.is_fair):
            same = found.concluded(context, _ORTHOGONAL)[-1]
            k, inside = context.member(found.members)
            typical = typical_for(inside, found.law, found.terms(k))
            square = op("pow", found.terms(k, typical.w), TWO)
            top = tidy(extreme(typical.context, square, frozenset([typical.w]), upper=True))
            below = in_the_mean(inside, typical.surely(typical.context.side(le(square, top))))
            facts = [below, *of_constant(inside, "E", found.law, top)]
            each = throughout(k, found.members, must(rules.decide(le(below.statement.args[0], top), facts)))
            total = op("sum", found.members, lam(k, top))
            summed = deduce(context, Tag.SUM_LAW, le(same.statement.args[1], total), each)
            if fact := rules.decide(goal, [same, summed, *filter(None, [normal(context, total)])]):
                return fact
    raise Stuck(goal)


def tails(context: Context, goal: Term) -> list[Fact]:
    """That each such sum in a probability or an exponential of the goal is sub-Gaussian, if its terms are bounded."""

    def collect() -> list[Fact]:
        means = [atom for atom in atoms(goal) if atom.op == "E" and not has_conditioning(atom.args[0])]
        with context.session.nested(Differences, 1):
            found = [one for mean in means if event_of(mean) or _is_exponential(mean) for one in _in(context, mean)]
            return [fact for one in found for fact in attempt(_subgaussian, context, one) or ()]

    return context.remembered(("tails", goal), lambda: attempt(collect) or [])


def _subgaussian(context: Context, found: Differences) -> list[Fact]:
    s, inner = context.fix(REAL)
    inner = inner if found.is_fair else inner.assuming(le(ZERO, s))
    k, inside = inner.member(found.members)
    a, b, within = light_tails.between(inside, found.law, found.terms(k))
    typical = Typical(inside, found.law)
    typical.knowing(given(rules.specialise(found.drift, k), rules.assume(found.members(k))))
    drift = mean_given(found.law, found.terms(k), found.past(k))(typical.w)
    signed = typical.surely(typical.context.side(le(mul(s, drift), ZERO)))
    facts = [throughout(k, found.members, fact) for fact in (within, signed)]
    defined, bound = found.concluded(inner, _AZUMA, *facts, s=s, a=lam(k, a), b=lam(k, b))
    variance = simplified(
        context, op("sum", found.members, lam(k, tidy(canonical(op("pow", mul(HALF, sub(b, a)), TWO)))))
    )
    gaussian = op("exp", div(mul(op("pow", s, TWO), variance), TWO))
    same = congruence(bound.statement.args[1], {0: inner.prove(eq(bound.statement.args[1].args[0], gaussian.args[0]))})
    bound = must(rules.decide(le(bound.statement.args[0], gaussian), [bound, same]))
    return [
        rules.generalise(s, fact if found.is_fair else rules.discharge(le(ZERO, s), fact)) for fact in (defined, bound)
    ]


def by_its_tails(context: Context, goal: Term, hints: Sequence[Hint]) -> Fact:
    """The goal, once those sums are known to be sub-Gaussian. A cited tail bound can then use that."""
    if not (facts := tails(context, goal)):
        raise Stuck(goal)
    with context.session.nested(Differences, 1, goal):
        return context.remembered(("knowing", *facts), lambda: context.knowing(*facts)).prove(goal, hints)
