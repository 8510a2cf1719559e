"""Turns a student's file into code that parses as a whole, without running any of it.

Names come from `symtable`, which, unlike `ast.parse`, is safe beside other threads on Python 3.11.
"""

import builtins
import re
import symtable
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from app.classroom.files import File, IntakeError
from app.classroom.magics import commented_out, with_exported_cells, without_magics, written_modules
from app.classroom.notebooks import cell_heading, code_cells
from app.classroom.statements import top_level_statements
from app.limits import TooLargeError, check_code_size

_FILE_NAME = "<homework>"
_MOST_LISTED = 5
_EXPORTED_CELL = re.compile(r"^(?=# (?:In\[[\d ]*\]:|%%(?!\w)))", re.M)
_LAMBDA = re.compile(r"^(\w+)[ \t]*=[ \t]*lambda\b", re.M)
_DEFINED = re.compile(r"^[ \t]*(?:[Dd]ef|class)[ \t]+(\w+)", re.M)
_BOUND = re.compile(r"^(?:(\w+)[ \t]*=|(?:from[ \t]+\S+[ \t]+)?import[ \t](.*))", re.M)

# The grader tells students about their own code's warnings.
warnings.filterwarnings("ignore", module=_FILE_NAME)


@dataclass(frozen=True, kw_only=True)
class _Piece:
    """A cell, or one top-level statement of a script that has no cells."""

    text: str
    cell: int | None = None
    defines: dict[str, set[str]] = field(default_factory=dict)
    """Each function or class, and the global names that it reads."""
    binds: set[str] = field(default_factory=set)
    fault: str | None = None
    fault_line: int = 1
    magics: Sequence[str] = ()


class Homework:
    """One .py or .ipynb file. Raises IntakeError when it cannot be read."""

    def __init__(self, file: File) -> None:
        data = file.read()
        try:
            is_notebook = file.has_suffix(".ipynb")
            self._pieces = _notebook_pieces(data) if is_notebook else _script_pieces(data)
        except TooLargeError as error:
            raise IntakeError(str(error)) from None
        self._last_definition = {name: p for p in self._pieces for name in p.defines}
        self.defines = self._last_definition.keys()

    def code_for(self, functions: Sequence[str]) -> tuple[str, list[str]]:
        """The code to grade and remarks. A syntax error stays in if the functions need its piece."""
        needed = self._needed_broken_piece(functions)
        texts, skipped, line = [], [], 0
        for index, piece in enumerate(self._pieces):
            heading = f"{cell_heading(piece.cell)}\n" if piece.cell else ""
            if piece is needed:
                # A later cell could close this one's open string, and so move the error.
                rest = [] if piece.cell else [later.text for later in self._pieces[index + 1 :]]
                texts += [heading, piece.text, *rest]
                break
            texts += [heading, commented_out(piece.text) if piece.fault else piece.text]
            if piece.fault:
                skipped.append(_skip_remark(piece, line))
            line += piece.text.count("\n")
        return "".join(texts), [*self._magic_remarks(), *skipped[:_MOST_LISTED]]

    def _needed_broken_piece(self, functions: Sequence[str]) -> _Piece | None:
        broken = [piece for piece in self._pieces if piece.fault]
        if not broken:
            return None
        for name in functions:
            if (piece := self._last_definition.get(name)) and piece.fault:
                return piece
        sound = [piece for piece in self._pieces if not piece.fault]
        reads = {name: used for piece in sound for name, used in piece.defines.items()}
        needed, pending = set(), list(functions)
        while pending:
            if (name := pending.pop()) not in needed:
                needed.add(name)
                pending += reads.get(name, ())
        missing = needed.difference(vars(builtins), *(piece.binds for piece in sound))
        culprit = next((piece for piece in broken if piece.binds & missing), None)
        # In a script, the error may be the very reason that the function was not found.
        if not culprit and not broken[0].cell and missing.issuperset(functions):
            return broken[0]
        return culprit

    def _magic_remarks(self) -> Iterator[str]:
        if lines := [line for piece in self._pieces for line in piece.magics]:
            yield f"We skipped the lines that only a notebook can run: {listed(lines)}."


def listed(items: Sequence[str]) -> str:
    """The first few items, each between backticks."""
    shown = ", ".join(f"`{item.replace('`', '')[:120]}`" for item in items[:_MOST_LISTED])
    more = len(items) - _MOST_LISTED
    return f"{shown} and {more} more" if more > 0 else shown


def _skip_remark(piece: _Piece, lines_before: int) -> str:
    if piece.cell:
        what = f"cell {piece.cell}, whose line {piece.fault_line}"
    else:
        what = f"the code around line {lines_before + piece.fault_line}, which"
    return f"We skipped {what} is not valid Python: {piece.fault}."


def _notebook_pieces(data: bytes) -> list[_Piece]:
    cells = {number: _with_plain_newlines(text) for number, text in code_cells(data).items()}
    whole = "".join(cells.values())
    check_code_size(whole)
    pieces = [replace(_cell(text), cell=number) for number, text in cells.items() if text.strip()]
    return _without_own_imports(pieces, whole)


def _script_pieces(data: bytes) -> list[_Piece]:
    text = data.decode("utf-8-sig", errors="replace")
    check_code_size(text)
    if "\0" in text:
        raise IntakeError("It is not UTF-8 text; save it as UTF-8.")
    text = with_exported_cells(_with_plain_newlines(text))
    pieces = [_piece(text)]
    if pieces[0].fault:
        cells = _EXPORTED_CELL.split(text)
        if len(cells) > 1:
            pieces = [_cell(cell) for cell in cells]
        else:
            pieces = [_cell(statement) for statement in top_level_statements(text)]
    return _without_own_imports(pieces, text)


def _without_own_imports(pieces: list[_Piece], whole: str) -> list[_Piece]:
    if not (modules := written_modules(whole)):
        return pieces

    def skip(found: re.Match[str]) -> str:
        return f"# {found[0]}" if found[1] in modules else found[0]

    own_import = re.compile(r"^from (\w+) import [\w, *]+$", re.M)
    return [replace(piece, text=own_import.sub(skip, piece.text)) for piece in pieces]


def _with_plain_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n") + "\n"


def _cell(text: str) -> _Piece:
    piece = _piece(text)
    if not piece.fault:
        return piece
    python, magics = without_magics(text)
    return replace(_piece(python), magics=magics)


def _piece(text: str) -> _Piece:
    defines: dict[str, set[str]] = {name: set() for name in _LAMBDA.findall(text)}
    try:
        module = symtable.symtable(text, _FILE_NAME, "exec")
        defines |= {child.get_name(): _globals_read(child) for child in module.get_children()}
    except SyntaxError as error:
        fault, line = re.sub(r" \(detected .*| on line \d+", "", error.msg), error.lineno or 1
    except (MemoryError, RecursionError, ValueError):
        fault, line = "it cannot be parsed", 1
    else:
        binds = {s.get_name() for s in module.get_symbols() if s.is_assigned() or s.is_imported()}
        return _Piece(text=text, defines=defines, binds=binds)
    defines |= {name: set() for name in _DEFINED.findall(text)}
    binds = {*defines, *re.findall(r"\w+", " ".join(map(" ".join, _BOUND.findall(text))))}
    return _Piece(
        text=text, defines=defines, binds=binds, fault=fault.rstrip(".?"), fault_line=line
    )


def _globals_read(scope: symtable.SymbolTable) -> set[str]:
    names = {symbol.get_name() for symbol in scope.get_symbols() if symbol.is_global()}
    return names.union(*map(_globals_read, scope.get_children()))
