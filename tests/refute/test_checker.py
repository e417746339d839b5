"""The search, turned on the kernel's axioms and on the library's statements. It shares only the reader with them."""

from dataclasses import replace

import pytest

from symslt.formula import Problem, read, to_text, tree
from symslt.formula.laws import LAWS
from symslt.formula.parts import declaration, split_conjuncts
from symslt.formula.substitution import replaced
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
BEYOND_MODELS |= {"induction", "choose_ae", "independent", "posterior", "law_with_mass"}

# These range over all functions or all sets, or need functions that no search would hit on. Each is tried in the cases
# that follow it, with its `for h` and `for N` taken off. S and its image are the whole line.
MOMENT = "let h(x) = x^2 + exp(-x)"
CASES = {
    "has_derivative": [f"let f(u) = {f}; x = {x}; d in {{0, 1, 2}}" for f, x in [("abs(u)", 0), ("u", 2)]]
    + ["let f(u) = u^2; x = 1; d = 2"],
    "has_gradient": ["let f(u) = inner(u, u); g = 2*x"],
    "newton_leibniz": [
        "let F(u) = u^3; let f(u) = 3*u^2",
        "let F(u) = -cos(u); let f(u) = sin(u); a = 0; b = 1; c = -2",
    ],
    "integral_substitution": [
        "let g(u) = 1 - 2*u; let d(u) = -2; let f(u) = exp(-abs(u - a))",
        "let g(u) = u^3; let d(u) = 3*u^2; let f(u) = 1/(1 + u^2)",
    ],
    "has_law": [f"X ~ Normal(m, 2); let nu = Normal(m, 2); {MOMENT}", f"X ~ nu; {MOMENT}"],
    "law_with_density": [f"let p(u) = 2*u if 0 < u < 1 else 0; {MOMENT}"],
    "radon_nikodym": [
        f"let nu = Normal(m, 1); let mu = Laplace(0, 1); let N = {{}}; {MOMENT}",
        f"let nu = Binomial(2, p); let mu = Bernoulli(q); 0 <= p <= 1; 0 < q < 1; let N = {{2}}; {MOMENT}",
    ],
    "absolutely_continuous": ["let nu = Bernoulli(p); let mu = Bernoulli(q); 0 <= p <= 1; 0 <= q <= 1; let N = {1}"],
}
PARAMETERS = {
    "Bernoulli": "0 <= p <= 1",
    "Binomial": "n in 0..6; 0 <= p <= 1",
    "Poisson": "m >= 0",
    "Uniform": "a < b",
    "Exponential": "r > 0",
    "Laplace": "b > 0",
    "Normal": "v > 0",
    "ChiSquared": "k in {1, 2, 5}",
}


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


TESTABLE = [name for name in AXIOMS if name not in {*BEYOND_MODELS, *CASES, *(f"law_{law}" for law in LAWS)}]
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


def in_a_case(node):
    """The statement with h and N free. A definition by "for all h" then only implies its instance."""
    match node:
        case tree.Binder("all" | "any", body, (tree.ForClause("h" | "N", None, None, None),)):
            return in_a_case(body)
        case tree.Connective("<=>", left, tree.Binder("all", _, (tree.ForClause("h" | "N"),)) as right):
            return tree.Connective("=>", left, in_a_case(right))
    return tree.map_children(node, in_a_case)


@pytest.mark.parametrize(("name", "case"), [(name, case) for name, cases in CASES.items() for case in cases])
def test_an_axiom_holds_in_a_case(name, case, problem, monkeypatch):
    monkeypatch.setattr(queries, "GRID_WORK", 300)
    whole, context = axiom(name), problem(f"True | {case}")
    claim = replaced(in_a_case(whole.claim), dict.fromkeys(map(read, ["{g(x) for x in S}", "S"]), tree.Name("Reals")))
    for guards, conclusion in implications(claim):
        guards = [guard for guard in guards if "g(x) == g(y)" not in to_text(guard)]  # each g here is one to one
        part = replace(context, claim=conclusion, given=(*whole.given, *context.given, *guards))
        assert evidence.tested(part, PATIENCE).verdict == "tested"


@pytest.mark.parametrize("name", LAWS)
def test_the_kernel_and_the_evaluator_agree_on_a_law(name, problem, monkeypatch):
    monkeypatch.setattr(queries, "GRID_WORK", 100)
    law, (weight,) = (sides := axiom(f"law_{name}").claim.operands)[0], sides[1].arguments
    chance = (
        "P(z == j for z ~ {}) == w(j) | j in 0..7"
        if LAWS[name].discrete
        else "density_ratio({}, Laplace(0, 1), j)*exp(-abs(j))/2 == w(j) | j in Reals"
    )
    claim = problem(f"{chance.format(to_text(law))}; {PARAMETERS[name]}; let w = {to_text(weight)}")
    assert evidence.counterexample(claim, seconds=PATIENCE) is None
    assert evidence.tested(claim, PATIENCE).verdict == "tested"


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
