"""A script as the Python that an author would have written."""

from __future__ import annotations

import json
import keyword
import textwrap
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from symslt.formula import to_text
from symslt.proof.definitions import shipped_definitions
from symslt.proof.derivation import Derivation
from symslt.proof.notions import Notion
from symslt.proof.report import Move, Role
from symslt.proof.script import Item, Reason, Script, Written

_BLOCKS = (Move.FIX, Move.SUPPOSE, Move.CASE, Move.INDUCT)
_INDENT = "    "
_WIDTH = 120


def items_of(proof: Iterable[Item]) -> Iterator[Item]:
    for item in proof:
        yield item
        yield from items_of(item.body)


def source(derivations: Sequence[Derivation], title: str, comments: Mapping[str, Sequence[str]] | None = None) -> str:
    """A file that `symslt check` accepts, with the `comments` of each id before its function.

    The prose is left out, since it may describe an original that was changed.
    """
    used = dict.fromkeys(notion for one in derivations for notion in one.script.used if notion.is_definition)
    names: dict[Notion, str] = {}  # how the file refers to each
    functions: list[list[str]] = []
    for notion in used:
        if notion.id in shipped_definitions() and shipped_definitions()[notion.id].notion == notion:
            names[notion] = _quoted(notion.id)
        else:
            names[notion] = f"definition_{len(functions) + 1}"  # not its own id, which would put it in force everywhere
            functions.append(list(_definition(notion, names)))
    imports = {"Theorem", *map(_decorator, derivations)} | ({"definition"} if functions else set())
    for k, derivation in enumerate(derivations):
        above = [line for comment in (comments or {}).get(derivation.id, ()) for line in _comment(comment)]
        functions.append([*above, *_function(derivation, names, {one.id for one in derivations[:k]})])
    reasons = [reason for one in derivations for item in one.script.items() for reason in item.by]
    own = {one.id for one in derivations}
    has_values = any(reason.values and isinstance(reason.cited, str) and reason.cited not in own for reason in reasons)
    imports |= {"axiom"} if has_values else set()
    header = [f'""{_quoted(title)}""', "", f"from symslt import {', '.join(sorted(imports))}"]
    header += ["", "cite = axiom  # it takes the id of any result"] if has_values else []
    return "\n\n".join("\n".join(lines) + "\n" for lines in (header, *functions))


def _quoted(text: str) -> str:
    """A Python string in double quotes. JSON escapes just what has to be, and in the same way."""
    return json.dumps(text, ensure_ascii=False)


def _comment(text: str) -> Iterator[str]:
    printable = "".join(c if c.isprintable() else " " for c in text)
    for line in textwrap.wrap(printable, _WIDTH - 2, break_long_words=False, break_on_hyphens=False):
        yield f"# {line}"


def _decorator(derivation: Derivation) -> str:
    return "imported" if derivation.role is Role.IMPORT else "theorem"


def _definition(notion: Notion, names: Mapping[Notion, str]) -> Iterator[str]:
    yield f"@definition({_quoted(notion.title)})"
    yield f"def {names[notion]}(d) -> None:"
    yield from (f"    d.use({names[used]})" for used in notion.uses)
    yield from (f"    d.fix({_quoted(name)})" for name in notion.fixed)
    yield from (f"    d.given({_quoted(text)})" for text in notion.given)
    for symbol in notion.symbols:
        head, _, body = symbol.equation.partition(" = ")
        style = "".join(f", {key}={_quoted(vars(symbol)[key])}" for key in ("notation", "words") if vars(symbol)[key])
        yield f"    d.means({_quoted(head)}, {_quoted(body)}{style})"


def _function(derivation: Derivation, names: Mapping[Notion, str], earlier: Collection[str]) -> Iterator[str]:
    """`earlier` are the ids of the functions above it."""
    script = derivation.script
    where = f", source={_quoted(derivation.source)}" if derivation.source or derivation.role is Role.IMPORT else ""
    yield f"@{_decorator(derivation)}({_quoted(derivation.title)}{where})"
    yield f"def {derivation.id}(t: Theorem) -> None:"
    yield from [_INDENT + line for line in _statement(script, names)] or [f"{_INDENT}pass"]
    if script.proof:
        yield ""
    cited = {reason.cited for item in script.items() for reason in item.by}
    yield from _lines(script.proof, _INDENT, cited, earlier)


def _statement(script: Script, names: Mapping[Notion, str]) -> Iterator[str]:
    yield from _in_rows("given", [formula.text for formula in script.given])
    for notion, equations in groupby(script.definitions, key=lambda equation: equation.notion):
        if notion:
            yield f"t.use({names[notion]})"
        else:
            yield from (f"t.define({_quoted(_text(equation))})" for equation in equations)
    yield from (f"t.claim({_quoted(claim.text)})" for claim in script.claims)


def _in_rows(method: str, texts: Sequence[str]) -> Iterator[str]:
    """As few calls as fit the width of the page."""
    rows: list[str] = []
    for text in map(_quoted, dict.fromkeys(texts)):
        if rows and len(f"{_INDENT}t.{method}({rows[-1]}, {text})") <= _WIDTH:
            rows[-1] += f", {text}"
        else:
            rows.append(text)
    return (f"t.{method}({row})" for row in rows)


def _text(formula: Written) -> str:
    head, sign, value = formula.text.partition(" == ")
    return f"{head} = {value}" if formula.is_definition and sign and "=" not in head else formula.text


def _lines(items: Sequence[Item], indent: str, cited: set[str | int], earlier: Collection[str]) -> Iterator[str]:
    for item in items:
        name = f"line_{item.number}" * (item.number in cited)
        if item.move in _BLOCKS:
            yield f"{indent}with {_call(item, earlier)}{name and ' as '}{name}:"
            yield from list(_lines(item.body, indent + _INDENT, cited, earlier)) or [f"{indent}{_INDENT}pass"]
            continue
        if item.move not in (Move.CASES, Move.SAY):
            yield f"{indent}{name}{name and ' = '}{_call(item, earlier)}"
        yield from _lines(item.body, indent, cited, earlier)


def _call(item: Item, earlier: Collection[str]) -> str:
    if item.move is Move.OPTIMUM:
        return f"t.minimise({_quoted(item.names[0])})"
    texts = list(map(_text, item.formulas))
    if item.move is Move.STEP:
        texts = [" ".join([item.relation.replace("==", "="), *texts])]
    reasons = ", ".join(_reason(reason, earlier) for reason in item.by)
    by = [f"by={reasons}" if len(item.by) == 1 else f"by=[{reasons}]"] if item.by else []
    return f"t.{item.move}({', '.join([*map(_quoted, texts), *by])})"


def _reason(reason: Reason, earlier: Collection[str]) -> str:
    cited = reason.cited
    if isinstance(cited, int) or cited in earlier:
        function = f"line_{cited}" if isinstance(cited, int) else cited
    else:
        function = f"cite({_quoted(cited)})" if reason.values else _quoted(cited)
    values = [(name, _quoted(to_text(value))) for name, value in reason.values]
    if all(name.isascii() and name.isidentifier() and not keyword.iskeyword(name) for name, _ in values):
        arguments = ", ".join(f"{name}={value}" for name, value in values)
    else:  # such as `lambda` or `x'`
        arguments = "**{" + ", ".join(f"{_quoted(name)}: {value}" for name, value in values) + "}"
    return f"{function}({arguments})" if values else function


def retitled(derivation: Derivation, title: str) -> Derivation:
    """With its script, and with no source."""
    return replace(derivation, title=title, source="").revised(derivation.script)
