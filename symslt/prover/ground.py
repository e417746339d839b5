"""Reasoning at one level: instantiate what is known at the terms in sight, name witnesses, and ask z3."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache, partial
from itertools import islice

from symslt.formula.functions import TRANSCENDENTAL
from symslt.kernel import rules
from symslt.kernel.build import FALSE, HALF, TRUE, ZERO, conjunction, exists, lt, negation
from symslt.kernel.facts import Fact
from symslt.kernel.field import evident
from symslt.kernel.ring import canonical
from symslt.kernel.smt import Theory
from symslt.kernel.sorts import BOOL, REAL
from symslt.kernel.terms import Term, default, op, substitute, subterms
from symslt.prover import sums
from symslt.prover.agenda import GLANCE, Tactic
from symslt.prover.bounds import isolated
from symslt.prover.clauses import TRANSPARENT, Clause, atoms, clauses, last_clauses, links, parts
from symslt.prover.context import Context, DeadEnd, Stuck, attempt, must
from symslt.prover.derived import at, by_cases, choose, chosen, cut, given, symmetric, tautology, transport
from symslt.prover.indices import by_arithmetic, is_on_indices
from symslt.prover.instances import Sight, as_a_summand, listed_values, triggered
from symslt.prover.laws import StatedLaw
from symslt.prover.lemmas import CONDITIONS, Tag, Unavailable
from symslt.prover.matching import Match, unknowns
from symslt.prover.normal import normal, normal_premise
from symslt.prover.scalar_goals import choices, scalar_tactics

_TRANSCENDENTAL = frozenset({*TRANSCENDENTAL, "pow", "pi", "floor", "factorial", "binomial"})
_POWER = StatedLaw(Tag.POWER_LAW, "x^y > 0", "x > 0")
_ROOT = StatedLaw(Tag.POWER_LAW, "sqrt(x) >= 0"), StatedLaw(Tag.POWER_LAW, "sqrt(x)^2 == x")
_LOGARITHM = StatedLaw(Tag.LOG_LAW, "(x < 1 and log(x) < 0) or (x == 1 and log(x) == 0) or (x > 1 and log(x) > 0)")
_ROUNDS = 4  # of instances, in a thorough search
_MAX_FACTS = 300
_MANY_FACTS = 12
_MAX_WITNESSES = 8
_MAX_SIGNED = 12  # facts whose sums and means are given their signs


class Ground:
    """The facts gathered for one goal. A `thorough` search also normalises them, and looks further."""

    def __init__(self, context: Context, goal: Term, thorough: bool) -> None:
        self.context = context
        self.goal = goal
        self.thorough = thorough
        self.facts: dict[Term, Fact] = {}
        self._reach: set[Term] = set()
        self._sight = Sight()
        self._unread: list[tuple[Term, bool]] = []  # formulas not yet searched for quantifiers, with their polarity
        self._standing = last_clauses(context.lemmas.tagged(Tag.FACT))
        self._clauses = [*(clause for clause in context.clauses if not clause.is_about_a_range), *self._standing]
        self._tried: set[object] = set()
        self._undecided: dict[Theory, tuple[int, int]] = {}  # with how many facts and what effort each has failed
        self._laws: set[Fact] = set()  # of powers and logarithms, which the scalar prover need not be told
        self._used: set[Clause] = set()
        self._witnesses: list[tuple[Term, Term]] = []
        self._rounds = _ROUNDS if thorough else 2
        self._inner = context  # with the witnesses fixed
        self._restated = normal(context, goal) if thorough else None
        self._see(goal, False)
        if self._restated:
            self._add(self._restated, Sight())
            self._see(self._restated.statement.args[1], False)

    def prove(self) -> Fact:
        """The goal, by linear arithmetic or else with products. Raises `Stuck`."""
        return attempt(self.linear) or self.nonlinear()

    def linear(self) -> Fact:
        """By rounds of instances and linear arithmetic. If it ran out of work before, it goes on from there."""
        while True:
            self._gather_related()
            if fact := self._decide(Theory.LINEAR, 100_000):
                return fact
            if self._rounds == _ROUNDS - 1 and (fact := self._while_few()):
                return fact
            if not self._rounds or (self._rounds < _ROUNDS and self._is_in_haste()) or not self._instantiate():
                raise Stuck(self.goal)
            self._rounds -= 1

    def _is_in_haste(self) -> bool:
        """Whether to leave the costly part for a later visit: most goals that are only glanced at are false."""
        is_short = self.thorough and self.context.budget.work <= GLANCE
        self.context.session.cuts += is_short
        return is_short

    def _while_few(self) -> Fact | None:
        """The first instances mostly suffice for a goal with products, and the later ones lead z3 astray."""
        return self._decide(Theory.REAL, 10_000) if _has_products(self.goal) else None

    def nonlinear(self) -> Fact:
        at_leisure = self.thorough and not self._is_in_haste()
        has_grown = self._widen() if at_leisure else self.thorough and self._add_terms(_lone_sum(self.goal))
        has_grown |= self._add_signs(at_leisure)
        if has_grown and (fact := self._decide(Theory.LINEAR, 100_000)):
            return fact
        if any(map(_has_products, [self.goal, *self.facts])):
            goal = self._restated.statement.args[1] if self._restated else self.goal
            if at_leisure and len(self.facts) > _MANY_FACTS:  # z3's search for products is easily led astray
                for facts in islice(choices(self.context, goal, list(self.facts.values())), 2):
                    self.context.budget.spend(4)
                    if fact := rules.decide(goal, facts, Theory.REAL, 20_000):
                        return self._restored(fact)
            for theory, effort in ((Theory.MIXED, 20_000), (Theory.REAL, 60_000 if at_leisure else 15_000)):
                if fact := self._decide(theory, effort):
                    return fact
        raise Stuck(self.goal)

    def from_everything(self) -> Fact:
        """For a goal that holds because the context is contradictory, or through a witness that it offers."""
        for fact in self.context.known.values():
            if fact.statement.op != "all":
                self._add(fact, self._sight)
        self._rounds = max(self._rounds, 2)
        return self.linear()

    def dead_end(self) -> DeadEnd:
        """After the goal was not reached: what a context would have to add, for another try to be worth while."""
        return DeadEnd(self.context, frozenset(self._reach).union(subterms([canonical(self.goal)])))

    def analytic(self) -> list[Tactic]:
        """Attempts by the scalar prover, if anything here is beyond z3."""
        goal = self._restated.statement.args[1] if self._restated else self.goal
        if not any(map(_is_analytic, (goal, *self.facts))):
            return []
        facts = [fact for fact in self.facts.values() if fact not in self._laws]
        tactics = scalar_tactics(self.context, goal, facts)
        return [partial(self._by, tactic) for tactic in tactics]

    def _by(self, tactic: Tactic) -> Fact:
        return self._restored(must(tactic()))

    def _restored(self, fact: Fact) -> Fact:
        """The goal, from its normal form."""
        return self._without_witnesses(transport(symmetric(self._restated), fact) if self._restated else fact)

    def _decide(self, theory: Theory, effort: int) -> Fact | None:
        if self._undecided.get(theory, (-1, 0)) >= (len(self.facts), effort):
            return None
        self.context.session.budget.spend(1 + len(self.facts) / 20 + (theory is not Theory.LINEAR) * effort / 5000)
        if not (fact := rules.decide(self.goal, list(self.facts.values()), theory, effort)):
            self._undecided[theory] = len(self.facts), effort
        return fact and self._without_witnesses(fact)

    def _see(self, formula: Term, holds: bool, sight: Sight | None = None) -> None:
        self._reach.update(links(formula))
        (sight or self._sight).add([formula])
        self._unread.append((formula, holds))

    def _add(self, fact: Fact, sight: Sight) -> None:
        if (key := canonical(fact.statement)) not in self.facts and len(self.facts) < _MAX_FACTS:
            self.context.session.budget.spend(0.2)
            self.facts[key] = fact
            self._see(fact.statement, True, sight)
            if self.thorough and fact is not self._restated and (equation := self._normal(fact)):
                restated = transport(equation, fact)
                self.facts[canonical(restated.statement)] = restated
                self._see(restated.statement, True, sight)

    def _gather_related(self) -> None:
        """Take in each known fact that shares an atom with what is here, until there is none."""
        while True:
            before = len(self.facts)
            for key, fact in self.context.known.items():
                if key not in self.facts and not self._reach.isdisjoint(self._links_of(fact)):
                    self._add(fact, self._sight)
            if len(self.facts) == before:
                return

    def _links_of(self, fact: Fact) -> frozenset[Term]:
        if fact.statement.op == "eq" and fact.statement.args[0].sort.kind == "Fun":
            return frozenset(self._reach)  # equal sets and functions hide under binders
        equation = self._normal(fact) if self.thorough else None
        return links((equation or fact).statement)

    def _normal(self, fact: Fact) -> Fact | None:
        """A fact is normalised once in a proof, and not again in each context that inherits it."""
        forms = self.context.session.normal_forms
        equation = forms.get(fact)
        if fact not in forms or (equation and not equation.hypotheses <= self.context.hypotheses):
            equation = forms[fact] = normal_premise(self._inner, fact.statement)
        return equation

    def _instantiate(self) -> bool:
        before = len(self.facts)
        unread, self._unread = self._unread, []
        for formula, holds in unread:
            for atom, polarity in _signed_atoms(formula, holds):
                if (atom, polarity) not in self._tried:
                    self._tried.add((atom, polarity))
                    self._read(atom, polarity)
        # An arbitrary index stands for the family; its facts may speak of atoms that only the normal form shows.
        indices = [
            v for v in sorted(self.goal.variables, key=hash) if self.thorough and "#" in v.data and v.sort == REAL
        ]
        found = [(clause, match) for clause in self._clauses for match in triggered(clause, self._sight, indices)]
        for clause, match in found:
            if len(self.facts) >= _MAX_FACTS:
                break
            if (statement := match(clause.fact.statement)) not in self._tried:
                self.context.session.budget.spend(0.1)
                if all(canonical(match(premise)) is not FALSE for premise in clause.premises):
                    self._add_instance(clause.at(match), clause)
                self._tried.add(statement)
        return len(self.facts) > before

    def _add_instance(self, instance: Fact, clause: Clause) -> None:
        """z3 is left the premises that it can read. Those at hand are met here, and the routine ones are tried."""
        self._used.add(clause)
        premises = len(clause.premises)
        while premises and (known := self._known(instance.statement.args[0])):
            instance, premises = given(instance, known), premises - 1
        if premises and self._is_on_indices(instance.statement.args[0]):
            self.facts.setdefault(canonical(instance.statement), instance)  # it is a long shot, and leads no further
            return
        unread = len(self._unread)
        self._add(instance, self._sight)
        if clause in self._standing:  # or each bound on a supremum would name a witness, which gives another bound
            self._unread[unread:] = [(p, holds) for p, holds in self._unread[unread:] if clause.conclusion.op != "le"]
        statement = instance.statement
        for _ in range(premises):
            premise, statement = statement.args
            routine = premise.op in CONDITIONS and premise.variables.isdisjoint(c for c, _ in self._witnesses)
            if routine and (fact := attempt(self.context.side, premise)):
                self._add(fact, Sight())

    def _known(self, p: Term) -> Fact | None:
        fact = self.facts.get(canonical(p))
        if fact:
            return rules.ring(p, fact)
        return self.context.recall(p) or (by_arithmetic(self.context, p) if self._is_on_indices(p) else None)

    def _is_on_indices(self, p: Term) -> bool:
        return is_on_indices(self.context, p) and p.variables.isdisjoint(c for c, _ in self._witnesses)

    def _read(self, atom: Term, holds: bool) -> None:
        """Make use of a formula that z3 cannot look into, which may be taken to hold, or to fail."""
        if atom.op == "all" and holds:
            if canonical(atom) not in self.context.known:
                found = clauses(rules.discharge(atom, rules.assume(atom)))
                self._clauses += [c for c in found if c.conclusion.op != "all" and unknowns(c.fact.statement)]
        elif atom.op == "all" and len(self._witnesses) < _MAX_WITNESSES:
            value, self._inner = self._inner.fix(atom.args[0].sort.args[0])
            self._witnesses.append((value, atom))
            self._add(rules.assume(op("implies", atom.args[0](value), atom)), self._sight)
        elif atom.op in CONDITIONS and not holds and atom is not self.goal:
            if atom.variables.isdisjoint(c for c, _ in self._witnesses) and (fact := attempt(self.context.side, atom)):
                self._add(fact, Sight())
        elif atom.op in ("le", "lt") and self.thorough:
            for supremum in (term for term in atoms(atom) if term.op == "sup"):
                above, level = isolated(atom, supremum) or (holds, None)
                if level and above != holds:  # the supremum may exceed `level`; then some member does
                    members, f = supremum.args
                    self._add(at(rules.axiom("sup_least"), S=members, t=f, c=level), self._sight)

    def _widen(self) -> bool:
        """Add what the general facts say at the goal's own indices, and of its symbols at any index."""
        before = len(self.facts)
        for atom in scalar_parts(self.goal):
            for fact in as_a_summand(self.context, atom):
                self._add(fact, self._sight)
        self._add_terms(part for part in scalar_parts(self.goal) if part.op == "sum")
        symbols = {atom for formula in (self.goal, *self.facts) for atom in links(formula) if atom.op == "var"}
        for clause in self.context.clauses:
            holes = unknowns(clause.fact.statement)
            if clause.conclusion.op in ("le", "lt", "eq", "or") and clause not in self._used and len(holes) == 1:
                guard = conjunction(*(premise for premise in clause.premises if holes[0] in premise.variables))
                values = [x for x in sorted(self.goal.variables, key=hash) if self._is_known_of(guard, holes[0], x)]
                if not values and not symbols.isdisjoint(atoms(clause.conclusion)):
                    values = listed_values(guard, holes[0], or_first=True)[:1] or self._some_member(guard, holes[0])
                for value in values:
                    self._add_instance(clause.at(Match({holes[0].data: value})), clause)
            elif holes[1:] and clause.conclusion.op == "le" and clause.conclusion.args[1] in symbols:
                self._add_any_instance(clause)
        if len(self.facts) == before:
            return False
        self._gather_related()
        self._instantiate()
        return True

    def _add_terms(self, totals: Iterable[Term]) -> bool:
        """Add that each of these sums is above its terms."""
        before = len(self.facts)
        for fact in (fact for total in totals for fact in sums.above_its_terms(self.context, total)):
            self._add(fact, self._sight)
        return len(self.facts) > before

    def _add_any_instance(self, clause: Clause) -> None:
        """A bound on a whole family of sizes is not negative, as any one member shows."""
        values = {}
        for hole in unknowns(clause.fact.statement):
            guard = conjunction(*(premise for premise in clause.premises if hole in premise.variables))
            if clause in self._used or clause.conclusion.args[0].op not in ("abs", "norm") or unknowns(guard)[1:]:
                return
            if not (members := listed_values(guard, hole, or_first=True) or self._some_member(guard, hole)):
                return
            values[hole.data] = members[0]
        self._add_instance(clause.at(Match(values)), clause)

    def _is_known_of(self, guard: Term, hole: Term, value: Term) -> bool:
        if guard is TRUE or value.sort != hole.sort:
            return False
        return all(self.context.recall(part) for part in parts(substitute(guard, {hole: value})))

    def _some_member(self, guard: Term, hole: Term) -> list[Term]:
        """A name for a member of the set, if it is known to have one."""
        if guard is TRUE:
            return [default(hole.sort)]
        if not (inhabited := self.context.recall(exists(hole, guard))):
            return []
        self._add(inhabited, Sight())
        (universal,) = inhabited.statement.args
        if (universal, False) not in self._tried:
            self._tried.add((universal, False))
            self._read(universal, False)
        return [value for value, named in self._witnesses if named is universal]

    def _add_signs(self, of_facts: bool) -> bool:
        before = len(self.facts)
        formulas = [self.goal, *([self._restated.statement] if self._restated else [])]
        if of_facts:  # the sign of a symbol may come from what it bounds
            formulas += [fact.statement for fact in self.facts.values()][:_MAX_SIGNED]
        visible = [term for p in formulas for term in scalar_parts(p)]
        near = [fact.statement for fact in self.facts.values() if fact.statement.op == "eq" or self.thorough]
        values = [part for p in near for part in scalar_parts(p) if part.op == "pow" and part.args[1] is HALF]
        for fact in laws_of_powers(self.context, dict.fromkeys([*visible, *values])):
            self._add(fact, Sight())
            self._laws.add(fact)
        for x in self._named_quantities() if self.thorough else ():
            if sign := attempt(self.context.side, lt(ZERO, x)):
                self._add(sign, Sight())
        for clause in last_clauses(self.context.lemmas.tagged(Tag.SIGN)):
            for match in triggered(clause, Sight(visible)):
                instance = clause.at(match)
                for _ in clause.premises:
                    if not (premise := attempt(self.context.side, instance.statement.args[0])):
                        break
                    instance = given(instance, premise)
                else:
                    self._add(instance, Sight())
        return len(self.facts) > before

    def _named_quantities(self) -> list[Term]:
        """The goal's symbols that an equation gives a value, such as a step size. Their signs are worth knowing."""
        sides = [side for fact in self.facts.values() if fact.statement.op == "eq" for side in fact.statement.args]
        return [x for x in atoms(self.goal) if x.op == "var" and x.sort == REAL and x in sides]

    def _without_witnesses(self, fact: Fact) -> Fact:
        """Each witness c was assumed to satisfy `p(c) => all(p)`. Such a c exists, whether `all(p)` holds or not."""
        for value, universal in reversed(self._witnesses):
            p = universal.args[0](value)
            if op("implies", p, universal) in fact.hypotheses:
                if_so = rules.discharge(p, rules.assume(universal))
                law = at(tautology("not p => p => q"), p=p, q=universal)
                if_not = given(law, rules.assume(chosen(negation(universal), value)))
                refuted = choose(rules.assume(negation(universal)), value, cut(fact, [if_not]))
                fact = by_cases(universal, cut(fact, [if_so]), refuted)
        return fact


