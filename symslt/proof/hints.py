"""From what an author wrote after `by=` to what the search can apply."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from symslt.formula import FormulaError, InputError, Node, to_text
from symslt.kernel import rules
from symslt.kernel.definedness import erase
from symslt.kernel.elaborate import Elaborator
from symslt.kernel.scope import OUTCOME, Scope, Source
from symslt.kernel.sorts import Sort, sort_variables, substitute_sort
from symslt.kernel.terms import Term, lam, placeholder, substitute
from symslt.proof.families import Family
from symslt.proof.frame import Established, Frame
from symslt.proof.library import Library
from symslt.proof.script import Reason
from symslt.prover.clauses import clauses, schematic
from symslt.prover.hints import Hint
from symslt.prover.matching import Match, unknown, unknowns


def from_result(library: Library, reason: Reason, name: str, frame: Frame, own_id: str | None) -> Hint:
    """The cited result with the author's values, and its family as far as the proof of `own_id` may use it."""
    offered = schematic(library.fact(name))
    variables = {v.data[1:]: v for clause in offered for v in unknowns(clause.fact.statement)}
    match = Match()
    for variable, value in _values(reason, variables, frame).items():
        if not (extended := match.bound(variable, value)):
            raise InputError(f"that is not the kind of value that {variable.data[1:]} takes in {name}")
        match = extended
    hint = from_family(library, family, own_id) if (family := library.family(name)) else Hint(name, ())
    return replace(hint, name=name, clauses=offered, values=match, namesakes=_namesakes(frame.scope))


def from_family(library: Library, family: Family, own_id: str | None) -> Hint:
    """The forms that the proof of `own_id` may use."""
    forms = {form.id: partial(library.fact, form.id) for form in library.forms(family, own_id)}
    support = library.family(family.support.id) if family.support else None
    return Hint(family.head.id, (), family=forms, support=[from_family(library, support, own_id)] if support else [])


def from_earlier_line(reason: Reason, line: Established, frame: Frame) -> Hint:
    fact = line.fact
    mentioned = [fact.statement, *fact.hypotheses, *frame.scope.names.values()]
    values = _values(reason, {v.data: v for term in mentioned for v in term.variables}, frame)
    if any(variable.sort != value.sort for variable, value in values.items()):
        raise InputError("a new value must be of the same kind as the old")
    values = {variable: unknown(variable) for variable in line.arbitrary} | values
    for hypothesis in sorted(fact.hypotheses, key=hash):
        if not hypothesis.variables.isdisjoint(values) or hypothesis not in frame.context.hypotheses:
            fact = rules.discharge(hypothesis, fact)
    offered = list(clauses(rules.instantiate(fact, values)))
    return Hint("the line cited", offered, namesakes=_namesakes(frame.scope), applied=not reason.values)


def _values(reason: Reason, variables: dict[str, Term], frame: Frame) -> dict[Term, Term]:
    """The values are read together, so that one may settle the kind of an argument that another leaves open."""
    # A value is not printed, so its lambda may reuse a letter of a definition.
    letters = dict.fromkeys(frame.scope.letters, frozenset[str]())
    law, reader = variables.get("ℙ"), Elaborator(replace(frame.scope, letters=letters))
    open_sorts: dict[Sort, Sort] = {}
    found: dict[Term, Term] = {}
    points = {variable.sort.args[0] for variable in variables.values() if variable.sort.kind == "Law"}
    for name, node in reason.values:
        if name not in variables:
            names = ", ".join(sorted(name for name in variables if name.isascii() and "#" not in name))
            raise InputError(f"what is cited has no variable {name}; it has {names}")
        sort = variables[name].sort
        for s in sorted(sort_variables(sort) - open_sorts.keys()):
            if s.name.startswith("?"):
                open_sorts[s] = reader.unknown(s.kind)
        random = bool(law and sort.args[:1] == law.sort.args)
        try:
            value, source = _value(node, substitute_sort(sort, open_sorts), random, reader)
        except FormulaError as error:
            raise InputError(f"{name} cannot be `{to_text(node)}`: {error.message}") from None
        value = _seen_through_confinement(value, sort, points, reader)
        found |= {variables[name]: value} | ({law: source.law} if law and source else {})
    # What the values leave open, as for the z of `lambda z: 0`, is for matching to settle.
    left_open = {new: old for old, new in open_sorts.items() if reader.sort(new) == new}
    return {variable: substitute(reader.resolve(value), {}, left_open) for variable, value in found.items()}


def _value(node: Node, sort: Sort, random: bool, reader: Elaborator) -> tuple[Term, Source | None]:
    """The value of a variable of the given sort. For a `random` one, the author writes its value at an outcome."""
    value = erase(reader.term(node, sort.args[1] if random else sort))
    sources = reader.random_in(value)
    if random and sources:
        value = reader.lam(sources[-1].variable, value)
    elif random:
        value = reader.lam(placeholder(reader.sort(sort.args[0])), value)
    elif sources:
        raise FormulaError("that depends on the data, and it must be fixed before they are drawn")
    return value, sources[-1] if sources else None


def _seen_through_confinement(value: Term, sort: Sort, points: set[Sort], reader: Elaborator) -> Term:
    """What a cited result does to a point, it does here to the point as formulas see it; see `kernel.samples`.

    `sort` is that of the cited variable, and `points` are the sorts of the points of the cited laws.
    """
    if len(reader.onto) != 1 or sort.kind != "Fun" or (value := reader.resolve(value)).sort.kind != "Fun":
        return value
    (onto,), x = reader.onto.values(), placeholder(value.sort.args[0])
    is_point = sort.args[0] in points and x.sort == onto.sort.args[0] and onto not in value.variables
    return lam(x, _seen_through_confinement(value(onto(x) if is_point else x), sort.args[1], points, reader))


def _namesakes(scope: Scope) -> dict[str, Term]:
    """A variable of a cited result that nothing else settles is the author's variable of the same name."""
    outcome = scope.sources.get(OUTCOME)
    found = {"?ℙ": outcome.law} if outcome else {}
    for name, meaning in scope.names.items():
        term = erase(meaning)
        found[f"?{name}"] = lam(outcome.variable, term) if outcome and outcome.variable in term.variables else term
    return found
