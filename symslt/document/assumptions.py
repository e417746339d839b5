"""What notes leave unsaid: the usual ranges, what is random, and that a written expectation or supremum exists."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction

from symslt.document.abstraction import MOMENTS
from symslt.document.equations import symbols
from symslt.formula import tree
from symslt.formula.latex.readings import stem
from symslt.formula.products import numbers
from symslt.formula.tree import Binder, Call, Clause, Compare, Index, Name, Node

_SIZES = {"n", "m", "N", "T", "d", "k", "K"}
_INDICES = {"i", "j"}
_SMALL = {"epsilon", "eps", "delta"}


def usual_ranges(claim: Node, spoken_for: Collection[str]) -> list[Node]:
    """Ordinary values of the claim's symbols, the most doubtful first. A `given` leaves only wholeness open."""
    counted = counts(claim)
    names = {stem(symbol) for symbol in numbers([claim]) if isinstance(symbol, Name)} & symbols(claim)
    doubtful: list[Node] = []
    signs: list[Node] = []
    for name in sorted(names):
        letter = name.rstrip("'").partition("_")[0]
        is_whole = letter in _SIZES | _INDICES or name in counted
        doubtful += [tree.call("integer", Name(name))] * is_whole
        if name not in spoken_for:
            doubtful += [_bound(name, ">=", 2)] * (letter in _SIZES) + [_bound(name, "<", 1)] * (letter in _SMALL)
            signs += [_bound(name, ">=", 1)] if is_whole else [_bound(name, sign, 0) for sign in (">", ">=", "!=")]
    return doubtful + signs


def near_limit(name: str) -> Node:
    """A size is large, and anything else is small."""
    if name.partition("_")[0] in _SIZES | _INDICES:
        return _bound(name, ">=", 100)
    return Compare((Name(name), tree.number(Fraction(1, 2))), ("<=",))


def counts(claim: Node) -> list[str]:
    """The symbols that the notation itself makes whole: the ends of a sum, and those in a factorial or binomial."""

    def plain(node: Node) -> list[str]:
        if isinstance(node, tree.Arithmetic) and node.operator in "+-*":
            names = plain(node.left) + plain(node.right)
            return names if node.operator != "*" or isinstance(node.left, tree.Number) else []
        return [node.name] if isinstance(node, Name) else []

    found = {name for part in tree.walk(claim) for end in _whole_parts(part) for name in plain(end)}
    return sorted(found & symbols(claim))


def tidied(conditions: Sequence[Node]) -> list[Node]:
    """Usual ranges with only the strongest lower bound of each symbol, and `x >= 0` with `x != 0` as `x > 0`."""
    kept = list(conditions)
    for name in symbols(*conditions):
        bounds = [_bound(name, *bound) for bound in [(">=", 2), (">=", 1), (">", 0), (">=", 0), ("!=", 0)]]
        if present := [bound for bound in bounds if bound in kept]:
            kept = [node for node in kept if node not in bounds] + [bounds[2] if present == bounds[3:] else present[0]]
    return sorted(kept, key=lambda node: sorted(symbols(node)))


def _whole_parts(node: Node) -> Iterator[Node]:
    if isinstance(node, tree.Range) or (isinstance(node, Call) and stem(node.function) in ("factorial", "binomial")):
        yield from tree.children(node)


def _bound(name: str, relation: str, value: int) -> Node:
    return Compare((Name(name), tree.number(value)), (relation,))


def is_moment(node: Node) -> bool:
    return isinstance(node, Call) and stem(node.function) in MOMENTS


def inside_and_outside(claim: Node) -> tuple[set[str], set[str]]:
    """The symbols within `E`, `P` and the like, apart from sizes, indices and sets; and those that stand outside."""

    def hollowed(node: Node) -> Node:
        return tree.number(0) if is_moment(node) else tree.map_children(node, hollowed)

    parts = list(tree.walk(claim))
    fixed = [part.index for part in parts if isinstance(part, Index)] + [
        part.domain for part in parts if isinstance(part, Clause) and part.domain
    ]
    return (symbols(*filter(is_moment, parts)) & symbols(claim)) - symbols(*fixed), symbols(hollowed(claim))


def vectors_in(claim: Node) -> set[str]:
    """The symbols that norms and inner products are taken of. In `c * u`, that is `u` unless `c` is known to be one."""

    def terms(node: Node, known: Collection[str]) -> set[str]:
        match node:
            case tree.Arithmetic("*", left, right):
                return terms(left if symbols(left) & set(known) else right, known)
            case tree.Arithmetic("/", inner) | tree.Negate(inner) | Binder("sum", inner) | Index(inner):
                return terms(inner, known)
            case tree.Arithmetic("+" | "-", left, right):
                return terms(left, known) | terms(right, known)
        return symbols(node) if isinstance(node, Name) else set()

    calls = [part for part in tree.walk(claim) if isinstance(part, Call) and stem(part.function) in ("norm", "inner")]
    arguments = [argument for call in calls for argument in call.arguments]
    known = {argument.name for argument in arguments if isinstance(argument, Name)}
    return {name for argument in arguments for name in terms(argument, known)} & symbols(claim)


def declaration_of(kind: str, names: Collection[str], claim: Node) -> Node:
    """A family is declared over the range of the first binder that indexes it."""
    families: dict[str, Node] = {}
    for binder in (part for part in tree.walk(claim) if isinstance(part, Binder)):
        clause = binder.clauses[0]
        for part in tree.walk(binder.body) if symbols(clause.domain or binder) <= symbols(claim) else ():
            if isinstance(part, Index) and isinstance(part.base, Name) and part.index == Name(clause.variable):
                families.setdefault(part.base.name, Binder("()", part, (clause,)))
    return tree.call(kind, *(families.get(name, Name(name)) for name in sorted(names)))


def existence(node: Node, outer: tuple[Clause, ...] = ()) -> Iterator[Node]:
    """That what is written of unspecified things has a value. A series or supremum of explicit terms must earn it."""
    inner = (*outer, *node.clauses) if isinstance(node, Binder) else outer
    for child in tree.children(node):
        yield from existence(child, inner)
    for condition in _exists(node):
        used = any(clause.variable in tree.free_names(condition) for clause in outer)
        yield Binder("all", condition, outer) if used else condition


def _exists(node: Node) -> Iterator[Node]:
    match node:
        case Call(Name("E"), (body,)):
            yield tree.call("integrable", body)
        case Call(Name("Var" | "Cov"), bodies):
            for body in bodies:
                yield from (
                    tree.call("integrable", part) for part in (body, tree.Arithmetic("^", body, tree.number(2)))
                )
        case Call(Name("card"), members):
            yield tree.call("finite", *members)
        case Binder("sum" | "prod" | "max" | "min", _, clauses):
            named = [clause.domain for clause in clauses if isinstance(clause.domain, Name)]
            yield from (tree.call("finite", domain) for domain in named if domain.name not in ("Reals", "Ints"))
    if isinstance(node, Binder) and len(node.clauses) == 1 and _is_unspecified(node):
        domain = node.clauses[0].domain
        if node.kind in ("sup", "inf"):
            yield Binder("bounded_above", node.body if node.kind == "sup" else tree.Negate(node.body), node.clauses)
        elif node.kind == "sum" and isinstance(domain, tree.Range) and domain.high == Name("oo"):
            yield Binder("summable", node.body, node.clauses)


def _is_unspecified(binder: Binder) -> bool:
    variable = binder.clauses[0].variable
    return any(isinstance(part, Index) and variable in tree.free_names(part) for part in tree.walk(binder.body))
