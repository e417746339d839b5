"""The mean of a function of a variable, from a known bound on the tails of that variable."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

from symslt.kernel import calculus, rules
from symslt.kernel.build import ONE, ZERO, add, eq, indicator, le, mul
from symslt.kernel.facts import Fact
from symslt.kernel.integrals import LINE
from symslt.kernel.ring import canonical
from symslt.kernel.sorts import REAL, KernelError
from symslt.kernel.terms import Term, lam, op, placeholder
from symslt.prover.congruence import conclude, sides
from symslt.prover.context import Context, Stuck, attempt
from symslt.prover.hints import Hint
from symslt.prover.integrals import exchange
from symslt.prover.integrals.domination import known_integrals
from symslt.prover.integrals.regions import briefly
from symslt.prover.integrals.terms import INTEGRALS, Integral, OpenInterval, unknown_parts
from symslt.prover.matching import replace, unknowns
from symslt.prover.tidy import tidy


def known_tails(context: Context, law: Term) -> list[Term]:
    """Each event, as a function of a level and of the outcome, whose probability is bounded at every level."""
    found = []
    for p in (clause.conclusion for clause in context.clauses):
        if p.op in ("le", "lt", "eq") and (mean := p.args[0]).op == "E" and mean.args[0] is law:
            holes, event = unknowns(mean), mean.args[1](z := placeholder(law.sort.args[0]))
            is_probability = event.op == "if" and event.args[1:] == (ONE, ZERO) and event.args[0].op in ("le", "lt")
            if (
                is_probability
                and [hole.sort for hole in holes] == [REAL]
                and holes[0] in event.args[0].args[0].variables
            ):
                found.append(lam(holes[0], lam(z, event.args[0])))
    return found


def _layers(context: Context, law: Term, v: Term) -> Iterator[tuple[Term, Integral]]:
    """For `v` a function G of a variable Y with a known tail: G(0), and the integral of G'(t)*P(Y > t)."""
    for event in known_tails(context, law):
        t, z = placeholder(REAL), placeholder(law.sort.args[0])
        level, variable = event(t, z).args
        for part in (variable, *(variable.args if variable.op == "abs" else ())):
            if (
                z not in (G := replace(replace(v(z), variable, level), part, level)).variables
                and t in G.variables
                and not any(unknown_parts(G, t))
            ):
                with suppress(KernelError):
                    slope = tidy(calculus.derivative(G, t))
                    tail = op("E", law, lam(z, indicator(event(t, z))))
                    f = lam(t, tail if slope is ONE else mul(slope, tail))
                    yield tidy(lam(t, G)(ZERO)), Integral(OpenInterval(ZERO, None).members, f)
                break


def integrable(context: Context, goal: Term) -> Fact:
    """That a mean exists, since the integral of a tail does. Raises `Stuck`."""
    law, v = goal.args
    if attempt(exchange.of_an_integral, context, law, v) and (fact := context.recall(goal)):
        return fact
    known = [(ZERO, integral) for integral in known_integrals(context) if exchange.means_in(integral)]
    for start, integral in [*known, *_layers(context, law, v)]:
        with suppress(Stuck):
            context.side(integral.exists)
            w = exchange.as_a_mean(context, integral).statement.args[1].args[1]
            z, inner = context.fix(law.sort.args[0])
            g = lam(z, add(op("abs", w(z)), op("abs", start)))
            below = rules.generalise(z, briefly(inner, le(op("abs", v(z)), op("abs", g(z)))))
            return context.knowing(below).axiom("E_dominated", f=v, g=g, mu=law)
    raise Stuck(goal)


def bounded_mean(context: Context, goal: Term, hints: Sequence[Hint]) -> Fact:
    """Bound a mean on the smaller side of a comparison by the integral of a tail. Raises `Stuck`."""
    for mean in (atom for atom in sides(goal)[0] if atom.op == "E"):
        for start, integral in _layers(context, *mean.args):
            with suppress(Stuck):
                context.side(integral.exists)
                equation = exchange.as_a_mean(context, integral)
                link = context.prove(le(mean, add(start, equation.statement.args[1])))
                stronger = context.prove_for(goal, replace(goal, mean, add(start, integral.value)), hints)
                return conclude(context, goal, equation, link, stronger)
    raise Stuck(goal)


def tails_in_place(context: Context, goal: Term) -> Iterator[Term]:
    """For a mean that is set equal to an integral: that integral, with a known tail in place of its integrand."""
    for mean, integral in (goal.args, goal.args[::-1]):
        if mean.op == "E" and integral.op in INTEGRALS and not exchange.means_in(Integral(LINE, integral.args[-1])):
            law, v = mean.args
            t, z = placeholder(REAL), placeholder(law.sort.args[0])
            for event in known_tails(context, law):
                if canonical(event(t, z).args[1]) is canonical(v(z)):
                    yield op(integral.op, *integral.args[:-1], lam(t, op("E", law, lam(z, indicator(event(t, z))))))


def equal_mean(context: Context, goal: Term, hints: Sequence[Hint]) -> Fact:
    """Both sides of an equation are the integral of a tail. Raises `Stuck`."""
    for layers in tails_in_place(context, goal):
        with suppress(Stuck):
            return conclude(context, goal, *(context.prove(eq(side, layers), hints) for side in goal.args))
    raise Stuck(goal)


def applies(context: Context, goal: Term) -> bool:
    """Whether `bounded_mean` has anything to try."""
    return any(any(_layers(context, *atom.args)) for atom in sides(goal)[0] if atom.op == "E")
