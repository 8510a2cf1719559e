"""Problems with parts, each graded on its own."""

import pytest
from pydantic import ValidationError

from mlkata.catalog.problem import Problem
from mlkata.grading.hints import ladder_for
from tests.handing_in import grade

ONE_ARRAY = "def case(rng, size):\n    return rng.normal(size=size)\n"
DOUBLE = "def double(x):\n    return 2 * x\n"
TOTAL = "def total(x):\n    return float(x.sum())\n"
RIGHT = f"{DOUBLE}{TOTAL}best = 0.8125\n"


def function_part(name, points, **keys):
    return {
        "id": name,
        "points": points,
        "function": name,
        "examples": [{"call": f"{name}(np.array([1.0, 2.0]))"}],
        "tests": [{"name": "random", "generate": ONE_ARRAY}],
        "hints": [f"Think of the {name}."],
        **keys,
    }


def lab(**changes):
    parts = [
        function_part("double", 3),
        function_part("total", 4, rules=["keep-inputs"]),
        {"id": "best", "points": 1, "variable": "best"},
        {"id": "why", "points": 2, "written": True},
    ]
    keys = {"slug": "lab", "title": "Lab", "statement": "Do it.", "solution": RIGHT, "parts": parts}
    return Problem.model_validate(keys | {"limits": {"cpu_seconds": 0.2}} | changes)


def scores(verdict):
    return [part.score for part in verdict.parts]


def test_a_right_answer_passes_and_its_written_part_is_blank(grader):
    verdict = grader.grade(lab(), RIGHT, 1)
    assert (verdict.passed, verdict.score, scores(verdict)) == (True, 1, [1, 1, 1, None])
    assert [part.points for part in verdict.parts] == [3, 4, 1, 2]
    assert {test.part for test in verdict.tests} == {"double", "total", "best"}


@pytest.mark.parametrize(
    ("total", "status"),
    [
        ("", "error"),
        ("def total(x):\n    while True: pass\n", "timeout"),
        ("def total(x):\n    import os; os._exit(1)\n", "error"),
        ("def total(x):\n    raise NotImplementedError\n", "error"),
        ("def total(x):\n    s = float(x.sum()); x[:] = 0; return s\n", "failed"),
    ],
)
def test_a_part_that_fails_costs_only_its_own_points(grader, total, status):
    verdict = grader.grade(lab(), RIGHT.replace(TOTAL, total), 1)
    assert (verdict.status, verdict.score, scores(verdict)) == (status, 0.5, [1, 0, 1, None])
    assert verdict.next_part == "total"


def test_the_hint_is_for_the_part_that_is_begun(grader):
    code = "def double(x):\n    raise NotImplementedError\ndef total(x):\n    return x.max()\n"
    verdict = grader.grade(lab(), code, 1)
    assert verdict.hint.text == ladder_for(lab(), verdict).rungs[0] == "Think of the total."
    assert verdict.counterexample.call.startswith("total(")
    assert "`double`" in verdict.parts[0].diagnoses[0].message


@pytest.mark.parametrize("answer", ["0.5", "None", "'text'"])
def test_a_variables_value_is_never_shown(grader, answer):
    verdict = grader.grade(lab(), RIGHT.replace("0.8125", answer), 1)
    assert scores(verdict) == [1, 1, 0, None]
    shown = [verdict, grader.run(lab(), RIGHT), *grader.examples(lab())]
    assert not any("8125" in each.model_dump_json() for each in shown)
    assert "8125" not in lab().starter_code


def test_a_run_covers_each_part_and_prints_the_files_output_once(grader):
    result = grader.run(lab(), f"print('loaded')\n{DOUBLE}")
    assert [(test.part, test.status) for test in result.tests] == [
        ("double", "passed"),
        ("total", "not_run"),
    ]
    assert result.stdout == "loaded\n"


@pytest.mark.parametrize(("call", "got"), [("double(4)", "8"), ("y = double(4)", "8"), ("1", "1")])
def test_an_own_call_needs_only_what_it_names(grader, call, got):
    assert grader.run(lab(), DOUBLE, call).tests[0].got == got


def test_a_call_at_the_top_belongs_to_the_part_that_it_names(grader):
    problem = lab(examples=[{"call": "total(double(np.ones(2)))"}])
    assert [example.part for example in grader.examples(problem)] == ["double", "total", "total"]


def test_a_problem_with_parts_survives_the_trip_to_a_worker():
    assert Problem.model_validate_json(lab().model_dump_json()) == lab()


@pytest.mark.parametrize(
    ("parts", "words"),
    [
        ([{"id": "a"}], "one of `function`, `variable`"),
        ([{"id": "a", "written": True}], "at least one part"),
        ([{"id": "a", "variable": "worst"}], "define `worst`"),
        ([{"id": "a", "variable": "best", "examples": [{"call": "best"}]}], "show the answer"),
        ([function_part("total", 1)] * 2, "appears 2 times"),
    ],
)
def test_unsound_parts_are_refused(parts, words):
    with pytest.raises(ValidationError, match=words):
        lab(parts=parts)


@pytest.mark.parametrize("ending", ["    best = sum", "best = sum"])
def test_a_main_block_gives_variables_their_values_and_leaves_functions_alone(grader, ending):
    total = "def total(x):\n    return float(sum(x))\n"
    code = f"{DOUBLE}{total}best = 0\nif __name__ == '__main__':\n    sum = 0.8125\n{ending}"
    assert grader.grade(lab(), code, 1).passed


@pytest.mark.parametrize(
    "files",
    [
        {"hw.py": RIGHT.replace(TOTAL, "def total(x):\n    s =\n")},
        {"hw.py": "import tensorflow\n" + RIGHT.replace("x.sum()", "tensorflow.sum(x)")},
        {"hw.py": RIGHT.replace("0.8125", "0.8\nbest += missing")},
        {"hw.py": RIGHT + "while True: best += 1"},
    ],
)
def test_code_that_costs_a_part_is_not_called_unneeded(grader, files):
    verdict = grade(grader, files, lab())
    assert 0 < verdict.score < 1
    assert "does not need" not in " ".join(verdict.remarks)


def test_code_that_no_part_needs_is_called_so_beside_a_failing_part(grader):
    verdict = grade(grader, {"hw.py": "import tensorflow\n" + RIGHT.replace("2 *", "3 *")}, lab())
    assert "does not need, such as line 1" in verdict.remarks[0]
