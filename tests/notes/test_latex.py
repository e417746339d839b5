"""The LaTeX styles, compiled."""

import html
import os
import re
import subprocess
import unicodedata
from dataclasses import replace

import pytest

import symslt
from symslt.notes.characters import SYMBOLS, TEXT_SIGNS, in_math, in_text, untranslated
from symslt.notes.mathml import mathml
from symslt.notes.pdf import _warnings, compile_pdf
from symslt.notes.settings import Settings
from symslt.notes.text import Code, mathematics, prose

TYPED = r"100% a&b x_1 #2 <script> {c} ~ ^ \relax a--b [d] $5 and $6"


def _set_in_draft(source):
    """TeX's warnings from one pass that writes no PDF, and sets a slide once and not for each of its overlays."""
    command = ["pdflatex", "-draftmode", "-interaction=batchmode", "-halt-on-error", f"-jobname={source.stem}"]
    command.append(rf"\PassOptionsToClass{{handout}}{{beamer}}\input{{{source.name}}}")
    status = subprocess.run(command, cwd=source.parent, env=os.environ | {"max_print_line": "10000"}).returncode
    log = source.with_suffix(".log").read_text(errors="replace")
    assert status == 0, log[-2000:]
    return [warning for warning in _warnings(log) if not warning.startswith("Reference")]  # which need two passes


def _hardest(results):
    """The ids of the result with the longest formula in each chapter, and of the longest of each role and verdict."""

    def width(result):
        lines = (formula for top in result.lines for line in top.walk() for formula in line.formulas)
        return max(map(len, (*result.given, *result.claims, *lines)), default=0)

    chosen = {result.chapter: result.id for result in sorted(results, key=width)}
    chosen |= {(one.role, one.verdict): one.id for one in sorted(results, key=lambda result: len(result.steps))}
    return chosen.values()


def test_every_style_of_the_library_compiles_cleanly(tmp_path, pdf_of, written):
    """The article sets every line. The other styles share its blocks, so they set only the hardest results."""
    styles, whole = ["article", "slides", "exercises"], tmp_path / "whole"
    handouts = symslt.write_notes(styles=styles, out=whole, settings=Settings(), pdf=False)
    source = (whole / "notes.tex").read_text()
    shown = [result for result in handouts.results if result.role != "lemma"]
    assert shown
    assert [result for result in handouts.results if rf"\label{{result:{result.id}}}" in source] == shown
    labels = re.findall(r"\\(?:label\{|step\[)(\w+:[^]}]*)", source)
    assert len({*labels}) == len(labels) and {*re.findall(r"\\(?:eq)?ref\{(.*?)\}", source)} <= {*labels}
    assert _set_in_draft(whole / "notes.tex") == []

    illustrated = re.findall(r"\\label\{result:(\w+)\}", source.partition(r"\begin{axis}")[0])[-1]
    chosen = {illustrated, *_hardest(shown)}
    sample = written([result for result in shown if result.id in chosen], "slides", "exercises")
    assert r"\begin{axis}" in (sample / "slides.tex").read_text()
    for name in ("slides.tex", "exercises.tex", "solutions.tex"):
        assert _set_in_draft(sample / name) == []


def test_the_article_is_honest_and_reproducible(results, written, pdf_of):
    source = written(results, "article") / "notes.tex"
    pdf = pdf_of(source)
    assert pdf.warnings == ()
    for words in (
        "Stated in words. assumed",
        "proved, assuming Theorem 1.1",
        "tested holds at 400 points",
        "by (1.1)",
    ):
        assert words in pdf.text
    for words in (
        "Erratum 1.4",
        "Counterexample. Take t = 1",
        "probability",
        "−7",
        "concerns Theorem 1.2",
        "Fabrice Rossi",
    ):
        assert words in pdf.text
    assert "a table" not in pdf.text
    assert compile_pdf(source).pdf == pdf.bytes


def test_text_stays_text(hand, written, pdf_of):
    letters = "Györfi Erdős Łukasz çà ß “so” — αβγδεζηθικλμνξοπρςστυφχψω ΑΒΓΔΘΛΞΠΣΦΨΩ άέ ϵϕµ ≤ → × ²"
    chain = hand.chain("a", hand.step("<= b", text=TYPED), hand.step("<= c", text="as $α ≤ 5%$"))
    result = hand.result("théorème_1", chain, title=TYPED, source=TYPED, prose=f"{TYPED}\n\n{letters} `a_b%`")
    folder = written([result], "article", "slides", "exercises", settings=Settings(title=TYPED, author=TYPED))
    for name, times in {"notes": 6, "slides": 5, "solutions": 5}.items():
        pdf = pdf_of(folder / f"{name}.tex")
        assert pdf.warnings == ()
        assert pdf.text.replace(" ", "").count(TYPED.replace(" ", "")) >= times - 1
        if name == "notes":
            assert all(
                word in unicodedata.normalize("NFC", pdf.text) for word in ("Györfi Erdős", "αβγ", "a_b%", "α ≤ 5%")
            )


