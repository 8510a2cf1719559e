"""Who is asking."""

import hashlib
import re
import secrets
from dataclasses import dataclass

from mlkata.service.errors import InvalidError, KeyNeededError

NAME_CHARACTERS = 200
_NAME = re.compile(rf"[^\x00-\x1f\x7f\ud800-\udfff]{{1,{NAME_CHARACTERS}}}")
_ID = re.compile(r"[0-9a-f]{32}")


@dataclass(kw_only=True)
class Caller:
    learner: str
    address: str = ""
    key_name: str | None = None
    has_record: bool = True
    """False for a newcomer, until something is stored under their name."""
    session: str | None = None
    """The token of an instructor's session in the same browser. It is checked when it matters."""

    @classmethod
    def newcomer(cls, address: str) -> "Caller":
        return cls(learner=f"anonymous-{secrets.token_hex(12)}", address=address, has_record=False)

    @classmethod
    def key_holder(cls, key_name: str, learner: object = None) -> "Caller":
        """Acts for the learner that they name, or else under the key's own name."""
        name = f"key:{key_name}" if learner is None else checked_name(learner, "learner")
        return cls(learner=name, key_name=key_name)

    @property
    def is_key_itself(self) -> bool:
        return self.key_name is not None and self.learner == f"key:{self.key_name}"

    def require_key(self) -> str:
        if self.key_name is None:
            raise KeyNeededError
        return self.key_name


def checked_name(name: object, of: str) -> str:
    name = str(name) if type(name) is int else name
    if not (isinstance(name, str) and _NAME.fullmatch(name)):
        raise InvalidError(f"The name of a {of} is 1 to {NAME_CHARACTERS} characters on one line.")
    return name


def new_id(owner: str = "", idempotency_key: str | None = None) -> str:
    """A retry with the same key arrives at the same id, which the database holds only once."""
    if not idempotency_key:
        return secrets.token_hex(16)
    return hashlib.sha256(f"{owner}\n{idempotency_key}".encode()).hexdigest()[:32]


def is_id(text: str) -> bool:
    return bool(_ID.fullmatch(text))


def encodable(text: str) -> str:
    """JSON can spell half a surrogate pair, which no encoding can hold. It becomes `?`."""
    return text.encode(errors="replace").decode()


def one_line(text: str) -> str:
    """Text from a file or a bad request, made fit to be stored as a name."""
    return " ".join(_NAME.findall(text[:NAME_CHARACTERS]))
