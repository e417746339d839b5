"""A formula is read as its reader understands it, or refused with the cause."""

import itertools
import random

import pytest

from symslt.formula import FormulaError, problem_readings, read, read_problem, refuse_unclear, to_text
from symslt.formula.latex.macros import Macros
from symslt.formula.latex.reader import items_of
from symslt.formula.latex.statements import statements
from symslt.formula.latex.tokens import tokenise
from symslt.formula.typeset import to_latex


def rows(table):
    return [row.split(" ⟼ ") for row in table.strip().splitlines()]


def readings(formulas):
    """Each reading of a claim and its hypotheses, which ;; parts."""
    claim, *given = formulas.split(" ;; ")
    return [[problem.claim, *problem.given] for problem in problem_readings(claim, given)[0]]


READINGS = r"""
\mu^* + \mu_* + a_{n_1} + a_{n,1} ⟼ mu_star + mu__star + a__n_1 + a_n_1
L_{\hat h} - \hat L_h ;; L_h_hat > 0 ⟼ L__h_hat - L_h_hat ;; L_h_hat > 0
x^*_{\max} + x_{\max}^* + \hat{\mathbf x} + \mathbf{\hat x} ⟼ x_star_max + x_star_max + x_bf_hat + x_bf_hat
L_{01} + a_{1j} + b_{2j} + L_{\mathcal D} ⟼ L_01 + a_1_j + b[2*j] + L_D_cal
\sum_{t=1}^2 w_{tij} + \sum_{i=1}^n s_{min} ⟼ sum(w[t, i, j] for t in 1..2) + sum(s_min for i in 1..n)
\sum_{s=1}^2 w_{sah} ⟼ sum(w[s, a, h] for s in 1..2) ⟼ sum(w_sah for s in 1..2)
\sigma_1 ;; signs(sigma) ⟼ sigma[1] ;; signs(sigma)
\varphi ;; \phi > 0 ⟼ varphi ;; phi > 0 ⟼ phi ;; phi > 0
\mathsf X - X ⟼ X_sf - X ⟼ X - X
e^{\text{loss}} + x^{\text{opt}} ⟼ e^loss + x_super_opt
n^{\mathrm{VC}} ⟼ n_super_VC ⟼ n^VC
x^{+} - x_- ⟼ x_plus - x__minus ⟼ max(x, 0) - max(-x, 0)
f_{+}(x)^2 ⟼ f__plus(x)^2 ⟼ max(f(x), 0)^2
x^T x \ge 0 ⟼ inner(x, x) >= 0
\gamma^T R ;; T > 0 ⟼ gamma^T*R ;; T > 0
X_{(1)} - X_1 + W^{[2]} ⟼ X_ord_1 - X_1 + W_layer_sup_2
\boldsymbol x - \mathbf x ⟼ x_bf_bm - x_bf ⟼ x_bf - x_bf
\mathbb{E}(X - 1)_+ ⟼ E(max(X - 1, 0)) ⟼ max(E(X - 1), 0)
\mathbb{E}(f(X))^2 ⟼ E(f(X)^2) ⟼ E(f(X))^2
x \le y \quad \text{(Jensen)} - 1 ⟼ x <= y - 1
x > 0 \quad \forall x, \quad x^2 = 7 + x ⟼ x > 0 and x^2 == 7 + x
a = 1 \text{ for } x > 0 \text{ and } ax = 7 ⟼ x > 0 and a*x == 7 => a == 1 ⟼ x > 0 => a == 1 and a*x == 7
y ;; a_i > 0, b_i > 0 \quad \text{for } i \in [n] ⟼ y ;; all(a[i] > 0 and b[i] > 0 for i in 1..n)
y ;; a_i > 0 \quad (1 \le i \le n) ⟼ y ;; all(a[i] > 0 for i in 1..n)
a \le b \quad (\text{since } F \subseteq G) ⟼ a <= b
2pi \ge 6 ⟼ 2*pi >= 6 ⟼ 2*p*i >= 6
x²⁰ != \pi ⟼ x^20 != pi
\pi risk ;; risk > 0 ⟼ pi*risk ;; risk > 0 ⟼ pi*r*i*s*k ;; risk > 0
\mathbb{E}\left(\sum_{i=1}^n s_i\right)^2 ⟼ E(sum(s[i] for i in 1..n)^2) ⟼ E(sum(s[i] for i in 1..n))^2
\mathbb{E}[XY]^2 ⟼ E((X*Y)^2) ⟼ E(X*Y)^2
\mathbb{E}\{2X\}^2 ⟼ E((2*X)^2) ⟼ E(2*X)^2
\mathbb{E}[X^2]^{1/2} + \mathbb{E}[|X|]^2 ⟼ E(X^2)^(1/2) + E(abs(X))^2
x^3 > 0 \quad \text{as long as } x > 0 ⟼ x > 0 => x^3 > 0
x^2 \ge x \ for \ x \ge 1 ⟼ x >= 1 => x^2 >= x
x^2 = 0 \text{ iff } x = 0 ⟼ x^2 == 0 <=> x == 0
x^3 > 0 \quad \text{since } x > 0 ⟼ x^3 > 0 ⟼ x > 0 => x^3 > 0
x > 1 \therefore y > 1 ⟼ x > 1 and y > 1 ⟼ x > 1 => y > 1
a \overset{\text{Jensen}}{\le} b \quad \text{(by Le Cam's lemma)} \tag{$\star$} ⟼ a <= b
a \le b \quad \text{since $f$ is convex} \tag{2.1a} ⟼ a <= b
x^2 > 1 \iff x > 1 \quad \text{for } x > 0 ⟼ x > 0 => (x^2 > 1 <=> x > 1)
\text{for } x > 0: x^2 > 1 \iff x > 1 ⟼ x > 0 => (x^2 > 1 <=> x > 1)
a \le x \ \forall x \in S \implies a \le 0 ⟼ all(a <= x for x in S) => a <= 0
a > 0, \quad b > 0 \implies ab > 0 ⟼ a > 0 and b > 0 => a*b > 0
a = x \text{ for } x > 0, \quad a = 5 \text{ for } x < 0 ⟼ (x > 0 => a == x) and (x < 0 => a == 5)
a = x \text{ and } b = x \text{ if } x > 0 ⟼ a == x and (x > 0 => b == x) ⟼ x > 0 => a == x and b == x
y ;; f(x) > 0 \implies g(x) > 0 \quad \forall x ⟼ y ;; all(f(x) > 0 => g(x) > 0 for x)
y ;; a_i \ge 0 \quad \text{for } i = 1, \dots, n ⟼ y ;; all(a[i] >= 0 for i in 1..n)
y ;; a_i \ge 0, \quad i \in [n] ⟼ y ;; all(a[i] >= 0 for i in 1..n)
y ;; f(x) \ge 0 \text{ for } x > 0 ⟼ y ;; all(f(x) >= 0 for x in Reals if x > 0)
y ;; a \ge 0, b > 0 ⟼ y ;; a >= 0 and b > 0
y ;; 0 < a, b \le 1 ⟼ y ;; 0 < a <= 1 and 0 < b <= 1 ⟼ y ;; 0 < a and b <= 1
x > 1 \ \forall x \in S ;; x > 1 ⟼ x in S => x > 1 ;; x > 1 ⟼ all(x > 1 for x in S) ;; x > 1
2^n > n \text{ for } n \ge 0 ⟼ n >= 0 => 2^n > n ⟼ n >= 0 and n in Ints => 2^n > n
\forall k \ge 0: k < 1 ⟼ all(k < 1 for k in 0..oo) ⟼ all(k < 1 for k in Reals if k >= 0)
\forall x \text{ s.t. } x > 0, x^3 > 0 ⟼ all(x^3 > 0 for x if x > 0)
\max_{1 \le t \le T} x_t ⟼ max(x[t] for t in 1..T)
n \in \mathbb{N}_0 \land k \in \mathbb{Z}_{>0} ⟼ n in 0..oo and k in 1..oo
a <=> b <=> c <=> d ⟼ (a <=> b) and ((b <=> c) and (c <=> d))
a <=> (b <=> c) ⟼ a <=> (b <=> c)
a > 0 \iff b > 0 \iff c > 0 ⟼ (a > 0 <=> b > 0) and (b > 0 <=> c > 0)
\mathrm{err_t} - \mathrm{err}_t ⟼ err_t - err_t
\phi(1 - \phi) + c(a + b) ;; 0 < \phi < c ⟼ phi*(1 - phi) + c*(a + b) ;; 0 < phi < c
y > 0 \text{ for } x \ge 1 \text{ and } x \le 1 ⟼ x >= 1 and x <= 1 => y > 0
x in C ;; finite(C) ;; x > 0 ⟼ x in C ;; finite(C) ;; x > 0
"""


