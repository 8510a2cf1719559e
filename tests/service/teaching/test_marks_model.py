"""Marks agree with a simple model, whatever happens to a class and in whichever order.

The model keeps times as whole minutes and points as fractions, and shares no code with the service.
"""

import asyncio
import csv
import io
from contextlib import closing
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from random import Random
from zoneinfo import ZoneInfo

import pytest

from mlkata.catalog.catalog import Catalog
from mlkata.code import Code
from mlkata.grading.verdict import PartVerdict, Verdict
from mlkata.service.errors import ForbiddenError
from mlkata.service.identity.caller import Caller
from mlkata.service.identity.person import Person
from mlkata.service.identity.places import new_member
from mlkata.service.jobs.capacity import Capacity
from mlkata.service.learning.saving import record, record_pending
from mlkata.service.services import Services
from mlkata.service.teaching import handing_in
from mlkata.service.teaching.assignments import Plan
from mlkata.service.teaching.gradebook import update_marks_in
from mlkata.service.teaching.overrides import EnteredMark
from mlkata.store import batches, classes
from mlkata.store.assignments import LatePolicy
from mlkata.store.database import open_database
from mlkata.store.marks import WHOLE, MarkKey
from mlkata.submission import Submission
from tests.web.api.samples import PROBLEMS

CATALOG = Catalog([PROBLEMS])
STAFF = Caller(person=Person("key:staff"), key_name="staff", administrator="staff")
WEIGHTS = {"mse": {"mse": 1}, "essay": {"plus": 3, "minus": 1, "why": 2}}
DAY = 24 * 60
# Each zone that has summer time changes its clocks within three days of its date.
STARTS = {
    "Europe/London": datetime(2030, 10, 25, tzinfo=UTC),
    "America/New_York": datetime(2030, 3, 8, tzinfo=UTC),
    "Australia/Lord_Howe": datetime(2030, 4, 4, tzinfo=UTC),
    "Asia/Kathmandu": datetime(2030, 1, 1, tzinfo=UTC),
}


@dataclass
class Work:
    id: str
    slug: str
    minute: int
    scores: dict | None
    uploaded_for: str | None


@dataclass
class Pupil:
    member: object
    work: list = field(default_factory=list)
    extensions: dict = field(default_factory=dict)
    by_hand: dict = field(default_factory=dict)
    """Shares of the points on offer, by assignment, problem and part."""


@dataclass
class Rules:
    points: dict
    opens: int | None
    due: int
    attempts: int | None
    percent: int
    grace: int


def overall(slug, scores):
    weights = WEIGHTS[slug]
    return sum(weights[part] * scores[part] for part in scores) / sum(map(weights.get, scores))


