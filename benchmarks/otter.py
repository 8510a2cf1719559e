"""Times otter-grader's `grade_submission` on our log-loss tests, in its own environment."""

import json
import os
import pickle
import subprocess
import sys
from pathlib import Path
from statistics import median

from benchmarks.harness import plain_tests

_BIN = Path(sys.prefix, "otter", "bin")

_TEST = """
from otter.test_files import test_case
OK_FORMAT = False
name = "log_loss"
"""
_CASE = """
@test_case(points=1)
def test_{number}(log_loss):
    import math
    assert math.isclose(log_loss(*{arguments!r}), {expected!r}, rel_tol=1e-6, abs_tol=1e-9)
"""
_TIMER = """
import json, sys, time
from otter.api import grade_submission
rows = []
for path in sys.argv[1:]:
    started = time.perf_counter()
    result = grade_submission(path, "autograder.zip", quiet=True)
    rows.append([time.perf_counter() - started, result.total == result.possible])
print(json.dumps(rows))
"""


def otter_seconds(folder: Path, notebooks: dict[Path, bool]) -> float:
    """The median for one file. `notebooks` says which should pass, and otter must agree."""
    _, cases = pickle.loads(plain_tests("log-loss"))
    tests = (
        _CASE.format(number=number, arguments=tuple(bindings.values()), expected=expected)
        for number, (_, _, bindings, expected) in enumerate(cases)
    )
    (folder / "tests").mkdir(parents=True)
    (folder / "tests" / "log_loss.py").write_text(_TEST + "".join(tests))

    def run(*command: object) -> bytes:
        environment = os.environ | {"PATH": f"{_BIN}{os.pathsep}{os.environ['PATH']}"}
        return subprocess.check_output(
            command, cwd=folder, env=environment, stderr=subprocess.DEVNULL
        )

    run(_BIN / "python", "-m", "otter", "generate", "--output-path", "autograder.zip")
    times, passed = zip(*json.loads(run(_BIN / "python", "-c", _TIMER, *notebooks)), strict=True)
    assert list(passed) == list(notebooks.values())
    return median(times)
