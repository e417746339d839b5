"""One step towards the normal form for each kind of atom, by laws whose side conditions are proved first."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction

from flint import ctx, fmpz

from symslt.formula.functions import TRIGONOMETRIC
from symslt.kernel import rules
from symslt.kernel.build import ONE, ZERO, add, eq, le, lt, mul, neg, negation
from symslt.kernel.enclosure import Singular, ball
from symslt.kernel.facts import Fact
from symslt.kernel.field import whole_exponent
from symslt.kernel.ring import canonical, from_polynomial, polynomial
from symslt.kernel.terms import Term, num, op
from symslt.prover.context import Stuck, attempt, must
from symslt.prover.derived import at, congruence, infer, reflexive, transitive
from symslt.prover.laws import StatedLaw
from symslt.prover.lemmas import Tag
from symslt.prover.scalar import angles
from symslt.prover.scalar.context import ScalarContext
from symslt.prover.scalar.normal_form import Rewrite
from symslt.prover.scalar.polynomials import (
    MAX_ROOT,
    is_exponential,
    is_root,
    logarithm,
    oriented,
    power,
    product,
    total,
)
from symslt.prover.scalar.signs import is_strict

FLOOR_BITS = 2048

EXP_OF_ZERO = StatedLaw(Tag.EXP_LAW, "exp(0) == 1")
POWER_OF_EXP = StatedLaw(Tag.EXP_LAW, "exp(x)^y == exp(x*y)")
POWER_AS_EXP = StatedLaw(Tag.POWER_LAW, "x^y == exp(y*log(x))")
POWER_OF_POWER = StatedLaw(Tag.POWER_LAW, "(x^a)^b == x^(a*b)", "x > 0")
POWER_OF_POSITIVE_POWER = StatedLaw(Tag.POWER_LAW, "(x^a)^b == x^(a*b)", "x >= 0")
LOG_OF_PRODUCT = StatedLaw(Tag.LOG_LAW, "log(x^k*y) == k*log(x) + log(y)")
_LOG_OF_ONE = StatedLaw(Tag.LOG_LAW, "log(1) == 0")
_LOG_OF_EXP = StatedLaw(Tag.LOG_LAW, "log(exp(x)) == x")
_LOG_OF_POWER = StatedLaw(Tag.LOG_LAW, "log(x^y) == y*log(x)")
_ROOT = StatedLaw(Tag.POWER_LAW, "x^(k/q) == w", "w^q == x^k")


def simplified(context: ScalarContext, leaf: Term) -> Rewrite | None:
    """A simpler value of the leaf, whose own leaves may be simplified further. None if it is in normal form."""
    if fact := context.solved.get(leaf):
        return Rewrite.stated(fact)
    return context.inherited(("simplified", leaf), lambda: _step(context, leaf)) if leaf.args else None


def _step(context: ScalarContext, leaf: Term) -> Rewrite | None:
    found = attempt(_LAWS[leaf.op], context, leaf)
    if found is None:
        context.doubt()
        found = attempt(_inside, context, leaf)
    return None if found is None or found.value is leaf else found


def _inside(context: ScalarContext, leaf: Term) -> Rewrite:
    """The same function of normal arguments."""
    if leaf.op == "if":
        return Rewrite.of(canonical(leaf), lambda: rules.ring(eq(leaf, canonical(leaf))))
    args = [context.normal(arg).term for arg in leaf.args]
    value = canonical(op(leaf.op, *args))
    return Rewrite.of(
        value, lambda: transitive(context.congruent(leaf, *args), rules.ring(eq(op(leaf.op, *args), value)))
    )


def _require(context: ScalarContext, *laws: StatedLaw) -> None:
    """A proof that is put off must not then find that a lemma comes later in the library."""
    for law in laws:
        law.found_in(context.lemmas)


def branches(leaf: Term) -> list[tuple[Term, Term]]:
    """The two conditions of a piecewise term, which between them cover all cases, each with the value under it."""
    match leaf:
        case Term("abs", (a,)):
            return [(le(ZERO, a), a), (le(a, ZERO), neg(a))]
        case Term("min" | "max", (a, b)):
            return list(zip((le(a, b), le(b, a)), (a, b) if leaf.op == "min" else (b, a), strict=True))
    p, a, b = leaf.args
    return [(p, a), (negation(p), b)]


_BRANCH_LAWS = {
    "abs": ("0 <= a => abs(a) == a", "a <= 0 => abs(a) == -a"),
    "min": ("a <= b => min(a, b) == a", "b <= a => min(a, b) == b"),
    "max": ("a <= b => max(a, b) == b", "b <= a => max(a, b) == a"),
    "if": ("p => (a if p else b) == a", "not p => (a if p else b) == b"),
}


def _piecewise(context: ScalarContext, leaf: Term) -> Rewrite:
    values = dict(zip("pab" if leaf.op == "if" else "ab", leaf.args, strict=False))
    for text, (condition, _) in zip(_BRANCH_LAWS[leaf.op], branches(leaf), strict=True):
        if holds := attempt(context.prove, condition):
            return Rewrite.stated(infer(text, holds, **values))
    raise Stuck


def _prime_powers(value: Fraction) -> list[tuple[Term, int]]:
    def factors(n: int) -> list[tuple[fmpz, int]]:
        return list(fmpz(n).factor() if n < 10**18 else fmpz(n).factor(trial_limit=100))

    above, below = factors(abs(value.numerator)), factors(value.denominator)
    return [(num(int(p)), k) for p, k in above] + [(num(int(p)), -k) for p, k in below]


def _signed_factors(context: ScalarContext, term: Term, strict: bool) -> list[tuple[Term, int]]:
    """Powers of terms that are positive, or at least 0, whose product is the term."""
    normal = context.normal(term)
    if normal.is_zero:
        raise Stuck
    found, doubtful, sign = _prime_powers(normal.coefficient), [], 1 if normal.coefficient > 0 else -1
    for factor, k in normal.factors:
        if (known := context.sign(factor)) and (is_strict(known[1]) or not (strict and k % 2)):
            sign *= known[0] ** abs(k)
            found.append((oriented(factor, known[0]), k))
        elif k % 2:
            doubtful.append(factor)
            if k != 1:
                found.append((op("abs", factor), k - 1))
        else:
            found.append((op("abs", factor), k))
    if doubtful or sign < 0:
        context.doubt()
        found.append((canonical(product([num(sign), *doubtful])), 1))
    for factor, _ in found:
        context.strictly(factor) if strict else context.positive(factor, False)
    return found


def _log(context: ScalarContext, leaf: Term) -> Rewrite:
    _require(context, _LOG_OF_ONE, LOG_OF_PRODUCT, _LOG_OF_EXP, _LOG_OF_POWER)
    factors = _signed_factors(context, leaf.args[0], strict=True)
    if len(factors) == 1 and factors[0][1] == 1:
        base = factors[0][0]
        if not (is_exponential(base) or is_root(base)):
            return Rewrite.of(op("log", base), lambda: context.congruent(leaf, base))
        if base.op == "exp":
            law, values = _LOG_OF_EXP, {"x": base.args[0]}
        else:
            context.strictly(base.args[0])
            law, values = _LOG_OF_POWER, {"x": base.args[0], "y": base.args[1]}
        return Rewrite.of(logarithm(base), lambda: transitive(context.congruent(leaf, base), law(context, **values)))
    value = ZERO
    for factor, k in factors:
        value = add(mul(num(k), op("log", factor)), value)

    def proof() -> Fact:
        fact = _LOG_OF_ONE(context)
        for factor, k in factors:
            more = LOG_OF_PRODUCT(context, x=factor, k=num(k), y=fact.statement.args[0].args[0])
            fact = transitive(more, congruence(more.statement.args[1], {1: fact}))
        return transitive(context.congruent(leaf, *fact.statement.args[0].args), fact)

    return Rewrite.of(value, proof)


def _exp(context: ScalarContext, leaf: Term) -> Rewrite:
    _require(context, EXP_OF_ZERO, POWER_OF_EXP, POWER_AS_EXP)
    parts = list(context.normal(leaf.args[0]).summands())
    factors = [_exp_of_summand(context, part) for part in parts]

    def proof() -> Fact:
        fact = factors[0].proof() if factors else EXP_OF_ZERO(context)
        for part, factor in zip(parts[1:], factors[1:], strict=True):
            more = context.axiom("exp_add", x=fact.statement.args[0].args[0], y=part)
            fact = transitive(more, congruence(more.statement.args[1], {0: fact, 1: factor.proof()}))
        return transitive(context.congruent(leaf, total(parts)), fact)

    return Rewrite.of(product(factor.value for factor in factors), proof)


def _exp_of_summand(context: ScalarContext, part: Term) -> Rewrite:
    """exp(y*log(p)) is written p^y, and an atom's exponent has a positive coefficient."""
    whole = op("exp", part)
    if len(polynomial(part)) > 1:
        return Rewrite.of(whole, lambda: reflexive(whole))
    ((monomial, c),) = polynomial(part).items()
    logs = [atom for atom, k in monomial if atom.op == "log" and k == 1]
    logs = [atom for atom in logs if attempt(context.strictly, atom.args[0]) is not None]
    chosen = max(logs, key=lambda atom: bool(atom.variables), default=None)
    rest = tuple(factor for factor in monomial if factor[0] is not chosen)
    if chosen and not rest and c.denominator <= MAX_ROOT:
        base, exponent, sign = chosen.args, num(c), 1
    else:
        base, exponent, sign = chosen.args if chosen else (), from_polynomial({rest: abs(c)}), 1 if c > 0 else -1
    if base and not rest and sign > 0 and c < 0 and c.denominator > 1:
        exponent, sign = num(-c), -1
    atom = op("pow" if base else "exp", *base, exponent)
    value = power(atom, sign)

    def proof() -> Fact:
        inner = POWER_AS_EXP(context, x=base[0], y=exponent) if base else reflexive(atom)
        if sign < 0:
            inverse = POWER_OF_EXP(context, x=inner.statement.args[1].args[0], y=num(-1))
            inner = transitive(congruence(value, {0: inner}), inverse)
        return rules.ring(eq(whole, value), inner)

    return Rewrite.of(value, proof)


