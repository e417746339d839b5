"""Hypotheses that say what kind of thing a name is: an integer, a random variable, a sample."""

from __future__ import annotations

from collections.abc import Container, Sequence
from itertools import combinations_with_replacement

from symslt.formula import FormulaError, to_text
from symslt.formula.tree import Binder, Call, Index, Name, Node
from symslt.formula.vocabulary import DECLARATIONS
from symslt.kernel.binders import Bound, only
from symslt.kernel.build import (
    HALF,
    MINUS_ONE,
    ONE,
    conjunction,
    disjunction,
    eq,
    function,
    implies,
    indicator,
    integers,
)
from symslt.kernel.elaborate import Elaborator
from symslt.kernel.scope import OUTCOME, Source, Unsupported
from symslt.kernel.sorts import BOOL, REAL, fun, over_points
from symslt.kernel.terms import Term, num, op, placeholder, var

_RANDOM = ("random", "independent", "iid", "rademacher")


def declared(node: Node) -> tuple[str, tuple[Node, ...]] | None:
    """The kind and the arguments of a declaration."""
    match node:
        case Call(Name("independent"), (Binder(clauses=(_, outcome)),)) if outcome.law:
            return None  # with its law spelt out, it is an ordinary condition
        case Call(Name(kind), arguments) if kind in DECLARATIONS:
            return kind, arguments
    return None


def introduce(reader: Elaborator, node: Node, confined: Container[str] = ()) -> None:
    """Give the declared names their meaning. This comes first, so that the order of hypotheses does not matter.

    `confined` names the samples whose law is; see `samples`.
    """
    kind, arguments = declared(node) or ("", ())
    if kind in _RANDOM:
        for name in filter(None, map(_head, arguments)):
            if name not in reader.names:
                w = _outcome(reader).variable
                reader.names[_new(reader, Name(name))] = var(name, fun(w.sort, reader.unknown()))(w)
    elif kind == "sample":
        if len(arguments) < 2:
            raise FormulaError("a sample is declared with its law, as in sample(Z, D)", node.span)
        law = reader.op("seq", reader.term(arguments[-1]))
        if reader.random_in(law):
            raise Unsupported("a sample's law cannot be random; write E(... for z ~ law) instead", arguments[-1].span)
        for argument in arguments[:-1]:
            name = _new(reader, argument)
            reader.sources[name] = Source(var(name, law.sort.args[0]), law)
            reader.names[name] = (
                _confined(reader, reader.sources[name]) if name in confined else var(name, law.sort.args[0])
            )
    elif kind == "signs":
        for argument in arguments:
            name = _new(reader, argument)
            coins, i = var(name, over_points("Seq", BOOL)), placeholder(REAL)
            reader.names[name] = reader.lam(i, op("if", op("at", coins, i), ONE, MINUS_ONE))
            reader.sources[name] = Source(coins, op("seq", op("coin")))
    elif kind == "sequence":
        for argument in arguments:
            name = _new(reader, argument)
            reader.names[name] = var(name, over_points("Seq", reader.unknown("Point")))


def _confined(reader: Elaborator, sample: Source) -> Term:
    (law,), i = sample.law.args, placeholder(REAL)
    point = op("at", sample.variable, i)
    if reader.drawn(law, point) is point:
        reader.onto[law] = var(f"onto {len(reader.onto) + 1}", fun(point.sort, point.sort))
    return reader.op("tabulate", reader.lam(i, reader.drawn(law, point)))


def introduce_vectors(reader: Elaborator, node: Node) -> None:
    """After `introduce`, since a vector may be random. The clauses say only which names are meant."""
    kind, arguments = declared(node) or ("", ())
    for argument in arguments if kind == "vector" else ():
        generator = argument if isinstance(argument, Binder) and argument.kind == "()" else None
        with reader.clauses(generator.clauses if generator else ()):
            reader.term(generator.body if generator else argument, reader.space())


