def test_the_checker_writes_hoeffdings_proof_from_its_ideas(proof):
    checked = proof("""
        t.given("independent(X[i] for i in 1..n)", "all(a[i] <= X[i] <= b[i] for i in 1..n)")
        t.define("T = sum(X[i] for i in 1..n)", "W = sum((b[i] - a[i])^2 for i in 1..n)")
        t.given("eps > 0", "W > 0")
        t.claim("P(T - E(T) >= eps) <= exp(-2*eps^2/W)")
        t.tune("s > 0")
        t.chain("P(T - E(T) >= eps)")
        t.step("<=", by="chernoff")
        t.step("= exp(-s*eps)*prod(E(exp(s*(X[i] - E(X[i])))) for i in 1..n)", by="independence")
        t.step("<=", by="hoeffding_lemma")
        t.step("=")
        t.minimise("s")
    """)
    assert checked.result.verdict == "proved"
    assert [step.formulas for step in checked.result.steps if step.computed] == [
        ("exp(-s*eps)*E(exp(s*(T - E(T))))",),
        ("exp(-s*eps)*prod(exp(s^2*(b[i] - a[i])^2/8) for i in 1..n)",),
        ("exp(-s*eps + s^2*W/8)",),
        ("exp(-2*eps^2/W)", "4*eps/W"),
    ]


def test_a_best_value_at_the_end_of_its_range(proof):
    checked = proof("""
        t.given("x > 0")
        t.claim("0 <= 2*x")
        t.tune("s >= 2")
        t.chain("0")
        t.step("<= s*x")
        t.minimise("s")
    """)
    assert checked.result.verdict == "proved"
    assert checked.result.steps[1].formulas == ("2*x", "2")


def test_a_step_in_latex(proof):
    checked = proof(r"""
        t.given("n >= 1")
        t.claim(r"\frac{1}{n + 1} \le \frac1n")
        t.chain(r"\frac{1}{n + 1}")
        t.step(r"\le \frac1n")
    """)
    assert checked.result.verdict == "proved"
