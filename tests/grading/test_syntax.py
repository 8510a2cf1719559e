"""What the server spends on reading code is bounded, and padding hides nothing from the rules."""

from mlkata.grading.syntax import Source
from tests.handing_in import ANSWER, answer_problem

PADDING = "".join(f"def unused_{number}(a): return a + a\n" for number in range(4_000))


def test_very_long_code_is_not_parsed_for_advice():
    source = Source(PADDING + ANSWER, ["answer"])
    assert (source.nodes, source.tree_to_edit()) == ([], None)


def test_code_around_a_pasted_list_is_still_read():
    source = Source(f"data = [{'1, ' * 80_000}]\ndef answer():\n    return sum(data)", ["answer"])
    assert [source.place(call).line for call in source.calls("sum")] == [3]
    assert len(source.nodes) < 50


def test_padding_does_not_hide_a_forbidden_function(grader):
    code = PADDING + ANSWER.replace("42", "sorted([42])[0]")
    verdict = grader.grade(answer_problem(forbid=["sorted"]), code, 1)
    assert (verdict.score, verdict.diagnoses[0].name) == (0, "forbidden-function")
