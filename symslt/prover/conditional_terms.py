"""Recognising almost sure statements and conditional means. Replaying a certificate loads this, so it has no tactic."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

from symslt.kernel.build import ONE, ZERO, almost
from symslt.kernel.terms import Term, lam, op, placeholder, subterms


def sure_under(p: Term) -> Term | None:
    """The law under which `p` says that something is almost sure, if it does."""
    match p:
        case Term("eq", (Term("E", (law, Term("lam", (Term("if", (_, yes, no)),)))), one)):
            return law if (yes, no, one) == (ONE, ZERO, ONE) else None
    return None


def event_at(sure: Term, w: Term) -> Term:
    """What an almost sure statement says of the outcome w."""
    return sure.args[0].args[1](w).args[0]


def sure_that(law: Term, event: Term) -> Term:
    """`event` is a function of the outcome."""
    return almost(law, w := placeholder(law.sort.args[0]), event(w))


@lru_cache(maxsize=4096)
def has_conditioning(term: Term) -> bool:
    return term.op == "conditioned" or any(map(has_conditioning, term.args))


@lru_cache(maxsize=4096)
def asserted(p: Term) -> tuple[Term, ...]:
    """What a formula concludes, under its quantifiers and premises. Bound variables are left loose."""
    if p.op == "and":
        return (*asserted(p.args[0]), *asserted(p.args[1]))
    return asserted(p.args[-1]) if p.op in ("all", "lam", "implies") else (p,)


def outcome_of(law: Term) -> Term | None:
    """For the law given the value that a variable has at the outcome w: that w."""
    if law.op != "conditioned" or law.depth:
        return None
    _, known, value = law.args
    return next((w for w in value.variables if w.sort == known.sort.args[0] and known(w) is value), None)


def law_given(law: Term, known: Term, w: Term) -> Term:
    return op("conditioned", law, known, known(w))


def mean_given(law: Term, f: Term, known: Term) -> Term:
    """The conditional mean of `f`, as a function of the outcome."""
    w = placeholder(law.sort.args[0])
    return lam(w, op("E", law_given(law, known, w), f))


def conditional_means(terms: Iterable[Term]) -> list[Term]:
    """Those that stand alone, the outer ones first."""
    parts = subterms(filter(has_conditioning, terms))
    return [part for part in parts if part.op == "E" and not part.depth and outcome_of(part.args[0])]
