"""Finds what is unsound in a problem's derivation, for its author."""

from collections.abc import Iterator

from mlkata.catalog.defects import Defect, DefectError
from mlkata.catalog.problem import Problem
from mlkata.catalog.steps import Step
from mlkata.derivation.checking import check_step
from mlkata.derivation.sampling import sample, sample_for, step_key
from mlkata.limits import TooLargeError


def step_defects(problem: Problem) -> list[Defect]:
    """Judges each step's own answer and mistakes as if a learner had typed them."""
    try:
        sample(problem.symbols)
    except DefectError as error:
        return list(error.defects)
    defects: list[Defect] = []
    for step in problem.all_steps:
        try:
            defects += _defects(problem, step)
        except DefectError as error:
            defects += error.defects
        except TooLargeError as error:
            defects.append(Defect(step_key(problem, step), str(error)))
    return list(dict.fromkeys(defects))  # Steps that share symbols share their defects.


def _defects(problem: Problem, step: Step) -> Iterator[Defect]:
    key = step_key(problem, step)
    names = {symbol.name for symbol in sample_for(problem, step).vocabulary.symbols}
    mentions = [("uses", name) for name in step.uses] + [("upper_limit_of", step.upper_limit_of)]
    for field, name in mentions:
        if name and name not in names:
            yield Defect((*key, field), f"`{name}` is not the `name` of a symbol.")
    verdict = check_step(problem, step, step.answer)
    if verdict.status != "right":
        message = f"The step's own answer is judged {verdict.status}. {verdict.message}"
        yield Defect((*key, "answer"), message)
    for number, mistake in enumerate(step.mistakes):
        verdict, place = check_step(problem, step, mistake.answer), (*key, "mistakes", number)
        if verdict.status == "unreadable":
            yield Defect((*place, "answer"), verdict.message)
        elif verdict.status != "wrong":
            yield Defect(place, "This has the same value as the right answer.")
        elif verdict.message != mistake.message:
            yield Defect(place, f"This earns another message: {verdict.message}")
