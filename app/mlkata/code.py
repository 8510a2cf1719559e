"""A learner's code, and places in it.

Python runs text, while its author sees files and notebook cells. `Code` holds the text with the
map back, so that a place stays a `Location` until it is put into words for a page or a report.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import cached_property
from itertools import islice
from typing import NamedTuple, Self

from pydantic import BaseModel, ConfigDict

from mlkata_sandbox.program import Modules, Program, ProgramFile

UNNAMED = ""
"""The path of code that was typed or pasted, and so is in no file."""

_TEXT_AND_COMMENTS = re.compile(r"""\#.*+|(?s:'''.*?'''|\"\"\".*?\"\"\")|'[^'\n]*+'|"[^"\n]*+\"""")
_BINDING = re.compile(
    r"^(?P<indent>[ \t]*+)(?:(?:async[ \t]+)?(?:[Dd]ef|class)[ \t]++(?P<defined>\w++)"
    r"|(?P<targets>[\w \t,()]++)(?::[^=\n]*+)?=(?!=)(?P<function>[ \t]*+lambda\b)?|(?=\w))",
    re.MULTILINE,
)
_IMPORT = re.compile(
    r"^[ \t]*+(?:from[ \t]++(?P<dots>\.*+)(?P<package>[\w.]*+)[ \t]++)?"
    r"import\b(?P<names>[ \t]*+\([^()]*+|[^;\n]*+)",
    re.MULTILINE,
)
_FIRST_OF_EACH_ITEM = re.compile(r"(?:^|,)[\s(]*+([\w.]++|\*)")
_END_OF_HEADER = re.compile(r":[ \t]*+\n")
# Python before 3.11.5 matches a possessive group wrongly, so these groups are atomic.
_PLACEHOLDER = re.compile(r"(?>(?:\s++|pass|\.\.\.|None|return\b|raise NotImplementedError.*+)*)")
_NUMBER = r"[-+]?+\d[\d.]*+(?>(?:e[-+]?+\d++)?)"
_ITEM = rf"(?:{_NUMBER}|[(\[](?>(?:\s*+{_NUMBER}\s*+,?+){{1,32}})\s*+[)\]])\s*+,\s*+"
_LONG_DATA = re.compile(rf"((?<![\w.)\]])(?:{_ITEM}){{8}})((?>(?:{_ITEM})+))")
# Colab's `Copy of hw.ipynb` is where the student works, so it is no backup.
_BACKUP_WORD = re.compile(r"(?<![a-z])(?:copy(?![ _]of)|old|backups?|bak)(?![a-z])", re.IGNORECASE)
_SHORT_TEXT = 16_000
_MOST_IMPORTS = 100


class Location(BaseModel):
    """A line as its author sees it. As text, it reads "line 2 of cell 5 in hw.ipynb"."""

    model_config = ConfigDict(frozen=True)

    file: str | None = None
    """Null for code that is in no file."""
    cell: int | None = None
    """In a notebook, the cell's position among cells of every kind, counted from 1."""
    line: int
    """Counted from 1, within the cell if there is one."""

    def __str__(self) -> str:
        cell = f" of cell {self.cell}" if self.cell else ""
        file = f" in `{self.file.replace('`', '')}`" if self.file else ""
        return f"line {self.line}{cell}{file}"


class CellStart(NamedTuple):
    """The line of a file's text at which a notebook's cell begins."""

    line: int
    cell: int | None
    first_line: int = 1
    """The number that its author sees there. A script has this when a line of it was unpacked."""


class Claim(IntEnum):
    """How good a reason a file gives to look in it for a name."""

    NONE = 0
    MENTIONS = 1
    PLACEHOLDER = 2
    ASSIGNS = 3
    UNFINISHED = 4
    DEFINES = 5


