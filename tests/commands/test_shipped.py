"""The shipped library passes."""

import pytest

import symslt
from symslt.proof.library import shipped


@pytest.fixture(scope="module")
def results():
    return symslt.check()


def test_the_whole_library_passes(results):
    assert [result.id for result in results] == [derivation.id for derivation in shipped()]
    assert {result.id: result.verdict for result in results if not symslt.passes(result)} == {}


def test_base_lemmas_are_counted_but_listed_only_in_json(results, cli):
    lemmas = [result.id for result in results if result.role == "lemma"]
    printed = cli("check").stdout
    assert f"{len(lemmas)} base lemmas: {len(lemmas)} proved\n" in printed
    assert f" {lemmas[0]} " not in printed
    assert f" {lemmas[0]} " in cli("check", lemmas[0]).stdout
    assert cli("check", "--json").rows[0]["results"][0]["id"] == lemmas[0]
