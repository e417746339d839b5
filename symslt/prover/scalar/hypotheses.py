"""Taking in a hypothesis: connectives are taken apart, comparisons normalised, and equations solved."""

from __future__ import annotations

from collections.abc import Sequence

from symslt.kernel import rules
from symslt.kernel.build import FALSE, ONE, ZERO, eq, le, mul, ne, neg, negation
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.smt import Theory
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, num, op
from symslt.prover.context import attempt
from symslt.prover.derived import congruence, contradiction, halves, infer, negation_inside, transitive, transport
from symslt.prover.scalar.consequences import CONSEQUENCES
from symslt.prover.scalar.context import ScalarContext
from symslt.prover.scalar.polynomials import (
    above_zero,
    coefficients,
    gap,
    in_order,
    is_linear,
    is_sum_of_logarithms,
    oriented,
    power,
    product,
    size,
    slope_in,
)
from symslt.prover.scalar.signs import as_sign, is_strict
from symslt.prover.scalar.simplification import EXP_OF_ZERO


def learn_all(context: ScalarContext, facts: Sequence[Fact], replacing: bool = False) -> None:
    """Learn the facts, small ones first, since they give the signs that the others are simplified with."""
    for fact in sorted(facts, key=lambda fact: (fact.statement.op != "integer", size(fact.statement))):
        if replacing:
            _forget(context, fact)
        learn(context, fact)


def bound_integers(context: ScalarContext) -> None:
    """State the sign of each integer that only follows from the hypotheses, so that it is rounded."""
    for x in in_order(x for x in context.integers if x.op == "var"):
        if not any(term.variables == {x} for term in context.inequalities) and (known := context.sign(x)):
            learn(context, known[1])


def squeeze(context: ScalarContext) -> bool:
    """Find the equations that inequalities imply, which leave sampling no room. Whether any variable is solved for."""
    for term, fact in list(context.inequalities.items()):
        if context.inequalities.get(term) is fact and not is_strict(fact) and is_linear(term):
            linear = [other for side, other in context.inequalities.items() if is_linear(side)]
            context.budget.spend(1)
            if opposed := rules.decide(le(term, ZERO), linear):
                learn(context, opposed)
    return bool(context.solved)


def _forget(context: ScalarContext, fact: Fact) -> None:
    context.others = [other for other in context.others if other is not fact]
    context.inequalities = {term: other for term, other in context.inequalities.items() if other is not fact}


def learn(context: ScalarContext, fact: Fact) -> None:
    """Add a fact to the context, in the form that the moves use, and with its consequences."""
    if context.absurdity:
        return
    match p := fact.statement:
        case Term("and"):
            learn_all(context, halves(fact))
        case Term("true") | Term("not", (Term("false"),)):
            pass
        case Term("false") | Term("not", (Term("true"),)):
            context.absurdity = rules.ring(FALSE, fact)
        case Term("not") if equivalence := negation_inside(p):
            learn(context, transport(equivalence, fact))
        case Term("implies", (a, b)):
            learn(context, infer("(p => q) => not p or q", fact, p=a, q=b))
        case Term("or"):
            _alternatives(context, fact)
        case Term("le" | "lt"):
            _inequality(context, as_sign(fact))
        case Term("eq", (a, _)) if a.sort == REAL:
            _equation(context, fact)
        case Term("not", (Term("eq", (a, _)),)) if a.sort == REAL:
            _disequation(context, fact)
        case _:
            if p.op == "integer":
                context.integers.update(p.args)
            _keep(context, fact)
    context.remember(fact)


def _keep(context: ScalarContext, fact: Fact, unsettled: bool = False) -> None:
    context.others.append(fact)
    if unsettled:
        context.unsettled.append(fact)
    context.changed()


