"""Running text, before any markup. A `str` in it is always literal, so each format escapes in one place."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from symslt.formula.typeset_boxes import Box


@dataclass(frozen=True)
class Link:
    """The number of a result or an equation, or the name of a cited work, that leads to it."""

    kind: Literal["result", "equation", "work"]
    anchor: str
    shown: str
    page: str = ""  # of the site


@dataclass(frozen=True)
class Code:
    content: str


@dataclass(frozen=True)
class Emphasis:
    content: str


Span = str | Box | Link | Code | Emphasis  # a Box is mathematics
Text = tuple[Span, ...]

# As in Pandoc, "$5 and $6" is money: mathematics hugs its dollar signs, and no digit follows it.
_MARKED = re.compile(r"\\(\$)|\$(?!\s)((?:[^$\\]|\\.)+?)(?<!\s)\$(?!\d)|`([^`]+)`", re.DOTALL)


def prose(written: str, backticked: Callable[[str], Text] = lambda content: (Code(content),)) -> Text:
    """An author's words, with LaTeX between dollar signs."""

    def spans(written: str) -> Iterator[Span]:
        position = 0
        for match in _MARKED.finditer(written):
            yield written[position : match.start()]
            dollar, latex, quoted = match.groups()
            yield from (dollar,) if dollar else (mathematics(latex),) if latex else backticked(quoted)
            position = match.end()
        yield written[position:]

    return tuple(span for span in spans(_curled(" ".join(written.split()))) if span)


def mathematics(latex: str) -> Box:
    """An author's LaTeX. A bare `%` or `#` in it is taken to mean that sign."""
    return Box((re.sub(r"(?<!\\)[%#]", r"\\\g<0>", latex),))


def paragraphs(written: str) -> list[str]:
    return [part for part in re.split(r"\n\s*\n", written) if part.strip()]


def series(items: Sequence[Text], last: str = " and ", others: str = ", ") -> Text:
    """The items as "a, b and c"."""
    joints = ["", *[others] * (len(items) - 2), last]
    return tuple(span for joint, item in zip(joints, items, strict=False) for span in (joint, *item) if span)


def plain(text: Iterable[Span]) -> str:
    """Roughly the characters that it shows, for searching and for judging its length."""
    return "".join(map(_plain, text))


def slug(name: str) -> str:
    """A name that is safe as a label, an anchor and a file name, and differs when `name` does."""
    return re.sub(r"[^A-Za-z0-9_]", lambda odd: f"-{ord(odd[0]):x}-", name)


def _plain(span: Span) -> str:
    match span:
        case Box():
            latex = re.sub(r"\\([bB]igg?[lr]|math\w+|operatorname|text|frac|hat|bar|tilde|,)|[{}^_ ]", "", str(span))
            return re.sub(r"\\(?:(exp|log|sup|inf|max|min)|[A-Za-z]+)", lambda command: command[1] or "·", latex)
        case Link():
            return span.shown
        case Code() | Emphasis():
            return span.content
    return span


def _curled(written: str) -> str:
    """Paired quotation marks as a printer sets them."""
    return re.sub(r'(?<![\w\\])"([^"`]+)"', r"“\1”", written)
