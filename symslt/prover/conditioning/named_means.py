"""Variables that name a conditional mean, as the M of `M[k] == E(Y given F[k])` does."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from symslt.kernel import rules
from symslt.kernel.build import eq
from symslt.kernel.facts import Fact
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, lam, placeholder, replaced, subterms
from symslt.prover.clauses import Clause
from symslt.prover.conditional_terms import event_at, has_conditioning
from symslt.prover.conditioning.surely import Typical, sure_clauses
from symslt.prover.context import Context, attempt
from symslt.prover.derived import reflexive, symmetric
from symslt.prover.instances import discharged
from symslt.prover.matching import matches, spine, unknowns


def written_out(context: Context, law: Term, f: Term, backwards: bool = False) -> Fact | None:
    """That `f` almost surely equals itself with each such name replaced by what it names. None if it has none."""
    if not _namings(context, law):
        return None
    typical, hole = Typical(context, law), placeholder(REAL)
    term = f(typical.w)
    same = reflexive(term)
    for part in (t for t in subterms([term]) if t.op == "app" and not t.depth and typical.w in t.variables):
        for sure, position in islice(_about(context, law, part, typical.w), 1):
            typical.knowing(sure)
            equation = rules.assume(event_at(sure.statement, typical.w))
            equation = symmetric(equation) if position else equation
            equation = rules.ring(eq(part, equation.statement.args[1]), equation)
            same = rules.rewrite(equation, lam(hole, eq(term, replaced(same.statement.args[1], part, hole))), same)
    if same.statement.args[1] is term:
        return None
    return typical.surely(symmetric(same) if backwards else same)


def _about(context: Context, law: Term, part: Term, w: Term) -> Iterator[tuple[Fact, int]]:
    """The instances of those equations that have `part` as the name, each with the side that it is on."""
    for clause, position in _namings(context, law):
        for match in islice(matches(event_at(clause.conclusion, w).args[position], part, bound=frozenset([w])), 1):
            statement = match(clause.fact.statement)
            if unknowns(statement) or w in statement.variables:
                continue
            if fact := attempt(discharged, clause.at(match), len(clause.premises), context.side):
                yield fact, position


def _namings(context: Context, law: Term) -> list[tuple[Clause, int]]:
    """The almost sure equations between a variable and a term with conditional means that does not mention it."""

    def collect() -> Iterator[tuple[Clause, int]]:
        w = placeholder(law.sort.args[0])
        for clause in sure_clauses(context, law):
            if (event := event_at(clause.conclusion, w)).op == "eq" and event.args[0].sort == REAL:
                for position, (name, value) in enumerate((event.args, event.args[::-1])):
                    is_new = name.op == "app" and spine(name)[0] not in value.variables
                    if is_new and has_conditioning(value) and not has_conditioning(name):
                        yield clause, position

    return context.remembered(("namings", law), lambda: list(collect()))
