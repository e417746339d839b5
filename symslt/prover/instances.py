"""Instances of quantified facts at the terms in sight."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice

from symslt.kernel import rules
from symslt.kernel.build import ZERO, conjunction, eq, le
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.terms import Term, num, op, subterms, var
from symslt.prover.clauses import KINKS, TRANSPARENT, Clause, atoms, parts, triggers
from symslt.prover.context import Context, Stuck
from symslt.prover.derived import given, symmetric
from symslt.prover.laws import deduce
from symslt.prover.lemmas import Tag
from symslt.prover.matching import Match, is_unknown, matches, spine, unknowns

_MAX_LISTED = 6
_ABOUT = ("le", "lt", "eq", "or")
MAX_INSTANCES = 24  # of one clause, in one round


class Sight:
    """The subterms of some formulas that a trigger could match."""

    def __init__(self, formulas: Iterable[Term] = ()) -> None:
        self._by_op: dict[str, dict[Term, None]] = {}
        self.add(formulas)

    def add(self, formulas: Iterable[Term]) -> None:
        for formula in formulas:
            for term in _visible(formula):
                self._by_op.setdefault(term.op, {})[term] = None

    def like(self, op: str) -> list[Term]:
        return list(self._by_op.get(op, ()))

    def matches(self, patterns: Iterable[Term], match: Match) -> Iterator[Match]:
        for pattern in patterns:
            for term in self.like(pattern.op):
                yield from _matches(pattern, term) if match == _EMPTY else islice(matches(pattern, term, match), 2)

    def values(self, unknown: Term, match: Match) -> Iterator[Match]:
        """A last resort, for an unknown that no trigger holds: each variable of its sort."""
        return filter(None, (match.bound(unknown, variable) for variable in self.like("var")))


_EMPTY = Match()


@lru_cache(maxsize=4096)
def _matches(pattern: Term, term: Term) -> tuple[Match, ...]:
    return tuple(islice(matches(pattern, term), 2))


@lru_cache(maxsize=4096)
def _visible(formula: Term) -> tuple[Term, ...]:
    return tuple(term for term in subterms([formula]) if not term.depth and term.op not in TRANSPARENT - KINKS)


def ends(condition: Term, unknown: Term, *relations: str) -> list[Term]:
    """What an unknown, or a value of an unknown function, is compared with."""
    comparisons = [
        p for p in subterms([condition]) if p.op in relations and any(spine(a)[0] is unknown for a in p.args)
    ]
    return [end for p in comparisons for end in p.args if not (unknowns(end) or end.depth)]


def listed_values(condition: Term, unknown: Term, or_first: bool = False) -> list[Term]:
    """The integers that a condition such as `1 <= i <= 3` allows, if they are few; or else, if asked, the first."""
    low = [p.args[0].data for p in parts(condition) if p.op == "le" and p.args[0].op == "num" and p.args[1] is unknown]
    high = [p.args[1].data for p in parts(condition) if p.op == "le" and p.args[1].op == "num" and p.args[0] is unknown]
    if not low or op("integer", unknown) not in parts(condition):
        return []
    count = int(high[0] - low[0]) + 1 if high and high[0] - low[0] < _MAX_LISTED else int(or_first)
    return [num(low[0] + k) for k in range(count)]


def completions(statement: Term, starts: Iterable[Match], guess: Callable[[Match], Iterable[Match]]) -> Iterator[Match]:
    """The distinct matches that leave no unknown in `statement`, depth first; `guess` settles some more each time."""
    seen: set[Term] = set()
    pending = [iter(starts)]
    while pending:
        if (match := next(pending[-1], None)) is None:
            pending.pop()
        elif (partial := match(statement)) not in seen:
            seen.add(partial)
            if unknowns(partial):
                pending.append(iter(guess(match)))
            else:
                yield match


def triggered(clause: Clause, sight: Sight, indices: Sequence[Term] = ()) -> Iterator[Match]:
    """The instances of a clause that speak of something in sight; and, if it is about a family, those at `indices`."""

    def guess(match: Match) -> list[Match]:
        patterns = [trigger for p in (clause.conclusion, *clause.premises) for trigger in triggers(match(p))]
        found = list(sight.matches(patterns, match))
        first = unknowns(match(clause.fact.statement))[0]
        listed = [end for premise in clause.premises for end in ends(match(premise), first, "eq")]
        listed += listed_values(conjunction(*map(match, clause.premises)), first, or_first=True)
        usual = [*sight.like("var"), ZERO] if not found or all(p.op in KINKS for p in patterns) else []
        return [*found, *filter(None, (match.bound(first, value) for value in [*listed, *usual]))]

    starts = [*sight.matches(clause.triggers, _EMPTY), *_up_to_the_ring(clause, sight)]
    starts += [] if triggers(clause.conclusion) or (clause.triggers and not _is_indexed(clause)) else [_EMPTY]
    if _is_indexed(clause) and len(open_names := unknowns(clause.fact.statement)) == 1:
        starts += filter(None, (_EMPTY.bound(open_names[0], index) for index in indices))
    return islice(completions(clause.fact.statement, starts, guess), MAX_INSTANCES)


def _is_indexed(clause: Clause) -> bool:
    return any(premise.op == "integer" and is_unknown(premise.args[0]) for premise in clause.premises)


def _up_to_the_ring(clause: Clause, sight: Sight) -> Iterator[Match]:
    """A trigger with one unknown may be in sight at some variable, though written another way."""
    for trigger in clause.triggers:
        if len(open_names := unknowns(trigger)) == 1 and any(arg.op == "lam" for arg in trigger.args):
            seen = set(map(canonical, sight.like(trigger.op)))
            yield from (
                m for m in (sight.values(open_names[0], _EMPTY) if seen else ()) if canonical(m(trigger)) in seen
            )


def discharged(instance: Fact, count: int, prove: Callable[[Term], Fact]) -> Fact:
    """An instance of a clause without its `count` premises."""
    for _ in range(count):
        instance = given(instance, prove(instance.statement.args[0]))
    return instance


def facts_about(context: Context, atom: Term) -> list[Fact]:
    """What the context says of an atom outright, by one instance, or as a part of a sum."""

    def collect() -> list[Fact]:
        return [*as_a_summand(context, atom), *_facts_at(context, atom, _ABOUT, lambda p: atom in atoms(p))]

    return context.remembered(("about", atom), collect)


def as_a_summand(context: Context, atom: Term) -> list[Fact]:
    """That a term with the atom is at most its sum, where that is bounded: a weight is at most the total weight."""
    found = []
    for total in _bounded_sums(context) if atom.op == "app" else ():
        index = var("?#summed", total.args[1].sort.args[0])
        law = Tag.SUM_LAW if total.op == "sum" else Tag.SERIES_LAW
        for part in atoms(term := total.args[1](index)):
            match = next(matches(part, atom), None) if part.op == "app" and index in part.variables else None
            if match and not unknowns(claim := match(le(term, total))):
                with suppress(Stuck), context.session.nested(as_a_summand, 1):
                    found.append(deduce(context, law, claim, at=[match(index)]))
    return found


def _bounded_sums(context: Context) -> list[Term]:
    def collect() -> list[Term]:
        known = [*context.written, *(clause.conclusion for clause in context.clauses)]
        sides = [
            p.args[0] for p in known if p.op in ("le", "lt", "eq") and "sum" not in (a.op for a in atoms(p.args[1]))
        ]
        return list(dict.fromkeys(side for side in sides if side.op in ("sum", "series")))

    return context.remembered("bounded sums", collect)


def at_the_indices(context: Context, term: Term) -> list[Fact]:
    """The general comparisons of sums or means, at the term's variables. Their own terms need not be in sight."""

    def collect() -> list[Fact]:
        found = []
        for clause in reversed(context.clauses):
            holes, conclusion = unknowns(clause.fact.statement), clause.conclusion
            is_on_folds = conclusion.op in ("le", "lt", "eq") and any(a.op in ("sum", "E") for a in atoms(conclusion))
            if is_on_folds and len(holes) == 1:
                for match in filter(None, (_EMPTY.bound(holes[0], x) for x in sorted(term.variables, key=hash))):
                    if all(context.recall(match(premise)) for premise in clause.premises):
                        found.append(discharged(clause.at(match), len(clause.premises), context.side))
        return found

    return context.remembered(("at the indices", term.variables), collect)


