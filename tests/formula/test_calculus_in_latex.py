"""Integrals, laws, conditions and derivatives in LaTeX: what each means, and what is refused."""

import pytest

import symslt
from symslt.formula import FormulaError, problem_readings, read, to_text
from symslt.proof.claim_notions import in_reach, readings_with_notions

# A row is LaTeX, then each of its readings, with ⟼ between them.
READINGS = r"""
\int_0^\infty e^{-t^2/2} dt \le 2 ⟼ integral(e^(-t^2/2) for t from 0 to oo) <= 2
\int_{\mathbb R} \log x \,\mathrm{d}x - 1 ⟼ integral(log(x) for x in Reals) - 1
\int_{-\infty}^{+\infty} x + 1 \mathrm{dx} ⟼ integral(x + 1 for x from -oo to oo)
\int_1^T \frac{dx}{x} + \int_0^1 dx ⟼ integral(1/x for x from 1 to T) + integral(1 for x from 0 to 1)
\int_1^2 y \frac{x\,dx}{1 + x} ⟼ integral(y*(x/(1 + x)) for x from 1 to 2)
\int_0^1\int_0^x xy dy dx ⟼ integral(integral(x*y for y from 0 to x) for x from 0 to 1)
\int_0^1 x dx \int_0^2 x dx ⟼ integral(x for x from 0 to 1)*integral(x for x from 0 to 2)
\int_0^1 d x\,dx + d n ⟼ integral(d*x for x from 0 to 1) + d*n
\int_{[0,1]} x\,dx + \int_{\mathbb{R}_+} x\,dx ⟼ integral(x for x from 0 to 1) + integral(x for x from 0 to oo)
\int_{[a,b]} x\,dx ⟼ integral(x for x in Reals if a <= x <= b)
\int_{|x| > 1} x\,dx + \int_S x\,dx ⟼ integral(x for x in Reals if abs(x) > 1) + integral(x for x in S)
\int_0^\infty |f(x)|\,dx < \infty ⟼ integrable(f(x) for x from 0 to oo)
\int_a^b f'(x)\,dx - f(b) ⟼ integral(derivative(f, x) for x from a to b) - f(b)
f'(x) + f(x) + X' ⟼ f'(x) + f(x) + X'
\frac{d}{dx} x e^x + \frac{d}{dx} f(x) ⟼ derivative(lambda x: x*e^x, x) + derivative(f, x)
\frac{d^2}{dx^2} f(x) + \frac{df}{dx}(a) ⟼ derivative(lambda t: derivative(f, t), x) + derivative(f, a)
\left.\frac{\partial}{\partial t} e^{tx} \right|_{t=0} ⟼ derivative(lambda t: e^(t*x), 0)
\frac{d}{dx} f(x) g(x) ⟼ derivative(lambda x: f(x)*g(x), x) ⟼ derivative(f, x)*g(x)
\nabla f(x)^\top (y - x) + \|\nabla f_i(x_t)\|^2 ⟼ inner(gradient(f, x), y - x) + norm(gradient(f_i, x_t))^2
\nabla_w \ell(w, z) ⟼ gradient(lambda w: ell(w, z), w)
Z \sim \mathcal{N}(\mu, \sigma^2) ⟼ Z ~ Normal(mu, sigma^2)
Z \sim N(0, \sigma) ⟼ Z ~ Normal(0, sigma) ⟼ Z ~ Normal(0, sigma^2)
S \sim \mathrm{Bin}(n,p) \text{ and } B \sim Ber(p) ⟼ S ~ Binomial(n, p) and B ~ Bernoulli(p)
U \sim \operatorname{Unif}[a,b] \land X \sim \text{Poi}(2) ⟼ U ~ Uniform(a, b) and X ~ Poisson(2)
L \sim \mathrm{Lap}(b) \land W \sim \chi_k^2 ⟼ L ~ Laplace(0, b) and W ~ ChiSquared(k)
\mathbb E_{z \sim \mathrm{Exp}(2)}[z] ⟼ E(z for z ~ Exponential(2))
\mathbb{E}[\mathbb{E}[X \mid Y]] - E[X|Y]^2 ⟼ E(E(X given Y)) - E(X given Y)^2
\mathbb E\left[|X| \,\middle|\, Y, Z\right] + \operatorname{Var}(Y | X) ⟼ E(abs(X) given Y, Z) + Var(Y given X)
\Pr[A \mid B] + \mathbb E[X \mid X > t] ⟼ P(A given B) + E(X given X > t)
\mathbb E[X_k \mid \sigma(X_1, \dots, X_{k-1})] ⟼ E(X[k] given (X[i] for i in 1..k - 1))
\mathbb E[X \mid Y] \ge 0 \text{ a.s.} ⟼ almost(E(X given Y) >= 0)
\mathrm{KL}(P\|Q) + D_{KL}(P || Q) ⟼ KL(P, Q) + KL(P, Q)
d_{\mathrm{TV}}(P, Q) + \chi^2(P \| Q) ⟼ TV(P, Q) + chi_square(P, Q)
D\left(\mathrm{Ber}(p) \,\middle\|\, \mathrm{Ber}(q)\right) ⟼ KL(Bernoulli(p), Bernoulli(q))
"""


@pytest.mark.parametrize("row", READINGS.strip().splitlines())
def test_readings(row):
    latex, *meanings = row.split(" ⟼ ")
    problems, doubt = problem_readings(latex, latex=True)
    assert [problem.claim for problem in problems] == list(map(read, meanings)), [to_text(p.claim) for p in problems]
    assert bool(doubt) == (len(meanings) > 1)


_EACH = "all(X[i] ~ Normal(0, 1) for i in 1..n)"
_IID = f"independent(X[i] for i in 1..n) and {_EACH}"


