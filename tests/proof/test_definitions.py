"""Definitions and settings: what they prove, what they must not, and how they reach the other commands."""

import textwrap

import pytest

import symslt
from symslt.formula import Problem, read
from symslt.kernel.statement import state_problem
from symslt.proof.notions import definitions_of, equations

HEAD = """
from symslt import *
from symslt.derivations.definitions import convex, subgaussian

@definition("Second moment")
def moment(d):
    d.given("random(X)")
    d.means("moment(X, a)", "E((X - a)^2)")

@definition("Log-odds", notation=r"\\operatorname{logit}(#1)")
def odds(d):
    d.given("1/2 <= p < 1")
    d.means("odds(p)", "log(p/(1 - p))")

@definition("Upper bound", words="{b} bounds {f} on {S}")
def bounds(d):
    d.means("bounds(b, f, S)", "all(f(x) <= b for x in S)")

@definition("Risk")
def risk(d):
    d.fix("c", "D", "Z")
    d.given("sample(Z, D)")
    d.means("L(g)", "E(c(g, z) for z ~ D)")
    d.means("L_hat(n, g)", "1/n*sum(c(g, Z[i]) for i in 1..n)")

@setting("Bounded costs")
def bounded(s):
    s.given("sample(Z, D)", "integer(n)", "n >= 1", "all(0 <= c(g, z) <= 1 for g in G for z)")
    s.use(risk)
"""


def source(body, head=""):
    function = "@theorem('A test')\ndef attempt(t):\n" + textwrap.indent(textwrap.dedent(body), "    ")
    return f"{HEAD}\n{textwrap.dedent(head)}\n{function}\n"


@pytest.fixture
def check(tmp_path):
    def run(body, head=""):
        (file := tmp_path / "own.py").write_text(source(body, head))
        return symslt.check(file, jobs=1, timeout=12)[-1]

    return run


def said(result):
    return " ".join([result.message, *(step.finding.message for step in result.steps)])


@pytest.mark.parametrize(
    ("given", "true", "false", "verdict"),
    [
        # The mean integrates a random argument, and does not hold it fixed.
        (["random(X, Y)", "E((X - Y)^2) = 1"], "moment(X - Y, 0) = 1", "moment(X - Y, 0) = (X - Y)^2", "refuted"),
        (["random(X[i] for i in 1..2)", "moment(X[1], 0) = 1"], "E(X[1]^2) = 1", "moment(X[2], 0) = 1", "refuted"),
        # An argument is not captured by a letter that the body binds.
        (["bounds(x, f, S)", "a in S"], "f(a) <= x", "f(a) <= a", "refuted"),
        # The conditions and the body's own must be shown.
        (["1/2 < p < 1"], "odds(p) > 0", "odds(1 - p) < 0", "undefined"),
        (["p > 0"], "bounds(0, lambda x: -log(x), {1, 1 + p})", "bounds(9, log, {0, p})", "undefined"),
    ],
)
def test_a_use_means_the_body_and_no_more(check, given, true, false, verdict):
    assert check(f"t.given(*{given})\nt.claim({true!r})").verdict == "proved"
    assert check(f"t.given(*{given})\nt.claim({false!r})").verdict == verdict


def test_one_definition_serves_numbers_and_vectors_in_one_theorem(check):
    given = 't.given("vector(u, v)", "f(u) = 0", "f(v) = 0", "convex(f)", "convex(g)", "g(0) = 0", "g(2) = 0")\n'
    assert check(given + 't.claim("f(1/2*u + (1 - 1/2)*v) <= 0", "g(1/2*0 + (1 - 1/2)*2) <= 0")').verdict == "proved"
    assert check(given + 't.claim("g(3) <= 0")').verdict != "proved"


def test_a_definition_over_a_sample_and_a_law(check):
    head = """
        @definition("Mean of a sample")
        def mean(d):
            d.given("sample(W, mu)")
            d.means("mean(f, W, mu)", "E(f(W[1]) for W) - E(f(w) for w ~ mu)")
    """
    given = 't.given("sample(Z, D)", "sequence(z)", "all(0 <= h(x) <= 1 for x)")\n'
    assert check(given + 't.claim("mean(h, Z, D) = 0")', head).verdict == "proved"
    assert "must be a sample" in said(check(given + 't.claim("mean(h, z, D) = 0")', head))


