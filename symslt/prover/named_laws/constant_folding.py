"""Working out what a table's entry leaves in a value, such as `factorial(3)`, `exp(0)` or `sqrt(sigma^2)`."""

from __future__ import annotations

import sympy

from symslt.kernel import rules
from symslt.kernel.build import HALF, ONE, ZERO, eq
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.terms import Term, num, op, subterms
from symslt.prover.algebra import Algebra
from symslt.prover.context import Context, attempt
from symslt.prover.derived import congruence, reflexive, transitive
from symslt.prover.laws import StatedLaw, deduce
from symslt.prover.lemmas import Tag
from symslt.prover.matching import ARITHMETIC
from symslt.prover.named_laws.pieces import root_of
from symslt.prover.tidy import tidy

_MAX_FACTORIAL = 100
_WORKED_OUT = frozenset({"factorial", "binomial", "pow", "exp", "log", "min", "max", "abs"})
_FACTORIAL_OF_ZERO = StatedLaw(Tag.INTEGER_LAW, "factorial(0) == 1")
_FACTORIAL_STEP = StatedLaw(Tag.INTEGER_LAW, "factorial(n + 1) == (n + 1)*factorial(n)")
_BINOMIAL = StatedLaw(Tag.INTEGER_LAW, "binomial(n, k) == factorial(n)/factorial(k)/factorial(n - k)")


def plainer(context: Context, term: Term) -> Fact:
    """That the term equals itself with those parts worked out."""
    if term.op in ("lam", "if") or not any(part.op in _WORKED_OUT for part in subterms([term])):
        return reflexive(term)
    equation = congruence(term, {k: plainer(context, arg) for k, arg in enumerate(term.args) if arg.args})
    term = equation.statement.args[1]
    step = attempt(_step, context, term) if term.op in _WORKED_OUT else None
    return transitive(equation, rules.ring(eq(term, step.statement.args[1]), step)) if step else equation


def _step(context: Context, term: Term) -> Fact | None:
    args = [canonical(arg) for arg in term.args]
    are_numbers = all(arg.op == "num" for arg in args)
    match term.op:
        case "factorial" if are_numbers and args[0].data.denominator == 1 and 0 <= args[0].data <= _MAX_FACTORIAL:
            return _factorial(context, int(args[0].data))
        case "binomial" if are_numbers:
            quotient = _BINOMIAL(context, n=args[0], k=args[1])
            return transitive(quotient, plainer(context, quotient.statement.args[1]))
        case "exp" if args[0] is ZERO:
            return deduce(context, Tag.EXP_LAW, eq(term, ONE))
        case "log" if args[0] is ONE:
            return deduce(context, Tag.LOG_LAW, eq(term, ZERO))
        case "min" | "max" if are_numbers:
            return context.side(eq(term, tidy(op(term.op, *args))))
        case "pow" if args[1] is HALF and not any(part.op == "pow" and part.args[1] is HALF for part in _root(args[0])):
            return context.side(eq(term, root_of(args[0])))
    return None


def _root(square: Term) -> list[Term]:
    return list(subterms([root_of(square)]))


def _factorial(context: Context, n: int) -> Fact:
    fact = _FACTORIAL_OF_ZERO(context)
    for k in range(n):
        step = _FACTORIAL_STEP(context, n=num(k))
        step = transitive(step, congruence(step.statement.args[1], {1: fact}))
        fact = rules.ring(eq(op("factorial", num(k + 1)), canonical(step.statement.args[1])), step)
    return fact


def cancelled(context: Context, term: Term) -> Fact:
    """That a term equals itself with the quotients in its exponents, logarithms and roots in their lowest terms."""
    if term.op == "lam" or not term.args:
        return reflexive(term)
    equation = congruence(term, {k: cancelled(context, arg) for k, arg in enumerate(term.args)})
    term = equation.statement.args[1]
    if term.op in ("exp", "log") or (term.op == "pow" and term.args[1] is HALF):
        algebra, inside = Algebra(), term.args[0]
        if all(part.op in ("var", *ARITHMETIC) for part in subterms([inside])):
            lowest = tidy(algebra.to_term(sympy.factor(algebra.to_sympy(inside))))
            if same := attempt(context.side, eq(inside, lowest)):
                return transitive(equation, congruence(term, {0: same}))
    return equation
