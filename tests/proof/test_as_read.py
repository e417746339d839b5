"""A verdict is about the statement as its reader understands it."""

import pytest

import symslt
from symslt.formula import AmbiguousFormula, FormulaError, read_problem
from symslt.kernel.ring import canonical
from symslt.kernel.statement import state_problem
from symslt.notes.settings import Settings
from symslt.notes.write import render
from symslt.proof.claim import settle
from symslt.proof.library import shipped


def problem(text):
    claim, _, given = text.partition(" | ")
    return read_problem(claim, [part for part in given.split("; ") if part])


def finding(text):
    return settle(problem(text), shipped(), timeout=10)


BOUNDED = "sample(Z, D); all(0 <= Z[i] <= 1 for i in 1..n); n >= 1"
VERDICTS = {
    # A hypothesis on the points of a sample says where its law lives.
    f"E(z for z ~ D) <= 1 | {BOUNDED}": "proved",
    f"E(z for z ~ D) <= 1/2 | {BOUNDED}": "refuted",
    f"P(Z[1] - E(Z[1]) >= 1/2) <= exp(-200/4) | {BOUNDED}": "refuted",
    "E(Z[2]) <= 1 | sample(Z, D); 0 <= Z[i] <= 1": "proved",
    "E(Z[1]) <= 0 | sample(Z, D); 0 <= Z[i] <= 1": "refuted",
    "P(W[1] > 1) = 0 | sample(Z, W, D); Z[1] <= 1 and W[1] <= 2": "proved",
    "P(W[1] > 1) = 0 | sample(Z, W, D); Z[1] <= 1": "proved",
    "P(W[1] > 1) = 0 | sample(Z, D); sample(W, Q); Z[1] <= 1": "refuted",
    "E(h(b[1])) <= 1/2 | sample(b, coin); 0 <= h(b[1]) <= 1": "refuted",
    # A set may be empty, unless the claim would then be undefined.
    "any(f(x) = 0 for x in Reals) | all(f(x) = 0 for x in T)": "tested",
    "card(T) >= 1 | finite(T)": "unknown",
    "card(T) >= 1 | finite(T); T != {}": "proved",
    "sup(f(x) for x in T) <= 1/2 | all(f(x) <= 1 for x in T)": "refuted",
    # The end of a range is an integer, and a sequence has terms only at integers.
    "sum(1/n for i in 1..n) = 1 | n >= 1": "proved",
    "sum(1 for i in 1..n/2) >= 0 | n in 1..oo": "undefined",
    "a[i] >= 0 | 1 <= i <= 2; a[1] >= 0; a[2] >= 0": "tested",
    # A bare `for` ranges over the kind of thing that its variable is used as.
    "E(h(b) for b ~ coin) <= 1 | all(0 <= h(b) <= 1 for b)": "proved",
    "E(h(b) for b ~ coin) <= 1/2 | all(0 <= h(b) <= 1 for b)": "refuted",
    # An implication between random conditions is read at each outcome.
    "X >= 0 => E(X) >= 0 | random(X); integrable(X)": "ambiguous",
    "X <= c => c >= 0 | random(X); E(X) = 0": "ambiguous",
    "all(X >= 0 => E(X) >= 0 for outcome) | random(X); integrable(X)": "refuted",
    "all(X >= 0 for outcome) => E(X) >= 0 | random(X); integrable(X)": "proved",
    "not X > 0 or E(X) > 0 | random(X); integrable(X)": "ambiguous",
    "f(1) = 1 | f(x) = x^2": "ambiguous",
    "f(1) = 1 | f(x) = x^2; x in Reals": "refuted",
    "Var(X) = 0 | random(X); any(X = c for c in {0, 1})": "ambiguous",
    "X >= 1 => X^2 >= 1 | random(X)": "proved",
    "X >= 0 => X^2 >= 1 | random(X)": "refuted",
    # Constants may stand beside random variables.
    "Var(X + c) = Var(X) | random(X); 0 <= X <= 1": "proved",
    "Var(X + Y) = Var(X) | random(X); 0 <= X <= 1; Y in Reals": "proved",
    "E(M*X) = M*E(X) | random(X); integrable(X)": "proved",
    "sum(a[i] for i in 1..n) > 0 | k in 1..n; a[k] > 0": "refuted",
    # The proof may be what shows that the hypotheses have no model.
    "P(X >= 1) <= -1 | random(X); 0 <= X <= 2; P(X >= 1) > E(X)": "vacuous",
    "all(f(x) < -5 for x if x > 0) | all(f(x) >= 1 for x if x > 0); all(f(x) <= 0 for x if x > 0)": "vacuous",
    "all(f(x) < -5 for x in S) | all(f(x) >= 1 for x in S); all(f(x) <= 0 for x in S)": "proved",
}


