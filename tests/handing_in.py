"""Files as a student hands them in, and a problem whose answer is one number."""

from mlkata.catalog.problem import Problem
from mlkata.reading.files import read_files

ANSWER = "def answer():\n    return 42\n"
WRONG = ANSWER.replace("42", "41")
ENDLESS = "while True:\n    pass\n"


def answer_problem(**changes):
    keys = {
        "slug": "answer",
        "title": "The answer",
        "statement": "Return the answer.",
        "function": "answer",
        "solution": ANSWER,
        "examples": [{"call": "answer()"}],
    }
    return Problem.model_validate(keys | changes)


def read(files):
    """`files` maps each path to its text or bytes."""
    data = {
        path: text if isinstance(text, bytes) else text.encode() for path, text in files.items()
    }
    return read_files({path: lambda path=path: data[path] for path in data})


def grade(grader, files, problem=None):
    return grader.grade(problem or answer_problem(), read(files).code, 1)
