"""Existence: finding a witness for a goal, and naming one that a hypothesis or a maximum offers."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from symslt.kernel import rules
from symslt.kernel.build import TRUE, ZERO, conjunction, eq, exists, function
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import Sort
from symslt.kernel.terms import Term, default, lam, op, placeholder, replaced, subterms, var
from symslt.prover import citing
from symslt.prover.clauses import atoms, parts, triggers
from symslt.prover.context import Context, Stuck, attempt
from symslt.prover.derived import both, choose, chosen, conjuncts, infer, symmetric, witness
from symslt.prover.hints import Hint
from symslt.prover.instances import Sight, completions, ends
from symslt.prover.laws import deduce
from symslt.prover.lemmas import Tag
from symslt.prover.matching import Match

_AS_A_MEMBER = 100  # the work spent on a goal about a member of an image, before it is written as a value
Prover = Callable[[Context, Term], Fact]


def is_existence(p: Term) -> bool:
    return p.op == "not" and p.args[0].op == "all"


def exhibit(context: Context, goal: Term, prove: Prover) -> Fact:
    """Look for a witness among what is known, among the ends of its range, and among the values in sight."""
    x = var("?#witness", goal.args[0].args[0].sort.args[0])
    wanted, anything = chosen(goal, x), _constant(x.sort, ZERO)
    sight = Sight([goal, *(fact.statement for fact in reversed(context.known.values()))])

    def guess(match: Match) -> list[Match]:
        needs = parts(wanted)
        return [
            *citing.from_premises(context, needs[::-1], match),
            *filter(None, (match.bound(x, _constant(x.sort, end)) for end in ends(wanted, x, "le", "eq"))),
            *sight.matches([trigger for p in needs for trigger in triggers(p)], match),
            *filter(None, [match.bound(x, anything)]),
            *sight.values(x, match),
        ]

    if fact := attempt(_value_of_a_member, context, goal, prove):
        return fact
    for match in islice(completions(wanted, [Match()], guess), 6 if prove is not Context.side else 3):
        if fact := attempt(prove, context, match(wanted)):
            return witness(goal, match.values.get(x.data) or anything, fact)
    return _from_a_sum(context, goal)


def from_a_like_one(context: Context, goal: Term, known: Sequence[Fact], prove: Prover) -> Fact:
    """An existence from one of the `known` ones, whose witness has the same property in other words."""
    sort = goal.args[0].args[0].sort.args[0]
    for fact in known:
        if is_existence(fact.statement) and fact.statement.args[0].args[0].sort.args[0] == sort:
            x, inside = context.fix(sort)
            properties = list(conjuncts(rules.assume(chosen(fact.statement, x))))
            if proof := attempt(_like, inside.knowing(*properties), chosen(goal, x), properties, prove):
                return choose(fact, x, witness(goal, x, proof))
    raise Stuck(goal)


def _like(context: Context, goal: Term, known: Sequence[Fact], prove: Prover) -> Fact:
    if goal.op == "and":
        return both(*(_like(context, part, known, prove) for part in goal.args))
    if is_existence(goal) and (fact := attempt(from_a_like_one, context, goal, known, prove)):
        return fact
    return prove(context, goal)


def _constant(sort: Sort, value: Term) -> Term:
    """`value`, or the constant function with that value, or the zero vector; failing that, anything of the sort."""
    if sort.kind == "Fun" and sort != value.sort:
        return function(sort.args[0], lambda _: _constant(sort.args[1], value))
    if sort.kind == "Vector" and value is ZERO:
        return op("vector_mul", ZERO, default(sort))
    return value if sort == value.sort else default(sort)


def _members_of(existence: Term) -> Term:
    x = placeholder(existence.args[0].args[0].sort.args[0])
    return lam(x, chosen(existence, x))


def _value_of_a_member(context: Context, goal: Term, prove: Prover) -> Fact:
    """An image has a member if its set has, or each of its sets."""
    members = _members_of(goal)
    y = placeholder(members.sort.args[0])
    if not _is_an_image(p := members(y), y):
        raise Stuck(goal)
    choices = []
    while is_existence(p):
        x, inside = context.fix(p.args[0].args[0].sort.args[0])
        source, p = chosen(p, x).args
        choices.append((x, prove(context, exists(x, source))))
        context = inside.assuming(source)
    fact = witness(goal, p.args[1], _as_a_value(members(p.args[1]), [x for x, _ in choices]))
    for x, inhabited in reversed(choices):
        fact = choose(inhabited, x, fact)
    return fact


def _is_an_image(p: Term, y: Term) -> bool:
    """Whether `p` says that y is the value of something at members of some sets."""
    if not is_existence(p):
        return False
    condition = chosen(p, placeholder(p.args[0].args[0].sort.args[0]))
    if condition.op != "and" or y in condition.args[0].variables:
        return False
    rest = condition.args[1]
    return (rest.op == "eq" and rest.args[0] is y and y not in rest.args[1].variables) or _is_an_image(rest, y)


def _as_a_value(p: Term, members: Sequence[Term]) -> Fact:
    """`p`, which says that a value is in an image, from the members at which it is that value."""
    if not members:
        return rules.ring(p)
    source, rest = chosen(p, members[0]).args
    return witness(p, members[0], both(rules.assume(source), _as_a_value(rest, members[1:])))


def _from_a_sum(context: Context, goal: Term) -> Fact:
    """A set has a member if a sum over it is known not to be 0, as its size is under a logarithm."""
    members = _members_of(goal)
    known = subterms(context.written)
    totals = [t for t in known if t.op == "sum" and not t.depth and canonical(t.args[0]) is canonical(members)]
    for total in totals[:2]:
        with suppress(Stuck):
            empty = rules.assume(goal.args[0])
            vanishes = rules.discharge(goal.args[0], deduce(context, Tag.SUM_LAW, eq(total, ZERO), empty))
            denied = context.side(op("not", eq(total, ZERO)))
            return infer("(p => q) => not q => not p", vanishes, denied, p=goal.args[0], q=eq(total, ZERO))
    raise Stuck(goal)


def unpacked(context: Context, goal: Term, prove: Prover) -> Fact | None:
    """The goal `p => q`, where p says that something exists, which is given a name.

    If p says that a fixed variable is the value of something, that value takes its place.
    """
    if goal.op != "implies" or not is_existence(goal.args[0]):
        return None
    p, q = goal.args
    inside = context.assuming(p)
    with suppress(Stuck), context.session.rationed(goal, _AS_A_MEMBER):  # earlier lines may speak of all the members
        return rules.discharge(p, prove(inside, q))
    if _gives_a_value(p, q):
        return rules.discharge(p, _using(inside, rules.assume(p), q, prove))
    x, inside = inside.fix(p.args[0].args[0].sort.args[0])
    return rules.discharge(p, choose(rules.assume(p), x, prove(inside.assuming(chosen(p, x)), q)))


def from_an_image(context: Context, goal: Term, hints: Sequence[Hint]) -> Fact:
    """A variable of the goal is known to be the value of something, which takes its place. Raises `Stuck`."""
    for fact in context.known.values():
        if _gives_a_value(fact.statement, goal):
            with context.session.nested(from_an_image, 2, goal):
                return _using(context, fact, goal, lambda inner, p: inner.prove(p, hints))
    raise Stuck(goal)


def _gives_a_value(p: Term, q: Term) -> bool:
    if not is_existence(p):
        return False
    *_, last = TRUE, *parts(chosen(p, placeholder(p.args[0].args[0].sort.args[0])))
    return (last.op == "eq" and last.args[0].op == "var" and last.args[0] in q.variables) or _gives_a_value(last, q)


def _using(context: Context, known: Fact, goal: Term, prove: Prover) -> Fact:
    """`known` is an equation, or an existence whose property ends in such a fact."""
    if known.statement.op == "eq":
        return with_the_value(context, known, goal, prove)
    x, inside = context.fix(known.statement.args[0].args[0].sort.args[0])
    *others, last = conjuncts(rules.assume(chosen(known.statement, x)))
    return choose(known, x, _using(inside.knowing(*others, last), last, goal, prove))


def with_the_value(context: Context, equation: Fact, goal: Term, prove: Prover) -> Fact:
    """The goal, from its form with the equation's right side in place of its left."""
    old, new = equation.statement.args
    hole = placeholder(old.sort)
    shape = lam(hole, replaced(goal, old, hole))
    return rules.rewrite(symmetric(equation), shape, prove(context, shape(new)))


