"""What the notes say, in the LaTeX of the model's paragraphs."""

import pytest

import symslt
from symslt.formula import InputError, Place, read
from symslt.notes.latex import to_latex
from symslt.notes.outline import outline, titles_of
from symslt.notes.sentences import Wording
from symslt.notes.settings import Settings, Symbol
from symslt.proof.claim_notions import in_reach
from symslt.proof.library import shipped
from symslt.proof.notions import Caption
from symslt.proof.report import BASE_CASE, BY_INDUCTION, Finding, Role, Verdict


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
        (["integer(n)", "integer(k)"], "Let $n$ and $k$ be integers. "),
        (
            ["all(a[i] > 0 for i in I)", "all(b[i] < 1 for i in I)"],
            r"Suppose that $a_{i} > 0$ and $b_{i} < 1$ for all $i \in I$. ",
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
            r"Suppose that $t > 0$, and that $a_{i} > 0$ for all $i = 1, \dots, n$. ",
        ),
    ],
)
def test_hypotheses_are_sentences(hand, given, sentence):
    assert said(entry(hand.result(given=given)).statement) == sentence + r"Then, for all $x$,|[x \le x + 1.]"


def test_a_second_source_of_randomness_is_said_to_be_independent(hand):
    assert "fair signs, independent of the above." in said(
        entry(hand.result(given=["sample(Z, D)", "signs(s)"])).statement
    )


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("any(all(f(x) < c for x) for c)", "there is some $c$ such that $f(x) < c$ for all $x$"),
        ("all(any(f(x) < c for c) for x)", "for all $x$, there is some $c$ such that $f(x) < c$"),
        ("all(x > 0 => y > 0 for x)", "for all $x$, if $x > 0$, then $y > 0$"),
        ("all(x > 0 for x) => y > 0", "if $x > 0$ for all $x$, then $y > 0$"),
        (
            "any(all(A[n] for n in m..oo) for m in 1..k)",
            r"there is $m \in \{1, \dots, k\}$ such that $A_{n}$ for all integers $n \ge m$",
        ),
        ("almost(all(X[i] > 0 for i in I))", r"almost surely, $X_{i} > 0$ for all $i \in I$"),
        ("all(almost(X[i] > 0) for i in I)", r"$X_{i} > 0$ almost surely for all $i \in I$"),
        ("all(d(a, b) < 1 for a in S for b in S)", r"$d(a, b) < 1$ for all $a, b \in S$"),
        ("not any(f(x) > 0 for x)", "there is no $x$ such that $f(x) > 0$"),
        ("not all(p(x) for x)", "it is not true that ($p(x)$ for all $x$)"),
        ("all(p(x) for x) <=> q", "($p(x)$ for all $x$) if and only if $q$ holds"),
        ("q <=> all(p(x) for x)", "$q$ holds if and only if for all $x$, we have $p(x)$"),
        ("any(p(x) for x) and q", "(there is some $x$ such that $p(x)$) and $q$ holds"),
        ("finite(S) and (a > 0 or b > 0)", "$S$ is finite, and either $a > 0$ or $b > 0$"),
        ("all(a < 2 for a in Reals if 0 <= a < 1)", r"$a < 2$ for all $a \in [0, 1)$"),
        ("almost(X > 0 and Y > 0)", "almost surely, $X > 0$ and $Y > 0$"),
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
    assert len(defined.statement[-1].rows) == 3


def test_a_family_is_cited_by_its_title(hand):
    proof = hand.chain("x", hand.step("<= y", by=("pinsker",)), hand.step("<= z", by=("data_processing",)))
    words = said(entry(hand.result("a", proof), titles=titles_of(shipped())).proof)
    assert "Pinsker's inequality" in words and "data processing" in words


def test_a_proof_does_not_end_under_a_supposition(hand):
    block = hand.line("suppose", "x > 0", body=(hand.line("have", "x > -1"),))
    assert said(entry(hand.result("a", block)).proof) == r"If $x > 0$, then $x > -1$. It follows that $x \le x + 1$.|"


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
        "Theorem~1.1",
        "a moment bound",
        r"at the optimum $s = 4 \varepsilon/W$",
        "]Hence $",
        ", by (1.1).|",
    ):
        assert reason in proof


