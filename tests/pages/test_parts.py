"""A problem with parts, on its page."""

import pytest

from tests.pages.test_hints import section, titles
from tests.servers import serve

ADDRESS = "/problems/pair"
PAIR = """\
title: A pair
statement: Write both.
solution: |
  def double(x):
      return 2 * x

  def square(x):
      return x * x
symbols:
  - name: x
parts:
  - id: doubling
    function: double
    statement: Double it.
    examples: [{call: double(4)}]
    hints: [Add it to itself.]
  - id: squaring
    points: 3
    function: square
    statement: Square it.
    examples: [{call: square(3)}]
    hints: [Think of an area., Multiply it by itself.]
    steps:
      - {id: area, title: The area, prompt: What is the area?, answer: x^2}
  - id: why
    written: true
    statement: Say why.
"""
HALF_DONE = "def double(x):\n    return x + x\n\ndef square(x):\n    return x + 100\n"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("parts")
    (folder / "pair.yaml").write_text(PAIR, encoding="utf-8")
    with serve(folder / "data", "--problems", str(folder / "pair.yaml")) as running:
        yield running


def press(learner, action, **fields):
    return learner.post(ADDRESS, data={"action": action, "code": HALF_DONE, **fields})


def test_each_part_has_its_statement_points_and_examples(learner):
    page = learner.get(ADDRESS)
    squaring = section(page, "part-squaring")
    assert all(text in squaring for text in ("Square it.", "3 points", "square"))
    assert "double" not in squaring
    assert "marked by staff" in section(page, "part-why")


def test_a_verdict_gives_each_parts_score(learner):
    listed = section(press(learner, "submit"), "result").partition('aria-label="Parts"')[2]
    marks = ["100%", ">0%<", "Marked by staff"]
    assert all(mark in listed for mark in marks)


def test_hints_move_on_to_the_part_that_fails_and_the_earlier_ones_stay(learner):
    assert "Add it to itself." in press(learner, "hint").text
    press(learner, "submit")
    hints = section(press(learner, "hint"), "hints")
    assert titles(hints) == [
        "Hint 1 of 2 in squaring",
        "Hint 2 of 2 in squaring",
        "Hint 1 of 1 in doubling",
    ]


def test_a_parts_step_is_checked(learner):
    assert "That is right." in press(learner, "check:area", **{"answer-area": "x*x"}).text
