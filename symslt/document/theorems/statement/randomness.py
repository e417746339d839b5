"""Which symbols are random, and the declarations that say so.

To take a constant for a random variable only claims more. The reverse could prove what the reader knows to be false,
such as Hoeffding's bound for a rule that is learned from the data. So in doubt a symbol is random.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping, Sequence

from symslt.document.theorems.english.facts import Facts, Trait
from symslt.document.theorems.english.subjects import Topic
from symslt.document.theorems.statement.samples import Copies
from symslt.document.theorems.trees import (
    MOMENTS,
    applied_in,
    called,
    head_of,
    index_letters,
    parts_of,
    range_ends,
    symbols_of,
)
from symslt.formula import FormulaError, Node, tree
from symslt.formula.parts import declaration, law_of
from symslt.formula.tree import Arithmetic, Binder, Call, Compare, Index, Name
from symslt.formula.vocabulary import RANDOM
from symslt.proof.definitions import shipped_definitions

_USUAL = re.compile(r"[XYZ](?![a-z]).*")
_FROM_DATA = re.compile(r".*_(hat|bar|S)(_.*|'*)")


def outside_moments(node: Node, values: Mapping[str, Node]) -> set[str]:
    """The symbols on which it depends other than through a mean or a probability, also by way of definitions."""
    if called(node) in MOMENTS and not any(isinstance(part, tree.Given) for part in tree.children(node)):
        return set()
    if isinstance(node, Name):
        others = {name: value for name, value in values.items() if name != node.name}
        return {node.name} | (outside_moments(values[node.name], others) if node.name in values else set())
    found = set[str]().union(*(outside_moments(child, values) for child in tree.children(node)))
    return found - set(tree.bound_names(node))


def all_symbols(node: Node, values: Mapping[str, Node]) -> set[str]:
    """Its own, and those of the definitions that it uses."""
    found = set(symbols_of(node))
    while more := set(symbols_of(*(values[name] for name in found if name in values))) - found:
        found |= more
    return found


class Randomness:
    """Of one statement, whose `variables` are those of a "for all". `guessed` are random for want of a word on them."""

    def __init__(
        self,
        facts: Facts,
        copies: Copies,
        given: Sequence[Node],
        values: Mapping[str, Node],
        claims: Sequence[Node],
        variables: Collection[str],
    ) -> None:
        self._facts, self._copies, self._given, self._values, self._claims = facts, copies, given, values, claims
        self._formulas = [*given, *claims, *values.values()]
        self._moments = [
            part for part in parts_of(self._formulas) if isinstance(part, Call) and called(part) in MOMENTS
        ]
        self._refuse_bound_variables()
        self._firm = self._constants(variables)
        self.random = self._declared()
        self.guessed = set(self._doubtful()) - self.random
        self.random |= self.guessed
        while more := {name for node in given for name in self._dependent(node)} - self._firm - self.random:
            self.random |= more
        for moment in self._moments:
            self._give_a_variable(moment)
        self.guessed = {name for name in self.guessed if not _USUAL.fullmatch(name)}

    def _refuse_bound_variables(self) -> None:
        """A bound name is never random, so "for every random X" can stand only before all that is claimed."""
        random = self._facts.named(Trait.RANDOM, Trait.LEARNED)
        for part in parts_of([*self._given, *self._claims]):
            if isinstance(part, Binder) and part.kind in ("all", "any"):
                within = {name for one in tree.walk(part) if called(one) in MOMENTS for name in symbols_of(one)}
                for name in within.intersection(tree.bound_names(part)):
                    if _USUAL.fullmatch(name) or (name in random and name not in symbols_of(*self._formulas)):
                        raise FormulaError(f"a quantifier over the random {name} is read only before the whole claim")

    def _declared(self) -> set[str]:
        random = self._facts.named(Trait.RANDOM) | set(self._copies.samples.values())
        random |= {head_of(found[0]) for part in parts_of(self._given) if (found := law_of(part))}
        random |= {head_of(one) for node in self._given if called(node) == "filtration" for one in declaration(node)[1]}
        known = (head_of(part.known) for part in parts_of(self._formulas) if isinstance(part, tree.Given))
        return random | {name for name in known if "_cal" in name}

    def _constants(self, variables: Collection[str]) -> set[str]:
        """Those that are said to be, and the numbers that stand beside a mean or a probability."""
        said = self._facts.named(Trait.CONSTANT, Trait.SET, Trait.FUNCTIONS, Trait.CHANCE)
        beside = [node for node in self._given if any(called(part) in ("E", "P", "Var") for part in tree.walk(node))]
        beside = [
            node for node in (*beside, *self._claims) if not any(isinstance(p, tree.Given) for p in tree.walk(node))
        ]
        outside = {name for node in beside for name in outside_moments(node, self._values)}
        calls = (part for part in parts_of(self._formulas) if isinstance(part, Call) and head_of(part.function))
        arguments = {head_of(one) for call in calls for one in call.arguments} & self._facts.named(Trait.VAGUE)
        outside = {name for name in outside - arguments if not (_USUAL.fullmatch(name) or _FROM_DATA.fullmatch(name))}
        variables = [name for name in variables if not _FROM_DATA.fullmatch(name)]
        firm = {*said, *variables, *outside} - self._facts.named(Trait.LEARNED, Trait.CHOSEN)
        return (
            firm
            | (range_ends(self._formulas) - self._facts.named(Trait.LEARNED))
            | {*self._values, *shipped_definitions(), head_of(self._copies.law), *self._copies.projections}
        )

    def _doubtful(self) -> Iterator[str]:
        """Within a mean: what looks random, and what the text leaves unexplained."""
        facts, free = self._facts, set(symbols_of(*self._formulas))
        within = {name for moment in self._moments for name in all_symbols(moment, self._values)} & free
        stated = [node for node in (*self._given, *self._claims) if not declaration(node)[0]]
        outside = {name for node in stated for name in outside_moments(node, self._values)}
        described = facts.named(Trait.INTRODUCED, Trait.MENTIONED) | set(symbols_of(*self._given))
        unclear = facts.named(Trait.VAGUE, Trait.LEARNED, Trait.OBSERVED) | (applied_in(self._formulas) - described)
        fields = (part for part in parts_of(self._formulas) if isinstance(part, Index) and "_cal" in head_of(part))
        times = set(index_letters(*fields)).intersection("kst")  # the present, and no stopping time
        for name in within - self._firm - times:
            is_capital = name[0].isupper() and (name not in described or name in self._numbers() - outside)
            if (
                _USUAL.fullmatch(name)
                or _FROM_DATA.fullmatch(name)
                or ((is_capital or name in unclear) and "star" not in name)
            ):
                yield name

    def _numbers(self) -> set[str]:
        """The symbols that are computed with or compared."""
        parts = [part for part in parts_of(self._formulas) if isinstance(part, Arithmetic | Compare)]
        sets = {head_of(part.operands[-1]) for part in parts if isinstance(part, Compare) and part.relations == ("in",)}
        return {head_of(one) for part in parts for one in tree.children(part) if not isinstance(one, Call)} - sets

    def _dependent(self, hypothesis: Node) -> set[str]:
        """The `w` of `w[t + 1] = w[t] - g[t]` for a random g, and the `h` of a hypothesis on `L_n(h)`."""
        body = hypothesis.body if isinstance(hypothesis, Binder) and hypothesis.kind == "all" else hypothesis
        if declaration(hypothesis)[0] or self.random.isdisjoint(outside_moments(hypothesis, self._values)):
            return set()
        chosen = self._facts.named(Trait.CHOSEN).intersection(symbols_of(hypothesis))
        if not isinstance(body, Compare):
            return chosen
        is_equation = body.relations == ("==",) and not isinstance(body.operands[0], Call)
        found = {head_of(body.operands[0])} if is_equation else set()
        for call in (part for part in tree.walk(body) if isinstance(part, Call)):
            if head_of(call) in self._values and not self.random.isdisjoint(
                outside_moments(call.function, self._values)
            ):
                found.update(one.name for one in call.arguments if isinstance(one, Name))
        return chosen | found.intersection(symbols_of(hypothesis))

    def _give_a_variable(self, moment: Node) -> None:
        """Something in each mean is random, if anything there can be."""
        symbols = all_symbols(moment, self._values)
        if self.random.isdisjoint(symbols):
            open_to_it = (symbols & set(symbols_of(*self._formulas))) - self._firm - applied_in(self._formulas)
            self.random |= open_to_it
            self.guessed |= open_to_it if len(open_to_it) > 1 else set()

    def declared(self) -> tuple[list[Node], list[Node]]:
        """The hypotheses with their declarations, and the definitions of what is learned from a sample."""
        copies, signs = self._copies, self._signs()
        kept = [node for node in self._given if not self._is_replaced(node, signs)]
        rest = self.random - {*self._values, *copies.generic, ""}
        if not copies.samples:
            kept = [*(tree.call("rademacher", listed) for listed in signs.values()), *kept, *self._independences()]
            rest -= {head_of(one) for node in kept if called(node) in RANDOM for one in declaration(node)[1]}
            return [*[tree.call("random", *map(Name, sorted(rest)))] * bool(rest), *kept], []
        samples = list(map(Name, copies.samples.values()))
        learned = sorted(rest - {*copies.points, *copies.samples.values(), *signs})
        rules: list[Node] = [Compare((Name(name), tree.call(f"rule_{name}", samples[0])), ("==",)) for name in learned]
        return [tree.call("sample", *samples, copies.law), *(tree.call("signs", Name(s)) for s in signs), *kept], rules

    def _groups(self) -> dict[str, Node]:
        """The lists whose members are said to be independent, by their letters."""
        stated = (node for node in self._given if called(node) in ("iid", "independent"))
        return {head_of(one): one for node in stated for one in declaration(node)[1]}

    def _signs(self) -> dict[str, Node]:
        signs = {}
        for mark in self._facts.having(Trait.SIGNS):
            if mark.name not in self._groups() and not isinstance(mark.subject.listed, Name):
                raise FormulaError(f"say whether the signs {mark.name} are independent")
            signs[mark.name] = self._groups().get(mark.name, mark.subject.term)
        return signs

    def _is_replaced(self, node: Node, signs: Collection[str]) -> bool:
        kind, members = declaration(node)
        is_of_signs = len(members) == 1 and head_of(members[0]) in signs
        return kind in ("iid", "independent") and (bool(self._copies.samples) or is_of_signs)

    def _independences(self) -> Iterator[Node]:
        """ "Independent of Y" joins two groups, if each is one variable or is independent within itself."""
        for mark in self._facts.having(Trait.TWIN, Trait.APART):
            sides = [side for side in (mark.other, mark.subject) if isinstance(side, Topic)]
            single = [side.term for side in sides if isinstance(side.term, Name)]
            listed = [self._groups().get(head_of(side.term), side.term) for side in sides]
            if mark.trait is Trait.TWIN and len(single) == 2:
                yield tree.call("iid", *single)
            elif (
                mark.trait is Trait.APART and len(sides) == 2 and all(isinstance(one, Name | Binder) for one in listed)
            ):
                yield tree.call("independent", *listed)
            else:
                self.guessed.add(mark.name)
