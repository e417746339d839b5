"""The value of an explicit integral, and its existence. Where the order of two points is not known, both are tried."""

from __future__ import annotations

import sympy

from symslt.kernel import calculus, rules
from symslt.kernel.build import ONE, ZERO, eq, le, lt, neg, negation
from symslt.kernel.facts import Fact
from symslt.kernel.field import whole_exponent
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, lam, map_args, op, placeholder
from symslt.prover import antiderivatives
from symslt.prover.algebra import Algebra
from symslt.prover.context import Context, Stuck, attempt, must
from symslt.prover.derived import by_cases, symmetric, transitive
from symslt.prover.ground import scalar_parts
from symslt.prover.integrals import ends, special, substitution
from symslt.prover.integrals.linear import combine, over_sets, vanishing
from symslt.prover.integrals.pieces import Undecided, interval_of, pieces, require_order, require_plain_ends
from symslt.prover.integrals.regions import algebra_for, holds, is_empty, on_numbers, with_value, within
from symslt.prover.integrals.terms import Integral, OpenInterval, edges, integrals_in, is_explicit
from symslt.prover.remarks import because, sealed
from symslt.prover.tidy import tidy

_MAX_CASES = 3  # on the order of points, one within the other
_MAX_CUTS = 12
_GUESS = 15  # the work that a guess at an antiderivative counts for


def value(context: Context, atom: Term) -> Fact:
    """That an explicit integral equals a closed form. The context will recall that it exists. Raises `Stuck`."""
    if not is_explicit(*(arg for arg in atom.args if arg.sort != REAL)):
        raise Stuck
    known = context.session.values.setdefault(canonical(atom), [])
    if not (fact := next((fact for fact in known if fact.hypotheses <= context.hypotheses), None)):
        with context.session.nested(value, _MAX_CUTS):
            fact = context.searched(("value", atom), lambda: _in_all_cases(context, atom))
        known.append(fact := because(sealed(fact), "Integrate: {}.", fact.statement))
    return rules.ring(eq(atom, fact.statement.args[1]), fact)


def _in_all_cases(context: Context, atom: Term) -> Fact:
    try:
        return _simplified(context, _value(context, atom))
    except Undecided as undecided:
        p = must(undecided.goal)
    with context.session.nested(Undecided, _MAX_CASES):
        cases = context.assuming(p), context.assuming(negation(p))
        first, second = (value(case, atom) for case in cases)
    if atom.op == "integral":
        context.noted(by_cases(p, *(must(case.recall(Integral(*atom.args).exists)) for case in cases)))
    a, b = first.statement.args[1], second.statement.args[1]
    if same := attempt(on_numbers, cases[1].knowing(*special.reflections(context, integrals_in(eq(b, a)))), eq(b, a)):
        return by_cases(p, first, transitive(second, same))
    facts = rules.discharge(p, first), rules.discharge(negation(p), second)
    return must(rules.decide(eq(atom, op("if", p, a, b)), facts))


def exists(context: Context, integral: Integral) -> Fact:
    """That an explicit integral exists, whether or not it has a closed form. Raises `Stuck`."""
    if not is_explicit(*integral):
        raise Stuck
    try:
        if is_empty(context, integral.members):
            vanishing(context, integral)
        elif parts := pieces(context, integral):
            combine(context, integral, [(ONE, part) for part in parts])
        elif not attempt(value, context, integral.value):
            require_plain_ends(context, interval := must(interval_of(integral.members)), integral.f)
            context.noted(ends.by_comparison(context, interval, integral.f))
        return must(context.recall(integral.exists))
    except Undecided as undecided:
        p = must(undecided.goal)
    with context.session.nested(Undecided, _MAX_CASES):
        return context.noted(by_cases(p, *(exists(context.assuming(q), integral) for q in (p, negation(p)))))


def _value(context: Context, atom: Term) -> Fact:
    if atom.op == "oriented":
        ((_, part), *others), (equation, *order) = over_sets(context, atom)
        if others:
            raise Undecided(le(*atom.args[:2]))
        return with_value(equation, value(context.knowing(*order), part.value))
    integral = Integral(*atom.args)
    if is_empty(context, integral.members) or canonical(integral.f(placeholder(REAL))) is ZERO:
        return vanishing(context, integral)
    if parts := pieces(context, integral):
        values = [value(context, part.value) for part in parts]
        return with_value(combine(context, integral, [(ONE, part) for part in parts]), *values)
    if g := _logarithm_under_a_power(context, integral):
        changed = symmetric(substitution.substituted(context, integral, g))
        return with_value(changed, value(context, changed.statement.args[1]))
    return _of_a_smooth_function(context, must(interval_of(integral.members)), integral.f)


