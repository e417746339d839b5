"""What a statement leaves unsaid. Each function gives hypotheses, as they are to be shown and as terms."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from symslt.formula import Node, read, tree
from symslt.formula.laws import LAWS
from symslt.formula.parts import root
from symslt.formula.substitution import substituted
from symslt.formula.tree import Call, Compare, Name, Range
from symslt.formula.vocabulary import HAS_LAW
from symslt.kernel.build import FALSE, ONE, ZERO, function, inhabited
from symslt.kernel.definedness import erase
from symslt.kernel.elaborate import Elaborator
from symslt.kernel.ring import canonical
from symslt.kernel.scope import OUTCOME, Scope
from symslt.kernel.sorts import BOOL, REAL
from symslt.kernel.terms import Term, op, replaced, subterms

Tacit = Iterator[tuple[Node, Term]]


def inhabited_sets(sets: Sequence[Term], hypotheses: Sequence[Term], needed: Sequence[Term]) -> Tacit:
    """A set is not empty if a condition `needed` by a claim asks for a member, unless a hypothesis defines it."""
    equated = [
        side for p in subterms(hypotheses if sets else ()) if p.op == "eq" for side in p.args if side.sort != REAL
    ]
    defined = {part for side in equated for part in (side, *side.args[:1])}
    for members in sets:
        is_open = members.op == "var" and members not in defined and inhabited(members) not in hypotheses
        if is_open and any(_asks_for_a_member(p, members) for p in map(_asserted, needed)):
            yield Compare((Name(members.data), tree.Listed(())), ("!=",)), inhabited(members)


def _asks_for_a_member(p: Term, members: Term) -> bool:
    """Whether p is for a supremum that involves the set, or is plainly false when the set's size is 0."""
    if members not in p.variables or p.op in ("finite", "integrable", "summable"):
        return False
    if p.op == "bounded_above" or (p.op == "not" and p.args[0].op == "all"):
        return True
    size = op("sum", members, function(members.sort.args[0], lambda _: ONE))
    return canonical(replaced(p, size, ZERO)) is FALSE


def _asserted(condition: Term) -> Term:
    """What a condition asserts, under its quantifiers and premises."""
    return _asserted(condition.args[-1]) if condition.op in ("all", "lam", "implies") else condition


def ends_of_ranges(scope: Scope, hypotheses: Sequence[Term], needed: Sequence[Term], formulas: Sequence[Node]) -> Tacit:
    """The n of `1..n` or `0..n - 1` is an integer, if a claim needs that and no hypothesis speaks of integers and n."""
    spoken_of = {v for p in subterms(hypotheses) if p.op in ("integer", "eq") for v in p.variables}
    wanted = {v for p in map(_asserted, needed) if p.op == "integer" for v in p.variables}
    for node in (node for formula in formulas if wanted - spoken_of for node in tree.walk(formula)):
        if isinstance(node, Range):
            for end in (node.low, node.high):
                match end:
                    case Name(name) | tree.Arithmetic("+" | "-", Name(name), tree.Number()):
                        if scope.names.get(name) in wanted - spoken_of:
                            yield tree.call("integer", Name(name)), op("integer", scope.names[name])


def unseen_integers(hypotheses: Sequence[Term], formulas: Sequence[Node]) -> Tacit:
    """The names that are integers only because a hypothesis would otherwise be undefined, as `x! > 0` would be."""
    conditions = (part for p in hypotheses for part in (p.args if p.op == "and" else [p]))
    whole = [p for p in conditions if p.op == "integer" and p.args[0].op == "var"]
    seen: set[Node] = set()
    for node in (node for formula in formulas if whole for node in tree.walk(formula)):
        match node:
            case Range() | Call(Name("integer")) | Compare(_, ("in",)):
                seen.update(tree.walk(node))
    for p in whole:
        if (name := Name(p.args[0].data)) not in seen:
            yield tree.call("integer", name), p


def supports(scope: Scope, given: Sequence[Node]) -> Tacit:
    """A variable with a named law takes its values where that law lives, at every outcome and not just almost all.

    That drops a null set of outcomes. It can be done for countably many variables, and not for a sample, whose outcomes
    are all the sequences.
    """
    parts = [part for hypothesis in given for part in tree.conjuncts(hypothesis)]
    countable = [Name("Ints"), *(p.arguments[0] for p in parts if isinstance(p, Call) and p.function == Name("finite"))]
    for node in (support for hypothesis in given for support in _supports(hypothesis, countable)):
        reader = Elaborator(scope)
        term = reader.term(node, BOOL)
        if reader.random_in(term) == [scope.sources.get(OUTCOME)]:
            yield node, erase(reader.surely(term))


def _supports(hypothesis: Node, countable: Sequence[Node]) -> Iterator[Node]:
    match hypothesis:
        case tree.Connective("and", left, right):
            yield from (*_supports(left, countable), *_supports(right, countable))
        case tree.Binder("all", body, clauses):
            if all(isinstance(c.domain, Range | tree.Listed) or c.domain in countable for c in clauses):
                yield from (tree.Binder("all", support, clauses) for support in _supports(body, countable))
        case Call(Name(head), (value, Call(Name(name), arguments))) if head == HAS_LAW and name in LAWS:
            if root(value) and (law := LAWS[name]).support:
                yield substituted(read(law.support), {"X": value, **dict(zip(law.parameters, arguments, strict=True))})
