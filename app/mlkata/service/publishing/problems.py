"""Uploading, publishing and deleting a class's problems, and saying what the class may use."""

import io
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from zipfile import ZipFile

from pydantic import BaseModel, ValidationError
from sqlalchemy import Connection

from mlkata.catalog.fields import is_uploaded, name_in
from mlkata.catalog.problem import Limits, Problem
from mlkata.catalog.starter import Download
from mlkata.classroom.intake.files import NamedStream
from mlkata.limits import MIB, TooLargeError
from mlkata.service.errors import ConflictError, InvalidError, NotFoundError
from mlkata.service.identity.access import Access
from mlkata.service.identity.caller import Caller, one_line
from mlkata.service.publishing.previews import RegradePreview, handed_in, preview, untried
from mlkata.service.publishing.stored import files_of, the_version
from mlkata.service.publishing.uploads import Upload
from mlkata.service.teaching.assignments import requeue
from mlkata.service.teaching.classes import the_class
from mlkata.service.threads import in_thread
from mlkata.store import assignments, classes, problems
from mlkata.store.database import Database
from mlkata.store.problems import ProblemSettings, Version

CLASS_BYTES = 500 * MIB
CLASS_VERSIONS = 1_000
UNPUBLISHED_KEPT = 5
MOST_UNCHECKED = 20


class ClassProblem(BaseModel):
    """A problem that was uploaded to a class."""

    slug: str
    title: str
    current: Version | None
    """Null until a version is published."""
    newest: Version


class VersionDetail(BaseModel):
    """One version of an uploaded problem, beside its other versions."""

    version: Version
    regrade: RegradePreview | None
    """Null unless the version is sound, and the class has handed in work for the problem."""
    versions: list[Version]
    """All of the problem's, newest first."""


@dataclass
class ClassProblems:
    """What staff do with the problems that are uploaded to their class."""

    access: Access
    database: Database
    on_queued: Callable[[], None]
    on_requeued: Callable[[], None]

    @in_thread
    def listed(self, class_id: str) -> list[ClassProblem]:
        found = self.database.read(problems.of_class, self.database.read(the_class, class_id).id)
        listed = []
        for slug, own in groupby(found, lambda version: version.slug):
            versions = list(own)
            current, newest = next((it for it in versions if it.is_current), None), versions[0]
            title = (current or newest).title
            listed.append(ClassProblem(slug=slug, title=title, current=current, newest=newest))
        return listed

    @in_thread
    def detail(self, version_id: str) -> VersionDetail:
        version, regrade = self.database.read(the_version, version_id), None
        if version.status == "sound":
            regrade = self.database.read(preview, version, self.access.stored.get(version.id))
        versions = self.database.read(problems.of_slug, version.slug)
        return VersionDetail(version=version, regrade=regrade, versions=versions)

    @in_thread
    def files(self, version_id: str) -> Download:
        """A zip that can be edited and uploaded again."""
        version, packed = self.database.read(the_version, version_id), io.BytesIO()
        with ZipFile(packed, "w") as archive:
            for path, content in self.database.read(files_of, version).items():
                archive.writestr(path, content)
        return Download(f"{name_in(version.slug)}-{version.number}.zip", packed.getvalue())

    async def upload(self, caller: Caller, class_id: str, sent: Sequence[NamedStream]) -> Version:
        """Stores a new version, which nobody is given until it is published."""
        version = await self._store(caller, class_id, sent)
        self.on_queued()
        return version

    @in_thread
    def _store(self, caller: Caller, class_id: str, sent: Sequence[NamedStream]) -> Version:
        upload = Upload(self.database, self.database.read(the_class, class_id).id, sent)
        return self.database.write(_add, upload.version(caller.staff_name), upload.contents)

    async def preview_again(self, version_id: str) -> None:
        """Tries the submissions that have arrived since the preview was made."""
        await in_thread(self.database.write)(_queue_preview, version_id)
        self.on_queued()

    async def publish(self, caller: Caller, version_id: str, *, regrade: bool) -> int:
        """Gives the class this version. Returns how many submissions were queued for a regrade."""
        count = await self._publish(caller, version_id, regrade)
        self.on_queued()
        self.on_requeued()
        return count

    @in_thread
    def _publish(self, caller: Caller, version_id: str, regrade: bool) -> int:
        problem = self.access.stored.get(self.database.read(_sound, version_id).id)
        return self.database.write(_publish, caller.staff_name, version_id, problem, regrade)

    @in_thread
    def delete(self, class_id: str, slug: str) -> None:
        """With all its versions. Submissions stay."""
        self.database.write(_delete, class_id, slug)

    @in_thread
    def settings(self, class_id: str) -> ProblemSettings:
        return self.database.read(problems.settings_of, self.database.read(the_class, class_id).id)

    @in_thread
    def private_on_disk(self) -> list[Problem]:
        return self.access.private_on_disk()

    @in_thread
    def change_settings(self, class_id: str, new: ProblemSettings) -> None:
        found = self.database.read(the_class, class_id)
        try:
            Limits(cpu_seconds=new.cpu_seconds, memory_mib=new.memory_mib)
        except ValidationError as error:
            first = error.errors()[0]
            raise InvalidError(f"{first['loc'][0]}: {first['msg']}.") from None
        # A file may be missing for a while, which is no reason to take it from the class.
        known = {problem.slug for problem in self.access.private_on_disk()}
        known.update(self.database.read(problems.settings_of, found.id).private_problems)
        for slug in set(new.private_problems) - known:
            raise InvalidError(f"The server has no private problem called {one_line(slug)!r}.")
        new = replace(new, private_problems=sorted(set(new.private_problems)))
        self.database.write(_change_settings, found.id, new)


