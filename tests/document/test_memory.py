"""Within one process, as under `--watch`, a written theorem is searched again only where an edit could matter."""

from symslt.document import check_documents, is_theorem
from symslt.proof import tactics

NOTES = r"""%s
\begin{theorem} Let $x > 1$. %s Then $x^2 > 1$. \end{theorem}
\begin{proof} We have \[ x^2 > 2x. \] Also \[ x^2 > %s. \] \end{proof}
"""


def test_a_failure_is_kept_until_what_it_was_given_changes(tmp_path, monkeypatch):
    log, notes = tmp_path / "log", tmp_path / "notes.tex"

    def logged(search):
        def wrapped(*arguments, **options):
            with log.open("a") as file:  # from a forked worker
                file.write(f"{search.__name__}\n")
            return search(*arguments, **options)

        return wrapped

    def saved(*parts, cache=True):
        log.write_text("")
        notes.write_text(NOTES % parts, encoding="utf-8")
        [theorem] = filter(is_theorem, check_documents([notes], timeout=60, cache=cache))
        return theorem.verdict, theorem.message, len(log.read_text().split())

    monkeypatch.setattr(tactics, "establish", logged(tactics.establish))
    *first, searches = saved("", "", "x")
    assert first == ["suspect", "its proof fails in line 3"]
    assert saved("\n", "", "x") == ("suspect", "its proof fails in line 4", 0)
    assert 0 < saved("", "", "1")[2] < searches
    assert saved("", "", "1", cache=False)[2] == searches
    assert saved("", "Suppose that $x > 3$.", "1")[0] == "proved"
