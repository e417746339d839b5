"""The HTML style and the display in a notebook."""

import html
import json
import re
import shutil
from html.parser import HTMLParser

import pytest

import symslt
from symslt.notes.mathml import mathml
from symslt.notes.settings import Settings
from symslt.proof.report import Finding, Verdict

# Runs in each page, inside a frame as wide as a phone or a laptop.
PROBE = """<script>addEventListener("load", () => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const found = (query) => {
    search_box.value = query;
    search_box.dispatchEvent(new Event("input"));
    return all("#found li").map((item) => item.querySelector("a")?.getAttribute("href") ?? item.textContent);
  };
  const search_box = document.getElementById("search");
  const seen = { width: innerWidth, overflow: document.documentElement.scrollWidth - innerWidth };
  const formulas = all("math").filter((math) => math.textContent || !math.querySelector("mspace"));  // not spacers
  seen.unset = formulas.filter((math) => !math.clientHeight || math.textContent.includes("\\\\")).length;
  seen.images = all("img").map((image) => image.naturalWidth > 0);
  seen.folded = all(".argument").slice(0, 1).flatMap((argument) => {
    const before = argument.checkVisibility();
    argument.previousElementSibling.click();
    return [before, argument.checkVisibility()];
  });
  const press = (key) => document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  found("hoeffding");
  seen.keys = ["/", "ArrowDown", "Escape"].map((key) => (press(key), document.activeElement.tagName));
  seen.keys.push(all("#found li").length);
  seen.found = [found("HOEFFDING’S lemma")[0], ...found("xyzzy")];
  parent.postMessage(seen, "*");
})</script>"""
FRAMES = """<pre></pre><script>addEventListener("message", (event) =>
  document.querySelector("pre").append(JSON.stringify(event.data) + "\\n"))</script>"""


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.elements, self.text = [], ""
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data

    def values(self, *names):
        return [attributes[name] for _, attributes in self.elements for name in names if name in attributes]


@pytest.fixture(scope="module")
def library_site(tmp_path_factory):
    site = tmp_path_factory.mktemp("library") / "site"
    symslt.write_notes(styles=["html"], out=site, settings=Settings())
    return site


def test_every_link_of_the_site_leads_somewhere_in_it(library_site):
    pages = {file.name: Page(file.read_text()) for file in library_site.glob("*.html")}
    links = [link for page in pages.values() for link in page.values("href", "src") if not link.startswith("data:")]
    assert len(links) > 50
    for file, _, anchor in (link.partition("#") for link in links):
        assert (library_site / file).is_file()
        assert not anchor or anchor in pages[file].values("id")
    assert "markov chernoff" in pages["graph.html"].values("data-ends")
    assert "markov" in pages["graph.html"].values("data-id")
    assert (library_site / "latinmodern-math.woff2").is_file() and (library_site / "GUST-FONT-LICENSE.txt").is_file()
    assert not re.search(r"\{\d+: ", "".join(page.text for page in pages.values()))  # a witness as Python has it


def test_the_site_works_in_a_browser_at_any_width(library_site, chromium, tmp_path):
    library_site = shutil.copytree(library_site, tmp_path / "probed")
    pages = sorted(library_site.glob("*.html"))
    for page in pages:
        page.write_text(page.read_text() + PROBE)
    frames = "".join(f'<iframe src="{page.name}" width="{width}"></iframe>' for page in pages for width in (360, 1100))
    (library_site / "frames.html").write_text(FRAMES + frames)
    lines = html.unescape(
        re.search("<pre>(.*)</pre>", chromium(library_site / "frames.html"), re.DOTALL)[1]
    ).splitlines()
    reports = [json.loads(line) for line in lines]
    assert sorted(report["width"] for report in reports) == [360] * len(pages) + [1100] * len(pages)
    for report in reports:
        assert report["overflow"] <= 0 and report["unset"] == 0 and all(report["images"])
        assert report["keys"] == ["INPUT", "A", "INPUT", 0]
        assert report["found"] == ["1-concentration.html#result:hoeffding_lemma", "Nothing found"]
    assert {tuple(report["folded"]) for report in reports} - {()} == {(False, True)}
    assert any(report["images"] for report in reports)


def test_text_stays_text(hand, written):
    typed = '</title><script>alert("é")</script> & <b>α'
    inside = r"$\text{<script>x</script>} < \href{javascript:x}{y}$"
    chain = hand.chain("a", hand.step("<= b", text=typed, by=("first",)))
    results = [hand.result("first", title=typed), hand.result("second", chain, source=typed, prose=f"{typed} {inside}")]
    folder = written(results, "html", settings=Settings(title=typed))
    for file in folder.glob("*.html"):
        page = Page(file.read_text())
        assert [attributes for tag, attributes in page.elements if tag == "script"] == [
            {"src": "notes.js", "defer": None}
        ]
        assert "javascript:x" not in page.values("href")
        assert "</title><script>alert(“é”)</script> & <b>α" in page.text
    assert "<script>" not in (folder / "notes.js").read_text()


def test_latex_that_cannot_be_converted_is_shown_as_typed():
    assert mathml(r"\left( <b>") == r"<code>\left( &lt;b&gt;</code>"


def test_a_large_bracket_with_a_power_has_a_row_to_size_it():
    assert "<msup><mrow><mo" in mathml(r"\biggl(x\biggr)^{2}")


def test_a_result_displays_in_a_notebook(results):
    page = Page(results[2]._repr_html_())
    assert "tested holds at 400 points" in page.text
    assert "math" in dict(page.elements) and not page.values("href")


def test_a_theorem_displays_without_claiming_a_verdict():
    [markov] = symslt.contents("markov")
    text = Page(markov._repr_html_()).text.rpartition("}")[2]
    assert "Markov's inequality" in text and "not checked here" in text and "proved" not in text


def test_a_counterexample_displays_in_a_notebook():
    finding = Finding(Verdict.REFUTED, "`x = 1/2`: `1/4 >= 1/2` fails", {"x": "1/2"})
    assert "refuted Take x=1/2. Then the left side is 1/4 and the right side is 1/2" in Page(finding._repr_html_()).text
    assert "refuted Take x=" in Page(symslt.prove("x^2 >= x")._repr_html_()).text


def test_a_theorem_lists_all_that_it_rests_on_and_marks_what_is_assumed(hand, results, written):
    last = hand.result("last", hand.line("have", "x < x + 1", by=("tail",)), assumes=("quoted",))
    folder = written([*results, last], "article", "html", pdf=True)
    source = (folder / "1-by_hand.html").read_text()
    page = Page(source.rpartition("What this rests on")[2])
    assert "(Quoted) assumed" in page.text and "(Tail) proved" in page.text
    assert page.values("data-ends") == ["quoted tail", "tail last"]
    assert "node doubt assumed" in page.values("class") and "notes.pdf" in Page(source).values("href")


def test_a_limit_has_its_variable_under_the_arrow():
    assert re.search("<munder>.*⟶.*∞.*</munder>", mathml(r"a \xrightarrow[n \to \infty]{} 0"))
