"""The shipped library with a user's derivations after it, and what a citation means in each."""

from __future__ import annotations

import copyreg
from collections.abc import Iterable, Iterator
from dataclasses import replace
from types import SimpleNamespace
from typing import Any

from symslt.formula import InputError
from symslt.proof.derivation import Derivation
from symslt.proof.library import Library, shipped
from symslt.proof.report import Role
from symslt.proof.script import Item, Script
from symslt.proof.theorem import Theorem


class Workspace:
    """A user's result may take the id of a shipped one, other than a base lemma. Shipped proofs ignore that."""

    def __init__(self, derivations: Iterable[Derivation] = ()) -> None:
        self.own = [derivation for derivation in dict.fromkeys(derivations) if not is_shipped(derivation)]
        taken = {derivation.id for derivation in self.own}
        kept = [derivation for derivation in shipped() if derivation.id not in taken or derivation.role is Role.LEMMA]
        self.library = Library([*kept, *self.own])

    def __iter__(self) -> Iterator[Derivation]:
        yield from shipped()
        yield from self.own

    def library_of(self, citer: Derivation) -> Library:
        return shipped() if is_shipped(citer) else self.library

    def resolve(self, citer: Derivation, ids: Iterable[str]) -> dict[str, Derivation]:
        """The results that these ids name in a proof. Axioms and unknown ids are left out."""
        library = self.library_of(citer)
        return {name: library[name] for name in ids if name in library}

    def named_by(self, citer: Derivation) -> dict[str, Derivation]:
        """The results that the author wrote after `by=`; these are known before anything is checked."""
        try:
            return self.resolve(citer, _named(citer.script.proof))
        except InputError:
            return {}


def is_shipped(derivation: Derivation) -> bool:
    return derivation.id in shipped() and shipped()[derivation.id] is derivation


def _named(items: list[Item]) -> Iterator[str]:
    for item in items:
        yield from (reason.cited for reason in item.by if isinstance(reason.cited, str))
        yield from _named(item.body)


class _Recording:
    """Stands in for an author's function in a spawned worker, which cannot import one from a notebook."""

    def __init__(self, derivation: Derivation) -> None:
        self.__name__, self.__module__, self.__doc__ = derivation.id, derivation.chapter, derivation.prose
        self.__code__ = SimpleNamespace(co_filename=derivation.place.file, co_firstlineno=derivation.place.line)
        self.outcome: Script | InputError
        try:
            self.outcome = derivation.script
        except InputError as error:
            self.outcome = error

    def __call__(self, recorder: Theorem) -> None:
        if isinstance(self.outcome, InputError):
            raise self.outcome
        recorder.script = self.outcome


def _shipped(name: str) -> Derivation:
    return shipped()[name]


def _reduce(derivation: Derivation) -> Any:
    if is_shipped(derivation):
        return _shipped, (derivation.id,)
    return object.__new__, (Derivation,), vars(replace(derivation, function=_Recording(derivation)))


copyreg.pickle(Derivation, _reduce)
