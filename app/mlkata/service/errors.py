"""The ways in which the service refuses. Each message is written for the person who asked."""

import math


class ServiceError(Exception):
    """The base of every refusal. The web layer gives each kind its HTTP status."""


class InvalidError(ServiceError):
    """Something in the request is wrong, so sending it again would not help."""


class ConflictError(ServiceError):
    """The request is well formed, and clashes with what is stored. Nothing was changed."""


class KeyNeededError(ServiceError):
    """The request needs an API key, and came without a valid one."""

    def __init__(self, reason: str = "This needs an API key.") -> None:
        super().__init__(f"{reason} Send a valid one as `Authorization: Bearer KEY`.")


class ForbiddenError(ServiceError):
    """The caller may not do this."""


class NotFoundError(ServiceError):
    """There is no such thing, as far as this caller may know."""


class UnavailableError(ServiceError):
    """A problem has a defect. Unlike a `DefectError`, this is safe to show to learners."""


class TryLaterError(ServiceError):
    """The same request may succeed after `seconds`."""

    def __init__(self, reason: str, seconds: float) -> None:
        self.seconds = math.ceil(seconds)
        super().__init__(f"{reason} Try again in {self.seconds} s.")


class RateLimitedError(TryLaterError):
    """The caller has asked for more than their share."""


class BusyError(TryLaterError):
    """The server cannot take the work just now, whoever asks."""


class WorkerLostError(TryLaterError):
    """Unlike a busy grader, this may be the job's own doing."""