def _power(context: ScalarContext, leaf: Term) -> Rewrite:
    base, exponent = leaf.args
    c = context.normal(exponent).term
    if c.op == "num" and c is not exponent:
        return Rewrite.of(op("pow", base, c), lambda: context.congruent(leaf, base, c))
    if (zero := context.normal(base).is_zero) or attempt(context.prove, lt(base, ZERO)) is not None:
        x = ZERO if zero else base
        definition = context.axiom("power", x=x, y=exponent)
        value = definition.statement.args[1]
        return Rewrite.of(value, lambda: transitive(context.congruent(leaf, x, exponent), definition))
    if is_root(leaf) and abs(c.data.numerator) <= 4 * MAX_ROOT:
        return _root(context, leaf, c.data)
    context.strictly(base)
    exponential = op("exp", logarithm(leaf))
    found = _exp(context, exponential)
    return Rewrite.of(found.value, lambda: transitive(POWER_AS_EXP(context, x=base, y=exponent), found.proof()))


def _root(context: ScalarContext, leaf: Term, c: Fraction) -> Rewrite:
    base = leaf.args[0]
    _require(context, _ROOT, POWER_OF_POSITIVE_POWER)
    if c < 0:
        context.strictly(base)
        inverse = power(power(base, -c), -1)
        fact = POWER_OF_POWER(context, x=base, a=num(-c), b=num(-1))
        return Rewrite.of(inverse, lambda: rules.ring(eq(leaf, inverse), fact))
    value = product(_fractional(factor, k * c) for factor, k in _signed_factors(context, base, strict=False))

    def proof() -> Fact:
        fact = _ROOT(context, x=base, w=value, k=num(c.numerator), q=num(c.denominator))
        return rules.ring(eq(leaf, value), fact)

    return Rewrite.of(value, proof)


