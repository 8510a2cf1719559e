"""Reads the helper modules and data that a problem's file lists."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from importlib.util import decode_source
from pathlib import Path, PurePosixPath
from weakref import WeakValueDictionary

from mlkata.catalog.defects import DefectError, KeyPath
from mlkata.catalog.problem import Problem
from mlkata.limits import CODE_BYTES, KIB, MIB, PROBLEM_DATA_BYTES
from mlkata_sandbox.api import SharedFiles

_TOO_LARGE = f"with this, the files pass the limit of {PROBLEM_DATA_BYTES // MIB} MiB"

# Versions of a problem mostly have the same files, and each copy could take 50 MiB.
_packs: WeakValueDictionary[tuple[tuple[str, str], ...], SharedFiles] = WeakValueDictionary()


def with_files_beside(problem: Problem, source: Path) -> Problem:
    """The problem with its files' contents, which become part of its version.

    `source` is the problem's own file. Raises DefectError when a listed file cannot be used.
    """
    taken = {source.resolve(): "the problem's own file, which holds the solution"}

    def read(path: str, key: KeyPath) -> bytes:
        file = (source.parent / path).resolve()
        if not file.is_relative_to(source.parent.resolve()):
            raise DefectError.at(key, "this links out of the problem's folder")
        if file in taken:
            raise DefectError.at(key, f"this is {taken[file]}; remove it here")
        taken[file] = f"already listed under `{key[0]}`"
        return _read(file, key)

    return with_files(problem, read)


def with_files(problem: Problem, read: Callable[[str, KeyPath], bytes]) -> Problem:
    """The problem with what `read` gives for each listed path, and the key that lists it."""
    contents: dict[str, bytes] = {}
    for name, paths in ("files", problem.files), ("hidden_files", problem.hidden_files):
        for number, path in enumerate(paths):
            contents[path] = read(path, [name, number])
            if sum(map(len, contents.values())) > PROBLEM_DATA_BYTES:
                raise DefectError.at([name, number], _TOO_LARGE)
            if PurePosixPath(path).suffix == ".py":
                _check_module(contents[path], [name, number])
    digests = {path: digest_of(data) for path, data in contents.items()}
    return with_contents(problem.changed(digests=digests), contents) if contents else problem


def with_contents(problem: Problem, contents: Mapping[str, bytes]) -> Problem:
    """The problem with these contents, which must be the ones that its digests name."""

    def packed(paths: Sequence[str]) -> SharedFiles | None:
        if not paths:
            return None
        key = tuple((path, problem.digests[path]) for path in paths)
        return _packs.setdefault(key, SharedFiles({path: contents[path] for path in paths}))

    public = packed(problem.files)
    every = packed([*problem.files, *problem.hidden_files]) if problem.hidden_files else public
    return problem.changed(public_contents=public, all_contents=every)


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _read(file: Path, key: KeyPath) -> bytes:
    if file.is_dir():
        raise DefectError.at(key, "this is a folder; list each file in it")
    if not file.is_file():
        raise DefectError.at(key, "there is no such file; paths start from the problem's folder")
    try:
        if file.stat().st_size > PROBLEM_DATA_BYTES:
            raise DefectError.at(key, _TOO_LARGE)
        return file.read_bytes()
    except OSError as error:
        raise DefectError.at(key, f"this cannot be read: {error.strerror}") from None


def _check_module(data: bytes, key: KeyPath) -> None:
    try:
        if len(decode_source(data)) > CODE_BYTES:
            raise DefectError.at(key, f"a module may hold {CODE_BYTES // KIB} KiB; move data out")
    except (SyntaxError, UnicodeError, LookupError):
        raise DefectError.at(key, "this is not UTF-8 text; save it as UTF-8") from None
