"""The variables that a problem gives named laws. They are independent of each other and of all else in a model.

With `"coupling": "equal"` in the witness, those with one law are one variable instead.
"""

from __future__ import annotations

from collections.abc import Iterator

from flint import fmpq

from symslt.formula import Node, tree
from symslt.formula.parts import declaration, indexed
from symslt.formula.tree import Binder, Name
from symslt.refute.confirm.conjecture import NAMED
from symslt.refute.confirm.errors import NoAnswer, Undefined
from symslt.refute.confirm.operations import BaseEvaluator
from symslt.refute.confirm.patterns import named_variable
from symslt.refute.confirm.values import TOP, Bindings, NamedLaw, Value

COUPLING, EQUAL = "coupling", "equal"
Path = tuple[Value, ...]  # a name, and then indices


class Undrawn(Exception):
    """A formula reads a value that `holder` has yet to draw."""

    def __init__(self, holder: object, key: Value) -> None:
        self.holder, self.key = holder, key


class Drawn:
    """Values of these variables, of which only those that a formula reads are ever drawn."""

    def __init__(self, evaluator: BaseEvaluator, drawn: dict[Path, Value]) -> None:
        self.evaluator, self.drawn = evaluator, drawn

    def at(self, path: Path) -> Value:
        keys, _ = _table(self.evaluator)
        if path not in keys:
            if not any(key[: len(path)] == path for key in keys):
                raise NoAnswer
            return lambda index: self.at((*path, _index(index)))
        if keys[path] not in self.drawn:
            raise Undrawn(self, keys[path])
        return self.drawn[keys[path]]


def _index(x: Value) -> Value:
    if not isinstance(x, fmpq | str):
        raise NoAnswer
    return x


def _path(evaluator: BaseEvaluator, term: Node, scope: Bindings) -> Path | None:
    base, indices = indexed(term)
    if isinstance(base, Name) and base.name not in scope.bound and evaluator.conjecture.source.get(base.name) == NAMED:
        return base.name, *(_index(evaluator.value(index, Bindings(scope.bound, {}))) for index in indices)
    return None


def key_of(evaluator: BaseEvaluator, term: Node, scope: Bindings) -> Path | None:
    """What stands for a term, if that is one of these variables. Two are independent if their keys differ."""
    return _table(evaluator)[0].get(path) if (path := _path(evaluator, term, scope)) else None


def law_of(evaluator: BaseEvaluator, key: Path) -> NamedLaw:
    return _table(evaluator)[1][key]


def is_same_law(evaluator: BaseEvaluator, a: NamedLaw, b: NamedLaw) -> bool:
    """True only if they are, and false if their names or parameters differ."""
    return a.name == b.name and all(x is y or evaluator.same(x, y) for x, y in zip(*(a[1], b[1]), strict=True))


def instances(evaluator: BaseEvaluator, node: Node, scope: Bindings) -> Iterator[tuple[Node, Bindings]]:
    """The terms of a generator, or the statements that `all` and `and` join, each with the values of its indices."""
    match node:
        case Binder("all" | "()", body, clauses):
            for inner in evaluator.scopes(clauses, scope):
                yield from instances(evaluator, body, inner)
        case tree.Connective("and", left, right):
            yield from (*instances(evaluator, left, scope), *instances(evaluator, right, scope))
        case _:
            yield node, scope


def _table(evaluator: BaseEvaluator) -> tuple[dict[Path, Path], dict[Path, NamedLaw]]:
    """The key and the law of each variable. Nothing rests on their being right: each hypothesis is still checked."""
    if NAMED not in evaluator.remembered:
        try:
            laws = _laws(evaluator)
        except Undefined:
            raise NoAnswer from None
        keys = {path: path for path in laws}
        if evaluator.model.fixed.get(COUPLING) == EQUAL:
            keys = {path: next(key for key in laws if is_same_law(evaluator, laws[key], laws[path])) for path in laws}
        evaluator.remembered[NAMED] = keys, laws
    keys, laws = evaluator.remembered[NAMED]
    return keys, laws


def _laws(evaluator: BaseEvaluator) -> dict[Path, NamedLaw]:
    conjecture, laws = evaluator.conjecture, dict[Path, NamedLaw]()
    for hypothesis in conjecture.given:
        for node, scope in instances(evaluator, hypothesis, TOP) if conjecture.gives_a_law(hypothesis) else ():
            if (found := named_variable(node)) and (path := _path(evaluator, found[0], scope)):
                laws.setdefault(path, evaluator.value(found[1], scope))
    for kind, arguments in map(declaration, conjecture.given):
        if kind == "iid" and NAMED in conjecture.sources(tree.Listed(arguments)):
            paths = [_path(evaluator, *term) for argument in arguments for term in instances(evaluator, argument, TOP)]
            for law in [laws[path] for path in paths if path in laws][:1]:
                laws = dict.fromkeys(filter(None, paths), law) | laws
    return laws
