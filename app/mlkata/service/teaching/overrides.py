"""Marking by hand: points and comments for a problem or a part, and comments on lines of code."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection

from mlkata.catalog.parts import parts_of
from mlkata.service.errors import InvalidError, NotFoundError, ServiceError
from mlkata.service.identity.access import Access
from mlkata.service.identity.caller import Caller, encodable, is_id, new_id
from mlkata.service.teaching import gradebook
from mlkata.service.teaching.classes import the_assignment, the_class, the_member
from mlkata.service.teaching.gradebook import Reason, update_marks
from mlkata.service.teaching.marking import ClassWork, Terms, in_section, listed
from mlkata.service.teaching.results import ListedSubmission, Mark, MarkChange, Task
from mlkata.service.threads import in_thread
from mlkata.store import classes, marks, submissions
from mlkata.store.assignments import Assignment
from mlkata.store.classes import Member
from mlkata.store.database import Database
from mlkata.store.marks import WHOLE, LineComment, MarkKey, Override
from mlkata.submission import GradedSubmission

COMMENT_CHARACTERS = 10_000


class EnteredMark(NamedTuple):
    """What staff enter for a problem or a part. With neither, it goes back to the computed mark."""

    points: float | None = None
    comment: str = ""
    keeps_points: bool = False
    keeps_comment: bool = False
    """These two leave what is stored, which another marker may have entered meanwhile."""
    seen_id: str | None = None
    """The submission that the marker read for this part, if that is known. It is empty for none."""


class LineEntry(NamedTuple):
    """A comment on a line of a file's listing. By default, in what counts, or else the latest."""

    line: int
    comment: str
    file: str | None = None
    submission_id: str | None = None


@dataclass(frozen=True, kw_only=True)
class Sheet:
    """All that a marker needs for one student's work on one problem."""

    class_name: str
    assignment: Assignment
    student: Member
    task: Task
    statements: dict[str, str]
    """What each written part asks, by its id."""
    answers: dict[str, list[str]]
    """What the student wrote for it: their typed answer, or else a notebook's prose."""
    due: datetime
    mark: Mark
    shown: GradedSubmission | None
    submissions: list[ListedSubmission]
    changes: list[MarkChange]
    position: int
    students: int
    previous_id: str | None
    next_id: str | None
    next_blank_id: str | None
    """The next student whose mark is blank, going round to the start."""


@dataclass
class Overrides:
    """Shows staff the sheet on which they mark, and stores what they enter on it."""

    access: Access
    database: Database

    @in_thread
    def sheet(self, place: MarkKey, section: str = "", submission_id: str = "") -> Sheet:
        """It shows the submission asked for, or else the one that counts, or else the last."""
        read = self.database.read
        assignment, member = read(at_place, place)
        work, terms = read(ClassWork, [member], [assignment]), Terms(assignment, member.id)
        mark, own = (
            work.mark(member, terms, place.problem),
            work.handed_in(member, terms, place.problem),
        )
        ids = [it.id for it in reversed(own) if it.status]
        shown_id = next((it for it in (submission_id, mark.submission_id, *ids) if it in ids), None)
        title, statements = self._wording(place.problem)

        everyone = read(classes.members_of, assignment.class_id)
        order = [it.id for it in in_section(everyone, section if section == member.section else "")]
        index, stored = order.index(member.id), read(marks.stored, assignment.id)
        earlier, later = order[:index], order[index + 1 :]
        blank = {
            who for (who, slug), it in stored.items() if slug == place.problem and it.points is None
        }
        changes = read(gradebook.changes, assignment, member.id)
        return Sheet(
            class_name=read(the_class, assignment.class_id).name,
            assignment=assignment,
            student=member,
            task=Task(slug=place.problem, title=title, points=assignment.problems[place.problem]),
            statements=statements,
            answers=self._answers(mark, [it.id for it in work.to_read(member, terms, mark)]),
            due=assignment.in_zone(terms.due),
            mark=mark,
            shown=read(submissions.find, shown_id) if shown_id else None,
            submissions=[listed(it, [terms]) for it in reversed(own)],
            changes=[it for it in changes if it.problem in (None, place.problem)],
            position=index + 1,
            students=len(order),
            previous_id=next(reversed(earlier), None),
            next_id=next(iter(later), None),
            next_blank_id=next((it for it in later + earlier if it in blank), None),
        )

    @in_thread
    def enter(
        self,
        caller: Caller,
        place: MarkKey,
        entries: Mapping[str, EnteredMark],
        on_line: LineEntry | None = None,
    ) -> Mark:
        """Saves all of it or none. `entries` go by the part's id, or by `WHOLE`."""
        return self.database.write(_enter, caller.staff_name, place, entries, on_line)

    @in_thread
    def remove_comment(self, caller: Caller, place: MarkKey, comment_id: str) -> None:
        self.database.write(_remove_comment, caller.staff_name, place, comment_id)

    def _answers(self, mark: Mark, newest_first: Sequence[str]) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {part.id: [] for part in mark.parts if part.is_written}
        for submission_id in newest_first:
            if all(found.values()):
                break
            if submission := self.database.read(submissions.find, submission_id):
                code = submission.code
                prose = [text for file in code.files.values() for text in file.prose.values()]
                for part, texts in found.items():
                    if not texts:
                        texts += [code.answers[part]] if part in code.answers else prose
        return found

    def _wording(self, slug: str) -> tuple[str, dict[str, str]]:
        """Its title and its parts' statements. A problem whose file has gone can be marked too."""
        try:
            problem = self.access.any_problem(slug)
        except ServiceError:
            return slug, {}
        return problem.title, {it.id: it.statement or "" for it in parts_of(problem)}