class CodeFile(BaseModel):
    """One script or notebook, as the Python that is run."""

    model_config = ConfigDict(frozen=True)

    text: str
    cells: tuple[CellStart, ...] = ()
    prose: dict[int, str] = {}
    """A notebook's Markdown cells by position, for staff to read."""
    written_by: str | None = None
    """The notebook whose `%%writefile` cells make this module, and where its lines are seen."""
    age: int = 0
    """How many of its author's attempts came after the one that it is from."""

    @property
    def definitions(self) -> set[str]:
        """Its top-level functions and classes."""
        return {name for name, (_, is_function) in self._bindings.items() if is_function}

    def claim_to(self, name: str) -> Claim:
        if name in self._bindings:
            return self._bindings[name][0]
        return Claim.MENTIONS if name in self.text else Claim.NONE

    def imports(self) -> Iterator[tuple[int, str]]:
        """The modules that it seems to import, each with its number of leading dots."""
        for found in _IMPORT.finditer(_TEXT_AND_COMMENTS.sub("", self.text)):
            level, package = len(found["dots"] or ""), found["package"]
            if package:
                yield level, package
            for name in _FIRST_OF_EACH_ITEM.findall(found["names"]):
                yield level, f"{package}.{name}" if package else name

    @property
    def listing(self) -> str:
        """The text for people to read, with a comment above each cell, and prose as comments."""
        lines = self.text.split("\n")
        starts = [start for start in self.cells if start.cell]
        if not (starts or self.prose):
            return self.text
        ends = [start.line - 1 for start in starts[1:]] + [len(lines) - 1]
        cells = {
            number: [f"# {x}" for x in text.splitlines()] for number, text in self.prose.items()
        }
        for start, end in zip(starts, ends, strict=False):
            cells[start.cell or 0] = lines[start.line - 1 : end]
        return "".join(
            f"# ── Notebook cell {number} ──\n" + "\n".join(cells[number]) + "\n"
            for number in sorted(cells)
        )

    @cached_property
    def _bindings(self) -> dict[str, tuple[Claim, bool]]:
        """Each global name's last claim, and whether it is a function or class.

        This goes by looks, which is quick, and works on a file that does not parse.
        """
        text = _TEXT_AND_COMMENTS.sub("", self.text)
        found, is_in_definition = [], False
        for line in _BINDING.finditer(text):
            if not (line["indent"] and is_in_definition):
                found.append(line)
            if not line["indent"]:
                is_in_definition = bool(line["defined"])
        bindings: dict[str, tuple[Claim, bool]] = {}
        ends = [line.start() for line in found[1:]] + [len(text)]
        for line, end in zip(found, ends, strict=False):
            body = text[line.end() : end]
            if line["defined"]:
                body = _END_OF_HEADER.split(body, maxsplit=1)[-1]
            is_function = bool(line["defined"] or line["function"])
            claim = _claim_of(body, is_function=is_function)
            for name in re.findall(r"\w+", line["defined"] or line["targets"] or ""):
                if is_function or not bindings.get(name, (0, False))[1]:  # Not a demo's `f = f(x)`.
                    bindings[name] = claim, is_function
        return bindings


def _claim_of(body: str, *, is_function: bool) -> Claim:
    if _PLACEHOLDER.fullmatch(body):
        return Claim.PLACEHOLDER
    if not is_function:
        return Claim.ASSIGNS
    return Claim.UNFINISHED if "raise NotImplementedError" in body else Claim.DEFINES


