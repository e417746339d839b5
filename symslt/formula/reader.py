"""Plain text to the written tree."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cache, reduce
from typing import Any, cast

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken
from lark.lark import PostLex

from symslt.formula import tree
from symslt.formula.errors import AmbiguousFormula, FormulaError
from symslt.formula.functions import FUNCTIONS
from symslt.formula.laws import LAWS
from symslt.formula.size import MAX_DEPTH, MAX_DIGITS, MAX_LENGTH, MAX_WIDTH, TOO_DEEP, TOO_LONG, checked_size
from symslt.formula.tree import Arithmetic, Binder, Call, Connective, Name, Node, Span
from symslt.formula.vocabulary import (
    ARITIES,
    BINDERS,
    DECLARATIONS,
    GREEK,
    HAS_LAW,
    NUMBER_SYSTEMS,
    SPELLINGS,
    SYNONYMS,
    YIELDING,
)

_SIGNS = {"=": "==", "≤": "<=", "⩽": "<=", "≥": ">=", "⩾": ">=", "≠": "!=", "∈": "in", "∉": "not in", "**": "^"}
_SIGNS |= {"−": "-", "–": "-", "·": "*", "×": "*", "⋅": "*", "∧": "and", "∨": "or", "⇒": "=>", "⇔": "<=>"}
_BEFORE_A_TERM = ("_FROM", "PLUS", "MINUS", "TIMES", "SLASH", "CARET")
_LETTERS = str.maketrans(GREEK | {"′": "'", "’": "'"})


class _Limits(PostLex):
    """`from` and `to` are words only in `for x from a to b`, and names anywhere else."""

    def process(self, stream: Iterator[Token]) -> Iterator[Token]:
        before, depth, waiting = ["", ""], 0, list[int]()
        for token in stream:
            text = token.value  # a token itself is slow to compare
            depth += (text in ("(", "[", "{")) - (text in (")", "]", "}"))
            if text == "from" and before[0] == "FOR":
                token = Token.new_borrow_pos("_FROM", token, token)
                waiting.append(depth)
            elif text == "to" and waiting[-1:] == [depth] and before[1] not in _BEFORE_A_TERM:
                token = Token.new_borrow_pos("_TO", token, token)
                waiting.pop()
            before = [before[1], token.type]
            yield token


@cache
def _parser() -> Lark:
    options: dict[str, Any] = {"parser": "lalr", "lexer": "basic", "start": "formula", "propagate_positions": True}
    return Lark.open_from_package("symslt.formula", "grammar.lark", postlex=_Limits(), **options)


def read_text(text: str) -> Node:
    """The tree of a plain-text formula. Nothing in the text is ever run."""
    try:
        if len(text) > MAX_LENGTH:
            raise FormulaError(TOO_LONG)
        _check_spelling(text)
        node = _build(_parser().parse(text), 0)
        return checked_size(node) if len(text) > MAX_WIDTH else node
    except UnexpectedCharacters as error:
        start, advice = error.pos_in_stream or 0, NUMBER_SYSTEMS.get(unicodedata.normalize("NFKC", error.char))
        raise FormulaError(
            f"unexpected character {error.char!r}" + (f"; {advice}" if advice else ""), (start, start + 1), text
        ) from None
    except UnexpectedToken as error:
        if error.token.type == "$END":
            raise FormulaError("the formula ends too early", (len(text), len(text)), text) from None
        raise FormulaError(
            f"unexpected {str(error.token)!r}{_advice(text, error.token)}", _span(error.token), text
        ) from None
    except FormulaError as error:
        error.text = text
        raise


def _advice(text: str, unexpected: Token) -> str:
    """What to write for an interval, a list of symbols with one bound, or a conditional probability."""
    before = text[: unexpected.start_pos]
    if unexpected == "|" and re.search(r"\b(P|Pr|E|Var)[(\[]", before):
        return "; write P(A given B) for a conditional probability, and abs(x) for an absolute value"
    if unexpected != ",":
        return ""
    if re.search(r"(\bin|[∈∉])\s*[\[(][^,]*$", before[-MAX_WIDTH:]):
        return "; write an interval as its bounds, as in 0 <= x <= 1, or whole numbers as 1..n"
    if re.match(r",\s*\w.*[<>=≤≥]", text[len(before) :]):
        return "; write each relation in full and join them by 'and', as in x > 0 and y > 0"
    return ""


def _check_spelling(text: str) -> None:
    """Refuse `n!=n*(n-1)!`, `x^+ - x`, and two forms of a Greek letter, which would be read as one symbol."""
    if mark := re.search(r"\^\+|\^-(?![\w(.|∞-])|(?<!lambda)_[-+*]", text):
        message = "a sign cannot be a script in plain text; write max(x, 0) for a positive part, or a name like x_plus"
        raise FormulaError(message, mark.span())
    if (unequal := re.search(r"(?<=[\w)\]])!=", text)) and re.search("!(?!=)", text):
        raise AmbiguousFormula("is this != or a factorial? Put a space before or after the !", unequal.span())
    for usual, variant in ("εϵ", "φϕ", "θϑ"):
        if usual in text and (start := text.find(variant)) >= 0:
            raise AmbiguousFormula(f"are {usual} and {variant} one symbol or two? Rename one", (start, start + 1))


def _span(part: Tree[Token] | Token) -> Span:
    position = part if isinstance(part, Token) else part.meta
    return (position.start_pos or 0, position.end_pos or 0)


def _spelling(token: Token) -> str:
    if token.type == "NAME":
        return SYNONYMS.get(token.value, token.translate(_LETTERS))
    return _SIGNS.get(token.value, " ".join(token.split()))


def _build(parsed: Tree[Token], depth: int) -> Node:
    span = _span(parsed)
    if depth > MAX_DEPTH:
        raise FormulaError(TOO_DEEP, span)
    parts: list[Any] = [
        _build(child, depth + 1) if isinstance(child, Tree) else child and _spelling(child) for child in parsed.children
    ]
    rule = str(parsed.data)  # Lark's own token is slow to compare
    if rule == "juxtapose":
        _check_juxtaposition(parsed.children[0], parsed.children[1], span)
    if rule == "comparison":
        _check_membership(parts, span)
    if _is_chain_of_equivalences(parsed):
        return replace(_equivalences(parts[0], parts[2]), span=span)
    try:
        return replace(_node(rule, parts), span=span)
    except FormulaError as error:
        error.span = span
        raise


def _is_chain_of_equivalences(parsed: Tree[Token]) -> bool:
    """Whether two arrows or more stand in a row, and all are `<=>`."""
    arrows = []
    while parsed.data == "connective" and isinstance(sign := parsed.children[1], Token) and sign.type == "ARROW":
        arrows.append(_spelling(sign))
        parsed = cast("Tree[Token]", parsed.children[2])
    return len(arrows) > 1 and set(arrows) == {"<=>"}


def _equivalences(first: Node, rest: Node) -> Node:
    """`A <=> B <=> C` says that each is equivalent to the next. `rest` is the chain from B on, read already."""
    assert isinstance(rest, Connective)
    link = rest.left if rest.operator == "and" else rest
    assert isinstance(link, Connective)
    return checked_size(Connective("and", Connective("<=>", first, link.left), rest))


def _node(rule: str, parts: list[Any]) -> Node:
    match rule, parts:
        case "number", [text]:
            return number(text)
        case "name", [name]:
            return Name(name)
        case ("group", [Node() as inner]) | ("affirm", [_, Node() as inner]):
            return inner
        case "negate", [_, operand]:
            return tree.Negate(operand)
        case "arithmetic", [left, operator, right]:
            return Arithmetic(operator, left, right)
        case "juxtapose", [left, right]:
            return Arithmetic("*", left, right)
        case "superscript", [base, digits]:
            return Arithmetic("^", base, number(unicodedata.normalize("NFKC", digits)))
        case "factorial" | "absolute", [operand]:
            return tree.call("abs" if rule == "absolute" else rule, operand)
        case "range", [low, high]:
            return tree.Range(low, high)
        case "comparison", _:
            return tree.Compare(tuple(parts[::2]), tuple(parts[1::2]))
        case "deny", [operand]:
            return tree.Not(operand)
        case "connective", [left, operator, right]:
            return Connective(operator, left, right)
        case "conditional", _:
            return tree.Conditional(*parts)
        case "function", [*parameters, body]:
            return tree.Lambda(tuple(parameters), body)
        case "listed", _:
            return tree.Listed(tuple(parts))
        case "set_builder" | "family" | "generator", [body, *clauses]:
            return Binder({"set_builder": "{}", "family": "[]", "generator": "()"}[rule], body, tuple(clauses))
        case "clause", [variable, _, domain, law, condition]:
            return tree.ForClause(variable, domain, law, condition)
        case "binder", [function, body, *clauses]:
            return _binder(function, body, tuple(clauses))
        case "limits", [variable, low, high]:
            return tree.ForClause(variable, tree.Interval(low, high))
        case "distributed", [_, Call(Name(name), arguments)] if name in LAWS and len(arguments) != ARITIES[name]:
            raise FormulaError(f"write this law as {name}({', '.join(LAWS[name].parameters)})")
        case "distributed", _:
            return tree.call(HAS_LAW, *parts)
        case "given", [function, event, *known]:
            return Call(function, (tree.Given(event, tree.Jointly(tuple(known)) if known[1:] else known[0]),))
        case "call", [function, *arguments]:
            return checked_call(function, tuple(arguments))
        case "index", [Name("E" | "P" | "Var") as operator, argument]:
            return Call(operator, (argument,))
        case "index", _:
            indexed: Node = reduce(tree.Index, parts)  # a[t, i] is a[t][i]
            return indexed
        case "update", _:
            return tree.Update(*parts)
    raise AssertionError(f"the grammar's rule {rule} has no node")


def number(text: str) -> Node:
    """The literal with this text. Raises `FormulaError` if it has too many digits."""
    exponent = text.lower().partition("e")[2]
    if len(text) > MAX_DIGITS or abs(int(exponent or 0)) > MAX_DIGITS:
        raise FormulaError(f"a number may have at most {MAX_DIGITS:,} digits")
    return tree.Number(Fraction(text), text)


def checked_call(function: Node, arguments: tuple[Node, ...]) -> Node:
    """The call. Raises `FormulaError` if a built-in function has the wrong number of arguments."""
    name = function.name if isinstance(function, Name) else ""
    for sign, word in SPELLINGS.items():
        if name == word and len(arguments) == ARITIES[sign]:
            return Call(Name(sign, span=function.span), arguments)
    expected = len(arguments) if name in YIELDING else ARITIES.get(name, len(arguments))
    if len(arguments) < 2 if expected is None else len(arguments) != expected:
        raise FormulaError(f"{name} takes {expected or 'two or more'} argument{'' if expected == 1 else 's'}")
    return Call(function, arguments)


def _binder(function: Node, body: Node, clauses: tuple[tree.ForClause, ...]) -> Node:
    name = function.name if isinstance(function, Name) else ""
    if name in DECLARATIONS:
        return Call(function, (Binder("()", body, clauses, span=body.span),))
    if name not in BINDERS:
        raise FormulaError(f"only {', '.join(sorted(BINDERS))} take a 'for' clause")
    return Binder(name, body, clauses)


def _check_juxtaposition(left: Any, right: Any, span: Span) -> None:
    """Refuse `log x`, `1/2n` and `e^2x`, which people mean in more than one way, and `x <= 1 eventually`."""
    touching = _span(left)[1] == _span(right)[0] and right.data != "group"
    while left.data in ("arithmetic", "juxtapose", "negate"):
        operator = left.children[1].type if left.data == "arithmetic" else None
        left = left.children[-1]
        if operator == "SLASH" or (operator == "CARET" and touching and left.data != "group"):
            part = "denominator" if operator == "SLASH" else "exponent"
            raise AmbiguousFormula(f"is the last factor part of the {part}? Add brackets or a *", span)
    if left.data == "name" and _spelling(left.children[0]) in FUNCTIONS:
        raise FormulaError(f"put the argument of {left.children[0]} in brackets", span)
    if _span(left)[1] >= _span(right)[0]:
        return
    for factor in (left, right):
        if factor.data == "name" and _is_word(word := _spelling(factor.children[0])):
            raise FormulaError(f"the word {word!r} is not understood; if it is a factor, write * beside it", span)


def _check_membership(parts: list[Any], span: Span) -> None:
    """Refuse `X <= 1 in expectation`."""
    match parts:
        case [_, _, *_, "in", Name(word)] if _is_word(word):
            raise FormulaError(f"the words 'in {word}' are not understood; say it as a formula", span)


def _is_word(name: str) -> bool:
    is_letter = name in GREEK.values() or name in ("eps", "lam", "ell")
    return not is_letter and re.fullmatch("[a-z]{3,}|a[est]|by|is|o[fn]|[st]o", name) is not None
