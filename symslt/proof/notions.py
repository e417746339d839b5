"""A definition or a setting as plain data, and the reading of a definition's equations."""

from __future__ import annotations

import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from symslt.formula import Abbreviation, FormulaError, InputError, Node, Place, read, refuse_unclear, tree
from symslt.formula.errors import placed
from symslt.formula.functions import FUNCTIONS
from symslt.formula.own_names import with_own, words_in
from symslt.formula.tree import Call, Compare, Lambda, Name
from symslt.formula.unfolding import Schema
from symslt.formula.vocabulary import BINDERS, CONSTANTS, DECLARATIONS, OPERATORS, OWN, YIELDING

NAME = re.compile(r"[^\W\d]\w*'*")
BUILT_IN = {*CONSTANTS, *FUNCTIONS, *OPERATORS, *DECLARATIONS, *BINDERS}
_YIELDING = {*YIELDING, "integral"}
_ASSERTING = ("independent", "iid", "rademacher")  # these say more than what kind of thing a name is


@dataclass(frozen=True)
class DefinedName:
    equation: str
    notation: str = ""  # LaTeX, with #1, #2 for the arguments
    words: str = ""  # with each parameter in braces

    @property
    def name(self) -> str:
        return re.split(r"[\s(\[=]", self.equation.strip())[0]


@dataclass(frozen=True)
class Caption:
    """Hypotheses or claims that a handout displays together, with a `name` and, if they have a `label`, a number."""

    formulas: tuple[str, ...]
    name: str = ""
    label: str = ""


@dataclass(frozen=True)
class Notion:
    """What `@definition` or `@setting` recorded."""

    id: str
    role: str  # "definition" or "setting"
    title: str
    place: Place
    source: str = ""
    chapter: str = ""
    prose: str = ""
    given: tuple[str, ...] = ()
    symbols: tuple[DefinedName, ...] = ()
    fixed: tuple[str, ...] = ()  # the names that it shares with the theorems that use it
    uses: tuple[Notion, ...] = ()
    renaming: tuple[tuple[str, str], ...] = ()  # each old name with its new one, if this is `original` in other letters
    original: Notion | None = None
    captions: tuple[Caption, ...] = ()

    @property
    def is_definition(self) -> bool:
        return self.role == "definition"

    @property
    def equations(self) -> tuple[str, ...]:
        return tuple(symbol.equation for symbol in self.symbols)

    @property
    def is_self_named(self) -> bool:
        """Whether it is a definition of its own id, which formulas can then use with no more ado."""
        return self.is_definition and any(symbol.name == self.id for symbol in self.symbols)

    @property
    def shares(self) -> set[str]:
        """The names that it fixes, itself or through what it uses."""
        return {name for one in self.whole for name in one.fixed}

    @property
    def whole(self) -> list[Notion]:
        """All that it rests on, in order, and then itself."""
        return list(dict.fromkeys([*(one for used in self.uses for one in used.whole), self]))

    @property
    def as_stated(self) -> Notion:
        return self.original or self

    def renamed(self, names: Mapping[str, str]) -> Notion:
        """With a new name wherever an old one stands. The new ones must not occur in it."""
        texts = [text for one in self.whole for text in (*one.given, *one.equations)]
        names = {old: new for old, new in names.items() if old in names_in(texts)}
        if not names:
            return self

        def symbol(old: DefinedName) -> DefinedName:
            is_stale = old.name in names or not names_in([old.notation, old.words]).isdisjoint(names)
            return replace(DefinedName("") if is_stale else old, equation=with_names(old.equation, names))

        return replace(
            self,
            given=tuple(with_names(text, names) for text in self.given),
            symbols=tuple(map(symbol, self.symbols)),
            fixed=tuple(names.get(name, name) for name in self.fixed),
            uses=tuple(one.renamed(names) for one in self.uses),
            renaming=(*self.renaming, *names.items()),
            original=self.as_stated,
        )


