"""What the checker found where it found no proof, with a counterexample in mathematical notation."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from symslt.formula import InputError, Node, tree
from symslt.formula.parts import declaration, root
from symslt.formula.tree import Call, Compare, Index, Name
from symslt.formula.typeset_boxes import Box, Size, listed, row
from symslt.notes.context import NotesContext
from symslt.notes.model import Block, Caveat, Display, Paragraph, Row
from symslt.notes.shapes import read
from symslt.notes.text import Emphasis, Text, series
from symslt.proof.report import Finding, Result, Role

_COLUMNS, _MAX_OUTCOMES = 8, 32
_ASSIGNMENTS = re.compile(r"(?:`[^`]+ = [^`]+`(?: surely)?, )*(?:`[^`]+ = [^`]+`(?: surely)?|the law below): ")
_FAILURE = re.compile(r"`([^`]+)` fails(.*)")
_STEPS = "Each value holds up to the next point that is listed, and the last one from there on."


def caveat(
    finding: Finding, context: NotesContext, result: Result | None = None, claim: str = "the claim"
) -> list[Block]:
    """The `result`, if there is one, tells a sequence from a function or a law, and a vector from a set."""
    message = finding.message.strip().removesuffix(".")
    first, _, rest = message.partition("\n")
    found = _ASSIGNMENTS.search(first)
    if not (finding.counterexample and found):
        return [Caveat(finding.verdict, context.message(message + ".") if message else ())]
    case = _Case(context, result)
    try:
        opening = ("Take ", *case.values(finding.counterexample), ".")
        closing = (f"{_STEPS} " if case.has_steps else "", *case.failure(first[found.end() :], claim))
    except InputError:  # a label that is no formula; the checker's own words then serve
        return [Caveat(finding.verdict, context.message(message + "."))]
    if found.start():
        opening = (*context.message(first[: found.start()].rstrip("; ") + "."), " ", *opening)
    for advice in (line for line in rest.splitlines() if not line.startswith("  ")):  # the others are its table
        closing += (" ", *context.message(advice.removesuffix(".") + "."))
    after: list[Block] = [Display((Row(table),), is_finding=True) for table in case.tables]
    if after:
        after.append(Paragraph(closing, is_finding=True))
    else:
        opening += (" ", *closing)
    if result and result.role is Role.ERRATUM:
        return [Paragraph((Emphasis("Counterexample."), " ", *opening), is_finding=True), *after]
    return [Caveat(finding.verdict, opening), *after]


class _Case:
    """Puts a witness into words, and collects the tables that those refer to."""

    def __init__(self, context: NotesContext, result: Result | None) -> None:
        self._context, self._math = context, context.wording.math
        self.tables: list[Box] = []
        self.has_steps = False
        self._largest = 0  # of the whole numbers in the witness, up to which its sequences may be read
        texts = (*result.given, *result.definitions, *result.claims) if result else ()
        nodes = [node for text in texts for node in tree.walk(read(text))]
        self._indexed = {root(node) for node in nodes if isinstance(node, Index)}
        declared = list(map(declaration, nodes))
        self._vectors = {root(name) for kind, names in declared if kind == "vector" for name in names}
        self._samples = [names[0] for kind, names in declared if kind == "sample"]
        self._laws = {names[-1] for kind, names in declared if kind == "sample"}
        self._laws |= {node.law for node in nodes if isinstance(node, tree.ForClause) and node.law}

    def values(self, witness: Mapping[str, Any]) -> Text:
        outcomes = witness["outcomes"] if isinstance(witness.get("outcomes"), list) else []
        named = {key: value for key, value in witness.items() if value is not outcomes}
        self._largest = max((int(value) for value in named.values() if re.fullmatch(r"\d{1,6}", str(value))), default=0)
        numbers_first = sorted(named, key=lambda key: isinstance(named[key], list | dict))
        phrases = [phrase for key in numbers_first for phrase in self._value(read(key), named[key])]
        variables = [key for outcome in outcomes[:1] for key in outcome if key != "p"]
        if len(outcomes) == 1 and variables:
            sure = [phrase for key in variables for phrase in self._value(read(key), outcomes[0][key])]
            phrases.append((*series(sure), " with probability ", row("1")))
        elif outcomes and variables:
            self._law(variables, outcomes)
            shown = f", of whose {len(outcomes)} outcomes the first are shown" if outcomes[_MAX_OUTCOMES:] else ""
            phrases.append((*series([(self._math(read(key)),) for key in variables]), f" with the law below{shown}"))
        return series(phrases, ", and " if any(len(phrase) > 1 for phrase in phrases) else " and ")

    def failure(self, message: str, claim: str) -> Text:
        """The checker's "`3 <= 2` fails", as a sentence."""
        found = _FAILURE.fullmatch(message)
        if not found:
            return ("Then ", *self._context.message(message), ".")
        failed, remark = read(found[1]), self._context.message(found[2])
        gap = (" ",) if found[2].startswith(" ") else ()
        if isinstance(failed, Compare) and len(failed.operands) == 2 and not set(tree.free_names(failed)) - {"e", "pi"}:
            left, right = map(self._math, failed.operands)
            sides: Text = ("the left side is ", left, " and the right side is ", right)
            if left == right and "." not in str(left):  # rounded values may only look alike
                sides = ("both sides are ", left)
            return ("Then ", *sides, f", so {claim} fails", *gap, *remark, ".")
        if isinstance(failed, tree.Binder) and failed.kind == "any" and not failed.clauses[1:]:
            return ("Then ", *self._context.wording.statement(tree.Not(failed)), *gap, *remark, ".")
        return ("Then it is false that ", *self._context.wording.statement(failed), *gap, *remark, ".")

    def _value(self, name: Node, value: Any) -> Iterator[Text]:
        if isinstance(value, Mapping) and "gives" in value:
            yield self._learner(name, value)
        elif isinstance(value, Mapping) and name in self._laws:
            yield (self._math(name), *self._masses(value))
        elif isinstance(value, Mapping):
            yield from self._function(name, value)
        elif isinstance(value, list) and value and all(isinstance(member, Mapping) for member in value):
            yield self._class(name, value)
        else:
            yield (row(self._math(name), " = ", self._cell(value, root(name) in self._vectors)),)

    def _function(self, name: Node, table: Mapping[str, Any]) -> Iterator[Text]:
        """A function or a sequence, by its values."""
        is_flat = not any(isinstance(value, Mapping | list) for value in table.values())
        is_sequence = root(name) in self._indexed and isinstance(name, Name)
        if is_flat and len(table) == 1 and not is_sequence:
            yield (row(self._math(name), r" \equiv ", self._cell(*table.values())),)
            return
        is_whole = is_sequence and all(str(k) in table for k in range(1, self._largest + 1))
        self.has_steps |= is_flat and len(table) > 1 and not is_whole
        places = [Index(name, read(x)) if is_sequence else Call(name, (read(x),)) for x in table]
        if is_flat and len(table) > 2:
            heads, values = listed(map(self._math, places)), listed(map(self._cell, table.values()))
            yield (row("(", heads, ") = (", values, ")"),)
        else:
            for place, value in zip(places, table.values(), strict=True):
                yield from self._value(place, value)

    def _class(self, name: Node, members: Sequence[Mapping[str, Any]]) -> Text:
        """A set of functions, by their values at all the points that any of them lists."""
        if all(len(member) == 1 for member in members):
            constants = series([(self._cell(*member.values()),) for member in members])
            return (self._math(name), " consisting of the constant function", "s " if members[1:] else " ", *constants)
        points = list(dict.fromkeys(x for member in members for x in member))
        if not all(re.fullmatch(r"-?\d+", x) for x in points):
            return (row(self._math(name), " = ", self._cell(list(members))),)
        points.sort(key=int)
        self.has_steps = True

        def at(member: Mapping[str, Any], x: str) -> Any:
            own = sorted(member, key=int)
            return member[max((one for one in own if int(one) <= int(x)), key=int, default=own[0])]

        vectors = [(self._cell([at(member, x) for x in points], is_vector=True),) for member in members]
        where = listed(map(self._cell, points))
        return (self._math(name), " consisting of the functions whose values at ", where, " are ", *series(vectors))

    def _masses(self, law: Mapping[str, Any]) -> Text:
        if len(law) == 1:
            return (" the point mass at ", self._cell(next(iter(law))))
        if len(set(law.values())) == 1:
            return (" uniform on ", self._cell(list(law)))
        return (" with mass ", *series([(self._cell(mass), " at ", self._cell(x)) for x, mass in law.items()]))

    def _learner(self, name: Node, learner: Mapping[str, Any]) -> Text:
        """A function of some terms of the sample."""
        sample = self._samples[0] if self._samples else Name("Z")
        output, cases = self._math(Call(name, (sample,))), learner["gives"]
        if len(cases) == 1:
            return (row(output, " = ", self._cell(*cases.values())),)
        terms = listed(self._math(Index(sample, read(str(k)))) for k in learner["reads"])
        rows = (rf"{self._cell(value)} & \text{{if }} {terms} = {x}" for x, value in cases.items())
        return (row(output, r" = \begin{cases} " + r" \\ ".join(rows) + r" \end{cases}"),)

    def _cell(self, value: Any, is_vector: bool = False) -> Box:
        if isinstance(value, Mapping):
            pairs = (row(self._cell(x), r" \mapsto ", self._cell(y)) for x, y in value.items())
            return row("(", listed(pairs), ")")
        if not isinstance(value, list):
            return self._math(read(str(value)))
        if is_vector:
            return row("(", listed(map(self._cell, value)), ")") if value[1:] else self._cell(value[0])
        return (
            row(r"\{", listed(self._cell(one, is_vector=True) for one in value), r"\}") if value else row(r"\emptyset")
        )

    def _law(self, variables: Sequence[str], outcomes: Sequence[Mapping[str, Any]]) -> None:
        """A column an outcome."""
        for start in range(0, min(len(outcomes), _MAX_OUTCOMES), _COLUMNS):
            some = outcomes[start : start + _COLUMNS]
            lines = [[self._cell(key), *(self._cell(one[key], is_vector=True) for one in some)] for key in variables]
            lines.append([row(r"\hline \text{probability}"), *(self._cell(one["p"]) for one in some)])
            table = r" \\ ".join(" & ".join(map(str, line)) for line in lines)
            self.tables.append(Box((rf"\begin{{array}}{{r|{'c' * len(some)}}} {table} \end{{array}}",), size=Size.TALL))
