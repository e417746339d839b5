"""Means that are equal since their laws are: a point changes places with a fresh one, or signs are turned over."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import combinations, islice

from symslt.kernel import rules
from symslt.kernel.build import HALF, MINUS_ONE, ONE, ZERO, add, conjunction, eq, function, mul, ne, neg, negation, sub
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical, polynomial
from symslt.kernel.sorts import REAL, fun
from symslt.kernel.terms import Term, lam, map_args, op, placeholder, replaced, subterms
from symslt.prover.bounds import bound
from symslt.prover.clauses import atoms
from symslt.prover.context import Context, Stuck, attempt, must, throughout
from symslt.prover.derived import congruence, extensional, reflexive, symmetric, transitive
from symslt.prover.groups import FOLDS, IndependentFamily, families, unchanged
from symslt.prover.laws import deduce
from symslt.prover.lemmas import Tag
from symslt.prover.linearity import of_constant
from symslt.prover.matching import unknowns


def _bounded(context: Context, h: Term) -> Fact:
    """That a function of several arguments has a bound, whatever they are. Raises `Stuck`."""
    arguments = []
    while h.sort != REAL:
        x, context = context.fix(h.sort.args[0])
        arguments.append(x)
        h = h(x)
    fact = bound(context, h, frozenset(arguments))
    for x in reversed(arguments):
        fact = rules.generalise(x, fact)
    return fact


def _opened(mean: Term) -> tuple[Term, Term, Term]:
    """For the mean of a mean: the outer law, the inner law, and the function of both outcomes. Raises `Stuck`."""
    if mean.op != "E":
        raise Stuck(mean)
    outer, f = mean.args
    x = placeholder(f.sort.args[0])
    if f(x).op != "E" or x in f(x).args[0].variables:
        raise Stuck(mean)
    return outer, f(x).args[0], lam(x, f(x).args[1])


def _double(outer: Term, inner: Term, h: Term) -> Term:
    return op("E", outer, function(h.sort.args[0], lambda x: op("E", inner, h(x))))


def _flipped(mean: Term) -> Term:
    """The mean of a mean, with the inner one taken last."""
    outer, inner, h = _opened(mean)
    x, y = placeholder(outer.sort.args[0]), placeholder(inner.sort.args[0])
    return _double(inner, outer, lam(y, lam(x, h(x, y))))


def _reordered(context: Context, mean: Term) -> Fact:
    """That the order of two means of a bounded function does not matter."""
    h = _opened(mean)[2]
    return deduce(context, Tag.MEAN_LAW, eq(mean, _flipped(mean)), _bounded(context, h), at=[h])


def _within(context: Context, mean: Term, rule: Callable[[Context, Term], Fact]) -> Fact:
    """The mean, with a rule applied to what it is the mean of."""
    x, inside = context.fix(mean.args[1].sort.args[0])
    return congruence(mean, {1: extensional(x, rule(inside, mean.args[1](x)))})


def _in_turn(context: Context, term: Term, *steps: Callable[[Context, Term], Fact]) -> Fact:
    """The term, rewritten by each step after the other."""
    equation = reflexive(term)
    for step in steps:
        equation = transitive(equation, step(context, equation.statement.args[1]))
    return equation


def point_restored(context: Context, mean: Term) -> Fact:
    """A mean over a sample with a fresh point in one place, as one over the sample itself: the two change places."""
    outer, inner, h = _opened(mean)
    if inner.op == "seq" and inner.args[0] is outer:
        z, sample = placeholder(outer.sort.args[0]), placeholder(inner.sort.args[0])
        _replacement(h(z, sample), sample, z)
        return _in_turn(context, mean, _reordered, point_restored)
    if outer.op != "seq" or outer.args[0] is not inner:
        raise Stuck(mean)
    sample, z = placeholder(outer.sort.args[0]), placeholder(inner.sort.args[0])
    changed, i = _replacement(h(sample, z), sample, z)
    whole, old = placeholder(sample.sort), placeholder(z.sort)
    body = replaced(replaced(h(sample, z), changed, whole), op("at", sample, i), old)
    if sample in body.variables:
        raise Stuck(mean)
    general = lam(whole, lam(z, lam(old, body)))
    restored = _double(outer, inner, lam(sample, general(sample, op("at", sample, i))))
    return deduce(context, Tag.MEAN_LAW, eq(mean, restored), _bounded(context, general), at=[general, i])


def _replacement(body: Term, sample: Term, z: Term) -> tuple[Term, Term]:
    """The part `sample[i := z]` of a term, and its i. Raises `Stuck`."""
    j = placeholder(REAL)
    for term in subterms([body]):
        if term.op == "tabulate" and not term.depth:
            match term.args[0](j):
                case Term("if", (Term("eq", (k, i)), new, old)) if (k, new, old) == (j, z, op("at", sample, j)):
                    return term, i
    raise Stuck(body)


def equal_means(context: Context, goal: Term) -> Iterator[Fact]:
    """Equations that bring a mean of the goal nearer to another: by its signs, or by the order of its samples."""
    means = [atom for atom in atoms(goal) if atom.op == "E"]
    for one, other in combinations(means, 2):
        if canonical(one) is not canonical(other) and _unsigned(one) is _unsigned(other):
            yield from filter(None, (attempt(rule, context, one, other) for rule in (_turned_over, _in_the_order_of)))
        elif equation := attempt(_in_the_order_of, context, one, other):
            yield equation
    if goal.op == "le" and any(map(has_a_ghost, atoms(goal.args[0]))):
        yield from filter(None, (attempt(_half_turned, context, mean) for mean in atoms(goal.args[1])))
    if means[1:]:
        yield from filter(None, (attempt(_without_signs, context, mean) for mean in means))


def _laws(mean: Term) -> list[Term]:
    """The laws of a mean of means, from the outermost."""
    return [mean.args[0], *_laws(mean.args[1](placeholder(mean.args[1].sort.args[0])))] if mean.op == "E" else []


def has_a_ghost(mean: Term) -> bool:
    """Whether the term is a mean over two samples with the same law."""
    samples = [law for law in _laws(mean) if law.op == "seq"]
    return len(set(samples)) < len(samples)


def over_the_ghost(means: Sequence[Term]) -> Term | None:
    """Of a mean over two samples and two means over one, that which seems to be over the inner sample.

    A bound name is no part of a term, so only the sign with which the sample counts can tell.
    """
    double = [mean for mean in means if _laws(mean)[:2] == [mean.args[0]] * 2 and mean.args[0].op == "seq"]
    if len(means) != 3 or len(double) != 1:
        return None
    law, _, h = _opened(double[0])
    outer, inner = placeholder(law.sort.args[0]), placeholder(law.sort.args[0])
    singles = (mean for mean in means if mean is not double[0])
    return next((mean for mean in singles if _sign(mean.args[1](inner), inner) == _sign(h(outer, inner), inner)), None)


def _sign(term: Term, sample: Term) -> int:
    """The product of the signs of the coefficients on the way to a use of the sample."""
    if term.op == "lam":
        return _sign(term(placeholder(term.sort.args[0])), sample)
    if term.op in ("add", "mul"):
        for monomial, coefficient in polynomial(term).items():
            for atom in (atom for atom, _ in monomial if sample in atom.variables):
                return (1 if coefficient > 0 else -1) * _sign(atom, sample)
        return 1
    return next((_sign(arg, sample) for arg in term.args if sample in arg.variables), 1)


def _half_turned(context: Context, mean: Term) -> Fact:
    """A mean over a sample and signs is the average of itself and its opposite: one for each of two samples."""
    outer, inner, h = _opened(mean)
    x, y, j = placeholder(outer.sort.args[0]), placeholder(inner.sort.args[0]), placeholder(REAL)
    for law, w in ((outer, x), (inner, y)):
        for sign, _ in islice(_signs(h(x, y), w), 1) if law.op != "seq" or law.args[0].op == "coin" else ():
            body = _with_signs(h(x, y), sign, lam(j, neg(sign(j))))
            opposite = _double(outer, inner, lam(x, lam(y, body)))
            same = _turned_over(context, opposite, mean)
            return must(rules.decide(eq(mean, mul(HALF, add(mean, opposite))), [same]))
    raise Stuck(mean)


def _unsigned(term: Term) -> Term:
    """What is left of a term without its minus signs."""
    return canonical(replaced(term, MINUS_ONE, ONE))


def _in_the_order_of(context: Context, mean: Term, other: Term) -> Fact:
    """That the mean of a mean equals another, which takes the two in the opposite order."""
    if canonical(_flipped(mean)) is not canonical(other) or canonical(mean) is canonical(other):
        raise Stuck(mean)
    return rules.ring(eq(mean, other), _reordered(context, mean))


def _signs(term: Term, w: Term, bound: frozenset[Term] = frozenset()) -> Iterator[tuple[Term, Term]]:
    """Each part of a summand that varies with just the index and the outcome w, as a function, with the sum's set."""
    if w not in term.variables:
        return
    if term.op == "lam":
        x = placeholder(term.sort.args[0])
        yield from _signs(term(x), w, bound | {x})
        return
    if term.op in ("sum", "vector_sum") and term.args[1].sort.args[0] == REAL:
        j = placeholder(REAL)
        for part in subterms([term.args[1](j)]):
            is_fixed = not part.depth and bound.isdisjoint(part.variables | term.args[0].variables)
            if is_fixed and part.sort == REAL and part.op in ("if", "app") and {w, j} <= part.variables:
                yield lam(j, part), term.args[0]
    for arg in term.args:
        yield from _signs(arg, w, bound)


