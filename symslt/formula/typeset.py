"""The written tree as LaTeX, in textbook notation. Nothing is reordered, and no bracket that matters is dropped."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from symslt.formula import tree, typeset_calculus
from symslt.formula.functions import FUNCTIONS
from symslt.formula.text import Level
from symslt.formula.tree import Arithmetic, Binder, Call, Compare, ForClause, Index, Name, Negate, Node, Number
from symslt.formula.typeset_boxes import Box, Break, Size, fenced, listed, row
from symslt.formula.typeset_conventions import (
    below_infinity,
    between_factors,
    dotted,
    follows_log_bare,
    has_script,
    is_quotient,
    reads_as_integers,
    seems_two_factors,
    symbol_box,
    was_bracketed,
    without_sign,
)
from symslt.formula.typeset_names import name_to_latex
from symslt.formula.vocabulary import DECLARATIONS, OPERATORS, OWN

# LaTeX for names, as in {"Ln": r"\hat L_n"}. With `#1`, `#2` it is LaTeX for the name with its arguments.
Notation = Mapping[str, str]

RELATIONS = {"<": "<", "<=": r"\le", ">": ">", ">=": r"\ge", "==": "=", "!=": r"\ne", "in": r"\in", "not in": r"\notin"}

# A connective's sign and level, and the level that its operands need; `and` inside `or` keeps its brackets.
_CONNECTIVES = {
    "and": (r"\text{ and }", Level.AND, Level.NOT),
    "or": (r"\text{ or }", Level.OR, Level.NOT),
    "=>": (r"\implies", Level.IMPLICATION, Level.OR),
    "<=>": (r"\iff", Level.IMPLICATION, Level.OR),
}
_FENCES = {name: function.fences for name, function in FUNCTIONS.items() if function.fences}
_FENCES |= {"norm": (r"\lVert", r"\rVert"), "inner": (r"\langle", r"\rangle")}
_COMMANDS = {name: function.latex for name, function in FUNCTIONS.items() if function.latex} | {"lim": r"\lim"}
_ELEMENTARY = _COMMANDS.keys() - {"exp", "min", "max", "lim"}  # a simple argument of these needs no brackets
_INTEGRALS = {"E": (r"\mathbb{E}", "[", "]"), "P": (r"\mathbb{P}", "(", ")"), "Var": (r"\operatorname{Var}", "(", ")")}
_UNIONS = {"any": r"\bigcup", "all": r"\bigcap"}  # of events
_OPENINGS = (*"{([,", r"\lVert", r"\lvert", r"\langle")  # between these, an argument needs no brackets
_CLOSINGS = (*"})],", r"\rVert", r"\rvert", r"\rangle")
_SLOT = re.compile(r"#([1-9])")


class MathStyle(Enum):
    DISPLAY = auto()
    TEXT = auto()  # in a sentence, or in a fraction
    SCRIPT = auto()


def to_latex(node: Node, notation: Notation | None = None, display: bool = True) -> str:
    """LaTeX for math mode, with amsmath and amssymb. Without `display` it is kept low, for a sentence."""
    return str(typeset(node, notation, display))


def typeset(node: Node, notation: Notation | None = None, display: bool = True) -> Box:
    """As `to_latex`, with the places where a line may end."""
    return Printer(notation or {}, MathStyle.DISPLAY if display else MathStyle.TEXT).box(node)


@dataclass(frozen=True)
class Printer:
    notation: Notation
    style: MathStyle

    def box(self, node: Node, needs: Level = Level.FORMULA, followed: bool = False) -> Box:
        """`followed` says that a factor comes next, which a sum or a logarithm must not seem to take in."""
        box = self._bare(node, followed)
        return self.fence(box) if box.level < needs else box

    def ranges(self, clauses: Sequence[ForClause]) -> Box:
        """Where the variables of some clauses range, as under a supremum or after "for all"."""
        return listed(map(self._range, clauses), r",\, ").deeper(3)

    def under(self, clauses: Sequence[ForClause]) -> Box:
        """The same, as a subscript."""
        return replace(self, style=MathStyle.SCRIPT).ranges(clauses)

    def _bare(self, node: Node, followed: bool) -> Box:
        match node:
            case Number():
                return self._number(node)
            case Name(name):
                given = self.notation.get(name.removesuffix(OWN))
                return symbol_box(given if given and not _SLOT.search(given) else name_to_latex(name))
            case Negate(operand):
                return row("-", self.box(operand, Level.PRODUCT, followed), level=Level.SUM)
            case Arithmetic(sign, left, right) if sign in "+-":
                if isinstance(right, tree.Listed):
                    sign = r"\cup" if sign == "+" else r"\setminus"
                first = self.box(left, Level.PRODUCT if was_bracketed(left) else Level.SUM)
                return row(first, Break(2), f" {sign} ", self.box(right, Level.PRODUCT), level=Level.SUM)
            case Arithmetic("*", left, right):
                return self._product(left, right, followed)
            case Arithmetic("/", top, bottom):
                return self._quotient(top, bottom, followed)
            case Arithmetic("^", base, exponent):
                return self._scripted(base, "^", self.script(exponent)).at(Level.POWER)
            case Compare(operands, relations):
                first, *rest = (self.box(operand, Level.RANGE) for operand in operands)
                links = (row(Break(1), f" {RELATIONS[sign]} ", box) for sign, box in zip(relations, rest, strict=True))
                return row(first, *links, level=Level.COMPARISON)
            case tree.Not(operand):
                return row(r"\neg ", self.box(operand, Level.ATOM), level=Level.NOT)
            case tree.Connective(operator, left, right):
                sign, own, needs = _CONNECTIVES[operator]
                run = isinstance(left, tree.Connective) and left.operator == operator and own > Level.IMPLICATION
                return row(
                    self.box(left, own if run else needs), Break(0), f" {sign} ", self.box(right, needs), level=own
                )
            case tree.Conditional():
                return self._cases(node)
            case Call(Name(name), arguments) if box := self._named(name, arguments, followed):
                return box
            case Call(function, arguments):
                return row(self.box(function, Level.ATOM), self.fence(listed(map(self.box, arguments))))
            case Index(base, index):
                return self._indexed(base, [index])
            case tree.Update(base, index, value):
                change = f"{self.script(index)} \\gets {self.script(value)}"
                return self._scripted(base, "^", change).at(Level.POWER)
            case tree.Range():
                members = (self.box(member) if member else row(r"\dots") for member in dotted(node))
                return self.fence(listed(members), r"\{", r"\}")
            case Binder():
                return self._binder(node, followed)
            case tree.Lambda(parameters, body):
                names = listed(self.box(Name(name)) for name in parameters)
                return row(
                    self.fence(names) if parameters[1:] else names, r" \mapsto ", self.box(body), level=Level.FORMULA
                )
            case tree.Listed(members):
                return self.fence(listed(map(self.box, members)), r"\{", r"\}") if members else row(r"\emptyset")
            case tree.Given(event, known):
                return row(self.box(event), r" \mid ", typeset_calculus.known(self, known), level=Level.FORMULA)
        raise TypeError(f"not a formula: {node!r}")

    def fence(self, inside: Box, left: str = "(", right: str = ")") -> Box:
        return fenced(inside, left, right, may_grow=self.style is not MathStyle.SCRIPT)

    def script(self, node: Node) -> Box:
        return replace(self, style=MathStyle.SCRIPT).box(node)

    def _lowered(self, node: Node) -> Box:
        return replace(self, style=MathStyle.TEXT if self.style is MathStyle.DISPLAY else MathStyle.SCRIPT).box(node)

    def tall(self, box: Box, size: Size) -> Box:
        return box.at_least(size if self.style is MathStyle.DISPLAY else Size.NESTED)

    def _number(self, number: Number) -> Box:
        if not number.text and number.value.denominator != 1:
            return self.box(tree.number(number.value))
        digits, _, exponent = (number.text or str(number.value)).lower().partition("e")
        if not exponent:
            return row(digits)
        power = f"10^{{{int(exponent)}}}"
        return row(power, level=Level.POWER) if digits == "1" else row(rf"{digits} \cdot {power}", level=Level.PRODUCT)

    def _scripted(self, base: Node, sign: str, script: Box | str) -> Box:
        """A base that has such a script already is bracketed, as in (L^*)^2."""
        box = self.box(base, Level.ATOM)
        if isinstance(base, Name | Index) and has_script(str(box), sign):
            box = self.fence(box)
        return row(box, f"{sign}{{{script}}}")

    def _indexed(self, base: Node, indices: list[Node]) -> Box:
        if isinstance(base, Index):
            return self._indexed(base.base, [base.index, *indices])
        own = self._own(base.name, indices) if isinstance(base, Name) else None
        return own or self._scripted(base, "_", listed(map(self.script, indices), ","))

    def _product(self, left: Node, right: Node, followed: bool) -> Box:
        signed = without_sign(left) is not None
        first = self.box(left, Level.SUM if signed else Level.PRODUCT, followed=True)
        second = self.box(right, Level.POWER, followed)
        joint = between_factors(str(first), str(second))
        level = Level.SUM if signed else Level.PRODUCT
        return row(first, Break(4, between_factors="cdot" not in joint), joint, second, level=level)

    def _quotient(self, top: Node, bottom: Node, followed: bool) -> Box:
        if (unsigned := without_sign(top)) is not None:
            return row("-", self._quotient(unsigned, bottom, followed), level=Level.SUM)
        slight = isinstance(top, Name | Number) and isinstance(bottom, Name | Number)
        if self.style is MathStyle.DISPLAY or (followed and slight):
            fraction = row(rf"\frac{{{self._lowered(top)}}}{{{self._lowered(bottom)}}}", level=Level.POWER)
            return self.tall(fraction, Size.LIMITS if slight else Size.FRACTION)
        left, right = (
            self.box(side, Level.ATOM) if is_quotient(side) else self.box(side, needs, followed=True)
            for side, needs in ((top, Level.PRODUCT), (bottom, Level.POWER))
        )
        slashed = row(left, "/", right, level=Level.PRODUCT)
        return self.fence(slashed) if followed else slashed

    def _cases(self, node: Node) -> Box:
        rows = []
        while isinstance(node, tree.Conditional):
            rows.append(rf"{self._lowered(node.then)} & \text{{if }} {self._lowered(node.condition)}")
            node = node.otherwise
        rows.append(rf"{self._lowered(node)} & \text{{otherwise}}")
        return Box((r"\begin{cases} " + r" \\ ".join(rows) + r" \end{cases}",), Level.RANGE, Size.TALL)

    def _own(self, name: str, arguments: Sequence[Node]) -> Box | None:
        """The user's notation for a name with its arguments, if it shows every one of them."""
        pattern = self.notation.get(name.removesuffix(OWN), "")
        if {int(slot) for slot in _SLOT.findall(pattern)} != set(range(1, len(arguments) + 1)):
            return None

        def fill(slot: re.Match[str]) -> str:
            before, after = pattern[: slot.start()].rstrip(), pattern[slot.end() :].lstrip()
            enclosed = before.endswith(_OPENINGS) and after.startswith(_CLOSINGS)
            printer = replace(self, style=MathStyle.SCRIPT if before.count("{") > before.count("}") else MathStyle.TEXT)
            box = printer.box(arguments[int(slot[1]) - 1], Level.FORMULA if enclosed else Level.ATOM)
            if (
                re.search(r"(?<![\w\\^])[a-z]$|\\nabla\s*\w$", before)
                and box.level is Level.ATOM
                and box.parts[0] != "("
            ):
                box = self.fence(box)  # after the letter of a function, as in `\nabla f #1`, it would seem a factor
            if before.endswith(("^", "_")):
                return f"{{{box}}}"
            return f" {box}" if pattern[: slot.start()][-1:].isalpha() else str(box)

        latex = _SLOT.sub(fill, pattern)
        return Box((latex,), Level.ATOM if pattern.endswith((")", "]")) else Level.POWER)

    def _named(self, name: str, arguments: tuple[Node, ...], followed: bool) -> Box | None:
        """A call whose function has a notation of its own."""
        match name, arguments:
            case _ if name in _FENCES:
                return self.fence(listed(map(self.box, arguments)), *_FENCES[name])
            case _, [argument] if name in _ELEMENTARY:
                inside = self.box(argument)
                if followed or not (follows_log_bare(argument) or is_quotient(argument)) or inside.level < Level.POWER:
                    inside = self.fence(inside)
                return row(_COMMANDS[name], " ", inside, level=Level.POWER)
            case _, [body] if name in (*_INTEGRALS, "integrable", "almost"):
                return self._integral(name, body, "")
            case "sqrt", [radicand]:
                inside = self.box(radicand)
                return Box((rf"\sqrt{{{inside}}}",), Level.POWER, inside.size)
            case "factorial", [operand]:
                return row(self.box(operand, Level.ATOM), "!", level=Level.POWER)
            case "binomial", [n, k]:
                return self.tall(row(rf"\binom{{{self._lowered(n)}}}{{{self._lowered(k)}}}"), Size.FRACTION)
            case "indicator", [event]:
                return row(r"\mathbf{1}", self.fence(self.box(event), r"\{", r"\}"))
            case "finite", [members]:
                return below_infinity(self.box(tree.call("card", members)))
            case "seq", [law]:
                return self._scripted(law, "^", r"\infty").at(Level.POWER)
            case "lim", [tree.Lambda((n,), body)]:
                return self._operator(
                    rf"\lim_{{{self.box(Name(n))} \to \infty}}", body, [ForClause(n)], Size.LIMITS, followed
                )
            case "tends", [tree.Lambda((n,), body), limit]:
                arrow = rf" \xrightarrow[{self.box(Name(n))} \to \infty]{{}} "
                return row(
                    self.box(body, Level.SUM), Break(1), arrow, self.box(limit, Level.SUM), level=Level.COMPARISON
                )
            case "tends", [terms, limit]:
                return row(self.box(terms, Level.SUM), r" \to ", self.box(limit, Level.SUM), level=Level.COMPARISON)
            case _ if box := typeset_calculus.named(self, name, arguments, followed):
                return box
            case _ if name in FUNCTIONS or name in OPERATORS or name in DECLARATIONS:
                head = _COMMANDS.get(name, rf"\operatorname{{{name}}}")
                return row(head, self.fence(listed(map(self.box, arguments))))
        return self._own(name, arguments)

    def _integral(self, kind: str, body: Node, subscript: str) -> Box:
        if kind == "integrable":
            return below_infinity(self._integral("E", tree.call("abs", body), subscript))
        if kind == "almost":
            return row(self._integral("P", body, subscript), " = 1", level=Level.COMPARISON)
        sign, left, right = _INTEGRALS[kind]
        # (E[X])^2 keeps its brackets, so that it is not taken for the mean of the square.
        level = Level.POWER if kind == "E" else Level.ATOM
        inside = self.box(body)
        if isinstance(body, Binder) and body.kind in _UNIONS and isinstance(body.body, Name | Index):
            inside = self._iterated(_UNIONS[body.kind], body, followed=False)
        elif str(inside).startswith((r"\lvert", r"\lVert")) and kind == "E":  # or [|x|] looks like [[x]]
            inside = inside.at_least(Size.NESTED)
        return row(sign + subscript, self.fence(inside, left, right), level=level)

    def _binder(self, node: Binder, followed: bool) -> Box:
        kind, body, clauses = node.kind, node.body, node.clauses
        match kind:
            case "all" | "any":
                sign = r"\forall " if kind == "all" else r"\exists "
                return row(sign, self.ranges(clauses), r" \colon ", Break(0), self.box(body), level=Level.FORMULA)
            case "{}":
                return self._set(body, clauses)
            case "[]" | "()":
                return row(self.fence(self.box(body)), f"_{{{self.under(clauses)}}}", level=Level.POWER)
            case "integral" | "integrable" if clauses[-1].domain:
                return typeset_calculus.integral(self, node, followed)
            case "summable":
                return row(self.box(replace(node, kind="sum")), r" \text{ converges}", level=Level.COMPARISON)
            case "bounded_above":
                return below_infinity(self.box(replace(node, kind="sup")))
            case "sum" | "prod":
                return self._iterated(f"\\{kind}", node, followed)
            case "sup" | "inf" | "max" | "min":
                return self._operator(f"\\{kind}_{{{self.under(clauses)}}}", body, clauses, Size.LIMITS, followed)
        return self._integral(kind, body, f"_{{{self.under(clauses)}}}")

    def _iterated(self, sign: str, node: Binder, followed: bool) -> Box:
        signs = " ".join(sign + replace(self, style=MathStyle.SCRIPT)._limits(clause) for clause in node.clauses)
        return self._operator(signs, node.body, node.clauses, Size.FRACTION, followed)

    def _operator(self, sign: str, body: Node, clauses: Sequence[ForClause], size: Size, followed: bool) -> Box:
        """An operator takes in the product after it, and no more."""
        inside = self.box(body, Level.ATOM if seems_two_factors(body, clauses) else Level.PRODUCT).deeper(1)
        opening = re.match(r"(?:\\[bB]igg?l)?(\(|\\l[vV]ert)", str(inside))
        gap = r"\," if opening and (size is Size.LIMITS or opening[1] != "(") else " "
        box = self.tall(row(sign, gap, inside, level=Level.POWER), size)
        return self.fence(box) if followed else box

    def _set(self, body: Node, clauses: tuple[ForClause, ...]) -> Box:
        match clauses:
            case [ForClause(variable, _, _, Node() as condition) as clause] if body == Name(variable):
                sides = self._range(replace(clause, condition=None)), self._last(condition, Level.FORMULA)
            case _:
                sides = self.box(body, Level.IMPLICATION), self.ranges(clauses)
        return self.fence(row(sides[0], " : ", Break(0), sides[1]), r"\{", r"\}")

    def _limits(self, clause: ForClause) -> str:
        match clause:
            case ForClause(variable, tree.Range(low, high), _, None):
                return f"_{{{self.box(Name(variable))}={self.box(low)}}}^{{{self.box(high)}}}"
        return f"_{{{self._range(clause)}}}"

    def _range(self, clause: ForClause) -> Box:
        variable = Name(clause.variable)
        match clause:
            case ForClause(_, None, None, Compare(operands) as bounds) if variable == operands[len(operands) > 2]:
                return self.box(bounds)
            case ForClause(_, tree.Range(low, high)) if self.style is MathStyle.SCRIPT and reads_as_integers(clause):
                box = self.box(Compare((low, variable, high), ("<=", "<=")))
            case ForClause(_, Node() as domain):
                box = self.box(Compare((variable, domain), ("in",)))
            case _:
                box = self.box(variable)
        if clause.law:
            box = row(box, r" \sim ", self.box(clause.law, Level.POWER))
        if not clause.condition:
            return box
        joint = r" :\, " if self.style is MathStyle.SCRIPT else r" \text{ with } "
        return row(box, joint, self._last(clause.condition, Level.OR))

    def _last(self, condition: Node, needs: Level) -> Box:
        """A condition after a colon, which is spared a second colon."""
        if isinstance(condition, Binder) and condition.kind == "all" and isinstance(condition.body, Compare):
            return row(self.box(condition.body), r" \text{ for all } ", self.ranges(condition.clauses))
        return self.box(condition, needs)
