"""What SymPy can say of a summand. All of it is a guess, for the kernel to check."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Any, TypeAlias, TypeVar

import sympy
from sympy.concrete.gosper import gosper_term
from sympy.core.function import PoleError
from sympy.polys.dispersion import dispersionset
from sympy.polys.polyerrors import BasePolynomialError

from symslt.formula.functions import FUNCTIONS, TRIGONOMETRIC
from symslt.kernel.build import ZERO, lt, ne
from symslt.kernel.terms import Term, lam
from symslt.prover.algebra import Algebra
from symslt.prover.antiderivatives import antiderivative
from symslt.prover.discrete.context import DiscreteContext
from symslt.prover.discrete.terms import COUNTS, fold, visible

T = TypeVar("T")
Expr: TypeAlias = sympy.Expr

# SymPy's algorithms have no limit of their own, so they are given only small problems.
MAX_OPERATIONS = 30
MAX_DEGREE = 10  # of a polynomial, and the greatest shift between two factors that Gosper's algorithm is to bridge
MAX_PARAMETERS = 4
_TRIGONOMETRIC = tuple(getattr(sympy, FUNCTIONS[name].sympy) for name in TRIGONOMETRIC)
_ROUGH = (sympy.factorial, sympy.binomial, sympy.gamma, sympy.floor, sympy.Abs, sympy.Min, sympy.Max)


class _CountingAlgebra(Algebra):
    def to_sympy(self, term: Term) -> Expr:
        if term.op in COUNTS:
            return getattr(sympy, FUNCTIONS[term.op].sympy)(*map(self.to_sympy, term.args))
        return super().to_sympy(term)


def guess(action: Callable[..., T], *args: Any, **options: Any) -> T | None:
    """The result of a function of SymPy, or None if it gives up, which it does by raising in many ways."""
    try:
        return action(*args, **options)
    except (
        ArithmeticError,
        NotImplementedError,
        TypeError,
        ValueError,
        RecursionError,
        PoleError,
        BasePolynomialError,
    ):
        return None


def is_small(f: Expr, k: sympy.Symbol) -> bool:
    """Whether a function of k has few operations and parameters, and no high powers."""
    exponents = [power.exp for power in f.atoms(sympy.Pow) if power.base.has(k) and power.exp.is_Rational]
    return (
        sympy.count_ops(f) <= MAX_OPERATIONS
        and len(f.free_symbols - {k}) <= MAX_PARAMETERS
        and all(abs(exponent.p) <= MAX_DEGREE and exponent.q <= MAX_DEGREE for exponent in exponents)
    )


def _has_expansion(f: Expr, k: sympy.Symbol) -> bool:
    """Whether f is small, and SymPy can expand it for large k without having to compare unknown exponents."""
    if not is_small(f, k) or any(part.has(k) for part in f.atoms(*_ROUGH)):
        return False
    for power in f.atoms(sympy.Pow, sympy.exp):
        slow_base = any(log.args[0].has(sympy.log) for log in power.atoms(sympy.log))
        if power.exp.has(k) and (slow_base or power.has(*_TRIGONOMETRIC)):
            return False
    for total in f.atoms(sympy.Add):
        for base, exponent in (power.as_base_exp() for power in total.atoms(sympy.Pow)):
            if base.has(k) and not exponent.is_Rational:
                return False
    return True


class Summand:
    """A function of the index `k`, as the expression `f`."""

    def __init__(self, context: DiscreteContext, function: Term) -> None:
        self._budget, self.index = context.budget, context.index
        positive = [x for x in context.variables if not context.falsifies(lt(ZERO, x))]
        self.algebra = _CountingAlgebra([*positive, self.index])
        self.k, self.f = self.algebra.to_sympy(self.index), self.algebra.to_sympy(function(self.index))
        # SymPy would take an inner sum or a conditional for a constant.
        self.is_explicit = not any(
            (part.op == "if" or fold(part)) and self.index in part.variables for part in visible(function(self.index))
        )

    @staticmethod
    def of(context: DiscreteContext, function: Term) -> Summand:
        return context.remembered(("summand", function), lambda: Summand(context, function))

    @cached_property
    def closed_form(self) -> Expr | None:
        return self.antidifference(self.f)

    def term(self, expression: Expr | None) -> Term | None:
        return None if expression is None else guess(self.algebra.to_term, sympy.S(expression))

    def functions(self, expressions: Iterable[Expr | None]) -> Iterator[Term]:
        """Those that the kernel has terms for, as functions of the index."""
        return (lam(self.index, term) for term in map(self.term, expressions) if term)

    def at(self, expression: Expr, k: Expr) -> Expr:
        return expression.subs(self.k, k)

    def provisos(self, expression: Expr) -> tuple[Term, ...]:
        """That the divisors in which the index does not occur are not 0."""
        divisors = {p.base for p in expression.atoms(sympy.Pow) if p.exp.is_negative and not p.base.has(self.k)}
        doubtful = sorted((d for d in divisors if not d.is_nonzero), key=sympy.default_sort_key)
        return tuple(ne(term, ZERO) for term in map(self.term, doubtful) if term)

    def factors(self, f: Expr) -> tuple[Expr, list[Expr], Expr]:
        """A rational function, the powers with a fixed base and a linear exponent, and the rest."""
        rational, powers, rest = sympy.S.One, [], sympy.S.One
        for factor in sympy.Mul.make_args(sympy.factor_terms(f)):
            base, exponent = factor.as_base_exp()
            if factor.is_rational_function(self.k):
                rational *= factor
            elif not base.has(self.k) and not exponent.diff(self.k).has(self.k):
                powers.append(factor)
            else:
                rest *= factor
        return rational, powers, rest

    def ratio(self, f: Expr) -> Expr:
        """Of the next term to this one."""
        self._budget.spend(10)
        result = sympy.S.One
        for factor in sympy.Mul.make_args(sympy.factor_terms(f)):
            base, exponent = factor.as_base_exp()
            if not base.has(self.k):
                result *= base ** sympy.expand(self.at(exponent, self.k + 1) - exponent)
            elif isinstance(base, sympy.factorial | sympy.binomial):
                result *= sympy.gammasimp((self.at(base, self.k + 1) / base).rewrite(sympy.gamma)) ** exponent
            else:
                result *= self.at(factor, self.k + 1) / factor
        return result

    def limit(self, f: Expr) -> Expr | None:
        if f.is_rational_function(self.k) and f != 0 and (leading := self.leading(f)):
            return leading[0] if leading[1] == 0 else sympy.S.Zero if leading[1] < 0 else None
        if not _has_expansion(f, self.k):
            return None
        self._budget.spend(20)
        value = guess(sympy.limit, f, self.k, sympy.oo)
        return value if self.term(value) else None

    def antidifference(self, f: Expr) -> Expr | None:
        """T with T(k + 1) - T(k) = f(k): by Gosper's algorithm, or because f is written as such a difference."""
        if not f.has(self.k):
            return self.k * f
        if (whole := guess(self._gosper, f)) is not None:
            return whole
        parts = sympy.Add.make_args(
            sympy.expand(f.replace(sympy.log, lambda u: sympy.expand_log(sympy.log(sympy.factor(u)), force=True)))
        )
        if len(parts) == 1:
            return None
        found, left = sympy.S.Zero, sympy.Add(*parts)
        for part in parts:  # move each part down to a shift of itself that is also there, until they cancel
            for steps in (3, 2, 1):
                shape = part.as_independent(self.k, as_Add=False)[1]
                lower = [sympy.expand(self.at(shape, self.k - j)) for j in range(1, steps + 1)]
                if shape != 1 and left.coeff(lower[-1]) != 0:
                    weight = part / shape
                    found, left = found + weight * sum(lower), sympy.expand(left + weight * (lower[-1] - shape))
                    break
        rest = [
            self.k * part if not part.has(self.k) else guess(self._gosper, part) for part in sympy.Add.make_args(left)
        ]
        return None if None in rest else sympy.Add(found, *rest)

    def _gosper(self, f: Expr) -> Expr | None:
        rational, powers, rest = self.factors(f)
        bases = [part.as_base_exp()[0] for part in sympy.Mul.make_args(rest) if part != 1]
        if not all(isinstance(base, sympy.factorial | sympy.binomial) for base in bases):
            return None
        if not is_small(f, self.k) or not self._has_near_factors(self.ratio(rational * rest)):
            return None
        self._budget.spend(30)
        growth, z = self.ratio(sympy.Mul(*powers)), sympy.Dummy()
        multiple = gosper_term(rational * rest * (growth if growth.is_Rational else z) ** self.k, self.k)
        if multiple is None:
            return None
        return sympy.factor(multiple * rational).subs(z, growth) * sympy.Mul(*powers) * rest

    def _has_near_factors(self, ratio: Expr) -> bool:
        """Whether the ratio has a low degree, and no zero that is a large whole number away from a pole."""
        top, bottom = sympy.together(ratio).as_numer_denom()
        if (
            not ratio.is_rational_function(self.k)
            or max(sympy.degree(top, self.k), sympy.degree(bottom, self.k)) > MAX_DEGREE
        ):
            return False
        p, q = sympy.Poly(top, self.k), sympy.Poly(bottom, self.k)
        if p.domain.is_EX or q.domain.is_EX:  # arithmetic on such coefficients is simplification
            return False
        if ratio.free_symbols - {self.k} and p.degree() + q.degree() > MAX_DEGREE:
            return False
        return max(dispersionset(p, q) | dispersionset(q, p), default=0) <= MAX_DEGREE

    def antiderivative(self, f: Expr) -> Expr | None:
        if f.has(*_ROUGH) or not is_small(f, self.k):
            return None
        self._budget.spend(10)
        return guess(antiderivative, f, self.k)

    def product(self, low: Expr) -> Expr | None:
        """Of the terms from `low` to k, if they are made of linear factors and of powers with a polynomial exponent."""
        if not is_small(self.f, self.k):
            return None
        f, last = sympy.factor(self.f), sympy.Dummy(integer=True, positive=True)
        for base, exponent in (factor.as_base_exp() for factor in sympy.Mul.make_args(f)):
            linear = not base.diff(self.k).has(self.k) and not exponent.has(self.k)
            if not linear and (base.has(self.k) or not exponent.is_polynomial(self.k)):
                return None
        if not self._has_near_factors(self.factors(f)[0]):
            return None
        self._budget.spend(50)
        found = guess(sympy.product, f, (self.k, low, last))
        found = None if found is None else guess(sympy.combsimp, found.rewrite(sympy.factorial))
        return None if found is None else found.subs(last, self.k)

    def leading(self, f: Expr) -> tuple[Expr, Expr] | None:
        """c and p, such that f is about c*k^p for large k. Only a logarithm of k may be left in c."""
        c, p = f.as_coeff_exponent(self.k)
        if not c.has(self.k) and c != 0:
            return c, p
        if f.is_rational_function(self.k):
            top, bottom = (sympy.Poly(part, self.k) for part in sympy.together(f).as_numer_denom())
            return top.LC() / bottom.LC(), sympy.S(top.degree() - bottom.degree())
        if not _has_expansion(f, self.k):
            return None
        self._budget.spend(15)
        x = sympy.Dummy(positive=True)
        found = guess(self.at(f, 1 / x).leadterm, x)
        return found and (found[0].subs(x, 1 / self.k), -found[1])

    @cached_property
    def sign(self) -> Expr | None:
        """The power of -1 that makes the terms alternate."""
        return next((factor for factor in sympy.Mul.make_args(self.f) if factor.is_Pow and factor.base == -1), None)

    @cached_property
    def is_geometric(self) -> bool:
        """Whether the index is in an exponent or a factorial."""
        inside = [part.exp for part in self.f.atoms(sympy.Pow, sympy.exp)] + list(
            self.f.atoms(sympy.factorial, sympy.binomial)
        )
        return any(part.has(self.k) for part in inside)
