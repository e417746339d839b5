"""From checked results to `Notes`: chapters, numbers, sources, notation and figures."""

from __future__ import annotations

import ast
import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from importlib import resources
from pathlib import Path

from symslt.document.check import SUFFIXES
from symslt.figures import sample
from symslt.formula import InputError, Node, Place, tree
from symslt.formula.errors import placed
from symslt.formula.typeset import Notation, to_latex
from symslt.formula.typeset_boxes import Box
from symslt.formula.typeset_names import name_to_latex, spelt_out
from symslt.formula.vocabulary import DERIVATIVE
from symslt.notes.context import NotesContext, Target
from symslt.notes.counterexamples import caveat
from symslt.notes.counts import naturals_of
from symslt.notes.hypotheses import numerals
from symslt.notes.model import Block, Chapter, CitedWork, Display, Entry, Figure, Notes, Paragraph
from symslt.notes.phrases import Phrase
from symslt.notes.proofs import Proof
from symslt.notes.reasons import ReasonWriter, numbered
from symslt.notes.selection import printed
from symslt.notes.sentences import Wording
from symslt.notes.settings import Illustration, Reference, Settings, load_settings
from symslt.notes.shapes import Definitions, lines_in, read
from symslt.notes.spare_symbols import without_spare_symbols
from symslt.notes.statements import definition, properties_in, setting, statement
from symslt.notes.text import Code, CrossReference, Emphasis, Text, paragraphs, prose, series, slug
from symslt.proof.derivation import Derivation
from symslt.proof.library import families
from symslt.proof.notions import Caption, Notion
from symslt.proof.report import Finding, Move, Result, Role, Verdict
from symslt.proof.settings_file import read_file

_KINDS = {Role.THEOREM: "theorem", Role.IMPORT: "theorem", Role.LEMMA: "lemma", Role.ERRATUM: "erratum"}
_SENTENCE = re.compile(r"[A-Z][a-z]*( (?!inequality|lemma|theorem|bound\b)|$)")
_AUTHOR_AND_YEAR = re.compile(r"(?:[^\W\da-z][^\s\d]*,? (?:and |& |et al\.? )?)+(?:1[89]|20)\d\d[a-z]?\b")
_QUOTING = ", as quoted in "
_MEANINGS = {
    Verdict.PROVED: "Every step was derived by the proof checker. Measurability is taken for granted.",
    Verdict.ASSUMED: "Quoted from its source, and not proved here. A result that rests on it says so.",
    Verdict.TESTED: "A step has no proof, and a numerical search found no counterexample.",
    Verdict.UNKNOWN: "A step was neither proved nor refuted.",
    Verdict.SUSPECT: "A step fails under the hypotheses known to the checker.",
    Verdict.AMBIGUOUS: "A formula has two readings.",
    Verdict.ERROR: "The derivation could not be checked.",
    Verdict.VACUOUS: "The hypotheses contradict each other.",
    Verdict.UNDEFINED: "The hypotheses allow a point where a term has no value.",
    Verdict.REFUTED: "False as it stands: a counterexample was found and confirmed.",
}


@dataclass(frozen=True)
class _Module:
    """A file of derivations, with the TOML file beside it."""

    title: str
    introduction: str
    settings: Settings
    results: list[Result]


def titles_of(cited: Iterable[Derivation | Result]) -> dict[str, str]:
    """A lemma's title is a sentence, which loses its capital as a reason. "Taylor's" keeps it.

    A family's name that is short for a title has that title too.
    """
    titles = {
        one.id: one.title[0].lower() + one.title[1:]
        if one.role is Role.LEMMA and _SENTENCE.match(one.title)
        else one.title
        for one in cited
    }
    return {name: family.head.title for family in families() for name in family.names_in_title} | titles


def outline(results: Sequence[Result], settings: Settings, titles: Mapping[str, str], draft: bool = False) -> Notes:
    """`titles` are those of results that may be cited without being among `results`."""
    with resources.as_file(resources.files("symslt.derivations") / "apparatus.toml") as file:
        shared = load_settings(file)
    files = dict.fromkeys(result.place.file for result in results)
    modules = [_module([one for one in results if one.place.file == file], settings, shared) for file in files]
    contents = list(_contents(modules))
    targets = _targets(modules, contents, titles)
    works: dict[str, CitedWork] = {}
    stated: dict[Notion, CrossReference] = {}
    labels: dict[str, CrossReference] = {}
    chapters = [
        _Chapter(k, module, targets, works, stated, labels, titles).chapter(contents[k - 1])
        for k, module in enumerate(modules, 1)
    ]
    occurring = {result.verdict for result in results} | {
        s.finding.verdict for r in results for s in r.steps if s.finding
    }
    return Notes(
        prose(settings.title or (modules[0].title if len(modules) == 1 else shared.title)),
        prose(settings.author),
        prose(settings.date),
        read_file(settings.preamble) if settings.preamble else "",
        draft,
        without_spare_symbols(chapters),
        tuple(_glossary(modules)),
        tuple(works[key] for key in sorted(works)),
        tuple((verdict, meaning) for verdict, meaning in _MEANINGS.items() if verdict in occurring),
    )


