"""A document's words and formulas as sentences."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby

from symslt.document.parts import MARK, STATEMENTS, BlockKind, Directive, Edge, Fault, Heading, Math, Part, Prose, mark
from symslt.formula.latex.tokens import is_blank

MAX_LISTED = 12
DOT = "\x04"  # stands for the full stops of an abbreviation, which end no sentence

_LIST = re.compile(r",?(?: ?(?:and|or))?|和|与|、")
_ABBREVIATION = re.compile(r"\b(i\.e|e\.g|s\.t|i\.i\.d|a\.s|a\.e|w\.p|w\.h\.p|w\.r\.t|r\.v|cf|eq|resp)\.", re.I)
_OTHER_SPACE = re.compile(r"[^\S\n ]")  # such as the no-break space of text from a web page
_STOP = re.compile(r"[.?!](?:\s|\Z)|[。？！]|\n[ \t]*\n(?=[^\W\da-z])")
_TITLE = re.compile(
    rf"\s*(?:({STATEMENTS})|proof)(?: (?P<number>[\d.]{{1,9}}))?(?: \((?P<name>[^()]{{0,80}})\))?"
    r"\s*(?::|\Z|(?<=\d )(?-i:(?=[A-Z][a-z])))",
    re.I,
)
_MINOR_TITLE = re.compile(r"\s*(?:Remark|Definition|Note|Part|(?:Upper|Lower) [Bb]ound)(?: [\dIV.]{1,9})?\s*(?::|\Z)")
_LABEL = re.compile(r"\s*\(?(?:([ai1])|[b-h2-9]|[iv]{2,4})\)\s+(?=[A-Z])")  # of an item that is typed by hand
_END_MARK = re.compile(r"[∎□■◻]|\bQED\b|\bQ\.E\.D\b")
_END_SIGNS = {r"\square", r"\blacksquare", r"\Box", r"\qed"}
_ENDING = [(BlockKind.PROOF, False), (BlockKind.STATEMENT, False)]


@dataclass(eq=False)
class Sentence:
    """A display ends one. What follows it, such as "for all $t > 0$", is another, which `goes_on`."""

    parts: list[Math | Directive | Fault] = field(default_factory=list)
    written: list[str] = field(default_factory=lambda: [""])  # the words before each formula, and after the last
    after_display: bool = False  # of one that has no full stop
    marked: list[str] = field(default_factory=lambda: [""])  # as `written`, with the marks of commands

    @cached_property
    def formulas(self) -> list[Math]:
        return [part for part in self.parts if isinstance(part, Math)]

    @cached_property
    def gaps(self) -> list[str]:
        """The words round the formulas, in lower case and with single spaces."""
        return [" ".join(words.lower().split()).replace(" ,", ",") for words in self.written]

    @cached_property
    def words(self) -> str:
        """All of it, with a `$` for each formula."""
        return " $ ".join(self.gaps).replace(" ,", ",").strip()

    def listed_with(self, k: int) -> tuple[int, int]:
        """The first and the last formula of the list, such as "$A$, $B$ and $C$", that formula `k` is in."""
        first = last = k
        while first > max(0, k - MAX_LISTED) and _LIST.fullmatch(self.gaps[first]):
            first -= 1
        while last < min(len(self.formulas) - 1, k + MAX_LISTED) and _LIST.fullmatch(self.gaps[last + 1]):
            last += 1
        return first, last

    @property
    def display(self) -> Math | None:
        return next((math for math in self.formulas[-1:] if math.displayed), None)

    @property
    def goes_on(self) -> bool:
        return self.after_display and not self.written[0].lstrip(" \n,;(")[:1].isupper()


def sentences(parts: Iterable[Part]) -> Iterator[Sentence | Heading | Edge]:
    for unit in _units(_with_prose_joined(parts)):
        if not isinstance(unit, Sentence) or unit.parts or any(map(str.isalpha, unit.marked[0])):
            yield unit


def _with_prose_joined(parts: Iterable[Part]) -> Iterator[Part]:
    """Code and comments cut the prose into pieces."""
    for _, group in groupby(parts, key=type):
        same = list(group)
        if isinstance(same[0], Prose):
            yield replace(same[0], text="".join(part.text for part in same if isinstance(part, Prose)))
        else:
            yield from same


def _units(parts: Iterable[Part]) -> Iterator[Sentence | Heading | Edge]:
    current = Sentence()
    for part in parts:
        if isinstance(part, Heading | Edge):
            yield from (current, part)
            current = Sentence()
        elif isinstance(part, Prose):
            text = _OTHER_SPACE.sub(" ", part.text)
            pieces = _STOP.split(_ABBREVIATION.sub(lambda word: word[0].replace(".", DOT), text))
            start = part.start
            for k, words in enumerate(pieces):
                if k:
                    yield current
                    current = Sentence()
                if not (current.parts or current.written[0].strip()):
                    edges, rest = _typed_edges(words)
                    if edges[:1] == [(BlockKind.STATEMENT, True)]:
                        start, rest = _start_of(words, part, start), _naming(words) + rest
                    yield from (Edge(part.source, start, block, opens) for block, opens in edges)
                    words = rest
                current.marked[-1] += words
                current.written[-1] += MARK.sub(" ", words).replace(DOT, "")
        elif isinstance(part, Math) and _is_end_mark(part):
            yield current
            yield from (Edge(part.source, part.start, block, opens) for block, opens in _ENDING)
            current = Sentence()
        else:
            current.parts.append(part)
            if isinstance(part, Math):
                current.written.append("")
                current.marked.append("")
                if (has_stop := _has_stop(part)) or part.displayed:
                    yield current
                    current = Sentence(after_display=not has_stop)
    yield current


def _is_end_mark(math: Math) -> bool:
    texts = {token.text for token in math.tokens[:8] if not is_blank(token)} - {r"\hfill"}
    return len(texts) == 1 and texts <= _END_SIGNS


def _typed_edges(words: str) -> tuple[list[tuple[BlockKind, bool]], str]:
    """The blocks that a title, a label or a tombstone at the start of the words opens or closes, and the rest."""
    title = _TITLE.match(words)
    if title and title[0].strip()[0].isupper():  # as in "**Lemma 2.**", which has no end
        return [(BlockKind.STATEMENT if title[1] else BlockKind.PROOF, True), (BlockKind.ITEM, True)], words[
            title.end() :
        ]
    if ending := _END_MARK.search(words[:20]):
        return _ENDING, words[ending.end() :]
    label = _LABEL.match(words)
    if label and label[1]:  # the first of a list
        return [(BlockKind.OTHER, True), (BlockKind.ITEM, True)], words
    return [(BlockKind.ITEM, True)] if label or _MINOR_TITLE.match(words) else [], words


def _start_of(title: str, part: Prose, earliest: int) -> int:
    """Where a typed title opens a line of the source, from `earliest` on. Markup and spaces may stand before it."""
    word = re.findall(r"\w+", title)[0]
    opening = re.compile(
        rf"^[^\w\n]{{0,20}}(?:(?:_+|noindent|textbf|bf|paragraph|b|strong)\W{{0,3}}){{0,2}}{word}\b", re.M
    )
    found = opening.search(part.source.text, earliest, part.start + 2 * len(part.text) + 80)
    return found.end() if found else part.start


def _naming(title: str) -> str:
    """The name and the label of "Lemma 2 (Markov)", as an environment would give them."""
    found = _TITLE.match(title)
    assert found
    return (f"[{found['name']}]" if found["name"] else "") + (
        mark(r"\label", f"{found[1].lower()}-{found['number'].rstrip('.')}") if found["number"] else ""
    )


def _has_stop(math: Math) -> bool:
    texts = [token.text for token in math.tokens[-12:] if not (is_blank(token) or token.text.startswith(r"\end{"))]
    return texts[-1:] == ["."] and texts[-2:-1] not in (["."], [r"\right"])
