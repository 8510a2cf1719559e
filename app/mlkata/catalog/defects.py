"""What can be wrong with a problem file, whether it is found by reading it or by running it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

KeyPath = Sequence[str | int]
"""A place in a problem file, such as `("tests", 2, "generate")`."""


@dataclass(frozen=True)
class Defect:
    """Something wrong at one key of a problem file. The message is for its author.

    Code that holds only a `Problem` knows the key. `loading.placed` adds the file and its line.
    """

    key: KeyPath
    message: str
    line_in_key: int = 0
    """Counted from 1 within the key's own text, or 0 for the key itself."""
    is_warning: bool = False
    """The problem works, but could be better. It fails only a strict check."""
    path: Path | None = None
    line: int = 1

    @property
    def key_text(self) -> str:
        """Such as `tests[2].generate`."""
        steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in self.key)
        return "".join(steps).lstrip(".")

    def __str__(self) -> str:
        place = f"{self.path}:{self.line}" if self.path else ""
        return ": ".join(filter(None, [place, self.key_text, self.message]))


@dataclass(frozen=True)
class CheckResult:
    """What checking one problem found."""

    defects: list[Defect]
    unfinished: str | None = None
    """Why not all of it could be checked."""


class DefectError(Exception):
    """A problem cannot be used. The text may quote its solution, so learners never see it."""

    def __init__(self, *defects: Defect) -> None:
        super().__init__("\n".join(map(str, defects)))
        self.defects = defects

    @classmethod
    def at(cls, key: KeyPath, message: str, line_in_key: int | None = None) -> "DefectError":
        return cls(Defect(key, message, line_in_key or 0))
