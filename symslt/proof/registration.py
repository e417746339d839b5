"""The moment at which a running file declares a result."""

from __future__ import annotations

import dis
import inspect
import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import CodeType, FrameType, FunctionType

from symslt.formula import InputError, Place
from symslt.proof.derivation import Derivation

_real = cache(os.path.realpath)


class Declaration:
    """It is made by the decorator, so the result cannot be lost by what then happens to its name."""

    def __init__(self, derivation: Derivation) -> None:
        if not inspect.isfunction(derivation.function):
            raise TypeError("a result is declared by decorating a function")
        if not all(isinstance(text, str) for text in (derivation.source, derivation.corrects, *derivation.uses)):
            raise TypeError("the decorator takes only strings")
        stack = list(traceback.walk_stack(sys._getframe()))
        modules = (frame.f_code.co_filename for frame, _ in stack if _is_module(frame))
        self.derivation = derivation
        self.lines = {Place(_real(frame.f_code.co_filename), line) for frame, line in stack}  # all that were running
        self.file = Path(_real(next(modules, derivation.place.file)))  # the one that was being imported
        self._values = dict(_variables(derivation.function, set()))

    def doubt(self) -> InputError | None:
        """The function runs after its file has, so it would see only the last value of a loop's variable."""
        now = dict(_variables(self.derivation.function, set()))
        for (owner, name), value in self._values.items():
            if now.get((owner, name), value) != value:
                message = (
                    f"{self.derivation.id} uses {name}, which changes after it is declared; give each value its own "
                    f"name, or keep this one with `def {self.derivation.id}(t, {name}={name})`"
                )
                return InputError(message, self.derivation.place)
        return None


def _is_module(frame: FrameType) -> bool:
    """Whether it is a file that is being imported, and not a string given to `exec`."""
    spec = frame.f_globals.get("__spec__")
    return frame.f_code.co_name == "<module>" and spec is not None and spec.origin == frame.f_code.co_filename


def _variables(function: object, seen: set[object]) -> Iterator[tuple[tuple[object, str], str]]:
    """Each outer variable that a function reads, also through helpers in its file, with the text of its value."""
    if not isinstance(function, FunctionType) or function in seen:
        return
    seen.add(function)
    values = {name: function.__globals__[name] for name in _globals(function.__code__) if name in function.__globals__}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # the name is not bound yet
            values[name] = cell.cell_contents
    for name, value in values.items():
        yield (function, name), repr(value)
        if isinstance(value, FunctionType) and value.__globals__ is function.__globals__:
            yield from _variables(value, seen)


def _globals(code: CodeType) -> Iterator[str]:
    yield from (one.argval for one in dis.get_instructions(code) if one.opname == "LOAD_GLOBAL")
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _globals(constant)
