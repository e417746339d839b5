"""A function with kinks or jumps, as smooth pieces times `indicator(x > c)` and values times `indicator(x == c)`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import reduce
from itertools import pairwise
from math import floor

from symslt.formula.laws import LAWS
from symslt.kernel import ring, rules
from symslt.kernel.build import (
    FALSE,
    HALF,
    TRUE,
    ZERO,
    add,
    conjunction,
    div,
    eq,
    indicator,
    le,
    lt,
    mul,
    ne,
    neg,
    negation,
    sub,
)
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, lam, num, op, replaced, subterms
from symslt.prover.context import Context, Stuck, attempt, must
from symslt.prover.derived import congruence, infer, reflexive, symmetric, transitive
from symslt.prover.named_laws.spot_checks import if_plausible
from symslt.prover.tidy import tidy

_MAX_KINKS, _MAX_POINTS = 6, 32
_TO_COMPARE = 60  # the work spent on a comparison that is not polynomial, such as `exp(x) > t`
_ASIDE = ("lam", "all")  # nothing is looked for under a binder


def coefficients(term: Term, x: Term) -> dict[int, Term] | None:
    """The term as a polynomial in x, by the powers; None if it is not one."""
    found: dict[int, ring.Polynomial] = {}
    for monomial, coefficient in ring.polynomial(term).items():
        if any(x in atom.variables and atom is not x for atom, _ in monomial):
            return None
        found.setdefault(dict(monomial).get(x, 0), {})[tuple(f for f in monomial if f[0] is not x)] = coefficient
    return {k: tidy(ring.from_polynomial(p)) for k, p in found.items()}


def _kinks(term: Term, x: Term) -> Iterator[Term]:
    """The comparisons, sizes, maxima and minima that vary with x, the innermost first."""
    if x in term.variables and term.op not in _ASIDE:
        for arg in term.args:
            yield from _kinks(arg, x)
        if term.op in ("le", "lt", "eq", "integer", "abs", "max", "min") and term.args[0].sort == REAL:
            yield term


def has_kinks(term: Term, x: Term) -> bool:
    return any(_kinks(term, x))


def _branches(kink: Term) -> list[tuple[Term, Term, str]]:
    """Each condition that settles a kink, with its value there and the law that says so."""
    a, b = (*kink.args, ZERO)[:2]
    match kink.op:
        case "abs":
            return [(le(ZERO, a), a, "0 <= a => abs(a) == a"), (le(a, ZERO), neg(a), "a <= 0 => abs(a) == -a")]
        case "max":
            return [(le(b, a), a, "b <= a => max(a, b) == a"), (le(a, b), b, "a <= b => max(a, b) == b")]
        case "min":
            return [(le(a, b), a, "a <= b => min(a, b) == a"), (le(b, a), b, "b <= a => min(a, b) == b")]
    return [(kink, TRUE, "a => (a <=> True)"), (negation(kink), FALSE, "not a => (a <=> False)")]


def _zeros(term: Term, x: Term) -> list[Term]:
    """Guesses at where a smooth term changes its sign. Raises `Stuck`."""
    powers = coefficients(term, x)
    if powers is not None and max(powers, default=0) <= 2:
        a, b, c = (powers.get(k, ZERO) for k in (2, 1, 0))
        if a is ZERO:
            return [] if b is ZERO else [tidy(div(neg(c), b))]
        centre = tidy(div(neg(b), mul(num(2), a)))
        square = tidy(canonical(sub(mul(centre, centre), div(c, a))))
        if square.op == "num" and square.data < 0:
            return []
        return [tidy(join(centre, root_of(square))) for join in (sub, add)]
    curves = {atom for monomial in ring.polynomial(term) for atom, _ in monomial if x in atom.variables}
    if len(curves) == 1 and (curve := curves.pop()).op in ("exp", "log", "inv", "pow"):
        levels = _zeros(replaced(canonical(term), curve, x), x)
        return [zero for level in levels for zero in _zeros(sub(curve.args[0], _undone(curve, level)), x)]
    raise Stuck(term)


def _undone(curve: Term, level: Term) -> Term:
    """The argument at which a monotone function has this value."""
    if curve.op == "pow":
        return op("pow", level, tidy(op("inv", curve.args[1])))
    return op({"exp": "log", "log": "exp", "inv": "inv"}[curve.op], level)


def root_of(square: Term) -> Term:
    """A guess at a square root, which takes every symbol to be positive."""
    if len(polynomial := ring.polynomial(square)) != 1:
        return tidy(op("pow", square, HALF))
    ((monomial, coefficient),) = polynomial.items()
    outside = ring.from_polynomial({tuple((atom, k // 2) for atom, k in monomial if k > 1): Fraction(1)})
    inside = ring.from_polynomial({tuple((atom, 1) for atom, k in monomial if k % 2): coefficient})
    return tidy(mul(outside, op("pow", inside, HALF)))


def breaks(term: Term, x: Term) -> list[Term]:
    """The points at which a term may change its formula. Raises `Stuck`."""
    if not (kink := next(_kinks(term, x), None)):
        return []
    found = [] if kink.op == "integer" else _zeros(sub(*kink.args) if kink.args[1:] else kink.args[0], x)
    found += [point for _, value, _ in _branches(kink) for point in breaks(replaced(term, kink, value), x)]
    return list({canonical(point): point for point in found}.values())


def settled(context: Context, term: Term, x: Term) -> Fact:
    """That the term equals itself without the kinks that the context settles."""
    if x not in term.variables or term.op in _ASIDE:
        return reflexive(term)
    inside = {k: settled(context, arg, x) for k, arg in enumerate(term.args) if has_kinks(arg, x)}
    equation = congruence(term, inside)
    term = equation.statement.args[1]
    if term.op in ("and", "or", "implies") and {TRUE, FALSE} & set(map(canonical, term.args)):
        for value in (TRUE, FALSE, *term.args):
            if step := rules.decide(eq(term, value)):
                return transitive(equation, step)
    for condition, value, law in _branches(term) if term in _kinks(term, x) else ():
        if fact := attempt(_compared, context, condition, x):
            names = {"a": term} if term.sort != REAL else dict(zip("ab", term.args, strict=False))
            return transitive(equation, rules.ring(eq(term, value), infer(law, fact, **names)))
    return equation


def _compared(context: Context, condition: Term, x: Term) -> Fact:
    if fact := attempt(if_plausible, context, condition):
        return fact
    if not any(part.op in ("exp", "log") and x in part.variables for part in subterms([condition])):
        raise Stuck(condition)
    with context.session.rationed(condition, _TO_COMPARE):
        return context.prove(condition)


def _in_order(context: Context, points: Sequence[Term]) -> list[Term]:
    """From left to right. Raises `Stuck` if the context does not say how two of them lie."""
    ordered: list[Term] = []
    for point in points:
        place = next(
            (k for k, other in enumerate(ordered) if attempt(if_plausible, context, le(point, other))), len(ordered)
        )
        if place and not context.shows(le(ordered[place - 1], point)):
            raise Stuck(le(ordered[place - 1], point))
        ordered.insert(place, point)
    return ordered


def _smooth(context: Context, term: Term, x: Term) -> Fact:
    """As `settled`, but every kink must go. Raises `Stuck`."""
    equation = settled(context, term, x)
    value = equation.statement.args[1]
    if not has_kinks(value, x):
        return equation
    if has_kinks(canonical(value), x):
        raise Stuck(term)
    return rules.ring(eq(term, canonical(value)), equation)


def in_pieces(context: Context, law: Term, body: Term, x: Term) -> Fact:
    """`body == something` in which x meets only `indicator(x > c)` and `indicator(x == c)`. Raises `Stuck`.

    The context has that x is in the law's support.
    """
    found = breaks(body, x)
    if not found or len(found) > _MAX_KINKS:
        raise Stuck(body)
    is_discrete = law.op in LAWS and LAWS[law.op].discrete
    if is_discrete and all(point.op == "num" and point.data < _MAX_POINTS for point in found):
        last = max(point.data for point in found)
        points, stretches = [num(k) for k in range(floor(last) + 1)], [lt(num(last), x)]
        starts = []
    else:
        points = starts = _in_order(context, found)
        between = (conjunction(lt(a, x), lt(x, b)) for a, b in pairwise(points))
        stretches = [lt(x, points[0]), *between, lt(points[-1], x)]
    formulas = [_smooth(context.assuming(stretch), body, x) for stretch in stretches]
    pieces = [formula.statement.args[1] for formula in formulas]
    steps = (mul(sub(new, old), indicator(lt(c, x))) for c, (old, new) in zip(starts, pairwise(pieces), strict=True))
    whole = reduce(add, steps, pieces[0])
    cases = []
    for stretch, formula in zip(stretches, formulas, strict=True):
        same = rules.ring(eq(whole, formula.statement.args[1]), settled(context.assuming(stretch), whole, x))
        cases.append(rules.discharge(stretch, transitive(formula, symmetric(same))))
    apart = [rules.assume(ne(x, point)) for point in points]
    on_x = [fact for fact in context.known.values() if x in fact.statement.variables]
    equation = must(rules.decide(eq(body, whole), [*cases, *apart, *on_x]))
    for point in points:
        equation = _also_at(equation, x, point)
    return equation


def _also_at(equation: Fact, x: Term, point: Term) -> Fact:
    """From an equation that holds unless x is the point, one that holds there too."""
    h, u = (lam(x, side) for side in equation.statement.args)
    law = "(x != c => h(x) == u(x)) => h(x) == u(x) + ((h(c) - u(c)) if x == c else 0)"
    patched = infer(law, rules.discharge(ne(x, point), equation), h=h, u=u, x=x, c=point)
    p, jump, _ = patched.statement.args[1].args[1].args
    as_a_product = infer("(a if p else 0) == a*indicator(p)", a=jump, p=p)
    return transitive(patched, congruence(patched.statement.args[1], {1: as_a_product}))
