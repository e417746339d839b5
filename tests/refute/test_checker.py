"""The search, turned on the kernel's axioms and on the library's statements. It shares only the reader with them."""

from dataclasses import replace

import pytest

from symslt.formula import Problem, read, to_text, tree
from symslt.formula.parts import declaration, split_conjuncts
from symslt.kernel.axioms import AXIOMS
from symslt.proof import evidence
from symslt.proof.library import shipped
from symslt.proof.report import Role
from symslt.refute import queries

PATIENCE = 120

# Axioms hold outside their terms' domains too, where no model can test them.
DOMAINS = {
    "power": "x > 0 or (y in Ints and (x != 0 or y >= 0))",
    "factorial": "n in 0..oo",
    "binomial": "n in 0..oo and k in Ints",
}
# These speak of limits, or range over all the reals, all functions or all sets.
BEYOND_MODELS = {"bounded_above", "tends", "limit", "series", "summable", "finite_induction", "E_limit"}
BEYOND_MODELS |= {"induction", "choose_ae", "independent", "posterior"}


def axiom(name):
    given = [*AXIOMS[name].declares, *filter(None, [DOMAINS.get(name)])]
    return Problem(read(AXIOMS[name].statement), tuple(map(read, given)))


def implications(node):
    """Each part of a statement, as its guards and its conclusion."""
    for part in split_conjuncts(node):
        if isinstance(part, tree.Connective) and part.operator == "=>":
            yield list(split_conjuncts(part.left)), part.right
        else:
            yield [], part


def is_testable(guard, claim):
    """On a finite model every variable is integrable, and every set is finite, bounded and inhabited.

    A sequence has no term between two integers, so no model says what an axiom would mean there.
    """
    idle = to_text(guard).startswith(("integrable(", "finite(", "bounded_above(", "any(x in S", "i in Ints"))
    return not idle and not (isinstance(claim, tree.Binder) and claim.kind == "integrable")


TESTABLE = [name for name in AXIOMS if name not in BEYOND_MODELS]
GUARDS = [
    pytest.param(name, [other for other in guards if other is not guard], claim, id=f"{name}: {to_text(guard)}")
    for name in TESTABLE
    for guards, claim in implications(axiom(name).claim)
    for guard in guards
    if is_testable(guard, claim)
]


@pytest.fixture(autouse=True)
def fewer_models(monkeypatch):
    monkeypatch.setattr(queries, "GRID_WORK", 25)


@pytest.mark.parametrize("name", TESTABLE)
def test_an_axiom_holds_where_its_guards_do(name):
    whole = axiom(name)
    for guards, claim in implications(whole.claim):
        part = replace(whole, claim=claim, given=(*whole.given, *guards))
        assert evidence.counterexample(part, seconds=PATIENCE) is None
        assert evidence.tested(part, PATIENCE).verdict == "tested"


@pytest.mark.parametrize(("name", "guards", "claim"), GUARDS)
def test_an_axiom_fails_without_a_guard(name, guards, claim):
    weakened = Problem(claim, (*axiom(name).given, *guards))
    assert evidence.counterexample(weakened, thorough=True, seconds=PATIENCE)


def is_satisfiable(problem, hypotheses):
    return evidence.tested(replace(problem, claim=read("True"), given=tuple(hypotheses)), PATIENCE).verdict == "tested"


def has_endless_range(node, definitions):
    """Such a hypothesis may hold on a model only because an outer range is empty there."""
    for part in tree.walk(node):
        if part == tree.Name("oo") or (isinstance(part, tree.ForClause) and not (part.domain or part.law)):
            return True
    return any(has_endless_range(d.value, definitions) for d in definitions if d.name in tree.free_names(node))


@pytest.mark.parametrize("result", [d for d in shipped() if d.role is not Role.ERRATUM], ids=lambda result: result.id)
def test_a_result_holds_on_models_and_is_not_empty(result, statement):
    problems = statement(result.script)
    findings = [evidence.tested(problem, PATIENCE) for problem in problems]
    assert not [finding.message for finding in findings if finding.counterexample is not None]
    if problems and all(finding.verdict == "unknown" for finding in findings):
        # Some formula has no finite reading. The hypotheses that have one must still agree with each other.
        problem = problems[0]
        kinds = [node for node in problem.given if declaration(node)[0] and is_satisfiable(problem, [node])]
        limited = [node for node in problem.given if not has_endless_range(node, problem.definitions)]
        readable = tuple(node for node in limited if is_satisfiable(problem, [*kinds, node]))
        absurd = replace(problem, claim=read("False"), given=readable)
        assert is_satisfiable(problem, readable) or evidence.counterexample(absurd, thorough=True, seconds=PATIENCE)
