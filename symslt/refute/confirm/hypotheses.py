"""Whether a model satisfies a hypothesis, and a declaration of random variables in particular."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from math import prod

from flint import fmpq

from symslt.formula import Node
from symslt.formula.parts import declaration
from symslt.formula.tree import Binder, Call
from symslt.formula.vocabulary import RANDOM
from symslt.refute.confirm import named_variables, reals
from symslt.refute.confirm.conjecture import NAMED
from symslt.refute.confirm.errors import NoAnswer, Undefined
from symslt.refute.confirm.operations import BaseEvaluator
from symslt.refute.confirm.probability import SIGNS, cases, is_sure
from symslt.refute.confirm.values import TOP, Bindings, Span, Value, Vector


def _exact(x: Value) -> Value:
    """`x`, provided that Python's `==` decides its equality."""
    if not all(isinstance(part, fmpq | bool | str) for part in (x if isinstance(x, Vector) else [x])):
        raise NoAnswer
    return x


def listed(evaluator: BaseEvaluator, node: Node, scope: Bindings = TOP) -> Iterator[tuple[Node, Bindings]]:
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
            yield from ((argument.body, inner) for inner in evaluator.scopes(argument.clauses, scope, first_few))
        else:
            yield argument, scope


def is_distributed(evaluator: BaseEvaluator, node: Node, scope: Bindings) -> bool:
    """Whether `random`, `independent`, `iid` or `rademacher` holds."""
    conjecture, kind = evaluator.conjecture, declaration(node)[0]
    terms = list(listed(evaluator, node, Bindings(scope.bound, {})))
    own = [(term, at) for term, at in terms if NAMED in conjecture.sources(term, at.bound)]
    if own and kind != "random":
        keys = [named_variables.key_of(evaluator, *term) for term in own]
        if None in keys or len(set(keys)) < len(keys) or kind == "rademacher" or (kind == "iid" and own != terms):
            raise NoAnswer
        first, *others = (named_variables.law_of(evaluator, key) for key in keys if key)
        if kind == "iid" and not all(named_variables.is_same_law(evaluator, first, law) for law in others):
            raise NoAnswer
    terms = [term for term in terms if not any(term[0] is other for other, _ in own)]

    def row(at: Bindings) -> tuple[Value, ...]:
        return tuple(evaluator.value(term, Bindings(inner.bound, at.draws)) for term, inner in terms)

    sources = [source for source in conjecture.sources(node, scope.bound) if source != NAMED]
    table = cases(evaluator, sources, TOP, row)
    if kind == "random":
        return True
    joint: defaultdict[tuple[Value, ...], fmpq] = defaultdict(fmpq)
    margins: list[defaultdict[Value, fmpq]] = [defaultdict(fmpq) for _ in terms]
    for xs, p in table:
        joint[tuple(map(_exact, xs))] += p
        for law, x in zip(margins, xs, strict=True):
            law[x] += p
    if kind != "independent" and any(
        dict(law) != dict(margins[0] if kind == "iid" else SIGNS.atoms) for law in margins
    ):
        return False
    # Where the product of the laws has mass 1 on the joint support, it has none elsewhere.
    return all(p == prod(law[x] for law, x in zip(margins, xs, strict=True)) for xs, p in joint.items())


def is_satisfied(evaluator: BaseEvaluator, hypothesis: Node) -> bool:
    """Whether a hypothesis is defined and true, at every outcome. A model may leave out a null set of a named law."""
    conjecture, kind = evaluator.conjecture, declaration(hypothesis)[0]
    sources, holds = conjecture.varying(hypothesis), partial(evaluator.truth, hypothesis)
    try:
        if kind == "sample" and isinstance(law := declaration(hypothesis)[1][-1], Call):
            evaluator.value(law, TOP)  # its parameters have to be in their range
        if kind not in ("", "integer", *RANDOM):
            return True  # it says how to read the model
        for name, recurrence in conjecture.recurrences.items():
            if recurrence.hypothesis is hypothesis:
                return reals.recurrence_holds(evaluator, name)
        if NAMED in sources and conjecture.samples.keys().isdisjoint(sources):
            return is_sure(evaluator, sources, TOP, holds)
        anywhere = not any(hypothesis is node for node in conjecture.almost_sure)
        return all(found for found, _ in cases(evaluator, sources, TOP, holds, anywhere))
    except Undefined:
        return False
