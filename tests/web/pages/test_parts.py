"""A problem with parts, on its page."""

import pytest

from mlkata.code import Code
from tests.servers import serve
from tests.web.pages.test_hints import section, titles
from tests.web.pages.test_problem_form import action_of, typed

API = "/api/v1/problems/pair"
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
    plot:
      title: Squares
      x_label: x
      y_label: y
      setup: x = [1, 2, 3]
      series: [{label: square, x: x, y: "[square(each) for each in x]"}]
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


def test_a_verdict_names_parts_by_their_titles(learner):
    result = section(press(learner, "submit"), "result")
    assert "1 of 2 coded parts passed. In “square”: " in result
    assert "double: example 1" in result


def test_hints_move_on_to_the_part_that_fails_and_the_earlier_ones_stay(learner):
    assert "Add it to itself." in press(learner, "hint").text
    press(learner, "submit")
    hints = section(press(learner, "hint"), "hints")
    assert titles(hints) == [
        "Hint 1 of 2 in “square”",
        "Hint 2 of 2 in “square”",
        "Hint 1 of 1 in “double”",
    ]


def test_a_parts_step_is_checked(learner):
    assert "That is right." in press(learner, "check:area", **{"answer-area": "x*x"}).text


def test_any_part_can_be_asked_for_a_hint_and_the_service_counts_them(learner):
    press(learner, "submit")
    assert "Add it to itself." in press(learner, "part-hint:doubling").text
    assert learner.post(f"{API}/hints", params={"part": "squaring"}).json()["level"] == 2
    assert learner.post(f"{API}/hints", params={"part": "why"}).status_code == 404
    parts = learner.get(f"{API}/progress").json()["parts"].values()
    assert [(it["passed"], it["score"], it["hints_used"], it["hints_left"]) for it in parts] == [
        (True, 1, 1, 0),
        (False, 0, 1, 0),
        (False, None, 0, 0),
    ]


def test_a_part_has_a_plot_of_its_own(learner):
    plot = action_of(press(learner, "submit"), "Plot squaring")
    assert "Squares" in press(learner, plot).text
    assert learner.post(f"{API}/plots", json={"code": HALF_DONE}).json()["title"] == "Squares"
    without = {"code": HALF_DONE, "part": "doubling"}
    assert learner.post(f"{API}/plots", json=without).status_code == 404


def test_a_written_answer_is_stored_beside_the_code_and_comes_back(learner):
    answer = "Because <b>\nit grows."
    press(learner, "submit", **{"written-why": answer})
    page = learner.get(ADDRESS)
    assert (typed(page), typed(page, "written-why")) == (HALF_DONE, answer)
    assert "Handed in" in section(page, "part-why")
    (stored,) = learner.get("/api/v1/submissions").json()["submissions"]
    assert (stored["code"], stored["answers"]) == (HALF_DONE, {"why": answer})


@pytest.mark.parametrize(
    ("answers", "status"),
    [({"why": "So."}, 201), ({"whyy": "So."}, 422), ({"why": "x" * 300_000}, 413)],
    ids=["kept", "mistyped", "too-long"],
)
def test_the_api_takes_written_answers(learner, answers, status):
    response = learner.post(f"{API}/submissions", json={"code": HALF_DONE, "answers": answers})
    assert response.status_code == status


def test_the_api_describes_the_parts(learner):
    problem = learner.get(API).json()
    assert [(it["id"], it["kind"], it["points"], it["steps"]) for it in problem["parts"]] == [
        ("doubling", "function", 1, []),
        ("squaring", "function", 3, ["area"]),
        ("why", "written", 1, []),
    ]
    assert [step["id"] for step in problem["steps"]] == ["area"]


def test_staff_read_written_answers_in_the_listing():
    code = Code(files=Code.of("x = 1\n").files, answers={"why": "One.\nTwo."})
    assert code.listing == "x = 1\n\n# ── Written answer: why ──\n# One.\n# Two.\n"
