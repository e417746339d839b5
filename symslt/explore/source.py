"""A script as the Python that an author would have written."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence

from symslt.formula import to_text
from symslt.proof.definitions import shipped_definitions
from symslt.proof.derivation import Derivation
from symslt.proof.notions import Notion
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
    derivations = list(derivations)
    used = dict.fromkeys(notion for one in derivations for notion in one.script.used if notion.is_definition)
    names: dict[Notion, str] = {}  # how the file refers to each
    functions: list[Iterator[str]] = []
    for notion in used:
        if notion.id in shipped_definitions() and shipped_definitions()[notion.id].notion == notion:
            names[notion] = repr(notion.id)
        else:
            names[notion] = f"definition_{len(functions) + 1}"  # not its own id, which would put it in force everywhere
            functions.append(_definition(notion, names))
    header = _HEADER.replace("axiom, theorem", "axiom, definition, theorem") if functions else _HEADER
    functions += [_function(derivation, names) for derivation in derivations]
    return "\n\n".join([header, *("\n".join(lines) + "\n" for lines in functions)])


def _definition(notion: Notion, names: Mapping[Notion, str]) -> Iterator[str]:
    yield f"@definition({notion.title!r})"
    yield f"def {names[notion]}(d) -> None:"
    yield from (f"    d.use({names[used]})" for used in notion.uses)
    yield from (f"    d.fix({name!r})" for name in notion.fixed)
    yield from (f"    d.given({text!r})" for text in notion.given)
    for symbol in notion.symbols:
        head, _, body = symbol.equation.partition(" = ")
        style = "".join(f", {key}={vars(symbol)[key]!r}" for key in ("notation", "words") if vars(symbol)[key])
        yield f"    d.means({head!r}, {body!r}{style})"


def _function(derivation: Derivation, names: Mapping[Notion, str]) -> Iterator[str]:
    script = derivation.script
    cited = {reason.cited for item in items_of(script.proof) for reason in item.by}
    yield f"@theorem({derivation.title + ' (a variant)'!r})"
    yield f"def {derivation.id}(t: Theorem) -> None:"
    for method, formulas in (("given", script.given), ("define", script.definitions), ("claim", script.claims)):
        calls = (f"use({names[one.notion]})" if one.notion else f"{method}({one.text!r})" for one in formulas)
        yield from (f"    t.{call}" for call in dict.fromkeys(calls))
    if script.proof:
        yield ""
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
    by = [f"by={reasons}" if len(item.by) == 1 else f"by=[{reasons}]"] if item.by else []
    return f"t.{item.move}({', '.join([*map(repr, texts), *by])})"


def _reason(reason: Reason) -> str:
    values = ", ".join(f"{name!r}: {to_text(value)!r}" for name, value in reason.values)
    if isinstance(reason.cited, int):
        return f"line_{reason.cited}" + f"(**{{{values}}})" * bool(values)
    return f"cite({reason.cited!r})(**{{{values}}})" if values else repr(reason.cited)
