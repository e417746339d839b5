"""What it means to condition: on an event by a quotient, and on a random variable by its conditional law."""

from __future__ import annotations

from collections.abc import Sequence

from symslt.formula import FormulaError
from symslt.kernel import functions
from symslt.kernel.binders import Bound, fold, only
from symslt.kernel.build import TWO, conjunction, eq, implies, indicator, le, mul, sub
from symslt.kernel.definedness import at_outcomes, conditions, erase, guard
from symslt.kernel.families import Families, IndexedValue
from symslt.kernel.inference import Clash
from symslt.kernel.scope import Source, Unsupported
from symslt.kernel.sorts import BOOL, REAL
from symslt.kernel.terms import Term, default, num, op, placeholder, substitute


class Conditioning(Families):
    def knowledge(self, blocks: Sequence[IndexedValue]) -> Term:
        """What follows `given`, as one value: an event for several events, and a sequence for several variables."""
        values = [self.resolve(block.value) for block in blocks]
        if any(block.indices for block in blocks):
            if blocks[1:] or blocks[0].indices[1:]:
                raise Unsupported("condition on a list of variables, or on one family with one index")
            if self.sort(values[0].sort) == BOOL:
                raise FormulaError("write all(...) for the event that all of these hold")
            self.guess_no_condition(values[0].sort)
            return self.op("tabulate", self.family(*blocks[0]))
        if any(value.sort == BOOL for value in values):
            if any(value.sort != BOOL for value in values):
                raise Clash("after 'given', list only events or only variables")
            return conjunction(*values)
        self.guess_no_condition(values[0].sort)
        if not values[1:]:
            return values[0]
        j, chosen = placeholder(REAL), default(values[0].sort)
        for k in range(len(values), 0, -1):
            chosen = self.op("if", eq(j, num(k)), values[k - 1], chosen)
        return self.op("tabulate", self.lam(j, chosen))

    def given_an_event(self, kind: str, sources: Sequence[Source], body: Term, event: Term) -> Term:
        """`kind` is E, P or Var."""
        if kind == "Var":
            centre = self.given_an_event("E", sources, body, event)
            return self.given_an_event("E", sources, op("pow", sub(body, centre), TWO), event)
        chance, body = self.integral("P", sources, event), _only_on(event, body, sources)
        if kind == "P":
            return functions.divide(self.integral("P", sources, op("and", body, event)), chance)
        self.require(body.sort, REAL)
        return functions.divide(self.joint_mean(sources, mul(self.resolve(body), indicator(event))), chance)

    def given_a_variable(self, kind: str, sources: Sequence[Source], body: Term, known: Term) -> Term:
        """The mean under the conditional law. It is defined if the plain one is, and then exists almost surely."""
        w, law = source = only(sources)
        body = indicator(body) if kind == "P" else body
        exists = self.integral("integrable", [source], op("pow", body, TWO) if kind == "Var" else body)
        conditioned = self.op("conditioned", law, self.lam(w, known), erase(known))
        v = placeholder(self.sort(w.sort))
        at_v = substitute(self.resolve(body), {self.resolve(w): v})
        mean = erase(self.integral("Var" if kind == "Var" else "E", [Source(v, conditioned)], at_v))
        needed = [c for part in (body, known) for c in at_outcomes(self.resolve(law), self.lam(w, part))]
        for condition in needed if kind == "P" else [*needed, erase(exists)]:
            mean = guard(condition, mean)
        return mean

    def measurable(self, source: Source, value: Term, known: Term) -> Term:
        w, law = source
        return self.op("measurable", law, self.lam(w, value), self.lam(w, known))

    def filtration(self, blocks: Sequence[IndexedValue], sources: Sequence[Source]) -> Term:
        """Each member of the family is a function of each later one."""
        if blocks[1:] or len(blocks[0].indices) != 1:
            raise FormulaError("a filtration has one index, as in filtration(F[k] for k in 0..n)")
        earlier, later = blocks[0], self._renamed(blocks[0])
        bounds: list[Bound] = [*earlier.indices, *later.indices]
        self.require(bounds[0].variable.sort, REAL)
        self.require(earlier.value.sort, self.unknown("Point"))
        in_order = le(*(self.resolve(bound.variable) for bound in bounds))
        return fold(bounds, implies(in_order, self.measurable(only(sources), earlier.value, later.value)), self.every)


def _only_on(event: Term, body: Term, sources: Sequence[Source]) -> Term:
    """The body, which needs a value only at the outcomes of the event."""
    value = erase(body)
    for condition in conditions(body):
        is_random = any(source.variable in condition.variables for source in sources)
        value = guard(implies(erase(event), condition) if is_random else condition, value)
    return value
