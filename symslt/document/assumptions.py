"""What notes leave unsaid: the usual ranges, what is random, and that a written expectation or supremum exists."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction

from symslt.document.abstraction import MOMENTS
from symslt.document.equations import symbols
from symslt.formula import to_text, tree
from symslt.formula.functions import FUNCTIONS
from symslt.formula.latex.readings import stem
from symslt.formula.products import numbers
from symslt.formula.tree import Binder, Call, Compare, ForClause, Index, Name, Node

_SIZES = {"n", "m", "N", "T", "d", "k", "K"}
_INDICES = {"i", "j"}
_SMALL = {"epsilon", "varepsilon", "eps", "delta"}
_LIMIT = re.compile(r"⟨(i*nt|oint|lim|sup|inf|max_|min_)")
_UNSPECIFIED = re.compile(
    r"\b(?!exp|log|ln|sin|cos|tan|sqrt|[a-ek-nr-z]\b)[A-Za-z]\w*(_\{[^{}]*\})?'* [(\[]|\w_\{[a-z]\}"
)


def usual_ranges(claim: Node, spoken_for: Collection[str]) -> list[Node]:
    """Ordinary values of the claim's symbols, the most doubtful first. A `given` leaves only wholeness open."""
    counted = _counts(claim)
    names = {stem(symbol) for symbol in numbers([claim]) if isinstance(symbol, Name)} & symbols(claim)
    doubtful: list[Node] = []
    signs: list[Node] = []
    for name in sorted(names):
        letter = name.rstrip("'").partition("_")[0]
        is_whole = letter in _SIZES | _INDICES or name in counted
        if is_whole:
            doubtful.append(tree.call("integer", Name(name)))
        if name not in spoken_for:
            doubtful += [_bound(name, ">=", 2)] * (letter in _SIZES) + [_bound(name, "<", 1)] * (letter in _SMALL)
            signs += [_bound(name, ">=", 1)] if is_whole else [_bound(name, sign, 0) for sign in (">", ">=", "!=")]
    return doubtful + signs


def near_limit(name: str) -> Node:
    """A size is large, and anything else is small."""
    if name.partition("_")[0] in _SIZES | _INDICES:
        return _bound(name, ">=", 100)
    return Compare((Name(name), tree.number(Fraction(1, 2))), ("<=",))


def _counts(claim: Node) -> list[str]:
    """The symbols that are probably whole: those in the ends of a sum, in a factorial or in a binomial."""

    def plain(node: Node) -> list[str]:
        if isinstance(node, tree.Arithmetic) and node.operator in "+-*":
            names = plain(node.left) + plain(node.right)
            return names if node.operator != "*" or isinstance(node.left, tree.Number) else []
        return [node.name] if isinstance(node, Name) else []

    found = {name for part in tree.walk(claim) for end in _whole_parts(part) for name in plain(end)}
    return sorted(found & symbols(claim))


def whole_ends(claim: Node) -> list[Node]:
    """The ends of its ranges, which every reader takes to be integers: `n` for `n + 1`, but `2*x` for `2*x`."""
    ends = []
    for end in (end for part in tree.walk(claim) if isinstance(part, tree.Range) for end in tree.children(part)):
        while isinstance(end, tree.Arithmetic) and end.operator in "+-" and _is_integer(end.right):
            end = end.left
        if symbols(end) and symbols(end) <= symbols(claim):
            ends.append(end)
    return list(dict.fromkeys(ends))


def _is_integer(node: Node) -> bool:
    return isinstance(node, tree.Number) and node.value.denominator == 1


def tidied(conditions: Sequence[Node]) -> list[Node]:
    """Usual ranges with only the strongest lower bound of each symbol, and `x >= 0` with `x != 0` as `x > 0`."""
    kept = list(conditions)
    for name in symbols(*conditions):
        bounds = [_bound(name, *bound) for bound in [(">=", 2), (">=", 1), (">", 0), (">=", 0), ("!=", 0)]]
        if present := [bound for bound in bounds if bound in kept]:
            kept = [node for node in kept if node not in bounds] + [bounds[2] if present == bounds[3:] else present[0]]
    return sorted(kept, key=lambda node: sorted(symbols(node)))


def _whole_parts(node: Node) -> Iterator[Node]:
    if isinstance(node, tree.Range) or (isinstance(node, Call) and stem(node.function) in ("factorial", "binomial")):
        yield from tree.children(node)


def _bound(name: str, relation: str, value: int) -> Node:
    return Compare((Name(name), tree.number(value)), (relation,))


def is_moment(node: Node) -> bool:
    return isinstance(node, Call) and stem(node.function) in MOMENTS


def is_mean(node: Node) -> bool:
    """Unlike a probability, it may not exist."""
    return is_moment(node) and _spelling(node) != "P"


def inside_and_outside(claim: Node) -> tuple[set[str], set[str], set[str]]:
    """The symbols within `E`, `P` and the like; the sizes, indices and sets among them; and those outside."""

    def hollowed(node: Node) -> Node:
        return tree.number(0) if is_moment(node) else tree.map_children(node, hollowed)

    parts = list(tree.walk(claim))
    fixed = [part.index for part in parts if isinstance(part, Index)] + [
        part.domain for part in parts if isinstance(part, ForClause) and part.domain
    ]
    inside = symbols(*filter(is_moment, parts)) & symbols(claim)
    return inside, inside & symbols(*fixed), symbols(hollowed(claim))


