"""A learner's code with some edits made, read so that more can be proposed."""

import ast
import difflib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from mlkata.code import Code, CodeFile
from mlkata.grading.locating.places import Change, Place
from mlkata.grading.syntax import Source
from mlkata_sandbox.protocol import Definition

FUNCTIONS = (ast.FunctionDef, ast.ClassDef)


class Span(NamedTuple):
    """Offsets in a file's text."""

    start: int
    end: int


class Edit(NamedTuple):
    """New text for a span of one file."""

    path: str
    span: Span
    text: str
    change: Change
    blamed: Span
    """What the learner is pointed to."""


class DraftFile:
    """One file, parsed, with the offsets that editing its text needs."""

    def __init__(self, path: str, text: str, tree: ast.Module) -> None:
        self.path, self.tree = path, tree
        self.text = re.sub(r"\r\n?", "\n", text)
        self.lines = self.text.split("\n")
        self._line_starts = [0, *accumulate(len(line) + 1 for line in self.lines)]

    def span(self, node: ast.expr | ast.stmt | ast.keyword) -> Span:
        start = self._offset(node.lineno, node.col_offset)
        return Span(start, self._offset(node.end_lineno or 0, node.end_col_offset or 0))

    def source(self, node: ast.expr | ast.stmt | ast.keyword) -> str:
        start, end = self.span(node)
        return self.text[start:end]

    def whole_lines(self, first: ast.stmt, last: ast.stmt | None = None) -> Span:
        """From the start of the first statement's line to the end of the last's."""
        end = self._line_starts[(last or first).end_lineno or 0] - 1
        return Span(self._line_starts[first_line(first) - 1], end)

    def indentation(self, statement: ast.stmt) -> str:
        line = self.lines[statement.lineno - 1]
        return line[: len(line) - len(line.lstrip())]

    def has_own_lines(self, statement: ast.stmt) -> bool:
        """False for the body of `if x: return`, and beside a semicolon."""
        rest = self.text[self.span(statement).end : self.whole_lines(statement).end].strip()
        return statement.col_offset == len(self.indentation(statement)) and rest[:1] != ";"

    def position(self, offset: int) -> tuple[int, int]:
        """The line from 1, and the column from 0."""
        line = self.text.count("\n", 0, offset)
        return line + 1, offset - self._line_starts[line]

    def definition(self, edit: Edit) -> Definition:
        """The top-level statements that an edit touches, as they read after it."""
        start, end = edit.span
        for span in self._top_level:
            if span.start <= edit.span.end and edit.span.start <= span.end:
                start, end = min(start, span.start), max(end, span.end)
        text = self.text[start : edit.span.start] + edit.text + self.text[edit.span.end : end]
        return self.path, self.position(start)[0], text

    @cached_property
    def _top_level(self) -> list[Span]:
        return [self.whole_lines(statement) for statement in self.tree.body]

    def _offset(self, line: int, utf8_column: int) -> int:
        text = self.lines[line - 1]
        column = utf8_column if text.isascii() else len(text.encode()[:utf8_column].decode())
        return self._line_starts[line - 1] + column


