import pytest

from symslt.formula import read
from symslt.formula.typeset import to_latex

DISPLAYED = {
    "sqrt(log(2/delta)/(2n))": r"\sqrt{\frac{\log (2/\delta)}{2 n}}",
    "x/x + b - b": r"\frac{x}{x} + b - b",
    "(a - b) + (b - c)": "(a - b) + (b - c)",
    "a - (b - c)": "a - (b - c)",
    "((a*b))*c + (x)": "a b c + x",
    "a - -b": "a - (-b)",
    "(-1)^n": "(-1)^{n}",
    "(a^b)^c": "(a^{b})^{c}",
    "-2*eps^2/W": r"-\frac{2 \varepsilon^{2}}{W}",
    "n*2 + 3*(1/2)": r"n \cdot 2 + 3 \cdot \frac{1}{2}",
    "0.10 + 2.5e-3 + 1e6": r"0.10 + 2.5 \cdot 10^{-3} + 10^{6}",
    "log(n)*V + V*log(n) + log(n)^2": r"\log (n) V + V \log n + (\log n)^{2}",
    "E(X)^2 - E(X^2)": r"(\mathbb{E}[X])^{2} - \mathbb{E}[X^{2}]",
    "sum(a[i] for i in 1..n)*c": r"\biggl(\sum_{i=1}^{n} a_{i}\biggr) c",
    "sum(a[i] + c for i in 1..oo)": r"\sum_{i=1}^{\infty} (a_{i} + c)",
    "inf(C(t) for t if t > 0)": r"\inf_{t > 0} C(t)",
    "P(X > t for Z')": r"\mathbb{P}_{Z'}(X > t)",
    "E(f(z) for z ~ D)": r"\mathbb{E}_{z \sim D}[f(z)]",
    "P(any(A[i] for i in I))": r"\mathbb{P}\biggl(\bigcup_{i \in I} A_{i}\biggr)",
    "p(X) = P(Y = 1 given X)": r"p(X) = \mathbb{P}(Y = 1 \mid X)",
    "h(Z[i := z])": r"h(Z^{i \gets z})",
    "[f(Z[i]) for i in 1..n for f in F]": r"(f(Z_{i}))_{1 \le i \le n,\, f \in F}",
    "{i for i in 1..n if s[i] = 1}": r"\{i \in \{1, \dots, n\} : s_{i} = 1\}",
    "k in m..oo": r"k \in \{m, m + 1, \dots\}",
    "m + 1..oo": r"\{m + 1, m + 2, \dots\}",
    "S + {a}": r"S \cup \{a\}",
    "L_star^2 + Z'[i]^2 + g_n[i] + X[i][j]": r"(L^{*})^{2} + (Z'_{i})^{2} + (g_{n})_{i} + X_{i,j}",
    "mu_hat_n + x1 + H_min + Gamma + a__b": r"\hat{\mu}_{n} + x_{1} + H_{\mathrm{min}} + \Gamma + a_{b}",
    "lim(lambda n: a[n] + 1)": r"\lim_{n \to \infty}\,(a_{n} + 1)",
    "integral(f(x) + 1 for x from 0 to oo)*c": r"\biggl(\int_{0}^{\infty} (f(x) + 1) \,\mathrm{d}x\biggr) c",
    "integral(y for x in S for y from x to 1)": r"\int_{S} \int_{x}^{1} y \,\mathrm{d}y \,\mathrm{d}x",
    "integrable(f(x) for x in Reals)": r"\int_{\mathbb{R}} \lvert f(x) \rvert \,\mathrm{d}x < \infty",
    "Z ~ Normal(0, s^2) and W ~ ChiSquared(k)": r"Z \sim \mathcal{N}(0, s^{2}) \text{ and } W \sim \chi^2_{k}",
    "E(Y given (X[j] for j in 1..i))": r"\mathbb{E}[Y \mid X_{1}, \dots, X_{i}]",
    "Var(Y given X, Z)": r"\operatorname{Var}(Y \mid X, Z)",
    "not measurable(Y, X)": r"\neg (Y \in \sigma(X))",
    "derivative(f, 0)^2 + derivative(lambda t: derivative(f, t), x)": "f'(0)^{2} + f''(x)",
    "derivative(f', x)": "(f')'(x)",
    "derivative(lambda t: t^2 + c, x)": r"\frac{\mathrm{d}}{\mathrm{d}x} (x^{2} + c)",
    "derivative(lambda t: t^x, x)": r"\frac{\mathrm{d}}{\mathrm{d}t} t^{x} \Big|_{t = x}",
    "norm(gradient(f, w))": r"\lVert \nabla f(w) \rVert",
    "a < b and c < d or not q": r"(a < b \text{ and } c < d) \text{ or } \neg q",
}


@pytest.mark.parametrize(("formula", "latex"), DISPLAYED.items())
def test_displayed(formula, latex):
    assert to_latex(read(formula)) == latex


@pytest.mark.parametrize(
    ("formula", "latex"),
    [("a/(2n)", "a/(2 n)"), ("(a + b)/c*d", "((a + b)/c) d"), ("a/(b/c)", "a/(b/c)"), ("1/n*S", r"\frac{1}{n} S")],
)
def test_in_a_sentence_fractions_are_slashed(formula, latex):
    assert to_latex(read(formula), display=False) == latex


@pytest.mark.parametrize(
    ("formula", "latex"),
    [
        ("Ln(g)", r"\hat L_n(g)"),
        ("Ln[i]", r"(\hat L_n)_{i}"),
        ("Pn(f - g)^2", "(P_n (f - g))^{2}"),
        ("h(n, j + 1)", "h_{n,j + 1}"),
        ("h(a, b, c)", "h(a, b, c)"),  # no argument is ever lost
        ("2*width", r"2 (b - a)"),
    ],
)
def test_notation(formula, latex):
    notation = {"Ln": r"\hat L_n", "Pn": "P_n #1", "h": "h_{#1,#2}", "width": "b - a"}
    assert to_latex(read(formula), notation) == latex


def test_the_deepest_formula_that_can_be_read_can_be_printed():
    assert to_latex(read("a - (" * 70 + "x" + ")" * 70)).count("a - ") == 70
    assert to_latex(read("exp(" * 145 + "x" + ")" * 145)).count("exp") == 145
