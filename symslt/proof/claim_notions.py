"""The definitions that a lone claim uses. It has no imports, so they are known by how it writes their names."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product

from symslt.formula import Abbreviation, AmbiguousFormula, Formula, InputError, Node, Problem, problem_readings, tree
from symslt.formula.inputs import unspelt_names
from symslt.formula.laws import LAWS
from symslt.formula.parts import root
from symslt.formula.tree import Binder, Call, Compare, Connective, Lambda, Name
from symslt.formula.vocabulary import DERIVATIVE, GREEK, OWN
from symslt.proof.definitions import shipped_definitions
from symslt.proof.notions import Notion, definitions_of, names_in

# In a claim such as `convex(Gamma)` the name is the library's, unless a hypothesis speaks of it.
_OF_FUNCTIONS = (DERIVATIVE, "has_derivative", "convex", "strongly_convex", "lipschitz", "smooth")
_TWINS = ("_on_reals", "_on_vectors")  # how the id of a definition's twin ends


def in_reach(own: Sequence[Notion] = ()) -> dict[str, Notion]:
    """The shipped definitions and a user's, which come first, by id. Raises `InputError` if two of theirs share one."""
    found: dict[str, Notion] = {}
    for notion in own:
        if notion.is_definition and (other := found.setdefault(notion.id, notion)) != notion:
            raise InputError(f"{notion.id} is defined at {other.place} and at {notion.place}; rename one")
    shipped = {name: shared.notion for name, shared in shipped_definitions().items() if shared.notion.is_definition}
    return shipped | found


@dataclass(frozen=True)
class DefinedProblem:
    """A problem as it was written, and the definitions that it calls."""

    problem: Problem
    shared: tuple[Abbreviation, ...]

    @property
    def unfolded(self) -> Problem:
        return replace(self.problem, definitions=(*self.shared, *self.problem.definitions))


def read_defined(
    claim: Formula, given: Sequence[Formula], integers: Sequence[str], own: Sequence[Notion] = ()
) -> DefinedProblem:
    """As `read_problem`, with the shipped definitions and a user's `own`. The claim may be a term.

    Raises `InputError` for a use of a definition that `prove` would refuse, since unfolding it could hide the fault.
    """
    from symslt.kernel.scope import Unsupported
    from symslt.kernel.statement import state_problem

    (problem, *_), doubt, notions = readings_with_notions(claim, given, integers, False, (), in_reach(own))
    if doubt:
        raise doubt
    if shared := tuple(definitions_of(notions)):
        with suppress(Unsupported):
            state_problem(replace(problem, claim=Compare((problem.claim, problem.claim), ("==",))), shared)
    return DefinedProblem(problem, shared)


def readings_with_notions(
    claim: Formula,
    given: Sequence[Formula],
    integers: Sequence[str],
    latex: bool,
    asked: Sequence[str],
    known: Mapping[str, Notion],
) -> tuple[list[Problem], AmbiguousFormula | None, list[Notion]]:
    """As `problem_readings`, and then the definitions in force: those `asked` for by id, and those that it calls."""
    words = names_in(map(str, [claim, *given])).union(unspelt_names(claim, latex), *map(unspelt_names, given))
    candidates = [one for name, one in known.items() if name in words and one.is_self_named and not one.shares]
    notions = [known[name] for name in asked]
    # A function that no hypothesis mentions would be refused as misspelt.
    mentions = [Name(symbol.name) for notion in (*candidates, *notions) for symbol in notion.symbols]
    problems, doubt = problem_readings(claim, [*given, *mentions], integers, latex)
    problems = [
        replace(one, given=one.given[: len(given)] + one.given[len(given) + len(mentions) :]) for one in problems
    ]
    called = [one for one in candidates if all(_calls(problem, _main(one)) for problem in problems)]
    if any(one not in (*called, *notions) for one in candidates):  # a user's own name is read as any other is
        in_force = {name: one for name, one in known.items() if one in (*called, *notions)}
        return readings_with_notions(claim, given, integers, latex, asked, in_force)
    return problems, doubt, list(dict.fromkeys([*notions, *_in_their_space(problems[0], notions, called)]))


def _in_their_space(problem: Problem, asked: Sequence[Notion], called: Sequence[Notion]) -> Sequence[Notion]:
    """A definition such as `smooth` has a twin for numbers, or for vectors. It is taken where only it makes sense."""
    shipped = {name: shared.notion for name, shared in shipped_definitions().items()}
    taken = {symbol.name for notion in asked for symbol in notion.symbols}
    called = [one for one in called if one in asked or one.id not in taken]
    twins = [
        [one, *(shipped[name] for end in _TWINS if one == shipped.get(one.id) and (name := one.id + end) in shipped)]
        for one in called
    ]
    if all(len(options) == 1 for options in twins):
        return called
    from symslt.kernel.statement import state_problem

    for choice in product(*twins):
        with suppress(InputError):
            state_problem(problem, definitions_of([*asked, *choice]))
            return choice
    return called


def _main(notion: Notion) -> Abbreviation:
    return next(one for one in definitions_of([notion]) if one.name.removesuffix(OWN) == notion.id)


def _calls(problem: Problem, definition: Abbreviation) -> bool:
    """Whether the name is only ever called as the definition is, or differentiated, and no hypothesis defines it."""
    name, count = Name(definition.name), len(definition.value.parameters) if isinstance(definition.value, Lambda) else 0
    nodes = [node for formula in (problem.claim, *problem.given) for node in tree.walk(formula)]
    calls = [node for node in nodes if isinstance(node, Call) and node.function == name]
    is_bound = any(name.name in tree.bound_names(node) for node in nodes)
    is_own = is_bound or any(_defines(part, name) for node in problem.given for part in tree.conjuncts(node))
    is_own |= name.name in described_letters(problem)
    takers = (DERIVATIVE,) if any(name in tree.walk(node) for node in problem.given) else _OF_FUNCTIONS
    slopes = [node for node in tree.walk(problem.claim) if isinstance(node, Call) and root(node.function) in takers]
    uses = sum(len(call.arguments) == count for call in calls) + sum(one.arguments[0] == name for one in slopes)
    return not is_own and 0 < nodes.count(name) == uses


def described_letters(problem: Problem) -> dict[str, bool]:
    """The Greek letters, such as Phi, that its hypotheses call, each with whether that is at a bound variable.

    Such a letter is the user's own function, unless the problem has a law or an integral beside a single value of it.
    """
    found: dict[str, bool] = {}
    for hypothesis in problem.given:
        bound = {name for node in tree.walk(hypothesis) for name in tree.bound_names(node)}
        for node in tree.walk(hypothesis):
            if isinstance(node, Call) and (name := root(node.function)) in GREEK.values():
                found[name] = found.get(name, False) or not bound.isdisjoint(tree.free_names(node))
    nodes = (node for formula in (problem.claim, *problem.given) for node in tree.walk(formula))
    has_analysis = any(isinstance(node, tree.Interval) or root(node) in LAWS for node in nodes)
    return {name: is_general for name, is_general in found.items() if is_general or not has_analysis}


def _defines(hypothesis: Node, name: Name) -> bool:
    """As `all(f(x) == ... for x)` defines f."""
    match hypothesis:
        case Binder("all", Compare((Call(head, arguments), _), ("==",)) | Connective("<=>", Call(head, arguments))):
            return head == name and set(arguments) <= set(map(Name, tree.bound_names(hypothesis)))
    return False
