"""Bounding a sum, a product, a mean or a supremum by what is known of each of its terms.

These tactics work forwards, as in "summing over t" or "taking expectations", and finish by arithmetic.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from symslt.kernel import ring
from symslt.kernel.build import TWO, ZERO, add, exists, le, mul, sub
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, lam, op, replaced, subterms
from symslt.prover import sums
from symslt.prover.clauses import atoms, parts
from symslt.prover.congruence import alike, conclude, is_size, nesting, pointwise, sides, through, with_known_totals
from symslt.prover.context import Context, Stuck, attempt, throughout
from symslt.prover.derived import choose, congruence, symmetric
from symslt.prover.extremes import Extremes
from symslt.prover.ground import scalar_parts
from symslt.prover.instances import facts_about
from symslt.prover.linearity import LINEAR, points
from symslt.prover.normal import normal_term
from symslt.prover.tidy import tidy

_FOLDS = ("sum", "prod", "E", "sup", "series")
_MAX_FOLDS = 4
_MAX_LINES = 3  # for one fold
_ONE_BOUND = 300  # the work spent on one comparison of folds


def from_known_lines(context: Context, goal: Term) -> Fact:
    """The goal, once the comparisons that are known term by term are summed, multiplied or averaged."""
    found: list[Fact] = []
    with context.session.nested(from_known_lines, 1, goal):
        for fold, _ in islice(_folds(context, goal), _MAX_FOLDS):
            x, inside = context.member(points(fold.op, fold.args[0]))
            for line in islice(_lines_about(inside, fold, x), _MAX_LINES):
                with suppress(Stuck), context.session.rationed(goal, _ONE_BOUND):
                    found.append(_folded(context, fold, x, line))
        if not found:
            raise Stuck(goal)
        related = [relation for fact in found for relation in sums.relations(context, fact.statement)]
        return conclude(context, goal, *found, *related)


def _lines_about(inside: Context, fold: Term, x: Term) -> Iterator[Fact]:
    """The comparisons, latest first, that have the term at x as a side or, where sums split, share a part with it."""
    term = fold.args[1](x)
    about = (fact for atom in atoms(term) if x in atom.variables for fact in facts_about(inside, atom)[::-1])
    for fact in dict.fromkeys(about):
        line = fact.statement
        if line.op in ("le", "lt", "eq") and line.args[0].sort == REAL:
            if fold.op in LINEAR:
                if _varying_parts(term, x) & _varying_parts(sub(*line.args), x):
                    yield fact
                elif line.op == "eq" and (product := _with_a_factor_replaced(term, fact)):
                    yield product
            elif canonical(term) in map(canonical, line.args):
                yield fact


def _with_a_factor_replaced(term: Term, equation: Fact) -> Fact | None:
    """That a product equals itself with one side of the equation, which is a factor of it, as the other side."""
    for turned in (equation, symmetric(equation)):
        if term.op == "mul" and turned.statement.args[0] in term.args:
            return congruence(term, {term.args.index(turned.statement.args[0]): turned})
    return None


def _varying_parts(term: Term, x: Term) -> set[ring.Monomial]:
    """Its monomials, without the factors that do not depend on x."""
    return {tuple(factor for factor in monomial if x in factor[0].variables) for monomial in ring.polynomial(term)} - {
        ()
    }


def _folded(context: Context, fold: Term, x: Term, line: Fact) -> Fact:
    """The comparison of two folds, from that of their terms at x."""
    domain = fold.args[0]
    claim = op(
        "eq" if line.statement.op == "eq" else "le",
        *(op(fold.op, domain, lam(x, side)) for side in line.statement.args),
    )
    knowing = context.knowing(throughout(x, points(fold.op, domain), line))
    return (alike if fold.op == "prod" else pointwise)(knowing, claim, ())


def from_extremes(context: Context, goal: Term) -> Fact:
    """The goal, once each of its folds is bounded by that of the largest or the least value of its terms."""
    found = []
    with context.session.nested(from_extremes, 1, goal):
        for fold, from_above in islice(_folds(context, goal), _MAX_FOLDS):
            with suppress(Stuck), context.session.rationed(goal, _ONE_BOUND):
                found.append(_estimate(context, fold, from_above))
                if any(term.op in ("abs", "pow") and fold in atoms(term) for term in scalar_parts(goal)):
                    found.append(_estimate(context, fold, not from_above))
        if not found:
            raise Stuck(goal)
        return conclude(context, goal, *found)


def _folds(context: Context, goal: Term) -> Iterator[tuple[Term, bool]]:
    """Those of the goal and of its normal form, each with whether an upper bound on it would help."""
    seen = set()
    for comparison in (goal, normal_term(context, goal)):
        for is_small, side in zip((True, False), sides(comparison, through_functions=True), strict=True):
            for atom in (part for factor in side for part in (atoms(factor) if factor.op == "abs" else [factor])):
                if atom.op in _FOLDS and not is_size(atom) and canonical(atom) not in seen:
                    seen.add(canonical(atom))
                    yield atom, is_small


def _estimate(context: Context, fold: Term, from_above: bool) -> Fact:
    domain, f = fold.args
    x, inside = context.member(points(fold.op, domain))
    if x not in f(x).variables or f(x).op == "if" or fold.op == "series":
        raise Stuck(fold)
    extremes = Extremes(inside, frozenset([x]))
    if fold.op == "sum" and (level := attempt(extremes.by_its_weights, domain, x, f(x), from_above)):
        claim = le(fold, level) if from_above else le(level, fold)
        return attempt(with_known_totals, context, claim, ()) or context.prove(claim)
    end = extremes.of(f(x), from_above)
    level = end if fold.op in ("E", "sup") else op(fold.op, domain, lam(x, end))
    return context.prove(le(fold, level) if from_above else le(level, fold))


def from_plainer_means(context: Context, goal: Term) -> Fact:
    """The goal, once a mean in it is compared with one that linearity can work out."""
    with context.session.nested(from_plainer_means, 1, goal):
        for mean, from_above in islice(_folds(context, goal), _MAX_FOLDS):
            for comparison in (
                _plainer(context, sorted(goal.variables, key=hash), mean, from_above) if mean.op == "E" else ()
            ):
                with suppress(Stuck), context.session.rationed(goal, 3 * _ONE_BOUND):
                    knowing = context.knowing(fact := pointwise(context, comparison, ()))
                    return attempt(conclude, context, goal, fact) or through(knowing, goal, (), fact)
    raise Stuck(goal)


def at_any_member(context: Context, goal: Term) -> Fact:
    """A number is below the mean of a supremum if it is below the mean of any one term."""
    low, high = goal.args
    suprema = [term for term in subterms([high]) if term.op == "sup" and not term.args[0].depth]
    if goal.op != "le" or nesting(low) or high.op != "E" or len(suprema) != 1:
        raise Stuck(goal)
    members = suprema[0].args[0]
    x, inside = context.member(members)
    inhabited = context.side(exists(x, members(x)))
    for comparison in _plainer(inside, [x], high, from_above=False):
        return choose(inhabited, x, conclude(inside, goal, pointwise(inside, comparison, ())))
    raise Stuck(goal)


def _plainer(context: Context, names: list[Term], mean: Term, from_above: bool) -> Iterator[Term]:
    """A supremum lies between one of its terms and their sum, and a bounded square is below its chord."""
    law, f = mean.args
    w, inside = context.fix(f.sort.args[0])
    bodies = []
    for is_added, side in zip((False, True), sides(le(ZERO, f(w))), strict=True):
        for members, g in (part.args for part in side if part.op == "sup" and w not in part.args[0].variables):
            if is_added == from_above:
                values = [op("sum", members, g)]
            else:
                values = [
                    g(x) for x in names if x.sort == g.sort.args[0] and all(map(context.recall, parts(members(x))))
                ]
            bodies += [replaced(f(w), op("sup", members, g), value) for value in values]
    if from_above and f(w).op == "pow" and f(w).args[1] is TWO and not nesting(x := f(w).args[0]):
        with suppress(Stuck):
            a, b = (Extremes(inside, frozenset([w])).of(x, upper) for upper in (False, True))
            bodies.append(tidy(sub(mul(add(a, b), x), mul(a, b))))
    for body in bodies:
        other = op("E", law, lam(w, body))
        yield le(mean, other) if from_above else le(other, mean)
