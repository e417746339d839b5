"""The algebra of finite sums and products. Each rule gives an equation with the term on its left, or raises `Stuck`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import permutations

from symslt.kernel import ring, rules
from symslt.kernel.build import ONE, ZERO, add, div, eq, function, indicator, integers, le, mul, sub
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, lam, op, placeholder, replaced, subterms, var
from symslt.prover.clauses import parts
from symslt.prover.context import Context, Stuck
from symslt.prover.derived import congruence, extensional, infer, symmetric, transitive
from symslt.prover.laws import deduce
from symslt.prover.lemmas import Tag
from symslt.prover.linearity import LINEAR, combine, multiplied_out
from symslt.prover.matching import respelt
from symslt.prover.tidy import limits

_INDEX = var("@index", REAL)
_MAX_TERMS = 2  # of a sum, that are compared with it
_MAX_SUMS = 2  # as factors of one product that is multiplied out


def over_nothing(context: Context, total: Term) -> Fact:
    """A sum or a product over `m..m - 1`, which is where a recursion starts."""
    if not ((ends := limits(total.args[0])) and canonical(sub(*ends)) is ONE):
        raise Stuck(total)
    return deduce(context, Tag.SUM_LAW, eq(total, ZERO if total.op == "sum" else ONE))


def as_a_power(context: Context, product: Term) -> Fact:
    """A product of equal factors."""
    members, f = product.args
    x = placeholder(f.sort.args[0])
    if x in f(x).variables:
        raise Stuck(product)
    return deduce(context, Tag.SUM_LAW, eq(product, op("pow", f(x), size(members))))


def size(members: Term) -> Term:
    return op("sum", members, function(members.sort.args[0], lambda _: ONE))


def over_the_whole_set(context: Context, total: Term) -> Fact:
    """A sum over the members that have a property, as a sum over all of them with its indicator."""
    members, f = total.args
    x = placeholder(f.sort.args[0])
    if members(x).op != "and" or members(x).args[0].op == "integer":
        raise Stuck(total)
    whole, condition = (lam(x, part) for part in members(x).args)
    claim = eq(total, op("sum", whole, lam(x, mul(indicator(condition(x)), f(x)))))
    return deduce(context, Tag.SUM_LAW, claim, at=[whole, condition, f])


def at_one_member(context: Context, total: Term) -> Fact:
    """A sum whose terms have the factor `indicator(x == a)` is its term at a."""
    f = total.args[1]
    x = placeholder(f.sort.args[0])
    for factor in subterms([f(x)]):
        if factor.op == "if" and factor.args[1:] == (ONE, ZERO) and factor.args[0].op == "eq" and not factor.depth:
            for one, a in permutations(factor.args[0].args):
                rest = replaced(f(x), factor, ONE)
                if one is x and x not in a.variables and canonical(mul(factor, rest)) is canonical(f(x)):
                    return at_member(context, total, a, lam(x, rest))
    raise Stuck(total)


def at_member(context: Context, total: Term, a: Term, g: Term) -> Fact:
    """For a sum of `indicator(x == a)*g(x)`."""
    inside = total.args[0](a)
    equation = deduce(context, Tag.SUM_LAW, eq(total, op("if", inside, g(a), ZERO)), at=[a, g])
    with suppress(Stuck):
        return transitive(equation, infer("p => (a if p else 0) == a", context.side(inside), p=inside, a=g(a)))
    return equation


def exchanged(context: Context, outer: Term) -> Fact:
    """A mean or a sum of a multiple of a sum, with the inner sum taken outside."""
    domain, f = outer.args
    spread = multiplied_into_a_sum(context, f)
    x = placeholder(f.sort.args[0])
    members, g = spread.statement.args[1](x).args
    y = placeholder(g.sort.args[0])
    inside = op(outer.op, domain, spread.statement.args[1])
    claim = eq(inside, op("sum", members, lam(y, op(outer.op, domain, lam(x, g(y))))))
    return transitive(congruence(outer, {1: spread}), deduce(context, LINEAR[outer.op], claim))


def inner_sum(f: Term) -> Term | None:
    """A sum that is a factor of `f(x)` and depends on x, though its set does not."""
    x = placeholder(f.sort.args[0])
    if len(polynomial := ring.polynomial(f(x))) != 1:
        return None
    sums = [(atom, k) for atom, k in next(iter(polynomial)) if atom.op == "sum" and x in atom.variables]
    if not sums or sum(k for _, k in sums) > _MAX_SUMS or x in sums[0][0].args[0].variables:
        return None
    return lam(x, respelt(sums[0][0], f(x)))


def multiplied_into_a_sum(context: Context, f: Term) -> Fact:
    """A function that is a multiple of a sum equals the sum of the multiples."""
    if not (factor := inner_sum(f)):
        raise Stuck(f)
    x, inside = context.fix(f.sort.args[0])
    ((monomial, coefficient),) = ring.polynomial(f(x)).items()
    others = tuple((atom, k - (atom is canonical(factor(x)))) for atom, k in monomial)
    rest = respelt(ring.from_polynomial({tuple(one for one in others if one[1]): Fraction(coefficient)}), f(x))
    members, g = factor(x).args
    if rest is ONE:
        return extensional(x, rules.ring(eq(f(x), factor(x))))
    spread = op("sum", members, function(g.sort.args[0], lambda y: mul(rest, g(y))))
    _, equation = combine(inside, "sum", members, ZERO, [(rest, g)])
    return extensional(x, rules.ring(eq(f(x), spread), symmetric(equation)))


def above_its_terms(context: Context, total: Term) -> Iterator[Fact]:
    """A sum of non-negative terms is at least its first, and its term at each name that is known to be an index."""
    members, f = total.args
    if f.args == (ONE,) or not context.shows(le(ZERO, total)):
        return
    names = (x for p in reversed(context.written) for x in sorted(p.variables, key=hash) if x.sort == f.sort.args[0])
    indices = [x for x in dict.fromkeys(names) if all(map(context.recall, parts(members(x))))][:_MAX_TERMS]
    for a in [*indices, *(limits(members) or ())[:1]]:
        with suppress(Stuck):
            yield deduce(context, Tag.SUM_LAW, le(f(a), total), at=[a])


def relations(context: Context, formula: Term) -> Iterator[Fact]:
    """Equations that relate a formula's sums over ranges: some telescope, and some differ by their last term."""
    folds = (term for term in subterms([formula]) if term.op in ("sum", "prod") and not term.depth)
    ranged = {term: ends for term in folds if (ends := limits(term.args[0]))}
    terms = {total.args[1] for total in ranged}
    known = subterms(context.written) if terms else ()
    like = {
        t: ends
        for t in known
        if t.op in ("sum", "prod") and t.args[1] in terms and not t.depth and (ends := limits(t.args[0]))
    }
    for claim, values in (*_telescoping(ranged), *_telescoping_ratios(ranged), *_one_longer(ranged | like)):
        with suppress(Stuck):
            yield deduce(context, Tag.SUM_LAW, claim, at=values)


