"""Reads the helper modules and data that lie beside a problem's file."""

import hashlib
from collections.abc import Mapping, Sequence
from importlib.util import decode_source
from pathlib import Path

from mlkata.catalog.defects import DefectError, KeyPath
from mlkata.catalog.problem import Problem
from mlkata.limits import CODE_BYTES, KIB, MIB, PROBLEM_DATA_BYTES
from mlkata_sandbox.api import SharedFiles


def with_files_beside(problem: Problem, source: Path) -> Problem:
    """The problem with its files' contents, which become part of its version.

    `source` is the problem's own file. Raises DefectError when a listed file cannot be used.
    """
    contents: dict[str, bytes] = {}
    taken = {source.resolve(): "the problem's own file, which holds the solution"}
    room = PROBLEM_DATA_BYTES
    for key, paths in ("files", problem.files), ("hidden_files", problem.hidden_files):
        for number, path in enumerate(paths):
            file = (source.parent / path).resolve()
            if not file.is_relative_to(source.parent.resolve()):
                raise DefectError.at([key, number], "this links out of the problem's folder")
            if file in taken:
                raise DefectError.at([key, number], f"this is {taken[file]}; remove it here")
            taken[file] = f"already listed under `{key}`"
            contents[path] = _read(file, [key, number], room)
            room -= len(contents[path])
    digests = {path: digest_of(data) for path, data in contents.items()}
    return with_contents(problem.changed(digests=digests), contents) if contents else problem


def with_contents(problem: Problem, contents: Mapping[str, bytes]) -> Problem:
    """The problem with these contents, which must be the ones that its digests name."""

    def packed(paths: Sequence[str]) -> SharedFiles | None:
        return SharedFiles({path: contents[path] for path in paths}) if paths else None

    public = packed(problem.files)
    every = packed([*problem.files, *problem.hidden_files]) if problem.hidden_files else public
    return problem.changed(public_contents=public, all_contents=every)


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _read(file: Path, key: KeyPath, room: int) -> bytes:
    if file.is_dir():
        raise DefectError.at(key, "this is a folder; list each file in it")
    if not file.is_file():
        raise DefectError.at(key, "there is no such file; paths start from the problem's folder")
    try:
        if file.stat().st_size > room:
            limit = PROBLEM_DATA_BYTES // MIB
            raise DefectError.at(key, f"with this, the files pass the limit of {limit} MiB")
        data = file.read_bytes()
        if file.suffix == ".py" and len(decode_source(data)) > CODE_BYTES:
            raise DefectError.at(key, f"a module may hold {CODE_BYTES // KIB} KiB; move data out")
    except OSError as error:
        raise DefectError.at(key, f"this cannot be read: {error.strerror}") from None
    except (SyntaxError, UnicodeError, LookupError):
        raise DefectError.at(key, "this is not UTF-8 text; save it as UTF-8") from None
    return data
