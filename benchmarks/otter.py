"""Times otter-grader's `grade_submission` on our tests, in its own environment."""

import json
import os
import pickle
import shutil
import subprocess
import sys
from pathlib import Path
from statistics import median

from benchmarks.harness import tests_by_part

_BIN = Path(sys.prefix, "otter", "bin")

_TEST = """
from otter.test_files import test_case
OK_FORMAT = False
name = {name!r}

@test_case(points=1)
def test(env):
    import pickle
    import numpy as np
    for setup, source, bindings, expected in pickle.loads({tests!r}):
        scope = {{"np": np}} | env | bindings
        exec(setup, scope)
        assert np.allclose(eval(source, scope), expected)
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


def otter_seconds(folder: Path, slug: str, notebooks: dict[Path, bool], *files: Path) -> float:
    """The median for one file. `notebooks` says which should pass, and otter must agree."""
    (folder / "tests").mkdir(parents=True)
    for number, tests in enumerate(tests_by_part(slug).values()):
        test = _TEST.format(name=f"q{number}", tests=pickle.dumps(tests))
        (folder / "tests" / f"q{number}.py").write_text(test)
    names = [Path(shutil.copy(file, folder)).name for file in files]

    def run(*command: object) -> bytes:
        environment = os.environ | {"PATH": f"{_BIN}{os.pathsep}{os.environ['PATH']}"}
        return subprocess.check_output(
            command, cwd=folder, env=environment, stderr=subprocess.DEVNULL
        )

    run(_BIN / "python", "-m", "otter", "generate", "--output-path", "autograder.zip", *names)
    times, passed = zip(*json.loads(run(_BIN / "python", "-c", _TIMER, *notebooks)), strict=True)
    assert list(passed) == list(notebooks.values())
    return median(times)
