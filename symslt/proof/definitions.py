"""`@definition` and `@setting`: what is stated once, for many theorems to use."""

from __future__ import annotations

import importlib
import inspect
import linecache
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from types import ModuleType
from typing import TypeVar

from symslt.formula import Formula, InputError, Place, read, to_text
from symslt.proof.authors import caller, faults_of
from symslt.proof.notions import BUILT_IN, NAME, Caption, DefinedName, Notion, names_in, with_names
from symslt.proof.report import Move
from symslt.proof.script import Reason, Script, Written

_SHIPPED = "symslt.derivations"
OBSERVERS: list[Callable[[Shared], None]] = []  # each is told of every one as it is declared
_STAR_IMPORT = re.compile(r"\s*from\s+symslt\.derivations\S*\s+import\s+\*")


class _Recorder:
    def __init__(self) -> None:
        self.parts: list[Written | Shared] = []  # in the author's order
        self.symbols: list[DefinedName] = []
        self.fixed: list[str] = []
        self.captions: list[Caption] = []

    def given(self, *hypotheses: Formula, name: str = "", label: str = "") -> None:
        """A setting's hypotheses. In a definition: what kind of thing a name is, and where it is defined.

        `name` and `label` are as for `Theorem.given`.
        """
        self.parts += [Written(text_of(hypothesis), caller()) for hypothesis in hypotheses]
        self.captions += captions(hypotheses, name, label)

    def use(self, *used: Shared | str) -> None:
        """Build on other definitions or, in a setting, on other settings too."""
        self.parts += map(named, used)

    def fix(self, *names: str) -> None:
        """Names that are not parameters, but are those of the theorem that uses this."""
        if not all(isinstance(name, str) and NAME.fullmatch(name) for name in names):
            raise InputError('fix takes names, as in fix("c", "D")', caller())
        self.fixed += names


class Definition(_Recorder):
    """Records a definition."""

    def means(self, head: str, body: Formula, *, notation: str = "", words: str = "") -> None:
        """`head`, as in `kl(p, q)`, stands for `body`. A definition may have several, each using those before it."""
        if not all(isinstance(text, str) for text in (head, notation, words)):
            raise InputError('means takes text, as in means("f(x)", "x^2")', caller())
        self.symbols.append(DefinedName(f"{head} = {text_of(body)}", notation, words))


class Setting(_Recorder):
    """Records a setting."""

    def define(self, *equations: Formula) -> None:
        """Name terms, as `Theorem.define` does."""
        self.parts += [Written(text_of(equation), caller(), is_definition=True) for equation in equations]
        self.symbols += map(DefinedName, map(text_of, equations))


@dataclass(frozen=True, eq=False)
class Shared:
    """A declared definition or setting, for `t.use`."""

    notion: Notion
    formulas: tuple[Written, ...] = field(repr=False)  # what a theorem takes from it and from those that it uses
    module: str

    def __call__(self) -> Reason:
        return Reason(self.notion.id)

    def at(self, **names: str) -> Shared:
        """The same in other letters, as in `growth.at(F="G")`: for names that it fixes or defines."""
        whole = self.notion.whole
        texts = [text for one in whole for text in (*one.given, *one.equations)]
        if not all(text.isascii() and "\\" not in text for text in texts):  # where a name has one spelling
            raise InputError(f"{self.notion.id} must be written in plain text for its names to be changed", caller())
        own, taken = self.notion.shares | {s.name for one in whole for s in one.symbols}, names_in(texts) | BUILT_IN
        for old, new in names.items():
            if old not in own:
                raise InputError(f"{self.notion.id} neither fixes nor defines {old}", caller())
            if not (isinstance(new, str) and NAME.fullmatch(new) and new.isascii()) or new in taken:
                raise InputError(f"{old} needs a name that {self.notion.id} does not use, unlike {new!r}", caller())
            taken.add(new)
        formulas = (
            replace(one, text=with_names(one.text, names), notion=one.notion and one.notion.renamed(names))
            for one in self.formulas
        )
        return Shared(self.notion.renamed(names), tuple(formulas), self.module)

    @property
    def is_shipped(self) -> bool:
        return self.module.startswith(f"{_SHIPPED}.")