@pytest.mark.parametrize("row", rows(READINGS), ids=lambda row: row[0][:30])
def test_readings(row):
    found = [list(map(to_text, formulas)) for formulas in readings(row[0])]
    assert found == [[to_text(read(text)) for text in meaning.split(" ;; ")] for meaning in row[1:]]


REFUSALS = r"""
\mu_* > 0 ;; mu_star > 0 ⟼ mu__star
\overline{x^2} = \bar x^2 ⟼ cannot express
\sum_{i=1}^2 x_{\text{step i}} ⟼ step i
Var(X_1) == 0 ;; iid(X[i] for i in 1..n) ⟼ write X\[1\]
X1 > X[2] ⟼ write X\[1\]
a_i_j > a[i, j] ⟼ write a\[i, j\]
E(s_1) == 0 ;; signs(s) ⟼ write s\[1\]
eps > 0 ;; epsilon > 0 ⟼ both print as
x' > x_prime ⟼ both print as
z^2 \ge 0 \quad \forall z \in \mathbb{C} ⟼ two real parts
z^2 \ge 0 ;; z \in ℂ ⟼ two real parts
z^2 >= 0 ;; z in ℂ ⟼ two real parts
x^2 = x \text{ for } x \in \mathbb{F}_2 ⟼ blackboard F
A B = B A ;; A \in \mathbb{R}^{n \times n} ⟼ a power of
z^2 >= 0 ;; z in C ⟼ two real parts
all(n^2 >= n for n in N) ⟼ write 0..oo
x^2 >= x ;; x in Integers ⟼ write Ints
\mathbf{A}\mathbf{B} = \mathbf{B}\mathbf{A} ⟼ bold letters
x <= 1 eventually ⟼ the word 'eventually'
X <= 1 in expectation ⟼ in expectation
x^+ - x >= 0 ⟼ positive part
x_+ - x >= 0 ⟼ positive part
sum(2^-k for k in 0..inf) < 2 ⟼ write oo
Max(a, b) >= a ⟼ did you mean max
log_2(x) < x ⟼ unknown function log_2
x \le x \quad \text{by Jensen and } x < 0 ⟼ limit the claim
2 \le 2 \quad (x - 1) ⟼ limit the claim
f(1) < f(2) ;; f(x) < f(y) \text{ whenever } x < y ⟼ does y range too
X \le 1 \text{ given } Y ⟼ limit the claim
X \le 1 \text{ where } ⟼ limit the claim
2ab <= a^2 + b^2 ⟼ write a\*b
a => b => c ⟼ `\(a => b\) and \(b => c\)`, or `a => \(b => c\)`
a => b <=> c ⟼ each arrow
a > 1 \implies a > 0, \quad b > 1 \implies b > 0 ⟼ each arrow
\forall x > 0, y > 0, xy > 0 ⟼ put a colon
x^2 \ge x \ \ x \ge 1 ⟼ before a condition
\sum_i a_i = \sum_j a_j ⟼ what i ranges over
f'(x) == 2*x ;; f(x) == x^2 ⟼ near its point
\Gamma(n + 1) = n! ⟼ no function Gamma
\pi(a) = \pi a ⟼ is a constant
[x] \le x ⟼ whole or fractional part
\mathbf{1}_A \le 1 ⟼ an indicator needs
x \le 5% + 1 ⟼ per cent
\pi^x^2 > 0 ⟼ second superscript
x^2 = 1 \text{ for } x = 1 \text{ and } x = 2 ⟼ if they are cases
x^2 \ge 5 \text{ for } x \le -1/2 \text{ and } x \ge 1 ⟼ if they are cases
x \ge 5 \quad \forall x \in [1, 0] ⟼ if they are cases
\pi(1 - \pi) \ge 1 \text{ for } \pi \in [0, 1] ⟼ pi is a constant
e <= 1 ;; e > 0 ⟼ e is a constant
pi > 1 ;; pi == P(Y == 1) ;; random(Y) ⟼ pi is a constant
\phi(2x) \le \phi(3x) ;; 0 \le \phi \le 1 ⟼ phi looks like a function
L(a + b) = L(a) + L(b) ;; L > 0 ⟼ L looks like a function
f(x + y) == f(x) + f(y) ;; f >= 0 ⟼ f looks like a function
\sum_{t=1}^3 \eta = 3\eta ;; \eta = 1/t ⟼ would not vary with the bound t
x^2 \ge x \tag{$x \ge 1$} ⟼ limit the claim
x in [0, 1] ⟼ as in 0 <= x <= 1
x in (0, 1) ⟼ as in 0 <= x <= 1
P(A | B) <= 1 ⟼ P\(A given B\)
x, y > 0 ⟼ x > 0 and y > 0
\pi < √16 ⟼ only one character
"""


