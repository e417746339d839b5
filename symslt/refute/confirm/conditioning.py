"""Conditional means, and what a variable tells of another. A model has no outcome of mass 0 to leave out."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from flint import fmpq

from symslt.formula import Node, tree
from symslt.formula.tree import Binder, Call, Name
from symslt.refute.confirm import probability, quantifiers
from symslt.refute.confirm.arithmetic import ZERO
from symslt.refute.confirm.conjecture import NAMED, OUTCOME
from symslt.refute.confirm.errors import NoAnswer, Undefined
from symslt.refute.confirm.named_variables import key_of
from symslt.refute.confirm.operations import BaseEvaluator
from symslt.refute.confirm.values import Bindings, Value

Knowledge = list[Value]  # the value of each thing that is known


def members(known: Node) -> Sequence[Node]:
    """What follows `given`."""
    return known.members if isinstance(known, tree.Jointly) else (known,)


def _terms(evaluator: BaseEvaluator, known: Node, scope: Bindings) -> list[tuple[Node, Bindings]]:
    found = []
    for member in members(known):
        if isinstance(member, Binder) and member.kind == "()":
            found += [(member.body, inner) for inner in evaluator.scopes(member.clauses, scope)]
        else:
            found.append((member, scope))
    return found


def _knowledge(evaluator: BaseEvaluator, known: Node, scope: Bindings) -> Knowledge:
    """Several events are known as one: that all of them happen."""
    if any(isinstance(member, Binder) and evaluator.conjecture.varying(_layout(member)) for member in members(known)):
        raise NoAnswer
    values = [evaluator.value(term, inner) for term, inner in _terms(evaluator, known, scope)]
    return [all(values)] if _is_event(values) else values


def _layout(node: Binder) -> Node:
    return tree.Listed(node.clauses if node.kind == "()" else ())


def _is_event(knowledge: Knowledge) -> bool:
    return bool(knowledge) and all(isinstance(x, bool) for x in knowledge)


def _cell(evaluator: BaseEvaluator, cells: list[tuple[Knowledge, list[Value]]], knowledge: Knowledge) -> list[Value]:
    """The list that goes with this knowledge, which is added if it is new."""
    evaluator.budget.tick(3 * len(cells))
    for other, found in cells:
        if all(evaluator.same(x, y) for x, y in zip(knowledge, other, strict=True)):
            return found
    cells.append((knowledge, []))
    return cells[-1][1]


def mean(evaluator: BaseEvaluator, node: Call, scope: Bindings) -> Value:
    """`E`, `P` or `Var` given an event, which is a number, or given variables, at the outcome of the scope."""
    (given,) = node.arguments
    assert isinstance(node.function, Name) and isinstance(given, tree.Given)
    kind, sources = node.function.name, evaluator.conjecture.sources(node, scope.bound)
    if kind not in ("E", "P", "Var"):
        raise NoAnswer
    if NAMED in sources:
        return _on_named_laws(evaluator, kind, given, scope)

    def row(at: Bindings) -> tuple[Knowledge, Value]:
        knowledge = _knowledge(evaluator, given.known, at)
        is_ruled_out = _is_event(knowledge) and not knowledge[0]  # the body needs no value there
        return knowledge, ZERO if is_ruled_out else probability.integrand(evaluator, kind, given.event, at)

    key, used = probability.memory_key(evaluator, node, scope)
    if key not in evaluator.remembered:
        cells: list[tuple[Knowledge, list[Value]]] = []
        for (knowledge, y), p in probability.cases(evaluator, sources, scope, row):
            _cell(evaluator, cells, knowledge).append((y, p))
        values = [(knowledge, [_summary(evaluator, kind, rows)]) for knowledge, rows in cells]
        evaluator.remembered[key] = values, used, node
    values = evaluator.remembered[key][0].copy()
    is_event = _is_event(values[0][0])
    if found := _cell(evaluator, values, [True] if is_event else _knowledge(evaluator, given.known, scope)):
        return found[0]
    raise Undefined("what is given has probability 0") if is_event else NoAnswer


def _summary(evaluator: BaseEvaluator, kind: str, rows: list[tuple[Value, fmpq]]) -> Value:
    if not (total := sum((p for _, p in rows), ZERO)):  # the search tries improper probabilities, to solve for one
        raise NoAnswer

    def average(values: list[Value]) -> Value:
        terms = (evaluator.combine("*", p / total, y) for y, (_, p) in zip(values, rows, strict=True))
        return evaluator.fold("+", terms)

    centre = average([y for y, _ in rows])
    gaps = (evaluator.combine("-", y, centre) for y, _ in rows)
    return average([evaluator.combine("*", gap, gap) for gap in gaps]) if kind == "Var" else centre


def _on_named_laws(evaluator: BaseEvaluator, kind: str, given: tree.Given, scope: Bindings) -> Value:
    """These variables are independent or equal, so to know some of them is to hold those fixed."""
    sources = evaluator.conjecture.sources(given, scope.bound)
    expect = partial(probability.expect, evaluator, sources, scope)
    keys = [key_of(evaluator, term, inner) for term, inner in _terms(evaluator, given.known, scope)]
    if None not in keys:
        probability.integral(evaluator, tree.call(kind, given.event), scope)  # it is defined only if the plain one is
        if (drawn := scope.draws.get(NAMED)) is None:
            raise NoAnswer
        expect = partial(expect, held={key: drawn.at(key) for key in keys})
        return probability.moment(evaluator, kind, [given.event], expect)

    def chance(at: Bindings) -> fmpq:
        if not _is_event(knowledge := _knowledge(evaluator, given.known, at)):
            raise NoAnswer
        return fmpq(int(knowledge[0]))

    if not evaluator.numbers.sign(total := expect(chance)):
        raise Undefined("what is given has probability 0")

    def restricted(f: probability.Function, **_: bool) -> Value:
        return evaluator.combine("/", expect(lambda at: f(at) if chance(at) else ZERO), total)

    return probability.moment(evaluator, kind, [given.event], restricted)


def is_measurable(evaluator: BaseEvaluator, value: Node, known: Node, scope: Bindings) -> bool:
    """Whether `value` is the same at all outcomes at which `known` is."""
    return _determines(evaluator, (known, scope), (value, scope))


def _determines(evaluator: BaseEvaluator, known: tuple[Node, Bindings], value: tuple[Node, Bindings]) -> bool:
    if any(set(evaluator.conjecture.sources(node, at.bound)) - {OUTCOME} for node, at in (known, value)):
        raise NoAnswer
    cells: list[tuple[Knowledge, list[Value]]] = []
    is_function = True
    for row, _ in evaluator.model.outcomes.atoms:
        seen = _cell(evaluator, cells, _knowledge(evaluator, known[0], known[1].draw(OUTCOME, row)))
        seen.append(evaluator.value(value[0], value[1].draw(OUTCOME, row)))
        is_function &= evaluator.same(seen[0], seen[-1])
    return is_function


def is_filtration(evaluator: BaseEvaluator, arguments: Sequence[Node], scope: Bindings) -> bool:
    """Whether each member of the family is a function of the next."""
    match arguments:
        case [Binder("()", body, (clause,) as clauses)] if isinstance(clause.domain, tree.Range):
            steps = list(evaluator.scopes(clauses, scope, partial(quantifiers.to_the_end, evaluator)))
            # From the last on they are all one, but a condition might skip the first of those.
            if not (clause.condition and clause.domain.high == Name("oo")):
                return all(_determines(evaluator, (body, b), (body, a)) for a, b in pairwise(steps))
    raise NoAnswer
