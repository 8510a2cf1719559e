"""Made-up work, done early so that the real job finds everything ready."""

import pickle
import sys
from collections.abc import Sequence

import numpy as np

from sandbox.runner import Runner

_CODE = '''
import numpy as np

def rehearsal(first, second, small=1e-9):
    """Touches the parts of NumPy that most jobs use."""
    a = np.array(first, dtype=float)
    b = np.clip(np.asarray(second), small, 1 - small)
    if len(a) > 1:
        b = np.exp(b - b.max()) / np.sum(b, axis=0)
    return float(-np.mean(a * np.log(b) + (1 - a) * b))
'''
_BINDINGS = pickle.dumps({"first": [1, 0, 1], "second": np.array([0.5, 0.25, 0.75])}, 5)


def rehearse(runner: Runner) -> None:
    """In a child, this copies the pages that a job writes to, before anyone is waiting."""
    runner.load(_CODE, ["rehearsal"], False)
    runner.call("rehearsal(first, second)", _BINDINGS, "", True, False, False)
    runner.forget()


def warm_up(packages: Sequence[str]) -> None:
    """Have BLAS take its buffers, and the libraries do the imports that they put off."""
    square = np.eye(200)
    np.linalg.solve(square @ square, square[0])
    repr(square[:2, :2].var())
    repr(square[:2, :2])
    if "scipy" in packages:
        sys.modules["scipy.linalg"].solve(square + 0.5, square[0])
        for method in "BFGS", "L-BFGS-B", "Nelder-Mead":
            sys.modules["scipy.optimize"].minimize(lambda x: x @ x, np.ones(2), method=method)
