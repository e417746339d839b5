"""A document's theorems, each with the text that sets it up and with its proof."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from symslt.document.directives import STEPS_ONLY
from symslt.document.parts import MARK, BlockKind, Directive, Edge, Heading, Math
from symslt.document.sentences import DOT, Sentence
from symslt.formula import Place

MAX_SETTING = 40  # sentences with formulas before a theorem

_ASIDES = re.compile(r"rem|exa|exe|exm|note$|figure|table|tabular|tikz|abstract|thebib|hint|solution", re.I)
_LASTING = re.compile(r"def|assum|asm|notation|setting|condition", re.I)
_ASSUMPTION = re.compile(r"assum|asm|condition|hypothes", re.I)
_TYPED_ASIDE = re.compile(
    r"^\W*(remark|example|assumption \w+\b(?! holds))|warm up|for (example|instance)|in the first\b"
)
_STANDING = ("given", "let", "integer", STEPS_ONLY)
_NO_RESULT = re.compile(r"exercise|problem|question", re.I)
_ABBREVIATIONS = {"as": "almost surely", "wp": "with probability", "st": "such that", "wrt": "with respect to"}
_ABBREVIATIONS |= {"rv": "random variable", "rvs": "random variables", "ie": "that is"}
_WORD = re.compile(rf"[$@]\d+|\\[a-z]+|[a-z{DOT}]+(?:'[a-z]*)?|\d+(?:\.\d+)?|[^\s\-–—`'\"“”{{}}]")
_TYPED_LABEL = re.compile(r"(\( )?([a-z]|[ivx]+|\d) \)")
_SENTENCE_AFTER_DOT = re.compile(rf"(?<={DOT})\s+(?=(?:Then|Let|For|If|Suppose|Assume|We|The|Define|By|Write)\b)")


@dataclass(frozen=True, eq=False)
class Utterance:
    """A whole sentence, also across displays.

    Its text has lower-case words, `$k` for a formula, `@k` for a reference, and `~` for the hyphen of "$L$-smooth".
    """

    text: str
    formulas: tuple[Math, ...]
    references: tuple[str, ...]
    place: Place
    directives: tuple[tuple[int, Directive], ...] = ()  # each with the number of formulas before it
    source: str = ""  # its words as they were typed
    assumption: str = ""  # the label of the assumption that it stands in
    definition: int = 0  # the number of the definition environment that it stands in
    is_aside: bool = False  # it stands in a definition, or after a typed title such as "Remark"
    item: int = 0  # how many items of lists have begun before it in its block
    is_near: bool = True  # in a setting: no other theorem has come since, or it is a definition or an assumption


@dataclass(eq=False)
class Passage:
    place: Place
    setting: tuple[Utterance, ...]
    directives: tuple[Directive, ...]  # those of the setting that are still in force
    title: str = ""
    label: str = ""
    statement: list[Utterance] = field(default_factory=list)
    proof: list[Utterance] | None = None
    kind: str = ""  # such as "lemma"
    is_nested: bool = False  # within another proof, whose hypotheses it may share

    @property
    def wants_verdict(self) -> bool:
        own = (directive for said in self.statement for _, directive in said.directives)
        return all(directive.text != STEPS_ONLY for directive in (*self.directives, *own))


@dataclass
class _Open:
    edge: Edge
    sentences: list[Sentence | None] = field(default_factory=list)  # None between the items of a list


def passages(units: Iterable[Sentence | Heading | Edge]) -> list[Passage]:
    """In the order of their statements. Those without a proof are there to be cited."""
    walk = _Walk()
    for unit in units:
        if isinstance(unit, Sentence):
            walk.read(unit)
        elif isinstance(unit, Heading):
            walk.enter(unit)
        else:
            walk.cross(unit)
    walk.close_all()
    return walk.found


class _Walk:
    def __init__(self) -> None:
        self.found: list[Passage] = []
        self.blocks: list[_Open] = []  # the theorems, proofs and asides that are open
        self.loose: list[Sentence | None] = []
        self.setting: list[tuple[int, bool, Utterance]] = []  # with its section's level, and whether it lasts
        self.directives: list[tuple[int, Directive]] = []  # each lasts to the end of its section
        self.level, self.lasting, self.is_aside = -1, False, False
        self.assumption: str | None = None  # the label of the one that is open
        self.definitions = 0  # how many such environments have begun
        self.place = Place("", 1)

    def read(self, sentence: Sentence) -> None:
        (self.blocks[-1].sentences if self.blocks else self.loose).append(sentence)

    def enter(self, heading: Heading) -> None:
        self.close_all()
        self.level, self.place = heading.level, heading.source.place(heading.start)
        self.setting = [entry for entry in self.setting if entry[0] < heading.level]
        self.directives = [entry for entry in self.directives if entry[0] < heading.level]
        self._recede()

    def cross(self, edge: Edge) -> None:
        is_aside = edge.block is BlockKind.OTHER and _ASIDES.match(edge.name) and not self._is_in_a_statement
        if edge.block not in (BlockKind.STATEMENT, BlockKind.PROOF) and not is_aside:
            if self.blocks:
                self.blocks[-1].sentences.append(None)
            else:
                self._flush()
                self._cross_in_the_setting(edge)
        elif edge.opens:
            while self.blocks and not self.blocks[-1].edge.name:  # one that was typed by hand has no end
                self._close()
            self._flush()
            self.blocks.append(_Open(edge))
        elif any(block.edge.block is edge.block for block in self.blocks[-1:]):
            self._close()
        self.place = edge.source.place(edge.start)

    def _cross_in_the_setting(self, edge: Edge) -> None:
        if _LASTING.match(edge.name) or _ASSUMPTION.match(edge.name):
            self.lasting, self.is_aside = edge.opens, edge.opens and edge.name.lower().startswith("def")
            self.definitions += self.is_aside
            self.assumption = "" if edge.opens and _ASSUMPTION.match(edge.name) else None

    @property
    def _is_in_a_statement(self) -> bool:
        """Nothing there is an aside, since it may hold a claim."""
        return any(block.edge.block is BlockKind.STATEMENT and block.edge.name for block in self.blocks[-1:])

    def close_all(self) -> None:
        while self.blocks:
            self._close()
        self._flush()

    def _flush(self) -> None:
        label = "" if self.assumption is None else _label(self.loose) or self.assumption
        self.assumption = label if self.assumption == "" else self.assumption
        said, is_aside = [], self.is_aside
        for one in _utterances(self.loose, self.place):
            is_aside |= bool(_TYPED_ASIDE.search(one.text))
            said.append(replace(one, assumption=label, is_aside=is_aside, definition=self.definitions * self.is_aside))
        self.loose = []
        self.setting += [(self.level, self.lasting, one) for one in said]
        self._keep_directives(said)

    def _keep_directives(self, said: Sequence[Utterance]) -> None:
        lasting = (one for utterance in said for _, one in utterance.directives if one.text.startswith(_STANDING))
        self.directives += [(self.level, directive) for directive in lasting]

    def _recede(self) -> None:
        self.setting = [(level, lasts, replace(one, is_near=lasts)) for level, lasts, one in self.setting]

    def _close(self) -> None:
        block = self.blocks.pop()
        place = block.edge.source.place(block.edge.start)
        title, label, sentences = _without_title(block.sentences)
        said = _utterances(sentences, place)
        earlier = tuple(directive for _, directive in self.directives)
        self._keep_directives(said)
        if block.edge.block is BlockKind.STATEMENT and not _NO_RESULT.match(block.edge.name):
            setting = [one for _, _, one in self.setting]
            kept = [one for one in setting if one.formulas or one.is_near][-MAX_SETTING:]
            title = " ".join(MARK.sub("", title).replace(DOT, ".").split())
            passage = Passage(place, tuple(kept), earlier, title, label, said, kind=block.edge.name.lower())
            self.found.append(replace(passage, is_nested=bool(self.blocks)))
        elif block.edge.block is BlockKind.PROOF:
            named = [one for one in self.found if one.label in (mark[2] for mark in MARK.finditer(title))]
            for passage in (named or [one for one in self.found if one.proof is None or not one.is_nested])[-1:]:
                passage.proof = said if passage.proof is None else passage.proof
            self._recede()
        elif block.edge.block is BlockKind.STATEMENT:
            self.found.append(Passage(place, (), (), proof=[]))  # so that its proof is not taken for a theorem's


def _label(sentences: Sequence[Sentence | None]) -> str:
    marks = (mark for one in sentences if one for words in one.marked for mark in MARK.finditer(words))
    return next((mark[2] for mark in marks if mark[1] == r"\label"), "")


def _without_title(sentences: Sequence[Sentence | None]) -> tuple[str, str, list[Sentence | None]]:
    """A block's title in brackets, its label, and the rest."""
    label = _label(sentences)
    start = next((k for k, one in enumerate(sentences) if one), len(sentences))
    first = sentences[start] if sentences[start:] else None
    if not first or not first.marked[0].lstrip().startswith("["):
        return "", label, list(sentences)
    title = ""
    for k, sentence in enumerate(sentences):
        for j, words in enumerate(sentence.marked if sentence else ()):
            inside, closing, rest = words.partition("]")
            title += f". {inside}" if title and not j else inside
            if closing and sentence:
                parts = [part for part in sentence.parts if part not in sentence.formulas[:j]]
                written = [rest, *sentence.written[j + 1 :]]
                later = Sentence(parts, written, marked=[rest, *sentence.marked[j + 1 :]])
                return title.strip().lstrip("["), label, [later, *sentences[k + 1 :]]
    return "", label, list(sentences)


