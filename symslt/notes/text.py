"""Running text, before any markup. A `str` in it is always literal, so each format escapes in one place."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from symslt.formula import InputError
from symslt.formula.typeset_boxes import Box


@dataclass(frozen=True)
class CrossReference:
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


Span = str | Box | CrossReference | Code | Emphasis  # a Box is mathematics
Text = tuple[Span, ...]

# As in Pandoc, "$5 and $6" is money: mathematics hugs its dollar signs, and no digit follows it.
_MARKED = re.compile(r"\\(\$)|\$(?!\s)((?:[^$\\]|\\.)+?)(?<!\s)\$(?!\d)|`([^`]+)`", re.DOTALL)
# Outside a raw string, "\alpha" has a control character, and "\theta" a tab, which a docstring turns into spaces.
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]|\r(?!\n)")
_MAIMED = re.compile(
    r"[ \t](?:heta|imes|ilde|riangle\w*|ext\w*(?=\{))(?![a-z])|(?:\t|\S  +)(?:op?|au)(?![a-z])|\n(?:abla|eq|otin)\b"
)


def prose(written: str, backticked: Callable[[str], Text] = lambda content: (Code(content),)) -> Text:
    """An author's words, with LaTeX between dollar signs. Raises `InputError` if a command has lost its backslash."""
    _refuse_escapes(written)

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
        case CrossReference():
            return span.shown
        case Code() | Emphasis():
            return span.content
    return span


def _refuse_escapes(written: str) -> None:
    in_dollars = (_MAIMED.search(written, *found.span()) for found in re.finditer(r"\$[^$]+\$(?!\d)", written))
    if found := _CONTROL.search(written) or next(filter(None, in_dollars), None):
        words = written[max(found.start() - 20, 0) : found.end() + 20]
        raise InputError(
            f'the text {words!r} has a control character, or a command without its backslash; write r"..."'
        )


def _curled(written: str) -> str:
    """Paired quotation marks as a printer sets them, except in code and in mathematics."""
    letters = list(written)
    masked = _MARKED.sub(lambda marked: "." * len(marked[0]), written)
    for quotation in re.finditer(r'(?<![\w\\])"[^"`]+"', masked):
        letters[quotation.start()], letters[quotation.end() - 1] = "“”"
    return "".join(letters)
