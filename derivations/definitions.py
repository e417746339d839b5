"""Definitions that no one chapter owns. One whose id is also its name can be used in any one-line claim."""

from symslt.proof.definitions import Definition, definition


@definition("Convex function", words="{f} is convex")
def convex(d: Definition) -> None:
    """A function of a number, or of a vector, is convex if it lies below its chords."""
    d.means("convex(f)", "all(f(s*x + (1 - s)*y) <= s*f(x) + (1 - s)*f(y) for x for y for s in Reals if 0 <= s <= 1)")


@definition("Lipschitz function", words="{f} is ${K}$-Lipschitz")
def lipschitz(d: Definition) -> None:
    d.means("lipschitz(f, K)", "all(abs(f(x) - f(y)) <= K*abs(x - y) for x in Reals for y in Reals)")


@definition("Sub-Gaussian variable", words="{X} is ${sigma}$-sub-Gaussian")
def subgaussian(d: Definition) -> None:
    """The exponential moments of the centred variable are at most those of a Gaussian of variance $\\sigma^2$."""
    d.given("random(X)")
    d.means("subgaussian(X, sigma)", "all(E(exp(s*(X - E(X)))) <= exp(s^2*sigma^2/2) for s in Reals)")


@definition("Binary relative entropy", notation=r"\operatorname{kl}(#1, #2)")
def kl(d: Definition) -> None:
    """The Kullback-Leibler divergence between two coins, with $0 \\log 0 = 0$."""
    d.given("0 <= p <= 1", "0 < q < 1")
    d.means("kl(p, q)", "(p*log(p/q) if p > 0 else 0) + ((1 - p)*log((1 - p)/(1 - q)) if p < 1 else 0)")
