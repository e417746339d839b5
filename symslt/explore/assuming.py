"""The hypotheses that a theorem gains when a lemma with other hypotheses is swapped into its proof."""

from __future__ import annotations

from dataclasses import replace
from itertools import count

from symslt.formula import read, to_text
from symslt.formula.tree import Compare, Name, Node, free_names, map_children
from symslt.kernel.build import conjunction, forall, implies
from symslt.kernel.scope import Scope
from symslt.kernel.sorts import REAL
from symslt.proof.derivation import Derivation
from symslt.proof.report import Move
from symslt.proof.script import Item, Reason, Script, Written
from symslt.prover.hints import Hint
from symslt.prover.readback import show


class Assume(Exception):
    """The proof has to be read again with further hypotheses, and perhaps with a citation made more precise."""

    def __init__(self, *hypotheses: str, cited: tuple[int, Reason] | None = None) -> None:
        self.hypotheses, self.cited = hypotheses, cited

    def added_to(self, script: Script, items: dict[int, Item]) -> None:
        script.given += [Written(text, script.claims[0].place) for text in self.hypotheses]
        if self.cited:
            number, new = self.cited
            items[number].by = tuple(new if old.cited == new.cited else old for old in items[number].by)
        _without_symmetric_claims(script)


def _without_symmetric_claims(script: Script) -> None:
    """A claim that was proved by symmetry is left out, since the new hypotheses need not be symmetric."""
    for position, item in reversed(list(enumerate(script.proof))):
        others = [claim for claim in script.claims if claim.tree not in [formula.tree for formula in item.formulas]]
        mirrored = item.move is Move.HAVE and any(isinstance(r.cited, int) and r.values for r in item.by)
        if mirrored and 0 < len(others) < len(script.claims):
            script.claims = others
            del script.proof[position - (script.proof[position - 1].move is Move.SAY) : position + 1]


def common_constants(lemma: Derivation, reason: Reason, item: Item, scope: Scope) -> Assume | None:
    """A constant of the lemma that what it bounds does not determine becomes one of the theorem, the same each time."""
    script, names = lemma.script, lemma.statement.scope.names
    bounded = [
        name
        for claim in script.claims
        if isinstance(claim.tree, Compare)
        for name in free_names(claim.tree.operands[0])
    ]
    settled = {*bounded, *dict(reason.values)}
    loose = [name for name, term in names.items() if term.op == "var" and term.sort == REAL and name not in settled]
    if not loose:
        return None
    unused = (name for name in (f"M{k or ''}" for k in count()) if name not in scope.names)
    symbols = dict(zip(loose, map(Name, unused), strict=False))

    def renamed(node: Node) -> Node:
        return symbols.get(node.name, node) if isinstance(node, Name) else map_children(node, renamed)

    own = [renamed(formula.tree) for formula in script.given if set(free_names(formula.tree)) <= symbols.keys()]
    mentioned = {name for node in own for name in free_names(node)}
    own += [read(f"{symbol.name} in Reals") for symbol in symbols.values() if symbol.name not in mentioned]
    return Assume(*map(to_text, own), cited=(item.number, replace(reason, values=(*reason.values, *symbols.items()))))


def unmet(hint: Hint, scope: Scope, stated: Scope) -> Assume | None:
    """The premise that could not be proved, for every index at which it was needed, if the statement can say it."""
    if hint.unmet is None:
        return None
    premise, hypotheses = hint.unmet
    for index in sorted((v for v in premise.variables if "#" in v.data), key=lambda v: str(v.data), reverse=True):
        premise = forall(index, implies(conjunction(*(p for p in hypotheses if index in p.variables)), premise))
    text = show(premise, scope)
    local = scope.names.keys() - stated.names.keys()
    return Assume(text) if local.isdisjoint(free_names(read(text))) else None