@pytest.mark.parametrize(("formulas", "cause"), rows(REFUSALS), ids=lambda text: text[:30])
def test_refusals_name_their_cause(formulas, cause):
    with pytest.raises(FormulaError, match=cause):
        readings(formulas)


QUALIFIERS = "w.h.p.;whp;a.s.;in expectation;up to constants;eventually;Asymptotically;by Markov, on average;以高概率"
PLACES = r"""
X \le 1 \quad \text{#}
X \le 1 \text{ #}
X \le 1 && (\text{#})
\text{# } X \le 1
X \overset{\text{#}}{\le} 1
X \le 1 \tag{#}
X \le 1 \intertext{#}
X \le 1 \quad \text{for } X > 0 \quad \text{#}
X \le 1 \quad \text{(by Jensen)} \quad \text{#}
\forall x: X \le x \text{ #}
P(X \le 1 \text{ #}) = 1
"""


@pytest.mark.parametrize("place", PLACES.strip().splitlines())
def test_no_qualifier_is_dropped(place):
    for words in QUALIFIERS.split(";"):
        with pytest.raises(FormulaError):
            problem_readings(place.replace("#", words))


def symbols(count):
    """Seeded symbols, no two of which look the same on the page."""
    letters = ["x", r"\hat x", r"\bar x", r"\hat{\bar x}", r"\bar{\hat x}", r"\mathcal{x}"]
    above = ["", "^*", "^{**}", "^+", "'", r"^{\text{opt}}", r"^{\text{a b}}", "^{(i)}", "^{[i]}", r"^{(\hat i)}"]
    indices = ["i", "1", "i'", "i^*", r"\hat i", "i_1", "i_{j_1}", "i_{j,1}", "i+1", "i^+_1", r"\mathcal{i}", r"\eta"]
    labels = [
        "*",
        "+",
        "01",
        "(i)",
        "[i]",
        *(rf"\text{{{word}}}" for word in ["opt", "hat", "star", "sup", "cal", "eta", "i 1"]),
    ]
    below = [*indices, *labels, *map(",".join, itertools.product(indices, repeat=2))]
    chosen = random.Random(0).sample(below, count) + indices + labels
    scripts = {*itertools.product(above, ["", *(f"_{{{script}}}" for script in chosen)])}
    return [letter + up + down for letter in letters for up, down in sorted(scripts) if letter == "x" or not up]


