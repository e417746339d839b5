"""The law of a random term: one that is given, or one that a lemma derives from the laws of its parts."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache, reduce
from itertools import islice

from symslt.kernel import rules
from symslt.kernel.build import ONE, ZERO, add, eq, mul, sub
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, lam, map_args, op, placeholder, subterms
from symslt.prover.clauses import Clause, schematic
from symslt.prover.context import Context, Stuck, attempt, must, throughout
from symslt.prover.derived import congruence, symmetric, transitive, transport
from symslt.prover.instances import discharged
from symslt.prover.linearity import multiplied_out
from symslt.prover.matching import Match, matches, replace, unknowns
from symslt.prover.named_laws.lemma_lookup import Stated, lemmas_on_laws, renamed, terms
from symslt.prover.named_laws.table import NAMED
from symslt.prover.normal import normal
from symslt.prover.tidy import tidy

_MAX_VARIABLES = 3  # the terms in one mean whose laws are looked for
_MAX_NESTING = 8  # of sums and multiples
_OF_A_POINT = Stated("Z[i] ~ D")
_OF_A_TWIN = Stated("Y ~ nu", "X ~ nu")
_COMPOUND = ("add", "mul", "sum")


def knows_a_law(context: Context, mu: Term) -> bool:
    """Whether anything has a known law, when the outcome has the law `mu`."""

    def laws_of_outcomes() -> set[Term]:
        statements = (*context.written, *(clause.conclusion for clause in context.clauses))
        return {p.args[0] for p in statements if p.op == "has_law"}

    return (mu.op == "seq" and mu.args[0].op in NAMED) or mu in context.remembered("outcomes", laws_of_outcomes)


def variable_in(context: Context, mu: Term, f: Term) -> tuple[Fact, Term]:
    """For `f == h(X)`: that X has some law, and h. Raises `Stuck`."""
    w, _ = context.fix(f.sort.args[0])
    body = _one_sided(f(w), w)
    for variable, h in islice(_as_functions(body, w), _MAX_VARIABLES):
        if fact := attempt(law_of, context, mu, lam(w, variable)):
            return fact, h
    raise Stuck(f)


def _one_sided(term: Term, w: Term) -> Term:
    """A comparison of two random terms is one of their difference with 0."""
    if term.op in ("le", "lt", "eq") and all(arg.sort == REAL and w in arg.variables for arg in term.args):
        return op(term.op, ZERO, sub(term.args[1], term.args[0]))
    return map_args(term, lambda arg: _one_sided(arg, w)) if w in term.variables and term.op != "lam" else term


def _as_functions(body: Term, w: Term) -> Iterator[tuple[Term, Term]]:
    """Each part that is all that the body takes from the outcome w, smallest first, and the body as its function."""
    found = [t for t in subterms([body]) if t.op in ("app", "at", *_COMPOUND) and w in t.variables and not t.depth]
    for term in sorted(found, key=lambda term: len(list(subterms([term])))):
        if term.sort.kind in ("Real", "Point"):
            hole = placeholder(term.sort)
            if w not in (h := lam(hole, replace(body, term, hole))).variables:
                yield term, h


def law_of(context: Context, mu: Term, f: Term) -> Fact:
    """That the function `f` of the outcome has some law. Raises `Stuck`."""

    def search() -> Fact | None:
        with suppress(Stuck), context.session.nested(law_of, _MAX_NESTING):
            fact = _given(context, mu, f) or _of_a_point(context, mu, f) or _of_a_twin(context, mu, f)
            fact = fact or _derived(context, mu, f) or _in_normal_form(context, mu, f)
            return rules.ring(op("has_law", mu, f, fact.statement.args[2]), fact)
        return None

    return must(context.remembered(("law of", mu, f), search))


def _given(context: Context, mu: Term, f: Term) -> Fact | None:
    for fact in context.known.values():
        p = fact.statement
        if p.op == "has_law" and p.args[0] is mu and canonical(p.args[1]) is canonical(f):
            return fact
    for clause in context.clauses:
        if clause.conclusion.op == "has_law" and clause.conclusion.args[0] is mu:
            for match in islice(matches(clause.conclusion.args[1], f), 2):
                fits = canonical(match(clause.conclusion.args[1])) is canonical(f)
                if fits and (instance := attempt(_concluded, context, clause, match)):
                    return instance
    return None


def _of_a_point(context: Context, mu: Term, f: Term) -> Fact | None:
    w, _ = context.fix(f.sort.args[0])
    if mu.op == "seq" and f(w).op == "at" and f(w).args[0] is w:
        return _OF_A_POINT(context, D=mu.args[0], i=f(w).args[1])[-1]
    return None


def _of_a_twin(context: Context, mu: Term, f: Term) -> Fact | None:
    """The law of another variable, with which this one is identically distributed."""
    if not has_twins(context):
        return None
    for twin in [fact for p, fact in context.known.items() if p.op == "has_law" and p.args[0] is mu]:
        _, variable, law = twin.statement.args
        if variable.sort == f.sort and (found := attempt(_OF_A_TWIN, context, twin, mu=mu, X=variable, nu=law, Y=f)):
            return found[-1]
    return None


def has_twins(context: Context) -> bool:
    """Whether some variables are known to be identically distributed."""
    return any(map(_compares_laws, context.known))


@lru_cache(maxsize=1024)
def _compares_laws(p: Term) -> bool:
    """Whether it says that two means exist together, as `iid` does."""
    return any(part.op == "eq" and [arg.op for arg in part.args] == ["integrable"] * 2 for part in subterms([p]))


def _concluded(context: Context, clause: Clause, match: Match, *facts: Fact) -> Fact:
    if unknowns(match(clause.fact.statement)):
        raise Stuck
    return discharged(clause.at(match), len(clause.premises), context.knowing(*facts).side)


def _in_normal_form(context: Context, mu: Term, f: Term) -> Fact:
    equation = must(normal(context, f))
    fact = law_of(context, mu, equation.statement.args[1])
    return transport(congruence(fact.statement, {1: symmetric(equation)}), fact)


def _shapes(f: Term, w: Term) -> Iterator[tuple[str, dict[str, Term]]]:
    """The ways to read a random term as one that a lemma may give the law of."""
    if (body := f(w)).sort != REAL:
        return
    constant, summands = multiplied_out(body, w)
    if not summands:
        return
    (factor, last), others = summands[-1], [mul(c, g(w)) for c, g in summands[:-1]]
    if constant is not ZERO:
        yield "a*X + b", {"a": ONE, "b": constant, "X": lam(w, reduce(add, [*others, mul(factor, last(w))]))}
    elif others:
        yield "X + Y", {"X": lam(w, reduce(add, others)), "Y": lam(w, mul(factor, last(w)))}
    elif factor is not ONE:
        yield "a*X + b", {"a": factor, "b": ZERO, "X": last}
    else:
        yield from _shapes_of_a_monomial(last(w), w)


def _shapes_of_a_monomial(body: Term, w: Term) -> Iterator[tuple[str, dict[str, Term]]]:
    match body:
        case Term("sum", (members, summand)) if w not in members.variables:
            i = placeholder(members.sort.args[0])
            constant, summands = multiplied_out(summand(i), w)
            if constant is ZERO and len(summands) == 1:
                weights, family = lam(i, summands[0][0]), lam(w, lam(i, summands[0][1](w)))
                yield "sum(c(i)*X(i) for i in I)", {"I": members, "c": weights, "X": family}
            yield "sum(X(i) for i in I)", {"I": members, "X": lam(w, summand)}
        case Term("pow", (base, Term("num") as k)) if k.data == 2:
            yield "X^2", {"X": lam(w, base)}
        case Term("if", (event, one, zero)) if (one, zero) == (ONE, ZERO):
            yield "indicator(X)", {"X": lam(w, event)}


def _derived(context: Context, mu: Term, f: Term) -> Fact | None:
    w, _ = context.fix(f.sort.args[0])
    for clause, start in _rules_for(context, mu, f, w):
        if fact := attempt(_by_a_rule, context, clause, start):
            return _tidied(context, fact)
    return None


def _rules_for(context: Context, mu: Term, f: Term, w: Term) -> Iterator[tuple[Clause, Match]]:
    """The lemmas that give the law of such a term, each with the values that make it this term."""
    clauses = [c for lemma in lemmas_on_laws(context) if (c := schematic(lemma)[-1]).conclusion.op == "has_law"]
    for shape, values in _shapes(f, w):
        (stated,) = terms(f"{shape} ~ nu")
        for clause in clauses:
            if letters := renamed(clause.conclusion.args[1], stated.args[1]):
                match: Match | None = Match().bound(clause.conclusion.args[0], mu)
                for hole in unknowns(clause.conclusion.args[1]):
                    match = match and match.bound(match(hole), values[letters[hole.data]])
                yield from [(clause, match)] if match else []


def _by_a_rule(context: Context, clause: Clause, match: Match) -> Fact:
    """The laws of the parts settle the lemma's other variables."""
    facts = []
    for premise in clause.premises:
        if fact := _law_for(context, match(premise)):
            facts.append(fact)
            match = must(next(matches(match(premise), fact.statement, match), None))
    return _concluded(context, clause, match, *facts)


def _law_for(context: Context, premise: Term) -> Fact | None:
    """The true law, where a premise speaks of the law of a variable or of each of a family. Raises `Stuck`."""
    match premise:
        case Term("has_law", (mu, f, _)):
            return law_of(context, mu, f)
        case Term("all", (each,)):
            i, inner = context.fix(each.sort.args[0])
            match each(i):
                case Term("implies", (inside, Term("has_law", (mu, f, _)))):
                    return throughout(i, lam(i, inside), law_of(inner.assuming(inside), mu, f))
    return None


def _tidied(context: Context, fact: Fact) -> Fact:
    """The law with its parameters simplified, so that `Normal(m - m, v/v)` is seen to be standard."""
    law, equations = fact.statement.args[2], {}
    for k, parameter in enumerate(law.args if law.op in NAMED else ()):
        step = normal(context, parameter)
        value = step.statement.args[1] if step else parameter
        plain = tidy(canonical(value))
        if same := attempt(context.side, eq(value, plain)):
            equations[k] = transitive(step, same) if step else same
    return transport(congruence(fact.statement, {2: congruence(law, equations)}), fact)
