"""Expectations and probabilities on a model."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from flint import fmpq

from symslt.formula import Node, tree
from symslt.formula.tree import Binder, Call, Name
from symslt.refute.confirm import laws, named_variables, quantifiers
from symslt.refute.confirm.arithmetic import HALF, ONE, TWO, ZERO
from symslt.refute.confirm.conjecture import NAMED, OUTCOME, Conjecture
from symslt.refute.confirm.errors import Divergent, NoAnswer
from symslt.refute.confirm.operations import BaseEvaluator
from symslt.refute.confirm.values import TOP, Bindings, Described, FiniteLaw, NamedLaw, Span, Value

T = TypeVar("T")
Draw = str | tree.ForClause  # a source of randomness, or `for z ~ law`
Function = Callable[[Bindings], Value]
SIGNS = FiniteLaw([(-ONE, HALF), (ONE, HALF)], repeated=True)


class Sample:
    """An endless sequence, of which only the terms that a formula reads are ever drawn."""

    def __init__(self, drawn: dict[fmpq, Value]) -> None:
        self.drawn = drawn

    def __call__(self, index: Value) -> Value:
        if not (isinstance(index, fmpq) and index.q == 1):
            raise NoAnswer
        if index not in self.drawn:
            raise named_variables.Undrawn(self, index)
        return self.drawn[index]


def draws_of(conjecture: Conjecture, node: Call | Binder, scope: Bindings) -> tuple[str, tuple[Node, ...], list[Draw]]:
    """An integral's kind, its integrands and what it runs over: without clauses, all the randomness in them."""
    if isinstance(node, Call):
        assert isinstance(node.function, Name)
        return node.function.name, node.arguments, [*conjecture.sources(node, scope.bound)]
    draws: list[Draw] = []
    for clause in node.clauses:
        is_source = clause.variable in conjecture.samples and clause.variable not in scope.bound
        if clause.domain or clause.condition or not (clause.law or is_source):
            raise NoAnswer
        draws.append(clause if clause.law else clause.variable)
    return node.kind, (node.body,), draws


def _law(evaluator: BaseEvaluator, draw: Draw, scope: Bindings) -> FiniteLaw | NamedLaw:
    if draw == OUTCOME:
        return evaluator.model.outcomes
    node = evaluator.conjecture.samples[draw] if isinstance(draw, str) else draw.law
    if node is None:
        return SIGNS
    law = evaluator.value(node, TOP if isinstance(draw, str) else scope)
    if not isinstance(law, FiniteLaw | NamedLaw) or (law.repeated and isinstance(draw, str)):
        raise NoAnswer
    atoms = laws.atoms(evaluator, law) if isinstance(law, NamedLaw) else None
    law = FiniteLaw(atoms, law.repeated) if atoms and all(isinstance(p, fmpq) for _, p in atoms) else law
    return law._replace(repeated=True) if isinstance(draw, str) else law


def _enter(draw: Draw, scope: Bindings) -> Callable[[Value], Bindings]:
    return partial(scope.draw, draw) if isinstance(draw, str) else partial(scope.bind, draw.variable)


def cases(
    evaluator: BaseEvaluator,
    draws: Sequence[Draw],
    scope: Bindings,
    use: Callable[[Bindings], T],
    anywhere: bool = False,
) -> list[tuple[T, fmpq]]:
    """What `use` gives in each case, with its probability. With `anywhere`, samples leave their law's support."""
    if not draws:
        return [(use(scope), ONE)]
    draw = draws[0]
    if draw == NAMED or not isinstance(law := _law(evaluator, draw, scope), FiniteLaw):
        raise NoAnswer
    if anywhere and law.repeated and law is not SIGNS and not isinstance(law.atoms[0][0], bool):
        law = anything(evaluator)
    enter = _enter(draw, scope)
    parts = each(law, lambda x: cases(evaluator, draws[1:], enter(x), use, anywhere))
    return [(result, p * q) for part, p in parts for result, q in part]


def anything(evaluator: BaseEvaluator) -> FiniteLaw:
    """Not a law of probability: its sequences stand for all sequences of points."""
    return FiniteLaw([(x, ONE) for x in quantifiers.generic_points(evaluator, Span(integers=False))], True)


def for_all_sets(evaluator: BaseEvaluator, node: Binder, scope: Bindings) -> bool:
    """The truth of a binder that `is_over_sets`. Only the finitely many points that it asks about matter."""

    def truth(answers: Sample) -> bool:
        return evaluator.truth(node.body, scope.bind(node.clauses[0].variable, Described(answers)))

    truths = [found for found, _ in each(FiniteLaw([(False, HALF), (True, HALF)], repeated=True), truth)]
    return all(truths) if node.kind == "all" else any(truths)


def each(law: FiniteLaw, use: Callable[[Value], T]) -> list[tuple[T, fmpq]]:
    """What `use` gives for each draw from a law, with its probability."""
    pending = [(Sample({}), ONE)] if law.repeated else list(reversed(law.atoms))
    found = []
    while pending:
        x, p = pending.pop()
        try:
            found.append((use(x), p))
        except named_variables.Undrawn as need:
            if not (isinstance(x, Sample) and need.holder is x):
                raise
            pending += [(Sample({**x.drawn, need.key: y}), p * q) for y, q in reversed(law.atoms)]
    return found


