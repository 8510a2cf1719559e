"""Small problems made in place."""

from mlkata.catalog.problem import Problem

MSE = "import numpy as np\ndef mse(y, p):\n    return float(np.mean((y - p) ** 2))\n"
RANDOM_PAIRS = "def case(rng, size):\n    return rng.normal(size=size), rng.normal(size=size)\n"


def mse_problem(**changes):
    keys = {
        "slug": "mse",
        "title": "Mean squared error",
        "statement": "Return the mean of the squared differences.",
        "function": "mse",
        "solution": MSE,
        "examples": [{"call": "mse(np.array([1.0, 0.0]), np.array([0.5, 0.25]))"}],
        "tests": [
            {"name": "one sample", "call": "mse(np.array([31415.0]), np.array([27182.0]))"},
            {"name": "random batches", "generate": RANDOM_PAIRS},
        ],
        "hints": ["What does one sample contribute?"],
    }
    return Problem.model_validate(keys | changes)


def mse_doing(statement):
    """A right answer that does something else first."""
    return MSE.replace("    return", f"    {statement}\n    return")
