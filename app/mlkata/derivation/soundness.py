"""Finds what is unsound in a problem's derivation, for its author."""

from collections.abc import Iterator

from mlkata.catalog.problem import Problem
from mlkata.catalog.steps import Step
from mlkata.derivation.checking import check_step
from mlkata.derivation.errors import BrokenStepError
from mlkata.derivation.sampling import sample
from mlkata.limits import TooLargeError

StepFault = tuple[tuple[str | int, ...], str]


def step_faults(problem: Problem) -> list[StepFault]:
    """Each fault's key in the file, as `fault_at` takes it, and its message."""
    try:
        sample(problem.symbols)
    except BrokenStepError as error:
        return [(error.key, error.message)]
    faults: list[StepFault] = []
    for number, step in enumerate(problem.steps):
        try:
            faults += [(("steps", number, *key), text) for key, text in _faults(problem, step)]
        except BrokenStepError as error:
            faults.append((error.key, error.message))
        except TooLargeError as error:
            faults.append((("steps", number), str(error)))
    return faults


def _faults(problem: Problem, step: Step) -> Iterator[StepFault]:
    names = {symbol.name for symbol in problem.symbols}
    for name in step.uses:
        if name not in names:
            yield ("uses",), f"`{name}` is not the `name` of a symbol."
    verdict = check_step(problem, step, step.answer)
    if verdict.status != "right":
        yield ("answer",), f"The step's own answer is judged {verdict.status}. {verdict.message}"
    for number, mistake in enumerate(step.mistakes):
        verdict = check_step(problem, step, mistake.answer)
        if verdict.status == "unreadable":
            yield ("mistakes", number, "answer"), verdict.message
        elif verdict.status != "wrong":
            yield ("mistakes", number), "This has the same value as the right answer."
        elif verdict.message != mistake.message:
            yield ("mistakes", number), f"This earns another message: {verdict.message}"
