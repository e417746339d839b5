"""What the vocabulary's words on laws, events and processes say. Each may raise `FormulaError`."""

from __future__ import annotations

from dataclasses import replace
from functools import partial, reduce

from symslt.document.theorems.english.facts import Trait
from symslt.document.theorems.statement.symbols import Symbols
from symslt.document.theorems.trees import (
    OO,
    REALS,
    TRUE,
    all_of,
    applied,
    called,
    for_all,
    fresh,
    head_of,
    symbols_of,
)
from symslt.formula import FormulaError, Node, read, tree
from symslt.formula.latex.readings import bare_names
from symslt.formula.substitution import replaced
from symslt.formula.tree import Arithmetic, Binder, Call, Compare, ForClause, Index, Name, Range
from symslt.formula.vocabulary import HAS_LAW

_PROCESSES = {
    "adapted": "all(measurable(X[k], F[k]) for k in R)",
    "predictable": "all(measurable(X[k], F[k - 1]) for k in R)",
    "differences": "all(integrable(X[k]) for k in R) and all(measurable(X[k], F[k]) for k in R)"
    " and all(E(X[k] given F[k - 1]) == 0 for k in R)",
}


def under_a_law(symbols: Symbols, moment: Binder) -> Node:
    """`E_Q[f(X)]` and `E_Q[f]` as a mean over a point that is drawn from Q."""
    (point,), law = symbols.variables(1), Name(moment.clauses[0].variable)
    functions = symbols.facts.named(Trait.FUNCTION).intersection(bare_names(moment.body))
    drawn = set(symbols_of(moment.body)).intersection("XYZ")
    if len(drawn) + bool(functions) != 1 or moment.clauses[1:] or moment.clauses[0].law:
        raise FormulaError(f"it is not clear what is drawn from {law.name}")
    values: dict[Node, Node] = {Name(name): Name(point) for name in drawn}
    values |= {Name(name): Call(Name(name), (Name(point),)) for name in functions}
    return Binder(moment.kind, replaced(moment.body, values), (ForClause(point, law=law),))


def masses(symbols: Symbols, masses: Node) -> Node:
    if symbols.masses.has(masses):
        return symbols.masses.are_a_distribution(masses)
    symbols.vague.add(head_of(masses))
    return TRUE


def positive_masses(symbols: Symbols, law: Node) -> Node:
    return symbols.masses.are_positive(law) if symbols.masses.has(law) else masses(symbols, law)


def sum_to_one(symbols: Symbols, *members: Node) -> Node:
    totals: list[Node] = [replace(one, kind="sum") for one in members if isinstance(one, Binder)]
    if members[1:] and not totals:
        totals = [reduce(partial(Arithmetic, "+"), members)]
    elif len(totals) < len(members):
        raise FormulaError("list the numbers that sum to one")
    return all_of([Compare((total, tree.number(1)), ("==",)) for total in totals])


def has_density(symbols: Symbols, thing: Node, function: Node) -> Node:
    """Of a random variable, or of a law that the text has a letter for."""
    if head_of(thing)[:1] in tuple("XYZ") or head_of(thing) in symbols.facts.named(Trait.RANDOM):
        return tree.call(HAS_LAW, thing, tree.call("with_density", symbols.as_function(function)))
    return density(symbols, function)


def density(symbols: Symbols, function: Node) -> Node:
    (point,) = symbols.variables(1)
    value, clause = Call(symbols.as_function(function), (Name(point),)), symbols.over_the_line(point)
    domains = symbols.domains(function) or [one for law in symbols.masses.laws for one in symbols.domains(Name(law))]
    if not domains:
        raise FormulaError("say on which interval it is a density")
    inside = None if clause.domain == REALS else applied(domains[0], Name(point))
    signs = for_all(Compare((value, tree.number(0)), (">=",)), [ForClause(point, REALS, None, inside)])
    return all_of([signs, Compare((Binder("integral", value, (clause,)), tree.number(1)), ("==",))])


def exclusive(symbols: Symbols, *members: Node) -> Node:
    return symbols.pairs(members, lambda a, b: tree.Not(tree.Connective("and", a, b)))


def KL(symbols: Symbols, first: Node, second: Node) -> Node:
    is_own = any(isinstance(node, Compare) and called(node.operands[0]) == "KL" for node in symbols.facts.formulas)
    members = symbols.masses.sets.get(head_of(first)) or symbols.masses.sets.get(head_of(second))
    if members and not is_own:
        return tree.call("KL_finite", first, second, members)
    return tree.call("KL", first, second)


def pairwise(symbols: Symbols, *members: Node) -> Node:
    return symbols.pairs(members, lambda x, y: tree.call("independent", x, y))


def uncorrelated(symbols: Symbols, *members: Node) -> Node:
    return symbols.pairs(members, lambda x, y: Compare((tree.call("Cov", x, y), tree.number(0)), ("==",)))


def process(symbols: Symbols, term: Node, kind: Name) -> Node:
    """It stands within the clause of its index, and says the same for each; so it binds one of its own."""
    if not (isinstance(symbols.filtration, Call) and isinstance(term, Index)):
        raise FormulaError("name the filtration, and give the process its index")
    times = symbols.ranges.of(head_of(term.index), term)
    values = {"X": term.base, "F": Name(head_of(symbols.filtration.arguments[0])), "R": times or TRUE}
    if kind.name in _PROCESSES:
        return symbols.filled(read(_PROCESSES[kind.name]), values)
    if not isinstance(times, Range) or times.low != tree.number(0):
        raise FormulaError("a martingale is read only if it starts at time 0")
    (horizon,) = [times.high] if times.high != OO else [Name(fresh(["n", "N"], symbols.taken))]
    statement = tree.call(kind.name, values["X"], values["F"], horizon)
    return statement if times.high != OO else for_all(statement, [ForClause(head_of(horizon), times)])


WORDS = (masses, positive_masses, sum_to_one, has_density, density, exclusive, KL, pairwise, uncorrelated, process)
