"""What an author writes with: the blackboard's moves."""

from __future__ import annotations

import inspect
import itertools
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any, Protocol

from symslt.formula import Abbreviation, Formula, InputError, read
from symslt.proof.authors import caller
from symslt.proof.definitions import Shared, captions, checked_label, named, text_of
from symslt.proof.report import Move
from symslt.proof.script import Item, Reason, Script, Written


class Citable(Protocol):
    def __call__(self) -> Reason: ...


By = str | Citable | Sequence[str | Citable]

_RELATIONS = {"<=": "<=", "≤": "<=", ">=": ">=", "≥": ">=", "==": "==", "=": "==", "<": "<", ">": ">"}
_RELATIONS |= {r"\leqslant": "<=", r"\leq": "<=", r"\le": "<=", r"\lt": "<"}
_RELATIONS |= {r"\geqslant": ">=", r"\geq": ">=", r"\ge": ">=", r"\gt": ">"}
_STEP = re.compile(r"\s*(\\[a-z]+|[<>=]=|.)(.*)", re.DOTALL)


class Theorem:
    """Records a statement and its proof. `by` names the ideas of a line: results, axioms or earlier lines.

    Two options are for the handout alone. `show` overrules its choice of the lines to print. A `label` gives a line a
    number, to which prose refers by the label between backticks.
    """

    def __init__(self) -> None:
        self.script = Script()
        self._block = self.script.proof
        self._numbers = itertools.count(1)
        # The formulas that introduce the names in force: those of the statement, and then those of open blocks.
        self._naming: tuple[Sequence[Written], ...] = (self.script.given, self.script.definitions, self.script.claims)

    def use(self, *used: Shared | str) -> None:
        """Take the names of definitions, and the hypotheses and names of settings. A shipped one may go by its id."""
        if self.script.claims:
            raise InputError("use comes before the claim", caller())
        for shared in map(named, used):
            self.script.include(shared.notion, shared.formulas)

    def given(self, *hypotheses: Formula, name: str = "", label: str = "") -> None:
        """Hypotheses and declarations. With a `name` in words or a `label`, a handout displays them together."""
        if self.script.proof:
            raise InputError("hypotheses come before the proof; within it, use suppose", caller())
        self.script.given += self._written(hypotheses)
        self.script.captions += captions(hypotheses, name, label)

    def define(self, *equations: Formula) -> None:
        """Name terms, as in `S = ...` or `L(g) = ...`. After the claim, a name lasts to the end of its block."""
        if self.script.claims:
            self._add(Move.DEFINE, equations)
        else:
            self.script.definitions += self._written(equations, is_definition=True)

    def choice(self, equation: Formula, *ranges: Formula) -> None:
        """Like `define`, for a value that could have been another within `ranges`; `vary` offers to change it."""
        self.define(equation)
        self.script.choices[Abbreviation.of(read(equation)).name] = tuple(self._written(ranges))

    def claim(self, *claims: Formula, label: str = "") -> None:
        """What is to be proved. Each claim must follow directly from the lines of the proof."""
        if self.script.proof:
            raise InputError("claims come before the proof; within it, use have", caller())
        self.script.claims += self._written(claims)
        self.script.captions += captions(claims, "", label)

    def witness(self, /, **values: object) -> None:
        """Propose a counterexample to an erratum, which is then confirmed and not searched for."""
        self.script.witnesses.append(_as_json(values))

    def correction(self, printed: str, corrected: str) -> None:
        """For an erratum: what its source has, and what it should have. Both are prose, which is not checked."""
        if not (isinstance(printed, str) and isinstance(corrected, str)):
            raise InputError("correction takes two pieces of prose, with mathematics between dollar signs", caller())
        self.script.printed, self.script.corrected = printed, corrected

    def say(self, prose: str) -> None:
        """A remark for the handout."""
        self._add(Move.SAY, text=inspect.cleandoc(prose))

    def have(self, *facts: Formula, by: By = (), why: str = "", show: bool | None = None, label: str = "") -> Reason:
        """Establish facts. The value can be cited later, also with other values for its symbols."""
        return Reason(self._add(Move.HAVE, facts, by=_reasons(by), text=why, show=show, label=label).number)

    def chain(self, first: Formula, show: bool | None = None, label: str = "") -> Reason:
        """Start a calculation. The value cites the relation between its two ends."""
        return Reason(self._add(Move.CHAIN, [first], show=show, label=label).number)

    def step(self, line: str, by: By = (), why: str = "", show: bool | None = None, label: str = "") -> None:
        """Continue the calculation, as in `<= 2*x`. Given the relation alone, the checker writes the line."""
        parts = _STEP.match(line)
        if not parts or parts[1] not in _RELATIONS:
            raise InputError("a step starts with =, <=, <, >= or >", caller())
        rest = parts[2].strip()
        formulas = [read(rest, latex=True) if parts[1].startswith("\\") else rest] if rest else []
        relation = _RELATIONS[parts[1]]
        self._add(
            Move.STEP, formulas, self._chain(), relation=relation, by=_reasons(by), text=why, show=show, label=label
        )

    def tune(self, *ranges: Formula) -> None:
        """Introduce a parameter, as in `s > 0`, for `minimise` to settle."""
        self._add(Move.TUNE, ranges)

    def minimise(self, parameter: str) -> None:
        """End the calculation at the best value of a tuned parameter, which is found and proved to be the best."""
        self._add(Move.OPTIMUM, into=self._chain(), names=(parameter,))

    def choose(
        self, *properties: Formula, by: By = (), why: str = "", show: bool | None = None, label: str = ""
    ) -> Reason:
        """Show that the new names in `properties` can be chosen to satisfy them, and keep that choice."""
        return Reason(self._add(Move.CHOOSE, properties, by=_reasons(by), text=why, show=show, label=label).number)

    def exhibit(self, existence: Formula, *witnesses: Formula, by: By = (), why: str = "") -> Reason:
        """Establish `any(... for x)` by a witness, as in `x = 2`. `by` is for showing that it has the property."""
        return Reason(self._add(Move.EXHIBIT, [existence, *witnesses], by=_reasons(by), text=why).number)

    def induct(self, over: Formula, *claims: Formula) -> AbstractContextManager[Reason]:
        """A block that has the claims for k, and must lead to those for k + 1; `over` is, say, `k in 1..oo`.

        The base case must follow from the lines above. Afterwards the claims hold throughout the range.
        """
        return self._enter(self._add(Move.INDUCT, [over, *claims]))

    def fix(self, *arbitrary: Formula, show: bool | None = None) -> AbstractContextManager[Reason]:
        """A block about arbitrary new names, given bare or with conditions. Naming a sample conditions on it.

        Afterwards the block's last line holds for all such values.
        """
        return self._enter(self._add(Move.FIX, arbitrary, show=show))

    def suppose(self, *conditions: Formula, show: bool | None = None) -> AbstractContextManager[Reason]:
        """A block under further hypotheses. Afterwards they imply its last line."""
        return self._enter(self._add(Move.SUPPOSE, conditions, show=show))

    def case(self, *conditions: Formula) -> AbstractContextManager[Reason]:
        """Like `suppose`; and a run of cases must cover every possibility."""
        if not self._block or self._block[-1].move is not Move.CASES:
            self._add(Move.CASES)
        return self._enter(self._add(Move.CASE, conditions, self._block[-1].body))

    def _add(self, move: Move, formulas: Sequence[Formula] = (), into: list[Item] | None = None, **rest: Any) -> Item:
        if not isinstance(rest.get("text", ""), str):
            raise InputError("why= takes words; cite a result with by=", caller())
        if rest.get("show") not in (True, False, None):
            raise InputError("show= takes True or False", caller())
        checked_label(rest.get("label", ""))
        own: list[Written] = []
        if move in (Move.DEFINE, Move.TUNE, Move.CHOOSE):
            self._naming += (own,)
        own += self._written(formulas, move is Move.DEFINE, own if move in (Move.FIX, Move.INDUCT) else ())
        item = Item(move, caller(), next(self._numbers), tuple(own), **rest)
        if move in (Move.INDUCT, Move.EXHIBIT):  # the lines that it stands for take the next numbers
            self._numbers = itertools.count(item.number + 4)
        if not self.script.claims:
            raise InputError("the claim comes before the proof", item.place)
        (self._block if into is None else into).append(item)
        return item

    def _chain(self) -> list[Item]:
        if not self._block or self._block[-1].move is not Move.CHAIN:
            raise InputError("a step must directly follow its chain or another step", caller())
        return self._block[-1].body

    @contextmanager
    def _enter(self, item: Item) -> Iterator[Reason]:
        outer = self._block, self._naming
        self._block, self._naming = item.body, (*self._naming, item.formulas)
        try:
            yield Reason(item.number)
        finally:
            self._block, self._naming = outer

    def _written(
        self, formulas: Sequence[Formula], is_definition: bool = False, fellows: Sequence[Written] = ()
    ) -> list[Written]:
        place, beside = caller(), (*self._naming, fellows)
        return [Written(text_of(formula), place, is_definition, beside) for formula in formulas]


def _as_json(value: object) -> Any:
    if isinstance(value, Mapping):
        return {str(key): _as_json(part) for key, part in value.items()}
    return list(map(_as_json, value)) if isinstance(value, list | tuple | range) else str(value)


def _reasons(by: By) -> tuple[Reason, ...]:
    cited = [by] if isinstance(by, str) or not isinstance(by, Sequence) else by
    reasons = tuple(Reason(one) if isinstance(one, str) else one() if callable(one) else one for one in cited)
    if not all(isinstance(reason, Reason) for reason in reasons):
        raise InputError("by= takes theorems, their ids, or earlier lines", caller())
    return reasons
