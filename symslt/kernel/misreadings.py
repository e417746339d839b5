"""Statements that have a meaning, but probably not the one that their reader sees. Each is refused with its remedy."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from symslt.formula import AmbiguousFormula, FormulaError, Node, to_text, tree
from symslt.formula.tree import Binder, Call, Connective, Index, Name
from symslt.formula.vocabulary import DECLARATIONS, FUNCTIONS, OPERATORS
from symslt.kernel.definedness import erase
from symslt.kernel.elaborate import CONSTANTS, Elaborator
from symslt.kernel.scope import Scope
from symslt.kernel.sorts import BOOL
from symslt.kernel.terms import Term, placeholder, subterms

_USUALLY_RANDOM = {"X", "Y", "Z"}


def refuse_disguised_definition(reader: Elaborator, hypothesis: Node, p: Term) -> None:
    """`S == X + Y`, for an S that is not random, looks like a definition and says that X + Y is constant."""
    for left, right in _equations(reader, erase(p)):
        if left.op in ("var", "app") and not set(reader.random_in(right)) <= set(reader.random_in(left)):
            problem = "the left side does not vary with the right, so this would make that constant"
            raise FormulaError(f"{problem}; declare both random, or write the term out", hypothesis.span)


def _equations(reader: Elaborator, p: Term) -> Iterator[tuple[Term, Term]]:
    """The sides of those that p asserts at every outcome."""
    match p:
        case Term("eq", (left, right)):
            yield left, right
        case Term("all", (f,)):
            yield from _equations(reader, f(placeholder(f.sort.args[0])))
        case Term("implies", (condition, q)) if not reader.random_in(condition):
            yield from _equations(reader, q)
        case Term("and", (first, second)):
            yield from (*_equations(reader, first), *_equations(reader, second))


def refuse_loose_index(scope: Scope, given: Sequence[Node], defined: Sequence[Node], claims: Sequence[Node]) -> None:
    """The hypothesis `a[i] >= 0` is about one i, though it looks as if it were about all.

    `defined` are the values of the definitions. All the points of a sample have one law, so there the readings agree.
    """
    parts = [part for node in given for part in _conjuncts(node)]
    settled = {name for node in (*defined, *claims) for name in tree.free_names(node)} | {*CONSTANTS, *scope.sources}
    arguments = [dict(_arguments(part, scope)) for part in parts]
    for part, found in zip(parts, arguments, strict=True):
        for name in tree.free_names(part):
            if name not in found or name in settled or name in scope.letters or scope.names[name].op != "var":
                continue
            ranged = any(
                name in tree.free_names(p) and name not in own for p, own in zip(parts, arguments, strict=True)
            )
            is_index = isinstance(found[name], Index)
            if _binds(name, claims) or (is_index and (_binds(name, defined) or not ranged)):
                remedy = f"write all(... for {name} in ...), or give one fixed {name} a range and a letter of its own"
                raise AmbiguousFormula(f"is this for one {name}, or for all? For all, {remedy}", found[name].span)


def _binds(name: str, formulas: Sequence[Node]) -> bool:
    return any(isinstance(node, tree.Clause) and node.variable == name for f in formulas for node in tree.walk(f))


def _conjuncts(node: Node) -> list[Node]:
    if isinstance(node, Connective) and node.operator == "and":
        return [*_conjuncts(node.left), *_conjuncts(node.right)]
    return [node]


def _arguments(formula: Node, scope: Scope) -> Iterator[tuple[str, Node]]:
    """The names that index a sequence or are handed to an arbitrary function, each with a place where it is."""
    for node in tree.walk(formula):
        match node:
            case Index(base, Name(name)) if not (isinstance(base, Name) and base.name in scope.sources):
                yield name, node
            case Call(Name(head), values) if not (head in FUNCTIONS or head in OPERATORS or head in DECLARATIONS):
                yield from ((value.name, node) for value in values if isinstance(value, Name))


def refuse_undeclared(
    scope: Scope, formulas: Sequence[Node], hypotheses: Sequence[Term], claims: Sequence[Term]
) -> None:
    """A name that is not declared random is a constant, also under `E` and `P`, where a reader may not take it for one.

    That is so of a condition or a capital that stands nowhere else, and of X, Y, Z or a namesake of a random variable
    that the claim has nowhere else.
    """
    inside = {v for term in subterms([*hypotheses, *claims]) if _is_integral(term) for v in term.variables}
    random = {_stem(name) for name in scope.names if _is_random(scope, name)}
    constants = {name for node in formulas for name in _declared_constant(node)}
    for name, term in scope.names.items():
        value = term.sort.args[1] if name in scope.indexed and term.sort.kind == "Fun" else term.sort
        if term not in inside or name in constants or value.kind in ("Fun", "Seq", "Law") or term in _outside(claims):
            continue
        is_capital = re.fullmatch("[A-Z]", _stem(name))
        looks_random = is_capital and (_stem(name) in _USUALLY_RANDOM | random or term not in _outside(hypotheses))
        if looks_random or (value == BOOL and term not in _outside(hypotheses)):
            span = next((n.span for formula in formulas for n in tree.walk(formula) if n == Name(name)), None)
            fixed = f"{name} in {{True, False}}" if value == BOOL else f"{name} in Reals"
            remedy = f"add the hypothesis `random({name})` or, for a constant, `{fixed}`"
            raise FormulaError(f"{name} is not declared random, and would be taken for a constant; {remedy}", span)


def _is_random(scope: Scope, name: str) -> bool:
    return name not in scope.letters and any(s.variable in scope.names[name].variables for s in scope.sources.values())


def _stem(name: str) -> str:
    return re.split("[_'0-9]", name)[0]


def _is_integral(term: Term) -> bool:
    return term.op in ("E", "integrable", "independent", "posterior")


def _outside(terms: Sequence[Term]) -> set[Term]:
    """The variables that stand outside every integral, or in the range of a family."""
    seen: set[Term] = set()
    pending = list(terms)
    while pending:
        if (term := pending.pop()) not in seen:
            seen.add(term)
            pending += term.args[:-1] if term.op == "independent" else () if _is_integral(term) else term.args
    return seen


def _declared_constant(node: Node) -> Iterator[str]:
    match node:
        case Call(Name("integer" | "point" | "sequence")):
            yield from tree.free_names(node)
        case tree.Compare((member, Name("Reals")), ("in",)):
            yield from tree.free_names(member)
        case Binder("all", body):
            yield from _declared_constant(body)


def says_less(scope: Scope, formula: Node) -> AmbiguousFormula | None:
    """The doubt, if a formula read at each outcome says less than it seems to.

    `any(X <= c for c)` lets c change with the outcome, and so does not say that X is bounded. As a claim it must not be
    proved, and as a hypothesis it must not admit a counterexample.
    """
    for reader, node in _outcome_logic(scope, formula, past_random_premises=False):
        if isinstance(node, Binder) and node.kind == "any" and (sources := _varying(reader, node)):
            name, over = node.clauses[0].variable, " for ".join(sources)
            question = f"may {name} depend on the outcome?"
            remedy = f"If so, write all(any(...) for {over}); if not, any(all(... for {over}) for {name} ...)"
            return AmbiguousFormula(f"{question} {remedy}", node.span)
    return None


def says_more(scope: Scope, formula: Node, in_hypothesis: bool = False) -> AmbiguousFormula | None:
    """The doubt, if a formula read at each outcome says more than it seems to.

    `X >= 0 => E(X) >= 0` then says more than "if X is never negative, ...". As a claim it must not be refuted, and as a
    hypothesis it must not give a proof.
    """
    for reader, node in _outcome_logic(scope, formula, past_random_premises=True):
        if not (isinstance(node, Connective) and node.operator in ("=>", "<=>")):
            continue
        sides = (node.left, node.right)
        for premise, conclusion in [sides] if node.operator == "=>" else [sides, sides[::-1]]:
            sources = _varying(reader, premise)
            is_steady = any(set(sources) - set(_varying(reader, part)) for part in _conjuncts(conclusion))
            is_about_laws = _has_mean(reader, conclusion) and not _has_mean(reader, premise)
            if sources and (is_steady or (is_about_laws and not in_hypothesis)):
                text, over = to_text(premise), " for ".join(sources)
                question = f"is `{text}` meant at one outcome at a time, or at all of them?"
                remedy = f"For all, make it a hypothesis; for one at a time, write all(... for {over}) round the whole"
                return AmbiguousFormula(f"{question} {remedy}", node.span)
    return None


def _outcome_logic(scope: Scope, formula: Node, past_random_premises: bool) -> Iterator[tuple[Elaborator, Node]]:
    """The statements that a formula asserts with no word on outcomes, each with a reader for its bound names."""
    reader = Elaborator(scope)

    def visit(node: Node) -> Iterator[tuple[Elaborator, Node]]:
        yield reader, node
        match node:
            case Binder("all", body, clauses) if not any(c.variable in scope.sources for c in clauses):
                with reader.clauses(clauses) as bounds:
                    if past_random_premises or not reader.random_in(*(bound.condition for bound in bounds)):
                        yield from visit(body)
            case Connective("and", left, right):
                yield from visit(left)
                yield from visit(right)
            case Connective("=>", premise, conclusion) if has_logic(conclusion):
                if past_random_premises or not _varying(reader, premise):
                    yield from visit(conclusion)

    if scope.sources and has_logic(formula):
        yield from visit(formula)


def has_logic(formula: Node) -> bool:
    """Whether it asserts an implication or an existence. Most formulas do not, and need no second reading."""
    match formula:
        case Binder("all", body):
            return has_logic(body)
        case Connective("and", left, right):
            return has_logic(left) or has_logic(right)
        case Connective("=>" | "<=>") | Binder("any"):
            return True
    return False


def _varying(reader: Elaborator, p: Node) -> list[str]:
    """The names of the sources with which a condition varies."""
    found = [source.variable for source in reader.random_in(erase(reader.term(p, BOOL)))]
    return [name for name, source in reader.sources.items() if source.variable in found]


def _has_mean(reader: Elaborator, p: Node) -> bool:
    return any(map(_is_integral, subterms([erase(reader.term(p, BOOL))])))
