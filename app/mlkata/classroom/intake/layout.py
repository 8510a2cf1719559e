"""The ways of saying whose a file is. The command line imports this alone, to start quickly."""

from enum import StrEnum


class Layout(StrEnum):
    """Names that a course system has plainly given are read under every layout but `single`."""

    AUTO = "auto"
    """Decided from the whole download, which is refused if two readings fit."""
    FILES = "files"
    """Each file is a student's. So is a folder or zip with at most one file of code."""
    FOLDERS = "folders"
    """Each folder or zip is a student's, however many files it holds."""
    CANVAS = "canvas"
    """Names of Canvas's shape were given by Canvas."""
    SINGLE = "single"
    """Everything is one student's."""