@pytest.mark.parametrize("text", VERDICTS)
def test_the_verdict(text):
    assert finding(text).verdict == VERDICTS[text]


@pytest.mark.parametrize(
    "text",
    [
        "P(f(W[1]) > 1) = 0 | sample(Z, D); sample(W, Q); f(Z[1]) <= 1",
        "f(x) <= 1 | sample(Z, D); f(Z[1]) <= 1",
        "all(f(x) <= 1 for x) | sample(Z, D); f(Z[1]) <= 1",
        "E(Z[1]) = 7 | sample(Z, D); all(Z[1] != Z[2] for Z)",
        "P(Phi(W) > 1) = 0 | sample(Z, D); sample(W, Q); Phi(Z) <= 1",
    ],
)
def test_a_hypothesis_on_a_sample_says_nothing_of_other_points(text):
    assert settle(problem(text), shipped(), timeout=1).verdict != "proved"


@pytest.mark.parametrize(
    ("given", "claim"),
    [("True", "all(Z[1] >= 0 for Z) => c < 0"), ("all(Z[1] >= 0 for Z) or c < 0", "not all(Z[1] >= 0 for Z) or c < 0")],
)
def test_all_samples_are_not_all_sequences(proof, given, claim):
    checked = proof(f"""
        t.given("sample(Z, D)", "{given}")
        t.claim("{claim}")
        t.define("w = [-1 for i in Ints]")
        with t.suppose("all(Z[1] >= 0 for Z)"):
            t.have("w[1] >= 0")
            t.have("c < 0")
    """)
    assert checked.first_failure(at="w[1] >= 0")


@pytest.mark.parametrize(
    ("term", "needs"),
    [("1/card(F)", True), ("log(2*card(F)/d)", True), ("1/(1 + card(F))", False), ("sqrt(card(F))", False)],
)
def test_a_set_is_taken_to_have_members_only_where_that_defines_the_claim(term, needs):
    assert bool(state_problem(problem(f"{term} >= 1 | finite(F)")).tacit) == needs


def test_a_set_that_the_hypotheses_define_may_be_empty():
    assert not state_problem(problem("sup(f(x) for x in T) <= 1 | all(x in T <=> f(x) <= 1 for x)")).tacit
    assert not state_problem(problem("sup(f(x) for x in T) <= 1 | T = {x for x in S if f(x) <= 1}")).tacit


def test_a_line_that_needs_a_member_says_so(proof):
    checked = proof("""
        t.given("all(f(x) = 0 for x in T)")
        t.claim("any(f(x) = 0 for x in Reals)")
        t.choose("a in T")
    """)
    assert "`T != {}`" in checked.first_failure(at="t.choose").message


def test_no_counterexample_forgets_the_truth_values():
    assert finding("h(True) <= sup(h(b) for b)").verdict in ("proved", "tested")


