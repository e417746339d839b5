"""Conditioning on what is independent changes nothing."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress

from symslt.kernel import rules
from symslt.kernel.build import conjunction, eq, forall, implies, negation
from symslt.kernel.facts import Fact
from symslt.kernel.terms import Term, lam, placeholder, substitute
from symslt.prover import groups
from symslt.prover.conditional_terms import has_conditioning
from symslt.prover.conditioning.measurability import agreeing, determined, is_known
from symslt.prover.conditioning.surely import stated
from symslt.prover.context import Context, Stuck, attempt
from symslt.prover.derived import by_cases, cut, halves
from symslt.prover.lemmas import Unavailable
from symslt.prover.linearity import multiplied_out

_FAMILY = "independent(X(j, w) for j in I for w ~ mu)", "finite(T)", "all(j in I for j in T)"
_AFRESH = stated(
    "almost(integrable(g(w, v) for v ~ conditional_law(mu, K, K(w)))"
    " and E(g(w, v) for v ~ conditional_law(mu, K, K(w))) == E(g(w, v) for v ~ mu) for w ~ mu)",
    *_FAMILY,
)
_DROPPED = stated(
    "almost(E(f(v) for v ~ conditional_law(mu, K, K(w))) == E(f(v) for v ~ conditional_law(mu, L, L(w))) for w ~ mu)",
    *_FAMILY,
)


def of_the_condition(context: Context, law: Term, f: Term, known: Term, outcome: Term | None) -> Iterator[Fact]:
    """For each term of `f` that, with its known parts fixed, is independent of `known`: its mean is the plain one."""
    v, w = (placeholder(law.sort.args[0]) for _ in "vw")
    if not (families := list(groups.families(context, law, f))):
        return
    inside, two = agreeing(context, law, known)
    if not (fixed := attempt(two.moved, inside, f(two.v), regroup=True)):
        return
    body = substitute(fixed.statement.args[1], {two.v: v, two.w: w})
    for _, term in multiplied_out(body, v)[1]:
        if outcome not in term.variables and not has_conditioning(term):
            found = (attempt(_afresh, context, law, lam(w, term), known, family) for family in families)
            yield from filter(None, [next(filter(None, found), None)])


def _afresh(context: Context, law: Term, g: Term, known: Term, family: groups.IndependentFamily) -> Fact:
    v, w = (placeholder(law.sort.args[0]) for _ in "vw")
    used = groups.group(family, g(w, v), v)
    j, inside = context.member(used)
    inside.side(negation(groups.group(family, known(v), v)(j)))
    prove = _prover(context, law, family, determined(context, law, g, known))
    values = {"mu": law, "X": family.values, "I": family.members, "T": used, "K": known, "g": g}
    return groups.applied(context, _AFRESH, values, prove)


def _prover(context: Context, law: Term, family: groups.IndependentFamily, *facts: Fact) -> Callable[[Term], Fact]:
    knowing, prove = context.knowing(*facts), groups.prover(context, law, family)
    return lambda p: knowing.recall(p) or prove(p)


def of_a_part(context: Context, law: Term, f: Term, known: Term, others: list[Term]) -> Iterator[Fact]:
    """The mean of `f` given `known` is that given one of the `others`, if all that this lacks is independent."""
    for less in (other for other in others if other is not known):
        for family in groups.families(context, law):
            with suppress(Stuck, Unavailable):
                if is_known(context, law, less, known) and not is_known(context, law, f, known):
                    yield _dropped(context, law, f, known, less, family)
                    break


def _dropped(context: Context, law: Term, f: Term, known: Term, less: Term, family: groups.IndependentFamily) -> Fact:
    w, j = placeholder(law.sort.args[0]), placeholder(family.members.sort.args[0])
    more, fewer, used = (groups.group(family, one(w), w) for one in (known, less, f))
    extra = lam(j, conjunction(more(j), negation(fewer(j))))
    k, inside = context.member(extra)
    inside.side(negation(used(k)))
    facts = [determined(context, law, less, known), _told_by_both(context, law, known, less, family, extra)]
    values = {"mu": law, "X": family.values, "I": family.members, "T": extra, "K": known, "L": less, "f": f}
    return groups.applied(context, _DROPPED, values, _prover(context, law, family, *facts))


def _told_by_both(
    context: Context, law: Term, known: Term, less: Term, family: groups.IndependentFamily, extra: Term
) -> Fact:
    """That `known` is the same at two outcomes where `less` is, and the `extra` members are."""
    inside, two = agreeing(context, law, less)
    v, w, j = two.v, two.w, placeholder(extra.sort.args[0])
    others = forall(j, implies(extra(j), eq(family.values(j, v), family.values(j, w))))
    inside = inside.assuming(others)

    def member(inner: Context, part: Term) -> Fact | None:
        if not (use := family.use(part, v)):
            return None
        p = extra(use.member)
        new = groups.from_agreement(inner.assuming(p), family, rules.assume(others), part, v, w)
        return by_cases(p, new, two.unchanged(inner.assuming(negation(p)), part))

    agreement = conjunction(two.same.statement, others)
    same = cut(groups.unchanged(inside, known(v), v, w, member), halves(rules.assume(agreement)))
    return rules.generalise(v, rules.generalise(w, rules.discharge(agreement, same)))
