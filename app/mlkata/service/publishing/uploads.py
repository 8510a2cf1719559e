"""Reads an upload, loose or zipped, into a version of a problem."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from mlkata.catalog.contents import digest_of
from mlkata.catalog.defects import Defect, DefectError
from mlkata.catalog.fields import SLUG_RULE, is_slug, uploaded_slug
from mlkata.catalog.loading import placed_in, slug_of
from mlkata.catalog.problem import Limits, Problem
from mlkata.catalog.uploaded import YAML_BYTES, limits_above, load_uploaded
from mlkata.classroom.intake.files import File, IntakeError, NamedStream, uploaded_files
from mlkata.limits import KIB, MIB, PROBLEM_DATA_BYTES, TooLargeError
from mlkata.service.errors import InvalidError
from mlkata.service.identity.caller import encodable, new_id, one_line
from mlkata.service.publishing.stored import file_of
from mlkata.store import problems
from mlkata.store.database import Database
from mlkata.store.problems import CheckReport, Version

_YAML = (".yaml", ".yml")
_HAS_A_SOLUTION = re.compile(rb"^(\xef\xbb\xbf)?solution *:", re.MULTILINE)
_UNPACKED_BYTES = 2 * PROBLEM_DATA_BYTES
_MOST_LINES = 100
_LONGEST_LINE = 4_000
_MOST_NAMED = 10


class Upload:
    """One problem's YAML and what came with it. Only the files that it lists are ever read."""

    def __init__(self, database: Database, class_id: str, sent: Sequence[NamedStream]) -> None:
        self._database, self._class_id = database, class_id
        files = _files_in(sent)
        self._own = _problem_file(files)
        self._others = [file for file in files if file is not self._own]
        self._file_name = posixpath.basename(self._own.name)
        self._name = slug_of(Path(self._file_name))
        if not is_slug(self._name):
            raise InvalidError(f"The YAML file's name names the problem, so use {SLUG_RULE}.")
        self._slug = uploaded_slug(self._name, class_id)
        self._notes: list[str] = []
        self.contents = {self._file_name: _read(self._own)}

    def version(self, author: str) -> Version:
        """It has no number yet. If reading shows a defect it has failed, and needs no check."""
        source, file_name = self.contents[self._file_name], self._file_name
        version = Version(
            id=new_id(),
            class_id=self._class_id,
            slug=self._slug,
            number=0,
            title=self._name,
            file_name=file_name,
            author=author,
            created_at=datetime.now(UTC),
            status="checking",
            digests={},
            report=CheckReport(),
        )
        try:
            problem = load_uploaded(source, file_name, self._slug, self._listed)
        except DefectError as error:
            defects = list(error.defects)
        else:
            settings = self._database.read(problems.settings_of, self._class_id)
            cap = Limits(cpu_seconds=settings.cpu_seconds, memory_mib=settings.memory_mib)
            defects = placed_in(limits_above(problem, cap), source, Path(file_name))
            limits = [problem.limits, *(part.limits for part in problem.parts if part.limits)]
            version = replace(
                version,
                title=one_line(problem.title),
                cpu_seconds=max(it.cpu_seconds for it in limits),
                memory_mib=max(it.memory_mib for it in limits),
            )
        return replace(
            version,
            status="failed" if defects else "checking",
            digests={path: digest_of(data) for path, data in self.contents.items()},
            report=CheckReport(errors=lines_of(defects), notes=self._notes),
        )

    def _listed(self, problem: Problem) -> Mapping[str, bytes]:
        """A listed file that was not sent is taken from the newest version that has it."""
        paths = [it for it in [*problem.files, *problem.hidden_files] if it != self._file_name]
        sent = _matched(paths, self._others, posixpath.dirname(self._own.name))
        self.contents |= {path: _read(file) for path, file in sent.items()}
        for earlier in self._database.read(problems.of_slug, self._slug):
            offered = earlier.digests.keys() - {earlier.file_name}
            if kept := [it for it in paths if it in offered and it not in self.contents]:
                self.contents |= {it: self._database.read(file_of, earlier, it) for it in kept}
                self._notes.append(f"Kept from version {earlier.number}: {_named(kept)}.")
        used = set(sent.values())
        if unused := [file.name for file in self._others if file not in used]:
            self._notes.append(f"Left out, as the YAML does not list them: {_named(unused)}.")
        return self.contents


def lines_of(defects: Iterable[Defect | str]) -> list[str]:
    """For a report. An author's code decides how long they are, and what characters they hold."""
    return [encodable(str(defect))[:_LONGEST_LINE] for defect in defects][:_MOST_LINES]


def _files_in(sent: Sequence[NamedStream]) -> list[File]:
    if not sent or (len(sent) == 1 and not sent[0][0].lower().endswith((*_YAML, ".zip"))):
        raise InvalidError("Attach the problem's .yaml file with its own files, or a zip of them.")
    try:
        files = [file for file in uploaded_files(sent, _YAML) if not file.is_clutter]
    except IntakeError as error:
        raise InvalidError(f"The upload cannot be read. {error}") from None
    if sum(file.size for file in files) > _UNPACKED_BYTES:
        raise TooLargeError(f"The upload unpacks to more than {_UNPACKED_BYTES // MIB} MiB.")
    return files


def _problem_file(files: Sequence[File]) -> File:
    """Other YAML files may be the problem's data."""
    found = [file for file in files if file.has_suffix(*_YAML)]
    if len(found) > 1:
        found = [file for file in found if _HAS_A_SOLUTION.search(_read(file))]
    if not found:
        raise InvalidError("The upload has no .yaml file that holds a problem.")
    if len(found) > 1:
        raise InvalidError(f"Upload one problem at a time: {_named([it.name for it in found])}.")
    if found[0].size > YAML_BYTES:
        raise TooLargeError(f"A problem's YAML may hold {YAML_BYTES // KIB} KiB. Move data out.")
    return found[0]


def _matched(paths: Sequence[str], files: Sequence[File], folder: str) -> dict[str, File]:
    """The file for each path that has one, counted from the YAML's folder or from a zip beside it.

    A browser sends a loose file without its folder, so its name is enough if that fits one path.
    """
    by_path = {re.sub(r"(?i)^[^/]*\.zip/", "", file.name): file for file in files if not folder}
    by_path |= {posixpath.normpath(file.name): file for file in files}
    loose = {file.name: file for file in files if "/" not in file.name}
    names = Counter(map(posixpath.basename, paths))
    matched = {}
    for path in paths:
        name = posixpath.basename(path)
        if file := by_path.get(posixpath.normpath(posixpath.join(folder, path))):
            matched[path] = file
        elif name in loose and names[name] == 1:
            matched[path] = loose[name]
        elif name in loose and name not in paths:
            raise InvalidError(
                f"Several listed files are called {name}. Zip them in their folders."
            )
    return matched


def _read(file: File) -> bytes:
    try:
        if file.fault:
            raise IntakeError(file.fault)
        return file.read()
    except IntakeError as error:
        raise InvalidError(f"{one_line(file.name)} cannot be read. {error}") from None


def _named(names: Sequence[str]) -> str:
    more = f", and {len(names) - _MOST_NAMED:,} more" if len(names) > _MOST_NAMED else ""
    return ", ".join(map(one_line, names[:_MOST_NAMED])) + more
