"""Queries on the problems that are uploaded to classes, and on what each class may use."""

import time
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass, field, fields, replace
from datetime import UTC, datetime
from typing import Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, update

from mlkata.store.tables import preview_scores, problem_files, problem_settings
from mlkata.store.tables import problem_versions as table

VersionStatus = Literal["checking", "failed", "sound"]


@dataclass(frozen=True)
class ProblemSettings:
    """What an administrator lets one class use."""

    cpu_seconds: float = 10
    """The most that an uploaded problem's `limits` may ask for, as is `memory_mib`."""
    memory_mib: int = 1024
    private_problems: list[str] = field(default_factory=list)
    """The private problems on the server's disk that its instructors may see and assign."""


@dataclass(frozen=True)
class CheckReport:
    """What `mlkata check` says of a version. Any error keeps it from being published."""

    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """How the upload was read."""


@dataclass(frozen=True, kw_only=True)
class Version:
    """One upload of a problem. Its files never change."""

    id: str
    class_id: str
    slug: str
    number: int
    title: str
    file_name: str
    author: str
    created_at: datetime
    published_at: datetime | None = None
    is_current: bool = False
    """Whether it is the one that the class is given."""
    status: VersionStatus
    cpu_seconds: float = 0
    """The highest of its limits, as is `memory_mib`."""
    memory_mib: int = 0
    digests: dict[str, str]
    """The SHA-256 of each file, by its path. The YAML is among them."""
    report: CheckReport


class Scores(NamedTuple):
    """What one submission scores with a version, in all and by part."""

    score: float | None
    part_scores: dict[str, float] | None


class Current(NamedTuple):
    """The version of a problem that its class is given."""

    id: str
    slug: str
    title: str


class LeasedVersion(NamedTuple):
    """A version that this process has leased for checking, and how often it has been tried."""

    version: Version
    tries: int


_COLUMNS = table.c[*(each.name for each in fields(Version))]
_CURRENT = select(*table.c[*Current._fields]).where(table.c.is_current)


def settings_of(connection: Connection, class_id: str) -> ProblemSettings:
    query = select(*problem_settings.c[*(each.name for each in fields(ProblemSettings))])
    row = connection.execute(query.filter_by(class_id=class_id)).first()
    return ProblemSettings(*row) if row else ProblemSettings()


def save_settings(connection: Connection, class_id: str, settings: ProblemSettings) -> None:
    connection.execute(delete(problem_settings).filter_by(class_id=class_id))
    connection.execute(insert(problem_settings), {**asdict(settings), "class_id": class_id})


def given_to(connection: Connection, class_ids: Collection[str]) -> set[str]:
    """The slugs of what is published to these classes, and of the files that they may use."""
    allowed = (settings_of(connection, each).private_problems for each in class_ids)
    published = connection.execute(_CURRENT.where(table.c.class_id.in_(class_ids)))
    return {row.slug for row in published}.union(*allowed)


def current(connection: Connection, slugs: Collection[str] | None) -> list[Current]:
    """Those of these problems that are published. None stands for every class's."""
    query = _CURRENT if slugs is None else _CURRENT.where(table.c.slug.in_(slugs))
    return [Current(*row) for row in connection.execute(query)]


def find(connection: Connection, version_id: str) -> Version | None:
    return next(iter(_listed(connection, table.c.id == version_id)), None)


def of_class(connection: Connection, class_id: str) -> list[Version]:
    return _listed(connection, table.c.class_id == class_id)


def of_slug(connection: Connection, slug: str) -> list[Version]:
    return _listed(connection, table.c.slug == slug)


def owning_version(connection: Connection, version_id: str) -> list[str]:
    return list(connection.scalars(select(table.c.class_id).filter_by(id=version_id)))


def add(connection: Connection, version: Version, contents: Mapping[str, bytes]) -> None:
    """`contents` is by path. A version that is yet to be checked joins the queue."""
    lease = 0.0 if version.status == "checking" else None
    connection.execute(insert(table), {**asdict(version), "lease_until": lease, "tries": 0})
    stored = select(problem_files.c.digest).filter_by(class_id=version.class_id)
    new = {digest: contents[path] for path, digest in version.digests.items()}
    for digest in new.keys() - set(connection.scalars(stored)):
        file = {"class_id": version.class_id, "digest": digest, "content": new[digest]}
        connection.execute(insert(problem_files), file)