def _alternatives(context: ScalarContext, fact: Fact) -> None:
    p, q = fact.statement.args
    if attempt(context.prove, p, 0.0) or attempt(context.prove, q, 0.0):
        return
    if denial := attempt(context.prove, negation(p), 0.0):
        learn(context, infer("p or q => not p => q", fact, denial, p=p, q=q))
    elif denial := attempt(context.prove, negation(q), 0.0):
        learn(context, infer("p or q => not q => p", fact, denial, p=p, q=q))
    else:
        _keep(context, fact, unsettled=True)


def _core(context: ScalarContext, term: Term) -> tuple[Term, Term, list[Fact]]:
    """A polynomial that is the term times a positive one; that multiplier; and facts that make its sign evident."""
    normal = context.normal(term)
    if normal.is_zero:
        return ZERO, ONE, []
    kept, multiplier, facts = [num(1 if normal.coefficient > 0 else -1)], [num(1 / abs(normal.coefficient))], []
    for factor, k in normal.factors:
        last = k > 0 and len(kept) == 1 and factor is [f for f, j in normal.factors if j > 0][-1]
        known = None if last and factor.variables and not _has_sign(context, factor) else context.sign(factor)
        if known and is_strict(known[1]):
            kept[0] = num(kept[0].data * known[0] ** abs(k))
            multiplier.append(power(gap(known[1].statement), -k))
            facts.append(known[1])
        elif k < 0:
            if k % 2:
                kept.append(factor)
            multiplier.append(power(factor, k % 2 - k))
            facts.append(context.nonzero(factor))
        else:
            kept.append(power(factor, k))
    return canonical(product(kept)), product(multiplier), facts


def _has_sign(context: ScalarContext, factor: Term) -> bool:
    stated = (context.inequalities.get(oriented(factor, sign)) for sign in (1, -1))
    return factor.op in ("exp", "pi") or any(fact and is_strict(fact) for fact in stated)


def _inequality(context: ScalarContext, fact: Fact) -> None:
    strict, term, doubts = is_strict(fact), fact.statement.args[1], context.session.doubts
    if not (found := attempt(_core, context, term)):
        _keep(context, fact, unsettled=True)
        return
    core, multiplier, facts = found
    normal: Fact | None
    if multiplier.op == "num" and canonical(mul(term, multiplier)) is core:
        normal = rules.ring(above_zero(core, strict), fact)
    elif not (normal := attempt(context.conclude, core, strict, mul(term, multiplier), fact, *facts)):
        _keep(context, fact)
        return
    if not core.variables:
        if denial := attempt(context.prove, negation(normal.statement), 0.0):
            context.absurdity = contradiction(normal, denial)
        elif core.op != "num" and not attempt(context.prove, normal.statement, 0.0):
            _keep(context, normal)
        return
    _record(context, normal, unsettled=context.session.doubts > doubts and not is_linear(core))


def _record(context: ScalarContext, fact: Fact, unsettled: bool) -> None:
    strict, core = is_strict(fact), fact.statement.args[1]
    if (old := context.inequalities.get(core)) and (is_strict(old) or not strict):
        return
    if other := context.inequalities.get(canonical(neg(core))):
        if strict or is_strict(other):
            context.absurdity = rules.decide(FALSE, [fact, other])
            return
        context.inequalities[core] = context.remember(fact)
        if equation := rules.decide(eq(core, ZERO), [fact, other]):
            _solve(context, equation, core)
        return
    context.inequalities[core] = context.remember(fact)
    if unsettled:
        context.unsettled.append(fact)
    context.changed()
    for consequence in CONSEQUENCES:
        for found in attempt(consequence, context, fact) or ():
            learn(context, found)


