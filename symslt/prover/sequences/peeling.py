"""Taking the last terms out of sums and products, so that a claim at j + 1 speaks of the same ones as that at j."""

from __future__ import annotations

from symslt.kernel import rules
from symslt.kernel.build import ZERO, eq, integers, le, mul, sub
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical, polynomial
from symslt.kernel.terms import Term, lam, num, op, subterms
from symslt.prover.context import Context, attempt, must, throughout
from symslt.prover.derived import congruence, reflexive, transitive
from symslt.prover.discrete.rewriting import POWER_STEP, SPLIT, empty, restating, without_last
from symslt.prover.discrete.terms import Fold, fold, offset, shifted
from symslt.prover.laws import StatedLaw
from symslt.prover.lemmas import Tag
from symslt.prover.linearity import multiplied_out
from symslt.prover.normal import normal
from symslt.prover.sequences.steps import exponentials, settle

FEW = 3  # a sum of so few terms is written out

_OF_A_SUM = StatedLaw(Tag.POWER_LAW, "x^(a + b) == x^a*x^b")
_TERMWISE = {
    "sum": StatedLaw(Tag.SUM_LAW, "sum(f(x) for x in S) == sum(g(x) for x in S)"),
    "prod": StatedLaw(Tag.SUM_LAW, "prod(f(x) for x in S) == prod(g(x) for x in S)"),
}


def finite_folds(term: Term) -> list[Fold]:
    """The sums and products over ranges that do not depend on a variable which the term binds."""
    found = (fold(part) for part in subterms([term]) if part.op in _TERMWISE and not part.depth)
    return [this for this in found if this]


class Peeler:
    """Rewrites a formula's sums and products to end no later than those of `claim`, which is about the index `j`."""

    def __init__(self, claim: Term, j: Term) -> None:
        self._j = j
        self._folds = [this for this in finite_folds(claim) if j in must(this.high).variables]
        self._powers = [power for power in exponentials(claim) if j in power.args[-1].variables]
        shifts = [offset(must(this.high), j) for this in self._folds]
        self._shift = min((shift for shift in shifts if shift is not None), default=0)

    def __call__(self, context: Context, term: Term, index: Term | None = None) -> Fact:
        """That the term equals its rewritten form. `index` is that of the sum in whose summand it stands."""
        if term.op == "lam" or not term.args:
            return reflexive(term)
        if term.op in _TERMWISE and (this := fold(term)):
            if step := attempt(self._shortened, context, this):
                return transitive(restating(step, term), self(context, step.statement.args[1], index))
            step = attempt(self._inside, context, this)
            return restating(step, term) if step else reflexive(term)
        if index and term.op in ("pow", "exp") and (step := attempt(self._factored, context, term, index)):
            return step
        steps = {position: self(context, arg, index) for position, arg in enumerate(term.args)}
        equation = congruence(term, {position: step for position, step in steps.items() if _changes(step)})
        value = equation.statement.args[1]
        if term.op in ("pow", "exp") and (step := attempt(self._lowered, context, value)):
            return transitive(equation, restating(step, value))
        return equation

    def _shortened(self, context: Context, this: Fold) -> Fact | None:
        high = must(this.high)
        extra, shift = offset(high, this.low), offset(high, self._j)
        if extra is not None and extra < 0:
            return empty(context, this)
        if (extra is not None and extra < FEW) or (shift is not None and shift > self._shift):
            return without_last(context, this)
        for other in self._folds:  # a whole block of terms, as from 2^j to 2^(j + 1)
            alike = this.op == other.op == "sum" and this.f is other.f and offset(this.low, other.low) == 0
            if alike and offset(high, r := must(other.high)) is None:
                needs = (le(r, high), le(shifted(this.low, -1), r), op("integer", r), op("integer", high))
                return SPLIT["sum"](context, *map(context.prove, needs), f=this.f, r=r, **this.ends)
        return None

    def _inside(self, context: Context, this: Fold) -> Fact | None:
        """Rewrites the summand, and takes out of the sum what does not depend on its index."""
        if self._j not in this.f.variables:
            return None
        members = integers(this.low, this.high)
        k, inner = context.member(members)
        step = self(inner, this.f(k), k)
        if not _changes(step) and self._j not in members.variables:
            return None
        g = lam(k, step.statement.args[1])
        termwise = _TERMWISE[this.op](context, throughout(k, members, step), S=members, f=this.f, g=g)
        return _distributed(context, termwise)

    def _lowered(self, context: Context, power: Term) -> Fact | None:
        """A power in terms of the claim's: q^(j + 1) is q*q^j, and exp(2*s) is exp(s)^2."""
        *base, exponent = power.args
        for other in (other for other in self._powers if other.args[:-1] == power.args[:-1]):
            gain = canonical(sub(exponent, other.args[-1]))
            if gain is ZERO:
                return rules.ring(eq(power, other))
            if base and gain.op == "num" and gain.data in range(1, FEW + 1):  # this law allows a base of 0
                step = POWER_STEP(context, x=base[0], n=shifted(exponent, -1))
                return transitive(step, self(context, step.statement.args[1]))
            for k in range(2, FEW + 2):
                if canonical(exponent) is canonical(mul(num(k), other.args[-1])):
                    return settle(context, eq(power, op("pow", other, num(k))))
            if gain.variables and len(polynomial(gain)) < len(polynomial(exponent)):
                return _split(context, power, other.args[-1], gain)
        return None

    def _factored(self, context: Context, power: Term, index: Term) -> Fact | None:
        """q^(j - k) is q^j*q^(-k), whose first factor can leave the sum over k."""
        *base, exponent = power.args
        fixed, _ = multiplied_out(exponent, index)
        rest = canonical(sub(exponent, fixed))
        if self._j not in fixed.variables or rest is ZERO or any(index in x.variables for x in base):
            return None
        return _split(context, power, fixed, rest)


def _split(context: Context, power: Term, a: Term, b: Term) -> Fact:
    """A power whose exponent is `a + b`, as a product."""
    base = power.args[:-1]
    claim = eq(power, mul(op(power.op, *base, a), op(power.op, *base, b)))
    if base and (law := attempt(_OF_A_SUM, context, x=base[0], a=a, b=b)):
        return rules.ring(claim, law)
    return settle(context, claim)


def _distributed(context: Context, equation: Fact) -> Fact:
    """The equation, with constants and sums taken out of the sum on its right."""
    further = normal(context, equation.statement.args[1])
    return transitive(equation, further) if further else equation


def _changes(equation: Fact) -> bool:
    return equation.statement.args[0] is not equation.statement.args[1]
