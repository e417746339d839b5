"""One claim for each method of the prover, and the promises of its interface."""

import pytest

from symslt.kernel import rules, smt
from symslt.kernel.build import FALSE
from symslt.kernel.terms import restart_names, var
from symslt.numeric.budget import Budget
from symslt.proof.library import shipped
from symslt.prover.algebra import Algebra
from symslt.prover.explain import explanation
from symslt.prover.scalar import prove_scalar

KL = "p*log(p/q) + (1 - p)*log((1 - p)/(1 - q))"
METHODS = {
    "exponentials merge": "exp(x/2)^2*exp(y - x) == exp(y)",
    "roots and logarithms cancel": "n^V*exp(-n*sqrt(8*V*log(e*n)/n)^2/8) == exp(-V) | n >= 1; V >= 1",
    "a root of a square": "sqrt(x^2*y^4) == abs(x)*y^2",
    "a logarithm of a product of negatives": "log(x*y) == log(-x) + log(-y) | x < 0; y < 0",
    "a power of 0": "x^a*y^a == (x*y)^a | x >= 0; y >= 0; a >= 0",
    "a negative base": "abs(x^n) == abs(x)^n | n >= 0 | n",
    "angles": "cos(2*x) + sin(x + pi/2) == 1 - 2*sin(x)^2 + cos(x)",
    "an equation is solved": "log(N)/s + s*r^2/2 == r*sqrt(2*log(N)) | N >= 2; r > 0; s == sqrt(2*log(N))/r",
    "inequalities squeeze": "exp(x - y) == 1 | x <= z; z <= y; y <= x",
    "alternatives": "exp(y*x) <= exp(abs(x)) | y == 1 or y == -1",
    "nlsat": "a/(b + c) + b/(a + c) + c/(a + b) >= 3/2 | a > 0; b > 0; c > 0",
    "a hypothesis cancels": "2*exp(-2*n*eps^2) <= delta | eps > 0; 0 < delta < 1; n >= log(2/delta)/(2*eps^2)",
    "a tangent absorbs": "x >= a*log(x) + b | a >= 1; b > 0; x >= 4*a*log(2*a) + 2*b",
    "squaring": "sqrt(log(2/delta)/(2*n)) <= sqrt(log(1/delta)/n) | 0 < delta <= 1/2; n >= 1",
    "two derivatives": "b/(b - a)*exp(s*a) - a/(b - a)*exp(s*b) <= exp(s^2*(b - a)^2/8) | a <= 0 <= b; a < b",
    "a stationary point": "log(n) <= n^a/(e*a) | n >= 1; a > 0",
    "strictness": "x*exp(x/2) < exp(x) - 1 | x > 0",
    "concavity": "b^x <= 1 - (1 - b)*x | 0 < b <= 1; 0 <= x <= 1",
    "a singular end": "-p*log2(p) - (1 - p)*log2(1 - p) >= 2*min(p, 1 - p) | 0 < p < 1",
    "an infinite end": "(1 + 1/n)^(n + 1) > e | n >= 1",
    "a symmetry": "exp(s*x) <= 1 + s*x + (s*x)^2 | s > 0; s*x <= 1.79",
    "radicals": "(a*b*c)^(1/3) <= (a + b + c)/3 | a >= 0; b >= 0; c >= 0",
    "bisection": "sin(x + y) + (x - y)^2 - 1.5*x + 2.5*y + 1 >= -1.92 | -1.5 <= x <= 4; -3 <= y <= 3",
    "a known inequality": f"abs(p - q) <= sqrt(eps/2) | 0 < p < 1; 0 < q < 1; {KL} <= eps",
    "floors": "ceil(log(1/delta)/eps) <= 2*log(1/delta)/eps | 0 < eps <= 1; 0 < delta <= 1/2",
    "integers": "2^n >= n + 1 | n >= 0 | n",
    "a hypothesis is denied": "x <= 2*a*log(a) | a > 0; x > 0; x < a*log(x)",
    "many variables, one at a time": " + ".join(f"exp(s*x{k})" for k in range(11))
    + f" >= 11 + s*({' + '.join(f'x{k}' for k in range(11))})",
    "radicals of opaque atoms": "(f(a)*f(b)*f(c))^(1/3) <= (f(a) + f(b) + f(c))/3 | f(a) >= 0; f(b) >= 0; f(c) >= 0",
    "opaque atoms": "exp(f(x + y)) >= 1 + f(y + x)",
}


@pytest.mark.parametrize("method", METHODS)
def test_method(method, proof):
    assert proof(METHODS[method])


@pytest.mark.parametrize(
    "row",
    [
        "exp(x) >= 1 + x + 1e-40",
        "exp(x) > 1 + x",
        "log(1 + x) >= x - (1 - 1e-25)*x^2/2 | x >= 0",
        "sin(x) <= x - x^3/6 | 0 <= x <= 1e-8",
        "x^x > exp(-1/e) | x > 0",
        "sin(x) + cos(x) < sqrt(2) | 0 < x < 1",
        "x^(1/200) <= log(x) | x >= 1e600",
        "x^2 + 1 > 6/(1 + 1e30*(x^2 - 3)^2) | x >= 0",
        "(x^2 - 5)/(x^2 - 5) + x > 1 | x > 0",
        "log(abs(exp(x) - 3)) < 2 | 0 <= x <= 2",
    ],
)
def test_a_claim_that_fails_out_of_sight_of_the_samples_is_not_proved(row, proof):
    assert proof(row, Budget(300)) is None


def test_a_false_goal_costs_next_to_nothing(proof):
    budget = Budget(1000)
    assert proof("exp(-n*x^2) <= exp(-2*n*x^2) | n >= 1", budget) is None
    assert budget.work > 990


def test_a_spent_budget_gives_none(proof):
    assert proof(METHODS["two derivatives"], Budget(20)) is None


def test_only_earlier_lemmas_are_cited(proof):
    fact = proof("log(x) <= x - 1 | x > 0", lemmas=shipped().lemmas(before="log_tangent"))
    assert "log_tangent" not in {citation.name for citation in fact.citations}


def test_irrelevant_and_quantified_facts_are_ignored(proof, stated):
    row = "exp(x) >= 1 | x >= 0; all(f(y) <= x for y); z^5 + sin(z) == w"
    assert proof(row).hypotheses == {stated(row).hypotheses[0]}


@pytest.mark.parametrize("given", ["x > 1; x^2 < 1", "x > 0; exp(x) < 1 + x", "log(x) > x", "floor(x) > x"])
def test_contradictory_hypotheses_give_false(given, stated):
    facts = [rules.assume(p) for p in stated(f"True | {given}").hypotheses]
    assert prove_scalar(FALSE, facts, shipped().lemmas(), Budget(1000)).statement is FALSE


def test_the_search_does_not_depend_on_what_went_before(proof):
    def run():
        restart_names()
        smt.oracle.cache_clear()
        budget = Budget(2800)
        return explanation(proof(METHODS["a stationary point"], budget)), budget.work

    first = run()
    proof(METHODS["concavity"])
    assert run() == first


def test_algebra_keeps_opaque_terms(stated):
    term = stated("0 <= f(x)*sqrt(x) + exp(1)/x").claims[0].term.args[1]
    algebra = Algebra(positive=[var("x")])
    expression = algebra.to_sympy(term)
    assert len(expression.free_symbols) == 2
    assert algebra.to_sympy(algebra.to_term(expression)) == expression
    with pytest.raises(ValueError, match="not a term"):
        algebra.to_term(expression / 0)
