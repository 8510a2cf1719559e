import pytest
import yaml

from mlkata.catalog.problem import Problem
from mlkata.derivation.checking import check_step


@pytest.fixture(scope="session")
def check(catalog):
    def check(answer, step="loss", slug="log-loss"):
        problem = catalog.get(slug)
        return check_step(problem, next(s for s in problem.all_steps if s.id == step), answer)

    return check


@pytest.fixture(scope="session")
def problem_with():
    """A problem with these symbols, in YAML, and one step with these keys."""

    def problem_with(symbols, **step):
        return Problem(
            slug="sample",
            title="Sample",
            statement="Derive it.",
            function="f",
            solution="def f(): ...",
            examples=[{"call": "f()"}],
            symbols=yaml.load(symbols, yaml.BaseLoader),
            steps=[{"id": "only", "title": "Only", "prompt": "Write it.", **step}],
        )

    return problem_with
