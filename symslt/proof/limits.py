"""The time and the processes that checking may take. This module is light, since `--help` reads it."""

from __future__ import annotations

from dataclasses import dataclass

TIMEOUT = 20.0  # seconds for a step of a derivation, by default
CLAIM_TIMEOUT = 10.0
MIN_TIMEOUT = 0.01
MAX_TIMEOUT = 86_400.0


@dataclass(frozen=True)
class Limits:
    timeout: float = TIMEOUT  # when the worker is killed
    jobs: int | None = None  # None for one a core

    def __post_init__(self) -> None:
        from symslt.formula import InputError

        if not MIN_TIMEOUT <= self.timeout <= MAX_TIMEOUT:
            raise InputError(f"the time-out must be between {MIN_TIMEOUT:g} and {MAX_TIMEOUT:g} seconds")
        if self.jobs is not None and self.jobs < 1:
            raise InputError("the number of jobs must be at least 1")
