"""The LaTeX reader: what a formula means, when it has two meanings, and what is refused."""

import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from symslt.formula import AmbiguousFormula, FormulaError, problem_readings, read, read_problem, to_text

# A row is LaTeX, then each of its readings, with ⟼ between them.
READINGS = r"""
\frac12 + \frac 1 n + \dfrac{a}b ⟼ 1/2 + 1/n + a/b
\frac123 ⟼ 1/2*3
\sqrt2 n \sqrt[4]{x} ⟼ sqrt(2)*n*x^(1/4)
\sqrt[3]{x} ⟼ x^(1/3) if x >= 0 else -(-x)^(1/3)
2^kk + e^tx + x^\frac12 ⟼ 2^k*k + e^t*x + x^(1/2)
-t^2 + 2k! + (2k)! ⟼ -t^2 + 2*factorial(k) + factorial(2*k)
a - b - c + a/b/c + a/b \cdot c ⟼ a - b - c + a/b/c + a/b*c
10{,}000 + 1\,000 + 0{,}5 + 1,000 + .5 + 5\% ⟼ 10000 + 1000 + 0.5 + 1000 + 0.5 + 5/100
\max(1,100) ⟼ max(1, 100)
a − b ≤ 2ε² ⟼ a - b <= 2*epsilon^2
a \lt b \not= c \geqslant d <= f ⟼ a < b != c >= d <= f
\hat L + \hat{L} + \widehat{L_n} + \bar x_1 + \tilde\mu^* ⟼ L_hat + L_hat + L_hat_n + x_bar_1 + mu_tilde_star
x' + x^\prime + x_1'' + {x'}^2 + {x^*}^2 ⟼ x' + x' + x_1'' + x'^2 + x_star^2
x^{(i)} + x_j^{(i)} + \mathbf{x} + {\bf x} + \mathcal X ⟼ x_sup_i + x_sup_j_i + x_bf + x_bf + X_cal
\sigma_{\max} + \theta_\text{ERM} + L_{train} + a_{ij} + a_{i,j} ⟼ sigma_max + theta_ERM + L_train + a_i_j + a_i_j
x_{t+1} - x_t ⟼ x_t_plus_1 - x_t
e_1 + \mathrm{e}^x + \pi + \ell ⟼ e_1 + e^x + pi + ell
p(1-p) + n(n+1)(2n+1)^2 ⟼ p*(1 - p) + n*(n + 1)*(2*n + 1)^2
\sigma(a)(1-\sigma(a)) ⟼ sigma(a)*(1 - sigma(a))
\eta_t(1 - \eta_t) + L_n(g) ⟼ eta_t*(1 - eta_t) + L_n(g)
\sigma^2(b - a) + f^2(x) + s\,(b - a) ⟼ sigma^2*(b - a) + f(x)^2 + s*(b - a)
\{a + b\}^2 \left[ c \right] ⟼ (a + b)^2*c
\log 2d + \log n \log m + \log\log n + \log n! ⟼ log(2*d) + log(n)*log(m) + log(log(n)) + log(factorial(n))
\log^2 n + \log_2 8m + \log_{10} x + \log_e x ⟼ log(n)^2 + log2(8*m) + log(x)/log(10) + log(x)
\log a / \log b + \log(1 + x)y + \ln{2n} ⟼ log(a)/log(b) + log(1 + x)*y + log(2*n)
\log|\mathcal H| + \log 2|x| ⟼ log(card(H_cal)) + log(2*abs(x))
2nlog(n) + ln x + max\{a, b\} + \operatorname{exp}\{x\} ⟼ 2*n*log(n) + log(x) + max(a, b) + exp(x)
\sin^2 x + \cos 2x + \exp(x)^2 ⟼ sin(x)^2 + cos(2*x) + exp(x)^2
|a||b| + |x - 2|y|| + ||a| - |b|| ⟼ abs(a)*abs(b) + abs(x - 2*abs(y)) + abs(abs(a) - abs(b))
\left| -x \right| + \bigl\lvert y \bigr\rvert + \big| z \big| ⟼ abs(-x) + abs(y) + abs(z)
\|u\|_2^2 + ||u|| + \Vert u \Vert ⟼ norm(u)^2 + norm(u) + norm(u)
\langle u, v \rangle + u^\top v ⟼ inner(u, v) + inner(u, v)
\lfloor x \rfloor + \left\lceil x \right\rceil + (x)_+ + [1 - x]^+ ⟼ floor(x) + ceil(x) + max(x, 0) + max(1 - x, 0)
{m \choose i} + \binom n2 + {a \over b + c} ⟼ binomial(m, i) + binomial(n, 2) + a/(b + c)
1\{x > 0\} + \mathbb{I}_{\{x > 0\}} ⟼ indicator(x > 0) + indicator(x > 0)
\mathbf 1_{x > 0} + [x > 0] ⟼ indicator(x > 0) + indicator(x > 0)
\sum_{i=1}^n a_i b_i + c ⟼ sum(a[i]*b[i] for i in 1..n) + c
\sum_{i=1}^n a_i + b_i - c ⟼ sum(a[i] + b[i] for i in 1..n) - c
\sum\limits_{1 \le i < n} i(i+1) ⟼ sum(i*(i + 1) for i in 1..n - 1)
\sum_{k \ge 0} x^k + \sum^\infty_{k=1} k ⟼ sum(x^k for k in 0..oo) + sum(k for k in 1..oo)
\prod_{i \in [n]} a_i \prod_{j=1}^n a_j ⟼ prod(a[i] for i in 1..n)*prod(a[j] for j in 1..n)
\mu + \mu_1 + \sum_{i=1}^n \mu_i ⟼ mu + mu_[1] + sum(mu_[i] for i in 1..n)
\underset{f \in F}{\sup} f(x) + \max_{1 \le i \le n} x_i^2 ⟼ sup(f(x) for f in F) + max(x[i]^2 for i in 1..n)
\max_{p \in [0, 1]} p(1 - p) ⟼ sup(p*(1 - p) for p in Reals if 0 <= p <= 1)
1 + 2 + \dots + n ⟼ sum(i for i in 1..n)
1 + x + x^2 + \cdots + x^{n-1} ⟼ sum(x^i for i in 0..n - 1)
a_1 a_2 \cdots a_n ⟼ prod(a[i] for i in 1..n)
\Pr[X > t] + \mathbb{P}\{A \cup B\} + P(X > 0, Y > 0) ⟼ P(X > t) + P(A or B) + P(X > 0 and Y > 0)
P(|X| > 1 \mid Y > 0) ⟼ P(Y > 0 and abs(X) > 1)/P(Y > 0)
\mathbb{E}[X]^2 + \mathbb{E} X^2 + E[X] + \mathbb E X \mathbb E Y + Var(X) ⟼ E(X)^2 + E(X^2) + E(X) + E(X)*E(Y) + Var(X)
\mathop{\mathbb{E}}\limits_{z \sim D} [f(z)] ⟼ E(f(z) for z ~ D)
x \in (0, 1] \land y \in [0, \infty) \land i \in \{1, \dots, n\} ⟼ 0 < x <= 1 and 0 <= y and i in 1..n
\forall i \in [n] \colon a_i > 0 ⟼ all(a[i] > 0 for i in 1..n)
x > 2 \implies x > 1 \Rightarrow x > 0 ⟼ (x > 2 => x > 1) and (x > 1 => x > 0) ⟼ x > 2 => (x > 1 => x > 0)
x^2 \ge x \quad \text{for all } x \ge 1. ⟼ x >= 1 => x^2 >= x
x^2 \ge x, \quad \forall x \ge 1 ⟼ x >= 1 => x^2 >= x
\epsilon \delta < 1 \text{ if $0 < x, \ y > 0$} ⟼ 0 < x and y > 0 => epsilon*delta < 1
a + b = 1, \quad a - b = 0 ⟼ a + b == 1 and a - b == 0
a &= b & c &= d \\ -a &= -b ⟼ a == b and c == d and -a == -b
a &= b \\[2pt] &\quad - c \cr &\overset{(i)}{\le} d \tag{1} \label{x} ⟼ a == b - c <= d
a &=& \Big( b \\ && + c \Big) d && \text{by (1) and Markov} \\ &\stackrel{x > 0}{<}& f ⟼ a == (b + c)*d < f
a \le b \quad (\text{Jensen}) \\ \le c \text{ (Markov)} \le d ⟼ a <= b <= c <= d
\underbrace{a + b}_{\le 1} - \textcolor{red}{c} + {\color{blue} 2}d ⟼ a + b - c + 2*d
\begin{cases} 1 & x > 0 \\ 0 & \text{if } x \le 0 \end{cases} ⟼ 1 if x > 0 else 0 if x <= 0 else 1/0
\left\{\begin{array}{ll} 1, & x > 0 \\ 0, & \text{else.} \end{array}\right. ⟼ 1 if x > 0 else 0
$\newcommand{\f}[2][1]{\frac{#1}{#2}} \f{n} + \f[2]n$ ⟼ 1/n + 2/n
\def\sp#1{^{(#1)}} \let\l\left \l(x\sp{i}\right) ⟼ x_sup_i
\let\root\sqrt \renewcommand{\sqrt}[1]{\root{2#1}} \sqrt x ⟼ sqrt(2*x)
\DeclarePairedDelimiter\ceil\lceil\rceil \ceil*{x} ⟼ ceil(x)
x {\color{red} + 1} + \log{n} \exp{(x)} y ⟼ x + 1 + log(n)*exp(x)*y
(a \vee b)(a \wedge 1) ⟼ max(a, b)*min(a, 1)
\mathbf{1}\{\neg (x < y)\} ⟼ indicator(not x < y)
a &= b - \\ &- c = \\ &\le <u, v> ⟼ a == b - c <= inner(u, v)
1/2n ⟼ 1/(2*n) ⟼ 1/2*n
\log 2/\delta ⟼ log(2/delta) ⟼ log(2)/delta
\log n / n \le \log n / n ⟼ log(n/n) <= log(n/n) ⟼ log(n)/n <= log(n)/n
\log\frac{2}{\delta}(a + b)^2 ⟼ log(2/delta*(a + b)^2) ⟼ log(2/delta)*(a + b)^2
\log(n)^2 ⟼ log(n)^2 ⟼ log(n^2)
\log{2}n ⟼ log(2*n) ⟼ log(2)*n
\ln{n+1} ⟼ log(n + 1) ⟼ log(n) + 1
a - {b + c} ⟼ a - (b + c) ⟼ a - b + c
{2x}^2 ⟼ (2*x)^2 ⟼ 2*x^2
2^10 ⟼ 2^10 ⟼ 2^1*0
2\frac12 ⟼ 2*(1/2) ⟼ 2 + 1/2
1e-5 ⟼ 0.00001 ⟼ 1*e - 5
|a|b|c| ⟼ abs(a)*b*abs(c) ⟼ abs(a*abs(b)*c)
x^{(2)} ⟼ x_sup_2 ⟼ x^2
c(a + b) ⟼ c(a + b) ⟼ c*(a + b)
\Delta a ⟼ Deltaa ⟼ Delta*a
\epsilon - \varepsilon ⟼ epsilon - varepsilon ⟼ epsilon - epsilon
\mathbb{E}(X - m)^2 ⟼ E((X - m)^2) ⟼ E(X - m)^2
x^2 \ge x, \quad x \ge 1 ⟼ x >= 1 => x^2 >= x ⟼ x^2 >= x and x >= 1
"""


