"""A learner's code, and places in it.

Python runs text, while its author sees files and notebook cells. `Code` holds the text with the
map back, so that a place stays a `Location` until it is put into words for a page or a report.
"""

from bisect import bisect_right
from typing import NamedTuple, Self

from pydantic import BaseModel, ConfigDict

UNNAMED = ""
"""The path of code that was typed or pasted, and so is in no file."""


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
    cell: int


class CodeFile(BaseModel):
    """One script or notebook, as the Python that is run."""

    model_config = ConfigDict(frozen=True)

    text: str
    cells: tuple[CellStart, ...] = ()


class Code(BaseModel):
    """The files of one submission, by path."""

    model_config = ConfigDict(frozen=True)

    files: dict[str, CodeFile]

    @classmethod
    def of(cls, text: str) -> Self:
        """The one-file form, as the editor and `{"code": ...}` send it."""
        # Editors add a byte-order mark, which Python accepts in a file but not in a string.
        return cls(files={UNNAMED: CodeFile(text=text.removeprefix("\ufeff"))})

    @property
    def is_plain_text(self) -> bool:
        """Whether `Code.of(self.listing)` is this same code."""
        return self.files.keys() == {UNNAMED} and not self.files[UNNAMED].cells

    @property
    def main_path(self) -> str:
        """The file that is run, which is the first."""
        return next(iter(self.files))

    @property
    def main_text(self) -> str:
        return self.files[self.main_path].text

    @property
    def listing(self) -> str:
        """All of it as one text for people to read, with a comment above each file and cell."""
        texts = []
        for path, file in self.files.items():
            if len(self.files) > 1:
                texts.append(f"# ── {path} ──")
            cells = dict(file.cells)
            for number, line in enumerate(file.text.split("\n"), start=1):
                if number in cells:
                    texts.append(f"# ── Notebook cell {cells[number]} ──")
                texts.append(line)
        return "\n".join(texts)

    def locate(self, path: str, line: int) -> Location:
        """Where the author sees this line of a file's text."""
        cells = self.files[path].cells
        begun = bisect_right(cells, line, key=lambda start: start.line)
        if not begun:
            return Location(file=path or None, line=line)
        start = cells[begun - 1]
        return Location(file=path or None, cell=start.cell, line=line - start.line + 1)


NO_CODE = Code.of("")


def as_code(code: Code | str) -> Code:
    return Code.of(code) if isinstance(code, str) else code
