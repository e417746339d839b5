"""Means that factor by independence: of a product of two functions, or of one over a whole family."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import reduce

from symslt.kernel import ring, rules
from symslt.kernel.build import MINUS_ONE, ONE, ZERO, add, eq, function, indicator, mul, ne, neg, negation, sub
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, lam, op, placeholder, replaced, subterms
from symslt.prover import groups
from symslt.prover.clauses import atoms
from symslt.prover.context import Context, Stuck, attempt
from symslt.prover.derived import congruence, extensional, infer, reflexive, transitive
from symslt.prover.instances import values_of
from symslt.prover.laws import conclusions, deduce
from symslt.prover.lemmas import Tag
from symslt.prover.matching import replace, respelt


def factored(context: Context, mean: Term) -> Fact:
    """The mean of a product, as the product of two means, if the factors use disjoint sets of independent variables."""
    law, f = mean.args
    w, _ = context.fix(f.sort.args[0])
    if any(known.op == "independent" for known in context.written) and (product := _as_product(f(w), w)) is not f(w):
        is_a_complement = product.op == "add"  # linearity comes first, and then its product is met again
        split = None if is_a_complement else factored(context, op("E", law, lam(w, product)))
        restated = congruence(mean, {1: context.prove(eq(f, lam(w, product)))})
        return transitive(restated, split) if split else restated
    polynomial = ring.polynomial(f(w))
    if len(polynomial) != 1 or len(monomial := next(iter(polynomial))) < 2:
        return _of_an_inner_product(context, mean)
    for members, family, indices in _families(context, law, f(w)):
        if len(indices) == 2 and not context.shows(ne(*indices)):
            return _on_and_off_the_diagonal(context, mean, *indices)
        for i in indices:
            hole = placeholder(family(i, w).sort)
            own = [(a, k) for a, k in monomial if w not in replace(a, canonical(family(i, w)), hole).variables]
            if 0 < len(own) < len(monomial):
                rest = [factor for factor in monomial if factor not in own]
                g, others = (respelt(ring.from_polynomial({tuple(part): Fraction(1)}), f(w)) for part in (own, rest))
                claim = eq(mean, mul(op("E", law, lam(w, others)), op("E", law, lam(w, g))))
                outer = lam(hole, replace(g, canonical(family(i, w)), hole))
                with suppress(Stuck):
                    known = context.side(op("independent", law, members, family))
                    return deduce(context, Tag.MEAN_LAW, claim, known, at=[family, i, outer])
    for factor in monomial[: 1 if len(monomial) == 2 else None]:
        parts = (tuple(other for other in monomial if other != factor), (factor,))
        left, right = (lam(w, respelt(ring.from_polynomial({part: Fraction(1)}), f(w))) for part in parts)
        if found := attempt(groups.split, context, law, left, right):
            return rules.ring(eq(mean, found.statement.args[1]), found)
    return _by_the_indices(context, mean)


def _of_an_inner_product(context: Context, mean: Term) -> Fact:
    """The mean of an inner product of independent vectors, as a mean over each in turn."""
    law, f = mean.args
    w, _ = context.fix(f.sort.args[0])
    if f(w).op != "inner" or not all(w in vector.variables for vector in f(w).args):
        raise Stuck(mean)
    vectors = [lam(w, vector) for vector in f(w).args]
    vectors.sort(key=lambda vector: bool(values_of(context, op("vector_mean", law, vector))))  # the last is taken first
    if found := attempt(groups.split, context, law, vectors[0], vectors[1]):
        return rules.ring(eq(mean, found.statement.args[1]), found)
    return _by_the_indices(context, mean)


def _by_the_indices(context: Context, mean: Term) -> Fact:
    """A product of two members of a family, which are independent unless they are the same."""
    law, f = mean.args
    for family in groups.families(context, law, f):
        indices = list(dict.fromkeys(use.member for use in family.uses(f)))
        if len(indices) == 2 and not context.shows(ne(*indices)):
            return _on_and_off_the_diagonal(context, mean, *indices)
    raise Stuck(mean)


def _on_and_off_the_diagonal(context: Context, mean: Term, i: Term, j: Term) -> Fact:
    """Where two indices may be equal, as in a double sum, the mean factors only in the other case."""
    i, j = _without_their_offset(i, j)
    if j.op != "var":
        i, j = j, i
    with context.session.nested(_on_and_off_the_diagonal, 1, mean):
        apart = factored(context.assuming(ne(i, j)), mean)
    hole = placeholder(j.sort)
    same = rules.ring(eq(j, i), rules.assume(eq(i, j)))
    together = rules.rewrite(same, lam(hole, eq(mean, replaced(mean, j, hole))), reflexive(mean))
    law = "(p => m == a) => (not p => m == b) => m == indicator(p)*a + (1 - indicator(p))*b"
    cases = rules.discharge(eq(i, j), together), rules.discharge(ne(i, j), apart)
    return infer(law, *cases, p=eq(i, j), m=mean, a=together.statement.args[1], b=apart.statement.args[1])


def _without_their_offset(i: Term, j: Term) -> tuple[Term, Term]:
    """Two names that are equal just when the indices are, as a and b are for `m + a` and `m + b`; or the indices."""
    difference = ring.polynomial(sub(i, j)) if i.sort == REAL and "var" not in (i.op, j.op) else {}
    names = [ring.from_polynomial({monomial: Fraction(1)}) for monomial in difference]
    if [name.op for name in names] == ["var", "var"] and sum(difference.values()) == 0:
        return names[0], names[1]
    return i, j


def _as_product(term: Term, w: Term) -> Term:
    """As a product, or 1 minus one: the indicator of a conjunction or of an extreme, or the exponential of a sum."""
    match term:
        case Term("if", (Term("and", events), one, zero)) if (one, zero) == (ONE, ZERO):
            return mul(*(_as_product(indicator(event), w) for event in events))
        case Term("if", (Term("le" | "lt" as relation, (a, b)), one, zero)) if (one, zero) == (ONE, ZERO):
            if a.op == "max" and w not in b.variables:
                return mul(*(_as_product(indicator(op(relation, part, b)), w) for part in a.args))
            if b.op == "min" and w not in a.variables:
                return mul(*(_as_product(indicator(op(relation, a, part)), w) for part in b.args))
            if (a.op == "min" and w not in b.variables) or (b.op == "max" and w not in a.variables):
                return sub(ONE, _as_product(indicator(op("lt" if relation == "le" else "le", b, a)), w))
        case Term("exp", (x,)):
            parts = [respelt(ring.from_polynomial({m: c}), x) for m, c in ring.polynomial(x).items()]
            if len({atom for part in parts for atom in atoms(part) if w in atom.variables}) > 1 and parts[1:]:
                return reduce(mul, (op("exp", part) for part in parts))
    return term


def _families(context: Context, law: Term, body: Term) -> Iterator[tuple[Term, Term, list[Term]]]:
    """Each family that is independent under the law, with its set of indices and those at which the body may use it."""
    for family in groups.families(context, law):
        yield family.members, family.values, family.listed or _indices(family.values, body)


def _indices(family: Term, body: Term) -> list[Term]:
    """The arguments i in the body for which it holds `family(i, w)`, whatever the outcome w is called."""
    parts = [term for term in subterms([body]) if not term.depth]
    outcomes = [w for w in parts if w.op == "var" and w.sort == family.sort.args[1].args[0]]
    indices = dict.fromkeys(t.args[1] for t in parts if t.op in ("app", "at") and t.args[1].sort == family.sort.args[0])
    held = set(map(canonical, parts))
    return [i for i in indices if any(canonical(family(i, w)) in held for w in outcomes)]


def over_a_family(context: Context, mean: Term) -> list[Fact]:
    """That the mean exists, and last that it is a product of means, one for each of some independent variables.

    It is the mean of their product, of the exponential of their sum, or the probability that each event occurs.
    """
    law, f = mean.args
    w, inside = context.fix(f.sort.args[0])
    members, factor = _as_product_over_a_set(f(w), w)
    i = placeholder(members.sort.args[0])
    family = lam(i, lam(w, factor(i)))
    known = context.side(op("independent", law, members, family))
    product = op("E", law, lam(w, op("prod", members, factor)))
    claim = eq(product, op("prod", members, lam(i, op("E", law, family(i)))))
    found = conclusions(context, Tag.MEAN_LAW, claim, known)
    if f(w).op == "if":
        same = extensional(w, deduce(inside, Tag.SUM_LAW, eq(product.args[1](w), f(w))))
    else:
        same = context.prove(eq(product.args[1], f))
    hole = placeholder(f.sort)
    wanted = [op("integrable", law, product.args[1]), claim]
    facts = [rules.ring(p, next(one for one in found if canonical(one.statement) is canonical(p))) for p in wanted]
    predicates = [lam(hole, op("integrable", law, hole)), lam(hole, eq(op("E", law, hole), claim.args[1]))]
    return [rules.rewrite(same, predicate, fact) for predicate, fact in zip(predicates, facts, strict=True)]


def _as_product_over_a_set(term: Term, w: Term) -> tuple[Term, Term]:
    """The set and the function of a product that equals `term`. Raises `Stuck`."""
    match term:
        case Term("prod", (members, factor)):
            return members, factor
        case Term("if", (Term("all", (every,)), one, zero)) if (one, zero) == (ONE, ZERO):
            i = placeholder(every.sort.args[0])
            if every(i).op == "implies" and w not in every(i).args[0].variables:
                return lam(i, every(i).args[0]), lam(i, indicator(every(i).args[1]))
            match every(i):
                case Term("not", (Term("and", (inside, event)),)) if w not in inside.variables:
                    return lam(i, inside), lam(i, indicator(negation(event)))
        case Term("if", (Term("le" | "lt" as below, (level, Term("mul", (sign, Term("sup", (members, f)))))), _, _)):
            i = placeholder(f.sort.args[0])
            if term is indicator(term.args[0]) and sign is MINUS_ONE and w not in members.variables | level.variables:
                return members, lam(i, indicator(op(below, level, respelt(canonical(neg(f(i))), f(i)))))
        case Term("if", (Term("le" | "lt" as below, (Term("sup", (members, f)), level)), one, zero)):
            if (one, zero) == (ONE, ZERO) and w not in members.variables | level.variables:
                return members, function(f.sort.args[0], lambda i: indicator(op(below, f(i), level)))
        case Term("exp", (exponent,)):
            sums = [atom for atom in atoms(exponent) if w in atom.variables]
            if sums and all(atom.op == "sum" and atom.args[0] is sums[0].args[0] for atom in sums):
                return sums[0].args[0], _shared_out(exponent, sums)
    raise Stuck(term)


def _shared_out(exponent: Term, sums: list[Term]) -> Term:
    """The factors of `exp(exponent)`, which is linear in some sums over one set. Each has a share of what is left."""
    members = sums[0].args[0]
    i = placeholder(members.sort.args[0])
    own, rest = exponent, exponent
    for total in sums:
        own, rest = replaced(own, total, total.args[1](i)), replaced(rest, total, ZERO)
    if canonical(rest) is not ZERO:
        size = op("sum", members, lam(i, ONE))
        own = add(sub(own, rest), mul(rest, op("inv", size)))
    return lam(i, op("exp", own))
