"""Random claims. Each is generated together with a Python function that evaluates it, sharing nothing with symslt."""

import operator
from fractions import Fraction
from typing import NamedTuple

import sympy
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st
from mpmath import MPContext

from symslt.proof import evidence

mp = MPContext()
mp.dps = 700
PATIENCE = 120
SEEDED = settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))


class Term(NamedTuple):
    text: str
    value: object  # a function of the values of the names; it raises ArithmeticError where the term is undefined

    def __repr__(self):
        return self.text


def minus(a, b):
    return mp.zero if abs(a - b) <= abs(a) * mp.mpf(10) ** -650 else a - b


def within(allowed, function):
    def checked(*xs):
        if not allowed(*xs):
            raise ArithmeticError
        return function(*xs)

    return checked


OPERATIONS = {
    "({} + {})": lambda a, b: minus(a, -b),
    "({} - {})": minus,
    "({}*{})": operator.mul,
    "({}/{})": operator.truediv,
    "max({}, {})": max,
    "indicator({} <= {})": lambda a, b: mp.mpf(minus(a, b) <= 0),
    "({})^2": lambda a: a * a,
    "({})^(1/3)": within(lambda a: a >= 0, mp.cbrt),
    "sqrt({})": within(lambda a: a >= 0, mp.sqrt),
    "log({})": within(lambda a: a > 0, lambda a: mp.log(a) if minus(a, 1) else mp.zero),
    "exp({})": mp.exp,
    "abs({})": abs,
    "atan({})": mp.atan,
}
RELATIONS = {"<": operator.lt, "<=": operator.le, "==": operator.eq, "!=": operator.ne}
NUMBERS = [Term(text, lambda _, text=text: mp.mpf(text)) for text in ("1", "2", "3", "0.5")]


def applied(shape, function, *parts):
    return Term(shape.format(*parts), lambda at: function(*(part.value(at) for part in parts)))


def terms(leaves, size):
    def grow(inner):
        return st.one_of(
            st.builds(applied, st.just(shape), st.just(function), *[inner] * shape.count("{}"))
            for shape, function in OPERATIONS.items()
        )

    return st.recursive(leaves | st.sampled_from(NUMBERS), grow, max_leaves=size)


def names(letters):
    return st.sampled_from([Term(name, operator.itemgetter(name)) for name in letters])


def comparisons(sides):
    def compare(a, sign, b):
        return applied(f"{{}} {sign} {{}}", lambda x, y: RELATIONS[sign](minus(x, y), 0), a, b)

    return st.builds(compare, sides, st.sampled_from(list(RELATIONS)), sides)


def number(text):
    """A witness's exact formula, by way of SymPy."""
    return mp.mpf(str(sympy.sympify(text, {"e": sympy.E}, rational=True).evalf(mp.dps)))


def outcome(claim, hypotheses, at):
    assert all(hypothesis.value(at) for hypothesis in hypotheses)
    try:
        return "holds" if claim.value(at) else "refuted"
    except ArithmeticError:
        return "undefined"


def test_every_point_is_a_counterexample(problem):
    verdicts = []

    @settings(SEEDED, max_examples=150)
    @example(Term("x/x == 1", lambda at: at["x"] / at["x"] == 1), [])
    @given(comparisons(terms(names("xy"), 5)), st.lists(comparisons(terms(names("xy"), 2)), max_size=2))
    def check(claim, hypotheses):
        question = problem(f"{claim} | " + "; ".join(map(repr, hypotheses)))
        if finding := evidence.counterexample(question, len(verdicts) % 4 == 0, PATIENCE):
            at = {name: number(text) for name, text in finding.counterexample.items()}
            assert finding.verdict == outcome(claim, hypotheses, at)
            verdicts.append(finding.verdict)

    check()
    assert verdicts.count("refuted") > 15
    assert "undefined" in verdicts


def mean(term):
    def value(at):
        parts = [p * term.value(at | row) for p, row in at["law"]]
        return minus(sum(x for x in parts if x > 0), -sum(x for x in parts if x < 0))

    return Term(f"E({term})", value)


def test_every_finite_model_is_a_counterexample(problem):
    moments = comparisons(terms(st.builds(mean, terms(names("XYt"), 3)), 2))
    verdicts = []

    @settings(SEEDED, max_examples=80)
    @given(moments, st.lists(moments, max_size=1), st.sampled_from(["random", "independent", "iid"]))
    def check(claim, hypotheses, kind):
        question = problem(f"{claim} | " + "; ".join([f"{kind}(X, Y)", *map(repr, hypotheses)]))
        if not (finding := evidence.counterexample(question, seconds=PATIENCE)):
            return
        rows = finding.counterexample["outcomes"]
        at = {name: number(text) for name, text in finding.counterexample.items() if name != "outcomes"}
        at["law"] = [(number(row["p"]), {name: number(row[name]) for name in "XY"}) for row in rows]
        assert finding.verdict == outcome(claim, hypotheses, at)

        def chance(**values):
            return sum(Fraction(row["p"]) for row in rows if values.items() <= row.items())

        assert chance() == 1
        for x, y in ((a["X"], b["Y"]) for a in rows for b in rows):
            assert kind == "random" or chance(X=x, Y=y) == chance(X=x) * chance(Y=y)
            assert kind != "iid" or chance(X=x) == chance(Y=x)
        verdicts.append(finding.verdict)

    check()
    assert verdicts.count("refuted") > 15
