"""Proves that right answers pass, and that wrong ones fail and are told why."""

from collections.abc import Iterator

from mlkata.authoring.trials import SEEDS, ProgramTrials
from mlkata.catalog.defects import Defect
from mlkata.catalog.problem import Mistake
from mlkata.grading.verdict import Verdict

_ADD_A_PROBE = "add to `probes` a short call that it fails, unlike any hidden test"


def starter_defects(trials: ProgramTrials) -> Iterator[Defect]:
    verdict = trials.verdict(trials.problem.starter_code)
    if verdict.passed:
        yield Defect(["starter"], "it passes every test; end it with `raise NotImplementedError`")
    elif verdict.error and _never_ran(verdict):
        message = f"it cannot be loaded: {verdict.error.message}; define what `function` names"
        yield Defect(["starter"], message, verdict.error.line or 0)


def alternative_defects(trials: ProgramTrials) -> Iterator[Defect]:
    """They must pass the public cases too, or a learner could be shown a false failing input."""
    suite = trials.suite
    for index, code in enumerate(trials.problem.alternatives):
        key = ("alternatives", index)
        if miss := trials.first_miss(code, [suite.examples(), suite.public(), *trials.draws]):
            advice = "correct it, or if it is right, widen `tolerance` or mend the generator"
            yield Defect(key, f"it is rejected; {advice}{miss}", miss.line)
        elif not (verdict := trials.verdict(code)).passed:
            yield Defect(key, f"it is rejected; correct it or `rules`{_told(verdict)}")


def mistake_defects(trials: ProgramTrials) -> Iterator[Defect]:
    for index, mistake in enumerate(trials.problem.mistakes):
        programs = mistake.programs(trials.problem.solution)
        defects = (_mistake_defect(trials, ("mistakes", index), mistake, code) for code in programs)
        if defect := next(filter(None, defects), None):
            yield defect


def _mistake_defect(
    trials: ProgramTrials, key: tuple[str, int], mistake: Mistake, code: str
) -> Defect | None:
    name = f"`{mistake.id}`"
    verdict = trials.verdict(code)
    if verdict.passed:
        return Defect(key, f"{name} passes every test; add a test that it fails")
    if verdict.error and _never_ran(verdict):
        cause = f"{verdict.error.type}: {verdict.error.message}"
        return Defect(key, f"{name} cannot be loaded; correct its code. {cause}")
    for seed, draw in zip(SEEDS, trials.draws, strict=False):
        missed = trials.first_miss(code, [trials.suite.examples(), draw])
        if not missed and trials.verdict(code, seed).passed:
            advice = "make a generator build an input that it fails, not leave it to chance"
            return Defect(key, f"{name} passes under some seeds; {advice}")
    if mistake.message not in [each.message for each in verdict.diagnoses]:
        advice = (
            "remove it, or add to `probes` a call that tells it from what is diagnosed"
            if verdict.diagnoses
            else _ADD_A_PROBE
        )
        message = f"{name} does not earn its message; {advice}"
        return Defect(key, message + _told(verdict))
    gives_wrong_values = trials.first_miss(code, [trials.suite.examples(), trials.draws[0]])
    if gives_wrong_values and not verdict.counterexample:
        return Defect(key, f"{name} has no failing input to show; {_ADD_A_PROBE}", is_warning=True)
    return None


def _never_ran(verdict: Verdict) -> bool:
    return all(test.status == "not_run" for test in verdict.tests)


def _told(verdict: Verdict) -> str:
    diagnoses = [f"{each.name}: {each.message}" for each in verdict.diagnoses]
    return "".join(f"\n{line}" for line in [verdict.summary, *diagnoses])
