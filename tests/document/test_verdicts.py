"""The verdicts on a document's steps. Each line of the notes that has a step ends with what is expected of it."""

import json
import re

import pytest
from typer.testing import CliRunner

from symslt.cli.app import app
from symslt.document import check_documents

# A comment is the verdict of the line's last step and, after a colon, words from its message.
NOTES = r"""
\newcommand{\E}{\mathbb{E}}
\section{Slips}
\[ (a+b)^2 = a^2 + 2ab + b^2 \le 2a^2 + 2b^2 \] % proved
\[ 2a^2 + 2b^2 = 2(a^2 - b^2) \] % suspect: + for -
\[ (a+b)^2 = a^2 + 3ab + b^2 \] % suspect: 2 for 3
\[ 1 + x \ge e^x \] % suspect: <= for >=
\[ \E[X + Y] = \E[X] - \E[Y] \] % suspect: + for -
\[ \sum_{j=1}^\infty e^{-n(c_j + 1)} \le e^{-n} \sum_{j=1}^\infty e^{-2n c_j} \] % suspect: term by term
\[ p(1 - p) \le \frac18 \] % suspect: 4 for 8
\[ \|u - cv\|^2 = \|u\|^2 - c \langle u, v \rangle + c^2 \|v\|^2 \] % suspect: factor 2
\[ 2(4^p \log 4^p)^k \le 2(4^p)^k \] % suspect
\section{Not slips}
\[ L(h) \le \hat L(h) + \epsilon \] % unknown: rests on the text
\[ \E[XY] = \E[X] \E[Y] \] % unknown: random
\[ \log 8 = 3 \] % unknown: base 2
\[ \frac13 = 0.33 \] % unknown: rounding
\[ \frac{d}{dx} x^2 = x \] % suspect
\[ O(n) - O(n) = 0 \] % unknown: orders of growth
\[ \mathbf{A} \mathbf{B} = \mathbf{B} \mathbf{A} \] % unknown
\[ n + 10 \le n^2 \quad \text{for large } n \] % unknown
\[ \mathbb{1}[h \ne y] = \frac{1 - yh}{2} \] % unknown
\[ (a + 1)/k < 2a/k \] % unknown
\[ \beta(1 - \beta^2) \ge \frac34 \beta \] % unknown
\[ x - \eta H x = (I - \eta H) x \] % unknown
We need to solve \[ y^2 = y + 1. \] % unknown
\[ \sum_{k=1}^\infty \frac1k \le 5 - z^2 \] % unknown
\section{Unstated conditions}
\[ \frac{1}{2n} + \frac{1}{2n} = \frac1n \] % unknown: holds if `n >= 1`
\[ \delta^2 \le \delta \] % unknown: given delta < 1; delta >= 0
\[ \E[aX] = a \E[X] \] % unknown: `a` is not random
\[ \log 2/u = \log 2 - \log u \] % ambiguous: `log(2)/u == log(2) - log(u)` fails
\section{Opaque terms}
\[ \sup_{f \in F} R(f) - R(g) + \|w\|^2 \ge \sup_{h \in F} R(h) - R(g) \] % proved
\[ \int_0^1 f(x)\,dx + \Pr[A] \le 1 + \int_0^1 f(x)\,dx \] % proved
\[ \E[X + Y] = \E[X] + \E[Y] \] % proved
\[ \sum_{i=1}^n (x_i + y_i) = \sum_{i=1}^n x_i + \sum_{i=1}^n y_i \] % proved
\[ \Pr[A \cup B] \le \Pr[A] + \Pr[B] \] % proved
\[ \|u + v\|_2^2 \le 2\|u\|_2^2 + 2\|v\|_2^2 \] % proved
\[ \|a + b\|^2 + \|a - b\|^2 = 2\|a\|^2 + 2\|b\|^2 \] % unknown: holds if `vector(a, b)`
\section{Context}
Let $n \ge 1$ and $\delta \in (0, 1)$, and define
\[ t = \sqrt{\log(2/\delta)/(2n)}. \] % assumed
\[ 2e^{-2nt^2} = \delta \] % proved: using lines
\[ e^{-2nt^2} = \delta \] % suspect: factor
\[ x^2 \le x \] for all $x \in [0, 1]$. % proved
If $s > 1$ then \[ s^2 > s. \] % proved
\[ s^3 > s \] % unknown: rests on the text
\[ Q_0 = 1 \] % unknown
\[ w^2 + 1 > \frac74 w + \frac14 w \cdot \frac12, \quad w \in \mathbb{N}^+ \] % proved
Let $f(x) = x + 1$ and $r(x) = 2x$.
\section{Later}
\[ f(2x) = 2f(x) \] % unknown
\[ r(2x) = 2r(x) \] % proved
Clearly $u \ge 2v$. Hence \[ u - v \ge v. \] % unknown: inline and not checked
\[ y > 2 \implies y^2 > 4 \] % proved
\[ z > 2 \iff z^2 > 4 \] % unknown: holds if
\section{Directives}
% symslt: given 0 < p < 1; n >= 1; \epsilon > 0; 0 < delta < 1
% symslt: let q = 1 - p
\[ pq \le \frac14 \] % proved
\[ pq \le \frac18 \] % refuted: 4 for 8
\[ \log(p - 1) \le p \] % undefined
\[ pq \le r \] % unknown: known of r
\[ n \ge \frac{1}{\epsilon^2} \] % unknown
\[ \epsilon = 2\delta \] % unknown: may be a definition
% symslt: skip
\[ p > 1 \] % skipped
\subsection{Within}
\[ 2e^{-2n\epsilon^2} = \delta \] % unknown
% symslt: follows
gives $\epsilon = \sqrt{\log(1/\delta)/(2n)}$. % refuted: 2 for 1
% symslt: check
And $p^2 < p$. % proved
\section{After}
\[ p + q = 1 \] % unknown
% symslt: given random(X); X >= 0; t > 0
% symslt: by markov
\[ \Pr[X \ge t] \le \frac{\E[X]}{t} \] % proved
\[ \Pr[X \ge t] \le \frac{\E[X]}{2t} \] % refuted
% symslt: by markov
\[ 2\Pr[X \ge t] \le 2\E[X]/t = \E[X]/t + \E[X]/t \] % proved
% symslt: given m*t^2 >= 2
Use $1 - \frac{1}{mt^2} \le \frac12$. % suspect: >= for <=
"""
EXPECTED = {
    number: match
    for number, line in enumerate(NOTES.splitlines(), 1)
    if (match := re.search(r"(.+) % (\w+)(?:: (.*))?$", line))
}


