"""Checking many derivations: from the cache where it has them, in workers where not, and then their citations."""

from __future__ import annotations

import gc
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing, suppress
from copy import copy
from functools import partial
from pathlib import Path

from symslt.formula import InputError, Place, read
from symslt.kernel.facts import Fact
from symslt.kernel.sorts import KernelError
from symslt.numeric.budget import Exhausted
from symslt.proof import store, workers
from symslt.proof.cache import Cache
from symslt.proof.citations import clear, used_by
from symslt.proof.derivation import Derivation
from symslt.proof.library import Library, families, shipped
from symslt.proof.limits import TIMEOUT, Limits
from symslt.proof.report import Finding, Line, Move, Result, Role, Verdict
from symslt.proof.status import passes
from symslt.proof.targets import Target, gather
from symslt.proof.threads import in_turn
from symslt.proof.worker import FIRST_STEP
from symslt.proof.workspace import Workspace, is_shipped, reserved_for

Progress = Callable[[int, int], None]  # told how many derivations are done, and of how many
OnFailure = Callable[[Place, Finding], None]  # told of a line that has failed, or whose search goes on for long

_PROOF_SHARE = 0.55  # of a step's time-out; the search for a counterexample may take two thirds as long again
_READING, _RECORDING = 999_997, 999_998  # the numbers of the steps in which certificates are read and written


def check_results(
    targets: Sequence[Target] = (),
    *,
    prerequisites: bool = False,
    required: bool = True,
    timeout: float = TIMEOUT,
    jobs: int | None = None,
    cache: bool = True,
    grid: bool = False,
    progress: Progress | None = None,
    on_failure: OnFailure | None = None,
) -> list[Result]:
    """The checked results of ids, chapters, `.py` files, folders and derivations; by default, of the shipped library.

    `prerequisites` adds what they cite, transitively, apart from base lemmas. A file that cannot be loaded gives an
    `error` result. If there is nothing else and some result is `required`, `InputError` is raised instead.
    """
    limits = Limits(timeout, jobs)
    workspace, chosen, faults = gather(targets, timeout)
    if not chosen and not faults:
        faults = {Path(str(targets[0])): InputError(f"there is no derivation in {', '.join(map(str, targets))}")}
    if required and not chosen and len(faults) == 1:
        raise next(iter(faults.values()))
    if prerequisites:
        cited = _closure(chosen, lambda citer: workspace.named_by(citer).values())
        wanted = {*chosen, *(derivation for derivation in cited if derivation.role is not Role.LEMMA)}
        chosen = [derivation for derivation in workspace if derivation in wanted]
    results = Run(workspace, limits, cache, grid, progress, on_failure).results(chosen)
    return [*results, *(_not_loaded(file, error) for file, error in faults.items())]


def _not_loaded(file: Path, error: InputError) -> Result:
    """Stands for all that a file would have given."""
    bare = copy(error)
    bare.place, place = None, error.place or Place(str(file), 1)
    line = Line(Move.CLAIM, place, finding=Finding(Verdict.ERROR, str(bare)))
    title = "Not checked"
    return Result(file.name, Role.THEOREM, title, Place(str(file), 1), Verdict.ERROR, lines=(line,))


class Run:
    """Checks each derivation at most once. Proofs cite statements only, so they are checked in any order."""

    def __init__(
        self,
        workspace: Workspace,
        limits: Limits,
        cache: bool,
        grid: bool = False,
        progress: Progress | None = None,
        on_failure: OnFailure | None = None,
    ) -> None:
        self._on_failure = on_failure
        self._workspace, self._limits, self._grid, self._progress = workspace, limits, grid, progress
        self._cache = Cache(workspace, limits.timeout, grid) if cache else None
        self._own: dict[Derivation, Result] = {}
        self._cleared: dict[Derivation, Result] = {}

    def results(self, derivations: Sequence[Derivation]) -> list[Result]:
        return self._settle(derivations, asked=set(derivations))

    def cited(self, derivations: Sequence[Derivation]) -> list[Result]:
        """As `results`, for those that are only relied on."""
        return self._settle(derivations, asked=set())

    @in_turn()
    def _settle(self, derivations: Sequence[Derivation], asked: set[Derivation]) -> list[Result]:
        workspace, wave = self._workspace, derivations
        while wave := [one for one in wave if one not in self._own]:
            wave = [one for one in _closure(wave, lambda one: workspace.named_by(one).values()) if one not in self._own]
            if self._limits.timeout < TIMEOUT:  # a short time-out is for what was asked, and not for the library
                self._check([one for one in wave if is_shipped(one) and one not in asked], TIMEOUT)
            self._check([one for one in wave if one not in self._own], self._limits.timeout)
            wave = [used for one in wave for used in used_by(workspace, one, self._own[one]).values()]
        if len(self._cleared) < len(self._own):
            self._cleared = clear(workspace, self._own)
        return [self._cleared[derivation] for derivation in derivations]

    def _check(self, derivations: list[Derivation], timeout: float) -> None:
        for one in derivations:
            if not is_shipped(one) and (owner := reserved_for(one.id)):
                self._own[one] = unchecked(one, Verdict.ERROR, message=f"the id {one.id} is taken by {owner}")
            elif self._cache and (result := self._cache.get(one)):
                self._own[one] = result
        missing = [derivation for derivation in derivations if derivation not in self._own]
        task = partial(_checked, self._workspace, timeout, self._grid, bool(self._cache))
        outputs = workers.as_finished(task, missing, timeout, self._limits.jobs, warm_up, on_news=self._on_failure)
        with closing(outputs):
            for done, (index, output) in enumerate(outputs, 1):
                derivation = missing[index]
                if isinstance(output, workers.Lost):
                    output = unchecked(derivation, Verdict.UNKNOWN, message=output.message)
                self._own[derivation] = output
                if self._cache:
                    self._cache.put(derivation, output)
                if self._progress:
                    self._progress(done, len(missing))


