import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlkata.grading.verdict import Curve, Picture, Points
from mlkata.web.pages.plots import Axis, draw


def drawing(expected, got, style="line"):
    def points(y):
        return None if y is None else Points(x=list(range(len(y))), y=y)

    curve = Curve(label="a", style=style, expected=points(expected), got=points(got), is_data=False)
    return draw(Picture(title="t", x_label="x", y_label="y", caption=None, curves=[curve]))


@pytest.mark.parametrize(
    ("expected", "got", "labels"),
    [
        ([0.01, 0.99], [], "0 0.2 0.4 0.6 0.8 1"),
        ([0.1, 0.7], [], "0.1 0.2 0.3 0.4 0.5 0.6 0.7"),
        ([0, 4.6], [-4.6], "−6 −4 −2 0 2 4 6"),
        ([0, 1], [1e9], "0 0.5 1 1.5 2 2.5 3"),
        ([0, 1, 1, 3], [0, 1, 2, 2], "0 1 2 3"),
        ([0, 0], [], "−0.6 −0.4 −0.2 0 0.2 0.4 0.6"),
        ([1000.0, 1000.3], [], "1000 1000.05 1000.1 1000.15 1000.2 1000.25 1000.3"),
    ],
)
def test_ticks_are_round_and_wild_values_do_not_flatten_the_curve(expected, got, labels):
    assert [label for _, label in Axis.spanning(expected, got).ticks] == labels.split()


@pytest.mark.parametrize(
    ("got", "words"),
    [
        ([0, 1, 2], "Yours matches on these inputs."),
        ([0, 1.1, -2], "At 2, yours is −2 and we expected 2."),
        ([None, 1, 2], "Yours is nan or infinite at 1 of 3 points, marked ×."),
        ([0, 1], "Yours has 2 points, and we expected 3."),
        (None, "Your code gave nothing that can be drawn."),
    ],
)
def test_the_picture_is_also_told_in_words(got, words):
    assert drawing([0, 1, 2], got).traces[0].comparison == words


def test_a_line_breaks_where_it_is_nan_and_the_place_is_marked():
    trace = drawing([0, 1, 2, 3, 4], [0, 1, None, 3, 4]).traces[0]
    assert trace.got_path == "M0 100h0L25 75M75 25h0L100 0"
    assert trace.gaps == [50]


def test_data_uses_up_no_colour():
    picture = drawing([0, 1], [0, 1]).picture
    picture.curves.insert(0, picture.curves[0].model_copy(update={"is_data": True}))
    assert [trace.colour for trace in draw(picture).traces] == ["data", 1]


def test_points_are_not_joined():
    assert drawing([0, 1], [0, 1], "points").traces[0].got_path == "M0 100h0M100 0h0"


def test_a_path_has_a_dot_at_each_step():
    trace = drawing([0, 1], [0, 1], "path").traces[0]
    assert (trace.got_path, trace.stops_path) == ("M0 100h0L100 0", "M0 100h0M100 0h0")


values = st.lists(st.none() | st.floats(allow_nan=False, allow_infinity=False), max_size=5)


@given(values, values)
def test_any_values_can_be_drawn(expected, got):
    drawn = drawing(expected, got)
    assert 2 <= len(drawn.y.ticks) <= 9
    assert "n" not in drawn.traces[0].got_path
