"""A law that a tactic states in its own variables finds the library's lemma."""

import importlib
import pkgutil

import pytest

import symslt.prover
from symslt.kernel.terms import var
from symslt.proof.library import shipped
from symslt.prover.laws import StatedLaw
from symslt.prover.lemmas import Tag, Unavailable, parts_of


def stated_laws():
    """Those that the prover's modules hold, alone or in a table."""
    found = {}
    for module in pkgutil.walk_packages(symslt.prover.__path__, "symslt.prover."):
        for value in vars(importlib.import_module(module.name)).values():
            members = value.values() if isinstance(value, dict) else value if isinstance(value, tuple) else [value]
            found |= {law: None for law in members if isinstance(law, StatedLaw)}
    return list(found)


def lemma_behind(law, lemmas=None):
    (citation,) = law.found_in(lemmas or shipped().lemmas()).citations
    return citation.name


def test_the_library_has_every_law_that_the_prover_states():
    laws, lemmas = stated_laws(), shipped().lemmas()
    assert len(laws) > 50
    for law in laws:
        assert lemma_behind(law, lemmas)


def test_the_variables_are_the_tactics_own():
    fact = StatedLaw(Tag.LOG_LAW, "log(base^p) == log(base)*p").found_in(shipped().lemmas())
    assert parts_of(fact.statement)[1].variables == {var("base"), var("p")}


def test_a_hypothesis_tells_two_laws_apart():
    assert lemma_behind(StatedLaw(Tag.POWER_LAW, "(u^p)^q == u^(p*q)", "u > 0")) == "power_power"
    assert lemma_behind(StatedLaw(Tag.POWER_LAW, "(u^p)^q == u^(p*q)", "u >= 0")) == "power_power_nonnegative"


@pytest.mark.parametrize(("claim", "before"), [("log(x + y) == log(x)", None), ("log(exp(x)) == x", "log_exp")])
def test_a_false_law_or_a_later_one_is_unavailable(claim, before):
    with pytest.raises(Unavailable):
        StatedLaw(Tag.LOG_LAW, claim).found_in(shipped().lemmas(before=before))
