"""Small tools for building the trees of a statement."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, count
from typing import TypeGuard

from symslt.formula import Abbreviation, FormulaError, Node, tree
from symslt.formula.latex.logic import conjoined
from symslt.formula.parts import indexed
from symslt.formula.substitution import replaced
from symslt.formula.tree import Binder, Call, Compare, ForClause, Index, Lambda, Name
from symslt.proof.notions import BUILT_IN

TRUE, OO, REALS = Name("True"), Name("oo"), Name("Reals")
MOMENTS = ("E", "P", "Var", "Cov", "integrable", "almost")


def symbols_of(*nodes: Node) -> list[str]:
    """The free names that are not built in, in order of first use."""
    names = (name for node in nodes for name in tree.free_names(node))
    return [name for name in dict.fromkeys(names) if name not in BUILT_IN and name[:1].isalpha()]


def head_of(node: Node) -> str:
    """The `f` of `f`, `f[i]`, `f[i](x)` and `(f[i] for i in 1..n)`; nothing for any other term."""
    if isinstance(node, Binder) and node.kind == "()":
        node = node.body
    while isinstance(node, Call | Index):
        node = node.function if isinstance(node, Call) else node.base
    return node.name if isinstance(node, Name) and node.name not in BUILT_IN and node.name[:1].isalpha() else ""


def called(node: Node) -> str:
    """The name that a call applies, or the kind of a binder."""
    if isinstance(node, Binder):
        return node.kind
    return node.function.name if isinstance(node, Call) and isinstance(node.function, Name) else ""


def parts_of(nodes: Iterable[Node]) -> Iterator[Node]:
    return chain.from_iterable(map(tree.walk, nodes))


def terms_of_sequences(node: Node) -> Iterator[tuple[str, list[Node]]]:
    """For each `x[i][j]` within it, the name `x` and the indices."""
    if isinstance(node, Index):
        base, indices = indexed(node)
        if isinstance(base, Name):
            yield base.name, indices
        for part in (base, *indices):
            yield from terms_of_sequences(part)
    else:
        for child in tree.children(node):
            yield from terms_of_sequences(child)


def index_letters(*nodes: Node) -> list[str]:
    """The free names that stand in an index."""
    within = [index for node in nodes for _, indices in terms_of_sequences(node) for index in indices]
    free = symbols_of(*nodes)
    return [name for name in symbols_of(*within) if name in free and not _is_sequence(name, nodes)]


def _is_sequence(name: str, nodes: Sequence[Node]) -> bool:
    return any(name == base for node in nodes for base, _ in terms_of_sequences(node))


def range_ends(formulas: Iterable[Node]) -> set[str]:
    """The letters at the ends of ranges, such as the n of `1..n`, but for those that are bound or are parameters."""
    ends: set[str] = set()
    for formula in formulas:
        within = symbols_of(*(part for part in tree.walk(formula) if isinstance(part, tree.Range)))
        is_equation = isinstance(formula, tree.Compare) and formula.relations == ("==",)
        parameters = index_letters(formula.operands[0]) if is_equation and isinstance(formula, tree.Compare) else []
        parameters += [name for name in index_letters(formula) if name in ("s", "t")]
        ends.update(name for name in within if name in symbols_of(formula) and name not in parameters)
    return ends


def fresh(wishes: Sequence[str], taken: Collection[str]) -> str:
    return next(name for name in chain(wishes, (f"{wishes[0]}_{k}" for k in count(1))) if name not in taken)


def all_of(statements: Sequence[Node]) -> Node:
    kept = [statement for statement in statements if statement != TRUE]
    return conjoined(kept) if kept else TRUE


def for_all(body: Node, clauses: Sequence[ForClause]) -> Node:
    if isinstance(body, Binder) and body.kind == "all":
        return for_all(body.body, (*clauses, *body.clauses))
    return Binder("all", body, tuple(clauses)) if clauses and body != TRUE else body


def member_of(variable: Node, members: Node) -> Node:
    return tree.Compare((variable, members), ("in",))


def rewritten(node: Node, rule: Callable[[Node], Node]) -> Node:
    """The tree with the rule applied to each node, after its children."""
    return rule(tree.map_children(node, lambda child: rewritten(child, rule)))


def renamed(node: Node, names: Mapping[str, str]) -> Node:
    """With new names for old ones, bound or free."""

    def rule(part: Node) -> Node:
        match part:
            case Name(name):
                return replace(part, name=names.get(name, name))
            case ForClause(variable):
                return replace(part, variable=names.get(variable, variable))
            case Lambda(parameters):
                return replace(part, parameters=tuple(names.get(name, name) for name in parameters))
        return part

    return rewritten(node, rule) if names else node


def applied(function: Lambda, *arguments: Node) -> Node:
    """The body at these arguments. The function's own bound names must not be among theirs."""
    return replaced(function.body, dict(zip(map(Name, function.parameters), arguments, strict=True)))


def at_a_point(term: Node, point: Node, functions: Collection[str]) -> Node:
    """A combination of functions, such as `a*f + g`, applied to a point."""
    if isinstance(term, Name | Index):
        return Call(term, (point,)) if head_of(term) in functions and head_of(term) else term
    if isinstance(term, Binder) and term.kind == "sum":
        return replace(term, body=at_a_point(term.body, point, functions))
    is_linear = isinstance(term, tree.Arithmetic | tree.Negate)
    return tree.map_children(term, lambda child: at_a_point(child, point, functions)) if is_linear else term


def is_definition(node: Node) -> TypeGuard[Compare]:
    """Whether it has the form of one. Its head may still turn out to have a meaning already."""
    if not (isinstance(node, Compare) and node.relations == ("==",) and head_of(node.operands[0])):
        return False
    try:
        Abbreviation.of(node)
    except FormulaError:
        return False
    return True


def values_of(formulas: Iterable[Node]) -> dict[str, Node]:
    """The value of each name that one of the formulas defines. That of a function or a sequence is a `Lambda`."""
    return {one.name: one.value for one in map(Abbreviation.of, filter(is_definition, formulas))}


def ranged(formulas: Iterable[Node]) -> set[str]:
    """The letters that one of the formulas bounds, or puts in a set."""
    bounds = (node for node in formulas if isinstance(node, Compare) and node.relations != ("==",))
    return {side.name for node in bounds for side in node.operands if isinstance(side, Name)}


def applied_in(nodes: Iterable[Node]) -> set[str]:
    """The symbols that stand before an argument."""
    return {head_of(part.function) for part in parts_of(nodes) if isinstance(part, Call)} - {""}


def is_a_whole_space(domain: Lambda) -> bool:
    members = domain.body.operands[-1] if isinstance(domain.body, Compare) else TRUE
    return REALS in (members, members.left if isinstance(members, tree.Arithmetic) else members)
