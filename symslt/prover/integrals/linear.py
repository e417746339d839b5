"""The integral as a linear map, on functions that are 0 outside their sets. Splitting an interval is one case."""

from __future__ import annotations

from collections.abc import Sequence

from symslt.kernel import rules
from symslt.kernel.build import MINUS_ONE, ONE, ZERO, add, eq, function, implies, le, mul
from symslt.kernel.facts import Fact
from symslt.kernel.integrals import LINE
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term
from symslt.prover.context import Context, attempt, must
from symslt.prover.derived import congruence, transitive
from symslt.prover.integrals.regions import Prover, but_at, constant, linearly, on_numbers
from symslt.prover.integrals.terms import Integral, OpenInterval, Part, edges
from symslt.prover.laws import StatedLaw
from symslt.prover.lemmas import Tag


class IntegralLaw:
    """A law that gives the value of an integral, and with it that the integral exists."""

    def __init__(self, integral: str, value: str, *hypotheses: str) -> None:
        self._law = StatedLaw(Tag.INTEGRAL_LAW, f"integral({integral}) == {value}", *hypotheses)
        self._existence = StatedLaw(Tag.INTEGRAL_LAW, f"integrable({integral})", *hypotheses)

    def __call__(self, context: Context, /, *facts: Fact, **values: Term) -> Fact:
        """The equation. The context will recall that the integral exists. Raises `Stuck`."""
        context.noted(self._existence(context, *facts, **values))
        return self._law(context, *facts, **values)


_ZERO = IntegralLaw("f(x) for x in S", "0", "all(f(x) == 0 for x in S)")
_COMBINATION = IntegralLaw(
    "f(x) for x in S",
    "a*integral(g(x) for x in T) + integral(h(x) for x in U)",
    "all((f(x) if x in S else 0) == (a*g(x) if x in T else 0) + (h(x) if x in U else 0) for x if x not in N)",
)
NOTHING = Integral(LINE, constant(ZERO))


def vanishing(context: Context, integral: Integral) -> Fact:
    """That the integral of 0, or one over the empty set, is 0. Raises `Stuck`."""
    x, inner = context.fix(REAL)
    zero = rules.generalise(x, must(linearly(inner, implies(integral.members(x), eq(integral.f(x), ZERO)))))
    return _ZERO(context, zero, S=integral.members, f=integral.f)


def sum_of(parts: Sequence[Part]) -> Integral:
    """One integral over the line, for a linear combination."""
    total = NOTHING
    for part in parts:
        total = _added(part, total)
    return total


def _added(part: Part, total: Integral) -> Integral:
    return Integral(LINE, function(REAL, lambda x: add(part[1].on_the_line(x, part[0]), total.f(x))))


def combine(
    context: Context, whole: Integral, parts: Sequence[Part], prove: Prover = on_numbers, points: Sequence[Term] = ()
) -> Fact:
    """That an integral is a linear combination of others. The context will recall that it exists. Raises `Stuck`.

    `prove` shows the same of the integrands, except at `points` and at the ends of the sets.
    """
    total, equation = NOTHING, vanishing(context, NOTHING)
    parts = parts or [(ONE, NOTHING)]
    for position, (c, part) in enumerate(parts, 1):
        target = whole if position == len(parts) else _added((c, part), total)
        same = _same(target, _added((c, part), total))
        exceptions = () if _is_evident(same) else [*points, *ends_of([whole, *(other for _, other in parts)])]
        facts = context.side(part.exists), *but_at(context, list(dict.fromkeys(exceptions)), same, prove)
        values = {"S": target.members, "f": target.f, "T": part.members, "g": part.f, "U": LINE, "h": total.f}
        step = _COMBINATION(context, *facts, a=c, N=facts[1].statement.args[0], **values)
        total, equation = target, transitive(step, congruence(step.statement.args[1], {1: equation}))
    return equation


def _same(first: Integral, second: Integral) -> Term:
    return function(REAL, lambda x: eq(first.on_the_line(x), second.on_the_line(x)))


def _is_evident(claim: Term) -> bool:
    return canonical(claim) is LINE


def ends_of(integrals: Sequence[Integral], always: bool = False) -> list[Term]:
    """The ends of the sets. Unless they are `always` wanted, there are none where all is over one set."""
    sets = {canonical(integral.members): integral.members for integral in integrals}
    points = {canonical(point): point for members in sets.values() for point in edges(members)}
    return list(points.values()) if always or len(sets) > 1 else []


def over_sets(context: Context, atom: Term) -> tuple[list[Part], list[Fact]]:
    """An integral from one number to another as a combination of some over sets, with the facts that say so."""
    if atom.op == "integral":
        return [(ONE, Integral(*atom.args))], []
    a, b, f = atom.args
    forwards, backwards = (Integral(OpenInterval(*ends).members, f) for ends in ((a, b), (b, a)))
    definition = context.axiom("oriented_integral", a=a, b=b, f=f)
    for order, sign, kept, empty in ((le(a, b), ONE, forwards, backwards), (le(b, a), MINUS_ONE, backwards, forwards)):
        if ordered := attempt(on_numbers, context, order):
            zero = vanishing(context.knowing(ordered), empty)
            equation = rules.decide(eq(atom, kept.value if sign is ONE else mul(sign, kept.value)), [definition, zero])
            return [(sign, kept)], [fact for fact in (equation, ordered) if fact]
    return [(ONE, forwards), (MINUS_ONE, backwards)], [definition]
