"""That a variable has every exponential moment, by its shape: sums and bounded multiples keep them."""

from __future__ import annotations

from collections.abc import Sequence

from symslt.kernel import rules
from symslt.kernel.build import ONE, TWO, ZERO, add, conjunction, eq, forall, integers, le, mul, sub
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, lam, op, placeholder, replaced
from symslt.prover.bounds import extreme
from symslt.prover.clauses import atoms
from symslt.prover.conditioning.measurability import by_the_terms
from symslt.prover.conditioning.surely import stated
from symslt.prover.conditioning.typical import typical_for
from symslt.prover.conditions import from_the_context
from symslt.prover.context import Context, Stuck, attempt, throughout
from symslt.prover.derived import at, congruence, extensional, reflexive, symmetric, transitive, transport
from symslt.prover.matching import respelt, spine
from symslt.prover.products import factors, product
from symslt.prover.tidy import tidy


def _light(variable: str) -> str:
    return f"all(integrable(exp(s*({variable})) for w ~ mu) for s)"


_BOUNDED = stated(_light("f(w)"), "almost(a <= f(w) <= b for w ~ mu)")
_TWO = stated(_light("f(w) + g(w)"), _light("f(w)"), _light("g(w)"))
_MULTIPLE = stated(_light("g(w)*f(w)"), _light("f(w)"), "almost(a <= g(w) <= b for w ~ mu)")
_SUM = stated(_light("sum(f(x, w) for x in S)"), "finite(S)")


def between(context: Context, law: Term, f: Term) -> tuple[Term, Term, Fact]:
    """Constants a and b, and that almost surely `a <= f <= b`. Raises `Stuck`."""
    typical = typical_for(context, law, f)
    x, varying = f(typical.w), frozenset([typical.w])
    a, b = (tidy(extreme(typical.context, x, varying, upper)) for upper in (False, True))
    return a, b, typical.surely(typical.context.side(conjunction(le(a, x), le(x, b))))


def integrable(context: Context, goal: Term) -> Fact:
    """That an exponential, or a product of some, is integrable. Raises `Stuck`."""
    law, g = goal.args
    w = placeholder(law.sort.args[0])
    merged = _as_one_exponential(g(w))
    with context.session.nested(integrable, 1, goal):
        fact = rules.specialise(every_moment(context, law, lam(w, merged.statement.args[1].args[0])), ONE)
    same = congruence(goal, {1: extensional(w, merged)})
    return transport(symmetric(same), rules.ring(same.statement.args[1], fact))


def _as_one_exponential(term: Term) -> Fact:
    """That a product of exponentials is the exponential of a sum. Raises `Stuck` for any other term."""
    if term.op == "exp":
        return reflexive(term)
    if term.op == "pow" and term.args[1] is TWO:
        square = _as_one_exponential(mul(term.args[0], term.args[0]))
        return rules.ring(eq(term, square.statement.args[1]), square)
    if term.op != "mul":
        raise Stuck(term)
    parts = congruence(term, dict(enumerate(map(_as_one_exponential, term.args))))
    x, y = (power.args[0] for power in parts.statement.args[1].args)
    return transitive(parts, symmetric(at(rules.axiom("exp_add"), x=x, y=y)))


def _claim(law: Term, f: Term) -> Term:
    s, w = placeholder(REAL), placeholder(law.sort.args[0])
    return forall(s, op("integrable", law, lam(w, op("exp", mul(s, f(w))))))


def every_moment(context: Context, law: Term, f: Term) -> Fact:
    """Raises `Stuck`."""
    claim = _claim(law, f)

    def search() -> Fact:
        for way in (_as_known, _bounded, _by_its_parts, _by_its_increments):
            if fact := attempt(way, context, law, f):
                return context.noted(rules.ring(claim, fact))
        raise Stuck(claim)

    return context.recall(claim) or context.searched(("every moment", claim), search)


def _as_known(context: Context, law: Term, f: Term) -> Fact:
    s, inside = context.fix(REAL)
    return rules.generalise(s, from_the_context(inside, _claim(law, f).args[0](s)))


def _bounded(context: Context, law: Term, f: Term) -> Fact:
    a, b, sure = between(context, law, f)
    return _BOUNDED(context, sure, mu=law, f=f, a=a, b=b)


def _by_its_parts(context: Context, law: Term, f: Term) -> Fact:
    w = placeholder(law.sort.args[0])
    match f(w):
        case Term("add", summands):
            one, other = (lam(w, summand) for summand in summands)
            return _TWO(context, *(every_moment(context, law, g) for g in (one, other)), mu=law, f=one, g=other)
        case Term("sum", (members, g)) if w not in members.variables:
            x, inside = context.member(members)
            each = throughout(x, members, every_moment(inside, law, lam(w, g(x))))
            return _SUM(context, each, mu=law, S=members, f=lam(x, lam(w, g(x))))
        case Term("mul"):
            parts = factors(f(w))
            for k in (k for k in reversed(range(len(parts))) if w in parts[k].variables):
                large, small = lam(w, parts[k]), lam(w, product([*parts[:k], *parts[k + 1 :]]))
                if (ends := attempt(between, context, law, small)) and (
                    fact := attempt(every_moment, context, law, large)
                ):
                    return _MULTIPLE(context, fact, ends[2], mu=law, f=large, g=small, a=ends[0], b=ends[1])
    raise Stuck(f)


def increments(context: Context, value: Term, w: Term, beside: Sequence[Term] = ()) -> tuple[Term, Term]:
    """For the value of a random sequence at a whole number: an earlier value, and the sum of its steps since.

    That is one of the terms `beside` it, or else the value at 0. Raises `Stuck` for any other term.
    """
    indices = [index for index in spine(value)[1] if index.sort == REAL and w not in index.variables]
    if len(indices) != 1 or not context.shows(integers(ZERO)(indices[0])):
        raise Stuck(value)
    k = placeholder(REAL)
    sequence = lam(k, replaced(value, indices[0], k))
    others = [i for t in beside for i in spine(t)[1] if i.sort == REAL and i is not indices[0] and sequence(i) is t]
    first = others[0] if others else ZERO
    if others and not context.shows(integers(ZERO, indices[0])(first)):
        raise Stuck(value)
    steps = lam(k, sub(sequence(k), sequence(sub(k, ONE))))
    return sequence(first), op("sum", integers(tidy(add(first, ONE)), indices[0]), steps)


def _by_its_increments(context: Context, law: Term, f: Term) -> Fact:
    w, inside = context.fix(law.sort.args[0])
    value = next((atom for atom in atoms(f(w)) if w in atom.variables and ZERO not in spine(atom)[1]), f(w))
    summed = replaced(f(w), value, add(*increments(context, value, w)))
    summed = respelt(canonical(summed), summed)  # the value at 0 may cancel
    with context.session.nested(_by_its_increments, 1, f):
        fact = _by_its_parts(context, law, lam(w, summed))
    same = extensional(w, symmetric(by_the_terms(inside, eq(f(w), summed))))
    g = placeholder(f.sort)
    return rules.rewrite(same, lam(g, _claim(law, g)), rules.ring(_claim(law, same.statement.args[0]), fact))
