"""At a typical outcome: a conditional mean with what is known held fixed, and so taken out."""

from __future__ import annotations

from symslt.kernel import ring, rules
from symslt.kernel.build import almost, eq
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, lam, map_args, op, placeholder, replaced
from symslt.prover.conditional_terms import conditional_means, event_at, outcome_of
from symslt.prover.conditioning.measurability import Agreement
from symslt.prover.conditioning.surely import Typical, stated
from symslt.prover.conditions import from_the_context
from symslt.prover.context import Context, attempt, must
from symslt.prover.derived import reflexive, symmetric, transitive
from symslt.prover.matching import ARITHMETIC, respelt
from symslt.prover.normal import normal

_EQUAL = "integrable(f(w) for w ~ mu)", "almost(f(w) == g(w) for w ~ mu)"
_SAME_MEAN = stated("E(f(w) for w ~ mu) == E(g(w) for w ~ mu)", *_EQUAL)
_ALSO_INTEGRABLE = stated("integrable(g(w) for w ~ mu)", *_EQUAL)
ORDERED = {
    "le": stated("E(f(w) for w ~ mu) <= E(g(w) for w ~ mu)", "almost(f(w) <= g(w) for w ~ mu)"),
    "lt": stated("E(f(w) for w ~ mu) < E(g(w) for w ~ mu)", "almost(f(w) < g(w) for w ~ mu)"),
    "eq": stated("E(f(w) for w ~ mu) == E(g(w) for w ~ mu)", "almost(f(w) == g(w) for w ~ mu)"),
}


def in_the_mean(context: Context, sure: Fact, *defined: Fact) -> Fact:
    """From an almost sure comparison, that of the means of its sides. Raises `Stuck`."""
    law = sure.statement.args[0].args[0]
    w = placeholder(law.sort.args[0])
    comparison = event_at(sure.statement, w)
    f, g = (lam(w, side) for side in comparison.args)
    return ORDERED[comparison.op](context, sure, *defined, mu=law, f=f, g=g)


def same_means(context: Context, sure: Fact) -> list[Fact]:
    """From `almost(f == g)`, for an integrable f: that g is integrable, and has the same mean. Raises `Stuck`."""
    law = sure.statement.args[0].args[0]
    w = placeholder(law.sort.args[0])
    f, g = (lam(w, side) for side in event_at(sure.statement, w).args)
    return [one(context, sure, f=f, g=g, mu=law) for one in (_ALSO_INTEGRABLE, _SAME_MEAN)]


def held_fixed(context: Context, law: Term) -> Fact:
    """That a conditional law holds its condition fixed, as it does at a typical outcome. Raises `Stuck`."""
    v = placeholder(law.sort.args[0])
    must(outcome_of(law))
    return from_the_context(context, almost(law, v, eq(law.args[1](v), law.args[2])))


def within(typical: Typical) -> Agreement:
    """For an outcome that is typical of a conditional law: its agreement with the one that is conditioned on."""
    plain, known, value = typical.law.args
    return Agreement(plain, rules.assume(eq(known(typical.w), value)), typical.w, must(outcome_of(typical.law)))


def frozen(context: Context, law: Term, f: Term, backwards: bool = False, factor: bool = False) -> Fact | None:
    """Under a conditional law, `f` almost surely equals itself with its known parts fixed. None if it has none.

    With `factor`, those in an exponent become a factor.
    """

    def compute() -> Fact | None:
        typical = Typical(context, law).knowing(held_fixed(context, law))
        same = within(typical).moved(typical.context, expanded(f(typical.w)), regroup=True)
        same = rules.ring(eq(f(typical.w), same.statement.args[1]), same)
        same = transitive(same, within(typical).factored(same.statement.args[1])) if factor else same
        if canonical(same.statement.args[0]) is canonical(same.statement.args[1]):
            return None
        return typical.surely(symmetric(same) if backwards else same)

    return context.remembered(("frozen", law, f, backwards, factor), lambda: attempt(compute))


def with_known_parts_fixed(context: Context, mean: Term, factor: bool = False) -> list[Fact]:
    """That the integrand of a conditional mean is integrable once `frozen`, and has the same mean; or nothing."""
    sure = frozen(context, mean.args[0], mean.args[1], factor=factor)
    return (sure and attempt(same_means, context, sure)) or []


def expanded(term: Term) -> Term:
    """Multiplied out, so that the square of an indicator shows."""
    return respelt(canonical(term), term)


def cancelled(term: Term) -> Term:
    """The term as if nothing that it divides by were 0, also within its sums."""
    if term.op == "sum":
        x = placeholder(term.args[1].sort.args[0])
        return op("sum", term.args[0], lam(x, cancelled(term.args[1](x))))
    if term.op not in ARITHMETIC:
        return term
    inside = map_args(term, cancelled)
    total: ring.Polynomial = {}
    for monomial, coefficient in ring.polynomial(inside).items():
        powers = dict(monomial)
        for inverse in [atom for atom in powers if atom.op == "inv"]:
            common = min(powers[inverse], powers.get(inverse.args[0], 0))
            powers |= {atom: powers[atom] - common for atom in (inverse, *inverse.args) if common}
        total = ring.plus(total, {tuple((atom, k) for atom, k in powers.items() if k): coefficient})
    return term if total == ring.polynomial(term) else respelt(ring.from_polynomial(total), inside)


def value(context: Context, mean: Term, factor: bool = False) -> Fact:
    """That a conditional mean equals its simplest form: with what is known taken out, and known values put in."""
    plain = normal(context, mean)
    if plain and not conditional_means([plain.statement.args[1]]):
        return plain
    *defined, equation = with_known_parts_fixed(context, mean, factor) or [reflexive(mean)]
    rest = normal(context.knowing(*defined), equation.statement.args[1])
    return transitive(equation, rest) if rest else equation


def evaluated(context: Context, term: Term, factor: bool = False) -> Fact:
    """That a term equals itself with the `value` of each conditional mean in its place."""
    fact = reflexive(term)
    hole = placeholder(REAL)
    for mean in conditional_means([term]):
        shape = lam(hole, eq(term, replaced(fact.statement.args[1], mean, hole)))
        if hole in shape(hole).variables:
            fact = rules.rewrite(value(context, mean, factor), shape, fact)
    if term.sort == REAL and (plainer := cancelled(result := fact.statement.args[1])) is not result:
        return transitive(fact, attempt(context.side, eq(result, plainer)) or reflexive(result))
    return fact
