"""Makes the `Program` that a child loads, from someone's code and the problem's own modules."""

import posixpath
from collections.abc import Collection, Sequence
from importlib.util import decode_source

from mlkata.catalog.problem import Problem
from mlkata.code import NO_CODE, UNNAMED, Code, as_code
from mlkata_sandbox.api import SharedFiles
from mlkata_sandbox.program import Program, ProgramFile, folders_above


def own_work(problem: Problem, handed_in: Code | str) -> Code:
    """The code without its copies of the problem's files, in whose place the problem's are used.

    The files are ranked. An untouched starter goes last, so that any other answer counts before it.
    """
    code = as_code(handed_in)
    if UNNAMED in code.files:
        return code
    copies = {_copy_of(path, code.files) for path in problem.files}
    ranked = code.ranked(problem.function).files
    files = [(path, file) for path, file in ranked.items() if path not in copies]
    files.sort(key=lambda item: item[1].text.split() == problem.starter_code.split())
    return code.model_copy(update={"files": dict(files) or NO_CODE.files})


def program_of(code: Code, names: Sequence[str], given: SharedFiles | None = None) -> Program:
    """The code's files and the given modules, with the file to run for these names."""
    files = {
        path: ProgramFile(file.text, [start.line for start in file.cells if start.cell])
        for path, file in code.files.items()
    }
    main = code.main_path(names)
    homes = {name: path for name, path in code.homes(names).items() if path != main}
    base = _base_folder(main, files, given.contents if given else ())
    modules = {posixpath.join(base, path): module for path, module in modules_in(given).items()}
    return Program(modules | files, main, homes, base=base, has_disk=True, guesses_by_name=True)


def modules_in(files: SharedFiles | None) -> dict[str, ProgramFile]:
    return {
        path: ProgramFile(decode_source(data), is_given=True)
        for path, data in (files.contents.items() if files else ())
        if path.endswith(".py")
    }


def _copy_of(given: str, paths: Collection[str]) -> str | None:
    """The file at a given path, below whatever folders are wrapped around the homework."""
    folders = [path.removesuffix(given) for path in paths if f"/{path}".endswith(f"/{given}")]
    # A module of the student's own package may well have the same name.
    outside = [folder for folder in folders if not folder or f"{folder}__init__.py" not in paths]
    return min(outside, key=len) + given if outside else None


def _base_folder(main: str, paths: Collection[str], given: Collection[str]) -> str:
    """The folder that the student worked in, where the problem's files belong."""
    folders = folders_above(main)
    given_folders = {path.partition("/")[0] for path in given if "/" in path}
    for folder in reversed(folders[:-1]):
        if posixpath.basename(folder) in given_folders:  # The answer is inside a given package.
            return posixpath.dirname(folder)
    names = ["__init__.py", *given]
    free = (it for it in folders if not any(posixpath.join(it, name) in paths for name in names))
    return next(free, "")
