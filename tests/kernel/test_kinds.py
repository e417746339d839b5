"""What kind of thing a name is follows from all its uses, and declarations mean what the refuter takes them to."""

from itertools import permutations

import pytest

import symslt
from symslt.formula import Abbreviation, FormulaError, read, read_problem
from symslt.kernel.statement import state
from symslt.proof import evidence

GRID = "X[i, j] for i in 1..2 for j in 1..2"


def statement(claim, *given):
    definitions = [Abbreviation.of(read(text[1:])) for text in given if text[0] == "="]
    return state([read(text) for text in given if text[0] != "="], definitions, [read(claim)])


@pytest.mark.parametrize(
    ("name", "kind", "given"),
    [
        ("u", "Vector", ["u == v + w", "norm(w) <= 1"]),
        ("mu", "Vector", ["random(X)", "E(X) == mu", "E(norm(X)^2) < oo"]),
        ("y", "Real", ["w == 0", "v == w + y*x", "norm(x) <= 1"]),
        ("y", "Real", ["v == x*y", "norm(x) <= 1"]),
        ("u", "Vector", ["all(s*a in K for a in K for s if s > 0)", "0 in K", "u in K", "norm(u) == 1"]),
        ("u", "Vector", ["=double(w) = 2*w", "norm(double(u)) == 1"]),
        ("A", "Bool", ["independent(X, A)", "E(X) == P(A)"]),
        ("X", "Real", ["independent(X, A)", "E(X) == P(A)"]),
        ("mu", "Vector", ["sample(Z, D)", "E(Z[1]) == mu", "all(norm(Z[i]) <= 1 for i in 1..n)"]),
        ("c", "Real", ["sample(Z, D)", "E(f(Z)) == c", "all(f(x) <= x[1] for x)"]),
        ("c", "Real", ["iid(X[i] for i in 1..n)", "E(f(X)) == c", "all(f(x[1 := z]) <= f(x) for x for z)"]),
        ("c", "Real", ["sample(Z, D)", "signs(s)", "E(f(Z)) == c", "E(f(s)) == c"]),
    ],
)
def test_the_order_of_hypotheses_decides_no_kind(name, kind, given):
    for order in permutations(given):
        assert statement("True", *order).scope.names[name].sort.kind == kind


@pytest.mark.parametrize(
    "given",
    [
        ["u > 0", "norm(u) == 1"],
        ["vector(u, v)", "u*v == 0"],
        ["vector(u)", "u + 1 == u"],
        ["random(X)", "vector(X)", "Var(X) == 1"],
        ["random(X)", "E(X) < oo"],
        ["sample(Z, D)", "almost(1 in Z)"],
        ["sample(Z, D)", "=size(S) = card(S)", "E(size(Z)) == 1"],
        ["iid(X, A)", "E(X) == P(A)"],
        ["all(independent(U, V) for U for V)"],
        ["iid(X)"],
        ["random(X[i] for i in 1..2)", "not independent([X[i] for i in 1..2])"],
        ["random(X, Y)", "not independent({X, Y})"],
    ],
)
def test_what_has_no_reading_is_refused(given):
    with pytest.raises(FormulaError):
        statement("True", *given)


def test_a_family_with_two_indices_has_independent_rows_and_entries():
    rows, entries = (p for p in statement("True", f"independent({GRID})").hypotheses)
    assert rows is statement("True", "random(X)", "independent([X[i, j] for j in 1..2] for i in 1..2)").hypotheses[0]
    assert entries is statement("True", "all(independent(X[i, j] for j in 1..2) for i in 1..2)").hypotheses[0]


def test_a_mean_below_infinity_is_a_condition_and_asserts_nothing():
    assert statement("E(X^2) < oo", "random(X)").claims == statement("integrable(X^2)", "random(X)").claims


@pytest.mark.parametrize(
    ("true", "false", "given"),
    [
        ("norm(E(X)) <= E(norm(X))", "norm(E(X)) == E(norm(X))", ["random(X)", "vector(X)"]),
        ("E(X[1, 1]*X[2, 1]) == E(X[1, 2])^2", "E(X[1, 1]^2) == E(X[1, 2])^2", [f"iid({GRID})"]),
    ],
)
def test_the_refuter_reads_them_too(true, false, given):
    assert evidence.counterexample(read_problem(true, given), seconds=20) is None
    assert evidence.counterexample(read_problem(false, given), thorough=True, seconds=20).verdict == "refuted"


@pytest.mark.parametrize("given", [["random(U)", "independent(U > 0, X, Y)"], ["independent(A, X, Y)", "P(A) > 0"]])
def test_being_independent_of_an_event_makes_nothing_an_event(given):
    for order in permutations(given):
        assert statement("P(X == Y) <= 1", *order).scope.names["X"].sort.kind == "Any"


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        ("P(X == Y or Y == W or X == W) == 1", ["random(U)", "independent(U > 0, X, Y, W)"]),
        ("f([j for j in Ints]) != f([floor(j) for j in Ints])", ["all(f(a) == a(1/2) for a)"]),
        ("not (E(log(X)^2) < oo)", ["random(X)", "any(X == 0 for outcome)"]),
    ],
)
def test_what_holds_only_by_an_accident_of_reading_is_not_proved(claim, given):
    assert symslt.prove(claim, given=given, timeout=3).verdict != "proved"