def _contents(modules: Sequence[_Module]) -> Iterator[list[Result | Notion]]:
    """What each chapter numbers, in order. A definition or a setting comes before the first result to use it."""
    seen: set[Notion] = set()
    for module in modules:
        content: list[Result | Notion] = []
        for result in module.results:
            is_readable = result.verdict not in (Verdict.ERROR, Verdict.AMBIGUOUS)
            needed = [one.as_stated for used in result.notions if is_readable for one in used.as_stated.whole]
            content += [*(one for one in dict.fromkeys(needed) if one not in seen), result]
            seen.update(needed)
        yield content


def _targets(
    modules: Sequence[_Module], contents: Sequence[Sequence[Result | Notion]], titles: Mapping[str, str]
) -> dict[str, Target]:
    own = {name: title for module in modules for name, title in module.settings.titles.items()}
    targets = {name: Target(title) for name, title in {**titles, **own}.items()}
    for number, content in enumerate(contents, 1):
        for k, result in enumerate(content, 1):
            if isinstance(result, Result):
                link = CrossReference("result", f"result:{slug(result.id)}", f"{number}.{k}", _page(number, result))
                targets[result.id] = Target(result.title, _KINDS[result.role], link)
    return targets


def _page(number: int, result: Result) -> str:
    return f"{number}-{slug(result.chapter)}.html"


def _module(results: list[Result], settings: Settings, shared: Settings) -> _Module:
    file, docstring = Path(results[0].place.file), ""
    with suppress(OSError, SyntaxError):  # a notebook's cell has no file
        docstring = ast.get_docstring(ast.parse(b"" if file.suffix.lower() in SUFFIXES else file.read_bytes())) or ""
    title, _, introduction = docstring.partition("\n")
    beside = file.with_suffix(".toml")
    own = load_settings(beside).over(shared) if beside.is_file() else shared
    lone = "" if results[1:] else results[0].title
    title = title.removesuffix(".") or lone or results[0].chapter.replace("_", " ").strip().capitalize()
    return _Module(title, introduction, settings.over(own), results)


