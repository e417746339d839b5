"""One HTML page with a user's own text, and each verdict in its place. It needs no script and no network."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from symslt.document.check import CONDITIONAL, SUFFIXES, category, is_display, is_theorem, summary
from symslt.document.task import FAILED
from symslt.formula import InputError, read
from symslt.formula.latex.symbols import ASYMPTOTIC
from symslt.formula.typeset_boxes import Box
from symslt.notes.annotated import annotated, steps_in
from symslt.notes.sentences import Wording
from symslt.notes.site import html_templates
from symslt.notes.templates import fill
from symslt.notes.text import Code, Span, Text
from symslt.proof.files import write_output
from symslt.proof.report import Result

# Each word of the summary, with its colour and its meaning. Those that need no attention have "good" or "plain".
_LEGEND = {
    "refuted": ("bad", "False as it stands: there is a confirmed counterexample."),
    "suspect": ("bad", "It fails under the hypotheses that were understood, and looks like a slip."),
    "undefined": ("bad", "The hypotheses allow a point where a term has no value."),
    "vacuous": ("bad", "The hypotheses contradict each other."),
    "ambiguous": ("doubt", "It has two readings."),
    "not read": ("doubt", "The formula could not be read, so nothing is known of it."),
    CONDITIONAL: ("doubt", "It is proved under a condition that the text does not state."),
    "unknown": ("doubt", "It was neither proved nor refuted."),
    "tested": ("doubt", "It has no proof, and a numerical search found no counterexample."),
    "proved": ("good", "The checker derived it, from the hypotheses and from any lines that it names."),
    "defining": ("plain", "A definition or a hypothesis, which claims nothing."),
    "skipped": ("plain", "It was not checked."),
}


def write_report(results: Sequence[Result], file: str | os.PathLike[str], force: bool = False) -> Path:
    """Raises `InputError` if the file cannot be written, or if it could be one of the user's documents."""
    path = Path(file)
    if path.suffix.lower() not in (".html", ".htm") or path.resolve().suffix.lower() in SUFFIXES:
        raise InputError(f"the name of a report ends in .html, unlike {os.fspath(file)!r}")
    theorems, displays = list(filter(is_theorem, results)), list(filter(is_display, results))
    files = {
        name: annotated(name, *([one for one in group if one.place.file == name] for group in (theorems, displays)))
        for name in dict.fromkeys(result.place.file for result in (*displays, *theorems))
    }
    steps = [step for sections in files.values() for step in steps_in(sections)]
    words = {*map(category, steps), *(theorem.verdict for theorem in theorems)}
    templates = html_templates(None, linked=False)
    templates.filters |= {"category": category, "typeset": _typeset, "formula": _formula}
    templates.filters |= {"latex": lambda latex: Box((latex,)), "colour": lambda word: _LEGEND.get(word, ["doubt"])[0]}
    page = fill(
        templates,
        "document.html",
        files=files,
        theorems=theorems,
        slips=[step for step in steps if category(step) in FAILED],
        anchors={id(one): f"at{k}" for k, one in enumerate([*theorems, *steps], 1)},
        identity=id,
        legend={word: meaning for word, (_, meaning) in _LEGEND.items() if word in words},
        summary=summary(results),
    )
    return write_output(path, page.encode(errors="replace"), force)


def _formula(text: str) -> Text:
    """A formula as the checker read it. There is none for an order of growth, of which it only has a placeholder."""
    if re.search(rf"\b{ASYMPTOTIC}\(", text):
        return ()
    with suppress(InputError):
        return Wording({}).quoted(read(text))
    return (Code(text),)


def _typeset(message: str) -> Text:
    """The checker's words, in which formulas stand between backticks."""

    def spans() -> Iterator[Span]:
        for k, piece in enumerate(message.split("`")):
            is_a_formula = k % 2 and not re.match(r"\\|symslt:|--|%", piece)
            yield from (_formula(piece) or ("this formula",)) if is_a_formula else (Code(piece) if k % 2 else piece,)

    return tuple(spans())
