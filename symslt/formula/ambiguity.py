"""What no statement may hold, since its reader would take it for another: twin names, and a row of arrows."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence

from symslt.formula import tree
from symslt.formula.errors import AmbiguousFormula, FormulaError
from symslt.formula.products import is_bracketed
from symslt.formula.text import Level, to_text
from symslt.formula.tree import Call, Connective, Index, Name, Node
from symslt.formula.typeset_names import name_to_latex

_ARROWS = ("=>", "<=>")


def refuse_unclear(formulas: Sequence[Node], defined: Container[str] = ()) -> None:
    """Raises `FormulaError` if the formulas of one statement have two symbols that print alike, or `A => B => C`.

    The reader is told what a `defined` name is, so that may look like a term of a sequence which is never written.
    """
    nodes = [node for formula in formulas for node in tree.walk(formula)]
    names = {node.name for node in nodes if isinstance(node, Name)}
    names.update(name for node in nodes for name in tree.bound_names(node))
    _refuse_twins(names)
    written = {to_text(node) for node in nodes if isinstance(node, Index)} if defined else set()
    for name, term in _false_terms(names, sequences(nodes)):
        if name not in defined or term in written:
            raise FormulaError(f"{name} looks like {term}, but is a symbol of its own; write {term}, or rename it")
    for node in nodes:
        _refuse_row_of_arrows(node)


def sequences(nodes: Sequence[Node]) -> dict[str, set[int]]:
    """The names that these nodes index or declare to be sequences, each with its numbers of indices."""
    found = defaultdict(set)
    for node in nodes:
        count, base = 0, node
        while isinstance(base, Index):
            count, base = count + 1, base.base
        if count and isinstance(base, Name):
            found[base.name].add(count)
        if isinstance(node, Call) and node.function in (Name("sample"), Name("signs"), Name("sequence")):
            for declared in node.arguments[: -1 if node.function == Name("sample") else None]:
                if isinstance(declared, Name):
                    found[declared.name].add(1)
    return dict(found)


def _refuse_twins(names: set[str]) -> None:
    owners: dict[str, str] = {}
    for name in sorted(names):
        latex = name_to_latex(name)
        if owners.setdefault(latex, name) != name:
            raise FormulaError(f"{owners[latex]} and {name} both print as {latex}; use one spelling, or rename one")


def _false_terms(names: set[str], indexed: dict[str, set[int]]) -> Iterator[tuple[str, str]]:
    """Each name such as `X_1` that is no term of a sequence, with the term `X[1]` that it prints as."""
    if not indexed:
        return
    scalars = names - indexed.keys()
    printed = {name_to_latex(re.sub(r"_+(?='*$)", "", base)): base for base in indexed}
    for name in sorted(scalars):
        for head, indices in _as_terms(name):
            base = printed.get(name_to_latex(head))
            are_indices = all(
                index in scalars or re.fullmatch(r"[0-9]+|[i-nt]( [-+] [0-9]+)?", index) for index in indices
            )
            if base and len(indices) in indexed[base] and are_indices:
                yield name, f"{base}[{', '.join(indices)}]"


def _as_terms(name: str) -> Iterator[tuple[str, list[str]]]:
    """Each way to see a name as a head with indices: `x_t_plus_1` as `x` and `t + 1`, `a_ij` as `a`, `i` and `j`."""
    stem = name.rstrip("'")
    spelt = re.sub(r"^([A-Za-z]+)(?=[0-9])", r"\1_", stem).replace("_plus_", " + ").replace("_minus_", " - ")
    parts = spelt.split("_")
    for cut in range(max(1, len(parts) - 4), len(parts)):
        head = "_".join(parts[:cut]) + name[len(stem) :]
        if not parts[cut + 1 :] and parts[cut][1:]:
            yield head, list(parts[cut])
        yield head, parts[cut:]


def _refuse_row_of_arrows(node: Node) -> None:
    match node:
        case Connective(arrow, left, Connective(later, middle, right) as rest) if arrow in _ARROWS and later in _ARROWS:
            if not is_bracketed(rest):
                first = to_text(Connective(arrow, left, middle))
                each = f"({first}) and ({to_text(rest)})"
                nested = f"{to_text(left, Level.OR)} {arrow} ({to_text(Connective(later, middle, right))})"
                raise AmbiguousFormula(f"does each arrow join its two neighbours? Write `{each}`, or `{nested}`")
