"""From the named files that one person handed in to their `Code`, within the limits."""

import posixpath
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from mlkata.code import CellStart, Code, CodeFile
from mlkata.limits import (
    CODE_BYTES,
    KIB,
    MIB,
    SUBMISSION_BYTES,
    SUBMISSION_FILES,
    check_code_size,
)
from mlkata.reading.cells import count_magics, read_cell
from mlkata.reading.notebooks import BadFileError, read_notebook
from mlkata.reading.scripts import decoded, sections

CODE_SUFFIXES = (".py", ".ipynb")

_MOST_LISTED = 5
_LONGEST_PATH = 300
_DEEPEST_PATH = 20
_WIDEST_CHARACTER = 4
_PROSE_CHARACTERS = 256 * KIB
_BYTES_WITH_OUTPUTS = 100 * MIB
_MOST_MAGICS = 10_000
_PASTED_IMAGE = re.compile(r"(?<=;base64,)[\w+/=]+")


@dataclass(frozen=True)
class FilesRead:
    """What came of reading one person's files."""

    code: Code
    """It has no files if none could be read."""
    unreadable: Mapping[str, str]
    """For each file that was left out, by the name that it came with, a sentence on why."""

    @property
    def remarks(self) -> tuple[str, ...]:
        causes = list(dict.fromkeys(self.unreadable.values()))
        if len(causes) > _MOST_LISTED:
            causes[_MOST_LISTED:] = [f"We left out {len(causes) - _MOST_LISTED} more files."]
        return tuple(causes)

    @property
    def defines(self) -> set[str]:
        """The top-level functions and classes of all the files."""
        return {name for file in self.code.files.values() for name in file.definitions}

    def file_for(self, names: Sequence[str]) -> str:
        """The file in which grading will look for these names."""
        path = self.code.ranked(names).main_path(names)
        return self.code.files[path].written_by or path

    def remarks_for(self, names: Sequence[str]) -> tuple[str, ...]:
        """The remarks, and which file counts if several define the same name."""
        homes = self.code.ranked(names).homes(names)
        others = [
            path
            for path, file in self.code.files.items()
            if any(name in file.definitions and homes[name] != path for name in names)
        ]
        if not others:
            return self.remarks
        graded = listed(list(dict.fromkeys(homes.values())))
        return (*self.remarks, f"We graded {graded} in place of {listed(others)}.")


def read_files(
    files: Mapping[str, Callable[[], bytes]], ages: Mapping[str, int] | None = None
) -> FilesRead:
    """Reads the scripts and notebooks among the files, and ignores the rest.

    Each value gives a file's bytes, or raises a ValueError that says why it cannot. Where two
    files are equally good answers, the earlier one counts. `ages` gives each file's
    `CodeFile.age`, where there were several attempts. This never raises.
    """
    reader, unreadable = _Reader(), {}
    names = [name for name in files if name.lower().endswith(CODE_SUFFIXES)]
    for name in names[:SUBMISSION_FILES]:
        try:
            reader.add(clean_path(name), files[name], ages[name] if ages else 0)
        except ValueError as error:
            unreadable[name] = f"We could not read {listed([clean_path(name)])}. {error}"
    if rest := names[SUBMISSION_FILES:]:
        unreadable[rest[0]] = f"We read only {SUBMISSION_FILES} files, and left out {listed(rest)}."
    # Running the notebook would write over a file of the same name.
    modules = {
        path: module.model_copy(update={"age": reader.read[module.written_by or path].age})
        for path, module in list(reader.written.items())[:SUBMISSION_FILES]
    }
    return FilesRead(Code(files=reader.read | modules), unreadable)