class _Chapter:
    def __init__(
        self,
        number: int,
        module: _Module,
        targets: Mapping[str, Target],
        works: dict[str, CitedWork],
        stated: dict[Notion, CrossReference],
        labels: dict[str, CrossReference],
        titles: Mapping[str, str],
    ) -> None:
        self._titles = {**module.settings.titles, **titles}  # their own, which a reason may not use
        self._number, self._module, self._targets = number, module, targets
        self._works = works  # gains each work that is cited
        self._page = _page(number, module.results[0])
        self._notation = {name: symbol.latex for name, symbol in module.settings.notation.items() if symbol.latex}
        self._stated = stated  # gains each definition and setting, which is set before the first result to use it
        self._labels = labels  # gains each labelled display; of two with one label, the later counts from there on
        self._equations, self._figures = itertools.count(1), itertools.count(1)

    def chapter(self, content: Sequence[Result | Notion]) -> Chapter:
        module, context = self._module, NotesContext(Wording(self._notation), self._targets)
        with placed(Place(module.results[0].place.file, 1)):
            title, introduction = prose(module.title), tuple(map(context.prose, paragraphs(module.introduction)))
        entries = []
        for k, one in enumerate(content, 1):
            with placed(one.place):
                entries.append(self._entry(one) if isinstance(one, Result) else self._notion(one, k))
        return Chapter(self._number, self._page, title, introduction, tuple(entries))

    def _context(self, names: Collection[str], notions: Sequence[Notion], equations: Sequence[str]) -> NotesContext:
        """With the notation and the words of some definitions. The user's own notation comes first."""
        symbols = [symbol for notion in notions for symbol in notion.symbols]
        # A property stands in sentences, where an upright word would be taken for a part of them.
        properties = properties_in([*equations, *(symbol.equation for symbol in symbols)])
        notation = {name: name_to_latex(name).replace(r"\mathrm", r"\mathsf", 1) for name in properties}
        notation |= {symbol.name: spelt_out(symbol.name) for symbol in symbols if symbol.words and "_" in symbol.name}
        notation |= {symbol.name: symbol.notation for symbol in symbols if symbol.notation} | self._notation
        words = {symbol.name: Phrase.of(symbol) for symbol in symbols if symbol.words}
        own = {one.id: Target(one.title, one.role, self._stated.get(one.as_stated)) for one in notions}
        wording = Wording(_distinct(names, notation), words=words)
        return NotesContext(wording, {**own, **self._targets}, self._stated, self._labels)

    def _notion(self, notion: Notion, position: int) -> Entry:
        shown = f"{self._number}.{position}"
        self._stated[notion] = link = CrossReference(
            "result", f"{notion.role}:{slug(notion.id)}:{shown}", shown, self._page
        )
        context = self._context(_names_in([*notion.given, *notion.equations]), notion.whole, ())
        write = partial(definition if notion.is_definition else setting, notion, context)
        stated = self._captioned(f"{notion.id}:{shown}", notion.captions, write)
        return Entry(
            notion.id,
            notion.place,
            notion.role,
            link,
            prose(notion.title),
            Verdict.PROVED,
            self._sources(notion.source),
            assumes=(),
            introduction=tuple(map(context.prose, paragraphs(notion.prose))),
            statement=stated,
            proof=(),
            findings=(),
            uses=(),
            figures=(),
        )

    def _entry(self, result: Result) -> Entry:
        is_readable = result.verdict not in (Verdict.ERROR, Verdict.AMBIGUOUS)
        local = (text for line in lines_in(result.lines) if line.move is Move.DEFINE for text in line.formulas)
        notions = [one for one in result.notions if is_readable or one.as_stated in self._stated]
        context = self._context(_names(result), notions, [*result.definitions, *local] if is_readable else [])
        target = self._targets[result.id]
        assert target.link

        try:
            claim, proof = self._statement_and_proof(result, context)
        except InputError:
            if is_readable:  # or else its message says what cannot be read
                raise
            faults = [line.finding for line in result.steps if line.finding and line.finding.message]
            claim = tuple(Paragraph((Code(text),)) for text in (*result.given, *result.definitions, *result.claims))
            proof = tuple(block for fault in faults for block in caveat(fault, context))
        named = [*(name for top in result.lines for line in top.walk() for name in line.by), *result.assumes]
        cited = [*named, *result.cites]
        return Entry(
            result.id,
            result.place,
            target.kind,
            target.link,
            prose(result.title),
            result.verdict,
            self._sources(result.source),
            series([context.mention(name) for name in result.assumes]),
            tuple(map(context.prose, paragraphs(result.prose))) if result.claims else (),
            claim,
            proof,
            tuple(self._findings(result, context)),
            tuple(name for name in dict.fromkeys(cited) if context.has(name)),
            tuple(self._figure(one, context) for one in self._module.settings.figures if one.after == result.id),
            tuple(context.recalled(one) for one in result.notions if one.as_stated in self._stated),
            tuple(
                dict.fromkeys(
                    prose(self._titles.get(name, name.replace("_", " "))) for name in named if not context.has(name)
                )
            ),
            tuple(
                Paragraph((Emphasis(heading), " ", *context.prose(words)))
                for heading, words in (("Printed.", result.printed), ("Corrected.", result.corrected))
                if words
            ),
        )

    def _statement_and_proof(self, result: Result, context: NotesContext) -> tuple[tuple[Block, ...], ...]:
        definitions = Definitions(result)
        lines = printed(result, definitions)
        numbers: dict[int, CrossReference] = {}
        claim = self._captioned(result.id, result.captions, lambda: statement(result, context))
        for group in numbered(lines):
            link = self._equation(f"{slug(result.id)}:{group[-1].number}")
            numbers |= {line.number: link for line in group}
            self._labels |= {line.label: link for line in group if line.label}
        reasons = ReasonWriter(result, lines, context, definitions, numbers, numerals(result, claim, context))
        if result.verdict is Verdict.PROVED:  # a faulty line is shown as its author typed it
            context = replace(context, wording=replace(context.wording, naturals=naturals_of(result)))
        return claim, Proof(result, context, definitions, reasons).blocks(lines)

    def _captioned(
        self, name: str, captions: Sequence[Caption], write: Callable[[], tuple[Block, ...]]
    ) -> tuple[Block, ...]:
        """A statement whose labelled displays are numbered in the order in which they come out."""
        anchors = {one.label: f"{slug(name)}:{slug(one.label)}" for one in captions if one.label}
        if anchors:
            self._labels |= {label: CrossReference("equation", label, "") for label in anchors}
            rows = [row for block in write() if isinstance(block, Display) for row in block.rows]
            for label in anchors:
                del self._labels[label]
            self._labels |= {
                row.number.anchor: self._equation(anchors[row.number.anchor]) for row in rows if row.number
            }
        return write()

    def _equation(self, anchor: str) -> CrossReference:
        return CrossReference("equation", f"equation:{anchor}", f"{self._number}.{next(self._equations)}", self._page)

    def _findings(self, result: Result, context: NotesContext) -> Iterator[Block]:
        if result.message:
            yield from caveat(Finding(result.verdict, result.message), context)
        if result.corrects:
            yield Paragraph(("This concerns ", *context.mention(result.corrects), "."))

    def _sources(self, written: str) -> Text:
        return series([self._source(part.strip()) for part in written.split("; ") if part.strip()], "; ", "; ")

    def _source(self, source: str) -> Text:
        references = [one for one in self._module.settings.references if source.partition(",")[0] == one.key]
        references = references or [one for one in self._module.settings.references if source.startswith(one.key)]
        if not references and (work := _AUTHOR_AND_YEAR.match(source)):
            references = [Reference(work[0], "", "")]  # listed all the same, so that its author sees what is lacking
        if not references:
            return prose(source)
        reference = references[-1]
        remark, quoting, other = source[len(reference.key) :].partition(_QUOTING)
        link = self._works.setdefault(reference.key, _work(reference)).link
        return (link, *prose(remark), *((quoting, *self._source(other)) if quoting else ()))

    def _figure(self, figure: Illustration, context: NotesContext) -> Figure:
        def label(written: str, formula: str) -> Text:
            return context.prose(written) if written or not formula else (context.wording.math(read(formula)),)

        number = f"{self._number}.{next(self._figures)}"
        legend = tuple(label(curve.label, curve.formula) for curve in figure.curves)
        axes = label(figure.x_label, figure.x), label(figure.y_label, "")
        return Figure(
            f"figure:{slug(figure.after)}:{number}",
            number,
            context.prose(figure.caption),
            sample(figure),
            *axes,
            legend,
        )


