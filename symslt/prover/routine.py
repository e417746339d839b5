"""What to cite where the author has cited nothing: the families that fit a goal, and the results most like it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, islice, product

from symslt.formula.laws import LAWS
from symslt.kernel.build import ZERO, le
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, subterms
from symslt.prover import conditioning, congruence, divergences
from symslt.prover.clauses import schematic
from symslt.prover.context import Context, Stuck
from symslt.prover.fitting import fitted, likeliest_instance
from symslt.prover.hints import Hint
from symslt.prover.linearity import points
from symslt.prover.quantities import QUANTITIES, event_of, quantities, signed_parts, subjects

_TELLING = frozenset(
    {"E", "sum", "prod", "sup", "series", "all", "if", "abs", "exp", "log", "pow", "inner", "norm", "vector_sum"}
)
_SETTINGS = frozenset({"independent", "posterior", "seq", "coin"})  # a result that needs one is no use without it
_MAX_SINGLE, _MAX_SECOND = 8, 5
_HOPELESS = -3.0
ONE_TRY = 700  # the work that one guess at the results to use may take
_UNAIDED_GLANCE, _UNAIDED = 130, 1500  # the first and the second search that cites nothing
_TWO_STEPS = 1600
_TO_FIT = 500  # and that spent on seeing whether one family fits
_MAX_VIEWS, _MAX_FAMILIES = 3, 5


def fitting_families(
    context: Context, goal: Term, families: Sequence[Hint], exact: bool
) -> Iterator[tuple[Hint, bool]]:
    """Those with an instance that bears on the goal, or on what is under its binders, and whether that settles it.

    An `exact` instance speaks of all the goal's quantities, and of no others.
    """
    undecided: list[Hint] = []
    for hint, inner, comparison in islice(_nearest(context, goal, families, exact), _MAX_FAMILIES):
        facts: list[Fact] = []
        work = context.budget.work
        with suppress(Stuck), context.session.rationed(goal, _TO_FIT, _TO_FIT):
            facts = fitted(inner, comparison, hint)
        if facts and facts[-1].statement is comparison:
            yield hint, True
        elif facts and not exact and not undecided and _has_a_new_sum(facts[0], comparison):
            yield hint, False  # as a union bound, it is a step on the way, and no other family is likely to be one
        elif facts or (exact and work - context.budget.work >= _TO_FIT):  # it may need only more work
            undecided.append(hint)
    yield from ((hint, False) for hint in dict.fromkeys(undecided))


def _has_a_new_sum(instance: Fact, goal: Term) -> bool:
    return any(term.op == "sum" for term in subjects(instance.statement) - subjects(goal))


def _nearest(
    context: Context, goal: Term, families: Sequence[Hint], exact: bool
) -> Iterator[tuple[Hint, Context, Term]]:
    """The families that fit a view of the goal exactly, as they are found; or else the others, from best to worst."""
    views = list(islice(_views(context, goal), _MAX_VIEWS))
    stuck = None if exact else context.session.what_remains(goal)
    views += [stuck] if stuck and stuck not in views else []
    others, seen = [], set()
    for (inner, comparison), hint in product(views, families):
        best = inner.remembered(
            ("likeliest", comparison, hint.name), partial(likeliest_instance, inner, comparison, hint)
        )
        if not best or (best.name, comparison) in seen:  # families share some forms
            continue
        seen.add((best.name, comparison))
        if exact and best.is_exact:
            yield hint, inner, comparison
        elif not exact and (not best.is_exact or (inner, comparison) == stuck):
            suprema = sum(term.op == "sup" for term in subterms(best.brings))  # little can be done with those
            others.append(((not best.is_exact, -len(best.hits), best.misses, suprema), (hint, inner, comparison)))
    yield from (entry for _, entry in sorted(others, key=lambda pair: pair[0]))


def _views(context: Context, goal: Term) -> Iterator[tuple[Context, Term]]:
    """The comparison in a goal, and then roughly what it asks of the terms of its means, sums and suprema."""
    for inside, claim in conditioning.views(context, goal):
        yield from [(inside, claim)] if claim is goal else _views(inside, claim)
    match goal:
        case Term("all", (f,)):
            x, inside = context.fix(f.sort.args[0])
            yield from _views(inside, f(x))
        case Term("implies", (p, q)):
            yield from _views(context.assuming(p), q)
        case Term("and", (_, q)):
            yield from _views(context, q)
        case Term("le" | "lt" | "eq", (small, large)) if small.sort == REAL:
            yield context, goal
            parts = [(part, side) for part, side in signed_parts(goal) if part.op in QUANTITIES - {"norm", "inner"}]
            for part in [part for part, larger in parts if not larger and not event_of(part)][:1]:
                domain, f = part.args
                x, inside = context.member(points(part.op, domain))
                twins = [t for t, larger in parts if larger and canonical(t.args[0]) is canonical(domain)]
                yield from _views(inside, le(f(x), twins[0].args[1](x) if twins else large))


def _features(terms: Iterable[Term]) -> set[object]:
    """The operations in some terms, and which binder holds which."""
    found: set[object] = set()
    for term in subterms(terms):
        name = (term.op, term.args[1].data) if term.op == "pow" else term.op
        found.update([name] if term.op in _TELLING else [])
        if term.op == "E":
            found.update(("E", inner.op) for inner in subterms(term.args[1:]) if inner.op in _TELLING)
    return found


def _conclusions(statement: Term) -> Iterator[Term]:
    match statement:
        case Term("implies", (_, conclusion)) | Term("all", (Term("lam", (conclusion,)),)):
            yield from _conclusions(conclusion)
        case Term("and", parts):
            yield from (conclusion for part in parts for conclusion in _conclusions(part))
        case Term("le" | "lt" | "eq"):
            yield statement


def likeliest(goal: Term, hypotheses: Sequence[Term], results: Iterable[tuple[str, Fact]]) -> list[tuple[str, Fact]]:
    """The results that share most with the goal, and bring least that it lacks."""
    wanted, setting = _features([goal]), {term.op for term in subterms([goal, *hypotheses])}
    scores = {}
    for name, fact in results:
        if {term.op for term in subterms([fact.statement])} & _SETTINGS <= setting:
            offered = [_features([conclusion]) for conclusion in _conclusions(fact.statement)]
            fits = [len(features & wanted) - 1.5 * len(features - wanted) for features in offered if features & wanted]
            scores[name, fact] = max(fits, default=_HOPELESS)
    return [result for result in sorted(scores, key=lambda result: -scores[result]) if scores[result] > _HOPELESS]


def _for_its_bound(context: Context, goal: Term, first: Hint, families: Sequence[Hint]) -> Hint | None:
    """A family that fits what the first one's instance has brought, as Hoeffding's does after a union bound."""
    others = [family for family in families if family is not first]
    comparison = next((view for _, view in _views(context, goal)), None)
    for brought in (quantity for fact in first.instances[:1] for quantity in quantities(fact.statement)):
        if comparison and canonical(brought) not in subjects(comparison):
            fits = (fit for exact in (True, False) for fit in _nearest(context, le(brought, ZERO), others, exact))
            return next((hint for hint, _, _ in fits), None)
    return None


def _in_two_steps(context: Context, goal: Term, first: Hint, families: Sequence[Hint]) -> bool:
    """Whether the goal is proved by putting in the bound of the first family's instance, and then using another.

    The search would get there too, but would share its work with every other way to use the two.
    """
    for (inner, comparison), known in product(islice(_views(context, goal), 1), first.instances[:1]):
        others = [family for family in families if family is not first]
        with suppress(Stuck), context.session.rationed(goal, _TWO_STEPS, _TWO_STEPS):
            rest = partial(_second_step, inner.knowing(known), others)
            inner.noted(congruence.through(inner, comparison, (), known, rest))
            return True
    return False


def _second_step(context: Context, families: Sequence[Hint], goal: Term) -> Fact:
    """What a first step has left: unaided, or by a family that fits it or fits each term of its sum."""
    session = context.session
    is_a_sum = any(part.op == "sum" and not larger for part, larger in signed_parts(goal))
    unaided = partial(congruence.pointwise, context, goal, ()) if is_a_sum else partial(context.prove, goal)
    with suppress(Stuck), session.rationed(goal, _UNAIDED_GLANCE if is_a_sum else ONE_TRY, ONE_TRY):
        return unaided()
    inner, rest = session.remaining.get(goal, (context, goal)) if is_a_sum else (context, goal)
    for exact in (True, False):
        for hint, _ in fitting_families(inner, rest, families, exact):
            with suppress(Stuck), session.rationed(goal, ONE_TRY, ONE_TRY):
                inner.prove(rest, [hint])
                return unaided()  # which now finds that at hand
    raise Stuck(goal)


def attempts(
    context: Context, goal: Term, families: Sequence[Hint], library: Iterable[tuple[str, Fact]]
) -> Iterator[tuple[list[Hint], float]]:
    """The hints to try for a lone claim, in turn, each with its work. Two are tried only if one applied on its own."""
    has_laws = any(term.op in ("has_law", *LAWS) for term in subterms([goal, *context.known]))
    has_own_bounds = has_laws or divergences.bearing_on(context, goal)
    yield [], ONE_TRY if has_own_bounds else _UNAIDED_GLANCE  # before any statement of the library is read
    undecided: list[Hint] = []
    for hint, is_enough in fitting_families(context, goal, families, exact=True):
        if not is_enough and not undecided:
            yield [], ONE_TRY
        if is_enough or not undecided:
            yield [hint], 2 * ONE_TRY
        undecided.append(hint)
    yield [], _UNAIDED  # it goes on where it stopped
    others = fitting_families(context, goal, families, exact=False)
    for first, is_enough in chain(islice(others, 1), ((hint, False) for hint in undecided), others):
        if not is_enough and _in_two_steps(context, goal, first, families):
            yield [], ONE_TRY
        if not is_enough and (second := _for_its_bound(context, goal, first, families)):
            yield [first, second], 2 * ONE_TRY
        if first not in undecided[:1]:  # which has had its turn
            yield [first], 2 * ONE_TRY
    results = likeliest(goal, list(context.known), library)
    applied = []
    for name, fact in results[:_MAX_SINGLE]:
        yield [hint := Hint(name, schematic(fact))], ONE_TRY
        if hint.applied:
            applied.append((name, fact))
    for other, one in product(results[: _MAX_SECOND + len(applied)], applied):
        yield [Hint(name, schematic(fact)) for name, fact in (one, other)], ONE_TRY
