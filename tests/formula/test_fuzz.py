"""Whatever a reader is given, it answers or raises its own error. FUZZ=20000 makes the search longer, and random."""

import json
import os
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from symslt.document.check import read_documents
from symslt.formula import InputError, problem_readings, read, to_text
from symslt.formula.typeset import to_latex
from symslt.kernel.statement import state_problem
from symslt.notes.settings import load_settings
from symslt.proof.batch import read_batch

EXAMPLES = int(os.environ.get("FUZZ", 0))
fuzz = settings(
    max_examples=EXAMPLES or 150,
    derandomize=not EXAMPLES,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)


def formulas(leaves, shapes):
    """A `;` parts the shapes. Each `#` in one is a smaller formula of any kind, so that many make no sense."""

    def filled(shape, parts):
        first, *rest = shape.split("#")
        return first + "".join(map(str.__add__, parts, rest))

    def larger(part):
        return st.builds(filled, st.sampled_from(shapes.split(";")), st.lists(part, min_size=3, max_size=3))

    return st.recursive(st.sampled_from(leaves.split()), larger, max_leaves=30)


@st.composite
def damaged(draw, texts):
    """A text as it is, or with a stretch of it cut, doubled or replaced."""
    text = draw(texts)
    start, end = sorted(draw(st.integers(0, len(text))) for _ in "ab")
    middle = text[start:end]
    return text[:start] + draw(st.sampled_from([middle, middle, "", 2 * middle]) | st.text(max_size=2)) + text[end:]


TEXT = formulas(
    "x n i X Z S u f 0 1 2.5 1e3 e oo True Ints coin ε {}",
    """# + #;# - #;#*#;#/#;#^#;-#;(#);#!;#²;# #;#(#);#[#];Z[# := #];#..#;# < #;# == #;# <= # < #;# in #;# not in #;not #
    ;# and #;# or #;# => #;# <=> #;# if # else #;lambda x: #;{#, #};S + {#};{# for x in #};[# for i in #];log(#);sqrt(#)
    ;max(#, #);binomial(#, #);indicator(#);E(#);P(#);Var(#);Cov(#, #);# == P(# given #);E(# for z ~ D);E(# for Z);lim(#)
    ;sum(# for i in #);sum(# for i in #..oo);prod(# for i in 1..# if #);sup(# for x in # for i in #);all(# for x);seq(#)
    ;any(# for x in # if #);summable(# for i in #..oo);bounded_above(# for x in #);tends(#, #);card(#);finite(#);norm(#)
    ;inner(#, #);integer(#);random(#);iid(# for i in #);independent(#, #);rademacher(#);sample(#, #);vector(#);signs(#)
    ;sequence(#);point(#);almost(#);integrable(#);independent(# for i in # for z ~ D);(# for i in #)
    ;integral(# for x from # to #);integral(# for x in #);# ~ Normal(#, #);Poisson(#);E(# given #, #);derivative(#, #)
    ;gradient(#, #);measurable(#, #);filtration(# for i in #);f'(#)""",
)
LATEX = formulas(
    r"x n i X f 0 1 2.5 e \pi \infty \epsilon \varepsilon \dots \cdots x' X_i \mathbb{R} \mathcal{F} \m \ell {}",
    r"""# + #;# - #;# #;#\cdot #;#/#;#^#;#^{#};#_#;#_{#}^{#};-#;(#);[#];\{#\};{#};\left(#\right);\bigl[#\bigr);|#|;\|#\|
    ;#!;#';\frac{#}{#};\frac##;\sqrt[#]{#};\binom{#}{#};{# \over #};{# \choose #};\log #;\log_{#} #;\sin^{#} #;\exp\{#\}
    ;\sum_{i=#}^{#} #;\sum_{#} #;\prod_{i \in #} #;\sup_{#} #;\max\{#, #\};\min(#);\arg\min_{#} #;\lim_{# \to #} #
    ;\int_# # dx;\mathbb{E}[#];\mathbb{E}_{#} #;\mathbb{P}(# \mid #);\operatorname{#}(#);\mathbf{1}_{#};\hat{#};\bar #
    ;\langle #, #\rangle;\lfloor #\rfloor;#^\top #;# = #;# \le #;# < # \leq #;# \in #;# := #;# \ne #;# \implies #;#, #
    ;# \text{ for } #;# \text{ if } #;\forall #: #;\exists # #;# \quad #;# &= # \\ &\le #;\text{#};\underbrace{#}_{#}
    ;\overset{#}{=};\begin{cases} # & # \\ # & \text{otherwise} \end{cases};\begin{aligned}#\end{aligned};# \tag{#}
    ;# + \dots + #;#, \ldots, #;\{# : #\};f(#, #);O(#);\def\m{#} #;\newcommand{\m}[1]{#} \m{#};\let\m#;\color{red} #
    ;\substack{# \\ #};# \cup #;\neg #;# \land #;\int_{#}^{#} #\,\mathrm{d}x;\int_{#} \frac{# dx}{#};\frac{d}{dx} #
    ;\frac{d #}{d #};#\Big|_{x=#};\nabla #;\nabla_{#} #;# \sim #;# \sim N(#, #);\chi^2_{#};\mathbb{E}[# \mid #];\|#\|_1
    ;\mathrm{KL}(# \| #);# \text{ i.i.d. } #;# \text{ a.s.}""",
)
DECLARED = st.lists(st.sampled_from(["random(X)", "sample(Z, D)", "vector(u)", "integer(n)"]), unique=True)