def content(connection: Connection, class_id: str, digest: str) -> bytes | None:
    query = select(problem_files.c.content).filter_by(class_id=class_id, digest=digest)
    found: bytes | None = connection.scalar(query)
    return found


def bytes_stored(connection: Connection, class_id: str) -> int:
    size = select(func.sum(func.length(problem_files.c.content)))
    return connection.scalar(size.where(problem_files.c.class_id == class_id)) or 0


def remove(connection: Connection, class_id: str, versions: Sequence[Version]) -> None:
    """Their files go too, unless another version has them."""
    connection.execute(delete(table).where(table.c.id.in_([it.id for it in versions])))
    kept = {digest for it in of_class(connection, class_id) for digest in it.digests.values()}
    for digest in {digest for it in versions for digest in it.digests.values()} - kept:
        connection.execute(delete(problem_files).filter_by(class_id=class_id, digest=digest))


def publish(connection: Connection, version: Version) -> None:
    connection.execute(update(table).filter_by(slug=version.slug).values(is_current=False))
    _change(connection, version.id, is_current=True, published_at=datetime.now(UTC))


def save_report(connection: Connection, version_id: str, report: CheckReport) -> None:
    status = "failed" if report.errors else "sound"
    unchecked = update(table).filter_by(id=version_id, status="checking")
    connection.execute(unchecked.values(status=status, report=asdict(report), tries=0))


def scores(connection: Connection, version_id: str) -> dict[str, Scores]:
    """What submissions would score under this version, by their ids."""
    query = select(*preview_scores.c["submission_id", *Scores._fields])
    rows = connection.execute(query.filter_by(version_id=version_id))
    return {submission_id: Scores(*rest) for submission_id, *rest in rows}


def save_scores(connection: Connection, version_id: str, submission_id: str, new: Scores) -> bool:
    """Returns False if the version has gone. This counts as progress, so its tries start again."""
    if not _change(connection, version_id, tries=0):
        return False
    place = {"version_id": version_id, "submission_id": submission_id}
    connection.execute(delete(preview_scores).filter_by(**place))
    connection.execute(insert(preview_scores), place | new._asdict())
    return True


def is_queued(connection: Connection, version_id: str) -> bool:
    return connection.scalar(select(table.c.lease_until).filter_by(id=version_id)) is not None


def queue(connection: Connection, version_id: str) -> None:
    idle = update(table).filter_by(id=version_id, lease_until=None)
    connection.execute(idle.values(lease_until=0.0, tries=0))


def due(connection: Connection) -> list[str]:
    """The queued versions that nobody holds, oldest first. A class has one check at a time."""
    query = select(*table.c["id", "class_id", "status", "lease_until"]).order_by(table.c.created_at)
    found, checking = [], set()
    for row in connection.execute(query.where(table.c.lease_until >= 0)):
        if row.status == "checking":
            if row.class_id in checking:
                continue
            checking.add(row.class_id)
        if row.lease_until < time.time():
            found.append(row.id)
    return found


def claim(connection: Connection, version_id: str, seconds: float) -> LeasedVersion | None:
    """None if another process was quicker."""
    free = update(table).where(table.c.id == version_id, table.c.lease_until < time.time())
    taking = free.values(lease_until=time.time() + seconds, tries=table.c.tries + 1)
    tries = connection.scalar(taking.returning(table.c.tries))
    version = find(connection, version_id)
    return LeasedVersion(version, tries) if tries and version else None


def renew(connection: Connection, version_ids: Collection[str], seconds: float) -> None:
    held = update(table).where(table.c.id.in_(version_ids), table.c.lease_until.is_not(None))
    connection.execute(held.values(lease_until=time.time() + seconds))


def finish(connection: Connection, version_id: str) -> None:
    _change(connection, version_id, lease_until=None)


def _change(connection: Connection, version_id: str, **values: object) -> bool:
    return bool(connection.execute(update(table).filter_by(id=version_id).values(values)).rowcount)


def _listed(connection: Connection, condition: ColumnElement[bool]) -> list[Version]:
    """Problem by problem, newest first."""
    query = select(*_COLUMNS).where(condition).order_by(table.c.slug, table.c.number.desc())
    rows = connection.execute(query)
    return [replace(Version(**row._asdict()), report=CheckReport(**row.report)) for row in rows]
