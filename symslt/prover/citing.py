"""Applying a result that the author named: finding where it fits, at what values, and proving its hypotheses."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

from symslt.kernel import rules
from symslt.kernel.build import eq, le
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, lam, op
from symslt.prover.clauses import Clause, atoms, schematic, triggers
from symslt.prover.conditions import anchored, known_like
from symslt.prover.context import Context, Stuck, attempt, throughout
from symslt.prover.derived import congruence, extensional, symmetric
from symslt.prover.fitting import fitted
from symslt.prover.hints import Hint
from symslt.prover.instances import Sight, completions
from symslt.prover.lemmas import CONDITIONS
from symslt.prover.matching import Match, is_unknown, matches, spine, unknowns
from symslt.prover.premises import applied
from symslt.prover.premises import from_premises as from_premises
from symslt.prover.quantities import quantities, signed_parts, subjects

_MAX_CANDIDATES = 6  # instances of one clause whose hypotheses are tried
_FIRST_SIGHT = 200  # the work spent on them before the other forms of a family have their turn


def outright(context: Context, goal: Term, hints: Sequence[Hint]) -> Fact:
    """The goal as an instance of a cited result."""
    for hint in hints:
        for clause in hint.clauses:
            conclusion = hint.values(clause.conclusion)
            if conclusion.op == goal.op or (is_unknown(spine(conclusion)[0]) and unknowns(conclusion)[1:] == []):
                starts = (
                    m for start in _starts(context, hint, clause) for m in islice(matches(conclusion, goal, start), 3)
                )
                for match in _candidates(context, hint, clause, starts, Sight([goal])):
                    fits = canonical(match(clause.conclusion)) is canonical(goal)
                    if fits and (fact := attempt(_at_first_sight, context, hint, clause, match)):
                        return rules.ring(goal, fact)
    raise Stuck(goal)


def _at_first_sight(context: Context, hint: Hint, clause: Clause, match: Match) -> Fact:
    """Where another form may be the one that is meant, this one gets only a short try before it."""
    if not hint.family or hint.values.values:
        return applied(context, hint, clause, match)
    with context.session.rationed(clause.conclusion, _FIRST_SIGHT):
        return applied(context, hint, clause, match)


def in_place(context: Context, goal: Term, hints: Sequence[Hint]) -> Fact:
    """An equation whose sides differ only in parts that a cited result equates. It is quick, so it goes first."""
    if goal.op != "eq" or not hints:
        raise Stuck(goal)
    left, right = goal.args
    if fact := context.recall(goal) or attempt(outright, context, goal, hints):
        return fact
    if fact := attempt(outright, context, eq(right, left), hints):
        return symmetric(fact)
    if left.op == "lam":
        x, inside = context.fix(left.sort.args[0])
        return extensional(x, in_place(inside, eq(left(x), right(x)), hints))
    if left.op != right.op or not left.args or [a.sort for a in left.args] != [b.sort for b in right.args]:
        raise Stuck(goal)
    pairs = enumerate(zip(left.args, right.args, strict=True))
    return congruence(left, {k: in_place(context, eq(a, b), hints) for k, (a, b) in pairs if a is not b})


def instances(context: Context, formula: Term, hints: Sequence[Hint]) -> list[Fact]:
    """The instances of the cited results that speak of something in the formula. Each hint may build on the last."""
    found: list[Fact] = []
    for hint in hints:
        knowing = context.knowing(*found)
        if formula.sort == REAL or hint.values.values:  # the author has this very result in mind
            found += _of_the_result(knowing, formula, hint, found) or fitted(knowing, formula, hint)
        else:
            facts = fitted(knowing, formula, hint)
            if facts and facts[-1].statement is formula:
                return [*found, *facts]
            facts = [*_of_the_result(knowing, formula, hint, found), *facts]
            folds = _open_folds(formula, found)
            found += facts or [*_term_by_term(knowing, folds, hint), *_of_a_form(knowing, formula, hint)]
    return found


def _open_folds(formula: Term, earlier: Sequence[Fact]) -> list[Term]:
    """What is to be bounded with nothing to compare it with: a product, or a sum that an earlier reason has brought."""
    if formula.op not in ("le", "lt"):
        return []
    products = [part for part, larger in signed_parts(formula) if part.op == "prod" and not larger]
    brought = [total for fact in earlier for total in quantities(fact.statement) if total.op == "sum"]
    return products + [total for total in brought if canonical(total) not in subjects(formula)]


def _term_by_term(context: Context, folds: Sequence[Term], hint: Hint) -> Iterator[Fact]:
    for fold in folds[:2]:
        members, f = fold.args
        i, inside = context.member(members)
        for fact in (fitted(inside, f(i), hint) or _of_the_result(inside, f(i), hint, ()))[:1]:
            if fact.statement.op == "le" and canonical(fact.statement.args[0]) is canonical(f(i)):
                bound = op(fold.op, members, lam(i, fact.statement.args[1]))
                knowing = context.knowing(throughout(i, members, fact))
                yield from filter(None, [attempt(knowing.prove, le(fold, bound))])


def _of_a_form(context: Context, formula: Term, hint: Hint) -> Iterator[Fact]:
    """A condition, such as that a mean exists, from the member of the family that claims just that."""
    for name, read in hint.family.items() if formula.op in CONDITIONS else ():
        if fact := attempt(outright, context, formula, [Hint(name, schematic(read())[-1:])]):
            yield fact
            return


def _of_the_result(context: Context, formula: Term, hint: Hint, earlier: Sequence[Fact]) -> list[Fact]:
    sight = Sight([formula, *(fact.statement for fact in earlier)])
    found: list[Fact] = []
    for clause in hint.clauses:
        if clause.conclusion.op not in ("all", *CONDITIONS) or formula.op in CONDITIONS:
            found += _instances(context, hint, clause, sight)
    return found


def _instances(context: Context, hint: Hint, clause: Clause, sight: Sight) -> Iterator[Fact]:
    conclusion = hint.values(clause.conclusion)
    rigid = [t for t in triggers(conclusion) if not is_unknown(spine(t)[0])]
    if not rigid and not is_unknown(spine(conclusion)[0]):
        yield from _first(context, hint, clause, _starts(context, hint, clause), sight)
    covered: set[Term] = set()
    for loose in (False, True):
        for trigger in rigid:
            for term in sight.like(trigger.op):
                if canonical(term) not in covered:
                    starts = (replace(m, loose=loose) for m in _starts(context, hint, clause))
                    found = (m for start in starts for m in islice(matches(trigger, term, start), 2))
                    for fact in _first(context, hint, clause, found, sight):
                        covered.update(map(canonical, [term, *atoms(fact.statement)]))
                        yield fact
        if covered:
            return
    if rigid and hint.values.values:  # the author's values may give an instance that is equal only after more work
        yield from _first(context, hint, clause, _starts(context, hint, clause), Sight())


def _starts(context: Context, hint: Hint, clause: Clause) -> Iterator[Match]:
    earlier = hint.successes[::-1] if clause.conclusion.op in CONDITIONS else []
    return chain(earlier, anchored(context, clause, hint.values), [hint.values])


def _first(context: Context, hint: Hint, clause: Clause, starts: Iterator[Match], sight: Sight) -> Iterator[Fact]:
    facts = (attempt(applied, context, hint, clause, m) for m in _candidates(context, hint, clause, starts, sight))
    return islice(filter(None, facts), 1 if clause.premises else 4)  # with nothing to prove, guesses are cheap


def _candidates(context: Context, hint: Hint, clause: Clause, starts: Iterator[Match], sight: Sight) -> Iterator[Match]:
    def guess(match: Match) -> Iterator[Match]:
        context.session.budget.spend(0.2)
        rigid = [t for t in triggers(match(clause.conclusion)) if not is_unknown(spine(t)[0])]
        yield from islice(sight.matches(rigid, match), 2)
        yield from from_premises(context, list(map(match, clause.premises)), match)
        for unknown in unknowns(match(clause.fact.statement))[:1]:
            if (namesake := hint.namesakes.get(unknown.data)) and (named := match.bound(unknown, namesake)):
                yield named
            elif not is_unknown(spine(match(clause.conclusion))[0]):
                yield from islice(sight.matches(triggers(match(clause.conclusion)), match), 3)
                yield from sight.values(unknown, match) if unknown.sort.kind == "Vector" else ()
        for premise in map(match, clause.premises):  # a member of a range may be any integer that is known
            if premise.op == "and" and (first := premise.args[0]).op == "integer" and unknowns(first):
                yield from islice(known_like(context, first, match), 2)

    return islice(completions(clause.fact.statement, starts, guess), _MAX_CANDIDATES)