def read_and_print(claim, hypotheses, latex):
    with suppress(InputError):
        problem = problem_readings(claim, hypotheses, latex=latex)[0][0]
        to_text(problem.claim)
        to_latex(problem.claim)
        state_problem(problem)


@fuzz
@given(damaged(TEXT), DECLARED, st.lists(TEXT, max_size=1))
def test_plain_text(claim, declared, hypotheses):
    read_and_print(claim, declared + hypotheses, latex=False)


@fuzz
@given(damaged(LATEX), DECLARED, st.lists(LATEX, max_size=1))
def test_latex(claim, declared, hypotheses):
    read_and_print(claim, declared + hypotheses, latex=True)


@fuzz
@given(TEXT)
def test_text_prints_as_it_was_read(text):
    try:
        node = read(text)
    except InputError:
        return
    assert read(to_text(node)) == node


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fuzz")

    def file(name, text):
        (folder / name).write_bytes(text.encode(errors="surrogatepass"))
        return folder / name

    return file


def pieces(shapes, parts):
    return st.builds(str.replace, st.sampled_from(shapes.split(";")), st.just("#"), parts)


def files(lines):
    return damaged(st.lists(lines, max_size=5).map("\n".join))


DIRECTIVES = pieces("given #;given #, #;let #;let x = #;integer #;by #;skip;check;follows;#", TEXT | LATEX)
SHARED = r"$#$;$$#$$;\[ x \le # \];\[#\];\(#\);\begin{align}#\end{align};Let $x = #$. Then;for all $#$;#"


@fuzz
@given(
    files(
        pieces(SHARED + r";\section{#};\input{#};\usepackage{#};\newcommand{\m}{#};\begin{document};\iffalse", LATEX)
        | DIRECTIVES.map("% symslt: {}".format)
    )
)
def test_a_tex_file(file, text):
    with suppress(InputError):
        read_documents([file("notes.tex", text)])


@fuzz
@given(
    files(
        pieces(SHARED + ";```math\n#\n```;> $$\n> #\n> $$;`#`;$`#`$;    #;#\n---;<pre>", LATEX)
        | st.just("# Title")
        | DIRECTIVES.map("<!-- symslt: {} -->".format)
    )
)
def test_a_markdown_file(file, text):
    with suppress(InputError):
        read_documents([file("notes.md", text)])


def tables(keys):
    scalars = st.booleans() | st.integers() | st.floats() | st.text(max_size=3) | st.sampled_from(["x", "x +", "1/x"])
    return st.recursive(scalars, lambda part: st.lists(part, max_size=3) | st.dictionaries(st.sampled_from(keys), part))


@fuzz
@given(files(tables(["id", "claim", "latex", "given", "integers", "by", "other"]).map(json.dumps)))
def test_a_batch(file, text):
    with suppress(InputError):
        assert read_batch(file("claims.jsonl", text))


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {toml(part)}" for key, part in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(toml, value))}]"
    return repr(value) if isinstance(value, float) else json.dumps(value)


SETTINGS = "tool symslt title preamble notation latex example titles references key figures curves formula where"
FIGURE = {"after": "a", "caption": "c", "x": "x", "x_range": [1, 2], "curves": [{"label": "l", "formula": "x"}]}
KEYS, VALUES = st.sampled_from(SETTINGS.split()), tables(SETTINGS.split())
FIGURES = st.dictionaries(st.sampled_from([*FIGURE, "y_range", "where", "log_x"]), VALUES, max_size=2)


@fuzz
@given(
    st.sampled_from(["symslt.toml", "pyproject.toml"]),
    files(
        st.builds("{} = {}".format, KEYS, VALUES.map(toml))
        | FIGURES.map(lambda changes: f"figures = [{toml(FIGURE | changes)}]")
    ),
)
def test_the_settings_of_the_notes(file, name, text):
    with suppress(InputError):
        load_settings(file(name, text))