class _Reader:
    """Reads one file after another, for as long as each of the limits leaves room."""

    def __init__(self) -> None:
        self.read: dict[str, CodeFile] = {}
        self.written: dict[str, CodeFile] = {}
        self._raw_bytes = self._code_bytes = self._magics = self._prose = 0

    def add(self, path: str, load: Callable[[], bytes], age: int) -> None:
        if path in self.read:
            raise BadFileError("Another file has the same path.")
        if self._raw_bytes > _BYTES_WITH_OUTPUTS:
            raise BadFileError("The notebooks are too large; clear their outputs.")
        data = load()
        self._raw_bytes += len(data)
        cells, prose = _cells(path, data)
        code_bytes = self._code_bytes + sum(len(text.encode()) for _, text in cells)
        if code_bytes > SUBMISSION_BYTES:
            raise BadFileError(f"With it, the code is more than {SUBMISSION_BYTES // MIB} MiB.")
        magics = self._magics + sum(count_magics(text) for _, text in cells)
        if magics > _MOST_MAGICS:
            raise BadFileError(f"With it, there are more than {_MOST_MAGICS:,} magics.")
        prose = _shortened(prose, _PROSE_CHARACTERS - self._prose)
        self._code_bytes, self._magics = code_bytes, magics
        self._prose += sum(map(len, prose.values()))
        file = _joined(path, cells, self.written)
        self.read[path] = file.model_copy(update={"prose": prose, "age": age})


def clean_path(name: str) -> str:
    """A relative path with no `..`. It is only ever a label: nothing is written to disk."""
    name = name.replace("\\", "/").replace("\0", "").encode(errors="replace").decode()
    parts = posixpath.normpath(f"/{name[-_LONGEST_PATH:]}").strip("/").split("/")
    return "/".join(parts[-_DEEPEST_PATH:])


def listed(items: Sequence[str]) -> str:
    """The first few items, each between backticks."""
    shown = ", ".join(f"`{item.replace('`', '')[:120]}`" for item in items[:_MOST_LISTED])
    more = len(items) - _MOST_LISTED
    return f"{shown} and {more} more" if more > 0 else shown


def _cells(path: str, data: bytes) -> tuple[list[tuple[CellStart, str]], dict[int, str]]:
    """The file's pieces of code, each with the place that its author sees, and its prose."""
    if path.lower().endswith(".ipynb"):
        cells, prose = read_notebook(data)
        check_code_size("".join(cells.values()))
        return [(CellStart(0, number), _plain(text)) for number, text in cells.items()], prose
    if len(data) > CODE_BYTES * _WIDEST_CHARACTER:
        raise BadFileError(f"The code is longer than the limit of {CODE_BYTES // KIB} KiB.")
    script = decoded(data)
    check_code_size(script)
    pieces = sections(_plain(script))
    return [(CellStart(0, None, line), text) for line, text in pieces if text], {}


def _shortened(prose: dict[int, str], room: int) -> dict[int, str]:
    """The Markdown without its pasted images, and cut where the room runs out."""
    kept: dict[int, str] = {}
    for number, whole in prose.items():
        text = _PASTED_IMAGE.sub("…", whole).replace("\0", "")
        if len(text) > room:
            return kept | {number: f"{text[: max(room, 0)]}… [The rest of the text is left out.]"}
        kept[number] = text
        room -= len(text)
    return kept


def _joined(
    path: str, cells: Iterable[tuple[CellStart, str]], written: dict[str, CodeFile]
) -> CodeFile:
    """The cells as one Python text. The modules that they write are put in `written`."""
    own: list[tuple[CellStart, str]] = []
    modules: dict[str, list[tuple[CellStart, str]]] = {}
    for start, text in cells:
        cell = read_cell(text)
        own.append((start, cell.python))
        if cell.written_path:
            module = clean_path(posixpath.join(posixpath.dirname(path), cell.written_path))
            if not cell.appends:
                modules[module] = []
            modules.setdefault(module, []).append((start, cell.written_text))
    for module, pieces in modules.items():
        if module != path:
            written.setdefault(module, _file_of(pieces, written_by=path))
    return _file_of(own)


def _file_of(pieces: Sequence[tuple[CellStart, str]], written_by: str | None = None) -> CodeFile:
    starts: list[CellStart] = []
    line = 1
    for start, text in pieces:
        if start.cell or starts or start.first_line != line:  # A plain script needs no map.
            starts.append(start._replace(line=line))
        line += text.count("\n")
    text = "".join(text for _, text in pieces)
    return CodeFile(text=text, cells=tuple(starts), written_by=written_by)


def _plain(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n") + "\n"
