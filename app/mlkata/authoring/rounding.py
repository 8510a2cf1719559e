"""Proves that the solution, `decimals` and the statement agree about rounding."""

import ast
import re
from collections.abc import Iterator

import numpy as np

from mlkata.authoring.flaws import Flaw
from mlkata.authoring.trials import Trials
from mlkata.grading.comparison import flatten

_ASKS_FOR_ROUNDING = re.compile(r"(?<!not )(?<!no )(?<!without )\bround|decimal", re.IGNORECASE)


def rounding_flaws(trials: Trials) -> Iterator[Flaw]:
    asked, done = trials.problem.decimals, _places_rounded_to(trials)
    if done is None:
        if asked is not None:
            message = f"the solution does not end in `round(..., {asked})`; round, or remove this"
            yield Flaw(["decimals"], message)
        return
    if done != asked:
        message = f"the solution rounds to {done} places; set `decimals: {done}`, or do not round"
        yield Flaw(["solution" if asked is None else "decimals"], message, is_warning=asked is None)
    if not _ASKS_FOR_ROUNDING.search(trials.problem.statement):
        message = f"it never asks for rounding; say that the result has {done} decimal places"
        yield Flaw(["statement"], message, is_warning=True)


def _places_rounded_to(trials: Trials) -> int | None:
    """Rounding counts when it shows in every result, and is not just a step along the way."""
    cases = [*trials.suite.examples().cases, *trials.draws[0].cases]
    numbers = np.hstack([flatten(case.expected).numbers for case in cases])
    numbers = numbers[np.isfinite(numbers)]
    written = {
        argument.value
        for call in trials.suite.solution.calls("round", "around")
        for argument in [*call.args, *(keyword.value for keyword in call.keywords)]
        if isinstance(argument, ast.Constant) and isinstance(argument.value, int)
    }

    def fits(places: int) -> bool:
        return np.allclose(numbers.round(places), numbers, rtol=1e-14, atol=0)

    asked = trials.problem.decimals
    return min((n for n in written if fits(n) and (n == asked or not fits(n - 1))), default=None)
