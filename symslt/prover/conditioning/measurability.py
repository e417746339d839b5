"""What is known once a variable is: a term is, if it has the same value at any two outcomes where the variable does."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from symslt.kernel import rules
from symslt.kernel.build import ONE, TWO, ZERO, add, eq, forall, implies, integers, sub
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, lam, num, op, placeholder, substitute, var
from symslt.prover import groups, sums
from symslt.prover.clauses import Clause
from symslt.prover.conditional_terms import has_conditioning
from symslt.prover.conditioning.surely import stated
from symslt.prover.congruence import conclude
from symslt.prover.context import Context, Stuck, attempt, must, throughout
from symslt.prover.derived import at, congruence, extensional, given, infer, reflexive, symmetric, transitive, transport
from symslt.prover.instances import discharged, values_of
from symslt.prover.laws import deduce
from symslt.prover.linearity import multiplied_out
from symslt.prover.matching import matches, unknowns
from symslt.prover.tidy import limits, tidy

_BY_AGREEMENT = stated(
    "all(any(all(X(w) == x => Y(w) == y for w) for y) for x) <=> all(Y(v) == Y(w) for v for w if X(v) == X(w))"
)
_MAX_LINKS = 4  # in a chain of variables, each of which is a function of the next
_LAW = "ℙ"  # as the axiom names it. Python would read it as P in the name of an argument
_INDEX = var("?#entry", REAL)


class Agreement:
    """Two outcomes `v` and `w` at which a variable is the same. `same` is that fact."""

    def __init__(self, law: Term, same: Fact, v: Term, w: Term) -> None:
        self.law, self.same, self.v, self.w = law, same, v, w

    def reversed(self) -> Agreement:
        return Agreement(self.law, symmetric(self.same), self.w, self.v)

    def unchanged(self, context: Context, term: Term) -> Fact:
        """That a term has the same value at w as at v. Raises `Stuck`."""
        return groups.unchanged(context, term, self.v, self.w, self._known)

    def moved(self, context: Context, term: Term, regroup: bool = False) -> Fact:
        """That a term equals itself with each known part read at w. A conditional mean is left as it is, if not known.

        With `regroup`, what is known is also split off a sum.
        """
        if self.v not in term.variables or (not regroup and term.op == "E" and has_conditioning(term.args[0])):
            return reflexive(term)
        if regroup or not has_conditioning(term):
            with suppress(Stuck):
                return self.unchanged(context, term)
        if term.op in ("var", "conditioned", "tabulate"):
            return reflexive(term)
        if regroup and term.op == "pow" and term.args[0].args[1:] == (ONE, ZERO) and term.args[1] is TWO:
            plain = infer("indicator(p)^2 == indicator(p)", p=term.args[0].args[0])
            return transitive(plain, self.moved(context, term.args[0], regroup))
        if term.op == "lam":
            x, inside = context.fix(term.sort.args[0])
            return extensional(x, self.moved(inside, term(x), regroup))
        if term.op in groups.FOLDS and self.v not in term.args[0].variables:
            peeled = attempt(self._peeled, context, term) if regroup else None
            return peeled or self._term_by_term(context, term, regroup)
        return congruence(term, {k: self.moved(context, arg, regroup) for k, arg in enumerate(term.args)})

    def _term_by_term(self, context: Context, fold: Term, regroup: bool) -> Fact:
        members, f = fold.args
        x, inside = context.member(members)
        each = self.moved(inside, f(x), regroup)
        if (new := op(fold.op, members, lam(x, each.statement.args[1]))) is fold:
            return reflexive(fold)
        return deduce(context, groups.FOLDS[fold.op], eq(fold, new), throughout(x, members, each))

    def _peeled(self, context: Context, fold: Term) -> Fact:
        """A sum or a product over a range, all of whose terms but the last are known."""
        if fold.op not in ("sum", "prod") or not (ends := limits(fold.args[0])):
            raise Stuck(fold)
        earlier = op(fold.op, integers(ends[0], tidy(sub(ends[1], ONE))), fold.args[1])
        self.unchanged(context, earlier)
        split = op("add" if fold.op == "sum" else "mul", earlier, fold.args[1](ends[1]))
        return transitive(by_the_terms(context, eq(fold, split)), self.moved(context, split, regroup=True))

    def factored(self, power: Term) -> Fact:
        """That an exponential is the product of what is read at w and the rest. Any other term is left as it is."""
        if power.op != "exp":
            return reflexive(power)
        known, varying = multiplied_out(power.args[0], self.v)
        if self.w not in known.variables or not varying:
            return reflexive(power)
        rest = ZERO
        for c, f in varying:
            rest = add(rest, op("mul", c, f(self.v)))
        law = at(rules.axiom("exp_add"), x=known, y=tidy(rest))
        return rules.ring(eq(power, law.statement.args[1]), law)

    def _known(self, context: Context, term: Term) -> Fact | None:
        goal = eq(term, substitute(term, {self.v: self.w}))
        if canonical(term) is canonical(self.same.statement.args[0]):
            return rules.ring(goal, self.same)
        if term.op in ("var", "lam") or (term.sort.kind in ("Fun", "Law") and self.v not in term.args):
            return None
        ways = (self._as_an_entry, self._by_a_hypothesis, self._by_its_value)
        return context.remembered(
            ("unchanged", self.same.statement, term, context.session.depth(Agreement)),
            lambda: next(filter(None, (attempt(way, context, goal) for way in ways)), None),
        )

    def _entries(self) -> Iterator[tuple[Term, Term, Term | None]]:
        """If the variable is a list or a family: the place of each entry, the entry, and the condition on its place."""
        whole = self.same.statement.args[0]
        rest = whole.args[0](_INDEX) if whole.op == "tabulate" else whole
        while whole.op == "tabulate" and rest.op == "if":
            condition, entry, rest = rest.args
            is_listed = condition.op == "eq" and condition.args[1].op == "num"
            yield (num(condition.args[1].data), entry, None) if is_listed else (_INDEX, entry, condition)

    def _as_an_entry(self, context: Context, goal: Term) -> Fact:
        for place, entry, condition in self._entries():
            for match in islice(matches(entry, goal.args[0]), 1):
                if unknowns(index := match(place)) or self.v in index.variables:
                    continue
                whole = context.side(op("integer", index))
                facts = [congruence(op("at", self.same.statement.args[0], index), {0: self.same})]
                for side in self.same.statement.args:
                    facts.append(given(at(rules.axiom("seq_at"), t=side.args[0], i=index), whole))
                facts += [context.side(match(condition))] if condition else []
                return must(rules.decide(goal, facts))
        raise Stuck(goal)

    def _by_a_hypothesis(self, context: Context, goal: Term) -> Fact:
        """The term is said to be a function of some variable, which is known in its turn."""
        v, tellers = self.v, [self.same.statement.args[0], *(entry for _, entry, _ in self._entries())]
        for clause in _measurability(context, self.law):
            _, told, teller = clause.conclusion.args
            for start in islice(matches(told(v), goal.args[0]), 1) if told(v).op == goal.args[0].op else ():
                found = (match for known in tellers for match in matches(teller(v), known, start))
                for match in islice(found, 2) if unknowns(start(teller)) else [start]:
                    if unknowns(statement := match(clause.fact.statement)) or v in statement.variables:
                        continue
                    with suppress(Stuck):
                        fact = discharged(clause.at(match), len(clause.premises), context.side)
                        return rules.ring(goal, self._told(context, fact))
        raise Stuck(goal)

    def _told(self, context: Context, measurable: Fact) -> Fact:
        with context.session.nested(Agreement, _MAX_LINKS):
            same = self.unchanged(context, measurable.statement.args[2](self.v))
        agreeing = transport(_meaning(context, measurable.statement), measurable)
        return given(rules.specialise(rules.specialise(agreeing, self.v), self.w), same)

    def _by_its_value(self, context: Context, goal: Term) -> Fact:
        """The term is given at every outcome by an equation, such as `Y == g(X)`."""
        term = goal.args[0]
        if term.op == "app" and term.args[1] is self.v and not context.session.depth(Agreement):
            for equation in values_of(context, term)[:2]:
                with context.session.nested(Agreement, _MAX_LINKS):
                    if same := attempt(self.unchanged, context, equation.statement.args[1]):
                        at_w = rules.specialise(rules.generalise(self.v, equation), self.w)
                        return transitive(transitive(equation, same), symmetric(at_w))
        raise Stuck(goal)


def by_the_terms(context: Context, equation: Term) -> Fact:
    """An equation that holds since a sum telescopes, or has one more term than another. Raises `Stuck`."""
    return context.recall(equation) or conclude(context, equation, *sums.relations(context, equation))


def _measurability(context: Context, law: Term) -> list[Clause]:
    def collect() -> list[Clause]:
        spelt = (attempt(_from_agreement, context, law, fact) for fact in context.known.values())
        outright = [Clause(fact, (), fact.statement) for fact in (*context.known.values(), *filter(None, spelt))]
        every = [*outright, *context.clauses]
        return [one for one in every if one.conclusion.op == "measurable" and one.conclusion.args[0] is law]

    return context.remembered(("measurability", law), collect)


def _from_agreement(context: Context, law: Term, fact: Fact) -> Fact | None:
    """`measurable(Y, X)`, if the fact says that Y agrees at any two outcomes where X does."""
    p, (v, w) = fact.statement, (placeholder(law.sort.args[0]) for _ in "vw")
    for outcome in (v, w):
        if p.op != "all" or p.args[0].sort.args[0] != outcome.sort:
            return None
        p = p.args[0](outcome)
    match p:
        case Term("implies", (Term("eq", (teller, _)), Term("eq", (told, _)))):
            meaning = _meaning(context, op("measurable", law, lam(v, told), lam(v, teller)))
            return transport(symmetric(meaning), fact)
    return None


def _meaning(context: Context, measurable: Term) -> Fact:
    """That `measurable(Y, X)` says that Y agrees at any two outcomes where X does."""
    law, told, teller = measurable.args
    defined = at(rules.axiom("measurable"), Y=told, X=teller, **{_LAW: law})
    return transitive(defined, at(_BY_AGREEMENT.found_in(context.lemmas), Y=told, X=teller))


def agreeing(context: Context, law: Term, known: Term) -> tuple[Context, Agreement]:
    """Two arbitrary outcomes at which the variable `known` is the same, and their context."""
    v, inside = context.fix(law.sort.args[0])
    w, inside = inside.fix(v.sort)
    same = eq(known(v), known(w))
    return inside.assuming(same), Agreement(law, rules.assume(same), v, w)


def determined(context: Context, law: Term, f: Term, known: Term) -> Fact:
    """`all(f(v) == f(w) for v for w if known(v) == known(w))`. Raises `Stuck`."""

    def search() -> Fact:
        inside, two = agreeing(context, law, known)
        same = rules.discharge(two.same.statement, two.unchanged(inside, f(two.v)))
        return context.noted(rules.generalise(two.v, rules.generalise(two.w, same)))

    v, w = (placeholder(law.sort.args[0]) for _ in "vw")
    goal = forall(v, forall(w, implies(eq(known(v), known(w)), eq(f(v), f(w)))))
    return context.recall(goal) or context.searched(("determined", goal), search)


def is_known(context: Context, law: Term, f: Term, known: Term) -> bool:
    return attempt(determined, context, law, f, known) is not None


def is_partly_known(context: Context, law: Term, f: Term, known: Term) -> bool:
    """Whether some part of `f` is known, and some other is not."""
    inside, two = agreeing(context, law, known)
    fixed = attempt(two.moved, inside, f(two.v), regroup=True)
    return fixed is not None and {two.v, two.w} <= fixed.statement.args[1].variables


def measurable(context: Context, goal: Term) -> Fact:
    """`measurable(Y, X)`, by the shape of Y. Raises `Stuck`."""
    return transport(symmetric(_meaning(context, goal)), determined(context, *goal.args))
