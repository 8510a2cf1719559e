"""Tables as spreadsheets save them."""

import csv
import io
from collections.abc import Iterator
from contextlib import suppress

from mlkata.limits import UPLOAD_BYTES

# Moodle puts a student's whole online text in one cell.
csv.field_size_limit(UPLOAD_BYTES)


def readings(text: str) -> Iterator[tuple[str, list[list[str]]]]:
    """Each delimiter in use, and the rows that it gives. The right one shows a known header."""
    for delimiter in ",;\t":
        with suppress(csv.Error):
            yield delimiter, list(csv.reader(io.StringIO(text, newline=None), delimiter=delimiter))


def folded(title: str) -> str:
    return " ".join(title.split()).casefold()
