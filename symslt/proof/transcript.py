"""Writing facts down as a `Record`, with only the steps that they need. Nothing here is trusted."""

from __future__ import annotations

from collections.abc import Callable, Container, Sequence
from functools import cached_property

from symslt.kernel.facts import Fact
from symslt.kernel.replay import KNOWN, Entry, Record, RuleCall
from symslt.kernel.smt import Theory
from symslt.kernel.sorts import Sort
from symslt.kernel.terms import Term
from symslt.prover.cores import Cores


class Transcript:
    """A record in the making. `lean` are the facts whose premises need no thinning, since they come from a record."""

    def __init__(self, lean: Container[Fact]) -> None:
        self.record = Record([], [], [])
        self._lean = lean
        self._sorts: dict[Sort, int] = {}
        self._terms: dict[Term, int] = {}
        self._facts: dict[Fact, int] = {}
        self._steps: dict[str, int] = {}
        self._placeholders: dict[str, str] = {}

    def fact(self, wanted: Fact, is_known: Callable[[Fact], bool]) -> int:
        """The number of the step that gives the fact, from those that the checker will know."""
        pending: list[tuple[Fact, Sequence[Fact] | None]] = [(wanted, None)]
        while pending:
            fact, premises = pending.pop()
            if fact in self._facts:
                continue
            if is_known(fact) and fact.rule != "assume":
                self._facts[fact] = len(self.record.steps)  # never shared: two blocks may each know one statement
                self.record.steps.append(RuleCall(KNOWN, terms=[self.term(fact.statement)]))
            elif premises is None:
                premises = self._premises(fact)
                pending += [(fact, premises), *((premise, None) for premise in reversed(premises))]
            elif fact.rule == "annotate":
                self._facts[fact] = self._facts[premises[0]]
            else:
                terms = [self.term(one) for one in fact.arguments if isinstance(one, Term)]
                words = [one for one in fact.arguments if isinstance(one, str)]
                sorts = [self._sort(one) for one in fact.arguments if isinstance(one, Sort)]
                self._facts[fact] = self._step(
                    RuleCall(fact.rule, [self._facts[p] for p in premises], terms, words, sorts)
                )
        return self._facts[wanted]

    def term(self, term: Term) -> int:
        if term not in self._terms:
            self.record.terms.append(self._entry(term))
            self._terms[term] = len(self._terms)
        return self._terms[term]

    @cached_property
    def _cores(self) -> Cores:
        return Cores()  # z3 takes longer to start than a short proof takes to write

    def _premises(self, fact: Fact) -> Sequence[Fact]:
        if fact.rule != "decide" or len(fact.premises) < 2 or fact in self._lean:
            return fact.premises
        return self._cores.needed(fact.statement, fact.premises, Theory[str(fact.arguments[-1])])

    def _step(self, step: RuleCall) -> int:
        if (key := repr(step)) not in self._steps:
            self._steps[key] = len(self.record.steps)
            self.record.steps.append(step)
        return self._steps[key]

    def _entry(self, term: Term) -> Entry:
        match term.op:
            case "var" if term.data.startswith("@"):  # its number depends on all that the process did before
                name = self._placeholders.setdefault(term.data, f"#{len(self._placeholders)}")
                return ["var", name, self._sort(term.sort)]
            case "var" | "bound":
                return [term.op, term.data, self._sort(term.sort)]
            case "num":
                return ["num", f"{term.data.numerator:x}", f"{term.data.denominator:x}"]
            case "default":
                return ["default", self._sort(term.sort)]
            case "lam":
                return ["lam", self._sort(term.sort.args[0]), self.term(term.args[0])]
        return [term.op, *map(self.term, term.args)]

    def _sort(self, sort: Sort) -> int:
        if sort not in self._sorts:
            self.record.sorts.append([sort.kind, sort.name] if sort.name else [sort.kind, *map(self._sort, sort.args)])
            self._sorts[sort] = len(self._sorts)
        return self._sorts[sort]
