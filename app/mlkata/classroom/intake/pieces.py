"""A cell or statement of homework: whether it parses, and the names that it sets and reads.

Names come from `symtable`, which, unlike `ast.parse`, is safe beside other threads on Python 3.11.
"""

import re
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from symtable import Function, SymbolTable, symtable

_FILE_NAME = "<homework>"
_LAMBDA = re.compile(r"^(\w+)[ \t]*=[ \t]*lambda\b", re.MULTILINE)
# Text that does not parse can only be judged by its looks.
_DEFINED = re.compile(r"^[ \t]*(?:[Dd]ef|class)[ \t]+(\w+)", re.MULTILINE)
_BOUND = re.compile(r"^(?:\w+(?=[ \t]*=)|(?:from|import)[ \t].*)", re.MULTILINE)

# A warning about a student's code, such as a bad escape, is not for the instructor's terminal.
warnings.filterwarnings("ignore", module=_FILE_NAME)


@dataclass(frozen=True)
class SyntaxFault:
    message: str
    line: int = 1


class Piece:
    def __init__(self, text: str, cell: int | None = None, magics: Sequence[str] = ()) -> None:
        self.text = text
        self.cell = cell
        self.magics = magics
        self.fault: SyntaxFault | None = None
        self._table: SymbolTable | None = None
        try:
            self._table = symtable(text, _FILE_NAME, "exec")
        except SyntaxError as error:
            message = re.sub(r" \(detected .*| on line \d+", "", error.msg)
            self.fault = SyntaxFault(message, error.lineno or 1)
        except (MemoryError, RecursionError, ValueError):
            self.fault = SyntaxFault("it cannot be parsed")

    @cached_property
    def defines(self) -> set[str]:
        """Its functions and classes."""
        names = self._scopes if self._table else _DEFINED.findall(self.text)
        return {*names, *_LAMBDA.findall(self.text)}

    @cached_property
    def binds(self) -> set[str]:
        """Its definitions, imports and variables."""
        if not self._table:
            return self.defines.union(re.findall(r"\w+", " ".join(_BOUND.findall(self.text))))
        others = map(self._table.lookup, self._table.get_identifiers() - self.defines)
        return self.defines | {s.get_name() for s in others if s.is_assigned() or s.is_imported()}

    def read_by(self, name: str) -> set[str]:
        """The global names that one of its definitions uses."""
        return _globals_read(self._scopes[name]) if name in self._scopes else set()

    @cached_property
    def _scopes(self) -> dict[str, SymbolTable]:
        children = self._table.get_children() if self._table else []
        return {child.get_name(): child for child in children}


def _globals_read(scope: SymbolTable) -> set[str]:
    names, pending = set[str](), [scope]
    while pending:
        scope = pending.pop()
        names.update(scope.get_globals() if isinstance(scope, Function) else ())
        pending += scope.get_children()
    return names