def _with_signs(term: Term, sign: Term, new: Term) -> Term:
    """The term with `new(j)` in place of each `sign(j)`."""
    if term.op == "lam":
        x = placeholder(term.sort.args[0])
        body = _with_signs(term(x), sign, new)
        return lam(x, replaced(body, sign(x), new(x)) if x.sort == REAL else body)
    return map_args(term, lambda arg: _with_signs(arg, sign, new))


def _without_signs(context: Context, mean: Term) -> Fact:
    """A mean over two samples and signs, without the signs: to change one is to exchange two points."""
    first, second, h = _opened(mean)
    x = placeholder(first.sort.args[0])
    third = _opened(op("E", second, h(x)))[1]
    signs_first = partial(_within, rule=_reordered)
    if first is second and first.op == "seq":
        return _in_turn(context, mean, signs_first, _reordered, _signs_fixed)
    if first is third and first.op == "seq":
        return _in_turn(context, mean, _reordered, _signs_fixed)
    return _signs_fixed(context, mean)


def _signs_fixed(context: Context, mean: Term) -> Fact:
    """The same, where the signs are drawn first."""
    w, inside = context.fix(mean.args[1].sort.args[0])
    law, other, signed = _opened(mean.args[1](w))
    if law is not other or law.op != "seq":
        raise Stuck(mean)
    one, deeper = inside.fix(law.sort.args[0])
    two, deeper = deeper.fix(one.sort)
    for sign, members in _signs(signed, w):
        plain = _with_signs(signed, sign, function(REAL, lambda _: ONE))
        if w in plain.variables:
            continue
        j = placeholder(REAL)
        negative = lam(j, conjunction(members(j), eq(sign(j), MINUS_ONE)))
        swapped = plain(_mixed(negative, two, one), _mixed(negative, one, two))
        same = extensional(
            one, congruence(op("E", law, signed(one)), {1: extensional(two, _alike(deeper, signed(one, two), swapped))})
        )
        renamed = congruence(mean.args[1](w), {1: same})
        claim = eq(renamed.statement.args[1], _double(law, law, plain))
        exchanged = deduce(inside, Tag.MEAN_LAW, claim, _bounded(inside, plain), at=[plain, negative])
        constant = congruence(mean, {1: extensional(w, transitive(renamed, exchanged))})
        return transitive(constant, of_constant(context, "E", mean.args[0], claim.args[1])[-1])
    raise Stuck(mean)


