import pytest

from mlkata.classroom.roster import Entry, RosterError, read_roster
from tests.classroom.samples import CANVAS, MOODLE

CLEAN = "Name,ID,Email\nStudent Óne,007,one@example.org\nStudent Two,008,two@example.org\n"
STUDENTS = [
    Entry("Student Óne", "007", "one@example.org"),
    Entry("Student Two", "008", "two@example.org"),
]
BODY = CLEAN.partition("\n")[2]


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
        (CANVAS + '"Student, Test",99,,x,A,,0\n', Entry("Óne, Student", "11"), 3),
        (MOODLE, Entry("Student Óne", "Participant 11", "one@example.org"), 3),
        ("One, Student\nTwo, Student", Entry("One, Student"), 2),
        ("Name\nOne, Student\nTwo, Student", Entry("One, Student"), 2),
        ("\0", Entry(r"\x00"), 1),
        ("Student 1\nStudent 2", Entry("Student 1"), 2),
        ("one@example.org", Entry("one@example.org", "", "one@example.org"), 1),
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
        (b"one@example.org, two@example.org", "row of titles"),
    ],
)
def test_an_unclear_roster_is_refused_with_the_cause(data, cause):
    with pytest.raises(RosterError, match=cause):
        read_roster(data)
