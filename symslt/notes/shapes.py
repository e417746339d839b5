"""What a formula is about, as far as the wording of a proof turns on it. Nothing here bears on a verdict."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from symslt import formula
from symslt.formula import Abbreviation, Node, to_text, tree
from symslt.formula.substitution import unfolded
from symslt.formula.tree import Arithmetic, Binder, Call, Compare, Connective, Name, Number
from symslt.formula.vocabulary import OPERATORS
from symslt.proof.report import Line, Move, Result

FALSE = Name("False")
ASSERTIONS = (Move.HAVE, Move.CHAIN)
_ROOM = 400  # nodes that writing out the definitions may add

read = lru_cache(maxsize=4096)(formula.read)


class Definitions:
    """The names that a result defines, in its statement and in its proof."""

    def __init__(self, result: Result) -> None:
        local = (text for line in lines_in(result.lines) if line.move is Move.DEFINE for text in line.formulas)
        found = (Abbreviation.of(read(equation)) for equation in (*result.definitions, *local))
        self.values = {one.name: one.value for one in found}
        self._unfolded: dict[Node, Node] = {}

    def unfolded(self, node: Node) -> Node:
        if node not in self._unfolded:
            self._unfolded[node] = unfolded(node, self.values, _ROOM)
        return self._unfolded[node]

    def operators(self, nodes: Iterable[Node]) -> set[str]:
        """The sums, expectations and the like in some formulas, with their definitions written out."""
        return {operator_of(part) for node in nodes for part in tree.walk(self.unfolded(node))} - {""}

    def gist(self, statement: Node) -> frozenset[tuple[str, ...]]:
        """Equal for two statements that differ only in quantifiers, suppositions, the order of terms, and sides."""
        statement = core(self.unfolded(core(statement)))
        sides = (statement.operands[0], statement.operands[-1]) if isinstance(statement, Compare) else (statement,)
        return frozenset(tuple(sorted(_leaves(side, set(tree.free_names(side))))) for side in sides)


def _leaves(node: Node, free: set[str]) -> Iterator[str]:
    for part in tree.walk(node):
        if isinstance(part, Number) or (isinstance(part, Name) and part.name in free):
            yield to_text(part)
        elif isinstance(part, Binder):
            yield part.kind


def core(statement: Node) -> Node:
    """What it says, under its "for all" and its "if"."""
    match statement:
        case Binder("all", inner) | Connective("=>", _, inner):
            return core(inner)
    return statement


def is_instance(statement: Node, general: Node) -> bool:
    """Whether it is the body of `general`, a "for all", with some term in the place of each variable."""
    if not isinstance(general, Binder) or general.kind != "all":
        return False
    variables, values = set(tree.bound_names(general)), dict[str, Node]()

    def fits(node: Node, pattern: Node) -> bool:
        if isinstance(pattern, Name) and pattern.name in variables:
            return values.setdefault(pattern.name, node) == node
        shapes = [tree.map_children(one, lambda _: FALSE) for one in (node, pattern)]
        return shapes[0] == shapes[1] and all(map(fits, tree.children(node), tree.children(pattern)))

    return fits(statement, general.body)


def parts(statement: Node) -> list[Node]:
    """The conjuncts of its core, and so on within those."""
    conjuncts = tree.conjuncts(core(statement))
    return [part for one in conjuncts for part in parts(one)] if conjuncts[1:] else conjuncts


def lines_in(lines: Iterable[Line]) -> Iterator[Line]:
    return (line for top in lines for line in top.walk())


def formulas_in(lines: Iterable[Line]) -> list[Node]:
    return [read(text) for line in lines_in(lines) for text in line.formulas]


def names_in(nodes: Iterable[Node]) -> set[str]:
    return {name for node in nodes for name in tree.free_names(node)}


def stated_by(line: Line) -> list[Node]:
    """What an assertion says: its formulas or, for a chain, that its ends are related."""
    if line.move is Move.HAVE:
        return list(map(read, line.formulas))
    if line.move is Move.CHAIN and line.body and line.body[-1].formulas:
        ends = read(line.formulas[0]), read(line.body[-1].formulas[0])
        return [Compare(ends, (composed([step.relation for step in line.body]),))]
    return []


def composed(relations: Sequence[str]) -> str:
    """The relation between the ends of a chain."""
    return next((one for one in ("<", ">", "<=", ">=") if one in relations), "==")


def is_proved(line: Line) -> bool:
    """With all the lines within it."""
    return all(not one.finding or one.finding.verdict == "proved" for one in line.walk())


def operator_of(node: Node) -> str:
    """The name of a sum, an expectation or the like, which algebra does not look into."""
    match node:
        case Binder(kind):
            return kind
        case Call(Name(name)) if name in OPERATORS:
            return name
    return ""


def member_of(existence: Node) -> Node | None:
    """The S of a statement that only says that S has a member."""
    match existence:
        case Binder("any", Compare((Name(x), members), ("in",)), (tree.ForClause(y, None, None, None),)) if x == y:
            return None if x in tree.free_names(members) else members
    return None


def is_evidently_signed(term: Node) -> bool:
    """Whether its sign can be read off its factors, with no difference to estimate and no unknown function."""
    match term:
        case Name() | Number() | Call(Name("abs" | "norm" | "exp" | "P" | "card" | "indicator" | "Var")):
            return True
        case Arithmetic("^", _, Number(2)):
            return True
        case Arithmetic("^", part, _) | tree.Index(part) | Call(Name("sqrt" | "log" | "E"), (part,)):
            return is_evidently_signed(part)
        case Binder("sum" | "prod", part):
            return is_evidently_signed(part)
        case Arithmetic("+", left, right):
            return is_evidently_signed(left) and is_evidently_signed(right)
        case Arithmetic("*" | "/", left, right):
            return all(is_evidently_signed(factor) or _is_a_length(factor) for factor in (left, right))
    return False


def _is_a_length(term: Node) -> bool:
    """As `b - a` and `1 - delta` are, whose signs the hypotheses give."""
    return isinstance(term, Arithmetic) and all(isinstance(end, Name | Number) for end in (term.left, term.right))
