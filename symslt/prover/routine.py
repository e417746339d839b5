"""Proving a claim unaided: by the tactics alone, and then with the one or two results that look most like it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from symslt.kernel.facts import Fact
from symslt.kernel.terms import Term, subterms
from symslt.prover.clauses import schematic
from symslt.prover.hints import Hint

_TELLING = frozenset(
    {"E", "sum", "prod", "sup", "series", "all", "if", "abs", "exp", "log", "pow", "inner", "norm", "vector_sum"}
)
_SETTINGS = frozenset({"independent", "posterior", "seq", "coin"})  # a result that needs one is no use without it
_MAX_SINGLE, _MAX_SECOND = 8, 5
_HOPELESS = -3.0
ONE_TRY = 700  # the work that one guess at the results to use may take


def _features(terms: Iterable[Term]) -> set[object]:
    """The operations in some terms, and which binder holds which."""
    found: set[object] = set()
    for term in subterms(terms):
        name = (term.op, term.args[1].data) if term.op == "pow" else term.op
        found.update([name] if term.op in _TELLING else [])
        if term.op == "E":
            found.update(("E", inner.op) for inner in subterms(term.args[1:]) if inner.op in _TELLING)
    return found


def _conclusions(statement: Term) -> Iterator[Term]:
    match statement:
        case Term("implies", (_, conclusion)) | Term("all", (Term("lam", (conclusion,)),)):
            yield from _conclusions(conclusion)
        case Term("and", parts):
            yield from (conclusion for part in parts for conclusion in _conclusions(part))
        case Term("le" | "lt" | "eq"):
            yield statement


def likeliest(goal: Term, hypotheses: Sequence[Term], results: Iterable[tuple[str, Fact]]) -> list[tuple[str, Fact]]:
    """The results that share most with the goal, and bring least that it lacks."""
    wanted, setting = _features([goal]), {term.op for term in subterms([goal, *hypotheses])}
    scores = {}
    for name, fact in results:
        if {term.op for term in subterms([fact.statement])} & _SETTINGS <= setting:
            offered = [_features([conclusion]) for conclusion in _conclusions(fact.statement)]
            fits = [len(features & wanted) - 1.5 * len(features - wanted) for features in offered if features & wanted]
            scores[name, fact] = max(fits, default=_HOPELESS)
    return [result for result in sorted(scores, key=lambda result: -scores[result]) if scores[result] > _HOPELESS]


def attempts(goal: Term, hypotheses: Sequence[Term], library: Iterable[tuple[str, Fact]]) -> Iterator[list[Hint]]:
    """The hints to try, in turn. A result is tried with a second one only if it applied on its own."""
    yield []  # before any statement of the library is read
    results = likeliest(goal, hypotheses, library)
    applied = []
    for name, fact in results[:_MAX_SINGLE]:
        yield [hint := Hint(name, schematic(fact))]
        applied += [(name, fact)] * hint.applied
    for second, first in product(results[: _MAX_SECOND + len(applied)], applied):
        yield [Hint(name, schematic(fact)) for name, fact in (first, second)]
