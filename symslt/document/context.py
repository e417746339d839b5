"""What the document has said so far, how long each thing holds, and which of it bears on a step."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from symslt.document.equations import symbols
from symslt.document.parts import BlockKind
from symslt.document.shapes import Lifetime
from symslt.document.task import Said
from symslt.formula import tree
from symslt.formula.latex.readings import is_opaque
from symslt.formula.parts import law_of, root
from symslt.formula.tree import Lambda, Node

MAX_REMEMBERED = 60
MAX_FACTS = 8
MAX_DEFINITIONS = 8
MAX_NESTING = 50  # of blocks; those that are never closed would pile up

_ANY_FUNCTION = {tree.Name(letter) for letter in "fgh"}


class ProseContext:
    """What may no longer hold is kept as a remark, which proves nothing but can excuse a failure."""

    def __init__(self) -> None:
        self._known: list[Said] = []
        self._blocks: list[tuple[BlockKind, int]] = []  # the open ones, each with the number of its first sentence
        self._statement: int | None = None  # where a theorem began that has just ended; its proof may follow
        self.sentence = 0  # the number of the one at hand
        self.described: set[str] = set()  # the symbols of which the text says something that was not understood
        self.extremal: set[str] = set()  # those that it calls minimisers or the like
        self.peculiar: set[str] = set()  # those that it calls even, large or the like
        self.limited = False  # the argument at hand is under a condition that was not understood
        self.indirect = False  # it is a proof by contradiction, so what it derives may be false
        self.conditions: list[Said] = []  # after the "if" of a theorem; they hold in its proof if it ends there
        self.in_hypotheses = False  # of a theorem, which has not yet claimed anything
        self.follows_item = False  # the last block to open was an item that took over from another
        self.bounded: set[Node] = set()  # terms such as `f(x)` that it bounds "for all x"

    def start_afresh(self) -> None:
        """Letters are soon reused, so only the definitions of functions outlast a section or a theorem."""
        self._known = list(filter(_lasts, self._known))
        self._statement, self.limited, self.indirect, self.in_hypotheses = None, False, False, False
        self.described, self.extremal, self.peculiar = set(), set(), set()
        self.bounded = set()

    def next_section(self) -> None:
        self.start_afresh()
        self._blocks = []

    def open(self, block: BlockKind) -> None:
        self.sentence += 1
        first = self.sentence
        self.in_hypotheses = self.follows_item = False
        if block is BlockKind.STATEMENT:
            starred = {name for name in self.extremal if "star" in name}  # an `f^*` is still the minimum in there
            self.start_afresh()
            self.in_hypotheses, self.extremal = True, starred
        elif block is BlockKind.PROOF:  # it may use the theorem's hypotheses, but not its conclusion
            stated = self._statement if self._statement is not None else self._start_of(BlockKind.STATEMENT)
            if stated is not None:
                self._end(lambda known: known.sentence >= stated and not known.supposed)
                first, self._statement = stated, None
        elif block is BlockKind.ITEM and self._blocks and self._blocks[-1][0] is BlockKind.ITEM:
            self.close(BlockKind.ITEM)
            self.follows_item = True
        self._blocks = [*self._blocks[-MAX_NESTING:], (block, first)]

    def close(self, block: BlockKind) -> None:
        self.in_hypotheses = False
        self.indirect &= block is not BlockKind.PROOF
        if (first := self._start_of(block)) is None:
            return
        while self._blocks.pop()[0] is not block:
            pass
        if block is BlockKind.STATEMENT:
            self._statement = first
            self._known = [replace(k, scope=Lifetime.THEOREM) if k in self.conditions else k for k in self._known]
        else:
            self._leave(first, Lifetime.DEFINITION if block is BlockKind.PROOF else Lifetime.THEOREM)

    def _start_of(self, block: BlockKind) -> int | None:
        return next((first for kind, first in reversed(self._blocks) if kind is block), None)

    def _leave(self, first: int, longest: Lifetime) -> None:
        self._end(lambda known: known.sentence >= first and known.scope <= longest and not _lasts(known))

    def next_sentence(self, goes_on: bool, turns: bool) -> None:
        self.sentence += 1
        if self._statement is not None:
            self._leave(self._statement, Lifetime.DEFINITION)
            self._statement = None
        self._end(lambda known: known.scope is Lifetime.SENTENCE, keep=False)
        self.conditions = []
        if turns or not goes_on:
            in_statement = bool(self._blocks) and self._blocks[-1][0] is BlockKind.STATEMENT
            longest = Lifetime.ARGUMENT if not turns else Lifetime.THEOREM if in_statement else Lifetime.BLOCK
            self._end(
                lambda known: (
                    known.scope <= longest or (turns and known.is_particular and known.scope is Lifetime.THEOREM)
                )
            )
            self.limited = False

    def forget(self, names: Collection[str]) -> None:
        """The symbols stand for something new. Definitions that merely use them still hold."""
        if names:
            self._end(lambda known: known.sentence < self.sentence and _is_about(known, names))

    def forget_laws(self, names: Collection[str]) -> None:
        """The symbols get another law, which may not be one that is understood."""
        self._end(lambda known: bool(law_of(known.node)) and not known.subjects.isdisjoint(names), keep=False)

    def leave_ranges(self) -> None:
        """The text moves to a place that was not understood. Definitions and a theorem's hypotheses hold there too."""
        self._end(
            lambda known: (
                known.supposed
                and known.sentence < self.sentence
                and known.scope <= Lifetime.BLOCK
                and isinstance(known.node, tree.Compare)
                and not known.equation
            )
        )

    def overwrite(self, names: Collection[str]) -> None:
        """The symbols get new values, as in an algorithm."""
        self._end(lambda known: not known.symbols.isdisjoint(names))

    def suppose(self, new: Said) -> None:
        """A hypothesis takes the place of earlier ones on its subject, unless it only narrows a range."""
        new = self._within_its_domain(new)
        if any(old.bears and old.supposed and old.node == new.node and old.scope >= new.scope for old in self._known):
            return
        if new.equation and any(old.sentence == new.sentence and _are_rivals(old, new) for old in self._known):
            self._end(lambda old: _are_rivals(old, new))  # the sentence gives one symbol two values
            self.add(replace(new, bears=False))
            return

        def is_replaced(old: Said) -> bool:
            if old.sentence == new.sentence or not _clash(old, new):
                return False
            is_range = old.bears and old.scope >= Lifetime.BLOCK and not (old.equation or old.narrows or new.equation)
            return not (new.narrows and is_range and len({*tree.children(old.node)} & {*tree.children(new.node)}) < 2)

        if new.scope is Lifetime.THEOREM and any(old.supposed and is_replaced(old) for old in self._known):
            new = replace(new, scope=Lifetime.ARGUMENT)  # the theorem has several parts
        self._end(is_replaced, keep=False)
        self.add(new)

    def mention(self, new: Said, is_inferred: bool) -> None:
        """A formula whose role is not known may be a new hypothesis, so it ends those that it could replace."""
        if not is_inferred:
            self._end(lambda old: old.supposed and old.node != new.node and _overrules(new, old))
        self.add(self._within_its_domain(new) if new.bears else new)

    def _within_its_domain(self, new: Said) -> Said:
        """`r(x) = ...` is about this x alone if the text has given x a range."""
        if new.equation and isinstance(new.equation.value, Lambda):
            ranges = [old for old in self._known if (old.supposed and old.bears) or old.sentence == new.sentence]
            parameters = new.equation.value.parameters
            if any(old.is_bound and not old.subjects.isdisjoint(parameters) for old in ranges):
                return replace(new, names=False)
        return new

    def add(self, known: Said) -> None:
        if known.supposed or not any(old.node == known.node and old.bears >= known.bears for old in self._known):
            self._known.append(known)
        if len(self._known) > MAX_REMEMBERED:
            oldest = self._known[0]
            self._end(lambda old: old is oldest, keep=False)

    def _end(self, is_over: Callable[[Said], bool], keep: bool = True) -> None:
        """What was claimed under a hypothesis that ends is from then on an implication. `keep` leaves remarks."""
        ended: list[Said] = []
        kept: list[Said] = []
        for known in self._known:
            bases = [old for old in ended if old.scope <= Lifetime.ARGUMENT or old.symbols & known.symbols]
            if is_over(known):
                ended += [known] if known.supposed and known.bears else []
                kept += [known.as_remark()] if keep else []
            elif not (bases and known.bears):
                kept.append(known)
            elif known.supposed:
                depends = any(_depends(known, base) for base in bases)
                ended += [known] if depends else []
                kept.append(known.as_remark() if depends else known)
            elif any(base.equation and isinstance(base.equation.value, Lambda) for base in bases):
                kept.append(known.as_remark())
            else:
                kept.append(known.under([base.node for base in bases]))
        self._known = kept

    def relevant(self, claim: Node, conditions: Sequence[Node], bound: Collection[str]) -> tuple[Said, ...]:
        """What bears on a claim. Nothing is known of the symbols that are `bound` anew beside it."""
        earlier, is_repeated = [], False
        for known in self._known:
            is_claim = not known.supposed
            is_same = is_claim and known.node == claim
            is_repeated |= is_same and known.bears  # an overlay must not lean on its own later lines
            if not (is_same or _is_about(known, bound) or (is_repeated and is_claim)):
                earlier.append(known)
        chosen = {*_relevant(earlier, claim, conditions)}
        chosen |= {*_relevant([known for known in earlier if known.bears], claim, conditions)}
        return tuple(known for known in earlier if known in chosen)


