"""Taking a formula apart: its declarations, its indices, its conjuncts and its leading quantifiers."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from symslt.formula import tree
from symslt.formula.problem import Problem
from symslt.formula.tree import Binder, Call, Compare, Index, Name, Node
from symslt.formula.vocabulary import CONSTANTS, DECLARATIONS, DERIVATIVE, HAS_LAW


def declaration(node: Node) -> tuple[str, tuple[Node, ...]]:
    """The kind and the arguments of a declaration; for any other formula, no kind."""
    match node:
        case Call(Name(kind), arguments) if kind in DECLARATIONS:
            return kind, arguments
    return "", ()


def law_of(node: Node) -> tuple[Node, Node] | None:
    """The two sides of `X ~ law`."""
    match node:
        case Call(Name(head), (variable, law)) if head == HAS_LAW:
            return variable, law
    return None


def conditioned_on(known: Node) -> tuple[Node, ...]:
    """Each thing that follows `given`."""
    return known.members if isinstance(known, tree.Jointly) else (known,)


def root(node: Node) -> str:
    """The name that `X`, `X[1]` or `(X[i] for i in I)` declares."""
    match node:
        case Name(name):
            return name
        case Index(inner, _) | Binder("()", inner, _):
            return root(inner)
    return ""


def indexed(node: Node) -> tuple[Node, list[Node]]:
    """The `x` and the `[i, j]` of `x[i][j]`."""
    if not isinstance(node, Index):
        return node, []
    base, indices = indexed(node.base)
    return base, [*indices, node.index]


def derivatives(function: Node) -> tuple[Node, int]:
    """The `f` and the 2 of the function `f''`, which is `lambda x: derivative(lambda t: derivative(f, t), x)`."""
    match function:
        case tree.Lambda((x,), Call(Name(head), (inner, Name(point)))) if head == DERIVATIVE and point == x:
            if x not in tree.free_names(inner):
                base, order = derivatives(inner)
                return base, order + 1
    return function, 0


def split_conjuncts(node: Node) -> Iterator[Node]:
    """The statements that `and` joins, with a chain such as `a < x < b` split into its links."""
    match node:
        case tree.Connective("and", left, right):
            yield from split_conjuncts(left)
            yield from split_conjuncts(right)
        case Compare(operands, relations) if len(relations) > 1:
            yield from (Compare(operands[k : k + 2], (relation,)) for k, relation in enumerate(relations))
        case _:
            yield node


def is_never_negative(node: Node) -> bool:
    """Whether its shape shows that. Of such a mean, `E(...) < oo` says that it exists."""
    match node:
        case Call(Name("E"), (body,)) | Binder("E" | "sum" | "max" | "sup", body):
            return is_never_negative(body)
        case Call(Name("abs" | "norm" | "exp" | "Var")) | Binder("Var"):
            return True
        case tree.Arithmetic("^", base, exponent):
            return (isinstance(exponent, tree.Number) and exponent.value % 2 == 0) or is_never_negative(base)
        case tree.Arithmetic("+" | "*", left, right):
            return is_never_negative(left) and is_never_negative(right)
    return False


def opened(problem: Problem) -> Problem:
    """The problem with the claim's leading `all` over infinite sets turned into free names, to be searched for."""
    claim = problem.claim
    if not (isinstance(claim, Binder) and claim.kind == "all"):
        return problem
    clause, *rest = claim.clauses
    endless = isinstance(clause.domain, tree.Range) and clause.domain.high == Name("oo")
    formulas = [claim, *problem.given, *(definition.value for definition in problem.definitions)]
    taken = {*CONSTANTS, *problem.integers, *(name for node in formulas for name in tree.free_names(node))}
    taken.update(definition.name for definition in problem.definitions)
    if clause.variable in taken or not (endless or clause.domain in (None, Name("Reals"), Name("Ints"))):
        return problem
    inside = clause.domain and Compare((Name(clause.variable), clause.domain), ("in",))
    given = (*problem.given, *filter(None, (inside, clause.condition)))
    return opened(replace(problem, claim=replace(claim, clauses=tuple(rest)) if rest else claim.body, given=given))


def posterior(node: Node) -> tuple[Node, Node, Node] | None:
    """The p, A and X of `p == P(A given X)`, with its sides in either order."""
    if isinstance(node, Compare) and node.relations == ("==",):
        for value, other in (node.operands, node.operands[::-1]):
            match other:
                case Call(Name("P"), (tree.Given(event, known),)):
                    if any(isinstance(part, tree.Given) for part in tree.walk(value)):
                        return None
                    return value, event, known
    return None
