"""Settling free-standing claims, one or thousands, each in a worker and within its time-out."""

from __future__ import annotations

import time
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from symslt.formula import AmbiguousFormula, Formula, InputError, read
from symslt.kernel.axioms import AXIOMS
from symslt.proof import workers
from symslt.proof.citations import support
from symslt.proof.claim_notions import described_letters, in_reach, readings_with_notions
from symslt.proof.display import Displayed
from symslt.proof.library import Library, shipped
from symslt.proof.limits import CLAIM_TIMEOUT, Limits
from symslt.proof.loading import load_shipped
from symslt.proof.notions import Notion, definitions_of
from symslt.proof.report import Finding, Verdict
from symslt.proof.run import Run
from symslt.proof.targets import Target, select
from symslt.proof.threads import TURN, in_turn
from symslt.proof.workspace import Workspace

_SEARCH_SHARE = 0.95  # of the time-out, so that a search can give up with a reason before its worker is killed


@dataclass(frozen=True)
class Claim:
    """`claim`, for all values of its symbols that satisfy `given`. One string may stand for a list of one."""

    claim: Formula
    given: Sequence[Formula] | Formula = ()
    integers: Sequence[str] = ()
    by: Sequence[str] = ()  # the ids of results and axioms to cite
    latex: bool = False  # read `claim` as LaTeX even if nothing in it says so
    id: str | int = "claim"


@dataclass(frozen=True)
class Answer(Displayed):
    """The verdict on a claim. It is true only when the claim is proved."""

    id: str | int
    verdict: Verdict
    counterexample: dict[str, object] | None = None
    seconds: float = 0.0
    message: str = ""
    explanation: tuple[str, ...] = ()
    assumes: tuple[str, ...] = ()
    cites: dict[str, str] = field(default_factory=dict, repr=False)

    def __bool__(self) -> bool:
        return self.verdict is Verdict.PROVED


def prove(
    claim: Formula,
    given: Sequence[Formula] | Formula = (),
    integers: Sequence[str] = (),
    *,
    by: Sequence[str] = (),
    latex: bool = False,
    files: Sequence[Target] | Target = (),
    timeout: float = CLAIM_TIMEOUT,
    cache: bool = True,
) -> Answer:
    """Prove or refute one claim. A formula that cannot be read gets the verdict `error` or `ambiguous`."""
    [answer] = prove_all([Claim(claim, given, integers, by, latex)], files=files, timeout=timeout, cache=cache)
    return answer


def prove_all(
    claims: Iterable[Claim | Answer],
    *,
    files: Sequence[Target] | Target = (),
    timeout: float = CLAIM_TIMEOUT,
    jobs: int | None = None,
    cache: bool = True,
) -> Generator[Answer, None, None]:
    """The answers in order, each as soon as it is known. An `Answer`, as for a bad row of a batch, is passed on.

    The claims may use the definitions of `files`. Raises `InputError` if one cannot be loaded.
    """
    limits, rows = Limits(timeout, jobs), list(claims)
    with TURN:
        library, run = load_shipped(), Run(Workspace(), limits, cache)
    known = in_reach(select(_listed(files))[0].notions if files else ())
    open_claims = [row for row in rows if isinstance(row, Claim)]
    with closing(
        workers.in_order(partial(_answer, _SEARCH_SHARE * timeout, known), open_claims, timeout, jobs, warm_up)
    ) as outputs:
        for row in rows:
            output = row if isinstance(row, Answer) else next(outputs)
            if isinstance(output, workers.Lost):
                yield Answer(row.id, Verdict.UNKNOWN, seconds=round(output.seconds, 4), message=output.message)
            else:
                yield _cleared(output, library, run) if output else output


@in_turn()
def warm_up() -> None:
    """Load what a first claim would, before its clock starts."""
    from symslt.proof import claim, readings  # noqa: F401

    claim.warm_up()
    read("0")
    shipped()


def _cleared(answer: Answer, library: Library, run: Run) -> Answer:
    names = [name for name in answer.cites if name in library]
    borne = support(answer.cites, dict(zip(names, run.cited([library[name] for name in names]), strict=True)))
    if borne.verdict is Verdict.PROVED:
        return replace(answer, assumes=borne.assumes)
    verdict = Verdict.TESTED if borne.verdict is Verdict.TESTED else Verdict.UNKNOWN  # the claim itself may be true
    return replace(answer, verdict=verdict, assumes=borne.assumes, message=borne.message)


def _answer(seconds: float, known: Mapping[str, Notion], claim: Claim) -> Answer:
    from symslt.proof.claim import settle
    from symslt.proof.readings import conventions, settle_readings

    start, library = time.perf_counter(), shipped()
    asked = [name for name in _listed(claim.by) if name in known]
    by = [name for name in _listed(claim.by) if name not in asked]
    try:
        for name in by:
            _ = name in AXIOMS or library[name]  # refuses an unknown id, even if the claim does not need it
        given, integers = _listed(claim.given), _listed(claim.integers)
        problems, doubt, notions = readings_with_notions(claim.claim, given, integers, claim.latex, asked, known)
        shared, each = definitions_of(notions), seconds / len(problems)
        finding = settle_readings(problems, doubt, lambda one: settle(one, library, each, by, shared))
        letters = [name for name, is_general in described_letters(problems[0]).items() if not is_general]
        unused = [known[name] for name in letters if name in known and name not in asked]
        if unused and finding.verdict is Verdict.REFUTED:
            left, defined = max(0.0, start + seconds - time.perf_counter()), definitions_of([*notions, *unused])
            finding = _unless_shipped(finding, unused, partial(settle, problems[0], library, 0.9 * left, by, defined))
        remarks = [*map(_recalled, notions), *conventions([claim.claim, *given], problems[0])]
        finding = replace(finding, message="\n".join(filter(None, [finding.message, *remarks])))
    except InputError as error:
        finding = Finding(Verdict.AMBIGUOUS if isinstance(error, AmbiguousFormula) else Verdict.ERROR, str(error))
    spent = round(time.perf_counter() - start, 4)
    return Answer(
        claim.id,
        finding.verdict,
        finding.counterexample,
        spent,
        finding.message,
        finding.explanation,
        (),
        finding.cites,
    )


def _unless_shipped(refuted: Finding, unused: Sequence[Notion], with_them: Callable[[], Finding]) -> Finding:
    """A counterexample with the user's own Phi says nothing of a claim that was about the shipped one."""
    with suppress(InputError):
        if with_them().verdict not in (Verdict.REFUTED, Verdict.VACUOUS, Verdict.UNDEFINED):
            name = unused[0].id
            advice = f"`--by {name}` takes the shipped one, and another letter an arbitrary one"
            return Finding(Verdict.AMBIGUOUS, f"is {name} your own function? Then the claim is false; {advice}")
    return refuted


def _recalled(notion: Notion) -> str:
    """So that nobody takes the name for an arbitrary function."""
    conditions = "".join(f", for `{text}`" if k == 0 else f" and `{text}`" for k, text in enumerate(notion.given))
    return f"Here {', '.join(f'`{text}`' for text in notion.equations)}{conditions}."


def _listed(items: Any) -> tuple[Any, ...]:
    return tuple(items) if isinstance(items, Iterable) and not isinstance(items, str) else (items,)
