"""Short proofs about plain means, tried before all that the tower rule says of a goal is gathered."""

from __future__ import annotations

from contextlib import suppress
from itertools import permutations

from symslt.kernel import rules
from symslt.kernel.build import ZERO, almost, eq, lt, mul, negation
from symslt.kernel.facts import Fact
from symslt.kernel.smt import Theory
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, lam, op, placeholder
from symslt.prover.clauses import atoms
from symslt.prover.conditional_terms import conditional_means, event_at, mean_given
from symslt.prover.conditioning.known_factors import in_the_mean
from symslt.prover.conditioning.measurability import determined, is_known
from symslt.prover.conditioning.surely import Typical, known_surely, stated
from symslt.prover.conditioning.towers import conditions_for, tower
from symslt.prover.conditions import from_the_context
from symslt.prover.context import Context, Stuck, must
from symslt.prover.derived import by_cases
from symslt.prover.lemmas import Unavailable

_ORTHOGONAL = stated(
    "E(U(w)*D(w) for w ~ mu) == 0", "almost(E(D(v) for v ~ conditional_law(mu, X, X(w))) == 0 for w ~ mu)"
)
_QUICK_WORK = 60
_PRODUCT_WORK = 2000  # on two orders of the indices, and a conditional mean in each


def at_once(context: Context, goal: Term, law: Term) -> Fact | None:
    """The goal, if one of these ways proves it."""
    for way in (_as_known, _by_one_tower, _by_what_is_sure, _orthogonal):
        work = _PRODUCT_WORK if way is _orthogonal else _QUICK_WORK
        with suppress(Stuck, Unavailable), context.session.rationed(goal, work, work):
            return way(context, goal, law)
    return None


def _as_known(context: Context, goal: Term, law: Term) -> Fact:
    return from_the_context(context, goal)


def _by_one_tower(context: Context, goal: Term, law: Term) -> Fact:
    """The goal has the mean of a conditional mean, and that of its variable."""
    w = placeholder(law.sort.args[0])
    means = [atom for atom in atoms(goal) if atom.op == "E" and atom.args[0] is law]
    for inner in (mean.args[1](w) for mean in means):
        if inner in conditional_means([inner]) and op("E", law, inner.args[1]) in means:
            return must(rules.decide(goal, tower(context, law, inner.args[1], inner.args[0].args[1])))
    raise Stuck(goal)


def _by_what_is_sure(context: Context, goal: Term, law: Term) -> Fact:
    """The goal compares two means, whose variables compare by arithmetic on what is known to be almost sure."""
    if any(side.op != "E" or side.args[0] is not law for side in goal.args) or not (sure := known_surely(context, law)):
        raise Stuck(goal)
    typical = Typical(context, law).knowing(*sure)
    claim = op(goal.op, *(side.args[1](typical.w) for side in goal.args))
    facts = [rules.assume(event_at(fact.statement, typical.w)) for fact in sure]
    context.budget.spend(2)
    return rules.ring(goal, in_the_mean(context, typical.surely(must(rules.decide(claim, facts, Theory.REAL, 10_000)))))


def _orthogonal(context: Context, goal: Term, law: Term) -> Fact:
    """A product has mean 0 if one factor has, given what tells the other. Either of two indices may be the later."""
    mean, value = goal.args[::-1] if goal.args[0] is ZERO else goal.args
    if goal.op != "eq" or value is not ZERO or mean.op != "E" or mean.args[0] is not law:
        raise Stuck(goal)
    w = placeholder(law.sort.args[0])
    if (term := mean.args[1](w)).op != "mul" or any(w not in factor.variables for factor in term.args):
        raise Stuck(goal)
    pair = [lam(w, factor) for factor in term.args]
    for known in context.written:
        match known:
            case Term("not", (Term("eq", (i, j)),)) if i.sort == REAL and {i, j} <= goal.variables:
                orders = (context.assuming(p) for p in (lt(i, j), negation(lt(i, j))))
                same = by_cases(lt(i, j), *(_in_order(inside, law, pair) for inside in orders))
                break
    else:
        same = _in_order(context, law, pair)
    return must(rules.decide(goal, [same]))


def _in_order(context: Context, law: Term, pair: list[Term]) -> Fact:
    w = placeholder(law.sort.args[0])
    mean = op("E", law, lam(w, mul(pair[0](w), pair[1](w))))
    for earlier, later in permutations(pair):
        for past in conditions_for(context, law, [later], later(w)):
            if is_known(context, law, earlier, past) and not is_known(context, law, later, past):
                with suppress(Stuck):
                    fair = context.prove(almost(law, w, eq(mean_given(law, later, past)(w), ZERO)))
                    told = determined(context, law, earlier, past)
                    return rules.ring(
                        eq(mean, ZERO), _ORTHOGONAL(context, told, fair, mu=law, U=earlier, D=later, X=past)
                    )
    raise Stuck(mean)