def test_what_is_not_in_the_notes_is_cited_by_its_title(hand):
    chain = hand.chain("a", hand.step("<= b", by=("base",)), hand.step("<= c", by=("fubini", "seq_at")))
    proof = said(entry(hand.result("example", chain), titles={"base": "The triangle inequality"}).proof)
    assert proof.startswith(r"We have|[a \le b the triangle inequality \le c. Fubini's theorem; seq at]")


def test_a_reason_is_supplied_only_where_it_is_certain(hand):
    descent = Finding(Verdict.PROVED, explanation=("Take expectations in `X <= Y`.",))
    steps = ["== m + E(X)", "== E(X) + m", "== E(X + m)"]
    chain = hand.chain(
        "2 + E(X)", *map(hand.step, steps), hand.step("<= E(Y)", finding=descent), hand.step("<= 1", finding=descent)
    )
    [_, display, _] = entry(hand.result("example", chain, definitions=["m = 2"], given=["Y >= X"])).proof
    assert [to_latex(row.reason) for row in display.rows] == [
        "definition of $m$",
        "",
        "",
        "taking expectations",
        "",
    ]


def test_a_step_that_needs_more_than_a_definition_is_not_put_down_to_it(hand):
    chain = hand.chain("H(a)", hand.step("== 2*a"), hand.step("== inf(C(t, a) for t)"), hand.step("== H(a)"))
    [_, display, _] = entry(hand.result("example", chain, definitions=["H(a) = inf(C(t, a) for t)"])).proof
    assert [to_latex(row.reason) for row in display.rows] == ["", "", "definition of $H$"]


