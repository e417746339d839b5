"""The sizes of a finite model, smallest first."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice, product
from typing import Any, NamedTuple

from flint import fmpq

from symslt.formula import tree
from symslt.numeric.budget import Budget
from symslt.refute.confirm import hypotheses
from symslt.refute.confirm.balls import EXACT
from symslt.refute.confirm.conjecture import Conjecture
from symslt.refute.confirm.errors import NoAnswer, Undefined
from symslt.refute.confirm.evaluate import Evaluator
from symslt.refute.confirm.values import TOP, Model, Value
from symslt.refute.search.models.information import informed
from symslt.refute.search.models.spaces import Space, declared_variables, spaces
from symslt.refute.search.sorts import InferredSort

# Each size, with how much later it is tried than the first.
_COUNTS = {1: 0, 2: 0.6, 3: 1.7, 0: 2.2, 4: 2.6, 5: 3.8, 6: 4, 8: 4.4, 12: 5, 24: 6}
_ATOMS = {2: 0, 3: 1.1, 4: 2.1, 6: 3.9}
_MEMBERS = {2: 0, 1: 1, 3: 1.2, 4: 2.3, 6: 3.3}
_DIMENSIONS = {1: 0, 2: 0.5, 3: 2.4}


class ModelShape(NamedTuple):
    counts: dict[str, fmpq]  # the names that end a range or index a sequence
    atoms: int  # of a factor of the sample space, and of a law
    members: int  # of a set
    dimension: int
    space: Space
    repeats: bool  # whether all the terms of a sequence are alike, which makes long ones cheap
    options: dict[str, list[Value]]  # the few values that a random variable may take


def kinds(sort: InferredSort) -> Iterator[InferredSort]:
    """The sort and each sort inside it."""
    yield sort.known
    for part in sort.known.parts:
        yield from kinds(part)


def is_set_of_points(sort: InferredSort) -> bool:
    return sort.kind == "set" and sort.parts[0].known.kind == "point"


def shapes(conjecture: Conjecture, sorts: Mapping[str, InferredSort], budget: Budget) -> Iterator[ModelShape]:
    """The shapes of model that suit the problem, in the order in which to try them."""
    parts = [part for sort in sorts.values() for part in kinds(sort)]
    has_atoms = any(part.kind in ("law", "point") for part in parts) or any(name in conjecture.source for name in sorts)
    choices = product(
        _counts(conjecture, sorts, budget),
        islice(_ATOMS.items(), None if has_atoms else 1),
        islice(_MEMBERS.items(), None if any(part.kind == "set" for part in parts) else 1),
        islice(_DIMENSIONS.items(), None if conjecture.vectors else 1),
        enumerate((0, 0.3, 0.9, 1)),
        (False, True) if any(part.indexed for part in parts) else (False,),
    )
    for choice in sorted(choices, key=_delay):
        (counts, _), (atoms, _), (members, _), (dimension, _), (coupling, _), repeats = choice
        if repeats and max(counts.values(), default=0) < 3:
            continue
        sets = {name: [*map(fmpq, range(members))] for name, sort in sorts.items() if is_set_of_points(sort)}
        with suppress(NoAnswer, Undefined):
            evaluator = Evaluator(conjecture, Model(counts | sets), EXACT, budget)
            options = informed(evaluator, spaces(declared_variables(evaluator), repeats))
            if coupling < len(options):
                yield ModelShape(counts, atoms, members, dimension, options[coupling], repeats, _options(evaluator))


def _options(evaluator: Evaluator) -> dict[str, list[Value]]:
    """From hypotheses such as `I in 1..K`, without which the chance of each value cannot be solved for."""
    found = {}
    for node in evaluator.conjecture.given if evaluator.conjecture.has_conditioning else ():
        match node:
            case tree.Compare((tree.Name(name), members), ("in",)) if name in evaluator.conjecture.source:
                with suppress(NoAnswer):
                    found[name] = evaluator.members(evaluator.value(members, TOP))
    return {name: values for name, values in found.items() if values and all(isinstance(x, fmpq) for x in values)}


def _delay(choice: tuple[Any, ...]) -> float:
    (_, length), *sizes, repeats = choice
    return float((1 + length / 3 if repeats else length) + sum(delay for _, delay in sizes))


def _counts(
    conjecture: Conjecture, sorts: Mapping[str, InferredSort], budget: Budget
) -> list[tuple[dict[str, fmpq], float]]:
    """Values of the names that fix a model's layout, which satisfy the hypotheses that concern them alone."""
    nodes = [part for node in conjecture.formulas for part in tree.walk(node)]
    places = [part.domain for part in nodes if isinstance(part, tree.ForClause) and isinstance(part.domain, tree.Range)]
    used = {name for place in places for name in conjecture.reach(place)}
    indices = (part.index for part in nodes if isinstance(part, tree.Index | tree.Update))
    used.update(name for index in indices for name in conjecture.reach(index))
    names = [
        name for name, sort in sorts.items() if name in used and sort.kind == "number" and name not in conjecture.source
    ]
    written = {
        int(part.value) + k for part in nodes if isinstance(part, tree.Number) and part.value < 40 for k in (0, 1)
    }
    delays = {fmpq(n): delay for n, delay in (dict.fromkeys(sorted(written | {-1}), 6.5) | _COUNTS).items()}
    found: list[tuple[dict[str, fmpq], float]] = [({}, 0)]
    for k, name in enumerate(names):
        uses = (
            (node, set(conjecture.reach(node)) & sorts.keys())
            for node in conjecture.given
            if not conjecture.varying(node)
        )
        checks = [node for node, mentioned in uses if name in mentioned and mentioned <= set(names[: k + 1])]
        values = delays if name in conjecture.integers else delays | {fmpq(3, 2): 2.0}
        extended = sorted(
            ((counts | {name: x}, delay + more) for counts, delay in found for x, more in values.items()),
            key=lambda pair: pair[1],
        )
        allowed = (
            (counts, delay)
            for counts, delay in extended
            if all(
                hypotheses.is_satisfied(Evaluator(conjecture, Model(counts), EXACT, budget), node) for node in checks
            )
        )
        found = list(islice(allowed, 10 + 4 * k))
    return found
