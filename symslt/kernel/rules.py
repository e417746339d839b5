"""The rules of inference. Each gives its conclusion or raises `KernelError`; `decide` may also give up."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import chain

from symslt.kernel.axioms import axiom_statement
from symslt.kernel.build import TRUE, forall, negation
from symslt.kernel.facts import Citation, Fact, _conclude
from symslt.kernel.ring import canonical
from symslt.kernel.smt import Theory, oracle
from symslt.kernel.sorts import KernelError, Sort
from symslt.kernel.terms import Term, op, substitute


def assume(p: Term) -> Fact:
    """p |- p"""
    return _conclude("assume", p, hypotheses=frozenset([p]), arguments=(p,))


def discharge(p: Term, fact: Fact) -> Fact:
    """From p |- q, |- p => q."""
    return _conclude(
        "discharge", op("implies", p, fact.statement), fact, hypotheses=fact.hypotheses - {p}, arguments=(p,)
    )


def modus_ponens(implication: Fact, premise: Fact) -> Fact:
    """From p => q and p, q. The two p may differ by the ring laws."""
    match implication.statement:
        case Term("implies", (p, q)) if p is premise.statement or canonical(p) is canonical(premise.statement):
            return _conclude("modus_ponens", q, implication, premise)
    raise KernelError(f"{implication.statement} does not start from {premise.statement}")


def generalise(variable: Term, fact: Fact) -> Fact:
    """From p, all(p for variable), where no hypothesis mentions the variable."""
    if any(variable in hypothesis.variables for hypothesis in fact.hypotheses):
        raise KernelError(f"a hypothesis depends on {variable}")
    return _conclude("generalise", forall(variable, fact.statement), fact, arguments=(variable,))


def specialise(fact: Fact, value: Term) -> Fact:
    """From all(p(x) for x), p(value)."""
    if fact.statement.op != "all":
        raise KernelError(f"{fact.statement} is not universal")
    return _conclude("specialise", fact.statement.args[0](value), fact, arguments=(value,))


def instantiate(fact: Fact, values: Mapping[Term, Term], sorts: Mapping[Sort, Sort] | None = None) -> Fact:
    """Replace free variables and sort variables, in the hypotheses too."""
    if any(variable.op != "var" for variable in values):
        raise KernelError("only variables can be instantiated")
    hypotheses = frozenset([substitute(hypothesis, values, sorts) for hypothesis in fact.hypotheses])
    statement = substitute(fact.statement, values, sorts)
    pairs: tuple[Term | Sort, ...] = (*chain(*values.items()), *chain(*(sorts or {}).items()))
    return _conclude("instantiate", statement, fact, hypotheses=hypotheses, arguments=pairs)


def rewrite(equation: Fact, predicate: Term, fact: Fact) -> Fact:
    """From s == t and predicate(s), predicate(t)."""
    match equation.statement:
        case Term("eq", (s, t)) if predicate(s) is fact.statement:
            return _conclude("rewrite", predicate(t), equation, fact, arguments=(predicate,))
    raise KernelError(f"{equation.statement} does not rewrite {fact.statement}")


def ring(p: Term, fact: Fact | None = None) -> Fact:
    """p, if the ring laws turn it into `fact`'s statement or, with no fact, into True."""
    if fact and fact.statement is p:
        return fact
    if canonical(p) is not (canonical(fact.statement) if fact else TRUE):
        raise KernelError(f"the ring laws do not give {p}")
    return _conclude("ring", p, *([fact] if fact else []), arguments=(p,))


def decide(p: Term, facts: Sequence[Fact] = (), theory: Theory = Theory.LINEAR, effort: int = 200_000) -> Fact | None:
    """p, if z3 finds that it follows from `facts`."""
    formulas = [negation(p), *(fact.statement for fact in facts)]
    if not oracle().contradictory(formulas, theory, effort):
        return None
    return _conclude("decide", p, *facts, arguments=(p, theory.name))


def axiom(name: str) -> Fact:
    return _conclude("axiom", axiom_statement(name), arguments=(name,))


def cite(name: str, statement: Term) -> Fact:
    """A statement proved elsewhere. The mark spreads to every fact that is derived from it."""
    return _conclude("cite", statement, citation=Citation(name, statement), arguments=(name,))


def annotate(fact: Fact, note: object) -> Fact:
    """The same fact, with a remark for whoever reads its record."""
    return _conclude("annotate", fact.statement, fact, note=note)
