"""The names and conditions of a proof, and the blocks that they become.

Prose does not say where "for any t > 0" ends. So each line gets just the blocks that it needs: one ends at the first
line that does not use its names, and opens again if a later line does.
"""

from __future__ import annotations

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from symslt.document.theorems.argument.notes import NEEDED, LineNote
from symslt.document.theorems.statement.understanding import Understanding
from symslt.document.theorems.trees import (
    OO,
    REALS,
    TRUE,
    all_of,
    index_letters,
    member_of,
    parts_of,
    symbols_of,
    values_of,
)
from symslt.formula import Node, Place, to_text, tree
from symslt.formula.parts import split_conjuncts
from symslt.formula.tree import ForClause, Name
from symslt.proof.report import Move
from symslt.proof.script import Item, Reason, Written

UNEXPLAINED = Move.TUNE  # in a written proof: a name of which nothing is known, to the end of its block


@dataclass(eq=False)
class Local:
    """Some names with what is said of them, or a condition."""

    move: Move  # FIX, CHOOSE, DEFINE or SUPPOSE
    names: tuple[str, ...]
    formulas: list[Node]
    place: Place
    about: frozenset[str] = frozenset()  # a condition with these holds only in the lines that have one of them
    is_vague: bool = False
    is_used: bool = False

    @property
    def is_unexplained(self) -> bool:
        """Words that were not understood single it out, so what is said of it need not hold for every value."""
        return self.move is Move.FIX and self.is_vague and not self.formulas

    @property
    def is_block(self) -> bool:
        return self.move in (Move.FIX, Move.SUPPOSE) and not self.is_unexplained

    @property
    def uses(self) -> list[str]:
        said = values_of(self.formulas).values() if self.move is Move.DEFINE else self.formulas
        return [name for name in symbols_of(*said) if name not in self.names]


