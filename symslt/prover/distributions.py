"""A mean from what is known of the values behind it, and a value on either side of a mean."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, permutations

from symslt.kernel.build import TWO, add, conjunction, div, eq, exists, indicator, le, mul, sub
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.terms import Term, lam, op, placeholder, subterms, var
from symslt.prover.clauses import atoms, parts
from symslt.prover.context import Context, Stuck
from symslt.prover.derived import choose, chosen, witness
from symslt.prover.instances import values_of
from symslt.prover.laws import deduce
from symslt.prover.lemmas import Tag
from symslt.prover.matching import is_unknown, matches, replace, unknowns


def over_two_values(context: Context, mean: Term) -> Fact:
    """The mean in terms of the probability of the larger value, if that is given, or else of the variable's mean."""
    law, f = mean.args
    w, _ = context.fix(f.sort.args[0])
    for pattern, a, b in _pairs(context):
        for variable, h in _as_a_function_of(pattern, f(w), w):
            chance = op("E", law, lam(w, indicator(eq(variable, a))))
            own = op("E", law, lam(w, variable))
            other = op("E", law, lam(w, indicator(eq(variable, b))))
            share = chance if values_of(context, chance) or values_of(context, other) else div(sub(own, b), sub(a, b))
            if canonical(share if share is chance else own) is not canonical(mean):
                with suppress(Stuck):
                    claim = eq(mean, add(h(b), mul(sub(h(a), h(b)), share)))
                    return deduce(context, Tag.MEAN_LAW, claim, at=[lam(w, variable), h, a, b])
    raise Stuck(mean)


def _pairs(context: Context) -> Iterator[tuple[Term, Term, Term]]:
    """Each known `X == a or X == b`, as the pattern of X with a and b."""
    for clause in context.clauses:
        match clause.conclusion:
            case Term("or", (Term("eq", (x, a)), Term("eq", (y, b)))) if x is y and not unknowns(eq(a, b)):
                yield (x, b, a) if a.op == b.op == "num" and a.data < b.data else (x, a, b)


def by_mass_function(context: Context, mean: Term) -> Fact:
    """The mean as a sum over the values x for which `P(X == x)` is given. Raises `Stuck`."""
    law, f = mean.args
    w, _ = context.fix(f.sort.args[0])
    for pattern, values in _mass_functions(context, law, w):
        for variable, h in _as_a_function_of(pattern, f(w), w):
            x = placeholder(variable.sort)
            if not (f(w).op == "if" and f(w).args[0].op == "eq" and variable in f(w).args[0].args):
                terms = lam(x, mul(h(x), op("E", law, lam(w, indicator(eq(variable, x))))))
                with suppress(Stuck):
                    claim = eq(mean, op("sum", values, terms))
                    return deduce(context, Tag.MEAN_LAW, claim, at=[lam(w, variable), h, values])
    raise Stuck(mean)


def _mass_functions(context: Context, law: Term, w: Term) -> Iterator[tuple[Term, Term]]:
    """Each known value of `P(X == x)` for all x in a set, as the pattern of X with that set."""
    for clause in context.clauses:
        for side in clause.conclusion.args if clause.conclusion.op == "eq" else ():
            if side.op == "E" and side.args[0] is law and side.args[1](w).op == "if":
                event = side.args[1](w).args[0]
                for variable, x in permutations(event.args) if event.op == "eq" else ():
                    if is_unknown(x) and x not in variable.variables:
                        range_ = [p for p in clause.premises if unknowns(p) == [x]]
                        yield variable, lam(x, conjunction(*range_))


def _as_a_function_of(pattern: Term, body: Term, w: Term) -> Iterator[tuple[Term, Term]]:
    """Each X that fits the pattern and is all that `body` takes from the outcome w, with the h that makes it h(X)."""
    for term in subterms([body]):
        if term.op == pattern.op and term.sort == pattern.sort and w in term.variables and not term.depth:
            hole = placeholder(term.sort)
            h = lam(hole, replace(body, term, hole))
            if w not in h.variables and any(matches(pattern, term)):
                yield term, h


def at_some_outcome(context: Context, goal: Term) -> Fact:
    """That something exists whose value is at most a mean, or at least: the random one, at a suitable outcome."""
    sought = var("?#sought", goal.args[0].args[0].sort.args[0])
    for needed in (p for p in parts(chosen(goal, sought)) if p.op == "le"):
        for value, level in (needed.args, needed.args[::-1]):
            for mean in _means_beside(context, level) if sought in value.variables - level.variables else ():
                w, inside = context.fix(mean.args[1].sort.args[0])
                beside = le(mean.args[1](w), mean) if value is needed.args[0] else le(mean, mean.args[1](w))
                for match in islice(matches(value, mean.args[1](w)), 1):
                    with suppress(Stuck):
                        some = deduce(context, Tag.MEAN_LAW, exists(w, beside), at=[mean.args[1]])
                        found = inside.assuming(chosen(some.statement, w)).prove(match(chosen(goal, sought)))
                        return choose(some, w, witness(goal, match(sought), found))
    raise Stuck(goal)


def _means_beside(context: Context, level: Term) -> list[Term]:
    """The level if it is a mean, or else the means that are known to be compared with it."""
    if level.op == "E":
        return [level]
    comparisons = (p.args for p in reversed(context.written) if p.op in ("le", "eq") and p.args[0].sort == level.sort)
    return [
        side for sides in comparisons if canonical(level) in map(canonical, sides) for side in sides if side.op == "E"
    ]


def by_the_variance(context: Context, mean: Term) -> Fact:
    """The mean square of a member of a family, whose variances are given."""
    law, f = mean.args
    w, _ = context.fix(f.sort.args[0])
    for variable in (atom for atom in atoms(f(w)) if atom.op == "app"):
        if canonical(f(w)) is canonical(mul(variable, variable)):
            centre = op("E", law, lam(w, variable))
            for known in values_of(context, op("E", law, lam(w, op("pow", sub(variable, centre), TWO)))):
                if known.statement not in context.written:  # or its own normal form says what the mean square is
                    claim = eq(mean, add(known.statement.args[1], op("pow", centre, TWO)))
                    return deduce(context, Tag.MEAN_LAW, claim, known, at=[lam(w, variable), known.statement.args[1]])
    raise Stuck(mean)
