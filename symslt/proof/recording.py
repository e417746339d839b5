"""Sending a derivation to another process: as what its function recorded, since the function cannot travel."""

from __future__ import annotations

import copyreg
from dataclasses import replace
from types import SimpleNamespace
from typing import Any

from symslt.formula import InputError, Place
from symslt.proof.derivation import Derivation
from symslt.proof.library import shipped
from symslt.proof.script import Script
from symslt.proof.theorem import Theorem


class Recording:
    """Stands in for an author's function, and gives its script or its error again."""

    def __init__(self, name: str, chapter: str, place: Place, outcome: Script | InputError, prose: str = "") -> None:
        self.__name__, self.__module__, self.__doc__ = name, chapter, prose
        self.__code__ = SimpleNamespace(co_filename=place.file, co_firstlineno=place.line)
        self.__globals__: dict[str, object] = {}
        self.__closure__ = None
        self.outcome = outcome

    def __call__(self, recorder: Theorem) -> None:
        if isinstance(self.outcome, InputError):
            raise self.outcome
        recorder.script = self.outcome

    def __repr__(self) -> str:
        return f"Recording({self.__name__}, {self.__code__}, {self.outcome!r})"


def is_shipped(derivation: Derivation) -> bool:
    return derivation.id in shipped() and shipped()[derivation.id] is derivation


def recorded(derivation: Derivation, error: InputError | None = None) -> Derivation:
    """A copy whose function has run; or, given `error`, one whose function raises that."""
    outcome: Script | InputError
    try:
        outcome = error or derivation.script
    except InputError as raised:
        outcome = raised
    function = Recording(derivation.id, derivation.chapter, derivation.place, outcome, derivation.prose)
    return replace(derivation, function=function)


def _shipped(name: str) -> Derivation:
    return shipped()[name]


def _reduce(derivation: Derivation) -> Any:
    if is_shipped(derivation):
        return _shipped, (derivation.id,)
    return object.__new__, (Derivation,), vars(recorded(derivation))


copyreg.pickle(Derivation, _reduce)
