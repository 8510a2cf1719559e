"""The ways in which talking to a platform fails. Each message is for a person to read."""

from mlkata.service.errors import ServiceError


class LtiError(ServiceError):
    """What a platform or a browser sent cannot be accepted."""


class UnreachableError(LtiError):
    """The platform gave no answer, or failed on its side, so all requests to it would."""


class RejectedError(LtiError):
    """The platform answered one request with a refusal."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status
