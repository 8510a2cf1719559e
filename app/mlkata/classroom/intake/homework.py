"""Turns a student's file into code that parses as a whole, without running any of it."""

import builtins
import re
from collections.abc import Sequence

from mlkata.classroom.intake.files import File, IntakeError
from mlkata.classroom.intake.magics import (
    commented_out,
    with_exported_cells,
    without_imports_from,
    without_magics,
    written_modules,
)
from mlkata.classroom.intake.notebooks import code_cells
from mlkata.classroom.intake.pieces import Piece, SyntaxFault
from mlkata.classroom.intake.statements import top_level_statements
from mlkata.code import CellStart, CodeFile
from mlkata.limits import TooLargeError, check_code_size

_MOST_LISTED = 5
_EXPORTED_CELL = re.compile(r"^(?=# (?:In\[[\d ]*\]:|%%(?!\w)))", re.MULTILINE)


class Homework:
    """One .py or .ipynb file. Raises IntakeError when it cannot be read."""

    def __init__(self, file: File) -> None:
        split = _notebook_pieces if file.has_suffix(".ipynb") else _script_pieces
        try:
            self._pieces = split(file.read())
        except TooLargeError as error:
            raise IntakeError(str(error)) from None
        self._last_definition = {name: piece for piece in self._pieces for name in piece.defines}
        self.defines = self._last_definition.keys()

    def code_for(self, functions: Sequence[str]) -> tuple[CodeFile, list[str]]:
        """The code to grade, and remarks. A broken piece stays in if the functions need it."""
        needed = self._needed_broken_piece(functions)
        texts, cells, skipped, line = [], [], [], 0
        for index, piece in enumerate(self._pieces):
            if piece.cell:
                cells.append(CellStart(line + 1, piece.cell))
            if piece is needed:
                # A later cell could close this one's open string, and so move the error.
                rest = [] if piece.cell else [later.text for later in self._pieces[index + 1 :]]
                texts += [piece.text, *rest]
                break
            texts += [commented_out(piece.text) if piece.fault else piece.text]
            if piece.fault:
                skipped.append(_skip_remark(piece.fault, piece.cell, line))
            line += piece.text.count("\n")
        if magics := [magic for piece in self._pieces for magic in piece.magics]:
            skipped.insert(0, f"We skipped what only a notebook can run: {listed(magics)}.")
        if len(skipped) > _MOST_LISTED + 1:
            more = len(skipped) - _MOST_LISTED
            skipped[_MOST_LISTED:] = [f"We skipped {more} more parts that are not valid Python."]
        return CodeFile(text="".join(texts), cells=tuple(cells)), skipped

    def _needed_broken_piece(self, functions: Sequence[str]) -> Piece | None:
        broken = [piece for piece in self._pieces if piece.fault]
        if not broken:
            return None
        for name in functions:
            if (piece := self._last_definition.get(name)) and piece.fault:
                return piece
        missing = self._missing_names(functions)
        # In a script, the error may be the very reason that the function was not found.
        fallback = broken[0] if missing.issuperset(functions) and not broken[0].cell else None
        return next((piece for piece in broken if piece.binds & missing), fallback)

    def _missing_names(self, functions: Sequence[str]) -> set[str]:
        """What the functions and their helpers use, and no sound piece provides."""
        sound = [piece for piece in self._pieces if not piece.fault]
        homes = {name: piece for piece in sound for name in piece.defines}
        needed, pending = set(), list(functions)
        while pending:
            if (name := pending.pop()) not in needed:
                needed.add(name)
                pending += homes[name].read_by(name) if name in homes else ()
        return needed.difference(vars(builtins), *(piece.binds for piece in sound))


def listed(items: Sequence[str]) -> str:
    """The first few items, each between backticks."""
    shown = ", ".join(f"`{item.replace('`', '')[:120]}`" for item in items[:_MOST_LISTED])
    more = len(items) - _MOST_LISTED
    return f"{shown} and {more} more" if more > 0 else shown


def _skip_remark(fault: SyntaxFault, cell: int | None, lines_before: int) -> str:
    if cell:
        what = f"cell {cell}, whose line {fault.line}"
    else:
        what = f"the code around line {lines_before + fault.line}, which"
    return f"We skipped {what} is not valid Python: {listed([fault.message])}."


def _notebook_pieces(data: bytes) -> list[Piece]:
    cells = {n: _with_plain_newlines(text) for n, text in code_cells(data).items() if text.strip()}
    whole = "".join(cells.values())
    check_code_size(whole)
    modules = written_modules(whole)
    return [_cell(without_imports_from(modules, text), number) for number, text in cells.items()]


def _script_pieces(data: bytes) -> list[Piece]:
    text = data.decode("utf-8-sig", errors="replace")
    check_code_size(text)
    if "\0" in text:
        raise IntakeError("It is not UTF-8 text; save it as UTF-8.")
    text = with_exported_cells(_with_plain_newlines(text))
    whole = Piece(without_imports_from(written_modules(text), text))
    if not whole.fault:
        return [whole]
    cells = _EXPORTED_CELL.split(whole.text)
    return [_cell(part) for part in (cells if len(cells) > 1 else top_level_statements(whole.text))]


def _with_plain_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n") + "\n"


def _cell(text: str, number: int | None = None) -> Piece:
    piece = Piece(text, number)
    if not piece.fault:
        return piece
    python, magics = without_magics(text)
    return Piece(python, number, magics)
