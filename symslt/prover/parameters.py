"""Putting in a value for the parameter of a general fact, such as the `s` of a bound that holds for all `s > 0`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice

from symslt.kernel import rules
from symslt.kernel.build import (
    HALF,
    ONE,
    TWO,
    ZERO,
    add,
    conjunction,
    div,
    exists,
    function,
    le,
    lt,
    mul,
    neg,
    negation,
    sub,
)
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, op, subterms
from symslt.prover.bounds import isolated
from symslt.prover.clauses import Clause, atoms
from symslt.prover.congruence import conclude
from symslt.prover.context import Context, Stuck, attempt, must, throughout
from symslt.prover.derived import by_cases, choose, chosen
from symslt.prover.instances import discharged, ends
from symslt.prover.laws import deduce
from symslt.prover.lemmas import Tag
from symslt.prover.linearity import multiplied_out
from symslt.prover.matching import Match, matches, replace, unknowns
from symslt.prover.tidy import tidy

_MAX_FACTS, _MAX_VALUES = 3, 5
_ONE_VALUE = 400  # the work spent on one value


def with_a_value(context: Context, goal: Term) -> Fact:
    """The goal, from a known bound on one of its quantities, at the best value of the bound's parameter."""
    if goal.op not in ("le", "lt"):
        raise Stuck(goal)
    with context.session.nested(with_a_value, 1, goal):
        for clause, parameter, quantity in islice(_bounds(context, goal), _MAX_FACTS):
            if infimum := attempt(_at_infimum, context, clause, parameter, quantity):
                with suppress(Stuck), context.session.rationed(goal, _ONE_VALUE):
                    return conclude(context, goal, infimum)
            with suppress(Stuck), context.session.rationed(goal, _ONE_VALUE):
                return conclude(context, goal, _in_the_limit(context, clause, parameter))
            for value in islice(_values(clause, parameter, quantity, goal), _MAX_VALUES):
                with suppress(Stuck), context.session.rationed(goal, _ONE_VALUE):
                    return conclude(context, goal, _instance(context, clause, parameter, value))
    raise Stuck(goal)


def _bounds(context: Context, goal: Term) -> Iterator[tuple[Clause, Term, Term]]:
    """Each comparison with one real parameter, the latest first, with the parameter and what it says of the goal."""
    wanted = set(map(canonical, atoms(goal)))
    for clause in reversed(context.clauses):
        holes = unknowns(clause.fact.statement)
        if clause.conclusion.op in ("le", "lt") and [hole.sort for hole in holes] == [REAL]:
            shared = [atom for side in clause.conclusion.args for atom in atoms(side) if canonical(atom) in wanted]
            is_inside = any(
                term.op in ("lam", "app") and holes[0] in term.variables for term in subterms([clause.conclusion])
            )
            if shared and not is_inside and op("integer", holes[0]) not in clause.premises:
                yield clause, holes[0], max(shared, key=lambda atom: _prominence(atom, clause.conclusion))


def _prominence(atom: Term, comparison: Term) -> tuple[bool, int]:
    return atom in comparison.args, len(list(subterms([atom])))


def _values(clause: Clause, parameter: Term, quantity: Term, goal: Term) -> Iterator[Term]:
    """Where the bound is written as the goal's, where it is stationary, and the ends of the parameter's range."""
    _, bound = isolated(clause.conclusion, quantity) or (None, sub(*clause.conclusion.args))
    seen: set[Term] = set()

    def guesses() -> Iterator[Term]:
        if target := isolated(goal, quantity):
            found = (match.values.get(parameter.data) for match in islice(matches(bound, target[1]), 1))
            yield from filter(None, found)
        yield from ends(conjunction(*clause.premises), parameter, "le")
        yield from stationary_points(bound, parameter)

    for value in guesses():
        if canonical(value) not in seen:
            seen.add(canonical(value))
            yield value


def _instance(context: Context, clause: Clause, parameter: Term, value: Term) -> Fact:
    return discharged(clause.at(Match({parameter.data: value})), len(clause.premises), context.prove)