def expected_mark(pupil, assignment_id, rules, slug):
    """The points, and the id of the submission that counts."""
    out_of, weights = rules.points[slug], WEIGHTS[slug]
    due = max(rules.due, pupil.extensions.get(assignment_id, rules.due))
    best, most, kept_by_best, most_ungraded, used = None, 0, 1, 0, 0
    for work in sorted(pupil.work, key=lambda work: work.minute):
        if work.slug != slug or work.uploaded_for not in (None, assignment_id):
            continue
        kept = 1
        if not work.uploaded_for:
            if rules.opens is not None and work.minute < rules.opens:
                continue
            used += work.scores is not None
            if slug == "essay" and work.scores and rules.attempts and used > rules.attempts:
                continue
            if work.minute > due + rules.grace:
                days = -((due - work.minute) // DAY)
                kept = max(0, 1 - Fraction(days * rules.percent, 100))
        if work.scores is None:
            most_ungraded = max(most_ungraded, kept)
        elif kept:
            earned = sum(weight * work.scores.get(part, 1) for part, weight in weights.items())
            worth = kept * Fraction(earned, sum(weights.values()))
            if best is None or worth > most:
                best, most, kept_by_best = work, worth, kept
    counted = best and best.id
    if (assignment_id, slug, WHOLE) in pupil.by_hand:
        return out_of * pupil.by_hand[assignment_id, slug, WHOLE], counted
    total = 0
    for part, weight in weights.items():
        share = pupil.by_hand.get((assignment_id, slug, part))
        if share is None:
            if most_ungraded > most or (best and part == "why"):
                return None, counted
            share = best.scores[part] if best else 0
        total += share * Fraction(weight * out_of, sum(weights.values()))
    return total * kept_by_best, counted


class Term:
    """Does each thing both to the service and to the model."""

    def __init__(self, database, random):
        self.database, self.random = database, random
        capacity = Capacity(slots=1, slow_slots=1)
        self.services = Services(
            CATALOG, database, None, rate_limit=0, capacity=capacity, show_defects=True
        )
        self.zone = random.choice(sorted(STARTS))
        self.rules, self.minutes_used = {}, set()

    async def begin(self):
        self.class_id = (await self.services.classes.create("Class")).id
        self.pupils = [Pupil(new_member(self.class_id, f"Student {name}")) for name in "ABCD"]
        self.database.write(classes.save_members, [pupil.member for pupil in self.pupils])
        for title in ("First", "Second"):
            rules, plan = self._new_rules(title)
            created = await self.services.assignments.create(STAFF, self.class_id, plan)
            self.rules[created.id] = rules

    async def change(self, _pupil, assignment_id, _slug):
        title = (await self.services.assignments.find(assignment_id)).title
        self.rules[assignment_id], plan = self._new_rules(title)
        await self.services.assignments.change(STAFF, assignment_id, plan)

    async def submit(self, pupil, assignment_id, slug, is_upload=False):
        rules, random = self.rules[assignment_id], self.random
        due = pupil.extensions.get(assignment_id, rules.due)
        edges = [rules.opens or 0, due, due + rules.grace, due + DAY, due + 2 * DAY]
        minute = random.choice([*edges, random.randrange(6 * DAY)]) + random.choice([-1, 0, 1])
        if minute in self.minutes_used:
            return
        self.minutes_used.add(minute)
        new = Submission(
            learner=pupil.member.learner,
            problem=slug,
            code=Code.of(str(minute)),
            created_at=self._time(minute),
            uploaded_for=assignment_id if is_upload else None,
        )
        work = Work(new.id, slug, minute, self._scores(slug), new.uploaded_for)
        person = Person("person", [pupil.member], {self.class_id: set(WEIGHTS)})

        def store(connection):
            if not is_upload:
                handing_in.admit(connection, person, handing_in.receive(connection, person, new))
            record(connection, new.graded(verdict(work)), CATALOG.get(slug))
            update_marks_in(connection, [new.learner], slug, "Submitted")

        try:
            self.database.write(store)
        except ForbiddenError:
            assert slug == "essay" and any(it.attempts for it in self.rules.values())
        else:
            pupil.work.append(work)

    async def upload(self, pupil, assignment_id, slug):
        await self.submit(pupil, assignment_id, slug, is_upload=True)

    async def extend(self, pupil, assignment_id, _slug):
        minute = self.rules[assignment_id].due + self.random.choice([30, 60, DAY, 2 * DAY])
        pupil.extensions[assignment_id], due = minute, self._text(minute)
        if self.random.random() < 0.3:
            del pupil.extensions[assignment_id]
            due = None
        await self.services.assignments.extend(STAFF, assignment_id, pupil.member.id, due)

    async def override(self, pupil, assignment_id, slug):
        weights = WEIGHTS[slug]
        part = self.random.choice(
            [WHOLE, "why", "why", "why", "plus"] if slug == "essay" else [WHOLE]
        )
        share = self.random.choice([None, 0, Fraction(1, 2), 1])
        out_of = Fraction(self.rules[assignment_id].points[slug])
        out_of *= Fraction(weights[part], sum(weights.values())) if part else 1
        pupil.by_hand[assignment_id, slug, part] = share
        if share is None:
            del pupil.by_hand[assignment_id, slug, part]
        entry = EnteredMark(None if share is None else float(share * out_of))
        place = MarkKey(assignment_id, pupil.member.id, slug)
        await self.services.overrides.enter(STAFF, place, {part: entry})

    async def merge(self, pupil, _assignment_id, _slug):
        if len(self.pupils) > 2:
            self.pupils.remove(pupil)
            into = self.random.choice(self.pupils)
            await self.services.members.merge(STAFF, pupil.member.id, into.member.id)
            into.work += pupil.work
            into.by_hand = pupil.by_hand | into.by_hand
            for key, minute in pupil.extensions.items():
                into.extensions[key] = max(minute, into.extensions.get(key, minute))

    async def regrade(self, _pupil, assignment_id, slug):
        await self.services.assignments.regrade(STAFF, assignment_id, slug)
        by_id = {work.id: work for pupil in self.pupils for work in pupil.work}
        for claim in self.database.write(batches.claim, 1000, 60):
            work = by_id[claim.submission.id]
            work.scores = self._scores(slug)
            graded = claim.submission.graded(verdict(work))
            self.database.write(record_pending, graded, CATALOG.get(slug))

    async def check(self):
        text = await self.services.dashboards.gradebook(self.class_id)
        book = {row["name"]: row for row in csv.DictReader(io.StringIO(text[1:]))}
        assert len(book) == len(self.pupils)
        for assignment_id, rules in self.rules.items():
            board = await self.services.dashboards.of_assignment(STAFF, assignment_id)
            changes = await self.services.dashboards.changes(assignment_id)
            for pupil, row in zip(self.pupils, board.rows, strict=True):
                for mark in row.marks:
                    slug = mark.problem
                    expected, counted = expected_mark(pupil, assignment_id, rules, slug)
                    near = None if expected is None else pytest.approx(float(expected), abs=0.00501)
                    assert mark.points == near
                    assert mark.submission_id == counted
                    title = f"{board.assignment.title}: {slug} ({rules.points[slug]})"
                    cell = book[pupil.member.name][title]
                    assert (float(cell) if cell else None) == mark.points
                    own = [
                        it for it in changes if (it.student, it.problem) == (row.student.id, slug)
                    ]
                    assert mark.points == 0 or any(it.after == mark.points for it in own)

    def _new_rules(self, title):
        choice = self.random.choice
        rules = Rules(
            points={slug: choice([6, 10, 25]) for slug in WEIGHTS},
            opens=choice([None, DAY // 2]),
            due=choice([DAY, 2 * DAY + 30, 2 * DAY + 90, self.random.randrange(DAY, 3 * DAY)]),
            attempts=choice([None, 1, 1, 2]),
            percent=choice([0, 10, 25, 50, 100]),
            grace=choice([0, 15, DAY + 60]),
        )
        late = LatePolicy(rules.percent, rules.grace)
        opens = rules.opens and self._text(rules.opens)
        due = self._text(rules.due)
        return rules, Plan(title, rules.points, due, self.zone, opens, rules.attempts, late)

    def _scores(self, slug):
        """None is a fault of the grader's."""
        if self.random.random() < 0.05:
            return None
        shares = [Fraction(quarters, 4) for quarters in (0, 1, 2, 4, 4)]
        return {part: self.random.choice(shares) for part in WEIGHTS[slug] if part != "why"}

    def _time(self, minute):
        return STARTS[self.zone] + timedelta(minutes=minute)

    def _text(self, minute):
        """As the zone's clocks show it. An hour that they repeat needs its offset."""
        local = self._time(minute).astimezone(ZoneInfo(self.zone))
        is_repeated = local.replace(fold=0).utcoffset() != local.replace(fold=1).utcoffset()
        return (local if is_repeated else local.replace(tzinfo=None)).isoformat()


def verdict(work):
    named = {"problem": work.slug, "problem_version": "", "summary": ""}
    if work.scores is None:
        return Verdict(**named, status="grader_error", score=None)
    parts = [
        PartVerdict(
            id=part,
            title=part,
            points=points,
            status="failed",
            summary="",
            score=work.scores.get(part),
        )
        for part, points in WEIGHTS[work.slug].items()
    ]
    return Verdict(**named, status="failed", score=overall(work.slug, work.scores), parts=parts)


async def run_term(database, seed):
    random = Random(seed)
    term = Term(database, random)
    await term.begin()
    weights = {
        "submit": 16,
        "override": 5,
        "extend": 3,
        "upload": 2,
        "change": 2,
        "regrade": 1,
        "merge": 1,
    }
    for action in random.choices(list(weights), list(weights.values()), k=50):
        subjects = term.pupils, list(term.rules), ["mse", "essay", "essay"]
        await getattr(term, action)(*map(random.choice, subjects))
        await term.check()


@pytest.mark.parametrize("seed", range(8))
def test_marks_agree_with_the_model(tmp_path, seed):
    with closing(open_database(tmp_path)) as database:
        asyncio.run(run_term(database, seed))


def test_marks_agree_with_the_model_on_postgresql(tmp_path, database_url):
    with closing(open_database(tmp_path, database_url)) as database:
        asyncio.run(run_term(database, seed=100))