def _utterances(sentences: Sequence[Sentence | None], place: Place) -> list[Utterance]:
    runs: list[list[str | Math | Directive]] = [[]]
    item_starts: set[int] = set()
    for sentence in sentences:
        if not (sentence and sentence.goes_on):
            runs.append([])
        if not sentence:
            item_starts.add(len(runs) - 1)
        if sentence:
            gaps = iter(sentence.marked)
            runs[-1] += [part for part in sentence.parts[:1] if isinstance(part, Directive)]
            _add_words(runs, next(gaps))
            for k, part in enumerate(sentence.parts):
                if isinstance(part, Math):
                    runs[-1].append(part)
                    _add_words(runs, next(gaps))
                elif isinstance(part, Directive) and k:
                    runs[-1].append(part)
    found: list[Utterance] = []
    item = 0
    for k, run in enumerate(runs):
        utterance = _utterance(run, found[-1].place if found else place)
        item += k in item_starts or bool(_TYPED_LABEL.match(utterance.text))
        found += [replace(utterance, item=item)] if utterance.text or utterance.directives else []
    return found


def _add_words(runs: list[list[str | Math | Directive]], words: str) -> None:
    """The stop of "i.i.d." may end a sentence too."""
    first, *others = _SENTENCE_AFTER_DOT.split(words)
    runs[-1].append(first)
    runs += [[other] for other in others]


