"""What the notes say, in the LaTeX of the model's paragraphs."""

import pytest

from symslt.formula import Place, read
from symslt.notes.latex import to_latex
from symslt.notes.outline import outline, titles_of
from symslt.notes.sentences import Wording
from symslt.notes.settings import Settings, Symbol
from symslt.proof.claim_notions import in_reach
from symslt.proof.report import Finding, Verdict


def said(blocks):
    """Displays stand between square brackets, and paragraphs end in a bar."""

    def words(block):
        if block.kind != "display":
            return to_latex(block.text, linked=False) + "|"
        rows = (f"{row.relation} {row.math}{row.end} {to_latex(row.reason, linked=False)}" for row in block.rows)
        return "[" + " ".join(f"{block.first or ''} {' '.join(rows)}".split()) + "]"

    return "".join(map(words, blocks))


def entry(*results, settings=None, titles=None):
    return outline(results, settings or Settings(), titles or {}).entries[-1]


@pytest.mark.parametrize(
    ("given", "sentence"),
    [
        (["independent(X[i] for i in 1..n)"], r"Let $X_{1}, \dots, X_{n}$ be independent random variables. "),
        (["random(X)", "integrable(X^2)"], "Let $X$ be a random variable. Suppose that $X^{2}$ is integrable. "),
        (["n >= 1", "integer(n)"], r"Let $n \ge 1$ be an integer. "),
        (["sample(Z, Z', D)"], "Let $Z$ and $Z'$ be independent i.i.d. samples of law $D$. "),
        (["random(A)", "P(A) > 0"], r"Let $A$ be an event. Suppose that $\mathbb{P}(A) > 0$. "),
        (["vector(u, v)"], "Let $u$ and $v$ be vectors of a Hilbert space. "),
        (["rademacher(s[i] for i in I)"], r"Let $(s_{i})_{i \in I}$ be independent fair signs. "),
        (["filtration(F[k] for k in 0..n)"], r"Let $F_{0}, \dots, F_{n}$ be a filtration. "),
        (
            ["random(X, M)", "M[0] == X"],
            "Let $X$ be a random variable, and let $M$ be a family of random variables. Suppose that $M_{0} = X$. ",
        ),
        (["measurable(Y, X)"], "Suppose that $Y$ is measurable with respect to $X$. "),
        (["X ~ with_density(f)"], "Suppose that $X$ has the density $f$. "),
        (["has_derivative(f, a, d)"], "Suppose that $f$ has the derivative $d$ at $a$. "),
        (["a > 0", "b > 0", "finite(F)"], "Suppose that $a > 0$, $b > 0$ and $F$ is finite. "),
        (
            ["random(X, Y)", "independent(X, f(Y))"],
            "Let $X$ and $Y$ be random variables. Suppose that $X$ and $f(Y)$ are independent random variables. ",
        ),
        (
            ["all(a[i] > 0 for i in 1..n)", "t > 0"],
            r"Suppose that $a_{i} > 0$ for all $i = 1, \dots, n$, and that $t > 0$. ",
        ),
    ],
)
def test_hypotheses_are_sentences(hand, given, sentence):
    assert said(entry(hand.result(given=given)).statement) == sentence + r"Then|[x \le x + 1.]"


def test_a_second_source_of_randomness_is_said_to_be_independent(hand):
    assert "fair signs, independent of the above." in said(
        entry(hand.result(given=["sample(Z, D)", "signs(s)"])).statement
    )


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("any(all(f(x) < c for x) for c)", "there is $c$ such that $f(x) < c$ for all $x$"),
        ("all(any(f(x) < c for c) for x)", "for all $x$, there is $c$ such that $f(x) < c$"),
        ("all(x > 0 => y > 0 for x)", "for all $x$, if $x > 0$, then $y > 0$"),
        ("all(x > 0 for x) => y > 0", "if $x > 0$ for all $x$, then $y > 0$"),
        (
            "any(all(A[n] for n in m..oo) for m in 1..k)",
            r"there is $m \in \{1, \dots, k\}$ such that $A_{n}$ for all integers $n \ge m$",
        ),
        ("almost(all(X[i] > 0 for i in I))", r"almost surely, $X_{i} > 0$ for all $i \in I$"),
        ("all(almost(X[i] > 0) for i in I)", r"$X_{i} > 0$ almost surely for all $i \in I$"),
        ("(p => q) and r", r"$(p \implies q) \text{ and } r$"),
        ("(p => q) => r", r"$(p \implies q) \implies r$"),
    ],
)
def test_words_never_blur_what_governs_what(formula, words):
    assert to_latex(Wording({}).statement(read(formula))) == words


def test_a_hypothesis_follows_the_definition_that_it_mentions(hand):
    result = hand.result(given=["W > 0", "a > 0"], definitions=["W = a^2"])
    assert said(entry(result).statement).startswith(
        "Suppose that $a > 0$. Write $W = a^{2}$. Suppose also that $W > 0$."
    )


def test_a_definition_by_cases_is_one_equation(hand):
    statement = said(entry(hand.result(definitions=["s(u) = 1 if u >= 0 else -1"])).statement)
    assert r"[s(u) = \begin{cases} 1 & \text{if } u \ge 0 \\ -1 & \text{otherwise} \end{cases}.]" in statement


def test_each_condition_of_a_property_has_a_line(hand):
    defined, _ = outline([hand.result(notions=(in_reach()["relative_density"],))], Settings(), {}).entries
    assert r"write $\mathtt{relative\_density}(r, \nu, \mu)$" in said(defined.statement)
    assert len(defined.statement[-1].rows) == 3


