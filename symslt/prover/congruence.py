"""Comparing two sides from within: under an expectation, a sum or a supremum, or through a monotone function."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from itertools import combinations, islice, permutations

from symslt.kernel import ring, rules
from symslt.kernel.build import (
    HALF,
    INTEGERS,
    MINUS_ONE,
    ONE,
    TWO,
    ZERO,
    add,
    eq,
    function,
    indicator,
    inhabited,
    le,
    mul,
    ne,
    neg,
    negation,
    sub,
)
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import BOOL, REAL
from symslt.kernel.terms import Term, lam, op, placeholder, subterms
from symslt.prover.agenda import GLANCE, Agenda
from symslt.prover.bounds import isolated
from symslt.prover.clauses import atoms, last_clauses
from symslt.prover.conditions import backchain
from symslt.prover.context import Context, Stuck, attempt, throughout
from symslt.prover.derived import at, by_branches, congruence, extensional, given, infer, reflexive, transport
from symslt.prover.ground import Ground
from symslt.prover.hints import Hint
from symslt.prover.instances import at_the_indices
from symslt.prover.laws import deduce
from symslt.prover.lemmas import Tag
from symslt.prover.linearity import LINEAR, combine, of_constant, points
from symslt.prover.matching import quotient, replace, respelt, spine
from symslt.prover.normal import normal, normal_term
from symslt.prover.remarks import AVERAGING, because
from symslt.prover.scalar.polynomials import coefficients
from symslt.prover.symmetries import has_a_ghost, over_the_ghost

_MAX_PAIRS = 6
_MAX_TOTALS = 6
_ONE_TOTAL = 200  # the work spent on one of those
_LONG_SHOT = 200  # and on a comparison of terms that is unlikely to hold
_POINTWISE = {"E": AVERAGING, "sum": "Term by term, {}.", "series": "Term by term, {}."}

Part = tuple[Term, Term]  # a multiplier, and an atom as it was written


def conclude(context: Context, goal: Term, *facts: Fact) -> Fact:
    """The goal, by arithmetic on the facts that were found within its sides."""
    context.session.budget.spend(1)
    if fact := rules.decide(goal, facts):
        return fact
    ground = Ground(context.knowing(*facts), goal, thorough=True)
    if fact := attempt(ground.prove):
        return fact
    with context.session.rationed(goal):
        return Agenda(context.session, goal, ground.analytic()).run()


def gathered(comparison: Term, wanted: str, domain: Term) -> tuple[Term, list[Part]]:
    """Right minus left, as a rest plus multiples of the atoms that are `wanted` over `domain`."""
    written = {canonical(atom): atom for atom in atoms(comparison) if atom.op == wanted}
    rest: ring.Polynomial = {}
    multipliers: dict[Term, ring.Polynomial] = {}
    difference = sub(comparison.args[1], comparison.args[0])
    for monomial, coefficient in ring.polynomial(difference).items():
        found = [atom for atom, k in monomial if k == 1 and atom in written and atom.args[0] is domain]
        if len(found) == 1:
            multipliers.setdefault(written[found[0]], {})[tuple(f for f in monomial if f[0] is not found[0])] = (
                coefficient
            )
        else:
            rest[monomial] = coefficient
    constant, *factors = (respelt(ring.from_polynomial(p), difference) for p in (rest, *multipliers.values()))
    return constant, list(zip(factors, multipliers, strict=True))


def _negative(multiplier: Term) -> bool:
    """Going by its numbers alone; the symbols in a bound are mostly positive."""
    return all(coefficient < 0 for coefficient in ring.polynomial(multiplier).values())


def balanced(relation: str, rest: Term, terms: Sequence[Part]) -> Term:
    """`0 relation rest + sum of c*t`, with each term on the side where it is positive."""
    summands: tuple[list[Term], list[Term]] = ([], [])
    for c, term in [*terms, *([(rest, ONE)] if rest is not ZERO else [])]:
        size = respelt(canonical(neg(c)), c) if _negative(c) else c
        summands[not _negative(c)].append(term if size is ONE else size if term is ONE else mul(size, term))
    return op(relation, *(reduce(add, side) if side else ZERO for side in summands))


def is_aligned(goal: Term) -> bool:
    """Whether a comparison has different sums over one set, or different means, on its two sides, and no others."""
    if goal.op not in ("le", "eq") or goal.args[0].sort != REAL:
        return False
    left, right = ({canonical(a) for a in atoms(side) if a.op in (*LINEAR, "prod", "sup")} for side in goal.args)
    return bool(left - right and right - left) and len({(fold.op, fold.args[0]) for fold in left ^ right}) == 1


def bounds_a_supremum(goal: Term) -> bool:
    """Whether an inequality has one supremum, and that on its smaller side."""
    suprema = [atom for atom in atoms(goal) if atom.op == "sup"]
    return goal.op == "le" and len(suprema) == 1 and suprema[0] in sides(goal)[0]


def is_size(term: Term) -> bool:
    """Whether it is the number of members of a set."""
    return term.op == "sum" and term.args[1].args == (ONE,)


def _is_filtered(term: Term) -> bool:
    """Whether it is a sum over the members of a set that have a property."""
    if term.op != "sum":
        return False
    condition = term.args[0](placeholder(term.args[0].sort.args[0]))
    return condition.op == "and" and condition.args[0].op != "integer"


def nesting(term: Term) -> int:
    """The binder with most binders inside it is the one that the other side may lack."""
    return (term.op == "lam") + max(map(nesting, term.args), default=0)


def pointwise(context: Context, goal: Term, hints: Sequence[Hint]) -> Fact:
    """Gather both sides under one expectation, sum or supremum, and compare them there."""
    binders = sorted((atom for atom in atoms(goal) if atom.op in (*LINEAR, "sup")), key=nesting, reverse=True)
    if goal.op == "le":  # nothing is lost under a supremum that is to be bounded
        binders.sort(key=lambda atom: atom.op != "sup" or atom not in sides(goal)[0])
    if any(atom.op == "E" and nesting(atom) > 1 and any(sums_of_means(goal, atom.args[0])) for atom in binders):
        raise Stuck(goal)  # neither side is a constant to share out; see `equivalent_forms.with_sums_inside`
    for name, domain in dict.fromkeys((atom.op, canonical(atom.args[0])) for atom in binders):
        rest, parts = gathered(goal, name, domain)
        if goal.op == "lt" or all(is_size(atom) for _, atom in parts) or any(map(_is_filtered, atoms(rest))):
            continue
        tactic = _under_supremum if name == "sup" else _under_linear_map
        for constant, varying in _readings(rest, parts):
            if fact := attempt(tactic, context, goal, hints, constant, varying):
                return fact
    raise Stuck(goal)


def with_known_totals(context: Context, goal: Term, hints: Sequence[Hint]) -> Fact:
    """Compare the sides under one sum or mean, once a multiple of something known of such sums is added to one."""
    if goal.op not in ("le", "eq") or goal.args[0].sort != REAL:
        raise Stuck(goal)
    with context.session.nested(with_known_totals, 1, goal):
        for kind, domain in dict.fromkeys((a.op, canonical(a.args[0])) for a in atoms(goal) if a.op in ("sum", "E")):
            for facts, excess in islice(_totals(context, goal, kind, domain), _MAX_TOTALS):
                stronger = op(goal.op, add(goal.args[0], excess), goal.args[1])
                with suppress(Stuck), context.session.rationed(goal, _ONE_TOTAL):
                    found = _under_linear_map(context, stronger, hints, *gathered(stronger, kind, domain))
                    return conclude(context, goal, found, *facts)
    raise Stuck(goal)


def _totals(context: Context, goal: Term, kind: str, domain: Term) -> Iterator[tuple[list[Fact], Term]]:
    """Terms that known facts show to be 0 or, for an inequality, not negative; each with those facts."""
    rest, parts = gathered(goal, kind, domain)
    if not parts:
        return
    if kind == "sum" and rest is not ZERO:  # the rest may belong to one term
        members = parts[0][1].args[0]
        for a in _members_in(context, rest, members):
            x = placeholder(a.sort)
            single = op("sum", members, lam(x, mul(indicator(eq(a, x)), rest)))
            yield [context.prove(eq(single, rest))], sub(rest, single)
    weights, others = [], []
    for fact in [*at_the_indices(context, goal), *reversed(context.known.values())]:
        if any(map(_is_filtered, atoms(fact.statement))) and (equation := normal(context, fact.statement)):
            fact = transport(equation, fact)
        known = fact.statement
        if known.op in (goal.op, "eq") and known.args[0].sort == REAL:
            constant, terms = gathered(known, kind, domain)
            if known.op == "eq" and len(terms) == 1 and constant is not ZERO and rest is not ZERO:
                weights.append((fact, mul(quotient(rest, constant), sub(*known.args[::-1]))))
            elif terms and constant is ZERO:
                others.append((fact, sub(*known.args[::-1])))
    for fact, excess in weights:  # such as `sum(p(x)) == 1`, which spreads the rest in proportion to p
        yield [fact], excess
    for (first, one), (second, other) in combinations(weights, 2):
        yield [first, second], mul(HALF, add(one, other))
    for fact, excess in others:
        for factor in (ONE, HALF, *((MINUS_ONE,) if fact.statement.op == "eq" else ())):
            yield [fact], mul(factor, excess)


def _members_in(context: Context, term: Term, members: Term) -> Iterator[Term]:
    arguments = (part.args[1] for part in subterms([term]) if part.op in ("app", "at") and not part.args[1].depth)
    for a in dict.fromkeys(arguments):
        if a.sort == members.sort.args[0] and context.shows(members(a)):
            yield a


def _readings(rest: Term, parts: list[Part]) -> Iterator[tuple[Term, list[Part]]]:
    """A mean that also stands inside another, as in `P(X <= E(X))`, may be meant as a constant."""
    if ghost := over_the_ghost([atom for _, atom in parts]):
        yield (
            reduce(add, (mul(c, atom) for c, atom in parts if atom is ghost), rest),
            [part for part in parts if part[1] is not ghost],
        )
    for (c, double), (d, mean) in permutations(parts) if len(parts) == 2 else ():
        if has_a_ghost(double) and canonical(add(mul(TWO, c), d)) is ZERO:  # one of its two halves is for each sample
            yield sub(rest, mul(c, mean)), [(c, double), (canonical(neg(c)), mean)]
    yield rest, parts
    within = set(subterms(atom.args[1] for _, atom in parts))
    if constants := [mul(c, atom) for c, atom in parts if atom in within]:
        yield reduce(add, constants, rest), [part for part in parts if part[1] not in within]


def _under_linear_map(context: Context, goal: Term, hints: Sequence[Hint], rest: Term, parts: list[Part]) -> Fact:
    if not parts:
        raise Stuck(goal)
    kind, domain = parts[0][1].op, parts[0][1].args[0]
    members = points(kind, domain)
    facts: list[Fact] = []
    if kind == "sum" and rest is not ZERO:
        size = normal_term(context, op("sum", domain, function(domain.sort.args[0], lambda _: ONE)))
        if size.op == "sum" and canonical(size) not in atoms(canonical(rest)):
            context.side(inhabited(domain))  # or the rest cannot be shared out
        rest = quotient(rest, size)
        facts += _cancelling(context, rest, size)
    elif kind == "series" and rest is not ZERO:
        raise Stuck(goal)
    defined, equation = combine(context, kind, domain, rest, [(c, atom.args[1]) for c, atom in parts])
    x, inside = context.member(members)
    at_x = balanced(goal.op, rest, [(c, atom.args[1](x)) for c, atom in parts])
    if _is_a_long_shot(rest, parts):
        least = _LONG_SHOT if context.budget.work > GLANCE else 0  # all at once, or it is begun anew in each round
        with context.session.rationed(goal, _LONG_SHOT, least):
            inner = inside.prove(at_x, hints)
    else:
        inner = inside.prove_for(goal, at_x, hints)
    g, zero = equation.statement.args[0].args[1], lam(x, ZERO)
    facts += [equation, *of_constant(context, kind, domain, ZERO)]
    for low, high in [(zero, g), (g, zero)][: 1 + (goal.op == "eq")]:
        ordered = conclude(inside, le(low(x), high(x)), inner)
        everywhere = rules.generalise(x, ordered) if kind == "E" else throughout(x, members, ordered)
        claim = le(op(kind, domain, low), op(kind, domain, high))
        facts.append(deduce(context, LINEAR[kind], claim, everywhere, *defined, *facts))
    return because(conclude(context, goal, *facts), _POINTWISE[kind], inner.statement)


def _is_a_long_shot(share: Term, parts: list[Part]) -> bool:
    """Whether the terms are unlikely to keep each within an equal share of the rest.

    An indicator seldom does. Nor does a sequence, if the rest is about that sequence too.
    """
    terms = [atom.args[1] for _, atom in parts]
    if share is not ZERO and len(terms) == 1 and terms[0].op == "lam" and terms[0].args[0].args[1:] == (ONE, ZERO):
        return True
    sequences = {x for x in share.variables if x.sort.kind == "Fun" and x.sort.args[1] != BOOL}
    return parts[0][1].op == "sum" and any(not sequences.isdisjoint(term.variables) for term in terms)


def _cancelling(context: Context, share: Term, size: Term) -> list[Fact]:
    """That the size cancels from its product with the share, which linear arithmetic does not see."""
    divided = coefficients(canonical(share), canonical(op("inv", size))).get(1)
    if not divided or not (nonzero := attempt(context.side, ne(size, ZERO))):
        return []
    return [infer("s != 0 => s*(r/s) == r", nonzero, s=size, r=divided)]


def _under_supremum(context: Context, goal: Term, hints: Sequence[Hint], rest: Term, parts: list[Part]) -> Fact:
    """A supremum on the smaller side is bounded at an arbitrary member, which also serves those on the larger side."""
    smaller = [(c, atom) for c, atom in parts if _negative(c)]
    if goal.op != "le" or not smaller:
        raise Stuck(goal)
    (c, supremum), members = smaller[0], smaller[0][1].args[0]
    others = [part for part in parts if part[1] is not supremum]
    x, inside = context.member(members)
    larger = [atom for d, atom in others if not _negative(d)]
    at_x = [(d, atom.args[1](x) if atom is supremum or atom in larger else atom) for d, atom in parts]
    inner = inside.prove_for(goal, balanced("le", rest, at_x), hints)
    reached = [deduce(inside, Tag.SUPREMUM_LAW, le(atom.args[1](x), atom), at=[x]) for atom in larger]
    level = quotient(reduce(add, (mul(d, atom) for d, atom in others), rest), neg(c))
    bounded = throughout(x, members, conclude(inside, le(supremum.args[1](x), level), inner, *reached))
    least = deduce(context, Tag.SUPREMUM_LAW, le(supremum, level), bounded)
    return because(conclude(context, goal, least), "Take suprema in {}.", inner.statement)


def within_a_function(context: Context, goal: Term, hints: Sequence[Hint]) -> Fact:
    """Both sides are exponentials, or logarithms, of sums or means. Comparing those instead loses nothing."""
    if goal.op != "le" or {side.op for side in goal.args} not in ({"exp"}, {"log"}) or not all(map(nesting, goal.args)):
        raise Stuck(goal)
    return alike(context, goal, hints)


def alike(context: Context, goal: Term, hints: Sequence[Hint]) -> Fact:
    """Two sides with the same head: equal by their arguments, or ordered by a lemma of monotonicity."""
    left, right = goal.args
    if goal.op == "eq" and left.op == right.op == "app" and spine(left)[0] is spine(right)[0]:
        if fact := attempt(_same_function, context, left, right, hints):
            return fact
        if left.sort.kind != "Fun":
            raise Stuck(goal)
    if left.sort.kind == "Fun":
        x, inside = context.fix(left.sort.args[0])
        return extensional(x, inside.prove(eq(left(x), right(x)), hints))
    if left.sort.kind == "Vector":
        difference = op("vector_add", left, op("vector_mul", MINUS_ONE, right))
        vanishes = context.prove(eq(op("inner", difference, difference), ZERO), hints)
        return deduce(context, Tag.VECTOR_LAW, goal, vanishes)
    if left.sort.kind == "Seq":
        i, inside = context.member(INTEGERS)
        entries = inside.prove(eq(op("at", left, i), op("at", right, i)), hints)
        return given(at(rules.axiom("seq_ext"), Z=left, W=right), throughout(i, INTEGERS, entries))
    if left.op != right.op or not left.args:
        raise Stuck(goal)
    if goal.op != "eq":
        lemmas = last_clauses(context.lemmas.tagged(Tag.MONOTONE))
        return backchain(context, goal, lemmas, lambda premise: context.prove_for(goal, premise, hints))
    if left.op == "if" and canonical(p := left.args[0]) is canonical(right.args[0]):
        branches = zip((p, negation(p)), left.args[1:], right.args[1:], strict=True)
        return rules.ring(goal, by_branches(p, *(context.assuming(q).prove(eq(a, b), hints) for q, a, b in branches)))
    if congruent := attempt(_by_lemma, context, goal, hints):
        return congruent
    if left.op in ("add", "mul", "app", "sum", "prod", "sup") or [a.sort for a in left.args] != [
        b.sort for b in right.args
    ]:
        raise Stuck(goal)
    pairs = enumerate(zip(left.args, right.args, strict=True))
    return rules.ring(goal, congruence(left, {k: context.prove(eq(a, b), hints) for k, (a, b) in pairs if a is not b}))


def _same_function(context: Context, left: Term, right: Term, hints: Sequence[Hint]) -> Fact:
    if left is right:
        return reflexive(left)
    function = _same_function(context, left.args[0], right.args[0], hints)
    return congruence(left, {0: function, 1: context.prove(eq(left.args[1], right.args[1]), hints)})


def _by_lemma(context: Context, goal: Term, hints: Sequence[Hint]) -> Fact:
    lemmas = last_clauses(context.lemmas.tagged(Tag.CONGRUENT))
    return backchain(context, goal, lemmas, lambda premise: context.prove(premise, hints))


def atom_by_atom(context: Context, goal: Term, hints: Sequence[Hint], instances: Sequence[Fact]) -> Fact:
    """Compare like atoms, of the two sides or of a cited result and the goal, and finish by arithmetic."""
    subgoals = [subgoal for subgoal in dict.fromkeys(_pairs(goal, instances)) if subgoal is not goal][:_MAX_PAIRS]
    if not subgoals:
        raise Stuck(goal)
    found: list[Fact] = []
    settled: set[Term] = set()
    if len(subgoals) == 1:
        return conclude(context, goal, context.prove(subgoals[0], hints), *instances)
    for subgoal in subgoals:
        if settled.isdisjoint(subgoal.args):
            with suppress(Stuck), context.session.rationed(subgoal):
                found.append(context.prove(subgoal, hints))
                settled.update(subgoal.args)
    if not found:
        raise Stuck(goal)
    return conclude(context, goal, *found, *instances)


def through(
    context: Context, goal: Term, hints: Sequence[Hint], known: Fact, prove: Callable[[Term], Fact] | None = None
) -> Fact:
    """Trade an atom of the goal for its bound in `known`, and prove the stronger goal, by `prove` if that is given."""
    if (
        goal.op not in ("le", "lt")
        or known.statement.op not in ("le", "lt", "eq")
        or known.statement.args[0].sort != REAL
    ):
        raise Stuck(goal)
    offered = {canonical(atom): atom for side in sides(known.statement) for atom in side}
    for larger, side in enumerate(sides(goal)):
        for atom in side:
            like = [a for a in offered.values() if a.op == atom.op == "E" and a.args[0] is atom.args[0]]
            twin = offered.get(canonical(atom)) or (like[0] if len(like) == 1 else None)
            solved = twin and isolated(known.statement, twin)
            if twin and solved and (known.statement.op == "eq" or solved[0] != larger):
                with suppress(Stuck), context.session.nested("through", 2, goal):
                    link = context.prove(le(twin, atom) if larger else le(atom, twin))
                    stronger = replace(goal, atom, solved[1])
                    rest = prove(stronger) if prove else context.prove(stronger, hints)
                    return conclude(context, goal, known, link, rest)
    raise Stuck(goal)


def sums_of_means(term: Term, law: Term) -> Iterator[tuple[Term, Term]]:
    """Each sum of means under a law, with the mean of the sum."""
    for total in (atom for atom in atoms(term) if atom.op == "sum"):
        members, f = total.args
        i, w = placeholder(f.sort.args[0]), placeholder(law.sort.args[0])
        if f(i).op == "E" and f(i).args[0] is law:
            yield total, op("E", law, lam(w, op("sum", members, lam(i, f(i).args[1](w)))))


def _pairs(goal: Term, instances: Sequence[Fact]) -> Iterator[Term]:
    comparisons = [f.statement for f in instances if f.statement.op in ("le", "lt", "eq")]
    small, large = sides(goal)
    gives_above: list[Term] = []
    gives_below: list[Term] = []
    for comparison in comparisons:
        left, right = sides(comparison)
        gives_above += left + right * (comparison.op == "eq" or goal.op == "eq")
        gives_below += right + left * (comparison.op == "eq" or goal.op == "eq")
    open_small = [a for a in small if canonical(a) not in map(canonical, [*gives_above, *large])]
    open_large = [b for b in large if canonical(b) not in map(canonical, [*gives_below, *small])]
    used = {canonical(atom) for atom in (*small, *large)}
    for smaller, larger in ((open_small, gives_above), (gives_below, open_large), (open_small, open_large)):
        for a in smaller:
            for b in larger:
                spare = (smaller is open_small and larger is open_large) or not used >= {canonical(a), canonical(b)}
                if spare and _are_like(a, b):
                    yield op("eq" if goal.op == "eq" else "le", a, b)


def _are_like(a: Term, b: Term) -> bool:
    if a.op != b.op or not a.args or a.sort != b.sort:
        return False
    if a.op == "app":
        return spine(a)[0] is spine(b)[0]
    return a.op != "E" or a.args[0] is b.args[0]


def sides(comparison: Term, through_functions: bool = False) -> tuple[list[Term], list[Term]]:
    """The factors, as written, that seem to count for the left side and for the right."""
    found: tuple[dict[Term, None], dict[Term, None]] = ({}, {})

    def visit(term: Term, right: bool) -> None:
        if term.op in ("add", "mul", "inv") or (term.op == "pow" and ring.constant(ring.polynomial(term.args[1])) == 2):
            signs = [arg.op == "num" and arg.data < Fraction(0) for arg in term.args if term.op == "mul"]
            for arg in term.args:
                visit(arg, right ^ (term.op == "inv") ^ any(signs))
        elif through_functions and term.op in ("exp", "log", "pow", "max", "min"):  # taken to increase
            for arg in term.args:
                visit(arg, right)
        elif term.op != "num":
            found[right][term] = None

    for position, side in enumerate(comparison.args):
        if side.sort == REAL:
            visit(side, bool(position))
    return list(found[0]), list(found[1])