@pytest.fixture(scope="module")
def last_steps(tmp_path_factory):
    notes = tmp_path_factory.mktemp("notes") / "notes.tex"
    notes.write_text(NOTES, encoding="utf-8")
    return {line.place.line: line.finding for result in check_documents([notes], timeout=60) for line in result.lines}


@pytest.mark.parametrize("number", EXPECTED)
def test_verdict(last_steps, number):
    source, verdict, words = EXPECTED[number].groups("")
    finding = last_steps[number]
    assert (finding.verdict if finding else "skipped") == verdict, (source, finding)
    assert not words or words in finding.message


def test_no_other_line_has_a_step(last_steps):
    assert last_steps.keys() == EXPECTED.keys()


def run(*arguments):
    return CliRunner().invoke(app, ["check", *map(str, arguments)], catch_exceptions=False)


def test_a_step_lists_the_unproved_displays_that_it_uses(tmp_path):
    notes = tmp_path / "notes.md"
    notes.write_text("$$A \\le B + 1$$\n$$B \\le C$$\n$$D \\le A$$\n$$A\n\\le C + 1$$\n")
    outcome = run(notes, "--json")
    last = json.loads(outcome.stdout)["results"][-1]
    assert (last["verdict"], last["steps"][0]["line"], outcome.exit_code) == ("proved", 5, 3)
    assert last["assumes"] == [f"{notes}:1", f"{notes}:2"]


def test_a_bad_directive_keeps_later_steps_from_being_refuted(tmp_path):
    notes = tmp_path / "notes.md"
    notes.write_text("<!-- symslt: given x > 0 -->\n<!-- symslt: given x < < 1 -->\n\n$$x^2 \\le x$$\n")
    assert [result.verdict for result in check_documents([notes])] == ["error", "unknown"]


def test_the_summary_the_report_and_the_hook(tmp_path):
    notes, report = tmp_path / "notes.md", tmp_path / "report.html"
    text = "$$1 + 1 = 2$$\n$$a \\le \\text{<script>x y</script>}$$\n$$\\foo = 1$$\n"
    notes.write_text(text)
    outcome = run(tmp_path, "--verbose", "--html", report)
    assert "notes.md:1: proved\n    read as 1 + 1 == 2\n" in outcome.stdout
    assert outcome.stdout.endswith("3 steps in 3 displays: 1 proved, 1 unknown, 1 not read\n")
    assert (outcome.exit_code, run(notes, "--allow-undecided").exit_code) == (2, 0)
    page = report.read_text(encoding="utf-8")
    assert page.count("<math") == 4 and "<script" not in page
    assert run(notes, "--html", notes).exit_code == 2 and notes.read_text() == text


def test_nothing_to_check_is_no_success_except_for_the_hook(tmp_path):
    readme = tmp_path / "README.md"
    readme.write_text("Only words.\n")
    outcome = run(readme)
    assert outcome.exit_code == 2 and "there is no display to check" in outcome.output
    assert run(readme, "--allow-undecided").exit_code == 0
    assert run(tmp_path).exit_code == 2
