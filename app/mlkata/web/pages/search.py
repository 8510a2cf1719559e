"""Finds problems by what a learner types, however they spell it, and ranks titles first."""

import re
import unicodedata
from functools import lru_cache

from mlkata.catalog.problem import Problem

LIBRARY_NAMES = {
    "numpy": "NumPy only",
    "scipy": "SciPy",
    "pandas": "pandas",
    "sklearn": "scikit-learn",
    "torch": "PyTorch",
    "matplotlib": "Matplotlib",
}
_MOST_WORDS = 12

# British and American spellings, and plurals, become one form. It need not be a word.
_SPELLINGS = [
    (re.compile(pattern), form)
    for pattern, form in [
        (r"(?<=[iy])z", "s"),
        (r"ou", "o"),
        (r"(?<=cen)tre?", "ter"),
        (r"ll", "l"),
        (r"y|ies?$", "i"),
        (r"(?<=ss)es$|(?<=\w\w[^s])s$", ""),
    ]
]


def ranked(problems: list[Problem], query: str) -> list[Problem]:
    """The problems that match every word, best first. Equal matches stay in teaching order."""
    words = _words(query)[:_MOST_WORDS]
    ranks = {problem.slug: _rank(problem, words) for problem in problems}
    found = [(rank, problem) for problem in problems if (rank := ranks[problem.slug]) is not None]
    return [problem for _, problem in sorted(found, key=lambda each: each[0])]


def _rank(problem: Problem, words: tuple[str, ...]) -> int | None:
    """Counts from 0, for the title itself, through ever wider parts of the problem."""
    title = _words(problem.title)
    names = title + _words(" ".join([problem.slug, *problem.function]))
    libraries = [f"{name} {LIBRARY_NAMES.get(name, '')}" for name in problem.packages]
    subject = names + _words(" ".join([problem.topic, *libraries]))
    if "".join(words) in {"".join(title), "".join(_words(problem.slug))}:
        return 0
    for rank, text in enumerate([title, names, subject, subject + _words(problem.track)], 1):
        if all(_starts_a_word(word, text) for word in words):
            return rank
    return None


def _starts_a_word(word: str, text: tuple[str, ...]) -> bool:
    """It may run on into the next, so `logloss` finds "log loss". `knn` finds its initials."""
    endings = ("".join(text[start:]) for start in range(len(text)))
    initials = "".join(each[0] for each in text)
    return any(ending.startswith(word) for ending in endings) or (
        len(word) > 2 and initials.startswith(word)
    )


@lru_cache(maxsize=2048)
def _words(text: str) -> tuple[str, ...]:
    plain = re.sub(r"[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", text).casefold())
    words = []
    for word in re.findall(r"[^\W_]+", plain):
        for spelling, form in _SPELLINGS:
            word = spelling.sub(form, word)
        words.append(word)
    return tuple(words)
