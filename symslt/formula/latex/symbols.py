"""A letter with its scripts and primes, and whether the bracket after it holds an argument or a factor."""

from __future__ import annotations

import re
from dataclasses import replace

from symslt.formula import tree
from symslt.formula.errors import FormulaError
from symslt.formula.latex import brackets, operators, spelling, terms
from symslt.formula.latex.items import LETTER, NUMBER, SCRIPTS, TEXT, WORD, Item, Items, cover, has, split, within
from symslt.formula.latex.readings import Scripted, is_atom, stem
from symslt.formula.reader import checked_call
from symslt.formula.tree import Arithmetic, Call, Name, Node

_MARKS = {"*": "star", "+": "plus", "-": "minus", r"\dagger": "dagger", r"\perp": "perp"}
_ALWAYS_FUNCTIONS = {"f", "g", "phi", "psi", "ell"}
_ORDERS_OF_GROWTH = re.compile(r"(O|O_cal|o|Theta|Omega|poly|polylog)(_tilde)?(_cal)?_?")
ASYMPTOTIC = "asymptotic"
FUNCTION_OR_FACTOR = "is this a function of the bracket, or a factor of it?"


def symbol(cursor: terms.Cursor) -> Node:
    start = cursor.at
    name = _name(cursor)
    indices: list[Node] = []
    primes, power = "", None
    while cursor.head() in SCRIPTS and not (cursor.head() == "^" and power):
        script = cursor.take()
        heads = [part.head for part in script.parts]
        if script.head == "'" or (script.head == "^" and set(heads) == {"'"}):
            primes += "'" * max(1, len(heads))
        elif label := _label(script):
            name += f"_{label}"
        elif script.head == "_":
            indices[:0] = _indices(cursor, script.parts)
        elif heads == ["("] and name not in ("e", "pi") and _is_label(cursor, name, script):
            name += "_sup"
            indices += _indices(cursor, script.parts[0].parts)
        else:
            power = script
    span = cover(cursor.since(start))
    plain = Name(spelling.SETS.get(name, name) + primes, span=span)
    value = Scripted(name + primes, tuple(indices), span=span) if indices else plain
    if name in spelling.OTHER_FUNCTIONS and not cursor.reading.in_document:
        raise FormulaError(f"the formula language has no function {name}", span)
    if cursor.head() in ("(", "[") and (call := _call(cursor, value, power, start)):
        return call
    if cursor.reading.in_document and name == "P" and cursor.head() == LETTER and cursor.item.text in _ALWAYS_FUNCTIONS:
        cursor.factor()
        return cursor.reading.opaque(cursor.since(start), "a mean written `Pf`")
    is_operator = cursor.items[start].head == WORD and cursor.head() in (LETTER, WORD) and not (power or indices)
    if is_operator and cursor.reading.in_document and not operators.is_ahead(cursor):  # `\operatorname{tr} A`
        return Call(value, (operators.bare_argument(cursor),))
    return raised(cursor, value, power, start) if power else value


def _name(cursor: terms.Cursor) -> str:
    """Letters in a row are a product, unless they look like a word. `\\Delta t` may be one symbol."""
    reading, start, first = cursor.reading, cursor.at, cursor.take()
    end = cursor.at
    while (
        end < len(cursor.items) and all(map(_is_latin, cursor.items[end - 1 : end + 1])) and cursor.items[end].touching
    ):
        end += 1
    run = cursor.items[start:end]
    applied = has(cursor.items[end : end + 1], ["("])
    word = "".join(item.text for item in run)
    is_product = word not in reading.usage.functions and all(item.text in reading.usage.numbers for item in run[:-1])
    wordy = len(run) >= (3 if applied else 5) and not is_product
    if wordy and not reading.second("is this a word, or a product of letters?", run, word, safe=True):
        cursor.at = end
        return word
    if first.text == "Delta" and cursor.head() == LETTER and not cursor.item.spaced:
        pair, question = [first, cursor.item], "is this one symbol, or a product?"
        if not ("Delta" in reading.usage.numbers or reading.second(question, pair, "Delta", safe=True)):
            return f"Delta{cursor.take().text}"
    is_variant = first.head == LETTER and first.parts and first.text in reading.usage.variants
    if is_variant and not reading.second("are the letter's two shapes two symbols?", [first], first.text, safe=True):
        return f"var{first.text}"
    return first.text


def _is_latin(item: Item) -> bool:
    return item.head == LETTER and len(item.text) == 1


