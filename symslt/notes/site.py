"""Filling HTML templates: a site that needs no network and no TeX. Whatever a template prints is escaped here."""

from __future__ import annotations

import base64
from collections.abc import Iterable, Iterator
from importlib import resources
from pathlib import Path

import jinja2
from markupsafe import Markup, escape

from symslt.figures import Plot
from symslt.formula.typeset_boxes import Box, row
from symslt.notes.dependencies import Dependencies
from symslt.notes.mathml import wrapping
from symslt.notes.model import Block, Display, Entry, Notes, Row
from symslt.notes.templates import environment, fill
from symslt.notes.text import Code, CrossReference, Emphasis, Span, Text, plain

_STOPS = tuple(".,;:)")


def site(notes: Notes, own_templates: Path | None, pdf: str = "") -> dict[str, str]:
    """The files of text, by name. `pdf` is the name of a file beside them that has the same notes."""
    templates, dependencies = html_templates(own_templates), Dependencies(notes.entries)
    whole = dependencies.whole()
    templates.globals |= {"pdf": pdf, "dependencies": dependencies}
    index = [
        {"title": f"{entry.kind.title()} {entry.link.shown} {plain(entry.title)}", "url": _url(entry.link)}
        | {"text": " ".join(_words(entry))}
        for entry in notes.entries
    ]
    return {
        "index.html": fill(templates, "html/index.html", notes=notes, has_graph=bool(whole.edges)),
        **({"graph.html": fill(templates, "html/graph.html", notes=notes, whole=whole)} if whole.edges else {}),
        **{one.page: fill(templates, "html/chapter.html", notes=notes, chapter=one) for one in notes.chapters},
        "notes.css": fill(templates, "html/notes.css"),
        "notes.js": fill(templates, "html/notes.js", index=index),
    }


def fonts() -> dict[str, bytes]:
    """The site's font for mathematics and its licence, by name."""
    return {file.name: file.read_bytes() for file in (resources.files("symslt.templates") / "fonts").iterdir()}


def html_templates(own: Path | None, linked: bool = True) -> jinja2.Environment:
    """Without `linked`, cross-references are plain numbers, for a piece that stands outside the site."""
    templates = environment(own, autoescape=True, finalize=lambda value: _to_html(value, linked))
    templates.filters |= {"url": _url, "line": _line, "image": _image, "math": lambda box: wrapping(box, display=True)}
    return templates


def _to_html(value: object, linked: bool) -> object:
    match value:
        case tuple():
            return Markup().join(escape(_to_html(span, linked)) for span in _punctuated(value))
        case Box():
            return wrapping(value)
        case CrossReference(kind, _, shown):
            shown = f"({shown})" if kind == "equation" else shown
            return Markup('<a href="{}">{}</a>').format(_url(value), shown) if linked else shown
        case Code(content):
            return Markup("<code>{}</code>").format(content)
        case Emphasis(content):
            return Markup("<em>{}</em>").format(content)
    return value


def _punctuated(text: Text) -> Iterator[Span]:
    """A comma goes inside the formula before it, or the browser might start a line with it."""
    for before, span, after in zip(("", *text), text, (*text[1:], ""), strict=False):
        if isinstance(span, Box) and isinstance(after, str) and after.startswith(_STOPS):
            yield row(span, rf"\text{{{after[0]}}}")
        else:
            yield span[1:] if isinstance(before, Box) and isinstance(span, str) and span.startswith(_STOPS) else span


def _url(link: CrossReference) -> str:
    return f"{link.page}#{link.anchor}"


def _line(line: Row) -> Markup:
    return wrapping(row(line.relation, " ", line.math, line.end), display=True, continues=bool(line.relation))


def _image(plot: Plot) -> str:
    from symslt.figures.svg import to_svg  # matplotlib is slow to load

    return "data:image/svg+xml;base64," + base64.b64encode(to_svg(plot).encode()).decode()


def _words(entry: Entry) -> Iterator[str]:
    """What a search looks through."""
    yield from (entry.id, entry.verdict, plain(entry.source), *map(plain, entry.introduction))
    yield from (
        plain(span for span in _spans(block) if not isinstance(span, Box)) for block in entry.statement + entry.proof
    )


def _spans(block: Block) -> Iterable[Span]:
    return [span for line in block.rows for span in (*line.reason, " ")] if isinstance(block, Display) else block.text
