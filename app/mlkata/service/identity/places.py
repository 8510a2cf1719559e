"""Gives a person a place in a class, and takes it back. These run inside a transaction."""

import secrets
from dataclasses import replace

from sqlalchemy import Connection

from mlkata.limits import CLASS_STUDENTS, TooLargeError
from mlkata.service.identity.caller import new_id
from mlkata.service.identity.person import new_record
from mlkata.service.learning.transfers import copy_work, move_work
from mlkata.service.teaching.gradebook import Reason, update_marks
from mlkata.store import assignments, classes, credentials, people, transfers
from mlkata.store.classes import Member, Role


def new_member(class_id: str, name: str, role: Role = "student") -> Member:
    """A place with an empty record, which is not yet saved."""
    return Member(new_id(), class_id, new_record(role), name, role=role)


def check_class_size(students: int) -> None:
    if students > CLASS_STUDENTS:
        raise TooLargeError(f"A class may have {CLASS_STUDENTS:,} students.")


def give_place(connection: Connection, person_id: str, member: Member) -> None:
    """From now on the person acts as this member. A student brings their work on its problems."""
    people.hold(connection, person_id, member.id)
    if member.role == "student":
        slugs = assignments.problems_of(connection, member.class_id)
        copy_work(connection, person_id, member.learner, slugs)
        reason = Reason(member.name, "Brought in earlier work", is_by_staff=False)
        update_marks(connection, member.class_id, reason, member=member)


def issue_link(connection: Connection, member: Member) -> str:
    """The token of a link that gives this place to whoever follows it."""
    token = secrets.token_urlsafe(24)
    credentials.add_class_link(connection, member.id, token)
    return token


def take_back(connection: Connection, member: Member) -> Member:
    """Ends the place's links, and everyone's hold on it. Its work stays."""
    member = with_own_record(connection, member)
    former = people.holders_of(connection, member.id)
    credentials.erase_class_links(connection, member.id)
    people.release(connection, member.id)
    for person in former:
        # In version 0.1 a roster's link was the student's own, and served all of their classes.
        if person.startswith("student-") and not people.standing(connection, person).members:
            people.erase_identity(connection, person, people.OWN_LINK)
    return member


def with_own_record(connection: Connection, member: Member) -> Member:
    """The member, with a record that is the class's alone.

    In version 0.1 one record held a student's practice and all their classes' work. It is left
    like that, with every name and id unchanged, until staff do something that must not reach
    beyond their class.
    """
    if member.learner not in people.holders_of(connection, member.id):
        return member
    separate = replace(member, learner=new_record(member.role))
    classes.save_members(connection, [separate])
    slugs = assignments.problems_of(connection, member.class_id)
    shared = assignments.problems_set_for(connection, member.learner)
    copy_work(connection, member.learner, separate.learner, slugs & shared)
    move_work(connection, member.learner, separate.learner, slugs - shared)
    transfers.follow_copies(connection, separate.id, separate.learner)
    return separate
