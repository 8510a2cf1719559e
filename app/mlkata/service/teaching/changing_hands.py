"""Keeps the points and comments given to an upload with it, while it changes hands.

They are taken from the students who lose the work and set aside. They wait there until the work
has a student with room for them: in the middle of a swap, its new student still has the points for
their former work.
"""

from collections.abc import Collection, Sequence

from sqlalchemy import Connection

from mlkata.service.identity.caller import new_id
from mlkata.service.teaching.crediting import Credits, credit
from mlkata.store import marks, uploaded_work
from mlkata.store.classes import Member
from mlkata.store.marks import MarkKey
from mlkata.store.uploaded_work import Held, SetAside, Work


def change_hands(
    connection: Connection, credits: Credits, work: Work, students: Sequence[Member]
) -> None:
    """Makes the work these students', with its marking. The caller then updates the marks."""
    before, after = {it.id for it in credits.students(work)}, {it.id for it in students}
    leaving, staying = before - after, sorted(before & after)
    waiting = uploaded_work.set_aside(connection, work.assignment_id)
    taken = [_take(connection, *it, staying) for it in _places(credits, work, leaving)]
    waiting[work.id] = taken + waiting.get(work.id, [])
    credit(connection, credits, work, students)

    credits = Credits(connection, credits.assignment)
    for each in credits.works:
        if each.id in waiting:
            places = _places(credits, each, before | after)
            left = [_give(connection, marking, places) for marking in waiting[each.id]]
            uploaded_work.save_set_aside(connection, each.id, left)


def _places(
    credits: Credits, work: Work, member_ids: Collection[str]
) -> list[tuple[MarkKey, Held]]:
    """The work's submissions in these students' records, each with its cell of the gradebook."""
    ids = {it.learner: it.id for it in credits.students(work) if it.id in member_ids}
    return [
        (MarkKey(work.assignment_id, ids[row.learner], row.problem), row)
        for row in credits.rows(work)
        if row.learner in ids
    ]


def _take(connection: Connection, place: MarkKey, row: Held, teammates: Sequence[str]) -> SetAside:
    """Removes what staff gave this student's submission. `teammates` are those who keep it."""
    ids = [place.assignment_id], [place.member_id]
    given = marks.overrides(connection, *ids).get(place, {})
    overrides = {part: it for part, it in given.items() if it.submission_id == row.id}
    written = marks.line_comments(connection, *ids).get(place, ())
    comments = [it for it in written if it.submission_id == row.id]
    for part in overrides:
        marks.set_override(connection, place, part, None)
    for comment in comments:
        marks.remove_line_comment(connection, place, comment.id)
    return SetAside(row.original_id, overrides, comments, not_for=list(teammates))


def _give(
    connection: Connection, marking: SetAside, places: Sequence[tuple[MarkKey, Held]]
) -> SetAside:
    """Gives it to those who now have its submission, and returns what must still wait."""
    heirs = {
        place: row.id
        for place, row in places
        if row.original_id == marking.original_id and place.member_id not in marking.not_for
    }
    if not heirs:
        return marking
    waiting = {}
    for place, own_id in heirs.items():
        given = marks.overrides(connection, [place.assignment_id], [place.member_id]).get(place, {})
        for part, override in marking.overrides.items():
            if part not in given:
                marks.set_override(connection, place, part, override._replace(submission_id=own_id))
            elif given[part].submission_id != own_id:
                waiting[part] = override
        for comment in marking.comments:
            moved = comment._replace(id=new_id(), submission_id=own_id)
            marks.add_line_comment(connection, place, moved)
    return marking._replace(overrides=waiting, comments=[])
