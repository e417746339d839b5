"""The claim of a theorem in the form that an induction needs."""

from __future__ import annotations

from dataclasses import dataclass

from symslt.document.theorems.argument.moves import InductionStart
from symslt.document.theorems.statement.customs import first_value
from symslt.document.theorems.statement.ranges import plus
from symslt.document.theorems.statement.understanding import Understanding
from symslt.document.theorems.trees import OO, all_of, called, for_all, fresh, member_of, ranged, symbols_of, values_of
from symslt.formula import FormulaError, Node
from symslt.formula.substitution import substituted
from symslt.formula.tree import Binder, ForClause, Name, Range


@dataclass(frozen=True)
class InductiveStep:
    """An induction on `name` over the `whole` range, which goes from the claim at `name - lag` to the next.

    The text calls it `letter`, which may be the statement's own; it then needs another name.
    """

    letter: str
    name: str
    whole: Range
    claim: Node
    lag: int
    is_own: bool = False  # the claim is a step towards the theorem's, so the proof goes on after it

    @property
    def condition(self) -> Node:
        return member_of(Name(self.name), Range(plus(self.whole.low, self.lag), plus(self.whole.high, self.lag - 1)))

    def claim_at(self, offset: int) -> Node:
        """0 gives the hypothesis of the step, and 1 its goal."""
        return substituted(self.claim, {self.name: plus(Name(self.name), offset - self.lag)})


def _of_its_own(move: InductionStart, claim: Node, understood: Understanding) -> InductiveStep | None:
    """For "we show by induction that ... for k = 0, ..., n"."""
    try:
        whole = understood.translated(understood.ranges.closed(claim, understood.names), set(understood.names))
    except FormulaError:
        return None
    match whole:
        case Binder("all", body, (ForClause(variable, Range() as values, None, None),)):
            letter = move.letter or variable
            name = fresh([letter, letter + "'"], understood.names)
            return InductiveStep(letter, name, values, substituted(body, {variable: Name(name)}), move.lag, is_own=True)
    return None


def inductive_step(move: InductionStart, understood: Understanding) -> InductiveStep | None:
    """None if it is not clear which integer is meant. The claim is made for all that no other hypothesis fixes."""
    if move.claim and (step := _of_its_own(move, move.claim, understood)):
        return step
    starts = dict(filter(None, map(first_value, understood.given)))
    counted = [name for name in starts if name in symbols_of(*understood.claims)]
    named = [name for name in (move.variable, move.letter) if name in counted] or counted
    if (
        not named
        or (named is counted and counted[1:])
        or named[0] in symbols_of(*values_of(understood.definitions).values())
    ):
        return None
    variable, claim = named[0], all_of(understood.claims)
    others = [node for node in understood.given if not first_value(node) and called(node) != "integer"]
    for name in sorted(understood.variables - {variable}):
        said = [node for node in others if name in symbols_of(node)]
        if len(said) == 1 and name in ranged(said) and variable not in symbols_of(said[0]):
            claim = understood.ranges.completed(for_all(claim, [ForClause(name, condition=said[0])]))
    letter = move.letter or variable
    name = fresh([letter, letter + "'"], understood.names)
    whole = Range(starts[variable], Name(variable) if variable in symbols_of(*others) else OO)
    return InductiveStep(letter, name, whole, substituted(claim, {variable: Name(name)}), move.lag)