def at_the_maximum(context: Context, goal: Term, hints: Sequence[Hint]) -> Fact:
    """A maximum over a finite set is one of its terms, wherever in the goal it stands. Raises `Stuck`."""
    with context.session.nested(at_the_maximum, 2, goal):
        for maximum in islice(_maxima(context, goal), 2):
            members, f = maximum.args
            x, inside = context.fix(members.sort.args[0])
            with suppress(Stuck):
                claim = exists(x, conjunction(members(x), eq(f(x), maximum)))
                attained = deduce(context, Tag.SUPREMUM_LAW, claim, prove=context.prove)
                *others, value = conjuncts(rules.assume(chosen(attained.statement, x)))
                inside = inside.knowing(*others, value)
                fact = with_the_value(inside, symmetric(value), goal, lambda inner, p: inner.prove(p, hints))
                return choose(attained, x, fact)
    raise Stuck(goal)


def _maxima(context: Context, goal: Term) -> Iterator[Term]:
    """The outermost of those that stand inside something that arithmetic does not see through."""
    plain = atoms(goal)
    maxima = [term for term in subterms([goal]) if term.op == "sup" and not term.depth and term not in plain]
    for term in maxima:
        if not any(other is not term and term in subterms([other]) for other in maxima) and context.shows(
            op("finite", term.args[0])
        ):
            yield term
