import pytest

from mlkata.classroom.roster import RosterEntry, RosterError, read_table
from mlkata.service.errors import InvalidError
from mlkata.service.teaching.rosters import decode
from tests.classroom.samples import CANVAS, MOODLE

CLEAN = "Name,ID,Email\nStudent Óne,007,one@example.org\nStudent Two,008,two@example.org\n"
STUDENTS = [
    RosterEntry("Student Óne", "007", "one@example.org"),
    RosterEntry("Student Two", "008", "two@example.org"),
]
BODY = CLEAN.partition("\n")[2]


def read_roster(data):
    return list(read_table(decode(data)).students()[0].values())


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\N{BYTE ORDER MARK}" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , ").replace("one@", "One@"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Class list,,\n\n" + CLEAN.replace("\n", "\n,,\n"),
        "Students,,\n" + CLEAN,
        "FULL_NAME,Student No.,E-mail Address\n" + BODY,
        "First name,Surname,SID,Email\n" + BODY.replace("Student ", "Student,"),
        "Vorname,Name,Matrikelnummer,E-Mail\n" + BODY.replace("Student ", "Student,"),
        CLEAN + CLEAN,
        f"```\n{CLEAN}```",
        CLEAN.replace("Student Ó", '"Student Ó'),
        CLEAN.replace("Student Ó", '"Student Ó').replace("Two,", 'Two",'),
        CLEAN.replace("one@", '"one@'),
        CLEAN.replace("Student Two", '"Student\nTwo"'),
        CLEAN.replace("Email", "Email,Notes").replace("org\n", 'org,"a, b\nc"\n'),
        CLEAN.replace("Email", "Email,Notes").replace("org\n", 'org,"tall\n'),
        CLEAN.replace("Email", "SIS Login ID"),
        CLEAN + "Test Student,99,\n",
        BODY.partition("\n")[0] + "\nName,ID,Email\n" + BODY.partition("\n")[2],
        BODY.replace("Student ", "Student\t").replace(",", "\t"),
        BODY.replace("Student Two", '"Student Two'),
        CLEAN.replace("Ó", "O\N{COMBINING ACUTE ACCENT}"),
        BODY,
        BODY.replace(",", "\t"),
        "007 Student Óne <one@example.org>\n\ntwo@example.org; Student Two; 008",
    ],
)
def test_a_roster_reads_the_same_however_it_was_saved(text):
    assert read_roster(text.encode()) == STUDENTS


@pytest.mark.parametrize(
    ("text", "first", "count"),
    [
        (CANVAS + '"Student, Test",99,,x,A,,0\n', RosterEntry("Óne, Student", "11", "", "A"), 3),
        (MOODLE, RosterEntry("Student Óne", "Participant 11", "one@example.org"), 3),
        ("One, Student\nTwo, Student", RosterEntry("One, Student"), 2),
        ("Name\nOne, Student\nTwo, Student", RosterEntry("One, Student"), 2),
        ("\0", RosterEntry(r"\x00"), 1),
        ("Student 1\nStudent 2", RosterEntry("Student 1"), 2),
        ("one@example.org", RosterEntry("one@example.org", "", "one@example.org"), 1),
    ],
)
def test_exports_and_bare_lists_are_read(text, first, count):
    entries = read_roster(text.encode())
    assert (entries[0], len(entries)) == (first, count)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no students"),
        (b"Name,Email\n", "no students"),
        (CLEAN.encode("cp1252"), "UTF-8"),
        (CLEAN.encode("utf-16"), "UTF-8"),
        (b"Student One\nstudent one", "Rows 1 and 2 have the same name"),
        (CLEAN.replace("008", "007").encode(), "Rows 2 and 3 have the same ID"),
        (b"Naam,Nummer,Post\n" + BODY.encode(), "row of titles"),
        (CLEAN.replace("Student Two", "Two, Student").encode(), "Row 3 has more cells"),
        (b"one@example.org, two@example.org", "row of titles"),
    ],
)
def test_an_unclear_roster_is_refused_with_the_cause(data, cause):
    with pytest.raises((RosterError, InvalidError), match=cause):
        read_roster(data)


@pytest.mark.parametrize("surname", ["Last", "Student", "First", "Group", "Name"])
@pytest.mark.parametrize("pattern", ["{}, Jo", "Jo\t{}", "{}, Jo, jo@example.org"])
def test_a_surname_is_not_taken_for_a_title(surname, pattern):
    lines = [pattern.format(name).replace("jo@", f"{name}@") for name in ("One", surname, "Two")]
    assert len(read_roster("\n".join(lines).encode())) == 3


@pytest.mark.parametrize("student_id", ["ab1234", "A0123456X", "2026-0042", "s1234567", "007"])
@pytest.mark.parametrize("pattern", ["Student One {}", "{}, Student One", "Student One ({})"])
def test_an_id_in_a_pasted_line_is_kept_out_of_the_name(student_id, pattern):
    assert read_roster(pattern.format(student_id).encode()) == [
        RosterEntry("Student One", student_id)
    ]


def test_a_student_in_two_sections_has_both():
    text = "Name,ID,Section\nStudent One,1,Lecture\nStudent One,1,Lab 2\n"
    assert read_roster(text.encode()) == [RosterEntry("Student One", "1", "", "Lecture, Lab 2")]


def test_the_rows_that_are_left_out_are_listed():
    _, left_out = read_table("Autumn term\n" + CANVAS).students()
    assert [row.line for row in left_out] == [1, 3, 4]


def test_columns_that_cannot_be_guessed_can_be_given():
    table = read_table("Naam,Nummer,Post\n" + BODY).corrected(["name", "id", "email"], True)
    assert list(table.students()[0].values()) == STUDENTS