def _fractional(base: Term, c: Fraction) -> Term:
    if c.denominator == 1:
        return power(base, c)
    if base.op in ("exp", "pow") and whole_exponent(base) is None:
        return op(base.op, *base.args[:-1], canonical(mul(num(c), base.args[-1])))
    whole, part = divmod(c.numerator, c.denominator)
    return product([power(base, whole), power(power(base, Fraction(1, c.denominator)), part)])


def _floor(context: ScalarContext, leaf: Term) -> Rewrite:
    """Of a constant; any other floor is an unknown integer."""
    (x,), value = leaf.args, context.normal(leaf.args[0]).term
    with ctx.workprec(FLOOR_BITS), suppress(Singular):
        guess = ball(value, {}).upper().floor().unique_fmpz()
        if guess is not None:
            k = num(int(guess))
            facts = [context.prove(le(k, x)), context.prove(lt(x, add(k, ONE))), at(context.lemmas["floor"], x=x)]
            return Rewrite.stated(must(rules.decide(eq(leaf, k), facts)))
    raise Stuck


_LAWS: dict[str, Callable[[ScalarContext, Term], Rewrite]] = {
    "log": _log,
    "exp": _exp,
    "pow": _power,
    "floor": _floor,
    **dict.fromkeys(_BRANCH_LAWS, _piecewise),
    **dict.fromkeys(TRIGONOMETRIC, angles.simplified),
}
