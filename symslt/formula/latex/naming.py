"""The names that LaTeX's symbols have in the formula language, so that plain text can speak of them."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce

from symslt.formula import tree
from symslt.formula.latex.readings import Scripted, Usage
from symslt.formula.tree import Arithmetic, Call, Index, Name, Node, Number

_SHORT = {"eps": "epsilon", "lam": "lambda"}


def flat_name(symbol: Scripted) -> str | None:
    """`x_1`, `x_i_j`, `x_t_plus_1`; None where an index is too involved to be part of a name."""
    words = [_word(index) for index in symbol.indices]
    base = symbol.base.rstrip("'")
    return "_".join([base, *filter(None, words)]) + symbol.base[len(base) :] if all(words) else None


def _word(index: Node) -> str | None:
    match index:
        case Name(name) if re.fullmatch(r"[A-Za-z0-9_']+", name):
            return name.replace("'", "_prime")
        case Number(value) if value.denominator == 1:
            return str(value)
        case Scripted():
            return (flat_name(index) or "").replace("'", "_prime")
        case Arithmetic("+" | "-" as sign, Name() as left, Number() as right) if _word(left) and _word(right):
            return f"{_word(left)}_{'plus' if sign == '+' else 'minus'}_{_word(right)}"
    return None


def likeness(name: str) -> str:
    """The same for names that print alike: `eps` and `epsilon`, `x1` and `x_1`, `x'` and `x_prime`."""
    head, *suffixes = re.sub(r"^([A-Za-z]+)([0-9])", r"\1_\2", name).replace("'", "_prime").split("_")
    marks = [suffix for suffix in suffixes if suffix in ("hat", "bar", "tilde", "star", "prime")]
    return "_".join([_SHORT.get(head, head), *sorted(marks), *(s for s in suffixes if s not in marks)])


def named(formulas: Sequence[Node], plain: Sequence[Node] = ()) -> list[Node]:
    """The formulas with each scripted symbol made a name or a term of a sequence, in step with the `plain` ones."""
    names = {name for formula in plain for name in tree.free_names(formula)}
    own = {name for formula in formulas for name in tree.free_names(formula)}
    aliases = {likeness(name): name for name in sorted(names - own)}
    aliases = {f"{name}_cal": name for name in Usage.of(plain).sets - own} | aliases
    families = _families(formulas, plain, names)

    def alias(name: str) -> str:
        return name if name in names else aliases.get(likeness(name), name)

    def rename(node: Node, bound: frozenset[str]) -> Node:
        bound = bound.union(tree.bound_names(node))
        if isinstance(node, Name):
            return node if node.name in bound else replace(node, name=alias(node.name))
        if not isinstance(node, Scripted):
            return tree.map_children(node, lambda child: rename(child, bound))
        if family := families.get((node.base, len(node.indices))):
            indices = (rename(index, bound) for index in node.indices)
            return replace(reduce(Index, indices, rename(Name(family, span=node.span), bound)), span=node.span)
        return Name(alias(flat_name(node) or ""), span=node.span)

    return [rename(formula, frozenset()) for formula in formulas]


def _families(formulas: Sequence[Node], plain: Sequence[Node], names: set[str]) -> dict[tuple[str, int], str]:
    """The scripted symbols that must be sequences, since an index varies or two indices could be equal."""
    nodes = [node for formula in (*formulas, *plain) for node in tree.walk(formula)]
    numbers = Usage.of([*formulas, *plain]).numbers
    indexed = {node.base.name for node in nodes if isinstance(node, Index) and isinstance(node.base, Name)}
    taken = numbers | {
        node.function.name for node in nodes if isinstance(node, Call) and isinstance(node.function, Name)
    }
    members: defaultdict[tuple[str, int], set[Scripted]] = defaultdict(set)
    varying = set()
    for symbol, bound in (found for formula in formulas for found in _scripted(formula, frozenset())):
        members[key := (symbol.base, len(symbol.indices))].add(symbol)
        if (
            bound.intersection(tree.free_names(symbol))
            or not flat_name(symbol)
            or symbol.base in indexed | bound - taken
        ):
            varying.add(key)
    unscripted = {name for formula in (*formulas, *plain) for name in tree.free_names(_without_scripts(formula))}
    for key, symbols in members.items():
        comparable = any(name in unscripted for symbol in symbols for name in tree.free_names(symbol))
        if len(symbols) > 1 and comparable and names.isdisjoint(map(flat_name, symbols)):
            varying.add(key)
    bases = [base for base, _ in varying]
    return {
        (base, arity): re.sub("(?='|$)", "_" * arity, base, count=1) if base in taken or bases.count(base) > 1 else base
        for base, arity in varying
    }


def _without_scripts(node: Node) -> Node:
    return Name(node.base) if isinstance(node, Scripted) else tree.map_children(node, _without_scripts)


def _scripted(node: Node, bound: frozenset[str]) -> Iterator[tuple[Scripted, frozenset[str]]]:
    if isinstance(node, Scripted):
        yield node, bound
    for child in tree.children(node):
        yield from _scripted(child, bound.union(tree.bound_names(node)))
