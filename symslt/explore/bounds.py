"""The bound in a theorem's claim, as a formula about numbers."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import reduce

from symslt.explore.formulas import is_scalar, symbols, with_integers_listed
from symslt.formula import Abbreviation, InputError, Node, Problem, to_text, tree
from symslt.formula.arithmetic import ONE, ZERO, plus
from symslt.formula.functions import FUNCTIONS
from symslt.formula.parts import opened, split_conjuncts
from symslt.formula.substitution import unfolded
from symslt.formula.tree import Arithmetic, Binder, Call, Compare, Name
from symslt.formula.vocabulary import OPERATORS
from symslt.proof.derivation import Derivation
from symslt.refute import Conjecture


@dataclass(frozen=True)
class ScalarBound:
    """`term` bounds a probability, or else a deviation. `named` holds its parts that are not arithmetic."""

    term: Node
    is_probability: bool
    given: tuple[Node, ...]
    also_needs: tuple[Node, ...]  # the hypotheses that tie its symbols to others
    integers: tuple[str, ...]
    named: dict[str, Node]
    hidden: dict[str, list[str]]  # what each named or defined symbol depends on
    ranges: dict[str, Node]  # the values that put the theorem's bounded quantities in [0, 1]


def bounds_of(derivation: Derivation, values: Mapping[str, Node]) -> list[ScalarBound]:
    """The plainest first. `values` take the place of the theorem's own definitions. Raises `InputError` if none."""
    script = derivation.script
    definitions = tuple(Abbreviation.of(equation.tree) for equation in script.definitions)
    given = tuple(hypothesis.tree for hypothesis in script.given)
    claims = (part for claim in script.claims for part in _cases(Problem(claim.tree, given, (), definitions)))
    found = [bound for problem in claims if (bound := _bound(problem, values))]
    if not found:
        raise InputError(f"{derivation.id} does not claim a bound of the form 'quantity <= bound'")
    return sorted(found, key=lambda bound: sum(len(to_text(part)) for part in bound.named.values()))


def _cases(problem: Problem) -> Iterator[Problem]:
    match (problem := opened(problem)).claim:
        case tree.Connective("and", left, right):
            yield from (case for part in (left, right) for case in _cases(replace(problem, claim=part)))
        case tree.Connective("=>", condition, then):
            yield from _cases(replace(problem, claim=then, given=(*problem.given, condition)))
        case _:
            yield problem


def _ends(node: Node) -> tuple[Node, Node] | None:
    """The small and the large end of a chain of inequalities."""
    match node:
        case Binder("all" | "any", body):
            return _ends(body)
        case Compare(operands, relations) if set(relations) <= {"<", "<=", "=="} and set(relations) != {"=="}:
            return operands[0], operands[-1]
        case Compare(operands, relations) if set(relations) <= {">", ">="}:
            return operands[-1], operands[0]
    return None


def _bound(problem: Problem, values: Mapping[str, Node]) -> ScalarBound | None:
    conjecture = Conjecture(problem)
    definitions = {name: value for name, value in conjecture.definitions.items() if name not in values}
    plain = {name: value for name, value in definitions.items() if _is_arithmetic(value)}
    plain |= {name: value for name, value in values.items() if isinstance(value, tree.Lambda)}
    is_probability = False
    match _ends(problem.claim):
        case (Arithmetic("-", tree.Number(1), _), Call(Name("P"), (event,))) if ends := _ends(event):
            term = _slack(ends[1], conjecture, plain)
        case (Call(Name("P"), (event,)), Name()) if ends := _ends(event):
            term = _slack(ends[0], conjecture, plain)
        case (Call(Name("P")), large):
            term, is_probability = unfolded(large, plain), True
        case (_, large):
            term = _slack(large, conjecture, plain)
        case _:
            return None
    named: dict[str, Node] = {}
    term = with_names(term, named, {name for node in conjecture.formulas for name in symbols(node)})
    if not (own := set(symbols(term))):
        return None
    parts = (
        unfolded(part, plain) for node in problem.given for whole in split_conjuncts(node) for part in _split(whole)
    )
    kept = with_integers_listed(Problem(term, tuple(parts)))
    related = [
        node for node in kept.given if is_scalar(node) and not conjecture.sources(node) and own & {*symbols(node)}
    ]
    given = tuple(node for node in related if own.issuperset(symbols(node)))
    others = tuple(node for node in related if node not in given)
    ranges = {name: value for node in problem.given for name, value in _unit_range(node) if name in own}
    hidden = {
        name: conjecture.reach(named.get(name, Name(name))) for name in own if name in named or name in definitions
    }
    integers = tuple(name for name in kept.integers if name in own)
    return ScalarBound(term, is_probability, given, others, integers, named, hidden, ranges)


