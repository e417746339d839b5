"""Comparisons between the sum of the absolute coordinates, the sum of their squares, and the largest of them."""

from symslt.proof.derivation import lemma
from symslt.proof.theorem import Theorem

TOTAL, SQUARES = "sum(abs(x(i)) for i in S)", "sum(x(i)^2 for i in S)"
LARGEST, PRODUCT = "sup(abs(x(i)) for i in S)", "sum(x(i)*y(i) for i in S)"


@lemma("The Euclidean norm lies between multiples of the sum of the absolute coordinates", "derivative law")
def squares_and_total(t: Theorem) -> None:
    t.given("finite(S)")
    t.claim(f"{TOTAL} >= 0", f"{SQUARES} >= 0", f"abs(sum(x(i) for i in S)) <= {TOTAL}")
    t.claim(f"{TOTAL}^2 <= card(S)*{SQUARES}", f"{SQUARES} <= {TOTAL}^2")
    t.have(f"abs(sum(x(i) for i in S)) <= {TOTAL}", by="triangle_inequality")
    t.have(f"{TOTAL}^2 <= card(S)*{SQUARES}", by="cauchy_schwarz")
    t.have(f"all(abs(x(j)) <= {TOTAL} for j in S)", f"{SQUARES} <= sum(abs(x(j))*{TOTAL} for j in S)")


@lemma("The largest absolute coordinate against the other two norms", "derivative law")
def largest_coordinate(t: Theorem) -> None:
    t.given("finite(S)", "any(i in S for i)")
    t.claim(f"{LARGEST} >= 0", f"{LARGEST}^2 <= {SQUARES}", f"{TOTAL} <= card(S)*{LARGEST}")
    t.claim(f"{SQUARES} <= {LARGEST}*{TOTAL}")
    t.choose("j in S", f"abs(x(j)) == {LARGEST}")
    t.have(f"x(j)^2 <= {SQUARES}", f"{LARGEST}^2 <= {SQUARES}", f"all(abs(x(k)) <= {LARGEST} for k in S)")
    t.have(f"{TOTAL} <= card(S)*{LARGEST}", f"{SQUARES} <= sum({LARGEST}*abs(x(k)) for k in S)")


@lemma("An inner product against the Euclidean norms", "derivative law")
def product_by_squares(t: Theorem) -> None:
    t.given("finite(S)")
    t.claim(f"abs({PRODUCT}) <= sqrt({SQUARES})*sqrt(sum(y(i)^2 for i in S))")
    t.have(f"abs({PRODUCT}) <= sqrt({SQUARES})*sqrt(sum(y(i)^2 for i in S))", by="cauchy_schwarz")


@lemma("An inner product against the largest coordinate and the sum of the absolute coordinates", "derivative law")
def product_by_largest(t: Theorem) -> None:
    t.given("finite(S)", "any(i in S for i)")
    t.claim(f"abs({PRODUCT}) <= {LARGEST}*sum(abs(y(i)) for i in S)")
    t.have(f"abs({PRODUCT}) <= {LARGEST}*sum(abs(y(i)) for i in S)", by="holder")
