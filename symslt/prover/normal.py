"""A normal form in which `E` and `sum` have been pushed through everything linear. Most equalities end here."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache, reduce

from symslt.kernel import rules
from symslt.kernel.build import ONE, ZERO, eq, indicator, le, negation, sub
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import BOOL
from symslt.kernel.terms import Term, lam, op, subterms
from symslt.prover import random_vectors, sums, suprema, symmetries
from symslt.prover.clauses import Clause, last_clauses
from symslt.prover.context import Context, Stuck, attempt, throughout
from symslt.prover.derived import (
    by_branches,
    congruence,
    extensional,
    infer,
    reflexive,
    transitive,
)
from symslt.prover.distributions import by_mass_function, by_the_variance, over_two_values
from symslt.prover.independence import factored
from symslt.prover.instances import discharged, values_of
from symslt.prover.laws import deduce
from symslt.prover.lemmas import Tag
from symslt.prover.linearity import distribute
from symslt.prover.matching import matches, unknowns

_MAX_REWRITES = 20  # one after the other; known equations may go round in a circle
_OVER_SETS = {"sum": Tag.SUM_LAW, "prod": Tag.SUM_LAW, "sup": Tag.SUPREMUM_LAW}  # with the subjects of their laws
Rule = Callable[[Context, Term], Fact | None]
_LEFT_WHOLE: tuple[str, ...] = (
    "all",
    "finite",
    "bounded_above",
    "summable",
    "tends",
    "lim",
    "independent",
    "posterior",
)
_LEFT_WHOLE += ("has_derivative", "has_gradient", "has_integral")


def normal(context: Context, term: Term) -> Fact | None:
    """`term` equals its normal form; None if it is in that form already."""
    if not _may_change(term):
        return None
    return context.remembered(("normal", term), lambda: _normalise(context, term))


def normal_term(context: Context, term: Term) -> Term:
    equation = normal(context, term)
    return equation.statement.args[1] if equation else term


def normal_premise(context: Context, p: Term) -> Fact | None:
    """Like `normal`, for something known. `Var(X) == v` must not rewrite itself away: it also says what `E(X^2)` is."""
    if p.op != "eq" or "E" not in (side.op for side in p.args):
        return normal(context, p)
    at = int(p.args[0].op != "E")
    mean, value = p.args[at], p.args[1 - at]
    step = _inside(context, mean) or _by_a_rule(context, mean, [*_MEAN_RULES, *context.session.rewriting.get("E", ())])
    rest = step and normal(context, step.statement.args[1])
    sides = {at: transitive(step, rest) if step and rest else step, 1 - at: normal(context, value)}
    equations = {position: equation for position, equation in sides.items() if equation}
    return congruence(p, equations) if equations else None


@lru_cache(maxsize=1024)
def _may_change(term: Term) -> bool:
    if term.op in _LEFT_WHOLE:
        return False
    return (
        term.op in ("E", "sum", "prod", "series", "sup", "tabulate", "inner", "norm", "derivative", "gradient")
        or term.op in ("integral", "oriented")
        or (term.op == "app" and term.args[0].op == "app" and is_set(term.args[0]))
        or _is_choice(term)
        or _is_negative_indicator(term)
        or _is_out_of_order(term)
        or _is_even_power_of_a_size(term)
        or (term.op == "log" and term.args[0].op in ("exp", "prod"))
        or (term.op == "exp" and canonical(term.args[0]) is ZERO)
        or any(map(_may_change, term.args))
    )


def _is_choice(term: Term) -> bool:
    """A conditional that the context may settle. Those between numbers are left to z3."""
    return term.op == "if" and not all(arg.op == "num" for arg in term.args[1:])


def _normalise(context: Context, term: Term) -> Fact | None:
    context.session.budget.spend(0.1)
    inside = (term.op == "E" and _known_value(context, term)) or _inside(context, term)
    term = inside.statement.args[1] if inside else term
    step = _at_the_root(context, term)
    rest = None
    with suppress(Stuck), context.session.nested("rewriting", _MAX_REWRITES, term):
        rest = step and normal(context, step.statement.args[1])
    equations = [equation for equation in (inside, step, rest) if equation]
    return reduce(transitive, equations) if equations else None


def _inside(context: Context, term: Term) -> Fact | None:
    if term.op == "lam":
        x, inner = context.fix(term.sort.args[0])
        equation = normal(inner, term(x))
        return equation and extensional(x, equation)
    if _is_choice(term) and not normal(context, p := term.args[0]):
        branches = [(context.assuming(q), branch) for q, branch in zip((p, negation(p)), term.args[1:], strict=True)]
        if not any(normal(*branch) for branch in branches):
            return None
        return by_branches(p, *(normal(inner, branch) or reflexive(branch) for inner, branch in branches))
    if term.op in _OVER_SETS:
        members, f = term.args
        x, inner = context.member(members)
        if not (equation := normal(inner, f(x))):
            return None
        if members(x) not in equation.hypotheses:
            return congruence(term, {1: extensional(x, equation)})
        g, pointwise = lam(x, equation.statement.args[1]), throughout(x, members, equation)
        return attempt(deduce, context, _OVER_SETS[term.op], eq(term, op(term.op, members, g)), pointwise)
    equations = {position: equation for position, arg in enumerate(term.args) if (equation := normal(context, arg))}
    return congruence(term, equations) if equations else None


def _at_the_root(context: Context, term: Term) -> Fact | None:
    candidates = [*_RULES.get(term.op, ()), *context.session.rewriting.get(term.op, ())]
    return context.restated(term) or with_a_known_set(context, term) or _by_a_rule(context, term, candidates)


def _by_a_rule(context: Context, term: Term, candidates: Iterable[Rule]) -> Fact | None:
    for rule in candidates:
        if equation := attempt(rule, context, term):
            return equation
    for clause in last_clauses(context.lemmas.tagged(Tag.SIMPLIFY)):
        if clause.conclusion.args[0].op == term.op and (equation := attempt(_rewritten, context, clause, term)):
            return equation
    return None


def with_a_known_set(context: Context, term: Term) -> Fact | None:
    """Put in the set that a general fact gives, such as `V[k + 1] == {h for h in V[k] if ...}`."""
    if term.op in ("sum", "finite", "app") and (members := term.args[0]).op == "app" and is_set(members):
        for fact in values_of(context, members):
            if fact.statement.args[1].op == "lam" or fact.statement.args[1].op == "var":
                return congruence(term, {0: fact})
    return None


def is_set(term: Term) -> bool:
    return term.sort.kind == "Fun" and term.sort.args[1] == BOOL


def _branch_taken(context: Context, choice: Term) -> Fact | None:
    p, a, b = choice.args
    for condition, law in ((p, "p => (a if p else b) == a"), (negation(p), "not p => (a if p else b) == b")):
        if _is_choice(choice) and (fact := attempt(context.side, condition)):
            return infer(law, fact, p=p, a=a, b=b)
    return None


def _complement(_: Context, choice: Term) -> Fact | None:
    """Of an event and its complement, only one has an indicator in the normal form."""
    if not _is_negative_indicator(choice):
        return None
    p = choice.args[0]
    positive = le(*p.args[::-1]) if p.op == "lt" else p.args[0]
    return rules.ring(
        eq(choice, sub(ONE, indicator(positive))), infer("indicator(not p) == 1 - indicator(p)", p=positive)
    )


def _is_negative_indicator(term: Term) -> bool:
    return term.op == "if" and term.args[0].op in ("not", "lt") and term.args[1:] == (ONE, ZERO)


def _is_out_of_order(term: Term) -> bool:
    """Whether it is the indicator of two inequalities, such as `r > U > 0`, that the normal form has the other way."""
    match term:
        case Term("if", (Term("and", (Term("le" | "lt") as p, Term("le" | "lt") as q)), one, zero)):
            return (one, zero) == (ONE, ZERO) and hash(canonical(q)) < hash(canonical(p))
    return False


def _events_in_order(_: Context, choice: Term) -> Fact | None:
    if not _is_out_of_order(choice):
        return None
    p, q = choice.args[0].args
    return infer("indicator(p and q) == indicator(q and p)", p=p, q=q)


def _is_even_power_of_a_size(term: Term) -> bool:
    match term:
        case Term("pow", (Term("abs"), Term("num") as k)):
            return bool(k.data > 0 and k.data % 2 == 0)
    return False


def _without_the_size(_: Context, power: Term) -> Fact | None:
    if not _is_even_power_of_a_size(power):
        return None
    (x,), k = power.args[0].args, power.args[1]
    return infer(f"abs(x)^{k.data} == x^{k.data}", x=x)


def _exponential_of_zero(context: Context, power: Term) -> Fact | None:
    return deduce(context, Tag.EXP_LAW, eq(power, ONE)) if canonical(power.args[0]) is ZERO else None


def _logarithm_undone(context: Context, logarithm: Term) -> Fact | None:
    (x,) = logarithm.args
    return deduce(context, Tag.LOG_LAW, eq(logarithm, x.args[0])) if x.op == "exp" else None


def _in_order(context: Context, total: Term) -> Fact | None:
    """Of two nested sums over different sets, the same one always comes first."""
    inner = sums.inner_sum(total.args[1])
    if inner and hash(canonical(inner.args[0].args[0])) < hash(canonical(total.args[0])):
        return sums.exchanged(context, total)
    return None


def _known_value(context: Context, term: Term) -> Fact | None:
    """A known equation that makes the term simpler, such as the hypothesis `E(X) == mu`."""
    return next((fact for fact in values_of(context, term) if _weight(fact.statement.args[1]) < _weight(term)), None)


def _weight(term: Term) -> tuple[int, ...]:
    parts = list(subterms([term]))
    return sum(part.op == "lam" or part.op == "E" for part in parts), len(term.variables), len(parts)


def _rewritten(context: Context, clause: Clause, term: Term) -> Fact:
    left = clause.conclusion.args[0]
    for match in matches(left, term):
        if canonical(match(left)) is canonical(term) and not unknowns(match(clause.fact.statement)):
            equation = discharged(clause.at(match), len(clause.premises), context.side)
            return transitive(rules.ring(eq(term, match(left))), equation)
    raise Stuck(term)


# For each operation, the rules that may rewrite it once its arguments are normal. The first that applies is taken.
_MEAN_RULES: list[Rule] = [
    distribute,
    sums.exchanged,
    random_vectors.square_expanded,
    random_vectors.by_the_mean_vector,
    factored,
    by_the_variance,
    over_two_values,
    by_mass_function,
    symmetries.point_restored,
    symmetries.point_drawn_afresh,
]
_RULES: dict[str, list[Rule]] = {
    "if": [_branch_taken, _complement, _events_in_order],
    "pow": [_without_the_size],
    "exp": [_exponential_of_zero],
    "log": [_logarithm_undone],
    "app": [_known_value],
    "sum": [sums.over_nothing, sums.over_the_whole_set, distribute, sums.at_one_member, _in_order],
    "prod": [sums.over_nothing, sums.as_a_power],
    "series": [distribute],
    "sup": [suprema.scaled, suprema.over_an_image],
    "E": [_known_value, *_MEAN_RULES],
}
