import pytest

from mlkata.grading.locating import locate


@pytest.fixture(autouse=True)
def searches_end_by_their_count_of_calls(monkeypatch):
    """Lifts the clock's backstop, so that a slow machine finds what a fast one does."""
    monkeypatch.setattr(locate, "_MOST_SECONDS", 60)
