"""Rules of logic that are derived from the kernel's."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache

from symslt.formula import read
from symslt.kernel import rules
from symslt.kernel.build import FALSE, TRUE, eq, function, le, lt, negation
from symslt.kernel.facts import Fact
from symslt.kernel.smt import Theory
from symslt.kernel.sorts import KernelError, Sort, match_sort
from symslt.kernel.statement import state
from symslt.kernel.terms import Term, lam, map_args, op, placeholder


def at(fact: Fact, /, **values: Term) -> Fact:
    """A lemma or an axiom at the given values of its variables, which go by their written names."""
    variables = {variable.data: variable for variable in fact.statement.variables}
    sorts: dict[Sort, Sort] = {}
    for name, value in values.items():
        if not match_sort(variables[name].sort, value.sort, sorts):
            raise KernelError(f"{value} cannot stand for {name}")
    return rules.instantiate(fact, {variables[name]: value for name, value in values.items()}, sorts)


def given(implication: Fact, *premises: Fact) -> Fact:
    """Modus ponens, once for each premise."""
    for premise in premises:
        implication = rules.modus_ponens(implication, premise)
    return implication


@cache
def tautology(text: str) -> Fact:
    """A law of logic or of ordered fields, decided once a process and then only instantiated."""
    term = state((), (), [read(text)]).claims[0].term
    for theory in (Theory.LINEAR, Theory.REAL):
        if fact := rules.decide(term, (), theory, 10**7):
            return fact
    raise KernelError(f"{text} is not a tautology")


def infer(law: str, /, *premises: Fact, **values: Term) -> Fact:
    """A `tautology` at the given values, applied to premises."""
    return given(at(tautology(law), **values), *premises)


def both(*facts: Fact) -> Fact:
    """The conjunction of the facts, nested to the right."""
    if len(facts) < 2:
        return facts[0] if facts else rules.ring(TRUE)
    first, rest = facts[0], both(*facts[1:])
    return infer("p => q => p and q", first, rest, p=first.statement, q=rest.statement)


def halves(conjunction: Fact) -> tuple[Fact, Fact]:
    """From `p and q`, p and q."""
    p, q = conjunction.statement.args
    return infer("p and q => p", conjunction, p=p, q=q), infer("p and q => q", conjunction, p=p, q=q)


def conjuncts(fact: Fact) -> Iterator[Fact]:
    """The parts of a conjunction, however it is nested. Any other fact is its own one part."""
    if fact.statement.op != "and":
        yield fact
        return
    for half in halves(fact):
        yield from conjuncts(half)


def last_conjunct(fact: Fact) -> Fact:
    while fact.statement.op == "and":
        p, q = fact.statement.args
        fact = infer("p and q => q", fact, p=p, q=q)
    return fact


def contradiction(fact: Fact, denial: Fact) -> Fact:
    """From p and `not p`, False."""
    return infer("p => not p => q", fact, denial, p=fact.statement, q=FALSE)


def ex_falso(goal: Term, absurdity: Fact) -> Fact:
    """From False, any goal."""
    return infer("False => p", absurdity, p=goal)


def either_way(if_so: Fact, if_not: Fact) -> Fact:
    """From `p => q` and `not p => q`, q."""
    p, q = if_so.statement.args
    return infer("(p => q) => (not p => q) => q", if_so, if_not, p=p, q=q)


def by_cases(condition: Term, if_so: Fact, if_not: Fact) -> Fact:
    """One conclusion, from a proof that assumes `condition` and one that assumes its negation."""
    return either_way(rules.discharge(condition, if_so), rules.discharge(negation(condition), if_not))


_DE_MORGAN = {
    "or": "(not (p or q)) <=> (not p and not q)",
    "and": "(not (p and q)) <=> (p => not q)",
    "implies": "(not (p => q)) <=> (p and not q)",
}


def negation_inside(formula: Term) -> Fact | None:
    """That `not p` is equivalent to a formula that does not start with that `not`. None if p cannot be entered."""
    match formula:
        case Term("not", (Term("not", (p,)),)):
            return rules.ring(eq(formula, p))
        case Term("not", (Term("le" | "lt" as relation, (a, b)),)):
            return rules.ring(eq(formula, lt(b, a) if relation == "le" else le(b, a)))
        case Term("not", (Term("or" | "and" | "implies" as connective, (p, q)),)):
            return infer(_DE_MORGAN[connective], p=p, q=q)
    return None


def cut(fact: Fact, lemmas: Iterable[Fact]) -> Fact:
    """The fact, with each hypothesis that one of `lemmas` states traded for that lemma's own."""
    for lemma in lemmas:
        if lemma.statement in fact.hypotheses:
            fact = rules.modus_ponens(rules.discharge(lemma.statement, fact), lemma)
    return fact


