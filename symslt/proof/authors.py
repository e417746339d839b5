"""Running an author's function, and finding the line of it that is to blame."""

from __future__ import annotations

import inspect
import os
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from symslt.formula import InputError, Place

_HERE = os.path.dirname(__file__)


def caller() -> Place:
    """The line of the author's file that is being run."""
    frame = inspect.currentframe()
    while frame and os.path.dirname(frame.f_code.co_filename) == _HERE:
        frame = frame.f_back
    assert frame
    return Place(frame.f_code.co_filename, frame.f_lineno)


@contextmanager
def faults_of(function: Place) -> Iterator[None]:
    """Whatever goes wrong in the function that starts there becomes an `InputError` at the author's line."""
    try:
        yield
    except InputError as error:
        error.place = error.place or _place_of(error, function)
        raise
    except (Exception, SystemExit) as error:
        raise InputError(f"{type(error).__name__}: {error}", _place_of(error, function)) from error


def _place_of(error: BaseException, function: Place) -> Place:
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == function.file]
    return Place(function.file, lines[-1] or 0) if lines else function
