"""What can be told of a binder's `for` clauses from how they are written."""

from __future__ import annotations

from symslt.formula import FormulaError, tree
from symslt.formula.tree import Binder, ForClause, Name
from symslt.kernel.scope import Unsupported


def has_subscript(name: str, letter: str) -> bool:
    """As `x_i` and `a_ij` have i."""
    parts = name.rstrip("'").split("_")[1:]
    return any(part == letter or (letter in list(part) and set(part) <= set("ijkt")) for part in parts)


def is_endless(clause: ForClause) -> bool:
    return isinstance(clause.domain, tree.Range) and clause.domain.high == Name("oo")


def check_clauses(node: Binder) -> None:
    """Refuse what would be read as undefined everywhere, though its author meant something by it."""
    kind, outer = node.kind, set[str]()
    if kind in ("summable", "bounded_above") and node.clauses[1:]:
        raise FormulaError(f"{kind} takes one 'for' clause")
    for clause in node.clauses:
        is_series = kind == "summable" or (kind == "sum" and is_endless(clause))
        if is_series and (clause.condition or not is_endless(clause)):
            raise FormulaError("a series runs over a range a..oo, with no condition")
        everything = clause.domain in (Name("Ints"), Name("Reals")) and not clause.condition
        if (kind in ("sum", "prod") and everything) or (kind == "prod" and is_endless(clause)):
            raise Unsupported("the only infinite sum or product that the kernel knows is a series over a..oo")
        limits = [name for part in (clause.domain, clause.condition) if part for name in tree.free_names(part)]
        if kind in ("sup", "inf", "max", "min") and not outer.isdisjoint(limits):
            raise Unsupported(f"write a {kind} over ranges that depend on each other as one {kind} within another")
        outer.add(clause.variable)