def _telescoping(ranged: dict[Term, tuple[Term, Term]]) -> Iterator[tuple[Term, list[Term]]]:
    """For each G of which both G(k) and G(k + 1) are summed over one range."""
    summed: dict[tuple[Term, Term], dict[Term, None]] = {}
    for total, ends in ranged.items():
        if total.op == "sum":
            summed.setdefault(ends, {}).update((f, None) for _, f in multiplied_out(total.args[1](_INDEX), _INDEX)[1])
    for (m, n), functions in summed.items():
        values = {canonical(f(_INDEX)) for f in functions} if len(functions) > 1 else ()
        for f in functions:
            if values and canonical(f(add(_INDEX, ONE))) in values:
                steps = op("sum", integers(m, n), lam(_INDEX, sub(f(add(_INDEX, ONE)), f(_INDEX))))
                yield eq(steps, sub(f(add(n, ONE)), f(m))), [f, m, n]


def _telescoping_ratios(ranged: dict[Term, tuple[Term, Term]]) -> Iterator[tuple[Term, list[Term]]]:
    """For a product of the ratios G(k + 1)/G(k) or of their inverses, and for a sum of their logarithms."""
    for total, (m, n) in ranged.items():
        ratio = total.args[1](_INDEX)
        if total.op == "sum":
            ratio = ratio.args[0] if ratio.op == "log" else ONE
        match ratio:
            case Term("mul", (top, Term("inv", (bottom,)))):
                for earlier, later in ((bottom, top), (top, bottom)):
                    f = lam(_INDEX, earlier)
                    if canonical(f(add(_INDEX, ONE))) is canonical(later):
                        ends = (f(add(n, ONE)), f(m))
                        whole = div(*ends) if later is top else div(*reversed(ends))
                        yield eq(total, op("log", whole) if total.op == "sum" else whole), [f, m, n]


def _one_longer(ranged: dict[Term, tuple[Term, Term]]) -> Iterator[tuple[Term, list[Term]]]:
    for (longer, (m, n)), (shorter, (start, end)) in permutations(ranged.items(), 2):
        is_alike = longer.op == shorter.op and longer.args[1] is shorter.args[1] and m is start
        if is_alike and canonical(sub(n, end)) is ONE:
            joined = add if longer.op == "sum" else mul
            yield eq(longer, joined(shorter, longer.args[1](n))), [m, n]
