"""Events as sets, values between limits, restricted sums, dots, wedges and minimisers in LaTeX."""

import pytest

import symslt
from symslt.formula import FormulaError, problem_readings, read, to_text

# A row is LaTeX, then each of its readings, with ⟼ between them.
READINGS = r"""
\mathrm{KL}(P \| Q) < \infty ⟼ KL(P, Q) in Reals
1 \le \chi^2(P \| Q) < +\infty ⟼ 1 <= chi_square(P, Q) and chi_square(P, Q) in Reals
[F(x)]_a^b + [x^2]^1_0 ⟼ F(b) - F(a) + (1^2 - 0^2)
\left[ c x \right]_{x=a}^{x=b} ⟼ c*b - c*a
\int_a^b c\,dx = \left. c x \right|_a^b ⟼ integral(c for x from a to b) == c*b - c*a
\ln|x| \Big|_1^2 - x\big|_1^2 ⟼ log(abs(2)) - log(abs(1)) - (2 - 1)
1 + x \big|_a^b ⟼ 1 + (b - a) ⟼ 1 + b - (1 + a)
[x]_+^2 ⟼ max(x, 0)^2
\Pr[A \mid B^c] + \mathbb{E}[X \mid \overline{B \cup C}] ⟼ P(not B and A)/P(not B) + E(X given not (B or C))
\Pr[(A \cup B)^c \cap C_1^{\mathsf c}] + \Pr[A \setminus B] ⟼ P(not (A or B) and not C_1) + P(A and not B)
\Pr[A, \{X > 0\}^\complement] + \Pr[X^c > 1] ⟼ P(A and not X > 0) + P(X^c > 1)
\Pr[\bar B] ⟼ P(B_bar) ⟼ P(not B)
\Pr[\bigcup_{i=1}^n A_i \cap C] ⟼ P(any(A[i] for i in 1..n) and C)
\Pr[\cap_{i \in I} \bigcup_{j \in J} \{X_{ij} > t\}] ⟼ P(all(any(X[i][j] > t for j in J) for i in I))
\Pr[A_1 \cup \dots \cup A_n] ⟼ P(any(A[i] for i in 1..n))
\mathbf{E} X + \mathbf{E}|X| + \mathbf{P}_{x \sim D}(x > 0) ⟼ E(X) + E(abs(X)) + P(x > 0 for x ~ D)
\mathbb{E}[Y \lvert X] + \Pr(A \vert B) ⟼ E(Y given X) + P(A given B)
\sum_{\substack{j=1 \\ j \ne i}}^n a_j ⟼ sum(a[j] for j in 1..n if j != i)
\max_{j \in S, j \ne i} a_j ⟼ max(a[j] for j in S if j != i)
\prod_{j \in S \setminus \{i\}} a_j ⟼ prod(a[j] for j in S if j != i)
\sum_{i \in S} \sum_{j \ne i} a_j ⟼ sum(sum(a[j] for j in S if j != i) for i in S)
\sum_{i=1}^n \sum_{j < i} a_j ⟼ sum(sum(a[j] for j in 1..n if j < i) for i in 1..n)
\sum_{1 \le i < j \le n} a_i a_j ⟼ sum(a[i]*a[j] for i in 1..n for j in 1..n if i < j)
\Pi_{j=1}^k a_j + \Sigma_{i=1}^n b_i ⟼ prod(a[j] for j in 1..k) + sum(b[i] for i in 1..n)
c \cdot w \cdot x \le \|w\| \cdot \|x\| ⟼ c*inner(w, x) <= norm(w)*norm(x)
\nabla f(x) \cdot (y - x) + \mathbf{u} \cdot \mathbf{v} ⟼ inner(gradient(f, x), y - x) + inner(u_bf, v_bf)
\|w + \eta \cdot x\| + a \cdot b ⟼ norm(w + eta*x) + a*b
a \wedge b \le a \vee b ⟼ min(a, b) <= max(a, b)
\mathbb{E}[X \wedge 1] + \Pr[X \vee Y > t] + \Pr[A \wedge B] ⟼ E(min(X, 1)) + P(max(X, Y) > t) + P(A and B)
x > 0 \wedge y > 0 \implies x \wedge y > 0 ⟼ x > 0 and y > 0 => min(x, y) > 0
0 \le a \wedge b \le 1 ⟼ 0 <= a and b <= 1 ⟼ 0 <= min(a, b) <= 1
0 \le a \land b \le 1 ⟼ 0 <= a and b <= 1
\cancelto{0}{x} + \bcancel{y} ⟼ x + y
x \in \arg\min_{z \in K} f(z) ⟼ x in K and all(f(x) <= f(z) for z in K)
x \in \operatorname{argmax}_x f(x) ⟼ all(f(x) >= f(x') for x')
x = \arg\min_z f(z) ⟼ all(f(x) <= f(z) for z) ⟼ all(z == x or f(x) < f(z) for z)
ALG \le cOPT ⟼ ALG <= c*OPT
q^\pi + V^{\pi}(s) + x^\pi ⟼ q_of_sup_pi + V_of_sup_pi(s) + x^pi
v^\pi - v ⟼ v_of_sup_pi - v ⟼ v^pi - v
"""


