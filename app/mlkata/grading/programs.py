"""Makes the `Program` that a child loads from a learner's `Code`."""

from collections.abc import Sequence

from mlkata.code import Code
from mlkata_sandbox.program import Program, ProgramFile


def program_of(code: Code, names: Sequence[str]) -> Program:
    """The code's files, with the one to run for these names."""
    files = {
        path: ProgramFile(file.text, [start.line for start in file.cells if start.cell])
        for path, file in code.files.items()
    }
    main = code.main_path(names)
    homes = {name: path for name, path in code.homes(names).items() if path != main}
    return Program(files, main, homes, base=main.rpartition("/")[0])
