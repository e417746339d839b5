"""Claims with sums, products, series, factorials and induction. See docs/discrete.md."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from symslt.kernel import rules
from symslt.kernel.facts import Fact
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, map_args, subterms, var
from symslt.numeric.budget import Budget, Exhausted
from symslt.prover.context import attempt
from symslt.prover.derived import conjuncts, cut
from symslt.prover.discrete.context import DiscreteSession
from symslt.prover.discrete.terms import COUNTS, FOLDS, variables_of
from symslt.prover.lemmas import Lemmas
from symslt.prover.remarks import sealed
from symslt.prover.scalar.abstraction import is_scalar

__all__ = ["prove_discrete"]

EFFORTS = (150, 1500)  # of the scalar prover on each goal that is left to it, in successive searches
_KNOWN = {*COUNTS, *FOLDS, "floor", "lam", "bound", "all", "finite", "summable", "tends"}


def prove_discrete(goal: Term, facts: Sequence[Fact], lemmas: Lemmas, budget: Budget) -> Fact | None:
    """The goal, from the facts. A number that is built in any other way is an unknown. None if no proof is found."""
    unknowns = _Unknowns()
    if not _is_known(plain := unknowns.hidden(goal)):
        return None
    sources = {unknowns.hidden(part.statement): part for fact in facts for part in conjuncts(fact)}
    hypotheses = _linked(plain, [p for p in sources if _is_known(p) and p.op not in ("all", "finite")])
    if not any(map(_calls_for_it, subterms([plain, *hypotheses]))):
        return None
    from symslt.prover.discrete import search  # it imports SymPy, which most claims never need

    session = DiscreteSession(lemmas, budget, variables_of([plain]), search.prove)
    try:
        with np.errstate(all="ignore"):
            for session.effort in EFFORTS:
                if fact := attempt(session.context(hypotheses).prove, plain):
                    return cut(unknowns.shown(fact), sources.values())
                if not session.wants_effort:
                    break
    except (Exhausted, RecursionError):
        pass
    return None


def _calls_for_it(term: Term) -> bool:
    return term.op in (*COUNTS, *FOLDS, "floor", "all", "finite", "summable", "tends") or (
        term.op == "pow" and term.args[1].op != "num"
    )


def _is_known(term: Term) -> bool:
    return all(t.sort == REAL if t.op in ("var", "bound") else t.op in _KNOWN or is_scalar(t) for t in subterms([term]))


def _linked(goal: Term, hypotheses: list[Term]) -> list[Term]:
    """Those that shared variables link to the goal."""
    reached, count = set(goal.variables), -1
    while len(reached) > count:
        count = len(reached)
        reached.update(*(p.variables for p in hypotheses if not reached.isdisjoint(p.variables)))
    return [p for p in hypotheses if p.variables <= reached]


class _Unknowns:
    """A variable for each number that this package has no laws for, such as an expectation."""

    def __init__(self) -> None:
        self._names: dict[Term, Term] = {}

    def hidden(self, term: Term) -> Term:
        if _is_known(term):
            return term
        if term.sort == REAL and not term.depth and not is_scalar(term) and term.op not in (*COUNTS, "floor"):
            inside = map_args(term, self.hidden)
            return inside if _is_known(inside) else self._names.setdefault(term, var(f"unknown#{len(self._names)}"))
        return map_args(term, self.hidden)

    def shown(self, fact: Fact) -> Fact:
        values = {name: term for term, name in self._names.items()}
        used = any(not p.variables.isdisjoint(values) for p in (fact.statement, *fact.hypotheses))
        return sealed(rules.instantiate(fact, values)) if used else fact
