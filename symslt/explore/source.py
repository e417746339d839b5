"""A script as the Python that an author would have written."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from symslt.formula import to_text
from symslt.proof.derivation import Derivation
from symslt.proof.report import Move
from symslt.proof.script import Item, Reason

_HEADER = (
    '"""A variant"""\n\nfrom symslt import Theorem, axiom, theorem\n\ncite = axiom  # it takes the id of any result\n'
)
_BLOCKS = (Move.FIX, Move.SUPPOSE, Move.CASE, Move.INDUCT)


def items_of(proof: Iterable[Item]) -> Iterator[Item]:
    for item in proof:
        yield item
        yield from items_of(item.body)


def source(derivations: Iterable[Derivation]) -> str:
    """A file that `symslt check` accepts. The prose is left out, since it may describe the original."""
    return "\n\n".join([_HEADER, *("\n".join(_function(derivation)) + "\n" for derivation in derivations)])


def _function(derivation: Derivation) -> Iterator[str]:
    script = derivation.script
    cited = {reason.cited for item in items_of(script.proof) for reason in item.by}
    yield f"@theorem({derivation.title + ' (a variant)'!r})"
    yield f"def {derivation.id}(t: Theorem) -> None:"
    for method, formulas in (("given", script.given), ("define", script.definitions), ("claim", script.claims)):
        yield from (f"    t.{method}({formula.text!r})" for formula in formulas)
    yield from [""] * bool(script.proof)
    yield from _lines(script.proof, "    ", cited)


def _lines(items: Sequence[Item], indent: str, cited: set[str | int]) -> Iterator[str]:
    for item in items:
        name = f"line_{item.number}" * (item.number in cited)
        if item.move in _BLOCKS:
            yield f"{indent}with {_call(item)}{name and ' as '}{name}:"
            yield from list(_lines(item.body, indent + "    ", cited)) or [f"{indent}    pass"]
            continue
        if item.move not in (Move.CASES, Move.SAY):
            yield f"{indent}{name}{name and ' = '}{_call(item)}"
        yield from _lines(item.body, indent, cited)


def _call(item: Item) -> str:
    if item.move is Move.OPTIMUM:
        return f"t.minimise({item.names[0]!r})"
    texts = [formula.text for formula in item.formulas]
    if item.move is Move.STEP:
        texts = [" ".join([item.relation.replace("==", "="), *texts])]
    reasons = ", ".join(map(_reason, item.by))
    by = [f"by={reasons}" if len(item.by) == 1 else f"by=[{reasons}]"] * bool(item.by)
    return f"t.{item.move}({', '.join([*map(repr, texts), *by])})"


def _reason(reason: Reason) -> str:
    values = ", ".join(f"{name!r}: {to_text(value)!r}" for name, value in reason.values)
    if isinstance(reason.cited, int):
        return f"line_{reason.cited}" + f"(**{{{values}}})" * bool(values)
    return f"cite({reason.cited!r})(**{{{values}}})" if values else repr(reason.cited)
