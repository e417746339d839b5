"""A proof still passes when it is written another way: with sides, factors, terms and hypotheses in another order."""

from dataclasses import replace
from random import Random

import pytest

from symslt.formula import read, to_text
from symslt.formula.tree import Arithmetic, Compare, map_children
from symslt.proof.library import shipped
from symslt.proof.report import Move

MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}
SHIPPED = [
    "markov",
    "chebyshev",
    "chebyshev_sum",
    "chernoff",
    "hoeffding_mgf",
    "hoeffding_two_sided",
    "union_bound",
    "finite_class",
    "maximal_inequality",
    "mcdiarmid",
    "erm_uniform_deviation",
    "error_decomposition",
    "sauer",
    "sauer_for_sets",
    "hinge_lipschitz",
    "rkhs_sup_bound",
    "margin_loss",
]
INLINE = {
    "a tail": """
        t.given("random(X)", "integrable(X^4)", "u > 0", "E(X^4) == 3*v^2")
        t.claim("P(abs(X) >= u) <= 3*v^2/u^4")
        t.chain("P(abs(X) >= u)")
        t.step("= P(X^4 >= u^4)")
        t.step("<= 3*v^2/u^4", by="markov")
    """,
    "a recurrence": """
        t.given("0 < q < 1", "b >= 0", "all(a[k + 1] == q*a[k] + b for k in 0..oo)", "n in 0..oo")
        t.claim("a[n] <= q^n*a[0] + b/(1 - q)")
        with t.induct("k in 0..oo", "a[k] <= q^k*a[0] + b/(1 - q)"):
            t.chain("a[k + 1]")
            t.step("<= q*(q^k*a[0] + b/(1 - q)) + b")
            t.step("= q^(k + 1)*a[0] + b/(1 - q)")
    """,
    "a gradient step": """
        t.given("eta > 0", "vector(w, g)", "norm(g) <= G")
        t.define("v = w - eta*g")
        t.claim("2*eta*inner(g, w) <= norm(w)^2 - norm(v)^2 + eta^2*G^2")
        t.have("2*eta*inner(g, w) == norm(w)^2 - norm(v)^2 + eta^2*norm(g)^2")
    """,
    "a mean": """
        t.given("n in 1..oo", "independent(X[i] for i in 1..n)", "u > 0")
        t.given("all(0 <= X[i] <= 1 and E(X[i]) == mu for i in 1..n)")
        t.claim("P(1/n*sum(X[i] for i in 1..n) <= mu + u) >= 1 - exp(-2*n*u^2)")
        t.have("P(sum(X[i] for i in 1..n) >= n*mu + n*u) <= exp(-2*n*u^2)", by="hoeffding")
    """,
}


def reordered(node, random):
    """The formula with about half of its sums, products and comparisons the other way round."""
    match node := map_children(node, lambda child: reordered(child, random)):
        case Arithmetic("+" | "*" as operator, left, right) if random.random() < 0.5:
            return Arithmetic(operator, right, left)
        case Compare(operands, relations) if set(relations) <= set(MIRRORED) and random.random() < 0.5:
            return Compare(operands[::-1], tuple(MIRRORED[relation] for relation in reversed(relations)))
    return node


def rewritten(derivation, random):
    """The same derivation in other words. An equation that names a term or a witness keeps the name on its left."""

    def formula(old, is_naming=False):
        tree = old.tree
        if not (is_naming or old.is_definition):
            new = reordered(tree, random)
        elif isinstance(tree, Compare) and not old.notion:
            new = replace(tree, operands=(tree.operands[0], *(reordered(one, random) for one in tree.operands[1:])))
        else:
            return old
        return replace(old, text=to_text(new))

    def line(item):
        formulas = (formula(one, item.move is Move.EXHIBIT and k > 0) for k, one in enumerate(item.formulas))
        return replace(item, formulas=tuple(formulas), body=list(map(line, item.body)))

    script = derivation.script
    given, definitions, claims = (
        list(map(formula, part)) for part in (script.given, script.definitions, script.claims)
    )
    random.shuffle(given)
    proof = list(map(line, script.proof))
    return derivation.revised(replace(script, given=given, definitions=definitions, claims=claims, proof=proof))


def test_every_order_is_reached():
    found = {to_text(reordered(read("a*b <= c + d"), Random(seed))) for seed in range(60)}
    sides = [(product, total) for product in ("a*b", "b*a") for total in ("c + d", "d + c")]
    assert found == {text for small, large in sides for text in (f"{small} <= {large}", f"{large} >= {small}")}


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", [*SHIPPED, *INLINE])
def test_a_rewritten_proof_passes(written, searched, name, seed):
    original = written(INLINE[name]) if name in INLINE else shipped()[name]
    result = searched(rewritten(original, Random(f"{name} {seed}")))
    lost = [(step.formulas, step.finding.message) for step in result.steps if step.finding.verdict != "proved"]
    assert result.verdict == "proved", (result.given, lost)
    assert original.id not in result.cites
