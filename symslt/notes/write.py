"""Checking derivations and writing their notes."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from symslt.formula import InputError
from symslt.notes import latex
from symslt.notes.checking import checked_targets
from symslt.notes.exercises import exercises
from symslt.notes.outline import outline, titles_of
from symslt.notes.pdf import compile_pdf, has_tex
from symslt.notes.settings import Settings, find_settings, load_settings
from symslt.notes.slides import frames
from symslt.notes.styles import DEFAULT_STYLES, Style
from symslt.proof.derivation import Derivation
from symslt.proof.files import Folder
from symslt.proof.library import shipped
from symslt.proof.limits import TIMEOUT, Limits
from symslt.proof.report import Result, Role
from symslt.proof.run import Progress
from symslt.proof.status import BAD_INPUT, FALSE, status
from symslt.proof.targets import Target
from symslt.proof.threads import in_turn


@dataclass(frozen=True)
class Handouts:
    """What `write_notes` did."""

    results: list[Result]
    files: list[Path] = field(default_factory=list)  # those to open; none if a result is false
    remarks: list[str] = field(default_factory=list)  # why nothing was written, or what is amiss with a PDF
    failures: list[InputError] = field(default_factory=list)  # of TeX, whose source is written all the same


@in_turn()
def write_notes(
    *targets: Target,
    styles: Sequence[str] = (),
    out: str | os.PathLike[str] = "notes",
    settings: Settings | str | os.PathLike[str] | None = None,
    title: str = "",
    prerequisites: bool = False,
    fragment: bool = False,
    blanks: Sequence[str] = (),
    draft: bool = False,
    force: bool = False,
    pdf: bool = True,
    timeout: float = TIMEOUT,
    jobs: int | None = None,
    cache: bool = True,
    progress: Progress | None = None,
) -> Handouts:
    """Check ids, chapters, files and derivations (by default, the shipped library) and write their notes to `out`.

    `settings` are by default those of the working folder. Raises `InputError`.
    """
    wanted = _styles(styles, fragment, blanks)
    if not isinstance(settings, Settings):
        settings = load_settings(Path(settings)) if settings else find_settings(Path())
    settings = replace(settings, title=title or settings.title)
    # The library's notes print no lemma, so only those that they rest on need a check.
    targets = targets or tuple(one.id for one in shipped() if one.role is not Role.LEMMA)
    results, left_out = checked_targets(targets, prerequisites, Limits(timeout, jobs), cache, progress)
    named = {target.id if isinstance(target, Derivation) else target for target in targets}
    shown = [result for result in results if result.role is not Role.LEMMA or result.id in named]
    if not shown:
        raise InputError("there is nothing to write: the notes leave out lemmas that are not asked for by their ids")
    if shared := [name for name, count in Counter(result.id for result in shown).items() if count > 1]:
        places = ", ".join(str(result.place) for result in shown if result.id == shared[0])
        raise InputError(f"several results have the id {shared[0]}, at {places}; in notes each needs its own")
    if not draft and (false := [result.id for result in shown if _is_unsound(result)]):
        return Handouts(
            results, remarks=[f"No notes were written, because of {', '.join(false)}; --draft marks the fault."]
        )
    titles = titles_of([*shipped(), *results])
    pdf_too = pdf and has_tex() and not fragment
    sources = render(shown, wanted, settings, titles, fragment=fragment, blanks=blanks, draft=draft, pdf=pdf_too)
    contents = {name: source.encode(errors="replace") for name, source in sources.items()}
    if Style.HTML in wanted:
        from symslt.notes.site import fonts

        contents |= fonts()
    folder = Folder(Path(out), force)
    documents = [] if fragment else [folder.path / name for name in sources if name.endswith(".tex")]
    compiling = documents if pdf_too else []
    folder.require_free(document.with_suffix(".pdf").name for document in compiling)
    written = folder.write(contents)
    handouts = Handouts(results, [file for file in written if file.suffix == ".tex" or file.name == "index.html"])
    handouts.results.extend(one.result for one in left_out)
    handouts.remarks.extend(one.omission for one in left_out)
    for document in documents:
        folder.discard(document.with_suffix(".pdf").name)
    for document in compiling:
        _compile(document, folder, settings, handouts)
    if pdf and documents and not compiling:
        handouts.remarks.append("No PDF was made, because latexmk or pdflatex is not installed.")
    return handouts


def render(
    results: Sequence[Result],
    styles: Sequence[Style],
    settings: Settings,
    titles: Mapping[str, str],
    *,
    fragment: bool = False,
    blanks: Sequence[str] = (),
    draft: bool = False,
    pdf: bool = False,
) -> dict[str, str]:
    """The files of some styles, by name. `titles` are those of results that may be cited without being shown.

    `pdf` says that the article will be compiled, so that the site may link to it.
    """
    notes = outline(results, settings, titles, draft)
    files: dict[str, str] = {}

    def tex(template: str, **values: Any) -> str:
        return latex.render(template, settings.templates, notes=notes, **values)

    if Style.ARTICLE in styles:
        files["fragment.tex" if fragment else "notes.tex"] = tex(
            "fragment.tex" if fragment else "article.tex", fragment=fragment
        )
    if Style.SLIDES in styles:
        files["slides.tex"] = tex("slides.tex", linked=False, frames=frames)
    if Style.EXERCISES in styles:
        sheet = exercises(notes, blanks)
        files["exercises.tex"] = tex("exercises.tex", linked=False, exercises=sheet, solutions=False)
        files["solutions.tex"] = tex("exercises.tex", linked=False, exercises=sheet, solutions=True)
    if Style.HTML in styles:
        from symslt.notes.site import site  # only the site needs the converter to MathML

        files |= site(notes, settings.templates, "notes.pdf" if pdf and Style.ARTICLE in styles else "")
    return files


def _styles(names: Sequence[str], fragment: bool, blanks: Sequence[str]) -> list[Style]:
    names = [names] if isinstance(names, str) else names
    if unknown := [name for name in names if name not in tuple(Style)]:
        raise InputError(f"there is no style {unknown[0]!r}; the styles are {', '.join(Style)}")
    styles = [Style(name) for name in names] or ([Style.ARTICLE] if fragment else list(DEFAULT_STYLES))
    if fragment and set(styles) != {Style.ARTICLE}:
        raise InputError("only the article can be written as a fragment")
    if blanks and Style.EXERCISES not in styles:
        raise InputError("blanks are for the style 'exercises'")
    return styles


def _is_unsound(result: Result) -> bool:
    """Whether it is false or unreadable, or is an erratum that holds."""
    return status(result) in (FALSE, BAD_INPUT)


def _compile(document: Path, folder: Folder, settings: Settings, handouts: Handouts) -> None:
    inputs = filter(None, (settings.preamble and settings.preamble.parent, settings.templates))
    try:
        compiled = compile_pdf(document, list(inputs))
    except InputError as error:
        handouts.failures.append(error)
    else:
        handouts.files.extend(folder.write({document.with_suffix(".pdf").name: compiled.pdf}))
        handouts.remarks.extend(f"{document}: {warning}" for warning in compiled.warnings)
