"""Points from z3, for polynomial claims that fail only where sampling does not look. They are proposals, like any."""

from __future__ import annotations

import operator
from collections.abc import Iterator
from functools import reduce
from typing import Any

from flint import fmpq

from symslt.formula import Node, read, tree
from symslt.formula.tree import Arithmetic, Call, Name
from symslt.refute.confirm.arithmetic import RING
from symslt.refute.confirm.errors import NoAnswer
from symslt.refute.search.points.sampling import Point, ScalarProblem

_MAX_DEGREE = 8  # z3 overruns its limits on high degrees
_RESOURCES = 150_000
_BACKSTOP_MS = 1000
_RELATIONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_RELATIONS |= {"==": operator.eq, "!=": operator.ne}


def _degree(node: Node) -> int:
    """A bound on the degree, once denominators are cleared; raises NoAnswer for what is not algebraic."""
    match node:
        case Name(name) if name not in ("e", "pi"):
            return 1
        case Arithmetic("^", base, tree.Number(n)) if n.denominator == 1 and n <= 64:
            return _degree(base) * int(n)
        case Arithmetic("*" | "/", a, b):
            return _degree(a) + _degree(b)
        case Call(Name("abs" | "min" | "max" | "sqrt" | "indicator"), arguments):
            return max(map(_degree, arguments))
        case tree.Compare(_, relations) if not set(relations) <= _RELATIONS.keys():
            raise NoAnswer
        case Arithmetic("+" | "-") | tree.Number() | tree.Negate() | tree.Compare() | tree.Not():
            return max(map(_degree, tree.children(node)), default=0)
        case tree.Connective() | tree.Conditional():
            return max(map(_degree, tree.children(node)))
    raise NoAnswer


def solver_points(problem: ScalarProblem) -> Iterator[Point]:
    """A point at which z3 finds the claim false, if the problem is small and algebraic."""
    if max(map(_degree, (problem.claim, *problem.given))) > _MAX_DEGREE or len(problem.names) > 8:
        return
    import z3

    context = z3.Context()  # a fresh one, so that the answer does not depend on earlier questions
    solver = z3.Solver(ctx=context)
    solver.set(rlimit=_RESOURCES, timeout=_BACKSTOP_MS)
    integers = problem.conjecture.integers
    unknowns = {name: (z3.Int if name in integers else z3.Real)(name, context) for name in problem.names}

    def term(node: Node) -> Any:
        match node:
            case Name("True" | "False" as name):
                return z3.BoolVal(name == "True", context)
            case Name(name) if name in unknowns:
                return z3.ToReal(unknowns[name]) if name in integers else unknowns[name]
            case tree.Number(value):
                return z3.RealVal(str(value), context)
            case Arithmetic("^", base, tree.Number(n)):
                return reduce(operator.mul, [term(base)] * int(n), z3.RealVal(1, context))
            case Call(Name(name), arguments):
                return call(name, *map(term, arguments))
        parts = [term(child) for child in tree.children(node)]
        match node:
            case Arithmetic(sign):
                if sign == "/":
                    solver.add(parts[1] != 0)
                return RING[sign](*parts)
            case tree.Compare(_, relations):
                return z3.And([_RELATIONS[sign](a, b) for a, sign, b in zip(parts, relations, parts[1:], strict=False)])
            case tree.Connective(word):
                return {"and": z3.And, "or": z3.Or, "=>": z3.Implies, "<=>": operator.eq}[word](*parts)
            case tree.Conditional():
                return z3.If(parts[1], parts[0], parts[2])
            case tree.Not() | tree.Negate():
                return z3.Not(*parts) if isinstance(node, tree.Not) else -parts[0]
        raise NoAnswer

    def call(name: str, x: Any, *others: Any) -> Any:
        if name == "sqrt":
            root = z3.FreshReal(ctx=context)
            solver.add(root >= 0, root * root == x)
            return root
        if name == "indicator":
            return z3.If(x, z3.RealVal(1, context), z3.RealVal(0, context))
        return reduce(lambda a, b: z3.If(a <= b if name == "min" else a >= b, a, b), others or [-x], x)

    solver.add(z3.Not(term(problem.claim)), *map(term, problem.given))
    if solver.check() == z3.sat:
        values = {name: solver.model().eval(x, model_completion=True) for name, x in unknowns.items()}
        yield {name: _written(x) for name, x in values.items()}


def _written(value: Any) -> fmpq | Node:
    """A rational, the root of a quadratic, or else a rational near the value."""
    if not hasattr(value, "poly"):
        return fmpq(value.as_string())
    match [str(coefficient) for coefficient in value.poly()]:
        case [c, b, a]:
            return read(f"-({b})/(2*({a})) {'-+'[value.index() - 1]} sqrt(({b})^2/(4*({a})^2) - ({c})/({a}))")
    return fmpq(value.approx(30).as_string())
