"""Turns a stored version into a `Problem`."""

from functools import lru_cache

from sqlalchemy import Connection

from mlkata.catalog.problem import Problem
from mlkata.catalog.uploaded import load_uploaded
from mlkata.service.errors import NotFoundError
from mlkata.service.teaching.classes import lookup
from mlkata.store import problems
from mlkata.store.database import Database
from mlkata.store.problems import Version

_PROBLEMS_KEPT = 512
_GONE = "There is no version of a problem with this id."

the_version = lookup(problems.find, _GONE)


class StoredProblems:
    """Loads uploaded problems from the database.

    Blocking. A version never changes, so it is read once. Which one is current is not kept.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self.get = lru_cache(_PROBLEMS_KEPT)(self._load)

    def _load(self, version_id: str) -> Problem:
        version = self._database.read(the_version, version_id)
        files = self._database.read(files_of, version)
        return load_uploaded(
            files[version.file_name], version.file_name, version.slug, lambda _: files
        )


def files_of(connection: Connection, version: Version) -> dict[str, bytes]:
    return {path: file_of(connection, version, path) for path in version.digests}


def file_of(connection: Connection, version: Version, path: str) -> bytes:
    content = problems.content(connection, version.class_id, version.digests[path])
    if content is None:
        raise NotFoundError(_GONE)
    return content
