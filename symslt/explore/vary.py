"""Changing a proof, and deriving the theorem that it then proves."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from symslt.document.labelled.selecting import written_result
from symslt.explore import choices
from symslt.explore.formulas import FALSE, Values, is_scalar, listed, read_values, symbols
from symslt.explore.optimum import optimum
from symslt.explore.session import FAILURES, ExplorerSession, explore, named_result, workspace_of
from symslt.explore.source import items_of, retitled, source
from symslt.explore.variant import ChangedLine, Variant
from symslt.formula import Abbreviation, Formula, InputError, Node, Problem, read, to_text
from symslt.formula.tree import Arithmetic, Call, Compare, Name
from symslt.formula.unfolding import Schema
from symslt.proof import workers
from symslt.proof.derivation import Derivation
from symslt.proof.library import Library
from symslt.proof.limits import TIMEOUT, Limits
from symslt.proof.notions import Notion
from symslt.proof.report import Move, Result, Verdict, weakest
from symslt.proof.script import Reason, Script, Written
from symslt.proof.targets import Target
from symslt.proof.threads import in_turn
from symslt.proof.workspace import is_shipped

_MAX_ADDED = 5  # hypotheses, for the sake of a swapped lemma
_VACUITY = 0.02  # of the time-out, for a proof that the hypotheses contradict each other
_MAX_PASSES = 4  # a line may quote a bound that is only derived further down


@dataclass(frozen=True)
class Change:
    values: Mapping[str, Node] = field(default_factory=dict)
    swaps: Mapping[str, Reason] = field(default_factory=dict)
    dropped: tuple[Node, ...] = ()
    added: tuple[Node, ...] = ()


@in_turn()
def vary(
    subject: str | Derivation,
    *files: Target,
    set: Mapping[str, Formula] | None = None,
    swap: Mapping[str, str | Derivation | Reason] | None = None,
    drop: Sequence[Formula] = (),
    given: Sequence[Formula] = (),
    optimise: str | None = None,
    at: Values = (),
    timeout: float = TIMEOUT,
    cache: bool = True,
) -> Variant:
    """The variant of a result in which names have other values, lemmas are swapped, or hypotheses dropped or added.

    `files` hold the user's own results, or are documents, whose theorems go by their labels. A swap is carried
    through every result between the lemma and this one.
    `optimise` sets a choice to its best value, in general or `at` some values. With no change, the answer lists
    what could be changed. Raises `InputError`.
    """
    swaps = swap or {}
    written, others = written_result(subject, files, Limits(timeout, 1), cache)
    subject = written[-1].required() if written else subject
    others += [one.required() for one in written]
    workspace = workspace_of(
        [subject, *(new for new in swaps.values() if isinstance(new, Derivation))], others, timeout
    )
    if (derivation := named_result(subject, workspace)) is None:
        raise InputError("vary takes the id of a result")
    change = Change(
        {name: read(value) for name, value in (set or {}).items()},
        {old: _cited(new) if isinstance(new, str) else new() for old, new in swaps.items()},
        tuple(map(read, listed(drop))),
        tuple(map(read, listed(given))),
    )
    for reason in change.swaps.values():
        _ = workspace.library[str(reason.cited)]  # refuses an unknown id
    if at and not optimise:
        raise InputError("--at gives the values at which to --optimise; to change the theorem, use --set or --given")
    if optimise in change.values:
        raise InputError(f"{optimise} cannot both be set and be optimised")
    task = partial(varied, derivation.id, change)
    if optimise:
        task = partial(_optimised, derivation.id, change, optimise, read_values(at))
    elif change == Change():
        task = partial(_reviewed, derivation.id)
    variant = explore(task, Variant(original=derivation.script), Limits(timeout, 1), cache, workspace)
    if written and written[-1].is_vague and variant.verdict in FAILURES:
        doubt = "But the text says more of these symbols than was understood, which may exclude this."
        return replace(variant, verdict=Verdict.SUSPECT, message=f"{variant.message}\n{doubt}")
    return variant


def _cited(text: str) -> Reason:
    """An id, or one with some of its variables fixed, as in `bennett_lemma(b=M)`."""
    name, bracket, inside = text.partition("(")
    match read(f"f({inside}") if bracket else Call(Name("f"), ()):
        case Call(_, equations):
            return Reason(name.strip())(**{one.name: one.value for one in map(Abbreviation.of, equations)})
    raise InputError(f"a lemma is given by its id, or as in lemma(b=M), unlike {text!r}")


def _reviewed(name: str, session: ExplorerSession) -> Variant:
    from symslt.explore import reviewing

    derivation = session.library[name]
    session.cites[name] = derivation.digest
    places = {item.number: item.place.line for item in items_of(derivation.script.proof)}
    options, unused = reviewing.choices(derivation), tuple(reviewing.unused(session, derivation))
    slack = {places[number]: line for number, line in reviewing.slack(session, derivation)}
    lemmas = dict.fromkeys(r.cited for i in items_of(derivation.script.proof) for r in i.by if isinstance(r.cited, str))
    lists = {
        "Choices, for --set and --optimise": [f"{name} = {text}" for name, text in options.items()],
        "Results cited, for --swap": list(lemmas),
        "Hypotheses that the proof does not need, one at a time": [f"`{text}`" for text in unused],
        "Steps with slack": [f"line {line} can be `{text}`" for line, text in slack.items()],
    }
    message = "\n".join([name, *(f"{title}: {', '.join(items) or 'none found'}." for title, items in lists.items())])
    return Variant(verdict=Verdict.PROVED, message=message, choices=options, unused=unused, slack=slack)


def _optimised(name: str, change: Change, choice: str, at: Mapping[str, Node], session: ExplorerSession) -> Variant:
    script = session.library[name].script
    if change.values or change.swaps:  # which give another bound
        script = varied(name, change, session).scripts[name]
    elif change != Change():
        script = _edited(session.library[name], change)
    best = optimum(session, script, choice, at)
    found = varied(name, replace(change, values={**change.values, choice: best.value}), session)
    return replace(
        found,
        verdict=weakest([found.verdict, best.verdict]),
        message=f"{best.sentence}\n{found.message}",
        written={"optimum": to_text(best.value)},
    )


def _changes(old: Derivation, new: Derivation) -> Iterator[ChangedLine]:
    originals = {item.number: item for item in items_of(old.script.proof)}
    kept = (item for item in items_of(new.script.proof) if item.number in originals)
    for before, after in ((originals[item.number], item) for item in kept):
        for a, b in zip(before.formulas, after.formulas, strict=False):
            if a.tree != b.tree:
                texts = (
                    f"{item.relation.replace('==', '=')} {line.text}".strip()
                    for item, line in ((before, a), (after, b))
                )
                yield ChangedLine(old.id, before.place.line, *texts)


def _with_own_results(variants: Iterable[Derivation], library: Library) -> list[Derivation]:
    """And the user's results that they cite, so that the file stands alone; each comes after those that it cites."""
    found: dict[str, Derivation] = {}
    seen: list[str] = []

    def visit(derivation: Derivation) -> None:
        if derivation.id not in seen and not is_shipped(derivation):
            seen.append(derivation.id)
            for item in items_of(derivation.script.proof):
                for reason in (reason for reason in item.by if reason.cited in library):
                    visit(library[str(reason.cited)])
            found[derivation.id] = derivation

    for variant in variants:
        visit(variant)
    return list(found.values())


