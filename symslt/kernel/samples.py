"""What a hypothesis about a sample says.

`0 <= Z[i] <= 1` holds at every outcome, but not every sequence of reals is an outcome: the law lives on [0, 1]. Such a
law is *confined*. Its points are read as `onto(u)` for draws u from it, with an arbitrary function `onto`. What is
proved then holds for the `onto` that fixes the set where the law lives and sends all else into it, which changes no
expectation. A law on vectors is always confined, with an `onto` from points to vectors.
"""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator, Sequence, Set

from symslt.kernel.build import ONE, TRUE, conjunction, forall, implies
from symslt.kernel.scope import OUTCOME, Scope, Source
from symslt.kernel.sorts import REAL, Sort, sort_variables
from symslt.kernel.terms import Term, op, placeholder, replaced, subterms


def constrained(scope: Scope, hypotheses: Sequence[Term], quantified: Container[str]) -> dict[str, Source]:
    """The samples that a hypothesis speaks of outside `E` and `P`, and those `quantified` over anywhere.

    Every sequence of coins is an outcome, so their law is never confined.
    """
    samples = {name: s for name, s in scope.sources.items() if name != OUTCOME and s.law.args[0].op != "coin"}
    sorts = {sort for p in hypotheses for sort in _quantified(p)}
    sorts |= {sample.variable.sort for name, sample in samples.items() if name in quantified}
    return {name: sample for name, sample in samples.items() if sample.variable.sort in sorts}


def needs_confining(scope: Scope, hypotheses: Sequence[Term], samples: Iterable[Source]) -> bool:
    """Whether it would mislead to read the hypotheses as holding for all sequences of points.

    It would not if they are about a whole sample, as `A(Z) in G` is, and nothing else has a point in its space.
    """
    variables = {v for term in scope.names.values() for v in term.variables}
    for sample in samples:
        (space,) = sample.variable.sort.args
        own = {other.variable for other in scope.sources.values() if other.law is sample.law} | sample.law.variables
        if not space.name or any(space in sort_variables(_value(v.sort)) for v in variables - own):
            return True
        if any(at_any_point(p) is not TRUE for p in hypotheses):
            return True
    return False


def is_passed_whole(p: Term, sample: Term) -> bool:
    """Whether a function is applied to the sample, or to a sequence made from it, as a learning rule is."""
    arguments = (term.args[1] for term in subterms([p]) if term.op == "app")
    return any(sample in argument.variables and argument.sort.kind in ("Seq", "Fun") for argument in arguments)


def is_about_each_point(p: Term, sample: Term, random: Set[Term]) -> bool:
    """Whether each thing that p asserts of the sample concerns one of its points, and no other `random` source."""
    if sample not in p.variables:
        return True
    match p:
        case Term("and", parts):
            return all(is_about_each_point(part, sample, random) for part in parts)
        case Term("implies", (condition, q)) if condition.variables.isdisjoint(random):
            return is_about_each_point(q, sample, random)
        case Term("all", (f,)):
            return is_about_each_point(f(placeholder(f.sort.args[0])), sample, random)
    return p.variables & random == {sample} and _at_any_point(p, sample) is not TRUE


def at_any_point(hypothesis: Term) -> Term:
    """What a hypothesis about single points of a sample says of any point, since all have one law; or else True."""
    if hypothesis.op != "all" or (sort := hypothesis.args[0].sort.args[0]).kind != "Seq":
        return TRUE
    return _at_any_point(hypothesis.args[0](sample := placeholder(sort)), sample)


def _at_any_point(p: Term, sample: Term) -> Term:
    match p:
        case Term("and", parts):
            return conjunction(*(_at_any_point(part, sample) for part in parts))
        case Term("implies", (condition, q)) if sample not in condition.variables:
            return TRUE if (found := _at_any_point(q, sample)) is TRUE else implies(condition, found)
        case Term("all", (f,)):
            body = f(x := placeholder(f.sort.args[0]))
            if x.sort == REAL and op("at", sample, x) in subterms([body]):
                return _at_any_point(f(_first(body, x)), sample)
            return TRUE if (found := _at_any_point(body, sample)) is TRUE else forall(x, found)
    points = [term for term in subterms([p]) if term.op == "at" and term.args[0] is sample]
    if len(points) != 1 or points[0].depth:
        return TRUE
    general = replaced(p, points[0], point := placeholder(points[0].sort))
    return TRUE if sample in general.variables else forall(point, general)


def _first(body: Term, index: Term) -> Term:
    """The lower end of the range over which `body` speaks of the index, or else 1."""
    for term in subterms(body.args[:1] if body.op == "implies" else ()):
        if term.op == "le" and term.args[1] is index and not term.depth and index not in term.args[0].variables:
            return term.args[0]
    return ONE


def _quantified(p: Term) -> Iterator[Sort]:
    """The sorts that the outer logic of a formula says something of throughout."""
    if p.op == "all":
        yield p.args[0].sort.args[0]
    for arg in _logical_parts(p):
        yield from _quantified(arg)


def _logical_parts(p: Term) -> Iterable[Term]:
    return p.args if p.op in ("all", "lam", "and", "implies") else ()


def _value(sort: Sort) -> Sort:
    """What a function gives once it has all its arguments."""
    return _value(sort.args[1]) if sort.kind == "Fun" else sort
