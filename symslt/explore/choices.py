"""The choices that a proof declares. A proof that is written in terms of one gives a statement for each value."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from symslt.explore.formulas import is_scalar, symbols, truth
from symslt.explore.session import ExplorerSession
from symslt.explore.source import items_of
from symslt.explore.textbook import textbook, with_positive_symbols, written
from symslt.formula import Abbreviation, FormulaError, InputError, Node, Problem, to_sympy, to_text, tree
from symslt.formula.substitution import unfolded
from symslt.formula.tree import Compare, Name
from symslt.proof.report import Move, Verdict
from symslt.proof.script import Item, Script, Written


def definitions(script: Script) -> dict[str, Node]:
    """Those that the proof makes outside any block."""
    equations = (formula for item in script.proof if item.move is Move.DEFINE for formula in item.formulas)
    return {one.name: one.value for one in (Abbreviation.of(equation.tree) for equation in equations)}


def value_of(script: Script, name: str) -> Node | None:
    stated = {one.name: one.value for one in (Abbreviation.of(equation.tree) for equation in script.definitions)}
    return (stated | definitions(script)).get(name)


def _in_general(chain: Item, script: Script, name: str) -> list[Item]:
    """A chain's steps, without those at its end that put in the value of a name."""
    local = {other: value for other, value in definitions(script).items() if other != name}
    mentions = (
        k
        for k, step in enumerate(chain.body, 1)
        for line in step.formulas
        if name in symbols(unfolded(line.tree, local))
    )
    last = max(mentions, default=len(chain.body))
    is_plain = all(step.move is Move.STEP and not step.by for step in chain.body[last:])
    return chain.body[:last] if is_plain else chain.body


def general_claims(script: Script, name: str) -> dict[int, Compare]:
    """By position, the claims that the proof reaches with this name left in them."""
    local = {other: value for other, value in definitions(script).items() if other != name}
    reached: list[Compare] = []
    for item in script.proof:
        if item.move is Move.CHAIN and (steps := _in_general(item, script, name)) and steps[-1].formulas:
            reached.append(Compare((item.formulas[0].tree, steps[-1].formulas[0].tree), ("<=",)))
        elif item.move is Move.HAVE:
            reached += [one.tree for one in item.formulas if isinstance(one.tree, Compare)]
    found = {}
    for position, claim in reversed(list(enumerate(script.claims))):  # the last line goes with the last claim
        if isinstance(stated := claim.tree, Compare) and len(stated.relations) == 1:
            line = next((one for one in reversed(reached) if one.operands[0] == stated.operands[0]), None)
            if line and name in symbols(bound := unfolded(line.operands[-1], local)):
                found[position] = replace(stated, operands=(stated.operands[0], bound))
            reached = [one for one in reached if one is not line]
    return found


def restated(session: ExplorerSession, script: Script, original: Script, values: Mapping[str, Node]) -> bool:
    """Bring the statement into line with new values. True if its claims could be read off the proof.

    A range that the other hypotheses leave open becomes a hypothesis, in place of the one that served the old value.
    """
    claims: dict[int, Compare] = {}
    old_values = {name: old for name in values if (old := value_of(original, name))}
    for name, value in values.items():
        for limit in script.choices.get(name, ()):
            needed, before = (folded(unfolded(limit.tree, at)) for at in (values, old_values))
            kept = [one for one in script.given if not _is_superseded(one.tree, before, needed)]
            holds = _decided(session, needed, kept)
            if holds is False:
                raise InputError(f"{name} cannot be {to_text(value)}: the proof needs {limit.text}")
            line = Written(to_text(needed), limit.place)
            script.given = kept if holds else [*kept, line]
            if holds and symbols(needed):  # the later lines may not find it for themselves
                number = 1 + max(item.number for item in items_of(script.proof))
                script.proof.insert(0, Item(Move.HAVE, limit.place, number, (line,)))
        claims |= (general := general_claims(script, name))
        for chain in (item for item in script.proof if item.move is Move.CHAIN):
            if chain.formulas[0].tree in [claim.operands[0] for claim in general.values()]:
                chain.body = _in_general(chain, script, name)
    for position, claim in claims.items():
        small, large = (folded(unfolded(side, values)) for side in claim.operands)
        restatement = replace(claim, operands=(small, _simplified(large)))
        script.claims[position] = Written(to_text(restatement), script.claims[position].place)
    return bool(claims)


def _decided(session: ExplorerSession, condition: Node, given: Sequence[Written]) -> bool | None:
    """Whether the hypotheses on numbers prove the condition, or its negation; None if neither."""
    if not symbols(condition):
        return bool(truth(condition))
    if is_scalar(condition):
        known = about(given, symbols(condition))
        for answer, claim in ((True, condition), (False, tree.Not(condition))):
            if session.settle(Problem(claim, known), 0.1).verdict is Verdict.PROVED:
                return answer
    return None


def about(given: Sequence[Written], names: Sequence[str]) -> tuple[Node, ...]:
    """The hypotheses on numbers that mention no other names."""
    return tuple(one.tree for one in given if is_scalar(one.tree) and {*symbols(one.tree)} <= {*names})


def _simplified(bound: Node) -> Node:
    """With the terms of its sums and exponents collected, where that makes them shorter.

    This may assume signs, since the claim is proved afterwards.
    """
    match bound:
        case tree.Arithmetic("+", _, _):
            return _collected(bound)
        case tree.Arithmetic("*", _, _):
            return tree.map_children(bound, _simplified)
        case tree.Call(Name("exp"), (exponent,)):
            return tree.call("exp", _collected(exponent))
    return bound


def _collected(node: Node) -> Node:
    with suppress(FormulaError):
        if is_scalar(node):
            return min(node, textbook(with_positive_symbols(node)), key=lambda form: len(to_text(form)))
    return node


def _is_superseded(hypothesis: Node, before: Node, needed: Node) -> bool:
    """Whether it bounds the quantity that is `needed` now; or, if no comparison, is what was needed `before`."""
    match hypothesis, needed:
        case Compare((left, _), relations), Compare((other, _), others):
            return (left, relations) == (other, others)
    return hypothesis == before and not isinstance(hypothesis, Compare)


def folded(node: Node) -> Node:
    """With the arithmetic on numbers done, and the rest as it was written."""
    if isinstance(node, tree.Arithmetic | tree.Call) and is_scalar(node) and not symbols(node):
        with suppress(FormulaError):
            return min(written(to_sympy(node)), node, key=lambda form: len(to_text(form)))
    node = tree.map_children(node, folded)
    match node:
        case tree.Arithmetic("*" | "/", left, right) if is_scalar(node) and not {left, right}.isdisjoint(
            _fractions(node)
        ):
            return min(written(to_sympy(node)), node, key=lambda form: len(to_text(form)))
    return node


def _fractions(node: Node) -> Iterator[Node]:
    return (part for part in tree.children(node) if isinstance(part, tree.Arithmetic) and not symbols(part))