Recorder = TypeVar("Recorder", Definition, Setting)


def definition(
    title: str, source: str = "", *, notation: str = "", words: str = ""
) -> Callable[[Callable[[Definition], None]], Shared]:
    """Declare a definition. `notation` and `words` are for the name that is also its id, or else for its last."""
    return _decorator(Definition, title, source, notation, words)


def setting(title: str, source: str = "") -> Callable[[Callable[[Setting], None]], Shared]:
    """Declare hypotheses and notation that several theorems share, each by `t.use`."""
    return _decorator(Setting, title, source)


def _decorator(kind: type[Recorder], *texts: str) -> Callable[[Callable[[Recorder], None]], Shared]:
    if not all(isinstance(text, str) for text in texts):
        raise TypeError(f'the decorator takes a title, as in @{kind.__name__.lower()}("Bounded costs")')

    def declare(function: Callable[[Recorder], None]) -> Shared:
        if not inspect.isfunction(function):
            raise TypeError("a definition or a setting is declared by decorating a function")
        place, recorder = Place(function.__code__.co_filename, function.__code__.co_firstlineno), kind()
        with faults_of(place):
            function(recorder)  # at once, so that it sees only what comes before it
            shared = _shared(function, recorder, place, *texts)
        for observe in OBSERVERS:
            observe(shared)
        return shared

    return declare


def _shared(
    function: Callable[..., None], recorder: _Recorder, place: Place, title: str, source: str, *style: str
) -> Shared:
    name, symbols, is_definition = function.__name__, recorder.symbols, isinstance(recorder, Definition)
    if not (symbols if is_definition else recorder.parts):
        raise InputError(f"{name} states nothing")
    if any(style):
        k = next((k for k, symbol in enumerate(symbols) if symbol.name == name), -1)
        symbols[k] = DefinedName(symbols[k].equation, style[0] or symbols[k].notation, style[1] or symbols[k].words)
    given = tuple(part.text for part in recorder.parts if isinstance(part, Written) and not part.is_definition)
    used = [part for part in recorder.parts if isinstance(part, Shared)]
    inherited = (symbol for one in used for notion in one.notion.whole for symbol in notion.symbols)
    own = {*(symbol.name for symbol in (*symbols, *inherited)), *recorder.fixed}
    unasked = mentioned(function, lambda: names_in([*given, *(symbol.equation for symbol in symbols)]) - own)
    uses = tuple(dict.fromkeys(one.notion for one in (*unasked, *used)))
    if is_definition and not all(one.is_definition for one in uses):
        raise InputError(f"the definition {name} uses a setting, whose hypotheses it cannot assume")
    role, chapter = type(recorder).__name__.lower(), function.__module__.rpartition(".")[2]
    prose = inspect.getdoc(function) or ""
    notion = Notion(name, role, title, place, source, chapter, prose, given, (*symbols,), (*recorder.fixed,), uses)
    notion = replace(notion, captions=tuple(recorder.captions))
    equations = [Written(text, place, is_definition=True, notion=notion) for text in notion.equations]
    parts = [*used, *equations] if is_definition else recorder.parts
    groups = (part.formulas if isinstance(part, Shared) else [part] for part in (*unasked, *parts))
    return Shared(notion, tuple(formula for group in groups for formula in group), function.__module__)


def text_of(formula: Formula) -> str:
    return formula if isinstance(formula, str) else to_text(read(formula))


def captions(formulas: Sequence[Formula], name: str, label: str) -> list[Caption]:
    """One for the formulas, if they have a name or a label. Raises `InputError`."""
    if not isinstance(name, str):
        raise InputError('name= takes words, as in name="the update rule"', caller())
    return [Caption(tuple(map(text_of, formulas)), name, label)] if checked_label(label) or name else []


