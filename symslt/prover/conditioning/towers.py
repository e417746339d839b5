"""The tower rule: what it says of the plain means in a goal, and of the conditional ones that are known."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress

from symslt.kernel import rules
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, lam, op, placeholder, subterms
from symslt.prover.conditional_terms import conditional_means, event_at, has_conditioning, mean_given, sure_under
from symslt.prover.conditioning.known_factors import ORDERED, evaluated, in_the_mean, same_means
from symslt.prover.conditioning.measurability import is_known
from symslt.prover.conditioning.named_means import written_out
from symslt.prover.conditioning.nesting import told_about, without_the_condition
from symslt.prover.conditioning.surely import for_each_instance, stated, sure_facts
from symslt.prover.conditioning.typical import typical_for
from symslt.prover.context import Context, Stuck, attempt, must
from symslt.prover.derived import symmetric, transitive
from symslt.prover.lemmas import Unavailable
from symslt.prover.linearity import multiplied_out

_MEAN = "E(f(v) for v ~ conditional_law(mu, X, X(w))) for w ~ mu"
_TOWER = stated(f"E(f(w) for w ~ mu) == E({_MEAN})"), stated(f"integrable({_MEAN})", "integrable(f(w) for w ~ mu)")


def tower(context: Context, law: Term, f: Term, known: Term) -> list[Fact]:
    """That the conditional mean of `f` is integrable, and that `f` has the same mean. Raises `Stuck`."""
    return [one(context, mu=law, f=f, X=known) for one in reversed(_TOWER)]


def simplified(context: Context, law: Term, f: Term, backwards: bool = False) -> Fact:
    """That `f` almost surely equals itself with each conditional mean in its simplest form."""
    typical = typical_for(context, law, f)
    equation = evaluated(typical.context, f(typical.w))
    return typical.surely(symmetric(equation) if backwards else equation)


def other_side(sure: Fact, position: int = 1) -> Term:
    """A side of an almost sure comparison, as a function of the outcome."""
    w = placeholder(sure.statement.args[0].args[0].sort.args[0])
    return lam(w, event_at(sure.statement, w).args[position])


def terms_of(f: Term) -> list[Term]:
    """The functions of which `f` is a linear combination."""
    w = placeholder(f.sort.args[0])
    return [g for _, g in multiplied_out(f(w), w)[1]]


def unconditioned(context: Context, law: Term, f: Term) -> Iterator[list[Fact]]:
    """For `f = Y*E(h given G)`, with Y known: that f is integrable, and has the mean of `Y*h`."""
    for plain, finer, sure in without_the_condition(context, law, f):
        with suppress(Stuck, Unavailable):
            defined, equation = tower(context, law, plain, finer)
            integrable, same = same_means(context.knowing(defined), sure)
            yield [integrable, symmetric(transitive(equation, same))]


def conditions_for(context: Context, law: Term, functions: Iterable[Term], goal: Term) -> list[Term]:
    """The variables on which it may help to condition: those of the goal, and those that known facts suggest."""
    own = [t.args[1] for t in subterms([goal]) if t.op == "conditioned" and t.args[0] is law and not t.args[1].depth]
    told = [known for f in functions for known, _ in told_about(context, law, f)]
    return list({canonical(known): known for known in (*told, *own)}.values())


def relations(context: Context, goal: Term, law: Term, means: list[Term]) -> Iterator[Fact]:
    """Equations for plain means, which are all under the law."""
    terms: dict[Term, Term] = {}
    for mean in means:
        f = mean.args[1]
        if (sure := written_out(context, law, f)) and (facts := attempt(same_means, context, sure)):
            yield from facts
            terms |= {canonical(g): g for g in terms_of(f)}
            f = other_side(sure)
        sure = attempt(simplified, context, law, f) if has_conditioning(f) else None
        if sure and canonical(other_side(sure)) is not canonical(f) and (facts := attempt(same_means, context, sure)):
            yield from facts
            f = other_side(sure)
        terms |= {canonical(g): g for g in terms_of(f)}
    for g in list(terms.values()):
        for facts in unconditioned(context, law, g):
            yield from facts
            terms |= {canonical(h): h for h in terms_of(facts[-1].statement.args[1].args[1])}
    for g in terms.values():
        for known in conditions_for(context, law, [g], goal):
            yield from attempt(_conditioned, context, law, g, known) or ()


def averages(context: Context, law: Term) -> list[Fact]:
    """What each known comparison of a conditional mean says of plain means, unless the context has that."""

    def collect() -> list[Fact]:
        told = (fact for fact in sure_facts(context, law) if has_conditioning(fact.statement))
        found = (one for fact in told for one in for_each_instance(context, fact, _averaged, together=False))
        return [fact for fact in found if canonical(fact.statement) not in context.known]

    return context.remembered(("averages", law), collect)


def _conditioned(context: Context, law: Term, f: Term, known: Term) -> list[Fact]:
    """That `f` has the mean of its conditional mean, where that has a simpler form."""
    if is_known(context, law, f, known):
        return []
    defined, equation = tower(context, law, f, known)
    mean = mean_given(law, f, known)
    inner = context.knowing(context.side(op("integrable", law, f)))
    sure = simplified(inner, law, mean)
    w = placeholder(law.sort.args[0])
    rest = conditional_means([value := other_side(sure)(w)])
    if canonical(value) is canonical(mean(w)) or any(w in inner.args[1].variables for inner in rest):
        return []
    integrable, same = same_means(context.knowing(defined), sure)
    return [integrable, transitive(equation, same)]


def _averaged(context: Context, sure: Fact) -> Iterator[Fact]:
    """From an almost sure comparison, one side of which is a conditional mean: that of the plain means."""
    if not (law := sure_under(sure.statement)):
        return
    w = placeholder(law.sort.args[0])
    comparison = event_at(sure.statement, w)
    if comparison.op in ORDERED and comparison.args[0].sort == REAL:
        means = [t for t in conditional_means([comparison]) if t in comparison.args and w not in t.args[1].variables]
        with suppress(Stuck, Unavailable):
            towers = [fact for mean in means for fact in tower(context, law, mean.args[1], mean.args[0].args[1])]
            plain = [op("E", law, side.args[1] if side in means else lam(w, side)) for side in comparison.args]
            if towers:
                yield must(rules.decide(op(comparison.op, *plain), [in_the_mean(context, sure, *towers), *towers]))