def _at_infimum(context: Context, clause: Clause, parameter: Term, quantity: Term) -> Fact:
    from_above, bound = isolated(clause.conclusion, quantity) or (False, quantity)
    if not from_above:
        raise Stuck(quantity)
    return below_infimum(context, quantity, bound, parameter, lambda inside, s: _instance(inside, clause, parameter, s))


def below_infimum(
    context: Context, quantity: Term, bound: Term, parameter: Term, at: Callable[[Context, Term], Fact]
) -> Fact:
    """`quantity <= c + 2*sqrt(a*b)`, for a `bound` that is `c + a/s + b*s`, even where a or b is 0 and no s is best.

    `at` proves the bound at an arbitrary positive value of the parameter s. Raises `Stuck`.
    """
    c, a, b = must(tradeoff(bound, parameter))
    s, inside = context.member(positive := function(REAL, lambda s: lt(ZERO, s)))
    each = conclude(inside, le(sub(quantity, c), add(div(a, s), mul(b, s))), at(inside, s))
    signs = [context.prove(le(ZERO, coefficient)) for coefficient in (a, b)]
    gap = mul(TWO, op("pow", mul(a, b), HALF))
    least = deduce(context, Tag.POWER_LAW, le(sub(quantity, c), gap), *signs, throughout(s, positive, each))
    return conclude(context, le(quantity, add(c, gap)), least)


def _in_the_limit(context: Context, clause: Clause, parameter: Term) -> Fact:
    """A bound that is linear in a parameter `s > 0` holds at `s = 0` too."""
    x, slopes = multiplied_out(sub(*clause.conclusion.args), parameter)
    if lt(ZERO, parameter) not in clause.premises or [f(parameter) for _, f in slopes] != [parameter]:
        raise Stuck(clause.conclusion)
    limits = (p.args[1] for p in clause.premises if p.op in ("le", "lt") and p.args[0] is parameter)
    c, b = next(limits, ONE), neg(slopes[0][0])
    otherwise = context.assuming(negation(claim := le(x, ZERO)))
    s, inside = otherwise.fix(REAL)
    small = conjunction(conjunction(lt(ZERO, s), lt(s, c)), lt(mul(s, b), x))
    found = otherwise.prove(exists(s, small))
    inside = inside.assuming(chosen(found.statement, s))
    fact = choose(found, s, conclude(inside, claim, _instance(inside, clause, parameter, s)))
    return by_cases(claim, rules.assume(claim), fact)


def tradeoff(line: Term, parameter: Term) -> tuple[Term, Term, Term] | None:
    """The c, a and b of a line that is `c + a/parameter + b*parameter`."""
    constant, terms = multiplied_out(line, parameter)
    multipliers = {canonical(f(parameter)): c for c, f in terms}
    inverse = canonical(op("inv", parameter))
    if multipliers.keys() != {inverse, parameter}:
        return None
    return constant, multipliers[inverse], multipliers[parameter]


def stationary_points(line: Term, parameter: Term) -> list[Term]:
    """Where SymPy finds that the line's derivative in the parameter vanishes."""
    import sympy

    from symslt.prover.algebra import Algebra

    algebra = Algebra()
    expression, symbol = algebra.to_sympy(line), algebra.to_sympy(parameter)
    points = []
    with suppress(NotImplementedError):
        for root in sympy.solve(expression.diff(symbol), symbol, check=False, simplify=False):
            with suppress(ValueError):  # a root that is not real, or has no closed form here
                points.append(as_in(line, algebra.to_term(sympy.factor(root))))
    return points


def as_in(line: Term, term: Term) -> Term:
    """SymPy gives each sum or mean back in canonical form; `replace` restores it as the line has it."""
    for opaque in subterms([line]):
        if not opaque.depth and any(arg.op == "lam" for arg in opaque.args):
            term = replace(term, opaque, opaque)
    return tidy(term)
