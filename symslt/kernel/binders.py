"""What the binders mean, once their clauses and bodies have been read."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from symslt.formula import FormulaError
from symslt.kernel import build
from symslt.kernel.build import ONE, TWO, conjunction, implies, indicator, le, neg, negation, sub
from symslt.kernel.definedness import erase, guard
from symslt.kernel.inference import Inference
from symslt.kernel.scope import Source, Unsupported
from symslt.kernel.terms import Term, default, op, placeholder

INTEGRALS = ("E", "P", "Var", "integrable", "almost")


class Bound(NamedTuple):
    """A clause: its variable ranges where `condition` holds, or has a `law`."""

    variable: Term
    condition: Term
    law: Term | None = None


def fold(bounds: Sequence[Bound], body: Term, wrap: Callable[[Bound, Term], Term]) -> Term:
    for bound in reversed(bounds):
        body = wrap(bound, body)
    return body


class Binders(Inference):
    def forall(self, variable: Term, p: Term) -> Term:
        return op("all", self.lam(variable, p))

    def every(self, bound: Bound, p: Term) -> Term:
        return self.forall(bound.variable, implies(bound.condition, p))

    def some(self, bound: Bound, p: Term) -> Term:
        return negation(self.forall(bound.variable, negation(conjunction(bound.condition, p))))

    def function(self, bound: Bound, value: Term) -> Term:
        return self.lam(bound.variable, value)

    def image(self, bounds: Sequence[Bound], value: Term) -> Term:
        y = placeholder(value.sort)
        return self.lam(y, fold(bounds, self.op("eq", y, value), self.some))

    def family(self, bounds: Sequence[Bound], value: Term) -> Term:
        """A function of the indices that has one fixed value outside their ranges."""
        inside = conjunction(*(bound.condition for bound in bounds))
        return fold(bounds, self.op("if", inside, value, default(value.sort)), self.function)

    def series(self, kind: str, bound: Bound, body: Term) -> Term:
        """`bound` runs over `start..oo`."""
        inside = bound.condition
        while inside.op == "guard":
            inside = inside.args[1]
        start, terms = inside.args[1].args[0], self.function(bound, body)  # from `integer(k) and start <= k`
        start = guard(op("integer", start), start)
        converges = self.op("summable", start, terms)
        return converges if kind == "summable" else guard(converges, op("series", start, terms))

    def aggregate(self, kind: str, bound: Bound, body: Term) -> Term:
        if kind in ("inf", "min"):
            return neg(self.aggregate("sup" if kind == "inf" else "max", bound, neg(body)))
        members, f = self.function(bound, bound.condition), self.function(bound, body)
        if kind == "bounded_above":
            return op(kind, members, f)
        if kind in ("sum", "prod"):
            return guard(op("finite", members), op("vector_sum" if self.is_vector(body) else kind, members, f))
        limited = op("bounded_above", members, f) if kind == "sup" else _has_maximum(erase(members), erase(f))
        return guard(limited, guard(build.inhabited(members), op("sup", members, f)))

    def integral(self, kind: str, sources: Sequence[Source], body: Term) -> Term:
        (w, law), *inner = sources
        if kind == "almost":
            return build.eq(self.integral("P", sources, body), ONE)
        if kind == "Var":
            body = op("pow", sub(body, self.integral("E", sources, body)), TWO)
        if kind == "integrable" and self.is_vector(body):
            body = self.op("norm", body)
        if kind == "integrable" and inner:
            size = self._expectation(inner, op("abs", body), guarded=False)
            sections = self.integral("almost", sources[:1], self.integral(kind, inner, body))
            return op("and", sections, self.op("integrable", law, self.lam(w, size)))
        if kind == "integrable":
            return self.op("integrable", law, self.lam(w, body))
        return self._expectation(sources, indicator(body) if kind == "P" else body, guarded=kind != "P")

    def joint_mean(self, sources: Sequence[Source], body: Term) -> Term:
        """An expectation that names no order of integration. That the iterated one exists is not enough."""
        mean, size = self.integral("E", sources, body), self.op("norm" if self.is_vector(body) else "abs", erase(body))
        for k in reversed(range(len(sources) - 1)):
            absolute = self._expectation(sources[k:], size, guarded=False)
            finite = op("integrable", *absolute.args)
            for w, _ in reversed(sources[:k]):
                finite = self.forall(w, finite)
            mean = guard(finite, mean)
        return mean

    def _expectation(self, sources: Sequence[Source], body: Term, guarded: bool) -> Term:
        for w, law in reversed(sources):
            mean = self.op("vector_mean" if self.is_vector(body) else "E", law, self.lam(w, body))
            body = guard(self.integral("integrable", [Source(w, law)], body), mean) if guarded else mean
        return body

    def independent(self, index: Bound, sources: Sequence[Source], value: Term) -> Term:
        w, law = only(sources)
        members, family = self.function(index, index.condition), self.function(index, self.lam(w, value))
        return self.op("independent", law, members, family)

    def posterior(self, sources: Sequence[Source], probability: Term, event: Term, known: Term) -> Term:
        w, law = only(sources)
        return self.op("posterior", law, *(self.lam(w, part) for part in (probability, event, known)))


def laws(bounds: Sequence[Bound]) -> list[Source]:
    if not all(bound.law and bound.condition is build.TRUE for bound in bounds):
        raise FormulaError("an expectation runs over a law, as in 'for z ~ D', or over a declared sample")
    return [Source(bound.variable, bound.law) for bound in bounds if bound.law]


def _has_maximum(members: Term, f: Term) -> Term:
    """Of a set that is not empty. The first alternative implies the second, and is the one that is usually proved."""
    x, y = (placeholder(members.sort.args[0]) for _ in "xy")
    attained = build.exists(x, conjunction(members(x), build.forall(y, implies(members(y), le(f(y), f(x))))))
    return op("or", op("finite", members), attained)


def only(sources: Sequence[Source]) -> Source:
    if len(sources) != 1:
        raise Unsupported("this must concern one source of randomness; condition on the others first")
    return sources[0]
