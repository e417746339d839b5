"""One step towards the normal form for a sine, a cosine or an arctangent."""

from __future__ import annotations

from fractions import Fraction

from symslt.kernel import rules
from symslt.kernel.build import HALF, eq, mul, neg, sub
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical, polynomial
from symslt.kernel.terms import Term, op
from symslt.prover.context import must
from symslt.prover.derived import last_conjunct, reflexive, transitive
from symslt.prover.laws import StatedLaw
from symslt.prover.lemmas import Tag, parts_of
from symslt.prover.scalar.context import ScalarContext
from symslt.prover.scalar.normal_form import Rewrite
from symslt.prover.scalar.polynomials import PI

_ATAN_IS_ODD = StatedLaw(Tag.ANGLE_LAW, "atan(-x) == -atan(x)")
_ATAN_OF_INVERSE = {
    1: StatedLaw(Tag.ANGLE_LAW, "atan(x) == pi/2 - atan(1/x)"),
    -1: StatedLaw(Tag.ANGLE_LAW, "atan(x) == -pi/2 - atan(1/x)"),
}
_RIGHT_ANGLE = canonical(mul(HALF, PI))


def _special_value(context: ScalarContext, value: Term) -> Fact | None:
    """The lemma, or the axiom, that says what a function's value at a constant is."""
    if value.variables:
        return None
    for lemma in (context.lemmas["right_angle"], *(lemma for _, lemma in context.lemmas.tagged(Tag.SPECIAL_VALUE))):
        if canonical(parts_of(lemma.statement)[1].args[0]) is canonical(value):
            return last_conjunct(context.discharged(lemma))
    return None


def split_angle(context: ScalarContext, atom: Term, part: Term) -> Rewrite:
    """A sine or a cosine by the addition formula, for `part` and the rest of its angle."""
    rest = canonical(sub(atom.args[0], part))
    formula = context.axiom("sin_add" if atom.op == "sin" else "cos_add", x=rest, y=part)
    left, right = formula.statement.args
    return Rewrite.of(right, lambda: transitive(rules.ring(eq(atom, left)), formula))


def simplified(context: ScalarContext, leaf: Term) -> Rewrite:
    """Its special value, or else its value in terms of a normal angle without a sign or a multiple of pi/2."""
    normal = context.normal(leaf.args[0])
    angle, tidy = normal.term, op(leaf.op, normal.term)
    turns = polynomial(angle).get(((PI, 1),), Fraction(0))
    if special := _special_value(context, tidy):
        fact = special
    elif normal.coefficient < 0 and leaf.op == "atan":
        fact = _ATAN_IS_ODD(context, x=canonical(neg(angle)))
    elif normal.coefficient < 0:
        fact = context.axiom("sin_odd" if leaf.op == "sin" else "cos_even", x=canonical(neg(angle)))
    elif leaf.op != "atan" and angle is not _RIGHT_ANGLE and 1 <= abs(2 * turns) <= 40:
        fact = split_angle(context, tidy, _RIGHT_ANGLE if turns > 0 else canonical(neg(_RIGHT_ANGLE))).proof()
    elif leaf.op == "atan" and all(k < 0 for _, k in normal.factors) and normal.factors and context.sign(angle):
        fact = _ATAN_OF_INVERSE[must(context.sign(angle))[0]](context, x=angle)
    else:
        fact = reflexive(tidy)
    value = fact.statement.args[1]
    return Rewrite.of(value, lambda: transitive(context.congruent(leaf, angle), rules.ring(eq(tidy, value), fact)))
