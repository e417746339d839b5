"""The parts of a `.tex` file, with what it includes and the macros of the master file that includes it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path

from symslt.document.expansion import RUNAWAY, expanded
from symslt.document.parts import (
    MAX_BYTES,
    STATEMENTS,
    BlockKind,
    Directive,
    Edge,
    Fault,
    Heading,
    Math,
    Part,
    Prose,
    SourceFile,
    directive_in,
    mark,
)
from symslt.formula import FormulaError, InputError
from symslt.formula.latex.macros import Macros
from symslt.formula.latex.spelling import DISPLAYS
from symslt.formula.latex.tokens import FROZEN, PARAGRAPH, Token, is_blank, spelt, tokenise

MAX_FILES = 1_000
MAX_INCLUSION_DEPTH = 20
MASTER_HEIGHT = 3  # folders to look in, from the file's own upwards

_LEVELS = {
    rf"\{name}": level for level, name in enumerate(["part", "chapter", "section", "subsection", "subsubsection"])
}
_ITEMS = {r"\item", r"\paragraph", r"\subparagraph"}
_ENVIRONMENT = re.compile(r"\\(begin|end)\{(.*?)\*?\}")
_LAYOUT = {"document", "center", "flushleft", "flushright", "minipage", "small", "subequations", "sloppypar"}
_REFERENCES = {r"\label", r"\ref", r"\eqref", r"\cref", r"\Cref", r"\cite", r"\citep", r"\citet"}
_POINTERS = {r"\label", r"\ref", r"\eqref", r"\cref", r"\Cref", r"\autoref"}
_ACCENT = re.compile(r"\\[\"'`^~=.-]")
_LOOKS = re.compile(  # commands that say nothing
    r"\\(\W|text(bf|it|sl|sc|sf|tt|rm|normal|up|color)?|emph|em|bf|it|sl|sc|rm|underline|mbox|(no)?indent|newline|item"
    r"|(small|med|big)skip|q?quad|[hv]fill|xspace|leavevmode|qedhere|(it|up)shape|bfseries|normalfont|l?dots|ensuremath)"
)
_UNSPOKEN = {*_REFERENCES, r"\vspace", r"\hspace", r"\index", r"\color"}  # their arguments are not prose
_TITLED = {*_LEVELS, r"\paragraph", r"\subparagraph", r"\caption", r"\frametitle", r"\title"}
_FOOTNOTE = r"\footnote"
_INPUTS = {r"\input", r"\include", r"\subfile"}
_PACKAGES = {r"\usepackage": ".sty", r"\RequirePackage": ".sty", r"\documentclass": ".cls"}
_CLOSINGS = {r"\[": r"\]", r"\(": r"\)", "$": "$", r"\begin{math}": r"\end{math}"}
# Styles rewrite these in TeX's inner workings, which would hide what they mean.
_STRUCTURE = {*_TITLED, *_ITEMS, *_REFERENCES, *_INPUTS, *_PACKAGES, _FOOTNOTE, r"\newtheorem", r"\tag", r"\nonumber"}
_STRUCTURE_ENVIRONMENTS = re.compile(rf"{DISPLAYS.pattern}|{STATEMENTS}|proof|document|itemize|enumerate")
_ROOT = re.compile(r"^%\s*!\s*TEX\s+root\s*=\s*(.+?)\s*$", re.IGNORECASE | re.MULTILINE)


def is_master(source: SourceFile) -> bool:
    return re.search(r"^[^%\n]*\\documentclass(?!.*\{subfiles\})", source.text, re.MULTILINE) is not None


def latex_parts(source: SourceFile) -> tuple[list[Part], set[Path]]:
    """The parts, and the files that they come from."""
    for master in () if is_master(source) else _masters(source):
        scanner = _Scanner(master.path.parent, source)
        scanner.scan(master)
        if scanner.files:
            return scanner.parts, scanner.files
    scanner = _Scanner(source.path.parent, source)
    scanner.scan(source)
    return scanner.parts, scanner.files


def _masters(source: SourceFile) -> Iterator[SourceFile]:
    named = [source.path.parent / name for name in _ROOT.findall(source.text)]
    folders = source.path.resolve().parents[:MASTER_HEIGHT]
    for path in chain(named, *(sorted(folder.glob("*.tex")) for folder in folders)):
        with suppress(InputError, OSError):
            if path.is_file() and is_master(candidate := SourceFile(path)):
                yield candidate


class _Scanner:
    """Keeps the parts of `wanted` and of what it includes, and the directives that stand before any section."""

    def __init__(self, folder: Path, wanted: SourceFile) -> None:
        self.folder, self.wanted, self.wanted_path = folder, wanted, wanted.path.resolve()
        self.macros = Macros()
        self.parts: list[Part] = []
        self.files: set[Path] = set()
        self.open: list[Path] = []
        self.faults: set[str] = set()  # of inclusions; each is reported once
        self.size = self.count = 0
        self.in_preamble = self.in_sections = False
        self.statements = set(STATEMENTS.split("|"))  # the names of the environments
        self.titles: dict[str, str] = {}  # what `\newtheorem` calls each environment
        self.prose: list[str] = []
        self.command = ""  # the last one, while its argument is awaited
        self.groups: list[str] = []  # for each open brace, the command whose argument it opens

    def scan(self, source: SourceFile) -> None:
        path = source.path.resolve()
        source = self.wanted if path == self.wanted_path else source
        self.open.append(path)
        if self.is_wanted:
            self.files.add(path)
        try:
            tokens = expanded(self.macros, map(_protected, tokenise(source.text)))
            for token in tokens:
                if token.text in (r"\end{document}", r"\endinput") or (self.files and not self.is_wanted):
                    break
                self.read(token, tokens, source)
            self.add(Prose(source, len(source.text), " "))
        except FormulaError as error:
            self.add(Fault(source, error.span[0] if error.span else 0, error.message))
        self.open.pop()

    def scan_package(self, source: SourceFile) -> None:
        """Only its macros are taken. It may be anybody's, so what cannot be read in it is no fault of the notes."""
        self.open.append(source.path.resolve())
        written = (token for token in tokenise(source.text) if not _is_display_redefined(token, source))
        with suppress(FormulaError):
            tokens = expanded(self.macros, map(_protected, written))
            for token in tokens:
                if token.text == r"\endinput" and source.text[token.start - 1] == "\n":  # and so in no conditional
                    break
                if token.text[0] == "%" or token.text in _PACKAGES or token.text == r"\newtheorem":
                    self.read(token, tokens, source)
                elif token.text == r"\input":
                    self.include(_argument(tokens), ".tex", source, token, is_package=True)
        self.open.pop()

    @property
    def is_wanted(self) -> bool:
        return self.wanted_path in self.open

    def add(self, part: Part) -> None:
        """Adds the part, after the words that came before it."""
        words, self.prose = "".join(self.prose), []
        if self.is_wanted and words:
            self.parts.append(Prose(part.source, part.start, words))
        if self.is_wanted or (isinstance(part, Directive) and not self.in_sections):
            self.parts.append(part)

    def read(self, token: Token, tokens: Iterator[Token], source: SourceFile) -> None:
        text = token.text
        if text[0] == "%":
            if (directive := directive_in(text)) is not None:
                self.add(Directive(source, token.start, directive, self.macros))
        elif text in _CLOSINGS or (text.startswith(r"\begin{") and DISPLAYS.fullmatch(text[7:-1])):
            self.math(token, tokens, source)
        elif text in _INPUTS or text in _PACKAGES:
            self.in_preamble |= text == r"\documentclass"
            names = _argument(tokens)
            for name in names.split(",") if text in _PACKAGES else [names]:
                self.include(name.strip(), _PACKAGES.get(text, ".tex"), source, token, text in _PACKAGES)
        elif text == r"\newtheorem":
            name, title = _argument(token for token in tokens if token.text != "*"), _argument(tokens)
            if re.search(rf"\b({STATEMENTS})\b", title.lower()):
                self.statements.add(name)
            self.titles[name] = title.lower()
        elif text.endswith(RUNAWAY):
            self.add(Fault(source, token.start, f"the macro {text}"))
        elif environment := _ENVIRONMENT.fullmatch(text):
            self.edge(environment[2], environment[1] == "begin", source, token)
        else:
            if text in _LEVELS:
                self.in_sections = True
                self.add(Heading(source, token.start, _LEVELS[text]))
            elif text in _ITEMS:
                self.add(Edge(source, token.start, BlockKind.ITEM, opens=True))
            self.prose.append(mark(text, _argument(tokens)) if text in _POINTERS else self.spoken(text))

    def edge(self, name: str, opens: bool, source: SourceFile, token: Token) -> None:
        if name == "document":
            self.in_preamble, self.prose, self.groups = False, [". "], []
        elif name.lower() in self.statements or name in self.statements:
            self.in_sections = True
            self.add(Edge(source, token.start, BlockKind.STATEMENT, opens, self.titles.get(name, name)))
        elif name not in _LAYOUT:
            kind = BlockKind.PROOF if name.lower() == "proof" else BlockKind.OTHER
            self.add(Edge(source, token.start, kind, opens, self.titles.get(name, name)))

    def spoken(self, text: str) -> str:
        """What a token adds to the prose. A title is a sentence, and a footnote is an aside within one."""
        within = self.groups[-1] if self.groups else ""
        if text == "{":
            self.groups.append(self.command or (within if within not in _TITLED else ""))
            command, self.command = self.command, ""
            return " (" if command == _FOOTNOTE else ""
        if text == "}":
            del self.groups[-1:]
            return ". " if within in _TITLED else ")" if within == _FOOTNOTE and within not in self.groups[-1:] else ""
        if text[0] == "\\":
            self.command = text if text in _TITLED or text in _UNSPOKEN or text == _FOOTNOTE else ""
        if within in _UNSPOKEN:
            return ""
        if within == _FOOTNOTE and text == ".":
            return ";"
        if text in (r"\qed", r"\qedsymbol"):
            return ". ∎"
        if text == PARAGRAPH:
            return "\n\n"
        if len(text) == 1:
            return " " if text == "~" else text
        if _ACCENT.fullmatch(text):
            return ""
        return " " if self.command or _LOOKS.fullmatch(text) else mark(text)

    def math(self, opening: Token, tokens: Iterator[Token], source: SourceFile) -> None:
        closing = _CLOSINGS.get(opening.text) or opening.text.replace("begin", "end", 1)
        displayed = opening.text not in ("$", r"\(", r"\begin{math}")
        inside: list[Token] = []
        depth = 0
        for token in tokens:
            if token.text == "$" == closing and not inside and not displayed:
                displayed = True
            elif token.text == closing and (depth <= 0 or closing != "$"):
                if displayed and closing == "$":
                    next(tokens, None)
                whole = inside if opening.text in _CLOSINGS else [opening, *inside, token]
                self.add(Math(source, opening.start, tuple(whole), displayed))
                return
            elif (
                token.text in _LEVELS or token.text == r"\end{document}" or (token.text == PARAGRAPH and not displayed)
            ):
                break
            elif token.text[0] == "%":
                self.read(token, tokens, source)
            else:
                depth += (token.text == "{") - (token.text == "}")
                inside.append(token)
        if not self.in_preamble:
            self.add(Fault(source, opening.start, f"this {opening.text} is never closed"))

    def include(self, name: str, suffix: str, source: SourceFile, command: Token, is_package: bool) -> None:
        names = [name + suffix, name] if suffix == ".tex" else [name + suffix]
        paths = [folder / spelling for folder in (self.folder, source.path.parent) for spelling in names]
        path, fault = next(filter(_is_file, paths), None), ""
        if path is None:
            fault = "" if self.in_preamble else f"there is no file {name!r} to include"  # it may be one of TeX's own
        elif path.resolve() in self.open:
            fault = f"{name} includes itself"
        elif self.count >= MAX_FILES or len(self.open) > MAX_INCLUSION_DEPTH:
            fault = f"a document may include at most {MAX_FILES:,} files, {MAX_INCLUSION_DEPTH} deep"
        elif self.size + path.stat().st_size > MAX_BYTES:
            fault = f"a document may include at most {MAX_BYTES:,} bytes in all"
        else:
            self.count, self.size = self.count + 1, self.size + path.stat().st_size
            try:
                (self.scan_package if is_package else self.scan)(SourceFile(path))
            except InputError as error:
                fault = f"cannot include {name}: {error.message}"
        if fault and not is_package and fault not in self.faults:
            self.faults.add(fault)
            self.add(Fault(source, command.start, fault))