def assertions(reader: Elaborator, kind: str, arguments: Sequence[Node]) -> list[Term]:
    """What a declaration asserts, once its names are introduced."""
    if kind == "integer":
        return [op("integer", reader.term(argument, REAL)) for argument in arguments]
    for argument in arguments if kind == "point" else ():
        reader.term(argument, reader.unknown("Point"))
    if kind not in _RANDOM:
        return []
    blocks = [_block(reader, argument) for argument in arguments]
    if kind == "random":
        if not all(reader.random_in(value) for _, value in blocks):
            raise FormulaError("random(...) lists names, before any other use of them", arguments[0].span)
        return []
    for argument, (_, value) in zip(arguments, blocks, strict=True):
        if not reader.random_in(value):
            raise FormulaError(f"nothing in {to_text(argument)} is random; declare it, as in random(X)", argument.span)
    sources = reader.random_in(*(value for _, value in blocks))
    found = [reader.independent(index, sources, value) for index, value in blocks if index]
    if blocks[1:]:
        found.append(_between_blocks(reader, blocks, sources))
    w, law = source = only(sources)
    for index, value in blocks if kind == "rademacher" else ():
        reader.require(value.sort, REAL)
        value = reader.resolve(value)
        sign = reader.forall(w, disjunction(eq(value, ONE), eq(value, MINUS_ONE)))
        fair = eq(reader.op("E", law, reader.lam(w, indicator(eq(value, ONE)))), HALF)
        found += [_for_all(reader, index, p) for p in (sign, fair)]
    for k, j in combinations_with_replacement(range(len(arguments)), 2) if kind == "iid" else ():
        found.append(_same_law(reader, blocks[k], _block(reader, arguments[j]), source))
    return found


Block = tuple[Bound | None, Term]  # a single variable, or a family with its index


def _block(reader: Elaborator, node: Node) -> Block:
    if not (isinstance(node, Binder) and node.kind == "()"):
        return None, reader.term(node)
    if len(node.clauses) > 1:
        raise Unsupported("a family of random variables has one index", node.span)
    with reader.clauses(node.clauses) as (index,):
        return index, reader.term(node.body)


def _between_blocks(reader: Elaborator, blocks: Sequence[Block], sources: Sequence[Source]) -> Term:
    """The blocks are independent of each other, as the members 1, 2, ... of one family."""
    values = [value for _, value in blocks]
    if any(index for index, _ in blocks):
        values = [_as_family(reader, *block) for block in blocks]
    j, chosen = placeholder(REAL), values[-1]
    for k in range(len(values) - 1, 0, -1):
        chosen = reader.op("if", eq(j, num(k)), values[k - 1], chosen)
    return reader.independent(Bound(j, integers(ONE, num(len(values)))(j)), sources, chosen)


def _as_family(reader: Elaborator, index: Bound | None, value: Term) -> Term:
    if index is None:
        return function(REAL, lambda _: value)
    return reader.family([index], value)


def _same_law(reader: Elaborator, first: Block, second: Block, source: Source) -> Term:
    h = placeholder(fun(first[1].sort, REAL))
    f, g = (reader.lam(source.variable, reader.apply(h, value)) for _, value in (first, second))
    (finite_f, finite_g), means = ([reader.op(name, source.law, x) for x in (f, g)] for name in ("integrable", "E"))
    same = reader.forall(h, conjunction(eq(finite_f, finite_g), implies(finite_f, eq(*means))))
    return _for_all(reader, first[0], _for_all(reader, second[0], same))


def _for_all(reader: Elaborator, index: Bound | None, p: Term) -> Term:
    return reader.every(index, p) if index else p


def _head(node: Node) -> str | None:
    """The name that `X`, `X[1]` or `(X[i] for i in I)` declares."""
    match node:
        case Name(name):
            return name
        case Index(inner, _) | Binder("()", inner, _):
            return _head(inner)
    return None


def _new(reader: Elaborator, node: Node) -> str:
    if not isinstance(node, Name) or reader.knows(node.name):
        raise FormulaError("a declaration needs a new name here", node.span)
    return node.name


def _outcome(reader: Elaborator) -> Source:
    if OUTCOME not in reader.sources:
        space = reader.unknown("Point")
        reader.sources[OUTCOME] = Source(var("ω", space), var("ℙ", over_points("Law", space)))
    return reader.sources[OUTCOME]
