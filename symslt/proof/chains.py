"""Checking a calculation: a first line, and steps that each relate a line to the one before."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from symslt.formula import FormulaError, Node
from symslt.formula.tree import Compare, call
from symslt.kernel import rules
from symslt.kernel.build import almost, eq, le, lt
from symslt.kernel.definedness import is_conditional, surely
from symslt.kernel.facts import Fact
from symslt.kernel.scope import Source
from symslt.kernel.sorts import REAL
from symslt.kernel.statement import Meaning
from symslt.kernel.terms import Term, substitute
from symslt.numeric.budget import Exhausted
from symslt.proof.certificates import Kept
from symslt.proof.frame import Frame, Tuned
from symslt.proof.judge import Judge
from symslt.proof.reasons import Citing, Reasons
from symslt.proof.report import Failure, Finding, Line, Verdict
from symslt.proof.script import Item, Written
from symslt.proof.typical import almost_surely
from symslt.prover.conditional_terms import sure_under
from symslt.prover.derived import at, both, given, reflexive, tautology
from symslt.prover.remarks import sealed


def related(a: Term, relation: str, b: Term) -> Term:
    if ">" in relation:
        a, b = b, a
    return (eq if relation == "==" else le if "=" in relation else lt)(a, b)


def _composed(first: str, second: str) -> str | None:
    """The relation between the ends of two links, unless they point opposite ways."""
    strict = {first, second} & {"<", ">"}
    directions = {relation[0] for relation in (first, second)} - {"="}
    return None if len(directions) > 1 else strict.pop() if strict else f"{directions.pop()}=" if directions else "=="


class Chain:
    """The state of a calculation: `fact` relates its first line to its latest.

    From the first line that has a conditional mean on, each step holds almost surely, and so does `fact`.
    """

    def __init__(self, item: Item, frame: Frame, judge: Judge, reasons: Reasons) -> None:
        self.frame, self.judge, self.reasons = frame, judge, reasons
        self.written = item.formulas[0]
        self.first = self.latest = self._read(self.written)
        self._sure: Source | None = None  # the source for which the steps now hold almost surely
        self.relation = "=="
        self.fact = reflexive(self.first.term)
        self.defined: dict[Term, Fact] = {}
        self._links: list[Fact] = []

    def conclusion(self) -> Fact:
        """That both ends are defined and related, at every outcome."""
        conditions = dict.fromkeys([*self.first.conditions, *self.latest.conditions])
        fact = both(*(self.defined[condition] for condition in conditions if condition in self.defined), self.fact)
        return self.frame.at_every_outcome(fact)

    def links(self) -> list[Fact]:
        """Each step by itself, for a later line that needs the middle of the chain."""
        in_force = [link for link in self._links if link.hypotheses <= self.frame.known.hypotheses]
        return list(map(self.frame.at_every_outcome, in_force)) if len(self._links) > 1 else []

    def step(self, item: Item) -> Line:
        citing = self.reasons.citing(item, self.frame)
        try:
            written = item.formulas[0] if item.formulas else self._next_line(item, citing)
        except Failure as failure:
            return item.line(finding=Finding(Verdict.UNKNOWN, failure.message))
        line = item.line(formulas=(written.text,), computed=not item.formulas)
        new, meaning, claim = self._link(item.relation, written)
        finding, (*defined, link) = self.judge.line(self.frame, item.number, meaning, claim, citing)
        self.defined |= zip(meaning.conditions, defined, strict=True)
        self.frame = self.frame.knowing(*defined)
        if not _composed(self.relation, item.relation):
            message = (
                f"this chain has gone by {self.relation} so far, so after a step by {item.relation} it shows nothing"
            )
            finding = Finding(Verdict.ERROR, message)
            self.first, self.relation, self.fact = self.latest, "==", reflexive(self.latest.term)
        self._sure = self._sure_for(new)
        self._extend(item.number, item.relation, written, new, link)
        self._links.append(link)
        return replace(line, finding=finding)

    def _link(self, relation: str, written: Written) -> tuple[Meaning, Meaning, Node]:
        """A new line's meaning, and that of the step to it, with the step as a formula."""
        new = self._read(written)
        conditions = tuple(dict.fromkeys([*self.latest.conditions, *new.conditions]))
        step, claim = (
            related(self.latest.term, relation, new.term),
            Compare((self.written.tree, written.tree), (relation,)),
        )
        if (source := self._sure_for(new)) and source.variable in step.variables:
            return new, Meaning(almost(source.law, source.variable, step), conditions), call("almost", claim)
        return new, Meaning(step, conditions), claim

    def _read(self, written: Written) -> Meaning:
        """A line is a function of the outcome. A condition on a conditional mean in it is to hold almost surely."""
        meaning = self.frame.meaning(written, REAL)
        conditions = meaning.conditions
        for w, law in self._free_sources():
            conditions = tuple(surely(law, w, p) if is_conditional(p, w) else p for p in conditions)
        return Meaning(meaning.term, conditions)

    def _free_sources(self) -> list[Source]:
        return [source for source in self.frame.scope.sources.values() if source.variable not in self.frame.held]

    def _sure_for(self, new: Meaning) -> Source | None:
        lines = (self.latest.term, new.term)
        found = (one for one in self._free_sources() if any(is_conditional(line, one.variable) for line in lines))
        return self._sure or next(found, None)

    def _next_line(self, item: Item, citing: Citing) -> Written:
        """The line that the author left out. It is read from its text, so that what is checked is what is shown."""
        label = f"next {item.relation}{citing.label} {citing.content}"
        written = self._kept_line(label, item, citing) or self._computed_line(item, citing)
        self.judge.keeper.keep(label, [self.latest.term], Kept([], (written.text,)))
        return written

    def _kept_line(self, label: str, item: Item, citing: Citing) -> Written | None:
        for text in self.judge.keeper.proposal(label, self.latest.term)[:1]:
            with suppress(FormulaError):
                _, step, claim = self._link(item.relation, written := Written(text, item.place))
                return written if self.judge.has_kept(self.frame, item.number, step, claim, citing) else None
        return None

    def _computed_line(self, item: Item, citing: Citing) -> Written:
        from symslt.proof import computed_lines

        hints = citing.hints()
        try:
            self.judge.start(self.frame, item.number)
            term = computed_lines.next_line(self.frame.context, self.latest.term, item.relation, hints)
        except Exhausted as stop:
            raise Failure(str(stop) or "no line was found in the time allowed") from None
        if term is None:
            needs = "".join(f" (`{self._printed(hint.obstacle, item).text}` fails)" for hint in hints if hint.obstacle)
            raise Failure(f"what is cited does not fit the line above{needs}")
        return self._printed(term, item)

    def optimum(self, item: Item, tuned: Tuned) -> Line:
        """Set a parameter to the value that makes the bound best, and leave its block."""
        name, line = item.names[0], item.line(relation=self.relation, computed=True)
        if tuned.variable in self.first.term.variables or self.relation == "==":
            message = "the chain must bound a quantity that does not depend on the parameter"
            return replace(line, finding=Finding(Verdict.UNKNOWN, message))
        if self._sure:
            message = "these steps hold almost surely for each value, which says nothing of the best one; name a value"
            return replace(line, finding=Finding(Verdict.UNKNOWN, message))
        failures: dict[str, None] = {}
        bound, label = self.latest.term, f"best {name}"
        try:
            self.judge.announce(item.number)
            for texts in self._optima(item, tuned, label):
                try:
                    found = self._settle(item, tuned, *(Written(text, item.place) for text in texts[:2]))
                except (Failure, FormulaError) as reason:
                    failures[f"at `{name} = {texts[1]}`, {reason.message}" if texts[1:] else reason.message] = None
                else:
                    self.judge.keeper.keep(label, [bound], Kept([], texts))
                    return found
        except Exhausted as stop:
            failures = {str(stop) or "no best value was found in the time allowed": None}
        message = "; ".join(failures) or f"the last line has no stationary point in {name} that SymPy can find"
        return replace(line, finding=Finding(Verdict.UNKNOWN, message))

    def _optima(self, item: Item, tuned: Tuned, label: str) -> Iterator[tuple[str, ...]]:
        """Texts for the best bound and its value: the ones that were kept, and then new ones."""
        if kept := self.judge.keeper.proposal(label, self.latest.term):
            yield kept
        from symslt.proof import optima

        self.judge.start(self.frame, item.number)
        yield from optima.proposals(self.latest.term, "<" in self.relation, tuned, self.frame.scope)

    def _settle(self, item: Item, tuned: Tuned, written: Written, chosen: Written | None = None) -> Line:
        """Go on from `written`, the bound at the `chosen` value or else its infimum, once none is better."""
        outside, name = tuned.before, item.names[0]
        best = outside.meaning(written, REAL)
        self.judge.keeper.learn([self.fact])
        inside, fact = self._at_value(item, tuned, chosen) if chosen else self._at_infimum(item, tuned, best)
        bound = fact.statement.args["<" in self.relation]
        *defined, link = self.judge.facts(inside, item.number, Meaning(eq(bound, best.term), best.conditions))
        try:
            is_best = related(best.term, self.relation[0] + "=", self.latest.term)
            self.judge.facts(self.frame, item.number, Meaning(is_best))
        except Failure:
            raise Failure("the bound cannot be shown to be the best") from None
        self.defined = {p: fact for p, fact in self.defined.items() if fact.hypotheses <= outside.known.hypotheses}
        self.defined |= zip(best.conditions, defined, strict=True)
        self.relation = self.relation[0] + "=" * (fact.statement.op == "le")
        self.frame, self.fact, self.latest = outside, sealed(fact), Meaning(bound)
        self._extend(item.number, "==", written, best, link)
        sentence = f"The bound holds for every `{name} > 0`, and so does its infimum."
        if chosen:
            sentence = f"`{name} = {chosen.text}` is admissible, and no admissible value gives a better bound."
        formulas = (written.text, chosen.text) if chosen else (written.text,)
        finding = Finding(Verdict.PROVED, explanation=(sentence,))
        return item.line(formulas=formulas, relation="==", computed=True, finding=finding)

    def _at_value(self, item: Item, tuned: Tuned, chosen: Written) -> tuple[Frame, Fact]:
        """A frame that knows the value to be admissible, and what the chain has shown, at that value."""
        outside, value = tuned.before, tuned.before.meaning(chosen, REAL)
        admissible = substitute(tuned.admissible, {tuned.variable: value.term})

        def search() -> list[Fact]:
            from symslt.proof import optima

            return optima.at_value(self.fact, tuned, value.term, inside)

        try:
            inside = outside.knowing(*self.judge.facts(outside, item.number, Meaning(admissible, value.conditions)))
            goal = substitute(self.fact.statement, {tuned.variable: value.term})
            return inside, self.judge.facts(inside, item.number, Meaning(goal), search)[0]
        except Failure:
            needed = self._printed(admissible, item).text
            raise Failure(f"the parameter cannot be shown to be in its range, which needs `{needed}`") from None

    def _at_infimum(self, item: Item, tuned: Tuned, best: Meaning) -> tuple[Frame, Fact]:
        def search() -> list[Fact]:
            from symslt.proof import optima

            return optima.at_infimum(self.fact, tuned, best)

        if ">" in self.relation:
            raise Failure("only an upper bound passes to its infimum")
        (fact,) = self.judge.facts(tuned.before, item.number, Meaning(le(self.first.term, best.term)), search)
        return tuned.before, fact

    def _extend(self, number: int, relation: str, written: Written, new: Meaning, link: Fact) -> None:
        overall = _composed(self.relation, relation)
        assert overall
        law = tautology(f"a {self.relation} b => b {relation} c => a {overall} c")
        law = at(law, a=self.first.term, b=self.latest.term, c=new.term)
        sure: dict[Term, Fact] = {}
        for premise in (self.fact, link):
            if self._sure and premise.statement is not (p := law.statement.args[0]) and sure_under(premise.statement):
                sure[p], premise = premise, rules.assume(p)
            law = given(law, premise)
        self.fact = almost_surely(self.judge, self.frame, number, self._sure, law, sure) if self._sure and sure else law
        self.relation, self.written, self.latest = overall, written, new

    def _printed(self, term: Term, item: Item) -> Written:
        from symslt.prover.readback import show

        return Written(show(term, self.frame.scope), item.place)
