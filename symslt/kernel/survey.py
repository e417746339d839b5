"""Finding what kind of thing each name is, wherever in a statement that shows.

A first reading takes `a + b` for a sum of numbers and `x[i]` for a value of a function, unless it knows better by then.
If that leads to a clash, a survey reads all the formulas with such questions left open, and a second reading starts
from its answers. The survey only proposes sorts: the terms that it builds mean nothing, and are dropped.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from symslt.formula import FormulaError, tree
from symslt.formula.tree import Binder, Node
from symslt.kernel.elaborate import Elaborator
from symslt.kernel.families import IndexedValue
from symslt.kernel.inference import Clash
from symslt.kernel.scope import Scope, Source
from symslt.kernel.sorts import BOOL, REAL, Sort, fun
from symslt.kernel.terms import Term, default, placeholder

Value = TypeVar("Value")
Question = Callable[[bool], bool]  # settles itself if it can, or must, and says whether it has


def read_all(
    action: Callable[[Elaborator], Value], scope: Scope, introduce: bool = False, stating: bool = False
) -> tuple[Value, Elaborator]:
    """What `action` gives with a reader for `scope`, and that reader. Raises `FormulaError`."""
    try:
        return action(reader := Elaborator(scope, introduce, stating)), reader
    except Clash as clash:
        survey = _Survey(scope, introduce)
        try:
            action(survey)
            proposed = survey.answers()
        except FormulaError:
            raise clash from None
    reader = Elaborator(scope, introduce, stating)
    reader.proposed = proposed
    return action(reader), reader


class _Survey(Elaborator):
    def __init__(self, scope: Scope, introduce: bool) -> None:
        super().__init__(scope, introduce)
        self._variables: dict[str, list[Sort]] = defaultdict(list)
        # Where nothing else settles them, they are given their usual answers in this order.
        self._arguments: list[Question] = []
        self._entries: list[Question] = []
        self._products: list[Question] = []
        self._numbers: list[Sort] = []  # or vectors

    def answers(self) -> dict[str, list[Sort]]:
        """For each name, the sorts of the variables that it stood for, in the order of reading."""
        questions = [*self._arguments, *self._entries, *self._products]
        while questions:
            still_open = [question for question in questions if not question(False)]
            if len(still_open) == len(questions):
                still_open.pop(0)(True)
            questions = still_open
        for sort in filter(self._is_open, self._numbers):
            self.require(sort, REAL)
        return {name: [self._shape(sort) for sort in sorts] for name, sorts in self._variables.items()}

    def _shape(self, sort: Sort) -> Sort:
        """The sort, with no name for what is still unknown in it."""
        if self.is_unknown(sort := self.sort(sort)):
            return Sort(sort.kind)
        return Sort(sort.kind, tuple(map(self._shape, sort.args)), sort.name)

    def _is_open(self, sort: Sort) -> bool:
        return self.is_unknown(sort) and self.sort(sort).kind != "Vector"

    def _made_of(self, sort: Sort, *parts: Term) -> Term:
        """A term of this sort that is random if one of the parts is."""
        test = placeholder(fun(*(part.sort for part in parts), BOOL))(*parts)
        return self.op("if", test, default(sort), default(sort))

    def sort_of_new(self, name: str, kind: str = "Any") -> Sort:
        self._variables[name].append(sort := self.unknown(kind))
        return sort

    def _term(self, node: Node, sort: Sort | None) -> Term:
        match node:
            case tree.Number() if node.value == 0:
                return default(self.unknown())
            case tree.Negate(operand):
                return self.term(operand)
        return super()._term(node, sort)

    def _arithmetic(self, node: tree.Arithmetic, vectors: Sort | None) -> Term:
        a = self.term(node.left, REAL if node.operator == "^" else None)
        b = self.term(node.right, {"+": a.sort, "-": a.sort, "*": None}.get(node.operator, REAL))
        self._numbers += [a.sort, b.sort]
        if node.operator != "*":
            return self._made_of(a.sort, a, b)
        self._products.append(partial(self._product, a.sort, b.sort, value := self.unknown()))
        return self._made_of(value, a, b)

    def _product(self, a: Sort, b: Sort, value: Sort, must: bool) -> bool:
        """One factor is a number, and the product is like the other. Usually the number comes first."""
        if self.sort(b) == REAL or self.sort(a).kind == "Vector":
            a, b = b, a
        is_unclear = self._is_open(a) and self._is_open(b) and self.sort(value) != REAL
        if is_unclear and (not must or self._is_open(value)):
            return must
        self.require(a, REAL)
        self.require(b, value)
        return True

    def _argument(self, value: Term, wanted: Sort, is_sample: bool = False) -> Term:
        self._arguments.append(partial(self._passed, value.sort, wanted))
        return self._made_of(wanted, value)

    def _passed(self, given: Sort, wanted: Sort, must: bool) -> bool:
        """A sample may be passed for a function."""
        if self.sort(given).kind == "Seq" and self._is_open(wanted) and not must:
            return False
        self.require(super()._argument(default(given), wanted).sort, wanted)
        return True

    def _entry(self, terms: Term, index: Term) -> Term:
        self._entries.append(partial(self._indexed, terms.sort, index.sort, value := self.unknown()))
        return self._made_of(value, terms, index)

    def _indexed(self, terms: Sort, index: Sort, value: Sort, must: bool) -> bool:
        if self._is_open(terms) and not must:
            return False
        self.require(super()._entry(default(terms), default(index)).sort, value)
        return True

    def _updated(self, terms: Term, index: Term, new: Term) -> Term:
        self.require(self._entry(terms, index).sort, new.sort)
        return self._made_of(terms.sort, terms, index, new)

    def _mean(self, value: Term) -> Term:
        self._numbers.append(value.sort)
        return default(value.sort)

    def _integrand(self, kind: str, body: Node) -> Term:
        return self.term(body) if kind in ("E", "integrable") else super()._integrand(kind, body)

    def integral(self, kind: str, sources: Sequence[Source], body: Term) -> Term:
        return default({"E": body.sort, "integrable": BOOL, "almost": BOOL}.get(kind, REAL))

    def knowledge(self, blocks: Sequence[IndexedValue]) -> Term:
        return self._made_of(self.unknown(), *(block.value for block in blocks))

    def _version(self, node: tree.Compare) -> None:
        return None

    def given_a_variable(self, kind: str, sources: Sequence[Source], body: Term, known: Term) -> Term:
        self._numbers += [body.sort] if kind == "E" else []
        return self._made_of(body.sort if kind == "E" else REAL, known)

    def _binder(self, node: Binder) -> Term:
        if node.kind != "sum":
            return super()._binder(node)
        with self.clauses(node.clauses):
            return self.term(node.body)

    def distributed(self, kind: str, blocks: Sequence[IndexedValue], sources: Sequence[Source]) -> list[Term]:
        for block in blocks if kind != "independent" else ():
            self.require(block.value.sort, REAL if kind == "rademacher" else blocks[0].value.sort)
        for index in (index for block in blocks for index in block.indices):
            self.require(index.variable.sort, REAL)
        return []

    def vector(self, value: Term) -> None:
        self._products.insert(0, partial(self._has_vectors, value))

    def _has_vectors(self, value: Term, must: bool) -> bool:
        if must:
            super().vector(value)
        return must
