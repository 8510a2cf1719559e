import html
import re

import pytest

from mlkata.web.pages.calls import call, value, values_given


def shown(markup):
    """The text, with a bar at each place between two pieces."""
    return html.unescape(re.sub("<[^>]*>", "", str(markup).replace(' <span class="piece">', "|")))


@pytest.mark.parametrize("arrange", [call, value])
@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        ("f(g([1, 2]), 3)", "f(g([1, 2]),|3)"),
        ("[[1.0, 2.0], [3.0, 4.0]]", "[[1.0, 2.0],|[3.0, 4.0]]"),
        ("f(1,\n  2)", "f(1,|2)"),
        ("f(\n    1, 2\n)", "f(1,|2)"),
        ("a, b = 1, 2\nif a:\n    f(a, b)", "a, b = 1, 2\nif a:\n    f(a,|b)"),
        ("f('(a, b', (1,))", "f('(a, b',|(1,))"),
        ("f(1 # one, (\n)", "f(1 # one, (\n)"),
        ("f('<b>', 1))\nf(", "f('<b>',|1))\nf("),
        ("f(1, 2)" * 50, "f(1, 2)" * 50),
        (f"f(1, {'2' * 3000})", f"f(1, {'2' * 3000})"),
    ],
    ids=lambda text: text[:20],
)
def test_lines_may_wrap_between_arguments_and_rows(arrange, text, pieces):
    assert shown(arrange(text)) == pieces


def test_a_result_of_several_expressions_says_so(learner):
    assert learner.get("/problems/adam").text.count("values of the last 2 expressions") == 1


def test_earlier_calls_add_no_values(catalog):
    adam = catalog.get("adam")
    one, two = (example.call.strip() for example in adam.examples)
    assert values_given(f"{two}\n{one}", adam) == 1
    assert values_given(f"{one}\n{two}", adam) == 2


def test_no_bundled_example_shows_rounding_noise_for_zero(catalog, grader):
    results = [each.expected for problem in catalog.problems() for each in grader.examples(problem)]
    assert [result for result in results if re.search(r"e-1[5-9]", result)] == []
