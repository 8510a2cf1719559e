"""Says which students of a class a download, or a row of a course system's gradebook, means.

What is known of someone is tried as an ID, an email address, a login (the start of an address) and
then a name. A team's name stands for the section of that name, or lists its members. A wrong match
would give away somebody's marks, so any doubt gives no match, only suggestions for staff:

- An ID must not be contradicted by the name beside it. Moodle's numbers are no student's IDs, and
  Canvas names a group's files after the group.
- A name must fit one student only, and must not be one that they typed at the join link.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from mlkata.store.classes import Member
from mlkata.store.uploaded_work import MatchedBy

_BETWEEN_MEMBERS = re.compile(r"[+&;]|[ _]and[ _]")
_SHORTEST_ID_IN_NAME = 5  # In `lab_3_1001`, neither number need be an ID.
_MOST_SUGGESTIONS = 3


class Clues(NamedTuple):
    """What a file's name or a gradebook's row says of someone."""

    name: str
    ids: Sequence[str] = ()
    """Numbers, addresses and logins that the course system gives beside the name."""


class Match(NamedTuple):
    """The students who are meant, and what they were recognised by."""

    students: Sequence[Member] = ()
    by: MatchedBy | None = None


class Matcher:
    """Looks up senders and gradebook rows among one class's students."""

    def __init__(self, members: Sequence[Member]) -> None:
        self._index: defaultdict[tuple[str, str], list[Member]] = defaultdict(list)
        for member in members:
            words = _words(member.name)
            keys = {
                ("id", member.student_id.casefold()),
                ("id", member.learner),
                ("email", member.email),
                ("login", member.email.partition("@")[0]),
                *(("name", "".join(words[at:] + words[:at])) for at in range(len(words))),
                *(("team", _letters(section)) for section in member.section.split(", ")),
                *(("word", word) for word in words),
            }
            for kind, key in keys:
                if key:
                    self._index[kind, key].append(member)

    def match_all(self, everyone: Sequence[Clues]) -> list[Match]:
        """Where a course system has two people of one name, the name identifies neither."""
        matches = [self._match(clues) for clues in everyone]
        claims: defaultdict[str, set[Sequence[str]]] = defaultdict(set)
        for clues, match in zip(everyone, matches, strict=True):
            if clues.ids and match.by != "team":
                for student in match.students:
                    claims[student.id].add(tuple(clues.ids))
        return [
            Match() if it.by == "name" and len(claims[it.students[0].id]) > 1 else it
            for it in matches
        ]

    def suggestions(self, clues: Clues) -> list[Member]:
        """The few students whom the most clues point to."""
        words = _words(clues.name)
        votes: defaultdict[Member, int] = defaultdict(int)
        found = [*self._named(clues.name)]
        for text in (clues.name, *clues.ids, *words):
            found += self._identified(text).students
        for student in found:
            votes[student] += len(words) + 1
        for word in words:
            for student in self._with("word", word):
                votes[student] += 1
        most = max(votes.values(), default=0)
        likeliest = [student for student, count in votes.items() if count == most]
        return likeliest if len(likeliest) <= _MOST_SUGGESTIONS else []

    def _match(self, clues: Clues) -> Match:
        named = self._named(clues.name)
        by_ids = [match for text in clues.ids if (match := self._identified(text)).students]
        if clues.ids and not named and (team := self._with("team", _letters(clues.name))):
            return Match(team, "team")
        for match in by_ids:
            student = match.students[0]
            has_name = student.name not in (student.student_id, student.email)
            is_confirmed = (
                match.by == "email"
                or sum(other.students == match.students for other in by_ids) > 1
                or not has_name
                or may_be_one_name(clues.name, student.name)
            )
            if student in named or (is_confirmed and not named):
                return match
        if by_ids:
            return Match()
        if (match := self._alone(clues.name)).students or named:
            return match
        return self._listed(clues.name)

    def _alone(self, text: str) -> Match:
        """For a text that is all there is to go by, and may be an ID as well as a name."""
        if (match := self._identified(text)).students:
            return match
        named = self._named(text)
        return Match(named, "name") if len(named) == 1 and not named[0].is_self_named else Match()

    def _listed(self, name: str) -> Match:
        """For names such as `ada+grace`, `hw1_20260017` and Moodle's older `Team 1-Ada Byron`."""
        team, _, member = name.rpartition("-")
        match = self._alone(member)
        if match.students and match.students[0] in self._with("team", _letters(team)):
            return match
        pieces = [self._alone(piece.strip(" _")) for piece in _BETWEEN_MEMBERS.split(name)]
        if len(pieces) > 1:
            # With one of them unknown, staff must see it, or that student would get nothing.
            is_whole = all(piece.students for piece in pieces)
            return _team(piece.students[0] for piece in pieces) if is_whole else Match()
        long = [it for it in _words(name) if len(it) >= _SHORTEST_ID_IN_NAME and not it.isalpha()]
        found = [self._with("id", word) for word in long]
        if not found or any(len(students) != 1 for students in found):
            return Match()
        return Match(found[0], "id") if len(found) == 1 else _team(it[0] for it in found)

    def _identified(self, text: str) -> Match:
        kinds: tuple[MatchedBy, ...] = ("id", "email", "login")
        for kind in kinds:
            if found := self._with(kind, text.strip().casefold()):
                return Match(found, kind) if len(found) == 1 else Match()
        return Match()

    def _named(self, name: str) -> list[Member]:
        """Whichever word comes first, with or without spaces, as in Canvas's `byronada`."""
        return self._with("name", _letters(name))

    def _with(self, kind: str, key: str) -> list[Member]:
        return self._index.get((kind, key), [])


def _team(students: Iterable[Member]) -> Match:
    return Match(list(dict.fromkeys(students)), "team")


def may_be_one_name(sent: str, listed: str) -> bool:
    """Whether one name has all the words of the other. `sent` may be written without spaces."""
    words, letters = _words(listed), _letters(sent)
    if all(word in letters for word in words):
        return True
    for word in sorted(words, key=len, reverse=True):
        letters = letters.replace(word, "", 1)
    return not letters


def _letters(name: str) -> str:
    return "".join(_words(name))


def _words(name: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", name.casefold())
    return re.findall(r"[^\W_]+", "".join(it for it in letters if not unicodedata.combining(it)))
