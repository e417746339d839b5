"""A margin loss through the calibration argument.

With `a` the chance of a positive label, a score t has the conditional risk C(t, a) = a phi(t) + (1 - a) phi(-t). Since
C(t, a) = C(-t, 1 - a), only a > 1/2 is looked at, where the scores of the wrong sign are those at most 0.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import sympy

from symslt.explore import losses
from symslt.explore.best import sharpest
from symslt.explore.formulas import Values, approximate, compare, decimal, read_values
from symslt.explore.losses import Infimum, conditional_risk
from symslt.explore.session import FAILURES, ExplorerSession, Outcome, explore, workspace_of
from symslt.explore.textbook import with_positive_symbols, written
from symslt.formula import Formula, FormulaError, Node, Problem, read, to_sympy, to_text, tree
from symslt.formula.arithmetic import ONE, ZERO, minus, times
from symslt.formula.substitution import substituted
from symslt.formula.tree import Name
from symslt.proof.limits import CLAIM_TIMEOUT, Limits
from symslt.proof.report import Verdict, weakest
from symslt.proof.targets import Target
from symslt.proof.threads import in_turn

THEOREM = "psi_transform"
_ROUTINE = ("loss", "minimiser_at_1", "wrong_sign_at_1")  # the parts that are mentioned only if they are not proved
_SETTLED = (Verdict.PROVED, Verdict.ASSUMED)
_T, _A = Name("t"), Name("a")


class Part(NamedTuple):
    """One statement of the argument."""

    name: str
    sentence: str
    verdict: Verdict


@dataclass(frozen=True, kw_only=True)
class Calibration(Outcome):
    """The verdict is on the whole argument; `refuted` means that the loss is not calibrated.

    The formulas are SymPy expressions, or None where none was proved. `parts` has the verdict on each.
    """

    is_calibrated: bool | None = None  # None unless one or the other is proved
    parts: tuple[Part, ...] = ()

    @property
    def loss(self) -> Any:
        return self._expression("loss")

    @property
    def minimiser(self) -> Any:
        """The best score where the label is positive with probability `a`, for 1/2 < a < 1."""
        return self._expression("minimiser")

    @property
    def least_risk(self) -> Any:
        return self._expression("least_risk")

    @property
    def psi(self) -> Any:
        """The psi-transform, for 0 <= u < 1."""
        return self._expression("psi")

    @property
    def bound(self) -> Any:
        """On the excess risk `L - L_star`, by the excess surrogate risk `A - A_star`."""
        return self._expression("bound")


@in_turn()
def calibrate(
    loss: Formula,
    at: Values = (),
    *,
    files: Sequence[Target] = (),
    timeout: float = CLAIM_TIMEOUT,
    jobs: int | None = None,
    cache: bool = True,
) -> Calibration:
    """The conditional minimiser, the psi-transform and the excess-risk bound of a loss, or why it has none.

    `loss` is a formula in the margin, or a name such as "logistic". It may use, or name, a definition of `files`.
    Raises `InputError`.
    """
    task = partial(calibration, loss=losses.read_loss(loss, read_values(at), workspace_of([], files, timeout).notions))
    return explore(task, Calibration(), Limits(timeout, jobs), cache)


def calibration(session: ExplorerSession, loss: Node) -> Calibration:
    """What `calibrate` does, inside a session, for a loss in `t`."""
    return _Argument(session, loss).run()


class _Argument:
    def __init__(self, session: ExplorerSession, loss: Node) -> None:
        self.session, self.loss = session, loss
        self.parts: list[Part] = []
        self.written = {"loss": to_text(loss)}

    def run(self) -> Calibration:
        admissible = self.session.settle(Problem(compare(self.loss, ">=", ZERO)))
        if admissible.verdict in FAILURES:
            message = f"A loss must be defined, and at least 0, at every margin: {admissible.message.splitlines()[0]}"
            return Calibration(verdict=admissible.verdict, message=message, counterexample=admissible.counterexample)
        self._record("loss", f"The loss `{to_text(self.loss)}` is never negative.", admissible.verdict)
        least, wrong = self.session.attempt(losses.infima, self.loss, False) or (None, None)
        least_at_1, wrong_at_1 = self.session.attempt(_infima_at_1, self.loss) or (None, None)
        if reason := self._flaw(wrong):
            return self._answer(Verdict.REFUTED, False, *reason)
        known = least and self._is_least("minimiser", least, _A, ["1/2 < a < 1"])
        at_zero = Infimum(ZERO, written(to_sympy(self._risk(ZERO, ONE))))  # which is right for a convex loss
        wrong, wrong_at_1 = wrong or at_zero, wrong_at_1 or at_zero
        if not (
            self._is_least("wrong_sign", wrong, _A, ["1/2 < a < 1", "t <= 0"])
            and self._is_least("wrong_sign_at_1", wrong_at_1, ONE, ["t <= 0"])
        ):
            return self._answer(Verdict.UNKNOWN, None, "The least risk of a score of the wrong sign was not found.")
        if least and known and least_at_1 and self._is_least("minimiser_at_1", least_at_1, ONE, []):
            if self._so_far("minimiser") is Verdict.PROVED:
                self.written |= {"minimiser": to_text(least.place), "least_risk": to_text(least.value)}
            gap, at_1 = self._psi(wrong, least, written(to_sympy(minus(wrong_at_1.value, least_at_1.value))))
        else:
            gap, at_1 = self._from_a_trial_score(wrong, wrong_at_1)
        return self._conclusion(gap, at_1)

    def _risk(self, score: Node, chance: Node) -> Node:
        return conditional_risk(self.loss, score, chance)

    def _verdict(self, claims: Sequence[Node], given: Sequence[str]) -> Verdict:
        hypotheses = tuple(map(read, given))
        return weakest(self.session.settle(Problem(claim, hypotheses)).verdict for claim in claims)

    def _record(self, name: str, sentence: str, verdict: Verdict) -> bool:
        """False for a guess that turned out wrong, which is left out."""
        if verdict not in FAILURES:
            self.parts.append(Part(name, sentence, verdict))
        return verdict not in FAILURES

    def _so_far(self, *names: str) -> Verdict:
        """The weakest verdict of these parts, or else of all."""
        return weakest(part.verdict for part in self.parts if part.name in names or not names)

    def _is_least(self, name: str, found: Infimum, chance: Node, given: Sequence[str]) -> bool:
        of_chance = [text for text in given if text != "t <= 0"]
        place, value = to_text(found.place), to_text(found.value)
        below = self._verdict([compare(self._risk(_T, chance), ">=", found.value)], given)
        if found.is_attained:
            claims = [compare(self._risk(found.place, chance), "==", found.value)]
            if "t <= 0" in given:
                claims.append(compare(found.place, "<=", ZERO))
            reached = self._verdict(claims, of_chance)
        else:
            far = _T if found.place == Name("oo") else tree.Negate(_T)
            near = substituted(read("x + 100*(1 + y)/sqrt(t)"), {"x": found.value, "y": self._risk(ZERO, ONE)})
            reached = self._verdict([compare(self._risk(far, chance), "<=", near)], [*of_chance, "t >= 1"])
        scores = " of a score `t <= 0`" if "t <= 0" in given else ""
        where = f"at `t = {place}`" if found.is_attained else f"as `t` tends to `{place}`"
        sentence = f"For `{of_chance[0] if of_chance else 'a = 1'}`, the least risk{scores} is `{value}`, {where}."
        return self._record(name, sentence, weakest([below, reached]))

    def _flaw(self, wrong: Infimum | None) -> tuple[str, dict[str, object]] | None:
        """A chance at which no positive score beats the scores of the wrong sign, if that is proved."""
        for chance in map(decimal, (*losses.CHANCES, 1)):
            rivals = [ZERO, tree.Negate(_T)]
            if wrong and wrong.is_attained:
                rivals.append(substituted(wrong.place, {"a": chance}))
            for rival in dict.fromkeys(rivals):
                claim = tree.Connective(
                    "and", compare(rival, "<=", ZERO), compare(self._risk(_T, chance), ">=", self._risk(rival, chance))
                )
                problem = Problem(claim, (compare(_T, ">", ZERO),))
                if not self.session.counterexample(problem) and self.session.settle(problem).verdict is Verdict.PROVED:
                    return (
                        f"It is not calibrated. Where the label is positive with probability `a = {to_text(chance)}`, "
                        f"no score `t > 0` has less risk than the score `{to_text(rival)}`, which is not positive.",
                        {"a": to_text(chance)},
                    )
        return None

    def _psi(self, wrong: Infimum, least: Infimum, at_1: Node) -> tuple[Node, Node]:
        """The gap between the two least risks is the psi-transform if it is convex, as its tangents show."""
        difference = substituted(minus(wrong.value, least.value), {"a": read("(1 + u)/2")})
        gap = self.session.attempt(losses.gap, wrong.value, least.value) or difference
        equal = self._verdict([compare(gap, "==", difference)], ["0 < u < 1"])
        gap, equal = (gap, equal) if equal is Verdict.PROVED else (difference, Verdict.PROVED)
        convex = Verdict.REFUTED
        with suppress(FormulaError):
            slope = written(with_positive_symbols(gap).diff(sympy.Symbol("u", positive=True)))
            tangent = substituted(read("y + s*(v - u)"), {"y": gap, "s": slope})
            ends = [compare(y, ">=", substituted(tangent, {"v": v})) for y, v in ((ZERO, ZERO), (at_1, ONE))]
            inside = self._verdict(
                [compare(substituted(gap, {"u": Name("v")}), ">=", tangent)], ["0 < u < 1", "0 < v < 1"]
            )
            convex = weakest([inside, self._verdict(ends, ["0 < u < 1"])])
        is_defined = abs(approximate(substituted(gap, {"u": ONE})) - approximate(at_1)) < 1e-12
        formula = f"`{to_text(gap)}`" + ("" if is_defined else f", and `{to_text(at_1)}` at `u = 1`")
        self._record("gap", f"With `u = 2*a - 1`, the wrong sign costs {formula}.", equal)
        verdict = weakest([convex, self._so_far()])
        self._record("psi", "This is convex, so it is the psi-transform.", verdict)
        if verdict is Verdict.PROVED:
            self.written["psi"] = to_text(gap)
        return gap, at_1

    def _from_a_trial_score(self, wrong: Infimum, wrong_at_1: Infimum) -> tuple[Node, Node]:
        """Any score bounds the least risk from above, and so the gap from below."""
        self.parts = [part for part in self.parts if not part.name.startswith("minimiser")]
        chance = read("(1 + u)/2")

        def gains(score: Node) -> tuple[Node, Node]:
            at_1 = minus(wrong_at_1.value, self._risk(substituted(score, {"u": ONE}), ONE))
            return minus(substituted(wrong.value, {"a": chance}), self._risk(score, chance)), at_1

        score = max(map(read, ["u", "2*u", "4*u", "u/2", "u/4", "u/16"]), key=lambda x: min(_ratios(gains(x)[0], 2)))
        sentence = f"No closed form was found for the best score; `t = {to_text(score)}` stands in, with `u = 2*a - 1`."
        self.parts.append(Part("trial_score", sentence, Verdict.PROVED))
        return gains(score)

    def _conclusion(self, gap: Node, at_1: Node) -> Calibration:
        """A power below the gap is convex, and can be inverted."""
        power = next((k for k in (1, 2, 4) if 100 * min(ratios := list(_ratios(gap, k))) > ratios[-1] > 0), 0)
        minorant = read("c*u" if power == 1 else f"c*u^{power}")
        claim = tree.Connective("and", compare(gap, ">=", minorant), compare(at_1, ">=", Name("c")))
        problem = Problem(claim, (read("0 < u < 1"), read("c > 0")))
        found = sharpest(self.session, problem, "c", "largest").written if power else {}
        if "lower" not in found:
            return self._answer(
                Verdict.UNKNOWN, None, "No power of `u` was proved to lie below the cost of the wrong sign."
            )
        c = read(found["lower"] if "exact" in found else decimal(approximate(read(found["lower"])), 3, -1))
        floor = (
            written(to_sympy(substituted(minorant, {"c": c}))) if "exact" in found else substituted(minorant, {"c": c})
        )
        grounds = weakest(part.verdict for part in self.parts if part.name != "psi")
        sentence = f"The wrong sign costs at least `{to_text(floor)}`, so the loss is calibrated."
        self._record("calibrated", sentence, grounds)
        if grounds is not Verdict.PROVED:
            return self._answer(grounds, None, "With a step that is not proved, no bound on the excess risk follows.")
        self.written["bound"] = bound = f"L - L_star <= {to_text(_inverted(c, power))}"
        general = "`psi(L - L_star) <= A - A_star`, and " if "psi" in self.written else ""
        self.parts.append(Part("bound", f"By {THEOREM}, {general}`{bound}`.", Verdict.ASSUMED))
        verdict = weakest(part.verdict for part in self.parts[:-1])
        return self._answer(verdict, True, assumes=(THEOREM,))

    def _answer(
        self,
        verdict: Verdict,
        is_calibrated: bool | None,
        remark: str = "",
        counterexample: dict[str, object] | None = None,
        assumes: tuple[str, ...] = (),
    ) -> Calibration:
        shown = (part for part in self.parts if part.name not in _ROUTINE or part.verdict is not Verdict.PROVED)
        lines = [part.sentence if part.verdict in _SETTLED else f"{part.sentence} [{part.verdict}]" for part in shown]
        return Calibration(
            verdict=verdict,
            message="\n".join(filter(None, [*lines, remark])),
            written=self.written,
            counterexample=counterexample,
            assumes=assumes,
            is_calibrated=is_calibrated,
            parts=tuple(self.parts),
        )


def _infima_at_1(loss: Node) -> tuple[Infimum | None, Infimum | None]:
    return losses.infima(loss, certain=True)


def _ratios(gap: Node, power: int) -> Iterator[float]:
    for u in (1e-4, 0.1, 0.5, 0.99):
        yield (
            ratio if math.isfinite(ratio := approximate(substituted(gap, {"u": decimal(u)})) / u**power) else -math.inf
        )


def _inverted(c: Node, power: int) -> Node:
    factor = written(1 / to_sympy(c)) if not isinstance(c, tree.Number) or c.value.denominator == 1 else None
    excess = read("A - A_star")
    scaled = tree.Arithmetic("/", excess, c) if factor is None else times(factor, excess)
    return substituted(read({1: "x", 2: "sqrt(x)", 4: "x^(1/4)"}[power]), {"x": scaled})
