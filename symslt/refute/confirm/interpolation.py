"""Conditions on real functions that pass from the points of a table to all reals, when straight lines join them.

They are bounds, Lipschitz conditions and monotonicity. The function is constant beyond the table's ends.
"""

from __future__ import annotations

from dataclasses import replace

from symslt.formula import Node, tree
from symslt.formula.functions import FUNCTIONS
from symslt.formula.tree import Arithmetic, Binder, Call, Compare, Connective, Name
from symslt.formula.vocabulary import OPERATORS


def flattened(node: Binder) -> Binder:
    """`all(all(...))` as one `all`."""
    while isinstance(node.body, Binder) and node.kind == node.body.kind == "all":
        node = replace(node.body, clauses=node.clauses + node.body.clauses)
    return node


def real_variables(node: Binder) -> list[str]:
    """The binder's variables that range over all the reals."""
    return [clause.variable for clause in node.clauses if clause.domain in (None, Name("Reals"))]


def needs_slopes(node: Node) -> bool:
    """Whether it is a condition on a function at every two reals, such as a Lipschitz condition."""
    if not (isinstance(node, Binder) and node.kind == "all"):
        return False
    return len(real_variables(flattened(node))) == 2 and bool(interpolated(flattened(node)))


def interpolated(node: Binder) -> list[Node] | None:
    """The functions in an `all` of one of these kinds, each of which has to be a table; None for any other `all`."""
    reals = real_variables(node)
    if len({clause.variable for clause in node.clauses}) < len(node.clauses):
        return None
    if any(_mentions(clause.domain, reals) for clause in node.clauses if clause.domain):
        return None
    body = node.body
    for clause in node.clauses:
        if clause.condition and _mentions(clause.condition, reals):
            body = Connective("=>", clause.condition, body)
    heads: list[Node] = []
    match reals:
        case [z] if _is_bound(body, z, heads):
            return heads
        case [z, w] if any(
            test(body, *pair, heads) for test in (_is_lipschitz, _is_monotone) for pair in ((z, w), (w, z))
        ):
            return heads
    return None


def _mentions(node: Node, names: list[str]) -> bool:
    return not set(names).isdisjoint(tree.free_names(node))


def _head(node: Node, z: str, reals: list[str]) -> Node | None:
    """The `f` of `f(z)`."""
    match node:
        case Call(Name(name), _) if name in FUNCTIONS or name in OPERATORS:
            return None
        case Call(head, (Name(name),)) if name == z and not _mentions(head, reals):
            return head
    return None


def _links(node: Node) -> list[tuple[Node, str, Node]]:
    """The links of a chain of inequalities, each with its smaller side first."""
    if not (isinstance(node, Compare) and set(node.relations) <= {"<", "<=", ">", ">="}):
        return []
    links = zip(node.operands, node.relations, node.operands[1:], strict=False)
    return [(a, sign, b) if "<" in sign else (b, sign.replace(">", "<"), a) for a, sign, b in links]


def _is_affine(node: Node, z: str, heads: list[Node]) -> bool:
    """In the values of functions at `z`."""
    if head := _head(node, z, [z]):
        heads.append(head)
        return True
    match node:
        case tree.Negate(operand):
            return _is_affine(operand, z, heads)
        case Arithmetic("+" | "-", a, b):
            return _is_affine(a, z, heads) and _is_affine(b, z, heads)
        case Arithmetic("*" | "/", a, b) if not _mentions(b, [z]):
            return _is_affine(a, z, heads)
        case Arithmetic("*", a, b) if not _mentions(a, [z]):
            return _is_affine(b, z, heads)
    return not _mentions(node, [z])


def _is_bound(node: Node, z: str, heads: list[Node]) -> bool:
    if isinstance(node, Connective) and node.operator == "and":
        return _is_bound(node.left, z, heads) and _is_bound(node.right, z, heads)
    links = _links(node)
    return bool(links) and all(
        _is_affine(_inside_abs(a) or a, z, heads) and _is_affine(b, z, heads) for a, _, b in links
    )


def _inside_abs(node: Node) -> Node | None:
    return node.arguments[0] if isinstance(node, Call) and node.function == Name("abs") else None


def _is_pair(a: Node, b: Node, z: str, w: str, heads: list[Node]) -> bool:
    """Whether `a` and `b` are `f(z)` and `f(w)`."""
    if (head := _head(a, z, [z, w])) is None:
        return False
    heads.append(head)
    return head == _head(b, w, [z, w])


def _is_distance(node: Node, z: str, w: str) -> bool:
    """A constant times `abs(z - w)`."""
    match node:
        case Arithmetic("*" | "/", a, b) if not _mentions(b, [z, w]):
            return _is_distance(a, z, w)
        case Arithmetic("*", a, b) if not _mentions(a, [z, w]):
            return _is_distance(b, z, w)
    return _inside_abs(node) in (Arithmetic("-", Name(z), Name(w)), Arithmetic("-", Name(w), Name(z)))


def _is_lipschitz(node: Node, z: str, w: str, heads: list[Node]) -> bool:
    match _links(node):
        case [(Call(Name("abs"), (Arithmetic("-", a, b),)), "<=", distance)]:
            return _is_distance(distance, z, w) and _is_pair(a, b, z, w, heads)
    return False


def _is_monotone(node: Node, z: str, w: str, heads: list[Node]) -> bool:
    if isinstance(node, Connective) and node.operator == "=>":
        match _links(node.left), _links(node.right):
            case [(Name(low), _, Name(high))], [(a, "<=", b)] if {low, high} == {z, w}:
                return _is_pair(a, b, z, w, heads)
    return False
