"""What can be kept of a statement that has no meaning as a whole, so that the steps of its proof are still checked."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from symslt.document.theorems.english.facts import Facts, Trait
from symslt.document.theorems.english.reading import Gathered
from symslt.document.theorems.statement.understanding import Understanding
from symslt.document.theorems.trees import is_definition, symbols_of, values_of
from symslt.formula import InputError, Node, tree
from symslt.formula.tree import Compare, Name

MAX_FORMULAS = 40  # each costs a reading of the whole statement


def salvaged(gathered: Gathered, understand: Callable[[Gathered], Understanding]) -> Understanding:
    """The statement less one hypothesis or, failing that, less its claims and all that makes no sense beside the rest.

    `understand` raises `InputError` for one that has no meaning, and so does this if nothing can be kept.
    """
    formulas = gathered.facts.formulas
    for node in formulas[:MAX_FORMULAS]:  # the claims show what kind of thing each symbol is, so they stay if they can
        with suppress(InputError):
            if not is_definition(node):
                kept = [other for other in formulas if other != node]
                return understand(replace(_with_only(gathered, kept, [node]), claims=gathered.claims))
    formulas = [*formulas, *_shared_conditions(gathered)]
    with suppress(InputError):
        return understand(_with_only(gathered, formulas, []))
    kept = []
    for node in formulas[:MAX_FORMULAS]:
        with suppress(InputError):
            understand(_with_only(gathered, [*kept, node], []))
            kept.append(node)
    lost = [node for node in formulas if node not in kept]
    while more := [node for node in kept if not values_of(lost).keys().isdisjoint(symbols_of(node))]:
        kept, lost = [node for node in kept if node not in more], [*lost, *more]
    return understand(_with_only(gathered, kept, lost))


def _shared_conditions(gathered: Gathered) -> list[Node]:
    """The hypotheses that only the claims have, if they all have them."""
    conditions = [some for some, _ in gathered.claims]
    return [node for some in conditions[:1] for node in some if all(node in others for others in conditions)]


def _with_only(gathered: Gathered, kept: Sequence[Node], lost: Sequence[Node]) -> Gathered:
    """The claims' indices stay singled out, or a hypothesis on `x_k` would come to be about every k."""
    facts = Facts(list(kept), list(gathered.facts.marks))
    claimed = [node for conditions, claim in gathered.claims for node in (*conditions, claim)]
    facts.mark(Trait.WITNESS, set(symbols_of(*claimed)).intersection("ijkst"))
    facts.mark(Trait.VAGUE, {*symbols_of(*lost), *_limited(claimed)})
    facts.mark(Trait.LOST, [*values_of(lost), *(name for node in lost for name in _subjects(node))])
    return replace(gathered, facts=facts, claims=[])


def _limited(claimed: Sequence[Node]) -> list[str]:
    """The symbols on which the claims may have put conditions."""
    parts = [part for node in claimed for part in tree.walk(node)]
    premises = [part.left for part in parts if isinstance(part, tree.Connective)]
    return [*symbols_of(*premises), *(name for part in parts for name in tree.bound_names(part))]


def _subjects(node: Node) -> list[str]:
    """The symbols that a hypothesis may make depend on the data: those on the left, or in an argument."""
    while isinstance(node, tree.Binder):
        node = node.body
    if not isinstance(node, Compare):
        return []
    arguments = [one for part in tree.walk(node) if isinstance(part, tree.Call) for one in part.arguments]
    return symbols_of(node.operands[0], *(one for one in arguments if isinstance(one, Name)))
