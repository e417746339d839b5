"""Changing a proof, and deriving the theorem that it then proves."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from symslt.explore.session import Outcome, Session, explore, named_result, workspace_of
from symslt.formula import Definition, Formula, InputError, Node, Problem, read, to_text
from symslt.formula.tree import Arithmetic, Compare, Name
from symslt.proof import workers
from symslt.proof.derivation import Derivation
from symslt.proof.library import Library
from symslt.proof.limits import TIMEOUT, Limits
from symslt.proof.report import Move, Result, Verdict
from symslt.proof.script import Item, Reason, Script, Written
from symslt.proof.targets import Target

_MAX_PASSES = 4  # a line may quote a bound that is only derived further down


@dataclass(frozen=True)
class Change:
    values: Mapping[str, Node] = field(default_factory=dict)
    swaps: Mapping[str, Reason] = field(default_factory=dict)
    dropped: tuple[Node, ...] = ()
    added: tuple[Node, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Variant(Outcome):
    """`results` are the checked variants: those of the results on the way, and last that of the one asked for."""

    original: Script | None = field(default=None, repr=False)
    scripts: Mapping[str, Script] = field(default_factory=dict, repr=False)
    results: tuple[Result, ...] = field(default=(), repr=False)

    @property
    def given(self) -> tuple[str, ...]:
        return self.results[-1].given if self.results else ()

    @property
    def claims(self) -> tuple[str, ...]:
        return self.results[-1].claims if self.results else ()


def vary(
    subject: str | Derivation,
    *files: Target,
    set: Mapping[str, Formula] | None = None,
    swap: Mapping[str, str | Derivation | Reason] | None = None,
    drop: Sequence[Formula] = (),
    given: Sequence[Formula] = (),
    timeout: float = TIMEOUT,
    cache: bool = True,
) -> Variant:
    """The variant of a result in which names have other values, lemmas are swapped, or hypotheses dropped or added.

    `files` hold the user's own results. A swap is carried through every result between the lemma and this one.
    Raises `InputError`.
    """
    swaps = swap or {}
    workspace = workspace_of([subject, *(new for new in swaps.values() if isinstance(new, Derivation))], files)
    if (derivation := named_result(subject, workspace)) is None:
        raise InputError("vary takes the id of a result")
    change = Change(
        {name: read(value) for name, value in (set or {}).items()},
        {old: Reason(new) if isinstance(new, str) else new() for old, new in swaps.items()},
        tuple(map(read, drop)),
        tuple(map(read, given)),
    )
    task = partial(varied, derivation.id, change)
    return explore(task, Variant(original=derivation.script), Limits(timeout, 1), cache, workspace)


def varied(name: str, change: Change, session: Session) -> Variant:
    from symslt.proof.check import check_derivation

    library, original = session.library, session.library[name]
    path = _between(library, name, change.swaps)
    if change.swaps and not path:
        raise InputError(f"{name} does not rest on {' or '.join(change.swaps)}")
    variants: dict[str, Derivation] = {}
    for one in path or [name]:
        changed = {*variants, *(str(reason.cited) for reason in change.swaps.values())}
        own = change if one == name else Change(swaps=change.swaps)
        variants[one] = _revised(library[one], own, changed, library, session)
        library = Library(variants.get(derivation.id, derivation) for derivation in library)
    results = [check_derivation(d, library, session.seconds / 2, on_step=workers.start_step) for d in variants.values()]
    session.cites |= {
        used: digest for result in results for used, digest in result.cites.items() if used not in variants
    }
    scripts = {one: derivation.script for one, derivation in variants.items()}
    found = Variant(verdict=Verdict.PROVED, original=original.script, scripts=scripts, results=tuple(results))
    for position, result in enumerate(results):
        if not result.cites.keys().isdisjoint(list(variants)[position:]):
            return replace(found, verdict=Verdict.ERROR, message=f"{result.id} cites itself")
        if result.verdict is not Verdict.PROVED:
            return _broken(found, result, variants[name], session)
    return replace(found, message="The variant is proved: " + " and ".join(f"`{claim}`" for claim in found.claims))


def _broken(found: Variant, result: Result, variant: Derivation, session: Session) -> Variant:
    """Say where the proof stops, and whether the statement itself is false."""
    step = next((s for s in result.steps if s.finding and s.finding.verdict is not Verdict.PROVED), None)
    why = f"at {step.place}: {step.finding.message}" if step and step.finding else f": {result.message}"
    message = f"The proof of {result.id} breaks {why}"
    script = variant.script
    definitions = tuple(Definition.of(equation.tree) for equation in script.definitions)
    for claim in script.claims:
        problem = Problem(claim.tree, tuple(formula.tree for formula in script.given), (), definitions)
        if failure := session.counterexample(problem, thorough=True):
            message += f"\nThe statement itself fails: {failure.message}"
            return replace(found, verdict=failure.verdict, message=message, counterexample=failure.counterexample)
    return replace(
        found, verdict=Verdict.ERROR if result.verdict is Verdict.ERROR else Verdict.UNKNOWN, message=message
    )


def items_of(proof: Iterable[Item]) -> Iterator[Item]:
    for item in proof:
        yield item
        yield from items_of(item.body)


def _between(library: Library, name: str, lemmas: Iterable[str]) -> list[str]:
    """The results through which `name` rests on one of the lemmas, each after those that it cites."""
    rests = dict.fromkeys((library[lemma].id for lemma in lemmas), True)
    path = []

    def visit(one: str) -> bool:
        if one not in rests:
            rests[one] = False
            cited = [
                str(r.cited) for item in items_of(library[one].script.proof) for r in item.by if r.cited in library
            ]
            rests[one] = any([*map(visit, cited)])
            path.extend([one] * rests[one])
        return rests[one]

    visit(name)
    return path


def _revised(
    derivation: Derivation, change: Change, changed: set[str], library: Library, session: Session
) -> Derivation:
    from symslt.explore.revising import Redefine, RevisedBlock, Revision, dependants
    from symslt.proof.check import first_frame
    from symslt.proof.judge import Judge
    from symslt.proof.reasons import Reasons

    start = _edited(derivation, change)
    if not (change.values or change.swaps):
        return derivation.revised(start)
    judge = Judge(session.seconds / 6, on_step=workers.start_step, refuting=False)
    radii = {Definition.of(equation.tree).name for equation in start.definitions} - change.values.keys()
    script = copy.deepcopy(start)
    revision = Revision(changed, dependants(script.definitions, {*change.values}), radii)
    for _ in range(_MAX_PASSES):
        block = RevisedBlock(first_frame(derivation.revised(script), library, judge), judge, Reasons(library))
        block.revision = revision
        try:
            lines = block.check(script.proof)
        except Redefine as needed:
            script = copy.deepcopy(start := _with_value(start, needed.name, partial(Arithmetic, "*", needed.factor)))
            revision = Revision(changed, revision.names, revision.radii - {needed.name})
            continue
        steps = [step.finding for line in lines for step in line.walk() if step.finding]
        if all(finding.verdict is Verdict.PROVED for finding in steps):
            break
    script.claims = [Written(to_text(revision.updated(claim.tree)), claim.place) for claim in script.claims]
    return derivation.revised(script)


def _edited(derivation: Derivation, change: Change) -> Script:
    """The script with just what the user asked for."""
    script = copy.deepcopy(derivation.script)
    for hypothesis in change.dropped:
        if hypothesis not in [formula.tree for formula in script.given]:
            listed = "; ".join(formula.text for formula in script.given)
            raise InputError(f"{derivation.id} has no hypothesis `{to_text(hypothesis)}`; it has {listed}")
    kept = (_without(formula, change.dropped) for formula in script.given)
    script.given = [*filter(None, kept), *(Written(to_text(added), derivation.place) for added in change.added)]
    for item in items_of(script.proof):
        item.by = tuple(
            change.swaps.get(reason.cited, reason) if isinstance(reason.cited, str) else reason for reason in item.by
        )
    for name, value in change.values.items():
        script = _with_value(script, name, lambda _, value=value: value)  # type: ignore[misc]
    return script


def _without(formula: Written, dropped: Sequence[Node]) -> Written | None:
    """Variables that are no longer independent are still random."""
    if formula.tree not in dropped:
        return formula
    kind, _, rest = formula.text.partition("(")
    return Written(f"random({rest}", formula.place) if kind.strip() in ("independent", "iid", "rademacher") else None


def _with_value(script: Script, name: str, value: Callable[[Node], Node]) -> Script:
    """The script with the right side of a name's definition changed."""
    script, known = copy.deepcopy(script), []

    def redefined(equation: Written) -> Written:
        definition = Definition.of(equation.tree)
        known.append(definition.name)
        if definition.name != name:
            return equation
        return Written(
            to_text(Compare((Name(name), value(definition.value)), ("==",))).replace("==", "=", 1), equation.place
        )

    script.definitions = list(map(redefined, script.definitions))
    for item in items_of(script.proof):
        item.formulas = tuple(map(redefined, item.formulas)) if item.move is Move.DEFINE else item.formulas
    if name not in known:
        raise InputError(f"the proof defines no {name}; its choices are: {', '.join(script.choices) or 'none'}")
    return script
