"""The two ways in which maths cannot be judged."""


class UnreadableError(Exception):
    """Text that we cannot read with confidence. The message is Markdown."""

    def __init__(self, message: str, position: int | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.position = position


class BrokenStepError(Exception):
    """The author's own maths is unsound, at `key` in the problem file."""

    def __init__(self, key: tuple[str | int, ...], message: str) -> None:
        super().__init__(message)
        self.key = key
        self.message = message
