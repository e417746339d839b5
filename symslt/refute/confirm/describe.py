"""A counterexample in words. Formulas stand between backticks."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from flint import fmpq

from symslt.formula import Node, to_text, tree
from symslt.formula.tree import Binder, Compare, Connective
from symslt.refute.confirm.balls import Ball, closed_form, enclose
from symslt.refute.confirm.closed_forms import rational
from symslt.refute.confirm.conjecture import OUTCOME
from symslt.refute.confirm.errors import NoAnswer, Undefined
from symslt.refute.confirm.evaluate import Evaluator
from symslt.refute.confirm.named_variables import Drawn
from symslt.refute.confirm.probability import Sample
from symslt.refute.confirm.values import Bindings, FunctionTable, Value, Vector

_MAX_ROWS = 16


def describe_model(witness: Mapping[str, Any], failure: str) -> str:
    """`n = 3, eps = 1/2: ...`, and then a table of the outcomes if there are several."""
    parts = [
        f"`{key} = {_raw_text(raw)}`"
        for key, raw in witness.items()
        if not (key == "outcomes" and isinstance(raw, list))
    ]
    rows = witness["outcomes"] if isinstance(witness.get("outcomes"), list) else []
    keys = [key for row in rows[:1] for key in row if key != "p"]
    if len(rows) == 1:
        parts += [f"`{key} = {_raw_text(rows[0][key])}` surely" for key in keys]
    if len(rows) < 2:
        return f"{', '.join(parts)}: {failure}" if parts else failure
    cells = [
        ["probability", *keys],
        *([_raw_text(row.get(key, "")) for key in ("p", *keys)] for row in rows[:_MAX_ROWS]),
    ]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    lines = ["  " + "  ".join(cell.rjust(width) for cell, width in zip(line, widths, strict=True)) for line in cells]
    if len(rows) > _MAX_ROWS:
        lines.append(f"  and {len(rows) - _MAX_ROWS} more outcomes")
    return "\n".join([f"{', '.join([*parts, 'the law below'])}: {failure}", *lines])


def _raw_text(raw: Any) -> str:
    if isinstance(raw, Mapping):
        return "{" + ", ".join(f"{x}: {_raw_text(y)}" for x, y in raw.items()) + "}"
    return f"[{', '.join(map(_raw_text, raw))}]" if isinstance(raw, list) else str(raw)


def describe_undefined(evaluator: Evaluator, error: Undefined) -> str:
    """Which term is undefined, where, and why."""
    assert error.node is not None
    match error.node:
        # This is how an unfolded definition carries its conditions.
        case tree.Arithmetic("/", tree.Number(1), tree.Call(tree.Name("indicator"), (condition,))):
            return f"a term is undefined{_where(evaluator, error.scope)}, as it needs `{to_text(condition)}`"
    return f"`{to_text(error.node)}` is undefined{_where(evaluator, error.scope)}, as {error.reason}"


def describe_failure(evaluator: Evaluator, scope: Bindings) -> str:
    """Which part of the claim fails, with the values of its sides."""
    node, scope = _culprit(evaluator, evaluator.conjecture.claim, scope)
    if isinstance(node, Compare):
        with suppress(NoAnswer):
            sides = [evaluator.value(side, scope) for side in node.operands]
            for a, relation, b in zip(sides, node.relations, sides[1:], strict=False):
                if not evaluator.related(a, relation, b):
                    comparison, remark = _comparison(evaluator, a, relation, b)
                    return f"`{comparison}` fails{_where(evaluator, scope)}{remark}"
    return f"`{to_text(node)}` fails{_where(evaluator, scope)}"


def _culprit(evaluator: Evaluator, node: Node, scope: Bindings) -> tuple[Node, Bindings]:
    """The smallest part of a false formula that is to blame."""
    parts: Iterator[tuple[Node, Bindings]] = iter(())
    match node:
        case Connective("and", left, right):
            parts = iter([(left, scope), (right, scope)])
        case Connective("=>", _, right):
            parts = iter([(right, scope)])
        case Binder("all", body, clauses):
            parts = ((body, inner) for inner in evaluator.scopes(clauses, scope))
        case tree.Name(name) if name in evaluator.conjecture.definitions and name not in scope.bound:
            parts = iter([(evaluator.conjecture.definitions[name], Bindings({}, scope.draws))])
    with suppress(NoAnswer):
        for part, inner in parts:
            if not evaluator.truth(part, inner):
                return _culprit(evaluator, part, inner)
    return node, scope


def _comparison(evaluator: Evaluator, a: Value, relation: str, b: Value) -> tuple[str, str]:
    """With enough digits to tell unequal sides apart, or else with a remark on the gap."""
    if not (isinstance(a, fmpq | Ball) and isinstance(b, fmpq | Ball)) or evaluator.same(a, b):
        left, right = _text(a), _text(b)
        remark = ", as the sides are equal" if evaluator.same(a, b) and "." in left + right else ""
        return f"{left} {relation} {right}", remark
    for digits in (4, 8, 16):
        if _decimal(a, digits) != _decimal(b, digits):
            return f"{_text(a, digits)} {relation} {_text(b, digits)}", ""
    gap = evaluator.combine("-", a, b)
    side = "left" if evaluator.numbers.sign(gap) > 0 else "right"
    return f"{_text(a, 16)} {relation} {_text(b, 16)}", f", as the {side} side is greater by `{_text(gap).lstrip('-')}`"


def _decimal(x: fmpq | Ball, digits: int) -> str:
    mantissa, mark, exponent = enclose(x).mid().str(digits, radius=False).partition("e")
    if mark and 0 < int(exponent) < 7:
        return f"{float(mantissa + mark + exponent):.15g}"
    return (mantissa.rstrip("0").rstrip(".") if "." in mantissa else mantissa) + mark + exponent.lstrip("+")


def _text(value: Value, digits: int = 4) -> str:
    if isinstance(value, Ball) and (form := closed_form(value)) is not None:
        value = value if (exact := rational(form)) is None else exact
    if isinstance(value, fmpq) and value.height_bits() <= (80 if value.q == 1 else 10):
        return str(value)
    if isinstance(value, fmpq | Ball):
        return _decimal(value, digits)
    if isinstance(value, FunctionTable):
        return _raw_text({_text(x): _text(y) for x, y in value.entries.items()})
    if isinstance(value, Vector | list):
        return _raw_text([_text(part) for part in value])
    if not isinstance(value, str | bool):
        raise NoAnswer
    return str(value)


def _where(evaluator: Evaluator, scope: Bindings) -> str:
    values: list[tuple[str, Value]] = list(scope.bound.items())
    for name, sample in scope.draws.items():
        if isinstance(sample, Sample):
            values += [(f"{name}[{i}]", x) for i, x in sorted(sample.drawn.items())]
        if isinstance(sample, Drawn):
            values += [(key[0] + "".join(f"[{i}]" for i in key[1:]), x) for key, x in sample.drawn.items()]
    parts = []
    for name, value in values:
        with suppress(NoAnswer):
            parts.append(f"`{name} = {_text(value)}`")
    outcomes: Sequence[tuple[Value, Value]] = evaluator.model.outcomes.atoms
    parts += [
        f"outcome {k}" for k, (row, _) in enumerate(outcomes, 1) if outcomes[1:] and row is scope.draws.get(OUTCOME)
    ]
    return f" at {', '.join(parts)}" if parts else ""
