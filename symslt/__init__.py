"""Checked proofs of statistical learning theory.

Each name below is imported when it is first used, so that `symslt --help` loads none of the mathematics.
"""

from __future__ import annotations

import importlib
import sys
from contextlib import nullcontext
from typing import TYPE_CHECKING

from symslt.proof.display import Displayed
from symslt.proof.threads import TURN

if TYPE_CHECKING:
    from symslt.api import Axiom as Axiom
    from symslt.api import axioms as axioms
    from symslt.api import check as check
    from symslt.api import contents as contents
    from symslt.api import definitions as definitions
    from symslt.api import new as new
    from symslt.api import search as search
    from symslt.api import show as show
    from symslt.explore.best import Best as Best
    from symslt.explore.best import best as best
    from symslt.explore.calibration import Calibration as Calibration
    from symslt.explore.calibration import calibrate as calibrate
    from symslt.explore.exporting import Exported as Exported
    from symslt.explore.exporting import export as export
    from symslt.explore.solve import Solution as Solution
    from symslt.explore.solve import solve as solve
    from symslt.explore.variant import Variant as Variant
    from symslt.explore.vary import vary as vary
    from symslt.figures.picture import Picture as Picture
    from symslt.figures.plotting import plot as plot
    from symslt.formula import FormulaError as FormulaError
    from symslt.formula import InputError as InputError
    from symslt.formula import read as read
    from symslt.formula import to_sympy as to_sympy
    from symslt.formula import to_text as to_text
    from symslt.notes.jupyter import to_html as to_html
    from symslt.notes.write import Handouts as Handouts
    from symslt.notes.write import write_notes as write_notes
    from symslt.proof.batch import read_batch as read_batch
    from symslt.proof.certificate_files import Certified as Certified
    from symslt.proof.certificate_files import certify as certify
    from symslt.proof.definitions import Definition as Definition
    from symslt.proof.definitions import Setting as Setting
    from symslt.proof.definitions import definition as definition
    from symslt.proof.definitions import setting as setting
    from symslt.proof.derivation import Derivation as Derivation
    from symslt.proof.derivation import axiom as axiom
    from symslt.proof.derivation import erratum as erratum
    from symslt.proof.derivation import imported as imported
    from symslt.proof.derivation import lemma as lemma
    from symslt.proof.derivation import theorem as theorem
    from symslt.proof.notions import Notion as Notion
    from symslt.proof.proving import Answer as Answer
    from symslt.proof.proving import Claim as Claim
    from symslt.proof.proving import prove as prove
    from symslt.proof.proving import prove_all as prove_all
    from symslt.proof.report import Result as Result
    from symslt.proof.report import Role as Role
    from symslt.proof.report import Verdict as Verdict
    from symslt.proof.status import exit_status as exit_status
    from symslt.proof.status import passes as passes
    from symslt.proof.theorem import Theorem as Theorem

_EXPORTS = {
    "api": ["Axiom", "axioms", "check", "contents", "definitions", "new", "search", "show"],
    "explore.best": ["Best", "best"],
    "explore.calibration": ["Calibration", "calibrate"],
    "explore.exporting": ["Exported", "export"],
    "explore.solve": ["Solution", "solve"],
    "figures.picture": ["Picture"],
    "figures.plotting": ["plot"],
    "explore.variant": ["Variant"],
    "explore.vary": ["vary"],
    "formula": ["FormulaError", "InputError", "read", "to_sympy", "to_text"],
    "notes.jupyter": ["to_html"],
    "notes.write": ["Handouts", "write_notes"],
    "proof.batch": ["read_batch"],
    "proof.certificate_files": ["Certified", "certify"],
    "proof.definitions": ["Definition", "Setting", "definition", "setting"],
    "proof.derivation": ["Derivation", "axiom", "erratum", "imported", "lemma", "theorem"],
    "proof.notions": ["Notion"],
    "proof.proving": ["Answer", "Claim", "prove", "prove_all"],
    "proof.report": ["Result", "Role", "Verdict"],
    "proof.status": ["exit_status", "passes"],
    "proof.theorem": ["Theorem"],
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names}

if not TYPE_CHECKING:  # a type checker that saw these would accept any name
    __all__ = sorted(_HOMES)

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module 'symslt' has no attribute {name!r}")
        home = f"symslt.{_HOMES[name]}"
        with nullcontext() if home in sys.modules else TURN:
            return getattr(importlib.import_module(home), name)

    def __dir__():
        return __all__

    Displayed.to_html = lambda shown: __getattr__("to_html")(shown)
