"""The one type that says "proved"."""

from __future__ import annotations

from typing import NamedTuple, NoReturn

from symslt.kernel.sorts import BOOL, KernelError, Sort
from symslt.kernel.terms import Term

_set = object.__setattr__


class Citation(NamedTuple):
    """A statement that was taken on trust, until the checker matches it with a checked result."""

    name: str
    statement: Term


class Fact:
    """`statement` follows from `hypotheses`, the axioms and `citations`, for all values of the free variables."""

    __slots__ = ("arguments", "citations", "hypotheses", "note", "premises", "rule", "statement")
    statement: Term
    hypotheses: frozenset[Term]
    citations: frozenset[Citation]
    rule: str
    premises: tuple[Fact, ...]
    arguments: tuple[Term | Sort | str, ...]  # what else the rule was given; see `replay`
    note: object  # for the reader; it has no bearing on truth

    def __init__(self) -> None:
        raise KernelError("only the kernel's rules make facts")

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise KernelError("facts are frozen")

    def __reduce__(self) -> NoReturn:
        raise KernelError("facts never leave their process")

    def __repr__(self) -> str:
        return f"{', '.join(map(repr, self.hypotheses))} |- {self.statement!r}"


def _conclude(
    rule: str,
    statement: Term,
    *premises: Fact,
    hypotheses: frozenset[Term] | None = None,
    citation: Citation | None = None,
    arguments: tuple[Term | Sort | str, ...] = (),
    note: object = None,
) -> Fact:
    """For the kernel's modules alone. A fact inherits its premises' citations and, by default, their hypotheses."""
    if statement.sort != BOOL or statement.depth:
        raise KernelError(f"{rule} cannot conclude {statement}")
    inherited: frozenset[Term] = frozenset()
    citations = frozenset([citation] if citation else ())
    for premise in premises:
        if type(premise) is not Fact:
            raise KernelError(f"{rule} takes facts, and {premise} is none")
        inherited = inherited | premise.hypotheses if inherited else premise.hypotheses
        citations = citations | premise.citations if citations else premise.citations
    fact = object.__new__(Fact)
    _set(fact, "statement", statement)
    _set(fact, "hypotheses", inherited if hypotheses is None else hypotheses)
    _set(fact, "citations", citations)
    _set(fact, "rule", rule)
    _set(fact, "premises", premises)
    _set(fact, "arguments", arguments)
    _set(fact, "note", note)
    return fact
