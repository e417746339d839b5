"""Arithmetic on inequalities with inner products, once each is written out in the products of the plainest vectors."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from symslt.kernel import rules
from symslt.kernel.build import TWO, ZERO, le
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.smt import Theory
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, op, subterms
from symslt.prover.clauses import atoms
from symslt.prover.context import Context, Stuck, attempt
from symslt.prover.derivatives import vectors
from symslt.prover.derived import congruence, reflexive, symmetric, transitive, transport
from symslt.prover.instances import facts_about, values_of
from symslt.prover.laws import StatedLaw
from symslt.prover.lemmas import Tag
from symslt.prover.normal import normal

_SQUARE = StatedLaw(Tag.VECTOR_LAW, "norm(u)^2 == inner(u, u)")
_SIGN = StatedLaw(Tag.VECTOR_LAW, "norm(u) >= 0")
_OPERATIONS = ("inner", "norm", "vector_add", "vector_mul")
_EFFORTS = {Theory.LINEAR: 40_000, Theory.REAL: 40_000, Theory.MIXED: 10_000}


def conclude(context: Context, goal: Term, facts: Sequence[Fact]) -> Fact:
    """The goal from these facts and from what the context says of its quantities. Raises `Stuck`."""
    context = context.remembered(("knowing", *facts), lambda: context.knowing(*facts))
    if goal.op == "eq" and vectors.is_vector(goal.args[0]):
        u, v = goal.args
        return context.recall(goal) or vectors.equal(context, u, v, lambda inner, p: conclude(inner, p, facts))
    numeric = [fact for fact in facts if fact.statement.args[0].sort == REAL]
    for chosen in _choices(context, goal, numeric):
        if fact := _decided(context, goal, chosen):
            return fact
    raise Stuck(goal)


def _choices(context: Context, goal: Term, facts: Sequence[Fact]) -> Iterator[list[Fact]]:
    """z3 is easily led astray among products, so it gets few facts at first."""
    wanted = _quantities(_plain(context, goal))
    known = [fact for fact in context.known.values() if _is_comparison(fact.statement) and fact not in facts]
    known += [fact for atom in atoms(goal) if atom.args for fact in facts_about(context, atom)]
    known = [fact for fact in dict.fromkeys(known) if _is_comparison(fact.statement) and fact not in facts]
    size = {fact: _quantities(_plain(context, fact.statement)) for fact in (*known, *facts)}
    on_numbers = [fact for fact in known if not size[fact]]
    within = [fact for fact in size if size[fact] and size[fact] <= wanted]
    yield [*on_numbers, *within]
    if paired := list(_paired(context, goal)):
        yield [*known, *paired]
    ranked = sorted((fact for fact in facts if fact not in within), key=lambda fact: len(size[fact] - wanted))
    for count in dict.fromkeys(min(len(ranked), count) for count in (2, 6, 24)):
        reached = wanted.union(*(size[fact] for fact in ranked[:count]))
        yield [*within, *ranked[:count], *(fact for fact in known if size[fact] <= reached and fact not in within)]


def _paired(context: Context, goal: Term) -> Iterator[Fact]:
    """The known equations between combinations of vectors, each multiplied by each vector of the goal."""
    for fact in context.known.values():
        if fact.statement.op == "eq" and all(side.op in (*_OPERATIONS[2:], "gradient") for side in fact.statement.args):
            for w in vectors.plain_vectors(goal):
                yield congruence(op("inner", fact.statement.args[0], w), {0: fact})


def _is_comparison(p: Term) -> bool:
    p = p.args[0] if p.op == "not" else p
    return p.op in ("le", "lt", "eq") and p.args[0].sort == REAL


def _quantities(p: Term) -> set[Term]:
    """Its atoms but for the plain symbols."""
    return {atom for atom in atoms(canonical(p)) if atom.args}


def _decided(context: Context, goal: Term, facts: Sequence[Fact]) -> Fact | None:
    restated = _written_out(context, goal)
    premises = [transport(_written_out(context, fact.statement), fact) for fact in facts]
    formulas = [restated.statement.args[1], *(fact.statement for fact in premises)]
    premises += _on_norms(context, [goal, *(fact.statement for fact in facts)], formulas)
    for theory in _EFFORTS:
        context.budget.spend(1 + len(premises) / 20 + (theory is not Theory.LINEAR) * _EFFORTS[theory] / 5000)
        if fact := rules.decide(formulas[0], premises, theory, _EFFORTS[theory]):
            return transport(symmetric(restated), fact)
    return None


def _on_norms(context: Context, before: Iterable[Term], after: Sequence[Term]) -> Iterator[Fact]:
    """The square of each norm that is left. Of the others, all that matters is that their squares are not negative."""
    left = dict.fromkeys(atom for p in after for atom in atoms(p) if atom.op == "norm")
    for size in left:
        yield _SIGN(context, u=size.args[0])
        square = _SQUARE(context, u=size.args[0])
        yield transitive(square, _written_out(context, square.statement.args[1]))
    for size in dict.fromkeys(atom for p in before for atom in atoms(p) if atom.op == "norm"):
        if sign := rules.decide(le(ZERO, op("pow", size, TWO)), (), Theory.REAL):
            yield transport(_written_out(context, sign.statement), sign)


def _plain(context: Context, p: Term) -> Term:
    return _written_out(context, p).statement.args[1]


def _written_out(context: Context, term: Term) -> Fact:
    """The term equals itself with the known values of vectors put in, and its products and squared norms expanded."""

    def expanded() -> Fact:
        equation = _with_values(context, term) or reflexive(term)
        rest = normal(context, equation.statement.args[1])
        return transitive(equation, rest) if rest else equation

    return context.remembered(("written out", term), expanded)


def _with_values(context: Context, term: Term) -> Fact | None:
    """Only in norms and products. A function's argument stays as the other facts spell it."""
    if term.op == "pow" and term.args[0].op == "norm" and term.args[1] is TWO:
        square = _SQUARE(context, u=term.args[0].args[0])
        rest = _with_values(context, square.statement.args[1])
        return transitive(square, rest) if rest else square
    if term.op == "gradient" and term.args[0].op == "lam":  # the normal form works it out
        return None
    if vectors.is_vector(term) and term.op not in _OPERATIONS:
        return context.remembered(("value of", term), lambda: _value(context, term))
    if term.op not in _OPERATIONS and atoms(term) == (term,):
        return None
    equations = {k: equation for k, arg in enumerate(term.args) if (equation := _with_values(context, arg))}
    return congruence(term, equations) if equations else None


def _value(context: Context, vector: Term) -> Fact | None:
    """By an update rule, or by a name for a gradient. It is put in once, so that a recurrence is not unrolled."""
    found = [fact for fact in values_of(context, vector) if vector not in subterms(fact.statement.args[1:])]
    found = [fact for fact in found if fact.statement.args[1].op in (*_OPERATIONS, "gradient")]
    if not found:
        return None
    with context.session.nested(_value, 3):
        rest = (
            None
            if vector.op == "app" and _recurs(found[0])
            else attempt(_with_values, context, found[0].statement.args[1])
        )
    return transitive(found[0], rest) if rest else found[0]


def _recurs(equation: Fact) -> bool:
    return any(part is equation.statement.args[0].args[0] for part in subterms(equation.statement.args[1:]))
