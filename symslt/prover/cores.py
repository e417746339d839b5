"""Which premises a step by z3 needs. A search hands it all that might help, and most of that does not."""

from __future__ import annotations

from collections.abc import Sequence

import z3

from symslt.kernel import integrality, rules
from symslt.kernel.build import negation
from symslt.kernel.facts import Fact
from symslt.kernel.replay import EFFORT
from symslt.kernel.ring import canonical
from symslt.kernel.smt import Theory, Translation
from symslt.kernel.terms import Term, subterms

_EFFORT = EFFORT // 10  # what is kept has then room to spare in a replay
_PATIENCE = 1000  # milliseconds; work on algebraic numbers is hardly counted


class Cores:
    def __init__(self) -> None:
        self._context = z3.Context()
        self._translations = {theory: Translation(theory, self._context) for theory in Theory}

    def needed(self, goal: Term, premises: Sequence[Fact], theory: Theory) -> Sequence[Fact]:
        """Some of the premises from which `decide` gives the goal; at worst all of them."""
        if (core := self._unsat_core(goal, premises, theory)) is None:
            return self._thinned(goal, premises, theory)
        # The laws of the integers are drawn from the premises, and some come only with those that name an integer.
        on_integers = [fact for fact in premises if fact in core or _names_an_integer(fact)]
        for fewer in (core, on_integers):
            if len(fewer) == len(premises) or rules.decide(goal, fewer, theory, _EFFORT):
                return fewer
        return self._thinned(goal, premises, theory)

    def _unsat_core(self, goal: Term, premises: Sequence[Fact], theory: Theory) -> list[Fact] | None:
        translation, solver = self._translations[theory], z3.SimpleSolver(ctx=self._context)
        solver.set("rlimit", _EFFORT, "timeout", _PATIENCE, "ctrl_c", False)
        denial, *stated = formulas = [canonical(p) for p in (negation(goal), *(fact.statement for fact in premises))]
        laws = map(canonical, integrality.laws(formulas)) if theory is not Theory.REAL else ()
        for formula in (denial, *laws):
            for assertion in translation.assertions(formula):
                z3.Z3_solver_assert(self._context.ref(), solver.solver, assertion.ast)
        marks = [z3.Bool(f"premise {k}", self._context) for k in range(len(stated))]
        for mark, formula in zip(marks, stated, strict=True):
            assertion, *on_inverses = translation.assertions(formula)
            z3.Z3_solver_assert_and_track(self._context.ref(), solver.solver, assertion.ast, mark.ast)
            for law in on_inverses:
                z3.Z3_solver_assert(self._context.ref(), solver.solver, law.ast)
        if solver.check() != z3.unsat:
            return None
        used = {mark.get_id() for mark in solver.unsat_core()}
        return [fact for fact, mark in zip(premises, marks, strict=True) if mark.get_id() in used]

    @staticmethod
    def _thinned(goal: Term, premises: Sequence[Fact], theory: Theory) -> Sequence[Fact]:
        """Without each quarter of the premises that the goal can spare."""
        kept = list(premises)
        for k in range(4):
            spared = premises[k * len(premises) // 4 : (k + 1) * len(premises) // 4]
            if spared and rules.decide(
                goal, rest := [fact for fact in kept if fact not in spared], theory, _EFFORT // 4
            ):
                kept = rest
        return kept


def _names_an_integer(fact: Fact) -> bool:
    return any(term.op == "integer" and not term.depth for term in subterms([fact.statement]))
