import pytest


@pytest.fixture
def grader(mode):
    """Every test here runs with Landlock and without."""
    return mode[1]
