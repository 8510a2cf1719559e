"""Puts uploaded work into students' records, and takes it out again. These run in a transaction.

Once there, it is a submission like any other: `marking` counts it, and staff mark and regrade it.
Its first student has the batch's own rows, and team-mates have copies. Work that is nobody's lies
in a record of its own, so it is graded with the rest and is never lost.
"""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from sqlalchemy import Connection

from mlkata.service.identity.caller import new_id
from mlkata.service.identity.places import with_own_record
from mlkata.service.learning.transfers import recount
from mlkata.service.teaching.gradebook import Reason, update_marks
from mlkata.service.teaching.matching import Clues, Match, Matcher
from mlkata.store import batches, classes, transfers, uploaded_work
from mlkata.store.assignments import Assignment
from mlkata.store.batches import Batch
from mlkata.store.classes import Member
from mlkata.store.uploaded_work import Held, Work
from mlkata.submission import GradedSubmission, Student, Submission


class Credits:
    """The work that was uploaded for one assignment, and whose it is."""

    def __init__(self, connection: Connection, assignment: Assignment) -> None:
        self.assignment = assignment
        self.works = uploaded_work.of_assignment(connection, assignment.id)
        everyone = classes.students_ever_in(connection, assignment.class_id)
        self.present = [it for it in everyone if not it.is_removed]
        self._members = {it.learner: it for it in everyone}
        self._held: defaultdict[str, list[Held]] = defaultdict(list)
        for row in uploaded_work.held(connection, assignment.class_id, assignment.id):
            self._held[row.original_id].append(row)

    def rows(self, work: Work) -> list[Held]:
        return [row for original_id in work.digests for row in self._held[original_id]]

    def students(self, work: Work) -> list[Member]:
        records = dict.fromkeys(row.learner for row in self.rows(work))
        students = [self._members[it] for it in records if it in self._members]
        return sorted(students, key=lambda it: it.name)

    def is_pending(self, work: Work) -> bool:
        return any(row.is_pending for row in self.rows(work))

    def settled_by_hand(self, sent: Mapping[Student, Collection[str]]) -> dict[Student, Match]:
        """Staff's decisions that hold for a later upload, which has these digests.

        It is surely the same sender if the course system gives an id, or if a file is the same.
        """
        return {
            sender_of(work): Match(self.students(work), "hand")
            for work in self.works
            if work.matched_by == "hand"
            and (work.student_id or {*work.digests.values()} & {*sent.get(sender_of(work), ())})
        }


def sender_of(work: Work) -> Student:
    return Student(work.name, work.student_id)


def clues_of(sender: Student) -> Clues:
    return Clues(sender.name, [sender.id] if sender.id else [])


def digest_of(submission: Submission) -> str:
    content = repr((submission.problem, submission.late, submission.code.listing))
    return hashlib.sha256(content.encode()).hexdigest()[:32]


def add_batch(
    connection: Connection, assignment: Assignment, batch: Batch, rows: Sequence[Submission]
) -> Batch:
    """Stores a batch for an assignment, and credits the students who can be recognised.

    What an earlier upload already has is graded for this batch's reports, and goes to nobody.
    """
    classes.lock(connection, assignment.class_id)
    earlier = Credits(connection, assignment)
    known = {(sender_of(work), it) for work in earlier.works for it in work.digests.values()}
    sent: defaultdict[Student, dict[str, Submission]] = defaultdict(dict)
    for row in rows:
        if row.problem in assignment.problems:
            sent[row.student].setdefault(digest_of(row), row)
    found = Matcher(earlier.present).match_all([clues_of(sender) for sender in sent])
    matches = dict(zip(sent, found, strict=True)) | earlier.settled_by_hand(sent)

    records = {it.student: f"{it.student.label} in upload {batch.id[:12]}" for it in rows}
    works = []
    for sender, by_digest in sent.items():
        if new := {it: row for it, row in by_digest.items() if (sender, it) not in known}:
            first = next(iter(new.values()))
            work = Work(
                id=new_id(),
                assignment_id=assignment.id,
                batch_id=batch.id,
                name=sender.name,
                student_id=sender.id,
                file=first.file,
                is_late=first.late,
                record=records[sender],
                digests={row.id: digest for digest, row in new.items()},
                matched_by=matches[sender].by,
            )
            works.append(work)
    if repeated := len(sent) - len(works):
        note = f"Uploaded before, and so not counted again: {repeated:,} of {len(sent):,}."
        batch = batch._replace(notes=[*(batch.notes or ()), note])
    batches.add(connection, batch, [_for(assignment, it, records[it.student]) for it in rows])
    uploaded_work.add(connection, works)
    owners = {work.id: matches[sender_of(work)].students for work in works}
    # The roster may have gained the students for whom an earlier upload's work is waiting.
    for work in earlier.works:
        match = matches.get(sender_of(work), Match())
        if match.by and not work.matched_by and not earlier.is_pending(work):
            uploaded_work.set_matched_by(connection, work.id, match.by)
            owners[work.id] = match.students
    credits = Credits(connection, assignment)
    for work in credits.works:
        if owners.get(work.id):
            credit(connection, credits, work, owners[work.id])
    reason = Reason(batch.key_name, f"Uploaded {batch.name or 'work'}")
    update_marks(connection, assignment.class_id, reason, assignment_id=assignment.id)
    return batch


def credit(
    connection: Connection, credits: Credits, work: Work, students: Sequence[Member]
) -> None:
    """Makes the work these students', and nobody else's. `change_hands` moves its marking too."""
    before, rows = credits.students(work), credits.rows(work)
    had, will_have = {it.id for it in before}, {it.id for it in students}
    leaving = {it.learner: it for it in before if it.id not in will_have}
    staying = {it.learner for it in before} - leaving.keys()
    joining = [_with_own_record(connection, it) for it in students if it.id not in had]
    given_up = [row for row in rows if row.learner in leaving]

    for original_id, slug in {row.original_id: row.problem for row in rows}.items():
        has_original = None
        if not any(row.id == original_id and row.learner in staying for row in rows):
            has_original = joining[0].learner if joining else work.record
            transfers.move_one(connection, original_id, has_original)
        for student in joining:
            if student.learner != has_original:
                transfers.copy_for_teammate(connection, original_id, student.learner)
        uploaded_work.remove_copies(connection, [it.id for it in given_up if it.problem == slug])
        for record in (*leaving, *(student.learner for student in joining)):
            recount(connection, record, slug)


def _with_own_record(connection: Connection, student: Member) -> Member:
    """Their record may have been separated earlier in this transaction, so it is read again."""
    return with_own_record(connection, classes.find_member(connection, student.id) or student)


def _for(assignment: Assignment, submission: Submission, record: str) -> Submission:
    placed = replace(
        submission,
        learner=record,
        student_name=submission.student.name,
        uploaded_for=assignment.id,
        points=assignment.problems.get(submission.problem),
    )
    if isinstance(placed, GradedSubmission):
        return replace(placed, verdict=placed.verdict.model_copy(update={"learner": record}))
    return placed