def expect(
    evaluator: BaseEvaluator,
    draws: Sequence[Draw],
    scope: Bindings,
    f: Function,
    is_chance: bool = False,
    held: dict[named_variables.Path, Value] | None = None,
) -> Value:
    """The mean of f, under any laws. With `is_chance` it is between 0 and 1. The `held` variables are not drawn."""
    mean = _Mean(evaluator, is_chance, held or {})
    found = mean.over(draws, scope, f)
    if mean.is_iterated and not is_chance:  # what cancels in an inner mean might have no mean at all
        try:
            mean.over(draws, scope, lambda at: evaluator.combine("^", f(at), TWO))
        except (NoAnswer, Divergent):
            try:
                mean.over(draws, scope, lambda at: evaluator.numbers.call("abs", f(at)))
            except Divergent:
                if all(isinstance(draw, str) for draw in draws):
                    raise
                raise NoAnswer from None  # with clauses, it is enough that each stage exists
    return found


class _Mean:
    """Takes one draw after another. It `is_iterated` if any came after one from a named law."""

    def __init__(self, evaluator: BaseEvaluator, is_chance: bool, held: dict[named_variables.Path, Value]) -> None:
        self.evaluator, self.is_chance, self.held = evaluator, is_chance, held
        self.is_iterated, self._depth = False, 0

    def over(self, draws: Sequence[Draw], scope: Bindings, f: Function) -> Value:
        if not draws:
            return f(scope)
        evaluator, enter = self.evaluator, _enter(draws[0], scope)
        law = None if draws[0] == NAMED else _law(evaluator, draws[0], scope)

        def rest(x: Value) -> Value:
            return self.over(draws[1:], enter(x), f)

        def as_needed(drawn: dict[Value, Value]) -> Value:
            try:
                return rest(holder := Sample(drawn) if law else named_variables.Drawn(evaluator, drawn))
            except named_variables.Undrawn as need:
                if need.holder is not holder:
                    raise
                key = need.key
            own = law if isinstance(law, NamedLaw) else named_variables.law_of(evaluator, key)
            return self._under(own, lambda x: as_needed(drawn | {key: x}))

        if isinstance(law, FiniteLaw):
            self.is_iterated |= self._depth > 0
            return evaluator.fold("+", (evaluator.combine("*", p, y) for y, p in each(law, rest)))
        return self._under(law, rest) if law and not law.repeated else as_needed({} if law else self.held)

    def _under(self, law: NamedLaw, h: Callable[[Value], Value]) -> Value:
        self.is_iterated |= self._depth > 0
        self._depth += 1
        try:
            return laws.mean(self.evaluator, law, h, self.is_chance)
        finally:
            self._depth -= 1


def integrand(evaluator: BaseEvaluator, kind: str, node: Node, scope: Bindings) -> Value:
    """That of `P` or `almost` is 0 or 1."""
    return fmpq(int(evaluator.truth(node, scope))) if kind in ("P", "almost") else evaluator.value(node, scope)


def moment(evaluator: BaseEvaluator, kind: str, integrands: Sequence[Node], mean: Callable[..., Value]) -> Value:
    """`E`, `P`, `Var` or `Cov`, from a `mean` that is like `expect`."""
    first, last = (partial(integrand, evaluator, kind, integrands[k]) for k in (0, -1))
    centre = mean(first, is_chance=kind == "P")
    if kind in ("E", "P"):
        return centre
    means = evaluator.combine("*", centre, mean(last) if kind == "Cov" else centre)
    return evaluator.combine("-", mean(lambda at: evaluator.combine("*", first(at), last(at))), means)


def is_sure(evaluator: BaseEvaluator, draws: Sequence[Draw], scope: Bindings, holds: Function) -> bool:
    """Whether something holds with probability 1."""
    return not evaluator.numbers.sign(expect(evaluator, draws, scope, lambda at: ZERO if holds(at) else ONE, True))


def memory_key(evaluator: BaseEvaluator, node: Node, scope: Bindings) -> tuple[object, list[Value]]:
    """A key for the node's value in this scope, and the values to hold with it, so that their ids are not reused."""
    used = [scope.bound[name] for name in evaluator.conjecture.free(node) if name in scope.bound]
    return (id(node), *((x,) if isinstance(x, fmpq) else id(x) for x in used)), used


def integral(evaluator: BaseEvaluator, node: Call | Binder, scope: Bindings) -> Value:
    """The value of `E`, `P`, `Var`, `Cov`, `integrable` or `almost` on the model."""
    conjecture = evaluator.conjecture
    kind, integrands, draws = draws_of(conjecture, node, scope)
    # Where nothing random is left, the value is the same at every outcome of an enclosing integral.
    closed = all(source in draws for source in conjecture.sources(node, scope.bound))
    key, used = memory_key(evaluator, node, scope)
    if closed and key in evaluator.remembered:
        return evaluator.remembered[key][0]
    mean = partial(expect, evaluator, draws, scope)
    if kind == "almost":
        result = is_sure(evaluator, draws, scope, partial(evaluator.truth, integrands[0]))
    elif kind == "integrable":
        result = _is_integrable(partial(mean, partial(evaluator.value, integrands[0])))
    else:
        result = moment(evaluator, kind, integrands, mean)
    evaluator.remembered[key] = result, used, node
    return result


def _is_integrable(mean: Callable[[], Value]) -> bool:
    try:
        mean()
    except Divergent as error:
        if error.node is None:  # it is this mean, and none inside it
            return False
        raise
    return True
