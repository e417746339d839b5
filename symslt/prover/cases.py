"""Splitting a goal into two cases, where arithmetic cannot see the alternatives. Each tactic raises `Stuck`."""

from __future__ import annotations

from collections.abc import Sequence

from symslt.kernel import rules
from symslt.kernel.build import ZERO, le, negation
from symslt.kernel.facts import Fact
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, subterms
from symslt.prover.clauses import atoms
from symslt.prover.congruence import nesting
from symslt.prover.context import Context, Stuck, must
from symslt.prover.derived import by_cases
from symslt.prover.ground import scalar_parts
from symslt.prover.hints import Hint
from symslt.prover.instances import facts_about
from symslt.prover.witnesses import with_the_value


def on_a_conditional(context: Context, goal: Term, hints: Sequence[Hint]) -> Fact:
    """Split on a conditional inside a function's argument."""
    hidden = (t for atom in atoms(goal) if atom.op == "app" for t in subterms([atom]) if t.op == "if" and not t.depth)
    for condition in (choice.args[0] for choice in hidden):
        if not (context.recall(condition) or context.recall(negation(condition))):
            return _split(context, goal, hints, condition)
    raise Stuck(goal)


def on_what_was_supposed(context: Context, goal: Term, hints: Sequence[Hint]) -> Fact:
    """The last thing known, such as `abs(u) > c`, leaves two cases. Sums may compare differently in each."""
    if context.written and nesting(goal):
        match next(reversed(context.written)):
            case Term("le" | "lt", (_, Term("abs", (u,)))):
                return _split(context, goal, hints, le(ZERO, u))
            case Term("or", (condition, _)):
                return _split(context, goal, hints, condition)
    raise Stuck(goal)


def is_far_off(context: Context, goal: Term) -> bool:
    """Whether the goal counts something, and it was just supposed that a quantity is far off, on either side."""
    last = next(reversed(context.written), goal)
    counts = any(atom.op == "sum" for atom in atoms(goal))
    return counts and last.op in ("le", "lt") and last.args[1].op == "abs" and last in context.hypotheses


def on_two_values(context: Context, goal: Term, hints: Sequence[Hint], anywhere: bool = False) -> Fact:
    """Something that the goal hides from arithmetic is one of two numbers, as a sign is. Each takes its place."""
    under_binders = frozenset().union(*(term.variables for term in subterms([goal]) if term.op == "lam"))
    exponents = [term.args[-1] for term in scalar_parts(goal) if term.op in ("exp", "pow")]
    hidden = [*sorted(under_binders, key=hash), *(atom for exponent in exponents for atom in atoms(exponent))]
    if anywhere:
        hidden = list(atoms(goal))
    for known in (fact for x in hidden if x.sort == REAL for fact in facts_about(context, x)):
        match known.statement:
            case Term("or", (Term("eq", (x, Term("num"))) as first, Term("eq", (y, Term("num"))) as second)):
                if x is y and x in hidden:
                    values = rules.assume(first), must(rules.decide(second, [known, rules.assume(negation(first))]))
                    proofs = (
                        with_the_value(context.knowing(v), v, goal, lambda inner, p: inner.prove(p, hints))
                        for v in values
                    )
                    return by_cases(first, *proofs)
    raise Stuck(goal)


def _split(context: Context, goal: Term, hints: Sequence[Hint], condition: Term) -> Fact:
    return by_cases(condition, *(context.assuming(p).prove(goal, hints) for p in (condition, negation(condition))))
