"""The ways in which the service refuses. Each message is written for the person who asked."""

import math


class ServiceError(Exception):
    pass


class InvalidError(ServiceError):
    pass


class ConflictError(ServiceError):
    """The request is well formed, and clashes with what is stored. Nothing was changed."""


class KeyNeededError(ServiceError):
    def __init__(self, reason: str = "This needs an API key.") -> None:
        super().__init__(f"{reason} Send a valid one as `Authorization: Bearer KEY`.")


class ForbiddenError(ServiceError):
    pass


class NotFoundError(ServiceError):
    pass


class UnavailableError(ServiceError):
    """A problem has a defect. Unlike a `DefectError`, this is safe to show to learners."""


class TryLaterError(ServiceError):
    def __init__(self, reason: str, seconds: float) -> None:
        self.seconds = math.ceil(seconds)
        super().__init__(f"{reason} Try again in {self.seconds} s.")


class RateLimitedError(TryLaterError):
    pass


class BusyError(TryLaterError):
    pass


class WorkerLostError(TryLaterError):
    """Unlike a busy grader, this may be the job's own doing."""
