"""From a file to its steps. Nothing is proved here."""

import codecs
import re

import pytest

from symslt.document.check import read_documents, sort_targets
from symslt.document.parts import MAX_BYTES


@pytest.fixture
def steps(tmp_path):
    """Writes files, and gives each step of the first as its line and its reading, or else its message."""

    def read(files):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        found = [step for display in read_documents([tmp_path / next(iter(files))])[0] for step in display.steps]
        return [(step.place.line, step.readings[0] if step.readings else step.finding.message) for step in found]

    return read


TEX = r"""\documentclass{article}
\newcommand{\al}[1]{\begin{align}#1\end{align}}
\newenvironment{eq}{\begin{equation}}{\end{equation}}
\renewcommand{\l}{\left} \renewcommand{\r}{\right}
\begin{document}
It costs \$5, or 5\%, and $x = 1$ is inline. % \[ a = 0 \]
\al{ a &= \l( b \r. \\
       & \l. + c \r) \label{x} \\
       &\le d && \text{(since $c \le 0$)} }
\begin{verbatim} \[ a = 1 \] \end{verbatim} \verb|$$a = 2$$| \iffalse \[ a = 3 \] \fi
$$ \le f $$ \begin{eq} \foo = g = h \end{eq}
\begin{eqnarray*} u &=& v = \\ &=& w \end{eqnarray*}
\[ <u, v> \le \text{a constant} \]
\end{document}
\[ a = 4 \]
"""
TEX_STEPS = [
    (7, "a == b + c"),
    (9, "b + c <= d"),
    (11, "d <= f"),
    (11, r"not read: unknown macro \foo"),
    (11, "g == h"),
    (12, "u == v"),
    (12, "v == w"),
    (13, "inner(u, v) <= ⟨a constant⟩"),
]

MARKDOWN = r"""# Notes
It costs $5 or $6. `$$a = 0$$` <!-- $$a = 1$$ -->

```
$$a = 2$$
```

    $$a = 3$$

$$\newcommand{\h}{\hat h}$$ and $h$ has $$\h\_1 \lt x^\*$$
> $$
> \begin{align}
> a &= b \cr
> &> c
> \end{align}
> $$

\\[ \max\\{a, b\\} ≥ a − 1 \text{，其中} \\]

```math
c = d
```
"""
MARKDOWN_STEPS = [(10, "h_hat_1 < x_star"), (13, "a == b"), (14, "b > c"), (18, "max(a, b) >= a - 1"), (21, "c == d")]


@pytest.mark.parametrize(
    ("name", "text", "expected"), [("a.TEX", TEX, TEX_STEPS), ("a.MD", MARKDOWN, MARKDOWN_STEPS)], ids=["tex", "md"]
)
def test_steps_and_their_lines_however_the_file_was_saved(steps, name, text, expected):
    assert steps({name: text}) == expected
    assert steps({name: codecs.BOM_UTF8 + text.rstrip().replace("\n", "\r\n").encode()}) == expected


def test_a_chapter_has_the_macros_of_its_master(steps):
    master = r"\documentclass{book} \usepackage[a]{amsmath,mine} \input macros \include{parts/one} \[ z = 0 \]"
    files = {"main.tex": master, "macros.tex": r"\def\two{2}", "mine.sty": r"\newcommand\three{3}"}
    chapter = {"parts/one.tex": r"\[ \two < \three \]"}
    assert steps(chapter | files) == [(1, "2 < 3")]
    assert steps(files | chapter) == [(1, "2 < 3"), (1, "z == 0")]


