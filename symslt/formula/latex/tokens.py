"""LaTeX source as TeX's tokens, each with its place."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from symslt.formula.errors import FormulaError

SPACE, PARAGRAPH = " ", r"\par"
FROZEN = -1

_TOKEN = re.compile(
    r"""
      (?P<unread> \\verb\*?(?P<fence>[^A-Za-z\s]).*?(?:(?P=fence)|\n|\Z) | \\(?:url|href)\{[^{}\n]*\}
        | \\begin\{(?P<code>[BL]?[vV]erbatim\*?|lstlisting|minted|alltt|comment)\}.*?(?:\\end\{(?P=code)\}|\Z) )
    | (?P<comment> %[^\n]* )
    | (?P<environment> \\(?:begin|end)\s*\{[^{}\\\#]*\} )
    | (?P<space> \s+ )
    | \\[A-Za-z@]+ | \\. | \#[1-9] | .
    """,
    re.VERBOSE | re.DOTALL,
)


class Token(NamedTuple):
    """`\\begin{name}` is one token. One that a macro wrote has the macro's place, and its depth of expansion."""

    text: str
    start: int
    end: int
    depth: int = 0  # FROZEN for a built-in that `\\let` saved from being redefined


def tokenise(source: str, start: int = 0, end: int | None = None) -> Iterator[Token]:
    """Verbatim text is left out. A comment is one token."""
    for match in _TOKEN.finditer(source, start, len(source) if end is None else end):
        text = match.group()
        if match["space"]:
            text = PARAGRAPH if text.count("\n") > 1 else SPACE
        elif match["environment"]:
            text = "".join(text.split())
        elif text[0] == "\\" and text[1:].isspace():
            text = "\\ "
        if not match["unread"]:
            yield Token(text, *match.span())


def is_blank(token: Token) -> bool:
    return token.text in (SPACE, PARAGRAPH) or token.text[0] == "%"


def spelt(tokens: Iterable[Token]) -> str:
    """The tokens as source again, on one line."""
    texts = [SPACE if is_blank(token) else token.text for token in tokens]
    for k, (text, following) in enumerate(pairwise(texts)):
        texts[k] += SPACE * (text[0] == "\\" and text[-1].isalpha() and following[0].isalpha())
    return re.sub(" +", SPACE, "".join(texts)).strip()


class Stream:
    """Tokens waiting to be read, with TeX's ways of taking an argument."""

    def __init__(self, tokens: Iterable[Token]) -> None:
        self._pending = list(tokens)[::-1]
        self.unclosed = 0  # how often a search for a closing token ran to the end

    def __bool__(self) -> bool:
        return bool(self._pending)

    def pop(self) -> Token:
        return self._pending.pop()

    def push(self, tokens: list[Token]) -> None:
        self._pending += reversed(tokens)

    def ahead(self, count: int = 1) -> str:
        """The text of the next tokens, spaces included."""
        return "".join(token.text for token in self._pending[: -count - 1 : -1])

    def peek(self) -> str:
        """The next token that is not blank."""
        return next((token.text for token in reversed(self._pending) if not is_blank(token)), "")

    def accept(self, text: str) -> bool:
        if found := self.peek() == text:
            while is_blank(self.pop()):
                pass
        return found

    def argument(self, owner: Token) -> list[Token]:
        """The inside of a pair of braces, or else one token."""
        if self.peek() in ("", "}"):
            raise FormulaError(f"{owner.text} lacks an argument", (owner.start, owner.end))
        while is_blank(first := self.pop()):
            pass
        return self.until("}", first) if first.text == "{" else [first]

    def optional(self, owner: Token) -> list[Token] | None:
        return self.until("]", owner) if self.accept("[") else None

    def until(self, closing: str, opening: Token) -> list[Token]:
        """What comes before the first `closing` outside braces and nested environments, which is consumed."""
        inside: list[Token] = []
        depth = 0
        nested = opening.text if closing.startswith(r"\end") else "{"
        while self:
            token = self.pop()
            if token.text == closing and depth <= 0:
                return inside
            depth += (token.text == nested) - (token.text == ("}" if nested == "{" else closing))
            inside.append(token)
        self.push(inside)
        self.unclosed += 1
        raise FormulaError(f"this {opening.text} has no {closing}", (opening.start, opening.end))