@dataclass(frozen=True)
class Draft:
    """The code as submitted, or another draft with one more edit."""

    code: Code
    functions: Sequence[str]
    history: tuple[tuple["Draft", Edit], ...] = ()

    @cached_property
    def files(self) -> dict[str, DraftFile]:
        """The files that the graded functions need, apart from any too long to edit cheaply."""
        source = Source(self.code, self.functions)
        paths = source.statements.values() if len(self.code.files) > 1 else ()
        return {
            path: DraftFile(path, self.code.files[path].text, tree)
            for path in dict.fromkeys([source.path, *paths])
            if (tree := source.tree_to_edit(path))
        }

    @cached_property
    def used(self) -> list[tuple[DraftFile, ast.stmt]]:
        """The definitions and constants that the graded functions may reach, going by names."""
        named: dict[str, list[tuple[DraftFile, ast.stmt]]] = {}
        aliases: dict[str, str] = {}
        for file in self.files.values():
            for name, statement in _named_statements(file.tree).items():
                named.setdefault(name, []).append((file, statement))
            for statement in file.tree.body:
                if isinstance(statement, ast.ImportFrom):
                    aliases |= {each.asname: each.name for each in statement.names if each.asname}
        used, wanted = [], list(self.functions)
        while wanted:
            name = wanted.pop()
            wanted += [aliases.pop(name)] if name in aliases else []
            for file, statement in named.pop(name, ()):
                used.append((file, statement))
                wanted += _names_in(statement)
        return sorted(used, key=lambda each: (each[0].path, each[1].lineno))

    @cached_property
    def definitions(self) -> tuple[Definition, ...]:
        """The functions and classes among `used`."""
        return tuple(
            (file.path, first_line(statement), file.text[slice(*file.whole_lines(statement))])
            for file, statement in self.used
            if isinstance(statement, FUNCTIONS)
        )

    def after(self, edit: Edit) -> "Draft":
        old, file = self.files[edit.path].text, self.code.files[edit.path]
        text = old[: edit.span.start] + edit.text + old[edit.span.end :]
        if "\r\n" in file.text:
            text = text.replace("\n", "\r\n")
        line = self.files[edit.path].position(edit.span.start)[0]
        added = edit.text.count("\n") - old.count("\n", *edit.span)
        cells = tuple(
            cell._replace(line=cell.line + added) if cell.line > line else cell
            for cell in file.cells
        )
        edited = CodeFile(**file.model_dump() | {"text": text, "cells": cells})
        code = Code(files=self.code.files | {edit.path: edited})
        return Draft(code, self.functions, (*self.history, (self, edit)))

    def without(self, position: int) -> "Draft | None":
        """This draft with one of its edits left out, or None if a later edit builds on that one."""
        draft, left_out = self.history[position]
        start = left_out.span.start
        growth = len(left_out.text) - (left_out.span.end - start)
        for _, edit in self.history[position + 1 :]:
            if edit.path != left_out.path:
                draft = draft.after(edit)
            elif edit.span.end <= start:
                start += len(edit.text) - (edit.span.end - edit.span.start)
                draft = draft.after(edit)
            elif edit.span.start >= start + len(left_out.text):
                span, blamed = (Span(a - growth, b - growth) for a, b in (edit.span, edit.blamed))
                draft = draft.after(edit._replace(span=span, blamed=blamed))
            else:
                return None
        return draft

    def places(self) -> list[Place]:
        """Where each edit so far was made."""
        return [draft.place(edit.path, edit.blamed, edit.change) for draft, edit in self.history]

    def place(self, path: str, span: Span, change: Change) -> Place:
        """A span of this draft, as a place in the code that was submitted."""
        submitted = self.history[0][0] if self.history else self
        file, original = self.files[path], submitted.files[path]
        line, column = file.position(span.start)
        expression = file.text[span.start : span.end].split("\n")[0].rstrip()
        here = file.lines[line - 1]
        line = _line_before_edits(original.lines, file.lines, line)
        text = original.lines[line - 1]
        if text != here:
            expression = expression if expression in text else text.strip()
            column = text.find(expression)
        functions = [
            node.name
            for node in ast.walk(original.tree)
            if isinstance(node, FUNCTIONS) and node.lineno <= line <= (node.end_lineno or 0)
        ]
        return Place(
            **submitted.code.locate(path, line).model_dump(),
            function=".".join(functions) or None,
            line_text=text,
            column=column + 1,
            expression=expression,
            change=change,
        )


def first_line(statement: ast.stmt) -> int:
    return min(each.lineno for each in [statement, *getattr(statement, "decorator_list", ())])


def _named_statements(tree: ast.Module) -> dict[str, ast.stmt]:
    """The last definition of each name counts, and a demo's `f = f(x)` is not one."""
    constants: dict[str, ast.stmt] = {}
    functions: dict[str, ast.stmt] = {}
    for statement in tree.body:
        match statement:
            case ast.FunctionDef(name) | ast.ClassDef(name):
                functions[name] = statement
            case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
                constants[name] = statement
    return constants | functions


def _names_in(statement: ast.stmt) -> Iterator[str]:
    own = {node.arg for node in ast.walk(statement) if isinstance(node, ast.arg)}
    for node in ast.walk(statement):
        if isinstance(node, ast.Name) and node.id not in own:
            yield node.id
        elif isinstance(node, ast.Attribute):
            yield node.attr


def _line_before_edits(original: list[str], edited: list[str], line: int) -> int:
    if original == edited:
        return line
    old, new = [each.strip() for each in original], [each.strip() for each in edited]
    matcher = difflib.SequenceMatcher(None, old, new, autojunk=False)
    for tag, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        if new_start < line <= new_end:
            if tag != "equal" and old.count(new[line - 1]) == 1:  # The line was moved.
                return old.index(new[line - 1]) + 1
            return min(old_start + line - new_start, max(old_end, old_start + 1), len(old))
    return len(original)
