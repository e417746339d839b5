"""The value of its one symbol from which, or up to which, a claim holds."""

from __future__ import annotations

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

from symslt.explore.boundary import ENCLOSED, Boundary, BoundarySearch, Side, beyond, probe_values, starting_points
from symslt.explore.formulas import compare, decimal, fixed, joined, supposing, truth
from symslt.explore.refutation import RangeRefuter
from symslt.explore.session import FAILURES, ExplorerSession, Outcome
from symslt.formula import Node, Problem, to_text, tree
from symslt.formula.arithmetic import ZERO
from symslt.formula.substitution import instantiated
from symslt.formula.tree import Name
from symslt.proof.report import Finding, Verdict

_STRETCH = 16  # integers in the first proof of those that lie between a failure and what is proved
_SHARE, _PATIENCE = 0.5, 6  # time-outs: for each of those proofs, and for all of them
_MAX_SKIPPED = 1000  # integers after the failure that the hypotheses rule out


@dataclass(frozen=True, kw_only=True)
class Threshold(Outcome):
    """`written` has a `value` only where the claim is proved on one side of it, and fails just on the other."""

    direction: str | None = None  # the claim holds "from" the value on, or "up to" it
    added: tuple[str, ...] = ()  # hypotheses that were not given


def threshold(session: ExplorerSession, problem: Problem, name: str, forms: Sequence[Node] = ()) -> Threshold:
    """`forms` are closed forms that the caller expects. The message lacks the start of its sentence."""
    probes = probe_values(session, problem, name)
    if starts := starting_points(probes):
        sign, start = starts[0]
    else:
        whole = session.settle(problem)
        if whole.verdict not in FAILURES or name not in (whole.counterexample or {}):
            return _everywhere(session, problem, name, whole)
        sign, start = 1, Side.of(whole, name, ZERO)
    is_positive = not problem.given and start.number > 0 and sign < 0
    searched = supposing(problem, [compare(Name(name), ">", ZERO)]) if is_positive else problem
    boundary = BoundarySearch(session, searched, name, sign, start, onward=True).run(forms)
    seems_never = not boundary.holds and all(failure for _, failure in probes)
    if seems_never and RangeRefuter(session, problem, name).refute([], start).is_proved:
        message = f"it fails for every `{name}` that is allowed: at {_equation(name, start)}, {start.finding.message}"
        return Threshold(verdict=start.finding.verdict, message=message, counterexample=_witness(name, start))
    if boundary.holds and name in problem.integers:
        boundary = _closed_in(session, searched, name, boundary)
    found = _at_boundary(searched, name, boundary, is_positive)
    return replace(found, added=(f"{name} > 0",)) if is_positive else found


def _everywhere(session: ExplorerSession, problem: Problem, name: str, finding: Finding) -> Threshold:
    """For a claim with no known failure, and the verdict on it. Any threshold is where the hypotheses begin."""
    if finding.verdict is not Verdict.PROVED:
        message = f"no threshold was found, and the claim for every `{name}` is {finding.verdict}: {finding.message}"
        verdict = finding.verdict if finding.verdict in (Verdict.TESTED, Verdict.VACUOUS) else Verdict.UNKNOWN
        return Threshold(verdict=verdict, message=message, counterexample=finding.counterexample)
    always = f"it holds for every `{name}` that is allowed"
    if problem.given:
        ends = threshold(session, replace(problem, claim=joined("and", problem.given), given=()), name)
        if ends.direction:
            return replace(ends, message=f"{always}, {ends.direction} `{ends.written['value']}`.", counterexample=None)
    return Threshold(verdict=Verdict.PROVED, message=f"{always}.")


def _is_allowed(problem: Problem, name: str, value: Node) -> bool | None:
    """Whether a value meets the hypotheses; None if that is not certain."""
    return truth(instantiated(joined("and", problem.given), {name: value})) if problem.given else True


