"""The mistakes that every problem can name, and how a finding becomes a diagnosis."""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from string import Template
from typing import Any, NamedTuple

import yaml

from mlkata.catalog.problem import Mistake, Problem
from mlkata.grading.verdict import Diagnosis


class Finding(NamedTuple):
    name: str
    wording: str = "message"
    """Which of the vocabulary's texts fits what was seen."""
    details: Mapping[str, object] = {}
    mistake: Mistake | None = None
    """The author's mistake that the code behaves like."""


@cache
def _vocabulary() -> dict[str, Any]:
    text = files(__package__).joinpath("vocabulary.yaml").read_bytes()
    sections: dict[str, Any] = yaml.load(text, yaml.CSafeLoader)
    return sections


def _entry(name: str) -> dict[str, Any]:
    return _vocabulary()["shared"].get(name) or _vocabulary()["other"].get(name) or {}


def in_words(findings: Sequence[Finding], problem: Problem) -> list[Diagnosis]:
    diagnoses: dict[str, Diagnosis] = {}
    for name, wording, details, mistake in findings:
        # The author's words for this id are closer to the problem than ours.
        own = [each for each in problem.mistakes if each.id == name]
        mistake = mistake or (own[0] if len(own) == 1 and wording == "message" else None)
        if mistake:
            message = mistake.message
        else:
            template = Template(_entry(name)[wording])
            message = template.safe_substitute(details, function=problem.function[0])
        shared_id = name if name in _vocabulary()["shared"] else "other"
        listed_as = problem.mistakes.index(mistake) if mistake else None
        diagnosis = Diagnosis(id=shared_id, name=name, message=message, listed_as=listed_as)
        diagnoses.setdefault(name, diagnosis)
    return list(diagnoses.values())


def hints_for(problem: Problem, diagnosis: Diagnosis) -> tuple[str, ...]:
    if diagnosis.listed_as is not None and (hints := problem.mistakes[diagnosis.listed_as].hints):
        return hints
    return tuple(_entry(diagnosis.name).get("hints", ()))
