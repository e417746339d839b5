"""Checking a calculation: a first line, and steps that each relate a line to the one before."""

from __future__ import annotations

from dataclasses import dataclass, replace

from symslt.formula.tree import Compare
from symslt.kernel import rules
from symslt.kernel.build import eq, le, lt
from symslt.kernel.facts import Fact
from symslt.kernel.sorts import REAL
from symslt.kernel.statement import Meaning
from symslt.kernel.terms import Term, substitute
from symslt.proof import compute
from symslt.proof.frame import Frame
from symslt.proof.judge import Failure, Judge, establish
from symslt.proof.reasons import Reasons
from symslt.proof.report import Finding, Line, Verdict
from symslt.proof.script import Item, Written
from symslt.prover.budget import Exhausted
from symslt.prover.clauses import parts
from symslt.prover.context import Stuck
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
            except Exhausted:
                term = None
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
        failure = Failure(f"the last line has no stationary point in {name} that SymPy can find")
        try:
            self.judge.start(self.frame, item.number)
            for value in compute.stationary_points(self.latest.term, tuned.variable) + _ends(tuned):
                try:
                    return self._settle(item, tuned, value)
                except Failure as reason:
                    failure = Failure(f"at {name} = `{show(value, self.frame.scope)}`, {reason.message}")
        except Exhausted:
            failure = Failure("no best value was found in the time allowed")
        return replace(line, finding=Finding(Verdict.UNKNOWN, failure.message))

    def _settle(self, item: Item, tuned: Tuned, value: Term) -> Line:
        values, outside = {tuned.variable: value}, tuned.before
        if tuned.variable in self.first.term.variables or self.relation == "==":
            raise Failure("the chain must bound a quantity that does not depend on the parameter")
        chosen, at_value = self._printed(value, item), substitute(self.latest.term, values)
        written = self._printed(tidy(at_value), item)
        best = outside.meaning(written, REAL)
        fact = self.fact
        involved = [
            p for p in sorted(fact.hypotheses | {tuned.admissible}, key=hash) if p not in outside.context.hypotheses
        ]
        for hypothesis in involved:
            fact = rules.discharge(hypothesis, fact)
        fact = rules.instantiate(fact, values)
        admissible = Meaning(substitute(tuned.admissible, values), outside.meaning(chosen, REAL).conditions)
        try:
            inside = outside.knowing(*establish(outside, admissible))
            for _ in involved:
                fact = given(fact, inside.context.prove(fact.statement.args[0]))
        except (Failure, Stuck):
            raise Failure("the parameter cannot be shown to be in its range") from None
        *defined, link = establish(inside, Meaning(eq(at_value, best.term), best.conditions))
        try:
            establish(self.frame, Meaning(related(best.term, self.relation[0] + "=", self.latest.term)))
        except Failure:
            raise Failure("the bound cannot be shown to be the best") from None
        self.defined = {p: fact for p, fact in self.defined.items() if fact.hypotheses <= outside.context.hypotheses}
        self.defined |= zip(best.conditions, defined, strict=True)
        self.frame, self.fact, self.latest = outside, sealed(fact), Meaning(at_value)
        self._extend("==", written, best, link)
        sentence = f"`{item.names[0]} = {chosen.text}` is admissible, and no admissible value gives a better bound."
        finding = Finding(Verdict.PROVED, explanation=(sentence,))
        return item.line(formulas=(written.text, chosen.text), relation="==", computed=True, finding=finding)

    def _extend(self, relation: str, written: Written, new: Meaning, link: Fact) -> None:
        overall = _composed(self.relation, relation)
        assert overall
        law = tautology(f"a {self.relation} b => b {relation} c => a {overall} c")
        self.fact = given(at(law, a=self.first.term, b=self.latest.term, c=new.term), self.fact, link)
        self.relation, self.written, self.latest = overall, written, new

    def _printed(self, term: Term, item: Item) -> Written:
        """A computed line is read back from its text, so that what is checked is what is shown."""
        return Written(show(term, self.frame.scope), item.place)


def _ends(tuned: Tuned) -> list[Term]:
    closed = [p for p in parts(tuned.admissible) if p.op == "le" and tuned.variable in p.args]
    return [end for p in closed for end in p.args if tuned.variable not in end.variables]
