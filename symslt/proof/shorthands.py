"""The moves `induct` and `exhibit`, as the ordinary lines that they stand for and the law that joins those."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import reduce
from typing import NamedTuple

from symslt.formula import Abbreviation, InputError, Node, to_text, tree
from symslt.formula.errors import placed
from symslt.formula.substitution import substituted
from symslt.formula.tree import Arithmetic, Binder, Compare, Connective, ForClause, Name, Range
from symslt.kernel import rules
from symslt.kernel.build import conjunction, implies, le
from symslt.kernel.facts import Fact
from symslt.kernel.sorts import REAL, KernelError
from symslt.kernel.terms import Term, lam
from symslt.proof.frame import Frame
from symslt.proof.report import BASE_CASE, BY_INDUCTION, Move
from symslt.proof.script import Item, Written
from symslt.prover.derived import at, both, chosen, witness


class Spelling(NamedTuple):
    """The `lines` come first, and `last` follows from them by the `law`."""

    lines: list[Item]
    law: Fact
    last: Item
    needs_premise: bool = False  # whether to prove the law's premise first, and use only its conclusion


def spelt_out(item: Item, frame: Frame) -> Spelling:
    """Raises `InputError`."""
    with placed(item.place):
        return _induction(item, frame) if item.move is Move.INDUCT else _exhibition(item, frame)


def _induction(item: Item, frame: Frame) -> Spelling:
    """The base case, and a block that gets from k to k + 1."""
    over, *claims = item.formulas
    match over.tree:
        case Compare((Name(k), Range(low, high) as whole), ("in",)) if claims and k not in frame.scope.names:
            pass
        case _:
            raise InputError('induct takes a new name with its range, as in "k in 1..oo", and then what holds')
    is_finite, one = high != Name("oo"), tree.number(1)
    base = [substituted(claim.tree, {k: low}) for claim in claims]
    following = [substituted(claim.tree, {k: Arithmetic("+", Name(k), one)}) for claim in claims]
    before_last = Compare((Name(k), Range(low, Arithmetic("-", high, one)) if is_finite else whole), ("in",))
    if is_finite:  # the range may be empty
        base = [Connective("=>", Compare((low, high), ("<=",)), _all_of(base))]
    body = [*item.body, _have(item, 3, following)]
    step = Item(Move.FIX, item.place, item.number + 2, (_written(item, before_last), *claims), body=body)
    last = _have(item, 0, [Binder("all", claim.tree, (ForClause(k, whole),)) for claim in claims], BY_INDUCTION)

    opening = frame.introducing(item.formulas)
    if list(opening.variables) != [k]:
        raise InputError(f"induct introduces {k} alone")
    variable, holds = opening.variables[k], conjunction(*(p for meaning in opening.meanings[1:] for p in meaning.parts))
    if is_finite:
        holds = implies(le(variable, frame.meaning(_written(item, high), REAL).term), holds)
    law = at(rules.axiom("induction"), m=frame.meaning(_written(item, low), REAL).term, Q=lam(variable, holds))
    return Spelling([_have(item, 1, base, BASE_CASE), step], law, last, needs_premise=True)


def _exhibition(item: Item, frame: Frame) -> Spelling:
    """That the witnesses have the property."""
    claim, *equations = item.formulas
    values = {one.name: one.value for one in (Abbreviation.of(equation.tree) for equation in equations)}
    existence = claim.tree
    if not (isinstance(existence, Binder) and existence.kind == "any" and {*tree.bound_names(existence)} == {*values}):
        raise InputError('exhibit takes "any(... for x ...)", and then "x = ..." for each of its names')
    if any(isinstance(value, tree.Lambda) for value in values.values()):
        raise InputError("a function is named with define, and then exhibited by that name")
    needed: list[Node] = []
    for clause in existence.clauses:
        if clause.domain and clause.domain != Name("Reals"):
            needed.append(Compare((values[clause.variable], substituted(clause.domain, values)), ("in",)))
        if clause.condition:
            needed.append(substituted(clause.condition, values))
    instance = replace(_have(item, 1, [_all_of([*needed, substituted(existence.body, values)])], item.text), by=item.by)
    try:
        law = _witnessed(frame, item, existence, values)
    except KernelError:
        raise InputError("a witness must be of the kind that its name is") from None
    return Spelling([instance], law, _have(item, 0, [existence]))


def _witnessed(frame: Frame, item: Item, existence: Binder, values: Mapping[str, Node]) -> Fact:
    """The property of the witnesses implies the existence. At every outcome, if either is random."""
    goal = frame.meaning(_written(item, existence), None).term
    witnesses = [frame.meaning(_written(item, values[clause.variable]), None).term for clause in existence.clauses]
    return frame.at_every_outcome(_by_witnesses(goal, witnesses))


def _by_witnesses(existence: Term, witnesses: Sequence[Term]) -> Fact:
    property_ = chosen(existence, witnesses[0])
    law = rules.discharge(property_, witness(existence, witnesses[0], rules.assume(property_)))
    if not witnesses[1:]:
        return law
    # The next existence stands alone, or after the condition on this witness.
    inner = property_.args[1] if property_.op == "and" else property_
    return both(_by_witnesses(inner, witnesses[1:]), law)


def _all_of(nodes: Sequence[Node]) -> Node:
    return reduce(lambda p, q: Connective("and", p, q), nodes)


def _written(item: Item, node: Node) -> Written:
    return Written(to_text(node), item.place, beside=item.formulas[0].beside)


def _have(item: Item, offset: int, nodes: Sequence[Node], why: str = "") -> Item:
    return Item(Move.HAVE, item.place, item.number + offset, tuple(_written(item, node) for node in nodes), text=why)