@pytest.mark.parametrize("row", READINGS.strip().splitlines())
def test_readings(row):
    latex, *meanings = row.split(" ⟼ ")
    problems, doubt = problem_readings(latex, latex=True)
    assert [problem.claim for problem in problems] == list(map(read, meanings)), [to_text(p.claim) for p in problems]
    assert bool(doubt) == (len(meanings) > 1)


def test_an_ambiguous_formula_shows_its_readings_and_its_place():
    with pytest.raises(AmbiguousFormula) as caught:
        read(r"1 + \log 2/\delta")
    assert "`1 + log(2/delta)`, or `1 + log(2)/delta`" in str(caught.value)
    assert caught.value.text[slice(*caught.value.span)] == r"2/\delta"


@pytest.mark.parametrize(
    ("latex", "hypothesis", "meaning"),
    [
        (r"c(a + b)^2", "c > 0", "c*(a + b)^2"),
        (r"c(a + b)^2", r"c \in (0, 1)", "c*(a + b)^2"),
        (r"c(a + b)^2", "c(0) == 1", "c(a + b)^2"),
        (r"\varepsilon + \lambda + x_1 + y'", "eps + lam + x1 + y_prime > 0", "eps + lam + x1 + y_prime"),
        (r"a_1 + a_n", "all(a[i] > 0 for i in 1..n)", "a[1] + a[n]"),
        (r"a_i - a_j", "i == j + 0", "a[i] - a[j]"),
        (r"|\mathcal{F}| + |G|", "finite(F) and finite(G)", "card(F) + card(G)"),
        (r"\Delta a", "Delta > 0", "Delta*a"),
        (r"a_1", r"a_i > 0, \quad \forall i \in [n]", "a[1]"),
        (r"c(a + b)", r"b, c \ge 0", "c*(a + b)"),
    ],
)
def test_hypotheses_settle_names_and_brackets(latex, hypothesis, meaning):
    assert to_text(read_problem(latex, [hypothesis], latex=True).claim) == meaning