def choose(existence: Fact, variable: Term, fact: Fact) -> Fact:
    """From `not all(p)`, and `fact` under the hypothesis `not p(variable)` (see `chosen`), `fact` without it."""
    goal, (p,) = fact.statement, existence.statement.args[0].args
    used = rules.discharge(chosen(existence.statement, variable), fact)
    used = rules.ring(op("implies", negation(p(variable)), goal), used)
    flipped = given(at(tautology("(not p => q) => not q => p"), p=p(variable), q=goal), used)
    everywhere = rules.generalise(variable, given(flipped, rules.assume(negation(goal))))
    law = at(tautology("(not q => p) => not p => q"), p=everywhere.statement, q=goal)
    return given(law, rules.discharge(negation(goal), everywhere), existence)


def chosen(existence: Term, value: Term) -> Term:
    """What the statement `not all(p)` says of a witness."""
    return opposite(existence.args[0].args[0](value))


def witness(existence: Term, value: Term, fact: Fact) -> Fact:
    """`not all(p)`, from the fact that `value` is such a witness."""
    (universal,) = existence.args
    instance = rules.discharge(universal, rules.specialise(rules.assume(universal), value))
    law = at(tautology("(p => q) => not q => not p"), p=universal, q=universal.args[0](value))
    return given(law, instance, fact)


def opposite(p: Term) -> Term:
    return p.args[0] if p.op == "not" else negation(p)


def reflexive(term: Term) -> Fact:
    return rules.ring(eq(term, term))


def symmetric(equation: Fact) -> Fact:
    s, _ = equation.statement.args
    return rules.rewrite(equation, function(s.sort, lambda x: eq(x, s)), reflexive(s))


def transitive(first: Fact, second: Fact) -> Fact:
    """From a == b and b == c, a == c."""
    a, _ = first.statement.args
    return rules.rewrite(second, function(a.sort, lambda x: eq(a, x)), first)


def transport(equation: Fact, fact: Fact) -> Fact:
    """From p == q and p, q."""
    return rules.rewrite(equation, function(fact.statement.sort, lambda p: p), fact)


def with_args(term: Term, args: Iterable[Term]) -> Term:
    """The operation of `term`, which is not a lambda, on other arguments."""
    remaining = iter(args)
    return map_args(term, lambda _: next(remaining))


def congruence(term: Term, equations: dict[int, Fact]) -> Fact:
    """`term` equals itself with some arguments replaced; `equations` is keyed by their positions."""
    fact, args = reflexive(term), list(term.args)
    for position, equation in equations.items():
        args[position] = hole = placeholder(args[position].sort)
        fact = rules.rewrite(equation, lam(hole, eq(term, with_args(term, args))), fact)
        args[position] = equation.statement.args[1]
    return fact


def extensional(variable: Term, equation: Fact) -> Fact:
    """From s == t, (lambda variable: s) == (lambda variable: t)."""
    f, g = (lam(variable, side) for side in equation.statement.args)
    return given(at(rules.axiom("ext"), f=f, g=g), rules.generalise(variable, equation))


def by_branches(condition: Term, if_so: Fact, if_not: Fact) -> Fact:
    """Two conditionals are equal, from the equality of each pair of branches where it is taken."""
    (a, c), (b, d) = if_so.statement.args, if_not.statement.args
    law = tautology("(p => a == c) => (not p => b == d) => (a if p else b) == (c if p else d)")
    branches = rules.discharge(condition, if_so), rules.discharge(negation(condition), if_not)
    return given(at(law, p=condition, a=a, b=b, c=c, d=d), *branches)


def applied_to(equation: Fact, argument: Term) -> Fact:
    """From f == g, f(argument) == g(argument)."""
    f, _ = equation.statement.args
    return rules.rewrite(equation, function(f.sort, lambda g: eq(f(argument), g(argument))), reflexive(f(argument)))