def test_a_result_about_a_definition_is_cited_at_a_difference(check):
    head = """
        @theorem("One exponential moment")
        def at_one(t):
            t.given("random(X)", "subgaussian(X, r)")
            t.claim("E(exp(1*(X - E(X)))) <= exp(1^2*r^2/2)")
    """
    body = """
        t.given("random(X, Y)", "subgaussian(X - Y, 2)")
        t.claim("E(exp(X - Y - E(X - Y))) <= exp({0})")
        t.have("E(exp(X - Y - E(X - Y))) <= exp({0})", by=[at_one(X="X - Y", r="2"), subgaussian])
    """
    assert check(body.format(2), head).verdict == "proved"
    assert check(body.format(1), head).verdict != "proved"


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ('d.means("bad(x)", "bad(x) + 1")', "in terms of itself"),
        ('d.means("bad(x)", "later(x)"); d.means("later(x)", "1 - bad(x)")', "later is no parameter"),
        ('d.means("bad(x)", "x + y")', "y is no parameter"),
        ('d.means("exp(x)", "x")', "exp already has a meaning"),
        ('d.means("bad(P, x)", "P(x)")', "the parameter P"),
        ('d.fix("n"); d.means("bad(n)", "n")', "do not fix it"),
        ('d.means("bad(X)", "E(X)")', "nothing here is random"),
        ('d.means("bad(f)", "f(f)")', "in the definition of bad"),
        ('d.given("y > 0"); d.means("bad(x)", "x")', "is not about the parameters"),
        ('d.given("independent(X, Y)"); d.means("bad(X, Y)", "E(X*Y)")', "is a hypothesis"),
        ('d.use(bounded); d.means("bad(x)", "x")', "uses a setting"),
        ('d.means("bad(x, y)", "x < y", words="{x} is small")', "leave out {y}"),
        ('d.means("bad(x)", "x^2", words="{x} is small")', "is not true or false"),
        ('d.means("bad(x, y)", "x - y", notation="b(#1)")', "each of its 2 arguments"),
        ("pass", "states nothing"),
    ],
)
def test_what_defines_nothing_is_refused_even_if_unused(tmp_path, lines, message):
    (file := tmp_path / "own.py").write_text(source('t.claim("1 < 2")', f'@definition("Bad")\ndef bad(d): {lines}'))
    with pytest.raises(symslt.InputError, match=message) as caught:
        symslt.check(file)
    assert caught.value.place.file == str(file)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ('t.given("random(X)"); t.claim("moment(X, X) >= 0")', "is not declared random"),
        ('t.claim("odds > 0")', "this is a function"),
        ('t.claim("odds(1/2, 1) = 0")', "is defined as odds(p)"),
        ('t.claim("all(odds^2 >= 0 for odds)")', "already has a meaning"),
        ('t.given("random(odds)"); t.claim("1 < 2")', "needs a new name"),
        ('t.claim("bounds(1, P, S)")', "has a meaning of its own"),
        ('t.use(bounded); t.define("L = 1"); t.claim("L = 1")', "already has a meaning"),
        ('t.use(bounded); t.claim("all(L(g) >= 0 for c)")', "not the c bound here"),
        ('t.use(risk.at(c="z")); t.claim("1 < 2")', "does not use"),
        ('t.use(risk.at(g="h")); t.claim("1 < 2")', "neither fixes nor defines"),
        ('t.use("nonesuch"); t.claim("1 < 2")', "use takes"),
    ],
)
def test_a_misuse_is_an_error(check, body, message):
    result = check(body)
    assert result.verdict == "error"
    assert message in said(result)


def test_notation_does_not_come_to_bind_a_sample(check):
    head = '@definition("Top")\ndef top(d): d.fix("f"); d.means("M", "sup(f(z) for z)")'
    assert "binds z" in said(check('t.given("sample(z, D)"); t.use(top); t.claim("1 < 2")', head))


@pytest.mark.parametrize("imports", ["", "from symslt.derivations.definitions import *"])
def test_a_name_that_was_not_asked_for_stays_arbitrary(tmp_path, imports):
    text = f'from symslt import *\n{imports}\n@theorem("Mine")\ndef mine(t):\n    t.claim("kl(1/2, 1/2) = 0")\n'
    (file := tmp_path / "old.py").write_text(text)
    [result] = symslt.check(file)
    assert result.verdict == "refuted"
    assert 't.use("kl")' in result.message
    file.write_text(text.replace("    t.claim", '    t.use("kl")\n    t.claim'))
    assert symslt.check(file)[0].verdict == "proved"


def test_a_theorem_may_define_the_name_itself(check):
    assert check('t.define("odds(p) = p"); t.claim("odds(3) = 3")').verdict == "proved"