@pytest.mark.parametrize(
    ("latex", "cause"),
    [
        (r"\foo x > 0", r"unknown macro \\foo"),
        (r"\left( x > 0", "never closed"),
        (r"(x] > 0", "closed by"),
        (r"\frac{1}", "lacks an argument"),
        (r"\frac{1}{x", "has no }"),
        (r"|x > 0", "bars"),
        (r"O(n) - O(n) = 0", "orders of growth"),
        (r"1 + 3 + \dots + n = 0", "dots"),
        (r"1 + 2 + 4 + \dots + n = 0", "dots"),
        (r"x \approx y", "approx"),
        (r"a \pm b > 0", "pm"),
        (r"\sin^{-1} x > 0", "superscript"),
        (r"\arcsin(x) < 2", "arcsin"),
        (r"n!! > 0", "!"),
        (r"e^-x > 0", "add braces"),
        (r"x^2 > x \text{ for large } x", "limit the claim"),
        (r"x^2 < 0 \quad \text{is false}", "limit the claim"),
        (r"\def\a{\a} \a", "without end"),
        (r"\def\a#1{\a{#1#1}} \a x", "without end"),
        ("{" * 100 + "x" + "}" * 100, "nest"),
        (r"\left(" * 1000 + "x" + r"\right)" * 1000, "nest"),
        ("x+" * 200 + r"\pi", "nest"),
        ("+".join(rf"1/{k}\pi" for k in range(40)), "readings"),
        ("$$", "no formula"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals_name_their_cause(latex, cause):
    with pytest.raises(FormulaError, match=cause):
        read(latex, latex=True)


PIECES = [*"xnPEd10.,:;()[]{}|+-/^_'!<=&$% #٣", "\\", "\\\\", r"\{", r"\}", r"\|", r"\mathbb{E}", r"\text{if }"]
PIECES += [r"\begin{cases}", r"\end{cases}", r"\begin{array}", r"\end{array}", "{,}", "..."]
COMMANDS = "frac sqrt log sum max in dots left right hat text bf forall implies quad choose mid overset def let int sim"
PIECES += [f"\\{name} " for name in COMMANDS.split()]


@settings(derandomize=True, database=None, deadline=None, max_examples=1000)
@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join))
def test_any_latex_gives_a_printable_tree_or_a_formula_error(text):
    with contextlib.suppress(FormulaError):
        assert to_text(read(text, latex=True))
