"""Conditioning on an event, which is a quotient by its probability: Bayes' rule and total probability."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from itertools import product

from symslt.kernel.build import FALSE, ONE, TRUE, ZERO, add, conjunction, eq, indicator, le, lt, mul, negation
from symslt.kernel.facts import Fact
from symslt.kernel.terms import Term, lam, map_args, op, placeholder, subterms
from symslt.prover import congruence
from symslt.prover.conditioning.known_factors import cancelled
from symslt.prover.context import Context, Stuck
from symslt.prover.hints import Hint
from symslt.prover.matching import ARITHMETIC

_MAX_EVENTS = 3  # of which a Venn diagram is drawn


@lru_cache(maxsize=4096)
def divisors(term: Term) -> tuple[Term, ...]:
    """The probabilities that a term divides by."""
    return tuple(t.args[0] for t in subterms([term]) if t.op == "inv" and _is_probability(t.args[0]))


def is_divisible_by(goal: Term) -> bool:
    """Whether the goal is that a probability, or a term with conditional ones, is not 0."""
    if goal.op != "not" or goal.args[0].args[1:] != (ZERO,):
        return False
    return _is_probability(goal.args[0].args[0]) or bool(divisors(goal))


def _is_probability(term: Term) -> bool:
    return term.op == "E" and term.args[1].op == "lam" and term.args[1].args[0].args[1:] == (ONE, ZERO)


def multiplied_through(context: Context, goal: Term, hints: Sequence[Hint]) -> Fact:
    """Cancel each probability that is divided by, or else multiply both sides by it."""
    sides = [_as_products(cancelled(side)) for side in goal.args]
    facts = [context.prove(eq(old, new)) for old, new in zip(goal.args, sides, strict=True) if old is not new]
    plainer = op(goal.op, *sides)
    for chance in [chance for chance in divisors(plainer) if not chance.depth][:1]:
        facts.append(context.prove(lt(ZERO, chance)))
        plainer = op(goal.op, *(cancelled(mul(chance, side)) for side in sides))
    if len(divisors(plainer)) >= len(divisors(goal)):
        raise Stuck(goal)
    return congruence.conclude(context, goal, context.prove_for(goal, plainer, hints), *facts)


def _as_products(term: Term) -> Term:
    """With the indicator of a conjunction as a product, so that a sum over the cases `Y == i` can be done."""
    if term.op != "sum":
        return map_args(term, _as_products) if term.op in ARITHMETIC else term
    x = placeholder(term.args[1].sort.args[0])
    if _is_probability(chance := term.args[1](x)):
        w = placeholder(chance.args[1].sort.args[0])
        if (event := chance.args[1](w).args[0]).op == "and":
            return op("sum", term.args[0], lam(x, op("E", chance.args[0], lam(w, mul(*map(indicator, event.args))))))
    return term


def by_a_diagram(context: Context, goal: Term) -> Fact:
    """Write each probability as a sum over the cells of a Venn diagram. What remains is arithmetic."""
    known = [p for p in context.written if p.op in ("le", "lt", "eq")]
    chances = [t for t in subterms([goal, *known]) if not t.depth and _is_probability(t)]
    if not chances:
        raise Stuck(goal)
    law = chances[0].args[0]
    w = placeholder(law.sort.args[0])
    events = {chance: chance.args[1](w).args[0] for chance in chances if chance.args[0] is law}
    circles = list(dict.fromkeys(p for event in events.values() for p in _simple_events(event)))
    if len(circles) > _MAX_EVENTS:
        raise Stuck(goal)
    cells = {}
    for truths in product((TRUE, FALSE), repeat=len(circles)):
        cell = conjunction(*(p if truth is TRUE else negation(p) for p, truth in zip(circles, truths, strict=True)))
        cells[truths] = op("E", law, lam(w, indicator(cell)))
    facts = [context.side(le(ZERO, cell)) for cell in cells.values()]
    for chance, event in (*events.items(), (ONE, TRUE)):
        within = [cell for truths, cell in cells.items() if _holds(event, dict(zip(circles, truths, strict=True)))]
        claim = eq(chance, reduce(add, within, ZERO))
        facts.append(context.recall(claim) or congruence.pointwise(context, claim, ()))
    if goal.op == "not" and (plainer := cancelled(term := goal.args[0].args[0])) is not term:
        facts.append(context.prove(eq(term, plainer)))
    return congruence.conclude(context, goal, *facts)


def _simple_events(event: Term) -> Iterator[Term]:
    if event.op in ("and", "or", "not", "implies"):
        yield from (p for arg in event.args for p in _simple_events(arg))
    else:
        yield event


def _holds(event: Term, truths: dict[Term, Term]) -> bool:
    if event in truths or event is TRUE:
        return truths.get(event, TRUE) is TRUE
    p, *q = (_holds(arg, truths) for arg in event.args)
    return {"not": not p, "and": p and all(q), "or": p or any(q), "implies": not p or any(q)}[event.op]
