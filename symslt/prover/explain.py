"""The argument behind a fact, read from the remarks that tactics left in its record."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from symslt.formula import Node, to_text, tree
from symslt.formula.tree import Arithmetic, Call, Compare, Name
from symslt.kernel.build import TRUE, ZERO
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.scope import Scope
from symslt.kernel.smt import Theory
from symslt.kernel.sorts import REAL
from symslt.kernel.terms import Term, op, subterms, var
from symslt.prover.cores import Cores
from symslt.prover.readback import readback
from symslt.prover.remarks import AVERAGING, Application, Remark, is_sealed
from symslt.prover.tidy import tidy

MAX_SENTENCES = 12
_MAX_CORES = 6  # each costs a call of z3
_LONG_VALUE, _LONG_FORMULA = 70, 220  # characters, past which a formula explains nothing
_MARKER = var("the value", REAL)


def explanation(fact: Fact, scope: Scope | None = None) -> tuple[str, ...]:
    """The remarks from the goal downwards, each once. Formulas stand between backticks."""
    noted = list(_noted(fact, None))
    if len(noted) > 1 and any(isinstance(one.note, Application) for one in noted):
        noted = list(_noted(fact, Cores()))  # a search tries a result at more values than the proof needs
    applications = [one for one in noted if isinstance(one.note, Application)]
    if not all(_is_a_condition(one.statement) for one in applications):
        noted = [one for one in noted if one not in applications or not _is_a_condition(one.statement)]
    sentences: dict[str, None] = {}
    for one in noted:
        if isinstance(one.note, Application):
            sentence = _application(one.note, one.statement, scope)
        else:
            assert isinstance(one.note, Remark)
            sentence = _remark(one.note, scope)
        if sentence:
            sentences[sentence] = None
        if len(sentences) == MAX_SENTENCES:
            break
    return tuple(sentences)


def _noted(goal: Fact, cores: Cores | None) -> Iterator[Fact]:
    """The facts with a note, but for the routine of meeting a result's hypotheses. `cores` drop unneeded premises."""
    seen, pending, calls = set(), [(goal, False)], 0
    while pending:
        fact, is_hypothesis = pending.pop()
        if id(fact) in seen or is_sealed(fact):
            continue
        seen.add(id(fact))
        if isinstance(fact.note, Application) or (isinstance(fact.note, Remark) and not is_hypothesis):
            yield fact
        premises: Sequence[Fact] = fact.premises
        if cores and fact.rule == "decide" and calls < _MAX_CORES and premises[1:] and _has_note(premises):
            premises, calls = cores.needed(fact.statement, premises, Theory[str(fact.arguments[-1])]), calls + 1
        is_hypothesis = is_hypothesis or isinstance(fact.note, Application)
        pending += [(premise, is_hypothesis) for premise in reversed(premises)]


def _has_note(facts: Sequence[Fact]) -> bool:
    return any(next(_noted(fact, None), None) for fact in facts)


def _is_a_condition(p: Term) -> bool:
    """Whether it only says that something exists, or is not zero."""
    if p.op == "not":
        return p.args[0].op == "eq" and ZERO in p.args[0].args
    return p.op in ("finite", "integrable", "has_integral", "bounded_above")


def _application(application: Application, statement: Term, scope: Scope | None) -> str:
    """As in "By markov, with `X^2` for `X`, `P(X^2 >= t) <= E(X^2)/t`." """
    conclusion = _simplified(statement, scope)
    if isinstance(conclusion, Compare) and len(set(conclusion.operands)) == 1:
        return ""
    changes = []
    for name, value in application.values.items():
        if name.isidentifier() and (text := _value(value, statement, scope)) and text != name:
            changes.append(f"`{text}` for `{name}`")
    values = ", with " + " and ".join(filter(None, [", ".join(changes[:-1]), changes[-1]])) if changes else ""
    if len(to_text(conclusion)) > _LONG_FORMULA or not _is_legible(statement):
        return f"By {application.name}{values}."
    return f"By {application.name}{values}, `{to_text(conclusion)}`."


