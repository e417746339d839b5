import math

import pytest

import symslt
from symslt import InputError, Verdict

HOEFFDING, CHEBYSHEV = "2*exp(-2*n*eps^2)", "1/(4*n*eps^2)"


@pytest.fixture(scope="module")
def tails():
    return symslt.plot(HOEFFDING, CHEBYSHEV, over="n", integers="n", at={"eps": 0.05})


def test_crossings_of_integers_are_proved(tails):
    below = [n for n in range(10, 2000) if 100 / n < 2 * math.exp(-n / 200)]
    assert tails.verdict is Verdict.PROVED
    assert [(one.falls, int(one.high)) for one in tails.crossings] == [
        (CHEBYSHEV, below[0]),
        (HOEFFDING, below[-1] + 1),
    ]


@pytest.mark.parametrize(("kind", "start"), [("pdf", b"%PDF"), ("svg", b"<?xml"), ("png", b"\x89PNG")])
def test_formats(tails, tmp_path, kind, start):
    content = tails.save(tmp_path / "new" / f"tails.{kind}").read_bytes()
    assert content.startswith(start)
    assert content == tails.drawn(kind)


def test_a_real_crossing_and_a_proved_order():
    found = symslt.plot("x^2", "2", "5", x_range="0..2")
    [crossing] = found.crossings
    assert float(crossing.low) < math.sqrt(2) < float(crossing.high) < float(crossing.low) + 1e-4
    assert found.verdict is Verdict.PROVED
    assert "`x^2` is at most `5` for `0 <= x <= 2`" in found.message


def test_a_crossing_between_the_points_drawn_is_not_denied():
    found = symslt.plot("abs(x - 0.1234567)", "1e-9", x_range=(0, 1))
    assert found.verdict is Verdict.TESTED
    assert "not everywhere" in found.message


def test_crossings_are_complete_only_if_the_order_between_them_is_proved():
    assert symslt.plot("x^2", "2", x_range="0..2").is_complete
    missed = symslt.plot("(x - 0.9)*(x - 0.1001)*(x - 0.1002)", "0", x_range="0..1")
    assert (missed.verdict, len(missed.crossings), missed.is_complete) == (Verdict.TESTED, 1, False)
    assert "elsewhere too" in missed.message
    many = symslt.plot("sin(x)", "0", x_range="1..40")
    assert (many.verdict, len(many.crossings), many.is_complete) == (Verdict.TESTED, 8, False)
    assert "only the first 8" in many.message


@pytest.mark.parametrize("pole", ["0.5", "1/7"])
def test_a_pole_is_no_crossing(pole):
    found = symslt.plot(f"1/(x - {pole})", "0", x_range="0..1")
    assert (found.crossings, found.panels[0].marks) == ((), ())
    assert "looks like a pole" in found.message


def test_an_order_that_floats_cannot_see():
    found = symslt.plot("1 + exp(-x)", "1", x_range="100..200")
    assert (found.verdict, found.message) == (Verdict.PROVED, "`1` is at most `1 + exp(-x)` for `100 <= x <= 200`.")


@symslt.theorem("A bound from 4 on")
def from_four(t):
    t.given("n >= 4", "k > 0", "x <= k/n^2")
    t.claim("x <= k/(4*n)")


def test_a_results_bound_is_stated_and_drawn_only_where_it_holds():
    found = symslt.plot(from_four, "1/8", over="n", at={"k": 1}, x_range="1..10")
    assert all(math.isnan(y) == (x < 4) for x, y in found.panels[0].plot.lines[0])
    assert (found.verdict, found.crossings) == (Verdict.PROVED, ())
    assert "The bound of from_four is `1/(4*n)`, for `n >= 4`" in found.message and "where both apply" in found.message
    with pytest.raises(InputError, match="break a hypothesis of from_four"):
        symslt.plot(from_four, over="n", at={"k": -1})


def test_a_claim_has_its_counterexample_marked():
    found = symslt.plot("log(1 + x) >= x - k*x^2", given=["x > -1", "k >= 1/2"], over="x")
    [panel] = found.panels
    (x, left), (_, right) = (mark.point for mark in panel.marks)
    assert found.verdict is Verdict.REFUTED
    assert left == pytest.approx(math.log(1 + x))
    assert left < right
    assert panel.plot.graph.x_range[0] == -1
    assert "<img" in found._repr_html_()


def test_a_counterexample_outside_the_picture_is_said_to_be():
    assert "outside the range drawn" in symslt.plot("x^2 <= x", x_range="0..1").message
    assert "outside" not in symslt.plot("x^2 <= x").message


def test_losses_keep_their_pens():
    _, transforms = symslt.plot("perceptron", "(1 - z)^2", losses=True).panels
    assert transforms.pens == (1,)
    assert all(y == pytest.approx(u * u) for u, y in transforms.plot.lines[0])


@pytest.mark.parametrize(
    ("subjects", "options", "message"),
    [
        ([], {}, "between 1 and"),
        ([HOEFFDING], {"over": "n"}, "give a value to eps"),
        (["x"], {"out": "plot.jpg"}, "ends in .pdf"),
        (["x"], {"x_range": "3"}, "a range is written"),
        (["x"], {"x_range": "3..1"}, "increasing"),
        (["x"], {"at": ["y=1"]}, "no symbol y"),
        (["x <= 1", "x"], {}, "on its own"),
        (["log(-x)"], {}, "no point to draw"),
        (["markov"], {"over": "t"}, "give that a value"),
    ],
)
def test_bad_input(subjects, options, message):
    with pytest.raises(InputError, match=message):
        symslt.plot(*subjects, **options)


def test_labels_reach_the_picture_and_too_many_are_refused():
    picture = symslt.plot("x", labels="my words", title="my title")
    assert all(words in picture.drawn("svg") for words in (b"my words", b"my title"))
    with pytest.raises(symslt.InputError, match="2 labels for 1 curve"):
        symslt.plot("x", labels=["a", "b"])
