"""The standard comparisons between the divergences of the laws in sight, such as Pinsker's, with no citation.

A lemma tagged `divergence bound` is taken at those laws, or at the known mass functions. The rest is about numbers.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice, permutations

from symslt.kernel import rules
from symslt.kernel.build import ONE, ZERO, le, lt
from symslt.kernel.facts import Fact
from symslt.kernel.field import evident
from symslt.kernel.ring import canonical
from symslt.kernel.smt import Theory
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, default, op, subterms
from symslt.prover import densities
from symslt.prover.agenda import Agenda, Tactic
from symslt.prover.clauses import Clause, last_clauses, schematic
from symslt.prover.conditions import signed
from symslt.prover.context import Context, Stuck, attempt, must
from symslt.prover.derived import at, both, conjuncts, given
from symslt.prover.form_values import guesses
from symslt.prover.ground import laws_of_powers, scalar_parts
from symslt.prover.hints import Hint
from symslt.prover.instances import discharged
from symslt.prover.laws import StatedLaw, rewrite
from symslt.prover.lemmas import Tag, parts_of
from symslt.prover.normal import is_set
from symslt.prover.quantities import quantities
from symslt.prover.scalar_goals import by_analysis

_EXP_ORDER = StatedLaw(Tag.EXP_LAW, "x < y <=> exp(x) < exp(y)")
_LOG_ORDER = StatedLaw(Tag.LOG_LAW, "x < y <=> log(x) < log(y)")
_EFFORT = 100_000  # of z3
_COMPARISONS = ("le", "lt", "eq")
_MAX_LAWS = 3
_MAX_GUESSES = 2  # at the function in a bound on its means


def side(context: Context, goal: Term) -> Fact | None:
    """That a divergence is finite, since a larger one is."""
    if goal.op != "integrable" or not _laws(mean := op("E", *goal.args)):
        return None
    if in_sight := _known_near(context, mean):
        with context.session.nested(side, 1, goal):
            _between_divergences(context, in_sight)
    return context.recall(goal)


def relations(context: Context, goal: Term) -> list[Fact]:
    return []


def tactics(context: Context, goal: Term, hints: Sequence[Hint]) -> list[Tactic]:
    """Nothing, unless the goal compares numbers and a divergence bears on it."""
    if goal.op not in _COMPARISONS or goal.args[0].sort != REAL or (context.level and not quantities(goal)):
        return []
    in_sight = bearing_on(context, goal)
    if all(_value(context, t) for t in in_sight) and set(quantities(goal)) <= set(in_sight):
        return []  # the normal form leaves only numbers
    if in_sight and all(t in in_sight or _law_of(context, t, in_sight) for t in quantities(goal)):
        return [partial(_from_bounds, context, goal, in_sight)]
    return []


def bearing_on(context: Context, goal: Term) -> list[Term]:
    """The divergences in a goal, and in what is known of its symbols."""
    return list(dict.fromkeys([*_divergences(context, goal), *_known_near(context, goal)]))


def _divergences(context: Context, p: Term) -> list[Term]:
    return [t for t in quantities(p) if _laws(t) or len(_masses(context, t)) == 2]


def _known_near(context: Context, term: Term) -> list[Term]:
    """The divergences in the known comparisons that share a symbol with the term."""
    known = context.remembered(
        "on divergences", lambda: [p for p in context.written if p.op in _COMPARISONS and _divergences(context, p)]
    )
    return [t for p in known if not term.variables.isdisjoint(p.variables) for t in _divergences(context, p)]


def _laws(quantity: Term) -> list[Term]:
    """The two laws, for a mean of their density ratio, or the largest difference between their probabilities."""
    if quantity.op == "sup" and (body := quantity.args[1]).op == "lam" and body.args[0].op == "abs":
        laws = [t.args[0] for t in quantities(body.args[0]) if t.op == "E" and not t.args[0].depth]
        return laws if len(set(laws)) == 2 and all(law.op != "seq" for law in laws) else []
    ratios = (t for t in subterms([quantity]) if t.op == "density_ratio") if quantity.op == "E" else ()
    return [law for ratio in ratios for law in ratio.args[:2] if not law.depth]


def _law_of(context: Context, mean: Term, in_sight: Sequence[Term]) -> Term | None:
    """The law or the masses of a divergence, under which a mean, a mean over a sample or a weighted sum is taken."""
    domain = mean.args[0].args[0] if mean.args[0].op == "seq" else mean.args[0]
    if mean.op == "sum":
        masses = (p for t in in_sight if t.args[0] is domain for p in _masses(context, t))
        return next((p for p in masses if p.variables <= mean.variables), None)
    return domain if any(domain in _laws(t) for t in in_sight) else None


def _masses(context: Context, quantity: Term) -> list[Term]:
    """The functions with a total of 1 that a sum is about, if it has no other symbols."""
    if quantity.op != "sum":
        return []
    totals = context.remembered("totals of 1", lambda: _totals_of_one(context))
    own = [t for t in totals if t.args[0] is quantity.args[0] and t.variables <= quantity.variables]
    return [t.args[1] for t in own] if quantity.variables <= {x for t in own for x in t.variables} else []


def _totals_of_one(context: Context) -> list[Term]:
    equations = (p.args for p in context.written if p.op == "eq" and ONE in p.args)
    return list(dict.fromkeys(side for sides in equations for side in sides if side.op == "sum"))


def _from_bounds(context: Context, goal: Term, in_sight: Sequence[Term]) -> Fact:
    return context.remembered(("from bounds", goal), lambda: _agenda(context, goal, in_sight)).run()


def _agenda(context: Context, goal: Term, in_sight: Sequence[Term]) -> Agenda:
    """Try the bounds on what is in sight or has a closed form, and then those that lead through another divergence."""
    on_means = _on_means(context, goal, in_sight)
    bounds = [*on_means, *_between_divergences(context, in_sight)]
    if context.recall(goal):
        return Agenda(context.session, goal, [partial(context.recall, goal)])
    seen = set(map(canonical, in_sight)).union(*map(_canonical_quantities, on_means))
    near = _quantities(fact for fact in bounds if not seen.isdisjoint(_canonical_quantities(fact)))
    bounds = [fact for fact in bounds if _canonical_quantities(fact) <= set(map(canonical, near))]
    values = [fact for t in near if (fact := _value(context, t))]
    known = [fact for fact in context.known.values() if fact.statement.op in (*_COMPARISONS, "not")]
    known += [*values, *filter(None, (attempt(signed, context, le(ZERO, t)) for t in near))]
    seen.update(*map(_canonical_quantities, values))
    direct = [fact for fact in bounds if _canonical_quantities(fact) <= seen]
    choices = dict.fromkeys(map(tuple, (filter(_is_algebraic, direct), direct, filter(_is_algebraic, bounds), bounds)))
    found: list[Tactic] = [partial(_by_arithmetic, context, goal, [*known, *some]) for some in choices]
    found += [partial(by_analysis, context, goal, [*known, fact]) for fact in direct]
    return Agenda(context.session, goal, found)


def _value(context: Context, divergence: Term) -> Fact | None:
    """Its closed form."""
    return attempt(rewrite, context, Tag.DENSITY_LAW, divergence) if _laws(divergence) else None


def _is_algebraic(fact: Fact) -> bool:
    return not any(part.op in ("exp", "log") for part in scalar_parts(fact.statement))


def _quantities(facts: Iterable[Fact]) -> list[Term]:
    return list(dict.fromkeys(t for fact in facts for t in quantities(fact.statement)))


def _canonical_quantities(fact: Fact) -> set[Term]:
    return set(map(canonical, quantities(fact.statement)))


def _on_means(context: Context, goal: Term, in_sight: Sequence[Term]) -> list[Fact]:
    """The bounds on a function's means, if the goal has means under two of the laws."""
    means = [t for t in quantities(goal) if t not in in_sight]
    if len({_law_of(context, t, in_sight) for t in means}) < 2:
        return []
    facts: list[Fact] = []
    for clause in last_clauses(context.lemmas.tagged(Tag.DIVERGENCE_BOUND)):
        own = next((t for t in quantities(clause.conclusion) if not _laws(t)), None)
        if own and _is_about_a_function(clause) and _kind(own) == _kind(means[0]):
            for match in islice(guesses(context, clause, goal), _MAX_GUESSES):
                with suppress(Stuck), context.session.nested(_on_means, 1):
                    premises = [_premise(context, match(p)) for p in clause.premises]
                    facts.append(given(clause.at(match), *premises))
                    facts += [_at_some_point(fact) for fact in premises if fact.statement.op == "all"]
                    break
    return facts