def _letters(text):
    """What a PDF's text can be compared on, whether or not its accents are joined to their letters."""
    return sorted(unicodedata.normalize("NFKD", "".join(text.split())))


def test_a_character_is_itself_in_text_and_in_mathematics(hand, written, pdf_of):
    signs = [*"×→∞±·÷¬°µ²³½£€§†…‰«»–—“”ßøłéñőçŷαΩϵℓ∂≤≠∈⊆∀∅≈−⟨⌊ℝ𝔼𝒩𝐱ⁿ₁ᵢ′", "θ̂", "x̄"]
    forms = ("{}", "${}$", r"$\text{{{}}}$", r"$\mathrm{{{}}}$", "`{}`")
    cases = [(sign, form.format(sign)) for sign in signs for form in forms]
    docstring = "\n\n".join(f"Q{k}Q {typed} W{k}W" for k, (_, typed) in enumerate(cases))
    folder = written([hand.result(prose=docstring)], "article", "html")
    pdf = pdf_of(folder / "notes.tex")
    page = html.unescape(re.sub(r"<[^>]*>", "", (folder / "1-by_hand.html").read_text(encoding="utf-8")))
    assert pdf.warnings == ()
    for k, (sign, typed) in enumerate(cases):
        in_pdf, in_html = (re.search(f"Q{k}Q(.*)W{k}W", text)[1] for text in (pdf.text, page))
        assert _letters(in_pdf) == _letters(sign), typed
        assert len(sign) > 1 or _letters(in_html) == _letters(sign), typed


def test_every_character_that_is_translated_compiles_in_both_modes(tmp_path, pdf_of):
    """A command that is in the wrong mode prints some other glyph, with no more than a warning."""
    every = [chr(code) for code in (*range(0xA1, 0x3100), *range(0x1D400, 0x1D800))]
    known = [character for character in every if not any(untranslated(character))]
    assert {*SYMBOLS, *TEXT_SIGNS} <= {*known}
    body = "\n".join(
        rf"{in_text(x)} ${in_math(x)} {in_math('y_' + x) if x.isalnum() else ''}$\par" for x in known if x.isprintable()
    )
    strict = r"\makeatletter\def\@latex@warning#1{\errmessage{#1}}\tracinglostchars3 "
    preamble = r"\documentclass{article}\usepackage[T1]{fontenc}\usepackage{lmodern, amsmath, amssymb}"
    (tmp_path / "a.tex").write_text(rf"{preamble}\begin{{document}}{strict}{body}\end{{document}}", encoding="ascii")
    assert pdf_of(tmp_path / "a.tex").warnings == ()


@pytest.mark.parametrize(
    ("fields", "settings", "error"),
    [
        ({"prose": "It is $𝟙 + 1$."}, {}, "U+1D7D9 MATHEMATICAL DOUBLE-STRUCK DIGIT ONE, in the result example ("),
        ({}, {"author": "Вапник"}, "U+0412 CYRILLIC CAPITAL LETTER VE, in the settings, at 'Вапник'"),
    ],
)
def test_a_character_that_pdflatex_lacks_is_named_with_its_place(hand, written, pdf_of, fields, settings, error):
    with pytest.raises(symslt.InputError, match=re.escape(error)):
        pdf_of(written([hand.result(**fields)], "article", settings=Settings(**settings)) / "notes.tex")


def test_a_preamble_can_provide_a_character(hand, written, pdf_of, tmp_path):
    (tmp_path / "own.tex").write_text(r"\DeclareUnicodeCharacter{1D7D9}{ONE}")
    folder = written([hand.result(prose="A 𝟙 and $𝟙$.")], "article", settings=Settings(preamble=tmp_path / "own.tex"))
    assert "A ONE and ONE." in pdf_of(folder / "notes.tex").text


@pytest.mark.parametrize(
    "typed",
    ["$\alpha$", "$\beta$", "$\frac{1}{2}$", "$\rho$", "$2 \theta$", "$n \to 0$", "$n \to 0$".expandtabs(), "$\nabla$"],
)
def test_a_command_that_python_has_read_as_a_control_character_is_refused(typed):
    with pytest.raises(symslt.InputError, match="backslash"):
        prose(f"Take {typed}.")


def test_errors_in_a_results_text_give_its_file_and_line(hand, written):
    result = hand.result(prose="Take $\alpha$.")
    with pytest.raises(symslt.InputError, match="backslash") as refusal:
        written([result], "article")
    assert refusal.value.place == result.place
    source = (written([hand.result(prose="A 𝟙.")], "article") / "notes.tex").read_text("utf-8")
    assert f"({result.place})" in source