@pytest.mark.parametrize(
    ("text", "error", "message"),
    [
        ("E(X*Y) = E(X)*E(Y) | random(X)", FormulaError, r"add `random\(Y\)`"),
        ("Cov(X, y) = 0 | random(X)", FormulaError, r"add `random\(y\)`"),
        ("P(m > t) in {0, 1} | signs(sigma)", FormulaError, "declared random"),
        ("Var(X) = 0 | independent(X^2, Y)", FormulaError, r"nothing in X\^2 is random"),
        ("Var(X + Y) = Var(X) | random(X); 0 <= Y <= 1", FormulaError, "Y is not declared random"),
        ("Var(U_1 + U_2) = Var(U_1) | random(U_1); U_2 > 0", FormulaError, "U_2 is not declared random"),
        ("E(X[1]*W[1]) = 0 | random(X); E(X[1]) = 0", FormulaError, "W is not declared random"),
        ("P(A and b) in {0, P(A)} | random(A)", FormulaError, "b is not declared random"),
        ("P(A) = p | random(A, B); p = P(A given B)", FormulaError, "does not vary"),
        ("any(abs(X) <= c for c) | random(X)", AmbiguousFormula, "may c depend on the outcome"),
        ("c >= 0 | random(X); P(X >= 0) > 0; X >= 0 => c >= 0", AmbiguousFormula, "one outcome at a time"),
        ("Var(Y) = 0 | random(Y); Y = f(X) + c", FormulaError, "X is not declared random"),
        ("Var(X) = 0 | random(X); 2*S = X", FormulaError, "S is not declared random"),
        ("Var(X + eps) = Var(X) | random(X)", FormulaError, "eps is not declared random"),
        ("E((X - mu_hat)^2) >= Var(X) | random(X)", FormulaError, "mu_hat is not declared random"),
        ("sum(x_i for i in 1..2) = 2*x_i", FormulaError, "does not vary with i"),
        ("all(sum(a_ij for j in S) >= 0 for k in S)", FormulaError, "does not vary with j"),
        ("(-1)^n = 1 | all(a[k] <= 1 for k in 1..n/2)", FormulaError, r"round it with floor"),
        ("E(c(h, z) for z ~ D) = 0 | sample(Z, D); c(h, Z[1]) = 0", AmbiguousFormula, "for every sample Z"),
        ("E(Z[1]) >= 0 | sample(Z, D); sum(Z[i] for i in 1..n) >= 0", AmbiguousFormula, "for every sample Z"),
        ("P(sigma[1] = 1) = 1 | signs(sigma); sigma[1] = 1", AmbiguousFormula, "for every sample sigma"),
        ("E(f(Z[1], Z[1])) >= 0 | sample(Z, W, D); f(Z[1], W[1]) >= 0", AmbiguousFormula, "for every sample Z"),
        ("a[1] >= 0 | a[i] >= 0", AmbiguousFormula, "for one i, or for all"),
        ("sum(a[i] for i in 1..n) >= 0 | i in 1..n; a[i] >= 0", AmbiguousFormula, "for one i, or for all"),
        ("sum(f(x) for x in S) >= 0 | finite(S); f(x) >= 0", AmbiguousFormula, "for one x, or for all"),
    ],
)
def test_a_statement_that_would_mislead_is_refused(text, error, message):
    with pytest.raises(error, match=message):
        state_problem(problem(text))


@pytest.mark.parametrize(
    "formula", ["any(all(H <= c for n in 1..oo) for c)", "sum(G for n in 1..3) = 3*G", "(lambda n: H)(1) = H"]
)
def test_a_binder_may_not_take_a_letter_of_a_definition_under_it(proof, formula):
    checked = proof(f"""
        t.define("H = sum(1/k for k in 1..n)", "G = 2*H")
        t.claim("{formula}")
    """)
    assert checked.first_failure(at="t.claim").message.startswith(("H is defined with n", "G is defined with n"))


def test_the_value_of_a_citation_may_reuse_a_letter(proof):
    checked = proof("""
        from symslt.derivations.base.logic import exhibited
        t.define("r_n = n^2")
        t.claim("any(x > r_n for x)")
        t.have("r_n + 1 > r_n")
        t.have("any(x > r_n for x)", by=exhibited(Q="lambda n: n > r_n", a="r_n + 1"))
    """)
    assert checked.result.verdict == "proved"


def test_a_definition_does_not_freeze_a_random_number_unseen(proof):
    source = """
        t.given("random(Y)", "abs(Y) <= 1", "E(Y) = 0")
        t.define("corr({0}) = E({0}*Y)")
        t.claim("corr(Y) = 0")
    """
    assert proof(source.format("W")).result.verdict == "ambiguous"
    assert proof(source.format("w")).result.verdict == "proved"


