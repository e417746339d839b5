"""A result is only as strong as what it cites."""

from dataclasses import replace

import pytest

import symslt
from symslt import Role, Verdict
from symslt.formula import Place
from symslt.proof.citations import support
from symslt.proof.report import Result
from symslt.proof.status import exit_status


def result_citing(name, cited, claim="x^2 + 1 >= 2*x"):
    """Five lines, of which the fourth cites."""
    return (
        f'@theorem("{name}")\ndef {name}(t):\n    t.claim("{claim}")\n    t.have("{claim}", by={cited!r})\n\n'
        if cited
        else f'@theorem("{name}")\ndef {name}(t):\n    t.claim("{claim}")\n\n\n'
    )


def checked(file, **options):
    return {result.id: result for result in symslt.check(file, jobs=1, **options)}


def test_an_import_is_listed_by_all_that_rest_on_it(write, cli):
    claim = "f(x) <= 1"
    file = write(
        f'@imported("Quoted", source="a book")\ndef quoted(t):\n    t.claim("{claim}")\n'
        + result_citing("near", "quoted", claim)
        + result_citing("far", "near", claim)
    )
    results = checked(file)
    assert [(r.verdict, r.assumes) for r in results.values()] == [
        ("assumed", ()),
        ("proved", ("quoted",)),
        ("proved", ("quoted",)),
    ]
    run = cli("check", file)
    assert run.exit_code == 0
    assert run.stdout.count("(assumes quoted)") == 2
    assert "(assumes quoted)" in cli("show", "far", file).stdout


def test_a_tested_result_weakens_all_that_rest_on_it(write, cli):
    claim = "abs(sin(n)) >= 1/n^50"  # it turns on how well fractions approximate pi
    source = result_citing("hard", None, claim) + result_citing("near", "hard", claim)
    source += result_citing("far", "near", claim)
    file = write(source.replace("    t.claim", '    t.given("integer(n)", "n >= 2")\n    t.claim'))
    run = cli("check", file, "--json", "--timeout", 6)
    hard, near, far = run.rows[0]["results"]
    assert [one["verdict"] for one in (hard, near, far)] == ["tested"] * 3
    assert {step["verdict"] for step in far["steps"]} == {"proved"}
    assert (near["assumes"], far["assumes"]) == (["hard"], ["hard", "near"])
    assert far["message"] == "it uses near, whose verdict is tested"
    assert run.exit_code == 3


def test_nothing_is_proved_from_a_false_result(write):
    results = checked(write(result_citing("user", "wrong", "x^2 >= x") + result_citing("wrong", None, "x^2 >= x")))
    assert results["user"].verdict is Verdict.UNKNOWN
    assert results["user"].assumes == ("wrong",)


@pytest.mark.parametrize(
    ("verdict", "given", "claim"),
    [("refuted", "x < 1", "x^2 >= x"), ("undefined", "x < 1", "x/x == 1"), ("vacuous", "x < x", "x > 1")],
)
def test_a_true_result_that_uses_a_false_one_is_unknown(write, cli, verdict, given, claim):
    file = write(f"""
        @theorem("Wrong")
        def wrong(t):
            t.given("{given}")
            t.claim("{claim}")
        @theorem("True")
        def user(t):
            t.claim("y^2 >= 0")
            t.have("y < 0 and ({given.replace("x", "y")}) => {claim.replace("x", "y")}", by=wrong)
        """)
    results = checked(file)
    assert (results["wrong"].verdict, results["user"].verdict) == (verdict, "unknown")
    assert f"it uses wrong, whose verdict is {verdict}" in results["user"].message


def test_nothing_is_proved_from_an_erratum(write):
    misprint = '@erratum("Misprint", "slides", corrects="user")\ndef misprint(t):\n    t.claim("x^2 >= x")\n'
    results = checked(write(misprint + result_citing("user", "misprint", "x^2 >= x")))
    assert symslt.passes(results["misprint"])
    assert not symslt.passes(results["user"])


def test_a_false_lemma_that_tactics_used_unasked_is_found(write):
    write('@lemma("Wrong", "fact")\ndef wrong(t):\n    t.claim("exp(x) >= 1")\n', "base.py")
    file = write("import base\n" + result_citing("user", None, "exp(y) >= 1"))
    [user] = symslt.check(file, jobs=1)
    assert (user.verdict, user.assumes) == ("unknown", ("wrong",))


def test_a_theorem_that_cites_itself_fails_at_that_line(write, cli):
    run = cli("check", write(result_citing("circular", "circular", "x^2 >= x")))
    assert "mine.py:5: error: circular cites itself\n" in run.stdout
    assert run.exit_code == 2


def test_a_circle_fails_at_each_citing_line(write, cli):
    pairs = [("a1", "a2"), ("a2", "a3"), ("a3", "a1"), ("outside", "a2")]
    file = write("".join(result_citing(name, cited, "x^2 >= x") for name, cited in pairs))
    for _ in ("cold", "warm"):
        run = cli("check", file)
        assert "mine.py:5: error: a1 cites itself: a1 -> a2 -> a3 -> a1\n" in run.stdout
        assert "mine.py:15: error: a3 cites itself: a3 -> a1 -> a2 -> a3\n" in run.stdout
        assert "mine.py:17: error: it uses a2, whose verdict is error\n" in run.stdout
        assert "4 results: 4 error" in run.stdout


PROVED = Result("known", Role.THEOREM, "", Place("f", 1), Verdict.PROVED, digest="abc")


@pytest.mark.parametrize(
    ("cites", "verdict"), [({"known": "abc"}, "proved"), ({"known": "xyz"}, "unknown"), ({"other": "abc"}, "unknown")]
)
def test_a_citation_must_match_the_statement_that_was_checked(cites, verdict):
    assert support(cites, {"known": PROVED}).verdict == verdict


def test_a_result_that_a_worker_lost_is_not_blamed_on_its_statement():
    lost = replace(PROVED, verdict=Verdict.UNKNOWN, digest="")
    assert support({"known": "abc"}, {"known": lost}).message == "it uses known, whose verdict is unknown"


@pytest.mark.parametrize(
    ("verdicts", "status"),
    [
        ("proved assumed", 0),
        ("proved tested", 3),
        ("unknown suspect", 3),
        ("unknown error", 2),
        ("tested ambiguous", 2),
        ("error refuted unknown", 1),
        ("undefined", 1),
        ("vacuous error", 1),
    ],
)
def test_exit_status(verdicts, status):
    assert exit_status(map(Verdict, verdicts.split())) == status


@pytest.mark.parametrize(("verdict", "status"), [("refuted", 0), ("proved", 1), ("tested", 3), ("error", 2)])
def test_an_erratum_passes_only_when_it_is_refuted(verdict, status):
    assert exit_status([replace(PROVED, role=Role.ERRATUM, verdict=Verdict(verdict))]) == status
