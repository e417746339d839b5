"""The written tree as plain text that reads back as the same tree."""

from __future__ import annotations

from enum import IntEnum, auto

from symslt.formula import tree
from symslt.formula.tree import Node
from symslt.formula.vocabulary import DECLARATIONS, HAS_LAW, OWN, SPELLINGS


class Level(IntEnum):
    """How tightly a node binds, loosest first."""

    FORMULA = auto()
    IMPLICATION = auto()
    OR = auto()
    AND = auto()
    NOT = auto()
    COMPARISON = auto()
    RANGE = auto()
    SUM = auto()
    PRODUCT = auto()
    SIGNED = auto()
    POWER = auto()
    ATOM = auto()


# An operator's own level, and the levels that its left and right operands need to go without brackets.
INFIX = {
    **dict.fromkeys(["=>", "<=>"], (Level.IMPLICATION, Level.OR, Level.OR)),
    "or": (Level.OR, Level.OR, Level.AND),
    "and": (Level.AND, Level.AND, Level.NOT),
    **dict.fromkeys("+-", (Level.SUM, Level.SUM, Level.PRODUCT)),
    **dict.fromkeys("*/", (Level.PRODUCT, Level.PRODUCT, Level.POWER)),
    "^": (Level.POWER, Level.ATOM, Level.ATOM),
}

_LEVELS = {
    tree.Lambda: Level.FORMULA,
    tree.Conditional: Level.FORMULA,
    tree.Not: Level.NOT,
    tree.Compare: Level.COMPARISON,
    tree.Range: Level.RANGE,
    tree.Negate: Level.SIGNED,
}


def level(node: Node) -> Level:
    """How tightly the node binds."""
    if isinstance(node, tree.Arithmetic | tree.Connective):
        return INFIX[node.operator][0]
    if isinstance(node, tree.Number) and not node.text and node.value.denominator != 1:
        return Level.PRODUCT
    if isinstance(node, tree.Call) and node.function == tree.Name(HAS_LAW):
        return Level.COMPARISON
    return _LEVELS.get(type(node), Level.ATOM)


def to_text(node: Node, needs: Level = Level.FORMULA) -> str:
    """The formula as plain text, in brackets if it binds less tightly than `needs`."""
    return f"({_bare(node)})" if level(node) < needs else _bare(node)


def _bare(node: Node) -> str:
    match node:
        case tree.Number(value, text):
            return text or str(value)
        case tree.Name(name):
            return SPELLINGS.get(name, name).removesuffix(OWN)
        case tree.Negate(operand):
            return "-" + to_text(operand, Level.POWER)
        case tree.Not(operand):
            return "not " + to_text(operand, Level.NOT)
        case tree.Arithmetic(operator, left, right) | tree.Connective(operator, left, right):
            own, on_left, on_right = INFIX[operator]
            sign = operator if own >= Level.PRODUCT else f" {operator} "
            return to_text(left, on_left) + sign + to_text(right, on_right)
        case tree.Compare(operands, relations):
            first, *rest = (to_text(operand, Level.RANGE) for operand in operands)
            return first + "".join(f" {relation} {operand}" for relation, operand in zip(relations, rest, strict=True))
        case tree.Conditional(then, condition, otherwise):
            test = to_text(condition, Level.IMPLICATION)
            return f"{to_text(then, Level.IMPLICATION)} if {test} else {to_text(otherwise)}"
        case tree.Call(tree.Name(name), (tree.Binder("()") as generator,)) if name in DECLARATIONS:
            return name + to_text(generator)
        case tree.Call(tree.Name(name), (variable, law)) if name == HAS_LAW:
            return f"{to_text(variable, Level.RANGE)} ~ {to_text(law, Level.ATOM)}"
        case tree.Call(function, arguments):
            return f"{to_text(function, Level.ATOM)}({', '.join(map(to_text, arguments))})"
        case tree.Index(base, index):
            return f"{to_text(base, Level.ATOM)}[{to_text(index)}]"
        case tree.Update(base, index, value):
            return f"{to_text(base, Level.ATOM)}[{to_text(index)} := {to_text(value)}]"
        case tree.Range(low, high):
            return f"{to_text(low, Level.SUM)}..{to_text(high, Level.SUM)}"
        case tree.Interval(low, high):
            return f"from {to_text(low, Level.SUM)} to {to_text(high, Level.SUM)}"
        case tree.Jointly(members):
            return ", ".join(map(to_text, members))
        case tree.ForClause(name, tree.Interval() as limits):
            return f"for {name.removesuffix(OWN)} {to_text(limits)}"
        case tree.ForClause(name, domain, drawn, condition):
            parts = [("in", domain, Level.RANGE), ("~", drawn, Level.ATOM), ("if", condition, Level.IMPLICATION)]
            return f"for {name.removesuffix(OWN)}" + "".join(
                f" {word} {to_text(part, needs)}" for word, part, needs in parts if part
            )
        case tree.Binder(kind, body, clauses):
            inside = " ".join(map(to_text, (body, *clauses)))
            return f"{kind}({inside})" if kind.isidentifier() else kind[0] + inside + kind[1]
        case tree.Lambda(parameters, body):
            return f"lambda {', '.join(parameters).replace(OWN, '')}: {to_text(body)}"
        case tree.Listed(members):
            return "{" + ", ".join(map(to_text, members)) + "}"
        case tree.Given(event, known):
            return f"{to_text(event)} given {to_text(known)}"
    raise TypeError(f"not a formula: {node!r}")
