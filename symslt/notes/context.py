"""What the text of one result can refer to: the notation in force, and the other results."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from symslt.formula import InputError, read
from symslt.formula.tree import Name
from symslt.formula.typeset_boxes import Box, Size
from symslt.notes.model import Block, Caveat, Display, Paragraph, Row
from symslt.notes.sentences import Wording
from symslt.notes.text import Code, CrossReference, Text, prose, series
from symslt.proof.notions import Notion
from symslt.proof.report import Finding

_SHORT_TITLE = 36
_COLUMNS, _MAX_OUTCOMES = 8, 32


@dataclass(frozen=True)
class Target:
    """A result that may be mentioned. It has a `link` if it is in these notes."""

    title: str
    kind: str = "theorem"
    link: CrossReference | None = None


@dataclass(frozen=True)
class NotesContext:
    wording: Wording
    targets: Mapping[str, Target]
    stated: Mapping[Notion, CrossReference] = field(
        default_factory=dict
    )  # the definitions and settings that have been set

    def prose(self, written: str) -> Text:
        """An author's words, in which an id between backticks is a cross-reference."""
        return prose(written, lambda name: self.mention(name) if name in self.targets else (Code(name),))

    def message(self, written: str) -> Text:
        """The checker's words, with formulas between backticks. The id after "By" is what a tactic cited."""
        cited = re.match(r"By (\w+)(?=,)", written)
        if cited and cited[1] in self.targets:
            return ("By ", *self.mention(cited[1]), *prose(written[cited.end() :], self._quoted))
        return prose(written, self._quoted)

    def caveat(self, finding: Finding) -> Iterator[Block]:
        """The message and, in place of its table of outcomes, a typeset one."""
        outcomes = (finding.counterexample or {}).get("outcomes")
        rows = outcomes if isinstance(outcomes, list) and len(outcomes) > 1 else []
        message = (finding.message.partition("\n")[0] if rows else finding.message).strip().removesuffix(".")
        if finding.counterexample and message.startswith(("`", "the law below")):
            message = f"at {message}"
        yield Caveat(finding.verdict, self.message(message + ".") if message else ())
        for start in range(0, min(len(rows), _MAX_OUTCOMES), _COLUMNS):
            yield Display((Row(self._law(rows[start : start + _COLUMNS])),))
        if rows[_MAX_OUTCOMES:]:
            yield Paragraph((f"There are {len(rows) - _MAX_OUTCOMES} more outcomes.",))

    def _law(self, outcomes: list[dict[str, object]]) -> Box:
        """A column an outcome."""

        def cell(value: object) -> str:
            if isinstance(value, list):
                return f"({', '.join(map(cell, value))})"
            return str(self.wording.math(read(str(value))))

        names = [name for name in outcomes[0] if name != "p"]
        lines = [[cell(name), *(cell(outcome[name]) for outcome in outcomes)] for name in names]
        lines.append([r"\hline \text{probability}", *(cell(outcome["p"]) for outcome in outcomes)])
        table = r" \\ ".join(map(" & ".join, lines))
        return Box((rf"\begin{{array}}{{r|{'c' * len(outcomes)}}} {table} \end{{array}}",), size=Size.TALL)

    def has(self, name: str) -> bool:
        """Whether that result is in these notes."""
        return name in self.targets and self.targets[name].link is not None

    def title(self, name: str) -> Text:
        """For the middle of a sentence."""
        title = (self.targets[name].title if name in self.targets else "") or name.replace("_", " ")
        return prose(re.sub(r"^(The|An?) ", lambda article: article[0].lower(), title))

    def mention(self, name: str) -> Text:
        """Its kind and number or, for a result that is not in these notes, its title."""
        target = self.targets.get(name)
        return (f"{target.kind.title()}\N{NO-BREAK SPACE}", target.link) if target and target.link else self.title(name)

    def recalled(self, notion: Notion) -> Text:
        """The kind and number of a definition or a setting that has been stated."""
        letters = [
            (self.wording.math(Name(new)), " for ", self.wording.math(Name(old))) for old, new in notion.renaming
        ]
        remark = (" (with ", *series(letters), ")") if letters else ()
        return f"{notion.role.title()}\N{NO-BREAK SPACE}", self.stated[notion.as_stated], *remark

    def named(self, name: str) -> Text:
        """Its title and its number, as far as they are known and short enough for a margin."""
        both = self.has(name) and 0 < len(self.targets[name].title) <= _SHORT_TITLE
        return (*self.title(name), ", ", *self.mention(name)) if both else self.mention(name)

    def _quoted(self, formula: str) -> Text:
        try:
            return self.wording.statement(read(formula))
        except InputError:
            return (Code(formula),)
