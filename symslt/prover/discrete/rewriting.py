"""A normal form in which related atoms, such as n! and (n + 1)!, are expressed through the least of them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import reduce
from math import floor

from symslt.kernel import rules
from symslt.kernel.build import HALF, ONE, ZERO, add, disjunction, eq, le, lt, mul, negation, sub
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical, polynomial
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, lam, num, op, placeholder
from symslt.prover.context import BaseContext, Stuck, attempt, must
from symslt.prover.derived import congruence, infer, reflexive, transitive
from symslt.prover.discrete.context import DiscreteContext
from symslt.prover.discrete.terms import COUNTS, Fold, fold, is_discrete, offset, replaced, shifted, visible
from symslt.prover.laws import StatedLaw
from symslt.prover.lemmas import Tag
from symslt.prover.scalar.polynomials import constant_value, size
from symslt.prover.scalar.simplification import LOG_OF_PRODUCT

NEAR = 8  # atoms that are further apart are not related
SHORT = 64  # a sum of so few terms is always written out
LONGEST = 400  # and none of more terms is, nor a larger factorial

_FACTORIAL_OF_ZERO = StatedLaw(Tag.INTEGER_LAW, "factorial(0) == 1")
_FACTORIAL_STEP = StatedLaw(Tag.INTEGER_LAW, "factorial(n + 1) == (n + 1)*factorial(n)")
_BINOMIAL_OUTSIDE = StatedLaw(Tag.INTEGER_LAW, "binomial(n, k) == 0")
_BINOMIAL_INSIDE = StatedLaw(Tag.INTEGER_LAW, "binomial(n, k) == factorial(n)/factorial(k)/factorial(n - k)")
POWER_STEP = StatedLaw(Tag.POWER_LAW, "x^(n + 1) == x*x^n")
_EVEN_POWER = StatedLaw(Tag.POWER_LAW, "x^(2*m) == (-x)^(2*m)")
_ODD_POWER = StatedLaw(Tag.POWER_LAW, "x^(2*m + 1) == -(-x)^(2*m + 1)")
SPLIT = {
    "sum": StatedLaw(Tag.SUM_LAW, "sum(f(k) for k in m..n) == sum(f(k) for k in m..r) + sum(f(k) for k in r + 1..n)"),
    "series": StatedLaw(
        Tag.SERIES_LAW, "sum(f(k) for k in m..oo) == sum(f(k) for k in m..r) + sum(f(k) for k in r + 1..oo)"
    ),
}
_EMPTY = {
    "sum": StatedLaw(Tag.SUM_LAW, "sum(f(k) for k in m..n) == 0"),
    "prod": StatedLaw(Tag.SUM_LAW, "prod(f(k) for k in m..n) == 1"),
}
_LAST = {
    "sum": StatedLaw(Tag.SUM_LAW, "sum(f(k) for k in m..n) == sum(f(k) for k in m..n - 1) + f(n)"),
    "prod": StatedLaw(Tag.SUM_LAW, "prod(f(k) for k in m..n) == prod(f(k) for k in m..n - 1)*f(n)"),
}
_FIRST = {
    "sum": StatedLaw(Tag.SUM_LAW, "sum(f(k) for k in m..n) == f(m) + sum(f(k) for k in m + 1..n)"),
    "prod": StatedLaw(Tag.SUM_LAW, "prod(f(k) for k in m..n) == f(m)*prod(f(k) for k in m + 1..n)"),
    "series": StatedLaw(Tag.SERIES_LAW, "sum(f(k) for k in m..oo) == f(m) + sum(f(k) for k in m + 1..oo)"),
}


def restating(equation: Fact, term: Term) -> Fact:
    """The equation, with its left side spelt as `term`."""
    return rules.ring(eq(term, equation.statement.args[1]), equation)


def within(term: Term, equation: Fact) -> Fact:
    """The term equals itself with the equation's right side for its left."""
    hole = placeholder(REAL)
    return rules.rewrite(
        equation, lam(hole, eq(term, replaced(term, {equation.statement.args[0]: hole}))), reflexive(term)
    )