def _work(reference: Reference) -> CitedWork:
    link = CrossReference("work", f"work:{slug(reference.key)}", reference.key, "index.html")
    return CitedWork(link, prose(reference.authors), prose(reference.title), prose(reference.details))


def _formulas(texts: Iterable[str]) -> Iterator[Node]:
    for formula in texts:
        with suppress(InputError):
            yield read(formula)


def _names(result: Result) -> Counter[str]:
    lines = (formula for top in result.lines for line in top.walk() for formula in line.formulas)
    return _names_in([*result.given, *result.definitions, *result.claims, *lines])


def _names_in(texts: Iterable[str]) -> Counter[str]:
    """Every name in some formulas, with those of binders, `given`, and `∂f` for a derivative, which is set as f' is."""
    names: Counter[str] = Counter()
    for node in (node for formula in _formulas(texts) for node in tree.walk(formula)):
        match node:
            case tree.Name(name) | tree.Binder(name):
                names[name] += 1
            case tree.Given():
                names["given"] += 1
            case tree.Call(tree.Name(head), (tree.Name(name), _)) if head == DERIVATIVE:
                names[DERIVATIVE + name] += 1
    return names


def _distinct(names: Collection[str], notation: Notation) -> Notation:
    """The notation, changed so that no two of these names look alike, as `eps` and `epsilon` would."""
    owners: dict[str, str] = {}
    twins = [name for name in names if owners.setdefault(to_latex(tree.Name(name), notation), name) != name]
    twins += [name for name in names if name.endswith("'") and DERIVATIVE + name.rstrip("'") in names]
    return {**notation, **{name: spelt_out(name) for name in twins}}


def _glossary(modules: Sequence[_Module]) -> Iterator[tuple[Box, Text]]:
    """A row a symbol. Where its meaning changes, each meaning names the chapters that have it."""
    boxes: dict[str, Box] = {}
    firsts: dict[tuple[str, Text], Box] = {}
    chapters: defaultdict[str, defaultdict[Text, list[str]]] = defaultdict(lambda: defaultdict(list))
    for number, module in enumerate(modules, 1):
        for name, box, meaning in _symbols(module):
            box = firsts.setdefault((name, meaning), box)  # a chapter's notation may only restyle its example
            boxes.setdefault(str(box), box)
            chapters[str(box)][meaning].append(f"§{number}")
    for symbol, meanings in chapters.items():
        placed = [(*meaning, f" ({', '.join(where)})") for meaning, where in meanings.items()]
        yield boxes[symbol], series(placed, "; ", "; ") if placed[1:] else next(iter(meanings))


def _symbols(module: _Module) -> Iterator[tuple[str, Box, Text]]:
    used = {name for result in module.results for name in _names(result)}
    symbols = module.settings.notation
    wording = Wording({name: symbol.latex for name, symbol in symbols.items() if symbol.latex})
    for name, symbol in symbols.items():
        if symbol.meaning and name in used:
            yield name, wording.math(read(symbol.example or name)), prose(symbol.meaning)
