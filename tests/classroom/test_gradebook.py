import csv
import io
from dataclasses import replace

import pytest

from mlkata.classroom.reports.gradebook import Gradebook, GradebookError
from mlkata.classroom.reports.tally import Tally
from mlkata.submission import Student, nothing_to_grade
from tests.classroom.samples import CANVAS, MOODLE, result

SHARES = {Student("one", "11"): 1.0, Student("two", "12"): 0.625}
TWO_ASSIGNMENTS = CANVAS.replace("Current Score", "Quiz (502)").replace("(read only)", "5.00")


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
        Student("one", "11"): "could not be graded",
        Student("three", "13"): 1,
        Student("c", "9"): 1,
        Student("d"): 1,
    }
    filled = Gradebook(CANVAS.replace("4.00", "EX").encode()).filled(shares)
    assert filled.count == 0
    assert filled.notes == [
        "Óne, Student (11) could not be graded; the row is unchanged.",
        "Two, Student (12) has no file in the download; the row is unchanged.",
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


def fill(text, shares=SHARES, column=None):
    filled = Gradebook(text.encode(), column).filled(shares)
    return filled.data.decode(), filled.count, filled.notes


@pytest.mark.parametrize(
    ("verdict", "reason"),
    [
        ({"error": nothing_to_grade("Not yet."), "score": 0}, "handed in no code"),
        ({"status": "grader_error", "score": None}, "could not be graded"),
    ],
)
def test_a_mark_entered_by_hand_stays_where_we_graded_nothing(verdict, reason):
    tally = Tally()
    list(tally.counted([replace(result("three", **verdict), student_id="13")]))
    text, count, notes = fill(CANVAS, tally.shares())
    assert (text, count) == (CANVAS, 0)
    assert notes[-1].startswith(f"Three, Student (13) {reason}")


@pytest.mark.parametrize(
    ("share", "mark", "notes"),
    [(0.5, "10.00", ["Three, Student (13) had 4, and now has 10.00."]), (0.2, "4", [])],
)
def test_each_mark_that_is_replaced_is_listed(share, mark, notes):
    text, count, all_notes = fill(CANVAS.replace("4.00", "4"), {Student("three", "13"): share})
    assert (text, count, all_notes[:-2]) == (CANVAS.replace("4.00", mark), 1, notes)


@pytest.mark.parametrize(
    ("export", "reason"),
    [
        (CANVAS.replace("one,A,", "one,A,N/A"), "was not given this assignment"),
        (MOODLE.replace("Yes", "No", 1), "locked"),
    ],
)
def test_a_cell_that_the_course_system_would_not_take_is_left_alone(export, reason):
    text, count, notes = fill(export, {Student("one", "11"): 1.0})
    assert (text, count) == (export, 0)
    assert reason in notes[0]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_comments_keep_their_line_ends_and_may_be_long(line_end):
    comment = "a\r\nb\nc\rd" + "x" * 200_000
    export = MOODLE.replace("\n", f',"{comment}"{line_end}')
    text, count, _ = fill(export)
    assert (count, text.count(comment), text.count(f'"{line_end}')) == (2, 4, 4)


def test_a_total_for_a_grading_period_is_no_assignment():
    export = CANVAS.replace("Current Score", "Current Score (2026)")
    assert fill(export)[0] == with_scores(export)


@pytest.mark.parametrize(
    ("export", "who"),
    [
        ("LastName,FirstName,ID,Work (5)\nPoints,,,20\nThree,Student,13,\n", "Three, Student (13)"),
        ("Identifier,Status,Grade,Maximum Grade\nParticipant 13,None,,20\n", "Participant 13"),
    ],
)
def test_notes_name_students_as_the_export_does(export, who):
    assert fill(export)[2][0].startswith(f"{who} has no file")


TEAMS = """\
Identifier,Full name,Group,Grade,Maximum Grade
Participant 11,Student One,R&D_Red,,10
Participant 12,Student Two,R&D_Red,,10
Participant 13,Student Three,Blue,,10
Participant 14,Student Four,Default group,,10
"""


@pytest.mark.parametrize("header", [TEAMS.split("\n")[0], "ID,Name,Gruppe,Grade,Bestwertung"])
def test_every_member_of_a_moodle_team_gets_its_mark_and_nobody_else_does(header):
    shares = {Student("Ramp;D Red", "13"): 1.0, Student("Default group"): 0.5}
    text, count, _ = fill(header + TEAMS[TEAMS.index("\n") :], shares)
    assert ([row[3] for row in rows(text)[1:]], count) == (["10.00", "10.00", "", "5.00"], 3)


def test_a_team_that_the_worksheet_lacks_marks_nobody():
    _, count, notes = fill(TEAMS, {Student("Green", "13"): 1.0})
    assert (count, notes[-1]) == (0, "Green (13) has no row in the gradebook.")


def test_older_moodle_names_each_member_of_a_team():
    text, _, _ = fill(TEAMS, {Student("Blue-Participant", "13"): 1.0})
    assert [row[3] for row in rows(text)[1:]] == ["", "", "10.00", ""]


def test_a_canvas_group_s_other_members_are_not_said_to_have_handed_in_nothing():
    _, count, notes = fill(CANVAS, {Student("group_1", "11"): 1.0})
    assert count == 1
    assert "handed in as group_1. If that is a group, its other members" in notes[0]