class Code(BaseModel):
    """The files of one submission, by path. Of equally good answers, the earlier file counts."""

    model_config = ConfigDict(frozen=True)

    files: dict[str, CodeFile]
    answers: dict[str, str] = {}
    """What was typed for each written part, by the part's id. It is for staff, and is never run."""

    @classmethod
    def of(cls, text: str) -> Self:
        """The one-file form, as the editor and `{"code": ...}` send it."""
        # Editors add a byte-order mark, which Python accepts in a file but not in a string.
        return cls(files={UNNAMED: CodeFile(text=text.removeprefix("\ufeff"))})

    @property
    def is_plain_text(self) -> bool:
        """Whether `Code.of(self.listing)` is this same code."""
        is_one_text = self.files.keys() == {UNNAMED} and not self.files[UNNAMED].cells
        return is_one_text and not self.answers

    @property
    def main_text(self) -> str:
        """The first file's text."""
        return next(iter(self.files.values())).text

    def main_path(self, names: Sequence[str]) -> str:
        """Of the homes of these names, the one with the best claim to them, taken together."""
        if len(self.files) == 1:
            return next(iter(self.files))
        homes = set(self.homes(names).values()) or self.files
        paths = (path for path in self.files if path in homes)
        return max(paths, key=lambda path: sum(map(self.files[path].claim_to, names)))

    def homes(self, names: Sequence[str]) -> dict[str, str]:
        """The file in which each name is looked for: the first of those with the best claim."""
        if len(self.files) == 1:
            return dict.fromkeys(names, next(iter(self.files)))
        return {n: max(self.files, key=lambda path: self.files[path].claim_to(n)) for n in names}

    def ranked(self, names: Sequence[str]) -> Self:
        """This code with the files first that are likeliest to be meant as the answer.

        A newer attempt goes first, then a file that the others import, then the one that answers
        most, then one that is not named as a backup. `names` are a whole problem's, so that its
        parts agree on which file is the draft.
        """
        if len(self.files) == 1:
            return self
        in_use = self._in_use(names)

        def rank(path: str) -> tuple[int, bool, int, int]:
            file = self.files[path]
            claims = sum(map(file.claim_to, names))
            return file.age, path not in in_use, -claims, len(_BACKUP_WORD.findall(path))

        files = {path: self.files[path] for path in sorted(self.files, key=rank)}
        return self.model_copy(update={"files": files})

    def _in_use(self, names: Sequence[str]) -> set[str]:
        """The files that others import, or none if no two files answer the same name.

        One that a rival imports does not count, since the rival then replaces its answer.
        """
        answers = {
            path: {
                (name, claim) for name in names if (claim := file.claim_to(name)) > Claim.MENTIONS
            }
            for path, file in self.files.items()
        }
        if sum(map(len, answers.values())) == len(set().union(*answers.values())):
            return set()
        files = dict.fromkeys(self.files, ProgramFile(""))  # Their paths are enough.
        imported, replaced = set(), set()
        for importer, file in self.files.items():
            modules = Modules(Program(files, main=importer))
            for level, module in islice(file.imports(), _MOST_IMPORTS):
                place = modules.imported(importer, module, level)
                path = None if place is None else modules.file_at(place)
                if path and path != importer:
                    imported.add(path)
                    if answers[path] & answers[importer]:
                        replaced.add(path)
        return imported - replaced

    def with_text(self, path: str, text: str) -> Self:
        """This code with one file's text replaced. Its cells are kept if its lines stay put."""
        file = self.files[path]
        cells = file.cells if text.count("\n") == file.text.count("\n") else ()
        edited = CodeFile(text=text, cells=cells, prose=file.prose, written_by=file.written_by)
        return type(self)(files=self.files | {path: edited})

    @property
    def listings(self) -> dict[str, str]:
        """Each file that was handed in, for people to read."""
        return {path: file.listing for path, file in self.files.items()}

    @property
    def listing(self) -> str:
        """All of it as one text for people to read: the files, then written answers as comments."""
        blocks = [self.files_listing]
        for part, answer in self.answers.items():
            lines = "".join(f"# {line}\n" for line in answer.splitlines())
            blocks.append(f"# ── Written answer: {part} ──\n{lines}")
        return "\n".join(blocks)

    @property
    def files_listing(self) -> str:
        """The files as one text for people to read, with a comment above each file and cell."""
        if len(self.files) == 1:
            return next(iter(self.listings.values()))
        return "\n".join(f"# ── {path} ──\n{text}" for path, text in self.listings.items())

    def locate(self, path: str, line: int) -> Location:
        """Where the author sees this line of a file's text."""
        file = self.files[path]
        seen_in = file.written_by or path or None
        begun = bisect_right(file.cells, line, key=lambda start: start.line)
        if not begun:
            return Location(file=seen_in, line=line)
        start = file.cells[begun - 1]
        return Location(file=seen_in, cell=start.cell, line=line - start.line + start.first_line)


NO_CODE = Code.of("")


def as_code(code: Code | str) -> Code:
    return Code.of(code) if isinstance(code, str) else code


def without_data(text: str) -> str:
    """Code to be read but not run, with all but the start of each pasted list of numbers blanked.

    Every other character keeps its place. Parsing 250 KB of numbers takes half a second.
    """
    if len(text) < _SHORT_TEXT:
        return text
    return _LONG_DATA.sub(lambda data: data[1] + _blanked(data[2]), text)


def _blanked(text: str) -> str:
    return "\n".join(" " * len(line) for line in text.split("\n"))
