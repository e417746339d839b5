"""Sample spaces on which the declarations of independence hold by construction."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import count, groupby
from types import MappingProxyType
from typing import Any, NamedTuple, TypeVar

from symslt.formula.parts import declaration, indexed
from symslt.formula.tree import Call, Name, call, conjuncts
from symslt.formula.vocabulary import HAS_LAW
from symslt.refute.confirm import hypotheses
from symslt.refute.confirm.conjecture import NAMED
from symslt.refute.confirm.evaluate import Evaluator

T = TypeVar("T")
Path = tuple[Any, ...]  # a name, and then indices


class RandomFamily(NamedTuple):
    """The variables that one declaration lists; `kind` is its name, such as `iid`."""

    kind: str
    paths: list[Path]


class Placed(NamedTuple):
    """A variable's atom is the sum of these factors' atoms, modulo their number. Those of one `law` share values."""

    factors: tuple[int, ...]
    law: Path
    is_sign: bool


class Space(NamedTuple):
    """A product of factors. Those with the same entry in `factors` have the same probabilities; None is a fair coin."""

    factors: tuple[int | None, ...]
    placed: dict[Path, Placed]  # the variables that are declared independent of something
    free: list[Path]  # the others
    shared: tuple[int, ...]  # the factors of which the free variables are arbitrary functions
    sites: Mapping[Path, tuple[int, ...]] = MappingProxyType({})  # those that are functions of other factors
    labels: frozenset[Path] = frozenset()  # those of them that tell these factors' atoms, as a filtration does


def declared_variables(evaluator: Evaluator) -> list[RandomFamily]:
    """The random variables of each declaration, at the sizes that the evaluator's model fixes."""
    found = []
    for node in (part for hypothesis in evaluator.conjecture.given for part in conjuncts(hypothesis)):
        if isinstance(node, Call) and node.function == Name(HAS_LAW):
            node = call("random", node.arguments[0])
        kind = declaration(node)[0].replace("filtration", "random")
        paths: list[Path] = []
        for term, scope in hypotheses.listed(evaluator, node):
            base, indices = indexed(term)
            if isinstance(base, Name) and evaluator.conjecture.source.get(base.name) != NAMED:
                paths.append((base.name, *(evaluator.value(index, scope) for index in indices)))
        if paths:
            found.append(RandomFamily(kind, paths))
    return found


def spaces(declared: Sequence[RandomFamily], repeats: bool) -> list[Space]:
    """From as much independence as possible to as little as the declarations allow.

    With `repeats`, the independent terms of a sequence have one law.
    """
    groups = [group for group in declared if group.kind != "random"]
    if repeats:
        for group in groups.copy():
            groups += [RandomFamily("iid", list(terms)) for _, terms in groupby(group.paths, lambda path: path[0])]
    tied = list(dict.fromkeys(path for group in groups for path in group.paths))
    free = [path for group in declared for path in group.paths if path not in tied]
    apart: dict[Path, tuple[int, ...]] = {path: (k,) for k, path in enumerate(tied)}
    options = [_space(groups, apart, free, (len(tied),) if free else ())]
    if tied:
        together = _coupled(groups, tied, parities=False)
        options.append(_space(groups, together, free, (0,) if free else ()))
        options.append(_space(groups, apart, free, tuple(range(min(len(tied), 4))) if free else ()))
        if len(groups) > 2 and not repeats and len(tied) <= 8:
            options.append(_space(groups, _coupled(groups, tied, parities=True), free, (0,) if free else ()))
    return [space for k, space in enumerate(options) if space not in options[:k]]


def _coupled(groups: Sequence[RandomFamily], tied: Sequence[Path], parities: bool) -> dict[Path, tuple[int, ...]]:
    """Each variable on the first factor that its declarations leave it; with `parities`, on a sum of coins."""
    masks: dict[Path, int] = {}
    for path in tied:
        taken = {0}
        for group in (group for group in groups if path in group.paths):
            span = {0}
            for mask in (masks[other] for other in group.paths if other in masks):
                span |= {mask ^ x for x in span} if parities else {mask}
            taken |= span
        masks[path] = next(mask for k in count() if (mask := k if parities else 1 << k) not in taken)
    return {path: tuple(k for k in range(mask.bit_length()) if mask >> k & 1) for path, mask in masks.items()}


def _space(
    groups: Sequence[RandomFamily], sites: dict[Path, tuple[int, ...]], free: list[Path], shared: tuple[int, ...]
) -> Space:
    alike = [group.paths for group in groups if group.kind != "independent"]
    law = _representatives(sites, alike)
    signs = {law[path] for group in groups if group.kind == "rademacher" for path in group.paths}
    size = 1 + max((k for factors in (*sites.values(), shared) for k in factors), default=-1)
    kind = _representatives(range(size), ([k for path in paths for k in sites[path]] for paths in alike))
    coins = {kind[k] for path, factors in sites.items() if factors[1:] or law[path] in signs for k in factors}
    placed = {path: Placed(factors, law[path], law[path] in signs) for path, factors in sites.items()}
    return Space(tuple(None if kind[k] in coins else kind[k] for k in range(size)), placed, free, shared)


def _representatives(items: Iterable[T], classes: Iterable[Sequence[T]]) -> dict[T, T]:
    """One item for each class of the equivalence that `classes` generate."""
    found = {item: item for item in items}
    for members in classes:
        merged = {found[member] for member in members}
        found = {item: found[members[0]] if old in merged else old for item, old in found.items()}
    return found
