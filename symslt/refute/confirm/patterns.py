"""Kinds of statement that their shape alone shows."""

from __future__ import annotations

from collections.abc import Iterator

from symslt.formula import Node, read, tree
from symslt.formula.laws import LAWS
from symslt.formula.parts import root
from symslt.formula.substitution import substituted
from symslt.formula.tree import Binder, Call, Compare, Name
from symslt.formula.vocabulary import HAS_LAW


def named_variable(node: Node) -> tuple[Node, Node] | None:
    """The two sides of `X[i] ~ Normal(0, 1)`."""
    match node:
        case Call(Name(head), (variable, Call(Name(name)) as law)) if head == HAS_LAW and root(variable):
            return (variable, law) if name in LAWS or name == "with_density" else None
    return None


def supports(hypothesis: Node) -> Iterator[Node]:
    """Where the variables to which it gives named laws take their values, as a statement adds it to its hypotheses."""
    match hypothesis:
        case tree.Connective("and", left, right):
            yield from (*supports(left), *supports(right))
        case Binder("all", body, clauses):
            yield from (Binder("all", support, clauses) for support in supports(body))
        case Call(_, (variable, Call(Name(name), arguments))) if named_variable(hypothesis) and name in LAWS:
            if (law := LAWS[name]).support:
                yield substituted(
                    read(law.support), {"X": variable, **dict(zip(law.parameters, arguments, strict=True))}
                )


def asserted(node: Node, bound: tuple[str, ...] = ()) -> Iterator[tuple[Node, tuple[str, ...]]]:
    """The statements that `all` and `and` join, each with the names that are bound there."""
    match node:
        case Binder("all", body):
            yield from asserted(body, (*bound, *tree.bound_names(node)))
        case tree.Connective("and", left, right):
            yield from (*asserted(left, bound), *asserted(right, bound))
        case _:
            yield node, bound


def is_over_sets(node: Binder) -> bool:
    """Whether it is `all` or `any` over all sets, of which it only asks what their members are."""
    match node:
        case Binder("all" | "any", body, (tree.ForClause(name, None, None, None),)):
            parts = list(tree.walk(body))
            asked = sum(
                part.operands[1:] == (Name(name),)
                for part in parts
                if isinstance(part, Compare) and "in" in part.relations[0]
            )
            return 0 < asked == parts.count(Name(name))
    return False