def test_words_and_code_keep_their_signs():
    assert prose("$x + au + o(1)$") == (mathematics("x + au + o(1)"),)
    assert prose('"a $x$" `"b"`') == ("“a ", mathematics("x"), "” ", Code('"b"'))
    assert "50% &amp; a_b &amp;lt;" in mathml(r"\text{50\% \& a\_b &lt;}").replace("\N{NO-BREAK SPACE}", " ")
    assert "<mover" in mathml("θ̂_n")


def test_long_lines_break_by_themselves(hand, written, pdf_of):
    terms = [f"sqrt(log({k}/delta)/(2*n))" for k in range(2, 16)]
    total, product = " + ".join(terms), "*".join(terms)
    steps = [f"<= exp({total})", f"<= {product}", f"<= ({total})/(1 + n)", "<= 1"]
    chain = hand.chain(total, *(hand.step(step, text="a long reason " * 9) for step in steps))
    cited = hand.line("have", f"{total} <= 1", refers=(chain.number,))
    result = hand.result("long", chain, cited, given=[f"{total} > 0", f"{product} > 0"], claims=[f"{total} <= {total}"])
    folder = written([result], "article", "slides")
    article = pdf_of(folder / "notes.tex")
    assert article.warnings == pdf_of(folder / "slides.tex").warnings == ()
    assert "×" in article.text


def test_an_overfull_box_and_a_missing_reference_are_noticed(tmp_path, pdf_of):
    (tmp_path / "a.tex").write_text(r"\documentclass{article}\begin{document}\rule{30cm}{1pt}\ref{none}\end{document}")
    assert [warning.split()[0] for warning in pdf_of(tmp_path / "a.tex").warnings] == ["Overfull", "Reference"]


def test_slides_reveal_a_chain_and_carry_it_over(hand, written, pdf_of):
    steps = [hand.step(f"<= sum(a[i] for i in 1..n) + {k}", text=f"reason{k}") for k in range(101, 110)]
    pdf = pdf_of(
        written([hand.result("long", hand.chain("x", *steps), claims=["x <= sum(a[i] for i in 1..n) + 109"])], "slides")
        / "slides.tex"
    )
    proof = [page for page in pdf.pages if "proof" in page]
    assert len(proof) == len(steps)
    assert "(1/" in proof[0] and "reason101" in proof[0] and "reason102" not in proof[0]
    carried = next(k for k, page in enumerate(proof) if "(2/" in page)
    assert f"+ {100 + carried}" in proof[carried] and f"reason{100 + carried}" not in proof[carried]


def test_the_sheet_hides_what_the_solutions_show(results, written, pdf_of):
    folder = written(results, "exercises", blanks=["tail:2:reason", "shaky:1"])
    sheet, solutions = (pdf_of(folder / name).text for name in ("exercises.tex", "solutions.tex"))
    for words in ("a moment bound", "The half is wrong", "refuted", "Misprint", "sin x ≤ x"):
        assert words in solutions and words not in sheet
    assert "Find the mistake" in sheet and "(Theorem 1.1)" in sheet and "left side" not in sheet


@pytest.mark.parametrize("blank", ["tail", "none:1", "tail:9", "shaky:1:reason"])
def test_a_blank_that_does_not_exist_is_refused(results, written, blank):
    with pytest.raises(symslt.InputError, match="blank"):
        written(results, "exercises", blanks=[blank])


@pytest.mark.parametrize(
    ("preamble", "heading"),
    [
        (r"\documentclass[twocolumn]{article}\usepackage{amsmath,amssymb}", "Theorem 2 (Tail)"),
        (r"\documentclass{amsart}\usepackage{amssymb}\newtheorem{theorem}{Satz}[section]", "Satz 1.2 (Tail)"),
    ],
)
def test_a_fragment_fits_into_the_users_document(results, written, pdf_of, preamble, heading):
    folder = written(results, "article", fragment=True)
    other = [replace(results[2], id="other")]
    (folder / "fragment.tex").rename(folder / "first.tex")
    written(other, "article", fragment=True)
    (folder / "own.tex").write_text(preamble + r"\begin{document}\input{first}\input{fragment}\end{document}")
    pdf = pdf_of(folder / "own.tex")
    assert heading in pdf.text
    assert pdf.warnings == ()


def test_tex_cannot_run_programs(tmp_path, pdf_of):
    (tmp_path / "a.tex").write_text(r"\documentclass{article}\begin{document}escape=\the\pdfshellescape\end{document}")
    assert "escape=0" in pdf_of(tmp_path / "a.tex").text


def test_a_macro_that_loops_is_stopped(tmp_path, pdf_of):
    (tmp_path / "a.tex").write_text(r"\def\a{\a}\a")
    with pytest.raises(symslt.InputError, match="did not finish"):
        compile_pdf(tmp_path / "a.tex", seconds=1)