def _relevant(earlier: list[Said], claim: Node, conditions: Sequence[Node]) -> list[Said]:
    """The definitions in use, and the facts that speak only of the claim's symbols or lead on from a side."""
    names, sides = symbols(claim, *conditions), set(tree.children(claim))
    called = {root(part.function) for part in tree.walk(claim) if isinstance(part, tree.Call)}
    names |= {name.rstrip("'") for name in called if name.endswith("'")}
    definitions: list[Said] = []
    for known in earlier[::-1] * 2:  # "where" defines a symbol after its use
        is_new = known not in definitions and len(definitions) < MAX_DEFINITIONS
        if is_new and known.equation and symbols(known.equation.head) <= names:
            definitions.append(known)
            names |= known.symbols
    facts = [known for known in earlier if known.symbols and not known.equation]
    names = names.union(*(known.symbols for known in facts if known.sides & sides))
    names = names.union(*(known.symbols for known in facts if law_of(known.node) and known.subjects <= names))
    return definitions + [known for known in facts if known.symbols <= names][-MAX_FACTS:]


def _lasts(known: Said) -> bool:
    equation = known.equation
    if not (equation and isinstance(equation.value, Lambda) and known.scope >= Lifetime.BLOCK):
        return False
    return equation.head not in _ANY_FUNCTION and not is_opaque(equation.value.body)


def _is_about(known: Said, names: Collection[str]) -> bool:
    is_definition = known.equation and known.supposed and not known.is_particular
    return not (known.subjects if is_definition else known.symbols).isdisjoint(names)


def _are_rivals(old: Said, new: Said) -> bool:
    return bool(old.equation and new.equation and old.equation.head == new.equation.head)


def _clash(old: Said, new: Said) -> bool:
    if old.step and not old.supposed:  # a claim holds on, under the hypotheses that it had, unless it gave the value
        return bool(old.equation and new.equation and old.subjects & new.subjects)
    is_introduced = not (new.narrows or new.names or new.equation or old.equation) and new.subjects & old.symbols
    return bool(is_introduced or old.subjects & new.subjects) or old.symbols == new.symbols


def _overrules(mentioned: Said, old: Said) -> bool:
    return old.symbols == mentioned.symbols or bool(old.equation and old.subjects & mentioned.subjects)


def _depends(later: Said, base: Said) -> bool:
    """Whether a hypothesis ends with an earlier one. A definition does only if it used that one's value or case."""
    if base.subjects.isdisjoint(later.symbols):
        return False
    return not later.equation or bool(base.equation) or base.narrows
