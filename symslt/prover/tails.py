"""Reading an event as a tail or as a union, and a random term as one sum and a shift.

These are proposals: they divide as if by a positive number, and whoever uses one proves it.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce

from symslt.kernel import ring
from symslt.kernel.build import ONE, ZERO, add, conjunction, div, exists, le, mul, neg, sub
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, lam, op, placeholder
from symslt.prover.derived import opposite
from symslt.prover.tidy import tidy


def readings(event: Term, outcome: Term) -> Iterator[Term]:
    """Events that this one implies: `c <= X`, `c <= abs(X + d)`, `A or B`, or `any(A(i) for i in I)`."""
    match event:
        case Term("not", (Term("not", (p,)),)):
            yield from readings(p, outcome)
        case Term("not", (Term("le" | "lt" as relation, (a, b)),)):
            yield from readings(op("lt" if relation == "le" else "le", b, a), outcome)
        case Term("not", (Term("and", (p, q)),)):
            yield from readings(op("or", opposite(p), opposite(q)), outcome)
        case Term("not", (Term("all", (f,)),)):
            i = placeholder(f.sort.args[0])
            if f(i).op == "implies":
                yield exists(i, conjunction(f(i).args[0], _denied(f(i).args[1])))
            else:
                yield event
        case Term("eq", (a, b)) if a.sort == REAL:
            yield from readings(le(a, b), outcome)
            yield from readings(le(b, a), outcome)
        case Term("le" | "lt" as relation, (a, b)):
            yield from _tails(relation, a, b, outcome)
        case Term("or", (p, q)):
            yield event
            yield from _two_tails(p, q, outcome)
        case _:
            yield event


def _denied(p: Term) -> Term:
    """The negation of p, as its author would write it."""
    return op("lt" if p.op == "le" else "le", *p.args[::-1]) if p.op in ("le", "lt") else opposite(p)


def _tails(relation: str, low: Term, high: Term, outcome: Term) -> Iterator[Term]:
    terms, shift = _random_terms(sub(high, low), outcome)
    if not terms:
        return
    if outcome not in low.variables:
        if relation == "lt" and high.op == "sup":  # the union bound keeps it strict
            yield op("lt", low, high)
        yield le(low, high)
    if len(terms) == 1 and _seems_positive(terms[0][0]) and terms[0][1].op in ("abs", "sup", "max"):
        factor, atom = terms[0]
        yield from _of_a_largest(relation, tidy(div(neg(shift), factor)), atom, outcome)
    elif len(terms) == 1 and terms[0][1].op == "min" and not _seems_positive(terms[0][0]):
        level = tidy(div(neg(shift), terms[0][0]))
        yield op("or", *(op(relation, arg, level) for arg in terms[0][1].args))
    for form in shifted_forms(sub(high, low), outcome):
        yield le(tidy(neg(form.args[1])), form.args[0])
    if outcome in low.variables and outcome not in high.variables:
        yield le(ZERO, sub(high, low))


def _of_a_largest(relation: str, level: Term, atom: Term, outcome: Term) -> Iterator[Term]:
    """What it means that a size, a maximum or a supremum reaches a level."""
    if atom.op == "sup":
        members, f = atom.args
        i = placeholder(f.sort.args[0])
        yield exists(i, conjunction(members(i), op(relation, level, f(i))))
    elif atom.op == "max":
        yield op("or", *(op(relation, level, arg) for arg in atom.args))
    else:
        (inside,) = atom.args
        yield le(level, atom)
        yield from (le(level, op("abs", form)) for form in shifted_forms(inside, outcome))
        yield op("or", op(relation, level, inside), op(relation, level, neg(inside)))


def _two_tails(p: Term, q: Term, outcome: Term) -> Iterator[Term]:
    """`X >= m + c or X <= m - c`, as a size."""
    upper, lower = ([t for t in readings(event, outcome) if t.op == "le"] for event in (p, q))
    for a, x in (tail.args for tail in upper):
        for b, y in (tail.args for tail in lower):
            if canonical(add(x, y)) is ZERO:
                radius, centre = (tidy(canonical(div(join(a, b), add(ONE, ONE)))) for join in (add, sub))
                yield from _of_a_largest("le", radius, op("abs", sub(x, centre)), outcome)
                return


def shifted_forms(term: Term, outcome: Term) -> Iterator[Term]:
    """The term as `X + d`, with d not random; and again with X as one sum, if it is made of sums over one set."""
    terms, shift = _random_terms(term, outcome)
    if not terms:
        return
    yield add(reduce(add, (atom if factor is ONE else mul(factor, atom) for factor, atom in terms)), shift)
    if all(atom.op == "sum" and canonical(atom.args[0]) is canonical(terms[0][1].args[0]) for _, atom in terms):
        (first, total), i = terms[0], placeholder(terms[0][1].args[1].sort.args[0])
        summand = total.args[1](i)
        for factor, other in terms[1:]:
            summand = add(summand, mul(tidy(div(factor, first)), other.args[1](i)))
        yield add(op("sum", total.args[0], lam(i, summand if first is ONE else mul(first, summand))), shift)


def is_shifted(term: Term, outcome: Term) -> bool:
    return _random_terms(term, outcome)[1] is not ZERO


def _random_terms(term: Term, outcome: Term) -> tuple[list[tuple[Term, Term]], Term]:
    """Pairs of a factor and a random term, and the rest, which is not random. They keep their written forms."""
    if outcome not in term.variables:
        return [], term
    if term.op == "add":
        (left, a), (right, b) = (_random_terms(arg, outcome) for arg in term.args)
        return left + right, b if a is ZERO else a if b is ZERO else add(a, b)
    if term.op == "mul":
        for constant, rest in (term.args, term.args[::-1]):
            if outcome not in constant.variables:
                terms, shift = _random_terms(rest, outcome)
                scaled = [(constant if factor is ONE else mul(constant, factor), atom) for factor, atom in terms]
                return scaled, shift if shift is ZERO else mul(constant, shift)
    return [(ONE, term)], ZERO


def _seems_positive(factor: Term) -> bool:
    return any(number > 0 for number in ring.polynomial(factor).values())