def _is_arithmetic(node: Node) -> bool:
    """It may apply the theorem's other functions."""
    return not any(
        isinstance(part, Binder) or (isinstance(part, Call) and to_text(part.function) in ("E", "P", "Var", "card"))
        for part in tree.walk(node)
    )


def _slack(node: Node, conjecture: Conjecture, plain: Mapping[str, Node]) -> Node:
    """The terms of a sum that are added to the main one: those that are worked out from numbers, and not random."""
    if isinstance(node, Arithmetic) and node.operator == "+":
        return reduce(plus, (_slack(part, conjecture, plain) for part in (node.left, node.right)))
    term = unfolded(node, plain)
    is_bare = isinstance(term, Name) or not _is_operation(term)
    return ZERO if is_bare or conjecture.varying(node) else term


def _is_operation(node: Node) -> bool:
    if isinstance(node, Call):
        return to_text(node.function) in FUNCTIONS
    return isinstance(node, Arithmetic | tree.Negate | tree.Number | Name)


def with_names(
    node: Node, named: dict[str, Node], taken: set[str], stays: Callable[[Node], bool] | None = None
) -> Node:
    """The formula with a new name, not in `taken`, for each part that is not scalar, unless it `stays`.

    `named` gains those parts.
    """
    if _is_operation(node):
        return tree.map_children(node, lambda child: with_names(child, named, taken, stays))
    if stays and stays(node):
        return node
    for name, term in named.items():
        if term == node:
            return Name(name)
    name = next(name for k in range(1, 1000) if (name := f"K{k}") not in taken and name not in named)
    named[name] = node
    return Name(name)


def _split(node: Node) -> Iterator[Node]:
    """`n in 1..oo` says that n is an integer, and at least 1."""
    match node:
        case Compare((Name() as n, tree.Range(low, high)), ("in",)):
            yield from (tree.call("integer", n), Compare((n, low), (">=",)))
            if high != Name("oo"):
                yield Compare((n, high), ("<=",))
        case _:
            yield node


def _unit_range(hypothesis: Node) -> Iterator[tuple[str, Node]]:
    for part in tree.walk(hypothesis):
        match part:
            case Compare((Name(low), middle, Name(high)), ("<=", "<=")) if not is_scalar(middle):
                yield from ((low, ZERO), (high, ONE))
            case Compare((low_end, _, Arithmetic("+", start, Name(length))), ("<=", "<=")) if start == low_end:
                yield length, ONE


def at_unit_range(bound: ScalarBound, chosen: Container[str | None]) -> dict[str, Node]:
    """The default for the range of a cost, unless the user gave a part of it."""
    return {} if any(name in chosen for name in bound.ranges) else bound.ranges


def require_explicit(bound: ScalarBound, unknown: str | None, values: Container[str]) -> None:
    """Raises `InputError` if a part that has no value depends on the unknown, which it would hide."""
    for name, inside in bound.hidden.items():
        if unknown in inside and unknown != name and name not in values:
            part = bound.named.get(name, Name(name))
            is_own = isinstance(part, Call) and to_text(part.function) not in OPERATORS
            head = f"{to_text(part.function)}({unknown})" if isinstance(part, Call) and is_own else name
            hint = f'give that a formula, as in --at "{head}=..."'
            raise InputError(f"the bound depends on {unknown} through {to_text(part)}; {hint}")
