"""Guessing the largest and the least value that the context allows a term. Whoever uses a guess must prove it."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from symslt.formula.functions import WAVES
from symslt.kernel.build import ONE, ZERO, add, le, lt, mul, neg
from symslt.kernel.ring import canonical
from symslt.kernel.terms import Term, lam, num, op
from symslt.prover.clauses import atoms
from symslt.prover.context import Context, Stuck, attempt
from symslt.prover.instances import facts_about, values_of
from symslt.prover.linearity import points
from symslt.prover.tidy import tidy

MAX_HOPS = 3  # in a run of known comparisons, such as X <= Y <= 1


@dataclass(frozen=True)
class Extremes:
    """Bounds that mention none of the variables `varying`. `rough` bounds the size of a part, if nothing else does."""

    context: Context
    varying: frozenset[Term]
    rough: Callable[[Term], Term] | None = None

    def of(self, term: Term, upper: bool) -> Term:
        """Raises `Stuck`."""
        if not self._varies(term):
            return term
        end = attempt(self._from_facts, term, upper)
        if end is None or (end is ZERO and term.op == "add"):  # that may be only what keeps a logarithm defined
            end = attempt(self._from_parts, term, upper) or end
        if end:
            return end
        if not self.rough:
            raise Stuck(term)
        return self.rough(term) if upper else neg(self.rough(term))

    def _varies(self, term: Term) -> bool:
        return not term.variables.isdisjoint(self.varying)

    def _from_facts(self, term: Term, upper: bool) -> Term:
        key = canonical(term)
        atom = next(atom for atom in atoms(term) if self._varies(atom))
        beyond = []  # what the term is known not to pass
        for fact in reversed(facts_about(self.context, atom)):
            match fact.statement:
                case Term("or", (Term("eq", (x, Term("num") as a)), Term("eq", (y, Term("num") as b)))):
                    if x is y is term:
                        return num((max if upper else min)(a.data, b.data))
                case Term("le" | "lt" | "eq" as relation, (low, high)):
                    if low.op == "abs" and canonical(low.args[0]) is key:
                        beyond.append(high if upper else neg(high))
                    elif canonical(low) is key and (upper or relation == "eq"):
                        beyond.append(high)
                    elif canonical(high) is key and (not upper or relation == "eq"):
                        beyond.append(low)
        if not upper and ZERO in beyond:  # that may be only what keeps a logarithm defined
            beyond.sort(key=lambda far: far is ZERO or self._varies(far) or not self.context.shows(lt(ZERO, far)))
        for far in sorted(beyond, key=self._varies):
            with suppress(Stuck), self.context.session.nested("comparison", MAX_HOPS, term):
                return self.of(far, upper)
        raise Stuck(term)

    def _from_parts(self, term: Term, upper: bool) -> Term:
        match term:
            case Term("add", (x, y)):
                return add(self.of(x, upper), self.of(y, upper))
            case Term("mul", (x, y)):
                return self._product(x, y, upper)
            case Term("if", (_, x, y)):
                return _outermost([self.of(x, upper), self.of(y, upper)], upper)
            case Term("min" | "max" as name, sides):
                if (name == "max") == upper:
                    return _outermost([self.of(side, upper) for side in sides], upper)
                if ends := [end for side in sides if (end := attempt(self.of, side, upper))]:
                    return _outermost(ends, not upper)
            case Term("exp", (x,)):
                return op("exp", self.of(x, upper))
            case Term("log" | "inv" as name, (x,)) if self.context.shows(lt(ZERO, x)):
                if self.context.shows(lt(ZERO, end := self.of(x, upper == (name == "log")))):
                    return op(name, end)
            case Term("pow", (x, k)) if not self._varies(k):
                return self._power(x, k, upper)
            case Term("abs", (x,)):
                return self._size(x) if upper else ZERO
            case Term(name) if name in WAVES:
                return ONE if upper else neg(ONE)
            case Term("norm") if not upper:
                return ZERO
            case Term("E" | "sup" | "sum" as name, (domain, f)) if not self._varies(domain):
                x, inside = self.context.member(points(name, domain))
                within = replace(self, context=inside, varying=self.varying | {x})
                if name == "sum" and (weighted := attempt(within.by_its_weights, domain, x, f(x), upper)):
                    return weighted
                end = within.of(f(x), upper)
                return op("sum", domain, lam(x, end)) if name == "sum" else end
        raise Stuck(term)

    def by_its_weights(self, members: Term, x: Term, summand: Term, upper: bool) -> Term:
        """For a sum whose terms have a factor that is known to add up to 1."""
        for weight, rest in (summand.args, summand.args[::-1]) if summand.op == "mul" else ():
            if any(
                fact.statement.args[1] is ONE for fact in values_of(self.context, op("sum", members, lam(x, weight)))
            ):
                return self.of(rest, upper)
        raise Stuck(summand)

    def _product(self, x: Term, y: Term, upper: bool) -> Term:
        if self._varies(x) and not self._varies(y):
            x, y = y, x
        if not self._varies(x):
            for signed, same in ((x, upper), (neg(x), not upper)):
                if self.context.shows(le(ZERO, signed)):
                    return mul(x, self.of(y, same))
        elif self.context.shows(le(ZERO, x)) and self.context.shows(le(ZERO, y)):
            return mul(self.of(x, upper), self.of(y, upper))
        size = mul(self._size(x), self._size(y))
        return size if upper else neg(size)

    def _power(self, x: Term, k: Term, upper: bool) -> Term:
        if self.context.shows(le(ZERO, x)):
            return op("pow", self.of(x, upper == self.context.shows(le(ZERO, k))), k)
        if k.op == "num" and k.data > 0 and k.data % 2 == 0:
            return op("pow", self._size(x), k) if upper else ZERO
        raise Stuck(x)

    def _size(self, term: Term) -> Term:
        if not self._varies(term):
            return op("abs", term)
        low, high = self.of(term, False), self.of(term, True)
        if canonical(neg(low)) is canonical(high) or self.context.shows(le(neg(low), high)):
            return high
        return tidy(op("max", neg(low), high))


def _outermost(ends: list[Term], upper: bool) -> Term:
    if len(ends) == 1:
        return ends[0]
    if all(end.op == "num" for end in ends):
        return num((max if upper else min)(end.data for end in ends))
    return op("max" if upper else "min", *ends)