def _signed_atoms(formula: Term, holds: bool) -> Iterator[tuple[Term, bool]]:
    """The comparisons and opaque conditions in a formula, each with the truth value that it would lend support."""
    match formula:
        case Term("not", (p,)):
            yield from _signed_atoms(p, not holds)
        case Term("and" | "or" | "implies", (p, q)):
            yield from _signed_atoms(p, holds != (formula.op == "implies"))
            yield from _signed_atoms(q, holds)
        case _:
            if formula.sort == BOOL:
                yield formula, holds
            for arg in formula.args if formula.op in TRANSPARENT else ():
                for polarity in (True, False) if arg.sort == BOOL else (holds,):
                    yield from _signed_atoms(arg, polarity)


def scalar_parts(term: Term) -> Iterable[Term]:
    """The subterms outside all binders."""
    if term.op == "lam" or (term.op == "pow" and term.args[1].op == "num" and term.args[1].data.denominator == 1):
        return () if term.op == "lam" else scalar_parts(term.args[0])
    return [term, *(part for arg in term.args for part in scalar_parts(arg))]


def laws_of_powers(context: Context, terms: Iterable[Term]) -> Iterator[Fact]:
    """What z3 should know of pi, roots, logarithms and powers with a real exponent, which are unknowns to it."""
    for term in terms:
        with suppress(Unavailable):
            if term.op == "log":
                yield at(_LOGARITHM.found_in(context.lemmas), x=term.args[0])
            elif term.op == "pow" and term.args[1] is HALF:
                yield from (at(law.found_in(context.lemmas), x=term.args[0]) for law in _ROOT)
            elif term.op == "pow":
                yield at(_POWER.found_in(context.lemmas), x=term.args[0], y=term.args[1])
            elif term.op == "pi":
                yield must(evident(lt(ZERO, term)))


def _lone_sum(goal: Term) -> list[Term]:
    """The sum that is the larger side of an inequality, if the smaller side is no sum."""
    return [goal.args[1]] if goal.op == "le" and goal.args[1].op == "sum" != goal.args[0].op else []


def _is_analytic(formula: Term) -> bool:
    return any(term.op in _TRANSCENDENTAL for term in scalar_parts(formula))


@lru_cache(maxsize=1024)
def _has_products(formula: Term) -> bool:
    formula = canonical(formula)
    return any(t.op in ("inv", "pow") or (t.op == "mul" and t.args[0].op != "num") for t in subterms([formula]))
