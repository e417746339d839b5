"""Tempting arguments that are wrong. Each must fail at the step that cheats, which is marked `# wrong`."""

import pytest

SAMPLE = 't.given("sample(Z, D)", "integer(n)", "n >= 1", "eps > 0")\n'

WRONG = {
    "a bound for a fixed function, at the learned one": SAMPLE
    + """
t.given("all(0 <= c(g, z) <= 1 for g for z)")
t.define("T = sum(c(A(Z), Z[i]) for i in 1..n)")
t.claim("P(T - E(T) >= eps) <= exp(-2*eps^2/n)")
t.have("P(T - E(T) >= eps) <= exp(-2*eps^2/n)", by="hoeffding")  # wrong
""",
    "a union bound over a set that depends on the sample": SAMPLE
    + """
t.given("all(finite({f for f in F if seen(f, W)}) for W)", "all(P(bad(f, Z)) <= eps for f in F)")
t.claim("P(any(bad(f, Z) for f in F if seen(f, Z))) <= sum(P(bad(f, Z)) for f in F if seen(f, Z))")
t.have("P(any(bad(f, Z) for f in F if seen(f, Z))) <= sum(P(bad(f, Z)) for f in F if seen(f, Z))",  # wrong
       by="finite_union_bound")
""",
    "a parameter tuned on the data": """
t.given("random(X)", "1 <= X <= 2")
t.claim("P(X >= 2) <= exp(-2*X)*E(exp(X*X))")
t.have("P(X >= 2) <= exp(-2*X)*E(exp(X*X))", by=axiom("chernoff")(s="X"))  # wrong
""",
    "swapping signs that depend on the samples": """
t.given("sample(Z, W, D)", "all(0 <= f(z) <= 1 for z)")
t.define("d = f(Z[1]) - f(W[1])")
t.claim("E((1 if d >= 0 else -1)*d) = E(d)")
t.have("E((1 if d >= 0 else -1)*d) = E(d)", by="sign_swap")  # wrong
""",
    "keeping a function that was chosen given the sample": """
t.given("sample(Z, D)", "any(bad(f, Z) for f in F)")
t.claim("any(P(bad(f, Z)) = 1 for f in F)")
with t.fix("Z"):  # wrong
    t.choose("f in F", "bad(f, Z)")
    t.have("bad(f, Z)")
""",
    "integrating a bound that holds in one case only": """
t.given("sample(Z, D)", "all(0 <= f(z) <= 1 for z)")
t.claim("E(f(Z[1])) >= 1/2")
with t.fix("Z"), t.suppose("f(Z[1]) > 1/2"):
    t.have("f(Z[1]) >= 1/2")
t.have("E(f(Z[1])) >= 1/2")  # wrong
""",
    "a probability for each member, as one for all at once": """
t.given("random(A)", "all(P(A(f)) >= 1/2 for f in F)")
t.claim("P(all(A(f) for f in F)) >= 1/2")  # wrong
""",
    "a mean of suprema below a supremum of means": """
t.given("random(X)", "all(0 <= X(f) <= 1 for f in F)")
t.claim("E(sup(X(f) for f in F)) <= sup(E(X(f)) for f in F)")  # wrong
""",
    "factoring without independence": """
t.given("random(X, Y)", "0 <= X <= 1", "0 <= Y <= 1")
t.claim("E(X*Y) = E(X)*E(Y)")  # wrong
""",
    "two separate declarations, taken for a ghost sample": """
t.given("iid(X[i] for i in 1..2)", "iid(Y[i] for i in 1..2)", "all(0 <= X[i] <= Y[i] <= 1 for i in 1..2)")
t.claim("E(X[1]*Y[1]) = E(X[1])*E(Y[1])")  # wrong
""",
    "one mean for variables that are only independent": """
t.given("independent(X[i] for i in 1..2)", "all(0 <= X[i] <= 1 for i in 1..2)")
t.claim("E(X[2]) = E(X[1])")  # wrong
""",
    "the risk of the learned rule, read as its loss on the sample": """
t.given("sample(Z, D)", "all(0 <= c(g, z) <= 1 for g for z)")
t.define("L(g) = E(c(g, z) for z ~ D)")
t.claim("E(L(A(Z))) = E(c(A(Z), Z[1]))")  # wrong
""",
    "exchanging an expectation with one whose law depends on it": """
t.given("all(0 <= h(x, y) <= 1 for x for y)")
t.claim("E(h(x, y) for x ~ mu for y ~ K(x)) = E(h(x, y) for y ~ K(a) for x ~ mu)")
t.have("E(h(x, y) for x ~ mu for y ~ K(x)) = E(h(x, y) for y ~ K(a) for x ~ mu)", by="fubini")  # wrong
""",
    "exchanging expectations that need not converge absolutely": """
t.define("left = E(h(x, y) for x ~ mu for y ~ nu)", "right = E(h(x, y) for y ~ nu for x ~ mu)")
t.given("left = 1", "right >= 0")
t.claim("right = 1")
t.have("left = right", by="fubini")  # wrong
""",
    "splitting the mean of a difference of variables that have none": """
t.given("random(X)")
t.claim("E(X - X) = E(X) - E(X)")  # wrong
""",
    "cancelling what may be 0": 't.claim("x/x = 1")  # wrong',
    "the supremum of all the reals": 't.claim("sup(x for x in Reals) + 1 <= sup(x for x in Reals)")  # wrong',
    "the supremum of nothing": 't.claim("sup(x for x in Reals if x < x) <= a")  # wrong',
    "a union bound over a class that may be infinite": """
t.given("random(A)", "all(P(A(f)) <= eps for f in F)")
t.claim("P(any(A(f) for f in F)) <= card(F)*eps")
t.have("P(any(A(f) for f in F)) <= sum(P(A(f)) for f in F)", by="finite_union_bound")  # wrong
""",
    "an uncountable union of null events": """
t.given("random(X)", "all(P(X = x) = 0 for x in Reals)")
t.claim("P(any(X = x for x in Reals)) = 0")
t.have("P(any(X = x for x in Reals)) <= 0", by="union_bound")  # wrong
""",
    "a limit through an expectation, of a sequence that does not rise": """
t.given("random(X)")
t.define("f(k) = k*indicator(0 < X < 1/k)")
t.given("all(E(f(k)) >= 1 for k in 1..oo)")
t.claim("E(0*X) >= 1")
t.have("E(0*X) >= 1", by="E_limit")  # wrong
""",
    "an induction hypothesis for one class, used for another": """
t.given("all(Q(C, 0) for C)", "all(Q(smaller(C), k) => Q(C, k + 1) for C for k in 0..oo)")
t.claim("all(Q(F, k) for k in 0..oo)")
with t.fix("k in 0..oo", "Q(F, k)") as step:
    t.have("Q(F, k + 1)")  # wrong
""",
    "a choice from each of uncountably many sets": """
t.given("all(any(x in S for x in Reals) for S in classes)")
t.claim("any(all(g(S) in S for S in classes) for g)")
t.have("any(all(g(S) in S for S in classes) for g)", by="choose_ae")  # wrong
""",
    "a name defined by a variable, then used at two values of it": """
t.define("c = x")
t.given("c = 0")
t.claim("0 = 1")
zero = t.have("c = 0")
t.have("1 = 0", by=zero(x="1"))  # wrong
""",
}


@pytest.mark.parametrize("body", WRONG.values(), ids=WRONG.keys())
def test_it_fails_where_it_cheats(proof, body):
    proof(body).first_failure(at="# wrong")


def test_a_choice_that_depends_on_the_data_is_named(proof):
    finding = proof(WRONG["a parameter tuned on the data"]).first_failure(at="# wrong")
    assert "must be fixed before they are drawn" in finding.message
