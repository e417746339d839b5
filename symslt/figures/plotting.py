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
from symslt.explore.quantities import numerical
from symslt.explore.session import explore, named_result, workspace_of
from symslt.figures import comparison
from symslt.figures.crossing import LabelledTerm
from symslt.figures.picture import Labels, Picture, format_of
from symslt.formula import Formula, InputError, Node, Problem, read, to_text, tree
from symslt.formula.arithmetic import ZERO
from symslt.formula.substitution import instantiated, substituted
from symslt.proof.claim_notions import DefinedProblem, read_defined
from symslt.proof.derivation import Derivation
from symslt.proof.limits import CLAIM_TIMEOUT, Limits
from symslt.proof.notions import Notion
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
    labels: Sequence[str] | str = (),
    x_label: str = "",
    y_label: str = "",
    title: str = "",
    out: str | os.PathLike[str] | None = None,
    force: bool = False,
    files: Sequence[Target] = (),
    timeout: float = CLAIM_TIMEOUT,
    jobs: int | None = None,
    cache: bool = True,
) -> Picture:
    """Draw terms and the bounds of results, with their crossings; or one claim, with its counterexample; or `losses`.

    `over` is the symbol along the horizontal axis, and `at` gives the others their values. Without `force`, `out`
    replaces only a file that symslt wrote. `files` have your own results and definitions. `labels` name the curves in
    order; they and the other words may have LaTeX between dollar signs. Raises `InputError`.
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
        curves = [(_label(one), read_loss(one, values, workspace.notions)) for one in terms]
        task = partial(comparison.losses, curves=curves, view=view)
    elif any(isinstance(read(one), tree.Compare) for one in terms):
        if len(subjects) > 1:
            raise InputError("a claim is plotted on its own, and must compare numbers")
        written = read_defined(terms[0], listed(given), integers, workspace.notions)
        problem = _on_numbers(written, values)
        formulas.refuse_enormous(problem.claim, *problem.given)
        _require_used(values, [written.problem.claim, *written.problem.given])
        problem = formulas.fixed(problem, values)
        free = symbols(problem.claim)
        x = known_symbol(wanted or (free or ["x"])[0], free)
        sides = [to_text(instantiated(side, values)) for side in tree.children(written.problem.claim)]
        task = partial(
            comparison.sides, problem=problem, view=replace(view, x=x, integer=x in problem.integers), labels=sides
        )
    else:
        lines, whole = _lines(subjects, named, values, wanted, listed(given), workspace.notions)
        free = symbols(*(line.term for line in lines))
        x = known_symbol(wanted or (free or ["x"])[0], free)
        comparison.require_values([line.term for line in lines], x)
        view = replace(view, x=x, integer=x in (*integers, *whole))
        task = partial(comparison.bounds, lines=lines, view=view)
    picture = explore(task, Picture(), Limits(timeout, jobs), cache, workspace)
    own = Labels((labels,) if isinstance(labels, str) else tuple(labels), x_label, y_label, title)
    if picture.panels and len(own.curves) > (count := len(picture.panels[0].plot.graph.curves)):
        raise InputError(f"there are {len(own.curves)} labels for {count} curve{'s' * (count > 1)}")
    picture = replace(picture, labels=own)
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
    own: Sequence[Notion],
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
            problem = _term_on_numbers(subject, given, values, own)
            formulas.refuse_enormous(term := next(tree.children(problem.claim)))
            lines.append(LabelledTerm(_label(subject), instantiated(term, values)))
            integers += problem.integers
        written.append(term)
    _require_used({name: x for name, x in values.items() if not isinstance(x, tree.Lambda)}, written)
    return lines, integers


def _term_on_numbers(
    term: Formula, given: Sequence[Formula], values: Mapping[str, Node], own: Sequence[Notion]
) -> Problem:
    """The claim `term >= 0`, with no hypotheses. Of what SymPy's symbols assume, only laws count."""
    written = read_defined(term, given, (), own)
    stated, assumed = written.problem.given[: len(given)], written.problem.given[len(given) :]
    hypotheses = (*stated, *(node for node in assumed if not isinstance(node, tree.Compare)))
    claim = formulas.compare(written.problem.claim, ">=", ZERO)
    problem = _on_numbers(replace(written, problem=replace(written.problem, claim=claim, given=hypotheses)), values)
    if problem.given:
        raise InputError(_NO_HYPOTHESES)
    return problem


def _on_numbers(written: DefinedProblem, values: Mapping[str, Node]) -> Problem:
    """Raises `InputError` if the claim has a quantity that numbers do not determine."""
    found = numerical(written, {name: value for name, value in values.items() if isinstance(value, tree.Lambda)})
    for term in found.named.values():
        advice = 'put a symbol in its place, or give a function by --at "f(x)=..." and a law by --given "X ~ ..."'
        raise InputError(f"numbers do not determine {to_text(term)}, so it cannot be drawn; {advice}")
    return replace(found.problem, claim=_applied(found.problem.claim))


def _applied(node: Node) -> Node:
    """With each `lambda` that a definition applies worked in. A curve is kept as text, which cannot apply one."""
    match node := tree.map_children(node, _applied):
        case tree.Call(tree.Lambda(names, body)) | tree.Index(tree.Lambda(names, body)):
            return substituted(body, dict(zip(names, list(tree.children(node))[1:], strict=True)))
    return node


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
