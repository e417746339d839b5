"""The mean of an explicit function under a named law, in closed form.

The function is cut into pieces and multiplied out, and each term is looked up in the table. An entry may lead to other
means, as a recurrence for the moments does, and these are found in the same way.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from symslt.kernel import ring, rules
from symslt.kernel.build import ONE, ZERO, add, eq, mul
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, lam, num, op, placeholder, replaced, subterms
from symslt.prover.context import Context, Stuck, attempt, throughout
from symslt.prover.derived import both, congruence, conjuncts, given, reflexive, transitive
from symslt.prover.integrals import evaluation
from symslt.prover.lemmas import parts_of
from symslt.prover.linearity import combine, multiplied_out
from symslt.prover.matching import respelt
from symslt.prover.named_laws import pieces, table
from symslt.prover.named_laws.constant_folding import plainer
from symslt.prover.named_laws.lemma_lookup import Stated

_MAX_STEPS = 45  # one within the other
_TO_INTEGRATE = 300  # the work spent on one term that the table lacks
_ON_THE_SUPPORT = Stated("E(h(x) for x ~ nu) == E(g(x) for x ~ nu)", "P(S(x) for x ~ nu) == 1")


class Mean(NamedTuple):
    exists: Fact
    equation: Fact  # with the mean on its left

    def spelt(self, law: Term, f: Term) -> Mean:
        """The same, with the integrand written as `f`."""
        exists = rules.ring(op("integrable", law, f), self.exists)
        return Mean(exists, rules.ring(eq(op("E", law, f), self.equation.statement.args[1]), self.equation))


def evaluated(context: Context, law: Term, h: Term) -> Mean:
    """Raises `Stuck`."""
    key = canonical(op("E", law, h))
    found = context.session.evaluated.setdefault(key, [])
    for exists, equation in found:
        if exists.hypotheses | equation.hypotheses <= context.hypotheses:
            return Mean(exists, equation).spelt(law, h)

    def search() -> Fact:
        with context.session.nested(evaluated, _MAX_STEPS, key):
            exists, equation = _evaluated(context, law, h)
        mean_term, value = equation.statement.args
        if any(part.op == "if" for part in subterms([value])):  # the jump at a point of no mass drops out
            equation = rules.ring(eq(mean_term, respelt(canonical(value), value)), equation)
        mean = Mean(exists, transitive(equation, plainer(context, equation.statement.args[1]))).spelt(law, h)
        found.append((context.noted(mean.exists), mean.equation))
        return mean.equation

    cuts = context.session.cuts
    try:
        context.searched(("evaluated", key), search)
    except Stuck:
        if context.session.cuts > cuts:  # more work might have found it
            context.misses.pop(("evaluated", key), None)
        raise
    return Mean(*found[-1])


def _evaluated(context: Context, law: Term, h: Term) -> Mean:
    context.budget.spend(0.5)
    if mean := _looked_up(context, table.entries(context, law, "h(x)", h=h)):
        return mean
    x, _ = context.fix(REAL)
    if any(_inner_means(h(x))):
        return _from_the_inside(context, law, h)
    if not is_explicit(h(x), x):
        raise Stuck(h)
    constant, terms = multiplied_out(h(x), x)
    if [constant, *(c for c, _ in terms)] != [ZERO, ONE]:
        parts = [evaluated(context, law, g) for _, g in terms]
        defined, equation = combine(context, "E", law, constant, terms)
        return Mean(defined[-1], _with_values(equation, parts))
    steps: list[Callable[[Context, Term, Term], Mean | None]] = [_with_one_exponential, _on_the_support, _by_the_table]
    if not _is_incomplete_gamma(law, h(x), x):
        steps += [_in_pieces, _by_an_integral]
    for step in steps:
        if mean := attempt(step, context, law, terms[0][1]):
            return mean
    raise Stuck(h)


def _is_incomplete_gamma(law: Term, body: Term, x: Term) -> bool:
    """Such a mean has no closed form, and it takes long to find that out."""
    return law.op == "ChiSquared" and bool(law.variables) and pieces.has_kinks(body, x)


def is_explicit(body: Term, x: Term) -> bool:
    """Whether x meets no arbitrary function, and no binder."""
    return not any(part.op in ("app", "lam") and x in part.variables for part in subterms([body]))


def _with_values(equation: Fact, means: list[Mean]) -> Fact:
    """The equation, with the values of these means on its right."""
    for mean in means:
        left, right = equation.statement.args
        hole = placeholder(REAL)
        shape = lam(hole, eq(left, replaced(right, mean.equation.statement.args[0], hole)))
        equation = rules.rewrite(mean.equation, shape, equation)
    return equation


def _looked_up(context: Context, lemmas: Iterator[Fact]) -> Mean | None:
    return next(filter(None, (attempt(_by_an_entry, context, lemma) for lemma in lemmas)), None)


def _by_an_entry(context: Context, lemma: Fact) -> Mean:
    def premise(p: Term) -> Fact:
        if p.op == "and":
            return both(*map(premise, p.args))
        return evaluated(context, *p.args).exists if p.op == "integrable" else context.side(p)

    while lemma.statement.op == "implies":
        lemma = given(lemma, premise(lemma.statement.args[0]))
    exists, equation = concluded(context, list(conjuncts(lemma)))
    inner = _inner_means(equation.statement.args[1])
    return Mean(exists, _with_values(equation, [evaluated(context, *mean.args) for mean in inner]))


def _inner_means(term: Term) -> Iterator[Term]:
    return (part for part in subterms([term]) if part.op == "E" and part.args[0].op in table.NAMED and not part.depth)


def concluded(context: Context, facts: Sequence[Fact]) -> Mean:
    """From all that a lemma concludes, of which the last gives a mean. It does not say that a probability exists."""
    wanted = op("integrable", *facts[-1].statement.args[0].args)
    exists = next((fact for fact in facts if canonical(fact.statement) is canonical(wanted)), None)
    return Mean(exists or context.side(wanted), facts[-1])


def _by_an_equal(context: Context, law: Term, x: Term, support: table.Support, equation: Fact) -> Mean:
    """The mean of the left side of an equation that holds for x in the support, from that of its right side."""
    h, g = (lam(x, side) for side in equation.statement.args)
    if canonical(h) is canonical(g):
        raise Stuck(h)
    other = evaluated(context, law, g)
    facts = support.certain, throughout(x, support.members, equation), other.exists
    same = concluded(context, _ON_THE_SUPPORT(context, *facts, nu=law, S=support.members, h=h, g=g))
    return Mean(same.exists, transitive(same.equation, other.equation))


def _from_the_inside(context: Context, law: Term, h: Term) -> Mean:
    support = table.support(context, law)
    x, inside = context.member(support.members)
    values = [evaluated(inside, *mean.args) for mean in _inner_means(h(x))]
    return _by_an_equal(context, law, x, support, _with_values(reflexive(h(x)), values))


def _on_the_support(context: Context, law: Term, h: Term) -> Mean | None:
    support = table.support(context, law)
    x, inside = context.member(support.members)
    if not pieces.has_kinks(h(x), x):
        return None
    return _by_an_equal(context, law, x, support, pieces.settled(inside, h(x), x))


def _in_pieces(context: Context, law: Term, h: Term) -> Mean:
    support = table.support(context, law)
    x, inside = context.member(support.members)
    with context.session.nested(_in_pieces, 3, h):
        return _by_an_equal(context, law, x, support, pieces.in_pieces(inside, law, h(x), x))


def _by_an_integral(context: Context, law: Term, h: Term) -> Mean | None:
    for lemma in table.expansions(context, law, h):
        if (integral := parts_of(lemma.statement)[1].args[1]).op == "integral":
            with context.session.rationed(integral, _TO_INTEGRATE, _TO_INTEGRATE):
                worked_out = evaluation.value(context, integral)
            exists, equation = concluded(context, written_out(context, lemma, op("has_integral", *integral.args)))
            return Mean(exists, transitive(equation, worked_out))
    return None


def written_out(context: Context, lemma: Fact, exists: Term) -> list[Fact]:
    """What a lemma concludes that makes a mean a sum or an integral. `exists` says that one of the two does."""
    known = context.side(exists)

    def premise(p: Term) -> Fact:
        if p.op == "and":
            return both(*map(premise, p.args))
        if p.op == "implies":  # that the density is defined, should it come to that
            return rules.discharge(p.args[0], premise(p.args[1]))
        return (p.op == "or" and rules.decide(p, [known])) or attempt(context.side, p) or context.prove(p)

    while lemma.statement.op == "implies":
        lemma = given(lemma, premise(lemma.statement.args[0]))
    return list(conjuncts(lemma))


def _factors(body: Term) -> list[Term]:
    """Those of a monomial, each as often as it occurs."""
    ((monomial, _),) = ring.polynomial(body).items()
    return [respelt(atom, body) for atom, k in monomial for _ in range(k)]


def _product(factors: list[Term]) -> Term:
    return mul(factors[0], _product(factors[1:])) if factors[1:] else factors[0] if factors else ONE


def _without(factors: list[Term], *removed: Term) -> list[Term]:
    rest = list(factors)
    for factor in removed:
        rest.remove(factor)
    return rest


def _with_one_exponential(context: Context, law: Term, h: Term) -> Mean | None:
    """Merge two exponentials, or take a constant out of an exponent."""
    x, _ = context.fix(REAL)
    factors = _factors(h(x))
    exponentials = [factor for factor in factors if factor.op == "exp"][:2]
    if not exponentials:
        return None
    if exponentials[1:]:
        a, b = (factor.args[0] for factor in exponentials)
    elif (a := multiplied_out(exponentials[0].args[0], x)[0]) is not ZERO:
        b = respelt(canonical(add(exponentials[0].args[0], mul(num(-1), a))), exponentials[0].args[0])
    else:
        return None
    sum_law = context.axiom("exp_add", x=a, y=b)
    old, new = sum_law.statement.args[:: -1 if exponentials[1:] else 1]
    rest = _product(_without(factors, *exponentials))
    step = congruence(mul(rest, old), {1: rules.ring(eq(old, new), sum_law)})
    return _by_an_equal(context, law, x, table.support(context, law), rules.ring(eq(h(x), mul(rest, new)), step))


def _forms(h: Term, x: Term) -> Iterator[tuple[str, dict[str, Term]]]:
    """The ways to read a monomial as an integrand of the table, the most particular first."""
    factors = _factors(h(x))
    for factor in dict.fromkeys(factors):
        rest = _without(factors, factor)
        for form, values in _factor_forms(factor, x):
            if not rest:
                yield form, values
            if set(rest) == {x}:
                yield f"x^k*{form}", {**values, "k": num(len(rest))}
            if form != "x^k":
                yield f"g(x)*{form}", {**values, "g": lam(x, _product(rest))}
    if set(factors) == {x}:
        yield "x^k", {"k": num(len(factors))}
    if x in factors:
        yield "x*g(x)", {"g": lam(x, _product(_without(factors, x)))}


def _factor_forms(factor: Term, x: Term) -> Iterator[tuple[str, dict[str, Term]]]:
    match factor:
        case Term("exp", (exponent,)) if (powers := pieces.coefficients(exponent, x)) and set(powers) <= {1, 2}:
            if set(powers) == {1}:
                yield "exp(s*x)", {"s": powers[1]}
            elif set(powers) == {2}:
                yield "exp(q*x^2)", {"q": powers[2]}
            if 2 in powers:
                yield "exp(q*x^2 + s*x)", {"q": powers[2], "s": powers.get(1, ZERO)}
        case Term("pow", (base, exponent)) if exponent is x and x not in base.variables:
            yield "z^x", {"z": base}
        case Term("pow", (base, exponent)) if base is x and x not in exponent.variables:
            yield "x^k", {"k": exponent}
        case Term("if", (Term("lt", (c, y)), one, zero)) if (y, one, zero) == (x, ONE, ZERO) and x not in c.variables:
            yield "indicator(x > c)", {"c": c}
        case Term("if", (Term("eq", (y, c)), one, zero)) if (y, one, zero) == (x, ONE, ZERO) and x not in c.variables:
            yield "indicator(x == c)", {"c": c}


def _by_the_table(context: Context, law: Term, h: Term) -> Mean | None:
    x, _ = context.fix(REAL)
    found = (lemma for form, values in _forms(h, x) for lemma in table.entries(context, law, form, **values))
    return _looked_up(context, table.particular_entries(context, law, h)) or _looked_up(context, found)
