"""A margin loss, and guesses at where its conditional risk is least. Nothing here is trusted."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any, NamedTuple

import sympy

from symslt.explore.formulas import approximate, decimal, is_scalar, refuse_enormous, symbols, truth, with_cases_decided
from symslt.explore.textbook import radicals_merged, with_positive_symbols, written
from symslt.formula import Abbreviation, Formula, FormulaError, InputError, Node, read, to_sympy, to_text, tree
from symslt.formula.arithmetic import ZERO
from symslt.formula.roots import critical_terms, roots
from symslt.formula.substitution import instantiated, substituted
from symslt.formula.tree import Call, Name
from symslt.proof.claim_notions import read_defined
from symslt.proof.notions import Notion

LOSSES = {
    "hinge": "max(0, 1 - t)",
    "logistic": "log(1 + exp(-t))",
    "exponential": "exp(-t)",
    "squared": "(1 - t)^2",
    "squared_hinge": "max(0, 1 - t)^2",
    "modified_huber": "max(0, 1 - t)^2 if t >= -1 else -4*t",
    "perceptron": "max(0, -t)",
}
CHANCES = (0.75, 0.51, 0.6, 0.9, 0.99)  # of a positive label, at which guesses are compared

_T, _A, _B = sympy.Symbol("t", real=True), sympy.Symbol("a", positive=True), sympy.Symbol("b", positive=True)


class Infimum(NamedTuple):
    """Of the conditional risk, as formulas in `a`. The `place` may be `oo` or `-oo`."""

    place: Node
    value: Node

    @property
    def is_attained(self) -> bool:
        return "oo" not in tree.free_names(self.place)


def read_loss(loss: Formula, values: Mapping[str, Node], own: Sequence[Notion] = ()) -> Node:
    """As a formula in `t`, from a name, a formula in one symbol, `phi(t) = ...` or `lambda t: ...`.

    The name is that of one of a user's `own` definitions, or else is in `LOSSES`. A formula may call definitions too.
    """
    if isinstance(loss, str):
        heads = {symbol.name: symbol.equation.partition(" = ")[0] for one in own for symbol in one.symbols}
        is_own = any(one.id == loss and one.is_self_named for one in own)
        loss = heads[loss] if is_own else LOSSES.get(loss.replace("-", "_").lower(), loss)
    node = read(loss)
    refuse_enormous(node)
    with suppress(FormulaError):
        node = Abbreviation.of(node).value
    margins = tree.bound_names(node) if isinstance(node, tree.Lambda) else ()
    node = node.body if isinstance(node, tree.Lambda) else node
    if not is_scalar(node):
        node = read_defined(node, (), (), own).unfolded.claim
    node = with_cases_decided(instantiated(node, values))
    if isinstance(node, Name) and len(node.name) > 1:
        raise InputError(f"there is no loss named {node.name}; give a formula, or one of: {', '.join(LOSSES)}")
    names = list(dict.fromkeys([*margins, *symbols(node)]))
    if values and (not names or not values.keys().isdisjoint(margins)):
        raise InputError("the margin of a loss cannot be given a value")
    has_binder = any(map(tree.bound_names, tree.walk(node)))
    if has_binder or not is_scalar(node):
        raise InputError("a loss is a term in elementary functions, with no sum, integral, mean or unknown function")
    if len(names) > 1 or isinstance(node, tree.Compare | tree.Connective | tree.Not):
        raise InputError(
            "a loss is a term with one symbol, the margin, as in 'exp(-t)'; give the others values with --at"
        )
    return instantiated(node, dict.fromkeys(names, Name("t")))


def conditional_risk(loss: Node, score: Node, chance: Node) -> Node:
    """The expected loss of a score, when the label is positive with this chance."""
    if chance == tree.number(1):
        return substituted(loss, {"t": score})
    opposite = score.operand if isinstance(score, tree.Negate) else tree.Negate(score)
    parts = (substituted(loss, {"t": x}) for x in (score, opposite))
    return substituted(read("a*x + (1 - a)*y"), dict(zip("axy", (chance, *parts), strict=True)))


def infima(loss: Node, certain: bool) -> tuple[Infimum | None, Infimum | None]:
    """Over all scores and over those at most 0: for 1/2 < a < 1 or, if the label is `certain`, for a = 1."""
    chances = (1,) if certain else CHANCES
    candidates = sorted(_candidates(loss, certain), key=lambda one: (not one.is_attained, len(to_text(one.place))))
    rows = [[_risk(loss, one, decimal(chance)) for chance in chances] for one in candidates]

    def least(allowed: list[int]) -> Infimum | None:
        lows = [min((rows[k][j][1] for k in allowed), default=0) for j in range(len(chances))]
        wins = (
            k for k in allowed if all(x <= low + 1e-12 < math.inf for (_, x), low in zip(rows[k], lows, strict=True))
        )
        return next((candidates[k] for k in wins), None)

    everything = list(range(len(candidates)))
    return least(everything), least([k for k in everything if all(score <= 0 for score, _ in rows[k])])


def _risk(loss: Node, guess: Infimum, chance: Node) -> tuple[float, float]:
    """The score and its risk; the risk is infinite unless the guess is right about it."""
    claimed = approximate(substituted(guess.value, {"a": chance}))
    if not guess.is_attained:
        return (math.inf if guess.place == Name("oo") else -math.inf), claimed if claimed == claimed else math.inf
    score = substituted(guess.place, {"a": chance})
    is_right = abs(approximate(conditional_risk(loss, score, chance)) - claimed) < 1e-9
    return approximate(score), claimed if is_right else math.inf


def _candidates(loss: Node, certain: bool) -> Iterator[Infimum]:
    """The corners, the stationary points of each smooth piece, and the two limits."""
    kinks = (to_sympy(root) for term in critical_terms(loss) for root in roots(term, "t") if _is_real(root))
    corners = sorted({sympy.S.Zero, *(sign * kink for kink in kinks for sign in (1, -1))}, key=float)

    def risk_near(x: Any) -> Any:
        right, left = (to_sympy(_branch(loss, read(at))).subs(sympy.Symbol("t"), _T) for at in (x, -x))
        return right if certain else _A * right + _B * left.subs(_T, -_T)

    found = [(corner, risk_near(corner).subs(_T, corner)) for corner in corners]
    for low, high in pairwise([corners[0] - 2, *corners, corners[-1] + 2]):
        risk = risk_near((low + high) / 2)
        with suppress(NotImplementedError):
            found += [(x, risk.subs(_T, x)) for x in sympy.solve(sympy.factor(risk.diff(_T)), _T, check=False)]
    for end, inside in ((sympy.oo, corners[-1] + 1), (-sympy.oo, corners[0] - 1)):
        with suppress(NotImplementedError, ValueError):
            if (limit := sympy.limit(risk_near(inside), _T, end)).is_finite and not limit.has(sympy.AccumBounds):
                found.append((end, limit))
    a = sympy.Symbol("a")
    for place, value in found:
        with suppress(FormulaError):
            if not place.has(sympy.I):
                place, value = (sympy.simplify(x).subs(_A + _B, 1) for x in (place, value))
                place = sympy.factor_terms(sympy.expand_log(place)).replace(
                    sympy.log(_A) - sympy.log(_B), sympy.log(_A / _B)
                )
                yield Infimum(*(_shortest(x, {_A: a, _B: 1 - a}) for x in (place, sympy.expand_log(value))))


def _is_real(node: Node) -> bool:
    return math.isfinite(approximate(node))


def _branch(node: Node, score: Node) -> Node:
    """The smooth formula that gives the loss at this score."""

    def there(part: Node) -> Node:
        return substituted(part, {"t": score})

    match node:
        case tree.Conditional(then, condition, otherwise):
            return _branch(then if truth(there(condition)) else otherwise, score)
        case Call(Name("max" | "min" as which), parts):
            return _branch((max if which == "max" else min)(parts, key=lambda x: approximate(there(x))), score)
        case Call(Name("abs"), (inside,)):
            return _branch(inside if approximate(there(inside)) >= 0 else tree.Negate(inside), score)
        case Call(Name("indicator"), (event,)):
            return tree.number(1) if truth(there(event)) else ZERO
    return tree.map_children(node, lambda child: _branch(child, score))


def gap(wrong: Node, least: Node) -> Node:
    """The difference of two risks, as a formula in u = 2a - 1."""
    above, below = sympy.symbols("above below", positive=True)
    difference = with_positive_symbols(tree.Arithmetic("-", wrong, least))
    difference = difference.subs(1 - _A, below / 2).subs(_A - 1, -below / 2).subs(_A, above / 2)
    u = sympy.Symbol("u", positive=True)
    return _shortest(sympy.expand_log(difference, force=True), {above: 1 + u, below: 1 - u})


def _shortest(expression: Any, values: Mapping[Any, Any]) -> Node:
    plain = radicals_merged(expression.xreplace(values))
    expanded = sympy.expand(plain, log=False)
    logs = sorted(expanded.atoms(sympy.log), key=str)
    forms = (plain, expanded, sympy.factor_terms(sympy.collect(expanded, logs, sympy.factor_terms)))
    return min(map(written, forms), key=lambda node: len(to_text(node)))
