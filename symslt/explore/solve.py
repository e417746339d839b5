"""A bound turned round: the sample size or the radius from which it holds."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from symslt.explore import formulas
from symslt.explore.bounds import ScalarBound, at_unit_range, bounds_of, require_explicit
from symslt.explore.formulas import Values, approximate, compare, fixed, listed, supposing, symbols
from symslt.explore.inversion import Inverse, inverse
from symslt.explore.objective import is_plain
from symslt.explore.quantities import numerical
from symslt.explore.session import FAILURES, ExplorerSession, Outcome, explore, named_result, workspace_of
from symslt.explore.threshold import threshold
from symslt.formula import Formula, InputError, Node, Problem, read, read_problem, to_text, tree
from symslt.formula.substitution import instantiated
from symslt.formula.tree import Compare, Name
from symslt.proof.claim_notions import read_defined
from symslt.proof.derivation import Derivation
from symslt.proof.limits import CLAIM_TIMEOUT, Limits
from symslt.proof.report import Verdict, weakest
from symslt.proof.targets import Target
from symslt.proof.threads import in_turn

_USAGE = "solve takes an inequality between numbers, such as '2*exp(-n*eps^2) <= delta', or an id"
_RADII = ("eps", "epsilon", "radius")
_LEVELS = {"delta": "a probability"} | dict.fromkeys(_RADII, "a risk in [0, 1]")


@dataclass(frozen=True, kw_only=True)
class Solution(Outcome):
    """`condition` and `value` are SymPy expressions, or None where there is none."""

    given: tuple[str, ...] = ()  # the hypotheses of `condition`, with any that it had to add
    is_necessary: bool = False  # whether the claim is proved to hold only under `condition`
    direction: str | None = None  # the claim holds "from" `value` on, or "up to" it
    says_nothing: bool = False  # the bound is above 1 there

    @property
    def condition(self) -> Any:
        return self._expression("condition")

    @property
    def value(self) -> Any:
        return self._expression("value")

    @property
    def holds_for(self) -> Any:
        """A condition under which the claim is proved at the values given, even where no threshold was found."""
        return self._expression("holds_for")


@dataclass(frozen=True)
class _Question:
    problem: Problem
    name: str
    numbers: Mapping[str, Node]
    remarks: tuple[str, ...] = ()
    source: str = ""  # the id of the result that the bound is from


@in_turn()
def solve(
    claim: Formula | Derivation,
    unknown: Formula | None = None,
    given: Sequence[Formula] | Formula = (),
    integers: Sequence[str] = (),
    at: Values = (),
    *,
    files: Sequence[Target] = (),
    timeout: float = CLAIM_TIMEOUT,
    jobs: int | None = None,
    cache: bool = True,
) -> Solution:
    """Solve an inequality, or the bound of a result, for `unknown`: by default, the one symbol that has no value.

    A result's bound on a probability is compared with `delta`, and its radius with `eps`. The result, and
    definitions that the claim uses, may be in `files`. Raises `InputError`.
    """
    values, names = formulas.read_values(at), list(map(str, listed(integers)))
    wanted = None if unknown is None else to_text(read(unknown))
    workspace = workspace_of([claim], files, timeout)
    if derivation := named_result(claim, workspace):
        problem, defaults, remarks = _of_result(derivation, wanted, values)
        own = read_problem(problem.claim, listed(given), names)
        problem = replace(supposing(problem, own.given), integers=(*problem.integers, *own.integers))
        values = defaults | {name: value for name, value in values.items() if not isinstance(value, tree.Lambda)}
    else:
        assert not isinstance(claim, Derivation)
        written = read_defined(claim, listed(given), names, workspace.notions)
        _require_inequality(written.problem.claim)
        functions = {name: value for name, value in values.items() if isinstance(value, tree.Lambda)}
        for name in functions:
            formulas.known_symbol(name, symbols(written.problem.claim, *written.problem.given, *values.values()))
        found = numerical(written, functions)
        free = [name for name in symbols(found.problem.claim) if name not in (*found.named, *values)]
        wanted = wanted or (free[0] if len(free) == 1 else None)
        advice = f'give a function by --at "f(x)=...", or ask `best --for {wanted}` for a value that always serves'
        found.refuse_hidden(wanted, advice)
        problem, remarks = found.problem, found.remarks
        values = {name: instantiated(value, functions) for name, value in values.items() if name not in functions}
    formulas.refuse_enormous(problem.claim, *problem.given)
    question = _question(formulas.with_integers_listed(problem), wanted, values)
    question = replace(question, remarks=tuple(remarks), source=derivation.id if derivation else "")
    return explore(partial(_solution, question), Solution(), Limits(timeout, jobs), cache, workspace)


def _require_inequality(claim: Node) -> None:
    if not (isinstance(claim, Compare) and set(claim.relations) <= {"<", "<=", ">", ">="}):
        raise InputError(_USAGE)


def _of_result(
    derivation: Derivation, wanted: str | None, values: Mapping[str, Node]
) -> tuple[Problem, dict[str, Node], list[str]]:
    """The problem, the values that were assumed, and sentences that say both."""
    mentioned = {*(name for name, value in values.items() if not isinstance(value, tree.Lambda)), wanted or ""} - {""}

    def level(bound: ScalarBound) -> str:
        names = ("delta", *_RADII) if bound.is_probability else _RADII
        free = [name for name in names if name not in symbols(bound.term)]
        return next((name for name in free if name in mentioned), free[0])

    bound = min(bounds_of(derivation, values), key=lambda one: len(mentioned - {level(one), *symbols(one.term)}))
    require_explicit(bound, wanted, values)
    claim = compare(bound.term, "<=", Name(level(bound)))
    defaults = at_unit_range(bound, mentioned) if values else {}
    parts = "".join(f", where `{name} = {to_text(term)}`" for name, term in bound.named.items())
    remarks = [f"The bound of {derivation.id} is `{to_text(claim)}`{parts}."]
    remarks += [f"The result also needs `{to_text(node)}`, which is not checked here." for node in bound.also_needs]
    if defaults:
        remarks.append(f"Its values are taken to lie in [0, 1], so that {_equations(defaults)}.")
    return Problem(claim, bound.given, bound.integers), defaults, remarks


def _question(problem: Problem, wanted: str | None, values: Mapping[str, Node]) -> _Question:
    """Values that are formulas go in at once; numbers wait until the closed form has been found."""
    terms = {name: value for name, value in values.items() if symbols(instantiated(value, values))}
    for name in values:
        formulas.known_symbol(name, symbols(problem.claim, *problem.given, *values.values()))
    numbers = {name: instantiated(value, values) for name, value in values.items() if name not in terms}
    problem = fixed(problem, terms)
    if not is_plain(problem):
        raise InputError(_USAGE)
    free = [name for name in symbols(problem.claim) if name not in numbers]
    if wanted in values:
        raise InputError(f"{wanted} cannot both have a value and be solved for")
    if wanted is None and len(free) != 1:
        raise InputError(
            f"say which symbol to solve for, with --for; those with no value are: {', '.join(free) or 'none'}"
        )
    for node in fixed(problem, numbers).given:
        if not symbols(node):
            raise InputError(f"the values break a hypothesis: {to_text(node)} does not hold")
    return _Question(problem, formulas.known_symbol(wanted or free[0], symbols(problem.claim)), numbers)


def _equations(values: Mapping[str, Node]) -> str:
    return ", ".join(f"`{name} = {to_text(value)}`" for name, value in values.items())


def _solution(question: _Question, session: ExplorerSession) -> Solution:
    problem, name = question.problem, question.name
    if question.source:
        session.cites[question.source] = session.library[question.source].digest
    found = inverse(session, problem, name)
    there = fixed(problem, question.numbers)
    missing = [symbol for symbol in symbols(there.claim, *there.given) if symbol != name]
    general = _closed_form(problem, name, found)
    if missing:
        last = [f"For a number, give a value to {', '.join(missing)}."] if question.numbers or not found else []
        return replace(general, message="\n".join([*question.remarks, general.message, *last]))
    forms = [instantiated(found.condition.operands[1], question.numbers)] if found else []
    special = threshold(session, there, name, forms)
    levels = dict(question.numbers) | ({name: read(special.written["value"])} if special.direction == "from" else {})
    empty = {level: x for level, x in levels.items() if level in _LEVELS and approximate(x) > 1}
    warning = [f"With `{level}` above 1, the bound says nothing about {_LEVELS[level]}." for level in empty]
    intro = f"At {_equations(question.numbers)}, " if question.numbers else "Numerically, "
    return Solution(
        verdict=weakest([special.verdict, *([general.verdict] if found else [])]),
        message="\n".join([*question.remarks, general.message, intro + special.message, *warning]),
        says_nothing=bool(empty),
        written=general.written | special.written,
        counterexample=special.counterexample,
        direction=special.direction,
        given=tuple(dict.fromkeys(general.given + special.added)),
        is_necessary=general.is_necessary,
    )


def _closed_form(problem: Problem, name: str, found: Inverse | None) -> Solution:
    given = tuple(map(to_text, (*problem.given, *(found.added if found else ()))))
    if not found:
        return Solution(message=f"No closed form for `{name}` was found.", given=given)
    condition, verdict = to_text(found.condition), found.finding.verdict
    provided = ", provided that " + ", ".join(f"`{text}`" for text in _merged(found.added)) if found.added else ""
    when = "if and only if" if found.is_necessary else "if"
    message = f"It holds {when} `{condition}`{provided}."
    if verdict is not Verdict.PROVED:
        message = f"SymPy gives `{condition}`{provided}; that is {verdict}: {found.finding.message}."
    written = {"condition": condition} if verdict is Verdict.PROVED else {}
    verdict = Verdict.UNKNOWN if verdict in FAILURES else verdict
    return Solution(verdict=verdict, message=message, written=written, given=given, is_necessary=found.is_necessary)


def _merged(hypotheses: Sequence[Node]) -> list[str]:
    """With `0 < delta < 1` in place of two."""
    texts = list(map(to_text, hypotheses))
    for name in symbols(*hypotheses):
        if f"{name} > 0" in texts and f"{name} < 1" in texts:
            texts[texts.index(f"{name} > 0")] = f"0 < {name} < 1"
            texts.remove(f"{name} < 1")
    return texts
