"""Expectations, probabilities and independence on a finite model."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import prod
from typing import TypeVar

from flint import fmpq

from symslt.formula import Node, tree
from symslt.formula.parts import declaration
from symslt.formula.tree import Binder, Call, Name
from symslt.formula.vocabulary import RANDOM
from symslt.refute.confirm import quantifiers
from symslt.refute.confirm.arithmetic import HALF, ONE
from symslt.refute.confirm.base import BaseEvaluator
from symslt.refute.confirm.conjecture import OUTCOME, Conjecture
from symslt.refute.confirm.errors import NoAnswer, Undefined
from symslt.refute.confirm.values import TOP, Bindings, FiniteLaw, Span, Value, Vector

T = TypeVar("T")
Draw = str | tree.ForClause  # a source of randomness, or `for z ~ law`
SIGNS = FiniteLaw([(-ONE, HALF), (ONE, HALF)], repeated=True)


class _Undrawn(Exception):
    def __init__(self, sample: Sample, index: fmpq) -> None:
        self.sample, self.index = sample, index


class Sample:
    """An endless sequence, of which only the terms that a formula reads are ever drawn."""

    def __init__(self, drawn: dict[fmpq, Value]) -> None:
        self.drawn = drawn

    def __call__(self, index: Value) -> Value:
        if not (isinstance(index, fmpq) and index.q == 1):
            raise NoAnswer
        if index not in self.drawn:
            raise _Undrawn(self, index)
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


def _law(evaluator: BaseEvaluator, draw: Draw, scope: Bindings) -> FiniteLaw:
    if draw == OUTCOME:
        return evaluator.model.outcomes
    node = evaluator.conjecture.samples[draw] if isinstance(draw, str) else draw.law
    if node is None:
        return SIGNS
    law = evaluator.value(node, TOP if isinstance(draw, str) else scope)
    if not isinstance(law, FiniteLaw) or (law.repeated and isinstance(draw, str)):
        raise NoAnswer
    return FiniteLaw(law.atoms, True) if isinstance(draw, str) else law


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
    law = _law(evaluator, draw, scope)
    if anywhere and law.repeated and law is not SIGNS and not isinstance(law.atoms[0][0], bool):
        law = anything(evaluator)
    enter = partial(scope.draw, draw) if isinstance(draw, str) else partial(scope.bind, draw.variable)
    parts = each(law, lambda x: cases(evaluator, draws[1:], enter(x), use, anywhere))
    return [(result, p * q) for part, p in parts for result, q in part]


def anything(evaluator: BaseEvaluator) -> FiniteLaw:
    """Not a law of probability: its sequences stand for all sequences of points."""
    return FiniteLaw([(x, ONE) for x in quantifiers.generic_points(evaluator, Span(integers=False))], True)


def each(law: FiniteLaw, use: Callable[[Value], T]) -> list[tuple[T, fmpq]]:
    """What `use` gives for each draw from a law, with its probability."""
    pending = [(Sample({}), ONE)] if law.repeated else list(reversed(law.atoms))
    found = []
    while pending:
        x, p = pending.pop()
        try:
            found.append((use(x), p))
        except _Undrawn as need:
            if need.sample is not x:
                raise
            pending += [(Sample({**x.drawn, need.index: y}), p * q) for y, q in reversed(law.atoms)]
    return found


def integral(evaluator: BaseEvaluator, node: Call | Binder, scope: Bindings) -> Value:
    """The exact value of `E`, `P`, `Var`, `Cov`, `integrable` or `almost` on the model."""
    conjecture = evaluator.conjecture
    kind, integrands, draws = draws_of(conjecture, node, scope)
    # Where nothing random is left, the value is the same at every outcome of an enclosing integral.
    used = [scope.bound[name] for name in conjecture.free(node) if name in scope.bound]
    closed = all(source in draws for source in conjecture.sources(node, scope.bound))
    key = (id(node), *((x,) if isinstance(x, fmpq) else id(x) for x in used))
    if closed and key in evaluator.remembered:
        return evaluator.remembered[key][0]
    read = evaluator.truth if kind in ("P", "almost") else evaluator.value
    table = cases(evaluator, draws, scope, lambda inner: [read(integrand, inner) for integrand in integrands])

    def mean(term: Callable[[list[Value]], Value]) -> Value:
        return evaluator.fold("+", (evaluator.combine("*", p, term(row)) for row, p in table))

    if kind in ("integrable", "almost"):
        result = kind == "integrable" or all(row[0] for row, _ in table)
    elif kind in ("P", "E"):
        result = mean(lambda row: fmpq(int(row[0])) if kind == "P" else row[0])
    else:
        means = evaluator.combine("*", mean(lambda row: row[0]), mean(lambda row: row[-1]))
        result = evaluator.combine("-", mean(lambda row: evaluator.combine("*", row[0], row[-1])), means)
    evaluator.remembered[key] = result, used, node  # held, so that their ids are not reused
    return result


def is_posterior(evaluator: BaseEvaluator, probability: Node, event: Node, known: Node, scope: Bindings) -> bool:
    """Whether `probability == P(event given known)`."""
    parts = (probability, event, known)
    sources = evaluator.conjecture.sources(tree.Listed(parts), scope.bound)
    table = cases(evaluator, sources, scope, lambda inner: [evaluator.value(part, inner) for part in parts])
    total: defaultdict[Value, fmpq] = defaultdict(fmpq)
    happens: defaultdict[Value, fmpq] = defaultdict(fmpq)
    for (_, happened, x), p in table:
        if not isinstance(happened, bool):
            raise NoAnswer
        total[_exact(x)] += p
        happens[x] += p * int(happened)
    return all(evaluator.same(value, happens[x] / total[x]) for (value, _, x), _ in table)


def _exact(x: Value) -> Value:
    """`x`, provided that Python's `==` decides its equality."""
    if not all(isinstance(part, fmpq | bool | str) for part in (x if isinstance(x, Vector) else [x])):
        raise NoAnswer
    return x


