"""The symbols of a statement are real numbers and vectors, so its section must not call them anything else."""

from __future__ import annotations

from symslt.document.kinds import Kind, Kinds
from symslt.document.theorems.english.facts import Trait
from symslt.document.theorems.english.formulas import Glossary
from symslt.document.theorems.statement.understanding import Understanding
from symslt.document.theorems.trees import applied_in, called, head_of, parts_of, symbols_of
from symslt.formula import FormulaError
from symslt.formula.latex.readings import bare_names
from symslt.formula.tree import Given, Index, Name
from symslt.formula.vocabulary import MATRICES


def refuse_other_kinds(kinds: Kinds, understood: Understanding, glossary: Glossary) -> None:
    """Raises `FormulaError`. A constant that may change from line to line only becomes vague."""
    if kinds.other_arithmetic:
        raise FormulaError("the text speaks of another arithmetic")
    formulas = [*understood.given, *understood.definitions, *understood.claims, *glossary.trees]
    functions = applied_in(formulas).difference(*map(bare_names, formulas)) - understood.facts.named(Trait.FUNCTION)
    understood.vague |= {name for name in functions if kinds.of(Name(name)) is Kind.MATRIX}  # it may be linear
    fields = symbols_of(*(part.known for part in parts_of(formulas) if isinstance(part, Given)))
    numbers = understood.names - understood.facts.named(Trait.FUNCTION) - functions
    numbers -= {name for name in fields if "_cal" in name}
    numbers.difference_update(symbols_of(*(part for part in parts_of(formulas) if called(part) == "nearest")))
    for part in parts_of(formulas):
        if called(part) == "norm" and kinds.any_norm:
            raise FormulaError("the text speaks of norms in general, and only the Euclidean one is read")
        if isinstance(part, Name | Index) and head_of(part) in numbers:
            if kinds.of(part) in (Kind.MATRIX, Kind.COMPLEX, Kind.ELEMENT):
                raise FormulaError(
                    MATRICES if kinds.of(part) is Kind.MATRIX else f"{head_of(part)} is not a real number"
                )
            understood.vague |= {head_of(part)} if kinds.changes(part) else set()
