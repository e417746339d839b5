"""A problem with a variable for each subterm that the scalar prover has no laws for, and the way back."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain

from symslt.formula.functions import TRANSCENDENTAL
from symslt.kernel import rules
from symslt.kernel.build import eq
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import BOOL, REAL
from symslt.kernel.terms import Term, map_args, op, subterms, var
from symslt.prover.derived import at, conjuncts
from symslt.prover.remarks import because, sealed
from symslt.prover.scalar.polynomials import PIECEWISE, in_order, unused

_SCALAR = {
    *("var", "num", "pi", "add", "mul", "inv", "pow"),
    *("true", "false", "not", "and", "or", "implies", "eq", "le", "lt", "integer"),
    *TRANSCENDENTAL,
    *PIECEWISE,
}


def is_scalar(term: Term) -> bool:
    """Whether the scalar prover has laws for the term's outermost operation."""
    return term.op in _SCALAR and all(part.sort in (REAL, BOOL) for part in (term, *term.args))


def _is_constant_floor(term: Term) -> bool:
    return term.op == "floor" and not term.variables and all(t.op == "floor" or is_scalar(t) for t in subterms([term]))


class ScalarAbstraction:
    """The `goal` and the `hypotheses` that bear on it, with every subterm that is not scalar replaced by a variable."""

    def __init__(self, goal: Term, facts: Sequence[Fact]) -> None:
        self._original = goal
        self._meanings: dict[Term, Term] = {}
        self._done: dict[Term, Term] = {}
        self._floors: list[Term] = []  # equations that give sample values to the variables for floors
        self._sources: dict[Term, Fact] = {}
        self._taken = goal.variables.union(*(fact.statement.variables for fact in facts))
        self.goal = self._translated(goal)
        for fact in chain.from_iterable(map(conjuncts, facts)):
            p = fact.statement.args[0] if fact.statement.op == "not" else fact.statement
            if is_scalar(p) or canonical(p) in self._done:
                self._sources.setdefault(self._translated(fact.statement), fact)
        relevant = self._relevant()
        self.hypotheses = [rules.assume(p) for p in relevant]
        self.variables = in_order(x for p in (self.goal, *relevant) for x in p.variables)
        self.constraints = [*relevant, *(p for p in self._floors if p.args[0] in self.variables)]

    def _translated(self, term: Term) -> Term:
        if term not in self._done:
            if is_scalar(term) or _is_constant_floor(term):
                self._done[term] = map_args(term, self._translated)
            elif (normal := canonical(term)) is not term:
                self._done[term] = self._translated(normal)
            else:
                letter = "k_" if term.op == "floor" else "u#"  # only the name of a floor is shown to the reader
                self._done[term] = name = var(unused(f"{letter}{len(self._meanings) + 1}", self._taken).data, term.sort)
                self._meanings[name] = term
                if term.op == "floor":
                    self._floors.append(eq(name, op("floor", self._translated(term.args[0]))))
                    for fact in conjuncts(at(rules.axiom("floor"), x=term.args[0])):
                        self._sources[self._translated(fact.statement)] = fact
        return self._done[term]

    def _relevant(self) -> list[Term]:
        """The hypotheses that shared variables link to the goal; all of them, if the goal is `False`."""
        reached, count = set(self.goal.variables), -1
        while len(reached) > count:
            count = len(reached)
            reached.update(*(p.variables for p in self._sources if not reached.isdisjoint(p.variables)))
        everything = self.goal.op == "false"
        return [p for p in self._sources if everything or p.variables <= reached]

    def back(self, fact: Fact) -> Fact:
        """The original goal, from the original facts."""
        names = {x: term for x, term in self._meanings.items() if x in self.variables}
        if any(term.op != "floor" for term in names.values()):
            fact = sealed(fact)  # its remarks would speak of names that mean nothing to the reader
        else:
            for name, term in names.items():
                fact = because(fact, "Write {} for {}.", name, term)
        used = [p for p in self._sources if p in fact.hypotheses]
        for p in reversed(used):
            fact = rules.discharge(p, fact)
        if fact.hypotheses:
            raise AssertionError("a case's hypothesis was left open")
        fact = rules.instantiate(fact, names) if names else fact
        for p in used:
            fact = rules.modus_ponens(fact, self._sources[p])
        return rules.ring(self._original, fact)