def _mixed(members: Term, inside: Term, outside: Term) -> Term:
    """The sequence that has the terms of one sequence at the members of a set, and those of another elsewhere."""
    return op("tabulate", function(REAL, lambda j: op("if", members(j), op("at", inside, j), op("at", outside, j))))


def _alike(context: Context, left: Term, right: Term) -> Fact:
    """That two terms of one shape are equal. Only the terms of their innermost sums are left to the search."""
    if canonical(left) is canonical(right):
        return rules.ring(eq(left, right))
    if left.op != right.op or not any(part.op in ("sum", "vector_sum") for part in subterms([left])):
        return context.prove(eq(left, right))
    if left.op in FOLDS and left.args[0] is right.args[0]:
        x, inside = context.member(left.args[0])
        each = throughout(x, left.args[0], _alike(inside, left.args[1](x), right.args[1](x)))
        return deduce(context, FOLDS[left.op], eq(left, right), each)
    if left.op == "lam":
        x, inside = context.fix(left.sort.args[0])
        return extensional(x, _alike(inside, left(x), right(x)))
    return congruence(
        left, {k: _alike(context, *pair) for k, pair in enumerate(zip(left.args, right.args, strict=True))}
    )


def _turned_over(context: Context, mean: Term, other: Term) -> Fact:
    """That a mean over signs equals another, in which each is turned over."""
    if mean.op != "E" or other.op != "E" or mean.args[0] is not other.args[0]:
        raise Stuck(mean)
    (law, f), g = mean.args, other.args[1]
    x, inside = context.fix(f.sort.args[0])
    for family in families(context, law) if law.op != "seq" else ():
        with suppress(Stuck):
            return _family_turned_over(context, mean, other, family)
    if law.op != "seq" or law.args[0].op != "coin":
        return congruence(mean, {1: extensional(x, _turned_over(inside, f(x), g(x)))})
    _, members = must(next(_signs(f(x), x), None))
    j = placeholder(REAL)
    turned = op("tabulate", lam(j, op("if", members(j), negation(op("at", x, j)), op("at", x, j))))
    renamed = congruence(mean, {1: extensional(x, _alike(inside, f(x), g(turned)))})
    claim = eq(renamed.statement.args[1], other)
    return transitive(renamed, deduce(context, Tag.MEAN_LAW, claim, _bounded(context, g), at=[g, members]))


