"""An author's own macros. They are expanded as text; nothing is ever run."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from symslt.formula.errors import FormulaError
from symslt.formula.latex.tokens import FROZEN, Stream, Token, is_blank, spelt, tokenise

MAX_DEPTH = 50
MAX_EXPANSION = 500_000  # tokens that macros may write into one file
MAX_UNCLOSED = 10  # each costs a search to the end of the file

_COMMANDS = {r"\newcommand", r"\renewcommand", r"\providecommand", r"\DeclareRobustCommand"}
_DOCUMENT_COMMANDS = {rf"\{verb}DocumentCommand" for verb in ("New", "Renew", "Provide", "Declare")}
_ENVIRONMENTS = {r"\newenvironment", r"\renewenvironment"}
_DEFS = {r"\def", r"\gdef", r"\edef", r"\xdef"}
_OTHERS = {r"\let", r"\DeclareMathOperator", r"\DeclarePairedDelimiter"}
_DEFINERS = _COMMANDS | _DOCUMENT_COMMANDS | _ENVIRONMENTS | _DEFS | _OTHERS
_NOT_CONDITIONALS = {r"\iff", r"\ifthenelse"}


class RunawayMacro(FormulaError):
    """A macro that never stops expanding, or many that never end."""


@dataclass(frozen=True)
class Macro:
    body: tuple[Token, ...]
    arity: int = 0
    default: tuple[Token, ...] | None = None  # of the first argument, which is then optional
    delimiter: bool = False  # may be followed by a star or a size


class Macros:
    """The definitions met so far."""

    def __init__(self) -> None:
        self._table: dict[str, Macro] = {}

    def expand(self, tokens: Iterable[Token]) -> Iterator[Token]:
        """The tokens with definitions taken out and macros replaced. A macro that cannot be used is left standing."""
        stream, written = Stream(tokens), 0
        while stream:
            token = stream.pop()
            if stream.unclosed > MAX_UNCLOSED:
                message = f"over {MAX_UNCLOSED} definitions or arguments before this are never closed"
                raise RunawayMacro(message, (token.start, token.end))
            macro = None if token.depth == FROZEN else self._table.get(token.text)
            if macro and (body := _applied(macro, token, stream)) is not None:
                written += len(body) + 1
                if token.depth > MAX_DEPTH or written > MAX_EXPANSION:
                    raise RunawayMacro(f"the macro {token.text} expands without end", (token.start, token.end))
                stream.push(body)
            elif token.text in _DEFINERS:
                with suppress(FormulaError):
                    self._define(token, stream)
            elif token.text == r"\iffalse":
                _skip_branch(stream)
            else:
                yield token

    def _define(self, definer: Token, stream: Stream) -> None:
        stream.accept("*")
        name = spelt(stream.argument(definer))
        if definer.text == r"\providecommand" and name in self._table:
            _command(definer, stream)
        elif definer.text in _ENVIRONMENTS:
            self._table[rf"\begin{{{name}}}"] = _command(definer, stream)
            self._table[rf"\end{{{name}}}"] = Macro(tuple(stream.argument(definer)))
        elif name.startswith("\\"):
            self._table[name] = self._meaning(definer, name, stream)

    def _meaning(self, definer: Token, name: str, stream: Stream) -> Macro:
        if definer.text in _COMMANDS:
            return _command(definer, stream)
        if definer.text == r"\let":
            stream.accept("=")
            other = stream.argument(definer)
            return self._table.get(spelt(other)) or Macro(tuple(token._replace(depth=FROZEN) for token in other))
        if definer.text == r"\DeclareMathOperator":
            return Macro((*tokenise(r"\operatorname{"), *stream.argument(definer), *tokenise("}")))
        if definer.text == r"\DeclarePairedDelimiter":
            left, right = spelt(stream.argument(definer)), spelt(stream.argument(definer))
            return Macro(tuple(tokenise(rf"\left{left} #1\right{right} ")), 1, delimiter=True)
        if definer.text in _DEFS:
            parameters = [token.text for token in stream.until("{", definer) if not is_blank(token)]
            body, plain = stream.until("}", definer), all(text[0] == "#" for text in parameters)
        else:
            parameters = [token.text for token in stream.argument(definer) if not is_blank(token)]
            body, plain = stream.argument(definer), set(parameters) <= {"m"}
        unusable = Macro((Token(f"{name} (defined in a way that is not supported)", 0, 0, FROZEN),))
        return Macro(tuple(body), len(parameters)) if plain else unusable


def _command(definer: Token, stream: Stream) -> Macro:
    count = spelt(stream.optional(definer) or [])
    default = stream.optional(definer)
    arity = int(count) if count in tuple("123456789") else 0
    return Macro(tuple(stream.argument(definer)), arity, None if default is None else tuple(default))


def _applied(macro: Macro, call: Token, stream: Stream) -> list[Token] | None:
    def placed(token: Token) -> Token:
        return Token(token.text, call.start, call.end, FROZEN if token.depth == FROZEN else call.depth + 1)

    try:
        if macro.delimiter and not stream.accept("*"):
            stream.optional(call)
        arguments = []
        if macro.default is not None:
            given = stream.optional(call)
            arguments.append(list(map(placed, macro.default)) if given is None else given)
        arguments += [stream.argument(call) for _ in range(macro.arity - len(arguments))]
    except FormulaError:
        return None
    values = {f"#{k}": argument for k, argument in enumerate(arguments, 1)}
    return [part for token in macro.body for part in values.get(token.text, [placed(token)])]


def _skip_branch(stream: Stream) -> None:
    depth = 0
    while stream:
        text = stream.pop().text
        if depth == 0 and text in (r"\fi", r"\else"):
            return
        depth += (text.startswith(r"\if") and text not in _NOT_CONDITIONALS) - (text == r"\fi")
