"""A quantified fact, taken apart into clauses: premises and one conclusion, in unknowns that matching can fill."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from symslt.kernel import rules
from symslt.kernel.build import TRUE
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical, polynomial
from symslt.kernel.sorts import BOOL, Sort
from symslt.kernel.terms import Term, op, subterms, var
from symslt.prover.derived import at, both, conjuncts, given, tautology
from symslt.prover.matching import Match, is_unknown, spine, unknown, unknowns
from symslt.prover.tidy import limits

# z3 sees through these; any other subterm is an atom to it.
TRANSPARENT = frozenset(
    {"true", "false", "not", "and", "or", "implies", "eq", "le", "lt", "if"}
    | {"num", "add", "mul", "inv", "pow", "abs", "min", "max"}
)
KINKS = frozenset({"abs", "min", "max"})  # these serve as triggers where there is no atom


@dataclass(frozen=True, eq=False)
class Clause:
    """`fact` states `premises[0] => premises[1] => ... => conclusion`."""

    fact: Fact
    premises: tuple[Term, ...]
    conclusion: Term

    @cached_property
    def triggers(self) -> list[Term]:
        if self.conclusion.op == "integer":  # z3 needs this wherever the number is in sight
            return [*triggers(self.conclusion), *triggers(self.conclusion.args[0])]
        return triggers(self.conclusion) or [t for premise in self.premises for t in triggers(premise)]

    def is_idle(self, known: Container[Term]) -> bool:
        """Whether its conclusion is at hand without it. Nested sums bring many such, which crowd out the rest."""
        premises = set(map(canonical, self.premises))

        def at_hand(p: Term) -> bool:
            return (key := canonical(p)) is TRUE or key in premises or key in known

        if self.conclusion.op != "integer":
            return at_hand(self.conclusion)
        terms = polynomial(self.conclusion.args[0]).items()
        return all(c.denominator == 1 and all(k > 0 and at_hand(op("integer", x)) for x, k in m) for m, c in terms)

    @cached_property
    def is_about_a_range(self) -> bool:
        """That a range is finite is shown when it is asked for."""
        return self.conclusion.op == "finite" and bool(limits(self.conclusion.args[0]))

    def at(self, match: Match) -> Fact:
        return rules.instantiate(self.fact, match.substitution(self.fact.statement), match.sorts)


@lru_cache(maxsize=1024)
def atoms(term: Term) -> tuple[Term, ...]:
    """The outermost subterms that are not logic or arithmetic."""
    if term.op not in TRANSPARENT:
        return (term,)
    return tuple(dict.fromkeys(atom for arg in term.args for atom in atoms(arg)))


@lru_cache(maxsize=1024)
def links(formula: Term) -> frozenset[Term]:
    """The atoms through which a formula can bear on another, those inside function arguments included."""
    found: set[Term] = set()
    for atom in atoms(canonical(formula)):
        found.add(atom)
        if not any(arg.op == "lam" for arg in atom.args):
            found.update(*(links(arg) for arg in atom.args[atom.op == "app" :]))
    return frozenset(found)


def _closed_parts(atom: Term) -> list[Term]:
    """A quantified formula is seldom in sight as a whole, but what it speaks of may be."""
    inside = atoms(atom.args[0].args[0]) if atom.op == "all" and atom.args[0].op == "lam" else ()
    return [] if atom.op == "lam" else [*(part for part in inside if not part.depth and part.op != "all"), atom]


@lru_cache(maxsize=1024)
def triggers(pattern: Term) -> list[Term]:
    """The parts of a pattern that are worth looking for, those with a known head first and alone."""
    found = [part for atom in atoms(pattern) for part in _closed_parts(atom) if part.args and unknowns(part)]
    kinks = [t for t in subterms([pattern]) if t.op in KINKS and unknowns(t) and not t.depth]
    return [atom for atom in found if not is_unknown(spine(atom)[0])] or found or kinks


def parts(p: Term) -> list[Term]:
    return [part for arg in p.args for part in parts(arg)] if p.op == "and" else [] if p is TRUE else [p]


def assumed(p: Term) -> Fact:
    """`p`, from its `parts` as hypotheses."""
    if p.op == "and":
        return both(*map(assumed, p.args))
    return rules.ring(p) if p is TRUE else rules.assume(p)


def clauses(fact: Fact) -> Iterator[Clause]:
    """Each conclusion that the fact offers. A universal one is offered whole, and then at an unknown."""

    def split(fact: Fact, premises: tuple[Term, ...], depth: int) -> Iterator[Clause]:
        match fact.statement:
            case Term("and"):
                for part in conjuncts(fact):
                    yield from split(part, premises, depth)
            case Term("implies", (p, _)):
                yield from split(given(fact, assumed(p)), tuple(dict.fromkeys([*premises, *parts(p)])), depth)
            case Term("all", (f,)):
                yield _clause(fact, premises)
                yield from split(rules.specialise(fact, var(f"?#{depth}", f.sort.args[0])), premises, depth + 1)
            case Term("eq", (p, q)) if p.sort == BOOL:
                for law in ("(p <=> q) => p => q", "(p <=> q) => q => p"):
                    yield from split(given(at(tautology(law), p=p, q=q), fact), premises, depth)
            case _:
                yield _clause(fact, premises)

    return split(fact, (), 0)


def _clause(fact: Fact, premises: tuple[Term, ...]) -> Clause:
    conclusion = fact.statement
    for premise in reversed(premises):
        fact = rules.discharge(premise, fact)
    return Clause(fact, premises, conclusion)


@lru_cache(maxsize=1024)
def schematic(lemma: Fact) -> tuple[Clause, ...]:
    """The clauses of a fact with no hypotheses, all of whose variables are unknowns."""
    sorts = {sort: Sort(sort.kind, name=f"?{sort.name}") for sort in lemma.statement.sorts}
    values = {variable: unknown(variable, sorts) for variable in lemma.statement.variables}
    return tuple(clauses(rules.instantiate(lemma, values, sorts)))


def last_clauses(lemmas: Iterable[tuple[str, Fact]]) -> list[Clause]:
    """What each lemma is for: its final claim, and not the conditions under which that is defined."""
    return [schematic(lemma)[-1] for _, lemma in lemmas]