def _family_turned_over(context: Context, mean: Term, other: Term, family: IndependentFamily) -> Fact:
    """The same, for signs that are declared as random variables."""
    law, j = mean.args[0], placeholder(REAL)
    w, inside = context.fix(law.sort.args[0])
    if family.values.sort != fun(REAL, fun(w.sort, REAL)):
        raise Stuck(mean)
    sign, signs = lam(j, family.values(j, w)), placeholder(fun(REAL, REAL))
    h = lam(signs, _with_signs(other.args[1](w), sign, lam(j, op("if", eq(signs(j), ONE), ONE, MINUS_ONE))))
    if w in h.variables:
        raise Stuck(mean)
    first, second = (
        congruence(
            one,
            {1: extensional(w, _alike(inside, one.args[1](w), h(lam(j, op("if", family.members(j), value, ZERO)))))},
        )
        for one, value in ((mean, neg(sign(j))), (other, sign(j)))
    )
    claim = eq(first.statement.args[1], second.statement.args[1])
    turned = deduce(context, Tag.MEAN_LAW, claim, _bounded(context, h), at=[h, family.values, family.members])
    return transitive(transitive(first, turned), symmetric(second))


def point_drawn_afresh(context: Context, mean: Term) -> Fact:
    """The mean of a function of a sample point and of some other points, with that one drawn by itself."""
    law, f = mean.args
    sample, inside = context.fix(f.sort.args[0])
    points = [term for term in subterms([f(sample)]) if term.op == "at" and term.args[0] is sample]
    single = _in_written_order(f(sample), [point for point in points if not point.depth])
    if law.op != "seq" or len(points) < 2 or not single:
        raise Stuck(mean)
    i = single[-1].args[1]
    z, inside = inside.fix(single[-1].sort)
    entries = function(REAL, lambda j: op("if", eq(j, i), z, op("at", sample, j)))

    def kept(inner: Context, term: Term) -> Fact | None:
        if term.op != "at" or term.args[0] is not sample:
            return None
        k = term.args[1]
        facts = [inner.side(ne(k, i)), inner.axiom("seq_at", t=entries, i=k)]
        return must(rules.decide(eq(term, op("at", op("tabulate", entries), k)), facts))

    h = lam(sample, lam(z, replaced(f(sample), single[-1], z)))
    same = unchanged(inside, h(sample, z), sample, op("tabulate", entries), kept)
    facts = _bounded(context, h), rules.generalise(sample, rules.generalise(z, symmetric(same)))
    return deduce(context, Tag.MEAN_LAW, eq(mean, _double(law, law.args[0], h)), *facts, at=[h, i])


def _in_written_order(term: Term, parts: Sequence[Term]) -> list[Term]:
    """Some parts of a term, from left to right."""
    if term in parts:
        return [term]
    return list(dict.fromkeys(part for arg in term.args for part in _in_written_order(arg, parts)))


def differing_once(context: Context, goal: Term) -> Iterator[Fact]:
    """Equations that give one sum of the goal by another, over a sample that is the same but for one point."""
    totals = [atom for atom in atoms(goal) if atom.op == "sum"]
    for one, other in combinations(totals, 2):
        (members, f), g = one.args, other.args[1]
        if members is other.args[0] and members.sort.args[0] == REAL:
            for a in _exceptions(context, add(one, other)):
                with suppress(Stuck):
                    claim = eq(one, sub(add(other, f(a)), g(a)))
                    yield deduce(context, Tag.SUM_LAW, claim, at=[a, f, g], prove=context.prove)


def _exceptions(context: Context, term: Term) -> Iterator[Term]:
    """The places where a sequence in the term is changed, or where two sequences are not known to agree."""
    conditions = [part.args[0] for part in subterms([term]) if part.op == "if" and part.args[1:] != (ONE, ZERO)]
    for clause in context.clauses:
        if clause.conclusion.op == "eq" and all(side.op in ("at", "app") for side in clause.conclusion.args):
            conditions += [premise.args[0] for premise in clause.premises if premise.op == "not"]
    places = (side for p in conditions if p.op == "eq" for side in p.args)
    yield from dict.fromkeys(a for a in places if a.sort == REAL and not a.depth and not unknowns(a))
