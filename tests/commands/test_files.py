"""A file is written whole or not at all, and never over someone's work."""

from pathlib import Path

import pytest

from symslt import InputError
from symslt.proof.files import write_file, write_output


@pytest.mark.parametrize(
    ("fault", "raised"), [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(28, "No space left"), InputError)]
)
def test_an_interrupted_write_leaves_the_old_file_and_no_other(tmp_path, monkeypatch, fault, raised):
    def half(path, content):
        path.write_text("ne")
        raise fault

    file = write_file(tmp_path / "plot.svg", b"old")
    monkeypatch.setattr(Path, "write_bytes", half)
    with pytest.raises(raised):
        write_file(file, b"new")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"plot.svg": "old"}


def test_a_file_is_kept_unless_it_may_be_overwritten(tmp_path):
    file = write_file(tmp_path / "new" / "mine.py", b"mine", overwrite=False)
    with pytest.raises(InputError, match="File exists"):
        write_file(file, b"theirs", overwrite=False)
    assert [path.read_text() for path in file.parent.iterdir()] == ["mine"]


def test_a_link_is_written_through(tmp_path):
    (link := tmp_path / "link.svg").symlink_to(target := tmp_path / "plot.svg")
    write_file(link, b"drawn")
    assert link.is_symlink()
    assert target.read_text() == "drawn"


def test_output_replaces_only_what_symslt_wrote(tmp_path):
    file = write_output(tmp_path / "plot.svg", b"first")
    assert write_output(file, b"second").read_text() == "second"
    file.write_text("edited")
    with pytest.raises(InputError, match="not written by symslt, or edited since"):
        write_output(file, b"third")
    assert write_output(file, b"edited").read_text() == "edited"
    file.write_text("edited again")
    assert write_output(file, b"third", force=True).read_text() == "third"


def test_a_report_does_not_replace_a_page_of_the_users(write, cli):
    Path("notes.md").write_text("$$x^2 \\ge 0$$\n")
    Path("index.html").write_text("my home page")
    assert cli("check", "notes.md", "--html", "index.html").exit_code == 2
    assert Path("index.html").read_text() == "my home page"
    assert cli("check", "notes.md", "--html", "index.html", "--force").exit_code == 0
    assert cli("check", "notes.md", "--html", "index.html").exit_code == 0
