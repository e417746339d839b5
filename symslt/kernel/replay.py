"""Proofs as plain data, and their replay through the rules.

Damaged or forged data can make a replay fail, or give a fact that nobody wanted, but never a false one. Beyond the
rules, only the building of terms has to be right.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct

from symslt.kernel import calculus, enclosure, field, rules
from symslt.kernel.facts import Fact
from symslt.kernel.smt import Theory, oracle
from symslt.kernel.sorts import BOOL, REAL, SIGNATURE, KernelError, Sort, fun, over_points
from symslt.kernel.terms import Term, _apply, _bound, _lambda, default, num, op, var

KNOWN = "known"  # not a rule: the step takes a fact that the checker already has
EFFORT = 2_000_000  # more than a search gives z3, which may take another path the second time
MAX_PIECES, MAX_BITS = 1_000_000, 10_000  # of an enclosure
_APPLICATIONS = {"app", *SIGNATURE} - {"default"}

Entry = list[str | int]  # a kind, and then numbers of earlier entries, or text


class RuleCall(Struct, array_like=True, omit_defaults=True):
    """One call of a rule. Its arguments are numbers in the tables, and text."""

    rule: str
    premises: list[int] = []
    terms: list[int] = []
    words: list[str] = []
    sorts: list[int] = []


class Record(Struct):
    """Tables in which each entry refers only to earlier ones, so that what is shared is stored once."""

    sorts: list[Entry]
    terms: list[Entry]
    steps: list[RuleCall]


class Replay:
    """The terms of a record, and its facts on demand. Raises `KernelError` wherever the record is wrong.

    `cited` gives the statement of a result by its name, and `known` a fact by its statement. Either may refuse.
    """

    def __init__(self, record: Record, cited: Callable[[str], Fact], known: Callable[[Term], Fact]) -> None:
        self._steps, self._cited, self._known = record.steps, cited, known
        self._sorts: list[Sort] = []
        self._terms: list[Term] = []
        self._loose: list[frozenset[tuple[int, Sort]]] = []  # for each term, the indices that reach out of it
        self.facts: dict[int, Fact] = {}
        try:
            for entry in record.sorts:
                self._sorts.append(self._sort(entry))
            for entry in record.terms:
                self._add_term(entry)
        except (LookupError, ValueError, TypeError, ArithmeticError) as error:
            raise KernelError(f"a table is damaged: {error}") from None

    def term(self, number: int) -> Term:
        if number not in range(len(self._terms)) or self._terms[number].depth:
            raise KernelError(f"there is no closed term {number}")
        return self._terms[number]

    def fact(self, number: int) -> Fact:
        pending = [number]
        try:
            while pending:
                step = self._steps[at := pending[-1]]
                if at < 0 or any(premise >= at for premise in step.premises):
                    raise KernelError("a step may rest only on earlier ones")
                if missing := [premise for premise in step.premises if premise not in self.facts]:
                    pending += missing
                elif pending.pop() not in self.facts:
                    self.facts[at] = self._take(step)
        except (LookupError, ValueError, TypeError, ArithmeticError) as error:
            raise KernelError(f"a step is damaged: {error}") from None
        return self.facts[number]

    def _sort(self, entry: Entry) -> Sort:
        match entry:
            case ["Bool" | "Real" as kind]:
                return BOOL if kind == "Bool" else REAL
            case ["Fun", int(domain), int(value)]:
                return fun(self._sorts[domain], self._sorts[value])
            case ["Seq" | "Law" as kind, int(point)]:
                return over_points(kind, self._sorts[point])
            case ["Any" | "Point" | "Vector" as kind, str(name)] if name:
                return Sort(kind, name=name)
        raise KernelError(f"{entry} is no sort")

    def _add_term(self, entry: Entry) -> None:
        loose: frozenset[tuple[int, Sort]] = frozenset()
        match entry:
            case [str(name), *numbers] if name in _APPLICATIONS:
                args = [self._terms[int(number)] for number in numbers]
                term = _apply(*args) if name == "app" else op(name, *args)
                if term.depth:
                    loose = loose.union(*[self._loose[int(number)] for number in numbers])
            case ["var", str(name), int(sort)] if not name.startswith("@"):  # placeholders must stay unlike any other
                term = var(name, self._sorts[sort])
            case ["num", str(top), str(bottom)]:
                term = num(Fraction(int(top, 16), int(bottom, 16)))
            case ["default", int(sort)]:
                term = default(self._sorts[sort])
            case ["bound", int(index), int(sort)] if index >= 0:
                term, loose = _bound(index, self._sorts[sort]), frozenset([(index, self._sorts[sort])])
            case ["lam", int(domain), int(body)]:
                if any(index == 0 and sort != self._sorts[domain] for index, sort in self._loose[body]):
                    raise KernelError("a bound variable has the sort of its binder")
                term = _lambda(self._sorts[domain], self._terms[body])
                loose = frozenset((index - 1, sort) for index, sort in self._loose[body] if index)
            case _:
                raise KernelError(f"{entry} is no term")
        self._terms.append(term)
        self._loose.append(loose)

    def _take(self, step: RuleCall) -> Fact:
        facts, terms = [self.facts[number] for number in step.premises], list(map(self.term, step.terms))
        found: Fact | None = None
        match step.rule, facts, terms, step.words:
            case "modus_ponens", [implication, premise], _, _:
                found = rules.modus_ponens(implication, premise)
            case "instantiate", [fact], _, _:
                sorts = [self._sorts[number] for number in step.sorts]
                found = rules.instantiate(fact, _paired(terms), dict(zip(sorts[::2], sorts[1::2], strict=True)))
            case "ring", _, [p], _:
                found = rules.ring(p, *facts)
            case "known", _, [p], _:
                found = self._known(p)
            case "assume", _, [p], _:
                found = rules.assume(p)
            case "discharge", [fact], [p], _:
                found = rules.discharge(p, fact)
            case "generalise", [fact], [variable], _:
                found = rules.generalise(variable, fact)
            case "specialise", [fact], [value], _:
                found = rules.specialise(fact, value)
            case "rewrite", [equation, fact], [predicate], _:
                found = rules.rewrite(equation, predicate, fact)
            case "decide", _, [p], [theory]:
                found = _decided(p, facts, Theory[theory]) if facts else _tautology(p, Theory[theory])
            case "axiom", _, _, [name]:
                found = rules.axiom(name)
            case "cite", _, _, [name]:
                found = self._cited(name)
            case "field", _, [a, b], [values, relations]:
                first, second = int(values), int(values) + int(relations)
                found = field.field(a, b, facts[:first], facts[first:second], facts[second:])
            case "evident", _, [p], _:
                found = field.evident(p, facts)
            case "differentiate", _, [f, a], _:
                found = calculus.differentiate(f, a)
            case "mean_value", _, [f, a, b], _:
                found = calculus.mean_value(f, a, b)
            case "enclose", _, [term, *ranges], [pieces, bits]:
                found, _ = enclosure.enclose(term, _box(ranges), min(int(pieces), MAX_PIECES), min(int(bits), MAX_BITS))
        if found is None:
            raise KernelError(f"{step.rule} gives nothing here")
        return found


@lru_cache(maxsize=2048)
def _tautology(p: Term, theory: Theory) -> Fact | None:
    """Most proofs use the same few."""
    return _decided(p, (), theory)


def _decided(p: Term, facts: Sequence[Fact], theory: Theory) -> Fact | None:
    """The path that z3 takes depends on the problems that it saw before, so one that it misses gets a fresh start."""
    if found := rules.decide(p, facts, theory, EFFORT):
        return found
    oracle.cache_clear()
    return rules.decide(p, facts, theory, EFFORT)


def _paired(terms: Sequence[Term]) -> dict[Term, Term]:
    return dict(zip(terms[::2], terms[1::2], strict=True))


def _box(ranges: Sequence[Term]) -> enclosure.Box:
    """`ranges` has each variable, with the two numbers that bound it."""
    box = {x: (low, high) for x, low, high in zip(ranges[::3], ranges[1::3], ranges[2::3], strict=True)}
    if any(end.op != "num" for ends in box.values() for end in ends):
        raise KernelError("a box is bounded by numbers")
    return {x: (low.data, high.data) for x, (low, high) in box.items()}
