"""The mistakes that every problem can name, and how a finding becomes a diagnosis."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from string import Template
from typing import Any, NamedTuple

import yaml

from mlkata.catalog.problem import Mistake, Problem
from mlkata.grading.verdict import Diagnosis

_SAYS_WHAT_WORKS = re.compile(
    r"\b(work|works|pass|passes|(is|are|comes? out) (right|correct|fine|found|handled))\b"
)


class Finding(NamedTuple):
    """A mistake that the evidence points to, before it is put into words as a `Diagnosis`."""

    name: str
    wording: str = "message"
    """Which of the vocabulary's texts fits what was seen."""
    details: Mapping[str, object] = {}
    mistake: Mistake | None = None
    """The author's mistake that the code behaves like."""
    shows_on: frozenset[int] | None = None
    """The public cases that this mistake alone would fail. None stands for all."""
    is_alone: bool = True
    """False when something else is wrong too."""


@cache
def read_vocabulary() -> dict[str, Any]:
    text = files(__package__).joinpath("vocabulary.yaml").read_bytes()
    sections: dict[str, Any] = yaml.load(text, yaml.CSafeLoader)
    return sections


def _entry(name: str) -> dict[str, Any]:
    return read_vocabulary()["shared"].get(name) or read_vocabulary()["other"].get(name) or {}


def in_words(findings: Sequence[Finding], problem: Problem) -> list[Diagnosis]:
    """One diagnosis for each mistake, in the same order."""
    diagnoses: dict[str, Diagnosis] = {}
    for finding in findings:
        name, mistake = finding.name, finding.mistake
        # The author's words for this id are closer to the problem than ours.
        own = [each for each in problem.mistakes if each.id == name]
        if len(own) == 1 and finding.wording == "message":
            mistake = mistake or own[0]
        diagnosis = Diagnosis(
            id=name if name in read_vocabulary()["shared"] else "other",
            name=name,
            message=_message(finding, mistake, problem),
            listed_as=problem.mistakes.index(mistake) if mistake else None,
        )
        diagnoses.setdefault(name, diagnosis)
    return list(diagnoses.values())


def _message(finding: Finding, mistake: Mistake | None, problem: Problem) -> str:
    """A message may say what works, which holds only while its mistake is the only one."""
    entry = _entry(finding.name)
    if mistake:
        message = mistake.message
    else:
        details = {"function": problem.function[0], **finding.details}
        message = Template(entry[finding.wording]).safe_substitute(details)
    if finding.is_alone or not _SAYS_WHAT_WORKS.search(message):
        return message
    return (
        entry.get("together") or f"If nothing else were wrong, this is what we would see. {message}"
    )


def hints_for(problem: Problem, diagnosis: Diagnosis) -> tuple[str, ...]:
    if diagnosis.listed_as is not None and (hints := problem.mistakes[diagnosis.listed_as].hints):
        return hints
    return tuple(_entry(diagnosis.name).get("hints", ()))