@dataclass
class Scopes:
    """`bound` and `conditions` are what the text has in force. `items` is the script so far."""

    understood: Understanding
    library: set[str]  # the names of shipped definitions
    bound: dict[str, Local] = field(default_factory=dict)
    conditions: list[Local] = field(default_factory=list)
    vague: set[str] = field(default_factory=set)
    items: list[Item] = field(default_factory=list)
    notes: dict[int, LineNote] = field(default_factory=dict)
    shared: Mapping[str, set[str]] = field(default_factory=dict)  # what each cited lemma has from the same setting

    def __post_init__(self) -> None:
        self._numbers = itertools.count(1)
        self._open: list[tuple[Local, list[Item]]] = []  # each with the list that takes the lines after it
        self._stated = values_of(self.understood.definitions)

    @property
    def known(self) -> set[str]:
        return self.understood.names | self.bound.keys() | self.library

    @property
    def values(self) -> dict[str, Node]:
        return self._stated | values_of(one.formulas[0] for one in self.bound.values() if one.move is Move.DEFINE)

    def bind(self, local: Local) -> None:
        """The blocks, definitions and conditions that used an earlier meaning of its names end."""
        for name in local.names:
            self.conditions = [one for one in self.conditions if name not in one.uses]
            self.vague.discard(name)
            if (old := self.bound.pop(name, None)) and (others := tuple(one for one in old.names if one != name)):
                kept = [node for node in old.formulas if name not in symbols_of(node)]
                self.bound |= dict.fromkeys(others, replace(old, names=others, formulas=kept))
            stale = [k for k, entry in enumerate(self._open) if name in (*entry[0].names, *entry[0].uses)]
            self._open = self._open[: min(stale, default=None)]
        self.bound |= dict.fromkeys(local.names, local)

    def symbols(self, formulas: Sequence[Node]) -> list[str]:
        """Theirs, and those of the definitions and conditions that these rest on."""
        found = symbols_of(*formulas)
        for name in found:  # it grows as we go
            more = self.bound[name].uses if name in self.bound else symbols_of(self._stated.get(name, TRUE))
            found += [other for other in more if other not in found]
        return found

    def usual(self, name: str) -> list[Node]:
        """What the statement says of a bound variable with this letter."""
        for part in parts_of([*self.understood.claims, *self.understood.given, *self.understood.definitions]):
            if isinstance(part, ForClause) and part.variable == name and not isinstance(part.domain, tree.Interval):
                said = [*filter(None, [part.domain and member_of(Name(name), part.domain), part.condition])]
                if said and self.known.issuperset(set(symbols_of(*said)) - {name}):
                    return said
        return []

    def enter(self, formulas: Sequence[Node], place: Place) -> tuple[list[Item], list[Local]]:
        """Where a line with these formulas goes, and what is in force round it."""
        symbols = set(self.symbols(formulas))
        conditions = [one for one in self.conditions if not one.about or one.about & symbols]
        needs = _Needs(all_of([*formulas, *(node for one in conditions for node in one.formulas)]), place)
        for condition in conditions:
            self._require(condition, needs)
        self._require_names(symbols_of(*formulas), needs)
        self._open = list(
            itertools.takewhile(lambda entry: entry[0] in needs.found or not entry[0].is_block, self._open)
        )
        for local in sorted(needs.found, key=lambda one: not one.is_unexplained):
            if (local.formulas or local.names) and not self._is_open(local):
                self._begin(local)
        return self._innermost, needs.found

    def leave_all(self) -> list[Item]:
        self._open = []
        return self.items

    def add(
        self,
        into: list[Item],
        move: Move,
        place: Place,
        formulas: Sequence[Node],
        note: LineNote | None = None,
        by: Sequence[str] = (),
    ) -> Item:
        written = tuple(Written(to_text(node), place, move is Move.DEFINE) for node in formulas)
        reasons = tuple(
            Reason(cited, tuple((name, Name(name)) for name in sorted(self.shared.get(cited, ()))))
            for cited in dict.fromkeys(by)
        )
        into.append(item := Item(move, place, next(self._numbers), written, by=reasons))
        numbers = [item.number, *itertools.islice(self._numbers, 3 if move is Move.INDUCT else 0)]  # for its parts
        self.notes |= dict.fromkeys(numbers, note) if note else {}
        return item

    @property
    def _innermost(self) -> list[Item]:
        return self._open[-1][1] if self._open else self.items

    def _is_open(self, local: Local) -> bool:
        return any(local is one for one, _ in self._open)

    def _require(self, local: Local, needs: _Needs) -> None:
        """Adds it to what is needed, after all that it uses."""
        if local in needs.seen:
            return
        needs.seen.append(local)
        needs.body = all_of([needs.body, *local.formulas])
        if local.move is Move.FIX and not self._is_open(local):
            self._give_ranges(local, needs.body)
        self._require_names(local.uses, needs)
        needs.found.append(local)

    def _require_names(self, names: Sequence[str], needs: _Needs) -> None:
        for name in names:
            if name not in self.known:
                is_vague = name in self.vague or not (name in index_letters(needs.body) or self.usual(name))
                self.bound[name] = Local(Move.FIX, (name,), [], needs.place, is_vague=is_vague)
            if name in self.bound:
                self._require(self.bound[name], needs)

    def _give_ranges(self, local: Local, body: Node) -> None:
        """An index gets the range of its sequences, and another letter the one that the statement gives it."""
        links = [link for node in local.formulas for link in split_conjuncts(node)]
        ranges = []
        for k, name in enumerate(local.names):
            is_free = name not in symbols_of(*links)
            domain, links = self.understood.ranges.domain(name, body, links, local.names[k:])
            usual = self.understood.ranges.of(name, body)
            if isinstance(domain, tree.Range) and domain.high == OO and isinstance(usual, tree.Range):
                domain = replace(domain, high=usual.high)  # "for j < k" ends where its sequences do
            if domain and domain != REALS:
                ranges.append(member_of(Name(name), domain))
            elif is_free and not local.is_vague:
                ranges += [domain and member_of(Name(name), domain)] if domain else self.usual(name)
        local.formulas = [*ranges, *links]

    def _begin(self, local: Local) -> None:
        into, move = self._innermost, UNEXPLAINED if local.is_unexplained else local.move
        bare = [
            Name(name) for name in local.names if local.move is Move.FIX and name not in symbols_of(*local.formulas)
        ]
        item = self.add(into, move, local.place, [*bare, *local.formulas], NEEDED if move is Move.CHOOSE else None)
        item.names, local.is_used = local.names, True
        self._open.append((local, item.body if local.is_block else into))


@dataclass
class _Needs:
    """Of one line. `body` has all the formulas that show how an index is used."""

    body: Node
    place: Place
    seen: list[Local] = field(default_factory=list)
    found: list[Local] = field(default_factory=list)