def vectors_in(claim: Node) -> set[str]:
    """The symbols that norms and inner products are taken of. In `c * u`, that is `u` unless `c` is known to be one."""

    def terms(node: Node, known: Collection[str]) -> set[str]:
        match node:
            case tree.Arithmetic("*", left, right):
                return terms(left if symbols(left) & set(known) else right, known)
            case tree.Arithmetic("/", inner) | tree.Negate(inner) | Binder("sum", inner) | Index(inner):
                return terms(inner, known)
            case tree.Arithmetic("+" | "-", left, right):
                return terms(left, known) | terms(right, known)
        return symbols(node) if isinstance(node, Name) else set()

    calls = [part for part in tree.walk(claim) if isinstance(part, Call) and stem(part.function) in ("norm", "inner")]
    arguments = [argument for call in calls for argument in call.arguments]
    known = {argument.name for argument in arguments if isinstance(argument, Name)}
    return {name for argument in arguments for name in terms(argument, known)} & symbols(claim)


def declaration_of(kind: str, names: Collection[str], claim: Node) -> Node:
    """A family is declared over the range of the first binder that indexes it."""
    families: dict[str, Node] = {}
    for binder in (part for part in tree.walk(claim) if isinstance(part, Binder)):
        clause = binder.clauses[0]
        if symbols(clause.domain or binder) <= symbols(claim):
            for part in tree.walk(binder.body):
                if isinstance(part, Index) and isinstance(part.base, Name) and part.index == Name(clause.variable):
                    families.setdefault(part.base.name, Binder("()", part, (clause,)))
    return tree.call(kind, *(families.get(name, Name(name)) for name in sorted(names)))


def being_real(symbol: Node, claim: Node) -> Node:
    """`x in Reals`, for all values of the indices that the claim binds."""
    condition = Compare((symbol, Name("Reals")), ("in",))
    binders = [part for part in tree.walk(claim) if isinstance(part, Binder) and symbol in tree.walk(part.body)]
    clauses = tuple(clause for binder in binders for clause in binder.clauses if clause.variable in symbols(symbol))
    return Binder("all", condition, clauses) if clauses else condition


def existence(node: Node, outer: tuple[ForClause, ...] = ()) -> Iterator[Node]:
    """That what is written of unspecified things has a value. A series or supremum of explicit terms must earn it."""
    inner = (*outer, *node.clauses) if isinstance(node, Binder) else outer
    for child in tree.children(node):
        yield from existence(child, inner)
    for condition in _exists(node):
        used = any(clause.variable in tree.free_names(condition) for clause in outer)
        yield Binder("all", condition, outer) if used else condition


def _exists(node: Node) -> Iterator[Node]:
    match node:
        case Call(Name("E" | "Var" as kind), (tree.Given(body, _),)):
            yield from _exists(tree.call(kind, body))
        case Call(Name("E"), (body,)):
            yield tree.call("integrable", body)
        case Call(Name("Var" | "Cov"), bodies):
            for body in bodies:
                yield from (
                    tree.call("integrable", part) for part in (body, tree.Arithmetic("^", body, tree.number(2)))
                )
        case Call(Name("card"), members):
            yield tree.call("finite", *members)
        case Binder("sum" | "prod" | "max" | "min", _, clauses) if not _is_endless(node):
            yield from (tree.call("finite", clause.domain) for clause in clauses if isinstance(clause.domain, Name))
    if isinstance(node, Binder) and len(node.clauses) == 1 and _is_unspecified(node):
        if node.kind in ("sup", "inf"):
            yield Binder("bounded_above", node.body if node.kind == "sup" else tree.Negate(node.body), node.clauses)
        elif node.kind == "integral":
            yield Binder("integrable", node.body, node.clauses)
        elif node.kind == "sum" and _is_endless(node):
            yield Binder("summable", node.body, node.clauses)


def cancelling_terms(claim: Node) -> list[Node]:
    """The parts that must be finite for it to hold: those in a strict relation, a difference or a divisor."""
    found: list[Node] = []
    for part in tree.walk(claim):
        match part:
            case Compare(operands, relations) if part is claim and {"<", ">", "!="} & {*relations}:
                found += operands
            case tree.Arithmetic("-" | "/", _, term) | tree.Negate(term):
                found.append(term)
    return [part for term in found for part in tree.walk(term)]


def finiteness(term: Node) -> list[Node]:
    """That it has a value, if it is a mean, the size of a set or a sum over one."""
    return [node for node in _exists(term) if isinstance(node, Call)]


