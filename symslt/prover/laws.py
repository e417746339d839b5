"""Finding a law of the library by what it says, so that a tactic need name neither a lemma nor its variables.

A tactic asks for the claim that it wants, or for a term to be rewritten, among the laws of one subject. The lemma is
found by matching. A variable that only its hypotheses hold is found by matching those with the facts handed in.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import islice
from typing import NamedTuple

from symslt.formula import read
from symslt.kernel import rules
from symslt.kernel.build import eq
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import Sort
from symslt.kernel.statement import state
from symslt.kernel.terms import Term, substitute, subterms
from symslt.prover import derived
from symslt.prover.clauses import parts
from symslt.prover.context import BaseContext, Context, Stuck, attempt
from symslt.prover.derived import both, conjuncts, given, transitive
from symslt.prover.lemmas import Lemmas, Tag, Unavailable
from symslt.prover.matching import ARITHMETIC, Match, is_unknown, matches, unknown, unknowns

_MAX_MATCHES = 4  # of one lemma with one term
_UNTELLING = frozenset({*ARITHMETIC, "var", "bound", "app", "lam", "and"})  # matching can conjure these or drop them
_AXIOMS = {Tag.MEAN_LAW: ("E_const", "E_linear", "E_mono"), Tag.SUPREMUM_LAW: ("sup_upper", "sup_least")}
Prove = Callable[[Term], Fact]


class _Pattern(NamedTuple):
    """A lemma with unknowns for its variables and sorts."""

    hypotheses: list[Term]
    claims: list[Term]  # the last one first
    variables: dict[Term, Term]
    sorts: dict[Sort, Sort]


def deduce(
    context: Context, subject: Tag, claim: Term, *facts: Fact, at: Sequence[Term] = (), prove: Prove | None = None
) -> Fact:
    """`claim`, by a law of `subject`. Raises `Stuck`.

    The law's hypotheses are among `facts`, or are shown by `prove`, which by default is the quick search. `at` lists
    values of its variables that matching could not tell, such as the `g` and the `x` of `g(x)`.
    """
    found = conclusions(context, subject, claim, *facts, at=at, prove=prove)
    return rules.ring(claim, next(fact for fact in found if canonical(fact.statement) is canonical(claim)))


def conclusions(
    context: Context, subject: Tag, claim: Term, *facts: Fact, at: Sequence[Term] = (), prove: Prove | None = None
) -> list[Fact]:
    """Like `deduce`, but gives all that the law concludes: that the claim's terms are defined, and its other claims."""
    for instance in _instances(context, subject, claim, facts, tuple(at), whole=True):
        if fact := attempt(_discharged, instance, facts, prove or context.side):
            return list(conjuncts(fact))
    raise Stuck(claim)


def rewrite(context: Context, subject: Tag, term: Term, *facts: Fact, prove: Prove | None = None) -> Fact:
    """`term == something`, by the first law of `subject` that has `term` on its left. Raises `Stuck`."""
    for instance in _instances(context, subject, term, facts, (), whole=False):
        if fact := attempt(_discharged, instance, facts, prove or context.side):
            for equation in conjuncts(fact):
                if equation.statement.op == "eq" and canonical(left := equation.statement.args[0]) is canonical(term):
                    return equation if left is term else transitive(rules.ring(eq(term, left)), equation)
    raise Stuck(term)


def _instances(
    context: Context, subject: Tag, term: Term, facts: Sequence[Fact], at: tuple[Term, ...], whole: bool
) -> Iterator[Fact]:
    """The laws at the values that make a claim of theirs, or if not `whole` its left side, equal to `term`.

    Those that draw on `facts` come first.
    """
    axioms = (context.lemmas[name] for name in _AXIOMS.get(subject, ()))
    lemmas = (*axioms, *(lemma for _, lemma in context.lemmas.tagged(subject)))
    at_hand = {canonical(fact.statement) for fact in facts}
    others = []
    for lemma, part in _candidates(lemmas, _operations(term), term.op, whole):
        pattern = _pattern(lemma)
        if match := next(filter(None, (_completed(pattern, start, facts) for start in _fits(part, term, at))), None):
            if facts and not any(canonical(match(hypothesis)) in at_hand for hypothesis in pattern.hypotheses):
                others.append((lemma, match))
            else:
                yield _instance(lemma, match)
    yield from (_instance(lemma, match) for lemma, match in others)


def _instance(lemma: Fact, match: Match) -> Fact:
    pattern = _pattern(lemma)
    values = {variable: match(hole) for variable, hole in pattern.variables.items()}
    sorts = {sort: match.sorts[hole] for sort, hole in pattern.sorts.items() if hole in match.sorts}
    return rules.instantiate(lemma, values, sorts)


@lru_cache(maxsize=1024)
def _candidates(
    lemmas: tuple[Fact, ...], operations: frozenset[str], head: str, whole: bool
) -> list[tuple[Fact, Term]]:
    """The parts of the lemmas that have this head and no other operations. The most particular come first."""
    found = []
    for lemma in lemmas:
        claims = _pattern(lemma).claims
        for part in claims if whole else [claim.args[0] for claim in claims if claim.op == "eq"]:
            if part.op == head and _operations(part) <= operations:
                found.append((lemma, part))
    return sorted(found, key=lambda candidate: -len(_operations(candidate[1])))


@lru_cache(maxsize=4096)
def _operations(term: Term) -> frozenset[str]:
    return frozenset(part.op for part in subterms([term])) - _UNTELLING