def test_names_that_print_alike_are_refused_in_a_theorem(proof):
    checked = proof("""
        t.given("a[1] = 0", "a_1 = 1")
        t.claim("a[1] < a_1")
    """)
    assert checked.result.verdict == "error"


def test_a_defined_name_may_look_like_a_term_that_is_never_written(proof):
    source = """
        t.define("a_n = sum(a[i] for i in 1..n)")
        t.claim("a_n + {0} = {0} + a_n")
    """
    assert proof(source.format("a[1]")).result.verdict == "proved"
    assert proof(source.format("a[n]")).result.verdict == "error"


def test_what_is_read_into_a_hypothesis_is_said():
    assert "integer(x)" in finding("x^2 >= x | x > 0; factorial(x) > 0").message
    assert "integer(n)" in finding("sum(1 for i in 0..n - 1) = n | n >= 1").message
    assert "never met" in finding("all(x^2 >= 100 for x if x < -a and x > a) | a > 0").message
    assert "never met" not in finding("all(x^2 >= 0 for x if x > a) | a > 0").message
    assert "almost(Z[1] <= 1)" in finding("P(Z[2] > 1) = 0 | sample(Z, D); Z[1] <= 1").message


def test_a_range_of_integers_is_not_printed_as_an_interval(proof):
    checked = proof('t.claim("max(x*(1 - x) for x in 0..1) <= 1")')
    assert not any(r"0 \le x" in page for page in render(checked.results, ["article"], Settings(), {}).values())


def test_hoeffding_applies_to_a_bounded_sample(proof):
    checked = proof("""
        from symslt.derivations.uniform import hoeffding_mean
        t.given("sample(Z, D)", "all(0 <= Z[i] <= 1 for i in 1..n)", "n >= 1", "eps > 0")
        t.define("mu = E(z for z ~ D)", "M = 1/n*sum(Z[i] for i in 1..n)")
        t.claim("P(abs(mu - M) >= eps) <= 2*exp(-2*n*eps^2)")
        t.chain("P(abs(mu - M) >= eps)")
        t.step("<=", by=hoeffding_mean(f="lambda z: z", a="0", b="1"))
    """)
    assert checked.result.verdict == "proved"
    assert "onto" not in repr(checked.result)


@pytest.mark.parametrize(
    "lines",
    [
        't.have("f(7) <= -5")',
        'with t.fix("x > 0"):\n            t.have("f(x) <= -5")',
        't.choose("y >= 7", "y = n^2 + 7")\n        t.have("f(y) <= -5")',
    ],
)
def test_a_proof_that_draws_on_a_contradiction_is_vacuous(proof, lines):
    checked = proof(f"""
        t.given("all(f(x) >= 1 for x if x > 0)", "all(f(x) <= 0 for x if x > 0)")
        t.claim("n <= n + 1")
        {lines}
    """)
    assert checked.result.verdict == "vacuous"


def test_a_proof_by_contradiction_is_not_vacuous(proof):
    checked = proof("""
        t.given("all(f(x) >= 1 for x)")
        t.claim("not any(f(x) <= 0 for x)")
        with t.fix("f(x) <= 0"):
            t.have("False")
    """)
    assert checked.result.verdict == "proved"


def test_that_a_set_is_taken_to_have_members_is_shown_everywhere(proof):
    checked = proof("""
        t.given("all(f(x) <= 1 for x in T)")
        t.claim("sup(f(x) for x in T) <= 1")
    """)
    assert checked.result.verdict == "proved"
    assert checked.result.given[-1] == "T != {}"
    assert any(r"T \ne \emptyset" in page for page in render(checked.results, ["article"], Settings(), {}).values())
    assert "T != {}" in symslt.prove("sup(f(x) for x in T) <= 1", "all(f(x) <= 1 for x in T)").message


@pytest.mark.parametrize("shift", ["2", "2305843009213693952"])
def test_factors_have_one_order_whatever_their_numbers(shift):
    one, other = (
        state_problem(problem(f"{product} = 0")).claims[0].term
        for product in (f"a[k - 1]*a[k - {shift}]", f"a[k - {shift}]*a[k - 1]")
    )
    assert canonical(one) is canonical(other)
