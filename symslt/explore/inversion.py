"""An inequality as a condition on one of its symbols. SymPy solves it, and the kernel proves both directions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import sympy

from symslt.explore.closed_forms import worked_out
from symslt.explore.formulas import compare, is_scalar, supposing, symbols, with_cases_decided
from symslt.explore.session import ExplorerSession
from symslt.explore.textbook import textbook, with_positive_symbols
from symslt.formula import FormulaError, Node, Problem, tree
from symslt.formula.arithmetic import ONE, ZERO, minus
from symslt.formula.roots import critical_terms
from symslt.formula.tree import Arithmetic, Call, Compare, Name
from symslt.proof.report import Finding, Verdict


class Inverse(NamedTuple):
    """Under the hypotheses and `added`, the claim holds if `condition` does."""

    condition: Compare
    added: list[Node]
    finding: Finding
    is_necessary: bool  # proved


def inverse(session: ExplorerSession, problem: Problem, name: str) -> Inverse | None:
    """The claim as a condition on `name`, or None if it cannot be solved for that."""
    claim = problem.claim
    if not (isinstance(claim, Compare) and len(claim.relations) == 1):
        return None
    equals = "=" if "=" in claim.relations[0] else ""
    claim = _explicit(session, problem) or claim
    for root in session.attempt(_roots, minus(*claim.operands), name) or []:
        unsaid = [node for node in _usual_hypotheses(claim, root, name) if node not in problem.given]
        usual = _consistent(session, problem, unsaid)
        forms = [replace(supposing(problem, usual), claim=form) for form in dict.fromkeys((claim, problem.claim))]
        for relation in "><":
            condition = Compare((Name(name), root), (relation + equals,))
            if all(_seems_equivalent(session, form, condition) for form in forms):
                found = _proved(session, problem, condition, usual)
                return None if found.finding.verdict is Verdict.VACUOUS else found
    return None


def _explicit(session: ExplorerSession, problem: Problem) -> Compare | None:
    """The claim in closed form for positive symbols, if it has a mean, an integral or a derivative."""
    if is_scalar(problem.claim) and not any(map(tree.bound_names, tree.walk(problem.claim))):
        return None
    signs = _consistent(session, problem, [compare(Name(symbol), ">", ZERO) for symbol in symbols(problem.claim)])
    return session.attempt(worked_out, supposing(problem, signs), session.library, session.seconds)


def _roots(gap: Node, name: str) -> list[Node]:
    found = []
    with suppress(FormulaError, NotImplementedError, TypeError):  # SymPy raises the last on comparing what is not real
        expression = with_positive_symbols(with_cases_decided(gap))
        expression = expression.replace(lambda part: isinstance(part, sympy.Integral), lambda part: part.doit())
        unknown = sympy.Symbol(name, positive=True)
        if _is_elementary(expression, unknown):
            for root in sympy.solve(expression, unknown, check=False, simplify=False):
                with suppress(FormulaError):
                    found.append(_oriented(textbook(root), set(tree.walk(gap))))
    return found


def _oriented(node: Node, original: set[Node]) -> Node:
    """A squared difference as the claim has it."""
    match node:
        case Arithmetic("^", Arithmetic("-", a, b), tree.Number(2) as two) if minus(b, a) in original:
            return Arithmetic("^", minus(b, a), two)
    return tree.map_children(node, lambda child: _oriented(child, original))


def _is_elementary(expression: sympy.Expr, unknown: sympy.Symbol) -> bool:
    """An unknown that stands both inside and outside an exponential, or in a long sum, has no closed form."""
    inner = [part for part in expression.atoms(sympy.exp, sympy.log) if part.has(unknown)]
    inner += [power for power in expression.atoms(sympy.Pow) if power.exp.has(unknown)]
    outside = expression.xreplace({part: sympy.Dummy() for part in inner})
    return not (inner and outside.has(unknown)) and not expression.has(
        sympy.Sum, sympy.Product, sympy.factorial, sympy.Integral, sympy.erf, sympy.erfc
    )


def _usual_hypotheses(claim: Node, root: Node, name: str) -> list[Node]:
    """What is left unsaid when a bound is inverted, the most natural first."""
    found = [compare(Name(symbol), ">", ZERO) for symbol in symbols(claim)]
    for part in tree.walk(tree.Listed((claim, root))):
        if isinstance(part, Call) and part.function == Name("log") and name not in symbols(part):
            for factor, above in _factors(part.arguments[0]):
                if isinstance(factor, Name):
                    found.append(compare(factor, ">=" if above else "<", ONE))
    for term in (*critical_terms(claim), *critical_terms(root), root):
        parts = (factor for factor, _ in _factors(term) if not isinstance(factor, Name))
        found += [compare(part, ">", ZERO) for part in parts if symbols(part) and name not in symbols(part)]
    return list(dict.fromkeys(found))


def _factors(node: Node, above: bool = True) -> Iterator[tuple[Node, bool]]:
    """Each with whether it is in the numerator."""
    match node:
        case Arithmetic("*" | "/" as sign, left, right):
            yield from (*_factors(left, above), *_factors(right, above == (sign == "*")))
        case Arithmetic("^", base, _) | Call(Name("sqrt"), (base,)):
            yield from _factors(base, above)
        case _:
            yield node, above


def _consistent(session: ExplorerSession, problem: Problem, hypotheses: Sequence[Node]) -> list[Node]:
    """Those that some point is found to satisfy, along with the ones before."""
    kept: list[Node] = []
    for hypothesis in hypotheses:
        found = session.counterexample(replace(supposing(problem, kept), claim=tree.Not(hypothesis)))
        if found and found.verdict is Verdict.REFUTED:
            kept.append(hypothesis)
    return kept


def _directions(problem: Problem, condition: Node) -> tuple[Problem, Problem]:
    """That the condition is sufficient, and that it is necessary."""
    return supposing(problem, [condition]), replace(supposing(problem, [problem.claim]), claim=condition)


def _seems_equivalent(session: ExplorerSession, problem: Problem, condition: Node) -> bool:
    """The claim and the condition must be defined everywhere too."""
    both = replace(problem, claim=tree.Connective("<=>", problem.claim, condition))
    return not session.counterexample(both)


def _proved(session: ExplorerSession, problem: Problem, condition: Compare, usual: list[Node]) -> Inverse:
    needed = usual
    for hypothesis in reversed(usual):
        fewer = [other for other in needed if other != hypothesis]
        if _seems_equivalent(session, supposing(problem, fewer), condition):
            needed = fewer
    for added in (needed, usual)[: 1 + (needed != usual)]:
        sufficient, necessary = _directions(supposing(problem, added), condition)
        if (finding := session.settle(sufficient)).verdict is Verdict.PROVED:
            return Inverse(condition, added, finding, session.settle(necessary, 0.5).verdict is Verdict.PROVED)
    return Inverse(condition, added, finding, False)
