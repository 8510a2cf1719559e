"""Reads the files that one learner sends in place of typed code."""

from collections.abc import Mapping, Sequence
from functools import partial

from mlkata.classroom.intake.files import IntakeError, NamedStream, uploaded_files
from mlkata.code import Claim, Code
from mlkata.reading.files import CODE_SUFFIXES, listed, read_files
from mlkata.service.errors import InvalidError

SentFiles = Mapping[str, str] | list[NamedStream]
"""Texts by path, or the scripts, notebooks and zips of a form."""

_MOST_FAULTS = 5


def read_sent(sent: SentFiles, names: Sequence[str]) -> tuple[Code, tuple[str, ...]]:
    """The code and remarks on it. If the answer may be in an unreadable file, it is refused.

    The sender is there to try again, and a refusal costs them no attempt.
    """
    faults = []
    if isinstance(sent, Mapping):
        given = list(sent)
        reading = read_files({path: partial(sent[path].encode, errors="replace") for path in sent})
    else:
        given = [name for name, _ in sent]
        if not any(name.lower().endswith((*CODE_SUFFIXES, ".zip")) for name in given):
            raise _no_code_in(given)
        try:
            files = [file for file in uploaded_files(sent) if not file.is_clutter]
        except IntakeError as error:
            raise InvalidError(f"We could not read {listed(given)}. {error}") from None
        faulty = [file for file in files if file.fault][:_MOST_FAULTS]
        faults = [f"We could not read {listed([file.name])}. {file.fault}" for file in faulty]
        reading = read_files({file.name: file.read for file in files})
    code = reading.code
    claims = (file.claim_to(name) for file in code.files.values() for name in names)
    if (faults or reading.remarks) and max(claims, default=Claim.NONE) <= Claim.PLACEHOLDER:
        raise InvalidError(" ".join([*faults, *reading.remarks]))
    if not code.files:
        raise _no_code_in(given)
    return code, (*faults, *reading.remarks_for(names))


def _no_code_in(names: Sequence[str]) -> InvalidError:
    if not names:
        return InvalidError("Choose a .py file, a notebook or a zip to hand in.")
    return InvalidError(f"We found no .py or .ipynb file in {listed(names)}.")
