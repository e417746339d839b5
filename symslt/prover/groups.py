"""Functions of disjoint groups of independent variables: which variables a term uses, and what follows from that."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from symslt.kernel import rules
from symslt.kernel.build import (
    FALSE,
    INTEGERS,
    ONE,
    TRUE,
    add,
    conjunction,
    disjunction,
    eq,
    exists,
    function,
    implies,
    integers,
    le,
    negation,
    sub,
)
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, lam, op, placeholder, substitute, subterms, var
from symslt.prover.context import Context, Stuck, attempt, must, throughout
from symslt.prover.derived import (
    applied_to,
    at,
    both,
    by_branches,
    congruence,
    extensional,
    given,
    infer,
    reflexive,
    symmetric,
)
from symslt.prover.instances import listed_values
from symslt.prover.laws import StatedLaw, deduce
from symslt.prover.lemmas import Tag
from symslt.prover.matching import Match, matches, unknowns
from symslt.prover.tidy import limits

# The operations over a set, each with the subject of its laws.
FOLDS = {"sum": Tag.SUM_LAW, "prod": Tag.SUM_LAW, "sup": Tag.SUPREMUM_LAW, "vector_sum": Tag.SUM_LAW}
_INDEPENDENT = "independent(X(j, w) for j in I for w ~ mu)"
_CLAIM = "independent(Y(i, w) for i in K for w ~ mu)"
_GROUPS = StatedLaw(
    Tag.MEAN_LAW, _CLAIM, _INDEPENDENT, "all(finite(G(i)) for i in K)", "all(j in I for i in K for j in G(i))"
)
_COLUMNS = StatedLaw(
    Tag.MEAN_LAW,
    _CLAIM,
    "independent(Row(a, w) for a in I for w ~ mu)",
    "finite(T)",
    "all(a in I for a in T)",
    "all(X(a, i, v) == X(a, i, w) for a in T for i in K for v for w if Row(a, v) == Row(a, w))",
    "all(independent(X(a, i, w) for i in K for w ~ mu) for a in T)",
)
_PRODUCT = StatedLaw(
    Tag.MEAN_LAW,
    "E(A(w)*B(w) for w ~ mu) == E(A(w) for w ~ mu)*E(B(w) for w ~ mu)",
    _INDEPENDENT,
    "finite(T)",
    "all(j in I for j in T)",
)
PRODUCT_EXISTS = StatedLaw(Tag.MEAN_LAW, "integrable(A(w)*B(w) for w ~ mu)", *_PRODUCT.formulas[1:])
_INNER = StatedLaw(
    Tag.MEAN_LAW,
    "E(inner(A(w), B(w)) for w ~ mu) == E(inner(A(w), B(v)) for w ~ mu for v ~ mu)",
    _INDEPENDENT,
    "finite(T)",
    "all(j in I for j in T)",
)


class Use(NamedTuple):
    """A term that is the member of a family with the index `member` or, if that is a row, its entry at `places`."""

    member: Term
    places: list[Term]


class IndependentFamily(NamedTuple):
    """Independent variables: `values(j, w)` is member j at the outcome w."""

    members: Term
    values: Term

    @property
    def listed(self) -> list[Term]:
        """The indices, if they are a few numbers."""
        j = placeholder(self.members.sort.args[0])
        return listed_values(self.members(j), j)

    def uses(self, f: Term) -> list[Use]:
        """The members or entries in a function of the outcome, if no variable that it binds is an index."""
        w = placeholder(f.sort.args[0])
        parts = (part for part in subterms([f(w)]) if not part.depth and w in part.variables)
        return [use for part in parts if (use := self.use(part, w))]

    def use(self, term: Term, w: Term) -> Use | None:
        """Which member or entry the term is, if it is one."""
        for index in self.listed or [var("?#member", self.members.sort.args[0])]:
            pattern, places = _entry(self.values(index, w), w)
            for match in matches(pattern, term) if (pattern.op, pattern.sort) == (term.op, term.sort) else ():
                found = [match(hole) for hole in (index, *places)]
                if not any(unknowns(value) or w in value.variables for value in found):
                    return Use(found[0], found[1:])
        return None


def families(context: Context, law: Term, within: Term | None = None) -> Iterator[IndependentFamily]:
    """The families that are known to be independent under the law, and the points of a sample.

    Among them are the entries of each row of an array that the term `within` speaks of.
    """
    for known in context.written:
        if known.op == "independent" and known.args[0] is law:
            yield IndependentFamily(*known.args[1:])
    for clause in context.clauses if within else ():
        if clause.conclusion.op == "independent" and len(holes := unknowns(clause.fact.statement)) == 1:
            indices = (t.args[1] for t in subterms([must(within)]) if t.op == "app" and not t.args[1].depth)
            for match in filter(None, (Match().bound(holes[0], index) for index in dict.fromkeys(indices))):
                row = match(clause.conclusion)
                if row.args[0] is law and context.shows(row):
                    yield IndependentFamily(*row.args[1:])
    if law.op == "seq":
        yield IndependentFamily(
            INTEGERS, function(REAL, lambda i: function(law.sort.args[0], lambda z: op("at", z, i)))
        )


def _chosen(term: Term) -> Term:
    """The branch that a conditional takes, where its condition compares numbers."""
    if term.op == "if" and (condition := canonical(term.args[0])) in (TRUE, FALSE):
        return _chosen(term.args[1 if condition is TRUE else 2])
    return term


def _entry(member: Term, w: Term) -> tuple[Term, list[Term]]:
    """A member as a pattern. For a row it is that of an entry within the row's range, with unknowns for its place."""
    member, places = _chosen(member), list[Term]()
    while member.op == "lam":
        places.append(var(f"?#place{len(places)}", member.sort.args[0]))
        member = member(places[-1])
    if places and member.op == "if" and w not in member.args[0].variables | member.args[2].variables:
        member = member.args[1]
    return member, [place for place in places if place in member.variables]


