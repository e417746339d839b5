"""When a line of a written proof is called false, and the small change that would mend it.

A counterexample has to meet all that the text says. Where some of that was not understood, it shows nothing by itself,
and the line is `suspect` only if one small change makes it provable.
"""

from __future__ import annotations

import time
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Protocol

from symslt.document import repairs
from symslt.document.theorems.argument.notes import LineNote
from symslt.document.theorems.memory import remembered, situation
from symslt.document.theorems.trees import REALS, called, rewritten, symbols_of
from symslt.formula import Node, Place, Problem, to_text, tree
from symslt.formula.products import numbers
from symslt.formula.tree import Compare, Name
from symslt.numeric.budget import Exhausted
from symslt.proof import evidence
from symslt.proof.frame import Frame
from symslt.proof.reasons import Citing
from symslt.proof.report import Finding, Verdict
from symslt.proof.script import Written

MAX_REPAIRS, MAX_PROOFS = 150, 3

_LOOK, _SEARCH, _REPAIR = 3_000_000, 4_000_000, 5_000_000  # added to the number of a line, for each stage's own time
_NOWHERE = Place("", 0)
_USUALLY_WHOLE = set("ijkmndNT")
_USUALLY_POSITIVE = {*"nmNTKdLBGR", "epsilon", "delta", "eta", "lambda", "sigma", "gamma", "beta", "rho", "t"}


class Prover(Protocol):
    @property
    def timeout(self) -> float: ...

    def announce(self, number: int) -> None: ...

    def holds(self, frame: Frame, number: int, written: Written, citing: Citing | None) -> bool: ...


def first_look(judge: Prover, frame: Frame, number: int, written: Node) -> Finding | None:
    """A counterexample that a quick search finds."""
    with suppress(Exhausted):
        judge.announce(_LOOK + number)
        if problem := _problem(frame, written):
            return _false(remembered(partial(evidence.first_look, problem, judge.timeout / 10), "look", problem))
    return None


def examined(
    judge: Prover,
    frame: Frame,
    number: int,
    written: Node | None,
    note: LineNote,
    failure: Finding | None,
    unproved: Finding,
    citing: Citing | None,
) -> Finding:
    """The finding on a line that has no proof. `failure` is the counterexample of the first look, if it found one."""
    problem = _problem(frame, written) if written else None
    if problem and not failure and not note.is_optional:
        with suppress(Exhausted):
            judge.announce(_SEARCH + number)
            search = partial(evidence.counterexample, problem, thorough=True, seconds=judge.timeout / 3)
            failure = _false(remembered(search, "search", problem))
    if not (failure and problem and written):
        return unproved
    open_question = Finding(Verdict.UNKNOWN, "it does not follow from what was understood of the text")
    if not note.is_asserted or (note.is_vague and note.is_optional):
        return open_question
    mended = None
    with suppress(Exhausted):
        repair = partial(_repair, judge, frame, number, problem, failure, citing, note.is_vague)
        mended = remembered(repair, "repair", problem, situation(frame, citing), note.is_vague)
    if not mended:
        return open_question if note.is_vague or note.is_optional else failure
    verdict = Verdict.SUSPECT if note.is_vague or note.is_optional else Verdict.REFUTED
    return replace(failure, verdict=verdict, message=f"{failure.message}; {mended}")


def _false(finding: Finding | None) -> Finding | None:
    """A term that is undefined in some corner is no slip that its author would own."""
    return finding if finding and finding.verdict is Verdict.REFUTED else None


def _problem(frame: Frame, written: Node) -> Problem | None:
    """A size or a tolerance of which the text says nothing is positive, and a count whole, to its reader."""
    problem = frame.problem(written)
    if not problem:
        return None
    bounds = [node for node in problem.given if isinstance(node, Compare) and node.relations != ("==",)]
    ranged = {side.name for node in bounds for side in node.operands if isinstance(side, Name)}
    defined = {one.name for one in problem.definitions}
    ranged |= defined
    used = numbers([written, *(one.value for one in problem.definitions)])
    free = set(symbols_of(written, *problem.given)) - ranged
    random = set(symbols_of(*(node for node in problem.given if called(node) in ("random", "iid", "independent"))))
    names = sorted(name for name in (free & _USUALLY_POSITIVE) - random if Name(name) in used)
    positive = [Compare((Name(name), tree.number(0)), (">",)) for name in names]
    real = {name for node in bounds if node.operands[-1] == REALS for name in symbols_of(node)}
    counts = _USUALLY_WHOLE.intersection(symbols_of(written, *problem.given)) - {*random, *real, *defined}
    whole = [tree.call("integer", Name(name)) for name in sorted(counts) if Name(name) in used]
    return replace(problem, given=(*whole, *problem.given, *positive))


def _repair(
    judge: Prover, frame: Frame, number: int, problem: Problem, failure: Finding, citing: Citing | None, is_vague: bool
) -> str | None:
    """A sentence on a small change under which the line is proved. Raises `Exhausted`."""
    claim = problem.claim.arguments[0] if isinstance(problem.claim, tree.Call) else problem.claim
    if not (isinstance(claim, Compare) and len(claim.operands) == 2):
        return None
    judge.announce(_REPAIR + number)
    letters = [name for name in symbols_of(claim) if Name(name) in numbers([claim])]
    changes = [*islice(repairs.candidates(claim, letters, deep=True), MAX_REPAIRS)]
    changes = [(node, words) for node, words in changes if not _has_one_side_twice(node)]
    if claim.relations != ("==",):  # many changes make a bound looser, and few make it exact
        exact = [(_as_equation(node), node, words) for node, words in changes if "=" in claim.relations[0]]
        loose = [(node, node, words) for node, words in changes if words[0].isdigit()]
        turned = [(node, node, words) for node, words in repairs.turned_round(claim)]
        tries = [*exact, *turned, *([] if is_vague else loose)]
    else:
        tries = [(node, node, words) for node, words in changes]
    witnesses, proofs, deadline = [failure.counterexample or {}], 0, time.process_time() + judge.timeout / 3
    for tested, shown, words in tries:
        changed = replace(problem, claim=tested)
        if time.process_time() > deadline or proofs == MAX_PROOFS:
            break
        if any(evidence.confirm(changed, witness, 0.2) for witness in witnesses):
            continue
        if found := evidence.counterexample(changed, seconds=0.2):
            witnesses.append(found.counterexample or {})
            continue
        proofs += 1
        if judge.holds(frame, _REPAIR + 100_000 * proofs + number, Written(to_text(tested), _NOWHERE), citing):
            return f"it holds with {words}: `{to_text(shown)}`"
    return None


def _as_equation(node: Node) -> Node:
    return replace(node, relations=("==",)) if isinstance(node, Compare) else node


def _has_one_side_twice(node: Node) -> bool:
    """As `x <= x*1` has, which mends nothing."""

    def without_factor_one(part: Node) -> Node:
        is_idle = isinstance(part, tree.Arithmetic) and part.operator == "*" and part.right == tree.number(1)
        return next(tree.children(part)) if is_idle else part

    return len(set(tree.children(rewritten(node, without_factor_one)))) == 1
