"""The comments that give the checker its context: `% symslt: given n >= 1`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from symslt.document.equations import Equation
from symslt.document.parts import Directive
from symslt.document.survey import Survey
from symslt.formula import AmbiguousFormula, FormulaError, InputError, read, tree
from symslt.formula.latex import logic
from symslt.formula.latex.layout import lay_out
from symslt.formula.latex.reader import is_latex
from symslt.formula.latex.readings import Usage, every_reading
from symslt.formula.latex.tokens import tokenise
from symslt.formula.size import checked_size
from symslt.formula.tree import Node
from symslt.kernel.axioms import AXIOMS
from symslt.proof.library import shipped

_USAGE = "a directive is given, integer, let, claim, by, check, follows, skip or steps only"
STEPS_ONLY = "steps only"  # theorems get no verdict, and their displays are checked as loose ones


@dataclass(frozen=True)
class Standing:
    """The directives that last to the end of a section."""

    given: tuple[Node, ...] = ()
    lets: tuple[Equation, ...] = ()
    in_latex: frozenset[Node] = frozenset()  # those whose symbols are yet to be named
    incomplete: bool = False  # one could not be read, so no step can be refuted


@dataclass(frozen=True)
class Pending:
    """The directives that wait for the next formula."""

    by: tuple[str, ...] = ()
    skip: bool = False
    check: bool = False  # it is a step, even if it is inline
    follows: bool = False  # from the formula before it
    claims: tuple[Node, ...] = ()  # of the theorem that they stand in


class Directed:
    """What some directives give, define and claim together. `plain` are those of the formulas that are not LaTeX."""

    def __init__(self, directives: Sequence[Directive], survey: Survey) -> None:
        standing, pending = Standing(), Pending()
        for directive in directives:
            try:
                standing, pending = obey(directive, standing, pending, survey.usage(directive))
            except InputError:  # reported at its own line
                standing = replace(standing, incomplete=True)
        self.formulas = [*standing.given, *map(_as_written, standing.lets)]
        self.claims, self.is_incomplete = pending.claims, standing.incomplete
        written = (*standing.given, *(one.node for one in standing.lets), *self.claims)
        self.plain = [node for node in written if node not in standing.in_latex]


def _as_written(let: Equation) -> Node:
    if isinstance(let.value, tree.Lambda):
        return tree.Compare((tree.Call(let.head, tuple(map(tree.Name, let.value.parameters))), let.value.body), ("==",))
    return tree.Compare((let.head, let.value), ("==",))


def obey(directive: Directive, standing: Standing, pending: Pending, usage: Usage) -> tuple[Standing, Pending]:
    """Raises `InputError`."""
    word, _, rest = directive.text.partition(" ")
    words = rest.replace(",", " ").replace(";", " ").split()
    match word, bool(words):
        case "skip", _:  # a reason may follow
            return standing, replace(pending, skip=True)
        case "check" | "follows", False:
            return standing, replace(pending, check=True, follows=pending.follows or word == "follows")
        case "steps", True if directive.text == STEPS_ONLY:
            return standing, pending
        case "by", True:
            for name in words:
                _ = name in AXIOMS or shipped()[name]
            return standing, replace(pending, by=(*pending.by, *words))
        case "claim", True:
            nodes = [node for text in re.split(r"(?<!\\);", rest) for node in _formulas(text.strip(), directive, usage)]
            return standing, replace(pending, claims=(*pending.claims, *nodes))
        case "integer" | "integers", True:
            names = [node for name in words for node in _formulas(name, directive, usage)]
            nodes = [tree.call("integer", name) for name in names]
            return _given(standing, nodes, any(map(is_latex, words))), pending
        case "given" | "let", True:
            for text in filter(str.strip, re.split(r"(?<!\\);", rest)):
                nodes = _formulas(text.strip(), directive, usage)
                standing = (_given if word == "given" else _let)(standing, nodes, is_latex(text))
            return standing, pending
    raise InputError(f"cannot read {directive.text!r}; {_USAGE}")


def _given(standing: Standing, nodes: list[Node], in_latex: bool) -> Standing:
    return replace(standing, given=(*standing.given, *nodes), in_latex=standing.in_latex.union(nodes * in_latex))


def _let(standing: Standing, nodes: list[Node], in_latex: bool) -> Standing:
    for node in nodes:
        if not (equation := Equation.of(node)):
            raise InputError("let takes 'name = term' or 'name(x, y) = term', where the term does not use the name")
        lets = (*(other for other in standing.lets if other.head != equation.head), equation)
        standing = replace(standing, lets=lets, in_latex=standing.in_latex.union([equation.node] * in_latex))
    return standing


def _formulas(text: str, directive: Directive, usage: Usage) -> list[Node]:
    if not is_latex(text):
        return [read(text.replace(":=", "=") if "[" not in text else text)]
    try:
        items = lay_out(directive.macros.expand(tokenise(text.strip("$"))))
        if logic.is_symbol(items):
            return every_reading(lambda reading: logic.formula(items, reading), usage, in_document=True)[0][:1]
        readings, doubt = every_reading(
            lambda reading: tuple(logic.conditions(items, reading)), usage, in_document=True
        )
        if doubt:
            raise AmbiguousFormula(doubt.question, doubt.span)
        return list(map(checked_size, readings[0]))
    except FormulaError as error:
        error.text = text.strip("$")
        raise