def varied(name: str, change: Change, session: ExplorerSession) -> Variant:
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
    changes = tuple(line for one, new in variants.items() for line in _changes(session.library[one], new))
    saved = [
        retitled(one, f"{one.title} (a variant)") if one.id in variants else one
        for one in _with_own_results(variants.values(), library)
    ]
    found = replace(found, changes=changes, source=source(saved, "A variant"))
    is_new = any(new for word, _, new in found.statements if word != "claim")
    if is_new and _is_contradictory(variants[name].script, session):
        message = "The hypotheses of the variant contradict each other, so it says nothing."
        return replace(found, verdict=Verdict.VACUOUS, message=message)
    for position, result in enumerate(results):
        if not result.cites.keys().isdisjoint(list(variants)[position:]):
            return replace(found, verdict=Verdict.ERROR, message=f"{result.id} cites itself")
        if result.verdict is not Verdict.PROVED:
            return _broken(found, result, variants[name], session)
    return replace(found, message=_in_words(found))


def _in_words(proved: Variant) -> str:
    """Its claims, with the hypotheses that the original does not have."""
    claims = " and ".join(f"`{claim}`" for claim in proved.claims)
    if proved.is_original:
        return f"The change leaves the statement as it was, and it is still proved: {claims}"
    news = [f"`{new}`" for word, _, new in proved.statements if word == "given" and new]
    return f"The variant is proved: {claims}" + (f"\nIt assumes {', '.join(news)}." if news else "")


def _problem(script: Script, claim: Node) -> Problem:
    definitions = tuple(Abbreviation.of(equation.tree) for equation in script.definitions)
    return Problem(claim, tuple(formula.tree for formula in script.given), (), definitions)


def _is_contradictory(script: Script, session: ExplorerSession) -> bool:
    """Whether the hypotheses are proved to have no model. A proof need not notice, since it may not use them all."""
    whole = _problem(script, FALSE)
    with suppress(InputError):  # which the check of the variant reports, with its place
        if not session.counterexample(whole):
            defined = {definition.name for definition in whole.definitions}
            numeric = tuple(node for node in whole.given if is_scalar(node) and defined.isdisjoint(symbols(node)))
            verdicts = (session.settle(problem, _VACUITY).verdict for problem in (Problem(FALSE, numeric), whole))
            return any(verdict in (Verdict.VACUOUS, Verdict.PROVED) for verdict in verdicts)
    return False


