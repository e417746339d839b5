"""A printed formula reads back as the same formula."""

from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from symslt.formula import read, read_problem, to_text, tree
from symslt.formula.tree import Arithmetic, Binder, Compare, Connective, ForClause, Index, Name, Negate, call
from symslt.formula.typeset import to_latex

NAMES = ["a", "b", "n", "x", "x'", "delta", "lambda", "L_n", "L_star", "mu_hat", "Dev", "pi"]
NUMBERS = ["0", "1", "2", "12", "0.50"]
UNARY = ["exp", "log", "log2", "sqrt", "abs", "floor", "ceil", "factorial", "sin", "cosh", "atan", "E", "Var", "f"]
RANGE = ForClause("i", tree.Range(read("1"), Name("n")))
CLAUSES = {
    "sum": [RANGE],
    "prod": [RANGE],
    "max": [RANGE],
    "sup": [ForClause("g", Name("G"))],
    "inf": [ForClause("t", Name("Reals"))],
}


KNOWN = st.sampled_from([read(f"E(Y given {known})").arguments[0].known for known in ("X", "X, Z", "X > 0", "abs(X)")])


def integral(body, low, high):
    return Binder("integral", body, (ForClause("x", tree.Interval(read(low), read(high))),))


def comparisons(terms):
    return st.builds(
        lambda a, sign, b: Compare((a, b), (sign,)), terms, st.sampled_from(["<", "<=", ">=", "==", "!="]), terms
    )


def conditions(terms):
    simple = comparisons(terms)
    joined = st.builds(Connective, st.sampled_from(["and", "or"]), simple, simple)
    return st.one_of(simple, simple, joined, st.builds(Connective, st.just("or"), joined, simple))


def compound(terms):
    arithmetic = st.builds(Arithmetic, st.sampled_from("+-**//^"), terms, terms)
    arithmetic = arithmetic.filter(lambda node: (node.operator, node.right) != ("^", Name("Dev")))  # that is a label
    return st.one_of(
        arithmetic,
        arithmetic.map(lambda node: node),
        st.builds(Negate, terms),
        st.builds(call, st.sampled_from(UNARY), terms),
        st.builds(call, st.sampled_from(["min", "max", "binomial"]), terms, terms),
        st.builds(call, st.sampled_from(["P", "indicator"]), conditions(terms)),
        st.builds(call, st.just("P"), st.builds(tree.Not, conditions(terms))),
        st.builds(lambda kind, body: Binder(kind, body, tuple(CLAUSES[kind])), st.sampled_from(sorted(CLAUSES)), terms),
        st.builds(lambda term: Binder("sum", Arithmetic("*", Index(Name("w"), Name("i")), term), (RANGE,)), terms),
        st.builds(integral, terms, st.sampled_from(["0", "a", "-oo"]), st.sampled_from(["n + 1", "oo"])),
        st.builds(lambda term: call("∂", tree.Lambda(("x",), Arithmetic("+", term, Name("x"))), Name("x")), terms),
        st.builds(
            lambda kind, term, known: call(kind, tree.Given(term, known)), st.sampled_from(["E", "Var"]), terms, KNOWN
        ),
        st.builds(tree.Conditional, terms, comparisons(terms), terms),
    )


FORMULAS = comparisons(st.recursive(st.sampled_from(NAMES + NUMBERS).map(read), compound, max_leaves=9))


def unshadowed(node, index="h"):
    """With the indices i, j, k, ... for sums inside sums, as anyone would write them."""
    if isinstance(node, Binder) and node.clauses == (RANGE,):
        index = chr(ord(index) + 1)
        return Binder(node.kind, unshadowed(node.body, index), (replace(RANGE, variable=index),))
    return Name(index) if node == Name("i") else tree.map_children(node, lambda child: unshadowed(child, index))


def signs_outside(node):
    """On paper, -ab and -a/b do not show what the sign belongs to. This is the only difference allowed."""
    match node := tree.map_children(node, signs_outside):
        case Arithmetic("*" | "/", Negate(operand)):
            return Negate(signs_outside(replace(node, left=operand)))
    return node


@settings(derandomize=True, database=None, max_examples=400, deadline=None)
@given(FORMULAS, st.booleans())
def test_a_printed_formula_reads_back_the_same(formula, display):
    formula = read(to_text(unshadowed(formula)))  # with positions, as an author's formula has
    latex = to_latex(formula, display=display)
    found = read_problem(latex, latex=True).claim
    assert to_text(signs_outside(found)) == to_text(signs_outside(formula)), latex
