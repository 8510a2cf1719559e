"""Who is asking."""

import hashlib
import re
import secrets
from dataclasses import dataclass
from enum import IntEnum

from mlkata.service.errors import InvalidError
from mlkata.service.identity.person import Person
from mlkata.store.classes import Member

NAME_CHARACTERS = 200
_NAME = re.compile(rf"[^\x00-\x1f\x7f\ud800-\udfff]{{1,{NAME_CHARACTERS}}}")
_ID = re.compile(r"[0-9a-f]{32}")


class Rank(IntEnum):
    """The roles of staff, each of which may do all that those below it may."""

    NONE = 0
    ASSISTANT = 1
    INSTRUCTOR = 2
    ADMINISTRATOR = 3


_RANKS = {"student": Rank.NONE, "assistant": Rank.ASSISTANT, "instructor": Rank.INSTRUCTOR}


@dataclass(frozen=True, kw_only=True)
class Caller:
    """One request's sender: whose work it concerns, and with what authority it comes."""

    person: Person
    address: str = ""
    has_record: bool = True
    """False for a newcomer, who arrived with no cookie."""
    is_lasting: bool = True
    """False in a session that has an end, whose cookie is therefore not renewed."""
    staff: Person | None = None
    """Whoever is signed in to teach in the same browser."""
    key_name: str | None = None
    """The API key that the request carries."""
    administrator: str | None = None
    """The name of that key, or of the one that signed the browser in."""

    @property
    def is_administrator(self) -> bool:
        return self.administrator is not None

    @property
    def is_key_itself(self) -> bool:
        """Whether it is a key that names no learner."""
        return self.key_name is not None and self.person.id == f"key:{self.key_name}"

    @property
    def teaching(self) -> list[Member]:
        """Their places as staff. A key's authority is its own, never that of whom it names."""
        people = [] if self.key_name else filter(None, (self.person, self.staff))
        return [it for person in people for it in person.members if it.role != "student"]

    @property
    def staff_name(self) -> str:
        return self.administrator or next((it.name for it in self.teaching), "")

    @property
    def highest_rank(self) -> Rank:
        return self._best(self.teaching)

    def rank_in(self, class_id: str) -> Rank:
        return self._best([it for it in self.teaching if it.class_id == class_id])

    def classes_taught(self) -> set[str] | None:
        """Their ids. None stands for every class, which is an administrator's share."""
        return None if self.is_administrator else {it.class_id for it in self.teaching}

    def _best(self, places: list[Member]) -> Rank:
        if self.is_administrator:
            return Rank.ADMINISTRATOR
        return max((_RANKS[it.role] for it in places), default=Rank.NONE)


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