def _broken(found: Variant, result: Result, variant: Derivation, session: ExplorerSession) -> Variant:
    """Say where the proof stops, and whether the statement itself is false."""
    step = next((s for s in result.steps if s.finding and s.finding.verdict is not Verdict.PROVED), None)
    why = f"at {step.place}: {step.finding.message}" if step and step.finding else f": {result.message}"
    message = f"The proof of {result.id} breaks {why}"
    for claim in variant.script.claims:
        if failure := session.counterexample(_problem(variant.script, claim.tree), thorough=True):
            message += f"\nThe statement itself fails: {failure.message}"
            return replace(found, verdict=failure.verdict, message=message, counterexample=failure.counterexample)
    is_of_the_variant = result.verdict is Verdict.VACUOUS and result.id == variant.id
    is_kept = is_of_the_variant or result.verdict in (Verdict.ERROR, Verdict.AMBIGUOUS)
    return replace(found, verdict=result.verdict if is_kept else Verdict.UNKNOWN, message=message)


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
    derivation: Derivation, change: Change, changed: set[str], library: Library, session: ExplorerSession
) -> Derivation:
    from symslt.explore.assuming import Assume
    from symslt.explore.revising import Redefine, RevisedBlock, Revision, dependants
    from symslt.proof.check import first_frame
    from symslt.proof.judge import Judge
    from symslt.proof.reasons import Reasons

    start = _edited(derivation, change)
    is_restated = choices.restated(session, start, derivation.script, change.values)
    if not ((change.values and not is_restated) or change.swaps):
        return derivation.revised(start)
    judge = Judge(session.seconds / 6, on_step=workers.start_step, refuting=False)
    radii = {Abbreviation.of(equation.tree).name for equation in start.definitions if not equation.notion}
    radii -= change.values.keys()
    script, most = copy.deepcopy(start), len(start.given) + _MAX_ADDED
    revision = Revision(changed, dependants(script.definitions, {*change.values}), radii)
    passes = 0
    while passes < _MAX_PASSES:
        before, frame = copy.deepcopy(script), first_frame(derivation.revised(script), library, judge)
        block = RevisedBlock(frame, judge, Reasons(library, derivation.id))
        block.revision = revision
        revision.stated = frame.scope if change.swaps and len(start.given) < most else None
        try:
            lines = block.check(script.proof)
        except (Redefine, Assume) as needed:
            if isinstance(needed, Assume):
                needed.added_to(start, {item.number: item for item in items_of(start.proof)})
            else:
                start = _with_value(start, needed.name, partial(Arithmetic, "*", needed.factor))
                radii = radii - {needed.name}
            script, revision = copy.deepcopy(start), Revision(changed, revision.names, radii)
            continue
        passes += 1
        steps = [step.finding for line in lines for step in line.walk() if step.finding]
        if all(finding.verdict is Verdict.PROVED for finding in steps) or script == before:
            break
    sides = [claim.tree.operands[0] for claim in script.claims if isinstance(claim.tree, Compare)]
    revision.bounds = {left: x for left, x in revision.bounds.items() if sides.count(left) < 2}  # or they would merge
    tuned = {name for item in items_of(script.proof) if item.move is Move.OPTIMUM for name in item.names}
    revision.bounds = {left: x for left, x in revision.bounds.items() if tuned.isdisjoint(symbols(x))}  # not settled
    script.claims = [Written(to_text(revision.updated(claim.tree)), claim.place) for claim in script.claims]
    return derivation.revised(script)


def _edited(derivation: Derivation, change: Change) -> Script:
    """The script with just what the user asked for."""
    script = copy.deepcopy(derivation.script)
    for hypothesis in change.dropped:
        if hypothesis not in [formula.tree for formula in script.given]:
            stated = "; ".join(formula.text for formula in script.given)
            raise InputError(f"{derivation.id} has no hypothesis `{to_text(hypothesis)}`; it has {stated}")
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


def _detach(script: Script, notion: Notion) -> None:
    """Make the names of a definition, and of those that rest on it, the script's own to change."""
    for k, equation in enumerate(script.definitions):
        if equation.notion and notion in equation.notion.whole:
            if isinstance(Abbreviation.of(equation.tree).value, Schema):
                raise InputError(f"the definition {equation.notion.id} is read afresh at each use, and cannot be set")
            script.definitions[k] = replace(equation, notion=None)
    script.used = [one for one in script.used if notion not in one.whole]


def _with_value(script: Script, name: str, value: Callable[[Node], Node]) -> Script:
    """The script with the right side of a name's definition changed."""
    script, known = copy.deepcopy(script), []

    def redefined(equation: Written) -> Written:
        definition = Abbreviation.of(equation.tree)
        known.append(definition.name)
        if definition.name != name:
            return equation
        return Written(
            to_text(Compare((Name(name), value(definition.value)), ("==",))).replace("==", "=", 1), equation.place
        )

    for notion in (one.notion for one in script.definitions if one.notion and Abbreviation.of(one.tree).name == name):
        _detach(script, notion)
    script.definitions = list(map(redefined, script.definitions))
    for item in items_of(script.proof):
        item.formulas = tuple(map(redefined, item.formulas)) if item.move is Move.DEFINE else item.formulas
    if name not in known:
        raise InputError(f"the proof defines no {name}; its choices are: {', '.join(script.choices) or 'none'}")
    return script
