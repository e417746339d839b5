"""Statements that have a meaning, but probably not the one that their reader sees. Each is refused with its remedy."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Container, Iterator, Sequence

from symslt.formula import AmbiguousFormula, FormulaError, Node, Problem, to_text, tree
from symslt.formula.functions import FUNCTIONS, TRANSCENDENTAL
from symslt.formula.parts import root
from symslt.formula.tree import Binder, Call, Index, Name, conjuncts
from symslt.formula.vocabulary import DECLARATIONS, GREEK, OPERATORS
from symslt.kernel import samples
from symslt.kernel.definedness import erase
from symslt.kernel.elaborate import Elaborator
from symslt.kernel.names import CONSTANTS
from symslt.kernel.scope import OUTCOME, Scope
from symslt.kernel.sorts import BOOL
from symslt.kernel.terms import Term, placeholder, subterms

_USUALLY_RANDOM = {"X", "Y", "Z"}
_VARIABLE = re.compile("[F-Za-z]")  # A to E, and words, are as likely to name events
_NOISE = {"eps", "epsilon", "xi", "zeta", "noise"}


def refuse_disguised_definition(reader: Elaborator, hypothesis: Node, p: Term) -> None:
    """`S == X + Y`, for an S that is not random, looks like a definition and says that X + Y is constant."""
    for left, right in _equations(reader, erase(p)):
        if left.op in ("var", "app") and not set(reader.random_in(right)) <= set(reader.random_in(left)):
            problem = "the left side does not vary with the right, so this would make that constant"
            remedy = "declare both by random(...), or define the name, or write the term out"
            raise FormulaError(f"{problem}; {remedy}", hypothesis.span)


def refuse_observation(reader: Elaborator, hypothesis: Node, p: Term) -> None:
    """A hypothesis holds for every sample, with the other names fixed. It cannot say what was observed on one.

    `L_n(h) <= L_n(g)` would make h the best rule whatever the data. A bound on each point is what it seems to be, and
    so is a condition on something that is chosen after the sample, as `A(Z)` is.
    """
    p, random = erase(reader.resolve(p)), {reader.resolve(source.variable) for source in reader.sources.values()}
    for name, (variable, law) in reader.sources.items():
        sample = reader.resolve(variable)
        if name == OUTCOME or sample not in p.variables or samples.is_passed_whole(p, sample) or _has_witness(p):
            continue
        equations = [a.variables | b.variables for a, b in _equations(reader, p)]
        equated = {v for variables in equations if sample in variables for v in variables}
        fits_a_function = any(v.data in reader.names and v.sort.kind == "Fun" for v in equated)
        is_on_signs = bool(equated) and law.args[0].op == "coin"
        if fits_a_function or is_on_signs or not samples.is_about_each_point(p, sample, random):
            problem = f"this would hold for every sample {name}, with all else fixed before the data"
            remedy = f"If so, write all(... for {name}); if something is learned, write it as A({name})"
            raise AmbiguousFormula(f"{problem}. {remedy}", hypothesis.span)


def refuse_unclear_condition(scope: Scope, formula: Node) -> None:
    """If nothing says what B is, `P(A given B)` conditions on a variable, where its reader sees an event."""
    for known in (node.known for node in tree.walk(formula) if isinstance(node, tree.Given)):
        for member in known.members if isinstance(known, tree.Jointly) else (known,):
            name = root(member.body if isinstance(member, Binder) else member) or ""
            if name not in scope.names or _VARIABLE.fullmatch(_stem(name)) or _stem(name) in GREEK.values():
                continue
            sort = scope.names[name].sort
            while sort.kind in ("Fun", "Seq"):
                sort = sort.args[-1]
            if sort.name and sort.kind != "Vector":
                text = to_text(member)
                remedy = f"For an event, give `P({text}) > 0`; for a variable, `{text} in Reals`, or name it X"
                raise AmbiguousFormula(f"is {text} an event, or a random variable? {remedy}", member.span)


def refuse_atom_everywhere(hypothesis: Node) -> None:
    """A hypothesis on `P(A given X == x)` for all x says in passing that each x has a positive probability."""
    for binder in (node for node in tree.walk(hypothesis) if isinstance(node, Binder) and node.kind == "all"):
        unranged = [c for c in binder.clauses if c.domain in (None, Name("Reals")) and not _has_probability(c)]
        for event in _conditioning_events(binder.body):
            sides = [side for part in conjuncts(event) if _is_equation(part) for side in tree.children(part)]
            if any(Name(clause.variable) in sides for clause in unranged):
                problem = f"`{to_text(event)}` cannot have a positive probability for every value"
                remedy = "condition on the variable, as in eta(X) == P(A given X), or give the values a finite range"
                raise FormulaError(f"{problem}; {remedy}", hypothesis.span)


def _conditioning_events(formula: Node) -> Iterator[Node]:
    for node in tree.walk(formula):
        match node:
            case tree.Given(_, tree.Jointly(members)):
                yield from members
            case tree.Given(_, event) | tree.Arithmetic("/", _, Call(Name("P"), (event,))):
                yield event


def _is_equation(node: Node) -> bool:
    return isinstance(node, tree.Compare) and node.relations == ("==",)


def _has_probability(node: Node) -> bool:
    return any(isinstance(part, Call) and part.function == Name("P") for part in tree.walk(node))


def _has_witness(p: Term) -> bool:
    return any(term.op == "not" and term.args[0].op == "all" for term in subterms([p]))


def refuse_fractional_end(hypothesis: Node, forced: Sequence[Term], stated: Sequence[Term]) -> None:
    """A hypothesis over `1..n/2` is defined only for an even n, and would say in passing that n is even.

    `forced` are the conditions under which it is defined, and `stated` all the hypotheses.
    """
    for condition in forced:
        if condition.op == "integer" and condition not in stated and not _is_polynomial(condition.args[0]):
            remedy = "round it with floor(...), or say that it is one with integer(...)"
            raise FormulaError(f"this needs a term to be an integer that need not be; {remedy}", hypothesis.span)


def _is_polynomial(term: Term) -> bool:
    """Whether it is an integer whenever the names in it are."""
    if term.op == "num":
        return bool(term.data.denominator == 1)
    if term.op in ("add", "mul", "pow", "min", "max", "abs"):
        return all(map(_is_polynomial, term.args))
    return term.op not in ("inv", "pi", *TRANSCENDENTAL)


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
    parts = [part for node in given for part in conjuncts(node)]
    settled = {name for node in (*defined, *claims) for name in tree.free_names(node)} | {*CONSTANTS, *scope.sources}
    arguments = [dict(_arguments(part, scope.sources)) for part in parts]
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


def doubt_about_arguments(problem: Problem, sampled: Container[str]) -> AmbiguousFormula | None:
    """The hypothesis `f(x) >= 0`, with x nowhere else, may be meant for all x. It must not admit a counterexample."""
    parts = [part for node in problem.given for part in conjuncts(node)]
    formulas = (problem.claim, *parts, *(definition.value for definition in problem.definitions))
    uses = Counter(name for node in formulas for name in tree.free_names(node))
    for part in parts:
        for name, node in _arguments(part, sampled):
            if uses[name] == 1 and name in tree.free_names(part) and name not in CONSTANTS:
                remedy = f"For all, write all(... for {name}); for one, add `{name} in Reals` or its range"
                return AmbiguousFormula(f"is `{to_text(part)}` meant for one {name}, or for all? {remedy}", node.span)
    return None


def _binds(name: str, formulas: Sequence[Node]) -> bool:
    return any(isinstance(node, tree.ForClause) and node.variable == name for f in formulas for node in tree.walk(f))


def _arguments(formula: Node, sources: Container[str]) -> Iterator[tuple[str, Node]]:
    """The names that index a sequence or are handed to an arbitrary function, each with a place where it is."""
    for node in tree.walk(formula):
        match node:
            case Index(base, Name(name)) if not (isinstance(base, Name) and base.name in sources):
                yield name, node
            case Call(Name(head), values) if not (head in FUNCTIONS or head in OPERATORS or head in DECLARATIONS):
                yield from ((value.name, node) for value in values if isinstance(value, Name))


def refuse_undeclared(
    scope: Scope, formulas: Sequence[Node], hypotheses: Sequence[Term], claims: Sequence[Term]
) -> None:
    """A name that is not declared random is a constant, also under `E` and `P` or in an equation with a random one.

    A reader does not take it for one if the claim has it nowhere else, and it is X, Y, Z, an estimate such as
    `mu_hat` or the namesake of a random variable. Nor if it is nowhere else at all, and is a capital, a truth or noise.
    """
    random = {name: scope.names[name] for name in scope.names if _is_random(scope, name)}
    variables = {v for term in random.values() for v in term.variables}

    def is_among_random(term: Term) -> bool:
        return is_integral(term) or (term.op == "eq" and not variables.isdisjoint(_outside(term.args, is_integral)))

    places = [term for term in subterms([*hypotheses, *claims]) if is_among_random(term)]
    inside = {v for term in places for v in term.variables}
    as_summand = _outside([arg for term in places for arg in term.args], lambda term: term.op in ("le", "lt"))
    in_claims, in_hypotheses = _outside(claims, is_among_random), _outside(hypotheses, is_among_random)
    constants = {name for node in formulas for name in _declared_constant(node)}
    for name, term in scope.names.items():
        value = term.sort.args[1] if name in scope.indexed and term.sort.kind == "Fun" else term.sort
        if term not in inside or term in in_claims or name in constants or value.kind in ("Fun", "Seq", "Law"):
            continue
        is_capital = re.fullmatch("[A-Z]", stem := _stem(name))
        looks_random = "hat" in name.split("_") or (is_capital and stem in {*_USUALLY_RANDOM, *map(_stem, random)})
        may_be_random = is_capital or value == BOOL or (stem in _NOISE and term in as_summand)
        if looks_random or (may_be_random and term not in in_hypotheses):
            span = next((n.span for formula in formulas for n in tree.walk(formula) if n == Name(name)), None)
            fixed = f"{name} in {{True, False}}" if value == BOOL else f"{name} in Reals"
            remedy = f"add the hypothesis `random({name})` or, for a constant, `{fixed}`"
            raise FormulaError(f"{name} is not declared random, and would be taken for a constant; {remedy}", span)


def _is_random(scope: Scope, name: str) -> bool:
    return name not in scope.letters and any(s.variable in scope.names[name].variables for s in scope.sources.values())


def _stem(name: str) -> str:
    return re.split("[_'0-9]", name)[0]


def is_integral(term: Term) -> bool:
    return term.op in ("E", "vector_mean", "integrable", "independent", "posterior", "has_law")


def _outside(terms: Sequence[Term], is_closed: Callable[[Term], bool]) -> set[Term]:
    """The subterms that lie within no closed one. The range of a family is not within it, and nor is a law."""
    seen: set[Term] = set()
    pending = list(terms)
    while pending:
        if (term := pending.pop()) not in seen:
            seen.add(term)
            if not is_closed(term):
                pending += term.args
            elif term.op == "independent":
                pending += term.args[:-1]
            elif term.op == "has_law":
                pending += term.args[-1:]
    return seen


def _declared_constant(node: Node) -> Iterator[str]:
    match node:
        case Call(Name("integer" | "point" | "sequence")):
            yield from tree.free_names(node)
        case tree.Compare((member, Name("Reals")), ("in",)):
            yield from tree.free_names(member)
        case Binder("all", body):
            yield from _declared_constant(body)