def _logarithm_under_a_power(context: Context, integral: Integral) -> Term | None:
    """A logarithm that runs from 0 to infinity. As the new variable, it turns its real power into Euler's integral."""
    x, _ = context.fix(REAL)
    for power in (part for part in scalar_parts(integral.f(x)) if part.op == "pow"):
        g = lam(x, power.args[0])
        has_logarithm = any(part.op == "log" and x in part.variables for part in scalar_parts(g(x)))
        if not has_logarithm or whole_exponent(power) is not None:
            continue
        if any(holds(context, eq(g(end), ZERO)) for end in edges(integral.members)):
            return g
    return None


def _of_a_smooth_function(context: Context, interval: OpenInterval, f: Term) -> Fact:
    members = interval.members
    x, inside = within(context, members)
    algebra = algebra_for(inside, f(x))
    try:
        guess, others = _guess(context, algebra, f(x), x)
        F = lam(x, _with_real_logarithms(inside, algebra.to_term(guess), x))
        parts = [(algebra.to_term(c), Integral(members, lam(x, algebra.to_term(g)))) for g, c in others.items()]
    except ValueError:
        raise Stuck from None
    require_order(context, interval)
    if not parts:
        return _by_antiderivative(context, interval, F, f)
    values = [special.value(context, interval, part.f) for _, part in parts]
    if guess != 0:
        rest = lam(x, calculus.derivative(F(x), x))
        values.append(_by_antiderivative(context, interval, F, rest))
        parts.append((ONE, Integral(members, rest)))
    return with_value(combine(context, Integral(members, f), parts), *values)


def _guess(context: Context, algebra: Algebra, body: Term, x: Term) -> tuple[sympy.Expr, dict[sympy.Expr, sympy.Expr]]:
    """As `antiderivatives.decomposed`. One such as exp(s*x)/s leaves out s = 0, which is a case of its own."""
    integrand, t = algebra.to_sympy(body), algebra.to_sympy(x)
    context.budget.spend(_GUESS)
    guess, others = antiderivatives.decomposed(integrand, t)
    for divisor in sorted(_divisors(guess, t) - _divisors(integrand, t), key=str):
        vanishes = eq(algebra.to_term(divisor), ZERO)
        if not holds(context, negation(vanishes)):
            if not holds(context, vanishes):
                raise Undecided(vanishes)
            return antiderivatives.decomposed(integrand.subs(divisor, 0), t)
    return guess, others


def _divisors(expression: sympy.Expr, x: sympy.Expr) -> set[sympy.Expr]:
    """The letters, other than x, by which it divides."""
    powers = expression.atoms(sympy.Pow)
    return {power.base for power in powers if power.base.is_Symbol and power.base != x and power.exp.is_negative}


def _with_real_logarithms(context: Context, term: Term, x: Term) -> Term:
    """The antiderivative of 1/u is log(-u) where u is negative."""
    if term.op == "log" and x in term.variables and holds(context, lt(term.args[0], ZERO)):
        return op("log", neg(term.args[0]))
    return map_args(term, lambda arg: _with_real_logarithms(context, arg, x)) if x in term.variables else term


def _by_antiderivative(context: Context, interval: OpenInterval, F: Term, f: Term) -> Fact:
    low, high = interval
    if low and high and (fact := attempt(ends.between_points, context, low, high, F, f)):
        return fact
    require_plain_ends(context, interval, F)
    return ends.by_limits(context, interval, F, f)


def _simplified(context: Context, equation: Fact) -> Fact:
    """The same equation, without the likes of exp(0) on its right."""
    found = equation.statement.args[1]
    algebra = algebra_for(context, found)
    try:
        return transitive(equation, on_numbers(context, eq(found, tidy(algebra.to_term(algebra.to_sympy(found))))))
    except (ValueError, Stuck):
        return equation
