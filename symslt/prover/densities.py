"""Change of measure, and means of a density ratio. See `search.Subject` for what the three functions do.

The density of one law with respect to another is a hypothesis, or for two named laws the claim of a lemma.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from symslt.kernel import rules
from symslt.kernel.build import ONE, add, eq, function, mul
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, lam, op, placeholder, subterms
from symslt.prover.agenda import Tactic
from symslt.prover.context import Context, Stuck, attempt, must
from symslt.prover.derived import congruence, extensional, symmetric, transport
from symslt.prover.ground import scalar_parts
from symslt.prover.hints import Hint
from symslt.prover.laws import StatedLaw, deduce, rewrite
from symslt.prover.lemmas import Tag, parts_of
from symslt.prover.matching import quotient, replace
from symslt.prover.scalar_goals import by_analysis
from symslt.prover.tidy import tidy

_DENSITY = "all(P(x in A for x ~ nu) == E(r(x)*indicator(x in A) for x ~ mu) for A)"
_OF_THE_RATIO = "F(density_ratio(nu, mu, x), x) for x ~ mu"
_CONTINUOUS = StatedLaw(Tag.DENSITY_LAW, "absolutely_continuous(nu, mu)", _DENSITY)
_RATIO_EXISTS = StatedLaw(Tag.DENSITY_LAW, f"integrable({_OF_THE_RATIO})", _DENSITY)
_RATIO_MEAN = StatedLaw(Tag.DENSITY_LAW, f"E({_OF_THE_RATIO}) == E(F(r(x), x) for x ~ mu)", _DENSITY)
_CHANGED_EXISTS = StatedLaw(Tag.DENSITY_LAW, "integrable(h(x) for x ~ nu)", _DENSITY)
_CHANGED_MEAN = StatedLaw(Tag.DENSITY_LAW, "E(h(x) for x ~ nu) == E(h(x)*r(x) for x ~ mu)", _DENSITY)


class Density(NamedTuple):
    """The law `nu` has the density `r` with respect to `mu`."""

    r: Term
    nu: Term
    mu: Term


def _stated_by(formula: Term) -> Density | None:
    """The density, if the formula gives the probability of every set by one."""
    if formula.op != "all" or formula.args[0].op != "lam" or formula.args[0].args[0].op != "eq":
        return None
    members = placeholder(formula.args[0].sort.args[0])
    match formula.args[0](members):
        case Term("eq", (Term("E", (nu, f)), Term("E", (mu, g)))) if members.sort.kind == "Fun" and f.sort == g.sort:
            x = placeholder(f.sort.args[0])
            if f(x).op == "if" and g(x).op == "mul" and g(x).args[1] is f(x) and members not in g(x).args[0].variables:
                return Density(lam(x, g(x).args[0]), nu, mu)
    return None


def _known(context: Context) -> list[Density]:
    return context.remembered("densities", lambda: list(filter(None, map(_stated_by, context.written))))


def _between(context: Context, nu: Term, mu: Term) -> tuple[Density, Context]:
    """A density of `nu` with respect to `mu`, and a context that knows it to be one. Raises `Stuck`."""
    if nu is mu:
        return Density(function(mu.sort.args[0], lambda _: ONE), nu, mu), context
    for density in _known(context):
        if (canonical(density.nu), canonical(density.mu)) == (canonical(nu), canonical(mu)):
            return density, context
    for _, lemma in context.lemmas.tagged(Tag.DENSITY_LAW):
        general = _stated_by(parts_of(lemma.statement)[1])
        if general and (general.nu.op, general.mu.op) == (nu.op, mu.op):
            values = dict(zip((*general.nu.args, *general.mu.args), (*nu.args, *mu.args), strict=True))
            fact = context.discharged(rules.instantiate(lemma, values))
            return must(_stated_by(parts_of(fact.statement)[1])), context.knowing(fact)
    raise Stuck


def _by_a_density(context: Context, law: StatedLaw, mu: Term, f: Term) -> Fact | None:
    """The law at a function `f` of a density ratio, or None if `f` has no such ratio."""
    x, value = placeholder(f.sort.args[0]), placeholder(REAL)
    ratios = (t for t in subterms([f(x)]) if t.op == "density_ratio" and t.args[1:] == (mu, x) and not t.depth)
    if not (ratio := next(ratios, None)):
        return None
    density, knowing = _between(context, ratio.args[0], mu)
    outer = lam(value, lam(x, replace(f(x), ratio, value)))
    exists = knowing.side(op("integrable", mu, lam(x, outer(density.r(x))(x))))
    return law(knowing.knowing(exists), F=outer, **density._asdict())


def _changed(context: Context, law: StatedLaw, density: Density, h: Term) -> Fact:
    """The law at `h`, whose product with the density is shown to have a mean. Raises `Stuck`."""
    x, inside = context.fix(h.sort.args[0])
    product, reciprocal = mul(h(x), density.r(x)), op("inv", density.r(x))
    cancelled = quotient(h(x), reciprocal) if reciprocal in subterms([h(x)]) else product
    goal = op("integrable", density.mu, lam(x, product))
    same = congruence(goal, {1: extensional(x, inside.side(eq(product, cancelled)))})
    with context.session.nested(_changed, 1):
        exists = transport(symmetric(same), context.side(same.statement.args[1]))
    return law(context.knowing(exists), h=h, **density._asdict())


@lru_cache(maxsize=4096)
def _has_a_ratio(term: Term) -> bool:
    return any(part.op == "density_ratio" for part in subterms([term]))


def rewritten(context: Context, mean: Term) -> Fact | None:
    """A rule of the normal form: a divergence has a closed form, or else a known density stands for the ratio."""
    if not _has_a_ratio(mean):
        return None
    return attempt(rewrite, context, Tag.DENSITY_LAW, mean) or _by_a_density(context, _RATIO_MEAN, *mean.args)


def logarithm_expanded(context: Context, integral: Term) -> Fact | None:
    """A rule of the normal form: in an integrand, the logarithm of a density `c*exp(q)` is `q + log(c)`."""
    x, inside = context.fix(REAL)
    f = integral.args[-1]
    for logarithm in (part for part in scalar_parts(f(x)) if part.op == "log"):
        for power in (t for t in scalar_parts(logarithm) if t.op == "exp" and x in t.variables):
            if x not in (factor := replace(logarithm.args[0], power, ONE)).variables:
                expanded = replace(f(x), logarithm, add(power.args[0], op("log", tidy(factor))))
                same = must(by_analysis(inside, eq(f(x), expanded), list(inside.known.values())))
                return congruence(integral, {len(integral.args) - 1: extensional(x, same)})
    return None


def side(context: Context, goal: Term) -> Fact | None:
    if goal.op == "absolutely_continuous" and not context.recall(goal):
        density, knowing = _between(context, *goal.args)
        return rules.ring(goal, _CONTINUOUS(knowing, **density._asdict()))
    if goal.op != "integrable" or context.recall(goal):
        return None
    if _has_a_ratio(goal):
        fact = attempt(deduce, context, Tag.DENSITY_LAW, goal) or _by_a_density(context, _RATIO_EXISTS, *goal.args)
        return fact and rules.ring(goal, fact)
    for density in _known(context):
        if density.nu is goal.args[0] and (fact := attempt(_changed, context, _CHANGED_EXISTS, density, goal.args[1])):
            return rules.ring(goal, fact)
    return None


def relations(context: Context, goal: Term) -> list[Fact]:
    return []


def tactics(context: Context, goal: Term, hints: Sequence[Hint]) -> list[Tactic]:
    if goal.op not in ("le", "lt", "eq") or not _known(context):
        return []
    means = [part for part in scalar_parts(goal) if part.op == "E"]
    laws = {mean.args[0] for mean in means}
    return [partial(_under_one_law, context, goal, d, hints) for d in _known(context) if {d.nu, d.mu} <= laws]


def _under_one_law(context: Context, goal: Term, density: Density, hints: Sequence[Hint]) -> Fact:
    """The goal, with each of its means under `nu` written as one under `mu`."""
    means = dict.fromkeys(part for part in scalar_parts(goal) if part.op == "E" and part.args[0] is density.nu)
    equations, changed = [], goal
    for mean in means:
        exists = context.side(op("integrable", *mean.args))
        equations.append(_CHANGED_MEAN(context.knowing(exists), h=mean.args[1], **density._asdict()))
        changed = replace(changed, mean, equations[-1].statement.args[1])
    return context.knowing(*equations, context.prove_for(goal, changed, hints)).side(goal)