def _utterance(run: Sequence[str | Math | Directive], place: Place) -> Utterance:
    formulas: list[Math] = []
    references: list[str] = []
    directives: list[tuple[int, Directive]] = []
    text = source = ""

    def spoken(mark: re.Match[str]) -> str:
        if not mark[2]:
            return f" {mark[1]} "
        references.append(mark[2])
        return " " if mark[1] == r"\label" else f" @{len(references) - 1} "

    for piece in run:
        if isinstance(piece, str):
            words = re.sub(r"^-(?=\w)", " ~ ", re.sub("[$@~]", " ", piece))
            text += MARK.sub(spoken, words)
            source += MARK.sub(lambda mark: "" if mark[2] else mark[1], piece).replace(DOT, ".")
        elif isinstance(piece, Math):
            text += f" ${len(formulas)} "
            source += _as_typed(piece)
            formulas.append(piece)
        else:
            directives.append((len(formulas), piece))
    if formulas:
        place = formulas[0].source.place(formulas[0].start)
    words = in_plain_words(text)
    return Utterance(words, tuple(formulas), tuple(references), place, tuple(directives), " ".join(source.split()))


def _as_typed(math: Math) -> str:
    if math.displayed or not math.tokens:
        return " … "
    return f"${math.source.text[math.tokens[0].start : math.tokens[-1].end]}$".replace("$$", "$")


def in_plain_words(text: str) -> str:
    """Without capitals, accents, hyphens and abbreviations, and with one space round each word or sign."""
    text = "".join(c for c in unicodedata.normalize("NFKD", text.lower()) if not unicodedata.combining(c))
    text = re.sub(r"\b(non|sub|super)[-\s]+(?=[a-z])", r"\1", text.replace("’", "'"))
    words = []
    for word in _WORD.findall(text):
        letters = word.replace(DOT, "")
        words.append(_ABBREVIATIONS.get(letters.replace("'", ""), letters) if DOT in word else word)
    return " ".join(words).strip(" .,;")
