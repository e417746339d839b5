"""Sub-exponential variables: their tails and their sums. The sub-Gaussian ones are in `variance_forms`."""

from symslt.derivations.base.event_forms import independent_exponents
from symslt.derivations.concentration_lemmas import MEAN, SUM, chernoff_for_an_event

from symslt.proof.derivation import Derivation, lemma
from symslt.proof.theorem import Theorem


def _moments(y: str, v: str = "v", b: str = "b", each: str = "") -> str:
    return f"all(E(exp(s*({y}))) <= exp(s^2*{v}/2) {each} for s in Reals if abs(s)*{b} <= 1)"


def _bound(d: str = "d", v: str = "v", b: str = "b") -> str:
    return f"exp(-min({d}^2/{v}, {d}/{b})/2)"


@lemma("Chernoff's bound for a sub-exponential variable")
def chernoff_subexponential(t: Theorem) -> None:
    t.given("random(A, X)", "A => X >= d", "d >= 0", "v > 0", "b > 0", _moments("X"))
    t.claim(f"P(A) <= {_bound()}")
    t.choose("s", "s == min(d/v, 1/b)")
    t.have("s >= 0", "abs(s)*b <= 1", "s*v <= d", "s*d == min(d^2/v, d/b)", "s^2*v <= s*d")
    t.have("E(exp(s*X)) <= exp(s^2*v/2)")
    t.chain("P(A)")
    t.step("<= exp(-s*d)*E(exp(s*X))", by=chernoff_for_an_event(X="X", c="d", s="s"))
    t.step("<= exp(-s*d)*exp(s^2*v/2)")
    t.step("<= exp(-s*d/2)")
    t.step(f"= {_bound()}")


@lemma("Chernoff's bound for a sub-exponential variable")
def chernoff_subexponential_two_sided(t: Theorem) -> None:
    t.given("random(A, X)", "A => abs(X) >= d", "d >= 0", "v > 0", "b > 0", _moments("X"))
    t.claim(f"P(A) <= 2*{_bound()}")
    with t.fix("s in Reals", "abs(s)*b <= 1"):
        t.have("abs(-s)*b <= 1", "E(exp((-s)*X)) <= exp((-s)^2*v/2)", "E(exp(s*(-X))) <= exp(s^2*v/2)")
    for y in ("X", "-X"):
        t.have(f"P({y} >= d) <= {_bound()}", by=chernoff_subexponential(X=y, d="d", v="v", b="b"))
    t.have("P(A) <= P(X >= d) + P(-X >= d)")


def _terms(t: Theorem) -> None:
    t.given("finite(I)", "independent(X(i) for i in I)", _moments("X(i) - u(i)", "v(i)", "a(i)", "for i in I"))
    t.given("sum(w(i)^2*v(i) for i in I) <= V", "all(abs(w(i))*a(i) <= b for i in I)")


@lemma("A sum of independent sub-exponential variables is sub-exponential")
def subexponential_terms(t: Theorem) -> None:
    t.given("random(X)")
    _terms(t)
    t.define(f"Y = {SUM} - sum(w(i)*u(i) for i in I)")
    t.claim(_moments("Y", "V"))
    with t.fix("s in Reals", "abs(s)*b <= 1"):
        t.define("U(i) = s*w(i)*(X(i) - u(i))")
        with t.fix("i in I"):
            t.have("abs(w(i))*a(i) <= b", "abs(s*w(i))*a(i) <= 1", "E(exp(U(i))) <= exp((s*w(i))^2*v(i)/2)")
        t.have("s^2*sum(w(i)^2*v(i) for i in I) <= s^2*V")
        t.chain("E(exp(s*Y))")
        t.step("= exp(0)*prod(E(exp(U(i))) for i in I)", by=independent_exponents(X="U", Y="s*Y", c="0"))
        t.step("= prod(E(exp(U(i))) for i in I)")
        t.step("<= prod(exp((s*w(i))^2*v(i)/2) for i in I)")
        t.step("= exp(s^2*sum(w(i)^2*v(i) for i in I)/2)")
        t.step("<= exp(s^2*V/2)")


# The forms in which the bounds are cited. Their hypotheses are written as the definition `subexponential` is.
def _defined(x: str) -> str:
    return f"all(E(exp(s*({x} - E({x})))) <= exp(s^2*nu^2/2) for s in Reals if abs(s) <= 1/b)"


def _of_one_variable(t: Theorem, event: str, centre: str, times: str, by: Derivation) -> None:
    t.given("random(A, X)", f"A => {event}", _defined("X"), centre, "d >= 0", "w^2*nu^2 > 0", "b > 0")
    bound = f"{times}{_bound('d', '(w^2*nu^2)', '(abs(w)*b)')}"
    t.claim(f"P(A) <= {bound}")
    t.define("Y = w*(X - E(X))")
    with t.fix("s in Reals", "abs(s)*(abs(w)*b) <= 1"):
        t.have("abs(s*w) <= 1/b", "E(exp(s*w*(X - E(X)))) <= exp((s*w)^2*nu^2/2)")
        t.have("E(exp(s*Y)) <= exp(s^2*(w^2*nu^2)/2)")
    t.have(f"P(A) <= {bound}", by=by(X="Y", d="d", v="w^2*nu^2", b="abs(w)*b"))


@lemma("Chernoff's bound for a sub-exponential variable")
def subexponential_one_tail(t: Theorem) -> None:
    _of_one_variable(t, "w*X >= c", "d <= c - w*E(X)", "", chernoff_subexponential)


@lemma("Chernoff's bound for a sub-exponential variable")
def subexponential_both_tails(t: Theorem) -> None:
    _of_one_variable(t, "abs(w*X - m) >= d", "w*E(X) = m", "2*", chernoff_subexponential_two_sided)


def _of_a_sum(t: Theorem, event: str, centre: str, times: str, by: Derivation) -> None:
    t.given(
        "random(A, X)",
        f"A => {event}",
        "finite(I)",
        "independent(X(i) for i in I)",
        f"all(integrable(X(i)) and {_defined('X(i)')} for i in I)",
    )
    t.given("b > 0", "sum(w(i)^2*nu^2 for i in I) <= V", "all(abs(w(i)) <= W for i in I)", centre)
    t.given("d >= 0", "V > 0", "W > 0")
    bound = f"{times}{_bound('d', 'V', '(W*b)')}"
    t.claim(f"P(A) <= {bound}")
    t.define(f"Y = {SUM} - {MEAN}")
    with t.fix("i in I", "s in Reals", "abs(s)*b <= 1"):
        t.have("abs(s) <= 1/b", "E(exp(s*(X(i) - E(X(i))))) <= exp(s^2*nu^2/2)")
    each = {"u": "lambda i: E(X(i))", "v": "lambda i: nu^2", "a": "lambda i: b"}
    t.have(_moments("Y", "V", "(W*b)"), by=subexponential_terms(X="X", w="w", I="I", V="V", b="W*b", **each))
    t.have(f"P(A) <= {bound}", by=by(X="Y", d="d", v="V", b="W*b"))


@lemma("Bernstein's inequality for sub-exponential terms")
def subexponential_sum_one_tail(t: Theorem) -> None:
    _of_a_sum(t, f"{SUM} >= c", f"d <= c - {MEAN}", "", chernoff_subexponential)


@lemma("Bernstein's inequality for sub-exponential terms")
def subexponential_sum_both_tails(t: Theorem) -> None:
    _of_a_sum(t, f"abs({SUM} - m) >= d", f"{MEAN} = m", "2*", chernoff_subexponential_two_sided)
