"""The LaTeX styles, compiled."""

import unicodedata
from dataclasses import replace

import pytest

import symslt
from symslt.notes.pdf import compile_pdf
from symslt.notes.settings import Settings

TYPED = r"100% a&b x_1 #2 <script> {c} ~ ^ \relax a--b [d] $5 and $6"


def test_every_style_of_the_library_compiles_cleanly(tmp_path, pdf_of):
    handouts = symslt.write_notes(styles=["article", "slides", "exercises"], out=tmp_path, settings=Settings())
    assert (handouts.remarks, handouts.failures) == ([], [])
    assert sorted(file.stem for file in handouts.files if file.suffix == ".pdf") == [
        "exercises",
        "notes",
        "slides",
        "solutions",
    ]
    source = (tmp_path / "notes.tex").read_text()
    shown = [result for result in handouts.results if result.role != "lemma"]
    assert shown
    assert [result for result in handouts.results if rf"\label{{result:{result.id}}}" in source] == shown
    assert r"\begin{axis}" in source


def test_the_article_is_honest_and_reproducible(results, written, pdf_of):
    source = written(results, "article") / "notes.tex"
    pdf = pdf_of(source)
    assert pdf.warnings == ()
    for words in (
        "Stated in words. assumed",
        "proved, assuming Theorem 1.1",
        "tested holds at 400 points",
        "(by (1.1))",
    ):
        assert words in pdf.text
    for words in ("Erratum 1.4", "refuted at t = 1", "probability", "−7", "see Theorem 1.2", "Fabrice Rossi"):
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
    pdf = pdf_of(written([hand.result("long", hand.chain("x", *steps))], "slides") / "slides.tex")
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
    assert "Find the mistake" in sheet and "Quoted, Theorem 1.1" in sheet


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
