"""Gives the people of a course their places in its class. These run inside a transaction.

Someone is their course system and its `sub` for them. An email address is only ever displayed,
since whoever can edit their profile could claim another's.

As a learner they are one person in all of that system's courses. As staff they are a separate
person in each class, so that a launch from one course gives no power over another.
"""

from dataclasses import replace

from sqlalchemy import Connection

from mlkata.lti.messages import User
from mlkata.service.identity.caller import new_id
from mlkata.service.identity.person import new_record
from mlkata.service.identity.places import check_class_size, give_place, new_member, take_back
from mlkata.store import classes, lti_courses, lti_outbox, people
from mlkata.store.classes import Member
from mlkata.store.lti_courses import Account, Course


def enrol(connection: Connection, course: Course, user: User) -> tuple[Account, Member]:
    """Makes or updates their place. The course system's word on their role and name stands."""
    account = next(
        iter(lti_courses.accounts(connection, course.class_id, subject=user.subject)), None
    )
    old = classes.any_member(connection, account.member_id) if account else None
    member = old or new_member(course.class_id, f"Unnamed ({user.subject[:8]})")
    if old and (old.role == "student") != (user.role == "student"):
        member = take_back(connection, old)
    member = replace(
        member,
        name=user.full_name or member.name,
        email=user.email.lower() or member.email,
        student_id=user.student_id or member.student_id,
        role=user.role,
        is_removed=False,
    )
    if member != old:
        if member.role == "student" and (not old or old.is_removed):
            check_class_size(classes.size(connection, course.class_id) + 1)
        classes.save_members(connection, [member])
    if account is None:
        account = Account(
            id=new_id(),
            class_id=course.class_id,
            subject=user.subject,
            person=_person(connection, course.system, user.subject),
            member_id=member.id,
        )
        lti_courses.save_account(connection, account)
    holder = account.person if member.role == "student" else staff_person(account)
    if holder not in people.holders_of(connection, member.id):
        give_place(connection, holder, member)
        lti_outbox.flag_account(connection, account.id)
    lti_outbox.add_missing(connection, course.class_id, account.id)
    return account, member


def withdraw(connection: Connection, account: Account) -> None:
    """Takes their place away. Their work is kept, and returns with them.

    Where staff merged two accounts into one place, the place and its work stay with the other.
    """
    member = classes.any_member(connection, account.member_id)
    if len(lti_courses.accounts(connection, account.class_id, member_id=member.id)) > 1:
        lti_courses.remove_account(connection, account)
    elif not member.is_removed:
        classes.save_members(connection, [replace(take_back(connection, member), is_removed=True)])


def staff_person(account: Account) -> str:
    return f"staff-{account.id[:24]}"


def _person(connection: Connection, system: str, subject: str) -> str:
    kind = f"lti:{system}"
    person = people.identified(connection, kind, subject)
    if person is None:
        person = new_record(lti_outbox.PERSON_PREFIX)
        people.set_identity(connection, person, kind, subject)
    return person