def _used(
    family: IndependentFamily, term: Term, w: Term, j: Term, bound: Sequence[tuple[Term, Term]] = ()
) -> list[Term]:
    """Conditions on j, one of which holds if the term uses member j.

    `bound` has the variables round it, each with its set. Raises `Stuck` if it takes anything else from the outcome w.
    """
    if w not in term.variables:
        return []
    if use := family.use(term, w):
        return [_is_reached(j, use.member, bound)]
    match term:
        case Term("var"):
            raise Stuck(term)
        case Term(fold, (members, f)) if fold in FOLDS and w not in members.variables:
            x = placeholder(f.sort.args[0])
            return _used(family, f(x), w, j, [*bound, (x, members)])
        case Term("lam"):
            x = placeholder(term.sort.args[0])
            return _used(family, term(x), w, j, [*bound, (x, lam(x, TRUE))])
        case Term("implies", (p, q)) | Term("if", (p, q, Term(_, ()))) if bound and bound[-1][0] in p.variables:
            if w not in p.variables and w not in term.args[-1].variables - q.variables and term.args[-1] is not w:
                x, members = bound[-1]
                return _used(family, q, w, j, [*bound[:-1], (x, lam(x, conjunction(members(x), p)))])
        case Term("if", (p, a, b)) if p.variables.isdisjoint([w, *(x for x, _ in bound)]):
            branches = ((p, a), (negation(p), b))
            return [conjunction(used, q) for q, branch in branches for used in _used(family, branch, w, j, bound)]
    return [used for arg in term.args for used in _used(family, arg, w, j, bound)]


def _is_reached(j: Term, index: Term, bound: Sequence[tuple[Term, Term]]) -> Term:
    """That j is a value of the index, as the bound variables run over their sets. A shifted range stays a range."""
    reached = eq(j, index)
    for x, members in reversed(bound):
        if x not in reached.variables:
            continue
        if reached is eq(j, x):
            reached = members(j)
        elif reached.op == "eq" and (ends := limits(members)) and x not in canonical(sub(index, x)).variables:
            reached = integers(*(substitute(index, {x: end}) for end in ends))(j)
        else:
            reached = exists(x, conjunction(members(x), reached))
    return reached


def group(family: IndependentFamily, term: Term, w: Term) -> Term:
    """The set of members that a term uses. Raises `Stuck`."""
    j = placeholder(family.members.sort.args[0])
    return lam(j, disjunction(*dict.fromkeys(_used(family, term, w, j))))


def unchanged(context: Context, term: Term, v: Term, w: Term, known: Callable[[Context, Term], Fact | None]) -> Fact:
    """That a term has the same value at the outcome w as at v. `known` gives that for the variables in it."""
    if v not in term.variables:
        return reflexive(term)
    if fact := known(context, term):
        return fact
    match term:
        case Term("var"):
            raise Stuck(term)
        case Term(fold, (members, f)) if fold in FOLDS and v not in members.variables:
            x, inside = context.member(members)
            each = throughout(x, members, unchanged(inside, f(x), v, w, known))
            return deduce(context, FOLDS[fold], eq(term, substitute(term, {v: w})), each)
        case Term("lam"):
            x, inside = context.fix(term.sort.args[0])
            return extensional(x, unchanged(inside, term(x), v, w, known))
        case Term("if", (p, a, b)) if v not in p.variables:
            branches = ((p, a), (negation(p), b))
            return by_branches(p, *(unchanged(context.assuming(q), branch, v, w, known) for q, branch in branches))
        case Term("implies", (p, q)) if v not in p.variables:
            same = rules.discharge(p, unchanged(context.assuming(p), q, v, w, known))
            law = "(p => (q <=> r)) => ((p => q) <=> (p => r))"
            return infer(law, same, p=p, q=q, r=substitute(q, {v: w}))
    return congruence(term, {k: unchanged(context, arg, v, w, known) for k, arg in enumerate(term.args)})


