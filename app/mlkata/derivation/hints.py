"""Chooses which of a step's hints to climb."""

from mlkata.catalog.steps import Step
from mlkata.derivation.checking import StepVerdict


def step_ladder(step: Step, verdict: StepVerdict | None) -> tuple[str, tuple[str, ...]]:
    """A key that names the ladder, and its rungs: the diagnosed mistake's, else the step's own."""
    key = f"step:{step.id}"
    for diagnosis in verdict.diagnoses if verdict else ():
        if diagnosis.hints:
            return f"{key}:{diagnosis.ladder}", diagnosis.hints
    return key, step.hints
