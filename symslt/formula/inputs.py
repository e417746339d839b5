"""The forms in which a user may give a formula: plain text, LaTeX or SymPy, which is imported only when it is met."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from itertools import product
from typing import Any, Protocol

from symslt.formula import tree
from symslt.formula.ambiguity import refuse_unclear
from symslt.formula.errors import AmbiguousFormula, FormulaError
from symslt.formula.escapes import refuse_lost_backslash
from symslt.formula.latex import coordinates
from symslt.formula.latex.logic import conjoined
from symslt.formula.latex.naming import named, refuse_near_misses
from symslt.formula.latex.reader import is_latex, read_latex, survey
from symslt.formula.latex.readings import MAX_READINGS, Usage
from symslt.formula.mistakes import refuse_mistakes
from symslt.formula.own_names import told_apart
from symslt.formula.primes import with_evident_derivatives
from symslt.formula.problem import Problem
from symslt.formula.products import multiply, numbers, refuse_function_as_factor
from symslt.formula.reader import read_text
from symslt.formula.text import to_text
from symslt.formula.tree import Name, Node
from symslt.formula.vocabulary import DECLARATIONS, HAS_LAW, OWN, YIELDING


class SymPyExpression(Protocol):
    @property
    def free_symbols(self) -> Any: ...


Formula = str | Node | SymPyExpression


def read(formula: Formula, latex: bool = False) -> Node:
    """The written tree of a formula, judged alone. LaTeX is recognised; `latex` is for text that could be either."""
    if isinstance(formula, str) and (latex or is_latex(formula)):
        problems, doubt = _readings(formula, (), (), latex=True)
        if doubt:
            raise doubt
        return problems[0].claim
    if isinstance(formula, Node):
        return formula
    if isinstance(formula, str):
        return _read_alone(formula)
    from symslt.formula.from_sympy import from_sympy

    return from_sympy(formula)


@lru_cache(maxsize=8192)
def _read_alone(text: str) -> Node:
    if text.endswith(OWN) and text.removesuffix(OWN) in YIELDING:  # as a counterexample names the user's function
        return Name(text)
    refuse_lost_backslash(text)
    node = _listed_last(read_text(text)) if "{" in text else read_text(text)
    with _in_text(text):
        return told_apart([multiply(node, numbers([node]))])[0]


def _listed_last(node: Node) -> Node:
    """The formula with each `{x} + S` as `S + {x}`."""
    match node := tree.map_children(node, _listed_last):
        case tree.Arithmetic("+", tree.Listed() as listed, members) if not isinstance(members, tree.Listed):
            return replace(node, left=members, right=listed)
    return node


def read_problem(
    claim: Formula, given: Sequence[Formula] = (), integers: Sequence[str] = (), latex: bool = False
) -> Problem:
    """A claim and its hypotheses, each read in the light of the others. `latex` says that the claim is LaTeX."""
    problems, doubt = problem_readings(claim, given, integers, latex)
    if doubt:
        raise doubt
    return problems[0]


def problem_readings(
    claim: Formula, given: Sequence[Formula] = (), integers: Sequence[str] = (), latex: bool = False
) -> tuple[list[Problem], AmbiguousFormula | None]:
    """Each reasonable reading of a problem and, if there are several, the error that says where they part."""
    problems, doubt = _readings(claim, given, integers, latex)
    problems = list(map(with_evident_derivatives, problems))
    if isinstance(claim, str) and (latex or is_latex(claim)):
        problems = list(map(_with_laws_given, problems))
    for problem in problems:
        refuse_unclear([problem.claim, *problem.given, *map(Name, problem.integers)])
    with _in_text(claim):
        refuse_mistakes(problems[0])
    return problems, doubt


def _with_laws_given(problem: Problem) -> Problem:
    """In "... where Z \\sim N(0, 1)" the law is a hypothesis, since only that declares Z random."""
    claim = problem.claim
    if not (isinstance(claim, tree.Connective) and claim.operator == "=>"):
        return problem
    premises = tree.conjuncts(claim.left)
    laws = [node for node in premises if Name(HAS_LAW) in tree.walk(node)]
    if not laws:
        return problem
    laws += filter(_is_declaration, premises)
    rest = [node for node in premises if node not in laws]
    claim = replace(claim, left=conjoined(rest)) if rest else claim.right
    return replace(problem, claim=claim, given=(*problem.given, *laws))


def unspelt_names(formula: Formula, latex: bool = False) -> list[str]:
    """As `names_in_latex`, and the names of a SymPy expression, in which `Gamma` is spelt `gamma`."""
    return names_in_latex(formula, latex) if isinstance(formula, str) else tree.free_names(read(formula))


def names_in_latex(formula: Formula, latex: bool = False) -> list[str]:
    """The names that LaTeX is read with and need not spell, such as the `norm1` of `\\|x\\|_1`."""
    names = survey(formula, False)[1] if isinstance(formula, str) and (latex or is_latex(formula)) else []
    has_coordinates = any(name in names for name in coordinates.NORMS.values())
    return [*names, *coordinates.DEFINITIONS.values()] if has_coordinates else names


def _readings(
    claim: Formula, given: Sequence[Formula], integers: Sequence[str], latex: bool
) -> tuple[list[Problem], AmbiguousFormula | None]:
    formulas = [claim, *given]
    sources = {k: f for k, f in enumerate(formulas) if isinstance(f, str) and (is_latex(f) or (latex and k == 0))}
    names = tuple(map(_integer, integers))
    trees = {k: read(formula) for k, formula in enumerate(formulas) if k not in sources}
    assumed = _assumed(formulas)
    plain = [*trees.values(), *(tree.call("integer", Name(name)) for name in names)]
    choices, doubts = [], []
    if sources:
        for text in sources.values():
            refuse_lost_backslash(text)
        surveys = {k: survey(text, is_hypothesis=k > 0) for k, text in sources.items()}
        usage = Usage.union(found for found, _ in surveys.values())
        free = {k: found for k, (_, found) in surveys.items()}
        free |= {k: tree.free_names(node) for k, node in trees.items() if not _is_declaration(node)}
        uses = Counter(name for found in free.values() for name in found)
        for k, text in sources.items():
            readings, doubt = read_latex(text, usage, plain, k > 0, frozenset(uses - Counter(free[k])))
            choices.append(readings)
            if doubt:
                doubts.append(AmbiguousFormula(doubt.question, doubt.span, text))
    if math.prod(map(len, choices)) > MAX_READINGS:
        raise doubts[0]
    problems = []
    for chosen in product(*choices):
        nodes = trees | dict(zip(sources, named(chosen, plain), strict=True))
        if sources:
            refuse_near_misses([nodes[k] for k in sources], plain)
        known = numbers([*nodes.values(), *plain])
        for k in trees:
            with _in_text(formulas[k]):
                _refuse_functions_as_factors(nodes[k], known)
                nodes[k] = multiply(nodes[k], known)
        ordered = told_apart([nodes[k] for k in range(len(formulas))])
        first, *rest = coordinates.in_coordinates(ordered) if sources else ordered
        problems.append(Problem(first, (*rest, *assumed), names))
    if not doubts:
        return problems, None
    doubts[0].readings = tuple(problem.claim for problem in problems)
    doubts[0].message += " It could mean " + ", or ".join(f"`{text}`" for text in differences(problems))
    return problems, doubts[0]


def _refuse_functions_as_factors(formula: Node, known: set[Node]) -> None:
    free = tree.free_names(formula)
    for node in tree.walk(formula):
        match node:
            case tree.Call(Name(name) as function, (argument,)) if function in known and name in free:
                refuse_function_as_factor(function, name, argument, node.span)


def _is_declaration(node: Node) -> bool:
    return isinstance(node, tree.Call) and isinstance(node.function, Name) and node.function.name in DECLARATIONS


def differences(problems: Sequence[Problem]) -> list[str]:
    """For each reading of a problem, the formulas in which it differs from the others."""
    rows = [(problem.claim, *problem.given) for problem in problems]
    differing = [k for k, column in enumerate(zip(*rows, strict=True)) if len(set(column)) > 1]
    return ["; ".join(to_text(row[k]) for k in differing or [0]) for row in rows]


def to_sympy(formula: Formula) -> Any:
    """The SymPy form of a formula; see `symslt.formula.symbolic`."""
    from symslt.formula import symbolic

    return symbolic.with_special_functions(symbolic.to_sympy(read(formula)))


def _integer(name: Formula) -> str:
    if not isinstance(node := read(name), Name):
        raise FormulaError("each of the integers must be one name")
    return node.name


def _assumed(formulas: Sequence[Formula]) -> list[Node]:
    if expressions := [formula for formula in formulas if not isinstance(formula, str | Node)]:
        from symslt.formula.from_sympy import hypotheses

        return hypotheses(expressions)
    return []


@contextmanager
def _in_text(formula: Formula) -> Iterator[None]:
    try:
        yield
    except FormulaError as error:
        error.text = formula if isinstance(formula, str) else None
        raise
