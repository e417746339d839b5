"""The value of an explicit integral. It is cut where its integrand has a kink, and each piece is worked out."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

import sympy

from itertools import product
from symslt.kernel import calculus, rules
from symslt.kernel.build import ONE, ZERO, add, between, eq, function, le, lt, mul, neg, negation, sub
from symslt.kernel.facts import Fact
from symslt.kernel.integrals import LINE
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, lam, map_args, op, placeholder, replaced
from symslt.prover.algebra import Algebra
from symslt.prover.context import Context, Stuck, attempt, must
from symslt.prover.derived import by_cases, transitive
from symslt.prover.ground import scalar_parts
from symslt.prover.integrals import ends, guessing, special
from symslt.prover.integrals.linear import combine, over_sets, vanishing
from symslt.prover.integrals.regions import algebra_for, is_empty, linearly, on_numbers, settled, with_value
from symslt.prover.integrals.terms import KINKS, Integral, Interval, Part, comparisons, edges, is_explicit, root
from symslt.prover.remarks import because, sealed
from symslt.prover.scalar.simplification import branches
from symslt.prover.tidy import tidy

_MAX_CASES = 3  # on the order of points, one within the other
_MAX_CUTS = 12


class _Undecided(Stuck):
    """The way to go on depends on whether `goal` holds."""


def value(context: Context, atom: Term) -> Fact:
    """That an explicit integral equals a closed form. The context will recall that it exists. Raises `Stuck`."""
    if not is_explicit(*(arg for arg in atom.args if arg.sort != REAL)):
        raise Stuck
    known = context.session.values.setdefault(canonical(atom), [])
    if fact := next((fact for fact in known if fact.hypotheses <= context.hypotheses), None):
        return rules.ring(eq(atom, fact.statement.args[1]), fact)
    fact = context.searched(("value", atom), lambda: _in_all_cases(context, atom))
    known.append(because(sealed(fact), "Integrate: {}.", fact.statement))
    return known[-1]


def _in_all_cases(context: Context, atom: Term) -> Fact:
    try:
        return _simplified(context, _value(context, atom))
    except _Undecided as undecided:
        p = must(undecided.goal)
    with context.session.nested(_Undecided, _MAX_CASES):
        cases = context.assuming(p), context.assuming(negation(p))
        first, second = (value(case, atom) for case in cases)
    if atom.op == "integral":
        context.noted(by_cases(p, *(must(case.recall(Integral(*atom.args).exists)) for case in cases)))
    a, b = first.statement.args[1], second.statement.args[1]
    if same := attempt(on_numbers, cases[1], eq(b, a)):
        return by_cases(p, first, transitive(second, same))
    facts = rules.discharge(p, first), rules.discharge(negation(p), second)
    return must(rules.decide(eq(atom, op("if", p, a, b)), facts))


def exists(context: Context, integral: Integral) -> Fact:
    """That an explicit integral exists, whether or not it has a closed form. Raises `Stuck`."""
    if not is_explicit(*integral):
        raise Stuck
    if is_empty(context, integral.members):
        vanishing(context, integral)
    if fact := context.recall(integral.exists):
        return fact
    try:
        if parts := _pieces(context, integral):
            combine(context, integral, *parts)
        elif not attempt(value, context, integral.value):
            interval = must(interval_of(integral.members))
            _require_plain_ends(context, interval, integral.f)
            return context.noted(ends.by_comparison(context, interval, integral.f))
        return must(context.recall(integral.exists))
    except _Undecided as undecided:
        p = must(undecided.goal)
    with context.session.nested(_Undecided, _MAX_CASES):
        return context.noted(by_cases(p, *(exists(context.assuming(q), integral) for q in (p, negation(p)))))


def _value(context: Context, atom: Term) -> Fact:
    if atom.op == "oriented":
        parts, facts = over_sets(context, atom)
        if parts[1:]:
            raise _Undecided(le(*atom.args[:2]))
        return _with_values(context.knowing(*facts[1:]), facts[0], parts)
    integral = Integral(*atom.args)
    if is_empty(context, integral.members) or canonical(integral.f(placeholder(REAL))) is ZERO:
        return vanishing(context, integral)
    if pieces := _pieces(context, integral):
        for _, piece in pieces[0]:
            value(context, piece.value)
        return _with_values(context, combine(context, integral, *pieces), pieces[0])
    return _of_a_smooth_function(context, must(interval_of(integral.members)), integral.f)


def _with_values(context: Context, equation: Fact, parts: Sequence[Part]) -> Fact:
    with context.session.nested(_with_values, _MAX_CUTS):
        for _, part in parts:
            equation = with_value(equation, value(context, part.value))
    return equation


def interval_of(members: Term) -> Interval | None:
    """The set as an open interval, if it is written as one."""
    points = edges(members)
    guesses = [(None, None), *((a, None) for a in points), *((None, b) for b in points), points, points[::-1]]
    intervals = (Interval(*ends) for ends in guesses if len(ends) == 2)
    return next((interval for interval in intervals if interval.members is members), None)


def _pieces(context: Context, integral: Integral) -> tuple[list[Part], Callable[[Context, Term], Fact], list[Term]] | None:
    """Simpler integrals whose sum this one is, with the rest of what `combine` takes. None if it is as simple as any."""
    members, f = integral
    if not (interval := interval_of(members)):
        return [(ONE, piece) for piece in _over_intervals(context, integral)], on_numbers, []
    x, inside = context.member(members)
    if not any(t.op in KINKS and x in t.variables for t in scalar_parts(f(x))):
        return None
    plain = settled(inside, f(x), x, thorough=True).statement.args[1]
    if canonical(plain) is not canonical(f(x)):
        return [(ONE, Integral(members, lam(x, plain)))], on_numbers, []
    for point in _corners(context, f(x), x):
        orders = [le(a, b) for a, b in ((interval.low, point), (point, interval.high)) if a and b]
        if not any(attempt(on_numbers, context, le(*order.args[::-1])) for order in orders):
            if undecided := [order for order in orders if not attempt(on_numbers, context, order)]:
                raise _Undecided(undecided[0])
            halves = Interval(interval.low, point), Interval(point, interval.high)
            return [(ONE, Integral(half.members, f)) for half in halves], on_numbers, []
    raise Stuck


def _over_intervals(context: Context, integral: Integral) -> list[Integral]:
    points = edges(integral.members)
    if len(points) == 2 and canonical(integral.members) in (canonical(between(*p)) for p in (points, points[::-1])):
        return [Integral(Interval(*p).members, integral.f) for p in (points, points[::-1])]
    for low, high in [*((a, None) for a in points), *((None, b) for b in points)] + [(a, b) for a in points for b in points if a is not b]:
        members, (x, inner) = Interval(low, high).members, context.fix(REAL)
        same = op("or", eq(members(x), integral.members(x)), function_of_points(points)(x))
        if linearly(inner, same):
            return [Integral(members, integral.f)]
    return [Integral(LINE, function(REAL, integral.on_the_line))]


def function_of_points(points: Sequence[Term]) -> Term:
    from symslt.kernel.build import disjunction

    return function(REAL, lambda x: disjunction(*(eq(x, point) for point in points)))


def _corners(context: Context, term: Term, x: Term) -> Iterator[Term]:
    """The points at which a kink of the term may change its branch."""
    for kink in scalar_parts(term):
        for p in comparisons(branches(kink)[0][0], x) if kink.op in KINKS else ():
            if p.op in ("le", "lt", "eq") and not any(t.op in KINKS and x in t.variables for t in scalar_parts(p)):
                yield from filter(None, [root(sub(*p.args), x)]) if root(sub(*p.args), x) else _roots(context, p, x)


def _roots(context: Context, p: Term, x: Term) -> Iterator[Term]:
    algebra = algebra_for(context, p)
    for solution in guessing.roots(algebra.to_sympy(sub(*p.args)), algebra.to_sympy(x)):
        with suppress(ValueError):
            yield tidy(algebra.to_term(solution))


def _require_length(context: Context, interval: Interval, strict: bool) -> None:
    if interval.low and interval.high:
        order = op("lt" if strict else "le", interval.low, interval.high)
        if not attempt(on_numbers, context, order):
            raise _Undecided(order)


def _require_plain_ends(context: Context, interval: Interval, f: Term) -> None:
    """A limit can be found only if it is known whether the function is singular at the end."""
    _require_length(context, interval, strict=True)
    x = placeholder(REAL)
    for point, p in product(filter(None, interval), calculus.smoothness(f(x), x)):
        if p.op == "lt" and (base := lam(x, p.args[1])(point)).variables and attempt(on_numbers, context, le(ZERO, base)):
            if not any(attempt(on_numbers, context, q) for q in (lt(ZERO, base), eq(base, ZERO))):
                raise _Undecided(lt(ZERO, base))


def _of_a_smooth_function(context: Context, interval: Interval, f: Term) -> Fact:
    if fact := attempt(special.value, context, interval, f):
        return fact
    x, inside = context.member(interval.members)
    algebra = algebra_for(inside, f(x))
    context.budget.spend(10)
    guess, others = guessing.decomposed(algebra.to_sympy(f(x)), algebra.to_sympy(x))
    try:
        F = lam(x, _with_real_logarithms(inside, algebra.to_term(guess), x))
        parts = [(algebra.to_term(c), Integral(interval.members, lam(x, algebra.to_term(g)))) for g, c in others.items()]
    except ValueError:
        raise Stuck from None
    if not parts:
        return _by_antiderivative(context, interval, F, f)
    _require_length(context, interval, strict=False)
    values = [special.value(context, interval, part.f) for _, part in parts]
    if guess != 0:
        rest = lam(x, calculus.derivative(F(x), x))
        values.append(_by_antiderivative(context, interval, F, rest))
        parts.append((ONE, Integral(interval.members, rest)))
    equation = combine(context, Integral(interval.members, f), parts)
    for known in values:
        equation = with_value(equation, known)
    return equation


def _with_real_logarithms(context: Context, term: Term, x: Term) -> Term:
    """The antiderivative of 1/u is log(-u) where u is negative."""
    if term.op == "log" and x in term.variables and attempt(on_numbers, context, lt(term.args[0], ZERO)):
        return op("log", neg(term.args[0]))
    return map_args(term, lambda arg: _with_real_logarithms(context, arg, x)) if x in term.variables else term


def _by_antiderivative(context: Context, interval: Interval, F: Term, f: Term) -> Fact:
    _require_length(context, interval, strict=False)
    if interval.low and interval.high and (fact := attempt(ends.between_points, context, *interval, F, f)):
        return fact
    _require_plain_ends(context, interval, F)
    return ends.by_limits(context, interval, F, f)


def _simplified(context: Context, equation: Fact) -> Fact:
    """The same equation, without the likes of exp(0) on its right."""
    found = equation.statement.args[1]
    algebra = algebra_for(context, found)
    with suppress(ValueError, Stuck):
        plain = tidy(algebra.to_term(algebra.to_sympy(found)))
        return transitive(equation, on_numbers(context, eq(found, plain)))
    return equation
