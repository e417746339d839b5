"""The words of calculus and of the named laws stay free for a user's own symbols."""

import pytest

import symslt
from symslt import definition, theorem
from symslt.formula import FormulaError, read, read_problem, to_text, tree
from symslt.formula.vocabulary import YIELDING

WORDS = sorted({*YIELDING, "from", "to", "integral"})


def meaning(claim, *given):
    problem = read_problem(claim, given)
    return [problem.claim, *problem.given]


@pytest.mark.parametrize("word", WORDS)
@pytest.mark.parametrize(
    "shape",
    [
        ("# + 1 > #",),
        ("sum(#[i] for i in 1..n) >= 0",),
        ("all(# > 0 for # in S)",),
        ("#(x + 1) == #*x + #",),
        ("#(1) >= 0", "all(#(x) >= 0 for x)"),
        ("#(a, b) == a + b", "all(#(x, y) == x + y for x for y)"),
        ("all(#(a, b) == c for # in F)", "# in F"),
    ],
)
def test_a_word_reads_as_any_other_name(word, shape):
    own, usual = (meaning(*(text.replace("#", name) for text in shape)) for name in (word, "Q"))
    assert [to_text(node).replace(word, "Q") for node in own] == list(map(to_text, usual))
    heads = [part.function for node in own for part in tree.walk(node) if isinstance(part, tree.Call)]
    assert not [head for head in heads if head.name in {*YIELDING, "∂", "∇"} - {"derivative", "gradient"}]


@pytest.mark.parametrize(
    ("claim", "given", "verdict"),
    [
        ("to - from >= 0", ["from <= to"], "proved"),
        ("Poisson(3) <= 1", ["all(Poisson(k) <= 1 for k)"], "proved"),
        ("Normal(0, 1) >= 0", [], "refuted"),
        ("gradient(3, 1) == 4", ["all(gradient(w, t) == 2*(w - t) for w for t)"], "proved"),
        ("Gamma(-1) >= 0", ["all(Gamma(t) >= 0 for t)"], "proved"),
        ("Phi(0) <= 1", ["all(Phi(t) >= 0 for t)"], "refuted"),
        ("Phi(0) > 1", ["Phi(0) >= 2"], "proved"),
        ("Phi(-z) == 1 - p", ["Phi(z) == p"], "ambiguous"),
        ("measurable(f) => measurable(f)", ["measurable(g)"], "proved"),
        ("E(1 for z ~ Uniform(m)) == 1", ["m > 0"], "proved"),
    ],
)
def test_verdicts(claim, given, verdict):
    answer = symslt.prove(claim, given, timeout=30)
    assert answer.verdict == verdict, answer.message


def test_limits_may_be_called_from_and_to():
    [clause] = read("integral(x for x from from + to to to)").clauses
    assert clause.domain == tree.Interval(read("from + to"), read("to"))


def test_a_law_after_its_sign_has_all_its_parameters():
    with pytest.raises(FormulaError, match="mean, variance"):
        read("X ~ Normal(0)")


def test_a_derivation_may_define_the_words():
    @definition("A weight")
    def Poisson(d):
        d.means("Poisson(integral)", "2*integral")

    @theorem("Own names")
    def own_names(t):
        t.use(Poisson)
        t.define("gradient(w, z) = w - z")
        t.claim("gradient(a, b) == -gradient(b, a)", "Poisson(a) == Poisson(a)", "Poisson(1) == 2")

    [result] = symslt.check(own_names, cache=False, jobs=1)
    assert result.verdict == "proved", result.steps
