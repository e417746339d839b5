"""The words and formulas on a plot, as matplotlib's own typesetter takes them. It needs no TeX, and knows less."""

from __future__ import annotations

import re
import textwrap
from typing import NamedTuple

from symslt.formula import InputError, read
from symslt.formula.typeset import to_latex
from symslt.formula.typeset_names import name_to_latex

WIDTH = 70  # characters in a line

_SPELLINGS = {
    r"\\[bB]igg?[lr]?(?![a-z])": "",
    r"\\([lg]e)\b": r"\\\1q",
    r"\\[lr]vert\b": "|",
    r"\\[lr]Vert\b": r"\\|",
}


class Lettering(NamedTuple):
    text: str
    has_math: bool  # between dollar signs, which are otherwise only that


def own_words(label: str) -> Lettering:
    """A user's label, with any LaTeX between dollar signs. What matplotlib cannot set is shown as typed."""
    from matplotlib.mathtext import MathTextParser

    spelt = label
    for pattern, replacement in _SPELLINGS.items():
        spelt = re.sub(pattern, replacement, spelt)
    try:
        if "$" in label and label.count("$") % 2 == 0:
            MathTextParser("path").parse(spelt)
            return Lettering(spelt, has_math=True)
    except (ValueError, RecursionError):
        pass
    return Lettering(textwrap.fill(label, WIDTH, max_lines=3), has_math=False)


def formula(text: str) -> Lettering:
    """A formula, typeset if it is short enough for one line. The id of a result, or the name of a loss, is words."""
    as_typed = Lettering(textwrap.fill(text, WIDTH, max_lines=3), has_math=False)
    if text.isidentifier() and name_to_latex(text).startswith((r"\mathrm", r"\mathtt")):
        return as_typed._replace(text=text.replace("_", " ").strip())
    try:
        typeset = own_words(f"${to_latex(read(text), display=False)}$")
    except InputError:
        return as_typed
    return typeset if typeset.has_math and len(text) <= 2 * WIDTH else as_typed