class Rewritten:
    """`equation` says that a formula is the same as `term`. `doubts` are conditions that stood in the way.

    If it is `thorough`, long sums are written out too, and every binomial coefficient becomes factorials. Powers
    of a positive base are left to the scalar prover, unless `all_powers` is asked for.
    """

    def __init__(
        self, context: DiscreteContext, formula: Term, thorough: bool = False, all_powers: bool = False
    ) -> None:
        self._context, self._thorough, self._all_powers = context, thorough, all_powers
        self.equation = reflexive(formula)
        self.doubts: list[Term] = []
        while step := next(self._steps(), None):
            context.budget.spend(0.2 + 0.01 * size(self.term))
            self.equation = transitive(self.equation, within(self.term, step))

    @property
    def term(self) -> Term:
        return self.equation.statement.args[1]

    def _steps(self) -> Iterator[Fact]:
        self.doubts = []
        self._parts = visible(self.term)
        self._thorough_counts = self._thorough or len({canonical(t) for t in self._parts if t.op in COUNTS}) > 1
        for atom in self._parts:
            if atom.op in _RULES and (step := attempt(_RULES[atom.op], self, atom)):
                yield restating(step, atom)

    def _decided(self, p: Term) -> bool:
        """Whether p holds. If it neither holds nor fails, that is noted as a case to split."""
        if self._context.shows(p):
            return True
        if self._context.shows(negation(p)):
            return False
        self.doubts.append(p)
        raise Stuck

    def _peers(self, atom: Term) -> Iterator[Term]:
        return (other for other in self._parts if other.op == atom.op)

    def _factorial(self, atom: Term) -> Fact | None:
        (n,) = atom.args
        if canonical(n) is not n:
            return rules.ring(eq(atom, canonical(atom)))
        if (count := offset(n, ZERO)) is not None and 0 <= count <= LONGEST:
            fact = _FACTORIAL_OF_ZERO(self._context)
            for k in range(count):
                step = _FACTORIAL_STEP(self._context, n=num(k))
                step = transitive(step, congruence(step.statement.args[1], {1: fact}))
                fact = rules.ring(eq(op("factorial", num(k + 1)), canonical(step.statement.args[1])), step)
            return fact
        if any(_is_just_above(n, other.args[0]) for other in self._peers(atom)) and self._decided(le(ONE, n)):
            return _FACTORIAL_STEP(self._context, n=shifted(n, -1))
        return None

    def _binomial(self, atom: Term) -> Fact | None:
        n, k = map(canonical, atom.args)
        if self._context.linear(disjunction(lt(k, ZERO), lt(n, k))):
            return _BINOMIAL_OUTSIDE(self._context, n=n, k=k)
        at_an_edge = any(offset(k, edge) is not None for edge in (ZERO, n))
        if (self._thorough_counts or at_an_edge) and self._decided(le(ZERO, k)) and self._decided(le(k, n)):
            return _BINOMIAL_INSIDE(self._context, n=n, k=k)
        return None

    def _fold(self, atom: Term) -> Fact | None:
        this = must(fold(atom))
        if this.high:
            count = offset(this.high, shifted(this.low, -1))
            if self._context.linear(lt(this.high, this.low)):
                return empty(self._context, this)
            if count and count <= (LONGEST if self._thorough else SHORT):
                return written_out(self._context, this)
        for other in filter(None, map(fold, self._peers(atom))):
            if canonical(other.f) is canonical(this.f):
                longer = this.high and other.high and _is_just_above(this.high, other.high)
                near = longer or _is_just_above(other.low, this.low)
                if near and (not this.high or self._decided(le(this.low, this.high))):
                    return (without_last if longer else without_first)(self._context, this)
                if self._all_powers and self._extends(this, other):
                    return SPLIT["sum"](self._context, f=this.f, r=must(other.high), **this.ends)
        return None

    def _extends(self, this: Fold, other: Fold) -> bool:
        """Whether one sum goes on from the other by a block of terms, as in a step from 2^n to 2^(n + 1)."""
        if this.op != "sum" or not this.high or not other.high or offset(this.low, other.low) != 0:
            return False
        return offset(this.high, other.high) is None and bool(self._context.shows(lt(other.high, this.high)))

    def _power(self, atom: Term) -> Fact | None:
        x, n = atom.args
        if (k := constant_value(n)) is not None:
            return self._over_a_product(atom) if k < 0 else None
        if self._context.falsifies(le(ZERO, x)) and (step := attempt(self._negative_power, x, n)):
            return step
        if not self._all_powers and self._context.shows(lt(ZERO, x)):
            return None
        if any(canonical(y) is canonical(x) and _is_just_above(n, m) for y, m in (t.args for t in self._peers(atom))):
            return POWER_STEP(self._context, x=x, n=shifted(n, -1))
        return None

    def _negative_power(self, x: Term, n: Term) -> Fact | None:
        odd = polynomial(n).get((), 0) % 2 == 1
        half = canonical(mul(HALF, sub(n, num(odd))))
        whole = all(c.denominator == 1 for c in polynomial(half).values())
        if whole and self._decided(lt(x, ZERO)) and self._decided(op("integer", half)):
            return (_ODD_POWER if odd else _EVEN_POWER)(self._context, x=x, m=half)
        return None

    def _floor(self, atom: Term) -> Fact | None:
        (x,) = atom.args
        constant = polynomial(x).get((), 0)
        whole = canonical(add(x, num(floor(constant) - constant)))
        return self._context.linear(eq(atom, whole)) if self._context.linear(op("integer", whole)) else None

    def _over_a_product(self, atom: Term) -> Fact | None:
        """Keeps a factorial from being multiplied out with its neighbours, inside an inverse or a logarithm."""
        inside = atom.args[0]
        if not is_discrete(inside):
            return None
        if atom.op == "pow":
            return rules.ring(eq(atom, op("inv", op("pow", inside, num(-must(constant_value(atom.args[1])))))))
        if atom.op == "inv" and inside.op == "pow" and (k := offset(inside.args[1], ZERO)) and 0 < k <= NEAR:
            return infer(f"(a^{k})^(-1) == (1/a)^{k}", a=inside.args[0])
        if inside.op != "mul":
            return None
        a, b = inside.args
        if atom.op == "inv":
            return infer("1/(a*b) == (1/a)*(1/b)", a=a, b=b)
        return LOG_OF_PRODUCT(self._context, x=a, k=ONE, y=b)