def test_blocks_say_where_they_start_and_end(hand):
    facts = {"x < 0": "P(A) > y", "x >= 0": "P(A) > z"}
    cases = [hand.line("case", test, body=(hand.line("have", fact),)) for test, fact in facts.items()]
    lines = [
        hand.line("fix", "Z", names=("Z",), body=(hand.line("cases", body=tuple(cases)),)),
        hand.line("choose", "f in F", "f(0) > 0", names=("f",)),
        hand.line("say", text="By convexity,"),
        hand.line("have", "y > 1"),
        hand.line("claim", "y > 1"),
    ]
    assert said(entry(hand.result("example", *lines, given=["sample(Z, D)"], claims=["y > 1"])).proof) == (
        r"Condition on $Z$.|\emph{Case 1:} $x < 0$. Then $\mathbb{P}(A) > y$.|"
        r"\emph{Case 2:} $x \ge 0$. Then $\mathbb{P}(A) > z$.|This holds for every value of $Z$.|"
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


def proof(hand, *lines, **rest):
    return said(entry(hand.result("example", *lines, **rest)).proof)


def explained(*sentences):
    return Finding(Verdict.PROVED, explanation=sentences)


@pytest.mark.parametrize(
    ("first", "step", "sentence", "reason"),
    [
        ("P(A or B)", "<= P(A) + P(B)", "If `A or B`, then `A` or `B`.", "a union bound"),
        ("P(X > 1)", "<= P(X >= 1)", "The event `X > 1` implies `X >= 1`.", "inclusion of events"),
        ("E(max(X, Y))", "<= E(X + Y)", "Take expectations in `max(X, Y) <= X + Y`.", ""),
        ("E(X)", "<= E(Y)", "The event `X > 1` implies `X >= 1`.", ""),
    ],
)
def test_a_reason_names_the_move_that_did_the_work(hand, first, step, sentence, reason):
    shown = entry(hand.result("example", hand.chain(first, hand.step(step, finding=explained(sentence))))).proof
    assert to_latex(shown[1].rows[0].reason) == reason


def test_an_infimum_is_not_called_a_supremum(hand):
    line = hand.line("have", "m <= f(a)", by=("sup_upper",))
    assert "(an infimum is a lower bound)" in proof(hand, line, definitions=["m = inf(f(x) for x in S)"])


def test_a_lemma_with_a_blank_title_is_no_reason(hand):
    assert proof(hand, hand.line("have", "x <= x + 1", by=("in_image",))) == r"We have $x \le x + 1$.|"


def test_side_conditions_are_left_out_unless_they_fail_or_are_asked_for(hand):
    last = hand.line("have", "x <= x + 1")
    routine = ("integrable(X^2)", "log(1/delta) > 0", "any(f in F for f)")
    assert proof(hand, hand.line("have", *routine), last) == r"We have $x \le x + 1$.|"
    assert "integrable" in proof(hand, hand.line("have", *routine, show=True), last)
    assert "integrable" in proof(hand, hand.line("have", *routine, finding=Finding(Verdict.UNKNOWN), show=False), last)
    assert "g > 0" in proof(hand, hand.line("have", "g > 0"), last, definitions=["g = f(a) - f(b)"])


def test_a_hidden_step_gives_its_relation_and_its_reason_to_the_next(hand):
    chain = hand.chain("a", hand.step("< b", show=False, text="one"), hand.step("== c", text="two"))
    assert proof(hand, chain, claims=["a < c"]) == "We have|[a < c. one; two]"


def test_a_block_of_one_line_is_one_sentence(hand):
    inner = hand.line("fix", "k in 1..oo", names=("k",), body=(hand.line("have", "a[k] <= u"),))
    outer = hand.line("fix", "u > 0", names=("u",), body=(inner,))
    assert proof(hand, outer, claims=["all(a[k] <= u for k in 1..oo for u if u > 0)"]) == (
        r"For all $u > 0$ and integers $k \ge 1$, we have $a_{k} \le u$.|"
    )


def test_a_contradiction_is_called_one(hand):
    block = hand.line("suppose", "x > 1", body=(hand.line("have", "x < 0"), hand.line("have", "False")))
    assert proof(hand, block, claims=["x <= 1"]) == (
        r"Suppose, for a contradiction, that $x > 1$. Then $x < 0$. This is a contradiction. "
        r"It follows that $x \le 1$.|"
    )


def test_an_induction_reads_as_one(hand):
    step = hand.line("fix", "k in 0..oo", "a[k] <= 1", names=("k",), body=(hand.line("have", "a[k + 1] <= 1"),))
    claim = "all(a[k] <= 1 for k in 0..oo)"
    lines = hand.line("have", "a[0] <= 1", text=BASE_CASE), step, hand.line("have", claim, text=BY_INDUCTION)
    assert proof(hand, *lines, claims=[claim]) == (
        r"We use induction on $k$. In the base case, $a_{0} \le 1$. "
        r"For the step, fix an integer $k \ge 0$ and suppose that "
        r"$a_{k} \le 1$. Then $a_{k + 1} \le 1$. By induction, $a_{k} \le 1$ for all integers $k \ge 0$.|"
    )


@pytest.mark.parametrize(("given", "is_guarded"), [("n in 1..oo", False), ("n in 0..oo", True), ("m in 1..oo", True)])
def test_a_base_case_keeps_its_proviso_unless_the_range_cannot_be_empty(hand, given, is_guarded):
    base = hand.line("have", "1 <= n => a[1] <= 2", text=BASE_CASE)
    assert (r"if $1 \le n$" in proof(hand, base, given=[given])) == is_guarded


def test_a_confidence_bound_is_stated_as_books_do(hand):
    result = hand.result(given=["0 < delta < 1"], claims=["P(all(L(g) <= r for g in G)) >= 1 - delta"])
    assert said(entry(result).statement).endswith(
        r"Then, with probability at least $1 - \delta$,|[L(g) \le r \quad \text{for all }g \in G.]"
    )
    each = hand.result(claims=["all(P(L(g) <= r) >= 1 - delta for g in G)"])
    assert said(entry(each).statement).startswith(r"For all $g \in G$, with probability at least $1 - \delta$,|")


def test_many_hypotheses_make_a_list_that_loses_none(hand):
    given = ["all(f(x) > 0 for x)", "t > 0", "all(g(y) > 1 for y in S)", "any(h(z) > 2 for z)"]
    opening, listing, *_ = entry(hand.result(given=given)).statement
    assert to_latex(opening.text) == "Suppose that $t > 0$. Suppose also that"
    assert [to_latex(one)[:9] for one in listing.entries] == ["$f(x) > 0", "$g(y) > 1", "there is "]


def test_labelled_displays_are_numbered_in_order_and_can_be_referred_to(hand):
    captions = (Caption(("x <= x + 1",), label="goal"), Caption(("w[1] = 0", "w[2] = 1"), "the update", "update"))
    lines = hand.line("have", "y < 2", label="aside"), hand.line("say", text="So `update` and `aside` give `goal`.")
    shown = entry(hand.result("example", *lines, given=["w[1] = 0", "w[2] = 1"], captions=captions))
    assert r"Suppose that|[w_{1} = 0, \qquad w_{2} = 1. the update]" in said(shown.statement)
    assert said(shown.proof).endswith("So (1.1) and (1.3) give (1.2).|")


@pytest.mark.parametrize("options", [{"label": "two words"}, {"show": "no"}])
def test_a_bad_option_for_the_handout_is_refused(options):
    recorder = symslt.Theorem()
    recorder.claim("x <= x + 1")
    with pytest.raises(InputError, match=next(iter(options))):
        recorder.have("x < x + 1", **options)


def test_notation_keeps_the_brackets_of_a_function():
    wording = Wording({"grad": r"\nabla f #1", "Pn": "P_n #1"})
    assert str(wording.math(read("grad(x[k]) + Pn(f)"))) == r"\nabla f (x_{k}) + P_n f"


@pytest.mark.parametrize(
    ("sentence", "fold"),
    [
        (
            "By first, with `u^2` for `X`, `sum(a[k] for k in S) <= sum(b[k] for k in S)`.",
            "Apply Theorem~1.1, with $u^{2}$ for $X$.",
        ),
        ("By first, `sum(a[k] for k in S) <= sum(b[k] for k in S)`.", ""),
        ("By aside, with `1` for `m`, `a[x] <= b[x]`.", r"The point is that $a_{k} \le b_{k}$."),
        ("Term by term, `a[x] <= b[y]`.", ""),
    ],
)
def test_a_fold_says_what_is_applied_to_what_in_the_letters_of_its_step(hand, sentence, fold):
    chain = hand.chain("sum(a[k] for k in S)", hand.step("<= sum(b[k] for k in S)", finding=explained(sentence)))
    [row] = entry(hand.result("first"), hand.result("second", chain, claims=["u > 0"])).proof[1].rows
    assert "".join(to_latex(one, linked=False) for one in row.argument) == fold


def test_an_erratum_has_its_correction_and_a_typeset_counterexample(hand):
    witness = {"D": {"0": "1/4", "1": "3/4"}, "F": [{"0": "0"}, {"0": "1", "1": "0"}], "n": "2"}
    false = Finding(Verdict.REFUTED, "`D = {0: 1/4}`, `F = [...]`, `n = 2`: `3 <= 2` fails", witness)
    words = {"printed": "$a < b$.", "corrected": r"$a \le b$.", "role": Role.ERRATUM, "verdict": Verdict.REFUTED}
    box = said(entry(hand.result("slip", hand.line("claim", finding=false), given=["sample(Z, D)"], **words)).erratum)
    assert box.startswith(r"\emph{Printed.} $a < b$.|\emph{Corrected.} $a \le b$.|")
    assert "$D$ with mass $1/4$ at $0$ and $3/4$ at $1$" in box and "values at $0, 1$ are $(0, 0)$ and $(1, 0)$" in box
    assert "the left side is $3$ and the right side is $2$" in box


def test_every_work_that_a_source_names_is_in_the_references(hand):
    notes = outline([hand.result(source="Doe and Roe 2001, as quoted in Rossi 2008; my own")], Settings(), {})
    assert [work.link.shown for work in notes.bibliography] == ["Doe and Roe 2001", "Rossi 2008"]


def test_definitions_and_results_are_numbered_in_one_sequence(hand, written):
    results = [hand.result("a"), hand.result("b", notions=(in_reach()["relative_density"],))]
    assert [one.link.shown for one in outline(results, Settings(), {}).entries] == ["1.1", "1.2", "1.3"]
    assert r"\newtheorem{definition}[theorem]" in (written(results, "article") / "notes.tex").read_text()


@pytest.mark.parametrize(
    ("claim", "is_used"), [("relative_density(r, a, b)", False), ("P(relative_density(r, a, b)) > 0", True)]
)
def test_a_property_gets_a_symbol_only_if_a_formula_has_it(hand, claim, is_used):
    defined, _ = outline(
        [hand.result(claims=[claim], notions=(in_reach()["relative_density"],))], Settings(), {}
    ).entries
    assert (r"and write $\mathtt{relative\_density}(r, \nu, \mu)$" in said(defined.statement)) == is_used


@pytest.mark.parametrize(
    ("given", "line", "shown"),
    [
        (["n in 0..oo"], "a <= 2^card(1..n)", r"a \le 2^{n}"),
        (["integer(n)", "n >= 1"], "a <= 2^card(1..n)", r"a \le 2^{n}"),
        ([], "a <= 2^card(1..3)", r"a \le 2^{3}"),
        (["integer(n)"], "a <= 2^card(1..n)", "card"),
        (["n >= 1"], "a <= 2^card(1..n)", "card"),
        (["n in 0..oo"], "a <= sum(card(1..n) for n in S)", "card"),
        (["n in 0..oo"], "card(1..n) == n", "card"),
    ],
)
def test_a_range_is_counted_only_where_that_is_right_and_leaves_something_to_say(hand, given, line, shown):
    assert shown in proof(hand, hand.line("have", line), given=given)


def test_a_parameter_of_a_definition_is_not_the_number_of_that_name(hand):
    line = hand.line("have", "S(n) <= 2^card(1..n)")
    assert "card" not in proof(hand, line, given=["n in 0..oo"], definitions=["S(n) = n"])
    assert "card" in proof(hand, hand.line("define", "f(n) = card(1..n)"), given=["n in 0..oo"])


def test_a_step_that_counts_a_range_still_shows_it(hand):
    assert "card" in proof(hand, hand.chain("2^card(1..3)", hand.step("== 2^3")))


@pytest.mark.parametrize(
    ("term", "reason"), [("g(i, u) <= h(u)", "hypothesis (ii), term by term"), ("g(i, u) <= h(i)", "term by term")]
)
def test_a_listed_hypothesis_is_cited_where_it_is_the_whole_argument(hand, term, reason):
    given = ["all(f(x) > 0 for x)", "all(g(t, a) <= h(a) for t in T for a in K)", "all(h(z) < 2 for z in K)"]
    step = hand.step("<= sum(h(u) for t in T)", finding=explained(f"Term by term, `{term}`."))
    shown = entry(hand.result("example", hand.chain("sum(g(t, u) for t in T)", step), given=given)).proof
    assert to_latex(shown[1].rows[0].reason) == reason


@pytest.mark.parametrize(
    ("bound", "reason"), [("log(-a + 1) <= -a", r"as $\log(1 + x) \le x$"), ("log(a + 1) <= b", "taking logarithms")]
)
def test_taking_logarithms_gives_way_to_the_bound_that_does_the_work(hand, bound, reason):
    step = hand.step("<= c", finding=explained("Taking logarithms, it is enough that `d <= 0`.", f"Use `{bound}`."))
    assert to_latex(entry(hand.result("example", hand.chain("b", step))).proof[1].rows[0].reason) == reason


def test_a_proof_calls_a_claim_what_its_statement_does(hand):
    block = hand.line("suppose", "x > 1", body=(hand.line("have", "y > 2"), hand.line("have", "z > 3")))
    assert "This proves claim~(a)." in proof(
        hand, block, hand.line("have", "w < 4"), claims=["x > 1 => z > 3", "w < 4"]
    )
    fixed = hand.line("fix", "i in I", names=("i",), body=block.body)
    assert "the first claim." in proof(hand, fixed, hand.line("have", "w < 4"), claims=["z > 3", "w < 4"])


def test_a_supposition_that_keeps_the_last_is_no_alternative_to_it(hand):
    def block(*supposed):
        return hand.line("suppose", *supposed, body=(hand.line("have", "y > 2"), hand.line("have", "z > 3")))

    assert "instead" in proof(hand, block("x > 1"), block("x <= 1"))
    assert "instead" not in proof(hand, block("x > 1"), block("w > 0", "x > 1"))


def test_a_calculation_does_not_rest_on_an_index_being_arbitrary(hand):
    block = hand.line("fix", "k in I", names=("k",), body=(hand.line("have", "y > 2"), hand.line("have", "a[k] < 3")))
    assert "arbitrary" in proof(hand, block, hand.line("have", "sup(a[k] for k in I) <= 3"))
    assert "arbitrary" not in proof(hand, block, hand.chain("sum(a[k] for k in I)", hand.step("<= 3*card(I)")))


def test_two_cases_with_one_conclusion_are_one_sentence(hand):
    cases = tuple(hand.line("case", test, body=(hand.line("have", "y > 1"),)) for test in ("x < 0", "x >= 0"))
    words = proof(hand, hand.line("cases", body=cases), claims=["y > 1"])
    assert words.startswith(r"Whether $x < 0$ or $x \ge 0$, we have $y > 1$.")


def test_the_mirror_image_of_a_claim_follows_similarly(hand):
    claims = ["a - b <= c", "b - a <= c"]
    assert "Similarly," in proof(hand, *(hand.line("have", claim) for claim in claims), claims=claims)


def test_a_strict_bound_is_not_said_again_as_a_weak_one(hand):
    lines = hand.line("choose", "f(a) < c", names=("a",)), hand.line("have", "f(a) <= c"), hand.line("have", "a > y")
    assert r"f(a) \le c" not in proof(hand, *lines, claims=["a > y"])


def test_a_proof_ends_in_the_words_of_a_confidence_bound(hand):
    words = proof(hand, hand.line("have", "P(X > r) <= delta"), claims=["P(X <= r) >= 1 - delta"])
    assert words.endswith(r"It follows that, with probability at least $1 - \delta$, $X \le r$.|")


def test_what_exists_is_introduced_in_words_after_what_it_may_depend_on(hand):
    statement = said(entry(hand.result(claims=["any(a > x + 1 for a)"])).statement)
    assert statement == "For all $x$, there is some $a$ such that|[a > x + 1.]"


@pytest.mark.parametrize(
    ("formula", "latex"),
    [
        ("all(p(a, b, s) for a in K for b in K for s in S)", r"for all $a, b \in K$ and all $s \in S$"),
        ("integrable(M) and measurable(M, F)", "$M$ is integrable and measurable with respect to $F$"),
        ("integrable(M) and measurable(N, F)", "$M$ is integrable and $N$ is measurable"),
        ("size(u - w) <= 1", r"\lVert u - w \rVert_2"),
        ("tends(lambda n: a[n], 0)", r"{}\nobreak 0"),
    ],
)
def test_a_statement_is_set_without_clutter(formula, latex):
    assert latex in to_latex(Wording({"size": r"\lVert #1 \rVert_2"}).statement(read(formula)))


def test_a_full_stop_ends_the_last_case_and_a_title_is_not_said_twice(hand, written):
    results = [hand.result(id, place=Place(f"{id}.py", 1), definitions=["s(u) = 1 if u > 0 else 2"]) for id in "ab"]
    source = (written(results, "article") / "notes.tex").read_text()
    assert r"\text{otherwise}. \end{cases}}" in source
    assert r"\section{A}" in source and r"\begin{theorem}\label{result:a}" in source


def test_equal_sides_of_a_counterexample_are_given_once(hand):
    false = Finding(Verdict.REFUTED, "`x = 1`: `1 < 1` fails", {"x": "1"})
    slip = hand.result("slip", hand.line("claim", finding=false), role=Role.ERRATUM, verdict=Verdict.REFUTED)
    assert "both sides are $1$" in said(entry(slip).erratum)


def test_hypotheses_that_would_repeat_their_range_make_a_list(hand):
    given = [f"all({name}[k] > 0 for k in 1..n)" for name in "abcd"]
    assert len(entry(hand.result(given=given)).statement[1].entries) == 2


def test_several_claims_that_need_words_are_not_displayed_again(hand):
    words = proof(hand, hand.line("have", "y > 1"), claims=["any(f(a) > 0 for a)", "x < 2"])
    assert words.endswith("The claims follow.|")


def test_a_sum_stands_clear_of_a_bar():
    assert r"}\,\lvert" in str(Wording({}).math(read("sum(abs(u[i]) for i in 1..d)")))
