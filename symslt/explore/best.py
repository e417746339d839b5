"""The sharpest value of a constant in a claim or in its hypotheses."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from symslt.explore.boundary import Boundary, BoundarySearch, Probe, Side, beyond, probe_values, starting_points
from symslt.explore.bracket import Bracket, outermost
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
from symslt.explore.refutation import RangeRefuter
from symslt.explore.session import FAILURES, ExplorerSession, Outcome, explore, workspace_of
from symslt.formula import Formula, InputError, Problem, to_text, tree
from symslt.formula.arithmetic import ZERO
from symslt.formula.parts import opened
from symslt.kernel.axioms import AXIOMS
from symslt.proof.claim_notions import read_defined
from symslt.proof.limits import CLAIM_TIMEOUT, Limits
from symslt.proof.report import Verdict
from symslt.proof.targets import Target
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
    files: Sequence[Target] = (),
    timeout: float = CLAIM_TIMEOUT,
    jobs: int | None = None,
    cache: bool = True,
) -> Best:
    """The smallest or the largest value of `constant` for which the claim holds.

    `direction` chooses, where there are both. The claim may use the definitions of `files`, and `by` their results.
    `timeout` is for each proof. Raises `InputError`.
    """
    if direction not in (None, *_SIGNS):
        raise InputError("the direction is smallest or largest")
    workspace = workspace_of([], files, timeout)
    problem = read_defined(claim, listed(given), list(map(str, listed(integers))), workspace.notions).unfolded
    refuse_enormous(problem.claim, *problem.given)
    name = known_symbol(constant, symbols(problem.claim, *problem.given))
    task = partial(sharpest, problem=problem, name=name, direction=direction)
    return explore(task, Best(), Limits(timeout, jobs), cache, workspace, by=list(map(str, listed(by))))


def sharpest(session: ExplorerSession, problem: Problem, name: str, direction: str | None = None) -> Best:
    """What `best` does, inside a session."""
    for cited in session.by:
        if cited not in AXIOMS:
            session.library[cited]  # raises `InputError` for an unknown id
    problem = with_integers_listed(problem)
    probes = probe_values(session, problem, name)
    found = starting_points(probes)
    starts = [(sign, side) for sign, side in found if direction in (None, _DIRECTIONS[sign])]
    if not found:
        whole = session.settle(problem)
        if whole.verdict not in FAILURES or name not in (whole.counterexample or {}):
            return _unconstrained(name, whole.verdict, whole.message)
        side = Side.of(whole, name, ZERO)
        starts = [(sign, side) for sign, word in _DIRECTIONS.items() if direction in (None, word)]
    if not starts:
        return Best(message=f"No {direction} `{name}` was found: no failure was seen on that side of where it holds.")
    boundaries = []
    for sign, start in starts[:2]:
        boundaries.append(BoundarySearch(session, problem, name, sign, start).run())
        if not boundaries[-1].is_infinite:
            break
    refuter = RangeRefuter(session, opened(problem), name)
    bracket = outermost(refuter, boundaries[0] if boundaries[-1].is_infinite else boundaries[-1])
    if bracket.boundary.is_infinite:
        return _no_constant(refuter, bracket)
    return _enclosure(refuter, bracket, probes)


def _unconstrained(name: str, verdict: Verdict, message: str) -> Best:
    if verdict is Verdict.PROVED:
        return Best(
            verdict=verdict, message=f"The claim holds for every `{name}` that is allowed, so it sets no limit."
        )
    return Best(verdict=verdict, message=f"No best `{name}` was found. For every `{name}` at once: {message}.")


def _no_constant(refuter: RangeRefuter, bracket: Bracket) -> Best:
    """The search ran off to infinity. That refutes the claim only if the values past its reach are proved to fail."""
    name, boundary = refuter.name, bracket.boundary
    value, finding = boundary.fails
    verdict, sentence, written = Verdict.UNKNOWN, f"No `{name}` was found for which the claim holds.", {}
    if bracket.fails_for:
        written["fails_for"] = to_text(bracket.fails_for)
        sentence = f"{sentence} It fails for every `{written['fails_for']}`."
        if refuter.to_infinity([beyond(name, boundary.sign, value)], finding):
            positive = "positive " if bracket.is_positive else ""
            written["fails_for"] = f"{name} > 0" if positive else f"{name} in Reals"
            verdict = Verdict.UNKNOWN if positive else Verdict.REFUTED
            sentence = f"There is no finite {positive}constant: it fails for every {positive}`{name}` that is allowed."
    message = f"{sentence}\n{_failure(boundary, name)}"
    return Best(verdict=verdict, message=message, written=written, counterexample=finding.counterexample)


def _failure(boundary: Boundary, name: str) -> str:
    value, finding = boundary.fails
    return f"With `{name} = {to_text(value)}` it is {finding.verdict}: {finding.message}"


def _enclosure(refuter: RangeRefuter, bracket: Bracket, probes: Sequence[Probe]) -> Best:
    name, boundary = refuter.name, bracket.boundary
    false_end, true_end = ("lower", "upper")[:: boundary.sign]
    formulas = {
        false_end: boundary.fails.value,
        true_end: boundary.holds and boundary.holds.value,
        "fails_for": bracket.fails_for,
    }
    if bracket.fails_for or not bracket.escape:
        formulas["exact" if boundary.is_exact else "conjecture"] = boundary.closed_form
    written = {key: to_text(node) for key, node in formulas.items() if node}
    if bracket.fails_for:
        verdict, lines = Verdict.PROVED, [_sharpness(name, bracket, written)]
    else:
        verdict, lines = Verdict.UNKNOWN, [_doubt(refuter, bracket)]
    if not boundary.holds:
        is_tested = bracket.fails_for and boundary.undecided and boundary.undecided.finding.verdict is Verdict.TESTED
        verdict = Verdict.TESTED if is_tested else Verdict.UNKNOWN
    if boundary.undecided and not boundary.is_exact:
        tried, finding = boundary.undecided
        lines.append(f"With `{name} = {to_text(tried)}` it is {finding.verdict}: {finding.message}.")
    lines.append(_failure(boundary, name))
    if boundary.holds:
        failing = (value for value, failure in probes[:: boundary.sign] if failure)
        if far := next((x for x in failing if boundary.sign * (approximate(x) - boundary.holds.number) > 0), None):
            lines.append(f"It also fails on the other side, at `{name} = {to_text(far)}`.")
    return Best(
        verdict=verdict,
        message="\n".join(lines),
        written=written,
        counterexample=boundary.fails.finding.counterexample,
        direction=_DIRECTIONS[boundary.sign],
    )


def _holds(name: str, boundary: Boundary) -> str:
    if not boundary.holds:
        return "No value was proved"
    if boundary.is_attained:
        return f"The claim holds at `{name} = {to_text(boundary.holds.value)}`"
    past = beyond(name, boundary.sign, boundary.holds.value, strictly=True)
    return f"The claim holds for `{to_text(past)}`, and fails at that value itself"


def _sharpness(name: str, bracket: Bracket, written: dict[str, str]) -> str:
    """For a boundary past which every value is proved to fail."""
    boundary, failing = bracket.boundary, f"fails for every `{written['fails_for']}`."
    positive = "positive " if bracket.is_positive else ""
    subject = f"The {_DIRECTIONS[boundary.sign]} {positive}`{name}`"
    if not (boundary.holds and boundary.is_attained):
        return f"{_holds(name, boundary)}. It {failing}"
    if bracket.is_tight:
        return f"{subject} is `{written['exact']}`."
    if boundary.is_exact:
        width = abs(approximate(tree.Arithmetic("-", boundary.holds.value, boundary.fails.value)))
        within = to_text(decimal(width, 1, 1))
        return f"{subject} is `{written['exact']}`, to within `{within}`: it holds there, and {failing}"
    return f"{subject} is between `{written['lower']}` and `{written['upper']}`: it {failing}"


def _doubt(refuter: RangeRefuter, bracket: Bracket) -> str:
    """For a boundary that may not be the outermost."""
    name, boundary, escape = refuter.name, bracket.boundary, bracket.escape
    if escape and refuter.session.settle(fixed(refuter.problem, {name: escape})).verdict is Verdict.PROVED:
        return f"{_holds(name, boundary)}. It holds at `{name} = {to_text(escape)}` too, and no best value was found."
    last = to_text(boundary.fails.value)
    return f"{_holds(name, boundary)}. Values {'below' if boundary.sign > 0 else 'above'} `{last}` are not ruled out."
