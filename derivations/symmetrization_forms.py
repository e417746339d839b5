"""Symmetrization, in the forms in which proofs cite it: for either sign of the gap or its size, in either order."""

from symslt.derivations.rademacher import rademacher_expectation

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem

_RISK, _AVERAGE = "E(c(g, z) for z ~ D)", "1/n*sum(c(g, Z[i]) for i in 1..n)"
_SIGNED = "1/n*sum(sigma[i]*c(g, Z[i]) for i in 1..n)"
_SAMPLE_FIRST, _SIGNS_FIRST = ("Z", "sigma"), ("sigma", "Z")


def _mean(term: str, order: tuple[str, str]) -> str:
    return f"E(E(sup({term} for g in G) for {order[1]}) for {order[0]})"


def _symmetrization(t: Theorem, gap: str, signed: str, order: tuple[str, str], sign: str = "") -> None:
    """The gap is that of the costs with this `sign`."""
    t.given("sample(Z, D)", "signs(sigma)", "integer(n)", "n >= 1", "any(g in G for g)")
    t.given("all(abs(c(g, z)) <= B for g in G for z)")
    t.claim(f"E(sup({gap} for g in G)) <= 2*{_mean(signed, order)}")
    turned = signed.replace("sigma[i]", f"{sign}sigma[i]")
    t.chain(f"E(sup({gap} for g in G))")
    costs = rademacher_expectation(c=f"lambda g, z: {sign}c(g, z)", G="G", B="B", n="n")
    t.step(f"<= 2*{_mean(turned, _SAMPLE_FIRST)}", by=costs)
    t.step(f"= 2*{_mean(signed, _SAMPLE_FIRST)}")
    t.step(f"= 2*{_mean(signed, order)}")


@lemma("Symmetrization")
def symmetrized_gap(t: Theorem) -> None:
    _symmetrization(t, f"{_RISK} - {_AVERAGE}", _SIGNED, _SAMPLE_FIRST)


@lemma("Symmetrization")
def symmetrized_gap_signs_first(t: Theorem) -> None:
    _symmetrization(t, f"{_RISK} - {_AVERAGE}", _SIGNED, _SIGNS_FIRST)


@lemma("Symmetrization")
def symmetrized_excess(t: Theorem) -> None:
    _symmetrization(t, f"{_AVERAGE} - {_RISK}", _SIGNED, _SAMPLE_FIRST, "-")


@lemma("Symmetrization")
def symmetrized_excess_signs_first(t: Theorem) -> None:
    _symmetrization(t, f"{_AVERAGE} - {_RISK}", _SIGNED, _SIGNS_FIRST, "-")


@lemma("Symmetrization")
def symmetrized_size(t: Theorem) -> None:
    _symmetrization(t, f"abs({_RISK} - {_AVERAGE})", f"abs({_SIGNED})", _SAMPLE_FIRST)


@lemma("Symmetrization")
def symmetrized_size_signs_first(t: Theorem) -> None:
    _symmetrization(t, f"abs({_RISK} - {_AVERAGE})", f"abs({_SIGNED})", _SIGNS_FIRST)
