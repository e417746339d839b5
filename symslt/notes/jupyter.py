"""Theorems, results and counterexamples as HTML with MathML, for a notebook."""

from __future__ import annotations

from symslt.notes.context import NotesContext
from symslt.notes.counterexamples import caveat
from symslt.notes.outline import outline, titles_of
from symslt.notes.sentences import Wording
from symslt.notes.settings import Settings
from symslt.notes.site import html_templates
from symslt.notes.templates import fill
from symslt.proof.derivation import Derivation
from symslt.proof.library import shipped
from symslt.proof.proving import Answer
from symslt.proof.report import Finding, Result, Verdict
from symslt.proof.run import unchecked


def to_html(shown: Derivation | Result | Answer | Finding) -> str:
    """Nothing is checked here, so a derivation shows its statement and no verdict."""
    templates = html_templates(None, linked=False)
    if isinstance(shown, Answer | Finding):
        context = NotesContext(Wording({}), {})
        blocks = tuple(caveat(Finding(shown.verdict, shown.message, shown.counterexample), context))
        argument = tuple(map(context.message, shown.explanation))
        assumes = shown.assumes if isinstance(shown, Answer) else ()
        return fill(templates, "html/cell.html", entry=None, found=blocks, sentences=argument, assumes=assumes)
    result = unchecked(shown, Verdict.UNKNOWN) if isinstance(shown, Derivation) else shown
    *before, entry = outline([result], Settings(), titles_of(shipped())).entries
    return fill(templates, "html/cell.html", before=before, entry=entry, checked=result is shown)
