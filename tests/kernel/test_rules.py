"""Each rule refuses what would be unsound."""

import copy
import pickle
from fractions import Fraction
from itertools import permutations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from symslt.formula import FormulaError, read
from symslt.kernel import rules
from symslt.kernel.axioms import AXIOMS, axiom_statement
from symslt.kernel.build import FALSE, ONE, ZERO, add, eq, forall, le, lt
from symslt.kernel.facts import Fact
from symslt.kernel.ring import canonical
from symslt.kernel.smt import Theory
from symslt.kernel.sorts import BOOL, REAL, KernelError, fun, over_points
from symslt.kernel.statement import digest, state
from symslt.kernel.terms import Term, lam, num, op, substitute, var
from symslt.prover.readback import show

x, y = var("x"), var("y")


def statement(claim, *hypotheses):
    return state([read(text) for text in hypotheses], (), [read(claim)])


def term(claim, *hypotheses):
    return statement(claim, *hypotheses).claims[0].term


@pytest.mark.parametrize(
    "forgery",
    [
        lambda fact: Fact(),
        lambda fact: Term(),
        lambda fact: setattr(fact, "statement", FALSE),
        lambda fact: setattr(fact.statement, "op", "false"),
        pickle.dumps,
        copy.copy,
    ],
)
def test_facts_and_terms_are_sealed(forgery):
    with pytest.raises(KernelError):
        forgery(rules.assume(le(x, y)))


@pytest.mark.parametrize(
    "misuse",
    [
        lambda: rules.generalise(x, rules.assume(le(x, y))),
        lambda: rules.modus_ponens(rules.assume(op("implies", le(x, y), FALSE)), rules.assume(le(y, x))),
        lambda: rules.specialise(rules.assume(le(x, y)), x),
        lambda: rules.specialise(rules.assume(forall(x, le(x, y))), FALSE),
        lambda: rules.instantiate(rules.assume(le(x, y)), {le(x, y): FALSE}),
        lambda: rules.instantiate(rules.assume(le(x, y)), {x: FALSE}),
        lambda: rules.rewrite(rules.assume(le(x, y)), lam(x, le(x, x)), rules.ring(le(x, x))),
        lambda: rules.rewrite(rules.assume(eq(x, y)), lam(x, le(x, ZERO)), rules.assume(le(y, ZERO))),
        lambda: rules.ring(term("x/x == 1")),
        lambda: rules.ring(lt(x, y), rules.assume(le(x, y))),
        lambda: rules.assume(x),
        lambda: rules.assume(forall(x, le(x, y)).args[0].args[0]),
        lambda: lam(y, forall(x, le(x, y)).args[0].args[0]),
        lambda: num(0.1),
        lambda: add(x, FALSE),
        lambda: over_points("Law", fun(REAL, BOOL)),
    ],
)
def test_misuse_is_refused(misuse):
    with pytest.raises(KernelError):
        misuse()


def test_instantiation_changes_the_hypotheses_too():
    fact = rules.instantiate(rules.assume(le(x, y)), {x: ONE})
    assert fact.hypotheses == {le(ONE, y)} == {fact.statement}


def test_substitution_does_not_capture():
    assert substitute(forall(x, le(x, y)), {y: x}) is forall(y, le(y, x))


def test_the_mark_of_a_citation_spreads():
    cited = rules.cite("elsewhere", lt(x, y))
    assert rules.generalise(x, rules.decide(le(x, y), [cited])).citations == cited.citations != frozenset()


@pytest.mark.parametrize("name", ["choose_ae", "fubini", "resample", "seq_ext"])
def test_a_set_cannot_stand_for_a_point(name):
    axiom = rules.axiom(name)
    for sort in axiom.statement.sorts:
        with pytest.raises(KernelError):
            rules.instantiate(axiom, {}, {sort: fun(REAL, BOOL)})


def test_a_number_cannot_stand_for_a_vector():
    axiom = rules.axiom("inner_positive")
    with pytest.raises(KernelError):
        rules.instantiate(axiom, {}, dict.fromkeys(axiom.statement.sorts, REAL))


@pytest.mark.parametrize("theory", Theory)
@pytest.mark.parametrize(
    ("claim", "hypotheses"),
    [
        ("x*(1/x) == 1", []),
        ("x^(1/2)*x^(1/2) == x", []),
        ("x <= 0 or x >= 1", []),
        ("n/2 in Ints", ["n in Ints"]),
        ("x in Ints", ["2*x in Ints"]),
        ("x in Ints", ["x + y in Ints"]),
        ("max(n, 1/2) in Ints", ["n in Ints"]),
        ("2*n != 3*m", ["n in Ints", "m in Ints"]),
        ("n/3 <= 0 or n/3 >= 1", ["n in Ints"]),
        ("f(x) + 0 == f(y)", []),
        ("sum(k for k in 1..n) == sum(n for k in 1..n)", []),
    ],
)
def test_z3_does_not_decide_what_is_false(claim, hypotheses, theory):
    stated = statement(claim, *hypotheses)
    assert rules.decide(stated.claims[0].term, list(map(rules.assume, stated.hypotheses)), theory) is None


