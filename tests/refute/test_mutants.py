"""No change to a library result that a model refutes is `proved`.

A mutant has another constant, sign or relation wherever the original part stood, in the proof too, or lacks a
hypothesis. The suite tries a seeded sample; `SYMSLT_MUTANTS=100000 pytest -s` on this file tries all, and counts them.
"""

import os
import random
from collections import Counter
from dataclasses import replace

from symslt.formula import to_text, tree
from symslt.proof import evidence
from symslt.proof.check import check_derivation
from symslt.proof.judge import Judge
from symslt.proof.library import shipped
from symslt.proof.report import Role

SAMPLE = int(os.environ.get("SYMSLT_MUTANTS", 25))
SWAPS = {"+": "-", "-": "+", "*": "/", "/": "*", "<=": "<", ">=": ">", "<": ">", ">": "<", "==": "<"}


def variants(node):
    """Changes to an operation or to the numbers in it."""
    if isinstance(node, tree.Arithmetic) and node.operator in SWAPS:
        yield replace(node, operator=SWAPS[node.operator])
    if isinstance(node, tree.Compare) and node.relations[-1] in SWAPS:
        yield replace(node, relations=(*node.relations[:-1], SWAPS[node.relations[-1]]))
    for old in dict.fromkeys(child for child in tree.children(node) if isinstance(child, tree.Number)):
        for new in (tree.number(old.value + 1), tree.number(old.value - 1)):
            yield tree.map_children(node, lambda child, old=old, new=new: new if child == old else child)


def substituted(script, old, new):
    def change(node):
        return new if node == old else tree.map_children(node, change)

    def formulas(written):
        return [replace(x, text=to_text(change(x.tree))) if old in tree.walk(x.tree) else x for x in written]

    def items(lines):
        return [replace(line, formulas=tuple(formulas(line.formulas)), body=items(line.body)) for line in lines]

    parts = {name: formulas(getattr(script, name)) for name in ("given", "claims")}
    return replace(script, proof=items(script.proof), **parts)


def changes(script):
    """Each with its description, and a function that makes the mutant's script."""
    for k, hypothesis in enumerate(script.given):
        yield f"no {hypothesis.text}", lambda k=k: replace(script, given=script.given[:k] + script.given[k + 1 :])
    for old in dict.fromkeys(node for formula in (*script.given, *script.claims) for node in tree.walk(formula.tree)):
        for new in variants(old):
            yield f"{to_text(new)} for {to_text(old)}", lambda old=old, new=new: substituted(script, old, new)


class Rejected(Exception):
    """A line failed, so the rest of the proof need not be checked."""


def is_proved(result, script):
    mutant = replace(result)
    vars(mutant)["script"] = script
    try:
        return check_derivation(mutant, shipped(), timeout=1).verdict == "proved"
    except Rejected:
        return False


def test_no_refuted_mutant_is_proved(statement, monkeypatch):
    def reject(*_, **__):
        raise Rejected

    monkeypatch.setattr(Judge, "refute", reject)
    results = [result for result in shipped() if result.role in (Role.THEOREM, Role.LEMMA)]
    assert is_proved(shipped()["markov"], shipped()["markov"].script)
    mutants = [(result, *change) for result in results for change in changes(result.script)]
    counts = Counter()
    for result, description, make in random.Random(0).sample(mutants, min(SAMPLE, len(mutants))):
        script = make()
        finding = next(filter(None, (evidence.counterexample(part, seconds=60) for part in statement(script))), None)
        counts[finding.verdict.value if finding else "no counterexample"] += 1
        assert not (finding and is_proved(result, script)), f"{result.id} with {description}: {finding.message}"
    print(dict(counts))
    assert counts["refuted"]
