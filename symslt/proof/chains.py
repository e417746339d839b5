"""Checking a calculation: a first line, and steps that each relate a line to the one before."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace

from symslt.formula.tree import Compare
from symslt.kernel import rules
from symslt.kernel.build import HALF, TWO, ZERO, add, div, eq, function, le, lt, mul, sub
from symslt.kernel.facts import Fact
from symslt.kernel.sorts import REAL
from symslt.kernel.statement import Meaning
from symslt.kernel.terms import Term, num, op, substitute
from symslt.proof import compute
from symslt.proof.frame import Frame
from symslt.proof.judge import Failure, Judge, establish
from symslt.proof.reasons import Reasons
from symslt.proof.report import Finding, Line, Verdict
from symslt.proof.script import Item, Written
from symslt.prover.budget import Exhausted
from symslt.prover.clauses import parts
from symslt.prover.context import Context, Stuck, attempt, throughout
from symslt.prover.derived import at, both, given, reflexive, tautology
from symslt.prover.explain import sealed
from symslt.prover.readback import show
from symslt.prover.tidy import tidy


def related(a: Term, relation: str, b: Term) -> Term:
    if ">" in relation:
        a, b = b, a
    return (eq if relation == "==" else le if "=" in relation else lt)(a, b)


def _composed(first: str, second: str) -> str | None:
    """The relation between the ends of two links, unless they point opposite ways."""
    strict = {first, second} & {"<", ">"}
    directions = {relation[0] for relation in (first, second)} - {"="}
    return None if len(directions) > 1 else strict.pop() if strict else f"{directions.pop()}=" if directions else "=="


@dataclass(frozen=True)
class Tuned:
    """A parameter that waits for its best value, and the block as it was without it."""

    variable: Term
    admissible: Term
    before: Frame


class Chain:
    """The state of a calculation: `fact` relates its first line to its latest."""

    def __init__(self, item: Item, frame: Frame, judge: Judge, reasons: Reasons) -> None:
        self.frame, self.judge, self.reasons = frame, judge, reasons
        self.written = item.formulas[0]
        self.first = self.latest = frame.meaning(self.written, REAL)
        self.relation = "=="
        self.fact = reflexive(self.first.term)
        self.defined: dict[Term, Fact] = {}

    def conclusion(self) -> Fact:
        """That both ends are defined and related, at every outcome."""
        conditions = dict.fromkeys([*self.first.conditions, *self.latest.conditions])
        fact = both(*(self.defined[condition] for condition in conditions if condition in self.defined), self.fact)
        for source in reversed([*self.frame.scope.sources.values()]):
            fact = rules.generalise(source.variable, fact) if source.variable in fact.statement.variables else fact
        return fact

    def step(self, item: Item) -> Line:
        hints = [self.reasons.hint(reason, self.frame, item.place) for reason in item.by]
        if item.formulas:
            written = item.formulas[0]
        else:
            try:
                self.judge.start(self.frame, item.number)
                term = compute.next_line(self.frame.context, self.latest.term, item.relation, hints)
            except Exhausted as stop:
                return item.line(finding=Finding(Verdict.UNKNOWN, str(stop) or "no line was found in the time allowed"))
            if term is None:
                needs = "".join(f" (`{show(h.obstacle, self.frame.scope)}` fails)" for h in hints if h.obstacle)
                return item.line(finding=Finding(Verdict.UNKNOWN, f"what is cited does not fit the line above{needs}"))
            written = self._printed(term, item)
        line = item.line(formulas=(written.text,), computed=not item.formulas)
        new = self.frame.meaning(written, REAL)
        conditions = tuple(dict.fromkeys([*self.latest.conditions, *new.conditions]))
        meaning = Meaning(related(self.latest.term, item.relation, new.term), conditions)
        claim = Compare((self.written.tree, written.tree), (item.relation,))
        finding, (*defined, link) = self.judge.line(self.frame, item.number, meaning, claim, hints)
        self.defined |= zip(conditions, defined, strict=True)
        self.frame = self.frame.knowing(*defined)
        if not _composed(self.relation, item.relation):
            message = (
                f"this chain has gone by {self.relation} so far, so after a step by {item.relation} it shows nothing"
            )
            finding = Finding(Verdict.ERROR, message)
            self.first, self.relation, self.fact = self.latest, "==", reflexive(self.latest.term)
        self._extend(item.relation, written, new, link)
        return replace(line, finding=finding)

    def optimum(self, item: Item, tuned: Tuned) -> Line:
        """Set a parameter to the value that makes the bound best, and leave its block."""
        name, line = item.names[0], item.line(relation=self.relation, computed=True)
        if tuned.variable in self.first.term.variables or self.relation == "==":
            message = "the chain must bound a quantity that does not depend on the parameter"
            return replace(line, finding=Finding(Verdict.UNKNOWN, message))
        failures = []
        try:
            self.judge.start(self.frame, item.number)
            for value in compute.stationary_points(self.latest.term, tuned.variable) + _ends(tuned):
                try:
                    return self._at_best_value(item, tuned, value)
                except Failure as reason:
                    failures.append(f"at `{name} = {show(value, self.frame.scope)}`, {reason.message}")
            with suppress(Failure):
                if found := attempt(self._at_infimum, item, tuned):
                    return found
        except Exhausted as stop:
            failures = [str(stop) or "no best value was found in the time allowed"]
        message = "; ".join(failures) or f"the last line has no stationary point in {name} that SymPy can find"
        return replace(line, finding=Finding(Verdict.UNKNOWN, message))

    def _at_best_value(self, item: Item, tuned: Tuned, value: Term) -> Line:
        values, outside = {tuned.variable: value}, tuned.before
        chosen, at_value = self._printed(value, item), substitute(self.latest.term, values)
        admissible = Meaning(substitute(tuned.admissible, values), outside.meaning(chosen, REAL).conditions)
        try:
            inside = outside.knowing(*establish(outside, admissible))
            fact = self._fact_at(tuned, value, inside.context)
        except (Failure, Stuck):
            needed = show(admissible.term, outside.scope)
            raise Failure(f"the parameter cannot be shown to be in its range, which needs `{needed}`") from None
        written = self._shortest(compute.forms(at_value), item)
        self._leave(tuned, inside, fact, written)
        sentence = f"`{item.names[0]} = {chosen.text}` is admissible, and no admissible value gives a better bound."
        finding = Finding(Verdict.PROVED, explanation=(sentence,))
        return item.line(formulas=(written.text, chosen.text), relation="==", computed=True, finding=finding)

    def _at_infimum(self, item: Item, tuned: Tuned) -> Line | None:
        """A bound `c + a/s + b*s` has no best `s` where `a` or `b` is 0, but it passes to its infimum all the same."""
        if ">" in self.relation or not (shape := compute.tradeoff(self.latest.term, tuned.variable)):
            return None
        (c, a, b), context = shape, tuned.before.context
        excess = sub(self.first.term, c)
        s, inside = context.member(positive := function(REAL, lambda s: lt(ZERO, s)))
        bound = inside.knowing(self._fact_at(tuned, s, inside)).side(le(excess, add(div(a, s), mul(b, s))))
        signs = [context.prove(le(ZERO, coefficient)) for coefficient in (a, b)]
        least = context.claim("infimum_of_tradeoff", *signs, throughout(s, positive, bound), a=a, b=b, x=excess)
        fact = context.knowing(least).side(le(self.first.term, add(c, least.statement.args[1])))
        forms = [mul(TWO, op("pow", mul(a, b), HALF)), op("pow", mul(num(4), mul(a, b)), HALF)]
        written = self._shortest((tidy(add(c, form)) for form in forms), item)
        self._leave(tuned, tuned.before, fact, written)
        sentence = f"The bound holds for every `{item.names[0]} > 0`, and so does its infimum."
        finding = Finding(Verdict.PROVED, explanation=(sentence,))
        return item.line(formulas=(written.text,), relation="==", computed=True, finding=finding)

    def _fact_at(self, tuned: Tuned, value: Term, context: Context) -> Fact:
        """What the chain has shown, at a value of the parameter that the context shows to be admissible."""
        fact = self.fact
        involved = sorted((fact.hypotheses | {tuned.admissible}) - tuned.before.context.hypotheses, key=hash)
        for hypothesis in involved:
            fact = rules.discharge(hypothesis, fact)
        fact = rules.instantiate(fact, {tuned.variable: value})
        for _ in involved:
            fact = given(fact, context.prove(fact.statement.args[0]))
        return fact

    def _leave(self, tuned: Tuned, inside: Frame, fact: Fact, written: Written) -> None:
        """Go on from `fact`, a bound without the parameter, once that equals `written` and none is better."""
        outside, upper = tuned.before, "<" in self.relation
        best, bound = outside.meaning(written, REAL), fact.statement.args[upper]
        *defined, link = establish(inside, Meaning(eq(bound, best.term), best.conditions))
        try:
            establish(self.frame, Meaning(related(tidy(bound), self.relation[0] + "=", self.latest.term)))
        except Failure:
            raise Failure("the bound cannot be shown to be the best") from None
        self.defined = {p: fact for p, fact in self.defined.items() if fact.hypotheses <= outside.context.hypotheses}
        self.defined |= zip(best.conditions, defined, strict=True)
        self.relation = self.relation[0] + "=" * (fact.statement.op == "le")
        self.frame, self.fact, self.latest = outside, sealed(fact), Meaning(bound)
        self._extend("==", written, best, link)

    def _extend(self, relation: str, written: Written, new: Meaning, link: Fact) -> None:
        overall = _composed(self.relation, relation)
        assert overall
        law = tautology(f"a {self.relation} b => b {relation} c => a {overall} c")
        self.fact = given(at(law, a=self.first.term, b=self.latest.term, c=new.term), self.fact, link)
        self.relation, self.written, self.latest = overall, written, new

    def _printed(self, term: Term, item: Item) -> Written:
        """A computed line is read back from its text, so that what is checked is what is shown."""
        return Written(show(term, self.frame.scope), item.place)

    def _shortest(self, forms: Iterable[Term], item: Item) -> Written:
        return min((self._printed(form, item) for form in forms), key=lambda written: len(written.text))


def _ends(tuned: Tuned) -> list[Term]:
    closed = [p for p in parts(tuned.admissible) if p.op == "le" and tuned.variable in p.args]
    return [end for p in closed for end in p.args if tuned.variable not in end.variables]
