"""Lone claims that can be read, but not as their authors mean them. Each refusal says what to write."""

from __future__ import annotations

import difflib
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from symslt.formula import tree
from symslt.formula.errors import FormulaError
from symslt.formula.functions import FUNCTIONS
from symslt.formula.laws import LAWS
from symslt.formula.problem import Problem
from symslt.formula.products import is_arithmetic, numeric_parts
from symslt.formula.text import to_text
from symslt.formula.tree import Arithmetic, Binder, Call, Compare, Connective, ForClause, Index, Name, Node
from symslt.formula.vocabulary import (
    CONSTANTS,
    DECLARATIONS,
    GREEK,
    HAS_LAW,
    MATRICES,
    NUMBER_SYSTEMS,
    OPERATORS,
    ORDERS_OF_GROWTH,
    OWN,
    SPELLINGS,
)

_SPECIAL_FUNCTIONS = {"Gamma", "zeta", "Phi", "lambda_min", "lambda_max", "sigma_min", "sigma_max"}
_CONSTANT_WORDS = dict.fromkeys(["inf", "Inf", "infty", "infinity", "Infinity"], "oo")
_CONSTANT_WORDS |= {"true": "True", "false": "False", "PI": "pi"}
_SLOPES = tuple(map(Name, SPELLINGS))
_SPACES = (Name("Reals"), Name("Ints"))
_SYSTEM_WORDS = {"complex": "C", "natural": "N", "nat": "N", "integer": "Z", "int": "Z", "rational": "Q", "real": "R"}


def refuse_mistakes(problem: Problem) -> None:
    """Raises `FormulaError`. Only an error in the claim has a span."""
    nodes = [node for formula in (problem.claim, *problem.given) for node in tree.walk(formula)]
    _refuse_misspelt_built_ins(problem, nodes)
    _refuse_unknown_functions(problem, nodes)
    _refuse_number_systems(nodes)
    _refuse_orders_of_growth(problem)
    _refuse_products_of_vectors(nodes)
    _refuse_fused_products(nodes)
    _refuse_constants_as_symbols(problem, nodes)
    _refuse_hidden_dependence(problem)
    _refuse_tied_letter(problem)


def _called(nodes: Sequence[Node]) -> list[Name]:
    return [node.function for node in nodes if isinstance(node, Call) and isinstance(node.function, Name)]


def _in_hypotheses(problem: Problem) -> set[str]:
    return {name for formula in problem.given for name in tree.free_names(formula)}


def _refuse_misspelt_built_ins(problem: Problem, nodes: Sequence[Node]) -> None:
    """`inf`, `Max(a, b)` and `log_2(x)` would be a symbol and two arbitrary functions."""
    for node in nodes:
        if isinstance(node, Name) and node.name in _CONSTANT_WORDS:
            raise FormulaError(f"{node.name} would be a symbol of its own; write {_CONSTANT_WORDS[node.name]}")
    mentioned = _in_hypotheses(problem) | LAWS.keys()
    for call in _called(nodes):
        word = to_text(call).lower().partition("_")[0]
        meant = word if call.name == "Ln" else {"lg": "log2", "ln": "log"}.get(word, word)  # `Ln` is a risk
        if meant in (*FUNCTIONS, "sum", "prod") and call.name not in (meant, *FUNCTIONS) and call.name not in mentioned:
            raise FormulaError(f"unknown function {to_text(call)}; did you mean {meant}?", call.span)