def unchecked(derivation: Derivation, verdict: Verdict, message: str = "") -> Result:
    """A result with its statement and no lines."""
    try:
        parts = derivation.script.given, derivation.script.definitions, derivation.script.claims
        notions = derivation.script.notions
    except InputError:
        parts, notions = ([], [], []), ()
    given, definitions, claims = (tuple(formula.text for formula in part) for part in parts)
    return Result(
        **{name: getattr(derivation, name) for name in ("id", "role", "title", "place", "source", "chapter", "prose")},
        verdict=verdict,
        notions=notions,
        given=given,
        definitions=definitions,
        claims=claims,
        corrects=derivation.corrects,
        message=message,
    )


def _closure(start: Iterable[Derivation], cited: Callable[[Derivation], Iterable[Derivation]]) -> list[Derivation]:
    found = list(dict.fromkeys(start))
    seen = set(found)
    for derivation in found:  # it grows as we go
        new = [one for one in cited(derivation) if one not in seen]
        seen.update(new)
        found += new
    return found


def warm_up() -> None:
    """Load the checker, the grammar and the library. A run that the cache answers never needs the first two."""
    from symslt.proof import check  # noqa: F401

    read("0")
    shipped()


def check_lines(
    workspace: Workspace,
    derivation: Derivation,
    timeout: float,
    grid: bool = False,
    stored: Sequence[bytes] | None = None,
    tidy: bool = False,
    on_failure: OnFailure | None = None,
    check: Callable[..., Result] | None = None,
) -> tuple[Result, bytes | None]:
    """In a worker: the verdict on a derivation's own lines, and a new certificate if the `stored` ones fell short.

    With `tidy` there is always one: a stored one, if that holds just what is needed. With `stored=None`, none is read
    or made. `check` takes the place of `check_derivation`.
    """
    from symslt.proof.certificates import Keeper
    from symslt.proof.check import check_derivation

    library = workspace.library_of(derivation)
    named = workspace.named_by(derivation)
    lemmas = library.lemmas(derivation.id if derivation.role is Role.LEMMA else None)
    usable = {*named, *(result.id for result in named.values()), *lemmas}

    def cited(name: str) -> Fact:
        if name not in usable and not _is_a_form(library, name, derivation.id):
            raise KernelError(f"this proof may not cite {name}")
        return library.fact(name)

    keeper = Keeper()
    with suppress(Exhausted):
        if stored:
            workers.start_step(_READING)
            keeper = Keeper(stored, cited)
    workers.start_step(FIRST_STEP)
    check = check or check_derivation
    result = check(derivation, library, _PROOF_SHARE * timeout, grid, workers.start_step, keeper, on_failure)
    if keeper.has_searched or grid or not passes(result):  # a replay alone leaves hardly any cycles
        gc.collect()
    gc.freeze()  # or each later collection walks again what this check has cached
    if stored is None or not result.digest or result.verdict in (Verdict.VACUOUS, Verdict.ASSUMED):
        return result, None
    if tidy and (current := keeper.current(derivation.statement.term)):
        return result, current
    if keeper.has_searched or tidy:
        with suppress(Exhausted, RecursionError):
            workers.start_step(_RECORDING)
            return result, keeper.certificate(derivation.id, derivation.statement.term if passes(result) else None)
    return result, None


def _is_a_form(library: Library, name: str, citer: str) -> bool:
    """Whether a family offers that result to the proof of `citer`."""
    having = (family for family in families() if any(member.id == name for member in family.members))
    return any(form.id == name for family in having for form in library.forms(family, citer))


def _checked(workspace: Workspace, timeout: float, grid: bool, cache: bool, derivation: Derivation) -> Result:
    stored = [*store.stored_beside(derivation), *store.cached(derivation)] if cache else None
    is_news = not is_shipped(derivation) and derivation.role is not Role.ERRATUM
    result, certificate = check_lines(
        workspace, derivation, timeout, grid, stored, on_failure=workers.tell if is_news else None
    )
    if certificate and result.verdict not in (Verdict.ERROR, Verdict.AMBIGUOUS):  # which stop at the line in fault
        store.cache(derivation, certificate)
    return result
