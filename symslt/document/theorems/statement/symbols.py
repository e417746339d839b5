"""How a passage uses each symbol: as a set, a vector, or a function of so many arguments on some domain."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from symslt.document.theorems.english.facts import Facts, Trait
from symslt.document.theorems.english.subjects import Topic
from symslt.document.theorems.english.vocabulary import Description, VocabularyEntry
from symslt.document.theorems.statement.masses import Masses
from symslt.document.theorems.statement.ranges import IndexRanges
from symslt.document.theorems.trees import (
    OO,
    REALS,
    TRUE,
    applied,
    called,
    for_all,
    fresh,
    head_of,
    is_a_whole_space,
    parts_of,
    symbols_of,
)
from symslt.formula import FormulaError, Node, tree
from symslt.formula.substitution import replaced
from symslt.formula.tree import Arithmetic, Binder, Call, Compare, ForClause, Lambda, Name

_ARGUMENTS = ("u", "z", "v", "x", "y", "w")


class Symbols:
    """`trees` are all the formulas of the passage. `vague` are the symbols of the words that gave no formula."""

    def __init__(self, facts: Facts, trees: Sequence[Node], ranges: IndexRanges, sets: set[str]) -> None:
        self.facts, self.ranges, self.parts = facts, ranges, list(parts_of(trees))
        self.sets = sets | facts.named(Trait.SET, Trait.FUNCTIONS)
        self.sets |= {
            head_of(p.operands[-1])
            for p in parts_of(facts.formulas)
            if isinstance(p, Compare) and p.relations == ("in",)
        }
        self.sets.discard("")
        self.taken = set(symbols_of(*trees))
        self.masses = Masses(facts, self.parts)
        self.vague: set[str] = set()
        self.filtration = next((part for part in parts_of(facts.formulas) if called(part) == "filtration"), None)

    def is_unary(self, name: Name) -> bool:
        is_declared = name.name in self.facts.named(Trait.FUNCTION)
        return bool(head_of(name)) and (self.arity(name) or is_declared) == 1

    def arity(self, function: Node) -> int:
        """0 if it is never applied."""
        name = head_of(function)
        calls = (part for part in self.parts if isinstance(part, Call) and head_of(part.function) == name)
        return max((len(call.arguments) for call in calls), default=0)

    def variables(self, count: int) -> list[str]:
        names: list[str] = []
        for _ in range(count):
            names.append(fresh(_ARGUMENTS, {*self.taken, *names}))
        return names

    def domains(self, function: Node) -> list[Lambda]:
        marks = (mark for mark in self.facts.having(Trait.DOMAIN) if mark.name in symbols_of(function))
        found = {applied(mark.other, TRUE): mark.other for mark in marks if isinstance(mark.other, Lambda)}
        return list(found.values())

    def is_confined(self, function: Node) -> bool:
        """Whether something is said of it on less than its domain."""
        return not self.facts.named(Trait.CONFINED).isdisjoint(symbols_of(function)) or len(self.domains(function)) > 1

    def domain(self, function: Node) -> Lambda | None:
        """Where a function's properties hold, if that is an interval or a part of some space."""
        parts = [one for one in self.domains(function) if not is_a_whole_space(one)]
        if self.is_confined(function) and parts:
            if parts[1:]:
                raise FormulaError(f"{symbols_of(function)[0]} is described on several sets")
            return parts[0]
        return next((one for one in parts if self.is_a_part(one)), None)

    def is_a_part(self, domain: Lambda) -> bool:
        """A set of which nothing else is said is the whole space."""
        if not isinstance(domain.body, Compare):
            return False
        members = domain.body.operands[-1]
        describing = (node for node in self.facts.formulas if isinstance(node, Binder) or called(node) == "convex")
        return domain.body.relations != ("in",) or (
            isinstance(members, Name) and members.name in symbols_of(*describing)
        )

    def as_function(self, thing: Node) -> Node:
        return thing.function if isinstance(thing, Call) and len(thing.arguments) == 1 else thing

    def is_vector(self, thing: Node) -> bool:
        """Or a set of vectors."""
        name = head_of(thing)
        for node in self.facts.formulas:
            is_in_space = any(isinstance(part, Arithmetic) and part.left == REALS for part in tree.walk(node))
            if is_in_space and called(node) in ("all", "values") and symbols_of(node)[:1] == [name]:
                return True
        return name in self.facts.named(Trait.VECTORS)

    def over_the_line(self, variable: str) -> ForClause:
        """The range of an integral without limits: the one interval on which the text says that things are defined."""
        domains = (mark.other for mark in self.facts.having(Trait.DOMAIN) if isinstance(mark.other, Lambda))
        match list({applied(domain, Name(variable)) for domain in domains}):
            case [Compare((_, Name("Reals")), ("in",))]:
                return ForClause(variable, REALS)
            case [Compare((low, Name()), ("<" | "<=",))] if not symbols_of(low):
                return ForClause(variable, tree.Interval(low, OO))
            case [Compare((tree.Number() as low, _, tree.Number() as high))] if low.value < high.value:
                return ForClause(variable, tree.Interval(low, high))
        raise FormulaError("say over which interval the integrals are taken")

    def spoken_of(self, function: Node) -> Lambda | None:
        for node in self.facts.formulas:
            if isinstance(node, Binder) and len(node.clauses) == 1 and (condition := node.clauses[0].condition):
                is_interval = symbols_of(function)[0] not in symbols_of(condition)
                if is_interval and Call(self.as_function(function), (Name(node.clauses[0].variable),)) in tree.walk(
                    node.body
                ):
                    return Lambda((node.clauses[0].variable,), condition)
        return None

    def pairs(self, members: Sequence[Node], statement: Callable[[Node, Node], Node]) -> Node:
        if len(members) == 2 and not any(isinstance(one, Binder) for one in members):
            return statement(*members)
        family = members[0]
        if len(members) != 1 or not isinstance(family, Binder) or len(family.clauses) != 1:
            raise FormulaError("list the variables, as in X_1, ..., X_n")
        i = Name(family.clauses[0].variable)
        j = Name(fresh(["j", "l"], symbols_of(family, i)))
        other = ForClause(j.name, family.clauses[0].domain, condition=Compare((i, j), ("!=",)))
        return for_all(statement(family.body, replaced(family.body, {i: j})), [*family.clauses, other])

    def filled(self, template: Node, values: dict[str, Node]) -> Node:
        described = Description(VocabularyEntry("", (template,)), values, Facts())
        return described.of([Topic(values["X"])], self.taken).formulas[0]
