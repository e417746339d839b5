"""The algebraic relations between atoms: exp(x) is the square of exp(x/2), and sqrt(p)^2 is p."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import permutations
from math import gcd, lcm

from symslt.formula.functions import WAVES
from symslt.kernel import rules
from symslt.kernel.build import ONE, ZERO, add, eq, mul, sub
from symslt.kernel.facts import Fact
from symslt.kernel.field import leaves
from symslt.kernel.ring import Monomial, canonical, from_polynomial, polynomial
from symslt.kernel.terms import Term, num, op
from symslt.prover.context import attempt
from symslt.prover.derived import infer
from symslt.prover.scalar.angles import split_angle
from symslt.prover.scalar.context import ScalarContext
from symslt.prover.scalar.normal_form import Atoms, NormalForm, Proof, Rewrite
from symslt.prover.scalar.polynomials import in_order, is_root, power
from symslt.prover.scalar.simplification import (
    POWER_OF_EXP,
    POWER_OF_POSITIVE_POWER,
    POWER_OF_POWER,
    simplified,
)

MAX_MULTIPLE = 64  # of the unit in a family of exponentials
MAX_ANGLES = 6  # of the unit in a family of angles


def normalise(context: ScalarContext, term: Term) -> NormalForm:
    """The term's normal form, once its atoms are simplified and related. Raises `Stuck` if a divisor may be 0."""
    values: dict[Term, Rewrite] = {}
    related: dict[Term, Proof] = {}
    seen: set[Term] = set()

    def simplify(terms: list[Term], path: frozenset[Term]) -> None:
        for leaf in in_order(leaves(terms)):
            if leaf not in seen:
                seen.add(leaf)
                inside = path | {leaf}
                if (step := simplified(context, leaf)) and inside.isdisjoint(leaves([step.value])):
                    values[leaf] = step
                    simplify([step.value], inside)

    simplify([term], frozenset())
    while True:
        atoms = in_order(leaves([term, *related], {leaf: step.value for leaf, step in values.items()}))
        found = relations(context, atoms)
        if not found.keys() <= related.keys():
            related |= found
            simplify(list(found), frozenset())
        elif steps := equations(context, atoms):
            values |= steps
            simplify([step.value for step in steps.values()], frozenset(steps))
        else:
            return NormalForm(term, Atoms(values, found, context.nonzero, partial(multiple, context)), context.budget)
        context.budget.spend(0.1)


def relations(context: ScalarContext, atoms: Sequence[Term]) -> dict[Term, Proof]:
    """Polynomials in the atoms that are 0, each with its proof. Those of outer atoms come first."""
    found: dict[Term, Proof] = {}
    for atom in reversed(atoms):
        if is_root(atom) and atom.args[1].data.numerator == 1 and _is_polynomial(atom.args[0]):
            if whole := multiple(context, atom, atom.args[1].data.denominator):
                relation = sub(whole[1].value, atom.args[0])
                found[relation] = partial(_vanishes, relation, whole[1].proof)
        elif atom.op == "abs" and _is_polynomial(atom.args[0]):
            relation = sub(power(atom, 2), power(atom.args[0], 2))
            found[relation] = partial(_vanishes, relation, partial(infer, "abs(x)^2 == x^2", x=atom.args[0]))
        elif atom.op == "cos" and (sine := op("sin", *atom.args)) in atoms:
            relation = sub(add(power(atom, 2), power(sine, 2)), ONE)
            found[relation] = partial(_vanishes, relation, partial(context.axiom, "unit_circle", x=atom.args[0]))
    return found


def _is_polynomial(term: Term) -> bool:
    return all(atom.op != "inv" for monomial in polynomial(term) for atom, _ in monomial)


def _vanishes(relation: Term, proof: Proof) -> Fact:
    return rules.ring(eq(relation, ZERO), proof())


def multiple(context: ScalarContext, atom: Term, k: int) -> tuple[Term, Rewrite] | None:
    """The atom's k-th power as one atom, and the equation that takes that apart again."""
    exponent = atom.args[-1]
    larger = canonical(op(atom.op, *atom.args[:-1], mul(num(k), exponent)))
    if atom.op == "exp":
        law, values = POWER_OF_EXP, {"x": exponent, "y": num(k)}
    elif exponent.op == "num" and exponent.data > 0 and attempt(context.positive, atom.args[0], False):
        law, values = POWER_OF_POSITIVE_POWER, {"x": atom.args[0], "a": exponent, "b": num(k)}
    elif attempt(context.positive, atom.args[0], True):
        law, values = POWER_OF_POWER, {"x": atom.args[0], "a": exponent, "b": num(k)}
    else:
        return None
    if not attempt(law.found_in, context.lemmas):
        return None
    value = power(atom, k)
    return larger, Rewrite.of(value, lambda: rules.ring(eq(larger, value), law(context, **values)))


def equations(context: ScalarContext, atoms: Sequence[Term]) -> dict[Term, Rewrite]:
    """Some atoms in terms of others, or of new ones. Afterwards there may be more to find."""
    families: dict[tuple[tuple[Term, ...], Monomial], dict[Term, Fraction]] = {}
    for atom in atoms:
        if atom.op in ("exp", "pow") and len(exponent := polynomial(atom.args[-1])) == 1:
            ((monomial, c),) = exponent.items()
            if c > 0:
                families.setdefault((atom.args[:-1], monomial), {})[atom] = c
    found: dict[Term, Rewrite] = {}
    for (base, monomial), members in families.items():
        unit = _common_unit(list(members.values()))
        if len(members) > 1 and max(members.values()) <= MAX_MULTIPLE * unit:
            least = op("pow" if base else "exp", *base, from_polynomial({monomial: unit}))
            if simplified(context, least):
                continue
            for atom, c in members.items():
                if c != unit and (larger := multiple(context, least, int(c / unit))) and larger[0] is atom:
                    found[atom] = larger[1]
    return found or _angle_equation(context, [atom for atom in atoms if atom.op in WAVES])


def _common_unit(values: list[Fraction]) -> Fraction:
    return Fraction(gcd(*(c.numerator for c in values)), lcm(*(c.denominator for c in values)))


def _angle_equation(context: ScalarContext, waves: Sequence[Term]) -> dict[Term, Rewrite]:
    """An addition formula, for an angle that has a part in common with another."""
    for atom, other in permutations(waves, 2):
        mine, theirs = polynomial(atom.args[0]), polynomial(other.args[0])
        if mine == theirs:
            continue
        for monomial, c in mine.items():
            if monomial in theirs:
                unit = _common_unit([c, theirs[monomial]])
                if len(mine) > 1 or unit < c <= MAX_ANGLES * unit:
                    return {atom: split_angle(context, atom, from_polynomial({monomial: c if len(mine) > 1 else unit}))}
    return {}