@pytest.mark.parametrize("imports", ["from notions import half", "import notions"])
def test_a_changed_definition_in_another_file_spoils_the_cache_and_the_certificates(tmp_path, imports):
    notions, file = tmp_path / "notions.py", tmp_path / "user.py"
    text = (
        'from symslt import *\n@definition("Half")\ndef half(d):\n    d.given("x > 0")\n    d.means("half(x)", "x/2")\n'
    )
    file.write_text(
        f'from symslt import *\n{imports}\n@theorem("A")\ndef first(t):\n    t.given("a > 0")\n'
        '    t.claim("half(a) >= a/2")\n'
        '@theorem("B")\ndef second(t):\n    t.given("b > 9")\n    t.claim("half(b) > 1")\n'
        '    t.have("half(b) >= b/2", by=first(a="b"))\n'
    )
    notions.write_text(text)
    symslt.certify(file)
    assert [result.verdict for result in symslt.check(file)] == ["proved", "proved"]
    for old, new, verdict in ("x/2", "x/3", "refuted"), ("x > 0", "x > 5", "undefined"):
        notions.write_text(text.replace(old, new))
        first, second = symslt.check(file)
        assert first.verdict == verdict
        assert second.verdict != "proved"


@pytest.mark.parametrize(
    ("claim", "given", "verdict"),
    [
        ("kl(p, q) >= 0", ["0 < p < 1", "0 < q < 1"], "proved"),
        ("kl(p, q) >= 0", ["0 < p < 1", "q > 0"], "undefined"),
        ("convex(lambda x: x^2)", [], "proved"),
        ("convex(lambda x: x^3)", [], "refuted"),
        ("lipschitz(abs, 1)", [], "proved"),
        ("lipschitz(abs, 1/2)", [], "refuted"),
        ("E(exp(2*(X - E(X)))) <= exp(2)", ["random(X)", "subgaussian(X, 1)"], "proved"),
        ("kl + 1 > kl", [], "proved"),
        ("kl(2, 3) == 5", ["all(kl(x, y) == x + y for x for y)"], "proved"),
    ],
)
def test_a_lone_claim_knows_the_shipped_definitions(claim, given, verdict):
    answer = symslt.prove(claim, given)
    assert answer.verdict == verdict
    assert ("Here " in answer.message) == ("kl + " not in claim and "kl(2" not in claim)


def test_a_lone_claim_knows_the_definitions_of_a_file(tmp_path):
    (file := tmp_path / "own.py").write_text(HEAD)
    claims = [symslt.Claim(claim, "1/2 < p < 1") for claim in ("odds(p) > 0", "odds(p) > 1", "odds(1 - p) < 0")]
    answers = list(symslt.prove_all(claims, files=file, jobs=1))
    assert [answer.verdict for answer in answers] == ["proved", "refuted", "undefined"]
    assert "it needs `1/2 <= 1 - p < 1`" in answers[-1].message
    (other := tmp_path / "other.py").write_text(HEAD.replace("log(p/(1 - p))", "p"))
    with pytest.raises(symslt.InputError, match="is defined at"):
        symslt.prove("odds(1/2) = 0", files=[file, other])


def test_exploring_knows_the_shipped_definitions():
    assert symslt.best("kl(1, 1/2) <= c", "c").written["exact"] == "log(2)"
    assert symslt.solve("n*kl(1, 1/2) >= a", "n", given="a > 0").verdict == "proved"


def test_the_refuter_is_handed_what_the_kernel_reads():
    shared = definitions_of([one for one in symslt.definitions() if one.id in ("subgaussian", "convex")])
    given = tuple(map(read, ["random(s, Y)", "subgaussian(s - Y, x)", "convex(lambda y: x*y + s_1)"]))
    folded = Problem(read("subgaussian(Y, x)"), given)
    unfolded = Problem(folded.claim, given, (), tuple(shared))
    assert not unfolded.definitions
    assert state_problem(unfolded).term is state_problem(folded, shared).term


def test_every_shipped_definition_is_well_formed():
    notions = symslt.definitions()
    assert all(equations(notion) for notion in notions if notion.is_definition)
    assert {notion.id for notion in notions}.isdisjoint(one.id for one in symslt.contents(lemmas=True))


