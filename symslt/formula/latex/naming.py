"""The names that LaTeX's symbols have in the formula language, so that plain text can speak of them.

No two symbols get one name. A name lists the letter, its font and accents, its upper marks and labels, and then its
subscripts. The words for those parts are reserved, and a subscript with parts of its own follows more underscores
than it holds: `\\hat L_h` is `L_hat_h` and `L_{\\hat h}` is `L__h_hat`.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import reduce

from symslt.formula import tree
from symslt.formula.ambiguity import sequences
from symslt.formula.errors import FormulaError
from symslt.formula.latex import spelling
from symslt.formula.latex.readings import Scripted, Usage, stem
from symslt.formula.parts import declaration, root
from symslt.formula.tree import Arithmetic, Call, Index, Name, Node, Number
from symslt.formula.vocabulary import CONSTANTS, GREEK, RANDOM

_SHORT = {"eps": "epsilon", "lam": "lambda"}
_FONTS = {*spelling.FONTS.values(), *spelling.SHAPES.values()} - {"star", "cdot", "times"}
_MARKS = {
    "star",
    "fivestar",
    "cdot",
    "times",
    "plus",
    "minus",
    "dagger",
    "perp",
    "ord",
    "bracket",
    "brace",
    "layer",
    "of",
}
_JOINTS = {"super", "text"}
_RESERVED = {*_FONTS, *_MARKS, *_JOINTS, *spelling.ACCENTS.values(), *GREEK.values(), "prime", "sup", "ell"}


def label_name(label: str) -> str:
    """A label as part of a name. One that could be taken for a mark, a letter or two labels is set apart."""
    words = re.findall("[A-Za-z0-9]+", label)
    return "_".join(["text"] * len(words) + words) if words[1:] or words[0] in _RESERVED else words[0]


def marked_name(letter: str, marks: Sequence[str], above: Sequence[str], below: Sequence[str], upper: int) -> str:
    """The name of a letter with marks and labels above it, labels below it, and that many upper indices."""
    name = "_".join([letter, *marks])
    for label in above:
        name = _subscripted(f"{name}_super", [label])
    return _subscripted(name, below) + "_sup" * upper


def flat_name(symbol: Scripted) -> str | None:
    """`x_1`, `x_i_j`, `x_t_plus_1`; None where an index is too involved to be part of a name."""
    words = [_word(index) for index in symbol.indices]
    base = symbol.base.rstrip("'")
    return _subscripted(base, list(filter(None, words))) + symbol.base[len(base) :] if all(words) else None


def _subscripted(name: str, words: Sequence[str]) -> str:
    compound = [word for word in words if not _is_simple(word)]
    longest = max((len(run) for word in compound for run in re.findall("_+", f"_{word}")), default=0)
    return ("_" * (longest + 1)).join([name, *words])


def _is_simple(word: str) -> bool:
    """`n`, `train`, `D_cal` and `t_plus_1` can be told from their neighbours with no more underscores."""
    head, *rest = re.sub("_(plus|minus)_[0-9]+$", "", word).split("_")
    return _FONTS.issuperset(rest) and (head not in _RESERVED or head in spelling.LETTERS.values())


def _word(index: Node) -> str | None:
    match index:
        case Name(name) if re.fullmatch(r"[A-Za-z0-9_']+", name):
            return name.replace("'", "_prime")
        case Number(value) if value.denominator == 1:
            return str(value)
        case Scripted(base) if not base.rstrip("'").endswith(("_plus", "_minus")):  # or `t^+_1` would be `t + 1`
            return (flat_name(index) or "").replace("'", "_prime")
        case Arithmetic("+" | "-" as sign, Name() as left, Number() as right) if _word(left) and _word(right):
            return f"{_word(left)}_{'plus' if sign == '+' else 'minus'}_{_word(right)}"
    return None


def likeness(name: str) -> str:
    """The same for spellings of one symbol: `eps` and `epsilon`, `x1` and `x_1`, `L_n_hat` and `L_hat_n`."""
    if "__" in name:
        return name
    head, *suffixes = _parts(name)
    accents = [suffix for suffix in suffixes if suffix in ("hat", "bar", "tilde")]
    marks = sorted(suffix for suffix in suffixes if suffix in ("star", "prime"))
    return "_".join([head, *accents, *marks, *(suffix for suffix in suffixes if suffix not in (*accents, *marks))])


def _parts(name: str) -> list[str]:
    head, *suffixes = re.split("_+", re.sub(r"^([A-Za-z]+)([0-9])", r"\1_\2", name).replace("'", "_prime"))
    return [_SHORT.get(head, head), *suffixes]


def refuse_near_misses(formulas: Sequence[Node], plain: Sequence[Node]) -> None:
    """Raises `FormulaError` if plain text has `mu_star`, say, where the named LaTeX has only `\\mu_*`."""

    def outline(name: str) -> tuple[str, ...]:
        return tuple(sorted(set(_parts(name)) - _JOINTS))

    own, names = _free(formulas), _free(plain)
    unusual = {outline(name): name for name in own - names if re.search("__[^_']|_super_", name)}
    for name in sorted(names - own):
        if meant := unusual.get(outline(name)):
            raise FormulaError(f"{name} is not the LaTeX symbol whose name is {meant}; write that, or rename one")


def _free(formulas: Sequence[Node]) -> set[str]:
    return {name for formula in formulas for name in tree.free_names(formula)}


def _aliases(formulas: Sequence[Node], plain: Sequence[Node]) -> dict[str, str]:
    """For each LaTeX symbol that plain text spells in another way, that spelling. No two get the same."""
    nodes = [node for formula in formulas for node in tree.walk(formula)]
    own = {node.name for node in nodes if isinstance(node, Name)}
    own |= {name for node in nodes if isinstance(node, Scripted) for name in (node.base, flat_name(node)) if name}
    names = _free(plain)
    unclaimed = names - own - {name for node in nodes for name in tree.bound_names(node)}
    spellings = {f"{name}_cal": name for name in Usage.of(plain).sets & unclaimed}
    spellings |= {f"{name}_cal": name for name in _sigma_algebras(nodes, plain) & unclaimed}
    spellings |= {likeness(name): name for name in sorted(unclaimed)}
    aliases = {name: spellings[likeness(name)] for name in own - names if likeness(name) in spellings}
    claims = Counter(aliases.values())
    return {name: alias for name, alias in aliases.items() if claims[alias] == 1}


def _sigma_algebras(nodes: Sequence[Node], plain: Sequence[Node]) -> set[str]:
    """The names that plain text declares random, and whose script letters stand after a conditioning bar."""
    known = {stem(part).rstrip("_") for node in nodes if isinstance(node, tree.Given) for part in tree.walk(node.known)}
    declarations = (declaration(node) for formula in plain for node in tree.walk(formula))
    declared = {root(name) for kind, names in declarations if kind in RANDOM for name in names}
    return {name for name in declared if f"{name}_cal" in known}


def named(formulas: Sequence[Node], plain: Sequence[Node] = ()) -> list[Node]:
    """The formulas with each scripted symbol made a name or a term of a sequence, in step with the `plain` ones."""
    return list(map(namer(formulas, plain), formulas))


def namer(formulas: Sequence[Node], plain: Sequence[Node] = ()) -> Callable[[Node], Node]:
    """What `named` does to each of the formulas, for use on their parts too."""
    aliases = _aliases(formulas, plain) if plain else {}
    families = _families(formulas, plain, aliases)

    def alias(name: str) -> str:
        return aliases.get(name, name)

    def rename(node: Node, bound: frozenset[str]) -> Node:
        bound = bound.union(tree.bound_names(node))
        if isinstance(node, Name):
            return node if node.name in bound else replace(node, name=alias(node.name))
        if not isinstance(node, Scripted):
            return tree.map_children(node, lambda child: rename(child, bound))
        if family := families.get((node.base, len(node.indices))):
            indices = (rename(index, bound) for index in node.indices)
            return replace(reduce(Index, indices, rename(Name(family, span=node.span), bound)), span=node.span)
        return Name(alias(flat_name(node) or ""), span=node.span)

    return lambda formula: rename(formula, frozenset())


def _families(formulas: Sequence[Node], plain: Sequence[Node], aliases: dict[str, str]) -> dict[tuple[str, int], str]:
    """The scripted symbols that must be sequences, since an index varies or two indices could be equal."""
    nodes = [node for formula in (*formulas, *plain) for node in tree.walk(formula)]
    names, indexed = _free(plain), sequences(nodes)
    called = {node.function.name for node in nodes if isinstance(node, Call) and isinstance(node.function, Name)}
    taken = Usage.of([*formulas, *plain]).numbers | called | CONSTANTS
    members: defaultdict[tuple[str, int], set[Scripted]] = defaultdict(set)
    varying = set()
    for symbol, bound in (found for formula in formulas for found in _scripted(formula, frozenset())):
        members[key := (symbol.base, len(symbol.indices))].add(symbol)
        if (
            bound.intersection(tree.free_names(symbol))
            or not flat_name(symbol)
            or aliases.get(symbol.base, symbol.base) in indexed
            or (symbol.base in bound and symbol.base not in taken)
        ):
            varying.add(key)
    unscripted = {name for formula in (*formulas, *plain) for name in tree.free_names(_without_scripts(formula))}
    for key, symbols in members.items():
        comparable = any(name in unscripted for symbol in symbols for name in tree.free_names(symbol))
        is_spoken_of = any(name in names or name in aliases for name in map(flat_name, symbols))
        if len(symbols) > 1 and comparable and not is_spoken_of:
            varying.add(key)
    bases = Counter(base for base, _ in varying)
    return {
        (base, arity): re.sub("(?='|$)", "_" * arity, base, count=1) if base in taken or bases[base] > 1 else base
        for base, arity in varying
    }


def _without_scripts(node: Node) -> Node:
    return Name(node.base) if isinstance(node, Scripted) else tree.map_children(node, _without_scripts)


def _scripted(node: Node, bound: frozenset[str]) -> Iterator[tuple[Scripted, frozenset[str]]]:
    if isinstance(node, Scripted):
        yield node, bound
    for child in tree.children(node):
        yield from _scripted(child, bound.union(tree.bound_names(node)))