def _member_unchanged(context: Context, use: Use, same: Fact, goal: Term) -> Fact:
    """The goal that a member or an entry is the same at two outcomes, from the fact that the whole member is."""
    same = rules.ring(eq(*map(_chosen, same.statement.args)), same)
    places = iter(use.places)
    while same.statement.args[0].sort != goal.args[0].sort:
        same = applied_to(same, next(places, ONE))
    return context.knowing(same).side(goal)


def determined(context: Context, claim: Term, family: IndependentFamily) -> Fact:
    """A claim `all(s(v) == s(w) for v for w if all(X(j, v) == X(j, w) for j in ...))`, under any more quantifiers."""
    match claim:
        case Term("all", (f,)):
            x, inside = context.fix(f.sort.args[0])
            if f(x).op == "all" and x.sort == family.values.sort.args[1].args[0]:
                w, inside = inside.fix(x.sort)
                agreement, equation = f(x).args[0](w).args
                same = from_agreement(inside, family, rules.assume(agreement), equation.args[0], x, w)
                return rules.generalise(x, rules.generalise(w, rules.discharge(agreement, same)))
            return rules.generalise(x, determined(inside, f(x), family))
        case Term("implies", (p, q)):
            return rules.discharge(p, determined(context.assuming(p), q, family))
    raise Stuck(claim)


def from_agreement(context: Context, family: IndependentFamily, agreement: Fact, term: Term, v: Term, w: Term) -> Fact:
    """That a term is the same at v and w. The agreement is of one member, or of some members or entries."""

    def known(inner: Context, part: Term) -> Fact | None:
        if not (use := family.use(part, v)):
            return None
        same = agreement
        if same.statement.op == "all":
            same = rules.specialise(agreement, use.member)
            same = given(same, inner.side(same.statement.args[0]))
        return _member_unchanged(inner, use, same, eq(part, substitute(part, {v: w})))

    return unchanged(context, term, v, w, known)


def _disjoint(context: Context, members: Term, groups: Term) -> Fact:
    """That groups with a common member have the same index. Of two integers that differ, one exceeds the other by 1."""
    i, inner = context.member(members)
    k, inner = inner.member(members)
    j, inner = inner.member(groups(i))
    inner = inner.assuming(groups(k, j))
    if not (same := attempt(inner.side, eq(i, k))):
        if i.sort != REAL:
            raise Stuck(eq(i, k))
        near = [inner.side(negation(le(add(a, ONE), b))) for a, b in ((i, k), (k, i))]
        same = inner.knowing(*near).side(eq(i, k))
    first, second = groups(i, j), groups(k, j)
    law = "(p => q => r) => (p and q => r)"
    common = infer(law, rules.discharge(first, rules.discharge(second, same)), p=first, q=second, r=same.statement)
    return throughout(i, members, throughout(k, members, rules.generalise(j, common)))


def applied(context: Context, law: StatedLaw, values: dict[str, Term], prove: Callable[[Term], Fact]) -> Fact:
    """What a law concludes at the values, with each hypothesis shown by `prove`."""

    def premise(p: Term) -> Fact:
        return both(*map(premise, p.args)) if p.op == "and" else prove(p)

    fact = at(law.found_in(context.lemmas), **values)
    while fact.statement.op == "implies":
        fact = given(fact, premise(fact.statement.args[0]))
    return fact


def _is_about_two_outcomes(p: Term, law: Term) -> bool:
    """Whether a hypothesis says that something is the same at two outcomes."""
    outcomes = 0
    while p.op in ("all", "implies"):
        if p.op == "all":
            x = placeholder(p.args[0].sort.args[0])
            outcomes += x.sort == law.sort.args[0]
            p = p.args[0](x)
        else:
            p = p.args[1]
    return outcomes == 2 and p.op == "eq"


