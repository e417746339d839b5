"""What a user's run takes on trust about the shipped library is verified here."""

import pytest

import symslt
from symslt.proof import run
from symslt.proof.library import shipped
from symslt.proof.limits import Limits
from symslt.proof.workspace import Workspace


@pytest.fixture(scope="module")
def results():
    """With no target every derivation is asked for, so none is trusted."""
    return symslt.check()


def test_the_whole_library_passes(results):
    assert [result.id for result in results] == [derivation.id for derivation in shipped()]
    assert {result.id: result.verdict for result in results if not symslt.passes(result)} == {}


def test_trusting_the_library_gives_what_checking_it_gives(results, monkeypatch):
    monkeypatch.setattr(run.Run, "_is_trusted", lambda *_: True)
    trusted = run.Run(Workspace(), Limits(), cache=True).cited(list(shipped()))
    assert not any(result.lines for result in trusted)
    assert [(one.id, one.verdict, one.digest, set(one.assumes)) for one in trusted] == [
        (one.id, one.verdict, one.digest, set(one.assumes)) for one in results
    ]


def test_base_lemmas_are_counted_but_listed_only_in_json(results, cli):
    lemmas = [result.id for result in results if result.role == "lemma"]
    printed = cli("check").stdout
    assert f"{len(lemmas)} base lemmas: {len(lemmas)} proved\n" in printed
    assert f" {lemmas[0]} " not in printed
    assert f" {lemmas[0]} " in cli("check", lemmas[0]).stdout
    assert cli("check", "--json").rows[0]["results"][0]["id"] == lemmas[0]
