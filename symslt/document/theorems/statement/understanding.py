"""The statement of a theorem as it was understood: its hypotheses, definitions and claims in the formula language."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import permutations

from symslt.document.theorems.english.facts import Trait
from symslt.document.theorems.english.formulas import Glossary
from symslt.document.theorems.english.reading import Gathered
from symslt.document.theorems.statement.customs import customary
from symslt.document.theorems.statement.equations import Equations, particular_letters
from symslt.document.theorems.statement.meanings import Meanings
from symslt.document.theorems.statement.randomness import Randomness, outside_moments
from symslt.document.theorems.statement.ranges import IndexRanges, with_rounds_as_ranges
from symslt.document.theorems.statement.samples import Copies
from symslt.document.theorems.statement.shorthands import Shorthands, with_named_samples
from symslt.document.theorems.statement.symbols import Symbols
from symslt.document.theorems.statement.vectors import Vectors
from symslt.document.theorems.trees import (
    REALS,
    TRUE,
    all_of,
    for_all,
    head_of,
    index_letters,
    is_definition,
    member_of,
    parts_of,
    range_ends,
    ranged,
    rewritten,
    symbols_of,
    terms_of_sequences,
    values_of,
)
from symslt.formula import FormulaError, Node, to_text, tree
from symslt.formula.parts import declaration, indexed, split_conjuncts
from symslt.formula.tree import Arithmetic, Binder, Call, Compare, Connective, ForClause, Index, Name
from symslt.proof.definitions import shipped_definitions

_INDICES = set("ijkst")
_ARGUMENTS = {"x", "y", "z", "h", "w", "theta"}  # which `0 <= f(x) <= 1` is about in general


class Understanding:
    """Raises `FormulaError` if the parts cannot be put together.

    `variables` are those of a "for all" before the claim, which have become free. A counterexample is one to the
    theorem only if it involves no symbol that is `vague`.
    """

    def __init__(self, gathered: Gathered, glossary: Glossary) -> None:
        self._trees = glossary.trees
        self.facts = with_named_samples(gathered.facts, [*gathered.formulas, *self._trees])
        self._shorthands = Shorthands(self.facts, self._trees)
        self.vague = self.facts.named(Trait.VAGUE)
        expanded = self._shorthands.expanded
        claims = [(list(map(expanded, conditions)), expanded(claim)) for conditions, claim in gathered.claims]
        equations = Equations(self.facts, expanded)
        said = with_rounds_as_ranges(equations.as_said(self.facts.formulas), [claim for _, claim in claims])
        self._survey(said, claims, set(glossary.usage.sets))
        self.variables: set[str] = set()
        general, declared = equations.as_said(gathered.general), self.facts.named(Trait.RANDOM) & self._listed
        stated = [
            part for node in equations.split(said, declared)[1] for part in self._of_the_text(node, node in general)
        ]
        lifted, self.claims = self._opened(claims, stated)
        self.definitions, rest = equations.split([*said, *lifted], declared)
        self.definitions = [self._plain(node, self._fixed) for node in self.definitions]
        given = [part for node in rest if node not in lifted for part in self._of_the_text(node, node in general)]
        self._fixed |= self.variables
        given += [part for node in rest if node in lifted for part in self._hypothesis(node, self._fixed)]
        given += self._vectors.undeclared(given, self._symbols.masses.sets)
        self.given = self._with_chance(given)
        values = values_of(self.definitions)
        self._doubt_events(rest, lifted, values)
        self.names = {*symbols_of(*self.given, *self.claims, *values.values()), *values}
        formulas = [*self.given, *self.claims, *values.values(), *self._lists]
        self._refuse_real_indices([*formulas, *self.definitions], [*said, *lifted])
        customs = customary(self.facts, self.given, formulas, self._trees, self.names - values.keys())
        self.given = sorted(dict.fromkeys([*customs, *self.given]), key=lambda node: not declaration(node)[0])
        self._find_vague(set(symbols_of(*rest)), glossary)

    def _survey(self, said: Sequence[Node], claims: Sequence[tuple[list[Node], Node]], sets: set[str]) -> None:
        """What the whole statement shows of its indices, functions and vectors, and which letters it fixes."""
        hypotheses = [*said, *(node for conditions, _ in claims for node in conditions)]
        claimed = [claim for _, claim in claims]
        self._lists = [mark.subject.listed for mark in self.facts.marks if mark.subject.clauses]
        self._listed = set(symbols_of(*self._lists))
        self.ranges = IndexRanges([*self._lists, *hypotheses], [*claimed, *self._trees])
        everything = replace(self.facts, formulas=[*hypotheses, *claimed])
        self._symbols = Symbols(everything, list(map(self._shorthands.with_numbers, self._trees)), self.ranges, sets)
        self._meanings = Meanings(self._symbols)
        self._vectors = Vectors(everything, self._trees)
        introduced = (one.listed for one in self.facts.subjects if one.clauses)
        self._ends, self._ranged = range_ends([*everything.formulas, *introduced]), ranged(hypotheses)
        bound = {name for part in parts_of(everything.formulas) for name in tree.bound_names(part)}
        named = {one.term.name for one in self.facts.subjects if isinstance(one.term, Name)} - bound
        self._fixed = self._ends | self._ranged | set(symbols_of(*claimed)) | (named - set(index_letters(*said)))
        particular = particular_letters(self.facts).intersection(index_letters(*said))
        self.vague |= particular - self._fixed  # some other hypothesis may be meant for every value of the letter
        self._particular = particular | self.facts.named(Trait.WITNESS)
        self._fixed |= self._particular
        self._said = said

    def translated(self, node: Node, outer: set[str]) -> Node:
        """A formula of the proof, in the statement's terms. `outer` are the letters that have a meaning there."""
        return self._copies.translated(self._plain(self._shorthands.expanded(node), outer))

    def _plain(self, node: Node, outer: set[str]) -> Node:
        node = self._meanings.written_out(node)
        if not is_definition(node):
            return self._vectors.translated(self.ranges.completed(node, outer))
        node = self._vectors.by_entries(node)
        head, value = node.operands
        value = self.ranges.completed(value, outer | set(symbols_of(head)))
        return replace(node, operands=(head, self._vectors.translated(value)))

    def _opened(
        self, claims: Sequence[tuple[list[Node], Node]], stated: Sequence[Node]
    ) -> tuple[list[Node], list[Node]]:
        """What all the claims assume, and the claims under the rest. A lone claim loses its "for all" and "if" too.

        `stated` are the theorem's hypotheses.
        """
        lifted = [node for some, _ in claims[:1] for node in some if all(node in others for others, _ in claims)]
        whole: list[Node] = []
        for conditions, claim in claims:
            rest = [part for node in conditions if node not in lifted for part in self._hypothesis(node, self._fixed)]
            whole.append(Connective("=>", all_of(rest), claim) if rest else claim)
        while len(whole) == 1:
            match whole[0]:
                case Connective("=>", premise, claim):
                    lifted += tree.conjuncts(premise)
                case Binder("all", claim, clauses):
                    conditions = self._conditions(clauses, claim)
                    self._doubt_capture(tree.bound_names(whole[0]), [*stated, *lifted], conditions)
                    lifted += conditions
                case _:
                    break
            whole = [claim]
        for claim in whole:
            self._meanings.refuse_to_weaken(claim)
        parts = [part for claim in whole for part in tree.conjuncts(claim)]
        for part, other in permutations(parts, 2):  # a condition on one part may be meant for the others too
            self.vague.update(set(_limited(part)).intersection(symbols_of(other)))
        whole = [self._plain(part, self._fixed | self.variables) for claim in whole for part in tree.conjuncts(claim)]
        for name in index_letters(*whole):
            domain = self.ranges.of(name, all_of(whole))
            if name in self._ranged | ranged(lifted):
                lifted.append(member_of(Name(name), Name("Ints")))
            elif domain and name not in {*symbols_of(domain), *self._ends}:
                lifted.append(member_of(Name(name), domain))
        return lifted, whole

    def _refuse_real_indices(self, formulas: Sequence[Node], hypotheses: Sequence[Node]) -> None:
        """An index is a whole number, so the `x_t` of a real t would be claimed of too few t."""
        real = self.facts.named(Trait.REAL)
        for node in hypotheses:
            match node:
                case Compare((Name(name), Name("Reals")), ("in",)) | Compare(
                    (_, Name(name), tree.Number(1)), (_, "<" | "<=")
                ):
                    real.add(name)
        indices = [index for node in formulas for _, some in terms_of_sequences(node) for index in some]
        if names := real.intersection(symbols_of(*indices)):
            raise FormulaError(f"the subscript {min(names)} is a real number; write it as an argument")
        ends = (part.high for part in parts_of(formulas) if isinstance(part, tree.Range))
        if names := real.intersection(end.name for end in ends if isinstance(end, Name)):
            raise FormulaError(f"a sum or a list ends at {min(names)}, which is a real number")

    def _doubt_events(self, hypotheses: Sequence[Node], premises: Sequence[Node], values: Mapping[str, Node]) -> None:
        """A hypothesis holds at every outcome. "If the sample's mean is 0" and "the k with the largest X_k" do not."""
        random = self.facts.named(Trait.RANDOM)
        for node in hypotheses:
            if not isinstance(node, Compare | Binder) or random.isdisjoint(outside_moments(node, values)):
                continue
            is_of_a_statistic = node in premises and not values.keys().isdisjoint(outside_moments(node, {}))
            if is_of_a_statistic or (self._particular - self._ends).intersection(index_letters(node)):
                self.facts.doubts.append(f"does `{to_text(node)}` hold surely, or is it an event?")

    def _doubt_capture(self, names: Sequence[str], hypotheses: Sequence[Node], conditions: Sequence[Node]) -> None:
        """After a hypothesis on c, "for every c" may mean every such c, or all."""
        own = [link for node in conditions for link in split_conjuncts(node)]
        for node in (link for one in hypotheses for link in split_conjuncts(one) if link not in own):
            is_a_kind = declaration(node)[0] or (isinstance(node, Compare) and node.operands[-1] == REALS)
            is_a_kind = is_a_kind or _is_an_update(node)  # "for every step size" means the iterates that it gives
            outside_ranges = rewritten(node, lambda part: TRUE if isinstance(part, tree.Range) else part)
            for name in set(names).intersection(symbols_of(outside_ranges)) if not is_a_kind else ():
                self.facts.doubts.append(f"does the claim hold for every {name}, or only under what was assumed of it?")

    def _conditions(self, clauses: Sequence[ForClause], claim: Node) -> list[Node]:
        """What a quantifier says of its variables, which become free."""
        said = [node for clause in clauses if clause.condition for node in tree.conjuncts(clause.condition)]
        found: list[Node] = []
        for clause in clauses:
            links = [link for node in said for link in split_conjuncts(node)]
            domain, rest = (
                (clause.domain, links) if clause.domain else self.ranges.domain(clause.variable, claim, links)
            )
            said = said if rest == links else rest
            found += [member_of(Name(clause.variable), domain)] if domain and (domain != REALS or not said) else []
            self.variables.add(clause.variable)
        return [*found, *said]

    def _of_the_text(self, node: Node, is_general: bool) -> list[Node]:
        """The setting knows nothing of the claim's own indices, and a recursion holds at all of them.

        What cannot be written out of the setting is left out, which only assumes less.
        """
        is_shifted = any(isinstance(part, Index) and isinstance(part.index, Arithmetic) for part in tree.walk(node))
        is_of_a_list = isinstance(node, Compare) and head_of(node.operands[0]) in self._listed
        is_recursion = is_shifted and isinstance(node, Compare) and (node.relations == ("==",) or is_of_a_list)
        running = _INDICES - self._ranged - self._ends - self._particular
        fixed = self._fixed - running if is_general or is_recursion else self._fixed
        fixed = fixed | {name for name in index_letters(node) if name[0].isupper()}  # as in `w[T + 1] = 0`
        try:
            return self._hypothesis(node, fixed, is_general)
        except FormulaError:
            if not is_general:
                raise
            self.vague.update(symbols_of(node))
            return []

    def _hypothesis(self, node: Node, fixed: set[str], is_general: bool = False) -> list[Node]:
        """It holds for each index that is not `fixed`, and perhaps for each argument."""
        found = []
        for part in tree.conjuncts(self._meanings.written_out(self.ranges.closed(node, fixed))):
            loose = [ForClause(name) for name in self._loose_arguments(part, node, is_general) if name not in fixed]
            part = self.ranges.completed(for_all(part, loose), fixed)
            found.append(self._vectors.declaration(part) or _as_declaration(part) or self._vectors.translated(part))
        return [part for node in found for part in _apart(node) if part != TRUE]

    def _loose_arguments(self, part: Node, whole: Node, is_general: bool) -> Iterator[str]:
        """The `x` of a bound on `f(x)`, if no other hypothesis has it."""
        others = [one for one in self._said if isinstance(one, Compare) and one != whole and not is_definition(one)]
        spoken_of = set(symbols_of(*others)) - set(index_letters(*others))
        calls = (call for call in tree.walk(part) if isinstance(call, Call) and head_of(call.function))
        arguments = {one.name for call in calls for one in call.arguments if isinstance(one, Name)}
        is_bound = isinstance(part, Compare) and part.relations != ("==",)
        for name in sorted(arguments.intersection(symbols_of(part)) - spoken_of):
            if (is_general and name.isalpha() and name.islower()) or (is_bound and name in _ARGUMENTS):
                yield name

    def _with_chance(self, given: Sequence[Node]) -> list[Node]:
        """The hypotheses with all that is random declared. The definitions and the claims are translated to match."""
        copies = self._copies = Copies(self.facts, given, values_of(self.definitions), self._trees)
        given = [node if declaration(node)[0] else copies.hypothesis(node) for node in given]
        self.claims = list(map(copies.translated, self.claims))
        self.definitions = list(map(copies.translated, self.definitions))
        randomness = Randomness(self.facts, copies, given, values_of(self.definitions), self.claims, self.variables)
        given, rules = randomness.declared()
        self.definitions, self.random = [*rules, *self.definitions], randomness.random
        self.vague |= randomness.guessed if not copies.samples else set()
        return given

    def _find_vague(self, spoken_of: set[str], glossary: Glossary) -> None:
        """Also what nothing describes, a dimension that a Hilbert space lacks, and a classifier's two values."""
        described = self.facts.named(Trait.INTRODUCED, Trait.MENTIONED) | spoken_of | self.variables
        self.vague |= self._symbols.vague | ((self.names & glossary.names) - described)
        if not self._vectors.has_coordinates:
            self.vague.update(symbols_of(*self._vectors.dimensions.values()))
        computed = (
            child for part in parts_of(self._trees) if isinstance(part, Arithmetic) for child in tree.children(part)
        )
        if any(isinstance(one, Call) and head_of(one)[:1] in ("f", "g", "h") for one in computed):
            self.vague |= self.facts.named(Trait.CLASSIFIERS)
        explicit = {
            name for name, value in values_of(self.definitions).items() if not head_of(value).startswith("rule_")
        }
        self.vague -= self._ends | explicit | (shipped_definitions().keys() - self.facts.named(Trait.INTRODUCED))


def _apart(node: Node) -> list[Node]:
    """`all(A and B for ...)` as two hypotheses."""
    if isinstance(node, Binder) and node.kind == "all":
        return [for_all(part, node.clauses) for part in tree.conjuncts(node.body)]
    return tree.conjuncts(node)


def _is_an_update(node: Node) -> bool:
    body = node.body if isinstance(node, Binder) and node.kind == "all" else node
    is_equation = isinstance(body, Compare) and body.relations == ("==",)
    return is_equation and any(isinstance(one, Arithmetic) for one in indexed(next(tree.children(body)))[1])


def _as_declaration(node: Node) -> Node | None:
    match node:
        case Compare((Name() as name, Name("Ints")), ("in",)):
            return tree.call("integer", name)
    return None


def _limited(claim: Node) -> list[str]:
    """The symbols on which a claim puts a condition of its own."""
    match claim:
        case Connective("=>", premise, rest):
            return [*symbols_of(premise), *_limited(rest)]
        case Binder("all", rest, clauses) if any(one.condition or one.domain for one in clauses):
            return [*tree.bound_names(claim), *_limited(rest)]
    return []
