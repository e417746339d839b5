"""Guesses at a function that bounds an integrand, and the existence of an integral by domination."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial, reduce
from itertools import islice, product

from symslt.formula.functions import FUNCTIONS
from symslt.kernel import rules
from symslt.kernel.build import HALF, ONE, TWO, ZERO, add, le, mul, neg, sub
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, lam, num, op
from symslt.prover.bounds import bound, isolated, limit
from symslt.prover.context import Context, attempt, must, throughout
from symslt.prover.ground import scalar_parts
from symslt.prover.instances import facts_about
from symslt.prover.integrals.regions import Prover, by_regions, on_numbers, within
from symslt.prover.integrals.terms import Integral, edges, is_singular, unknown_parts
from symslt.prover.laws import StatedLaw
from symslt.prover.lemmas import Tag
from symslt.prover.matching import replace
from symslt.prover.products import factors
from symslt.prover.tidy import tidy

_MAX_BOUNDS = 3  # on one unknown part of an integrand
_DOMINATED = StatedLaw(
    Tag.INTEGRAL_LAW, "integrable(f(x) for x in S)", "all(abs(f(x)) <= (abs(g(x)) if x in T else 0) for x in S)"
)


def dominated(context: Context, integral: Integral, larger: Integral, prove: Prover = on_numbers) -> Fact:
    """That an integral exists, since one of a larger function over a larger set does. Raises `Stuck`."""
    exists = context.side(larger.exists)
    x, inside = within(context, integral.members)
    size = Integral(larger.members, lam(x, op("abs", larger.f(x))))
    below = by_regions(inside, le(op("abs", integral.f(x)), size.on_the_line(x)), x, partial(_in_size, prove))
    values = {"S": integral.members, "f": integral.f, "T": larger.members, "g": larger.f}
    return context.noted(_DOMINATED(context, exists, throughout(x, integral.members, below), **values))


def _in_size(prove: Prover, context: Context, goal: Term) -> Fact:
    """The provers do better without absolute values, and most integrands are not negative."""
    match goal:
        case Term("le", (Term("abs", (f,)), Term("abs", (g,)))) if canonical(f) is not canonical(g):
            if (sign := attempt(on_numbers, context, le(ZERO, f))) and (order := attempt(prove, context, le(f, g))):
                return must(rules.decide(goal, [sign, order]))
    return prove(context, goal)


def known_integrals(context: Context) -> list[Integral]:
    """Those that are known to exist, the latest first."""
    return [Integral(*p.args) for p in reversed(context.written) if p.op == "has_integral"]


def with_known_bounds(context: Context, integral: Integral) -> Iterator[Term]:
    """The integrand, with a known bound in place of each unknown function. Upper bounds come first."""
    x, inside = within(context, integral.members)
    parts = list(dict.fromkeys(unknown_parts(body := integral.f(x), x)))
    choices = [[*islice(dict.fromkeys(_bounds(inside, part)), _MAX_BOUNDS), part] for part in parts]
    for values in islice(product(*choices), 2 * _MAX_BOUNDS):
        if list(values) != parts:
            yield lam(x, reduce(lambda term, pair: replace(term, *pair), zip(parts, values, strict=True), body))


def _bounds(context: Context, part: Term) -> Iterator[Term]:
    found: list[tuple[bool, Term]] = []
    for p in (fact.statement for fact in facts_about(context, part)):
        if p.op in ("le", "lt", "eq") and p.args[0].sort == REAL:
            if solved := isolated(p, part):
                found.append((solved[0] or p.op == "eq", solved[1]))
            elif solved := isolated(p, op("abs", part)):
                found += [(True, solved[1]), (False, neg(solved[1]))]
    if part.op == "E" and part.args[1].op == "lam" and part.args[1].args[0].op == "if":  # a probability
        found[1:1] = [(True, op("min", ONE, level)) for is_upper, level in found[:1] if is_upper]
    yield from (level for _, level in sorted(found, key=lambda pair: not pair[0]))


def with_bounded_factors(context: Context, integral: Integral) -> Iterator[Term]:
    """The integrand with a constant in place of the whole of it, or of its bounded factors."""
    x, inside = within(context, integral.members)
    whole = factors(integral.f(x))
    sizes = [attempt(bound, inside, part, frozenset([x])) if x in part.variables else None for part in whole]
    bounded = [k for k, size in enumerate(sizes) if size]
    unknown = [k for k in bounded if any(unknown_parts(whole[k], x))]
    for chosen in dict.fromkeys(map(tuple, (bounded, unknown, *([k] for k in bounded)))):
        if chosen:
            parts = (limit(size) if size and k in chosen else whole[k] for k, size in enumerate(sizes))
            yield lam(x, reduce(mul, parts))


def from_its_parts(context: Context, integral: Integral) -> Iterator[Term]:
    """Bounds on the size of an integrand by those of its parts, such as u^2 + v^2 for u*v."""
    x, _ = context.fix(REAL)
    guesses: list[list[Term]] = []
    match body := integral.f(x):
        case Term("abs", (u,)):
            yield lam(x, u)
        case Term("min" | "max" | "if", (*_, u, v)):
            guesses = [[u, v], [u], [v]]
        case Term("pow", (Term("mul", pair), k)) if k is HALF:
            guesses = [[*pair]]
        case Term("mul", pair) if all(any(unknown_parts(u, x)) for u in pair):
            guesses = [[_square(u) for u in pair]]
        case Term("pow", (u, k)) if (
            k is TWO and u.op in ("pow", "abs") and canonical(_square(u)) is not canonical(body)
        ):
            yield lam(x, _square(u))
        case Term("app"):
            guesses = [[_square(body), ONE]]
    if len(ends := edges(integral.members)) == 2 and {part.op for part in unknown_parts(body, x)} == {
        "app"
    }:  # it may be monotone
        guesses.append([integral.f(end) for end in ends])
    for parts in (parts for parts in guesses if not any(map(is_singular, parts))):
        yield lam(x, reduce(add, (op("abs", part) for part in parts)))


def _square(u: Term) -> Term:
    if u.op == "pow" and u.args[1] is HALF:
        return u.args[0]
    return op("pow", u.args[0] if u.op == "abs" else u, TWO)


def with_factors_at_an_end(context: Context, integral: Integral) -> Iterator[Term]:
    """The integrand with one factor, or the whole of it, held at its value at an end. It may well be monotone."""
    x, _ = context.fix(REAL)
    whole = factors(integral.f(x))
    for k, end in product(range(len(whole)), edges(integral.members)):
        if x in whole[k].variables and not is_singular(lam(x, whole[k])(end)):
            yield lam(x, reduce(mul, [*whole[:k], lam(x, whole[k])(end), *whole[k + 1 :]]))


def with_tangents(context: Context, integral: Integral) -> Iterator[Term]:
    """The integrand with a tangent in place of a function below it, such as u - 1 for log(u)."""
    x, _ = context.fix(REAL)
    for part in dict.fromkeys(scalar_parts(body := integral.f(x))):
        function = FUNCTIONS.get(part.op)
        if function and function.below_tangent and function.point and x in part.variables:
            shift = function.point[0] - function.point[1]
            yield lam(x, replace(body, part, tidy(sub(part.args[0], num(shift))) if shift else part.args[0]))
