"""Where a formula is defined. Elaboration wraps each partial operation in a `guard`; this collects them."""

from __future__ import annotations

from functools import lru_cache

from symslt.kernel.build import ONE, TRUE, forall, implies, integers, negation
from symslt.kernel.ring import canonical
from symslt.kernel.terms import Term, map_args, op, placeholder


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
        case Term("sum" | "vector_sum" | "prod" | "sup" | "bounded_above", (members, f)):
            found = [*conditions(members), *_throughout(f, members)]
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