def _closed_in(session: ExplorerSession, problem: Problem, name: str, boundary: Boundary) -> Boundary:
    """The boundary with the integers between its sides decided, a stretch at a time, for as long as the kernel can."""
    assert boundary.holds
    holds, fails, width = boundary.holds, boundary.fails, _STRETCH
    end = time.monotonic() + _PATIENCE * session.seconds
    while (width := min(width, abs(holds.integer - fails.integer) - 1)) and time.monotonic() < end:
        near, far = (holds.integer - boundary.sign * k for k in (1, width))
        low, high = map(tree.number, sorted((near, far)))
        stretch = supposing(problem, [tree.Compare((low, Name(name), high), ("<=", "<="))])
        finding = session.settle(stretch if width > 1 else fixed(problem, {name: low}), _SHARE)
        if finding.verdict in (Verdict.PROVED, Verdict.VACUOUS):
            holds, width = holds._replace(value=tree.number(far)), 2 * width
        elif finding.verdict in FAILURES:
            fails = Side.of(finding, name, tree.number(near))
        else:
            width = max(width // 4, 1) if width > 1 else 0
    return replace(boundary, holds=holds, fails=fails)


def _nearest(problem: Problem, name: str, boundary: Boundary, side: Side) -> Node | None:
    """The value at which the claim begins to hold, if nothing undecided lies between this side and the failure."""
    if name in problem.integers:
        following = (boundary.fails.integer + boundary.sign * k for k in range(1, _MAX_SKIPPED))
        first = next((n for n in following if _is_allowed(problem, name, tree.number(n)) is not False), None)
        if first is None or boundary.sign * (first - side.integer) < 0:
            return None
        return tree.number(first) if _is_allowed(problem, name, tree.number(first)) else None
    size = max(abs(side.number), 1e-20)
    inside = [decimal(side.number + boundary.sign * 1e-12 * size)]
    if boundary.is_attained:
        inside.append(side.value)
    is_near = abs(side.number - boundary.fails.number) <= ENCLOSED * size
    return side.value if is_near and any(_is_allowed(problem, name, x) for x in inside) else None


def _at_boundary(problem: Problem, name: str, boundary: Boundary, is_positive: bool) -> Threshold:
    verb = "is undefined" if boundary.fails.finding.verdict is Verdict.UNDEFINED else "fails"
    fails = f"{verb} at {_equation(name, boundary.fails)}"
    found = Threshold(message=f"no threshold was proved; it {fails}.", counterexample=_witness(name, boundary.fails))
    side = boundary.holds or boundary.undecided
    if not side or side.finding.verdict not in (Verdict.PROVED, Verdict.TESTED):
        return found
    value = _nearest(problem, name, boundary, side)
    holds_for = to_text(beyond(name, boundary.sign, value or side.value, not boundary.is_attained))
    if is_positive:
        holds_for = f"0 < {holds_for}"
    is_plain = name in problem.integers or isinstance(side.value, tree.Number)
    about = "" if is_plain else f", which is about {side.number:.6g},"
    if not boundary.holds:
        if not value:
            return found
        message = f"it seems to hold for `{holds_for}`{about} and {fails}."
        return replace(found, verdict=Verdict.TESTED, message=message, written={"conjecture": to_text(value)})
    if not value:
        message = f"no threshold was found. It holds for every `{holds_for}` that is allowed, and {fails}; "
        return replace(found, message=message + "the values between are undecided.", written={"holds_for": holds_for})
    return replace(
        found,
        verdict=Verdict.PROVED,
        message=f"it holds for `{holds_for}`{about} and {fails}.",
        written={"value": to_text(value), "holds_for": holds_for},
        direction="from" if boundary.sign > 0 else "up to",
    )


def _equation(name: str, side: Side) -> str:
    return f"`{name} = {to_text(side.value)}`"


def _witness(name: str, failure: Side) -> dict[str, object]:
    return {name: to_text(failure.value)} | (failure.finding.counterexample or {})