def test_a_computed_line_is_written_with_the_definition(check):
    head = """
        @theorem("Doubling")
        def twice(t):
            t.given("random(X)", "moment(X, a) <= 1")
            t.claim("P(X > a) <= 1 + 2*moment(X, a)")
            t.have("moment(X, a) >= 0", "P(X > a) <= 1")
    """
    body = """
        t.given("random(Y)", "moment(Y, b) <= 1")
        t.claim("1 < 2")
        t.chain("P(Y > b)")
        t.step("<=", by=twice(X="Y", a="b"))
    """
    [line] = [step for step in check(body, head).steps if step.computed]
    assert "2*moment(Y, b)" in line.formulas[0]


UNBIASED = 't.use(bounded)\nt.given("g in G")\nt.claim("E(L_hat(n, g)) = L(g)")'


def test_a_setting_gives_its_hypotheses_and_no_others(check):
    assert check(UNBIASED).verdict == "proved"
    assert check('t.use(bounded)\nt.given("g in G")\nt.claim("L(g) <= 1/2")').verdict == "refuted"


def test_a_definition_is_used_in_other_letters(check, tmp_path):
    body = 't.use(bounded, risk.at(c="u", L="A", L_hat="A_hat"))\nt.given("g in G")\nt.claim({!r})'
    assert check(body.format("A(g) <= 1")).verdict != "proved"  # the bound is on c, and not on u
    assert check(body.format("all(u(g, z) = c(g, z) for z) => A(g) = L(g)")).verdict == "proved"
    symslt.write_notes(tmp_path / "own.py", styles=["article"], out=tmp_path / "out", pdf=False)
    article = (tmp_path / "out" / "notes.tex").read_text()
    assert article.count(r"\begin{definition}") == 1
    assert "(Risk; with $u$ in place of $c$, $A$ in place of $L$" in article


def test_a_variant_keeps_its_definitions_and_leaves_a_setting_that_it_breaks(tmp_path):
    body = 't.use(bounded)\nt.given("g in G", "1/2 < p < 1")\nt.claim("odds(p) > 0", "L(g) <= 1")'
    (file := tmp_path / "own.py").write_text(source(body))
    variant = symslt.vary("attempt", file, drop=["n >= 1"])
    assert variant.verdict == "proved"
    assert {notion.id for notion in variant.results[-1].notions} == {"risk", "odds"}
    assert symslt.check(variant.save(tmp_path / "variant.py"))[0].digest == variant.results[-1].digest
    changed = symslt.vary("attempt", file, set={"L": "lambda g: 2"})
    assert changed.verdict == "refuted"
    assert [notion.id for notion in changed.results[-1].notions] == ["odds"]
    with pytest.raises(symslt.InputError, match="cannot be set"):
        symslt.vary("attempt", file, set={"odds": "lambda p: 1"})


def test_a_handout_states_each_once_and_refers_to_it(tmp_path):
    head = """
        @theorem("First")
        def first(t):
            t.use(bounded)
            t.given("signs(sigma)", "bounds(b + 1, f, S)", "a in S", "1/2 < p < 1")
            t.claim("f(a) <= b + 1", "odds(p) > 0")
    """
    (file := tmp_path / "own.py").write_text(source(UNBIASED, head))
    symslt.write_notes(file, styles=["article", "slides", "html"], out=tmp_path / "out", pdf=False)
    article = (tmp_path / "out" / "notes.tex").read_text()
    assert (article.count(r"\begin{definition}"), article.count(r"\begin{setting}")) == (3, 1)
    assert article.count(r"Assume Setting~\ref{setting:bounded:1.2}") == 2
    assert article.count("i.i.d. sample") == 2  # in the definition of the risk, and in the setting
    assert "independent of the above" in article
    assert "$b + 1$ bounds $f$ on $S$" in article
    assert r"\operatorname{logit}(p)" in article
    assert "{Setting 1.2}" in (tmp_path / "out" / "slides.tex").read_text()
    assert 'href="1-own.html#setting:bounded:1.2"' in (tmp_path / "out" / "1-own.html").read_text()


def test_definitions_are_found_by_their_words(tmp_path):
    (file := tmp_path / "own.py").write_text(source(UNBIASED))
    assert [one.id for one in symslt.definitions(file, query="second moments")] == ["moment"]
    assert [one.id for one in symslt.definitions(query="Gaussian")] == ["subgaussian", "subgaussian_process"]


def test_a_parameter_that_is_declared_a_sequence_takes_a_sequence_of_coins(check):
    head = """
    @definition("Heads")
    def heads(d):
        d.given("sequence(b)")
        d.means("heads(b, k)", "indicator(b[k])")
    """
    body = """
    t.given("sample(b, coin)")
    t.define("first(s) = heads(s, 1)")
    t.claim("first(b[1 := True]) = 1")
    """
    assert check(body, head).verdict == "proved"