def names_in(texts: Iterable[str]) -> set[str]:
    """Every word of some formulas. Recording parses nothing, since a cached result needs only their text."""
    return {name for text in texts for name in NAME.findall(text)}


def with_names(text: str, names: Mapping[str, str]) -> str:
    return NAME.sub(lambda found: names.get(found[0], found[0]), text)


def definitions_of(notions: Sequence[Notion]) -> list[Abbreviation]:
    """Those of some definitions, after those that they rest on. Raises `InputError`."""
    every = dict.fromkeys(one for notion in notions for one in notion.whole)
    return [Abbreviation.of(equation) for notion in every for equation in equations(notion).values()]


@cache
def equations(notion: Notion) -> dict[str, Node]:
    """The tree of each equation of a definition, by its text. Raises `InputError` unless it defines something."""
    with placed(notion.place):
        given = [read(text) for text in notion.given]
        fixed = notion.shares
        earlier, applied = definitions_of(notion.uses), set[Node]()
        own_names = {symbol.name for one in notion.whole for symbol in one.symbols}
        found: dict[str, Node] = {}
        for symbol, stated in zip(notion.symbols, notion.as_stated.symbols, strict=True):
            written = Abbreviation.of(with_own(node := read(symbol.equation), words_in(node) & own_names))
            known = {*BUILT_IN, *fixed, *(one.name for one in earlier)}
            parameters = _parameters(symbol, written, known, fixed)
            _check_style(symbol, parameters)
            own = [node for node in given if set(tree.free_names(node)) <= known | set(parameters)]
            refuse_unclear([written.value, *own])
            if not _is_property(notion, written, own, earlier) and symbol.words:
                raise InputError(f"{written.name} is not true or false, so it takes a notation and no words")
            value = _value(written.value, parameters, own, stated.name, is_closed=not fixed)
            earlier.append(Abbreviation(written.name, value))
            found[symbol.equation] = Compare((Name(written.name), earlier[-1].value), ("==",))
            applied.update(own)
        for text, node in zip(notion.given, given, strict=True):
            if node not in applied:
                raise InputError(f"`{text}` is not about the parameters of anything that {notion.id} defines")
        return found


def refuse_capture(notions: Sequence[Notion], samples: Container[str]) -> None:
    """A bare `for z` in a definition must not come to run over a theorem's sample of that name."""
    for notion in (notion for notion in notions if notion.is_definition):
        values = (Abbreviation.of(equation).value for equation in equations(notion).values())
        for node in (node for value in values if not isinstance(value, Schema) for node in tree.walk(value)):
            match node:
                case tree.ForClause(name, None, None) if name in samples and name not in notion.shares:
                    raise InputError(f"the definition {notion.id} binds {name}; give the sample another name")


def _parameters(symbol: DefinedName, written: Abbreviation, known: set[str], fixed: set[str]) -> tuple[str, ...]:
    """Raises `InputError` if the equation is not closed, or if a reader could not tell its names apart."""
    name, value = written.name, written.value
    parameters = value.parameters if isinstance(value, Lambda) else ()
    if name.removesuffix(OWN) != symbol.name:
        raise InputError(f"write the name of a definition in plain text, as {name}")
    if name in known - _YIELDING or name in parameters:
        raise InputError(f"{name} already has a meaning; give the definition another name")
    if name in tree.free_names(value):
        raise InputError(f"{name} is defined in terms of itself; state a recurrence as a hypothesis")
    if stray := [free for free in tree.free_names(value) if free not in known]:
        raise InputError(f'{stray[0]} is no parameter of {name}; make it one, or share it by d.fix("{stray[0]}")')
    called = {node.function for node in tree.walk(value) if isinstance(node, Call)}
    for parameter in parameters:
        if parameter in known - _YIELDING and (parameter not in OPERATORS or Name(parameter) in called):
            remedy = "do not fix it" if parameter in fixed else "rename it"
            raise InputError(f"the parameter {parameter} of {name} already has a meaning; {remedy}")
    return parameters


