"""The search: logic first, then factors, then the plans that the moves offer for an irreducible polynomial."""

from __future__ import annotations

from collections.abc import Iterator

from symslt.kernel import rules
from symslt.kernel.build import FALSE, TRUE, ZERO, le, lt, ne, negation, sub
from symslt.kernel.facts import Fact
from symslt.kernel.field import evident
from symslt.kernel.ring import canonical, polynomial
from symslt.kernel.sorts import BOOL, REAL
from symslt.kernel.terms import Term, num, op
from symslt.prover.derived import both
from symslt.prover.remarks import because
from symslt.prover.scalar import abstraction, moves
from symslt.prover.scalar.context import Context
from symslt.prover.scalar.moves import intervals, splitting
from symslt.prover.scalar.plans import Goal
from symslt.prover.scalar.shapes import above_zero, atoms, gap, oriented, power, product, size
from symslt.prover.scalar.steps import (
    Stuck,
    anything,
    as_comparison,
    attempt,
    carried,
    law,
    must,
    signed,
)


class Search(Context):
    def _formula(self, p: Term, level: float) -> Fact:
        if self.samples or p is FALSE:
            return self._by_shape(p, level)
        return attempt(self._by_shape, p, min(level, 1.0)) or anything(p, self.prove(FALSE, level))

    def _by_shape(self, p: Term, level: float) -> Fact:
        match p:
            case Term("le" | "lt", (a, b)):
                if a is not ZERO:
                    return as_comparison(p, self.positive(gap(p), p.op == "lt", level))
                return self._sign(b, p.op == "lt", level)
            case Term("and", parts):
                return both(*(self.prove(part, level) for part in parts))
            case Term("implies", (a, b)):
                return self.supposing(a, b, lambda inner: inner.prove(b, level), level)
            case Term("or", (a, b)):
                return self._either(a, b, level)
            case Term("eq", (a, b)) if a.sort == BOOL:
                ways = [self.prove(op("implies", *pair), level) for pair in ((a, b), (b, a))]
                return law("(p => q) => (q => p) => (p <=> q)", *ways, p=a, q=b)
            case Term("eq", (a, b)):
                return self._equation(a, b, level)
            case Term("not", (q,)):
                return self._denial(q, level)
            case Term("true"):
                return rules.ring(TRUE)
            case Term("false"):
                return splitting.contradiction(self, level)
            case Term("integer", (a,)) if (normal := self.normal(a)).term is not a:
                whole = self.prove(op("integer", normal.term), level)
                return law("x == y => y in Ints => x in Ints", self.equal(a, normal.term), whole, x=a, y=normal.term)
        return must(abstraction.decide(self, p))

    def _either(self, a: Term, b: Term, level: float) -> Fact:
        match b:
            case Term("or", (Term("and", (Term("eq", (x, zero)), q)), r)) if zero is ZERO and a is lt(ZERO, x):
                if not attempt(self.prove, a) and (known := attempt(self.prove, op("and", le(ZERO, x), q))):
                    text = "0 <= x and q => 0 < x or (x == 0 and q or r)"  # how a power of 0 is defined
                    return law(text, known, x=x, q=q, r=r)
        for text, part in (("p => p or q", a), ("q => p or q", b)):
            if fact := attempt(self.prove, part, level):
                return law(text, fact, p=a, q=b)
        ways = [("(not p => q) => p or q", a, b), ("(not q => p) => p or q", b, a)]
        for text, denied, shown in sorted(ways, key=lambda way: size(way[1])):
            if fact := attempt(self.prove, op("implies", negation(denied), shown), level):
                return law(text, fact, p=a, q=b)
        raise Stuck

    def _denial(self, q: Term, level: float) -> Fact:
        goal = negation(q)
        match q:
            case Term("le" | "lt", (a, b)):
                return rules.ring(goal, self.prove(lt(b, a) if q.op == "le" else le(b, a), level))
            case Term("not", (p,)):
                return rules.ring(goal, self.prove(p, level))
            case Term("or", (a, b)):
                parts = (self.prove(negation(part), level) for part in (a, b))
                return law("not p => not q => not (p or q)", *parts, p=a, q=b)
            case Term("and", (a, b)):
                return law("(p => not q) => not (p and q)", self.prove(op("implies", a, negation(b)), level), p=a, q=b)
            case Term("eq", (a, b)) if a.sort == REAL:
                if fact := attempt(self._different, a, b, level):
                    return fact
        if fact := abstraction.decide(self, goal):
            return fact
        if level < 1:
            raise Stuck
        child = self.assuming(q)
        return law("(p => False) => not p", rules.discharge(q, child.prove(FALSE, level - 1)), p=q)

    def _different(self, a: Term, b: Term, level: float) -> Fact:
        term = a if b is ZERO else sub(a, b)
        normal = self.normal(term)
        if len(normal.factors) == 1 and normal.factors[0][0] is term:
            sign = self.samples.sign(term)
            if not sign:
                raise Stuck
            known = self.positive(oriented(term, sign), True, level)
            return rules.ring(ne(a, b), must(evident(ne(oriented(term, sign), ZERO), [known])))
        shown = must(evident(ne(normal.product, ZERO), [self.nonzero(factor, level) for factor, _ in normal.factors]))
        same = normal.equals(term, normal.product)
        return rules.ring(ne(a, b), law("x == y => not y == 0 => not x == 0", same, shown, x=term, y=normal.product))

    def _equation(self, a: Term, b: Term, level: float) -> Fact:
        if fact := attempt(self.equal, a, b):
            return because(fact, "Both sides have the same normal form.")
        ways = [self.prove(le(*pair), level) for pair in ((a, b), (b, a))]
        return law("x <= y => y <= x => x == y", *ways, x=a, y=b)

    def _sign(self, term: Term, strict: bool, level: float) -> Fact:
        goal = above_zero(term, strict)
        if fact := self.recall(term, strict) or evident(goal, list(self._known_signs(term))):
            return fact
        if (normal := attempt(self.normal, term)) is None:
            return abstraction.decide(self, goal) or splitting.at_boundary(Goal(self, term, strict), level)
        if normal.is_zero and not strict:
            return carried(normal.equals(term, ZERO), signed(ZERO, False, []))
        if not normal.factors and normal.coefficient <= 0:
            return anything(goal, self.prove(FALSE, level))
        if len(normal.factors) == 1 and oriented(normal.factors[0][0], 1 if normal.coefficient > 0 else -1) is term:
            return self._polynomial(Goal(self, term, strict), level)
        sign, pieces, facts = 1 if normal.coefficient > 0 else -1, [num(abs(normal.coefficient))], []
        mixed: list[Term] = []
        odd = [factor for factor, k in normal.factors if k % 2]
        ways = {factor: self.samples.sign(factor) for factor in odd if len(odd) > 1}
        if ways and self.samples.refute(product([num(sign), *(num(way) if way else f for f, way in ways.items())])):
            ways = {}  # the other factors have the wrong sign where one of these vanishes
        for factor, k in normal.factors:
            way = ways.get(factor, 0)
            if way and (fact := attempt(self.positive, oriented(factor, way), strict, level)):
                sign *= way
                pieces.append(power(oriented(factor, way), k))
                facts.append(fact)
                continue
            mixed += [factor] * (k % 2)
            pieces.append(power(factor, k - k % 2))
            facts += [self.nonzero(factor, level)] if strict and k != 1 else []
        rest = product([num(sign), *mixed])
        core = canonical(rest)
        if mixed and core is not term and (len(mixed) == 1 or core.op == "num"):
            facts.append(rules.ring(above_zero(rest, strict), self.positive(core, strict, level)))
        elif mixed or sign < 0:
            facts.append(rules.ring(above_zero(rest, strict), self._polynomial(Goal(self, core, strict), level)))
        witness = product([*pieces, rest])
        fact = carried(normal.equals(term, witness), signed(witness, strict, facts))
        worth_saying = not self.retired and sum(k for factor, k in normal.factors if k > 0 and factor.op == "add") > 1
        return because(fact, "The difference factorises as {}.", normal.product) if worth_saying else fact

    def _known_signs(self, term: Term) -> Iterator[Fact]:
        seen, pending = set(), [term]
        while pending:
            if (part := pending.pop()) not in seen:
                seen.add(part)
                if fact := self.known.get(lt(ZERO, part)) or self.known.get(le(ZERO, part)):
                    yield fact
                elif part.op in ("add", "mul", "inv", "pow"):
                    pending += part.args[:1] if part.op == "pow" else part.args

    def _polynomial(self, goal: Goal, level: float) -> Fact:
        key = ("plans", goal.term, goal.strict)
        if key not in self.children:
            self.children[key] = moves.Agenda(goal)
            if fact := attempt(self._directly, goal):
                return fact
        agenda: moves.Agenda = self.children[key]
        return agenda.pursue(level)

    def _directly(self, goal: Goal) -> Fact:
        term, statement = goal.term, goal.statement
        if not term.variables and (fact := attempt(intervals.constant, goal)):
            return fact
        if term.op == "pow":
            base = attempt(self.positive, term.args[0], goal.strict)
            if fact := evident(statement, [base] if base else []):
                return fact
        elif term.op in ("add", "mul") and all(c > 0 for c in polynomial(term).values()):
            signs = (
                [self.sign(atom) for atom in atoms(term)]
                if all(self.samples.sign(atom) > 0 for atom in atoms(term))
                else []
            )
            if fact := evident(statement, [known[1] for known in signs if known]):
                return fact
        return must(abstraction.decide(self, statement))
