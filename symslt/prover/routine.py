"""Proving a claim unaided: by the tactics alone, and then with the one or two results that look most like it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from symslt.kernel.facts import Fact
from symslt.kernel.terms import Term, subterms
from symslt.prover.citing import Hint
from symslt.prover.clauses import schematic

_TELLING = frozenset(
    {"E", "sum", "prod", "sup", "series", "all", "if", "abs", "exp", "log", "pow", "inner", "norm", "vector_sum"}
)
_SETTINGS = frozenset({"independent", "posterior", "seq", "coin"})  # a result that needs one is no use without it
_MAX_SINGLE, _MAX_SECOND = 8, 5


def _features(terms: Iterable[Term]) -> set[object]:
    """The operations in some terms, and which binder holds which."""
    found: set[object] = set()
    for term in subterms(terms):
        name = (term.op, term.args[1].data) if term.op == "pow" else term.op
        found.update([name] if term.op in _TELLING else [])
        if term.op == "E":
            found.update(("E", inner.op) for inner in subterms(term.args[1:]) if inner.op in _TELLING)
    return found


def likeliest(goal: Term, hypotheses: Sequence[Term], results: Iterable[tuple[str, Fact]]) -> list[tuple[str, Fact]]:
    """The results that share most with the goal, and bring least that it lacks."""
    wanted, setting = _features([goal]), {term.op for term in subterms([goal, *hypotheses])}
    scores = {}
    for name, fact in results:
        if {term.op for term in subterms([fact.statement])} & _SETTINGS <= setting:
            conclusions = [c.conclusion for c in schematic(fact) if c.conclusion.op in ("le", "lt", "eq")]
            offered = [_features([conclusion]) for conclusion in conclusions]
            scores[name, fact] = max(
                (len(f & wanted) - 1.5 * len(f - wanted) for f in offered if f & wanted), default=-9
            )
    return [result for result in sorted(scores, key=lambda result: -scores[result]) if scores[result] > -3]


def attempts(results: Sequence[tuple[str, Fact]]) -> Iterator[list[Hint]]:
    """The hints to try, in turn. A result is tried with a second one only if it applied on its own."""
    yield []
    applied = []
    for name, fact in results[:_MAX_SINGLE]:
        yield [hint := Hint(name, schematic(fact))]
        applied += [(name, fact)] * hint.applied
    for second, first in product(results[: _MAX_SECOND + len(applied)], applied):
        yield [Hint(name, schematic(fact)) for name, fact in (first, second)]