@pytest.mark.parametrize("theory", [Theory.REAL, Theory.MIXED])
def test_z3_does_not_refute_a_system_that_has_a_solution(theory):
    """Z3Prover/z3#6098. Version 4.13 fails this, for some orders of the variables. Take b = 0, c = 1 = -d, a = 1/2."""
    system = ["0 < {a}", "0 == 1 + {b}^2 - {c}^2", "0 == 1 + {b}^2 - {d}^2", "0 == 1 + {a}*{d} - {a}*{c}"]
    for names, order in product(permutations("vbju"), (system, system[::-1])):
        stated = statement("False", *(text.format(**dict(zip("abcd", names, strict=True))) for text in order))
        assert rules.decide(FALSE, list(map(rules.assume, stated.hypotheses)), theory) is None


def test_z3_knows_that_no_integer_lies_between_neighbours():
    stated = statement("x <= k or x >= k + 1", "x in Ints", "k in Ints")
    assert rules.decide(stated.claims[0].term, list(map(rules.assume, stated.hypotheses)))


@pytest.mark.parametrize(
    ("claim", "conditions"),
    [
        ("x/x == 1", ["x != 0"]),
        ("0*log(x) == 0", ["x > 0"]),
        ("x > 0 => sqrt(x) > 0", ["x > 0 => x >= 0"]),
        ("x == 0 or 1/x != 0", []),
        ("indicator(1 < 0 < 1/x) == 0", [None, "x != 0"]),
        ("sum(1/k for k in 1..n) > 0", ["n in Ints", "all(i != 0 for i in 1..n)", "finite(1..n)"]),
        ("sum(1/2^k for k in 1..oo) > 0", [None, None, "summable(1/2^i for i in 1..oo)"]),
        ("sup(f(x) for x in Reals) > 0", ["any(True for x in Reals)", "bounded_above(f(x) for x in Reals)"]),
    ],
)
def test_definedness_comes_from_the_formula_as_written(claim, conditions):
    found = [show(condition) for condition in statement(claim).claims[0].conditions]
    assert len(found) == len(conditions)
    assert all(wanted in (None, condition) for wanted, condition in zip(conditions, found, strict=True))


def test_a_hypothesis_about_a_mean_brings_integrability():
    assert [p.op for p in statement("a <= a", "random(X)", "E(X) == 0").hypotheses] == ["integrable", "eq"]


@pytest.mark.parametrize("claim", ["E(X) == 0", "x + oo > 0", "exp > 0", "sum(k for k ~ D) == 0", "random(X) or True"])
def test_nonsense_has_no_meaning(claim):
    with pytest.raises(FormulaError):
        statement(claim)


def test_a_digest_tells_statements_apart_but_not_their_bound_names():
    first, renamed, other = (digest(term(f"sum({t} for {k} in 1..n) > 0")) for t, k in ("ii", "jj", "ni"))
    assert first == renamed != other


def test_the_axioms_are_few_and_have_no_guards_left():
    assert sum(not axiom.is_definition for axiom in AXIOMS.values()) <= 42
    assert not any("guard" in repr(axiom_statement(name)) for name in AXIOMS)


def value(t, point):
    """An evaluator of its own, in exact arithmetic."""
    if not t.args:
        return {"true": True, "false": False}.get(t.op, point.get(t, t.data))
    a, b, c = [*(value(arg, point) for arg in t.args), None, None][:3]
    invert = lambda v: 1 / v if v else Fraction(0)  # noqa: E731
    return {
        "add": lambda: a + b,
        "mul": lambda: a * b,
        "inv": lambda: invert(a),
        "pow": lambda: a**b if b >= 0 else invert(a) ** -b,
        "abs": lambda: abs(a),
        "min": lambda: min(a, b),
        "max": lambda: max(a, b),
        "if": lambda: b if a else c,
        "le": lambda: a <= b,
        "lt": lambda: a < b,
        "eq": lambda: a == b,
        "not": lambda: not a,
    }[t.op]()


numbers = st.sampled_from([Fraction(k, 2) for k in range(-4, 5)])
terms = st.recursive(
    st.sampled_from([x, y]) | numbers.map(num),
    lambda part: st.one_of(
        st.builds(op, st.sampled_from(["add", "mul", "min", "max"]), part, part),
        st.builds(op, st.sampled_from(["inv", "abs"]), part),
        st.builds(op, st.just("pow"), part, st.integers(-3, 3).map(num)),
        st.builds(
            op,
            st.just("if"),
            st.builds(op, st.sampled_from(["le", "lt", "eq"]), part, part),
            st.just(ONE) | part,
            st.sampled_from([ZERO, num(-1)]) | part,
        ),
    ),
    max_leaves=8,
)


@settings(derandomize=True, max_examples=600, deadline=None)
@given(terms, terms, numbers, numbers)
def test_the_canonical_form_keeps_the_value(s, t, a, b):
    point = {x: a, y: b}
    for whole in (op("mul", op("mul", s, t), op("inv", s)), op("mul", s, s), le(s, t), eq(s, t)):
        assert value(canonical(whole), point) == value(whole, point)


@pytest.mark.parametrize("theory", list(Theory))
def test_a_decision_leaves_nothing_behind_for_the_next(theory):
    x = var("x")
    absurd = [rules.assume(op("lt", x, num(0))), rules.assume(op("lt", num(0), x))]
    for effort in (1, 200_000):  # whether it is interrupted or not
        rules.decide(FALSE, absurd, theory, effort)
        assert rules.decide(FALSE, absurd[:1], theory) is None
        assert rules.decide(FALSE, absurd[1:], theory) is None
        assert rules.decide(FALSE, absurd, theory)
