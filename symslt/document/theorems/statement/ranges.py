"""The ranges that a text leaves to its reader: of "for all t", of `\\sum_i`, and of the free index in `x_i \\ge 0`."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from symslt.document.theorems.trees import (
    OO,
    REALS,
    TRUE,
    all_of,
    called,
    for_all,
    index_letters,
    is_definition,
    parts_of,
    symbols_of,
)
from symslt.document.theorems.trees import terms_of_sequences as sequence_terms
from symslt.formula import FormulaError, Node, tree
from symslt.formula.latex.binders import UNSAID
from symslt.formula.parts import split_conjuncts
from symslt.formula.tree import Arithmetic, Binder, Compare, ForClause, Name, Number, Range

Slot = tuple[str, int]  # a sequence, and which of its indices

_FLIPPED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}


class IndexRanges:
    """What each index of each sequence ranges over."""

    def __init__(self, hypotheses: Sequence[Node], others: Sequence[Node]) -> None:
        """A range that the `hypotheses` state counts. Failing that, one over which the `others` add up the terms."""
        self._stated: dict[Slot, Node] = {}
        self._summed: dict[Slot, Node] = {}
        self._from_zero: set[Slot] = set()
        self._shifted: set[Slot] = set()
        self._letters: dict[str, Node] = {}
        everything = [*hypotheses, *others]
        for name, indices in (found for node in everything for found in sequence_terms(node)):
            for k, index in enumerate(indices):
                self._from_zero |= {(name, k)} if index == tree.number(0) else set()
                self._shifted |= {(name, k)} if isinstance(index, Arithmetic) else set()
        for table, nodes in (self._stated, hypotheses), (self._summed, everything):
            for binder in (part for part in parts_of(nodes) if isinstance(part, Binder)):
                if table is self._summed or binder.kind in ("all", "()"):
                    self._learn(table, binder)
        self._rounds: dict[str, Node] = {}  # as in "in round t = 1, ..., T"
        for part in parts_of(hypotheses):
            match part:
                case ForClause(name, Range(Number(), Name()) as rounds):
                    self._rounds.setdefault(name, rounds)
        for node in others:
            match node:
                case Compare((Name(name), Range(Number(), Name()) as rounds), ("in",)):
                    self._rounds.setdefault(name, rounds)
        for definition in filter(is_definition, hypotheses):
            self._see_through(definition)

    def _see_through(self, definition: Compare) -> None:
        """A sequence that is defined by others has a meaning where they have."""
        match definition.operands:
            case tree.Index(Name(name), Name(index)), value if any(
                use in self._stated for use, _ in _uses(index, value)
            ):
                self._stated.setdefault((name, 0), self.of(index, value) or TRUE)

    def _learn(self, table: dict[Slot, Node], binder: Binder) -> None:
        conditions = [
            part for clause in binder.clauses if clause.condition for part in split_conjuncts(clause.condition)
        ]
        bound = set(tree.bound_names(binder))
        for clause in binder.clauses:
            domain = clause.domain if clause.domain not in (None, UNSAID, REALS) else None
            domain = domain or _stated_range(clause.variable, conditions, None, bound)[0]
            if domain and bound.isdisjoint(symbols_of(domain)):
                self._letters.setdefault(clause.variable, domain)
                for slot, shift in _uses(clause.variable, binder.body):
                    if isinstance(domain, Range):
                        moved = Range(plus(domain.low, shift), plus(domain.high, shift))
                        is_wider = slot in table and table is self._stated and isinstance(table[slot], Range)
                        table[slot] = _union(table[slot], moved) if is_wider else table.get(slot, moved)
                    elif not shift:
                        table.setdefault(slot, domain)

    def of(self, variable: str, body: Node, is_summed: bool = False) -> Node | None:
        """Where every term of the body with this index has a meaning. None if it is no index."""
        uses = list(_uses(variable, body))
        if not uses:
            return self._letters.get(variable) if is_summed else None
        found = [(self._stated[slot], shift) for slot, shift in uses if slot in self._stated]
        if not found or (is_summed and all(isinstance(one, Range) and one.high == OO for one, _ in found)):
            is_endless = not is_summed and any(slot in self._shifted for slot, _ in uses)
            found = [(self._summed[slot], shift) for slot, shift in uses if slot in self._summed and not is_endless]
        if not found and is_summed:
            return self._letters.get(variable)
        if not found:
            found = [(Range(tree.number(0), OO), shift) for slot, shift in uses if slot in self._from_zero]
        if not found:
            return self._rounds.get(variable) or Range(tree.number(1), OO)
        if not all(isinstance(domain, Range) for domain, _ in found):
            return next(domain for domain, _ in found if not isinstance(domain, Range))
        moved = [Range(plus(one.low, -shift), plus(one.high, -shift)) for one, shift in found if isinstance(one, Range)]
        lows = [one.low for one in moved]
        return Range(max(lows, key=lambda end: _split(end)[1]), min((one.high for one in moved), key=_height))

    def closed(self, node: Node, fixed: Collection[str]) -> Node:
        """A hypothesis, for all values of its free indices that are not `fixed`."""
        letters = [name for name in index_letters(node) if name not in fixed]
        clauses = tuple(ForClause(name, self.of(name, node)) for name in letters)
        if clauses and called(node) in ("iid", "independent", "rademacher", "filtration", "pairwise", "uncorrelated"):
            assert isinstance(node, tree.Call)
            if sum(not set(letters).isdisjoint(index_letters(one)) for one in node.arguments) > 1:
                return Binder("all", node, clauses)  # "X_i and Y_i are independent" may be said of each pair alone
            return replace(node, arguments=tuple(self._listed(one, fixed) for one in node.arguments))
        return Binder("all", node, clauses) if clauses else node

    def _listed(self, member: Node, fixed: Collection[str]) -> Node:
        closed = self.closed(member, fixed)
        return replace(closed, kind="()") if isinstance(closed, Binder) and closed is not member else member

    def completed(self, node: Node, outer: Collection[str] = ()) -> Node:
        """With a domain for each clause. `outer` are the letters that have a meaning. Raises `FormulaError`."""
        inner = {*outer, *tree.bound_names(node)}
        node = tree.map_children(node, lambda child: self.completed(child, inner))
        if not isinstance(node, Binder) or all(
            clause.domain not in (None, UNSAID) or clause.law for clause in node.clauses
        ):
            return node
        unsaid = [clause for clause in node.clauses if clause.domain == UNSAID]
        taken = [clause for clause in unsaid if clause.variable in outer]
        clauses = [clause for clause in node.clauses if clause not in taken or len(taken) == len(unsaid)]
        conditions = [part for one in node.clauses if one.condition for part in split_conjuncts(one.condition)]
        for k, clause in enumerate(clauses):
            domain = clause.domain
            if domain in (None, UNSAID) and not clause.law:
                later = {other.variable for other in clauses[k:]}
                domain, conditions = self.domain(clause.variable, node.body, conditions, later, domain == UNSAID)
            clauses[k] = replace(clause, domain=domain, condition=None)
        condition = all_of(conditions)
        clauses[-1] = replace(clauses[-1], condition=None if condition == TRUE else condition)
        return replace(node, clauses=tuple(clauses))

    def domain(
        self,
        variable: str,
        body: Node,
        conditions: Sequence[Node],
        later: Collection[str] = (),
        is_summed: bool = False,
    ) -> tuple[Node | None, list[Node]]:
        """What the variable ranges over, and the conditions that this does not already say."""
        name, whole = Name(variable), Compare((Name(variable), Name("Ints")), ("in",))
        ends = symbols_of(*(part for part in tree.walk(body) if isinstance(part, Range)))
        usual = self.of(variable, all_of([body, *conditions]), is_summed)
        is_whole = is_summed or usual or whole in conditions or variable in ends
        stated, rest = _stated_range(variable, conditions, usual, later, bool(is_whole))
        if isinstance(stated, Range) and stated.high == OO and isinstance(usual, Range):
            is_listed = any(slot in self._stated for slot, _ in _uses(variable, body))
            stated = replace(stated, high=usual.high) if is_listed else stated  # "for j >= 2" ends with its list
        if stated:
            return stated, [node for node in rest if node != whole or not isinstance(stated, Range)]
        if is_summed and not usual:
            raise FormulaError(rf"say what {variable} ranges over, as in {variable} \in [n]")
        if usual or is_whole:
            return usual or Name("Ints"), [node for node in rest if node != whole]
        is_number = any(
            isinstance(node, Compare) and name in node.operands and node.relations[0] in _FLIPPED for node in rest
        )
        return REALS if is_number else None, rest


def with_rounds_as_ranges(said: Sequence[Node], claims: Sequence[Node]) -> list[Node]:
    """ "In round t = 1, ..., T" gives the range of every sequence in t, and fixes no t, unless a claim has that t."""
    terms = [part for part in parts_of(said) if isinstance(part, tree.Index)]
    found = []
    for node in said:
        match node:
            case Compare((Name("i" | "j" | "k" | "s" | "t" as name), Range() as rounds), ("in",)):
                own = tuple(term for term in terms if term.index == Name(name))
                others = [other for other in said if other is not node and name in symbols_of(other)]
                if own and name not in symbols_of(*claims) and all(map(_may_be_general, others)):
                    node = for_all(tree.call("ranged", tree.Jointly(own)), [ForClause(name, rounds)])
        found.append(node)
    return found


def _may_be_general(node: Node) -> bool:
    """ "Let j be in 1..n, with a[j] > 0" is about one j. A definition or an update is about all."""
    return not isinstance(node, Compare) or node.relations == ("==",)


def _stated_range(
    variable: str, conditions: Sequence[Node], usual: Node | None, later: Collection[str], is_whole: bool = True
) -> tuple[Node | None, list[Node]]:
    """The set that a condition puts it in or, for an integer, the range between its bounds; and what is left."""
    ends: dict[str, Node] = {}
    rest = []
    for node in conditions:
        relation, other = _bound(variable, node)
        if not other or not set(later).isdisjoint(symbols_of(other)) or other == Name("Ints") or _is_space(other):
            rest.append(node)
        elif relation == "in" and "in" not in ends:
            ends["in"] = other
        elif is_whole and relation in _FLIPPED and relation[0] not in ends and _is_whole(other):
            ends[relation[0]] = plus(other, {"<": -1, ">": 1}.get(relation, 0))
        else:
            rest.append(node)
    if "in" in ends:
        return ends["in"], [node for node in conditions if _bound(variable, node) != ("in", ends["in"])]
    if not ends or (">" not in ends and not isinstance(usual, Range)):
        return None, list(conditions)
    low = ends.get(">") or (usual.low if isinstance(usual, Range) else OO)
    return Range(low, ends.get("<") or OO), rest


def _is_space(members: Node) -> bool:
    return isinstance(members, Arithmetic) and members.left == REALS


def _is_whole(end: Node) -> bool:
    base = _split(end)[0]
    return base is None or (isinstance(base, Name) and len(base.name) == 1 and base.name in "ijklmnstdKMNT")


def _bound(variable: str, node: Node) -> tuple[str, Node | None]:
    """How a condition compares the variable, and with what."""
    if isinstance(node, Compare) and len(node.relations) == 1:
        if node.operands[0] == Name(variable):
            return node.relations[0], node.operands[1]
        if node.operands[1] == Name(variable) and node.relations[0] in _FLIPPED:
            return _FLIPPED[node.relations[0]], node.operands[0]
    return "", None


def _uses(variable: str, body: Node) -> Iterator[tuple[Slot, int]]:
    """Each place where the variable is an index, with what is added to it there."""
    for name, indices in sequence_terms(body):
        for k, (base, shift) in enumerate(map(_split, indices)):
            if base == Name(variable):
                yield (name, k), shift


def _split(term: Node) -> tuple[Node | None, int]:
    """The `n` and the -1 of `n - 1`."""
    match term:
        case Number(value) if value.denominator == 1:
            return None, int(value)
        case tree.Negate(Number(value)) if value.denominator == 1:
            return None, -int(value)
        case Arithmetic("+" | "-" as sign, left, Number(value)) if value.denominator == 1:
            base, shift = _split(left)
            return base, shift + int(value) * (1 if sign == "+" else -1)
    return term, 0


def plus(term: Node, amount: int) -> Node:
    """`n + 1` for `n - 1` and 2."""
    base, shift = _split(term)
    if base is None:
        return tree.number(shift + amount)
    if base == OO or not shift + amount:
        return base
    return Arithmetic("+" if shift + amount > 0 else "-", base, tree.number(abs(shift + amount)))


def _height(end: Node) -> tuple[bool, int]:
    return end == OO, _split(end)[1]


def _union(first: Node, second: Range) -> Node:
    """The wider of two ranges whose ends differ by numbers; otherwise the first."""
    assert isinstance(first, Range)
    lows, highs = (first.low, second.low), (first.high, second.high)
    if len({_split(end)[0] for end in lows}) > 1 or len({_split(end)[0] for end in highs}) > 1:
        return first
    return Range(min(lows, key=_height), max(highs, key=_height))
