"""Models to and from the JSON of a claim file's `witness`."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from decimal import Decimal
from typing import Any

from flint import fmpq

from symslt.formula import FormulaError, Problem, read, to_text
from symslt.formula.functions import FUNCTIONS
from symslt.formula.parts import indexed
from symslt.formula.tree import Binder, Lambda, Name, Node, free_names
from symslt.numeric.budget import Budget
from symslt.refute.confirm import closed_forms
from symslt.refute.confirm.arithmetic import ONE, Number, Numbers
from symslt.refute.confirm.balls import EXACT, closed_form
from symslt.refute.confirm.conjecture import OUTCOME, Conjecture
from symslt.refute.confirm.errors import NoAnswer, Undefined
from symslt.refute.confirm.evaluate import Evaluator
from symslt.refute.confirm.values import TOP, Explicit, FiniteLaw, Functional, FunctionTable, Model, Value, Vector

Witness = dict[str, Any]
_NOTHING_DECLARED = Conjecture(Problem(Name("True")))


def read_model(conjecture: Conjecture, witness: Mapping[str, Any], numbers: Numbers, budget: Budget) -> Model:
    """Raises NoAnswer unless the witness describes a model."""
    try:
        return _WitnessReader(conjecture, numbers, budget).model(witness)
    except (FormulaError, Undefined):
        raise NoAnswer from None


class _WitnessReader:
    def __init__(self, conjecture: Conjecture, numbers: Numbers, budget: Budget) -> None:
        self.conjecture = conjecture
        self.constants = Evaluator(_NOTHING_DECLARED, Model({}), numbers, budget)

    def model(self, witness: Mapping[str, Any]) -> Model:
        if not isinstance(rows := witness.get("outcomes"), list):
            return Model(self.entries(witness))
        fixed = {key: raw for key, raw in witness.items() if key != "outcomes"}
        if not all(isinstance(row, Mapping) and "p" in row for row in rows):
            raise NoAnswer
        # Terms of a random sequence that no declaration lists may be given once, for all outcomes.
        shared = {key: raw for key, raw in fixed.items() if self.is_random(key)}
        atoms = []
        for row in rows:
            own = {"p" if key == "(p)" else key: raw for key, raw in row.items() if key != "p"}
            own = {key: raw for key, raw in own.items() if self.is_random(key)}
            atoms.append((self.entries(shared | own), row["p"]))
        return Model(self.entries(fixed), self.law(atoms))

    def is_random(self, key: str) -> bool:
        return self.conjecture.source.get(str(key).partition("[")[0]) == OUTCOME

    def law(self, atoms: list[tuple[Value, Any]]) -> FiniteLaw:
        law = FiniteLaw([(x, self.scalar(p)) for x, p in atoms])
        if not all(isinstance(p, fmpq) and p > 0 for _, p in law.atoms) or sum(p for _, p in law.atoms) != ONE:
            raise NoAnswer
        return law

    def entries(self, source: Mapping[str, Any]) -> dict[str, Value]:
        found: dict[Value, Value] = {}
        for key, raw in source.items():
            place, indices = indexed(read(str(key)))
            if not isinstance(place, Name):
                raise NoAnswer
            holder, slot = found, place.name
            for index in map(self.point, indices):
                if not isinstance(table := holder.setdefault(slot, FunctionTable({}, indexed=True)), FunctionTable):
                    raise NoAnswer
                holder, slot = table.entries, index
            holder[slot] = self.value(raw, place.name)
        return found

    def value(self, raw: Any, name: str) -> Value:
        vectors = name in self.conjecture.vectors
        if isinstance(raw, list) and vectors and not any(isinstance(part, list | Mapping) for part in raw):
            return Vector(self.constants.numbers.number(self.scalar(part)) for part in raw)
        if isinstance(raw, list):
            return self.constants.distinct(self.value(member, name) for member in raw)
        if isinstance(raw, Mapping) and name in self.conjecture.laws:
            return self.law([(self.point(x), p) for x, p in raw.items()])
        if isinstance(raw, Mapping) and raw.keys() == {"reads", "gives"} and isinstance(raw["reads"], list):
            return Functional(list(map(self.point, raw["reads"])), self.value(raw["gives"], name))
        if isinstance(raw, Mapping) and raw:
            entries = {self.point(x): self.value(y, name) for x, y in raw.items()}
            return FunctionTable(entries, sloped=self.conjecture.has_slopes)
        if vectors:
            raise NoAnswer
        return self.scalar(raw)

    def scalar(self, raw: Any) -> Value:
        node = raw if isinstance(raw, Node) else read(str(raw))
        if isinstance(node, Lambda) or (isinstance(node, Binder) and node.kind == "{}"):
            if not set(free_names(node)) <= {*FUNCTIONS, "e", "pi", "Reals"}:
                raise NoAnswer
            return Explicit(node)
        if isinstance(node, Name) and node.name not in ("e", "pi", "True", "False"):
            return node.name
        found = self.constants.value(node, TOP)
        return found if isinstance(found, bool) else self.constants.numbers.number(found)

    def point(self, raw: Any) -> Value:
        if not isinstance(found := self.scalar(raw), fmpq | str | bool):
            raise NoAnswer
        return found


def number_text(x: Number) -> str:
    """An exact formula for a number."""
    if (form := closed_form(x)) is None:
        raise NoAnswer
    if (value := closed_forms.rational(form)) is None:
        return closed_forms.to_text(form)
    near = fmpq((value + fmpq(1, 2)).floor())
    if near and near != value and len(str(value)) > 20:
        return min(str(value), f"{near} {'+' if value > near else '-'} {number_text(abs(value - near))}", key=len)
    if len(str(value)) > 9 and (tens := fmpq(10) ** len(str(value.q)) * value).q == 1:
        digits = str(abs(tens))
        short = Decimal(f"{digits.rstrip('0')}e{len(digits) - len(digits.rstrip('0')) - len(str(value.q))}")
        sign = "-" if value < 0 else ""
        return min(str(value), *(sign + format(short, style).replace("+", "") for style in "fe"), key=len)
    return str(value)


def write_model(
    model: Model, points: Callable[[FunctionTable], list[Value]] = lambda table: list(table.entries)
) -> Witness:
    """`points` says where each table is to be listed."""

    def entries(name: str, value: Value) -> Iterator[tuple[str, Any]]:
        if isinstance(value, FunctionTable) and value.indexed:
            for index in points(value):
                yield from entries(f"{name}[{text(index)}]", value.at(index, EXACT))
        else:
            yield name, text(value)

    def text(value: Value) -> Any:
        if isinstance(value, FunctionTable):
            return {text(x): text(value.at(x, EXACT)) for x in points(value)}
        if isinstance(value, Explicit):
            return to_text(value.formula)
        if isinstance(value, Functional):
            return {"reads": text(value.places), "gives": text(value.table)}
        if isinstance(value, FiniteLaw):
            return {text(x): str(sum(q for y, q in value.atoms if y == x)) for x, _ in value.atoms}
        if isinstance(value, list | Vector):
            return [text(part) for part in value]
        return str(value) if isinstance(value, str | bool) else number_text(value)

    def written(values: Mapping[str, Value]) -> Witness:
        return dict(entry for name, value in values.items() for entry in entries(name, value))

    witness = written(model.fixed)
    if model.outcomes.atoms[0][0]:
        rows = [
            ({"(p)" if key == "p" else key: x for key, x in written(row).items()}, p) for row, p in model.outcomes.atoms
        ]
        witness["outcomes"] = [{"p": str(p), **row} for row, p in rows]
    return witness
