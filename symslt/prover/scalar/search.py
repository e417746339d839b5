"""The search: logic first, then factors, then the plans that the moves offer for an irreducible polynomial."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

from symslt.kernel import rules
from symslt.kernel.build import FALSE, TRUE, ZERO, le, lt, ne, negation, sub
from symslt.kernel.facts import Fact
from symslt.kernel.field import evident
from symslt.kernel.ring import canonical, polynomial
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, num, op
from symslt.prover import connectives
from symslt.prover.context import Stuck, attempt, must
from symslt.prover.derived import ex_falso, infer
from symslt.prover.remarks import because
from symslt.prover.scalar import hypotheses, moves, relations, solver
from symslt.prover.scalar.context import ScalarContext, ScalarSession
from symslt.prover.scalar.moves import cases, intervals
from symslt.prover.scalar.normal_form import NormalForm
from symslt.prover.scalar.plans import Goal
from symslt.prover.scalar.polynomials import above_zero, atoms, gap, oriented, power, product, size
from symslt.prover.scalar.samples import Samples
from symslt.prover.scalar.signs import as_comparison, carried, signed


class ScalarSearch(ScalarContext):
    def __init__(self, session: ScalarSession, facts: Sequence[Fact], samples: Samples) -> None:
        super().__init__(session, facts, samples)
        hypotheses.bound_integers(self)

    def _learn(self, facts: Sequence[Fact]) -> None:
        again, self.unsettled = self.unsettled, []
        hypotheses.learn_all(self, facts)
        hypotheses.learn_all(self, again, replacing=True)
        if not self.samples and not self.absurdity and hypotheses.squeeze(self):
            self.samples = self.samples.where([fact.statement for fact in self.solved.values()])

    def _normalise(self, term: Term) -> NormalForm:
        return relations.normalise(self, term)

    def _search(self, p: Term, level: float) -> Fact:
        if self.samples or p is FALSE:
            return self._by_shape(p, level)
        return attempt(self._by_shape, p, min(level, 1.0)) or ex_falso(p, self.prove(FALSE, level))

    def _by_shape(self, p: Term, level: float) -> Fact:
        prove = partial(self.prove, level=level)
        match p:
            case Term("le" | "lt", (a, b)):
                if a is not ZERO:
                    return as_comparison(p, self.positive(gap(p), p.op == "lt", level))
                return self._sign(b, p.op == "lt", level)
            case Term("implies", (a, b)):
                return self.implication(a, b, lambda inner: inner.prove(b, level), level)
            case Term("or"):
                return self._either(p, level)
            case Term("eq", (a, b)) if a.sort == REAL:
                if fact := attempt(self.equal, a, b):
                    return because(fact, "The two sides agree once they are simplified.")
                return connectives.both_ways(p, prove)
            case Term("not", (q,)):
                return connectives.denial(p, prove) or self._denial(q, level)
            case Term("true"):
                return rules.ring(TRUE)
            case Term("false"):
                return cases.absurdity(self, level)
            case Term("integer", (a,)) if (normal := self.normal(a)).term is not a:
                whole = self.prove(op("integer", normal.term), level)
                return infer("x == y => y in Ints => x in Ints", self.equal(a, normal.term), whole, x=a, y=normal.term)
        fact = connectives.introduce(self, p, lambda inner, part: inner.prove(part, level))
        return fact or must(solver.decide(self, p))

    def _either(self, goal: Term, level: float) -> Fact:
        a, b = goal.args
        match b:
            case Term("or", (Term("and", (Term("eq", (x, zero)), q)), r)) if zero is ZERO and a is lt(ZERO, x):
                if not attempt(self.prove, a) and (known := attempt(self.prove, op("and", le(ZERO, x), q))):
                    text = "0 <= x and q => 0 < x or (x == 0 and q or r)"  # how a power of 0 is defined
                    return infer(text, known, x=x, q=q, r=r)
        prove = partial(self.prove, level=level)
        for part in (a, b):
            if fact := attempt(connectives.one_alternative, goal, part, prove):
                return fact
        for denied in sorted((a, b), key=size):
            if fact := attempt(connectives.other_alternative, goal, denied, prove):
                return fact
        raise Stuck

    def _denial(self, q: Term, level: float) -> Fact:
        """`not q`, where q has no connective to move the negation into."""
        if q.op == "eq" and q.args[0].sort == REAL and (fact := attempt(self._different, q.args[0], q.args[1], level)):
            return fact
        if fact := solver.decide(self, negation(q)):
            return fact
        if level < 1:
            raise Stuck
        child = self.assuming(q)
        return infer("(p => False) => not p", rules.discharge(q, child.prove(FALSE, level - 1)), p=q)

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
        return rules.ring(ne(a, b), infer("x == y => not y == 0 => not x == 0", same, shown, x=term, y=normal.product))

    def _sign(self, term: Term, strict: bool, level: float) -> Fact:
        goal = above_zero(term, strict)
        if fact := self.recall(term, strict) or evident(goal, list(self._known_signs(term))):
            return fact
        if (normal := attempt(self.normal, term)) is None:
            return solver.decide(self, goal) or cases.at_boundary(Goal(self, term, strict), level)
        if normal.is_zero and not strict:
            return carried(normal.equals(term, ZERO), signed(ZERO, False, []))
        if not normal.factors and normal.coefficient <= 0:
            return ex_falso(goal, self.prove(FALSE, level))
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
            if k % 2:
                mixed.append(factor)
            pieces.append(power(factor, k - k % 2))
            if strict and k != 1:
                facts.append(self.nonzero(factor, level))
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
        if key not in self.memory:
            self.memory[key] = moves.DiscrepancySearch(goal)
            if fact := attempt(self._directly, goal):
                return fact
        agenda: moves.DiscrepancySearch = self.memory[key]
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
            signs = []
            if all(self.samples.sign(atom) > 0 for atom in atoms(term)):
                signs = [self.sign(atom) for atom in atoms(term)]
            if fact := evident(statement, [known[1] for known in signs if known]):
                return fact
        return must(solver.decide(self, statement))
