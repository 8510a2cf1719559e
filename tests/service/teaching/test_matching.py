import pytest

from mlkata.service.teaching.matching import Clues, Matcher
from mlkata.store.classes import Member

CLASS = [
    Member("one", "", "r1", "Student Óne", "11", "s.one@example.org", "Team A"),
    Member("two", "", "r2", "Learner van Two", "20260012", "lt2@example.org", "Team A, Lab 1"),
    Member("twin", "", "r3", "Same Name", "13"),
    Member("other twin", "", "r4", "Same Name", "20260014"),
    Member("joined", "", "r5", "Self Named", is_self_named=True),
]


@pytest.mark.parametrize(
    ("name", "sent_id", "students", "by"),
    [
        ("onestudent", "11", ["one"], "id"),
        ("one", "11", ["one"], "id"),
        ("Student Middle One", "11", ["one"], "id"),
        ("A Nickname", "lt2@example.org", ["two"], "email"),
        ("Same Name", "13", ["twin"], "id"),
        ("20260012", None, ["two"], "id"),
        ("hw1_20260012", None, ["two"], "id"),
        ("S.One@example.org", None, ["one"], "email"),
        ("lt2", None, ["two"], "login"),
        ("vantwolearner", "987", ["two"], "name"),
        ("ONE, Student", None, ["one"], "name"),
        ("student_one", None, ["one"], "name"),
        ("Team A", "13", ["one", "two"], "team"),
        ("lab_1", "987", ["two"], "team"),
        ("Team A-Student One", "987", ["one"], "name"),
        ("s.one+lt2", None, ["one", "two"], "team"),
        ("hw_20260012_20260014", None, ["two", "other twin"], "team"),
        # A namesake, a typed name, and a number that the name beside it contradicts.
        ("Same Name", "987", [], None),
        ("Self Named", None, [], None),
        ("Somebody Else", "11", [], None),
        ("Student Stranger", "11", [], None),
        ("Learner van Two", "11", [], None),
        ("group_7", "11", [], None),
        # A number that need not be an ID, a folder of a section, and half a team.
        ("lab_11", None, [], None),
        ("Team A", None, [], None),
        ("s.one+stranger", None, [], None),
        ("hw_20260012_20269999", None, [], None),
        ("", None, [], None),
    ],
)
def test_a_sender_is_matched_only_when_there_is_no_doubt(name, sent_id, students, by):
    [match] = Matcher(CLASS).match_all([Clues(name, [sent_id] if sent_id else [])])
    assert ([it.id for it in match.students], match.by) == (students, by)


@pytest.mark.parametrize(("first_id", "reasons"), [("7", [None, None]), ("11", ["id", None])])
def test_a_name_that_two_senders_share_identifies_neither(first_id, reasons):
    senders = [Clues("Student One", [first_id]), Clues("Student One", ["8"])]
    assert [match.by for match in Matcher(CLASS).match_all(senders)] == reasons


@pytest.mark.parametrize(
    ("name", "students"),
    [
        ("Same Name", ["twin", "other twin"]),
        ("selfnamed", ["joined"]),
        ("two_hw", ["two"]),
        ("x", []),
    ],
)
def test_the_likeliest_students_are_suggested(name, students):
    assert [it.id for it in Matcher(CLASS).suggestions(Clues(name))] == students
