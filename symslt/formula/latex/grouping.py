"""Groups that the source does not settle: between bars, in invisible braces, and after a bare `^`."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from symslt.formula.errors import FormulaError
from symslt.formula.latex.items import BRACE, LETTER, NUMBER, SCRIPTS, WORD, Items, LatexItem, cover, has
from symslt.formula.latex.readings import Reading
from symslt.formula.latex.spelling import ANY_RELATION, OPERATIONS

MAX_BARS = 24

AT = "at"  # the bar of `\big|_{x = a}`, with its subscript as its parts
BETWEEN = "between"  # the bar of `\big|_a^b`, with its lower and its upper script as its parts

_BARS = {"|": "vert", r"\|": "Vert"}


def regroup(items: Items, reading: Reading) -> Items:
    return _pair_bars(_join_points(_join_limits(_open_braces(_join_digits(items, reading), reading))), reading)


def _join_limits(items: Items) -> Items:
    """A bar that closes an earlier one, as in `|x|_2^2`, has no limits."""
    joined: list[LatexItem] = []
    for item in items:
        joined.append(item)
        limits = {script.head: script for script in joined[-2:]}
        if limits.keys() == {"_", "^"} and has(joined[-3:-2], ["|", r"\rvert"]):
            bar, earlier = joined[-3], sum(before.head == "|" for before in joined[:-3])
            if bar.head != "|" or earlier % 2 == 0:
                parts = (limits["_"], limits["^"])
                joined[-3:] = [replace(bar, head=BETWEEN, span=cover(joined[-3:]), parts=parts, source="|")]
    return joined


def _join_points(items: Items) -> Items:
    joined: list[LatexItem] = []
    for item in items:
        is_point = item.head == "_" and [part.head for part in item.parts[:2]] == [LETTER, "=="]
        if is_point and has(joined[-1:], ["|", r"\rvert"]):
            item = replace(item, head=AT, span=cover([joined.pop(), item]))
        joined.append(item)
    return joined


def _join_digits(items: Items, reading: Reading) -> Items:
    joined: list[LatexItem] = []
    for item in items:
        if joined and joined[-1].text == "?" and joined[-1].head in SCRIPTS and item.head == NUMBER:
            script = replace(joined.pop(), text="")
            if not reading.second("TeX takes only the first digit as the script; are both meant?", [script, item]):
                digits = replace(item, text=script.parts[0].text + item.text)
                joined.append(replace(script, span=cover([script, item]), parts=(digits,)))
                continue
            joined.append(script)
        joined.append(item)
    return joined


def _open_braces(items: Items, reading: Reading) -> Items:
    """`{a+b}^2` prints as a + b², though its author may have meant a bracket."""
    opened: list[LatexItem] = []
    for k, item in enumerate(items):
        after = items[k + 1].head if items[k + 1 :] else "+"
        if item.head == BRACE and _is_transparent(item, opened[-1].head if opened else "+", after, reading):
            opened += _open_braces(_join_digits(item.parts, reading), reading)
        else:
            opened.append(item)
    return opened


def _is_transparent(brace: LatexItem, before: str, after: str, reading: Reading) -> bool:
    heads = [part.head for part in brace.parts]
    is_sum = "+" in heads[1:] or "-" in heads[1:]
    continues = heads[0] in OPERATIONS and before not in OPERATIONS | {WORD}  # `x {\color{red} + 1}`
    if continues or heads[-1] in OPERATIONS or (is_sum and before == "+" and after in ("+", "-")):
        return True
    is_one_factor = all(head in SCRIPTS for head in heads[1:]) or (heads[0] == heads[-1] and heads[0] in _BARS)
    matters = is_sum or (after in ("^", "!") and not is_one_factor)
    return matters and reading.second("braces are not printed; is a bracket meant?", [brace])


def conditioning_bar(items: Items) -> int | None:
    """The place of the bar in `A | B` or `p \\| q`."""
    for head in (r"\mid", r"\rvert", *_BARS):
        bars = [k for k, item in enumerate(items) if item.head == head]
        between = [k for k in bars[::2] if _ends_operand(items, k - 1) and _starts_operand(items, k + 1)]
        if len(bars) % 2 and between:
            return between[-1]
    return None


def _ends_operand(items: Items, k: int) -> bool:
    return k >= 0 and items[k].head not in OPERATIONS | ANY_RELATION | {","}


def _starts_operand(items: Items, k: int) -> bool:
    return k < len(items) and items[k].head not in OPERATIONS | ANY_RELATION | {",", "!", *SCRIPTS}


def _pair_bars(items: Items, reading: Reading) -> Items:
    items = [replace(item, head="|") if item.head == r"\mid" else item for item in items]
    bars = [item for item in items if item.head in _BARS]
    if not bars:
        return items
    if len(bars) > MAX_BARS:
        raise FormulaError(f"one expression may have at most {MAX_BARS} bars; use \\lvert and \\rvert", cover(bars))
    pairings = list(islice(_pairings(items, 0, [[]], reading), 8))
    if not pairings:
        raise FormulaError("these bars do not pair up", cover(bars))
    nested = next(filter(_only_products_nested, pairings[1:]), None)
    return nested if nested and reading.second("which bars belong together?", items) else pairings[0]


def _pairings(items: Items, k: int, levels: list[list[LatexItem]], reading: Reading) -> Iterator[list[LatexItem]]:
    """Each way to read the bars from `k` on, closing them as early as can be first. A level starts with its bar."""
    reading.spend(1 + len(items) // 50, items)
    *outer, current = levels
    end = next((j for j in range(k, len(items)) if items[j].head in _BARS), len(items))
    current = [*current, *items[k:end]]
    if end == len(items):
        if not outer:
            yield current
        return
    bar = items[end]
    if outer and current[0].head == bar.head and current[1:] and _ends_operand(current, len(current) - 1):
        side = _BARS[bar.head]
        closed = replace(current[0], head=f"\\l{side}", span=cover([current[0], bar]), text=f"\\r{side}")
        yield from _pairings(
            items, end + 1, [*outer[:-1], [*outer[-1], replace(closed, parts=tuple(current[1:]))]], reading
        )
    if _starts_operand(items, end + 1) or (has(items[end + 1 : end + 2], ["-"]) and len(items) > end + 2):
        yield from _pairings(items, end + 1, [*outer, current, [bar]], reading)


def _only_products_nested(items: Items) -> bool:
    """`|a|b|c|` may nest; nobody means `|a|b + c|d|` or `||x|| y ||z||` to."""
    inner = [part for item in items if item.head == r"\lvert" for part in item.parts if part.head == r"\lvert"]
    return bool(inner) and not any(has(part.parts, ("+", "-", r"\lvert")) for part in inner)
