"""One citation stands for every form of an idea, under any of its names; and a line says what it really used."""

import pytest

import symslt
from symslt.proof.advice import families_for
from symslt.proof.families import called, is_a_move
from symslt.proof.library import families, shipped
from symslt.proof.targets import _lookup
from symslt.proof.workspace import Workspace

POSITIVE = ["random(X)", "X >= 0", "integrable(X)", "u > 0"]
UNIT = ["n in 1..oo", "independent(X[i] for i in 1..n)", "all(0 <= X[i] <= 1 and E(X[i]) = mu for i in 1..n)", "u > 0"]
SQUARES = ["random(X, Y)", "integrable(X^2)", "integrable(Y^2)", "u > 0"]
SUM = "sum(X[i] for i in 1..n)"


@pytest.fixture
def line(written, searched):
    """The result of a theorem whose proof is its claim, with a reason."""

    def check(given, claim, by=(), timeout=10):
        return searched(written(f"t.given(*{given!r})\nt.claim({claim!r})\nt.have({claim!r}, by={by!r})"), timeout)

    return check


@pytest.mark.parametrize(
    ("name", "head"),
    [
        ("Markov's inequality", "markov"),
        ("Hoeffding's lemma", "hoeffding_lemma"),
        ("Hoeffding bound", "hoeffding"),
        ("Hölder", "holder_for_sums"),
        ("Cauchy-Schwarz", "cauchy_schwarz"),
        ("boole", "union_bound"),
        ("Massart's lemma", "massart_lemma"),
        ("Jensen for the logarithm", "jensen"),
        ("bounded differences", "mcdiarmid"),
        ("Efron\u2013Stein", "efron_stein"),
        ("Occam's razor", "occam"),
        ("PAC-Bayes", "pac_bayes"),
        ("the bound of Laurent and Massart", "chi_square_tail"),
    ],
)
def test_a_family_goes_by_other_names(name, head):
    assert shipped()[name].id == head


def test_a_chapter_comes_before_a_family_that_shares_its_name():
    assert shipped()["information"].id == "gibbs"  # the information inequality
    assert {"gibbs", "fano"} <= {derivation.id for derivation in _lookup(Workspace(), "information")}


def test_no_two_families_share_a_name():
    for family in families():
        for name in (family.head.id, *family.names):
            assert called(name, families()) is family


def test_a_move_explains_and_a_misspelt_name_is_an_error(line):
    assert is_a_move("linearity")
    assert line(SQUARES, "E(X + Y) = E(X) + E(Y)", "linearity").verdict == "proved"
    result = line(POSITIVE, "P(X >= u) <= E(X)/u", "markow")
    assert result.verdict == "error"
    assert "markov" in result.steps[0].finding.message