def _add(connection: Connection, version: Version, contents: Mapping[str, bytes]) -> Version:
    class_id = the_class(connection, version.class_id).id
    classes.lock(connection, class_id)
    earlier = problems.of_slug(connection, version.slug)
    if any(it.class_id != class_id for it in earlier):  # Two classes' ids may start alike.
        raise ConflictError("This name cannot be used here. Give the YAML file another.")
    version = replace(version, number=earlier[0].number + 1 if earlier else 1)
    problems.add(connection, version, contents)
    unpublished = [it for it in [version, *earlier] if not it.published_at]
    problems.remove(connection, class_id, unpublished[UNPUBLISHED_KEPT:])
    kept = problems.of_class(connection, class_id)
    if sum(it.status == "checking" for it in kept) > MOST_UNCHECKED:
        raise ConflictError(f"{MOST_UNCHECKED} uploads are waiting for their check. Try later.")
    if len(kept) > CLASS_VERSIONS or problems.bytes_stored(connection, class_id) > CLASS_BYTES:
        raise TooLargeError(
            f"A class may keep {CLASS_VERSIONS:,} versions of problems, and {CLASS_BYTES // MIB} "
            "MiB of their files. Delete a problem that it no longer needs."
        )
    return version


def _sound(connection: Connection, version_id: str) -> Version:
    version = the_version(connection, version_id)
    if version.status == "checking":
        raise ConflictError("This version is still being checked.")
    if version.status == "failed":
        raise ConflictError("This version failed its check. Correct it, and upload it again.")
    return version


def _queue_preview(connection: Connection, version_id: str) -> None:
    if untried(connection, _sound(connection, version_id)):
        problems.queue(connection, version_id)


def _publish(
    connection: Connection, who: str, version_id: str, problem: Problem, regrade: bool
) -> int:
    classes.lock(connection, the_version(connection, version_id).class_id)
    version = the_version(connection, version_id)
    if _is_above(version, problems.settings_of(connection, version.class_id)):
        raise ConflictError("Its `limits` are above what the class may now use. Lower them.")
    if not version.is_current:
        problems.publish(connection, version)
        _queue_preview(connection, version.id)
        # With no work at stake, assignments take on the new version's parts at once.
        regrade = regrade or not handed_in(connection, version)
    if regrade and version.slug in assignments.problems_of(connection, version.class_id):
        return requeue(connection, who, version.class_id, [problem])
    return 0


def _delete(connection: Connection, class_id: str, slug: str) -> None:
    classes.lock(connection, the_class(connection, class_id).id)
    versions = problems.of_slug(connection, slug) if is_uploaded(slug) else []
    if not (versions and versions[0].class_id == class_id):
        raise NotFoundError("The class has no problem with this slug.")
    for assignment in assignments.of_class(connection, class_id, slug):
        raise ConflictError(f"Take the problem out of “{assignment.title}” first.")
    problems.remove(connection, class_id, versions)


def _change_settings(connection: Connection, class_id: str, new: ProblemSettings) -> None:
    """Cutting a published problem's limits short could fail right answers, so that is refused."""
    classes.lock(connection, class_id)
    for version in problems.of_class(connection, class_id):
        if version.is_current and _is_above(version, new):
            raise ConflictError(
                f"“{version.title}” is published with {version.cpu_seconds:g} s and "
                f"{version.memory_mib} MiB. Publish it with lower limits first, or delete it."
            )
    problems.save_settings(connection, class_id, new)


def _is_above(version: Version, cap: ProblemSettings) -> bool:
    return version.cpu_seconds > cap.cpu_seconds or version.memory_mib > cap.memory_mib
