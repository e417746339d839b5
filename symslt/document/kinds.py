"""What kind of thing a term is. Only numbers commute, are ordered, and have the usual powers and functions."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import IntEnum, auto
from functools import cached_property

from symslt.formula import tree
from symslt.formula.functions import FUNCTIONS
from symslt.formula.latex import spelling
from symslt.formula.latex.readings import Scripted, is_opaque, stem
from symslt.formula.tree import Arithmetic, Binder, Call, Index, Name, Node
from symslt.formula.vocabulary import GRADIENT

EVERY_LETTER, CAPITALS = "*", "A-Z"  # keys for "all variables are complex" and "capitals denote matrices"

_FONTS = set(spelling.FONTS.values())
_LOOKS = {*_FONTS, *spelling.SHAPES.values()}
_NUMERIC = {"P", "indicator", "abs", "card", "norm", "inner", "tr", "Tr", "trace", "det", "rank", "dim", "Re", "Im"}
_SOME_CONSTANT = re.compile(r"\W*(?:const(?:ant)?|cste?)\W*", re.I)
_LAW = re.compile(
    r"Normal|Gauss\w*|Ber(?:n|noulli)?|Bin(?:om|omial)?|Poi(?:s|sson)?|Unif\w*|Lap(?:lace)?|Geom?|Exp|U_cal"
)


class Kind(IntEnum):
    """Each allows less than the one before, and a term is of the last kind among its parts."""

    NUMBER = auto()
    UNSURE = auto()  # its notation or its neighbours suggest a vector or a matrix
    VECTOR = auto()
    COMPLEX = auto()
    MATRIX = auto()  # or an operator
    SET = auto()
    ELEMENT = auto()  # of a group or the like


def key(name: str, indexed: bool = False) -> str:
    """A letter with its font, and `_` if it has an index. `A`, `A'` and `A_hat` are of one kind."""
    letter, *suffixes = name.replace("'", "").split("_")
    fonts = [suffix for suffix in suffixes if suffix in _FONTS]
    indexed |= any(len(suffix) < 3 or suffix == "sup" for suffix in suffixes if suffix not in _LOOKS)
    return "_".join([letter, *fonts]) + "_" * indexed


@dataclass(frozen=True)
class Kinds:
    """What a section says of its symbols."""

    entries: frozenset[tuple[str, Kind]] = frozenset()  # by their keys
    random: frozenset[str] = frozenset()  # the keys of those that it calls random
    any_norm: bool = False  # it speaks of norms in general, so a bare one need not be Euclidean
    heavy_tails: bool = False  # it speaks of variables that have no mean or no variance
    unclear: frozenset[str] = frozenset()  # the keys of those that it calls something that may not be a real number
    unbounded: frozenset[str] = frozenset()  # of those whose size or mean may be infinite, for all that it says
    changing: frozenset[str] = frozenset()  # of the constants that differ from place to place
    other_arithmetic: bool = False  # it computes modulo 2, or the like

    @cached_property
    def table(self) -> Mapping[str, Kind]:
        return dict(sorted(self.entries))

    def overruled(self, declared: Mapping[str, Kind]) -> Kinds:
        return replace(self, entries=frozenset({**self.table, **declared}.items()))

    def is_random(self, name: str) -> bool:
        return key(name) in self.random or (name[0].isupper() and CAPITALS in self.random)

    def changes(self, term: Node) -> bool:
        """Whether it may have another value each time that it is written, as `const` and `N(0, 1)` do."""
        parts = list(tree.walk(term))
        operands = [child for part in parts if isinstance(part, Arithmetic) for child in tree.children(part)]
        names = [stem(part) for part in parts if stem(part)]
        return any(map(_is_law, [term, *operands])) or any(
            _SOME_CONSTANT.fullmatch(name) or key(name) in self.changing for name in names
        )

    def of(self, node: Node) -> Kind:
        match node:
            case Name() | Index() | Scripted() if not is_opaque(node):
                return self._of_symbol(node)
            case Arithmetic("*") if self._is_inner_product(list(factors(node))):
                return max([Kind.NUMBER, *(kind for kind in map(self.of, factors(node)) if kind is Kind.COMPLEX)])
            case Arithmetic() | tree.Negate():
                return self._last(tree.children(node))
            case tree.Conditional(then, _, otherwise):
                return self._last([then, otherwise])
            case Binder(_, body) | tree.Given(body, _) | tree.Lambda(_, body):
                return self.of(body)
            case Call():
                return self._of_call(node)
        return Kind.MATRIX if stem(node).startswith("⟨matrix") else Kind.NUMBER

    def _last(self, nodes: Iterable[Node]) -> Kind:
        return max(map(self.of, nodes), default=Kind.NUMBER)

    def _of_symbol(self, symbol: Node) -> Kind:
        indices = len(symbol.indices) if isinstance(symbol, Scripted) else 0
        while isinstance(symbol, Index):
            symbol, indices = symbol.base, indices + 1
        name = stem(symbol)
        if name in ("e", "pi", "oo") or name.startswith("unknown_"):
            return Kind.NUMBER
        indices = indices or len(re.findall(r"_[a-z0-9](?![a-z])", name))
        own = key(name, indices > 0)
        if own in self.table and not (indices > 1 and self.table[own] <= Kind.MATRIX and own[:-1] in self.table):
            return self.table[own]
        whole = self.table.get(own.removesuffix("_")) or self.table.get(CAPITALS if name[0].isupper() else "")
        whole = whole or self.table.get(EVERY_LETTER) or Kind.NUMBER
        if not own.endswith("_") or whole in (Kind.COMPLEX, Kind.ELEMENT) or (whole is Kind.MATRIX and indices < 2):
            kind = whole
        else:
            kind = Kind.NUMBER  # an entry
        return max(kind, Kind.UNSURE if "_bf" in name or "_vec" in name else Kind.NUMBER)

    def _of_call(self, call: Call) -> Kind:
        name, inside = stem(call.function), self._last(call.arguments)
        if name == "abs" and inside is Kind.MATRIX:
            return inside  # a determinant, or a matrix again
        if name == "inner" and inside is Kind.COMPLEX:
            return inside
        if name in _NUMERIC or name.startswith(("lambda_", "sigma_")):
            return Kind.NUMBER
        if name in ("transpose", GRADIENT):
            return max(inside, Kind.UNSURE)
        if name == "E":
            return self.of(call.arguments[0])
        if name in ("Var", "Cov"):
            return Kind.MATRIX if self.of(call.arguments[0]) >= Kind.VECTOR else Kind.NUMBER
        if name in FUNCTIONS:
            return inside
        if name.startswith(("⟨matrix", "⟨nabla")):
            return max(inside, Kind.UNSURE) if name.startswith("⟨nabla") else Kind.MATRIX
        if is_opaque(call):
            return inside if inside in (Kind.COMPLEX, Kind.MATRIX, Kind.ELEMENT) else min(inside, self._loosely(name))
        passed_on = inside if inside is Kind.COMPLEX else Kind.UNSURE if inside in (Kind.MATRIX, Kind.ELEMENT) else None
        return max(self.of(call.function), passed_on or Kind.NUMBER)

    def _loosely(self, spelling: str) -> Kind:
        """Of a term that is known only by its spelling, and has a vector or a set in it."""
        is_joined = any(sign in spelling for sign in (r"\cup", r"\cap", r"\setminus", r"\oplus", r"\otimes", r"\odot"))
        return Kind.SET if is_joined and not spelling.startswith(("⟨int", "⟨sum", "⟨sup", "⟨max")) else Kind.NUMBER

    def _is_inner_product(self, product: list[Node]) -> bool:
        """As `x^T y` and `x^T A y` are, where small letters are vectors."""
        ends = [factor for factor in product if self.of(factor) is not Kind.NUMBER]
        if len(ends) < 2 or not is_transposed(ends[0]) or is_transposed(ends[-1]):
            return False
        kinds = [self.of(ends[0]), self.of(ends[-1])]
        return max(kinds) <= Kind.VECTOR and (len(ends) == 2 or all(self.of(end) != Kind.VECTOR for end in ends[1:-1]))


def _is_law(node: Node) -> bool:
    """`N(0, 1)` and `N(mu, s^2)` are laws, and `N(epsilon, F)` is a covering number."""
    match node:
        case Call(Name("N" | "N_cal" | "U"), (mean, spread)):
            is_square = isinstance(spread, Arithmetic) and spread.operator == "^"
            return is_square or stem(mean).startswith("mu") or tree.Number in (type(mean), type(spread))
        case Call(Name(name)):
            return bool(_LAW.fullmatch(name))
    return False


def factors(node: Node) -> Iterator[Node]:
    """Those of a product, in order; a divisor comes first, as its reciprocal."""
    if isinstance(node, Arithmetic) and node.operator == "*":
        yield from (*factors(node.left), *factors(node.right))
    elif isinstance(node, Arithmetic) and node.operator == "/" and node.left != tree.number(1):
        yield from (Arithmetic("/", tree.number(1), node.right), *factors(node.left))
    else:
        yield node


def is_transposed(node: Node) -> bool:
    return isinstance(node, Call) and node.function == Name("transpose")
