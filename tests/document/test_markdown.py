"""The dialects of Markdown: what is inline, and how a theorem is named."""

import pytest

from symslt.document.check import read_documents
from symslt.document.markdown_file import markdown_parts
from symslt.document.parts import Math, SourceFile


@pytest.mark.parametrize(
    ("text", "displayed"),
    [
        ("Let $$x > 1$$. Then $$x^2 > 1$$\n\n$$x^3 > 1$$", [False, False, True]),
        ("$$n$$ is even, and\n$$n > 0$$,\n- $$n < 9$$", [False, True, True]),
        ("For $$n$$ even, $$a &= b \\\\ &= c$$ and $$ \nd = e\n$$", [False, True, True]),
        ("Let $x > 1$. Then $$x^2 > 1$$ for all such $x$.", [False, True, False]),
        ("We have $$x^2 > 1.$$\nSo $$x^4 > 1$$ {#eq-last}", [True, True]),
    ],
)
def test_double_dollars_are_inline_in_kramdown_alone(tmp_path, text, displayed):
    (tmp_path / "notes.md").write_text(text, encoding="utf-8")
    parts = markdown_parts(SourceFile(tmp_path / "notes.md"))
    assert [part.displayed for part in parts if isinstance(part, Math)] == displayed


TYPED = """The text
goes on.

**Lemma 1.2 (Squares).** Let $$x > 1$$. Then $$x^2 > x$$.

*Proof.* Clear. ∎

Theorems need names.

> __Theorem 3:__ Let $$x > 1$$. Then $$x^3 > x$$.

*Proof.* Clear.
"""
QUARTO = """::: {#lem-log_bound}
## Log. A tangent

For all $x > 0$, $\\log x \\le x - 1$.
:::

::: {#thm-main}
Let $x > 0$. Then $\\log x \\le x$.
:::

::: {.proof}
By @lem-log_bound,
$$\\log x \\le x - 1 \\le x.$$
:::
"""


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (TYPED, [(4, "lemma-1.2", "Squares"), (10, "theorem-3", "")]),
        (TYPED.replace(" ", "\N{NO-BREAK SPACE}"), [(4, "lemma-1.2", "Squares"), (10, "theorem-3", "")]),
        (QUARTO, [(1, "lem-log_bound", "Log. A tangent"), (7, "thm-main", "")]),
    ],
    ids=["typed", "no-break spaces", "quarto"],
)
def test_a_theorem_has_its_line_its_label_and_its_title(tmp_path, text, expected):
    (tmp_path / "notes.md").write_text(text, encoding="utf-8")
    _, [theorems] = read_documents([tmp_path / "notes.md"])
    assert [(one.passage.place.line, one.passage.label, one.passage.title) for one in theorems] == expected
    assert all(one.is_understood for one in theorems)
