"""What a TOML file can say about the notes: title, preamble, notation, bibliography and figures."""

from __future__ import annotations

import difflib
from dataclasses import MISSING, dataclass, field, fields, is_dataclass, replace
from pathlib import Path
from typing import Any, get_args, get_origin, get_type_hints

from symslt.figures import Graph
from symslt.formula import InputError, read
from symslt.proof.settings_file import settings_file, settings_table


@dataclass(frozen=True)
class Symbol:
    latex: str = ""  # may hold #1, #2 for arguments
    meaning: str = ""  # a symbol with a meaning enters the table of notation
    example: str = ""  # the formula that stands for it there, if not its name

    def __post_init__(self) -> None:
        if self.example:
            read(self.example)


@dataclass(frozen=True)
class Reference:
    key: str  # how a source names it, as in "Pollard 1984"
    authors: str
    title: str
    details: str = ""


@dataclass(frozen=True, kw_only=True)
class Illustration(Graph):
    after: str  # the id of a result
    caption: str


@dataclass(frozen=True)
class Settings:
    title: str = ""
    author: str = ""
    date: str = ""
    preamble: Path | None = None  # a file of LaTeX
    templates: Path | None = None  # a folder, searched before the built-in one
    notation: dict[str, Symbol] = field(default_factory=dict)
    titles: dict[str, str] = field(default_factory=dict)  # what a reason calls an axiom or a lemma, by its id
    references: tuple[Reference, ...] = ()
    figures: tuple[Illustration, ...] = ()
    definitions: tuple[str, ...] = ()  # files whose words written theorems may use; `document` reads this itself

    def over(self, base: Settings) -> Settings:
        """These settings, with the notation, titles, references and figures of `base` as well."""
        notation = base.notation | {
            name: replace(base.notation.get(name, new), **{slot: value for slot, value in vars(new).items() if value})
            for name, new in self.notation.items()
        }
        references, figures = base.references + self.references, base.figures + self.figures
        return replace(
            self, notation=notation, titles=base.titles | self.titles, references=references, figures=figures
        )


def find_settings(folder: Path) -> Settings:
    """Those of `symslt.toml` in the folder, or else of `[tool.symslt]` in its `pyproject.toml`."""
    file = settings_file(folder)
    return load_settings(file) if file else Settings()


def load_settings(file: Path) -> Settings:
    settings: Settings = _convert(settings_table(file), Settings, "", file)
    return settings


def _convert(value: Any, kind: Any, key: str, file: Path) -> Any:
    """A TOML value as the type that a field above declares."""

    def require(expected: Any, description: str) -> None:
        if not isinstance(value, expected):
            raise InputError(f"{file}: {key or 'the settings'} must be {description}")

    if kind is Symbol and isinstance(value, str):
        return Symbol(value)
    if is_dataclass(kind):
        require(dict, "a table")
        return _record(value, kind, key, file)
    if get_origin(kind) is dict:
        require(dict, "a table")
        return {name: _convert(item, get_args(kind)[1], f"{key}.{name}", file) for name, item in value.items()}
    if get_origin(kind) is tuple:
        require(list, "a list")
        return tuple(_convert(item, get_args(kind)[0], f"{key}[{k}]", file) for k, item in enumerate(value, 1))
    if kind is bool:
        require(bool, "true or false")
    elif kind is float:
        require(int | float, "a number")
    else:
        require(str, "a string")
    return file.parent / value if kind == Path | None else value


def _record(table: dict[str, Any], kind: Any, key: str, file: Path) -> Any:
    types, prefix = get_type_hints(kind), f"{key}." if key else ""
    for name in table:
        if name not in types:
            guesses = "".join(f"; did you mean {guess}?" for guess in difflib.get_close_matches(name, types, n=1))
            raise InputError(f"{file}: there is no setting {prefix}{name}{guesses}")
    for slot in fields(kind):
        if slot.name not in table and slot.default is MISSING and slot.default_factory is MISSING:
            raise InputError(f"{file}: {prefix}{slot.name} is missing")
    values = {name: _convert(value, types[name], prefix + name, file) for name, value in table.items()}
    try:
        return kind(**values)
    except InputError as error:
        raise InputError(f"{file}: {key}: {error}") from None
