"""Vectors as linear combinations: collecting their terms, and showing that two are equal."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, reduce
from itertools import product

from symslt.kernel import rules
from symslt.kernel.build import MINUS_ONE, ONE, TWO, ZERO, add, eq, mul
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.terms import Term, default, lam, op, placeholder, subterms
from symslt.prover.clauses import atoms
from symslt.prover.context import Context, attempt
from symslt.prover.derived import congruence, symmetric, transport
from symslt.prover.ground import Ground
from symslt.prover.laws import StatedLaw
from symslt.prover.lemmas import Tag
from symslt.prover.normal import normal
from symslt.prover.tidy import tidy

_BY_PRODUCTS = StatedLaw(Tag.DERIVATIVE_LAW, "u == v", "all(inner(u, w) == inner(v, w) for w)")
_APART = StatedLaw(Tag.DERIVATIVE_LAW, "norm(w) > 0", "norm(w)^2 == norm(u - v)^2", "u != v")
_LINEAR = ("vector_add", "vector_mul")
Combination = dict[Term, Term]  # each vector that is no sum or multiple, with its weight


def is_vector(term: Term) -> bool:
    return term.sort.kind == "Vector"


def plus(u: Term, v: Term) -> Term:
    return op("vector_add", u, v) if is_vector(u) else add(u, v)


def times(c: Term, u: Term) -> Term:
    return op("vector_mul", c, u) if is_vector(u) else mul(c, u)


def minus(u: Term, v: Term) -> Term:
    return plus(u, times(MINUS_ONE, v))


def combination(vector: Term) -> Combination:
    weights: Combination = {}
    spellings: dict[Term, Term] = {}

    def collect(weight: Term, part: Term) -> None:
        if part.op == "vector_add":
            for summand in part.args:
                collect(weight, summand)
        elif part.op == "vector_mul":
            collect(mul(weight, part.args[0]), part.args[1])
        else:
            if part.op == "vector_sum":
                members, f = part.args
                part = op(part.op, members, lam(k := placeholder(f.sort.args[0]), collected(f(k))))
            part = spellings.setdefault(canonical(part), part)
            weights[part] = add(weights[part], weight) if part in weights else weight

    collect(ONE, vector)
    return {part: weight for part, weight in weights.items() if canonical(weight) is not ZERO}


@lru_cache(maxsize=1024)
def plain_vectors(formula: Term) -> list[Term]:
    """The vectors that its norms and inner products combine."""
    written = (arg for atom in atoms(formula) if atom.op in ("norm", "inner") for arg in atom.args)
    return list(dict.fromkeys(part for vector in written for part in combination(vector)))


def collected(vector: Term) -> Term:
    """The vector with like terms together. Only the ring laws are used, so no weight needs a divisor to be non-zero."""
    weights = {part: _plainest(weight) for part, weight in combination(vector).items()}
    terms = [part if weight is ONE else times(weight, part) for part, weight in weights.items()]
    return reduce(plus, terms) if terms else times(ZERO, default(vector.sort))


def _plainest(weight: Term) -> Term:
    return neat if canonical(neat := tidy(weight)) is canonical(weight) else weight


def equal(context: Context, u: Term, v: Term, prove: Callable[[Context, Term], Fact] = Context.side) -> Fact:
    """`u == v`, since they have the same inner products. `prove` is for what linearity leaves. Raises `Stuck`."""
    if fact := attempt(rules.ring, eq(u, v)):
        return fact
    w, inside = context.fix(u.sort)
    products = eq(op("inner", u, w), op("inner", v, w))
    if expansion := normal(inside, products):
        fact = transport(symmetric(expansion), prove(inside, expansion.statement.args[1]))
    else:
        fact = prove(inside, products)
    return _BY_PRODUCTS(context, rules.generalise(w, fact), u=u, v=v)


def within_a_norm(context: Context, size: Term) -> Fact | None:
    """The rule of the normal form that collects like terms in a norm, as in `norm(x - eta*g - x)`."""

    def count(part: Term) -> int:
        return sum(count(arg) for arg in part.args if is_vector(arg)) if part.op in _LINEAR else 1

    (vector,) = size.args
    if count(plain := collected(vector)) < count(vector):
        return congruence(size, {0: equal(context, vector, plain)})
    return None


def are_alike(u: Term, v: Term) -> bool:
    """Whether two numbers or vectors are equal by the ring laws, once like terms are collected."""
    return _weights(u) == _weights(v) if is_vector(u) else canonical(u) is canonical(v)


def distances(context: Context, goal: Term) -> list[Fact]:
    """That a norm in the goal is positive, where it is the distance between vectors that are known to differ."""
    sizes = [atom.args[0] for atom in atoms(goal) if atom.op == "norm"]
    denied = [p.args[0].args for p in context.written if p.op == "not" and p.args[0].op == "eq"] if sizes else []
    found = []
    for w, (u, v) in product(sizes, denied):
        if u.sort == w.sort and _weights(w) in (_weights(minus(u, v)), _weights(minus(v, u))):
            squares = eq(*(op("pow", op("norm", vector), TWO) for vector in (w, minus(u, v))))
            if same := attempt(Ground(context, squares, thorough=True).linear):
                found.append(attempt(_APART, context, same, u=u, v=v, w=w))
    return list(filter(None, found))


def same_points(context: Context, goal: Term) -> list[Fact]:
    """That two spellings of a function's argument are equal, such as `x + 1*(y - x)` in the goal and `y` elsewhere."""
    if not (own := _arguments(goal)):
        return []
    points = dict.fromkeys([*own, *(point for p in context.written for point in _arguments(p))])
    pairs = [(u, v) for u in own for v in points if u.sort == v.sort and canonical(u) is not canonical(v)]
    alike = [(u, v) for u, v in pairs if are_alike(u, v)]
    return list(filter(None, (attempt(equal, context, u, v) for u, v in alike)))


@lru_cache(maxsize=4096)
def _arguments(formula: Term) -> list[Term]:
    calls = (term for term in subterms([formula]) if term.op in ("app", "gradient"))
    return [call.args[1] for call in calls if is_vector(call.args[1]) and not call.args[1].depth]


@lru_cache(maxsize=1024)
def _weights(vector: Term) -> Combination:
    return {canonical(part): canonical(weight) for part, weight in combination(vector).items()}