def prover(context: Context, law: Term, family: IndependentFamily, *facts: Fact) -> Callable[[Term], Fact]:
    """What shows the hypotheses of a law about the family."""
    knowing = context.knowing(*facts)
    return lambda p: determined(context, p, family) if _is_about_two_outcomes(p, law) else knowing.side(p)


def independent(context: Context, goal: Term) -> Fact:
    """That some variables are independent, as functions of disjoint groups or of the columns of independent rows."""
    for family in families(context, goal.args[0], goal.args[2]):
        for tactic in (_by_groups, _by_columns):
            with suppress(Stuck), context.session.nested(tactic, 1, goal):
                return tactic(context, goal, family)
    raise Stuck(goal)


def _by_groups(context: Context, goal: Term, family: IndependentFamily) -> Fact:
    law, members, variables = goal.args
    i, w = placeholder(members.sort.args[0]), placeholder(law.sort.args[0])
    groups = lam(i, group(family, variables(i, w), w))
    values = {"mu": law, "I": family.members, "X": family.values, "K": members, "Y": variables, "G": groups}
    return applied(context, _GROUPS, values, prover(context, law, family, _disjoint(context, members, groups)))


def _by_columns(context: Context, goal: Term, rows: IndependentFamily) -> Fact:
    law, members, variables = goal.args
    a, inside = context.member(rows.members)
    i, w = placeholder(members.sort.args[0]), placeholder(law.sort.args[0])
    group(rows, variables(i, w), w)

    def entry(row: Term) -> Term:
        pattern, places = _entry(rows.values(row, w), w)
        if [place.sort for place in places] != [i.sort]:
            raise Stuck(goal)
        return substitute(pattern, {places[0]: i})

    *others, last = rows.listed or [a]
    entries = entry(last)
    for row in reversed(others):
        entries = op("if", eq(a, row), entry(row), entries)

    def within(row: Term) -> Term:
        return op("independent", law, members, lam(i, lam(w, substitute(entries, {a: row}))))

    def for_a_row(inner: Context, row: Term) -> Fact:
        return rules.ring(within(row), inner.side(op("independent", law, members, lam(i, lam(w, entry(row))))))

    def for_each_row(claim: Term, prove: Callable[[Context, Term], Fact]) -> Fact:
        if not rows.listed:
            return throughout(a, rows.members, prove(inside, a))
        cases = []
        for row in rows.listed:
            moved = rules.rewrite(symmetric(rules.assume(eq(a, row))), lam(a, claim), prove(context, row))
            cases.append(rules.discharge(eq(a, row), moved))
        return throughout(a, rows.members, must(rules.decide(claim, [rules.assume(rows.members(a)), *cases])))

    def told_by_row(row: Term) -> Term:
        v = placeholder(w.sort)
        own = substitute(entries, {a: row})
        same = implies(eq(rows.values(row, v), rows.values(row, w)), eq(substitute(own, {w: v}), own))
        return op("all", lam(i, implies(members(i), op("all", lam(v, op("all", lam(w, same)))))))

    def by_its_row(inner: Context, row: Term) -> Fact:
        v = placeholder(w.sort)
        same = implies(eq(rows.values(row, v), rows.values(row, w)), eq(substitute(entry(row), {w: v}), entry(row)))
        claim = op("all", lam(i, implies(members(i), op("all", lam(v, op("all", lam(w, same)))))))
        return rules.ring(told_by_row(row), determined(inner, claim, rows))

    facts = [for_each_row(within(a), for_a_row), for_each_row(told_by_row(a), by_its_row)]
    known, prove = context.knowing(*facts), prover(context, law, rows)
    values = {"mu": law, "I": rows.members, "T": rows.members, "Row": rows.values, "K": members, "Y": variables}
    values["X"] = lam(a, lam(i, lam(w, entries)))
    return applied(context, _COLUMNS, values, lambda p: known.recall(p) or prove(p))


def split(context: Context, law: Term, first: Term, second: Term, claim: StatedLaw = _PRODUCT) -> Fact:
    """The mean of the product of two functions of disjoint groups. For vectors, the second is drawn afresh.

    With the `claim` `PRODUCT_EXISTS`, that it exists. Raises `Stuck`.
    """
    w = placeholder(law.sort.args[0])
    for family in families(context, law, second):
        with suppress(Stuck):
            one, other = (group(family, f(w), w) for f in (first, second))
            j, inside = context.member(other)
            inside.side(negation(one(j)))
            values = {"mu": law, "I": family.members, "X": family.values, "T": other, "A": first, "B": second}
            stated = claim if first(w).sort == REAL else _INNER
            return applied(context, stated, values, prover(context, law, family))
    raise Stuck(first)
