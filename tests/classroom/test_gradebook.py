import csv
import io

import pytest

from mlkata.classroom.reports.gradebook import Gradebook, GradebookError
from mlkata.submission import Student
from tests.classroom.samples import CANVAS, MOODLE

SHARES = {Student("one", "11"): 1.0, Student("two", "12"): 0.625}
TWO_ASSIGNMENTS = CANVAS.replace("Current Score", "Quiz (502)")


def rows(text, delimiter=","):
    return list(csv.reader(io.StringIO(text, newline=None), delimiter=delimiter))


def separated(text, delimiter):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows(rows(text))
    return out.getvalue()


def with_scores(text):
    for row, score in [("one,A,", "20.00"), ("two,A,", "12.50")]:
        text = text.replace(row, row + score)
    return text.replace("Submitted,,", "Submitted,20.00,", 1).replace("ted,,", "ted,12.50,")


@pytest.mark.parametrize("export", [CANVAS, MOODLE], ids=["canvas", "moodle"])
@pytest.mark.parametrize(
    ("save", "delimiter", "encoding"),
    [
        (str, ",", "utf-8"),
        (str, ",", "utf-8-sig"),
        (str, ",", "cp1252"),
        (lambda text: separated(text, "\t"), "\t", "utf-8"),
        (
            lambda text: separated(text, ";").replace(".00", ",00").replace(".50", ",50"),
            ";",
            "utf-8",
        ),
        (lambda text: "Autumn term\n\n" + text.replace("\n", "\n\n"), ",", "utf-8"),
        (str.upper, ",", "utf-8"),
    ],
)
def test_only_the_scores_change_however_it_was_saved(export, save, delimiter, encoding):
    filled = Gradebook(save(export).encode(encoding)).filled(SHARES)
    expected = rows(save(with_scores(export)), delimiter)
    assert rows(filled.data.decode(encoding), delimiter) == expected
    assert filled.data.startswith(b"\xef\xbb\xbf") == (encoding == "utf-8-sig")


def test_whatever_is_not_matched_is_reported():
    shares = {
        Student("a", "11"): None,
        Student("b", "13"): 1,
        Student("c", "9"): 1,
        Student("d"): 1,
    }
    filled = Gradebook(CANVAS.replace("4.00", "EX").encode()).filled(shares)
    assert filled.count == 0
    assert filled.notes == [
        "Óne, Student (11) could not be graded; the score is blank.",
        "Two, Student (12) handed in nothing; the row is unchanged.",
        "Three, Student (13) is excused; the row is unchanged.",
        "c (9) has no row in the gradebook.",
        "d has no row in the gradebook.",
    ]


def test_a_row_whose_id_is_too_long_to_be_one_is_left_alone():
    row = f"Four,{'4' * 5000},,,,,\n"
    assert Gradebook((CANVAS + row).encode()).filled(SHARES).data.endswith(row.encode())


@pytest.mark.parametrize("column", ["Homework 1 (501)", "homework 1", "501"])
def test_a_column_is_named_by_title_or_id(column):
    filled = Gradebook(TWO_ASSIGNMENTS.encode(), column).filled(SHARES)
    assert filled.data.decode() == with_scores(TWO_ASSIGNMENTS)


def test_a_translated_worksheet_needs_only_its_column_named():
    text = 'ID,Name,Bewertung,Bestwertung\nTeilnehmer/in11,Student One,,"10,00"\n'
    assert b'"10,00","10,00"' in Gradebook(text.encode(), "Bewertung").filled(SHARES).data


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TWO_ASSIGNMENTS, r'one of "Homework 1 \(501\)", "Quiz \(502\)"'),
        (CANVAS.replace(" (501)", ""), "no assignment"),
        (CANVAS.replace("20.00", ""), "Points Possible"),
        (MOODLE.replace("20.00", "Pass"), "Maximum grade"),
        ("name,mark\none,3\n", "neither"),
        ("", "neither"),
    ],
)
def test_a_gradebook_that_cannot_be_filled_is_refused_with_the_cause(text, message):
    with pytest.raises(GradebookError, match=message):
        Gradebook(text.encode())
