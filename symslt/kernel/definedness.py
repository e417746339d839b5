"""Where a formula is defined. Elaboration wraps each partial operation in a `guard`; this collects them."""

from __future__ import annotations

from functools import lru_cache

from symslt.formula.laws import LAWS
from symslt.kernel.build import ONE, TRUE, ZERO, almost, between, forall, implies, integers, negation
from symslt.kernel.ring import canonical
from symslt.kernel.terms import Term, map_args, op, placeholder, subterms


def guard(condition: Term, value: Term) -> Term:
    """`value`, which is defined only where `condition` holds."""
    return op("guard", condition, value)


@lru_cache(maxsize=1024)
def erase(guarded: Term) -> Term:
    """The term without its guards."""
    return erase(guarded.args[1]) if guarded.op == "guard" else map_args(guarded, erase)


@lru_cache(maxsize=1024)
def conditions(guarded: Term) -> tuple[Term, ...]:
    """What must hold for the term to be defined, innermost and leftmost first."""
    match guarded:
        case Term("guard", (condition, value)):
            own = [] if canonical(erase(condition)) is TRUE else [erase(condition)]
            found = [*conditions(value), *own]
        case Term("and" | "implies", (p, q)):
            found = [*conditions(p), *_where(p, q)]
        case Term("or", (p, q)):
            found = [*conditions(p), *_where(negation(p), q)]
        case Term("if", (p, a, b)):
            found = [*conditions(p), *_where(p, a), *_where(negation(p), b)]
        case Term("sum" | "vector_sum" | "prod" | "sup" | "bounded_above" | "integral" | "has_integral", (members, f)):
            found = [*conditions(members), *_throughout(f, members)]
        case Term("oriented", (a, b, f)):
            found = [*conditions(a), *conditions(b), *_throughout(f, between(erase(a), erase(b)))]
        case Term("derivative" | "has_derivative" | "gradient" | "has_gradient", (f, x, *slope)):
            found = [condition for part in (x, f(erase(x)), *slope) for condition in conditions(part)]
        case Term("with_mass", (p,)):
            found = _throughout(p, integers(ZERO))
        case Term("E" | "vector_mean" | "integrable", (law, Term("lam") as f)):
            found = [*conditions(law), *at_outcomes(erase(law), f)]
        case Term("independent", (law, members, f)):
            found = [*conditions(law), *conditions(members), *_throughout(f, members)]
        case Term("series" | "summable", (start, f)):
            found = [*conditions(start), *_throughout(f, integers(start))]
        case Term("lim" | "tends", (f, *limit)):
            found = [*_throughout(f, integers(ONE)), *(c for value in limit for c in conditions(value))]
        case Term("lam"):
            found = _throughout(guarded, None)
        case _:
            found = [condition for arg in guarded.args for condition in conditions(arg)]
    return tuple(dict.fromkeys(found))


def at_outcomes(law: Term, f: Term) -> list[Term]:
    """The conditions of a function of the outcome. Under a named law, they may fail where that law has no mass."""
    w = placeholder(f.sort.args[0])
    if law.op in (*LAWS, "with_density", "with_mass"):
        return [almost(law, w, p) if w in p.variables else p for p in conditions(f(w))]
    return [surely(law, w, p) for p in conditions(f(w))]


def surely(law: Term, w: Term, p: Term) -> Term:
    """p at every outcome w; but almost surely if it has a conditional mean there, which is known no better than that.

    "For each s, almost surely" is then meant, and not the other order.
    """
    if not is_conditional(p, w):
        return forall(w, p) if w in p.variables else p
    match p:
        case Term("and", (first, second)):
            return op("and", surely(law, w, first), surely(law, w, second))
        case Term("implies", (premise, q)) if w not in premise.variables:
            return op("implies", premise, surely(law, w, q))
        case Term("all", (f,)):
            return forall(x := placeholder(f.sort.args[0]), surely(law, w, f(x)))
    return almost(law, w, p)


def is_conditional(term: Term, w: Term) -> bool:
    """Whether it has a conditional law that varies with the outcome w."""
    return w in term.variables and any(t.op == "conditioned" and w in t.variables for t in subterms([term]))


def asks_for_mean(condition: Term) -> bool:
    """Whether one of the `conditions` says that something is integrable."""
    match condition:
        case Term("all", (Term("lam", (p,)),)) | Term("implies" | "and", (_, p)):
            return asks_for_mean(p)
    return condition.op == "integrable"


def _where(p: Term, guarded: Term) -> list[Term]:
    return [implies(erase(p), condition) for condition in conditions(guarded) if not _asserts(erase(p), condition)]


def _asserts(p: Term, condition: Term) -> bool:
    return p is condition or (p.op == "and" and any(_asserts(part, condition) for part in p.args))


def _throughout(f: Term, members: Term | None) -> list[Term]:
    x = placeholder(f.sort.args[0])
    found = _where(members(x) if members else TRUE, f(x))
    return [forall(x, condition) if x in condition.variables else condition for condition in found]