def _label(script: Item) -> str:
    """The word or mark in `x^*`, `x_{\\max}`, `x^{\\text{opt}}` or `L_{train}`."""
    parts = script.parts
    if parts and all(part.head in _MARKS for part in parts):
        return "_".join(_MARKS[part.head] for part in parts)
    if len(parts) == 1 and parts[0].head in (WORD, TEXT):
        return "_".join(re.findall("[A-Za-z0-9]+", parts[0].text))
    word = "".join(part.text if _is_latin(part) else " " for part in parts)
    is_word = script.head == "_" and word.isalpha() and len(word) > 2 and not set(word) <= set("ijkl")
    return word if is_word else ""


def _is_label(cursor: terms.Cursor, name: str, script: Item) -> bool:
    """`x^{(i)}` is a member of a family; `x^{(2)}` and `x^{(a + b)}` may be powers."""
    inside = script.parts[0].parts
    if len(inside) == 1 and (inside[0].head == LETTER or inside[0].text in ("0", "1")):
        return True
    return not cursor.reading.second("is this superscript a label, or a power?", [script], name, safe=True)


def _indices(cursor: terms.Cursor, items: Items) -> list[Node]:
    """`i,j` and `ij` are two indices; `2i` and `i+1` are one."""
    pieces = split(items, [","])[0]
    if len(pieces) == 1 and has(items[:1], [LETTER]) and all(item.head in (LETTER, NUMBER) for item in items):
        pieces = [[item] for item in items]
    return [brackets.argument(piece, cursor.reading, cover(cursor.since(0))) for piece in pieces]


def _call(cursor: terms.Cursor, function: Node, power: Item | None, start: int) -> Node | None:
    reading, usage, bracket, name = cursor.reading, cursor.reading.usage, cursor.item, stem(function)
    is_number = name in usage.numbers
    if _ORDERS_OF_GROWTH.fullmatch(name) and (name[0] in "Oop" or reading.in_document) and not is_number:
        return tree.call(ASYMPTOTIC, reading.opaque([*cursor.since(start), cursor.take()], "orders of growth"))
    arguments = brackets.arguments(bracket, reading)
    is_function = name in usage.functions or name in _ALWAYS_FUNCTIONS or cursor.items[start].head == WORD
    lone = is_atom(arguments[0]) and not isinstance(arguments[0], tree.Number)
    if len(arguments) == 1 and not (lone and reading.in_document):
        if name in ("e", "pi") or (bracket.spaced and not is_function) or (power and not lone and not is_function):
            return None
        if is_number and name not in usage.functions and cursor.items[start].head != WORD:
            return None
        if is_number or not is_function:
            both = [*cursor.since(start), bracket]
            if reading.second(FUNCTION_OR_FACTOR, both, name, safe=not is_number):
                return None
    cursor.take()
    if power and [(part.head, part.text) for part in power.parts] == [("-", ""), (NUMBER, "1")]:
        return Call(reading.opaque(cursor.since(start)[:-1], "inverse functions"), arguments)
    call = replace(checked_call(function, arguments), span=cover(cursor.since(start)))
    return raised(cursor, call, power, start) if power else call


def raised(cursor: terms.Cursor, base: Node, script: Item, start: int) -> Node:
    """A power, or a transpose."""
    reading, parts = cursor.reading, script.parts
    if [part.head for part in parts] == [r"\top"] or (len(parts) == 1 and _is_transpose(cursor, base, script, start)):
        if reading.in_document:
            return tree.call("transpose", base)
        if not cursor.at_operand():
            raise FormulaError("the formula language has no matrices", script.span)
        return tree.call("inner", base, cursor.factor())
    is_mark = has(parts, [*_MARKS.keys() - {"+", "-"}, r"\top", "'"]) and not has(parts, [LETTER, NUMBER, r"\frac"])
    if is_mark or has(parts, [",", *spelling.OTHER_PRODUCTS]):
        return reading.opaque(cursor.since(start), "this superscript")
    return Arithmetic("^", replace(base, span=base.span or script.span), cursor.read(script))


def _is_transpose(cursor: terms.Cursor, base: Node, script: Item, start: int) -> bool:
    usage = cursor.reading.usage
    if script.parts[0].text != "T" or isinstance(base, tree.Number) or base == Name("e"):
        return False
    if any(item.text.endswith(("_bf", "_vec")) for item in within(cursor.since(start))) or stem(base) in usage.vectors:
        return True
    if cursor.reading.in_document:
        return "T" not in usage.numbers or (cursor.at_operand() and bool(stem(base)))
    return False
