"""What a formula looks like on the page: letters, numbers, signs and nested brackets, with no decoration."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace

from symslt.formula.errors import FormulaError
from symslt.formula.latex.spelling import ANY_RELATION, CLOSERS, OPERATIONS
from symslt.formula.tree import Span

MAX_NESTING = 20

LETTER, NUMBER, WORD, TEXT, UNKNOWN = "letter", "number", "word", "text", "unknown"
BRACE, UNCLOSED = "{", "unclosed"
PHRASE = "phrase"  # text that stands for a term
NOTE = "note"  # text above a relation, in a tag or between rows, which is not known to be a reason
ROW = "\\\\"
SCRIPTS = ("^", "_", "'")
_NO_OPERAND = ANY_RELATION | OPERATIONS | {ROW, "&"}


@dataclass(frozen=True)
class LatexItem:
    """`head` is one of the kinds above, a sign, a command whose `parts` are its arguments, or an opening bracket.

    `text` is a letter's name, a number's digits, or the bracket that closed a group.
    """

    head: str
    span: Span = field(compare=False)
    text: str = ""
    parts: tuple[LatexItem, ...] = ()
    spaced: int = field(default=0, compare=False)  # the space before it: 1 for a thin one, and more for a wider
    touching: bool = field(default=False, compare=False)  # no space comes before it, even in the source
    shape: str = field(default="", compare=False)  # a look that its name does not show: `\\varphi`, `\\mathsf{X}`
    source: str = field(default="", compare=False)  # how the author typed a sign that has several spellings

    @property
    def written(self) -> str:
        """What a message calls it."""
        return self.source or self.head


Items = Sequence[LatexItem]


def check_nesting(depth: int, span: Span) -> None:
    if depth > MAX_NESTING:
        raise FormulaError(f"a formula may nest at most {MAX_NESTING} groups deep", span)


def cover(items: Items) -> Span:
    return min(item.span[0] for item in items), max(item.span[1] for item in items)


def group(head: str, items: Items, span: Span) -> LatexItem:
    return LatexItem(head, cover([LatexItem("", span), *items]), parts=tuple(items))


def has(items: Items, heads: Collection[str]) -> bool:
    return any(item.head in heads for item in items)


def split(items: Items, heads: Collection[str]) -> tuple[list[Items], list[LatexItem]]:
    """The pieces between the items that have one of the heads, and those items."""
    cuts = [k for k, item in enumerate(items) if item.head in heads]
    pieces = [items[start + 1 : end] for start, end in zip([-1, *cuts], [*cuts, len(items)], strict=True)]
    return pieces, [items[k] for k in cuts]


def within(items: Items) -> Iterator[LatexItem]:
    for item in items:
        yield item
        yield from within(item.parts)


def outline(items: Items) -> str:
    """A short spelling that is the same for the same mathematics."""
    return " ".join(map(_outline, items)).replace(" ^", "^").replace(" _", "_").replace(" '", "'")


def _outline(item: LatexItem) -> str:
    if item.head in CLOSERS:
        return f"{item.head} {outline(item.parts)} {item.text}".replace("( ", "(").replace(" )", ")")
    if item.parts:
        return f"{item.head.strip(BRACE)}{item.text}{{{outline(item.parts)}}}"
    return item.text or item.head


def nest(items: Items) -> list[LatexItem]:
    """Brackets made groups. They may span rows; one that is never closed takes in the rest of its row."""
    nested = _nest(items)
    if not has(nested, [UNCLOSED]):
        return nested
    rows, ends = split(items, [ROW])
    return [item for k, row in enumerate(rows) for item in (*_nest(row), *ends[k : k + 1])]


def _nest(items: Items) -> list[LatexItem]:
    levels: list[list[LatexItem]] = [[]]
    for item in items:
        if levels[2:] and levels[-1][0].head == r"\lvert" and item.head in (")", "]", r"\}"):  # `E[Y \lvert X]`
            bar, *known = levels.pop()
            levels[-1] += [replace(bar, head=r"\mid"), *known]
        opening = levels[-1][0] if levels[1:] else None
        if item.head in CLOSERS and not item.text:
            levels.append([item])
            check_nesting(len(levels), item.span)
        elif opening and item.head in (CLOSERS[opening.head], *CLOSERS[opening.head]) and not item.text:
            inside = tuple(part for part in _with_angles(levels.pop()[1:]) if part.head not in (ROW, "&", r"\quad"))
            levels[-1].append(replace(opening, span=cover([opening, item]), text=item.head, parts=inside))
        else:
            levels[-1].append(item)
    unclosed = [LatexItem(UNCLOSED, level[0].span, level[0].head) for level in levels[1:2]]
    return _with_angles(levels[0]) + unclosed


def _with_angles(items: list[LatexItem]) -> list[LatexItem]:
    """`<u, v>` is an inner product where a side of `<` or of `>` would otherwise be missing."""
    signs = [k for k, item in enumerate(items) if item.head in ANY_RELATION or item.head in (",", ROW)]
    items = list(items)
    for first, comma, last in reversed(list(zip(signs, signs[1:], signs[2:], strict=False))):
        if [items[k].head for k in (first, comma, last) if k < len(items)] == ["<", ",", ">"]:
            before = items[first - 1].head if first else ROW
            after = items[last + 1].head if last + 1 < len(items) else ROW
            if before in _NO_OPERAND or after in (_NO_OPERAND | {"^", "."}) - {"-"}:
                span, inside = cover(items[first : last + 1]), tuple(items[first + 1 : last])
                items[first : last + 1] = [LatexItem(r"\langle", span, r"\rangle", inside)]
    return items
