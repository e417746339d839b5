"""Finding and filling Jinja templates. A user's folder comes before the package's."""

from __future__ import annotations

import traceback
from pathlib import Path
from typing import Any

import jinja2

from symslt.figures import PENS
from symslt.formula import InputError, Place
from symslt.notes.text import plain
from symslt.proof.report import Verdict
from symslt.proof.status import UNDECIDED, passes, status


def environment(own: Path | None, **options: Any) -> jinja2.Environment:
    """A user's template can extend the one that it replaces as `builtin/NAME`."""
    if own and not own.is_dir():
        raise InputError(f"there is no folder of templates {str(own)!r}")
    builtin = jinja2.PackageLoader("symslt.templates", "")
    loaders = [
        jinja2.FileSystemLoader(own or [], encoding="utf-8-sig"),
        builtin,
        jinja2.PrefixLoader({"builtin": builtin}),
    ]
    templates = jinja2.Environment(
        loader=jinja2.ChoiceLoader(loaders),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        **options,
    )
    templates.filters |= {"plain": plain, "tone": _tone}
    templates.globals["pens"] = PENS
    return templates


def _tone(verdict: Verdict) -> str:
    return (
        "good" if verdict is Verdict.PROVED else "doubt" if passes(verdict) or status(verdict) == UNDECIDED else "bad"
    )


def fill(templates: jinja2.Environment, name: str, **values: object) -> str:
    try:
        return templates.get_template(name).render(values)
    except (jinja2.TemplateError, UnicodeDecodeError) as error:
        frames = [frame for frame in traceback.extract_tb(error.__traceback__) if not frame.filename.endswith(".py")]
        place = Place(frames[-1].filename, frames[-1].lineno or 0) if frames else None
        raise InputError(f"the template {name} cannot be filled: {type(error).__name__}: {error}", place) from None