def listed(evaluator: BaseEvaluator, node: Node) -> Iterator[tuple[Node, Bindings]]:
    """The terms that a declaration of random variables lists, each with the values of its indices."""

    def first_few(span: Span) -> list[Value]:
        if kind != "random" or span.low is None:  # `random` asserts nothing of the rest
            raise NoAnswer
        return [span.low + k for k in range(3)]

    kind, arguments = declaration(node)
    if kind not in RANDOM:
        return
    for argument in arguments:
        if isinstance(argument, Binder) and argument.kind == "()":
            yield from ((argument.body, scope) for scope in evaluator.scopes(argument.clauses, TOP, first_few))
        else:
            yield argument, TOP


def _is_distributed(evaluator: BaseEvaluator, node: Node) -> bool:
    kind, terms = declaration(node)[0], list(listed(evaluator, node))

    def row(at: Bindings) -> tuple[Value, ...]:
        return tuple(evaluator.value(term, Bindings(scope.bound, at.draws)) for term, scope in terms)

    table = cases(evaluator, evaluator.conjecture.sources(node), TOP, row)
    if kind == "random":
        return True
    joint: defaultdict[tuple[Value, ...], fmpq] = defaultdict(fmpq)
    laws: list[defaultdict[Value, fmpq]] = [defaultdict(fmpq) for _ in terms]
    for xs, p in table:
        joint[tuple(map(_exact, xs))] += p
        for law, x in zip(laws, xs, strict=True):
            law[x] += p
    if kind != "independent" and any(dict(law) != dict(laws[0] if kind == "iid" else SIGNS.atoms) for law in laws):
        return False
    # Where the product of the laws has mass 1 on the joint support, it has none elsewhere.
    return all(p == prod(law[x] for law, x in zip(laws, xs, strict=True)) for xs, p in joint.items())


def is_satisfied(evaluator: BaseEvaluator, hypothesis: Node) -> bool:
    """Whether a hypothesis is defined and true, at every outcome."""
    kind, _ = declaration(hypothesis)
    sources = evaluator.conjecture.varying(hypothesis)
    try:
        if kind in RANDOM:
            return _is_distributed(evaluator, hypothesis)
        if kind not in ("", "integer"):
            return True  # it says how to read the model
        anywhere = not any(hypothesis is node for node in evaluator.conjecture.almost_sure)
        return all(holds for holds, _ in cases(evaluator, sources, TOP, partial(evaluator.truth, hypothesis), anywhere))
    except Undefined:
        return False