def values_of(context: Context, term: Term) -> list[Fact]:
    """The equations among those facts that give the term a value, each with the term on its left.

    One between two terms of a kind is read from left to right.
    """
    key = canonical(term)

    def gives_a_value(p: Term) -> bool:
        left, right = map(canonical, p.args)
        return left is key or (right is key and left.op != right.op)

    found = _facts_at(context, term, ("eq",), gives_a_value)
    others = [fact.statement.args[canonical(fact.statement.args[0]) is key] for fact in found]
    return [_turned(fact, term, other) for fact, other in zip(found, others, strict=True)]


def _turned(equation: Fact, term: Term, value: Term) -> Fact:
    return rules.ring(eq(term, value), equation if equation.statement.args[1] is value else symmetric(equation))


def _facts_at(
    context: Context, term: Term, relations: tuple[str, ...], is_wanted: Callable[[Term], bool]
) -> list[Fact]:
    found = [fact for fact in context.known.values() if fact.statement.op in relations and is_wanted(fact.statement)]
    sight = Sight([term])
    for clause in context.clauses:
        if clause.conclusion.op in relations:
            for match in triggered(clause, sight):
                if is_wanted(match(clause.conclusion)):
                    with suppress(Stuck), context.session.nested(clause, 1, term):
                        found.append(discharged(clause.at(match), len(clause.premises), context.side))
    return found