def _is_about_a_function(clause: Clause) -> bool:
    """Whether it has a variable that is neither a law, nor a mass function or its set."""
    totals = [p for p in clause.premises if p.op == "eq" and ONE in p.args]
    free = clause.conclusion.variables.difference(*(p.variables for p in totals))
    return any(x.sort.kind != "Law" for x in free)


def _kind(mean: Term) -> str:
    return "seq" if mean.args[0].op == "seq" else mean.op


def _at_some_point(general: Fact) -> Fact:
    """It shows that the bounds of a function are in order."""
    return rules.specialise(general, default(general.statement.args[0].sort.args[0]))


def _between_divergences(context: Context, in_sight: Sequence[Term]) -> list[Fact]:
    """What the lemmas claim of the laws and masses in sight. One may show that another's divergence is finite."""
    bounds: list[Fact] = []
    waiting = [
        at(lemma, **values)
        for _, lemma in context.lemmas.tagged(Tag.DIVERGENCE_BOUND)
        for values in _values(context, lemma, in_sight)
    ]
    for _ in range(2):
        for instance in list(waiting):
            premises = parts_of(instance.statement)[0]
            if fact := attempt(discharged, instance, len(premises), partial(_premise, context)):
                waiting.remove(instance)
                for part in conjuncts(fact):
                    if context.noted(part).statement.op in _COMPARISONS:
                        bounds.append(part)
    return bounds