def checked_label(label: str) -> str:
    """Raises `InputError` unless it is empty, or could stand between backticks as an id does."""
    if not isinstance(label, str) or (label and not label.isidentifier()):
        raise InputError('label= takes one word, as in label="one_step"', caller())
    return label


def mentioned(function: Callable[..., None], names: Callable[[], set[str]]) -> list[Shared]:
    """The definitions that an author's function can see, and whose ids are among the names in its formulas."""
    in_sight = [shared for shared in dict.fromkeys(_in_sight(function)) if shared.notion.is_self_named]
    wanted, found = names() if in_sight else set(), dict[str, Shared]()
    for shared in (shared for shared in in_sight if shared.notion.id in wanted):
        # Or a newly shipped definition would change what an older file means.
        if shared.is_shipped and _has_star_import(function.__code__.co_filename):
            continue
        notion, other = shared.notion, found.setdefault(shared.notion.id, shared).notion
        if notion != other:
            raise InputError(f"{notion.id} is defined at {other.place} and at {notion.place}; choose one with use")
    return list(found.values())


def include_mentioned(script: Script, function: Callable[..., None]) -> None:
    """Give a script the definitions that it mentions by their ids, unless it gives those names a meaning itself."""
    items = list(script.items())
    equations = [*script.definitions, *(one for item in items if item.move is Move.DEFINE for one in item.formulas)]

    def names() -> set[str]:
        formulas = [*script.given, *script.definitions, *script.claims, *(f for item in items for f in item.formulas)]
        values = (to_text(value) for item in items for reason in item.by for _, value in reason.values)
        own = {DefinedName(equation.text).name for equation in equations}
        return names_in([*(formula.text for formula in formulas), *values]) - own

    for shared in mentioned(function, names):
        needing = (k for k, equation in enumerate(script.definitions) if shared.notion.id in names_in([equation.text]))
        script.include(shared.notion, shared.formulas, next(needing, None))
    used = {notion.id for notion in script.used}
    if used:  # a definition is always unfolded, so citing one only tells the reader
        for item in items:
            item.text = item.text or ", ".join(f"`{reason.cited}`" for reason in item.by if reason.cited in used)
            item.by = tuple(reason for reason in item.by if reason.cited not in used)


def _in_sight(function: Callable[..., None]) -> Iterator[Shared]:
    values = [*function.__globals__.values()]
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # the name is not bound yet
            values.append(cell.cell_contents)
    for value in values:
        if isinstance(value, Shared):
            yield value
        elif isinstance(value, ModuleType) and not value.__name__.startswith("symslt."):
            yield from declared_in(value)


def _has_star_import(file: str) -> bool:
    return any(map(_STAR_IMPORT.match, linecache.getlines(file)))


def declared_in(module: ModuleType) -> list[Shared]:
    """Those that the module declares, in order, and not those that it imports."""
    found = dict.fromkeys(value for value in vars(module).values() if type(value) is Shared)
    return [shared for shared in found if shared.module == module.__name__]


@cache
def shipped_definitions() -> Mapping[str, Shared]:
    """All the library's definitions and settings, by id."""
    names = ["definitions", *importlib.import_module(_SHIPPED).MODULES]
    modules = (importlib.import_module(f"{_SHIPPED}.{name}") for name in names)
    return {shared.notion.id: shared for module in modules for shared in declared_in(module)}


def named(used: Shared | str) -> Shared:
    """Raises `InputError` unless it is a definition, a setting, or the id of a shipped one."""
    if isinstance(used, str) and used in shipped_definitions():
        return shipped_definitions()[used]
    if not isinstance(used, Shared):
        raise InputError(f"use takes definitions, settings, and the ids of shipped ones, unlike {used!r}", caller())
    return used