@pytest.mark.parametrize(
    ("hypothesis", "meanings"),
    [
        (r"X_1, \dots, X_n \overset{\text{i.i.d.}}{\sim} N(0,1)", [_IID]),
        (r"X_1, \dots, X_n \sim N(0,1) \text{ i.i.d.}", [_IID]),
        (r"X_1, \dots, X_n \text{ i.i.d. } N(0,1)", [_IID]),
        (r"X_1, \dots, X_n \sim N(0,1)", [_EACH, _IID]),
        (r"X_i \sim N(0,1), \quad i = 1, \dots, n", [_EACH]),
        (r"X \sim N(0,1), Y \sim N(0,2)", ["X ~ Normal(0, 1) and Y ~ Normal(0, 2)"]),
        (r"X \sim \mathrm{Exp}(r), r > 1", ["X ~ Exponential(r) and r > 1"]),
    ],
)
def test_laws_in_a_hypothesis(hypothesis, meanings):
    problems, _ = problem_readings("c > 0", [hypothesis])
    assert [to_text(problem.given[0]) for problem in problems] == meanings


@pytest.mark.parametrize(
    ("formulas", "meaning"),
    [
        (r"\Pr[Z > 0] < 1 \text{ where } Z \sim N(0,1)", "P(Z > 0) < 1 ;; Z ~ Normal(0, 1)"),
        (r"E[Y \mid \mathcal F_{k-1}] ;; filtration(F[k] for k in 0..n)", "E(Y given F[k - 1])"),
        (r"\|x\|_1 \le \sqrt{n} \|x\|_2", "norm1(x, n) <= sqrt(n)*norm2(x, n)"),
        (r"x^\top y \le \|x - y\|_\infty + x_1", "dot(x, y, d) <= norm_inf(x - y, d) + x[1]"),
        (r"\|x - y\|_1 = \sum_{i=1}^d x_i", "norm1(x - y, d) == sum(x[i] for i in 1..d)"),
        (r"\|x\|_1 \le d + n ;; x \in \mathbb{R}^m", "norm1(x, m) <= d + n ;; m in 1..oo"),
        (r"f'(1) = 2 ;; f(x) = x^2 \text{ for all } x", "derivative(lambda x: x^2, 1) == 2"),
        ("f'(1) == 1 ;; all(f(x) == log(x) for x if x > 0)", "derivative(f, 1) == 1"),
        ("all(f'(c) > 0 for c) ;; all(f(x) == c*x for x)", "all(derivative(f, c) > 0 for c)"),
        ("f'(1) == 2 ;; all(f(x) == x^2 for x) ;; all(f'(x) == 3 for x)", "f'(1) == 2"),
        (r"\int_0^1 (h(x) - h'(x))\,dx = 0", "integral(h(x) - h'(x) for x from 0 to 1) == 0"),
    ],
)
def test_the_other_formulas_settle_it(formulas, meaning):
    claim, *given = formulas.split(" ;; ")
    [problem], _, _ = readings_with_notions(claim, given, (), False, (), in_reach())
    assert " ;; ".join(map(to_text, (problem.claim, *problem.given))).startswith(meaning)


@pytest.mark.parametrize(
    ("latex", "cause"),
    [
        (r"\int x\,dx", "limits"),
        (r"\int_0^1 x", "one differential"),
        (r"\int_0^1 d x dx", "one differential"),
        (r"\int_0^1 dx\, x^2", "one differential"),
        (r"\int_0^1 f\,dx", r"write f\(x\)"),
        (r"\int_\Theta h\,d\nu", "measure"),
        (r"\int_0^1 x\,dF(x)", "measure"),
        (r"\int_{\mathbb{R}^d} x\,dx", "this set"),
        (r"\int_0^T W_t\,dW_t", "continuous time"),
        (r"\frac{dy}{dx}", r"y\(x\)"),
        (r"\frac{d}{dx} x^2 \Big|_{y=1}", "value of x"),
        (r"\nabla \|x\|^2", "name the variable"),
        (r"\nabla^2 f(x)", "matrices are out of scope"),
        (r"A \succeq 0", "matrices are out of scope"),
        (r"\|x\|_1 \le d + n", "one dimension"),
        (r"\|X\|_1 \le \|X\|_2", "only of a vector"),
        (r"\|f\|_\infty \le 1", "only of a vector"),
        (r"\|A\|_F", "matrices are out of scope"),
        (r"X \sim N(0, I_d)", "matrices are out of scope"),
        (r"x \lesssim n", "O-notation is out of scope"),
        (r"a_n \sim b_n", "before a law"),
        (r"X \overset{d}{=} D", "before a law"),
        (r"X \overset{\text{approx}}{\sim} N(0, 1)", "before a law"),
        (r"X \sim \mathrm{Bin}(p)", r"Binomial\(n, p\)"),
        (r"X \le 1 \text{ a.s.}", "limit the claim"),
    ],
)
def test_refusals_name_their_cause(latex, cause):
    with pytest.raises(FormulaError, match=cause):
        read(latex, latex=True)


def test_a_counterexample_does_not_take_a_derivative_for_any_function():
    assert symslt.prove("f(x) + f'(x) == f'(x) + f(x)").verdict == "proved"
    assert symslt.prove("f'(a) == 0", "all(f(x) <= f(a) for x)").verdict == "ambiguous"
    assert symslt.prove("h(x) == h'(x)").verdict == "refuted"


def test_a_definition_with_other_arguments_is_no_arbitrary_function():
    assert symslt.prove("norm_inf(x) <= norm1(x)").verdict == "error"


def test_the_verdict_says_what_the_parameter_of_exp_is():
    assert "has rate r" in symslt.prove(r"X \ge 0", r"X \sim \mathrm{Exp}(2)").message