def test_a_family_is_cited_by_its_title(hand):
    proof = hand.chain("x", hand.step("<= y", by=("pinsker",)), hand.step("<= z", by=("data_processing",)))
    words = said(entry(hand.result("a", proof), titles=titles_of([])).proof)
    assert "Pinsker's inequality" in words and "data processing" in words


def test_a_proof_does_not_end_under_a_supposition(hand):
    block = hand.line("suppose", "x > 0", body=(hand.line("have", "x > -1"),))
    assert said(entry(hand.result("a", block)).proof).endswith("The claim follows.|")


def test_a_chapter_with_no_docstring_has_the_title_of_its_only_result(hand):
    titles = [outline(list(map(hand.result, ids)), Settings(), {}).chapters[0].title for ids in (["one"], ["a", "b"])]
    assert list(map(to_latex, titles)) == ["One", "By hand"]


def test_names_that_would_look_alike_are_told_apart(hand):
    assert r"\varepsilon < \mathtt{epsilon}" in said(entry(hand.result(claims=["eps < epsilon"])).statement)
    assert r"f'(x) = \mathtt{f}'(x)" in said(entry(hand.result(claims=["derivative(f, x) == f'(x)"])).statement)
    settings = Settings(notation={"m": Symbol("n")})
    assert r"n < \mathtt{m}" in said(entry(hand.result(claims=["n < m"]), settings=settings).statement)


def test_a_proof_has_its_reasons_and_cross_references(results):
    proof = said(entry(*results[:2]).proof)
    assert proof.startswith(r"Let $s > 0$, to be chosen later. Then|[\mathbb{P}(T \ge \varepsilon) \le ")
    for reason in (
        "Quoted, Theorem~1.1",
        "a moment bound",
        r"at the optimum $s = 4 \varepsilon/W$",
        "]Hence|",
        "by (1.1)]",
    ):
        assert reason in proof


def test_what_is_not_in_the_notes_is_cited_by_its_title(hand):
    chain = hand.chain("a", hand.step("<= b", by=("base",)), hand.step("<= c", by=("fubini", "seq_at")))
    proof = said(entry(hand.result("example", chain), titles={"base": "The triangle inequality"}).proof)
    assert proof == r"We have|[a \le b the triangle inequality \le c. Fubini's theorem; seq at]"


def test_a_reason_is_supplied_only_where_it_is_certain(hand):
    descent = Finding(Verdict.PROVED, explanation=("Take expectations in `X <= Y`.",))
    steps = ["== m + E(X)", "== E(X) + m", "== E(X + m)"]
    chain = hand.chain(
        "2 + E(X)", *map(hand.step, steps), hand.step("<= E(Y)", finding=descent), hand.step("<= 1", finding=descent)
    )
    [_, display] = entry(hand.result("example", chain, definitions=["m = 2"])).proof
    assert [to_latex(row.reason) for row in display.rows] == [
        "definition of $m$",
        "algebra",
        "",
        "taking expectations",
        "",
    ]


def test_a_step_that_needs_more_than_a_definition_is_not_put_down_to_it(hand):
    chain = hand.chain("H(a)", hand.step("== 2*a"), hand.step("== inf(C(t, a) for t)"), hand.step("== H(a)"))
    [_, display] = entry(hand.result("example", chain, definitions=["H(a) = inf(C(t, a) for t)"])).proof
    assert [to_latex(row.reason) for row in display.rows] == ["", "", "definition of $H$"]


def test_blocks_say_where_they_start_and_end(hand):
    cases = [hand.line("case", test, body=(hand.line("have", "y > 0"),)) for test in ("x < 0", "x >= 0")]
    lines = [
        hand.line("fix", "Z", names=("Z",), body=(hand.line("cases", body=tuple(cases)),)),
        hand.line("choose", "f in F", "f(0) > 0", names=("f",)),
        hand.line("say", text="By convexity,"),
        hand.line("have", "y > 1"),
        hand.line("claim", "y > 1"),
    ]
    assert said(entry(hand.result("example", *lines, given=["sample(Z, D)"])).proof) == (
        r"Condition on $Z$, so that only the rest is random.|\emph{Case 1:} $x < 0$. Then $y > 0$.|"
        r"\emph{Case 2:} $x \ge 0$. Then $y > 0$.|These cases cover every possibility. This holds for every $Z$.|"
        r"Choose $f \in F$ such that $f(0) > 0$. By convexity, $y > 1$.|"
    )


def test_cases_that_miss_something_are_not_said_to_cover_it(hand):
    cases = hand.line("cases", body=(hand.line("case", "x < 0"),), finding=Finding(Verdict.UNKNOWN, "a gap"))
    assert said(entry(hand.result("example", cases)).proof) == r"\emph{Case 1:} $x < 0$.|a gap.|"


def test_only_notation_that_is_used_and_works_that_are_cited_are_listed(results):
    settings = Settings(notation={"T": Symbol("S_n", "the sum"), "Q": Symbol(meaning="unused")})
    notes = outline(results, settings, {})
    assert [str(symbol) for symbol, _ in notes.notation] == [r"\mathbb{P}(A)", r"\mathbb{E}[X]", "S_n"]
    assert [work.link.shown for work in notes.bibliography] == ["Hoeffding 1963", "Rossi 2008"]


def test_a_symbol_has_one_row_in_the_notation(hand, tmp_path):
    results = []
    for k, meaning in enumerate(["a point", "a level", "a point"]):
        (tmp_path / f"c{k}.toml").write_text(f'[notation]\nx = {{ meaning = "{meaning}" }}')
        results.append(hand.result(f"r{k}", place=Place(str(tmp_path / f"c{k}.py"), 1)))
    rows = [(str(symbol), "".join(text)) for symbol, text in outline(results, Settings(), {}).notation]
    assert rows == [("x", "a point (§1, §3); a level (§2)")]
