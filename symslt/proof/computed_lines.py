"""Writing the lines that an author left out. These are proposals: each is then checked like any other line."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.terms import Term, lam, subterms
from symslt.prover import citing
from symslt.prover.clauses import atoms
from symslt.prover.context import Context
from symslt.prover.derived import with_args
from symslt.prover.hints import Hint
from symslt.prover.matching import replace
from symslt.prover.parameters import as_in
from symslt.prover.tidy import tidy


def next_line(context: Context, line: Term, relation: str, hints: Sequence[Hint]) -> Term | None:
    """The line after `line`: with each cited result applied where it fits or, if none is cited, simplified."""
    for hint in hints:
        if (changed := _applied(context, line, relation, hint)) is None:
            return None
        line = changed
    return line if hints else tidy(line)


def _applied(context: Context, term: Term, relation: str, hint: Hint) -> Term | None:
    changed = term
    for fact in citing.instances(context, term, [hint]):
        ways = [(old, tidy(new)) for old, new in _readings(fact, relation)]
        exact = [(old, new) for old, new in ways if old.variables and replace(term, old, new) is not term]
        for old, new in exact[:1] or ways[:1] * (changed is term):
            changed = _replaced(changed, old, new) if changed is term or exact else changed
    if changed is not term:
        return tidy(changed) if changed.op == "add" else changed
    for atom in atoms(term):
        for position, arg in enumerate(atom.args):
            if arg.op == "lam" and position == 1:
                over_set = atom.op in ("sum", "prod", "sup")
                x, inside = context.member(atom.args[0]) if over_set else context.fix(arg.sort.args[0])
                inner = (body := _applied(inside, arg(x), relation, hint)) and lam(x, body)
            else:
                inner = _applied(context, arg, relation, hint) if atom.op in ("exp", "log") else None
            if inner:
                args = [inner if k == position else other for k, other in enumerate(atom.args)]
                return replace(term, atom, with_args(atom, args))
    return None


def _readings(fact: Fact, relation: str) -> Iterator[tuple[Term, Term]]:
    """The instance as a rule that replaces one side by the other, the likelier way first."""
    if fact.statement.op == "eq" or (fact.statement.op in ("le", "lt") and relation != "=="):
        small, large = fact.statement.args
        ways = [(small, large), (large, small)]
        yield from reversed(ways) if ">" in relation and fact.statement.op != "eq" else ways


def _replaced(term: Term, old: Term, new: Term) -> Term:
    """Where `old` does not occur as it stands, the one atom of its kind is taken to be another form of it."""
    changed = replace(term, old, new) if old.variables else term
    like = [atom for atom in atoms(term) if atom.op == old.op and old.args and canonical(atom) is not canonical(new)]
    return replace(term, like[0], new) if changed is term and len(like) == 1 else changed


def forms(line: Term) -> Iterator[Term]:
    """Ways to write a line into which a value was put: as it stands, and with its fractions cancelled."""
    import sympy

    from symslt.prover.algebra import Algebra

    yield tidy(line)
    if any(term.op == "inv" and any(t.op == "inv" for t in subterms(term.args)) for term in subterms([line])):
        algebra = Algebra()
        with suppress(ValueError):
            yield as_in(line, algebra.to_term(sympy.factor(algebra.to_sympy(line))))
