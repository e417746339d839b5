"""Exchanging an integral with a mean or with another integral. A mean is thereby the integral of its tail."""

from __future__ import annotations

from functools import reduce

from symslt.kernel import rules
from symslt.kernel.build import ONE, ZERO, eq, le
from symslt.kernel.facts import Fact
from symslt.kernel.integrals import LINE
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, lam, op, placeholder
from symslt.prover.context import Context, Stuck, attempt, throughout
from symslt.prover.derived import infer, reflexive
from symslt.prover.integrals import evaluation
from symslt.prover.integrals.linear import IntegralLaw, over_sets
from symslt.prover.integrals.regions import briefly, within
from symslt.prover.integrals.terms import INTEGRALS, Integral, unknown_parts
from symslt.prover.laws import StatedLaw
from symslt.prover.lemmas import Tag
from symslt.prover.matching import replace
from symslt.prover.remarks import because

_SECTIONS = ("all(E(h(x, z) for z ~ mu) == u(x) for x in S)", "all(integral(h(x, z) for x in S) == v(z) for z)")
_POSITIVE = "all(h(x, z) >= 0 for x in S for z)"
_TONELLI = IntegralLaw("u(x) for x in S", "E(v(z) for z ~ mu)", *_SECTIONS, _POSITIVE)
_TONELLI_MEAN = StatedLaw(Tag.INTEGRAL_LAW, "integrable(v(z) for z ~ mu)", *_SECTIONS, _POSITIVE)
_SIZES = "integrable(E(abs(h(x, z)) for z ~ mu) for x in S) or integrable(integral(abs(h(x, z)) for x in S) for z ~ mu)"
_FUBINI = IntegralLaw("u(x) for x in S", "E(v(z) for z ~ mu)", *_SECTIONS, _SIZES)
_FUBINI_MEAN = StatedLaw(Tag.INTEGRAL_LAW, "integrable(v(z) for z ~ mu)", *_SECTIONS, _SIZES)
_ROWS = ("all(integral(h(x, y) for y in T) == u(x) for x in S)", "all(integral(h(x, y) for x in S) == v(y) for y in T)")
_TURNED = ("integrable(v(y) for y in T)", "integral(u(x) for x in S) == integral(v(y) for y in T)")
_ITERATED_POSITIVE, _ITERATED = (
    [StatedLaw(Tag.INTEGRAL_LAW, claim, *_ROWS, condition) for claim in _TURNED]
    for condition in (
        "all(h(x, y) >= 0 for x in S for y in T)",
        "integrable(integral(abs(h(x, y)) for y in T) for x in S)",
    )
)


def means_in(integral: Integral) -> list[Term]:
    """The means in the integrand that vary with its variable, if they have one law, and there is no other unknown."""
    parts = list(dict.fromkeys(unknown_parts(integral.f(x := placeholder(REAL)), x)))
    means = [lam(x, part) for part in parts if part.op == "E" and x not in part.args[0].variables]
    return means if len({part.args[0] for part in parts if part.op == "E"}) == 1 else []


def as_a_mean(context: Context, integral: Integral) -> Fact:
    """That an integral of means is the mean of an integral, which is worked out if it is explicit. Raises `Stuck`.

    The context will recall that both exist, if one of them does.
    """
    if not (means := means_in(integral)):
        raise Stuck
    return context.remembered(("exchanged", integral), lambda: _as_a_mean(context, integral, means))


