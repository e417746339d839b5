"""Independent copies of one variable, or of a pair.

Data points that functions are applied to become a `sample`, since the risk of a learned rule needs a fresh point. Any
other copies live on one space with the other random variables, and have only the independence that the text states.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from symslt.document.theorems.english.facts import Facts, Trait
from symslt.document.theorems.english.subjects import Topic
from symslt.document.theorems.trees import MOMENTS, TRUE, called, fresh, head_of, parts_of, rewritten, symbols_of
from symslt.formula import FormulaError, Node, tree
from symslt.formula.latex.operators import OVER_THE_GHOST
from symslt.formula.parts import declaration, law_of
from symslt.formula.substitution import replaced
from symslt.formula.tree import Binder, Call, ForClause, Index, Jointly, Name, Range


class Copies:
    """`given` and `values` are the statement's hypotheses and definitions, and `trees` all the passage's formulas.

    `samples` has the name of the sample that each list becomes. `generic` is the variable that they are copies of, or
    the two halves of that pair.
    """

    def __init__(self, facts: Facts, given: Sequence[Node], values: Mapping[str, Node], trees: Sequence[Node]) -> None:
        self._facts, self._values = facts, values
        lists = [one for node in given if called(node) == "iid" for one in declaration(node)[1]]
        signs = facts.named(Trait.SIGNS)
        self._lists = [one for one in dict.fromkeys(lists) if isinstance(one, Binder) and head_of(one) not in signs]
        self._halves = _halves(self._lists[0]) if self._lists else []
        self.points = {name for one in self._lists for name in _halves(one)}
        self.generic = self._generic_names()
        taken = symbols_of(*trees, *given)
        laws = {mark.other for mark in facts.having(Trait.DRAWN) if isinstance(mark.other, Name)}
        self.law = next(iter(laws)) if len(laws) == 1 else Name(fresh(["D", "Q"], taken))
        self._point = Name(fresh(["z", "u"], taken))
        self.samples: dict[Binder, str] = {}
        if len(laws) < 2 and self._are_data(list(parts_of([*trees, *given]))):
            first = fresh(["Z", "W"], taken)
            self.samples = {
                one: first + "'" * k if self._is_pair else head_of(one) for k, one in enumerate(self._lists)
            }
        elif any(isinstance(one.body, Jointly) for one in self._lists):
            raise FormulaError("pairs are read as a sample, beside which nothing else may be random")

    @property
    def _is_pair(self) -> bool:
        return len(self._halves) == 2

    def _generic_names(self) -> list[str]:
        """Unless the text names it, it is the list's own letter, if that has no other meaning."""
        said = [mark.other for mark in self._facts.having(Trait.COPIES) if isinstance(mark.other, Topic)]
        said += [mark.subject for mark in self._facts.having(Trait.DRAWN) if isinstance(mark.subject.term, Name)]
        if said and not said[0].clauses and len(_halves(said[0].listed)) == len(self._halves):
            return _halves(said[0].listed)
        letters = [name.rstrip("_") for name in self._halves]
        others = {*self._values, *(head_of(one.term) for one in self._facts.subjects if not one.clauses)}
        return letters if others.isdisjoint(letters) else ["", ""][: len(letters)]

    def _are_data(self, parts: Sequence[Node]) -> bool:
        others = self._facts.named(Trait.RANDOM) - {*self.points, *self.generic, *self._values}
        others -= self._facts.named(Trait.SIGNS)
        has_time = any(isinstance(part, tree.Given) or called(part) in ("measurable", "filtration") for part in parts)
        calls = (part for part in parts if isinstance(part, Call) and head_of(part.function))
        is_applied = any(head_of(argument) in self.points for call in calls for argument in call.arguments)
        letters = {
            (len(one.clauses), *(name.replace("'", "").rstrip("_") for name in _halves(one))) for one in self._lists
        }
        is_plain = len(letters) == 1 and letters.pop()[0] == 1 and not any(map(law_of, parts))
        return (self._is_pair or is_applied) and is_plain and not (others or has_time) and self._are_of_one_law()

    def _are_of_one_law(self) -> bool:
        """Whether the text says that its lists have one law, and are independent of each other."""
        facts = self._facts
        joint = (declaration(node)[1] for node in facts.formulas if called(node) == "iid")
        if any(len(members) == len(self._lists) for members in joint):
            return True
        apart = facts.named(Trait.APART) & facts.named(Trait.DRAWN)
        names = {name for one in self._lists[1:] for name in _halves(one)}
        return names <= apart | facts.named(Trait.TWIN, Trait.GHOST, Trait.COPIES)

    def translated(self, node: Node) -> Node:
        """With the sample's points for the copies, and a fresh point for the generic one. Raises `FormulaError`."""
        node = rewritten(node, self._without_subscript)
        if self.samples and self._is_pair:
            node = rewritten(node, self._as_half_of_a_point)
        return rewritten(node, self._with_a_fresh_point) if self._lists else node

    def hypothesis(self, node: Node) -> Node:
        """What is said of the generic variable holds of each copy."""
        outside = rewritten(node, lambda part: TRUE if called(part) in MOMENTS else part)
        if not self._has_generic(outside if self.samples else node):
            return self.translated(node)
        if self._is_pair:
            return Binder("all", self._at(self.translated(node), self._point), (ForClause(self._point.name),))
        return Binder("all", _with_values(node, self.generic, [self._lists[0].body]), self._lists[0].clauses)

    def _has_generic(self, node: Node) -> bool:
        return _with_values(node, self.generic, [TRUE, TRUE]) != node

    @property
    def projections(self) -> set[str]:
        """The functions that give the halves of a point."""
        return {called(self._half(k, self._point)) for k in range(2 * self._is_pair)}

    def _half(self, k: int, point: Node) -> Node:
        name = self._halves[k].rstrip("_")
        return tree.call(f"{name}_of" if name[0].islower() or not self.generic[k] else self.generic[k], point)

    def _at(self, node: Node, point: Node, names: Sequence[str] = ()) -> Node:
        values = [self._half(0, point), self._half(1, point)] if self._is_pair else [point]
        return _with_values(node, names or self.generic, values)

    def _as_half_of_a_point(self, node: Node) -> Node:
        for family, sample in self.samples.items():
            if isinstance(node, Index) and isinstance(node.base, Name) and node.base.name in _halves(family):
                return self._half(_halves(family).index(node.base.name), Index(Name(sample), node.index))
        return node

    def _with_a_fresh_point(self, node: Node) -> Node:
        if not (isinstance(node, Call) and called(node) in MOMENTS and self._has_generic(node)):
            return node
        rest = _with_values(node, self.generic, [TRUE, TRUE])
        within = [rest, *(self._values[name] for name in symbols_of(rest) if name in self._values and not self.samples)]
        copies = {*self.points, *self.samples.values()}
        if any(isinstance(part, Index) and head_of(part) in copies for part in parts_of(within)):
            raise FormulaError(f"{self.generic[0]} stands beside its copies")
        if self.samples and called(node) != "Cov":
            draw = ForClause(self._point.name, law=self.law)
            return Binder(called(node), self._at(node.arguments[0], self._point), (draw,))
        index = self._lists[0].clauses[0]
        if self._is_pair or not isinstance(index.domain, Range):
            raise FormulaError(f"this {called(node)} of {self.generic[0]} is not read")
        return _with_values(
            node, self.generic, [replaced(self._lists[0].body, {Name(index.variable): index.domain.low})]
        )

    def _without_subscript(self, node: Node) -> Node:
        """`E_S` is `E`, if S is all that is random there; and a pair that is drawn from a law is one point."""
        if not (isinstance(node, Binder) and node.kind in MOMENTS):
            return node
        clause = node.clauses[0]
        if "," in clause.variable and self._is_pair:
            body = self._at(node.body, self._point, clause.variable.split(","))
            return Binder(node.kind, body, (ForClause(self._point.name, law=clause.law),))
        aliases = {head_of(mark.other or TRUE): mark.name for mark in self._facts.having(Trait.ALIAS)}
        if clause.law and clause.variable not in aliases:
            return node
        for ghost in (name for name in self.points if name.endswith("'")):
            aliases.setdefault(OVER_THE_GHOST, ghost)
        aliases = {name.rstrip("_"): name for name in self._facts.named(Trait.SIGNS)} | aliases
        names = {aliases.get(one.variable, one.variable) for one in node.clauses}
        sources = {_halves(one)[0]: name for one, name in self.samples.items()}
        sources |= {name: name for name in self._facts.named(Trait.SIGNS) if self.samples}
        if names < sources.keys():
            return replace(node, clauses=tuple(ForClause(sources[name]) for name in sorted(names)))
        random = sources.keys() or self._facts.named(Trait.RANDOM)
        if not (random and names >= random):
            raise FormulaError(f"it is not clear what {node.kind} with the subscript {clause.variable} integrates over")
        return tree.call(node.kind, node.body)


def _halves(member: Node) -> list[str]:
    """The letter of a list, or the two of a list of pairs."""
    term = member.body if isinstance(member, Binder) else member
    return list(map(head_of, term.members if isinstance(term, Jointly) else [term]))


def _with_values(node: Node, names: Sequence[str], values: Sequence[Node]) -> Node:
    """With each value for its name, where that is free and has neither an index nor an argument."""
    if isinstance(node, Name) and node.name in names:
        return values[names.index(node.name)]
    if isinstance(node, Index) and isinstance(node.base, Name):
        return node
    if isinstance(node, Call) and isinstance(node.function, Name):
        return replace(node, arguments=tuple(_with_values(one, names, values) for one in node.arguments))
    free = ["" if name in tree.bound_names(node) else name for name in names]
    return tree.map_children(node, lambda child: _with_values(child, free, values))