def _refuse_unknown_functions(problem: Problem, nodes: Sequence[Node]) -> None:
    """In a claim about numbers, a word that no hypothesis mentions is a misspelt function, not an arbitrary one."""
    calls = _called(nodes)
    has_sets = any(isinstance(node, ForClause) and isinstance(node.domain, Name) for node in nodes)
    if has_sets or any(call.name in OPERATORS or call.name in DECLARATIONS - {"integer"} for call in calls):
        return
    unknown = set(tree.free_names(problem.claim)) - _in_hypotheses(problem) - {*FUNCTIONS, "ell"}
    for call in (call for call in calls if call.name in unknown):
        if call.name.removesuffix(OWN) in SPELLINGS.values():
            raise FormulaError(f"{to_text(call)} takes a function and a point, as in derivative(lambda t: t^2, x)")
        if call.name in _SPECIAL_FUNCTIONS:
            message = f"the formula language has no function {call.name}; rename it, or state what it satisfies"
            raise FormulaError(message, call.span)
        if re.fullmatch("[a-z]{3,}[0-9]*", call.name) and call.name not in GREEK.values():
            guess = "".join(f"; did you mean {near}?" for near in difflib.get_close_matches(call.name, FUNCTIONS, n=1))
            raise FormulaError(f"unknown function {call.name}{guess}", call.span)


def _refuse_number_systems(nodes: Sequence[Node]) -> None:
    """`n in N` would only say that n is in some set of reals, unless more is said of `N`."""
    if any(isinstance(node, Arithmetic) and node.operator == "^" and node.left in _SPACES for node in nodes):
        raise FormulaError(f"a power of a set is not understood; declare a vector by vector(x); {MATRICES}")
    memberships = [found for node in nodes for found in _memberships(node)]
    if not memberships:
        return
    uses = Counter(node.name for node in nodes if isinstance(node, Name))
    uses.subtract(name for _, name in memberships)
    numbers = {part for node in nodes for part in numeric_parts(node)}
    numbers |= {node.index for node in nodes if isinstance(node, Index)} | set(map(Name, "ijkmn"))
    for member, name in memberships:
        is_number = member in numbers or is_arithmetic(member)
        is_number &= (member, name) != (Name("c"), "C")  # a cover, or a class of concepts
        if (letter := _number_system(name)) and not uses[name] and (is_number or len(name) > 1):
            raise FormulaError(f"{name} would be an arbitrary set of reals, so rename it or {NUMBER_SYSTEMS[letter]}")


def _memberships(node: Node) -> Iterator[tuple[Node, str]]:
    if isinstance(node, ForClause) and isinstance(node.domain, Name):
        yield Name(node.variable), node.domain.name
    if isinstance(node, Compare):
        for member, relation, members in zip(node.operands, node.relations, node.operands[1:], strict=False):
            if relation.endswith("in") and isinstance(members, Name):
                yield member, members.name


def _number_system(name: str) -> str | None:
    """`N` for `N`, `NN`, `N_0`, `N_bf`, `Naturals` and the like."""
    if short := re.fullmatch(r"([CNZQR])\1?(_*(0|b[bf]|plus|pos|star))*", name):
        return short[1]
    word = re.sub(r"^(pos(itive)?|nonneg(ative)?)_?|(e?s|_?numbers?)$", "", name.lower())
    return None if name in ("Reals", "Ints") else _SYSTEM_WORDS.get(word)


def _refuse_fused_products(nodes: Sequence[Node]) -> None:
    """In plain text `ab` is one name, which is not what `2ab <= a^2 + b^2` means."""
    numbers = {part.name for node in nodes for part in numeric_parts(node) if isinstance(part, Name)}
    for name in sorted(numbers - CONSTANTS - {*GREEK.values(), "eps", "lam", "ell"}):
        if re.fullmatch("[a-z]{2,3}|[A-Z]{2,3}", name) and len(set(name)) == len(name) and numbers.issuperset(name):
            raise FormulaError(f"{name} is read as one name; write {'*'.join(name)} for a product, or rename it")


def _refuse_orders_of_growth(problem: Problem) -> None:
    """`O(n)` would be an arbitrary function of n."""
    for call in _called(list(tree.walk(problem.claim))):
        if call.name == "O" and "O" in set(tree.free_names(problem.claim)) - _in_hypotheses(problem):
            raise FormulaError(f"O would be an arbitrary function; {ORDERS_OF_GROWTH}", call.span)


