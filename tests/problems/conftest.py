import pytest


@pytest.fixture(scope="session")
def solution(catalog):
    """`solution(slug)` is a dict of the names that a bundled problem's solution defines."""

    def namespace(slug):
        names = {}
        exec(catalog.get(slug).solution, names)
        return names

    return namespace
