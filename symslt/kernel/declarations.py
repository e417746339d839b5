"""Hypotheses that say what kind of thing a name is: an integer, a random variable, a sample."""

from __future__ import annotations

from collections.abc import Container, Sequence

from symslt.formula import FormulaError, tree
from symslt.formula.parts import root
from symslt.formula.tree import Binder, Call, Name, Node
from symslt.formula.vocabulary import DECLARATIONS, HAS_LAW, RANDOM
from symslt.kernel.build import MINUS_ONE, ONE
from symslt.kernel.elaborate import Elaborator
from symslt.kernel.scope import OUTCOME, Source, Unsupported
from symslt.kernel.sorts import BOOL, REAL, fun, over_points
from symslt.kernel.terms import Term, op, placeholder, var


def declared(node: Node) -> tuple[str, tuple[Node, ...]] | None:
    """The kind and the arguments of a declaration."""
    match node:
        case Call(Name("independent"), (Binder(clauses=(_, outcome)),)) if outcome.law:
            return None  # with its law spelt out, it is an ordinary condition
        case Call(Name(kind), arguments) if kind in DECLARATIONS:
            return kind, arguments
    return None


def introduce(
    reader: Elaborator,
    node: Node,
    defined: Container[str] = (),
    confined: Container[str] = (),
    vectors: Container[str] = (),
) -> None:
    """Give the declared names their meaning. This comes first, so that the order of hypotheses does not matter.

    `defined` names are left to their definitions. `confined` names the samples whose law is, and `vectors` those among
    them whose points are vectors; see `samples`.
    """
    kind, arguments = declared(node) or ("", ())
    for name in _random_names(node):
        if name not in reader.names and name not in defined:
            w = _outcome(reader).variable
            reader.names[_new(reader, Name(name))] = var(name, fun(w.sort, reader.sort_of_new(name)))(w)
    if kind == "sample":
        if len(arguments) < 2:
            raise FormulaError("a sample is declared with its law, as in sample(Z, D)", node.span)
        law = reader.op("seq", reader.term(arguments[-1]))
        if reader.random_in(law):
            raise Unsupported("a sample's law cannot be random; write E(... for z ~ law) instead", arguments[-1].span)
        for argument in arguments[:-1]:
            name = _new(reader, argument)
            reader.sources[name] = Source(var(name, law.sort.args[0]), law)
            reader.names[name] = (
                _confined(reader, reader.sources[name], name in vectors)
                if name in confined
                else var(name, law.sort.args[0])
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


def _confined(reader: Elaborator, sample: Source, of_vectors: bool) -> Term:
    (law,), i = sample.law.args, placeholder(REAL)
    point = op("at", sample.variable, i)
    if reader.drawn(law, point) is point:
        reader.onto[law] = var(
            f"onto {len(reader.onto) + 1}", fun(point.sort, reader.space() if of_vectors else point.sort)
        )
    points = reader.lam(i, reader.drawn(law, point))
    return points if of_vectors else reader.op("tabulate", points)


def introduce_vectors(reader: Elaborator, node: Node) -> None:
    """After `introduce`, since a vector may be random. The clauses say only which names are meant."""
    kind, arguments = declared(node) or ("", ())
    for argument in arguments if kind == "vector" else ():
        if isinstance(argument, Name):
            reader.vector(reader.term(argument))
        else:
            reader.block(argument, reader.space())


def samples_of_vectors(formulas: Sequence[Node]) -> set[str]:
    """The samples of each law of which a point is declared a vector, or has a norm or an inner product."""
    calls = [node for formula in formulas for node in tree.walk(formula) if isinstance(node, Call)]
    uses = [call for call in calls if call.function in (Name("vector"), Name("norm"), Name("inner"))]
    vectors = {root(argument) for call in uses for argument in call.arguments}
    laws = {
        root(name): call.arguments[-1]
        for call in calls
        if call.function == Name("sample")
        for name in call.arguments[:-1]
    }
    return {name for name, law in laws.items() if any(law == laws[other] for other in vectors & laws.keys())}


def _random_names(node: Node) -> list[str]:
    """Those that a hypothesis declares random, also as `all(independent(X[i], X[j]) for ...)` does."""
    match node:
        case Binder("all", body, clauses):
            return [name for name in _random_names(body) if all(name != clause.variable for clause in clauses)]
        case tree.Connective("and", left, right):
            return [*_random_names(left), *_random_names(right)]
        case Call(Name(head), (variable, _)) if head == HAS_LAW:
            return [root(variable)] if root(variable) else []
    kind, arguments = declared(node) or ("", ())
    return [name for name in map(root, arguments) if name and kind in RANDOM]


def _new(reader: Elaborator, node: Node) -> str:
    if not isinstance(node, Name) or reader.knows(node.name):
        raise FormulaError("a declaration needs a new name here", node.span)
    return node.name


def _outcome(reader: Elaborator) -> Source:
    if OUTCOME not in reader.sources:
        space = reader.unknown("Point")
        reader.sources[OUTCOME] = Source(var("ω", space), var("ℙ", over_points("Law", space)))
    return reader.sources[OUTCOME]
