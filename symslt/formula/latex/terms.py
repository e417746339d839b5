"""Sums, products and powers. A recursive descent, since the meaning of a bracket depends on the symbols' use."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from typing import NamedTuple

from symslt.formula import tree
from symslt.formula.errors import FormulaError
from symslt.formula.latex import brackets, dot_products, ellipsis, evaluations, extremes, operators, symbols
from symslt.formula.latex.grouping import AT, BETWEEN, regroup
from symslt.formula.latex.items import (
    BRACE,
    LETTER,
    NUMBER,
    PHRASE,
    SCRIPTS,
    TEXT,
    UNCLOSED,
    UNKNOWN,
    WORD,
    Items,
    LatexItem,
    cover,
)
from symslt.formula.latex.readings import Reading
from symslt.formula.latex.spelling import CLOSERS, OTHER_PRODUCTS
from symslt.formula.reader import number
from symslt.formula.size import MAX_DEPTH, TOO_DEEP, checked_size
from symslt.formula.tree import Arithmetic, Name, Node, Span

MAX_ITEMS = 20 * MAX_DEPTH  # side by side in one term; more could not make a tree within the limits

OPERANDS = {LETTER, NUMBER, WORD, BRACE, *CLOSERS, r"\frac", r"\binom", r"\sqrt", r"\infty", r"\dots"}
OPERANDS |= {PHRASE, "cases", "matrix", "accent", r"\emptyset", r"\varnothing"}


class Factor(NamedTuple):
    sign: str  # `*`, `/`, or nothing between it and the factor before
    value: Node
    start: int  # where the sign, or else the factor, starts


def expression(items: Items, reading: Reading, near: Span | None = None) -> Node:
    if not items:
        raise FormulaError("something is missing here", near)
    key = (*map(id, items), reading.bound)
    if key in reading.parsed:  # a bracket is tried as an argument, and then as a factor
        value = reading.parsed[key][0]
        reading.spend(sum(1 for _ in tree.walk(value)), items)
        return value
    if len(items) > MAX_ITEMS:
        raise FormulaError(TOO_DEEP, cover(items))
    reading.spend(len(items), items)
    grouped = regroup(items, reading)
    value = extremes.extreme(grouped, reading) or _sum(Cursor(grouped, reading), items)
    reading.parsed[key] = (value, items)
    return value


def _sum(cursor: Cursor, items: Items) -> Node:
    value = ellipsis.added(cursor.terms(), cursor.reading, items)
    if cursor.head():
        raise cursor.unexpected()
    return value


def enclosed(items: Items, reading: Reading, near: Span) -> Node:
    """A term that stands by itself in brackets, where `a \\vee b` can only be a maximum."""
    return expression([extremes.as_extreme(item) for item in items], reading, near)


def joined(sign: str, left: Node, right: Node) -> Node:
    ends = [end for part in (left, right) for end in part.span or ()]
    return Arithmetic(sign, left, right, span=(min(ends), max(ends)) if ends else None)


def multiplied(factors: Sequence[Factor]) -> Node:
    return reduce(lambda left, right: joined(right.sign or "*", left, right.value), factors[1:], factors[0].value)


class Cursor:
    """A place among the items of one expression."""

    def __init__(self, items: Items, reading: Reading) -> None:
        self.items, self.reading, self.at = items, reading, 0
        self._factors: dict[int, tuple[Node, int]] = {}  # operators look ahead, so a factor is wanted many times

    def head(self, ahead: int = 0) -> str:
        return self.items[self.at + ahead].head if self.at + ahead < len(self.items) else ""

    @property
    def item(self) -> LatexItem:
        return self.items[self.at]

    def take(self) -> LatexItem:
        self.at += 1
        return self.items[self.at - 1]

    def since(self, start: int) -> Items:
        return self.items[start : self.at]

    def forget_from(self, start: int) -> None:
        """The factors from there on were read within an operator that has turned out to end before them."""
        self._factors = {at: found for at, found in self._factors.items() if at < start}

    def at_operand(self) -> bool:
        return self.head() in OPERANDS

    def read(self, item: LatexItem) -> Node:
        """What stands inside a group or a script."""
        return enclosed(item.parts, self.reading, item.span)

    def scripts(self) -> dict[str, LatexItem]:
        """The subscript and the superscript that come next, in either order."""
        found: dict[str, LatexItem] = {}
        while self.head() in ("^", "_") and self.head() not in found:
            script = self.take()
            found[script.head] = script
        return found

    def unexpected(self) -> FormulaError:
        if not self.head():
            return FormulaError("something is missing after this", self.items[-1].span)
        item = self.item
        problems = {UNKNOWN: f"unknown macro {item.text}", UNCLOSED: f"this {item.text} is never closed"}
        problems[TEXT] = f"the text {item.text!r} is in the middle of a formula"
        problems[AT] = "a bar with a value for a variable is read only after a derivative"
        return FormulaError(problems.get(item.head, f"unexpected {item.written}"), item.span)

    def terms(self) -> list[tuple[str, Node]]:
        found, evaluated = [("+", self.product())], 0
        while self.head() in ("+", "-") or (self.head() == BETWEEN and len(found) > evaluated):
            if self.head() == BETWEEN:
                found = evaluations.at_bar(found, self.take(), self.reading, evaluated)
                evaluated = len(found)
            else:
                found.append((self.take().head, self.product()))
        return found

    def product(self) -> Node:
        start, factors = self.at, self.factors()
        return ellipsis.multiplied(factors, self.reading, self.since(start))

    def factors(self) -> list[Factor]:
        origin, found = self.at, self._run("")
        while self.head() in ("*", "/"):
            start, sign = self.at, self.take().head
            first, *rest = self._run(sign)
            question = "is the last factor part of the denominator?"
            if sign == "/" and rest and not self.reading.second(question, self.since(start)):
                first, rest = first._replace(value=multiplied([first, *rest])), []
            found += [first._replace(start=start), *rest]
        if self.head() in OTHER_PRODUCTS:
            sign = self.take().head
            self.factors()
            return [Factor("", self.reading.opaque(self.since(origin), sign), origin)]
        if self.reading.in_document:
            return found
        return dot_products.with_inner_product(found, self.items, self.reading.usage)

    def _run(self, sign: str) -> list[Factor]:
        """Factors with no sign between them."""
        start = self.at
        found = [Factor(sign, self.signed(), start)]
        while self.at_operand():
            if self.head() == NUMBER == self.items[self.at - 1].head:
                raise FormulaError("two numbers stand side by side", cover(self.items[self.at - 1 : self.at + 1]))
            start = self.at
            found.append(Factor("", self.factor(), start))
        return found

    def signed(self) -> Node:
        if self.head() not in ("+", "-"):
            return self.factor()
        start, sign = self.at, self.take().head
        value = self.signed()
        return value if sign == "+" else tree.Negate(value, span=cover(self.since(start)))

    def factor(self) -> Node:
        start = self.at
        if start not in self._factors:
            if not self.at_operand():
                raise self.unexpected()
            value = self._primary()
            value = self.suffixed(replace(value, span=cover(self.since(start))), start)
            self._factors[start] = (value, self.at)
        value, self.at = self._factors[start]
        return value

    def suffixed(self, value: Node, start: int) -> Node:
        """With the powers, factorials and other marks that follow it."""
        while self.head() in (*SCRIPTS, "!", r"\%"):
            mark = self.take()
            if mark.head == "!" and self.head() != "!":
                value = tree.call("factorial", value)
            elif mark.head == r"\%":
                value = Arithmetic("/", value, tree.number(100))
            elif [part.head for part in mark.parts] == ["+"]:
                value = tree.call("max", value, tree.number(0))
            elif mark.head == "^":
                value = symbols.raised(self, value, mark, start)
            else:
                self.at += self.head() == "!"
                value = self.reading.opaque(self.since(start), f"this use of {mark.head}")
            value = replace(value, span=cover(self.since(start)))
        return value

    def _primary(self) -> Node:
        if (value := operators.applied(self)) is not None:
            return value
        if self.head() in (LETTER, WORD):
            return symbols.symbol(self)
        if self.head() == NUMBER:
            return self._number()
        item = self.take()
        match item.head, item.parts:
            case "\\frac", [top, bottom]:
                return Arithmetic("/", self.read(top), self.read(bottom))
            case "\\binom", [top, bottom]:
                return tree.call("binomial", self.read(top), self.read(bottom))
            case "\\sqrt", [radicand]:
                return tree.call("sqrt", self.read(radicand))
            case "\\sqrt", [radicand, degree]:
                return _root(self.read(radicand), self.read(degree))
            case "\\infty", _:
                return Name("oo")
            case "\\dots", _:
                return ellipsis.DOTS
        return evaluations.after_bracket(self, item) or brackets.bracketed(self, item)

    def _number(self) -> Node:
        start, value = self.at, number(self.take().text)
        heads = [item.text if item.head == LETTER else item.head for item in self.items[self.at : self.at + 4]]
        signed = heads[1:2] in (["-"], ["+"])
        exponent = self.items[self.at : self.at + 2 + signed]
        if heads[:1] == ["e"] and heads[1 + signed : 2 + signed] == [NUMBER] and all(i.touching for i in exponent):
            written = self.items[start].text + "".join(item.text or item.head for item in exponent)
            is_whole = exponent[-1].text.isdigit() and "^" not in heads[2 + signed :][:1]
            if is_whole and not self.reading.second("is this a power of ten, or Euler's number?", exponent):
                self.at += len(exponent)
                return number(written)
        if self.head() == r"\frac" and self.head(1) != "^" and self.items[start].text.isdigit():
            parts = [[(part.head, part.text.isdigit()) for part in half.parts] for half in self.item.parts]
            mixed = self.items[start : self.at + 1]
            if parts == [[(NUMBER, True)]] * 2 and self.reading.second("is this a product, or a mixed number?", mixed):
                return Arithmetic("+", value, self.factor())
        return value


def _root(radicand: Node, degree: Node) -> Node:
    """An odd root is defined below zero too, where a power is not."""
    exponent = Arithmetic("/", tree.number(1), degree)
    root = Arithmetic("^", radicand, exponent)
    if not (isinstance(degree, tree.Number) and degree.value % 2 == 1) or isinstance(radicand, tree.Number):
        return root
    mirrored = tree.Negate(Arithmetic("^", tree.Negate(radicand), exponent))
    return checked_size(tree.Conditional(root, tree.Compare((radicand, tree.number(0)), (">=",)), mirrored))