def at_place(connection: Connection, place: MarkKey) -> tuple[Assignment, Member]:
    """The assignment and the student, once it is sure that they and the problem belong together."""
    assignment = the_assignment(connection, place.assignment_id)
    member = the_member(connection, place.member_id)
    if member.class_id != assignment.class_id:
        raise NotFoundError("There is no student with this id.")
    if place.problem not in assignment.problems:
        raise NotFoundError(f"The assignment has no problem called {place.problem[:80]!r}.")
    return assignment, member


def checked_comment(text: str) -> str:
    if len(text) > COMMENT_CHARACTERS:
        raise InvalidError(f"A comment may have {COMMENT_CHARACTERS:,} characters.")
    return encodable(text).replace("\r\n", "\n").replace("\0", "").strip()


def _enter(
    connection: Connection,
    who: str,
    place: MarkKey,
    entries: Mapping[str, EnteredMark],
    on_line: LineEntry | None,
) -> Mark:
    assignment, member = at_place(connection, place)
    classes.lock(connection, member.class_id)
    mark = _mark_at(connection, place)
    sources = {it.id: it.submission_id for it in mark.parts}
    worth = {it.id: it.points for it in assignment.parts.get(place.problem, ())}
    worth[WHOLE] = assignment.problems[place.problem]
    titles = {it.id: it.title for it in assignment.parts_of(place.problem)}
    stored = marks.overrides(connection, [assignment.id], [member.id]).get(place, {})
    done = []
    for part, entry in entries.items():
        if part not in worth:
            raise NotFoundError(f"The problem has no part called {part[:80]!r}.")
        source = sources.get(part)
        if entry.seen_id is not None:
            source = entry.seen_id if is_id(entry.seen_id) else None
        override = _combined(entry, _checked(entry, worth[part], who, source), stored.get(part))
        marks.set_override(connection, place, part, override)
        done.append(_described(titles.get(part), override))
    if on_line:
        comment = _on_line(connection, member, place.problem, who, on_line, mark.submission_id)
        marks.add_line_comment(connection, place, comment)
        done.append(f"Commented on line {comment.line}: {comment.text}")
    if done:
        _record(connection, place, member, Reason(who, "\n".join(done)))
    return _mark_at(connection, place)


def _remove_comment(connection: Connection, who: str, place: MarkKey, comment_id: str) -> None:
    _, member = at_place(connection, place)
    for comment in _mark_at(connection, place).comments:
        if comment.id == comment_id:
            marks.remove_line_comment(connection, place, comment_id)
            why = f"Took back the comment on line {comment.line}"
            _record(connection, place, member, Reason(who, why))


def _record(connection: Connection, place: MarkKey, member: Member, reason: Reason) -> None:
    update_marks(
        connection,
        member.class_id,
        reason,
        assignment_id=place.assignment_id,
        member=member,
        slug=place.problem,
    )


def _mark_at(connection: Connection, place: MarkKey) -> Mark:
    assignment, member = at_place(connection, place)
    work = ClassWork(connection, [member], [assignment])
    return work.mark(member, Terms(assignment, member.id), place.problem)


def _checked(entry: EnteredMark, out_of: float, who: str, source: str | None) -> Override:
    comment = checked_comment(entry.comment)
    if entry.points is None:
        return Override(None, out_of, comment, who, source)
    shown = round(out_of, 2)
    if not 0 <= entry.points <= max(shown, out_of):
        raise InvalidError(f"Give from 0 to {shown:g} points.")
    # Three parts of 3.33 points each must still add up to 10.
    points = out_of if entry.points >= shown else entry.points
    return Override(points, out_of, comment, who, source)


def _combined(entry: EnteredMark, new: Override, old: Override | None) -> Override | None:
    """The new override with what it keeps of the old one, or None if that leaves it empty."""
    if old and old.points is not None and entry.keeps_points:
        new = old._replace(comment=new.comment, author=new.author)
    if old and old.comment and entry.keeps_comment:
        new = new._replace(comment=old.comment, author=old.author)
    return new if new.points is not None or new.comment else None


def _described(part_title: str | None, override: Override | None) -> str:
    what = f"“{part_title}”" if part_title else "the problem"
    if override is None:
        return f"Took back the mark for {what}"
    if override.points is None:
        return f"Commented on {what}: {override.comment}"
    gave = f"Gave {what} {round(override.points, 2):g} of {round(override.out_of, 2):g}"
    return f"{gave}: {override.comment}" if override.comment else gave


def _on_line(
    connection: Connection,
    member: Member,
    slug: str,
    who: str,
    entry: LineEntry,
    counted: str | None,
) -> LineComment:
    latest, _ = submissions.newest(connection, member.learner, slug, None, 1)
    wanted = entry.submission_id or counted or next((it.id for it in latest), "")
    submission = submissions.find(connection, wanted) if is_id(wanted) else None
    if not submission or (submission.learner, submission.problem) != (member.learner, slug):
        raise NotFoundError("This student has no such submission to this problem.")
    listings = submission.code.listings
    file = next(iter(listings)) if entry.file is None else entry.file
    if file not in listings:
        raise InvalidError(f"The submission has no file called {file[:200]!r}.")
    lines, text = lines_of(listings[file]), checked_comment(entry.comment)
    if not 1 <= entry.line <= len(lines):
        raise InvalidError(f"Choose a line from 1 to {len(lines)} for the comment.")
    if not text:
        raise InvalidError("The comment is empty.")
    quoted = checked_comment(lines[entry.line - 1][:COMMENT_CHARACTERS])
    return LineComment(new_id(), submission.id, file, entry.line, quoted, text, who)


def lines_of(listing: str) -> list[str]:
    """The lines that can be commented on."""
    return listing.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n").split("\n")
