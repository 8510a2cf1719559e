"""Who owns files that neither Canvas nor Moodle has named."""

from enum import StrEnum


class Layout(StrEnum):
    FILES = "files"
    """Each file is a student's. So is a folder or zip with at most one file of code."""
    FOLDERS = "folders"
    """Each folder or zip is a student's, however many files it holds."""
    SINGLE = "single"
    """Everything is one student's."""