def _as_a_mean(context: Context, integral: Integral, means: list[Term]) -> Fact:
    members, u = integral
    x, inside = within(context, members)
    law = means[0](x).args[0]
    z, at_a_point = inside.fix(law.sort.args[0])
    body = reduce(lambda term, mean: replace(term, mean(x), mean(x).args[1](z)), means, u(x))
    h, w, at_an_outcome = lam(x, lam(z, body)), *context.fix(z.sort)
    column = Integral(members, lam(y := placeholder(REAL), h(y, w)))
    inner = attempt(evaluation.value, at_an_outcome, column.value) or reflexive(column.value)
    v = lam(w, inner.statement.args[1])
    facts = [rules.generalise(w, at_an_outcome.side(column.exists)), rules.generalise(w, inner)]
    facts.append(throughout(x, members, briefly(inside, eq(op("E", law, h(x)), u(x)))))
    if sign := attempt(briefly, at_a_point, le(ZERO, body)):
        laws, sizes = (_TONELLI, _TONELLI_MEAN), (integral.exists, op("integrable", law, v))
        facts.append(throughout(x, members, rules.generalise(z, sign)))
    else:
        size = op("abs", body)
        by_x, by_z = lam(x, op("E", law, lam(z, size))), lam(z, op("integral", members, lam(x, size)))
        laws, sizes = (_FUBINI, _FUBINI_MEAN), (Integral(members, by_x).exists, op("integrable", law, by_z))
    facts.append(_either(context, *sizes))
    context.noted(laws[1](context, *facts, S=members, mu=law, h=h, u=u, v=v))
    return because(laws[0](context, *facts, S=members, mu=law, h=h, u=u, v=v), "Exchange the integral and the mean.")


def _either(context: Context, p: Term, q: Term) -> Fact:
    if fact := context.recall(p):
        return infer("p => p or q", fact, p=p, q=q)
    if fact := attempt(context.side, q):
        return infer("q => p or q", fact, p=p, q=q)
    return infer("p => p or q", context.side(p), p=p, q=q)


def of_an_integral(context: Context, law: Term, v: Term) -> Fact:
    """The same equation, for the mean of a function `v` that is an integral. Raises `Stuck`."""
    z, inner = context.fix(v.sort.args[0])
    if (atom := v(z)).op not in INTEGRALS or any(z in end.variables for end in atom.args[:-1]):
        raise Stuck
    ((sign, (members, f)), *others), _ = over_sets(inner, atom)
    if others or sign is not ONE:
        raise Stuck
    x = placeholder(REAL)
    return as_a_mean(context, Integral(members, lam(x, op("E", law, lam(z, f(x))))))


def in_the_other_order(context: Context, integral: Integral) -> Fact:
    """That an iterated integral equals the one in the other order, which is known or shown to exist. Raises `Stuck`."""
    outer, v = integral
    y, inside = context.member(outer)
    atoms = [part for part in unknown_parts(v(y), y) if part.op in INTEGRALS]
    if len(atoms) != 1:
        raise Stuck
    ((sign, part), *others), _ = over_sets(inside, atoms[0])
    if others or sign is not ONE:
        raise Stuck
    x, at_a_point = inside.fix(REAL)
    members = _hull(inside, part.members, y, outer)
    term = part.f(x) if members is part.members else part.on_the_line(x)
    h = lam(x, lam(y, body := replace(v(y), atoms[0], term)))
    column = Integral(members, lam(x, body))
    facts = [
        throughout(y, outer, fact) for fact in (inside.side(column.exists), briefly(inside, eq(column.value, v(y))))
    ]
    w, across = within(context, members)
    row = Integral(outer, h(w))
    value = attempt(evaluation.value, across, row.value) or reflexive(row.value)
    facts += [throughout(w, members, fact) for fact in (across.side(row.exists), value)]
    laws = _ITERATED_POSITIVE if attempt(briefly, at_a_point.assuming(members(x)), le(ZERO, body)) else _ITERATED
    exists, fact = (
        law(context, *facts, S=members, T=outer, h=h, u=lam(w, value.statement.args[1]), v=v) for law in laws
    )
    context.noted(exists)
    return because(fact, "Exchange the order of integration.")


def _hull(context: Context, members: Term, y: Term, outer: Term) -> Term:
    """A set that does not vary with y, and holds one that may."""
    if y not in members.variables:
        return members
    x, inside = within(context, members)
    return outer if inside.shows(outer(x)) else LINE