_RULES: dict[str, Callable[[Rewritten, Term], Fact | None]] = {
    "factorial": Rewritten._factorial,
    "binomial": Rewritten._binomial,
    "pow": Rewritten._power,
    "floor": Rewritten._floor,
    **dict.fromkeys(["sum", "prod", "series"], Rewritten._fold),
    **dict.fromkeys(["inv", "log"], Rewritten._over_a_product),
}


def _is_just_above(a: Term, b: Term) -> bool:
    return 0 < (offset(a, b) or 0) <= NEAR


def empty(context: BaseContext, this: Fold) -> Fact:
    """That a sum or a product over a range that ends before it starts is 0 or 1."""
    return _EMPTY[this.op](context, f=this.f, **this.ends)


def without_last(context: BaseContext, this: Fold) -> Fact:
    """The equation that takes out its last term."""
    return _LAST[this.op](context, f=this.f, **this.ends)


def without_first(context: DiscreteContext, this: Fold) -> Fact:
    """The equation that takes out its first term."""
    return _FIRST[this.op](context, f=this.f, **this.ends)


def written_out(context: DiscreteContext, this: Fold) -> Fact:
    """The equation that writes out all the terms, whose number is a constant."""

    def one_more(fact: Fact, high: Term) -> Fact:
        step = without_last(context, this._replace(high=high))
        return transitive(
            step, congruence(step.statement.args[1], {0: restating(fact, step.statement.args[1].args[0])})
        )

    highs = [shifted(this.low, k) for k in range(must(offset(must(this.high), this.low)) + 1)]
    return reduce(one_more, highs, empty(context, this._replace(high=shifted(this.low, -1))))