def _check_style(symbol: DefinedName, parameters: Sequence[str]) -> None:
    """A handout must show every argument."""
    name, slots = symbol.name, {int(slot) for slot in re.findall(r"#(\d)", symbol.notation)}
    if slots and slots != set(range(1, len(parameters) + 1)):
        raise InputError(f"the notation for {name} must show each of its {len(parameters)} arguments, as #1, #2, ...")
    plain = re.sub(r"\$[^$]+\$", "", symbol.words)
    for slot in (f"{{{parameter}}}" for parameter in parameters if symbol.words):
        if slot not in symbol.words:
            raise InputError(f"the words for {name} leave out {slot}")
        plain = plain.replace(slot, "")
    if odd := re.search(r"[\\{}$%#&_^~`]", plain):
        raise InputError(f"the words for {name} have a stray {odd[0]}; mathematics goes between dollar signs")


def _value(value: Node, parameters: tuple[str, ...], given: Sequence[Node], name: str, is_closed: bool) -> Node:
    """A schema; or, for mere notation in terms of a theorem's own names, the function that `t.define` would give."""
    conditions = tuple(condition for node in given for condition in _conditions(node))
    is_described = any(free in parameters for node in given for free in tree.free_names(node))
    if not (conditions or is_described or (is_closed and parameters)):
        return value
    samples = tuple(_declared(given, "sample", "signs"))
    body = value.body if isinstance(value, Lambda) else value
    random = (*_declared(given, "random"), *samples)
    return Schema(parameters, body, conditions, random, samples, name, tuple(_declared(given, "sequence")))


def _conditions(node: Node) -> list[Node]:
    match node:
        case Call(Name("integer"), arguments):
            return [Compare((argument, Name("Ints")), ("in",)) for argument in arguments]
        case Call(Name(kind), _) if kind in _ASSERTING:
            raise InputError(f"{kind}(...) is a hypothesis, for a theorem or a setting; here, write random(...)")
        case Call(Name(kind), _) if kind in DECLARATIONS:
            return []
    return [node]


def _declared(given: Sequence[Node], *kinds: str) -> Iterator[str]:
    """The names that declarations of these kinds introduce: the X of `X` and of `X[i] for i in 1..n`."""
    for node in given:
        match node:
            case Call(Name(kind), arguments) if kind in kinds:
                for argument in arguments[: -1 if kind == "sample" else None]:
                    yield from [part.name for part in tree.walk(argument) if isinstance(part, Name)][:1]


def _is_property(notion: Notion, written: Abbreviation, given: Sequence[Node], earlier: Sequence[Abbreviation]) -> bool:
    """Whether the body, read with the parameters as free names, is true or false. Raises `FormulaError`."""
    from symslt.kernel import declarations
    from symslt.kernel.elaborate import Elaborator
    from symslt.kernel.scope import Scope
    from symslt.kernel.sorts import BOOL
    from symslt.kernel.statement import define

    inherited = [(one, read(text)) for one in notion.whole[:-1] for text in one.given]
    shared = [node for one, node in inherited if set(tree.free_names(node)) <= {*BUILT_IN, *one.fixed}]
    reader = Elaborator(Scope(), introduce=True, stating=True)
    try:
        for introduce in (declarations.introduce, declarations.introduce_vectors):
            for node in dict.fromkeys([*shared, *given]):
                introduce(reader, node)
        for definition in earlier:
            define(reader, definition)
        for condition in (condition for node in given for condition in _conditions(node)):
            reader.term(condition, BOOL)
        sort = reader.term(written.value.body if isinstance(written.value, Lambda) else written.value).sort
    except FormulaError as error:
        raise type(error)(f"in the definition of {written.name}: {error.message}") from None
    return sort == BOOL or bool(sort.name)