def _protected(token: Token) -> Token:
    """The token, kept from being redefined if it gives the document its structure."""
    environment = _ENVIRONMENT.fullmatch(token.text) if token.text[-1] == "}" else None
    if token.text in _STRUCTURE or (environment and _STRUCTURE_ENVIRONMENTS.fullmatch(environment[2])):
        return token._replace(depth=FROZEN)
    return token


def _is_display_redefined(token: Token, package: SourceFile) -> bool:
    """Whether a package is about to rewrite `\\[` or `\\]` in TeX's inner workings."""
    if token.text not in (r"\[", r"\]", r"\(", r"\)"):
        return False
    before, after = package.text[max(0, token.start - 20) : token.start], package.text[token.end : token.end + 200]
    return bool(re.search(r"(def|let|[cC]ommand\*?)\s*\{?$", before) and re.search(r"@|\$|\\if", after))


def _is_file(path: Path) -> bool:
    with suppress(OSError):  # the name may be too long
        return path.is_file()
    return False


def _argument(tokens: Iterator[Token]) -> str:
    """A file's name, in braces after any options, or bare as in `\\input macros`."""
    name: list[Token] = []
    closing = ""
    for token in tokens:
        if token.text == PARAGRAPH or token.text == closing == "}" or (is_blank(token) and name and not closing):
            break
        if token.text in ("[", "{") and not closing:
            closing = "]" if token.text == "[" else "}"
        elif token.text == closing:
            closing = ""
        elif closing != "]" and (closing or not is_blank(token)):
            name.append(token)
    return spelt(name)
