"""What "a probability vector", "a distribution on a finite set" and "a density" say, and the means under them."""

from __future__ import annotations

from collections.abc import Sequence

from symslt.document.theorems.english.facts import Facts, Trait
from symslt.document.theorems.trees import TRUE, all_of, called, for_all, fresh, head_of, parts_of, symbols_of
from symslt.formula import FormulaError, Node, tree
from symslt.formula.latex.binders import UNSAID
from symslt.formula.parts import indexed
from symslt.formula.tree import Arithmetic, Binder, Call, Compare, ForClause, Index, Lambda, Name, Range

_ZERO, _ONE = tree.number(0), tree.number(1)


class Masses:
    """`sets` has the finite set on which each probability vector lives. Any other distribution is a law with no name.

    `parts` are those of all the passage's formulas.
    """

    def __init__(self, facts: Facts, parts: Sequence[Node]) -> None:
        self._facts, self._parts = facts, parts
        calls = (part for part in parts_of(facts.formulas) if isinstance(part, Call) and called(part) == "masses")
        said = {head_of(call.arguments[0]): call.arguments[0] for call in calls}
        self.laws = said.keys()  # all that are called distributions
        self.sets = {name: members for name, masses in said.items() if (members := self._set_of(masses))}
        for part in parts:  # a distribution that is compared with one on a finite set lives there too
            names = set(map(head_of, part.arguments)) if isinstance(part, Call) and called(part) == "KL" else set()
            if names <= said.keys() and len(known := names & self.sets.keys()) == 1:
                self.sets |= dict.fromkeys(names, self.sets[known.pop()])

    def has(self, masses: Node) -> bool:
        return head_of(masses) in self.sets

    def is_a_simplex(self, members: Node) -> bool:
        return bool(head_of(members)) and head_of(members) in self._facts.named(Trait.SIMPLEX)

    def in_the_simplex(self, point: Node, simplex: Node) -> Node:
        """`Delta_k` has k entries, if the text adds up that many. Raises `FormulaError`."""
        size = simplex.index if isinstance(simplex, Index) else Name(head_of(simplex).rpartition("_")[2])
        if not any(isinstance(part, Range) and part == Range(_ONE, size) for part in self._parts):
            raise FormulaError("it is not clear how many entries a point of the simplex has")
        clause = ForClause(fresh(["i", "j", "l"], symbols_of(point, size)), Range(_ONE, size))
        return _distribution(clause, Index(point, Name(clause.variable)))

    def are_a_distribution(self, masses: Node) -> Node:
        return _distribution(*self._general(masses))

    def are_positive(self, masses: Node) -> Node:
        clause, mass = self._general(masses)
        return for_all(Compare((mass, _ZERO), (">",)), [clause])

    def mean(self, moment: Binder) -> Node:
        """A mean or a probability under one, as a sum. Raises `FormulaError` for a variance."""
        (clause,) = moment.clauses
        assert clause.law
        if moment.kind not in ("E", "P"):
            raise FormulaError(f"{moment.kind} is not read for a probability vector")
        value = tree.call("indicator", moment.body) if moment.kind == "P" else moment.body
        term = Arithmetic("*", self._mass(clause.law, Name(clause.variable)), value)
        return Binder("sum", term, (ForClause(clause.variable, self.sets[head_of(clause.law)]),))

    def _set_of(self, masses: Node) -> Node | None:
        name = head_of(masses)
        if masses in (mark.other for mark in self._facts.having(Trait.DRAWN)):
            return None
        if self._is_an_entry(masses):
            return next(one.clauses[0].domain for one in self._facts.subjects if one.clauses and one.term == masses)
        domains = (mark.other for mark in self._facts.having(Trait.DOMAIN) if mark.name == name)
        bodies = (domain.body for domain in domains if isinstance(domain, Lambda))
        found = [node.operands[-1] for node in bodies if isinstance(node, Compare) and node.relations == ("in",)]
        sums = (part for part in self._parts if isinstance(part, Binder) and part.kind == "sum")
        found += [one.clauses[0].domain or TRUE for one in sums if self._adds_up(one, name)]
        for members in found[:1]:
            if isinstance(members, Range) or tree.call("finite", members) in parts_of(self._facts.formulas):
                return members
        return None

    @staticmethod
    def _adds_up(total: Binder, name: str) -> bool:
        """Whether the sum runs over the last index or the argument of these masses."""
        clause = total.clauses[0]
        terms = (part for part in tree.walk(total.body) if isinstance(part, Call | Index) and head_of(part) == name)
        return clause.domain != UNSAID and any([*tree.children(one)][-1] == Name(clause.variable) for one in terms)

    def _is_an_entry(self, masses: Node) -> bool:
        """As the `p[i]` of "the probability vector (p_1, ..., p_n)" is, where each is a number."""
        name = head_of(masses)
        if not isinstance(masses, Index) or name not in self._facts.named(Trait.ENTRIES):
            return False
        deeper = (part for part in self._parts if isinstance(part, Call | Index) and head_of(part) == name)
        is_listed = any(one.clauses and one.term == masses for one in self._facts.subjects)
        return is_listed and all(isinstance(part, Index) and len(indexed(part)[1]) == 1 for part in deeper)

    def _general(self, masses: Node) -> tuple[ForClause, Node]:
        members = self.sets[head_of(masses)]
        whole = masses.base if isinstance(masses, Index) and self._is_an_entry(masses) else masses
        letters = ["i", "j", "l"] if isinstance(members, Range) else ["u", "z", "v"]
        clause = ForClause(fresh(letters, symbols_of(whole, members)), members)
        return clause, self._mass(whole, Name(clause.variable))

    def _mass(self, masses: Node, point: Node) -> Node:
        depth = len(indexed(masses)[1])
        terms = (part for part in self._parts if isinstance(part, Index) and head_of(part) == head_of(masses))
        is_indexed = any(len(indexed(term)[1]) > depth for term in terms)
        return Index(masses, point) if is_indexed else Call(masses, (point,))


def _distribution(clause: ForClause, mass: Node) -> Node:
    signs = for_all(Compare((mass, _ZERO), (">=",)), [clause])
    return all_of([signs, Compare((Binder("sum", mass, (clause,)), _ONE), ("==",))])
