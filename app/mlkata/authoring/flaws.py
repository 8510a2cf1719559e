"""What a check reports."""

from dataclasses import dataclass

from mlkata.catalog.loading import KeyPath


@dataclass(frozen=True)
class Flaw:
    key: KeyPath
    message: str
    line: int = 0
    """Counted from 1 within the key's own text, or 0 for the key itself."""
    is_warning: bool = False
    """The problem works, but could be better. It fails only a strict check."""