def test_two_symbols_never_get_one_name():
    owners = {}
    for symbol in symbols(25):
        name = to_text(problem_readings(symbol, latex=True)[0][0].claim)
        assert owners.setdefault(name, symbol) == symbol
        assert to_text(read(name)) == name


def test_a_bound_letter_is_never_part_of_a_name():
    rng = random.Random(0)
    for _ in range(60):
        letters = "".join(rng.sample("abhijkst", rng.randint(1, 4)))
        bound = rng.choice(letters)
        for shape in (r"\sum_{#=1}^n w_{@}", r"\max_{# \in S} w_{@}^2", r"\forall # \in S: w_{@} > 0"):
            body = problem_readings(shape.replace("#", bound).replace("@", letters))[0][0].claim.body
            assert f"[{bound}]" in to_text(body)


def test_a_note_on_a_law_is_no_remark():
    assert not statements(items_of(r"X_i \overset{\text{i.i.d.}}{\sim} P"))[0].remarks


def test_a_subscript_with_parts_of_its_own_prints_as_it_was_written():
    assert to_latex(read(r"a_{n_1} + L_{\hat h} + \mu_*")) == r"a_{n_{1}} + L_{\hat{h}} + \mu_{*}"


def test_the_formulas_of_a_statement_are_checked_together():
    refuse_unclear([read("X[1] > X_bar + X_max"), read("a => (b => c)")])
    with pytest.raises(FormulaError, match=r"X_n looks like X\[n\]"):
        refuse_unclear([read("iid(X[i] for i in 1..n)"), read("X_n > 0")])


@pytest.mark.parametrize("lost", ["\frac12", "\theta", "\beta", "\alpha", "\nu", "\rho", "\varepsilon", "x \neq"])
@pytest.mark.parametrize("rest", [" < 1", r" \le 1"])
def test_a_lost_backslash_is_named(lost, rest):
    for claim, given in [(lost + rest, []), ("x > 0", [lost + rest])]:
        with pytest.raises(FormulaError, match="was read as an escape"):
            read_problem(claim, given)


@pytest.mark.parametrize("space", ["\t", "\n ", "\r\n", "\n\t"])
def test_tabs_and_line_ends_are_space(space):
    assert read(f"1 +{space}u <{space}e^x") == read("1 + u < e^x")
    assert read("a = b \\\\\nu = c") == read("a == b and u == c")


def nested(shape, depth):
    text = "x"
    for _ in range(depth):
        text = shape.replace("#", text)
    return text


@pytest.mark.parametrize("shape", [r"\sqrt[3]{#}", r"P(x > 0 \mid # > 0)", r"\sup_{x, y > #} x", "(x <=> # <=> x)"])
def test_a_formula_that_doubles_with_each_bracket_is_refused(shape):
    with pytest.raises(FormulaError, match="parts"):
        read(nested(shape, 18))


def test_brackets_in_brackets_are_read_once():
    assert read(nested(r"x(\pi + #)", 18)) == read(nested("x*(pi + #)", 18))


def test_unclosed_definitions_are_refused_after_a_few():
    with pytest.raises(FormulaError, match="never closed"):
        list(Macros().expand(tokenise(r"\def\a{" * 100)))
