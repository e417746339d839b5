"""Sample spaces on which filtrations and `measurable` hold by construction, and conditioning has something to do."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

from flint import fmpq

from symslt.formula import Node, tree
from symslt.formula.parts import indexed, root
from symslt.formula.tree import Call, Name
from symslt.refute.confirm.conditioning import members
from symslt.refute.confirm.conjecture import OUTCOME
from symslt.refute.confirm.errors import NoAnswer
from symslt.refute.confirm.evaluate import Evaluator
from symslt.refute.confirm.named_variables import instances
from symslt.refute.confirm.patterns import asserted
from symslt.refute.confirm.values import TOP, Bindings
from symslt.refute.search.models.spaces import Path, Space

Dependence = tuple[Path, list[Path]]  # the first variable is a function of the others


def _path(evaluator: Evaluator, term: Node, scope: Bindings) -> Path:
    base, indices = indexed(term)
    if not (isinstance(base, Name) and evaluator.conjecture.source.get(base.name) == OUTCOME):
        raise NoAnswer
    return base.name, *(evaluator.value(index, scope) for index in indices)


def _statements(evaluator: Evaluator, name: str) -> Iterator[tuple[tuple[Node, ...], Bindings]]:
    """The arguments of each instance of `name(...)` that the hypotheses assert."""

    def is_one(node: Node) -> bool:
        return isinstance(node, Call) and node.function == Name(name)

    for hypothesis in evaluator.conjecture.given:
        if any(is_one(node) for node, _ in asserted(hypothesis)):
            for part in tree.conjuncts(hypothesis):
                with suppress(NoAnswer):
                    found = instances(evaluator, part, TOP)
                    yield from ((node.arguments, at) for node, at in found if isinstance(node, Call) and is_one(node))


def _paths(evaluator: Evaluator, node: Node, scope: Bindings) -> list[Path]:
    return [_path(evaluator, *term) for member in members(node) for term in instances(evaluator, member, scope)]


def informed(evaluator: Evaluator, spaces: Sequence[Space]) -> list[Space]:
    """The spaces to try in place of these, at the sizes that the evaluator's model fixes."""
    conjecture = evaluator.conjecture
    chains = [_paths(evaluator, arguments[0], at) for arguments, at in _statements(evaluator, "filtration")]
    dependences = []
    for (value, known), at in _statements(evaluator, "measurable"):
        with suppress(NoAnswer):
            dependences.append((_path(evaluator, value, at), _paths(evaluator, known, at)))
    parts = (part for node in conjecture.formulas for part in tree.walk(node) if isinstance(part, tree.Given))
    given = {root(member) for part in parts if not conjecture.is_event(part.known) for member in members(part.known)}
    given |= {path[0] for _, paths in dependences for path in paths}
    if not (chains or given.intersection(conjecture.source)):
        return list(spaces)
    found = [_arranged(spaces[0], chains, dependences, given, is_telling) for is_telling in (True, False)]
    found += [_arranged(space, chains, dependences, given, True) for space in spaces[1:2]]
    found = found if chains or dependences else [spaces[0], found[0], *spaces[1:]]
    return [space for k, space in enumerate(found) if space not in found[:k]]


def _arranged(
    space: Space, chains: list[list[Path]], dependences: list[Dependence], given: set[str], is_telling: bool
) -> Space:
    """Each step of a filtration tells one more factor. With `is_telling`, so do the other given variables."""
    sites = {path: set(placed.factors) for path, placed in space.placed.items()}
    factors = list(space.factors[: 1 + max((k for own in sites.values() for k in own), default=-1)])

    def fresh() -> set[int]:
        factors.append(len(factors))
        return {len(factors) - 1}

    labels = [path for chain in chains for path in chain]
    for chain in chains:
        told: set[int] = set()
        for path in chain:
            news = {k for value, known in dependences if known == [path] for k in sites.get(value, ())}
            is_first = path is chain[0] and isinstance(path[-1], fmpq) and path[-1] <= 0
            sites[path] = told = told | (news or (set() if is_first else fresh()))
    derived = {value for value, _ in dependences}
    whole = {path[:k] for path in (*sites, *derived) for k in range(1, len(path))}  # as `random(X)` declares sequences
    free = [path for path in space.free if path not in whole]
    loose = [path for path in (*free, *(path for _, known in dependences for path in known)) if path not in sites]
    if loose := [path for path in loose if path[0] in given and path not in derived]:
        sites |= dict.fromkeys(loose, fresh() if is_telling else set())
    for value, known in dependences:
        if value not in space.placed and value not in labels:
            own = {k for path in known for k in sites.get(path, ())}
            sites[value] = own & sites.get(value, own)
    if any(path not in sites for path in free) and not (chains and is_telling):
        fresh()
    return space._replace(
        factors=tuple(factors),
        shared=tuple(range(len(factors))),
        sites={path: tuple(sorted(own)) for path, own in sites.items() if path in labels or path not in space.placed},
        labels=frozenset(labels),
    )