def test_use_elsewhere_tells_a_product_from_a_call(steps):
    found = steps({"a.md": r"As $c > 0$ and $L(g)$ is a risk, $$c(a + b) \le L(a + b)$$"})
    assert found == [(1, "c*(a + b) <= L(a + b)")]
    assert steps({"a.md": "$$r + i + s + k < risk(g) + irs(1 - s)$$"}) == [
        (1, "r + i + s + k < risk(g) + i*r*s*(1 - s)")
    ]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.tex", r"\input{missing}", "there is no file 'missing' to include"),
        ("a.tex", r"\[ a = b", r"this \[ is never closed"),
        ("a.md", "$$ a = b", "this $$ is never closed"),
        ("a.tex", r"\[ a = (b \]", "not read: this ( is never closed"),
        ("a.tex", "\\[" + "(" * 50 + "a = b \\]", "not read: a formula may nest at most 20 groups deep"),
        ("a.tex", "% symslt: by markow", "there is no result 'markow'; did you mean markov?"),
        ("a.md", "<!-- symslt: let x < 1 -->", "let takes 'name = term'"),
        ("a.md", "<!-- symslt: assume x > 0 -->", "a directive is given, integer, let"),
    ],
)
def test_what_cannot_be_read_is_reported_and_costs_only_itself(steps, name, text, message):
    first, (line, found) = steps({name: "$$ u = v $$\n\n" + text})
    assert (first, line) == ((1, "u == v"), 3)
    assert message in found


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.md": "$$a$$".encode("utf-16-le")}, "not UTF-8"),
        ({"a.tex": "\\def\\a{\\b}\\def\\b{\\a}\n$$\\a$$"}, "a.tex:2: .*the macro .* expands without end"),
        ({"a.md": r"$$\def\a{\a\a} \a$$"}, "expands without end"),
        ({"a.tex": r"\input{b}", "b.tex": r"\input{a}"}, "b.tex:1: a includes itself"),
        ({"a.tex": r"\input{b}" * 50, "b.tex": r"\input{c}" * 50, "c.tex": ""}, "may include at most"),
        ({"a.md": "$$a = b$$\n" * 5001}, "a.md:5001: a document may have at most 5,000 displays"),
        ({"a.tex": r"\def\a{" * 50}, "a.tex:1: over 10 .* are never closed"),
        ({"a.tex": r"\newcommand\a[" * 50}, "are never closed; the rest of the file is not read"),
        ({"a.md": "$a$ " * 50_001}, "at most 50,000 formulas"),
        ({"a.tex": " " * (MAX_BYTES + 1)}, "at most 4,000,000 bytes"),
    ],
)
def test_a_file_that_cannot_be_read_names_the_cause_and_hides_no_other(tmp_path, files, cause):
    for name, content in (files | {"other.tex": "$$u = v$$"}).items():
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    *faults, last = (
        display.steps[0] for display in read_documents([tmp_path / next(iter(files)), tmp_path / "other.tex"])[0]
    )
    assert re.search(cause, f"{faults[0].place}: {faults[0].finding.message}")
    assert last.readings == ("u == v",)


def test_the_steps_after_a_runaway_macro_are_read(steps):
    assert steps({"a.tex": "\\def\\a{\\a}\n$$\\a = 1$$\n$$u = v$$"})[1:] == [(3, "u == v")]


def test_bytes_that_are_not_utf_8_cost_nothing(steps):
    files = {"a.tex": b"\\usepackage{mine} % caf\xe9\n\\[ \\two < 3 \\]", "mine.sty": b"% \xa9\n\\def\\two{2}"}
    assert steps(files) == [(2, "2 < 3")]


STYLE = r"""\ifx\loaded\undefined\else\endinput\fi
\def\loop{\loop} \loop \catcode`\$=3 $ \input{missing}
\renewcommand\section{\@startsection{section}{1}} \renewenvironment{equation}{\@eqn}{\@endeqn}
\DeclareRobustCommand\[{\relax\ifmmode\@badmath\fi} \def\label#1{\@bsphack}
\def\two{2}
"""


def test_a_bundled_style_gives_its_macros_and_nothing_else(steps):
    notes = "\\usepackage{style}\n\\[ \\two < 3 \\]\n\\begin{equation} \\label{x} u = v \\end{equation}"
    assert steps({"a.tex": notes, "style.sty": STYLE}) == [(2, "2 < 3"), (3, "u == v")]


@pytest.mark.parametrize("name", ["a.qmd", "a.Rmd"])
def test_quarto_and_r_markdown(tmp_path, steps, name):
    text = "---\ntitle: Notes\n---\n\n```{r}\nx$a <- '$$a = 0$$'\n```\n\n::: {#thm-a}\n$$\nu = v\n$$ {#eq-a}\n:::\n"
    assert steps({name: text}) == [(11, "u == v")]
    assert sort_targets([tmp_path]) == ([tmp_path / name], [])


@pytest.mark.parametrize("opening", [r"\[ ", r"\( ", "`` ` ", r"\begin{align} "])
def test_marks_that_are_never_closed_in_markdown_are_text(steps, opening):
    assert steps({"a.md": opening * 500 + "\n\n$$u = v$$"}) == [(3, "u == v")]
