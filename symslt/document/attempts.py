"""The calls of the prover and of the counterexample search that one step may make."""

from __future__ import annotations

import math
import time
from collections.abc import Sequence
from dataclasses import replace

from symslt.document.equations import symbols
from symslt.document.problems import Framing
from symslt.formula import InputError, Node, Problem, tree
from symslt.proof import evidence
from symslt.proof.claim import settle
from symslt.proof.library import shipped
from symslt.proof.report import Finding, Verdict

MAX_HARD_POINTS = 4
UNASKED_SECONDS = 2.0  # for a repair, or a step on which no directive bears; a document has hundreds


class Attempts:
    def __init__(self, deadline: float) -> None:
        self._deadline = deadline
        self._failures: dict[Problem, Finding | None] = {}
        self._hard_points: list[dict[str, object]] = []
        self.last: Finding | None = None  # the prover's last word, when it found nothing

    @property
    def seconds(self) -> float:
        return self._deadline - time.monotonic()

    def failure(self, problem: Problem) -> Finding | None:
        """A point that refuted one variant often refutes the next, and may have been hard to find."""
        if problem not in self._failures:
            known = (evidence.confirm(problem, witness) for witness in self._hard_points)
            seconds = max(0.0, min(1.0, self.seconds / 3))
            self._failures[problem] = next(filter(None, known), None) or evidence.counterexample(
                problem, seconds=seconds
            )
        return self._failures[problem]

    def consistent(self, framing: Framing, facts: Sequence[Node]) -> list[Node]:
        """The usual ranges and the facts. The text may contradict those or itself, and anything would then follow."""
        for extra in (
            ([*framing.usual, *facts], list(facts), framing.usual) if facts or framing.firm else [framing.usual]
        ):
            problem = framing.problem(extra)
            if extra and (self.failure(problem) or self.failure(replace(problem, claim=tree.Name("False")))):
                return extra
        return []

    def with_fewest(self, framing: Framing, extra: list[Node]) -> tuple[list[Node], Finding]:
        """The prover's finding, under only those of `extra` without which a counterexample turns up."""
        while True:
            needed = extra if extra and self.failure(framing.problem()) else []
            for node in needed:
                others = [other for other in needed if other is not node]
                needed = needed if self.failure(framing.problem(others)) else others
            finding = self.settle(framing, needed)
            if not finding.counterexample or finding.counterexample in self._hard_points:
                return needed, finding
            self._hard_points.append(finding.counterexample)
            self._failures = {problem: found for problem, found in self._failures.items() if found}
            if self.failure(framing.problem(extra)) or len(self._hard_points) > MAX_HARD_POINTS:
                return needed, finding

    def settle(self, framing: Framing, extra: Sequence[Node], claim: Node | None = None) -> Finding:
        """In a chain, a cited result may be meant for another link."""
        task, problem = framing.reading.task, framing.problem(extra, claim)
        is_asked = task.by or task.aimed_at or symbols(framing.claim) <= framing.reading.mentioned
        limit = math.inf if is_asked and claim is None else UNASKED_SECONDS
        finding = self._settle(problem, limit, task.by)
        if task.by and task.chained and finding.verdict in (Verdict.UNKNOWN, Verdict.TESTED):
            unaided = self._settle(problem, limit, ())
            return unaided if unaided.verdict is Verdict.PROVED else finding
        return finding

    def _settle(self, problem: Problem, limit: float, by: Sequence[str]) -> Finding:
        if (seconds := min(limit, self.seconds / 2)) < 0.02:
            return Finding(Verdict.UNKNOWN, "ran out of time")
        try:
            return settle(problem, shipped(), seconds, by)
        except InputError as error:  # such as a letter that is both a number and a function
            return Finding(Verdict.UNKNOWN, error.message)
