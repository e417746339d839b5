"""`x \\in \\arg\\min_{z \\in K} f(z)`, as the statement that x is in K and that no member does better."""

from __future__ import annotations

from dataclasses import replace
from itertools import count

from symslt.formula import tree
from symslt.formula.errors import FormulaError
from symslt.formula.latex import binders, logic, terms
from symslt.formula.latex.items import WORD, Items, LatexItem, cover
from symslt.formula.latex.readings import Reading
from symslt.formula.tree import Binder, Compare, Connective, ForClause, Name, Node

_UNIQUE = "does this also say that there is only one such point?"


def optimiser(point: Items, relation: str, items: Items, reading: Reading) -> Node | None:
    """`items` follow the relation, which is `in` or `==`. None unless they start with an arg min or an arg max."""
    words = [item.text if item.head == WORD else "" for item in items[:2]]
    length = next((k for k in (1, 2) if "".join(words[:k]) in ("argmin", "argmax")), 0)
    if not length or reading.in_document:
        return None
    near, kind = cover(items), "".join(words[:length]).removeprefix("arg")
    extremum = terms.expression([LatexItem(WORD, cover(items[:length]), kind), *items[length:]], reading)
    if not (isinstance(extremum, Binder) and len(extremum.clauses) == 1):
        raise FormulaError(r"give this one variable and one term, as in \arg\min_{z \in K} (f(z) + c)", near)
    (clause,), x = extremum.clauses, terms.expression(point, reading, near)

    def at(node: Node, value: Node) -> Node:
        return binders.at_value(node, clause.variable, value, near)

    taken = {*tree.free_names(extremum), *tree.free_names(x), *reading.bound}
    z = Name(next(name for k in count() if (name := clause.variable + "'" * k) not in taken))
    others = ForClause(z.name, clause.domain, None, clause.condition and at(clause.condition, z))
    sides, order = (at(extremum.body, x), at(extremum.body, z)), "<" if kind == "min" else ">"
    parts: list[Node] = [Compare((x, clause.domain), ("in",))] if clause.domain else []
    parts += [at(clause.condition, x)] if clause.condition else []
    body: Node = Compare(sides, (f"{order}=",))
    if relation == "==" and reading.second(_UNIQUE, items[:length], safe=reading.in_theorem):
        body = Connective("or", Compare((z, x), ("==",)), Compare(sides, (order,)))
    return replace(logic.conjoined([*parts, Binder("all", body, (others,))]), span=cover([*point, *items]))
