"""Formulas with a random variable outside `E` and `P`, where "at every outcome" can be put in more than one place."""

from __future__ import annotations

from collections.abc import Iterator

from symslt.formula import AmbiguousFormula, Node, to_text
from symslt.formula.tree import Binder, Connective, Not, conjuncts
from symslt.kernel.definedness import erase, is_conditional
from symslt.kernel.elaborate import Elaborator
from symslt.kernel.misreadings import is_integral
from symslt.kernel.scope import Scope
from symslt.kernel.sorts import BOOL
from symslt.kernel.terms import subterms


def says_less(scope: Scope, formula: Node) -> AmbiguousFormula | None:
    """The doubt, if a formula read at each outcome says less than it seems to.

    `any(X <= c for c)` lets c change with the outcome, and so does not say that X is bounded. As a claim it must not be
    proved, and as a hypothesis it must not admit a counterexample.
    """
    for reader, node in _outcome_logic(scope, formula, past_random_premises=False):
        if isinstance(node, Binder) and node.kind == "any" and (sources := _varying(reader, node)):
            name, over = node.clauses[0].variable, " for ".join(sources)
            question = f"may {name} depend on the outcome?"
            remedy = f"If so, write all(any(...) for {over}); if not, any(all(... for {over}) for {name} ...)"
            return AmbiguousFormula(f"{question} {remedy}", node.span)
    return None


def says_more(scope: Scope, formula: Node, in_hypothesis: bool = False) -> AmbiguousFormula | None:
    """The doubt, if a formula read at each outcome says more than it seems to.

    `X >= 0 => E(X) >= 0` then says more than "if X is never negative, ...". As a claim it must not be refuted, and as a
    hypothesis it must not give a proof.
    """
    for reader, node in _outcome_logic(scope, formula, past_random_premises=True):
        for premise, conclusion in _implications(node):
            sources = _varying(reader, premise)
            is_steady = any(set(sources) - set(_varying(reader, part)) for part in conjuncts(conclusion))
            is_about_laws = _has_mean(reader, conclusion) and not _has_mean(reader, premise)
            is_almost_sure = _has_mean(reader, conclusion) and _is_conditional(reader, premise)
            if sources and (is_steady or is_almost_sure or (is_about_laws and not in_hypothesis)):
                text, over = to_text(premise), " for ".join(sources)
                question = f"is `{text}` meant at one outcome at a time, or at all of them?"
                remedy = f"For all, make it a hypothesis; for one at a time, write all(... for {over}) round the whole"
                return AmbiguousFormula(f"{question} {remedy}", node.span)
    return None


def _implications(node: Node) -> list[tuple[Node, Node]]:
    match node:
        case Connective("=>", premise, conclusion) | Connective("or", Not(premise), conclusion):
            return [(premise, conclusion)]
        case Connective("or", conclusion, Not(premise)):
            return [(premise, conclusion)]
        case Connective("<=>", left, right):
            return [(left, right), (right, left)]
    return []


def _outcome_logic(scope: Scope, formula: Node, past_random_premises: bool) -> Iterator[tuple[Elaborator, Node]]:
    """The statements that a formula asserts with no word on outcomes, each with a reader for its bound names."""
    reader = Elaborator(scope)

    def visit(node: Node) -> Iterator[tuple[Elaborator, Node]]:
        yield reader, node
        match node:
            case Binder("all", body, clauses) if not any(c.variable in scope.sources for c in clauses):
                with reader.clauses(clauses) as bounds:
                    if past_random_premises or not reader.random_in(*(bound.condition for bound in bounds)):
                        yield from visit(body)
            case Connective("and", left, right):
                yield from visit(left)
                yield from visit(right)
            case Connective("=>", premise, conclusion) if has_logic(conclusion):
                if past_random_premises or not _varying(reader, premise):
                    yield from visit(conclusion)

    if scope.sources and has_logic(formula):
        yield from visit(formula)


def has_logic(formula: Node) -> bool:
    """Whether it asserts an implication or an existence. Most formulas do not, and need no second reading."""
    match formula:
        case Binder("all", body):
            return has_logic(body)
        case Connective("and", left, right):
            return has_logic(left) or has_logic(right)
        case Binder("any"):
            return True
    return bool(_implications(formula))


def _varying(reader: Elaborator, p: Node) -> list[str]:
    """The names of the sources with which a condition varies."""
    found = [source.variable for source in reader.random_in(erase(reader.term(p, BOOL)))]
    return [name for name, source in reader.sources.items() if source.variable in found]


def _has_mean(reader: Elaborator, p: Node) -> bool:
    return any(map(is_integral, subterms([erase(reader.term(p, BOOL))])))


def _is_conditional(reader: Elaborator, p: Node) -> bool:
    term = erase(reader.term(p, BOOL))
    return any(is_conditional(term, reader.resolve(source.variable)) for source in reader.sources.values())
