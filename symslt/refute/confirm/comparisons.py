"""One law against another, and a variable against a law: `~`, `density_ratio` and their kin."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from flint import fmpq

from symslt.formula import Node
from symslt.refute.confirm import laws, named_variables, probability
from symslt.refute.confirm.arithmetic import HALF, ONE, TWO, ZERO, Number
from symslt.refute.confirm.errors import NoAnswer, Undefined
from symslt.refute.confirm.operations import BaseEvaluator
from symslt.refute.confirm.values import Bindings, FiniteLaw, NamedLaw, Span, Value


def _atoms(evaluator: BaseEvaluator, law: Value) -> list[tuple[Value, Number]] | None:
    if isinstance(law, FiniteLaw) and not law.repeated:
        return law.atoms
    if isinstance(law, NamedLaw) and not law.repeated:
        return laws.atoms(evaluator, law)
    raise NoAnswer


def _is_discrete(evaluator: BaseEvaluator, law: Value) -> bool:
    return _atoms(evaluator, law) is not None or law.name == "Poisson"


def _weight(evaluator: BaseEvaluator, law: Value, x: Value) -> Number:
    """The mass or the density at any point."""
    if (atoms := _atoms(evaluator, law)) is not None:
        return evaluator.fold("+", (p for y, p in atoms if evaluator.same(x, y)))
    if law.name == "Poisson":
        return laws.weight(evaluator, law, x) if evaluator.related(x, "in", Span(ZERO)) else ZERO
    low, high = laws.support(law)
    inside = all(a is None or b is None or evaluator.related(a, "<", b) for a, b in ((low, x), (x, high)))
    return laws.weight(evaluator, law, x) if inside else ZERO


def density_ratio(evaluator: BaseEvaluator, nu: Value, mu: Value, x: Value) -> Number:
    """The density of the part of nu that has one with respect to mu. It is taken to be 0 where mu has no weight."""
    combine = evaluator.combine
    if _is_discrete(evaluator, nu) != _is_discrete(evaluator, mu):
        return ZERO
    if all(_atoms(evaluator, law) is None and law.name == "Poisson" for law in (nu, mu)):
        (a,), (b,) = nu.parameters, mu.parameters  # the factorials cancel, and with them the need for an integer
        return combine("*", evaluator.numbers.call("exp", combine("-", b, a)), combine("^", combine("/", a, b), x))
    below = _weight(evaluator, mu, x)
    return combine("/", _weight(evaluator, nu, x), below) if evaluator.numbers.sign(below) else ZERO


def is_absolutely_continuous(evaluator: BaseEvaluator, nu: Value, mu: Value) -> bool:
    """Whether nu lives where mu has weight."""
    if _is_discrete(evaluator, nu) != _is_discrete(evaluator, mu):
        return False
    if (atoms := _atoms(evaluator, nu)) is not None:
        return all(evaluator.numbers.sign(_weight(evaluator, mu, x)) for x, _ in atoms)
    if nu.name == "Poisson":
        return _atoms(evaluator, mu) is None
    missed = laws.mean(evaluator, nu, lambda x: ZERO if evaluator.numbers.sign(_weight(evaluator, mu, x)) else ONE)
    return not evaluator.numbers.sign(missed)


def conditional_law(evaluator: BaseEvaluator, law: Value, known: Value, x: Value) -> FiniteLaw:
    """A finite law, given that a function of its point is x. Nothing says what that is if x has no mass."""
    atoms = [(w, p) for w, p in _atoms(evaluator, law) or () if evaluator.same(evaluator.apply(known, w), x)]
    if not (atoms and all(isinstance(p, fmpq) for _, p in atoms)):
        raise NoAnswer
    total = sum(p for _, p in atoms)
    return FiniteLaw([(w, p / total) for w, p in atoms])


def has_law(evaluator: BaseEvaluator, term: Node, written: Node, scope: Bindings) -> bool:
    """It holds if the law is the variable's own or the masses agree, and fails if some function has another mean."""
    law = evaluator.value(written, Bindings(scope.bound, {}))
    key = named_variables.key_of(evaluator, term, scope)
    if key and isinstance(law, NamedLaw) and not law.repeated:
        with suppress(NoAnswer):
            if named_variables.is_same_law(evaluator, named_variables.law_of(evaluator, key), law):
                return True
    sources = evaluator.conjecture.sources(term, scope.bound)

    def mean(h: Callable[[Value], Number]) -> Number:
        return probability.expect(evaluator, sources, scope, lambda at: h(evaluator.value(term, at)))

    def is_at(x: Value, y: Value) -> Number:
        return fmpq(int(evaluator.same(x, y)))

    if (atoms := _atoms(evaluator, law)) is not None:
        return all(evaluator.same(mean(partial(is_at, x)), _weight(evaluator, law, x)) for x, _ in atoms)
    tests: list[Callable[[Value], Number]] = [partial(_power, evaluator, fmpq(k)) for k in (1, 2, 3, 4)]
    tests += [partial(_is_below, evaluator, level) for level in (ZERO, HALF, TWO)]
    for h in tests:
        with suppress(NoAnswer, Undefined):
            if not evaluator.same(mean(h), laws.mean(evaluator, law, h)):
                return False
    raise NoAnswer


def _power(evaluator: BaseEvaluator, k: fmpq, x: Value) -> Number:
    return evaluator.combine("^", x, k)


def _is_below(evaluator: BaseEvaluator, level: fmpq, x: Value) -> Number:
    return fmpq(int(evaluator.related(x, "<", level)))
