"""Chooses which of a step's hints to climb."""

from mlkata.catalog.steps import Step
from mlkata.derivation.checking import StepVerdict
from mlkata.derivation.slips import SLIPS


def step_ladder(step: Step, verdict: StepVerdict | None) -> tuple[str, tuple[str, ...]]:
    """A key that names the ladder, and its rungs: the diagnosed mistake's, else the step's own."""
    key = f"step:{step.id}"
    for diagnosis in verdict.diagnoses if verdict else ():
        for number, mistake in enumerate(step.mistakes):
            if mistake.hints and (mistake.id, mistake.message) == (diagnosis.id, diagnosis.message):
                return f"{key}:{number}", mistake.hints
        if diagnosis.id in SLIPS:
            return f"{key}:{diagnosis.id}", SLIPS[diagnosis.id].hints
    return key, step.hints
