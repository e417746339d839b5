"""Carrying a change through a proof: keep the written lines that still hold, and write the others again.

Nothing here is trusted. What comes out is an ordinary derivation, which is then checked like any other.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial, reduce
from typing import TypeVar

from symslt.explore.assuming import Assume, common_constants, unmet
from symslt.formula import Abbreviation, FormulaError, Node, read, to_text, tree
from symslt.formula.tree import Arithmetic, Call, Compare, Name
from symslt.kernel import ring
from symslt.kernel.build import HALF, ZERO, lt, mul
from symslt.kernel.definedness import erase
from symslt.kernel.scope import Scope
from symslt.kernel.sorts import REAL
from symslt.kernel.statement import Meaning
from symslt.kernel.terms import Term, num, op, subterms
from symslt.numeric.budget import Exhausted
from symslt.proof import computed_lines
from symslt.proof.blocks import Block
from symslt.proof.chains import Chain, related
from symslt.proof.frame import Frame, Tuned
from symslt.proof.report import Failure, Line, Verdict
from symslt.proof.script import Item, Reason, Written
from symslt.proof.tactics import establish
from symslt.prover.hints import Hint
from symslt.prover.parameters import stationary_points
from symslt.prover.readback import show
from symslt.prover.tidy import tidy

Found = TypeVar("Found")


class Redefine(Exception):
    """A named radius has to change with the bound that it inverts, and the proof has to be read again."""

    def __init__(self, name: str, factor: Node) -> None:
        self.name, self.factor = name, factor


@dataclass
class Revision:
    """What has changed so far."""

    results: set[str]  # the cited results that now say something else
    names: set[str]  # the defined names that now mean something else
    radii: set[str]  # the names of the statement that may still be redefined
    stated: Scope | None = None  # the names of the statement, while hypotheses may still be added to it
    lines: set[int] = field(default_factory=set)
    bounds: dict[Node, Node] = field(default_factory=dict)  # the new right side for a left side
    exponentials: dict[Node, Node] = field(default_factory=dict)
    rate: Fraction | None = None  # the factor by which exponents were last seen to change

    def touches(self, item: Item, *formulas: Node) -> bool:
        values = [value for reason in item.by for _, value in reason.values]
        mentioned = {name for node in (*formulas, *values) for name in tree.free_names(node)}
        return bool(mentioned & self.names) or any(reason.cited in self.results | self.lines for reason in item.by)

    def updated(self, node: Node) -> Node:
        """A formula with the bounds that it quotes brought up to date."""
        match node:
            case Compare((left, _), relations) if left in self.bounds:
                return Compare((left, self.bounds[left]), relations)
        return self.exponentials.get(node) or tree.map_children(node, self.updated)

    def note(self, old: Node, new: Node, old_term: Term, new_term: Term) -> None:
        before, after = ({n for n in tree.walk(node) if _is_exponential(n)} for node in (old, new))
        if len(before - after) == len(after - before) == 1:
            self.exponentials[(before - after).pop()] = (after - before).pop()
        self.rate = _rate(old_term, new_term) or self.rate


def _is_exponential(node: Node) -> bool:
    return isinstance(node, Call) and node.function == Name("exp")


def _rate(old: Term, new: Term) -> Fraction | None:
    """The number by which an exponent of `old` was multiplied in `new`."""
    before, after = (
        [ring.polynomial(t.args[0]) for t in subterms([tidy(term)]) if t.op == "exp"] for term in (old, new)
    )
    for p in (p for p in before if p not in after):
        for q in (q for q in after if q not in before and q.keys() == p.keys()):
            if len(ratios := {q[monomial] / p[monomial] for monomial in p}) == 1:
                return ratios.pop()
    return None


def with_rate(node: Node, rate: Fraction) -> Node:
    """The formula with each exponent multiplied by `rate`, and otherwise as it was written."""
    if isinstance(node, Call) and _is_exponential(node):
        return tree.call("exp", _times(node.arguments[0], rate))
    return tree.map_children(node, lambda child: with_rate(child, rate))


def _times(node: Node, factor: Fraction) -> Node:
    """A product or a quotient, with its numbers gathered."""
    above: list[Node] = []
    below: list[Node] = []

    def gather(part: Node, up: bool) -> Fraction:
        match part:
            case tree.Number(value) if value:
                return value if up else 1 / value
            case tree.Negate(operand):
                return -gather(operand, up)
            case Arithmetic("*" | "/" as sign, left, right):
                return gather(left, up) * gather(right, up == (sign == "*"))
        (above if up else below).append(part)
        return Fraction(1)

    factor *= gather(node, True)
    above[:0] = [tree.number(abs(factor.numerator))] * (abs(factor.numerator) != 1 or not above)
    below[:0] = [tree.number(factor.denominator)] * (factor.denominator != 1)
    above[0] = tree.Negate(above[0]) if factor < 0 else above[0]
    top, *bottom = (reduce(partial(Arithmetic, "*"), parts) for parts in (above, below) if parts)
    return Arithmetic("/", top, bottom[0]) if bottom else top


def _one_exponential(node: Node) -> Node | None:
    """A product of exponentials as one, with the factors that do not vary taken out of any sum."""
    match node:
        case Call(Name("exp"), _):
            return node
        case Arithmetic("*", left, right):
            match _one_exponential(left), _one_exponential(right):
                case Call(_, (a,)), Call(_, (b,)):
                    return tree.call("exp", Arithmetic("+", a, b))
        case tree.Binder("prod", Call(Name("exp"), (exponent,)), (clause,)):
            return tree.call("exp", _summed(exponent, clause))
    return None


def _summed(term: Node, clause: tree.ForClause) -> Node:
    match term:
        case Arithmetic("*" | "/", left, right) if clause.variable not in tree.free_names(right):
            return replace(term, left=_summed(left, clause))
        case Arithmetic("*", left, right) if clause.variable not in tree.free_names(left):
            return replace(term, right=_summed(right, clause))
    return tree.Binder("sum", term, (clause,))


class RevisedChain(Chain):
    revision: Revision
    moved = False  # whether the latest line is not the one that the author wrote

    def step(self, item: Item) -> Line:
        if item.formulas:
            old = item.formulas[0]
            new = next((line for line in self._candidates(item) if self._holds(item, line)), None)
            if new is None and not item.by:  # the step has lost its point, so only tidy what there is
                new, item.relation = self._printed(tidy(self.latest.term), item), "=="
            item.formulas, self.moved = (new or old,), bool(new and new.tree != old.tree)
            if new and self.moved:
                self.revision.note(old.tree, new.tree, *(self.frame.meaning(line, REAL).term for line in (old, new)))
        return super().step(item)

    def optimum(self, item: Item, tuned: Tuned) -> Line:
        self.moved = self.moved or bool(self.revision.names)
        line = super().optimum(item, tuned)
        if self.revision.stated and line.finding and line.finding.verdict is not Verdict.PROVED:
            for value in stationary_points(self.latest.term, tuned.variable):
                for divisor in (t.args[0] for t in subterms([value]) if t.op == "inv" and not t.depth):
                    if not self._proves(Meaning(lt(ZERO, divisor))):
                        raise Assume(show(lt(ZERO, divisor), self.frame.scope))
        return line

    def _candidates(self, item: Item) -> Iterator[Written]:
        """In order of preference. A line that follows from a changed one is never kept just because it is weaker."""
        written, revision = item.formulas[0], self.revision
        affected = self.moved or revision.touches(item, self.written.tree)
        computed = self._computed(item) if item.by and affected else None
        if computed:
            terms = (self.frame.meaning(line, REAL).term for line in (written, computed))
            revision.rate = _rate(*terms) or revision.rate
        rescaled = self._rescaled(written, item) if self.moved or computed else None
        quoted = Written(to_text(revision.updated(written.tree)), item.place)
        if computed:
            yield from (line for line in (rescaled, quoted) if line and self._equal(line, computed))
            yield computed
        yield from filter(None, [rescaled, quoted if quoted.tree != written.tree else None])
        if self.moved and not item.by and _is_exponential(written.tree):
            merged = _one_exponential(self.written.tree)
            yield from [Written(to_text(merged), item.place)] if merged and merged != self.written.tree else []
        if item.relation == "==" and self.moved and not (item.by or rescaled):
            self._rescale_a_radius(written)
        yield written
        yield from filter(None, [self._rescaled(written, item), self._computed(item) if item.by else None])

    def _rescaled(self, written: Written, item: Item) -> Written | None:
        changed = with_rate(written.tree, self.revision.rate) if self.revision.rate else written.tree
        return None if changed == written.tree else Written(to_text(changed), item.place)

    def _computed(self, item: Item) -> Written | None:
        hints = [self.reasons.hint(reason, self.frame, item.place) for reason in item.by]
        term = self._trying(
            lambda: computed_lines.next_line(self.frame.context, self.latest.term, item.relation, hints), item
        )
        if not term and self.revision.stated:
            self._assume_more(item, hints)
        return self._printed(term, item) if term else None

    def _assume_more(self, item: Item, hints: Sequence[Hint]) -> None:
        for reason, hint in zip(item.by, hints, strict=True):
            needed = None
            if isinstance(reason.cited, str) and reason.cited in self.revision.results and hint.unmet:
                needed = common_constants(self.reasons.library[reason.cited], reason, item, self.frame.scope)
            if self.revision.stated and reason.cited in self.revision.results | self.revision.lines:
                needed = needed or unmet(hint, self.frame.scope, self.revision.stated)
            if needed:
                raise needed

    def _rescale_a_radius(self, written: Written) -> None:
        """An exponent that is linear or quadratic in a radius is restored by scaling the radius."""
        rate, names = self.revision.rate, self.frame.scope.names
        if not rate:
            return
        for name in (name for name in tree.free_names(self.written.tree) if name in self.revision.radii):
            if names[name].sort == REAL:
                for factor in (tidy(op("pow", num(1 / rate), HALF)), num(1 / rate)):
                    scope = replace(self.frame.scope, names={**names, name: mul(factor, erase(names[name]))})
                    scaled = replace(self.frame, scope=scope).meaning(self.written, REAL).term
                    if self._proves(Meaning(related(scaled, "==", self.frame.meaning(written, REAL).term))):
                        raise Redefine(name, read(show(factor)))

    def _holds(self, item: Item, line: Written) -> bool:
        try:
            new = self.frame.meaning(line, REAL)
        except FormulaError:
            return False
        conditions = (*self.latest.conditions, *new.conditions)
        return self._proves(Meaning(related(self.latest.term, item.relation, new.term), conditions), item)

    def _equal(self, first: Written, second: Written) -> bool:
        a, b = (self.frame.meaning(line, REAL).term for line in (first, second))
        return ring.canonical(tidy(a)) is ring.canonical(tidy(b)) or self._proves(Meaning(related(a, "==", b)))

    def _proves(self, meaning: Meaning, item: Item | None = None) -> bool:
        hints = [self.reasons.hint(reason, self.frame, item.place) for reason in item.by] if item else []
        return bool(self._trying(lambda: establish(self.frame, meaning, hints), item))

    def _trying(self, search: Callable[[], Found], item: Item | None) -> Found | None:
        try:
            self.judge.start(self.frame, item.number if item else 1)
            return search()
        except (Failure, Exhausted):
            return None


class RevisedBlock(Block):
    """Changes the items of the proof as it checks them."""

    revision: Revision

    def _nested(self, frame: Frame) -> Block:
        inner = RevisedBlock(frame, self.judge, self.reasons)
        inner.revision = self.revision
        return inner

    def _start_chain(self, item: Item) -> RevisedChain:
        self._latest_chain = RevisedChain(item, self.frame, self.judge, self.reasons)
        self._latest_chain.revision = self.revision
        return self._latest_chain

    def _chain(self, item: Item) -> Line:
        line = super()._chain(item)
        if self._latest_chain.moved:
            self.revision.lines.add(item.number)
            self.revision.bounds[item.formulas[0].tree] = self._latest_chain.written.tree
        return line

    def _block(self, item: Item) -> Line:
        line = super()._block(item)
        if any(inner.number in self.revision.lines for inner in line.walk()):
            self.revision.lines.add(item.number)
        return line

    def _define(self, item: Item) -> Line:
        self.revision.names |= dependants(item.formulas, self.revision.names)
        return super()._define(item)

    def _still_applicable(self, reason: Reason) -> Reason:
        """Without values for the variables that a changed line has lost."""
        if not isinstance(reason.cited, int) or reason.cited not in self.reasons.lines:
            return reason
        left = {variable.data for variable in self.reasons.lines[reason.cited].fact.statement.variables}
        return replace(reason, values=tuple((name, value) for name, value in reason.values if name in left))

    def _have(self, item: Item) -> Line:
        item.by = tuple(map(self._still_applicable, item.by))
        item.formulas = tuple(self._revised(item, formula) for formula in item.formulas)
        return super()._have(item)

    def _revised(self, item: Item, formula: Written) -> Written:
        """A single comparison that rests on something changed is a chain of one step."""
        new = self.revision.updated(formula.tree)
        match new:
            case Compare((left, right), ("<=" | "<" | ">=" | ">" | "==" as relation,)) if self.revision.touches(item):
                sides = [(Written(to_text(side), item.place),) for side in (left, right)]
                chain = self._start_chain(replace(item, formulas=sides[0]))
                chain.step(replace(item, formulas=sides[1], relation=relation))
                new = Compare((left, chain.written.tree), (relation,))
                self.revision.bounds |= {left: chain.written.tree} if chain.moved else {}
        if new == formula.tree:
            return formula
        self.revision.lines.add(item.number)
        return Written(to_text(new), formula.place)


def dependants(equations: Sequence[Written], names: set[str]) -> set[str]:
    """`names`, and those that the equations define in terms of them."""
    found = set(names)
    for definition in (Abbreviation.of(equation.tree) for equation in equations):
        if not found.isdisjoint(tree.free_names(definition.value)):
            found.add(definition.name)
    return found