@lru_cache(maxsize=4096)
def _fits(part: Term, term: Term, at: tuple[Term, ...]) -> list[Match]:
    """The matches that make a part of a law equal to `term`, and give the values `at` to some of its unknowns."""
    plain = _read_off(part, term, Match())
    guesses = _assignments(unknowns(plain(part)), [v for v in at if v not in plain.values.values()], plain)
    if complete := [m for m in guesses if not unknowns(m(part)) and canonical(m(part)) is canonical(term)]:
        return complete
    starts = _assignments(unknowns(part), at, Match())
    found = [match for start in starts for match in islice(matches(part, term, start), _MAX_MATCHES)]
    return [match for match in found if canonical(match(part)) is canonical(term)]


def _assignments(holes: Sequence[Term], values: Sequence[Term], match: Match) -> Iterator[Match]:
    """Each way to give all the values to distinct unknowns of their sorts."""
    if not values:
        yield match
        return
    for hole in holes:
        if hole.data not in match.values and (extended := match.bound(match(hole), values[0])):
            yield from _assignments(holes, values[1:], extended)


def _read_off(pattern: Term, term: Term, match: Match) -> Match:
    """The values that stand just where their unknowns do. Mostly that is all of them, and no search is needed."""
    if is_unknown(pattern) and not term.depth and pattern.data not in match.values:
        return match.bound(pattern, term) or match
    if pattern.op == term.op and pattern.op != "app":
        for part, arg in zip(pattern.args, term.args, strict=True):
            match = _read_off(part, arg, match)
    return match


def _completed(pattern: _Pattern, match: Match, facts: Sequence[Fact]) -> Match | None:
    """The match, with values for the variables that only the hypotheses hold."""
    for hypothesis in pattern.hypotheses:
        if unknowns(wanted := match(hypothesis)):
            found = (m for fact in facts for m in matches(wanted, fact.statement, match))
            match = next(found, match)
    return match if all(hole.data in match.values for hole in pattern.variables.values()) else None


def _discharged(instance: Fact, facts: Sequence[Fact], prove: Prove) -> Fact:
    at_hand = {canonical(fact.statement): fact for fact in facts}

    def premise(p: Term) -> Fact:
        if fact := at_hand.get(canonical(p)):
            return fact
        return both(*map(premise, p.args)) if p.op == "and" else prove(p)

    while instance.statement.op == "implies":
        instance = given(instance, premise(instance.statement.args[0]))
    return instance


@lru_cache(maxsize=1024)
def _pattern(lemma: Fact) -> _Pattern:
    sorts = {sort: Sort(sort.kind, name=f"?{sort.name}") for sort in lemma.statement.sorts}
    variables = {variable: unknown(variable, sorts) for variable in lemma.statement.variables}
    rest, hypotheses = substitute(lemma.statement, variables, sorts), []
    while rest.op == "implies":
        hypotheses += parts(rest.args[0])
        rest = rest.args[1]
    return _Pattern(hypotheses, parts(rest)[::-1], variables, sorts)


class StatedLaw:
    """A law as a tactic states it, in variables of its own. Any lemma of `subject` that says the same will serve.

    `hypotheses` need hold only those that tell it from another law, or that have a variable which `claim` lacks.
    The lemma is looked for once, so this is the quick way for a law that is needed often, or at known values.
    """

    def __init__(self, subject: Tag, claim: str, *hypotheses: str) -> None:
        self.subject, self.formulas = subject, (claim, *hypotheses)

    def found_in(self, lemmas: Lemmas) -> Fact:
        """That the lemma's hypotheses imply the claim. Raises `Unavailable`."""
        if fact := _restated(self.formulas, tuple(lemma for _, lemma in lemmas.tagged(self.subject))):
            return fact
        raise Unavailable(self.formulas[0])

    def __call__(self, context: BaseContext, /, *facts: Fact, **values: Term) -> Fact:
        """The claim at `values`. The lemma's hypotheses are among `facts`, or are side conditions. Raises `Stuck`."""
        context.budget.spend(0.2)
        return context.discharged(derived.at(self.found_in(context.lemmas), **values), *facts)


@lru_cache(maxsize=1024)
def _restated(formulas: tuple[str, ...], lemmas: tuple[Fact, ...]) -> Fact | None:
    """The first lemma that concludes the first formula and assumes the others, but for the names of its variables."""
    claim, *hypotheses = _terms(formulas)
    facts = [rules.assume(p) for p in hypotheses]
    for lemma, part in _candidates(lemmas, _operations(claim), claim.op, True):
        pattern = _pattern(lemma)
        for match in filter(None, (_completed(pattern, start, facts) for start in _fits(part, claim, ()))):
            values = [match(hole) for hole in pattern.variables.values()]
            renamed = len({value for value in values if value.op == "var"}) == len(values)
            assumed = {canonical(match(p)) for p in pattern.hypotheses}
            if renamed and assumed.issuperset(map(canonical, hypotheses)):
                return _concluding(_instance(lemma, match), claim)
    return None


@cache
def _terms(formulas: tuple[str, ...]) -> list[Term]:
    return [meaning.term for meaning in state((), (), list(map(read, formulas)), conventions=False).claims]


def _concluding(lemma: Fact, claim: Term) -> Fact:
    """The lemma with its one conclusion `claim`, spelt as that is."""
    if lemma.statement.op == "implies":
        p = lemma.statement.args[0]
        return rules.discharge(p, _concluding(given(lemma, rules.assume(p)), claim))
    return rules.ring(claim, next(fact for fact in conjuncts(lemma) if canonical(fact.statement) is canonical(claim)))