@pytest.mark.parametrize("row", READINGS.strip().splitlines())
def test_readings(row):
    latex, *meanings = row.split(" ⟼ ")
    problems, doubt = problem_readings(latex, latex=True)
    assert [problem.claim for problem in problems] == list(map(read, meanings)), [to_text(p.claim) for p in problems]
    assert bool(doubt) == (len(meanings) > 1)


@pytest.mark.parametrize(
    ("latex", "cause"),
    [
        (r"[c x]_0^1", "which variable"),
        (r"[x]_0^1", "which variable"),
        (r"\int_0^1 x\,dx = [c^2]_0^1", "which variable"),
        (r"[A x]_i^2", "this use of _"),
        (r"|x|_2^2", "this use of _"),
        (r"e^{-x} \big|_0^\infty", "infinite limit"),
        (r"[\sum_{k=1}^n x^k]_{x=0}^{k}", "rename"),
        (r"\Pr[A \cup B \cap C]", "add brackets"),
        (r"\Pr[\bigcup_{i=1}^n A_i \cap B_i]", "add brackets"),
        (r"\Pr[\bigcup_i A_i]", "what i ranges over"),
        (r"\sum_{j \ne i} a_j", "what j ranges over"),
        (r"\sum_{i \in S, i \ne k} \sum_{j \ne i} a_j", "what j ranges over"),
        (r"\sum_{i \in S, j \ne i} a_j", r"this \\sum"),
        (r"a + b \wedge c \le 1", r"what \\wedge joins"),
        (r"\sum_{i=1}^n a_i \vee b_i \le 1", r"what \\vee joins"),
        (r"\Pr[A \wedge X > t]", r"unexpected \\wedge"),
        (r"\sqrt{x \geqslant 1}", r"unexpected \\geqslant"),
        (r"x \rightarrow 1", r"no relation \\rightarrow"),
        (r"x \in \arg\min_z f(z) + 1", "one variable and one term"),
        (r"v \in \arg\min_w w_1", "has an index"),
        (r"\mathbf{A} \cdot \mathbf{x} = 0", "bold letters"),
    ],
)
def test_refusals_name_their_cause(latex, cause):
    with pytest.raises(FormulaError, match=cause):
        problem_readings(latex, latex=True)


@pytest.mark.parametrize(
    ("claim", "given", "verdict"),
    [
        (r"\int_0^2 3x^2\,dx = x^3 \big|_0^2", [], "proved"),
        (r"\Pr[A \cup B] \le \Pr[A] + \Pr[B \cap A^c]", ["random(A, B)"], "proved"),
        (r"\Pr[A \mid B] + \Pr[A \mid B^c] = 1", ["random(A, B)", "0 < P(B) < 1"], "refuted"),
        (r"f(x) \le f(y)", [r"x \in \arg\min_{z \in K} f(z)", r"y \in K"], "proved"),
        (r"\mathrm{TV}(P, Q) < 1", [r"1 \le \mathrm{KL}(P \| Q) < \infty"], "proved"),
    ],
)
def test_verdicts(claim, given, verdict):
    assert symslt.prove(claim, given).verdict == verdict
