"""A defect in a problem's own maths."""


class BrokenStepError(Exception):
    """The author's own maths is unsound, at `key` in the problem file."""

    def __init__(self, key: tuple[str | int, ...], message: str) -> None:
        super().__init__(message)
        self.key = key
        self.message = message
