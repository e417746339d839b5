"""Finding and reading `symslt.toml`, or the table `[tool.symslt]` of `pyproject.toml`."""

from __future__ import annotations

import tomllib
from pathlib import Path
from typing import Any

from symslt.formula import InputError


def settings_file(folder: Path) -> Path | None:
    return next((file for file in (folder / "symslt.toml", folder / "pyproject.toml") if file.is_file()), None)


def settings_table(file: Path) -> Any:
    """Raises `InputError`."""
    try:
        table = tomllib.loads(read_file(file))
    except (ValueError, RecursionError) as error:  # TOML's own error, a number that is too long, or deep nesting
        raise InputError(f"{file}: {error}") from None
    if file.name == "pyproject.toml":
        return tools.get("symslt", {}) if isinstance(tools := table.get("tool"), dict) else {}
    return table


def read_file(file: Path) -> str:
    try:
        return file.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise InputError(f"{file}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise InputError(f"{file}: not UTF-8 text") from None
