"""The sharpest value of a constant in a claim or in its hypotheses."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from symslt.explore.excluding import Excluder
from symslt.explore.formulas import (
    approximate,
    decimal,
    fixed,
    known_symbol,
    listed,
    refuse_enormous,
    symbols,
    with_integers_listed,
)
from symslt.explore.outermost import Bracket, outermost
from symslt.explore.session import FAILURES, Outcome, Session, explore
from symslt.explore.sharpest import Edge, EdgeSearch, Probe, Side, beyond, brinks, survey
from symslt.formula import Formula, InputError, Problem, read_problem, to_text, tree
from symslt.formula.arithmetic import ZERO
from symslt.kernel.axioms import AXIOMS
from symslt.proof.limits import CLAIM_TIMEOUT, Limits
from symslt.proof.report import Verdict
from symslt.proof.threads import in_turn

_SIGNS = {"smallest": 1, "largest": -1}
_DIRECTIONS = {sign: word for word, sign in _SIGNS.items()}


@dataclass(frozen=True, kw_only=True)
class Best(Outcome):
    """The claim is proved at one of `lower` and `upper`, and refuted at the other, where `counterexample` is.

    The sharp constant lies between them if the verdict is `proved`, since the claim then `fails_for` all better values.
    Each is a SymPy expression, or None where it was not found.
    """

    direction: str | None = None  # "smallest" or "largest"

    @property
    def lower(self) -> Any:
        return self._expression("lower")

    @property
    def upper(self) -> Any:
        return self._expression("upper")

    @property
    def exact(self) -> Any:
        """A closed form at which the claim is proved, within a relative 2e-9 of where it is refuted."""
        return self._expression("exact")

    @property
    def fails_for(self) -> Any:
        """A condition on the constant under which the claim is proved to fail."""
        return self._expression("fails_for")


@in_turn()
def best(
    claim: Formula,
    constant: Formula,
    given: Sequence[Formula] | Formula = (),
    integers: Sequence[str] = (),
    *,
    direction: str | None = None,
    by: Sequence[str] = (),
    timeout: float = CLAIM_TIMEOUT,
    jobs: int | None = None,
    cache: bool = True,
) -> Best:
    """The smallest or the largest value of `constant` for which the claim holds.

    `direction` chooses, where there are both. `timeout` is for each proof. Raises `InputError`.
    """
    if direction not in (None, *_SIGNS):
        raise InputError("the direction is smallest or largest")
    problem = read_problem(claim, listed(given), list(map(str, listed(integers))))
    refuse_enormous(problem.claim, *problem.given)
    name = known_symbol(constant, symbols(problem.claim, *problem.given))
    task = partial(sharpest, problem=problem, name=name, direction=direction)
    return explore(task, Best(), Limits(timeout, jobs), cache, by=list(map(str, listed(by))))


def sharpest(session: Session, problem: Problem, name: str, direction: str | None = None) -> Best:
    for cited in session.by:
        _ = cited in AXIOMS or session.library[cited]
    problem = with_integers_listed(problem)
    probes = survey(session, problem, name)
    found = brinks(probes)
    starts = [(sign, side) for sign, side in found if direction in (None, _DIRECTIONS[sign])]
    if not found:
        whole = session.settle(problem)
        if whole.verdict not in FAILURES or name not in (whole.counterexample or {}):
            return _unconstrained(name, whole.verdict, whole.message)
        side = Side.of(whole, name, ZERO)
        starts = [(sign, side) for sign, word in _DIRECTIONS.items() if direction in (None, word)]
    if not starts:
        return Best(message=f"No {direction} `{name}` was found: no failure was seen on that side of where it holds.")
    edges = []
    for sign, start in starts[:2]:
        edges.append(EdgeSearch(session, problem, name, sign, start).run())
        if not edges[-1].is_infinite:
            break
    excluder = Excluder(session, problem, name)
    bracket = outermost(excluder, edges[0] if edges[-1].is_infinite else edges[-1])
    if bracket.edge.is_infinite:
        return _no_constant(excluder, bracket)
    return _enclosure(excluder, bracket, probes)


def _unconstrained(name: str, verdict: Verdict, message: str) -> Best:
    if verdict is Verdict.PROVED:
        return Best(
            verdict=verdict, message=f"The claim holds for every `{name}` that is allowed, so it sets no limit."
        )
    return Best(verdict=verdict, message=f"No best `{name}` was found. For every `{name}` at once: {message}.")


def _no_constant(excluder: Excluder, bracket: Bracket) -> Best:
    """The search ran off to infinity. That refutes the claim only if the values past its reach are proved to fail."""
    name, edge = excluder.name, bracket.edge
    value, finding = edge.fails
    verdict, sentence, written = Verdict.UNKNOWN, f"No `{name}` was found for which the claim holds.", {}
    if bracket.fails_for:
        written["fails_for"] = to_text(bracket.fails_for)
        sentence = f"{sentence} It fails for every `{written['fails_for']}`."
        if excluder.to_infinity([beyond(name, edge.sign, value)], finding):
            positive = "positive " if bracket.is_positive else ""
            written["fails_for"] = f"{name} > 0" if positive else f"{name} in Reals"
            verdict = Verdict.UNKNOWN if positive else Verdict.REFUTED
            sentence = f"There is no finite {positive}constant: it fails for every {positive}`{name}` that is allowed."
    message = f"{sentence}\n{_failure(edge, name)}"
    return Best(verdict=verdict, message=message, written=written, counterexample=finding.counterexample)


def _failure(edge: Edge, name: str) -> str:
    value, finding = edge.fails
    return f"With `{name} = {to_text(value)}` it is {finding.verdict}: {finding.message}"


def _enclosure(excluder: Excluder, bracket: Bracket, probes: Sequence[Probe]) -> Best:
    name, edge = excluder.name, bracket.edge
    false_end, true_end = ("lower", "upper")[:: edge.sign]
    formulas = {false_end: edge.fails.value, true_end: edge.holds and edge.holds.value, "fails_for": bracket.fails_for}
    if bracket.fails_for or not bracket.escape:
        formulas["exact" if edge.is_exact else "conjecture"] = edge.closed_form
    written = {key: to_text(node) for key, node in formulas.items() if node}
    if bracket.fails_for:
        verdict, lines = Verdict.PROVED, [_sharpness(name, bracket, written)]
    else:
        verdict, lines = Verdict.UNKNOWN, [_doubt(excluder, bracket)]
    if not edge.holds:
        is_tested = bracket.fails_for and edge.undecided and edge.undecided.finding.verdict is Verdict.TESTED
        verdict = Verdict.TESTED if is_tested else Verdict.UNKNOWN
    if edge.undecided and not edge.is_exact:
        tried, finding = edge.undecided
        lines.append(f"With `{name} = {to_text(tried)}` it is {finding.verdict}: {finding.message}.")
    lines.append(_failure(edge, name))
    if edge.holds:
        failing = (value for value, failure in probes[:: edge.sign] if failure)
        if far := next((x for x in failing if edge.sign * (approximate(x) - edge.holds.number) > 0), None):
            lines.append(f"It also fails on the other side, at `{name} = {to_text(far)}`.")
    return Best(
        verdict=verdict,
        message="\n".join(lines),
        written=written,
        counterexample=edge.fails.finding.counterexample,
        direction=_DIRECTIONS[edge.sign],
    )


def _holds(name: str, edge: Edge) -> str:
    if not edge.holds:
        return "No value was proved"
    if edge.is_attained:
        return f"The claim holds at `{name} = {to_text(edge.holds.value)}`"
    past = beyond(name, edge.sign, edge.holds.value, strictly=True)
    return f"The claim holds for `{to_text(past)}`, and fails at that value itself"


def _sharpness(name: str, bracket: Bracket, written: dict[str, str]) -> str:
    """For an edge past which every value is proved to fail."""
    edge, failing = bracket.edge, f"fails for every `{written['fails_for']}`."
    positive = "positive " if bracket.is_positive else ""
    subject = f"The {_DIRECTIONS[edge.sign]} {positive}`{name}`"
    if not (edge.holds and edge.is_attained):
        return f"{_holds(name, edge)}. It {failing}"
    if bracket.is_tight:
        return f"{subject} is `{written['exact']}`."
    if edge.is_exact:
        width = abs(approximate(tree.Arithmetic("-", edge.holds.value, edge.fails.value)))
        within = to_text(decimal(width, 1, 1))
        return f"{subject} is `{written['exact']}`, to within `{within}`: it holds there, and {failing}"
    return f"{subject} is between `{written['lower']}` and `{written['upper']}`: it {failing}"


def _doubt(excluder: Excluder, bracket: Bracket) -> str:
    """For an edge that may not be the outermost."""
    name, edge, escape = excluder.name, bracket.edge, bracket.escape
    if escape and excluder.session.settle(fixed(excluder.problem, {name: escape})).verdict is Verdict.PROVED:
        return f"{_holds(name, edge)}. It holds at `{name} = {to_text(escape)}` too, and no best value was found."
    last = to_text(edge.fails.value)
    return f"{_holds(name, edge)}. Values {'below' if edge.sign > 0 else 'above'} `{last}` are not ruled out."