def _value(value: Term, statement: Term, scope: Scope | None) -> str:
    """The text of a number or a random variable at which a result was taken. Any other value has none."""
    for source in scope.sources.values() if scope else ():
        if value.sort.kind == "Fun" and value.sort.args[0] == source.variable.sort and value.op == "lam":
            value = value(source.variable)
    if value.sort != REAL or not _is_legible(value):
        return ""
    # The two are read together, so that what a tactic fixed has one letter in both.
    match _simplified(op("and", op("eq", value, _MARKER), statement), scope):
        case tree.Connective("and", Compare((Node() as shown, Name(_MARKER.data)), ("==",)), _):
            return to_text(shown) if len(to_text(shown)) <= _LONG_VALUE else ""
    return ""


def _simplified(term: Term, scope: Scope | None) -> Node:
    """With like terms collected, if that is shorter. `tidy` cancels unasked, so the ring laws must agree with it."""
    forms = [term]
    if (tidied := tidy(term)) is not term and canonical(tidied) is canonical(term):
        forms.append(tidied)
    return min((_with_updates(readback(form, scope)) for form in forms), key=lambda node: len(to_text(node)))


def _with_updates(node: Node) -> Node:
    """With `Z[i := z]` for a sequence that is written out term by term."""
    match node := tree.map_children(node, _with_updates):
        case tree.Binder("[]", tree.Conditional(new, Compare((j, i), ("==",)), tree.Index(base, k)), (clause,)):
            if clause == tree.ForClause(clause.variable, Name("Ints")) and j == k == Name(clause.variable):
                update = tree.Update(base, i, new)
                return node if clause.variable in tree.free_names(update) else update
    return node


def _is_legible(term: Term) -> bool:
    """The value of a family outside its range is the kernel's own affair."""
    return not any(part.op == "default" for part in subterms([term]))


def _is_trivial(statement: Node) -> bool:
    """Whether it compares a term with itself, or with itself but for bars, as a result on `abs(X)` may need."""
    return isinstance(statement, Compare) and len(set(map(_without_bars, statement.operands))) == 1


def _without_bars(node: Node) -> Node:
    match node:
        case Call(Name("abs"), (inner,)):
            return _without_bars(inner)
    return tree.map_children(node, _without_bars)


def _remark(remark: Remark, scope: Scope | None) -> str:
    if not all(map(_is_legible, remark.terms)):
        return ""
    if remark.sentence == AVERAGING:
        pointwise = readback(remark.terms[0], scope)
        if canonical(remark.terms[0]) is TRUE or _is_trivial(pointwise):
            return ""
        if isinstance(pointwise, Compare) and all(map(_is_a_partial_mean, pointwise.operands)):
            return ""  # the next remark takes the next mean, and one sentence serves for both
        if sentence := _on_events(pointwise):
            return sentence
    return remark.sentence.format(*(f"`{to_text(_with_updates(readback(term, scope)))}`" for term in remark.terms))


def _is_a_partial_mean(side: Node) -> bool:
    match side:
        case tree.Binder("E" | "P", _, clauses):
            return not any(clause.law for clause in clauses)
        case Arithmetic("*", tree.Number(), mean):
            return _is_a_partial_mean(mean)
    return False


def _on_events(pointwise: Node) -> str:
    """A comparison of indicators as a sentence on their events, or else nothing."""
    if not isinstance(pointwise, Compare) or pointwise.relations not in (("<=",), (">=",), ("==",)):
        return ""
    relation = pointwise.relations[0]
    low, high = pointwise.operands[::-1] if relation == ">=" else pointwise.operands
    smaller, larger = _events(low), _events(high)
    if relation == "==":
        if len(smaller) == len(larger) == 1:
            return f"The events {smaller[0]} and {larger[0]} are the same."
        if len(smaller) == 2 and high == tree.number(1):
            return f"The events {smaller[0]} and {smaller[1]} are complementary."
    elif len(smaller) == len(larger) == 1:
        return f"The event {smaller[0]} implies {larger[0]}."
    elif len(smaller) == 1 and larger:
        return f"If {smaller[0]}, then {' or '.join(larger)}."
    elif low == tree.number(1) and len(larger) == 2:
        return f"Unless {larger[0]}, we have {larger[1]}."
    return ""


def _events(total: Node) -> list[str]:
    """Each event of a sum of indicators, between backticks. Any other term has none."""
    match total:
        case Call(Name("indicator"), (event,)):
            return [f"`{to_text(event)}`"]
        case Arithmetic("+", left, right) if _events(left) and _events(right):
            return _events(left) + _events(right)
    return []
