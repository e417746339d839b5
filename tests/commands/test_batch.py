"""A row of a batch is the claim that its author means, or an error."""

import json

import pytest

import symslt


@pytest.fixture
def row(tmp_path):
    def row(fields):
        (tmp_path / "claims.jsonl").write_text(f'{{"claim": "log(n) <= n - 1", {fields}}}')
        [read] = symslt.read_batch(tmp_path / "claims.jsonl")
        return read

    return row


GIVEN = ["givens", "Given", "GIVEN", "given ", "gvien", "hypotheses", "hypothesis", "assume", "assumes", "assumptions"]
GIVEN += ["constraints", "where", "such_that", "domain", "sideConditions", "extra_hypotheses"]


@pytest.mark.parametrize(
    ("key", "value", "right"),
    [
        *((key, ["n > 0"], "given") for key in GIVEN),
        *((key, ["n"], "integers") for key in ["integer", "Integers", "ints", "intgers", "integer_symbols"]),
        ("By", "markov", "by"),
    ],
)
def test_a_near_miss_is_an_error_that_names_the_right_key(row, key, value, right):
    answer = row(f'"{key}": {json.dumps(value)}')
    assert answer.verdict == "error"
    assert answer.message.endswith(f':1: the field "{key}" would be ignored; write "{right}"')


@pytest.mark.parametrize(
    "fields",
    [
        *(f'"{key}": "n > 0"' for key in ["plain", "source", "topic", "hint", "note", "comment", "answer", "proof"]),
        *(
            f'"{key}": "x"'
            for key in ["for", "direction", "value", "truth", "domain", "where", "given_by", "interest", "points"]
        ),
        *(
            f'"{key}": 0.5'
            for key in ["confidence", "contributors", "description", "precision", "integral", "difficulty"]
        ),
        '"witness": {"n": "0", "given": 1}, "assumes": [], "latex": null, "tag": 1, "tag": 2',
    ],
)
def test_other_fields_are_ignored(row, fields):
    assert row(fields) == symslt.Claim("log(n) <= n - 1", id=1)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ('"given": "n > 0", "given": "n < 9"', '"given" twice'),
        ('"claim": "n <= n"', '"claim" twice'),
        ('"latex": "n < n"', "and not both"),
    ],
)
def test_no_part_of_a_row_is_dropped(row, fields, message):
    assert message in row(fields).message


def test_every_batch_that_is_named_is_read(cli, tmp_path):
    (file := tmp_path / "claims.jsonl").write_text('{"claim": "x < x"}')
    run = cli("prove", "--batch", file, "--batch", "-", "--json", stdin='{"claim": "x <= x"}')
    assert [row["verdict"] for row in run.rows] == ["refuted", "proved"]


def test_utf_16_is_named(tmp_path):
    (file := tmp_path / "claims.jsonl").write_text('{"claim": "x <= x"}', "utf-16")
    with pytest.raises(symslt.InputError, match="is in UTF-16"):
        symslt.read_batch(file)