def _refuse_products_of_vectors(nodes: Sequence[Node]) -> None:
    """Bold letters would be multiplied as numbers, and so commute."""
    for node in nodes:
        if isinstance(node, Arithmetic) and node.operator == "*" and _is_bold(node.left) and _is_bold(node.right):
            raise FormulaError(r"bold letters are not multiplied as numbers; write \langle u, v \rangle for vectors")


def _is_bold(node: Node) -> bool:
    if isinstance(node, Name):
        return re.match(r"[A-Za-z]+(_[a-z]+)?_(bf|vec)(_|'|$)", node.name) is not None
    if isinstance(node, Index):
        return _is_bold(node.base)
    return isinstance(node, Arithmetic | tree.Negate) and any(map(_is_bold, tree.children(node)))


def _refuse_constants_as_symbols(problem: Problem, nodes: Sequence[Node]) -> None:
    """`0 <= pi <= 1` is about a prior, and would be a false condition under which anything holds."""
    premises = [node.left for node in nodes if isinstance(node, Connective) and node.operator == "=>"]
    bound = {name for node in nodes for name in tree.bound_names(node)}
    for condition in (part for formula in (*problem.given, *premises) for part in tree.conjuncts(formula)):
        if isinstance(condition, Compare):
            subject = condition.operands[0] if condition.relations in (("in",), ("==",)) else None
            has_no_symbol = CONSTANTS.issuperset(tree.free_names(condition))
            for name in sorted({"e", "pi"} - bound):
                if Name(name) == subject or (has_no_symbol and Name(name) in condition.operands):
                    raise FormulaError(f"{name} is a constant, but a condition takes it for a symbol; rename it")


def _refuse_hidden_dependence(problem: Problem) -> None:
    """After `eta == 1/t`, a sum of `eta` over `t` would add up a constant."""
    binders = [node for node in tree.walk(problem.claim) if isinstance(node, Binder | tree.Lambda)]
    for equation in (part for formula in problem.given for part in tree.conjuncts(formula)):
        match equation:
            case Compare((Name(name), value), ("==",)):
                for binder in (binder for binder in binders if name in tree.free_names(binder)):
                    for letter in sorted(set(tree.bound_names(binder)).intersection(tree.free_names(value))):
                        remedy = f"write all({name}({letter}) == ... for {letter}), or rename one {letter}"
                        raise FormulaError(f"{name} would not vary with the bound {letter}; {remedy}", binder.span)


def _refuse_tied_letter(problem: Problem) -> None:
    """After `X ~ Bernoulli(p)` or `X*p == 1`, a derivative or an integral in a bound `p` would hold X fixed."""
    nodes, free = list(tree.walk(problem.claim)), {name for p in problem.given for name in tree.free_names(p)}
    varied = [node for node in nodes if isinstance(node, Binder) and node.kind == "integral"]
    slopes = [node.arguments[0] for node in nodes if isinstance(node, Call) and node.function in _SLOPES]
    for tie in (part for formula in problem.given for part in _asserted(formula)):
        if isinstance(tie, Call) and tie.function == Name(HAS_LAW):
            binders, names = nodes, tree.free_names(tie.arguments[0])
        elif isinstance(tie, Compare) and tie.relations == ("==",):
            heads = {node.function for node in tree.walk(tie) if isinstance(node, Call)}
            binders, names = [*varied, *slopes], [name for name in tree.free_names(tie) if Name(name) not in heads]
        else:
            continue
        for binder in (binder for binder in binders if isinstance(binder, Binder | tree.Lambda)):
            for letter in sorted(free.intersection(tree.bound_names(binder))):
                held = [name for name in names if name in tree.free_names(binder) and name != letter]
                if held and letter in tree.free_names(tie):
                    remedy = f"write it out as a function of {letter}, or rename one {letter}"
                    raise FormulaError(f"{held[0]} would not vary with the bound {letter}; {remedy}", binder.span)


def _asserted(formula: Node) -> Iterator[Node]:
    for part in tree.conjuncts(formula):
        yield from _asserted(part.body) if isinstance(part, Binder) and part.kind == "all" else [part]