def _equation(context: ScalarContext, fact: Fact) -> None:
    term, x = gap(fact.statement), fact.statement.args[0]
    if x in context.substitutes.values() and x not in context.solved:
        _eliminate(context, fact)
        return
    if not (found := attempt(_core, context, term)):
        _keep(context, fact, unsettled=True)
        return
    core, multiplier, _ = found
    same = context.equal(core, mul(term, multiplier))
    vanishes = infer(
        "x == 0 => y == x*m => y == 0", rules.ring(eq(term, ZERO), fact), same, x=term, y=core, m=multiplier
    )
    if not core.variables:
        if denial := attempt(context.prove, ne(core, ZERO), 0.0):
            context.absurdity = contradiction(vanishes, denial)
        elif core is not ZERO:
            _keep(context, vanishes)
    elif is_sum_of_logarithms(core) and (unit := attempt(EXP_OF_ZERO, context)):
        learn(context, transitive(congruence(op("exp", core), {0: vanishes}), unit))
        _keep(context, vanishes)
    elif not _solve(context, vanishes, core):
        factors = context.normal(core).factors
        if len(factors) > 1 or factors[0][1] > 1:
            cases = rules.decide(_any_zero([factor for factor, _ in factors]), [vanishes], Theory.REAL)
            if cases:
                learn(context, cases)
        if context.solved.keys().isdisjoint(core.variables):
            for sign in (1, -1):
                weak = infer("x == 0 => 0 <= c*x", vanishes, x=core, c=num(sign))
                _inequality(context, rules.ring(le(ZERO, oriented(core, sign)), weak))
        _keep(context, vanishes)


def _any_zero(factors: Sequence[Term]) -> Term:
    first = eq(factors[0], ZERO)
    return op("or", first, _any_zero(factors[1:])) if factors[1:] else first


def _solve(context: ScalarContext, fact: Fact, core: Term) -> bool:
    """Eliminate a variable in which `core == 0` is linear, if there is one."""
    slopes = {x: slope for x in in_order(core.variables) if x.sort == REAL and (slope := slope_in(core, x))}
    for x in sorted(slopes, key=lambda x: (x in context.integers, size(slopes[x]))):
        slope, rest = slopes[x], coefficients(core, x).get(0, ZERO)
        if unit := attempt(context.prove, ne(slope, ZERO)):
            linear = rules.ring(eq(op("add", mul(slope, x), rest), ZERO), fact)
            _eliminate(context, infer("not a == 0 => a*x + b == 0 => x == -b/a", unit, linear, a=slope, x=x, b=rest))
            return True
    return False


def _eliminate(context: ScalarContext, equation: Fact) -> None:
    x = equation.statement.args[0]
    context.solved[x] = equation
    context.changed(equation=True)
    held = (*context.inequalities.values(), *context.others)
    stale = [fact for fact in held if x in fact.statement.variables and fact.statement.op != "integer"]
    context.unsettled = [fact for fact in context.unsettled if fact not in stale]
    for old in stale:
        _forget(context, old)
    learn_all(context, stale)


def _disequation(context: ScalarContext, fact: Fact) -> None:
    term = gap(fact.statement.args[0])
    normal = attempt(context.normal, term)
    if normal is None:
        _keep(context, fact, unsettled=True)
    elif normal.is_zero:
        context.absurdity = contradiction(rules.ring(fact.statement.args[0], context.equal(term, ZERO)), fact)
    else:
        differs = rules.ring(ne(term, ZERO), fact)
        for factor, k in normal.factors:
            if k > 0 and factor.variables and not _has_sign(context, factor):
                rest = product([num(normal.coefficient), *(power(f, j - (f is factor)) for f, j in normal.factors)])
                same = normal.equals(term, mul(factor, rest))
                found = infer("not x == 0 => x == y*m => not y == 0", differs, same, x=term, y=factor, m=rest)
                _keep(context, context.remember(found), unsettled=not is_linear(factor))
                for side in (factor, canonical(neg(factor))):
                    if weak := attempt(context.positive, side, False, 0.0):
                        learn(
                            context,
                            infer("0 <= x => not x == 0 => 0 < x", weak, rules.ring(ne(side, ZERO), found), x=side),
                        )
