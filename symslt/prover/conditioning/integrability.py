"""That a mean exists, from what holds almost surely or by way of conditional means."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress

from symslt.kernel import rules
from symslt.kernel.build import TWO, ZERO, add, almost, eq, le, sub
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.terms import Term, lam, op, placeholder, replaced, subterms
from symslt.prover.bounds import bound
from symslt.prover.clauses import atoms
from symslt.prover.conditional_terms import conditional_means, has_conditioning, law_given, mean_given, outcome_of
from symslt.prover.conditioning import light_tails
from symslt.prover.conditioning.known_factors import frozen, same_means
from symslt.prover.conditioning.measurability import by_the_terms, is_partly_known
from symslt.prover.conditioning.named_means import written_out
from symslt.prover.conditioning.nesting import told_about
from symslt.prover.conditioning.surely import Typical, stated
from symslt.prover.conditioning.towers import other_side, simplified, tower, unconditioned
from symslt.prover.conditioning.typical import typical_for
from symslt.prover.conditions import establish, from_the_context
from symslt.prover.context import Context, Stuck, attempt, must
from symslt.prover.derived import congruence, extensional, infer, symmetric, transport
from symslt.prover.matching import spine
from symslt.prover.products import factors, product
from symslt.prover.tidy import tidy

_GOAL = "integrable(f(w) for w ~ mu)"
_DOMINATED = stated(_GOAL, "almost(abs(f(w)) <= g(w) for w ~ mu)")
_IN_STAGES = stated(_GOAL, "integrable(E(abs(f(v)) for v ~ conditional_law(mu, X, X(w))) for w ~ mu)")
_MEAN = "E(f(v) for v ~ conditional_law(mu, X, X(w)))"
_SQUARE = stated(f"integrable({_MEAN}^2 for w ~ mu)", "integrable(f(w)^2 for w ~ mu)")
_EXPONENTIAL = stated(f"integrable(exp(s*{_MEAN}) for w ~ mu)")
_IN_STAGES_WORK = 400


def integrable(context: Context, goal: Term) -> Fact:
    """Raises `Stuck`."""
    ways: list[Callable[[Context, Term], Fact]] = [from_the_context, _once_written_out]
    if has_conditioning(goal.args[1]):
        ways += [_as_a_conditional_mean, establish, _once_simplified, _by_bounded_factors, _with_known_factors_inside]
    elif has_a_divisor(goal.args[1]):  # as an importance weight has, which nothing else would bound
        ways += [_once_frozen, _in_stages, establish, _by_bounded_factors]
    else:
        ways += [establish, _once_frozen, light_tails.integrable, _by_bounded_factors, _by_its_increments, _in_stages]
    with context.session.nested((integrable, goal), 1, goal):
        for way in ways:
            if fact := attempt(way, context, goal):
                return rules.ring(goal, fact)
    raise Stuck(goal)


def has_a_divisor(f: Term) -> bool:
    """Whether a function divides by something that varies."""
    return any(part.op == "inv" and part.depth for part in subterms([f]))


def dominated(context: Context, typical: Typical, size: Fact) -> Fact:
    """From `abs(f) <= g` at a typical outcome, for an integrable g: that f is integrable. Raises `Stuck`."""
    f, g = (lam(typical.w, side) for side in (size.statement.args[0].args[0], size.statement.args[1]))
    return _DOMINATED(context, typical.surely(size), f=f, g=g, mu=typical.law)


def _as_a_conditional_mean(context: Context, goal: Term) -> Fact:
    """A conditional mean, or a convex function of one, is integrable if the same of its variable is."""
    law, f = goal.args
    w = placeholder(law.sort.args[0])
    for mean in conditional_means([term := f(w)])[:1]:
        h, known = mean.args[1], mean.args[0].args[1]
        if outcome_of(mean.args[0]) is not w or w in h.variables:
            break
        if term is mean:
            return tower(context, law, h, known)[0]
        if canonical(term) is canonical(op("pow", mean, TWO)):
            return _SQUARE(context, mu=law, f=h, X=known)
        if term.op == "exp" and w not in (s := product([x for x in factors(term.args[0]) if x is not mean])).variables:
            return _EXPONENTIAL(context, mu=law, f=h, X=known, s=s)
    raise Stuck(goal)


def _with_known_factors_inside(context: Context, goal: Term) -> Fact:
    return must(next(unconditioned(context, *goal.args), None))[0]


def _once_simplified(context: Context, goal: Term) -> Fact:
    law, f = goal.args
    sure = simplified(context, law, f, backwards=True)
    if canonical(other_side(sure, 0)) is canonical(f):
        raise Stuck(goal)
    with context.session.nested(_once_simplified, 2, goal):
        return same_means(context, sure)[0]


def _once_written_out(context: Context, goal: Term) -> Fact:
    law, f = goal.args
    with context.session.nested(_once_written_out, 1, goal):
        return same_means(context, must(written_out(context, law, f, backwards=True)))[0]


def _by_its_increments(context: Context, goal: Term) -> Fact:
    """The square of a sequence's value, or of its change, is integrable if those of its start and its steps are."""
    law, f = goal.args
    w, inside = context.fix(law.sort.args[0])
    if f(w).op != "pow" or f(w).args[1] is not TWO:
        raise Stuck(goal)
    base = f(w).args[0]
    values = [atom for atom in atoms(base) if atom.op == "app" and w in atom.variables]
    for value in (value for value in values if ZERO not in spine(value)[1]):
        with suppress(Stuck), context.session.nested(_by_its_increments, 1):
            start, steps = light_tails.increments(inside, value, w, values)
            rest = tidy(canonical(replaced(base, value, start)))
            if canonical(sub(base, rest)) is canonical(sub(value, start)) and len(values) <= 2:
                first, later = (op("integrable", law, lam(w, op("pow", t, TWO))) for t in (rest, steps))
                squares = establish(context, first), context.side(later)
                same = congruence(f(w), {0: by_the_terms(inside, eq(base, add(rest, steps)))})
                whole = congruence(goal, {1: extensional(w, same)})
                return transport(symmetric(whole), context.knowing(*squares).side(whole.statement.args[1]))
    raise Stuck(goal)