def _premise(context: Context, p: Term) -> Fact:
    """Whether a divergence is finite is not searched for, unless a density is known. Raises `Stuck`."""
    if p.op == "and":
        return both(*(_premise(context, part) for part in p.args))
    if p.op == "absolutely_continuous" or (p.op == "integrable" and _laws(op("E", *p.args))):
        return must(context.recall(p) or attempt(densities.side, context, p))
    is_on_samples = p.op == "all" and p.args[0].sort.args[0].kind == "Seq"
    return context.prove(p) if is_on_samples else context.side(p)


def _values(context: Context, lemma: Fact, in_sight: Sequence[Term]) -> Iterator[dict[str, Term]]:
    """Each way to give a lemma's variables distinct laws, or else distinct mass functions and their set."""
    variables = sorted(lemma.statement.variables, key=lambda variable: variable.data)
    sets = [x.data for x in variables if is_set(x)]
    names = [x.data for x in variables if not is_set(x)]
    are_laws = {x.sort.kind == "Law" for x in variables}
    if all(are_laws):
        laws = list(dict.fromkeys(law for t in in_sight for law in _laws(t)))
        for some in permutations(laws[:_MAX_LAWS], len(names)):
            if len({law.sort for law in some}) == 1:
                yield dict(zip(names, some, strict=True))
    elif not any(are_laws) and not _is_about_a_function(schematic(lemma)[-1]):
        for members in dict.fromkeys(t.args[0] for t in in_sight if t.op == "sum"):
            masses = list(dict.fromkeys(p for t in in_sight if t.args[0] is members for p in _masses(context, t)))
            for some in permutations(masses[:_MAX_LAWS], len(names)):
                yield dict(zip(names, some, strict=True)) | dict.fromkeys(sets, members)


def _by_arithmetic(context: Context, goal: Term, facts: Sequence[Fact]) -> Fact | None:
    """By z3, which is told what roots are and that exponentials and logarithms increase."""
    formulas = [goal, *(fact.statement for fact in facts)]
    laws = list(laws_of_powers(context, [*_applications("pow", formulas), *_applications("log", formulas)]))
    exponents, numbers = ([t.args[0] for t in _applications(name, formulas)] for name in ("exp", "log"))
    if exponents and _applications("log", [goal]):
        laws += [at(rules.axiom("log"), x=t.args[0]) for t in _applications("log", [goal])]
        exponents += _applications("log", [goal])
    laws += [must(evident(lt(ZERO, op("exp", x)))) for x in exponents]
    for law, arguments in ((_EXP_ORDER, exponents), (_LOG_ORDER, numbers)):
        laws += [at(law.found_in(context.lemmas), x=x, y=y) for x, y in permutations(arguments, 2)]
    context.budget.spend(_EFFORT / 5000 + len(facts) / 20)
    return rules.decide(goal, [*facts, *laws], Theory.REAL, _EFFORT)


def _applications(name: str, formulas: Iterable[Term]) -> list[Term]:
    return list(dict.fromkeys(t for p in formulas for t in scalar_parts(p) if t.op == name))
