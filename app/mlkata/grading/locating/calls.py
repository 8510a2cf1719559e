"""The calls by which we drive `mlkata_sandbox.inside.trials` in a child."""

from collections.abc import Mapping
from typing import Any

from mlkata.grading.locating.drafts import Draft
from mlkata.grading.suite.cases import Input
from mlkata_sandbox.protocol import Call, Definition

_IMPORT = "_trials = __import__('sys').modules['mlkata_sandbox.inside.trials']"

STEPS = Call(f"{_IMPORT}\n_trials.steps_taken()")
SUMS = Call(f"{_IMPORT}\n_trials.local_sums()")
RECORDING = Call(f"{_IMPORT}\n_trials.recording()")


def trial(
    draft: Draft,
    definitions: tuple[Definition, ...],
    given: Input,
    steps: int,
    replacements: Mapping[str, Any] | None = None,
    keeps_locals: bool = False,
) -> Call:
    """An input's own call, made with `definitions` swapped in, and stopped after so many lines.

    With `replacements`, even none, it is recorded.
    """
    is_recording = replacements == {}
    settings = tuple(draft.files), definitions, steps, keeps_locals or is_recording, replacements
    return given.call._replace(
        source=f"{_IMPORT}\n_trials = _trials.begin(globals(), *_trial)\n{given.call.source}",
        bindings={**given.call.bindings, "_trial": settings},
    )