def _once_frozen(context: Context, goal: Term) -> Fact:
    return same_means(context, must(frozen(context, goal.args[0], goal.args[1], backwards=True)))[0]


def _by_bounded_factors(context: Context, goal: Term) -> Fact:
    """Some factors are almost surely bounded, and the product of the others is integrable."""
    law, f = goal.args
    typical = typical_for(context, law, f)
    term, varying = f(typical.w), frozenset([typical.w])
    sizes = {x: attempt(bound, typical.context, x, varying) for x in factors(term) if typical.w in x.variables}
    small = [x for x in factors(term) if sizes.get(x)]
    size, rest = bound(typical.context, product(small), varying), product([x for x in factors(term) if x not in small])
    if size.hypotheses <= context.hypotheses:  # a bound at every outcome has been tried
        raise Stuck(goal)
    defined = context.knowing(context.side(op("integrable", law, lam(typical.w, rest))))
    larger = infer("abs(x) <= c => abs(x*y) <= c*abs(y)", size, x=product(small), c=size.statement.args[1], y=rest)
    return dominated(defined, typical, rules.ring(le(op("abs", term), larger.statement.args[1]), larger))


def _in_stages(context: Context, goal: Term) -> Fact:
    """A variable that is not negative is integrable if its conditional mean exists, and is integrable."""
    law, f = goal.args
    for known in (known for known, _ in told_about(context, law, f) if is_partly_known(context, law, f, known)):
        with suppress(Stuck), context.session.nested(_in_stages, 1), context.session.rationed(goal, _IN_STAGES_WORK):
            x, inside = context.fix(law.sort.args[0])
            inside.side(le(ZERO, f(x)))
            w = placeholder(x.sort)
            exists = context.side(almost(law, w, op("integrable", law_given(law, known, w), f)))
            inner = context.knowing(exists)
            finite = _once_simplified(inner, op("integrable", law, mean_given(law, f, known)))
            same = extensional(x, inside.side(eq(f(x), op("abs", f(x)))))
            shape = lam(g := placeholder(f.sort), op("integrable", law, mean_given(law, g, known)))
            return _IN_STAGES(context, exists, rules.rewrite(same, shape, finite), f=f, X=known, mu=law)
    raise Stuck(goal)
