"""The cache saves work, and never changes a verdict."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import symslt
from symslt.proof import cache, workers

SOURCE = """
BOUND = "x^2 + 1 >= 2*x"

@theorem("First")
def first(t):
    t.claim(BOUND)

@theorem("Second")
def second(t):
    t.claim("y^2 + 2 >= 2*y")
    t.have("y^2 + 1 >= 2*y", by=first)

@theorem("Apart")
def apart(t):
    t.claim("z^2 >= 0")
"""
ALL = ["first", "second", "apart"]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("SYMSLT_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def check(folder, write, monkeypatch):
    """Checks a source, and gives its results with the ids that went to a worker."""
    sent, as_finished = [], workers.as_finished

    def spy(task, inputs, *rest, **options):
        sent.extend(derivation.id for derivation in inputs if isinstance(derivation, symslt.Derivation))
        return as_finished(task, inputs, *rest, **options)

    def check(source=SOURCE, name="mine.py", **options):
        sent.clear()
        return symslt.check(write(source, name), jobs=1, **options), list(sent)

    monkeypatch.setattr(workers, "as_finished", spy)
    return check


def test_a_second_run_checks_nothing_and_says_the_same(check):
    cold, sent = check()
    assert sent == ALL
    assert all(map(symslt.passes, cold))
    assert check() == (cold, [])


def test_no_cache_neither_reads_nor_writes(check, folder):
    check(cache=False)
    assert not folder.exists()
    check()
    assert check(cache=False)[1][:3] == ALL


def test_the_grid_is_not_answered_by_a_run_without_it(check):
    check()
    assert check(grid=True)[1] == ALL


def test_a_run_with_the_grid_answers_one_without_it(check):
    with_grid, _ = check(grid=True)
    plain, sent = check()
    assert sent == []
    assert plain == check(cache=False)[0] != with_grid


def test_an_edited_statement_is_checked_again_with_its_dependants(check):
    check()
    results, sent = check(SOURCE.replace("x^2 + 1 >= 2*x", "x^2 + 1 >= 3*x"))  # not within the function, and as long
    assert sent == ["first", "second"]
    assert [result.verdict for result in results] == ["refuted", "unknown", "proved"]


def test_an_edited_proof_is_checked_again_alone_and_still_weakens_its_dependants(check):
    check()
    results, sent = check(SOURCE.replace("t.claim(BOUND)", 't.claim(BOUND)\n    t.have("x^2 >= x")'))
    assert sent == ["first"]
    assert [result.verdict for result in results] == ["refuted", "unknown", "proved"]


def test_a_moved_result_is_not_checked_again_and_has_its_new_lines(check):
    check()
    moved = "# one\n# two\n" + SOURCE
    results, sent = check(moved, "elsewhere/mine.py")
    assert sent == []
    assert results == check(moved, "elsewhere/mine.py", cache=False)[0]


def test_a_failure_is_remembered_only_by_this_process_and_for_the_same_means(check):
    source = SOURCE.replace("z^2 >= 0", "z^2 > 0")
    cold, _ = check(source)
    assert check(source) == (cold, [])
    assert check(source, timeout=30)[1] == ["apart"]
    assert check(source + '@lemma("New")\ndef fresh(t):\n    t.claim("2 > 1")\n')[1] == ["apart", "fresh"]
    cache._failures.clear()
    assert check(source)[1] == ["apart"]


def test_a_new_checker_checks_everything_again(check, monkeypatch):
    check()
    monkeypatch.setattr(cache, "_CHECKER_DIGEST", b"another")
    assert check()[1] == ALL


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"",
        lambda content: content[: len(content) // 2],
        lambda content: b"\xff\x00" * 50,
        lambda content: content.replace(b'"proved"', b'"tested"'),
    ],
)
def test_a_damaged_entry_is_a_miss(check, folder, damage):
    cold, _ = check()
    for file in folder.iterdir():
        file.write_bytes(damage(file.read_bytes()))
    assert check() == (cold, ALL)


def test_an_entry_under_another_key_is_a_miss(check, folder):
    cold, _ = check()
    one, *others = folder.glob("*.jsonl")
    for other in others:
        shutil.copy(one, other)
    results, sent = check()
    assert (results, len(sent)) == (cold, 2)


def test_a_cache_that_cannot_be_written_is_no_error(check, folder):
    folder.write_text("a file is in the way")
    assert all(map(symslt.passes, check()[0]))


def test_a_full_disk_leaves_no_partial_file(check, folder, monkeypatch):
    def fill(path, content):
        path.write_text("part")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill)
    assert all(map(symslt.passes, check()[0]))
    assert not list(folder.iterdir())


def test_two_runs_at_once_agree(folder, write):
    command = [sys.executable, "-m", "symslt", "check", write(SOURCE), "--json"]
    runs = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(2)]
    first, second = (run.communicate()[0] for run in runs)
    assert first == second
    assert [run.returncode for run in runs] == [0, 0]
    assert sorted(file.suffix for file in folder.iterdir()) == [".certificate"] * 3 + [".jsonl"] * 3
