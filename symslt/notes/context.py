"""What the text of one result can refer to: the notation in force, and the other results."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from symslt.formula import InputError, read
from symslt.formula.tree import Name
from symslt.notes.sentences import Wording
from symslt.notes.text import Code, CrossReference, Text, prose, series
from symslt.proof.notions import Notion

_SHORT_TITLE = 36
_A_NAME = re.compile(r"(The \S+( \S+)?|.*('s|s'|’s)) (inequality|lemma|theorem|bound|principle|identity|formula|rule)")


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
    stated: Mapping[Notion, CrossReference] = field(default_factory=dict)  # the definitions and settings so far
    labels: Mapping[str, CrossReference] = field(default_factory=dict)  # the displays that their authors labelled

    def prose(self, written: str) -> Text:
        """An author's words, in which a label or an id between backticks is a cross-reference."""

        def reference(name: str) -> Text:
            if name in self.labels:
                return (self.labels[name],)
            return (name in self.targets and self.mention(name)) or (Code(name),)

        return prose(written, reference)

    def message(self, written: str) -> Text:
        """The checker's words, with formulas between backticks. The id after "By" is what a tactic cited."""
        cited = re.match(r"By (\w+)(?=,)", written)
        if cited and cited[1] in self.targets and self.mention(cited[1]):
            return ("By ", *self.mention(cited[1]), *prose(written[cited.end() :], self._quoted))
        return prose(written, self._quoted)

    def has(self, name: str) -> bool:
        """Whether that result is in these notes."""
        return name in self.targets and self.targets[name].link is not None

    def title(self, name: str) -> Text:
        """For the middle of a sentence. It is empty for a lemma whose title the settings have blanked."""
        title = self.targets[name].title if name in self.targets else name.replace("_", " ")
        return prose(re.sub(r"^(The|An?) ", lambda article: article[0].lower(), title))

    def mention(self, name: str) -> Text:
        """Its kind and number or, for a result that is not in these notes, its title."""
        target = self.targets.get(name)
        return (f"{target.kind.title()}\N{NO-BREAK SPACE}", target.link) if target and target.link else self.title(name)

    def recalled(self, notion: Notion) -> Text:
        """The kind, the number and the title of a definition or a setting that has been stated."""
        math = self.wording.math
        letters = [(math(Name(new)), " in place of ", math(Name(old))) for old, new in notion.renaming]
        remarks = [prose(notion.title), ("with ", *series(letters)) if letters else ()]
        remark = (" (", *series([*filter(None, remarks)], "; "), ")") if any(remarks) else ()
        return f"{notion.role.title()}\N{NO-BREAK SPACE}", self.stated[notion.as_stated], *remark

    def named(self, name: str, brackets: bool = False) -> Text:
        """Its number, after its title if that is a short name such as "Markov's inequality"."""
        title = self.targets[name].title if self.has(name) else ""
        if len(title) > _SHORT_TITLE or not _A_NAME.fullmatch(title):
            return self.mention(name)
        if brackets:
            return (*self.title(name), " (", *self.mention(name), ")")
        return (*self.title(name), ", ", *self.mention(name))

    def _quoted(self, formula: str) -> Text:
        try:
            return self.wording.quoted(read(formula))
        except InputError:
            return (Code(formula),)