# The hypotheses, the name, and a line with a gap: true with the first filling, and false with the second.
FORMS = {
    "scaled": (POSITIVE, "markov", "P(3*X > u) <= {}*E(X)/u", "3", "2"),
    "shifted": (POSITIVE, "markov", "P(X - 1 >= u {}) <= E(X)/u", "- 1", "- 2"),
    "the complement": (POSITIVE, "markov", "P(X < u) {} 1 - E(X)/u", ">=", "<="),
    "one tail of two": (SQUARES, "chebyshev", "P(X <= E(X) {} u) <= Var(X)/u^2", "-", "+"),
    "a mean for a sum": (UNIT, "hoeffding", f"P({SUM}/n >= mu + u) <= exp(-{{}}*n*u^2)", "2", "3"),
    "both tails, as a complement": (
        UNIT,
        "hoeffding",
        f"P(abs({SUM} - n*mu) < u) >= 1 - {{}}*exp(-2*u^2/n)",
        "2",
        "1/2",
    ),
    "a concave function": (POSITIVE, "jensen", "E(sqrt(X)) {} sqrt(E(X))", "<=", ">="),
    "means for vectors": (SQUARES, "cauchy_schwarz", "E(X*Y)^2 <= E(X^2)*{}", "E(Y^2)", "E(Y)^2"),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_citation_fits_another_form(line, form):
    given, name, claim, right, _ = FORMS[form]
    result = line(given, claim.format(right), name)
    assert result.verdict == "proved"
    assert (result.steps[0].by, result.steps[0].finding.message) == ((name,), "")


@pytest.mark.parametrize("form", FORMS)
def test_it_does_not_give_the_false_neighbour(line, form):
    given, name, claim, _, wrong = FORMS[form]
    assert line(given, claim.format(wrong), name, timeout=0.3).steps[0].finding.verdict == "unknown"


@pytest.mark.parametrize(("factor", "verdict"), [("1", "proved"), ("1/2", "unknown")])
def test_a_theorem_with_a_setting_is_cited_by_name(written, searched, factor, verdict):
    given = ["random(M, F)", "n in 0..oo", "martingale(M, F, n)", "all(M[k] >= 0 for k in 0..n)", "u > 0"]
    claim = f"P(max(M[k] for k in 0..n) > u) <= {factor}*E(M[0])/u"
    text = f"t.use('martingale')\nt.given(*{given!r})\nt.claim({claim!r})\nt.have({claim!r}, by='Ville')"
    assert searched(written(text), 10 if verdict == "proved" else 0.3).steps[0].finding.verdict == verdict


def test_such_a_theorem_is_not_tried_unasked():
    statement = shipped()["ville"].statement
    hints = families_for(shipped(), None, statement.claims[0].term, statement.hypotheses)
    tried = {name for hint in hints for name in hint.family}
    assert "markov" in tried
    assert "ville" not in tried


def test_a_missing_hypothesis_is_named(line):
    step = line(["random(X)", "integrable(X)", "u > 0"], "P(X >= u) <= E(X)/u", "markov", timeout=1).steps[0]
    assert step.finding.verdict == "unknown"
    assert "markov needs `X >= 0`" in step.finding.message


def test_an_axiom_that_is_cited_as_one_is_no_family():
    [result] = symslt.check("images_independent")
    assert result.verdict == "proved"


def test_a_name_shared_with_an_axiom_means_the_family(line):
    given = ["n in 1..oo", "independent(X[i] for i in 1..n)"]
    result = line(given, "P(all(X[i] > 0 for i in 1..n)) == prod(P(X[i] > 0) for i in 1..n)", "independent")
    assert (result.verdict, result.steps[0].by) == ("proved", ("independence",))


def test_a_needless_citation_is_remarked_on_and_dropped(line):
    result = line(["x > 0"], "x + 1/x >= 2", "hoeffding")
    assert result.verdict == "proved"
    assert result.steps[0].finding.message == "the line holds without citing hoeffding, whose statement does not fit it"
    assert result.steps[0].by == ()
    assert "hoeffding" not in result.cites


def test_a_missing_citation_is_found_and_named(line):
    result = line(UNIT, f"P({SUM}/n >= mu + u) <= exp(-2*n*u^2)")
    assert result.verdict == "proved"
    assert result.steps[0].finding.message == "the line follows from hoeffding"
    assert result.steps[0].by == ("hoeffding",)
    assert "hoeffding" in result.cites


CLASS = ["sample(Z, D)", "signs(sigma)", "n in 1..oo", "F != {}", "all(0 <= f(z) <= 1 for f in F for z)"]
GAP = "E(sup(sum(f(Z[i]) for i in 1..n)/n - E(f(z) for z ~ D) for f in F))"
AVERAGE = "E(sup(sum(sigma[i]*f(Z[i]) for i in 1..n)/n for f in F))"
CONVEX = "all(s*a + (1 - s)*b in K for a in K for b in K for s in Reals if 0 <= s <= 1)"
NEAREST = ["vector(u, v, p)", "p in K", "u in K", "all(norm(v - p) <= norm(v - a) for a in K)"]
UNIT_SQUARE = ["random(X)", "0 <= X <= 1", "E(X^2) > 0"]


@pytest.mark.parametrize(
    ("given", "claim", "by", "holds"),
    [
        (CLASS, f"{GAP} <= 2*{AVERAGE}", "symmetrization", True),
        (CLASS, f"{GAP} <= {AVERAGE}/2", "symmetrization", False),
        ([*NEAREST, CONVEX], "norm(p - u) <= norm(v - u)", "projection", True),
        (NEAREST, "norm(p - u) <= norm(v - u)", "projection", False),
        (UNIT_SQUARE, "P(X > E(X)/2) >= E(X)^2/(4*E(X^2))", "Paley-Zygmund", True),
        (UNIT_SQUARE, "P(X > E(X)/2) >= 2*E(X)^2/E(X^2)", "Paley-Zygmund", False),
        (["random(X)", "1 <= X <= 9", "E(X) <= 2"], "P(X >= 5) <= (E(X) - 1)/4", "markov", True),
        (["random(X)", "1 <= X <= 9", "E(X) <= 2"], "P(X >= 5) <= (E(X) - 1)/5", "markov", False),
    ],
)
def test_a_family_gives_its_bound_and_no_better(line, given, claim, by, holds):
    assert (line(given, claim, by, 10 if holds else 0.5).verdict == "proved") == holds
