"""`plot`: from what a user names to the curves that are drawn."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from symslt.explore import formulas
from symslt.explore.bounds import ScalarBound, at_unit_range, bounds_of, require_explicit
from symslt.explore.formulas import Values, approximate, known_symbol, listed, symbols
from symslt.explore.losses import read_loss
from symslt.explore.named_variables import with_laws_inside
from symslt.explore.objective import is_plain
from symslt.explore.session import explore, named_result, workspace_of
from symslt.figures import comparison
from symslt.figures.crossing import LabelledTerm
from symslt.figures.picture import Picture, format_of
from symslt.formula import Formula, InputError, Node, Problem, read, to_text, tree
from symslt.formula.substitution import instantiated
from symslt.proof.claim_notions import read_unfolded
from symslt.proof.derivation import Derivation
from symslt.proof.limits import CLAIM_TIMEOUT, Limits
from symslt.proof.targets import Target
from symslt.proof.threads import in_turn

MAX_CURVES = 8
_NO_HYPOTHESES = "hypotheses go with a claim, but for those that give variables their laws; for bounds, choose a range"
Span = str | tuple[float, float] | None  # as text, "10..1e6"


@in_turn()
def plot(
    *subjects: Formula | Derivation,
    over: Formula | None = None,
    at: Values = (),
    given: Sequence[Formula] | Formula = (),
    integers: Sequence[str] = (),
    losses: bool = False,
    x_range: Span = None,
    y_range: Span = None,
    log_x: bool | None = None,
    log_y: bool | None = None,
    out: str | os.PathLike[str] | None = None,
    force: bool = False,
    files: Sequence[Target] = (),
    timeout: float = CLAIM_TIMEOUT,
    jobs: int | None = None,
    cache: bool = True,
) -> Picture:
    """Draw terms and the bounds of results, with their crossings; or one claim, with its counterexample; or `losses`.

    `over` is the symbol along the horizontal axis, and `at` gives the others their values. Without `force`, `out`
    replaces only a file that symslt wrote. Raises `InputError`.
    """
    if not 1 <= len(subjects) <= MAX_CURVES:
        raise InputError(f"give between 1 and {MAX_CURVES} things to plot")
    if out is not None:
        format_of(out)
    values, integers = formulas.read_values(at), list(map(str, listed(integers)))
    wanted = None if over is None else to_text(read(over))
    view = comparison.AxisOptions("t", False, _span(x_range), _span(y_range), log_x, log_y)
    workspace = workspace_of(subjects, files, timeout)
    named = [None if losses or one == wanted else named_result(one, workspace) for one in subjects]
    terms = [one for one, result in zip(subjects, named, strict=True) if not result and not isinstance(one, Derivation)]
    if losses:
        if given or len(terms) < len(subjects):
            raise InputError("losses are plotted on their own, with no hypotheses and no results")
        curves = [(_label(one), read_loss(one, values)) for one in terms]
        task = partial(comparison.losses, curves=curves, view=view)
    elif any(isinstance(read(one), tree.Compare) for one in terms):
        problem = formulas.with_integers_listed(with_laws_inside(read_unfolded(terms[0], listed(given), integers)))
        if len(subjects) > 1 or not is_plain(formulas.fixed(problem, values)):
            raise InputError("a claim is plotted on its own, and must compare numbers")
        formulas.refuse_enormous(problem.claim, *problem.given)
        _require_used(values, [problem.claim, *problem.given])
        problem = formulas.fixed(problem, values)
        free = symbols(problem.claim)
        x = known_symbol(wanted or (free or ["x"])[0], free)
        labels = [to_text(instantiated(side, values)) for side in tree.children(read(terms[0]))]
        task = partial(
            comparison.sides, problem=problem, view=replace(view, x=x, integer=x in problem.integers), labels=labels
        )
    else:
        lines, whole = _lines(subjects, named, values, wanted, listed(given))
        free = symbols(*(line.term for line in lines))
        x = known_symbol(wanted or (free or ["x"])[0], free)
        comparison.require_values([line.term for line in lines], x)
        view = replace(view, x=x, integer=x in (*integers, *whole))
        task = partial(comparison.bounds, lines=lines, view=view)
    picture = explore(task, Picture(), Limits(timeout, jobs), cache, workspace)
    if out is not None and picture.panels:
        picture.save(out, force)
    return picture


def _label(subject: Formula) -> str:
    return subject if isinstance(subject, str) and subject.isidentifier() else to_text(read(subject))


def _lines(
    subjects: Sequence[Formula | Derivation],
    named: Sequence[Derivation | None],
    values: Mapping[str, Node],
    x: str | None,
    given: Sequence[Formula],
) -> tuple[list[LabelledTerm], list[str]]:
    """A line for each subject, and the symbols that the results take to be integers."""
    if given and all(named):
        raise InputError(_NO_HYPOTHESES)
    lines, written = [], []
    integers: list[str] = []
    for subject, result in zip(subjects, named, strict=True):
        if result:
            bound = min(bounds_of(result, values), key=lambda one: len(set(symbols(one.term)) - {x, *values}))
            require_explicit(bound, x, values)
            for name in bound.named.keys() - values.keys():
                raise InputError(
                    f"the bound of {result.id} uses {name} = {to_text(bound.named[name])}; give that a value"
                )
            term = instantiated(bound.term, at_unit_range(bound, {x, *values}))
            lines.append(_of_result(result, bound, {**at_unit_range(bound, {x, *values}), **values}))
            integers += bound.integers
        else:
            assert not isinstance(subject, Derivation)
            formulas.refuse_enormous(term := _written_out(subject, given))
            lines.append(LabelledTerm(_label(subject), instantiated(term, values)))
        written.append(term)
    _require_used({name: x for name, x in values.items() if not isinstance(x, tree.Lambda)}, written)
    return lines, integers


def _written_out(term: Formula, given: Sequence[Formula]) -> Node:
    """A term with the library's definitions unfolded, and the laws of its variables inside it."""
    problem = with_laws_inside(read_unfolded(f"({to_text(read(term))}) >= 0", given, ()))
    if problem.given:
        raise InputError(_NO_HYPOTHESES)
    return next(tree.children(problem.claim))


def _of_result(result: Derivation, bound: ScalarBound, values: Mapping[str, Node]) -> LabelledTerm:
    """A result's bound, which is one only where its hypotheses hold."""
    there = formulas.fixed(Problem(bound.term, bound.given, bound.integers), values)
    for node in there.given:
        if not symbols(node):
            raise InputError(f"the values break a hypothesis of {result.id}: {to_text(node)} does not hold")
    remark = f"The bound of {result.id} is `{to_text(there.claim)}`"
    remark += "".join(f", for `{to_text(node)}`" for node in there.given)
    remark += "".join(f"; it also needs `{to_text(node)}`, which is not checked here" for node in bound.also_needs)
    return LabelledTerm(result.id, there.claim, there.given, remark + ".")


def _require_used(values: Mapping[str, Node], nodes: Sequence[Node]) -> None:
    for name in values:
        known_symbol(name, symbols(*nodes, *values.values()))


def _span(ends: Span) -> tuple[float, float] | None:
    if isinstance(ends, str):
        low, dots, high = ends.partition("..")
        if not dots:
            raise InputError(f"a range is written as 10..1e6, unlike {ends!r}")
        formulas.refuse_enormous(read(low), read(high))
        return approximate(read(low)), approximate(read(high))
    return ends