def may_diverge(node: Node) -> bool:
    """Whether it is a series, or an integral, limit or supremum of explicit terms. Nobody may assume a value for it."""
    if isinstance(node, Binder):
        needs_terms = is_limit(node) or (node.kind in ("max", "min") and _is_endless(node))
        return not _is_unspecified(node) if needs_terms else node.kind in ("sum", "prod") and _is_endless(node)
    spelt = _spelling(node)
    if re.search(r"[-+*] \\dots ?\)?⟩$", spelt):
        return True
    if re.match(r"⟨(sum|prod)", spelt):
        return bool(re.search(r"infty|_bb|>", spelt))
    return bool(_LIMIT.match(spelt)) and not _UNSPECIFIED.search(spelt)


def is_limit(node: Node) -> bool:
    """Whether it is an integral, a limit or a supremum."""
    if isinstance(node, Binder):
        return node.kind in ("sup", "inf", "integral")
    return isinstance(node, Call) and bool(_LIMIT.match(_spelling(node)))


def has_wider_meaning(node: Node) -> bool:
    """Whether a reader gives it a value where the checker has none, as with `(1/2)!` and `(-8)^(1/3)`."""
    match node:
        case Call(Name("factorial" | "binomial"), (top, *_)):
            return isinstance(top, tree.Negate) or not all(map(_keeps_whole, tree.walk(top)))
        case Call(Name("sqrt"), (tree.Negate(tree.Number()),)) | tree.Arithmetic("^", tree.Negate(tree.Number())):
            return True
        case Binder("integral", body):  # it may converge, though not absolutely
            return any(_spelling(part) in ("sin", "cos") for part in tree.walk(body))
    return False


def _keeps_whole(part: Node) -> bool:
    return (
        _is_integer(part)
        if isinstance(part, tree.Number)
        else not (isinstance(part, tree.Arithmetic) and part.operator == "/")
    )


def granted(written: Node, is_constant: Collection[str] = ()) -> list[str]:
    """In words, what every reader of the formula assumes, and so does a proof of it."""
    parts = list(tree.walk(written))
    binders = [part for part in parts if isinstance(part, Binder)]
    names = [members.name for members in summed_sets(written)]
    words = [f"`{to_text(end)}` is an integer" for end in whole_ends(written)]
    words += [f"`{name}` is not random" for name in sorted(is_constant)]
    words += [f"`{name}` is finite" for name in names if not name.endswith("_range")]
    if any(name.endswith("_range") for name in names) or any(_spelling(part).startswith("⟨sum") for part in parts):
        words.append("the sums are finite")
    if any(map(is_mean, parts)):
        words.append("the expectations exist")
    if any(b.kind in ("sup", "inf", "max", "min") and not isinstance(b.clauses[0].domain, tree.Range) for b in binders):
        words.append("the extrema exist")
    if any(_LIMIT.match(_spelling(part)) for part in parts) or any(b.kind == "integral" for b in binders):
        words.append("the integrals, limits and extrema exist")
    return words


def is_explicit(term: Node) -> bool:
    """Whether it has only numbers, known functions and finite ranges."""
    for part in tree.walk(term):
        if isinstance(part, Index) or part == Name("oo") or _spelling(part).startswith("⟨"):
            return False
        if isinstance(part, Call) and stem(part.function) not in FUNCTIONS:
            return False
        if isinstance(part, ForClause) and not isinstance(part.domain, tree.Range):
            return False
    return True


def is_partial(term: Node) -> bool:
    """Whether it has a quotient, a root or a logarithm, and so may be undefined."""
    for part in tree.walk(term):
        if isinstance(part, tree.Arithmetic) and part.operator == "/" and symbols(part.right):
            return True
        if isinstance(part, Call) and stem(part.function) in ("log", "log2", "sqrt"):
            return True
    return False


def emptied(node: Node, members: Name) -> Node:
    """The formula for when the set is empty."""
    if node == tree.call("card", members):
        return tree.number(0)
    if isinstance(node, Binder) and node.kind in ("sum", "prod") and node.clauses[0].domain == members:
        return tree.number(int(node.kind == "prod"))
    return tree.map_children(node, lambda child: emptied(child, members))


def summed_sets(node: Node) -> list[Name]:
    """The named sets that it counts or sums over."""
    parts = list(tree.walk(node))
    sums = [part for part in parts if isinstance(part, Binder) and part.kind in ("sum", "prod")]
    sets = [clause.domain for total in sums if not _is_endless(total) for clause in total.clauses]
    sets += [part.arguments[0] for part in parts if isinstance(part, Call) and stem(part.function) == "card"]
    return list(dict.fromkeys(members for members in sets if isinstance(members, Name)))


def _spelling(node: Node) -> str:
    return node.name if isinstance(node, Name) else stem(node.function) if isinstance(node, Call) else ""


def _is_endless(binder: Binder) -> bool:
    for domain in filter(None, (clause.domain for clause in binder.clauses)):
        if Name("oo") in tree.walk(domain) or re.search(r"^(Reals|Ints)|[NZQR]_bb", _spelling(domain)):
            return True
    return False


def _is_unspecified(binder: Binder) -> bool:
    variable = binder.clauses[0].variable
    parts = [part for part in tree.walk(binder.body) if isinstance(part, Index | Call) and variable in symbols(part)]
    return any(isinstance(part, Index) or stem(part.function) not in FUNCTIONS for part in parts)
